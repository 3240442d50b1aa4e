/* Bakes each frame, and the steps of its fade, into a sheet. */
#include "art/flames.h"
#include "art/halo.h"
#include "art/ramp.h"
#include "art/sheet.h"
#include "core/color.h"
#include "core/maths.h"

#include <string.h>

#define FFL__OPACITY_BANDS 16
#define FFL__DENSE_OPACITY 0.4f /* of a row: six cards of it let through a twentieth */

/* The first texel of a row. */
static uint8_t *ffl__plane_row(const ffl__sheet *sheet, int32_t cell, int plane, int32_t level, int32_t y)
{
    int32_t corner[2];
    ffl__sheet_locate(sheet, cell, plane, corner);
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

static void ffl__sheet_store(ffl__sheet *sheet, const ffl__cell *cell, int32_t index, int32_t level)
{
    const int32_t edge_level = level + sheet->subdivision - 1;
    for (int32_t y = 0; y < cell->height; y++) {
        uint8_t *flame = ffl__plane_row(sheet, index, FFL__PLANE_FLAME, level, y);
        uint8_t *art = ffl__plane_row(sheet, index, FFL__PLANE_ART, level, y);
        uint8_t *edge = ffl__plane_row(sheet, index, FFL__PLANE_EDGE, edge_level, y);
        for (size_t x = 0; x < (size_t)cell->width; x++) {
            const ffl__cell_texel *texel = cell->texels + y * cell->width + x;
            ffl__store_texel(flame + 4 * x, texel->flame.color, FFL__GAIN_AT_CORE, texel->flame.alpha);
            ffl__store_texel(art + 4 * x, texel->art.color, 1, texel->art.alpha);
            if (edge_level > 0)
                ffl__store_texel(edge + 4 * x, texel->halo, FFL__HALO_PEAK, texel->coverage);
        }
    }
}

static void ffl__sheet_store_edge(ffl__sheet *sheet, const ffl__edge_cell *cell, int32_t index)
{
    for (int32_t y = 0; y < cell->height; y++) {
        uint8_t *edge = ffl__plane_row(sheet, index, FFL__PLANE_EDGE, 0, y);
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
    ffl__picture own, next, between; /* the last two only for fades */
    float *halo_scratch;
    float coverages[16];
    float opacities[FFL__OPACITY_BANDS]; /* sums over all frames, from the foot up */
    ffl__flames flames;
} ffl__bake_buffers;

static void ffl__cell_shade(const ffl__sheet *sheet, const ffl_ramp *ramp, ffl__bake_buffers *buffers,
                            const ffl__cell *cell)
{
    memset(cell->texels, 0, (size_t)cell->width * (size_t)cell->height * sizeof *cell->texels);
    ffl__flames_measure(&buffers->flames, buffers->art);
    for (int32_t y = 0; y < sheet->frame_height; y++) {
        for (int32_t x = 0; x < sheet->frame_width; x++) {
            ffl__cell_texel *texel = &cell->texels[(y + sheet->margin) * cell->width + x + sheet->margin];
            texel->art = buffers->art[y * sheet->frame_width + x];
            if (texel->art.alpha > 0)
                texel->flame = ffl__ramp_shade(ramp, texel->art, ffl__flames_height(&buffers->flames, x, y));
        }
    }
}

static void ffl__picture_bake(const ffl__source *source, const ffl_ramp *ramp, const ffl__sheet *sheet,
                              int32_t frame, ffl__bake_buffers *buffers, ffl__picture *picture)
{
    ffl__source_frame(source, frame, sheet->frame_width, sheet->frame_height, buffers->art);
    ffl__cell_shade(sheet, ramp, buffers, &picture->cell);
    ffl__edge_cell_fill(&picture->cell, buffers->coverages, &picture->edge);
    ffl__halo_bake(&picture->edge, ramp, sheet->halo_reach * (float)sheet->subdivision,
                   buffers->halo_scratch);
    ffl__cell_finish(&picture->edge, &picture->cell);
}

static void ffl__add_opacities(const ffl__sheet *sheet, const ffl__cell *cell, float *opacities)
{
    for (int32_t y = 0; y < sheet->frame_height; y++) {
        const ffl__cell_texel *row = &cell->texels[(y + sheet->margin) * cell->width + sheet->margin];
        for (int32_t x = 0; x < sheet->frame_width; x++)
            opacities[(sheet->frame_height - 1 - y) * FFL__OPACITY_BANDS / sheet->frame_height] +=
                row[x].art.alpha > 0 ? row[x].flame.alpha : 0;
    }
}

/* Uses the picture up. */
static void ffl__sheet_store_picture(ffl__sheet *sheet, const ffl__picture *picture, int32_t index)
{
    ffl__cell cell = picture->cell;
    ffl__sheet_store_edge(sheet, &picture->edge, index);
    sheet->outlines[index] = ffl__outline_of(&picture->edge);
    sheet->powers[index] = ffl__cell_power(sheet, &cell);
    for (int32_t level = 0; level + sheet->subdivision <= sheet->levels; level++) {
        if (level > 0)
            ffl__cell_halve(&cell);
        ffl__sheet_store(sheet, &cell, index, level);
    }
}

static void ffl__sheet_copy_cell(ffl__sheet *sheet, int32_t from, int32_t to)
{
    sheet->outlines[to] = sheet->outlines[from];
    sheet->powers[to] = sheet->powers[from];
    for (int32_t level = 0; level < sheet->levels; level++)
        for (int32_t y = 0; y < (sheet->subdivision * sheet->plane_height) >> level; y++)
            memcpy(ffl__plane_row(sheet, to, FFL__PLANE_EDGE, level, y),
                   ffl__plane_row(sheet, from, FFL__PLANE_EDGE, level, y),
                   4 * (size_t)((3 * sheet->plane_width) >> level));
}

static int32_t ffl__sheet_steps(const ffl__sheet *sheet, int32_t frame)
{
    return sheet->first_cells[frame + 1] - sheet->first_cells[frame];
}

static bool ffl__is_same_frame(const ffl_layout *layout, int32_t one, int32_t other)
{
    const ffl_rect a = ffl_layout_rect(layout, one % layout->frame_count);
    const ffl_rect b = ffl_layout_rect(layout, other % layout->frame_count);
    return a.x == b.x && a.y == b.y;
}

/* The first frame from `first` on that has the same cells as this one, or else frame_count. */
static int32_t ffl__find_repeat(const ffl__sheet *sheet, const ffl_layout *layout, int32_t frame,
                                int32_t first)
{
    if (!layout->frames && !layout->order)
        return first <= frame ? frame : layout->frame_count;
    const int32_t steps = ffl__sheet_steps(sheet, frame);
    for (; first < layout->frame_count; first++)
        if (ffl__is_same_frame(layout, first, frame) && ffl__sheet_steps(sheet, first) == steps &&
            (steps == 1 || ffl__is_same_frame(layout, first + 1, frame + 1)))
            break;
    return first;
}

/* Bakes a frame and its fade, and copies them to wherever the animation repeats them. */
static void ffl__sheet_bake_frame(const ffl__source *source, const ffl_ramp *ramp, int32_t frame,
                                  ffl__bake_buffers *buffers, ffl__sheet *sheet)
{
    const int32_t first = sheet->first_cells[frame], steps = ffl__sheet_steps(sheet, frame);
    ffl__picture_bake(source, ramp, sheet, frame, buffers, &buffers->own);
    if (steps > 1)
        ffl__picture_bake(source, ramp, sheet, (frame + 1) % sheet->frame_count, buffers, &buffers->next);
    for (int32_t step = 1; step < steps; step++) {
        ffl__picture_fade(&buffers->own, &buffers->next, (float)step / (float)steps, buffers->coverages,
                          &buffers->between);
        ffl__sheet_store_picture(sheet, &buffers->between, first + step);
    }
    float opacities[FFL__OPACITY_BANDS] = {0};
    ffl__add_opacities(sheet, &buffers->own.cell, opacities);
    ffl__sheet_store_picture(sheet, &buffers->own, first);
    for (int32_t repeat = frame; repeat < sheet->frame_count;
         repeat = ffl__find_repeat(sheet, &source->layout, frame, repeat + 1)) {
        for (int band = 0; band < FFL__OPACITY_BANDS; band++)
            buffers->opacities[band] += opacities[band];
        for (int32_t step = 0; step < steps && repeat > frame; step++)
            ffl__sheet_copy_cell(sheet, first + step, sheet->first_cells[repeat] + step);
    }
}

static void ffl__sheet_average_power(ffl__sheet *sheet)
{
    for (const ffl__power *power = sheet->powers; power < sheet->powers + sheet->cell_count; power++) {
        for (int channel = 0; channel < 3; channel++)
            sheet->mean_power.rgb[channel] += power->rgb[channel] / (float)sheet->cell_count;
        for (int band = 0; band < FFL__POWER_BANDS; band++)
            sheet->mean_power.bands[band] += power->bands[band] / (float)sheet->cell_count;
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
    for (int32_t frame = 0; frame < sheet->frame_count; frame++)
        if (ffl__find_repeat(sheet, &source->layout, frame, 0) == frame)
            ffl__sheet_bake_frame(source, ramp, frame, buffers, sheet);
    ffl__sheet_average_power(sheet);
    const float band_texels =
        (float)sheet->frame_count * (float)(sheet->frame_width * sheet->frame_height) / FFL__OPACITY_BANDS;
    for (int band = 0;
         band < FFL__OPACITY_BANDS && buffers->opacities[band] >= FFL__DENSE_OPACITY * band_texels; band++)
        sheet->dense_share += 1.0f / FFL__OPACITY_BANDS;
    return FFL_OK;
}

static bool ffl__picture_allocate(const ffl_hooks *hooks, const ffl__sheet *sheet, ffl__picture *picture)
{
    picture->cell.width = sheet->plane_width;
    picture->cell.height = sheet->plane_height;
    picture->edge.subdivision = sheet->subdivision;
    picture->edge.width = sheet->subdivision * sheet->plane_width;
    picture->edge.height = sheet->subdivision * sheet->plane_height;
    picture->cell.texels = (ffl__cell_texel *)ffl__allocate(
        hooks, (size_t)picture->cell.width * (size_t)picture->cell.height, sizeof(ffl__cell_texel));
    picture->edge.texels = (ffl__edge_texel *)ffl__allocate(
        hooks, (size_t)picture->edge.width * (size_t)picture->edge.height, sizeof(ffl__edge_texel));
    return picture->cell.texels && picture->edge.texels;
}

ffl_result ffl__sheet_bake(const ffl_hooks *hooks, const ffl__source *source, const ffl_ramp *ramp,
                           ffl__sheet *sheet)
{
    FFL__TRY(ffl__sheet_create(hooks, &source->layout, sheet));
    ffl__bake_buffers buffers;
    memset(&buffers, 0, sizeof buffers);
    ffl__picture *const pictures[3] = {&buffers.own, &buffers.next, &buffers.between};
    const size_t texels = (size_t)sheet->plane_width * (size_t)sheet->plane_height;
    buffers.art = (ffl__texel *)ffl__allocate(hooks, texels, sizeof(ffl__texel));
    buffers.halo_scratch = (float *)ffl__allocate(
        hooks, 2 * texels * (size_t)(sheet->subdivision * sheet->subdivision), sizeof(float));
    bool has_memory = buffers.art && buffers.halo_scratch;
    for (int i = 0; i < (sheet->cell_count > sheet->frame_count ? 3 : 1); i++)
        has_memory = has_memory && ffl__picture_allocate(hooks, sheet, pictures[i]);

    const ffl_result result =
        has_memory ? ffl__sheet_bake_frames(hooks, source, ramp, &buffers, sheet) : FFL_ERROR_OUT_OF_MEMORY;
    for (int i = 0; i < 3; i++) {
        ffl__release(hooks, pictures[i]->cell.texels);
        ffl__release(hooks, pictures[i]->edge.texels);
    }
    ffl__release(hooks, buffers.art);
    ffl__release(hooks, buffers.halo_scratch);
    ffl__flames_release(hooks, &buffers.flames);
    if (result != FFL_OK)
        ffl__sheet_release(hooks, sheet);
    return result;
}
