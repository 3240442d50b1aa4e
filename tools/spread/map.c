#include "spread/map.h"

#include "common/bitmap.h"
#include "common/report.h"

#include <math.h>
#include <string.h>

static void column_color(const ffl_spread *spread, const ffl_spread_box *box, int x, int z, uint8_t color[4])
{
    float most[4] = {0, 0, 0, 1};
    for (int y = 0; y < box->size[1]; y++) {
        ffl_spread_cell cell;
        float intensity = 0;
        require(ffl_spread_get_cell(spread, (int32_t[3]){box->min[0] + x, box->min[1] + y, box->min[2] + z},
                                    &cell, &intensity));
        most[0] = fmaxf(most[0], intensity);
        most[1] = fmaxf(most[1], cell.health / ffl_spread_cell_preset(FFL_PRESET_WOOD).health);
        most[2] = fmaxf(most[2], cell.flammability);
    }
    for (int channel = 0; channel < 4; channel++)
        color[channel] = (uint8_t)lroundf(255 * fminf(most[channel], 1));
}

void map_save(const ffl_spread *spread, const ffl_spread_box *box, const char *path)
{
    const int zoom = box->size[0] < 512 ? 512 / box->size[0] : 1;
    bitmap image = bitmap_new(zoom * box->size[0], zoom * box->size[2]);
    for (int z = 0; z < box->size[2]; z++) {
        for (int x = 0; x < box->size[0]; x++) {
            uint8_t color[4];
            column_color(spread, box, x, z, color);
            for (int i = 0; i < zoom * zoom; i++)
                memcpy(bitmap_at(&image, zoom * x + i % zoom, zoom * z + i / zoom), color, sizeof color);
        }
    }
    bitmap_save(&image, path);
    bitmap_free(&image);
}
