/* How tall a great fire's flames are. */
#ifndef FFL_MODEL_HEIGHT_H
#define FFL_MODEL_HEIGHT_H

#include "core/hooks.h"

/* Nodes from the foot of the fuel, by Heskestad: 0.235 kilowatts^0.4 - 1.02 diameter. 0 for a fire that is
   too wide for its heat to burn as one flame. */
FFL__PRIVATE float ffl__flame_height(float kilowatts, float diameter);

#endif
