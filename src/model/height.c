/* Heskestad's correlation. */
#include "model/height.h"
#include "model/inputs.h"

float ffl__flame_height(float kilowatts, float diameter)
{
    return (float)fmax(0.235 * pow(ffl__non_negative(kilowatts), 0.4) - 1.02 * ffl__non_negative(diameter),
                       0);
}
