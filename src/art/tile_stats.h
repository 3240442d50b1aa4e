/* What each texel of a tile does over its frames: its peak colour, change and visibility. */
#ifndef FFL_ART_TILE_STATS_H
#define FFL_ART_TILE_STATS_H

#include "art/source.h"
#include "core/maths.h"

#define FFL__RUN 16 /* texels handled at a time: loops of a fixed length become vector instructions */

static inline void ffl__copy_run(void *to, const void *from, int32_t count)
{
    if (count == FFL__RUN)
        memcpy(to, from, 4 * FFL__RUN);
    else
        memcpy(to, from, 4 * (size_t)count);
}

/* One place in the frame, over all frames. Colours are sRGB bytes, as the artist chose them. */
typedef struct ffl__texel_stats {
    uint8_t peak[3]; /* its hottest colour; until the flame is marked, the most of each channel */
    uint8_t change;  /* the widest range of a channel */
    uint16_t shown;  /* frames in which it is visible */
    bool marked;     /* as flame */
} ffl__texel_stats;

/* What a tile's frames show when laid on top of one another. */
typedef struct ffl__tile_stats {
    const ffl__source *source;
    int32_t width, height, frames;
    int32_t unit;            /* texels to one of a 16-texel tile */
    const uint8_t **origins; /* each frame's top left texel; `texels` and `queue` share its allocation */
    ptrdiff_t row_step;
    ffl__texel_stats *texels;
    int32_t *queue; /* room for every texel; after reading, it lists those that move */
    int32_t visible_count, flickering_count, moving_count;
    int32_t least_motion; /* the change at which a texel counts as moving */
    int32_t most_heat;    /* of the flame, once it is marked in a face or at a tip */
    bool is_face;         /* all but fills its frame, as a cube's side does */
} ffl__tile_stats;

static inline const uint8_t *ffl__tile_bytes(const ffl__tile_stats *stats, int32_t frame, int32_t x,
                                             int32_t y)
{
    return stats->origins[frame] + y * stats->row_step + 4 * x;
}

static inline int32_t ffl__max_byte(const uint8_t *color)
{
    return ffl__max_int(ffl__max_int(color[0], color[1]), color[2]);
}
static inline int32_t ffl__min_byte(const uint8_t *color)
{
    return ffl__min_int(ffl__min_int(color[0], color[1]), color[2]);
}
static inline bool ffl__is_grey(const uint8_t *color)
{
    return 5 * ffl__min_byte(color) >= 4 * ffl__max_byte(color);
}
/* How much a colour of any hue looks lit from within: its brightness, and half its vividness. */
static inline int32_t ffl__color_heat(const uint8_t *color)
{
    return 3 * ffl__max_byte(color) - ffl__min_byte(color);
}
/* What is this hot is surely flame. */
static inline int32_t ffl__seed_heat(const ffl__tile_stats *stats)
{
    return stats->most_heat * 3 / 4;
}
/* It comes and goes: part of a moving outline. */
static inline bool ffl__flickers(const ffl__tile_stats *stats, const ffl__texel_stats *texel)
{
    return texel->shown > 0 && texel->shown < stats->frames;
}
static inline bool ffl__moves(const ffl__tile_stats *stats, const ffl__texel_stats *texel)
{
    return ffl__flickers(stats, texel) || texel->change >= stats->least_motion;
}

static inline bool ffl__has_moving_outline(const ffl__tile_stats *stats)
{
    return !stats->is_face && stats->flickering_count > 0;
}

static inline ffl_rect ffl__whole_frame(const ffl__tile_stats *stats)
{
    const ffl_rect frame = {0, 0, stats->width, stats->height};
    return frame;
}
static inline bool ffl__rect_has_texel(ffl_rect rect, int32_t x, int32_t y)
{
    return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}
/* Widens it to hold a texel. Zeroed, it is empty. */
FFL__PRIVATE void ffl__rect_include(ffl_rect *rect, int32_t x, int32_t y);
/* Wider on each side, as far as the frame goes. */
FFL__PRIVATE ffl_rect ffl__rect_around(const ffl__tile_stats *stats, ffl_rect rect, int32_t margin);

/* Nothing is read or marked yet. Release it whatever this returns. */
FFL__PRIVATE ffl_result ffl__tile_stats_open(const ffl_hooks *hooks, const ffl__source *source,
                                             ffl__tile_stats *stats);
FFL__PRIVATE void ffl__tile_stats_read(ffl__tile_stats *stats);
/* For a still stick on an opaque mesh: the one colour that fills the rest of its tile counts as empty. */
FFL__PRIVATE void ffl__tile_stats_drop_backdrop(ffl__tile_stats *stats);
/* Makes each moving texel's peak a colour that it really has. Slow: it reads the frames again. */
FFL__PRIVATE void ffl__tile_stats_find_peaks(ffl__tile_stats *stats);
FFL__PRIVATE void ffl__tile_stats_release(const ffl_hooks *hooks, ffl__tile_stats *stats);

#endif
