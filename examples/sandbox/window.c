#include "common/report.h"
#include "sandbox/display.h"
#include "sandbox/modes.h"
#include "sandbox/saves.h"

#include <GLFW/glfw3.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    AUTOSAVE_TICKS = 120 * TICK_RATE,
    NOTICE_SECONDS = 3
};

typedef struct window_state {
    game *play;
    bool mouse_looks, cursor_known;
    double cursor[2];
    const char *notice;
    double noticed_at;
} window_state;

/* In the order of `key`, up to the tools. */
static const int glfw_keys[KEY_FIRST_TOOL] = {GLFW_KEY_W,
                                              GLFW_KEY_A,
                                              GLFW_KEY_S,
                                              GLFW_KEY_D,
                                              GLFW_KEY_SPACE,
                                              GLFW_KEY_LEFT_SHIFT,
                                              GLFW_KEY_LEFT_CONTROL,
                                              GLFW_KEY_LEFT,
                                              GLFW_KEY_RIGHT,
                                              GLFW_KEY_UP,
                                              GLFW_KEY_DOWN,
                                              GLFW_KEY_Q,
                                              GLFW_KEY_E,
                                              GLFW_KEY_F,
                                              GLFW_KEY_N,
                                              GLFW_KEY_R,
                                              GLFW_KEY_G,
                                              GLFW_KEY_H};

static void announce(window_state *state, const char *notice)
{
    state->notice = notice;
    state->noticed_at = glfwGetTime();
}

static void save(window_state *state)
{
    announce(state, saves_write(state->play) ? "Saved" : "NOT SAVED");
}

static void grab_mouse(GLFWwindow *window, window_state *state, bool grabbed)
{
    state->mouse_looks = grabbed;
    state->cursor_known = false;
    glfwSetInputMode(window, GLFW_CURSOR, grabbed ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
}

static void on_key(GLFWwindow *window, int code, int scancode, int action, int modifiers)
{
    (void)scancode;
    (void)modifiers;
    window_state *state = glfwGetWindowUserPointer(window);
    for (int i = 0; i < KEY_COUNT && action != GLFW_REPEAT; i++) {
        if (code != (i < KEY_FIRST_TOOL ? glfw_keys[i] : GLFW_KEY_1 + i - KEY_FIRST_TOOL))
            continue;
        state->play->held[i] = action == GLFW_PRESS;
        if (action == GLFW_PRESS)
            game_press(state->play, (key)i);
    }
    if (action != GLFW_PRESS)
        return;
    if (code == GLFW_KEY_ESCAPE && state->mouse_looks) {
        grab_mouse(window, state, false);
    } else if (code == GLFW_KEY_ESCAPE) {
        glfwSetWindowShouldClose(window, GLFW_TRUE);
    } else if (code == GLFW_KEY_F5) {
        save(state);
    } else if (code == GLFW_KEY_F9) {
        state->play = game_reopen(state->play);
        announce(state, "Loaded");
    }
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers)
{
    (void)modifiers;
    window_state *state = glfwGetWindowUserPointer(window);
    if (action == GLFW_PRESS && !state->mouse_looks)
        grab_mouse(window, state, true);
    else if (action == GLFW_PRESS && button <= GLFW_MOUSE_BUTTON_RIGHT)
        game_press(state->play, button == GLFW_MOUSE_BUTTON_LEFT ? KEY_DIG : KEY_USE);
}

static void on_cursor(GLFWwindow *window, double x, double y)
{
    const double radians_per_pixel = 0.0025;
    window_state *state = glfwGetWindowUserPointer(window);
    if (state->mouse_looks && state->cursor_known)
        player_turn(state->play, (x - state->cursor[0]) * radians_per_pixel,
                    (state->cursor[1] - y) * radians_per_pixel);
    state->cursor_known = true;
    state->cursor[0] = x;
    state->cursor[1] = y;
}

static void on_wheel(GLFWwindow *window, double sideways, double notches)
{
    (void)sideways;
    game *play = ((window_state *)glfwGetWindowUserPointer(window))->play;
    play->tool = (play->tool + TOOL_COUNT + (notches < 0) - (notches > 0)) % TOOL_COUNT;
}

static GLFWwindow *start_window(const options *given, window_state *state)
{
    const int hints[][2] = {{GLFW_CONTEXT_VERSION_MAJOR, 4},
                            {GLFW_CONTEXT_VERSION_MINOR, 5},
                            {GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE}};
    const bool started = glfwInit();
    for (size_t i = 0; started && i < COUNT_OF(hints); i++)
        glfwWindowHint(hints[i][0], hints[i][1]);
    GLFWwindow *window =
        started ? glfwCreateWindow(given->width, given->height, "fireflame sandbox", NULL, NULL) : NULL;
    const char *cause = "no reason given";
    if (!window) {
        glfwGetError(&cause);
        fail(EXIT_FAILURE, "cannot open an OpenGL 4.5 window (%s); --shot and --script need no display",
             cause ? cause : "no reason given");
    }
    glfwSetWindowUserPointer(window, state);
    glfwSetKeyCallback(window, on_key);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetCursorPosCallback(window, on_cursor);
    glfwSetScrollCallback(window, on_wheel);
    glfwMakeContextCurrent(window);
    gladLoadGL(glfwGetProcAddress);
    glfwSwapInterval(1);
    return window;
}

static void show(GLFWwindow *window, display *screen, const window_state *state, double frame_seconds)
{
    int size[2] = {0, 0};
    glfwGetFramebufferSize(window, &size[0], &size[1]);
    if (size[0] == 0 || size[1] == 0) {
        glfwWaitEvents();
        return;
    }
    char notice[96];
    (void)snprintf(notice, sizeof notice, "frame %.1f ms   %s", 1000 * frame_seconds,
                   state->notice && glfwGetTime() < state->noticed_at + NOTICE_SECONDS ? state->notice
                   : state->mouse_looks                                                ? ""
                                                                                       : "Click to look");
    display_draw(screen, state->play, size[0], size[1], notice);
    glBlitNamedFramebuffer(screen->picture.id, 0, 0, 0, size[0], size[1], 0, 0, size[0], size[1],
                           GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glfwSwapBuffers(window);
}

int run_window(art *looks, const options *given)
{
    window_state state = {0};
    GLFWwindow *window = start_window(given, &state);
    state.play = game_open(looks, &given->chosen);
    display *screen = display_new(looks, glfwGetProcAddress);
    double owed = 0; /* ticks */
    double frame_seconds = 0;
    double before = glfwGetTime();
    for (; !glfwWindowShouldClose(window); glfwPollEvents()) {
        const double seconds = glfwGetTime() - before;
        before += seconds;
        frame_seconds += 0.1 * (seconds - frame_seconds);
        /* A frame that is within a hair of one tick takes exactly one, or a 60 Hz screen would stutter. */
        owed += fabs(seconds * TICK_RATE - 1) < 0.1 ? 1 : fmin(seconds, 0.5) * TICK_RATE;
        const int ticks = (int)owed;
        owed -= ticks;
        for (int i = 0; i < ticks; i++) {
            game_tick(state.play);
            if (state.play->tick % AUTOSAVE_TICKS == 0)
                save(&state);
        }
        show(window, screen, &state, frame_seconds);
    }
    const bool saved = saves_write(state.play);
    game_close(state.play);
    display_free(screen);
    glfwTerminate();
    return saved ? EXIT_SUCCESS : EXIT_BAD_FILE;
}
