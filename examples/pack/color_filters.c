/* Where Luanti works in float, so does this, in the same order: another order rounds to other bytes. */
#include "pack/color_filters.h"

#include <math.h>

/* Hue in degrees; the others in per cent. */
typedef struct hsl_color {
    float hue, saturation, lightness;
} hsl_color;

static uint8_t *end_of(const bitmap *image)
{
    return bitmap_at(image, 0, image->height);
}

static float clamp(float value, float low, float high)
{
    return value < low ? low : value > high ? high : value;
}

static uint8_t round_to_byte(float value)
{
    return (uint8_t)clamp(value + 0.5f, 0, 255);
}

void filter_multiply(bitmap *image, const uint8_t factor[4])
{
    for (uint8_t *texel = image->pixels, *end = end_of(image); texel < end; texel += 4)
        for (int channel = 0; channel < 4; channel++)
            texel[channel] = (uint8_t)(texel[channel] * factor[channel] / 255);
}

void filter_screen(bitmap *image, const uint8_t color[3])
{
    for (uint8_t *texel = image->pixels, *end = end_of(image); texel < end; texel += 4)
        for (int channel = 0; channel < 3; channel++)
            texel[channel] = (uint8_t)(255 - (255 - texel[channel]) * (255 - color[channel]) / 255);
}

void filter_colorize(bitmap *image, const uint8_t color[4], int ratio, bool keeps_alpha)
{
    for (uint8_t *texel = image->pixels, *end = end_of(image); texel < end; texel += 4)
        for (int channel = 0; channel < (keeps_alpha ? 3 : 4) && texel[3] > 0; channel++)
            texel[channel] = (uint8_t)((texel[channel] * (255 - ratio) + color[channel] * ratio + 127) / 255);
}

void filter_brighten(bitmap *image)
{
    for (uint8_t *texel = image->pixels, *end = end_of(image); texel < end; texel += 4)
        for (int channel = 0; channel < 3; channel++)
            texel[channel] = (uint8_t)((255 + texel[channel]) / 2);
}

void filter_make_opaque(bitmap *image)
{
    for (uint8_t *texel = image->pixels, *end = end_of(image); texel < end; texel += 4)
        texel[3] = 255;
}

void filter_hide_color(bitmap *image, const int key[3])
{
    for (uint8_t *texel = image->pixels, *end = end_of(image); texel < end; texel += 4)
        if (texel[0] == key[0] && texel[1] == key[1] && texel[2] == key[2])
            texel[3] = 0;
}

void filter_invert(bitmap *image, int channel)
{
    for (uint8_t *texel = image->pixels, *end = end_of(image); texel < end; texel += 4)
        texel[channel] ^= 255;
}

/* Maps bytes along a line. Brightness tilts it so that nothing clips; contrast then turns it towards
   level or upright. */
void filter_contrast(bitmap *image, int contrast, int brightness)
{
    const float turn = (float)contrast / 128;
    const float lift = (float)brightness * 127.5f / 127;
    const float tilt = atanf(1 - fabsf((float)brightness / 127));
    const double turned = turn > 0 ? (double)turn * (M_PI_2 - (double)tilt) : (double)(turn * tilt);
    const float slope = tanf((float)((double)tilt + turned));
    const float black = slope > 1 ? 127.5f - slope * (127.5f - lift) : 127.5f - slope * 127.5f + lift;
    for (uint8_t *texel = image->pixels, *end = end_of(image); texel < end; texel += 4)
        for (int channel = 0; channel < 3; channel++)
            texel[channel] = (uint8_t)clamp(slope * (float)texel[channel] + (black + 0.5f), 0, 255);
}

static hsl_color to_hsl(const uint8_t *texel)
{
    float rgb[3];
    int most = 0;
    int least = 0;
    for (int channel = 0; channel < 3; channel++) {
        rgb[channel] = (float)texel[channel] * (1.0f / 255);
        most = texel[channel] > texel[most] ? channel : most;
        least = texel[channel] < texel[least] ? channel : least;
    }
    hsl_color color = {.lightness = (rgb[most] + rgb[least]) * 50};
    if (most == least)
        return color;
    const float range = rgb[most] - rgb[least];
    color.saturation =
        range / (color.lightness > 50 ? 2 - rgb[most] - rgb[least] : rgb[most] + rgb[least]) * 100;
    color.hue = ((float)(2 * most) + (rgb[(most + 1) % 3] - rgb[(most + 2) % 3]) / range) * 60;
    color.hue += color.hue < 0 ? 360 : 0;
    return color;
}

/* A channel's value at a hue, in turns. It is highest from a sixth to a half. */
static float channel_at(float turns, float low, float high)
{
    turns += turns < 0 ? 1.0f : turns > 1 ? -1.0f : 0;
    if (turns >= 2.0f / 3)
        return low;
    if (turns >= 1.0f / 6 && turns < 0.5f)
        return high;
    return low + (high - low) * (turns < 0.5f ? turns : 2.0f / 3 - turns) * 6;
}

static void set_from_hsl(uint8_t *texel, hsl_color color)
{
    const float hue = fmodf(color.hue, 360);
    const float turns = (hue < 0 ? hue + 360 : hue) / 360;
    const float middle = color.lightness / 100;
    const float high = middle + (color.lightness > 50 ? 1 - middle : middle) * (color.saturation / 100);
    for (int channel = 0; channel < 3; channel++)
        texel[channel] =
            round_to_byte(channel_at(turns + (float)(1 - channel) / 3, 2 * middle - high, high) * 255);
}

void filter_shift_hsl(bitmap *image, hsl_change change)
{
    const float lift = (float)change.lightness / 100;
    for (uint8_t *texel = image->pixels, *end = end_of(image); texel < end; texel += 4) {
        hsl_color color = to_hsl(texel);
        color.hue += (float)change.hue;
        color.saturation = clamp(color.saturation * ((float)change.saturation / 100 + 1), 0, 100);
        color.lightness =
            lift < 0 ? color.lightness * (lift + 1) : color.lightness + lift * (100 - color.lightness);
        set_from_hsl(texel, color);
    }
}

void filter_colorize_hsl(bitmap *image, hsl_change change)
{
    const float lift = (float)change.lightness / 100;
    hsl_color color = {.hue = (float)change.hue, .saturation = clamp((float)change.saturation, 0, 100)};
    for (uint8_t *texel = image->pixels, *end = end_of(image); texel < end; texel += 4) {
        const float grey = (0.3f * (float)texel[0] + 0.59f * (float)texel[1] + 0.11f * (float)texel[2]) / 255;
        color.lightness = (grey * (1 - fabsf(lift)) + (lift > 0 ? lift : 0)) * 100;
        set_from_hsl(texel, color);
        texel[3] = 255;
    }
}

void filter_mask(bitmap *image, const bitmap *mask)
{
    const uint8_t *bits = mask->pixels;
    for (uint8_t *byte = image->pixels, *end = end_of(image); byte < end; byte++)
        *byte &= *bits++;
}

/* The result goes in `image`, which is one of the two. */
static void overlay(bitmap *image, const uint8_t *base, const uint8_t *top)
{
    for (uint8_t *texel = image->pixels, *end = end_of(image); texel < end; texel += 4, base += 4, top += 4) {
        for (int channel = 0; channel < 3; channel++) {
            const float under = (float)base[channel] / 255;
            const float over = (float)top[channel] / 255;
            texel[channel] =
                (uint8_t)((under < 0.5f ? 2 * under * over : 1 - 2 * (1 - under) * (1 - over)) * 255);
        }
        texel[3] = base[3];
    }
}

void filter_overlay(bitmap *image, const bitmap *top)
{
    overlay(image, image->pixels, top->pixels);
}

void filter_hard_light(bitmap *image, const bitmap *top)
{
    overlay(image, top->pixels, image->pixels);
}
