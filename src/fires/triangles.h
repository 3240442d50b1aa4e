/* A host's triangles, as faces. */
#ifndef FFL_FIRES_TRIANGLES_H
#define FFL_FIRES_TRIANGLES_H

#include "fires/face.h"
#include "fires/fires_api.h"

/* Checks triangles, and adds them to the array as faces whose UVs stay within one frame. Two in a row that
   make a rectangle of the frame become one face, which can then be trimmed and given room for its halo. It
   may have added some when it fails. */
FFL__PRIVATE ffl_result ffl__triangles_to_faces(const ffl_hooks *hooks, const ffl_mesh_desc *mesh,
                                                ffl__array *faces);

/* The counts and indices of any mesh. `corners` counts its indices, or its vertices if it has none. */
FFL__PRIVATE ffl_result ffl__triangles_check(const ffl_hooks *hooks, const void *vertices,
                                             int32_t vertex_count, const uint32_t *indices, int32_t corners);

#endif
