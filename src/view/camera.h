/* The host's camera, checked, in nodes and from the eye. */
#ifndef FFL_VIEW_CAMERA_H
#define FFL_VIEW_CAMERA_H

#include "core/maths.h"
#include "view/commands.h"
#include "view/view_api.h"

/* Everything after this works from the eye, so floats hold at any distance from the origin. */
typedef struct ffl__camera {
    double eye[3];
    float clip_from_eye[16]; /* takes a world-aligned offset in nodes; its w is nodes ahead, or 1 */
    /* The view's sides, the plane through the eye, and the far plane. The near one is left to the GPU. */
    ffl__vec3 plane_normal[6];
    float plane_offset[6];
    float range;       /* nodes from the eye, beyond which it sees nothing */
    float farthest;    /* that, or the far plane's corners if they are nearer */
    ffl__vec3 forward; /* unit length */
    bool orthographic;
    bool mirrored;    /* left and right are swapped, as in a left-handed world */
    bool upside_down; /* the projection turns the picture over */
} ffl__camera;

#define FFL__NO_RANGE 1e18f /* its square fits a float */

FFL__PRIVATE ffl_result ffl__camera_make(const ffl_hooks *hooks, const ffl_view *view,
                                         const ffl__target *target, float range, ffl__camera *camera);
/* The share of the screen's height that a node takes, one node away. */
FFL__PRIVATE float ffl__camera_focal(const ffl__camera *camera);
/* Whether any of the box is in view; with its half size negated, whether all of it is. */
FFL__PRIVATE bool ffl__camera_sees(const ffl__camera *camera, ffl__bounds from_eye);
/* The same, by the range and the far plane alone. */
FFL__PRIVATE bool ffl__camera_reaches(const ffl__camera *camera, ffl__bounds from_eye);
/* Clip x, y and w. */
FFL__PRIVATE ffl__vec3 ffl__camera_project(const ffl__camera *camera, ffl__vec3 from_eye);

static inline ffl__vec3 ffl__from_point(const double point[3], const double position[3])
{
    return ffl__vec((float)(position[0] - point[0]), (float)(position[1] - point[1]),
                    (float)(position[2] - point[2]));
}

static inline ffl__vec3 ffl__from_eye(const ffl__camera *camera, const double position[3])
{
    return ffl__from_point(camera->eye, position);
}

/* What things are ordered by: the distance from the eye, or along parallel rays. */
static inline float ffl__camera_depth(const ffl__camera *camera, ffl__vec3 from_eye)
{
    return camera->orthographic ? ffl__max(ffl__dot(from_eye, camera->forward), 0) : ffl__length(from_eye);
}

#endif
