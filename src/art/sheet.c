/* Lays out a sheet, and finds things in it. */
#include "art/sheet.h"

#include "art/timing.h"
#include "core/maths.h"

#include <string.h>

/* Fades get fewer steps, down to the first figure, to keep a sheet within the second, in texels a side. */
#define FFL__FEWEST_FADE_STEPS 4
#define FFL__FADING_SHEET_SIZE 2048

static void ffl__sheet_plan(const ffl_layout *layout, int32_t most_steps, int32_t shrink, ffl__sheet *sheet)
{
    sheet->frame_count = layout->frame_count;
    sheet->cell_count = 0;
    for (int32_t frame = 0; frame < layout->frame_count; frame++)
        sheet->cell_count += ffl__fade_steps(layout, frame, most_steps);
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
    const float square = sqrtf((float)sheet->cell_count * (float)cell_height / (float)cell_width);
    sheet->columns = ffl__max_int(ffl__min_int((int32_t)(square + 0.5f), sheet->cell_count), 1);
    sheet->width = sheet->columns * cell_width;
    sheet->height = ffl__divide_up(sheet->cell_count, sheet->columns) * cell_height;
}

/* Returns the most steps that a fade has. */
static int32_t ffl__sheet_plan_to_fit(const ffl_hooks *hooks, const ffl_layout *layout, ffl__sheet *sheet)
{
    int32_t most_steps = FFL__MOST_FADE_STEPS;
    int32_t shrink = 1;
    ffl__sheet_plan(layout, most_steps, shrink, sheet);
    while (layout->interpolate && ffl__max_int(sheet->width, sheet->height) > FFL__FADING_SHEET_SIZE &&
           most_steps > FFL__FEWEST_FADE_STEPS)
        ffl__sheet_plan(layout, --most_steps, shrink, sheet);
    while (sheet->width > FFL__MAX_SHEET_SIZE || sheet->height > FFL__MAX_SHEET_SIZE) {
        shrink *= 2;
        ffl__sheet_plan(layout, most_steps, shrink, sheet);
    }
    if (shrink > 1)
        ffl__log(hooks, FFL_OK, "%d frames of %dx%d are baked at %dx%d to bound their memory",
                 (int)sheet->cell_count, (int)layout->frame_width, (int)layout->frame_height,
                 (int)sheet->frame_width, (int)sheet->frame_height);
    return most_steps;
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

int32_t ffl__sheet_cell_at(const ffl__sheet *sheet, const ffl_layout *layout, double time)
{
    const ffl_frame_blend blend = ffl_layout_blend_at(layout, time);
    const int32_t first = sheet->first_cells[blend.frame];
    const int32_t steps = sheet->first_cells[blend.frame + 1] - first;
    const float rounding = 1e-4f; /* a third, as a float, must reach the first of three steps */
    return first + ffl__min_int((int32_t)(blend.share * (float)steps + rounding), steps - 1);
}

void ffl__sheet_locate(const ffl__sheet *sheet, int32_t cell, int plane, int32_t corner[2])
{
    const bool is_stacked = plane == FFL__PLANE_ART && sheet->subdivision == 2;
    const int32_t across = plane == FFL__PLANE_EDGE ? 0 : plane == FFL__PLANE_ART ? 2 : sheet->subdivision;
    corner[0] = (cell % sheet->columns * 3 + across) * sheet->plane_width;
    corner[1] = (cell / sheet->columns * sheet->subdivision + is_stacked) * sheet->plane_height;
}

/* For a sheet that is planned. */
static ffl_result ffl__sheet_allocate(const ffl_hooks *hooks, ffl__sheet *sheet)
{
    sheet->texels = (uint8_t *)ffl__allocate(hooks, ffl__bytes_before_level(sheet, sheet->levels), 1);
    sheet->first_cells = (int32_t *)ffl__allocate(hooks, (size_t)sheet->frame_count + 1, sizeof(int32_t));
    sheet->outlines = (ffl__outline *)ffl__allocate(hooks, (size_t)sheet->cell_count, sizeof(ffl__outline));
    sheet->powers = (ffl__power *)ffl__allocate(hooks, (size_t)sheet->cell_count, sizeof(ffl__power));
    if (sheet->texels && sheet->first_cells && sheet->outlines && sheet->powers)
        return FFL_OK;
    ffl__sheet_release(hooks, sheet);
    return FFL_ERROR_OUT_OF_MEMORY;
}

ffl_result ffl__sheet_create(const ffl_hooks *hooks, const ffl_layout *layout, ffl__sheet *sheet)
{
    memset(sheet, 0, sizeof *sheet);
    const int32_t most_steps = ffl__sheet_plan_to_fit(hooks, layout, sheet);
    FFL__TRY(ffl__sheet_allocate(hooks, sheet));
    for (int32_t frame = 0; frame < sheet->frame_count; frame++)
        sheet->first_cells[frame + 1] =
            sheet->first_cells[frame] + ffl__fade_steps(layout, frame, most_steps);
    return FFL_OK;
}

ffl_result ffl__sheet_copy(const ffl_hooks *hooks, const ffl__sheet *from, ffl__sheet *to)
{
    *to = *from;
    FFL__TRY(ffl__sheet_allocate(hooks, to));
    memcpy(to->texels, from->texels, ffl__bytes_before_level(from, from->levels));
    memcpy(to->first_cells, from->first_cells, ((size_t)from->frame_count + 1) * sizeof *to->first_cells);
    memcpy(to->outlines, from->outlines, (size_t)from->cell_count * sizeof *to->outlines);
    memcpy(to->powers, from->powers, (size_t)from->cell_count * sizeof *to->powers);
    return FFL_OK;
}

void ffl__sheet_release(const ffl_hooks *hooks, ffl__sheet *sheet)
{
    ffl__release(hooks, sheet->texels);
    ffl__release(hooks, sheet->first_cells);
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
