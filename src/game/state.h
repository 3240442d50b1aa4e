/* A game's state. */
#ifndef FFL_GAME_STATE_H
#define FFL_GAME_STATE_H

#include "blocks/blocks.h"
#include "fires/world.h"
#include "game/game_api.h"
#include "game/looks.h"
#include "game/spots.h"

/* The rules for flame blocks, coals and entities run in steps, on the automaton's clock. */
#define FFL__STEPS_A_SECOND 4
#define FFL__SMOULDER_STEPS (60 * FFL__STEPS_A_SECOND)
#define FFL__COAL_LIFE_STEPS (120 * FFL__STEPS_A_SECOND)

struct ffl_game {
    ffl_hooks hooks;
    ffl_role role;
    bool snuff_torches;
    bool shows;    /* false on a server with no art, which places no flames */
    double centre; /* of block 0, along each axis */
    ffl_world *world;
    ffl_burn *burn;
    ffl_material fire_art;
    ffl__blocks blocks;
    ffl__array looks;
    uint32_t *look_of_id;
    ffl__spots spots;
    ffl__pool entities;
    ffl__key_map entity_places;

    ffl__packed_weather weather;
    uint8_t ground_wetness; /* of 255: it follows the rain, and stands in for it while the ground dries */
    bool weather_unsent;

    bool clock_runs;
    double time;
    int32_t ticks_owed;
    uint32_t tick_stage;
    /* The automaton's events since the last update, or on a client those that it has received. */
    ffl__array changes;
    size_t changes_handled;
    ffl__array events;                         /* only an update adds to them */
    ffl__array message, saved;                 /* bytes in the host's hands */
    ffl__array found_flames, nested, snapshot; /* each for one call, and kept for its room */

    /* src/render fills these in, so that nothing here needs OpenGL. */
    ffl_get_proc_address get_proc_address;
    struct ffl_renderer *renderer;
    bool needs_warm_up;
    void (*destroy_renderer)(struct ffl_renderer *renderer);
};

static inline ffl__look *ffl__look_at(const ffl_game *game, uint32_t index)
{
    return (ffl__look *)game->looks.items + index;
}

/* What is to be seen at a spot. */
static inline uint32_t ffl__spot_look(const ffl__spot *spot)
{
    if (spot->look)
        return spot->state == FFL__SPOT_SNUFFED ? (uint32_t)FFL__LOOK_NONE : spot->look;
    return spot->state == FFL__SPOT_LOOSE_FIRE ? FFL__LOOK_LOOSE_FIRE
           : spot->state == FFL__SPOT_COALS    ? FFL__LOOK_COALS
                                               : FFL__LOOK_NONE;
}

/* The flame that is lit at a spot, which may be NULL. Coals are none. */
static inline ffl_flame_type ffl__spot_flame(const ffl_game *game, const ffl__spot *spot)
{
    return spot ? ffl__look_at(game, ffl__spot_look(spot))->flame : FFL_FLAME_NONE;
}

static inline ffl_result ffl__game_add_event(ffl_game *game, const ffl_game_event *event)
{
    return ffl__array_push(&game->hooks, &game->events, event, sizeof *event);
}

static inline ffl_game_event ffl__block_event(ffl_game_event_type type, const int32_t position[3],
                                              float intensity)
{
    const ffl_game_event event = {type, {position[0], position[1], position[2]}, false, 0, intensity, 0, 0};
    return event;
}

/* Refuses a call that decides something, on a client. */
#define FFL__NOT_ON_A_CLIENT(game)                                                                           \
    do {                                                                                                     \
        if ((game)->role == FFL_ROLE_CLIENT)                                                                 \
            return FFL__FAIL(&(game)->hooks, FFL_ERROR_ROLE,                                                 \
                             "%s is not for a client, which decides nothing", __func__);                     \
    } while (0)

#endif
