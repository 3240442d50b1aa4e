/* Colours as Luanti's definitions write them. Red, green, blue (sRGB) and alpha. */
#ifndef PACK_COLORS_H
#define PACK_COLORS_H

#include "fireflame.h"

#include <cjson/cJSON.h>

/* #RGB or #RRGGBB, either with alpha after it; or a CSS name, with #A or #AA after it for alpha. */
bool parse_color_text(const char *text, uint8_t rgba[4]);
/* Such a string, a table of r, g and b, or a packed number. */
bool parse_color(const cJSON *json, uint8_t rgba[4]);

#endif
