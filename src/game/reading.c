/* Restores saves and takes messages. Each is checked, and room is made for it, before anything changes. */
#include "blocks/drying.h"
#include "game/entities.h"
#include "game/parcel.h"
#include "game/weather.h"
#include "spread/cells.h"
#include "spread/save.h"
#include "spread/weather.h"

#include <string.h>

typedef struct ffl__opened_parcel {
    ffl__parcel_kind kind;
    ffl_spread_box box;
    uint32_t fuel_hash;
    ffl__packed_weather weather;
    uint8_t ground_wetness;
    ffl_bytes nested;
    ffl__reader entries;
    bool is_stale; /* its chunks' fuel has changed since */
} ffl__opened_parcel;

typedef struct ffl__parcel_entry {
    bool is_entity;
    uint64_t id;
    int32_t position[3];
    unsigned state, steps;
} ffl__parcel_entry;

/* False if it is malformed, or has no place in such a parcel. */
static bool ffl__read_entry(const ffl__opened_parcel *parcel, ffl__reader *reader, ffl__parcel_entry *entry)
{
    memset(entry, 0, sizeof *entry);
    const uint64_t tag = ffl__read_uint(reader, 1);
    entry->is_entity = tag == FFL__ENTRY_ENTITY;
    entry->id = entry->is_entity ? ffl__read_uint(reader, 8) : 0;
    for (int axis = 0; !entry->is_entity && axis < 3; axis++)
        entry->position[axis] = ffl__read_int32(reader);
    entry->state = entry->is_entity ? 0 : (unsigned)ffl__read_uint(reader, 1);
    entry->steps = (unsigned)ffl__read_uint(reader, 2);
    if (reader->overrun)
        return false;
    if (entry->is_entity)
        return parcel->kind != FFL__PARCEL_CHUNKS && entry->steps <= FFL__MAX_ENTITY_STEPS;
    return tag == FFL__ENTRY_SPOT && parcel->kind != FFL__PARCEL_WORLD &&
           ffl__box_holds(&parcel->box, entry->position) && entry->state <= FFL__SPOT_COALS &&
           entry->steps <= FFL__COAL_LIFE_STEPS;
}

static bool ffl__read_contents(ffl__reader reader, ffl__opened_parcel *parcel)
{
    const uint64_t kind = ffl__read_uint(&reader, 1);
    if (kind > FFL__PARCEL_SNAPSHOT)
        return false;
    parcel->kind = (ffl__parcel_kind)kind;
    parcel->box = ffl__box_of_everything();
    if (ffl__parcel_has_box(parcel->kind))
        ffl__read_box(&reader, &parcel->box);
    if (parcel->kind == FFL__PARCEL_CHUNKS)
        parcel->fuel_hash = (uint32_t)ffl__read_uint(&reader, 4);
    else if (ffl__read_weather(&reader, &parcel->weather))
        parcel->ground_wetness = (uint8_t)ffl__read_uint(&reader, 1);
    else
        return false;
    parcel->nested.size = (size_t)ffl__read_uint(&reader, 4);
    if (reader.overrun || parcel->nested.size > reader.left ||
        ffl__check_box(NULL, &parcel->box, true) != FFL_OK)
        return false;
    parcel->nested.data = reader.bytes;
    reader.bytes += parcel->nested.size;
    reader.left -= parcel->nested.size;
    parcel->entries = reader;
    for (ffl__parcel_entry entry; reader.left;)
        if (!ffl__read_entry(parcel, &reader, &entry))
            return false;
    return true;
}

static ffl_result ffl__open_parcel(const ffl_game *game, const void *bytes, size_t size,
                                   ffl__opened_parcel *parcel)
{
    const bool is_client = game->role == FFL_ROLE_CLIENT;
    const char *what = is_client ? "server's message" : "game's save";
    ffl__reader reader;
    memset(parcel, 0, sizeof *parcel);
    FFL__TRY(
        ffl__reader_open(&game->hooks, bytes, size, FFL__PARCEL_MAGIC, FFL__PARCEL_VERSION, what, &reader));
    if (!ffl__read_contents(reader, parcel))
        return FFL__FAIL(&game->hooks, FFL_ERROR_CORRUPT, "the %s is malformed", what);
    if (is_client != (parcel->kind >= FFL__PARCEL_MESSAGE))
        return FFL__FAIL(&game->hooks, FFL_ERROR_INVALID_ARGUMENT, "the bytes are a %s, not a %s",
                         is_client ? "save" : "message", what);
    return FFL_OK;
}

/* A client goes by its server. A save gives way to the host's blocks. */
static bool ffl__entry_applies(ffl_game *game, const ffl__opened_parcel *parcel,
                               const ffl__parcel_entry *entry)
{
    const ffl__site site = ffl__spread_site(game->blocks.spread, entry->position);
    if (game->role == FFL_ROLE_CLIENT)
        return site.chunk != NULL;
    const ffl__spot *spot = ffl__spot_find(&game->spots, entry->position).spot;
    const ffl_flame_type flame = ffl__look_at(game, spot ? spot->look : 0)->flame;
    if (entry->state == FFL__SPOT_PLAIN)
        return flame == FFL_FLAME_FIRE;
    if (entry->state == FFL__SPOT_SNUFFED)
        return flame == FFL_FLAME_TORCH || flame == FFL_FLAME_CAMPFIRE;
    return !flame && !ffl__site_terrain(site) && !(parcel->is_stale && entry->state == FFL__SPOT_LOOSE_FIRE);
}

static ffl_result ffl__make_room_for_entries(ffl_game *game, const ffl__opened_parcel *parcel)
{
    ffl__parcel_entry entry;
    for (ffl__reader reader = parcel->entries; reader.left && ffl__read_entry(parcel, &reader, &entry);) {
        ffl__entity *entity = NULL;
        ffl__spot_cursor at;
        if (entry.is_entity)
            FFL__TRY(ffl__entity_open(game, entry.id, &entity));
        else if (ffl__entry_applies(game, parcel, &entry))
            FFL__TRY(ffl__spot_open(&game->hooks, &game->spots, entry.position, &at));
    }
    return FFL_OK;
}

/* What was saved, or was so before a client came, is no news to the host. */
static void ffl__spot_take_state(const ffl_game *game, const ffl__spot_cursor *at, unsigned state,
                                 unsigned age, bool is_news)
{
    const bool was_told = at->spot->told_lit == (ffl__spot_flame(game, at->spot) != FFL_FLAME_NONE);
    ffl__spot_set_state(at, (ffl__spot_state)state, (int)age);
    if (was_told && !is_news)
        at->spot->told_lit = ffl__spot_flame(game, at->spot) != FFL_FLAME_NONE;
}

static void ffl__apply_parcel(ffl_game *game, const ffl__opened_parcel *parcel)
{
    if (parcel->kind != FFL__PARCEL_CHUNKS)
        ffl__game_take_weather(game, parcel->weather, parcel->ground_wetness);
    if (ffl__parcel_has_box(parcel->kind))
        for (ffl__spot_walk walk = ffl__walk_spots(&game->spots, &parcel->box); ffl__next_spot(&walk);)
            ffl__spot_take_state(game, &walk.at, FFL__SPOT_PLAIN, 0, false);
    if (parcel->kind == FFL__PARCEL_WORLD || parcel->kind == FFL__PARCEL_SNAPSHOT)
        for (uint32_t index = 0; index < ffl__pool_end(&game->entities); index++)
            ffl__entity_at(game, index)->steps_left = 0;
    ffl__parcel_entry entry;
    for (ffl__reader reader = parcel->entries; reader.left && ffl__read_entry(parcel, &reader, &entry);) {
        const ffl__spot_cursor at = ffl__spot_find(&game->spots, entry.position);
        ffl__entity *entity = entry.is_entity ? ffl__entity_find(game, entry.id) : NULL;
        if (entity)
            entity->steps_left = (uint16_t)entry.steps;
        else if (!entry.is_entity && ffl__entry_applies(game, parcel, &entry))
            ffl__spot_take_state(game, &at, entry.state, entry.steps, parcel->kind == FFL__PARCEL_MESSAGE);
    }
}

ffl_result ffl_game_receive(ffl_game *game, const void *bytes, size_t size)
{
    FFL__REQUIRE(game, true);
    if (game->role != FFL_ROLE_CLIENT)
        return FFL__FAIL(&game->hooks, FFL_ERROR_ROLE, "only a client takes a server's messages");
    if (size == 0)
        return FFL_OK;
    ffl__opened_parcel parcel;
    FFL__TRY(ffl__open_parcel(game, bytes, size, &parcel));
    const ffl_bytes events = parcel.nested;
    ffl__array *changes = &game->changes;
    size_t count = 0;
    FFL__TRY(ffl_spread_events_read(events.data, events.size, &game->hooks, NULL, 0, &count));
    FFL__TRY(ffl__array_reserve(&game->hooks, changes, changes->count + count + 1, sizeof(ffl_spread_event)));
    FFL__TRY(ffl__make_room_for_entries(game, &parcel));
    FFL__TRY(ffl_spread_events_read(events.data, events.size, &game->hooks,
                                    (ffl_spread_event *)changes->items + changes->count, count, &count));
    changes->count += count;
    ffl__apply_parcel(game, &parcel);
    return FFL_OK;
}

static ffl_result ffl__restore_automaton(ffl_game *game, ffl_bytes save, bool is_stale)
{
    ffl_spread *spread = game->blocks.spread;
    ffl_spread_save_info info;
    FFL__TRY(ffl_spread_save_get_info(save.data, save.size, &game->hooks, &info));
    const int32_t *corner = info.box.min;
    if (is_stale && !ffl__box_is_zeroed(&info.box))
        ffl__log(&game->hooks, FFL_OK,
                 "the fuel near %d, %d, %d has changed since its fire was saved, so it is left unlit",
                 (int)corner[0], (int)corner[1], (int)corner[2]);
    if (is_stale)
        return FFL_OK;
    const ffl__packed_weather before = spread->laws.packed_weather;
    FFL__TRY(ffl_spread_restore(spread, save.data, save.size));
    if (!ffl__box_is_zeroed(&info.box))
        ffl__start_drying(spread, &info.box);
    if (!ffl__same_weather(before, spread->laws.packed_weather))
        ffl__game_take_weather(game, spread->laws.packed_weather, 0);
    return FFL_OK;
}

ffl_result ffl_game_restore(ffl_game *game, const void *bytes, size_t size)
{
    FFL__REQUIRE(game, true);
    FFL__NOT_ON_A_CLIENT(game);
    if (!bytes && size == 0)
        return FFL_OK;
    const ffl_bytes whole = {bytes, size};
    if (bytes && size >= 4 && memcmp(bytes, FFL__SAVE_MAGIC, 4) == 0)
        return ffl__restore_automaton(game, whole, false);
    ffl__opened_parcel parcel;
    FFL__TRY(ffl__open_parcel(game, bytes, size, &parcel));
    uint32_t fuel_hash = 0;
    if (parcel.kind == FFL__PARCEL_CHUNKS)
        FFL__TRY(ffl__blocks_fuel_hash(&game->blocks, &parcel.box, &fuel_hash));
    parcel.is_stale = fuel_hash != parcel.fuel_hash;
    FFL__TRY(ffl__make_room_for_entries(game, &parcel));
    FFL__TRY(ffl__restore_automaton(game, parcel.nested, parcel.is_stale));
    ffl__apply_parcel(game, &parcel);
    return FFL_OK;
}
