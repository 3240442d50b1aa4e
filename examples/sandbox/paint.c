/* The blocks' own art, made by code. */
#include "sandbox/art.h"
#include "sandbox/generate.h"

#include <stdlib.h>

enum {
    TEXELS = 16
};

typedef struct texel {
    uint32_t color;
    double shade;
    int alpha;
} texel;

/* From -0.5 to 0.5. */
static double grain(int x, int y, int purpose)
{
    return luck(7, x, y, purpose) - 0.5;
}

static texel speckled(uint32_t color, double strength, int x, int y)
{
    return (texel){color, 1 + strength * (grain(x, y, 0) + 0.7 * grain(x / 2, y / 2, 1)), 255};
}

static texel cobble(int x, int y)
{
    const int row = y / 4;
    const int shifted = (x + 3 * row + (row & 1) * 2) % TEXELS;
    const int stone = shifted * 3 / TEXELS;
    if (y % 4 == 3 || stone != (shifted + 1) * 3 / TEXELS)
        return speckled(0x5C5850, 0.15, x, y);
    return (texel){0x8C8880, 1 + 0.25 * grain(stone, row, 2) + 0.1 * grain(x, y, 3) + (y % 4 == 0 ? 0.06 : 0),
                   255};
}

static texel timber(bool is_end, int x, int y)
{
    const int ring = (int)fmax(fabs(x - 7.5), fabs(y - 7.5));
    if (is_end && ring < 7)
        return (texel){0xB08A56, (ring % 2 ? 0.85 : 1) + 0.08 * grain(x, y, 4), 255};
    return (texel){0x60452C, 1 + 0.4 * grain(x, (y + 5 * x) / 6, 5) + 0.12 * grain(x, y, 6), 255};
}

static texel planks(int x, int y)
{
    const int board = y / 4;
    const bool is_seam = y % 4 == 3 || x == (board * 7 + 3) % TEXELS;
    return (texel){0xA87E4E,
                   is_seam ? 0.7 : 1 + 0.14 * grain(0, board, 7) + 0.13 * grain((x + 3 * y) / 5, y, 8), 255};
}

static texel plant(bool in_flower, int x, int y)
{
    const int up = TEXELS - 1 - y;
    const int blade = x + (grain(x / 3, 0, 9) > 0 ? up : -up) / 6;
    const int head = 6 + (int)(8 * (grain(x / 5, 0, 10) + 0.5));
    if (in_flower && x < 15 && abs(x % 5 - 2) + abs(up - head) <= 1)
        return (texel){x % 5 == 2 && up == head ? 0xE8B830U : x / 5 == 1 ? 0xD8503CU : 0xF2EEE0U, 1, 255};
    const bool shows =
        in_flower ? x % 5 == 2 && up < head : blade % 2 == 0 && up < 7 + 11 * grain(blade, 0, 11);
    return (texel){0x6A9440, 0.82 + 0.035 * up + 0.15 * grain(blade, 1, 12), shows ? 255 : 0};
}

static texel glass(int x, int y)
{
    if (x % 15 == 0 || y % 15 == 0)
        return speckled(0x54402C, 0.15, x, y);
    return (texel){0xC4E0EC, 1, x + y == 9 || x + y == 11 || x + y == 22 ? 70 : 26};
}

static texel paint_texel(block kind, int face, int x, int y)
{
    const bool is_green = face == FACE_TOP || (face != FACE_BOTTOM && y < 4 + 3 * grain(x, 0, 13));
    switch (kind) {
    case BLOCK_STONE:
        return speckled(0x7C7C80, 0.16, x / 2, y);
    case BLOCK_SOIL:
    case BLOCK_TURF:
        return kind == BLOCK_TURF && is_green ? speckled(0x628A3C, 0.14, x, y)
                                              : speckled(0x76563A, 0.2, x, y);
    case BLOCK_SAND:
        return speckled(0xD2C08E, 0.07, x, y);
    case BLOCK_COBBLE:
        return cobble(x, y);
    case BLOCK_WATER:
        return (texel){0x28688C, 1 + 0.12 * grain(x / 4, y, 14), 150};
    case BLOCK_GLASS:
        return glass(x, y);
    case BLOCK_LOG:
        return timber(face <= FACE_BOTTOM, x, y);
    case BLOCK_PLANKS:
        return planks(x, y);
    case BLOCK_THATCH:
        return (texel){0xC4A458, 1.06 - 0.025 * (y % 8) + 0.28 * grain(x, (y + 3 * x) / 5, 15), 255};
    case BLOCK_LEAVES:
        return (texel){0x447430, 1 + 0.3 * grain(x, y, 16) + 0.3 * grain(x / 2, y / 2, 17),
                       grain(x, y, 18) < -0.34 ? 0 : 255};
    default:
        return plant(kind == BLOCK_FLOWERS, x, y);
    }
}

bitmap paint_tile(int tile)
{
    bitmap image = bitmap_new(TEXELS, TEXELS);
    for (int i = 0; i < TEXELS * TEXELS; i++) {
        const int x = i % TEXELS;
        const int y = i / TEXELS;
        const texel found = tile < TILE_WHITE ? paint_texel((block)(tile / 3), tile % 3, x, y)
                                              : speckled(0xFFFFFF, tile == TILE_FLEECE ? 0.2 : 0, x, y);
        uint8_t *to = bitmap_at(&image, x, y);
        for (int channel = 0; channel < 3; channel++)
            to[channel] = (uint8_t)fmin(255, (found.color >> (16 - 8 * channel) & 255) * found.shade);
        to[3] = (uint8_t)found.alpha;
    }
    return image;
}
