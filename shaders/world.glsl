// The materials and cards as src/render/mirror.c sends them, and entries as src/fires/entries.c lists them.
const int OUTLINE_ROWS = 6;
const uint CARD_TRIANGLE = 0u, CARD_RECTANGLE = 1u, CARD_OUTLINED = 2u, CARD_IMPOSTOR = 3u;
const uint ENTRY_POSED = 0x80000000u, ENTRY_OUTLINED = 0x40000000u;

struct Material {
    vec2 first_cell, cell_size, frame_size; // atlas texels
    float margin, last_level;
    vec3 flicker_response;
    int columns, frame_count, frame, first_outline;
};
struct Card {
    vec4 corner_and_u[3]; // of a rectangle: top left, top right, bottom left; of an impostor: middle and slot, half size
    vec3 v;
    uint material;
    vec3 anchor; // what it shrinks towards
    uint kind;
    vec3 front; // zero = both sides show
    uint encloses_others;
    vec2 piece; // the shares of its width that this card draws
    float top_v, foot_v;
    float diameter; // 0 = out of the wind
};
struct Outline {
    float top, bottom;
    vec2 sides[OUTLINE_ROWS];
};
layout(std430, binding = 3) readonly buffer FflEntries { uvec4 ffl_entries[]; };
layout(std430, binding = 4) readonly buffer FflMaterials { Material ffl_materials[]; };
layout(std430, binding = 5) readonly buffer FflCards { Card ffl_cards[]; };
layout(std430, binding = 6) readonly buffer FflOutlines { Outline ffl_outlines[]; };

struct Fire {
    vec3 from_eye;
    mat3 basis;
    vec3 tint;
    vec2 velocity;
    float diameter, recoloured;
    int frame;
};

Fire fire_of(uvec4 entry, ivec3 eye_node, vec3 eye_within_node)
{
    if ((entry.z & ENTRY_POSED) == 0u) {
        // The entry has only the low 16 bits of its half nodes, which is enough for a difference.
        ivec3 half_nodes = ivec3((uvec3(entry.x, entry.x >> 16, entry.y) - 2u * uvec3(eye_node)) << 16) >> 16;
        return Fire(0.5 * vec3(half_nodes) - eye_within_node, mat3(1.0), vec3(1.0), vec2(0.0), 0.0, 0.0, -1);
    }
    ivec4 node = ivec4(ffl_entries[entry.x]);
    vec4 within = uintBitsToFloat(ffl_entries[entry.x + 1u]);
    vec4 x = uintBitsToFloat(ffl_entries[entry.x + 2u]);
    vec4 y = uintBitsToFloat(ffl_entries[entry.x + 3u]);
    vec4 z = uintBitsToFloat(ffl_entries[entry.x + 4u]);
    vec4 motion = uintBitsToFloat(ffl_entries[entry.x + 5u]);
    return Fire(vec3(node.xyz - eye_node) + (within.xyz - eye_within_node), mat3(x.xyz, y.xyz, z.xyz),
                vec3(x.w, y.w, z.w), motion.xy, motion.z, within.w, node.w);
}
