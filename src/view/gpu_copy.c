/* Lays out materials, cards and outlines as shaders/cards.glsl reads them. */
#include "view/gpu_copy.h"

#include "core/color.h"

typedef struct ffl__gpu_material {
    float first_cell[2], plane_size[2], frame_size[2];
    float margin, last_level;
    float flicker_response[3], texels_a_node; /* 0 = it is not in the atlas */
    int32_t columns;                          /* twice, and 1 more if its edge is subdivided */
    int32_t frame_count, frame, first_outline;
} ffl__gpu_material;

enum {
    FFL__CARD_TRIANGLE,
    FFL__CARD_RECTANGLE,
    FFL__CARD_OUTLINED,
    FFL__CARD_IMPOSTOR,
    /* Beside any of those. */
    FFL__CARD_ENCLOSES_OTHERS = 4,
    FFL__CARD_CLINGS = 8,     /* to a wall or a ceiling */
    FFL__CARD_DENSE_SHIFT = 8 /* the rest is the height of its fire's dense part, in 256ths of a node */
};

typedef struct ffl__gpu_card {
    struct {
        ffl__vec3 position;
        float u;
    } corners[3];
    float v[3];
    uint32_t material;
    ffl__vec3 anchor;
    uint32_t kind;
    ffl__vec3 front;
    float diameter;
    float from, to, top_v, foot_v;
} ffl__gpu_card;

typedef struct ffl__sent_outlines {
    uint64_t revision; /* its art's */
    uint32_t first;    /* in frames */
} ffl__sent_outlines;

static void ffl__stage_outlines(const ffl__art *art, ffl__commands *commands)
{
    const size_t count = (size_t)art->sheet.cell_count * FFL__OUTLINE_ROWS;
    ffl__staged where;
    float *row = (float *)ffl__rows_extend(commands, &commands->staged, count, &where);
    for (size_t i = 0; row && i < count; i++, row += 4) {
        const ffl__outline *outline = &art->sheet.outlines[i / FFL__OUTLINE_ROWS];
        memcpy(row, outline->sides[i % FFL__OUTLINE_ROWS], sizeof outline->sides[0]);
        row[2] =
            ffl__mix(outline->top, outline->bottom, (float)(i % FFL__OUTLINE_ROWS) / (FFL__OUTLINE_ROWS - 1));
    }
}

/* New ones go after the old, and a full table is replaced. */
static ffl_result ffl__send_outlines(const ffl_world *world, ffl__commands *commands, ffl__gpu_copy *copy)
{
    const uint32_t count = ffl__pool_end(&world->arts);
    FFL__TRY(ffl__array_reserve(&world->hooks, &copy->outlines, count, sizeof(ffl__sent_outlines)));
    copy->outlines.count = count;
    ffl__sent_outlines *sent = (ffl__sent_outlines *)copy->outlines.items;
    uint32_t wanted = copy->outlines_used;
    for (uint32_t i = 0; i < count; i++)
        if (sent[i].revision != ffl__art_at(world, i)->revision)
            wanted += (uint32_t)ffl__art_at(world, i)->sheet.cell_count;
    const bool renews = wanted > copy->outlines_capacity;
    const uint32_t first = copy->outlines_used = renews ? 0 : copy->outlines_used;
    ffl__staged rows = {(uint32_t)commands->staged.count, 0};
    for (uint32_t i = 0; i < count; i++) {
        const ffl__art *art = ffl__art_at(world, i);
        if (!renews && sent[i].revision == art->revision)
            continue;
        sent[i].revision = art->revision;
        sent[i].first = copy->outlines_used;
        copy->outlines_used += (uint32_t)art->sheet.cell_count;
        ffl__stage_outlines(art, commands);
    }
    rows.count = (copy->outlines_used - first) * FFL__OUTLINE_ROWS;
    if (renews) {
        copy->outlines_capacity = 2 * copy->outlines_used;
        ffl__add_new_table(commands, FFL__OUTLINE_TABLE, copy->outlines_capacity * FFL__OUTLINE_ROWS, rows);
    } else {
        ffl__add_row_upload(commands, FFL__OUTLINE_TABLE, first * FFL__OUTLINE_ROWS, rows);
    }
    return FFL_OK;
}

ffl_result ffl__gpu_copy_update_art(const ffl_world *world, const ffl__setup *setup, ffl__commands *commands,
                                    ffl__gpu_copy *copy)
{
    if (copy->material_revision == world->material_revision ||
        !(~setup->parts_off & (FFL_PART_FLAME | FFL_PART_HALO)))
        return FFL_OK;
    copy->material_revision = world->material_revision;
    FFL__TRY(ffl__atlas_update(world, setup, commands, &copy->atlas));
    return ffl__send_outlines(world, commands, copy);
}

int32_t ffl__gpu_copy_list_materials(const ffl__frame *frame, const ffl__gpu_copy *copy)
{
    const uint32_t count = ffl__pool_end(&frame->world->materials);
    ffl__staged where;
    ffl__gpu_material *records = (ffl__gpu_material *)ffl__rows_extend(
        frame->commands, &frame->commands->frame_rows, count * (sizeof *records / sizeof(ffl__row)), &where);
    for (uint32_t i = 0; records && i < count; i++) {
        const ffl__material *material = ffl__material_at(frame->world, i);
        const ffl__sheet *sheet = &material->sheet;
        const ffl_material_info *info = &material->info;
        const ffl_rect place = ffl__atlas_place_at(&copy->atlas, material->art)->rect;
        ffl__gpu_material *record = &records[i];
        record->first_cell[0] = (float)place.x;
        record->first_cell[1] = (float)place.y;
        record->plane_size[0] = (float)sheet->plane_width;
        record->plane_size[1] = (float)sheet->plane_height;
        record->frame_size[0] = (float)sheet->frame_width;
        record->frame_size[1] = (float)sheet->frame_height;
        record->margin = (float)sheet->margin;
        record->last_level = (float)(sheet->levels - sheet->subdivision);
        /* A wave's crest is hotter as well as brighter: the core's weaker channels gain more, which whitens
           it. */
        for (int channel = 0; channel < 3; channel++)
            record->flicker_response[channel] =
                1.6f -
                0.6f * info->ramp.core[channel] / ffl__max(ffl__strongest_channel(info->ramp.core), 1e-3f);
        record->texels_a_node = place.width > 0 ? (float)info->layout.frame_width : 0;
        record->columns = 2 * sheet->columns + sheet->subdivision - 1;
        record->frame_count = sheet->cell_count;
        record->frame = ffl__pool_live(&frame->world->materials, i)
                            ? ffl__sheet_cell_at(sheet, &info->layout, frame->view->time)
                            : 0;
        record->first_outline =
            (int32_t)((const ffl__sent_outlines *)copy->outlines.items)[material->art].first;
    }
    return (int32_t)where.first;
}

static uint32_t ffl__dense_bits(const ffl__model *model)
{
    return (uint32_t)(256 * ffl__min(model->dense_height, 256)) << FFL__CARD_DENSE_SHIFT;
}

static void ffl__card_lay_out(const ffl__model *model, const ffl__card *card, ffl__gpu_card *record)
{
    for (int corner = 0; corner < 3; corner++) {
        record->corners[corner].position = card->face.corner[corner];
        record->corners[corner].u = card->face.uv[corner][0];
        record->v[corner] = card->face.uv[corner][1];
    }
    record->material = model->key.material;
    record->anchor = card->anchor;
    record->kind = card->holds_all_art       ? FFL__CARD_OUTLINED
                   : card->face.is_rectangle ? FFL__CARD_RECTANGLE
                                             : FFL__CARD_TRIANGLE;
    record->kind |= card->face.encloses_others ? (uint32_t)FFL__CARD_ENCLOSES_OTHERS : 0;
    record->kind |= model->key.joins && model->key.variant ? (uint32_t)FFL__CARD_CLINGS : 0;
    record->kind |= ffl__dense_bits(model);
    record->front = card->face.front;
    if (!model->key.sheltered)
        record->diameter = 2 * ffl__max(ffl__max(model->flame.half_size.x, model->flame.half_size.z), 0.005f);
    record->from = card->from;
    record->to = card->to;
    record->top_v = card->visible.low[1];
    record->foot_v = card->visible.high[1];
}

void ffl__gpu_copy_update_models(const ffl__frame *frame, ffl__gpu_copy *copy)
{
    const ffl_world *world = frame->world;
    if (copy->model_revision == world->model_revision)
        return;
    const uint32_t each = sizeof(ffl__gpu_card) / sizeof(ffl__row);
    const bool renews =
        copy->card_revision != world->card_revision || world->card_total > copy->cards_capacity;
    const uint32_t first = renews ? 0 : copy->cards_sent;
    copy->model_revision = world->model_revision;
    copy->card_revision = world->card_revision;
    copy->cards_sent = world->card_total;
    ffl__staged rows;
    ffl__gpu_card *records = (ffl__gpu_card *)ffl__rows_extend(
        frame->commands, &frame->commands->staged, (size_t)(world->card_total - first) * each, &rows);
    for (uint32_t i = 0; records && i < ffl__pool_end(&world->models); i++) {
        const ffl__model *model = ffl__model_at(world, i);
        if (model->original || model->card_count == 0 || model->first_card < first)
            continue;
        ffl__gpu_card *record = records + (model->first_card - first);
        for (uint32_t card = 0; card < model->card_count; card++)
            ffl__card_lay_out(model, &model->cards[card], record++);
        if (!model->impostor)
            continue;
        *record = record[-1];
        record->corners[0].position = model->bounds.centre;
        record->corners[0].u = (float)(model->impostor - 1);
        record->corners[1].position = model->bounds.half_size;
        record->corners[1].u = model->radius;
        record->anchor = ffl__vec(0, model->flame.centre.y - model->flame.half_size.y, 0);
        record->kind = FFL__CARD_IMPOSTOR | ffl__dense_bits(model);
    }
    if (renews) {
        copy->cards_capacity = world->card_total + world->card_total / 2;
        ffl__add_new_table(frame->commands, FFL__CARD_TABLE, copy->cards_capacity * each, rows);
    } else {
        ffl__add_row_upload(frame->commands, FFL__CARD_TABLE, first * each, rows);
    }
}

void ffl__gpu_copy_release(const ffl_hooks *hooks, ffl__gpu_copy *copy)
{
    ffl__release(hooks, copy->atlas.places.items);
    ffl__release(hooks, copy->outlines.items);
    memset(copy, 0, sizeof *copy);
}
