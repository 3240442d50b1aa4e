/* The art rule, over a pack's nodes. Each fault is a warning that names the node. */
#ifndef PACK_ART_RULE_H
#define PACK_ART_RULE_H

#include "pack/textures.h"

typedef enum pack_rule {
    RULE_NAME,
    RULE_ART
} pack_rule;

/* The value of a --rule flag. */
pack_rule parse_rule_flag(const char *text);
/* A pack opens with the name rule's verdicts. RULE_ART replaces them, and reads the images it needs. */
void pack_apply_rule(pack *game, pack_rule rule);

/* A node's tile as the library wants it, without the mask that the tile may name. Points to `def`. */
ffl_tile_desc pack_tile_desc(const pack_tile *tile, const bitmap *image, ffl_node_def *def);
/* The parts are for ffl_tile_release with no hooks. */
bool pack_split_tile(const pack *game, const pack_tile *tile, const bitmap *image, ffl_tile_parts *out);
/* Sets its verdict as far as that can be told with no pixels. */
void pack_judge_by_definition(pack_tile *tile, const ffl_node_def *def);

#endif
