/* The host's calls on a light pool: each update ranks the lamps and hands out the lights. */
#include "lights/lights_api.h"

#include "core/clock.h"
#include "lights/fire_light.h"
#include "lights/merging.h"

struct ffl_light_pool {
    const ffl_world *world;
    ffl_light_pool_desc desc; /* with the defaults filled in */
    bool running;             /* false until an update has snapped to these settings */
    double time;
    ffl__lamp_cache cache;
    ffl__merger merger;
    ffl__ranking ranking;
    ffl__light_slots slots;
    ffl_light lights[FFL_MAX_LIGHTS];
};

static ffl_result ffl__pool_settings(const ffl_hooks *hooks, const ffl_light_pool_desc *given,
                                     ffl_light_pool_desc *out)
{
    memset(out, 0, sizeof *out);
    if (given)
        memcpy(out, given, sizeof *out);
    const float numbers[4] = {out->reach, out->hysteresis, out->fade_seconds, out->merge_distance};
    static const char *const names[4] = {"reach", "hysteresis", "fade_seconds", "merge_distance"};
    for (int i = 0; i < 4; i++)
        if (!ffl__all_within(&numbers[i], 1, 1e6f) || numbers[i] < 0)
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                             "a light pool's %s is %.*g; it runs from 0 to 1e6", names[i],
                             FFL__EXACT(numbers[i]));
    out->size = out->size ? out->size : 16;
    out->reserve = out->reserve ? out->reserve : 2;
    out->reach = out->reach > 0 ? out->reach : 64;
    out->hysteresis = out->hysteresis > 0 ? out->hysteresis : 1.15f;
    out->fade_seconds = out->fade_seconds > 0 ? ffl__max(out->fade_seconds, 1e-6f) : 0.35f;
    if (out->hysteresis < 1)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "a light pool's hysteresis is %.*g; 1 is none",
                         FFL__EXACT(out->hysteresis));
    if (out->size < 0 || out->reserve < 0 || out->shadows < 0 || out->shadows > out->size)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "a light pool cannot have size %d, reserve %d and %d shadows", (int)out->size,
                         (int)out->reserve, (int)out->shadows);
    if (out->size > FFL_MAX_LIGHTS - out->reserve)
        return FFL__FAIL(hooks, FFL_ERROR_LIMIT, "a light pool's size and reserve are over %d together",
                         FFL_MAX_LIGHTS);
    uint32_t rank = 0; /* C++ may assume that an enum holds one of its values */
    memcpy(&rank, &out->rank, sizeof out->rank < sizeof rank ? sizeof out->rank : sizeof rank);
    if (rank > FFL_RANK_DISTANCE)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "%u is not an ffl_rank", (unsigned)rank);
    return FFL_OK;
}

ffl_result ffl_light_pool_create(ffl_world *world, const ffl_light_pool_desc *desc, ffl_light_pool **out)
{
    if (out)
        *out = NULL;
    FFL__REQUIRE(world, out);
    ffl_light_pool_desc settings;
    FFL__TRY(ffl__pool_settings(&world->hooks, desc, &settings));
    ffl_light_pool *pool = (ffl_light_pool *)ffl__allocate(&world->hooks, 1, sizeof *pool);
    if (!pool)
        return FFL_ERROR_OUT_OF_MEMORY;
    pool->world = pool->cache.world = world;
    pool->desc = settings;
    pool->ranking.desc = &pool->desc;
    pool->ranking.slots = &pool->slots;
    *out = pool;
    return FFL_OK;
}

void ffl_light_pool_destroy(ffl_light_pool *pool)
{
    if (!pool)
        return;
    const ffl_hooks *hooks = &pool->world->hooks;
    ffl__lamp_cache_release(&pool->cache);
    ffl__release(hooks, pool->merger.members.items);
    ffl__release(hooks, pool->merger.clusters.items);
    ffl__release(hooks, pool);
}

ffl_result ffl_light_pool_configure(ffl_light_pool *pool, const ffl_light_pool_desc *desc)
{
    const ffl_world *world = pool ? pool->world : NULL;
    FFL__REQUIRE(world, pool);
    ffl_light_pool_desc settings;
    FFL__TRY(ffl__pool_settings(&world->hooks, desc, &settings));
    /* A host may pass its settings every frame. */
    const ffl_light_pool_desc *old = &pool->desc;
    if (settings.size != old->size || settings.reserve != old->reserve || settings.shadows != old->shadows ||
        settings.rank != old->rank || settings.reach != old->reach ||
        settings.merge_distance != old->merge_distance)
        pool->running = false;
    pool->desc = settings;
    return FFL_OK;
}

static ffl_result ffl__take_viewers(ffl_light_pool *pool, const ffl_light_frame *frame)
{
    const ffl_hooks *hooks = &pool->world->hooks;
    if (frame->viewer_count > FFL_MAX_VIEWERS)
        return FFL__FAIL(hooks, FFL_ERROR_LIMIT, "%d viewers are more than %d", (int)frame->viewer_count,
                         FFL_MAX_VIEWERS);
    if (frame->viewer_count < 0 || (frame->viewer_count > 0 && !frame->viewers))
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "viewer_count is %d, and `viewers` does not hold that many",
                         (int)frame->viewer_count);
    const double *viewers = frame->viewer_count > 0 ? frame->viewers : frame->origin;
    const int32_t count = ffl__max_int(frame->viewer_count, 1);
    for (int32_t i = 0; i < 3 * count; i++)
        if (!ffl__within(viewers[i], 2 * FFL_MAX_POSITION) ||
            !ffl__within(frame->origin[i % 3], 2 * FFL_MAX_POSITION))
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                             "a viewer or the origin is not finite, or is far outside the world");
    if (!ffl__within(frame->time, DBL_MAX / 4))
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the time is not finite");
    memcpy(pool->ranking.viewers, viewers, (size_t)count * sizeof pool->ranking.viewers[0]);
    pool->ranking.viewer_count = count;
    return FFL_OK;
}

/* FFL__NONE once it has been removed. */
static uint32_t ffl__leader_of(const ffl_world *world, const ffl__lamp *lamp)
{
    const uint32_t index = (uint32_t)lamp->brightest_id;
    return ffl__pool_id(&world->fires, index) == lamp->brightest_id ? index : FFL__NONE;
}

/* A light that is about to go still follows its fire. One whose fire is gone fades as it last was. */
static void ffl__refresh_unchosen(ffl_light_pool *pool, const ffl__choice *choice)
{
    for (int32_t i = 0; i < pool->slots.count; i++) {
        ffl__light_slot *slot = &pool->slots.items[i];
        bool chosen = false;
        for (int32_t k = 0; !chosen && k < choice->count; k++)
            chosen = ffl__same_lamp(choice->lamps[k], &slot->lamp);
        if (chosen)
            continue;
        const uint32_t fire = ffl__leader_of(pool->world, &slot->lamp);
        if (fire != FFL__NONE && slot->lamp.fire_count == 1)
            slot->lamp = ffl__fire_lamp(pool->world, fire);
        slot->held = slot->held && slot->lamp.lumens > 0;
        const bool is_gone =
            fire == FFL__NONE || (slot->lamp.fire_count == 1 &&
                                  ffl__is_walled_off(pool->world, &pool->cache.openings, fire, &slot->lamp));
        slot->score = is_gone ? 0 : ffl__best_score(&pool->ranking, &slot->lamp);
    }
}

/* Merged fires are too wide a source for a shadow map. */
static void ffl__choose_shadows(ffl_light_pool *pool, bool snap)
{
    ffl__choice choice;
    choice.count = 0;
    if (pool->desc.shadows > 0) {
        ffl__ranking_start(&pool->ranking, pool->desc.shadows, true);
        for (int32_t i = 0; i < pool->slots.count; i++)
            if (pool->slots.items[i].held && pool->slots.items[i].lamp.fire_count == 1)
                ffl__ranking_offer(&pool->ranking, &pool->slots.items[i].lamp);
        ffl__ranking_choose(&pool->ranking, &choice);
    }
    ffl__slots_assign_shadows(&pool->slots, &choice, pool->desc.shadows, snap);
}

static ffl_light ffl__light_of(const ffl_world *world, const ffl__light_slot *slot,
                               const ffl_light_frame *frame, const ffl__flicker_clock *clock)
{
    const ffl__lamp *lamp = &slot->lamp;
    const uint32_t fire = ffl__leader_of(world, lamp);
    ffl__light_change change = {1, {0, 0, 0}};
    if (fire != FFL__NONE)
        change = ffl__fire_light_change(world, fire, clock);
    const float lean[3] = {change.lean.x, change.lean.y, change.lean.z};
    ffl_light light;
    memset(&light, 0, sizeof light);
    light.fade = ffl__smoothstep(0, 1, slot->fade);
    const float candela = light.fade * lamp->lumens / (2 * FFL__TAU) *
                          ffl__mix(1, change.gain, frame->steady ? 0 : lamp->flicker_share);
    for (int axis = 0; axis < 3; axis++) {
        light.position[axis] = (float)(lamp->position[axis] - frame->origin[axis]) + lean[axis];
        light.color[axis] = lamp->color[axis] * candela;
    }
    light.range = lamp->range;
    light.radius = lamp->radius;
    light.shadow = ffl__smoothstep(0, 1, slot->shadow);
    light.shadow_map = slot->shadow_map;
    light.leaving = !slot->held;
    light.fire.id = lamp->fire_count == 1 ? lamp->brightest_id : 0;
    light.fire_count = lamp->fire_count;
    return light;
}

/* A clock that steps back has either wrapped, as Luanti's does, or been wound back a little. */
static float ffl__fade_step(const ffl_light_pool *pool, double time)
{
    const double passed = time - pool->time;
    const double seconds = passed >= 0 ? passed : fabs(remainder(passed, FFL__CLOCK_PERIOD));
    return (float)(fmin(seconds, (double)pool->desc.fade_seconds) / (double)pool->desc.fade_seconds);
}

ffl_result ffl_light_pool_update(ffl_light_pool *pool, const ffl_light_frame *frame, ffl_lights *out)
{
    const ffl_world *world = pool ? pool->world : NULL;
    FFL__REQUIRE(world, pool && frame && out);
    FFL__TRY(ffl__take_viewers(pool, frame));
    FFL__TRY(ffl__lamp_cache_update(&pool->cache, &pool->ranking));
    ffl__ranking_start(&pool->ranking, pool->desc.size, false);
    int32_t unlit = 0;
    if (pool->desc.merge_distance > 0)
        FFL__TRY(ffl__merger_offer(&pool->merger, &pool->cache, &pool->ranking, &unlit));
    else
        unlit = ffl__lamp_cache_offer(&pool->cache, &pool->ranking);
    ffl__choice choice;
    ffl__ranking_choose(&pool->ranking, &choice);

    const bool snap = frame->snap || !pool->running;
    const float step = ffl__fade_step(pool, frame->time);
    pool->running = true;
    pool->time = frame->time;
    ffl__refresh_unchosen(pool, &choice);
    ffl__slots_fade(&pool->slots, step);
    ffl__slots_hand_off(&pool->slots, &choice, &pool->desc, step, snap);
    ffl__choose_shadows(pool, snap);

    const ffl__flicker_clock clock = ffl__flicker_clock_at(frame->time);
    for (int32_t i = 0; i < pool->slots.count; i++) {
        const ffl__light_slot *slot = &pool->slots.items[i];
        pool->lights[i] = ffl__light_of(world, slot, frame, &clock);
        unlit -= slot->held ? slot->lamp.fire_count : 0;
    }
    out->items = pool->lights;
    out->count = pool->slots.count;
    out->starved = ffl__max_int(unlit, 0);
    return FFL_OK;
}
