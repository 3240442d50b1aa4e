#ifndef FFL_RENDER_TARGET_H
#define FFL_RENDER_TARGET_H

#include "render/gl.h"

/* The host's bound framebuffer, as queries describe it. */
typedef struct ffl__target {
    unsigned framebuffer;
    unsigned draw_buffer;
    int viewport[4];
    float exact_viewport[4];
    unsigned color_format;           /* one that holds a copy without loss */
    unsigned depth_format;           /* the same as the host's, as a blit demands; 0 = no depth */
    uint8_t stencil_bits;            /* those that exist */
    ffl_encoding encoding;           /* never the default */
    float depth_scale, depth_offset; /* stored depth = clip z / w * scale + offset */
    bool is_float;
    bool holds_negatives;
    bool multisampled;
    bool top_down; /* the clip origin is the upper left */
} ffl__target;

FFL__PRIVATE ffl_result ffl__target_query(const ffl_hooks *hooks, const ffl__gl *gl, ffl_encoding encoding,
                                          ffl__target *target);

#endif
