#version 450 core
// Cuts the tongues out of the strips, for the stencil: a sample at a time, which smooths their edges.
// With FFL_HALO it draws the glow round them, and with FFL_INSPECT the strips themselves.
#include "mane.glsl"
#ifdef FFL_HALO
#include "fog.glsl"
#include "output.glsl"
centroid in vec2 ffl_uv;
in vec3 ffl_glow;
in vec3 ffl_from_eye;
#else
#include "mane_texels.glsl"
sample in vec2 ffl_uv;
sample in vec3 ffl_on_grid;
#endif
#if defined(FFL_HALO) || defined(FFL_INSPECT)
layout(location = 0) out vec4 ffl_color;
#endif
flat in vec3 ffl_motion;

// x is -1 to 1 across a tongue's strip, and y is 0 to 1 from its root.
vec2 place_on_strip(vec2 uv, float tongue)
{
    return vec2(2.0 * (uv.x - tongue) - 1.0, 1.0 - uv.y);
}

// The hottest that a tongue may be here: 0 on its trapezoid.
float room_at(vec2 place)
{
    vec3 room = (vec3(abs(place.x) + TAPER * place.y, place.yy) - ROOM_AT_RIM) / ROOM_BY_HEAT;
    return min(room.x, min(room.y, room.z));
}

// Above 0 is flame, and 1 is its heart.
float flame_at(vec2 uv, float tongue)
{
    vec2 place = place_on_strip(uv, tongue);
    float erosion = ffl_motion.z * (0.9 + place.y);
    if (HOST_PATTERN) {
        float mask = 2.0 * textureLod(ffl_pattern, vec2(uv.x, uv.y + 2.0 * ffl_motion.x), 0.0).r - 1.0;
        return min(mask, max(0.8 * uv.y * (1.0 - place.x * place.x), 0.01)) - erosion;
    }
    vec2 offset = tongue * vec2(0.381, 0.617) + vec2(ffl_motion.y, -ffl_motion.x);
    vec2 noise = textureLod(ffl_pattern, place * vec2(0.17, 0.27) + offset, 0.0).rg - 0.5;
    float above = place.y - 0.27;
    vec2 from_heart = vec2((place.x + noise.g * (0.1 + 1.2 * place.y)) / (0.8 - 0.74 * place.y),
                           above * (above < 0.0 ? 4.6 : 1.7));
    float flame = 1.0 - length(from_heart) + noise.r * (0.4 + 2.0 * place.y);
    return min(flame, room_at(place)) - erosion;
}

void main()
{
    float tongue = GENERATED ? 0.0 : floor(ffl_uv.x);
#ifdef FFL_HALO
    vec2 place = place_on_strip(ffl_uv, tongue);
    float glow;
    if (ROUND_HALO) {
        glow = max(1.0 - length(2.0 * ffl_uv - 1.0), 0.0) * 1.5;
    } else {
        glow = clamp(1.0 + 0.9 * flame_at(ffl_uv, tongue), 0.0, 1.0) * clamp(2.5 * (room_at(place) + 0.08), 0.0, 1.0 - 0.6 * place.y);
    }
    vec3 halo = ffl_glow * (glow * glow);
#ifdef FFL_CUSTOM_FOG
    vec3 transmittance, inscatter;
    ffl_fog(ffl_from_eye, transmittance, inscatter);
    halo *= max(transmittance, 0.0);
#endif
    ffl_color = ffl_output(vec3(0.0), 0.0, halo);
#else
    bool is_flame = flame_at(at_texel_centre(ffl_uv, ffl_on_grid), tongue) > THRESHOLD;
#ifdef FFL_INSPECT
    vec3 color = 0.55 + 0.45 * cos(2.4 * tongue + vec3(0.0, 2.1, 4.2));
    bool is_border = any(greaterThan(abs(ffl_uv - vec2(tongue + 0.5, 0.5)), vec2(0.48, 0.49)));
    ffl_color = vec4(color, 1.0) * (is_flame || is_border ? 0.85 : 0.15);
#else
    if (PART == STRIPS && !is_flame)
        discard;
#endif
#endif
}
