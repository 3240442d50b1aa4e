#include "stage/weather.h"

#include "common/landscape.h"

#include <math.h>
#include <stdio.h>

enum {
    BUCKET_REACH = 3, /* nodes */
    BUCKET_WIDTH = 2 * BUCKET_REACH + 1
};

ffl_spread_weather weather_for_fire(const weather *sky)
{
    const float angle = (float)sky->wind_degrees * (float)M_PI / 180;
    return (ffl_spread_weather){{sky->wind_speed * cosf(angle), sky->wind_speed * sinf(angle)},
                                .rain = sky->rain};
}

bool weather_press(weather *sky, char key)
{
    if (key == 'G')
        sky->wind_speed = sky->wind_speed < 2 ? 2.0f : sky->wind_speed < 5 ? 5.0f : 0;
    else if (key == 'J')
        sky->wind_degrees = (sky->wind_degrees + 45) % 360;
    else if (key == 'K')
        sky->rain = sky->rain < 1 ? fminf(sky->rain + 0.5f, 1) : 0;
    return key == 'G' || key == 'J' || key == 'K';
}

void weather_help(const weather *sky, uint64_t burning, char *text, size_t size)
{
    (void)snprintf(text, size,
                   "click: light   right click: pour water   O: regrow\n"
                   "G: wind %.0f m/s   J: towards %d degrees   K: rain %s   (%.0f nodes burn)",
                   (double)sky->wind_speed, sky->wind_degrees,
                   sky->rain >= 1  ? "downpour"
                   : sky->rain > 0 ? "drizzle"
                                   : "none",
                   (double)burning);
}

void weather_throw_water(weather *sky, const int32_t at[3], double time)
{
    sky->splash = (ffl_spread_box){{at[0] - BUCKET_REACH, 0, at[2] - BUCKET_REACH},
                                   {BUCKET_WIDTH, at[1] + BUCKET_WIDTH, BUCKET_WIDTH}};
    sky->splash_time = time;
}

/* Streaks that fall through a box, each from its own height. */
static void add_streaks(solids *into, const float low[3], const float size[3], int count, double fallen)
{
    static const float pale[3] = {0.55f, 0.8f, 1.5f};
    for (int i = 0; i < count; i++) {
        const float x = low[0] + size[0] * (float)landscape_luck(0, i, 0, 0) / 65536;
        const float z = low[2] + size[2] * (float)landscape_luck(0, i, 0, 1) / 65536;
        const float y =
            low[1] + size[1] - (float)fmod(fallen + landscape_luck(0, i, 0, 2) / 64.0, (double)size[1]);
        solids_add_box(into, "wax.png", (float[6]){x, y, z, x + 0.025f, y + 0.6f, z + 0.025f},
                       1U << FACE_POSITIVE_X | 1U << FACE_POSITIVE_Z, &(solid_style){.tint = pale});
    }
}

void weather_add_drops(const weather *sky, solids *into, double time)
{
    const double splash_seconds = 0.6;
    add_streaks(into, (float[3]){-24, 0, -24}, (float[3]){48, 20, 48}, (int)(4000 * sky->rain),
                14 * fabs(time));
    const ffl_spread_box *wet = &sky->splash;
    if (wet->size[1] > 0 && time >= sky->splash_time && time < sky->splash_time + splash_seconds)
        add_streaks(
            into,
            (float[3]){(float)wet->min[0], (float)(wet->size[1] - BUCKET_WIDTH - 1), (float)wet->min[2]},
            (float[3]){2 * BUCKET_REACH, 5, 2 * BUCKET_REACH}, 600, 10 * time);
}
