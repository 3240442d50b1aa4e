#ifndef FFL_RENDER_SHIMMER_PASS_H
#define FFL_RENDER_SHIMMER_PASS_H

#include "render/host_textures.h"
#include "render/program.h"
#include "render/scene_copy.h"

/* What a draw bends. The colour is full size; the depth and the region are in the pixels drawn. */
typedef struct ffl__shimmer_source {
    ffl__scene_texture color, depth;
    ffl_rect region;
} ffl__shimmer_source;

/* Adds to each pixel, once, how the opaque scene differs a little way off. It runs before the flames,
   so it bends what is behind them and cannot crack them. */
typedef struct ffl__shimmer_pass {
    ffl__program bend, bend_multisampled, composite;
    unsigned quad_buffer;
    ffl__shimmer_source source;

    /* For a host that lends no stencil bit. */
    unsigned own_framebuffer, own_differences, own_stencil;
    int own_width, own_height;
} ffl__shimmer_pass;

/* Starts from a zeroed pass. Destroy it whatever this returns. */
FFL__PRIVATE ffl_result ffl__shimmer_pass_create(const ffl__setup *setup, ffl__shimmer_pass *pass);
FFL__PRIVATE void ffl__shimmer_pass_destroy(const ffl__gl *gl, ffl__shimmer_pass *pass);
FFL__PRIVATE void ffl__shimmer_pass_draw(const ffl__frame *frame, ffl__scene_copy *scene,
                                         ffl__shimmer_pass *pass);

/* Into the reduced target, while its layers and stencil are clear. */
FFL__PRIVATE void ffl__shimmer_pass_draw_layer(const ffl__frame *frame, ffl__shimmer_source source,
                                               ffl__shimmer_pass *pass);

#endif
