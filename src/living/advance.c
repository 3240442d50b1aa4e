/* Steps the fires that are changing, once a frame, and lists their events. */
#include "blaze/upkeep.h"
#include "fires/lifecycle.h"
#include "living/air.h"
#include "living/life.h"
#include "living/nature.h"
#include "living/record.h"
#include "model/kindle_api.h"
#include "model/wind.h"

#define FFL__DARK_BED 0.15f /* the heat at which the hottest coal is down to 920 K */
#define FFL__AT_REST 0.003f /* nodes a second: a torch leans by about a degree */

/* Whether it is still in motion. */
static bool ffl__record_track_motion(ffl__record *record, ffl__fire_state *state, float seconds)
{
    const ffl_nature *nature = &record->nature;
    const bool feels = record->has_nature && !(nature->without & FFL_WITHOUT_MOTION);
    const float gain = ffl__motion_gain(nature);
    float step[2];
    float velocity[2];
    for (size_t axis = 0; axis < 2; axis++) {
        step[axis] = feels ? (float)(state->position[2 * axis] - record->last_position[axis]) : 0;
        velocity[axis] = state->velocity[axis] / gain;
        record->last_position[axis] = state->position[2 * axis];
    }
    ffl_velocity_smooth(velocity, step, seconds, nature->motion_seconds);
    ffl_velocity_smooth(record->slow_velocity, step, seconds, FFL__SLOW_SECONDS);
    const bool moving = !ffl__all_within(velocity, 2, FFL__AT_REST) || !ffl__all_within(step, 2, 0);
    for (int axis = 0; axis < 2; axis++)
        state->velocity[axis] = moving ? ffl__clamp(gain * velocity[axis], -FFL_MAX_WIND, FFL_MAX_WIND) : 0;
    if (moving || !ffl__all_within(record->slow_velocity, 2, FFL__AT_REST))
        return true;
    record->slow_velocity[0] = record->slow_velocity[1] = 0;
    return false;
}

static ffl__life ffl__record_life(const ffl_world *world, const ffl__record *record)
{
    ffl__fire_state state;
    ffl__fire_read(world, record->fire, &state);
    return ffl__life_of(world, &state);
}

static void ffl__record_add_event(ffl_world *world, ffl__record *record)
{
    const ffl__fire_state *state = ffl__fire_known_extra(world, ffl__fire_at(world, record->fire));
    ffl__array *events = &ffl__living_of(world)->events;
    const ffl_fire_event event = {record->history.burning ? FFL_FIRE_CAUGHT : FFL_FIRE_WENT_OUT,
                                  ffl__record_life(world, record).kind,
                                  {ffl__pool_id(&world->fires, record->fire)},
                                  {state->position[0], state->position[1], state->position[2]}};
    ((ffl_fire_event *)events->items)[events->count++] = event;
    record->reported_burning = record->history.burning;
}

/* Whether it is still changing. */
static bool ffl__record_advance(ffl_world *world, ffl__record *record, float seconds)
{
    const ffl__living *living = ffl__living_of(world);
    const ffl__history *history = &record->history;
    ffl__fire_state *state = ffl__fire_known_extra(world, ffl__fire_at(world, record->fire));
    if (record->reported_burning != history->burning)
        ffl__record_add_event(world, record);
    const ffl__vec3 before = ffl__vec(state->velocity[0], state->velocity[1], state->strength);
    bool moving = false;
    if (seconds > 0) {
        moving = ffl__record_track_motion(record, state, seconds);
    } else if (living->clock_runs) {
        moving = true; /* a pause keeps any step for the next frame that takes time */
    } else {
        record->last_position[0] = state->position[0];
        record->last_position[1] = state->position[2];
        moving = !ffl__all_within(state->velocity, 2, 0);
    }
    state->strength = ffl__history_strength(history, living->clock);
    if (before.x != state->velocity[0] || before.y != state->velocity[1] || before.z != state->strength)
        ffl__brick_touch(world, ffl__brick_of(world, record->fire), false);
    if (record->retiring) {
        const ffl__life life = ffl__record_life(world, record);
        return life.out_for < FFL_SMOKE_TRAIL_SECONDS ||
               (life.traits.bed_diameter > 0 && life.bed_heat > FFL__DARK_BED);
    }
    /* A plain fire keeps its record until its new smoke has risen. */
    const float lasts = history->burning && !record->has_nature ? FFL_SMOKE_TRAIL_SECONDS : FFL_SNUFF_SECONDS;
    return moving || ffl__history_age(history, living->clock) < lasts;
}

ffl_result ffl_world_advance(ffl_world *world, double time)
{
    FFL__REQUIRE(world, true);
    FFL__TRY(ffl__time_check(&world->hooks, time));
    FFL__TRY(ffl__living_open(world));
    ffl__living *living = ffl__living_of(world);
    const uint32_t *changing = (const uint32_t *)living->changing.items;
    size_t unreported = 0;
    for (size_t i = 0; i < living->changing.count; i++) {
        const ffl__record *record = ffl__record_at(world, changing[i]);
        unreported += record->reported_burning != record->history.burning;
    }
    FFL__TRY(ffl__array_reserve(&world->hooks, &living->events, unreported, sizeof(ffl_fire_event)));
    const double seconds = living->clock_runs && time > living->time ? time - living->time : 0;
    FFL__TRY(ffl__blazes_advance(world, fmin(seconds, (double)FFL__LONG_AGO)));

    living->events.count = living->events_taken = 0;
    living->clock += fmin(seconds, (double)FFL__LONG_AGO);
    living->time = time;
    ffl__air_advance(world, (float)seconds);
    /* Ending or settling moves the last into the gap. */
    for (size_t i = 0; i < living->changing.count;) {
        ffl__record *record = ffl__record_at(world, changing[i]);
        if (ffl__record_advance(world, record, (float)seconds))
            i++;
        else if (record->retiring)
            ffl__fire_end(world, record->fire);
        else
            ffl__record_settle(world, changing[i]);
    }
    living->clock_runs = true;
    ffl__world_trim(world);
    return FFL_OK;
}

ffl_result ffl_world_poll(ffl_world *world, ffl_fire_event *out, size_t capacity, size_t *count)
{
    FFL__REQUIRE(world, count && (out || !capacity));
    ffl__living *living = ffl__living_of(world);
    *count = 0;
    while (living && *count < capacity && living->events_taken < living->events.count)
        out[(*count)++] = ((const ffl_fire_event *)living->events.items)[living->events_taken++];
    return FFL_OK;
}
