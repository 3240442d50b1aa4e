#include "pack/inventory_cube.h"

#include "pack/pixels.h"

/* Each texel of a face is stamped on the picture as a small rhombus. */
typedef struct face_layout {
    int light;             /* in 256ths */
    int x, y;              /* the first texel's place */
    int along[2], down[2]; /* from one texel to the next in its row, and in its column */
    const char *stamp[6];
} face_layout;

static void draw_texel(bitmap *cube, const face_layout *face, int x, int y, const uint8_t *texel)
{
    for (int row = 0; row < 6 && face->stamp[row]; row++) {
        for (int column = 0; face->stamp[row][column]; column++) {
            uint8_t *to = bitmap_at(cube, x + column, y + row);
            for (int channel = 0; channel < 4 && face->stamp[row][column] == '#'; channel++)
                to[channel] = (uint8_t)(texel[channel] * (channel < 3 ? face->light : 256) / 256);
        }
    }
}

bitmap draw_inventory_cube(bitmap faces[3])
{
    int side = 4;
    for (int i = 0; i < 3; i++)
        while (side < 64 && (side < faces[i].width || side < faces[i].height))
            side *= 2;
    const int middle = 9 * side / 2;
    const face_layout layouts[3] = {
        {256, middle - 4, 0, {4, 2}, {-4, 2}, {"  ####", "########", "  ####"}},
        {214, side / 2, 2 * side, {4, 2}, {0, 5}, {"##", "####", "####", "####", "####", "  ##"}},
        {171, middle, 4 * side - 2, {4, -2}, {0, 5}, {"  ##", "####", "####", "####", "####", "##"}},
    };
    bitmap cube = bitmap_new(9 * side, 9 * side);
    for (int i = 0; i < 3; i++) {
        const face_layout *face = &layouts[i];
        pixels_resize(&faces[i], side, side);
        for (int v = 0; v < side; v++)
            for (int u = 0; u < side; u++)
                draw_texel(&cube, face, face->x + u * face->along[0] + v * face->down[0],
                           face->y + u * face->along[1] + v * face->down[1], bitmap_at(&faces[i], u, v));
    }
    return cube;
}
