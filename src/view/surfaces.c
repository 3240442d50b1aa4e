/* The GLSL that records a surface, and the commands before and after the host runs it. */
#include "view/surfaces.h"

/* The record's first word. Without it, what is on the unit is the host's own image, or nothing. */
#define FFL__RECORD_SIGNATURE 0x46464C53U

/* The writing half of shaders/surfaces.glsl, which describes the record. Its header is the signature, a
   plane's size, and whether nearer is greater. A surface takes the place of the farthest of the four. */
const char *ffl_surface_glsl(void)
{
    /* glslang, which alone has the Google extension, lacks gl_SampleMaskIn before 400. */
    return "#if __VERSION__ >= 420 || ((__VERSION__ >= 400 || !defined(GL_GOOGLE_include_directive)) && "
           "defined(GL_ARB_shader_image_load_store) && defined(GL_ARB_gpu_shader5) && "
           "defined(GL_ARB_shading_language_420pack))\n"
           "#extension GL_ARB_gpu_shader5 : enable\n"
           "#extension GL_ARB_shader_image_load_store : enable\n"
           "#extension GL_ARB_shading_language_420pack : enable\n"
           "layout(r32ui, binding = 7) coherent uniform uimage2D ffl_surfaces;\n"
           "void ffl_record_surface(vec4 color)\n"
           "{\n"
           /* By one sample, or two triangles that share a pixel would both count. */
           "    if (imageLoad(ffl_surfaces, ivec2(0)).r != 0x46464C53u || (gl_SampleMaskIn[0] & 1) == 0)\n"
           "        return;\n"
           "    ivec2 size = ivec2(uvec2(imageLoad(ffl_surfaces, ivec2(1, 0)).r) >> uvec2(0, 16) & 65535u);\n"
           "    ivec2 pixel = ivec2(gl_FragCoord.xy) + ivec2(0, 1);\n"
           "    if (pixel.x >= size.x || pixel.y > size.y)\n"
           "        return;\n"
           "    float nearness = imageLoad(ffl_surfaces, ivec2(2, 0)).r != 0u ? gl_FragCoord.z : 1.0 - "
           "gl_FragCoord.z;\n"
           "    uint alpha = uint(clamp(color.a, 0.0, 1.0) * 255.0 + 0.5);\n"
           "    uint key = floatBitsToUint(clamp(nearness, 0.0, 1.0)) >> 6 << 8 | alpha;\n"
           "    if (alpha == 0u) {\n"
           "        imageAtomicMax(ffl_surfaces, pixel, key);\n"
           "        return;\n"
           "    }\n"
           "    vec3 rgb = clamp(color.rgb, 0.0, 32000.0);\n"
           "    float exponent = ceil(log2(max(max(rgb.r, rgb.g), max(rgb.b, 1e-4))));\n"
           "    uvec3 digits = uvec3(min(rgb * exp2(-exponent), 1.0) * 511.0 + 0.5);\n"
           "    for (int tries = 0; tries < 16; tries++) {\n"
           "        uint farthest = key;\n"
           "        int plane = 0;\n"
           "        for (int i = 1; i < 5 && farthest != 0u; i++) {\n"
           "            uint held = imageLoad(ffl_surfaces, pixel + size * ivec2(i % 3, i / 3)).r;\n"
           "            plane = held < farthest ? i : plane;\n"
           "            farthest = min(held, farthest);\n"
           "        }\n"
           "        if (plane == 0)\n"
           "            return;\n"
           "        if (imageAtomicCompSwap(ffl_surfaces, pixel + size * ivec2(plane % 3, plane / 3), "
           "farthest, key) == farthest) {\n"
           "            imageStore(ffl_surfaces, pixel + size * ivec2((plane + 4) % 3, (plane + 4) / 3),\n"
           "                       uvec4(digits.r | digits.g << 9 | digits.b << 18 | uint(exponent + 15.0) "
           "<< 27));\n"
           "            return;\n"
           "        }\n"
           "    }\n"
           "}\n"
           "#else\n"
           "void ffl_record_surface(mediump vec4 color) {}\n"
           "#endif\n";
}

ffl_result ffl__surfaces_check(const ffl__frame *frame)
{
    const ffl_rect viewport = ffl__frame_viewport(frame);
    const int32_t *so_far = frame->commands->scratch_size;
    const int32_t width = ffl__max_int(viewport.x + viewport.width, so_far[0]);
    const int32_t height = ffl__max_int(viewport.y + viewport.height, so_far[1]);
    const int32_t limit = (frame->setup->device.max_image_size - 1) / 3 & ~1;
    if (width > limit || height > limit)
        return FFL__FAIL(
            &frame->world->hooks, FFL_ERROR_LIMIT,
            "this driver can record surfaces in up to %d pixels a side, and the view has %d by %d",
            (int)limit, (int)width, (int)height);
    return FFL_OK;
}

static void ffl__move_depth(const ffl__frame *frame, uint32_t from, uint32_t to)
{
    ffl__frame_copy(frame, ffl__attach(FFL__NO_IMAGE, from), ffl__attach(FFL__NO_IMAGE, to),
                    ffl__frame_viewport(frame));
}

void ffl__surfaces_start(const ffl__frame *frame, const ffl__scene_copy *scene, ffl__surfaces *surfaces)
{
    ffl__commands *commands = frame->commands;
    const ffl__target *target = &frame->target;
    commands->shared_image = surfaces->record = ffl__frame_scratch(frame, FFL__SURFACE_RECORD, FFL__R32UI, 0);
    const int32_t *size = commands->scratch_size;
    const ffl_rect keys = {0, 0, 3 * size[0], 2 * size[1] + 1};
    ffl__pipeline clearing = frame->pipeline;
    clearing.to = ffl__attach(surfaces->record, FFL__NO_IMAGE);
    ffl__pipeline_scissor(&clearing, keys);
    ffl__add_clear(commands, &clearing, 0);

    const ffl__row header = {
        {FFL__RECORD_SIGNATURE, (uint32_t)size[0] | (uint32_t)size[1] << 16, frame->view->reversed_depth, 0}};
    const ffl_rect header_area = {0, 0, 3, 1};
    ffl__texels texels = ffl__texels_at(surfaces->record, 0, header_area);
    texels.staged = ffl__stage(commands, &header, sizeof header);
    ffl__add_texels(commands, FFL__UPLOAD_TEXELS, &texels);

    surfaces->opaque_depth = scene->captured.depth;
    if (target->samples && target->depth_format) {
        surfaces->opaque_depth =
            ffl__frame_scratch(frame, FFL__CAPTURED_DEPTH, target->depth_format, target->samples);
        ffl__move_depth(frame, FFL__HOST_DEPTH, surfaces->opaque_depth);
    }
}

void ffl__surfaces_remove_depth(const ffl__frame *frame, ffl__scene_copy *scene, ffl__surfaces *surfaces)
{
    const ffl__target *target = &frame->target;
    const ffl_rect viewport = ffl__frame_viewport(frame);
    frame->commands->shared_image = surfaces->record;
    if (!target->depth_format)
        return;
    ffl__commands_label(frame->commands, "surfaces", FFL__COPIES_TIMER);
    surfaces->host_depth = ffl__frame_scratch(frame, FFL__SAVED_DEPTH, target->depth_format, target->samples);
    ffl__move_depth(frame, FFL__HOST_DEPTH, surfaces->host_depth);
    const float settings[2][4] = {{(float)viewport.x, (float)viewport.y,
                                   (float)(viewport.x + viewport.width - 1),
                                   (float)(viewport.y + viewport.height - 1)},
                                  {target->depth_format == FFL__DEPTH16 ? 2e-5f : 2e-7f, 0, 0, 0}};
    ffl__draw_call call = ffl__frame_blended_call(frame, FFL__PROGRAM_SURFACES_DEPTH);
    call.pipeline.writes_color = false;
    call.pipeline.writes_depth = true;
    call.draw.images[0] = scene->captured.depth;
    call.draw.images[1] = target->samples ? ffl__scene_depth(frame, viewport, scene) : surfaces->host_depth;
    call.draw.settings = ffl__stage(frame->commands, settings, sizeof settings);
    ffl__move_depth(frame, surfaces->opaque_depth, FFL__HOST_DEPTH);
    ffl__frame_draw(frame, &call);
    scene->depth_region.width = 0;
}

void ffl__surfaces_restore_depth(const ffl__frame *frame, const ffl__surfaces *surfaces)
{
    ffl__commands_label(frame->commands, "surfaces", FFL__COPIES_TIMER);
    if (frame->target.depth_format)
        ffl__move_depth(frame, surfaces->host_depth, FFL__HOST_DEPTH);
}
