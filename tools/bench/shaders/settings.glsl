// Filled by baseline.c.
layout(location = 1) uniform vec4 settings[7];
#define CORE settings[0].rgb
#define LUMINANCE_LOW settings[0].w
#define TIP settings[1].rgb
#define LUMINANCE_HIGH settings[1].w
#define FRAME settings[2].x
#define TIME settings[2].y
#define RAISE settings[2].z // nodes added to each quad's top
#define REVERSED_COUNT int(settings[2].w) // above 0 to draw nearest first, as suits a pass that writes depth
#define ART_SIZE settings[3].xy
#define SCREEN_PIXEL settings[3].zw
#define EYE settings[4].xyz
#define FOG_START settings[4].w
#define FOG_COLOR settings[5].rgb
#define FOG_END settings[5].w
#define ABSORPTION settings[6].rgb
const float CYCLE_A_MINUTE = 6.28318530718 / 60.0;
