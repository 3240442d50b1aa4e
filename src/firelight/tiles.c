/* Adds and removes tiles, and feeds the flood with what has changed in them. */
#include "firelight/tiles.h"

#include "blocks/walls.h"
#include "core/sort.h"
#include "firelight/flood.h"
#include "firelight/seeds.h"

#define FFL__TILES_A_FLOOD 8  /* under a budget; the more share one, the less is lit twice */
#define FFL__LARGE_LIST 16384 /* entries, past which a flood's list is not kept for the next */

void ffl__field_start(const ffl_world *world, ffl__light_field *field)
{
    field->world = world;
    ffl__pool_init(&field->berths, sizeof(ffl__light_berth));
    for (int index = 0; index < FFL__TILE_CELLS; index++)
        field->wall_cells.cells[index] = FFL__CELL_OPAQUE;
    field->wall.light = &field->wall_cells;
    field->wall.berth = field->wall.brick = FFL__NONE;
    field->rounds = 1;
    field->revision = ++world->firelight->stamps;
}

static void ffl__tile_free(const ffl_hooks *hooks, ffl__light_tile *tile)
{
    if (tile->berth != FFL__NONE)
        ffl__release(hooks, tile->light);
    ffl__release(hooks, tile->seeds.items);
    ffl__release(hooks, tile);
}

static void ffl__release_lists(ffl__light_field *field, size_t larger_than)
{
    for (int i = 0; i <= FFL__LIGHT_QUEUES; i++) {
        ffl__array *list = i < FFL__LIGHT_QUEUES ? &field->queues[i] : &field->darkened;
        if (list->capacity <= (i < FFL__LIGHT_QUEUES ? larger_than / 4 : larger_than))
            continue;
        ffl__release(&field->world->hooks, list->items);
        memset(list, 0, sizeof *list);
    }
}

void ffl__field_clear(ffl__light_field *field)
{
    const ffl_world *world = field->world;
    for (size_t i = 0; i < field->tiles.count; i++)
        ffl__tile_free(&world->hooks, ffl__field_tile(field, i));
    ffl__release_lists(field, 0);
    void *const memory[] = {field->tiles.items, field->places.entries, field->touched.items,
                            field->ranked.items};
    for (size_t i = 0; i < sizeof memory / sizeof *memory; i++)
        ffl__release(&world->hooks, memory[i]);
    ffl__pool_release(&world->hooks, &field->berths);
    memset(field, 0, sizeof *field);
    ffl__field_start(world, field);
}

static void ffl__tile_goes_stale(ffl__light_field *field, ffl__light_tile *tile)
{
    if (tile == &field->wall || tile->stale_since)
        return;
    tile->stale_since = field->rounds;
    field->stale_count++;
}

void ffl__tiles_go_stale(ffl__light_field *field, const ffl__light_tile *middle)
{
    for (int i = 0; i < 27 && middle; i++)
        ffl__tile_goes_stale(field, middle->around[i]);
}

/* True if it has changed. */
static bool ffl__tile_compare_brick(const ffl_world *world, ffl__light_tile *tile)
{
    const uint64_t before = tile->brick_revision;
    tile->brick = ffl__key_map_find(&world->brick_places, tile->place);
    tile->brick_revision = tile->brick == FFL__NONE ? 0 : ffl__brick_at(world, tile->brick)->revision;
    return tile->brick_revision != before;
}

static bool ffl__tile_compare_walls(ffl__walls *walls, ffl__light_tile *tile)
{
    const int32_t first[3] = {tile->place[0] * FFL__TILE_SIDE, tile->place[1] * FFL__TILE_SIDE,
                              tile->place[2] * FFL__TILE_SIDE};
    const uint32_t before = tile->walls_revision;
    tile->walls_revision = ffl__walls_revision(walls, first);
    return tile->walls_revision != before;
}

ffl__light_tile *ffl__field_open(ffl__light_field *field, const int32_t place[3])
{
    const ffl_hooks *hooks = &field->world->hooks;
    ffl__light_tile *tile = ffl__field_find(field, place);
    if (tile || !ffl__field_note(field, ffl__key_map_reserve(hooks, &field->places, 1)) ||
        !ffl__field_note(field, ffl__array_reserve(hooks, &field->tiles, field->tiles.count + 1,
                                                   sizeof(ffl__light_tile *))))
        return tile;
    tile = (ffl__light_tile *)ffl__allocate(hooks, 1, sizeof *tile);
    if (!tile) {
        (void)ffl__field_note(field, FFL_ERROR_OUT_OF_MEMORY);
        return NULL;
    }
    memcpy(tile->place, place, sizeof tile->place);
    tile->berth = FFL__NONE;
    tile->light = &field->wall_cells;
    ffl__key_map_add(&field->places, place, (uint32_t)field->tiles.count);
    ((ffl__light_tile **)field->tiles.items)[field->tiles.count++] = tile;
    bool beside_light = false;
    for (int i = 0; i < 27; i++) {
        const int32_t beside[3] = {place[0] + i % 3 - 1, place[1] + i / 9 - 1, place[2] + i / 3 % 3 - 1};
        ffl__light_tile *next = ffl__field_find(field, beside);
        tile->around[i] = next ? next : &field->wall;
        if (next)
            next->around[26 - i] = tile;
        beside_light = beside_light || tile->around[i]->has_been_lit;
    }
    ffl__walls walls = ffl__walls_of(field->world->blocks);
    (void)ffl__tile_compare_walls(&walls, tile);
    if (ffl__tile_compare_brick(field->world, tile))
        ffl__tiles_go_stale(field, tile);
    ffl__tile_goes_stale(field, tile);
    if (beside_light)
        (void)ffl__tile_wake(field, tile);
    field->work += 10;
    return tile;
}

static void ffl__field_remove(ffl__light_field *field, size_t number)
{
    ffl__light_tile *tile = ffl__field_tile(field, number),
                    *last = ffl__field_tile(field, --field->tiles.count);
    if (tile->brick != FFL__NONE)
        ffl__tiles_go_stale(field, tile);
    field->stale_count -= tile->stale_since != 0;
    for (int i = 0; i < 27; i++)
        if (i != FFL__MIDDLE && tile->around[i] != &field->wall)
            tile->around[i]->around[26 - i] = &field->wall;
    ffl__key_map_remove(&field->places, last->place);
    if (last != tile) {
        ffl__key_map_remove(&field->places, tile->place);
        ffl__key_map_add(&field->places, last->place, (uint32_t)number);
        ((ffl__light_tile **)field->tiles.items)[number] = last;
    }
    if (tile->berth != FFL__NONE) {
        ffl__pool_remove(&field->berths, tile->berth);
        field->revision = ++field->world->firelight->stamps;
    }
    ffl__tile_free(&field->world->hooks, tile);
}

void ffl__field_keep(ffl__light_field *field, bool (*keeps)(const void *user, const ffl__light_tile *tile),
                     const void *user)
{
    for (size_t i = 0; i < field->tiles.count; i++) {
        ffl__light_tile *tile = ffl__field_tile(field, i);
        if (tile->berth != FFL__NONE && !keeps(user, tile))
            (void)ffl__tile_set_walls(field, tile, true);
    }
    ffl__flood(field);
    for (size_t i = field->tiles.count; i-- > 0 && field->result == FFL_OK;)
        if (!keeps(user, ffl__field_tile(field, i)))
            ffl__field_remove(field, i);
}

bool ffl__field_compare(ffl__light_field *field)
{
    const ffl_world *world = field->world;
    const bool fires = field->fire_revision != world->fire_revision;
    const bool art = field->material_revision != world->material_revision;
    const bool blocks = field->terrain_revision != world->blocks->terrain_revision;
    if (!fires && !art && !blocks)
        return false;
    ffl__walls walls = ffl__walls_of(world->blocks);
    for (size_t i = 0; i < field->tiles.count; i++) {
        ffl__light_tile *tile = ffl__field_tile(field, i);
        if ((fires && ffl__tile_compare_brick(world, tile)) || (art && tile->brick != FFL__NONE))
            ffl__tiles_go_stale(field, tile);
        if (blocks && ffl__tile_compare_walls(&walls, tile)) {
            tile->walls_changed = true;
            ffl__tile_goes_stale(field, tile);
        }
    }
    field->fire_revision = world->fire_revision;
    field->material_revision = world->material_revision;
    field->terrain_revision = world->blocks->terrain_revision;
    return true;
}

static void ffl__tile_renew(ffl__light_field *field, ffl__light_tile *tile, const ffl__eye_light *seen_by)
{
    ffl__seed *seeds = field->world->firelight->seeds;
    const size_t count =
        ffl__gather_seeds(field, tile, seen_by ? seen_by->traced : NULL, seen_by ? seen_by->traced_count : 0);
    bool walls_differ = tile->walls_changed;
    if (tile->berth != FFL__NONE || (count > 0 && ffl__tile_wake(field, tile))) {
        walls_differ = ffl__tile_set_walls(field, tile, false) && walls_differ;
        ffl__tile_set_seeds(field, tile, seeds, count);
    }
    memset(seeds, 0, count * sizeof *seeds);
    /* A wall can move or bury the light of a fire in the next tile. */
    if (walls_differ)
        ffl__tiles_go_stale(field, tile);
    tile->walls_changed = false;
    tile->stale_since = 0;
    field->stale_count--;
    field->work += 2;
}

/* The longer one has waited the nearer it counts as, so a blaze at the eye cannot starve the rest. */
static void ffl__rank_stale_tiles(ffl__light_field *field, const ffl__eye_light *seen_by)
{
    const ffl_hooks *hooks = &field->world->hooks;
    field->ranked.count = 0;
    if (!ffl__field_note(field,
                         ffl__array_reserve(hooks, &field->ranked, field->stale_count, sizeof(ffl__ranked))))
        return;
    for (size_t i = 0; i < field->tiles.count; i++) {
        const ffl__light_tile *tile = ffl__field_tile(field, i);
        if (!tile->stale_since)
            continue;
        const float squared = seen_by ? ffl__tile_distance_squared(tile->place, seen_by->eye) : 0;
        const ffl__ranked ranked = {
            ffl__sortable((squared + 64) / (float)(1 + field->rounds - tile->stale_since)), (uint32_t)i};
        ((ffl__ranked *)field->ranked.items)[field->ranked.count++] = ranked;
    }
    (void)ffl__field_note(field, ffl__sort_ranked(hooks, &field->ranked));
}

ffl_result ffl__field_catch_up(ffl__light_field *field, const ffl__eye_light *seen_by, uint64_t until)
{
    /* Some work is always done, even if the tiles that came and went have spent the budget. */
    for (bool first = true;
         field->stale_count > 0 && field->result == FFL_OK && (first || field->work < until);) {
        ffl__rank_stale_tiles(field, seen_by);
        size_t changed = 0;
        for (size_t i = 0;
             i < field->ranked.count && field->result == FFL_OK && (first || field->work < until); i++) {
            const size_t before = field->darkened.count;
            ffl__tile_renew(
                field, ffl__field_tile(field, ((const ffl__ranked *)field->ranked.items)[i].index), seen_by);
            changed += field->darkened.count > before;
            if (until != UINT64_MAX && changed == FFL__TILES_A_FLOOD) {
                ffl__flood(field);
                changed = 0;
                first = false;
            }
        }
        ffl__flood(field);
        first = false;
    }
    field->rounds++;
    const ffl_result result = field->result;
    if (result != FFL_OK)
        ffl__field_clear(field);
    ffl__release_lists(field, FFL__LARGE_LIST);
    return result;
}
