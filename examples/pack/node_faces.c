#include "pack/node_faces.h"

#include "common/report.h"
#include "pack/fields.h"

#include <math.h>
#include <string.h>

static const float whole_node[6] = {-0.5f, -0.5f, -0.5f, 0.5f, 0.5f, 0.5f};

static void add_box(const float corners[6], model *out)
{
    float box[6];
    for (int axis = 0; axis < 3; axis++) {
        box[axis] = fminf(corners[axis], corners[axis + 3]);
        box[axis + 3] = fmaxf(corners[axis], corners[axis + 3]);
    }
    for (int face = 0; face < 6; face++)
        part_add_box_face(&out->parts[face], box, face);
}

/* As in Luanti, a number that the list lacks is 0. */
static bool read_box(const pack_node *node, const char *key, const cJSON *json, float box[6])
{
    bool is_box = cJSON_IsArray(json);
    for (int i = 0; i < 6 && is_box; i++) {
        const cJSON *item = cJSON_GetArrayItem(json, i);
        double number = 0;
        is_box = !item || (as_number(item, &number) && fabs(number) <= (double)FFL_MAX_SIZE);
        box[i] = is_box ? (float)number : 0;
    }
    if (!is_box)
        warn("%s: a box in \"%s\" is not a list of numbers within %g of 0, so it is left out", node->name,
             key, (double)FFL_MAX_SIZE);
    return is_box;
}

/* The field is one box or a list of them. A leveled box's top is at the node's level. */
static void add_listed_boxes(const pack_node *node, const char *key, bool is_leveled, model *out)
{
    const cJSON *list = typed_field(node->name, node->node_box, key, cJSON_IsArray, "a list");
    double number = 0;
    const bool is_one = list && as_number(list->child, &number);
    for (const cJSON *json = is_one || !list ? list : list->child; json; json = is_one ? NULL : json->next) {
        float box[6];
        if (!read_box(node, key, json, box))
            continue;
        if (is_leveled) {
            box[1] = fminf(box[1], box[4]);
            box[4] = (float)node->level / 64 - 0.5f;
        }
        add_box(box, out);
    }
}

/* With no param2 to say which wall, Luanti hangs it from the ceiling. */
static void add_wallmounted_box(const pack_node *node, model *out)
{
    const char *key = node->is_wallmounted ? "wall_bottom" : "wall_top";
    const float bottom = node->is_wallmounted ? -0.5f : 7.0f / 16;
    if (field(node->node_box, key))
        add_listed_boxes(node, key, false, out);
    else
        add_box((float[6]){-0.5f, bottom, -0.5f, 0.5f, bottom + 1.0f / 16, 0.5f}, out);
}

static void add_node_box(const pack_node *node, model *out)
{
    static const char *const unconnected[] = {"fixed",
                                              "disconnected",
                                              "disconnected_sides",
                                              "disconnected_top",
                                              "disconnected_bottom",
                                              "disconnected_front",
                                              "disconnected_back",
                                              "disconnected_left",
                                              "disconnected_right"};
    const char *type = text_field(node->name, node->node_box, "type", "regular");
    if (strcmp(type, "fixed") == 0 || strcmp(type, "leveled") == 0) {
        add_listed_boxes(node, "fixed", strcmp(type, "leveled") == 0, out);
    } else if (strcmp(type, "connected") == 0) {
        for (size_t i = 0; i < COUNT_OF(unconnected); i++)
            add_listed_boxes(node, unconnected[i], false, out);
    } else if (strcmp(type, "wallmounted") == 0) {
        add_wallmounted_box(node, out);
    } else {
        if (strcmp(type, "regular") != 0)
            warn("%s: \"%.40s\" is not a type of node_box, so it is a whole cube", node->name, type);
        add_box(whole_node, out);
    }
}

static void add_upright_quad(float degrees, float foot, model_part *part)
{
    const float turn = degrees * 0.0174533f;
    ffl_vertex corners[4];
    for (int i = 0; i < 4; i++) {
        const float u = (float)(i & 1);
        const float v = (float)(i >> 1);
        corners[i] = (ffl_vertex){{(u - 0.5f) * cosf(turn), foot + 1 - v, (u - 0.5f) * sinf(turn)}, {u, v}};
    }
    part_add_quad(part, corners);
}

static void add_plant(float foot, model_part *part)
{
    add_upright_quad(46, foot, part);
    add_upright_quad(-44, foot, part);
}

static void add_floor_sign(float y, model_part *part)
{
    const ffl_vertex corners[4] = {{{0.5f, y, 0.5f}, {0, 0}},
                                   {{0.5f, y, -0.5f}, {1, 0}},
                                   {{-0.5f, y, 0.5f}, {0, 1}},
                                   {{-0.5f, y, -0.5f}, {1, 1}}};
    part_add_quad(part, corners);
}

void add_drawtype(const pack_node *node, model *out)
{
    const ffl_shape_type shape = node->rules->shape;
    const float floor = -0.5f / node->visual_scale; /* the node's own, once it is scaled */
    if (shape == FFL_SHAPE_PLANTLIKE)
        add_plant(floor, &out->parts[0]);
    else if (shape == FFL_SHAPE_TORCHLIKE)
        add_upright_quad(45, floor, &out->parts[0]);
    else if (shape == FFL_SHAPE_SIGNLIKE)
        add_floor_sign(floor * 7 / 8, &out->parts[0]);
    else if (shape == FFL_SHAPE_NODEBOX)
        add_node_box(node, out);
    else
        add_box(whole_node, out);
    if (shape == FFL_SHAPE_PLANTLIKE_ROOTED)
        add_plant(0.5f, &out->parts[ROOTED_PLANT]);
}
