/* For tests of a game's own flames, which embers and smoke would cover. */
#ifndef TESTS_ART_ALONE_H
#define TESTS_ART_ALONE_H

#include "support/rig.h"

#define BEYOND_THE_ART (FFL_PART_EMBERS | FFL_PART_SMOKE | FFL_PART_BED | FFL_PART_PROCEDURAL | FFL_PART_MANE)

static inline ffl_result renew_renderer(ffl_renderer_desc desc)
{
    ffl_renderer_destroy(rig.renderer);
    desc.get_proc_address = rig_get_proc_address;
    desc.parts_off |= BEYOND_THE_ART;
    return ffl_renderer_create(rig.world, &desc, &rig.renderer);
}

static inline int start_art_test(void **state)
{
    return rig_start_test(state) == 0 && renew_renderer((ffl_renderer_desc){0}) == FFL_OK ? 0 : -1;
}
#define ART_TEST(name) cmocka_unit_test_setup_teardown(name, start_art_test, rig_end_test)

#endif
