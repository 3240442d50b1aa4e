/* Lists all that a view shows of the world's blazes, but for their cards and their hot air. */
#ifndef FFL_VIEW_BLAZE_LIST_H
#define FFL_VIEW_BLAZE_LIST_H

#include "view/sprites.h"

FFL__PRIVATE void ffl__list_blazes(const ffl__frame *frame, ffl__sprites *sprites);

#endif
