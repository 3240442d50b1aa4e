/* Divides the fires into clusters, down a binary tree over space. */
#include "lights/merging.h"

typedef struct ffl__cluster {
    ffl__lamp lamp;
    size_t first, count; /* of the members */
    float urgency;       /* of dividing it; 0 = it cannot be */
} ffl__cluster;

typedef struct ffl__merge_job {
    const ffl_hooks *hooks;
    ffl__merger *merger;
    const ffl__ranking *ranking;
} ffl__merge_job;

static const ffl__lamp **ffl__members_from(const ffl__merger *merger, size_t first)
{
    return (const ffl__lamp **)merger->members.items + first;
}

static ffl__cluster *ffl__cluster_at(const ffl__merger *merger, size_t index)
{
    return (ffl__cluster *)merger->clusters.items + index;
}

/* The last division gets the advantage, or a viewer on the edge would see it come and go. */
static float ffl__division_advantage(const ffl__ranking *ranking, const ffl__lamp *lamp)
{
    for (int32_t i = 0; i < ranking->slots->count; i++)
        if (ranking->slots->items[i].held && ffl__lamp_holds(lamp, &ranking->slots->items[i].lamp))
            return ranking->desc->hysteresis;
    return 1;
}

/* FLT_MAX if its fires are too far apart to share a light. */
static float ffl__urgency(const ffl__ranking *ranking, const ffl__lamp *lamp)
{
    if (lamp->box.halvings == 0)
        return 0;
    /* As if they stood evenly on a square. */
    const float spacing = sqrtf(6 * lamp->spread_squared / (float)lamp->fire_count);
    const float advantage =
        spacing > ranking->desc->merge_distance ? 1 : ffl__division_advantage(ranking, lamp);
    if (spacing * advantage > ranking->desc->merge_distance)
        return FLT_MAX;
    float nearest = FLT_MAX;
    for (int32_t viewer = 0; viewer < ranking->viewer_count; viewer++)
        nearest = ffl__min(nearest, ffl__squared_distance(lamp->position, ranking->viewers[viewer]));
    /* The light that it delivers, times how far from its fires that light stands. */
    return advantage * lamp->radius * lamp->lumens / (nearest + 4 * lamp->radius * lamp->radius);
}

static ffl__cluster ffl__cluster_of(const ffl__merge_job *job, size_t first, size_t count)
{
    ffl__cluster cluster = {ffl__lamps_merged(ffl__members_from(job->merger, first), count), first, count, 0};
    cluster.urgency = ffl__urgency(job->ranking, &cluster.lamp);
    return cluster;
}

/* A cluster of one brick takes that brick's fires as its members. */
static ffl_result ffl__cluster_open(const ffl__merge_job *job, ffl__cluster *cluster)
{
    ffl__array *members = &job->merger->members;
    const char *merged = (const char *)*ffl__members_from(job->merger, cluster->first);
    const ffl__brick_lamps *brick =
        (const ffl__brick_lamps *)(const void *)(merged - offsetof(ffl__brick_lamps, merged));
    FFL__TRY(
        ffl__array_reserve(job->hooks, members, members->count + brick->lamps.count, sizeof(ffl__lamp *)));
    cluster->first = members->count;
    cluster->count = brick->lamps.count;
    for (size_t i = 0; i < brick->lamps.count; i++)
        *ffl__members_from(job->merger, members->count++) = ffl__brick_lamp(brick, i);
    return FFL_OK;
}

/* Its box is the smallest that holds it, so neither half is empty. */
static ffl_result ffl__cluster_divide(const ffl__merge_job *job, size_t index)
{
    static const int axes[3] = {1, 0, 2};
    ffl__cluster whole = *ffl__cluster_at(job->merger, index);
    if (whole.count == 1)
        FFL__TRY(ffl__cluster_open(job, &whole));
    const int axis = axes[whole.lamp.box.halvings % 3];
    const int bit = ffl__tree_box_bits(whole.lamp.box.halvings, axis) - 1;
    const ffl__lamp **members = ffl__members_from(job->merger, whole.first);
    size_t low = 0;
    for (size_t i = 0; i < whole.count; i++) {
        const ffl__lamp *member = members[i];
        if (member->box.node[axis] >> bit & 1U)
            continue;
        members[i] = members[low];
        members[low++] = member;
    }
    const ffl__cluster high = ffl__cluster_of(job, whole.first + low, whole.count - low);
    *ffl__cluster_at(job->merger, index) = ffl__cluster_of(job, whole.first, low);
    return ffl__array_push(job->hooks, &job->merger->clusters, &high, sizeof high);
}

static ffl_result ffl__merger_start(const ffl__merge_job *job, const ffl__lamp_cache *cache)
{
    ffl__merger *merger = job->merger;
    const float reach = job->ranking->desc->reach;
    merger->members.count = merger->clusters.count = 0;
    FFL__TRY(ffl__array_reserve(job->hooks, &merger->members, cache->found.count, sizeof(ffl__lamp *)));
    for (size_t i = 0; i < cache->found.count; i++) {
        const ffl__lamp *lamp = &ffl__lamp_cache_found(cache, i)->merged;
        bool in_reach = false;
        for (int32_t viewer = 0; viewer < job->ranking->viewer_count; viewer++)
            in_reach |= ffl__squared_distance(lamp->position, job->ranking->viewers[viewer]) <= reach * reach;
        if (in_reach)
            *ffl__members_from(merger, merger->members.count++) = lamp;
    }
    if (merger->members.count == 0)
        return FFL_OK;
    const ffl__cluster all = ffl__cluster_of(job, 0, merger->members.count);
    return ffl__array_push(job->hooks, &merger->clusters, &all, sizeof all);
}

ffl_result ffl__merger_offer(ffl__merger *merger, const ffl__lamp_cache *cache, ffl__ranking *ranking,
                             int32_t *in_reach)
{
    const ffl__merge_job job = {&cache->world->hooks, merger, ranking};
    FFL__TRY(ffl__merger_start(&job, cache));
    for (size_t i = 0; i < merger->clusters.count; i++)
        while (ffl__cluster_at(merger, i)->urgency == FLT_MAX)
            FFL__TRY(ffl__cluster_divide(&job, i));
    while (merger->clusters.count > 0 && merger->clusters.count < (size_t)ranking->desc->size) {
        size_t most = 0;
        for (size_t i = 1; i < merger->clusters.count; i++)
            most = ffl__cluster_at(merger, i)->urgency > ffl__cluster_at(merger, most)->urgency ? i : most;
        if (ffl__cluster_at(merger, most)->urgency <= 0)
            break;
        FFL__TRY(ffl__cluster_divide(&job, most));
    }
    *in_reach = 0;
    for (size_t i = 0; i < merger->clusters.count; i++) {
        ffl__lamp *lamp = &ffl__cluster_at(merger, i)->lamp;
        if (lamp->fire_count > 1)
            lamp->range += 3 * lamp->radius;
        *in_reach += lamp->fire_count;
        ffl__ranking_offer(ranking, lamp);
    }
    return FFL_OK;
}
