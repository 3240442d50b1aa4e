/* Works out how a fire burns from its record, or from its flame's size if it has none. */
#include "living/life.h"

#include "living/nature.h"
#include "model/bed_api.h"
#include "model/kindle_api.h"
#include "model/puff_api.h"
#include "model/wind.h"

ffl_result ffl__time_check(const ffl_hooks *hooks, double time)
{
    if (ffl__within(time, FFL__MAX_TIME))
        return FFL_OK;
    return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the time is %.*g; it must be within %g of 0",
                     FFL__EXACT(time), FFL__MAX_TIME);
}

ffl__history ffl__history_steady(bool burning)
{
    const float level = burning ? 1.0f : 0;
    const ffl__history history = {-(double)FFL__LONG_AGO, -(double)FFL__LONG_AGO, level, level, burning};
    return history;
}

float ffl__history_age(const ffl__history *history, double clock)
{
    return ffl__seconds_since(history->burning ? history->kindled_at : history->snuffed_at, clock);
}

float ffl__history_strength(const ffl__history *history, double clock)
{
    const float age = ffl__history_age(history, clock);
    if (!history->burning)
        return history->strength_then * ffl_snuff_gain(age);
    return age < FFL_KINDLE_SECONDS ? ffl__mix(history->strength_then, 1, ffl_kindle_gain(age)) : 1;
}

static void ffl__life_of_procedural(const ffl__fire_state *state, ffl__life *life)
{
    const float across = ffl__scale_across(state);
    life->kind = ffl__nature_kind(&life->record->nature);
    life->traits = ffl__nature_traits(&life->record->nature, life->kind);
    life->traits.height *= ffl__length(state->basis[1]);
    life->traits.bed_diameter *= across;
    life->traits.tongue_spread *= across;
    life->radius = life->traits.tongue_spread / 2 + ffl__tongue_radius(&life->traits);
}

static void ffl__life_of_shaped(const ffl_world *world, const ffl__fire_state *state, ffl__life *life)
{
    const ffl__bounds box = ffl__bounds_moved(state->flame, state->basis, ffl__vec(0, 0, 0));
    life->radius = ffl__max(box.half_size.x, box.half_size.z);
    life->foot = ffl__vec(box.centre.x, box.centre.y - box.half_size.y, box.centre.z);
    life->kind = life->record ? life->record->nature.kind : FFL_KIND_BY_SIZE;
    if (life->kind == FFL_KIND_BY_SIZE)
        life->kind = ffl_kind_for_size(2 * life->radius, 2 * box.half_size.y);
    ffl_nature plain;
    memset(&plain, 0, sizeof plain);
    life->traits = ffl__nature_traits(life->record ? &life->record->nature : &plain, life->kind);
    life->traits.height = 2 * box.half_size.y;
    life->traits.diameter = state->diameter > 0 ? state->diameter : 2 * life->radius;
    /* Sheltered fires, such as a furnace's face, emit no smoke unless their nature asks for it. */
    if (!(life->record && life->record->has_nature) && ffl__fire_is_sheltered(world, state))
        life->traits.ember_rate = life->traits.smoke_density = 0;
    life->traits.tongues = 0;
    life->traits.tongue_spread = life->traits.flicker_depth = 0;
}

ffl__life ffl__life_of(const ffl_world *world, const ffl__fire_state *state)
{
    ffl__life life;
    memset(&life, 0, sizeof life);
    life.record = ffl__record_of(world, state);
    life.procedural = life.record && life.record->owns_flame && state->model == FFL__NONE;
    if (life.procedural)
        ffl__life_of_procedural(state, &life);
    else
        ffl__life_of_shaped(world, state, &life);
    life.burning = true;
    life.lit_for = life.out_for = FFL__LONG_AGO;
    life.bed_heat = 1;
    if (life.record) {
        const ffl__history *history = &life.record->history;
        const double clock = ffl__living_of(world)->clock;
        life.burning = history->burning;
        life.lit_for = ffl__seconds_since(history->kindled_at, clock);
        life.out_for = ffl__seconds_since(history->snuffed_at, clock);
        life.bed_heat = ffl_bed_heat(history->heat_then, life.burning, ffl__history_age(history, clock),
                                     life.traits.bed_cooling);
    }
    return life;
}

ffl__vec3 ffl__life_axis(const ffl_world *world, const ffl__fire_state *state, const ffl__life *life)
{
    if (ffl__fire_is_sheltered(world, state))
        return ffl__vec(0, 1, 0);
    return ffl__flame_axis(ffl__fire_air(world, state, 0), ffl__fire_air(world, state, 1),
                           life->traits.diameter);
}

float ffl__life_puff(const ffl_world *world, const ffl__fire_state *state, const ffl__life *life, double time)
{
    const float depth = life->traits.flicker_depth * (1 - world->calm);
    return depth > 0 ? ffl_puff(time, state->phase, life->traits.diameter, depth) / ffl_puff_mean(depth) : 1;
}
