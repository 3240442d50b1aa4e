#include "stage/subject.h"

#include "common/report.h"

#include <math.h>
#include <string.h>

/* Tries firelike nodes from the brightest down, then any other flame, until one can be drawn. */
static bool load_brightest_fire(stage *scene, exhibit *out)
{
    const pack *game = scene->arts.game;
    for (int rank = 15; rank >= 0; rank--) {
        for (size_t i = 0; i < game->node_count; i++) {
            const pack_node *node = &game->nodes[i];
            const int own_rank =
                strcmp(node->drawtype, "firelike") == 0 ? 1 + (int)fmin(fmax(node->light_source, 0), 14) : 0;
            if (own_rank == rank && node->verdict.flame_count > 0 && exhibit_load(scene, node, NULL, out))
                return true;
        }
    }
    return false;
}

exhibit subject_load(stage *scene, const char *name)
{
    exhibit item;
    if (!name) {
        if (!load_brightest_fire(scene, &item))
            fail(EXIT_BAD_FILE, "the pack has no flame node that can be drawn");
        return item;
    }
    const pack_entry found = pack_look_up(scene->arts.game, name);
    const pack_node *node = found.node;
    const pack_entity *entity = found.entity;
    if (node ? node->verdict.flame_count == 0 : !entity->verdict.is_flame)
        fail(EXIT_BAD_USAGE, "%s is not a flame: %s", name,
             ffl_reason_text(node ? node->verdict.tiles[0].reason : entity->verdict.reason));
    if (!exhibit_load(scene, node, entity, &item))
        fail(EXIT_BAD_FILE, "%s has no flame that can be drawn", name);
    return item;
}

ffl_tile_desc subject_tile(stage *scene, const char *name)
{
    exhibit item = subject_load(scene, name);
    const flame_art *art = scene->arts.items;
    while (art + 1 < scene->arts.items + scene->arts.count && art->material.id != item.fires[0].material.id)
        art++;
    exhibit_free(&item);
    return (ffl_tile_desc){.image = bitmap_as_image(&art->image), art->tile->animation, art->clip_alpha};
}
