#version 450 core
#include "art.glsl"

void main()
{
    float halo = 0.3 * (textureLod(art, vec3(uv, FRAME), 1.6).a - coverage());
    if (halo < 0.002)
        discard;
    color = vec4(CORE * halo * (1.0 + flicker()) * transmittance(), 0.0);
}
