#include "sandbox/sky.h"

#include <cglm/cglm.h>
#include <string.h>

typedef struct lighting {
    vec3 sun, ambient, zenith, horizon;
} lighting;

static const lighting night = {
    {0.02f, 0.028f, 0.055f}, {0.012f, 0.017f, 0.034f}, {0.001f, 0.002f, 0.008f}, {0.006f, 0.01f, 0.024f}};
static const lighting twilight = {
    {0.8f, 0.36f, 0.13f}, {0.13f, 0.12f, 0.18f}, {0.04f, 0.07f, 0.2f}, {0.5f, 0.25f, 0.16f}};
static const lighting day = {
    {1.0f, 0.88f, 0.68f}, {0.36f, 0.43f, 0.56f}, {0.1f, 0.26f, 0.68f}, {0.5f, 0.64f, 0.8f}};

static void blend_light(const float *dark, const float *low, const float *high, float elevation, float rain,
                        float out[4])
{
    const float *other = elevation < 0 ? dark : high;
    const float share = glm_smoothstep(0, elevation < 0 ? 0.2f : 0.4f, fabsf(elevation));
    for (int i = 0; i < 3; i++)
        out[i] = glm_lerp(low[i], other[i], share);
    const float grey = 0.5f * (0.3f * out[0] + 0.5f * out[1] + 0.2f * out[2]);
    for (int i = 0; i < 3; i++)
        out[i] = glm_lerp(out[i], grey * (0.9f + 0.15f * (float)i), 0.9f * rain);
}

static void describe_light(const game *play, scene *out)
{
    const float angle = 2 * GLM_PIf * (float)play->time_of_day / DAY_TICKS;
    const float elevation = -cosf(angle);
    const float side = elevation < 0 ? -1 : 1; /* the moon is opposite the sun */
    glm_vec3_normalize_to((vec3){side * sinf(angle), side * elevation, 0.55f}, out->sunward);
    blend_light(night.sun, twilight.sun, day.sun, elevation, 0, out->sun);
    glm_vec3_scale(out->sun,
                   glm_smoothstep(0, elevation < 0 ? 0.4f : 0.08f, fabsf(elevation)) * (1 - 0.9f * out->rain),
                   out->sun);
    blend_light(night.ambient, twilight.ambient, day.ambient, elevation, 0.5f * out->rain, out->ambient);
    blend_light(night.zenith, twilight.zenith, day.zenith, elevation, out->rain, out->zenith);
    blend_light(night.horizon, twilight.horizon, day.horizon, elevation, out->rain, out->horizon);
    out->daylight = glm_smoothstep(-0.2f, 0.2f, elevation);
}

void sky_describe(const game *play, float aspect, scene *ours, ffl_view *theirs)
{
    const double ring = RING * SIDE;
    const float range = (float)(SIDE * play->chosen.range);
    /* One stencil bit spares the shimmer and the burning animals a target of their own. */
    *theirs = (ffl_view){.time = game_seconds(play), .lent_stencil_bits = 1, .lighting = FFL_LIGHTING_HOST};
    *ours = (scene){.wind = {(float)play->wind[0], (float)play->wind[1]},
                    .time = (float)fmod(theirs->time, 3600),
                    .rain = (float)play->rain,
                    .fog_start = range * (0.62f - 0.55f * (float)play->rain),
                    .fog_end = range};
    double *eye = theirs->origin;
    player_eye(play, eye);
    for (int axis = 0; axis < 3; axis++)
        ours->eye[axis] = (float)(axis == 1 ? eye[1] : eye[axis] - ring * floor(eye[axis] / ring));
    describe_light(play, ours);
    if (terrain_block(&play->land, spot_at((double[]){eye[0], eye[1] + WATER_DIP, eye[2]})) == BLOCK_WATER) {
        glm_vec3_copy((vec3){0.13f, 0.075f, 0.06f}, ours->absorption);
        glm_vec3_mul(ours->ambient, (vec3){0.06f, 0.3f, 0.4f}, ours->water);
    }

    mat4 view = GLM_MAT4_IDENTITY_INIT;
    mat4 projection;
    glm_rotate_x(view, (float)-play->pitch, view);
    glm_rotate_y(view, (float)play->player.yaw, view);
    glm_perspective(glm_rad(65), aspect, 0.08f, 300, projection);
    memcpy(theirs->view, view, sizeof view);
    memcpy(theirs->projection, projection, sizeof projection);
    glm_mat4_mul(projection, view, view);
    memcpy(ours->clip_from_eye, view, sizeof view);

    theirs->fog = (ffl_fog){.start = ours->fog_start, .end = ours->fog_end};
    glm_vec3_copy(ours->horizon, theirs->fog.color);
    glm_vec3_copy(ours->absorption, theirs->fog.absorption);
    glm_vec3_copy(ours->water, theirs->fog.water_color);
    glm_vec3_copy(ours->ambient, theirs->ambient);
}
