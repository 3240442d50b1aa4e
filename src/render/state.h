#ifndef FFL_RENDER_STATE_H
#define FFL_RENDER_STATE_H

#include "render/gl.h"

/* The host's values of all the OpenGL state that the library changes. */
typedef struct ffl__state {
    uint32_t switches; /* a bit for each capability that state.c lists */
    bool blend, scissor;
    int program, vertex_array, draw_framebuffer, read_framebuffer;
    int scissor_box[4];
    int blend_settings[6];
    int color_masks[8][4];
    int depth_func, depth_mask;
    int stencil[2][7]; /* front, back */
    int polygon_mode[2];
    float offset_factor, offset_units;
    int unpack_buffer, unpack_settings[4];
    int active_texture, textures[FFL__TEXTURE_UNITS], samplers[FFL__TEXTURE_UNITS];
    int storage[FFL__STORAGE_BINDINGS];
    int64_t storage_start[FFL__STORAGE_BINDINGS], storage_size[FFL__STORAGE_BINDINGS];
} ffl__state;

/* Saves the host's state, then sets what every pass starts from: all tests and blending off, no depth
   write, and only the first attachment's colour writable. */
FFL__PRIVATE void ffl__state_take(const ffl__gl *gl, ffl__state *state);
FFL__PRIVATE void ffl__state_restore(const ffl__gl *gl, const ffl__state *state);

FFL__PRIVATE void ffl__gl_switch(const ffl__gl *gl, unsigned capability, bool on);
/* Blends the colour and keeps the host's alpha. */
FFL__PRIVATE void ffl__gl_blend(const ffl__gl *gl, unsigned equation, unsigned destination_factor);
FFL__PRIVATE void ffl__gl_depth_test(const ffl__gl *gl, bool reversed);

#endif
