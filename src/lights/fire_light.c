/* Works out a fire's lumens, colour, flicker and lean from its flame. */
#include "lights/fire_light.h"

#include "core/color.h"
#include "lights/lights_api.h"
#include "living/life.h"
#include "living/light.h"
#include "model/flicker.h"

/* Painted flames are far dimmer than real ones, and small ones most of all. With the square root of what
   it draws, a voxel candle, torch and fire come out near the kinds of those names. */
#define FFL__LUMENS_OF_A_SQUARE_NODE 250.0f
#define FFL__RANGE_IN_REACHES 6.0f /* a fire puts 1 lux at its reach, and so 0.03 at its range */
#define FFL__DARK_LUMENS 1e-4f

/* Of the flame itself: the mean over a frame counts the empty part round it too. */
static float ffl__art_brightness(const ffl_world *world, const ffl__fire_state *state)
{
    const ffl__model *model = ffl__model_at(world, state->model);
    float shown = 0;
    for (uint32_t i = 0; i < model->card_count && i < FFL__MAX_SHAPE_FACES; i++) {
        const ffl__uv_rect *art = &model->cards[i].visible;
        shown = ffl__max(shown, (art->high[0] - art->low[0]) * (art->high[1] - art->low[1]));
    }
    const float power = ffl__strongest_channel(ffl__fire_material(world, state)->sheet.mean_power.rgb);
    return shown > 0 ? ffl__min(power / shown, 2) : 0;
}

/* The given colour, or else one between the core's and the tip's. Returns the tint's gain on it. */
static float ffl__flame_color(const ffl__fire_state *state, const float given[3], float color[3])
{
    float own[3];
    for (int channel = 0; channel < 3; channel++)
        own[channel] =
            ffl__mix(state->core[channel] / ffl__max(ffl__strongest_channel(state->core), 1e-6f),
                     state->tip[channel] / ffl__max(ffl__strongest_channel(state->tip), 1e-6f), 0.45f);
    if (ffl__strongest_channel(given) > 0)
        memcpy(own, given, sizeof own);
    const float own_peak = ffl__strongest_channel(own);
    for (int channel = 0; channel < 3; channel++)
        color[channel] = ffl__max(state->linear_tint[channel], 0) *
                         (state->recoloured || own_peak <= 0 ? 1 : own[channel] / own_peak);
    const float peak = ffl__strongest_channel(color);
    for (int channel = 0; channel < 3; channel++)
        color[channel] = peak > 0 ? color[channel] / peak : 1;
    return peak;
}

ffl__full_lamp ffl__full_lamp_of(const ffl_world *world, const ffl__brick *brick, const ffl__fire *fire)
{
    ffl__fire_state state;
    ffl__fire_unpack(world, brick, fire, &state);
    const ffl__bounds flame = ffl__fire_flame_from(&state, state.position);
    const float width = 2 * ffl__max(flame.half_size.x, flame.half_size.z);
    const float height = 2 * flame.half_size.y;
    ffl__full_lamp lamp;
    /* A flame that lies flat shows its top. */
    const float area = width * ffl__max(height, 2 * ffl__min(flame.half_size.x, flame.half_size.z));
    const float brightness = state.model == FFL__NONE ? 1 : ffl__art_brightness(world, &state);
    const ffl__living_light given = ffl__living_light_of(world, &state);
    const float full_lumens =
        given.lumens > 0 ? given.lumens : FFL__LUMENS_OF_A_SQUARE_NODE * sqrtf(area * brightness);
    const float tinted = ffl__flame_color(&state, given.color, lamp.color);
    lamp.lumens = given.off ? 0 : full_lumens * tinted;
    lamp.radius = ffl__max(0.25f * (width + height), 0.01f);
    const float reach = given.reach > 0 ? given.reach : sqrtf(full_lumens * tinted / (2 * FFL__TAU));
    lamp.range = lamp.radius + FFL__RANGE_IN_REACHES * reach;
    lamp.middle = flame.centre;
    lamp.half_height = flame.half_size.y;
    return lamp;
}

void ffl__lamp_place(const ffl_world *world, const ffl__brick *brick, const ffl__fire *fire,
                     const ffl__full_lamp *full, ffl__lamp *lamp)
{
    const float heat = ffl__fire_heat(world, fire);
    const float middle[3] = {full->middle.x, full->middle.y - full->half_height * (1 - sqrtf(heat)),
                             full->middle.z};
    double position[3];
    ffl__position_in_brick(world, brick, fire, position);
    for (int axis = 0; axis < 3; axis++) {
        lamp->position[axis] = position[axis] + (double)middle[axis];
        lamp->color[axis] = full->color[axis];
        lamp->box.node[axis] = (uint32_t)ffl__floor_to_int(position[axis] + 0.5) + FFL__TREE_ZERO;
    }
    lamp->lumens = full->lumens * heat > FFL__DARK_LUMENS ? full->lumens * heat : 0;
    lamp->radius = full->radius;
    lamp->range = full->range;
    lamp->spread_squared = 0;
    lamp->flicker_share = 1;
    lamp->fire_count = 1;
    lamp->brightest_id = ffl__pool_id(&world->fires, fire->index);
    lamp->box.halvings = 0;
}

ffl__lamp ffl__fire_lamp(const ffl_world *world, uint32_t fire)
{
    const ffl__brick *brick = ffl__brick_of(world, fire);
    const ffl__full_lamp full = ffl__full_lamp_of(world, brick, ffl__fire_at(world, fire));
    ffl__lamp lamp;
    ffl__lamp_place(world, brick, ffl__fire_at(world, fire), &full, &lamp);
    return lamp;
}

/* A furnace's fire is in an opaque block, and shines from the face that its flame is on. */
static bool ffl__step_out_of_block(ffl__walls *walls, const double flame[3], int32_t cell[3])
{
    int way = 0;
    for (int axis = 1; axis < 3; axis++)
        way = fabs(flame[axis] - cell[axis] - 0.5) > fabs(flame[way] - cell[way] - 0.5) ? axis : way;
    const double outwards = flame[way] - cell[way] - 0.5;
    cell[way] += outwards > 0 ? 1 : -1;
    return fabs(outwards) > 0.25 && !ffl__is_opaque(walls, cell);
}

bool ffl__lamp_among_blocks(const ffl_world *world, ffl__walls *walls, const ffl__fire_state *state,
                            const ffl__lamp *lamp, double place[3])
{
    static const int axes[3] = {1, 0, 2}; /* up a body, and then out along its arm */
    const float arm[3] = {state->translation.x, state->translation.y, state->translation.z};
    const bool is_held = state->carried && ffl__all_within(arm, 3, FFL__LAMP_STRAY - 1);
    double start[3];
    int32_t cell[3];
    for (int axis = 0; axis < 3; axis++) {
        start[axis] = state->position[axis] - (is_held ? (double)arm[axis] : 0);
        place[axis] = state->position[axis] + world->cell_offset +
                      (double)ffl__clamp((float)(lamp->position[axis] - state->position[axis]),
                                         -FFL__LAMP_STRAY, FFL__LAMP_STRAY);
    }
    ffl__cell_of_fire(world, start, cell);
    if (ffl__is_opaque(walls, cell) && !ffl__step_out_of_block(walls, place, cell))
        return false;
    for (int i = 0; i < 3; i++) {
        const int axis = axes[i];
        const int32_t goal = (int32_t)ffl__floor_to_int(place[axis]), step = goal > cell[axis] ? 1 : -1;
        bool is_stopped = false;
        while (cell[axis] != goal && !is_stopped) {
            cell[axis] += step;
            is_stopped = ffl__is_opaque(walls, cell);
        }
        cell[axis] -= is_stopped ? step : 0;
        place[axis] = cell[axis] + (double)ffl__clamp((float)(place[axis] - cell[axis]), 0.01f, 0.99f);
    }
    return true;
}

#define FFL__ART_LEAN 0.7f /* of the sine of the tilt, as in shaders/flame.vert */

/* The flame turns about its foot, and takes its middle along. */
static ffl__vec3 ffl__lean_of_middle(const ffl_world *world, const ffl__fire_state *state)
{
    if (!ffl__fire_is_blown(world, state))
        return ffl__vec(0, 0, 0);
    const ffl__life life = ffl__life_of(world, state);
    const float half_height =
        ffl__fire_flame_from(state, state->position).half_size.y * ffl__fire_size(state);
    ffl__vec3 axis = ffl__life_axis(world, state, &life);
    if (ffl__fire_material(world, state)) {
        axis = ffl__scale(axis, FFL__ART_LEAN);
        axis.y = sqrtf(1 - axis.x * axis.x - axis.z * axis.z);
    }
    return ffl__scale(ffl__sub(axis, ffl__vec(0, 1, 0)), half_height);
}

ffl__light_change ffl__fire_light_change(const ffl_world *world, uint32_t fire,
                                         const ffl__flicker_clock *clock)
{
    ffl__fire_state state;
    ffl__fire_read(world, fire, &state);
    const ffl__rhythm rhythm = ffl__rhythm_of(world, &state);
    const ffl__beat beat = ffl__beat_of(world, &rhythm, clock);
    const ffl__light_change change = {ffl__beat_gain(&beat, ffl__phase_bits(state.phase)),
                                      ffl__lean_of_middle(world, &state)};
    return change;
}

ffl_result ffl_fire_get_light(const ffl_world *world, ffl_fire fire, double time, ffl_fire_light *out)
{
    FFL__REQUIRE(world, out);
    uint32_t index = 0;
    FFL__TRY(ffl__pool_find(&world->hooks, &world->fires, fire.id, "fire", &index));
    if (!ffl__within(time, DBL_MAX))
        return FFL__FAIL(&world->hooks, FFL_ERROR_INVALID_ARGUMENT, "the time is not finite");
    const ffl__flicker_clock clock = ffl__flicker_clock_at(time);
    const ffl__lamp lamp = ffl__fire_lamp(world, index);
    const ffl__light_change change = ffl__fire_light_change(world, index, &clock);
    const ffl_fire_light light = {{lamp.position[0] + (double)change.lean.x,
                                   lamp.position[1] + (double)change.lean.y,
                                   lamp.position[2] + (double)change.lean.z},
                                  {lamp.color[0], lamp.color[1], lamp.color[2]},
                                  lamp.lumens * change.gain,
                                  lamp.lumens,
                                  lamp.radius,
                                  lamp.range};
    *out = light;
    return FFL_OK;
}
