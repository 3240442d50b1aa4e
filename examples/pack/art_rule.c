#include "pack/art_rule.h"

#include "common/flags.h"
#include "common/report.h"
#include "pack/definitions.h"
#include "pack/tile_index.h"
#include "pack/tiles.h"

#include <stdlib.h>

pack_rule parse_rule_flag(const char *text)
{
    static const char *const rules[] = {"name", "art", NULL};
    return (pack_rule)parse_choice("--rule", text, rules);
}

ffl_tile_desc pack_tile_desc(const pack_tile *tile, const bitmap *image, ffl_node_def *def)
{
    const pack_tiles *lists[] = {&tile->node->tiles, &tile->node->overlays, &tile->node->specials};
    *def = node_def_of(tile->node, lists[tile->list]);
    return (ffl_tile_desc){.node = def,
                           .tile = tile->number,
                           .image = bitmap_as_image(image),
                           .animation = tile->animation,
                           .clip_alpha = !tile->node->blends_alpha,
                           .has_point = tile->has_point && image->pixels,
                           .point = {tile->point[0], tile->point[1]}};
}

/* Flame where the picture is light and opaque. It is stretched over one frame. NULL after a warning. */
static uint8_t *load_mask(const pack *game, const pack_tile *tile, const ffl_layout *layout)
{
    bitmap picture;
    if (!pack_load_texture(game, tile->node->name, tile->mask, &picture))
        return NULL;
    const int64_t width = layout->frame_width;
    uint8_t *mask = allocate((size_t)width, (size_t)layout->frame_height);
    for (int64_t i = 0; i < width * layout->frame_height; i++) {
        const uint8_t *texel = bitmap_at(&picture, (int)(i % width * picture.width / width),
                                         (int)(i / width * picture.height / layout->frame_height));
        mask[i] = texel[3] >= 128 && (texel[0] | texel[1] | texel[2]) >= 128;
    }
    bitmap_free(&picture);
    return mask;
}

bool pack_split_tile(const pack *game, const pack_tile *tile, const bitmap *image, ffl_tile_parts *out)
{
    const ffl_hooks hooks = report_hooks();
    ffl_node_def def;
    ffl_tile_desc desc = pack_tile_desc(tile, image, &def);
    ffl_layout layout;
    uint8_t *mask = NULL;
    if (tile->mask &&
        ffl_layout_fit(&tile->animation, image->width, image->height, NULL, &layout) == FFL_OK) {
        mask = load_mask(game, tile, &layout);
        if (!mask)
            return false;
    }
    desc.mask = mask;
    const bool split = ffl_tile_split(&desc, &hooks, out) == FFL_OK;
    if (!split)
        warn("%s: %s: %s", tile->node->name, tile->texture, library_error());
    free(mask);
    return split;
}

void pack_judge_by_definition(pack_tile *tile, const ffl_node_def *def)
{
    const ffl_hooks hooks = report_hooks();
    ffl_tile_parts parts;
    require(ffl_tile_split(&(ffl_tile_desc){.node = def, .tile = tile->number}, &hooks, &parts));
    tile->verdict = parts.verdict;
}

static void judge_by_pixels(const pack *game, pack_tile *tile)
{
    bitmap image;
    ffl_tile_parts parts;
    tile->is_broken =
        !pack_load_tile(game, tile->node->name, tile, &image) || !pack_split_tile(game, tile, &image, &parts);
    bitmap_free(&image);
    if (tile->is_broken)
        return;
    tile->verdict = parts.verdict;
    tile->is_split = parts.verdict.is_flame &&
                     (parts.rest.pixels || parts.mask_fraction < 1 || tile->mask || tile->has_point);
    ffl_tile_release(&parts, NULL);
}

/* The first tile of each look is judged, and the others take its verdict. */
typedef struct precedents {
    tile_index index;
    const pack_tile **tiles;
    size_t count;
} precedents;

static void judge_once(const pack *game, pack_tile *tile, precedents *seen)
{
    const size_t number = tile_index_number(&seen->index, tile, !tile->node->blends_alpha, true);
    if (number == seen->count) {
        judge_by_pixels(game, tile);
        seen->tiles = grow(seen->tiles, seen->count, sizeof(const pack_tile *));
        seen->tiles[seen->count++] = tile;
        return;
    }
    const pack_tile *first = seen->tiles[number];
    tile->verdict = first->verdict;
    tile->is_split = first->is_split;
    tile->is_broken = first->is_broken;
    if (tile->is_broken && first->node != tile->node)
        warn("%s: %.80s cannot be used, as for %s", tile->node->name, tile->texture, first->node->name);
}

static void judge_tiles(const pack *game, pack_node *node, pack_tiles *tiles, precedents *seen)
{
    const ffl_node_def def = node_def_of(node, tiles);
    const bool is_under_flame = node->verdict.flame_count > 0;
    for (int i = 0; i < tiles->count; i++) {
        pack_tile *tile = &tiles->tile[i];
        pack_judge_by_definition(tile, &def);
        if (tile->is_unused) {
            tile->verdict.is_flame = false;
            tile->verdict.confidence = 0;
            continue;
        }
        /* A stick whose flame is an overlay needs no other. */
        if (is_under_flame && !def.tiles[i].animated && tile->verdict.reason == FFL_REASON_NO_ART)
            tile->verdict.reason = FFL_REASON_STILL;
        if (tile->texture[0] && (tile->mask || tile->has_point || tile->verdict.is_flame ||
                                 tile->verdict.reason == FFL_REASON_NO_ART))
            judge_once(game, tile, seen);
        node->verdict.flame_count += tile->verdict.is_flame;
    }
}

void pack_apply_rule(pack *game, pack_rule rule)
{
    precedents seen = {0};
    for (size_t index = 0; rule == RULE_ART && index < game->node_count; index++) {
        pack_node *node = &game->nodes[index];
        node->verdict.flame_count = 0;
        judge_tiles(game, node, &node->overlays, &seen);
        judge_tiles(game, node, &node->tiles, &seen);
        judge_tiles(game, node, &node->specials, &seen);
        for (int i = 0; i < node->tiles.count; i++) {
            const pack_tile *tile = &node->tiles.tile[i];
            node->verdict.tiles[i] = tile->verdict;
            for (int face = i; face < FFL_MAX_TILES && !tile->is_unused; face++)
                node->verdict.leave_out[face] = tile->verdict.is_flame && !tile->is_split;
        }
    }
    tile_index_free(&seen.index);
    free(seen.tiles);
}
