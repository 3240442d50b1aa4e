#include "viewer/window.h"

#include "common/report.h"
#include "pack/strip.h"
#include "viewer/camera.h"
#include "viewer/showing.h"
#include "viewer/text.h"

#include <GLFW/glfw3.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct viewer {
    showing shown;
    const options *chosen;
    bool paused, flying, help_hidden;
    double cursor[2], pressed_at[2];
    double frame_ms, fire_ms; /* smoothed */
} viewer;

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers)
{
    (void)scancode;
    (void)modifiers;
    viewer *state = glfwGetWindowUserPointer(window);
    showing *shown = &state->shown;
    look *style = &shown->style;
    const bool steps = key == GLFW_KEY_PERIOD || key == GLFW_KEY_COMMA;
    if (action == GLFW_RELEASE || (action == GLFW_REPEAT && !steps))
        return;
    if (key >= GLFW_KEY_1 && key <= GLFW_KEY_4)
        style->parts_off ^= 1U << (key - GLFW_KEY_1);
    if (steps) {
        state->paused = true;
        style->time += key == GLFW_KEY_PERIOD ? FRAME_STEP : -FRAME_STEP;
    }
    switch (key) {
    case GLFW_KEY_5:
        style->parts_off ^= FFL_PART_LIGHT;
        break;
    case GLFW_KEY_6:
        style->parts_off ^= FFL_PART_EMBERS;
        break;
    case GLFW_KEY_7:
        style->parts_off ^= FFL_PART_SMOKE;
        break;
    case GLFW_KEY_8:
        style->calm = !style->calm;
        break;
    case GLFW_KEY_C:
        style->cutout = !style->cutout;
        break;
    case GLFW_KEY_X:
        style->split = 0.5f - style->split;
        break;
    case GLFW_KEY_N:
        style->night = !style->night;
        break;
    case GLFW_KEY_B:
        style->eight_bit = !style->eight_bit;
        break;
    case GLFW_KEY_T:
        style->quality = (ffl_quality)((style->quality + 1) % (FFL_QUALITY_LOWEST + 1));
        break;
    case GLFW_KEY_SPACE:
        state->paused = !state->paused;
        break;
    case GLFW_KEY_F:
        state->flying = !state->flying;
        break;
    case GLFW_KEY_H:
        state->help_hidden = !state->help_hidden;
        break;
    case GLFW_KEY_R:
        if (!shown->game->strip || strip_reload(shown->game))
            flame_arts_reload(&shown->scene.arts);
        break;
    case GLFW_KEY_TAB:
        showing_change_scene(shown, scene_after(shown->scene.type), state->chosen->node);
        style->time = state->chosen->time_pinned ? style->time : 0; /* or the forest would be ashes */
        break;
    case GLFW_KEY_ESCAPE:
        glfwSetWindowShouldClose(window, GLFW_TRUE);
        break;
    default:
        if (key >= GLFW_KEY_0 && key <= GLFW_KEY_Z)
            (void)showing_press(shown, (char)key);
    }
}

static void on_cursor(GLFWwindow *window, double x, double y)
{
    const double radians_per_pixel = 0.005;
    viewer *state = glfwGetWindowUserPointer(window);
    if (glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS)
        camera_turn(&state->shown.style.camera, !state->flying,
                    (float)((x - state->cursor[0]) * radians_per_pixel),
                    (float)((state->cursor[1] - y) * radians_per_pixel));
    state->cursor[0] = x;
    state->cursor[1] = y;
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers)
{
    (void)modifiers;
    const double click_pixels = 4; /* further is a drag */
    viewer *state = glfwGetWindowUserPointer(window);
    const double *cursor = state->cursor;
    if (action == GLFW_PRESS) {
        state->pressed_at[0] = cursor[0];
        state->pressed_at[1] = cursor[1];
    } else if (hypot(cursor[0] - state->pressed_at[0], cursor[1] - state->pressed_at[1]) <= click_pixels) {
        int width = 0;
        int height = 0;
        glfwGetWindowSize(window, &width, &height);
        showing_click(&state->shown, (float[2]){(float)(cursor[0] / width), (float)(cursor[1] / height)},
                      button == GLFW_MOUSE_BUTTON_RIGHT);
    }
}

static void on_scroll(GLFWwindow *window, double sideways, double notches)
{
    (void)sideways;
    viewer *state = glfwGetWindowUserPointer(window);
    camera_zoom(&state->shown.style.camera, powf(0.88f, (float)notches));
}

static float key_axis(GLFWwindow *window, int positive, int negative)
{
    return (float)(glfwGetKey(window, positive) == GLFW_PRESS) -
           (float)(glfwGetKey(window, negative) == GLFW_PRESS);
}

static void move_by_keys(GLFWwindow *window, viewer *state, float seconds)
{
    pose *camera = &state->shown.style.camera;
    const float nodes = seconds * (glfwGetKey(window, GLFW_KEY_LEFT_SHIFT) == GLFW_PRESS ? 16.0f : 4.0f);
    camera_move(camera, nodes * key_axis(window, GLFW_KEY_D, GLFW_KEY_A),
                nodes * key_axis(window, GLFW_KEY_E, GLFW_KEY_Q),
                nodes * key_axis(window, GLFW_KEY_W, GLFW_KEY_S));
    const float yaw = key_axis(window, GLFW_KEY_RIGHT, GLFW_KEY_LEFT);
    const float pitch = key_axis(window, GLFW_KEY_UP, GLFW_KEY_DOWN);
    if (yaw != 0 || pitch != 0)
        camera_turn(camera, !state->flying, 1.5f * seconds * yaw, 1.5f * seconds * pitch);
}

static const char *on_or_off(bool on)
{
    return on ? "on" : "off";
}

static void draw_help(const viewer *state, const text_painter *writer)
{
    const look *style = &state->shown.style;
    const ffl_draw_stats stats = ffl_renderer_stats(state->shown.fire);
    const stage *scene = &state->shown.scene;
    char scene_help[512] = "";
    if (scene->type->help)
        scene->type->help(scene, scene_help, sizeof scene_help);
    char text[1536];
    (void)snprintf(
        text, sizeof text,
        "frame %.1f ms   fire %.2f ms   %u fires, %u quads, %u draw calls   %d lights, %d starved   clock "
        "%.2f s\n"
        "1 flame %s   2 halo %s   3 shimmer %s   4 flicker %s   5 light %s   6 embers %s   7 smoke %s   8 "
        "calm %s\n"
        "C cut-out %s   X split, old on the left %s   N night %s   T quality %s   B target %s\n"
        "Tab scene: %s   Space %s   , . step   R reload the flames' art\n"
        "F camera: %s   drag or arrows turn   wheel zooms   WASD QE move   H hides this   Esc quits\n%s",
        state->frame_ms, state->fire_ms, stats.fires, stats.quads, stats.draw_calls, scene->lights.count,
        scene->lights.starved, style->time, on_or_off(!(style->parts_off & FFL_PART_FLAME)),
        on_or_off(!(style->parts_off & FFL_PART_HALO)), on_or_off(!(style->parts_off & FFL_PART_SHIMMER)),
        on_or_off(!(style->parts_off & FFL_PART_FLICKER)), on_or_off(!(style->parts_off & FFL_PART_LIGHT)),
        on_or_off(!(style->parts_off & FFL_PART_EMBERS)), on_or_off(!(style->parts_off & FFL_PART_SMOKE)),
        on_or_off(style->calm), on_or_off(style->cutout), on_or_off(style->split > 0),
        on_or_off(style->night), quality_names[style->quality], style->eight_bit ? "RGBA8" : "RGBA16F",
        scene->type->name, state->paused ? "runs" : "pauses", state->flying ? "fly" : "orbit", scene_help);
    text_draw(writer, &state->shown.host.picture, text);
}

static GLFWwindow *try_window(const options *chosen, const gl_version *version)
{
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, version->major);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, version->minor);
    if (version->es) {
        glfwWindowHint(GLFW_CLIENT_API, GLFW_OPENGL_ES_API);
        glfwWindowHint(GLFW_CONTEXT_CREATION_API, GLFW_EGL_CONTEXT_API);
    } else {
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, version->forward_compatible);
    }
    return glfwCreateWindow(chosen->width, chosen->height, "fireflame", NULL, NULL);
}

static GLFWwindow *open_window(const options *chosen, gl_context *context)
{
    const bool has_display = glfwInit();
    for (int i = 0; i < GL_VERSION_COUNT && has_display; i++) {
        const gl_version *version = &gl_versions[i];
        GLFWwindow *window = !chosen->gl || chosen->gl == version ? try_window(chosen, version) : NULL;
        if (window) {
            glfwMakeContextCurrent(window);
            *context = gl_context_load(version, glfwGetProcAddress);
            glfwSwapInterval(1);
            return window;
        }
    }
    const char *cause = NULL;
    glfwGetError(&cause);
    fail(EXIT_FAILURE, "cannot open an %s window (%s); --shot OUT.png needs no display",
         gl_version_name(chosen->gl), cause ? cause : "no reason given");
}

static void draw_frame(GLFWwindow *window, viewer *state, const text_painter *writer)
{
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window, &width, &height);
    if (width == 0 || height == 0) {
        glfwWaitEvents();
        return;
    }
    showing_draw(&state->shown, width, height);
    if (!state->help_hidden)
        draw_help(state, writer);
    framebuffer_copy(&state->shown.host.picture, 0);
    glfwSwapBuffers(window);
    state->fire_ms += 0.1 * ((double)ffl_renderer_stats(state->shown.fire).gpu_ms - state->fire_ms);
}

void run_window(const pack *game, const options *chosen)
{
    gl_context context;
    GLFWwindow *window = open_window(chosen, &context);
    viewer state = {
        .shown = showing_open(game, chosen, context), .chosen = chosen, .paused = chosen->time_pinned};
    state.shown.style.measure_gpu = true;
    text_painter writer = text_painter_new();
    glfwSetWindowUserPointer(window, &state);
    glfwGetCursorPos(window, &state.cursor[0], &state.cursor[1]);
    glfwSetKeyCallback(window, on_key);
    glfwSetCursorPosCallback(window, on_cursor);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetScrollCallback(window, on_scroll);

    for (double before = glfwGetTime(); !glfwWindowShouldClose(window); glfwPollEvents()) {
        const double seconds = glfwGetTime() - before;
        before += seconds;
        state.frame_ms += 0.1 * (1000 * seconds - state.frame_ms);
        state.shown.style.time += state.paused ? 0 : seconds;
        move_by_keys(window, &state, (float)fmin(seconds, 0.25));
        draw_frame(window, &state, &writer);
    }
    text_painter_free(&writer);
    showing_close(&state.shown);
    glfwTerminate();
}
