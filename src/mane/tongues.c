/* Spreads tongues over an entity. */
#include "mane/tongues.h"

#include "core/hash.h"

#define FFL__GOLDEN_SHARE 0.618034f

static ffl__vec3 ffl__tongue_direction(ffl__vec3 vector, ffl__vec3 otherwise)
{
    const float length = ffl__length(vector);
    return length > 1e-6f ? ffl__scale(vector, 1 / length) : otherwise;
}

static float ffl__side_area(ffl__vec3 half)
{
    return 8 * (half.x + half.z) * half.y;
}

/* The constant gives a small thing a flame, not a fur of tiny ones. */
float ffl__tongue_width(ffl__box box)
{
    const ffl__vec3 half = ffl__box_bounds(box).half_size;
    return 0.325f * sqrtf(ffl__side_area(half) + 8 * half.x * half.z + 0.18f);
}

/* A point on the rim of a rectangle, a share of the way round. */
static ffl__vec3 ffl__round_rectangle(ffl__vec3 half, float share)
{
    const float sign = share < 0.5f ? 1.0f : -1.0f;
    const float way = 4 * (half.x + half.z) * (share < 0.5f ? share : share - 0.5f);
    return ffl__scale(way < 2 * half.x ? ffl__vec(way - half.x, 0, half.z)
                                       : ffl__vec(half.x, 0, half.z - (way - 2 * half.x)),
                      sign);
}

static void ffl__onto_capsule(ffl__vec3 half, ffl__entity_tongue *tongue)
{
    const float longest = ffl__max(half.y, ffl__max(half.x, half.z));
    const float radius = (half.x + half.y + half.z - longest) / 2;
    const float reach = longest - radius;
    const ffl__vec3 axis = half.y >= longest   ? ffl__vec(0, 1, 0)
                           : half.x >= longest ? ffl__vec(1, 0, 0)
                                               : ffl__vec(0, 0, 1);
    const ffl__vec3 nearest = ffl__scale(axis, ffl__clamp(ffl__dot(tongue->anchor, axis), -reach, reach));
    const ffl__vec3 away = ffl__tongue_direction(ffl__sub(tongue->anchor, nearest), ffl__vec(0, 1, 0));
    tongue->anchor = ffl__add(nearest, ffl__scale(away, radius));
}

/* A golden spiral up the sides and in over the top spreads them evenly, whatever the proportions. */
void ffl__tongues_place(ffl__box box, bool capsule, uint32_t seed, ffl__entity_tongue tongues[FFL__TONGUES])
{
    const ffl__bounds bounds = ffl__box_bounds(box);
    const ffl__vec3 half = bounds.half_size;
    const float area = ffl__max(ffl__side_area(half) + 8 * half.x * half.z, 1e-12f);
    const float on_sides = ffl__min(ffl__side_area(half) / area, 0.75f);
    for (int i = 0; i < FFL__TONGUES; i++) {
        ffl__entity_tongue *tongue = &tongues[i];
        const float share = ((float)i + 0.5f) / FFL__TONGUES;
        const float turn = ffl__share_of(ffl__hash_add(seed, 0), 0) + (float)i * FFL__GOLDEN_SHARE;
        const ffl__vec3 rim = ffl__round_rectangle(half, turn - floorf(turn));
        tongue->outwards = ffl__tongue_direction(rim, ffl__vec(1, 0, 0));
        tongue->height = share < on_sides ? powf(share / on_sides, 1.2f) : 1;
        tongue->anchor = ffl__scale(rim, share < on_sides ? 1 : 0.75f * sqrtf((1 - share) / (1 - on_sides)));
        tongue->anchor.y = share < on_sides ? half.y * ffl__mix(-0.95f, 0.7f, tongue->height) : half.y;
        if (capsule)
            ffl__onto_capsule(half, tongue);
        tongue->anchor = ffl__add(tongue->anchor, bounds.centre);
    }
}
