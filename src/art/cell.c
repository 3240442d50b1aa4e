/* Fills a sheet's cell from a frame, and makes its mip levels. */
#include "art/cell.h"

#include "core/maths.h"

#include <string.h>

/* Averages texels so that weight * opacity * colour, the light given off, is kept. */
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

/* Gives empty texels their neighbours' colour, so that filtering draws no dark fringe. */
static void ffl__cell_bleed(ffl__cell *cell)
{
    for (int32_t y = 0; y < cell->height; y++) {
        for (int32_t x = 0; x < cell->width; x++) {
            ffl__cell_texel *texel = &cell->texels[y * cell->width + x];
            if (texel->art.alpha > 0)
                continue;
            ffl__texel_mean flame = {{0, 0, 0}, 0, 0};
            ffl__texel_mean art = flame;
            for (int32_t row = ffl__max_int(y - 1, 0); row <= ffl__min_int(y + 1, cell->height - 1); row++) {
                for (int32_t column = ffl__max_int(x - 1, 0); column <= ffl__min_int(x + 1, cell->width - 1);
                     column++) {
                    const ffl__cell_texel *neighbour = &cell->texels[row * cell->width + column];
                    if (neighbour->coverage > 0) {
                        ffl__mean_add(&flame, neighbour->flame, neighbour->coverage);
                        ffl__mean_add(&art, neighbour->art, 1);
                    }
                }
            }
            if (texel->coverage == 0)
                texel->flame = ffl__mean_texel(&flame);
            texel->art = ffl__mean_texel(&art);
            texel->art.alpha = 0;
        }
    }
}

/* The frame at a point, in the art's texels. */
static ffl__cell_texel ffl__frame_sample(const ffl__shaded_frame *frame, float x, float y)
{
    ffl__cell_texel sample;
    memset(&sample, 0, sizeof sample);
    const float left = floorf(x - 0.5f);
    const float top = floorf(y - 0.5f);
    ffl__texel_mean around = {{0, 0, 0}, 0, 0};
    for (int corner = 0; corner < 4; corner++) {
        const int32_t column = (int32_t)left + (corner & 1);
        const int32_t row = (int32_t)top + (corner >> 1);
        if (column < 0 || row < 0 || column >= frame->width || row >= frame->height ||
            frame->art[row * frame->width + column].alpha <= 0)
            continue;
        const float weight = (1 - fabsf(x - 0.5f - (float)column)) * (1 - fabsf(y - 0.5f - (float)row));
        ffl__mean_add(&around, frame->flame[row * frame->width + column], weight);
    }
    /* The bilinear mask is 0.5 at an edge texel's outer side and 1 at its centre. */
    sample.coverage = ffl__smoothstep(0.45f, 0.95f, around.weight);
    sample.art = frame->art[(int32_t)y * frame->width + (int32_t)x];
    sample.flame = sample.art.alpha > 0 ? frame->flame[(int32_t)y * frame->width + (int32_t)x]
                                        : ffl__mean_texel(&around);
    return sample;
}

void ffl__cell_fill(ffl__cell *cell, const ffl__shaded_frame *frame, int32_t subdivision, int32_t margin)
{
    memset(cell->texels, 0, (size_t)cell->width * (size_t)cell->height * sizeof *cell->texels);
    for (int32_t y = 0; y < frame->height * subdivision; y++)
        for (int32_t x = 0; x < frame->width * subdivision; x++)
            cell->texels[(y + margin) * cell->width + x + margin] = ffl__frame_sample(
                frame, ((float)x + 0.5f) / (float)subdivision, ((float)y + 0.5f) / (float)subdivision);
    ffl__cell_bleed(cell);
}

static ffl__cell_texel ffl__cell_merge(const ffl__cell_texel *const four[4])
{
    ffl__cell_texel merged;
    memset(&merged, 0, sizeof merged);
    ffl__texel_mean flame = {{0, 0, 0}, 0, 0};
    ffl__texel_mean art = flame;
    for (int i = 0; i < 4; i++) {
        ffl__mean_add(&flame, four[i]->flame, four[i]->coverage);
        ffl__mean_add(&art, four[i]->art, 1);
        merged.coverage += four[i]->coverage / 4;
        for (int channel = 0; channel < 3; channel++)
            merged.halo[channel] += four[i]->halo[channel] / 4;
    }
    merged.flame = ffl__mean_texel(&flame);
    merged.art = ffl__mean_texel(&art);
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
