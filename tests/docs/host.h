/* What the manual's code takes from its host, and what the host calls. */
#ifndef TESTS_DOCS_HOST_H
#define TESTS_DOCS_HOST_H

#include <glad/gl.h>

#include <GLFW/glfw3.h>
#include <stdbool.h>
#include <stdint.h>

void draw_opaque(void);
void draw_translucent(void);

bool fire_start(const uint8_t *rgba, int width, int height);
void fire_add(int x, int y, int z);
void fire_draw(const float view[16], const float projection[16], double seconds);

#endif
