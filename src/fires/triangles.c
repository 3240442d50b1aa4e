/* Checks triangles, cuts them at a frame's edges, and joins pairs into rectangles. */
#include "fires/triangles.h"

#include <string.h>

#define FFL__UV_SLACK 0.002f /* modellers' UVs miss a frame's edge or corner by less */

/* A triangle gains at most one corner from each of a frame's four edges. */
typedef struct ffl__polygon {
    ffl_vertex corner[8];
    int count;
} ffl__polygon;

static ffl__polygon ffl__mesh_triangle(const ffl_mesh_desc *mesh, int32_t triangle)
{
    ffl__polygon polygon;
    memset(&polygon, 0, sizeof polygon);
    polygon.count = 3;
    for (int32_t i = 0; i < 3; i++)
        polygon.corner[i] =
            mesh->vertices[mesh->indices ? (int32_t)mesh->indices[3 * triangle + i] : 3 * triangle + i];
    return polygon;
}

static ffl__face ffl__triangle_face(const ffl__polygon *polygon, int second_corner, bool one_sided)
{
    const int corners[4] = {0, second_corner, second_corner + 1, second_corner + 1};
    ffl__face face;
    memset(&face, 0, sizeof face);
    for (int i = 0; i < 4; i++) {
        face.corner[i] = ffl__vec_from(polygon->corner[corners[i]].position);
        for (int axis = 0; axis < 2; axis++)
            face.uv[i][axis] = polygon->corner[corners[i]].uv[axis];
    }
    if (one_sided)
        face.front =
            ffl__cross(ffl__sub(face.corner[1], face.corner[0]), ffl__sub(face.corner[2], face.corner[0]));
    return face;
}

/* Keeps the part where direction * (uv[axis] - edge) is not negative. */
static ffl__polygon ffl__polygon_cut(const ffl__polygon *polygon, int axis, float edge, float direction)
{
    ffl__polygon kept;
    memset(&kept, 0, sizeof kept);
    for (int i = 0; i < polygon->count && kept.count < 7; i++) {
        const ffl_vertex from = polygon->corner[i];
        const ffl_vertex to = polygon->corner[(i + 1) % polygon->count];
        const float from_inside = direction * (from.uv[axis] - edge);
        const float to_inside = direction * (to.uv[axis] - edge);
        if (from_inside >= 0)
            kept.corner[kept.count++] = from;
        if (from_inside * to_inside < 0) {
            const float share = from_inside / (from_inside - to_inside);
            ffl_vertex *crossing = &kept.corner[kept.count++];
            for (int part = 0; part < 3; part++)
                crossing->position[part] = ffl__mix(from.position[part], to.position[part], share);
            for (int part = 0; part < 2; part++)
                crossing->uv[part] = ffl__mix(from.uv[part], to.uv[part], share);
        }
    }
    return kept;
}

/* The repeats of the frame that an area touches. */
static ffl_rect ffl__repeats_of(ffl__uv_rect area)
{
    ffl_rect repeats = {(int32_t)floorf(area.low[0] + FFL__UV_SLACK),
                        (int32_t)floorf(area.low[1] + FFL__UV_SLACK), 0, 0};
    repeats.width = ffl__max_int((int32_t)ceilf(area.high[0] - FFL__UV_SLACK) - repeats.x, 1);
    repeats.height = ffl__max_int((int32_t)ceilf(area.high[1] - FFL__UV_SLACK) - repeats.y, 1);
    return repeats;
}

static ffl_result ffl__faces_add(const ffl_hooks *hooks, ffl__face face, int32_t repeat_u, int32_t repeat_v,
                                 ffl__array *faces)
{
    for (int i = 0; i < 4; i++) {
        face.uv[i][0] = ffl__clamp(face.uv[i][0] - (float)repeat_u, 0, 1);
        face.uv[i][1] = ffl__clamp(face.uv[i][1] - (float)repeat_v, 0, 1);
    }
    FFL__TRY(ffl__array_reserve(hooks, faces, faces->count + 1, sizeof face));
    ((ffl__face *)faces->items)[faces->count++] = face;
    return FFL_OK;
}

static ffl_result ffl__faces_add_triangle(const ffl_hooks *hooks, const ffl__polygon *triangle,
                                          bool one_sided, size_t limit, ffl__array *faces)
{
    const ffl__face whole = ffl__triangle_face(triangle, 1, one_sided);
    const ffl_rect repeats = ffl__repeats_of(ffl__face_area(&whole));
    if (faces->count + (size_t)repeats.width * (size_t)repeats.height > limit)
        return FFL__FAIL(hooks, FFL_ERROR_LIMIT,
                         "cut where its UVs repeat the frame, the mesh has over %d triangles",
                         FFL_MAX_MESH_TRIANGLES);
    for (int32_t i = 0; i < repeats.width * repeats.height; i++) {
        const int32_t repeat[2] = {repeats.x + i % repeats.width, repeats.y + i / repeats.width};
        ffl__polygon part = *triangle;
        for (int axis = 0; axis < 2; axis++) {
            if ((axis ? repeats.height : repeats.width) > 1) {
                part = ffl__polygon_cut(&part, axis, (float)repeat[axis], 1);
                part = ffl__polygon_cut(&part, axis, (float)repeat[axis] + 1, -1);
            }
        }
        for (int corner = 1; corner + 1 < part.count; corner++)
            FFL__TRY(ffl__faces_add(hooks, ffl__triangle_face(&part, corner, one_sided), repeat[0], repeat[1],
                                    faces));
    }
    return FFL_OK;
}

/* Which corner of the area a UV is at, in a rectangle's order, or -1. */
static int ffl__corner_of_area(const float uv[2], ffl__uv_rect area)
{
    int corner = 0;
    for (int axis = 0; axis < 2; axis++) {
        if (fabsf(uv[axis] - area.high[axis]) < FFL__UV_SLACK)
            corner |= 1 << axis;
        else if (fabsf(uv[axis] - area.low[axis]) >= FFL__UV_SLACK)
            return -1;
    }
    return corner;
}

/* Sorts a triangle's corners by the area's. Returns the one it lacks, or -1 if it is not half the area. */
static int ffl__half_of_area(const ffl__face *triangle, ffl__uv_rect area, ffl__vec3 corners[4])
{
    int taken = 0;
    int lacking = 0 + 1 + 2 + 3;
    for (int i = 0; i < 3; i++) {
        const int corner = ffl__corner_of_area(triangle->uv[i], area);
        if (corner < 0 || (taken >> corner & 1))
            return -1;
        taken |= 1 << corner;
        lacking -= corner;
        corners[corner] = triangle->corner[i];
    }
    /* Completes the parallelogram. Opposite corners' indices differ in both bits. */
    corners[lacking] = ffl__sub(ffl__add(corners[lacking ^ 1], corners[lacking ^ 2]), corners[lacking ^ 3]);
    return lacking;
}

static bool ffl__join_triangles(const ffl__face *first, const ffl__face *second, ffl__face *rectangle)
{
    const ffl__uv_rect area = ffl__face_area(first);
    const ffl_rect repeats = ffl__repeats_of(area);
    ffl__vec3 corners[4];
    ffl__vec3 second_corners[4];
    const int lacking = ffl__half_of_area(first, area, corners);
    if (lacking < 0 || ffl__half_of_area(second, area, second_corners) != (lacking ^ 3) ||
        repeats.width * repeats.height > 1 || ffl__dot(first->front, second->front) < 0)
        return false;
    const float slack = 0.01f * ffl__length(ffl__sub(corners[3], corners[0]));
    for (int i = 0; i < 4; i++)
        if (ffl__length(ffl__sub(corners[i], second_corners[i])) > slack)
            return false;
    *rectangle =
        ffl__rectangle(corners[0], ffl__sub(corners[1], corners[0]), ffl__sub(corners[2], corners[0]), area);
    rectangle->front = first->front;
    return true;
}

static bool ffl__rectangle_at(const ffl_mesh_desc *mesh, int32_t triangle, ffl__face *rectangle)
{
    ffl__face halves[2];
    for (int32_t i = 0; i < 2; i++) {
        const ffl__polygon polygon = ffl__mesh_triangle(mesh, triangle + i);
        halves[i] = ffl__triangle_face(&polygon, 1, mesh->one_sided);
    }
    return ffl__join_triangles(&halves[0], &halves[1], rectangle);
}

static ffl_result ffl__mesh_check(const ffl_hooks *hooks, const ffl_mesh_desc *desc)
{
    const int32_t corners = desc->indices ? desc->index_count : desc->vertex_count;
    FFL__TRY(ffl__triangles_check(hooks, desc->vertices, desc->vertex_count, desc->indices, corners));
    for (int i = 0; i < corners; i++) {
        const uint32_t index = desc->indices ? desc->indices[i] : (uint32_t)i;
        const ffl_vertex *vertex = &desc->vertices[index];
        if (!ffl__all_within(vertex->position, 3, FFL_MAX_SIZE) ||
            !ffl__all_within(vertex->uv, 2, FFL_MAX_SIZE))
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                             "vertex %lu has a number that is not finite or is past %g", (unsigned long)index,
                             (double)FFL_MAX_SIZE);
    }
    return FFL_OK;
}

ffl_result ffl__triangles_to_faces(const ffl_hooks *hooks, const ffl_mesh_desc *mesh, ffl__array *faces)
{
    FFL__TRY(ffl__mesh_check(hooks, mesh));
    const size_t limit = faces->count + FFL_MAX_MESH_TRIANGLES;
    const int32_t count = (mesh->indices ? mesh->index_count : mesh->vertex_count) / 3;
    for (int32_t i = 0; i < count; i++) {
        ffl__face rectangle;
        if (i + 1 < count && ffl__rectangle_at(mesh, i, &rectangle)) {
            const ffl_rect repeat = ffl__repeats_of(ffl__face_area(&rectangle));
            FFL__TRY(ffl__faces_add(hooks, rectangle, repeat.x, repeat.y, faces));
            i++;
        } else {
            const ffl__polygon triangle = ffl__mesh_triangle(mesh, i);
            FFL__TRY(ffl__faces_add_triangle(hooks, &triangle, mesh->one_sided, limit, faces));
        }
    }
    return FFL_OK;
}

ffl_result ffl__triangles_check(const ffl_hooks *hooks, const void *vertices, int32_t vertex_count,
                                const uint32_t *indices, int32_t corners)
{
    if (!vertices || vertex_count <= 0 || corners <= 0 || corners % 3 != 0)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "a mesh needs vertices and three corners a triangle; it has %d corners",
                         (int)corners);
    if (corners / 3 > FFL_MAX_MESH_TRIANGLES)
        return FFL__FAIL(hooks, FFL_ERROR_LIMIT, "the mesh has %d triangles; the limit is %d",
                         (int)(corners / 3), FFL_MAX_MESH_TRIANGLES);
    for (int i = 0; indices && i < corners; i++)
        if (indices[i] >= (uint32_t)vertex_count)
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                             "index %d is %lu, but the mesh has %d vertices", i, (unsigned long)indices[i],
                             (int)vertex_count);
    return FFL_OK;
}
