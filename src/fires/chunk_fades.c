/* Starts the catching and going out of the fires that a chunk gains and loses. */
#include "fires/chunk_fades.h"

#include "fires/models.h"
#include "living/life.h"
#include "living/record.h"

static ffl_fire ffl__fire_handle(const ffl_world *world, uint32_t index)
{
    const ffl_fire fire = {ffl__pool_id(&world->fires, index)};
    return fire;
}

bool ffl__fades_can_run(const ffl_world *world)
{
    return ffl__living_of(world) && ffl__living_of(world)->clock_runs;
}

ffl_result ffl__fades_reserve(ffl_world *world, size_t count)
{
    ffl__living *living = ffl__living_of(world);
    FFL__TRY(ffl__pool_reserve(&world->hooks, &living->records, count));
    return ffl__array_reserve(&world->hooks, &living->changing, living->records.live_count + count,
                              sizeof(uint32_t));
}

void ffl__fade_in(ffl_world *world, uint32_t fire)
{
    ffl__fire_state state;
    ffl__fire_read(world, fire, &state);
    ffl__record record = ffl__record_read(world, &state);
    record.history = ffl__history_steady(false);
    record.reported_burning = false;
    (void)ffl__record_write(world, fire, &record, &state);
    (void)ffl_fire_kindle(world, ffl__fire_handle(world, fire));
}

void ffl__fade_out(ffl_world *world, uint32_t fire)
{
    (void)ffl_fire_retire(world, ffl__fire_handle(world, fire));
    ffl__fire_state state;
    ffl__fire_read(world, fire, &state);
    const uint32_t alias = state.model;
    if (alias == FFL__NONE || !ffl__model_at(world, alias)->original)
        return;
    /* The host may destroy a mesh as soon as no list names it. */
    state.model = ffl__model_at(world, alias)->original - 1;
    ffl__model_at(world, state.model)->users++;
    (void)ffl__fire_write(world, fire, &state);
    ffl__model_release(world, alias);
}

void ffl__fade_back(ffl_world *world, uint32_t fire)
{
    const ffl__fire_state *extra = ffl__fire_extra_of(world, ffl__fire_at(world, fire));
    const ffl__record *record = extra ? ffl__record_of(world, extra) : NULL;
    if (record && record->retiring)
        (void)ffl_fire_kindle(world, ffl__fire_handle(world, fire));
}
