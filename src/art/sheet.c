#include "art/sheet.h"

#include "art/cell.h"
#include "art/ramp.h"
#include "core/color.h"
#include "core/maths.h"

#include <string.h>

/* Of a frame's shorter side, so that the halo is as wide at any resolution. */
#define FFL__HALO_REACH (3.0f / 16)

static void ffl__sheet_plan(const ffl_layout *layout, int32_t shrink, ffl__sheet *sheet)
{
    sheet->frame_width = ffl__divide_up(layout->frame_width, shrink);
    sheet->frame_height = ffl__divide_up(layout->frame_height, shrink);
    const int32_t shorter_side = ffl__min_int(sheet->frame_width, sheet->frame_height);
    sheet->halo_reach = ffl__max(FFL__HALO_REACH * (float)shorter_side, 1);
    /* The last level keeps four texels across a frame; coarser ones would need wider margins. */
    sheet->levels = 1;
    while (shorter_side >> sheet->levels >= 4)
        sheet->levels++;
    const int32_t coarsest_texel = 1 << (sheet->levels - 1);
    sheet->margin = (int32_t)ceilf(sheet->halo_reach + (float)coarsest_texel / 2 + 0.5f);
    sheet->cell_width =
        ffl__divide_up(sheet->frame_width + 2 * sheet->margin, coarsest_texel) * coarsest_texel;
    sheet->cell_height =
        ffl__divide_up(sheet->frame_height + 2 * sheet->margin, coarsest_texel) * coarsest_texel;
    const float square =
        sqrtf((float)layout->frame_count * (float)sheet->cell_height / (float)sheet->cell_width);
    sheet->columns = ffl__min_int((int32_t)ceilf(square), layout->frame_count);
    sheet->width = sheet->columns * sheet->cell_width;
    sheet->height = ffl__divide_up(layout->frame_count, sheet->columns) * sheet->cell_height;
}

static size_t ffl__plane_bytes(const ffl__sheet *sheet, int32_t level)
{
    return 4 * (size_t)(sheet->width >> level) * (size_t)(sheet->height >> level);
}

static size_t ffl__bytes_before_level(const ffl__sheet *sheet, int32_t level)
{
    size_t bytes = 0;
    for (int32_t finer = 0; finer < level; finer++)
        bytes += FFL__PLANE_COUNT * ffl__plane_bytes(sheet, finer);
    return bytes;
}

uint8_t *ffl__sheet_plane(const ffl__sheet *sheet, int32_t level, int plane)
{
    return sheet->texels + ffl__bytes_before_level(sheet, level) +
           (size_t)plane * ffl__plane_bytes(sheet, level);
}

static uint8_t ffl__to_byte(float value)
{
    return (uint8_t)lrintf(255 * ffl__clamp(value, 0, 1));
}

static void ffl__store_color(uint8_t *bytes, ffl__texel texel, float scale)
{
    for (int channel = 0; channel < 3; channel++)
        bytes[channel] = ffl__to_byte(ffl__srgb_encode(texel.color[channel] * scale));
    bytes[3] = ffl__to_byte(texel.alpha);
}

static void ffl__sheet_store(ffl__sheet *sheet, const ffl__cell *cell, int32_t frame, int32_t level)
{
    uint8_t *flame = ffl__sheet_plane(sheet, level, FFL__PLANE_FLAME);
    uint8_t *shape = ffl__sheet_plane(sheet, level, FFL__PLANE_SHAPE);
    uint8_t *art = ffl__sheet_plane(sheet, level, FFL__PLANE_ART);
    for (int32_t y = 0; y < cell->height; y++) {
        const int32_t row_start = (frame / sheet->columns * cell->height + y) * (sheet->width >> level) +
                                  frame % sheet->columns * cell->width;
        for (int32_t x = 0; x < cell->width; x++) {
            const ffl__cell_texel *texel = &cell->texels[y * cell->width + x];
            const size_t at = 4 * (size_t)(row_start + x);
            ffl__store_color(flame + at, texel->flame, 1 / FFL__GAIN_AT_CORE);
            ffl__store_color(art + at, texel->art, 1);
            shape[at] = ffl__to_byte(texel->mask);
            shape[at + 1] = ffl__to_byte(texel->coverage);
            shape[at + 2] = ffl__to_byte(sqrtf(texel->halo)); /* eight linear bits would band in the dark */
            shape[at + 3] = ffl__to_byte(texel->height);
        }
    }
}

static void ffl__sheet_mark_footprint(ffl__sheet *sheet, const ffl__flames *flames)
{
    const int32_t across = sheet->footprint_width = ffl__min_int(flames->width, FFL__FOOTPRINT_SIZE);
    const int32_t down = sheet->footprint_height = ffl__min_int(flames->height, FFL__FOOTPRINT_SIZE);
    for (int32_t y = 0; y < flames->height; y++)
        for (int32_t x = 0; x < flames->width; x++)
            if (flames->patch_at[y * flames->width + x])
                sheet->footprint[y * down / flames->height] |= (uint64_t)1 << (x * across / flames->width);
}

static ffl_result ffl__sheet_bake_frames(const ffl_hooks *hooks, const ffl__source *source,
                                         const ffl_ramp *ramp, ffl__texel *art, ffl__cell cell,
                                         ffl__sheet *sheet)
{
    ffl__flames flames;
    const ffl_result result =
        ffl__flames_find(hooks, source, sheet->frame_width, sheet->frame_height, art, &flames);
    for (int32_t frame = 0; result == FFL_OK && frame < source->layout.frame_count; frame++) {
        ffl__source_frame(source, frame, sheet->frame_width, sheet->frame_height, art);
        ffl__flames_measure(&flames, art);
        ffl__cell level = cell;
        ffl__cell_fill(&level, art, &flames, ramp, sheet->margin, sheet->halo_reach);
        for (int32_t index = 0; index < sheet->levels; index++) {
            if (index > 0)
                ffl__cell_halve(&level);
            ffl__sheet_store(sheet, &level, frame, index);
        }
    }
    if (result == FFL_OK)
        ffl__sheet_mark_footprint(sheet, &flames);
    ffl__flames_release(hooks, &flames);
    return result;
}

ffl_result ffl__sheet_bake(const ffl_hooks *hooks, const ffl__source *source, const ffl_ramp *ramp,
                           ffl__sheet *sheet)
{
    memset(sheet, 0, sizeof *sheet);
    int32_t shrink = 1;
    ffl__sheet_plan(&source->layout, shrink, sheet);
    while (sheet->width > FFL__MAX_SHEET_SIZE || sheet->height > FFL__MAX_SHEET_SIZE)
        ffl__sheet_plan(&source->layout, shrink *= 2, sheet);
    if (shrink > 1)
        ffl__log(hooks, FFL_OK, "%d frames of %dx%d are baked at %dx%d to bound their memory",
                 (int)source->layout.frame_count, (int)source->layout.frame_width,
                 (int)source->layout.frame_height, (int)sheet->frame_width, (int)sheet->frame_height);

    ffl__cell cell = {sheet->cell_width, sheet->cell_height, NULL, NULL};
    cell.texels = (ffl__cell_texel *)ffl__allocate(hooks, (size_t)cell.width * (size_t)cell.height,
                                                   sizeof *cell.texels);
    cell.scratch =
        (float *)ffl__allocate(hooks, ffl__cell_scratch_count(cell.width, cell.height), sizeof(float));
    ffl__texel *art = (ffl__texel *)ffl__allocate(
        hooks, (size_t)sheet->frame_width * (size_t)sheet->frame_height, sizeof *art);
    sheet->texels = (uint8_t *)ffl__allocate(hooks, ffl__bytes_before_level(sheet, sheet->levels), 1);
    ffl_result result = FFL_ERROR_OUT_OF_MEMORY;
    if (cell.texels && cell.scratch && art && sheet->texels)
        result = ffl__sheet_bake_frames(hooks, source, ramp, art, cell, sheet);
    ffl__release(hooks, cell.texels);
    ffl__release(hooks, cell.scratch);
    ffl__release(hooks, art);
    if (result != FFL_OK) {
        ffl__release(hooks, sheet->texels);
        sheet->texels = NULL;
    }
    return result;
}

bool ffl__sheet_visible(const ffl__sheet *sheet, ffl__uv_rect area, ffl__uv_rect *visible)
{
    const int32_t size[2] = {sheet->footprint_width, sheet->footprint_height};
    int32_t first[2];
    int32_t last[2];
    for (int axis = 0; axis < 2; axis++) {
        const float sliver = 0.05f; /* of a square: modellers' UVs overshoot by less */
        first[axis] = ffl__min_int((int32_t)(ffl__clamp(area.low[axis], 0, 1) * (float)size[axis] + sliver),
                                   size[axis] - 1);
        last[axis] = ffl__max_int((int32_t)(ffl__clamp(area.high[axis], 0, 1) * (float)size[axis] - sliver),
                                  first[axis]);
    }
    int32_t low[2] = {INT32_MAX, INT32_MAX};
    int32_t high[2] = {-1, -1};
    for (int32_t y = first[1]; y <= last[1]; y++) {
        for (int32_t x = first[0]; x <= last[0]; x++) {
            if (sheet->footprint[y] >> x & 1U) {
                low[0] = ffl__min_int(low[0], x);
                low[1] = ffl__min_int(low[1], y);
                high[0] = ffl__max_int(high[0], x);
                high[1] = y;
            }
        }
    }
    for (int axis = 0; axis < 2; axis++) {
        visible->low[axis] = ffl__max((float)low[axis] / (float)size[axis], area.low[axis]);
        visible->high[axis] = ffl__min((float)(high[axis] + 1) / (float)size[axis], area.high[axis]);
    }
    return high[0] >= 0;
}
