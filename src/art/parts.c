/* Copies each texel of a tile to the flame's image, the solid's, or both. */
#include "art/parts.h"

#include "art/painted.h"
#include "core/maths.h"

#define FFL__EMBER_PERCENT 65 /* of a texel's colour stays on the solid under the flame */

static bool ffl__is_solid_at(const ffl__tile_stats *stats, int32_t x, int32_t y)
{
    if (x < 0 || y < 0 || x >= stats->width || y >= stats->height)
        return false;
    const ffl__texel_stats *texel = &stats->texels[y * stats->width + x];
    return !texel->marked && texel->shown == stats->frames;
}

/* Sets stats->queue to 1 where flame lies on something solid: it stands on it, or is held from both sides. */
static void ffl__find_backing(const ffl__tile_stats *stats, const int32_t rows[2])
{
    for (int32_t y = rows[0]; y <= rows[1]; y++) {
        const ffl__texel_stats *row = stats->texels + y * stats->width;
        int32_t *backed = stats->queue + y * stats->width;
        for (int32_t start = 0, end = 0; start < stats->width; start = end + 1) {
            for (end = start; end < stats->width && row[end].marked && row[end].shown == stats->frames;)
                end++;
            const bool held = stats->is_face || (end > start && ffl__is_solid_at(stats, start - 1, y) &&
                                                 ffl__is_solid_at(stats, end, y));
            for (int32_t x = start; x < end; x++)
                backed[x] = held || ffl__is_solid_at(stats, x, y + 1) ? 1 : 0;
            if (end < stats->width)
                backed[end] = 0;
        }
    }
}

typedef struct ffl__cutting {
    const ffl__tile_stats *stats;
    ffl__cut cut;
    int32_t width;
    uint8_t *flame, *rest; /* NULL = not wanted */
    int64_t flame_count, backed_count;
} ffl__cutting;

static void ffl__cut_marked_texel(ffl__cutting *cutting, int32_t at, uint8_t *rest, size_t offset)
{
    const ffl__tile_stats *stats = cutting->stats;
    const bool backed = stats->queue[at] != 0;
    if (cutting->cut == FFL__CUT_GLOW && backed && 2 * ffl__color_heat(rest) < stats->most_heat)
        return;
    cutting->flame_count++;
    if (cutting->cut == FFL__CUT_STANDING)
        return;
    if (cutting->flame)
        memcpy(cutting->flame + offset, rest, 4);
    for (int channel = 0; channel < 3; channel++)
        rest[channel] = (uint8_t)(backed ? rest[channel] * FFL__EMBER_PERCENT / 100 : 0);
    rest[3] = backed ? rest[3] : 0;
    cutting->backed_count += backed ? 1 : 0;
}

/* Leaves what does not show as zeroes, and applies clip_alpha. */
static void ffl__copy_row(const ffl__source *source, const uint8_t *from, int32_t width, uint8_t *to)
{
    const ffl__alpha_test alpha_test = source->alpha_test;
    const uint32_t opaque = source->clip_alpha ? ~alpha_test.color_bits : 0;
    for (int32_t x = 0; x < width; x += FFL__RUN) {
        const int32_t count = ffl__min_int(width - x, FFL__RUN);
        uint32_t words[FFL__RUN] = {0};
        ffl__copy_run(words, from + 4 * x, count);
        for (int i = 0; i < FFL__RUN; i++)
            words[i] = (words[i] | opaque) & ffl__visible_mask(alpha_test, words[i]);
        ffl__copy_run(to + 4 * x, words, count);
    }
}

/* All of the frame goes to one part, and then its marked texels move to the other. */
static void ffl__cut_frame(ffl__cutting *cutting, int32_t frame, ffl_rect to, const int32_t marked_rows[2])
{
    const ffl__tile_stats *stats = cutting->stats;
    for (int32_t y = 0; y < to.height; y++) {
        const size_t offset = 4 * ((size_t)(to.y + y) * (size_t)cutting->width + (size_t)to.x);
        uint8_t *row = (cutting->rest ? cutting->rest : cutting->flame) + offset;
        ffl__copy_row(stats->source, ffl__tile_bytes(stats, frame, 0, y), to.width, row);
        for (int32_t x = 0; y >= marked_rows[0] && y <= marked_rows[1] && x < to.width; x++)
            if (stats->texels[y * to.width + x].marked && row[4 * x + 3] > 0)
                ffl__cut_marked_texel(cutting, y * to.width + x, row + 4 * x, offset + 4 * (size_t)x);
    }
}

static ffl_image ffl__plain_image(const uint8_t *pixels, int32_t width, int32_t height, bool bgra)
{
    ffl_image image;
    memset(&image, 0, sizeof image);
    image.pixels = pixels;
    image.width = width;
    image.height = height;
    image.bgra = bgra;
    return image;
}

/* Finds the first and last rows with a mark. Returns how many texels show, over all frames. */
static int64_t ffl__survey_marks(const ffl__tile_stats *stats, int32_t marked_rows[2])
{
    int64_t visible_count = 0;
    for (int32_t i = 0; i < stats->width * stats->height; i++) {
        visible_count += stats->texels[i].shown;
        if (stats->texels[i].marked) {
            marked_rows[1] = i / stats->width;
            marked_rows[0] = ffl__min_int(marked_rows[0], marked_rows[1]);
        }
    }
    return visible_count;
}

ffl_result ffl__parts_cut(const ffl_hooks *hooks, const ffl__tile_stats *stats,
                          const ffl_animation *animation, ffl__cut cut, const float *point,
                          ffl_tile_parts *parts)
{
    const ffl_layout *layout = &stats->source->layout;
    const bool painted = cut == FFL__CUT_RIPPLED || cut == FFL__CUT_STANDING;
    const int32_t least_side = cut == FFL__CUT_STANDING ? FFL__LEAST_TONGUE_FRAME : 1;
    /* The parts' frames lie as in the tile, but a frame list leaves its atlas for a strip. */
    const int32_t width = layout->frames ? stats->width : stats->source->image.width;
    const int32_t height = layout->frames ? stats->height * stats->frames : stats->source->image.height;
    const ffl_animation painted_animation =
        ffl_sheet_2d(1, FFL__PAINTED_FRAMES, FFL__PAINTED_SECONDS / FFL__PAINTED_FRAMES);
    ffl_image strip = ffl__plain_image(NULL, ffl__max_int(stats->width, least_side),
                                       ffl__max_int(stats->height, least_side) * FFL__PAINTED_FRAMES, false);
    ffl_layout painted_layout;
    if (painted)
        FFL__TRY(ffl_layout_fit(&painted_animation, strip.width, strip.height, hooks, &painted_layout));
    const size_t list_bytes = (size_t)stats->frames * (layout->frames  ? sizeof(ffl_frame)
                                                       : layout->order ? sizeof(ffl_tick_frame)
                                                                       : 0);
    const size_t image_bytes = 4 * (size_t)width * (size_t)height;
    const size_t flame_bytes = painted ? 4 * (size_t)strip.width * (size_t)strip.height : image_bytes;
    parts->memory =
        ffl__allocate(hooks, list_bytes + flame_bytes + (cut == FFL__CUT_WHOLE ? 0 : image_bytes), 1);
    if (!parts->memory)
        return FFL_ERROR_OUT_OF_MEMORY;

    ffl_frame *list = (ffl_frame *)parts->memory;
    uint8_t *flame = (uint8_t *)parts->memory + list_bytes;
    ffl__cutting cutting = {
        stats, cut, width, painted ? NULL : flame, cut == FFL__CUT_WHOLE ? NULL : flame + flame_bytes, 0, 0};
    int32_t marked_rows[2] = {stats->height, -1};
    const int64_t visible_count = cutting.rest ? ffl__survey_marks(stats, marked_rows) : 0;
    ffl__find_backing(stats, marked_rows);
    for (int32_t frame = 0; frame < stats->frames; frame++) {
        if (layout->frames) {
            list[frame] = layout->frames[frame];
            list[frame].rect.x = 0;
            list[frame].rect.y = frame * stats->height;
        }
        ffl__cut_frame(&cutting, frame, layout->frames ? list[frame].rect : ffl_layout_rect(layout, frame),
                       marked_rows);
    }
    strip.pixels = flame;
    if (cut == FFL__CUT_RIPPLED)
        ffl__paint_ripples(stats, flame);
    else if (cut == FFL__CUT_STANDING)
        ffl__paint_tongue(stats, point, flame, strip.stands_on);

    ffl_animation own = *animation;
    own.frames = layout->frames ? list : NULL;
    own.order =
        layout->order ? (const ffl_tick_frame *)memcpy(parts->memory, layout->order, list_bytes) : NULL;
    const bool bgra = stats->source->image.bgra;
    parts->flame = painted ? strip : ffl__plain_image(flame, width, height, bgra);
    parts->flame_animation = painted ? painted_animation : own;
    if (cut == FFL__CUT_STANDING || visible_count > cutting.flame_count - cutting.backed_count) {
        parts->rest = ffl__plain_image(cutting.rest, width, height, bgra);
        parts->rest_animation = own;
    }
    parts->mask_fraction =
        visible_count > 0 ? (float)((double)cutting.flame_count / (double)visible_count) : 1;
    return FFL_OK;
}
