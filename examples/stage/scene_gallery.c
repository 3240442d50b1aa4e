#include "common/report.h"
#include "stage/gallery.h"
#include "stage/ground.h"
#include "stage/scenes.h"

#include <stdlib.h>

static const char *gallery_ground(int x, int z)
{
    return abs(x) <= 7 && z >= -1 && z <= 10 ? "stone.png" : "grass.png";
}

static void build_gallery(stage *scene, const char *node)
{
    (void)node;
    if (gallery_build(scene) == 0)
        warn("the pack has no flame that can be drawn");
    stage_add_ground(scene, gallery_ground);
}

const scene_type scene_gallery = {.name = "gallery", .order = 1, .build = build_gallery};
