#include "art/cell.h"

#include "art/ramp.h"
#include "core/maths.h"

#include <string.h>

size_t ffl__cell_scratch_count(int32_t width, int32_t height)
{
    return 2 * (size_t)width * (size_t)height + (size_t)ffl__max_int(width, height) + 1;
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

/* Two boxes make a tent that reaches one box's width. */
static void ffl__blur(float *plane, int32_t width, int32_t height, float reach, float *sums)
{
    for (int pass = 0; pass < 2; pass++) {
        for (int32_t y = 0; y < height; y++)
            ffl__blur_line(plane + (size_t)y * (size_t)width, width, 1, reach, sums);
        for (int32_t x = 0; x < width; x++)
            ffl__blur_line(plane + x, height, (size_t)width, reach, sums);
    }
}

/* The halo takes the height of the flame beside it, so that the two flicker together. */
static void ffl__cell_add_halo(ffl__cell *cell, float reach)
{
    const size_t count = (size_t)cell->width * (size_t)cell->height;
    float *alpha = cell->scratch;
    float *height = alpha + count;
    for (size_t i = 0; i < count; i++) {
        alpha[i] = cell->texels[i].art.alpha;
        height[i] = alpha[i] * cell->texels[i].height;
    }
    ffl__blur(alpha, cell->width, cell->height, reach, height + count);
    ffl__blur(height, cell->width, cell->height, reach, height + count);
    for (size_t i = 0; i < count; i++) {
        cell->texels[i].halo = alpha[i];
        if (cell->texels[i].mask == 0 && alpha[i] > 0)
            cell->texels[i].height = ffl__min(height[i] / alpha[i], 1);
    }
}

/* Mean coverage of a quarter texel, by which of itself (bit 0), its two side neighbours (bits 1 and 2)
   and its diagonal neighbour (bit 3) are visible. */
static float ffl__quarter_coverage(int visible)
{
    enum {
        STEPS = 4
    };
    float sum = 0;
    for (int row = 0; row < STEPS; row++) {
        for (int column = 0; column < STEPS; column++) {
            const float x = ((float)column + 0.5f) / (2 * STEPS);
            const float y = ((float)row + 0.5f) / (2 * STEPS);
            const float own_row = ffl__mix((float)(visible & 1), (float)(visible >> 1 & 1), x);
            const float next_row = ffl__mix((float)(visible >> 2 & 1), (float)(visible >> 3 & 1), x);
            sum += ffl__smoothstep(FFL__EDGE_FROM, FFL__EDGE_TO, ffl__mix(own_row, next_row, y));
        }
    }
    return sum / (STEPS * STEPS);
}

static void ffl__cell_add_coverage(ffl__cell *cell)
{
    float quarters[16];
    for (int visible = 0; visible < 16; visible++)
        quarters[visible] = ffl__quarter_coverage(visible) / 4;
    for (int32_t y = 1; y < cell->height - 1; y++) {
        for (int32_t x = 1; x < cell->width - 1; x++) {
            ffl__cell_texel *texel = &cell->texels[y * cell->width + x];
            for (int corner = 0; corner < 4; corner++) {
                const int32_t across = corner & 1 ? 1 : -1;
                const int32_t down = corner & 2 ? cell->width : -cell->width;
                texel->coverage += quarters[(int)(texel->mask + 2 * texel[across].mask +
                                                  4 * texel[down].mask + 8 * texel[across + down].mask)];
            }
        }
    }
}

/* Averages texels so that coverage * opacity * colour, the light given off, is kept. */
typedef struct ffl__texel_mean {
    float light[3];
    float opacity;
    float weight;
} ffl__texel_mean;

static void ffl__mean_add(ffl__texel_mean *mean, ffl__texel texel, float weight)
{
    for (int channel = 0; channel < 3; channel++)
        mean->light[channel] += texel.color[channel] * texel.alpha * weight;
    mean->opacity += texel.alpha * weight;
    mean->weight += weight;
}

static ffl__texel ffl__mean_texel(const ffl__texel_mean *mean)
{
    ffl__texel texel = {{0, 0, 0}, 0};
    if (mean->opacity > 0) {
        for (int channel = 0; channel < 3; channel++)
            texel.color[channel] = mean->light[channel] / mean->opacity;
        texel.alpha = mean->opacity / mean->weight;
    }
    return texel;
}

/* Gives invisible texels their neighbours' colour, so that filtering draws no dark fringe. */
static void ffl__cell_bleed(ffl__cell *cell)
{
    for (int32_t y = 0; y < cell->height; y++) {
        for (int32_t x = 0; x < cell->width; x++) {
            ffl__cell_texel *texel = &cell->texels[y * cell->width + x];
            if (texel->mask > 0)
                continue;
            ffl__texel_mean flame = {{0, 0, 0}, 0, 0};
            ffl__texel_mean art = flame;
            for (int32_t row = ffl__max_int(y - 1, 0); row <= ffl__min_int(y + 1, cell->height - 1); row++) {
                for (int32_t column = ffl__max_int(x - 1, 0); column <= ffl__min_int(x + 1, cell->width - 1);
                     column++) {
                    const ffl__cell_texel *neighbour = &cell->texels[row * cell->width + column];
                    if (neighbour->mask > 0) {
                        ffl__mean_add(&flame, neighbour->flame, neighbour->mask);
                        ffl__mean_add(&art, neighbour->art, 1);
                    }
                }
            }
            texel->flame = ffl__mean_texel(&flame);
            texel->art = ffl__mean_texel(&art);
            texel->art.alpha = 0;
        }
    }
}

void ffl__cell_fill(ffl__cell *cell, const ffl__texel *frame, const ffl__flames *flames, const ffl_ramp *ramp,
                    int32_t margin, float halo_reach)
{
    memset(cell->texels, 0, (size_t)cell->width * (size_t)cell->height * sizeof *cell->texels);
    for (int32_t y = 0; y < flames->height; y++) {
        for (int32_t x = 0; x < flames->width; x++) {
            const ffl__texel art = frame[y * flames->width + x];
            if (art.alpha <= 0)
                continue;
            ffl__cell_texel *texel = &cell->texels[(y + margin) * cell->width + x + margin];
            texel->art = art;
            texel->mask = 1;
            texel->height = ffl__flames_height(flames, x, y);
            texel->flame = ffl__ramp_shade(ramp, art, texel->height);
        }
    }
    ffl__cell_add_coverage(cell);
    ffl__cell_add_halo(cell, halo_reach);
    ffl__cell_bleed(cell);
}

static ffl__cell_texel ffl__cell_merge(const ffl__cell_texel *const four[4])
{
    ffl__cell_texel merged;
    memset(&merged, 0, sizeof merged);
    ffl__texel_mean flame = {{0, 0, 0}, 0, 0};
    ffl__texel_mean art = flame;
    float uncovered = 0;
    float presence = 0;
    for (int i = 0; i < 4; i++) {
        ffl__mean_add(&flame, four[i]->flame, four[i]->coverage);
        ffl__mean_add(&art, four[i]->art, 1);
        merged.mask += four[i]->mask / 4;
        merged.coverage += four[i]->coverage / 4;
        merged.halo += four[i]->halo * (1 - four[i]->coverage);
        uncovered += 1 - four[i]->coverage;
        merged.height += four[i]->height * four[i]->halo;
        presence += four[i]->halo;
    }
    merged.flame = ffl__mean_texel(&flame);
    merged.art = ffl__mean_texel(&art);
    merged.halo = uncovered > 1e-3f ? merged.halo / uncovered : presence / 4;
    merged.height = presence > 0 ? merged.height / presence : 0;
    return merged;
}

void ffl__cell_halve(ffl__cell *cell)
{
    const int32_t old_width = cell->width;
    cell->width /= 2;
    cell->height /= 2;
    for (int32_t y = 0; y < cell->height; y++) {
        for (int32_t x = 0; x < cell->width; x++) {
            const ffl__cell_texel *first = &cell->texels[2 * y * old_width + 2 * x];
            const ffl__cell_texel *const four[4] = {first, first + 1, first + old_width,
                                                    first + old_width + 1};
            cell->texels[y * cell->width + x] = ffl__cell_merge(four);
        }
    }
    ffl__cell_bleed(cell);
}
