/* One scene being shown, with or without a window. */
#ifndef VIEWER_SHOWING_H
#define VIEWER_SHOWING_H

#include "viewer/options.h"

typedef struct showing {
    const pack *game;
    ffl_get_proc_address get_proc_address;
    painter host;
    stage scene;
    scene_kind kind;
    ffl_renderer *fire;
    look style;
} showing;

/* Needs a current context. */
showing showing_open(const pack *game, const options *chosen, ffl_get_proc_address get_proc_address);
void showing_change_scene(showing *shown, scene_kind kind, const char *node);
/* Into shown->host.picture. */
void showing_draw(showing *shown, int width, int height);
void showing_close(showing *shown);

#endif
