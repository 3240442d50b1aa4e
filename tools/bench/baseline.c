#include "bench/baseline.h"

#include "bench/shaders/cutout.frag.h"
#include "bench/shaders/flame.frag.h"
#include "bench/shaders/halo.frag.h"
#include "bench/shaders/quad.vert.h"
#include "bench/shaders/shimmer.frag.h"
#include "common/program.h"
#include "common/report.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <string.h>

enum {
    QUADS_A_FIRE = 6
};

/* As in shaders/quad.vert. */
typedef struct quad {
    vec3 foot;
    float phase;
    vec3 across;
    float distance;
    vec3 up;
    float padding;
} quad;

static int farthest_first(const void *left, const void *right)
{
    const float a = ((const quad *)left)->distance;
    const float b = ((const quad *)right)->distance;
    return (a < b) - (a > b);
}

/* Luanti's four leaning sides, then its two diagonals. */
static quad fire_quad(vec3 node, int index)
{
    const bool is_side = index < 4;
    const float yaw = glm_rad(is_side ? 90 * (float)index : index == 4 ? 45 : -45);
    const float lean = is_side ? glm_rad(10) : 0;
    vec3 outwards = {-sinf(yaw), 0, cosf(yaw)};
    quad made = {.across = {cosf(yaw), 0, sinf(yaw)},
                 .up = {0, cosf(lean), 0},
                 .phase = 12.9f * node[0] + 7.7f * node[2]};
    glm_vec3_muladds(outwards, -sinf(lean), made.up);
    glm_vec3_copy(node, made.foot);
    glm_vec3_muladds(outwards, is_side ? 0.4f : 0, made.foot);
    glm_vec3_muladds(made.up, -0.5f, made.foot);
    return made;
}

static GLsizei list_quads(const ffl_view *view, int side, quad *quads)
{
    mat4 matrix;
    vec4 planes[6];
    clip_from_world(view, matrix);
    glm_frustum_planes(matrix, planes);
    memcpy(matrix, view->view, sizeof matrix);
    GLsizei count = 0;
    for (int i = 0; i < side * side * QUADS_A_FIRE; i++) {
        vec3 node;
        field_node(side, i / QUADS_A_FIRE, node);
        vec3 box[2] = {{node[0] - 0.5f, node[1] - 0.5f, node[2] - 0.5f},
                       {node[0] + 0.5f, node[1] + 1.1f, node[2] + 0.5f}};
        if (!glm_aabb_frustum(box, planes))
            continue;
        quad *made = &quads[count++];
        *made = fire_quad(node, i % QUADS_A_FIRE);
        vec3 centre;
        glm_vec3_copy(made->foot, centre);
        glm_vec3_muladds(made->up, 0.5f, centre);
        glm_mat4_mulv3(matrix, centre, 1, centre);
        made->distance = glm_vec3_norm(centre);
    }
    qsort(quads, (size_t)count, sizeof *quads, farthest_first);
    return count;
}

baseline baseline_new(const flame_art *art, int side, const ffl_view *view, const float eye[3],
                      const framebuffer *target)
{
    quad *quads = allocate((size_t)side * (size_t)side * QUADS_A_FIRE, sizeof *quads);
    baseline rival = {.programs = {program_new(quad_vert, cutout_frag), program_new(quad_vert, flame_frag),
                                   program_new(quad_vert, halo_frag), program_new(quad_vert, shimmer_frag)},
                      .art = frames_texture_new(&art->image, &art->info.layout),
                      .quad_count = list_quads(view, side, quads),
                      .screen_copy = framebuffer_new(target->width, target->height, GL_RGBA16F, 0, 1),
                      .info = art->info,
                      .eye = {eye[0], eye[1], eye[2]}};
    glTextureParameteri(rival.art, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTextureParameteri(rival.art, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTextureParameteri(rival.art, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTextureParameteri(rival.screen_copy.color, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glCreateVertexArrays(1, &rival.vertex_array);
    glCreateBuffers(1, &rival.quad_buffer);
    glNamedBufferData(rival.quad_buffer, (GLsizeiptr)((size_t)rival.quad_count * sizeof *quads), quads,
                      GL_STATIC_DRAW);
    free(quads);
    return rival;
}

void baseline_free(baseline *rival)
{
    for (int pass = 0; pass < PASS_COUNT; pass++)
        glDeleteProgram(rival->programs[pass]);
    glDeleteVertexArrays(1, &rival->vertex_array);
    glDeleteBuffers(1, &rival->quad_buffer);
    glDeleteTextures(1, &rival->art);
    framebuffer_free(&rival->screen_copy);
}

static void draw_pass(const baseline *rival, const ffl_view *view, int pass)
{
    const ffl_ramp *ramp = &rival->info.ramp;
    const ffl_fog *fog = &view->fog;
    /* As in shaders/settings.glsl. */
    const float settings[7][4] = {
        {ramp->core[0], ramp->core[1], ramp->core[2], ramp->luminance_low},
        {ramp->tip[0], ramp->tip[1], ramp->tip[2], ramp->luminance_high},
        {(float)ffl_layout_frame_at(&rival->info.layout, view->time), (float)fmod(view->time, 60),
         pass == PASS_SHIMMER ? 0.6f : 0, pass == PASS_CUTOUT ? (float)rival->quad_count : 0},
        {(float)rival->info.layout.frame_width, (float)rival->info.layout.frame_height,
         1 / (float)rival->screen_copy.width, 1 / (float)rival->screen_copy.height},
        {rival->eye[0], rival->eye[1], rival->eye[2], fog->start},
        {fog->color[0], fog->color[1], fog->color[2], fog->end},
        {fog->absorption[0], fog->absorption[1], fog->absorption[2], 0}};
    mat4 matrix;
    clip_from_world(view, matrix);
    glUseProgram(rival->programs[pass]);
    glUniformMatrix4fv(0, 1, GL_FALSE, matrix[0]);
    glUniform4fv(1, 7, settings[0]);
    glBindVertexArray(rival->vertex_array);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, rival->quad_buffer);
    glBindTextureUnit(0, rival->art);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, rival->quad_count);
}

void baseline_draw_cutout(const baseline *rival, const ffl_view *view)
{
    glEnable(GL_DEPTH_TEST);
    draw_pass(rival, view, PASS_CUTOUT);
    glDisable(GL_DEPTH_TEST);
}

void baseline_draw_three_passes(const baseline *rival, const ffl_view *view, const framebuffer *target)
{
    glBlitNamedFramebuffer(target->id, rival->screen_copy.id, 0, 0, target->width, target->height, 0, 0,
                           target->width, target->height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindTextureUnit(1, rival->screen_copy.color);
    glEnable(GL_DEPTH_TEST);
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    draw_pass(rival, view, PASS_FLAME);
    glBlendFunc(GL_ONE, GL_ONE);
    draw_pass(rival, view, PASS_HALO);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_NOTEQUAL, 1, 1);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    draw_pass(rival, view, PASS_SHIMMER);
    glDisable(GL_STENCIL_TEST);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
    glDisable(GL_DEPTH_TEST);
}
