// A plume is a chain of puffs, each a function of the clock. One lives 3.75 seconds, and a snuffed fire
// smoulders for 1.25, so the trail is gone at five.
// With FFL_BLOCKS, src/view/plumes.c has placed each puff, and a game's firelight falls on it.
#include "effects_vertex.glsl"
#ifdef FFL_BLOCKS
#include "own_firelight.glsl"
#include "smoke_blocks.glsl"
#endif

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

// How far it is from a plain path that starts at the tip.
vec3 wander_at(Effect fire, float age)
{
    vec2 born = TAU * (vec2(cycle_at(0.35), cycle_at(0.55)) - age * vec2(0.35, 0.55) + four_shares(fire.seed).xy);
    vec2 meander = 0.05 * fire.plume * age / LIFE * (sin(born) + 0.6 * cos(born.yx));
    // It leaves the fuel once the flame has gone.
    return vec3(meander.x, 0.0, meander.y) - 0.55 * (1.0 - burnt_ago(fire, age, 1.25)) * fire.height * fire.axis;
}

vec3 plume_at(Effect fire, float age)
{
    float share = age / LIFE;
    // A bent-over plume climbs as the two-thirds power of its distance, and less in a stronger wind.
    float climb = mix(share * (1.3 - 0.3 * share), 0.6 * pow(share + 0.02, 0.67), length(fire.axis.xz));
    return fire.foot + 0.7 * fire.height * fire.axis + drift_after(fire, age) + vec3(0.0, climb * fire.plume, 0.0) + wander_at(fire, age);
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
    vec3 jitter = (chance.xyz - 0.5) * 0.6 * radius * billow;
    float longest = 0.4 * fire.plume;
#ifdef FFL_BLOCKS
    int row = FIRST_PLACE + 3 * INSTANCE;
    vec4 centre = FLOATS(FRAME_TABLE, row), velocity = FLOATS(FRAME_TABLE, row + 1);
    uvec4 cell = WORDS(FRAME_TABLE, row + 2);
    vec3 place = centre.xyz + velocity.w * (wander_at(fire, age) + jitter);
    vec3 link = velocity.xyz * LIFE / piece.count;
    // Under a roof it gathers and billows, but it must stay within the cells that it knows.
    radius = velocity.w > 0.0 ? radius : min(radius * (1.0 + share), 0.95);
    longest = velocity.w > 0.0 ? longest : min(longest, 0.95);
#else
    vec3 place = plume_at(fire, age);
    vec3 link = plume_at(fire, age + LIFE / piece.count) - place;
    place += jitter;
#endif
    vec3 sight = sight_to(place);
    mat2x3 card = facing(sight, normalize(link + vec3(0.0, 1e-6, 0.0)));
    float half_length = max(radius, min(1.7 * abs(dot(link, card[1])), longest));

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
#ifdef FFL_BLOCKS
    gl_Position = project(corner);
    ffl_in_cells = corner - uintBitsToFloat(cell.xyz);
    ffl_open_cells = cell.w;
    ffl_depths = vec4(gl_Position.zw, (CLIP_FROM_EYE * vec4(sight_to(corner) * 0.6 * radius, 0.0)).zw);
    // From its middle, which is on its own side of any wall.
    vec3 around = centre.w * AMBIENT + 2.2 * ffl_firelight(centre.xyz, vec3(0.0), centre.w * FFL_LIGHT(2).w);
#else
    gl_Position = project_nearer(corner, 0.5 * radius);
    vec3 around = AMBIENT;
#endif
    if (ffl_opacity <= 0.004)
        gl_Position = NOWHERE;
    ffl_curl = TAU * four_shares(scramble(puff)) + age * vec4(0.9, -0.7, -1.3, 1.1);

    vec3 from_flame = (corner - fire.foot) / (fire.height * fire.swell) - 0.4 * fire.axis;
    float firelight = fire.size * fire.size * fire.puff / (1.0 + 1.1 * dot(from_flame, from_flame));
    float afterglow = 0.05 * smoulder / (1.0 + 2.0 * share);
    float albedo = mix(mix(0.16, 0.09, billow), 0.2, smoulder) * (1.0 + 0.3 * (corner.y - place.y) / half_length);
    ffl_light = albedo * around + mix(fire.middle, vec3(0.6), 0.25) * 0.3 * firelight + mix(fire.middle, vec3(0.7), 0.7) * afterglow;
    pass_fog(place);
}
