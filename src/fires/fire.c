/* Packs a fire into the world's pools, and keeps its brick and group in step. */
#include "fires/fire.h"

#include "blocks/walls.h"
#include "fires/group.h"
#include "fires/models.h"

void ffl__fire_blank(ffl__fire_state *state)
{
    memset(state, 0, sizeof *state);
    state->basis[0].x = state->basis[1].y = state->basis[2].z = 1;
    for (int channel = 0; channel < 3; channel++)
        state->tint[channel] = state->linear_tint[channel] = 1;
    state->intensity = state->strength = 1;
    state->frame = -1;
    state->model = state->record = state->mane = FFL__NONE;
}

void ffl__fire_unpack(const ffl_world *world, const ffl__brick *brick, const ffl__fire *fire,
                      ffl__fire_state *state)
{
    const ffl__fire_state *extra = ffl__fire_extra_of(world, fire);
    if (extra) {
        *state = *extra;
    } else {
        ffl__fire_blank(state);
        ffl__position_in_brick(world, brick, fire, state->position);
        state->phase = fire->phase;
        state->model = fire->model;
        state->intensity = ffl__fire_packed_intensity(fire);
        state->indoors = (fire->packed & FFL__IS_INDOORS) != 0;
    }
    const ffl__material *material = ffl__fire_material(world, state);
    if (material) {
        state->flame = ffl__model_at(world, state->model)->flame;
        memcpy(state->core, material->info.ramp.core, sizeof state->core);
        memcpy(state->tip, material->info.ramp.tip, sizeof state->tip);
    }
}

void ffl__fire_read(const ffl_world *world, uint32_t index, ffl__fire_state *state)
{
    ffl__fire_unpack(world, ffl__brick_of(world, index), ffl__fire_at(world, index), state);
}

ffl_result ffl__fire_open(const ffl_world *world, ffl_fire fire, uint32_t *index, ffl__fire_state *state)
{
    FFL__TRY(ffl__pool_find(&world->hooks, &world->fires, fire.id, "fire", index));
    ffl__fire_read(world, *index, state);
    return FFL_OK;
}

static bool ffl__vec_is(ffl__vec3 vector, float x, float y, float z)
{
    return vector.x == x && vector.y == y && vector.z == z;
}

bool ffl__fire_is_turned(const ffl__fire_state *state)
{
    return !ffl__vec_is(state->basis[0], 1, 0, 0) || !ffl__vec_is(state->basis[1], 0, 1, 0) ||
           !ffl__vec_is(state->basis[2], 0, 0, 1);
}

bool ffl__fire_needs_extra(const ffl__fire_state *state)
{
    bool plain = state->model != FFL__NONE && state->frame < 0 && state->strength == 1 &&
                 state->diameter == 0 && !state->recoloured && !state->carried && state->layer == 0 &&
                 state->velocity[0] == 0 && state->velocity[1] == 0 &&
                 ffl__vec_is(state->translation, 0, 0, 0) &&
                 ffl__vec_is(ffl__vec_from(state->tint), 1, 1, 1) && !ffl__fire_is_turned(state);
    /* Half nodes, for the hosts whose nodes have their corners on whole numbers. */
    for (int axis = 0; axis < 3; axis++)
        plain = plain && (double)ffl__floor_to_int(2 * state->position[axis]) == 2 * state->position[axis];
    return !plain || state->record != FFL__NONE || state->mane != FFL__NONE;
}

static void ffl__fire_widen_brick(ffl_world *world, ffl__brick *brick, const ffl__fire_state *state)
{
    const ffl__model *model = state->model == FFL__NONE ? NULL : ffl__model_at(world, state->model);
    const float reach = !model ? ffl__reach_of(state->flame, state->flame, state->basis)
                        : !ffl__is_mere_turn(state->basis)
                            ? ffl__reach_of(ffl__model_reach(model), model->bounds, state->basis)
                        : state->basis[0].x == 1 && state->basis[0].z == 0 ? model->reach
                                                                           : model->turned_reach;
    ffl__brick_include(world, brick, reach, state->layer, model && model->key.joins,
                       !model || state->has_bed || state->mane != FFL__NONE);
}

static void ffl__fire_drop_extra(ffl_world *world, ffl__fire *fire)
{
    const ffl__fire_state *extra = ffl__fire_extra_of(world, fire);
    if (!extra)
        return;
    world->recoloured_fires -= extra->recoloured ? 1 : 0;
    ffl__pool_remove(&world->extras, fire->packed & FFL__PACKED_VALUE);
}

/* `before` is where it was, or NULL for a new fire. */
static bool ffl__fire_ends_indoors(const ffl_world *world, const ffl__fire_state *state, const double *before)
{
    if (!world->blocks)
        return false;
    int32_t cell[3], last_cell[3];
    ffl__cell_of_fire(world, state->position, cell);
    ffl__cell_of_fire(world, before ? before : state->position, last_cell);
    if (before && memcmp(cell, last_cell, sizeof cell) == 0)
        return state->indoors;
    ffl__walls walls = ffl__walls_of(world->blocks);
    return ffl__is_indoors(&walls, cell);
}

static uint32_t ffl__packed_intensity(float intensity)
{
    return (uint32_t)(intensity * 65536) << 12;
}

/* The fire is in its brick already, and the pool has room for any extra. */
static void ffl__fire_store(ffl_world *world, uint32_t index, const ffl__fire_state *state, bool needs_extra,
                            bool indoors)
{
    ffl__fire *fire = ffl__fire_at(world, index);
    ffl__fire_state *extra = needs_extra ? ffl__fire_extra_of(world, fire) : NULL;
    uint32_t value = fire->packed & FFL__PACKED_VALUE;
    if (extra)
        world->recoloured_fires -= extra->recoloured ? 1 : 0;
    else
        ffl__fire_drop_extra(world, fire);
    if (needs_extra && !extra)
        (void)ffl__pool_add(&world->hooks, &world->extras, &value);
    fire->packed = (fire->packed & FFL__IS_HIDDEN) | (indoors ? FFL__IS_INDOORS : 0);
    fire->model = state->model;
    fire->phase = state->phase;
    if (needs_extra) {
        fire->packed |= FFL__HAS_EXTRA | value;
        extra = ffl__fire_extra_of(world, fire);
        *extra = *state;
        extra->indoors = indoors;
        ffl__linear_color(world, extra->tint, extra->linear_tint);
        world->recoloured_fires += state->recoloured ? 1 : 0;
    } else {
        fire->packed |= ffl__packed_intensity(state->intensity);
        for (int axis = 0; axis < 3; axis++)
            fire->packed |= ((uint32_t)(int32_t)(2 * state->position[axis] + 1) & 15U) << (4 * axis);
    }
    ffl__fire_widen_brick(world, ffl__brick_of(world, index), state);
}

ffl_result ffl__fire_write(ffl_world *world, uint32_t index, const ffl__fire_state *state)
{
    const ffl__fire *fire = ffl__fire_at(world, index);
    const bool needs_extra = ffl__fire_needs_extra(state);
    if (needs_extra && !ffl__fire_extra_of(world, fire))
        FFL__TRY(ffl__pool_reserve(&world->hooks, &world->extras, 1));
    double before[3] = {0, 0, 0};
    if (world->blocks)
        ffl__fire_position(world, index, before);
    int32_t place[3];
    ffl__brick_place_of(state->position, place);
    FFL__TRY(ffl__brick_change(world, index, place));
    ffl__fire_store(world, index, state, needs_extra, ffl__fire_ends_indoors(world, state, before));
    return FFL_OK;
}

static int ffl__size_class(const ffl_world *world, const ffl__fire *fire)
{
    const float heat = ffl__fire_heat(world, fire);
    return heat <= 0                                                                           ? 0
           : fire->model != FFL__NONE && ffl__is_ring(ffl__model_at(world, fire->model), heat) ? 1
                                                                                               : 2;
}

void ffl__fire_resize(ffl_world *world, uint32_t index, float intensity)
{
    ffl__fire *fire = ffl__fire_at(world, index);
    ffl__fire_state *extra = ffl__fire_extra_of(world, fire);
    const int before = ffl__size_class(world, fire);
    if (extra)
        extra->intensity = intensity;
    else
        fire->packed = (fire->packed & ~(FFL__PACKED_VALUE >> 12 << 12)) | ffl__packed_intensity(intensity);
    ffl__brick_touch(world, ffl__brick_of(world, index), ffl__size_class(world, fire) == before);
}

ffl_result ffl__fire_carry(ffl_world *world, uint32_t index, const double position[3], const float *transform)
{
    ffl__fire_state *extra = ffl__fire_extra_of(world, ffl__fire_at(world, index));
    /* Only a fire that might shed its extra record, or come under a roof, needs a whole write. */
    if (!extra || world->blocks || (double)ffl__floor_to_int(2 * position[0]) == 2 * position[0]) {
        ffl__fire_state state;
        ffl__fire_read(world, index, &state);
        ffl__fire_pose(position, transform, &state);
        state.carried = world->blocks != NULL;
        return ffl__fire_write(world, index, &state);
    }
    const ffl__vec3 shift = transform ? ffl__vec_from(transform + 12) : extra->translation;
    const double moved[3] = {position[0] + (double)shift.x, position[1] + (double)shift.y,
                             position[2] + (double)shift.z};
    const ffl__fire_slot *slot = ffl__fire_slot_at(world, index);
    const uint32_t old_brick = slot->slot.link;
    int32_t place[3];
    ffl__brick_place_of(moved, place);
    FFL__TRY(ffl__brick_change(world, index, place));
    ffl__fire_pose(position, transform, extra);
    ffl__brick *brick = ffl__brick_at(world, slot->slot.link);
    if (transform || slot->slot.link != old_brick)
        ffl__fire_widen_brick(world, brick, extra);
    else
        ffl__brick_touch(world, brick, false);
    return FFL_OK;
}

ffl_result ffl__fire_add(ffl_world *world, const ffl__fire_state *state, uint32_t group, uint32_t *index)
{
    if (world->fires.live_count >= FFL_MAX_FIRES)
        return FFL__FAIL(&world->hooks, FFL_ERROR_LIMIT, "the world already holds %d fires", FFL_MAX_FIRES);
    const bool needs_extra = ffl__fire_needs_extra(state);
    int32_t place[3];
    ffl__brick_place_of(state->position, place);
    FFL__TRY(ffl__pool_reserve(&world->hooks, &world->extras, needs_extra ? 1 : 0));
    FFL__TRY(ffl__pool_add(&world->hooks, &world->fires, index));
    const ffl__fire blank = {*index, FFL__NONE, 0, 0};
    if (ffl__brick_join(world, blank, place) != FFL_OK) {
        ffl__pool_remove(&world->fires, *index);
        return FFL_ERROR_OUT_OF_MEMORY;
    }
    ffl__group_join(world, group, *index);
    ffl__fire_store(world, *index, state, needs_extra, ffl__fire_ends_indoors(world, state, NULL));
    return FFL_OK;
}

void ffl__fire_erase(ffl_world *world, uint32_t index)
{
    ffl__fire *fire = ffl__fire_at(world, index);
    ffl__group_leave(world, index);
    ffl__fire_drop_extra(world, fire);
    ffl__model_release(world, fire->model);
    ffl__brick_leave(world, index);
    ffl__pool_remove(&world->fires, index);
}

void ffl__fires_refit(ffl_world *world, uint32_t material)
{
    for (uint32_t i = 0; i < ffl__pool_end(&world->fires); i++) {
        const uint32_t model = ffl__pool_live(&world->fires, i) ? ffl__fire_at(world, i)->model : FFL__NONE;
        if (model == FFL__NONE || ffl__model_at(world, model)->key.material != material)
            continue;
        ffl__fire_state state;
        ffl__fire_read(world, i, &state);
        (void)ffl__fire_write(world, i, &state); /* it needs no more room, so this cannot fail */
    }
}

typedef struct ffl__fire_search {
    const ffl_world *world;
    const double *centre;
    double radius;
    ffl__visit visit;
    void *user;
} ffl__fire_search;

static void ffl__search_brick(void *user, uint32_t brick)
{
    const ffl__fire_search *search = (const ffl__fire_search *)user;
    const ffl_world *world = search->world;
    for (ffl__brick_walk walk = ffl__walk_brick(ffl__brick_at(world, brick)); ffl__next_fire(world, &walk);) {
        double position[3];
        ffl__position_in_brick(world, ffl__brick_at(world, brick), walk.fire, position);
        double squared = 0;
        for (int axis = 0; axis < 3; axis++)
            squared += (position[axis] - search->centre[axis]) * (position[axis] - search->centre[axis]);
        if (squared <= search->radius * search->radius)
            search->visit(search->user, walk.fire->index);
    }
}

void ffl__fires_near(const ffl_world *world, const double centre[3], float radius, ffl__visit visit,
                     void *user)
{
    ffl__fire_search search = {world, centre, (double)radius, visit, user};
    ffl__bricks_near(world, centre, radius, ffl__search_brick, &search);
}
