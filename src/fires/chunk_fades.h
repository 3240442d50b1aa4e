/* Kindles and retires a chunk's fires, in steps that cannot fail. */
#ifndef FFL_FIRES_CHUNK_FADES_H
#define FFL_FIRES_CHUNK_FADES_H

#include "fires/world.h"

/* Whether the world has been advanced. Until then nothing can take time. */
FFL__PRIVATE bool ffl__fades_can_run(const ffl_world *world);
/* Makes room for the records of that many fires. The caller makes room for their extras. */
FFL__PRIVATE ffl_result ffl__fades_reserve(ffl_world *world, size_t count);
/* For a fire that was just added. */
FFL__PRIVATE void ffl__fade_in(ffl_world *world, uint32_t fire);
FFL__PRIVATE void ffl__fade_out(ffl_world *world, uint32_t fire);
/* Kindles the fire if it is retiring. It needs no room. */
FFL__PRIVATE void ffl__fade_back(ffl_world *world, uint32_t fire);

#endif
