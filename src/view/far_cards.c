/* Finds which far bricks have changed, by a stamp of all that their cards are made from. */
#include "view/far_cards.h"

#include "core/hash.h"
#include "view/merged_fires.h"

#define FFL__LEAST_SPARE_ENTRIES 16384
#define FFL__SIZES_A_ROW 8
#define FFL__BRICKS_AHEAD 8

/* Some rows of the ring. */
typedef struct ffl__kept_rows {
    uint64_t start; /* as its head counts */
    uint32_t first, count;
} ffl__kept_rows;

typedef struct ffl__kept_brick {
    uint64_t stamp;    /* of its cards */
    uint64_t revision; /* the brick's, when it was last looked at */
    ffl__kept_rows cards, sizes;
    uint32_t card_count, fire_count;
    int8_t lowest, highest; /* of its impostors, in half nodes above its first node */
    uint8_t impostor_slots;
    bool any_outlined;
} ffl__kept_brick;

/* One pass over the far bricks. */
typedef struct ffl__far_pass {
    const ffl__frame *frame;
    ffl__far_cache *cache;
    ffl__entry_list *scratch;
    bool has_near_crowd;
    bool is_new;                 /* the table is, and will be as large as it takes */
    uint64_t expired;            /* rows that start before this are sent again */
    uint64_t oldest;             /* the start of any that are used */
    uint32_t used;               /* rows */
    uint32_t next_row, wraps_at; /* the second is in the staged rows; 0 = it has not */
} ffl__far_pass;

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

static bool ffl__rows_are_old(const ffl__far_pass *pass, const ffl__kept_rows *rows)
{
    return rows->start < pass->expired && rows->count > 0;
}

/* Finds the rows that have been staged since `from` their place. */
static void ffl__rows_keep(ffl__far_pass *pass, uint32_t from, ffl__kept_rows *rows)
{
    ffl__far_cache *cache = pass->cache;
    rows->count = (uint32_t)pass->frame->commands->staged.count - from;
    if (!pass->is_new && pass->next_row + rows->count > cache->capacity) {
        cache->head += pass->wraps_at ? cache->capacity : cache->capacity - pass->next_row;
        pass->next_row = 0;
        pass->wraps_at = from + 1;
    }
    rows->start = cache->head;
    rows->first = pass->next_row;
    cache->head += rows->count;
    pass->next_row += rows->count;
}

static void ffl__rows_use(ffl__far_pass *pass, const ffl__kept_rows *rows)
{
    pass->oldest = rows->count > 0 && rows->start < pass->oldest ? rows->start : pass->oldest;
    pass->used += rows->count;
}

static ffl_result ffl__keep_cards(ffl__far_pass *pass, const ffl__brick *brick, int merging,
                                  const ffl__entry_rules *rules, ffl__kept_brick *kept)
{
    const ffl_world *world = pass->frame->world;
    ffl__entry_list *scratch = pass->scratch;
    ffl__entry_run run;
    ffl__entries_begin(scratch);
    FFL__TRY(merging ? ffl__entries_add_merged(world, brick, merging, rules, scratch)
                     : ffl__entries_add_brick(world, brick, NULL, 0, rules, scratch));
    FFL__TRY(ffl__entries_finish(&world->hooks, scratch, &pass->frame->commands->staged, &run));
    ffl__rows_keep(pass, run.first, &kept->cards);
    const float height = (float)((double)brick->place[1] * FFL__BRICK_SIDE - rules->eye[1]);
    kept->card_count = run.count;
    kept->any_outlined = run.any_outlined;
    kept->fire_count = scratch->fire_count;
    kept->impostor_slots = (uint8_t)scratch->impostors.slots;
    kept->lowest = (int8_t)ffl__clamp(2 * (scratch->impostors.lowest - height) - 0.99f, -100, 100);
    kept->highest = (int8_t)ffl__clamp(2 * (scratch->impostors.highest - height) + 0.99f, -100, 100);
    return FFL_OK;
}

static ffl_result ffl__keep_sizes(ffl__far_pass *pass, const ffl__brick *brick, ffl__kept_brick *kept)
{
    const ffl_world *world = pass->frame->world;
    ffl__commands *commands = pass->frame->commands;
    ffl__staged where;
    ffl__row *rows = (ffl__row *)ffl__rows_extend(
        commands, &commands->staged, (brick->fire_count + FFL__SIZES_A_ROW - 1) / FFL__SIZES_A_ROW, &where);
    if (!rows)
        return commands->result;
    uint32_t nth = 0;
    for (ffl__brick_walk walk = ffl__walk_brick(brick); ffl__next_fire(world, &walk); nth++)
        rows[nth / FFL__SIZES_A_ROW].word[nth / 2 % 4] |=
            (uint32_t)ffl__packed_size(ffl__fire_heat(world, walk.fire)) << (nth % 2 * 16);
    ffl__rows_keep(pass, where.first, &kept->sizes);
    return FFL_OK;
}

/* Stages what the table lacks of one brick. */
static ffl_result ffl__keep_brick(ffl__far_pass *pass, const ffl__brick *brick, float gap, uint64_t shared,
                                  ffl__entry_rules *rules, ffl__kept_brick *kept)
{
    /* Only a brick with flames of some size on the screen goes by this. */
    rules->is_behind_crowd = pass->has_near_crowd && gap < 2 * rules->impostor_beyond * brick->reach;
    rules->always_posed = gap > FFL__ENTRY_REACH / 2;
    const int merging = ffl__merging_level(brick, gap, rules);
    rules->sizes_apart = !merging && ffl__is_crowded(brick) && brick->fire_count <= 65536;
    const uint64_t revision = rules->sizes_apart ? brick->layout_revision : brick->revision;
    const uint64_t stamp =
        ffl__snap_eye(brick, gap,
                      ffl__stamp_add(shared, 16 * revision + (rules->is_behind_crowd ? 8U : 0) +
                                                 2 * (uint64_t)merging + rules->always_posed),
                      rules);
    if (kept->stamp != stamp || ffl__rows_are_old(pass, &kept->cards))
        FFL__TRY(ffl__keep_cards(pass, brick, merging, rules, kept));
    if (!rules->sizes_apart)
        kept->sizes.count = 0;
    else if (kept->stamp != stamp || kept->revision != brick->revision ||
             ffl__rows_are_old(pass, &kept->sizes))
        FFL__TRY(ffl__keep_sizes(pass, brick, kept));
    kept->stamp = stamp;
    kept->revision = brick->revision;
    ffl__rows_use(pass, &kept->cards);
    ffl__rows_use(pass, &kept->sizes);
    return FFL_OK;
}

/* Has memory fetch the fires of the next few bricks that have changed. Returns how far it has looked. */
static size_t ffl__warm_changed_bricks(const ffl__far_pass *pass, const ffl__array *far_bricks, size_t from)
{
    const ffl_world *world = pass->frame->world;
    const ffl__brick *changed[FFL__WARMED_BRICKS];
    size_t count = 0;
    for (; from < far_bricks->count && count < FFL__WARMED_BRICKS; from++) {
        const uint32_t index = ((const ffl__ranked *)far_bricks->items)[from].index;
        changed[count] = ffl__brick_at(world, index);
        count +=
            changed[count]->revision != ((const ffl__kept_brick *)pass->cache->bricks.items)[index].revision;
    }
    ffl__bricks_warm(world, changed, count);
    return from;
}

static bool ffl__ring_holds_all(const ffl__far_pass *pass)
{
    return pass->is_new || pass->cache->head - pass->oldest <= pass->cache->capacity;
}

/* It stops early if the ring cannot hold them. */
static ffl_result ffl__far_cards_gather(ffl__far_pass *pass, const ffl__card_list *list,
                                        ffl__far_cards *cards)
{
    const ffl_world *world = pass->frame->world;
    ffl__far_cache *cache = pass->cache;
    const double *eye = pass->frame->camera.eye;
    uint64_t shared = ffl__stamp_add(ffl__stamp_add(cache->era, world->card_revision << 32),
                                     list->rules.layer + (list->rules.exact_order ? 256U : 0) +
                                         (list->rules.varies ? 512U : 0) + (list->rules.screens ? 1024U : 0) +
                                         2048U * list->rules.impostor_slots);
    shared = ffl__stamp_add(shared, (uint64_t)ffl__sortable(list->rules.outline_within) << 32 |
                                        ffl__sortable(list->rules.impostor_beyond));
    const uint32_t lifetime = cache->capacity - cache->capacity / 4;
    pass->expired = cache->head > lifetime ? cache->head - lifetime : 0;
    pass->oldest = cache->head;
    pass->used = pass->wraps_at = 0;
    pass->next_row = cache->capacity ? (uint32_t)(cache->head % cache->capacity) : 0;
    cards->fire_count = cards->card_count = cards->impostors.slots = 0;
    size_t warmed = cache->fire_revision == world->fire_revision ? SIZE_MAX : 0;
    cache->fire_revision = world->fire_revision;
    ffl__entry_rules rules = list->rules;
    rules.camera = NULL;
    for (size_t i = 0; i < list->far_bricks.count && ffl__ring_holds_all(pass); i++) {
        const ffl__ranked ranked = ((const ffl__ranked *)list->far_bricks.items)[i];
        const ffl__brick *brick = ffl__brick_at(world, ranked.index);
        const float gap = sqrtf(ffl__unsortable(~ranked.order));
        ffl__kept_brick *kept = (ffl__kept_brick *)cache->bricks.items + ranked.index;
        if (i + FFL__BRICKS_AHEAD < list->far_bricks.count) {
            const uint32_t ahead = ((const ffl__ranked *)list->far_bricks.items)[i + FFL__BRICKS_AHEAD].index;
            ffl__prefetch(ffl__brick_at(world, ahead), sizeof *brick);
            ffl__prefetch((const ffl__kept_brick *)cache->bricks.items + ahead, sizeof *kept);
        }
        if (i == warmed)
            warmed = ffl__warm_changed_bricks(pass, &list->far_bricks, i);
        memcpy(rules.eye, list->rules.eye, sizeof rules.eye);
        FFL__TRY(ffl__keep_brick(pass, brick, gap, shared, &rules, kept));
        const ffl__entry_run run = {kept->cards.first, kept->card_count,
                                    rules.sizes_apart ? kept->sizes.first + 1 : 0, kept->any_outlined};
        ((ffl__entry_run *)cards->runs.items)[i] = run;
        cards->fire_count += kept->fire_count;
        cards->card_count += kept->card_count;
        const float height = (float)((double)brick->place[1] * FFL__BRICK_SIDE - eye[1]);
        const ffl__impostor_use use = {kept->impostor_slots, height + 0.5f * (float)kept->lowest,
                                       height + 0.5f * (float)kept->highest, gap, gap + 2 * FFL__BRICK_SIDE};
        ffl__impostor_use_add(&cards->impostors, use);
    }
    return FFL_OK;
}

ffl_result ffl__far_cards_update(const ffl__frame *frame, const ffl__card_list *list, uint32_t table,
                                 ffl__far_cache *cache, ffl__far_cards *cards)
{
    const ffl_world *world = frame->world;
    ffl__commands *commands = frame->commands;
    const uint32_t most = frame->setup->device.max_table_rows;
    cards->fire_count = cards->card_count = cards->impostors.slots = 0;
    if (list->far_bricks.count == 0)
        return FFL_OK;
    FFL__TRY(ffl__array_reserve(&world->hooks, &cache->bricks, ffl__pool_end(&world->bricks),
                                sizeof(ffl__kept_brick)));
    cache->bricks.count = ffl__pool_end(&world->bricks);
    FFL__TRY(ffl__array_reserve(&world->hooks, &cards->runs, list->far_bricks.count, sizeof(ffl__entry_run)));
    const uint32_t from = (uint32_t)commands->staged.count;
    ffl__far_pass pass = {frame, cache, &cards->scratch, list->has_near_crowd, false, 0, 0, 0, 0, 0};
    if (cache->capacity > 0) {
        const uint32_t first = (uint32_t)(cache->head % cache->capacity);
        FFL__TRY(ffl__far_cards_gather(&pass, list, cards));
        /* In a ring that is over half full, rows would be sent again too soon. */
        if (ffl__ring_holds_all(&pass) && (pass.used <= cache->capacity / 2 || cache->capacity >= most)) {
            const uint32_t end = (uint32_t)commands->staged.count,
                           wrap = pass.wraps_at ? pass.wraps_at - 1 : end;
            const ffl__staged before = {from, wrap - from}, after = {wrap, end - wrap};
            ffl__add_row_upload(commands, table, first, before);
            ffl__add_row_upload(commands, table, 0, after);
            return FFL_OK;
        }
    }
    ffl__far_cache_forget(cache);
    commands->staged.count = from;
    pass.is_new = true;
    FFL__TRY(ffl__far_cards_gather(&pass, list, cards));
    const uint32_t wanted = 3 * pass.used + FFL__LEAST_SPARE_ENTRIES;
    const ffl__staged rows = {from, pass.used};
    cache->capacity = wanted <= most ? wanted : most > pass.used ? most : pass.used;
    ffl__add_new_table(commands, table, cache->capacity, rows);
    return FFL_OK;
}

void ffl__far_cards_release(const ffl_hooks *hooks, ffl__far_cards *cards)
{
    ffl__array_release(hooks, &cards->runs);
    ffl__entries_release(hooks, &cards->scratch);
}
