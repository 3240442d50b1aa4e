/* What a world knows of its blazes. It is kept by patch: the place of one brick, for as long as joined fires,
   their tongues or charred blocks are there. */
#ifndef FFL_BLAZE_PATCHES_H
#define FFL_BLAZE_PATCHES_H

#include "fires/fire.h"

#define FFL__STACKS 16 /* in a patch, each two nodes square */

/* It may outlast its material. */
typedef struct ffl__blaze_look {
    ffl_material material;
    float tint[3]; /* linear */
} ffl__blaze_look;

/* The fires above one another in a patch, which send up tongues together. */
typedef struct ffl__stack {
    ffl__vec3 root; /* the foot of its top fire, from the patch's middle */
    float depth;    /* nodes of fire below that */
    float heat;     /* in fires at full intensity; 0 under a roof */
    float rise;     /* nodes: its tongues' height */
} ffl__stack;

/* The body that a patch is part of, as that patch has it. All is floats, to be eased. */
typedef struct ffl__body {
    ffl__vec3 middle; /* of its roots, from the patch's middle */
    ffl__vec3 source; /* the same, of the patch's own */
    float heat;       /* in fires at full intensity */
    float open_heat;  /* the part of that which is under the sky */
    float width;      /* of a disc with the area under its fires */
    float spread;     /* the root mean square of its roots' distances from the middle */
    float rise;       /* of its tallest tongues */
    float share;      /* the patch's, of the open heat */
    float leads;      /* 1 in the one patch that draws what a body has only one of */
} ffl__body;

typedef struct ffl__patch {
    ffl__slot slot;
    int32_t place[3];
    uint32_t seed;
    /* These are read in every frame, and so lie together. */
    bool is_easing;
    ffl__body body, shown_body;
    ffl__array scorches; /* in the order of their cells */
    double stacks_changed_at;

    uint64_t scorched[FFL__BRICK_SIDE]; /* a bit for each scorch, as in a crowd */
    uint64_t revision;                  /* the brick's, when it was surveyed; 0 = there was none */
    /* Of its fires that touch another. */
    float heat, area;
    float heat_height;                        /* the sum of heat times height from the patch's middle */
    ffl__box box;                             /* of their positions, from there too */
    uint32_t next_in_body;                    /* only while bodies are being found */
    ffl__blaze_look looks[FFL__STACKS], look; /* each stack's, and the hottest one's */
    ffl__stack stacks[FFL__STACKS],
        earlier_stacks[FFL__STACKS]; /* the second as they showed at that change */
} ffl__patch;

typedef struct ffl__blazes {
    ffl__pool patches;
    ffl__key_map places;
    uint64_t fire_revision; /* when the bricks were last looked through */
    bool are_bodies_stale;
    bool clock_runs;
    double clock;  /* seconds that have passed */
    float wind[2]; /* as a tall column of smoke feels it */
    /* The last burn's: the texels along a side of the host's blocks, or 0 for as many as this art has. */
    float block_texels;
    ffl_material block_art;
    ffl__array bursts;
} ffl__blazes;

static inline ffl__patch *ffl__patch_at(const ffl_world *world, uint32_t index)
{
    return (ffl__patch *)ffl__pool_at(&world->blazes->patches, index);
}

/* For a walk over all of them: it asks for what each frame reads of one that is a little ahead. */
static inline ffl__patch *ffl__patch_in_turn(const ffl_world *world, uint32_t index)
{
    if (index + 6 < ffl__pool_end(&world->blazes->patches))
        ffl__prefetch(ffl__patch_at(world, index + 6), offsetof(ffl__patch, scorched));
    return ffl__patch_at(world, index);
}

static inline void ffl__patch_middle(const ffl__patch *patch, double middle[3])
{
    for (int axis = 0; axis < 3; axis++)
        middle[axis] = (patch->place[axis] + 0.5) * FFL__BRICK_SIDE - 0.5;
}

#define FFL__TONGUE_EASING 0.7f /* seconds */

/* How much of the way from its earlier stacks a patch has still to go. */
static inline float ffl__stacks_lag(const ffl__patch *patch, double clock)
{
    const double seconds = clock - patch->stacks_changed_at;
    return seconds > 8 * (double)FFL__TONGUE_EASING ? 0 : expf(-(float)seconds / FFL__TONGUE_EASING);
}

static inline ffl__stack ffl__shown_stack(const ffl__patch *patch, uint32_t index, float lag)
{
    const ffl__stack *earlier = &patch->earlier_stacks[index];
    ffl__stack stack = patch->stacks[index];
    stack.rise = ffl__mix(stack.rise, earlier->rise, lag);
    stack.rise = stack.rise < 2e-3f ? 0 : stack.rise;
    /* What is new grows where it stands, and does not slide there. */
    lag = earlier->rise > 0 ? lag : 0;
    stack.root = ffl__add(stack.root, ffl__scale(ffl__sub(earlier->root, stack.root), lag));
    stack.depth = ffl__mix(stack.depth, earlier->depth, lag);
    return stack;
}

/* 0 for a campfire's few flames, which have only their own smoke, and 1 for a blaze. */
static inline float ffl__greatness(float heat)
{
    return ffl__smoothstep(5, 30, heat);
}

static inline float ffl__block_texels(const ffl_world *world)
{
    const ffl__blazes *blazes = world->blazes;
    if (blazes->block_texels > 0)
        return blazes->block_texels;
    return ffl__pool_holds(&world->materials, blazes->block_art.id)
               ? ffl__material_texels(ffl__material_at(world, (uint32_t)blazes->block_art.id))
               : 16;
}

/* The fires of a brick that have joined and touch another such in it: a bit for each node. */
typedef struct ffl__crowd {
    uint64_t layers[FFL__BRICK_SIDE + 2]; /* by y, and two that are empty; z << 3 | x */
} ffl__crowd;

FFL__PRIVATE ffl__crowd ffl__crowd_of(const ffl_world *world, const ffl__brick *brick);

/* Which node of its brick a fire is in: y << 6 | z << 3 | x. */
static inline uint32_t ffl__node_in_brick(const ffl_world *world, const ffl__fire *fire)
{
    const ffl__fire_state *extra = ffl__fire_extra_of(world, fire);
    uint32_t node[3];
    for (int axis = 0; axis < 3; axis++)
        node[axis] = (extra ? (uint32_t)ffl__floor_to_int(extra->position[axis] + 0.5)
                            : fire->packed >> (4 * axis + 1)) %
                     FFL__BRICK_SIDE;
    return node[1] << 6 | node[2] << 3 | node[0];
}

static inline bool ffl__fire_joins(const ffl_world *world, const ffl__fire *fire)
{
    return fire->model != FFL__NONE && ffl__model_at(world, fire->model)->key.joins &&
           ffl__fire_is_shown(world, fire, 0);
}

/* How many of it stand in a run from this fire upwards, to at most three: 0 if the fire is not in it. */
static inline uint32_t ffl__crowd_stack(const ffl__crowd *crowd, const ffl_world *world,
                                        const ffl__fire *fire)
{
    const uint32_t node = ffl__node_in_brick(world, fire);
    uint32_t count = 0, unbroken = ffl__fire_joins(world, fire);
    for (uint32_t y = node >> 6; y < (node >> 6) + 3; y++) {
        unbroken &= (uint32_t)(crowd->layers[y] >> (node & 63U));
        count += unbroken;
    }
    return count;
}

/* NULL if there is none. */
FFL__PRIVATE ffl__patch *ffl__patch_find(const ffl_world *world, const int32_t place[3]);
/* NULL unless the brick has joined fires. */
static inline const ffl__patch *ffl__patch_of(const ffl_world *world, const ffl__brick *brick)
{
    return brick->has_joined ? ffl__patch_find(world, brick->place) : NULL;
}
/* Finds a patch or adds an empty one, which moves the others. */
FFL__PRIVATE ffl_result ffl__patch_open(const ffl_world *world, const int32_t place[3], ffl__patch **out);
FFL__PRIVATE void ffl__patch_close(const ffl_world *world, uint32_t index);
/* Opens one for each brick that has gained joined fires. */
FFL__PRIVATE ffl_result ffl__patches_discover(const ffl_world *world);
/* Measures its fires if they have changed, or in any case. */
FFL__PRIVATE void ffl__patch_survey(const ffl_world *world, ffl__patch *patch, bool in_any_case);

FFL__PRIVATE ffl_result ffl__blazes_create(ffl_world *world);
FFL__PRIVATE void ffl__blazes_destroy(ffl_world *world);

#endif
