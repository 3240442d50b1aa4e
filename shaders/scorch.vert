// The three faces of a block's cube that the eye could see.
#include "facing.glsl"
#include "scorch.glsl"

void main()
{
    uvec4 words = WORDS(FRAME_TABLE, ffl_integers[0].x + INSTANCE);
    vec3 middle = uintBitsToFloat(words.xyz), sight = sight_to(middle);
    int axis = VERTEX >> 2;
    vec3 corner = vec3(quad_corner(), sight[axis] < 0.0 ? 1.0 : 0.0);
    ffl_in_block = axis == 0 ? corner.zxy : axis == 1 ? corner.yzx : corner;
    vec3 from_eye = middle + ffl_in_block - 0.5;
    gl_Position = project(from_eye);
    // As long as it is far, so that it can be interpolated.
    ffl_sight = in_perspective() ? from_eye / max(length(middle), 0.5) : sight;
    ffl_depths = vec4(gl_Position.zw, (CLIP_FROM_EYE * vec4(ffl_sight, 0.0)).zw);
    ffl_cell = vec4(uvec3(words.w) >> uvec3(0, 5, 10) & 31u, axis);

    vec2 near = project(middle).zw, far = project(middle + sight).zw;
    float depth_a_node = abs(WINDOW_DEPTH.x * (far.x / far.y - near.x / max(near.y, 0.01)));
    ffl_scorch = vec4(vec2(uvec2(words.w) >> uvec2(21, 27) & uvec2(63, 31)) / vec2(63.0, 31.0), nodes_a_pixel(middle),
                      2.0 * DEPTH_STEP / max(depth_a_node, 1e-12));
    ffl_scorch.xy *= range_fade(middle);
    ffl_creep = vec2(cycle_at(1.0 / 60.0), cycle_at(2.0 / 60.0));
    bool has_burnt = (words.w >> (15 + 2 * axis + int(corner.z)) & 1u) != 0u;
    if (!has_burnt || (in_perspective() && abs(middle[axis]) <= 0.5))
        gl_Position = NOWHERE;
    pass_fog(middle);
}
