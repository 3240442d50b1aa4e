#ifndef STAGE_SUBJECT_H
#define STAGE_SUBJECT_H

#include "stage/stage.h"

/* The node or entity of this name, or for NULL the pack's brightest fire. Exits if it cannot be drawn.
   End it with exhibit_free. */
exhibit subject_load(stage *scene, const char *name);
/* Its first flame's tile, for a game. It lasts as long as the stage. */
ffl_tile_desc subject_tile(stage *scene, const char *name);

#endif
