/* Turns points as Luanti's facedir, 4dir, wallmounted and degrotate do. */
#include "fires/turning.h"

#include <string.h>

uint32_t ffl__facedir_of(ffl_paramtype2 type, uint8_t param2)
{
    /* By wallmounted value: +y, -y, +x, -x, +z, -z, then ceiling and floor with a quarter turn. */
    static const uint8_t of_wall[8] = {20, 0, 17, 15, 8, 6, 21, 1};
    if (type == FFL_PARAMTYPE2_FACEDIR)
        return (param2 & 31U) % 24;
    if (type == FFL_PARAMTYPE2_4DIR)
        return param2 & 3U;
    return type == FFL_PARAMTYPE2_WALLMOUNTED ? of_wall[param2 & 7U] : 0;
}

ffl__vec3 ffl__facedir_turn(uint32_t facedir, ffl__vec3 point)
{
    for (uint32_t quarter = 0; quarter < facedir % 4; quarter++)
        point = ffl__vec(point.z, point.y, -point.x);
    /* Then the node's top goes to +y, +z, -z, +x, -x or -y. */
    const float x = point.x, y = point.y, z = point.z;
    const ffl__vec3 tipped[6] = {{x, y, z}, {x, -z, y}, {x, z, -y}, {y, -x, z}, {-y, x, z}, {-x, -y, z}};
    return tipped[facedir / 4];
}

void ffl_param2_transform(ffl_paramtype2 type, uint8_t param2, float out[16])
{
    if (!out)
        return;
    const float yaw = type == FFL_PARAMTYPE2_DEGROTATE ? (float)(param2 % 240) * FFL__TAU / 240 : 0;
    const ffl__vec3 axes[3] = {{cosf(yaw), 0, sinf(yaw)}, {0, 1, 0}, {-sinf(yaw), 0, cosf(yaw)}};
    memset(out, 0, 16 * sizeof *out);
    for (size_t column = 0; column < 3; column++) {
        const ffl__vec3 axis = ffl__facedir_turn(ffl__facedir_of(type, param2), axes[column]);
        out[4 * column] = axis.x;
        out[4 * column + 1] = axis.y;
        out[4 * column + 2] = axis.z;
    }
    out[15] = 1;
}
