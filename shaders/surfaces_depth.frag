// Over the opaque scene's depth, puts back that of whatever was drawn since and did not record itself.
#include "fragment.glsl"
#include "surfaces.glsl"

// Filled by src/view/surfaces.c.
#define READABLE ivec4(ffl_settings[0])
#define DEPTH_STEP ffl_settings[1].x
#define OPAQUE_DEPTH ffl_image0
#define HOST_DEPTH ffl_image1

float depth_at(ivec2 pixel)
{
    return texelFetch(HOST_DEPTH, clamp(pixel, READABLE.xy, READABLE.zw), 0).r;
}

// The lesser of the steps to either side, since one of them may cross an edge.
float slope_along(ivec2 pixel, ivec2 axis)
{
    return min(abs(depth_at(pixel + axis) - depth_at(pixel)), abs(depth_at(pixel - axis) - depth_at(pixel)));
}

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float depth = depth_at(pixel);
    if (depth == texelFetch(OPAQUE_DEPTH, pixel, 0).r)
        discard;
#ifdef FFL_SURFACES
    // A surface is recorded at the pixel's centre, and a sample's depth is from elsewhere in the pixel.
    float nearness = nearness_of(depth);
    float slack = DEPTH_STEP + 1e-3 * nearness + slope_along(pixel, ivec2(1, 0)) + slope_along(pixel, ivec2(0, 1));
    bool may_be_a_fifth = true;
    for (int plane = 0; plane < 5; plane++) {
        uint key = surface_word(pixel, plane);
        float recorded = uintBitsToFloat(key >> 8 << 6);
        if (key != 0u && abs(recorded - nearness) <= slack)
            discard;
        may_be_a_fifth = may_be_a_fifth && (plane == 0 || recorded > nearness);
    }
    if (may_be_a_fifth)
        discard;
#endif
    ffl_color = vec4(0.0);
    gl_FragDepth = depth;
}
