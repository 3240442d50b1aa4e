// The placed fires, as src/render/mirror.c sends them, and one view's list of cards.
const int OUTLINE_ROWS = 6;
const uint CARD_TRIANGLE = 0u, CARD_RECTANGLE = 1u, CARD_OUTLINED = 2u;

struct Listed {
    uint fire, card, order;
};
struct Material {
    vec2 first_cell, cell_size, frame_size; // atlas texels
    float margin, last_level;
    vec3 flicker_response;
    int columns, frame_count, frame, first_outline;
};
struct Card {
    vec4 corner_and_u[3]; // of a rectangle: top left, top right, bottom left
    vec3 v;
    uint material;
    float top_v, foot_v;
    uint kind, encloses_others;
};
struct Fire {
    ivec3 node;
    uint phase_bits;
    vec3 within_node;
    int frame;
    vec4 basis_and_tint[3];
};
struct Outline {
    float top, bottom;
    vec2 sides[OUTLINE_ROWS];
};
layout(std430, binding = 3) readonly buffer FflList { Listed ffl_list[]; };
layout(std430, binding = 4) readonly buffer FflMaterials { Material ffl_materials[]; };
layout(std430, binding = 5) readonly buffer FflCards { Card ffl_cards[]; };
layout(std430, binding = 6) readonly buffer FflFires { Fire ffl_fires[]; };
layout(std430, binding = 7) readonly buffer FflOutlines { Outline ffl_outlines[]; };
