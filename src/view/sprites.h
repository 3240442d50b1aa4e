/* What the CPU places one by one: scorched blocks, billows of a smoke column, and tongues of pixel art. */
#ifndef FFL_VIEW_SPRITES_H
#define FFL_VIEW_SPRITES_H

#include "core/hash.h"
#include "core/sort.h"
#include "view/frame.h"

/* Each is laid out as its vertex shader reads it. Places are from the eye, and lengths are in nodes. */
typedef struct ffl__scorch_sprite {
    ffl__vec3 middle;
    uint32_t packed; /* its cell's low five bits along each axis; six of faces, six of char, five of warmth */
} ffl__scorch_sprite;

typedef struct ffl__billow {
    ffl__vec3 middle;
    float radius;
    float firelight[3], opacity; /* with no opacity, it is a glow in the air */
    uint32_t seed;
    float age; /* 0 to 1 */
    float padding[2];
} ffl__billow;

typedef struct ffl__tongue_sprite {
    ffl__vec3 root;
    float height;  /* 0 for a spark, which is one square */
    float bend[2]; /* from above its root to its tip, along x and z */
    float halo, radius;
    float tint[3], opacity;
    float texel; /* 0 = smooth */
    uint32_t seed;
    float pace;   /* how many times a second its pattern goes by */
    float warmth; /* 0 to 1: how much of it has the hot colours */
    ffl__palette palette;
    float on_grid[2]; /* its root among its texels, across and up: neighbours can share them */
    float right[2];   /* along x and z; 0 = it turns to the eye by itself */
} ffl__tongue_sprite;

enum {
    FFL__SCORCH_SPRITES,
    FFL__BILLOW_SPRITES,
    FFL__TONGUE_SPRITES,
    FFL__SCREEN_SPRITES, /* tongues too, of a burning first person */
    FFL__SPRITE_KINDS
};

typedef struct ffl__sprites {
    ffl__array items[FFL__SPRITE_KINDS];
    ffl__array ranked[FFL__SPRITE_KINDS]; /* farthest first, once sorted; the order is the inverted depth.
                                             Scorches never overlap, and have none. */
    int32_t first_rows[FFL__SPRITE_KINDS];
} ffl__sprites;

FFL__PRIVATE void ffl__sprites_begin(ffl__sprites *sprites);
/* A failure is noted in the frame's commands. */
FFL__PRIVATE void ffl__sprite_push(const ffl__frame *frame, int kind, const void *sprite, float depth,
                                   ffl__sprites *sprites);
/* These two push it if it is in view. */
FFL__PRIVATE void ffl__sprite_add(const ffl__frame *frame, int kind, const void *sprite, ffl__bounds bounds,
                                  ffl__sprites *sprites);
FFL__PRIVATE void ffl__tongue_add(const ffl__frame *frame, const ffl__tongue_sprite *tongue,
                                  ffl__sprites *sprites);
/* Sorts them into the frame's table. */
FFL__PRIVATE ffl_result ffl__sprites_finish(const ffl__frame *frame, ffl__sprites *sprites);
/* Some of one kind's sorted list. The call has the effects' settings and images. */
FFL__PRIVATE void ffl__draw_sprites(const ffl__frame *frame, const ffl__sprites *sprites, int kind,
                                    ffl__draw_call call, uint32_t first, uint32_t end);
FFL__PRIVATE void ffl__sprites_release(const ffl_hooks *hooks, ffl__sprites *sprites);

static inline uint32_t ffl__sprite_count(const ffl__sprites *sprites, int kind)
{
    return (uint32_t)sprites->items[kind].count;
}

/* How far through its life something is that lives this many times a minute, and a seed for that life. */
static inline float ffl__life_share(float minute, uint32_t lives, float phase, uint32_t *seed)
{
    const float clock = minute * (float)lives + phase;
    *seed = ffl__hash_add(*seed, (uint32_t)clock % lives);
    return clock - (float)(uint32_t)clock;
}

/* The share of a tongue's height that its tip is blown aside: by the Froude number, for one that tall. */
static inline ffl__vec3 ffl__tongue_lean(ffl__vec3 air, float height)
{
    return ffl__scale(air, 1 / sqrtf(3.5f * height + ffl__dot(air, air) + 1e-6f));
}

/* It loses some of its height as it leans. */
static inline void ffl__tongue_bend(ffl__vec3 lean, ffl__tongue_sprite *tongue)
{
    tongue->bend[0] = lean.x * tongue->height;
    tongue->bend[1] = lean.z * tongue->height;
    tongue->height *= sqrtf(1 - 0.5f * ffl__dot(lean, lean));
}

#endif
