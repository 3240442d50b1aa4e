// The materials, cards and outlines that src/view/gpu_copy.c sends, and the entries of src/view/entries.c.
#define ENTRIES ffl_table1
#define CARDS ffl_table2
#define OUTLINES ffl_table3 // a row of the table for each of a frame's rows: left, right and y

const int OUTLINE_ROWS = 6;
const uint CARD_TRIANGLE = 0u, CARD_RECTANGLE = 1u, CARD_OUTLINED = 2u, CARD_IMPOSTOR = 3u;
const uint ENTRY_POSED = 0x80000000u, ENTRY_OUTLINED = 0x40000000u, ENTRY_INDOORS = 0x20000000u;
const uint ENTRY_VARIED = 0x18000000u; // two bits: 0, or 1 and as many as two fires that stand above it
const uint ENTRY_SCREENED = 0x04000000u, ENTRY_CARD = 0x00FFFFFFu; // between them, two bits of merging

struct Material {
    vec2 first_cell, plane_size, frame_size; // atlas texels, as src/art/sheet.h has them
    float margin, last_level;
    vec3 flicker_response;
    float texels_a_node; // 0 = it is not in the atlas
    int columns, subdivision, frame_count, frame, first_outline;
};

Material material_at(int index)
{
    int row = FIRST_MATERIAL + 4 * index;
    vec4 cell = FLOATS(FRAME_TABLE, row), frame = FLOATS(FRAME_TABLE, row + 1), response = FLOATS(FRAME_TABLE, row + 2);
    ivec4 counts = ivec4(WORDS(FRAME_TABLE, row + 3));
    return Material(cell.xy, cell.zw, frame.xy, frame.z, frame.w, response.xyz, response.w, counts.x >> 1,
                    1 + (counts.x & 1), counts.y, counts.z, counts.w);
}

struct Card {
    // With u in w. Of a rectangle: top left, top right, bottom left; of an impostor: middle and slot, half size and radius.
    vec4 first, second, third;
    vec3 v;
    int material;
    vec3 anchor; // what it shrinks towards
    uint kind;
    vec3 front; // zero = both sides show
    bool encloses_others, clings;
    vec2 piece; // the shares of its width that this card draws
    float top_v, foot_v;
    float diameter; // 0 = out of the wind
    float dense_height; // nodes from its fire's floor
};

Card card_at(int index)
{
    int row = 7 * index;
    uvec4 v = WORDS(CARDS, row + 3), anchor = WORDS(CARDS, row + 4);
    vec4 front = FLOATS(CARDS, row + 5), shares = FLOATS(CARDS, row + 6);
    return Card(FLOATS(CARDS, row), FLOATS(CARDS, row + 1), FLOATS(CARDS, row + 2), uintBitsToFloat(v.xyz), int(v.w),
                uintBitsToFloat(anchor.xyz), anchor.w & 3u, front.xyz, (anchor.w & 4u) != 0u, (anchor.w & 8u) != 0u,
                shares.xy, shares.z, shares.w, front.w, float(anchor.w >> 8) / 256.0);
}

struct Fire {
    vec3 from_eye;
    mat3 basis;
    vec3 tint;
    vec2 velocity;
    float diameter, recoloured;
    int frame;
};

Fire fire_of(uvec4 entry, int entry_row)
{
    if ((entry.z & ENTRY_POSED) == 0u) {
        // The entry has only the low 16 bits of its half nodes, which is enough for a difference.
        ivec3 half_nodes = ivec3((uvec3(entry.x, entry.x >> 16, entry.y) - 2u * uvec3(EYE_NODE)) << 16) >> 16;
        return Fire(0.5 * vec3(half_nodes) - EYE_WITHIN_NODE, mat3(1.0), vec3(1.0), vec2(0.0), 0.0, 0.0, -1);
    }
    int row = entry_row + int(entry.x);
    ivec4 node = ivec4(WORDS(ENTRIES, row));
    vec4 within = FLOATS(ENTRIES, row + 1), motion = FLOATS(ENTRIES, row + 5);
    vec4 x = FLOATS(ENTRIES, row + 2), y = FLOATS(ENTRIES, row + 3), z = FLOATS(ENTRIES, row + 4);
    return Fire(vec3(node.xyz - EYE_NODE) + (within.xyz - EYE_WITHIN_NODE), mat3(x.xyz, y.xyz, z.xyz),
                vec3(x.w, y.w, z.w), motion.xy, motion.z, within.w, node.w);
}

// With a row of sizes, counted from 1, the entry has its fire's number among those.
float size_of(uvec4 entry, int sizes_row)
{
    uint size = entry.y >> 16;
    if (sizes_row > 0)
        size = WORDS(ENTRIES, sizes_row - 1 + int(size >> 3))[size >> 1 & 3u] >> 16u * (size & 1u) & 65535u;
    return float(size) / 32768.0;
}
