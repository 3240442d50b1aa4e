#include "render/mane_steps.h"

#include "art/halo.h"
#include "render/state.h"

#include <string.h>

#define FFL__MANE_HALO_GAIN (0.8f * FFL__HALO_PEAK) /* less than a card's, as those of tongues add up */

/* Laid out as shaders/mane.glsl reads it. */
typedef struct ffl__mane_settings {
    float first_mane, part, generated, host_pattern;
    ffl__mane_band band;
    float reverse_winding, white, padding[2];
} ffl__mane_settings;

ffl__mane_band ffl__mane_whole_band(void)
{
    const ffl__mane_band band = {{0, {0.1f, 0.85f}, 0.92f}, {0, {0.1f, 0.85f}, 0.92f}};
    return band;
}

static void ffl__mane_stencil_state(const ffl__mane_layer *layer, unsigned test, unsigned on_pass)
{
    const ffl__gl *gl = layer->frame->gl;
    gl->Enable(FFL__GL_STENCIL_TEST);
    gl->StencilMaskSeparate(FFL__GL_FRONT_AND_BACK, layer->bit);
    gl->StencilFuncSeparate(FFL__GL_FRONT_AND_BACK, test, (int)layer->bit, layer->bit);
    gl->StencilOpSeparate(FFL__GL_FRONT_AND_BACK, FFL__GL_KEEP, FFL__GL_KEEP, on_pass);
}

static void ffl__mane_color_state(const ffl__mane_layer *layer, bool drawn)
{
    const ffl__gl *gl = layer->frame->gl;
    const uint8_t mask = drawn ? 1 : 0;
    gl->ColorMaski(0, mask, mask, mask, mask);
    if (!drawn)
        return;
    ffl__gl_blend(gl, FFL__GL_FUNC_ADD, FFL__GL_ONE_MINUS_SRC_ALPHA);
    if (layer->in_own_target)
        gl->BlendFuncSeparatei(0, FFL__GL_ONE, FFL__GL_ONE_MINUS_SRC_ALPHA, FFL__GL_ONE,
                               FFL__GL_ONE_MINUS_SRC_ALPHA);
}

/* The body must win over the host's own drawing of it, which rounds differently. */
static void ffl__mane_depth_state(const ffl__mane_layer *layer, ffl_mane_part part)
{
    const ffl__frame *frame = layer->frame;
    const float nearer = frame->view->reversed_depth ? 1.0f : -1.0f;
    const bool widened = layer->in_own_target && frame->target.depth_format == FFL__GL_DEPTH_COMPONENT16;
    ffl__gl_depth_test(frame->gl, frame->view->reversed_depth);
    ffl__gl_switch(frame->gl, FFL__GL_DEPTH_TEST, part != FFL_MANE_VOLUME && !layer->on_screen);
    ffl__gl_switch(frame->gl, FFL__GL_POLYGON_OFFSET_FILL, part == FFL_MANE_BODY);
    if (part == FFL_MANE_BODY)
        frame->gl->PolygonOffset(nearer, (widened ? 512.0f : 16.0f) * nearer);
}

void ffl__mane_part_state(const ffl__mane_layer *layer, ffl_mane_part part)
{
    ffl__mane_stencil_state(layer, part == FFL_MANE_STRIPS ? FFL__GL_NOTEQUAL : FFL__GL_EQUAL,
                            part == FFL_MANE_STRIPS ? FFL__GL_REPLACE : FFL__GL_ZERO);
    ffl__mane_color_state(layer, part == FFL_MANE_VOLUME);
    ffl__mane_depth_state(layer, part);
}

static const ffl__mane *ffl__mane_in(const ffl__mane_layer *layer, size_t place)
{
    return ffl__mane_at(layer->frame->world, ffl__mane_listed(layer->list, place)->mane);
}

static uint32_t ffl__mane_mesh_in(const ffl__mane_layer *layer, size_t place, ffl_mane_part part)
{
    return layer->on_screen ? FFL__NONE : ffl__mane_in(layer, place)->meshes[part];
}

/* Binds a part's data and returns its vertex count. */
static int ffl__mane_bind(const ffl__mane_layer *layer, uint32_t index, ffl_mane_part part,
                          ffl__mane_settings *settings)
{
    const ffl__gl *gl = layer->frame->gl;
    unsigned pattern = layer->meshes->default_pattern;
    int vertices = part == FFL_MANE_VOLUME ? 36 : 6 * FFL__TONGUES;
    bool inside_out = false;
    if (index != FFL__NONE) {
        const ffl__gpu_mane_mesh *copy = (const ffl__gpu_mane_mesh *)layer->meshes->meshes.items + index;
        gl->BindBuffersBase(FFL__GL_SHADER_STORAGE_BUFFER, FFL__FIRST_STORAGE_BINDING + 2, 1, &copy->corners);
        pattern = copy->pattern ? copy->pattern : pattern;
        vertices = ffl__mane_mesh_at(layer->frame->world, index)->corner_count;
        inside_out = ffl__mane_mesh_at(layer->frame->world, index)->inside_out;
    }
    gl->BindTextureUnit(FFL__COLOR_UNIT, pattern);
    settings->part = (float)part;
    settings->generated = index == FFL__NONE ? 1.0f : 0;
    settings->host_pattern = pattern == layer->meshes->default_pattern ? 0 : 1.0f;
    settings->reverse_winding = inside_out == layer->mirrored ? 1.0f : 0;
    return vertices;
}

static void ffl__mane_draw(const ffl__mane_layer *layer, int program, size_t first, size_t end, int vertices,
                           ffl__mane_settings settings)
{
    settings.first_mane = (float)first;
    ffl__program_use(layer->frame, &layer->programs[program], (const float *)&settings,
                     (int)(sizeof settings / 16));
    if (settings.generated > 0)
        layer->frame->gl->DrawElementsInstanced(FFL__GL_TRIANGLES, vertices, FFL__GL_UNSIGNED_SHORT, NULL,
                                                (int)(end - first));
    else
        layer->frame->gl->DrawArraysInstanced(FFL__GL_TRIANGLES, 0, vertices, (int)(end - first));
    layer->frame->stats->draw_calls++;
}

/* The body and the volume keep to their rectangle, and the volume shows one side. */
static void ffl__mane_trim(const ffl__gl *gl, ffl_mane_part part, bool on)
{
    for (unsigned i = 0; i < 4 && part != FFL_MANE_STRIPS; i++)
        ffl__gl_switch(gl, FFL__GL_CLIP_DISTANCE0 + i, on);
    if (part == FFL_MANE_VOLUME)
        ffl__gl_switch(gl, FFL__GL_CULL_FACE, on);
}

/* A draw call for each run of manes that share the part's mesh. */
static void ffl__mane_draw_part(const ffl__mane_layer *layer, int program, ffl_mane_part part,
                                ffl__mane_settings settings)
{
    const ffl__gl *gl = layer->frame->gl;
    ffl__mane_trim(gl, part, true);
    for (size_t first = layer->first, end = first; first < layer->end; first = end) {
        const uint32_t mesh = ffl__mane_mesh_in(layer, first, part);
        while (end < layer->end && ffl__mane_mesh_in(layer, end, part) == mesh)
            end++;
        if (part == FFL_MANE_BODY && mesh == FFL__NONE)
            continue;
        const int vertices = ffl__mane_bind(layer, mesh, part, &settings);
        ffl__mane_draw(layer, program, first, end, vertices, settings);
    }
    ffl__mane_trim(gl, part, false);
}

static ffl__mane_settings ffl__mane_settings_of(ffl__mane_band band)
{
    ffl__mane_settings settings;
    memset(&settings, 0, sizeof settings);
    settings.generated = 1;
    settings.band = band;
    return settings;
}

void ffl__mane_clear(const ffl__mane_layer *layer)
{
    ffl__mane_stencil_state(layer, FFL__GL_ALWAYS, FFL__GL_ZERO);
    ffl__mane_color_state(layer, false);
    layer->frame->gl->Disable(FFL__GL_DEPTH_TEST);
    ffl__mane_draw(layer, FFL__MANE_CLEAR, layer->first, layer->end, 6,
                   ffl__mane_settings_of(ffl__mane_whole_band()));
}

void ffl__mane_stencil(const ffl__mane_layer *layer, ffl_mane_part part, ffl__mane_band band)
{
    bool has_part = part != FFL_MANE_BODY && layer->first < layer->end;
    for (size_t i = layer->first; i < layer->end && !has_part; i++)
        has_part = ffl__mane_mesh_in(layer, i, part) != FFL__NONE;
    if (!has_part)
        return;
    ffl__mane_part_state(layer, part);
    const int strips = layer->frame->target.multisampled ? FFL__MANE_STRIPS_MULTISAMPLED : FFL__MANE_STRIPS;
    ffl__mane_draw_part(layer, part == FFL_MANE_BODY ? FFL__MANE_BODY : strips, part,
                        ffl__mane_settings_of(band));
}

static bool ffl__mane_has_halo(const ffl__mane_layer *layer)
{
    return layer->first < layer->end && !layer->frame->view->cutout &&
           !(layer->frame->parts_off & FFL_PART_HALO);
}

void ffl__mane_round_halo(const ffl__mane_layer *layer, bool in_full)
{
    if (!ffl__mane_has_halo(layer))
        return;
    const ffl__mane_band glow = {{0, {0, 0}, FFL__HALO_PEAK}, {0, {0, 0}, in_full ? FFL__HALO_PEAK : 0}};
    layer->frame->gl->Disable(FFL__GL_STENCIL_TEST);
    ffl__mane_color_state(layer, true);
    ffl__mane_depth_state(layer, FFL_MANE_STRIPS);
    ffl__mane_draw(layer, FFL__MANE_ROUND_HALO, layer->first, layer->end, 6, ffl__mane_settings_of(glow));
}

void ffl__mane_halo(const ffl__mane_layer *layer)
{
    if (!ffl__mane_has_halo(layer))
        return;
    const ffl__mane_band glow = {{0, {0, 0}, 0}, {0, {0, 0}, FFL__MANE_HALO_GAIN}};
    ffl__mane_stencil_state(layer, FFL__GL_NOTEQUAL, FFL__GL_KEEP);
    ffl__mane_color_state(layer, true);
    ffl__mane_depth_state(layer, FFL_MANE_STRIPS);
    ffl__mane_draw_part(layer, FFL__MANE_HALO, FFL_MANE_STRIPS, ffl__mane_settings_of(glow));
}

void ffl__mane_volume(const ffl__mane_layer *layer, ffl__mane_band band)
{
    if (layer->first == layer->end || (layer->frame->parts_off & FFL_PART_FLAME))
        return;
    if (layer->on_screen)
        band.close.opacity *= 0.7f; /* the player still has to see */
    ffl__mane_part_state(layer, FFL_MANE_VOLUME);
    ffl__mane_draw_part(layer, FFL__MANE_VOLUME, FFL_MANE_VOLUME, ffl__mane_settings_of(band));
}

void ffl__mane_show_alone(const ffl__mane_layer *layer, ffl_mane_inspection inspection)
{
    ffl__mane_settings settings = ffl__mane_settings_of(ffl__mane_whole_band());
    if (inspection == FFL_INSPECT_STENCIL) {
        settings.white = settings.band.distant.opacity = settings.band.close.opacity = 1;
        ffl__mane_stencil(layer, FFL_MANE_STRIPS, settings.band);
        ffl__mane_stencil(layer, FFL_MANE_BODY, settings.band);
    }
    ffl__mane_part_state(layer, FFL_MANE_VOLUME);
    ffl__gl_switch(layer->frame->gl, FFL__GL_STENCIL_TEST, inspection == FFL_INSPECT_STENCIL);
    if (inspection == FFL_INSPECT_STRIPS) {
        ffl__mane_depth_state(layer, FFL_MANE_STRIPS);
        ffl__mane_draw_part(layer, FFL__MANE_INSPECT, FFL_MANE_STRIPS, settings);
    } else {
        ffl__mane_draw_part(layer, FFL__MANE_VOLUME, FFL_MANE_VOLUME, settings);
    }
}
