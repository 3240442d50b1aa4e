#ifndef FFL_RENDER_STATE_H
#define FFL_RENDER_STATE_H

#include "render/gl.h"

enum {
    FFL__BUFFER_TARGETS = 3,
    FFL__UNPACK_SETTINGS = 5
};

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
    int polygon_mode[2], cull_face, front_face, provoking_vertex;
    int clamp_color;
    float offset_factor, offset_units;
    int buffers[FFL__BUFFER_TARGETS], unpack_settings[FFL__UNPACK_SETTINGS];
    int active_texture, textures[FFL__TEXTURE_UNITS], samplers[FFL__TEXTURE_UNITS];
    int multisampled_texture; /* on FFL__COLOR_UNIT */
    int storage[FFL__STORAGE_BINDINGS];
    int64_t storage_start[FFL__STORAGE_BINDINGS], storage_size[FFL__STORAGE_BINDINGS];
} ffl__state;

/* A query of the stencil reference is clamped to the bound target's stencil bits. These keep a target of one
   pixel that has eight, so that the reference of a host whose target has none can be read. */
FFL__PRIVATE void ffl__state_create(ffl__gl *gl);
FFL__PRIVATE void ffl__state_destroy(const ffl__gl *gl);

/* Saves the host's state, unless `state` is NULL, then sets what every pass starts from: all tests and
   blending off, no depth write, and only the first attachment's colour writable. */
FFL__PRIVATE void ffl__state_take(const ffl__gl *gl, ffl__state *state);
FFL__PRIVATE void ffl__state_restore(const ffl__gl *gl, const ffl__state *state);

FFL__PRIVATE void ffl__gl_switch(const ffl__gl *gl, unsigned capability, bool on);
/* Blends the colour and keeps the host's alpha. */
FFL__PRIVATE void ffl__gl_blend(const ffl__gl *gl, unsigned equation, unsigned destination_factor);
FFL__PRIVATE void ffl__gl_depth_test(const ffl__gl *gl, bool reversed);

#endif
