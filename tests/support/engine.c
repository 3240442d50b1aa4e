#include "support/engine.h"

#include "living/living_api.h"
#include "mane/shapes.h"

#include <cglm/cglm.h>

static const char pane_shader[] =
    "uniform mat4 clip_from_node;\n"
    "uniform vec3 left_right_z;\n"
    "out float stripes;\n"
    "void main() {\n"
    "    vec3 at = vec3(left_right_z[gl_VertexID & 1], gl_VertexID < 2 ? -5.0 : 2.6, left_right_z.z);\n"
    "    stripes = 14.0 * at.x + 5.0 * at.y;\n"
    "    gl_Position = clip_from_node * vec4(at, 1);\n"
    "}\n";
static const char solid_shader[] =
    "in float stripes;\n"
    "uniform vec4 tint;\n"
    "out vec4 color;\n"
    "void main() { color = tint.a > 0.0 ? tint : vec4(vec3(0.3 + 0.2 * sin(stripes)), 1.0 / 3.0); }\n";
static const char water_shader[] = "uniform vec4 tint;\n"
                                   "out vec4 color;\n"
                                   "void main() { color = tint; ffl_record_surface(color); }\n";

/* The wall, a post before the fires, and a post between them. */
static const pane solids[] = {{.left = -9, .right = 9, .z = -4},
                              {.left = 0.1f, .right = 0.2f, .z = 0.9f, .color = {0, 0, 1, 1.0f / 3}},
                              {.left = -0.75f, .right = -0.6f, .z = -0.8f, .color = {0, 0, 1, 1.0f / 3}}};
static const pane water = {
    .left = -1.4f, .right = -0.1f, .z = 0.7f, .color = {0.1f, 0.4f, 0.6f, 0.5f}, .records = true};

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
    ffl_mane_desc mane = simple_mane(world, GENERATED);
    memcpy(mane.position, (double[3]){0.3, 1.4, -1.4}, sizeof mane.position);
    mane_new(world, mane);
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

GLuint build_program(const char *vertex_shader, const char *preamble, const char *fragment_shader)
{
    const GLuint program = glCreateProgram();
    for (int stage = 0; stage < 2; stage++) {
        const GLuint shader = glCreateShader(stage ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 4,
                       (const char *[]){driver->es ? "#version 300 es\n" : "#version 330\n",
                                        stage ? preamble : "", "precision highp float;\n",
                                        stage ? fragment_shader : vertex_shader},
                       NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    return program;
}

bool driver_allows(conventions uses)
{
    const target_desc target = uses.target;
    if (uses.context != CORE && (driver->es || driver->core_only))
        return false;
    if ((uses.top_down || uses.depth_from_zero) && !driver->clip_control)
        return false;
    if (!driver->es)
        return true;
    /* ES lacks two formats, cannot blend a third, and always converts for an sRGB target. */
    return target.depth != GL_DEPTH_COMPONENT32 && target.color != GL_RGBA16 && target.color != GL_RGBA32F &&
           (target.color != GL_SRGB8_ALPHA8 || uses.encoding == FFL_ENCODING_SRGB_HARDWARE) &&
           !(target.textures && target.samples && driver->minor == 0);
}

engine engine_start(ffl_world *world, conventions uses)
{
    engine host = {.uses = uses, .world = world, .gl = context_open(uses.context, uses.target)};
    host.program = build_program(pane_shader, "", solid_shader);
    if (uses.water)
        host.water_program = build_program(pane_shader, ffl_surface_glsl(), water_shader);
    glGenVertexArrays(1, &host.vertex_array);
    engine_aim(&host);
    engine_renew(&host, (ffl_renderer_desc){.parts_off = uses.parts_off, .surfaces = uses.water});
    return host;
}

void engine_change(engine *host, conventions uses)
{
    const conventions old = host->uses;
    if (uses.context != old.context || uses.target.window || old.target.window || uses.water != old.water ||
        uses.parts_off != old.parts_off) {
        engine_stop(host);
        *host = engine_start(host->world, uses);
        return;
    }
    host->uses = uses;
    context_use(&host->gl);
    context_retarget(&host->gl, uses.target);
    engine_aim(host);
}

void engine_renew(engine *host, ffl_renderer_desc desc)
{
    desc.get_proc_address = desc.get_proc_address ? desc.get_proc_address : driver_get_proc_address;
    ffl_renderer_destroy(host->renderer);
    assert_ok(ffl_renderer_create(host->world, &desc, &host->renderer));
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
        clip[1] *= uses->top_down != uses->upside_down ? -1 : 1;
        clip[2] *= uses->reversed_depth ? -1 : 1;
        clip[2] = uses->depth_from_zero ? (clip[2] + clip[3]) / 2 : clip[2];
    }
}

void engine_aim(engine *host)
{
    const conventions *uses = &host->uses;
    const float node = uses->node_size ? uses->node_size : 1;
    vec3 eye = {0.3f, 0.7f, 2.4f};
    vec3 aim = {0, 0.4f, 0};
    for (int axis = 0; axis < 3; axis++) {
        eye[axis] = node * (uses->eye[1] ? uses->eye : eye)[axis];
        aim[axis] = node * (uses->eye[1] ? uses->aim : aim)[axis];
    }
    mat4 view;
    mat4 projection;
    mat4 both;
    glm_lookat(eye, aim, GLM_YUP, view);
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

void engine_draw_pane(const engine *host, pane drawn)
{
    const GLuint program = drawn.records ? host->water_program : host->program;
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "clip_from_node"), 1, GL_FALSE, host->clip_from_node);
    glUniform3f(glGetUniformLocation(program, "left_right_z"), drawn.left, drawn.right, drawn.z);
    glUniform4fv(glGetUniformLocation(program, "tint"), 1, drawn.color);
    glBindVertexArray(host->vertex_array);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glBindVertexArray(0);
    glUseProgram(0);
}

void engine_clear(const engine *host)
{
    const conventions *uses = &host->uses;
    if (driver->clip_control)
        glClipControl(uses->top_down ? GL_UPPER_LEFT : GL_LOWER_LEFT,
                      uses->depth_from_zero ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
    if (!driver->es)
        (uses->encoding == FFL_ENCODING_SRGB_HARDWARE ? glEnable : glDisable)(GL_FRAMEBUFFER_SRGB);
    glDisable(GL_DITHER);
    glClearColor(0, 1, 0, 1);
    glClearDepthf(uses->reversed_depth ? 0 : 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(uses->reversed_depth ? GL_GREATER : GL_LESS);
}

void engine_paint(const engine *host)
{
    engine_clear(host);
    for (size_t i = 0; i < COUNT_OF(solids); i++)
        engine_draw_pane(host, solids[i]);
}

void engine_blend(const engine *host, pane translucent)
{
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDepthMask(translucent.writes_depth);
    engine_draw_pane(host, translucent);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

const picture *engine_read(const engine *host)
{
    picture *shot = context_read(&host->gl);
    for (int y = 0; y < SIDE / 2 && host->uses.upside_down; y++) {
        float row[SIDE][4];
        memcpy(row, shot->at[y], sizeof row);
        memcpy(shot->at[y], shot->at[SIDE - 1 - y], sizeof row);
        memcpy(shot->at[SIDE - 1 - y], row, sizeof row);
    }
    return shot;
}

const picture *engine_frame(const engine *host)
{
    engine_paint(host);
    if (host->uses.water) {
        assert_ok(ffl_capture_opaque(host->renderer, &host->view));
        pane drawn = water;
        drawn.writes_depth = driver->level == FFL_LEVEL_GL_4_5; /* or it would hide the fire altogether */
        engine_blend(host, drawn);
    }
    assert_ok(ffl_draw(host->renderer, &host->view));
    return engine_read(host);
}

void engine_stop(const engine *host)
{
    context_use(&host->gl);
    ffl_renderer_destroy(host->renderer);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    context_close(&host->gl);
}

int engine_end_test(void **state)
{
    const int complaints = take_complaints();
    return free_pictures(state) || complaints ? -1 : 0;
}

const picture *picture_with(engine *host, conventions uses)
{
    engine_change(host, uses);
    return engine_frame(host);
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

void check_same_picture(const picture *a, const picture *b, double slack, const char *file, int line)
{
    const int apart = pixels_apart(a, b, slack);
    if (apart == 0)
        return;
    print_error("%d pixels differ, by up to %g\n", apart, largest_difference(a, b));
    _fail(file, line);
}
