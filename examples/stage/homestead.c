#include "stage/homestead.h"

#include "common/report.h"

#include <math.h>

static bool is_inside(int x, int y, int z)
{
    return x >= HOME_FIRST && x < HOME_FIRST + HOME_WIDTH && y >= 0 && y < HOME_HEIGHT && z >= HOME_FIRST &&
           z < HOME_FIRST + HOME_LENGTH;
}

uint8_t homestead_at(const homestead *home, int x, int y, int z)
{
    return is_inside(x, y, z) ? home->blocks[z - HOME_FIRST][y][x - HOME_FIRST]
           : y > 0            ? HOME_AIR
                              : HOME_GRASS;
}

void homestead_set(homestead *home, const int32_t at[3], uint8_t type)
{
    if (is_inside(at[0], at[1], at[2]))
        home->blocks[at[2] - HOME_FIRST][at[1]][at[0] - HOME_FIRST] = type;
}

void homestead_build(homestead *home)
{
    /* Each covers those before it. Both corners are in the box. */
    static const struct {
        int8_t low[3], high[3];
        uint8_t type;
    } boxes[] = {{{-16, 0, -16}, {15, 0, 31}, HOME_GRASS},
                 /* The hill. */
                 {{-12, 1, 3}, {13, 3, 20}, HOME_STONE},
                 {{-11, 4, 3}, {12, 4, 18}, HOME_STONE},
                 {{-9, 5, 6}, {10, 5, 16}, HOME_GRASS},
                 /* The hut, with its door, its window and a post. */
                 {{-4, 0, -7}, {4, 4, 2}, HOME_PLANKS},
                 {{-3, 5, -7}, {3, 5, 2}, HOME_PLANKS},
                 {{-3, 1, -6}, {3, 3, 1}, HOME_AIR},
                 {{-4, 1, -7}, {-4, 4, -7}, HOME_LOG},
                 {{4, 1, -7}, {4, 4, -7}, HOME_LOG},
                 {{-1, 1, -7}, {-1, 2, -7}, HOME_AIR},
                 {{4, 2, -3}, {4, 2, -2}, HOME_GLASS},
                 {{0, 1, -1}, {0, 3, -1}, HOME_LOG},
                 /* The hearth and its chimney. */
                 {{-3, 0, 0}, {-1, 0, 2}, HOME_STONE},
                 {{-3, 1, 1}, {-1, 2, 2}, HOME_STONE},
                 {{-3, 3, 0}, {-1, 7, 2}, HOME_STONE},
                 {{-2, 1, 1}, {-2, 7, 1}, HOME_AIR},
                 {{-2, 1, 1}, {-2, 1, 1}, HOME_FIRE},
                 /* The mine: a level with a turn to each side. */
                 {{-6, 0, 3}, {9, 0, 14}, HOME_STONE},
                 {{2, 1, 2}, {3, 3, 12}, HOME_AIR},
                 {{-5, 1, 5}, {1, 3, 6}, HOME_AIR},
                 {{4, 1, 11}, {8, 3, 12}, HOME_AIR},
                 {{7, 1, 7}, {8, 3, 10}, HOME_AIR},
                 {{0, 1, 5}, {0, 1, 5}, HOME_TORCH},
                 {{-5, 1, 6}, {-5, 1, 6}, HOME_TORCH},
                 {{4, 1, 12}, {4, 1, 12}, HOME_CYAN_TORCH},
                 {{8, 1, 7}, {8, 1, 7}, HOME_CYAN_TORCH},
                 /* Sealed behind one block of the hill's face, for a click to let out. */
                 {{7, 1, 4}, {9, 2, 5}, HOME_AIR},
                 {{8, 1, 4}, {8, 1, 4}, HOME_FIRE}};
    for (size_t i = 0; i < COUNT_OF(boxes); i++) {
        int32_t at[3];
        for (at[2] = (int32_t)boxes[i].low[2]; at[2] <= boxes[i].high[2]; at[2]++)
            for (at[1] = (int32_t)boxes[i].low[1]; at[1] <= boxes[i].high[1]; at[1]++)
                for (at[0] = (int32_t)boxes[i].low[0]; at[0] <= boxes[i].high[0]; at[0]++)
                    homestead_set(home, at, boxes[i].type);
    }
}

static bool is_opaque(const homestead *home, int x, int y, int z)
{
    const uint8_t type = homestead_at(home, x, y, z);
    return type >= HOME_GRASS && type <= HOME_LOG;
}

static float sky_at(const homestead *home, int x, int y, int z)
{
    return is_inside(x, y, z) ? home->sky[z - HOME_FIRST][y][x - HOME_FIRST] : y > 0 ? 1.0f : 0;
}

/* As most engines have it: whole straight down, and fading to the sides. */
static void spread_daylight(homestead *home)
{
    for (int pass = 0; pass < 16; pass++) {
        for (int i = HOME_WIDTH * HOME_HEIGHT * HOME_LENGTH - 1; i >= 0; i--) {
            const int x = HOME_FIRST + i % HOME_WIDTH, z = HOME_FIRST + i / HOME_WIDTH % HOME_LENGTH,
                      y = i / (HOME_WIDTH * HOME_LENGTH);
            const float above = sky_at(home, x, y + 1, z);
            const float beside = fmaxf(fmaxf(fmaxf(sky_at(home, x - 1, y, z), sky_at(home, x + 1, y, z)),
                                             fmaxf(sky_at(home, x, y, z - 1), sky_at(home, x, y, z + 1))),
                                       fmaxf(above, sky_at(home, x, y - 1, z)));
            home->sky[z - HOME_FIRST][y][x - HOME_FIRST] = is_opaque(home, x, y, z) ? 0
                                                           : above >= 1             ? 1
                                                           : pass > 0               ? 0.62f * beside
                                                                                    : 0;
        }
    }
}

/* From the open cells before a vertex's face. */
static void shade_vertex(const homestead *home, solid_vertex *vertex)
{
    float sum = 0, count = 0;
    for (int i = 0; i < 8; i++) {
        int cell[3];
        for (int axis = 0; axis < 3; axis++)
            cell[axis] = (int)lroundf(vertex->position[axis] + 0.5f * vertex->normal[axis] +
                                      (i >> axis & 1 ? 0.25f : -0.25f));
        sum += sky_at(home, cell[0], cell[1], cell[2]);
        count += is_opaque(home, cell[0], cell[1], cell[2]) ? 0.15f : 1;
    }
    vertex->shade = 0.97f * (1 - sum / count);
}

static void mesh_block(const homestead *home, int x, int y, int z, solids *into)
{
    static const char *const textures[] = {NULL,         "grass.png", "stone.png",
                                           "planks.png", "log.png",   "glass.png"};
    static const struct {
        int face, x, y, z;
    } sides[6] = {{FACE_TOP, 0, 1, 0},         {FACE_BOTTOM, 0, -1, 0},    {FACE_POSITIVE_X, 1, 0, 0},
                  {FACE_NEGATIVE_X, -1, 0, 0}, {FACE_POSITIVE_Z, 0, 0, 1}, {FACE_NEGATIVE_Z, 0, 0, -1}};
    const uint8_t type = homestead_at(home, x, y, z);
    const float at[3] = {(float)x, (float)y, (float)z};
    if (type >= HOME_TORCH)
        solids_add_box(into, "log.png",
                       (float[6]){at[0] - 0.06f, at[1] - 0.5f, at[2] - 0.06f, at[0] + 0.06f, at[1] + 0.1f,
                                  at[2] + 0.06f},
                       ALL_FACES, NULL);
    unsigned faces = 0;
    for (int i = 0; i < 6 && type != HOME_AIR && type <= HOME_GLASS; i++)
        if (!is_opaque(home, x + sides[i].x, y + sides[i].y, z + sides[i].z) &&
            homestead_at(home, x + sides[i].x, y + sides[i].y, z + sides[i].z) != type)
            faces |= 1U << sides[i].face;
    if (faces)
        solids_add_box(
            into, textures[type],
            (float[6]){at[0] - 0.5f, at[1] - 0.5f, at[2] - 0.5f, at[0] + 0.5f, at[1] + 0.5f, at[2] + 0.5f},
            faces, &(solid_style){.transparency = type == HOME_GLASS ? 0.1f : 0});
}

void homestead_mesh(homestead *home, solids *into)
{
    spread_daylight(home);
    solids_clear(into);
    for (int z = HOME_FIRST; z < HOME_FIRST + HOME_LENGTH; z++)
        for (int y = 0; y < HOME_HEIGHT; y++)
            for (int x = HOME_FIRST; x < HOME_FIRST + HOME_WIDTH; x++)
                mesh_block(home, x, y, z, into);
    for (size_t batch = 0; batch < into->batch_count; batch++)
        for (size_t i = 0; i < into->batches[batch].count; i++)
            shade_vertex(home, &into->batches[batch].vertices[i]);
}
