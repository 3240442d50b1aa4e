/* Helpers for sRGB and linear colour. */
#ifndef FFL_CORE_COLOR_H
#define FFL_CORE_COLOR_H

#include <math.h>

static inline float ffl__srgb_decode(float encoded)
{
    return encoded <= 0.04045f ? encoded / 12.92f : powf((encoded + 0.055f) / 1.055f, 2.4f);
}

static inline float ffl__srgb_encode(float linear)
{
    return linear <= 0.0031308f ? linear * 12.92f : 1.055f * powf(linear, 1 / 2.4f) - 0.055f;
}

static inline float ffl__strongest_channel(const float color[3])
{
    return fmaxf(fmaxf(color[0], color[1]), color[2]);
}

static inline float ffl__luminance(const float linear[3])
{
    return 0.2126f * linear[0] + 0.7152f * linear[1] + 0.0722f * linear[2];
}

#endif
