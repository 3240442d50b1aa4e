// As in sky.h. Positions are in nodes from the eye.
layout(std140, binding = 0) uniform Scene {
    mat4 clip_from_eye;
    vec4 eye, sunward, sun, ambient, zenith, horizon, absorption, water;
    vec2 wind;
    float time, rain, fog_start, fog_end, daylight;
};

// For each node: how much light it stops, its wear, its glow, and whether rain reaches it.
layout(binding = 1) uniform sampler3D nodes;
const ivec3 RING = ivec3(256, 48, 256);

vec4 node_at(ivec3 cell)
{
    return cell.y >= RING.y ? vec4(0, 0, 0, 1) : texelFetch(nodes, ivec3(cell.x & 255, max(cell.y, 0), cell.z & 255), 0);
}

// Where a node spans from a whole number to the next.
vec3 in_grid(vec3 position)
{
    return position + eye.xyz + 0.5;
}

float luck(ivec3 at)
{
    uint bits = uint(at.x) * 0x9E3779B1u ^ uint(at.y) * 0x85EBCA77u ^ uint(at.z) * 0xC2B2AE3Du;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
    return float((bits ^ bits >> 13) * 0x297A2D39u >> 8) / 16777216.0;
}

// Repeats every `period` along x and z.
float noise(vec3 at, int period)
{
    ivec3 cell = ivec3(floor(at));
    vec3 share = smoothstep(0.0, 1.0, fract(at));
    float sum = 0.0;
    for (int i = 0; i < 8; i++) {
        ivec3 corner = ivec3(i, i >> 1, i >> 2) & 1;
        vec3 weight = mix(1.0 - share, share, vec3(corner));
        sum += weight.x * weight.y * weight.z * luck((cell + corner) & period - 1);
    }
    return sum;
}

vec3 sky_towards(vec3 ray)
{
    return mix(zenith.rgb, horizon.rgb, exp(-5.0 * max(ray.y - 0.12, 0.0)));
}

// The same fog as the one that ffl_view.fog describes.
vec3 through_air(vec3 color, float range)
{
    float fog = clamp((range - fog_start) / (fog_end - fog_start), 0.0, 1.0);
    return mix(water.rgb, mix(color, horizon.rgb, fog), exp(-absorption.rgb * range));
}
