// Carries the half-size layers to the host's target. At an edge in depth, a pixel takes only from the
// texels on its own side, so whatever stands before a fire keeps its outline.
#include "fragment.glsl"
#include "gather.glsl"

// Filled by src/view/half_res.c.
#define READABLE ffl_settings[0]
#define TEXEL ffl_settings[1].xy
#define LAYERS ffl_image0
#define HALF_DEPTH ffl_image1
#define SCENE_DEPTH ffl_image2

const float TOLERANCE = 0.03; // of the distance
const float SHARPNESS = 1.6;  // 4 would restore a lone straight edge, and turn slopes into steps

// A texel that lies between its neighbours has an edge in it. Its half towards either takes the lesser of its
// differences from the two, which puts that edge back with the same mean and no overshoot.
vec4 sharpened(vec4 towards, vec4 middle, vec4 away)
{
    vec4 ahead = towards - middle, behind = middle - away;
    return middle + SHARPNESS * clamp(vec4(0.0), min(ahead, behind), max(ahead, behind));
}

void main()
{
    vec2 middle = floor(0.5 * gl_FragCoord.xy) + 0.5;
    vec2 at = clamp(0.5 * gl_FragCoord.xy, READABLE.xy + 0.5, READABLE.zw + 0.5);
    ffl_color = textureLod(LAYERS, at * TEXEL, 0.0);
    if (ffl_color == vec4(0.0))
        return;
    vec2 away = clamp(2.0 * middle - at, READABLE.xy + 0.5, READABLE.zw + 0.5);
    ffl_color = sharpened(ffl_color, texelFetch(LAYERS, ivec2(middle), 0), textureLod(LAYERS, away * TEXEL, 0.0));
    vec4 depths = gather(HALF_DEPTH, at);
    float near_enough = TOLERANCE * (REVERSED_DEPTH ? depths.x : 1.0 - depths.x) + 1e-7;
    if (all(lessThan(abs(depths.yzw - depths.x), vec3(near_enough))))
        return;
    float own = texelFetch(SCENE_DEPTH, ivec2(gl_FragCoord.xy), 0).r;
    vec4 apart = abs(depths - own);
    near_enough = TOLERANCE * (REVERSED_DEPTH ? own : 1.0 - own) + 1e-7;
    // In textureGather's order.
    vec2 share = fract(at - 0.5);
    vec4 weights = vec4(1.0 - share.x, share.x, share.x, 1.0 - share.x) * vec4(share.yy, 1.0 - share.yy);
    weights = (weights + 1e-4) * step(apart, vec4(min(min(apart.x, apart.y), min(apart.z, apart.w)) + near_enough));
    ivec2 low = ivec2(at - 0.5);
    ivec2 high = min(low + 1, ivec2(READABLE.zw));
    ffl_color = (weights.x * texelFetch(LAYERS, ivec2(low.x, high.y), 0) + weights.y * texelFetch(LAYERS, high, 0) +
                 weights.z * texelFetch(LAYERS, ivec2(high.x, low.y), 0) + weights.w * texelFetch(LAYERS, low, 0)) /
                dot(weights, vec4(1.0));
}
