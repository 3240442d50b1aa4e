#include "pack/model.h"

#include "common/report.h"

#include <stdlib.h>

void model_free(model *shape)
{
    for (int i = 0; i < MODEL_PARTS; i++)
        free(shape->parts[i].vertices);
    *shape = (model){0};
}

void part_add_vertex(model_part *part, ffl_vertex vertex)
{
    part->vertices = grow(part->vertices, part->count, sizeof vertex);
    part->vertices[part->count++] = vertex;
}

void part_add_quad(model_part *part, const ffl_vertex corners[4])
{
    static const int order[6] = {0, 1, 2, 2, 1, 3};
    for (int i = 0; i < 6; i++)
        part_add_vertex(part, corners[order[i]]);
}

void part_add_box_face(model_part *part, const float box[6], int face)
{
    /* The axis that each face looks along, and those that its u and v grow along, with their signs. */
    static const struct {
        int normal, u, u_sign, v, v_sign;
    } faces[6] = {{1, 0, 1, 2, -1},  {1, 0, 1, 2, 1},   {0, 2, 1, 1, -1},
                  {0, 2, -1, 1, -1}, {2, 0, -1, 1, -1}, {2, 0, 1, 1, -1}};
    ffl_vertex corners[4];
    for (int i = 0; i < 4; i++) {
        float *position = corners[i].position;
        position[faces[face].normal] = box[faces[face].normal + (face % 2 ? 0 : 3)];
        position[faces[face].u] = box[faces[face].u + (((i & 1) != 0) == (faces[face].u_sign > 0) ? 3 : 0)];
        position[faces[face].v] = box[faces[face].v + (((i & 2) != 0) == (faces[face].v_sign > 0) ? 3 : 0)];
        corners[i].uv[0] = 0.5f + (float)faces[face].u_sign * position[faces[face].u];
        corners[i].uv[1] = 0.5f + (float)faces[face].v_sign * position[faces[face].v];
    }
    part_add_quad(part, corners);
}

void part_add_box(model_part *part, const float box[6])
{
    for (int face = 0; face < 6; face++)
        part_add_box_face(part, box, face);
}
