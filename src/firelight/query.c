/* Keeps the tiles from which light can get to what has been asked about, so that an answer is always whole.
 */
#include "firelight/query.h"

#include "firelight/corners.h"
#include "firelight/tiles.h"
#include "lights/fire_light.h"

#include <stdlib.h>

#define FFL__UPDATES_AN_AGE 128 /* a tile lasts for one or two */
/* Nodes: the farthest that a fire can be from a cell, and still tell on it. */
enum {
    FFL__QUERY_MARGIN = FFL__TOP_LEVEL / FFL__LEVELS_A_NODE + FFL__LAMP_STRAY + 3
};

static uint32_t ffl__age_of(const ffl__firelight *firelight)
{
    return (uint32_t)(firelight->updates / FFL__UPDATES_AN_AGE) + 1;
}

static bool ffl__is_still_wanted(const void *user, const ffl__light_tile *tile)
{
    return ffl__age_of((const ffl__firelight *)user) - tile->wanted <= 1;
}

void ffl__queries_age(const ffl__firelight *firelight)
{
    if (!firelight->asked || firelight->updates % FFL__UPDATES_AN_AGE != 0)
        return;
    ffl__field_keep(firelight->asked, ffl__is_still_wanted, firelight);
    if (firelight->asked->result != FFL_OK || firelight->asked->tiles.count == 0)
        ffl__field_clear(firelight->asked);
}

static void ffl__surround_tile(ffl__light_field *field, const int32_t middle[3], uint32_t age)
{
    const int out = (FFL__QUERY_MARGIN + FFL__TILE_SIDE - 1) / FFL__TILE_SIDE, side = 2 * out + 1;
    for (int i = 0; i < side * side * side && field->result == FFL_OK; i++) {
        const int steps[3] = {i % side - out, i / (side * side) - out, i / side % side - out};
        int32_t place[3];
        int squared = 0;
        for (int axis = 0; axis < 3; axis++) {
            const int gap = FFL__TILE_SIDE * ffl__max_int(abs(steps[axis]) - 1, 0);
            squared += gap * gap;
            place[axis] = middle[axis] + steps[axis];
        }
        ffl__light_tile *tile =
            squared < FFL__QUERY_MARGIN * FFL__QUERY_MARGIN ? ffl__field_open(field, place) : NULL;
        if (tile)
            tile->wanted = age;
    }
}

static void ffl__note_brick(void *any, uint32_t brick)
{
    (void)brick;
    *(bool *)any = true;
}

/* NULL where no fire is near. */
static ffl_result ffl__tile_for_query(const ffl_world *world, const double position[3],
                                      const int32_t place[3], const ffl__light_tile **out)
{
    ffl__firelight *firelight = world->firelight;
    const uint32_t age = ffl__age_of(firelight);
    ffl__light_tile *tile = firelight->asked ? ffl__field_find(firelight->asked, place) : NULL;
    const bool is_surrounded = tile && tile->asked == age;
    bool has_fire = is_surrounded;
    *out = NULL;
    if (!has_fire)
        ffl__bricks_near(world, position, FFL__QUERY_MARGIN, ffl__note_brick, &has_fire);
    if (!has_fire)
        return FFL_OK;
    if (!firelight->asked) {
        firelight->asked = (ffl__light_field *)ffl__allocate(&world->hooks, 1, sizeof(ffl__light_field));
        if (!firelight->asked)
            return FFL_ERROR_OUT_OF_MEMORY;
        ffl__field_start(world, firelight->asked);
    }
    (void)ffl__field_compare(firelight->asked);
    if (!is_surrounded)
        ffl__surround_tile(firelight->asked, place, age);
    FFL__TRY(ffl__field_catch_up(firelight->asked, NULL, UINT64_MAX));
    *out = tile = ffl__field_tile_at(firelight->asked, place);
    tile->asked = age;
    return FFL_OK;
}

static float ffl__flicker_gain(const ffl_world *world, uint32_t flicker, double time)
{
    ffl__firelight *firelight = world->firelight;
    if (firelight->clock.time != time)
        firelight->clock = ffl__flicker_clock_at(time);
    const ffl__beat beat = ffl__beat_of(world, &firelight->rhythms[flicker & 255U], &firelight->clock);
    return ffl__beat_gain(&beat,
                          (flicker >> 24) << 2 | (flicker >> 16 & 255U) << 12 | (flicker >> 8 & 255U) << 22);
}

ffl_result ffl__light_at(const ffl_world *world, const double position[3], float daylight, double time,
                         ffl_block_light *out)
{
    int32_t cell[3], place[3];
    float within[3];
    for (int axis = 0; axis < 3; axis++) {
        cell[axis] = (int32_t)floor(position[axis] + world->cell_offset);
        within[axis] = (float)(position[axis] + world->cell_offset - cell[axis]);
    }
    const uint32_t index = ffl__tile_of_cell(cell, place);
    const int low[3] = {(int)(index & 7U), (int)(index >> 6), (int)(index >> 3 & 7U)};
    const ffl__light_tile *tile = NULL;
    ffl__light_corner corners[8];
    uint32_t flicker = 0;
    FFL__TRY(ffl__tile_for_query(world, position, place, &tile));
    if (!tile || tile->light->cells[index] & FFL__CELL_OPAQUE ||
        !ffl__bake_corners(world->firelight->asked, tile, low, 1, corners, &flicker))
        return FFL_OK;
    float roots[3] = {0, 0, 0}, flickers = 0, counted = 1e-9f;
    for (int i = 0; i < 8; i++) {
        const float weight = (i & 1 ? within[0] : 1 - within[0]) * (i & 2 ? within[2] : 1 - within[2]) *
                             (i & 4 ? within[1] : 1 - within[1]) / 255;
        for (int channel = 0; channel < 3; channel++)
            roots[channel] += weight * (float)corners[i].root_color[channel];
        flickers += weight * (float)corners[i].flickers;
        counted += weight * (float)corners[i].counts;
    }
    const float gain = ffl__mix(1, ffl__flicker_gain(world, flicker, time), flickers / counted);
    for (int channel = 0; channel < 3; channel++) {
        out->mean_color[channel] =
            roots[channel] * roots[channel] / (counted * counted) * ffl__light_ceiling(daylight);
        out->color[channel] = out->mean_color[channel] * gain;
    }
    out->level = ffl__min_int(
        ffl__divide_up((int32_t)ffl__peak_level(tile->light->cells[index]), FFL__LEVELS_A_NODE), 15);
    return FFL_OK;
}
