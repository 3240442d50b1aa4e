#version 330 core
// A cube from -1 to 1, in 36 vertices.

uniform mat4 clip_from_cube;

out vec3 place;

void main()
{
    int face = gl_VertexID / 6;
    int corner = gl_VertexID % 6;
    place = vec3(0x16 >> corner & 1, 0x34 >> corner & 1, face / 3) * 2.0 - 1.0;
    place = face % 3 == 0 ? place : face % 3 == 1 ? place.zxy : place.yzx;
    gl_Position = clip_from_cube * vec4(place, 1.0);
}
