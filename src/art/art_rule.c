/* The art rule's tests and thresholds, for each kind of flame. */
#include "art/art_rule.h"

#include "art/mark_stats.h"
#include "art/marking.h"
#include "art/recognise.h"
#include "core/maths.h"

#include <string.h>

#define FFL__CANDLE_LIGHT 3 /* the least light level of any flame that is not named as one */
#define FFL__HEARTH_LIGHT 5
#define FFL__STRONG_LIGHT 8 /* asked of a tile whose art is weak evidence: still, or an odd colour */

static ffl_verdict ffl__verdict_with(ffl_verdict verdict, ffl_reason reason, float confidence)
{
    verdict.reason = reason;
    verdict.confidence = confidence;
    verdict.is_flame = confidence >= 0.5f;
    return verdict;
}

/* A measure scores 0 at `against` and 1 at `in_favour`. A verdict is as sure as its weakest measure. */
static void ffl__weigh(ffl_verdict *verdict, ffl_reason doubt, float measure, float against, float in_favour)
{
    const float score = ffl__clamp((measure - against) / (in_favour - against), 0, 1);
    if (score < verdict->confidence)
        *verdict = ffl__verdict_with(*verdict, score < 0.5f ? doubt : verdict->reason, score);
}

static bool ffl__any_image_named(const ffl_tile_def *tile)
{
    const char *texture = tile->texture ? tile->texture : "";
    const ffl_text all = {texture, strlen(texture)};
    return ffl__has_flame_word(all);
}

static bool ffl__is_flat_or_fluid(const char *drawtype)
{
    return ffl__text_is(drawtype, "liquid") || ffl__text_is(drawtype, "flowingliquid") ||
           ffl__text_is(drawtype, "raillike") || ffl__text_is(drawtype, "airlike");
}

static bool ffl__is_cube(const char *drawtype)
{
    return !drawtype || ffl__text_is(drawtype, "normal");
}

/* A mesh's tile is an atlas, where low in the frame need not be low on the node. */
static bool ffl__has_faces(const char *drawtype)
{
    return ffl__is_cube(drawtype) || ffl__text_is(drawtype, "nodebox");
}

ffl_verdict ffl__definition_verdict(const ffl_node_def *node, int32_t tile)
{
    const ffl_tile_def *def = &node->tiles[tile];
    const ffl_verdict by_name = ffl__name_verdict(node, tile);
    if (by_name.reason == FFL_REASON_FIRELIKE && !def->animated) {
        if (node->light_source <= 0)
            return ffl__verdict_with(by_name, FFL_REASON_NO_LIGHT, 0);
        return ffl__any_image_named(def) ? by_name : ffl__verdict_with(by_name, FFL_REASON_NO_ART, 0);
    }
    if (by_name.is_flame || by_name.reason == FFL_REASON_VETOED)
        return by_name;
    ffl_reason reason = FFL_REASON_NO_ART;
    if (node->light_source <= 0)
        reason = FFL_REASON_NO_LIGHT;
    else if (ffl__is_flat_or_fluid(node->drawtype))
        reason = FFL_REASON_SURFACE;
    else if (!def->animated && !(tile == FFL__FRONT_TILE && node->light_source >= FFL__STRONG_LIGHT &&
                                 ffl__is_cube(node->drawtype)))
        reason = FFL_REASON_STILL;
    else if (node->light_source < (ffl__is_cube(node->drawtype) ? FFL__HEARTH_LIGHT : FFL__CANDLE_LIGHT) &&
             !ffl__any_image_named(def))
        reason = FFL_REASON_DIM;
    return ffl__verdict_with(by_name, reason, 0);
}

/* A fire seen through an opening: warm, gathered, and low in a face that is otherwise still. */
static void ffl__weigh_hearth(ffl_verdict *verdict, const ffl__tile_stats *stats,
                              const ffl__mark_stats *marks, bool named)
{
    const float area = (float)marks->count / (float)(stats->width * stats->height);
    ffl__weigh(verdict, FFL_REASON_SPREAD, area, 0.6f, 0.3f);
    ffl__weigh(verdict, FFL_REASON_SPREAD, (float)marks->glow.height / (float)stats->height, 0.8f, 0.5f);
    if (named)
        return;
    ffl__weigh(verdict, FFL_REASON_SPREAD, marks->centre, 0.5f, 0.62f);
    ffl__weigh(verdict, FFL_REASON_SPREAD,
               (float)marks->count / (float)(marks->glow.width * marks->glow.height), 0.15f, 0.45f);
    ffl__weigh(verdict, FFL_REASON_NO_GLOW, area, 0.01f, 0.04f);
    ffl__weigh(verdict, FFL_REASON_COLOR, marks->warm, 0.6f, 1);
    ffl__weigh(verdict, FFL_REASON_COLOR, (float)ffl__luma(marks->hottest), 80, 130);
}

/* Any colour can burn, but so can a crystal or a flower glow: those need strong light and no leaves. */
static void ffl__weigh_odd_color(ffl_verdict *verdict, const ffl_node_def *node, const ffl__mark_stats *marks)
{
    ffl__weigh(verdict, FFL_REASON_DIM, (float)node->light_source, FFL__STRONG_LIGHT - 3,
               FFL__STRONG_LIGHT + 3);
    ffl__weigh(verdict, FFL_REASON_COLOR, marks->leafy, 0.5f, 0.1f);
}

/* A flame with a moving outline: it stays on its fuel, changes size, and is liveliest at the top. */
static void ffl__weigh_open_flame(ffl_verdict *verdict, const ffl_node_def *node,
                                  const ffl__tile_stats *stats, const ffl__mark_stats *marks)
{
    ffl__weigh(verdict, FFL_REASON_ENCLOSED, marks->covered, 0.7f, 0.1f);
    ffl__weigh(verdict, FFL_REASON_DRIFTS, marks->steadiness, 0.25f, 0.5f);
    ffl__weigh(verdict, FFL_REASON_COLOR, (float)ffl__luma(marks->hottest), 80, 130);
    if (!verdict->is_flame)
        return;
    const float swells = (ffl__mark_area_ratio(stats, marks->glow) - 1) / 0.04f;
    const float rises = marks->rise / 0.16f;
    const bool warm = marks->warm >= 0.7f;
    ffl__weigh(verdict, FFL_REASON_DRIFTS, warm ? ffl__max(swells, rises) : ffl__min(swells, rises), 0, 1);
    if (!warm)
        ffl__weigh_odd_color(verdict, node, marks);
}

/* A glow with a fixed outline: it crowns something slender, with nothing above it. */
static void ffl__weigh_torch(ffl_verdict *verdict, const ffl_node_def *node, const ffl__mark_stats *marks)
{
    const ffl_rect outline = marks->outline;
    ffl__weigh(verdict, FFL_REASON_ENCLOSED, marks->covered, 0.7f, 0.1f);
    ffl__weigh(verdict, FFL_REASON_NO_STICK, (float)outline.height / (float)outline.width, 1, 1.8f);
    ffl__weigh(verdict, FFL_REASON_NO_STICK,
               (float)(marks->glow.y + marks->glow.height - outline.y) / (float)outline.height, 0.75f, 0.45f);
    ffl__weigh(verdict, FFL_REASON_COLOR, (float)ffl__luma(marks->hottest), 120, 180);
    if (marks->warm < 0.7f)
        ffl__weigh_odd_color(verdict, node, marks);
}

/* With no motion to go by, the colours must run from red to yellow as a fire's do. */
static ffl_verdict ffl__still_art_verdict(ffl_verdict verdict, const ffl_node_def *node,
                                          ffl__tile_stats *stats, bool *whole)
{
    *whole = ffl__text_is(node->drawtype, "firelike");
    if (*whole == stats->is_face || !ffl__mark_brightest(stats))
        return ffl__verdict_with(verdict, FFL_REASON_STILL, 0);
    const ffl__mark_stats marks = ffl__mark_stats_of(stats);
    verdict = ffl__verdict_with(verdict, *whole ? FFL_REASON_FIRELIKE : FFL_REASON_HEARTH, 0.6f);
    ffl__weigh(&verdict, FFL_REASON_COLOR, marks.hue_range, 0.3f, 0.6f);
    ffl__weigh(&verdict, FFL_REASON_DIM, (float)node->light_source, FFL__STRONG_LIGHT - 3,
               FFL__STRONG_LIGHT + 3);
    if (*whole)
        ffl__weigh(&verdict, FFL_REASON_COLOR, marks.dull, 0.5f, 0.1f);
    else
        ffl__weigh_hearth(&verdict, stats, &marks, false);
    return verdict;
}

/* Whether all that moves lies deeper under still texels than a mask could spread. */
static bool ffl__motion_is_buried(const ffl__tile_stats *stats)
{
    for (int32_t x = 0; x < stats->width; x++) {
        int32_t depth = 0;
        for (int32_t y = 0; y < stats->height && depth <= 2 * stats->unit; y++) {
            const ffl__texel_stats *texel = &stats->texels[y * stats->width + x];
            if (ffl__moves(stats, texel))
                return false;
            depth += texel->shown > 0 ? 1 : 0;
        }
    }
    return stats->moving_count > 0;
}

static bool ffl__motion_is_blue(const ffl__tile_stats *stats)
{
    int32_t blue = 0;
    for (int32_t i = 0; i < stats->moving_count; i++)
        blue += stats->texels[stats->queue[i]].peak[2] > stats->texels[stats->queue[i]].peak[0] ? 1 : 0;
    return 2 * blue > stats->moving_count;
}

/* Plain cases, such as lava, portals and lanterns, need no mask. FFL_REASON_NO_ART for any other. */
static ffl_reason ffl__early_refusal(const ffl__tile_stats *stats, bool named)
{
    if (!stats->is_face)
        return !named && ffl__motion_is_buried(stats) ? FFL_REASON_ENCLOSED : FFL_REASON_NO_ART;
    if (10 * stats->moving_count > 6 * stats->visible_count)
        return FFL_REASON_SPREAD;
    return !named && ffl__motion_is_blue(stats) ? FFL_REASON_COLOR : FFL_REASON_NO_ART;
}

ffl_verdict ffl__art_verdict(const ffl_node_def *node, int32_t tile, ffl_verdict by_definition,
                             ffl__tile_stats *stats, bool *whole)
{
    *whole = by_definition.is_flame;
    if (by_definition.is_flame &&
        (by_definition.reason == FFL_REASON_FIRELIKE || !node->tiles[tile].animated))
        return by_definition;
    ffl__tile_stats_read(stats);
    if (!node->tiles[tile].animated)
        return ffl__still_art_verdict(by_definition, node, stats, whole);

    if (by_definition.is_flame && 10 * stats->moving_count > 9 * stats->visible_count)
        return by_definition;
    const bool named = ffl__any_image_named(&node->tiles[tile]);
    const ffl_reason refusal = by_definition.is_flame ? FFL_REASON_NO_ART : ffl__early_refusal(stats, named);
    if (refusal != FFL_REASON_NO_ART)
        return ffl__verdict_with(by_definition, refusal, 0);
    if (!ffl__mark_motion(stats))
        return by_definition.is_flame ? by_definition
                                      : ffl__verdict_with(by_definition, FFL_REASON_NO_GLOW, 0);
    const ffl__mark_stats marks = ffl__mark_stats_of(stats);
    /* What little is still, and as vivid as the rest, is the flame's own dark foot. */
    *whole = marks.solid < 0.5f && marks.dull < 0.1f;
    if (by_definition.is_flame)
        return by_definition;

    ffl_verdict verdict = by_definition;
    if (stats->is_face) {
        verdict = ffl__verdict_with(verdict, FFL_REASON_HEARTH, 0.95f);
        ffl__weigh_hearth(&verdict, stats, &marks, named);
        ffl__weigh(&verdict, FFL_REASON_ENCLOSED, named || ffl__has_faces(node->drawtype) ? 1.0f : 0, 0, 1);
    } else if (named) {
        verdict = ffl__verdict_with(verdict, FFL_REASON_NAMED_TILE, FFL__NAME_CONFIDENCE);
    } else if (marks.flickering >= 0.1f) {
        verdict = ffl__verdict_with(verdict, FFL_REASON_OPEN_FLAME, 0.95f);
        ffl__weigh_open_flame(&verdict, node, stats, &marks);
    } else {
        verdict = ffl__verdict_with(verdict, FFL_REASON_TORCH, 0.85f);
        ffl__weigh_torch(&verdict, node, &marks);
    }
    return verdict;
}
