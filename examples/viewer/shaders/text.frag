#version 330 core

uniform float brightness;
out vec4 color;

void main()
{
    color = vec4(vec3(brightness), 1.0);
}
