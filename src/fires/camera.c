#include "fires/camera.h"

#include "fires/fires_api.h"

#define FFL__MATRIX_LIMIT 1e15f /* so that no product overflows */
#define FFL__EYE_SLACK 16.0     /* nodes; room for a bobbing view */

/* The host's camera in its own units, from its own origin. */
typedef struct ffl__host_camera {
    double eye[3];
    double rows[4][4]; /* of the matrix from an offset from the eye to clip space */
} ffl__host_camera;

static double ffl__determinant(const double *a, const double *b, const double *c)
{
    return a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) +
           a[2] * (b[0] * c[1] - b[1] * c[0]);
}

static double ffl__row_length(const double *row)
{
    return sqrt(row[0] * row[0] + row[1] * row[1] + row[2] * row[2]);
}

/* Where three planes meet, by Cramer's rule. False if they do not, to a float's precision. */
static bool ffl__planes_meet(const double *a, const double *b, const double *c, double point[3])
{
    const double volume = ffl__determinant(a, b, c);
    if (fabs(volume) <= 1e-6 * ffl__row_length(a) * ffl__row_length(b) * ffl__row_length(c))
        return false;
    for (int axis = 0; axis < 3; axis++) {
        double rows[3][3] = {{a[0], a[1], a[2]}, {b[0], b[1], b[2]}, {c[0], c[1], c[2]}};
        rows[0][axis] = a[3];
        rows[1][axis] = b[3];
        rows[2][axis] = c[3];
        point[axis] = -ffl__determinant(rows[0], rows[1], rows[2]) / volume;
    }
    return true;
}

static ffl_result ffl__rows_of(const ffl_hooks *hooks, const float matrix[16], const char *name,
                               double rows[4][4])
{
    if (!ffl__all_within(matrix, 16, FFL__MATRIX_LIMIT))
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "the %s matrix has a number that is not finite, or is above %g", name,
                         (double)FFL__MATRIX_LIMIT);
    for (int i = 0; i < 16; i++)
        rows[i % 4][i / 4] = (double)matrix[i];
    return FFL_OK;
}

static ffl_result ffl__camera_from_two(const ffl_hooks *hooks, const ffl__camera_desc *desc,
                                       ffl__host_camera *host)
{
    double view[4][4];
    double projection[4][4];
    FFL__TRY(ffl__rows_of(hooks, desc->view, "view", view));
    FFL__TRY(ffl__rows_of(hooks, desc->projection, "projection", projection));
    if (!ffl__planes_meet(view[0], view[1], view[2], host->eye))
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the view matrix is singular; was it filled in?");
    if (ffl__row_length(view[3]) + fabs(view[3][3] - 1) > 1e-3)
        return FFL__FAIL(
            hooks, FFL_ERROR_INVALID_ARGUMENT,
            "the view matrix's last row is not 0 0 0 1; is it row major, or swapped with the projection?");
    for (int row = 0; row < 4; row++) {
        const double *from = projection[row];
        for (int column = 0; column < 3; column++)
            host->rows[row][column] =
                from[0] * view[0][column] + from[1] * view[1][column] + from[2] * view[2][column];
        host->rows[row][3] = from[3];
    }
    return FFL_OK;
}

static ffl_result ffl__camera_from_one(const ffl_hooks *hooks, const ffl__camera_desc *desc, double node_size,
                                       ffl__host_camera *host)
{
    FFL__TRY(ffl__rows_of(hooks, desc->view_projection, "view_projection", host->rows));
    for (int axis = 0; axis < 3; axis++) {
        if (!ffl__within(desc->eye[axis], (double)FFL__MATRIX_LIMIT))
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the view's eye is not finite");
        host->eye[axis] = desc->eye[axis];
        for (int row = 0; row < 4; row++)
            host->rows[row][3] += host->rows[row][axis] * host->eye[axis];
    }
    double centre[3];
    if (ffl__planes_meet(host->rows[0], host->rows[1], host->rows[3], centre) &&
        ffl__row_length(centre) > FFL__EYE_SLACK * node_size + 1e-4 * ffl__row_length(host->eye))
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "view_projection looks from %g %g %g, which is not the view's eye; is the eye "
                         "unset, or the matrix row major?",
                         host->eye[0] + centre[0], host->eye[1] + centre[1], host->eye[2] + centre[2]);
    return FFL_OK;
}

/* Clip space may be scaled at will, and this picks the scale at which w is in nodes. */
static bool ffl__camera_set_clip(const ffl__host_camera *host, double node_size, ffl__camera *camera)
{
    const double depth_scale = ffl__row_length(host->rows[3]);
    camera->orthographic = depth_scale == 0;
    const double unit = camera->orthographic ? host->rows[3][3] : depth_scale * node_size;
    double centre[3];
    if (unit <= 0 ||
        !ffl__planes_meet(host->rows[0], host->rows[1], host->rows[camera->orthographic ? 2 : 3], centre))
        return false;
    for (int i = 0; i < 16; i++) {
        const double value = host->rows[i % 4][i / 4] * (i < 12 ? node_size : 1) / unit;
        if (!ffl__within(value, (double)FFL__MATRIX_LIMIT))
            return false;
        camera->clip_from_eye[i] = (float)value;
    }
    return true;
}

static ffl__vec3 ffl__clip_row(const ffl__camera *camera, int row)
{
    return ffl__vec(camera->clip_from_eye[row], camera->clip_from_eye[4 + row],
                    camera->clip_from_eye[8 + row]);
}

ffl_result ffl__camera_make(const ffl_hooks *hooks, const ffl__camera_desc *desc, ffl__camera *camera)
{
    if (!ffl__all_within(&desc->node_size, 1, FFL_MAX_SIZE) || desc->node_size < 0)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the view's node_size is %g; it must be 0 to %g",
                         (double)desc->node_size, (double)FFL_MAX_SIZE);
    const double node_size = desc->node_size > 0 ? (double)desc->node_size : 1;
    const bool one_matrix = desc->view_projection && !ffl__all_within(desc->view_projection, 16, 0);
    ffl__host_camera host;
    FFL__TRY(one_matrix ? ffl__camera_from_one(hooks, desc, node_size, &host)
                        : ffl__camera_from_two(hooks, desc, &host));
    if (!ffl__camera_set_clip(&host, node_size, camera))
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the %s matrix is singular; was it filled in?",
                         one_matrix ? "view_projection" : "projection");
    for (int axis = 0; axis < 3; axis++) {
        camera->eye[axis] = (desc->origin[axis] + host.eye[axis]) / node_size;
        if (!ffl__within(camera->eye[axis], FFL_MAX_POSITION))
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                             "the view and its origin put the eye at %g; it must be within %g of 0",
                             camera->eye[axis], FFL_MAX_POSITION);
    }
    for (int plane = 0; plane < 5; plane++) {
        static const float signs[5] = {1, -1, 1, -1, 0};
        const int row = plane / 2;
        camera->plane_normal[plane] =
            ffl__add(ffl__clip_row(camera, 3), ffl__scale(ffl__clip_row(camera, row), signs[plane]));
        camera->plane_offset[plane] =
            camera->clip_from_eye[15] + signs[plane] * camera->clip_from_eye[12 + row];
    }
    const ffl__vec3 deeper = ffl__clip_row(camera, camera->orthographic ? 2 : 3);
    const float sign = camera->orthographic && desc->reversed_depth ? -1.0f : 1.0f;
    camera->forward = ffl__scale(deeper, sign / ffl__max(ffl__length(deeper), FLT_MIN));
    return FFL_OK;
}

float ffl__camera_focal(const ffl__camera *camera)
{
    return ffl__length(ffl__cross(ffl__clip_row(camera, 1), camera->forward)) / 2;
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
