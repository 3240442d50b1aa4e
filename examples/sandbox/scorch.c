/* What the game makes of the fire's events: blocks glow, char and go, glass breaks, the ground gets sooty. */
#include "sandbox/game.h"

static void shatter_glass_beside(game *play, spot at)
{
    for (int i = 0; i < 27; i++) {
        const spot near = spot_plus(at, i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1);
        if (terrain_block(&play->land, near) == BLOCK_GLASS)
            game_set_block(play, near, BLOCK_AIR);
    }
}

static void burn_away(game *play, spot at)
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

void scorch(game *play, const ffl_game_event *event)
{
    const spot at = {event->position[0], event->position[1], event->position[2]};
    column *part = terrain_column(&play->land, at);
    if (event->is_entity || !part)
        return;
    part->glow[node_index(at)] = (uint8_t)(255 * event->intensity);
    part->changed = part->needs_upload = true;
    const float full = play->fuels[terrain_block(&play->land, at)].health;
    if (event->type == FFL_GAME_REMOVE_BLOCK)
        burn_away(play, at);
    else if (event->type == FFL_GAME_DAMAGE && full > 0)
        column_set_wear(part, at, (int)(256 - 256 * event->health / full));
}
