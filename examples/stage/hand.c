#include "stage/hand.h"

#include "common/program.h"
#include "common/report.h"
#include "stage/shaders/hand.frag.h"
#include "stage/shaders/hand.vert.h"

#include <cglm/cglm.h>
#include <string.h>

enum {
    HAND_LAYER = 1
};

hand hand_new(ffl_world *world, ffl_mane_look style)
{
    hand torch = {.program = program_new(hand_vert, hand_frag)};
    glGenVertexArrays(1, &torch.vertex_array);
    const ffl_entity_desc head = {
        .look = style, .box = {-0.02f, 0.01f, -0.02f, 0.02f, 0.12f, 0.02f}, .capsule = true};
    require(ffl_entity_ignite(world, &head, &torch.flame));
    require(ffl_fire_set_layer(world, torch.flame, HAND_LAYER));
    return torch;
}

void hand_free(hand *torch, ffl_world *world)
{
    glDeleteProgram(torch->program);
    glDeleteVertexArrays(1, &torch->vertex_array);
    require(ffl_fire_remove(world, torch->flame));
    *torch = (hand){0};
}

void hand_draw(const hand *torch, ffl_world *world, ffl_renderer *fire, const ffl_view *world_view)
{
    ffl_view view = *world_view;
    mat4 matrix;
    glm_perspective(glm_rad(50), view.projection[5] / view.projection[0], 0.02f, 10, matrix);
    memcpy(view.projection, matrix, sizeof matrix);
    view.layer = HAND_LAYER;

    vec3 head = {0.3f / matrix[0][0] + 0.15f, -0.16f, -0.9f}; /* as the eye sees it */
    glm_translate(matrix, head);
    glm_rotate(matrix, 0.2f, (vec3){-1, 0, 1});
    glm_rotate_y(matrix, 0.4f, matrix);
    glm_scale(matrix, (vec3){0.024f, 0.2f, 0.024f});
    glm_translate_y(matrix, -0.85f);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glUseProgram(torch->program);
    glUniformMatrix4fv(uniform_named("clip_from_cube"), 1, GL_FALSE, matrix[0]);
    glBindVertexArray(torch->vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, 36);
    glDisable(GL_DEPTH_TEST);

    /* The flame has its true place in the world, so its light falls there. */
    memcpy(matrix, view.view, sizeof matrix);
    glm_mat4_inv(matrix, matrix);
    glm_mat4_mulv3(matrix, head, 1, head);
    const double position[3] = {view.origin[0] + (double)head[0], view.origin[1] + (double)head[1],
                                view.origin[2] + (double)head[2]};
    require(ffl_fire_move(world, torch->flame, position, NULL));
    require(ffl_draw(fire, &view));
}
