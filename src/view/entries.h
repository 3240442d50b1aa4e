/* Fires as a sorted list of their cards. */
#ifndef FFL_VIEW_ENTRIES_H
#define FFL_VIEW_ENTRIES_H

#include "core/sort.h"
#include "fires/fire.h"
#include "view/screen_box.h"

/* One card of one fire, as shaders/cards.glsl reads it. A node's fire is all in it; any other points
   ahead to a pose, which takes several rows. */
typedef ffl__row ffl__entry;

/* Flags beside an entry's card. */
#define FFL__ENTRY_POSED 0x80000000U
#define FFL__ENTRY_OUTLINED 0x40000000U
#define FFL__ENTRY_INDOORS 0x20000000U
#define FFL__ENTRY_STACK_SHIFT 27 /* two bits: its ffl__crowd_stack. It is varied unless that is 0. */
#define FFL__ENTRY_SCREENED 0x04000000U
#define FFL__ENTRY_MERGING_SHIFT 24 /* two bits: its ffl__merging_level */

/* Entries that lie together in a table, farthest first. */
typedef struct ffl__entry_run {
    uint32_t first, count;
    uint32_t sizes; /* the row after the first of its fires' sizes; 0 = the entries have them */
    bool any_outlined;
} ffl__entry_run;

#define FFL__ENTRY_REACH 16000.0f /* nodes from the eye at which an entry's own position still tells */

/* Distances are from `eye`, in heights of the flame. */
typedef struct ffl__entry_rules {
    double eye[3];
    const ffl__camera *camera; /* leaves out what it does not see; NULL = nothing */
    float outline_within;      /* cards hug the frame; beyond, they are plain quads */
    float impostor_beyond;
    bool is_behind_crowd;    /* which hides the faults of impostors that are twice as near */
    uint32_t impostor_slots; /* that have room for pictures */
    /* In texels of its art, not heights: half the resolution will do. It needs a camera. */
    float coarse_within;
    float merge_beyond; /* nodes: see merged_fires.h */
    bool screens;       /* see screening.h */
    bool always_posed;
    bool sizes_apart; /* an entry has its fire's number in the brick in place of its size */
    bool varies;      /* fires that have joined */
    bool exact_order; /* by every digit of the distance, which takes a further pass to sort */
    uint8_t layer;
} ffl__entry_rules;

/* The nearest cards, whose texels are large enough to draw at half the resolution. */
typedef struct ffl__coarse_cards {
    float within;                   /* nodes from the eye */
    float screens;                  /* about how many they cover, layer on layer */
    ffl__screen_box screen, others; /* the second holds the rest of the near cards */
} ffl__coarse_cards;

/* Where some impostors are, which tells what pictures they need. Zeroed, there are none. */
typedef struct ffl__impostor_use {
    uint32_t slots;          /* a bit for each */
    float lowest, highest;   /* above the eye */
    float nearest, farthest; /* from it */
} ffl__impostor_use;

static inline void ffl__impostor_use_add(ffl__impostor_use *all, ffl__impostor_use more)
{
    if (!all->slots)
        *all = more;
    if (!more.slots)
        return;
    all->slots |= more.slots;
    all->lowest = ffl__min(all->lowest, more.lowest);
    all->highest = ffl__max(all->highest, more.highest);
    all->nearest = ffl__min(all->nearest, more.nearest);
    all->farthest = ffl__max(all->farthest, more.farthest);
}

/* Gathers the cards of bricks, and then orders them. */
typedef struct ffl__entry_list {
    ffl__array ranked; /* of ffl__ranked, a card each; the order is the inverted distance squared */
    ffl__array unsorted, poses;
    ffl__coarse_cards coarse;
    ffl__impostor_use impostors;
    uint32_t fire_count;
    bool any_outlined;
} ffl__entry_list;

/* A fire on its way into a list. */
typedef struct ffl__listing {
    const ffl__model *model;
    const ffl__fire_state *pose; /* NULL for a node's fire */
    ffl__vec3 from_eye;
    ffl__entry entry; /* without its card or its pose */
} ffl__listing;

/* In 32768ths. */
static inline uint16_t ffl__packed_size(float heat)
{
    return (uint16_t)(ffl__min(sqrtf(heat), 1.02f) * 32768);
}

/* An impostor stands upright, and is as wide as it is deep. */
static inline bool ffl__can_be_impostor(const ffl__entry_rules *rules, const ffl__model *model,
                                        const ffl__fire_state *pose)
{
    if (!model->impostor || model->impostor > rules->impostor_slots)
        return false;
    const ffl__vec3 *basis = pose ? pose->basis : NULL;
    return !basis || fabsf(basis[0].y) + fabsf(basis[2].y) + fabsf(basis[1].x) + fabsf(basis[1].z) +
                             fabsf(basis[0].x - basis[2].z) + fabsf(basis[0].z + basis[2].x) <
                         0.01f * basis[1].y;
}

FFL__PRIVATE void ffl__entries_begin(ffl__entry_list *list);
/* Each card, whatever the distance. */
FFL__PRIVATE ffl_result ffl__entries_add_cards(const ffl_world *world, const ffl__listing *fire,
                                               const ffl__entry_rules *rules, ffl__entry_list *list);
FFL__PRIVATE ffl_result ffl__entries_add_impostor(const ffl_world *world, const ffl__listing *fire,
                                                  const ffl__entry_rules *rules, ffl__entry_list *list);
/* `skips` has a byte for each of its first fires, which is not 0 to leave that one out. */
FFL__PRIVATE ffl_result ffl__entries_add_brick(const ffl_world *world, const ffl__brick *brick,
                                               const uint8_t *skips, uint32_t skip_count,
                                               const ffl__entry_rules *rules, ffl__entry_list *list);
/* Sorts the list, and adds its entries and then their poses to the end of an array of rows. */
FFL__PRIVATE ffl_result ffl__entries_finish(const ffl_hooks *hooks, ffl__entry_list *list, ffl__array *rows,
                                            ffl__entry_run *run);
FFL__PRIVATE void ffl__entries_release(const ffl_hooks *hooks, ffl__entry_list *list);

/* Among so many, flames hide each other's faults. */
static inline bool ffl__is_crowded(const ffl__brick *brick)
{
    return brick->fire_count >= 24;
}

/* How many of a finished list's cards are farther than this. */
static inline size_t ffl__entries_beyond(const ffl__entry_list *list, float distance)
{
    return ffl__ranked_before(&list->ranked, ~ffl__sortable(distance * distance));
}

/* A position as a whole node and the rest, which keeps its precision far from the origin. */
static inline void ffl__split_position(const double position[3], int32_t node[3], float within_node[3])
{
    for (int axis = 0; axis < 3; axis++) {
        node[axis] = (int32_t)ffl__floor_to_int(position[axis]);
        within_node[axis] = (float)(position[axis] - node[axis]);
    }
}

#endif
