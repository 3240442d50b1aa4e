#ifndef FFL_RENDER_ATLAS_H
#define FFL_RENDER_ATLAS_H

#include "fires/world.h"
#include "render/gl.h"

/* Every material's sheet in one set of textures, so that one draw call can mix them in any order. */
typedef struct ffl__atlas {
    unsigned planes[FFL__PLANE_COUNT];
    int32_t width, height;
    ffl__array places; /* of ffl_rect, by material */
    uint64_t revision;
} ffl__atlas;

FFL__PRIVATE ffl_result ffl__atlas_update(const ffl__gl *gl, const ffl_world *world, ffl__atlas *atlas);

#endif
