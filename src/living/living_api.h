/* ---- Whole fires: flame, light, embers, smoke and coals, which catch, lean and go out together ----
   Any ffl_fire is one. Until it is given a nature it burns as the kind that suits its flame's size, with
   no bed of coals. Move, size and remove it as any other. */
#ifndef FFL_LIVING_API_H
#define FFL_LIVING_API_H

#include "fires/fires_api.h"
#include "model/kinds_api.h"
#include "model/wind_api.h"

enum {
    FFL_WITHOUT_FLAME = 1, /* the procedural one, for a host that draws its own */
    FFL_WITHOUT_TONGUES = 2,
    FFL_WITHOUT_FLICKER = 4, /* the puffing of a procedural flame and its light */
    FFL_WITHOUT_LIGHT = 8,
    FFL_WITHOUT_EMBERS = 16,
    FFL_WITHOUT_SMOKE = 32,
    FFL_WITHOUT_BED = 64,
    FFL_WITHOUT_MOTION = 128 /* it does not lean when it is carried */
};

/* How a fire burns: its light, embers, smoke and coals. Zeroed, it burns as suits its size. */
typedef struct ffl_nature {
    ffl_kind kind;     /* zeroed = by the flame's size */
    ffl_traits traits; /* each 0 = the kind's; art keeps its own height */
    uint32_t without;  /* FFL_WITHOUT_ bits */
    /* Of the flame's middle and the light; zeroed = the art's, or a wood fire's. Linear, unless the world has
       srgb_colors. */
    float color[3];
    float motion_gain;     /* the share of its own velocity that it feels as wind, up to 4; 0 = 1 */
    float motion_seconds;  /* over which that velocity is smoothed; 0 = 0.15 */
    bool starts_out;       /* read only by ffl_fire_place_whole */
    bool fade_when_hidden; /* a procedural flame, its embers and its smoke fade as a wall hides its foot */
    /* Texels along a node, up to 256, at which a procedural flame, its embers and its coals are drawn as
       pixel art; 0 = smooth. The flame is then at least four texels tall. */
    float pixel_art_texels;
    ffl_ramp ramp; /* a procedural flame's colours, in place of `color`; only core and tip are read */
} ffl_nature;

/* Places a fire that is already burning. With no material in `desc` the flame is procedural, and
   desc->position is its foot. nature and out may be NULL. */
FFL_API ffl_result ffl_fire_place_whole(ffl_world *world, const ffl_fire_desc *desc, const ffl_nature *nature,
                                        ffl_fire *out);
/* Replaces the whole nature. The fire stays as lit or as out as it was. */
FFL_API ffl_result ffl_fire_set_nature(ffl_world *world, ffl_fire fire, const ffl_nature *nature);

/* Lights a fire, from its present strength. It does nothing to one that burns or is catching, and takes
   effect at once before the first ffl_world_advance. */
FFL_API ffl_result ffl_fire_kindle(ffl_world *world, ffl_fire fire);
/* Puts a fire out, from its present strength. It does nothing to one that is out or going out, and takes
   effect at once before the first ffl_world_advance. */
FFL_API ffl_result ffl_fire_snuff(ffl_world *world, ffl_fire fire);

/* Snuffs it, and removes it once its smoke has gone and its coals are dark, unless it is kindled first. */
FFL_API ffl_result ffl_fire_retire(ffl_world *world, ffl_fire fire);

/* A fire's present state. */
typedef struct ffl_fire_info {
    ffl_nature nature; /* as it was given */
    ffl_kind kind;     /* never FFL_KIND_BY_SIZE */
    ffl_traits traits; /* in effect: at the transform's scale, and 0 for a part that is off */
    bool burning;      /* or catching */
    float strength;    /* 0 when out, 1 when steady */
    float bed_heat;    /* 0 to 1 */
    float velocity[2]; /* its own, as it feels it: x and z, in nodes a second */
    float axis[3];     /* the unit vector from its foot to its tip; art leans by 0.7 of its x and z */
} ffl_fire_info;

/* Gives a fire's present state. */
FFL_API ffl_result ffl_fire_get_info(const ffl_world *world, ffl_fire fire, ffl_fire_info *out);

#define FFL_SAVED_FIRE_BYTES 256 /* holds any fire that this version saves */

/* Writes all but the fire's material, shape and group, as versioned, checksummed bytes that mean the same
   on every machine. With NULL bytes it only gives the size. */
FFL_API ffl_result ffl_fire_save(const ffl_world *world, ffl_fire fire, void *bytes, size_t capacity,
                                 size_t *size);
/* Places a saved fire, which carries on where it was, with no event. Of `art` only the material, shape,
   group and `joins` are read. art and out may be NULL. */
FFL_API ffl_result ffl_fire_restore(ffl_world *world, const void *bytes, size_t size,
                                    const ffl_fire_desc *art, ffl_fire *out);

/* Call it once a frame, after moving fires and before drawing, with the time in seconds. It costs in step
   with the fires that are catching, going out or moving. A time that steps back counts as no time passed. */
FFL_API ffl_result ffl_world_advance(ffl_world *world, double time);

/* Sets the wind that flames lean in; NULL = still air. Once the world has been advanced, a change eases in
   over about a second. */
FFL_API ffl_result ffl_world_set_wind(ffl_world *world, const ffl_wind *wind);
/* Gives the wind's present velocity with its gust: x and z, in nodes a second. */
FFL_API ffl_result ffl_world_get_wind(const ffl_world *world, float out[2]);

/* The change that a fire has begun. */
typedef enum FFL__32_BITS ffl_fire_event_type {
    FFL_FIRE_CAUGHT = 0,
    FFL_FIRE_WENT_OUT = 1,
    FFL__WIDEN(ffl_fire_event_type)
} ffl_fire_event_type;

/* A fire that began to catch or to go out. */
typedef struct ffl_fire_event {
    ffl_fire_event_type type; /* which of the two */
    ffl_kind kind;            /* never FFL_KIND_BY_SIZE */
    ffl_fire fire;            /* its handle */
    double position[3];       /* in the world, in nodes */
} ffl_fire_event;

/* Takes up to `capacity` of the fires that began to catch or to go out in the last ffl_world_advance: the
   moment for a sound. Call again while *count equals capacity. The next advance drops those not taken. */
FFL_API ffl_result ffl_world_poll(ffl_world *world, ffl_fire_event *out, size_t capacity, size_t *count);

#endif
