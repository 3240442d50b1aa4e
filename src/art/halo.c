/* Blurs a flame's coverage into its halo. */
#include "art/halo.h"

#include "core/color.h"
#include "core/maths.h"

size_t ffl__halo_scratch_count(const ffl__cell *cell)
{
    return (size_t)cell->width * (size_t)cell->height + (size_t)ffl__max_int(cell->width, cell->height) + 1;
}

/* The integral of a line up to a position, from its running sums. */
static float ffl__sum_to(const float *sums, int32_t count, float position)
{
    const float inside = ffl__clamp(position, 0, (float)count);
    const int32_t whole = ffl__min_int((int32_t)inside, count - 1);
    return ffl__mix(sums[whole], sums[whole + 1], inside - (float)whole);
}

/* A box filter of any width at a fixed cost a texel, so that large art bakes in proportion. */
static void ffl__blur_line(float *line, int32_t count, size_t stride, float box_width, float *sums)
{
    sums[0] = 0;
    for (int32_t i = 0; i < count; i++)
        sums[i + 1] = sums[i] + line[(size_t)i * stride];
    for (int32_t i = 0; i < count; i++) {
        const float centre = (float)i + 0.5f;
        const float sum = ffl__sum_to(sums, count, centre + box_width / 2) -
                          ffl__sum_to(sums, count, centre - box_width / 2);
        line[(size_t)i * stride] = ffl__max(sum, 0) / box_width;
    }
}

/* Three boxes are close to a Gaussian, so the halo of a square texel is round. */
static void ffl__blur(float *plane, int32_t width, int32_t height, float reach, float *sums)
{
    const float box_width = ffl__max(reach / 1.5f, 1);
    for (int pass = 0; pass < 3; pass++) {
        for (int32_t y = 0; y < height; y++)
            ffl__blur_line(plane + (size_t)y * (size_t)width, width, 1, box_width, sums);
        for (int32_t x = 0; x < width; x++)
            ffl__blur_line(plane + x, height, (size_t)width, box_width, sums);
    }
}

/* The weaker channels fade first, as a flame's do: a dim yellow would read as olive. A dim white would
   read as smoke, so a pale core's halo ends in the tip's hue. */
static void ffl__halo_fringe(const ffl_ramp *ramp, float fringe[3])
{
    const float core_peak = ffl__max(ffl__strongest_channel(ramp->core), 1e-3f);
    const float tip_peak = ffl__max(ffl__strongest_channel(ramp->tip), 1e-3f);
    const float paleness = ffl__smoothstep(
        0.35f, 0.7f, ffl__min(ffl__min(ramp->core[0], ramp->core[1]), ramp->core[2]) / core_peak);
    for (int channel = 0; channel < 3; channel++)
        fringe[channel] = ffl__mix(ramp->core[channel] / core_peak, ramp->tip[channel] / tip_peak, paleness);
}

void ffl__halo_bake(ffl__cell *cell, const ffl_ramp *ramp, float reach, float *scratch)
{
    const size_t count = (size_t)cell->width * (size_t)cell->height;
    for (size_t i = 0; i < count; i++)
        scratch[i] = cell->texels[i].art.alpha;
    ffl__blur(scratch, cell->width, cell->height, reach, scratch + count);

    float fringe[3];
    ffl__halo_fringe(ramp, fringe);
    for (size_t i = 0; i < count; i++) {
        /* Meets zero smoothly: a display shows even a thousandth as an edge against the dark. */
        const float near_flame = ffl__clamp(1.07f * scratch[i] - 0.07f, 0, 1);
        const float strength =
            FFL__HALO_PEAK * near_flame * ffl__min(sqrtf(2 * near_flame), 1) * (1 - cell->texels[i].coverage);
        for (int channel = 0; channel < 3; channel++)
            cell->texels[i].halo[channel] =
                strength * ramp->core[channel] * ffl__mix(fringe[channel], 1, near_flame);
    }
}
