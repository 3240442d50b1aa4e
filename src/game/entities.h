/* The host's entities: whether each burns, and its flames. */
#ifndef FFL_GAME_ENTITIES_H
#define FFL_GAME_ENTITIES_H

#include "game/state.h"

#define FFL__MAX_ENTITY_STEPS ((int)FFL_MAX_BURN_SECONDS * FFL__STEPS_A_SECOND)

/* One that the host has not added is kept only while it has fire to wait with, or news to send. */
typedef struct ffl__entity {
    ffl__slot slot;
    uint64_t id;
    bool is_added;
    ffl_entity given; /* its hand is only compared with NULL */
    float hand[16];
    float flame_box[6];  /* what its flame was made for */
    uint16_t steps_left; /* on a client, 1 while the server has it burning */
    bool told_burning, sent_burning;
    ffl_fire flame, held_flame;
} ffl__entity;

static inline ffl__entity *ffl__entity_at(const ffl_game *game, uint32_t index)
{
    return (ffl__entity *)ffl__pool_at(&game->entities, index);
}

/* False for a free slot too, so that a loop over the pool needs no test of its own. */
static inline bool ffl__entity_burns(const ffl__entity *entity)
{
    return entity->steps_left > 0 || entity->given.burning;
}

/* NULL if there is none. */
FFL__PRIVATE ffl__entity *ffl__entity_find(const ffl_game *game, uint64_t id);
/* Finds one, or adds one that does nothing. Pointers to the others do not survive it. */
FFL__PRIVATE ffl_result ffl__entity_open(ffl_game *game, uint64_t id, ffl__entity **out);
/* The nodes that its box reaches with a margin, in nodes. */
FFL__PRIVATE ffl_spread_box ffl__entity_nodes(const ffl_game *game, const ffl__entity *entity, double margin);
FFL__PRIVATE ffl_game_event ffl__entity_event(const ffl_game *game, const ffl__entity *entity,
                                              ffl_game_event_type type);

/* Brings flames and events into line. After a failure it can go on where it was. */
FFL__PRIVATE ffl_result ffl__entities_show(ffl_game *game);
/* After an update has sent their news. */
FFL__PRIVATE void ffl__entities_sweep(ffl_game *game);
/* The flame of the first-person entity of a layer; zeroed if there is none. */
FFL__PRIVATE ffl_fire ffl__first_person_flame(const ffl_game *game, uint8_t layer);

#endif
