// For vertex shaders whose cards turn to the eye.
#include "vertex.glsl"
#include "effects.glsl"
#include "flat_fog.glsl"

float nodes_a_pixel(vec3 from_eye)
{
    return max(project(from_eye).w, 1e-4) / FOCAL;
}

bool in_perspective()
{
    return transpose(CLIP_FROM_EYE)[3].xyz != vec3(0.0);
}

// The way that the eye looks at a point, under any projection.
vec3 sight_to(vec3 from_eye)
{
    mat4 rows = transpose(CLIP_FROM_EYE);
    if (in_perspective())
        return normalize(from_eye + vec3(0.0, 0.0, 1e-6));
    vec3 forward = normalize(cross(rows[0].xyz, rows[1].xyz));
    return dot(forward, from_eye) < 0.0 ? -forward : forward;
}

// Right and up, across a line of sight, with up as near to `upwards` as it can be.
mat2x3 facing(vec3 sight, vec3 upwards)
{
    vec3 right = normalize(cross(sight, upwards) + 1e-3 * cross(sight, vec3(0.31, 0.0, -0.95)));
    return mat2x3(right, cross(right, sight));
}

// Keeps the point's place on the screen, and gives it the depth of one that much nearer.
vec4 project_nearer(vec3 from_eye, float nodes)
{
    vec4 clip = project(from_eye);
    vec3 sight = sight_to(from_eye);
    vec4 nearer = project(from_eye - sight * min(nodes, 0.5 * dot(sight, from_eye)));
    if (nearer.w > 1e-6)
        clip.z = nearer.z / nearer.w * clip.w;
    return clip;
}
