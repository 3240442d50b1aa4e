#include "blaze/patches.h"
#include "blazes.h"
#include "fires/chunk_api.h"
#include "model/height.h"
#include "model/puff_api.h"
#include "plans.h"

static double clock_time;

static int start(void **state)
{
    const int result = start_planning(state);
    view = view_from(0, 10, 45, 1000);
    clock_time = 0;
    return result;
}

#define BLAZE_TEST(name) cmocka_unit_test_setup_teardown(name, start, stop_planning)

static void pass(double seconds)
{
    assert_ok(ffl_world_advance(world, clock_time));
    for (long frame = 0; frame < lround(seconds * 20); frame++)
        assert_ok(ffl_world_advance(world, clock_time += 0.05));
}

static const ffl__tongue_sprite *tongue_at(size_t index)
{
    return (const ffl__tongue_sprite *)planner.lists.sprites.items[FFL__TONGUE_SPRITES].items + index;
}

static double tongues_total_height(void)
{
    double sum = 0;
    for (size_t i = plan(&view).tongues; i-- > 0;)
        sum += tongue_at(i)->height;
    return sum;
}

/* Of the tallest body. */
static double rise(void)
{
    float most = 0;
    (void)plan(&view);
    for (uint32_t i = 0; i < ffl__pool_end(&world->blazes->patches); i++)
        most = fmaxf(most, ffl__patch_at(world, i)->shown_body.rise);
    return most;
}

static ffl_group field_new(int first, int side, int spacing, bool joins)
{
    ffl_fire_desc desc = {.material = flame_material(world), .joins = joins};
    assert_ok(ffl_group_create(world, &desc.group));
    for (int i = 0; i < side * side; i++) {
        const int row = i / side;
        desc.position[0] = first + i % side * spacing;
        desc.position[2] = first + row * spacing;
        assert_ok(ffl_fire_place(world, &desc, NULL));
    }
    return desc.group;
}

static void heskestad_gives_the_published_height(void **state)
{
    (void)state;
    assert_near(ffl__flame_height(100, 0.5f), 0.973, 0.001);
    assert_near(ffl__flame_height(100, 5), 0, 0);
    assert_near(ffl__flame_height(NAN, -1), 0, 0);
}

static void only_fires_that_join_and_touch_make_a_blaze(void **state)
{
    (void)state;
    for (int kind = 0; kind < 3; kind++) {
        const ffl_group field = field_new(-3, 6, kind == 1 ? 2 : 1, kind > 0);
        const ffl_draw_stats seen = plan(&view);
        assert_int_equal(seen.fires, 36);
        assert_int_equal(seen.tongues > 0, kind == 2);
        assert_int_equal(seen.billows > 0, kind == 2);
        assert_ok(ffl_group_destroy(world, field));
    }
    assert_int_equal(plan(&view).draw_calls, 0);
}

static void a_body_has_heskestads_height_wherever_the_bricks_cut_it(void **state)
{
    (void)state;
    for (int side = 4; side <= 8; side += 2) {
        const float expected = ffl__flame_height(400.0f * (float)(side * side), 1.1284f * (float)side) - 1;
        for (int first = 0; first >= -4; first -= 2) {
            const ffl_group field = field_new(first, side, 1, true);
            assert_near(rise(), expected, 0.01);
            assert_ok(ffl_group_destroy(world, field));
        }
    }
}

static void heights_ease_as_fires_come_and_go_and_then_nothing_is_kept(void **state)
{
    (void)state;
    view.parts_off = FFL_PART_FLICKER | FFL_PART_SPARKS;
    pass(0);
    const ffl_group field = field_new(-4, 8, 1, true);
    double heights[400];
    for (int frame = 0; frame < 400; frame++) {
        if (frame == 200)
            assert_ok(ffl_group_destroy(world, field));
        pass(0.05);
        heights[frame] = tongues_total_height();
    }
    assert_true(heights[199] > 50 && heights[0] < 0.2 * heights[199] && heights[399] == 0);
    for (int frame = 1; frame < 400; frame++)
        assert_near(heights[frame], heights[frame - 1], 0.2 * heights[199]);
    assert_between(heights[40] / heights[199], 0.8, 1);
    pass(10);
    assert_int_equal(world->blazes->patches.live_count, 0);
}

static void a_body_puffs_at_the_rate_of_its_width(void **state)
{
    (void)state;
    view.parts_off = FFL_PART_SPARKS;
    for (int side = 6; side <= 16; side += 10) {
        const ffl_group field = field_new(-side / 2, side, 1, true);
        double heights[240], strongest = 0;
        int found = 0;
        for (int i = 0; i < 240; i++) {
            view.time = i / 4.0;
            heights[i] = tongues_total_height();
        }
        for (int rate = 16; rate < 120; rate++) { /* a minute; the tongues' own turns are slower */
            double sums[2] = {0, 0};
            for (int i = 0; i < 240; i++) {
                sums[0] += heights[i] * cos((double)FFL__TAU * rate * i / 240);
                sums[1] += heights[i] * sin((double)FFL__TAU * rate * i / 240);
            }
            found = hypot(sums[0], sums[1]) > strongest ? rate : found;
            strongest = fmax(strongest, hypot(sums[0], sums[1]));
        }
        assert_near(found, 60 * ffl_puff_rate(1.1284f * (float)side), 1);
        assert_ok(ffl_group_destroy(world, field));
    }
}

/* Of the billows between two heights: their mean x, and how far they are from it along x and z. */
static double column_x(float low, float high, double *spread)
{
    double count = 0, sums[2] = {0, 0}, squares = 0;
    for (int moment = 0; moment < 10; moment++) {
        view.time = 6 * moment;
        for (size_t i = plan(&view).billows; i-- > 0;) {
            const ffl__vec3 at =
                ((const ffl__billow *)planner.lists.sprites.items[FFL__BILLOW_SPRITES].items)[i].middle;
            if (at.y < low || at.y > high)
                continue;
            count++;
            sums[0] += at.x;
            sums[1] += at.z;
            squares += at.x * at.x + at.z * at.z;
        }
    }
    assert_true(count > 10);
    *spread = sqrt((squares - (sums[0] * sums[0] + sums[1] * sums[1]) / count) / count);
    return sums[0] / count;
}

static void a_wide_blaze_has_one_column_that_leans_with_the_wind(void **state)
{
    (void)state;
    view = view_from(0, 0, 300, 1000);
    view.parts_off = FFL_PART_GLOW;
    field_new(-24, 48, 1, true);
    double at_foot = 0, aloft = 0;
    assert_near(column_x(0, 8, &at_foot), 0, 5);
    assert_near(column_x(40, 70, &aloft), 0, 5);
    assert_between(aloft / at_foot, 0.2, 0.7);
    assert_ok(ffl_world_set_wind(world, &(ffl_wind){.velocity = {-4, 0}}));
    assert_between(column_x(40, 70, &aloft), -110, -35);
}

static void the_column_stands_for_most_of_the_fires_own_puffs(void **state)
{
    (void)state;
    view = view_from(0, 10, 60, 1000);
    ffl_burn *burn = burn_of(world, flame_material(world));
    tell_box(burn, FFL_SPREAD_CAUGHT, (ffl_spread_box){{-24, 0, -8}, {48, 2, 48}});
    const uint32_t with_column = plan(&view).smoke_puffs;
    view.parts_off = FFL_PART_COLUMN;
    assert_between((double)with_column / plan(&view).smoke_puffs, 0.05, 0.4);
    ffl_burn_destroy(burn);
}

static void sparks_and_hot_air_stand_for_the_fires_own_embers_and_far_shimmer(void **state)
{
    (void)state;
    ffl_burn *burn = burn_of(world, flame_material(world));
    tell_box(burn, FFL_SPREAD_CAUGHT, HOUSE);
    for (int is_far = 0; is_far < 2; is_far++) {
        view = view_from(0, 3, is_far ? 18 : 4, 1000);
        const ffl_draw_stats all = plan(&view);
        view.parts_off = FFL_PART_SPARKS | FFL_PART_TONGUES;
        const ffl_draw_stats own = plan(&view);
        assert_between((double)all.embers / own.embers, 0.15, 0.7);
        assert_between((double)all.shimmers / own.shimmers, is_far ? 0.01 : 0.8, is_far ? 0.2 : 1.2);
    }
    ffl_burn_destroy(burn);
}

static void each_part_can_be_turned_off(void **state)
{
    (void)state;
    ffl_burn *burn = burn_of(world, flame_material(world));
    tell_box(burn, FFL_SPREAD_CAUGHT, HOUSE);
    const ffl_draw_stats all = plan(&view);
    view.parts_off = FFL_PART_TONGUES;
    const ffl_draw_stats sparks = plan(&view);
    assert_true(sparks.tongues > 0 && sparks.shimmers == 0 && all.shimmers > 0);
    view.parts_off = FFL_PART_SPARKS;
    assert_int_equal(plan(&view).tongues, all.tongues - sparks.tongues);
    view.parts_off = FFL_PART_COLUMN;
    assert_int_equal(plan(&view).billows, 1);
    view.parts_off = FFL_PART_GLOW;
    assert_int_equal(plan(&view).billows, all.billows - 1);
    view.parts_off = FFL_PART_CHAR;
    assert_true(plan(&view).charred_blocks == 0 && all.charred_blocks > 100);
    view.parts_off = FFL_PART_FLAME | FFL_PART_HALO | FFL_PART_SMOKE | FFL_PART_EMBERS;
    assert_int_equal(plan(&view).tongues + plan(&view).billows, 0);
    view.parts_off = 0;
    view.ambient[0] = view.ambient[1] = view.ambient[2] = 0.8f;
    assert_int_equal(plan(&view).billows, all.billows - 1);
    ffl_burn_destroy(burn);
    assert_int_equal(plan(&view).draw_calls, 0);
}

static void the_quality_and_the_budget_shed_it(void **state)
{
    (void)state;
    ffl_burn *burn = burn_of(world, flame_material(world));
    tell_box(burn, FFL_SPREAD_CAUGHT, HOUSE);
    const ffl_draw_stats all = plan(&view);
    ffl_draw_stats last = all;
    for (view.quality = FFL_QUALITY_MEDIUM; view.quality <= FFL_QUALITY_LOWEST; view.quality++) {
        const ffl_draw_stats now = plan(&view);
        assert_true(now.tongues > 0 && now.tongues < last.tongues && now.billows < last.billows);
        last = now;
    }
    assert_int_equal(last.billows + last.charred_blocks, 0);
    view.quality = FFL_QUALITY_HIGH;
    view.gpu_budget_ms = 1;
    planner.view->shed = 1;
    last = plan(&view);
    assert_true(last.tongues < all.tongues / 2 && last.billows < 0.7 * all.billows);
    ffl_burn_destroy(burn);
}

static void a_block_that_falls_throws_sparks_once_and_grass_throws_none(void **state)
{
    (void)state;
    view.parts_off = FFL_PART_TONGUES;
    ffl_burn *burn = burn_of(world, flame_material(world));
    pass(0);
    for (int is_solid = 0; is_solid < 2; is_solid++) {
        const ffl_spread_event events[3] = {
            {FFL_SPREAD_CAUGHT, {0, 5, 30}, 1, is_solid ? FFL_FACE_POSITIVE_Y : FFL_FACE_INSIDE},
            {.type = FFL_SPREAD_BURNT_AWAY, {0, 5, 30}},
            {.type = FFL_SPREAD_BURNT_AWAY, {0, 5, 30}}};
        assert_ok(ffl_burn_apply(burn, events, 3));
        pass(0.3);
        assert_between(plan(&view).tongues, 20 * is_solid, 28 * is_solid);
        assert_int_equal(plan(&view).charred_blocks, 0);
        pass(3);
        assert_int_equal(plan(&view).tongues, 0);
    }
    ffl_burn_destroy(burn);
}

static void soot_goes_with_its_chunk_or_after_five_minutes(void **state)
{
    (void)state;
    ffl_burn *burn = burn_of(world, flame_material(world));
    pass(0);
    tell_box(burn, FFL_SPREAD_CAUGHT, WALL);
    pass(1);
    tell_box(burn, FFL_SPREAD_WENT_OUT, WALL);
    assert_ok(ffl_burn_apply(burn, &(ffl_spread_event){.type = FFL_SPREAD_CLEARED, {-16, 0, 0}}, 1));
    pass(290);
    assert_int_equal(plan(&view).charred_blocks, 6 * 6);
    pass(11);
    assert_int_equal(world->blazes->patches.live_count, 0);
    ffl_burn_destroy(burn);
    assert_refused(
        ffl_burn_create(world, &(ffl_burn_desc){.fire.material = flame_material(world), .block_texels = 257},
                        &burn),
        FFL_ERROR_INVALID_ARGUMENT, "block_texels is 257");
}

static void tongues_outlive_neither_their_art_nor_a_hidden_chunk(void **state)
{
    (void)state;
    ffl_fire_desc desc = {.material = flame_material(world), .joins = true};
    ffl_fire_list *list = NULL;
    assert_ok(ffl_fire_list_create(NULL, &list));
    for (int i = 0; i < 36; i++) {
        const int row = i / 6;
        memcpy(desc.position, (double[3]){i % 6, 0, row}, sizeof desc.position);
        assert_ok(ffl_fire_list_add(list, &desc));
    }
    assert_ok(ffl_chunk_replace(world, 1, list));
    ffl_fire_list_destroy(list);
    for (int hidden = 1; hidden >= 0; hidden--) {
        assert_ok(ffl_chunk_set_hidden(world, 1, hidden));
        assert_int_equal(plan(&view).tongues == 0, hidden);
    }
    pass(0);
    assert_ok(ffl_chunk_drop(world, 1));
    assert_ok(ffl_material_destroy(world, desc.material));
    assert_int_equal(plan(&view).tongues, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BLAZE_TEST(heskestad_gives_the_published_height),
        BLAZE_TEST(only_fires_that_join_and_touch_make_a_blaze),
        BLAZE_TEST(a_body_has_heskestads_height_wherever_the_bricks_cut_it),
        BLAZE_TEST(heights_ease_as_fires_come_and_go_and_then_nothing_is_kept),
        BLAZE_TEST(a_body_puffs_at_the_rate_of_its_width),
        BLAZE_TEST(a_wide_blaze_has_one_column_that_leans_with_the_wind),
        BLAZE_TEST(the_column_stands_for_most_of_the_fires_own_puffs),
        BLAZE_TEST(sparks_and_hot_air_stand_for_the_fires_own_embers_and_far_shimmer),
        BLAZE_TEST(each_part_can_be_turned_off),
        BLAZE_TEST(the_quality_and_the_budget_shed_it),
        BLAZE_TEST(a_block_that_falls_throws_sparks_once_and_grass_throws_none),
        BLAZE_TEST(soot_goes_with_its_chunk_or_after_five_minutes),
        BLAZE_TEST(tongues_outlive_neither_their_art_nor_a_hidden_chunk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
