#include "inspect/sheet.h"

#include "common/report.h"

#include <stb_easy_font.h>
#include <stdio.h>
#include <string.h>

enum {
    GAP = 8,
    LABEL_HEIGHT = 14,
    TILE = 96,
    RAMP_WIDTH = 32,
    ROW_HEIGHT = LABEL_HEIGHT + TILE + GAP,
    WIDTH = 1728,
    MOST_ROWS = 1024
};

static void fill(bitmap *sheet, ffl_rect area, const uint8_t color[4])
{
    for (int y = area.y; y < area.y + area.height && y < sheet->height; y++)
        for (int x = area.x; x < area.x + area.width && x < sheet->width; x++)
            memcpy(bitmap_at(sheet, x, y), color, 4);
}

static void draw_label(bitmap *sheet, int top, const char *name)
{
    static float corners[2048][4][4]; /* by quad and corner: x, y and two unused words */
    char label[120];
    (void)snprintf(label, sizeof label, "%s", name);
    for (char *letter = label; *letter; letter++)
        if (*letter < ' ' || *letter > '~')
            *letter = '?'; /* the font has only ASCII */
    const int quads = stb_easy_font_print(GAP, (float)top, label, NULL, corners, sizeof corners);
    for (int i = 0; i < quads; i++) {
        const float *first = corners[i][0];
        const float *opposite = corners[i][2];
        fill(sheet,
             (ffl_rect){(int)first[0], (int)first[1], (int)(opposite[0] - first[0]),
                        (int)(opposite[1] - first[1])},
             (uint8_t[4]){220, 220, 225, 255});
    }
}

static void draw_ramp(bitmap *sheet, int top, const ffl_ramp *ramp)
{
    for (int y = 0; y < TILE; y++) {
        uint8_t color[4] = {0, 0, 0, 255};
        for (int channel = 0; channel < 3; channel++)
            color[channel] = linear_to_srgb_byte(
                ramp->tip[channel] + (ramp->core[channel] - ramp->tip[channel]) * (float)y / (TILE - 1));
        fill(sheet, (ffl_rect){GAP, top + y, RAMP_WIDTH, 1}, color);
    }
}

/* Returns the left edge for whatever comes next. */
static int draw_frame(bitmap *sheet, int left, int top, const ffl_image *image, ffl_rect rect, bool as_mask)
{
    const int width = TILE * rect.width / rect.height + 1;
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < width && left + x < WIDTH; x++) {
            const size_t row = (size_t)rect.y + (size_t)(y * rect.height / TILE);
            const size_t column = (size_t)rect.x + (size_t)(x * rect.width / width);
            const uint8_t *texel = (const uint8_t *)image->pixels + 4 * (row * (size_t)image->width + column);
            uint8_t *pixel = bitmap_at(sheet, left + x, top + y);
            for (int channel = 0; channel < 3; channel++)
                pixel[channel] = (uint8_t)(as_mask ? texel[3] : texel[channel] * texel[3] / 255);
        }
    }
    return left + width;
}

/* Each frame of the tile, and beside it, in white, the texels that are drawn as flame. */
static void draw_frames(bitmap *sheet, int top, const flame_art *art)
{
    const ffl_image tile = bitmap_as_image(&art->image);
    ffl_layout layout;
    require(ffl_layout_fit(&art->tile->animation, tile.width, tile.height, NULL, &layout));
    int left = RAMP_WIDTH + 2 * GAP;
    for (int frame = 0; frame < art->info.layout.frame_count && left < WIDTH; frame++) {
        left =
            draw_frame(sheet, left, top, &tile, ffl_layout_rect(&layout, frame % layout.frame_count), false);
        left = draw_frame(sheet, left + 1, top, art->tile->is_split ? &art->parts.flame : &tile,
                          ffl_layout_rect(&art->info.layout, frame), true) +
               GAP;
    }
}

void save_sheet(const flame_arts *arts, const char *path)
{
    const int rows = arts->count < MOST_ROWS ? (int)arts->count : MOST_ROWS;
    if (arts->count > MOST_ROWS)
        warn("the sheet shows the first %d of %zu tiles", MOST_ROWS, arts->count);
    bitmap sheet = bitmap_new(WIDTH, GAP + ROW_HEIGHT * (rows ? rows : 1));
    fill(&sheet, (ffl_rect){0, 0, sheet.width, sheet.height}, (uint8_t[4]){34, 34, 42, 255});
    if (rows == 0)
        draw_label(&sheet, GAP, "no flame art");
    for (int i = 0; i < rows; i++) {
        const flame_art *art = &arts->items[i];
        const int top = GAP + ROW_HEIGHT * i;
        draw_label(&sheet, top, art->tile->texture);
        if (!art->material.id)
            continue;
        draw_ramp(&sheet, top + LABEL_HEIGHT, &art->info.ramp);
        draw_frames(&sheet, top + LABEL_HEIGHT, art);
    }
    bitmap_save(&sheet, path);
    bitmap_free(&sheet);
}
