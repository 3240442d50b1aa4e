#include "pack/model_load.h"

#include "common/report.h"
#include "pack/builtin.h"
#include "pack/fields.h"
#include "pack/mesh_file.h"

#include <math.h>
#include <string.h>

static void add_box(const float box[6], model *out)
{
    for (int face = 0; face < 6; face++)
        part_add_box_face(&out->parts[face], box, face);
}

static void add_listed_box(const cJSON *numbers, model *out)
{
    float box[6];
    for (int i = 0; i < 6; i++) {
        double number = 0;
        if (!as_number(cJSON_GetArrayItem(numbers, i), &number) || fabs(number) > (double)FFL_MAX_SIZE)
            return;
        box[i] = (float)number;
    }
    add_box(box, out);
}

/* `fixed` is one box or a list of them. A wallmounted node is shown standing on the floor. */
static void add_node_boxes(const cJSON *node_box, model *out)
{
    const cJSON *boxes = cJSON_GetObjectItemCaseSensitive(node_box, "fixed");
    if (!boxes)
        boxes = cJSON_GetObjectItemCaseSensitive(node_box, "wall_bottom");
    if (!boxes) {
        static const float whole_node[6] = {-0.5f, -0.5f, -0.5f, 0.5f, 0.5f, 0.5f};
        add_box(whole_node, out);
        return;
    }
    add_listed_box(boxes, out);
    for (const cJSON *box = boxes->child; box; box = box->next)
        add_listed_box(box, out);
}

/* Stands on the node's floor once it is scaled about the node's centre. */
static void add_upright_quad(float degrees, float scale, model_part *part)
{
    const float turn = degrees * 0.0174533f;
    ffl_vertex corners[4];
    for (int i = 0; i < 4; i++) {
        const float u = (float)(i & 1);
        const float v = (float)(i >> 1);
        corners[i] =
            (ffl_vertex){{(u - 0.5f) * cosf(turn), 1 - v - 0.5f / scale, (u - 0.5f) * sinf(turn)}, {u, v}};
    }
    part_add_quad(part, corners);
}

/* Wallmounted nodes as they are on the floor. Any drawtype not named here is shown as a cube. */
static void add_drawtype(const pack_node *node, model *out)
{
    if (strcmp(node->drawtype, "plantlike") == 0) {
        add_upright_quad(46, node->visual_scale, &out->parts[0]);
        add_upright_quad(-44, node->visual_scale, &out->parts[0]);
    } else if (strcmp(node->drawtype, "torchlike") == 0) {
        add_upright_quad(45, node->visual_scale, &out->parts[0]);
    } else if (strcmp(node->drawtype, "signlike") == 0) {
        const float floor = -7.0f / 16 / node->visual_scale;
        part_add_box_face(&out->parts[0], (float[6]){-0.5f, floor, -0.5f, 0.5f, floor, 0.5f}, FACE_TOP);
    } else {
        add_node_boxes(strcmp(node->drawtype, "nodebox") == 0 ? node->node_box : NULL, out);
    }
}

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
