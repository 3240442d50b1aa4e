// Cuts the tongues out of the strips, for the stencil. With FFL_HALO it draws the glow round them, and with
// FFL_INSPECT the strips themselves.
#include "output.glsl"
#include "mane.glsl"
#ifdef FFL_HALO
#include "flat_fog.glsl"
flat in vec3 ffl_glow;
#else
#include "mane_texels.glsl"
SAMPLED in vec3 ffl_on_grid;
#endif

SAMPLED in vec2 ffl_uv;
flat in vec4 ffl_motion;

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
    vec2 own = place * vec2(0.17, 0.27) + tongue * vec2(0.381, 0.617) + vec2(ffl_motion.y, -ffl_motion.x);
    vec2 noise = textureLod(PATTERN, HOST_PATTERN ? vec2(uv.x, uv.y + 2.0 * ffl_motion.x) : own, 0.0).rg - 0.5;
    if (HOST_PATTERN)
        return min(2.0 * noise.r, max(0.8 * uv.y * (1.0 - place.x * place.x), 0.01)) - erosion;
    float above = place.y - 0.27;
    vec2 from_heart = vec2((place.x + noise.g * (0.1 + 1.2 * place.y)) / (0.8 - 0.74 * place.y),
                           above * (above < 0.0 ? 4.6 : 1.7));
    // Streaks along it tear it into licks, and keep its bands from running side by side as outlines.
    float streaks = textureLod(PATTERN, own * vec2(2.6, 1.0) - vec2(0.0, ffl_motion.x), 0.0).b - 0.5;
    float flame = 0.95 - length(from_heart) + noise.r * (0.4 + 1.6 * place.y) + streaks * (0.9 + place.y);
    return min(flame, room_at(place)) - erosion;
}

void main()
{
    float tongue = floor(ffl_uv.x);
#ifdef FFL_HALO
    vec2 place = place_on_strip(ffl_uv, tongue);
    float nearness = clamp(1.0 + 0.9 * flame_at(ffl_uv, tongue), 0.0, 1.0) *
                     clamp(2.5 * (room_at(place) + 0.04), 0.0, 1.0 - 0.6 * place.y);
    finish(vec3(0.0), 0.0, ffl_glow * (nearness * nearness));
#else
    bool is_flame = flame_at(at_texel_centre(ffl_uv, ffl_on_grid), tongue) > ffl_motion.w;
#ifdef FFL_INSPECT
    vec3 color = 0.55 + 0.45 * cos(2.4 * tongue + vec3(0.0, 2.1, 4.2));
    bool is_border = any(greaterThan(abs(ffl_uv - vec2(tongue + 0.5, 0.5)), vec2(0.48, 0.49)));
    ffl_color = vec4(color, 1.0) * (is_flame || is_border ? 0.85 : 0.15);
#else
    if (!is_flame)
        discard;
    ffl_color = vec4(0.0);
#endif
#endif
}
