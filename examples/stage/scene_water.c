#include "common/report.h"
#include "stage/ground.h"
#include "stage/scenes.h"
#include "stage/subject.h"

#include <stdlib.h>
#include <string.h>

static const char *lake_ground(int x, int z)
{
    if (abs(x) <= 5 && z >= 1 && z <= 6)
        return NULL;
    return abs(x) <= 7 && z >= -2 && z <= 8 ? "sand.png" : "grass.png";
}

static void build_water(stage *scene, const char *node)
{
    exhibit item = subject_load(scene, node);
    const float lake[6] = {-5.5f, -1.5f, 0.5f, 5.5f, 0.38f, 6.5f};
    memcpy(scene->water, lake, sizeof lake);
    stage_add_ground(scene, lake_ground);
    stage_add_box(scene, "water.png", lake, TOP_FACE_ONLY);
    const float banks[4][6] = {{-6, -1.5f, 0, -5.5f, 0.5f, 7},
                               {5.5f, -1.5f, 0, 6, 0.5f, 7},
                               {-6, -1.5f, 0, 6, 0.5f, 0.5f},
                               {-6, -1.5f, 6.5f, 6, 0.5f, 7}};
    for (int i = 0; i < 4; i++)
        stage_add_box(scene, "sand.png", banks[i], ALL_FACES & ~(unsigned)TOP_FACE_ONLY);
    stage_add_box(scene, "stone.png", (float[6]){-6, -2, 0, 6, -1.5f, 7}, TOP_FACE_ONLY);
    for (int y = -1; y <= 0; y++)
        stage_add_block(scene, "cinder.png", -2, (float)y, 4);
    /* Panes before, between and behind the fires, and one that cuts through a fire. */
    static const struct {
        float box[6], tint[3];
    } panes[] = {{{1.6f, 0.5f, -1.05f, 3.1f, 1.3f, -1}, {0.2f, 0.9f, 0.4f}},
                 {{0.5f, 0.38f, 3, 2.5f, 1.9f, 3.05f}, {0.3f, 0.4f, 1}},
                 {{-1, 0.5f, -0.9f, -0.95f, 1.7f, 0.5f}, {0.7f, 0.3f, 1}}};
    for (size_t i = 0; i < COUNT_OF(panes); i++)
        solids_add_box(&scene->solids, "wax.png", panes[i].box, ALL_FACES,
                       &(solid_style){.tint = panes[i].tint, .transparency = 0.7f});
    exhibit_place(scene, &item, 0, -1, 4, FFL_NEIGHBOUR_BELOW); /* on the lake's bed */

    static const float fires[][2] = {{-1, 0}, {2, 0}, {-2, 4}, {1, 7}, {2, 7}};
    for (size_t i = 0; i < COUNT_OF(fires); i++)
        exhibit_place(scene, &item, fires[i][0], 1, fires[i][1], FFL_NEIGHBOUR_BELOW);
    scene->camera = (pose){{0.4f, 2.3f, -3.9f}, {0.3f, 0.7f, 2}, 55, 0};
    exhibit_free(&item);
}

const scene_type scene_water = {.name = "water", .order = 4, .build = build_water};
