#version 450 core
#include "art.glsl"

layout(binding = 1) uniform sampler2D screen;

flat in float eye_distance;

void main()
{
    float across = 2.0 * uv.x - 1.0;
    float reach = (1.0 - across * across) * smoothstep(-RAISE, 0.0, uv.y) * (1.0 - smoothstep(0.7, 1.0, uv.y));
    float bend = reach * 0.009 / max(eye_distance, 0.75) * (1.0 - smoothstep(12.0, 24.0, eye_distance));
    if (bend < 1e-5)
        discard; // so that the pixel is left for another quad to claim
    vec2 offset = bend * sin(CYCLE_A_MINUTE * vec2(127.0, 181.0) * TIME + vec2(16.0, 21.0) * uv.y + vec2(2.5, -8.0) * uv.x + phase);
    vec3 difference = textureLod(screen, gl_FragCoord.xy * SCREEN_PIXEL + offset, 0.0).rgb - texelFetch(screen, ivec2(gl_FragCoord.xy), 0).rgb;
    color = vec4(clamp(difference, -0.08, 0.08) * transmittance(), 0.0);
}
