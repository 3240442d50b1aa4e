/* A game's light through its blocks: a field round each eye, and one for queries. */
#ifndef FFL_FIRELIGHT_FIRELIGHT_H
#define FFL_FIRELIGHT_FIRELIGHT_H

#include "firelight/field.h"
#include "firelight/traced.h"
#include "lights/rhythm.h"

#define FFL__MOST_EYES 4
#define FFL__MOST_RHYTHMS 256 /* the first is steady, and so are the fires of any more */
/* An eye has each tile whose middle is within its reach and this many nodes. */
#define FFL__TILE_MARGIN 2.0f

/* The light round one eye. */
typedef struct ffl__eye_light {
    ffl__light_field field;
    double eye[3]; /* among the cells */
    double time;
    uint64_t used_at; /* the count of updates then */
    ffl__traced_light traced[FFL__TRACED_LIGHTS];
    int32_t traced_count;
} ffl__eye_light;

/* What the fires in one cell add up to. Whole numbers, so that their order cannot matter. */
typedef struct ffl__cell_fires {
    uint32_t color[3], brightest;
    ffl__seed seed; /* the brightest one's flicker and offset */
} ffl__cell_fires;

#define FFL__GATHER_SIDE (FFL__TILE_SIDE + 2) /* a tile and the cells that touch it */

typedef struct ffl__firelight {
    float reach;
    uint64_t updates, stamps;
    ffl__eye_light *eyes[FFL__MOST_EYES]; /* each of these is NULL while nothing asks for it */
    ffl__light_field *asked;
    ffl__rhythm rhythms[FFL__MOST_RHYTHMS];
    uint32_t rhythm_count;
    ffl__flicker_clock clock; /* of the last query */

    /* By level: the root of its lux, and of what compresses a colour with that peak. */
    float root_lux[256], root_scale[256];
    /* By a bit for each open one of the 8 cells at a corner: 65536 over their count, or 0 unless all join. */
    uint32_t corner_shares[256];
    /* Each is for one call, and zeroed between them. */
    ffl__cell_fires gathered[FFL__GATHER_SIDE * FFL__GATHER_SIDE * FFL__GATHER_SIDE];
    ffl__seed seeds[FFL__TILE_CELLS];
    ffl__trace_room *trace_room;
} ffl__firelight;

/* The cube of tiles that holds all of an eye's. Returns its side. */
static inline int32_t ffl__eye_tiles(const ffl__firelight *firelight, const double eye[3], int32_t first[3])
{
    const int32_t out = (int32_t)ceilf((firelight->reach + FFL__TILE_MARGIN) / FFL__TILE_SIDE);
    for (int axis = 0; axis < 3; axis++)
        first[axis] = (int32_t)floor(eye[axis] / FFL__TILE_SIDE) - out;
    return 2 * out + 1;
}

/* The most that firelight shows as, which leaves room for the daylight. ffl_light_glsl and
   shaders/firelight.glsl have its twins. */
static inline float ffl__light_ceiling(float daylight)
{
    return 0.95f - 0.8f * ffl__min(daylight, 1);
}

#endif
