#include "sandbox/columns.h"

#include <cglm/cglm.h>
#include <string.h>

typedef struct meshing {
    const game *play;
    int count;
    int slots[RING * RING];
    mesh opaque[RING * RING], clear[RING * RING];
} meshing;

void columns_open(columns *drawn)
{
    *drawn = (columns){0};
    glCreateTextures(GL_TEXTURE_3D, 1, &drawn->nodes);
    glTextureStorage3D(drawn->nodes, 1, GL_RGBA8, RING * SIDE, HEIGHT, RING * SIDE);
    glTextureParameteri(drawn->nodes, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTextureParameteri(drawn->nodes, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glClearTexImage(drawn->nodes, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    for (int i = 0; i < RING * RING; i++)
        glCreateBuffers(1, &drawn->meshes[i].buffer);
}

void columns_close(columns *drawn)
{
    glDeleteTextures(1, &drawn->nodes);
    for (int i = 0; i < RING * RING; i++)
        glDeleteBuffers(1, &drawn->meshes[i].buffer);
}

static void upload_nodes(const columns *drawn, column *part, int slot)
{
    static uint8_t texels[COLUMN_NODES][4];
    for (int i = 0; i < COLUMN_NODES; i++) {
        const block kind = (block)part->blocks[i];
        const spot at = node_spot(part, i);
        texels[i][0] = block_is(kind, IS_OPAQUE) ? 255 : kind == BLOCK_LEAVES ? 100 : 0;
        texels[i][1] = part->wear[i];
        texels[i][2] = part->glow[i];
        texels[i][3] = at.y > part->roofs[floor_index(at)] ? 255 : 0;
    }
    glTextureSubImage3D(drawn->nodes, 0, slot % RING * SIDE, 0, slot / RING * SIDE, SIDE, HEIGHT, SIDE,
                        GL_RGBA, GL_UNSIGNED_BYTE, texels);
    part->needs_upload = false;
}

static void corner_from_eye(const game *play, const column *part, vec3 out)
{
    double eye[3];
    player_eye(play, eye);
    glm_vec3_copy((vec3){(float)(part->x - eye[0]), (float)-eye[1], (float)(part->z - eye[2])}, out);
}

static void find_in_sight(columns *drawn, const game *play, const scene *seen)
{
    mat4 matrix;
    vec4 planes[6];
    float distances[RING * RING];
    memcpy(matrix, seen->clip_from_eye, sizeof matrix);
    glm_frustum_planes(matrix, planes);
    drawn->sight_count = 0;
    for (int slot = 0; slot < RING * RING; slot++) {
        if (!play->land.slots[slot])
            continue;
        vec3 box[2];
        corner_from_eye(play, play->land.slots[slot], box[0]);
        glm_vec3_add(box[0], (vec3){SIDE, HEIGHT, SIDE}, box[1]);
        glm_vec3_subs(box[0], 1, box[0]);
        distances[slot] = hypotf(box[0][0] + box[1][0], box[0][2] + box[1][2]) / 2;
        if (distances[slot] > seen->fog_end + SIDE || !glm_aabb_frustum(box, planes))
            continue;
        int place = drawn->sight_count++;
        for (; place > 0 && distances[drawn->in_sight[place - 1]] > distances[slot]; place--)
            drawn->in_sight[place] = drawn->in_sight[place - 1];
        drawn->in_sight[place] = slot;
    }
}

static void mesh_job(void *context, int32_t index)
{
    meshing *work = context;
    mesh_column(work->play, work->play->land.slots[work->slots[index]], &work->opaque[index],
                &work->clear[index]);
}

void columns_update(columns *drawn, game *play, const scene *seen)
{
    for (int slot = 0; slot < RING * RING; slot++) {
        column *part = play->land.slots[slot];
        column_mesh *made = &drawn->meshes[slot];
        if (part && part->needs_upload)
            upload_nodes(drawn, part, slot);
        if (!part && made->opaque_count + made->clear_count > 0) {
            glNamedBufferData(made->buffer, 0, NULL, GL_STATIC_DRAW);
            made->opaque_count = made->clear_count = 0;
        }
    }
    find_in_sight(drawn, play, seen);

    meshing work = {.play = play};
    for (int i = 0; i < drawn->sight_count; i++)
        if (play->land.slots[drawn->in_sight[i]]->needs_mesh)
            work.slots[work.count++] = drawn->in_sight[i];
    const ffl_parallel_for workers = play->chosen.workers;
    if (workers.run && work.count > 0)
        workers.run(workers.user, work.count, mesh_job, &work);
    for (int i = 0; i < work.count; i++) {
        if (!workers.run)
            mesh_job(&work, i);
        column_mesh *made = &drawn->meshes[work.slots[i]];
        archive *vertices = &work.opaque[i].vertices;
        made->opaque_count = mesh_count(&work.opaque[i]);
        made->clear_count = mesh_count(&work.clear[i]);
        archive_append(vertices, work.clear[i].vertices.bytes, work.clear[i].vertices.size);
        glNamedBufferData(made->buffer, (GLsizeiptr)vertices->size, vertices->bytes, GL_STATIC_DRAW);
        archive_free(vertices);
        archive_free(&work.clear[i].vertices);
        play->land.slots[work.slots[i]]->needs_mesh = false;
    }
}

void columns_draw(const columns *drawn, const game *play, bool clear)
{
    for (int i = 0; i < drawn->sight_count; i++) {
        const int slot = drawn->in_sight[clear ? drawn->sight_count - 1 - i : i];
        const column_mesh *made = &drawn->meshes[slot];
        vec3 corner;
        corner_from_eye(play, play->land.slots[slot], corner);
        glUniform3fv(0, 1, corner);
        glBindVertexBuffer(0, made->buffer, 0, sizeof(vertex));
        glDrawArrays(GL_TRIANGLES, clear ? made->opaque_count : 0,
                     clear ? made->clear_count : made->opaque_count);
    }
}
