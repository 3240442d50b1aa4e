/* Keeps each group's linked list of fires. */
#include "fires/group.h"

#include "fires/bricks.h"

ffl_result ffl__group_add(ffl_world *world, uint32_t *index)
{
    FFL__TRY(ffl__pool_add(&world->hooks, &world->groups, index));
    ffl__group_at(world, *index)->first_fire = FFL__NONE;
    return FFL_OK;
}

ffl_result ffl__group_of_handle(const ffl_world *world, ffl_group group, uint32_t *index)
{
    FFL__TRY(ffl__pool_find(&world->hooks, &world->groups, group.id, "group", index));
    if (ffl__group_at(world, *index)->is_chunk)
        return FFL__FAIL(&world->hooks, FFL_ERROR_STALE_HANDLE,
                         "the group handle did not come from ffl_group_create");
    return FFL_OK;
}

ffl_result ffl__group_find(const ffl_world *world, ffl_group group, uint32_t *index)
{
    *index = FFL__NONE;
    return group.id ? ffl__group_of_handle(world, group, index) : FFL_OK;
}

static void ffl__fire_set_hidden(ffl_world *world, uint32_t index, bool hidden)
{
    ffl__fire *fire = ffl__fire_at(world, index);
    if (((fire->packed & FFL__IS_HIDDEN) != 0) == hidden)
        return;
    fire->packed ^= FFL__IS_HIDDEN;
    ffl__brick_touch(world, ffl__brick_of(world, index), false);
}

void ffl__group_set_hidden(ffl_world *world, uint32_t index, bool hidden)
{
    ffl__group *group = ffl__group_at(world, index);
    if (group->hidden == hidden)
        return;
    group->hidden = hidden;
    for (uint32_t i = group->first_fire; i != FFL__NONE; i = ffl__fire_slot_at(world, i)->next_in_group)
        ffl__fire_set_hidden(world, i, hidden);
}

void ffl__group_join(ffl_world *world, uint32_t group, uint32_t fire)
{
    ffl__fire_slot *member = ffl__fire_slot_at(world, fire);
    member->previous_in_group = member->next_in_group = FFL__NONE;
    if (group == FFL__NONE)
        return;
    ffl__group *joined = ffl__group_at(world, group);
    ffl__fire_set_hidden(world, fire, joined->hidden);
    member->previous_in_group = FFL__IS_GROUP | group;
    member->next_in_group = joined->first_fire;
    if (joined->first_fire != FFL__NONE)
        ffl__fire_slot_at(world, joined->first_fire)->previous_in_group = fire;
    joined->first_fire = fire;
}

void ffl__group_leave(ffl_world *world, uint32_t fire)
{
    const ffl__fire_slot *member = ffl__fire_slot_at(world, fire);
    const uint32_t previous = member->previous_in_group;
    if (previous == FFL__NONE)
        return;
    if (previous & FFL__IS_GROUP)
        ffl__group_at(world, previous & ~FFL__IS_GROUP)->first_fire = member->next_in_group;
    else
        ffl__fire_slot_at(world, previous)->next_in_group = member->next_in_group;
    if (member->next_in_group != FFL__NONE)
        ffl__fire_slot_at(world, member->next_in_group)->previous_in_group = previous;
}
