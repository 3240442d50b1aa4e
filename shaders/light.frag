// Lights the host's finished picture. A pixel's depth gives its place and its normal. Its own colour is guessed
// as the eye does it: by how it compares with its surroundings, which are taken to be of a middling grey.
#include "fragment.glsl"
#include "light_pass.glsl"
#include "fog.glsl"
#include "own_firelight.glsl"

const float GREY = 0.2;

// A block's face lies on the grid, which tells its normal even at an outline, where the slopes cannot.
vec3 normal_at(vec3 from_eye, vec3 sight, float slack)
{
    vec3 sloped = cross(dFdx(from_eye), dFdy(from_eye));
    sloped *= inversesqrt(dot(sloped, sloped) + 1e-30) * (dot(sloped, sight) > 0.0 ? -1.0 : 1.0);
    vec3 off_grid = abs(fract(from_eye + FFL_LIGHT(0).xyz + 0.5) - 0.5);
    vec3 votes = max(slack - off_grid, 0.0) * (abs(sloped) + 0.05);
    float most = ffl_light_peak(votes);
    return most > 0.0 ? -sign(sight) * step(most, votes) : sloped;
}

vec3 with_firelight(vec3 color, vec3 light, float surround)
{
    // Three channels overstate how green a leaf stays under a flame, and the night has made it blue.
    vec3 own = (mix(color, vec3(dot(color, LUMINANCE)), 0.6) + BLACK) * (GREY / surround);
    vec3 added = 2.6 * light * own / (1.0 + 0.9 * ffl_light_peak(own));
    // Where the target stops at 1, what is added shrinks as a whole, and so keeps its hue.
    float room = max(0.95 / EXPOSURE - ffl_light_peak(color), 0.0);
    return color + (FOR_DISPLAY ? added * room / (room + ffl_light_peak(added) + 1e-6) : added);
}

// The host has drawn this light already, in white. It gets the fire's hue and flicker, as far as it is the
// fire's and not the day's.
vec3 with_tint(vec3 color, vec3 light, float gain, float daylight)
{
    float peak = ffl_light_peak(light);
    float share = peak / (peak + 0.03 + 1.5 * daylight * daylight);
    vec3 hue = mix(light / peak, vec3(1.0), 0.12);
    vec3 tinted = mix(color, vec3(dot(color, LUMINANCE)), 0.4) * hue * (gain / sqrt(dot(hue, LUMINANCE)));
    float top = ffl_light_peak(tinted);
    float limit = max(0.95 / EXPOSURE, ffl_light_peak(color));
    return mix(color, FOR_DISPLAY && top > limit ? tinted * (limit / top) : tinted, share);
}

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float depth = texelFetch(SCENE_DEPTH, pixel, 0).r;
    vec4 point = EYE_FROM_WINDOW * vec4(gl_FragCoord.xy, depth + DEPTH_STEP, 1.0);
    float w = 1.0 / max(point.w, 1e-6);
    vec3 from_eye = point.xyz * w;
    // Away from the eye, and as long as the depth is unsure.
    vec3 doubt = (EYE_FROM_WINDOW[2].w * from_eye - EYE_FROM_WINDOW[2].xyz) * (DEPTH_STEP * w);
    float slack = 0.002 + 2.0 * length(doubt) + NODES_A_PIXEL * w;
    vec3 normal = normal_at(from_eye, doubt, min(slack, 0.2));
    vec3 place = from_eye + min(NODES_A_PIXEL * w, 0.3) * normal;
    float gain = 1.0;
    vec3 light = is_sky(depth) ? vec3(0.0) : ffl_light_and_gain(place, normal, gain);
    if (light == vec3(0.0))
        discard;

    vec3 stored = texelFetch(SCENE_COLOR, pixel, 0).rgb;
    vec3 color = scene_color(stored);
    vec2 within = clamp((gl_FragCoord.xy - VIEWPORT.xy) / VIEWPORT.zw * SURROUND_SIDE - 0.5, 0.0, SURROUND_SIDE - 1.0);
    float surround = exp2(dot(ffl_light_texel(SURROUND_CORNER + within).rg, vec2(20.0, 20.0 / 255.0)) - 15.0);
    vec3 transmittance, inscatter;
    ffl_fog(from_eye, transmittance, inscatter);
    light *= max(transmittance, 0.0);
    float daylight = min(2.0 * surround / GREY, AMBIENT > 0.0 ? AMBIENT : 1.0);
    vec3 lit = ONLY_TINTS ? with_tint(color, light + 1e-9, gain, daylight)
                          : with_firelight(color, light * ffl_light_ceiling(daylight), surround);
    vec3 change = as_stored(lit) - clamp(stored, 0.0, 1e4);
    // Blended, so that each sample of a multisampled pixel keeps its own colour.
    vec3 dimming = -change / max(stored, 1e-4);
    float covered = clamp(ffl_light_peak(dimming), 0.0, 1.0);
    ffl_color = vec4(change + covered * stored, covered);
}
