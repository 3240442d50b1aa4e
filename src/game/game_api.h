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

/* All the fire of one game world. */
typedef struct ffl_game ffl_game;

/* A game's part in multiplayer. */
typedef enum FFL__32_BITS ffl_role {
    FFL_ROLE_SINGLE_PLAYER = 0,
    FFL_ROLE_SERVER = 1, /* also writes messages for clients, and needs no art unless it draws */
    FFL_ROLE_CLIENT = 2, /* decides nothing: it shows its blocks, its entities and a server's messages */
    FFL__WIDEN(ffl_role)
} ffl_role;

/* A game's options. Only the types are required, and get_proc_address to draw. */
typedef struct ffl_game_desc {
    /* A type for each block id, from 0. The first that is a fire with a tile lends its art to all that burns;
       its id need not be in any chunk. */
    const ffl_block_type *types;
    int32_t type_count;                    /* of `types` */
    ffl_get_proc_address get_proc_address; /* finds OpenGL's functions; NULL for a game that never draws */
    ffl_role role;                         /* zeroed = single player */
    bool corners_on_integers;      /* block x spans x to x + 1, as in Minecraft, and not x - 0.5 to x + 0.5 */
    bool srgb_colors;              /* the colours that you give are sRGB, as in ffl_world_desc */
    bool snuff_torches;            /* rain and water put out torches and campfires */
    uint64_t seed;                 /* the same seed and calls give the same fire */
    ffl_spread_rules rules;        /* how fast fire spreads; zeroed = the defaults */
    ffl_parallel_for parallel_for; /* threads for the spread; zeroed = the calling thread alone */
    ffl_hooks hooks;               /* memory and logging, for the game and all its parts */
    float light_reach; /* nodes from an eye within which a view has firelight, 16 to 128; 0 = 64 */
    /* Lets a server with no art answer ffl_game_get_light, for which it keeps a stand-in for each flame. */
    bool server_light;
    /* Texels along a side of the host's blocks, up to 256, which char and coals are snapped to; 0 = the width
       of the fire's frames, within 8 to 64. */
    int32_t block_texels;
} ffl_game_desc;

/* Makes a game with no chunks. Keeps no pointer into desc. On failure *out is NULL and nothing leaks. */
FFL_API ffl_result ffl_game_create(const ffl_game_desc *desc, ffl_game **out);
/* Frees it with all its parts. If it has a renderer, that context must be current. */
FFL_API void ffl_game_destroy(ffl_game *game);

/* -- What the host says -- */

/* Hands over a chunk's blocks, in place of any that were there and of their fire. Load chunks of air too:
   what is not loaded is a wall to fire. */
FFL_API ffl_result ffl_game_load_chunk(ffl_game *game, const ffl_chunk_desc *chunk);
/* Drops a box of whole chunks. Save it first to keep its fire. After FFL_ERROR_OUT_OF_MEMORY a client has the
   chunks still, less some of their flames: call it again. */
FFL_API ffl_result ffl_game_unload_chunk(ffl_game *game, const ffl_spread_box *box);
/* Tells the game of a block that was placed, dug or turned. `id` is an index into the types, and `param2`
   turns its flame. Digging a fire puts out the fuel round it. */
FFL_API ffl_result ffl_game_set_block(ffl_game *game, const int32_t position[3], uint32_t id, uint8_t param2);

/* A mob, a player or anything else that moves and can burn. */
typedef struct ffl_entity {
    double position[3]; /* in the world, in nodes */
    float box[6];       /* low x, y, z, high x, y, z, in nodes from the position: the collision box will do */
    bool burning;       /* the host has it on fire, whatever the blocks and the weather say */
    bool fireproof;     /* no flame sets it alight */
    uint32_t held;      /* the id of the block that it holds; read only with a `hand` */
    /* Where it holds that block: 16 floats, column major, from the block's centre to the world's axes about
       `position`. NULL = empty hands. */
    const float *hand;
    bool first_person; /* the eye is in it, so its fire shows at the screen's edge */
    uint8_t layer;     /* of its flames, for a hand that is drawn apart: see ffl_view.layer */
} ffl_entity;

/* Adds or moves the entity with this id of the host's. A NULL entity removes it. After
   FFL_ERROR_OUT_OF_MEMORY it may have moved without its flames: call it again. */
FFL_API ffl_result ffl_game_set_entity(ffl_game *game, uint64_t id, const ffl_entity *entity);
/* Sets the wind, rain and snow, for the spread, the flames' lean, entities and torches alike. */
FFL_API ffl_result ffl_game_set_weather(ffl_game *game, const ffl_spread_weather *weather);

/* -- What it gets -- */

/* What has happened to a block or an entity. */
typedef enum FFL__32_BITS ffl_game_event_type {
    FFL_GAME_REMOVE_BLOCK = 0, /* fuel burnt away, or a fire block went out; to us it is air already */
    FFL_GAME_DAMAGE = 1,       /* to a block that burns, twice a second */
    FFL_GAME_ENTITY_BURNS = 2, /* once a second: the moment to hurt it */
    FFL_GAME_CAUGHT = 3,       /* a block or an entity */
    FFL_GAME_WENT_OUT = 4,     /* the same, but not a block that is to be removed */
    FFL__WIDEN(ffl_game_event_type)
} ffl_game_event_type;

/* One thing that happened in an update. */
typedef struct ffl_game_event {
    ffl_game_event_type type; /* what happened */
    int32_t position[3];      /* the block, or the one that the entity is in */
    bool is_entity;           /* it happened to an entity, and not to a block */
    uint64_t entity;          /* the host's id of that entity */
    float intensity;          /* of the fire there, 0 to 1 */
    float damage;             /* FFL_GAME_DAMAGE: seconds of health lost since the block's last such event */
    float health;             /* FFL_GAME_DAMAGE: seconds of health left */
} ffl_game_event;

/* Bytes in the game's own memory: copy them to keep them. */
typedef struct ffl_bytes {
    const void *data; /* NULL if there are none */
    size_t size;      /* in bytes */
} ffl_bytes;

/* What an update gives. It is good until the next update, whatever else is called. */
typedef struct ffl_game_news {
    const ffl_game_event *events; /* for the host to act on, in order */
    size_t event_count;           /* of `events` */
    ffl_bytes message; /* a server's, for every client, reliably and in order; empty if nothing changed */
} ffl_game_news;

/* Runs the fire up to a time in seconds. Call it once a frame or a tick. The first call only sets the clock,
   and time more than a second behind is dropped. After FFL_ERROR_OUT_OF_MEMORY part of the time has run and
   the news is empty; the next update goes on, and brings all of it. */
FFL_API ffl_result ffl_game_update(ffl_game *game, double time, ffl_game_news *news);

/* Gives the firelight at any position, in nodes, for a light map, a mob or a rule. `daylight` is the host's
   other light there, from 0 to 1, which the colours yield to. An opaque block is dark, so ask just off a
   face. */
FFL_API ffl_result ffl_game_get_light(ffl_game *game, const double position[3], float daylight,
                                      ffl_block_light *out);

/* -- Tools. A client gives FFL_ERROR_ROLE for these. -- */

/* Lights fuel, relights a torch, or starts a fire in open air that acts as a fire block does. */
FFL_API ffl_result ffl_game_ignite(ffl_game *game, const int32_t position[3]);
/* Sets how many more seconds an entity burns, up to FFL_MAX_BURN_SECONDS; 0 puts it out. It need not have
   been added yet. */
FFL_API ffl_result ffl_game_ignite_entity(ffl_game *game, uint64_t id, float seconds);
/* Throws water over any box: fire, coals and entities go out, and fuel is wet for about a minute. */
FFL_API ffl_result ffl_game_douse(ffl_game *game, const ffl_spread_box *box);
/* Leaves coals in an open node, as if they fell `age` seconds ago. They smoulder for 60 and cool for 60. */
FFL_API ffl_result ffl_game_add_coals(ffl_game *game, const int32_t position[3], float age);

/* -- Saves and messages. The bytes that come out are good until the next of these calls. -- */

/* Gives the fire in a box of whole chunks as bytes, or with a NULL box the world's: clock, weather and
   burning entities. The bytes are good until the next save or snapshot. */
FFL_API ffl_result ffl_game_save(ffl_game *game, const ffl_spread_box *box, ffl_bytes *out);
/* Takes a save from ffl_game_save or ffl_spread_save. Saves may come in any order, but a chunk's only after
   that chunk is loaded. A chunk's save that is older than its blocks removes none: the fuel stays whole and
   unlit, with a warning. NULL bytes of size 0 are no save, and do nothing. */
FFL_API ffl_result ffl_game_restore(ffl_game *game, const void *bytes, size_t size);
/* On a server, gives a message for a client that has just loaded a box of whole chunks; NULL = all of them.
   The bytes are good until the next save or snapshot. */
FFL_API ffl_result ffl_game_snapshot(ffl_game *game, const ffl_spread_box *box, ffl_bytes *out);
/* A client takes a message or a snapshot, and passes over what lies in chunks that it has not loaded.
   It shows at the next update. An empty one does nothing. */
FFL_API ffl_result ffl_game_receive(ffl_game *game, const void *bytes, size_t size);

/* -- Looking inside -- */

/* A game's parts and counts. The parts stay the game's: place fires and light pools in the world, and read or
   edit the automaton, but leave loading, stepping, polling and advancing to the game. */
typedef struct ffl_game_info {
    ffl_world *world;              /* holds its flames */
    ffl_spread *spread;            /* its automaton */
    ffl_burn *burn;                /* NULL with no fire art */
    struct ffl_renderer *renderer; /* NULL until one is made */
    size_t flame_blocks;           /* fires, torches, campfires and furnaces, lit or not */
    size_t coals;                  /* heaps that smoulder or cool */
    size_t burning_entities;       /* with those that the host has yet to add */
    ffl_spread_weather weather;    /* as last set, restored or received, and rounded */
} ffl_game_info;

/* The game's parts and counts; all zero for a NULL game. */
FFL_API ffl_game_info ffl_game_get_info(const ffl_game *game);
/* Gives what the game knows of a block, or FFL_ERROR_NOT_LOADED outside the loaded chunks. */
FFL_API ffl_result ffl_game_get_block(const ffl_game *game, const int32_t position[3], ffl_block_info *out);

/* What a game knows of one entity. */
typedef struct ffl_entity_info {
    bool burning;               /* it is on fire, for whatever cause */
    float seconds_left;         /* 0 where only the word of the host or a server keeps it burning */
    ffl_fire flame, held_flame; /* on its body and in its hand, from the next update; zeroed = none */
} ffl_entity_info;

/* What the game knows of an entity; all zero for an id that it does not know. */
FFL_API ffl_entity_info ffl_game_get_entity(const ffl_game *game, uint64_t id);
/* A type's tile as it was taken apart, for the host to draw `rest` in its place; NULL if we draw none of it.
   `tile` is 0, or 1 and 2 for the mounted tiles. It lasts as long as the game. */
FFL_API const ffl_tile_parts *ffl_game_tile_parts(const ffl_game *game, uint32_t id, int32_t tile);

#endif
