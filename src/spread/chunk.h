/* How cells are stored. A chunk of one kind of cell is only a header; a mix of air, stone and water adds two
   bits a cell; and each level layer that holds fuel adds 7.5 bytes a cell. */
#ifndef FFL_SPREAD_CHUNK_H
#define FFL_SPREAD_CHUNK_H

#include "core/hooks.h"
#include "spread/spread_api.h"

/* A cell's index is y << 8 | z << 4 | x. A row is 16 bits, one for each x. */
#define FFL__CHUNK_CELLS 4096
#define FFL__CHUNK_CENTRE 13 /* among 27 neighbours, numbered 9 (dy + 1) + 3 (dz + 1) + dx + 1 */

/* A layer's flags. The others are FFL_CELL_ bits. */
enum {
    FFL__CELL_FUEL = 1,
    FFL__CELL_BURNING = 2,
    FFL__CELL_TOUCHED = 64, /* differs from what the host gave, so it is saved; with no fuel, it burnt away */
    FFL__CELL_FUEL_FLAGS = FFL_CELL_SKY | FFL_CELL_PROTECTED | FFL_CELL_ETERNAL | FFL_CELL_EMBERS,
    FFL__CELL_TERRAIN_FLAGS = FFL_CELL_SOLID | FFL_CELL_WATER
};

typedef struct ffl__layer {
    uint16_t health[256];      /* tenths of a second; while it burns, its place in the burning list */
    uint16_t host_health[256]; /* health at the last take of damage */
    uint8_t flammability[256], wetness[256], flags[256];
    uint16_t unlit[16];    /* rows of the cells that spreading fire could light */
    uint16_t hot[16];      /* burning above the intensity that spreads */
    uint16_t catching[16]; /* to be lit at the end of this tick */
    uint16_t changed[16];  /* owe the host an event */
} ffl__layer;

typedef struct ffl__terrain {
    uint16_t solid[256], water[256];
} ffl__terrain;

/* What every tick reads, for eight burning cells: each member is one vector. */
typedef struct ffl__lanes {
    uint16_t intensity[8]; /* to FFL__FULL_INTENSITY; 0 in a lane that is not in use */
    uint16_t health[8];
    uint16_t wear[8];    /* the fraction of a unit of health that has gone */
    uint16_t wetness[8]; /* to 65535 */
    uint16_t traits[8]; /* flammability << 8, FFL_CELL_SKY, FFL_CELL_ETERNAL and FFL_CELL_WATER (beside it) */
} ffl__lanes;

/* The rest of a burning cell. */
typedef struct ffl__burning_cell {
    uint32_t lit_at; /* the low bits of the tick */
    uint16_t index;
    uint16_t shown; /* for events */
} ffl__burning_cell;

/* A chunk's burning cells, packed, in no particular order. */
typedef struct ffl__burning_list {
    ffl__lanes *lanes;
    ffl__burning_cell *cells; /* in the same allocation */
    int32_t count, capacity;
    uint16_t spans[3]; /* along x, y and z, a bit for each coordinate at which a cell has burnt */
} ffl__burning_list;

enum {
    FFL__QUEUE_BURNING,
    FFL__QUEUE_EVENTS, /* may owe events */
    FFL__QUEUE_DAMAGE, /* may have damage for the host to take */
    FFL__QUEUE_WET,    /* src/blocks is drying it */
    FFL__QUEUE_COUNT
};

typedef struct ffl__chunk ffl__chunk;

typedef struct ffl__fuel {
    ffl__layer *layers[16];
    ffl__chunk *around[27];
    ffl__burning_list burning;
    ffl__chunk *next[FFL__QUEUE_COUNT], *previous[FFL__QUEUE_COUNT];
    uint32_t work_place;           /* 1 + its place in the open phase's work; 0 = none */
    uint16_t damage_at;            /* where ffl_spread_take_damage goes on */
    uint16_t went_out, burnt_away; /* by a job, until the counts are gathered */
    uint8_t queued;                /* a bit a queue */
    uint16_t catching;             /* a bit for each layer with rows of that name */
    bool reported;                 /* a poll or a snapshot has shown fire here */
    bool water_stale, faces_stale, shown_stale;
} ffl__fuel;

struct ffl__chunk {
    int32_t origin[3];
    uint8_t fill;          /* FFL_CELL_SOLID or _WATER of every cell, when there is no terrain */
    uint8_t mark_fill;     /* of every cell, when there are no marks */
    uint32_t revision;     /* the automaton's terrain_revision when its blocks last changed */
    ffl__terrain *terrain; /* always there with fuel */
    ffl__fuel *fuel;
    uint8_t *marks; /* two more bits a cell, which only src/blocks reads */
};

/* A cell of a chunk. The chunk is NULL where none is loaded. */
typedef struct ffl__site {
    ffl__chunk *chunk;
    int index;
} ffl__site;

/* A cell in the units that it is stored in. */
typedef struct ffl__packed_cell {
    uint16_t health;
    uint8_t flammability, wetness;
    uint32_t flags; /* FFL_CELL_ bits */
} ffl__packed_cell;

static inline ffl__site ffl__site_at(ffl__chunk *chunk, int index)
{
    const ffl__site site = {chunk, index};
    return site;
}

static inline int ffl__cell_index(const int32_t position[3])
{
    return (int)(((uint32_t)position[1] & 15U) << 8 | ((uint32_t)position[2] & 15U) << 4 |
                 ((uint32_t)position[0] & 15U));
}

static inline void ffl__chunk_origin(const int32_t position[3], int32_t out[3])
{
    for (int axis = 0; axis < 3; axis++)
        out[axis] = position[axis] - (int32_t)((uint32_t)position[axis] & 15U);
}

static inline void ffl__cell_position(const int32_t origin[3], int index, int32_t out[3])
{
    out[0] = origin[0] + (index & 15);
    out[1] = origin[1] + (index >> 8);
    out[2] = origin[2] + (index >> 4 & 15);
}

static inline void ffl__site_position(ffl__site site, int32_t out[3])
{
    ffl__cell_position(site.chunk->origin, site.index, out);
}

/* The cell across a face, numbered as the FFL_FACE_ bits are. */
static inline void ffl__position_across(const int32_t from[3], int face, int32_t out[3])
{
    for (int axis = 0; axis < 3; axis++)
        out[axis] = from[axis] + (axis != face >> 1 ? 0 : face & 1 ? 1 : -1);
}

/* Up to 16 cells along each axis, from a chunk that has fuel. */
static inline ffl__site ffl__site_step(ffl__site site, int dx, int dy, int dz)
{
    const int x = (site.index & 15) + dx + 16, y = (site.index >> 8) + dy + 16;
    const int z = (site.index >> 4 & 15) + dz + 16;
    return ffl__site_at(site.chunk->fuel->around[9 * (y >> 4) + 3 * (z >> 4) + (x >> 4)],
                        (y & 15) << 8 | (z & 15) << 4 | (x & 15));
}

/* Faces are numbered as the FFL_FACE_ bits are. */
static inline ffl__site ffl__site_across(ffl__site site, int face)
{
    const int sign = face & 1 ? 1 : -1, axis = face >> 1;
    return ffl__site_step(site, axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0);
}

static inline ffl__layer *ffl__chunk_layer(const ffl__chunk *chunk, int y)
{
    return chunk && chunk->fuel ? chunk->fuel->layers[y] : NULL;
}

/* NULL if its level of the chunk has never held fuel. */
static inline ffl__layer *ffl__site_layer(ffl__site site)
{
    return ffl__chunk_layer(site.chunk, site.index >> 8);
}

/* For a cell that is fuel or has been reserved as fuel, and so has a layer. */
static inline ffl__layer *ffl__fuel_layer(ffl__site site)
{
    return site.chunk->fuel->layers[site.index >> 8];
}

static inline unsigned ffl__site_flags(ffl__site site)
{
    const ffl__layer *layer = ffl__site_layer(site);
    return layer ? layer->flags[site.index & 255] : 0U;
}

static inline bool ffl__row_get(const uint16_t *rows, int cell)
{
    return ((unsigned)rows[cell >> 4] >> (cell & 15) & 1U) != 0;
}

static inline void ffl__row_put(uint16_t *rows, int cell, bool on)
{
    const unsigned bit = 1U << (cell & 15);
    rows[cell >> 4] = (uint16_t)(on ? rows[cell >> 4] | bit : rows[cell >> 4] & ~bit);
}

/* FFL_CELL_SOLID and FFL_CELL_WATER. What is not loaded counts as solid. */
static inline uint32_t ffl__site_terrain(ffl__site site)
{
    if (!site.chunk)
        return FFL_CELL_SOLID;
    const ffl__terrain *terrain = site.chunk->terrain;
    if (!terrain)
        return site.chunk->fill;
    return (uint32_t)((ffl__row_get(terrain->solid, site.index) ? FFL_CELL_SOLID : 0) |
                      (ffl__row_get(terrain->water, site.index) ? FFL_CELL_WATER : 0));
}

/* A large fire does not fit the cache, and its chunks lie too far apart for the processor to guess. */
#ifdef __GNUC__
#define FFL__PREFETCH(address) __builtin_prefetch(address)
#else
#define FFL__PREFETCH(address) (void)(address)
#endif

/* The number of the lowest set bit, which must exist. */
static inline int ffl__lowest_bit(uint32_t bits)
{
#ifdef __GNUC__
    return __builtin_ctz(bits);
#else
    int bit = 0;
    while (!(bits >> bit & 1U))
        bit++;
    return bit;
#endif
}

/* Allocates what the cell needs, which changes no cell. */
FFL__PRIVATE ffl_result ffl__site_reserve(const ffl_hooks *hooks, ffl__site site, ffl__packed_cell cell);
/* The site must be reserved and not burning. */
FFL__PRIVATE void ffl__site_write(ffl__site site, ffl__packed_cell cell);
FFL__PRIVATE ffl__packed_cell ffl__site_read(ffl__site site);
/* Sets the cell's bit of `unlit` from its other members. */
FFL__PRIVATE void ffl__layer_update_unlit(ffl__layer *layer, int cell);
FFL__PRIVATE bool ffl__site_beside_water(ffl__site site);
FFL__PRIVATE void ffl__chunk_free(const ffl_hooks *hooks, ffl__chunk *chunk);

#endif
