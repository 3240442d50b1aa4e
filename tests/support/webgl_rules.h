/* What WebGL 2 forbids and OpenGL ES 3.0 allows, from the "Differences" of the WebGL 1.0 and 2.0
   specifications. Feedback loops are in draw_rules.h. */
#ifndef TESTS_WEBGL_RULES_H
#define TESTS_WEBGL_RULES_H

#include "support/driver.h"

bool webgl_lacks(const char *function);
bool webgl_has_switch(GLenum name);
extern const gl_wrapper webgl_wrappers[];
void check_webgl_draw(GLsizei vertices, GLsizei instances);
void check_webgl_indexed_draw(GLsizei count, GLenum type, GLintptr offset, GLsizei instances);

#endif
