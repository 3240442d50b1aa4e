#version 330 core
// A torch's stick, lit from its burning end.

in vec3 place;
out vec4 color;

void main()
{
    vec3 texel = floor(place * vec3(0.99, 7.99, 0.99));
    float grain = fract(dot(texel, vec3(0.37, 0.618, 0.23)));
    float light = exp2(0.3 * (texel.y - 7.0));
    color = vec4(vec3(0.42, 0.17, 0.05) * (0.7 + 0.3 * grain) * (0.12 + light), 1.0);
}
