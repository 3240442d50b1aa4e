#include "sandbox/art.h"

#include "common/report.h"
#include "pack/fields.h"
#include "pack/model_load.h"
#include "pack/tiles.h"

#include <stdlib.h>
#include <string.h>

static const float untinted[3] = {1, 1, 1};

static void tint_texel(const uint8_t *from, const float tint[3], uint8_t *to)
{
    for (int channel = 0; channel < 3; channel++)
        to[channel] = linear_to_srgb_byte(srgb_to_linear((float)from[channel] / 255) * tint[channel]);
    to[3] = from[3];
}

/* Over what the tile has already. */
static void lay_on_tile(art *looks, int tile, const bitmap *image, ffl_rect frame, const float tint[3])
{
    for (int i = 0; i < TILE_SIDE * TILE_SIDE; i++) {
        const int x = i % TILE_SIDE;
        const int y = i / TILE_SIDE;
        const uint8_t *from =
            bitmap_at(image, frame.x + x * frame.width / TILE_SIDE, frame.y + y * frame.height / TILE_SIDE);
        uint8_t *to = bitmap_at(&looks->tiles, x, tile * TILE_SIDE + y);
        if (from[3] >= to[3] / 2)
            tint_texel(from, tint, to);
    }
}

void art_show_piece(art *looks, piece *part, ffl_image image, ffl_rect frame)
{
    part->is_drawn = true;
    lay_on_tile(looks, part->drawn_tile, &(bitmap){(uint8_t *)image.pixels, image.width, image.height}, frame,
                untinted);
}

/* Of the nodes with such a name, the one from the game's core, which is the mod that has the most nodes. */
static const pack_node *find_named(const pack *game, const char *name, size_t length)
{
    const pack_node *best = NULL;
    size_t best_size = 0;
    for (size_t i = 0; i < game->node_count; i++) {
        const char *whole = game->nodes[i].name;
        const char *colon = strchr(whole, ':');
        if (!colon || strlen(colon + 1) != length || strncmp(colon + 1, name, length) != 0)
            continue;
        size_t mod_size = 0;
        for (size_t j = 0; j < game->node_count; j++)
            mod_size += strncmp(game->nodes[j].name, whole, (size_t)(colon + 1 - whole)) == 0;
        if (mod_size > best_size) {
            best = &game->nodes[i];
            best_size = mod_size;
        }
    }
    return best;
}

static const pack_node *find_node(const pack *game, const char *names)
{
    const pack_node *node = NULL;
    for (; *names && !node; names += strspn(names, " ")) {
        const size_t length = strcspn(names, " ");
        node = find_named(game, names, length);
        names += length;
    }
    return node;
}

static ffl_spread_groups read_groups(const pack *game, const pack_node *node)
{
    const cJSON *json = field(game->json, "nodes")->child;
    while (cJSON_GetStringValue(field(json, "name")) != node->name)
        json = json->next;
    const cJSON *groups = field(json, "groups");
    return (ffl_spread_groups){
        .flammable = (int32_t)number_field(node->name, groups, "flammable", 0),
        .fire_encouragement = (int32_t)number_field(node->name, groups, "fire_encouragement", 0),
        .fire_flammability = (int32_t)number_field(node->name, groups, "fire_flammability", 0),
        .puts_out_fire = (int32_t)number_field(node->name, groups, "puts_out_fire", 0)};
}

static bool lay_pack_tile(art *looks, int tile, const pack_tile *given)
{
    bitmap image = {0};
    if (!given || !pack_load_tile(&looks->given, given->node->name, given, &image))
        return false;
    float tint[3];
    pack_tile_tint(&looks->given, given->node, given, tint);
    const int side = image.width < image.height ? image.width : image.height; /* a strip's first frame */
    lay_on_tile(looks, tile, &image, (ffl_rect){0, 0, side, side}, tint);
    bitmap_free(&image);
    return true;
}

static void lay_own_tile(art *looks, int tile)
{
    bitmap image = paint_tile(tile);
    lay_on_tile(looks, tile, &image, (ffl_rect){0, 0, image.width, image.height}, untinted);
    bitmap_free(&image);
}

static void load_block(art *looks, block kind)
{
    const pack_node *node = find_node(&looks->given, block_kinds[kind].pack_names);
    /* Other games' water puts fire out by its own code, with no group to say so. */
    looks->has_groups[kind] = node && kind != BLOCK_WATER;
    if (node)
        looks->groups[kind] = read_groups(&looks->given, node);
    looks->groups[kind].walkable = block_is(kind, IS_SOLID);
    bool has_art = node != NULL;
    for (int face = 0; face < 3; face++) {
        const int listed = block_is(kind, IS_OPAQUE) ? face : 0;
        has_art = has_art && lay_pack_tile(looks, tile_of(kind, face), pack_face_tile(&node->tiles, listed));
        if (has_art)
            (void)lay_pack_tile(looks, tile_of(kind, face), pack_face_tile(&node->overlays, listed));
        else
            lay_own_tile(looks, tile_of(kind, face));
    }
}

static void free_prop(prop *item)
{
    for (int i = 0; i < item->count; i++) {
        bitmap_free(&item->pieces[i].image);
        free(item->pieces[i].triangles.vertices);
    }
    *item = (prop){0};
}

static bool add_face(prop *item, const pack *game, const pack_tile *tile, const model_part *face)
{
    if (!tile || face->count == 0)
        return true;
    piece *part = item->pieces;
    while (part->tile && strcmp(part->tile->texture, tile->texture) != 0)
        part++;
    if (!part->tile) {
        item->count++;
        part->tile = tile;
        if (!pack_load_tile(game, tile->node->name, tile, &part->image))
            return false;
        float tint[3];
        pack_tile_tint(game, tile->node, tile, tint);
        for (size_t i = 0; i < (size_t)part->image.width * (size_t)part->image.height; i++)
            tint_texel(part->image.pixels + 4 * i, tint, part->image.pixels + 4 * i);
    }
    for (size_t i = 0; i < face->count; i++) {
        ffl_vertex vertex = face->vertices[i];
        for (int axis = 0; axis < 3; axis++)
            vertex.position[axis] *= tile->node->visual_scale;
        part_add_vertex(&part->triangles, vertex);
    }
    return true;
}

static bool load_prop(prop *item, const pack *game, block kind)
{
    const pack_node *node = find_node(game, block_kinds[kind].pack_names);
    model shape = {0};
    bool loaded = node && pack_scale_is_usable(node) && pack_load_model(game, node, &shape);
    for (int face = 0; loaded && face < MODEL_PARTS; face++) {
        const tile_layers layers = pack_part_tiles(node, face);
        loaded = add_face(item, game, layers.base, &shape.parts[face]) &&
                 add_face(item, game, layers.overlay, &shape.parts[face]);
    }
    model_free(&shape);
    if (!loaded)
        free_prop(item);
    return loaded;
}

static bool load_flame(art *looks, const pack *game)
{
    const pack_node *node = find_node(game, "basic_flame fire");
    for (size_t i = 0; !node && i < game->node_count; i++)
        if (strcmp(game->nodes[i].drawtype, "firelike") == 0)
            node = &game->nodes[i];
    looks->flame_tile = node ? pack_face_tile(&node->tiles, 0) : NULL;
    return looks->flame_tile && pack_load_tile(game, node->name, looks->flame_tile, &looks->flame);
}

art *art_new(const char *pack_folder)
{
    art *looks = allocate(1, sizeof *looks);
    looks->own = pack_open(NULL);
    if (pack_folder)
        looks->given = pack_open(pack_folder);
    looks->tiles = bitmap_new(TILE_SIDE, TILE_SIDE * TILE_COUNT);
    for (int kind = BLOCK_STONE; kind < BLOCK_TORCH; kind++)
        load_block(looks, (block)kind);
    lay_own_tile(looks, TILE_WHITE);
    lay_own_tile(looks, TILE_FLEECE);
    for (int i = 0; i < PROP_COUNT; i++)
        if (!load_prop(&looks->props[i], &looks->given, (block)(BLOCK_TORCH + i)))
            (void)load_prop(&looks->props[i], &looks->own, (block)(BLOCK_TORCH + i));
    for (int i = 0; i < PROP_COUNT * MOST_PIECES; i++)
        looks->props[i / MOST_PIECES].pieces[i % MOST_PIECES].drawn_tile = FIRST_PIECE_TILE + i;
    if (!load_flame(looks, &looks->given))
        (void)load_flame(looks, &looks->own);
    return looks;
}

void art_free(art *looks)
{
    for (int i = 0; i < PROP_COUNT; i++)
        free_prop(&looks->props[i]);
    bitmap_free(&looks->tiles);
    bitmap_free(&looks->flame);
    pack_close(&looks->own);
    pack_close(&looks->given);
    free(looks);
}
