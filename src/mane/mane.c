/* The host's calls that place and pose burning entities and manes. */
#include "mane/mane.h"

#include "fires/fire_desc.h"
#include "fires/group.h"
#include "living/living_api.h"
#include "mane/rig.h"

#include <string.h>

#define FFL__MAX_MANE_SPEED 16.0f

/* What its shimmer, embers and light go by. */
static void ffl__mane_fill_state(const ffl_world *world, const ffl__mane *mane, ffl__fire_state *state)
{
    const ffl_ramp ramp = ffl__mane_look_now(world, mane).ramp;
    memcpy(state->core, ramp.core, sizeof state->core);
    memcpy(state->tip, ramp.tip, sizeof state->tip);
    ffl__box flame = mane->box;
    if (mane->is_entity) {
        const float width = ffl__tongue_width(mane->box);
        flame.low = ffl__sub(flame.low, ffl__vec(0.25f * width, 0, 0.25f * width));
        flame.high = ffl__add(flame.high, ffl__vec(0.25f * width, width, 0.25f * width));
    }
    state->flame = ffl__box_bounds(flame);
}

static void ffl__mane_update_fire(ffl_world *world, ffl__mane *mane)
{
    ffl__fire_state state;
    ffl__fire_read(world, mane->fire, &state);
    ffl__mane_fill_state(world, mane, &state);
    (void)ffl__fire_write(world, mane->fire, &state); /* it stays where it is, so this cannot fail */
    mane->material_revision = world->material_revision;
}

void ffl__mane_follow_material(ffl_world *world, uint32_t index)
{
    ffl__mane *mane = ffl__mane_at(world, index);
    if (mane->material_revision != world->material_revision)
        ffl__mane_update_fire(world, mane);
}

static ffl_result ffl__mane_init(const ffl_world *world, const ffl_mane_look *look, ffl__mane *mane)
{
    static const ffl_ramp orange = {{1, 0.7f, 0.2f}, {0.6f, 0.05f, 0.01f}, 0, 0};
    memset(mane, 0, sizeof *mane);
    mane->meshes[0] = mane->meshes[1] = mane->meshes[2] = FFL__NONE;
    mane->look = *look;
    if (look->material.id) {
        uint32_t index = 0;
        FFL__TRY(ffl__pool_find(&world->hooks, &world->materials, look->material.id, "material", &index));
        mane->look.ramp = ffl__material_at(world, index)->info.ramp;
    }
    const float *core = mane->look.ramp.core;
    const float *tip = mane->look.ramp.tip;
    const float numbers[8] = {core[0],    core[1], core[2], tip[0], tip[1], tip[2], look->texels_per_node,
                              look->speed};
    bool valid = ffl__all_within(numbers, 8, FFL_MAX_SIZE) && look->speed <= FFL__MAX_MANE_SPEED;
    for (int i = 0; i < 8; i++)
        valid = valid && numbers[i] >= 0;
    if (!valid)
        return FFL__FAIL(&world->hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "the look's colours and texels_per_node must be 0 to %g, and its speed 0 to %g",
                         (double)FFL_MAX_SIZE, (double)FFL__MAX_MANE_SPEED);
    if (ffl__all_within(numbers, 6, 0)) {
        mane->look.ramp = orange;
    } else if (!look->material.id) {
        ffl__linear_color(world, core, mane->look.ramp.core);
        ffl__linear_color(world, tip, mane->look.ramp.tip);
    }
    return FFL_OK;
}

static ffl_result ffl__mane_box_read(const ffl_hooks *hooks, const float values[6], ffl__box *box)
{
    box->low = ffl__vec_from(values);
    box->high = ffl__vec_from(values + 3);
    if (!ffl__all_within(values, 6, FFL_MAX_SIZE) || values[0] >= values[3] || values[1] >= values[4] ||
        values[2] >= values[5])
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "the box must be low x, y, z and then higher x, y, z, all within %g of 0",
                         (double)FFL_MAX_SIZE);
    return FFL_OK;
}

static ffl_fire_desc ffl__mane_placement(const double position[3], const float *transform,
                                         const float tint[3], uint32_t phase, ffl_group group)
{
    ffl_fire_desc desc;
    memset(&desc, 0, sizeof desc);
    memcpy(desc.position, position, sizeof desc.position);
    memcpy(desc.tint, tint, sizeof desc.tint);
    desc.transform = transform;
    desc.phase = phase;
    desc.group = group;
    return desc;
}

/* On success the world owns the mane's joints. */
static ffl_result ffl__mane_add(ffl_world *world, ffl__mane *mane, ffl_fire_desc placement, bool capsule,
                                ffl_fire *out)
{
    ffl__fire_state state;
    uint32_t group = 0;
    uint32_t index = 0;
    ffl__fire_blank(&state);
    FFL__TRY(ffl__fire_apply_desc(&world->hooks, &placement, &state));
    FFL__TRY(ffl__group_find(world, placement.group, &group));
    FFL__TRY(ffl__manes_open(world));
    ffl__pool *manes = &ffl__manes_of(world)->manes;
    FFL__TRY(ffl__pool_add(&world->hooks, manes, &index));
    ffl__mane_fill_state(world, mane, &state);
    state.mane = index;
    const ffl_result result = ffl__fire_add(world, &state, group, &mane->fire);
    if (result != FFL_OK) {
        ffl__pool_remove(manes, index);
        return result;
    }
    /* Flames pulse with the inverse root of their size. */
    const float pace = ffl__clamp(0.8f / sqrtf(ffl__max(ffl__tongue_width(mane->box), 1e-3f)), 0.4f, 1.7f);
    const float speed = mane->look.speed > 0 ? mane->look.speed : 1;
    mane->scrolls_a_minute = ffl__max_int((int32_t)lroundf(30 * pace * speed), 1);
    if (mane->is_entity)
        ffl__tongues_place(mane->box, capsule, state.phase, mane->tongues);
    for (int part = 0; part < FFL_MANE_PARTS; part++)
        if (mane->meshes[part] != FFL__NONE)
            ffl__mane_mesh_at(world, mane->meshes[part])->users++;
    mane->slot = ffl__mane_at(world, index)->slot;
    *ffl__mane_at(world, index) = *mane;
    if (out)
        out->id = ffl__pool_id(&world->fires, mane->fire);
    return FFL_OK;
}

ffl_result ffl_entity_ignite(ffl_world *world, const ffl_entity_desc *desc, ffl_fire *out)
{
    if (out)
        out->id = 0;
    FFL__REQUIRE(world, desc);
    ffl__mane mane;
    FFL__TRY(ffl__mane_init(world, &desc->look, &mane));
    FFL__TRY(ffl__mane_box_read(&world->hooks, desc->box, &mane.box));
    mane.is_entity = true;
    ffl_fire fire;
    FFL__TRY(ffl__mane_add(
        world, &mane,
        ffl__mane_placement(desc->position, desc->transform, desc->tint, desc->phase, desc->group),
        desc->capsule, &fire));
    /* With a nature it feels its own motion, and so trails. */
    ffl_nature plain;
    memset(&plain, 0, sizeof plain);
    const ffl_result result = ffl_fire_set_nature(world, fire, &plain);
    if (result != FFL_OK)
        (void)ffl_fire_remove(world, fire);
    else if (out)
        *out = fire;
    return result;
}

ffl_result ffl_mane_place(ffl_world *world, const ffl_mane_desc *desc, ffl_fire *out)
{
    if (out)
        out->id = 0;
    FFL__REQUIRE(world, desc);
    ffl__mane mane;
    FFL__TRY(ffl__mane_init(world, &desc->look, &mane));
    if (desc->parts[FFL_MANE_STRIPS].host_draws)
        FFL__TRY(ffl__mane_box_read(&world->hooks, desc->box, &mane.box));
    FFL__TRY(ffl__mane_rig(world, desc->parts, &mane));
    const ffl_result result = ffl__mane_add(
        world, &mane,
        ffl__mane_placement(desc->position, desc->transform, desc->tint, desc->phase, desc->group), false,
        out);
    if (result != FFL_OK)
        ffl__release(&world->hooks, mane.joints);
    return result;
}

ffl_result ffl_mane_pose(ffl_world *world, ffl_fire mane, const float *bones, int32_t bone_count)
{
    FFL__REQUIRE(world, bones);
    uint32_t index = 0;
    FFL__TRY(ffl__mane_find(world, mane, &index));
    FFL__TRY(ffl__mane_rig_pose(world, bones, bone_count, ffl__mane_at(world, index)));
    ffl__mane_update_fire(world, ffl__mane_at(world, index));
    return FFL_OK;
}

ffl_result ffl_mane_inspect(ffl_world *world, ffl_mane_inspection inspection)
{
    FFL__REQUIRE(world, true);
    if ((uint32_t)inspection > FFL_INSPECT_VOLUME)
        return FFL__FAIL(&world->hooks, FFL_ERROR_INVALID_ARGUMENT, "%d is not an ffl_mane_inspection",
                         (int)inspection);
    FFL__TRY(ffl__manes_open(world));
    ffl__manes_of(world)->inspection = inspection;
    return FFL_OK;
}
