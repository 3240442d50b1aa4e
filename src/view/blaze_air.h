/* A blaze's column of smoke, and its glow. */
#ifndef FFL_VIEW_BLAZE_AIR_H
#define FFL_VIEW_BLAZE_AIR_H

#include "view/blaze_view.h"

/* The patch's share of its body's column. */
FFL__PRIVATE void ffl__list_column(const ffl__patch_view *view);
FFL__PRIVATE void ffl__list_glow(const ffl__patch_view *view);

#endif
