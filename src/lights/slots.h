/* The pool's real lights, and their hand-off from one lamp to another. */
#ifndef FFL_LIGHTS_SLOTS_H
#define FFL_LIGHTS_SLOTS_H

#include "lights/lamp.h"
#include "lights/lights_api.h"

/* A real light. */
typedef struct ffl__light_slot {
    ffl__lamp lamp;     /* as last seen */
    float fade, shadow; /* 0 to 1, before easing */
    float score;        /* for the viewer that it suits best; 0 = out of reach or gone */
    int32_t shadow_map;
    bool held, wanted, casts;
} ffl__light_slot;

typedef struct ffl__light_slots {
    ffl__light_slot items[FFL_MAX_LIGHTS];
    int32_t count;
} ffl__light_slots;

/* The lamps that should have a light or a shadow, best first. */
typedef struct ffl__choice {
    const ffl__lamp *lamps[FFL_MAX_LIGHTS];
    int32_t count;
} ffl__choice;

/* -1 if it has none. */
static inline int32_t ffl__slot_of(const ffl__light_slots *slots, const ffl__lamp *lamp)
{
    for (int32_t i = 0; i < slots->count; i++)
        if (ffl__same_lamp(&slots->items[i].lamp, lamp))
            return i;
    return -1;
}

/* `step` is the share of a fade that has passed. Frees the lights and shadow maps that have faded out. */
FFL__PRIVATE void ffl__slots_fade(ffl__light_slots *slots, float step);
/* Starts as many of the hand-offs towards `choice` as there is room for; with `snap`, makes them all. */
FFL__PRIVATE void ffl__slots_hand_off(ffl__light_slots *slots, const ffl__choice *choice,
                                      const ffl_light_pool_desc *desc, float step, bool snap);
/* Likewise for shadows. `choice` is among the lamps that hold a light. */
FFL__PRIVATE void ffl__slots_assign_shadows(ffl__light_slots *slots, const ffl__choice *choice, int32_t maps,
                                            bool snap);

#endif
