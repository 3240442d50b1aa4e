/* Ranks a brick's fires when it has changed. */
#include "view/brick_ranks.h"

#include "core/hash.h"
#include "core/sort.h"

enum {
    FFL__RANK_MANE,
    FFL__RANK_BODY,
    FFL__RANK_REST
};

/* What a fire with cards needs of its life, which is far less than ffl__life_of works out. */
static void ffl__life_of_cards(const ffl_world *world, const ffl__fire *fire, ffl__life *life)
{
    const ffl__fire_state *extra = ffl__fire_extra_of(world, fire);
    const ffl__bounds own = ffl__model_at(world, fire->model)->flame;
    const ffl__bounds box = extra ? ffl__bounds_moved(own, extra->basis, ffl__vec(0, 0, 0)) : own;
    life->record = extra ? ffl__record_of(world, extra) : NULL;
    life->procedural = false;
    life->radius = ffl__max(box.half_size.x, box.half_size.z);
    life->foot = ffl__vec(box.centre.x, box.centre.y - box.half_size.y, box.centre.z);
    life->traits.height = 2 * box.half_size.y;
    life->traits.bed_diameter = life->record ? life->record->bed_diameter : 0;
    life->kind = life->record && life->record->nature.kind != FFL_KIND_BY_SIZE
                     ? life->record->nature.kind
                     : ffl_kind_for_size(2 * life->radius, life->traits.height);
}

/* By those three, then the larger kinds, then by chance. Adds it to the brick's sources. */
static uint32_t ffl__rank_of(const ffl_world *world, const ffl__brick *brick, const ffl__fire *fire,
                             ffl__sources *all)
{
    const ffl__fire_state *extra = ffl__fire_extra_of(world, fire);
    double position[3];
    ffl__life life;
    if (fire->model == FFL__NONE)
        life = ffl__life_of(world, extra);
    else
        ffl__life_of_cards(world, fire, &life);
    ffl__position_in_brick(world, brick, fire, position);
    const ffl__sources own = ffl__sources_of(
        extra, &life, ffl__sub(life.foot, ffl__brick_box(brick, FFL__BRICK_SIDE, position).centre));
    ffl__sources_add(all, &own);
    const uint32_t group = extra && extra->mane != FFL__NONE                 ? FFL__RANK_MANE
                           : life.procedural || life.traits.bed_diameter > 0 ? FFL__RANK_BODY
                                                                             : FFL__RANK_REST;
    return group << 30 | (uint32_t)(FFL_KIND_BONFIRE - life.kind) << 27 | ffl__hash_add(1, fire->phase) >> 5;
}

static ffl_result ffl__ranks_make_room(const ffl_world *world, uint32_t brick, ffl__ranks *ranks)
{
    const uint32_t count = ffl__brick_at(world, brick)->fire_count;
    ffl__brick_ranks *kept = (ffl__brick_ranks *)ranks->bricks.items + brick;
    if (count <= kept->room)
        return FFL_OK;
    /* Outgrown runs are left behind, so start afresh when they are most of it. */
    if (ranks->fires.count > 4 * (size_t)world->fires.live_count + 4096) {
        memset(ranks->bricks.items, 0, ranks->bricks.count * sizeof *kept);
        ranks->fires.count = 0;
    }
    const uint32_t room = count > 2 * kept->room ? count : 2 * kept->room;
    FFL__TRY(ffl__array_reserve(&world->hooks, &ranks->fires, ranks->fires.count + room, sizeof(uint32_t)));
    kept->first = (uint32_t)ranks->fires.count;
    kept->room = room;
    ranks->fires.count += room;
    return FFL_OK;
}

ffl_result ffl__ranks_of(const ffl_world *world, uint32_t brick, ffl__ranks *ranks,
                         const ffl__brick_ranks **out)
{
    const ffl_hooks *hooks = &world->hooks;
    if (brick >= ranks->bricks.count) {
        FFL__TRY(ffl__array_reserve(hooks, &ranks->bricks, ffl__pool_end(&world->bricks),
                                    sizeof(ffl__brick_ranks)));
        ranks->bricks.count = ffl__pool_end(&world->bricks);
    }
    const ffl__brick *held = ffl__brick_at(world, brick);
    ffl__brick_ranks *kept = (ffl__brick_ranks *)ranks->bricks.items + brick;
    *out = kept;
    if (kept->revision == held->layout_revision)
        return FFL_OK;

    FFL__TRY(ffl__ranks_make_room(world, brick, ranks));
    ranks->sorting.count = 0;
    FFL__TRY(ffl__array_reserve(hooks, &ranks->sorting, held->fire_count, sizeof(ffl__ranked)));
    ffl__sources sources = {ffl__box_empty(), 0, 0, 0, 0};
    for (ffl__brick_walk walk = ffl__walk_brick(held); ffl__next_fire(world, &walk);) {
        const ffl__ranked ranked = {ffl__rank_of(world, held, walk.fire, &sources), walk.fire->index};
        ((ffl__ranked *)ranks->sorting.items)[ranks->sorting.count++] = ranked;
    }
    kept->sources = sources;
    FFL__TRY(ffl__sort_ranked(hooks, &ranks->sorting));
    kept->mane_count = kept->body_count = 0;
    for (size_t i = 0; i < ranks->sorting.count; i++) {
        const ffl__ranked *ranked = (const ffl__ranked *)ranks->sorting.items + i;
        ((uint32_t *)ranks->fires.items)[kept->first + i] = ranked->index;
        kept->mane_count += ranked->order >> 30 == FFL__RANK_MANE;
        kept->body_count += ranked->order >> 30 <= FFL__RANK_BODY;
    }
    kept->revision = held->layout_revision;
    return FFL_OK;
}

void ffl__ranks_release(const ffl_hooks *hooks, ffl__ranks *ranks)
{
    ffl__array_release(hooks, &ranks->bricks);
    ffl__array_release(hooks, &ranks->fires);
    ffl__array_release(hooks, &ranks->sorting);
}
