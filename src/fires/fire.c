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

void ffl__fire_read(const ffl_world *world, uint32_t index, ffl__fire_state *state)
{
    const ffl__fire *fire = ffl__fire_at(world, index);
    const ffl__fire_state *extra = ffl__fire_extra_of(world, fire);
    if (extra) {
        *state = *extra;
    } else {
        ffl__fire_blank(state);
        ffl__fire_position(world, index, state->position);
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

/* With room for the lean, which can swing the tip by the flame's height. */
static float ffl__fire_reach(const ffl_world *world, const ffl__fire_state *state)
{
    const ffl__model *model = state->model == FFL__NONE ? NULL : ffl__model_at(world, state->model);
    const ffl__vec3 origin = ffl__vec(0, 0, 0);
    const ffl__bounds box =
        ffl__bounds_moved(model ? ffl__model_reach(model) : state->flame, state->basis, origin);
    const ffl__vec3 farthest = ffl__add(ffl__abs(box.centre), box.half_size);
    const float swing =
        2 * ffl__bounds_moved(model ? model->bounds : state->flame, state->basis, origin).half_size.y;
    return 1.02f * ffl__max(ffl__max(farthest.x, farthest.z) + swing, farthest.y);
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

/* The fire is in its brick already, and the pool has room for any extra. */
static void ffl__fire_store(ffl_world *world, uint32_t index, const ffl__fire_state *state, bool needs_extra,
                            bool indoors)
{
    ffl__fire *fire = ffl__fire_at(world, index);
    ffl__fire_drop_extra(world, fire);
    fire->packed = (fire->packed & FFL__IS_HIDDEN) | (indoors ? FFL__IS_INDOORS : 0);
    fire->model = state->model;
    fire->phase = state->phase;
    if (needs_extra) {
        uint32_t extra = 0;
        (void)ffl__pool_add(&world->hooks, &world->extras, &extra);
        ffl__fire_state *stored = &((ffl__fire_extra *)ffl__pool_at(&world->extras, extra))->state;
        *stored = *state;
        stored->indoors = indoors;
        ffl__linear_color(world, stored->tint, stored->linear_tint);
        fire->packed |= FFL__HAS_EXTRA | extra;
        world->recoloured_fires += state->recoloured ? 1 : 0;
    } else {
        fire->packed |= (uint32_t)(state->intensity * 65536) << 12;
        for (int axis = 0; axis < 3; axis++)
            fire->packed |= ((uint32_t)(int32_t)(2 * state->position[axis] + 1) & 15U) << (4 * axis);
    }
    const bool joins = state->model != FFL__NONE && ffl__model_at(world, state->model)->key.joins;
    ffl__brick_include(world, fire->slot.link, ffl__fire_reach(world, state), state->layer, joins);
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
    if (memcmp(place, ffl__brick_at(world, fire->slot.link)->place, sizeof place) != 0) {
        FFL__TRY(ffl__bricks_reserve(world, 1, 1));
        ffl__brick_leave(world, index);
        ffl__brick_join(world, index, place);
    }
    ffl__fire_store(world, index, state, needs_extra, ffl__fire_ends_indoors(world, state, before));
    return FFL_OK;
}

ffl_result ffl__fire_add(ffl_world *world, const ffl__fire_state *state, uint32_t group, uint32_t *index)
{
    if (world->fires.live_count >= FFL_MAX_FIRES)
        return FFL__FAIL(&world->hooks, FFL_ERROR_LIMIT, "the world already holds %d fires", FFL_MAX_FIRES);
    const bool needs_extra = ffl__fire_needs_extra(state);
    int32_t place[3];
    ffl__brick_place_of(state->position, place);
    if (ffl__key_map_find(&world->brick_places, place) == FFL__NONE)
        FFL__TRY(ffl__bricks_reserve(world, 1, 1));
    FFL__TRY(ffl__pool_reserve(&world->hooks, &world->extras, needs_extra ? 1 : 0));
    FFL__TRY(ffl__pool_add(&world->hooks, &world->fires, index));
    ffl__brick_join(world, *index, place);
    ffl__group_join(world, group, *index);
    ffl__fire_store(world, *index, state, needs_extra, ffl__fire_ends_indoors(world, state, NULL));
    return FFL_OK;
}

void ffl__fire_erase(ffl_world *world, uint32_t index)
{
    ffl__fire *fire = ffl__fire_at(world, index);
    ffl__group_leave(world, index);
    ffl__brick_leave(world, index);
    ffl__fire_drop_extra(world, fire);
    ffl__model_release(world, fire->model);
    ffl__pool_remove(&world->fires, index);
}

void ffl__fires_refit(ffl_world *world, uint32_t material)
{
    for (uint32_t i = 0; i < ffl__pool_end(&world->fires); i++) {
        const uint32_t model = ffl__fire_at(world, i)->model;
        if (!ffl__pool_live(&world->fires, i) || model == FFL__NONE ||
            ffl__model_at(world, model)->key.material != material)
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
    for (uint32_t i = ffl__brick_at(world, brick)->first; i != FFL__NONE;
         i = ffl__fire_at(world, i)->next_in_brick) {
        double position[3];
        ffl__fire_position(world, i, position);
        double squared = 0;
        for (int axis = 0; axis < 3; axis++)
            squared += (position[axis] - search->centre[axis]) * (position[axis] - search->centre[axis]);
        if (squared <= search->radius * search->radius)
            search->visit(search->user, i);
    }
}

void ffl__fires_near(const ffl_world *world, const double centre[3], float radius, ffl__visit visit,
                     void *user)
{
    ffl__fire_search search = {world, centre, (double)radius, visit, user};
    ffl__bricks_near(world, centre, radius, ffl__search_brick, &search);
}
