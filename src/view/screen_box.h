/* Rectangles of the screen that hold things in view. */
#ifndef FFL_VIEW_SCREEN_BOX_H
#define FFL_VIEW_SCREEN_BOX_H

#include "view/camera.h"

/* A part of the screen, -1 to 1. */
typedef struct ffl__screen_box {
    float low[2], high[2];
} ffl__screen_box;

static inline ffl__screen_box ffl__screen_box_empty(void)
{
    const ffl__screen_box nowhere = {{1, 1}, {-1, -1}};
    return nowhere;
}

static inline void ffl__screen_box_add(ffl__screen_box *box, ffl__screen_box other)
{
    for (int axis = 0; axis < 2; axis++) {
        box->low[axis] = ffl__min(box->low[axis], other.low[axis]);
        box->high[axis] = ffl__max(box->high[axis], other.high[axis]);
    }
}

/* Holds a box that is seen from the eye, with a little to spare. */
static inline ffl__screen_box ffl__screen_box_round(const ffl__camera *camera, ffl__bounds box)
{
    const float *matrix = camera->clip_from_eye;
    const ffl__vec3 w_row = ffl__vec(matrix[3], matrix[7], matrix[11]);
    const float w = ffl__dot(w_row, box.centre) + matrix[15];
    const float least_w = w - ffl__dot(ffl__abs(w_row), box.half_size);
    ffl__screen_box screen = {{-1, -1}, {1, 1}};
    for (int axis = 0; axis < 2 && least_w > 1e-3f; axis++) {
        const ffl__vec3 row = ffl__vec(matrix[axis], matrix[4 + axis], matrix[8 + axis]);
        const float middle = (ffl__dot(row, box.centre) + matrix[12 + axis]) / w;
        const float reach =
            ffl__dot(ffl__abs(ffl__sub(row, ffl__scale(w_row, middle))), box.half_size) / least_w;
        screen.low[axis] = ffl__clamp(middle - reach, -1, 1);
        screen.high[axis] = ffl__clamp(middle + reach, -1, 1);
    }
    return screen;
}

#endif
