// A billow of a smoke column, or the glow round a blaze: an octagon that faces the eye.
#include "facing.glsl"
#include "billow.glsl"

void main()
{
    int row = ffl_integers[0].x + 3 * INSTANCE;
    vec4 middle = FLOATS(FRAME_TABLE, row);
    uvec4 words = WORDS(FRAME_TABLE, row + 2);
    float age = uintBitsToFloat(words.y), fade = range_fade(middle.xyz);
    ffl_firelight = FLOATS(FRAME_TABLE, row + 1);
    ffl_firelight *= ffl_firelight.a > 0.0 ? vec4(1.0, 1.0, 1.0, fade) : vec4(fade);
    ffl_firelight.rgb *= ffl_firelight.a > 0.0 ? 1.0 / (1.0 + 1.5 * AMBIENT.g) : 1.0; // the eye adapts to the day
    // It rolls upwards and outwards, and pales as it spreads.
    vec4 chance = four_shares(scramble(words.x));
    ffl_pattern = chance + age * vec4(0.5 * chance.z - 0.25, -0.55, 0.8 * chance.x - 0.4, -1.2);
    ffl_daylight = vec4(AMBIENT * mix(0.025, 0.15, age) * mix(0.75, 1.25, chance.w), age);

    float turn = TAU / 16.0 * float(2 * (VERTEX >> 1) + 1);
    ffl_point = vec2((2.0 * quad_corner().x - 1.0) * sin(turn), -cos(turn));
    vec3 corner = middle.xyz + facing(sight_to(middle.xyz), vec3(0.0, 1.0, 0.0)) * ffl_point * middle.w;
    ffl_depths = vec4(project(corner).zw, (CLIP_FROM_EYE * vec4(sight_to(corner) * middle.w, 0.0)).zw);
    gl_Position = fade > 0.0 ? project_nearer(corner, 0.6 * middle.w) : NOWHERE;
    pass_fog(middle.xyz);
}
