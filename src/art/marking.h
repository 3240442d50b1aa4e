#ifndef FFL_ART_MARKING_H
#define FFL_ART_MARKING_H

#include "art/study.h"

/* Marks what moves and glows, and the glow that touches it. False if that is nothing. */
FFL__PRIVATE bool ffl__study_mark_motion(ffl__study *study);
/* Marks what is brightest in a still tile, and the glow that touches it. False if that is nothing. */
FFL__PRIVATE bool ffl__study_mark_brightest(ffl__study *study);
/* Marks the glow around a texel. True if the outline of that glow moves. */
FFL__PRIVATE bool ffl__study_mark_near(ffl__study *study, int32_t x, int32_t y);

#endif
