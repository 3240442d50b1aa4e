/* Finds a point of a tile on faces, and gathers the sides of each stick into one flame. */
#include "fires/standing.h"

typedef struct ffl__footing {
    ffl__vec3 at;
    ffl__vec3 up;     /* the tile's height, from its foot to its top */
    ffl__vec3 across; /* along its rows */
    float reach;      /* the share of the tile's height that the face shows */
    float sides;      /* that `at` is the mean of */
} ffl__footing;

/* False if the face does not show the point. */
static bool ffl__footing_on(const ffl__face *face, const float point[2], ffl__footing *out)
{
    float first[2], second[2], to_point[2];
    for (int axis = 0; axis < 2; axis++) {
        first[axis] = face->uv[1][axis] - face->uv[0][axis];
        second[axis] = face->uv[2][axis] - face->uv[0][axis];
        to_point[axis] = point[axis] - face->uv[0][axis];
    }
    const float area = first[0] * second[1] - first[1] * second[0], slack = 1e-3f;
    if (fabsf(area) < 1e-9f)
        return false;
    const float a = (to_point[0] * second[1] - to_point[1] * second[0]) / area;
    const float b = (first[0] * to_point[1] - first[1] * to_point[0]) / area;
    if (ffl__min(a, b) < -slack || (face->is_rectangle ? ffl__max(a, b) : a + b) > 1 + slack)
        return false;
    const ffl__vec3 one = ffl__sub(face->corner[1], face->corner[0]),
                    other = ffl__sub(face->corner[2], face->corner[0]);
    const ffl__uv_rect shown = ffl__face_area(face);
    out->at = ffl__add(face->corner[0], ffl__add(ffl__scale(one, a), ffl__scale(other, b)));
    out->up = ffl__sub(ffl__scale(one, second[0] / area), ffl__scale(other, first[0] / area));
    out->across = ffl__sub(ffl__scale(one, second[1] / area), ffl__scale(other, first[1] / area));
    out->reach = shown.high[1] - shown.low[1];
    out->sides = 1;
    return ffl__length(ffl__cross(out->up, out->across)) > 1e-9f;
}

/* A stick's top shows its tip too, but less of the tile's height than its sides do. So the sides win. */
static size_t ffl__footings_add(ffl__footing *all, size_t count, size_t room, ffl__footing found)
{
    for (ffl__footing *known = all; known < all + count; known++) {
        const float height = ffl__max(ffl__length(known->up), ffl__length(found.up));
        if (ffl__length(ffl__sub(known->at, found.at)) > 0.16f * height)
            continue;
        if (ffl__dot(known->up, found.up) > 0.5f * height * height) {
            known->sides++;
            known->at = ffl__add(known->at, ffl__scale(ffl__sub(found.at, known->at), 1 / known->sides));
        } else if (found.reach > known->reach) {
            *known = found;
        }
        return count;
    }
    if (count < room)
        all[count++] = found;
    return count;
}

size_t ffl__standing_faces(const ffl__face *faces, size_t count, const float point[2],
                           const ffl__sheet *sheet, size_t room,
                           ffl__face standing[2 * FFL__MOST_STANDING_FLAMES])
{
    const ffl__uv_rect whole_frame = {{0, 0}, {1, 1}};
    ffl__uv_rect art;
    if (ffl__all_within(point, 2, 0) || !ffl__sheet_visible(sheet, whole_frame, &art))
        return 0;
    ffl__footing footings[FFL__MOST_STANDING_FLAMES], found;
    room = room / 2 < FFL__MOST_STANDING_FLAMES ? room / 2 : FFL__MOST_STANDING_FLAMES;
    size_t flames = 0;
    for (size_t i = 0; i < count; i++)
        if (ffl__footing_on(&faces[i], point, &found))
            flames = ffl__footings_add(footings, flames, room, found);
    for (size_t i = 0; i < 2 * flames; i++) {
        const ffl__footing *foot = &footings[i / 2];
        const float width = ffl__length(foot->up) * (float)sheet->frame_width / (float)sheet->frame_height;
        ffl__vec3 across = ffl__cross(foot->up, foot->across);
        across = i % 2 ? across : ffl__cross(across, foot->up);
        across = ffl__scale(across, width / ffl__length(across));
        const ffl__vec3 top_left = ffl__add(ffl__add(foot->at, ffl__scale(foot->up, art.high[1])),
                                            ffl__scale(across, -(art.low[0] + art.high[0]) / 2));
        standing[i] = ffl__rectangle(top_left, across, ffl__scale(foot->up, -1), whole_frame);
    }
    return 2 * flames;
}
