// A plume is a chain of puffs, each a function of the clock. One lives 3.75 seconds, and a snuffed fire
// smoulders for 1.25, so the trail is gone at five.
#include "effects_vertex.glsl"

centroid out vec2 ffl_point;
centroid out vec3 ffl_light;
flat out vec4 ffl_curl; // the phases of its waves
flat out float ffl_opacity;

const float LIFE = 3.75;
const uint ROUNDS = 16u; // a minute

// 1 for a fire whose smoke billows, and 0 for a wick's thread.
float billow_of(Effect fire)
{
    return smoothstep(0.05, 0.5, fire.height);
}

vec3 plume_at(Effect fire, float age)
{
    float share = age / LIFE;
    vec3 drift = drift_after(fire, age);
    // A bent-over plume climbs as the two-thirds power of its distance, and less in a stronger wind.
    float climb = mix(share * (1.3 - 0.3 * share), 0.6 * pow(share + 0.02, 0.67), length(fire.axis.xz));
    vec4 chance = four_shares(fire.seed);
    vec2 born = TAU * (vec2(cycle_at(0.35), cycle_at(0.55)) - age * vec2(0.35, 0.55) + chance.xy);
    vec2 meander = 0.05 * fire.plume * share * (sin(born) + 0.6 * cos(born.yx));
    // It leaves the tip, or the fuel once the flame has gone.
    float flame = mix(0.15, 0.7, burnt_ago(fire, age, 1.25));
    return fire.foot + flame * fire.height * fire.axis + drift + vec3(meander.x, climb * fire.plume, meander.y);
}

void main()
{
    Piece piece = piece_at(FIRST_PIECE + INSTANCE);
    Effect fire = effect_of(piece);
    fire.plume *= fire.swell;
    fire.radius *= fire.swell;
    float clock = MINUTE * float(ROUNDS) + piece.index / piece.count + float(fire.seed >> 24) / 256.0;
    uint puff = scramble(fire.seed + 256u + uint(piece.index) * ROUNDS + uint(clock) % ROUNDS);
    vec4 chance = four_shares(puff);
    float share = fract(clock);
    float age = share * LIFE;

    float billow = billow_of(fire);
    float radius = min(0.75 * fire.radius, 0.16 * fire.plume) + fire.plume * share * mix(0.07, 0.2, billow) * sqrt(fire.swell);
    vec3 place = plume_at(fire, age);
    vec3 link = plume_at(fire, age + LIFE / piece.count) - place;
    place += (chance.xyz - 0.5) * 0.6 * radius * billow;
    vec3 sight = sight_to(place);
    mat2x3 card = facing(sight, normalize(link + vec3(0.0, 1e-6, 0.0)));
    float half_length = max(radius, min(1.7 * abs(dot(link, card[1])), 0.4 * fire.plume));

    // Fuel that has just lost its flame smokes thickly, and pale.
    float smoulder = fire.burning > 0.0 ? 0.0 : smoothstep(0.0, 0.4, fire.out_for - age);
    float made = sqrt(burnt_ago(fire, age, 1.25)) * (1.0 + 1.5 * smoulder) * sqrt(fire.intensity);
    float thinning = smoothstep(0.0, 0.1, share) * (1.0 - share) * (1.0 - 0.4 * share);
    // A puff that would fill the screen costs much and shows little.
    float clear_of_eye = 1.0 - smoothstep(0.25, 0.5, radius / (nodes_a_pixel(place) * VIEWPORT.w));
    float thickness = piece.weight * sqrt(fire.swell) * made * thinning * mix(0.6, 1.2, chance.w) * 7.5 / piece.count * mix(2.2, 1.0, billow);
    ffl_opacity = (1.0 - exp(-thickness)) * clear_of_eye * source_seen(fire) * min(range_fade(fire.foot), range_fade(place));

    // An octagon, as a strip: a field's smoke is bound by its fragments.
    float turn = TAU / 16.0 * float(2 * (VERTEX >> 1) + 1);
    ffl_point = 0.97 * vec2((2.0 * quad_corner().x - 1.0) * sin(turn), -cos(turn));
    vec3 corner = place + card * (ffl_point * vec2(radius, half_length));
    gl_Position = ffl_opacity > 0.004 ? project_nearer(corner, 0.5 * radius) : NOWHERE;
    ffl_curl = TAU * four_shares(scramble(puff)) + age * vec4(0.9, -0.7, -1.3, 1.1);

    vec3 from_flame = (corner - fire.foot) / (fire.height * fire.swell) - 0.4 * fire.axis;
    float firelight = fire.size * fire.size * fire.puff / (1.0 + 1.1 * dot(from_flame, from_flame));
    float afterglow = 0.05 * smoulder / (1.0 + 2.0 * share);
    float albedo = mix(mix(0.16, 0.09, billow), 0.2, smoulder) * (1.0 + 0.3 * (corner.y - place.y) / half_length);
    ffl_light = albedo * AMBIENT + mix(fire.middle, vec3(0.6), 0.25) * 0.3 * firelight + mix(fire.middle, vec3(0.7), 0.7) * afterglow;
    pass_fog(place);
}
