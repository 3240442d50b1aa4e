#ifndef VIEWER_TEXT_H
#define VIEWER_TEXT_H

#include "common/gpu.h"

typedef struct text_painter {
    GLuint program, vertex_array, buffer;
} text_painter;

text_painter text_painter_new(void);
void text_painter_free(text_painter *writer);
/* ASCII lines, white with a shadow, from the target's top left. */
void text_draw(const text_painter *writer, const framebuffer *target, char *text);

#endif
