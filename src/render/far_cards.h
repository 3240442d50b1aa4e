#ifndef FFL_RENDER_FAR_CARDS_H
#define FFL_RENDER_FAR_CARDS_H

#include "fires/draw_list.h"
#include "render/gl.h"

/* As glMultiDrawArraysIndirect reads it. */
typedef struct ffl__draw_command {
    uint32_t vertices, cards, first_vertex, first_card;
} ffl__draw_command;

/* Each far brick's sorted cards stay on the GPU until one of its fires changes, or the eye has moved a
   good share of the way to it. New cards go after the old, so nothing that the GPU may be reading is
   overwritten; a full buffer is replaced. */
typedef struct ffl__far_cards {
    unsigned buffer, command_buffer;
    uint32_t used, capacity; /* entries */
    uint64_t era;            /* changes with anything that voids all bricks */
    ffl__array kept;         /* by brick */
    ffl__array waiting;      /* of ffl__entry: the last of those used, not sent yet */
    ffl__entry_list scratch;
    ffl__array commands; /* of ffl__draw_command, one for each of the list's far bricks */
    uint32_t fire_count, card_count;
} ffl__far_cards;

/* Starts from zeroed cards. */
FFL__PRIVATE void ffl__far_cards_create(const ffl__gl *gl, ffl__far_cards *far_cards);
FFL__PRIVATE void ffl__far_cards_destroy(const ffl_hooks *hooks, const ffl__gl *gl,
                                         ffl__far_cards *far_cards);
FFL__PRIVATE ffl_result ffl__far_cards_update(const ffl__gl *gl, const ffl_world *world,
                                              const ffl__draw_list *list, ffl__far_cards *far_cards);

static inline uint32_t ffl__card_vertices(bool any_outlined)
{
    return any_outlined ? 2 * FFL__OUTLINE_ROWS : 4;
}

#endif
