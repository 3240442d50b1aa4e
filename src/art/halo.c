/* Blurs a flame's coverage into its halo. */
#include "art/halo.h"

#include "core/color.h"
#include "core/maths.h"

/* A box filter down each column, of any width at a fixed cost a texel, so that large art bakes in proportion.
   It writes the result turned, with rows for columns. */
static void ffl__blur_columns(float *plane, int32_t width, int32_t height, float box_width, float *turned)
{
    for (int32_t i = width; i < width * height; i++)
        plane[i] += plane[i - width];
    for (int32_t y = 0; y < height; y++) {
        /* The running sum at each end of the box, from the two rows about it. Those above the first are 0. */
        const float *rows[4];
        float weights[4];
        for (int end = 0; end < 2; end++) {
            const float at =
                ffl__clamp((float)y + 0.5f + (end ? box_width : -box_width) / 2, 0, (float)height);
            const int32_t whole = ffl__min_int((int32_t)at, height - 1);
            const float sign = (end ? 1.0f : -1.0f) / box_width, share = at - (float)whole;
            rows[2 * end] = plane + (size_t)ffl__max_int(whole - 1, 0) * (size_t)width;
            rows[2 * end + 1] = plane + (size_t)whole * (size_t)width;
            weights[2 * end] = whole > 0 ? sign * (1 - share) : 0;
            weights[2 * end + 1] = sign * share;
        }
        for (int32_t x = 0; x < width; x++)
            turned[x * height + y] = weights[0] * rows[0][x] + weights[1] * rows[1][x] +
                                     weights[2] * rows[2][x] + weights[3] * rows[3][x];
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

void ffl__halo_bake(ffl__edge_cell *cell, const ffl_ramp *ramp, float reach, float *scratch)
{
    const size_t count = (size_t)cell->width * (size_t)cell->height;
    for (size_t i = 0; i < count; i++)
        scratch[i] = cell->texels[i].alpha;
    /* Three boxes are close to a Gaussian, so the halo of a square texel is round. What is cut off below ends
       at three quarters of a box from the flame. */
    const float box_width = ffl__max(reach / 0.75f, 1);
    for (int pass = 0; pass < 3; pass++) {
        ffl__blur_columns(scratch, cell->width, cell->height, box_width, scratch + count);
        ffl__blur_columns(scratch + count, cell->height, cell->width, box_width, scratch);
    }

    float fringe[3];
    ffl__halo_fringe(ramp, fringe);
    for (size_t i = 0; i < count; i++) {
        /* Meets zero smoothly: a display shows even a thousandth as an edge against the dark. */
        const float near_flame = ffl__clamp(1.07f * scratch[i] - 0.07f, 0, 1);
        const float strength = FFL__HALO_PEAK * near_flame * ffl__min(sqrtf(2 * near_flame), 1);
        for (int channel = 0; channel < 3; channel++)
            cell->texels[i].halo[channel] =
                strength * ramp->core[channel] * ffl__mix(fringe[channel], 1, near_flame);
    }
}
