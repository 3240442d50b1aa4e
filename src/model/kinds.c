/* The traits of each kind of fire, and the layout of its tongues. */
#include "model/kinds_api.h"

#include "core/hash.h"
#include "core/maths.h"

#include <float.h>

static bool ffl__is_kind(ffl_kind kind)
{
    return (uint32_t)kind >= FFL_KIND_CANDLE && (uint32_t)kind <= FFL_KIND_BONFIRE;
}

ffl_traits ffl_kind_traits(ffl_kind kind)
{
    static const ffl_traits kinds[] = {
        {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0},
        {0.04f, 0.013f, 0.10f, 12.57f, 1, 0, 0.25f, 0, 60, 0, 1},
        {0.12f, 0.04f, 0.05f, 28.32f, 1.5f, 0, 0, 0, 60, 0, 1},
        {0.35f, 0.10f, 0.30f, 50.65f, 2, 2, 0.8f, 0, 60, 0, 1},
        {1.1f, 0.34f, 0.15f, 204.9f, 4, 3, 0.5f, 0.3f, 60, 0, 1},
        {0.7f, 0.8f, 0.20f, 315.7f, 5, 5, 0.9f, 0.7f, 60, 0.55f, 6},
        {2, 3, 0.25f, 1030.4f, 9, 8, 1, 1.9f, 60, 1.6f, 9},
    };
    return kinds[ffl__is_kind(kind) ? kind : FFL_KIND_BY_SIZE];
}

const char *ffl_kind_name(ffl_kind kind)
{
    static const char *const names[] = {NULL, "candle", "lantern", "torch", "brazier", "campfire", "bonfire"};
    return names[ffl__is_kind(kind) ? kind : FFL_KIND_BY_SIZE];
}

ffl_kind ffl_kind_for_size(float width, float height)
{
    const float size[2] = {width, height};
    /* Painted flames are larger than life: a voxel game's candles reach a third of a node. */
    if (!ffl__all_within(size, 2, FLT_MAX) || (height < 0.34f && width < 0.6f))
        return FFL_KIND_CANDLE;
    if (height < 0.6f && width < 0.75f)
        return FFL_KIND_TORCH;
    if (width < 0.5f)
        return FFL_KIND_BRAZIER;
    return width < 2 ? FFL_KIND_CAMPFIRE : FFL_KIND_BONFIRE;
}

ffl_tongue ffl_tongue_at(const ffl_traits *traits, int32_t index, uint32_t seed)
{
    ffl_tongue tongue = {0, 0, 0};
    if (!traits || index < 0 || index >= ffl__min_int(traits->tongues, FFL_MAX_TONGUES) ||
        !ffl__all_within(&traits->height, 1, 1e9f) || !ffl__all_within(&traits->tongue_spread, 1, 1e9f))
        return tongue;
    tongue.height = ffl__max(traits->height, 0);
    if (index == 0)
        return tongue;
    /* A sunflower's spiral covers a disc evenly at any count. */
    const float jitter = (float)(ffl__hash_add(seed, (uint32_t)index) & 255U) / 255;
    const float angle = 2.39996f * (float)index + (float)(seed & 1023U) + 0.4f * jitter;
    const float outwards = sqrtf(((float)index + 1) / (float)ffl__min_int(traits->tongues, FFL_MAX_TONGUES));
    const float radius = 0.5f * ffl__max(traits->tongue_spread, 0) * outwards;
    tongue.x = radius * cosf(angle);
    tongue.z = radius * sinf(angle);
    tongue.height = ffl__min(tongue.height * (1.08f - 0.5f * outwards), 3 * radius);
    return tongue;
}
