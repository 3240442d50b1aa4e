/* One scene being shown, with or without a window. */
#ifndef VIEWER_SHOWING_H
#define VIEWER_SHOWING_H

#include "viewer/options.h"

typedef struct showing {
    const pack *game;
    gl_context context;
    painter host;
    stage scene;
    bool started;                 /* the scene has been led up to its first frame */
    const scripted_input *inputs; /* those still to come */
    int input_count;
    ffl_renderer *fire;
    look style;
} showing;

/* `chosen` must outlive it. */
showing showing_open(const pack *game, const options *chosen, gl_context context);
void showing_change_scene(showing *shown, const scene_type *type, const char *node);
/* At 0 to 1 across and down the picture. */
void showing_click(showing *shown, const float place[2], bool secondary);
/* Into shown->host.picture. */
void showing_draw(showing *shown, int width, int height);
/* False if the key is not one of the scene's. */
bool showing_press(showing *shown, char key);
/* Between these two, call nothing else. The scene goes on from where it was. */
void showing_lose_context(showing *shown);
void showing_regain_context(showing *shown, gl_context context);
void showing_close(showing *shown);

#endif
