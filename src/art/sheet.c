/* Lays out a sheet and bakes each frame into it. */
#include "art/sheet.h"

#include "art/flames.h"
#include "art/halo.h"
#include "art/ramp.h"
#include "core/color.h"
#include "core/maths.h"

#include <string.h>

/* Of the flame's size, so that the halo is as wide at any resolution. */
#define FFL__HALO_REACH (3.0f / 16)

static void ffl__sheet_plan(const ffl_layout *layout, int32_t subdivision, int32_t shrink, ffl__sheet *sheet)
{
    sheet->subdivision = subdivision;
    sheet->frame_width = ffl__divide_up(layout->frame_width, shrink) * subdivision;
    sheet->frame_height = ffl__divide_up(layout->frame_height, shrink) * subdivision;
    const int32_t shorter_side = ffl__min_int(sheet->frame_width, sheet->frame_height);
    sheet->halo_reach = ffl__max(FFL__HALO_REACH * (float)shorter_side, 1);
    /* Eight texels across at the last level: filtering a coarser one loses a fifth of the light. */
    sheet->levels = 1;
    while (shorter_side >> sheet->levels >= 8)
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

/* As fine as shows up close, then as much coarser as it takes to fit. */
static void ffl__sheet_plan_to_fit(const ffl_hooks *hooks, const ffl_layout *layout, ffl__sheet *sheet)
{
    const int32_t shorter_side = ffl__min_int(layout->frame_width, layout->frame_height);
    int32_t subdivision = shorter_side <= 32 ? 4 : shorter_side <= 128 ? 2 : 1;
    int32_t shrink = 1;
    ffl__sheet_plan(layout, subdivision, shrink, sheet);
    while (sheet->width > FFL__MAX_SHEET_SIZE || sheet->height > FFL__MAX_SHEET_SIZE) {
        if (subdivision > 1)
            subdivision /= 2;
        else
            shrink *= 2;
        ffl__sheet_plan(layout, subdivision, shrink, sheet);
    }
    if (shrink > 1)
        ffl__log(hooks, FFL_OK, "%d frames of %dx%d are baked at %dx%d to bound their memory",
                 (int)layout->frame_count, (int)layout->frame_width, (int)layout->frame_height,
                 (int)sheet->frame_width, (int)sheet->frame_height);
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
    return (uint8_t)(int)(255 * ffl__clamp(value, 0, 1) + 0.49999f);
}

static void ffl__store_texel(uint8_t *bytes, const float color[3], float full_scale, float alpha)
{
    for (int channel = 0; channel < 3; channel++)
        bytes[channel] = color[channel] > 0 ? ffl__to_byte(sqrtf(color[channel] / full_scale)) : 0;
    bytes[3] = ffl__to_byte(alpha);
}

static void ffl__sheet_store(ffl__sheet *sheet, const ffl__cell *cell, int32_t frame, int32_t level)
{
    uint8_t *flame = ffl__sheet_plane(sheet, level, FFL__PLANE_FLAME);
    uint8_t *edge = ffl__sheet_plane(sheet, level, FFL__PLANE_EDGE);
    uint8_t *art = ffl__sheet_plane(sheet, level, FFL__PLANE_ART);
    for (int32_t y = 0; y < cell->height; y++) {
        const int32_t row_start = (frame / sheet->columns * cell->height + y) * (sheet->width >> level) +
                                  frame % sheet->columns * cell->width;
        for (int32_t x = 0; x < cell->width; x++) {
            const ffl__cell_texel *texel = &cell->texels[y * cell->width + x];
            const size_t at = 4 * (size_t)(row_start + x);
            ffl__store_texel(flame + at, texel->flame.color, FFL__GAIN_AT_CORE, texel->flame.alpha);
            ffl__store_texel(edge + at, texel->halo, FFL__HALO_PEAK, texel->coverage);
            ffl__store_texel(art + at, texel->art.color, 1, texel->art.alpha);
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

static ffl__power ffl__cell_power(const ffl__sheet *sheet, const ffl__cell *cell)
{
    ffl__power power;
    memset(&power, 0, sizeof power);
    ffl__uv_rect art = {{0, 0}, {1, 1}};
    if (!ffl__sheet_visible(sheet, art, &art))
        return power;
    for (int32_t y = 0; y < cell->height; y++) {
        const ffl__cell_texel *row = cell->texels + y * cell->width;
        float sum[3] = {0, 0, 0};
        for (int channel = 0; channel < 3; channel++) {
            for (int32_t x = 0; x < cell->width; x++)
                sum[channel] +=
                    row[x].flame.color[channel] * row[x].flame.alpha * row[x].coverage + row[x].halo[channel];
            sum[channel] /= (float)(sheet->frame_width * sheet->frame_height);
            power.rgb[channel] += sum[channel];
        }
        const float v = ((float)(y - sheet->margin) + 0.5f) / (float)sheet->frame_height;
        const float height = (art.high[1] - v) / (art.high[1] - art.low[1]);
        power.bands[(int)(ffl__clamp(height, 0, 0.999f) * FFL__POWER_BANDS)] += ffl__luminance(sum);
    }
    return power;
}

/* Working memory for one frame at a time. */
typedef struct ffl__bake_buffers {
    ffl__shaded_frame frame;
    ffl__cell cell;
    float *halo_scratch;
    ffl__flames flames;
} ffl__bake_buffers;

static void ffl__sheet_bake_frame(const ffl__source *source, const ffl_ramp *ramp, int32_t index,
                                  ffl__bake_buffers *buffers, ffl__sheet *sheet)
{
    const ffl__shaded_frame *frame = &buffers->frame;
    ffl__source_frame(source, index, frame->width, frame->height, frame->art);
    ffl__flames_measure(&buffers->flames, frame->art);
    for (int32_t i = 0; i < frame->width * frame->height; i++)
        if (frame->art[i].alpha > 0)
            frame->flame[i] =
                ffl__ramp_shade(ramp, frame->art[i],
                                ffl__flames_height(&buffers->flames, i % frame->width, i / frame->width));

    ffl__cell cell = buffers->cell;
    ffl__cell_fill(&cell, frame, sheet->subdivision, sheet->margin);
    ffl__halo_bake(&cell, ramp, sheet->halo_reach, buffers->halo_scratch);
    sheet->outlines[index] = ffl__outline_of(&cell);
    sheet->powers[index] = ffl__cell_power(sheet, &cell);
    for (int channel = 0; channel < 3; channel++)
        sheet->mean_power.rgb[channel] +=
            sheet->powers[index].rgb[channel] / (float)source->layout.frame_count;
    for (int band = 0; band < FFL__POWER_BANDS; band++)
        sheet->mean_power.bands[band] += sheet->powers[index].bands[band] / (float)source->layout.frame_count;
    for (int32_t level = 0; level < sheet->levels; level++) {
        if (level > 0)
            ffl__cell_halve(&cell);
        ffl__sheet_store(sheet, &cell, index, level);
    }
}

static ffl_result ffl__sheet_bake_frames(const ffl_hooks *hooks, const ffl__source *source,
                                         const ffl_ramp *ramp, ffl__bake_buffers *buffers, ffl__sheet *sheet)
{
    FFL__TRY(ffl__flames_find(hooks, source, buffers->frame.width, buffers->frame.height, buffers->frame.art,
                              &buffers->flames));
    ffl__sheet_mark_footprint(sheet, &buffers->flames);
    /* Small flames that share a frame would drown in one halo sized for the frame. */
    const float flame_size = 1.25f * (float)(buffers->flames.tallest * sheet->subdivision);
    sheet->halo_reach = ffl__clamp(FFL__HALO_REACH * flame_size, sheet->halo_reach / 3, sheet->halo_reach);
    for (int32_t frame = 0; frame < source->layout.frame_count; frame++)
        ffl__sheet_bake_frame(source, ramp, frame, buffers, sheet);
    return FFL_OK;
}

ffl_result ffl__sheet_bake(const ffl_hooks *hooks, const ffl__source *source, const ffl_ramp *ramp,
                           ffl__sheet *sheet)
{
    memset(sheet, 0, sizeof *sheet);
    ffl__sheet_plan_to_fit(hooks, &source->layout, sheet);
    sheet->texels = (uint8_t *)ffl__allocate(hooks, ffl__bytes_before_level(sheet, sheet->levels), 1);
    sheet->outlines =
        (ffl__outline *)ffl__allocate(hooks, (size_t)source->layout.frame_count, sizeof(ffl__outline));
    sheet->powers =
        (ffl__power *)ffl__allocate(hooks, (size_t)source->layout.frame_count, sizeof(ffl__power));

    ffl__bake_buffers buffers;
    memset(&buffers, 0, sizeof buffers);
    buffers.frame.width = sheet->frame_width / sheet->subdivision;
    buffers.frame.height = sheet->frame_height / sheet->subdivision;
    buffers.cell.width = sheet->cell_width;
    buffers.cell.height = sheet->cell_height;
    const size_t frame_texels = (size_t)buffers.frame.width * (size_t)buffers.frame.height;
    buffers.frame.art = (ffl__texel *)ffl__allocate(hooks, frame_texels, sizeof(ffl__texel));
    buffers.frame.flame = (ffl__texel *)ffl__allocate(hooks, frame_texels, sizeof(ffl__texel));
    buffers.cell.texels = (ffl__cell_texel *)ffl__allocate(
        hooks, (size_t)sheet->cell_width * (size_t)sheet->cell_height, sizeof(ffl__cell_texel));
    buffers.halo_scratch =
        (float *)ffl__allocate(hooks, ffl__halo_scratch_count(&buffers.cell), sizeof(float));

    ffl_result result = FFL_ERROR_OUT_OF_MEMORY;
    if (sheet->texels && sheet->outlines && sheet->powers && buffers.frame.art && buffers.frame.flame &&
        buffers.cell.texels && buffers.halo_scratch)
        result = ffl__sheet_bake_frames(hooks, source, ramp, &buffers, sheet);
    ffl__release(hooks, buffers.frame.art);
    ffl__release(hooks, buffers.frame.flame);
    ffl__release(hooks, buffers.cell.texels);
    ffl__release(hooks, buffers.halo_scratch);
    ffl__flames_release(hooks, &buffers.flames);
    if (result != FFL_OK)
        ffl__sheet_release(hooks, sheet);
    return result;
}

void ffl__sheet_release(const ffl_hooks *hooks, ffl__sheet *sheet)
{
    ffl__release(hooks, sheet->texels);
    ffl__release(hooks, sheet->outlines);
    ffl__release(hooks, sheet->powers);
    memset(sheet, 0, sizeof *sheet);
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
