// A puff is a soft disc, curled by two waves.
#include "output.glsl"
#include "flat_fog.glsl"

centroid in vec2 ffl_point;
centroid in vec3 ffl_light;
flat in vec4 ffl_curl;
flat in float ffl_opacity;

void main()
{
    vec2 point = ffl_point + 0.3 * sin(2.7 * ffl_point.yx + ffl_curl.xy);
    vec2 fine = sin(5.3 * point.yx + ffl_curl.zw);
    point += 0.16 * fine;
    float body = clamp(1.0 - dot(point, point), 0.0, 1.0);
    float framed = clamp(3.0 * (0.8 - dot(ffl_point, ffl_point)), 0.0, 1.0); // 0 at the octagon's sides
    finish(ffl_light * (1.0 + 0.2 * fine.y), ffl_opacity * body * body * framed, vec3(0.0));
}
