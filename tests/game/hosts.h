/* A host of 32 blocks each way, with a stone floor at y = 0, that does what its game's events say. */
#ifndef TESTS_GAME_HOSTS_H
#define TESTS_GAME_HOSTS_H

#include "fires/fire.h"
#include "game/game_api.h"
#include "spread/lands.h"

enum {
    AIR,
    STONE,
    GLASS,
    WATER,
    PLANKS,
    LEAVES,
    GRASS,
    FIRE,
    EVERLASTING_FIRE,
    TORCH,
    CAMPFIRE,
    FURNACE,
    TYPE_COUNT,
    LAND = 32
};

#define ALL_LAND BOX(0, 0, 0, LAND, LAND, LAND)
#define IN_THE_MIDDLE ((const float[16]){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}) /* for a hand */

typedef struct host {
    ffl_game *game;
    uint8_t blocks[LAND][LAND][LAND]; /* by z, y and x */
    int tick;
    int block_events[FFL_GAME_WENT_OUT + 1], entity_events[FFL_GAME_WENT_OUT + 1];
    double damage;
    ffl_bytes message; /* of the last update */
} host;

static host *hosts[8];
static void *kept_bytes[32];

static inline void fill_types(ffl_block_type types[TYPE_COUNT], bool with_art)
{
    static uint8_t pixels[16 * 16 * 4];
    canvas_flame((canvas){pixels, 16, 16}, 0, 0, 16);
    const ffl_tile_desc flame = {.image = {.pixels = with_art ? pixels : NULL, .width = 16, .height = 16}};
    const ffl_block_type all[TYPE_COUNT] = {
        [STONE] = {.solid = true, .opaque = true},
        [GLASS] = {.solid = true},
        [WATER] = {.water = true},
        [PLANKS] = {.solid = true, .opaque = true, .fuel = FFL_PRESET_PLANKS},
        [LEAVES] = {.solid = true, .fuel = FFL_PRESET_LEAVES},
        [GRASS] = {.fuel = FFL_PRESET_GRASS},
        [FIRE] = {.flame = FFL_FLAME_FIRE, .tile = flame},
        [EVERLASTING_FIRE] = {.flame = FFL_FLAME_FIRE, .permanent = true},
        [TORCH] = {.flame = FFL_FLAME_TORCH, .shape.paramtype2 = FFL_PARAMTYPE2_WALLMOUNTED},
        [CAMPFIRE] = {.flame = FFL_FLAME_CAMPFIRE},
        [FURNACE] = {.solid = true,
                     .opaque = true,
                     .flame = FFL_FLAME_FURNACE,
                     .shape.paramtype2 = FFL_PARAMTYPE2_4DIR}};
    memcpy(types, all, sizeof all);
}

/* With no chunk loaded. A server has no art. */
static inline host *host_unloaded(ffl_game_desc desc)
{
    host **slot = hosts;
    while (*slot)
        slot++;
    assert_true(slot + 1 < hosts + COUNT_OF(hosts));
    host *self = *slot = calloc(1, sizeof *self);
    ffl_block_type types[TYPE_COUNT];
    fill_types(types, desc.role != FFL_ROLE_SERVER);
    desc.types = desc.types ? desc.types : types;
    desc.type_count = TYPE_COUNT;
    desc.hooks = test_hooks();
    assert_ok(ffl_game_create(&desc, &self->game));
    for (int z = 0; z < LAND; z++)
        memset(self->blocks[z][0], STONE, LAND);
    ffl_game_news news;
    assert_ok(ffl_game_update(self->game, 0, &news));
    return self;
}

static inline ffl_chunk_desc chunk_of(const host *self, const ffl_spread_box *box)
{
    return (ffl_chunk_desc){*box, &self->blocks[box->min[2]][box->min[1]][box->min[0]], .id_size = 1,
                            .stride = {1, LAND, LAND * LAND}};
}

static inline void load(host *self, const ffl_spread_box *box)
{
    const ffl_chunk_desc chunk = chunk_of(self, box);
    assert_ok(ffl_game_load_chunk(self->game, &chunk));
}

static inline ffl_spread_box eighth(int number)
{
    return *BOX(number % 2 * 16, number / 2 % 2 * 16, number / 4 * 16, 16, 16, 16);
}

static inline host *host_new(ffl_game_desc desc)
{
    host *self = host_unloaded(desc);
    load(self, ALL_LAND);
    return self;
}

#define SINGLE_PLAYER ((ffl_game_desc){0})

static inline void set(host *self, int x, int y, int z, int id)
{
    self->blocks[z][y][x] = (uint8_t)id;
    assert_ok(ffl_game_set_block(self->game, AT(x, y, z), (uint32_t)id, id == TORCH));
}

static inline void build(host *self, const ffl_spread_box *box, int id)
{
    for (int z = 0; z < box->size[2]; z++)
        for (int y = 0; y < box->size[1]; y++)
            for (int x = 0; x < box->size[0]; x++)
                set(self, box->min[0] + x, box->min[1] + y, box->min[2] + z, id);
}

static inline int count_blocks(const host *self, int id)
{
    int count = 0;
    for (size_t i = 0; i < sizeof self->blocks; i++)
        count += ((const uint8_t *)self->blocks)[i] == id;
    return count;
}

static inline void obey(host *self, const ffl_game_news *news)
{
    self->message = news->message;
    for (size_t i = 0; i < news->event_count; i++) {
        const ffl_game_event *event = &news->events[i];
        (event->is_entity ? self->entity_events : self->block_events)[event->type]++;
        self->damage += (double)event->damage;
        if (event->type == FFL_GAME_REMOVE_BLOCK)
            set(self, event->position[0], event->position[1], event->position[2], AIR);
    }
}

/* One update, that many ticks on. */
static inline void update(host *self, int ticks)
{
    ffl_game_news news;
    self->tick += ticks;
    assert_ok(ffl_game_update(self->game, (double)self->tick / SECONDS, &news));
    obey(self, &news);
}

static inline void play(host *self, double seconds)
{
    for (long i = 0; i < lround(seconds * 4); i++)
        update(self, SECONDS / 4);
}

static inline void set_rain(host *self, float rain)
{
    assert_ok(ffl_game_set_weather(self->game, &(ffl_spread_weather){.rain = rain}));
}

static inline void put_mob(host *self, uint64_t id, double x, double y, double z)
{
    const ffl_entity mob = {{x, y, z}, .box = {-0.3f, 0, -0.3f, 0.3f, 1.8f, 0.3f}};
    assert_ok(ffl_game_set_entity(self->game, id, &mob));
}

static inline ffl_block_info block_at(const host *self, int x, int y, int z)
{
    ffl_block_info info;
    assert_ok(ffl_game_get_block(self->game, AT(x, y, z), &info));
    return info;
}

static inline ffl_spread_info automaton_of(const host *self)
{
    ffl_spread_info info;
    assert_ok(ffl_spread_get_info(ffl_game_get_info(self->game).spread, &info));
    return info;
}

static inline ffl__fire_state state_of(const host *self, ffl_fire fire)
{
    ffl__fire_state state;
    uint32_t index = 0;
    assert_ok(ffl__fire_open(ffl_game_get_info(self->game).world, fire, &index, &state));
    return state;
}

/* FFL_NEIGHBOUR_ bits; 0 = it stands on the floor. */
static inline uint32_t clinging_of(const host *self, ffl_fire fire)
{
    return ffl__model_at(ffl_game_get_info(self->game).world, state_of(self, fire).model)->key.variant;
}

/* A copy that lasts to the end of the test. */
static inline ffl_bytes keep(ffl_bytes bytes)
{
    void **slot = kept_bytes;
    while (*slot)
        slot++;
    assert_true(slot + 1 < kept_bytes + COUNT_OF(kept_bytes));
    *slot = malloc(bytes.size);
    return (ffl_bytes){memcpy(*slot, bytes.data, bytes.size), bytes.size};
}

static inline ffl_bytes saved_fire(const host *self, const ffl_spread_box *box)
{
    ffl_bytes bytes;
    assert_ok(ffl_game_save(self->game, box, &bytes));
    return keep(bytes);
}

/* Of the automaton, and all that the saves hold. */
static inline uint32_t digest_of(const host *self)
{
    uint64_t hash = 0;
    assert_ok(ffl_spread_hash(ffl_game_get_info(self->game).spread, &hash));
    uint32_t digest = (uint32_t)hash;
    for (int i = 0; i <= 8; i++) {
        const ffl_spread_box box = eighth(i);
        ffl_bytes bytes;
        assert_ok(ffl_game_save(self->game, i < 8 ? &box : NULL, &bytes));
        for (size_t at = 0; at < bytes.size; at++)
            digest = ffl__hash_add(digest, ((const uint8_t *)bytes.data)[at]);
    }
    return digest;
}

/* A shed across four chunks with a fire block at its wall, a torch, a campfire, and mob 7 standing in that.
 */
static inline void build_shed(host *self)
{
    build(self, BOX(12, 1, 14, 8, 3, 4), PLANKS);
    build(self, BOX(12, 4, 14, 8, 1, 4), LEAVES);
    set(self, 11, 1, 15, FIRE);
    set(self, 3, 1, 3, TORCH);
    set(self, 25, 1, 25, CAMPFIRE);
    put_mob(self, 7, 25, 0.5, 25);
}

static inline void end_hosts(void)
{
    for (size_t i = 0; i < COUNT_OF(hosts) && hosts[i]; i++) {
        ffl_game_destroy(hosts[i]->game);
        free(hosts[i]);
        hosts[i] = NULL;
    }
    for (size_t i = 0; i < COUNT_OF(kept_bytes); i++) {
        free(kept_bytes[i]);
        kept_bytes[i] = NULL;
    }
}

static inline int free_hosts(void **state)
{
    end_hosts();
    return free_fixtures(state);
}

#define GAME_TEST(name) cmocka_unit_test_teardown(name, free_hosts)

#endif
