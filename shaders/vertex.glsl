// What every vertex shader starts with. A table is an array of 16-byte rows: a storage buffer where there
// are such, and otherwise a texture 1,024 wide.
#include "inputs.glsl"

#define VERTEX_STAGE
#define VARYING out

#ifdef VULKAN
#define VERTEX gl_VertexIndex
#define INSTANCE gl_InstanceIndex
#else
#define VERTEX gl_VertexID
#define INSTANCE gl_InstanceID
#endif

#if __VERSION__ >= 450
layout(std430, binding = 3) readonly buffer FflTable0 { uvec4 ffl_table0[]; };
layout(std430, binding = 4) readonly buffer FflTable1 { uvec4 ffl_table1[]; };
layout(std430, binding = 5) readonly buffer FflTable2 { uvec4 ffl_table2[]; };
layout(std430, binding = 6) readonly buffer FflTable3 { uvec4 ffl_table3[]; };
#define WORDS(table, row) table[row]
#else
uniform usampler2D ffl_table0, ffl_table1, ffl_table2, ffl_table3;
#define WORDS(table, row) texelFetch(table, ivec2((row) & 1023, (row) >> 10), 0)
#endif
#define FLOATS(table, row) uintBitsToFloat(WORDS(table, row))
#define FRAME_TABLE ffl_table0

const vec4 NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);

vec4 project(vec3 from_eye)
{
    return CLIP_FROM_EYE * vec4(from_eye, 1.0);
}

// 1, and down to 0 at the draw distance or the fog's end, so that nothing pops where it is culled.
float range_fade(vec3 from_eye)
{
    return clamp(RANGE_FADE.x - RANGE_FADE.y * length(from_eye), 0.0, 1.0);
}

// 0 or 1 along each side, in a strip of one quad and in a list of quads.
vec2 quad_corner()
{
    return vec2(VERTEX & 1, VERTEX >> 1 & 1);
}
