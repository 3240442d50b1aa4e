// The far side of a mane's volume, which is there wherever the eye is. The strips have already met the
// scene's depth, so this needs none.
#include "mane_instances.glsl"
#include "flat_fog.glsl"
#include "mane_rectangle.glsl"

out vec2 ffl_uv;
out vec3 ffl_on_grid;
out float ffl_height;
flat out vec3 ffl_cool;
flat out vec3 ffl_hot;
flat out float ffl_opacity;

// Mixed as exponents, since halfway from red to pale yellow is otherwise tan, not orange.
vec3 color_at(float heat)
{
    vec3 core = mane.core + 1e-4;
    vec3 hue = pow(mane.tip + 1e-4, vec3(1.0 - heat)) * pow(core, vec3(heat));
    float peak = max(core.r, max(core.g, core.b));
    return mix(0.85, 2.8, heat * heat) * mix(hue, vec3(peak), 0.1 * smoothstep(0.7, 1.0, heat));
}

void main()
{
    read_mane();
    bool reversed = REVERSE_WINDING != (mane.mirrored != 0u);
    Corner corner = corner_at(reversed ? VERTEX + 2 - 2 * (VERTEX % 3) : VERTEX);
    vec3 from_eye = posed(corner);
    // The windward side stays with the roots, and the lee side goes with the tips.
    from_eye += mane.sway * step(0.0, dot(from_eye - mane.centre, mane.sway));
    ffl_height = clamp(1.0 - corner.uv.y, 0.0, 1.0);
    ffl_uv = corner.uv + vec2(mane.drift, mane.scroll * (HOST_PATTERN ? 2.0 : 1.0));
    gl_Position = project(from_eye);
    // Its centre's depth, for the order against water, and never one that the near plane would cut.
    vec4 centre = project(mane.centre);
    gl_Position.z = gl_Position.w * (centre.w > 0.0 ? clamp(centre.z / centre.w, 1e-7, 0.999999) : 0.5);
    ffl_on_grid = on_grid(gl_Position);

    vec4 band = BAND;
    ffl_cool = WHITE ? vec3(1.0) : color_at(band.y);
    ffl_hot = WHITE ? vec3(1.0) : color_at(band.z);
    ffl_opacity = band.w * smoothstep(0.0, 0.25, mane.strength) * range_fade(mane.centre);
    pass_fog(mane.centre);
    keep_to_own_rectangle();
}
