/* The light of one fire: a steady lamp, and its change over time. */
#ifndef FFL_LIGHTS_FIRE_LIGHT_H
#define FFL_LIGHTS_FIRE_LIGHT_H

#include "blocks/walls.h"
#include "lights/lamp.h"
#include "lights/rhythm.h"

/* How a fire's light differs from its steady lamp at one time. */
typedef struct ffl__light_change {
    float gain;     /* 1 on average */
    ffl__vec3 lean; /* nodes */
} ffl__light_change;

/* A fire's lamp at full intensity, from the fire's own position. All nodes' fires of a model have the
   same. */
typedef struct ffl__full_lamp {
    float lumens, color[3];
    float radius, range;
    ffl__vec3 middle; /* of the flame */
    float half_height;
} ffl__full_lamp;

FFL__PRIVATE ffl__full_lamp ffl__full_lamp_of(const ffl_world *world, const ffl__brick *brick,
                                              const ffl__fire *fire);
FFL__PRIVATE void ffl__lamp_place(const ffl_world *world, const ffl__brick *brick, const ffl__fire *fire,
                                  const ffl__full_lamp *full, ffl__lamp *lamp);
/* Both of those. It depends on nothing but the fire and its art, so it can be kept until one of them
   changes. */
FFL__PRIVATE ffl__lamp ffl__fire_lamp(const ffl_world *world, uint32_t fire);
FFL__PRIVATE ffl__light_change ffl__fire_light_change(const ffl_world *world, uint32_t fire,
                                                      const ffl__flicker_clock *clock);

#define FFL__LAMP_STRAY 3 /* nodes along an axis, that a light among blocks may be from its fire */
/* Where among the cells a fire's light starts: as near to the flame's middle as can be got from its foot, or
   from its bearer, without entering an opaque block. False if the fire is buried. */
FFL__PRIVATE bool ffl__lamp_among_blocks(const ffl_world *world, ffl__walls *walls,
                                         const ffl__fire_state *state, const ffl__lamp *lamp,
                                         double place[3]);

#endif
