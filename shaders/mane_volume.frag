// Unlit scrolling noise, within one band of heat.
#include "output.glsl"
#include "flat_fog.glsl"
#include "mane.glsl"
#include "mane_rectangle.glsl"
#include "mane_texels.glsl"

in vec2 ffl_uv;
in vec3 ffl_on_grid;
in float ffl_height;
flat in vec3 ffl_cool;
flat in vec3 ffl_hot;
flat in float ffl_opacity;

void main()
{
    float noise = textureLod(PATTERN, at_texel_centre(ffl_uv, ffl_on_grid), 0.0).b;
    vec3 flame = mix(ffl_cool, ffl_hot, clamp(1.5 * noise + 0.1 - 0.8 * ffl_height, 0.0, 1.0));
    finish(flame, ffl_opacity, vec3(0.0));
    keep_to_own_rectangle();
}
