/* Gathers a tile's statistics in one pass over its frames. */
#include "art/tile_stats.h"

void ffl__rect_include(ffl_rect *rect, int32_t x, int32_t y)
{
    const bool empty = rect->width == 0;
    const int32_t right = empty ? x + 1 : ffl__max_int(rect->x + rect->width, x + 1);
    const int32_t bottom = empty ? y + 1 : ffl__max_int(rect->y + rect->height, y + 1);
    rect->x = empty ? x : ffl__min_int(rect->x, x);
    rect->y = empty ? y : ffl__min_int(rect->y, y);
    rect->width = right - rect->x;
    rect->height = bottom - rect->y;
}

ffl_rect ffl__rect_around(const ffl__tile_stats *stats, ffl_rect rect, int32_t margin)
{
    const int32_t x = ffl__max_int(rect.x - margin, 0), y = ffl__max_int(rect.y - margin, 0);
    const ffl_rect wider = {x, y, ffl__min_int(rect.x + rect.width + margin, stats->width) - x,
                            ffl__min_int(rect.y + rect.height + margin, stats->height) - y};
    return wider;
}

static void ffl__tile_stats_read_run(ffl__tile_stats *stats, int32_t x, int32_t y, int32_t count)
{
    const ffl__alpha_test alpha_test = stats->source->alpha_test;
    bool is_empty = true;
    uint32_t shown[FFL__RUN] = {0};
    uint32_t words[FFL__RUN] = {0};
    uint8_t high[4 * FFL__RUN] = {0};
    uint8_t inverse_low[4 * FFL__RUN] = {0};
    for (int32_t frame = 0; frame < stats->frames; frame++) {
        ffl__copy_run(words, ffl__tile_bytes(stats, frame, x, y), count);
        uint32_t any = 0;
        for (int i = 0; i < FFL__RUN; i++)
            any |= words[i];
        if (!(any & alpha_test.alpha_bits))
            continue;
        is_empty = false;
        uint32_t plain[FFL__RUN];
        uint32_t inverse[FFL__RUN];
        for (int i = 0; i < FFL__RUN; i++) {
            const uint32_t shows = ffl__visible_mask(alpha_test, words[i]);
            shown[i] -= shows;
            plain[i] = words[i] & shows;
            inverse[i] = ~words[i] & shows;
        }
        for (int i = 0; i < 4 * FFL__RUN; i++) {
            const uint8_t byte = ((const uint8_t *)plain)[i];
            const uint8_t inverse_byte = ((const uint8_t *)inverse)[i];
            high[i] = byte > high[i] ? byte : high[i];
            inverse_low[i] = inverse_byte > inverse_low[i] ? inverse_byte : inverse_low[i];
        }
    }
    if (is_empty)
        return;
    uint8_t range[4 * FFL__RUN];
    for (int i = 0; i < 4 * FFL__RUN; i++)
        range[i] = (uint8_t)(high[i] + inverse_low[i] + 1);
    int32_t visible_count = 0;
    int32_t *changing = stats->queue + stats->moving_count;
    ffl__texel_stats *texels = stats->texels;
    const int32_t first = y * stats->width + x;
    const uint32_t frames = (uint32_t)stats->frames;
    for (int32_t i = 0; i < count; i++) {
        if (shown[i] == 0)
            continue;
        uint8_t peak[3];
        ffl__source_rgb(stats->source, high + 4 * i, peak);
        const ffl__texel_stats texel = {
            {peak[0], peak[1], peak[2]}, (uint8_t)ffl__max_byte(range + 4 * i), (uint16_t)shown[i], false};
        texels[first + i] = texel;
        visible_count++;
        if (texel.change > 0 || shown[i] < frames)
            *changing++ = first + i;
    }
    stats->visible_count += visible_count;
    stats->moving_count = (int32_t)(changing - stats->queue);
}

/* Keeps, of the texels that change at all, those that stand out from the tile's own shading noise. */
static void ffl__tile_stats_find_motion(ffl__tile_stats *stats)
{
    int32_t largest_change = 0, brightest = 0;
    for (int32_t i = 0; i < stats->moving_count; i++) {
        const ffl__texel_stats *texel = &stats->texels[stats->queue[i]];
        stats->flickering_count += ffl__flickers(stats, texel) ? 1 : 0;
        largest_change = ffl__max_int(largest_change, texel->change);
        brightest = ffl__max_int(brightest, ffl__max_byte(texel->peak));
    }
    stats->least_motion =
        ffl__max_int(largest_change / 4 + 1, stats->flickering_count > 0 ? brightest / 10 : 0);
    int32_t kept = 0;
    for (int32_t i = 0, end = stats->moving_count; i < end; i++)
        if (ffl__moves(stats, &stats->texels[stats->queue[i]]))
            stats->queue[kept++] = stats->queue[i];
    stats->moving_count = kept;
}

ffl_result ffl__tile_stats_open(const ffl_hooks *hooks, const ffl__source *source, ffl__tile_stats *stats)
{
    memset(stats, 0, sizeof *stats);
    stats->source = source;
    const int32_t width = stats->width = source->layout.frame_width;
    const int32_t height = stats->height = source->layout.frame_height;
    stats->frames = source->layout.frame_count;
    stats->unit = ffl__max_int((ffl__min_int(width, height) + 8) / 16, 1);
    const size_t count = (size_t)width * (size_t)height;
    stats->origins = (const uint8_t **)ffl__allocate(hooks,
                                                     (size_t)stats->frames * sizeof(const uint8_t *) +
                                                         count * (sizeof(int32_t) + sizeof(ffl__texel_stats)),
                                                     1);
    if (!stats->origins)
        return FFL_ERROR_OUT_OF_MEMORY;
    stats->queue = (int32_t *)(stats->origins + stats->frames);
    stats->texels = (ffl__texel_stats *)(stats->queue + count);
    for (int32_t frame = 0; frame < stats->frames; frame++)
        stats->origins[frame] = ffl__source_bytes(source, ffl_layout_rect(&source->layout, frame), 0, 0);
    stats->row_step = (source->image.bottom_up ? -1 : 1) * (ptrdiff_t)source->image.row_stride;
    return FFL_OK;
}

void ffl__tile_stats_read(ffl__tile_stats *stats)
{
    for (int32_t y = 0; y < stats->height; y++)
        for (int32_t x = 0; x < stats->width; x += FFL__RUN)
            ffl__tile_stats_read_run(stats, x, y, ffl__min_int(stats->width - x, FFL__RUN));
    ffl__tile_stats_find_motion(stats);
    stats->is_face =
        10 * (stats->visible_count - stats->flickering_count) >= 9 * stats->width * stats->height;
}

void ffl__tile_stats_drop_backdrop(ffl__tile_stats *stats)
{
    if (!stats->is_face)
        return;
    const int32_t count = stats->width * stats->height;
    const ffl__texel_stats corner = stats->texels[stats->width - 1];
    int32_t alike = 0;
    for (int32_t i = 0; i < count; i++)
        alike += stats->texels[i].shown > 0 && memcmp(stats->texels[i].peak, corner.peak, 3) == 0;
    if (3 * alike < 2 * count)
        return;
    for (int32_t i = 0; i < count; i++)
        if (memcmp(stats->texels[i].peak, corner.peak, 3) == 0)
            memset(&stats->texels[i], 0, sizeof corner);
    stats->visible_count -= alike;
    stats->is_face = false;
}

void ffl__tile_stats_find_peaks(ffl__tile_stats *stats)
{
    for (int32_t i = 0; i < stats->moving_count; i++) {
        if (stats->texels[stats->queue[i]].change == 0)
            continue;
        const int32_t x = stats->queue[i] % stats->width;
        const int32_t y = stats->queue[i] / stats->width;
        int32_t hottest = -1;
        for (int32_t frame = 0; frame < stats->frames; frame++) {
            const uint8_t *bytes = ffl__tile_bytes(stats, frame, x, y);
            uint8_t rgb[3];
            ffl__source_rgb(stats->source, bytes, rgb);
            const int32_t heat = ffl__color_heat(rgb);
            if (heat > hottest && ffl__source_shows(stats->source, bytes)) {
                hottest = heat;
                memcpy(stats->texels[stats->queue[i]].peak, rgb, 3);
            }
        }
    }
}

void ffl__tile_stats_release(const ffl_hooks *hooks, ffl__tile_stats *stats)
{
    ffl__release(hooks, (void *)stats->origins);
}
