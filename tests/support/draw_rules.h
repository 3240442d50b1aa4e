/* Rules for every draw that a driver may not report when they are broken. */
#ifndef TESTS_DRAW_RULES_H
#define TESTS_DRAW_RULES_H

#include "support/driver.h"

/* Complains if attribute 0 is off, or if the program samples a texture that it draws into. After a
   texture barrier, OpenGL 4.5 lets it read the colour that it draws over. */
void check_draw_rules(bool after_barrier);

typedef struct sampled_texture {
    char name[64]; /* the sampler's */
    GLenum type;
    GLuint unit, texture;
} sampled_texture;

/* What the current program's 2D samplers read. Returns how many. */
int list_sampled_textures(sampled_texture found[32]);
/* Of a framebuffer object's attachment. 0 if nothing is attached there. */
GLint attachment_value(GLenum target, GLenum attachment, GLenum name);

#endif
