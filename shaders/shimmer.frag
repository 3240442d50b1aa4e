// The opaque scene a little way off, less the scene here. Water in between keeps its colour that way.
#include "fragment.glsl"
#include "fog.glsl"
#include "gather.glsl"
#include "shimmer_settings.glsl"
#include "surfaces.glsl"

#define SCENE ffl_image0
#define SCENE_DEPTH ffl_image1

#ifdef FFL_SURFACES
// Reading an image must not stop the stencil from rejecting the farther quads before they are shaded.
layout(early_fragment_tests) in;
#endif

in vec2 ffl_corner;
in vec3 ffl_wave_angles;
in vec3 ffl_haze;
flat in float ffl_bend;

const float LIMIT = 0.08;    // a channel
const float MOST_COVER = 0.2;
const float UNSEEN = 0.0015; // as over a clear sky; a GPU skips the blend of an exact zero

// Whether any of the four pixels that a filtered read takes is in front of the fire.
bool reads_nearer(vec2 pixel)
{
    vec4 depths = gather(SCENE_DEPTH, clamp(pixel, READABLE.xy + 0.5, READABLE.zw - 0.5));
    return any(lessThan(DEPTH_SIGN * (depths - gl_FragCoord.z), vec4(0.0)));
}

void main()
{
#ifdef FFL_CUSTOM_FOG
    vec3 transmittance, inscatter;
    ffl_fog(ffl_haze, transmittance, inscatter);
#else
    vec3 transmittance = ffl_haze;
#endif
    vec2 squared = min(ffl_corner * ffl_corner, 1.0);
    float strength = (1.0 - squared.x) * (1.0 - squared.y * squared.y);
    float sway = sin(ffl_wave_angles.z);
    vec2 offset = vec2(0.9, 0.4) * sin(ffl_wave_angles.xy + vec2(1.3, -0.9) * sway);
    vec2 here = gl_FragCoord.xy;
    vec2 there = clamp(here + offset * (strength * ffl_bend), READABLE.xy, READABLE.zw);

    bool blocked = reads_nearer(there) ||
                   DEPTH_SIGN * (texelFetch(SCENE_DEPTH, ivec2(here), 0).r - gl_FragCoord.z) < 0.0;
#ifdef FFL_MULTISAMPLED
    // A resolved edge holds a nearer thing's colour but may not hold its depth, so look a pixel wider.
    for (int corner = 0; corner < 4; corner++) {
        vec2 outwards = vec2(corner & 1, corner >> 1) * 2.0 - 1.0;
        blocked = blocked || reads_nearer(there + outwards) || reads_nearer(here + 0.5 * outwards);
    }
#endif

    vec2 texel = COLOR_SCALE / vec2(textureSize(SCENE, 0));
    vec3 color = AS_A_LAYER ? textureLod(SCENE, here * texel, 0.0).rgb : texelFetch(SCENE, ivec2(here), 0).rgb;
    vec3 difference = textureLod(SCENE, there * texel, 0.0).rgb - color;
    difference -= clamp(difference, -UNSEEN, UNSEEN);
    difference = blocked ? vec3(0.0) : clamp(difference, -LIMIT, LIMIT) * clamp(transmittance, 0.0, 1.0);
    difference *= surfaces_before().a;
    ffl_color = vec4(BRIGHTENING * max(difference, 0.0) + DARKENING * min(difference, 0.0), 0.0);
    if (AS_A_LAYER) {
        // It darkens by covering, so that it blends as flames do and can take no pixel below zero.
        vec3 shares = -difference / max(color, 1e-4);
        float cover = clamp(max(max(shares.r, shares.g), shares.b), 0.0, MOST_COVER);
        ffl_color = vec4(max(difference + cover * color, 0.0), cover);
    }
}
