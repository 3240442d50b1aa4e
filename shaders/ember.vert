// A fire has a few slots, and each sends up one ember after another. Nothing is kept between frames.
#include "effects_vertex.glsl"

centroid out vec2 ffl_point;
flat out vec4 ffl_ember; // colour and opacity
flat out float ffl_is_square;

vec3 ember_at(Effect fire, vec4 start, vec4 flight, float age)
{
    float scale = 0.3 * fire.plume;
    vec2 ring = 0.6 * fire.radius * sqrt(start.x) * vec2(cos(TAU * start.y), sin(TAU * start.y));
    vec3 place = vec3(ring.x, 0.0, ring.y) + fire.axis * fire.height * mix(0.3, 0.7, start.z);
    // Thrown up by the flame, slowed by drag, and then carried by the warm air.
    place.y += scale * fire.axis.y * (mix(0.4, 1.3, flight.x) * (1.0 - exp(-2.0 * age)) + 0.45 * age);
    vec2 weave = sin(age * (vec2(2.5, 3.1) + 3.0 * flight.yz) + TAU * flight.zw);
    place.xz += scale * age * (0.09 * weave + 0.3 * (flight.wy - 0.5));
    return fire.foot + place + drift_after(fire, age);
}

void main()
{
    Piece piece = piece_at(FIRST_PIECE + INSTANCE);
    Effect fire = effect_of(piece);
    uint slot = scramble(fire.seed + 64u + uint(piece.index));
    uint rounds = 26u + slot % 9u; // a minute
    float clock = MINUTE * float(rounds) + float(slot >> 16) / 65536.0;
    uint ember = scramble(slot + uint(clock) % rounds);
    vec4 start = four_shares(ember), flight = four_shares(scramble(ember)), fate = four_shares(scramble(~ember));
    float age = fract(clock) * 60.0 / float(rounds);
    float spent = fract(clock) / mix(0.5, 1.0, start.w);
    // `count` is the share of this slot's turns that it takes.
    if (spent >= 1.0 || 0.999 * fate.x >= piece.count * fire.intensity * burnt_ago(fire, age, 1.2)) {
        gl_Position = NOWHERE;
        return;
    }

    vec3 place = ember_at(fire, start, flight, age);
    float pixel = nodes_a_pixel(place);
    vec3 color = spent < 0.35 ? mix(fire.core, fire.middle, spent / 0.35) : mix(fire.middle, fire.rim, (spent - 0.35) / 0.65);
    float twinkle = 1.0 + 0.3 * LIVELINESS * sin(age * (14.0 + 12.0 * fate.y));
    float opacity = piece.weight * source_seen(fire) * smoothstep(0.0, 0.05, spent) * (1.0 - smoothstep(0.75, 1.0, spent));
    opacity *= min(range_fade(fire.foot), range_fade(place));
    ffl_point = 2.0 * quad_corner() - 1.0;
    ffl_is_square = fire.texel;
    float width = fire.texel > 0.0 ? fire.texel : 0.005 * fire.plume * mix(0.6, 1.3, fate.z);
    // Nearer than three nodes it grows no more on the screen, and it fades if it would still fill the view.
    if (in_perspective())
        width *= min(length(place) / 3.0, 1.0);
    opacity *= 1.0 - smoothstep(0.6, 1.0, width / (pixel * VIEWPORT.w) / (fire.texel > 0.0 ? 0.06 : 0.025));
    float drawn = max(width, (fire.texel > 0.0 ? 1.0 : 2.2) * pixel * PIXEL_SIZE);
    ffl_ember = vec4(color * mix(3.2, 1.2, spent) * twinkle, opacity * width / drawn);
    if (fire.texel > 0.0) {
        gl_Position = project(place);
        gl_Position.xy += ffl_point * drawn * FOCAL / VIEWPORT.zw;
    } else {
        vec3 streak = place - ember_at(fire, start, flight, age - 0.05);
        vec3 sight = sight_to(place);
        mat2x3 card = facing(sight, normalize(streak + vec3(0.0, 1e-6, 0.0)));
        gl_Position = project(place + card * (0.5 * ffl_point * vec2(drawn, drawn + abs(dot(streak, card[1])))));
    }
    pass_fog(place);
}
