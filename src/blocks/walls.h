/* Reads the host's blocks for light, smoke and wind. Here a cell spans from its number to the next. */
#ifndef FFL_BLOCKS_WALLS_H
#define FFL_BLOCKS_WALLS_H

#include "blocks/blocks.h"

#define FFL__ROOF_HEIGHT 16 /* nodes above a fire, within which blocks shelter it */
#define FFL__MOST_HEADWAY 3

/* Keeps the last chunk that it read. It is good until a block changes. */
typedef struct ffl__walls {
    const ffl_spread *spread;
    const ffl__chunk *chunk;
    int32_t origin[3];
    int is_sky; /* where there is no chunk; -1 = not yet known */
} ffl__walls;

static inline ffl__walls ffl__walls_of(const ffl_spread *spread)
{
    const ffl__walls walls = {spread, NULL, {1, 1, 1}, -1}; /* no chunk has that origin */
    return walls;
}

/* NULL where none is loaded. */
static inline const ffl__chunk *ffl__walls_chunk(ffl__walls *walls, const int32_t cell[3])
{
    if (((uint32_t)(cell[0] ^ walls->origin[0]) | (uint32_t)(cell[1] ^ walls->origin[1]) |
         (uint32_t)(cell[2] ^ walls->origin[2])) > 15U ||
        walls->origin[0] == 1) {
        ffl__chunk_origin(cell, walls->origin);
        walls->chunk = ffl__spread_site(walls->spread, cell).chunk;
        walls->is_sky = -1;
    }
    return walls->chunk;
}

/* A bit for each x, in row y << 4 | z of a chunk. */
static inline unsigned ffl__solid_row(const ffl__chunk *chunk, int row)
{
    return chunk->terrain ? chunk->terrain->solid[row] : chunk->fill & FFL_CELL_SOLID ? 0xFFFFU : 0U;
}

/* Smoke passes through what is not loaded. */
static inline bool ffl__is_solid(ffl__walls *walls, const int32_t cell[3])
{
    const ffl__chunk *chunk = ffl__walls_chunk(walls, cell);
    const int index = ffl__cell_index(cell);
    return chunk && ffl__solid_row(chunk, index >> 4) >> (index & 15) & 1U;
}

/* A bit for each x of the chunk, in the cell's row. What is not loaded stops light, lest it find a way round
   a cave's walls. The exception is the sky: the place of a chunk that would lie on a loaded one. */
FFL__PRIVATE unsigned ffl__opaque_row_at(ffl__walls *walls, const int32_t cell[3]);

static inline bool ffl__is_opaque(ffl__walls *walls, const int32_t cell[3])
{
    return (ffl__opaque_row_at(walls, cell) >> ((uint32_t)cell[0] & 15U) & 1U) != 0;
}

/* It differs whenever the blocks of that cell's chunk do. */
FFL__PRIVATE uint32_t ffl__walls_revision(ffl__walls *walls, const int32_t cell[3]);

/* Whether a solid block is above the cell, within FFL__ROOF_HEIGHT. */
FFL__PRIVATE bool ffl__has_roof(ffl__walls *walls, const int32_t cell[3]);
/* Whether most of the nine columns round it have a roof: so under a chimney, and not beside a wall. */
FFL__PRIVATE bool ffl__is_indoors(ffl__walls *walls, const int32_t cell[3]);
/* Nodes of room beyond one side of a body's box, along x or z (axis 0 or 2), up to FFL__MOST_HEADWAY. A door
   is not solid, so this looks at the height of its lintel too. It changes smoothly as the body walks. */
FFL__PRIVATE float ffl__headway(ffl__walls *walls, const double middle[3], const float half_size[3], int axis,
                                bool is_positive);

#endif
