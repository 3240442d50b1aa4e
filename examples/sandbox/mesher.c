#include "sandbox/generate.h"
#include "sandbox/mesh.h"

#include <cglm/cglm.h>
#include <string.h>

/* For each face: outwards, rightwards and downwards. */
static const int face_axes[6][3][3] = {
    {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},   {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
    {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}, {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
    {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},  {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}}};

void mesh_add_quad(mesh *triangles, const vertex corners[4])
{
    /* Split along the brighter diagonal, so that a dark corner stays in its corner. */
    static const int orders[2][6] = {{0, 2, 1, 1, 2, 3}, {0, 2, 3, 0, 3, 1}};
    const int *order =
        orders[corners[0].color[3] + corners[3].color[3] > corners[1].color[3] + corners[2].color[3]];
    for (int i = 0; i < 6; i++)
        archive_append(&triangles->vertices, &corners[order[i]], sizeof(vertex));
}

void cube_face(int face, vertex style, vertex corners[4])
{
    const int(*axes)[3] = face_axes[face];
    for (int i = 0; i < 4; i++) {
        corners[i] = style;
        corners[i].uv[0] = (float)(i & 1);
        corners[i].uv[1] = (float)(i >> 1);
        for (int axis = 0; axis < 3; axis++)
            corners[i].position[axis] += 0.5f * (float)(axes[0][axis] + (i & 1 ? 1 : -1) * axes[1][axis] +
                                                        (i & 2 ? 1 : -1) * axes[2][axis]);
    }
}

void mesh_add_prop(mesh *triangles, const prop *item, const float matrix[16], uint8_t sky)
{
    mat4 transform;
    memcpy(transform, matrix, sizeof transform);
    for (const piece *part = item->pieces; part < item->pieces + item->count; part++) {
        for (size_t i = 0; part->is_drawn && i < part->triangles.count; i++) {
            ffl_vertex from = part->triangles.vertices[i];
            vertex to = {.uv = {from.uv[0], from.uv[1]},
                         .color = {255, 255, 255, sky},
                         .tile = (uint8_t)part->drawn_tile,
                         .finish = FINISH_PLAIN};
            glm_mat4_mulv3(transform, from.position, 1, to.position);
            archive_append(&triangles->vertices, &to, sizeof to);
        }
    }
}

static int sky_at(const terrain *land, spot at)
{
    const column *part = terrain_column(land, at);
    if (!part)
        return 255;
    const block kind = (block)part->blocks[node_index(at)];
    if (block_is(kind, IS_OPAQUE))
        return 0;
    return kind == BLOCK_LEAVES ? 60 : at.y < part->shades[floor_index(at)] ? 150 : 255;
}

static spot step_along(spot at, const int axis[3], int steps)
{
    return spot_plus(at, steps * axis[0], steps * axis[1], steps * axis[2]);
}

static void add_cube(const terrain *land, spot at, block kind, vertex style, mesh *triangles)
{
    for (int face = 0; face < 6; face++) {
        const int(*axes)[3] = face_axes[face];
        const spot outside = step_along(at, axes[0], 1);
        const block next = terrain_block(land, outside);
        if (next == kind || block_is(next, IS_OPAQUE) ||
            (outside.y < HEIGHT && !terrain_column(land, outside)))
            continue;
        vertex corners[4];
        style.tile = (uint8_t)tile_of(kind, face);
        cube_face(face, style, corners);
        for (int i = 0; i < 4; i++) {
            const spot beside = step_along(outside, axes[1], i & 1 ? 1 : -1);
            const int down = i & 2 ? 1 : -1;
            corners[i].color[3] = (uint8_t)((sky_at(land, outside) + sky_at(land, beside) +
                                             sky_at(land, step_along(outside, axes[2], down)) +
                                             sky_at(land, step_along(beside, axes[2], down))) /
                                            4);
            if (kind == BLOCK_WATER && face == FACE_TOP)
                corners[i].position[1] -= (float)WATER_DIP;
        }
        mesh_add_quad(triangles, corners);
    }
}

static void add_plant(spot at, vertex style, mesh *triangles)
{
    const double turn = PI * luck(0, at.x, at.z, 0);
    for (int quad = 0; quad < 2; quad++) {
        vertex corners[4];
        for (int i = 0; i < 4; i++) {
            const double along = i & 1 ? 0.48 : -0.48;
            corners[i] = style;
            corners[i].position[0] += (float)(along * cos(turn + quad * PI / 2));
            corners[i].position[1] += i & 2 ? -0.5f : 0.45f;
            corners[i].position[2] += (float)(along * sin(turn + quad * PI / 2));
            corners[i].uv[0] = (float)(i & 1);
            corners[i].uv[1] = i & 2 ? 0.99f : 0.01f;
        }
        mesh_add_quad(triangles, corners);
    }
}

void mesh_column(const game *play, const column *part, mesh *opaque, mesh *clear)
{
    const terrain *land = &play->land;
    for (int i = 0; i < COLUMN_NODES; i++) {
        const block kind = (block)part->blocks[i];
        if (kind == BLOCK_AIR)
            continue;
        const spot at = node_spot(part, i);
        vertex style = {.position = {(float)(at.x - part->x), (float)at.y, (float)(at.z - part->z)},
                        .color = {255, 255, 255, (uint8_t)sky_at(land, at)},
                        .tile = (uint8_t)tile_of(kind, FACE_TOP)};
        if (block_is(kind, IS_PROP)) {
            mat4 place;
            glm_translate_make(place, style.position);
            mesh_add_prop(opaque, &play->looks->props[kind - BLOCK_TORCH], (float *)place, style.color[3]);
        } else if (block_is(kind, IS_PLANT)) {
            style.finish = FINISH_PLANT;
            add_plant(at, style, opaque);
        } else {
            style.finish = kind == BLOCK_WATER   ? FINISH_WATER
                           : kind == BLOCK_GLASS ? FINISH_GLASS
                                                 : FINISH_BLOCK;
            add_cube(land, at, kind, style, block_is(kind, IS_CLEAR) ? clear : opaque);
        }
    }
}
