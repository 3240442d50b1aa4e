/* Converts the host's rules to integers, and flies embers. */
#include "spread/laws.h"

#include "core/maths.h"

#include <stdlib.h>

int32_t ffl__quantise(float value, int32_t scale)
{
    const int32_t halves = (int32_t)((double)value * (double)(2 * scale));
    return (halves + (halves < 0 ? -1 : 1)) / 2;
}

static int64_t ffl__thousandths(float value, int64_t otherwise)
{
    const int32_t given = ffl__quantise(value, 1000);
    return given ? given : otherwise;
}

/* What a tick adds so that `whole` takes that long. */
static uint16_t ffl__per_tick(int64_t whole, int64_t milliseconds, int32_t least, int32_t most)
{
    const int64_t each = (whole * 1000 / FFL_SPREAD_TICK_RATE + milliseconds / 2) / milliseconds;
    return (uint16_t)ffl__max_int(least, ffl__min_int((int32_t)each, most));
}

void ffl__laws_set_rules(ffl__laws *laws, const ffl_spread_rules *rules)
{
    const int64_t speed = ffl__thousandths(rules->nodes_a_minute, 20000);
    const int64_t growing = ffl__thousandths(rules->seconds_to_grow, 30000000 / speed);
    laws->growth.grow = ffl__per_tick(FFL__FULL_INTENSITY, growing, 8, FFL__FULL_INTENSITY);
    laws->growth.fade =
        ffl__per_tick(FFL__FULL_INTENSITY, ffl__thousandths(rules->seconds_to_fade, 2000), 1, 65535);
    laws->growth.dry = ffl__per_tick(65535, ffl__thousandths(rules->seconds_to_dry, 30000), 1, 65535);
    laws->crossing = (uint32_t)(60000 * 256 * FFL_SPREAD_TICK_RATE / speed);
    laws->climb = (uint32_t)(ffl__thousandths(rules->climb, 3000) * 256 / 1000);
    laws->ticks_per_spread = rules->ticks_per_spread ? (uint32_t)rules->ticks_per_spread : 5U;
    const int64_t embers = ffl__thousandths(rules->embers_a_minute, 500) * laws->ticks_per_spread *
                           FFL__CHUNK_CELLS * 256 / (60000 * FFL_SPREAD_TICK_RATE);
    laws->embers = embers < 256 * FFL__MAX_EMBERS ? (uint32_t)embers : 256 * FFL__MAX_EMBERS;
    laws->ember_ms = (uint32_t)ffl__thousandths(rules->ember_seconds, 1500);
    laws->faces_only = rules->faces_only;
    laws->certain = rules->certain;
    ffl__laws_set_weather(laws, laws->packed_weather);
}

ffl__ember_draw ffl__draw_embers(const ffl__laws *laws, uint64_t seed, uint64_t tick,
                                 const int32_t chunk_origin[3])
{
    const uint32_t random_bits = ffl__hash_add((uint32_t)tick, ffl__hash_position(~seed, chunk_origin));
    const ffl__ember_draw draw = {(laws->embers + (random_bits >> 24)) >> 8, random_bits & 4095U,
                                  (random_bits >> 12 & 4095U) | 1U};
    return draw;
}

bool ffl__ember_throw(const ffl__laws *laws, uint64_t seed, uint64_t tick, const int32_t from[3],
                      ffl__ember *out)
{
    const uint32_t random_bits = ffl__hash_add((uint32_t)tick, ffl__hash_position(seed, from));
    const int64_t along = 96 + (random_bits & 255U) * 160 / 255,
                  aside = (int64_t)(random_bits >> 8 & 127U) - 64;
    const int64_t x = laws->packed_weather.wind_x, z = laws->packed_weather.wind_z;
    const int64_t drift[2] = {x * along - z * aside, z * along + x * aside};
    int64_t goal[2];
    for (int i = 0; i < 2; i++)
        goal[i] = drift[i] * laws->ember_ms / (256 * 100 * 1000);
    const int64_t reach = llabs(goal[0]) + llabs(goal[1]), longest = 48;
    for (int i = 0; i < 2; i++) {
        out->goal[i] = (int32_t)(reach > longest ? goal[i] * longest / reach : goal[i]);
        out->gone[i] = 0;
    }
    for (int axis = 0; axis < 3; axis++)
        out->position[axis] = from[axis];
    out->steps = 0;
    return reach >= 2;
}

bool ffl__ember_fly(ffl__ember *ember)
{
    const int32_t rise = 2, drop = 24, wide = abs(ember->goal[0]), deep = abs(ember->goal[1]);
    const int32_t step = ember->steps++;
    if (step < rise || step >= rise + wide + deep) {
        ember->position[1] += step < rise ? 1 : -1;
    } else {
        const int along_z = (2 * ember->gone[0] + 1) * deep > (2 * ember->gone[1] + 1) * wide;
        ember->gone[along_z]++;
        ember->position[along_z ? 2 : 0] += ember->goal[along_z] < 0 ? -1 : 1;
    }
    return step < rise + wide + deep + drop;
}
