/* Poses a mane's strips or joints, and finds its rectangle of the screen. */
#include "view/mane_instance.h"

#include "core/clock.h"
#include "core/color.h"
#include "core/hash.h"
#include "living/life.h"
#include "model/model_api.h"

#include <string.h>

#define FFL__SCREEN_UNIT 0.02f /* nodes: half the height of the sheet, so that no fog reaches it */
#define FFL__MANE_ROW (4 * sizeof(float))
#define FFL__LEAST_W 1e-4f

ffl__mane_view ffl__mane_view_of(const ffl__frame *frame)
{
    ffl__mane_view view;
    view.camera = frame->camera;
    view.width = (float)frame->target.pixels.width;
    view.height = (float)frame->target.pixels.height;
    view.time = frame->view->time;
    view.flicker = frame->view->cutout || (frame->parts_off & FFL_PART_FLICKER) ? 0 : 1 - frame->world->calm;
    return view;
}

ffl__mane_view ffl__mane_view_of_screen(const ffl__mane_view *view)
{
    ffl__mane_view screen = *view;
    float *matrix = screen.camera.clip_from_eye;
    memset(matrix, 0, sizeof screen.camera.clip_from_eye);
    matrix[0] = view->height / view->width / FFL__SCREEN_UNIT;
    matrix[5] = (view->camera.upside_down ? -1.0f : 1.0f) / FFL__SCREEN_UNIT;
    matrix[14] = 0.5f;
    matrix[15] = 1;
    screen.camera.forward = ffl__vec(0, 0, -1);
    screen.camera.orthographic = true;
    screen.camera.range = FFL__NO_RANGE;
    screen.camera.mirrored = view->camera.upside_down;
    return screen;
}

size_t ffl__mane_rows(const ffl__mane *mane)
{
    return 3 * (size_t)ffl__max_int(FFL__TONGUES, FFL_MANE_PARTS * (mane->bone_count + 1));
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
static bool ffl__screen_settle(const ffl__mane_view *view, float screen[4])
{
    for (int i = 0; i < 4; i++) {
        const float half = (i % 2 ? view->height : view->width) / 2;
        const float pixel = (ffl__clamp(screen[i], -1, 1) + 1) * half;
        screen[i] = (i < 2 ? floorf(pixel) : ceilf(pixel)) / half - 1;
    }
    return screen[0] < screen[2] && screen[1] < screen[3];
}

/* Only as far as the flame and its halo reach: see ROOM_AT_RIM in shaders/mane.glsl. */
static void ffl__bound_strips(const ffl__mane_view *view, float texel, ffl__strip *strips,
                              ffl__mane_instance *instance)
{
    const float *matrix = view->camera.clip_from_eye;
    const ffl__vec3 to_clip[3] = {{matrix[0], matrix[1], matrix[3]},
                                  {matrix[4], matrix[5], matrix[7]},
                                  {matrix[8], matrix[9], matrix[11]}};
    const ffl__vec3 at_eye = {matrix[12], matrix[13], matrix[15]};
    ffl__box box = ffl__box_empty();
    float screen[4] = {1, 1, -1, -1};
    for (ffl__strip *strip = strips; strip < strips + FFL__TONGUES; strip++) {
        strip->half_texel = ffl__min(texel / ffl__max(4 * ffl__length(strip->across), 1e-9f), 0.15f);
        const ffl__vec3 clip_across = ffl__apply(to_clip, strip->across);
        for (int is_tip = 0; is_tip < 2; is_tip++) {
            const float reach = (is_tip ? 0.46f : 0.95f) + 2.3f * strip->half_texel;
            const ffl__vec3 end = is_tip ? ffl__add(strip->root, strip->along) : strip->root;
            const ffl__vec3 clip = ffl__add(ffl__apply(to_clip, end), at_eye);
            ffl__box_add(&box, ffl__add(end, ffl__scale(strip->across, reach)));
            ffl__box_add(&box, ffl__sub(end, ffl__scale(strip->across, reach)));
            ffl__screen_include(ffl__add(clip, ffl__scale(clip_across, reach)), screen);
            ffl__screen_include(ffl__sub(clip, ffl__scale(clip_across, reach)), screen);
        }
    }
    memcpy(instance->screen, screen, sizeof screen);
    const ffl__bounds bounds = ffl__box_bounds(box);
    const float slack = 0.01f * ffl__length(bounds.half_size);
    instance->centre = bounds.centre;
    instance->half_size = ffl__add(bounds.half_size, ffl__vec(slack, slack, slack));
}

/* `anchor` keeps the texels still on the entity. Sizes are in nodes, and a texel of 0 is smooth. */
static void ffl__set_texel_grid(const ffl__mane_view *view, ffl__vec3 anchor, float texel, float tongue_width,
                                ffl__mane_instance *instance)
{
    const ffl__vec3 clip = ffl__camera_project(&view->camera, anchor);
    const float pixels_a_node = ffl__camera_focal(&view->camera) * view->height;
    const float w = ffl__max(clip.z, FFL__LEAST_W);
    const float pixels = ffl__clamp(texel * pixels_a_node / w, 0.125f, view->height / 28);
    instance->closeness = ffl__smoothstep(32, 48, tongue_width * pixels_a_node / w);
    instance->grid[0] = ffl__clamp(clip.x / w, -2, 2);
    instance->grid[1] = ffl__clamp(clip.y / w, -2, 2);
    instance->grid[2] = view->width / 2 / pixels;
    instance->grid[3] = view->height / 2 / pixels;
}

static void ffl__seen_mane_start(const ffl__mane *mane, const ffl__fire_state *fire,
                                 const ffl_mane_look *look, const ffl__mane_view *view, ffl__seen_mane *out)
{
    ffl__mane_instance *instance = &out->instance;
    memset(out, 0, sizeof *out);
    instance->screen[0] = instance->screen[1] = 1;
    instance->screen[2] = instance->screen[3] = -1;
    const float gain = 1 + view->flicker * ffl_flicker(view->time, fire->phase, 0.5f);
    const float brightest = ffl__max(ffl__strongest_channel(fire->linear_tint), 1e-6f);
    for (int channel = 0; channel < 3; channel++) {
        const float tint = fire->linear_tint[channel];
        const float hue = tint / brightest;
        instance->core[channel] = gain * (fire->recoloured ? ffl__strongest_channel(look->ramp.core) *
                                                                 ffl__mix(tint, brightest, 0.25f)
                                                           : look->ramp.core[channel] * tint);
        instance->tip[channel] =
            gain * tint *
            (fire->recoloured ? ffl__strongest_channel(look->ramp.tip) * hue : look->ramp.tip[channel]);
    }
    /* The slow drift sideways keeps a small texture from coming round again the same. */
    const uint32_t start = ffl__hash_add(0, fire->phase);
    instance->scroll = ffl__cycle(view->time, mane->scrolls_a_minute) + (float)(start & 0xFFFFU) / 65536;
    instance->drift = ffl__cycle(view->time, 5) + (float)(start >> 16) / 65536;
    instance->strength = ffl__fire_size(fire);
}

/* It leans as the art's flames do: less than a real one, which would only look sheared. */
static ffl__vec3 ffl__mane_rise(const ffl_world *world, const ffl__fire_state *fire)
{
    const ffl__life life = ffl__life_of(world, fire);
    const ffl__vec3 lean = ffl__scale(ffl__life_axis(world, fire, &life), 0.7f);
    return ffl__vec(lean.x, sqrtf(1 - lean.x * lean.x - lean.z * lean.z), lean.z);
}

static void ffl__pose_entity(const ffl__mane *mane, const ffl__affine *placed, ffl__vec3 rise, float scale,
                             const ffl__mane_view *view, ffl__strip *strips, ffl__mane_instance *instance)
{
    const ffl__vec3 centre =
        ffl__add(placed->shift, ffl__apply(placed->basis, ffl__box_bounds(mane->box).centre));
    const float distance = ffl__length(centre);
    const ffl__tongue_view seen = {placed->shift,
                                   {placed->basis[0], placed->basis[1], placed->basis[2]},
                                   rise,
                                   view->camera.orthographic || distance < 1e-4f
                                       ? ffl__scale(view->camera.forward, -1)
                                       : ffl__scale(centre, -1 / distance),
                                   scale * instance->strength};
    ffl__tongues_turn(mane->tongues, &seen, strips);
    instance->noise_scale = 0.3f / (scale * ffl__tongue_width(mane->box));
}

static void ffl__pose_meshes(const ffl__mane *mane, const ffl__affine *placed, const ffl__mane_view *view,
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
            ffl__camera_project(&view->camera, ffl__add(ffl__apply(placed->basis, corner), shift)),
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

static bool ffl__seen_mane_keep(const ffl_world *world, uint32_t mane, const ffl__mane_view *view,
                                ffl__array *rows, ffl__seen_mane *out)
{
    if (!ffl__screen_settle(view, out->instance.screen))
        return false;
    for (int part = 0; part < FFL_MANE_PARTS; part++)
        out->instance.first_rows[part] += (int32_t)rows->count;
    rows->count += ffl__mane_rows(ffl__mane_at(world, mane));
    out->mane = mane;
    out->distance = ffl__camera_depth(&view->camera, out->instance.centre);
    return true;
}

bool ffl__mane_see(const ffl_world *world, uint32_t index, const ffl__mane_view *view, ffl__array *rows,
                   ffl__seen_mane *out)
{
    const ffl__mane *mane = ffl__mane_at(world, index);
    ffl__fire_state fire;
    ffl__fire_read(world, mane->fire, &fire);
    const ffl__affine placed = {{fire.basis[0], fire.basis[1], fire.basis[2]},
                                ffl__from_eye(&view->camera, fire.position)};
    const float scale = cbrtf(fabsf(ffl__basis_volume(placed.basis)));
    const float width = scale * ffl__tongue_width(mane->box);
    ffl__bounds bounds = ffl__bounds_moved(ffl__box_bounds(mane->box), placed.basis, placed.shift);
    const float reach = 2.4f * width * ffl__max(ffl__fire_size(&fire), 1);
    bounds.half_size = ffl__add(bounds.half_size, ffl__vec(reach, reach, reach));
    if (ffl__fire_size(&fire) <= 0 || width < 1e-6f || !ffl__camera_sees(&view->camera, bounds))
        return false;

    const ffl_mane_look look = ffl__mane_look_now(world, mane);
    const ffl__vec3 rise = ffl__mane_rise(world, &fire);
    const float texel = scale * ffl__mane_texel(world, index);
    void *next_row = (char *)rows->items + rows->count * FFL__MANE_ROW;
    ffl__seen_mane_start(mane, &fire, &look, view, out);
    if (mane->is_entity) {
        ffl__pose_entity(mane, &placed, rise, scale, view, (ffl__strip *)next_row, &out->instance);
        ffl__bound_strips(view, texel, (ffl__strip *)next_row, &out->instance);
    } else {
        out->instance.sway = ffl__scale(ffl__vec(rise.x, 0, rise.z), 0.6f * width);
        ffl__pose_meshes(mane, &placed, view, (float *)next_row, &out->instance);
        static const float whole_screen[4] = {-1, -1, 1, 1};
        if (ffl__manes_of(world)->inspection == FFL_INSPECT_VOLUME)
            memcpy(out->instance.screen, whole_screen, sizeof whole_screen);
    }
    ffl__set_texel_grid(view, bounds.centre, texel, width, &out->instance);
    return ffl__seen_mane_keep(world, index, view, rows, out);
}

bool ffl__mane_see_from_within(const ffl_world *world, uint32_t index, const ffl__mane_view *screen,
                               ffl__array *rows, ffl__seen_mane *out)
{
    const ffl__mane *mane = ffl__mane_at(world, index);
    ffl__fire_state fire;
    ffl__fire_read(world, mane->fire, &fire);
    if (ffl__fire_size(&fire) <= 0)
        return false;
    const ffl_mane_look look = ffl__mane_look_now(world, mane);
    ffl__strip *strips = (ffl__strip *)(void *)((char *)rows->items + rows->count * FFL__MANE_ROW);
    ffl__seen_mane_start(mane, &fire, &look, screen, out);
    ffl__tongues_round_screen(screen->width / screen->height, FFL__SCREEN_UNIT,
                              ffl__min(ffl__fire_size(&fire), 1.2f), strips);
    const float texel = look.smooth ? 0 : 0.55f * FFL__SCREEN_UNIT / look.texels_per_node;
    ffl__bound_strips(screen, texel, strips, &out->instance);
    out->instance.noise_scale = 0.4f / FFL__SCREEN_UNIT;
    ffl__set_texel_grid(screen, ffl__vec(0, 0, 0), texel, 1, &out->instance);
    return ffl__seen_mane_keep(world, index, screen, rows, out);
}
