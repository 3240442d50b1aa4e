/* The state guard: the host's values of all the OpenGL state that the library changes. */
#ifndef FFL_GL_STATE_H
#define FFL_GL_STATE_H

#include "gl/functions.h"

enum {
    FFL__BUFFER_TARGETS = 3,
    FFL__UNPACK_SETTINGS = 5
};

typedef struct ffl__gl_state {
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
    float offset_factor, offset_units, offset_clamp;
    int buffers[FFL__BUFFER_TARGETS], unpack_settings[FFL__UNPACK_SETTINGS];
    int active_texture, textures[FFL__END_OF_UNITS], samplers[FFL__END_OF_UNITS];
    int multisampled_texture; /* on FFL__FIRST_IMAGE_UNIT */
    int storage[FFL__STORAGE_BINDINGS];
    int64_t storage_start[FFL__STORAGE_BINDINGS], storage_size[FFL__STORAGE_BINDINGS];
} ffl__gl_state;

/* A query of the stencil reference is clamped to the bound target's stencil bits. Where it may lack some,
   pass a framebuffer that has eight as `stencil_probe`, and otherwise 0. */
FFL__PRIVATE void ffl__gl_state_save(const ffl__gl *gl, unsigned stencil_probe, ffl__gl_state *state);
/* Sets all that could change our pictures and that no ffl__pipeline speaks of. */
FFL__PRIVATE void ffl__gl_state_clear(const ffl__gl *gl);
FFL__PRIVATE void ffl__gl_state_restore(const ffl__gl *gl, const ffl__gl_state *state);

/* These set the first draw buffer's or viewport's state alone, where a context tells them apart. */
FFL__PRIVATE void ffl__gl_set_blend(const ffl__gl *gl, bool on, const int settings[6]);
FFL__PRIVATE void ffl__gl_set_scissor(const ffl__gl *gl, bool on, const int box[4]);
FFL__PRIVATE void ffl__gl_set_viewport(const ffl__gl *gl, const float viewport[4]);
FFL__PRIVATE void ffl__gl_set_color_mask(const ffl__gl *gl, unsigned buffer, const int mask[4]);
/* On the desktop. */
FFL__PRIVATE void ffl__gl_mask_other_draw_buffers(const ffl__gl *gl);

#endif
