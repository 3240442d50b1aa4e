/* What the tests of whole fires share. */
#ifndef TESTS_WHOLE_H
#define TESTS_WHOLE_H

#include "living/living_api.h"
#include "support/fixtures.h"

static inline ffl_fire whole_at(ffl_world *world, ffl_nature nature, double x, double y, double z)
{
    ffl_fire fire;
    assert_ok(
        ffl_fire_place_whole(world, &(ffl_fire_desc){.position = {x, y, z}, .phase = 9}, &nature, &fire));
    return fire;
}

static inline ffl_fire_info info_of(const ffl_world *world, ffl_fire fire)
{
    ffl_fire_info info;
    assert_ok(ffl_fire_get_info(world, fire, &info));
    return info;
}

static inline size_t events_after(ffl_world *world, double time)
{
    ffl_fire_event event;
    size_t total = 0;
    assert_ok(ffl_world_advance(world, time));
    for (size_t count = 1; count == 1; total += count)
        assert_ok(ffl_world_poll(world, &event, 1, &count));
    return total;
}

static inline ffl_fire_event only_event_after(ffl_world *world, double time)
{
    ffl_fire_event events[2];
    size_t count = 0;
    assert_ok(ffl_world_advance(world, time));
    assert_ok(ffl_world_poll(world, events, 2, &count));
    assert_int_equal(count, 1);
    return events[0];
}

#define KIND(name) ((ffl_nature){.kind = FFL_KIND_##name})

#endif
