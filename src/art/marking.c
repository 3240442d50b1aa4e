/* Picks seed texels by motion or brightness, and floods outwards from them. */
#include "art/marking.h"

#include "core/maths.h"

#define FFL__BRIGHT 140 /* above the wood and iron that hold a flame */

/* Which glowing texels a flame spreads into from those first marked. */
typedef struct ffl__flood_rule {
    int32_t steps;
    int32_t least_value;     /* a texel this bright joins, unless it is pale and still, as wax is */
    uint8_t palette[512];    /* a bit for each 12-bit colour that joins at any brightness */
    bool follows_the_motion; /* a moving texel joins, and costs no step */
} ffl__flood_rule;

static int32_t ffl__palette_index(const uint8_t *color)
{
    return (color[0] >> 4) << 8 | (color[1] >> 4) << 4 | color[2] >> 4;
}

static bool ffl__flood_takes(const ffl__tile_stats *stats, const ffl__flood_rule *rule,
                             const ffl__texel_stats *texel)
{
    if (texel->marked || texel->shown == 0)
        return false;
    if (!ffl__glows(stats, texel->peak))
        return ffl__flickers(stats, texel) &&
               ffl__saturated(texel->peak, 20); /* a dull fringe, but not grey smoke */
    const int32_t index = ffl__palette_index(texel->peak);
    return (rule->palette[index / 8] >> index % 8 & 1) ||
           (rule->follows_the_motion && ffl__moves(stats, texel)) ||
           (ffl__max_byte(texel->peak) >= rule->least_value &&
            (texel->change > 0 || ffl__saturated(texel->peak, 40)));
}

/* A flame's middle may hold still, so a run of glow with flame at both ends is flame too. */
static void ffl__mark_between(ffl__tile_stats *stats, int32_t top, int32_t bottom)
{
    for (int32_t y = top; y <= bottom; y++) {
        ffl__texel_stats *row = stats->texels + y * stats->width;
        int32_t start = -1;
        for (int32_t x = 0; x < stats->width; x++) {
            if (row[x].marked) {
                for (int32_t inside = start; start >= 0 && inside < x; inside++)
                    row[inside].marked = 1;
                start = x + 1;
            } else if (start >= 0 && !ffl__glows(stats, row[x].peak)) {
                start = -1;
            }
        }
    }
}

/* From the first `queued` texels of stats->queue. */
static bool ffl__mark_flood(ffl__tile_stats *stats, const ffl__flood_rule *rule, int32_t queued)
{
    for (int32_t i = 0; i < queued; i++)
        stats->texels[stats->queue[i]].marked = 1;
    int32_t top = stats->height;
    int32_t bottom = -1;
    for (int32_t next = 0; next < queued; next++) {
        const int32_t x = stats->queue[next] % stats->width;
        const int32_t y = stats->queue[next] / stats->width;
        top = ffl__min_int(top, y);
        bottom = ffl__max_int(bottom, y);
        const int32_t steps = stats->texels[stats->queue[next]].marked;
        for (int32_t row = ffl__max_int(y - 1, 0); row <= ffl__min_int(y + 1, stats->height - 1); row++) {
            for (int32_t column = ffl__max_int(x - 1, 0); column <= ffl__min_int(x + 1, stats->width - 1);
                 column++) {
                ffl__texel_stats *texel = &stats->texels[row * stats->width + column];
                if (steps > rule->steps || !ffl__flood_takes(stats, rule, texel))
                    continue;
                texel->marked =
                    (uint16_t)(rule->follows_the_motion && ffl__moves(stats, texel) ? 1 : steps + 1);
                stats->queue[queued++] = row * stats->width + column;
            }
        }
    }
    ffl__mark_between(stats, top, bottom);
    return queued > 0;
}

static ffl__flood_rule ffl__flood_rule_of(int32_t steps, int32_t least_value)
{
    ffl__flood_rule rule;
    memset(&rule, 0, sizeof rule);
    rule.steps = steps;
    rule.least_value = least_value;
    return rule;
}

bool ffl__mark_motion(ffl__tile_stats *stats)
{
    ffl__tile_stats_find_peaks(stats);
    /* Where the outline moves, the moving part shows all the flame's colours, and bright wax is none. */
    const int32_t least_value = stats->is_face ? 224 : stats->flickering_count > 0 ? 256 : FFL__BRIGHT;
    ffl__flood_rule rule = ffl__flood_rule_of((least_value > 255 ? 6 : 2) * stats->unit, least_value);
    int32_t seeds = 0;
    for (int32_t i = 0; i < stats->moving_count; i++)
        if (ffl__glows(stats, stats->texels[stats->queue[i]].peak))
            stats->queue[seeds++] = stats->queue[i];
    for (int32_t seed = 0; seed < seeds; seed++) {
        const int32_t x = stats->queue[seed] % stats->width;
        const int32_t y = stats->queue[seed] / stats->width;
        for (int32_t frame = 0; frame < stats->frames; frame++) {
            const uint8_t *bytes = ffl__tile_bytes(stats, frame, x, y);
            uint8_t rgb[3];
            ffl__source_rgb(stats->source, bytes, rgb);
            const int32_t index = ffl__palette_index(rgb);
            if (ffl__source_shows(stats->source, bytes))
                rule.palette[index / 8] |= (uint8_t)(1 << index % 8);
        }
    }
    return ffl__mark_flood(stats, &rule, seeds);
}

bool ffl__mark_brightest(ffl__tile_stats *stats)
{
    int32_t seeds = 0;
    for (int32_t i = 0, end = stats->width * stats->height; i < end; i++)
        if (ffl__max_byte(stats->texels[i].peak) >= 200 && ffl__saturated(stats->texels[i].peak, 72))
            stats->queue[seeds++] = i;
    const ffl__flood_rule rule = ffl__flood_rule_of(2 * stats->unit, 0);
    return ffl__mark_flood(stats, &rule, seeds);
}

bool ffl__mark_near(ffl__tile_stats *stats, int32_t x, int32_t y)
{
    ffl__tile_stats_find_peaks(stats);
    int32_t seeds = 0;
    for (int32_t row = ffl__max_int(y - stats->unit, 0); row <= y; row++) {
        for (int32_t column = ffl__max_int(x - stats->unit, 0);
             column <= ffl__min_int(x + stats->unit, stats->width - 1); column++) {
            const uint8_t *peak = stats->texels[row * stats->width + column].peak;
            if (ffl__max_byte(peak) >= FFL__BRIGHT && ffl__glows(stats, peak))
                stats->queue[seeds++] = row * stats->width + column;
        }
    }
    ffl__flood_rule rule = ffl__flood_rule_of(2 * stats->unit, FFL__BRIGHT);
    rule.follows_the_motion = true;
    (void)ffl__mark_flood(stats, &rule, seeds);
    for (const ffl__texel_stats *texel = stats->texels; texel < stats->texels + stats->width * stats->height;
         texel++)
        if (texel->marked && ffl__flickers(stats, texel))
            return true;
    return false;
}
