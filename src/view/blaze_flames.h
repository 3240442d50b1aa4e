/* The tongues and sparks of blazes. */
#ifndef FFL_VIEW_BLAZE_FLAMES_H
#define FFL_VIEW_BLAZE_FLAMES_H

#include "view/blaze_view.h"

FFL__PRIVATE void ffl__list_tongues(const ffl__patch_view *view);
FFL__PRIVATE void ffl__list_sparks(const ffl__patch_view *view);
/* Of all the blocks that have just fallen. */
FFL__PRIVATE void ffl__list_bursts(const ffl__frame *frame, float granted, ffl__sprites *sprites);

#endif
