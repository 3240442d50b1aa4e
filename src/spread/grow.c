/* Every tick: each burning cell grows, wears and dries. */
#include "spread/grow.h"

#include "spread/blaze.h"
#include "spread/eights.h"

/* Both kernels list the blocks of lanes in which a cell has gone out or crossed the intensity that spreads,
   in rising order, and return how many those are. */
static int ffl__grow_scalar(ffl__growth_rates growth, ffl__lanes *lanes, int count, uint16_t *notable)
{
    int found = 0;
    for (int block = 0; 8 * block < count; block++, lanes++) {
        FFL__PREFETCH(lanes + (8 * block + 96 < count ? 12 : 0));
        const int used = count - 8 * block < 8 ? count - 8 * block : 8;
        bool crossed = false;
        for (int i = 0; i < used; i++) {
            const bool was_hot = lanes->intensity[i] > FFL__HOT_INTENSITY;
            ffl__grow_cell(&growth, lanes->traits[i], &lanes->intensity[i], &lanes->health[i],
                           &lanes->wear[i], &lanes->wetness[i]);
            if (!lanes->intensity[i] || was_hot != (lanes->intensity[i] > FFL__HOT_INTENSITY))
                crossed = true;
        }
        if (crossed)
            notable[found++] = (uint16_t)block;
    }
    return found;
}

#ifdef FFL__EIGHTS
static inline ffl__eight ffl__eight_at_most(ffl__eight value, ffl__eight limit)
{
    return FFL__8_EQUAL(FFL__8_EXCESS(value, limit), FFL__8_ALL(0));
}

static inline ffl__eight ffl__eight_choose(ffl__eight mask, ffl__eight then, ffl__eight otherwise)
{
    return FFL__8_OR(FFL__8_AND(mask, then), FFL__8_UNLESS(mask, otherwise));
}

static inline ffl__eight ffl__eight_bits_are(ffl__eight value, int bits, int wanted)
{
    return FFL__8_EQUAL(FFL__8_AND(value, FFL__8_ALL(bits)), FFL__8_ALL(wanted));
}

/* ffl__grow_cell, step for step. A lane that is not in use has no health, so it stays at 0. */
static int ffl__grow_vector(ffl__growth_rates growth, ffl__lanes *lanes, int count, uint16_t *notable)
{
    const ffl__eight zero = FFL__8_ALL(0), full = FFL__8_ALL(FFL__FULL_INTENSITY);
    const ffl__eight hot = FFL__8_ALL(FFL__HOT_INTENSITY), too_damp = FFL__8_ALL(FFL__TOO_DAMP);
    const ffl__eight grow = FFL__8_ALL(growth.grow), fade = FFL__8_ALL(growth.fade);
    const ffl__eight dry = FFL__8_ALL(growth.dry), rain = FFL__8_ALL(growth.rain);
    int found = 0;
    for (int block = 0; 8 * block < count; block++, lanes++) {
        FFL__PREFETCH(lanes + (8 * block + 96 < count ? 12 : 0));
        const ffl__eight before = FFL__8_LOAD(lanes->intensity), traits = FFL__8_LOAD(lanes->traits);
        const ffl__eight health = FFL__8_LOAD(lanes->health), wear = FFL__8_LOAD(lanes->wear);
        const ffl__eight wetness =
            FFL__8_EXCESS(FFL__8_LOAD(lanes->wetness), FFL__8_MUL_HIGH(FFL__8_ADD(before, before), dry));
        const ffl__eight rained_on =
            ffl__eight_bits_are(traits, FFL_CELL_SKY | FFL_CELL_ETERNAL, FFL_CELL_SKY);
        const ffl__eight damp = FFL__8_ADD_CAPPED(wetness, FFL__8_AND(rained_on, rain));

        const ffl__eight vigour =
            FFL__8_ADD(FFL__8_ALL(16384), FFL__8_MUL(FFL__8_ALL(192), FFL__8_SHIFT_DOWN(traits, 8)));
        const ffl__eight dryness = FFL__8_XOR(FFL__8_ADD_CAPPED(damp, damp), FFL__8_ALL(65535));
        const ffl__eight thriving = FFL__8_MUL_HIGH(FFL__8_MUL_HIGH(grow, vigour), dryness);
        const ffl__eight half_over = FFL__8_EXCESS(damp, too_damp), over = FFL__8_ADD(half_over, half_over);
        const ffl__eight cubed = FFL__8_MUL_HIGH(FFL__8_MUL_HIGH(over, over), over);
        const ffl__eight drowning =
            FFL__8_AND(FFL__8_EQUAL(dryness, zero), FFL__8_ADD(FFL__8_ALL(64), FFL__8_SHIFT_DOWN(cubed, 2)));

        const ffl__eight spent = FFL__8_EQUAL(health, zero);
        const ffl__eight quenched = ffl__eight_bits_are(traits, FFL_CELL_WATER, FFL_CELL_WATER);
        const ffl__eight gain = FFL__8_UNLESS(FFL__8_OR(spent, quenched), thriving);
        const ffl__eight loss =
            ffl__eight_choose(quenched, FFL__8_ALL(FFL__QUENCH), ffl__eight_choose(spent, fade, drowning));
        const ffl__eight unbounded = FFL__8_EXCESS(FFL__8_ADD(before, gain), loss);
        const ffl__eight after = FFL__8_SUB(unbounded, FFL__8_EXCESS(unbounded, full));

        const ffl__eight mortal = ffl__eight_bits_are(traits, FFL_CELL_ETERNAL, 0);
        const ffl__eight worn = FFL__8_ADD(wear, FFL__8_AND(FFL__8_UNLESS(spent, mortal), before));
        /* Less than half a unit is added, so it has carried if the top bit fell. */
        const ffl__eight carry = FFL__8_SHIFT_DOWN(FFL__8_UNLESS(worn, wear), 15);
        FFL__8_STORE(lanes->intensity, after);
        FFL__8_STORE(lanes->health, FFL__8_SUB(health, carry));
        FFL__8_STORE(lanes->wear, worn);
        FFL__8_STORE(lanes->wetness, wetness);

        const ffl__eight crossed =
            FFL__8_XOR(ffl__eight_at_most(before, hot), ffl__eight_at_most(after, hot));
        const ffl__eight ended = FFL__8_UNLESS(FFL__8_EQUAL(before, zero), FFL__8_EQUAL(after, zero));
        notable[found] = (uint16_t)block;
        found += FFL__8_ANY(FFL__8_OR(crossed, ended));
    }
    return found;
}
#else
static int ffl__grow_vector(ffl__growth_rates growth, ffl__lanes *lanes, int count, uint16_t *notable)
{
    return ffl__grow_scalar(growth, lanes, count, notable);
}
#endif

void ffl__grow_chunk(const ffl_spread *spread, ffl__chunk *chunk)
{
    ffl__fuel *fuel = chunk->fuel;
    ffl__blaze *blaze = &fuel->blaze;
    if (fuel->water_stale) {
        for (int slot = 0; slot < blaze->count; slot++)
            ffl__blaze_note_traits(ffl__site_at(chunk, blaze->burners[slot].index));
        fuel->water_stale = false;
    }
    uint16_t notable[FFL__CHUNK_CELLS / 8];
    int left = (spread->desc.scalar ? &ffl__grow_scalar : &ffl__grow_vector)(
        spread->laws.growth, blaze->lanes, blaze->count, notable);
    /* Downwards, since the last cell fills the place of one that ends. */
    while (left--) {
        const int first = 8 * notable[left];
        for (int slot = first + 7 < blaze->count ? first + 7 : blaze->count - 1; slot >= first; slot--) {
            const int index = blaze->burners[slot].index,
                      intensity = blaze->lanes[slot >> 3].intensity[slot & 7];
            if (intensity)
                ffl__row_put(fuel->layers[index >> 8]->hot, index & 255, intensity > FFL__HOT_INTENSITY);
            else
                ffl__blaze_end(ffl__site_at(chunk, index));
        }
    }
}
