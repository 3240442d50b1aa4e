/* What the words in a node's definition say that it is. */
#ifndef FFL_ART_WORDS_H
#define FFL_ART_WORDS_H

#include "art/recognise_api.h"
#include "core/hooks.h"

typedef enum ffl__naming {
    FFL__UNNAMED,
    FFL__NAMED_LAMP, /* a light that may or may not have an open flame */
    FFL__NAMED_CAMPFIRE,
    FFL__NAMED_STOVE,
    FFL__NAMED_TORCH,
    FFL__NAMED_PLANT,
    FFL__NAMED_COLD /* something electric, or a crystal */
} ffl__naming;

/* From the node's name, or else the tile's texture, its groups or its mod's name. The last word that says
   anything wins, as in "cactus_torch" and "torch_lily". But a cold word wins anywhere, as does a plant's
   group. */
FFL__PRIVATE ffl__naming ffl__naming_of(const ffl_node_def *node, int32_t tile);
/* Whether a file's name has the whole word fire, flame or flames. */
FFL__PRIVATE bool ffl__has_flame_word(ffl_text image);

#endif
