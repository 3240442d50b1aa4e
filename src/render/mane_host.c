#include "render/mane_host_api.h"
#include "render/mane_pass.h"
#include "render/renderer.h"

static ffl__mane_pass *ffl__mane_pass_of(const ffl_renderer *renderer)
{
    return (ffl__mane_pass *)renderer->pass_states[FFL__PASS_MANE];
}

static bool ffl__host_draws(const ffl__mane *mane, int part)
{
    return (mane->host_parts >> part & 1U) != 0;
}

/* The library's own parts, and the halo, up to this part. */
static void ffl__mane_catch_up(const ffl__mane_layer *layer, const ffl__mane *mane, int until,
                               ffl__mane_session *session)
{
    for (int part = session->next_part; layer->end > 0 && part <= until && part < FFL_MANE_PARTS; part++) {
        if (part == FFL_MANE_VOLUME)
            ffl__mane_round_halo(layer, ffl__host_draws(mane, FFL_MANE_STRIPS));
        if (part == FFL_MANE_VOLUME && !ffl__host_draws(mane, FFL_MANE_STRIPS))
            ffl__mane_halo(layer);
        if (ffl__host_draws(mane, part))
            continue;
        if (part == FFL_MANE_VOLUME)
            ffl__mane_volume(layer, ffl__mane_whole_band());
        else
            ffl__mane_stencil(layer, (ffl_mane_part)part, ffl__mane_whole_band());
    }
    session->next_part = until + 1;
}

ffl_result ffl_mane_begin(ffl_renderer *renderer, const ffl_view *view, ffl_fire mane)
{
    if (!renderer)
        return FFL_ERROR_INVALID_ARGUMENT;
    ffl_world *world = renderer->world;
    ffl__mane_pass *pass = ffl__mane_pass_of(renderer);
    ffl__mane_session *session = &pass->session;
    FFL__REQUIRE(world, view);
    if (session->open)
        return FFL__FAIL(&world->hooks, FFL_ERROR_ORDER, "the last ffl_mane_begin has had no ffl_mane_end");
    uint32_t index = 0;
    FFL__TRY(ffl__mane_find(world, mane, &index));
    if (!ffl__mane_at(world, index)->host_parts)
        return FFL__FAIL(&world->hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "no part of the mane has host_draws, so ffl_draw draws it");
    ffl__frame *frame = &session->frame;
    session->view = *view;
    session->view.skip_state_restore = false; /* the host draws in between, and needs its own state */
    FFL__TRY(ffl__frame_begin(renderer, &session->view, frame));
    frame->stats = &session->stats;
    if (ffl__frame_is_empty(frame)) /* the target was not queried, and the host will still draw to it */
        frame->target.framebuffer = (unsigned)ffl__gl_integer(frame->gl, FFL__GL_DRAW_FRAMEBUFFER_BINDING);
    const ffl__mane_view seen = ffl__mane_view_of(frame);
    const bool hidden =
        ffl__frame_is_empty(frame) || (frame->parts_off & FFL_PART_MANE) || view->first_person.id == mane.id;
    FFL__TRY(ffl__mane_list_one(world, &seen, hidden ? FFL__NONE : index, &pass->list));
    FFL__TRY(ffl__gpu_mane_meshes_reserve(world, &pass->meshes));

    ffl__frame_take_state(frame, &session->host_state);
    ffl__mane_pass_open(frame, 0, pass->list.order.count, pass);
    if (pass->list.order.count > 0) {
        ffl__mane_pass_upload(frame, pass);
        const ffl__mane_layer layer = ffl__mane_pass_bind(frame, pass);
        ffl__mane_clear(&layer);
    }
    ffl__state_restore(frame->gl, &session->host_state);
    session->open = true;
    session->mane = mane;
    session->next_part = FFL_MANE_STRIPS;
    return FFL_OK;
}

static ffl_result ffl__mane_session_check(const ffl_renderer *renderer, const char *call)
{
    if (!renderer)
        return FFL_ERROR_INVALID_ARGUMENT;
    if (!ffl__mane_pass_of(renderer)->session.open)
        return FFL__FAIL(&renderer->world->hooks, FFL_ERROR_ORDER, "%s needs ffl_mane_begin first", call);
    return FFL_OK;
}

ffl_result ffl_mane_select(ffl_renderer *renderer, ffl_mane_part part)
{
    FFL__TRY(ffl__mane_session_check(renderer, "ffl_mane_select"));
    const ffl_world *world = renderer->world;
    ffl__mane_pass *pass = ffl__mane_pass_of(renderer);
    const ffl__frame *frame = &pass->session.frame;
    uint32_t index = 0;
    FFL__TRY(ffl__mane_find(world, pass->session.mane, &index));
    const ffl__mane *mane = ffl__mane_at(world, index);
    if ((uint32_t)part >= FFL_MANE_PARTS || !ffl__host_draws(mane, (int)part))
        return FFL__FAIL(&world->hooks, FFL_ERROR_INVALID_ARGUMENT, "the mane has no part %d with host_draws",
                         (int)part);
    if ((int)part < pass->session.next_part)
        return FFL__FAIL(&world->hooks, FFL_ERROR_ORDER,
                         "select the strips, the body and the volume in that order, once each");

    /* The host keeps its program, its textures and all else that the part does not need changed. */
    ffl__state between;
    ffl__frame_take_state(frame, &between);
    ffl__mane_pass_aim(frame, pass);
    const ffl__mane_layer layer = ffl__mane_pass_bind(frame, pass);
    ffl__mane_catch_up(&layer, mane, (int)part, &pass->session);
    ffl__state_restore(frame->gl, &between);

    ffl__mane_pass_aim(frame, pass);
    ffl__mane_part_state(&layer, part);
    frame->gl->DepthMask(0);
    for (unsigned i = frame->parts_off & FFL_PART_FLAME ? 0 : 1; i < 8; i++)
        frame->gl->ColorMaski(i, 0, 0, 0, 0);
    return FFL_OK;
}

ffl_result ffl_mane_end(ffl_renderer *renderer)
{
    FFL__TRY(ffl__mane_session_check(renderer, "ffl_mane_end"));
    ffl__mane_pass *pass = ffl__mane_pass_of(renderer);
    const ffl__frame *frame = &pass->session.frame;
    uint32_t index = 0;
    const ffl_result result = ffl__mane_find(renderer->world, pass->session.mane, &index);
    ffl__state between;
    ffl__frame_take_state(frame, &between);
    ffl__mane_pass_aim(frame, pass);
    const ffl__mane_layer layer = ffl__mane_pass_bind(frame, pass);
    if (result == FFL_OK)
        ffl__mane_catch_up(&layer, ffl__mane_at(renderer->world, index), FFL_MANE_PARTS, &pass->session);
    ffl__mane_pass_close(frame, pass);
    ffl__frame_give_state(frame, &pass->session.host_state);
    pass->session.open = false;
    return result;
}
