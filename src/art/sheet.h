/* A material's baked texture: all its frames, with halos and mip levels. */
#ifndef FFL_ART_SHEET_H
#define FFL_ART_SHEET_H

#include "art/outline.h"

#define FFL__MAX_SHEET_SIZE 4096 /* texels a side; art that needs more is baked smaller */
#define FFL__FOOTPRINT_SIZE 64
#define FFL__POWER_BANDS 8

/* Each plane has four bytes a texel. Colours are stored as square roots: eight linear bits would band
   in the dark. */
enum {
    FFL__PLANE_FLAME, /* the shaded colour over FFL__GAIN_AT_CORE; opacity */
    FFL__PLANE_EDGE,  /* the halo over FFL__HALO_PEAK; coverage */
    FFL__PLANE_ART,   /* the art as painted, for the cut-out */
    FFL__PLANE_COUNT
};

/* The light that a frame draws: flame times opacity, plus halo. Linear RGB, averaged over its area. */
typedef struct ffl__power {
    float rgb[3];
    float bands[FFL__POWER_BANDS]; /* its luminance by height, from the art's foot to its top */
} ffl__power;

/* A material's frames, baked and ready to upload: a grid of cells with mip levels. Cells are whole
   texels at every level and end in an empty margin, so no filter reads from the next frame. */
typedef struct ffl__sheet {
    int32_t frame_width, frame_height; /* baked texels, as are all the sizes here */
    int32_t subdivision;               /* baked texels along one of the art's, to hold the fade at its edge */
    int32_t margin;
    int32_t cell_width, cell_height;
    int32_t columns;
    int32_t width, height;
    int32_t levels;
    float halo_reach;
    uint8_t *texels;
    ffl__outline *outlines; /* by frame */
    ffl__power *powers;     /* by frame */
    ffl__power mean_power;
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
FFL__PRIVATE void ffl__sheet_release(const ffl_hooks *hooks, ffl__sheet *sheet);
FFL__PRIVATE uint8_t *ffl__sheet_plane(const ffl__sheet *sheet, int32_t level, int plane);
/* The bounds of what any frame shows within an area; false if that is nothing. */
FFL__PRIVATE bool ffl__sheet_visible(const ffl__sheet *sheet, ffl__uv_rect area, ffl__uv_rect *visible);

#endif
