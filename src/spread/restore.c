/* Restores a save. It is checked and allocated for before anything changes. */
#include "core/maths.h"
#include "spread/cells.h"
#include "spread/save.h"
#include "spread/table.h"
#include "spread/tick.h"
#include "spread/weather.h"

#include <string.h>

typedef struct ffl__save_head {
    ffl_spread_save_info info;
    uint64_t burnt;
    ffl__packed_weather packed_weather;
    ffl_spread_box box;
    bool whole, clock_only;
    ffl__reader chunks;
} ffl__save_head;

typedef struct ffl__saved_cell {
    int index;
    ffl__packed_cell cell;
    uint32_t tally;
    bool fuel, burning;
    ffl__flame_state flame; /* with its age in lit_at */
} ffl__saved_cell;

/* Returns how many cells follow. */
static int ffl__read_chunk_head(ffl__reader *reader, int32_t origin[3])
{
    for (int axis = 0; axis < 3; axis++)
        origin[axis] = ffl__read_int32(reader);
    return (int)ffl__read_uint(reader, 2);
}

static ffl__saved_cell ffl__read_saved_cell(ffl__reader *reader)
{
    ffl__saved_cell saved;
    memset(&saved, 0, sizeof saved);
    saved.index = (int)ffl__read_uint(reader, 2);
    const uint32_t flags = (uint32_t)ffl__read_uint(reader, 1);
    saved.cell.flags = flags & (FFL__SAVED_FUEL - 1);
    saved.fuel = (flags & FFL__SAVED_FUEL) != 0;
    saved.burning = (flags & FFL__SAVED_BURNING) != 0;
    saved.tally = (uint32_t)ffl__read_uint(reader, 2);
    if (!saved.fuel)
        return saved;
    saved.cell.health = (uint16_t)ffl__read_uint(reader, 2);
    saved.cell.flammability = (uint8_t)ffl__read_uint(reader, 1);
    if (!saved.burning) {
        saved.cell.wetness = (uint8_t)ffl__read_uint(reader, 1);
        return saved;
    }
    saved.flame.wetness = (uint16_t)ffl__read_uint(reader, 2);
    saved.flame.intensity = (uint16_t)ffl__read_uint(reader, 2);
    saved.flame.wear = (uint16_t)ffl__read_uint(reader, 2);
    saved.flame.lit_at = (uint32_t)ffl__read_uint(reader, 4);
    return saved;
}

static bool ffl__saved_cell_is_valid(const ffl__saved_cell *saved)
{
    if (saved->index >= FFL__CHUNK_CELLS || saved->cell.health + saved->tally > 60000)
        return false;
    if (!saved->fuel)
        return !saved->burning && !saved->cell.flags;
    if (saved->burning && (!saved->flame.intensity || saved->flame.intensity > FFL__FULL_INTENSITY ||
                           saved->cell.flags & FFL_CELL_PROTECTED))
        return false;
    return !(saved->cell.flags & FFL_CELL_WATER);
}

/* Also finds the box around the chunks. */
static bool ffl__saved_chunks_are_valid(ffl__save_head *head)
{
    ffl_spread_box *around = &head->info.box;
    int32_t origin[3], previous[3] = {INT32_MIN, 0, 0};
    for (ffl__reader reader = head->chunks; reader.left; memcpy(previous, origin, sizeof origin)) {
        const int count = ffl__read_chunk_head(&reader, origin);
        if (!count || !ffl__is_chunk_origin(origin) || ffl__compare_origins(previous, origin) >= 0)
            return false;
        if (!head->whole && !ffl__box_holds(&head->box, origin))
            return false;
        for (int axis = 0; axis < 3; axis++) {
            const int32_t at = origin[axis], low = around->size[axis] ? around->min[axis] : at;
            around->min[axis] = ffl__min_int(low, at);
            around->size[axis] = ffl__max_int(low + around->size[axis], at + 16) - around->min[axis];
        }
        for (int i = 0, last = -1; i < count; i++) {
            const ffl__saved_cell saved = ffl__read_saved_cell(&reader);
            if (reader.overrun || saved.index <= last || !ffl__saved_cell_is_valid(&saved))
                return false;
            last = saved.index;
        }
    }
    return true;
}

static ffl_result ffl__check_save(const ffl_hooks *hooks, const void *bytes, size_t size,
                                  ffl__save_head *head)
{
    memset(head, 0, sizeof *head);
    ffl__reader *reader = &head->chunks;
    FFL__TRY(ffl__reader_open(hooks, bytes, size, FFL__SAVE_MAGIC, FFL__SAVE_VERSION_NO_FIRE, "fire save",
                              reader));
    head->info.seed = ffl__read_uint(reader, 8);
    head->info.tick = ffl__read_uint(reader, 8);
    head->burnt = ffl__read_uint(reader, 8);
    const bool has_weather = ffl__read_weather(reader, &head->packed_weather);
    ffl__read_box(reader, &head->box);
    head->whole = ffl__box_is_zeroed(&head->box);
    head->clock_only = head->whole && !reader->left && ((const uint8_t *)bytes)[4] == FFL__SAVE_VERSION;
    if (reader->overrun || !has_weather || (!head->whole && ffl__check_box(NULL, &head->box, true) != FFL_OK))
        return FFL__FAIL(hooks, FFL_ERROR_CORRUPT, "the fire save's header is malformed");
    if (!ffl__saved_chunks_are_valid(head))
        return FFL__FAIL(hooks, FFL_ERROR_CORRUPT, "a chunk of the fire save is malformed");
    return FFL_OK;
}

ffl_result ffl_spread_save_get_info(const void *bytes, size_t size, const ffl_hooks *hooks,
                                    ffl_spread_save_info *out)
{
    if (!out)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "out is NULL");
    ffl__save_head head;
    FFL__TRY(ffl__check_save(hooks, bytes, size, &head));
    *out = head.info;
    return FFL_OK;
}

/* The host's world has the last word on what is fuel. But a host that wrote back a health of 0 loads that
   cell as no fuel, while its last flame may still be fading. */
static bool ffl__saved_cell_applies(ffl__site site, const ffl__saved_cell *saved)
{
    const unsigned flags = ffl__site_flags(site);
    if (flags & FFL_CELL_PROTECTED && !(saved->cell.flags & FFL_CELL_PROTECTED))
        return false;
    if (flags & (FFL__CELL_FUEL | FFL__CELL_TOUCHED))
        return true;
    return saved->fuel && !saved->cell.health &&
           !(ffl__site_terrain(site) & ~(saved->cell.flags & FFL_CELL_SOLID));
}

static void ffl__restore_cell(ffl_spread *spread, ffl__site site, ffl__saved_cell saved)
{
    ffl__layer *layer = ffl__fuel_layer(site);
    const int at = site.index & 255;
    const bool was_fuel = (layer->flags[at] & FFL__CELL_FUEL) != 0;
    if (saved.fuel && was_fuel)
        saved.cell.flags = ffl__site_read(site).flags;
    ffl__site_write(site, saved.cell);
    layer->host_health[at] = (uint16_t)(saved.cell.health + saved.tally);
    layer->flags[at] = (uint8_t)((saved.cell.flags & FFL__CELL_FUEL_FLAGS) | FFL__CELL_TOUCHED |
                                 (saved.fuel ? (uint32_t)FFL__CELL_FUEL : 0U));
    if (was_fuel && !saved.fuel)
        ffl__row_put(layer->changed, at, true);
    if (saved.burning) {
        saved.flame.lit_at = ffl__spread_now(spread) - saved.flame.lit_at;
        ffl__burning_add(spread, site, saved.flame);
    }
}

/* Whether a block stands where the save has one burnt away. The chunks must be loaded. */
static bool ffl__world_was_rebuilt(const ffl_spread *spread, ffl__reader reader)
{
    while (reader.left) {
        int32_t origin[3];
        const int count = ffl__read_chunk_head(&reader, origin);
        ffl__site site = ffl__spread_site(spread, origin);
        for (int i = 0; i < count; i++) {
            const ffl__saved_cell saved = ffl__read_saved_cell(&reader);
            site.index = saved.index;
            if (!saved.fuel &&
                (ffl__site_flags(site) & FFL__CELL_FUEL || ffl__site_terrain(site) & FFL_CELL_SOLID))
                return true;
        }
    }
    return false;
}

static ffl_result ffl__make_room_for_save(ffl_spread *spread, ffl__reader reader)
{
    const ffl__packed_cell any_fuel = {1, 0, 0, 0};
    while (reader.left) {
        int32_t origin[3], burning = 0;
        const int count = ffl__read_chunk_head(&reader, origin);
        ffl__site site;
        FFL__TRY(ffl__spread_find(spread, origin, &site));
        for (int i = 0; i < count; i++) {
            const ffl__saved_cell saved = ffl__read_saved_cell(&reader);
            site.index = saved.index;
            if (ffl__saved_cell_applies(site, &saved)) {
                FFL__TRY(ffl__spread_reserve_site(spread, site, any_fuel));
                burning += saved.burning;
            }
        }
        if (burning)
            FFL__TRY(ffl__burning_reserve(&spread->desc.hooks, &site.chunk->fuel->burning, burning));
    }
    return FFL_OK;
}

static void ffl__apply_save(ffl_spread *spread, ffl__reader reader)
{
    /* A rebuilt world is newer than the save, so the cells that were about to burn away are spared too. In a
       world of the save's own age they must go on fading, or the state would differ. */
    const bool spares_spent = spread->desc.keeps_blocks && ffl__world_was_rebuilt(spread, reader);
    while (reader.left) {
        int32_t origin[3];
        const int count = ffl__read_chunk_head(&reader, origin);
        ffl__site site = ffl__spread_site(spread, origin);
        for (int i = 0; i < count; i++) {
            const ffl__saved_cell saved = ffl__read_saved_cell(&reader);
            site.index = saved.index;
            if ((saved.cell.health || !spares_spent) && ffl__saved_cell_applies(site, &saved))
                ffl__restore_cell(spread, site, saved);
        }
        if (site.chunk->fuel) {
            ffl__spread_fire_changed(spread, site.chunk);
            ffl__spread_terrain_changed(spread, site.chunk, false);
        }
    }
}

static void ffl__clear_fire(ffl__chunk *chunk)
{
    ffl__fuel *fuel = chunk->fuel;
    while (fuel->burning.count)
        ffl__burning_remove(ffl__site_at(chunk, fuel->burning.cells[fuel->burning.count - 1].index));
    ffl__forget_catching(fuel);
}

/* Flames keep their ages, so it does not matter whether their chunks are restored before this or after. */
static void ffl__restore_clock(ffl_spread *spread, const ffl__save_head *head)
{
    const uint32_t jump = (uint32_t)head->info.tick - ffl__spread_now(spread);
    ffl__chunk_walk walk = ffl__walk_chunks(spread, NULL);
    for (ffl__chunk *chunk = ffl__walk_next(&walk); chunk; chunk = ffl__walk_next(&walk)) {
        if (!chunk->fuel)
            continue;
        for (int slot = 0; slot < chunk->fuel->burning.count; slot++)
            chunk->fuel->burning.cells[slot].lit_at += jump;
        ffl__forget_catching(chunk->fuel);
    }
    ffl__spread_drop_tick(spread);
    spread->desc.seed = head->info.seed;
    spread->tick = head->info.tick;
    spread->burnt = head->burnt;
    spread->owed = 0;
    ffl__laws_set_weather(&spread->laws, head->packed_weather);
}

ffl_result ffl_spread_restore(ffl_spread *spread, const void *bytes, size_t size)
{
    if (!spread)
        return FFL_ERROR_INVALID_ARGUMENT;
    ffl__save_head head;
    FFL__TRY(ffl__check_save(&spread->desc.hooks, bytes, size, &head));
    FFL__TRY(ffl__make_room_for_save(spread, head.chunks));
    if (head.whole)
        ffl__restore_clock(spread, &head);
    if (head.clock_only)
        return FFL_OK;
    const ffl__chunk_walk start = ffl__walk_chunks(spread, head.whole ? NULL : &head.box);
    ffl__chunk_walk walk = start;
    for (ffl__chunk *chunk = ffl__walk_next(&walk); chunk; chunk = ffl__walk_next(&walk))
        if (chunk->fuel)
            ffl__clear_fire(chunk);
    ffl__apply_save(spread, head.chunks);
    /* Not sooner, since this frees an empty burning list, and the room reserved in it. */
    walk = start;
    for (ffl__chunk *chunk = ffl__walk_next(&walk); chunk; chunk = ffl__walk_next(&walk))
        if (chunk->fuel && chunk->fuel->went_out)
            ffl__spread_fire_changed(spread, chunk);
    return FFL_OK;
}
