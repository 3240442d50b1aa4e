/* Builds the sample through the public calls. */
#include "render/sample.h"

#include "game/state.h"
#include "mane/mane_api.h"

#include <string.h>

enum {
    FFL__SAMPLE_AIR,
    FFL__SAMPLE_TORCH,
    FFL__SAMPLE_FIRE,
    FFL__SAMPLE_TYPES
};

static ffl_result ffl__sample_place(ffl_game *game, double x, double y, double z, ffl_fire *out)
{
    ffl_fire_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.material = game->fire_art;
    desc.position[0] = x;
    desc.position[1] = y;
    desc.position[2] = z;
    return ffl_fire_place(game->world, &desc, out);
}

static ffl_result ffl__sample_add_mane(ffl_world *world)
{
    static const ffl_mane_vertex corners[4] = {{{-1, 0, 0}, {0, 1}, {0}, {0}},
                                               {{1, 0, 0}, {1, 1}, {0}, {0}},
                                               {{0, 1, 0}, {0.5f, 0}, {0}, {0}},
                                               {{0, 0, 1}, {0.5f, 1}, {0}, {0}}};
    static const uint32_t indices[12] = {0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3};
    ffl_mane_mesh_desc mesh;
    ffl_mane_desc mane;
    memset(&mesh, 0, sizeof mesh);
    memset(&mane, 0, sizeof mane);
    mesh.vertices = corners;
    mesh.vertex_count = 4;
    mesh.indices = indices;
    mesh.index_count = 12;
    FFL__TRY(ffl_mane_mesh_create(world, &mesh, &mane.parts[0].mesh));
    for (int part = 1; part < FFL_MANE_PARTS; part++)
        mane.parts[part] = mane.parts[0];
    mane.position[2] = -15;
    return ffl_mane_place(world, &mane, NULL);
}

static ffl_result ffl__sample_fill(ffl_game *game)
{
    static const int32_t torch[3] = {1, 0, -12}, coals[3] = {2, 0, -12};
    static const uint16_t air[FFL_SPREAD_CHUNK * FFL_SPREAD_CHUNK * FFL_SPREAD_CHUNK] = {FFL__SAMPLE_AIR};
    ffl_chunk_desc chunk;
    memset(&chunk, 0, sizeof chunk);
    chunk.box.min[2] = -FFL_SPREAD_CHUNK;
    chunk.box.size[0] = chunk.box.size[1] = chunk.box.size[2] = FFL_SPREAD_CHUNK;
    chunk.ids = air;
    FFL__TRY(ffl_game_load_chunk(game, &chunk));
    FFL__TRY(ffl_game_set_block(game, torch, FFL__SAMPLE_TORCH, 0));
    FFL__TRY(ffl_game_add_coals(game, coals, 0));
    for (int32_t i = 0; i < 25; i++) {
        const ffl_spread_event burning = {
            FFL_SPREAD_CAUGHT, {4 + i % 5, 0, -15 + i / 5}, 1, FFL_FACE_POSITIVE_Y};
        FFL__TRY(ffl_burn_apply(game->burn, &burning, 1));
    }
    ffl_fire lone;
    FFL__TRY(ffl__sample_place(game, 0, 0, -5, &lone));
    FFL__TRY(ffl_fire_set_layer(game->world, lone, FFL__SAMPLE_LONE_LAYER));
    FFL__TRY(ffl__sample_place(game, 0, 0, -2000, NULL)); /* an impostor */
    FFL__TRY(ffl__sample_add_mane(game->world));
    ffl_game_news news;
    return ffl_game_update(game, 1, &news);
}

ffl_result ffl__sample_create(const ffl_hooks *hooks, ffl_game **out)
{
    enum {
        SIDE = 16
    };
    uint8_t texels[SIDE * SIDE * 4];
    memset(texels, 255, sizeof texels);
    ffl_block_type types[FFL__SAMPLE_TYPES];
    memset(types, 0, sizeof types);
    types[FFL__SAMPLE_TORCH].flame = FFL_FLAME_TORCH;
    types[FFL__SAMPLE_FIRE].flame = FFL_FLAME_FIRE;
    types[FFL__SAMPLE_FIRE].tile.image.pixels = texels;
    types[FFL__SAMPLE_FIRE].tile.image.width = types[FFL__SAMPLE_FIRE].tile.image.height = SIDE;
    ffl_game_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.types = types;
    desc.type_count = FFL__SAMPLE_TYPES;
    desc.hooks = *hooks;
    FFL__TRY(ffl_game_create(&desc, out));
    const ffl_result result = ffl__sample_fill(*out);
    if (result != FFL_OK)
        ffl_game_destroy(*out);
    return result;
}

ffl_result ffl__sample_crowd(ffl_game *game)
{
    for (int i = 0; i < 100; i++)
        FFL__TRY(ffl__sample_place(game, 0, 0, -1, NULL));
    return FFL_OK;
}
