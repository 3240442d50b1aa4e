// A bed of coals is a square on the ground at its fire's foot. Among blocks it is a piece for each node.
#include "effects_vertex.glsl"

centroid out vec2 ffl_point; // nodes from the middle
flat out vec4 ffl_bed;       // radius, heat, the art's texel, opacity
flat out vec4 ffl_firelight; // and the fire's breath
flat out vec2 ffl_draught;
flat out uint ffl_seed;

void main()
{
    Piece piece = piece_at(FIRST_PIECE + INSTANCE);
    Effect fire = effect_of(piece);
    ffl_point = (2.0 * quad_corner() - 1.0) * 1.25 * fire.bed_radius;
    if (piece.index > 0.0)
        ffl_point = vec2(ivec2(piece.index) >> ivec2(0, 4) & 15) - 8.5 + quad_corner();
    vec3 corner = fire.foot + vec3(ffl_point.x, 0.004 + piece.count, ffl_point.y);
    gl_Position = project(corner);
    ffl_bed = vec4(fire.bed_radius, fire.bed_heat, fire.texel, piece.weight * range_fade(fire.foot));
    float strength = fire.size * fire.size;
    ffl_firelight = vec4(fire.middle * strength * fire.puff, mix(1.0, fire.puff, strength));
    ffl_draught = TAU * vec2(cycle_at(0.3), cycle_at(0.47));
    ffl_seed = fire.seed;
    pass_fog(fire.foot);
}
