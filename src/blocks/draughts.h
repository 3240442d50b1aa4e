/* The ways that smoke takes from a cell under a roof: along the ceiling, and out by the nearest opening. */
#ifndef FFL_BLOCKS_DRAUGHTS_H
#define FFL_BLOCKS_DRAUGHTS_H

#include "blocks/walls.h"

#define FFL__DRAUGHT_REACH 12 /* cells to each side, within which an opening is looked for */
#define FFL__DRAUGHT_RISE 20  /* and above */
#define FFL__DRAUGHT_SINK 4   /* and below */
#define FFL__WAY_CELLS 10     /* that are kept of a way */
#define FFL__MOST_WAYS 5

/* Each cell is across a face from the last. They are counted from the source, which is the first. */
typedef struct ffl__smoke_way {
    int8_t cells[FFL__WAY_CELLS][3];
    uint8_t count;
} ffl__smoke_way;

typedef struct ffl__draught {
    int32_t source[3];
    uint32_t terrain_revision, walls_hash; /* when it was last checked, and of the chunks round it then */
    ffl__smoke_way ways[FFL__MOST_WAYS];   /* with an exit, the first leads to it */
    uint8_t way_count;
    int8_t exit[3];      /* the first cell in the open air */
    uint8_t exit_length; /* cells from the source to it; 0 = there is none */
} ffl__draught;

/* Remembers them until the blocks near them change. Zeroed, it is empty. */
typedef struct ffl__draughts {
    ffl__array known;
    ffl__key_map places;
    struct ffl__draught_search *search;
} ffl__draughts;

/* The cell must not be solid. The result is good until the next call. */
FFL__PRIVATE ffl_result ffl__draught_from(const ffl_hooks *hooks, ffl__walls *walls, const int32_t source[3],
                                          ffl__draughts *draughts, const ffl__draught **out);
FFL__PRIVATE void ffl__draughts_release(const ffl_hooks *hooks, ffl__draughts *draughts);

#endif
