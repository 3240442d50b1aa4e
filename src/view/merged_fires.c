/* Adds up a brick's fires by square, and lists one for each square that is over half full. */
#include "view/merged_fires.h"

#include "blaze/patches.h"
#include "model/flicker.h"

#define FFL__MOST_MERGED 512 /* fires of a brick; the rest stay apart */
#define FFL__MOST_SQUARES 128
#define FFL__UNMERGED 255

typedef struct ffl__squares {
    uint32_t model;        /* of all the fires that are added up, or FFL__NONE */
    uint32_t half_offsets; /* of the first from its node's low corner, as a node's fire packs them */
    uint32_t looked_at;    /* fires */
    uint8_t square_of[FFL__MOST_MERGED];
    struct {
        uint32_t count, heat; /* the second in 65536ths */
    } sums[FFL__MOST_SQUARES];
} ffl__squares;

/* A wider one might show through a wall, and a tinted one would lose its colour. */
static bool ffl__may_merge(const ffl_world *world, const ffl__fire *fire, const ffl__entry_rules *rules)
{
    if (fire->model == FFL__NONE || fire->packed & FFL__IS_INDOORS ||
        !ffl__fire_is_shown(world, fire, rules->layer))
        return false;
    const ffl__fire_state *pose = ffl__fire_extra_of(world, fire);
    return ffl__can_be_impostor(rules, ffl__model_at(world, fire->model), NULL) &&
           (!pose || (pose->linear_tint[0] == 1 && pose->linear_tint[1] == 1 && pose->linear_tint[2] == 1 &&
                      !pose->recoloured && ffl__is_mere_turn(pose->basis)));
}

static void ffl__squares_add_up(const ffl_world *world, const ffl__brick *brick, int level,
                                const ffl__entry_rules *rules, ffl__squares *squares)
{
    const int across = 3 - level; /* bits */
    uint32_t nth = 0, model = FFL__NONE;
    squares->half_offsets = 0;
    for (ffl__brick_walk walk = ffl__walk_brick(brick);
         nth < FFL__MOST_MERGED && ffl__next_fire(world, &walk); nth++) {
        const ffl__fire *fire = walk.fire;
        squares->square_of[nth] = FFL__UNMERGED;
        /* Most are nodes' fires, and like the first. */
        if (fire->model != model || fire->packed & ~FFL__PACKED_VALUE) {
            if ((model != FFL__NONE && fire->model != model) || !ffl__may_merge(world, fire, rules))
                continue;
            if (model == FFL__NONE)
                squares->half_offsets = fire->packed & FFL__HAS_EXTRA ? 0x111 : fire->packed;
            model = fire->model;
        }
        const uint32_t heat = fire->packed & FFL__HAS_EXTRA ? (uint32_t)(65536 * ffl__fire_heat(world, fire))
                                                            : fire->packed >> 12;
        const uint32_t node = ffl__node_in_brick(world, fire);
        const uint32_t square =
            ((node >> 6) << across | (node >> 3 & 7U) >> level) << across | (node & 7U) >> level;
        squares->square_of[nth] = heat > 0 ? (uint8_t)square : (uint8_t)FFL__UNMERGED;
        squares->sums[square].count += heat > 0;
        squares->sums[square].heat += heat;
    }
    squares->model = model;
    squares->looked_at = nth;
}

static ffl_result ffl__square_list(const ffl_world *world, const ffl__brick *brick,
                                   const ffl__squares *squares, uint32_t number, int level,
                                   const ffl__entry_rules *rules, ffl__entry_list *list)
{
    const int across = 3 - level;
    const uint32_t last = (1U << across) - 1, side = 1U << level;
    const uint32_t within[3] = {2 * side * (number & last) + side - 1, 2 * (number >> 2 * across),
                                2 * side * (number >> across & last) + side - 1};
    uint32_t half_nodes[3];
    double position[3];
    for (int axis = 0; axis < 3; axis++) {
        const int32_t middle = brick->place[axis] * 2 * FFL__BRICK_SIDE - 1 +
                               (int32_t)(within[axis] + (squares->half_offsets >> (4 * axis) & 1U));
        half_nodes[axis] = (uint32_t)middle & 0xFFFFU;
        position[axis] = 0.5 * middle;
    }
    const float heat = (float)(squares->sums[number].heat >> 2 * level) / 65536;
    const ffl__listing fire = {
        ffl__model_at(world, squares->model),
        NULL,
        ffl__from_point(rules->eye, position),
        {{half_nodes[0] | half_nodes[1] << 16, half_nodes[2] | (uint32_t)ffl__packed_size(heat) << 16,
          (uint32_t)level << FFL__ENTRY_MERGING_SHIFT,
          ffl__phase_bits(half_nodes[0] << 16 | half_nodes[2])}}};
    list->fire_count += squares->sums[number].count - 1;
    return ffl__entries_add_impostor(world, &fire, rules, list);
}

ffl_result ffl__entries_add_merged(const ffl_world *world, const ffl__brick *brick, int level,
                                   const ffl__entry_rules *rules, ffl__entry_list *list)
{
    const uint32_t count = 512U >> 2 * level, half_full = 1U << (2 * level - 1);
    ffl__squares squares;
    memset(squares.sums, 0, count * sizeof *squares.sums);
    ffl__squares_add_up(world, brick, level, rules, &squares);
    uint32_t merged = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (squares.sums[i].count <= half_full)
            continue;
        FFL__TRY(ffl__square_list(world, brick, &squares, i, level, rules, list));
        merged += squares.sums[i].count;
    }
    if (merged == brick->fire_count)
        return FFL_OK;
    uint8_t *skips = squares.square_of;
    for (uint32_t nth = 0; nth < squares.looked_at; nth++)
        skips[nth] = skips[nth] != FFL__UNMERGED && squares.sums[skips[nth]].count > half_full;
    return ffl__entries_add_brick(world, brick, skips, squares.looked_at, rules, list);
}
