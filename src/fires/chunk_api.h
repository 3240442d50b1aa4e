/* ---- Chunks: a mesher's fires, replaced as a whole ---- */
#ifndef FFL_CHUNK_API_H
#define FFL_CHUNK_API_H

#include "fires/fires_api.h"

/* A list belongs to no world, so a worker thread can fill its own with no lock and no OpenGL. */
typedef struct ffl_fire_list ffl_fire_list;

/* Makes an empty list. hooks may be NULL; they are called on whichever thread uses the list. */
FFL_API ffl_result ffl_fire_list_create(const ffl_hooks *hooks, ffl_fire_list **out);
/* Frees the list. The fires that it gave to a chunk stay. */
FFL_API void ffl_fire_list_destroy(ffl_fire_list *list);
/* Copies desc with its transform and boxes, and checks all but its handles. desc->group must be zeroed. */
FFL_API ffl_result ffl_fire_list_add(ffl_fire_list *list, const ffl_fire_desc *desc);
/* ffl_fire_list_add for a mesh fire that needs no ffl_mesh. It copies the triangles, and of desc->shape reads
   only visual_scale and sheltered. The world keeps them for as long as a fire has them. */
FFL_API ffl_result ffl_fire_list_add_triangles(ffl_fire_list *list, const ffl_fire_desc *desc,
                                               const ffl_mesh_desc *triangles);
/* Empties the list, and keeps its memory for the next chunk. */
FFL_API void ffl_fire_list_clear(ffl_fire_list *list);

/* A key for a host that has none: distinct for x and z within 8,388,608 of 0, and y within 32,768. */
FFL_API uint64_t ffl_chunk_key(int32_t x, int32_t y, int32_t z);
/* Makes the list the fires of the chunk with that key, which is any number of the host's. A fire with
   the position and material of one that the chunk had is that same fire, with its handle, phase and
   state. The list stays the caller's. */
FFL_API ffl_result ffl_chunk_replace(ffl_world *world, uint64_t key, const ffl_fire_list *list);
/* As ffl_chunk_replace, but new fires kindle and missing ones retire, with events, and one that returns while
   it is going out catches again. A chunk's first load, and any before the first ffl_world_advance, does
   neither. Call it for chunks with no fires too: each is remembered until ffl_chunk_drop. A retiring fire is
   still the chunk's, and uses its material but not its mesh. */
FFL_API ffl_result ffl_chunk_update(ffl_world *world, uint64_t key, const ffl_fire_list *list);
/* No view draws a hidden chunk's fires, but they keep their handles and state, burn on and give light.
   It holds for fires that ffl_chunk_replace brings later, even if the chunk has none now. Setting what
   is already set costs one look-up. */
FFL_API ffl_result ffl_chunk_set_hidden(ffl_world *world, uint64_t key, bool hidden);
/* Removes the chunk's fires at once, if it has any, and forgets that it was loaded or hidden. */
FFL_API ffl_result ffl_chunk_drop(ffl_world *world, uint64_t key);

#endif
