/* Every tick: each burning cell grows, wears and dries. */
#include "spread/grow.h"

#include "spread/burning.h"
#include "spread/simd.h"

/* Both kernels list the blocks of lanes in which a cell has gone out or crossed the intensity that spreads,
   in rising order, and return how many those are. */
static int ffl__grow_scalar(ffl__growth_rates growth, ffl__lanes *lanes, int count, uint16_t *flagged)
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
            flagged[found++] = (uint16_t)block;
    }
    return found;
}

#ifdef FFL__HAS_SIMD
static inline ffl__u16x8 ffl__simd_at_most(ffl__u16x8 value, ffl__u16x8 limit)
{
    return FFL__SIMD_EQUAL(FFL__SIMD_SUB_SAT(value, limit), FFL__SIMD_SPLAT(0));
}

static inline ffl__u16x8 ffl__simd_choose(ffl__u16x8 mask, ffl__u16x8 then, ffl__u16x8 otherwise)
{
    return FFL__SIMD_OR(FFL__SIMD_AND(mask, then), FFL__SIMD_AND_NOT(mask, otherwise));
}

static inline ffl__u16x8 ffl__simd_bits_are(ffl__u16x8 value, int bits, int wanted)
{
    return FFL__SIMD_EQUAL(FFL__SIMD_AND(value, FFL__SIMD_SPLAT(bits)), FFL__SIMD_SPLAT(wanted));
}

/* ffl__grow_cell, step for step. A lane that is not in use has no health, so it stays at 0. */
static int ffl__grow_vector(ffl__growth_rates growth, ffl__lanes *lanes, int count, uint16_t *flagged)
{
    const ffl__u16x8 zero = FFL__SIMD_SPLAT(0), full = FFL__SIMD_SPLAT(FFL__FULL_INTENSITY);
    const ffl__u16x8 hot = FFL__SIMD_SPLAT(FFL__HOT_INTENSITY), too_damp = FFL__SIMD_SPLAT(FFL__TOO_DAMP);
    const ffl__u16x8 grow = FFL__SIMD_SPLAT(growth.grow), fade = FFL__SIMD_SPLAT(growth.fade);
    const ffl__u16x8 dry = FFL__SIMD_SPLAT(growth.dry), rain = FFL__SIMD_SPLAT(growth.rain);
    int found = 0;
    for (int block = 0; 8 * block < count; block++, lanes++) {
        FFL__PREFETCH(lanes + (8 * block + 96 < count ? 12 : 0));
        const ffl__u16x8 before = FFL__SIMD_LOAD(lanes->intensity), traits = FFL__SIMD_LOAD(lanes->traits);
        const ffl__u16x8 health = FFL__SIMD_LOAD(lanes->health), wear = FFL__SIMD_LOAD(lanes->wear);
        const ffl__u16x8 wetness = FFL__SIMD_SUB_SAT(FFL__SIMD_LOAD(lanes->wetness),
                                                     FFL__SIMD_MUL_HIGH(FFL__SIMD_ADD(before, before), dry));
        const ffl__u16x8 rained_on =
            ffl__simd_bits_are(traits, FFL_CELL_SKY | FFL_CELL_ETERNAL, FFL_CELL_SKY);
        const ffl__u16x8 damp = FFL__SIMD_ADD_SAT(wetness, FFL__SIMD_AND(rained_on, rain));

        const ffl__u16x8 fuel_factor = FFL__SIMD_ADD(
            FFL__SIMD_SPLAT(16384), FFL__SIMD_MUL(FFL__SIMD_SPLAT(192), FFL__SIMD_SHIFT_RIGHT(traits, 8)));
        const ffl__u16x8 dryness = FFL__SIMD_XOR(FFL__SIMD_ADD_SAT(damp, damp), FFL__SIMD_SPLAT(65535));
        const ffl__u16x8 dry_gain = FFL__SIMD_MUL_HIGH(FFL__SIMD_MUL_HIGH(grow, fuel_factor), dryness);
        const ffl__u16x8 half_over = FFL__SIMD_SUB_SAT(damp, too_damp),
                         over = FFL__SIMD_ADD(half_over, half_over);
        const ffl__u16x8 cubed = FFL__SIMD_MUL_HIGH(FFL__SIMD_MUL_HIGH(over, over), over);
        const ffl__u16x8 wet_loss =
            FFL__SIMD_AND(FFL__SIMD_EQUAL(dryness, zero),
                          FFL__SIMD_ADD(FFL__SIMD_SPLAT(64), FFL__SIMD_SHIFT_RIGHT(cubed, 2)));

        const ffl__u16x8 spent = FFL__SIMD_EQUAL(health, zero);
        const ffl__u16x8 quenched = ffl__simd_bits_are(traits, FFL_CELL_WATER, FFL_CELL_WATER);
        const ffl__u16x8 gain = FFL__SIMD_AND_NOT(FFL__SIMD_OR(spent, quenched), dry_gain);
        const ffl__u16x8 loss =
            ffl__simd_choose(quenched, FFL__SIMD_SPLAT(FFL__QUENCH), ffl__simd_choose(spent, fade, wet_loss));
        const ffl__u16x8 unbounded = FFL__SIMD_SUB_SAT(FFL__SIMD_ADD(before, gain), loss);
        const ffl__u16x8 after = FFL__SIMD_SUB(unbounded, FFL__SIMD_SUB_SAT(unbounded, full));

        const ffl__u16x8 wears = ffl__simd_bits_are(traits, FFL_CELL_ETERNAL, 0);
        const ffl__u16x8 worn = FFL__SIMD_ADD(wear, FFL__SIMD_AND(FFL__SIMD_AND_NOT(spent, wears), before));
        /* Less than half a unit is added, so it has carried if the top bit fell. */
        const ffl__u16x8 carry = FFL__SIMD_SHIFT_RIGHT(FFL__SIMD_AND_NOT(worn, wear), 15);
        FFL__SIMD_STORE(lanes->intensity, after);
        FFL__SIMD_STORE(lanes->health, FFL__SIMD_SUB(health, carry));
        FFL__SIMD_STORE(lanes->wear, worn);
        FFL__SIMD_STORE(lanes->wetness, wetness);

        const ffl__u16x8 crossed =
            FFL__SIMD_XOR(ffl__simd_at_most(before, hot), ffl__simd_at_most(after, hot));
        const ffl__u16x8 ended =
            FFL__SIMD_AND_NOT(FFL__SIMD_EQUAL(before, zero), FFL__SIMD_EQUAL(after, zero));
        flagged[found] = (uint16_t)block;
        found += FFL__SIMD_ANY(FFL__SIMD_OR(crossed, ended));
    }
    return found;
}
#else
static int ffl__grow_vector(ffl__growth_rates growth, ffl__lanes *lanes, int count, uint16_t *flagged)
{
    return ffl__grow_scalar(growth, lanes, count, flagged);
}
#endif

void ffl__grow_chunk(const ffl_spread *spread, ffl__chunk *chunk)
{
    ffl__fuel *fuel = chunk->fuel;
    ffl__burning_list *burning = &fuel->burning;
    if (fuel->water_stale) {
        for (int slot = 0; slot < burning->count; slot++)
            ffl__burning_update_traits(ffl__site_at(chunk, burning->cells[slot].index));
        fuel->water_stale = false;
    }
    uint16_t flagged[FFL__CHUNK_CELLS / 8];
    int left = (spread->desc.scalar ? &ffl__grow_scalar : &ffl__grow_vector)(
        spread->laws.growth, burning->lanes, burning->count, flagged);
    /* Downwards, since the last cell fills the place of one that ends. */
    while (left--) {
        const int first = 8 * flagged[left];
        for (int slot = first + 7 < burning->count ? first + 7 : burning->count - 1; slot >= first; slot--) {
            const int index = burning->cells[slot].index,
                      intensity = burning->lanes[slot >> 3].intensity[slot & 7];
            if (intensity)
                ffl__row_put(fuel->layers[index >> 8]->hot, index & 255, intensity > FFL__HOT_INTENSITY);
            else
                ffl__burning_end(ffl__site_at(chunk, index));
        }
    }
}
