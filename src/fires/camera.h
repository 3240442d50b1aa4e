#ifndef FFL_FIRES_CAMERA_H
#define FFL_FIRES_CAMERA_H

#include "core/hooks.h"
#include "core/maths.h"

/* Everything after this works from the eye, so floats hold at any distance from the origin. */
typedef struct ffl__camera {
    double eye[3];
    float clip_from_eye[16]; /* takes a world-aligned offset in nodes; its w is nodes ahead, or 1 */
    /* The view's sides and the plane through the eye. Near and far are left to the GPU, which makes
       culling the same under every depth convention. */
    ffl__vec3 plane_normal[5];
    float plane_offset[5];
    ffl__vec3 forward; /* unit length */
    bool orthographic;
} ffl__camera;

/* The fields of ffl_view with these names. */
typedef struct ffl__camera_desc {
    const float *view, *projection, *view_projection;
    const double *origin, *eye;
    float node_size;
    bool reversed_depth;
} ffl__camera_desc;

FFL__PRIVATE ffl_result ffl__camera_make(const ffl_hooks *hooks, const ffl__camera_desc *desc,
                                         ffl__camera *camera);
/* The share of the screen's height that a node takes, one node away. */
FFL__PRIVATE float ffl__camera_focal(const ffl__camera *camera);
FFL__PRIVATE bool ffl__camera_sees(const ffl__camera *camera, ffl__bounds from_eye);
/* Clip x, y and w. */
FFL__PRIVATE ffl__vec3 ffl__camera_project(const ffl__camera *camera, ffl__vec3 from_eye);

static inline ffl__vec3 ffl__from_eye(const ffl__camera *camera, const double position[3])
{
    return ffl__vec((float)(position[0] - camera->eye[0]), (float)(position[1] - camera->eye[1]),
                    (float)(position[2] - camera->eye[2]));
}

#endif
