/* Lays a tile on the sides of boxes as Luanti does: by where each point is in the node. */
#include "fires/boxes.h"

#define FFL__BOX_SLACK 1e-4f /* nodes: a narrower strip of a face is rounding */

/* A side's outward normal, and the ways that u and v grow on it. */
typedef struct ffl__box_side {
    ffl__vec3 out, across, down;
} ffl__box_side;

/* In the order of the FFL_FACE_ bits. */
static const ffl__box_side ffl__box_sides[6] = {
    {{-1, 0, 0}, {0, 0, -1}, {0, -1, 0}}, {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
    {{0, -1, 0}, {1, 0, 0}, {0, 0, 1}},   {{0, 1, 0}, {1, 0, 0}, {0, 0, -1}},
    {{0, 0, -1}, {1, 0, 0}, {0, -1, 0}},  {{0, 0, 1}, {-1, 0, 0}, {0, -1, 0}}};

static bool ffl__has_side(uint32_t sides, uint32_t side)
{
    return sides == 0 || (sides >> side & 1U) != 0;
}

/* Shows an area of the tile, whose middle is at `middle`. */
static ffl__face ffl__side_face(const ffl__box_side *side, ffl__vec3 middle, ffl__uv_rect area)
{
    const ffl__vec3 shift =
        ffl__add(ffl__scale(side->across, area.low[0] - 0.5f), ffl__scale(side->down, area.low[1] - 0.5f));
    ffl__face face =
        ffl__rectangle(ffl__add(middle, shift), ffl__scale(side->across, area.high[0] - area.low[0]),
                       ffl__scale(side->down, area.high[1] - area.low[1]), area);
    face.front = side->out;
    return face;
}

size_t ffl__cube_faces(uint32_t sides, ffl__face faces[6])
{
    const ffl__uv_rect whole_tile = {{0, 0}, {1, 1}};
    size_t count = 0;
    for (uint32_t i = 0; i < 6; i++)
        if (ffl__has_side(sides, i))
            faces[count++] =
                ffl__side_face(&ffl__box_sides[i], ffl__scale(ffl__box_sides[i].out, 0.5f), whole_tile);
    return count;
}

/* Past the node the tile repeats, with a face for each repeat. The array may grow to `limit` faces. */
static ffl_result ffl__box_side_add(const ffl_hooks *hooks, const float box[6], const ffl__box_side *side,
                                    size_t limit, ffl__array *faces)
{
    const ffl__vec3 a = ffl__vec_from(box), b = ffl__vec_from(box + 3);
    ffl__uv_rect whole;
    int32_t first[2], repeats[2];
    for (int axis = 0; axis < 2; axis++) {
        const ffl__vec3 along = axis ? side->down : side->across;
        whole.low[axis] = 0.5f + ffl__min(ffl__dot(a, along), ffl__dot(b, along));
        whole.high[axis] = 0.5f + ffl__max(ffl__dot(a, along), ffl__dot(b, along));
        if (whole.high[axis] - whole.low[axis] < 2 * FFL__BOX_SLACK)
            return FFL_OK;
        first[axis] = (int32_t)floorf(whole.low[axis] + FFL__BOX_SLACK);
        repeats[axis] = (int32_t)ceilf(whole.high[axis] - FFL__BOX_SLACK) - first[axis];
    }
    if (faces->count + (size_t)repeats[0] * (size_t)repeats[1] > limit)
        return FFL__FAIL(hooks, FFL_ERROR_LIMIT, "cut at each node's edge, the boxes have over %d triangles",
                         FFL_MAX_MESH_TRIANGLES);
    const ffl__vec3 plane = ffl__scale(side->out, ffl__max(ffl__dot(a, side->out), ffl__dot(b, side->out)));
    for (int32_t i = 0; i < repeats[0] * repeats[1]; i++) {
        const int32_t row = first[1] + i / repeats[0];
        const float u = (float)(first[0] + i % repeats[0]), v = (float)row;
        const ffl__uv_rect area = {{ffl__max(whole.low[0] - u, 0), ffl__max(whole.low[1] - v, 0)},
                                   {ffl__min(whole.high[0] - u, 1), ffl__min(whole.high[1] - v, 1)}};
        const ffl__vec3 shift = ffl__add(ffl__scale(side->across, u), ffl__scale(side->down, v));
        const ffl__face face = ffl__side_face(side, ffl__add(plane, shift), area);
        FFL__TRY(ffl__array_push(hooks, faces, &face, sizeof face));
    }
    return FFL_OK;
}

ffl_result ffl__nodebox_faces(const ffl_hooks *hooks, const ffl_shape *shape, ffl__array *faces)
{
    if (!shape->boxes || shape->box_count <= 0)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "a node box needs boxes; box_count is %d%s",
                         (int)shape->box_count, shape->boxes ? "" : " and boxes is NULL");
    const size_t limit = faces->count + FFL_MAX_MESH_TRIANGLES / 2;
    for (int32_t i = 0; i < shape->box_count; i++) {
        const float *box = shape->boxes + 6 * (size_t)i;
        if (!ffl__all_within(box, 6, FFL_MAX_SIZE))
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                             "box %d has a number that is not finite or is past %g", (int)i,
                             (double)FFL_MAX_SIZE);
        for (uint32_t side = 0; side < 6; side++)
            if (ffl__has_side(shape->faces, side))
                FFL__TRY(ffl__box_side_add(hooks, box, &ffl__box_sides[side], limit, faces));
    }
    return FFL_OK;
}
