/* A tick is a run of phases, each a list of chunks to visit. It can stop after any visit. */
#include "spread/tick.h"

#include "core/maths.h"
#include "spread/burning.h"
#include "spread/grow.h"
#include "spread/pass.h"
#include "spread/table.h"

#define FFL__TICK_NANOSECONDS (1000000000 / FFL_SPREAD_TICK_RATE)

static void ffl__work_add(ffl_spread *spread, ffl__chunk *chunk)
{
    if (!chunk || !chunk->fuel || chunk->fuel->work_place)
        return;
    ffl__chunk_list(&spread->work)[spread->work.count++] = chunk;
    chunk->fuel->work_place = (uint32_t)spread->work.count;
}

void ffl__spread_drop_tick(ffl_spread *spread)
{
    for (size_t i = 0; i < spread->work.count; i++)
        if (ffl__chunk_list(&spread->work)[i])
            ffl__chunk_list(&spread->work)[i]->fuel->work_place = 0;
    spread->work.count = 0;
    spread->phase = FFL__PHASE_NONE;
}

/* The list only grows within a tick: the burning chunks, those around them, and those where embers land. */
static void ffl__next_phase(ffl_spread *spread)
{
    const ffl__phase ended = spread->phase;
    spread->work_done = 0;
    if (ended == FFL__PHASE_NONE) {
        spread->phase = FFL__PHASE_GROW;
        for (ffl__chunk *chunk = spread->queues[FFL__QUEUE_BURNING].first; chunk;
             chunk = chunk->fuel->next[FFL__QUEUE_BURNING])
            ffl__work_add(spread, chunk);
    } else if (ended == FFL__PHASE_GROW && (spread->tick + 1) % spread->laws.ticks_per_spread == 0) {
        spread->phase = FFL__PHASE_PASS;
        for (size_t i = 0, count = spread->work.count; i < count; i++) {
            const ffl__chunk *chunk = ffl__chunk_list(&spread->work)[i];
            for (uint32_t reach = chunk ? ffl__burning_reach(&chunk->fuel->burning) : 0; reach;
                 reach &= reach - 1)
                ffl__work_add(spread, chunk->fuel->around[ffl__lowest_bit(reach)]);
        }
    } else if (ended == FFL__PHASE_PASS) {
        const bool windy = spread->laws.packed_weather.wind_x || spread->laws.packed_weather.wind_z;
        spread->phase = windy ? FFL__PHASE_EMBERS : FFL__PHASE_CATCH;
    } else if (ended == FFL__PHASE_EMBERS) {
        spread->phase = FFL__PHASE_CATCH;
    } else {
        ffl__spread_drop_tick(spread);
        spread->tick++;
    }
}

static void ffl__land_ember(ffl_spread *spread, ffl__ember ember)
{
    while (ffl__ember_fly(&ember)) {
        const ffl__site site = ffl__spread_site(spread, ember.position);
        if (!ffl__site_terrain(site) && !(ffl__site_flags(site) & FFL__CELL_FUEL))
            continue;
        const ffl__layer *layer = ffl__site_layer(site);
        if (!layer || !ffl__row_get(layer->unlit, site.index & 255))
            return;
        const ffl__unlit_cell unlit_cell = ffl__site_unlit_cell(spread, site, layer);
        if (ffl__ember_takes(&unlit_cell, spread->tick + 1) && !ffl__site_beside_water(site)) {
            ffl__mark_catching(site);
            ffl__work_add(spread, site.chunk);
        }
        return;
    }
}

static void ffl__throw_embers(ffl_spread *spread, ffl__chunk *chunk)
{
    const uint64_t seed = spread->desc.seed, tick = spread->tick + 1;
    const ffl__ember_draw draw = ffl__draw_embers(&spread->laws, seed, tick, chunk->origin);
    for (uint32_t i = 0; i < draw.count; i++) {
        const ffl__site site = ffl__site_at(chunk, (int)((draw.first + i * draw.step) % FFL__CHUNK_CELLS));
        if (!(ffl__site_flags(site) & FFL_CELL_EMBERS) ||
            !ffl__row_get(ffl__fuel_layer(site)->hot, site.index & 255))
            continue;
        int32_t position[3];
        ffl__site_position(site, position);
        ffl__ember ember;
        if (ffl__ember_throw(&spread->laws, seed, tick, position, &ember))
            ffl__land_ember(spread, ember);
    }
}

static ffl_result ffl__light_catching(ffl_spread *spread, ffl__chunk *chunk)
{
    ffl__fuel *fuel = chunk->fuel;
    uint16_t cells[FFL__CHUNK_CELLS];
    int32_t count = 0;
    for (uint32_t left = fuel->catching; left; left &= left - 1) {
        const int y = ffl__lowest_bit(left);
        const ffl__layer *layer = fuel->layers[y];
        /* The host may have changed a cell since it was marked. */
        for (int z = 0; z < 16; z++)
            for (uint32_t bits = layer->catching[z] & layer->unlit[z]; bits; bits &= bits - 1)
                cells[count++] = (uint16_t)(y << 8 | z << 4 | ffl__lowest_bit(bits));
    }
    FFL__TRY(ffl__burning_reserve(&spread->desc.hooks, &fuel->burning, fuel->burning.count + count));
    for (int32_t i = 0; i < count; i++)
        ffl__burning_light(spread, ffl__site_at(chunk, cells[i]));
    ffl__forget_catching(fuel);
    ffl__spread_fire_changed(spread, chunk);
    return FFL_OK;
}

static void ffl__prefetch_work(const ffl_spread *spread, size_t place)
{
    ffl__chunk *const *work = ffl__chunk_list(&spread->work);
    if (place + 2 < spread->work.count && work[place + 2])
        FFL__PREFETCH(&work[place + 2]->fuel->burning);
    if (place + 1 < spread->work.count && work[place + 1] && work[place + 1]->fuel->burning.capacity)
        for (int i = 0; i < 4; i++)
            FFL__PREFETCH(work[place + 1]->fuel->burning.lanes + i);
}

static void ffl__chunk_job(void *context, int32_t index)
{
    const ffl_spread *spread = (const ffl_spread *)context;
    ffl__chunk *chunk = ffl__chunk_list(&spread->work)[spread->work_done + (size_t)index];
    ffl__prefetch_work(spread, spread->work_done + (size_t)index);
    if (chunk && spread->phase == FFL__PHASE_GROW)
        ffl__grow_chunk(spread, chunk);
    else if (chunk)
        ffl__pass_fire_into(spread, chunk);
}

static void ffl__run_jobs(ffl_spread *spread, int32_t count)
{
    const ffl_parallel_for *threads = &spread->desc.parallel_for;
    if (threads->run && count >= 4) {
        threads->run(threads->user, count, ffl__chunk_job, spread);
    } else {
        for (int32_t i = 0; i < count; i++)
            ffl__chunk_job(spread, i);
    }
    ffl__chunk **visited = ffl__chunk_list(&spread->work) + spread->work_done;
    for (int32_t i = 0; i < count && spread->phase == FFL__PHASE_GROW; i++)
        if (visited[i])
            ffl__spread_fire_changed(spread, visited[i]);
    spread->work_done += (size_t)count;
    spread->visits += (uint64_t)count;
}

/* The phases that write to other chunks or allocate, on the calling thread. */
static ffl_result ffl__visit_serially(ffl_spread *spread)
{
    ffl__chunk *chunk = ffl__chunk_list(&spread->work)[spread->work_done];
    if (chunk && spread->phase == FFL__PHASE_EMBERS && chunk->fuel->burning.count) {
        ffl__throw_embers(spread, chunk);
        spread->visits++;
    } else if (chunk && spread->phase == FFL__PHASE_CATCH && chunk->fuel->catching) {
        FFL__TRY(ffl__light_catching(spread, chunk));
        spread->visits++;
    }
    spread->work_done++;
    return FFL_OK;
}

/* Until the tick ends, or the count of visits reaches the limit. */
static ffl_result ffl__run_tick(ffl_spread *spread, uint64_t limit)
{
    for (const uint64_t tick = spread->tick; spread->tick == tick;) {
        const size_t left = spread->work.count - spread->work_done;
        if (spread->phase == FFL__PHASE_NONE || !left)
            ffl__next_phase(spread);
        else if (spread->visits >= limit)
            break;
        else if (spread->phase <= FFL__PHASE_PASS)
            ffl__run_jobs(spread, (int32_t)(left < limit - spread->visits ? left : limit - spread->visits));
        else
            FFL__TRY(ffl__visit_serially(spread));
    }
    return FFL_OK;
}

ffl_result ffl_spread_step(ffl_spread *spread, int32_t ticks)
{
    if (!spread)
        return FFL_ERROR_INVALID_ARGUMENT;
    if (ticks < 0)
        return FFL__FAIL(&spread->desc.hooks, FFL_ERROR_INVALID_ARGUMENT, "ticks is negative: %d",
                         (int)ticks);
    for (int32_t i = 0; i < ticks; i++)
        FFL__TRY(ffl__run_tick(spread, UINT64_MAX));
    return FFL_OK;
}

ffl_result ffl_spread_update(ffl_spread *spread, double seconds)
{
    if (!spread)
        return FFL_ERROR_INVALID_ARGUMENT;
    if (!ffl__within(seconds, 1e300) || seconds < 0)
        return FFL__FAIL(&spread->desc.hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "seconds is negative or not finite");
    /* Frames that add up to a tick but for rounding still reach it. */
    const int64_t second = 1000000000, slack = FFL__TICK_NANOSECONDS / 100;
    spread->owed += seconds < 1 ? (int64_t)(seconds * 1e9 + 0.5) : second;
    if (spread->owed >= second + FFL__TICK_NANOSECONDS - slack)
        spread->owed = second;
    const uint64_t limit = spread->visits + (uint64_t)spread->desc.chunks_per_update;
    do {
        if (spread->phase == FFL__PHASE_NONE) {
            if (spread->owed + slack < FFL__TICK_NANOSECONDS)
                break;
            spread->owed -= FFL__TICK_NANOSECONDS;
        }
        FFL__TRY(ffl__run_tick(spread, limit));
    } while (spread->visits < limit);
    return FFL_OK;
}
