#include "common/report.h"
#include "pack/model_load.h"
#include "pack/tiles.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

#define JSON(...) #__VA_ARGS__

static pack game;
static model shape;

static int close_pack(void **state)
{
    (void)state;
    model_free(&shape);
    pack_close(&game);
    return 0;
}

/* It lasts until the next call. */
static const pack_node *node_with(const char *drawtype, const char *fields)
{
    char text[1024];
    char fault[PACK_FAULT_SIZE];
    const int size = snprintf(text, sizeof text, "{\"nodes\": [{\"name\": \"t\", \"drawtype\": \"%s\", %s}]}",
                              drawtype, fields);
    (void)close_pack(NULL);
    assert_true(pack_parse("no such pack", text, (size_t)size, &game, fault));
    return game.nodes;
}

static void load_shape(const char *drawtype, const char *fields)
{
    const pack_node *node = node_with(drawtype, fields);
    assert_true(pack_load_model(&game, node, &shape));
}

/* The heights of each box's bottom and top, in sixteenths from the node's centre. */
static void assert_boxes(const char *fields, const char *expected)
{
    load_shape("nodebox", fields);
    char heights[256] = "";
    for (size_t i = 0; i < shape.parts[FACE_TOP].count; i += 6)
        (void)snprintf(heights + strlen(heights), 32, "%s%g:%g", i ? " " : "",
                       16 * (double)shape.parts[FACE_BOTTOM].vertices[i].position[1],
                       16 * (double)shape.parts[FACE_TOP].vertices[i].position[1]);
    assert_string_equal(heights, expected);
}

/* clang-format off */
static void a_node_boxs_type_says_which_boxes_are_drawn(void **state)
{
    (void)state;
    assert_boxes(JSON("node_box": {"type": "regular", "fixed": [0, 0, 0, 1, 1, 1]}), "-8:8");
    assert_boxes(JSON("node_box": {"fixed": [0, 0, 0, 1, 1, 1]}), "-8:8");
    assert_boxes(JSON("node_box": {"type": "fixed", "fixed": [[0, 0, 0, 1, 1, 1], "stray", [0, 1, 0, 1, 2]],
                                   "disconnected": [0, 2, 0, 1, 3, 1]}), "0:16 16:32");
    assert_boxes(JSON("node_box": {"type": "connected", "disconnected_sides": [0, 0, 0, 1, 1, 1]}), "0:16");
    assert_boxes(JSON("node_box": {"type": "connected", "fixed": [0, 0, 0, 1, 1, 1],
                                   "connect_top": [0, 1, 0, 1, 2, 1], "disconnected_left": [0, 2, 0, 1, 3, 1]}),
                 "0:16 32:48");
    assert_boxes(JSON("paramtype2": "colorwallmounted",
                      "node_box": {"type": "wallmounted", "fixed": [0, 0, 0, 1, 1, 1]}), "-8:-7");
    assert_boxes(JSON("paramtype2": "wallmounted",
                      "node_box": {"type": "wallmounted", "wall_bottom": [0, 0, 0, 1, 1, 1]}), "0:16");
    assert_boxes(JSON("node_box": {"type": "wallmounted", "wall_bottom": [0, 0, 0, 1, 1, 1]}), "7:8");
    assert_boxes(JSON("leveled": 16, "node_box": {"type": "leveled", "fixed": [0, 1, 0, 1, -0.5, 1]}), "-8:-4");
    assert_boxes(JSON("leveled": 64, "leveled_max": 8,
                      "node_box": {"type": "leveled", "fixed": [0, -0.5, 0, 1, 1, 1]}), "-8:-6");
}

static void a_boxs_corners_are_put_in_order(void **state)
{
    (void)state;
    load_shape("nodebox", JSON("node_box": {"type": "fixed", "fixed": [0.25, -0.5, -0.25, -0.25, 0, 0.25]}));
    const ffl_vertex *right = shape.parts[FACE_POSITIVE_X].vertices;
    assert_true(right[0].position[0] == 0.25f);
    const ffl_vertex *top = shape.parts[FACE_TOP].vertices;
    assert_true(top[0].position[0] == -0.25f && top[1].position[0] == 0.25f);
}

static void alpha_follows_the_drawtype_unless_the_node_says(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"normal", "\"x\": 0", "opaque"},
        {"nodebox", "\"x\": 0", "opaque"},
        {"mesh", JSON("use_texture_alpha": false), "opaque"},
        {"mesh", JSON("use_texture_alpha": "sheer"), "opaque"},
        {"plantlike", "\"x\": 0", "clip"},
        {"firelike", JSON("use_texture_alpha": false), "clip"},
        {"plantlike_rooted", "\"x\": 0", "clip"},
        {"normal", JSON("use_texture_alpha": true), "clip"},
        {"mesh", JSON("use_texture_alpha": true), "blend"},
        {"normal", JSON("use_texture_alpha": "blend"), "blend"},
        {"torchlike", JSON("use_texture_alpha": "opaque"), "opaque"},
        {"nodebox", JSON("alpha": 160), "blend"},
        {"mesh", JSON("waving": 1), "clip"},
        {"mesh", JSON("waving": 3), "opaque"},
        {"plantlike", JSON("waving": 1, "use_texture_alpha": "blend"), "clip"},
        {"firelike", JSON("waving": 1, "use_texture_alpha": "blend"), "blend"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char fields[256];
        (void)snprintf(fields, sizeof fields, "\"tiles\": [\"a\"], \"overlay_tiles\": [\"b\"], %s", cases[i][1]);
        const pack_node *node = node_with(cases[i][0], fields);
        assert_string_equal(node->tiles.tile->is_opaque ? "opaque" : node->blends_alpha ? "blend" : "clip",
                            cases[i][2]);
        assert_false(node->overlays.tile->is_opaque);
    }
}

static float red_of(const char *fields)
{
    const pack_node *node = node_with("firelike", fields);
    float tint[3];
    pack_tile_tint(&game, node, node->tiles.tile, tint);
    return tint[0];
}

static void a_tile_takes_its_own_colour_and_then_its_nodes(void **state)
{
    (void)state;
    const float black = red_of(JSON("tiles": ["a"], "color": "#000000"));
    assert_true(black > 0 && black < 1e-4f); /* to the library, a tint of 0 is white */
    assert_true(red_of(JSON("tiles": [{"name": "a", "color": "red#"}], "color": "black")) == 1);
    assert_true(red_of(JSON("tiles": [{"name": "a", "color": "reddish"}], "color": "black")) == black);
}

static void only_some_drawtypes_are_scaled(void **state)
{
    (void)state;
    static const char *const drawtypes[] = {"normal", "glasslike", "allfaces_optional", "plantlike_rooted",
        "unheard_of", "allfaces", "nodebox", "mesh", "firelike", "plantlike", "torchlike", "signlike"};
    for (size_t i = 0; i < COUNT_OF(drawtypes); i++)
        assert_true(node_with(drawtypes[i], JSON("visual_scale": 2))->visual_scale == (i < 5 ? 1.0f : 2.0f));
}

static void a_sign_on_the_floor_has_u_along_minus_z(void **state)
{
    (void)state;
    load_shape("signlike", JSON("visual_scale": 2));
    assert_int_equal(shape.parts[0].count, 6);
    for (const ffl_vertex *vertex = shape.parts[0].vertices; vertex < shape.parts[0].vertices + 6; vertex++) {
        assert_true(vertex->position[2] == 0.5f - vertex->uv[0] && vertex->position[0] == 0.5f - vertex->uv[1]);
        assert_true(2 * vertex->position[1] == -7.0f / 16);
    }
}

static void culling_follows_the_drawtype_and_the_base_tile(void **state)
{
    (void)state;
    /* Whether it culls when its tile does not say, says true and says false. */
    static const char *const cases[][2] = {{"normal", "yyy"},    {"nodebox", "yyn"},   {"allfaces", "yyn"},
                                           {"glasslike", "yyn"}, {"mesh", "nyn"},      {"plantlike", "nyn"},
                                           {"firelike", "nyn"},  {"torchlike", "nnn"}, {"signlike", "nnn"}};
    static const char *const tiles[3] = {
        JSON("tiles": ["a"]),
        JSON("tiles": [{"name": "a", "backface_culling": true}],
             "overlay_tiles": [{"name": "b", "backface_culling": false}]),
        JSON("tiles": [{"name": "a", "backface_culling": false}],
             "overlay_tiles": [{"name": "b", "backface_culling": true}])};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        for (int said = 0; said < 3; said++)
            assert_int_equal(pack_part_tiles(node_with(cases[i][0], tiles[said]), 0).culls_back_faces,
                             cases[i][1][said] == 'y');
}

static void each_part_has_the_tile_that_luanti_draws_on_it(void **state)
{
    (void)state;
    const char *fields = JSON("tiles": ["a", "b"], "overlay_tiles": ["c"], "special_tiles": ["d", "e"]);
    assert_string_equal(pack_part_tiles(node_with("normal", fields), FACE_NEGATIVE_Z).base->texture, "b");
    assert_null(pack_part_tiles(game.nodes, ROOTED_PLANT).base);
    assert_string_equal(pack_part_tiles(node_with("glasslike", fields), FACE_NEGATIVE_Z).base->texture, "a");
    load_shape("plantlike_rooted", fields);
    const tile_layers plant = pack_part_tiles(game.nodes, ROOTED_PLANT);
    assert_string_equal(plant.base->texture, "d");
    assert_true(!plant.overlay && !plant.culls_back_faces && pack_part_tiles(game.nodes, 0).culls_back_faces);
    const ffl_vertex *quad = shape.parts[ROOTED_PLANT].vertices;
    assert_true(quad[0].position[1] == 1.5f && quad[2].position[1] == 0.5f);
}
/* clang-format on */

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_node_boxs_type_says_which_boxes_are_drawn),
        cmocka_unit_test(a_boxs_corners_are_put_in_order),
        cmocka_unit_test(alpha_follows_the_drawtype_unless_the_node_says),
        cmocka_unit_test(a_tile_takes_its_own_colour_and_then_its_nodes),
        cmocka_unit_test(only_some_drawtypes_are_scaled),
        cmocka_unit_test(a_sign_on_the_floor_has_u_along_minus_z),
        cmocka_unit_test(culling_follows_the_drawtype_and_the_base_tile),
        cmocka_unit_test(each_part_has_the_tile_that_luanti_draws_on_it),
    };
    return cmocka_run_group_tests(tests, NULL, close_pack);
}
