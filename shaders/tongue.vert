// A tongue of flame is an upright card that turns to the eye, in rows that follow its bend. Its texels stay
// upright and whole, as the art's do.
#include "facing.glsl"
#include "tongue.glsl"

void main()
{
    int row = ffl_integers[0].x + 7 * INSTANCE;
    vec4 root = FLOATS(FRAME_TABLE, row), bend = FLOATS(FRAME_TABLE, row + 1);
    uvec4 words = WORDS(FRAME_TABLE, row + 3);
    float height = root.w, radius = bend.w, texel = uintBitsToFloat(words.x), pace = uintBitsToFloat(words.z);
    ffl_tint = FLOATS(FRAME_TABLE, row + 2);
    ffl_tint.a *= range_fade(root.xyz);
    ffl_cool_colors = WORDS(FRAME_TABLE, row + 4);
    ffl_hot_colors = WORDS(FRAME_TABLE, row + 5);
    vec4 chance = four_shares(scramble(words.y));
    ffl_flow = vec4(chance.x, chance.y - cycle_at(pace), chance.z - cycle_at(2.7 * pace), uintBitsToFloat(words.w));
    vec4 grid = FLOATS(FRAME_TABLE, row + 6);
    ffl_grid_and_halo = vec3(grid.xy, GLOW * bend.z);
    pass_fog(root.xyz + vec3(0.0, 0.4 * height, 0.0));

    vec3 sight = sight_to(root.xyz + vec3(0.0, 0.3 * height, 0.0));
    int step = VERTEX >> 1;
    float side = 2.0 * quad_corner().x - 1.0, along = float(step) / 4.0;
    if (height == 0.0) {
        // A spark grows no more within three nodes, and is never under a pixel.
        float width = in_perspective() ? radius * min(length(root.xyz) / 3.0, 1.0) : radius;
        float drawn = max(width, 0.5 * PIXEL_SIZE * nodes_a_pixel(root.xyz));
        ffl_tint.a *= width / drawn;
        ffl_point = vec2(0.0);
        ffl_shape = vec4(0.0);
        gl_Position = project(root.xyz);
        gl_Position.xy += vec2(side, step == 0 ? -1.0 : 1.0) * 2.0 * drawn * FOCAL / VIEWPORT.zw;
        return;
    }
    vec3 right = grid.zw == vec2(0.0) ? facing(sight, vec3(0.0, 1.0, 0.0))[0] : vec3(grid.z, 0.0, grid.w);
    right = normalize(right * vec3(1.0, 0.0, 1.0));
    // From high above it tips away, or it would be seen edge on.
    vec3 up = normalize(vec3(0.0, 1.0, 0.0) + 1.4 * smoothstep(0.7, 1.0, -sight.y) * vec3(right.z, 0.0, -right.x));
    float aside = dot(bend.xy, right.xz);
    vec3 in_depth = vec3(bend.x, 0.0, bend.y) - aside * right;
    ffl_shape = vec4(1.0 / radius, 1.0 / height, aside, texel);
    ffl_point = vec2(aside * along * along + side * radius * WIDTHS(step) * widening(aside / height, along), along * height);
    gl_Position = project(root.xyz + right * ffl_point.x + up * ffl_point.y + in_depth * along * along);
}
