#include "render/scene_copy.h"

ffl_rect ffl__shimmer_region(const ffl__frame *frame)
{
    ffl_rect region = {0, 0, 0, 0};
    if (frame->list->shimmers.count == 0)
        return region;
    const int *viewport = frame->target.viewport;
    const ffl__screen_box *box = &frame->list->shimmer_screen;
    float bend = 0;
    for (size_t i = 0; i < frame->list->shimmers.count; i++)
        bend = ffl__max(bend, ((const ffl__shimmer_quad *)frame->list->shimmers.items)[i].bend);
    const float margin = bend * (float)viewport[3] + 3; /* the bend, and the filter's reach */
    int32_t from[2];
    int32_t size[2];
    for (int axis = 0; axis < 2; axis++) {
        const bool flipped = axis == 1 && frame->target.top_down;
        const float half = (float)viewport[2 + axis] / 2;
        const float low = half * (1 + (flipped ? -box->high[axis] : box->low[axis])) - margin;
        const float high = half * (1 + (flipped ? -box->low[axis] : box->high[axis])) + margin;
        from[axis] = ffl__max_int(viewport[axis] + (int32_t)ffl__max(low, 0), 0);
        size[axis] = ffl__max_int(viewport[axis] + (int32_t)ffl__min(ceilf(high), 2 * half) - from[axis], 0);
    }
    region.x = from[0];
    region.y = from[1];
    region.width = size[0];
    region.height = size[1];
    return region;
}

/* Only grows, so that views of different sizes in one frame share it. */
static void ffl__scene_copy_fit(const ffl__gl *gl, const ffl__target *target, ffl__scene_copy *copy)
{
    const int width = ffl__max_int(copy->width, target->viewport[0] + target->viewport[2]);
    const int height = ffl__max_int(copy->height, target->viewport[1] + target->viewport[3]);
    const unsigned depth_format =
        target->depth_format ? target->depth_format : (unsigned)FFL__GL_DEPTH_COMPONENT16;
    if (width == copy->width && height == copy->height && target->color_format == copy->color_format &&
        depth_format == copy->depth_format)
        return;
    copy->width = width;
    copy->height = height;
    copy->color_format = target->color_format;
    copy->depth_format = depth_format;
    gl->DeleteFramebuffers(1, &copy->framebuffer);
    gl->CreateFramebuffers(1, &copy->framebuffer);
    ffl__gl_texture_renew(gl, &copy->color, copy->color_format, 1, width, height);
    ffl__gl_texture_renew(gl, &copy->depth, copy->depth_format, 1, width, height);
    gl->NamedFramebufferTexture(copy->framebuffer, FFL__GL_COLOR_ATTACHMENT0, copy->color, 0);
    gl->NamedFramebufferTexture(copy->framebuffer, FFL__GL_DEPTH_ATTACHMENT, copy->depth, 0);
}

void ffl__scene_copy_take(const ffl__frame *frame, ffl_rect region, ffl__scene_copy *copy)
{
    const ffl__gl *gl = frame->gl;
    const ffl__target *target = &frame->target;
    ffl__scene_copy_fit(gl, target, copy);
    copy->region = region;

    /* The read buffer belongs to the host's framebuffer, so it is put back here. */
    gl->BindFramebuffer(FFL__GL_READ_FRAMEBUFFER, target->framebuffer);
    const unsigned read_buffer = (unsigned)ffl__gl_integer(gl, FFL__GL_READ_BUFFER);
    if (read_buffer != target->draw_buffer)
        gl->ReadBuffer(target->draw_buffer);
    const int right = region.x + region.width;
    const int top = region.y + region.height;
    /* The same rectangle on both sides, which also resolves a multisampled target. */
    gl->BlitNamedFramebuffer(target->framebuffer, copy->framebuffer, region.x, region.y, right, top, region.x,
                             region.y, right, top,
                             FFL__GL_COLOR_BUFFER_BIT | (target->depth_format ? FFL__GL_DEPTH_BUFFER_BIT : 0),
                             FFL__GL_NEAREST);
    if (read_buffer != target->draw_buffer)
        gl->ReadBuffer(read_buffer);
}

void ffl__scene_copy_hold(const ffl__frame *frame, ffl_rect region, ffl__scene_copy *copy)
{
    copy->held = region.width > 0 && region.height > 0;
    copy->held_camera = frame->camera;
    copy->held_framebuffer = frame->target.framebuffer;
    if (copy->held)
        ffl__scene_copy_take(frame, region, copy);
}

unsigned ffl__scene_copy_whole_depth(const ffl__frame *frame, ffl__scene_copy *copy)
{
    const int *viewport = frame->target.viewport;
    if (!copy->has_whole_depth) {
        ffl__scene_copy_fit(frame->gl, &frame->target, copy);
        const int right = viewport[0] + viewport[2];
        const int top = viewport[1] + viewport[3];
        frame->gl->BlitNamedFramebuffer(frame->target.framebuffer, copy->framebuffer, viewport[0],
                                        viewport[1], right, top, viewport[0], viewport[1], right, top,
                                        FFL__GL_DEPTH_BUFFER_BIT, FFL__GL_NEAREST);
        copy->has_whole_depth = true;
    }
    return copy->depth;
}

bool ffl__scene_copy_serves(const ffl__frame *frame, ffl_rect region, const ffl__scene_copy *copy)
{
    bool serves = copy->held && copy->held_framebuffer == frame->target.framebuffer;
    for (int i = 0; i < 16; i++)
        serves = serves && copy->held_camera.clip_from_eye[i] == frame->camera.clip_from_eye[i];
    for (int axis = 0; axis < 3; axis++)
        serves = serves && copy->held_camera.eye[axis] == frame->camera.eye[axis];
    const ffl_rect held = copy->region;
    return serves && region.x >= held.x && region.y >= held.y &&
           region.x + region.width <= held.x + held.width && region.y + region.height <= held.y + held.height;
}

void ffl__scene_copy_destroy(const ffl__gl *gl, ffl__scene_copy *copy)
{
    gl->DeleteFramebuffers(1, &copy->framebuffer);
    gl->DeleteTextures(1, &copy->color);
    gl->DeleteTextures(1, &copy->depth);
}
