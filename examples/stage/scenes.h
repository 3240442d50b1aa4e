#ifndef STAGE_SCENES_H
#define STAGE_SCENES_H

#include "stage/stage.h"

typedef enum scene_kind {
    SCENE_GALLERY,
    SCENE_SINGLE,
    SCENE_FIELD,
    SCENE_WATER,
    SCENE_COUNT
} scene_kind;
/* In that order, then NULL. */
extern const char *const scene_names[SCENE_COUNT + 1];

enum {
    FIELD_SIDE = 9,
    FIELD_FIRST_X = 7,
    FIELD_Y = 1
};

/* `node_name` is the node or entity that the scenes but the gallery show; NULL picks the pack's
   brightest fire. Exits if there is nothing to show. Needs a current context. */
stage scene_build(const pack *game, scene_kind kind, const char *node_name);

#endif
