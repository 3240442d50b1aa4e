#include "common/bitmap.h"

#include "common/report.h"
#include "common/tga16.h"

#include <errno.h>
#include <math.h>
#include <stb_image.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

bitmap bitmap_new(int width, int height)
{
    return (bitmap){allocate((size_t)width * (size_t)height, 4), width, height};
}

bitmap bitmap_copy(const bitmap *image)
{
    const bitmap copy = bitmap_new(image->width, image->height);
    memcpy(copy.pixels, image->pixels, 4 * (size_t)copy.width * (size_t)copy.height);
    return copy;
}

void bitmap_free(bitmap *image)
{
    free(image->pixels);
    *image = (bitmap){0};
}

const char *bitmap_read(FILE *file, bitmap *out)
{
    *out = (bitmap){0};
    int width = 0;
    int height = 0;
    if (stbi_info_from_file(file, &width, &height, NULL) && (int64_t)width * height > FFL_MAX_ART_TEXELS)
        return "it has more than FFL_MAX_ART_TEXELS texels";
    out->pixels = stbi_load_from_file(file, &out->width, &out->height, NULL, 4);
    if (!out->pixels || out->width < 1 || out->height < 1 ||
        !tga16_restore_alpha(file, out->pixels, out->width, out->height))
        bitmap_free(out);
    return out->pixels ? NULL : "it is corrupt, or not an image";
}

const char *bitmap_load(const char *path, bitmap *out)
{
    *out = (bitmap){0};
    FILE *file = fopen(path, "rb");
    if (!file)
        return strerror(errno);
    const char *fault = bitmap_read(file, out);
    (void)fclose(file);
    return fault;
}

static void write_bytes(void *file, void *bytes, int count)
{
    (void)fwrite(bytes, 1, (size_t)count, file); /* checked through ferror */
}

void bitmap_save(const bitmap *image, const char *path)
{
    FILE *file = fopen(path, "wb");
    if (!file ||
        !stbi_write_png_to_func(write_bytes, file, image->width, image->height, 4, image->pixels, 0) ||
        ferror(file) || fclose(file) != 0)
        fail(EXIT_BAD_FILE, "cannot write %s: %s", path, strerror(errno));
}

float srgb_to_linear(float encoded)
{
    return encoded > 0.04045f ? powf((encoded + 0.055f) / 1.055f, 2.4f) : encoded / 12.92f;
}

uint8_t linear_to_srgb_byte(float linear)
{
    const float encoded = linear > 0.0031308f ? 1.055f * powf(linear, 1 / 2.4f) - 0.055f : 12.92f * linear;
    return (uint8_t)lrintf(255 * fminf(fmaxf(encoded, 0), 1));
}
