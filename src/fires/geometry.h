/* Geometries: the faces that a host gave, kept once however often it gives them. */
#ifndef FFL_FIRES_GEOMETRY_H
#define FFL_FIRES_GEOMETRY_H

#include "fires/world.h"

/* Hashes a part of an array of faces, and points into it. It needs no world, so any thread may call it. */
FFL__PRIVATE ffl__face_run ffl__face_run_of(const ffl__array *faces, size_t first);
/* Finds the geometry with these faces or makes one from a copy, and counts one more user of it. */
FFL__PRIVATE ffl_result ffl__geometry_acquire(ffl_world *world, const ffl__face_run *run, uint32_t *index);
/* The index may be FFL__NONE. */
FFL__PRIVATE void ffl__geometry_release(ffl_world *world, uint32_t index);

#endif
