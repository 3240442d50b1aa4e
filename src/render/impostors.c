#include "render/flame_pass.h"

#define FFL__IMPOSTOR_LEVELS 5
#define FFL__IMPOSTOR_WIDTH (FFL__IMPOSTOR_BEARINGS * FFL__IMPOSTOR_PIXELS)
#define FFL__IMPOSTOR_HEIGHT (FFL__IMPOSTOR_SLOPES * FFL__IMPOSTOR_PIXELS)

void ffl__impostors_destroy(const ffl_hooks *hooks, const ffl__gl *gl, ffl__impostors *impostors)
{
    gl->DeleteProgram(impostors->program.id);
    gl->DeleteFramebuffers(1, &impostors->framebuffer);
    gl->DeleteTextures(1, &impostors->pictures);
    gl->DeleteBuffers(FFL__IMPOSTOR_SLOTS, impostors->buffers);
    ffl__entries_release(hooks, &impostors->scratch);
}

static void ffl__impostors_fit(const ffl__gl *gl, const ffl_world *world, ffl__impostors *impostors)
{
    int slots = FFL__IMPOSTOR_SLOTS;
    while (slots > impostors->slots && !world->impostor_models[slots - 1])
        slots--;
    if (slots == impostors->slots)
        return;
    if (!impostors->framebuffer) {
        gl->CreateFramebuffers(1, &impostors->framebuffer);
        gl->CreateBuffers(FFL__IMPOSTOR_SLOTS, impostors->buffers);
    }
    impostors->slots = slots;
    memset(impostors->pictured, 0, sizeof impostors->pictured);
    ffl__gl_texture_renew(gl, &impostors->pictures, FFL__GL_RGBA16F, FFL__IMPOSTOR_LEVELS,
                          FFL__IMPOSTOR_WIDTH, slots * FFL__IMPOSTOR_HEIGHT);
    gl->ClearTexSubImage(impostors->pictures, 0, 0, 0, 0, FFL__IMPOSTOR_WIDTH, slots * FFL__IMPOSTOR_HEIGHT,
                         1, FFL__GL_RGBA, FFL__GL_UNSIGNED_BYTE, NULL);
    gl->NamedFramebufferTexture(impostors->framebuffer, FFL__GL_COLOR_ATTACHMENT0, impostors->pictures, 0);
}

/* With none of the view's fog, exposure, flicker or wind: those are applied to the impostor. */
static void ffl__take_pictures(const ffl__frame *frame, ffl__flame_pass *pass, int slot)
{
    static const ffl_custom_fog no_fog = {NULL, NULL, NULL};
    const ffl_rect grid = {0, slot * FFL__IMPOSTOR_HEIGHT, FFL__IMPOSTOR_WIDTH, FFL__IMPOSTOR_HEIGHT};
    ffl_view view;
    memset(&view, 0, sizeof view);
    ffl__frame studio = *frame;
    memset(&studio.camera, 0, sizeof studio.camera);
    const float flip = frame->target.top_down ? -1.0f : 1.0f;
    studio.camera.clip_from_eye[0] = 2.0f / FFL__IMPOSTOR_BEARINGS;
    studio.camera.clip_from_eye[5] = flip * 2 / FFL__IMPOSTOR_SLOPES;
    studio.camera.clip_from_eye[12] = -1;
    studio.camera.clip_from_eye[13] = -flip;
    studio.camera.clip_from_eye[14] = 0.5f;
    studio.camera.clip_from_eye[15] = studio.camera.forward.z = 1;
    studio.camera.orthographic = true;
    studio.view = &view;
    studio.custom_fog = &no_fog;
    studio.parts_off |= FFL_PART_FLICKER;
    studio.target.framebuffer = pass->impostors.framebuffer;
    const int viewport[4] = {grid.x, grid.y, grid.width, grid.height};
    for (int i = 0; i < 4; i++) {
        studio.target.viewport[i] = viewport[i];
        studio.target.exact_viewport[i] = (float)viewport[i];
    }
    const float nothing[4] = {0, 0, 0, 0};
    ffl__frame_reset_state(&studio);
    ffl__gl_scissor(frame->gl, grid);
    frame->gl->ClearBufferfv(FFL__GL_COLOR, 0, nothing);
    ffl__flame_pass_draw_pictures(&studio, pass, pass->impostors.buffers[slot],
                                  pass->impostors.card_counts[slot]);
}

ffl_result ffl__impostors_update(const ffl__frame *frame, ffl__flame_pass *pass)
{
    const ffl_world *world = frame->world;
    ffl__impostors *impostors = &pass->impostors;
    ffl__impostors_fit(frame->gl, world, impostors);
    bool changed = false;
    for (int slot = 0; slot < impostors->slots; slot++) {
        if (!world->impostor_models[slot] || !(pass->far_cards.impostor_slots >> slot & 1U))
            continue;
        const uint32_t model = world->impostor_models[slot] - 1;
        if (impostors->listed[slot] != world->model_revision) {
            FFL__TRY(ffl__impostor_list(world, model, &impostors->scratch));
            ffl__gl_stream(frame->gl, impostors->buffers[slot], &impostors->scratch.entries,
                           sizeof(ffl__entry));
            impostors->card_counts[slot] = (uint32_t)impostors->scratch.ranked.count;
            impostors->listed[slot] = world->model_revision;
        }
        const ffl_layout *layout =
            &ffl__material_at(world, ffl__model_at(world, model)->key.material)->info.layout;
        const uint64_t look = world->model_revision << 24 |
                              (uint64_t)ffl_layout_frame_at(layout, frame->view->time) << 2 |
                              (frame->parts_off & (FFL_PART_FLAME | FFL_PART_HALO));
        if (impostors->pictured[slot] == look)
            continue;
        ffl__gl_label_begin(frame->gl, "impostors");
        ffl__take_pictures(frame, pass, slot);
        frame->gl->PopDebugGroup();
        impostors->pictured[slot] = look;
        changed = true;
    }
    if (changed) {
        ffl__frame_reset_state(frame);

        frame->gl->GenerateTextureMipmap(impostors->pictures);
    }
    return FFL_OK;
}
