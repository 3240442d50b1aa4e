#ifndef FFL_FIRES_WORLD_H
#define FFL_FIRES_WORLD_H

#include "core/pool.h"
#include "fires/shapes.h"

#define FFL__MODEL_BUCKETS 1024
#define FFL__FIRES_A_PAGE 256

typedef struct ffl__material {
    ffl__slot slot;
    ffl_material_info info;
    ffl_frame *frames; /* the copy that info.layout points to */
    int32_t image_width, image_height;
    ffl__sheet sheet;
} ffl__material;

static inline void ffl__material_release(const ffl_hooks *hooks, ffl__material *material)
{
    ffl__release(hooks, material->frames);
    ffl__sheet_release(hooks, &material->sheet);
}

typedef struct ffl__mesh {
    ffl__slot slot;
    ffl__array faces; /* of ffl__face */
} ffl__mesh;

/* A shape fitted to a material, shared by all fires that look alike. */
typedef struct ffl__model {
    ffl__slot slot;
    ffl__shape_key key;
    uint32_t users;
    uint32_t next_in_bucket;
    ffl__card *cards; /* room for one a face, so that new art never needs more */
    uint32_t card_count;
    uint32_t first_card; /* with all models' cards laid end to end */
    ffl__bounds bounds;  /* of the cards */
    ffl__bounds flame;   /* of the art on them */
} ffl__model;

typedef struct ffl__fire {
    ffl__slot slot;
    double position[3]; /* with the transform's translation */
    ffl__vec3 translation;
    ffl__vec3 basis[3];
    float tint[3];
    uint32_t phase;
    int32_t frame; /* -1 = follow the clock */
    uint32_t model;
    uint32_t group, previous_in_group, next_in_group;
} ffl__fire;

typedef struct ffl__group {
    ffl__slot slot;
    uint32_t first_fire;
    bool bounds_stale;
    double low[3], high[3];
} ffl__group;

struct ffl_world {
    ffl_hooks hooks;
    ffl__pool materials, meshes, models, groups, fires;
    uint32_t model_buckets[FFL__MODEL_BUCKETS];
    /* Each renderer compares these with what it last uploaded. */
    uint64_t material_revision, model_revision, fire_revision;
    ffl__array page_revisions;  /* uint64_t for each FFL__FIRES_A_PAGE fires: when one last changed */
    uint64_t numbered_revision; /* the model_revision that first_card and card_total hold for */
    uint32_t card_total;
};

/* Opens a public call that takes a world. With no world there is no hook to log through. */
#define FFL__REQUIRE(world, pointers)                                                                        \
    do {                                                                                                     \
        if (!(world) || !(pointers))                                                                         \
            return FFL__FAIL((world) ? &(world)->hooks : NULL, FFL_ERROR_INVALID_ARGUMENT,                   \
                             "%s needs %s, and got NULL", __func__, #pointers);                              \
    } while (0)

static inline ffl__material *ffl__material_at(const ffl_world *world, uint32_t index)
{
    return (ffl__material *)ffl__pool_at(&world->materials, index);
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
static inline ffl__fire *ffl__fire_at(const ffl_world *world, uint32_t index)
{
    return (ffl__fire *)ffl__pool_at(&world->fires, index);
}

#endif
