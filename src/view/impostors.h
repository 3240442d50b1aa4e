/* From afar, a fire on the floor is one quad that shows a picture of its cards, taken from about the same
   direction. The pictures lie in a grid, as in shaders/impostor.glsl: a column for each bearing over a
   quarter turn, after which the fire looks the same again, and a row for each slope. All fires of a material
   show one frame at a time, so only that frame is pictured, by the flame shaders themselves. */
#ifndef FFL_VIEW_IMPOSTORS_H
#define FFL_VIEW_IMPOSTORS_H

#include "view/card_draws.h"

#define FFL__IMPOSTOR_BEARINGS 16
#define FFL__IMPOSTOR_SLOPES 16
#define FFL__IMPOSTOR_PIXELS 32 /* a side of a picture */
#define FFL__IMPOSTOR_HEIGHT (FFL__IMPOSTOR_SLOPES * FFL__IMPOSTOR_PIXELS)

/* A grid for each of the world's impostor slots, one above another. */
typedef struct ffl__impostors {
    uint32_t image;
    int slots; /* that the image has room for */
    bool is_cleared;
    ffl__entry_run runs[FFL__IMPOSTOR_SLOTS];
    uint64_t listed[FFL__IMPOSTOR_SLOTS], pictured[FFL__IMPOSTOR_SLOTS]; /* what each was last made from */
    int pictured_rows[FFL__IMPOSTOR_SLOTS][2];                           /* the first, and the end */
    ffl__entry_list scratch;
} ffl__impostors;

/* Takes the pictures that are needed and out of date, and adds them to the inputs. */
FFL__PRIVATE ffl_result ffl__impostors_update(const ffl__frame *frame, ffl__impostor_use used,
                                              ffl__impostors *impostors, ffl__card_inputs *inputs);
/* Leaves them zeroed. */
FFL__PRIVATE void ffl__impostors_release(const ffl_hooks *hooks, ffl__impostors *impostors);

#endif
