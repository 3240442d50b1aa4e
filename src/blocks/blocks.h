/* What the host's blocks are. The automaton knows solid, water and fuel, and its chunks carry the rest. */
#ifndef FFL_BLOCKS_BLOCKS_H
#define FFL_BLOCKS_BLOCKS_H

#include "blocks/blocks_api.h"
#include "spread/table.h"

/* The first two are kept for each block. Most chunks have neither, and then they cost nothing. */
enum {
    FFL__MARK_ODD_OPACITY = 1, /* solid and clear, as glass is, or opaque and not solid */
    FFL__MARK_TIMBER = 2,      /* leaves coals */
    FFL__MARK_FLAME = 4
};

typedef struct ffl__blocks {
    ffl_spread *spread;
    ffl_spread_cell *cells; /* by id */
    uint8_t *marks;         /* by id */
    int32_t type_count;
} ffl__blocks;

/* Told of each block with FFL__MARK_FLAME, before the load takes effect. param2 is -1 if there is none. */
typedef ffl_result (*ffl__flame_found)(void *context, const int32_t position[3], uint32_t id, int param2);

FFL__PRIVATE ffl_result ffl__blocks_check_id(const ffl__blocks *blocks, uint32_t id);
FFL__PRIVATE ffl_result ffl__blocks_load(const ffl__blocks *blocks, const ffl_chunk_desc *chunk,
                                         ffl__flame_found found, void *context);
FFL__PRIVATE ffl_result ffl__blocks_unload(const ffl__blocks *blocks, const ffl_spread_box *box);
FFL__PRIVATE ffl_result ffl__blocks_set(const ffl__blocks *blocks, const int32_t position[3],
                                        const ffl_spread_cell *cell, unsigned marks);
/* Of which blocks in a box of whole chunks are fuel. FFL_ERROR_NOT_LOADED unless all of it is loaded. */
FFL__PRIVATE ffl_result ffl__blocks_fuel_hash(const ffl__blocks *blocks, const ffl_spread_box *box,
                                              uint32_t *out);

/* The site must be loaded. */
FFL__PRIVATE unsigned ffl__site_marks(ffl__site site);

static inline bool ffl__site_is_opaque(ffl__site site)
{
    return !(ffl__site_terrain(site) & FFL_CELL_SOLID) != !(ffl__site_marks(site) & FFL__MARK_ODD_OPACITY);
}

#endif
