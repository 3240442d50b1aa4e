/* Spreads tongues over an entity or round the screen, and turns them to the eye. */
#include "mane/tongues.h"

#include "core/hash.h"

#define FFL__GOLDEN_SHARE 0.618034f
#define FFL__TONGUE_BELLY 0.27f       /* of its length: where it is widest, and anchored */
#define FFL__TONGUE_LEAST_LENGTH 0.8f /* seen end on, a flame is still a blob */

static float ffl__tongue_chance(uint32_t seed, int tongue)
{
    return (float)(ffl__hash_add(seed, (uint32_t)tongue) >> 8) / 16777216.0f;
}

static ffl__vec3 ffl__tongue_direction(ffl__vec3 vector, ffl__vec3 otherwise)
{
    const float length = ffl__length(vector);
    return length > 1e-6f ? ffl__scale(vector, 1 / length) : otherwise;
}

static float ffl__side_area(ffl__vec3 half)
{
    return 8 * (half.x + half.z) * half.y;
}

static float ffl__width_for_area(float area)
{
    return 0.325f * sqrtf(area);
}

/* The constant gives a small thing a flame, not a fur of tiny ones. */
float ffl__tongue_width(ffl__box box)
{
    const ffl__vec3 half = ffl__box_bounds(box).half_size;
    return ffl__width_for_area(ffl__side_area(half) + 8 * half.x * half.z + 0.18f);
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
    const float width = ffl__tongue_width(box);
    const float area = ffl__max(ffl__side_area(half) + 8 * half.x * half.z, 1e-12f);
    const float on_sides = ffl__side_area(half) / area;
    for (int i = 0; i < FFL__TONGUES; i++) {
        ffl__entity_tongue *tongue = &tongues[i];
        const float share = ((float)i + 0.5f) / FFL__TONGUES;
        const float turn = ffl__tongue_chance(seed, -1) + (float)i * FFL__GOLDEN_SHARE;
        const ffl__vec3 rim = ffl__round_rectangle(half, turn - floorf(turn));
        tongue->outwards = ffl__tongue_direction(rim, ffl__vec(1, 0, 0));
        tongue->width = i % 5 ? ffl__mix(ffl__width_for_area(area), width, 0.3f) : width;
        tongue->width *= ffl__mix(0.85f, 1.15f, ffl__tongue_chance(seed, i));
        if (share < on_sides) {
            /* Denser and larger at the foot, so that the entity's face shows. */
            const float height = powf(share / on_sides, 1.45f);
            const float foot = ffl__min(0.25f * width, half.y);
            tongue->anchor = ffl__vec(rim.x, ffl__mix(foot - half.y, 0.7f * half.y, height), rim.z);
            tongue->width *= ffl__mix(1, 0.85f, height);
            tongue->front_shrink = ffl__mix(0.1f, 0.5f, height);
            tongue->splay = ffl__mix(0.2f, 0.04f, height);
        } else {
            tongue->anchor = ffl__scale(rim, 0.75f * sqrtf((1 - share) / (1 - on_sides)));
            tongue->anchor.y = half.y + 0.05f * width;
            tongue->front_shrink = 0.25f;
            tongue->splay = 0.04f;
        }
        if (capsule)
            ffl__onto_capsule(half, tongue);
        tongue->anchor = ffl__add(tongue->anchor, bounds.centre);
    }
}

static ffl__strip ffl__strip_through(ffl__vec3 belly, ffl__vec3 along, ffl__vec3 across, int index)
{
    const ffl__strip strip = {
        ffl__sub(belly, ffl__scale(along, FFL__TONGUE_BELLY)), (float)index, along, 0, across, 0};
    return strip;
}

void ffl__tongues_turn(const ffl__entity_tongue tongues[FFL__TONGUES], const ffl__tongue_view *view,
                       ffl__strip strips[FFL__TONGUES])
{
    for (int i = 0; i < FFL__TONGUES; i++) {
        const ffl__vec3 outwards =
            ffl__tongue_direction(ffl__apply(view->basis, tongues[i].outwards), ffl__vec(1, 0, 0));
        const float facing = ffl__smoothstep(-0.3f, 0.75f, ffl__dot(outwards, view->to_eye));
        const float width = tongues[i].width * view->size * (1 - tongues[i].front_shrink * facing);
        const ffl__vec3 axis = ffl__add(view->rise, ffl__scale(outwards, tongues[i].splay));
        const ffl__vec3 in_depth = ffl__scale(view->to_eye, ffl__dot(axis, view->to_eye));
        const ffl__vec3 flat = ffl__sub(axis, in_depth);
        const ffl__vec3 upright = ffl__tongue_direction(flat, outwards);
        const ffl__vec3 along =
            ffl__add(in_depth, ffl__scale(upright, ffl__max(ffl__length(flat), FFL__TONGUE_LEAST_LENGTH)));
        const ffl__vec3 anchor = ffl__add(view->origin, ffl__apply(view->basis, tongues[i].anchor));
        /* A little nearer, or the face that it sits on would cut it in half; from above, its root too. */
        const float end_on = ffl__max(ffl__dot(axis, view->to_eye), 0);
        const float nearer = 0.12f + end_on * end_on * FFL__TONGUE_BELLY * FFL__TONGUE_ASPECT;
        const ffl__vec3 belly = ffl__add(anchor, ffl__scale(view->to_eye, nearer * width));
        strips[i] = ffl__strip_through(belly, ffl__scale(along, FFL__TONGUE_ASPECT * width),
                                       ffl__scale(ffl__cross(upright, view->to_eye), width / 2), i);
    }
}

void ffl__tongues_round_screen(float aspect, float unit, float strength, ffl__strip strips[FFL__TONGUES])
{
    enum {
        UP_A_SIDE = 2,
        ALONG_THE_FOOT = FFL__TONGUES - 2 * UP_A_SIDE
    };
    const float narrowness = ffl__min(aspect, 1);
    for (int i = 0; i < FFL__TONGUES; i++) {
        const int up = i < ALONG_THE_FOOT ? 0 : 1 + (i - ALONG_THE_FOOT) / 2;
        const float x = up ? (i % 2 ? 1.0f : -1.0f) : ffl__mix(-1, 1, (float)i / (ALONG_THE_FOOT - 1));
        /* Low in the middle, to leave the view clear. */
        const float length = strength * unit * narrowness * ffl__mix(0.78f, 1.45f, x * x) *
                             ffl__mix(0.9f, 1.1f, ffl__tongue_chance(1, i)) * (1 - 0.13f * (float)up);
        const float width = ffl__max(0.55f * length, 0.42f * aspect * unit * strength);
        const ffl__vec3 belly = ffl__vec(x * (aspect + 0.035f * (float)up), 0.5f * (float)up - 1.03f, 0);
        strips[i] = ffl__strip_through(ffl__scale(belly, unit), ffl__vec(-0.14f * x * length, length, 0),
                                       ffl__vec(width / 2, 0, 0), i);
    }
}
