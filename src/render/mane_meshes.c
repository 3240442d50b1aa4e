#include "render/mane_meshes.h"

#include "mane/pattern.h"

#include <string.h>

static void ffl__pattern_upload(const ffl__gl *gl, const uint8_t *texels, int width, int height,
                                unsigned *texture)
{
    ffl__gl_texture_renew(gl, texture, FFL__GL_RGBA8, 1, width, height);
    gl->TextureParameteri(*texture, FFL__GL_TEXTURE_WRAP_S, FFL__GL_REPEAT);
    gl->TextureParameteri(*texture, FFL__GL_TEXTURE_WRAP_T, FFL__GL_REPEAT);
    gl->TextureSubImage2D(*texture, 0, 0, 0, width, height, FFL__GL_RGBA, FFL__GL_UNSIGNED_BYTE, texels);
}

static void ffl__mane_quads_create(const ffl__gl *gl, ffl__gpu_mane_meshes *all)
{
    static const int corners[6] = {0, 1, 3, 0, 3, 2};
    uint16_t indices[6 * FFL__TONGUES];
    for (int i = 0; i < 6 * FFL__TONGUES; i++)
        indices[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);
    gl->CreateBuffers(1, &all->quad_indices);
    gl->NamedBufferData(all->quad_indices, (ptrdiff_t)sizeof indices, indices, FFL__GL_STATIC_DRAW);
    gl->CreateVertexArrays(1, &all->quads);
    gl->VertexArrayElementBuffer(all->quads, all->quad_indices);
}

static void ffl__gpu_mane_mesh_drop(const ffl__gl *gl, ffl__gpu_mane_mesh *copy)
{
    gl->DeleteBuffers(1, &copy->corners);
    gl->DeleteTextures(1, &copy->pattern);
    memset(copy, 0, sizeof *copy);
}

ffl_result ffl__gpu_mane_meshes_reserve(const ffl_world *world, ffl__gpu_mane_meshes *all)
{
    return ffl__array_reserve(&world->hooks, &all->meshes, ffl__pool_end(&ffl__manes_of(world)->meshes),
                              sizeof(ffl__gpu_mane_mesh));
}

void ffl__gpu_mane_meshes_update(const ffl__gl *gl, const ffl_world *world, ffl__gpu_mane_meshes *all)
{
    const ffl__pool *pool = &ffl__manes_of(world)->meshes;
    all->meshes.count = ffl__pool_end(pool);
    if (!all->default_pattern) {
        uint8_t texels[FFL__PATTERN_SIDE * FFL__PATTERN_SIDE * 4];
        ffl__pattern_generate(texels);
        ffl__pattern_upload(gl, texels, FFL__PATTERN_SIDE, FFL__PATTERN_SIDE, &all->default_pattern);
        ffl__mane_quads_create(gl, all);
    }
    for (uint32_t i = 0; i < ffl__pool_end(pool); i++) {
        ffl__gpu_mane_mesh *copy = (ffl__gpu_mane_mesh *)all->meshes.items + i;
        const uint64_t id = ffl__pool_live(pool, i) ? ffl__pool_id(pool, i) : 0;
        if (copy->id == id)
            continue;
        ffl__gpu_mane_mesh_drop(gl, copy);
        if (!id)
            continue;
        const ffl__mane_mesh *mesh = ffl__mane_mesh_at(world, i);
        copy->id = id;
        gl->CreateBuffers(1, &copy->corners);
        gl->NamedBufferData(copy->corners, (ptrdiff_t)((size_t)mesh->corner_count * sizeof *mesh->corners),
                            mesh->corners, FFL__GL_STATIC_DRAW);
        if (mesh->pattern)
            ffl__pattern_upload(gl, mesh->pattern, mesh->pattern_width, mesh->pattern_height, &copy->pattern);
    }
}

void ffl__gpu_mane_meshes_destroy(const ffl_hooks *hooks, const ffl__gl *gl, ffl__gpu_mane_meshes *all)
{
    for (size_t i = 0; i < all->meshes.count; i++)
        ffl__gpu_mane_mesh_drop(gl, (ffl__gpu_mane_mesh *)all->meshes.items + i);
    gl->DeleteTextures(1, &all->default_pattern);
    gl->DeleteVertexArrays(1, &all->quads);
    gl->DeleteBuffers(1, &all->quad_indices);
    ffl__release(hooks, all->meshes.items);
}
