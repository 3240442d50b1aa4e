/* Which pixels a mane has drawn on black. */
#ifndef TESTS_MANE_COVERAGE_H
#define TESTS_MANE_COVERAGE_H

#include "shapes.h"
#include "support/rig.h"

#define WHITE 0xFFFFFFFFU
#define LENT_BIT 0x10
#define NO_PARTICLES (FFL_PART_EMBERS | FFL_PART_SMOKE)

static inline bool is_lit(const picture *shot, int x, int y)
{
    return shot->at[y][x][0] + shot->at[y][x][1] + shot->at[y][x][2] > 0.02f;
}

static inline int lit_within(const picture *shot, int left, int top, int width, int height)
{
    int count = 0;
    for (int y = top; y < top + height; y++)
        for (int x = left; x < left + width; x++)
            count += is_lit(shot, x, y);
    return count;
}

static inline int lit_pixels(const picture *shot)
{
    return lit_within(shot, 0, 0, SIDE, SIDE);
}

static inline double mean_column(const picture *shot, int top, int height)
{
    double sum = 0;
    for (int x = 0; x < SIDE; x++)
        sum += x * lit_within(shot, x, top, 1, height);
    return sum / lit_within(shot, 0, top, SIDE, height);
}

static inline const picture *flame_alone(void)
{
    rig.view.parts_off = FLAME_ALONE | NO_PARTICLES;
    rig.view.lent_stencil_bits = LENT_BIT;
    return draw_on_black();
}

#endif
