// Coals as cells of a field, glowing as a black body, in a ring of ash.
#include "output.glsl"
#include "effects.glsl"
#include "flat_fog.glsl"

centroid in vec2 ffl_point;
flat in vec4 ffl_bed;
flat in vec4 ffl_firelight;
flat in vec2 ffl_draught;
flat in uint ffl_seed;

const float COAL_SIZE = 0.06;

// The twin of ffl_bed_field in src/model/bed.c. It gives the coal's middle and its chances too.
float field_at(vec2 point, out vec2 middle, out vec4 chance)
{
    point /= COAL_SIZE;
    float nearest = 9.0, second = 9.0;
    middle = point;
    chance = vec4(0.0);
    for (int i = 0; i < 9; i++) {
        ivec2 square = ivec2(floor(point)) + ivec2(i % 3, i / 3) - 1;
        vec4 shares = four_shares(scramble(ffl_seed + uint(square.x) * 0x9E3779B1u + uint(square.y) * 0x85EBCA77u));
        float away = distance(vec2(square) + shares.xy, point);
        if (away < nearest) {
            middle = vec2(square) + shares.xy;
            chance = shares;
        }
        second = min(second, max(nearest, away));
        nearest = min(nearest, away);
    }
    middle *= COAL_SIZE;
    return smoothstep(0.0, 0.5, second - nearest) * mix(0.25, 1.0, chance.z);
}

// ffl_bed_kelvin, and then the black body.
vec3 radiance(float field, float heat)
{
    float kelvin = 950.0 + 140.0 * min(field, 0.5) + 560.0 * max(field - 0.5, 0.0) - 450.0 * (1.0 - heat);
    float steps = clamp((kelvin - 850.0) / 450.0 * 8.0, 0.0, 7.999);
    return mix(COAL_RAMP(int(steps)), COAL_RAMP(int(steps) + 1), fract(steps));
}

// As pixel art: lumps of charcoal in a ragged heap of ash, with a few tones of each.
void draw_texel(float size)
{
    ivec2 texel = ivec2(floor(ffl_point / size));
    vec2 point = (vec2(texel) + 0.5) * size, middle;
    vec4 own = four_shares(scramble(ffl_seed + uint(texel.x) * 0x9E3779B1u + uint(texel.y) * 0x85EBCA77u)), lump;
    float lumps_a_coal = COAL_SIZE / max(2.8 * size, COAL_SIZE);
    float field = field_at(point * lumps_a_coal, middle, lump);
    float bearing = atan(point.y, point.x + 1e-6);
    vec2 lobes = sin(vec2(2.0, 5.0) * bearing + TAU * four_shares(ffl_seed).xy);
    float reach = ffl_bed.x * (0.86 + dot(lobes, vec2(0.17, 0.1)));
    float outwards = length(middle) / lumps_a_coal / reach;
    bool is_lump = outwards < 0.55 + 0.45 * lump.w && field > 0.08;
    float draught = sin(ffl_draught.x + TAU * lump.w) * sin(ffl_draught.y + TAU * lump.x) * LIVELINESS;
    // A few lumps are alight, and the gaps between the others at its heart.
    float heat = is_lump ? (lump.z > 0.72 ? field + 0.2 * own.y : 0.0) : (outwards < 0.7 * own.z + 0.1 ? 0.3 + 0.4 * own.y : 0.0);
    heat = floor(4.0 * heat * (1.0 + 0.3 * draught)) / 4.0;
    vec3 glow = heat > 0.0 ? radiance(min(0.3 + 0.7 * heat, 1.0), ffl_bed.y) * ffl_firelight.w : vec3(0.0);
    float tone = floor(2.99 * own.x);
    float albedo = is_lump ? 0.006 + 0.007 * tone : 0.035 + 0.03 * tone;
    bool is_ash = length(point) < min(reach * (0.95 + 0.45 * own.w * own.w), 1.24 * ffl_bed.x);
    finish(albedo * (AMBIENT + ffl_firelight.rgb) + glow, is_lump || is_ash ? ffl_bed.w : 0.0, vec3(0.0));
}

void main()
{
    float blur = smoothstep(0.3, 1.5, length(fwidth(ffl_point)) / COAL_SIZE);
    if (ffl_bed.z > 0.0) {
        draw_texel(ffl_bed.z);
        return;
    }
    vec2 point = ffl_point, middle;
    vec4 chance;
    float field = field_at(point, middle, chance);

    // Whole coals stop at the rim, on a ring of ash.
    float outwards = length(point) / ffl_bed.x;
    float is_coal = mix(step(length(middle) / ffl_bed.x, 0.85 + 0.2 * chance.w), 1.0 - smoothstep(0.8, 1.1, outwards), blur);
    float ash = 1.0 - smoothstep(0.85, 1.2, outwards);
    float draught = sin(ffl_draught.x + TAU * chance.w) * sin(ffl_draught.y + TAU * chance.x) * LIVELINESS;
    // Hottest under the flame, where even the gaps glow.
    float warmth = 0.27 - 0.36 * outwards * outwards;
    vec3 sharp = radiance(clamp(field * (1.0 + 0.15 * draught) + warmth, 0.0, 1.0), ffl_bed.y);
    vec3 mean = 0.6 * radiance(0.2 + warmth, ffl_bed.y) + 0.4 * radiance(min(0.65 + warmth, 1.0), ffl_bed.y);
    vec3 glow = mix(sharp, mean, blur) * is_coal * ffl_firelight.w;

    float albedo = mix(0.045, mix(0.006, 0.04, mix(sqrt(field) * chance.x, 0.3, blur)), is_coal);
    vec3 light = AMBIENT + ffl_firelight.rgb;
    finish(albedo * light + glow, max(is_coal * step(outwards, 1.24), 0.9 * ash) * ffl_bed.w, vec3(0.0));
}
