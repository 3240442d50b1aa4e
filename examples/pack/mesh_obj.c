/* Assimp splits an .obj at other lines than Luanti does, and is stricter about numbers and spaces. */
#include "pack/mesh_source.h"

#include "common/report.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\v\f"

/* Luanti keeps a tile for each name after `g`. It never finds a material by name, so after a `usemtl`
   each later `g` or `usemtl` starts another tile. Before the first `g`, there is only one. */
typedef struct tiling {
    const char *group, *material;
    bool has_changed;
    const char *names[FFL_MAX_TILES]; /* the last takes all the rest */
    int count, current;
} tiling;

static int tile_of_next_face(tiling *tiles)
{
    if (tiles->count == 0 || (tiles->has_changed && *tiles->group)) {
        int tile = *tiles->material ? tiles->count : 0;
        while (tile < tiles->count && strcmp(tiles->names[tile], tiles->group) != 0)
            tile++;
        if (tile == tiles->count && tile < FFL_MAX_TILES)
            tiles->names[tiles->count++] = tiles->group;
        tiles->current = tile;
    }
    tiles->has_changed = false;
    return tiles->current;
}

static char *take_word(char **text)
{
    char *word = *text + strspn(*text, BLANKS);
    char *end = word + strcspn(word, BLANKS);
    *text = end + (*end != '\0');
    *end = '\0';
    return word;
}

/* A missing number is 0, and any beyond the count are left out. */
static void write_numbers(FILE *out, const char *keyword, char *text, int count)
{
    (void)fputs(keyword, out);
    for (int i = 0; i < count; i++)
        (void)fprintf(out, " %.9g", strtod(take_word(&text), NULL));
    (void)fputc('\n', out);
}

/* Leaves out the normals. A corner with no UV, or a bad one, takes the first, which is ours. */
static void write_face(FILE *out, char *text, long uv_count)
{
    (void)fputc('f', out);
    for (char *corner = take_word(&text); *corner && *corner != '#'; corner = take_word(&text)) {
        const long position = strtol(corner, &corner, 10);
        long uv = *corner == '/' ? strtol(corner + 1, NULL, 10) : 0;
        uv += uv < 0 ? uv_count + 1 : 0;
        (void)fprintf(out, " %d/%ld", (int)position, uv > 0 && uv <= uv_count ? uv + 1 : 1);
    }
    (void)fputc('\n', out);
}

static void write_plain_obj(FILE *out, char *text)
{
    (void)fputs("# Assimp refuses a very short file\nvt 0 1\n", out);
    tiling tiles = {.group = "", .material = ""};
    long uv_count = 0;
    char *rest = NULL;
    for (char *line = strtok_r(text, "\r\n", &rest); line; line = strtok_r(NULL, "\r\n", &rest)) {
        const char *keyword = take_word(&line);
        if (strcmp(keyword, "v") == 0) {
            write_numbers(out, keyword, line, 3);
        } else if (strcmp(keyword, "vt") == 0) {
            write_numbers(out, keyword, line, 2);
            uv_count++;
        } else if (strcmp(keyword, "f") == 0) {
            (void)fprintf(out, "g %d\n", tile_of_next_face(&tiles));
            write_face(out, line, uv_count);
        } else if (strcmp(keyword, "g") == 0) {
            const char *name = take_word(&line);
            tiles.group = *name ? name : "default";
            tiles.has_changed = true;
        } else if (strcmp(keyword, "usemtl") == 0) {
            tiles.material = take_word(&line);
            tiles.has_changed = true;
        }
    }
}

const char *rewrite_obj(mesh_source *source)
{
    char *text = source->bytes;
    FILE *out = open_memstream(&source->bytes, &source->size);
    if (!out)
        return strerror(errno);
    write_plain_obj(out, text + (strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0));
    const bool failed = ferror(out) != 0;
    const bool closed = fclose(out) == 0;
    free(text);
    return closed && !failed ? NULL : strerror(ENOMEM);
}
