/* The picture of a shaded cube that [inventorycube draws. */
#ifndef PACK_INVENTORY_CUBE_H
#define PACK_INVENTORY_CUBE_H

#include "common/bitmap.h"

/* The faces are the top, the left and the right. They are resized. */
bitmap draw_inventory_cube(bitmap faces[3]);

#endif
