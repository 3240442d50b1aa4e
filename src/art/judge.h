#ifndef FFL_ART_JUDGE_H
#define FFL_ART_JUDGE_H

#include "art/recognise_api.h"
#include "art/study.h"

#define FFL__FRONT_TILE 5

/* Settles nearly every tile of a game with no string compared, where ffl__judge_definition would refuse it
 * too. */
static inline bool ffl__plainly_no_flame(const ffl_node_def *node, int32_t tile)
{
    if (node->tiles[tile].animated || node->tiles[tile].host_override == FFL_OVERRIDE_FORCE)
        return false;
    return node->light_source <= 0 ||
           (tile != FFL__FRONT_TILE && (!node->drawtype || node->drawtype[0] != 'f'));
}

/* The art rule's verdict from the definition alone. FFL_REASON_NO_ART where only the pixels can tell. */
FFL__PRIVATE ffl_verdict ffl__judge_definition(const ffl_node_def *node, int32_t tile);
/* Its verdict on a tile that may burn. Marks the flame in the study, or sets `whole` if all the tile burns.
 */
FFL__PRIVATE ffl_verdict ffl__judge_art(const ffl_node_def *node, int32_t tile, ffl_verdict by_definition,
                                        ffl__study *study, bool *whole);

#endif
