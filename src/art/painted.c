#include "art/painted.h"

#include "art/figure.h"
#include "core/maths.h"

#include <string.h>

/* In texels and sRGB. */
typedef struct ffl__tongue {
    float x, y, half_width, height;
    float core[3], tip[3];
} ffl__tongue;

static ffl__tongue ffl__tongue_at(const ffl__study *study, const float foot[2])
{
    const float unit = (float)study->unit;
    ffl__tongue tongue = {foot[0], foot[1], 2 * unit, 6 * unit, {255, 232, 130}, {224, 84, 20}};
    const ffl__figure figure = ffl__figure_of(study);
    if (figure.count > 0) {
        tongue.x = (float)figure.glow.x + (float)figure.glow.width / 2;
        tongue.y = (float)(figure.glow.y + figure.glow.height);
        tongue.half_width = ffl__max(tongue.half_width, 0.6f * (float)figure.glow.width);
        tongue.height = ffl__max(tongue.height, 1.6f * (float)figure.glow.height);
        /* A warm glow keeps the usual colours: its few texels hold too narrow a range. */
        const float lift = 224 / (float)ffl__max_int(ffl__value(figure.coolest), 1);
        for (int channel = 0; figure.warm < 0.5f && ffl__saturated(figure.coolest, 40) && channel < 3;
             channel++) {
            tongue.core[channel] = ffl__mix((float)figure.hottest[channel], 255, 0.2f);
            tongue.tip[channel] = lift * (float)figure.coolest[channel];
        }
    }
    tongue.y = ffl__max(tongue.y, ffl__min(2 * unit, (float)study->height));
    tongue.height = ffl__min(tongue.height, tongue.y);
    return tongue;
}

/* A drop's shape, which a wave climbs and whose tip rises and falls. Nothing shows below 0. */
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
static void ffl__paint_stirred(const ffl__spot *spot, float wave, uint8_t *texel)
{
    const float value = (float)ffl__max_int(ffl__value(spot->peak), 1);
    for (int channel = 0; channel < 3; channel++) {
        const float own = (float)spot->peak[channel];
        texel[channel] = (uint8_t)(own * (1 - (0.5f + 0.5f * wave) * ffl__mix(0.55f, 0.14f, own / value)));
    }
    texel[3] = 255;
}

static void ffl__paint_texel(const ffl__study *study, const ffl__tongue *tongue, int32_t at, float turn,
                             uint8_t *texel)
{
    const int32_t row = at / study->width;
    const float x = (float)(at % study->width) + 0.5f;
    const float y = (float)row + 0.5f;
    const float heat = tongue ? ffl__tongue_heat(tongue, x, y, turn) : 0;
    if (tongue && heat > 0) {
        for (int channel = 0; channel < 3; channel++)
            texel[channel] =
                (uint8_t)ffl__mix(tongue->tip[channel], tongue->core[channel], ffl__min(heat, 1));
        texel[3] = 255;
    } else if (study->spots[at].marked) {
        const float wave =
            sinf(1.3f * y / (float)study->unit + 3 * turn + 2 * sinf(1.7f * x / (float)study->unit));
        const bool is_tip = at >= study->width && !study->spots[at - study->width].marked &&
                            row + 1 < study->height && study->spots[at + study->width].marked;
        if (!is_tip || wave < 0.5f)
            ffl__paint_stirred(&study->spots[at], wave, texel);
    }
}

void ffl__paint_flame(const ffl__study *study, const float *foot, uint8_t *strip)
{
    ffl__tongue tongue;
    memset(&tongue, 0, sizeof tongue);
    if (foot)
        tongue = ffl__tongue_at(study, foot);
    for (int32_t frame = 0; frame < FFL__PAINTED_FRAMES; frame++)
        for (int32_t at = 0; at < study->width * study->height; at++, strip += 4)
            ffl__paint_texel(study, foot ? &tongue : NULL, at, FFL__TAU * (float)frame / FFL__PAINTED_FRAMES,
                             strip);
}
