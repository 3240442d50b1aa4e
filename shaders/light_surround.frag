// A coarse picture of how bright the host's surfaces are: the mean of their logarithms, in two bytes, the
// daylight that this suggests, and the share of the firelight that such a day leaves.
#include "fragment.glsl"
#include "light_pass.glsl"
#include "own_firelight.glsl"

void main()
{
    vec2 sum = vec2(0.0);
    for (int row = 0; row < 10; row++) {
        for (int column = 0; column < 10; column++) {
            // It reaches the middles of the texels round it, so a pixel never leans on one that saw only sky.
            vec2 offset = (vec2(column, row) - 4.5) / 3.7;
            vec2 at = ((gl_FragCoord.xy + offset) / SURROUND_SIDE - SURROUND_OFFSET) / SURROUND_SCALE;
            ivec2 pixel = ivec2(clamp(at, VIEWPORT.xy, VIEWPORT.xy + VIEWPORT.zw - 1.0));
            float weight = is_sky(texelFetch(SCENE_DEPTH, pixel, 0).r) ? 1e-4 : 3.2 - dot(offset, offset);
            sum += weight * vec2(log2(dot(scene_color(stored_at(pixel)), LUMINANCE) + BLACK), 1.0);
        }
    }
    float stops = 255.0 * clamp((sum.x / sum.y + 15.0) / 20.0, 0.0, 1.0);
    float daylight = min(2.0 * exp2(sum.x / sum.y) / (GREY * EXPOSURE), AMBIENT);
    ffl_color = vec4(floor(stops) / 255.0, fract(stops), daylight, ffl_light_ceiling(daylight));
}
