#version 450 core

layout(location = 0) uniform vec3 screen_size;
layout(location = 0) in vec3 pixel;
layout(location = 2) in vec4 vertex_color;
flat out vec4 ink;

void main()
{
    ink = vertex_color;
    gl_Position = vec4((2.0 * pixel.xy / screen_size.xy - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
