/* Paints the frames of a generated flame. */
#include "art/painted.h"

#include "art/mark_stats.h"
#include "core/maths.h"

#include <string.h>

/* In texels and sRGB. */
typedef struct ffl__tongue {
    float x, y, half_width, height;
    float core[3], tip[3];
} ffl__tongue;

/* A warm glow keeps the usual colours: its few texels hold too narrow a range. */
static void ffl__tongue_take_colors(const ffl__mark_stats *marks, ffl__tongue *tongue)
{
    const int32_t value = ffl__max_byte(marks->coolest);
    if (marks->warm >= 0.5f || 5 * ffl__min_byte(marks->coolest) >= 3 * value)
        return;
    for (int channel = 0; channel < 3; channel++) {
        tongue->tip[channel] = 224 * (float)marks->coolest[channel] / (float)value;
        tongue->core[channel] = ffl__mix(tongue->tip[channel], 255, 0.6f);
    }
}

/* Of the texels that show in a stretch of it. */
static float ffl__middle_of_row(const ffl__tile_stats *stats, int32_t y, int32_t x, int32_t width)
{
    const ffl__texel_stats *row = stats->texels + y * stats->width;
    int32_t last = x + width - 1;
    while (x < last && row[x].shown == 0)
        x++;
    while (x < last && row[last].shown == 0)
        last--;
    return (float)(x + last + 1) / 2;
}

/* In the tile's texels. */
static ffl__tongue ffl__tongue_at(const ffl__tile_stats *stats, const float *point)
{
    const float unit = (float)ffl__max_int(stats->height, 1) / 16;
    const ffl__mark_stats marks = ffl__mark_stats_of(stats);
    ffl__tongue tongue = {0, 0, 2.2f * unit, 7 * unit, {255, 232, 130}, {224, 84, 20}};
    if (marks.count == 0 && point) {
        tongue.x = point[0];
        tongue.y = point[1];
    } else if (marks.count == 0) {
        tongue.x = ffl__middle_of_row(stats, marks.outline.y, marks.outline.x, marks.outline.width);
        tongue.y = (float)marks.outline.y + 0.75f;
        tongue.half_width *= 0.7f;
        tongue.height *= 0.7f;
    } else {
        /* A wide glow is a band across a box's side, and no picture of a flame. */
        const bool is_band = 2 * marks.glow.width > stats->width;
        const float depth = is_band ? ffl__min((float)marks.glow.height, 2 * unit) : (float)marks.glow.height;
        /* Only one side of a tip may be marked. */
        const ffl_rect tip = ffl__rect_around(stats, marks.glow, stats->is_face ? 0 : 2 * stats->unit);
        tongue.x = ffl__middle_of_row(stats, marks.glow.y + (int32_t)ceilf(depth) - 1, tip.x, tip.width);
        tongue.y = (float)marks.glow.y + depth - 0.25f;
        tongue.half_width = ffl__max(tongue.half_width, is_band ? 0 : 0.6f * (float)marks.glow.width);
        tongue.height = ffl__max(tongue.height, 1.6f * depth);
        ffl__tongue_take_colors(&marks, &tongue);
    }
    return tongue;
}

/* A teardrop shape, which a wave climbs and whose tip rises and falls. Nothing shows below 0. */
static float ffl__tongue_heat(const ffl__tongue *tongue, float x, float y, float turn)
{
    const float up =
        (tongue->y - y) / (tongue->height * (0.86f + 0.09f * sinf(2 * turn) + 0.05f * sinf(5 * turn + 1)));
    if (up <= 0 || up >= 1)
        return 0;
    const float spine = tongue->x + 0.45f * tongue->half_width * up * sinf(5 * up - 3 * turn);
    const float width = tongue->half_width * (2.2f * sqrtf(up) * (1 - up) + 0.15f);
    return (1 - fabsf(x - spine) / width) * (1.7f - 1.3f * up);
}

/* Bands of shade climb the painted texels. The weaker channels dip most, as in a cooler flame. */
static void ffl__paint_ripple(const ffl__texel_stats *texel, float wave, uint8_t *rgba)
{
    const float value = (float)ffl__max_int(ffl__max_byte(texel->peak), 1);
    for (int channel = 0; channel < 3; channel++) {
        const float own = (float)texel->peak[channel];
        rgba[channel] = (uint8_t)(own * (1 - (0.5f + 0.5f * wave) * ffl__mix(0.55f, 0.14f, own / value)));
    }
    rgba[3] = 255;
}

void ffl__paint_ripples(const ffl__tile_stats *stats, uint8_t *strip)
{
    for (int32_t frame = 0; frame < FFL__PAINTED_FRAMES; frame++) {
        const float turn = FFL__TAU * (float)frame / FFL__PAINTED_FRAMES;
        for (int32_t at = 0; at < stats->width * stats->height; at++, strip += 4) {
            if (!stats->texels[at].marked)
                continue;
            const int32_t row = at / stats->width;
            const float x = ((float)(at % stats->width) + 0.5f) / (float)stats->unit;
            const float wave =
                sinf(1.3f * ((float)row + 0.5f) / (float)stats->unit + 3 * turn + 2 * sinf(1.7f * x));
            const bool is_tip = row > 0 && !stats->texels[at - stats->width].marked &&
                                row + 1 < stats->height && stats->texels[at + stats->width].marked;
            if (!is_tip || wave < 0.5f)
                ffl__paint_ripple(&stats->texels[at], wave, strip);
        }
    }
}

void ffl__paint_tongue(const ffl__tile_stats *stats, const float *point, uint8_t *strip, float stands_on[2])
{
    const int32_t width = ffl__max_int(stats->width, FFL__LEAST_TONGUE_FRAME);
    const int32_t height = ffl__max_int(stats->height, FFL__LEAST_TONGUE_FRAME);
    ffl__tongue tongue = ffl__tongue_at(stats, point);
    stands_on[0] = ffl__clamp(tongue.x / (float)stats->width, 1e-4f, 1);
    stands_on[1] = ffl__clamp(tongue.y / (float)stats->height, 1e-4f, 1);
    /* It is painted over that point if the frame has room, for a host that draws the picture itself. */
    const float scale = (float)height / (float)stats->height;
    tongue.half_width = ffl__min(scale * tongue.half_width, (float)width / 3);
    tongue.height = ffl__min(scale * tongue.height, (float)height);
    const float margin = 1.4f * tongue.half_width;
    tongue.x = ffl__clamp(stands_on[0] * (float)width, margin, (float)width - margin);
    tongue.y = ceilf(ffl__max(scale * tongue.y, tongue.height));
    for (int32_t row = 0; row < height * FFL__PAINTED_FRAMES; row++) {
        const int32_t frame = row / height;
        for (int32_t x = 0; x < width; x++, strip += 4) {
            const float heat = ffl__tongue_heat(&tongue, (float)x + 0.5f, (float)(row % height) + 0.5f,
                                                FFL__TAU * (float)frame / FFL__PAINTED_FRAMES);
            for (int channel = 0; channel < 3 && heat > 0; channel++)
                strip[channel] =
                    (uint8_t)ffl__mix(tongue.tip[channel], tongue.core[channel], ffl__min(heat, 1));
            strip[3] = heat > 0 ? 255 : 0;
        }
    }
}
