#ifndef VIEWER_OPTIONS_H
#define VIEWER_OPTIONS_H

#include "common/gl_version.h"
#include "pack/art_rule.h"
#include "stage/painter.h"
#include "stage/scenes.h"

#define FRAME_STEP (1.0 / 30) /* seconds, for --frames and for stepping */

/* A scene's key or a click, given on the command line. */
typedef struct scripted_input {
    double time;
    char key;       /* 0 = a click */
    bool secondary; /* the right button */
    float place[2]; /* 0 to 1, from the picture's top left */
} scripted_input;

enum {
    MOST_INPUTS = 32
};

typedef struct options {
    const char *pack_folder, *node, *shot;
    const scene_type *scene; /* NULL = the one that suits the pack */
    scripted_input inputs[MOST_INPUTS];
    int input_count;
    pack_rule rule;
    const gl_version *gl; /* NULL = the best there is */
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
