/* What each texel of a tile does over its frames: its peak colour, change and visibility. */
#ifndef FFL_ART_TILE_STATS_H
#define FFL_ART_TILE_STATS_H

#include "art/source.h"

#define FFL__MIN_GLOW 72 /* no colour glows whose strongest channel is below this */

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
    uint16_t marked; /* 0 outside the flame; inside, 1 + its steps from where the search began */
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
    bool is_face;         /* all but fills its frame, as a cube's side does */
} ffl__tile_stats;

static inline const uint8_t *ffl__tile_bytes(const ffl__tile_stats *stats, int32_t frame, int32_t x,
                                             int32_t y)
{
    return stats->origins[frame] + y * stats->row_step + 4 * x;
}

static inline int32_t ffl__luma(const uint8_t *color)
{
    return (77 * color[0] + 151 * color[1] + 28 * color[2]) >> 8;
}
static inline int32_t ffl__max_byte(const uint8_t *color)
{
    const int32_t red_or_green = color[0] > color[1] ? color[0] : color[1];
    return red_or_green > color[2] ? red_or_green : color[2];
}
/* Whether the saturation is at least a percentage. */
static inline bool ffl__saturated(const uint8_t *color, int32_t percent)
{
    const int32_t red_or_green = color[0] < color[1] ? color[0] : color[1];
    const int32_t least = red_or_green < color[2] ? red_or_green : color[2];
    return 100 * least < (100 - percent) * ffl__max_byte(color);
}
/* White-hot or strongly coloured. A face's bricks catch the firelight, so there it takes more. */
static inline bool ffl__glows(const ffl__tile_stats *stats, const uint8_t *color)
{
    const int32_t value = ffl__max_byte(color);
    if (stats->is_face)
        return value >= 224 || (value >= 128 && ffl__saturated(color, 72));
    return value >= 200 || (value >= FFL__MIN_GLOW && ffl__saturated(color, 40));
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

/* Nothing is read or marked yet. Release it whatever this returns. */
FFL__PRIVATE ffl_result ffl__tile_stats_open(const ffl_hooks *hooks, const ffl__source *source,
                                             ffl__tile_stats *stats);
FFL__PRIVATE void ffl__tile_stats_read(ffl__tile_stats *stats);
/* Makes each moving texel's peak a colour that it really has. Slow: it reads the frames again. */
FFL__PRIVATE void ffl__tile_stats_find_peaks(ffl__tile_stats *stats);
FFL__PRIVATE void ffl__tile_stats_release(const ffl_hooks *hooks, ffl__tile_stats *stats);

#endif
