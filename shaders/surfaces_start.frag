#version 450 core
// Empties each pixel's record, and notes the depth behind which a surface is hidden.
#include "surfaces.glsl"

// Filled by src/render/surfaces.c.
uniform vec4 ffl_settings[1];
#define REVERSED (ffl_settings[0].x > 0.0)
#define ONE_DEPTH_A_PIXEL (ffl_settings[0].y > 0.0)
#define HAS_DEPTH (ffl_settings[0].z > 0.0)

layout(binding = 30) uniform sampler2D ffl_scene_depth;

void main()
{
#ifdef FFL_SURFACES
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    uint key = surface_key(texelFetch(ffl_scene_depth, pixel, 0).r, REVERSED);
    // A resolved edge may hold the nearer side's depth, so take the farthest round it.
    for (int i = 0; i < 4 && !ONE_DEPTH_A_PIXEL; i++) {
        ivec2 beside = clamp(pixel + 2 * ivec2(i & 1, i >> 1) - 1, ivec2(0), textureSize(ffl_scene_depth, 0) - 1);
        key = min(key, surface_key(texelFetch(ffl_scene_depth, beside, 0).r, REVERSED));
    }
    imageStore(ffl_surfaces, pixel, uvec4((HAS_DEPTH ? key : 0u) | (REVERSED ? 128u : 0u)));
#endif
}
