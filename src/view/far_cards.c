/* Finds which far bricks have changed, by a stamp of all that their cards are made from. */
#include "view/far_cards.h"

#include "core/hash.h"

#define FFL__LEAST_SPARE_ENTRIES 16384

typedef struct ffl__kept_brick {
    uint64_t stamp;
    uint32_t first, card_count, fire_count;
    uint8_t impostor_slots;
    bool any_outlined;
} ffl__kept_brick;

static uint64_t ffl__stamp_add(uint64_t stamp, uint64_t word)
{
    stamp = (stamp ^ word) * 0x9E3779B97F4A7C15ULL;
    return stamp ^ stamp >> 29;
}

/* A brick is sorted from the eye snapped to a grid, so its cards depend on where the eye is and never on
   where it was. The grid is a quarter of the gap or less, and each brick's is shifted, so that they do not
   all change in one frame. */
static uint64_t ffl__snap_eye(const ffl__brick *brick, float gap, uint64_t stamp, ffl__entry_rules *rules)
{
    const double step = (double)ffl__unsortable(ffl__sortable(gap / 4) & 0x7F800000U); /* a power of two */
    const double per_step = 1 / step;
    const uint32_t shifts = ffl__hash_add((uint32_t)brick->place[0] + 977U * (uint32_t)brick->place[1],
                                          (uint32_t)brick->place[2]);
    for (int axis = 0; axis < 3; axis++) {
        const double shift = (double)(shifts >> (8 * axis) & 255U) / 256;
        const int64_t steps = ffl__floor_to_int(rules->eye[axis] * per_step + shift);
        rules->eye[axis] = ((double)steps + 0.5 - shift) * step;
        stamp = ffl__stamp_add(stamp, (uint64_t)steps);
    }
    return ffl__stamp_add(stamp, ffl__sortable((float)step));
}

/* Stages the brick's cards, which are to go at the end of the table. */
static ffl_result ffl__keep_brick(const ffl__frame *frame, const ffl__brick *brick,
                                  const ffl__entry_rules *rules, ffl__entry_list *scratch,
                                  ffl__far_cache *cache, ffl__kept_brick *kept)
{
    ffl__array *staged = &frame->commands->staged;
    ffl__entry_run run;
    ffl__entries_begin(scratch);
    FFL__TRY(ffl__entries_add_brick(frame->world, brick, rules, scratch));
    FFL__TRY(ffl__entries_finish(&frame->world->hooks, scratch, staged, &run));
    kept->first = cache->used;
    kept->card_count = run.count;
    kept->any_outlined = run.any_outlined;
    kept->fire_count = scratch->fire_count;
    kept->impostor_slots = (uint8_t)scratch->impostor_slots;
    cache->used += (uint32_t)staged->count - run.first;
    return FFL_OK;
}

/* It stops early if it runs past the end of a table that is not new. */
static ffl_result ffl__far_cards_gather(const ffl__frame *frame, const ffl__card_list *list, bool is_new,
                                        ffl__far_cache *cache, ffl__far_cards *cards)
{
    const ffl_world *world = frame->world;
    uint64_t shared =
        ffl__stamp_add(ffl__stamp_add(cache->era, world->card_revision << 32),
                       list->rules.layer + (list->rules.exact_order ? 256U : 0) +
                           (list->rules.varies ? 512U : 0) + 1024U * list->rules.impostor_slots);
    shared = ffl__stamp_add(shared, (uint64_t)ffl__sortable(list->rules.outline_within) << 32 |
                                        ffl__sortable(list->rules.impostor_beyond));
    cards->fire_count = cards->card_count = cards->impostor_slots = 0;
    for (size_t i = 0; i < list->far_bricks.count && (is_new || cache->used <= cache->capacity); i++) {
        const ffl__ranked ranked = ((const ffl__ranked *)list->far_bricks.items)[i];
        const ffl__brick *brick = ffl__brick_at(world, ranked.index);
        const float gap = sqrtf(ffl__unsortable(~ranked.order));
        ffl__entry_rules rules = list->rules;
        rules.camera = NULL;
        rules.always_posed = gap > FFL__ENTRY_REACH / 2;
        const uint64_t stamp = ffl__snap_eye(
            brick, gap, ffl__stamp_add(shared, 2 * brick->revision + rules.always_posed), &rules);
        ffl__kept_brick *kept = (ffl__kept_brick *)cache->bricks.items + ranked.index;
        if (kept->stamp != stamp)
            FFL__TRY(ffl__keep_brick(frame, brick, &rules, &cards->scratch, cache, kept));
        kept->stamp = stamp;
        const ffl__entry_run run = {kept->first, kept->card_count, kept->any_outlined};
        ((ffl__entry_run *)cards->runs.items)[i] = run;
        cards->fire_count += kept->fire_count;
        cards->card_count += kept->card_count;
        cards->impostor_slots |= kept->impostor_slots;
    }
    return FFL_OK;
}

ffl_result ffl__far_cards_update(const ffl__frame *frame, const ffl__card_list *list, uint32_t table,
                                 ffl__far_cache *cache, ffl__far_cards *cards)
{
    const ffl_world *world = frame->world;
    ffl__commands *commands = frame->commands;
    cards->fire_count = cards->card_count = cards->impostor_slots = 0;
    if (list->far_bricks.count == 0)
        return FFL_OK;
    FFL__TRY(ffl__array_reserve(&world->hooks, &cache->bricks, ffl__pool_end(&world->bricks),
                                sizeof(ffl__kept_brick)));
    cache->bricks.count = ffl__pool_end(&world->bricks);
    FFL__TRY(ffl__array_reserve(&world->hooks, &cards->runs, list->far_bricks.count, sizeof(ffl__entry_run)));
    const uint32_t first = cache->used;
    ffl__staged rows = {(uint32_t)commands->staged.count, 0};
    FFL__TRY(ffl__far_cards_gather(frame, list, false, cache, cards));
    if (cache->used <= cache->capacity) {
        rows.count = cache->used - first;
        ffl__add_row_upload(commands, table, first, rows);
        return FFL_OK;
    }
    ffl__far_cache_forget(cache);
    commands->staged.count = rows.first;
    FFL__TRY(ffl__far_cards_gather(frame, list, true, cache, cards));
    const uint32_t wanted = 2 * cache->used + FFL__LEAST_SPARE_ENTRIES;
    const uint32_t most = frame->setup->device.max_table_rows;
    rows.count = cache->used;
    cache->capacity = wanted <= most ? wanted : most > cache->used ? most : cache->used;
    ffl__add_new_table(commands, table, cache->capacity, rows);
    return FFL_OK;
}

void ffl__far_cards_release(const ffl_hooks *hooks, ffl__far_cards *cards)
{
    ffl__release(hooks, cards->runs.items);
    ffl__entries_release(hooks, &cards->scratch);
}
