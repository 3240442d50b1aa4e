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

static ffl__tongue ffl__tongue_at(const ffl__tile_stats *stats, const float foot[2])
{
    const float unit = (float)stats->unit;
    ffl__tongue tongue = {foot[0], foot[1], 2 * unit, 6 * unit, {255, 232, 130}, {224, 84, 20}};
    const ffl__mark_stats marks = ffl__mark_stats_of(stats);
    if (marks.count > 0) {
        tongue.x = (float)marks.glow.x + (float)marks.glow.width / 2;
        tongue.y = (float)(marks.glow.y + marks.glow.height);
        tongue.half_width = ffl__max(tongue.half_width, 0.6f * (float)marks.glow.width);
        tongue.height = ffl__max(tongue.height, 1.6f * (float)marks.glow.height);
        /* A warm glow keeps the usual colours: its few texels hold too narrow a range. */
        const float lift = 224 / (float)ffl__max_int(ffl__max_byte(marks.coolest), 1);
        for (int channel = 0; marks.warm < 0.5f && ffl__saturated(marks.coolest, 40) && channel < 3;
             channel++) {
            tongue.core[channel] = ffl__mix((float)marks.hottest[channel], 255, 0.2f);
            tongue.tip[channel] = lift * (float)marks.coolest[channel];
        }
    }
    tongue.y = ffl__max(tongue.y, ffl__min(2 * unit, (float)stats->height));
    tongue.height = ffl__min(tongue.height, tongue.y);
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

static void ffl__paint_texel(const ffl__tile_stats *stats, const ffl__tongue *tongue, int32_t at, float turn,
                             uint8_t *rgba)
{
    const int32_t row = at / stats->width;
    const float x = (float)(at % stats->width) + 0.5f;
    const float y = (float)row + 0.5f;
    const float heat = tongue ? ffl__tongue_heat(tongue, x, y, turn) : 0;
    if (tongue && heat > 0) {
        for (int channel = 0; channel < 3; channel++)
            rgba[channel] = (uint8_t)ffl__mix(tongue->tip[channel], tongue->core[channel], ffl__min(heat, 1));
        rgba[3] = 255;
    } else if (stats->texels[at].marked) {
        const float wave =
            sinf(1.3f * y / (float)stats->unit + 3 * turn + 2 * sinf(1.7f * x / (float)stats->unit));
        const bool is_tip = at >= stats->width && !stats->texels[at - stats->width].marked &&
                            row + 1 < stats->height && stats->texels[at + stats->width].marked;
        if (!is_tip || wave < 0.5f)
            ffl__paint_ripple(&stats->texels[at], wave, rgba);
    }
}

void ffl__paint_flame(const ffl__tile_stats *stats, const float *foot, uint8_t *strip)
{
    ffl__tongue tongue;
    memset(&tongue, 0, sizeof tongue);
    if (foot)
        tongue = ffl__tongue_at(stats, foot);
    for (int32_t frame = 0; frame < FFL__PAINTED_FRAMES; frame++)
        for (int32_t at = 0; at < stats->width * stats->height; at++, strip += 4)
            ffl__paint_texel(stats, foot ? &tongue : NULL, at, FFL__TAU * (float)frame / FFL__PAINTED_FRAMES,
                             strip);
}
