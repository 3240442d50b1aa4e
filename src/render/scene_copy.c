#include "render/scene_copy.h"

/* Only grows, so that views of different sizes in one frame share it. */
void ffl__scene_copy_fit(const ffl__gl *gl, const ffl__target *target, ffl__scene_copy *copy)
{
    const int width =
        ffl__max_int(copy->width, ffl__max_int(target->viewport[0] + target->viewport[2] + 1, 2) & ~1);
    const int height =
        ffl__max_int(copy->height, ffl__max_int(target->viewport[1] + target->viewport[3] + 1, 2) & ~1);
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

void ffl__gl_blit(const ffl__gl *gl, unsigned from, unsigned to, ffl_rect region, unsigned buffers)
{
    const int right = region.x + region.width;
    const int top = region.y + region.height;
    gl->BlitNamedFramebuffer(from, to, region.x, region.y, right, top, region.x, region.y, right, top,
                             buffers, FFL__GL_NEAREST);
}

void ffl__copy_from_host(const ffl__frame *frame, unsigned to, ffl_rect region, unsigned buffers)
{
    const ffl__gl *gl = frame->gl;
    const ffl__target *target = &frame->target;
    /* The read buffer belongs to the host's framebuffer, so it is put back here. */
    gl->BindFramebuffer(FFL__GL_READ_FRAMEBUFFER, target->framebuffer);
    const unsigned read_buffer = (unsigned)ffl__gl_integer(gl, FFL__GL_READ_BUFFER);
    if (read_buffer != target->draw_buffer)
        gl->ReadBuffer(target->draw_buffer);
    ffl__gl_blit(gl, target->framebuffer, to, region, buffers);
    if (read_buffer != target->draw_buffer)
        gl->ReadBuffer(read_buffer);
}

/* At full size, which also resolves a multisampled target. */
void ffl__scene_copy_take(const ffl__frame *frame, ffl_rect region, bool with_depth, ffl__scene_copy *copy)
{
    ffl__scene_copy_fit(frame->gl, &frame->target, copy);
    copy->region = region;
    ffl__copy_from_host(frame, copy->framebuffer, region,
                        FFL__GL_COLOR_BUFFER_BIT |
                            (with_depth && frame->target.depth_format ? FFL__GL_DEPTH_BUFFER_BIT : 0));
}

void ffl__scene_copy_hold(const ffl__frame *frame, ffl_rect region, ffl__scene_copy *copy)
{
    copy->held = true;
    copy->held_camera = frame->camera;
    copy->held_framebuffer = frame->target.framebuffer;
    copy->region = region;
    if (region.width > 0 && region.height > 0)
        ffl__scene_copy_take(frame, region, true, copy);
}

unsigned ffl__scene_copy_whole_depth(const ffl__frame *frame, ffl__scene_copy *copy)
{
    if (!copy->has_whole_depth) {
        ffl__scene_copy_fit(frame->gl, &frame->target, copy);
        ffl__gl_blit(frame->gl, frame->target.framebuffer, copy->framebuffer, ffl__frame_viewport(frame),
                     FFL__GL_DEPTH_BUFFER_BIT);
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
