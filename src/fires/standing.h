/* Where a painted flame stands on a shape. The shape's faces end with its stick, so it has its own. */
#ifndef FFL_FIRES_STANDING_H
#define FFL_FIRES_STANDING_H

#include "fires/face.h"

#define FFL__MOST_STANDING_FLAMES 8 /* of one shape, such as a candelabra */

/* Two crossed rectangles wherever the faces show a point of their tile, each with the whole frame, and the
   foot of the sheet's art at that place. Makes at most `room`, and returns how many. */
FFL__PRIVATE size_t ffl__standing_faces(const ffl__face *faces, size_t count, const float point[2],
                                        const ffl__sheet *sheet, size_t room,
                                        ffl__face standing[2 * FFL__MOST_STANDING_FLAMES]);

#endif
