/* The nodes that have a flame block, a loose fire or coals. They are listed by chunk, so that a box finds its
   own without looking at the rest. */
#ifndef FFL_GAME_SPOTS_H
#define FFL_GAME_SPOTS_H

#include "core/key_map.h"
#include "fires/world_api.h"
#include "spread/spread_api.h"

/* What the host's blocks do not tell. It is saved and sent, so the numbers are fixed. */
typedef enum ffl__spot_state {
    FFL__SPOT_PLAIN = 0,
    FFL__SPOT_SNUFFED = 1,
    FFL__SPOT_LOOSE_FIRE = 2,
    FFL__SPOT_COALS = 3
} ffl__spot_state;

/* The rules only change the first four, which allocates nothing. An update then brings the flame, the events
   and the clients into line, and drops a spot that is left with no look and no state. */
typedef struct ffl__spot {
    uint32_t look; /* of the host's block; 0 = it has no flame */
    uint8_t param2;
    uint8_t state;
    uint16_t age;   /* in steps: since coals fell, or since a fire last had fuel */
    uint16_t index; /* in its chunk */
    bool stale;     /* it or a neighbour has changed since the last update */
    bool unsent;
    bool owes_removal;
    bool told_lit;    /* as the host's events have it */
    bool covers_burn; /* the burn leaves this node to it */
    uint8_t shown_param2, shown_neighbours;
    uint32_t shown_look;
    ffl_fire fire;
} ffl__spot;

/* Of one chunk. */
typedef struct ffl__spot_list {
    ffl__slot slot;
    int32_t origin[3];
    bool stale;
    ffl__array spots; /* by index */
} ffl__spot_list;

typedef struct ffl__spots {
    ffl__pool lists;
    ffl__key_map places;
    size_t flames, coals; /* counted as they change, since hosts ask each frame */
    bool stale;
} ffl__spots;

/* At one spot. Opening a spot or sweeping ends all cursors. */
typedef struct ffl__spot_cursor {
    ffl__spots *all;
    ffl__spot_list *list;
    ffl__spot *spot; /* NULL if there is none */
    int32_t position[3];
} ffl__spot_cursor;

FFL__PRIVATE ffl__spot_cursor ffl__spot_find(ffl__spots *all, const int32_t position[3]);
/* Finds a spot or adds an empty one, which changes nothing that shows. */
FFL__PRIVATE ffl_result ffl__spot_open(const ffl_hooks *hooks, ffl__spots *all, const int32_t position[3],
                                       ffl__spot_cursor *out);
FFL__PRIVATE void ffl__spot_touch(const ffl__spot_cursor *at);
/* Touches it. */
FFL__PRIVATE void ffl__spot_set_look(const ffl__spot_cursor *at, uint32_t look);
/* Touches it, and marks it to be sent. */
FFL__PRIVATE void ffl__spot_set_state(const ffl__spot_cursor *at, ffl__spot_state state, int age);
/* After an update has dealt with them: clears the marks, and drops the empty spots. */
FFL__PRIVATE void ffl__spots_sweep(const ffl_hooks *hooks, ffl__spots *all);
FFL__PRIVATE void ffl__spots_release(const ffl_hooks *hooks, ffl__spots *all);

typedef struct ffl__spot_walk {
    ffl__spot_cursor at;
    ffl_spread_box box;
    bool only_stale;
    bool by_place; /* it looks up each chunk of the box, as those are fewer than the lists */
    int32_t low[3];
    uint32_t chunks[3], next_list, list_count;
    size_t next_spot;
} ffl__spot_walk;

/* A NULL box is everywhere. */
FFL__PRIVATE ffl__spot_walk ffl__walk_spots(ffl__spots *all, const ffl_spread_box *box);
FFL__PRIVATE ffl__spot_walk ffl__walk_stale_spots(ffl__spots *all);
FFL__PRIVATE bool ffl__next_spot(ffl__spot_walk *walk);

#endif
