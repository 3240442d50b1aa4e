#include "fires/group.h"
#include "fires/models.h"
#include "model/model_api.h"

#include <string.h>

static ffl_result ffl__fire_set_pose(const ffl_hooks *hooks, const double position[3], const float *transform,
                                     ffl__fire *fire)
{
    for (int axis = 0; axis < 3; axis++)
        if (!(fabs(position[axis]) <= FFL_MAX_POSITION))
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                             "position[%d] is %g; it must be within %g of 0", axis, position[axis],
                             FFL_MAX_POSITION);
    if (transform) {
        if (!ffl__all_within(transform, 16, FFL_MAX_SIZE))
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                             "the transform has a number that is not finite or is past %g; large offsets go "
                             "in the position",
                             (double)FFL_MAX_SIZE);
        if (fabsf(transform[3]) + fabsf(transform[7]) + fabsf(transform[11]) + fabsf(transform[15] - 1) >
            1e-3f)
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                             "the transform's last row is not 0 0 0 1; is it row major?");
        for (size_t column = 0; column < 3; column++)
            fire->basis[column] = ffl__vec_from(transform + 4 * column);
        fire->translation = ffl__vec_from(transform + 12);
    }
    fire->position[0] = position[0] + (double)fire->translation.x;
    fire->position[1] = position[1] + (double)fire->translation.y;
    fire->position[2] = position[2] + (double)fire->translation.z;
    return FFL_OK;
}

static ffl_result ffl__fire_set_tint(const ffl_hooks *hooks, const float tint[3], ffl__fire *fire)
{
    const bool zeroed = tint[0] == 0 && tint[1] == 0 && tint[2] == 0;
    for (int channel = 0; channel < 3; channel++) {
        if (!(tint[channel] >= 0 && tint[channel] <= FFL_MAX_SIZE))
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "tint[%d] is %g; it must be 0 to %g", channel,
                             (double)tint[channel], (double)FFL_MAX_SIZE);
        fire->tint[channel] = zeroed ? 1 : tint[channel];
    }
    return FFL_OK;
}

/* A cell picks a baked frame, with its own empty margin, so the halo cannot read the next cell. */
static ffl_result ffl__frame_of_cell(const ffl_hooks *hooks, const ffl__material *material,
                                     ffl_cell_rect cell, int32_t *frame)
{
    const float width = (float)material->image_width;
    const float height = (float)material->image_height;
    const ffl_layout *layout = &material->info.layout;
    /* A sheet that does not divide evenly has cells a little off its frames. */
    const float slack_x = 0.25f * (float)layout->frame_width;
    const float slack_y = 0.25f * (float)layout->frame_height;
    const float used_width = layout->frames ? width : (float)(layout->columns * layout->frame_width);
    const int32_t rows = layout->frames ? 0 : layout->frame_count / layout->columns;
    const float used_height = layout->frames ? height : (float)(rows * layout->frame_height);
    for (*frame = 0; *frame < layout->frame_count; ++*frame) {
        const ffl_rect rect = ffl_layout_rect(layout, *frame);
        if (fabsf(cell.min_u * used_width - (float)rect.x) < slack_x &&
            fabsf(cell.max_u * used_width - (float)(rect.x + rect.width)) < slack_x &&
            fabsf(cell.min_v * used_height - (float)rect.y) < slack_y &&
            fabsf(cell.max_v * used_height - (float)(rect.y + rect.height)) < slack_y)
            return FFL_OK;
    }
    return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                     "the cell from (%g, %g) to (%g, %g) is none of the material's %d frames; give two "
                     "corners, and give the material the sheet's layout",
                     (double)cell.min_u, (double)cell.min_v, (double)cell.max_u, (double)cell.max_v,
                     (int)layout->frame_count);
}

/* Fills all but the slot, the phase and the group's links. On success the fire holds its model. */
static ffl_result ffl__fire_from_desc(ffl_world *world, const ffl_fire_desc *desc, ffl__fire *fire)
{
    const ffl_hooks *hooks = &world->hooks;
    const ffl_shape *shape = &desc->shape;
    memset(fire, 0, sizeof *fire);
    fire->basis[0].x = fire->basis[1].y = fire->basis[2].z = 1;
    fire->frame = -1;
    FFL__TRY(ffl__fire_set_pose(hooks, desc->position, desc->transform, fire));
    FFL__TRY(ffl__fire_set_tint(hooks, desc->tint, fire));
    if (desc->group.id)
        FFL__TRY(ffl__pool_find(hooks, &world->groups, desc->group.id, "group", &fire->group));

    ffl__shape_key key;
    FFL__TRY(ffl__shape_key_make(hooks, shape, desc->position, &key));
    FFL__TRY(ffl__pool_find(hooks, &world->materials, desc->material.id, "material", &key.material));
    if (shape->type == FFL_SHAPE_MESH)
        FFL__TRY(ffl__pool_find(hooks, &world->meshes, shape->mesh.id, "mesh", &key.mesh));
    const ffl_cell_rect cell = shape->cell;
    if (shape->type == FFL_SHAPE_SPRITE &&
        (cell.min_u != 0 || cell.min_v != 0 || cell.max_u != 0 || cell.max_v != 0))
        FFL__TRY(ffl__frame_of_cell(hooks, ffl__material_at(world, key.material), cell, &fire->frame));
    return ffl__model_acquire(world, &key, &fire->model);
}

static void ffl__fire_store(ffl_world *world, uint32_t index, ffl__fire *changed)
{
    changed->slot = ffl__fire_at(world, index)->slot;
    *ffl__fire_at(world, index) = *changed;
    ffl__group_at(world, changed->group)->bounds_stale = true;
    ((uint64_t *)world->page_revisions.items)[index / FFL__FIRES_A_PAGE] = ++world->fire_revision;
}

static ffl_result ffl__fire_add_slot(ffl_world *world, uint32_t *index)
{
    if (world->fires.first_free == FFL__NONE && ffl__pool_end(&world->fires) >= FFL_MAX_FIRES)
        return FFL__FAIL(&world->hooks, FFL_ERROR_LIMIT, "the world already holds %d fires", FFL_MAX_FIRES);
    FFL__TRY(ffl__array_reserve(&world->hooks, &world->page_revisions,
                                ffl__pool_end(&world->fires) / FFL__FIRES_A_PAGE + 1, sizeof(uint64_t)));
    FFL__TRY(ffl__pool_add(&world->hooks, &world->fires, index));
    world->page_revisions.count = (ffl__pool_end(&world->fires) - 1) / FFL__FIRES_A_PAGE + 1;
    return FFL_OK;
}

ffl_result ffl_fire_place(ffl_world *world, const ffl_fire_desc *desc, ffl_fire *out)
{
    if (out)
        out->id = 0;
    FFL__REQUIRE(world, desc);
    ffl__fire fire;
    FFL__TRY(ffl__fire_from_desc(world, desc, &fire));
    uint32_t index = 0;
    const ffl_result result = ffl__fire_add_slot(world, &index);
    if (result != FFL_OK) {
        ffl__model_release(world, fire.model);
        return result;
    }
    fire.phase = desc->phase ? desc->phase : ffl_phase_at(fire.position);
    ffl__fire_store(world, index, &fire);
    ffl__group_join(world, fire.group, index);
    if (out)
        out->id = ffl__pool_id(&world->fires, index);
    return FFL_OK;
}

ffl_result ffl_fire_update(ffl_world *world, ffl_fire fire, const ffl_fire_desc *desc)
{
    FFL__REQUIRE(world, desc);
    uint32_t index = 0;
    FFL__TRY(ffl__pool_find(&world->hooks, &world->fires, fire.id, "fire", &index));
    ffl__fire changed;
    FFL__TRY(ffl__fire_from_desc(world, desc, &changed));
    changed.phase = desc->phase ? desc->phase : ffl__fire_at(world, index)->phase;
    ffl__model_release(world, ffl__fire_at(world, index)->model);
    ffl__group_leave(world, index);
    ffl__fire_store(world, index, &changed);
    ffl__group_join(world, changed.group, index);
    return FFL_OK;
}

ffl_result ffl_fire_move(ffl_world *world, ffl_fire fire, const double position[3], const float *transform)
{
    FFL__REQUIRE(world, position);
    uint32_t index = 0;
    FFL__TRY(ffl__pool_find(&world->hooks, &world->fires, fire.id, "fire", &index));
    ffl__fire moved = *ffl__fire_at(world, index);
    FFL__TRY(ffl__fire_set_pose(&world->hooks, position, transform, &moved));
    ffl__fire_store(world, index, &moved);
    return FFL_OK;
}

ffl_result ffl_fire_remove(ffl_world *world, ffl_fire fire)
{
    FFL__REQUIRE(world, true);
    uint32_t index = 0;
    FFL__TRY(ffl__pool_find(&world->hooks, &world->fires, fire.id, "fire", &index));
    ffl__group_leave(world, index);
    ffl__model_release(world, ffl__fire_at(world, index)->model);
    ffl__pool_remove(&world->fires, index);
    return FFL_OK;
}
