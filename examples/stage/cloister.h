/* The courtyard's solids. */
#ifndef STAGE_CLOISTER_H
#define STAGE_CLOISTER_H

#include "stage/stage.h"

#include <cglm/types.h>

#define BRAZIER_TOP 1.46 /* where its fire stands */
/* From a bearer's feet. They face +z. */
#define BEARER_TORCH_TIP                                                                                     \
    {                                                                                                        \
        0.33f, 1.72f, 0.55f                                                                                  \
    }

/* A paved square with an arcade round it. */
void cloister_add(stage *scene);
void brazier_add(stage *scene, float x, float z);
/* `number` picks the clothes, and `stride` is the legs' swing in radians. */
void bearer_add(solids *all, int number, float stride, mat4 stance);

#endif
