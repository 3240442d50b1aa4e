// Makes each fire of a blaze its own, for flame.vert: in frame, mirror, size and place.
#include "chance.glsl"

// About 0 to 1. Large slow waves, which repeat every 256 nodes.
float strength_at(vec3 from_eye)
{
    vec3 place = (vec3(EYE_NODE & 255) + EYE_WITHIN_NODE + from_eye) / 256.0;
    vec3 cycles = place * mat3(23.0, 17.0, 11.0, -13.0, 23.0, 31.0, 43.0, 29.0, -37.0);
    vec3 waves = sin(TAU * (cycles - vec3(cycle_at(0.21), cycle_at(0.27), cycle_at(0.37))));
    return 0.5 + dot(waves, vec3(0.25, 0.2, 0.14));
}

// A flame on a wall is born low, climbs and dies, so that none marks its node.
void climb(Card card, uint luck, inout Fire fire, inout float size)
{
    uint lives = 27u + (luck >> 8) % 14u; // a minute
    float clock = MINUTE * float(lives) + float(luck >> 16) / 65536.0;
    vec4 chance = four_shares(scramble(luck + uint(clock) % lives)) - 0.5;
    float age = fract(clock);
    vec3 across = normalize(card.second.xyz - card.first.xyz), up = normalize(card.first.xyz - card.third.xyz);
    fire.from_eye += fire.basis * (1.2 * chance.x * across + (abs(up.y) > 0.7 ? vec3(0.0, 1.0, 0.0) : 0.4 * up) *
                                                               (age - 0.82 + 0.3 * chance.y));
    size *= sqrt(clamp(1.25 * sin(0.5 * TAU * age), 0.0, 1.0)) * (1.0 + 0.3 * chance.z);
}

void vary(Card card, Material material, inout Fire fire, inout float size)
{
    ffl_grid = ffl_art = vec4(0.0);
    if ((entry.z & ENTRY_VARIED) == 0u)
        return;
    // A card is the same as the other pieces of its face, and differs from the other faces.
    uvec2 face = uvec2(2.5 + 2.0 * normalize(card.second.xz - card.first.xz + 1e-6));
    uint luck = scramble(entry.w + 5u * face.x + face.y);
    vec4 chance = four_shares(scramble(entry.w)) - 0.5;
    fire.frame = material.frame + int(luck >> 4 & 255u);
    mirrored = (luck & 1u) != 0u && card.kind == CARD_OUTLINED;

    // One size for all, whatever a burn has given it, which the waves then swell.
    float scale = card.kind == CARD_IMPOSTOR
                      ? 1.6 * card.second.y
                      : distance(card.first.xyz, card.third.xyz) / max(card.v.z - card.v.x, 1e-3);
    float strength = strength_at(fire.from_eye);
    // Indoors it must not come through a roof, which may lie on the top fire of its stack.
    float headroom = float((entry.z & ENTRY_VARIED) >> 27);
    float tallest = (entry.z & ENTRY_INDOORS) == 0u ? 2.1 : card.clings ? 0.37 + 0.43 * headroom : 1.4;
    float tall = mix(min(0.95, 0.75 * tallest), tallest, strength);
    // ffl__model_reach in src/fires/world.h must hold all this.
    vec2 sizes = card.clings ? vec2(1.0 + 0.3 * tallest, 1.75 * tall) : vec2(1.2, 1.1 * tall);
    vec3 stretch = sizes.xyx * vec3(1.0, 1.0 + 0.3 * chance.x, 1.0) / clamp(scale, 1.0, 1.9);
    fire.tint *= mix(0.8, 1.1, strength);
    mat3 turn = mat3(1.0);
    if (card.clings) {
        climb(card, luck, fire, size);
        stretch = abs(card.first.y - card.third.y) > 0.5 * scale ? stretch : 0.7 * stretch.xxx; // under a ceiling
    } else {
        // Turned only so far that its cards' order holds.
        vec2 way = card.kind == CARD_IMPOSTOR ? vec2(1.0, 0.0) : normalize(vec2(1.0, 1.6 * chance.w));
        turn = mat3(way.x, 0.0, way.y, 0.0, 1.0, 0.0, -way.y, 0.0, way.x);
        fire.from_eye += fire.basis * vec3(0.6 * chance.y, -0.1 - 0.3 * (chance.w + 0.5), 0.6 * chance.z);
    }
    // It stretches about its foot, which stays where it is.
    mat3 shape = turn * mat3(stretch.x, 0.0, 0.0, 0.0, stretch.y, 0.0, 0.0, 0.0, stretch.z);
    fire.from_eye += fire.basis * (turn * card.anchor - shape * card.anchor);
    fire.basis *= shape;
}

// A varied card has no halo: the blaze has its glow. So it needs no room for one.
vec2 without_halo(Card card, Material material, vec2 first_texel, mat2 texel_edges, vec2 shares)
{
    if ((entry.z & ENTRY_VARIED) == 0u || card.kind != CARD_OUTLINED)
        return shares;
    strengths.x = 0.0;
    vec2 low = material.margin + vec2(0.0, card.top_v) * material.frame_size;
    vec2 high = material.margin + vec2(1.0, card.foot_v) * material.frame_size;
    vec2 size = vec2(texel_edges[0].x, texel_edges[1].y);
    return clamp(shares, (low - first_texel) / size, (high - first_texel) / size);
}

// Changes ffl_uv to that of ffl_grid. `texel` is this vertex's in its cell.
void lay_grid(Card card, Material material, mat2x3 edges, mat2 texel_edges, vec2 texel)
{
    if ((entry.z & ENTRY_VARIED) == 0u || card.kind != CARD_OUTLINED)
        return;
    vec2 size = vec2(texel_edges[0].x, texel_edges[1].y);
    vec2 foot = material.margin + vec2(0.5 * (card.first.w + card.second.w), card.foot_v) * material.frame_size;
    vec2 art = vec2(0.5 * min(size.x, material.frame_size.x), (card.top_v - card.foot_v) * material.frame_size.y);
    vec2 to_grid = max(vec2(length(edges[0]), length(edges[1])), 1e-4) * material.texels_a_node / size * vec2(1.0, -1.0);
    ffl_art = vec4(foot, mirrored ? -art.x : art.x, art.y);
    ffl_grid = vec4(1.0 / (art * to_grid), card.clings ? vec2(0.24, -3.4) : vec2(0.17, -3.0));
    ffl_uv = (texel - foot) * to_grid;
}
