/* Checks and applies each field of an ffl_fire_desc. */
#include "fires/fire_desc.h"

#include "fires/boxes.h"
#include "fires/geometry.h"
#include "fires/models.h"
#include "model/model_api.h"

ffl_result ffl__transform_check(const ffl_hooks *hooks, const float transform[16])
{
    if (!ffl__all_within(transform, 16, FFL_MAX_SIZE))
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "the transform has a number that is not finite or is past %g; large offsets go "
                         "in the position",
                         (double)FFL_MAX_SIZE);
    if (fabsf(transform[3]) + fabsf(transform[7]) + fabsf(transform[11]) + fabsf(transform[15] - 1) > 1e-3f)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "the transform's last row is not 0 0 0 1; is it row major?");
    return FFL_OK;
}

ffl_result ffl__position_check(const ffl_hooks *hooks, const double position[3])
{
    for (int axis = 0; axis < 3; axis++)
        if (!ffl__within(position[axis], FFL_MAX_POSITION))
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                             "position[%d] is %.*g; it must be within %g of 0", axis,
                             FFL__EXACT(position[axis]), FFL_MAX_POSITION);
    return FFL_OK;
}

ffl_result ffl__pose_check(const ffl_hooks *hooks, const double position[3], const float *transform)
{
    FFL__TRY(ffl__position_check(hooks, position));
    return transform ? ffl__transform_check(hooks, transform) : FFL_OK;
}

static ffl_result ffl__fire_set_tint(const ffl_hooks *hooks, const float tint[3], ffl__fire_state *fire)
{
    const bool zeroed = ffl__all_within(tint, 3, 0);
    for (int channel = 0; channel < 3; channel++) {
        if (!ffl__all_within(&tint[channel], 1, FFL_MAX_SIZE) || tint[channel] < 0)
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "tint[%d] is %.*g; it must be 0 to %g",
                             channel, FFL__EXACT(tint[channel]), (double)FFL_MAX_SIZE);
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
    const bool may_be_uneven = !layout->frames && !layout->in_ticks;
    const float used_width = may_be_uneven ? (float)(layout->columns * layout->frame_width) : width;
    const int32_t rows = may_be_uneven ? layout->frame_count / layout->columns : 0;
    const float used_height = may_be_uneven ? (float)(rows * layout->frame_height) : height;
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

ffl_result ffl__intensity_check(const ffl_hooks *hooks, float intensity)
{
    if (!ffl__all_within(&intensity, 1, 1) || intensity < 0)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the intensity is %.*g; it must be 0 to 1",
                         FFL__EXACT(intensity));
    return FFL_OK;
}

ffl_result ffl__fire_apply_desc(const ffl_hooks *hooks, const ffl_fire_desc *desc, ffl__fire_state *state)
{
    static const float none[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    FFL__TRY(ffl__pose_check(hooks, desc->position, desc->transform));
    ffl__fire_pose(desc->position, desc->transform ? desc->transform : none, state);
    FFL__TRY(ffl__fire_set_tint(hooks, desc->tint, state));
    FFL__TRY(ffl__intensity_check(hooks, desc->intensity));
    state->sheltered = desc->shape.sheltered;
    if (desc->intensity > 0)
        state->intensity = desc->intensity;
    if (desc->phase || !state->phase)
        state->phase = desc->phase ? desc->phase : ffl_phase_at(state->position);
    return FFL_OK;
}

ffl_result ffl__fire_set_art_on(ffl_world *world, const ffl_fire_desc *desc, const ffl__face_run *faces,
                                ffl__fire_state *state)
{
    ffl__shape_key key;
    FFL__TRY(ffl__shape_key_make(&world->hooks, &desc->shape, desc->position, &key));
    FFL__TRY(ffl__pool_find(&world->hooks, &world->materials, desc->material.id, "material", &key.material));
    FFL__TRY(ffl__geometry_acquire(world, faces, &key.geometry));
    state->frame = -1;
    const ffl_result result = ffl__model_acquire(world, &key, &state->model);
    ffl__geometry_release(world, key.geometry);
    return result;
}

ffl_result ffl__fire_set_art(ffl_world *world, const ffl_fire_desc *desc, ffl__fire_state *state)
{
    const ffl_hooks *hooks = &world->hooks;
    const ffl_shape *shape = &desc->shape;
    if (shape->type == FFL_SHAPE_NODEBOX) {
        world->box_faces.count = 0;
        FFL__TRY(ffl__nodebox_faces(hooks, shape, &world->box_faces));
        const ffl__face_run faces = ffl__face_run_of(&world->box_faces, 0);
        return ffl__fire_set_art_on(world, desc, &faces, state);
    }
    ffl__shape_key key;
    FFL__TRY(ffl__shape_key_make(hooks, shape, desc->position, &key));
    FFL__TRY(ffl__pool_find(hooks, &world->materials, desc->material.id, "material", &key.material));
    key.joins = desc->joins && shape->type == FFL_SHAPE_FIRELIKE;
    if (shape->type == FFL_SHAPE_MESH) {
        FFL__TRY(ffl__pool_find(hooks, &world->meshes, shape->mesh.id, "mesh", &key.mesh));
        key.geometry = ffl__mesh_at(world, key.mesh)->geometry;
    }
    const ffl_cell_rect cell = shape->cell;
    const float corners[4] = {cell.min_u, cell.min_v, cell.max_u, cell.max_v};
    state->frame = -1;
    if (shape->type == FFL_SHAPE_SPRITE && !ffl__all_within(corners, 4, FFL_MAX_SIZE))
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "the sprite's cell has a number that is not finite");
    if (shape->type == FFL_SHAPE_SPRITE && !ffl__all_within(corners, 4, 0))
        FFL__TRY(ffl__frame_of_cell(hooks, ffl__material_at(world, key.material), cell, &state->frame));
    return ffl__model_acquire(world, &key, &state->model);
}
