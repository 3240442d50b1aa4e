/* A message is refused, or its events survive being written and read again, and a burn can show them. */
#include "properties.h"
#include "sealed.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_round_trip(const uint8_t *bytes, size_t size, size_t count)
{
    ffl_spread_event *events = allocate(2 * count + 1, sizeof *events);
    uint8_t *again = allocate(size, 1);
    size_t read = 0;
    require(ffl_spread_events_read(bytes, size, NULL, events, count, &count));
    require(ffl_spread_events_write(events, count, NULL, again, size, &size));
    require(ffl_spread_events_read(again, size, NULL, events + count, count, &read));
    HOLDS(read == count &&
          memcmp((const char *)events, (const char *)(events + count), count * sizeof *events) == 0);
    free(again);
    free(events);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *bytes = with_checksum(data, size);
    size_t count = 0;
    if (ffl_spread_events_read(bytes, size + 4, NULL, NULL, 0, &count) == FFL_OK) {
        check_round_trip(bytes, size + 4, count);
        static const uint8_t texel[4] = {255, 128, 0, 255};
        ffl_world *world = NULL;
        ffl_burn_desc desc = {0};
        ffl_burn *burn = NULL;
        require(ffl_world_create(&(ffl_world_desc){.hooks = report_hooks()}, &world));
        require(ffl_material_create(world,
                                    &(ffl_material_desc){.image = {.pixels = texel, .width = 1, .height = 1}},
                                    &desc.fire.material));
        require(ffl_burn_create(world, &desc, &burn));
        require(ffl_burn_apply_bytes(burn, bytes, size + 4));
        const int32_t reach = FFL_MAX_SPREAD_POSITION;
        require(ffl_burn_clear(
            burn, &(ffl_spread_box){{-reach, -reach, -reach}, {2 * reach, 2 * reach, 2 * reach}}));
        HOLDS(ffl_burn_fire_count(burn) == 0);
        ffl_burn_destroy(burn);
        ffl_world_destroy(world);
    }
    free(bytes);
    return 0;
}
