#include "pack/textures.h"

#include "common/report.h"
#include "pack/builtin.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* #RGB or #RRGGBB, either with alpha after it, or a basic name; up to the first : or ^. */
static bool parse_color_text(const char *text, uint8_t rgb[3])
{
    static const struct {
        const char *name, *hex;
    } names[] = {{"white", "#fff"},    {"black", "#000"},     {"red", "#f00"},       {"lime", "#0f0"},
                 {"blue", "#00f"},     {"yellow", "#ff0"},    {"cyan", "#0ff"},      {"magenta", "#f0f"},
                 {"green", "#008000"}, {"orange", "#ffa500"}, {"purple", "#800080"}, {"gray", "#808080"},
                 {"grey", "#808080"},  {"brown", "#a52a2a"},  {"pink", "#ffc0cb"}};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcspn(text, ":^)") == strlen(names[i].name) &&
            strncasecmp(text, names[i].name, strlen(names[i].name)) == 0)
            text = names[i].hex;
    const size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if (digits != 3 && digits != 4 && digits != 6 && digits != 8)
        return false;
    const size_t each = digits < 6 ? 1 : 2;
    for (size_t channel = 0; channel < 3; channel++) {
        const char pair[3] = {text[1 + channel * each], text[(channel + 1) * each], '\0'};
        rgb[channel] = (uint8_t)strtoul(pair, NULL, 16);
    }
    return true;
}

static bool parse_color(const cJSON *json, uint8_t rgb[3])
{
    static const char *const keys[3] = {"r", "g", "b"};
    if (cJSON_IsString(json))
        return parse_color_text(json->valuestring, rgb);
    const bool is_packed = cJSON_IsNumber(json) && json->valuedouble >= 0 && json->valuedouble <= UINT32_MAX;
    for (int channel = 0; channel < 3; channel++) {
        const double listed = cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(json, keys[channel]));
        rgb[channel] = (uint8_t)(is_packed ? (uint32_t)json->valuedouble >> (16 - 8 * channel)
                                           : (uint32_t)fmin(fmax(listed, 0), 255));
    }
    return is_packed || cJSON_IsObject(json);
}

static void apply_later_parts(const char *owner, const char *texture, bitmap *image)
{
    static const char multiply[] = "^[multiply:";
    for (const char *part = strchr(texture, '^'); part; part = strchr(part + 1, '^')) {
        uint8_t rgb[3];
        if (strncmp(part, multiply, strlen(multiply)) != 0 ||
            !parse_color_text(part + strlen(multiply), rgb)) {
            warn("%s: the texture is drawn without '%s'", owner, part);
            return;
        }
        for (size_t i = 0; i < 4 * (size_t)image->width * (size_t)image->height; i++)
            if (i % 4 != 3)
                image->pixels[i] = (uint8_t)(image->pixels[i] * rgb[i % 4] / 255);
    }
}

bool pack_load_texture(const pack *game, const char *owner, const char *texture, bitmap *out)
{
    const ffl_text name = ffl_first_image(texture);
    char path[PACK_PATH_SIZE];
    *out = (bitmap){0};
    if (!game->folder) {
        *out = builtin_image(texture);
        return true;
    }
    if (!pack_path(game, "textures", name, path)) {
        warn("%s: the texture '%s' does not start with a plain file name", owner, texture);
        return false;
    }
    const char *fault = bitmap_load(path, out);
    if (fault)
        warn("%s: cannot load %s: %s", owner, path, fault);
    else
        apply_later_parts(owner, texture, out);
    return !fault;
}

void pack_tile_tint(const pack *game, const pack_node *node, const pack_tile *tile, float tint[3])
{
    uint8_t rgb[3] = {255, 255, 255};
    const cJSON *color = tile->color ? tile->color : node->color;
    bitmap palette;
    if (!tile->color && node->palette[0] && pack_load_texture(game, node->name, node->palette, &palette)) {
        memcpy(rgb, palette.pixels, sizeof rgb);
        bitmap_free(&palette);
    } else if (color && !parse_color(color, rgb)) {
        warn("%s: its color is not one that the viewer knows, so it is drawn untinted", node->name);
        memset(rgb, 255, sizeof rgb);
    }
    for (int channel = 0; channel < 3; channel++)
        tint[channel] =
            fmaxf(srgb_to_linear((float)rgb[channel] / 255), 1e-6f); /* all zero would mean white */
}
