#include "settings.glsl"

layout(binding = 0) uniform sampler2DArray art;

in vec2 uv;
in vec3 from_eye;
flat in float phase;
out vec4 color;

float coverage()
{
    vec2 texel = uv * ART_SIZE;
    vec2 share = fract(texel - 0.5);
    vec4 alphas = textureGather(art, vec3(uv, FRAME), 3);
    float edge = smoothstep(0.45, 0.95, mix(mix(alphas.w, alphas.z, share.x), mix(alphas.x, alphas.y, share.x), share.y));
    vec2 texels_per_pixel = fwidth(texel);
    return mix(edge, texture(art, vec3(uv, FRAME)).a, smoothstep(0.75, 1.5, max(texels_per_pixel.x, texels_per_pixel.y)));
}

float fog_share()
{
    return clamp((length(from_eye) - FOG_START) / (FOG_END - FOG_START), 0.0, 1.0);
}

vec3 transmittance()
{
    return exp(-ABSORPTION * length(from_eye)) * (1.0 - fog_share());
}

float flicker()
{
    vec3 waves = sin(CYCLE_A_MINUTE * vec3(59.0, 113.0, 167.0) * TIME + vec3(3.8, 6.3, 9.4) * uv.y + vec3(1.0, 2.0, 3.0) * phase);
    return dot(waves, vec3(0.09, 0.05, 0.03)) * mix(1.0, 0.35, uv.y);
}
