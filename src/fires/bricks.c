/* Keeps bricks and regions up to date, and searches them by distance. */
#include "fires/bricks.h"

static int32_t ffl__place_along(double position, int side)
{
    const double place = (position + 0.5) / side;
    return (int32_t)ffl__floor_to_int(place < -2e9 ? -2e9 : place > 2e9 ? 2e9 : place);
}

void ffl__brick_place_of(const double position[3], int32_t place[3])
{
    for (int axis = 0; axis < 3; axis++)
        place[axis] = ffl__place_along(position[axis], FFL__BRICK_SIDE);
}

ffl_result ffl__bricks_reserve(ffl_world *world, size_t fires, size_t bricks)
{
    FFL__TRY(ffl__pool_reserve(&world->hooks, &world->pages, fires / FFL__PAGE_SEATS + bricks));
    FFL__TRY(ffl__pool_reserve(&world->hooks, &world->bricks, bricks));
    FFL__TRY(ffl__pool_reserve(&world->hooks, &world->regions, bricks));
    FFL__TRY(ffl__key_map_reserve(&world->hooks, &world->brick_places, bricks));
    return ffl__key_map_reserve(&world->hooks, &world->region_places, bricks);
}

static uint32_t ffl__brick_add(ffl_world *world, ffl__pool *pool, ffl__key_map *places,
                               const int32_t place[3])
{
    uint32_t index = 0;
    (void)ffl__pool_add(&world->hooks, pool, &index);
    ffl__brick *brick = (ffl__brick *)ffl__pool_at(pool, index);
    memcpy(brick->place, place, sizeof brick->place);
    brick->first = brick->previous = brick->next = FFL__NONE;
    ffl__key_map_add(places, place, index);
    return index;
}

static uint32_t ffl__brick_open(ffl_world *world, const int32_t place[3])
{
    int32_t region_place[3];
    for (int axis = 0; axis < 3; axis++)
        region_place[axis] = ffl__place_along((double)place[axis] * FFL__BRICK_SIDE, FFL__REGION_SIDE);
    uint32_t region_index = ffl__key_map_find(&world->region_places, region_place);
    if (region_index == FFL__NONE)
        region_index = ffl__brick_add(world, &world->regions, &world->region_places, region_place);
    const uint32_t index = ffl__brick_add(world, &world->bricks, &world->brick_places, place);
    ffl__brick *region = ffl__region_at(world, region_index);
    ffl__brick_at(world, index)->slot.link = region_index;
    ffl__brick_at(world, index)->next = region->first;
    if (region->first != FFL__NONE)
        ffl__brick_at(world, region->first)->previous = index;
    region->first = index;
    return index;
}

static void ffl__brick_close(ffl_world *world, uint32_t index)
{
    const ffl__brick *brick = ffl__brick_at(world, index);
    ffl__brick *region = ffl__region_at(world, brick->slot.link);
    *(brick->previous == FFL__NONE ? &region->first : &ffl__brick_at(world, brick->previous)->next) =
        brick->next;
    if (brick->next != FFL__NONE)
        ffl__brick_at(world, brick->next)->previous = brick->previous;
    if (region->first == FFL__NONE) {
        ffl__key_map_remove(&world->region_places, region->place);
        ffl__pool_remove(&world->regions, brick->slot.link);
    }
    ffl__key_map_remove(&world->brick_places, brick->place);
    ffl__pool_remove(&world->bricks, index);
}

ffl_result ffl__brick_join(ffl_world *world, ffl__fire fire, const int32_t place[3])
{
    uint32_t index = ffl__key_map_find(&world->brick_places, place);
    if (index == FFL__NONE) {
        FFL__TRY(ffl__bricks_reserve(world, 1, 1));
        index = ffl__brick_open(world, place);
    }
    ffl__brick *brick = ffl__brick_at(world, index);
    if (brick->fire_count % FFL__PAGE_SEATS == 0) {
        uint32_t added = 0;
        FFL__TRY(ffl__pool_add(&world->hooks, &world->pages, &added));
        ffl__page_at(world, added)->slot.link = brick->first;
        brick->first = added;
    }
    ffl__page *page = ffl__page_at(world, brick->first);
    ffl__fire_slot *slot = ffl__fire_slot_at(world, fire.index);
    slot->slot.link = index;
    slot->seat = brick->first << 3 | page->count;
    page->fires[page->count++] = fire;
    brick->fire_count++;
    ffl__region_at(world, brick->slot.link)->fire_count++;
    return FFL_OK;
}

/* The brick's last fire takes the seat. */
static void ffl__seat_vacate(ffl_world *world, uint32_t index, uint32_t seat)
{
    ffl__brick *brick = ffl__brick_at(world, index);
    ffl__page *page = ffl__page_at(world, brick->first);
    const ffl__fire last = page->fires[--page->count];
    if (seat != (brick->first << 3 | page->count)) {
        ffl__page_at(world, seat >> 3)->fires[seat & 7U] = last;
        ffl__fire_slot_at(world, last.index)->seat = seat;
    }
    if (page->count == 0) {
        const uint32_t emptied = brick->first;
        brick->first = page->slot.link;
        ffl__pool_remove(&world->pages, emptied);
    }
    ffl__brick_touch(world, brick, false);
    ffl__region_at(world, brick->slot.link)->fire_count--;
    if (--brick->fire_count == 0)
        ffl__brick_close(world, index);
}

void ffl__brick_leave(ffl_world *world, uint32_t fire)
{
    const ffl__fire_slot *slot = ffl__fire_slot_at(world, fire);
    ffl__seat_vacate(world, slot->slot.link, slot->seat);
}

ffl_result ffl__brick_change(ffl_world *world, uint32_t fire, const int32_t place[3])
{
    const ffl__fire_slot before = *ffl__fire_slot_at(world, fire);
    const int32_t *old_place = ffl__brick_at(world, before.slot.link)->place;
    if (place[0] == old_place[0] && place[1] == old_place[1] && place[2] == old_place[2])
        return FFL_OK;
    FFL__TRY(ffl__brick_join(world, *ffl__fire_at(world, fire), place));
    ffl__seat_vacate(world, before.slot.link, before.seat);
    return FFL_OK;
}

void ffl__brick_include(ffl_world *world, ffl__brick *brick, float reach, uint8_t layer, bool joins,
                        bool has_body)
{
    ffl__brick_touch(world, brick, false);
    if (reach <= brick->reach && brick->layers >> (layer % 32) & 1U && (brick->has_joined || !joins) &&
        (brick->has_bodies || !has_body))
        return;
    ffl__brick *region = ffl__region_at(world, brick->slot.link);
    brick->reach = ffl__max(brick->reach, reach);
    region->reach = ffl__max(region->reach, reach);
    world->largest_reach = ffl__max(world->largest_reach, reach);
    brick->layers |= 1U << (layer % 32);
    region->layers |= brick->layers;
    brick->has_joined = brick->has_joined || joins;
    region->has_joined = region->has_joined || joins;
    brick->has_bodies = brick->has_bodies || has_body;
    region->has_bodies = region->has_bodies || has_body;
}

void ffl__bricks_warm(const ffl_world *world, const ffl__brick *const *bricks, size_t count)
{
    uint32_t pages[FFL__WARMED_BRICKS];
    for (size_t i = 0; i < count; i++)
        pages[i] = bricks[i]->first;
    for (bool has_more = true; has_more;) {
        has_more = false;
        for (size_t i = 0; i < count; i++) {
            if (pages[i] == FFL__NONE)
                continue;
            const ffl__page *page = ffl__page_at(world, pages[i]);
            ffl__prefetch(page, sizeof *page);
            pages[i] = ((const volatile ffl__slot *)&page->slot)->link; /* or a compiler may drop the walk */
            has_more = true;
        }
    }
}

static bool ffl__brick_is_near(const ffl__brick *brick, int side, const double centre[3], float radius)
{
    /* Past this the square would overflow a float. No two positions are as far apart. */
    const float limited = ffl__min(radius, 1e18f);
    return ffl__gap_squared(ffl__brick_box(brick, side, centre)) <= limited * limited;
}

void ffl__regions_near(const ffl_world *world, const double centre[3], float radius, ffl__visit visit,
                       void *user)
{
    int32_t low[3];
    int32_t high[3];
    double places = 1;
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = ffl__place_along(centre[axis] - (double)radius, FFL__REGION_SIDE);
        high[axis] = ffl__place_along(centre[axis] + (double)radius, FFL__REGION_SIDE);
        places *= (double)high[axis] - low[axis] + 1;
    }
    if (places > ffl__pool_end(&world->regions)) {
        for (uint32_t i = 0; i < ffl__pool_end(&world->regions); i++)
            if (ffl__pool_live(&world->regions, i) &&
                ffl__brick_is_near(ffl__region_at(world, i), FFL__REGION_SIDE, centre, radius))
                visit(user, i);
        return;
    }
    int32_t place[3];
    for (place[2] = low[2]; place[2] <= high[2]; place[2]++)
        for (place[1] = low[1]; place[1] <= high[1]; place[1]++)
            for (place[0] = low[0]; place[0] <= high[0]; place[0]++) {
                const uint32_t i = ffl__key_map_find(&world->region_places, place);
                if (i != FFL__NONE &&
                    ffl__brick_is_near(ffl__region_at(world, i), FFL__REGION_SIDE, centre, radius))
                    visit(user, i);
            }
}

typedef struct ffl__brick_search {
    const ffl_world *world;
    const double *centre;
    float radius;
    ffl__visit visit;
    void *user;
} ffl__brick_search;

static void ffl__search_region(void *user, uint32_t region)
{
    const ffl__brick_search *search = (const ffl__brick_search *)user;
    const ffl_world *world = search->world;
    for (uint32_t i = ffl__region_at(world, region)->first; i != FFL__NONE; i = ffl__brick_at(world, i)->next)
        if (ffl__brick_is_near(ffl__brick_at(world, i), FFL__BRICK_SIDE, search->centre, search->radius))
            search->visit(search->user, i);
}

void ffl__bricks_near(const ffl_world *world, const double centre[3], float radius, ffl__visit visit,
                      void *user)
{
    ffl__brick_search search = {world, centre, radius, visit, user};
    ffl__regions_near(world, centre, radius, ffl__search_region, &search);
}
