/* Trims a face to its art and widens it for the halo. */
#include "fires/face.h"

#include <string.h>

ffl__face ffl__rectangle(ffl__vec3 top_left, ffl__vec3 across, ffl__vec3 down, ffl__uv_rect area)
{
    ffl__face face;
    memset(&face, 0, sizeof face);
    face.is_rectangle = true;
    for (int i = 0; i < 4; i++) {
        face.corner[i] = ffl__add(
            top_left, ffl__add(ffl__scale(across, i & 1 ? 1.0f : 0), ffl__scale(down, i & 2 ? 1.0f : 0)));
        face.uv[i][0] = i & 1 ? area.high[0] : area.low[0];
        face.uv[i][1] = i & 2 ? area.high[1] : area.low[1];
    }
    return face;
}

ffl__uv_rect ffl__face_area(const ffl__face *face)
{
    ffl__uv_rect area = {{FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX}};
    for (int i = 0; i < 4; i++) {
        for (int axis = 0; axis < 2; axis++) {
            area.low[axis] = ffl__min(area.low[axis], face->uv[i][axis]);
            area.high[axis] = ffl__max(area.high[axis], face->uv[i][axis]);
        }
    }
    return area;
}

float ffl__face_texel(const ffl__face *face, const ffl__sheet *sheet)
{
    const float area = ffl__length(
        ffl__cross(ffl__sub(face->corner[1], face->corner[0]), ffl__sub(face->corner[2], face->corner[0])));
    const float share = fabsf((face->uv[1][0] - face->uv[0][0]) * (face->uv[2][1] - face->uv[0][1]) -
                              (face->uv[2][0] - face->uv[0][0]) * (face->uv[1][1] - face->uv[0][1]));
    return sqrtf(area / ffl__max(share * (float)sheet->frame_width * (float)sheet->frame_height, 1e-3f));
}

static bool ffl__is_stretched(const ffl__face *face)
{
    return face->is_rectangle && face->uv[0][1] >= 1;
}

/* The rectangle in the same plane and at the same scale that shows another area. A stretched one keeps its
   height. */
static ffl__face ffl__rectangle_showing(const ffl__face *face, ffl__uv_rect area)
{
    const ffl__uv_rect own = ffl__face_area(face);
    const ffl__vec3 per_u =
        ffl__scale(ffl__sub(face->corner[1], face->corner[0]), 1 / (own.high[0] - own.low[0]));
    const ffl__vec3 down = ffl__sub(face->corner[2], face->corner[0]);
    const bool is_stretched = ffl__is_stretched(face);
    const ffl__vec3 per_v = ffl__scale(down, is_stretched ? 0 : 1 / (own.high[1] - own.low[1]));
    const ffl__vec3 shift =
        ffl__add(ffl__scale(per_u, area.low[0] - own.low[0]), ffl__scale(per_v, area.low[1] - own.low[1]));
    ffl__face shown =
        ffl__rectangle(ffl__add(face->corner[0], shift), ffl__scale(per_u, area.high[0] - area.low[0]),
                       is_stretched ? down : ffl__scale(per_v, area.high[1] - area.low[1]), area);
    shown.front = face->front;
    shown.encloses_others = face->encloses_others;
    return shown;
}

/* A side may pass the face's own edge only where the frame has no other flame beyond it. */
static ffl__uv_rect ffl__widen_for_halo(const ffl__sheet *sheet, ffl__uv_rect area, ffl__card *card)
{
    const ffl__uv_rect whole_frame = {{0, 0}, {1, 1}};
    ffl__uv_rect all_art;
    (void)ffl__sheet_visible(sheet, whole_frame, &all_art);
    const bool is_stretched = ffl__is_stretched(&card->face);
    card->holds_all_art = !is_stretched;
    for (int axis = 0; axis < (is_stretched ? 1 : 2); axis++) {
        const float texel = 1 / (float)(axis ? sheet->frame_height : sheet->frame_width);
        const float slack = texel / 4;
        /* Keeps the filter from reading the flame next door, where this face has none of its own. */
        const float inset = ffl__min(texel / 8, (area.high[axis] - area.low[axis]) / 4);
        const float reach = (1.2f * sheet->halo_reach + 0.25f) * texel; /* with room for the filter */
        float low = card->visible.low[axis] - reach;
        float high = card->visible.high[axis] + reach;
        if (all_art.low[axis] < area.low[axis] - slack) {
            low = ffl__max(low,
                           area.low[axis] + (card->visible.low[axis] > area.low[axis] + slack ? inset : 0));
            card->holds_all_art = false;
        }
        if (all_art.high[axis] > area.high[axis] + slack) {
            high = ffl__min(high, area.high[axis] -
                                      (card->visible.high[axis] < area.high[axis] - slack ? inset : 0));
            card->holds_all_art = false;
        }
        area.low[axis] = low;
        area.high[axis] = high;
    }
    return area;
}

bool ffl__face_fit(const ffl__face *face, const ffl__sheet *sheet, ffl__card *card, ffl__box *flame)
{
    ffl__uv_rect area = ffl__face_area(face);
    if (ffl__is_stretched(face))
        area.low[1] = area.high[1] = 1 - 0.5f / (float)sheet->frame_height;
    ffl__uv_rect visible;
    if (!ffl__sheet_visible(sheet, area, &visible))
        return false;
    card->face = *face;
    card->visible = visible;
    card->from = 0;
    card->to = 1;
    card->holds_all_art = false;
    ffl__face art = *face;
    if (face->is_rectangle) {
        card->centre = ffl__scale(ffl__add(face->corner[1], face->corner[2]), 0.5f);
        card->face = ffl__rectangle_showing(face, ffl__widen_for_halo(sheet, area, card));
        art = ffl__rectangle_showing(face, visible);
        card->anchor = ffl__scale(ffl__add(art.corner[2], art.corner[3]), 0.5f);
    } else {
        card->centre =
            ffl__scale(ffl__add(ffl__add(face->corner[0], face->corner[1]), face->corner[2]), 1.0f / 3);
    }
    for (int i = 0; i < 4; i++)
        ffl__box_add(flame, art.corner[i]);
    return true;
}
