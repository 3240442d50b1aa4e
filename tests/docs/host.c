/* manual-PAGE core|plain: plays a page's first example in a real window. It prints the OpenGL error last. */
#include "host.h"

#include <cglm/cglm.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIDE = 128
};

void draw_opaque(void)
{
    glClearColor(0, 0, 0.2f, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void draw_translucent(void)
{
}

void start(void)
{
    static uint8_t art[16 * 32][4];
    for (int i = 0; i < 16 * 32; i++)
        memcpy(art[i], (uint8_t[4]){240, (uint8_t)(60 + i % 256 / 2), 20, 255}, 4);
    if (!fire_start(art[0], 16, 32))
        exit(1);
}

int fiery_pixels(void (*draw)(const float view[16], const float projection[16], double seconds),
                 double seconds)
{
    mat4 view;
    mat4 projection;
    glm_lookat((vec3){8, 2, 10}, (vec3){8, 1, 8}, GLM_YUP, view);
    glm_perspective(1, 1, 0.1f, 100, projection);
    draw_opaque();
    draw((const float *)view, (const float *)projection, seconds);
    static uint8_t pixels[SIDE * SIDE][4];
    glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        count += pixels[i][0] > 180 && pixels[i][0] > pixels[i][2];
    return count;
}

int main(int count, char **arguments)
{
    if (count != 2 || !glfwInit())
        return 2;
    if (strcmp(arguments[1], "core") == 0) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    }
    glfwMakeContextCurrent(glfwCreateWindow(SIDE, SIDE, "host", NULL, NULL));
    if (!gladLoadGL(glfwGetProcAddress))
        return 1;
    play();
    printf("%u\n", glGetError());
    return 0;
}
