#ifndef STAGE_GALLERY_H
#define STAGE_GALLERY_H

#include "stage/stage.h"

/* Every flame of the pack on a floor at y = 0.5. Returns how many could be drawn. */
size_t gallery_build(stage *scene);

#endif
