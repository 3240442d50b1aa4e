#include "viewer/camera.h"

#include <cglm/cglm.h>

void camera_turn(pose *camera, bool orbiting, float yaw, float pitch)
{
    vec3 sight;
    glm_vec3_sub(camera->target, camera->eye, sight);
    const float length = glm_vec3_norm(sight);
    yaw += atan2f(sight[0], sight[2]);
    pitch = glm_clamp(pitch + atan2f(sight[1], hypotf(sight[0], sight[2])), -1.55f, 1.55f);
    glm_vec3_scale((vec3){sinf(yaw) * cosf(pitch), sinf(pitch), cosf(yaw) * cosf(pitch)}, length, sight);
    if (orbiting)
        glm_vec3_sub(camera->target, sight, camera->eye);
    else
        glm_vec3_add(camera->eye, sight, camera->target);
}

void camera_zoom(pose *camera, float factor)
{
    vec3 back;
    glm_vec3_sub(camera->eye, camera->target, back);
    glm_vec3_scale_as(back, glm_clamp(glm_vec3_norm(back) * factor, 0.15f, 500), back);
    glm_vec3_add(camera->target, back, camera->eye);
}

void camera_move(pose *camera, float right, float up, float forward)
{
    vec3 ahead;
    vec3 step;
    glm_vec3_sub(camera->target, camera->eye, ahead);
    glm_vec3_scale_as((vec3){ahead[2], 0, -ahead[0]}, right, step);
    glm_vec3_normalize(ahead);
    glm_vec3_muladds(ahead, forward, step);
    step[1] += up;
    glm_vec3_add(camera->eye, step, camera->eye);
    glm_vec3_add(camera->target, step, camera->target);
}

void camera_slide(pose *camera, float right, float forward)
{
    vec3 ahead;
    glm_vec3_sub(camera->target, camera->eye, ahead);
    glm_vec3_scale_as((vec3){ahead[0], 0, ahead[2]}, glm_vec3_norm(ahead), ahead);
    vec3 step = {right * ahead[2] + forward * ahead[0], 0, forward * ahead[2] - right * ahead[0]};
    glm_vec3_add(camera->eye, step, camera->eye);
    glm_vec3_add(camera->target, step, camera->target);
}
