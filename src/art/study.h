#ifndef FFL_ART_STUDY_H
#define FFL_ART_STUDY_H

#include "art/source.h"

/* One place in the frame, over all frames. Colours are sRGB bytes, as the artist chose them. */
typedef struct ffl__spot {
    uint8_t low[3], high[3];
    uint8_t peak[3]; /* its brightest colour */
    uint8_t change;  /* the widest range of a channel */
    uint16_t shown;  /* frames in which it is visible */
    uint16_t marked; /* 0 outside the flame; inside, 1 + its steps from where the search began */
} ffl__spot;

/* What a tile's frames show when laid on top of one another. */
typedef struct ffl__study {
    const ffl__source *source;
    int32_t width, height, frames;
    int32_t unit; /* texels to one of a 16-texel tile */
    ffl__spot *spots;
    int32_t *queue; /* room for every spot */
    int32_t visible_count, flickering_count;
    int32_t largest_change;
    bool is_face; /* all but fills its frame, as a cube's side does */
} ffl__study;

static inline int32_t ffl__luma(const uint8_t *color)
{
    return (77 * color[0] + 151 * color[1] + 28 * color[2]) >> 8;
}
static inline int32_t ffl__value(const uint8_t *color)
{
    const int32_t red_or_green = color[0] > color[1] ? color[0] : color[1];
    return red_or_green > color[2] ? red_or_green : color[2];
}
/* Whether the saturation is at least a percentage. */
static inline bool ffl__saturated(const uint8_t *color, int32_t percent)
{
    const int32_t red_or_green = color[0] < color[1] ? color[0] : color[1];
    const int32_t least = red_or_green < color[2] ? red_or_green : color[2];
    return 100 * least < (100 - percent) * ffl__value(color);
}
/* White-hot or strongly coloured. A face's bricks catch the firelight, so there it takes more. */
static inline bool ffl__glows(const ffl__study *study, const uint8_t *color)
{
    const int32_t value = ffl__value(color);
    if (study->is_face)
        return value >= 224 || (value >= 128 && ffl__saturated(color, 72));
    return value >= 200 || (value >= 72 && ffl__saturated(color, 40));
}
/* It comes and goes: part of a moving outline. */
static inline bool ffl__flickers(const ffl__study *study, const ffl__spot *spot)
{
    return spot->shown > 0 && spot->shown < study->frames;
}
/* Changes enough to stand out from the tile's own shading noise. */
static inline bool ffl__moves(const ffl__study *study, const ffl__spot *spot)
{
    return ffl__flickers(study, spot) ||
           (4 * spot->change > study->largest_change && (study->flickering_count == 0 || spot->change >= 24));
}

/* Nothing is marked yet. Release it whatever this returns. */
FFL__PRIVATE ffl_result ffl__study_open(const ffl_hooks *hooks, const ffl__source *source, ffl__study *study);
FFL__PRIVATE void ffl__study_release(const ffl_hooks *hooks, ffl__study *study);

/* Marks what moves and glows, and the glow that touches it. */
FFL__PRIVATE void ffl__study_mark_motion(ffl__study *study);
/* Marks what is brightest in a still tile, and the glow that touches it. */
FFL__PRIVATE void ffl__study_mark_brightest(ffl__study *study);
/* Marks the glow around a texel. True if the outline of that glow moves. */
FFL__PRIVATE bool ffl__study_mark_near(ffl__study *study, int32_t x, int32_t y);

#endif
