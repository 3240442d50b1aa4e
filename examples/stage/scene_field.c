#include "stage/ground.h"
#include "stage/scenes.h"
#include "stage/subject.h"

const char *field_ground(int x, int z)
{
    return x >= FIELD_FIRST_X && x < FIELD_FIRST_X + FIELD_SIDE && z >= 0 && z < FIELD_SIDE ? "cinder.png"
                                                                                            : "grass.png";
}

static void build_field(stage *scene, const char *node)
{
    exhibit item = subject_load(scene, node);
    for (int z = 0; z < FIELD_SIDE; z++)
        for (int x = 0; x < FIELD_SIDE; x++)
            exhibit_place(scene, &item, (float)(FIELD_FIRST_X + x), FIELD_Y, (float)z, FFL_NEIGHBOUR_BELOW);
    stage_add_ground(scene, field_ground);
    scene->camera = (pose){{11, 1.8f, -2.2f}, {11, 1, 3}, 70, 0};
    exhibit_free(&item);
}

const scene_type scene_field = {.name = "field", .order = 3, .build = build_field};
