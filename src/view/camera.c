/* Works a camera out from either form of the host's matrices. */
#include "view/camera.h"

#include "fires/bricks.h"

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

static ffl_result ffl__camera_from_two(const ffl_hooks *hooks, const ffl_view *view, ffl__host_camera *host)
{
    double pose[4][4];
    double projection[4][4];
    FFL__TRY(ffl__rows_of(hooks, view->view, "view", pose));
    FFL__TRY(ffl__rows_of(hooks, view->projection, "projection", projection));
    if (!ffl__planes_meet(pose[0], pose[1], pose[2], host->eye))
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the view matrix is singular; was it filled in?");
    if (ffl__row_length(pose[3]) + fabs(pose[3][3] - 1) > 1e-3)
        return FFL__FAIL(
            hooks, FFL_ERROR_INVALID_ARGUMENT,
            "the view matrix's last row is not 0 0 0 1; is it row major, or swapped with the projection?");
    for (int row = 0; row < 4; row++) {
        const double *from = projection[row];
        for (int column = 0; column < 3; column++)
            host->rows[row][column] =
                from[0] * pose[0][column] + from[1] * pose[1][column] + from[2] * pose[2][column];
        host->rows[row][3] = from[3];
    }
    return FFL_OK;
}

static ffl_result ffl__camera_from_one(const ffl_hooks *hooks, const ffl_view *view, double node_size,
                                       ffl__host_camera *host)
{
    FFL__TRY(ffl__rows_of(hooks, view->view_projection, "view_projection", host->rows));
    for (int axis = 0; axis < 3; axis++) {
        if (!ffl__within(view->eye[axis], (double)FFL__MATRIX_LIMIT))
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the view's eye is not finite");
        host->eye[axis] = view->eye[axis];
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

static void ffl__camera_set_planes(bool has_far_plane, bool reversed, bool depth_from_zero,
                                   ffl__camera *camera)
{
    /* Each is so much of clip w, and so much of one other row. The far plane has slack for a float's error.
     */
    static const int rows[6] = {0, 0, 1, 1, 2, 2};
    const float far_w = reversed && depth_from_zero ? 0 : 1.000001f;
    const float of_w[6] = {1, 1, 1, 1, 1, has_far_plane ? far_w : 1};
    const float of_row[6] = {1, -1, 1, -1, 0, !has_far_plane ? 0 : reversed ? 1.0f : -1.0f};
    double planes[6][4];
    for (int plane = 0; plane < 6; plane++) {
        for (int column = 0; column < 4; column++)
            planes[plane][column] =
                (double)of_w[plane] * (double)camera->clip_from_eye[4 * column + 3] +
                (double)of_row[plane] * (double)camera->clip_from_eye[4 * column + rows[plane]];
        camera->plane_normal[plane] =
            ffl__vec((float)planes[plane][0], (float)planes[plane][1], (float)planes[plane][2]);
        camera->plane_offset[plane] = (float)planes[plane][3];
    }
    double farthest = 0;
    for (int i = 0; i < 4; i++) {
        double corner[3];
        const bool is_ahead =
            has_far_plane && !camera->orthographic &&
            ffl__planes_meet(planes[i & 1], planes[2 + i / 2], planes[5], corner) &&
            corner[0] * planes[4][0] + corner[1] * planes[4][1] + corner[2] * planes[4][2] > 0;
        farthest = fmax(farthest, is_ahead ? ffl__row_length(corner) : (double)FFL__NO_RANGE);
    }
    camera->farthest = (float)fmin(farthest, (double)camera->range);
}

/* One matrix does not say, but a camera that is not rolled has the world's up at its top. */
static bool ffl__looks_upside_down(const ffl__camera *camera, const ffl__target *target)
{
    const ffl__vec3 up = ffl__cross(camera->forward, ffl__cross(ffl__clip_row(camera, 1), camera->forward));
    return fabsf(up.y) > 1e-4f * ffl__length(up) ? up.y < 0 : target->top_down;
}

ffl_result ffl__camera_make(const ffl_hooks *hooks, const ffl_view *view, const ffl__target *target,
                            float range, ffl__camera *camera)
{
    if (!ffl__all_within(&view->node_size, 1, FFL_MAX_SIZE) || view->node_size < 0)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "the view's node_size is %.*g; it must be 0 to %g", FFL__EXACT(view->node_size),
                         (double)FFL_MAX_SIZE);
    const double node_size = view->node_size > 0 ? (double)view->node_size : 1;
    const bool one_matrix = !ffl__all_within(view->view_projection, 16, 0);
    ffl__host_camera host;
    FFL__TRY(one_matrix ? ffl__camera_from_one(hooks, view, node_size, &host)
                        : ffl__camera_from_two(hooks, view, &host));
    if (!ffl__camera_set_clip(&host, node_size, camera))
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the %s matrix is singular; was it filled in?",
                         one_matrix ? "view_projection" : "projection");
    for (int axis = 0; axis < 3; axis++) {
        camera->eye[axis] = (view->origin[axis] + host.eye[axis]) / node_size;
        if (!ffl__within(camera->eye[axis], FFL_MAX_POSITION))
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                             "the view and its origin put the eye at %.*g; it must be within %g of 0",
                             FFL__EXACT(camera->eye[axis]), FFL_MAX_POSITION);
    }
    const ffl__vec3 deeper = ffl__clip_row(camera, camera->orthographic ? 2 : 3);
    const float sign = camera->orthographic && view->reversed_depth ? -1.0f : 1.0f;
    camera->forward = ffl__scale(deeper, sign / ffl__max(ffl__length(deeper), FLT_MIN));
    camera->mirrored =
        ffl__dot(ffl__cross(ffl__clip_row(camera, 0), ffl__clip_row(camera, 1)), camera->forward) > 0;
    camera->upside_down = one_matrix ? ffl__looks_upside_down(camera, target) : view->projection[5] < 0;
    camera->range = range;
    ffl__camera_set_planes(!target->clamps_depth, view->reversed_depth, target->depth_from_zero, camera);
    return FFL_OK;
}

float ffl__camera_focal(const ffl__camera *camera)
{
    return ffl__length(ffl__cross(ffl__clip_row(camera, 1), camera->forward)) / 2;
}

static bool ffl__is_behind_plane(const ffl__camera *camera, int plane, ffl__bounds box)
{
    const ffl__vec3 normal = camera->plane_normal[plane];
    return ffl__dot(normal, box.centre) + ffl__dot(ffl__abs(normal), box.half_size) +
               camera->plane_offset[plane] <
           0;
}

bool ffl__camera_reaches(const ffl__camera *camera, ffl__bounds from_eye)
{
    return !ffl__is_behind_plane(camera, 5, from_eye) &&
           (camera->range >= FFL__NO_RANGE || ffl__gap_squared(from_eye) < camera->range * camera->range);
}

bool ffl__camera_sees(const ffl__camera *camera, ffl__bounds from_eye)
{
    for (int plane = 0; plane < 5; plane++)
        if (ffl__is_behind_plane(camera, plane, from_eye))
            return false;
    return ffl__camera_reaches(camera, from_eye);
}

ffl__vec3 ffl__camera_project(const ffl__camera *camera, ffl__vec3 from_eye)
{
    const float *offset = camera->clip_from_eye + 12;
    return ffl__vec(ffl__dot(ffl__clip_row(camera, 0), from_eye) + offset[0],
                    ffl__dot(ffl__clip_row(camera, 1), from_eye) + offset[1],
                    ffl__dot(ffl__clip_row(camera, 3), from_eye) + offset[3]);
}
