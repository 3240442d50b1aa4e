#include "art/parts.h"

#include "art/painted.h"

#include <string.h>

#define FFL__EMBER_PERCENT 65 /* of a texel's colour stays on the solid under the flame */

static bool ffl__is_solid_at(const ffl__study *study, int32_t x, int32_t y)
{
    if (x < 0 || y < 0 || x >= study->width || y >= study->height)
        return false;
    const ffl__spot *spot = &study->spots[y * study->width + x];
    return !spot->marked && spot->shown == study->frames;
}

/* Sets study->queue to 1 where flame lies on something solid: it stands on it, or is held from both sides. */
static void ffl__find_backing(const ffl__study *study)
{
    for (int32_t y = 0; y < study->height; y++) {
        const ffl__spot *row = study->spots + y * study->width;
        int32_t *backed = study->queue + y * study->width;
        for (int32_t start = 0, end = 0; start < study->width; start = end + 1) {
            for (end = start; end < study->width && row[end].marked && row[end].shown == study->frames;)
                end++;
            const bool held =
                study->is_face || (ffl__is_solid_at(study, start - 1, y) && ffl__is_solid_at(study, end, y));
            for (int32_t x = start; x < end; x++)
                backed[x] = held || ffl__is_solid_at(study, x, y + 1) ? 1 : 0;
            if (end < study->width)
                backed[end] = 0;
        }
    }
}

/* Where the parts' frames go: as in the tile, but a frame list leaves its atlas for a strip. */
typedef struct ffl__cutting {
    const ffl__study *study;
    ffl__cut cut;
    int32_t width;
    uint8_t *flame, *rest; /* NULL = not wanted */
    int64_t flame_count, rest_count, visible_count;
} ffl__cutting;

static void ffl__cut_texel(ffl__cutting *cutting, int32_t at, const uint8_t *texel, size_t offset)
{
    const ffl__study *study = cutting->study;
    const ffl__spot *spot = &study->spots[at];
    const bool burns =
        cutting->cut == FFL__CUT_WHOLE ||
        (spot->marked && (cutting->cut != FFL__CUT_GLOW || !study->queue[at] || ffl__glows(study, texel)));
    const uint8_t alpha = study->source->clip_alpha ? 255 : texel[3];
    cutting->visible_count++;
    cutting->flame_count += burns ? 1 : 0;
    if (burns && cutting->flame) {
        memcpy(cutting->flame + offset, texel, 3);
        cutting->flame[offset + 3] = alpha;
    }
    if (cutting->rest && (!burns || study->queue[at])) {
        for (size_t channel = 0; channel < 3; channel++)
            cutting->rest[offset + channel] =
                (uint8_t)(texel[channel] * (burns ? FFL__EMBER_PERCENT : 100) / 100);
        cutting->rest[offset + 3] = alpha;
        cutting->rest_count++;
    }
}

static void ffl__cut_frame(ffl__cutting *cutting, ffl_rect from, ffl_rect to)
{
    const ffl__source *source = cutting->study->source;
    for (int32_t y = 0; y < from.height; y++) {
        const uint8_t *texel = ffl__source_bytes(source, from, 0, y);
        for (int32_t x = 0; x < from.width; x++, texel += 4)
            if (ffl__source_shows(source, texel))
                ffl__cut_texel(cutting, y * from.width + x, texel,
                               4 * ((size_t)(to.y + y) * (size_t)cutting->width + (size_t)(to.x + x)));
    }
}

static ffl_image ffl__plain_image(const uint8_t *pixels, int32_t width, int32_t height)
{
    ffl_image image;
    memset(&image, 0, sizeof image);
    image.pixels = pixels;
    image.width = width;
    image.height = height;
    return image;
}

ffl_result ffl__parts_cut(const ffl_hooks *hooks, const ffl__study *study, const ffl_animation *animation,
                          ffl__cut cut, const float *foot, ffl_tile_parts *parts)
{
    const ffl_layout *layout = &study->source->layout;
    const bool painted = cut == FFL__CUT_PAINTED;
    const int32_t width = layout->frames ? study->width : study->source->image.width;
    const int32_t height = layout->frames ? study->height * study->frames : study->source->image.height;
    const ffl_animation painted_animation =
        ffl_sheet_2d(1, FFL__PAINTED_FRAMES, FFL__PAINTED_SECONDS / FFL__PAINTED_FRAMES);
    ffl_layout painted_layout;
    if (painted)
        FFL__TRY(ffl_layout_fit(&painted_animation, study->width, study->height * FFL__PAINTED_FRAMES, hooks,
                                &painted_layout));
    const size_t list_bytes = layout->frames ? (size_t)study->frames * sizeof(ffl_frame) : 0;
    const size_t image_bytes = 4 * (size_t)width * (size_t)height;
    const size_t flame_bytes =
        painted ? 4 * (size_t)study->width * (size_t)study->height * FFL__PAINTED_FRAMES : image_bytes;
    parts->memory =
        ffl__allocate(hooks, list_bytes + flame_bytes + (cut == FFL__CUT_WHOLE ? 0 : image_bytes), 1);
    if (!parts->memory)
        return FFL_ERROR_OUT_OF_MEMORY;

    ffl_frame *list = (ffl_frame *)parts->memory;
    uint8_t *flame = (uint8_t *)parts->memory + list_bytes;
    ffl__cutting cutting = {
        study, cut, width, painted ? NULL : flame, cut == FFL__CUT_WHOLE ? NULL : flame + flame_bytes,
        0,     0,   0};
    ffl__find_backing(study);
    for (int32_t frame = 0; frame < study->frames; frame++) {
        const ffl_rect from = ffl_layout_rect(layout, frame);
        if (layout->frames) {
            list[frame] = layout->frames[frame];
            list[frame].rect.x = 0;
            list[frame].rect.y = frame * study->height;
        }
        ffl__cut_frame(&cutting, from, layout->frames ? list[frame].rect : from);
    }
    if (painted)
        ffl__paint_flame(study, foot, flame);

    const ffl_animation own = layout->frames ? ffl_frame_list(list, study->frames) : *animation;
    parts->flame = painted ? ffl__plain_image(flame, study->width, study->height * FFL__PAINTED_FRAMES)
                           : ffl__plain_image(flame, width, height);
    parts->flame_animation = painted ? painted_animation : own;
    if (cutting.rest_count > 0) {
        parts->rest = ffl__plain_image(cutting.rest, width, height);
        parts->rest_animation = own;
    }
    if (cutting.visible_count > 0)
        parts->mask_fraction = (float)((double)cutting.flame_count / (double)cutting.visible_count);
    return FFL_OK;
}
