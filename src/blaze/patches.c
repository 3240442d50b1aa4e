/* Opens and closes patches, and measures the fires in them. */
#include "blaze/patches.h"

#include "blocks/sky.h"
#include "core/hash.h"

ffl__crowd ffl__crowd_of(const ffl_world *world, const ffl__brick *brick)
{
    const uint64_t first_column = 0x0101010101010101ULL;
    ffl__crowd all, crowd;
    memset(&all, 0, sizeof all);
    crowd = all;
    if (!brick->has_joined)
        return all;
    for (ffl__brick_walk walk = ffl__walk_brick(brick); ffl__next_fire(world, &walk);) {
        const uint32_t node = ffl__node_in_brick(world, walk.fire);
        all.layers[node >> 6] |= (uint64_t)ffl__fire_joins(world, walk.fire) << (node & 63U);
    }
    for (int y = 0; y < FFL__BRICK_SIDE; y++) {
        const uint64_t stacked = (y > 0 ? all.layers[y - 1] : 0) | all.layers[y + 1];
        const uint64_t any = stacked | all.layers[y];
        const uint64_t beside = (any << 1 & ~first_column) | (any & ~first_column) >> 1;
        crowd.layers[y] = all.layers[y] & (stacked | beside | (any | beside) << 8 | (any | beside) >> 8);
    }
    return crowd;
}

ffl__patch *ffl__patch_find(const ffl_world *world, const int32_t place[3])
{
    const uint32_t index = ffl__key_map_find(&world->blazes->places, place);
    return index == FFL__NONE ? NULL : ffl__patch_at(world, index);
}

ffl_result ffl__patch_open(const ffl_world *world, const int32_t place[3], ffl__patch **out)
{
    ffl__blazes *blazes = world->blazes;
    *out = ffl__patch_find(world, place);
    if (*out)
        return FFL_OK;
    uint32_t index = 0;
    FFL__TRY(ffl__key_map_reserve(&world->hooks, &blazes->places, 1));
    FFL__TRY(ffl__pool_add(&world->hooks, &blazes->patches, &index));
    ffl__key_map_add(&blazes->places, place, index);
    ffl__patch *patch = *out = ffl__patch_at(world, index);
    for (int axis = 0; axis < 3; axis++) {
        patch->place[axis] = place[axis];
        patch->seed = ffl__hash_add(patch->seed, (uint32_t)place[axis]);
    }
    return FFL_OK;
}

void ffl__patch_close(const ffl_world *world, uint32_t index)
{
    ffl__key_map_remove(&world->blazes->places, ffl__patch_at(world, index)->place);
    ffl__release(&world->hooks, ffl__patch_at(world, index)->scorches.items);
    ffl__pool_remove(&world->blazes->patches, index);
}

ffl_result ffl__patches_discover(const ffl_world *world)
{
    const uint64_t seen = world->blazes->fire_revision;
    for (uint32_t i = 0; seen != world->fire_revision && i < ffl__pool_end(&world->regions); i++) {
        const ffl__brick *region = ffl__region_at(world, i);
        for (uint32_t next = region->has_joined && region->revision > seen ? region->first : FFL__NONE;
             next != FFL__NONE; next = ffl__brick_at(world, next)->next) {
            const ffl__brick *brick = ffl__brick_at(world, next);
            ffl__patch *patch = NULL;
            if (brick->has_joined && brick->revision > seen)
                FFL__TRY(ffl__patch_open(world, brick->place, &patch));
        }
    }
    world->blazes->fire_revision = world->fire_revision;
    return FFL_OK;
}

/* One stack, while its fires are added up. */
typedef struct ffl__stack_sum {
    float heat, x, z; /* the last two times heat */
    float low, high;
    const ffl__fire *top_fire;
} ffl__stack_sum;

static void ffl__stack_finish(const ffl_world *world, const ffl__stack_sum *sum, int index, ffl__patch *patch)
{
    ffl__stack *stack = &patch->stacks[index];
    stack->heat = 0;
    if (sum->heat <= 0 || !sum->top_fire)
        return;
    if (world->blocks) {
        double position[3];
        int32_t cell[3];
        ffl__fire_position(world, sum->top_fire->index, position);
        ffl__cell_of_fire(world, position, cell);
        if (!ffl__is_open_to_sky(world->blocks, cell))
            return;
    }
    const ffl__fire_state *extra = ffl__fire_extra_of(world, sum->top_fire);
    stack->root = ffl__vec(sum->x / sum->heat, sum->high - 0.5f, sum->z / sum->heat);
    stack->depth = sum->high - sum->low;
    stack->heat = sum->heat;
    patch->looks[index].material.id =
        ffl__pool_id(&world->materials, ffl__model_at(world, sum->top_fire->model)->key.material);
    for (int channel = 0; channel < 3; channel++)
        patch->looks[index].tint[channel] = extra ? extra->linear_tint[channel] : 1;
}

static void ffl__patch_add_up(const ffl_world *world, const ffl__brick *brick, ffl__patch *patch,
                              ffl__stack_sum sums[FFL__STACKS])
{
    const ffl__crowd crowd = ffl__crowd_of(world, brick);
    uint64_t columns = 0;
    double middle[3], position[3];
    ffl__patch_middle(patch, middle);
    for (ffl__brick_walk walk = ffl__walk_brick(brick); ffl__next_fire(world, &walk);) {
        const float heat = ffl__fire_heat(world, walk.fire);
        if (heat <= 0 || !ffl__crowd_stack(&crowd, world, walk.fire))
            continue;
        ffl__position_in_brick(world, brick, walk.fire, position);
        const ffl__vec3 at = ffl__vec((float)(position[0] - middle[0]), (float)(position[1] - middle[1]),
                                      (float)(position[2] - middle[2]));
        const uint32_t column = ffl__node_in_brick(world, walk.fire) & 63U;
        ffl__stack_sum *sum = &sums[(column >> 4) * 4 + (column & 7U) / 2];
        if (sum->heat <= 0 || at.y > sum->high) {
            sum->high = at.y;
            sum->top_fire = walk.fire;
        }
        sum->low = sum->heat <= 0 ? at.y : ffl__min(sum->low, at.y);
        sum->heat += heat;
        sum->x += heat * at.x;
        sum->z += heat * at.z;
        patch->heat += heat;
        patch->heat_height += heat * at.y;
        patch->area += columns >> column & 1U ? 0 : 1.0f;
        columns |= (uint64_t)1 << column;
        ffl__box_add(&patch->box, at);
    }
}

void ffl__patch_survey(const ffl_world *world, ffl__patch *patch, bool in_any_case)
{
    const uint32_t index = ffl__key_map_find(&world->brick_places, patch->place);
    const uint64_t revision = index == FFL__NONE ? 0 : ffl__brick_at(world, index)->revision;
    if (revision == patch->revision && !(in_any_case && patch->heat > 0))
        return;
    const bool had_heat = patch->heat > 0;
    ffl__stack_sum sums[FFL__STACKS];
    memset(sums, 0, sizeof sums);
    patch->revision = revision;
    patch->heat = patch->area = patch->heat_height = 0;
    patch->box = ffl__box_empty();
    if (index != FFL__NONE)
        ffl__patch_add_up(world, ffl__brick_at(world, index), patch, sums);
    float most_heat = 0;
    for (int i = 0; i < FFL__STACKS; i++) {
        ffl__stack_finish(world, &sums[i], i, patch);
        patch->look = patch->stacks[i].heat > most_heat ? patch->looks[i] : patch->look;
        most_heat = ffl__max(most_heat, patch->stacks[i].heat);
    }
    world->blazes->are_bodies_stale = world->blazes->are_bodies_stale || had_heat || patch->heat > 0;
}

ffl_result ffl__blazes_create(ffl_world *world)
{
    world->blazes = (ffl__blazes *)ffl__allocate(&world->hooks, 1, sizeof *world->blazes);
    if (!world->blazes)
        return FFL_ERROR_OUT_OF_MEMORY;
    ffl__pool_init(&world->blazes->patches, sizeof(ffl__patch));
    return FFL_OK;
}

void ffl__blazes_destroy(ffl_world *world)
{
    ffl__blazes *blazes = world->blazes;
    for (uint32_t i = 0; i < ffl__pool_end(&blazes->patches); i++)
        ffl__release(&world->hooks, ffl__patch_at(world, i)->scorches.items);
    ffl__pool_release(&world->hooks, &blazes->patches);
    ffl__release(&world->hooks, blazes->places.entries);
    ffl__release(&world->hooks, blazes->bursts.items);
    ffl__release(&world->hooks, blazes);
}
