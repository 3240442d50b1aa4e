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

/* The twin of the fade in shaders/flame.frag. A bilinear mask is 0.5 at an edge texel's outer side, and 1 at
   its centre. */
void ffl__quarter_coverages(float coverages[16])
{
    for (int shown = 0; shown < 16; shown++) {
        coverages[shown] = 0;
        for (int sample = 0; sample < 16; sample++) {
            const float across = ((float)(sample & 3) + 0.5f) / 8, down = ((float)(sample >> 2) + 0.5f) / 8;
            const float mask = ffl__mix(ffl__mix((float)(shown & 1), (float)(shown >> 1 & 1), across),
                                        ffl__mix((float)(shown >> 2 & 1), (float)(shown >> 3), across), down);
            coverages[shown] += ffl__smoothstep(0.45f, 0.95f, mask) / 16;
        }
    }
}

void ffl__edge_cell_fill(const ffl__cell *cell, const float coverages[16], ffl__edge_cell *edge)
{
    const int32_t parts = edge->subdivision;
    memset(edge->texels, 0, (size_t)edge->width * (size_t)edge->height * sizeof *edge->texels);
    for (int32_t y = 1; y + 1 < cell->height; y++) {
        for (int32_t x = 1; x + 1 < cell->width; x++) {
            const ffl__cell_texel *own = &cell->texels[y * cell->width + x];
            for (int32_t quarter = 0; quarter < 4; quarter++) {
                const int32_t beside = quarter & 1 ? 1 : -1, over = quarter & 2 ? cell->width : -cell->width;
                const int shown = (own->art.alpha > 0) | (own[beside].art.alpha > 0) << 1 |
                                  (own[over].art.alpha > 0) << 2 | (own[beside + over].art.alpha > 0) << 3;
                ffl__edge_texel *texel =
                    &edge->texels[(y * parts + (quarter >> 1) * (parts - 1)) * edge->width + x * parts +
                                  (quarter & 1) * (parts - 1)];
                texel->alpha = own->art.alpha;
                texel->coverage += coverages[shown] * (float)(parts * parts) / 4;
            }
        }
    }
}

/* Averages coverage, and the halo so that its light is kept. */
typedef struct ffl__edge_mean {
    float coverage, halo[3];
    float weight, count;
} ffl__edge_mean;

static void ffl__edge_mean_add(ffl__edge_mean *mean, float coverage, const float halo[3])
{
    const float weight = 1.001f - coverage; /* never 0, or a filter would draw a dark fringe */
    for (int channel = 0; channel < 3; channel++)
        mean->halo[channel] += halo[channel] * weight;
    mean->coverage += coverage;
    mean->weight += weight;
    mean->count++;
}

static void ffl__edge_mean_store(const ffl__edge_mean *mean, ffl__cell_texel *texel)
{
    texel->coverage = mean->coverage / mean->count;
    for (int channel = 0; channel < 3; channel++)
        texel->halo[channel] = mean->halo[channel] / mean->weight;
}

static void ffl__cell_take_edge(const ffl__edge_cell *edge, ffl__cell *cell)
{
    const int32_t parts = edge->subdivision;
    for (int32_t y = 0; y < cell->height; y++) {
        for (int32_t x = 0; x < cell->width; x++) {
            ffl__edge_mean mean = {0, {0, 0, 0}, 0, 0};
            for (int32_t part = 0; part < parts * parts; part++) {
                const ffl__edge_texel *texel =
                    &edge->texels[(y * parts + (part >> 1)) * edge->width + x * parts + (part & 1)];
                ffl__edge_mean_add(&mean, texel->coverage, texel->halo);
            }
            ffl__edge_mean_store(&mean, &cell->texels[y * cell->width + x]);
        }
    }
}

void ffl__cell_finish(const ffl__edge_cell *edge, ffl__cell *cell)
{
    for (int32_t i = 0; i < cell->width * cell->height; i++)
        cell->texels[i].coverage = cell->texels[i].art.alpha > 0 ? 1.0f : 0;
    ffl__cell_bleed(cell);
    ffl__cell_take_edge(edge, cell);
}

/* A texel that shows in only one picture has the other's halo under it, and changes its neighbours' coverage.
   Its flame makes up for both, or the fire would pulse at each frame. */
static ffl__texel ffl__faded_flame(const ffl__cell_texel *from, const ffl__cell_texel *to, float share,
                                   const ffl__cell_texel *between)
{
    ffl__texel_mean mean = {{0, 0, 0}, 0, 0};
    ffl__mean_add(&mean, from->flame, (1 - share) * from->coverage);
    ffl__mean_add(&mean, to->flame, share * to->coverage);
    mean.weight = between->coverage;
    for (int channel = 0; channel < 3; channel++) {
        const float halo = ffl__mix((1 - from->coverage) * from->halo[channel],
                                    (1 - to->coverage) * to->halo[channel], share);
        mean.light[channel] += ffl__max(halo - (1 - between->coverage) * between->halo[channel], 0);
    }
    return ffl__mean_texel(&mean);
}

void ffl__picture_fade(const ffl__picture *from, const ffl__picture *to, float share,
                       const float coverages[16], ffl__picture *between)
{
    ffl__cell *cell = &between->cell;
    const int32_t count = cell->width * cell->height;
    memset(cell->texels, 0, (size_t)count * sizeof *cell->texels);
    for (int32_t i = 0; i < count; i++) {
        ffl__texel_mean art = {{0, 0, 0}, 0, 0};
        ffl__mean_add(&art, from->cell.texels[i].art, 1 - share);
        ffl__mean_add(&art, to->cell.texels[i].art, share);
        cell->texels[i].art = ffl__mean_texel(&art);
    }
    ffl__edge_cell_fill(cell, coverages, &between->edge);
    for (int32_t i = 0; i < between->edge.width * between->edge.height; i++)
        for (int channel = 0; channel < 3; channel++)
            between->edge.texels[i].halo[channel] =
                ffl__mix(from->edge.texels[i].halo[channel], to->edge.texels[i].halo[channel], share);
    ffl__cell_take_edge(&between->edge, cell);
    for (int32_t i = 0; i < count; i++)
        if (cell->texels[i].art.alpha > 0)
            cell->texels[i].flame =
                ffl__faded_flame(&from->cell.texels[i], &to->cell.texels[i], share, &cell->texels[i]);
    ffl__cell_finish(&between->edge, cell);
}

static ffl__cell_texel ffl__cell_merge(const ffl__cell_texel *const four[4])
{
    ffl__cell_texel merged;
    memset(&merged, 0, sizeof merged);
    ffl__texel_mean flame = {{0, 0, 0}, 0, 0};
    ffl__texel_mean art = flame;
    ffl__edge_mean edge = {0, {0, 0, 0}, 0, 0};
    for (int i = 0; i < 4; i++) {
        ffl__mean_add(&flame, four[i]->flame, four[i]->coverage);
        ffl__mean_add(&art, four[i]->art, 1);
        ffl__edge_mean_add(&edge, four[i]->coverage, four[i]->halo);
    }
    ffl__edge_mean_store(&edge, &merged);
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
