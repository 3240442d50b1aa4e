#include "stage/firelight.h"

#include "common/program.h"
#include "common/report.h"
#include "stage/shaders/shadow.frag.h"
#include "stage/shaders/solid.vert.h"

#include <cglm/cglm.h>
#include <stdlib.h>

enum {
    SHADOW_SIDE = 384, /* texels */
    SHADOW_UNIT = 1
};

/* Text and not a file of shaders/, because it needs the library's own ahead of it. */
static const char firelight_glsl[] =
    "layout(std140) uniform Lights { ffl_light lights[64]; };\n"
    "uniform sampler2DArrayShadow shadow_maps;\n"
    "uniform int light_count;\n"
    /* Six layers a light, laid out as a cube map's faces: arrays of cube maps need OpenGL 4. */
    "float shadow_at(ffl_light light, vec3 away)\n"
    "{\n"
    "    vec3 size = abs(away), side = sign(away);\n"
    "    float along = max(max(size.x, size.y), size.z);\n"
    "    vec3 on_face = size.z == along ? vec3(side.z * away.x, -away.y, 4.5 - 0.5 * side.z)\n"
    "                 : size.y == along ? vec3(away.x, side.y * away.z, 2.5 - 0.5 * side.y)\n"
    "                                   : vec3(-side.x * away.z, -away.y, 0.5 - 0.5 * side.x);\n"
    "    float layer = float(6 * light.shadow_map) + on_face.z;\n"
    "    float near = 0.05, far = max(light.range, 0.1);\n"
    "    float depth = far * (along - near) / (along * (far - near));\n"
    "    return texture(shadow_maps, vec4(on_face.xy * (0.5 / along) + 0.5, layer, depth));\n"
    "}\n"
    "float visibility(ffl_light light, vec3 position, vec3 normal)\n"
    "{\n"
    "    vec3 away = position - light.position;\n"
    "    away += normal * (0.01 + 0.011 * length(away));\n"
    "    vec3 across = 0.005 * cross(away, vec3(0.0, 0.8, 0.6)), up = cross(across, normalize(away));\n"
    "    return 0.25 * (shadow_at(light, away + across) + shadow_at(light, away - across) +\n"
    "                   shadow_at(light, away + up) + shadow_at(light, away - up));\n"
    "}\n"
    "vec3 firelight_on(vec3 position, vec3 normal, float daylight)\n"
    "{\n"
    "    vec3 lux = vec3(0.0);\n"
    "    for (int i = 0; i < light_count; i++) {\n"
    "        float seen = 1.0;\n"
    "        if (lights[i].shadow_map >= 0)\n"
    "            seen = mix(0.08, 1.0, visibility(lights[i], position, normal));\n" /* bounced light */
    "        lux += ffl_light_lux(lights[i], position, normal, seen);\n"
    "    }\n"
    "    return ffl_light_exposure(lux, daylight);\n"
    "}\n";
static const char through_blocks_glsl[] = "vec3 firelight_on(vec3 position, vec3 normal, float daylight) { "
                                          "return ffl_firelight(position, normal, daylight); }\n";

GLuint firelight_program_new(const char *const *vertex, const char *const *fragment, bool translucent,
                             bool through_blocks)
{
    size_t count = 0;
    while (fragment[count])
        count++;
    const char **lines = (const char **)allocate(count + 5, sizeof *lines);
    lines[0] = fragment[0]; /* #version */
    lines[1] = translucent ? ffl_surface_glsl() : "";
    lines[2] = translucent ? "#define TRANSLUCENT\n" : "";
    for (size_t i = 1; i < count; i++)
        lines[2 + i] = fragment[i];
    lines[count + 2] = through_blocks ? ffl_firelight_glsl() : ffl_light_glsl();
    lines[count + 3] = through_blocks ? through_blocks_glsl : firelight_glsl;
    const GLuint program = program_new(vertex, lines);
    free((void *)lines);
    return program;
}

firelight firelight_new(void)
{
    firelight lighting = {.shadow_program = program_new(solid_vert, shadow_frag)};
    glGenBuffers(1, &lighting.light_buffer);
    glBindBuffer(GL_UNIFORM_BUFFER, lighting.light_buffer);
    glBufferData(GL_UNIFORM_BUFFER, STAGE_MAX_LIGHTS * sizeof(ffl_light), NULL, GL_DYNAMIC_DRAW);

    glGenTextures(1, &lighting.shadow_maps);
    texture_bind(SHADOW_UNIT, GL_TEXTURE_2D_ARRAY, lighting.shadow_maps);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT24, SHADOW_SIDE, SHADOW_SIDE,
                 6 * STAGE_MAX_SHADOWS, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, NULL);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);

    glGenFramebuffers(1, &lighting.shadow_target);
    glBindFramebuffer(GL_FRAMEBUFFER, lighting.shadow_target);
    glDrawBuffers(1, (GLenum[]){GL_NONE});
    glReadBuffer(GL_NONE);
    return lighting;
}

void firelight_free(firelight *lighting)
{
    glDeleteProgram(lighting->shadow_program);
    glDeleteBuffers(1, &lighting->light_buffer);
    glDeleteTextures(1, &lighting->shadow_maps);
    glDeleteFramebuffers(1, &lighting->shadow_target);
}

static void draw_shadow_map(const firelight *lighting, const stage *scene, ffl_light light)
{
    /* Ahead and up for each face of a cube map. */
    vec3 faces[6][2] = {{{1, 0, 0}, {0, -1, 0}},  {{-1, 0, 0}, {0, -1, 0}}, {{0, 1, 0}, {0, 0, 1}},
                        {{0, -1, 0}, {0, 0, -1}}, {{0, 0, 1}, {0, -1, 0}},  {{0, 0, -1}, {0, -1, 0}}};
    mat4 projection;
    glm_perspective(GLM_PI_2f, 1, 0.05f, fmaxf(light.range, 0.1f), projection);
    for (int face = 0; face < 6; face++) {
        mat4 matrix;
        glm_look(light.position, faces[face][0], faces[face][1], matrix);
        glm_mat4_mul(projection, matrix, matrix);
        glUniformMatrix4fv(uniform_named("clip_from_world"), 1, GL_FALSE, matrix[0]);
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, lighting->shadow_maps, 0,
                                  6 * light.shadow_map + face);
        glClear(GL_DEPTH_BUFFER_BIT);
        stage_draw_solids(scene, false, scene->time);
    }
}

void firelight_update(const firelight *lighting, const stage *scene)
{
    const ffl_lights *lights = &scene->lights;
    glBindBuffer(GL_UNIFORM_BUFFER, lighting->light_buffer);
    if (lights->count > 0) /* Emscripten takes a size of 0 for all its memory */
        glBufferSubData(GL_UNIFORM_BUFFER, 0, lights->count * (GLsizeiptr)sizeof(ffl_light), lights->items);
    glBindFramebuffer(GL_FRAMEBUFFER, lighting->shadow_target);
    glViewport(0, 0, SHADOW_SIDE, SHADOW_SIDE);
    glUseProgram(lighting->shadow_program);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 2);
    for (int i = 0; i < lights->count; i++)
        if (lights->items[i].shadow_map >= 0)
            draw_shadow_map(lighting, scene, lights->items[i]);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_DEPTH_TEST);
}

void firelight_bind(const firelight *lighting, int light_count)
{
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, lighting->light_buffer);
    texture_bind(SHADOW_UNIT, GL_TEXTURE_2D_ARRAY, lighting->shadow_maps);
    glUniform1i(uniform_named("shadow_maps"), SHADOW_UNIT);
    glUniform1i(uniform_named("light_count"), light_count);
}
