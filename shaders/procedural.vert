// A procedural flame is one card that faces the eye, with all its tongues on it, so that they merge.
// Lengths on the card are in flame heights, with y along the flame's axis.
#include "vertex.glsl"
#include "procedural.glsl"
#include "effects_vertex.glsl"

void main()
{
    Piece piece = piece_at(FIRST_PIECE + INSTANCE);
    Effect fire = effect_of(piece);
    vec3 sight = sight_to(fire.foot + 0.3 * fire.height * fire.axis);
    mat2x3 standing = facing(sight, vec3(0.0, 1.0, 0.0));
    // A lone flame turns about its foot. A wide one shears, so that its foot stays on the fuel.
    mat2 to_standing = transpose(standing) * facing(sight, fire.axis);
    float shear = (piece.count > 1.0 ? 0.8 : 0.3) * smoothstep(0.2, 0.6, to_standing[0].x) * (1.0 - abs(sight.y));
    to_standing[0] = normalize(mix(to_standing[0], vec2(1.0, 0.0), shear));
    mat2 to_card = inverse(to_standing);
    float pixel = nodes_a_pixel(fire.foot);

    // A flame too small to draw is drawn larger and fainter.
    float swell = max(0.7 * pixel / (fire.tongue_radius * fire.size), 1.0);
    float height = fire.height * swell;
    float radius = fire.tongue_radius / fire.height * fire.size;
    float upright = length(cross(sight, fire.axis));
    float overhead = 1.0 - smoothstep(0.25, 0.75, upright);
    // A candle's flame is laminar until the air moves.
    float wildness = mix(0.1, 1.0, smoothstep(0.1, 0.35, fire.height)) + 0.25 * length(fire.axis.xz);
    float pace = 1.7 / sqrt(max(fire.height, 0.25)); // heights a second
    // Puffing stretches it and brightens it, so that its light as a whole follows the puff.
    float stretch = mix(pow(max(fire.puff, 0.01), 0.45), 1.0, overhead);

    vec2 leaps = vec2(cycle_at(0.6 * pace), cycle_at(1.03 * pace)) + four_shares(fire.seed).zw;
    vec2 low = vec2(0.0), high = vec2(0.0);
    for (int i = 0; i < 9; i++) {
        ffl_tongues[i] = vec4(0.0);
        if (i >= int(piece.count))
            continue;
        Piece tongue = piece_at(FIRST_TONGUE + int(piece.index) + i);
        // The outer tongues leap by turns, so that the fire's light as a whole is left to the puff.
        vec2 turns = leaps + vec2(1.0, -2.0) * float(i) / max(piece.count - 1.0, 1.0);
        float leap = i > 0 ? LIVELINESS * dot(sin(TAU * turns), vec2(0.14, 0.1)) : 0.0;
        vec2 foot = to_card * (vec3(tongue.index, 0.0, tongue.count) * standing) / height * sqrt(fire.size);
        float tall = tongue.weight / fire.height * fire.size * stretch * (1.0 + leap);
        ffl_tongues[i].xyz = vec3(foot, max(tall * upright, 1.6 * radius));
        low = min(low, foot);
        high = max(high, foot + vec2(0.0, ffl_tongues[i].z));
    }
    vec2 margin = radius * mix(vec2(2.2, 1.2), vec2(2.8), overhead);
    vec4 box = vec4(low - margin, high + vec2(margin.x, 0.4 * fire.size + overhead * radius));
    TONGUE_COUNT = piece.count;
    TONGUE_RADIUS = radius;
    TURBULENCE = wildness;
    for (int i = 0; i < 6; i++) {
        float hertz = pace * 0.62 * pow(1.42, float(i));
        WAVE(i) = TAU * (four_shares(scramble(fire.seed + 16u + uint(i))).x - cycle_at(hertz));
    }
    float shown = source_seen(fire) * piece.weight * smoothstep(0.0, 0.25, fire.size) * range_fade(fire.foot) / swell;
    float brightness = fire.puff / stretch;
    ffl_rim = vec4(fire.rim * brightness, shown);
    ffl_middle = vec4(fire.middle * brightness, pixel / height);
    ffl_core = vec4(fire.core * brightness, overhead);

    // The quad stands upright round that box, in three rows. What is below the foot has the ground's depth,
    // and what is above it has the tip's.
    vec2 centre = to_standing * (0.5 * (box.xy + box.zw));
    vec2 extent = mat2(abs(to_standing[0]), abs(to_standing[1])) * (0.5 * (box.zw - box.xy));
    int row = VERTEX >> 1;
    vec2 corner = centre + extent * vec2(2.0 * quad_corner().x - 1.0, row - 1);
    corner.y = row == 1 ? 0.0 : corner.y;
    vec2 point = to_card * corner;
    ffl_points = vec4(point, 2.0 * (point - box.xy) / (box.zw - box.xy) - 1.0);
    ffl_texels_to_card = vec4(to_card[0], to_card[1]) * fire.texel / height;
    if (fire.texel > 0.0)
        ffl_points.xy = corner * height / fire.texel;
    vec3 offset = standing * corner * height;
    float to_tip = -dot(sight, fire.axis) * height * fire.size;
    float to_ground = min(-offset.y / max(-sight.y, 0.05), 1.5 * fire.radius + max(to_tip, 0.0));
    float nearer = max(sight.y < 0.0 ? to_ground : 0.0, to_tip * (row == 2 ? 1.0 : 0.4 * overhead)) + 0.45 * fire.radius;
    gl_Position = shown > 0.0 ? project_nearer(fire.foot + offset, nearer) : NOWHERE;
    pass_fog(fire.foot + 0.4 * fire.height * fire.axis);
}
