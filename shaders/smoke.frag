// A puff is a soft disc, curled by two waves.
#include "output.glsl"
#include "flat_fog.glsl"

centroid in vec2 ffl_point;
centroid in vec3 ffl_light;
flat in vec4 ffl_curl;
flat in float ffl_opacity;

#ifdef FFL_BLOCKS
#include "effects.glsl"
#include "smoke_blocks.glsl"
#include "behind.glsl"

// It falls to 0 at the face of any cell that the puff cannot get to, so none shows past a wall or a joint.
float clear_of_blocks()
{
    if (ffl_open_cells == 0x7FFFFFFu)
        return 1.0;
    vec3 at = clamp(ffl_in_cells + 1.0, 0.0, 1.999);
    ivec3 low = ivec3(at);
    vec3 share = at - vec3(low);
    uvec4 bits = uvec4(ffl_open_cells >> (low.x + 3 * low.z + 9 * low.y)) >> uvec4(0, 1, 3, 4);
    vec4 layer = mix(vec4(bits & 1u), vec4(bits >> 9 & 1u), share.y);
    vec2 row = mix(layer.xy, layer.zw, share.z);
    return smoothstep(0.5, 0.75, mix(row.x, row.y, share.x));
}
#endif

void main()
{
    vec2 point = ffl_point + 0.3 * sin(2.7 * ffl_point.yx + ffl_curl.xy);
    vec2 fine = sin(5.3 * point.yx + ffl_curl.zw);
    point += 0.16 * fine;
    float body = clamp(1.0 - dot(point, point), 0.0, 1.0);
    float framed = clamp(3.0 * (0.8 - dot(ffl_point, ffl_point)), 0.0, 1.0); // 0 at the octagon's sides
#ifdef FFL_BLOCKS
    framed *= clear_of_blocks() * smoothstep(0.0, 1.0, abs(steps_to_surface(ffl_depths))); // such as a mob
#endif
    finish(ffl_light * (1.0 + 0.2 * fine.y), ffl_opacity * body * body * framed, vec3(0.0));
}
