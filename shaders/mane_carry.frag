#version 450 core
// Between the host's target and the manes' own: its depth on the way in, their colour on the way out.

#ifdef FFL_MULTISAMPLED
layout(binding = 30) uniform sampler2DMS ffl_carried;
#define SAMPLE gl_SampleID
#else
layout(binding = 30) uniform sampler2D ffl_carried;
#define SAMPLE 0
#endif

uniform vec4 ffl_settings[1];
#define REGION ffl_settings[0]

layout(location = 0) out vec4 ffl_color;

void main()
{
    ffl_color = texelFetch(ffl_carried, ivec2(gl_FragCoord.xy), SAMPLE);
#ifdef FFL_DEPTH
    gl_FragDepth = ffl_color.r;
#else
    // With multisampling, llvmpipe lets samples through a pixel beyond the scissor, where an old frame lies.
    if (any(lessThan(gl_FragCoord.xy, REGION.xy)) || any(greaterThan(gl_FragCoord.xy, REGION.zw)))
        ffl_color = vec4(0.0);
#endif
}
