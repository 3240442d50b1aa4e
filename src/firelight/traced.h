/* The few carried fires nearest an eye. Each is lit from where it truly is, and casts soft shadows. */
#ifndef FFL_FIRELIGHT_TRACED_H
#define FFL_FIRELIGHT_TRACED_H

#include "lights/rhythm.h"

#define FFL__TRACED_LIGHTS 4
#define FFL__TRACE_RADIUS 15 /* cells, about the light's own */
#define FFL__TRACE_CORNERS (2 * FFL__TRACE_RADIUS + 2)
/* A texel has four corners, one above another, and its last is the first of the next layer's. The layers lie
   side by side. So one filtered read gives all that a point lies between. */
#define FFL__TRACE_LAYERS ((FFL__TRACE_CORNERS + 1) / 3)
#define FFL__TRACE_WIDTH (FFL__TRACE_LAYERS * FFL__TRACE_CORNERS)

typedef struct ffl__traced_light {
    uint64_t fire;
    float weight;       /* 0 to 1; the rest of its light is flooded */
    double position[3]; /* among the cells */
    float color[3], range;
    ffl__rhythm rhythm;
    uint32_t phase_bits;
    /* The share of its light that gets to each corner round it, and what that was worked out from. */
    uint8_t *shares;
    uint64_t stamp;
    double traced_position[3];
    int32_t traced_radius;
    uint32_t terrain_revision;
} ffl__traced_light;

#define FFL__TRACE_SIDE (FFL__TRACE_CORNERS + 1) /* cells, of which the outermost stay dark */

typedef struct ffl__trace_room {
    float direct[FFL__TRACE_SIDE * FFL__TRACE_SIDE * FFL__TRACE_SIDE];
    float bounced[FFL__TRACE_SIDE * FFL__TRACE_SIDE * FFL__TRACE_SIDE];
    uint8_t open[FFL__TRACE_SIDE * FFL__TRACE_SIDE * FFL__TRACE_SIDE];
} ffl__trace_room;

/* Fills `shares`, which must have room. The table is ffl__firelight's. */
FFL__PRIVATE void ffl__trace_light(const ffl_world *world, const uint32_t corner_shares[256],
                                   ffl__trace_room *room, ffl__traced_light *light);

#endif
