/* Writes saves, snapshots and messages. */
#include "game/saving.h"

#include "game/entities.h"
#include "game/parcel.h"
#include "spread/cells.h"
#include "spread/save.h"
#include "spread/weather.h"

#include <string.h>

typedef struct ffl__parcel_head {
    ffl__parcel_kind kind;
    ffl_spread_box box;
    uint32_t fuel_hash;
} ffl__parcel_head;

static size_t ffl__write_spots(ffl_game *game, const ffl__parcel_head *head, ffl__writer *writer)
{
    const bool only_news = head->kind == FFL__PARCEL_MESSAGE;
    ffl__spot_walk walk =
        only_news ? ffl__walk_stale_spots(&game->spots) : ffl__walk_spots(&game->spots, &head->box);
    size_t count = 0;
    while (ffl__next_spot(&walk)) {
        const ffl__spot *spot = walk.at.spot;
        if (only_news ? !spot->unsent : !spot->state && !spot->age)
            continue;
        ffl__write_uint(writer, FFL__ENTRY_SPOT, 1);
        for (int axis = 0; axis < 3; axis++)
            ffl__write_uint(writer, (uint32_t)walk.at.position[axis], 4);
        ffl__write_uint(writer, spot->state, 1);
        ffl__write_uint(writer, spot->age, 2);
        count++;
    }
    return count;
}

static size_t ffl__write_entities(const ffl_game *game, ffl__parcel_kind kind, ffl__writer *writer)
{
    size_t count = 0;
    for (uint32_t index = 0; index < ffl__pool_end(&game->entities); index++) {
        const ffl__entity *entity = ffl__entity_at(game, index);
        const bool burns = ffl__entity_burns(entity);
        /* A snapshot has what the other clients know, so that the next message suits all of them. */
        const unsigned steps = kind == FFL__PARCEL_WORLD      ? entity->steps_left
                               : kind == FFL__PARCEL_SNAPSHOT ? entity->sent_burning
                                                              : burns;
        if (kind == FFL__PARCEL_MESSAGE ? burns == entity->sent_burning : steps == 0)
            continue;
        ffl__write_uint(writer, FFL__ENTRY_ENTITY, 1);
        ffl__write_uint(writer, entity->id, 8);
        ffl__write_uint(writer, steps, 2);
        count++;
    }
    return count;
}

/* Returns how many entries it has. The automaton's part is in game->nested. */
static size_t ffl__write_contents(ffl_game *game, const ffl__parcel_head *head, ffl__writer *writer)
{
    ffl__write_uint(writer, head->kind, 1);
    if (ffl__parcel_has_box(head->kind))
        ffl__write_box(writer, &head->box);
    if (head->kind == FFL__PARCEL_CHUNKS) {
        ffl__write_uint(writer, head->fuel_hash, 4);
    } else {
        ffl__write_weather(writer, game->weather);
        ffl__write_uint(writer, game->ground_wetness, 1);
    }
    ffl__write_uint(writer, game->nested.count, 4);
    ffl__write_bytes(writer, game->nested.items, game->nested.count);
    const size_t spots = head->kind == FFL__PARCEL_WORLD ? 0 : ffl__write_spots(game, head, writer);
    return spots + (head->kind == FFL__PARCEL_CHUNKS ? 0 : ffl__write_entities(game, head->kind, writer));
}

static ffl_result ffl__write_parcel(ffl_game *game, const ffl__parcel_head *head, ffl__array *bytes,
                                    ffl_bytes *out)
{
    size_t size = 0;
    for (int pass = 0; pass < 2; pass++) {
        FFL__TRY(ffl__array_reserve(&game->hooks, bytes, size, 1));
        ffl__writer writer =
            ffl__writer_open(pass ? bytes->items : NULL, size, FFL__PARCEL_MAGIC, FFL__PARCEL_VERSION);
        const size_t entries = ffl__write_contents(game, head, &writer);
        if (head->kind == FFL__PARCEL_MESSAGE && !entries && !game->changes.count && !game->weather_unsent)
            return FFL_OK;
        FFL__TRY(ffl__writer_close(&game->hooks, &writer, &size));
    }
    out->data = bytes->items;
    out->size = size;
    return FFL_OK;
}

static ffl_result ffl__nest_events(ffl_game *game, const ffl__array *events)
{
    const ffl_spread_event *items = (const ffl_spread_event *)events->items;
    ffl__array *nested = &game->nested;
    size_t size = 0;
    FFL__TRY(ffl_spread_events_write(items, events->count, &game->hooks, NULL, 0, &size));
    FFL__TRY(ffl__array_reserve(&game->hooks, nested, size, 1));
    return ffl_spread_events_write(items, events->count, &game->hooks, nested->items, size, &nested->count);
}

ffl_result ffl__write_message(ffl_game *game, ffl_bytes *out)
{
    const ffl__parcel_head head = {FFL__PARCEL_MESSAGE, {{0, 0, 0}, {0, 0, 0}}, 0};
    FFL__TRY(ffl__nest_events(game, &game->changes));
    return ffl__write_parcel(game, &head, &game->message, out);
}

ffl_result ffl_game_snapshot(ffl_game *game, const ffl_spread_box *box, ffl_bytes *out)
{
    if (out)
        memset(out, 0, sizeof *out);
    FFL__REQUIRE(game, out);
    if (game->role != FFL_ROLE_SERVER)
        return FFL__FAIL(&game->hooks, FFL_ERROR_ROLE,
                         "only a server writes the messages that follow a snapshot");
    const ffl__parcel_head head = {FFL__PARCEL_SNAPSHOT, box ? *box : ffl__box_of_everything(), 0};
    ffl__array *events = &game->snapshot;
    size_t count = 0;
    FFL__TRY(ffl_spread_snapshot(game->blocks.spread, &head.box, NULL, 0, &count));
    FFL__TRY(ffl__array_reserve(&game->hooks, events, count, sizeof(ffl_spread_event)));
    FFL__TRY(ffl_spread_snapshot(game->blocks.spread, &head.box, (ffl_spread_event *)events->items, count,
                                 &events->count));
    FFL__TRY(ffl__nest_events(game, events));
    return ffl__write_parcel(game, &head, &game->saved, out);
}

ffl_result ffl_game_save(ffl_game *game, const ffl_spread_box *box, ffl_bytes *out)
{
    if (out)
        memset(out, 0, sizeof *out);
    FFL__REQUIRE(game, out);
    FFL__NOT_ON_A_CLIENT(game);
    ffl__parcel_head head = {box ? FFL__PARCEL_CHUNKS : FFL__PARCEL_WORLD, {{0, 0, 0}, {0, 0, 0}}, 0};
    if (box) {
        FFL__TRY(ffl__blocks_fuel_hash(&game->blocks, box, &head.fuel_hash));
        head.box = *box;
    }
    ffl__array *nested = &game->nested;
    size_t size = 0;
    FFL__TRY(ffl_spread_save(game->blocks.spread, &head.box, NULL, 0, &size));
    FFL__TRY(ffl__array_reserve(&game->hooks, nested, size, 1));
    FFL__TRY(ffl_spread_save(game->blocks.spread, &head.box, nested->items, size, &nested->count));
    return ffl__write_parcel(game, &head, &game->saved, out);
}
