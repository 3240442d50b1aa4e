// Lights the host's finished picture. A pixel's depth gives its place and its normal. Its own colour is guessed
// as the eye does it: by how it compares with its surroundings, which are taken to be of a middling grey.
#include "fragment.glsl"
#include "light_pass.glsl"
#include "fog.glsl"
#include "own_firelight.glsl"

uniform sampler2D ffl_extra_image0; // from light_surround.frag

// Whether the slope, which is that of four pixels, holds for their neighbours too. At an edge it does not.
bool is_flat(float depth, vec2 slope)
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    ivec2 next = clamp(pixel + 2 * (pixel & 1) - 1, ivec2(VIEWPORT.xy), ivec2(VIEWPORT.xy + VIEWPORT.zw) - 1);
    vec2 found = vec2(texelFetch(SCENE_DEPTH, ivec2(next.x, pixel.y), 0).r, texelFetch(SCENE_DEPTH, ivec2(pixel.x, next.y), 0).r);
    vec2 bent = abs(found - depth - vec2(next - pixel) * slope);
    return max(bent.x, bent.y) <= 4.0 * abs(DEPTH_STEP) + 0.05 * (abs(slope.x) + abs(slope.y));
}

// A block's face lies on the grid, which tells its normal even at an outline, where the depth's slope cannot.
// A slab or a mob only crosses the grid. `back` leads into the cell that the point is seen through, which on
// an edge is across both faces. `doubt` points away from the eye, and is as long as the depth is unsure.
vec3 normal_at(vec3 from_eye, float w, float depth, vec2 slope, out vec3 back)
{
    mat3 steps = mat3(EYE_FROM_WINDOW) - outerProduct(from_eye, transpose(EYE_FROM_WINDOW)[3].xyz);
    vec3 doubt = steps[2] * (-DEPTH_STEP * w);
    float slack = 0.001 + 2.0 * ffl_light_peak(abs(doubt)) + NODES_A_PIXEL * w;
    vec3 at = from_eye + FFL_LIGHT(0).xyz;
    vec3 within = min(slack, 0.2) - abs(at - round(at));
    vec3 axes = step(0.0, within);
    vec3 faces = mix(axes, -axes, greaterThan(doubt, vec3(0.0)));
    back = min(slack, 0.3) * faces;

    // The depth is linear across the window, so its slope gives the way to the next pixels.
    vec3 across = steps[0] + slope.x * steps[2], up = steps[1] + slope.y * steps[2];
    vec3 followed = faces * step(abs(across) + abs(up), abs(4.0 * DEPTH_STEP * steps[2]));
    if (dot(followed, followed) == 1.0)
        return followed;
    float nearest = ffl_light_peak(within);
    if (nearest > 0.0 && (followed != vec3(0.0) || !is_flat(depth, slope)))
        return faces * step(nearest, within);
    vec3 sloped = cross(across, up);
    sloped *= inversesqrt(dot(sloped, sloped) + 1e-36);
    return dot(sloped, doubt) > 0.0 ? -sloped : sloped;
}

// `over_surround` takes a colour to what the surface reflects, and `ceiling` is the share that the day leaves.
vec3 with_firelight(vec3 color, vec3 light, float over_surround, float ceiling)
{
    // Three channels overstate how green a leaf stays under a flame, and the night has made it blue. So only
    // this share of its colour is kept, and the rest is grey. `own` is that colour over the share.
    const float kept = 0.4, gain = 2.6, most_reflected = 1.0 / 0.9;
    vec3 own = color + dot(color, (1.0 - kept) / kept * LUMINANCE) + BLACK / kept;
    vec3 added = light * own;
    float scale = kept * gain * EXPOSURE * over_surround * ceiling;
    float divisor = 1.0 + kept / most_reflected * over_surround * ffl_light_peak(own);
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
    vec3 back, normal = normal_at(from_eye, w, depth, slope, back);
    float gain = 1.0;
    vec3 light = ffl_light_and_gain(from_eye + FFL_LIGHT(0).xyz + back, normal, gain);
    if (ffl_light_peak(light) <= 0.0)
        discard;

    vec3 stored = stored_at(pixel), color = scene_color(stored);
    vec4 surround = textureLod(ffl_extra_image0, gl_FragCoord.xy * SURROUND_SCALE + SURROUND_OFFSET, 0.0);
    vec3 transmittance, inscatter;
    ffl_fog(from_eye, transmittance, inscatter);
#ifdef FFL_CUSTOM_FOG
    transmittance = max(transmittance, 0.0);
#endif
    light *= transmittance;
    // A change is blended, so that each sample of a multisampled pixel keeps its own colour.
    if (ONLY_TINTS) {
        vec3 change = as_stored(with_tint(color, light + 1e-9, gain, surround.b)) - stored;
        float covered = clamp(ffl_light_peak(-change / max(stored, 1e-4)), 0.0, 1.0);
        ffl_color = vec4(change + covered * stored, covered);
    } else {
        float over_surround = exp2(15.0 + log2(GREY) - dot(surround.rg, vec2(20.0, 20.0 / 255.0)));
        vec3 lit = with_firelight(color, light, over_surround, surround.a);
        ffl_color = vec4(as_stored(lit) - stored, 0.0);
    }
}
