// What the effects' vertex shaders share. An instance is one piece of one fire.
#include "effects.glsl"
#include "fog.glsl"

struct Effect {
    vec3 foot; float height; // from the eye; the flame's at full size
    vec3 axis; float radius;
    vec3 rim; float size;    // the share of its height that the flame has now
    vec3 middle; float puff;
    vec3 core; float texel;  // nodes; 0 = not pixel art
    vec2 velocity, slow_velocity;
    float lit_for, out_for, burning, intensity;
    float exposed, plume, swell; uint seed; // to the wind; the smoke's height, and its scale
    float tongue_radius, fades, bed_radius, bed_heat;
};
struct Piece {
    uint effect;
    float index, count, weight;
};
layout(std430, binding = 3) readonly buffer FflEffects { Effect ffl_effects[]; };
layout(std430, binding = 4) readonly buffer FflPieces { Piece ffl_pieces[]; };
layout(binding = 30) uniform sampler2D ffl_scene_depth;

uniform mat4 ffl_clip_from_eye;

flat out vec3 ffl_filter; // the built-in fog's transmittance
flat out vec3 ffl_haze;   // its inscatter; for the host's fog, from_eye

const vec4 NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);

vec4 project(vec3 from_eye)
{
    return ffl_clip_from_eye * vec4(from_eye, 1.0);
}

float nodes_a_pixel(vec3 from_eye)
{
    return max(project(from_eye).w, 1e-4) / FOCAL;
}

bool in_perspective()
{
    return transpose(ffl_clip_from_eye)[3].xyz != vec3(0.0);
}

// The way that the eye looks at a point, under any projection.
vec3 sight_to(vec3 from_eye)
{
    mat4 rows = transpose(ffl_clip_from_eye);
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

vec2 corner_of_quad()
{
    return vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
}

void pass_fog(vec3 from_eye)
{
#ifdef FFL_CUSTOM_FOG
    ffl_filter = vec3(1.0);
    ffl_haze = from_eye;
#else
    ffl_fog(from_eye, ffl_filter, ffl_haze);
#endif
}

// The share of a disc round the flame's source that no wall hides.
float source_seen(Effect fire)
{
    if (fire.fades == 0.0 || WINDOW_DEPTH.x == 0.0)
        return 1.0;
    vec3 source = fire.foot + vec3(0.0, 0.2 * fire.height, 0.0);
    vec4 clip = project_nearer(source, fire.radius + 0.1); // clear of its own holder
    if (clip.w <= 0.0)
        return 1.0;
    vec3 on_screen = clip.xyz / clip.w;
    vec2 pixel = (on_screen.xy * vec2(0.5, 0.5 * SCREEN_UP) + 0.5) * VIEWPORT.zw;
    float reach = max(0.15 * fire.height / nodes_a_pixel(source), 2.0);
    float depth = on_screen.z * WINDOW_DEPTH.x + WINDOW_DEPTH.y;
    float seen = 0.0;
    for (int i = 0; i < 16; i++) {
        vec2 tap = pixel + reach * sqrt((i + 0.5) / 16.0) * vec2(cos(2.4 * i), sin(2.4 * i));
        float wall = texelFetch(ffl_scene_depth, ivec2(VIEWPORT.xy + clamp(tap, vec2(0.0), VIEWPORT.zw - 1.0)), 0).r;
        seen += (wall - depth) * sign(fire.fades) >= 0.0 ? 1.0 / 16.0 : 0.0;
    }
    return seen;
}

// How strongly the fire burnt this long ago. A snuffed one dies away over `dying` seconds.
float burnt_ago(Effect fire, float age, float dying)
{
    float caught = smoothstep(0.0, 0.6, fire.lit_for - age);
    float left = 1.0 - smoothstep(0.0, dying, fire.out_for - age);
    return fire.burning > 0.0 ? max(caught, left) : min(caught, left);
}

// Where the air has carried what left the fire this long ago: never past 2.2 plumes, as the culling assumes.
vec3 drift_after(Effect fire, float age)
{
    float steps = clamp(2.0 * age - 1.0, 0.0, 6.999);
    vec2 wind = mix(DRIFT(int(steps)), DRIFT(int(steps) + 1), fract(steps));
    vec2 own = mix(fire.velocity, fire.slow_velocity, min(0.7 * age, 1.0));
    vec2 air = fire.exposed * (wind - own);
    vec2 moved = air * age / (1.0 + length(air) * 3.75 / (2.2 * fire.plume));
    return vec3(moved.x, 0.0, moved.y);
}
