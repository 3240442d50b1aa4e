/* One definition from its JSON, with Luanti's defaults. A field of the wrong type is a warning and
   takes its default. False, with a warning, if the definition has no name. */
#ifndef PACK_DEFINITIONS_H
#define PACK_DEFINITIONS_H

#include "pack/pack.h"

bool read_node(const cJSON *json, size_t index, pack_node *node);
bool read_entity(const cJSON *json, size_t index, pack_entity *entity);

/* The node as the library wants it, with one of its lists as its tiles. A rooted plant is plantlike. */
ffl_node_def node_def_of(const pack_node *node, const pack_tiles *tiles);

#endif
