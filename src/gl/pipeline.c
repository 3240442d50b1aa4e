/* Turns a pipeline's plain fields into calls. */
#include "gl/pipeline.h"

#include "gl/state.h"

#include <string.h>

/* By ffl__test. */
static const unsigned ffl__gl_tests[] = {FFL__GL_ALWAYS, FFL__GL_ALWAYS, FFL__GL_LEQUAL,
                                         FFL__GL_GEQUAL, FFL__GL_EQUAL,  FFL__GL_NOTEQUAL};

static void ffl__set_color(const ffl__gl *gl, const ffl__gl_target *target, const ffl__pipeline *next)
{
    static const int equations[] = {FFL__GL_FUNC_ADD, FFL__GL_FUNC_ADD, FFL__GL_FUNC_ADD,
                                    FFL__GL_FUNC_REVERSE_SUBTRACT, FFL__GL_MAX};
    const bool to_host = next->to.color < FFL__FIRST_OWN_IMAGE;
    const bool blends = next->blend != FFL__BLEND_NONE;
    const int settings[6] = {FFL__GL_ONE,
                             next->blend == FFL__BLEND_OVER ? FFL__GL_ONE_MINUS_SRC_ALPHA : FFL__GL_ONE,
                             to_host ? FFL__GL_ZERO : FFL__GL_ONE,
                             to_host ? FFL__GL_ONE : FFL__GL_ONE_MINUS_SRC_ALPHA,
                             equations[next->blend],
                             FFL__GL_FUNC_ADD};
    int mask[4];
    for (int i = 0; i < 4; i++)
        mask[i] = next->writes_color && (!to_host || (target->color_mask[i] && (i < 3 || blends)));
    ffl__gl_set_blend(gl, blends, settings);
    ffl__gl_set_color_mask(gl, 0, mask);
}

static void ffl__set_stencil(const ffl__gl *gl, const ffl__pipeline *next)
{
    static const unsigned writes[] = {FFL__GL_KEEP, FFL__GL_REPLACE, FFL__GL_ZERO};
    ffl__gl_switch(gl, FFL__GL_STENCIL_TEST, next->stencil_test != FFL__TEST_OFF);
    gl->StencilMaskSeparate(FFL__GL_FRONT_AND_BACK, next->stencil_bits);
    gl->StencilFuncSeparate(FFL__GL_FRONT_AND_BACK, ffl__gl_tests[next->stencil_test], next->stencil_bits,
                            next->stencil_bits);
    gl->StencilOpSeparate(FFL__GL_FRONT_AND_BACK, FFL__GL_KEEP, FFL__GL_KEEP, writes[next->stencil_write]);
}

void ffl__gl_set_output(const ffl__gl *gl, const ffl__gl_target *target, const ffl__pipeline *last,
                        const ffl__pipeline *next)
{
    if (!last || last->scissored != next->scissored ||
        memcmp(&last->scissor, &next->scissor, sizeof next->scissor) != 0) {
        const int box[4] = {next->scissor.x, next->scissor.y, next->scissor.width, next->scissor.height};
        ffl__gl_set_scissor(gl, next->scissored, box);
    }
    if (!last || last->to.color != next->to.color || last->writes_color != next->writes_color ||
        last->blend != next->blend)
        ffl__set_color(gl, target, next);
    if (!last || last->depth_test != next->depth_test || last->writes_depth != next->writes_depth) {
        ffl__gl_switch(gl, FFL__GL_DEPTH_TEST, next->depth_test != FFL__TEST_OFF);
        gl->DepthFunc(ffl__gl_tests[next->depth_test]);
        gl->DepthMask(next->writes_depth);
    }
    if (!last || last->depth_bias[0] != next->depth_bias[0] || last->depth_bias[1] != next->depth_bias[1]) {
        ffl__gl_switch(gl, FFL__GL_POLYGON_OFFSET_FILL, next->depth_bias[1] != 0);
        gl->PolygonOffset(next->depth_bias[0], next->depth_bias[1]);
    }
    if (!last || last->stencil_bits != next->stencil_bits || last->stencil_test != next->stencil_test ||
        last->stencil_write != next->stencil_write)
        ffl__set_stencil(gl, next);
}

void ffl__gl_set_geometry(const ffl__gl *gl, const ffl__pipeline *last, const ffl__pipeline *next)
{
    bool moved = !last;
    for (int i = 0; i < 4 && !moved; i++)
        moved = last->viewport[i] != next->viewport[i];
    if (moved)
        ffl__gl_set_viewport(gl, next->viewport);
    if (!last || last->culls_back != next->culls_back)
        ffl__gl_switch(gl, FFL__GL_CULL_FACE, next->culls_back);
    /* On ES the shaders clip by themselves. */
    for (unsigned i = 0; i < 4 && gl->has[FFL__DESKTOP] && (!last || last->clips != next->clips); i++)
        ffl__gl_switch(gl, FFL__GL_CLIP_DISTANCE0 + i, next->clips);
}
