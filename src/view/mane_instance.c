/* Poses a mane's joints, and finds its rectangle of the screen. */
#include "view/mane_instance.h"

#include "core/clock.h"
#include "core/color.h"
#include "core/hash.h"
#include "living/life.h"
#include "model/model_api.h"

#include <string.h>

#define FFL__LEAST_W 1e-4f

float ffl__mane_gain(const ffl__frame *frame, const ffl__fire_state *fire)
{
    const float depth =
        frame->view->cutout || (frame->parts_off & FFL_PART_FLICKER) ? 0 : 1 - frame->world->calm;
    return 1 + depth * ffl_flicker(frame->view->time, fire->phase, 0.5f);
}

void ffl__mane_colors(const ffl_world *world, const ffl__mane *mane, const ffl__fire_state *fire,
                      float tip[3], float core[3])
{
    const ffl_ramp ramp = ffl__mane_look_now(world, mane).ramp;
    const float brightest = ffl__max(ffl__strongest_channel(fire->linear_tint), 1e-6f);
    for (int channel = 0; channel < 3; channel++) {
        const float tint = fire->linear_tint[channel];
        core[channel] = fire->recoloured
                            ? ffl__strongest_channel(ramp.core) * ffl__mix(tint, brightest, 0.25f)
                            : ramp.core[channel] * tint;
        tip[channel] = tint * (fire->recoloured ? ffl__strongest_channel(ramp.tip) * tint / brightest
                                                : ramp.tip[channel]);
    }
}

size_t ffl__mane_rows(const ffl__mane *mane)
{
    return 3 * (size_t)FFL_MANE_PARTS * (size_t)(mane->bone_count + 1);
}

/* Takes clip x, y and w. A point beside or behind the eye can throw its edges anywhere. */
static inline void ffl__screen_include(ffl__vec3 clip, float screen[4])
{
    const bool ahead = clip.z > FFL__LEAST_W;
    const float shrink = ahead ? 1 / clip.z : 0;
    screen[0] = ffl__min(screen[0], ahead ? clip.x * shrink : -1);
    screen[1] = ffl__min(screen[1], ahead ? clip.y * shrink : -1);
    screen[2] = ffl__max(screen[2], ahead ? clip.x * shrink : 1);
    screen[3] = ffl__max(screen[3], ahead ? clip.y * shrink : 1);
}

/* Out to whole pixels, so that no pixel belongs to two manes of a layer. False if nothing is left. */
static bool ffl__screen_settle(const ffl__frame *frame, float screen[4])
{
    for (int i = 0; i < 4; i++) {
        const float half =
            (i % 2 ? (float)frame->target.pixels.height : (float)frame->target.pixels.width) / 2;
        const float pixel = (ffl__clamp(screen[i], -1, 1) + 1) * half;
        screen[i] = (i < 2 ? floorf(pixel) : ceilf(pixel)) / half - 1;
    }
    return screen[0] < screen[2] && screen[1] < screen[3];
}

/* `anchor` keeps the texels still on the entity. Sizes are in nodes, and a texel of 0 is smooth. */
static void ffl__set_texel_grid(const ffl__frame *frame, ffl__vec3 anchor, float texel, float tongue_width,
                                ffl__mane_instance *instance)
{
    const ffl__vec3 clip = ffl__camera_project(&frame->camera, anchor);
    const float pixels_a_node = ffl__camera_focal(&frame->camera) * (float)frame->target.pixels.height;
    const float w = ffl__max(clip.z, FFL__LEAST_W);
    const float pixels =
        ffl__clamp(texel * pixels_a_node / w, 0.125f, (float)frame->target.pixels.height / 28);
    instance->closeness = ffl__smoothstep(32, 48, tongue_width * pixels_a_node / w);
    instance->grid[0] = ffl__clamp(clip.x / w, -2, 2);
    instance->grid[1] = ffl__clamp(clip.y / w, -2, 2);
    instance->grid[2] = (float)frame->target.pixels.width / 2 / pixels;
    instance->grid[3] = (float)frame->target.pixels.height / 2 / pixels;
}

static void ffl__seen_mane_start(const ffl__frame *frame, const ffl__mane *mane, const ffl__fire_state *fire,
                                 ffl__seen_mane *out)
{
    ffl__mane_instance *instance = &out->instance;
    memset(out, 0, sizeof *out);
    instance->screen[0] = instance->screen[1] = 1;
    instance->screen[2] = instance->screen[3] = -1;
    const float gain = ffl__mane_gain(frame, fire);
    ffl__mane_colors(frame->world, mane, fire, instance->tip, instance->core);
    for (int channel = 0; channel < 3; channel++) {
        instance->core[channel] *= gain;
        instance->tip[channel] *= gain;
    }
    /* The slow drift sideways keeps a small texture from coming round again the same. */
    const uint32_t start = ffl__hash_add(0, fire->phase);
    instance->scroll =
        ffl__cycle(frame->view->time, mane->scrolls_a_minute) + (float)(start & 0xFFFFU) / 65536;
    instance->drift = ffl__cycle(frame->view->time, 5) + (float)(start >> 16) / 65536;
    instance->strength = ffl__fire_size(fire);
}

/* It leans as the art's flames do: less than a real one, which would only look sheared. */
static ffl__vec3 ffl__mane_rise(const ffl_world *world, const ffl__fire_state *fire)
{
    const ffl__life life = ffl__life_of(world, fire);
    const ffl__vec3 lean = ffl__scale(ffl__life_axis(world, fire, &life), 0.7f);
    return ffl__vec(lean.x, sqrtf(1 - lean.x * lean.x - lean.z * lean.z), lean.z);
}

static void ffl__pose_meshes(const ffl__mane *mane, const ffl__affine *placed, const ffl__frame *frame,
                             float *rows, ffl__mane_instance *instance)
{
    const ffl__bounds own = ffl__box_bounds(mane->box);
    instance->centre = ffl__add(placed->shift, ffl__apply(placed->basis, own.centre));
    for (int i = 0; i < 16; i++) {
        const ffl__vec3 corner =
            ffl__vec(i & 1 ? mane->box.high.x : mane->box.low.x, i & 2 ? mane->box.high.y : mane->box.low.y,
                     i & 4 ? mane->box.high.z : mane->box.low.z);
        const ffl__vec3 shift = i & 8 ? ffl__add(placed->shift, instance->sway) : placed->shift;
        ffl__screen_include(
            ffl__camera_project(&frame->camera, ffl__add(ffl__apply(placed->basis, corner), shift)),
            instance->screen);
    }
    const int32_t joints = mane->bone_count + 1;
    for (int32_t i = 0; i < FFL_MANE_PARTS * joints; i++) {
        const ffl__affine joint = ffl__affine_then(&mane->joints[i], placed);
        const float matrix[12] = {joint.basis[0].x, joint.basis[1].x, joint.basis[2].x, joint.shift.x,
                                  joint.basis[0].y, joint.basis[1].y, joint.basis[2].y, joint.shift.y,
                                  joint.basis[0].z, joint.basis[1].z, joint.basis[2].z, joint.shift.z};
        memcpy(rows + 12 * (size_t)i, matrix, sizeof matrix);
        if (i == FFL_MANE_PARTS * joints - 1)
            instance->mirrored = ffl__basis_volume(joint.basis) < 0 ? 1 : 0;
    }
    for (int part = 0; part < FFL_MANE_PARTS; part++)
        instance->first_rows[part] = 3 * part * joints;
}

bool ffl__mane_see(const ffl__frame *frame, uint32_t index, ffl__array *rows, ffl__seen_mane *out)
{
    const ffl_world *world = frame->world;
    const ffl__mane *mane = ffl__mane_at(world, index);
    ffl__fire_state fire;
    ffl__fire_read(world, mane->fire, &fire);
    const ffl__affine placed = {{fire.basis[0], fire.basis[1], fire.basis[2]},
                                ffl__from_eye(&frame->camera, fire.position)};
    const float scale = cbrtf(fabsf(ffl__basis_volume(placed.basis)));
    const float width = scale * ffl__tongue_width(mane->box);
    ffl__bounds bounds = ffl__bounds_moved(ffl__box_bounds(mane->box), placed.basis, placed.shift);
    const float reach = 2.4f * width * ffl__max(ffl__fire_size(&fire), 1);
    bounds.half_size = ffl__add(bounds.half_size, ffl__vec(reach, reach, reach));
    if (ffl__fire_size(&fire) <= 0 || width < 1e-6f || !ffl__camera_sees(&frame->camera, bounds))
        return false;

    static const float whole_screen[4] = {-1, -1, 1, 1};
    const ffl__vec3 rise = ffl__mane_rise(world, &fire);
    ffl__seen_mane_start(frame, mane, &fire, out);
    out->instance.sway = ffl__scale(ffl__vec(rise.x, 0, rise.z), 0.6f * width);
    ffl__pose_meshes(mane, &placed, frame, (float *)rows->items + 4 * rows->count, &out->instance);
    if (ffl__manes_of(world)->inspection == FFL_INSPECT_VOLUME)
        memcpy(out->instance.screen, whole_screen, sizeof whole_screen);
    ffl__set_texel_grid(frame, bounds.centre, scale * ffl__mane_texel(world, index), width, &out->instance);
    if (!ffl__screen_settle(frame, out->instance.screen))
        return false;
    for (int part = 0; part < FFL_MANE_PARTS; part++)
        out->instance.first_rows[part] += (int32_t)rows->count;
    rows->count += ffl__mane_rows(mane);
    out->mane = index;
    out->distance = ffl__camera_depth(&frame->camera, out->instance.centre);
    return true;
}
