/* The least that puts fire in a window. The three numbered steps are all that a host adds. */
#define FIREFLAME_IMPLEMENTATION
#include "fireflame.h"

#include <glad/gl.h>

#include <GLFW/glfw3.h>
#include <cglm/cglm.h>
#include <stdio.h>
#include <string.h>

enum {
    SIZE = 16,
    FRAMES = 8
};

/* Stands in for your game's flame tile: RGBA frames, one under another. */
static void paint_flame(uint8_t pixels[FRAMES * SIZE][SIZE][4])
{
    for (int y = 0; y < FRAMES * SIZE; y++) {
        const int frame = y / SIZE;
        for (int x = 0; x < SIZE; x++) {
            const float down = (float)(y % SIZE) / SIZE;
            const float sway = 2.5f * (1 - down) * sinf(2 * GLM_PIf * ((float)frame / FRAMES + down));
            const float heat = down - fabsf((float)x - 7.5f + sway) / 9;
            memcpy(pixels[y][x],
                   (uint8_t[4]){240, (uint8_t)(50 + 190 * fmaxf(heat, 0)), 20, heat > 0 ? 255 : 0}, 4);
        }
    }
}

static void print_message(void *user, ffl_result result, const char *message)
{
    (void)user;
    (void)fprintf(stderr, "%s: %s\n", ffl_result_name(result), message);
}

int main(void)
{
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE); /* for macOS */
    GLFWwindow *window = glfwCreateWindow(640, 480, "fireflame minimal", NULL, NULL);
    if (!window) {
        (void)fputs("cannot open an OpenGL 3.3 window\n", stderr);
        return 1;
    }
    glfwMakeContextCurrent(window);
    gladLoadGL(glfwGetProcAddress);
    static uint8_t pixels[FRAMES * SIZE][SIZE][4];
    paint_flame(pixels);

    /* 1. Once: a world, its renderer, and a material for each flame tile. */
    ffl_world *world = NULL;
    ffl_renderer *renderer = NULL;
    ffl_fire_desc fire = {.position = {0, 0, 0}};
    const ffl_material_desc art = {.image = {.pixels = pixels, .width = SIZE, .height = FRAMES * SIZE},
                                   .animation = ffl_vertical_frames(16, 16, 1)};
    if (ffl_world_create(&(ffl_world_desc){.hooks = {.log = print_message}}, &world) ||
        ffl_renderer_create(world, &(ffl_renderer_desc){.get_proc_address = glfwGetProcAddress}, &renderer) ||
        ffl_material_create(world, &art, &fire.material))
        return 1;

    /* 2. When a fire appears. It stays until it is removed. */
    ffl_fire_place(world, &fire, NULL);

    while (!glfwWindowShouldClose(window) && glfwGetKey(window, GLFW_KEY_ESCAPE) != GLFW_PRESS) {
        int width = 0;
        int height = 0;
        glfwGetFramebufferSize(window, &width, &height);
        glViewport(0, 0, width, height);
        glClearColor(0.05f, 0.06f, 0.1f, 1);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        mat4 camera;
        mat4 projection;
        glm_lookat((vec3){0.9f, 0.5f, 2}, GLM_VEC3_ZERO, GLM_YUP, camera);
        glm_perspective(glm_rad(50), (float)width / (float)height, 0.1f, 100, projection);

        /* 3. Each frame, after your opaque scene. */
        ffl_view view = {.time = glfwGetTime()};
        memcpy(view.view, camera, sizeof view.view);
        memcpy(view.projection, projection, sizeof view.projection);
        ffl_draw(renderer, &view);

        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    ffl_renderer_destroy(renderer);
    ffl_world_destroy(world);
    glfwTerminate();
    return 0;
}
