#ifndef PACK_MODEL_LOAD_H
#define PACK_MODEL_LOAD_H

#include "pack/model.h"

/* The shape of any node but a firelike one. False, with a warning that names the node, if it has none. */
bool pack_load_model(const pack *game, const pack_node *node, model *out);

#endif
