/* Fits a frame's outline to its rows of texels. */
#include "art/outline.h"

#include "core/color.h"
#include "core/maths.h"

#include <string.h>

#define FFL__NO_REACH (-1e6f) /* short of any texel */

static bool ffl__texel_shows(const ffl__edge_texel *texel)
{
    const float faintest_halo = 3e-4f; /* one step of an 8-bit display */
    return texel->coverage > 0 || ffl__strongest_channel(texel->halo) > faintest_halo;
}

/* How far a row of texels reaches to one side, counted outwards: leftwards is negative x. Half a texel
   more, for the filter. FFL__NO_REACH for an empty row. */
static float ffl__row_reach(const ffl__edge_cell *cell, int32_t y, int side)
{
    for (int32_t step = 0; step < cell->width; step++) {
        const int32_t x = side ? cell->width - 1 - step : step;
        if (ffl__texel_shows(&cell->texels[y * cell->width + x]))
            return side ? (float)x + 1.5f : 0.5f - (float)x;
    }
    return FFL__NO_REACH;
}

/* Starts each corner at its own row's reach, then moves each edge out until no row pokes through. */
static void ffl__outline_side(const ffl__edge_cell *cell, int32_t first, int32_t last, int side, float middle,
                              ffl__outline *outline)
{
    const float spacing = (outline->bottom - outline->top) / (FFL__OUTLINE_ROWS - 1);
    float reach[FFL__OUTLINE_ROWS];
    float push[FFL__OUTLINE_ROWS] = {0};
    for (int row = 0; row < FFL__OUTLINE_ROWS; row++) {
        const int32_t y =
            ffl__min_int(ffl__max_int((int32_t)(outline->top + (float)row * spacing), first), last);
        const float own = ffl__row_reach(cell, y, side);
        reach[row] = own > FFL__NO_REACH ? own : side ? middle : -middle;
    }
    for (int32_t y = first; y <= last; y++) {
        const float needed = ffl__row_reach(cell, y, side);
        for (int edge = 0; edge < 2; edge++) {
            const float along = ((float)(y + edge) - outline->top) / spacing;
            const int band = ffl__min_int((int32_t)along, FFL__OUTLINE_ROWS - 2);
            const float lacking = needed - ffl__mix(reach[band], reach[band + 1], along - (float)band);
            push[band] = ffl__max(push[band], lacking);
            push[band + 1] = ffl__max(push[band + 1], lacking);
        }
    }
    for (int row = 0; row < FFL__OUTLINE_ROWS; row++)
        outline->sides[row][side] = (side ? 1.0f : -1.0f) * (reach[row] + push[row]);
}

ffl__outline ffl__outline_of(const ffl__edge_cell *cell)
{
    ffl__outline outline;
    memset(&outline, 0, sizeof outline);
    int32_t first = 0;
    int32_t last = cell->height - 1;
    while (first <= last && ffl__row_reach(cell, first, 0) <= FFL__NO_REACH)
        first++;
    if (first > last)
        return outline;
    while (ffl__row_reach(cell, last, 0) <= FFL__NO_REACH)
        last--;
    outline.top = (float)first - 0.5f;
    outline.bottom = (float)last + 1.5f;
    const float middle = (ffl__row_reach(cell, first, 1) - ffl__row_reach(cell, first, 0)) / 2;
    for (int side = 0; side < 2; side++)
        ffl__outline_side(cell, first, last, side, middle, &outline);
    const float to_art = 1 / (float)cell->subdivision;
    outline.top *= to_art;
    outline.bottom *= to_art;
    for (int i = 0; i < 2 * FFL__OUTLINE_ROWS; i++)
        outline.sides[i / 2][i % 2] *= to_art;
    return outline;
}
