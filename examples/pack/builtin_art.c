#include "common/report.h"
#include "pack/builtin.h"

#include <math.h>
#include <stb_perlin.h>
#include <stdlib.h>
#include <string.h>

enum {
    TILE = 16,
    FLAME_FRAMES = 16,
    SHADES = 6
};

/* 0xRRGGBB, darkest first. */
static const uint32_t orange[SHADES] = {0x9E2310, 0xCF3F12, 0xEC6516, 0xF98E1F, 0xFDB535, 0xFFDC62};
static const uint32_t cyan[SHADES] = {0x0C5470, 0x0F7A94, 0x16A0B4, 0x2CC3CE, 0x5DDFE0, 0x9CF4EE};

static void put(bitmap *image, int x, int y, uint32_t rgb, float brightness, uint8_t alpha)
{
    uint8_t *pixel = bitmap_at(image, x, y);
    for (int channel = 0; channel < 3; channel++)
        pixel[channel] = (uint8_t)fminf((float)(rgb >> (16 - 8 * channel) & 255U) * brightness, 255);
    pixel[3] = alpha;
}

/* Heat at x (-1 to 1) and y (0 to 1, upwards), at a share of the loop. Nothing shows below 0. */
typedef float (*heat_field)(float x, float y, float loop);

/* Climbs one whole period in a loop, so that the last frame leads into the first. */
static float rising_noise(float x, float y, float loop, float scale, int period, float layer)
{
    return stb_perlin_noise3(x * scale + 9.3f, y * scale * 0.9f + (1 - loop) * (float)period, layer, 0,
                             period, 0);
}

static float wide_fire(float x, float y, float loop)
{
    const float swayed = x + 0.45f * y * rising_noise(0.3f * x, y, loop, 2.2f, 4, 1.5f);
    const float tongues = 0.17f * cosf(9.5f * swayed) * fminf(2.2f * y, 1);
    const float turbulence = rising_noise(swayed, y, loop, 2.9f, 4, 4.5f) * (0.3f + 0.5f * y);
    return 0.97f - 1.2f * y - 0.72f * powf(fabsf(swayed), 2.2f) + tongues + turbulence;
}

static float camp_fire(float x, float y, float loop)
{
    const float swayed = x + 0.55f * y * rising_noise(0.3f * x, y, loop, 2.4f, 4, 7.5f);
    const float turbulence = rising_noise(swayed, y, loop, 3.2f, 4, 11.5f) * (0.25f + 0.5f * y);
    return 1.15f - 1.2f * y - 1.75f * powf(fabsf(swayed), 1.6f) + 0.1f * cosf(12 * swayed) * y + turbulence;
}

static float candle_flame(float x, float y, float loop)
{
    const float turn = 6.2831853f * loop;
    const float up = y / (0.92f + 0.08f * sinf(3 * turn));
    const float swayed = x - 0.25f * up * up * sinf(2 * turn + 1);
    const float half_width = up < 1 ? 1.3f * sqrtf(up) * (1 - up) + 0.08f : 1e-3f;
    return (1 - fabsf(swayed) / half_width) * (1.55f - 1.1f * up);
}

static bitmap flame_strip(int size, heat_field heat_at, const uint32_t shades[SHADES], float start)
{
    bitmap strip = bitmap_new(size, size * FLAME_FRAMES);
    for (int y = 0; y < strip.height; y++) {
        const int frame = y / size;
        for (int x = 0; x < size; x++) {
            const float heat =
                heat_at(((float)x + 0.5f) / (float)size * 2 - 1, 1 - ((float)(y % size) + 0.5f) / (float)size,
                        fmodf((float)frame / FLAME_FRAMES + start, 1));
            if (heat > 0 && y % size + (size < TILE) > 0)
                put(&strip, x, y, shades[(int)fminf(heat * SHADES, SHADES - 1)], 1, 255);
        }
    }
    return strip;
}

/* About -0.5 to 0.5, in a few flat steps as pixel art has, and the same across a tile's edges. */
static float grain(int x, int y, int cells_across, int cells_down, float layer)
{
    const float noise =
        stb_perlin_noise3(((float)x + 0.5f) * (float)cells_across / TILE,
                          ((float)y + 0.5f) * (float)cells_down / TILE, layer, cells_across, cells_down, 0);
    return roundf(noise * 5) / 5;
}

typedef struct block_look {
    const char *name;
    uint32_t color;
    int grain_across, grain_down; /* cells over the tile; powers of two */
    float contrast;
    int course_height, joint_spacing; /* texels; 0 = no joints */
    uint8_t alpha;
} block_look;

static bitmap block_tile(const block_look *look)
{
    bitmap tile = bitmap_new(TILE, TILE);
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            const float layer = (float)(look->color % 97) + 0.5f;
            float brightness =
                1 + look->contrast * (grain(x, y, look->grain_across, look->grain_down, layer) +
                                      0.5f * grain(x, y, TILE, TILE, layer + 3));
            if (look->course_height) {
                const int stagger = y / look->course_height % 2 * look->joint_spacing / 2;
                if (y % look->course_height == look->course_height - 1 ||
                    (x + stagger) % look->joint_spacing == 0)
                    brightness *= 0.62f;
            }
            put(&tile, x, y, look->color, brightness, look->alpha);
        }
    }
    return tile;
}

static bitmap glass_tile(void)
{
    bitmap tile = bitmap_new(TILE, TILE);
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            const bool frame = x % (TILE - 1) == 0 || y % (TILE - 1) == 0;
            const bool glint = (x + y == 7 && x > 1 && y > 1) || (x + y == 24 && x > 10 && y > 10);
            put(&tile, x, y, 0xC4DEE6, 1, frame || glint ? 255 : 0);
        }
    }
    return tile;
}

bitmap builtin_image(const char *name)
{
    static const block_look blocks[] = {
        {"grass.png", 0x55823C, 8, 8, 0.24f, 0, 0, 255},   {"sand.png", 0xC9B783, 8, 8, 0.14f, 0, 0, 255},
        {"stone.png", 0x7B7B80, 4, 8, 0.2f, 4, 8, 255},    {"cinder.png", 0x4A2F2E, 8, 8, 0.6f, 0, 0, 255},
        {"planks.png", 0x9A7243, 2, 16, 0.2f, 4, 16, 255}, {"log.png", 0x684526, 4, 16, 0.5f, 0, 0, 255},
        {"coals.png", 0x33211C, 8, 8, 0.8f, 0, 0, 255},    {"wax.png", 0xE9DDBE, 16, 2, 0.1f, 0, 0, 255},
        {"water.png", 0x2463B4, 2, 8, 0.3f, 0, 0, 175},    {"clay.png", 0x6E6258, 8, 8, 0.35f, 0, 0, 255}};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        if (strcmp(name, blocks[i].name) == 0)
            return block_tile(&blocks[i]);
    if (strcmp(name, "glass.png") == 0)
        return glass_tile();
    if (strcmp(name, "orange_fire.png") == 0)
        return flame_strip(TILE, wide_fire, orange, 0);
    if (strcmp(name, "cyan_fire.png") == 0)
        return flame_strip(TILE, wide_fire, cyan, 0.4f);
    if (strcmp(name, "camp_flame.png") == 0)
        return flame_strip(TILE, camp_fire, orange, 0);
    if (strcmp(name, "candle_flame.png") == 0)
        return flame_strip(9, candle_flame, orange, 0);
    fail(EXIT_FAILURE, "there is no built-in image '%s'", name);
}
