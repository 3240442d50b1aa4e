/* A scene is a file scene_NAME.c that defines `const scene_type scene_NAME`. The build lists them. */
#ifndef STAGE_SCENES_H
#define STAGE_SCENES_H

#include "stage/stage.h"

typedef struct ray {
    float origin[3], direction[3]; /* of unit length */
} ray;

/* All but `name` and `build` may be left out. */
struct scene_type {
    const char *name;
    int order; /* among the scenes, for Tab */
    /* Bytes of zeroed memory that scene->state points to, from before `build` until after `release`. */
    size_t state_size;
    /* `node` is what --node names, or NULL. The stage moves afterwards: keep no pointer to it. */
    void (*build)(stage *scene, const char *node);
    /* The world is still alive. */
    void (*release)(stage *scene);

    /* Before each frame, with scene->moving emptied. The time may stand still or step back. */
    void (*advance)(stage *scene, double time);
    /* Seconds. The first frame may be at any time, so it is led up to: `advance` runs every 1/30 s
       from this long before, but not from before 0. */
    double lead_in;
    /* After `advance`, for a frame that is drawn. `daylight` is 0 to 1. */
    void (*before_drawing)(stage *scene, float daylight, bool light_off);

    /* A capital letter or a digit that the viewer does not use: G I J K L M O P U V Y Z 9 0.
       Returns whether it is one of the scene's. scene->time is the time of the last `advance`. */
    bool (*key)(stage *scene, char key);
    /* The keys and their state, for the help. */
    void (*help)(const stage *scene, char *text, size_t size);
    /* A click without a drag. `secondary` is the right button. */
    void (*click)(stage *scene, ray sight, bool secondary);

    /* Right after ffl_draw, in the same target. Leave the OpenGL switches as they were. */
    void (*draw_after_fire)(stage *scene, ffl_renderer *fire, const ffl_view *view);
};

#define SCENE(name) extern const scene_type scene_##name;
#include "scene_list.h"
#undef SCENE

enum {
    FIELD_SIDE = 9,
    FIELD_FIRST_X = 7,
    FIELD_Y = 1
};
/* The field's ground_plan, which the benchmark shares. */
const char *field_ground(int x, int z);

/* Exits, naming the scenes, if there is no such one. */
const scene_type *scene_named(const char *flag, const char *name);
/* The first follows the last. */
const scene_type *scene_after(const scene_type *type);

/* Exits if there is nothing to show. Needs a current context. */
stage scene_build(const pack *game, const scene_type *type, const char *node);

#endif
