#include "fires/shimmer_quad.h"

#include "model/flicker.h"

#define FFL__SHIMMER_PEAK_BEND 0.012f       /* share of the screen's height */
#define FFL__SHIMMER_FROM_HEIGHT 0.3f       /* share of the flame's height */
#define FFL__SHIMMER_FULL_BEND_WITHIN 0.75f /* nodes; the bend falls with distance beyond it */

bool ffl__shimmer_quad_make(const ffl__camera *camera, ffl__bounds flame, uint32_t phase, float range,
                            ffl__shimmer_quad *quad, ffl__screen_box *screen)
{
    const float widest =
        ffl__max(ffl__max(flame.half_size.x, flame.half_size.z), flame.half_size.y) + FFL__SHIMMER_RISE;
    const ffl__bounds around = {flame.centre, {widest, widest + FFL__SHIMMER_RISE, widest}};
    if (!ffl__camera_sees(camera, around))
        return false;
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
    const float half_height = ffl__length(ffl__vec(air_half_height * level, radius * ahead.y, 0));
    quad->right = ffl__scale(right, radius);
    quad->up = ffl__scale(ffl__cross(ahead, right), half_height);

    const float by_size =
        ffl__min(sqrtf(2.5f * ffl__max(flame_radius, flame.half_size.y)), 1); /* a candle bends less air */
    const float by_distance =
        FFL__SHIMMER_FULL_BEND_WITHIN / ffl__max(quad->distance, FFL__SHIMMER_FULL_BEND_WITHIN);
    quad->bend = FFL__SHIMMER_PEAK_BEND * by_size * by_distance *
                 (1 - ffl__smoothstep(range / 2, range, quad->distance));
    quad->phase = (float)(ffl__phase_bits(phase) & 1023U) / 1024;
    const ffl__bounds box = {quad->centre, ffl__add(ffl__abs(quad->right), ffl__abs(quad->up))};
    if (!ffl__camera_sees(camera, box))
        return false;
    ffl__screen_box_add(screen, ffl__screen_box_round(camera, box));
    return true;
}
