// What both stages of the art's flames share. src/view/card_draws.c fills the settings.
#define FIRST_BATCH ffl_integers[0].x // rows of the frame's table
#define FIRST_MATERIAL ffl_integers[0].y
#define AS_LADDERS (ffl_integers[0].z != 0) // with vertices for every row of an outline
#define EYE_NODE ffl_integers[1].xyz
#define EYE_WITHIN_NODE ffl_settings[0].xyz
#define FLAME_GAIN ffl_settings[0].w
#define WAVE_CYCLES ffl_settings[1].xyz
#define FLICKER_AT_FOOT ffl_settings[1].w
#define WAVE_AMPLITUDES ffl_settings[2].xyz
#define HALO_STRENGTH ffl_settings[2].w
#define WAVE_CYCLES_PER_FLAME ffl_settings[3].xyz
#define FLAME_SHARE ffl_settings[3].w
#define ATLAS_TEXEL ffl_settings[4].xy
#define HALF_VIEWPORT ffl_settings[4].zw
#define WIND ffl_settings[5].xy
#define IN_THE_WIND (ffl_settings[5].z > 0.0)
#define IMPOSTOR_SLOTS ffl_settings[5].w
#define FORWARD ffl_settings[6].xyz
#define PARALLEL_RAYS (ffl_settings[6].w > 0.0) // an orthographic camera
#define FOCAL_PIXELS ffl_settings[7].x
#define MINUTE ffl_settings[7].y // how far through it the clock is, 0 to 1

// A far field is bound by the number of varyings, so they are few and packed. FFL_LINEAR is never used
// under water or with samples, so its fog is one number.
// Centroid: under multisampling, a pixel's centre can lie outside the card.
centroid VARYING vec2 ffl_uv;     // the art's texels from a plane's corner; of an impostor, 0 to 1 over all pictures
centroid VARYING vec3 ffl_filter; // the tint and the flicker
#ifdef FFL_CUSTOM_FOG
centroid VARYING vec3 ffl_from_eye;
#elif defined(FFL_LINEAR)
centroid VARYING float ffl_through_fog;
#else
centroid VARYING vec3 ffl_transmittance;
centroid VARYING vec3 ffl_inscatter;
#endif
// x  its cell's corner in the atlas
// y  a plane's size, and in the top bit whether its edge is subdivided; 0 for an impostor
// z  a float: the mip level, or where the art is magnified, minus its pixels a texel
// w  the strengths of the halo and of the opacity
flat VARYING uvec4 ffl_card;
#ifndef FFL_LINEAR
flat VARYING uint ffl_hue; // to recolour the art with, ten bits a channel; 0 = none
#endif
#ifdef FFL_VARIED
// A varied card is a grid of the art's own size of texel, however large it is drawn, and ffl_uv counts those
// from the middle of its foot.
flat VARYING vec4 ffl_grid; // a texel's share of the half width and of the height, or 0; its heart's height; its foot's slope
flat VARYING vec4 ffl_art;  // the middle of the art's foot, as ffl_uv would have it; its half width and its height
#endif
