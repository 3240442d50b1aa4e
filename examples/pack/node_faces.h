#ifndef PACK_NODE_FACES_H
#define PACK_NODE_FACES_H

#include "pack/model.h"

/* Adds the faces of a node that is no mesh, as it is on the floor with no neighbours, and before it is scaled
   about its centre. A bad box is a warning. */
void add_drawtype(const pack_node *node, model *out);

#endif
