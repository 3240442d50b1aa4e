// What the effects' vertex shaders share. An instance is one piece of one fire.
#include "facing.glsl"

// Rows of the frame's table.
#define FIRST_PIECE ffl_integers[0].x
#define FIRST_EFFECT ffl_integers[0].y
#define FIRST_TONGUE ffl_integers[0].z
#define FIRST_PLACE ffl_integers[0].w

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
    int effect;
    float index, count, weight;
};

Piece piece_at(int row)
{
    uvec4 words = WORDS(FRAME_TABLE, row);
    vec3 numbers = uintBitsToFloat(words.yzw);
    return Piece(int(words.x), numbers.x, numbers.y, numbers.z);
}

Effect effect_of(Piece piece)
{
    int row = FIRST_EFFECT + 9 * piece.effect;
    vec4 foot = FLOATS(FRAME_TABLE, row), axis = FLOATS(FRAME_TABLE, row + 1);
    vec4 rim = FLOATS(FRAME_TABLE, row + 2), middle = FLOATS(FRAME_TABLE, row + 3), core = FLOATS(FRAME_TABLE, row + 4);
    vec4 velocities = FLOATS(FRAME_TABLE, row + 5), life = FLOATS(FRAME_TABLE, row + 6);
    uvec4 smoke_and_seed = WORDS(FRAME_TABLE, row + 7);
    vec3 smoke = uintBitsToFloat(smoke_and_seed.xyz);
    vec4 rest = FLOATS(FRAME_TABLE, row + 8);
    return Effect(foot.xyz, foot.w, axis.xyz, axis.w, rim.xyz, rim.w, middle.xyz, middle.w, core.xyz, core.w,
                  velocities.xy, velocities.zw, life.x, life.y, life.z, life.w, smoke.x, smoke.y, smoke.z,
                  smoke_and_seed.w, rest.x, rest.y, rest.z, rest.w);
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
        vec2 tap = pixel + reach * sqrt((float(i) + 0.5) / 16.0) * vec2(cos(2.4 * float(i)), sin(2.4 * float(i)));
        float wall = texelFetch(SCENE_DEPTH, ivec2(VIEWPORT.xy + clamp(tap, vec2(0.0), VIEWPORT.zw - 1.0)), 0).r;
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
