/* Keeps a field round each eye that the world is seen from. */
#ifndef FFL_FIRELIGHT_EYES_H
#define FFL_FIRELIGHT_EYES_H

#include "firelight/firelight.h"

/* The light for a view from this position in the world. Unless it must be `whole`, much change is spread over
   the frames that follow. */
FFL__PRIVATE ffl_result ffl__light_for_eye(const ffl_world *world, const double eye[3], double time,
                                           bool whole, int *number);
/* Does nothing to NULL. */
FFL__PRIVATE void ffl__eye_light_free(ffl__eye_light **light);

#endif
