/* Measures a tile's marked texels, a column at a time. */
#include "art/mark_stats.h"

#include "core/maths.h"

#include <string.h>

typedef struct ffl__tally {
    int32_t coloured, warm, columns, covered, flickering;
    double counts[2];          /* of marked texels over all frames: shown, hidden */
    double rows[2];            /* summed likewise */
    double heats[2], greys[2]; /* summed over the solid texels, and the marked */
    float least_hue, most_hue;
} ffl__tally;

static float ffl__fraction(int32_t part, int32_t whole)
{
    return whole > 0 ? (float)part / (float)whole : 0;
}

static int32_t ffl__luma(const uint8_t *color)
{
    return 77 * color[0] + 151 * color[1] + 28 * color[2];
}

static void ffl__tally_glow(const uint8_t *color, ffl__mark_stats *marks, ffl__tally *tally)
{
    if (marks->count == 0 || ffl__luma(color) > ffl__luma(marks->hottest))
        memcpy(marks->hottest, color, 3);
    if (marks->count == 0 || ffl__luma(color) < ffl__luma(marks->coolest))
        memcpy(marks->coolest, color, 3);
    marks->count++;
    if (ffl__is_grey(color))
        return;
    tally->coloured++;
    const int32_t slack = 12;
    if (color[0] + slack >= color[1] && color[1] + slack >= color[2] && color[0] > color[2]) {
        const float hue = ffl__fraction(color[1] - color[2], color[0] - color[2]);
        tally->least_hue = tally->warm == 0 ? hue : ffl__min(tally->least_hue, hue);
        tally->most_hue = ffl__max(tally->most_hue, hue);
        tally->warm++;
    }
}

static void ffl__tally_frames(const ffl__tile_stats *stats, const ffl__texel_stats *texel, int32_t y,
                              ffl__tally *tally)
{
    tally->flickering += ffl__flickers(stats, texel) ? 1 : 0;
    for (int hidden = 0; hidden < 2; hidden++) {
        const double frames = hidden ? stats->frames - texel->shown : texel->shown;
        tally->counts[hidden] += frames;
        tally->rows[hidden] += frames * (y + 0.5);
    }
}

static void ffl__tally_column(const ffl__tile_stats *stats, int32_t x, ffl__mark_stats *marks,
                              ffl__tally *tally)
{
    int32_t solid_above = 0;
    bool glowed = false;
    int32_t first = -1;
    int32_t last = -1;
    for (int32_t y = 0; y < stats->height; y++) {
        const ffl__texel_stats *texel = &stats->texels[y * stats->width + x];
        if (texel->shown == 0)
            continue;
        first = first < 0 ? y : first;
        last = y;
        tally->heats[texel->marked] += ffl__color_heat(texel->peak);
        tally->greys[texel->marked] +=
            (double)ffl__fraction(ffl__min_byte(texel->peak), ffl__max_byte(texel->peak));
        if (texel->marked) {
            ffl__rect_include(&marks->glow, x, y);
            ffl__tally_glow(texel->peak, marks, tally);
            ffl__tally_frames(stats, texel, y, tally);
            tally->columns += glowed ? 0 : 1;
            tally->covered += !glowed && solid_above >= stats->unit ? 1 : 0;
            glowed = true;
        } else {
            solid_above++;
        }
    }
    if (first >= 0) {
        ffl__rect_include(&marks->outline, x, first);
        ffl__rect_include(&marks->outline, x, last);
    }
}

ffl__mark_stats ffl__mark_stats_of(const ffl__tile_stats *stats)
{
    ffl__mark_stats marks;
    ffl__tally tally;
    memset(&marks, 0, sizeof marks);
    memset(&tally, 0, sizeof tally);
    for (int32_t x = 0; x < stats->width; x++)
        ffl__tally_column(stats, x, &marks, &tally);
    if (marks.count == 0)
        return marks;
    marks.centre = (float)(tally.rows[0] / tally.counts[0] / stats->height);
    marks.warm = ffl__fraction(tally.warm, tally.coloured);
    marks.hue_range = tally.most_hue - tally.least_hue;
    marks.flickering = ffl__fraction(tally.flickering, marks.count);
    marks.steadiness = (float)(tally.counts[0] / (tally.counts[0] + tally.counts[1]));
    if (tally.flickering > 0)
        marks.rise =
            (float)((tally.rows[0] / tally.counts[0] - tally.rows[1] / tally.counts[1]) / marks.glow.height);
    marks.covered = ffl__fraction(tally.covered, tally.columns);
    const int32_t solid = stats->visible_count - marks.count;
    marks.solid = ffl__fraction(solid, stats->visible_count);
    marks.contrast = (float)(tally.heats[1] / marks.count * solid / fmax(tally.heats[0], 1));
    marks.is_solid_vivid = tally.greys[0] * marks.count <= tally.greys[1] * solid;
    return marks;
}

ffl__mark_motion_stats ffl__mark_motion_of(const ffl__tile_stats *stats, ffl_rect glow)
{
    int32_t least = INT32_MAX, most = 0, total = 0, runs = 0;
    for (int32_t frame = 0; frame < stats->frames; frame++) {
        int32_t area = 0;
        for (int32_t y = glow.y; y < glow.y + glow.height; y++) {
            bool in_run = false;
            for (int32_t x = glow.x; x < glow.x + glow.width; x++) {
                const bool shows = stats->texels[y * stats->width + x].marked &&
                                   ffl__source_shows(stats->source, ffl__tile_bytes(stats, frame, x, y));
                area += shows;
                runs += shows && !in_run;
                in_run = shows;
            }
        }
        least = ffl__min_int(least, area);
        most = ffl__max_int(most, area);
        total += area;
    }
    const ffl__mark_motion_stats motion = {ffl__fraction(most, ffl__max_int(least, 1)) - 1,
                                           ffl__fraction(total, runs) / (float)glow.width};
    return motion;
}
