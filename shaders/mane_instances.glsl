// One view's manes, as src/view/mane_instance.c makes them. Positions are from the eye.
#include "vertex.glsl"
#include "mane.glsl"

#define CORNERS ffl_table1

struct Mane {
    vec4 screen; // low x, y, high x, y, from -1 to 1
    vec4 grid;   // the texels' origin on the screen, and how many there are to one of its units
    vec3 core;
    float scroll;
    vec3 tip;
    float strength;
    vec3 centre;
    float drift;
    vec3 sway; // how far the wind takes its tips
    uint mirrored;
    ivec3 first_rows; // of each part's joints
    float closeness;
};
struct Corner {
    vec3 position;
    uint bones;
    vec2 uv;
    vec4 weights;
};

Mane mane; // this instance's

#define BAND mix(FAR_BAND, CLOSE_BAND, mane.closeness)
#define SHAPE_ROW(row) FLOATS(FRAME_TABLE, FIRST_SHAPE + (row))

void read_mane()
{
    int row = FIRST_MANE + 7 * INSTANCE;
    vec4 core = FLOATS(FRAME_TABLE, row + 2), tip = FLOATS(FRAME_TABLE, row + 3);
    vec4 centre = FLOATS(FRAME_TABLE, row + 4);
    uvec4 sway = WORDS(FRAME_TABLE, row + 5), rows = WORDS(FRAME_TABLE, row + 6);
    mane = Mane(FLOATS(FRAME_TABLE, row), FLOATS(FRAME_TABLE, row + 1), core.rgb, core.w, tip.rgb, tip.w, centre.xyz,
                centre.w, uintBitsToFloat(sway.xyz), sway.w, ivec3(rows.xyz), uintBitsToFloat(rows.w));
}

Corner corner_at(int index)
{
    uvec4 first = WORDS(CORNERS, 2 * index), second = WORDS(CORNERS, 2 * index + 1);
    return Corner(uintBitsToFloat(first.xyz), first.w, uintBitsToFloat(second.xy),
                  vec4(second.zzww >> uvec4(0, 16, 0, 16) & 65535u) / 65535.0);
}

vec3 halo_color()
{
    return mix(mane.core, mane.tip, 0.6) * (BAND.w * min(mane.strength, 1.0) * range_fade(mane.centre));
}

vec3 by_joint(uint joint, vec3 position)
{
    int row = mane.first_rows[PART] + 3 * int(joint);
    return vec4(position, 1.0) * mat3x4(SHAPE_ROW(row), SHAPE_ROW(row + 1), SHAPE_ROW(row + 2));
}

vec3 posed(Corner corner)
{
    if (corner.weights == vec4(0.0))
        return by_joint(0u, corner.position);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; i++)
        if (corner.weights[i] > 0.0)
            sum += corner.weights[i] * by_joint(1u + (corner.bones >> 8 * i & 255u), corner.position);
    return sum / dot(corner.weights, vec4(1.0));
}

// Divided by z at each pixel, it is the place among the mane's texels.
vec3 on_grid(vec4 clip)
{
    return vec3((clip.xy - mane.grid.xy * clip.w) * mane.grid.zw, clip.w);
}
