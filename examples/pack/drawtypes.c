#include "pack/drawtypes.h"

#include "common/report.h"

#include <string.h>

static const drawtype_rules drawtypes[] = {
    {"normal", FFL_SHAPE_CUBE, 6, .back_faces = CULLS_ALWAYS, .is_opaque = true},
    {"mesh", FFL_SHAPE_MESH, 6, .back_faces = CULLS_IF_ASKED, .is_opaque = true, .scales = true},
    {"nodebox", FFL_SHAPE_NODEBOX, 6, .is_opaque = true, .scales = true},
    {"firelike", FFL_SHAPE_FIRELIKE, 1, .back_faces = CULLS_IF_ASKED, .scales = true},
    {"plantlike", FFL_SHAPE_PLANTLIKE, 1, .back_faces = CULLS_IF_ASKED, .scales = true},
    {"plantlike_rooted", FFL_SHAPE_PLANTLIKE_ROOTED, .drawn_tiles = 6},
    {"torchlike", FFL_SHAPE_TORCHLIKE, 3, .back_faces = CULLS_NEVER, .scales = true},
    {"signlike", FFL_SHAPE_SIGNLIKE, 1, .back_faces = CULLS_NEVER, .scales = true},
    {"allfaces", FFL_SHAPE_CUBE, 6, .scales = true},
    {"allfaces_optional", FFL_SHAPE_CUBE, .drawn_tiles = 6},
    {"glasslike", FFL_SHAPE_CUBE, .drawn_tiles = 1},
    {"glasslike_framed", FFL_SHAPE_CUBE, .drawn_tiles = 6},
    {"glasslike_framed_optional", FFL_SHAPE_CUBE, .drawn_tiles = 6},
    {"fencelike", FFL_SHAPE_CUBE, .drawn_tiles = 1},
    {"raillike", FFL_SHAPE_CUBE, .drawn_tiles = 4},
    {"liquid", FFL_SHAPE_CUBE, 6, .back_faces = CULLS_IF_ASKED, .is_opaque = true},
    {"flowingliquid", FFL_SHAPE_CUBE, 0, .is_opaque = true},
    {"airlike", FFL_SHAPE_CUBE, .drawn_tiles = 0}};

const drawtype_rules *drawtype_rules_of(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(drawtypes); i++)
        if (strcmp(drawtypes[i].name, name) == 0)
            return &drawtypes[i];
    return &drawtypes[0];
}
