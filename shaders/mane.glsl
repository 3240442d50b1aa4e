// What the mane's shaders share. The settings are filled by src/view/mane_steps.c.
#define FIRST_MANE ffl_integers[0].x // rows of the frame's table
#define FIRST_SHAPE ffl_integers[0].y
#define PART ffl_integers[0].z
#define PATTERN ffl_image0
#define HOST_PATTERN (ffl_settings[0].x > 0.0)
#define FAR_BAND ffl_settings[1] // threshold, lowest heat, highest heat, opacity
#define CLOSE_BAND ffl_settings[2]
#define REVERSE_WINDING (ffl_settings[0].y > 0.0)
#define WHITE (ffl_settings[0].z > 0.0)

// Cutting the strips at each sample smooths their edges.
#if defined(FFL_MULTISAMPLED) && __VERSION__ >= 400
#define SAMPLED sample
#else
#define SAMPLED centroid
#endif

const int BODY = 1;

// A tongue stays within a trapezoid of its strip, and a hotter band within a smaller one.
// x is -1 to 1 across the strip, and y is 0 to 1 from its root.
const vec3 ROOM_AT_RIM = vec3(0.95, 0.02, 0.98); // half the width at y = 0; the lowest y; the highest
const vec3 ROOM_BY_HEAT = vec3(-0.62, 0.18, -0.55);
const float TAPER = 0.5;
