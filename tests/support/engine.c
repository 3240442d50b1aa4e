#include "support/engine.h"

#include "living/living_api.h"
#include "mane/mane_api.h"

#include <cglm/cglm.h>

static const char vertex_shader[] =
    "uniform mat4 clip_from_node;\n"
    "uniform int first_slab;\n"
    "out float stripes;\n"
    "flat out int post;\n"
    /* Left, right and z: the wall, a post before the fires, a post between them, and the water. */
    "const vec3 slabs[4] = vec3[](vec3(-9, 9, -4), vec3(0.1, 0.2, 0.9), vec3(-0.75, -0.6, -0.8), vec3(-1.4, "
    "-0.1, 0.7));\n"
    "void main() {\n"
    "    post = first_slab + gl_InstanceID;\n"
    "    vec3 at = vec3(slabs[post][gl_VertexID & 1], gl_VertexID < 2 ? -5 : 2.6, slabs[post].z);\n"
    "    stripes = 14.0 * at.x + 5.0 * at.y;\n"
    "    gl_Position = clip_from_node * vec4(at, 1);\n"
    "}\n";
static const char solid_shader[] =
    "in float stripes;\n"
    "flat in int post;\n"
    "out vec4 color;\n"
    "void main() { color = vec4(post > 0 ? vec3(0, 0, 1) : vec3(0.3 + 0.2 * sin(stripes)), 1.0 / 3.0); }\n";
static const char water_shader[] =
    "out vec4 color;\n"
    "void main() { color = vec4(0.1, 0.4, 0.6, 0.5); ffl_record_surface(color); }\n";

ffl_world *scene_world(void)
{
    ffl_world *world = world_new();
    const ffl_material material = flame_material(world);
    ffl_shape one_sided = {.type = FFL_SHAPE_SPRITE, .sides = FFL_SIDES_FRONT};
    place(world, material, ON_FLOOR, 0, 0, 0);
    place(world, material, (ffl_shape){.type = FFL_SHAPE_PLANTLIKE}, -1, 0.3, -1.6);
    place(world, material, one_sided, 1.1, 0.8, -1);
    for (int x = -20; x < 20; x += 3)
        place(world, material, ON_FLOOR, x, 19, -50);
    assert_ok(ffl_fire_place_whole(world, &(ffl_fire_desc){.position = {1.2, -0.9, -0.6}},
                                   &(ffl_nature){.kind = FFL_KIND_CAMPFIRE}, NULL));
    assert_ok(ffl_entity_ignite(
        world,
        &(ffl_entity_desc){.box = {-0.2f, -0.3f, -0.2f, 0.2f, 0.3f, 0.2f}, .position = {-0.8, 1.3, -1.5}},
        NULL));
    return world;
}

ffl_world *crowded_world(void)
{
    ffl_world *world = scene_world();
    const ffl_material material = flame_material(world);
    for (int i = 0; i < 40; i++)
        place(world, material, (ffl_shape){.visual_scale = 1.5f}, 0.023 * i - 0.4, 0.3, 0.1 - 0.041 * i);
    return world;
}

static GLuint build_program(const char *preamble, const char *fragment_shader)
{
    const GLuint program = glCreateProgram();
    for (int stage = 0; stage < 2; stage++) {
        const GLuint shader = glCreateShader(stage ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 3,
                       (const char *[]){"#version 330\n", stage ? preamble : "",
                                        stage ? fragment_shader : vertex_shader},
                       NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    return program;
}

engine engine_start(ffl_world *world, conventions uses)
{
    engine host = {.uses = uses, .gl = context_open(uses.context, uses.target)};
    host.program = build_program("", solid_shader);
    if (uses.water)
        host.water_program = build_program(ffl_surface_glsl(), water_shader);
    glGenVertexArrays(1, &host.vertex_array);
    engine_aim(&host);
    assert_ok(ffl_renderer_create(
        world, &(ffl_renderer_desc){.get_proc_address = rig_get_proc_address, .surfaces = uses.water},
        &host.renderer));
    return host;
}

static void make_projection(const conventions *uses, float node, mat4 projection)
{
    const float near = 0.25f * node;
    const float far = 60 * node;
    if (uses->orthographic)
        glm_ortho(-1.6f * node, 1.6f * node, -1.6f * node, 1.6f * node, near, far, projection);
    else
        glm_perspective(glm_rad(60), 1, near, far, projection);
    if (uses->infinite_far) {
        projection[2][2] = -1;
        projection[3][2] = -2 * near;
    }
    for (int column = 0; column < 4; column++) {
        float *clip = projection[column];
        clip[0] += clip[3] * 2 * uses->jitter[0] / SIDE;
        clip[1] += clip[3] * 2 * uses->jitter[1] / SIDE;
        clip[1] *= uses->top_down ? -1 : 1;
        clip[2] *= uses->reversed_depth ? -1 : 1;
        clip[2] = uses->depth_from_zero ? (clip[2] + clip[3]) / 2 : clip[2];
    }
}

void engine_aim(engine *host)
{
    const conventions *uses = &host->uses;
    const float node = uses->node_size ? uses->node_size : 1;
    vec3 eye = {0.3f * node, 0.7f * node, 2.4f * node};
    mat4 view;
    mat4 projection;
    mat4 both;
    glm_lookat(eye, (vec3){0, 0.4f * node, 0}, GLM_YUP, view);
    make_projection(uses, node, projection);
    glm_mat4_mul(projection, view, both);
    if (uses->left_handed) {
        /* The same camera, written as Irrlicht and Direct3D do: looking along +z. */
        mat4 mirror;
        glm_scale_make(mirror, (vec3){1, 1, -1});
        glm_mat4_mul(mirror, view, view);
        glm_mat4_mul(projection, mirror, projection);
    }
    host->view = (ffl_view){.time = 0.3,
                            .encoding = uses->encoding,
                            .reversed_depth = uses->reversed_depth,
                            .lent_stencil_bits = uses->lent_stencil_bits};
    host->view.node_size = uses->node_size;
    if (uses->one_matrix) {
        memcpy(host->view.view_projection, both, sizeof both);
        memcpy(host->view.eye, (double[3]){eye[0], eye[1], eye[2]}, sizeof host->view.eye);
    } else {
        memcpy(host->view.view, view, sizeof view);
        memcpy(host->view.projection, projection, sizeof projection);
    }
    glm_scale_uni(both, node);
    memcpy(host->clip_from_node, both, sizeof both);
}

static void draw_slabs(const engine *host, GLuint program, int first, int count)
{
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "clip_from_node"), 1, GL_FALSE, host->clip_from_node);
    glUniform1i(glGetUniformLocation(program, "first_slab"), first);
    glBindVertexArray(host->vertex_array);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
    glBindVertexArray(0);
    glUseProgram(0);
}

void engine_paint(const engine *host)
{
    const conventions *uses = &host->uses;
    if (uses->top_down || uses->depth_from_zero)
        glClipControl(uses->top_down ? GL_UPPER_LEFT : GL_LOWER_LEFT,
                      uses->depth_from_zero ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
    (uses->encoding == FFL_ENCODING_SRGB_HARDWARE ? glEnable : glDisable)(GL_FRAMEBUFFER_SRGB);
    glDisable(GL_DITHER);
    glClearColor(0, 1, 0, 1);
    glClearDepth(uses->reversed_depth ? 0 : 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(uses->reversed_depth ? GL_GREATER : GL_LESS);
    draw_slabs(host, host->program, 0, 3);
}

const picture *engine_frame(const engine *host)
{
    engine_paint(host);
    if (host->uses.water) {
        assert_ok(ffl_capture_opaque(host->renderer, &host->view));
        glEnable(GL_BLEND);
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
        draw_slabs(host, host->water_program, 3, 1);
        glDisable(GL_BLEND);
    }
    assert_ok(ffl_draw(host->renderer, &host->view));
    return context_read(&host->gl);
}

void engine_stop(const engine *host)
{
    context_use(&host->gl);
    ffl_renderer_destroy(host->renderer);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    context_close(&host->gl);
}

const picture *picture_from(ffl_world *world, conventions uses)
{
    const engine host = engine_start(world, uses);
    const picture *shot = engine_frame(&host);
    engine_stop(&host);
    return shot;
}

int pixels_apart(const picture *a, const picture *b, double slack)
{
    int count = 0;
    for (int i = 0; i < PIXELS; i++) {
        const float *one = a->at[i / SIDE][i % SIDE];
        const float *other = b->at[i / SIDE][i % SIDE];
        bool same = true;
        for (int channel = 0; channel < 4; channel++)
            same = same && fabsf(one[channel] - other[channel]) <= slack * fmaxf(1, one[channel]);
        count += !same;
    }
    return count;
}
