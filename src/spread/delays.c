/* How long fire takes over each of the 26 steps, so that a burn is a circle in still air and Anderson's
   ellipse in wind. Lengths and shares are in 65536ths. */
#include "spread/laws.h"

#include <stdlib.h>

#define FFL__UNIT 65536

static int64_t ffl__root(int64_t square)
{
    int64_t root = 0;
    for (int64_t bit = 1 << 30; bit; bit >>= 1)
        if ((root + bit) * (root + bit) <= square)
            root += bit;
    return root;
}

/* An ellipse with the fire's start at its rear focus, with x along the wind's stronger axis. */
typedef struct ffl__burn_ellipse {
    int64_t lean_x, lean_z; /* the eccentricity, as a vector */
    bool narrow;
    int64_t cheapest; /* cost of a node along x, at the best slope */
} ffl__burn_ellipse;

static int64_t ffl__step_cost(const ffl__burn_ellipse *ellipse, int64_t x, int64_t z)
{
    return ffl__root(x * x + z * z) - (ellipse->lean_x * x + ellipse->lean_z * z) / FFL__UNIT;
}

/* Eight directions cannot follow a narrow ellipse between them. So each of 16 columns prices a sidestep by
   one 16th of the curve of cost against slope. The quickest path sidesteps in the cheapest columns, and
   pays the curve's own price for its slope. */
static int64_t ffl__downwind_cost(const ffl__burn_ellipse *ellipse, int phase, int sidestep)
{
    const int64_t slice = FFL__UNIT / FFL__WIND_PHASES;
    const int rank = (phase & 1) << 3 | (phase & 2) << 1 | (phase & 4) >> 1 | (phase & 8) >> 3;
    int64_t price[3] = {0, 0, 0}, lowest = 0;
    for (int i = 1; i < 3; i++) {
        const int64_t slope = (i - 2) * FFL__UNIT + rank * slice;
        price[i] = price[i - 1] + FFL__WIND_PHASES * (ffl__step_cost(ellipse, FFL__UNIT, slope + slice) -
                                                      ffl__step_cost(ellipse, FFL__UNIT, slope));
        lowest = price[i] < lowest ? price[i] : lowest;
    }
    return ellipse->cheapest + price[sidestep + 1] - lowest;
}

static int64_t ffl__level_cost(const ffl__burn_ellipse *ellipse, int phase, int forward, int sideways)
{
    return forward > 0 && ellipse->narrow
               ? ffl__downwind_cost(ellipse, phase, sideways)
               : ffl__step_cost(ellipse, forward * FFL__UNIT, sideways * FFL__UNIT);
}

/* The cost of a node straight down the wind: 1 less the eccentricity, at each whole m/s. Anderson's values,
 * adjusted for what the jitter adds. */
static int64_t ffl__head_cost(int64_t speed)
{
    static const int32_t by_speed[] = {65536, 28600, 16000, 8900, 5250, 3100, 1820, 1060, 640, 510};
    if (speed >= 900)
        return by_speed[9];
    return (by_speed[speed / 100] * (100 - speed % 100) + by_speed[speed / 100 + 1] * (speed % 100)) / 100;
}

/* `level` is the delay of the same step without its rise, or 0 for one straight up or down. */
static int64_t ffl__with_rise(const ffl__laws *laws, int64_t still, int64_t level, int rise)
{
    const int64_t flat = level ? level : still;
    if (rise <= 0)
        return rise ? 2 * flat : flat;
    const int64_t climbing = flat * 256 / laws->climb;
    return level ? (flat + climbing) / 2 : climbing;
}

static uint32_t ffl__stored_delay(const ffl__laws *laws, int64_t delay)
{
    const int64_t longest = 1 << 28; /* ten days */
    return laws->certain ? 0U : (uint32_t)(delay < longest ? delay : longest);
}

void ffl__laws_set_weather(ffl__laws *laws, ffl__packed_weather packed_weather)
{
    laws->packed_weather = packed_weather;
    laws->growth.rain = (uint16_t)((2 * packed_weather.rain + packed_weather.snow) * 84);
    const bool turned = abs(packed_weather.wind_z) > abs(packed_weather.wind_x);
    laws->phase_axis = turned ? 2 : 0;
    const int64_t along = turned ? packed_weather.wind_z : packed_weather.wind_x;
    const int64_t aside = turned ? packed_weather.wind_x : packed_weather.wind_z;
    const int downwind = along < 0 ? -1 : 1;
    const int64_t fine_speed = ffl__root((along * along + aside * aside) * FFL__UNIT),
                  speed = fine_speed / 256;
    const int64_t head = ffl__head_cost(speed), lean = speed ? (FFL__UNIT - head) * 256 : 0;
    ffl__burn_ellipse ellipse = {lean * llabs(along) / (fine_speed + 1), lean * aside / (fine_speed + 1),
                                 speed >= 100, FFL__UNIT};
    for (int64_t slope = -FFL__UNIT; slope <= FFL__UNIT; slope += FFL__UNIT / FFL__WIND_PHASES) {
        const int64_t cost = ffl__step_cost(&ellipse, FFL__UNIT, slope);
        ellipse.cheapest = cost < ellipse.cheapest ? cost : ellipse.cheapest;
    }
    /* The front takes the luckiest of many paths, so it outruns the mean delay by 13%. */
    const int64_t still = (int64_t)laws->crossing * 113 / 1600;
    const int64_t at_head = still * 1000 / (1000 + 6 * speed);
    for (int phase = 0; phase < FFL__WIND_PHASES; phase++) {
        for (int from = 0; from < 9; from++) {
            const int dx = 1 - from % 3, dz = 1 - from / 3;
            const int64_t cost =
                ffl__level_cost(&ellipse, phase, (turned ? dz : dx) * downwind, turned ? dx : dz);
            const int64_t level = dx || dz ? 1 + at_head * cost / head : 0;
            for (int rise = -1; rise <= 1; rise++)
                laws->delay[phase][9 * (1 - rise) + from] =
                    ffl__stored_delay(laws, ffl__with_rise(laws, still, level, rise));
        }
    }
}
