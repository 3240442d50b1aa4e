/* ---- Kinds of fire ---- */
#ifndef FFL_MODEL_KINDS_API_H
#define FFL_MODEL_KINDS_API_H

#include "core/core_api.h"

#define FFL_MAX_TONGUES 9
#define FFL_MAX_EMBER_RATE 32.0f

/* A preset of a fire's traits. */
typedef enum FFL__32_BITS ffl_kind {
    FFL_KIND_BY_SIZE = 0, /* whichever suits the fire's flame */
    FFL_KIND_CANDLE = 1,
    FFL_KIND_LANTERN = 2,
    FFL_KIND_TORCH = 3,
    FFL_KIND_BRAZIER = 4,
    FFL_KIND_CAMPFIRE = 5,
    FFL_KIND_BONFIRE = 6,
    FFL__WIDEN(ffl_kind)
} ffl_kind;

/* The numbers that make a fire. Lengths are in nodes. */
typedef struct ffl_traits {
    float height;        /* of the flame */
    float diameter;      /* of the fuel; it sets the rate of the flicker and the lean in a wind */
    float flicker_depth; /* up to 0.5: the light dips by twice this share */
    float lumens;        /* the mean; a kind's put 1 lux at its reach */
    float reach;         /* the radius of its pool of light */
    float ember_rate;    /* a second, up to FFL_MAX_EMBER_RATE */
    float smoke_density; /* up to 4; 1 is a bonfire's */
    float bed_diameter;  /* of the coals */
    float bed_cooling;   /* seconds: their time constant once the fire is out */
    float tongue_spread; /* the width that the tongues stand on */
    int32_t tongues;     /* of a procedural flame, up to FFL_MAX_TONGUES */
} ffl_traits;

/* A kind's numbers; all zero for anything but the six kinds. */
FFL_API ffl_traits ffl_kind_traits(ffl_kind kind);
/* A kind's name in lower case; NULL for anything but the six kinds. */
FFL_API const char *ffl_kind_name(ffl_kind kind);
/* The kind that a flame of this size, in nodes, is taken for. Never the lantern, which is a choice. */
FFL_API ffl_kind ffl_kind_for_size(float width, float height);

/* One tongue of a procedural flame. */
typedef struct ffl_tongue {
    float x, z;   /* nodes from the fire's foot */
    float height; /* nodes */
} ffl_tongue;

/* Tongue 0 is the middle one. The rest stand round it, shorter the farther out, and no taller than three
   times their distance from it, past which two flames are one. All zero for an index that is not there. */
FFL_API ffl_tongue ffl_tongue_at(const ffl_traits *traits, int32_t index, uint32_t seed);

#endif
