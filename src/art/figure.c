#include "art/figure.h"

#include "core/maths.h"

#include <string.h>

typedef struct ffl__tally {
    int32_t coloured, warm, solid, dull, leafy, columns, covered, flickering;
    double counts[2]; /* of marked texels over all frames: shown, hidden */
    double rows[2];   /* summed likewise */
    float least_hue, most_hue;
} ffl__tally;

static float ffl__share(int32_t part, int32_t whole)
{
    return whole > 0 ? (float)part / (float)whole : 0;
}

static void ffl__rect_include(ffl_rect *rect, int32_t x, int32_t y)
{
    const bool empty = rect->width == 0;
    const int32_t right = empty ? x + 1 : ffl__max_int(rect->x + rect->width, x + 1);
    const int32_t bottom = empty ? y + 1 : ffl__max_int(rect->y + rect->height, y + 1);
    rect->x = empty ? x : ffl__min_int(rect->x, x);
    rect->y = empty ? y : ffl__min_int(rect->y, y);
    rect->width = right - rect->x;
    rect->height = bottom - rect->y;
}

static void ffl__tally_glow(const uint8_t *color, ffl__figure *figure, ffl__tally *tally)
{
    if (figure->count == 0 || ffl__luma(color) > ffl__luma(figure->hottest))
        memcpy(figure->hottest, color, 3);
    if (figure->count == 0 || ffl__luma(color) < ffl__luma(figure->coolest))
        memcpy(figure->coolest, color, 3);
    figure->count++;
    if (!ffl__saturated(color, 20))
        return;
    tally->coloured++;
    const int32_t slack = 12;
    if (color[0] + slack >= color[1] && color[1] + slack >= color[2] && color[0] > color[2]) {
        const float hue = ffl__share(color[1] - color[2], color[0] - color[2]);
        tally->least_hue = tally->warm == 0 ? hue : ffl__min(tally->least_hue, hue);
        tally->most_hue = ffl__max(tally->most_hue, hue);
        tally->warm++;
    }
}

static void ffl__tally_frames(const ffl__study *study, const ffl__spot *spot, int32_t y, ffl__tally *tally)
{
    tally->flickering += ffl__flickers(study, spot) ? 1 : 0;
    for (int hidden = 0; hidden < 2; hidden++) {
        const double frames = hidden ? study->frames - spot->shown : spot->shown;
        tally->counts[hidden] += frames;
        tally->rows[hidden] += frames * (y + 0.5);
    }
}

static void ffl__tally_solid(const ffl__study *study, const uint8_t *color, ffl__tally *tally)
{
    tally->solid++;
    if (study->is_face)
        return; /* only a stick or a stem is told by its colour */
    tally->dull += ffl__saturated(color, 72) ? 0 : 1;
    tally->leafy += color[1] > color[0] && ffl__saturated(color, 30) ? 1 : 0;
}

static void ffl__tally_column(const ffl__study *study, int32_t x, ffl__figure *figure, ffl__tally *tally)
{
    int32_t solid_above = 0;
    bool glowed = false;
    int32_t first = -1;
    int32_t last = -1;
    for (int32_t y = 0; y < study->height; y++) {
        const ffl__spot *spot = &study->spots[y * study->width + x];
        if (spot->shown == 0)
            continue;
        first = first < 0 ? y : first;
        last = y;
        if (spot->marked) {
            ffl__rect_include(&figure->glow, x, y);
            ffl__tally_glow(spot->peak, figure, tally);
            ffl__tally_frames(study, spot, y, tally);
            tally->columns += glowed ? 0 : 1;
            tally->covered += !glowed && solid_above >= study->unit ? 1 : 0;
            glowed = true;
        } else if (!ffl__moves(study, spot)) {
            solid_above++;
            ffl__tally_solid(study, spot->peak, tally);
        }
    }
    if (first >= 0) {
        ffl__rect_include(&figure->outline, x, first);
        ffl__rect_include(&figure->outline, x, last);
    }
}

ffl__figure ffl__figure_of(const ffl__study *study)
{
    ffl__figure figure;
    ffl__tally tally;
    memset(&figure, 0, sizeof figure);
    memset(&tally, 0, sizeof tally);
    for (int32_t x = 0; x < study->width; x++)
        ffl__tally_column(study, x, &figure, &tally);
    if (figure.count == 0)
        return figure;
    figure.centre = (float)(tally.rows[0] / tally.counts[0] / study->height);
    figure.warm = ffl__share(tally.warm, tally.coloured);
    figure.hue_range = tally.most_hue - tally.least_hue;
    figure.flickering = ffl__share(tally.flickering, figure.count);
    figure.steadiness = (float)(tally.counts[0] / (tally.counts[0] + tally.counts[1]));
    if (tally.flickering > 0)
        figure.rise =
            (float)((tally.rows[0] / tally.counts[0] - tally.rows[1] / tally.counts[1]) / figure.glow.height);
    figure.covered = ffl__share(tally.covered, tally.columns);
    figure.solid = ffl__share(tally.solid, study->visible_count);
    figure.dull = study->is_face ? figure.solid : ffl__share(tally.dull, study->visible_count);
    figure.leafy = ffl__share(tally.leafy, tally.solid);
    return figure;
}

float ffl__figure_swell(const ffl__study *study, ffl_rect glow)
{
    int32_t least = INT32_MAX;
    int32_t most = 0;
    for (int32_t frame = 0; frame < study->frames; frame++) {
        int32_t area = 0;
        for (int32_t y = glow.y; y < glow.y + glow.height; y++)
            for (int32_t x = glow.x; x < glow.x + glow.width; x++)
                if (study->spots[y * study->width + x].marked &&
                    ffl__source_shows(study->source, ffl__study_texel(study, frame, x, y)))
                    area++;
        least = ffl__min_int(least, area);
        most = ffl__max_int(most, area);
    }
    return ffl__share(most, ffl__max_int(least, 1));
}
