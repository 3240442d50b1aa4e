// A coarse picture of how bright the host's surfaces are: the mean of their logarithms, in two bytes.
#include "fragment.glsl"
#include "light_pass.glsl"

void main()
{
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 144; i++) {
        // It reaches the middles of the texels round it, so a pixel never leans on one that saw only sky.
        vec2 offset = (vec2(i % 12, i / 12) - 5.5) / 4.5;
        vec2 share = clamp((gl_FragCoord.xy - SURROUND_CORNER + offset) / SURROUND_SIDE, 0.0, 1.0);
        ivec2 pixel = ivec2(VIEWPORT.xy + share * (VIEWPORT.zw - 1.0) + 0.5);
        float weight = is_sky(texelFetch(SCENE_DEPTH, pixel, 0).r) ? 1e-4 : 3.2 - dot(offset, offset);
        sum += weight * vec2(log2(dot(scene_color(texelFetch(SCENE_COLOR, pixel, 0).rgb), LUMINANCE) + BLACK), 1.0);
    }
    float stops = 255.0 * clamp((sum.x / sum.y + 15.0) / 20.0, 0.0, 1.0);
    ffl_color = vec4(floor(stops) / 255.0, fract(stops), 0.0, 1.0);
}
