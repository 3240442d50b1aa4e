/* ---- Light, as pure functions. A node is a metre, and colours are linear sRGB. ----
   A number that is negative or not finite reads as 0, unless its function says otherwise. */
#ifndef FFL_MODEL_PHOTOMETRY_API_H
#define FFL_MODEL_PHOTOMETRY_API_H

#include "core/core_api.h"

#define FFL_FIRE_KELVIN 1900.0f /* a wood fire */

/* CIE 1931 X, Y and Z of a black body. Y is its luminance in cd/m2. Temperatures stop at 100,000 K. */
FFL_API void ffl_blackbody_xyz(float kelvin, float out[3]);
/* A black body's luminance, in cd/m2. */
FFL_API float ffl_blackbody_luminance(float kelvin);
/* Its colour, with the largest channel at 1, as a camera balanced for `white_kelvin` records it;
   0 = unbalanced. The colour stops at 500 K, and the white at 2,000 K, below which it has no blue. */
FFL_API void ffl_blackbody_color(float kelvin, float white_kelvin, float out[3]);

/* The rim and the core of a flame whose middle has this colour: darker and purer, and paler. */
FFL_API void ffl_retint(const float middle[3], float rim[3], float core[3]);

/* The lumens that put `lux` on a surface facing the light, at the edge of a pool of this radius (at
   least 1) when the light is `height` above its middle. */
FFL_API float ffl_lumens_for_pool(float lux, float radius, float height);
/* The lux on level ground, `radius` from the point under a light. */
FFL_API float ffl_ground_lux(float lumens, float height, float radius);

/* A straight line that stands for ffl_ground_lux in a light grid. */
typedef struct ffl_ground_ramp {
    float peak;   /* lux under the light */
    float radius; /* where it reaches 0 */
} ffl_ground_ramp;
/* The line that is right at the two levels that a game tests. Zeroed if the light never reaches
   `bright_lux`, or unless 0 < dim_lux < bright_lux and height > 0. */
FFL_API ffl_ground_ramp ffl_ground_ramp_fit(float lumens, float height, float dim_lux, float bright_lux);

/* Ratios of key to fill. */
#define FFL_LOW_KEY 8.0f
#define FFL_MOON_KEY 4.0f
#define FFL_HIGH_KEY 2.0f
/* The ratio of the key light to the fill light; 0 if there is no fill. */
FFL_API float ffl_key_to_fill(float key_lux, float fill_lux);
/* The fill, in lux, that gives this ratio to the key; 0 for a ratio of 0. */
FFL_API float ffl_fill_for(float key_lux, float ratio);
/* A ratio of light in stops; 0 for a ratio of 0. */
FFL_API float ffl_stops(float ratio);

#endif
