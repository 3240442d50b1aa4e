/* ---- Art: pixels, frames and timing ---- */
#ifndef FFL_ART_API_H
#define FFL_ART_API_H

#include "core/core_api.h"

#define FFL_MAX_FRAMES 4096
#define FFL_MAX_FRAME_SIZE 4096     /* texels along a frame's side */
#define FFL_MAX_ART_TEXELS 67108864 /* all frames of one material together */

/* Four bytes a texel: red, green, blue (sRGB) and alpha, not premultiplied. */
typedef struct ffl_image {
    const void *pixels;    /* the first row in memory */
    int32_t width, height; /* texels */
    size_t row_stride;     /* bytes; 0 = 4 * width */
    bool bottom_up;        /* the first row in memory is the picture's bottom row */
    bool has_color_key;    /* texels of exactly color_key are invisible */
    uint8_t color_key[3];  /* red, green, blue, whatever the texels' order */
    bool bgra;             /* a texel's bytes are blue, green, red and alpha */
    /* Of a flame that ffl_tile_split has painted: the point of the tile that it stands on, from 0 to 1. A
       fire with such art rises from that point of its shape, and is not drawn on the shape. Zeroed = none. */
    float stands_on[2];
} ffl_image;

/* One frame of a frame list. */
typedef struct ffl_frame {
    ffl_rect rect;  /* where it lies in the image */
    double seconds; /* how long it shows; a lone frame needs none */
} ffl_frame;

/* One turn in a tick strip's order. A tick is 1/20 s. */
typedef struct ffl_tick_frame {
    int32_t index; /* among the image's frames, along its rows from 0 */
    int32_t ticks; /* how long it shows; 0 = the strip's frame_ticks */
} ffl_tick_frame;

/* How an image is cut into frames. */
typedef enum FFL__32_BITS ffl_animation_type {
    FFL_ANIMATION_NONE = 0, /* the whole image, still */
    FFL_ANIMATION_VERTICAL_FRAMES = 1,
    FFL_ANIMATION_SHEET_2D = 2,
    FFL_ANIMATION_FRAME_LIST = 3,
    FFL_ANIMATION_TICK_STRIP = 4,
    FFL__WIDEN(ffl_animation_type)
} ffl_animation_type;

/* Fill it with one of the four functions below. */
typedef struct ffl_animation {
    ffl_animation_type type;     /* which of the fields below are read */
    int32_t aspect_w, aspect_h;  /* vertical frames: a frame's shape, as a ratio */
    float length;                /* vertical frames: seconds for the whole loop */
    int32_t frames_w, frames_h;  /* sheet: columns and rows */
    float frame_length;          /* sheet: seconds a frame */
    const ffl_frame *frames;     /* list: rectangles of one size */
    int32_t frame_count;         /* of `frames`, or of `order` */
    bool interpolate;            /* any type: each frame fades into the next */
    const ffl_tick_frame *order; /* tick strip: NULL = each of the image's frames in turn */
    int32_t frame_ticks;         /* tick strip: 0 = 1 */
    /* Tick strip: texels. If both are 0, the largest square; if one is, the image's own. */
    int32_t frame_width, frame_height;
} ffl_animation;

/* Luanti's strip of frames, one under another, with the engine's rounding and its clock, which restarts each
   minute. The aspect is a frame's shape, and `length` is the seconds for the whole loop. */
FFL_API ffl_animation ffl_vertical_frames(int32_t aspect_w, int32_t aspect_h, float length);
/* Luanti's sheet of columns and rows, on the same clock. `frame_length` is the seconds for one frame. */
FFL_API ffl_animation ffl_sheet_2d(int32_t frames_w, int32_t frames_h, float frame_length);
/* The host's own rectangles and times, on a clock that never restarts. Keeps the pointer. */
FFL_API ffl_animation ffl_frame_list(const ffl_frame *frames, int32_t frame_count);
/* Minecraft's animation, on a clock that never restarts. A frame lasts `frame_ticks` ticks of 1/20 s. `order`
   has `frame_count` turns, or is NULL to play each frame in turn. Keeps the pointer. */
FFL_API ffl_animation ffl_tick_strip(int32_t frame_ticks, const ffl_tick_frame *order, int32_t frame_count);

/* An animation fitted to an image. */
typedef struct ffl_layout {
    int32_t frame_count;               /* as they play: one that an order repeats counts each time */
    int32_t frame_width, frame_height; /* texels */
    int32_t frame_ms;                  /* 0 for a still image or a frame list; an order may set its own */
    int32_t columns;                   /* frames in a row of the image; 0 for a frame list */
    const ffl_frame *frames;           /* the frame list, or NULL */
    const ffl_tick_frame *order;       /* a tick strip's, or NULL */
    bool in_ticks;                     /* it is a tick strip */
    bool interpolate;                  /* each frame fades into the next */
} ffl_layout;

/* Two frames of a layout, and how to mix them. */
typedef struct ffl_frame_blend {
    int32_t frame, next; /* indices for ffl_layout_rect */
    float share;         /* of `next`, 0 to 1; always 0 without `interpolate` */
} ffl_frame_blend;

/* Fits an animation to an image of that size in texels, for a host that animates other tiles in step with the
   flames. hooks may be NULL. */
FFL_API ffl_result ffl_layout_fit(const ffl_animation *animation, int32_t image_width, int32_t image_height,
                                  const ffl_hooks *hooks, ffl_layout *out);
/* The frame showing at a time in seconds. */
FFL_API int32_t ffl_layout_frame_at(const ffl_layout *layout, double time);
/* The frame showing at a time in seconds, the one after it, and how to mix the two. */
FFL_API ffl_frame_blend ffl_layout_blend_at(const ffl_layout *layout, double time);
/* Where a frame lies in the image; empty for a frame that the layout lacks. */
FFL_API ffl_rect ffl_layout_rect(const ffl_layout *layout, int32_t frame);

#endif
