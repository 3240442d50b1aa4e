// Filled by painter.c.
uniform mat4 clip_from_world;
uniform vec4 scene[8];
#define EYE scene[0].xyz
#define SUN scene[1].rgb
#define AMBIENT scene[2].rgb
#define ZENITH scene[3].rgb
#define FOG_COLOR scene[4].rgb
#define ABSORPTION scene[5].rgb
#define WATER_COLOR scene[6].rgb
#define FOG_START scene[7].x
#define FOG_END scene[7].y
#define EIGHT_BIT (scene[7].z > 0.0)
