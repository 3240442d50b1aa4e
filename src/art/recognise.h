/* The parts of the name rule that the art rule uses too. */
#ifndef FFL_ART_RECOGNISE_H
#define FFL_ART_RECOGNISE_H

#include "art/recognise_api.h"
#include "core/hooks.h"

#define FFL__NAME_CONFIDENCE 0.9f

FFL__PRIVATE bool ffl__text_is(const char *text, const char *expected);
FFL__PRIVATE ffl_result ffl__node_check(const ffl_hooks *hooks, const ffl_node_def *node);
/* The name rule's, with the host's override applied. */
FFL__PRIVATE ffl_verdict ffl__name_verdict(const ffl_node_def *node, int32_t tile);

#endif
