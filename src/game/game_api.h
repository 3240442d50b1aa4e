/* ---- The short path: hand over the blocks once, and get the whole of fire ----
   One object wires the other parts together. One thread at a time; only ffl_game_draw needs OpenGL. */
#ifndef FFL_GAME_API_H
#define FFL_GAME_API_H

#include "blocks/blocks_api.h"
#include "burn/burn_api.h"
#include "firelight/firelight_api.h"
#include "game/block_type_api.h"

#define FFL_MAX_ENTITY_SIZE 16.0f /* nodes from an entity's position to any side of its box */
#define FFL_MAX_BURN_SECONDS 3600.0f

typedef struct ffl_game ffl_game;

typedef enum FFL__32_BITS ffl_role {
    FFL_ROLE_SINGLE_PLAYER = 0,
    FFL_ROLE_SERVER = 1, /* also writes messages for clients, and needs no art unless it draws */
    FFL_ROLE_CLIENT = 2, /* decides nothing: it shows its blocks, its entities and a server's messages */
    FFL__WIDEN(ffl_role)
} ffl_role;

typedef struct ffl_game_desc {
    /* One for each id. The first that is a fire with a tile lends its art to all that burns; its id need not
       be in any chunk. */
    const ffl_block_type *types;
    int32_t type_count;
    ffl_get_proc_address get_proc_address; /* for the first ffl_game_draw to make its renderer with */
    ffl_role role;
    bool corners_on_integers; /* block x spans x to x + 1, as in Minecraft, and not x - 0.5 to x + 0.5 */
    bool srgb_colors;         /* as in ffl_world_desc */
    bool snuff_torches;       /* rain and water put out torches and campfires */
    uint64_t seed;            /* these three as in ffl_spread_desc */
    ffl_spread_rules rules;
    ffl_parallel_for parallel_for;
    ffl_hooks hooks;
    float light_reach;    /* nodes from an eye within which a view has firelight; 0 = 64 */
    bool server_light;    /* a server with no art keeps stand-ins for its flames, for ffl_game_get_light */
    int32_t block_texels; /* as in ffl_burn_desc; coals have them too */
} ffl_game_desc;

/* Keeps no pointer into desc. On failure *out is NULL and nothing leaks. */
FFL_API ffl_result ffl_game_create(const ffl_game_desc *desc, ffl_game **out);
/* If it has drawn, that context must be current. */
FFL_API void ffl_game_destroy(ffl_game *game);

/* -- What the host says -- */

/* Replaces what was there. Load chunks of air too: what is not loaded is a wall to fire. */
FFL_API ffl_result ffl_game_load_chunk(ffl_game *game, const ffl_chunk_desc *chunk);
/* Save it first to keep its fire. */
FFL_API ffl_result ffl_game_unload_chunk(ffl_game *game, const ffl_spread_box *box);
/* For a block that was placed, dug or turned. Digging a fire puts out the fuel round it. */
FFL_API ffl_result ffl_game_set_block(ffl_game *game, const int32_t position[3], uint32_t id, uint8_t param2);

typedef struct ffl_entity {
    double position[3];
    float box[6];   /* low x, y, z, high x, y, z, from the position: the collision box will do */
    bool burning;   /* the host has it on fire, whatever the blocks and the weather say */
    bool fireproof; /* no flame sets it alight */
    /* What it holds: a block's id, and 16 floats, column major, from that block's centre to the world's axes
       about `position`. NULL = empty hands. */
    uint32_t held;
    const float *hand;
    bool first_person; /* the eye is in it, so its fire shows at the screen's edge */
    uint8_t layer;     /* of its flames, for a hand that is drawn apart: see ffl_view.layer */
} ffl_entity;

/* Adds or moves the entity with this id of the host's. A NULL entity removes it. */
FFL_API ffl_result ffl_game_set_entity(ffl_game *game, uint64_t id, const ffl_entity *entity);
/* For the spread, the flames' lean, entities and torches alike. */
FFL_API ffl_result ffl_game_set_weather(ffl_game *game, const ffl_spread_weather *weather);

/* -- What it gets -- */

typedef enum FFL__32_BITS ffl_game_event_type {
    FFL_GAME_REMOVE_BLOCK = 0, /* fuel burnt away, or a fire block went out; to us it is air already */
    FFL_GAME_DAMAGE = 1,       /* to a block that burns, twice a second */
    FFL_GAME_ENTITY_BURNS = 2, /* once a second: the moment to hurt it */
    FFL_GAME_CAUGHT = 3,       /* a block or an entity */
    FFL_GAME_WENT_OUT = 4,     /* the same, but not a block that is to be removed */
    FFL__WIDEN(ffl_game_event_type)
} ffl_game_event_type;

typedef struct ffl_game_event {
    ffl_game_event_type type;
    int32_t position[3]; /* the block, or the one that the entity is in */
    bool is_entity;
    uint64_t entity;
    float intensity; /* of the fire there, 0 to 1 */
    float damage;    /* these two as in ffl_spread_damage, for FFL_GAME_DAMAGE */
    float health;
} ffl_game_event;

typedef struct ffl_bytes {
    const void *data;
    size_t size;
} ffl_bytes;

/* Good until the next update, whatever else is called. */
typedef struct ffl_game_news {
    const ffl_game_event *events;
    size_t event_count;
    ffl_bytes message; /* a server's, for every client, reliably and in order; empty if nothing changed */
} ffl_game_news;

/* Once a frame or a tick, with the time in seconds. The first call only sets the clock, and time more than a
   second behind is dropped. After a failure the news is empty, and the next update brings it. */
FFL_API ffl_result ffl_game_update(ffl_game *game, double time, ffl_game_news *news);

/* The firelight at any position, for a light map, a mob or a rule. `daylight` is the host's other light
   there, from 0 to 1, which the colours yield to. An opaque block is dark, so ask just off a face. */
FFL_API ffl_result ffl_game_get_light(ffl_game *game, const double position[3], float daylight,
                                      ffl_block_light *out);

/* -- Tools. A client gives FFL_ERROR_ROLE for these. -- */

/* Lights fuel, relights a torch, or starts a fire in open air that acts as a fire block does. */
FFL_API ffl_result ffl_game_ignite(ffl_game *game, const int32_t position[3]);
/* Sets how much longer an entity burns; 0 puts it out. It need not have been added yet. */
FFL_API ffl_result ffl_game_ignite_entity(ffl_game *game, uint64_t id, float seconds);
/* Throws water over any box: fire, coals and entities go out, and fuel is wet for about a minute. */
FFL_API ffl_result ffl_game_douse(ffl_game *game, const ffl_spread_box *box);
/* Leaves coals in an open node, as if they fell `age` seconds ago. They smoulder for 60 and cool for 60. */
FFL_API ffl_result ffl_game_add_coals(ffl_game *game, const int32_t position[3], float age);

/* -- Saves and messages. The bytes that come out are good until the next of these calls. -- */

/* The fire in a box of whole chunks, or with a NULL box the world's: clock, weather and burning entities. */
FFL_API ffl_result ffl_game_save(ffl_game *game, const ffl_spread_box *box, ffl_bytes *out);
/* Takes either, or one from ffl_spread_save, in any order; a chunk's after that chunk is loaded. A chunk's
   save that is older than its blocks removes none: the fuel stays whole and unlit, with a warning. NULL
   bytes of size 0 are no save, and do nothing. */
FFL_API ffl_result ffl_game_restore(ffl_game *game, const void *bytes, size_t size);
/* A message for a client that has just loaded a box of whole chunks; NULL = all of them. */
FFL_API ffl_result ffl_game_snapshot(ffl_game *game, const ffl_spread_box *box, ffl_bytes *out);
/* A client takes a message or a snapshot, and passes over what lies in chunks that it has not loaded.
   It shows at the next update. An empty one does nothing. */
FFL_API ffl_result ffl_game_receive(ffl_game *game, const void *bytes, size_t size);

/* -- Looking inside -- */

typedef struct ffl_game_info {
    /* The parts, which stay the game's. Place fires and light pools in the world, and read or edit the
       automaton, but leave loading, stepping, polling and advancing to the game. */
    ffl_world *world;
    ffl_spread *spread;
    ffl_burn *burn;                /* NULL with no fire art */
    struct ffl_renderer *renderer; /* NULL until one is made */
    size_t flame_blocks;           /* fires, torches, campfires and furnaces, lit or not */
    size_t coals;
    size_t burning_entities;
    ffl_spread_weather weather; /* as last set, restored or received, and rounded */
} ffl_game_info;

/* All zero for a NULL game. */
FFL_API ffl_game_info ffl_game_get_info(const ffl_game *game);
FFL_API ffl_result ffl_game_get_block(const ffl_game *game, const int32_t position[3], ffl_block_info *out);

typedef struct ffl_entity_info {
    bool burning;
    float seconds_left; /* 0 where only the word of the host or a server keeps it burning */
    ffl_fire flame, held_flame;
} ffl_entity_info;

/* All zero for an id that the game does not know. */
FFL_API ffl_entity_info ffl_game_get_entity(const ffl_game *game, uint64_t id);
/* A type's tile as it was taken apart, for the host to draw `rest` in its place; NULL if we draw none of it.
   `tile` is 0, or 1 and 2 for the mounted tiles. It lasts as long as the game. */
FFL_API const ffl_tile_parts *ffl_game_tile_parts(const ffl_game *game, uint32_t id, int32_t tile);

#endif
