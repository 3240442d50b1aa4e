/* Follows the drawn flame's flicker, and scales it down where it would flash. Scaling, unlike a filter, keeps
   the light in step with the flame. */
#include "lights/rhythm.h"

#include "core/clock.h"
#include "lights/lights_api.h"
#include "living/life.h"
#include "model/flicker.h"
#include "model/puff.h"

#define FFL__FLICKER_IN_LUMINANCE 1.15f /* the drawn flame whitens on a crest */
/* Of the dimmest light. The limit is 10%, and a texture rounds a beat to 8 bits. */
#define FFL__SAFE_SWING 0.095f

/* The least and the most gain that a rhythm can have, at any time and phase. */
typedef struct ffl__swing {
    float low, high;
} ffl__swing;

ffl__rhythm ffl__rhythm_of(const ffl_world *world, const ffl__fire_state *state)
{
    ffl__rhythm rhythm;
    memset(&rhythm, 0, sizeof rhythm);
    if (state->model != FFL__NONE) {
        rhythm.material = ffl__pool_id(&world->materials, ffl__model_at(world, state->model)->key.material);
        rhythm.frame = state->frame;
    } else if (state->mane != FFL__NONE) {
        rhythm.is_mane = true;
    } else {
        const ffl__life life = ffl__life_of(world, state);
        rhythm.diameter = life.traits.diameter;
        rhythm.depth = life.traits.flicker_depth;
    }
    return rhythm;
}

/* Less of a flame's foot is seen: it stands in its fuel, and there its cards hide each other most. */
static float ffl__band_exposure(int band)
{
    return ffl__min(((float)band + 0.5f) / FFL__POWER_BANDS + 0.5f, 1);
}

static float ffl__band_height(int band)
{
    return ((float)band + 0.5f) / FFL__POWER_BANDS;
}

/* How much of a wave shows in a band's light. */
static float ffl__band_response(int band)
{
    return FFL__FLICKER_IN_LUMINANCE * ffl__band_exposure(band) *
           ffl__mix(FFL__FLICKER_AT_FOOT, 1, ffl__band_height(band));
}

ffl__flicker_clock ffl__flicker_clock_at(double time)
{
    const ffl__waves waves = ffl__waves_at(time);
    ffl__flicker_clock clock;
    clock.time = time;
    for (int wave = 0; wave < 3; wave++) {
        for (int band = 0; band < FFL__POWER_BANDS; band++) {
            const float size = waves.amplitude[wave] * ffl__band_response(band);
            const float angle =
                FFL__TAU * (waves.cycle[wave] - waves.cycles_per_flame[wave] * ffl__band_height(band));
            clock.sines[wave][band] = size * sinf(angle);
            clock.cosines[wave][band] = size * cosf(angle);
        }
    }
    return clock;
}

/* A frame's light, with each band of it flickering as ffl_flicker does at that height. */
static ffl__beat ffl__frame_beat(const ffl__power *power, float mean, const ffl__flicker_clock *clock)
{
    ffl__beat beat = {0, {0, 0, 0}, {0, 0, 0}};
    for (int band = 0; band < FFL__POWER_BANDS; band++) {
        const float share = power->bands[band] / mean;
        beat.level += share * ffl__band_exposure(band);
        for (int wave = 0; wave < 3; wave++) {
            beat.sines[wave] += share * clock->sines[wave][band];
            beat.cosines[wave] += share * clock->cosines[wave][band];
        }
    }
    return beat;
}

static void ffl__swing_include(ffl__swing *swing, const ffl__beat *beat)
{
    float waves = 0;
    for (int wave = 0; wave < 3; wave++)
        waves += sqrtf(beat->sines[wave] * beat->sines[wave] + beat->cosines[wave] * beat->cosines[wave]);
    swing->low = ffl__min(swing->low, beat->level - waves);
    swing->high = ffl__max(swing->high, beat->level + waves);
}

static void ffl__art_beat(const ffl__material *material, int32_t pinned, const ffl__flicker_clock *clock,
                          ffl__beat *beat, ffl__swing *swing)
{
    const ffl__sheet *sheet = &material->sheet;
    float mean = 0;
    for (int band = 0; band < FFL__POWER_BANDS; band++)
        mean += ffl__band_exposure(band) * sheet->mean_power.bands[band];
    if (mean <= 0)
        return;
    const int32_t shown = pinned < 0 ? ffl__sheet_cell_at(sheet, &material->info.layout, clock->time)
                                     : ffl__sheet_held_cell(sheet, pinned);
    *beat = ffl__frame_beat(&sheet->powers[shown], mean, clock);
    /* A host that pins frames may show any of them next. A fade's light lies between its two frames'. */
    for (int32_t frame = 0; frame < sheet->frame_count; frame++) {
        const ffl__beat of_frame = ffl__frame_beat(&sheet->powers[sheet->first_cells[frame]], mean, clock);
        ffl__swing_include(swing, &of_frame);
    }
}

static void ffl__beat_set_wave(ffl__beat *beat, int wave, float size, float cycle)
{
    beat->sines[wave] = size * sinf(FFL__TAU * cycle);
    beat->cosines[wave] = size * cosf(FFL__TAU * cycle);
}

ffl__beat ffl__beat_of(const ffl_world *world, const ffl__rhythm *rhythm, const ffl__flicker_clock *clock)
{
    ffl__beat beat = {1, {0, 0, 0}, {0, 0, 0}};
    ffl__swing swing = {1, 1};
    if (ffl__pool_holds(&world->materials, rhythm->material)) {
        ffl__art_beat(ffl__material_at(world, (uint32_t)rhythm->material), rhythm->frame, clock, &beat,
                      &swing);
    } else if (rhythm->is_mane) { /* as ffl_flicker is, half way up */
        const ffl__waves waves = ffl__waves_at(clock->time);
        for (int wave = 0; wave < 3; wave++)
            ffl__beat_set_wave(&beat, wave, waves.amplitude[wave] * ffl__mix(FFL__FLICKER_AT_FOOT, 1, 0.5f),
                               waves.cycle[wave] - 0.5f * waves.cycles_per_flame[wave]);
    } else if (rhythm->depth > 0) { /* as ffl_puff is, over its mean */
        for (int wave = 0; wave < 2; wave++)
            ffl__beat_set_wave(&beat, wave, 0.5f / ffl_puff_mean(rhythm->depth) - 0.5f,
                               ffl__cycle(clock->time, ffl__puff_wave_rate(rhythm->diameter, wave)));
    }
    ffl__swing_include(&swing, &beat);
    const float excess = (swing.high - 1) + (1 + FFL__SAFE_SWING) * (1 - swing.low);
    const bool flashes = !world->full_flicker && excess > FFL__SAFE_SWING;
    const float kept = (1 - world->calm) * (flashes ? FFL__SAFE_SWING / excess : 1);
    beat.level = ffl__mix(1, beat.level, kept);
    for (int wave = 0; wave < 3; wave++) {
        beat.sines[wave] *= kept;
        beat.cosines[wave] *= kept;
    }
    return beat;
}

float ffl__beat_gain(const ffl__beat *beat, uint32_t phase_bits)
{
    float gain = beat->level;
    for (int wave = 0; wave < 3; wave++) {
        const float offset = FFL__TAU * (float)(phase_bits >> (10 * wave) & 1023U) / 1024;
        gain += beat->sines[wave] * cosf(offset) + beat->cosines[wave] * sinf(offset);
    }
    return gain;
}

ffl_result ffl_world_set_calm(ffl_world *world, float calm)
{
    FFL__REQUIRE(world, world);
    if (!ffl__all_within(&calm, 1, 1) || calm < 0)
        return FFL__FAIL(&world->hooks, FFL_ERROR_INVALID_ARGUMENT, "calm is %.*g; it runs from 0 to 1",
                         FFL__EXACT(calm));
    world->calm = calm;
    return FFL_OK;
}

ffl_result ffl_world_set_full_flicker(ffl_world *world, bool full)
{
    FFL__REQUIRE(world, world);
    world->full_flicker = full;
    return FFL_OK;
}
