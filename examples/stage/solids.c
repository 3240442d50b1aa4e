#include "stage/solids.h"

#include "common/report.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <string.h>

enum {
    FRAME_UNIFORM = 10
};

solid_batch *solids_find(solids *all, const char *name)
{
    for (size_t i = 0; i < all->batch_count; i++)
        if (strcmp(all->batches[i].name, name) == 0)
            return &all->batches[i];
    return NULL;
}

solid_batch *solids_add_batch(solids *all, const char *name, const bitmap *image, const ffl_layout *layout)
{
    solid_batch batch = {.name = name, .texture = frames_texture_new(image, layout), .layout = *layout};
    all->batches = grow(all->batches, all->batch_count, sizeof batch);
    all->batches[all->batch_count] = batch;
    return &all->batches[all->batch_count++];
}

void solid_batch_add(solid_batch *batch, const model_part *part, const float position[3], float scale,
                     const float tint[3])
{
    for (size_t i = 0; i < part->count; i++) {
        ffl_vertex *triangle = &part->vertices[i / 3 * 3];
        solid_vertex vertex = {.uv = {part->vertices[i].uv[0], part->vertices[i].uv[1]}};
        vec3 first_edge;
        vec3 second_edge;
        glm_vec3_sub(triangle[1].position, triangle[0].position, first_edge);
        glm_vec3_sub(triangle[2].position, triangle[0].position, second_edge);
        glm_vec3_crossn(first_edge, second_edge, vertex.normal);
        for (int axis = 0; axis < 3; axis++) {
            vertex.position[axis] = position[axis] + scale * part->vertices[i].position[axis];
            vertex.tint[axis] = tint ? tint[axis] : 1;
        }
        batch->vertices = grow(batch->vertices, batch->count, sizeof vertex);
        batch->vertices[batch->count++] = vertex;
    }
}

void solids_add_lamp(solids *all, lamp light)
{
    all->lamps = grow(all->lamps, all->lamp_count, sizeof light);
    all->lamps[all->lamp_count++] = light;
}

static void bake_lamps(const solids *all, solid_vertex *vertex)
{
    vec3 sum = {0, 0, 0};
    for (size_t i = 0; i < all->lamp_count; i++) {
        lamp *light = &all->lamps[i];
        vec3 towards;
        glm_vec3_sub(light->position, vertex->position, towards);
        const float distance = glm_vec3_norm(towards);
        const float within_reach = fmaxf(1 - distance / (1.5f + 0.4f * (float)light->level), 0);
        const float facing = 0.6f + 0.4f * glm_vec3_dot(towards, vertex->normal) / (distance + 0.01f);
        glm_vec3_muladds(light->color, (0.4f + (float)light->level / 14) * powf(within_reach, 3) * facing,
                         sum);
    }
    /* Many lamps saturate, as a voxel light level does. */
    glm_vec3_scale(sum, 1.5f / (1 + glm_vec3_max(sum)), vertex->lamp_light);
}

void solids_finish(solids *all)
{
    static const GLuint offsets[5] = {offsetof(solid_vertex, position), offsetof(solid_vertex, uv),
                                      offsetof(solid_vertex, tint), offsetof(solid_vertex, normal),
                                      offsetof(solid_vertex, lamp_light)};
    glCreateVertexArrays(1, &all->vertex_array);
    for (GLuint attribute = 0; attribute < COUNT_OF(offsets); attribute++) {
        glEnableVertexArrayAttrib(all->vertex_array, attribute);
        glVertexArrayAttribFormat(all->vertex_array, attribute, attribute == 1 ? 2 : 3, GL_FLOAT, GL_FALSE,
                                  offsets[attribute]);
        glVertexArrayAttribBinding(all->vertex_array, attribute, 0);
    }
    for (size_t index = 0; index < all->batch_count; index++) {
        solid_batch *batch = &all->batches[index];
        for (size_t i = 0; i < batch->count; i++)
            bake_lamps(all, &batch->vertices[i]);
        glCreateBuffers(1, &batch->buffer);
        glNamedBufferData(batch->buffer, (GLsizeiptr)(batch->count * sizeof(solid_vertex)), batch->vertices,
                          GL_STATIC_DRAW);
    }
}

void solids_draw(const solids *all, bool translucent, double time)
{
    glBindVertexArray(all->vertex_array);
    for (size_t i = 0; i < all->batch_count; i++) {
        const solid_batch *batch = &all->batches[i];
        if (batch->translucent != translucent)
            continue;
        glBindTextureUnit(0, batch->texture);
        glUniform2f(FRAME_UNIFORM, (float)ffl_layout_frame_at(&batch->layout, time), translucent ? 0 : 0.5f);
        glVertexArrayVertexBuffer(all->vertex_array, 0, batch->buffer, 0, sizeof(solid_vertex));
        glDrawArrays(GL_TRIANGLES, 0, (GLsizei)batch->count);
    }
}

void solids_free(solids *all)
{
    for (size_t i = 0; i < all->batch_count; i++) {
        glDeleteTextures(1, &all->batches[i].texture);
        glDeleteBuffers(1, &all->batches[i].buffer);
        free(all->batches[i].vertices);
    }
    glDeleteVertexArrays(1, &all->vertex_array);
    free(all->batches);
    free(all->lamps);
    *all = (solids){0};
}
