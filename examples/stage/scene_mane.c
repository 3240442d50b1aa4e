/* A beast with a burning mane, between a mob that stands alight and one that runs. */
#include "common/report.h"
#include "stage/creature.h"
#include "stage/ground.h"
#include "stage/hand.h"
#include "stage/mob.h"
#include "stage/scenes.h"
#include "stage/subject.h"

#include <cglm/cglm.h>
#include <stdio.h>
#include <string.h>

#define GROUND_Y 0.5
#define RING_RADIUS 1.7 /* of the beast's walk */
#define RING_SECONDS 12.0
#define STEPS_A_RING 11
#define PLAYER_LAYER 2 /* drawn last, over the hand */

static const double running_mob[3] = {-3.3, GROUND_Y, 1.9}; /* the middle of its ring */
static const double burning_mob[3] = {2.8, GROUND_Y, -0.6};

typedef struct mane_state {
    ffl_mane_look style;
    creature beast;
    ffl_fire runner, blaze, player;
    hand torch;
    ffl_mane_inspection inspection;
} mane_state;

static const char *paddock_ground(int x, int z)
{
    return abs(x) <= 4 && z >= -2 && z <= 4 ? "stone.png" : "grass.png";
}

static void build_mane(stage *scene, const char *node)
{
    mane_state *state = scene->state;
    ffl_world *world = scene->arts.world;
    exhibit item = subject_load(scene, node);
    state->style = (ffl_mane_look){.material = item.fires[0].material};
    exhibit_free(&item);
    state->beast = creature_new(world, state->style);
    require(ffl_entity_ignite(world, &(ffl_entity_desc){.look = state->style, .box = MOB_BOX, .phase = 1},
                              &state->runner));
    require(
        ffl_entity_ignite(world, &(ffl_entity_desc){.look = state->style, .box = MOB_BOX}, &state->blaze));
    stage_add_ground(scene, paddock_ground);
    scene->camera = (pose){{0, 2.5f, -6}, {0, 1.75f, 0}, 45, 1.7f};
}

static void release_mane(stage *scene)
{
    mane_state *state = scene->state;
    if (state->torch.program)
        hand_free(&state->torch, scene->arts.world);
}

static void advance_mane(stage *scene, double time)
{
    const mane_state *state = scene->state;
    ffl_world *world = scene->arts.world;
    const double turn = 2 * GLM_PI * fmod(time, RING_SECONDS) / RING_SECONDS;
    const double position[3] = {RING_RADIUS * sin(turn), GROUND_Y, 1 - RING_RADIUS * cos(turn)};
    creature_walk(&state->beast, world, &scene->moving, position, (float)-turn, (float)(STEPS_A_RING * turn));

    mat4 turned;
    glm_rotate_make(turned, (float)turn, GLM_YUP);
    mob_add(&scene->moving, burning_mob, (float)turn);
    require(ffl_fire_move(world, state->blaze, burning_mob, turned[0]));

    const double run = 4 * turn;
    const double runner[3] = {running_mob[0] + 1.3 * sin(run), GROUND_Y, running_mob[2] - 1.3 * cos(run)};
    const float heading = (float)(-run - GLM_PI_2);
    glm_rotate_make(turned, heading, GLM_YUP);
    mob_add(&scene->moving, runner, heading);
    require(ffl_fire_move(world, state->runner, runner, turned[0]));
}

static void toggle_player(mane_state *state, ffl_world *world)
{
    if (state->player.id) {
        require(ffl_fire_remove(world, state->player));
        state->player = (ffl_fire){0};
    } else {
        require(ffl_entity_ignite(world, &(ffl_entity_desc){.look = state->style, .box = MOB_BOX},
                                  &state->player));
        require(ffl_fire_set_layer(world, state->player, PLAYER_LAYER));
    }
}

static bool press_mane_key(stage *scene, char key)
{
    mane_state *state = scene->state;
    ffl_world *world = scene->arts.world;
    if (key >= 'I' && key <= 'K') {
        const ffl_mane_inspection chosen = (ffl_mane_inspection)(FFL_INSPECT_STRIPS + (key - 'I'));
        state->inspection = state->inspection == chosen ? FFL_INSPECT_NOTHING : chosen;
        require(ffl_mane_inspect(world, state->inspection));
    } else if (key == 'P') {
        toggle_player(state, world);
    } else if (key == 'O' && state->torch.program) {
        hand_free(&state->torch, world);
    } else if (key == 'O') {
        state->torch = hand_new(world, state->style);
    } else {
        return false;
    }
    return true;
}

static void write_mane_help(const stage *scene, char *text, size_t size)
{
    static const char *const shown[] = {"the fire", "the strips", "the stencil", "the volume"};
    const mane_state *state = scene->state;
    (void)snprintf(
        text, size,
        "I J K  strips, stencil or volume alone: %s\nP  the player burns: %s\nO  torch in the hand: %s",
        shown[state->inspection], state->player.id ? "on" : "off", state->torch.program ? "on" : "off");
}

static void draw_first_person(stage *scene, ffl_renderer *fire, const ffl_view *view)
{
    const mane_state *state = scene->state;
    if (state->torch.program)
        hand_draw(&state->torch, scene->arts.world, fire, view);
    if (!state->player.id)
        return;
    mat4 eye;
    memcpy(eye, view->view, sizeof eye);
    glm_mat4_inv(eye, eye);
    require(ffl_fire_move(scene->arts.world, state->player,
                          (double[3]){(double)eye[3][0], (double)eye[3][1] - 1.6, (double)eye[3][2]}, NULL));
    ffl_view over_all = *view;
    over_all.layer = PLAYER_LAYER;
    over_all.first_person = state->player;
    require(ffl_draw(fire, &over_all));
}

const scene_type scene_mane = {.name = "mane",
                               .order = 8,
                               .state_size = sizeof(mane_state),
                               .build = build_mane,
                               .release = release_mane,
                               .advance = advance_mane,
                               .lead_in = 1,
                               .key = press_mane_key,
                               .help = write_mane_help,
                               .draw_after_fire = draw_first_person};
