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

/* A pointed tongue that ripples upwards, and whose tip rises and falls twice a loop. */
static float tongue(float x, float y, float loop, float centre, float half_width, float height, float phase)
{
    const float turn = 6.2831853f * loop;
    const float up = y / (height * (0.86f + 0.14f * sinf(2 * turn + phase)));
    const float spine = centre * (1 - 0.12f * up) + 0.15f * up * sinf(7.5f * y - 2 * turn + 1.7f * phase);
    return (0.55f + 0.45f * height) * (1 - up - powf(fabsf(x - spine) / half_width, 1.35f));
}

/* Breaks up the bands of colour, and tears flecks off the tips. */
static float ragged(float heat, float x, float y, float loop)
{
    return 1.12f * heat + (0.2f + 0.3f * y) * rising_noise(1.3f * x, y, loop, 4.4f, 8, 4.5f);
}

static float wide_fire(float x, float y, float loop)
{
    const float left = tongue(x, y, loop, -0.6f, 0.46f, 0.76f, 2.2f);
    const float right = tongue(x, y, loop, 0.6f, 0.46f, 0.66f, 4.4f);
    return ragged(fmaxf(tongue(x, y, loop, 0, 0.56f, 1.02f, 0), fmaxf(left, right)), x, y, loop);
}

static float camp_fire(float x, float y, float loop)
{
    const float left = tongue(x, y, loop, -0.36f, 0.36f, 0.62f, 3.9f);
    const float right = tongue(x, y, loop, 0.38f, 0.34f, 0.7f, 1.9f);
    return ragged(fmaxf(0.08f + tongue(x, y, loop, 0, 0.55f, 0.95f, 0), fmaxf(left, right)), x, y, loop);
}

static float candle_flame(float x, float y, float loop)
{
    const float turn = 6.2831853f * loop;
    const float up = y / (0.92f + 0.08f * sinf(3 * turn));
    const float swayed = x - 0.25f * up * up * sinf(2 * turn + 1);
    const float half_width = up < 1 ? 1.3f * sqrtf(up) * (1 - up) + 0.08f : 1e-3f;
    return (1 - fabsf(swayed) / half_width) * (1.55f - 1.1f * up);
}

static float torch_flame(float x, float y, float loop)
{
    const float up = 2 * y - 1;
    const float belly = fminf(0.55f + 2.2f * up, 1);
    return up > 0 ? ragged(0.1f + tongue(2 * x, up, loop, 0, 0.66f * belly, 0.95f, 0), 2 * x, up, loop) : 0;
}

static float furnace_fire(float x, float y, float loop)
{
    const float up = (y - 0.125f) / 0.42f;
    return fabsf(x) < 0.625f && up > 0 && up < 0.9f ? wide_fire(x / 0.66f, up, loop) : 0;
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
                    (x + stagger) % look->joint_spacing == TILE / 2)
                    brightness *= 0.76f;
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

static bitmap torch_strip(void)
{
    bitmap strip = flame_strip(TILE, torch_flame, orange, 0);
    for (int y = 0; y < strip.height; y++)
        for (int x = TILE / 2 - 1; x <= TILE / 2 && y % TILE >= TILE / 2; x++)
            put(&strip, x, y, y % TILE < TILE / 2 + 2 ? 0x2E2622 : 0x6B5238,
                1 + 0.4f * grain(x, y % TILE, TILE, 4, 1.5f), 255);
    return strip;
}

/* Masonry around an arched mouth, wherever the fire does not show. */
static bitmap furnace_strip(const block_look *stone)
{
    bitmap strip = flame_strip(TILE, furnace_fire, orange, 0);
    bitmap wall = block_tile(stone);
    for (int y = 0; y < strip.height; y++) {
        const int row = y % TILE;
        for (int x = 0; x < TILE; x++) {
            const float off_centre = hypotf((float)x - 7.5f, fmaxf(9.5f - (float)row, 0) * 1.15f);
            if (bitmap_at(&strip, x, y)[3] > 0 && off_centre < 5)
                continue;
            if (off_centre < 5 && row < TILE - 2)
                put(&strip, x, y, 0x1A1210, 0.4f + (float)row / 9, 255);
            else if (off_centre < 6.2f && row < TILE - 1)
                put(&strip, x, y, 0x87837E, 1 + 0.25f * grain(x, row, 8, 8, 2.5f), 255);
            else
                memcpy(bitmap_at(&strip, x, y), bitmap_at(&wall, x, row), 4);
        }
    }
    bitmap_free(&wall);
    return strip;
}

bitmap builtin_image(const char *name)
{
    static const block_look blocks[] = {
        {"grass.png", 0x55823C, 8, 8, 0.24f, 0, 0, 255},    {"sand.png", 0xC9B783, 8, 8, 0.14f, 0, 0, 255},
        {"stone.png", 0x68696F, 4, 4, 0.2f, 8, 16, 255},    {"cinder.png", 0x4A2F2E, 8, 8, 0.6f, 0, 0, 255},
        {"planks.png", 0x6B5238, 2, 16, 0.25f, 4, 32, 255}, {"log.png", 0x5E4028, 4, 8, 0.5f, 0, 0, 255},
        {"coals.png", 0x33211C, 8, 8, 0.8f, 0, 0, 255},     {"wax.png", 0xE9DDBE, 16, 2, 0.1f, 0, 0, 255},
        {"water.png", 0x2463B4, 2, 8, 0.3f, 0, 0, 175},     {"clay.png", 0x6E6258, 8, 8, 0.35f, 0, 0, 255}};
    const bool is_furnace = strcmp(name, "furnace.png") == 0;
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        if (strcmp(is_furnace ? "stone.png" : name, blocks[i].name) == 0)
            return is_furnace ? furnace_strip(&blocks[i]) : block_tile(&blocks[i]);
    if (strcmp(name, "torch.png") == 0)
        return torch_strip();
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
