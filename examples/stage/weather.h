/* A scene's wind, rain and thrown water: how they are set, and how they look. */
#ifndef STAGE_WEATHER_H
#define STAGE_WEATHER_H

#include "stage/solids.h"

typedef struct weather {
    float wind_speed; /* nodes a second */
    int wind_degrees; /* where it blows to, from +x towards +z */
    float rain;       /* 0 to 1 */
    ffl_spread_box splash;
    double splash_time;
} weather;

ffl_spread_weather weather_for_fire(const weather *sky);
/* G, J and K step through winds, directions and rains. False for any other key. */
bool weather_press(weather *sky, char key);
/* For a scene that has those keys, O and the clicks that light and douse. */
void weather_help(const weather *sky, uint64_t burning, char *text, size_t size);
/* Throws a bucket of water at a node. It wets sky->splash. */
void weather_throw_water(weather *sky, const int32_t at[3], double time);
void weather_add_drops(const weather *sky, solids *into, double time);

#endif
