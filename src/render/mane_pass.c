#include "render/mane_pass.h"

#include "render/screen_region.h"

#include "render/mane_layers.h"
#include "render/passes.h"

static ffl_result ffl__mane_pass_create(const ffl__setup *setup, void *state)
{
    ffl__mane_pass *pass = (ffl__mane_pass *)state;
    if (setup->parts_off & FFL_PART_MANE)
        return FFL_OK;
    ffl__setup unfogged = *setup;
    unfogged.custom_fog = NULL;
    setup->gl->CreateBuffers(2, pass->buffers);
    FFL__TRY(ffl__mane_programs_build(setup, pass->programs));
    return ffl__mane_target_create(&unfogged, &pass->own);
}

static void ffl__mane_pass_destroy(const ffl_hooks *hooks, const ffl__gl *gl, void *state)
{
    ffl__mane_pass *pass = (ffl__mane_pass *)state;
    for (int i = 0; i < FFL__MANE_PROGRAMS; i++)
        gl->DeleteProgram(pass->programs[i].id);
    gl->DeleteBuffers(2, pass->buffers);
    ffl__gpu_mane_meshes_destroy(hooks, gl, &pass->meshes);
    ffl__mane_target_destroy(gl, &pass->own);
    ffl__mane_list_release(hooks, &pass->list);
}

ffl__mane_view ffl__mane_view_of(const ffl__frame *frame)
{
    ffl__mane_view view =
        ffl__mane_view_make(&frame->camera, frame->target.viewport[2], frame->target.viewport[3]);
    view.time = frame->view->time;
    view.flicker = frame->view->cutout || (frame->parts_off & FFL_PART_FLICKER) ? 0 : 1 - frame->world->calm;
    view.upside_down = frame->view->projection[5] < 0;
    return view;
}

/* 0 if the host has none to lend. */
static unsigned ffl__mane_lent_bit(const ffl__frame *frame)
{
    const unsigned lent = frame->view->lent_stencil_bits & frame->target.stencil_bits;
    return lent & (0U - lent);
}

static ffl_rect ffl__mane_region(const ffl__frame *frame, const ffl__mane_list *list, size_t first,
                                 size_t end)
{
    const int *viewport = frame->target.viewport;
    int32_t low[2] = {INT32_MAX, INT32_MAX};
    int32_t high[2] = {0, 0};
    for (size_t i = 4 * first; i < 4 * end; i++) {
        const size_t axis = i % 2;
        const float edge = ffl__mane_listed(list, i / 4)->instance.screen[i % 4];
        const float share = 0.5f + (axis && frame->target.top_down ? -0.5f : 0.5f) * edge;
        const int32_t pixel =
            ffl__max_int(viewport[axis] + (int32_t)lroundf(share * (float)viewport[2 + axis]), 0);
        low[axis] = ffl__min_int(low[axis], pixel);
        high[axis] = ffl__max_int(high[axis], pixel);
    }
    const ffl_rect region = {ffl__min_int(low[0], high[0]), ffl__min_int(low[1], high[1]),
                             ffl__max_int(high[0] - low[0], 0), ffl__max_int(high[1] - low[1], 0)};
    return region;
}

static bool ffl__mane_needs_own_target(const ffl__frame *frame, const ffl__mane_pass *pass)
{
    return !ffl__mane_lent_bit(frame) && pass->region.width > 0 && pass->region.height > 0;
}

void ffl__mane_pass_aim(const ffl__frame *frame, const ffl__mane_pass *pass)
{
    ffl__gl_scissor(frame->gl, pass->region);
    frame->gl->BindFramebuffer(FFL__GL_DRAW_FRAMEBUFFER, ffl__mane_needs_own_target(frame, pass)
                                                             ? pass->own.framebuffer
                                                             : frame->target.framebuffer);
}

void ffl__mane_pass_upload(const ffl__frame *frame, ffl__mane_pass *pass)
{
    ffl__gpu_mane_meshes_update(frame->gl, frame->world, &pass->meshes);
    ffl__gl_stream(frame->gl, pass->buffers[0], &pass->list.instances, sizeof(ffl__mane_instance));
    ffl__gl_stream(frame->gl, pass->buffers[1], &pass->list.rows, 4 * sizeof(float));
}

void ffl__mane_pass_open(const ffl__frame *frame, size_t first, size_t end, ffl__mane_pass *pass)
{
    pass->region = ffl__mane_region(frame, &pass->list, first, end);
    const bool in_own_target = ffl__mane_needs_own_target(frame, pass);
    if (in_own_target)
        ffl__mane_target_fit(frame, &pass->own);
    ffl__mane_pass_aim(frame, pass);
    if (in_own_target)
        ffl__mane_target_enter(frame, pass->region, &pass->own);
}

ffl__mane_layer ffl__mane_pass_bind(const ffl__frame *frame, const ffl__mane_pass *pass)
{
    /* The third is for a mesh's corners, and must hold something when they are not read. */
    const unsigned buffers[3] = {pass->buffers[0], pass->buffers[1], pass->buffers[1]};
    frame->gl->BindBuffersBase(FFL__GL_SHADER_STORAGE_BUFFER, FFL__FIRST_STORAGE_BINDING, 3, buffers);
    frame->gl->BindVertexArray(pass->meshes.quads);
    frame->gl->CullFace(FFL__GL_BACK);
    frame->gl->FrontFace(FFL__GL_CCW);
    const unsigned lent = ffl__mane_lent_bit(frame);
    const ffl__mane_layer layer = {frame,
                                   pass->programs,
                                   &pass->meshes,
                                   &pass->list,
                                   0,
                                   pass->list.order.count,
                                   lent ? lent : 1,
                                   !lent,
                                   false,
                                   ffl__mane_view_of(frame).mirrored};
    return layer;
}

void ffl__mane_pass_close(const ffl__frame *frame, const ffl__mane_pass *pass)
{
    if (!ffl__mane_needs_own_target(frame, pass))
        return;
    ffl__frame_reset_state(frame);
    frame->gl->Enablei(FFL__GL_SCISSOR_TEST, 0);
    ffl__mane_target_leave(frame, pass->region, &pass->own);
}

static void ffl__mane_slab_draw(const ffl__frame *frame, size_t first, size_t end, bool on_screen,
                                ffl__mane_pass *pass)
{
    if (first == 0)
        ffl__mane_pass_upload(frame, pass);
    ffl__mane_pass_open(frame, first, end, pass);
    ffl__mane_layer layer = ffl__mane_pass_bind(frame, pass);
    ffl__frame flat = *frame;
    layer.first = first;
    layer.end = end;
    if (on_screen) {
        const ffl__mane_view view = ffl__mane_view_of(frame);
        const ffl__mane_view screen = ffl__mane_view_of_screen(&view);
        flat.camera = screen.camera;
        flat.has_surfaces = false;
        layer.frame = &flat;
        layer.on_screen = true;
        layer.mirrored = screen.mirrored;
    }
    ffl__mane_layers_draw(&layer);
    ffl__mane_pass_close(frame, pass);
}

static bool ffl__sees_art_flames(const ffl__frame *frame)
{
    const ffl_world *world = frame->world;
    const ffl__ranked *bricks = (const ffl__ranked *)frame->list->far_bricks.items;
    for (size_t i = 0; i < frame->list->far_bricks.count; i++)
        for (uint32_t fire = ffl__brick_at(world, bricks[i].index)->first; fire != FFL__NONE;
             fire = ffl__fire_at(world, fire)->next_in_brick)
            if (ffl__fire_at(world, fire)->model != FFL__NONE)
                return true;
    return frame->list->near_cards.ranked.count > 0;
}

static ffl_result ffl__mane_pass_list(const ffl__frame *frame, void *state, uint32_t *stages)
{
    ffl__mane_pass *pass = (ffl__mane_pass *)state;
    const ffl_world *world = frame->world;
    if (pass->session.open)
        return FFL__FAIL(&world->hooks, FFL_ERROR_ORDER, "ffl_mane_begin has had no ffl_mane_end");
    if (!ffl__manes_of(world) || (frame->parts_off & FFL_PART_MANE))
        return FFL_OK;
    const ffl__mane_view view = ffl__mane_view_of(frame);
    const bool among_flames = ffl__manes_of(world)->manes.live_count > 1 && ffl__sees_art_flames(frame);
    FFL__TRY(ffl__mane_list_build(world, &view, frame->view->layer, frame->view->first_person, among_flames,
                                  &pass->list));
    FFL__TRY(ffl__gpu_mane_meshes_reserve(world, &pass->meshes));
    *stages |= (pass->list.slab_count > 0 ? 1U << FFL__STAGE_AMONG : 0) |
               (pass->list.ends_on_screen ? 1U << FFL__STAGE_OVER : 0);
    return FFL_OK;
}

static void ffl__mane_pass_draw(const ffl__frame *frame, void *state, ffl__stage stage)
{
    ffl__mane_pass *pass = (ffl__mane_pass *)state;
    const ffl__mane_list *list = &pass->list;
    if (stage == FFL__STAGE_OVER) {
        ffl__mane_slab_draw(frame, list->order.count - 1, list->order.count, true, pass);
        return;
    }
    for (int i = 0; i < list->slab_count; i++) {
        ffl__frame_draw_flames_beyond(frame, list->slabs[i].distance);
        ffl__mane_slab_draw(frame, i ? list->slabs[i - 1].end : 0, list->slabs[i].end, false, pass);
    }
}

ffl__pass ffl__mane_pass_hooks(void)
{
    const ffl__pass pass = {sizeof(ffl__mane_pass), ffl__mane_pass_create, ffl__mane_pass_destroy,
                            ffl__mane_pass_list, ffl__mane_pass_draw};
    return pass;
}
