#include "inspect/listing.h"

#include "common/report.h"
#include "pack/tiles.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const flame_art *tile_art(flame_arts *arts, const pack_tile *tile)
{
    return flame_arts_get(arts, tile->node->name, tile, !tile->node->blends_alpha);
}

static double mask_fraction(const flame_art *art)
{
    return art->tile->is_split ? (double)art->parts.mask_fraction : 1;
}

static double rounded(double number)
{
    return round(number * 1e5) / 1e5;
}

static const char *why(const pack_tile *tile)
{
    if (tile->is_unused)
        return tile->verdict.is_flame ? "by the name rule, though its drawtype never draws it"
                                      : "its drawtype never draws it";
    return ffl_reason_text(tile->verdict.reason);
}

static void print_verdict(const pack_tile *tile)
{
    const ffl_verdict *verdict = &tile->verdict;
    printf("%.*s: %s: %s (confidence %.2f)\n", (int)verdict->image.length, verdict->image.start,
           verdict->is_flame ? "taken" : "passed over", why(tile), (double)verdict->confidence);
}

static void print_tile(const char *before, const pack_tile *tile)
{
    static const char *const lists[] = {"tile", "overlay", "special tile"};
    printf("%s %s %d, ", before, lists[tile->list], tile->number);
    print_verdict(tile);
}

static bool has_one_frame_time(const ffl_layout *layout)
{
    for (int i = 0; layout->order && i < layout->frame_count; i++)
        if (layout->order[i].ticks > 0)
            return false;
    return true;
}

static void print_measures(const flame_art *art)
{
    if (!art)
        return;
    const ffl_layout *layout = &art->info.layout;
    const ffl_ramp *ramp = &art->info.ramp;
    printf("    %dx%d, ", layout->frame_width, layout->frame_height);
    if (layout->frame_count > 1 && has_one_frame_time(layout))
        printf("%d frames of %d ms", layout->frame_count, layout->frame_ms);
    else if (layout->frame_count > 1)
        printf("%d frames with times of their own", layout->frame_count);
    else
        printf("still");
    for (int end = 0; end < 2; end++) {
        const float *color = end ? ramp->tip : ramp->core;
        printf(", %s #%02X%02X%02X", end ? "tip" : "core", linear_to_srgb_byte(color[0]),
               linear_to_srgb_byte(color[1]), linear_to_srgb_byte(color[2]));
    }
    printf(", luminance %.2f to %.2f, %.0f%% flame\n", (double)ramp->luminance_low,
           (double)ramp->luminance_high, 100 * mask_fraction(art));
}

void list_as_text(flame_arts *arts)
{
    const pack *game = arts->game;
    int tiles = 0;
    int entities = 0;
    for (const pack_node *node = game->nodes; node < game->nodes + game->node_count; node++) {
        const pack_tile *tile = NULL;
        for (int i = 0; (tile = pack_nth_tile(node, i)); i++) {
            if (!tile->verdict.is_flame)
                continue;
            print_tile(node->name, tile);
            print_measures(tile_art(arts, tile));
            tiles++;
        }
    }
    for (const pack_entity *entity = game->entities; entity < game->entities + game->entity_count; entity++) {
        if (!entity->verdict.is_flame)
            continue;
        printf("%s entity, ", entity->name);
        print_verdict(&entity->sides[0]);
        print_measures(flame_arts_get(arts, entity->name, &entity->sides[0], !entity->blends_alpha));
        entities++;
    }
    printf("Flame tiles: %d in %zu nodes. Flame entities: %d of %zu.\n", tiles, game->node_count, entities,
           game->entity_count);
}

static cJSON *add_verdict(cJSON *list, const char *name, const pack_tile *tile)
{
    const ffl_verdict *verdict = &tile->verdict;
    cJSON *json = cJSON_CreateObject();
    char *image = strndup(verdict->image.start, verdict->image.length);
    cJSON_AddStringToObject(json, "node", name);
    cJSON_AddNumberToObject(json, "tile", tile->number);
    cJSON_AddStringToObject(json, "list", tile_list_keys[tile->list]);
    cJSON_AddBoolToObject(json, "drawn", !tile->is_unused);
    cJSON_AddStringToObject(json, "image", image);
    cJSON_AddStringToObject(json, "why", why(tile));
    cJSON_AddNumberToObject(json, "confidence", rounded((double)verdict->confidence));
    free(image);
    cJSON_AddItemToArray(list, json);
    return json;
}

static void add_numbers(cJSON *json, const char *key, const float *numbers, int count)
{
    cJSON *list = cJSON_AddArrayToObject(json, key);
    for (int i = 0; i < count; i++)
        cJSON_AddItemToArray(list, cJSON_CreateNumber(rounded((double)numbers[i])));
}

void list_as_json(flame_arts *arts)
{
    const pack *game = arts->game;
    cJSON *json = cJSON_CreateObject();
    cJSON *flames = cJSON_AddArrayToObject(json, "flames");
    for (const pack_node *node = game->nodes; node < game->nodes + game->node_count; node++) {
        const pack_tile *tile = NULL;
        for (int i = 0; (tile = pack_nth_tile(node, i)); i++) {
            if (!tile->verdict.is_flame)
                continue;
            cJSON *flame = add_verdict(flames, node->name, tile);
            const flame_art *art = tile_art(arts, tile);
            if (!art)
                continue;
            cJSON_AddNumberToObject(flame, "frames", art->info.layout.frame_count);
            cJSON_AddNumberToObject(flame, "frame_ms", art->info.layout.frame_ms);
            cJSON_AddNumberToObject(flame, "mask_fraction", rounded(mask_fraction(art)));
            add_numbers(flame, "core", art->info.ramp.core, 3);
            add_numbers(flame, "tip", art->info.ramp.tip, 3);
            add_numbers(flame, "luminance",
                        (float[2]){art->info.ramp.luminance_low, art->info.ramp.luminance_high}, 2);
        }
    }
    cJSON *entities = cJSON_AddArrayToObject(json, "flame_entities");
    for (size_t i = 0; i < game->entity_count; i++)
        if (game->entities[i].verdict.is_flame)
            cJSON_AddItemToArray(entities, cJSON_CreateString(game->entities[i].name));
    print_json(json);
}

static void print_faces_left_out(const pack_node *node)
{
    bool any = false;
    for (int face = 0; face < FFL_MAX_TILES; face++) {
        if (node->verdict.leave_out[face])
            printf("%s %d", any ? "" : "  faces for the host to leave out:", face);
        any = any || node->verdict.leave_out[face];
    }
    if (any)
        printf("\n");
}

void explain(const pack *game, const char *name, bool as_json)
{
    const pack_entry found = pack_look_up(game, name);
    const pack_node *node = found.node;
    cJSON *json = as_json ? cJSON_CreateObject() : NULL;
    cJSON *tiles = json ? cJSON_AddArrayToObject(json, "tiles") : NULL;
    if (!as_json && node)
        printf("%s: drawtype %s, light %d%s\n", name, node->drawtype, node->light_source,
               !node->tiles.count              ? ", no tiles"
               : node->tiles.tile[0].is_opaque ? ", alpha ignored"
                                               : "");
    else if (!as_json)
        printf("%s: entity\n", name);
    const pack_tile *tile = node ? pack_nth_tile(node, 0) : &found.entity->sides[0];
    /* The name rule gives overlays and special tiles no verdict. */
    for (int i = 1; tile && tile->verdict.reason != FFL_REASON_NO_TILE;
         tile = node ? pack_nth_tile(node, i++) : NULL) {
        if (as_json)
            cJSON_AddBoolToObject(add_verdict(tiles, name, tile), "flame", tile->verdict.is_flame);
        else
            print_tile(" ", tile);
    }
    if (as_json)
        print_json(json);
    else if (node)
        print_faces_left_out(node);
}
