/* Checks a nature, and resolves it into traits and colours. */
#include "living/nature.h"

#include "model/photometry_api.h"
#include "model/puff_api.h"

ffl_result ffl__nature_check(const ffl_hooks *hooks, const ffl_nature *nature)
{
    const ffl_traits *traits = &nature->traits;
    const struct {
        const char *name;
        float value, most;
    } fields[] = {{"height", traits->height, FFL_MAX_SIZE},
                  {"diameter", traits->diameter, FFL_MAX_SIZE},
                  {"flicker_depth", traits->flicker_depth, FFL_MAX_PUFF_DEPTH},
                  {"lumens", traits->lumens, 1e9f},
                  {"reach", traits->reach, FFL_MAX_SIZE},
                  {"ember_rate", traits->ember_rate, FFL_MAX_EMBER_RATE},
                  {"smoke_density", traits->smoke_density, 4},
                  {"bed_diameter", traits->bed_diameter, FFL_MAX_SIZE},
                  {"bed_cooling", traits->bed_cooling, 1e4f},
                  {"tongue_spread", traits->tongue_spread, FFL_MAX_SIZE},
                  {"tongues", (float)traits->tongues, FFL_MAX_TONGUES},
                  {"color[0]", nature->color[0], FFL_MAX_SIZE},
                  {"color[1]", nature->color[1], FFL_MAX_SIZE},
                  {"color[2]", nature->color[2], FFL_MAX_SIZE},
                  {"motion_gain", nature->motion_gain, 4},
                  {"motion_seconds", nature->motion_seconds, 60},
                  {"pixel_art_texels", nature->pixel_art_texels, 256},
                  {"ramp.core[0]", nature->ramp.core[0], FFL_MAX_SIZE},
                  {"ramp.core[1]", nature->ramp.core[1], FFL_MAX_SIZE},
                  {"ramp.core[2]", nature->ramp.core[2], FFL_MAX_SIZE},
                  {"ramp.tip[0]", nature->ramp.tip[0], FFL_MAX_SIZE},
                  {"ramp.tip[1]", nature->ramp.tip[1], FFL_MAX_SIZE},
                  {"ramp.tip[2]", nature->ramp.tip[2], FFL_MAX_SIZE}};
    for (size_t i = 0; i < sizeof fields / sizeof fields[0]; i++)
        if (!ffl__all_within(&fields[i].value, 1, fields[i].most) || fields[i].value < 0)
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the fire's %s is %.*g; it must be 0 to %g",
                             fields[i].name, FFL__EXACT(fields[i].value), (double)fields[i].most);
    if ((uint32_t)nature->kind > FFL_KIND_BONFIRE)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "%d is not an ffl_kind", (int)nature->kind);
    if (nature->without >= 2 * FFL_WITHOUT_MOTION)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "`without` has a bit that is no FFL_WITHOUT_ value");
    return FFL_OK;
}

static void ffl__override(float *trait, float own, uint32_t off)
{
    *trait = off ? 0 : own > 0 ? own : *trait;
}

ffl_traits ffl__nature_traits(const ffl_nature *nature, ffl_kind kind)
{
    ffl_traits traits = ffl_kind_traits(kind);
    const ffl_traits *own = &nature->traits;
    const uint32_t without = nature->without;
    /* Coals suit fuel that the host has laid for them, so a kind that was only guessed brings none. */
    if (nature->kind == FFL_KIND_BY_SIZE)
        traits.bed_diameter = 0;
    ffl__override(&traits.height, own->height, 0);
    if (nature->pixel_art_texels > 0)
        traits.height = ffl__max(traits.height, 4 / ffl__max(nature->pixel_art_texels, 1));
    ffl__override(&traits.diameter, own->diameter, 0);
    ffl__override(&traits.flicker_depth, own->flicker_depth, without & FFL_WITHOUT_FLICKER);
    ffl__override(&traits.lumens, own->lumens, without & FFL_WITHOUT_LIGHT);
    ffl__override(&traits.reach, own->reach, without & FFL_WITHOUT_LIGHT);
    ffl__override(&traits.ember_rate, own->ember_rate, without & FFL_WITHOUT_EMBERS);
    ffl__override(&traits.smoke_density, own->smoke_density, without & FFL_WITHOUT_SMOKE);
    ffl__override(&traits.bed_diameter, own->bed_diameter, without & FFL_WITHOUT_BED);
    ffl__override(&traits.bed_cooling, own->bed_cooling, 0);
    traits.tongues = without & FFL_WITHOUT_TONGUES ? 1 : own->tongues > 0 ? own->tongues : traits.tongues;
    if (traits.tongue_spread == 0)
        traits.tongue_spread = 0.6f * traits.height;
    ffl__override(&traits.tongue_spread, own->tongue_spread, traits.tongues == 1);
    return traits;
}

ffl_kind ffl__nature_kind(const ffl_nature *nature)
{
    if (nature->kind != FFL_KIND_BY_SIZE)
        return nature->kind;
    const ffl_traits *own = &nature->traits;
    return own->height > 0 ? ffl_kind_for_size(own->diameter, own->height) : FFL_KIND_TORCH;
}

void ffl__nature_apply(const ffl__record *record, ffl__fire_state *state)
{
    const ffl_nature *nature = &record->nature;
    const bool procedural = record->owns_flame && state->model == FFL__NONE;
    state->recoloured = !procedural && ffl__nature_has_color(nature);
    memcpy(state->tint, state->recoloured ? nature->color : record->host_tint, sizeof state->tint);
    const ffl_traits traits =
        ffl__nature_traits(nature, procedural ? ffl__nature_kind(nature) : nature->kind);
    state->diameter = traits.diameter;
    state->has_bed = traits.bed_diameter > 0;
    if (!procedural)
        return;
    const float radius = traits.tongue_spread / 2 + ffl__tongue_radius(&traits);
    state->flame.centre = ffl__vec(0, traits.height / 2, 0);
    state->flame.half_size = ffl__vec(radius, traits.height / 2, radius);
    memcpy(state->tip, record->flame_colors[0], sizeof state->tip);
    memcpy(state->core, record->flame_colors[2], sizeof state->core);
}

void ffl__record_set_nature(const ffl_world *world, ffl__record *record, const ffl_nature *nature)
{
    static const float wood_fire[3] = {1, 0.33f, 0.014f};
    float *rim = record->flame_colors[0], *middle = record->flame_colors[1], *core = record->flame_colors[2];
    record->nature = *nature;
    if (ffl__nature_has_ramp(nature)) {
        ffl__linear_color(world, nature->ramp.tip, rim);
        ffl__linear_color(world, nature->ramp.core, core);
        /* As exponents, since halfway from red to pale yellow is otherwise tan, not orange. */
        for (int channel = 0; channel < 3; channel++)
            middle[channel] = sqrtf((rim[channel] + 1e-4f) * (core[channel] + 1e-4f));
        return;
    }
    memcpy(middle, wood_fire, sizeof wood_fire);
    if (ffl__nature_has_color(nature))
        ffl__linear_color(world, nature->color, middle);
    ffl_retint(middle, rim, core);
}
