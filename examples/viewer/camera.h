#ifndef VIEWER_CAMERA_H
#define VIEWER_CAMERA_H

#include "stage/stage.h"

/* Radians. Orbiting swings the eye about the target; otherwise the target swings about the eye. */
void camera_turn(pose *camera, bool orbiting, float yaw, float pitch);
/* Multiplies the distance to the target. */
void camera_zoom(pose *camera, float factor);
/* Nodes. Moves the target too. */
void camera_move(pose *camera, float right, float up, float forward);
/* Along the ground, by shares of the distance to the target. */
void camera_slide(pose *camera, float right, float forward);

#endif
