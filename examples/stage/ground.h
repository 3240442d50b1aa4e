#ifndef STAGE_GROUND_H
#define STAGE_GROUND_H

#include "stage/stage.h"

/* The texture of the ground at a node, or NULL for a hole. */
typedef const char *(*ground_plan)(int x, int z);

/* A floor at y = 0.5: as planned within 24 nodes of the origin, then grass to the horizon. */
void stage_add_ground(stage *scene, ground_plan texture_at);

#endif
