#include "pack/model_load.h"

#include "common/report.h"
#include "pack/builtin.h"
#include "pack/mesh_file.h"
#include "pack/node_faces.h"

#include <string.h>

static bool has_faces(const model *shape)
{
    for (int i = 0; i < FFL_MAX_TILES; i++)
        if (shape->parts[i].count > 0)
            return true;
    return false;
}

bool pack_load_model(const pack *game, const pack_node *node, model *out)
{
    *out = (model){0};
    char path[PACK_PATH_SIZE];
    const char *fault = NULL;
    const bool is_mesh = strcmp(node->drawtype, "mesh") == 0;
    if (!is_mesh)
        add_drawtype(node, out);
    else if (!game->folder)
        *out = builtin_model(node->mesh);
    else if (pack_path(game, "models", node->mesh, path))
        fault = mesh_file_load(path, out);
    else
        fault = "that is not a plain file name";
    if (!fault && !has_faces(out))
        fault = "it has no faces";
    if (fault)
        warn("%s: cannot load its %s '%s': %s", node->name, is_mesh ? "mesh" : "node_box", node->mesh, fault);
    return !fault;
}
