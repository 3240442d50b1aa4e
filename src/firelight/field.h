/* A field: the light of fires, flooded through the blocks of some tiles. A cell has a level of red, green and
   blue, which is the best that any fire can bring there, and falls by 10 with each node of the way. Levels
   are whole numbers and have one solution, so no order of edits can show in them. */
#ifndef FFL_FIRELIGHT_FIELD_H
#define FFL_FIRELIGHT_FIELD_H

#include "fires/world.h"

#define FFL__TILE_SIDE 8 /* cells, as a brick's. A cell's index is y << 6 | z << 3 | x. */
#define FFL__TILE_CELLS 512
#define FFL__MIDDLE 13 /* among 27 neighbours, numbered 9 (dy + 1) + 3 (dz + 1) + dx + 1 */

#define FFL__LEVELS_A_NODE 10
#define FFL__TOP_LEVEL 240
/* Lux are FFL__LEAST_LUX * 2 sinh(level / FFL__LEVELS_AN_E_FOLD), here and in shaders/firelight.glsl, so that
   a hue holds as its levels fall. From 2 to 10 nodes that is within a factor of 2 of the inverse square. */
#define FFL__LEAST_LUX 0.0054f
#define FFL__LEVELS_AN_E_FOLD 22.0f

/* A cell is one word: three levels of 8 bits, each under a bit that stays clear, and then flags. */
#define FFL__LANES 0x00040201U
#define FFL__LEVELS (255U * FFL__LANES)
#define FFL__CELL_OPAQUE 0x08000000U
#define FFL__CELL_SEEDED 0x10000000U
#define FFL__CELL_QUEUED 0x20000000U

static inline uint32_t ffl__level_of(uint32_t cell, int channel)
{
    return cell >> 9 * channel & 255U;
}

static inline uint32_t ffl__peak_level(uint32_t cell)
{
    const uint32_t red = cell & 255U, green = cell >> 9 & 255U, blue = cell >> 18 & 255U;
    const uint32_t most = red > green ? red : green;
    return most > blue ? most : blue;
}

/* The bit above each level of `a` that is at least that of `b`. Neither may have flags. */
static inline uint32_t ffl__levels_at_least(uint32_t a, uint32_t b)
{
    return ((a | FFL__LANES << 8) - b) & FFL__LANES << 8;
}

static inline uint32_t ffl__levels_best(uint32_t a, uint32_t b)
{
    const uint32_t wins = ffl__levels_at_least(a, b), mask = wins - (wins >> 8);
    return (a & mask) | (b & ~mask);
}

/* Each stops at 0. */
static inline uint32_t ffl__levels_less(uint32_t levels, uint32_t cost)
{
    const uint32_t left = (levels | FFL__LANES << 8) - cost * FFL__LANES, kept = left & FFL__LANES << 8;
    return left & (kept - (kept >> 8));
}

/* Where light starts. */
typedef struct ffl__seed {
    uint32_t levels;
    uint32_t flicker; /* from the top: a byte of phase for each of three waves, and the number of a rhythm */
    uint16_t cell;
    int8_t offset[3]; /* of the flame from the cell's middle, in 32nds of a node */
    uint8_t spent;    /* levels that a carried flame has lost on its way to this cell */
} ffl__seed;

typedef struct ffl__light_cells {
    uint32_t cells[FFL__TILE_CELLS];
    int8_t sources[FFL__TILE_CELLS][3]; /* from each lit cell to the seed of its peak level */
} ffl__light_cells;

/* A tile sleeps, and has no cells of its own, until light comes into it or beside it. */
typedef struct ffl__light_tile {
    int32_t place[3];
    uint32_t berth; /* its number among the tiles that are awake, or FFL__NONE */
    ffl__light_cells *light;
    struct ffl__light_tile *around[27]; /* the field's `wall` where there is none */
    ffl__array seeds;                   /* of ffl__seed, by cell */
    uint64_t brick_revision;            /* of the brick in the same place, or 0 */
    uint32_t brick, walls_revision;
    uint64_t stale_since;   /* the field's `rounds` when its seeds or walls fell behind; 0 = they have not */
    uint64_t stamp;         /* differs whenever the light at its corners may */
    uint32_t touched;       /* a bit for each tile around that is owed a new stamp */
    uint32_t wanted, asked; /* of a field for queries: when one last needed it, and last fell in it */
    bool walls_changed, has_been_lit;
} ffl__light_tile;

typedef struct ffl__light_berth {
    ffl__slot slot;
    ffl__light_tile *tile;
} ffl__light_berth;

#define FFL__LIGHT_QUEUES (FFL__TOP_LEVEL / FFL__LEVELS_A_NODE + 1)

typedef struct ffl__light_field {
    const ffl_world *world;
    ffl__array tiles;    /* of pointers */
    ffl__key_map places; /* from a tile's place to its number among those */
    ffl__pool berths;
    ffl__light_tile wall; /* it is opaque, and sleeping tiles share its cells */
    ffl__light_cells wall_cells;
    uint64_t fire_revision, material_revision; /* the world's, when the tiles were last compared with it */
    uint32_t terrain_revision;
    uint64_t rounds;
    uint64_t revision; /* differs whenever a tile has come, gone or been stamped */
    size_t stale_count;
    uint64_t work; /* in cells visited, since the field was made */
    /* A flood's own. A failure sticks, and the field must then be cleared. */
    ffl__array queues[FFL__LIGHT_QUEUES], darkened, touched, ranked;
    ffl_result result;
} ffl__light_field;

static inline ffl__light_tile *ffl__field_tile(const ffl__light_field *field, size_t number)
{
    return ((ffl__light_tile **)field->tiles.items)[number];
}

/* NULL if it is vacant. */
static inline const ffl__light_tile *ffl__berth_tile(const ffl__light_field *field, uint32_t berth)
{
    return ffl__pool_live(&field->berths, berth)
               ? ((const ffl__light_berth *)ffl__pool_at(&field->berths, berth))->tile
               : NULL;
}

/* The field must have one there. */
static inline ffl__light_tile *ffl__field_tile_at(const ffl__light_field *field, const int32_t place[3])
{
    return ffl__field_tile(field, ffl__key_map_find(&field->places, place));
}

/* NULL if the field has none there. */
static inline ffl__light_tile *ffl__field_find(const ffl__light_field *field, const int32_t place[3])
{
    const uint32_t number = ffl__key_map_find(&field->places, place);
    return number == FFL__NONE ? NULL : ffl__field_tile(field, number);
}

static inline bool ffl__field_note(ffl__light_field *field, ffl_result result)
{
    if (field->result == FFL_OK)
        field->result = result;
    return result == FFL_OK;
}

typedef struct ffl__light_site {
    ffl__light_tile *tile;
    uint32_t index;
} ffl__light_site;

/* Each coordinate runs from -8 to 15. */
static inline ffl__light_site ffl__light_site_at(const ffl__light_tile *tile, int x, int y, int z)
{
    const ffl__light_site site = {tile->around[9 * ((y + 8) >> 3) + 3 * ((z + 8) >> 3) + ((x + 8) >> 3)],
                                  (uint32_t)(((y + 8) & 7) << 6 | ((z + 8) & 7) << 3 | ((x + 8) & 7))};
    return site;
}

static inline uint32_t *ffl__light_cell(ffl__light_site site)
{
    return &site.tile->light->cells[site.index];
}

/* The tile that a cell is in. Returns the cell's index there. */
static inline uint32_t ffl__tile_of_cell(const int32_t cell[3], int32_t place[3])
{
    uint32_t within[3];
    for (int axis = 0; axis < 3; axis++) {
        within[axis] = (uint32_t)cell[axis] & 7U;
        place[axis] = (cell[axis] - (int32_t)within[axis]) / FFL__TILE_SIDE;
    }
    return within[1] << 6 | within[2] << 3 | within[0];
}

/* From a tile's middle to a position among the cells. */
static inline float ffl__tile_distance_squared(const int32_t place[3], const double position[3])
{
    float squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float apart = (float)((place[axis] + 0.5) * FFL__TILE_SIDE - position[axis]);
        squared += apart * apart;
    }
    return squared;
}

/* The cell must have one. */
static inline const ffl__seed *ffl__tile_seed(const ffl__light_tile *tile, uint32_t cell)
{
    const ffl__seed *seeds = (const ffl__seed *)tile->seeds.items;
    size_t low = 0;
    for (size_t high = tile->seeds.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (seeds[middle].cell < cell)
            low = middle + 1;
        else
            high = middle;
    }
    return seeds + low;
}

#endif
