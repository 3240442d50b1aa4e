/* The host's calls that place, change, find and remove fires and groups. */
#include "fires/fire_desc.h"
#include "fires/group.h"
#include "fires/lifecycle.h"
#include "fires/models.h"

ffl_result ffl_fire_place(ffl_world *world, const ffl_fire_desc *desc, ffl_fire *out)
{
    if (out)
        out->id = 0;
    FFL__REQUIRE(world, desc);
    ffl__fire_state state;
    ffl__fire_blank(&state);
    uint32_t group = 0;
    uint32_t index = 0;
    FFL__TRY(ffl__fire_apply_desc(&world->hooks, desc, &state));
    FFL__TRY(ffl__group_find(world, desc->group, &group));
    FFL__TRY(ffl__fire_set_art(world, desc, &state));
    const ffl_result result = ffl__fire_add(world, &state, group, &index);
    if (result != FFL_OK)
        ffl__model_release(world, state.model);
    else if (out)
        out->id = ffl__pool_id(&world->fires, index);
    return result;
}

ffl_result ffl_fire_update(ffl_world *world, ffl_fire fire, const ffl_fire_desc *desc)
{
    FFL__REQUIRE(world, desc);
    uint32_t index = 0;
    uint32_t group = 0;
    ffl__fire_state state;
    FFL__TRY(ffl__fire_open(world, fire, &index, &state));
    FFL__TRY(ffl__fire_apply_desc(&world->hooks, desc, &state));
    FFL__TRY(ffl__group_find(world, desc->group, &group));
    const uint32_t old_model = state.model;
    if (old_model != FFL__NONE || desc->material.id)
        FFL__TRY(ffl__fire_set_art(world, desc, &state));
    const ffl_result result = ffl__fire_write(world, index, &state);
    ffl__model_release(world, result == FFL_OK ? old_model : state.model);
    FFL__TRY(result);
    if (group != FFL__NONE) {
        ffl__group_leave(world, index);
        ffl__group_join(world, group, index);
    }
    ffl__fire_changed(world, index);
    return FFL_OK;
}

ffl_result ffl_fire_move(ffl_world *world, ffl_fire fire, const double position[3], const float *transform)
{
    FFL__REQUIRE(world, position);
    uint32_t index = 0;
    FFL__TRY(ffl__pool_find(&world->hooks, &world->fires, fire.id, "fire", &index));
    FFL__TRY(ffl__pose_check(&world->hooks, position, transform));
    FFL__TRY(ffl__fire_carry(world, index, position, transform));
    ffl__fire_moved(world, index);
    return FFL_OK;
}

ffl_result ffl_fire_set_intensity(ffl_world *world, ffl_fire fire, float intensity)
{
    FFL__REQUIRE(world, true);
    uint32_t index = 0;
    FFL__TRY(ffl__pool_find(&world->hooks, &world->fires, fire.id, "fire", &index));
    FFL__TRY(ffl__intensity_check(&world->hooks, intensity));
    ffl__fire_resize(world, index, intensity);
    return FFL_OK;
}

ffl_result ffl_fire_set_layer(ffl_world *world, ffl_fire fire, uint8_t layer)
{
    FFL__REQUIRE(world, true);
    uint32_t index = 0;
    ffl__fire_state state;
    FFL__TRY(ffl__fire_open(world, fire, &index, &state));
    state.layer = layer;
    return ffl__fire_write(world, index, &state);
}

ffl_result ffl_fire_remove(ffl_world *world, ffl_fire fire)
{
    FFL__REQUIRE(world, true);
    uint32_t index = 0;
    FFL__TRY(ffl__pool_find(&world->hooks, &world->fires, fire.id, "fire", &index));
    ffl__fire_end(world, index);
    ffl__world_trim(world);
    return FFL_OK;
}

typedef struct ffl__nearest_fire {
    const ffl_world *world;
    const double *position;
    double distance; /* along the worst axis */
    ffl_fire fire;
} ffl__nearest_fire;

static void ffl__keep_if_nearer(void *user, uint32_t index)
{
    ffl__nearest_fire *nearest = (ffl__nearest_fire *)user;
    double position[3];
    ffl__fire_position(nearest->world, index, position);
    double distance = 0;
    for (int axis = 0; axis < 3; axis++)
        distance = fmax(distance, fabs(position[axis] - nearest->position[axis]));
    if (distance <= nearest->distance) {
        nearest->distance = distance;
        nearest->fire.id = ffl__pool_id(&nearest->world->fires, index);
    }
}

ffl_fire ffl_fire_at(const ffl_world *world, const double position[3])
{
    ffl__nearest_fire nearest = {world, position, 0.5, {0}};
    bool valid = world && position;
    for (int axis = 0; axis < 3; axis++)
        valid = valid && ffl__within(position[axis], FFL_MAX_POSITION);
    int32_t place[3];
    if (!valid)
        return nearest.fire;
    ffl__brick_place_of(position, place);
    const uint32_t brick = ffl__key_map_find(&world->brick_places, place);
    if (brick != FFL__NONE)
        for (ffl__brick_walk walk = ffl__walk_brick(ffl__brick_at(world, brick));
             nearest.distance > 0 && ffl__next_fire(world, &walk);)
            ffl__keep_if_nearer(&nearest, walk.fire->index);
    if (nearest.distance > 0)
        ffl__fires_near(world, position, 0.87f, ffl__keep_if_nearer, &nearest); /* to a node's corner */
    return nearest.fire;
}

ffl_result ffl_group_create(ffl_world *world, ffl_group *out)
{
    FFL__REQUIRE(world, out);
    out->id = 0;
    uint32_t index = 0;
    FFL__TRY(ffl__group_add(world, &index));
    out->id = ffl__pool_id(&world->groups, index);
    return FFL_OK;
}

ffl_result ffl_group_destroy(ffl_world *world, ffl_group group)
{
    FFL__REQUIRE(world, true);
    uint32_t index = 0;
    FFL__TRY(ffl__group_of_handle(world, group, &index));
    ffl__group_end(world, index);
    return FFL_OK;
}
