#version 450 core
#include "art.glsl"

void main()
{
    vec3 painted = texture(art, vec3(uv, FRAME)).rgb;
    float covered = coverage();
    if (covered < 0.004)
        discard;
    float wave = flicker();
    float brightness = (dot(painted, vec3(0.2126, 0.7152, 0.0722)) - LUMINANCE_LOW) / (LUMINANCE_HIGH - LUMINANCE_LOW);
    float heat = clamp(1.1 * clamp(brightness, 0.0, 1.0) + mix(-0.18, 0.12, uv.y) + 0.5 * wave, 0.0, 1.0);
    vec3 flame = mix(painted, TIP, 0.5 - 0.5 * smoothstep(0.0, 0.35, heat));
    flame = mix(flame, mix(CORE, vec3(1.0), 0.35), 0.3 * smoothstep(0.6, 1.0, heat));
    flame *= mix(0.75, 2.8, heat * heat) * (1.0 + wave);
    color = vec4(flame * transmittance() + FOG_COLOR * fog_share(), covered * mix(0.65, 0.97, heat));
}
