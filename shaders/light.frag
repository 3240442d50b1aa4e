// Lights the host's finished picture. A pixel's depth gives its place and its normal. Its own colour is guessed
// as the eye does it: by how it compares with its surroundings, which are taken to be of a middling grey.
#include "fragment.glsl"
#include "light_pass.glsl"
#include "fog.glsl"
#include "own_firelight.glsl"

uniform sampler2D ffl_extra_image0; // from light_surround.frag

// `slope` is the depth's, across the window. The depth is linear there, so that gives the surface's plane.
vec3 normal_of_slope(vec2 slope, vec3 from_eye)
{
    vec4 across = EYE_FROM_WINDOW[0] + slope.x * EYE_FROM_WINDOW[2];
    vec4 up = EYE_FROM_WINDOW[1] + slope.y * EYE_FROM_WINDOW[2];
    vec3 normal = cross(across.xyz - across.w * from_eye, up.xyz - up.w * from_eye);
    return normal * inversesqrt(dot(normal, normal) + 1e-36);
}

// A block's face lies on the grid, which tells its normal even at an outline, where the slope cannot.
// `back` leads into the cell that it is seen through, which on an edge is across both faces.
vec3 normal_at(vec3 from_eye, vec2 slope, vec3 sight, float slack, out vec3 back)
{
    vec3 at = from_eye + FFL_LIGHT(0).xyz;
    vec3 off_grid = abs(at - round(at));
    vec3 axes = step(off_grid, vec3(slack));
    back = mix(axes, -axes, greaterThan(sight, vec3(0.0)));
    if (axes.x + axes.y + axes.z == 1.0)
        return back;
    vec3 sloped = normal_of_slope(slope, from_eye);
    vec3 votes = (slack - off_grid) * axes * (abs(sloped) + 0.05);
    float most = ffl_light_peak(votes);
    return most > 0.0 ? back * step(most, votes) : dot(sloped, sight) > 0.0 ? -sloped : sloped;
}

// `over_surround` takes a colour to what the surface reflects.
vec3 with_firelight(vec3 color, vec3 light, float over_surround)
{
    // Three channels overstate how green a leaf stays under a flame, and the night has made it blue. So only
    // this share of its colour is kept, and the rest is grey. `own` is that colour over the share.
    const float kept = 0.4, gain = 2.6, most_reflected = 1.0 / 0.9;
    vec3 own = color + dot(color, (1.0 - kept) / kept * LUMINANCE) + BLACK / kept;
    vec3 added = light * own;
    float scale = kept * gain * EXPOSURE * over_surround, divisor = 1.0 + kept / most_reflected * over_surround * ffl_light_peak(own);
    // Where the target stops at 1, what is added shrinks as a whole, and so keeps its hue.
    float room = FOR_DISPLAY ? max(0.95 - ffl_light_peak(color), 1e-6) : 1e6;
    return color + added * (scale * room / (divisor * room + scale * ffl_light_peak(added)));
}

// The host has drawn this light already, in white. It gets the fire's hue and flicker, as far as it is the
// fire's and not the day's.
vec3 with_tint(vec3 color, vec3 light, float gain, float daylight)
{
    float peak = ffl_light_peak(light);
    float share = peak / (peak + 0.03 + 4.0 * daylight * daylight);
    vec3 hue = mix(light / peak, vec3(1.0), 0.12);
    vec3 tinted = mix(color, vec3(dot(color, LUMINANCE)), 0.4) * hue * (gain / sqrt(dot(hue, LUMINANCE)));
    float top = ffl_light_peak(tinted);
    float limit = max(0.95, ffl_light_peak(color));
    return mix(color, FOR_DISPLAY && top > limit ? tinted * (limit / top) : tinted, share);
}

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float depth = texelFetch(SCENE_DEPTH, pixel, 0).r;
    vec2 slope = vec2(dFdx(depth), dFdy(depth));
    if (is_sky(depth))
        discard;
    vec4 point = EYE_FROM_WINDOW * vec4(gl_FragCoord.xy, depth + DEPTH_STEP, 1.0);
    float w = 1.0 / max(point.w, 1e-6);
    vec3 from_eye = point.xyz * w;
    // Away from the eye, and as long as the depth is unsure.
    vec3 doubt = (EYE_FROM_WINDOW[2].w * from_eye - EYE_FROM_WINDOW[2].xyz) * (DEPTH_STEP * w);
    float slack = 0.001 + 2.0 * ffl_light_peak(abs(doubt)) + NODES_A_PIXEL * w;
    vec3 back, normal = normal_at(from_eye, slope, doubt, min(slack, 0.2), back);
    float gain = 1.0;
    vec3 light = ffl_light_and_gain(from_eye + min(slack, 0.3) * back, normal, gain);
    if (ffl_light_peak(light) <= 0.0)
        discard;

    vec3 stored = stored_at(pixel), color = scene_color(stored);
    vec3 surround = textureLod(ffl_extra_image0, gl_FragCoord.xy * SURROUND_SCALE + SURROUND_OFFSET, 0.0).rgb;
    float daylight = surround.b;
    vec3 transmittance, inscatter;
    ffl_fog(from_eye, transmittance, inscatter);
    light *= max(transmittance, 0.0);
    // A change is blended, so that each sample of a multisampled pixel keeps its own colour.
    if (ONLY_TINTS) {
        vec3 change = as_stored(with_tint(color, light + 1e-9, gain, daylight)) - stored;
        float covered = clamp(ffl_light_peak(-change / max(stored, 1e-4)), 0.0, 1.0);
        ffl_color = vec4(change + covered * stored, covered);
    } else {
        float over_surround = exp2(15.0 + log2(GREY) - dot(surround.rg, vec2(20.0, 20.0 / 255.0)));
        vec3 lit = with_firelight(color, light * ffl_light_ceiling(daylight), over_surround);
        ffl_color = vec4(as_stored(lit) - stored, 0.0);
    }
}
