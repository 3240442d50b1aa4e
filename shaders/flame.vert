// Each entry is one card of one fire, drawn as a quad or as rows that hug the current frame, and an instance is
// a batch of entries. A field of fire is bound by its fragments, so the flicker, the fog and the mip level are
// all worked out here.
#include "vertex.glsl"
#include "flame_settings.glsl"
#include "cards.glsl"
#include "fog.glsl"
#include "impostor.glsl"
#include "lean.glsl"

// This vertex's.
uvec4 entry;
int side, row;
vec2 strengths; // of the halo and the opacity
bool mirrored = false;
float nearer = 0.0; // nodes along its ray, for its depth alone
vec2 one_depth = vec2(0.0); // clip z and w; with a w of 0, it has its own

#ifdef FFL_VARIED
#include "varied.glsl"
#endif

uint one_word(vec2 halves)
{
    return uint(halves.x + 0.5) | uint(halves.y + 0.5) << 16;
}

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
// A plain card among outlined ones repeats its last row.
vec2 place_on_card(Card card, bool in_rows, int outline, vec2 first_texel, mat2 texel_edges, float slack)
{
    if (card.kind == CARD_TRIANGLE)
        return row > 0 ? vec2(0.0, 1.0) : vec2(side, 0.0);
    float down = in_rows ? float(row) / float(OUTLINE_ROWS - 1) : min(float(row), 1.0);
    float limit = side == 0 ? card.piece.x : card.piece.y;
    if (card.kind != CARD_OUTLINED || !in_rows)
        return vec2(limit, down);
    vec2 size = vec2(texel_edges[0].x, texel_edges[1].y);
    vec4 outline_row = FLOATS(OUTLINES, outline * OUTLINE_ROWS + row);
    float y = outline_row.z + (row == 0 ? -slack : row == OUTLINE_ROWS - 1 ? slack : 0.0);
    float x = (side == 0) != mirrored ? outline_row.x - slack : outline_row.y + slack;
    vec2 shares = (vec2(x, y) - first_texel) / size;
    shares.x = mirrored ? 1.0 - shares.x : shares.x;
    shares = clamp(shares, vec2(card.piece.x, 0.0), vec2(card.piece.y, 1.0));
    return vec2(limit == float(side) ? shares.x : limit, shares.y); // two pieces meet exactly at their cut
}

// The far sides of a fire on the floor give up their halo. It would lie under those of the four quads
// in front, where it pales the flame and adds to a field's blending.
float halo_share(Card card, mat3 basis, vec3 ray)
{
    vec3 outwards = basis * ((card.second.xyz + card.third.xyz) * vec3(1.0, 0.0, 1.0));
    float away = dot(outwards, ray) / max(length(outwards) * length(ray), 1e-6);
    return card.encloses_others ? 1.0 - smoothstep(0.1, 0.5, away) : 1.0;
}

bool shows_its_back(vec3 front, mat3 basis, vec3 ray)
{
    // Normals move by the inverse transpose: the cofactors, with the determinant's sign.
    mat3 cofactors = mat3(cross(basis[1], basis[2]), cross(basis[2], basis[0]), cross(basis[0], basis[1]));
    return dot(cofactors * front, ray) * dot(basis[0], cofactors[0]) > 0.0;
}

mat3 leaning(Card card, Fire fire)
{
    vec2 air = ((entry.z & ENTRY_INDOORS) == 0u ? WIND : vec2(0.0)) - fire.velocity;
    if (card.diameter <= 0.0 || air == vec2(0.0) || !IN_THE_WIND)
        return mat3(1.0);
    // Pixel art that leans as far as a real flame only looks sheared.
    // In a blaze that is left to the tongues.
    vec2 lean = ((entry.z & ENTRY_VARIED) == 0u ? 0.7 : 0.25) * ffl_lean(air, fire.diameter > 0.0 ? fire.diameter : card.diameter * length(fire.basis[0]));
    return mat3(1.0, 0.0, 0.0, lean.x, sqrt(1.0 - dot(lean, lean)), lean.y, 0.0, 0.0, 1.0);
}

// Nodes from its floor, below which the fires in front hide it: see src/view/screening.h.
float hidden_height(Card card, Fire fire)
{
    float eye = 0.5 - fire.from_eye.y; // above that floor
    if ((entry.z & ENTRY_SCREENED) == 0u || eye < 0.0)
        return 0.0;
    // The ray from there to the eye must still be in the dense part when it has passed them.
    float passed = 1.5 / length(fire.from_eye.xz);
    return clamp((card.dense_height - passed * eye) / (1.0 - passed), 0.0, card.dense_height);
}

// These two return the vertex from the eye, and its height in the flame.
vec4 impostor_vertex(Card card, Fire fire, float size, vec3 ray)
{
    vec3 centre = card.first.xyz;
    vec3 ahead = normalize(ray);
    // A field of larger fires looks the same, once it is sunk until the height that the eye sees down to is level with the others'.
    float merged = float(1u << (entry.z >> 24 & 3u));
    float sunk = (merged - 1.0) * mix(card.anchor.y, centre.y, 1.5 * size);
    fire.from_eye.y -= sunk;
    fire.basis *= merged;
    float width = length(fire.basis[0]);
    vec2 turned = ahead.xz * mat2(fire.basis[0].xz, fire.basis[2].xz);
    vec2 picture = picture_for(vec3(turned.x, ahead.y, turned.y), float(entry.w & 255u) / 800.0 - 0.16);
    mat2x3 pictured = picture_axes(picture);
    vec2 reach = vec2(picture_reach(pictured[0], card.second), picture_reach(pictured[1], card.second));
    vec3 across = ahead.xz == vec2(0.0) ? vec3(1.0, 0.0, 0.0) : normalize(vec3(ahead.z, 0.0, -ahead.x));
    // What has sunk below the floor would hang from a field's edge. From above it is needed, to fill the field.
    float hanging = (sunk - (merged - 1.0) * card.anchor.y) / max(size * merged, 0.01) * smoothstep(0.75, 0.95, pictured[1].y);
    float foot = hanging + hidden_height(card, fire);
    vec2 corner = vec2(side, row > 0 ? 1.0 : min(0.5 * foot * pictured[1].y / reach.y, 1.0));
    if ((entry.z & ENTRY_SCREENED) != 0u)
        corner.x = mix(0.08, 0.92, corner.x); // about its halo
    vec3 own = centre + mat2x3(across, cross(ahead, across)) * (reach * (2.0 * corner - 1.0)) - card.anchor;
    own *= vec3(width, size * fire.basis[1].y, width);
    vec3 from_eye = fire.from_eye + fire.basis[1].y * card.anchor + leaning(card, fire) * own;

    float w = PARALLEL_RAYS ? 1.0 : dot(FORWARD, fire.from_eye);
    float level = log2(PICTURE_PIXELS * max(w, 1e-3) / (2.0 * reach.y * fire.basis[1].y * FOCAL_PIXELS)) - 0.5;
    ffl_card.xyz = uvec3(0u, 0u, floatBitsToUint(level));
    strengths = vec2(0.1, 1.0) * min(1.25 * size, 1.0); // a weak fire's flames are narrower too
    ffl_uv = (picture + corner + vec2(0.0, SLOPES * card.first.w)) / vec2(BEARINGS, SLOPES * IMPOSTOR_SLOTS);
    nearer = width * card.second.x; // or the ground would hide its near foot
    return vec4(from_eye, 0.15 + 0.45 * corner.y);
}

vec4 card_vertex(Card card, Material material, Fire fire, float size, vec3 ray)
{
    // A blaze's fires run ahead of their material's frame, and may pass its last.
    int frame = fire.frame < 0 ? material.frame : fire.frame % material.frame_count;
    vec3 anchor = fire.from_eye + fire.basis * card.anchor;
    if (card.front != vec3(0.0) && shows_its_back(card.front, fire.basis, PARALLEL_RAYS ? ray : anchor))
        size = 0.0;
    mat3 shape = leaning(card, fire) * (size * fire.basis);
    vec4 corner = card.first;
    vec4 first_edge = card.second - corner;
    vec4 second_edge = card.third - corner;
    vec3 first_from_eye = anchor + shape * (corner.xyz - card.anchor);
    mat2x3 edges = shape * mat2x3(first_edge.xyz, second_edge.xyz);
    vec2 first_texel = material.margin + vec2(corner.w, card.v.x) * material.frame_size;
    mat2 texel_edges = mat2(vec2(first_edge.w, card.v.y - card.v.x) * material.frame_size,
                            vec2(second_edge.w, card.v.z - card.v.x) * material.frame_size);

    vec4 centre = project(first_from_eye + edges * vec2(0.5));
    float texels_per_pixel = footprint(centre, mat3x4(CLIP_FROM_EYE) * edges, texel_edges);
    float level = min(log2(max(texels_per_pixel, 0.0625)), material.last_level);
    strengths = vec2(HALO_STRENGTH * halo_share(card, fire.basis, ray), FLAME_SHARE) * min(4.0 * size, 1.0);
    // A card that is edge on, and under a pixel wide, would take a depth bias that brought it through a wall.
    // So all of it gets its centre's depth, which has no slope.
    vec3 normal = cross(edges[0], edges[1]), sight = PARALLEL_RAYS ? ray : first_from_eye;
    if (texels_per_pixel > material.frame_size.x && abs(dot(normal, sight)) < 0.06 * length(normal) * length(sight))
        one_depth = centre.zw;
    ffl_card.z = floatBitsToUint(texels_per_pixel < 1.0 ? -1.0 / max(texels_per_pixel, 1e-4) : level);

    bool in_rows = (entry.z & ENTRY_OUTLINED) != 0u;
    float slack = max(exp2(level) - 0.5, 0.0);
    vec2 shares = place_on_card(card, in_rows, material.first_outline + frame, first_texel, texel_edges, slack);
    float hidden = hidden_height(card, fire);
    if (hidden > 0.0) // and its halo to either side, which lies over its neighbours' flames
        shares = clamp(shares, vec2(-corner.w / first_edge.w, 0.0), vec2((1.0 - corner.w) / first_edge.w, (hidden - 0.5 - corner.y) / second_edge.y));
#ifdef FFL_VARIED
    shares = without_halo(card, material, first_texel, texel_edges, shares);
#endif
    vec2 texel = first_texel + texel_edges * shares;
    vec2 cell = material.first_cell + vec2(frame % material.columns, frame / material.columns) *
                                          vec2(3, material.subdivision) * material.plane_size;
    ffl_uv = texel;
#ifdef FFL_VARIED
    lay_grid(card, material, edges, texel_edges, texel);
#endif
    ffl_card.xy = uvec2(one_word(cell), one_word(material.plane_size) | uint(material.subdivision - 1) << 31);
    float v = (texel.y - material.margin) / material.frame_size.y;
    float height = in_rows ? clamp((card.foot_v - v) / max(card.foot_v - card.top_v, 1e-4), 0.0, 1.0) : 0.6 - 0.45 * shares.y;
    return vec4(first_from_eye + edges * shares, height);
}

void main()
{
    // As src/view/card_draws.c packs it: the first entry and the count, and then where any sizes are.
    uvec4 two_batches = WORDS(FRAME_TABLE, FIRST_BATCH + (INSTANCE >> 1));
    uvec2 batch = (INSTANCE & 1) == 0 ? two_batches.xy : two_batches.zw;
    int nth = AS_LADDERS ? VERTEX / (2 * OUTLINE_ROWS) : VERTEX >> 2;
    gl_Position = NOWHERE;
    if (nth >= int(batch.x & 31u))
        return;
    side = VERTEX & 1;
    row = (VERTEX >> 1) - nth * (AS_LADDERS ? OUTLINE_ROWS : 2);
    int entry_row = int(batch.x >> 5) + nth;
    entry = WORDS(ENTRIES, entry_row);

    Fire fire = fire_of(entry, entry_row);
    Card card = card_at(int(entry.z & ENTRY_CARD));
    Material material = material_at(card.material);
    float size = size_of(entry, int(batch.y));
#ifdef FFL_VARIED
    vary(card, material, fire, size);
#endif
    vec3 ray = PARALLEL_RAYS ? FORWARD : fire.from_eye;
    vec4 vertex = card.kind == CARD_IMPOSTOR ? impostor_vertex(card, fire, size, ray) : card_vertex(card, material, fire, size, ray);
    vec3 from_eye = vertex.xyz;
    float fade = range_fade(fire.from_eye + fire.basis * card.anchor);
    ffl_card.w = one_word(strengths * fade * 65535.0);
    if (fade > 0.0 && material.texels_a_node > 0.0)
        gl_Position = project(from_eye - nearer * (PARALLEL_RAYS ? FORWARD : from_eye / max(length(from_eye), 1e-6)));
    if (one_depth.y > 0.0)
        gl_Position.z = gl_Position.w * one_depth.x / one_depth.y;

    float brightest = max(max(fire.tint.r, fire.tint.g), max(fire.tint.b, 1e-4));
    ffl_filter = mix(fire.tint, vec3(brightest), fire.recoloured);
#ifndef FFL_LINEAR
    uvec3 hue = uvec3(fire.recoloured * fire.tint / brightest * 1023.0 + 0.5) << uvec3(0, 10, 20);
    ffl_hue = hue.r | hue.g | hue.b;
#endif
#ifndef FFL_CUTOUT
    ffl_filter *= 1.0 + flicker_at(entry.w, vertex.w) * material.flicker_response;
#endif
#ifdef FFL_CUSTOM_FOG
    ffl_from_eye = from_eye;
#elif defined(FFL_LINEAR)
    vec3 transmittance, inscatter;
    ffl_fog(from_eye, transmittance, inscatter);
    ffl_through_fog = transmittance.r;
#else
    ffl_fog(from_eye, ffl_transmittance, ffl_inscatter);
#endif
}
