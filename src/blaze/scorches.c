/* Keeps each patch's scorches, and the world's bursts of sparks. */
#include "blaze/scorches.h"

#include "blocks/walls.h"
#include "model/model_api.h"
#include "spread/cells.h"

#define FFL__MOST_BURSTS 96

static void ffl__place_of_cell(const int32_t cell[3], int32_t place[3])
{
    const double position[3] = {(double)cell[0], (double)cell[1], (double)cell[2]};
    ffl__brick_place_of(position, place);
}

static size_t ffl__bit_count(uint64_t bits)
{
    bits -= bits >> 1 & 0x5555555555555555ULL;
    bits = (bits & 0x3333333333333333ULL) + (bits >> 2 & 0x3333333333333333ULL);
    return (size_t)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56);
}

static void ffl__scorch_drop(ffl__patch *patch, size_t index)
{
    ffl__scorch *gone = (ffl__scorch *)patch->scorches.items + index;
    patch->scorched[gone->cell[1]] ^= (uint64_t)1 << (gone->cell[2] << 3 | gone->cell[0]);
    memmove(gone, gone + 1, (--patch->scorches.count - index) * sizeof *gone);
}

ffl_result ffl__scorch_set(const ffl_world *world, const void *owner, const int32_t cell[3], double centre,
                           uint32_t faces, float intensity)
{
    const ffl__blazes *blazes = world->blazes;
    int32_t place[3];
    ffl__place_of_cell(cell, place);
    ffl__patch *patch = ffl__patch_find(world, place);
    if (intensity > 0)
        FFL__TRY(ffl__patch_open(world, place, &patch));
    if (!patch)
        return FFL_OK;
    const uint32_t x = (uint32_t)cell[0] % FFL__BRICK_SIDE, y = (uint32_t)cell[1] % FFL__BRICK_SIDE,
                   z = (uint32_t)cell[2] % FFL__BRICK_SIDE;
    const uint64_t bit = (uint64_t)1 << (z << 3 | x);
    size_t index = ffl__bit_count(patch->scorched[y] & (bit - 1));
    for (uint32_t below = 0; below < y; below++)
        index += ffl__bit_count(patch->scorched[below]);
    if (!(patch->scorched[y] & bit)) {
        const ffl__scorch fresh = {owner, blazes->clock, 0, 0, 0, {(uint8_t)x, (uint8_t)y, (uint8_t)z},
                                   0,     centre > 0};
        if (intensity <= 0)
            return FFL_OK;
        FFL__TRY(
            ffl__array_reserve(&world->hooks, &patch->scorches, patch->scorches.count + 1, sizeof fresh));
        ffl__scorch *gap = (ffl__scorch *)patch->scorches.items + index;
        memmove(gap + 1, gap, (patch->scorches.count++ - index) * sizeof fresh);
        *gap = fresh;
        patch->scorched[y] |= bit;
    }
    ffl__scorch *scorch = (ffl__scorch *)patch->scorches.items + index;
    const float fade = ffl__scorch_fade(blazes, scorch);
    *scorch = ffl__scorch_now(blazes, *scorch);
    scorch->charred *= fade;
    scorch->owner = owner;
    scorch->changed_at = blazes->clock;
    scorch->intensity = intensity;
    scorch->faces |= (uint8_t)faces;
    if (!blazes->clock_runs) {
        scorch->charred = ffl__max(scorch->charred, intensity);
        scorch->warmth = intensity;
    }
    return FFL_OK;
}

static bool ffl__patch_clear_scorches(ffl__patch *patch, const void *owner, const ffl_spread_box *box)
{
    const ffl__scorch *all = (const ffl__scorch *)patch->scorches.items;
    const size_t count = patch->scorches.count;
    for (size_t i = count; i-- > 0;) {
        int32_t cell[3];
        for (int axis = 0; axis < 3; axis++)
            cell[axis] = patch->place[axis] * FFL__BRICK_SIDE + all[i].cell[axis];
        if (all[i].owner == owner && (!box || ffl__box_holds(box, cell)))
            ffl__scorch_drop(patch, i);
    }
    return patch->scorches.count < count;
}

/* Looks at each patch, or at each place in the box, whichever are fewer. */
bool ffl__scorches_clear(const ffl_world *world, const void *owner, const ffl_spread_box *box)
{
    const uint32_t end = ffl__pool_end(&world->blazes->patches);
    int32_t low[3] = {0, 0, 0}, size[3] = {0, 0, 0};
    double places = 1;
    bool any = false;
    if (box)
        ffl__place_of_cell(box->min, low);
    for (int axis = 0; box && axis < 3; axis++) {
        size[axis] =
            ffl__divide_up(box->min[axis] - low[axis] * FFL__BRICK_SIDE + box->size[axis], FFL__BRICK_SIDE);
        places *= size[axis];
    }
    const bool by_place = box && places < end;
    for (int32_t i = 0; i < (by_place ? (int32_t)places : (int32_t)end); i++) {
        ffl__patch *patch = ffl__patch_at(world, (uint32_t)i);
        if (by_place) {
            const int32_t place[3] = {low[0] + i % size[0], low[1] + i / size[0] % size[1],
                                      low[2] + i / size[0] / size[1]};
            patch = ffl__patch_find(world, place);
        }
        any = (patch && ffl__patch_clear_scorches(patch, owner, box)) || any;
    }
    return any;
}

void ffl__scorches_sweep(const ffl_world *world, ffl__patch *patch)
{
    const ffl__scorch *all = (const ffl__scorch *)patch->scorches.items;
    for (size_t i = patch->scorches.count; i-- > 0;)
        if (ffl__scorch_fade(world->blazes, &all[i]) <= 0)
            ffl__scorch_drop(patch, i);
}

ffl_result ffl__bursts_reserve(const ffl_world *world)
{
    return ffl__array_reserve(&world->hooks, &world->blazes->bursts, FFL__MOST_BURSTS, sizeof(ffl__burst));
}

void ffl__burst_add(const ffl_world *world, const ffl_fire_desc *fire)
{
    ffl__blazes *blazes = world->blazes;
    ffl__walls walls = ffl__walls_of(world->blocks);
    int32_t cell[3];
    ffl__cell_of_fire(world, fire->position, cell);
    if (!blazes->clock_runs || blazes->bursts.count >= FFL__MOST_BURSTS ||
        (world->blocks && ffl__is_indoors(&walls, cell)))
        return;
    ffl__burst *burst = (ffl__burst *)blazes->bursts.items + blazes->bursts.count++;
    memcpy(burst->position, fire->position, sizeof burst->position);
    burst->began_at = blazes->clock;
    burst->look.material = fire->material;
    burst->seed = ffl_phase_at(fire->position);
    const float white[3] = {1, 1, 1};
    ffl__linear_color(world, ffl__all_within(fire->tint, 3, 0) ? white : fire->tint, burst->look.tint);
}

void ffl__bursts_sweep(const ffl_world *world)
{
    ffl__blazes *blazes = world->blazes;
    ffl__burst *all = (ffl__burst *)blazes->bursts.items;
    for (size_t i = blazes->bursts.count; i-- > 0;)
        if (blazes->clock - all[i].began_at >= (double)FFL__BURST_SECONDS)
            all[i] = all[--blazes->bursts.count];
}
