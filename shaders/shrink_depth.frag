#version 450 core
// The nearest of each four depths, so that no flame lands on what hides it. It clears the layers too.

// Filled by src/render/reduced.c.
uniform vec4 ffl_settings[2];
#define READABLE ffl_settings[0]
#define REVERSED (ffl_settings[1].x > 0.0)

layout(binding = 30) uniform sampler2D ffl_scene_depth;

layout(location = 0) out vec4 ffl_color;

void main()
{
    ffl_color = vec4(0.0);
    vec2 corner = clamp(2.0 * gl_FragCoord.xy, READABLE.xy + 1.0, READABLE.zw);
    vec4 four = textureGather(ffl_scene_depth, corner / vec2(textureSize(ffl_scene_depth, 0)));
    gl_FragDepth = REVERSED ? max(max(four.x, four.y), max(four.z, four.w)) : min(min(four.x, four.y), min(four.z, four.w));
}
