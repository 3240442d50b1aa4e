// What a procedural flame's vertices tell its pixels, packed to stay within ES 3.0's 15 varyings.
#define FOG_AT_PIXELS

centroid VARYING vec4 ffl_points; // on the card, or in texels; and from -1 to 1 across the flame's box
flat VARYING vec4 ffl_tongues[9]; // foot and length
flat VARYING vec4 ffl_rim;
flat VARYING vec4 ffl_middle;
flat VARYING vec4 ffl_core;
flat VARYING vec4 ffl_texels_to_card; // a matrix; 0 = not pixel art

#define WAVE(i) ffl_tongues[i].w // six phases
#define TONGUE_COUNT ffl_tongues[6].w
#define TONGUE_RADIUS ffl_tongues[7].w
#define TURBULENCE ffl_tongues[8].w
#define OPACITY ffl_rim.w
#define PIXEL_WIDTH ffl_middle.w
#define OVERHEAD ffl_core.w // how far above it the eye is, 0 to 1
