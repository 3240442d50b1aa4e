/* The faces of cubes and node boxes, before they are turned or scaled. */
#ifndef FFL_FIRES_BOXES_H
#define FFL_FIRES_BOXES_H

#include "fires/face.h"
#include "fires/fires_api.h"

/* `sides` holds FFL_FACE_ bits, or 0 for all six. Returns the number of faces. */
FFL__PRIVATE size_t ffl__cube_faces(uint32_t sides, ffl__face faces[6]);
/* Checks the shape's boxes, and adds their faces to the array. It may have added some when it fails. */
FFL__PRIVATE ffl_result ffl__nodebox_faces(const ffl_hooks *hooks, const ffl_shape *shape, ffl__array *faces);

#endif
