#include "render/surfaces.h"

#include "shaders/composite.vert.h"
#include "shaders/surfaces_start.frag.h"

#define FFL__SURFACES_IMAGE_UNIT 7

/* The writing half of shaders/surfaces.glsl, which describes the record. */
const char *ffl_surface_glsl(void)
{
    return "#extension GL_ARB_gpu_shader5 : enable\n"
           "#extension GL_ARB_shader_image_load_store : enable\n"
           "#extension GL_ARB_shader_image_size : enable\n"
           "#extension GL_ARB_shading_language_420pack : enable\n"
           "layout(r32ui, binding = 7) coherent uniform uimage2D ffl_surfaces;\n"
           "void ffl_record_surface(vec4 color)\n"
           "{\n"
           "    ivec2 size = imageSize(ffl_surfaces) / 3;\n"
           "    ivec2 pixel = ivec2(gl_FragCoord.xy);\n"
           "    uint head = imageLoad(ffl_surfaces, pixel).r;\n"
           "    float nearness = (head & 128u) != 0u ? gl_FragCoord.z : 1.0 - gl_FragCoord.z;\n"
           "    uint key = floatBitsToUint(clamp(nearness, 0.0, 1.0)) >> 6 << 8;\n"
           "    uint alpha = uint(clamp(color.a, 0.0, 1.0) * 255.0 + 0.5);\n"
           "    if (any(greaterThanEqual(pixel, size)) || alpha == 0u || key < (head & ~255u) || (head & "
           "127u) >= 4u)\n"
           "        return;\n"
           "    if ((gl_SampleMaskIn[0] & 1) == 0)\n" /* or two triangles that share a pixel would both count
                                                       */
           "        return;\n"
           "    int plane = 1 + 2 * int(imageAtomicAdd(ffl_surfaces, pixel, 1u) & 127u);\n"
           "    if (plane > 7)\n"
           "        return;\n"
           "    vec3 rgb = clamp(color.rgb, 0.0, 65000.0);\n"
           "    float exponent = ceil(log2(max(max(rgb.r, rgb.g), max(rgb.b, 1e-4))));\n"
           "    uvec3 digits = uvec3(min(rgb * exp2(-exponent), 1.0) * 511.0 + 0.5);\n"
           "    imageStore(ffl_surfaces, pixel + size * ivec2(plane % 3, plane / 3), uvec4(key | alpha));\n"
           "    imageStore(ffl_surfaces, pixel + size * ivec2((plane + 1) % 3, (plane + 1) / 3),\n"
           "               uvec4(digits.r | digits.g << 9 | digits.b << 18 | uint(exponent + 15.0) << 27));\n"
           "}\n";
}

ffl_result ffl__surfaces_create(const ffl__setup *setup, ffl__surfaces *surfaces)
{
    if (!setup->surfaces)
        return FFL_OK;
    setup->gl->CreateFramebuffers(2, surfaces->framebuffers);
    return ffl__program_build(setup, ffl__composite_vert, ffl__surfaces_start_frag, "", &surfaces->start);
}

void ffl__surfaces_destroy(const ffl__gl *gl, ffl__surfaces *surfaces)
{
    ffl__surfaces_stop(gl, surfaces);
    gl->DeleteProgram(surfaces->start.id);
    gl->DeleteTextures(1, &surfaces->record);
    gl->DeleteFramebuffers(2, surfaces->framebuffers);
    gl->DeleteRenderbuffers(2, surfaces->depths);
}

static ffl_result ffl__surfaces_fit(const ffl__frame *frame, ffl__surfaces *surfaces)
{
    const ffl__gl *gl = frame->gl;
    const ffl__target *target = &frame->target;
    const int width =
        ffl__max_int(surfaces->width, ffl__max_int(target->viewport[0] + target->viewport[2], 1));
    const int height =
        ffl__max_int(surfaces->height, ffl__max_int(target->viewport[1] + target->viewport[3], 1));
    const int samples = ffl__gl_integer(gl, FFL__GL_SAMPLES);
    if (width == surfaces->width && height == surfaces->height && samples == surfaces->samples &&
        target->depth_format == surfaces->depth_format)
        return FFL_OK;
    const int limit = ffl__gl_integer(gl, FFL__GL_MAX_TEXTURE_SIZE) / 3;
    if (width > limit || height > limit)
        return FFL__FAIL(
            &frame->world->hooks, FFL_ERROR_LIMIT,
            "this driver can record surfaces in up to %d pixels a side, and the view has %d by %d", limit,
            width, height);
    surfaces->width = width;
    surfaces->height = height;
    surfaces->samples = samples;
    surfaces->depth_format = target->depth_format;
    ffl__gl_texture_renew(gl, &surfaces->record, FFL__GL_R32UI, 1, 3 * width, 3 * height);
    gl->TextureParameteri(surfaces->record, FFL__GL_TEXTURE_MIN_FILTER, FFL__GL_NEAREST);
    gl->TextureParameteri(surfaces->record, FFL__GL_TEXTURE_MAG_FILTER, FFL__GL_NEAREST);
    gl->DeleteRenderbuffers(2, surfaces->depths);
    gl->CreateRenderbuffers(2, surfaces->depths);
    for (int i = 0; i < 2 && target->depth_format; i++) {
        gl->NamedRenderbufferStorageMultisample(surfaces->depths[i], samples, target->depth_format, width,
                                                height);
        gl->NamedFramebufferRenderbuffer(surfaces->framebuffers[i], FFL__GL_DEPTH_ATTACHMENT,
                                         FFL__GL_RENDERBUFFER, surfaces->depths[i]);
    }
    return FFL_OK;
}

static void ffl__move_depth(const ffl__frame *frame, unsigned from, unsigned to)
{
    if (frame->target.depth_format)
        ffl__gl_blit(frame->gl, from, to, ffl__frame_viewport(frame), FFL__GL_DEPTH_BUFFER_BIT);
}

ffl_result ffl__surfaces_start(const ffl__frame *frame, ffl__surfaces *surfaces)
{
    static const unsigned names[6] = {FFL__GL_IMAGE_BINDING_NAME,    FFL__GL_IMAGE_BINDING_LEVEL,
                                      FFL__GL_IMAGE_BINDING_LAYERED, FFL__GL_IMAGE_BINDING_LAYER,
                                      FFL__GL_IMAGE_BINDING_ACCESS,  FFL__GL_IMAGE_BINDING_FORMAT};
    const ffl__gl *gl = frame->gl;
    FFL__TRY(ffl__surfaces_fit(frame, surfaces));
    for (int i = 0; i < 6; i++)
        gl->GetIntegeri_v(names[i], FFL__SURFACES_IMAGE_UNIT, &surfaces->host_image[i]);
    surfaces->recording = true;
    ffl__move_depth(frame, frame->target.framebuffer, surfaces->framebuffers[0]);
    const unsigned depth = ffl__frame_scene_depth(frame);
    const float settings[4] = {frame->view->reversed_depth ? 1.0f : 0, frame->target.multisampled ? 0 : 1.0f,
                               depth ? 1.0f : 0, 0};
    gl->BindImageTexture(FFL__SURFACES_IMAGE_UNIT, surfaces->record, 0, 0, 0, FFL__GL_READ_WRITE,
                         FFL__GL_R32UI);
    if (depth)
        gl->BindTextureUnit(FFL__COLOR_UNIT, depth);
    gl->ColorMaski(0, 0, 0, 0, 0);
    gl->Barrier(FFL__GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    ffl__program_use(frame, &surfaces->start, settings, 1);
    ffl__frame_draw_strips(frame, 4, 1);
    gl->Barrier(FFL__GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    return FFL_OK;
}

void ffl__surfaces_stop(const ffl__gl *gl, ffl__surfaces *surfaces)
{
    const int *image = surfaces->host_image;
    if (surfaces->recording)
        gl->BindImageTexture(FFL__SURFACES_IMAGE_UNIT, (unsigned)image[0], image[1], (uint8_t)image[2],
                             image[3], (unsigned)image[4], (unsigned)image[5]);
    surfaces->recording = false;
}

void ffl__surfaces_bring_back_opaque_depth(ffl__frame *frame, const ffl__surfaces *surfaces)
{
    frame->has_surfaces = true;
    frame->gl->Barrier(FFL__GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    ffl__move_depth(frame, frame->target.framebuffer, surfaces->framebuffers[1]);
    ffl__move_depth(frame, surfaces->framebuffers[0], frame->target.framebuffer);
}

void ffl__surfaces_bring_back_host_depth(const ffl__frame *frame, const ffl__surfaces *surfaces)
{
    ffl__frame_reset_state(frame);
    ffl__move_depth(frame, surfaces->framebuffers[1], frame->target.framebuffer);
}
