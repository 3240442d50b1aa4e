#include "art/recognise_api.h"
#include "support/fixtures.h"

static ffl_node_verdict judge(ffl_node_def node)
{
    ffl_node_verdict verdict;
    assert_ok(ffl_recognise_node(&node, NULL, &verdict));
    return verdict;
}

static ffl_reason reason_for(const char *drawtype, int light, const char *texture, bool animated)
{
    const ffl_verdict tile =
        judge((ffl_node_def){drawtype, light, {{texture, animated, FFL_OVERRIDE_NONE}}, 1, NULL, NULL})
            .tiles[0];
    assert_int_equal(tile.is_flame,
                     tile.reason == FFL_REASON_FIRELIKE || tile.reason == FFL_REASON_NAMED_TILE);
    return tile.reason;
}

static void each_condition_has_its_reason(void **state)
{
    (void)state;
    assert_int_equal(reason_for("firelike", 0, "moss.png", false), FFL_REASON_FIRELIKE);
    assert_int_equal(reason_for("mesh", 1, "a_fire.png", true), FFL_REASON_NAMED_TILE);
    assert_int_equal(reason_for("plantlike", 1, "a_fire.png", true), FFL_REASON_NAMED_TILE);
    assert_int_equal(reason_for("nodebox", 1, "a_fire.png", true), FFL_REASON_NAMED_TILE);
    assert_int_equal(reason_for(NULL, 14, "a_fire.png", true), FFL_REASON_WRONG_DRAWTYPE);
    assert_int_equal(reason_for("plantlike_rooted", 14, "a_fire.png", true), FFL_REASON_WRONG_DRAWTYPE);
    assert_int_equal(reason_for("mesh", 0, "a_fire.png", true), FFL_REASON_NO_LIGHT);
    assert_int_equal(reason_for("mesh", 9, "a_fire.png", false), FFL_REASON_STILL);
    assert_int_equal(reason_for("mesh", 9, NULL, true), FFL_REASON_NOT_NAMED);
    assert_non_null(strstr(ffl_reason_text(FFL_REASON_STILL), "not animated"));
}

static void only_a_whole_word_in_the_first_image_counts(void **state)
{
    (void)state;
    const char *const taken[] = {
        "fire.png",   "FLAME_1.PNG", "a-Flames-b.png",       "a.fire.png", "((x_fire.png^y.png)^z.png)",
        "(fire.png)", "x_fire",      "x_fire.png^[opacity:9"};
    const char *const passed[] = {"campfire.png",
                                  "firefly.png",
                                  "fires.png",
                                  "flame2.png",
                                  "x.fire",
                                  "log.png^fire.png",
                                  "[combine:8x8:0,0=fire.png",
                                  "",
                                  "("};
    for (size_t i = 0; i < COUNT_OF(taken); i++)
        assert_int_equal(reason_for("mesh", 5, taken[i], true), FFL_REASON_NAMED_TILE);
    for (size_t i = 0; i < COUNT_OF(passed); i++)
        assert_int_equal(reason_for("mesh", 5, passed[i], true), FFL_REASON_NOT_NAMED);
    ffl_verdict layered;
    assert_ok(ffl_recognise_entity(&(ffl_entity_def){.texture = "(a_fire.png^b.png)^c.png"}, NULL, &layered));
    const ffl_text image = layered.image;
    assert_int_equal(image.length, strlen("a_fire.png"));
    assert_memory_equal(image.start, "a_fire.png", image.length);
}

static void faces_to_leave_out_repeat_the_last_tile(void **state)
{
    (void)state;
    const ffl_tile_def wax = {.texture = "wax.png"};
    const ffl_tile_def flame = {.texture = "flame.png", .animated = true};
    const bool flame_last[FFL_MAX_TILES] = {false, true, true, true, true, true};
    const bool flame_first[FFL_MAX_TILES] = {true};
    const ffl_node_verdict candle = judge((ffl_node_def){"mesh", 3, {wax, flame}, 2, NULL, NULL});
    assert_memory_equal(candle.leave_out, flame_last, sizeof flame_last);
    assert_int_equal(candle.flame_count, 1);
    assert_int_equal(candle.tiles[2].reason, FFL_REASON_NO_TILE);
    const ffl_node_verdict turned = judge((ffl_node_def){"mesh", 3, {flame, wax}, 2, NULL, NULL});
    assert_memory_equal(turned.leave_out, flame_first, sizeof flame_first);
    assert_int_equal(judge((ffl_node_def){"firelike", 0, {wax, wax}, 2, NULL, NULL}).flame_count, 2);
    assert_false(judge((ffl_node_def){.drawtype = "firelike"}).leave_out[0]);
}

static void the_host_can_force_or_veto(void **state)
{
    (void)state;
    const ffl_node_verdict vine =
        judge((ffl_node_def){"firelike", 0, {{"vine.png", false, FFL_OVERRIDE_VETO}}, 1, NULL, NULL});
    assert_int_equal(vine.tiles[0].reason, FFL_REASON_VETOED);
    assert_false(vine.tiles[0].is_flame || vine.leave_out[0]);
    const ffl_node_verdict lamp =
        judge((ffl_node_def){NULL, 0, {{"lamp.png", false, FFL_OVERRIDE_FORCE}}, 1, NULL, NULL});
    assert_int_equal(lamp.tiles[0].reason, FFL_REASON_FORCED);
    assert_true(lamp.tiles[0].is_flame && lamp.leave_out[5]);
}

static void only_upright_named_sprites_are_flames(void **state)
{
    (void)state;
    const struct {
        ffl_entity_def entity;
        ffl_reason reason;
        bool is_flame;
    } cases[] = {{{"upright_sprite", "mob_flame.png", FFL_OVERRIDE_NONE}, FFL_REASON_NAMED_SPRITE, true},
                 {{"sprite", "fire_charge.png", FFL_OVERRIDE_NONE}, FFL_REASON_NOT_UPRIGHT, false},
                 {{"upright_sprite", "fireball.png", FFL_OVERRIDE_NONE}, FFL_REASON_NOT_NAMED, false},
                 {{NULL, NULL, FFL_OVERRIDE_FORCE}, FFL_REASON_FORCED, true}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ffl_verdict verdict;
        assert_ok(ffl_recognise_entity(&cases[i].entity, NULL, &verdict));
        assert_int_equal(verdict.reason, cases[i].reason);
        assert_int_equal(verdict.is_flame, cases[i].is_flame);
    }
}

static void a_bad_definition_is_named(void **state)
{
    (void)state;
    const ffl_hooks hooks = test_hooks();
    ffl_node_verdict verdict;
    assert_refused(ffl_recognise_node(&(ffl_node_def){.tile_count = 7}, &hooks, &verdict),
                   FFL_ERROR_INVALID_ARGUMENT, "tile_count is 7");
    assert_refused(ffl_recognise_node(NULL, &hooks, &verdict), FFL_ERROR_INVALID_ARGUMENT, "NULL");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(each_condition_has_its_reason),           TEST(only_a_whole_word_in_the_first_image_counts),
        TEST(faces_to_leave_out_repeat_the_last_tile), TEST(the_host_can_force_or_veto),
        TEST(only_upright_named_sprites_are_flames),   TEST(a_bad_definition_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
