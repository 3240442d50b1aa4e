#include "fires/shimmer_quad.h"

#include "model/flicker.h"

#define FFL__SHIMMER_PEAK_BEND 0.012f       /* share of the screen's height */
#define FFL__SHIMMER_FROM_HEIGHT 0.3f       /* share of the flame's height */
#define FFL__SHIMMER_FULL_BEND_WITHIN 0.75f /* nodes; the bend falls with distance beyond it */

static bool ffl__shimmer_on_screen(const ffl__camera *camera, const ffl__shimmer_quad *quad,
                                   ffl__screen_box *screen)
{
    for (int plane = 0; plane < 5; plane++) {
        const ffl__vec3 normal = camera->plane_normal[plane];
        if (ffl__dot(normal, quad->centre) + fabsf(ffl__dot(normal, quad->right)) +
                fabsf(ffl__dot(normal, quad->up)) + camera->plane_offset[plane] <
            0)
            return false;
    }
    for (int corner = 0; corner < 4; corner++) {
        const ffl__vec3 offset = ffl__add(ffl__scale(quad->right, corner & 1 ? 1.0f : -1.0f),
                                          ffl__scale(quad->up, corner & 2 ? 1.0f : -1.0f));
        const ffl__vec3 clip = ffl__camera_project(camera, ffl__add(quad->centre, offset));
        const bool behind_eye = clip.z < 1e-4f; /* then the quad may reach any edge */
        for (int axis = 0; axis < 2; axis++) {
            const float at = behind_eye ? 0 : ffl__clamp((axis ? clip.y : clip.x) / clip.z, -1, 1);
            screen->low[axis] = ffl__min(screen->low[axis], behind_eye ? -1 : at);
            screen->high[axis] = ffl__max(screen->high[axis], behind_eye ? 1 : at);
        }
    }
    return true;
}

bool ffl__shimmer_quad_make(const ffl__camera *camera, ffl__bounds flame, uint32_t phase, float range,
                            ffl__shimmer_quad *quad, ffl__screen_box *screen)
{
    /* From part of the way up: a flame's foot is too dense to see any bending through. */
    const float skipped = FFL__SHIMMER_FROM_HEIGHT * 2 * flame.half_size.y;
    const float air_half_height = flame.half_size.y + (FFL__SHIMMER_RISE - skipped) / 2;
    quad->centre = ffl__add(flame.centre, ffl__vec(0, (FFL__SHIMMER_RISE + skipped) / 2, 0));
    quad->distance = ffl__length(flame.centre);
    const float to_quad = ffl__length(quad->centre);
    if (quad->distance >= range || to_quad < 1e-3f)
        return false;

    const ffl__vec3 ahead = ffl__scale(quad->centre, 1 / to_quad);
    const float level = sqrtf(ahead.x * ahead.x + ahead.z * ahead.z); /* 0 from straight above */
    const ffl__vec3 right =
        level > 1e-4f ? ffl__vec(ahead.z / level, 0, -ahead.x / level) : ffl__vec(1, 0, 0);
    const float flame_radius = ffl__max(flame.half_size.x, flame.half_size.z);
    const float radius = flame_radius + 0.1f;
    /* The outline of an upright ellipsoid, so that it also shows from overhead. */
    const float half_height = hypotf(air_half_height * level, radius * ahead.y);
    quad->right = ffl__scale(right, radius);
    quad->up = ffl__scale(ffl__cross(ahead, right), half_height);

    const float by_size =
        ffl__min(sqrtf(2.5f * ffl__max(flame_radius, flame.half_size.y)), 1); /* a candle bends less air */
    const float by_distance =
        FFL__SHIMMER_FULL_BEND_WITHIN / ffl__max(quad->distance, FFL__SHIMMER_FULL_BEND_WITHIN);
    quad->bend = FFL__SHIMMER_PEAK_BEND * by_size * by_distance *
                 (1 - ffl__smoothstep(range / 2, range, quad->distance));
    quad->phase = (float)(ffl__phase_bits(phase) & 1023U) / 1024;
    return ffl__shimmer_on_screen(camera, quad, screen);
}
