/* One placed fire: its state, and how to read and write it. */
#ifndef FFL_FIRES_FIRE_H
#define FFL_FIRES_FIRE_H

#include "fires/bricks.h"

/* Any fire, unpacked. A node's fire is stored in far less. */
typedef struct ffl__fire_state {
    double position[3]; /* with the transform's translation */
    ffl__vec3 translation;
    ffl__vec3 basis[3];
    float tint[3];        /* as the host gave it */
    float linear_tint[3]; /* for drawing and light; set when the fire is stored */
    uint32_t phase;
    int32_t frame;  /* -1 = follow the clock */
    uint32_t model; /* FFL__NONE = no cards: it is a procedural flame or a mane */
    /* These three are its art's. With no cards, its record or mane sets them. */
    ffl__bounds flame; /* at full size, before the basis */
    float core[3], tip[3];
    float intensity;   /* the host's, 0 to 1 */
    float strength;    /* kindling and snuffing: 0 is out, and 1 is steady */
    float velocity[2]; /* its own, along x and z: it leans in the world's wind less this */
    float diameter;    /* of its bed, for the lean; 0 = the flame's width */
    bool recoloured;   /* the tint replaces the art's hue, where otherwise it filters it */
    bool sheltered;    /* from the wind; a fire with cards has this in its model */
    bool indoors;      /* it feels its own motion, and no wind; the world's blocks decide */
    bool carried;      /* among blocks: it moves, so its light is kept smooth from node to node */
    bool has_bed;
    uint8_t layer;
    uint32_t record, mane; /* indices into the world's `living` and `manes`, or FFL__NONE */
} ffl__fire_state;

/* A white, steady fire at the origin with no cards. */
FFL__PRIVATE void ffl__fire_blank(ffl__fire_state *state);
FFL__PRIVATE void ffl__fire_read(const ffl_world *world, uint32_t index, ffl__fire_state *state);
/* The same, for a walk over its brick. */
FFL__PRIVATE void ffl__fire_unpack(const ffl_world *world, const ffl__brick *brick, const ffl__fire *fire,
                                   ffl__fire_state *state);
/* Finds a handle's fire and reads it. */
FFL__PRIVATE ffl_result ffl__fire_open(const ffl_world *world, ffl_fire fire, uint32_t *index,
                                       ffl__fire_state *state);
/* Changes nothing if it fails, and cannot fail for a fire that has a record or a mane and keeps its
   position. It leaves the count of a model's users to the caller. */
FFL__PRIVATE ffl_result ffl__fire_write(ffl_world *world, uint32_t index, const ffl__fire_state *state);
/* Sets its intensity. That keeps its brick's layout, unless it goes out, lights, or changes by
   ffl__is_ring. */
FFL__PRIVATE void ffl__fire_resize(ffl_world *world, uint32_t index, float intensity);
/* Moves it, as ffl_fire_move with checked arguments. It changes nothing if it fails. */
FFL__PRIVATE ffl_result ffl__fire_carry(ffl_world *world, uint32_t index, const double position[3],
                                        const float *transform);
/* `group` is an index or FFL__NONE. On success the fire takes over the caller's use of its model. */
FFL__PRIVATE ffl_result ffl__fire_add(ffl_world *world, const ffl__fire_state *state, uint32_t group,
                                      uint32_t *index);
/* Releases its model too, but not its record or mane: see ffl__fire_end. */
FFL__PRIVATE void ffl__fire_erase(ffl_world *world, uint32_t index);
/* Updates the reach of a material's fires, after its models have been fitted to new art. */
FFL__PRIVATE void ffl__fires_refit(ffl_world *world, uint32_t material);
/* Whether it is turned or scaled. */
FFL__PRIVATE bool ffl__fire_is_turned(const ffl__fire_state *state);
/* Whether it needs more room than a node's fire. */
FFL__PRIVATE bool ffl__fire_needs_extra(const ffl__fire_state *state);

/* Visits each fire whose position is within the radius. The visitor may not place, move or remove one. */
FFL__PRIVATE void ffl__fires_near(const ffl_world *world, const double centre[3], float radius,
                                  ffl__visit visit, void *user);

typedef struct ffl__fire_extra {
    ffl__slot slot;
    ffl__fire_state state;
} ffl__fire_extra;

/* For a fire that is sure to have one, as any with a living record does. */
static inline ffl__fire_state *ffl__fire_known_extra(const ffl_world *world, const ffl__fire *fire)
{
    return &((ffl__fire_extra *)ffl__pool_at(&world->extras, fire->packed & FFL__PACKED_VALUE))->state;
}

/* NULL for a node's fire. For a fire with cards, its flame and colours are not kept up to date. */
static inline ffl__fire_state *ffl__fire_extra_of(const ffl_world *world, const ffl__fire *fire)
{
    return fire->packed & FFL__HAS_EXTRA ? ffl__fire_known_extra(world, fire) : NULL;
}

/* A weak fire on the floor is a ring of small flames, which its impostor does not show. In a blaze, none can
   tell. */
static inline bool ffl__is_ring(const ffl__model *model, float heat)
{
    return heat < 0.63f && model->impostor && !model->key.joins;
}

/* From a checked position and transform, which may be NULL. */
static inline void ffl__fire_pose(const double position[3], const float *transform, ffl__fire_state *fire)
{
    for (size_t column = 0; transform && column < 3; column++)
        fire->basis[column] = ffl__vec_from(transform + 4 * column);
    if (transform)
        fire->translation = ffl__vec_from(transform + 12);
    fire->position[0] = position[0] + (double)fire->translation.x;
    fire->position[1] = position[1] + (double)fire->translation.y;
    fire->position[2] = position[2] + (double)fire->translation.z;
}

/* Whether a view of that layer draws it. */
static inline bool ffl__fire_is_shown(const ffl_world *world, const ffl__fire *fire, uint8_t layer)
{
    const ffl__fire_state *extra = ffl__fire_extra_of(world, fire);
    return !(fire->packed & FFL__IS_HIDDEN) && (extra ? extra->layer : 0) == layer;
}

/* These two are for a node's fire. */
static inline int32_t ffl__fire_half_nodes(const ffl__fire *fire, const ffl__brick *brick, int axis)
{
    return brick->place[axis] * 2 * FFL__BRICK_SIDE - 1 + (int32_t)(fire->packed >> (4 * axis) & 15U);
}
static inline float ffl__fire_packed_intensity(const ffl__fire *fire)
{
    return (float)((fire->packed & FFL__PACKED_VALUE) >> 12) / 65536;
}

static inline void ffl__position_in_brick(const ffl_world *world, const ffl__brick *brick,
                                          const ffl__fire *fire, double position[3])
{
    const ffl__fire_state *extra = ffl__fire_extra_of(world, fire);
    for (int axis = 0; axis < 3; axis++)
        position[axis] = extra ? extra->position[axis] : 0.5 * ffl__fire_half_nodes(fire, brick, axis);
}

static inline void ffl__fire_position(const ffl_world *world, uint32_t index, double position[3])
{
    ffl__position_in_brick(world, ffl__brick_of(world, index), ffl__fire_at(world, index), position);
}

/* Its intensity times its strength. */
static inline float ffl__fire_heat(const ffl_world *world, const ffl__fire *fire)
{
    const ffl__fire_state *extra = ffl__fire_extra_of(world, fire);
    return extra ? extra->intensity * extra->strength : ffl__fire_packed_intensity(fire);
}

/* NULL for a fire with no cards. */
static inline const ffl__material *ffl__fire_material(const ffl_world *world, const ffl__fire_state *state)
{
    return state->model == FFL__NONE
               ? NULL
               : ffl__material_at(world, ffl__model_at(world, state->model)->key.material);
}

static inline bool ffl__fire_is_sheltered(const ffl_world *world, const ffl__fire_state *state)
{
    return state->model == FFL__NONE ? state->sheltered
                                     : ffl__model_at(world, state->model)->key.sheltered != 0;
}

/* The air that moves past it, along x and z. */
static inline float ffl__fire_air(const ffl_world *world, const ffl__fire_state *state, int axis)
{
    return (state->indoors ? 0 : world->wind[axis]) - state->velocity[axis];
}

static inline bool ffl__fire_is_blown(const ffl_world *world, const ffl__fire_state *state)
{
    return ffl__fire_air(world, state, 0) != 0 || ffl__fire_air(world, state, 1) != 0;
}

/* The block that a fire at this position is in. One that stands on the ground is above it. */
static inline void ffl__cell_of_fire(const ffl_world *world, const double position[3], int32_t cell[3])
{
    for (int axis = 0; axis < 3; axis++)
        cell[axis] = (int32_t)ffl__floor_to_int(position[axis] + world->cell_offset + (axis == 1 ? 0.05 : 0));
}

/* A flame is drawn at this share of its width and height, so its light goes by intensity * strength. */
static inline float ffl__fire_size(const ffl__fire_state *state)
{
    return sqrtf(state->intensity * state->strength);
}

/* The full flame's box along the world's axes, seen from a point. */
static inline ffl__bounds ffl__fire_flame_from(const ffl__fire_state *state, const double point[3])
{
    return ffl__bounds_moved(state->flame, state->basis,
                             ffl__vec((float)(state->position[0] - point[0]),
                                      (float)(state->position[1] - point[1]),
                                      (float)(state->position[2] - point[2])));
}

#endif
