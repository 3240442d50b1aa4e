#ifndef FFL_RENDER_FAR_CARDS_H
#define FFL_RENDER_FAR_CARDS_H

#include "fires/draw_list.h"
#include "render/gl.h"

#define FFL__VERTICES_AN_ENTRY 16 /* numbers, of which a card uses 4 or 12 */

/* As glMultiDrawElementsIndirect reads it. */
typedef struct ffl__draw_command {
    uint32_t indices, instances, first_index, first_vertex, first_instance;
} ffl__draw_command;

/* Each far brick's sorted cards stay on the GPU until one of its fires changes, or the eye has moved a
   good share of the way to it. New cards go after the old, so nothing that the GPU may be reading is
   overwritten; a full buffer is replaced. */
typedef struct ffl__far_cards {
    unsigned buffer, command_buffer;
    /* Indexed: in 4.5 a shader cannot read a command's first instance, but its first vertex it can. */
    unsigned vertex_array, index_buffer;
    uint32_t most_cards;             /* of any brick so far */
    uint32_t indexed_cards;          /* as plain quads, and then again in rows */
    uint32_t used, capacity, wanted; /* entries */
    uint64_t era;                    /* changes with anything that voids all bricks */
    ffl__array kept;                 /* by brick */
    ffl__array waiting;              /* of ffl__entry: the last of those used, not sent yet */
    ffl__entry_list scratch;
    ffl__array commands; /* of ffl__draw_command, one for each of the list's far bricks */
    uint32_t fire_count, card_count, impostor_slots;
} ffl__far_cards;

/* Starts from zeroed cards. */
FFL__PRIVATE void ffl__far_cards_create(const ffl__gl *gl, ffl__far_cards *far_cards);
FFL__PRIVATE void ffl__far_cards_destroy(const ffl_hooks *hooks, const ffl__gl *gl,
                                         ffl__far_cards *far_cards);
FFL__PRIVATE ffl_result ffl__far_cards_update(const ffl__gl *gl, const ffl_world *world,
                                              const ffl__draw_list *list, ffl__far_cards *far_cards);

#endif
