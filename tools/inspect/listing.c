#include "inspect/listing.h"

#include "common/report.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const flame_art *tile_art(flame_arts *arts, const pack_node *node, int tile)
{
    return flame_arts_get(arts, node->name, &node->tiles.tile[tile], !node->blends_alpha);
}

static void print_verdict(const ffl_verdict *verdict)
{
    printf("%.*s: %s: %s\n", (int)verdict->image.length, verdict->image.start,
           verdict->is_flame ? "taken" : "passed over", ffl_reason_text(verdict->reason));
}

static void print_measures(const flame_art *art)
{
    if (!art)
        return;
    const ffl_layout *layout = &art->info.layout;
    const ffl_ramp *ramp = &art->info.ramp;
    printf("    %dx%d, ", layout->frame_width, layout->frame_height);
    if (layout->frame_count > 1)
        printf("%d frames of %d ms", layout->frame_count, layout->frame_ms);
    else
        printf("still");
    for (int end = 0; end < 2; end++) {
        const float *color = end ? ramp->tip : ramp->core;
        printf(", %s #%02X%02X%02X", end ? "tip" : "core", linear_to_srgb_byte(color[0]),
               linear_to_srgb_byte(color[1]), linear_to_srgb_byte(color[2]));
    }
    printf(", luminance %.2f to %.2f\n", (double)ramp->luminance_low, (double)ramp->luminance_high);
}

void list_as_text(flame_arts *arts)
{
    const pack *game = arts->game;
    int tiles = 0;
    int entities = 0;
    for (const pack_node *node = game->nodes; node < game->nodes + game->node_count; node++) {
        for (int tile = 0; tile < node->tiles.count; tile++) {
            if (!node->verdict.tiles[tile].is_flame)
                continue;
            printf("%s tile %d, ", node->name, tile);
            print_verdict(&node->verdict.tiles[tile]);
            print_measures(tile_art(arts, node, tile));
            tiles++;
        }
    }
    for (const pack_entity *entity = game->entities; entity < game->entities + game->entity_count; entity++) {
        if (!entity->verdict.is_flame)
            continue;
        printf("%s entity, ", entity->name);
        print_verdict(&entity->verdict);
        print_measures(flame_arts_get(arts, entity->name, &entity->sides[0], true));
        entities++;
    }
    printf("Flame tiles: %d in %zu nodes. Flame entities: %d of %zu.\n", tiles, game->node_count, entities,
           game->entity_count);
}

static cJSON *add_verdict(cJSON *list, const char *name, int tile, const ffl_verdict *verdict)
{
    cJSON *json = cJSON_CreateObject();
    char *image = strndup(verdict->image.start, verdict->image.length);
    cJSON_AddStringToObject(json, "node", name);
    cJSON_AddNumberToObject(json, "tile", tile);
    cJSON_AddStringToObject(json, "image", image);
    cJSON_AddStringToObject(json, "why", ffl_reason_text(verdict->reason));
    free(image);
    cJSON_AddItemToArray(list, json);
    return json;
}

static void add_numbers(cJSON *json, const char *key, const float *numbers, int count)
{
    cJSON *list = cJSON_AddArrayToObject(json, key);
    for (int i = 0; i < count; i++)
        cJSON_AddItemToArray(list, cJSON_CreateNumber(round((double)numbers[i] * 1e5) / 1e5));
}

void list_as_json(flame_arts *arts)
{
    const pack *game = arts->game;
    cJSON *json = cJSON_CreateObject();
    cJSON *flames = cJSON_AddArrayToObject(json, "flames");
    for (const pack_node *node = game->nodes; node < game->nodes + game->node_count; node++) {
        for (int tile = 0; tile < node->tiles.count; tile++) {
            if (!node->verdict.tiles[tile].is_flame)
                continue;
            cJSON *flame = add_verdict(flames, node->name, tile, &node->verdict.tiles[tile]);
            const flame_art *art = tile_art(arts, node, tile);
            if (!art)
                continue;
            cJSON_AddNumberToObject(flame, "frames", art->info.layout.frame_count);
            cJSON_AddNumberToObject(flame, "frame_ms", art->info.layout.frame_ms);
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

void explain(const pack *game, const char *name, bool as_json)
{
    const pack_entry found = pack_look_up(game, name);
    const pack_node *node = found.node;
    const pack_entity *entity = found.entity;
    const ffl_verdict *verdicts = node ? node->verdict.tiles : &entity->verdict;
    const int count = node ? node->tiles.count : 1;
    if (as_json) {
        cJSON *json = cJSON_CreateObject();
        cJSON *tiles = cJSON_AddArrayToObject(json, "tiles");
        for (int i = 0; i < count; i++)
            cJSON_AddBoolToObject(add_verdict(tiles, name, i, &verdicts[i]), "flame", verdicts[i].is_flame);
        print_json(json);
        return;
    }
    if (node)
        printf("%s: drawtype %s, light %d%s\n", name, node->drawtype, node->light_source,
               count ? "" : ", no tiles");
    else
        printf("%s: entity\n", name);
    for (int i = 0; i < count; i++) {
        printf("  tile %d, ", i);
        print_verdict(&verdicts[i]);
    }
    if (node && node->verdict.flame_count > 0) {
        printf("  faces for the host to leave out:");
        for (int face = 0; face < FFL_MAX_TILES; face++)
            if (node->verdict.leave_out[face])
                printf(" %d", face);
        printf("\n");
    }
}
