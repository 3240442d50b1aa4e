#version 450 core
#include "scene.glsl"
#include "surface.glsl"
#include "texel.glsl"
#include "lighting.glsl"

layout(location = 2) uniform float least_alpha;
out vec4 color;

// Blackens the surface by its node's wear, a texel at a time, and returns the glow in its cracks.
vec3 burn(inout vec3 albedo, vec3 inside)
{
    vec4 node = node_at(ivec3(floor(inside)));
    ivec3 texel = ivec3(floor(inside * 16.0)) & 4095;
    vec3 middle = (vec3(texel) + 0.5) / 16.0;
    // Between the middles of nodes, so that soot has no square edge.
    float wear = max(texture(nodes, vec3(middle.x, floor(inside.y) + 0.5, middle.z) / vec3(RING)).g, 0.6 * node.g);
    if (wear == 0.0 && node.b == 0.0)
        return vec3(0.0);
    float blotch = 0.75 * noise(middle * 4.0, 1024) + 0.25 * luck(texel);
    float charred = smoothstep(-0.2, 0.2, 1.5 * sqrt(wear) - 0.2 - blotch);
    albedo = mix(albedo, vec3(0.012 + 0.03 * blotch * blotch) + 0.03 * albedo, charred);
    float heat = node.b * charred * smoothstep(0.42, 0.2, blotch) * (0.75 + 0.25 * sin(2.5 * time + 40.0 * blotch));
    return vec3(1.3, 0.3 * heat, 0.015) * heat;
}

void main()
{
    vec4 texel = tile_texel();
    vec3 normal = face_normal();
    if (texel.a < least_alpha)
        discard;
    vec3 albedo = texel.rgb * tint.rgb, glow = vec3(0.0);
    if (finish == PLANT)
        normal = vec3(0.0, 1.0, 0.0);
    if (finish != PLAIN)
        glow = burn(albedo, in_grid(position) - 0.02 * normal * float(finish == BLOCK));
    vec3 outside = position + 0.02 * normal;

    float facing = max(dot(normal, sunward.xyz), 0.0);
    vec3 light = ambient.rgb * mix(0.08, 1.0, tint.a * tint.a) * (0.78 + 0.22 * normal.y + 0.06 * normal.x);
    light += 0.1 * sun.rgb * tint.a * (1.0 - abs(normal.y)); // off the ground
    if (facing > 0.0)
        light += sun.rgb * facing * trace(outside, sunward.xyz, 30.0);
    // Three channels overstate how green a leaf stays under a flame's spectrum.
    vec3 by_fire = mix(albedo, vec3(dot(albedo, vec3(0.3, 0.6, 0.1))), 0.6) * firelight_on(position, normal, tint.a);
    color = vec4(through_air(albedo * light + by_fire * mix(0.4, 1.0, tint.a) + glow, length(position)), 1.0);
}
