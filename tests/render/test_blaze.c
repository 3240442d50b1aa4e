#include "../mane/coverage.h"
#include "../view/blazes.h"
#include "fires/world.h"
#include "support/correlation.h"
#include "support/engine.h"

#include <cglm/cglm.h>

#define NO_AIR (FFL_PART_SMOKE | FFL_PART_EMBERS | FFL_PART_SHIMMER | FFL_PART_GLOW)

/* Orthographic, down -z, `span` nodes across. */
static void look_across(float x, float y, float span)
{
    mat4 matrix;
    glm_translate_make(matrix, (vec3){-x, -y, -30});
    memcpy(rig.view.view, matrix, sizeof matrix);
    glm_ortho(-span / 2, span / 2, -span / 2, span / 2, 0.1f, 100, matrix);
    memcpy(rig.view.projection, matrix, sizeof matrix);
}

static void paint_wall(void)
{
    paint_clear(0, 0, 0);
    paint_solid(0, 0, SIDE, SIDE, 0.5f, (float[3]){0, 0, 0});
}

/* Of the green channel with itself moved, within the middle 160 by 64 pixels. */
static double correlation(const picture *shot, int across, int up)
{
    pair_sums sums = {0};
    for (int y = 96; y < 160; y++)
        for (int x = 48; x < 208 - across; x++)
            add_pair(&sums, shot->at[y][x][1], shot->at[y - up][x + across][1]);
    return correlation_of(&sums);
}

/* The correlation a node away, less that at half a node, at 16 pixels a node. */
static double tiling(bool upwards)
{
    double sum = 0;
    for (int moment = 0; moment < 18; moment++) {
        rig.view.time = 3.3 * moment;
        paint_wall();
        const picture *shot = draw_over();
        sum += correlation(shot, 16 * !upwards, 16 * upwards) - correlation(shot, 8 * !upwards, 8 * upwards);
        free_last_picture();
    }
    return sum / 18;
}

static void a_burning_wall_shows_no_tiles_across_or_up(void **state)
{
    (void)state;
    ffl_burn *burn = burn_of(rig.world, flame_material(rig.world));
    tell_box(burn, FFL_SPREAD_CAUGHT, WALL);
    look_across(-0.5f, 2, 16);
    /* Char and tongues would only hide the cards' pattern. */
    for (int upwards = 0; upwards < 2; upwards++) {
        rig.view.parts_off = NO_AIR | FFL_PART_BLAZE;
        assert_between(tiling(upwards), 0.4, 2);
        rig.view.parts_off = NO_AIR | FFL_PART_CHAR | FFL_PART_TONGUES;
        assert_between(tiling(upwards), -1, 0.15);
    }
    ffl_burn_destroy(burn);
}

/* Nodes above y = 5.5 up to which a node of the width is flame, as a mean over time. */
static double flames_above(void)
{
    double sum = 0;
    look_across(0, 5.5f, 32);
    for (int moment = 0; moment < 10; moment++) {
        rig.view.time = 1.7 * moment;
        const picture *shot = draw_on_black();
        int row = 0;
        while (row < SIDE / 2 && lit_within(shot, 0, row, SIDE, 1) < 8)
            row++;
        sum += (SIDE / 2.0 - row) / 8;
        free_last_picture();
    }
    return sum / 10;
}

static void a_wall_and_a_house_have_tall_flames(void **state)
{
    (void)state;
    for (int is_house = 0; is_house < 2; is_house++) {
        ffl_burn *burn = burn_of(rig.world, flame_material(rig.world));
        tell_box(burn, FFL_SPREAD_CAUGHT, is_house ? HOUSE : WALL);
        rig.view.parts_off = NO_AIR | FFL_PART_BLAZE;
        assert_between(flames_above(), 0.5, 2.2);
        rig.view.parts_off = NO_AIR;
        assert_between(flames_above(), is_house ? 5 : 3, 8);
        ffl_burn_destroy(burn);
    }
}

static void varied_cards_stay_within_the_bounds_that_they_are_culled_by(void **state)
{
    (void)state;
    const canvas art = canvas_new(16, 16);
    canvas_fill(art, 0, 0, 16, 16, ORANGE);
    ffl_fire_desc desc = {.material = material_new(rig.world, art, STILL), .joins = true};
    rig.view.parts_off = NO_AIR | FFL_PART_TONGUES;
    look_across(3.5f, 0, 16); /* 16 pixels a node */
    for (int on_wall = 0; on_wall < 2; on_wall++) {
        ffl_fire fire;
        desc.shape.neighbours = on_wall ? FFL_NEIGHBOUR_NEGATIVE_Z : FFL_NEIGHBOUR_BELOW;
        assert_ok(ffl_group_create(rig.world, &desc.group));
        for (int x = 0; x < 8; x++) {
            desc.position[0] = x;
            assert_ok(ffl_fire_place(rig.world, &desc, &fire));
        }
        const ffl__bounds reach =
            ffl__model_reach(ffl__model_at(rig.world, ffl__fire_at(rig.world, (uint32_t)fire.id)->model));
        const int left = (int)(16 * (4.5f - reach.half_size.x)),
                  top = (int)(16 * (8 - reach.centre.y - reach.half_size.y));
        int high_up = 0;
        for (int moment = 0; moment < 60; moment++) {
            rig.view.time = 0.97 * moment;
            const picture *shot = draw_on_black();
            assert_int_equal(lit_within(shot, left, top, SIDE - 2 * left, (int)(32 * reach.half_size.y) + 1),
                             lit_pixels(shot));
            high_up += lit_within(shot, 0, top, SIDE, 32);
            free_last_picture();
        }
        assert_true(high_up > 0);
        assert_ok(ffl_group_destroy(rig.world, desc.group));
    }
}

/* Flame with a gap under it, in a column of pixels that has flame below that. */
static int torn_off_pixels(const picture *shot)
{
    int count = 0;
    for (int x = 0; x < SIDE; x++)
        for (int y = 0, run = 0; y < SIDE - 1; y++) {
            run = is_lit(shot, x, y) ? run + 1 : 0;
            count += run > 0 && !is_lit(shot, x, y + 1) ? run : 0;
        }
    return count;
}

static void tongues_are_in_the_arts_own_texels_and_colours_and_tear_off(void **state)
{
    (void)state;
    const canvas art = canvas_new(16, 16);
    canvas_fill(art, 2, 2, 12, 14, 0x0030A0FF);
    canvas_fill(art, 5, 8, 6, 8, 0x00E0FFFF);
    ffl_burn *burn = burn_of(rig.world, material_new(rig.world, art, STILL));
    tell_box(burn, FFL_SPREAD_CAUGHT, WALL);
    rig.view.parts_off = NO_AIR;
    look_across(0, 11.5f, 4); /* 4 pixels a texel */
    int runs = 0, short_runs = 0, torn = 0;
    for (int moment = 0; moment < 8; moment++) {
        rig.view.time = 2.1 * moment;
        const picture *shot = draw_on_black();
        assert_true(light_in(shot, 0, 0, SIDE, SIDE, 2) >= 8 * light_in(shot, 0, 0, SIDE, SIDE, 0));
        for (int i = 0; i < PIXELS - 4; i++) {
            const int x = i % SIDE, y = i / SIDE;
            if (x == 0 || x > SIDE - 5 || is_lit(shot, x - 1, y) || !is_lit(shot, x, y))
                continue;
            runs++;
            short_runs += lit_within(shot, x, y, 4, 1) < 4;
        }
        torn += torn_off_pixels(shot);
        free_last_picture();
    }
    assert_true(runs > 1000 && short_runs < runs / 50);
    assert_between(torn, 2000, 8 * PIXELS);
    ffl_burn_destroy(burn);
}

static void wind_bends_the_tongues_and_leaves_the_tiles_nearly_upright(void **state)
{
    (void)state;
    ffl_burn *burn = burn_of(rig.world, flame_material(rig.world));
    tell_box(burn, FFL_SPREAD_CAUGHT, (ffl_spread_box){{-3, 0, -3}, {7, 1, 7}});
    look_across(0, 0.5f, 32);
    double shifts[2];
    for (int of_tongues = 0; of_tongues < 2; of_tongues++) {
        rig.view.parts_off = NO_AIR | (of_tongues ? 0 : FFL_PART_TONGUES);
        shifts[of_tongues] = 0;
        for (int blows = 0; blows < 2; blows++) {
            assert_ok(ffl_world_set_wind(rig.world, &(ffl_wind){.velocity = {5.0f * (float)blows, 0}}));
            const double x = mean_column(draw_on_black(), 0, SIDE / 2 - (of_tongues ? 24 : 4)) / 8;
            shifts[of_tongues] += blows ? x : -x;
        }
    }
    assert_between(shifts[0], 0.02, 0.35);
    assert_between(shifts[1], 1, 5);
    ffl_burn_destroy(burn);
}

static void smoke_shows_from_300_nodes_by_day_and_glows_from_below_at_night(void **state)
{
    (void)state;
    ffl_burn *burn = burn_of(rig.world, flame_material(rig.world));
    tell_box(burn, FFL_SPREAD_CAUGHT, HOUSE);
    look_at(0, 2, 300, 0, 30, 0);
    mat4 lens;
    glm_perspective(0.35f, 1, 1, 1000, lens); /* a part of a picture 1,000 pixels high */
    memcpy(rig.view.projection, lens, sizeof lens);
    for (int is_day = 0; is_day < 2; is_day++) {
        const float sky = is_day ? 0.6f : 0;
        rig.view.ambient[0] = rig.view.ambient[1] = rig.view.ambient[2] = sky;
        paint_clear(sky, sky, sky);
        const picture *shot = draw_over();
        const double low = light_in(shot, 124, 150, 8, 12, 0) / 96,
                     high = light_in(shot, 124, 110, 8, 12, 0) / 96;
        const double beside = light_in(shot, 144, 176, 4, 4, 0) / 16;
        assert_true(is_day ? low < 0.5 * sky && high < 0.6 * sky : low > 3 * high && high > 0);
        assert_between(beside - sky, is_day ? -0.01 : 0.005, is_day ? 0.01 : 0.1);
    }
    ffl_burn_destroy(burn);
}

static void hot_air_stands_over_the_whole_of_a_wall_and_not_beside_it(void **state)
{
    (void)state;
    ffl_burn *burn = burn_of(rig.world, flame_material(rig.world));
    tell_box(burn, FFL_SPREAD_CAUGHT, WALL);
    /* At nine pixels a node, the wall is from 73 to 183, and its flames end at about the middle row. */
    look_at(-0.5f, 11, 20, -0.5f, 11, 0);
    rig.view.parts_off = SHIMMER_ALONE | NO_PARTICLES | FFL_PART_CHAR;
    paint_pattern();
    const picture *still = read_target(), *bent = draw_over();
    for (int left = 80; left < 176; left += 16)
        assert_between(largest_difference_in(still, bent, left, 112, 16, 16), 0.03, 0.1);
    assert_near(largest_difference_in(still, bent, 32, 128, 16, 16), 0, 0);
    assert_near(largest_difference_in(still, bent, 208, 128, 16, 16), 0, 0);
    ffl_burn_destroy(burn);
}

static void placed_fires_keep_the_engines_look_unless_they_join(void **state)
{
    (void)state;
    ffl_fire_desc desc = {.material = flame_material(rig.world)};
    const picture *shots[3];
    look_at(0, 3, 7, 0, 1, 0);
    for (int look = 0; look < 3; look++) {
        desc.joins = look > 0;
        rig.view.parts_off = look == 1 ? FFL_PART_BLAZE : 0;
        assert_ok(ffl_group_create(rig.world, &desc.group));
        for (int i = 0; i < 16; i++) {
            const int row = i / 4;
            memcpy(desc.position, (double[3]){i % 4, 0, -row - 1}, sizeof desc.position);
            assert_ok(ffl_fire_place(rig.world, &desc, NULL));
        }
        shots[look] = draw_on_black();
        assert_ok(ffl_group_destroy(rig.world, desc.group));
    }
    assert_near(largest_difference(shots[0], shots[1]), 0, 0);
    assert_between(pixels_apart(shots[0], shots[2], 0.1), 3000, PIXELS);
}

static void a_lone_fire_that_could_join_is_drawn_as_the_engine_has_it(void **state)
{
    (void)state;
    ffl_fire_desc desc = {.material = flame_material(rig.world)};
    ffl_fire fire;
    look_at(0.5f, 1, 2, 0, 0, 0);
    assert_ok(ffl_fire_place(rig.world, &desc, &fire));
    const picture *plain = draw_on_black();
    desc.joins = true;
    assert_ok(ffl_fire_update(rig.world, fire, &desc));
    assert_true(total_light(plain) > 100);
    assert_near(largest_difference(draw_on_black(), plain), 0, 1e-4);
}

static void the_clock_pins_every_pixel_and_its_wrap_does_not_show(void **state)
{
    (void)state;
    ffl_burn *burn = burn_of(rig.world, flame_material(rig.world));
    tell_box(burn, FFL_SPREAD_CAUGHT, WALL);
    look_at(4, 3, 22, 0, 9, 0);
    const double times[3] = {10, 59.995, 30 * 86400.0 + 10};
    const picture *first = NULL;
    int changed[3];
    for (int i = 0; i < 3; i++) {
        rig.view.time = times[i];
        const picture *before = draw_on_black();
        first = first ? first : before;
        rig.view.time += 0.01;
        changed[i] = pixels_apart(before, draw_on_black(), 0.1);
        assert_between(changed[i], 100, 1.6 * changed[0]);
    }
    rig.view.time = times[0];
    assert_near(largest_difference(draw_on_black(), first), 0, 0);
    ffl_burn_destroy(burn);
}

static void a_procedural_flame_can_be_pixel_art_from_any_ramp(void **state)
{
    (void)state;
    look_across(0.03125f, 0.5f, 2); /* 8 pixels a texel, with a column of them on x = 0 */
    for (ffl_kind kind = FFL_KIND_CANDLE; kind <= FFL_KIND_CAMPFIRE; kind++) {
        const ffl_nature nature = {kind, .without = FFL_WITHOUT_BED, .pixel_art_texels = 16,
                                   .ramp = blue_ramp};
        ffl_fire fire;
        assert_ok(ffl_fire_place_whole(rig.world, &(ffl_fire_desc){0}, &nature, &fire));
        rig.view.time = 1;
        const picture *shot = flame_alone();
        int whole = 0;
        for (int i = 0; i < PIXELS / 64; i++) {
            const int lit = lit_within(shot, i % 32 * 8, i / 32 * 8, 8, 8);
            assert_true(lit == 0 || lit == 64);
            whole += lit == 64;
        }
        assert_between(whole, 2, 200);
        assert_true(light_in(shot, 0, 0, SIDE, SIDE, 2) > 20 * light_in(shot, 0, 0, SIDE, SIDE, 0));
        int changed = 0;
        for (int moment = 0; moment < 4; moment++) {
            rig.view.time += 0.13;
            changed += pixels_apart(flame_alone(), shot, 0.2);
        }
        assert_true(changed >= 64);
        assert_ok(ffl_fire_remove(rig.world, fire));
    }
    assert_refused(
        ffl_fire_place_whole(rig.world, &(ffl_fire_desc){0}, &(ffl_nature){.ramp.tip = {0, -1, 0}}, NULL),
        FFL_ERROR_INVALID_ARGUMENT, "ramp.tip[1] is -1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GL_TEST(a_burning_wall_shows_no_tiles_across_or_up),
        GL_TEST(a_wall_and_a_house_have_tall_flames),
        GL_TEST(varied_cards_stay_within_the_bounds_that_they_are_culled_by),
        GL_TEST(tongues_are_in_the_arts_own_texels_and_colours_and_tear_off),
        GL_TEST(wind_bends_the_tongues_and_leaves_the_tiles_nearly_upright),
        GL_TEST(smoke_shows_from_300_nodes_by_day_and_glows_from_below_at_night),
        GL_TEST(hot_air_stands_over_the_whole_of_a_wall_and_not_beside_it),
        GL_TEST(placed_fires_keep_the_engines_look_unless_they_join),
        GL_TEST(a_lone_fire_that_could_join_is_drawn_as_the_engine_has_it),
        GL_TEST(the_clock_pins_every_pixel_and_its_wrap_does_not_show),
        GL_TEST(a_procedural_flame_can_be_pixel_art_from_any_ramp),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
