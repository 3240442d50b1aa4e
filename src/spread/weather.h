/* The weather between a host's numbers, the stored ones and saved bytes. */
#ifndef FFL_SPREAD_WEATHER_H
#define FFL_SPREAD_WEATHER_H

#include "core/bytes.h"
#include "spread/laws.h"

FFL__PRIVATE ffl_result ffl__pack_weather(const ffl_hooks *hooks, const ffl_spread_weather *weather,
                                          ffl__packed_weather *out);
FFL__PRIVATE ffl_spread_weather ffl__unpack_weather(ffl__packed_weather packed);
FFL__PRIVATE void ffl__write_weather(ffl__writer *writer, ffl__packed_weather packed);
/* False if no host could have set it. */
FFL__PRIVATE bool ffl__read_weather(ffl__reader *reader, ffl__packed_weather *out);

static inline bool ffl__same_weather(ffl__packed_weather a, ffl__packed_weather b)
{
    return a.wind_x == b.wind_x && a.wind_z == b.wind_z && a.rain == b.rain && a.snow == b.snow;
}

#endif
