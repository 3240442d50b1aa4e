/* Burning blocks, told to a burn as an automaton would tell them. */
#ifndef TESTS_BLAZES_H
#define TESTS_BLAZES_H

#include "burn/burn_api.h"
#include "living/living_api.h"
#include "support/fixtures.h"

static inline ffl_burn *burn_of(ffl_world *world, ffl_material material)
{
    ffl_burn *burn = NULL;
    assert_ok(ffl_burn_create(world, &(ffl_burn_desc){.fire.material = material}, &burn));
    return burn;
}

/* Each cell of a solid box, with its outer faces but the lowest. */
static inline void tell_box(ffl_burn *burn, ffl_spread_event_type type, ffl_spread_box box)
{
    for (int i = 0; i < box.size[0] * box.size[1] * box.size[2]; i++) {
        const int at[3] = {i % box.size[0], i / box.size[0] % box.size[1], i / box.size[0] / box.size[1]};
        ffl_spread_event event = {.type = type, .intensity = type == FFL_SPREAD_CAUGHT ? 1.0f : 0};
        for (int axis = 0; axis < 3; axis++) {
            event.position[axis] = box.min[axis] + at[axis];
            event.faces |= (uint32_t)((at[axis] == 0) + 2 * (at[axis] == box.size[axis] - 1)) << 2 * axis;
        }
        event.faces &= type == FFL_SPREAD_CAUGHT ? ~(uint32_t)FFL_FACE_NEGATIVE_Y : 0;
        assert_ok(ffl_burn_apply(burn, &event, 1));
    }
}

/* Their tops are at y = 5.5. */
#define WALL ((ffl_spread_box){{-6, 0, 0}, {12, 6, 1}})
#define HOUSE ((ffl_spread_box){{-4, 0, -6}, {8, 6, 7}})

#endif
