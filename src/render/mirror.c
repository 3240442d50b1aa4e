#include "render/mirror.h"

#include "core/color.h"
#include "fires/models.h"

#include <string.h>

/* These two, and ffl__outline, are laid out as shaders/world.glsl reads them. */
typedef struct ffl__gpu_material {
    float first_cell[2], cell_size[2], frame_size[2];
    float margin, last_level;
    float flicker_response[3];
    int32_t columns, frame_count, frame, first_outline, padding;
} ffl__gpu_material;

enum {
    FFL__CARD_TRIANGLE,
    FFL__CARD_RECTANGLE,
    FFL__CARD_OUTLINED,
    FFL__CARD_IMPOSTOR
};

typedef struct ffl__gpu_card {
    float corner_and_u[3][4];
    float v[3];
    uint32_t material;
    ffl__vec3 anchor;
    uint32_t kind;
    ffl__vec3 front;
    uint32_t encloses_others;
    float from, to, top_v, foot_v;
    float diameter, padding[3];
} ffl__gpu_card;

static void ffl__store_vec4(float out[4], ffl__vec3 xyz, float w)
{
    out[0] = xyz.x;
    out[1] = xyz.y;
    out[2] = xyz.z;
    out[3] = w;
}

/* A wave's crest is hotter as well as brighter: the core's weaker channels gain more, which whitens it. */
static float ffl__flicker_response(const float core[3], int channel)
{
    return 1.6f - 0.6f * core[channel] / ffl__max(ffl__strongest_channel(core), 1e-3f);
}

static ffl_result ffl__mirror_outlines(const ffl__gl *gl, const ffl_world *world, ffl__mirror *mirror)
{
    if (mirror->material_revision == world->material_revision)
        return FFL_OK;
    size_t count = 0;
    for (uint32_t i = 0; i < ffl__pool_end(&world->materials); i++)
        count += (size_t)ffl__material_at(world, i)->info.layout.frame_count;
    FFL__TRY(ffl__array_reserve(&world->hooks, &mirror->staging, count * sizeof(ffl__outline), 1));
    ffl__outline *next = (ffl__outline *)mirror->staging.items;
    for (uint32_t i = 0; i < ffl__pool_end(&world->materials); i++) {
        const ffl__material *material = ffl__material_at(world, i);
        for (int32_t frame = 0; frame < material->info.layout.frame_count; frame++)
            *next++ = material->sheet.outlines[frame];
    }
    ffl__gl_buffer_renew(gl, mirror->buffers[FFL__BUFFER_OUTLINES], count * sizeof(ffl__outline),
                         mirror->staging.items, FFL__GL_DYNAMIC_DRAW);
    mirror->material_revision = world->material_revision;
    return FFL_OK;
}

static ffl_result ffl__mirror_materials(const ffl__gl *gl, const ffl_world *world, double time,
                                        ffl__mirror *mirror)
{
    const uint32_t count = ffl__pool_end(&world->materials);
    FFL__TRY(ffl__array_reserve(&world->hooks, &mirror->staging, count * sizeof(ffl__gpu_material), 1));
    int32_t first_outline = 0;
    for (uint32_t i = 0; i < count; i++) {
        const ffl__sheet *sheet = &ffl__material_at(world, i)->sheet;
        const ffl_material_info *info = &ffl__material_at(world, i)->info;
        const float *core = info->ramp.core;
        const ffl_rect place = ((const ffl_rect *)mirror->atlas.places.items)[i];
        const ffl__gpu_material record = {
            {(float)place.x, (float)place.y},
            {(float)sheet->cell_width, (float)sheet->cell_height},
            {(float)sheet->frame_width, (float)sheet->frame_height},
            (float)sheet->margin,
            (float)(sheet->levels - 1),
            {ffl__flicker_response(core, 0), ffl__flicker_response(core, 1), ffl__flicker_response(core, 2)},
            sheet->columns,
            info->layout.frame_count,
            ffl_layout_frame_at(&info->layout, time),
            first_outline,
            0};
        ((ffl__gpu_material *)mirror->staging.items)[i] = record;
        first_outline += info->layout.frame_count;
    }
    ffl__gl_buffer_renew(gl, mirror->buffers[FFL__BUFFER_MATERIALS], count * sizeof(ffl__gpu_material),
                         mirror->staging.items, FFL__GL_STREAM_DRAW);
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
            for (int corner = 0; corner < 3; corner++) {
                ffl__store_vec4(record->corner_and_u[corner], card->face.corner[corner],
                                card->face.uv[corner][0]);
                record->v[corner] = card->face.uv[corner][1];
            }
            record->material = model->key.material;
            record->encloses_others = card->face.encloses_others ? 1 : 0;
            record->top_v = card->visible.low[1];
            record->foot_v = card->visible.high[1];
            record->anchor = card->anchor;
            record->front = card->face.front;
            record->from = card->from;
            record->to = card->to;
            record->diameter =
                model->key.sheltered
                    ? 0
                    : 2 * ffl__max(ffl__max(model->flame.half_size.x, model->flame.half_size.z), 0.005f);
            record->kind = card->holds_all_art       ? FFL__CARD_OUTLINED
                           : card->face.is_rectangle ? FFL__CARD_RECTANGLE
                                                     : FFL__CARD_TRIANGLE;
        }
        if (model->impostor && model->card_count > 0) {
            ffl__gpu_card *record =
                (ffl__gpu_card *)mirror->staging.items + model->first_card + model->card_count;
            *record = record[-1];
            ffl__store_vec4(record->corner_and_u[0], model->bounds.centre, (float)(model->impostor - 1));
            ffl__store_vec4(record->corner_and_u[1], model->bounds.half_size, 0);
            record->anchor = ffl__vec(0, model->flame.centre.y - model->flame.half_size.y, 0);
            record->kind = FFL__CARD_IMPOSTOR;
        }
    }
    ffl__gl_buffer_renew(gl, mirror->buffers[FFL__BUFFER_CARDS], bytes, mirror->staging.items,
                         FFL__GL_DYNAMIC_DRAW);
    mirror->model_revision = world->model_revision;
    return FFL_OK;
}

ffl_result ffl__mirror_update(const ffl__gl *gl, const ffl_world *world, double time, ffl__mirror *mirror)
{
    FFL__TRY(ffl__atlas_update(gl, world, &mirror->atlas));
    FFL__TRY(ffl__mirror_outlines(gl, world, mirror));
    FFL__TRY(ffl__mirror_materials(gl, world, time, mirror));
    return ffl__mirror_cards(gl, world, mirror);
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
