#ifndef FFL_FIRES_IMPOSTOR_H
#define FFL_FIRES_IMPOSTOR_H

#include "fires/entries.h"

/* From afar, a fire on the floor is one quad that shows a picture of its cards, taken from about the same
   direction. The pictures lie in a grid, as in shaders/impostor.glsl: a column for each bearing over a
   quarter turn, after which the fire looks the same again, and a row for each slope. */
#define FFL__IMPOSTOR_BEARINGS 8
#define FFL__IMPOSTOR_SLOPES 16
#define FFL__IMPOSTOR_LEVEL_ROW 6
#define FFL__IMPOSTOR_PIXELS 48 /* a side of a picture */

/* The model's cards, posed into the grid for a camera that looks along z at x and y from 0, a unit a
   picture. */
FFL__PRIVATE ffl_result ffl__impostor_list(const ffl_world *world, uint32_t model, ffl__entry_list *list);

#endif
