#ifndef VIEWER_OPTIONS_H
#define VIEWER_OPTIONS_H

#include "stage/painter.h"
#include "stage/scenes.h"

#define FRAME_STEP (1.0 / 30) /* seconds, for --frames and for stepping */

typedef struct options {
    const char *pack_folder, *node, *shot;
    scene_kind scene;
    look style;
    bool time_pinned, has_eye, has_target;
    int width, height;
    int frames; /* 0 = one shot, not numbered */
} options;

extern const char *const quality_names[5];

options parse_options(int argc, char **argv);
/* The scene's own camera, with --eye and --look-at applied. */
pose starting_pose(const options *chosen, const stage *scene);

#endif
