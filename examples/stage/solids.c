#include "stage/solids.h"

#include "common/program.h"
#include "common/report.h"
#include "pack/builtin.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <string.h>

static solid_batch *batch_of(solids *all, const char *name, bool see_through)
{
    for (size_t i = 0; i < all->batch_count; i++)
        if (all->batches[i].see_through == see_through && strcmp(all->batches[i].name, name) == 0)
            return &all->batches[i];
    return NULL;
}

solid_batch *solids_find(solids *all, const char *name)
{
    return batch_of(all, name, false);
}

solid_batch *solids_add_batch(solids *all, const char *name, const bitmap *image, const ffl_layout *layout)
{
    solid_batch batch = {.name = name, .image = bitmap_copy(image), .layout = *layout};
    all->batches = grow(all->batches, all->batch_count, sizeof batch);
    all->batches[all->batch_count] = batch;
    return &all->batches[all->batch_count++];
}

static void add_triangles(solid_batch *batch, const model_part *part, const solid_style *style)
{
    mat4 transform = GLM_MAT4_IDENTITY_INIT;
    if (style->transform)
        memcpy(transform, style->transform, sizeof transform);
    for (size_t first = 0; first + 2 < part->count; first += 3) {
        vec3 corners[3];
        for (size_t i = 0; i < 3; i++)
            glm_mat4_mulv3(transform, part->vertices[first + i].position, 1, corners[i]);
        vec3 edges[2];
        glm_vec3_sub(corners[1], corners[0], edges[0]);
        glm_vec3_sub(corners[2], corners[0], edges[1]);
        solid_vertex vertex = {.tint = {1, 1, 1, 1 - style->transparency}};
        glm_vec3_crossn(edges[0], edges[1], vertex.normal);
        if (style->tint)
            memcpy(vertex.tint, style->tint, sizeof(vec3));
        if (style->glow)
            memcpy(vertex.glow, style->glow, sizeof vertex.glow);
        for (size_t i = 0; i < 3; i++) {
            memcpy(vertex.position, corners[i], sizeof vertex.position);
            memcpy(vertex.uv, part->vertices[first + i].uv, sizeof vertex.uv);
            if (batch->count == batch->capacity)
                batch->vertices = grow(batch->vertices, batch->capacity++, sizeof vertex);
            batch->vertices[batch->count++] = vertex;
        }
    }
    batch->changed = true;
}

void solid_batch_add(solid_batch *batch, const model_part *part, const float position[3], float scale,
                     const float tint[3])
{
    const float transform[16] = {scale, 0, 0,     0, 0,           scale,       0,           0,
                                 0,     0, scale, 0, position[0], position[1], position[2], 1};
    add_triangles(batch, part, &(solid_style){.transform = transform, .tint = tint});
}

void solids_add_part(solids *all, const char *texture, const model_part *part, const solid_style *style)
{
    const bool see_through = style && style->transparency > 0;
    solid_batch *batch = batch_of(all, texture, see_through);
    if (!batch) {
        bitmap image = builtin_image(texture);
        const ffl_layout still = {
            .frame_count = 1, .frame_width = image.width, .frame_height = image.height, .columns = 1};
        batch = solids_add_batch(all, texture, &image, &still);
        batch->see_through = see_through;
        batch->translucent = see_through || image.pixels[3] < 255;
        bitmap_free(&image);
    }
    add_triangles(batch, part, style ? style : &(solid_style){0});
}

void solids_add_box(solids *all, const char *texture, const float box[6], unsigned faces,
                    const solid_style *style)
{
    model_part part = {0};
    for (int face = 0; face < 6; face++)
        if (faces >> face & 1U)
            part_add_box_face(&part, box, face);
    solids_add_part(all, texture, &part, style);
    free(part.vertices);
}

void solids_clear(solids *all)
{
    for (size_t i = 0; i < all->batch_count; i++)
        all->batches[i].count = 0;
}

static void make_objects(solid_batch *batch)
{
    static const size_t offsets[] = {offsetof(solid_vertex, position), offsetof(solid_vertex, uv),
                                     offsetof(solid_vertex, tint), offsetof(solid_vertex, normal),
                                     offsetof(solid_vertex, glow)};
    static const GLint sizes[COUNT_OF(offsets)] = {3, 2, 4, 3, 4};
    batch->texture = frames_texture_new(&batch->image, &batch->layout);
    glGenVertexArrays(1, &batch->vertex_array);
    glGenBuffers(1, &batch->buffer);
    glBindVertexArray(batch->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, batch->buffer);
    for (GLuint attribute = 0; attribute < COUNT_OF(offsets); attribute++)
        float_attribute(attribute, sizes[attribute], sizeof(solid_vertex), offsets[attribute]);
}

void solids_upload(solids *all)
{
    for (size_t index = 0; index < all->batch_count; index++) {
        solid_batch *batch = &all->batches[index];
        if (!batch->changed || batch->count == 0)
            continue;
        batch->changed = false;
        if (!batch->buffer)
            make_objects(batch);
        glBindBuffer(GL_ARRAY_BUFFER, batch->buffer);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(batch->count * sizeof(solid_vertex)), batch->vertices,
                     GL_DYNAMIC_DRAW);
    }
}

void solids_unload(solids *all)
{
    for (size_t i = 0; i < all->batch_count; i++) {
        solid_batch *batch = &all->batches[i];
        glDeleteTextures(1, &batch->texture);
        glDeleteBuffers(1, &batch->buffer);
        glDeleteVertexArrays(1, &batch->vertex_array);
        batch->texture = batch->buffer = batch->vertex_array = 0;
        batch->changed = true;
    }
}

void solids_draw(const solids *all, bool translucent, double time)
{
    const GLint frame_and_cutoff = uniform_named("frame_and_cutoff");
    for (size_t i = 0; i < all->batch_count; i++) {
        const solid_batch *batch = &all->batches[i];
        if (batch->translucent != translucent || batch->count == 0)
            continue;
        texture_bind(0, GL_TEXTURE_2D_ARRAY, batch->texture);
        glUniform2f(frame_and_cutoff, (float)ffl_layout_frame_at(&batch->layout, time),
                    translucent ? 0 : 0.5f);
        glBindVertexArray(batch->vertex_array);
        glDrawArrays(GL_TRIANGLES, 0, (GLsizei)batch->count);
    }
}

void solids_free(solids *all)
{
    solids_unload(all);
    for (size_t i = 0; i < all->batch_count; i++) {
        bitmap_free(&all->batches[i].image);
        free(all->batches[i].vertices);
    }
    free(all->batches);
    *all = (solids){0};
}
