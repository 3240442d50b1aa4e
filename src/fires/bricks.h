/* The spatial index of fires: bricks within regions. */
#ifndef FFL_FIRES_BRICKS_H
#define FFL_FIRES_BRICKS_H

#include "fires/world.h"

/* Both are cubes, and only those with a fire exist. */
#define FFL__BRICK_SIDE 8   /* nodes */
#define FFL__REGION_SIDE 64 /* nodes */

typedef struct ffl__brick {
    ffl__slot slot;   /* a brick's link is its region */
    int32_t place[3]; /* it holds positions from side * place - 0.5, up to the next one's */
    uint32_t first;   /* a brick's first page; a region's first brick, and the rest follow by `next` */
    uint32_t previous, next;
    uint32_t fire_count;
    /* These four only grow. */
    float reach;              /* no card or flame in it goes farther than this from its fire, along an axis */
    uint32_t layers;          /* has bit (layer % 32) for each of its fires */
    bool has_joined;          /* a fire in it may join a blaze */
    bool has_bodies;          /* a fire in it may have a bed, a procedural flame or a mane */
    uint64_t revision;        /* the world's fire_revision when a fire in it last came, went or changed */
    uint64_t layout_revision; /* likewise, but for changes of size alone: see ffl__fire_resize */
} ffl__brick;

static inline ffl__brick *ffl__brick_at(const ffl_world *world, uint32_t index)
{
    return (ffl__brick *)ffl__pool_at(&world->bricks, index);
}
/* A region is a brick of bricks. */
static inline ffl__brick *ffl__region_at(const ffl_world *world, uint32_t index)
{
    return (ffl__brick *)ffl__pool_at(&world->regions, index);
}

static inline ffl__brick *ffl__brick_of(const ffl_world *world, uint32_t fire)
{
    return ffl__brick_at(world, ffl__fire_slot_at(world, fire)->slot.link);
}

/* Over a brick's fires, in an order that holds as long as its layout_revision. */
typedef struct ffl__brick_walk {
    const ffl__fire *fire, *page_end;
    uint32_t next_page;
} ffl__brick_walk;

static inline ffl__brick_walk ffl__walk_brick(const ffl__brick *brick)
{
    const ffl__brick_walk walk = {NULL, NULL, brick->first};
    return walk;
}

static inline bool ffl__next_fire(const ffl_world *world, ffl__brick_walk *walk)
{
    if (walk->fire && ++walk->fire < walk->page_end)
        return true;
    if (walk->next_page == FFL__NONE)
        return false;
    const ffl__page *page = ffl__page_at(world, walk->next_page);
    walk->fire = page->fires;
    walk->page_end = page->fires + page->count;
    walk->next_page = page->slot.link;
    if (walk->next_page != FFL__NONE)
        ffl__prefetch(ffl__page_at(world, walk->next_page), sizeof *page);
    return true;
}

#define FFL__WARMED_BRICKS 16

/* Reads the pages of up to that many bricks by turns. Memory fetches those all at once, where a walk would
   wait for each. */
FFL__PRIVATE void ffl__bricks_warm(const ffl_world *world, const ffl__brick *const *bricks, size_t count);

/* The box of the positions that a brick or region holds, seen from a point. */
static inline ffl__bounds ffl__brick_box(const ffl__brick *brick, int side, const double from[3])
{
    const float half = (float)side / 2;
    const double middle = side / 2.0 - 0.5;
    const ffl__bounds box = {{(float)((double)brick->place[0] * side + middle - from[0]),
                              (float)((double)brick->place[1] * side + middle - from[1]),
                              (float)((double)brick->place[2] * side + middle - from[2])},
                             {half, half, half}};
    return box;
}

/* From the point that a box is seen from to its nearest point, squared. */
static inline float ffl__gap_squared(ffl__bounds box)
{
    const ffl__vec3 beyond = ffl__sub(ffl__abs(box.centre), box.half_size);
    const ffl__vec3 gap = ffl__vec(ffl__max(beyond.x, 0), ffl__max(beyond.y, 0), ffl__max(beyond.z, 0));
    return ffl__dot(gap, gap);
}

typedef void (*ffl__visit)(void *user, uint32_t index);
/* Visits each brick that could hold a fire within the radius, at a cost that far fires do not raise.
   The visitor may not place, move or remove a fire. */
FFL__PRIVATE void ffl__bricks_near(const ffl_world *world, const double centre[3], float radius,
                                   ffl__visit visit, void *user);
/* The same for regions. The radius may be as large as FLT_MAX. */
FFL__PRIVATE void ffl__regions_near(const ffl_world *world, const double centre[3], float radius,
                                    ffl__visit visit, void *user);

FFL__PRIVATE void ffl__brick_place_of(const double position[3], int32_t place[3]);
/* Then that many fires can join that many bricks without a failure, even if all are new. */
FFL__PRIVATE ffl_result ffl__bricks_reserve(ffl_world *world, size_t fires, size_t bricks);
/* Seats the fire in the brick at that place. It changes nothing if it fails. */
FFL__PRIVATE ffl_result ffl__brick_join(ffl_world *world, ffl__fire fire, const int32_t place[3]);
FFL__PRIVATE void ffl__brick_leave(ffl_world *world, uint32_t fire);
/* Leaves one and joins the other, unless they are the same. It changes nothing if it fails. */
FFL__PRIVATE ffl_result ffl__brick_change(ffl_world *world, uint32_t fire, const int32_t place[3]);
/* After a change to one of its fires. */
static inline void ffl__brick_touch(ffl_world *world, ffl__brick *brick, bool keeps_layout)
{
    brick->revision = ffl__region_at(world, brick->slot.link)->revision = ++world->fire_revision;
    brick->layout_revision = keeps_layout ? brick->layout_revision : brick->revision;
}
/* Touches it, and widens it for a fire of that reach and layer, which may join a blaze or have a body. */
FFL__PRIVATE void ffl__brick_include(ffl_world *world, ffl__brick *brick, float reach, uint8_t layer,
                                     bool joins, bool has_body);

#endif
