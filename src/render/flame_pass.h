#ifndef FFL_RENDER_FLAME_PASS_H
#define FFL_RENDER_FLAME_PASS_H

#include "render/far_cards.h"
#include "render/impostors.h"
#include "render/mirror.h"
#include "render/screen_region.h"

enum {
    FFL__FLAME_LINEAR, /* the least work a pixel, for a linear float target */
    FFL__FLAME_GENERAL,
    FFL__FLAME_CUTOUT,
    FFL__FLAME_PROGRAMS
};

/* Every flame of a game's art with its own halo, back to front: one draw call for the far bricks, and
   one for the near cards. */
typedef struct ffl__flame_pass {
    ffl__program programs[FFL__FLAME_PROGRAMS];
    ffl__mirror mirror;
    ffl__far_cards far_cards;
    ffl__impostors impostors;
    unsigned near_buffer;
    size_t bricks_drawn, near_cards_drawn; /* so far in this draw */
} ffl__flame_pass;

/* Starts from a zeroed pass. Destroy it whatever this returns. */
FFL__PRIVATE ffl_result ffl__flame_pass_create(const ffl__setup *setup, ffl__flame_pass *pass);
FFL__PRIVATE void ffl__flame_pass_destroy(const ffl_hooks *hooks, const ffl__gl *gl, ffl__flame_pass *pass);
/* Sends the GPU what the frame's list needs. */
FFL__PRIVATE ffl_result ffl__flame_pass_prepare(const ffl__frame *frame, ffl__flame_pass *pass);
/* Goes on until that many of the list's far bricks and near cards are drawn. */
FFL__PRIVATE void ffl__flame_pass_draw_until(const ffl__frame *frame, ffl__flame_pass *pass, size_t bricks,
                                             size_t near_cards);

/* A buffer of entries, into the impostors' own target. */
FFL__PRIVATE void ffl__flame_pass_draw_pictures(const ffl__frame *frame, const ffl__flame_pass *pass,
                                                unsigned buffer, size_t cards);

#endif
