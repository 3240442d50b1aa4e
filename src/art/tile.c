/* The host's calls that find the flame in a tile and split it off. */
#include "art/art_rule.h"
#include "art/mark_stats.h"
#include "art/marking.h"
#include "art/parts.h"
#include "art/recognise.h"
#include "core/maths.h"

#include <string.h>

static const ffl_hooks ffl__no_hooks = {{NULL, NULL, NULL}, NULL, NULL};

uint32_t ffl_node_may_burn(const ffl_node_def *node)
{
    if (!node || node->tile_count > FFL_MAX_TILES)
        return 0;
    uint32_t tiles = 0;
    for (int32_t tile = 0; tile < node->tile_count; tile++) {
        const ffl_tile_def *def = &node->tiles[tile];
        if (node->light_source <= 0 && !def->animated && def->host_override != FFL_OVERRIDE_FORCE)
            continue; /* most of a game's tiles, with no string compared */
        const ffl_verdict verdict = ffl__definition_verdict(node, tile);
        tiles |= verdict.is_flame || verdict.reason == FFL_REASON_NO_ART ? 1U << tile : 0;
    }
    return tiles;
}

static ffl_result ffl__tile_check(const ffl_hooks *hooks, const ffl_tile_desc *desc)
{
    if (!hooks->allocator.allocate != !hooks->allocator.release)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "the allocator needs both of its functions, or neither");
    FFL__TRY(ffl__node_check(hooks, desc->node));
    if (desc->tile < 0 || desc->tile >= desc->node->tile_count)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "there is no tile %d; the node has %d",
                         (int)desc->tile, (int)desc->node->tile_count);
    if (desc->mask && desc->has_point)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "give a mask or a point, not both");
    if (desc->has_point && (!ffl__all_within(desc->point, 2, 1) || desc->point[0] < 0 || desc->point[1] < 0))
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "the point is %.*g, %.*g; each must be from 0 to 1", FFL__EXACT(desc->point[0]),
                         FFL__EXACT(desc->point[1]));
    return FFL_OK;
}

/* The glow there if its outline moves, and otherwise a painted flame. */
static ffl_result ffl__split_at_point(const ffl_hooks *hooks, const ffl_tile_desc *desc,
                                      ffl__tile_stats *stats, ffl_tile_parts *parts)
{
    const float point[2] = {desc->point[0] * (float)stats->width, desc->point[1] * (float)stats->height};
    const ffl_rect texel = {ffl__min_int((int32_t)point[0], stats->width - 1),
                            ffl__min_int((int32_t)point[1], stats->height - 1), 1, 1};
    const ffl_rect near_point = ffl__rect_around(stats, texel, stats->unit);
    if (stats->flickering_count > 0 && ffl__mark_motion(stats)) {
        const ffl_rect glow = ffl__rect_around(stats, ffl__mark_stats_of(stats).glow, stats->unit);
        if (ffl__rect_has_texel(glow, texel.x, texel.y))
            return ffl__parts_cut(hooks, stats, &desc->animation, FFL__CUT_MARKS, NULL, parts);
        ffl__unmark(stats);
    }
    if (stats->moving_count == 0)
        ffl__tile_stats_drop_backdrop(stats);
    if (ffl__mark_tip(stats, near_point)) {
        const ffl__mark_stats marks = ffl__mark_stats_of(stats);
        if (marks.contrast < FFL__GLOW_CONTRAST || marks.solid < 0.5f)
            ffl__unmark(stats);
    }
    return ffl__parts_cut(hooks, stats, &desc->animation, FFL__CUT_STANDING, point, parts);
}

static ffl_result ffl__split_as_told(const ffl_hooks *hooks, const ffl_tile_desc *desc,
                                     ffl__tile_stats *stats, ffl_tile_parts *parts)
{
    ffl__tile_stats_read(stats);
    parts->verdict.is_flame = true;
    parts->verdict.confidence = 1;
    parts->verdict.reason = desc->mask ? FFL_REASON_HOST_MASK : FFL_REASON_HOST_POINT;
    if (!desc->mask)
        return ffl__split_at_point(hooks, desc, stats, parts);
    ffl__tile_stats_find_peaks(stats);
    bool any = false;
    bool moves = false;
    for (int32_t i = 0; i < stats->width * stats->height; i++) {
        ffl__texel_stats *texel = &stats->texels[i];
        texel->marked = desc->mask[i] && texel->shown;
        any = any || texel->marked;
        moves = moves || (texel->marked && (texel->change > 0 || ffl__flickers(stats, texel)));
    }
    if (!any)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the mask covers no visible texel");
    return ffl__parts_cut(hooks, stats, &desc->animation, moves ? FFL__CUT_MARKS : FFL__CUT_RIPPLED, NULL,
                          parts);
}

static ffl_result ffl__split_by_rule(const ffl_hooks *hooks, const ffl_tile_desc *desc,
                                     ffl__tile_stats *stats, ffl_tile_parts *parts)
{
    ffl__cut cut = FFL__CUT_WHOLE;
    parts->verdict = ffl__art_verdict(desc->node, desc->tile, parts->verdict, stats, &cut);
    return parts->verdict.is_flame ? ffl__parts_cut(hooks, stats, &desc->animation, cut, NULL, parts)
                                   : FFL_OK;
}

ffl_result ffl_tile_split(const ffl_tile_desc *desc, const ffl_hooks *hooks, ffl_tile_parts *out)
{
    if (!desc || !desc->node || !out)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "ffl_tile_split: desc, desc->node or out is NULL");
    memset(out, 0, sizeof *out);
    hooks = hooks ? hooks : &ffl__no_hooks;
    FFL__TRY(ffl__tile_check(hooks, desc));
    ffl_tile_parts parts = *out;
    parts.verdict = ffl__definition_verdict(desc->node, desc->tile);
    const bool is_told = (desc->mask || desc->has_point) && parts.verdict.reason != FFL_REASON_VETOED;
    ffl_result result = FFL_OK;
    if (is_told ||
        (desc->image.pixels && (parts.verdict.is_flame || parts.verdict.reason == FFL_REASON_NO_ART))) {
        ffl__source source;
        FFL__TRY(ffl__source_fit(hooks, &desc->image, &desc->animation, desc->clip_alpha, &source));
        ffl__tile_stats stats;
        result = ffl__tile_stats_open(hooks, &source, &stats);
        if (result == FFL_OK)
            result = (is_told ? ffl__split_as_told : ffl__split_by_rule)(hooks, desc, &stats, &parts);
        ffl__tile_stats_release(hooks, &stats);
    }
    if (result == FFL_OK)
        *out = parts;
    return result;
}

void ffl_tile_release(ffl_tile_parts *parts, const ffl_hooks *hooks)
{
    if (!parts)
        return;
    ffl__release(hooks ? hooks : &ffl__no_hooks, parts->memory);
    memset(parts, 0, sizeof *parts);
}
