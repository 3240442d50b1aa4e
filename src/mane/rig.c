/* Checks a mane's parts, and poses its joints. */
#include "mane/rig.h"

#include "fires/fire_desc.h"

static const char *const ffl__mane_part_names[FFL_MANE_PARTS] = {"strips", "body", "volume"};

static ffl__affine ffl__affine_from(const float matrix[16])
{
    const ffl__affine affine = {{ffl__vec_from(matrix), ffl__vec_from(matrix + 4), ffl__vec_from(matrix + 8)},
                                ffl__vec_from(matrix + 12)};
    return affine;
}

/* A vertex is a blend of its bones' results, so it lies within the box round all of those. */
static void ffl__mane_fit_box(const ffl_world *world, ffl__mane *mane)
{
    if (mane->meshes[FFL_MANE_STRIPS] == FFL__NONE)
        return;
    const ffl__mane_mesh *strips = ffl__mane_mesh_at(world, mane->meshes[FFL_MANE_STRIPS]);
    mane->box = ffl__box_empty();
    for (int32_t i = 0; i <= strips->bone_count; i++) {
        if (strips->boxes[i].low.x > strips->boxes[i].high.x)
            continue;
        const ffl__bounds moved = ffl__bounds_moved(ffl__box_bounds(strips->boxes[i]), mane->joints[i].basis,
                                                    mane->joints[i].shift);
        ffl__box_add(&mane->box, ffl__sub(moved.centre, moved.half_size));
        ffl__box_add(&mane->box, ffl__add(moved.centre, moved.half_size));
    }
}

static ffl_result ffl__mane_take_piece(const ffl_world *world, const ffl_mane_piece *piece, int part,
                                       ffl__mane *mane)
{
    const bool has_mesh = piece->mesh.id != 0;
    if (has_mesh == piece->host_draws && (has_mesh || part != FFL_MANE_BODY))
        return FFL__FAIL(&world->hooks, FFL_ERROR_INVALID_ARGUMENT, "give the %s either a mesh or host_draws",
                         ffl__mane_part_names[part]);
    if (piece->transform)
        FFL__TRY(ffl__transform_check(&world->hooks, piece->transform));
    mane->host_parts |= (piece->host_draws ? 1U : 0U) << part;
    if (has_mesh) {
        FFL__TRY(ffl__mane_mesh_find(world, piece->mesh, &mane->meshes[part]));
        mane->bone_count =
            ffl__max_int(mane->bone_count, ffl__mane_mesh_at(world, mane->meshes[part])->bone_count);
    }
    return FFL_OK;
}

ffl_result ffl__mane_rig(const ffl_world *world, const ffl_mane_piece parts[FFL_MANE_PARTS], ffl__mane *mane)
{
    static const float none[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    for (int part = 0; part < FFL_MANE_PARTS; part++)
        FFL__TRY(ffl__mane_take_piece(world, &parts[part], part, mane));
    const size_t joints = (size_t)mane->bone_count + 1;
    mane->joints = (ffl__affine *)ffl__allocate(&world->hooks, FFL_MANE_PARTS * joints, sizeof *mane->joints);
    if (!mane->joints)
        return FFL_ERROR_OUT_OF_MEMORY;
    for (size_t i = 0; i < FFL_MANE_PARTS * joints; i++)
        mane->joints[i] = ffl__affine_from(parts[i / joints].transform ? parts[i / joints].transform : none);
    ffl__mane_fit_box(world, mane);
    return FFL_OK;
}

ffl_result ffl__mane_rig_pose(const ffl_world *world, const float *bones, int32_t bone_count, ffl__mane *mane)
{
    if (bone_count < mane->bone_count || bone_count > FFL_MAX_BONES)
        return FFL__FAIL(&world->hooks,
                         bone_count > FFL_MAX_BONES ? FFL_ERROR_LIMIT : FFL_ERROR_INVALID_ARGUMENT,
                         "the mane takes %d to %d bones, and got %d", (int)mane->bone_count, FFL_MAX_BONES,
                         (int)bone_count);
    const size_t used = (size_t)mane->bone_count;
    for (size_t bone = 0; bone < used; bone++)
        FFL__TRY(ffl__transform_check(&world->hooks, bones + 16 * bone));
    for (size_t i = 0; i < FFL_MANE_PARTS * used; i++) {
        const ffl__affine bone = ffl__affine_from(bones + 16 * (i % used));
        ffl__affine *own = mane->joints + i / used * (used + 1);
        own[1 + i % used] = ffl__affine_then(own, &bone);
    }
    ffl__mane_fit_box(world, mane);
    return FFL_OK;
}
