/* Measures a colour ramp from art, and shades texels by it. */
#include "art/ramp.h"

#include "core/color.h"
#include "core/maths.h"

#include <stdlib.h>

#define FFL__RAMP_SAMPLES 64 /* along a frame's side, at most */
#define FFL__RAMP_LEAST_RANGE 0.02f

typedef struct ffl__ramp_sample {
    float luminance;
    float color[3];
} ffl__ramp_sample;

static int ffl__darkest_first(const void *left, const void *right)
{
    const float a = ((const ffl__ramp_sample *)left)->luminance;
    const float b = ((const ffl__ramp_sample *)right)->luminance;
    return (a > b) - (a < b);
}

static void ffl__mean_color(const ffl__ramp_sample *samples, size_t count, float mean[3])
{
    for (int channel = 0; channel < 3; channel++) {
        double sum = 0;
        for (size_t i = 0; i < count; i++)
            sum += (double)samples[i].color[channel];
        mean[channel] = (float)(sum / (double)count);
    }
}

static ffl_ramp ffl__ramp_of_samples(ffl__ramp_sample *samples, size_t count)
{
    ffl_ramp ramp = {{1, 0.85f, 0.45f}, {0.6f, 0.12f, 0.02f}, 0.05f, 0.6f};
    if (count < 4)
        return ramp; /* too little art to measure: an ordinary orange fire */
    qsort(samples, count, sizeof *samples, ffl__darkest_first);
    const size_t brightest = count < 6 ? 1 : count / 6;
    ffl__mean_color(samples + count - brightest, brightest, ramp.core);
    ffl__mean_color(samples, count / 4, ramp.tip);
    ramp.luminance_low = samples[(count - 1) * 10 / 100].luminance;
    ramp.luminance_high = samples[(count - 1) * 92 / 100].luminance;
    /* Widened both ways, so that art of one flat colour is warm and not all tip. */
    const float lacking = ffl__max(FFL__RAMP_LEAST_RANGE - (ramp.luminance_high - ramp.luminance_low), 0);
    ramp.luminance_low -= lacking / 2;
    ramp.luminance_high += lacking / 2;
    return ramp;
}

/* It is less clear than the art's own edge, which against the sky would be mauve at a tongue's size. */
static uint32_t ffl__palette_color(const float color[3], float heat)
{
    uint32_t word = (uint32_t)(255 * ffl__mix(0.86f, 0.97f, heat)) << 24;
    for (int channel = 0; channel < 3; channel++)
        word |= (uint32_t)(255 * sqrtf(ffl__clamp(color[channel] / FFL__GAIN_AT_CORE, 0, 1)) + 0.5f)
                << (8 * channel);
    return word;
}

ffl__palette ffl__palette_between(const float tip[3], const float core[3])
{
    ffl__palette palette;
    for (int i = 0; i < FFL__PALETTE_COLORS; i++) {
        const float heat = (float)i / (FFL__PALETTE_COLORS - 1);
        float color[3];
        /* Mixed as exponents, since halfway from red to pale yellow is otherwise tan, not orange. */
        for (int channel = 0; channel < 3; channel++)
            color[channel] = ffl__mix(0.85f, FFL__GAIN_AT_CORE, heat * heat) *
                             powf(tip[channel] + 1e-4f, 1 - heat) * powf(core[channel] + 1e-4f, heat);
        palette.colors[i] = ffl__palette_color(color, heat);
    }
    return palette;
}

/* The samples are sorted. Half of some art is dark, so this takes even steps of brightness, not of rank. */
static ffl__palette ffl__palette_of_samples(const ffl__ramp_sample *samples, size_t count,
                                            const ffl_ramp *ramp)
{
    ffl__palette palette = ffl__palette_between(ramp->tip, ramp->core);
    size_t next = count / 10;
    for (int i = 0; i < FFL__PALETTE_COLORS && count >= FFL__PALETTE_COLORS; i++) {
        const float heat = (float)i / (FFL__PALETTE_COLORS - 1);
        const float wanted = ffl__mix(ramp->luminance_low, ramp->luminance_high, heat * (0.5f + 0.5f * heat));
        size_t brighter = next;
        for (; brighter + 1 < count && samples[brighter].luminance < wanted; brighter++)
            next = brighter;
        const bool takes_brighter = samples[brighter].luminance - wanted < wanted - samples[next].luminance;
        const float *color = samples[takes_brighter ? brighter : next].color;
        const ffl__texel art = {{color[0], color[1], color[2]}, 1};
        const ffl__texel shaded = ffl__ramp_shade(ramp, art, ffl__mix(0.4f, 0.1f, heat));
        palette.colors[i] = ffl__palette_color(shaded.color, heat);
    }
    return palette;
}

ffl_result ffl__ramp_measure(const ffl_hooks *hooks, const ffl__source *source, ffl_ramp *ramp,
                             ffl__palette *palette)
{
    const ffl_layout *layout = &source->layout;
    const int32_t across = ffl__min_int(layout->frame_width, FFL__RAMP_SAMPLES);
    const int32_t down = ffl__min_int(layout->frame_height, FFL__RAMP_SAMPLES);
    ffl__ramp_sample *samples = (ffl__ramp_sample *)ffl__allocate(
        hooks, (size_t)across * (size_t)down * (size_t)layout->frame_count, sizeof *samples);
    if (!samples)
        return FFL_ERROR_OUT_OF_MEMORY;
    size_t count = 0;
    for (int32_t frame = 0; frame < layout->frame_count; frame++) {
        const ffl_rect rect = ffl_layout_rect(layout, frame);
        for (int32_t i = 0; i < across * down; i++) {
            const ffl__texel texel = ffl__source_texel(source, rect, i % across * rect.width / across,
                                                       i / across * rect.height / down);
            const ffl__ramp_sample sample = {ffl__luminance(texel.color),
                                             {texel.color[0], texel.color[1], texel.color[2]}};
            if (texel.alpha >= 0.5f)
                samples[count++] = sample;
        }
    }
    *ramp = ffl__ramp_of_samples(samples, count);
    *palette = ffl__palette_of_samples(samples, count, ramp);
    ffl__release(hooks, samples);
    return FFL_OK;
}

ffl__texel ffl__ramp_shade(const ffl_ramp *ramp, ffl__texel art, float height)
{
    const float brightness =
        (ffl__luminance(art.color) - ramp->luminance_low) / (ramp->luminance_high - ramp->luminance_low);
    const float heat =
        ffl__clamp(1.1f * ffl__clamp(brightness, 0, 1) + ffl__mix(0.12f, -0.18f, height), 0, 1);
    /* Partial pulls: the art's own colours still tell neighbouring texels apart. */
    const float to_core = 0.3f * ffl__smoothstep(0.6f, 1, heat);
    const float to_tip = 0.5f * (1 - ffl__smoothstep(0, 0.35f, heat));
    const float gain = ffl__mix(0.75f, FFL__GAIN_AT_CORE, heat * heat);
    ffl__texel flame = {{0, 0, 0}, art.alpha * ffl__mix(0.65f, 0.97f, heat)};
    for (int channel = 0; channel < 3; channel++) {
        const float whitened_core = ffl__mix(ramp->core[channel], 1, 0.35f);
        flame.color[channel] =
            gain * ffl__mix(ffl__mix(art.color[channel], ramp->tip[channel], to_tip), whitened_core, to_core);
    }
    return flame;
}
