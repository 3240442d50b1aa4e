#version 450 core
#include "scene.glsl"

in vec2 screen;
out vec4 color;

void main()
{
    vec4 near = inverse(clip_from_eye) * vec4(screen, -1.0, 1.0);
    vec3 ray = normalize(near.xyz / near.w);
    // Near the horizon it is the fog's colour alone, so that far hills melt into it.
    float above = smoothstep(0.1, 0.3, ray.y), clear = above * (1.0 - rain);
    float towards = max(dot(ray, sunward.xyz), 0.0);
    vec3 sky = sky_towards(ray) + clear * sun.rgb * (0.2 * pow(towards, 24.0) + 14.0 * step(0.9993, towards));
    float star = luck(ivec3(floor(ray * 260.0)));
    sky += clear * (1.0 - daylight) * pow(max(star - 0.997, 0.0) / 0.003, 3.0) * vec3(0.2, 0.22, 0.3);

    vec2 at = floor((ray.xz / max(ray.y, 0.05) + 0.004 * time) * 14.0) / 8.0;
    float cloud = 0.7 * noise(vec3(at.x, 0.5, at.y), 256) + 0.3 * noise(vec3(3.0 * at.x, 7.5, 3.0 * at.y), 256);
    sky = mix(sky, 0.8 * horizon.rgb + 0.4 * sun.rgb, 0.85 * above * smoothstep(0.56, 0.68, cloud + 0.25 * rain));
    color = vec4(mix(water.rgb, sky, exp(-absorption.rgb * 12.0)), 1.0);
}
