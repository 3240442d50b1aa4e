#include "fires/group.h"

ffl_result ffl_group_create(ffl_world *world, ffl_group *out)
{
    FFL__REQUIRE(world, out);
    out->id = 0;
    uint32_t index = 0;
    FFL__TRY(ffl__pool_add(&world->hooks, &world->groups, &index));
    ffl__group_at(world, index)->first_fire = FFL__NONE;
    out->id = ffl__pool_id(&world->groups, index);
    return FFL_OK;
}

ffl_result ffl_group_destroy(ffl_world *world, ffl_group group)
{
    FFL__REQUIRE(world, true);
    uint32_t index = 0;
    FFL__TRY(ffl__pool_find(&world->hooks, &world->groups, group.id, "group", &index));
    if (index == 0)
        return FFL__FAIL(&world->hooks, FFL_ERROR_STALE_HANDLE,
                         "the group handle did not come from ffl_group_create");
    while (ffl__group_at(world, index)->first_fire != FFL__NONE) {
        const ffl_fire fire = {ffl__pool_id(&world->fires, ffl__group_at(world, index)->first_fire)};
        FFL__TRY(ffl_fire_remove(world, fire));
    }
    ffl__pool_remove(&world->groups, index);
    return FFL_OK;
}

void ffl__group_join(ffl_world *world, uint32_t group, uint32_t fire)
{
    ffl__group *joined = ffl__group_at(world, group);
    ffl__fire *member = ffl__fire_at(world, fire);
    member->group = group;
    member->previous_in_group = FFL__NONE;
    member->next_in_group = joined->first_fire;
    if (joined->first_fire != FFL__NONE)
        ffl__fire_at(world, joined->first_fire)->previous_in_group = fire;
    joined->first_fire = fire;
    joined->bounds_stale = true;
}

void ffl__group_leave(ffl_world *world, uint32_t fire)
{
    const ffl__fire *member = ffl__fire_at(world, fire);
    ffl__group *left = ffl__group_at(world, member->group);
    if (member->previous_in_group == FFL__NONE)
        left->first_fire = member->next_in_group;
    else
        ffl__fire_at(world, member->previous_in_group)->next_in_group = member->next_in_group;
    if (member->next_in_group != FFL__NONE)
        ffl__fire_at(world, member->next_in_group)->previous_in_group = member->previous_in_group;
    left->bounds_stale = true;
}

void ffl__group_measure(const ffl_world *world, ffl__group *group)
{
    if (!group->bounds_stale)
        return;
    group->bounds_stale = false;
    for (int axis = 0; axis < 3; axis++) {
        group->low[axis] = HUGE_VAL;
        group->high[axis] = -HUGE_VAL;
    }
    for (uint32_t i = group->first_fire; i != FFL__NONE; i = ffl__fire_at(world, i)->next_in_group) {
        const ffl__fire *fire = ffl__fire_at(world, i);
        const ffl__bounds bounds =
            ffl__bounds_moved(ffl__model_at(world, fire->model)->bounds, fire->basis, ffl__vec(0, 0, 0));
        const float centre[3] = {bounds.centre.x, bounds.centre.y, bounds.centre.z};
        const float half_size[3] = {bounds.half_size.x, bounds.half_size.y, bounds.half_size.z};
        for (int axis = 0; axis < 3; axis++) {
            group->low[axis] =
                fmin(group->low[axis], fire->position[axis] + (double)(centre[axis] - half_size[axis]));
            group->high[axis] =
                fmax(group->high[axis], fire->position[axis] + (double)(centre[axis] + half_size[axis]));
        }
    }
}
