#include "render/mirror.h"

#include "model/flicker.h"

#include <string.h>

/* These three are laid out as shaders/flame.vert reads them. */
typedef struct ffl__gpu_material {
    float first_frame[2], cell_size[2], frame_size[2];
    float last_level, halo_reach;
    float core[3];
    int32_t columns, frame_count, frame, padding[2];
} ffl__gpu_material;

typedef struct ffl__gpu_card {
    float corner_and_u[4][4];
    float v[4];
    ffl__uv_rect area;
    uint32_t material, cuts_halo, padding[2];
} ffl__gpu_card;

typedef struct ffl__gpu_fire {
    int32_t node[3];
    uint32_t phase_bits;
    float within_node[3];
    int32_t frame;
    float basis_and_tint[3][4];
} ffl__gpu_fire;

static void ffl__store_vec4(float out[4], ffl__vec3 xyz, float w)
{
    out[0] = xyz.x;
    out[1] = xyz.y;
    out[2] = xyz.z;
    out[3] = w;
}

static ffl_result ffl__mirror_materials(const ffl__gl *gl, const ffl_world *world, double time,
                                        ffl__mirror *mirror)
{
    const uint32_t count = ffl__pool_end(&world->materials);
    FFL__TRY(ffl__array_reserve(&world->hooks, &mirror->staging, count * sizeof(ffl__gpu_material), 1));
    for (uint32_t i = 0; i < count; i++) {
        const ffl__sheet *sheet = &ffl__material_at(world, i)->sheet;
        const ffl_material_info *info = &ffl__material_at(world, i)->info;
        const ffl_rect place = ((const ffl_rect *)mirror->atlas.places.items)[i];
        const ffl__gpu_material record = {
            {(float)(place.x + sheet->margin), (float)(place.y + sheet->margin)},
            {(float)sheet->cell_width, (float)sheet->cell_height},
            {(float)sheet->frame_width, (float)sheet->frame_height},
            (float)(sheet->levels - 1),
            sheet->halo_reach,
            {info->ramp.core[0], info->ramp.core[1], info->ramp.core[2]},
            sheet->columns,
            info->layout.frame_count,
            ffl_layout_frame_at(&info->layout, time),
            {0, 0}};
        ((ffl__gpu_material *)mirror->staging.items)[i] = record;
    }
    gl->NamedBufferData(mirror->buffers[FFL__BUFFER_MATERIALS],
                        (ptrdiff_t)(count * sizeof(ffl__gpu_material)), mirror->staging.items,
                        FFL__GL_STREAM_DRAW);
    return FFL_OK;
}

static ffl_result ffl__mirror_cards(const ffl__gl *gl, const ffl_world *world, ffl__mirror *mirror)
{
    if (mirror->model_revision == world->model_revision)
        return FFL_OK;
    const size_t bytes = world->card_total * sizeof(ffl__gpu_card);
    FFL__TRY(ffl__array_reserve(&world->hooks, &mirror->staging, bytes, 1));
    for (uint32_t i = 0; i < ffl__pool_end(&world->models); i++) {
        const ffl__model *model = ffl__model_at(world, i);
        for (uint32_t index = 0; index < model->card_count; index++) {
            const ffl__card *card = &model->cards[index];
            ffl__gpu_card *record = (ffl__gpu_card *)mirror->staging.items + model->first_card + index;
            for (int corner = 0; corner < 4; corner++) {
                ffl__store_vec4(record->corner_and_u[corner], card->face.corner[corner],
                                card->face.uv[corner][0]);
                record->v[corner] = card->face.uv[corner][1];
            }
            record->area = card->area;
            record->material = model->key.material;
            record->cuts_halo = card->cuts_halo ? 1 : 0;
        }
    }
    gl->NamedBufferData(mirror->buffers[FFL__BUFFER_CARDS], (ptrdiff_t)bytes, mirror->staging.items,
                        FFL__GL_DYNAMIC_DRAW);
    mirror->model_revision = world->model_revision;
    return FFL_OK;
}

static void ffl__mirror_page(const ffl__gl *gl, const ffl_world *world, uint32_t first, ffl__mirror *mirror)
{
    const uint32_t count =
        (uint32_t)ffl__min_int((int32_t)(ffl__pool_end(&world->fires) - first), FFL__FIRES_A_PAGE);
    for (uint32_t i = 0; i < count; i++) {
        const ffl__fire *fire = ffl__fire_at(world, first + i);
        ffl__gpu_fire *record = (ffl__gpu_fire *)mirror->staging.items + i;
        ffl__split_position(fire->position, record->node, record->within_node);
        record->phase_bits = ffl__phase_bits(fire->phase);
        record->frame = fire->frame;
        for (int column = 0; column < 3; column++)
            ffl__store_vec4(record->basis_and_tint[column], fire->basis[column], fire->tint[column]);
    }
    gl->NamedBufferSubData(mirror->buffers[FFL__BUFFER_FIRES], (ptrdiff_t)(first * sizeof(ffl__gpu_fire)),
                           (ptrdiff_t)(count * sizeof(ffl__gpu_fire)), mirror->staging.items);
}

static ffl_result ffl__mirror_fires(const ffl__gl *gl, const ffl_world *world, ffl__mirror *mirror)
{
    if (mirror->fire_revision == world->fire_revision)
        return FFL_OK;
    FFL__TRY(
        ffl__array_reserve(&world->hooks, &mirror->staging, FFL__FIRES_A_PAGE * sizeof(ffl__gpu_fire), 1));
    if (mirror->fire_capacity < world->fires.slots.capacity) {
        mirror->fire_capacity = world->fires.slots.capacity;
        mirror->fire_revision = 0;
        gl->NamedBufferData(mirror->buffers[FFL__BUFFER_FIRES],
                            (ptrdiff_t)(mirror->fire_capacity * sizeof(ffl__gpu_fire)), NULL,
                            FFL__GL_DYNAMIC_DRAW);
    }
    for (uint32_t page = 0; page < world->page_revisions.count; page++)
        if (((const uint64_t *)world->page_revisions.items)[page] > mirror->fire_revision)
            ffl__mirror_page(gl, world, page * FFL__FIRES_A_PAGE, mirror);
    mirror->fire_revision = world->fire_revision;
    return FFL_OK;
}

ffl_result ffl__mirror_update(const ffl__gl *gl, const ffl_world *world, double time, ffl__mirror *mirror)
{
    FFL__TRY(ffl__atlas_update(gl, world, &mirror->atlas));
    FFL__TRY(ffl__mirror_materials(gl, world, time, mirror));
    FFL__TRY(ffl__mirror_cards(gl, world, mirror));
    return ffl__mirror_fires(gl, world, mirror);
}

void ffl__mirror_create(const ffl__gl *gl, ffl__mirror *mirror)
{
    memset(mirror, 0, sizeof *mirror);
    gl->CreateBuffers(FFL__BUFFER_COUNT, mirror->buffers);
}

void ffl__mirror_destroy(const ffl_hooks *hooks, const ffl__gl *gl, ffl__mirror *mirror)
{
    gl->DeleteBuffers(FFL__BUFFER_COUNT, mirror->buffers);
    gl->DeleteTextures(FFL__PLANE_COUNT, mirror->atlas.planes);
    ffl__release(hooks, mirror->atlas.places.items);
    ffl__release(hooks, mirror->staging.items);
}
