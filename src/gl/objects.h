/* The textures, buffers and framebuffers that stand for a list's images and tables. */
#ifndef FFL_GL_OBJECTS_H
#define FFL_GL_OBJECTS_H

#include "gl/target.h"

#define FFL__TABLE_WIDTH 1024 /* rows to a line of a texture, as in shaders/vertex.glsl */

/* The vertex array's 16-bit indices: those of FFL__QUADS, and then those of FFL__LADDERS. */
#define FFL__QUAD_INDICES (6 * FFL__MOST_SHAPES)
#define FFL__LADDER_INDICES (3 * (FFL__LADDER_VERTICES - 2) * FFL__MOST_SHAPES)

typedef struct ffl__gl_objects {
    ffl__array images, tables, framebuffers;
    /* One texel of depth and stencil: bound where a draw has no image, and a target with eight stencil bits.
     */
    unsigned spare_texture, stencil_probe;
    unsigned loose_framebuffer;                   /* for what is attached only for a moment */
    unsigned host_samplers[FFL__FIRST_OWN_IMAGE]; /* by image, since its textures have its own filters */
    unsigned vertex_array, buffers[2];
    /* What is bound, so that nothing is bound twice. All bits set = unknown. */
    struct {
        unsigned draw_framebuffer, active_unit;
        unsigned textures[FFL__END_OF_UNITS], samplers[FFL__END_OF_UNITS], storage[FFL__DRAW_TABLES];
    } bound;
    bool holds_host_color; /* the loose framebuffer does */
} ffl__gl_objects;

/* All but the last need the host's state to be saved and cleared. */
FFL__PRIVATE void ffl__gl_objects_create(const ffl__gl *gl, ffl__gl_objects *objects);
/* After anything else may have changed the bindings. */
FFL__PRIVATE void ffl__gl_objects_forget_bindings(ffl__gl_objects *objects);
/* All that can fail: makes room for what the list names, and checks it against the limits. Then it makes
   and deletes textures to match the list's images. */
FFL__PRIVATE ffl_result ffl__gl_objects_match(const ffl__gl *gl, const ffl__device *device,
                                              const ffl__commands *commands, ffl__gl_objects *objects);
FFL__PRIVATE void ffl__gl_upload_rows(const ffl__gl *gl, const ffl__upload_rows *upload, const ffl__row *rows,
                                      ffl__gl_objects *objects);
/* An upload, a move or mipmaps. */
FFL__PRIVATE void ffl__gl_change_texels(const ffl__gl *gl, const ffl__commands *commands,
                                        const ffl__command *command, ffl__gl_objects *objects);
FFL__PRIVATE void ffl__gl_bind_inputs(const ffl__gl *gl, const ffl__gl_target *target, const ffl__draw *draw,
                                      ffl__gl_objects *objects);
/* It may change both framebuffer bindings. */
FFL__PRIVATE unsigned ffl__gl_framebuffer_for(const ffl__gl *gl, const ffl__gl_target *target,
                                              ffl__attachments attachments, ffl__gl_objects *objects);
FFL__PRIVATE void ffl__gl_bind_draw_framebuffer(const ffl__gl *gl, unsigned framebuffer,
                                                ffl__gl_objects *objects);
/* So that a texture which the host deletes is freed. */
FFL__PRIVATE void ffl__gl_let_go_of_host_color(const ffl__gl *gl, ffl__gl_objects *objects);
FFL__PRIVATE unsigned ffl__gl_texture_of(const ffl__gl_objects *objects, uint32_t image);
FFL__PRIVATE void ffl__gl_objects_destroy(const ffl_hooks *hooks, const ffl__gl *gl,
                                          ffl__gl_objects *objects);

#endif
