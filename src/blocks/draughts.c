/* A search for the cheapest ways, where smoke would rather rise than creep along a ceiling, and rather that
   than sink. */
#include "blocks/draughts.h"

#include "core/hash.h"
#include "core/maths.h"

#include <stdlib.h>

#define FFL__DRAUGHT_SIDE (2 * FFL__DRAUGHT_REACH + 1)
#define FFL__MOST_STEPS 4096 /* that one search lists */
#define FFL__STEP_COSTS 8    /* each is below this */
#define FFL__SPREAD_COST 20  /* past which no way along a ceiling is wanted */
#define FFL__MOST_DRAUGHTS 2048

typedef struct ffl__smoke_step {
    int8_t cell[3];
    uint8_t length;
    uint16_t from, next; /* steps; the second is the next of the same cost, and 0 ends them */
} ffl__smoke_step;

typedef struct ffl__draught_search {
    ffl__smoke_step steps[FFL__MOST_STEPS];
    uint16_t step_count, waiting[FFL__STEP_COSTS];
    uint32_t seen[FFL__DRAUGHT_SINK + FFL__DRAUGHT_RISE + 1][FFL__DRAUGHT_SIDE]; /* a bit for each x */
} ffl__draught_search;

static uint32_t *ffl__seen_row(ffl__draught_search *search, const int8_t cell[3])
{
    return &search->seen[cell[1] + FFL__DRAUGHT_SINK][cell[2] + FFL__DRAUGHT_REACH];
}

static void ffl__list_steps_from(ffl__draught_search *search, ffl__walls *walls, const int32_t source[3],
                                 uint16_t from, int cost)
{
    for (int face = 0; face < 6 && search->step_count < FFL__MOST_STEPS; face++) {
        ffl__smoke_step step = search->steps[from];
        step.cell[face >> 1] = (int8_t)(step.cell[face >> 1] + (face & 1 ? 1 : -1));
        const int32_t cell[3] = {source[0] + step.cell[0], source[1] + step.cell[1],
                                 source[2] + step.cell[2]};
        const int32_t above[3] = {cell[0], cell[1] + 1, cell[2]};
        if (abs(step.cell[0]) > FFL__DRAUGHT_REACH || abs(step.cell[2]) > FFL__DRAUGHT_REACH ||
            step.cell[1] < -FFL__DRAUGHT_SINK || step.cell[1] > FFL__DRAUGHT_RISE ||
            step.length == UINT8_MAX ||
            *ffl__seen_row(search, step.cell) >> (step.cell[0] + FFL__DRAUGHT_REACH) & 1U ||
            ffl__is_solid(walls, cell))
            continue;
        const int more = face == 3 ? 1 : face == 2 ? 6 : ffl__is_solid(walls, above) ? 2 : 5;
        uint16_t *waiting = &search->waiting[(cost + more) % FFL__STEP_COSTS];
        step.length++;
        step.from = from;
        step.next = *waiting;
        *waiting = search->step_count;
        search->steps[search->step_count++] = step;
    }
}

static void ffl__draught_add_way(const ffl__draught_search *search, uint16_t last, ffl__draught *draught)
{
    ffl__smoke_way *way = &draught->ways[draught->way_count++];
    way->count = (uint8_t)ffl__min_int(search->steps[last].length + 1, FFL__WAY_CELLS);
    for (; last; last = search->steps[last].from)
        if (search->steps[last].length < FFL__WAY_CELLS)
            memcpy(way->cells[search->steps[last].length], search->steps[last].cell, 3);
}

/* How well a step ends the way that leads along +x, -x, +z or -z. */
static int ffl__spread_merit(const ffl__smoke_step *step, int way)
{
    const int along = (int)step->cell[way / 2 * 2], across = (int)step->cell[2 - way / 2 * 2];
    return 4 * step->cell[1] + 3 * (way % 2 ? -along : along) - abs(across);
}

/* Takes a step, unless a cheaper one came to its cell. `ends` has the best so far for each side, and then the
 * exit. */
static void ffl__take_step(ffl__draught_search *search, ffl__walls *walls, const int32_t source[3],
                           uint16_t number, int cost, uint16_t ends[FFL__MOST_WAYS])
{
    const ffl__smoke_step *step = &search->steps[number];
    const int32_t cell[3] = {source[0] + step->cell[0], source[1] + step->cell[1], source[2] + step->cell[2]};
    const uint32_t bit = 1U << (step->cell[0] + FFL__DRAUGHT_REACH);
    if (*ffl__seen_row(search, step->cell) & bit)
        return;
    *ffl__seen_row(search, step->cell) |= bit;
    if (!ffl__has_roof(walls, cell) && !ffl__is_indoors(walls, cell)) {
        ends[4] = ends[4] ? ends[4] : number;
        return;
    }
    for (int way = 0; way < 4 && step->length < FFL__WAY_CELLS; way++)
        if (ffl__spread_merit(step, way) > ffl__spread_merit(&search->steps[ends[way]], way))
            ends[way] = number;
    ffl__list_steps_from(search, walls, source, number, cost);
}

static void ffl__draught_find(ffl__draught_search *search, ffl__walls *walls, ffl__draught *draught)
{
    const int32_t *source = draught->source;
    /* Up a flue, or out from under eaves or a tree, all of it takes the one way. */
    const bool spreads = ffl__has_roof(walls, source) && ffl__is_indoors(walls, source);
    uint16_t ends[FFL__MOST_WAYS] = {0, 0, 0, 0, 0};
    memset(search->seen, 0, sizeof search->seen);
    memset(search->waiting, 0, sizeof search->waiting);
    memset(search->steps, 0, sizeof search->steps[0]);
    search->step_count = 1;
    ffl__take_step(search, walls, source, 0, 0, ends);
    for (int cost = 1, idle = 0;
         idle < FFL__STEP_COSTS && !(ends[4] && (!spreads || cost > FFL__SPREAD_COST)); cost++) {
        uint16_t *waiting = &search->waiting[cost % FFL__STEP_COSTS];
        idle = *waiting ? 0 : idle + 1;
        for (uint16_t number = *waiting; number; number = search->steps[number].next)
            ffl__take_step(search, walls, source, number, cost, ends);
        *waiting = 0;
    }
    memset(draught->ways, 0, sizeof draught->ways);
    draught->way_count = 0;
    draught->exit_length = search->steps[ends[4]].length;
    memcpy(draught->exit, search->steps[ends[4]].cell, sizeof draught->exit);
    if (ends[4])
        ffl__draught_add_way(search, ends[4], draught);
    for (int way = 0; way < 4 && (spreads || !ends[4]); way++)
        ffl__draught_add_way(search, ends[way], draught);
}

/* Of the chunks that a search can read. */
static uint32_t ffl__draught_walls_hash(ffl__walls *walls, const int32_t source[3])
{
    const int32_t low[3] = {source[0] - FFL__DRAUGHT_REACH - 1, source[1] - FFL__DRAUGHT_SINK,
                            source[2] - FFL__DRAUGHT_REACH - 1};
    int32_t first[3], cell[3];
    uint32_t hash = 1;
    ffl__chunk_origin(low, first);
    for (cell[1] = first[1]; cell[1] <= source[1] + FFL__DRAUGHT_RISE + FFL__ROOF_HEIGHT;
         cell[1] += FFL_SPREAD_CHUNK)
        for (cell[2] = first[2]; cell[2] <= source[2] + FFL__DRAUGHT_REACH + 1; cell[2] += FFL_SPREAD_CHUNK)
            for (cell[0] = first[0]; cell[0] <= source[0] + FFL__DRAUGHT_REACH + 1;
                 cell[0] += FFL_SPREAD_CHUNK)
                hash = ffl__hash_add(hash, ffl__walls_revision(walls, cell));
    return hash;
}

ffl_result ffl__draught_from(const ffl_hooks *hooks, ffl__walls *walls, const int32_t source[3],
                             ffl__draughts *draughts, const ffl__draught **out)
{
    if (!draughts->search)
        draughts->search = (ffl__draught_search *)ffl__allocate(hooks, 1, sizeof *draughts->search);
    if (!draughts->search)
        return FFL_ERROR_OUT_OF_MEMORY;
    uint32_t number = ffl__key_map_find(&draughts->places, source);
    const bool is_new = number == FFL__NONE;
    if (is_new) {
        for (const bool is_full = draughts->known.count == FFL__MOST_DRAUGHTS;
             is_full && draughts->known.count > 0;)
            ffl__key_map_remove(
                &draughts->places,
                ((const ffl__draught *)draughts->known.items)[--draughts->known.count].source);
        FFL__TRY(ffl__key_map_reserve(hooks, &draughts->places, 1));
        FFL__TRY(
            ffl__array_reserve(hooks, &draughts->known, draughts->known.count + 1, sizeof(ffl__draught)));
        number = (uint32_t)draughts->known.count++;
        ffl__key_map_add(&draughts->places, source, number);
    }
    ffl__draught *draught = (ffl__draught *)draughts->known.items + number;
    *out = draught;
    if (!is_new && draught->terrain_revision == walls->spread->terrain_revision)
        return FFL_OK;
    const uint32_t hash = ffl__draught_walls_hash(walls, source);
    memcpy(draught->source, source, sizeof draught->source);
    if (is_new || hash != draught->walls_hash)
        ffl__draught_find(draughts->search, walls, draught);
    draught->terrain_revision = walls->spread->terrain_revision;
    draught->walls_hash = hash;
    return FFL_OK;
}

void ffl__draughts_release(const ffl_hooks *hooks, ffl__draughts *draughts)
{
    ffl__release(hooks, draughts->known.items);
    ffl__release(hooks, draughts->places.entries);
    ffl__release(hooks, draughts->search);
}
