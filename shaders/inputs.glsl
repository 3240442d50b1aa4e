// What a draw of src/view/commands.h hands to both stages. Every shader is one source for GLSL 330, 450,
// ES 300 and Vulkan: a back end puts its own #version line in front, and on ES the default precisions.
#ifdef VULKAN
layout(binding = 0) uniform FflUniforms {
    vec4 ffl_view_settings[9];
    vec4 ffl_settings[19];
    ivec4 ffl_integers[2];
};
#else
uniform vec4 ffl_view_settings[9];
uniform vec4 ffl_settings[19];
uniform ivec4 ffl_integers[2];
#endif

#ifdef FFL_READS_SAMPLES
uniform sampler2DMS ffl_image0;
#else
uniform sampler2D ffl_image0;
#endif
uniform sampler2D ffl_image1;
uniform sampler2D ffl_image2;

// Filled by src/view/frame.c. The fog has the rows 4 to 6.
#define CLIP_FROM_EYE mat4(ffl_view_settings[0], ffl_view_settings[1], ffl_view_settings[2], ffl_view_settings[3])
#define EXPOSURE ffl_view_settings[7].x
#define FOR_DISPLAY (ffl_view_settings[7].y > 0.0) // the target stops at 1
#define ENCODE_SRGB (ffl_view_settings[7].z > 0.0)
#define HAS_SURFACES (ffl_view_settings[7].w > 0.0)
#define RANGE_FADE ffl_view_settings[8].xy // at the eye, and its fall with each node
#define PIXEL_SIZE ffl_view_settings[8].z  // in the host's pixels
#define REVERSED_DEPTH (ffl_view_settings[8].w > 0.0)
