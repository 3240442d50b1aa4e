#version 330 core
#include "scene.glsl"
#include "display.glsl"

in vec2 screen;
out vec4 color;

void main()
{
    mat4 rows = transpose(clip_from_world);
    vec3 ray = normalize(cross(rows[0].xyz - screen.x * rows[3].xyz, rows[1].xyz - screen.y * rows[3].xyz));
    ray *= sign(dot(ray, rows[3].xyz));
    vec3 sky = mix(ZENITH, FOG_COLOR, exp(-4.0 * max(ray.y, 0.0)));
    sky = mix(WATER_COLOR, sky, exp(-8.0 * ABSORPTION));
    color = vec4(EIGHT_BIT ? for_display(sky) : sky, 1.0);
}
