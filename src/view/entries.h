/* Fires as a sorted list of their cards. */
#ifndef FFL_VIEW_ENTRIES_H
#define FFL_VIEW_ENTRIES_H

#include "core/sort.h"
#include "fires/fire.h"
#include "view/screen_box.h"

/* One card of one fire, as shaders/cards.glsl reads it. A node's fire is all in it; any other points
   ahead to a pose, which takes several rows. */
typedef ffl__row ffl__entry;

/* Entries that lie together in a table, farthest first. */
typedef struct ffl__entry_run {
    uint32_t first, count;
    bool any_outlined;
} ffl__entry_run;

#define FFL__ENTRY_REACH 16000.0f /* nodes from the eye at which an entry's own position still tells */

/* Distances are from `eye`, in heights of the flame. */
typedef struct ffl__entry_rules {
    double eye[3];
    const ffl__camera *camera; /* leaves out what it does not see; NULL = nothing */
    float outline_within;      /* cards hug the frame; beyond, they are plain quads */
    float impostor_beyond;
    uint32_t impostor_slots; /* that have room for pictures */
    /* In grains of its model, not heights: half the resolution will do. It needs a camera. */
    float coarse_within;
    bool always_posed;
    bool varies;      /* fires that have joined */
    bool exact_order; /* by every digit of the distance, which takes a further pass to sort */
    uint8_t layer;
} ffl__entry_rules;

/* The nearest cards, whose texels are large enough to draw at half the resolution. */
typedef struct ffl__coarse_cards {
    float within;  /* nodes from the eye */
    float screens; /* about how many they cover, layer on layer */
    ffl__screen_box screen;
} ffl__coarse_cards;

/* Gathers the cards of bricks, and then orders them. */
typedef struct ffl__entry_list {
    ffl__array ranked; /* of ffl__ranked, a card each; the order is the inverted distance squared */
    ffl__array unsorted, poses;
    ffl__coarse_cards coarse;
    uint32_t fire_count;
    uint32_t impostor_slots; /* a bit for each that is used */
    bool any_outlined;
} ffl__entry_list;

FFL__PRIVATE void ffl__entries_begin(ffl__entry_list *list);
FFL__PRIVATE ffl_result ffl__entries_add_brick(const ffl_world *world, const ffl__brick *brick,
                                               const ffl__entry_rules *rules, ffl__entry_list *list);
/* `flags` are the entry's own: 0 for a fire by itself. */
FFL__PRIVATE ffl_result ffl__entries_add_fire(const ffl_world *world, const ffl__fire_state *state,
                                              uint32_t flags, const ffl__entry_rules *rules,
                                              ffl__entry_list *list);
/* Sorts the list, and adds its entries and then their poses to the end of an array of rows. */
FFL__PRIVATE ffl_result ffl__entries_finish(const ffl_hooks *hooks, ffl__entry_list *list, ffl__array *rows,
                                            ffl__entry_run *run);
FFL__PRIVATE void ffl__entries_release(const ffl_hooks *hooks, ffl__entry_list *list);

/* How many of a finished list's cards are farther than this. */
static inline size_t ffl__entries_beyond(const ffl__entry_list *list, float distance)
{
    return ffl__ranked_before(&list->ranked, ~ffl__sortable(distance * distance));
}

/* A position as a whole node and the rest, which keeps its precision far from the origin. */
static inline void ffl__split_position(const double position[3], int32_t node[3], float within_node[3])
{
    for (int axis = 0; axis < 3; axis++) {
        node[axis] = (int32_t)floor(position[axis]);
        within_node[axis] = (float)(position[axis] - node[axis]);
    }
}

#endif
