/* The tongues of a burning entity, as others see them and as it does itself. */
#ifndef FFL_VIEW_ENTITY_FLAMES_H
#define FFL_VIEW_ENTITY_FLAMES_H

#include "view/sprites.h"

FFL__PRIVATE void ffl__list_entity_flames(const ffl__frame *frame, uint32_t mane, ffl__sprites *sprites);
/* The view's first person's, if it has one that burns. They are to be drawn in ffl__frame_of_screen. */
FFL__PRIVATE void ffl__list_screen_flames(const ffl__frame *frame, ffl__sprites *sprites);
/* The same frame, as a flat sheet just in front of the eye. */
FFL__PRIVATE ffl__frame ffl__frame_of_screen(const ffl__frame *frame);

#endif
