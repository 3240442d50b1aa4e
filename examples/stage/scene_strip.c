/* One fire's art as a game would use it: on a block, as a field, and on a burning mob. */
#include "common/report.h"
#include "stage/ground.h"
#include "stage/mob.h"
#include "stage/scenes.h"
#include "stage/subject.h"

enum {
    BLOCK_X = 2,
    BLOCK_Z = 0,
    PATCH_SIDE = 5,
    PATCH_FIRST_X = -7,
    PATCH_FIRST_Z = 4
};

static const char *strip_ground(int x, int z)
{
    if (x >= PATCH_FIRST_X && x < PATCH_FIRST_X + PATCH_SIDE && z >= PATCH_FIRST_Z &&
        z < PATCH_FIRST_Z + PATCH_SIDE)
        return "cinder.png";
    return x >= -3 && x <= 4 && z >= -4 && z <= 1 ? "stone.png" : "grass.png";
}

static void build_strip(stage *scene, const char *node)
{
    exhibit item = subject_load(scene, node);
    stage_add_block(scene, "log.png", BLOCK_X, 1, BLOCK_Z);
    exhibit_place(scene, &item, BLOCK_X, 2, BLOCK_Z, FFL_NEIGHBOUR_BELOW);
    for (int z = PATCH_FIRST_Z; z < PATCH_FIRST_Z + PATCH_SIDE; z++)
        for (int x = PATCH_FIRST_X; x < PATCH_FIRST_X + PATCH_SIDE; x++)
            exhibit_place(scene, &item, (float)x, 1, (float)z, FFL_NEIGHBOUR_BELOW);

    const ffl_entity_desc mob = {
        .look = {.material = item.fires[0].material}, .box = MOB_BOX, .position = {-1.9, 0.5, -2.5}};
    ffl_fire burning;
    mob_add(&scene->solids, mob.position, -1.2f);
    require(ffl_entity_ignite(scene->arts.world, &mob, &burning));
    stage_add_ground(scene, strip_ground);
    /* Aslant, since the field would show as stripes along its rows. */
    scene->camera = (pose){{3.4f, 2.9f, -5.6f}, {-0.8f, 1.55f, 0.5f}, 41, 16.0f / 9};
    exhibit_free(&item);
}

const scene_type scene_strip = {.name = "strip", .order = 11, .build = build_strip};
