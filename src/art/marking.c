#include "art/marking.h"

#include "core/maths.h"

#define FFL__BRIGHT 140 /* above the wood and iron that hold a flame */

/* Which glowing spots a flame spreads into from those first marked. */
typedef struct ffl__growth {
    int32_t steps;
    int32_t least_value;     /* a spot this bright joins, unless it is pale and still, as wax is */
    uint8_t palette[512];    /* a bit for each 12-bit colour that joins at any brightness */
    bool follows_the_motion; /* a moving spot joins, and costs no step */
} ffl__growth;

static int32_t ffl__palette_index(const uint8_t *color)
{
    return (color[0] >> 4) << 8 | (color[1] >> 4) << 4 | color[2] >> 4;
}

static bool ffl__joins(const ffl__study *study, const ffl__growth *growth, const ffl__spot *spot)
{
    if (spot->marked || spot->shown == 0)
        return false;
    if (!ffl__glows(study, spot->peak))
        return ffl__flickers(study, spot) &&
               ffl__saturated(spot->peak, 20); /* a dull fringe, but not grey smoke */
    const int32_t index = ffl__palette_index(spot->peak);
    return (growth->palette[index / 8] >> index % 8 & 1) ||
           (growth->follows_the_motion && ffl__moves(study, spot)) ||
           (ffl__value(spot->peak) >= growth->least_value &&
            (spot->change > 0 || ffl__saturated(spot->peak, 40)));
}

/* A flame's steady heart is a run of glow with flame at both ends. */
static void ffl__study_fill_hearts(ffl__study *study, int32_t top, int32_t bottom)
{
    for (int32_t y = top; y <= bottom; y++) {
        ffl__spot *row = study->spots + y * study->width;
        int32_t start = -1;
        for (int32_t x = 0; x < study->width; x++) {
            if (row[x].marked) {
                for (int32_t inside = start; start >= 0 && inside < x; inside++)
                    row[inside].marked = 1;
                start = x + 1;
            } else if (start >= 0 && !ffl__glows(study, row[x].peak)) {
                start = -1;
            }
        }
    }
}

/* From the first `queued` spots of the study's queue. */
static bool ffl__study_grow(ffl__study *study, const ffl__growth *growth, int32_t queued)
{
    for (int32_t i = 0; i < queued; i++)
        study->spots[study->queue[i]].marked = 1;
    int32_t top = study->height;
    int32_t bottom = -1;
    for (int32_t next = 0; next < queued; next++) {
        const int32_t x = study->queue[next] % study->width;
        const int32_t y = study->queue[next] / study->width;
        top = ffl__min_int(top, y);
        bottom = ffl__max_int(bottom, y);
        const int32_t steps = study->spots[study->queue[next]].marked;
        for (int32_t row = ffl__max_int(y - 1, 0); row <= ffl__min_int(y + 1, study->height - 1); row++) {
            for (int32_t column = ffl__max_int(x - 1, 0); column <= ffl__min_int(x + 1, study->width - 1);
                 column++) {
                ffl__spot *spot = &study->spots[row * study->width + column];
                if (steps > growth->steps || !ffl__joins(study, growth, spot))
                    continue;
                spot->marked =
                    (uint16_t)(growth->follows_the_motion && ffl__moves(study, spot) ? 1 : steps + 1);
                study->queue[queued++] = row * study->width + column;
            }
        }
    }
    ffl__study_fill_hearts(study, top, bottom);
    return queued > 0;
}

static ffl__growth ffl__growth_of(int32_t steps, int32_t least_value)
{
    ffl__growth growth;
    memset(&growth, 0, sizeof growth);
    growth.steps = steps;
    growth.least_value = least_value;
    return growth;
}

bool ffl__study_mark_motion(ffl__study *study)
{
    ffl__study_find_peaks(study);
    /* Where the outline moves, the moving part shows all the flame's colours, and bright wax is none. */
    const int32_t least_value = study->is_face ? 224 : study->flickering_count > 0 ? 256 : FFL__BRIGHT;
    ffl__growth growth = ffl__growth_of((least_value > 255 ? 6 : 2) * study->unit, least_value);
    int32_t seeds = 0;
    for (int32_t i = 0; i < study->moving_count; i++)
        if (ffl__glows(study, study->spots[study->queue[i]].peak))
            study->queue[seeds++] = study->queue[i];
    for (int32_t seed = 0; seed < seeds; seed++) {
        const int32_t x = study->queue[seed] % study->width;
        const int32_t y = study->queue[seed] / study->width;
        for (int32_t frame = 0; frame < study->frames; frame++) {
            const uint8_t *texel = ffl__study_texel(study, frame, x, y);
            const int32_t index = ffl__palette_index(texel);
            if (ffl__source_shows(study->source, texel))
                growth.palette[index / 8] |= (uint8_t)(1 << index % 8);
        }
    }
    return ffl__study_grow(study, &growth, seeds);
}

bool ffl__study_mark_brightest(ffl__study *study)
{
    int32_t seeds = 0;
    for (int32_t i = 0, end = study->width * study->height; i < end; i++)
        if (ffl__value(study->spots[i].peak) >= 200 && ffl__saturated(study->spots[i].peak, 72))
            study->queue[seeds++] = i;
    const ffl__growth growth = ffl__growth_of(2 * study->unit, 0);
    return ffl__study_grow(study, &growth, seeds);
}

bool ffl__study_mark_near(ffl__study *study, int32_t x, int32_t y)
{
    ffl__study_find_peaks(study);
    int32_t seeds = 0;
    for (int32_t row = ffl__max_int(y - study->unit, 0); row <= y; row++) {
        for (int32_t column = ffl__max_int(x - study->unit, 0);
             column <= ffl__min_int(x + study->unit, study->width - 1); column++) {
            const uint8_t *peak = study->spots[row * study->width + column].peak;
            if (ffl__value(peak) >= FFL__BRIGHT && ffl__glows(study, peak))
                study->queue[seeds++] = row * study->width + column;
        }
    }
    ffl__growth growth = ffl__growth_of(2 * study->unit, FFL__BRIGHT);
    growth.follows_the_motion = true;
    (void)ffl__study_grow(study, &growth, seeds);
    for (const ffl__spot *spot = study->spots; spot < study->spots + study->width * study->height; spot++)
        if (spot->marked && ffl__flickers(study, spot))
            return true;
    return false;
}
