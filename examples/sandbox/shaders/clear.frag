#version 450 core
#include "scene.glsl"
#include "surface.glsl"
#include "texel.glsl"
#include "lighting.glsl"

out vec4 color;

vec3 rippled(vec3 normal)
{
    vec2 at = floor(in_grid(position).xz * 8.0) / 8.0;
    float stir = 0.07 + 0.008 * length(wind) + 0.08 * rain;
    vec2 slope = vec2(noise(vec3(at.x, 0.7 * time, 2.0 * at.y), 256), noise(vec3(2.0 * at.x, 0.7 * time + 9.5, at.y), 256));
    return normalize(normal + 2.0 * stir * vec3(slope.x - 0.5, 0.0, slope.y - 0.5));
}

vec3 mirrored(vec3 ray)
{
    vec3 light = sky_towards(ray) + 6.0 * sun.rgb * pow(max(dot(ray, sunward.xyz), 0.0), 300.0);
    // The firelight is brightest for a ray that points at the fire.
    vec3 towards = firelight_on(position, ray, 1.0), away = firelight_on(position, -ray, 1.0);
    light += 1.5 * towards * pow(max(1.0 - 2.0 * length(away) / (length(towards) + 1e-6), 0.0), 2.0);
    return min(light, 3.0);
}

void main()
{
    vec4 texel = tile_texel();
    vec3 normal = face_normal();
    if (finish == GLASS && !gl_FrontFacing)
        discard;
    vec3 light = ambient.rgb * tint.a + 0.4 * sun.rgb * max(dot(normal, sunward.xyz), 0.0);
    color = vec4(texel.rgb * (light + 0.4 * firelight_on(position, normal, tint.a)), texel.a);
    if (finish == WATER) {
        vec3 ray = normalize(position);
        normal = rippled(normal);
        float mirror = absorption.r > 0.0 ? 0.0 : 0.04 + 0.8 * pow(1.0 - abs(dot(ray, normal)), 4.0);
        color.a = mix(absorption.r > 0.0 ? 0.3 + 1.5 * normal.x : 0.68, 1.0, mirror);
        color = vec4(mix(color.rgb, mirrored(reflect(ray, normal)), mirror), clamp(color.a, 0.0, 1.0));
    }
    color.rgb = through_air(color.rgb, length(position));
#if defined(FIREFLAME)
    ffl_record_surface(color);
#endif
}
