#include "sandbox/display.h"

#include "common/program.h"
#include "common/report.h"
#include "sandbox/fire.h"
#include "sandbox/shaders/clear.frag.h"
#include "sandbox/shaders/depth.frag.h"
#include "sandbox/shaders/hud.frag.h"
#include "sandbox/shaders/hud.vert.h"
#include "sandbox/shaders/opaque.frag.h"
#include "sandbox/shaders/present.frag.h"
#include "sandbox/shaders/rain.frag.h"
#include "sandbox/shaders/rain.vert.h"
#include "sandbox/shaders/screen.vert.h"
#include "sandbox/shaders/sky.frag.h"
#include "sandbox/shaders/surface.vert.h"

#include <stdlib.h>
#include <string.h>

enum {
    RAIN_DROPS = 6000
};

/* The library's GLSL goes after the #version line. */
static GLuint lit_program_new(const char *const *fragment, const char *surface_glsl)
{
    const char *lines[512] = {fragment[0], surface_glsl, fire_glsl(false), "#define FIREFLAME\n"};
    for (size_t i = 1; fragment[i] && i + 4 < COUNT_OF(lines); i++)
        lines[i + 3] = fragment[i];
    return program_new(surface_vert, lines);
}

static GLuint vertex_array_new(void)
{
    GLuint array = 0;
    glCreateVertexArrays(1, &array);
    glVertexArrayAttribFormat(array, 0, 3, GL_FLOAT, GL_FALSE, offsetof(vertex, position));
    glVertexArrayAttribFormat(array, 1, 2, GL_FLOAT, GL_FALSE, offsetof(vertex, uv));
    glVertexArrayAttribFormat(array, 2, 4, GL_UNSIGNED_BYTE, GL_TRUE, offsetof(vertex, color));
    glVertexArrayAttribIFormat(array, 3, 2, GL_UNSIGNED_BYTE, offsetof(vertex, tile));
    for (GLuint i = 0; i < 4; i++) {
        glVertexArrayAttribBinding(array, i, 0);
        glEnableVertexArrayAttrib(array, i);
    }
    return array;
}

display *display_new(const art *looks, ffl_get_proc_address get_proc_address)
{
    const ffl_layout tiles = {
        .frame_count = TILE_COUNT, .frame_width = TILE_SIDE, .frame_height = TILE_SIDE, .columns = 1};
    display *screen = allocate(1, sizeof *screen);
    *screen = (display){.get_proc_address = get_proc_address,
                        .depth = program_new(surface_vert, depth_frag),
                        .opaque = lit_program_new(opaque_frag, ""),
                        .clear = lit_program_new(clear_frag, fire_glsl(true)),
                        .sky = program_new(screen_vert, sky_frag),
                        .rain = program_new(rain_vert, rain_frag),
                        .present = program_new(screen_vert, present_frag),
                        .hud = program_new(hud_vert, hud_frag),
                        .vertex_array = vertex_array_new(),
                        .tiles = frames_texture_new(&looks->tiles, &tiles)};
    glCreateVertexArrays(1, &screen->empty_array);
    glCreateBuffers(1, &screen->scene_buffer);
    glCreateBuffers(1, &screen->figure_buffer);
    columns_open(&screen->drawn);
    return screen;
}

void display_free(display *screen)
{
    const GLuint programs[] = {screen->depth, screen->opaque,  screen->clear, screen->sky,
                               screen->rain,  screen->present, screen->hud};
    for (size_t i = 0; i < COUNT_OF(programs); i++)
        glDeleteProgram(programs[i]);
    glDeleteVertexArrays(2, (GLuint[]){screen->vertex_array, screen->empty_array});
    glDeleteBuffers(2, (GLuint[]){screen->scene_buffer, screen->figure_buffer});
    glDeleteTextures(1, &screen->tiles);
    columns_close(&screen->drawn);
    framebuffer_free(&screen->linear);
    framebuffer_free(&screen->picture);
    archive_free(&screen->figures.vertices);
    free(screen);
}

static void fit_targets(display *screen, int width, int height)
{
    if (screen->picture.width == width && screen->picture.height == height)
        return;
    framebuffer_free(&screen->linear);
    framebuffer_free(&screen->picture);
    screen->linear = framebuffer_new(width, height, GL_RGBA16F, GL_DEPTH24_STENCIL8, 1);
    screen->picture = framebuffer_new(width, height, GL_RGBA8, 0, 1);
}

static void bind_scene(const display *screen, game *play, const scene *seen, const ffl_view *view)
{
    glNamedBufferData(screen->scene_buffer, sizeof *seen, seen, GL_STREAM_DRAW);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, screen->scene_buffer);
    glBindTextureUnit(0, screen->tiles);
    glBindTextureUnit(1, screen->drawn.nodes);
    fire_begin_frame(play, screen->get_proc_address);
    glUseProgram(screen->opaque);
    fire_bind_light(play, view);
    glUseProgram(screen->clear);
    fire_bind_light(play, view);
}

static void use_meshes(const display *screen, GLuint program)
{
    glUseProgram(program);
    glBindVertexArray(screen->vertex_array);
}

static void draw_bare(const display *screen, GLuint program, int vertices)
{
    glUseProgram(program);
    glBindVertexArray(screen->empty_array);
    glDrawArrays(GL_TRIANGLES, 0, vertices);
}

/* And empties them. */
static void draw_figures(display *screen, GLuint program, float x, float y)
{
    archive *vertices = &screen->figures.vertices;
    use_meshes(screen, program);
    glUniform3f(0, x, y, 0);
    glNamedBufferData(screen->figure_buffer, (GLsizeiptr)vertices->size, vertices->bytes, GL_STREAM_DRAW);
    glBindVertexBuffer(0, screen->figure_buffer, 0, sizeof(vertex));
    glDrawArrays(GL_TRIANGLES, 0, mesh_count(&screen->figures));
    vertices->size = 0;
}

/* Depth first, so that each pixel traces the sun's shadow once. */
static void draw_opaque(display *screen, const game *play, const double eye[3])
{
    glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LESS);
    use_meshes(screen, screen->depth);
    columns_draw(&screen->drawn, play, false);
    glDepthFunc(GL_EQUAL);
    glDepthMask(GL_FALSE);
    draw_bare(screen, screen->sky, 3);
    use_meshes(screen, screen->opaque);
    glUniform1f(2, 0);
    columns_draw(&screen->drawn, play, false);
    glDepthFunc(GL_LESS);
    glDepthMask(GL_TRUE);
    glUniform1f(2, 0.4f);
    mesh_animals(play, eye, &screen->figures);
    mesh_splash(play, eye, &screen->figures);
    draw_figures(screen, screen->opaque, 0, 0);
}

static void draw_world(display *screen, game *play, const ffl_view *view)
{
    framebuffer_bind(&screen->linear);
    draw_opaque(screen, play, view->origin);
    fire_pass(play, view, true);

    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
    use_meshes(screen, screen->clear);
    columns_draw(&screen->drawn, play, true);
    fire_pass(play, view, false);
    draw_bare(screen, screen->rain, 3 * (int)(RAIN_DROPS * play->rain));
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);

    glClear(GL_DEPTH_BUFFER_BIT);
    if (!play->flying || play->tool == TOOL_TORCH)
        mesh_hand(play, &screen->figures);
    draw_figures(screen, screen->opaque, 0, 0);
    ffl_view of_hand = *view;
    of_hand.layer = HAND_LAYER;
    fire_pass(play, &of_hand, false);
    glDisable(GL_DEPTH_TEST);
}

void display_draw(display *screen, game *play, int width, int height, const char *notice)
{
    scene seen;
    ffl_view view;
    fit_targets(screen, width, height);
    sky_describe(play, (float)width / (float)height, &seen, &view);
    columns_update(&screen->drawn, play, &seen);
    bind_scene(screen, play, &seen, &view);
    draw_world(screen, play, &view);

    framebuffer_bind(&screen->picture);
    glBindTextureUnit(2, screen->linear.color);
    draw_bare(screen, screen->present, 3);
    if (notice) {
        mesh_hud(play, notice, width, height, &screen->figures);
        glEnable(GL_BLEND);
        draw_figures(screen, screen->hud, (float)width, (float)height);
        glDisable(GL_BLEND);
    }
    screen->frames++;
    const GLenum error = glGetError();
    if (error != GL_NO_ERROR)
        fail(EXIT_FAILURE, "OpenGL error 0x%04X in frame %d", error, screen->frames);
}

void display_save(const display *screen, const char *path)
{
    bitmap picture = framebuffer_read(&screen->picture);
    bitmap_save(&picture, path);
    bitmap_free(&picture);
}
