#ifndef TESTS_FUZZ_PACK_PROPERTIES_H
#define TESTS_FUZZ_PACK_PROPERTIES_H

#include "common/report.h"
#include "pack/art_rule.h"
#include "pack/compose.h"
#include "properties.h"

/* A name that starts with a to d, as the crack's does, is an image of 1 to 4 by 3 different texels. */
static inline bool made_up_image(const void *user, const char *owner, const char *name, bitmap *out)
{
    (void)user;
    (void)owner;
    if (name[0] < 'a' || name[0] > 'd')
        return false;
    *out = bitmap_new(name[0] - 'a' + 1, 3);
    for (int i = 0; i < 4 * out->width * out->height; i++)
        out->pixels[i] = (uint8_t)(name[0] + 37 * i);
    return true;
}

/* A texture that composes has pixels, and is the same as a group and after four quarter turns.
   Returns whether it composed. */
static inline bool check_texture(input from)
{
    char *text = take_text(&from);
    ffl_verdict verdict;
    if (ffl_recognise_entity(&(ffl_entity_def){.texture = text}, NULL, &verdict) == FFL_OK)
        HOLDS(verdict.image.start >= text &&
              verdict.image.start + verdict.image.length <= text + strlen(text));
    bitmap plain;
    const bool composed = compose_texture("test", text, made_up_image, NULL, &plain);
    HOLDS(composed == (plain.pixels && plain.width > 0 && plain.height > 0));
    const size_t room = strlen(text) + 64;
    char *wrapped = allocate(room, 1);
    (void)snprintf(wrapped, room, "(%s)^[transformR90^[transform12", text);
    bitmap turned;
    if (composed && compose_texture("test", wrapped, made_up_image, NULL, &turned)) {
        HOLDS(turned.width == plain.width && turned.height == plain.height);
        HOLDS(memcmp(turned.pixels, plain.pixels, 4 * (size_t)plain.width * (size_t)plain.height) == 0);
        bitmap_free(&turned);
    }
    bitmap_free(&plain);
    free(wrapped);
    free(text);
    return composed;
}

static inline int count_flames(const pack_tiles *tiles)
{
    int count = 0;
    HOLDS(tiles->count <= FFL_MAX_TILES);
    for (int i = 0; i < tiles->count; i++)
        count += tiles->tile[i].verdict.is_flame;
    return count;
}

/* A file loads, with verdicts that add up, or is refused with a cause. Returns whether it loaded. */
static inline bool check_pack(input from)
{
    const size_t size = from.left;
    char *text = take_text(&from);
    char fault[PACK_FAULT_SIZE] = "";
    pack game;
    const bool loaded = pack_parse("no such pack", text, size, &game, fault);
    free(text);
    HOLDS(loaded == (fault[0] == '\0'));
    pack_apply_rule(&game, RULE_ART);
    for (size_t i = 0; i < game.node_count; i++) {
        const pack_node *node = &game.nodes[i];
        HOLDS(node->verdict.flame_count ==
              count_flames(&node->tiles) + count_flames(&node->overlays) + count_flames(&node->specials));
        float tint[3] = {1, 1, 1};
        if (node->tiles.count > 0)
            pack_tile_tint(&game, node, node->tiles.tile, tint);
        HOLDS(tint[0] > 0 && tint[0] <= 1);
    }
    pack_close(&game);
    return loaded;
}

#endif
