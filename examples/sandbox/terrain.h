/* An endless world, of which a square of columns is loaded. A node's centre is its position. */
#ifndef SANDBOX_TERRAIN_H
#define SANDBOX_TERRAIN_H

#include "sandbox/archive.h"
#include "sandbox/blocks.h"

#include <math.h>

enum {
    SIDE = 16,
    HEIGHT = 48,
    COLUMN_NODES = SIDE * HEIGHT * SIDE,
    RING = 16, /* slots along x and z; a column takes the one that its place wraps to */
    MOST_RANGE = (RING - 1) / 2,
    LAKE_LEVEL = 14,
    VILLAGE_LEVEL = 16,
    WORLD_EDGE = 30000000
};

typedef struct spot {
    int x, y, z;
} spot;

typedef struct column {
    int x, z; /* of its lowest corner */
    uint8_t blocks[COLUMN_NODES];
    uint8_t wear[COLUMN_NODES];  /* 255ths of its health that fire has eaten; on the ground, soot */
    uint8_t glow[COLUMN_NODES];  /* how fiercely it burns now */
    uint8_t roofs[SIDE * SIDE];  /* the lowest y that rain is drawn at */
    uint8_t shades[SIDE * SIDE]; /* the lowest y that sees the sky */
    bool changed, needs_mesh, needs_upload;
} column;

/* What is kept of a changed column while it is not loaded. */
typedef struct parked {
    int x, z;
    archive changes, fire;
} parked;

typedef struct terrain {
    uint32_t seed;
    column *slots[RING * RING];
    parked *parked;
    size_t parked_count;
} terrain;

static inline int corner_of(int along)
{
    return along & -SIDE;
}

static inline int slot_of(int x, int z)
{
    return (corner_of(z) / SIDE & (RING - 1)) * RING + (corner_of(x) / SIDE & (RING - 1));
}

static inline int floor_index(spot at)
{
    return (at.z & (SIDE - 1)) * SIDE + (at.x & (SIDE - 1));
}

/* x fastest, then y, then z. */
static inline int node_index(spot at)
{
    return ((at.z & (SIDE - 1)) * HEIGHT + at.y) * SIDE + (at.x & (SIDE - 1));
}

static inline spot node_spot(const column *part, int index)
{
    return (spot){part->x + index % SIDE, index / SIDE % HEIGHT, part->z + index / (SIDE * HEIGHT)};
}

static inline spot spot_at(const double position[3])
{
    return (spot){(int)floor(position[0] + 0.5), (int)floor(position[1] + 0.5),
                  (int)floor(position[2] + 0.5)};
}

static inline spot spot_plus(spot at, int x, int y, int z)
{
    return (spot){at.x + x, at.y + y, at.z + z};
}

/* NULL where nothing is loaded, and above and below the world. */
static inline column *terrain_column(const terrain *land, spot at)
{
    column *part = land->slots[slot_of(at.x, at.z)];
    return part && part->x == corner_of(at.x) && part->z == corner_of(at.z) && at.y >= 0 && at.y < HEIGHT
               ? part
               : NULL;
}

static inline block terrain_block(const terrain *land, spot at)
{
    const column *part = terrain_column(land, at);
    return part ? (block)part->blocks[node_index(at)] : BLOCK_AIR;
}

/* Makes the column, with its changes. Its parked fire, if any, is the caller's to free. */
column *terrain_load(terrain *land, int x, int z, archive *fire);
/* Takes `fire`. */
void terrain_unload(terrain *land, column *part, archive fire);
void terrain_free(terrain *land);

void terrain_set(terrain *land, column *part, spot at, block kind);
void column_set_wear(column *part, spot at, int wear);
void column_set_glow(column *part, spot at, float glow);
/* The first solid node or water at or below a spot. */
spot terrain_ground(const terrain *land, spot at);

/* How a column differs from the one that the seed makes. */
archive terrain_changes(const terrain *land, const column *part);
/* Finds or adds. */
parked *terrain_parking(terrain *land, int x, int z);

#endif
