/* Lays out a sheet and bakes each frame into it. */
#include "art/sheet.h"

#include "art/flames.h"
#include "art/halo.h"
#include "art/ramp.h"
#include "core/color.h"
#include "core/maths.h"

#include <string.h>

/* Of the flame's size, so that the halo is as wide at any resolution. */
#define FFL__HALO_REACH (1.5f / 16)
#define FFL__OPACITY_BANDS 16
#define FFL__DENSE_OPACITY 0.4f /* of a row: six cards of it let through a twentieth */

static void ffl__sheet_plan(const ffl_layout *layout, int32_t shrink, ffl__sheet *sheet)
{
    sheet->frame_width = ffl__divide_up(layout->frame_width, shrink);
    sheet->frame_height = ffl__divide_up(layout->frame_height, shrink);
    const int32_t shorter_side = ffl__min_int(sheet->frame_width, sheet->frame_height);
    sheet->subdivision = shorter_side <= 32 && shrink == 1 ? 2 : 1;
    sheet->halo_reach = ffl__max(FFL__HALO_REACH * (float)shorter_side, 0.25f);
    /* Eight texels across at the last level: filtering a coarser one loses a fifth of the light. */
    int32_t last_level = 0;
    while (shorter_side >> last_level >= 16)
        last_level++;
    sheet->levels = last_level + sheet->subdivision;
    sheet->margin = (int32_t)ceilf(sheet->halo_reach + (float)(1 << last_level) / 2 + 0.5f);
    const int32_t step = 1 << (sheet->levels - 1);
    sheet->plane_width = ffl__divide_up(sheet->frame_width + 2 * sheet->margin, step) * step;
    sheet->plane_height = ffl__divide_up(sheet->frame_height + 2 * sheet->margin, step) * step;
    const int32_t cell_width = 3 * sheet->plane_width, cell_height = sheet->subdivision * sheet->plane_height;
    const float square = sqrtf((float)layout->frame_count * (float)cell_height / (float)cell_width);
    sheet->columns = ffl__min_int(ffl__max_int((int32_t)(square + 0.5f), 1), layout->frame_count);
    sheet->width = sheet->columns * cell_width;
    sheet->height = ffl__divide_up(layout->frame_count, sheet->columns) * cell_height;
}

static void ffl__sheet_plan_to_fit(const ffl_hooks *hooks, const ffl_layout *layout, ffl__sheet *sheet)
{
    int32_t shrink = 1;
    ffl__sheet_plan(layout, shrink, sheet);
    while (sheet->width > FFL__MAX_SHEET_SIZE || sheet->height > FFL__MAX_SHEET_SIZE) {
        shrink *= 2;
        ffl__sheet_plan(layout, shrink, sheet);
    }
    if (shrink > 1)
        ffl__log(hooks, FFL_OK, "%d frames of %dx%d are baked at %dx%d to bound their memory",
                 (int)layout->frame_count, (int)layout->frame_width, (int)layout->frame_height,
                 (int)sheet->frame_width, (int)sheet->frame_height);
}

static size_t ffl__bytes_before_level(const ffl__sheet *sheet, int32_t level)
{
    size_t bytes = 0;
    for (int32_t finer = 0; finer < level; finer++)
        bytes += 4 * (size_t)(sheet->width >> finer) * (size_t)(sheet->height >> finer);
    return bytes;
}

uint8_t *ffl__sheet_level(const ffl__sheet *sheet, int32_t level)
{
    return sheet->texels + ffl__bytes_before_level(sheet, level);
}

void ffl__sheet_locate(const ffl__sheet *sheet, int32_t frame, int plane, int32_t corner[2])
{
    const bool is_stacked = plane == FFL__PLANE_ART && sheet->subdivision == 2;
    const int32_t across = plane == FFL__PLANE_EDGE ? 0 : plane == FFL__PLANE_ART ? 2 : sheet->subdivision;
    corner[0] = (frame % sheet->columns * 3 + across) * sheet->plane_width;
    corner[1] = (frame / sheet->columns * sheet->subdivision + is_stacked) * sheet->plane_height;
}

/* The first texel of a row. */
static uint8_t *ffl__plane_row(const ffl__sheet *sheet, int32_t frame, int plane, int32_t level, int32_t y)
{
    int32_t corner[2];
    ffl__sheet_locate(sheet, frame, plane, corner);
    return ffl__sheet_level(sheet, level) +
           4 * ((size_t)((corner[1] >> level) + y) * (size_t)(sheet->width >> level) +
                (size_t)(corner[0] >> level));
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
    const int32_t edge_level = level + sheet->subdivision - 1;
    for (int32_t y = 0; y < cell->height; y++) {
        uint8_t *flame = ffl__plane_row(sheet, frame, FFL__PLANE_FLAME, level, y);
        uint8_t *art = ffl__plane_row(sheet, frame, FFL__PLANE_ART, level, y);
        uint8_t *edge = ffl__plane_row(sheet, frame, FFL__PLANE_EDGE, edge_level, y);
        for (size_t x = 0; x < (size_t)cell->width; x++) {
            const ffl__cell_texel *texel = cell->texels + y * cell->width + x;
            ffl__store_texel(flame + 4 * x, texel->flame.color, FFL__GAIN_AT_CORE, texel->flame.alpha);
            ffl__store_texel(art + 4 * x, texel->art.color, 1, texel->art.alpha);
            if (edge_level > 0)
                ffl__store_texel(edge + 4 * x, texel->halo, FFL__HALO_PEAK, texel->coverage);
        }
    }
}

static void ffl__sheet_store_edge(ffl__sheet *sheet, const ffl__edge_cell *cell, int32_t frame)
{
    for (int32_t y = 0; y < cell->height; y++) {
        uint8_t *edge = ffl__plane_row(sheet, frame, FFL__PLANE_EDGE, 0, y);
        for (size_t x = 0; x < (size_t)cell->width; x++) {
            const ffl__edge_texel *texel = cell->texels + y * cell->width + x;
            ffl__store_texel(edge + 4 * x, texel->halo, FFL__HALO_PEAK, texel->alpha > 0 ? 1.0f : 0);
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
                sum[channel] += ffl__mix(row[x].halo[channel],
                                         row[x].flame.color[channel] * row[x].flame.alpha, row[x].coverage);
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
    ffl__texel *art;
    ffl__cell cell;
    ffl__edge_cell edge;
    float *halo_scratch;
    float coverages[16];
    float opacities[FFL__OPACITY_BANDS]; /* sums over all frames, from the foot up */
    ffl__flames flames;
} ffl__bake_buffers;

static void ffl__cell_shade(const ffl__sheet *sheet, const ffl_ramp *ramp, ffl__bake_buffers *buffers)
{
    const ffl__cell *cell = &buffers->cell;
    memset(cell->texels, 0, (size_t)cell->width * (size_t)cell->height * sizeof *cell->texels);
    ffl__flames_measure(&buffers->flames, buffers->art);
    for (int32_t y = 0; y < sheet->frame_height; y++) {
        for (int32_t x = 0; x < sheet->frame_width; x++) {
            ffl__cell_texel *texel = &cell->texels[(y + sheet->margin) * cell->width + x + sheet->margin];
            texel->art = buffers->art[y * sheet->frame_width + x];
            if (texel->art.alpha > 0)
                texel->flame = ffl__ramp_shade(ramp, texel->art, ffl__flames_height(&buffers->flames, x, y));
            buffers->opacities[(sheet->frame_height - 1 - y) * FFL__OPACITY_BANDS / sheet->frame_height] +=
                texel->flame.alpha;
        }
    }
}

static void ffl__sheet_bake_frame(const ffl__source *source, const ffl_ramp *ramp, int32_t index,
                                  ffl__bake_buffers *buffers, ffl__sheet *sheet)
{
    ffl__cell cell = buffers->cell;
    ffl__source_frame(source, index, sheet->frame_width, sheet->frame_height, buffers->art);
    ffl__cell_shade(sheet, ramp, buffers);
    ffl__edge_cell_fill(&cell, buffers->coverages, &buffers->edge);
    ffl__halo_bake(&buffers->edge, ramp, sheet->halo_reach * (float)sheet->subdivision,
                   buffers->halo_scratch);
    ffl__cell_finish(&buffers->edge, &cell);
    ffl__sheet_store_edge(sheet, &buffers->edge, index);
    sheet->outlines[index] = ffl__outline_of(&buffers->edge);
    sheet->powers[index] = ffl__cell_power(sheet, &cell);
    for (int channel = 0; channel < 3; channel++)
        sheet->mean_power.rgb[channel] +=
            sheet->powers[index].rgb[channel] / (float)source->layout.frame_count;
    for (int band = 0; band < FFL__POWER_BANDS; band++)
        sheet->mean_power.bands[band] += sheet->powers[index].bands[band] / (float)source->layout.frame_count;
    for (int32_t level = 0; level + sheet->subdivision <= sheet->levels; level++) {
        if (level > 0)
            ffl__cell_halve(&cell);
        ffl__sheet_store(sheet, &cell, index, level);
    }
}

static ffl_result ffl__sheet_bake_frames(const ffl_hooks *hooks, const ffl__source *source,
                                         const ffl_ramp *ramp, ffl__bake_buffers *buffers, ffl__sheet *sheet)
{
    FFL__TRY(ffl__flames_find(hooks, source, sheet->frame_width, sheet->frame_height, buffers->art,
                              &buffers->flames));
    ffl__quarter_coverages(buffers->coverages);
    ffl__sheet_mark_footprint(sheet, &buffers->flames);
    /* Small flames that share a frame would drown in one halo sized for the frame. */
    const float flame_size = 1.25f * (float)buffers->flames.tallest;
    sheet->halo_reach = ffl__clamp(FFL__HALO_REACH * flame_size, sheet->halo_reach / 3, sheet->halo_reach);
    for (int32_t frame = 0; frame < source->layout.frame_count; frame++)
        ffl__sheet_bake_frame(source, ramp, frame, buffers, sheet);
    const float band_texels = (float)source->layout.frame_count *
                              (float)(sheet->frame_width * sheet->frame_height) / FFL__OPACITY_BANDS;
    for (int band = 0;
         band < FFL__OPACITY_BANDS && buffers->opacities[band] >= FFL__DENSE_OPACITY * band_texels; band++)
        sheet->dense_share += 1.0f / FFL__OPACITY_BANDS;
    return FFL_OK;
}

/* For a sheet that is planned. */
static ffl_result ffl__sheet_allocate(const ffl_hooks *hooks, int32_t frame_count, ffl__sheet *sheet)
{
    sheet->texels = (uint8_t *)ffl__allocate(hooks, ffl__bytes_before_level(sheet, sheet->levels), 1);
    sheet->outlines = (ffl__outline *)ffl__allocate(hooks, (size_t)frame_count, sizeof(ffl__outline));
    sheet->powers = (ffl__power *)ffl__allocate(hooks, (size_t)frame_count, sizeof(ffl__power));
    if (sheet->texels && sheet->outlines && sheet->powers)
        return FFL_OK;
    ffl__sheet_release(hooks, sheet);
    return FFL_ERROR_OUT_OF_MEMORY;
}

ffl_result ffl__sheet_bake(const ffl_hooks *hooks, const ffl__source *source, const ffl_ramp *ramp,
                           ffl__sheet *sheet)
{
    memset(sheet, 0, sizeof *sheet);
    ffl__sheet_plan_to_fit(hooks, &source->layout, sheet);
    FFL__TRY(ffl__sheet_allocate(hooks, source->layout.frame_count, sheet));

    ffl__bake_buffers buffers;
    memset(&buffers, 0, sizeof buffers);
    buffers.cell.width = sheet->plane_width;
    buffers.cell.height = sheet->plane_height;
    buffers.edge.subdivision = sheet->subdivision;
    buffers.edge.width = sheet->subdivision * sheet->plane_width;
    buffers.edge.height = sheet->subdivision * sheet->plane_height;
    const size_t texels = (size_t)sheet->plane_width * (size_t)sheet->plane_height;
    const size_t edge_texels = (size_t)buffers.edge.width * (size_t)buffers.edge.height;
    buffers.art = (ffl__texel *)ffl__allocate(hooks, texels, sizeof(ffl__texel));
    buffers.cell.texels = (ffl__cell_texel *)ffl__allocate(hooks, texels, sizeof(ffl__cell_texel));
    buffers.edge.texels = (ffl__edge_texel *)ffl__allocate(hooks, edge_texels, sizeof(ffl__edge_texel));
    buffers.halo_scratch = (float *)ffl__allocate(hooks, 2 * edge_texels, sizeof(float));

    ffl_result result = FFL_ERROR_OUT_OF_MEMORY;
    if (buffers.art && buffers.cell.texels && buffers.edge.texels && buffers.halo_scratch)
        result = ffl__sheet_bake_frames(hooks, source, ramp, &buffers, sheet);
    ffl__release(hooks, buffers.art);
    ffl__release(hooks, buffers.cell.texels);
    ffl__release(hooks, buffers.edge.texels);
    ffl__release(hooks, buffers.halo_scratch);
    ffl__flames_release(hooks, &buffers.flames);
    if (result != FFL_OK)
        ffl__sheet_release(hooks, sheet);
    return result;
}

ffl_result ffl__sheet_copy(const ffl_hooks *hooks, const ffl__sheet *from, int32_t frame_count,
                           ffl__sheet *to)
{
    *to = *from;
    FFL__TRY(ffl__sheet_allocate(hooks, frame_count, to));
    memcpy(to->texels, from->texels, ffl__bytes_before_level(from, from->levels));
    memcpy(to->outlines, from->outlines, (size_t)frame_count * sizeof *to->outlines);
    memcpy(to->powers, from->powers, (size_t)frame_count * sizeof *to->powers);
    return FFL_OK;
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
