// One view's manes, as src/mane/mane_list.c makes them. Positions are from the eye.
struct Mane {
    vec4 screen; // low x, y, high x, y, from -1 to 1
    vec4 grid;   // the texels' origin on the screen, and how many there are to one of its units
    vec3 core;
    float scroll;
    vec3 tip;
    float strength;
    vec3 centre;
    float drift;
    vec3 half_size;
    float noise_scale;
    vec3 sway; // how far the wind takes a mesh's tips
    uint mirrored;
    ivec3 first_rows; // for each part: its strips, or its joints
    float closeness;
};
struct Corner {
    vec3 position;
    uint bones;
    vec2 uv;
    uvec2 weights;
};
layout(std430, binding = 3) readonly buffer FflManes { Mane ffl_manes[]; };
layout(std430, binding = 4) readonly buffer FflRows { vec4 ffl_rows[]; };
layout(std430, binding = 5) readonly buffer FflCorners { Corner ffl_corners[]; };

uniform mat4 ffl_clip_from_eye;

#define MANE ffl_manes[FIRST_MANE + gl_InstanceID]

#define BAND mix(FAR_BAND, CLOSE_BAND, MANE.closeness)

// What is generated is drawn as indexed quads.
vec2 quad_corner()
{
    return vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
}

vec3 halo_color()
{
    return mix(MANE.core, MANE.tip, 0.6) * (BAND.w * min(MANE.strength, 1.0));
}

vec3 by_joint(uint joint, vec3 position)
{
    int row = MANE.first_rows[PART] + 3 * int(joint);
    return vec4(position, 1.0) * mat3x4(ffl_rows[row], ffl_rows[row + 1], ffl_rows[row + 2]);
}

vec3 posed(Corner corner)
{
    if (corner.weights == uvec2(0u))
        return by_joint(0u, corner.position);
    vec4 weights = vec4(unpackUnorm2x16(corner.weights.x), unpackUnorm2x16(corner.weights.y));
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; i++)
        if (weights[i] > 0.0)
            sum += weights[i] * by_joint(1u + (corner.bones >> 8 * i & 255u), corner.position);
    return sum / dot(weights, vec4(1.0));
}

// Divided by z at each pixel, it is the place among the mane's texels.
vec3 on_grid(vec4 clip)
{
    return vec3((clip.xy - MANE.grid.xy * clip.w) * MANE.grid.zw, clip.w);
}

// Beyond that, the stencil may hold another mane's silhouette.
void keep_to_own_rectangle()
{
    vec4 inside = vec4(gl_Position.xy, -gl_Position.xy) + vec4(-MANE.screen.xy, MANE.screen.zw) * gl_Position.w;
    gl_ClipDistance[0] = inside.x;
    gl_ClipDistance[1] = inside.y;
    gl_ClipDistance[2] = inside.z;
    gl_ClipDistance[3] = inside.w;
}
