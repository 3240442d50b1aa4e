/* Made-up tiles, and the art rule's verdict on them. */
#ifndef TESTS_ART_TILES_H
#define TESTS_ART_TILES_H

#include "art/tile_api.h"
#include "support/fixtures.h"

#define WOOD 0x6B5238FFU
#define IRON 0x303030FFU
#define WAX 0xF0E8D0FFU
#define CYAN 0x50E0F0FFU
#define LEAF 0x308030FFU

enum {
    FRAMES = 4
};

static ffl_node_def node;
static ffl_tile_parts parts;

static inline ffl_tile_desc tile_of(canvas art, const char *drawtype, int light)
{
    const bool animated = art.height > art.width;
    node = (ffl_node_def){.drawtype = drawtype, .light_source = light, .tile_count = FFL_MAX_TILES};
    node.tiles[5] = (ffl_tile_def){"thing.png", animated, FFL_OVERRIDE_NONE};
    return (ffl_tile_desc){.node = &node,
                           .tile = 5,
                           .image = art_desc(art, STILL).image,
                           .animation = animated ? ffl_vertical_frames(1, 1, 1) : STILL};
}

static inline ffl_reason split(ffl_tile_desc desc)
{
    ffl_tile_release(&parts, NULL);
    assert_ok(ffl_tile_split(&desc, NULL, &parts));
    assert_true(parts.verdict.is_flame == (parts.verdict.confidence >= 0.5f));
    return parts.verdict.reason;
}

static inline uint32_t texel(ffl_image image, int x, int y)
{
    const uint8_t *bytes = (const uint8_t *)image.pixels + 4 * (y * image.width + x);
    const int red = image.bgra ? 2 : 0;
    return (uint32_t)bytes[red] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2 - red] << 8 | bytes[3];
}

/* In the texels of a 16-texel tile, whatever the art's size. A negative frame means all. */
static inline void paint(canvas art, int frame, int x, int y, int width, int height, uint32_t color)
{
    const int unit = art.width / 16;
    for (int i = 0; i < art.height / art.width; i++)
        if (frame < 0 || i == frame)
            canvas_fill(art, x * unit, (16 * i + y) * unit, width * unit, height * unit, color);
}

static inline canvas torch(int size, uint32_t stick, uint32_t flame)
{
    const canvas art = canvas_new(size, size * FRAMES);
    paint(art, -1, 7, 8, 2, 8, stick);
    for (int frame = 0; frame < FRAMES; frame++)
        paint(art, frame, 7, 5 - frame, 2, 3 + frame, flame);
    return art;
}

/* Its outline is fixed, and one texel changes by one step. */
static inline canvas steady_torch(uint32_t head)
{
    const canvas art = canvas_new(16, 16 * FRAMES);
    paint(art, -1, 6, 6, 4, 3, IRON);
    paint(art, -1, 7, 9, 2, 7, WOOD);
    paint(art, -1, 7, 6, 2, 2, head);
    paint(art, 1, 8, 7, 1, 1, head - 0x01000000U);
    return art;
}

static inline canvas furnace(int frames, int top)
{
    const canvas art = canvas_new(16, 16 * frames);
    paint(art, -1, 0, 0, 16, 16, GREY);
    paint(art, -1, 4, top, 8, 5, IRON);
    for (int frame = 0; frame < frames; frame++) {
        paint(art, frame, 5, top + 1, 6, 4, 0xE04010FFU);
        paint(art, frame, 5 + frame, top + 2, 3, 3, 0xFFD830FFU);
    }
    return art;
}

static inline canvas still_torch(int size, uint32_t stick, uint32_t tip)
{
    const canvas art = canvas_new(size, size);
    paint(art, -1, 7, 8, 2, 8, stick);
    paint(art, -1, 7, 6, 2, 2, tip);
    return art;
}

static inline ffl_reason split_named(const char *name, canvas art, const char *drawtype, int light)
{
    const ffl_tile_desc desc = tile_of(art, drawtype, light);
    node.name = name;
    return split(desc);
}

static inline int release_parts(void **state)
{
    (void)state;
    ffl_tile_release(&parts, NULL);
    return 0;
}

#endif
