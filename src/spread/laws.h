/* The automaton's rules as pure integer functions of a cell and its neighbour. */
#ifndef FFL_SPREAD_LAWS_H
#define FFL_SPREAD_LAWS_H

#include "core/hash.h"
#include "spread/chunk.h"

#define FFL__FULL_INTENSITY 32767
#define FFL__HOT_INTENSITY 13106  /* 0.4: fire spreads from above this */
#define FFL__FIRST_INTENSITY 3277 /* of a cell that has just caught */
#define FFL__TOO_DAMP 32768U      /* of 65535 */
#define FFL__QUENCH 16384U        /* intensity lost in a tick beside water, or when soaked */
#define FFL__MAX_EMBERS 256U      /* from a chunk at one try */
#define FFL__WIND_PHASES 16

/* The weather as it is stored. */
typedef struct ffl__packed_weather {
    int32_t wind_x, wind_z; /* cm/s */
    uint8_t rain, snow;
} ffl__packed_weather;

/* What a tick does to a burning cell, in 65536ths or in intensity. */
typedef struct ffl__growth_rates {
    uint16_t grow, fade, dry, rain;
} ffl__growth_rates;

typedef struct ffl__laws {
    /* From the rules. */
    ffl__growth_rates growth;
    uint32_t crossing; /* 256ths of a tick to cross a node */
    uint32_t climb;    /* 256ths */
    uint32_t embers;   /* from a chunk full of them at one try, in 256ths */
    uint32_t ember_ms;
    uint32_t ticks_per_spread;
    bool faces_only, certain;
    /* From the weather too. */
    ffl__packed_weather packed_weather;
    int phase_axis;
    /* 16ths of a tick for fire to take a step, by its target's column and the source's place around it. */
    uint32_t delay[FFL__WIND_PHASES][27];
} ffl__laws;

/* The float times the scale, to the nearest integer. The product is exact, so every machine agrees. */
FFL__PRIVATE int32_t ffl__quantise(float value, int32_t scale);
/* Both keep the other's part, and rebuild the delays. The rules must have been checked. */
FFL__PRIVATE void ffl__laws_set_rules(ffl__laws *laws, const ffl_spread_rules *rules);
FFL__PRIVATE void ffl__laws_set_weather(ffl__laws *laws, ffl__packed_weather packed_weather);

static inline uint32_t ffl__sub_saturated(uint32_t value, uint32_t over)
{
    return value > over ? value - over : 0;
}

/* Wetness and rain together, to 65535. */
static inline uint32_t ffl__dampness(const ffl__growth_rates *growth, uint32_t wetness, uint32_t flags)
{
    const bool rained_on = (flags & (FFL_CELL_SKY | FFL_CELL_ETERNAL)) == FFL_CELL_SKY;
    const uint32_t damp = wetness + (rained_on ? growth->rain : 0U);
    return damp > 65535 ? 65535 : damp;
}

/* One tick of one burning cell. grow.c does the same to eight. */
static inline void ffl__grow_cell(const ffl__growth_rates *growth, uint32_t traits, uint16_t *intensity,
                                  uint16_t *health, uint16_t *wear, uint16_t *wetness)
{
    const uint32_t before = *intensity;
    *wetness = (uint16_t)ffl__sub_saturated(*wetness, 2 * before * growth->dry >> 16);
    uint32_t gain = 0, loss = growth->fade;
    if (traits & FFL_CELL_WATER) {
        loss = FFL__QUENCH;
    } else if (*health) {
        const uint32_t damp = ffl__dampness(growth, *wetness, traits);
        if (damp < FFL__TOO_DAMP) {
            const uint32_t fuel_factor = 16384 + 192 * (traits >> 8);
            gain = (growth->grow * fuel_factor >> 16) * (65535 - 2 * damp) >> 16;
            loss = 0;
        } else {
            const uint32_t over = 2 * (damp - FFL__TOO_DAMP);
            loss = 64 + (((over * over >> 16) * over >> 16) >> 2);
        }
    }
    if (*health && !(traits & FFL_CELL_ETERNAL)) {
        const uint32_t worn = *wear + before;
        *wear = (uint16_t)worn;
        *health = (uint16_t)(*health - (worn >> 16));
    }
    const uint32_t after = ffl__sub_saturated(before + gain, loss);
    *intensity = (uint16_t)(after > FFL__FULL_INTENSITY ? FFL__FULL_INTENSITY : after);
}

/* Hashing the place keeps chance independent of the order of visits. */
static inline uint32_t ffl__hash_position(uint64_t seed, const int32_t position[3])
{
    const uint32_t row = ffl__hash_add((uint32_t)position[1] ^ (uint32_t)(seed >> 32), (uint32_t)position[2]);
    return ffl__hash_add(row ^ (uint32_t)seed, (uint32_t)position[0]);
}

/* An unlit cell, as its burning neighbours find it at one try. */
typedef struct ffl__unlit_cell {
    const uint32_t *delay;
    uint32_t random_bits;
    uint32_t readiness; /* flammability less dampness, to 255; 0 = it cannot catch */
} ffl__unlit_cell;

static inline ffl__unlit_cell ffl__unlit_cell_at(const ffl__laws *laws, uint64_t seed,
                                                 const int32_t position[3], uint32_t flammability,
                                                 uint32_t damp)
{
    const ffl__unlit_cell unlit_cell = {laws->delay[(uint32_t)position[laws->phase_axis] % FFL__WIND_PHASES],
                                        ffl__hash_position(seed, position),
                                        damp < FFL__TOO_DAMP ? (flammability * (49152 - damp) + 49151) / 49152
                                                             : 0};
    return unlit_cell;
}

/* Whether fire passes from a hot neighbour that has burnt for `age` ticks. Each pair of cells has a delay of
   its own, drawn about the mean: unlike a chance at each try, that keeps the front round. */
static inline bool ffl__fire_passes(const ffl__laws *laws, const ffl__unlit_cell *unlit_cell, int from,
                                    uint32_t age, uint64_t tick)
{
    const uint32_t draw = (unlit_cell->random_bits ^ (uint32_t)from * 0x9E3779B9U) * 0x85EBCA6BU >> 24;
    /* Both in ticks / (16 * 384 * 255). Half the time between tries rounds the delay to the nearest. */
    const uint64_t needed = (uint64_t)unlit_cell->delay[from] * (256 + draw) * 255;
    const uint64_t half_tick = (uint64_t)unlit_cell->readiness * (8 * 384);
    const uint64_t given = (2 * (uint64_t)age + laws->ticks_per_spread) * half_tick;
    if (given < needed)
        return false;
    if (given / 4 < needed || !needed)
        return true;
    /* An old fire, beside a cell that is new or newly dry, takes as long on average. */
    return (ffl__hash_add(unlit_cell->random_bits + (uint32_t)from, (uint32_t)tick) >> 24) * needed <
           512 * half_tick * laws->ticks_per_spread;
}

/* Wetness, of 255, that a cell beside a hot one loses at the try that ends this tick. */
static inline uint32_t ffl__drying(const ffl__laws *laws, uint64_t tick)
{
    const uint64_t now = (tick & UINT32_MAX) + 256, dry = laws->growth.dry;
    return (uint32_t)((now * dry >> 8) - ((now - laws->ticks_per_spread) * dry >> 8));
}

/* The cells of a chunk that may throw an ember at one try: number i is first + i * step, of 4096. */
typedef struct ffl__ember_draw {
    uint32_t count, first, step;
} ffl__ember_draw;

FFL__PRIVATE ffl__ember_draw ffl__draw_embers(const ffl__laws *laws, uint64_t seed, uint64_t tick,
                                              const int32_t chunk_origin[3]);

/* An ember rises two cells, drifts with the wind and then drops, always through faces. */
typedef struct ffl__ember {
    int32_t position[3];
    int32_t goal[2], gone[2]; /* along x and z */
    int32_t steps;
} ffl__ember;

/* False if the wind is too light to carry it. */
FFL__PRIVATE bool ffl__ember_throw(const ffl__laws *laws, uint64_t seed, uint64_t tick, const int32_t from[3],
                                   ffl__ember *out);
/* Moves it one cell. False once it is cold. */
FFL__PRIVATE bool ffl__ember_fly(ffl__ember *ember);

/* Whether an ember lights the cell that it lands on. */
static inline bool ffl__ember_takes(const ffl__unlit_cell *unlit_cell, uint64_t tick)
{
    return ffl__hash_add(~unlit_cell->random_bits, (uint32_t)tick) % 255 < unlit_cell->readiness;
}

#endif
