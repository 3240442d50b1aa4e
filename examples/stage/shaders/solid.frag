#version 330 core
#include "scene.glsl"
#include "display.glsl"

uniform sampler2DArray tile;
uniform vec2 frame_and_cutoff;

in vec2 uv;
in vec3 position;
flat in vec3 normal;
flat in vec4 tint;
in vec3 steady_light;
in float daylight;
out vec4 color;

// From firelight.c.
vec3 firelight_on(vec3 position, vec3 normal, float daylight);

void main()
{
    color = texture(tile, vec3(uv, frame_and_cutoff.x));
    if (color.a < frame_and_cutoff.y)
        discard;
    // Three channels overstate how green a leaf stays under a flame's spectrum.
    vec3 albedo = color.rgb * tint.rgb;
    albedo = mix(albedo, vec3(dot(albedo, vec3(0.3, 0.6, 0.1))), 0.6);
    float headroom = 2.0 - min(daylight, 1.0); // that the tone mapper leaves
    vec3 lit = color.rgb * steady_light + headroom * albedo * firelight_on(position, normal, daylight);
    float range = distance(position, EYE);
    float fog = FOG_END > 0.0 ? clamp((range - FOG_START) / (FOG_END - FOG_START), 0.0, 1.0) : 0.0;
    color.rgb = mix(WATER_COLOR, mix(lit, FOG_COLOR, fog), exp(-ABSORPTION * range));
    if (EIGHT_BIT)
        color.rgb = for_display(color.rgb);
    color.a *= tint.a;
#ifdef TRANSLUCENT
    ffl_record_surface(color);
#endif
}
