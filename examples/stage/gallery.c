#include "stage/gallery.h"

#include "common/report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A blocky figure for a sprite flame to burn on, standing in the node at x, y, z. */
static void add_figure(stage *scene, float x, float y, float z)
{
    /* Half the width, bottom, top and half the depth of each part, and its shift along x. */
    static const float parts[][5] = {
        {0.09f, 0, 0.6f, 0.1f, -0.13f},      {0.09f, 0, 0.6f, 0.1f, 0.13f},
        {0.24f, 0.6f, 1.2f, 0.13f, 0},       {0.07f, 0.55f, 1.18f, 0.08f, -0.33f},
        {0.07f, 0.55f, 1.18f, 0.08f, 0.33f}, {0.18f, 1.23f, 1.57f, 0.18f, 0}};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const float *part = parts[i];
        const float box[6] = {x + part[4] - part[0], y - 0.5f + part[1], z - part[3],
                              x + part[4] + part[0], y - 0.5f + part[2], z + part[3]};
        stage_add_box(scene, "clay.png", box, ALL_FACES);
    }
    for (int side = -1; side <= 1; side += 2) {
        const float eye = x + 0.08f * (float)side;
        stage_add_box(scene, "coals.png",
                      (float[6]){eye - 0.04f, y + 0.89f, z - 0.19f, eye + 0.04f, y + 0.96f, z}, ALL_FACES);
    }
}

static bool is_cube(const pack_node *node)
{
    return node && strcmp(node->drawtype, "normal") == 0;
}

/* Cubes come last, where they hide nothing. */
static size_t load_all(stage *scene, exhibit **items)
{
    const pack *game = scene->arts.game;
    size_t count = 0;
    const size_t total = game->node_count + game->entity_count;
    for (size_t step = 0; step < 2 * total; step++) {
        const size_t i = step < total ? step : step - total;
        const pack_node *node = i < game->node_count ? &game->nodes[i] : NULL;
        const pack_entity *entity = node ? NULL : &game->entities[i - game->node_count];
        exhibit item;
        if (is_cube(node) == (step >= total) &&
            (node ? node->verdict.flame_count > 0 : entity->verdict.is_flame) &&
            exhibit_load(scene, node, entity, &item)) {
            *items = grow(*items, count, sizeof item);
            (*items)[count++] = item;
        }
    }
    return count;
}

static bool is_small(const exhibit *item)
{
    if (item->node && !is_cube(item->node) && item->node->tiles.count > 0 &&
        item->node->tiles.tile[0].is_split)
        return true; /* a torch or a candle */
    return item->node && item->fires[0].shape.type == FFL_SHAPE_MESH &&
           (item->top - item->bottom < 0.95f || item->node->light_source < 5);
}

typedef struct layout_cursor {
    float z, half_width;
} layout_cursor;

/* Rows from the front backwards, each centred. */
static void place_rows(stage *scene, const exhibit *items, size_t count, bool small, layout_cursor *cursor)
{
    size_t left = 0;
    for (size_t i = 0; i < count; i++)
        left += is_small(&items[i]) == small;
    const size_t per_row = (size_t)fmax(ceil(sqrt(3.0 * (double)left)), 6);
    const float spacing = small ? 0.9f : 1.6f;
    for (size_t i = 0, column = 0, in_row = 0; i < count; i++) {
        if (is_small(&items[i]) != small)
            continue;
        if (column == 0)
            in_row = left < per_row ? left : per_row;
        const float x = ((float)column - (float)(in_row - 1) / 2) * spacing;
        exhibit_place(scene, &items[i], x, 1, cursor->z, FFL_NEIGHBOUR_BELOW);
        if (items[i].entity)
            add_figure(scene, x, 1, cursor->z);
        cursor->half_width = fmaxf(cursor->half_width, fabsf(x) + spacing / 2);
        left--;
        column = column + 1 < in_row ? column + 1 : 0;
        if (column == 0)
            cursor->z += !small ? 1.7f : left > 0 ? 0.9f : 2.3f;
    }
}

/* A wall with eaves, to show a firelike node clinging to a side and hanging from a ceiling. */
static void add_burning_wall(stage *scene, const exhibit *fire, int half_width, float z)
{
    for (int x = -half_width; x <= half_width; x++) {
        for (int y = 1; y <= 2; y++)
            stage_add_block(scene, abs(x) == half_width ? "log.png" : "planks.png", (float)x, (float)y,
                            z + 1);
        stage_add_block(scene, "planks.png", (float)x, 3, z + 1);
        if (x <= 1 - half_width)
            stage_add_block(scene, "log.png", (float)x, 3, z);
    }
    if (!fire)
        return;
    exhibit_place(scene, fire, (float)(1 - half_width), 2, z, FFL_NEIGHBOUR_POSITIVE_Z | FFL_NEIGHBOUR_ABOVE);
    exhibit_place(scene, fire, 0, 3, z, FFL_NEIGHBOUR_POSITIVE_Z);
}

size_t gallery_build(stage *scene)
{
    exhibit *items = NULL;
    const size_t count = load_all(scene, &items);
    layout_cursor cursor = {0, 2};
    place_rows(scene, items, count, true, &cursor);
    place_rows(scene, items, count, false, &cursor);

    const exhibit *brightest = NULL;
    for (size_t i = 0; i < count; i++)
        if (items[i].fires[0].shape.type == FFL_SHAPE_FIRELIKE &&
            (!brightest || items[i].node->light_source > brightest->node->light_source))
            brightest = &items[i];
    const float wall_z = ceilf(cursor.z - 0.5f);
    add_burning_wall(scene, brightest, (int)ceilf(cursor.half_width), wall_z);

    const float back_off = fmaxf(0.55f * cursor.half_width + 0.25f * wall_z, 3.2f);
    scene->camera = (pose){
        {0, 1.5f + 0.25f * wall_z, -back_off}, {0, 1.6f - 0.1f * wall_z, 0.5f * wall_z}, 52, 16.0f / 9};
    for (size_t i = 0; i < count; i++)
        exhibit_free(&items[i]);
    free(items);
    return count;
}
