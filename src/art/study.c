#include "art/study.h"

#include "core/maths.h"

static void ffl__study_run(ffl__study *study, int32_t x, int32_t y, int32_t count)
{
    const ffl__sieve sieve = study->source->sieve;
    bool is_empty = true;
    uint32_t shown[FFL__RUN] = {0};
    uint32_t words[FFL__RUN] = {0};
    uint8_t high[4 * FFL__RUN] = {0};
    uint8_t inverse_low[4 * FFL__RUN] = {0};
    for (int32_t frame = 0; frame < study->frames; frame++) {
        const uint8_t *texels = ffl__study_texel(study, frame, x, y);
        ffl__copy_run(words, texels, count);
        uint32_t any = 0;
        for (int i = 0; i < FFL__RUN; i++)
            any |= words[i];
        if (!(any & sieve.alpha_bits))
            continue;
        is_empty = false;
        uint32_t plain[FFL__RUN];
        uint32_t inverse[FFL__RUN];
        for (int i = 0; i < FFL__RUN; i++) {
            const uint32_t shows = ffl__sift(sieve, words[i]);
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
    int32_t *changing = study->queue + study->moving_count;
    ffl__spot *spots = study->spots;
    const int32_t first = y * study->width + x;
    const uint32_t frames = (uint32_t)study->frames;
    for (int32_t i = 0; i < count; i++) {
        if (shown[i] == 0)
            continue;
        const ffl__spot spot = {{high[4 * i], high[4 * i + 1], high[4 * i + 2]},
                                (uint8_t)ffl__value(range + 4 * i),
                                (uint16_t)shown[i],
                                0};
        spots[first + i] = spot;
        visible_count++;
        if (spot.change > 0 || shown[i] < frames)
            *changing++ = first + i;
    }
    study->visible_count += visible_count;
    study->moving_count = (int32_t)(changing - study->queue);
}

/* Keeps, of the spots that change at all, those that stand out from the tile's own shading noise. */
static void ffl__study_find_motion(ffl__study *study)
{
    int32_t largest_change = 0;
    for (int32_t i = 0; i < study->moving_count; i++) {
        const ffl__spot *spot = &study->spots[study->queue[i]];
        study->flickering_count += ffl__flickers(study, spot) ? 1 : 0;
        largest_change = ffl__max_int(largest_change, spot->change);
    }
    study->least_motion = ffl__max_int(largest_change / 4 + 1, study->flickering_count > 0 ? 24 : 0);
    int32_t kept = 0;
    for (int32_t i = 0, end = study->moving_count; i < end; i++)
        if (ffl__moves(study, &study->spots[study->queue[i]]))
            study->queue[kept++] = study->queue[i];
    study->moving_count = kept;
}

ffl_result ffl__study_open(const ffl_hooks *hooks, const ffl__source *source, ffl__study *study)
{
    memset(study, 0, sizeof *study);
    study->source = source;
    const int32_t width = study->width = source->layout.frame_width;
    const int32_t height = study->height = source->layout.frame_height;
    study->frames = source->layout.frame_count;
    study->unit = ffl__max_int(ffl__min_int(width, height) / 16, 1);
    const size_t count = (size_t)width * (size_t)height;
    study->origins = (const uint8_t **)ffl__allocate(
        hooks,
        (size_t)study->frames * sizeof(const uint8_t *) + count * (sizeof(int32_t) + sizeof(ffl__spot)), 1);
    if (!study->origins)
        return FFL_ERROR_OUT_OF_MEMORY;
    study->queue = (int32_t *)(study->origins + study->frames);
    study->spots = (ffl__spot *)(study->queue + count);
    for (int32_t frame = 0; frame < study->frames; frame++)
        study->origins[frame] = ffl__source_bytes(source, ffl_layout_rect(&source->layout, frame), 0, 0);
    study->row_step = (source->image.bottom_up ? -1 : 1) * (ptrdiff_t)source->image.row_stride;
    return FFL_OK;
}

void ffl__study_read(ffl__study *study)
{
    for (int32_t y = 0; y < study->height; y++)
        for (int32_t x = 0; x < study->width; x += FFL__RUN)
            ffl__study_run(study, x, y, ffl__min_int(study->width - x, FFL__RUN));
    ffl__study_find_motion(study);
    study->is_face =
        10 * (study->visible_count - study->flickering_count) >= 9 * study->width * study->height;
}

void ffl__study_find_peaks(ffl__study *study)
{
    for (int32_t i = 0; i < study->moving_count; i++) {
        if (study->spots[study->queue[i]].change == 0 ||
            ffl__value(study->spots[study->queue[i]].peak) < FFL__LEAST_GLOW)
            continue;
        const int32_t x = study->queue[i] % study->width;
        const int32_t y = study->queue[i] / study->width;
        int32_t hottest = -1;
        for (int32_t frame = 0; frame < study->frames; frame++) {
            const uint8_t *texel = ffl__study_texel(study, frame, x, y);
            /* By luma alone, a red flame would lose to the grey behind it. */
            const int32_t heat = ffl__luma(texel) + ffl__value(texel);
            if (heat > hottest && ffl__source_shows(study->source, texel)) {
                hottest = heat;
                memcpy(study->spots[study->queue[i]].peak, texel, 3);
            }
        }
    }
}

void ffl__study_release(const ffl_hooks *hooks, ffl__study *study)
{
    ffl__release(hooks, (void *)study->origins);
}
