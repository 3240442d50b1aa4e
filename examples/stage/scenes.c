#include "stage/scenes.h"

#include "common/report.h"
#include "stage/gallery.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const scene_names[SCENE_COUNT + 1] = {"gallery", "single", "field", "water", NULL};

/* Within this, the ground has a quad a node, to carry the lamps' light. */
enum {
    NEAR_GROUND = 24,
    GROUND_TO_HORIZON = 400
};

/* The texture of the ground at a node, or NULL for a hole. */
typedef const char *(*ground_plan)(int x, int z);

static void add_ground(stage *scene, ground_plan texture_at)
{
    for (int z = -NEAR_GROUND; z <= NEAR_GROUND; z++) {
        for (int x = -NEAR_GROUND; x <= NEAR_GROUND; x++) {
            const float box[6] = {(float)x - 0.5f, 0,    (float)z - 0.5f,
                                  (float)x + 0.5f, 0.5f, (float)z + 0.5f};
            if (texture_at(x, z))
                stage_add_box(scene, texture_at(x, z), box, TOP_FACE_ONLY);
        }
    }
    /* A little lower and overlapping, so that no crack opens at the join. */
    const float in = NEAR_GROUND;
    const float out = GROUND_TO_HORIZON + 0.5f;
    const float beyond[4][6] = {{-out, 0, -out, out, 0.49f, -in},
                                {-out, 0, in, out, 0.49f, out},
                                {-out, 0, -in, -in, 0.49f, in},
                                {in, 0, -in, out, 0.49f, in}};
    for (int i = 0; i < 4; i++)
        stage_add_box(scene, "grass.png", beyond[i], TOP_FACE_ONLY);
}

static const char *gallery_ground(int x, int z)
{
    return abs(x) <= 7 && z >= -1 && z <= 10 ? "stone.png" : "grass.png";
}

static const char *field_ground(int x, int z)
{
    return x >= FIELD_FIRST_X && x < FIELD_FIRST_X + FIELD_SIDE && z >= 0 && z < FIELD_SIDE ? "cinder.png"
                                                                                            : "grass.png";
}

static const char *lake_ground(int x, int z)
{
    if (abs(x) <= 5 && z >= 1 && z <= 6)
        return NULL;
    return abs(x) <= 7 && z >= -2 && z <= 8 ? "sand.png" : "grass.png";
}

static void build_single(stage *scene, const exhibit *item)
{
    const float fov = 30;
    const float size = fmaxf(fmaxf(item->top - item->bottom, item->radius), 0.01f);
    const float middle = (item->top + item->bottom) / 2;
    const float distance = size / tanf(fov / 2 * 0.0174533f) + 0.5f * item->radius;
    exhibit_place(scene, item, 0, 0, 0, 0);
    scene->has_sky = false;
    scene->camera =
        (pose){{0.26f * distance, middle + 0.12f * distance, -0.96f * distance}, {0, middle, 0}, fov, 0.75f};
}

static void build_field(stage *scene, const exhibit *item)
{
    for (int z = 0; z < FIELD_SIDE; z++)
        for (int x = 0; x < FIELD_SIDE; x++)
            exhibit_place(scene, item, (float)(FIELD_FIRST_X + x), FIELD_Y, (float)z, FFL_NEIGHBOUR_BELOW);
    add_ground(scene, field_ground);
    scene->camera = (pose){{11, 1.8f, -2.2f}, {11, 1, 3}, 70, 0};
}

static void build_water(stage *scene, const exhibit *item)
{
    const float lake[6] = {-5.5f, -1.5f, 0.5f, 5.5f, 0.38f, 6.5f};
    memcpy(scene->water, lake, sizeof lake);
    add_ground(scene, lake_ground);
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
    stage_add_block(scene, "glass.png", 2, 1, -1);
    stage_add_block(scene, "glass.png", 3, 1, 0);

    static const float fires[][2] = {{-1, 0}, {2, 0}, {-2, 4}, {1, 7}, {2, 7}};
    for (size_t i = 0; i < COUNT_OF(fires); i++)
        exhibit_place(scene, item, fires[i][0], 1, fires[i][1], FFL_NEIGHBOUR_BELOW);
    scene->camera = (pose){{0.4f, 2.3f, -3.9f}, {0.3f, 0.7f, 2}, 55, 0};
}

/* Tries firelike nodes from the brightest down, then any other flame, until one can be drawn. */
static bool load_brightest_fire(stage *scene, exhibit *out)
{
    const pack *game = scene->arts.game;
    for (int rank = 15; rank >= 0; rank--) {
        for (size_t i = 0; i < game->node_count; i++) {
            const pack_node *node = &game->nodes[i];
            const int own_rank =
                strcmp(node->drawtype, "firelike") == 0 ? 1 + (int)fmin(fmax(node->light_source, 0), 14) : 0;
            if (own_rank == rank && node->verdict.flame_count > 0 && exhibit_load(scene, node, NULL, out))
                return true;
        }
    }
    return false;
}

static exhibit load_subject(stage *scene, const char *name)
{
    exhibit item;
    if (!name) {
        if (!load_brightest_fire(scene, &item))
            fail(EXIT_BAD_FILE, "the pack has no flame node that can be drawn");
        return item;
    }
    const pack_entry found = pack_look_up(scene->arts.game, name);
    const pack_node *node = found.node;
    const pack_entity *entity = found.entity;
    if (node ? node->verdict.flame_count == 0 : !entity->verdict.is_flame)
        fail(EXIT_BAD_USAGE, "%s is not a flame: %s", name,
             ffl_reason_text(node ? node->verdict.tiles[0].reason : entity->verdict.reason));
    if (!exhibit_load(scene, node, entity, &item))
        fail(EXIT_BAD_FILE, "%s has no flame that can be drawn", name);
    return item;
}

stage scene_build(const pack *game, scene_kind kind, const char *node_name)
{
    stage scene = stage_new(game);
    if (kind == SCENE_GALLERY) {
        if (gallery_build(&scene) == 0)
            warn("the pack has no flame that can be drawn");
        add_ground(&scene, gallery_ground);
    } else {
        exhibit item = load_subject(&scene, node_name);
        scene.shows_plain_fire =
            item.fires[0].shape.type == FFL_SHAPE_FIRELIKE && item.fires[0].shape.visual_scale == 1;
        (kind == SCENE_SINGLE  ? build_single
         : kind == SCENE_FIELD ? build_field
                               : build_water)(&scene, &item);
        exhibit_free(&item);
    }
    solids_finish(&scene.solids);
    return scene;
}
