#include "fires/camera.h"

#include "fires/fires_api.h"

#include <float.h>

static double ffl__determinant(const float *a, const float *b, const float *c)
{
    double sum = 0;
    for (int i = 0; i < 3; i++) {
        const int next = (i + 1) % 3;
        const int last = (i + 2) % 3;
        sum += (double)a[i] * ((double)b[next] * (double)c[last] - (double)b[last] * (double)c[next]);
    }
    return sum;
}

static ffl__vec3 ffl__clip_row(const ffl__camera *camera, int row)
{
    return ffl__vec(camera->clip_from_eye[row], camera->clip_from_eye[4 + row],
                    camera->clip_from_eye[8 + row]);
}

ffl_result ffl__camera_make(const ffl_hooks *hooks, const ffl__camera_desc *desc, ffl__camera *camera)
{
    const float *view = desc->view;
    const float *projection = desc->projection;
    const double *origin = desc->origin;
    if (!ffl__all_within(view, 16, FLT_MAX) || !ffl__all_within(projection, 16, FLT_MAX))
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "the view or projection matrix has a number that is not finite");
    const double volume = ffl__determinant(view, view + 4, view + 8);
    if (volume == 0 || projection[0] * projection[5] == projection[1] * projection[4])
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the %s matrix is singular; was it filled in?",
                         volume == 0 ? "view" : "projection");
    for (int axis = 0; axis < 3; axis++) {
        /* Cramer's rule for the point that the view takes to zero. */
        const float *columns[3] = {view, view + 4, view + 8};
        columns[axis] = view + 12;
        camera->eye[axis] = origin[axis] - ffl__determinant(columns[0], columns[1], columns[2]) / volume;
        if (!(fabs(camera->eye[axis]) <= FFL_MAX_POSITION))
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                             "the view and its origin put the eye at %g; it must be within %g of 0",
                             camera->eye[axis], FFL_MAX_POSITION);
    }
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 3; column++) {
            float sum = 0;
            for (int i = 0; i < 3; i++)
                sum += projection[4 * i + row] * view[4 * column + i];
            camera->clip_from_eye[4 * column + row] = sum;
        }
        camera->clip_from_eye[12 + row] = projection[12 + row];
    }
    for (int plane = 0; plane < 5; plane++) {
        static const float signs[5] = {1, -1, 1, -1, 0};
        const int row = plane / 2;
        camera->plane_normal[plane] =
            ffl__add(ffl__clip_row(camera, 3), ffl__scale(ffl__clip_row(camera, row), signs[plane]));
        camera->plane_offset[plane] = projection[15] + signs[plane] * projection[12 + row];
    }
    camera->orthographic = ffl__length(ffl__clip_row(camera, 3)) == 0;
    const ffl__vec3 ahead = ffl__clip_row(camera, camera->orthographic ? 2 : 3);
    camera->forward = ffl__scale(ahead, 1 / ffl__max(ffl__length(ahead), FLT_MIN));
    return FFL_OK;
}

float ffl__camera_focal(const ffl__camera *camera)
{
    const float up = ffl__length(ffl__cross(ffl__clip_row(camera, 1), camera->forward));
    return up / 2 /
           (camera->orthographic ? camera->clip_from_eye[15] : ffl__length(ffl__clip_row(camera, 3)));
}

bool ffl__camera_sees(const ffl__camera *camera, ffl__bounds from_eye)
{
    for (int plane = 0; plane < 5; plane++) {
        const ffl__vec3 normal = camera->plane_normal[plane];
        if (ffl__dot(normal, from_eye.centre) + ffl__dot(ffl__abs(normal), from_eye.half_size) +
                camera->plane_offset[plane] <
            0)
            return false;
    }
    return true;
}

ffl__vec3 ffl__camera_project(const ffl__camera *camera, ffl__vec3 from_eye)
{
    const float *offset = camera->clip_from_eye + 12;
    return ffl__vec(ffl__dot(ffl__clip_row(camera, 0), from_eye) + offset[0],
                    ffl__dot(ffl__clip_row(camera, 1), from_eye) + offset[1],
                    ffl__dot(ffl__clip_row(camera, 3), from_eye) + offset[3]);
}
