/* Each step is a draw for each run of manes that share a mesh. */
#include "view/mane_steps.h"

#include "art/halo.h"

#define FFL__MANE_HALO_GAIN (0.8f * FFL__HALO_PEAK) /* less than a card's, as those of tongues add up */

/* Laid out as shaders/mane.glsl reads it. */
typedef struct ffl__mane_settings {
    float host_pattern, reverse_winding, white, padding;
    ffl__mane_band band;
} ffl__mane_settings;

ffl__mane_band ffl__mane_whole_band(void)
{
    const ffl__mane_band band = {{0, {0.1f, 0.85f}, 0.92f}, {0, {0.1f, 0.85f}, 0.92f}};
    return band;
}

ffl__mane_layer ffl__mane_layer_of(const ffl__frame *frame, const ffl__mane_list *list,
                                   const ffl__mane_meshes *meshes)
{
    ffl__mane_layer layer;
    memset(&layer, 0, sizeof layer);
    layer.frame = frame;
    layer.meshes = meshes;
    layer.list = list;
    layer.end = list->order.count;
    layer.first_shape =
        ffl__add_frame_rows(frame->commands, list->rows.items, list->rows.count * sizeof(ffl__row));
    layer.first_instance = (int32_t)frame->commands->frame_rows.count;
    for (size_t i = 0; i < list->order.count; i++)
        (void)ffl__add_frame_rows(frame->commands, &ffl__mane_listed(list, i)->instance,
                                  sizeof(ffl__mane_instance));
    return layer;
}

ffl__draw_call ffl__mane_part_call(const ffl__mane_layer *layer, int program, ffl_mane_part part)
{
    const ffl__frame *frame = layer->frame;
    ffl__draw_call call = ffl__frame_blended_call(frame, program);
    ffl__pipeline *pipeline = &call.pipeline;
    pipeline->stencil_test = part == FFL_MANE_STRIPS ? FFL__TEST_NOT_EQUAL : FFL__TEST_EQUAL;
    pipeline->stencil_write = part == FFL_MANE_STRIPS ? FFL__STENCIL_SET : FFL__STENCIL_CLEAR;
    pipeline->writes_color = pipeline->culls_back = part == FFL_MANE_VOLUME;
    pipeline->clips = part != FFL_MANE_STRIPS;
    if (part == FFL_MANE_VOLUME)
        pipeline->depth_test = FFL__TEST_OFF;
    /* The body must win over the host's own drawing of it, which rounds differently. */
    const bool widened = pipeline->to.color != FFL__HOST_COLOR && frame->target.depth_format == FFL__DEPTH16;
    if (part == FFL_MANE_BODY)
        ffl__frame_bias(frame, 1, widened ? 512.0f : 16.0f, &call);
    call.draw.integers[2] = (int32_t)part;
    return call;
}

static uint32_t ffl__mane_mesh_in(const ffl__mane_layer *layer, size_t place, ffl_mane_part part)
{
    return ffl__mane_at(layer->frame->world, ffl__mane_listed(layer->list, place)->mane)->meshes[part];
}

static ffl__mane_settings ffl__mane_settings_of(ffl__mane_band band)
{
    const ffl__mane_settings settings = {0, 0, 0, 0, band};
    return settings;
}

static void ffl__mane_draw(const ffl__mane_layer *layer, ffl__draw_call call, size_t first, size_t end,
                           const ffl__mane_settings *settings)
{
    call.draw.integers[0] =
        layer->first_instance + (int32_t)(first * (sizeof(ffl__mane_instance) / sizeof(ffl__row)));
    call.draw.integers[1] = layer->first_shape;
    call.draw.instances = (int32_t)(end - first);
    call.draw.settings = ffl__stage(layer->frame->commands, settings, sizeof *settings);
    ffl__frame_draw(layer->frame, &call);
}

static void ffl__mane_draw_part(const ffl__mane_layer *layer, ffl__draw_call call, ffl_mane_part part,
                                ffl__mane_settings settings)
{
    for (size_t first = layer->first, end = first; first < layer->end; first = end) {
        const uint32_t index = ffl__mane_mesh_in(layer, first, part);
        while (end < layer->end && ffl__mane_mesh_in(layer, end, part) == index)
            end++;
        if (index == FFL__NONE)
            continue;
        const ffl__mane_mesh *mesh = ffl__mane_mesh_at(layer->frame->world, index);
        const uint32_t pattern = ((const ffl__sent_mesh *)layer->meshes->sent.items)[index].pattern;
        call.draw.images[0] = pattern ? pattern : layer->meshes->default_pattern;
        call.draw.tables[1] = FFL__FIRST_MESH_TABLE + index;
        call.draw.primitive = FFL__TRIANGLES;
        call.draw.vertices = mesh->corner_count;
        settings.host_pattern = pattern ? 1.0f : 0;
        settings.reverse_winding = mesh->inside_out == layer->frame->camera.mirrored ? 1.0f : 0;
        ffl__mane_draw(layer, call, first, end, &settings);
    }
}

void ffl__mane_clear(const ffl__mane_layer *layer)
{
    const ffl__mane_settings settings = ffl__mane_settings_of(ffl__mane_whole_band());
    ffl__draw_call call = ffl__mane_part_call(layer, FFL__PROGRAM_MANE_CLEAR, FFL_MANE_STRIPS);
    call.pipeline.stencil_test = FFL__TEST_ALWAYS;
    call.pipeline.stencil_write = FFL__STENCIL_CLEAR;
    call.pipeline.depth_test = FFL__TEST_OFF;
    ffl__mane_draw(layer, call, layer->first, layer->end, &settings);
}

void ffl__mane_stencil(const ffl__mane_layer *layer, ffl_mane_part part, ffl__mane_band band)
{
    const bool by_sample = layer->frame->target.samples && layer->frame->setup->device.multisampled_images;
    const int strips = by_sample ? FFL__PROGRAM_MULTISAMPLED_STRIPS : FFL__PROGRAM_MANE_STRIPS;
    ffl__mane_draw_part(
        layer, ffl__mane_part_call(layer, part == FFL_MANE_BODY ? FFL__PROGRAM_MANE_BODY : strips, part),
        part, ffl__mane_settings_of(band));
}

static bool ffl__mane_has_halo(const ffl__mane_layer *layer)
{
    return !layer->frame->view->cutout && !(layer->frame->parts_off & FFL_PART_HALO);
}

/* Coloured like the volume, and hidden like the strips. It shows where the stencil is clear. */
static ffl__draw_call ffl__mane_glow_call(const ffl__mane_layer *layer, int program)
{
    ffl__draw_call call = ffl__mane_part_call(layer, program, FFL_MANE_STRIPS);
    call.pipeline.writes_color = true;
    call.pipeline.stencil_write = FFL__STENCIL_KEEP;
    return call;
}

void ffl__mane_round_halo(const ffl__mane_layer *layer, bool in_full)
{
    const ffl__mane_band glow = {{0, {0, 0}, FFL__HALO_PEAK}, {0, {0, 0}, in_full ? FFL__HALO_PEAK : 0}};
    const ffl__mane_settings settings = ffl__mane_settings_of(glow);
    ffl__draw_call call = ffl__mane_glow_call(layer, FFL__PROGRAM_ROUND_HALO);
    call.pipeline.stencil_test = FFL__TEST_OFF;
    if (ffl__mane_has_halo(layer))
        ffl__mane_draw(layer, call, layer->first, layer->end, &settings);
}

void ffl__mane_halo(const ffl__mane_layer *layer)
{
    const ffl__mane_band glow = {{0, {0, 0}, 0}, {0, {0, 0}, FFL__MANE_HALO_GAIN}};
    if (ffl__mane_has_halo(layer))
        ffl__mane_draw_part(layer, ffl__mane_glow_call(layer, FFL__PROGRAM_MANE_HALO), FFL_MANE_STRIPS,
                            ffl__mane_settings_of(glow));
}

void ffl__mane_volume(const ffl__mane_layer *layer, ffl__mane_band band)
{
    if (!(layer->frame->parts_off & FFL_PART_FLAME))
        ffl__mane_draw_part(layer, ffl__mane_part_call(layer, FFL__PROGRAM_MANE_VOLUME, FFL_MANE_VOLUME),
                            FFL_MANE_VOLUME, ffl__mane_settings_of(band));
}

void ffl__mane_show_alone(const ffl__mane_layer *layer, ffl_mane_inspection inspection)
{
    const ffl_mane_part part = inspection == FFL_INSPECT_STRIPS ? FFL_MANE_STRIPS : FFL_MANE_VOLUME;
    ffl__mane_settings settings = ffl__mane_settings_of(ffl__mane_whole_band());
    ffl__draw_call call = part == FFL_MANE_STRIPS
                              ? ffl__mane_glow_call(layer, FFL__PROGRAM_MANE_INSPECT)
                              : ffl__mane_part_call(layer, FFL__PROGRAM_MANE_VOLUME, part);
    if (inspection == FFL_INSPECT_STENCIL) {
        settings.white = settings.band.distant.opacity = settings.band.close.opacity = 1;
        ffl__mane_stencil(layer, FFL_MANE_STRIPS, settings.band);
        ffl__mane_stencil(layer, FFL_MANE_BODY, settings.band);
    } else {
        call.pipeline.stencil_test = FFL__TEST_OFF;
    }
    ffl__mane_draw_part(layer, call, part, settings);
}
