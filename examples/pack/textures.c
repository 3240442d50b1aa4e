#include "pack/textures.h"

#include "common/report.h"
#include "pack/builtin.h"
#include "pack/colors.h"
#include "pack/compose.h"
#include "pack/strip.h"

#include <math.h>
#include <string.h>

static bool load_file(const void *user, const char *owner, const char *name, bitmap *out)
{
    const pack *game = user;
    char path[PACK_PATH_SIZE];
    if (!game->folder) {
        *out = game->strip ? strip_copy_image(game->strip) : builtin_image(name);
        return true;
    }
    if (!pack_path(game, "textures", name, path)) {
        warn("%s: the image '%s' is not a plain file name", owner, name);
        return false;
    }
    const char *fault = bitmap_load(path, out);
    if (fault && strcmp(name, "blank.png") == 0) {
        *out = bitmap_new(1, 1); /* the engine's own */
        return true;
    }
    if (fault)
        warn("%s: cannot load %s: %s", owner, path, fault);
    return !fault;
}

bool pack_load_texture(const pack *game, const char *owner, const char *texture, bitmap *out)
{
    return compose_texture(owner, texture, load_file, game, out);
}

void pack_tile_tint(const pack *game, const pack_node *node, const pack_tile *tile, float tint[3])
{
    uint8_t rgba[4] = {255, 255, 255, 255};
    const cJSON *color = tile->color ? tile->color : node->color;
    bitmap palette;
    if (!tile->color && node->palette[0] && pack_load_texture(game, node->name, node->palette, &palette)) {
        memcpy(rgba, palette.pixels, sizeof rgba);
        bitmap_free(&palette);
    } else if (color && !parse_color(color, rgba)) {
        warn("%s: its color is not one that the viewer knows, so it is drawn untinted", node->name);
        memset(rgba, 255, sizeof rgba);
    }
    for (int channel = 0; channel < 3; channel++)
        tint[channel] =
            fmaxf(srgb_to_linear((float)rgba[channel] / 255), 1e-6f); /* all zero would mean white */
}
