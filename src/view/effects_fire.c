/* Fills an ffl__effect from a fire's state and its life. */
#include "view/effects_fire.h"

#include "core/color.h"
#include "core/hash.h"
#include "living/nature.h"
#include "mane/manes.h"
#include "model/model_api.h"
#include "model/photometry_api.h"
#include "view/effects_bounds.h"

/* The side of one of the art's texels, in nodes. */
static float ffl__texel_size(const ffl_world *world, const ffl__fire_state *state)
{
    const uint32_t mane = state->mane;
    if (mane != FFL__NONE)
        return ffl__mane_texel(world, mane) * ffl__scale_across(state);
    const ffl__model *model = state->model == FFL__NONE ? NULL : ffl__model_at(world, state->model);
    if (!model || model->card_count == 0)
        return 0;
    const ffl__face *face = &model->cards[0].face;
    const ffl_layout *layout = &ffl__fire_material(world, state)->info.layout;
    const float texels = hypotf((face->uv[2][0] - face->uv[0][0]) * (float)layout->frame_width,
                                (face->uv[2][1] - face->uv[0][1]) * (float)layout->frame_height);
    const float nodes = ffl__length(ffl__apply(state->basis, ffl__sub(face->corner[2], face->corner[0])));
    return texels > 0.01f ? nodes / texels : 0;
}

static void ffl__effect_color(const ffl__fire_state *state, const ffl__life *life, ffl__effect *effect)
{
    if (life->procedural) {
        memcpy(effect->rim, state->tip, sizeof effect->rim);
        memcpy(effect->middle, ffl__record_color(life->record), sizeof effect->middle);
        memcpy(effect->core, state->core, sizeof effect->core);
    } else if (state->recoloured) {
        memcpy(effect->middle, state->linear_tint, sizeof effect->middle);
        ffl_retint(effect->middle, effect->rim, effect->core);
    } else {
        for (int i = 0; i < 3; i++) {
            effect->rim[i] = state->tip[i];
            effect->middle[i] = 0.5f * (state->tip[i] + state->core[i]);
            effect->core[i] = state->core[i];
        }
    }
    for (int i = 0; i < 3 && !state->recoloured; i++) {
        effect->rim[i] *= state->linear_tint[i];
        effect->middle[i] *= state->linear_tint[i];
        effect->core[i] *= state->linear_tint[i];
    }
}

ffl__effect ffl__effect_make(const ffl__frame *frame, const ffl__fire_state *state, const ffl__life *life,
                             ffl__vec3 foot)
{
    const ffl_world *world = frame->world;
    ffl__effect effect;
    memset(&effect, 0, sizeof effect);
    effect.foot = foot;
    effect.height = life->traits.height;
    effect.axis = ffl__life_axis(world, state, life);
    effect.radius = life->radius;
    effect.size = ffl__fire_size(state);
    effect.puff = 1;
    if (!(frame->parts_off & FFL_PART_FLICKER))
        effect.puff = life->procedural
                          ? ffl__life_puff(world, state, life, frame->view->time)
                          : 1 + (1 - world->calm) * ffl_flicker(frame->view->time, state->phase, 0.5f);
    ffl__effect_color(state, life, &effect);
    if (!life->procedural) {
        /* Finer art is painted, not pixel art, and its texels would be lost as embers. Huge ones are halved.
         */
        const float texel = ffl__texel_size(world, state);
        effect.texel = texel < effect.height / 80 ? 0 : texel > 0.1f ? texel / 2 : texel;
    } else if (life->record->nature.pixel_art_texels > 0) {
        effect.texel = ffl__scale_across(state) / ffl__max(life->record->nature.pixel_art_texels, 1);
    }
    memcpy(effect.velocity, state->velocity, sizeof effect.velocity);
    effect.lit_for = life->lit_for;
    effect.out_for = life->out_for;
    effect.burning = life->burning ? 1.0f : 0;
    effect.intensity = state->intensity;
    effect.exposed = state->indoors || ffl__fire_is_sheltered(world, state) ? 0 : 1.0f;
    effect.plume = ffl__plume_height(effect.height);

    effect.seed = ffl__hash_add(2, state->phase);
    effect.tongue_radius = ffl__tongue_radius(&life->traits);
    effect.bed_radius = life->traits.bed_diameter / 2;
    effect.bed_heat = life->bed_heat;
    if (life->record) {
        const ffl_nature *nature = &life->record->nature;
        for (int axis = 0; axis < 2; axis++)
            effect.slow_velocity[axis] = life->record->slow_velocity[axis] * ffl__motion_gain(nature);
        if (nature->fade_when_hidden)
            effect.fades = frame->view->reversed_depth ? -1.0f : 1.0f;
    }
    return effect;
}
