#version 450 core
// One card of one fire an instance, as a strip of rows that hugs the current frame. A field of fire is
// bound by its fragments, so the flicker, the fog and the mip level are all worked out here.
#include "flame_settings.glsl"
#include "fog.glsl"
#include "world.glsl"

uniform mat4 ffl_clip_from_eye;
uniform ivec3 ffl_eye_node;

// Centroid: under multisampling, a pixel's centre can lie outside the card, in another frame's cell.
centroid out vec2 ffl_uv;
centroid out vec3 ffl_filter; // the tint, the flicker and the built-in fog's transmittance
centroid out vec3 ffl_haze;   // the built-in fog's inscatter; for the host's fog, from_eye
flat out float ffl_level;
flat out float ffl_halo_strength;

// The twin of ffl_flicker in src/model/flicker.c.
float flicker_at(uint phase_bits, float height)
{
    vec3 phases = vec3((uvec3(phase_bits) >> uvec3(0, 10, 20)) & 1023u) / 1024.0;
    vec3 waves = sin(6.28318530718 * (WAVE_CYCLES + phases - WAVE_CYCLES_PER_FLAME * height));
    return dot(waves, WAVE_AMPLITUDES) * mix(FLICKER_AT_FOOT, 1.0, height);
}

// Texels a pixel at the card's centre, along the worse of the screen's axes.
float footprint(vec4 centre, mat2x4 clip_edges, mat2 texel_edges)
{
    centre.w = max(centre.w, 1e-4);
    vec2 on_screen = clamp(centre.xy / centre.w, -1.0, 1.0);
    mat2 pixel_edges = mat2((clip_edges[0].xy - on_screen * clip_edges[0].w) * HALF_VIEWPORT,
                            (clip_edges[1].xy - on_screen * clip_edges[1].w) * HALF_VIEWPORT) / centre.w;
    mat2 adjugate = mat2(pixel_edges[1].y, -pixel_edges[0].y, -pixel_edges[1].x, pixel_edges[0].x);
    mat2 steps = texel_edges * adjugate;
    return max(length(steps[0]), length(steps[1])) / max(abs(determinant(pixel_edges)), 1e-12);
}

// This vertex as shares of the card's two edges. `slack` is how far a coarse mip spreads, in texels.
vec2 place_on_card(uint kind, int outline, vec2 first_texel, mat2 texel_edges, float slack)
{
    int side = gl_VertexID & 1;
    int row = gl_VertexID >> 1;
    if (kind == CARD_TRIANGLE)
        return row > 0 ? vec2(0.0, 1.0) : vec2(side, 0.0);
    float down = PLAIN ? float(row) : float(row) / float(OUTLINE_ROWS - 1);
    if (kind == CARD_RECTANGLE || PLAIN)
        return vec2(side, down);
    vec2 size = vec2(texel_edges[0].x, texel_edges[1].y);
    float y = mix(ffl_outlines[outline].top, ffl_outlines[outline].bottom, down);
    y += row == 0 ? -slack : row == OUTLINE_ROWS - 1 ? slack : 0.0;
    float x = ffl_outlines[outline].sides[row][side] + (side == 0 ? -slack : slack);
    return clamp((vec2(x, y) - first_texel) / size, 0.0, 1.0);
}

// The far sides of a fire on the floor give up their halo. It would lie under those of the four quads
// in front, where it pales the flame and adds to a field's blending.
float halo_share(Card card, mat3 basis, vec3 fire_from_eye)
{
    vec3 outwards = basis * ((card.corner_and_u[1].xyz + card.corner_and_u[2].xyz) * vec3(1.0, 0.0, 1.0));
    float away = dot(outwards, fire_from_eye) / max(length(outwards) * length(fire_from_eye), 1e-6);
    return card.encloses_others != 0u ? 1.0 - smoothstep(0.1, 0.5, away) : 1.0;
}

void main()
{
    Listed listed = ffl_list[gl_InstanceID];
    Fire fire = ffl_fires[listed.fire];
    Card card = ffl_cards[listed.card];
    Material material = ffl_materials[card.material];
    // New art may have fewer frames than the one that a sprite's cell picked.
    int frame = fire.frame < 0 ? material.frame : fire.frame % material.frame_count;

    mat3 basis = mat3(fire.basis_and_tint[0].xyz, fire.basis_and_tint[1].xyz, fire.basis_and_tint[2].xyz);
    vec4 corner = card.corner_and_u[0];
    vec4 first_edge = card.corner_and_u[1] - corner;
    vec4 second_edge = card.corner_and_u[2] - corner;
    vec3 fire_from_eye = vec3(fire.node - ffl_eye_node) + (fire.within_node - EYE_WITHIN_NODE);
    vec3 first_from_eye = fire_from_eye + basis * corner.xyz;
    mat2x3 edges = basis * mat2x3(first_edge.xyz, second_edge.xyz);
    vec2 first_texel = material.margin + vec2(corner.w, card.v.x) * material.frame_size;
    mat2 texel_edges = mat2(vec2(first_edge.w, card.v.y - card.v.x) * material.frame_size,
                            vec2(second_edge.w, card.v.z - card.v.x) * material.frame_size);

    vec4 centre = ffl_clip_from_eye * vec4(first_from_eye + edges * vec2(0.5), 1.0);
    float texels_per_pixel = footprint(centre, mat3x4(ffl_clip_from_eye) * edges, texel_edges);
    ffl_level = min(log2(max(texels_per_pixel, 0.25)), material.last_level);
    float slack = max(exp2(ffl_level) - 2.0, 0.0);

    vec2 shares = place_on_card(card.kind, material.first_outline + frame, first_texel, texel_edges, slack);
    vec3 from_eye = first_from_eye + edges * shares;
    gl_Position = ffl_clip_from_eye * vec4(from_eye, 1.0);
    vec2 texel = first_texel + texel_edges * shares;
    vec2 cell = material.first_cell + vec2(frame % material.columns, frame / material.columns) * material.cell_size;
    ffl_uv = (cell + texel) * ATLAS_TEXEL;

    ffl_halo_strength = HALO_STRENGTH * halo_share(card, basis, fire_from_eye);
    ffl_filter = vec3(fire.basis_and_tint[0].w, fire.basis_and_tint[1].w, fire.basis_and_tint[2].w);
#ifndef FFL_CUTOUT
    float v = (texel.y - material.margin) / material.frame_size.y;
    float height = PLAIN ? 0.5 : clamp((card.foot_v - v) / max(card.foot_v - card.top_v, 1e-4), 0.0, 1.0);
    ffl_filter *= 1.0 + flicker_at(fire.phase_bits, height) * material.flicker_response;
#endif
#ifdef FFL_CUSTOM_FOG
    ffl_haze = from_eye;
#else
    vec3 transmittance;
    ffl_fog(from_eye, transmittance, ffl_haze);
    ffl_filter *= transmittance;
#endif
}
