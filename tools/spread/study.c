#include "spread/study.h"

#include "common/landscape.h"
#include "common/report.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SEEDS = 16,
    RADIUS = 100,
    FIELD = 256,
    RAYS = 360
};

/* Whether fire crosses a grid of random fuel, from its face at z = 0 to the far one. */
static bool percolates(uint32_t seed, int side, int high, double density)
{
    const ffl_spread_rules rules = {.seconds_to_grow = 0.01f,
                                    .seconds_to_fade = 0.01f,
                                    .ticks_per_spread = 1,
                                    .faces_only = true,
                                    .certain = true};
    const ffl_spread_cell palette[2] = {{0}, {.health = 0.1f, .flammability = 1}};
    const ffl_spread_box box = {{0, 0, 0}, {side, (high + 15) / 16 * 16, side}};
    uint8_t *ids = allocate((size_t)side * (size_t)side, (size_t)box.size[1]);
    for (int i = 0; i < side * side * high; i++)
        ids[i] = landscape_luck(seed, i % side, i / side % side, i / side / side) < density * 65536;
    ffl_spread *spread = NULL;
    require(ffl_spread_create(&(ffl_spread_desc){.hooks = report_hooks(), .rules = rules}, &spread));
    require(ffl_spread_load(spread,
                            &(ffl_spread_load_desc){box, palette, 2, ids, 1, {1, side * side, side}, NULL}));
    for (int i = 0; i < side * high; i++)
        require(ffl_spread_ignite(spread, (int32_t[3]){i % side, i / side, 0}));
    for (ffl_spread_info info = {.burning = 1}; info.burning; require(ffl_spread_get_info(spread, &info)))
        require(ffl_spread_step(spread, 1));
    bool crossed = false;
    for (int i = 0; i < side * high; i++) {
        ffl_spread_cell cell;
        require(ffl_spread_get_cell(spread, (int32_t[3]){i % side, i / side, side - 1}, &cell, NULL));
        crossed |= ids[(i / side * side + side - 1) * side + i % side] && cell.health <= 0;
    }
    ffl_spread_destroy(spread);
    free(ids);
    return crossed;
}

/* Adds the seeds' values, and their mean as "measured". */
static cJSON *add_result(cJSON *list, double known, const double values[SEEDS])
{
    double sum = 0;
    for (int seed = 0; seed < SEEDS; seed++)
        sum += values[seed];
    cJSON *result = cJSON_CreateObject();
    cJSON_AddItemToArray(list, result);
    cJSON_AddNumberToObject(result, "known", known);
    cJSON_AddNumberToObject(result, "measured", sum / SEEDS);
    cJSON_AddItemToObject(result, "seeds", cJSON_CreateDoubleArray(values, SEEDS));
    return result;
}

static void add_threshold(cJSON *list, const char *grid, int side, int high, double known)
{
    double thresholds[SEEDS];
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        thresholds[seed] = 0.5;
        for (int halving = 2; halving <= 10; halving++)
            thresholds[seed] += ldexp(percolates(seed, side, high, thresholds[seed]) ? -1 : 1, -halving);
    }
    cJSON_AddStringToObject(add_result(list, known, thresholds), "grid", grid);
}

/* Burns level grass from the origin until the fire is RADIUS away. Returns whether each cell has caught. */
static bool *burn_meadow(uint32_t seed, double wind_x, double wind_z)
{
    static const uint8_t column[FFL_SPREAD_CHUNK] = {1};
    const ffl_spread_cell palette[2] = {{0}, ffl_spread_cell_preset(FFL_PRESET_GRASS)};
    const ffl_spread_box box = {{-FIELD / 2, 0, -FIELD / 2}, {FIELD, FFL_SPREAD_CHUNK, FIELD}};
    ffl_spread *spread = NULL;
    require(ffl_spread_create(&(ffl_spread_desc){.hooks = report_hooks(), .seed = seed}, &spread));
    require(ffl_spread_load(spread, &(ffl_spread_load_desc){box, palette, 2, column, 1, {0, 1, 0}, NULL}));
    require(ffl_spread_set_weather(spread, &(ffl_spread_weather){.wind = {(float)wind_x, (float)wind_z}}));
    require(ffl_spread_ignite(spread, (int32_t[3]){0, 0, 0}));
    bool *caught = allocate(FIELD * FIELD, sizeof *caught);
    ffl_spread_info info = {.burning = 1};
    for (bool reached = false; !reached && info.burning; require(ffl_spread_get_info(spread, &info))) {
        require(ffl_spread_step(spread, FFL_SPREAD_TICK_RATE));
        ffl_spread_event events[256];
        for (size_t count = COUNT_OF(events); count == COUNT_OF(events);) {
            require(ffl_spread_poll(spread, events, COUNT_OF(events), &count));
            for (size_t i = 0; i < count; i++) {
                const int x = events[i].position[0], z = events[i].position[2];
                caught[(z + FIELD / 2) * FIELD + x + FIELD / 2] = true;
                reached |= x * x + z * z >= RADIUS * RADIUS;
            }
        }
    }
    if (!info.burning)
        fail(EXIT_FAILURE, "with seed %u the fire went out before it had run %d nodes", seed, RADIUS);
    ffl_spread_destroy(spread);
    return caught;
}

/* From the origin to the farthest burnt point along a ray. */
static double burn_radius(const bool *caught, double angle)
{
    for (int quarters = 4 * (FIELD / 2 - 1); quarters > 0; quarters--) {
        const long x = lround(quarters * cos(angle) / 4), z = lround(quarters * sin(angle) / 4);
        if (caught[(z + FIELD / 2) * FIELD + x + FIELD / 2])
            return quarters / 4.0;
    }
    return 0;
}

static double longest_over_shortest(const bool *caught)
{
    double longest = 0, shortest = FIELD;
    for (int ray = 0; ray < RAYS; ray++) {
        const double radius = burn_radius(caught, 2 * M_PI * ray / RAYS);
        longest = fmax(longest, radius);
        shortest = fmin(shortest, radius);
    }
    return longest / shortest;
}

static double burn_extent(const bool *caught, double angle)
{
    const double x = cos(angle), z = sin(angle);
    double low = FIELD * 2, high = -low;
    for (int row = 0; row < FIELD; row++) {
        for (int column = 0; column < FIELD; column++) {
            if (caught[row * FIELD + column]) {
                low = fmin(low, column * x + row * z);
                high = fmax(high, column * x + row * z);
            }
        }
    }
    return high - low + 1;
}

static void add_shape(cJSON *list, double wind, int degrees)
{
    const double angle = degrees * M_PI / 180;
    double ratios[SEEDS], outline[RAYS];
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        bool *caught = burn_meadow(seed, wind * cos(angle), wind * sin(angle));
        ratios[seed] = wind > 0 ? burn_extent(caught, angle) / burn_extent(caught, angle + M_PI / 2)
                                : longest_over_shortest(caught);
        for (int ray = 0; seed == 0 && ray < RAYS; ray++)
            outline[ray] = burn_radius(caught, 2 * M_PI * ray / RAYS);
        free(caught);
    }
    const double anderson = 0.936 * exp(0.2566 * wind) + 0.461 * exp(-0.1548 * wind) - 0.397;
    cJSON *result = add_result(list, anderson, ratios);
    cJSON_AddNumberToObject(result, "wind", wind);
    cJSON_AddNumberToObject(result, "degrees", degrees);
    cJSON_AddItemToObject(result, "outline", cJSON_CreateDoubleArray(outline, RAYS));
}

cJSON *study_known_results(void)
{
    cJSON *json = cJSON_CreateObject();
    cJSON *thresholds = cJSON_AddArrayToObject(json, "thresholds"),
          *shapes = cJSON_AddArrayToObject(json, "shapes");
    (void)fputs("measuring the thresholds\n", stderr);
    add_threshold(thresholds, "square", 208, 1, 0.592746);
    add_threshold(thresholds, "cubic", 64, 64, 0.3116);
    (void)fputs("measuring the shapes\n", stderr);
    add_shape(shapes, 0, 0);
    const int directions[] = {0, 115, 225};
    for (size_t i = 0; i < 2 * COUNT_OF(directions); i++)
        add_shape(shapes, i < COUNT_OF(directions) ? 2 : 5, directions[i % COUNT_OF(directions)]);
    return json;
}
