/* The art rule: decides from a tile's definition and pixels whether it holds a flame. */
#ifndef FFL_ART_ART_RULE_H
#define FFL_ART_ART_RULE_H

#include "art/parts.h"

/* The art rule's verdict from the definition alone. FFL_REASON_NO_ART where only the pixels can tell. */
FFL__PRIVATE ffl_verdict ffl__definition_verdict(const ffl_node_def *node, int32_t tile);
/* Its verdict on a tile that may burn. Marks the flame in `stats`, and says how to cut it out. */
FFL__PRIVATE ffl_verdict ffl__art_verdict(const ffl_node_def *node, int32_t tile, ffl_verdict by_definition,
                                          ffl__tile_stats *stats, ffl__cut *cut);

#endif
