/* Refreshes the lamps of changed bricks, and offers them for ranking. */
#include "lights/lamp_cache.h"

/* Nodes. Bricks file a fire by its position, which its light stands a little away from. */
#define FFL__LAMP_MARGIN 2.0f
#define FFL__LAMPS_KEPT_UPDATES 16

static void ffl__lamp_of(ffl__lamp_cache *cache, const ffl__brick *brick, const ffl__fire *fire,
                         ffl__lamp *lamp)
{
    ffl__model_lamp own = {0, {0, {0, 0, 0}, 0, 0, {0, 0, 0}, 0}};
    const bool is_plain = !(fire->packed & FFL__HAS_EXTRA);
    ffl__model_lamp *kept = is_plain ? &cache->models[fire->model % FFL__MODEL_LAMPS] : &own;
    const uint64_t revision = is_plain ? ffl__model_at(cache->world, fire->model)->revision : 1;
    if (kept->revision != revision)
        kept->lamp = ffl__full_lamp_of(cache->world, brick, fire);
    kept->revision = revision;
    ffl__lamp_place(cache->world, brick, fire, &kept->lamp, lamp);
}

/* Lamps are most of the cache, so a brick that is no longer near gives them up. A few bricks are looked at
   each time. */
static void ffl__lamp_cache_sweep(ffl__lamp_cache *cache)
{
    for (size_t i = 0; i < 32 + cache->bricks.count / 64 && i < cache->bricks.count; i++) {
        ffl__brick_lamps *lit =
            (ffl__brick_lamps *)cache->bricks.items + cache->swept++ % cache->bricks.count;
        if (lit->visit + FFL__LAMPS_KEPT_UPDATES < cache->visits) {
            ffl__array_release(&cache->world->hooks, &lit->lamps);
            lit->revision = 0;
        }
    }
}

static ffl_result ffl__brick_measure(ffl__lamp_cache *cache, const ffl__brick *brick, ffl__brick_lamps *lit)
{
    const ffl_world *world = cache->world;
    if (lit->lamps.capacity > 4 * (size_t)brick->fire_count) /* it was another brick's */
        ffl__array_release(&world->hooks, &lit->lamps);
    FFL__TRY(ffl__array_reserve(&world->hooks, &lit->lamps, brick->fire_count, sizeof(ffl__lamp)));
    FFL__TRY(ffl__array_reserve(&world->hooks, &cache->scratch, brick->fire_count, sizeof(ffl__lamp *)));
    ffl__lamp *lamps = (ffl__lamp *)lit->lamps.items;
    const ffl__lamp **pointers = (const ffl__lamp **)cache->scratch.items;
    size_t count = 0;
    for (ffl__brick_walk walk = ffl__walk_brick(brick); ffl__next_fire(world, &walk);)
        ffl__prefetch(ffl__fire_slot_at(world, walk.fire->index), 1); /* for its handle */
    for (ffl__brick_walk walk = ffl__walk_brick(brick); ffl__next_fire(world, &walk);) {
        ffl__lamp_of(cache, brick, walk.fire, &lamps[count]);
        pointers[count] = &lamps[count];
        count += lamps[count].lumens > 0 &&
                 !ffl__is_walled_off(world, &cache->openings, walk.fire->index, &lamps[count]);
    }
    if (count > 0)
        lit->merged = ffl__lamps_merged(pointers, count);
    float farthest = 0;
    lit->most_lumens = 0;
    for (size_t i = 0; i < count; i++) {
        farthest = ffl__max(farthest, ffl__squared_distance(lamps[i].position, lit->merged.position));
        lit->most_lumens = ffl__max(lit->most_lumens, lamps[i].lumens);
    }
    lit->extent = sqrtf(farthest) + 0.01f; /* so that rounding never prunes a lamp that would rank */
    lit->lamps.count = count;
    lit->revision = brick->revision;
    lit->material_revision = world->material_revision;
    lit->openings_revision = cache->openings.revision;
    return FFL_OK;
}

static void ffl__lamp_cache_visit(void *user, uint32_t index)
{
    ffl__lamp_cache *cache = (ffl__lamp_cache *)user;
    const ffl__brick *brick = ffl__brick_at(cache->world, index);
    ffl__brick_lamps *lit = (ffl__brick_lamps *)cache->bricks.items + index;
    if (lit->visit == cache->visits || cache->result != FFL_OK)
        return;
    lit->visit = cache->visits;
    if (lit->revision != brick->revision || lit->material_revision != cache->world->material_revision ||
        lit->openings_revision != cache->openings.revision)
        cache->result = ffl__brick_measure(cache, brick, lit);
    if (lit->lamps.count > 0)
        ((const ffl__brick_lamps **)cache->found.items)[cache->found.count++] = lit;
}

ffl_result ffl__lamp_cache_update(ffl__lamp_cache *cache, const ffl__ranking *ranking)
{
    const ffl_world *world = cache->world;
    const size_t count = ffl__pool_end(&world->bricks);
    FFL__TRY(ffl__openings_update(world, ranking->viewers, ranking->viewer_count, ranking->desc->reach,
                                  &cache->openings));
    FFL__TRY(ffl__array_reserve(&world->hooks, &cache->found, count, sizeof(ffl__brick_lamps *)));
    FFL__TRY(ffl__array_reserve(&world->hooks, &cache->bricks, count, sizeof(ffl__brick_lamps)));
    for (; cache->bricks.count < count; cache->bricks.count++)
        memset((ffl__brick_lamps *)cache->bricks.items + cache->bricks.count, 0, sizeof(ffl__brick_lamps));
    for (; cache->bricks.count > count; cache->bricks.count--)
        ffl__release(&world->hooks,
                     ((ffl__brick_lamps *)cache->bricks.items)[cache->bricks.count - 1].lamps.items);
    cache->visits++;
    cache->found.count = 0;
    ffl__array_trim(&world->hooks, &cache->bricks, count, sizeof(ffl__brick_lamps));
    ffl__array_trim(&world->hooks, &cache->found, count, sizeof(ffl__brick_lamps *));
    cache->result = FFL_OK;
    for (int32_t viewer = 0; viewer < ranking->viewer_count; viewer++)
        ffl__bricks_near(world, ranking->viewers[viewer], ranking->desc->reach + FFL__LAMP_MARGIN,
                         ffl__lamp_cache_visit, cache);
    ffl__lamp_cache_sweep(cache);
    return cache->result;
}

static int32_t ffl__count_in_reach(const ffl__brick_lamps *brick, const ffl__ranking *ranking)
{
    const float reach = ranking->desc->reach;
    int32_t count = 0;
    for (size_t i = 0; i < brick->lamps.count; i++) {
        bool in_reach = false;
        for (int32_t viewer = 0; viewer < ranking->viewer_count; viewer++)
            in_reach |= ffl__squared_distance(ffl__brick_lamp(brick, i)->position,
                                              ranking->viewers[viewer]) <= reach * reach;
        count += in_reach;
    }
    return count;
}

static void ffl__brick_offer(const ffl__brick_lamps *brick, ffl__ranking *ranking)
{
    for (size_t i = 0; i < brick->lamps.count; i++)
        ffl__ranking_offer(ranking, ffl__brick_lamp(brick, i));
}

int32_t ffl__lamp_cache_offer(const ffl__lamp_cache *cache, ffl__ranking *ranking)
{
    /* Those round the viewers go first. They set a bar that rules out most other bricks whole. */
    const float near_squared = 4 * FFL__BRICK_SIDE * FFL__BRICK_SIDE;
    int32_t in_reach = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < cache->found.count; i++) {
            const ffl__brick_lamps *brick = ffl__lamp_cache_found(cache, i);
            float least = FLT_MAX;
            bool could_rank = false;
            for (int32_t viewer = 0; viewer < ranking->viewer_count; viewer++) {
                const float squared = ffl__squared_distance(brick->merged.position, ranking->viewers[viewer]);
                least = ffl__min(least, squared);
                if (pass > 0) {
                    const float gap = ffl__max(sqrtf(squared) - brick->extent, 0);
                    could_rank |= !ffl__outranked(ranking, viewer,
                                                  ffl__score(ranking, brick->most_lumens, 0, gap * gap));
                }
            }
            if (least < near_squared ? pass == 0 : could_rank)
                ffl__brick_offer(brick, ranking);
            if (pass > 0)
                in_reach += sqrtf(least) + brick->extent <= ranking->desc->reach
                                ? (int32_t)brick->lamps.count
                                : ffl__count_in_reach(brick, ranking);
        }
    }
    return in_reach;
}

void ffl__lamp_cache_release(ffl__lamp_cache *cache)
{
    const ffl_hooks *hooks = &cache->world->hooks;
    for (size_t i = 0; i < cache->bricks.count; i++)
        ffl__release(hooks, ((ffl__brick_lamps *)cache->bricks.items)[i].lamps.items);
    ffl__openings_release(hooks, &cache->openings);
    ffl__release(hooks, cache->bricks.items);
    ffl__release(hooks, cache->found.items);
    ffl__release(hooks, cache->scratch.items);
}
