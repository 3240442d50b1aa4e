/* Each patch sends up billows from its own fires, and they draw together over the middle of its body. */
#include "view/blaze_air.h"

#include "core/color.h"
#include "view/effects_bounds.h"

#define FFL__BILLOW_LIVES 3     /* a minute */
#define FFL__MOST_BILLOWS 52.0f /* of one body */

/* The colour that the patch's fires give the air, with its strongest channel about 1. */
static void ffl__patch_light(const ffl__patch_view *view, float strength, float light[3])
{
    const ffl_world *world = view->frame->world;
    const ffl__blaze_look *look = &view->patch->look;
    memset(light, 0, 3 * sizeof *light);
    if (!ffl__pool_holds(&world->materials, look->material.id))
        return;
    const ffl_ramp *ramp = &ffl__material_at(world, (uint32_t)look->material.id)->info.ramp;
    for (int channel = 0; channel < 3; channel++)
        light[channel] = ffl__mix(ramp->tip[channel], ramp->core[channel], 0.16f);
    const float peak = ffl__max(ffl__strongest_channel(light), 1e-3f);
    for (int channel = 0; channel < 3; channel++)
        light[channel] *= strength * look->tint[channel] / peak;
}

/* Nothing is drawn of what would fill the screen: it would cost much and show little. */
static float ffl__clear_of_eye(const ffl__frame *frame, const ffl__billow *billow, float from, float to)
{
    const ffl__bounds middle = {billow->middle, {0, 0, 0}};
    return ffl__smoothstep(from, to, ffl__effect_distance(&frame->camera, middle) / billow->radius);
}

static void ffl__billow_add(const ffl__patch_view *view, const ffl__billow *billow)
{
    const ffl__bounds bounds = {billow->middle, {billow->radius, billow->radius, billow->radius}};
    ffl__sprite_add(view->frame, FFL__BILLOW_SPRITES, billow, bounds, view->sprites);
}

static void ffl__list_billow(const ffl__patch_view *view, uint32_t slot, float weight)
{
    const ffl__body *body = &view->patch->shown_body;
    const ffl__vec3 wind =
        ffl__vec(view->frame->world->blazes->wind[0], 0, view->frame->world->blazes->wind[1]);
    ffl__billow billow;
    memset(&billow, 0, sizeof billow);
    billow.seed = view->patch->seed + slot;
    /* Irrational steps space any number of them about evenly, in a patch and among its neighbours. They are
       the golden ratio and the roots of 2, 7 and 3, past the whole number, in 65536ths. */
    const int32_t *place = view->patch->place;
    const uint32_t steps =
        40503 * slot + 27146 * (uint32_t)place[0] + 42320 * (uint32_t)place[1] + 47976 * (uint32_t)place[2];
    const float phase = (float)(steps & 65535U) / 65536;
    const float age = billow.age = ffl__life_share(view->minute, FFL__BILLOW_LIVES, phase, &billow.seed);
    const float tallest = ffl__min(12 * cbrtf(body->heat), 120);
    /* They start close together, since they are small there. */
    const float climbed = tallest * age * (0.35f + 0.65f * age);
    const float gathered = ffl__smoothstep(0, 6 + 2.5f * body->spread, climbed);
    const float girth = ffl__mix(ffl__max(1.4f + 0.24f * body->spread, 2.2f),
                                 2 + 0.12f * body->width + 0.2f * body->spread, gathered) +
                        0.13f * climbed;
    billow.radius = girth * ffl__mix(0.9f, 1.35f, ffl__share_of(billow.seed, 3));
    const float speed = ffl__length(wind), bent = 1 / sqrtf(1 + speed * speed / 36);
    const float wander = 0.04f * climbed * sinf(FFL__TAU * (2 * view->minute - 1.3f * age));
    ffl__vec3 way = ffl__scale(ffl__sub(body->middle, body->source), 0.65f * gathered);
    way = ffl__add(way, ffl__scale(wind, bent * climbed * (0.14f + 0.16f * age)));
    way = ffl__add(way, ffl__vec(wander + girth * (ffl__share_of(billow.seed, 0) - 0.5f),
                                 0.3f * body->rise + bent * climbed,
                                 wander + girth * (ffl__share_of(billow.seed, 1) - 0.5f)));
    billow.middle = ffl__add(ffl__add(view->middle, body->source), way);
    billow.opacity = weight * ffl__smoothstep(0, 0.04f, age) * ffl__smoothstep(1, 0.3f, age) *
                     ffl__clear_of_eye(view->frame, &billow, 1.1f, 2.2f);
    const float lit_within = 2 + 0.8f * body->rise + 0.35f * body->width;
    ffl__patch_light(view, 0.3f / (1 + climbed * climbed / (lit_within * lit_within)), billow.firelight);
    if (billow.opacity > 0.01f)
        ffl__billow_add(view, &billow);
}

void ffl__list_column(const ffl__patch_view *view)
{
    const ffl__body *body = &view->patch->shown_body;
    const float all =
        ffl__min(18 + 1.5f * sqrtf(body->heat), FFL__MOST_BILLOWS) * ffl__mix(0.4f, 1, view->granted);
    /* The patches of a wide body earn less than one each, so chance rounds each one's number. */
    const float slots = all * body->share +
                        ffl__min(8 * all * body->share, 1) * (0.625f - ffl__share_of(view->patch->seed, 1));
    for (uint32_t slot = 0; (float)slot + 0.5f < slots; slot++)
        ffl__list_billow(view, slot,
                         ffl__greatness(body->heat) * ffl__min(4 * (slots - (float)slot - 0.5f), 1));
}

void ffl__list_glow(const ffl__patch_view *view)
{
    const ffl__body *body = &view->patch->shown_body;
    float ambient[3];
    ffl__linear_color(view->frame->world, view->frame->view->ambient, ambient);
    ffl__billow glow;
    memset(&glow, 0, sizeof glow);
    glow.middle = ffl__add(ffl__add(view->middle, body->middle), ffl__vec(0, 0.3f * body->rise, 0));
    glow.radius = 3.4f + 1.2f * body->spread + 0.35f * body->width + body->rise;
    const float strength = body->leads * ffl__greatness(body->heat) *
                           ffl__smoothstep(0.4f, 0.05f, ffl__luminance(ambient)) *
                           ffl__clear_of_eye(view->frame, &glow, 0.95f, 2) * ffl__min(4 * view->granted, 1);
    ffl__patch_light(view, 0.11f * strength, glow.firelight);
    if (strength > 0.01f)
        ffl__billow_add(view, &glow);
}
