/* Adds up a brick's fires by square, and lists one for each square that is half full. */
#include "view/merged_fires.h"

#include "blaze/patches.h"
#include "model/flicker.h"

#define FFL__MOST_MERGED 512 /* fires of a brick; the rest stay apart */
#define FFL__MOST_SQUARES 128
#define FFL__UNMERGED 255

typedef struct ffl__square {
    uint32_t count, model;
    float heat;
    ffl__vec3 from_middle; /* of the brick: the sum over its fires */
} ffl__square;

int ffl__merging_level(const ffl__brick *brick, float gap, const ffl__entry_rules *rules)
{
    /* The fires of a blaze are of many heights. */
    if (!ffl__is_crowded(brick) || rules->impostor_slots == 0 || brick->has_joined)
        return 0;
    return (gap >= rules->merge_beyond) + (gap >= 2 * rules->merge_beyond) + (gap >= 4 * rules->merge_beyond);
}

/* A wider one might show through a wall, and a tinted one would lose its colour. */
static bool ffl__may_merge(const ffl_world *world, const ffl__fire *fire, const ffl__entry_rules *rules)
{
    if (fire->packed & FFL__IS_INDOORS || !ffl__fire_is_shown(world, fire, rules->layer))
        return false;
    ffl__listing listing;
    listing.model = ffl__model_at(world, fire->model);
    const ffl__fire_state *pose = listing.pose = ffl__fire_extra_of(world, fire);
    return ffl__can_be_impostor(rules, &listing) &&
           (!pose || (pose->linear_tint[0] == 1 && pose->linear_tint[1] == 1 && pose->linear_tint[2] == 1 &&
                      !pose->recoloured && fabsf(pose->basis[1].y - 1) < 0.1f &&
                      fabsf(ffl__dot(pose->basis[0], pose->basis[0]) - 1) < 0.2f));
}

/* Returns how many fires it has looked at. All that it adds up are of one material. */
static uint32_t ffl__squares_add_up(const ffl_world *world, const ffl__brick *brick, int level,
                                    const ffl__entry_rules *rules, ffl__square *squares, uint8_t *square_of)
{
    const uint32_t across = FFL__BRICK_SIDE >> level;
    uint32_t nth = 0, material = FFL__NONE;
    const ffl__fire none = {0, FFL__NONE, 0, 0}, *passed = &none;
    for (ffl__brick_walk walk = ffl__walk_brick(brick);
         nth < FFL__MOST_MERGED && ffl__next_fire(world, &walk); nth++) {
        const ffl__fire *fire = walk.fire;
        const float heat = ffl__fire_heat(world, fire);
        square_of[nth] = FFL__UNMERGED;
        if (fire->model == FFL__NONE || heat <= 0)
            continue;
        /* Most are nodes' fires, and like the last one that passed. */
        if (fire->model != passed->model || (fire->packed | passed->packed) & ~FFL__PACKED_VALUE) {
            const uint32_t own = ffl__model_at(world, fire->model)->key.material;
            if ((material != FFL__NONE && own != material) || !ffl__may_merge(world, fire, rules))
                continue;
            material = own;
            passed = fire;
        }
        const uint32_t node = ffl__node_in_brick(world, fire), x = node & 7U, z = node >> 3 & 7U;
        const ffl__fire_state *extra = ffl__fire_extra_of(world, fire);
        square_of[nth] = (uint8_t)(((node >> 6) * across + (z >> level)) * across + (x >> level));
        ffl__square *square = &squares[square_of[nth]];
        square->model = square->count++ == 0 || fire->model < square->model ? fire->model : square->model;
        square->heat += heat;
        square->from_middle =
            extra ? ffl__sub(square->from_middle,
                             ffl__brick_box(brick, FFL__BRICK_SIDE, extra->position).centre)
                  : ffl__add(square->from_middle, ffl__vec(0.5f * (float)(fire->packed & 15U) - 4,
                                                           0.5f * (float)(fire->packed >> 4 & 15U) - 4,
                                                           0.5f * (float)(fire->packed >> 8 & 15U) - 4));
    }
    return nth;
}

static ffl_result ffl__square_list(const ffl_world *world, const ffl__brick *brick, const ffl__square *square,
                                   uint32_t number, float side, const ffl__entry_rules *rules,
                                   ffl__entry_list *list)
{
    const ffl__vec3 mean = ffl__scale(square->from_middle, 1 / (float)square->count);
    const float offset[3] = {mean.x, mean.y, mean.z};
    ffl__fire_state pose;
    ffl__fire_blank(&pose);
    uint32_t phase = number;
    for (int axis = 0; axis < 3; axis++) {
        pose.position[axis] = (brick->place[axis] + 0.5) * FFL__BRICK_SIDE - 0.5 + (double)offset[axis];
        phase = phase * 0x9E3779B1U + (uint32_t)brick->place[axis];
    }
    /* A field of larger fires looks the same, once it is sunk until the height that the eye sees down to is
     * level with the others'. */
    const ffl__model *model = ffl__model_at(world, square->model);
    const float heat = square->heat / (float)square->count,
                scale = ffl__min(sqrtf((float)square->count), side);
    const float surface = model->flame.centre.y + (1.5f * sqrtf(heat) - 1) * model->flame.half_size.y;
    pose.basis[0].x = pose.basis[1].y = pose.basis[2].z = scale;
    pose.position[1] -= (double)((scale - 1) * surface);
    const ffl__listing fire = {model,
                               &pose,
                               ffl__from_point(rules->eye, pose.position),
                               {{0, (uint32_t)ffl__packed_size(heat) << 16, 0, ffl__phase_bits(phase)}}};
    list->fire_count += square->count - 1;
    return ffl__entries_add_impostor(&world->hooks, &fire, rules, list);
}

ffl_result ffl__entries_add_merged(const ffl_world *world, const ffl__brick *brick, int level,
                                   const ffl__entry_rules *rules, ffl__entry_list *list)
{
    const uint32_t side = 1U << level,
                   count = FFL__BRICK_SIDE * (FFL__BRICK_SIDE / side) * (FFL__BRICK_SIDE / side);
    const uint32_t least = side * side / 2 + 1;
    ffl__square squares[FFL__MOST_SQUARES];
    uint8_t square_of[FFL__MOST_MERGED];
    memset(squares, 0, count * sizeof *squares);
    const uint32_t seen = ffl__squares_add_up(world, brick, level, rules, squares, square_of);
    uint32_t merged = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (squares[i].count < least)
            continue;
        FFL__TRY(ffl__square_list(world, brick, &squares[i], i, (float)side, rules, list));
        merged += squares[i].count;
    }
    if (merged == brick->fire_count)
        return FFL_OK;
    for (uint32_t nth = 0; nth < seen; nth++)
        square_of[nth] = square_of[nth] != FFL__UNMERGED && squares[square_of[nth]].count >= least;
    return ffl__entries_add_brick(world, brick, square_of, seen, rules, list);
}
