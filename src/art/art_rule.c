/* The art rule's tests and thresholds, for each kind of flame. */
#include "art/art_rule.h"

#include "art/mark_stats.h"
#include "art/marking.h"
#include "art/recognise.h"
#include "art/words.h"
#include "core/maths.h"

#include <string.h>

#define FFL__CANDLE_LIGHT 3 /* the least light level of any flame that is not named as one */
#define FFL__STRONG_LIGHT 8 /* asked where the art is weak evidence, and no name tells */
#define FFL__TORCH_LIGHT 10 /* likewise of a still torch: redstone torches have up to 9 */
#define FFL__FRONT_TILE 5

/* A tile on trial. */
typedef struct ffl__trial {
    const ffl_node_def *node;
    ffl__tile_stats *stats;
    ffl__naming naming;
    bool has_flame_word;
    ffl__mark_stats marks;
    ffl_verdict verdict;
    ffl__cut cut;
} ffl__trial;

static ffl_verdict ffl__verdict_with(ffl_verdict verdict, ffl_reason reason, float confidence)
{
    verdict.reason = reason;
    verdict.confidence = confidence;
    verdict.is_flame = confidence >= 0.5f;
    return verdict;
}

/* A measure scores a half at the least that will do. A verdict is as sure as its weakest measure. */
static void ffl__at_least(ffl__trial *trial, ffl_reason doubt, float measure, float least)
{
    const float score = ffl__clamp(0.5f * measure / ffl__max(least, 1e-6f), 0, 1);
    if (score < trial->verdict.confidence)
        trial->verdict =
            ffl__verdict_with(trial->verdict, score < 0.5f ? doubt : trial->verdict.reason, score);
}

static void ffl__at_most(ffl__trial *trial, ffl_reason doubt, float measure, float most)
{
    ffl__at_least(trial, doubt, most, measure);
}

static void ffl__suppose(ffl__trial *trial, ffl_reason reason, float confidence)
{
    trial->verdict = ffl__verdict_with(trial->verdict, reason, confidence);
}

static bool ffl__any_image_named(const ffl_tile_def *tile)
{
    const char *texture = tile->texture ? tile->texture : "";
    const ffl_text all = {texture, strlen(texture)};
    return ffl__has_flame_word(all);
}

static bool ffl__is_drawn_as(const ffl_node_def *node, const char *drawtype)
{
    return ffl__text_is(node->drawtype ? node->drawtype : "normal", drawtype);
}

static bool ffl__is_flat_or_fluid(const ffl_node_def *node)
{
    return ffl__is_drawn_as(node, "liquid") || ffl__is_drawn_as(node, "flowingliquid") ||
           ffl__is_drawn_as(node, "raillike") || ffl__is_drawn_as(node, "airlike");
}

/* A mesh's tile is an atlas, where low in the frame need not be low on the node. */
static bool ffl__has_faces(const ffl_node_def *node)
{
    return ffl__is_drawn_as(node, "normal") || ffl__is_drawn_as(node, "nodebox");
}

static bool ffl__may_be_stick(const ffl_node_def *node)
{
    return ffl__is_drawn_as(node, "torchlike") || ffl__is_drawn_as(node, "plantlike") ||
           ffl__is_drawn_as(node, "mesh");
}

static bool ffl__is_top_or_bottom(const ffl_node_def *node, int32_t tile)
{
    return ffl__has_faces(node) && tile < 2 && tile < node->tile_count - 1;
}

/* A stove's fire is in its side, so its name says nothing of a glowing hob. */
static ffl__naming ffl__tile_naming(const ffl_node_def *node, int32_t tile)
{
    const ffl__naming naming = ffl__naming_of(node, tile);
    return naming == FFL__NAMED_STOVE && ffl__is_top_or_bottom(node, tile) ? FFL__UNNAMED : naming;
}

static bool ffl__still_tile_may_burn(const ffl_node_def *node, int32_t tile, ffl__naming naming)
{
    const bool is_strong = naming == FFL__UNNAMED && node->light_source >= FFL__STRONG_LIGHT;
    if (naming == FFL__NAMED_STOVE && ffl__has_faces(node))
        return tile == node->tile_count - 1;
    if (ffl__is_drawn_as(node, "normal"))
        return is_strong && tile == FFL__FRONT_TILE;
    for (int32_t other = 0; other < node->tile_count; other++)
        if (node->tiles[other].animated)
            return false; /* that is its flame, and this its wax or its holder */
    if (naming == FFL__NAMED_TORCH && ffl__is_drawn_as(node, "nodebox"))
        return !ffl__is_top_or_bottom(node, tile);
    return ffl__may_be_stick(node) &&
           (is_strong || naming == FFL__NAMED_TORCH || naming == FFL__NAMED_CAMPFIRE);
}

ffl_verdict ffl__definition_verdict(const ffl_node_def *node, int32_t tile)
{
    const ffl_tile_def *def = &node->tiles[tile];
    const ffl_verdict by_name = ffl__name_verdict(node, tile);
    const bool is_still_fire = by_name.reason == FFL_REASON_FIRELIKE && !def->animated;
    if (!is_still_fire && (by_name.is_flame || by_name.reason == FFL_REASON_VETOED))
        return by_name;
    if (node->light_source <= 0)
        return ffl__verdict_with(by_name, FFL_REASON_NO_LIGHT, 0);
    if (ffl__is_flat_or_fluid(node))
        return ffl__verdict_with(by_name, FFL_REASON_SURFACE, 0);
    if (node->light_source < FFL__CANDLE_LIGHT &&
        !((def->animated || is_still_fire) && ffl__any_image_named(def)))
        return ffl__verdict_with(by_name, def->animated ? FFL_REASON_DIM : FFL_REASON_STILL, 0);
    if (!def->animated && tile < node->tile_count - 1 && ffl__is_drawn_as(node, "normal"))
        return ffl__verdict_with(by_name, FFL_REASON_STILL, 0); /* most tiles, with no word looked up */
    const ffl__naming naming = ffl__tile_naming(node, tile);
    if (naming >= FFL__NAMED_PLANT)
        return ffl__verdict_with(by_name, FFL_REASON_NAMED_OTHER, 0);
    if (is_still_fire && ffl__any_image_named(def))
        return by_name;
    if (!def->animated && !is_still_fire && !ffl__still_tile_may_burn(node, tile, naming))
        return ffl__verdict_with(by_name, FFL_REASON_STILL, 0);
    /* Two tiles with the same pixels and the same score here get the same verdict. */
    const float named =
        (float)naming * (naming > FFL__NAMED_STOVE && ffl__is_top_or_bottom(node, tile) ? 0.09f : 0.1f);
    return ffl__verdict_with(by_name, FFL_REASON_NO_ART, named);
}

static bool ffl__trial_marks(ffl__trial *trial, bool has_marks)
{
    trial->marks = ffl__mark_stats_of(trial->stats);
    if (!has_marks)
        ffl__suppose(trial, FFL_REASON_NO_GLOW, 0);
    return has_marks;
}

/* With no motion and no stove to go by, the colours must run from red to yellow as a fire's do. */
static void ffl__try_still_colors(ffl__trial *trial)
{
    ffl__at_least(trial, FFL_REASON_COLOR, trial->marks.warm, 0.8f);
    ffl__at_least(trial, FFL_REASON_COLOR, trial->marks.hue_range, 0.35f);
}

/* A fire seen through an opening, and so gathered in one part of a face. */
static void ffl__try_hearth(ffl__trial *trial)
{
    const ffl__mark_stats *marks = &trial->marks;
    const float area = (float)marks->count / (float)(trial->stats->width * trial->stats->height);
    ffl__suppose(trial, FFL_REASON_HEARTH, 0.95f);
    ffl__at_most(trial, FFL_REASON_SPREAD, area, 0.45f);
    ffl__at_least(trial, FFL_REASON_NO_GLOW, area, 0.02f); /* more than a pilot light */
    if (trial->has_flame_word || trial->naming >= FFL__NAMED_STOVE)
        return;
    ffl__at_least(trial, FFL_REASON_ENCLOSED, ffl__has_faces(trial->node), 0.5f);
    ffl__at_least(trial, FFL_REASON_DIM, (float)trial->node->light_source, 5);
    ffl__at_least(trial, FFL_REASON_SPREAD, marks->centre, 0.56f);
    ffl__at_least(trial, FFL_REASON_SPREAD,
                  (float)marks->count / (float)(marks->glow.width * marks->glow.height), 0.3f);
    ffl__at_most(trial, FFL_REASON_SPREAD, (float)marks->glow.height / (float)trial->stats->height, 0.65f);
    ffl__at_least(trial, FFL_REASON_COLOR, marks->warm, 0.8f);
}

static float ffl__slenderness(const ffl__mark_stats *marks)
{
    return (float)marks->outline.height / (float)marks->outline.width;
}

/* A glow with a fixed outline: it crowns something slender and duller, with nothing above it. */
static void ffl__try_torch(ffl__trial *trial)
{
    const ffl__mark_stats *marks = &trial->marks;
    const int32_t reach = marks->glow.y + marks->glow.height - marks->outline.y;
    ffl__at_most(trial, FFL_REASON_ENCLOSED, marks->covered, 0.4f);
    ffl__at_least(trial, FFL_REASON_NO_STICK, ffl__slenderness(marks), 1.4f);
    ffl__at_most(trial, FFL_REASON_NO_STICK, (float)reach / (float)marks->outline.height, 0.6f);
    ffl__at_least(trial, FFL_REASON_NO_GLOW, marks->contrast, FFL__GLOW_CONTRAST);
    ffl__at_least(trial, FFL_REASON_DIM, (float)trial->node->light_source, FFL__STRONG_LIGHT);
}

/* A flame with a moving outline: its body stays on its fuel, and it swells or is liveliest at the top. */
static void ffl__try_open_flame(ffl__trial *trial)
{
    const ffl__mark_stats *marks = &trial->marks;
    ffl__suppose(trial, FFL_REASON_OPEN_FLAME, 0.95f);
    ffl__at_least(trial, FFL_REASON_DRIFTS, marks->steadiness, 0.375f);
    if (trial->naming > FFL__NAMED_LAMP)
        return;
    const ffl__mark_motion_stats motion = ffl__mark_motion_of(trial->stats, marks->glow);
    ffl__at_most(trial, FFL_REASON_ENCLOSED, marks->covered, 0.4f);
    if (trial->naming == FFL__NAMED_LAMP && marks->solid > 0) /* what moves may be its shadows */
        ffl__at_least(trial, FFL_REASON_NO_GLOW, marks->contrast, 1);
    ffl__at_least(trial, FFL_REASON_DRIFTS, motion.body, 0.15f);
    /* With nothing to stand on, it could be a gem that bobs or an orb that throbs. */
    const float swells = motion.swell / 0.02f, rises = marks->rise / 0.08f;
    ffl__at_least(trial, FFL_REASON_DRIFTS,
                  marks->solid > 0.25f ? ffl__max(swells, rises) : ffl__min(swells, rises), 1);
}

static void ffl__try_moving_art(ffl__trial *trial)
{
    const ffl__tile_stats *stats = trial->stats;
    const ffl__mark_stats *marks = &trial->marks;
    const ffl_verdict given = trial->verdict;
    if (stats->is_face && !given.is_flame && 10 * stats->moving_count > 7 * stats->visible_count) {
        ffl__suppose(trial, FFL_REASON_SPREAD, 0); /* lava or a portal, which needs no mask */
        return;
    }
    if (trial->naming == FFL__NAMED_LAMP && !trial->has_flame_word && !ffl__has_moving_outline(stats)) {
        ffl__suppose(trial, FFL_REASON_NAMED_OTHER, 0);
        return;
    }
    if (!ffl__trial_marks(trial, ffl__mark_motion(trial->stats))) {
        trial->verdict = given.is_flame ? given : trial->verdict;
        return;
    }
    /* What holds still is the flame's own foot if it is near as bright, or in a named flame as vivid. */
    const bool is_foot = marks->contrast < 1.5f || (given.is_flame && marks->is_solid_vivid);
    const bool is_whole = marks->solid < (is_foot && !stats->is_face ? 0.5f : 0.1f);
    trial->cut = is_whole ? FFL__CUT_WHOLE : stats->is_face ? FFL__CUT_GLOW : FFL__CUT_MARKS;
    const bool is_open = marks->flickering >= 0.1f || trial->naming == FFL__NAMED_LAMP;
    if (given.is_flame)
        return;
    if (stats->is_face) {
        ffl__try_hearth(trial);
    } else if (trial->has_flame_word) {
        ffl__suppose(trial, FFL_REASON_NAMED_TILE, FFL__NAME_CONFIDENCE);
    } else if (is_open) {
        ffl__try_open_flame(trial);
    } else {
        ffl__suppose(trial, FFL_REASON_TORCH, 0.85f);
        if (trial->naming != FFL__NAMED_TORCH)
            ffl__try_torch(trial);
    }
}

static void ffl__try_still_torch(ffl__trial *trial)
{
    const ffl__mark_stats *marks = &trial->marks;
    trial->cut = FFL__CUT_STANDING;
    ffl__tile_stats_drop_backdrop(trial->stats);
    if (!ffl__trial_marks(trial, ffl__mark_tip(trial->stats, ffl__whole_frame(trial->stats))))
        return;
    ffl__suppose(trial, FFL_REASON_STILL_TORCH, 0.8f);
    if (trial->naming != FFL__NAMED_TORCH) {
        ffl__try_torch(trial);
        ffl__at_least(trial, FFL_REASON_DIM, (float)trial->node->light_source, FFL__TORCH_LIGHT);
        /* A wand, a bud or a bulb can have the shape too. */
        if (!ffl__is_drawn_as(trial->node, "torchlike"))
            ffl__at_least(trial, FFL_REASON_COLOR, marks->warm, 0.8f);
        return;
    }
    const ffl_verdict supposed = trial->verdict;
    ffl__at_least(trial, FFL_REASON_NO_GLOW, marks->contrast, FFL__GLOW_CONTRAST);
    ffl__at_least(trial, FFL_REASON_NO_STICK, marks->solid, 0.5f);
    ffl__at_most(trial, FFL_REASON_NO_STICK, (float)marks->glow.height / (float)marks->glow.width, 2);
    if (ffl__has_faces(trial->node)) /* brighter than the moss or rust on a holder */
        ffl__at_least(trial, FFL_REASON_NO_GLOW, (float)trial->stats->most_heat, 500);
    else if (trial->stats->is_face) /* a mesh's side, and not its top */
        ffl__at_most(trial, FFL_REASON_NO_STICK, marks->centre, 0.49f);
    if (trial->verdict.is_flame || trial->stats->is_face || ffl__slenderness(marks) < 2)
        return;
    /* A candle's art may be only wax and a wick. With no marks, the flame stands on its top. */
    ffl__unmark(trial->stats);
    trial->verdict = ffl__verdict_with(supposed, FFL_REASON_STILL_TORCH, 0.6f);
}

static void ffl__try_still_art(ffl__trial *trial)
{
    const bool is_firelike = ffl__is_drawn_as(trial->node, "firelike");
    const bool is_bare = is_firelike || trial->naming == FFL__NAMED_CAMPFIRE;
    if (!is_bare && (trial->naming == FFL__NAMED_TORCH || !ffl__has_faces(trial->node))) {
        ffl__try_still_torch(trial);
    } else if (is_bare == trial->stats->is_face) {
        ffl__suppose(trial, FFL_REASON_STILL, 0);
    } else if (ffl__trial_marks(trial, ffl__mark_brightest(trial->stats, ffl__whole_frame(trial->stats)))) {
        trial->cut = is_firelike ? FFL__CUT_WHOLE : is_bare ? FFL__CUT_RIPPLED : FFL__CUT_GLOW;
        if (is_bare) {
            ffl__suppose(trial, is_firelike ? FFL_REASON_FIRELIKE : FFL_REASON_OPEN_FLAME, 0.6f);
            ffl__at_least(trial, FFL_REASON_DIM, (float)trial->node->light_source, FFL__STRONG_LIGHT);
            ffl__at_most(trial, FFL_REASON_COLOR, trial->marks.solid, is_firelike ? 0.3f : 0.7f);
        } else {
            ffl__try_hearth(trial);
        }
        if (trial->naming == FFL__NAMED_STOVE && !is_bare)
            ffl__at_least(trial, FFL_REASON_NO_GLOW, trial->marks.contrast, FFL__GLOW_CONTRAST);
        else
            ffl__try_still_colors(trial);
    }
}

ffl_verdict ffl__art_verdict(const ffl_node_def *node, int32_t tile, ffl_verdict by_definition,
                             ffl__tile_stats *stats, ffl__cut *cut)
{
    const bool animated = node->tiles[tile].animated;
    *cut = FFL__CUT_WHOLE;
    if (by_definition.is_flame && (by_definition.reason == FFL_REASON_FIRELIKE || !animated))
        return by_definition;
    ffl__tile_stats_read(stats);
    if (by_definition.is_flame && 10 * stats->moving_count > 9 * stats->visible_count)
        return by_definition;
    ffl__trial trial;
    memset(&trial, 0, sizeof trial);
    trial.node = node;
    trial.stats = stats;
    trial.naming = ffl__tile_naming(node, tile);
    trial.has_flame_word = animated && ffl__any_image_named(&node->tiles[tile]);
    trial.verdict = by_definition;
    /* A game may animate a torch whose texture pack gives it one frame. */
    if (animated && (by_definition.is_flame || stats->moving_count > 0 || trial.naming < FFL__NAMED_STOVE))
        ffl__try_moving_art(&trial);
    else if (animated && ffl__is_top_or_bottom(node, tile))
        ffl__suppose(&trial, FFL_REASON_STILL, 0);
    else
        ffl__try_still_art(&trial);
    *cut = trial.cut;
    return trial.verdict;
}
