#version 450 core
// One card of one fire an instance. The records are filled by src/render/mirror.c.
#include "flame_settings.glsl"
#include "fog.glsl"

struct Listed {
    uint fire, card, order;
};
struct Material {
    vec2 first_frame, cell_size, frame_size; // atlas texels
    float last_level, halo_reach;
    vec3 core;
    int columns, frame_count, frame;
};
struct Card {
    vec4 corner_and_u[4];
    vec4 v;
    vec4 area;
    uint material, cuts_halo;
};
struct Fire {
    ivec3 node;
    uint phase_bits;
    vec3 within_node;
    int frame;
    vec4 basis_and_tint[3];
};
layout(std430, binding = 4) readonly buffer FflList { Listed ffl_list[]; };
layout(std430, binding = 5) readonly buffer FflMaterials { Material ffl_materials[]; };
layout(std430, binding = 6) readonly buffer FflCards { Card ffl_cards[]; };
layout(std430, binding = 7) readonly buffer FflFires { Fire ffl_fires[]; };

uniform mat4 ffl_clip_from_eye;
uniform ivec3 ffl_eye_node;

out vec2 ffl_texel;
out vec3 ffl_filter;                  // the tint, and the built-in fog's transmittance
out vec3 ffl_haze;                    // the built-in fog's inscatter; for the host's fog, from_eye
flat out vec4 ffl_area;               // texels that the card may read
flat out vec4 ffl_core_and_last_level;
flat out vec4 ffl_cycles_and_fade;    // fade: halo gained a texel in from the card's edge

void main()
{
    Listed listed = ffl_list[gl_InstanceID];
    Fire fire = ffl_fires[listed.fire];
    Material material = ffl_materials[ffl_cards[listed.card].material];
    vec4 corner = ffl_cards[listed.card].corner_and_u[gl_VertexID];

    mat3 basis = mat3(fire.basis_and_tint[0].xyz, fire.basis_and_tint[1].xyz, fire.basis_and_tint[2].xyz);
    vec3 from_eye = vec3(fire.node - ffl_eye_node) + (fire.within_node - EYE_WITHIN_NODE) + basis * corner.xyz;
    gl_Position = ffl_clip_from_eye * vec4(from_eye, 1.0);

    // New art may have fewer frames than the one that a sprite's cell picked.
    int frame = fire.frame < 0 ? material.frame : fire.frame % material.frame_count;
    vec2 origin = material.first_frame + vec2(frame % material.columns, frame / material.columns) * material.cell_size;
    ffl_texel = origin + vec2(corner.w, ffl_cards[listed.card].v[gl_VertexID]) * material.frame_size;
    ffl_area = origin.xyxy + ffl_cards[listed.card].area * material.frame_size.xyxy;
    ffl_core_and_last_level = vec4(material.core, material.last_level);

    vec3 cycles = WAVE_CYCLES + vec3((uvec3(fire.phase_bits) >> uvec3(0, 10, 20)) & 1023u) / 1024.0;
#ifdef FFL_PLAIN
    cycles.x = flicker_at(cycles, 0.5);
#endif
    ffl_cycles_and_fade = vec4(cycles, ffl_cards[listed.card].cuts_halo != 0u ? 2.0 / material.halo_reach : 1e3);

    ffl_filter = vec3(fire.basis_and_tint[0].w, fire.basis_and_tint[1].w, fire.basis_and_tint[2].w);
#ifdef FFL_CUSTOM_FOG
    ffl_haze = from_eye;
#else
    vec3 transmittance;
    ffl_fog(from_eye, transmittance, ffl_haze);
    ffl_filter *= transmittance;
#endif
}
