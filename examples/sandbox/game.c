#include "sandbox/game.h"

#include "common/report.h"
#include "sandbox/fire.h"
#include "sandbox/generate.h"
#include "sandbox/saves.h"

#include <stdlib.h>

enum {
    BUCKET_RADIUS = 3
};

const block tool_blocks[TOOL_COUNT] = {BLOCK_AIR,    BLOCK_AIR,    BLOCK_TORCH, BLOCK_PLANKS,  BLOCK_LOG,
                                       BLOCK_THATCH, BLOCK_COBBLE, BLOCK_GLASS, BLOCK_CAMPFIRE};

void game_load_column(game *play, int x, int z)
{
    if (play->land.slots[slot_of(x, z)])
        return;
    archive saved;
    const column *part = terrain_load(&play->land, x, z, &saved);
    require(fire_load(play, part, &saved));
    archive_free(&saved);
    play->columns_loaded++;
}

void game_stream(game *play)
{
    const int range = play->chosen.range;
    terrain *land = &play->land;
    const spot feet = spot_at(play->player.position);
    const int low_x = corner_of(feet.x) - range * SIDE;
    const int low_z = corner_of(feet.z) - range * SIDE;
    const int span = 2 * range * SIDE;
    for (size_t i = 0; i < COUNT_OF(land->slots); i++) {
        column *part = land->slots[i];
        if (part && (part->x < low_x || part->x > low_x + span || part->z < low_z || part->z > low_z + span))
            terrain_unload(land, part, fire_save(play, part, true));
    }
    for (int z = low_z; z <= low_z + span; z += SIDE)
        for (int x = low_x; x <= low_x + span; x += SIDE)
            game_load_column(play, x, z);
}

game *game_open(art *looks, const settings *chosen)
{
    game *play = allocate(1, sizeof *play);
    *play = (game){
        .chosen = *chosen,
        .looks = looks,
        .land.seed = (uint32_t)chosen->seed,
        .time_of_day = DAY_TICKS * 16 / 24,
        .wind = {1.5, 0},
        .player = {.position = {2, VILLAGE_LEVEL + 0.5, 9}, .yaw = -0.3, .half_width = 0.3f, .height = 1.8f}};
    animals_start(play);
    const bool goes_on = saves_read_world(play);
    fire_open(play);
    if (goes_on)
        saves_read_fire(play);
    game_stream(play);
    fire_update(play); /* which only sets its clock */
    return play;
}

void game_close(game *play)
{
    fire_close(play);
    terrain_free(&play->land);
    free(play);
}

game *game_reopen(game *play)
{
    const settings chosen = play->chosen;
    art *looks = play->looks;
    game_close(play);
    return game_open(looks, &chosen);
}

void game_set_block(game *play, spot at, block kind)
{
    for (column *part; (part = terrain_column(&play->land, at)) != NULL; at.y++, kind = BLOCK_AIR) {
        terrain_set(&play->land, part, at, kind);
        fire_set_block(play, at, kind);
        if (block_is(kind, IS_SOLID) ||
            !block_is(terrain_block(&play->land, spot_plus(at, 0, 1, 0)), IS_STANDING))
            break;
    }
}

static void shatter_glass_beside(game *play, spot at)
{
    for (int i = 0; i < 27; i++) {
        const spot near = spot_plus(at, i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1);
        if (terrain_block(&play->land, near) == BLOCK_GLASS)
            game_set_block(play, near, BLOCK_AIR);
    }
}

void game_burn_away(game *play, spot at)
{
    const block burnt = terrain_block(&play->land, at);
    game_set_block(play, at, BLOCK_AIR);
    if (block_is(burnt, IS_TIMBER))
        shatter_glass_beside(play, at);
    const spot ground = terrain_ground(&play->land, at);
    for (int i = 0; i < 9; i++) {
        const spot near = spot_plus(ground, i % 3 - 1, 0, i / 3 - 1);
        column *part = terrain_column(&play->land, near);
        const block kind = terrain_block(&play->land, near);
        if (part && block_is(kind, IS_OPAQUE) && play->fuels[kind].health == 0)
            column_set_wear(part, near, part->wear[node_index(near)] + (i == 4 ? 130 : 35));
    }
}

void game_douse(game *play, spot at)
{
    fire_douse(play, spot_plus(at, -BUCKET_RADIUS, -BUCKET_RADIUS, -BUCKET_RADIUS), 2 * BUCKET_RADIUS + 1);
    fire_ignite_body(play, &play->player, 0); /* however far it is thrown */
    /* Wetness is saved with the fire, and only changed columns are saved. */
    for (int i = 0; i < 4; i++) {
        const spot corner = {at.x + (i & 1 ? 1 : -1) * BUCKET_RADIUS, 0,
                             at.z + (i & 2 ? 1 : -1) * BUCKET_RADIUS};
        column *part = terrain_column(&play->land, corner);
        if (part)
            part->changed = true;
    }
    play->splash = at;
    play->splash_ticks = SPLASH_TICKS;
}

/* Still air, a breeze, then a gale, blowing the way that the player faces. */
static void change_wind(game *play)
{
    const double speed = hypot(play->wind[0], play->wind[1]);
    const double next = speed < 3 ? 4 : speed < 7 ? 9 : 0;
    play->wind[0] = next * sin(play->player.yaw);
    play->wind[1] = -next * cos(play->player.yaw);
}

void game_press(game *play, key pressed)
{
    const bool is_day = abs(play->time_of_day - DAY_TICKS / 2) < DAY_TICKS / 4;
    switch (pressed) {
    case KEY_DIG:
    case KEY_USE:
        (pressed == KEY_DIG ? player_dig : player_use)(play);
        play->swing_ticks = TICK_RATE / 4;
        break;
    case KEY_FLY:
        play->flying = !play->flying;
        if (play->flying)
            fire_ignite_body(play, &play->player, 0);
        break;
    case KEY_NIGHT:
        play->time_of_day = DAY_TICKS * (is_day ? 22 : 9) / 24;
        break;
    case KEY_RAIN:
        play->rain = play->rain > 0 ? 0 : 1;
        break;
    case KEY_WIND:
        change_wind(play);
        break;
    case KEY_HELP:
        play->help_hidden = !play->help_hidden;
        break;
    default:
        if (pressed >= KEY_FIRST_TOOL)
            play->tool = (int)pressed - KEY_FIRST_TOOL;
    }
}

void game_tick(game *play)
{
    play->tick++;
    play->time_of_day = (play->time_of_day + 1) % DAY_TICKS;
    play->splash_ticks -= play->splash_ticks > 0;
    play->swing_ticks -= play->swing_ticks > 0;
    player_tick(play);
    game_stream(play);
    animals_tick(play);
    fire_update(play);
}
