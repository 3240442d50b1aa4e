#include "stage/scenes.h"
#include "stage/subject.h"

#include <math.h>

static void build_single(stage *scene, const char *node)
{
    exhibit item = subject_load(scene, node);
    const float fov = 30;
    const float size = fmaxf(fmaxf(item.top - item.bottom, item.radius), 0.01f);
    const float middle = (item.top + item.bottom) / 2;
    const float distance = size / tanf(fov / 2 * 0.0174533f) + 0.5f * item.radius;
    exhibit_place(scene, &item, 0, 0, 0, 0);
    scene->has_sky = false;
    scene->camera =
        (pose){{0.26f * distance, middle + 0.12f * distance, -0.96f * distance}, {0, middle, 0}, fov, 0.75f};
    exhibit_free(&item);
}

const scene_type scene_single = {.name = "single", .order = 2, .build = build_single};
