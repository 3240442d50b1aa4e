#ifndef FFL_RENDER_MANE_LAYERS_H
#define FFL_RENDER_MANE_LAYERS_H

#include "render/mane_steps.h"

/* Draws a run of the list that may hold many layers, each in turn. */
FFL__PRIVATE void ffl__mane_layers_draw(const ffl__mane_layer *all);

#endif
