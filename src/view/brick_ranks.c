/* Ranks a brick's fires when it has changed. */
#include "view/brick_ranks.h"

#include "core/hash.h"
#include "core/sort.h"

enum {
    FFL__RANK_MANE,
    FFL__RANK_BODY,
    FFL__RANK_REST
};

/* By those three, then the larger kinds, then by chance. */
static uint32_t ffl__rank_of(const ffl__fire_state *state, const ffl__life *life)
{
    const uint32_t group = state->mane != FFL__NONE                            ? FFL__RANK_MANE
                           : life->procedural || life->traits.bed_diameter > 0 ? FFL__RANK_BODY
                                                                               : FFL__RANK_REST;
    return group << 30 | (uint32_t)(FFL_KIND_BONFIRE - life->kind) << 27 |
           ffl__hash_add(1, state->phase) >> 5;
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
    if (kept->revision == held->revision)
        return FFL_OK;

    FFL__TRY(ffl__ranks_make_room(world, brick, ranks));
    ranks->sorting.count = 0;
    for (uint32_t i = held->first; i != FFL__NONE; i = ffl__fire_at(world, i)->next_in_brick) {
        ffl__fire_state state;
        ffl__fire_read(world, i, &state);
        const ffl__life life = ffl__life_of(world, &state);
        const ffl__vec3 to_middle = ffl__brick_box(held, FFL__BRICK_SIDE, state.position).centre;
        const ffl__sources sources = ffl__sources_of(&state, &life, ffl__sub(life.foot, to_middle));
        if (i == held->first)
            kept->sources = sources;
        ffl__sources_add(&kept->sources, &sources);
        const ffl__ranked ranked = {ffl__rank_of(&state, &life), i};
        FFL__TRY(ffl__array_push(hooks, &ranks->sorting, &ranked, sizeof ranked));
    }
    FFL__TRY(ffl__sort_ranked(hooks, &ranks->sorting));
    kept->mane_count = kept->body_count = 0;
    for (size_t i = 0; i < ranks->sorting.count; i++) {
        const ffl__ranked *ranked = (const ffl__ranked *)ranks->sorting.items + i;
        ((uint32_t *)ranks->fires.items)[kept->first + i] = ranked->index;
        kept->mane_count += ranked->order >> 30 == FFL__RANK_MANE;
        kept->body_count += ranked->order >> 30 <= FFL__RANK_BODY;
    }
    kept->revision = held->revision;
    return FFL_OK;
}

void ffl__ranks_release(const ffl_hooks *hooks, ffl__ranks *ranks)
{
    ffl__release(hooks, ranks->bricks.items);
    ffl__release(hooks, ranks->fires.items);
    ffl__release(hooks, ranks->sorting.items);
}
