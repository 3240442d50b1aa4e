// The nearest of each four depths, so that no flame lands on what hides it. It clears the layers too.
#include "fragment.glsl"
#include "gather.glsl"

// Filled by src/view/half_res.c.
#define READABLE ffl_settings[0]
#define SCENE_DEPTH ffl_image0

void main()
{
    ffl_color = vec4(0.0);
    vec4 four = gather(SCENE_DEPTH, clamp(2.0 * gl_FragCoord.xy, READABLE.xy + 1.0, READABLE.zw));
    gl_FragDepth = REVERSED_DEPTH ? max(max(four.x, four.y), max(four.z, four.w)) : min(min(four.x, four.y), min(four.z, four.w));
}
