/* Lamps: the candidates for the pool's real lights. */
#ifndef FFL_LIGHTS_LAMP_H
#define FFL_LIGHTS_LAMP_H

#include "core/hooks.h"
#include "core/maths.h"

/* A box of nodes in a binary tree over space, which is halved along y, z and x in turn. */
typedef struct ffl__tree_box {
    uint32_t node[3]; /* any that is inside, counted from far below the world's edge */
    int32_t halvings; /* down to one node */
} ffl__tree_box;

#define FFL__TREE_ZERO 0x40000000 /* the world's node 0 */

/* The steady light of one fire or of several: a candidate for a real light. */
typedef struct ffl__lamp {
    double position[3];
    float lumens; /* 0 = dark */
    float color[3];
    float radius, range;
    float spread_squared; /* of its fires about the position, weighted by their lumens */
    float flicker_share;  /* of the brightest fire's flicker that shows in the sum */
    int32_t fire_count;
    uint64_t brightest_id; /* of its brightest fire */
    ffl__tree_box box;
} ffl__lamp;

/* The low bits of a coordinate that vary within a box. */
static inline int ffl__tree_box_bits(int32_t halvings, int axis)
{
    return (halvings + (axis == 0 ? 2 : axis == 2 ? 1 : 0)) / 3;
}

static inline bool ffl__tree_box_holds(const ffl__tree_box *outer, const ffl__tree_box *inner)
{
    bool holds = outer->halvings >= inner->halvings;
    for (int axis = 0; holds && axis < 3; axis++)
        holds =
            (uint64_t)(outer->node[axis] ^ inner->node[axis]) >> ffl__tree_box_bits(outer->halvings, axis) ==
            0;
    return holds;
}

/* A fire is known by its handle, and merged fires by their box. */
static inline bool ffl__same_lamp(const ffl__lamp *a, const ffl__lamp *b)
{
    if (a->fire_count == 1 || b->fire_count == 1)
        return a->fire_count == b->fire_count && a->brightest_id == b->brightest_id;
    return a->box.halvings == b->box.halvings && ffl__tree_box_holds(&a->box, &b->box);
}

/* Whether the first is merged fires, and the second some of them. */
static inline bool ffl__lamp_holds(const ffl__lamp *outer, const ffl__lamp *inner)
{
    return outer->fire_count > 1 && ffl__tree_box_holds(&outer->box, &inner->box) &&
           !ffl__same_lamp(outer, inner);
}

static inline float ffl__squared_distance(const double a[3], const double b[3])
{
    const ffl__vec3 step = ffl__vec((float)(a[0] - b[0]), (float)(a[1] - b[1]), (float)(a[2] - b[2]));
    return ffl__dot(step, step);
}

/* One lamp for all of these, which must be at least one and none of them dark. */
FFL__PRIVATE ffl__lamp ffl__lamps_merged(const ffl__lamp *const *lamps, size_t count);

#endif
