#ifndef FFL_RENDER_HOST_TEXTURES_H
#define FFL_RENDER_HOST_TEXTURES_H

#include "render/target.h"

/* A picture of the opaque scene, at the target's pixel positions. */
typedef struct ffl__scene_texture {
    unsigned id; /* 0 = none */
    int width, height;
} ffl__scene_texture;

/* The host's own colour or depth, where it is a plain texture that reads back as it was drawn, which
   saves a copy. Its filter and comparison are the host's, so read it through a sampler. */
FFL__PRIVATE ffl__scene_texture ffl__attached_color(const ffl__gl *gl, const ffl__target *target);
FFL__PRIVATE ffl__scene_texture ffl__attached_depth(const ffl__gl *gl, const ffl__target *target);

#endif
