/* ---- Fire that spreads: a cellular automaton. No OpenGL; one thread at a time. ----
   A cell is a node, and y is up. Fire lives in the cell that it consumes. The state is all integers: the same
   calls between the same ticks give the same state on every machine. */
#ifndef FFL_SPREAD_API_H
#define FFL_SPREAD_API_H

#include "core/core_api.h"

#define FFL_SPREAD_CHUNK 16                /* cells along each edge of a chunk */
#define FFL_SPREAD_TICK_RATE 20            /* ticks a second */
#define FFL_MAX_SPREAD_POSITION 1000000000 /* cells from the origin along an axis */
#define FFL_MAX_SPREAD_HEALTH 6000.0f      /* seconds */

/* The automaton. */
typedef struct ffl_spread ffl_spread;

/* Threads that the host lends. `run` calls job(context, i) once for each i from 0 to count - 1, in any order
   and on any threads, and returns when all are done. Jobs call no hooks. */
typedef struct ffl_parallel_for {
    /* NULL = the calling thread alone. */
    void (*run)(void *user, int32_t count, void (*job)(void *context, int32_t index), void *context);
    void *user; /* passed to `run` */
} ffl_parallel_for;

/* Rates are those of dry fuel of flammability 1 in still air. Each number is 0, or from 0.01 to 10,000. */
typedef struct ffl_spread_rules {
    float nodes_a_minute;     /* speed of the front on the level; 0 = 20 */
    float climb;              /* how many times faster fire goes straight up; 0 = 3 */
    float seconds_to_grow;    /* from catching to full intensity; 0 = half the time to cross a node */
    float seconds_to_fade;    /* from full intensity to out, once the fuel is spent; 0 = 2 */
    float seconds_to_dry;     /* for fire to dry a soaked cell beside it; 0 = 30 */
    float embers_a_minute;    /* from each cell that throws them; 0 = 0.5 */
    float ember_seconds;      /* an ember rides the wind for up to this long; 0 = 1.5 */
    int32_t ticks_per_spread; /* growth ticks between tries to spread, up to 200; 0 = 5 */
    bool faces_only;          /* fire passes to 6 neighbours, not 26 */
    bool certain;             /* a neighbour that can catch does so at the first try */
} ffl_spread_rules;

/* An automaton's options. */
typedef struct ffl_spread_desc {
    ffl_hooks hooks;               /* memory and logging */
    uint64_t seed;                 /* the same seed and calls give the same fire */
    ffl_spread_rules rules;        /* zeroed = the defaults */
    ffl_parallel_for parallel_for; /* zeroed = the calling thread alone */
    int32_t chunks_per_update;     /* the most visits to chunks in one ffl_spread_update; 0 = 2048 */
    bool scalar;                   /* leave SSE2 and NEON unused; the state is the same */
    /* The host saves its own world, so a restore never removes a block: cells that the save has as burnt away
       stay whole and unlit, with no event. Leave it false if the host regenerates its land. */
    bool keeps_blocks;
} ffl_spread_desc;

/* Makes an automaton with no chunks. desc may be NULL. On failure *out is NULL and nothing leaks. */
FFL_API ffl_result ffl_spread_create(const ffl_spread_desc *desc, ffl_spread **out);
/* Frees it, with its chunks. */
FFL_API void ffl_spread_destroy(ffl_spread *spread);
/* Replaces all the rules. */
FFL_API ffl_result ffl_spread_set_rules(ffl_spread *spread, const ffl_spread_rules *rules);

/* Zeroed, it is still and dry. */
typedef struct ffl_spread_weather {
    float wind[2];    /* x and z, in nodes a second, each within 100 */
    float rain, snow; /* 0 to 1. Rain from 0.77 puts fire out; snow counts half as much. */
} ffl_spread_weather;

/* Sets the automaton's wind, rain and snow. A world's wind is set apart. */
FFL_API ffl_result ffl_spread_set_weather(ffl_spread *spread, const ffl_spread_weather *weather);

/* -- Cells -- */

/* All but the first two are kept only on fuel. */
enum {
    FFL_CELL_SOLID = 1,     /* fills its node: flames show on its open faces, and it stops embers */
    FFL_CELL_WATER = 2,     /* is no fuel, and puts out the six cells around it */
    FFL_CELL_SKY = 4,       /* rain and snow reach it */
    FFL_CELL_PROTECTED = 8, /* never burns and never takes damage */
    FFL_CELL_ETERNAL = 16,  /* burns without loss, also in rain */
    FFL_CELL_EMBERS = 32    /* throws embers down the wind */
};

/* Zeroed, it is air. A cell with health is fuel. */
typedef struct ffl_spread_cell {
    float health;       /* seconds that it burns at full intensity, kept in tenths */
    float flammability; /* 0 to 1: how fast it catches and grows. At 0 only ffl_spread_ignite lights it. */
    float wetness;      /* 0 to 1. It slows fire; from 0.5 a cell cannot catch, and its fire dies. */
    uint32_t flags;     /* FFL_CELL_ bits */
} ffl_spread_cell;

/* Common blocks, for ffl_spread_cell_preset and ffl_block_type. */
typedef enum FFL__32_BITS ffl_spread_preset {
    FFL_PRESET_AIR = 0,
    FFL_PRESET_STONE = 1,
    FFL_PRESET_WATER = 2,
    FFL_PRESET_GRASS = 3, /* a plant, not a block of turf */
    FFL_PRESET_LEAVES = 4,
    FFL_PRESET_WOOD = 5,
    FFL_PRESET_PLANKS = 6,
    FFL_PRESET_WOOL = 7,
    FFL_PRESET_HAY = 8,
    FFL_PRESET_COAL = 9,
    FFL_PRESET_ETERNAL = 10, /* lit only on purpose, and never consumed */
    FFL__WIDEN(ffl_spread_preset)
} ffl_spread_preset;

/* A preset's cell; air for a value that is no preset. */
FFL_API ffl_spread_cell ffl_spread_cell_preset(ffl_spread_preset preset);

/* A Luanti node's group ratings, 0 for a group that it is not in. */
typedef struct ffl_spread_groups {
    /* The ratings of the groups with these names. */
    int32_t flammable, fire_encouragement, fire_flammability, puts_out_fire;
    bool walkable; /* the node's own field, which makes it solid */
} ffl_spread_groups;

/* The cell for a Luanti node with these groups. */
FFL_API ffl_spread_cell ffl_spread_cell_from_groups(ffl_spread_groups groups);

/* A box of cells. To load, unload, save or snapshot, it is whole chunks: all six numbers are multiples of
   16. */
typedef struct ffl_spread_box {
    int32_t min[3];  /* its lowest cell */
    int32_t size[3]; /* cells along x, y and z */
} ffl_spread_box;

/* A host's chunk, of any size and order, read in place. */
typedef struct ffl_spread_load_desc {
    ffl_spread_box box;             /* whole chunks */
    const ffl_spread_cell *palette; /* a cell for each id */
    int32_t palette_count;          /* of `palette` */
    const void *ids;                /* unsigned, starting at box.min; NULL = palette[0] everywhere */
    int32_t id_size;                /* 1, 2 or 4 bytes; 0 = 2 */
    int32_t stride[3]; /* ids from a cell to the next along x, y and z; zeroed = x fastest, then y, then z */
    /* For each column, x fastest, the lowest y that is open to the sky; NULL = the palette's flags alone. */
    const int32_t *sky_heights;
} ffl_spread_load_desc;

/* Loads whole chunks in place of what was there, fire included. Keeps no pointer into desc. */
FFL_API ffl_result ffl_spread_load(ffl_spread *spread, const ffl_spread_load_desc *desc);
/* Drops the chunks with their fire and tallies: poll, take damage and save first to keep those. */
FFL_API ffl_result ffl_spread_unload(ffl_spread *spread, const ffl_spread_box *box);

/* Gives a cell, and its fire from 0 to 1; either output may be NULL. Like each call on one cell, it gives
   FFL_ERROR_NOT_LOADED outside the loaded chunks. */
FFL_API ffl_result ffl_spread_get_cell(const ffl_spread *spread, const int32_t position[3],
                                       ffl_spread_cell *cell, float *intensity);
/* For a node that was placed or dug. Its tally resets, and its fire goes on if the new cell can burn. */
FFL_API ffl_result ffl_spread_set_cell(ffl_spread *spread, const int32_t position[3],
                                       const ffl_spread_cell *cell);
/* Lights a cell. One that is no fuel, is protected, too wet or beside water stays unlit, with FFL_OK. */
FFL_API ffl_result ffl_spread_ignite(ffl_spread *spread, const int32_t position[3]);

/* Gives the highest intensity in a box, 0 to 1. This call and the next four take any box, and pass over what
   is not loaded. */
FFL_API ffl_result ffl_spread_get_intensity(const ffl_spread *spread, const ffl_spread_box *box, float *out);
/* Puts out all fire in a box. */
FFL_API ffl_result ffl_spread_extinguish(ffl_spread *spread, const ffl_spread_box *box);
/* Adds wetness, -1 to 1, to the fuel in a box. Only fire and this call dry a cell. */
FFL_API ffl_result ffl_spread_pour(ffl_spread *spread, const ffl_spread_box *box, float wetness);
/* Sets or clears FFL_CELL_SKY, _PROTECTED, _ETERNAL or _EMBERS on the fuel that is in the box now. */
FFL_API ffl_result ffl_spread_set_flags(ffl_spread *spread, const ffl_spread_box *box, uint32_t flags,
                                        bool on);
/* After a roof is built or lost: in the box, fuel from this y up is open to the sky, and the rest is not. */
FFL_API ffl_result ffl_spread_set_sky(ffl_spread *spread, const ffl_spread_box *box, int32_t sky_height);

/* -- Time -- */

/* Call it once a frame, with the seconds since the last call. It stops at chunks_per_update, in mid-tick if
   it must, and goes on in the next call; time more than a second behind is dropped. After
   FFL_ERROR_OUT_OF_MEMORY it has stopped likewise, and has counted the seconds. */
FFL_API ffl_result ffl_spread_update(ffl_spread *spread, double seconds);
/* Runs to the end of that many ticks, an open one first, with no limit on work. For games in lockstep. After
   FFL_ERROR_OUT_OF_MEMORY it has stopped in mid-tick, and ffl_spread_get_info tells where. */
FFL_API ffl_result ffl_spread_step(ffl_spread *spread, int32_t ticks);

/* An automaton's counts and weather. */
typedef struct ffl_spread_info {
    uint64_t tick;              /* finished so far */
    bool mid_tick;              /* ffl_spread_update left the next one open */
    uint64_t burning;           /* cells */
    uint64_t burnt;             /* cells burnt away so far */
    uint64_t chunks;            /* loaded */
    uint64_t visits;            /* to chunks so far: the measure of work */
    ffl_spread_weather weather; /* as rounded */
} ffl_spread_info;

/* Gives its counts and weather. */
FFL_API ffl_result ffl_spread_get_info(const ffl_spread *spread, ffl_spread_info *out);
/* Gives a hash of the seed, the tick, the weather and all fuel. It reads every cell; compare it between
   ticks. */
FFL_API ffl_result ffl_spread_hash(const ffl_spread *spread, uint64_t *out);

/* -- Damage -- */

/* The tally of what fire has done to one cell. */
typedef struct ffl_spread_damage {
    int32_t position[3]; /* the cell */
    float damage;        /* seconds of health lost since the last take */
    float health;        /* what is left */
} ffl_spread_damage;

/* Takes up to `capacity` tallies and resets them. The rest wait their turn, and go on adding up. */
FFL_API ffl_result ffl_spread_take_damage(ffl_spread *spread, ffl_spread_damage *out, size_t capacity,
                                          size_t *count);
/* Writes a fuel cell back, as the host has it after the damage that it took. Damage not yet taken still
   counts. */
FFL_API ffl_result ffl_spread_set_fuel(ffl_spread *spread, const int32_t position[3], float health,
                                       float flammability);

/* -- Events -- */

/* What has happened to a cell. */
typedef enum FFL__32_BITS ffl_spread_event_type {
    FFL_SPREAD_CAUGHT = 0,
    FFL_SPREAD_CHANGED = 1,    /* in intensity, by a sixteenth, or in its faces */
    FFL_SPREAD_WENT_OUT = 2,   /* and the node is still there */
    FFL_SPREAD_BURNT_AWAY = 3, /* the cell is air now: remove the node */
    FFL_SPREAD_CLEARED = 4,    /* forget the flames of the chunk whose lowest corner this is */
    FFL__WIDEN(ffl_spread_event_type)
} ffl_spread_event_type;

/* Where a cell's flames show: on the open faces of a solid cell, or inside any other. */
enum {
    FFL_FACE_NEGATIVE_X = 1,
    FFL_FACE_POSITIVE_X = 2,
    FFL_FACE_NEGATIVE_Y = 4,
    FFL_FACE_POSITIVE_Y = 8,
    FFL_FACE_NEGATIVE_Z = 16,
    FFL_FACE_POSITIVE_Z = 32,
    FFL_FACE_INSIDE = 64
};

/* A change in one cell's fire. */
typedef struct ffl_spread_event {
    ffl_spread_event_type type; /* what happened */
    int32_t position[3];        /* the cell */
    float intensity;            /* 0 to 1, in sixteenths */
    uint32_t faces;             /* FFL_FACE_ bits */
} ffl_spread_event;

/* What differs from the last poll: one event a cell, however long ago that was, so nothing piles up and a
   short fire may report only its end. Call again while *count equals capacity. */
FFL_API ffl_result ffl_spread_poll(ffl_spread *spread, ffl_spread_event *out, size_t capacity, size_t *count);

/* In the calls below a NULL output only measures. One that is too small gives FFL_ERROR_BUFFER_TOO_SMALL,
   with what is needed in *count or *size. */

/* For a client that joins in mid-burn: each loaded chunk of the box as CLEARED, then its flames as CAUGHT. */
FFL_API ffl_result ffl_spread_snapshot(ffl_spread *spread, const ffl_spread_box *box, ffl_spread_event *out,
                                       size_t capacity, size_t *count);
/* Packs events or a snapshot as bytes for the network. It needs no automaton. hooks may be NULL, and NULL
   bytes only measure. */
FFL_API ffl_result ffl_spread_events_write(const ffl_spread_event *events, size_t count,
                                           const ffl_hooks *hooks, void *bytes, size_t capacity,
                                           size_t *size);
/* Unpacks the bytes of ffl_spread_events_write. It needs no automaton. hooks may be NULL, and a NULL out only
   counts. */
FFL_API ffl_result ffl_spread_events_read(const void *bytes, size_t size, const ffl_hooks *hooks,
                                          ffl_spread_event *out, size_t capacity, size_t *count);

/* -- Saves. They hold only what fire has changed: without one, the host's world is whole and unlit. -- */

/* Writes the fire in a box of whole chunks; NULL bytes only measure. A NULL box saves every chunk with the
   seed, the tick and the weather. A zeroed box saves those three alone, to restore before or after the
   chunks. It finishes an open tick first, even if it then fails. */
FFL_API ffl_result ffl_spread_save(ffl_spread *spread, const ffl_spread_box *box, void *bytes,
                                   size_t capacity, size_t *size);
/* Load the chunks first. The fire in the saved box, or everywhere, is replaced by that of the save.
   A save of a zeroed box leaves all fire as it is. */
FFL_API ffl_result ffl_spread_restore(ffl_spread *spread, const void *bytes, size_t size);

/* What a save holds. */
typedef struct ffl_spread_save_info {
    uint64_t seed, tick; /* the automaton's, when it was saved */
    ffl_spread_box box;  /* around the chunks that must be loaded; zeroed if there are none */
} ffl_spread_save_info;

/* Checks a save without restoring it. hooks may be NULL. */
FFL_API ffl_result ffl_spread_save_get_info(const void *bytes, size_t size, const ffl_hooks *hooks,
                                            ffl_spread_save_info *out);

#endif
