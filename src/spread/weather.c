/* Checks, rounds, writes and reads the weather. */
#include "spread/weather.h"

#include "core/maths.h"
#include "spread/cells.h"

ffl_result ffl__pack_weather(const ffl_hooks *hooks, const ffl_spread_weather *weather,
                             ffl__packed_weather *out)
{
    if (!ffl__all_within(weather->wind, 2, 100))
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "the wind must be within 100 nodes a second along each axis");
    FFL__TRY(ffl__check_range(hooks, "rain", weather->rain, 0, 1));
    FFL__TRY(ffl__check_range(hooks, "snow", weather->snow, 0, 1));
    const ffl__packed_weather packed = {
        ffl__quantise(weather->wind[0], 100), ffl__quantise(weather->wind[1], 100),
        (uint8_t)ffl__quantise(weather->rain, 255), (uint8_t)ffl__quantise(weather->snow, 255)};
    *out = packed;
    return FFL_OK;
}

ffl_spread_weather ffl__unpack_weather(ffl__packed_weather packed)
{
    const ffl_spread_weather weather = {{(float)packed.wind_x / 100, (float)packed.wind_z / 100},
                                        (float)packed.rain / 255,
                                        (float)packed.snow / 255};
    return weather;
}

void ffl__write_weather(ffl__writer *writer, ffl__packed_weather packed)
{
    ffl__write_uint(writer, (uint32_t)packed.wind_x, 4);
    ffl__write_uint(writer, (uint32_t)packed.wind_z, 4);
    ffl__write_uint(writer, packed.rain, 1);
    ffl__write_uint(writer, packed.snow, 1);
}

bool ffl__read_weather(ffl__reader *reader, ffl__packed_weather *out)
{
    out->wind_x = ffl__read_int32(reader);
    out->wind_z = ffl__read_int32(reader);
    out->rain = (uint8_t)ffl__read_uint(reader, 1);
    out->snow = (uint8_t)ffl__read_uint(reader, 1);
    return ffl__min_int(out->wind_x, out->wind_z) >= -10000 &&
           ffl__max_int(out->wind_x, out->wind_z) <= 10000;
}
