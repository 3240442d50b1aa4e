/* A material's baked texture: all its frames, with halos and mip levels. */
#ifndef FFL_ART_SHEET_H
#define FFL_ART_SHEET_H

#include "art/outline.h"

#define FFL__MAX_SHEET_SIZE 4096 /* texels a side; art that needs more is baked smaller */
#define FFL__FOOTPRINT_SIZE 64
#define FFL__POWER_BANDS 8
/* Of the flame's size, so that the halo is as wide at any resolution. */
#define FFL__HALO_REACH (1.5f / 16)

/* The parts of a frame's cell, as shaders/flame.frag reads them. Each has four bytes a texel. Colours are
   stored as square roots: eight linear bits would band in the dark. */
enum {
    /* The halo over FFL__HALO_PEAK; coverage, or at level 0 whether the art shows. It is `subdivision` times
       as wide and high as the others, which stand to its right. */
    FFL__PLANE_EDGE,
    FFL__PLANE_FLAME, /* the shaded colour over FFL__GAIN_AT_CORE; opacity */
    FFL__PLANE_ART    /* the art as painted, for the cut-out */
};

/* The light that a frame draws: flame times opacity, plus halo. Linear RGB, averaged over its area. */
typedef struct ffl__power {
    float rgb[3];
    float bands[FFL__POWER_BANDS]; /* its luminance by height, from the art's foot to its top */
} ffl__power;

/* A material's frames, baked and ready to upload: a grid of cells with mip levels. Cells are whole
   texels at every level and end in an empty margin, so no filter reads from the next frame. They are in the
   order of play: each frame, and then the steps of its fade, if it has one. */
typedef struct ffl__sheet {
    /* In the art's texels, or fewer if it has been shrunk. */
    int32_t frame_width, frame_height;
    int32_t margin;
    int32_t plane_width, plane_height;
    float halo_reach;
    int32_t subdivision; /* 2 for small art, whose halo would be too coarse; otherwise 1 */
    int32_t frame_count, cell_count, columns;
    int32_t *first_cells;          /* by frame, and then cell_count */
    int32_t width, height, levels; /* of all its cells */
    uint8_t *texels;
    ffl__outline *outlines; /* by cell */
    ffl__power *powers;     /* by cell */
    ffl__power mean_power;
    /* Of a frame's height, from its foot: a few cards deep, those rows hide what is behind. */
    float dense_share;
    /* Where any frame is visible, at up to FFL__FOOTPRINT_SIZE squares a side: a bit a column. */
    uint64_t footprint[FFL__FOOTPRINT_SIZE];
    int32_t footprint_width, footprint_height;
} ffl__sheet;

/* A part of a frame, 0 to 1 from its top left. Index 0 is u and 1 is v. */
typedef struct ffl__uv_rect {
    float low[2], high[2];
} ffl__uv_rect;

FFL__PRIVATE ffl_result ffl__sheet_bake(const ffl_hooks *hooks, const ffl__source *source,
                                        const ffl_ramp *ramp, ffl__sheet *sheet);
/* Laid out for the frames, and empty. */
FFL__PRIVATE ffl_result ffl__sheet_create(const ffl_hooks *hooks, const ffl_layout *layout,
                                          ffl__sheet *sheet);
FFL__PRIVATE void ffl__sheet_release(const ffl_hooks *hooks, ffl__sheet *sheet);
FFL__PRIVATE ffl_result ffl__sheet_copy(const ffl_hooks *hooks, const ffl__sheet *from, ffl__sheet *to);
/* The cell that shows at a time, for a layout that the sheet is baked for. */
FFL__PRIVATE int32_t ffl__sheet_cell_at(const ffl__sheet *sheet, const ffl_layout *layout, double time);
/* The cell of a frame that a sprite holds. The art may since have been replaced by art with fewer. */
static inline int32_t ffl__sheet_held_cell(const ffl__sheet *sheet, int32_t frame)
{
    return sheet->first_cells[frame % sheet->frame_count];
}

FFL__PRIVATE uint8_t *ffl__sheet_level(const ffl__sheet *sheet, int32_t level);
/* Where a plane of a cell starts, at level 0. */
FFL__PRIVATE void ffl__sheet_locate(const ffl__sheet *sheet, int32_t cell, int plane, int32_t corner[2]);
/* The bounds of what any frame shows within an area; false if that is nothing. */
FFL__PRIVATE bool ffl__sheet_visible(const ffl__sheet *sheet, ffl__uv_rect area, ffl__uv_rect *visible);

#endif
