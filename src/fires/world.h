/* The world's data: its pools, and what they hold. */
#ifndef FFL_FIRES_WORLD_H
#define FFL_FIRES_WORLD_H

#include "art/ramp.h"
#include "core/color.h"
#include "core/key_map.h"
#include "core/pool.h"
#include "fires/shapes.h"

#define FFL__MODEL_BUCKETS 1024
#define FFL__IMPOSTOR_SLOTS 8 /* fires on the floor of any more materials and sizes keep all their cards */

/* Frames, measured and baked. Their timing is no part of it, but for the steps of their fades. */
typedef struct ffl__art {
    ffl__slot slot;
    uint64_t hash;                     /* of its source */
    uint64_t revision;                 /* the world's material_revision after it was baked; never 0 */
    uint32_t users;                    /* materials */
    int32_t image_width, image_height; /* of the first of them, to name it in a warning */
    ffl_ramp ramp;
    ffl__palette palette;
    ffl__sheet sheet;
} ffl__art;

typedef struct ffl__material {
    ffl__slot slot;
    ffl_material_info info;
    void *frames; /* the copy of a frame list or an order that info.layout points to */
    int32_t image_width, image_height;
    float stands_on[2]; /* its image's */
    uint32_t art;
    ffl__sheet sheet; /* its art's, which owns what this points to */
} ffl__material;

typedef struct ffl__geometry {
    ffl__slot slot; /* its link is the next in its bucket */
    ffl__face_run run;
    uint32_t users;
} ffl__geometry;

/* A host's handle to a geometry. */
typedef struct ffl__mesh {
    ffl__slot slot;
    uint32_t geometry;
    uint32_t aliases; /* the models that name it */
} ffl__mesh;

/* A shape fitted to a material, shared by all fires that look alike. One whose key names a mesh is an
   alias: it has the very cards of the model that names none, and only counts that handle's fires. */
typedef struct ffl__model {
    ffl__slot slot;
    ffl__shape_key key;
    uint32_t users;
    uint32_t next_in_bucket;
    uint32_t pictured; /* the model whose impostor it shares: its index + 1, or 0 */
    uint32_t original; /* an alias's: its index + 1; otherwise 0 */
    ffl__card *cards;  /* with room for any art, so that a change of it cannot fail */
    uint64_t revision; /* the world's model_revision when it was last fitted */
    uint32_t card_count;
    uint32_t first_card; /* with all models' cards laid end to end */
    uint32_t impostor;   /* its slot + 1, or 0. It is numbered as one more card: see impostor.h. */
    float texel;         /* nodes: the side of its smallest */
    ffl__bounds bounds;  /* of the cards */
    ffl__bounds flame;   /* of the art on them */
    float radius;        /* of the cards, about the upright through their middle */
    float dense_height;  /* nodes from its floor, that a field of its fires cannot be seen through */
    float turned_reach;  /* for one at any mere turn */
    float reach;         /* a brick's, for a fire with no transform */
} ffl__model;

/* Holds its cards, however shaders/varied.glsl moves them. */
static inline ffl__bounds ffl__model_reach(const ffl__model *model)
{
    const float margin = model->key.joins ? 1.12f * ffl__max(model->key.width / 1.9f, 1) : 0;
    const float climb = model->key.variant ? 1.4f * margin : 0;
    const ffl__bounds reach = {
        ffl__add(model->bounds.centre, ffl__vec(0, climb, 0)),
        ffl__add(model->bounds.half_size, ffl__vec(margin, 1.4f * margin + climb, margin))};
    return reach;
}

/* A brick's reach for a fire whose cards stay within `box`, with room for the lean, which can swing the tip
   by the height of `upright`. */
static inline float ffl__reach_of(ffl__bounds box, ffl__bounds upright, const ffl__vec3 basis[3])
{
    const ffl__bounds moved = ffl__bounds_moved(box, basis, ffl__vec(0, 0, 0));
    const ffl__vec3 farthest = ffl__add(ffl__abs(moved.centre), moved.half_size);
    const float swing =
        2 * ffl__dot(ffl__abs(ffl__vec(basis[0].y, basis[1].y, basis[2].y)), upright.half_size);
    return 1.02f * ffl__max(ffl__max(farthest.x, farthest.z) + swing, farthest.y);
}

/* Turned about the upright alone, and not scaled. */
static inline bool ffl__is_mere_turn(const ffl__vec3 basis[3])
{
    return fabsf(basis[0].y) + fabsf(basis[2].y) + fabsf(basis[1].x) + fabsf(basis[1].z) +
               fabsf(basis[1].y - 1) + fabsf(basis[0].x - basis[2].z) + fabsf(basis[0].z + basis[2].x) +
               fabsf(basis[0].x * basis[0].x + basis[0].z * basis[0].z - 1) <
           1e-3f;
}

/* What a handle finds. With an ffl__fire, it is all that a node's fire costs. */
typedef struct ffl__fire_slot {
    ffl__slot slot;                            /* its link is the brick */
    uint32_t seat;                             /* its page's index << 3, and its place in that */
    uint32_t previous_in_group, next_in_group; /* the first's previous is FFL__IS_GROUP and the group */
} ffl__fire_slot;

/* Read it with ffl__fire_read. It moves when another fire leaves its brick. */
typedef struct ffl__fire {
    uint32_t index; /* of its slot */
    uint32_t model; /* FFL__NONE = no cards */
    uint32_t phase;
    uint32_t packed; /* three flags; then an extra's index, or intensity << 12 and half nodes in the brick */
} ffl__fire;

#define FFL__PAGE_SEATS 7U

/* A brick's fires lie together, since most of a frame's work is to read them. All its pages are full but the
   first. */
typedef struct ffl__page {
    ffl__slot slot; /* its link is the brick's next page, or FFL__NONE */
    uint32_t count, unused;
    ffl__fire fires[FFL__PAGE_SEATS];
} ffl__page;

#define FFL__HAS_EXTRA 0x80000000U
#define FFL__IS_HIDDEN 0x40000000U /* a copy of its group's `hidden` */
#define FFL__IS_INDOORS 0x20000000U
#define FFL__PACKED_VALUE 0x1FFFFFFFU
#define FFL__IS_GROUP 0x80000000U

typedef struct ffl__group {
    ffl__slot slot;
    uint32_t first_fire;
    bool is_chunk; /* found by the host's key, not by a handle */
    bool hidden;
    bool is_kept; /* by ffl_chunk_update, even with no fires, to know the next list from a first load */
} ffl__group;

struct ffl_world {
    ffl_hooks hooks;
    bool srgb_colors;
    ffl__pool arts, materials, geometries, meshes, models, groups, fires, pages, extras, bricks, regions;
    ffl__key_map brick_places, region_places, chunk_groups;
    uint32_t model_buckets[FFL__MODEL_BUCKETS], geometry_buckets[FFL__MODEL_BUCKETS];
    uint32_t last_model;  /* that a search found; it may have gone */
    ffl__array box_faces; /* of the last node box, kept so that updating such a fire allocates nothing */
    /* Each renderer compares these with what it last uploaded. */
    uint64_t material_revision, model_revision;
    uint64_t fire_revision;            /* counts every change to a fire */
    uint64_t card_revision;            /* changes when a number that was given out stops holding */
    uint32_t card_total, cards_in_use; /* the numbers given out, and those of live models */
    uint32_t impostor_models[FFL__IMPOSTOR_SLOTS]; /* each one's index + 1, or 0 */
    uint32_t recoloured_fires, joining_models;
    float largest_reach; /* that any brick has had */
    float wind[2];       /* along x and z, in nodes a second, with the present gust */
    float calm;          /* 0 = full flicker, 1 = none */
    bool full_flicker;
    /* These three are a game's; a world without one has no blocks. */
    const struct ffl_spread *blocks;
    double cell_offset; /* added to a position, it makes block x span x to x + 1 */
    struct ffl__firelight *firelight;
    struct ffl__blazes *blazes;
    /* Each is NULL until its first use. */
    struct ffl__living *living;
    struct ffl__manes *manes;
};

/* Opens a public call that takes a world. With no world there is no hook to log through. */
#define FFL__REQUIRE(world, pointers)                                                                        \
    do {                                                                                                     \
        if (!(world) || !(pointers))                                                                         \
            return FFL__FAIL((world) ? &(world)->hooks : NULL, FFL_ERROR_INVALID_ARGUMENT,                   \
                             "%s needs %s, and got NULL", __func__, #pointers);                              \
    } while (0)

/* A checked colour of the host's, in linear light. It may be converted in place. */
static inline void ffl__linear_color(const ffl_world *world, const float given[3], float linear[3])
{
    for (int channel = 0; channel < 3; channel++) {
        const float value = given[channel];
        /* White is common, and must stay exact. */
        linear[channel] =
            world->srgb_colors && value != 1 ? fminf(ffl__srgb_decode(value), FFL_MAX_SIZE) : value;
    }
}

static inline ffl__art *ffl__art_at(const ffl_world *world, uint32_t index)
{
    return (ffl__art *)ffl__pool_at(&world->arts, index);
}
static inline ffl__material *ffl__material_at(const ffl_world *world, uint32_t index)
{
    return (ffl__material *)ffl__pool_at(&world->materials, index);
}
/* Of its art to a node, as a game's blocks and flames have them: a frame is a node wide. */
static inline float ffl__material_texels(const ffl__material *material)
{
    return ffl__clamp((float)material->info.layout.frame_width, 8, 64);
}
static inline ffl__geometry *ffl__geometry_at(const ffl_world *world, uint32_t index)
{
    return (ffl__geometry *)ffl__pool_at(&world->geometries, index);
}
static inline ffl__mesh *ffl__mesh_at(const ffl_world *world, uint32_t index)
{
    return (ffl__mesh *)ffl__pool_at(&world->meshes, index);
}
static inline ffl__model *ffl__model_at(const ffl_world *world, uint32_t index)
{
    return (ffl__model *)ffl__pool_at(&world->models, index);
}
static inline ffl__group *ffl__group_at(const ffl_world *world, uint32_t index)
{
    return (ffl__group *)ffl__pool_at(&world->groups, index);
}
static inline ffl__fire_slot *ffl__fire_slot_at(const ffl_world *world, uint32_t index)
{
    return (ffl__fire_slot *)ffl__pool_at(&world->fires, index);
}
static inline ffl__page *ffl__page_at(const ffl_world *world, uint32_t index)
{
    return (ffl__page *)ffl__pool_at(&world->pages, index);
}
static inline ffl__fire *ffl__fire_at(const ffl_world *world, uint32_t index)
{
    const uint32_t seat = ffl__fire_slot_at(world, index)->seat;
    return &ffl__page_at(world, seat >> 3)->fires[seat & 7U];
}

#endif
