/* The colour and luminance of a black body. */
#include "model/photometry_api.h"

#include "model/inputs.h"

#define FFL__HOTTEST 1e5 /* kelvin */

/* Planck's law under the CIE 1931 2-degree observer. */
static void ffl__blackbody(double kelvin, double xyz[3])
{
    /* From 380 to 780 nm, in steps of 10. */
    static const double observer[41][3] = {{0.001368, 0.000039, 0.00645},
                                           {0.004243, 0.00012, 0.02005},
                                           {0.01431, 0.000396, 0.06785},
                                           {0.04351, 0.00121, 0.2074},
                                           {0.13438, 0.004, 0.6456},
                                           {0.2839, 0.0116, 1.3856},
                                           {0.34828, 0.023, 1.74706},
                                           {0.3362, 0.038, 1.77211},
                                           {0.2908, 0.06, 1.6692},
                                           {0.19536, 0.09098, 1.28764},
                                           {0.09564, 0.13902, 0.81295},
                                           {0.03201, 0.20802, 0.46518},
                                           {0.0049, 0.323, 0.272},
                                           {0.0093, 0.503, 0.1582},
                                           {0.06327, 0.71, 0.07825},
                                           {0.1655, 0.862, 0.04216},
                                           {0.2904, 0.954, 0.0203},
                                           {0.43345, 0.99495, 0.00875},
                                           {0.5945, 0.995, 0.0039},
                                           {0.7621, 0.952, 0.0021},
                                           {0.9163, 0.87, 0.00165},
                                           {1.0263, 0.757, 0.0011},
                                           {1.0622, 0.631, 0.0008},
                                           {1.0026, 0.503, 0.00034},
                                           {0.85445, 0.381, 0.00019},
                                           {0.6424, 0.265, 0.00005},
                                           {0.4479, 0.175, 0.00002},
                                           {0.2835, 0.107, 0},
                                           {0.1649, 0.061, 0},
                                           {0.0874, 0.032, 0},
                                           {0.04677, 0.017, 0},
                                           {0.0227, 0.00821, 0},
                                           {0.011359, 0.004102, 0},
                                           {0.00579, 0.002091, 0},
                                           {0.002899, 0.001047, 0},
                                           {0.00144, 0.00052, 0},
                                           {0.00069, 0.000249, 0},
                                           {0.000332, 0.00012, 0},
                                           {0.000166, 0.00006, 0},
                                           {0.000083, 0.00003, 0},
                                           {0.000042, 0.000015, 0}};
    const double step = 10e-9;
    xyz[0] = xyz[1] = xyz[2] = 0;
    if (kelvin < 100) /* nothing that a float can hold, and the exponential would overflow */
        return;
    for (int band = 0; band < 41; band++) {
        const double metres = (38 + band) * step;
        const double squared = metres * metres;
        const double radiance =
            1.191043e-16 /
            (squared * squared * metres * (exp(0.014387769 / (metres * fmin(kelvin, FFL__HOTTEST))) - 1));
        for (int axis = 0; axis < 3; axis++)
            xyz[axis] += 683 * radiance * observer[band][axis] * step;
    }
}

static void ffl__blackbody_rgb(double kelvin, double rgb[3])
{
    double xyz[3];
    ffl__blackbody(kelvin, xyz);
    rgb[0] = 3.2406 * xyz[0] - 1.5372 * xyz[1] - 0.4986 * xyz[2];
    rgb[1] = -0.9689 * xyz[0] + 1.8758 * xyz[1] + 0.0415 * xyz[2];
    rgb[2] = 0.0557 * xyz[0] - 0.2040 * xyz[1] + 1.0570 * xyz[2];
}

void ffl_blackbody_xyz(float kelvin, float out[3])
{
    double xyz[3];
    ffl__blackbody(ffl__non_negative(kelvin), xyz);
    for (int axis = 0; out && axis < 3; axis++)
        out[axis] = (float)xyz[axis];
}

float ffl_blackbody_luminance(float kelvin)
{
    float xyz[3];
    ffl_blackbody_xyz(kelvin, xyz);
    return xyz[1];
}

void ffl_blackbody_color(float kelvin, float white_kelvin, float out[3])
{
    double rgb[3];
    double white[3] = {1, 1, 1};
    ffl__blackbody_rgb(fmax(ffl__non_negative(kelvin), 500), rgb);
    if (ffl__non_negative(white_kelvin) > 0)
        ffl__blackbody_rgb(fmax((double)white_kelvin, 2000), white);
    for (int channel = 0; channel < 3; channel++)
        rgb[channel] /= white[channel];
    const double peak = fmax(fmax(rgb[0], rgb[1]), rgb[2]);
    for (int channel = 0; out && channel < 3; channel++)
        out[channel] = (float)fmax(rgb[channel] / peak, 0);
}
