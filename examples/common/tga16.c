#include "common/tga16.h"

#include "common/report.h"

#include <limits.h>
#include <stb_image.h>
#include <stdlib.h>

/* Offsets in the header. */
enum {
    NOTE_LENGTH = 0,
    HAS_PALETTE = 1,
    TYPE = 2,
    PALETTE_LENGTH = 5,
    PALETTE_BITS = 7,
    TEXEL_BITS = 16,
    HEADER_SIZE = 18
};

enum {
    TYPE_PALETTE = 1,
    TYPE_COLOR = 2,
    TYPE_GREY = 3,
    TYPE_COMPRESSED = 8 /* added to those */
};

/* No other format that stb_image reads has a 0 or a 1 for its second byte. */
static bool has_16_bit_colors(const uint8_t header[HEADER_SIZE])
{
    const int type = header[TYPE] & ~TYPE_COMPRESSED;
    return (header[HAS_PALETTE] == 1 && type == TYPE_PALETTE && header[PALETTE_BITS] == 16) ||
           (header[HAS_PALETTE] == 0 && type == TYPE_COLOR && header[TEXEL_BITS] == 16);
}

/* Changes the file so that stb_image keeps each colour's top bit. Returns the channel whose top bit it
   becomes: a palette's goes to red, and of "grey" texels the high byte is alpha. */
static int expose_top_bits(uint8_t *bytes, size_t size)
{
    if (!bytes[HAS_PALETTE]) {
        bytes[TYPE] += TYPE_GREY - TYPE_COLOR;
        return 3;
    }
    const size_t start = HEADER_SIZE + (size_t)bytes[NOTE_LENGTH];
    const size_t end = start + 2 * (size_t)(bytes[PALETTE_LENGTH] | bytes[PALETTE_LENGTH + 1] << 8);
    for (size_t high = start + 1; high < end && high < size; high += 2)
        bytes[high] >>= 1;
    return 0;
}

bool tga16_restore_alpha(FILE *file, uint8_t *texels, int width, int height)
{
    uint8_t header[HEADER_SIZE];
    if (fseek(file, 0, SEEK_SET) != 0 || fread(header, sizeof header, 1, file) != 1 ||
        !has_16_bit_colors(header))
        return true;
    const long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
    if (size < HEADER_SIZE || size > INT_MAX || fseek(file, 0, SEEK_SET) != 0)
        return false;
    uint8_t *bytes = allocate((size_t)size, 1);
    const size_t length = fread(bytes, 1, (size_t)size, file);
    const size_t source = (size_t)expose_top_bits(bytes, length);
    int again[2] = {0};
    uint8_t *exposed = stbi_load_from_memory(bytes, (int)length, &again[0], &again[1], NULL, 4);
    const bool sound = exposed && again[0] == width && again[1] == height;
    for (size_t at = 0; sound && at < 4 * (size_t)width * (size_t)height; at += 4) {
        /* Luanti widens five bits to eight by repeating them. */
        for (size_t i = at; i < at + 3; i++)
            texels[i] = (uint8_t)((texels[i] & 0xf8) | texels[i] >> 5);
        texels[at + 3] = exposed[at + source] & 0x80 ? 255 : 0;
    }
    stbi_image_free(exposed);
    free(bytes);
    return sound;
}
