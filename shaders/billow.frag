// A lumpy ball of smoke, lit by the sky from above and by its fire from below.
#include "output.glsl"
#include "effects.glsl"
#include "flat_fog.glsl"
#include "billow.glsl"
#include "behind.glsl"

#define NOISE ffl_image1

void main()
{
    float ball = 1.0 - dot(ffl_point, ffl_point);
    float framed = max(ball - 0.15, 0.0) / 0.85; // 0 at the octagon's sides
    float before_surface = smoothstep(-0.6, 0.6, steps_to_surface(ffl_depths));
    if (ffl_firelight.a == 0.0) {
        finish(vec3(0.0), 0.0, ffl_firelight.rgb * framed * framed * before_surface);
        return;
    }
    vec3 broad = textureLod(NOISE, 0.16 * ffl_point + ffl_pattern.xy, 0.0).rgb - 0.5;
    vec3 fine = textureLod(NOISE, 0.33 * ffl_point + ffl_pattern.zw + 0.05 * broad.rg, 0.0).rgb - 0.5;
    float lumps = broad.r + 0.55 * fine.r;
    float cover = smoothstep(0.0, mix(0.55, 1.1, ffl_daylight.a), ball - 0.3 + 0.85 * lumps) * min(4.0 * framed, 1.0);
    float upwards = clamp(0.5 + 0.45 * ffl_point.y + 0.7 * lumps, 0.0, 1.0);
    vec3 light = ffl_daylight.rgb * (0.45 + 1.1 * upwards) + ffl_firelight.rgb * mix(1.0, 0.08, upwards) * (1.0 - 0.6 * upwards);
    finish(light, 0.9 * ffl_firelight.a * cover * before_surface, vec3(0.0));
}
