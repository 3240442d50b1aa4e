/* Draws the game. */
#ifndef SANDBOX_DISPLAY_H
#define SANDBOX_DISPLAY_H

#include "sandbox/columns.h"

typedef struct display {
    ffl_get_proc_address get_proc_address;
    framebuffer linear, picture;
    GLuint depth, opaque, clear, sky, rain, present, hud; /* programs */
    GLuint vertex_array, empty_array, tiles, scene_buffer, figure_buffer;
    columns drawn;
    mesh figures;
    int frames;
} display;

/* With an OpenGL 4.5 context current, and after game_open, which finishes the art. */
display *display_new(const art *looks, ffl_get_proc_address get_proc_address);
void display_free(display *screen);
/* Into screen->picture. With a NULL notice there is no text. An OpenGL error ends the program. */
void display_draw(display *screen, game *play, int width, int height, const char *notice);
void display_save(const display *screen, const char *path);

#endif
