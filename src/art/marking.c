/* Picks seed texels by motion or brightness, and floods outwards from them. */
#include "art/marking.h"

#include "core/maths.h"

#include <stdlib.h>

#define FFL__MOST_SWATCHES 48

/* Some colours, taken evenly from a part of the tile. */
typedef struct ffl__swatches {
    const uint8_t *colors[FFL__MOST_SWATCHES];
    int32_t count;
    int32_t mean_value, most_value; /* of their strongest channels */
} ffl__swatches;

typedef struct ffl__marking {
    ffl_rect bounds;
    int32_t least_heat; /* a texel this hot joins */
    /* Otherwise, where there are swatches, one joins that is more like the flame than the solid. */
    ffl__swatches flame, solid;
} ffl__marking;

static int32_t ffl__distance_to(const ffl__swatches *swatches, const uint8_t *color)
{
    int32_t least = INT32_MAX;
    for (int32_t i = 0; i < swatches->count && least > 0; i++) {
        const uint8_t *other = swatches->colors[i];
        least = ffl__min_int(least,
                             abs(other[0] - color[0]) + abs(other[1] - color[1]) + abs(other[2] - color[2]));
    }
    return least;
}

static ffl__swatches ffl__swatches_of(const ffl__tile_stats *stats, const int32_t *texels, int32_t count)
{
    ffl__swatches swatches;
    memset(&swatches, 0, sizeof swatches);
    const int32_t taken = ffl__min_int(count, FFL__MOST_SWATCHES);
    for (int32_t i = 0; i < taken; i++) {
        const uint8_t *color = stats->texels[texels[(int64_t)i * count / taken]].peak;
        swatches.mean_value += ffl__max_byte(color);
        swatches.most_value = ffl__max_int(swatches.most_value, ffl__max_byte(color));
        if (ffl__distance_to(&swatches, color) > 0)
            swatches.colors[swatches.count++] = color;
    }
    swatches.mean_value /= ffl__max_int(taken, 1);
    return swatches;
}

/* Such as a grate's bars, which may be as bright as the fire behind them. */
static bool ffl__is_ironwork(const ffl__tile_stats *stats, const ffl__texel_stats *texel)
{
    return stats->is_face && !ffl__moves(stats, texel) && ffl__is_grey(texel->peak);
}

static bool ffl__marking_takes(const ffl__tile_stats *stats, const ffl__marking *flood,
                               const ffl__texel_stats *texel)
{
    const uint8_t *color = texel->peak;
    if (ffl__is_ironwork(stats, texel))
        return false;
    if (ffl__color_heat(color) >= flood->least_heat)
        return true;
    const int32_t flame = flood->flame.mean_value, solid = flood->solid.most_value;
    if (flood->solid.count > 0 && flame > solid && 2 * ffl__max_byte(color) > flame + solid)
        return true;
    return flood->flame.count > 0 &&
           ffl__distance_to(&flood->flame, color) <= ffl__distance_to(&flood->solid, color);
}

/* From the first `queued` texels of stats->queue, which it adds to. Returns how many there then are. */
static int32_t ffl__mark_flood(ffl__tile_stats *stats, const ffl__marking *flood, int32_t queued)
{
    for (int32_t i = 0; i < queued; i++)
        stats->texels[stats->queue[i]].marked = true;
    for (int32_t next = 0; next < queued; next++) {
        for (int32_t step = 0; step < 9; step++) {
            const int32_t x = stats->queue[next] % stats->width + step % 3 - 1;
            const int32_t y = stats->queue[next] / stats->width + step / 3 - 1;
            if (!ffl__rect_has_texel(flood->bounds, x, y))
                continue;
            ffl__texel_stats *texel = &stats->texels[y * stats->width + x];
            if (texel->marked || texel->shown == 0 || !ffl__marking_takes(stats, flood, texel))
                continue;
            texel->marked = true;
            stats->queue[queued++] = y * stats->width + x;
        }
    }
    return queued;
}

/* An open flame's middle may hold still, in the colour of the wax below it. */
static void ffl__mark_between(ffl__tile_stats *stats, ffl_rect bounds)
{
    for (int32_t y = bounds.y; y < bounds.y + bounds.height; y++) {
        ffl__texel_stats *row = stats->texels + y * stats->width;
        for (int32_t x = bounds.x, start = -1; x < bounds.x + bounds.width; x++) {
            for (int32_t inside = start; row[x].marked && start >= 0 && inside < x; inside++)
                row[inside].marked = true;
            start = row[x].marked ? x + 1 : row[x].shown > 0 ? start : -1;
        }
    }
}

static ffl_rect ffl__bounds_of_queue(const ffl__tile_stats *stats, int32_t count, int32_t margin)
{
    ffl_rect bounds = {0, 0, 0, 0};
    for (int32_t i = 0; i < count; i++)
        ffl__rect_include(&bounds, stats->queue[i] % stats->width, stats->queue[i] / stats->width);
    return ffl__rect_around(stats, bounds, margin);
}

static int32_t ffl__list_outside(const ffl__tile_stats *stats, ffl_rect bounds, int32_t *list)
{
    int32_t count = 0;
    for (int32_t y = 0; y < stats->height; y++)
        for (int32_t x = 0; x < stats->width; x++)
            if (stats->texels[y * stats->width + x].shown > 0 && !ffl__rect_has_texel(bounds, x, y))
                list[count++] = y * stats->width + x;
    return count;
}

/* What lies over two units from the seeds shows what is solid. The flame may reach that far, or with a moving
   outline farther, since its core may hold still. */
static bool ffl__mark_from_seeds(ffl__tile_stats *stats, int32_t seeds)
{
    if (seeds == 0)
        return false;
    ffl__marking flood;
    memset(&flood, 0, sizeof flood);
    flood.bounds = ffl__bounds_of_queue(stats, seeds, 2 * stats->unit);
    int32_t *solid = stats->queue + seeds;
    int32_t solid_count = ffl__list_outside(stats, flood.bounds, solid);
    if (solid_count == 0)
        solid_count = ffl__list_outside(stats, ffl__bounds_of_queue(stats, seeds, 0), solid);
    flood.least_heat = INT32_MAX;
    flood.flame = ffl__swatches_of(stats, stats->queue, seeds);
    flood.solid = ffl__swatches_of(stats, solid, solid_count);
    const bool is_open = ffl__has_moving_outline(stats);
    flood.bounds = ffl__rect_around(stats, flood.bounds, is_open ? 4 * stats->unit : 0);
    (void)ffl__mark_flood(stats, &flood, seeds);
    if (is_open)
        ffl__mark_between(stats, flood.bounds);
    return true;
}

/* Keeps, of the first `count` texels in the queue, those with most of the hottest one's heat. */
static int32_t ffl__keep_hottest(ffl__tile_stats *stats, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        stats->most_heat =
            ffl__max_int(stats->most_heat, ffl__color_heat(stats->texels[stats->queue[i]].peak));
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++)
        if (ffl__color_heat(stats->texels[stats->queue[i]].peak) > ffl__seed_heat(stats))
            stats->queue[kept++] = stats->queue[i];
    return kept;
}

/* Whatever is coloured within the marks' bounds. */
static void ffl__mark_dark_corners(ffl__tile_stats *stats)
{
    ffl_rect bounds = {0, 0, 0, 0};
    for (int32_t i = 0; i < stats->width * stats->height; i++)
        if (stats->texels[i].marked)
            ffl__rect_include(&bounds, i % stats->width, i / stats->width);
    for (int32_t i = 0; i < bounds.width * bounds.height; i++) {
        ffl__texel_stats *texel =
            &stats->texels[(bounds.y + i / bounds.width) * stats->width + bounds.x + i % bounds.width];
        texel->marked = texel->marked || (texel->shown > 0 && !ffl__is_grey(texel->peak));
    }
}

bool ffl__mark_motion(ffl__tile_stats *stats)
{
    ffl__tile_stats_find_peaks(stats);
    if (stats->is_face)
        return ffl__mark_from_seeds(stats, ffl__keep_hottest(stats, stats->moving_count));
    if (stats->flickering_count > 0 || stats->moving_count == 0)
        return ffl__mark_from_seeds(stats, stats->moving_count);
    /* Within a fixed outline, as little as one dark texel beside the glow may move. */
    const bool has_marks =
        ffl__mark_brightest(stats, ffl__bounds_of_queue(stats, stats->moving_count, stats->unit));
    ffl__mark_dark_corners(stats);
    return has_marks;
}

bool ffl__mark_brightest(ffl__tile_stats *stats, ffl_rect within)
{
    int32_t count = 0;
    for (int32_t y = within.y; y < within.y + within.height; y++)
        for (int32_t x = within.x; x < within.x + within.width; x++)
            if (!ffl__is_ironwork(stats, &stats->texels[y * stats->width + x]))
                stats->queue[count++] = y * stats->width + x;
    return ffl__mark_from_seeds(stats, ffl__keep_hottest(stats, count));
}

bool ffl__mark_tip(ffl__tile_stats *stats, ffl_rect within)
{
    float best = 0;
    for (int32_t y = within.y; y < within.y + within.height; y++) {
        for (int32_t x = within.x; x < within.x + within.width; x++) {
            /* A gold holder is as vivid as a flame, and a tile's edges may repeat its middle. */
            const float off_top = (float)y / (float)stats->height;
            const float off_middle = fabsf(((float)x + 0.5f) / (float)stats->width - 0.5f);
            const float score = (float)ffl__color_heat(stats->texels[y * stats->width + x].peak) *
                                (1 - 0.4f * off_top - 0.4f * off_middle);
            stats->queue[0] = score > best ? y * stats->width + x : stats->queue[0];
            best = ffl__max(best, score);
        }
    }
    if (best <= 0)
        return false;
    stats->most_heat = ffl__color_heat(stats->texels[stats->queue[0]].peak);
    ffl__marking patch;
    memset(&patch, 0, sizeof patch);
    patch.bounds = ffl__whole_frame(stats);
    patch.least_heat = ffl__seed_heat(stats);
    return ffl__mark_from_seeds(stats, ffl__mark_flood(stats, &patch, 1));
}

void ffl__unmark(ffl__tile_stats *stats)
{
    for (int32_t i = 0; i < stats->width * stats->height; i++)
        stats->texels[i].marked = false;
}
