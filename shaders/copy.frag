// A copy that a blit cannot make: colour that is blended, or with FFL_DEPTH a depth that changes its format.
#include "fragment.glsl"

#define REGION ffl_settings[0]

#ifdef FFL_READS_SAMPLES
#define SAMPLE gl_SampleID
#else
#define SAMPLE 0
#endif

void main()
{
    ffl_color = texelFetch(ffl_image0, ivec2(gl_FragCoord.xy), SAMPLE);
#ifdef FFL_DEPTH
    gl_FragDepth = ffl_color.r;
#else
    // With multisampling, llvmpipe lets samples through a pixel beyond the scissor, where an old frame lies.
    if (any(lessThan(gl_FragCoord.xy, REGION.xy)) || any(greaterThan(gl_FragCoord.xy, REGION.zw)))
        ffl_color = vec4(0.0);
#endif
}
