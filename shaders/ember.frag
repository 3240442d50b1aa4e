// An ember is one of the art's texels, or a soft streak.
#include "output.glsl"
#include "flat_fog.glsl"

centroid in vec2 ffl_point;
flat in vec4 ffl_ember;
flat in float ffl_is_square;

void main()
{
    float cover = ffl_is_square > 0.0 ? 1.0 : clamp(1.5 * (1.0 - dot(ffl_point, ffl_point)), 0.0, 1.0);
    finish(ffl_ember.rgb, ffl_ember.a * cover, vec3(0.0));
}
