#include "sandbox/fire.h"

#include <cglm/cglm.h>
#include <string.h>

#define REACH 7.0

/* What the cross-hair is on. */
typedef struct target {
    bool found;
    spot at, before; /* the second is the open node that the look came through */
    body *creature;
} target;

void player_eye(const game *play, double eye[3])
{
    memcpy(eye, play->player.position, sizeof play->player.position);
    eye[1] += EYE_HEIGHT;
}

void player_turn(game *play, double yaw, double pitch)
{
    play->player.yaw = remainder(play->player.yaw + yaw, 2 * PI);
    play->pitch = fmin(fmax(play->pitch + pitch, -1.56), 1.56);
}

static double axis_of(const game *play, key positive, key negative)
{
    return (double)play->held[positive] - (double)play->held[negative];
}

void player_tick(game *play)
{
    const double turn = 1.6 / TICK_RATE;
    player_turn(play, turn * axis_of(play, KEY_TURN_RIGHT, KEY_TURN_LEFT),
                turn * axis_of(play, KEY_TURN_UP, KEY_TURN_DOWN));
    const double ahead = axis_of(play, KEY_FORWARD, KEY_BACK);
    const double right = axis_of(play, KEY_RIGHT, KEY_LEFT);
    const double speed = (play->flying ? 9 : 4.5) * (play->held[KEY_RUN] ? 1.8 : 1);
    const double level = speed / fmax(hypot(ahead, right), 1);
    const double yaw = play->player.yaw;
    const double wish[3] = {level * (ahead * sin(yaw) + right * cos(yaw)),
                            speed * axis_of(play, KEY_JUMP, KEY_SINK),
                            level * (right * sin(yaw) - ahead * cos(yaw))};
    body_move(&play->player, &play->land, wish, play->flying);
}

static body *creature_at(game *play, const double point[3])
{
    for (int i = 0; i < ANIMAL_COUNT; i++) {
        body *beast = &play->animals[i].body;
        const double up = point[1] - beast->position[1];
        if (up >= 0 && up <= (double)beast->height &&
            hypot(point[0] - beast->position[0], point[2] - beast->position[2]) < 0.6)
            return beast;
    }
    return NULL;
}

static target find_target(game *play)
{
    const double step = 0.02;
    const double yaw = play->player.yaw;
    const double ahead[3] = {sin(yaw) * cos(play->pitch), sin(play->pitch), -cos(yaw) * cos(play->pitch)};
    double point[3];
    player_eye(play, point);
    target seen = {.at = spot_at(point), .before = spot_at(point)};
    /* An axis at a time, so that `before` always shares a face with `at`. */
    for (int i = 0; i < (int)(3 * REACH / step) && !seen.found; i++) {
        point[i % 3] += step * ahead[i % 3];
        const spot at = spot_at(point);
        if (at.x != seen.at.x || at.y != seen.at.y || at.z != seen.at.z)
            seen.before = seen.at;
        seen.at = at;
        seen.creature = creature_at(play, point);
        seen.found = seen.creature || block_is(terrain_block(&play->land, at), IS_SOLID | IS_STANDING);
    }
    return seen;
}

void player_dig(game *play)
{
    const target seen = find_target(play);
    if (!seen.found || seen.creature || seen.at.y == 0)
        return;
    static const spot sources[] = {{0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    bool floods = false;
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++)
        floods |= terrain_block(&play->land, spot_plus(seen.at, sources[i].x, sources[i].y, sources[i].z)) ==
                  BLOCK_WATER;
    game_set_block(play, seen.at, floods ? BLOCK_WATER : BLOCK_AIR);
}

static void place(game *play, const target *seen, block kind)
{
    const spot at = block_is(terrain_block(&play->land, seen->at), IS_PLANT) ? seen->at : seen->before;
    bool fits = !body_overlaps(&play->player, at);
    for (int i = 0; i < ANIMAL_COUNT; i++)
        fits = fits && !body_overlaps(&play->animals[i].body, at);
    if (block_is(kind, IS_PROP))
        fits = terrain_block(&play->land, at) != BLOCK_WATER &&
               block_is(terrain_block(&play->land, spot_plus(at, 0, -1, 0)), IS_SOLID);
    if (fits)
        game_set_block(play, at, kind);
}

void player_use(game *play)
{
    const target seen = find_target(play);
    if (play->tool == TOOL_BUCKET)
        game_douse(play, seen.at);
    else if (seen.creature && (play->tool == TOOL_FLINT || play->tool == TOOL_TORCH))
        fire_ignite_body(play, seen.creature, BURN_SECONDS);
    else if (seen.found && play->tool == TOOL_FLINT)
        fire_ignite(play, seen.at);
    else if (seen.found && !seen.creature)
        place(play, &seen, tool_blocks[play->tool]);
}

void player_hand(const game *play, float matrix[16])
{
    const double pace = fmin(hypot(play->player.velocity[0], play->player.velocity[2]), 5);
    const float bob = play->flying ? 0 : (float)(0.003 * pace * sin(9 * game_seconds(play)));
    const float swing = sinf((float)play->swing_ticks * 4 * GLM_PIf / TICK_RATE);
    mat4 hand = GLM_MAT4_IDENTITY_INIT;
    glm_rotate_y(hand, (float)-play->player.yaw, hand);
    glm_rotate_x(hand, (float)play->pitch, hand);
    glm_translate(hand, (vec3){0.42f - 0.1f * swing, -0.27f + bob, -0.7f - 0.1f * swing});
    glm_rotate_x(hand, -0.15f - 0.5f * swing - 0.5f * (float)play->pitch, hand);
    glm_rotate_y(hand, 0.2f, hand);
    glm_scale_uni(hand, 0.5f);
    memcpy(matrix, hand, sizeof hand);
}
