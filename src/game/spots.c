/* Finds, adds, walks and drops spots. */
#include "game/spots.h"

#include "spread/cells.h"

#include <string.h>

static ffl__spot_list *ffl__spot_list_at(const ffl__spots *all, uint32_t index)
{
    return index == FFL__NONE ? NULL : (ffl__spot_list *)ffl__pool_at(&all->lists, index);
}

/* How many of its spots have a lower index. */
static size_t ffl__spots_before(const ffl__spot_list *list, int index)
{
    size_t low = 0;
    for (size_t end = list->spots.count; low < end;) {
        const size_t middle = (low + end) / 2;
        if (((const ffl__spot *)list->spots.items)[middle].index < index)
            low = middle + 1;
        else
            end = middle;
    }
    return low;
}

ffl__spot_cursor ffl__spot_find(ffl__spots *all, const int32_t position[3])
{
    int32_t origin[3];
    ffl__chunk_origin(position, origin);
    ffl__spot_cursor at = {all,
                           ffl__spot_list_at(all, ffl__key_map_find(&all->places, origin)),
                           NULL,
                           {position[0], position[1], position[2]}};
    if (!at.list)
        return at;
    ffl__spot *spots = (ffl__spot *)at.list->spots.items;
    const size_t place = ffl__spots_before(at.list, ffl__cell_index(position));
    if (place < at.list->spots.count && spots[place].index == ffl__cell_index(position))
        at.spot = &spots[place];
    return at;
}

ffl_result ffl__spot_open(const ffl_hooks *hooks, ffl__spots *all, const int32_t position[3],
                          ffl__spot_cursor *out)
{
    *out = ffl__spot_find(all, position);
    if (out->spot)
        return FFL_OK;
    if (!out->list) {
        uint32_t index = 0;
        FFL__TRY(ffl__key_map_reserve(hooks, &all->places, 1));
        FFL__TRY(ffl__pool_add(hooks, &all->lists, &index));
        out->list = (ffl__spot_list *)ffl__pool_at(&all->lists, index);
        ffl__chunk_origin(position, out->list->origin);
        ffl__key_map_add(&all->places, out->list->origin, index);
    }
    all->stale = out->list->stale = true;
    ffl__array *spots = &out->list->spots;
    FFL__TRY(ffl__array_reserve(hooks, spots, spots->count + 1, sizeof(ffl__spot)));
    const size_t place = ffl__spots_before(out->list, ffl__cell_index(position));
    out->spot = (ffl__spot *)spots->items + place;
    memmove(out->spot + 1, out->spot, (spots->count++ - place) * sizeof(ffl__spot));
    memset(out->spot, 0, sizeof(ffl__spot));
    out->spot->index = (uint16_t)ffl__cell_index(position);
    return FFL_OK;
}

void ffl__spot_touch(const ffl__spot_cursor *at)
{
    at->all->stale = at->list->stale = at->spot->stale = true;
}

static size_t ffl__flames_at(const ffl__spot *spot)
{
    return spot->look || spot->state == FFL__SPOT_LOOSE_FIRE;
}

static size_t ffl__coals_at(const ffl__spot *spot)
{
    return !spot->look && spot->state == FFL__SPOT_COALS;
}

static void ffl__spot_change(const ffl__spot_cursor *at, uint32_t look, uint8_t state)
{
    at->all->flames -= ffl__flames_at(at->spot);
    at->all->coals -= ffl__coals_at(at->spot);
    at->spot->look = look;
    at->spot->state = state;
    at->all->flames += ffl__flames_at(at->spot);
    at->all->coals += ffl__coals_at(at->spot);
    ffl__spot_touch(at);
}

void ffl__spot_set_look(const ffl__spot_cursor *at, uint32_t look)
{
    ffl__spot_change(at, look, at->spot->state);
}

void ffl__spot_set_state(const ffl__spot_cursor *at, ffl__spot_state state, int age)
{
    at->spot->unsent = at->spot->unsent || state != FFL__SPOT_PLAIN || at->spot->state != FFL__SPOT_PLAIN;
    at->spot->age = (uint16_t)age;
    ffl__spot_change(at, at->spot->look, (uint8_t)state);
}

void ffl__spots_sweep(const ffl_hooks *hooks, ffl__spots *all)
{
    for (uint32_t index = 0; all->stale && index < ffl__pool_end(&all->lists); index++) {
        ffl__spot_list *list = (ffl__spot_list *)ffl__pool_at(&all->lists, index);
        if (!list->stale)
            continue;
        ffl__spot *spots = (ffl__spot *)list->spots.items;
        size_t kept = 0;
        for (size_t i = 0; i < list->spots.count; i++) {
            spots[i].stale = spots[i].unsent = false;
            if (spots[i].look || spots[i].state)
                spots[kept++] = spots[i];
        }
        list->spots.count = kept;
        list->stale = false;
        if (kept > 0)
            continue;
        ffl__release(hooks, spots);
        ffl__key_map_remove(&all->places, list->origin);
        ffl__pool_remove(&all->lists, index);
    }
    all->stale = false;
}

void ffl__spots_release(const ffl_hooks *hooks, ffl__spots *all)
{
    for (uint32_t index = 0; index < ffl__pool_end(&all->lists); index++)
        ffl__release(hooks, ((ffl__spot_list *)ffl__pool_at(&all->lists, index))->spots.items);
    ffl__pool_release(hooks, &all->lists);
    ffl__release(hooks, all->places.entries);
}

ffl__spot_walk ffl__walk_spots(ffl__spots *all, const ffl_spread_box *box)
{
    ffl__spot_walk walk;
    memset(&walk, 0, sizeof walk);
    walk.at.all = all;
    walk.box = box ? *box : ffl__box_of_everything();
    ffl__chunk_origin(walk.box.min, walk.low);
    double chunks = 1;
    for (int axis = 0; axis < 3; axis++) {
        walk.chunks[axis] = (uint32_t)(walk.box.min[axis] - walk.low[axis] + walk.box.size[axis] + 15) / 16;
        chunks *= walk.chunks[axis];
    }
    walk.by_place = chunks < ffl__pool_end(&all->lists);
    walk.list_count = walk.by_place ? (uint32_t)chunks : ffl__pool_end(&all->lists);
    return walk;
}

ffl__spot_walk ffl__walk_stale_spots(ffl__spots *all)
{
    ffl__spot_walk walk = ffl__walk_spots(all, NULL);
    walk.only_stale = true;
    walk.list_count = all->stale ? walk.list_count : 0;
    return walk;
}

/* NULL if it has no spots for the walk. */
static ffl__spot_list *ffl__walk_list(const ffl__spot_walk *walk, uint32_t number)
{
    const ffl__spots *all = walk->at.all;
    if (walk->by_place) {
        int32_t origin[3];
        for (int axis = 0; axis < 3; number /= walk->chunks[axis++])
            origin[axis] = walk->low[axis] + 16 * (int32_t)(number % walk->chunks[axis]);
        return ffl__spot_list_at(all, ffl__key_map_find(&all->places, origin));
    }
    ffl__spot_list *list = (ffl__spot_list *)ffl__pool_at(&all->lists, number);
    for (int axis = 0; axis < 3; axis++)
        if (list->origin[axis] < walk->low[axis] ||
            list->origin[axis] >= walk->box.min[axis] + walk->box.size[axis])
            return NULL;
    return list->stale || !walk->only_stale ? list : NULL;
}

bool ffl__next_spot(ffl__spot_walk *walk)
{
    ffl__spot_cursor *at = &walk->at;
    for (;;) {
        while (at->list && walk->next_spot < at->list->spots.count) {
            at->spot = (ffl__spot *)at->list->spots.items + walk->next_spot++;
            ffl__cell_position(at->list->origin, at->spot->index, at->position);
            if (walk->only_stale ? at->spot->stale : ffl__box_holds(&walk->box, at->position))
                return true;
        }
        if (walk->next_list == walk->list_count)
            return false;
        at->list = ffl__walk_list(walk, walk->next_list++);
        walk->next_spot = 0;
    }
}
