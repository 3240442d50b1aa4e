#include "common/flags.h"
#include "common/landscape.h"
#include "common/report.h"
#include "common/workers.h"
#include "spread/map.h"
#include "spread/study.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const char usage[] =
    "[flags]\n"
    "Lights a fire in the middle of a landscape and runs the automaton, without OpenGL.\n\n"
    "  --scenario forest|village  default forest\n"
    "  --seed N         of the land and the fire; default 1\n"
    "  --side N         nodes along the land's edge, a multiple of 32; default 128\n"
    "  --ticks N        20 a second; default 1200. After --load, further ticks\n"
    "  --wind M         m/s towards +x; default 2\n"
    "  --rain R         0 to 1; default 0\n"
    "  --threads N      default 1\n"
    "  --save FILE      the fire, at the end\n"
    "  --load FILE      goes on from a save, which knows its scenario, seed, side and weather\n"
    "  --map OUT.png    from above: red fire, green health, blue flammability\n"
    "  --json\n"
    "  --known-results  measures percolation thresholds and burns' shapes instead, as JSON\n"
    "  --help, --version\n";

static const char *const scenarios[] = {"forest", "village", NULL};

enum {
    LONGEST_SIDE = 2048,
    UNSET = -1
};

/* What the land is made from. It is packed into the automaton's seed, so that a save brings it back. */
enum {
    LAND_SEED,
    LAND_SCENARIO,
    LAND_SIDE,
    LAND_NUMBERS
};

typedef struct options {
    int64_t land[LAND_NUMBERS], ticks;
    double wind, rain; /* NAN = not given */
    int threads;
    const char *save, *load, *map;
    bool json, known_results;
} options;

static double parse_between(const char *flag, const char *text, double low, double high, double step)
{
    const double number = parse_number(flag, text);
    if (number < low || number > high)
        fail(EXIT_BAD_USAGE, "%s takes a number from %.0f to %.0f, not '%s'", flag, low, high, text);
    if (step > 0 && fmod(number, step) != 0)
        fail(EXIT_BAD_USAGE, "%s takes a whole multiple of %.0f, not '%s'", flag, step, text);
    return number;
}

static options parse_options(int argc, char **argv)
{
    enum {
        SCENARIO = FIRST_OWN_FLAG,
        SEED,
        SIDE,
        TICKS,
        WIND,
        RAIN,
        THREADS,
        SAVE,
        LOAD,
        MAP,
        JSON,
        KNOWN
    };
    static const struct option flags[] = {{"scenario", required_argument, NULL, SCENARIO},
                                          {"seed", required_argument, NULL, SEED},
                                          {"side", required_argument, NULL, SIDE},
                                          {"ticks", required_argument, NULL, TICKS},
                                          {"wind", required_argument, NULL, WIND},
                                          {"rain", required_argument, NULL, RAIN},
                                          {"threads", required_argument, NULL, THREADS},
                                          {"save", required_argument, NULL, SAVE},
                                          {"load", required_argument, NULL, LOAD},
                                          {"map", required_argument, NULL, MAP},
                                          {"json", no_argument, NULL, JSON},
                                          {"known-results", no_argument, NULL, KNOWN},
                                          COMMON_FLAGS};
    options given = {
        {UNSET, UNSET, UNSET}, .ticks = 1200, .wind = (double)NAN, .rain = (double)NAN, .threads = 1};
    for (int flag = 0; (flag = next_flag(argc, argv, flags, "fireflame-spread", usage)) != -1;) {
        given.json |= flag == JSON;
        given.known_results |= flag == KNOWN;
        if (flag == SCENARIO)
            given.land[LAND_SCENARIO] = parse_choice("--scenario", optarg, scenarios);
        if (flag == SEED)
            given.land[LAND_SEED] = (int64_t)parse_between("--seed", optarg, 0, UINT32_MAX, 1);
        if (flag == SIDE)
            given.land[LAND_SIDE] = (int64_t)parse_between("--side", optarg, 32, LONGEST_SIDE, 32);
        if (flag == TICKS)
            given.ticks = (int64_t)parse_between("--ticks", optarg, 0, INT32_MAX, 1);
        if (flag == WIND)
            given.wind = parse_between("--wind", optarg, -100, 100, 0);
        if (flag == RAIN)
            given.rain = parse_between("--rain", optarg, 0, 1, 0);
        if (flag == THREADS)
            given.threads = parse_count("--threads", optarg, MOST_WORKERS);
        if (flag == SAVE)
            given.save = optarg;
        if (flag == LOAD)
            given.load = optarg;
        if (flag == MAP)
            given.map = optarg;
    }
    if (optind < argc)
        fail(EXIT_BAD_USAGE, "unexpected argument '%s'; see --help", argv[optind]);
    return given;
}

static uint8_t *read_save(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        fail(EXIT_BAD_FILE, "cannot read %s: %s", path, strerror(errno));
    uint8_t *bytes = NULL;
    *size = 0;
    for (int byte = 0; (byte = getc(file)) != EOF; bytes[(*size)++] = (uint8_t)byte)
        bytes = grow(bytes, *size, 1);
    if (ferror(file) || fclose(file) != 0)
        fail(EXIT_BAD_FILE, "cannot read %s: %s", path, strerror(errno));
    return bytes;
}

static void write_save(ffl_spread *spread, const char *path)
{
    size_t size = 0;
    require(ffl_spread_save(spread, NULL, NULL, 0, &size));
    uint8_t *bytes = allocate(size, 1);
    require(ffl_spread_save(spread, NULL, bytes, size, &size));
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        fail(EXIT_BAD_FILE, "cannot write %s: %s", path, strerror(errno));
    free(bytes);
}

static void check_save(const char *path, ffl_result result)
{
    if (result != FFL_OK)
        fail(EXIT_BAD_FILE, "%s: %s: %s", path, ffl_result_name(result), library_error());
}

static void take_land_from_save(options *given, const uint8_t *bytes, size_t size)
{
    static const char *const flags[LAND_NUMBERS] = {"--seed", "--scenario", "--side"};
    const ffl_hooks hooks = report_hooks();
    ffl_spread_save_info info;
    check_save(given->load, ffl_spread_save_get_info(bytes, size, &hooks, &info));
    const int64_t saved[LAND_NUMBERS] = {(uint32_t)info.seed, (uint8_t)(info.seed >> 32),
                                         (int64_t)(info.seed >> 40)};
    if (saved[LAND_SCENARIO] > LAND_VILLAGE || !saved[LAND_SIDE] || saved[LAND_SIDE] % 32 ||
        saved[LAND_SIDE] > LONGEST_SIDE)
        fail(EXIT_BAD_FILE, "%s was saved by another program, so its land is unknown", given->load);
    for (int i = 0; i < LAND_NUMBERS; i++) {
        if (given->land[i] != UNSET && given->land[i] != saved[i])
            fail(EXIT_BAD_USAGE, "%s was saved with another %s", given->load, flags[i]);
        given->land[i] = saved[i];
    }
}

static ffl_spread_info info_of(const ffl_spread *spread)
{
    ffl_spread_info info;
    require(ffl_spread_get_info(spread, &info));
    return info;
}

static void run_with_progress(ffl_spread *spread, int64_t ticks)
{
    time_t last_word = time(NULL);
    for (int64_t done = 0; done < ticks;) {
        const int64_t most = info_of(spread).burning ? FFL_SPREAD_TICK_RATE : 1000000;
        const int32_t batch = (int32_t)(ticks - done < most ? ticks - done : most);
        require(ffl_spread_step(spread, batch));
        done += batch;
        if (time(NULL) >= last_word + 2) {
            (void)fprintf(stderr, "tick %" PRId64 " of %" PRId64 ": %" PRIu64 " burning\n", done, ticks,
                          info_of(spread).burning);
            last_word = time(NULL);
        }
    }
}

static void print_state(const ffl_spread *spread, bool as_json)
{
    const ffl_spread_info info = info_of(spread);
    uint64_t hash = 0;
    require(ffl_spread_hash(spread, &hash));
    char digits[17];
    (void)snprintf(digits, sizeof digits, "%016" PRIx64, hash);
    if (!as_json) {
        printf("tick %" PRIu64 ": %" PRIu64 " burning, %" PRIu64 " burnt, hash %s\n", info.tick, info.burning,
               info.burnt, digits);
        return;
    }
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "tick", (double)info.tick);
    cJSON_AddNumberToObject(json, "burning", (double)info.burning);
    cJSON_AddNumberToObject(json, "burnt", (double)info.burnt);
    cJSON_AddStringToObject(json, "hash", digits);
    print_json(json);
}

/* Makes the land and its fire, new or from the save. */
static ffl_spread *start(options *given, ffl_parallel_for workers, ffl_spread_box *box)
{
    size_t size = 0;
    uint8_t *bytes = given->load ? read_save(given->load, &size) : NULL;
    if (given->load)
        take_land_from_save(given, bytes, size);
    const int64_t usual[LAND_NUMBERS] = {1, LAND_FOREST, 128};
    int64_t *numbers = given->land;
    for (int i = 0; i < LAND_NUMBERS; i++)
        numbers[i] = numbers[i] == UNSET ? usual[i] : numbers[i];
    const uint64_t seed =
        (uint64_t)(numbers[LAND_SEED] | numbers[LAND_SCENARIO] << 32 | numbers[LAND_SIDE] << 40);
    ffl_spread *spread = NULL;
    require(ffl_spread_create(
        &(ffl_spread_desc){.hooks = report_hooks(), .seed = seed, .parallel_for = workers}, &spread));
    landscape land =
        landscape_new((land_plan)numbers[LAND_SCENARIO], (int)numbers[LAND_SIDE], (uint32_t)seed);
    landscape_load(&land, spread);
    if (given->load)
        check_save(given->load, ffl_spread_restore(spread, bytes, size));
    else
        landscape_light(&land, spread, 0, 0);
    ffl_spread_weather weather = given->load ? info_of(spread).weather : (ffl_spread_weather){.wind = {2, 0}};
    weather.wind[0] = isnan(given->wind) ? weather.wind[0] : (float)given->wind;
    weather.rain = isnan(given->rain) ? weather.rain : (float)given->rain;
    require(ffl_spread_set_weather(spread, &weather));
    *box = land.box;
    landscape_free(&land);
    free(bytes);
    return spread;
}

int main(int argc, char **argv)
{
    options given = parse_options(argc, argv);
    if (given.known_results) {
        print_json(study_known_results());
        return 0;
    }
    const ffl_parallel_for workers = workers_start(given.threads);
    ffl_spread_box box;
    ffl_spread *spread = start(&given, workers, &box);
    run_with_progress(spread, given.ticks);
    if (given.save)
        write_save(spread, given.save);
    if (given.map)
        map_save(spread, &box, given.map);
    print_state(spread, given.json);
    ffl_spread_destroy(spread);
    workers_stop(workers);
    return 0;
}
