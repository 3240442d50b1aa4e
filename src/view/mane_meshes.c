/* Uploads each mane mesh once. */
#include "view/mane_meshes.h"

#include "mane/pattern.h"

/* With no bytes, they are the staged rows. */
static uint32_t ffl__pattern_send(ffl__commands *commands, int32_t width, int32_t height,
                                  const uint8_t *bytes, ffl__staged staged)
{
    const ffl_rect area = {0, 0, width, height};
    ffl__image image = ffl__blank_image(FFL__RGBA8, width, height);
    image.repeats = true;
    ffl__texels texels = ffl__texels_at(ffl__image_add(commands, image), 0, area);
    texels.bytes = bytes;
    texels.staged = staged;
    ffl__add_texels(commands, FFL__UPLOAD_TEXELS, &texels);
    return texels.image;
}

void ffl__noise_update(ffl__commands *commands, ffl__mane_meshes *meshes)
{
    if (meshes->default_pattern)
        return;
    uint8_t texels[FFL__PATTERN_SIDE * FFL__PATTERN_SIDE * 4];
    ffl__pattern_generate(texels);
    meshes->default_pattern = ffl__pattern_send(commands, FFL__PATTERN_SIDE, FFL__PATTERN_SIDE, NULL,
                                                ffl__stage(commands, texels, sizeof texels));
}

ffl_result ffl__mane_meshes_update(const ffl_world *world, ffl__commands *commands, ffl__mane_meshes *meshes)
{
    const ffl__staged nothing = {0, 0};
    const ffl__pool *pool = &ffl__manes_of(world)->meshes;
    FFL__TRY(ffl__array_reserve(&world->hooks, &meshes->sent, ffl__pool_end(pool), sizeof(ffl__sent_mesh)));
    meshes->sent.count = ffl__pool_end(pool);
    ffl__noise_update(commands, meshes);
    for (uint32_t i = 0; i < ffl__pool_end(pool); i++) {
        ffl__sent_mesh *sent = (ffl__sent_mesh *)meshes->sent.items + i;
        const uint64_t id = ffl__pool_live(pool, i) ? ffl__pool_id(pool, i) : 0;
        if (sent->id == id)
            continue;
        /* A free slot is zeroed, and so leaves an empty table. */
        const ffl__mane_mesh *mesh = ffl__mane_mesh_at(world, i);
        const ffl__staged corners =
            ffl__stage(commands, mesh->corners, (size_t)mesh->corner_count * sizeof *mesh->corners);
        sent->id = id;
        ffl__add_new_table(commands, FFL__FIRST_MESH_TABLE + i, corners.count, corners);
        ffl__image_drop(commands, &sent->pattern);
        if (mesh->pattern)
            sent->pattern = ffl__pattern_send(commands, mesh->pattern_width, mesh->pattern_height,
                                              mesh->pattern, nothing);
    }
    return FFL_OK;
}
