/* The host's chunks: replaces, updates, hides and drops each one's fires as a whole. */
#include "fires/chunk_fades.h"
#include "fires/fire_desc.h"
#include "fires/fire_list.h"
#include "fires/group.h"
#include "fires/lifecycle.h"
#include "fires/models.h"

#include <stdlib.h>

/* A fire that the chunk has or is to have. Those of one position and material sort together. */
typedef struct ffl__chunk_fire {
    ffl__fire_state state;
    uint32_t material;
    uint32_t number; /* of a new one, in the list; of an old one, among the chunk's */
    uint32_t fire;   /* FFL__NONE for a new one that follows no old one */
} ffl__chunk_fire;

uint64_t ffl_chunk_key(int32_t x, int32_t y, int32_t z)
{
    return (uint64_t)((uint32_t)x & 0xFFFFFFU) << 40 | (uint64_t)((uint32_t)z & 0xFFFFFFU) << 16 |
           ((uint32_t)y & 0xFFFFU);
}

/* Its group, or FFL__NONE. */
static uint32_t ffl__chunk_find(const ffl_world *world, uint64_t key)
{
    int32_t words[3];
    ffl__key_of_id(key, words);
    return ffl__key_map_find(&world->chunk_groups, words);
}

static ffl_result ffl__chunk_add(ffl_world *world, uint64_t key, uint32_t *group)
{
    FFL__TRY(ffl__key_map_reserve(&world->hooks, &world->chunk_groups, 1));
    FFL__TRY(ffl__group_add(world, group));
    ffl__group_at(world, *group)->is_chunk = true;
    int32_t words[3];
    ffl__key_of_id(key, words);
    ffl__key_map_add(&world->chunk_groups, words, *group);
    return FFL_OK;
}

static int ffl__compare_identity(const ffl__chunk_fire *a, const ffl__chunk_fire *b)
{
    for (int axis = 0; axis < 3; axis++)
        if (a->state.position[axis] != b->state.position[axis])
            return a->state.position[axis] < b->state.position[axis] ? -1 : 1;
    return (a->material > b->material) - (a->material < b->material);
}

static int ffl__compare_chunk_fires(const void *left, const void *right)
{
    const ffl__chunk_fire *a = (const ffl__chunk_fire *)left;
    const ffl__chunk_fire *b = (const ffl__chunk_fire *)right;
    const int order = ffl__compare_identity(a, b);
    return order ? order : (a->number > b->number) - (a->number < b->number);
}

/* `ready` counts those that hold a model. */
static ffl_result ffl__chunk_prepare(ffl_world *world, const ffl_fire_list *list, ffl__chunk_fire *new_fires,
                                     size_t *ready)
{
    for (; *ready < list->fires.count; ++*ready) {
        const ffl_fire_desc desc = ffl__fire_list_at(list, *ready);
        ffl__chunk_fire *fire = &new_fires[*ready];
        ffl__fire_blank(&fire->state);
        FFL__TRY(ffl__fire_apply_desc(&world->hooks, &desc, &fire->state));
        ffl__face_run faces;
        FFL__TRY(ffl__fire_list_faces(list, *ready, &faces)
                     ? ffl__fire_set_art_on(world, &desc, &faces, &fire->state)
                     : ffl__fire_set_art(world, &desc, &fire->state));
        fire->material = ffl__model_at(world, fire->state.model)->key.material;
        fire->number = (uint32_t)*ready;
        fire->fire = FFL__NONE;
    }
    qsort(new_fires, *ready, sizeof *new_fires, ffl__compare_chunk_fires);
    return FFL_OK;
}

/* A group lists its newest fire first. */
static size_t ffl__chunk_list_old(const ffl_world *world, uint32_t group, ffl__chunk_fire *old_fires)
{
    uint32_t count = 0;
    uint32_t i = group == FFL__NONE ? FFL__NONE : ffl__group_at(world, group)->first_fire;
    for (; i != FFL__NONE; i = ffl__fire_slot_at(world, i)->next_in_group, count++) {
        if (!old_fires)
            continue;
        ffl__fire_read(world, i, &old_fires[count].state);
        const uint32_t model = old_fires[count].state.model;
        old_fires[count].material =
            model == FFL__NONE ? FFL__NONE : ffl__model_at(world, model)->key.material;
        old_fires[count].number = ~count;
        old_fires[count].fire = i;
    }
    if (old_fires)
        qsort(old_fires, count, sizeof *old_fires, ffl__compare_chunk_fires);
    return count;
}

/* Hands each old fire that survives to its successor. Returns how many do. */
static size_t ffl__chunk_match(const ffl_fire_list *list, ffl__chunk_fire *new_fires,
                               ffl__chunk_fire *old_fires, size_t old_count)
{
    size_t survivors = 0;
    for (size_t i = 0, old = 0; i < list->fires.count && old < old_count;) {
        const int order = ffl__compare_identity(&new_fires[i], &old_fires[old]);
        if (order == 0) {
            const ffl_fire_desc desc = ffl__fire_list_at(list, new_fires[i].number);
            ffl__fire_state state = old_fires[old].state;
            (void)ffl__fire_apply_desc(NULL, &desc, &state);
            state.model = new_fires[i].state.model;
            state.frame = new_fires[i].state.frame;
            new_fires[i].state = state;
            new_fires[i].fire = old_fires[old].fire;
            old_fires[old].fire = FFL__NONE;
            survivors++;
        }
        i += order <= 0 ? 1 : 0;
        old += order >= 0 ? 1 : 0;
    }
    return survivors;
}

/* Makes room for everything first, so that the change itself cannot fail half way. */
static ffl_result ffl__chunk_reserve(ffl_world *world, const ffl__chunk_fire *new_fires, size_t count,
                                     size_t added, size_t fading)
{
    const ffl_hooks *hooks = &world->hooks;
    if (world->fires.live_count + added > FFL_MAX_FIRES)
        return FFL__FAIL(hooks, FFL_ERROR_LIMIT, "the chunk would take the world past %d fires",
                         FFL_MAX_FIRES);
    ffl__key_map joined = {NULL, 0, 0};
    size_t extras = fading;
    FFL__TRY(ffl__key_map_reserve(hooks, &joined, added));
    for (size_t i = 0; i < count; i++) {
        int32_t place[3];
        ffl__brick_place_of(new_fires[i].state.position, place);
        extras += ffl__fire_needs_extra(&new_fires[i].state) ? 1 : 0;
        if (new_fires[i].fire == FFL__NONE && ffl__key_map_find(&joined, place) == FFL__NONE)
            ffl__key_map_add(&joined, place, 0);
    }
    ffl__release(hooks, joined.entries);
    FFL__TRY(ffl__bricks_reserve(world, added, joined.count));
    FFL__TRY(ffl__pool_reserve(hooks, &world->extras, extras));
    if (fading > 0)
        FFL__TRY(ffl__fades_reserve(world, fading));
    return ffl__pool_reserve(hooks, &world->fires, added);
}

static void ffl__chunk_commit(ffl_world *world, uint32_t group, ffl__chunk_fire *new_fires, size_t count,
                              bool fades)
{
    for (size_t i = 0; i < count; i++) {
        if (new_fires[i].fire == FFL__NONE) {
            (void)ffl__fire_add(world, &new_fires[i].state, group, &new_fires[i].fire);
            if (fades)
                ffl__fade_in(world, new_fires[i].fire);
            continue;
        }
        const uint32_t old_model = ffl__fire_at(world, new_fires[i].fire)->model;
        (void)ffl__fire_write(world, new_fires[i].fire, &new_fires[i].state);
        ffl__model_release(world, old_model);
        ffl__fire_changed(world, new_fires[i].fire);
        if (fades || ffl__group_at(world, group)->is_kept)
            ffl__fade_back(world, new_fires[i].fire);
    }
}

static void ffl__chunk_end_old(ffl_world *world, const ffl__chunk_fire *old_fires, size_t count, bool fades)
{
    for (size_t i = 0; i < count; i++) {
        if (old_fires[i].fire == FFL__NONE)
            continue;
        if (fades)
            ffl__fade_out(world, old_fires[i].fire);
        else
            ffl__fire_end(world, old_fires[i].fire);
    }
}

/* Makes the chunk's group if that is FFL__NONE. */
static ffl_result ffl__chunk_fill(ffl_world *world, uint64_t key, const ffl_fire_list *list, bool fades,
                                  uint32_t *group)
{
    const size_t count = list->fires.count;
    const size_t old_count = ffl__chunk_list_old(world, *group, NULL);
    if (count + old_count == 0)
        return *group == FFL__NONE ? ffl__chunk_add(world, key, group) : FFL_OK;
    ffl__chunk_fire *new_fires =
        (ffl__chunk_fire *)ffl__allocate(&world->hooks, count + old_count, sizeof *new_fires);
    if (!new_fires)
        return FFL_ERROR_OUT_OF_MEMORY;
    ffl__chunk_fire *old_fires = new_fires + count;
    (void)ffl__chunk_list_old(world, *group, old_fires);
    size_t ready = 0;
    ffl_result result = ffl__chunk_prepare(world, list, new_fires, &ready);
    if (result == FFL_OK) {
        const size_t survivors = ffl__chunk_match(list, new_fires, old_fires, old_count);
        result = ffl__chunk_reserve(world, new_fires, count, count - survivors,
                                    fades ? count + old_count - 2 * survivors : 0);
    }
    if (result == FFL_OK && *group == FFL__NONE)
        result = ffl__chunk_add(world, key, group);
    if (result == FFL_OK) {
        ffl__chunk_commit(world, *group, new_fires, count, fades);
        ffl__chunk_end_old(world, old_fires, old_count, fades);
    } else {
        for (size_t i = 0; i < ready; i++)
            ffl__model_release(world, new_fires[i].state.model);
    }
    ffl__release(&world->hooks, new_fires);
    ffl__world_trim(world);
    return result;
}

static bool ffl__chunk_is_loaded(const ffl_world *world, uint32_t group)
{
    return group != FFL__NONE &&
           (ffl__group_at(world, group)->is_kept || ffl__group_at(world, group)->first_fire != FFL__NONE);
}

ffl_result ffl_chunk_replace(ffl_world *world, uint64_t key, const ffl_fire_list *list)
{
    FFL__REQUIRE(world, list);
    uint32_t group = ffl__chunk_find(world, key);
    if (list->fires.count > 0)
        return ffl__chunk_fill(world, key, list, false, &group);
    if (group == FFL__NONE || !(ffl__group_at(world, group)->hidden || ffl__group_at(world, group)->is_kept))
        return ffl_chunk_drop(world, key);
    ffl__group_clear(world, group);
    return FFL_OK;
}

ffl_result ffl_chunk_update(ffl_world *world, uint64_t key, const ffl_fire_list *list)
{
    FFL__REQUIRE(world, list);
    uint32_t group = ffl__chunk_find(world, key);
    const bool fades = ffl__chunk_is_loaded(world, group) && ffl__fades_can_run(world);
    FFL__TRY(ffl__chunk_fill(world, key, list, fades, &group));
    ffl__group_at(world, group)->is_kept = true;
    return FFL_OK;
}

ffl_result ffl_chunk_set_hidden(ffl_world *world, uint64_t key, bool hidden)
{
    FFL__REQUIRE(world, true);
    uint32_t group = ffl__chunk_find(world, key);
    /* A chunk that is not loaded has a group only to remember that it is hidden. */
    if (!hidden && !ffl__chunk_is_loaded(world, group))
        return ffl_chunk_drop(world, key);
    if (group == FFL__NONE)
        FFL__TRY(ffl__chunk_add(world, key, &group));
    ffl__group_set_hidden(world, group, hidden);
    return FFL_OK;
}

ffl_result ffl_chunk_drop(ffl_world *world, uint64_t key)
{
    FFL__REQUIRE(world, true);
    int32_t words[3];
    ffl__key_of_id(key, words);
    const uint32_t group = ffl__key_map_find(&world->chunk_groups, words);
    if (group != FFL__NONE) {
        ffl__group_end(world, group);
        ffl__key_map_remove(&world->chunk_groups, words);
    }
    return FFL_OK;
}
