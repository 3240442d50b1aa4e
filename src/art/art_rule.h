/* The art rule: decides from a tile's definition and pixels whether it holds a flame. */
#ifndef FFL_ART_ART_RULE_H
#define FFL_ART_ART_RULE_H

#include "art/recognise_api.h"
#include "art/tile_stats.h"

#define FFL__FRONT_TILE 5

/* Rejects most of a game's tiles without comparing strings. ffl__definition_verdict would too. */
static inline bool ffl__quick_reject(const ffl_node_def *node, int32_t tile)
{
    if (node->tiles[tile].animated || node->tiles[tile].host_override == FFL_OVERRIDE_FORCE)
        return false;
    return node->light_source <= 0 ||
           (tile != FFL__FRONT_TILE && (!node->drawtype || node->drawtype[0] != 'f'));
}

/* The art rule's verdict from the definition alone. FFL_REASON_NO_ART where only the pixels can tell. */
FFL__PRIVATE ffl_verdict ffl__definition_verdict(const ffl_node_def *node, int32_t tile);
/* Its verdict on a tile that may burn. Marks the flame in `stats`, or sets `whole` if it all burns. */
FFL__PRIVATE ffl_verdict ffl__art_verdict(const ffl_node_def *node, int32_t tile, ffl_verdict by_definition,
                                          ffl__tile_stats *stats, bool *whole);

#endif
