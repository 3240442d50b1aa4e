#include "living/whole.h"
#include "model/puff_api.h"
#include "support/correlation.h"
#include "support/rig.h"

#define ALL_PARTS                                                                                            \
    (FFL_PART_FLAME | FFL_PART_HALO | FFL_PART_SHIMMER | FFL_PART_EMBERS | FFL_PART_SMOKE | FFL_PART_BED)

static void show_only(uint32_t parts)
{
    rig.view.parts_off = ALL_PARTS & ~parts;
}

static const picture *draw_at(double time)
{
    rig.view.time = time;
    assert_ok(ffl_world_advance(rig.world, time));
    return draw_on_black();
}

/* The middle of the red light, in pixels from the picture's middle, with y up. */
typedef struct spot {
    double x, y, light;
    int lit;
} spot;

static spot spot_of(const picture *shot)
{
    spot found = {0, 0, 0, 0};
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const double light = shot->at[y][x][0];
            found.x += light * (x - SIDE / 2.0);
            found.y += light * (SIDE / 2.0 - y);
            found.light += light;
            found.lit += light > 0.01;
        }
    }
    found.x /= fmax(found.light, 1e-9);
    found.y /= fmax(found.light, 1e-9);
    return found;
}

static spot mean_spot(double from)
{
    spot mean = {0, 0, 0, 0};
    for (int i = 0; i < 8; i++) {
        const spot one = spot_of(draw_at(from + 0.37 * i));
        mean = (spot){mean.x + one.x / 8, mean.y + one.y / 8, mean.light + one.light / 8,
                      mean.lit + one.lit / 8};
    }
    return mean;
}

static void a_procedural_flame_stands_on_its_foot_and_reads_from_overhead(void **state)
{
    (void)state;
    show_only(FFL_PART_FLAME);
    const ffl_fire fire = whole_at(rig.world, KIND(BRAZIER), 0, -0.5, 0);
    const spot side = mean_spot(0);
    assert_near(side.x, 0, 4);
    assert_between((side.y + 64) / 128 / 1.1, 0.2, 0.45);
    const picture *shot = draw_at(4);
    assert_true(light_in(shot, 0, 0, SIDE, SIDE, 0) > 1.5 * light_in(shot, 0, 0, SIDE, SIDE, 1));
    assert_near(light_in(shot, 0, 205, SIDE, 51, 0), 0, 0);

    look_at(0, 0, 3, 0, 0, 0);
    const spot level = mean_spot(5);
    look_at(0, 2.5f, 0.001f, 0, -0.5f, 0);
    assert_between(mean_spot(9).light / level.light, 0.4, 1.5);

    assert_ok(
        ffl_fire_set_nature(rig.world, fire, &(ffl_nature){FFL_KIND_BRAZIER, .color = {0.1f, 0.3f, 1}}));
    shot = draw_at(13);
    assert_true(light_in(shot, 0, 0, SIDE, SIDE, 2) > 2 * light_in(shot, 0, 0, SIDE, SIDE, 0));
    assert_ok(ffl_fire_set_nature(rig.world, fire, &(ffl_nature){.without = FFL_WITHOUT_FLAME}));
    assert_near(total_light(draw_at(13)), 0, 0);
}

static void tongues_widen_a_fire(void **state)
{
    (void)state;
    show_only(FFL_PART_FLAME);
    const ffl_fire fire = whole_at(rig.world, KIND(CAMPFIRE), 0, -0.5, 0);
    const int mound = mean_spot(0).lit;
    assert_ok(ffl_fire_set_nature(rig.world, fire,
                                  &(ffl_nature){FFL_KIND_CAMPFIRE, .without = FFL_WITHOUT_TONGUES}));
    assert_between((double)mound / mean_spot(4).lit, 1.6, 4);
}

static void the_flame_breathes_with_its_light(void **state)
{
    (void)state;
    enum {
        FRAMES = 32
    };
    show_only(FFL_PART_FLAME | FFL_PART_HALO);
    for (ffl_kind kind = FFL_KIND_CANDLE; kind <= FFL_KIND_BONFIRE; kind++) {
        const ffl_traits traits = ffl_kind_traits(kind);
        const ffl_fire fire = whole_at(rig.world, (ffl_nature){.kind = kind}, 0, 0, 0);
        look_at(0, traits.height / 2, fmaxf(3 * traits.height, 0.3f), 0, traits.height / 2, 0);
        pair_sums sums = {0};
        for (int frame = 0; frame < FRAMES; frame++) {
            rig.view.time = 0.0573 * frame * frame;
            const double drawn = total_light(draw_on_black());
            const double puff = ffl_puff(rig.view.time, 9, traits.diameter, traits.flicker_depth);
            add_pair(&sums, drawn, puff);
        }
        assert_between(correlation_of(&sums), 0.9, 1);
        assert_ok(ffl_fire_remove(rig.world, fire));
    }
}

static void wind_and_motion_lean_flame_embers_and_smoke(void **state)
{
    (void)state;
    const uint32_t parts[3] = {FFL_PART_FLAME, FFL_PART_EMBERS, FFL_PART_SMOKE};
    const ffl_fire fire =
        whole_at(rig.world, (ffl_nature){FFL_KIND_BRAZIER, .traits.ember_rate = 30}, 0, -1.5, 0);
    look_at(0, 0, 5, 0, 0, 0);
    for (int i = 0; i < 3; i++) {
        show_only(parts[i]);
        assert_ok(ffl_world_set_wind(rig.world, NULL));
        assert_near(spot_of(draw_at(100 * i + 10)).x, 0, 5);
        assert_ok(ffl_world_set_wind(rig.world, &(ffl_wind){.velocity = {1.4f, 0}}));
        const spot blown = spot_of(draw_at(100 * i + 30));
        assert_between(blown.x, 6, 100);
        /* Walking the other way through still air is the same wind. */
        assert_ok(ffl_world_set_wind(rig.world, NULL));
        for (int step = 300; step >= 0; step--) {
            assert_ok(ffl_fire_move(rig.world, fire, (double[3]){0.14 * step, -1.5, 0}, NULL));
            assert_ok(ffl_world_advance(rig.world, 100 * i + 90 - 0.1 * step));
        }
        assert_near(spot_of(draw_at(100 * i + 90)).x, blown.x, 0.5);
    }
}

static void culling_keeps_all_that_blows_into_view(void **state)
{
    (void)state;
    show_only(ALL_PARTS & ~FFL_PART_SHIMMER);
    (void)whole_at(rig.world, KIND(BRAZIER), 0, 0, 0);
    assert_ok(ffl_world_set_wind(rig.world, &(ffl_wind){.velocity = {3, 0}}));

    look_at(6.7f, 2, 4.5f, 6.7f, 2, 0);
    assert_true(total_light(draw_at(1)) > 1);
    assert_int_equal(ffl_renderer_stats(rig.renderer).procedural_flames, 0);
    assert_ok(ffl_world_set_wind(rig.world, &(ffl_wind){.velocity = {-3, 0}}));
    look_at(9, 2, 2, 9, 2, 0);
    assert_near(total_light(draw_at(60)), 0, 0);
    assert_int_equal(ffl_renderer_stats(rig.renderer).smoke_puffs, 0);
}

/* A narrow view is a crop of a wide one, so anything culled too soon is missing from it. */
static void a_narrow_view_shows_all_that_a_wide_one_does(void **state)
{
    (void)state;
    show_only(ALL_PARTS & ~FFL_PART_SHIMMER);
    (void)whole_at(rig.world, KIND(CAMPFIRE), 0, 0, 0);
    assert_ok(ffl_world_set_wind(rig.world, &(ffl_wind){{1.5f, 0}, 0.5f, 0, 3}));
    look_at(1.5f, 1.5f, 5, 1.5f, 1.5f, 0);
    const picture *whole = draw_at(7);
    const ffl_view wide = rig.view;
    int with_light = 0;
    for (int tile = 0; tile < 64; tile++) {
        const int x = tile % 8, y = tile / 8;
        rig.view.projection[0] = 8 * wide.projection[0];
        rig.view.projection[5] = 8 * wide.projection[5];
        rig.view.projection[8] = (float)(2 * x - 7);
        rig.view.projection[9] = (float)(7 - 2 * y);
        (void)draw_on_black();
        if (light_in(whole, 32 * x, 32 * y, 32, 32, 0) > 0) {
            assert_true(ffl_renderer_stats(rig.renderer).smoke_puffs > 0);
            with_light++;
        }
    }
    assert_between(with_light, 8, 40);
}

static void a_plain_fire_sheds_square_embers_of_one_texel_with_no_clock(void **state)
{
    (void)state;
    show_only(FFL_PART_EMBERS);
    (void)place(rig.world, flame_material(rig.world), quad_shape(rig.world), 0, -1, 0);
    int squares = 0;
    for (int frame = 0; frame < 6; frame++) {
        rig.view.time = frame;
        const picture *shot = draw_on_black();
        for (int y = 1; y < SIDE - 9; y++) {
            for (int x = 1; x < SIDE - 9; x++) {
                const double within = light_in(shot, x, y, 8, 8, 0);
                squares += within > 1 && fabs(within - 64 * shot->at[y][x][0]) < 1e-3 &&
                           fabs(light_in(shot, x - 1, y - 1, 10, 10, 0) - within) < 1e-3;
            }
        }
    }
    assert_between(squares, 10, 60);
}

static void smoke_darkens_the_day_and_trails_for_five_seconds(void **state)
{
    (void)state;
    show_only(FFL_PART_SMOKE);
    const ffl_fire fire = whole_at(rig.world, KIND(CAMPFIRE), 0, -2, 0);
    look_at(0, 0, 4, 0, 0, 0);
    memcpy(rig.view.ambient, (float[3]){1, 1, 1}, sizeof rig.view.ambient);
    paint_clear(0.6f, 0.6f, 0.6f);
    assert_between(light_in(draw_over(), 118, 110, 20, 40, 2) / 800, 0.15, 0.48);

    const spot burning = spot_of(draw_at(10));
    assert_ok(ffl_fire_snuff(rig.world, fire));
    const spot trail = spot_of(draw_at(13));
    assert_true(trail.light > 0.2 * burning.light && trail.y > burning.y + 15);
    assert_true(total_light(draw_at(14.2)) > 0);
    assert_near(total_light(draw_at(14.99)), 0, 0.01);
    assert_near(total_light(draw_at(15)), 0, 0);
}

static void a_bed_cools_through_red_to_black(void **state)
{
    (void)state;
    show_only(FFL_PART_BED);
    const ffl_fire fire = whole_at(rig.world, KIND(CAMPFIRE), 0, 0, 0);
    look_at(0, 1, 0.3f, 0, 0, 0);
    const double lit = total_light(draw_at(0));
    assert_true(fabs(total_light(draw_at(0.15)) / lit - 1) > 0.02); /* it breathes */
    assert_ok(ffl_fire_snuff(rig.world, fire));
    double red_before = 1e9, yellowness_before = 1;
    for (int seconds = 2; seconds < 70; seconds += 20) {
        const picture *shot = draw_at(seconds);
        const double red = light_in(shot, 0, 0, SIDE, SIDE, 0);
        const double yellowness = light_in(shot, 0, 0, SIDE, SIDE, 1) / red;
        assert_between(red, 1, 0.8 * red_before);
        assert_true(yellowness < yellowness_before);
        red_before = red, yellowness_before = yellowness;
    }
    assert_between(total_light(draw_at(300)), 0, 1e-3 * lit);
}

static double light_over_a_wall(int wall_width)
{
    paint_clear(0, 0, 0);

    if (wall_width)
        paint_solid(0, 138, wall_width, SIDE - 138, 0.9f, (float[3]){0, 0, 0});
    return light_in(draw_over(), 0, 0, SIDE, 130, 0);
}

static void a_flame_can_fade_as_a_wall_hides_its_source(void **state)
{
    (void)state;
    show_only(FFL_PART_FLAME);
    const ffl_fire fire = whole_at(rig.world, KIND(BRAZIER), 0, -0.5, 0);
    const double whole = light_over_a_wall(SIDE);
    assert_true(whole > 100);
    assert_ok(
        ffl_fire_set_nature(rig.world, fire, &(ffl_nature){FFL_KIND_BRAZIER, .fade_when_hidden = true}));
    assert_near(light_over_a_wall(0) / whole, 1, 1e-4);
    assert_near(light_over_a_wall(SIDE / 2) / whole, 0.5, 0.15);
    assert_near(light_over_a_wall(SIDE), 0, 0);

    rig.view.reversed_depth = true;
    rig.view.projection[10] = -rig.view.projection[10];
    rig.view.projection[14] = -rig.view.projection[14];
    assert_near(light_over_a_wall(0) / whole, 1, 1e-4);
    assert_near(light_over_a_wall(SIDE), 0, 0);
}

static void the_picture_repeats_each_minute_anywhere_and_fog_hides_it(void **state)
{
    (void)state;
    show_only(ALL_PARTS & ~FFL_PART_SHIMMER);
    const ffl_fire fire = whole_at(rig.world, KIND(CAMPFIRE), 0, -1, 0);
    look_at(0, 0, 3, 0, 0, 0);
    const picture *first = draw_at(0.0001);
    assert_between(fabs(total_light(draw_at(59.9999)) / total_light(first) - 1), 0, 0.005);
    assert_ok(ffl_fire_move(rig.world, fire, (double[3]){3e7, -1, 0}, NULL));
    assert_ok(ffl_world_advance(rig.world, 60));
    rig.view.origin[0] = 3e7;
    assert_between(largest_difference(draw_at(2592000.0001), first), 0, 0.01);
    rig.view.fog = (ffl_fog){.start = 0.1f, .end = 1};
    assert_near(total_light(draw_on_black()), 0, 0);
}

static ffl_draw_stats stats_of_field(int from, int to, ffl_material material)
{
    for (int z = 0; z < to; z++)
        for (int x = z < from ? from : 0; x < to; x++)
            (void)place(rig.world, material, ON_FLOOR, x, 0, z);
    (void)draw_on_black();
    return ffl_renderer_stats(rig.renderer);
}

static void every_part_fades_out_towards_the_draw_distance(void **state)
{
    (void)state;
    const ffl_fire_desc art = {.material = flame_material(rig.world), .position = {-1, 0.5, 0}};
    assert_ok(ffl_fire_place(rig.world, &art, NULL));
    assert_ok(ffl_fire_place_whole(rig.world, &(ffl_fire_desc){.position = {1, 0, 0}},
                                   &(ffl_nature){.kind = FFL_KIND_CAMPFIRE}, NULL));
    look_at(0, 1, 16, 0, 1, 0);
    const double whole = total_light(draw_on_black());
    assert_true(whole > 10);
    rig.view.draw_distance = 24;
    assert_near(total_light(draw_on_black()) / whole, 1, 0.001);
    rig.view.draw_distance = 17;
    assert_between(total_light(draw_on_black()) / whole, 0.2, 0.7);
    rig.view.draw_distance = 15;
    paint_pattern();
    const picture *pattern = read_target();
    assert_true(largest_difference(pattern, draw_over()) == 0);
}

static void smoke_dims_a_flame_behind_it(void **state)
{
    (void)state;
    const ffl_nature smoke_alone = {.kind = FFL_KIND_BONFIRE,
                                    .without = FFL_WITHOUT_FLAME | FFL_WITHOUT_EMBERS | FFL_WITHOUT_BED};
    assert_ok(ffl_fire_place_whole(rig.world, &(ffl_fire_desc){.position = {0, -4, 0}}, &smoke_alone, NULL));
    look_at(0, 0, 8, 0, 0, 0);
    const picture *smoke = draw_on_black();
    ffl_fire flame;
    assert_ok(ffl_fire_place_whole(
        rig.world, &(ffl_fire_desc){.material = flame_material(rig.world), .position = {0, 0, -6}},
        &(ffl_nature){.without = FFL_WITHOUT_SMOKE | FFL_WITHOUT_EMBERS | FFL_WITHOUT_BED}, &flame));
    rig.view.parts_off = FFL_PART_SHIMMER | FFL_PART_HALO;
    const picture *both = draw_on_black();
    rig.view.parts_off |= FFL_PART_SMOKE;
    const picture *clear = draw_on_black();
    /* Smoke drawn first would leave a pixel at least as bright as the flame alone. */
    int dimmed = 0;
    for (int i = 0; i < PIXELS; i++)
        dimmed += both->at[i / SIDE][i % SIDE][0] < 0.95f * clear->at[i / SIDE][i % SIDE][0];
    assert_true(total_light(smoke) > 0);
    assert_true(dimmed > 20);
}

static void a_larger_field_is_no_more_work_and_a_lower_quality_is_less(void **state)
{
    (void)state;
    show_only(FFL_PART_EMBERS | FFL_PART_SMOKE);
    look_at(0, 4, 0, 10, 2, 10);
    const ffl_material material = flame_material(rig.world);
    const ffl_draw_stats small = stats_of_field(0, 100, material);
    const ffl_draw_stats large = stats_of_field(100, 200, material);
    assert_true(small.embers == large.embers && small.smoke_puffs == large.smoke_puffs);
    assert_between(large.embers, 100, 3000);
    assert_between(large.smoke_puffs, 100, 1500);
    assert_int_equal(large.draw_calls, 2);
    const long made = allocations.made;
    rig.view.quality = FFL_QUALITY_LOW;
    assert_between(stats_of_field(0, 0, material).smoke_puffs, 1, large.smoke_puffs / 3.0);
    rig.view.quality = FFL_QUALITY_LOWEST;
    assert_int_equal(stats_of_field(0, 0, material).smoke_puffs, 0);
    assert_int_equal(allocations.made, made);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GL_TEST(a_procedural_flame_stands_on_its_foot_and_reads_from_overhead),
        GL_TEST(tongues_widen_a_fire),
        GL_TEST(the_flame_breathes_with_its_light),
        GL_TEST(wind_and_motion_lean_flame_embers_and_smoke),
        GL_TEST(culling_keeps_all_that_blows_into_view),
        GL_TEST(a_narrow_view_shows_all_that_a_wide_one_does),
        GL_TEST(a_plain_fire_sheds_square_embers_of_one_texel_with_no_clock),
        GL_TEST(smoke_darkens_the_day_and_trails_for_five_seconds),
        GL_TEST(a_bed_cools_through_red_to_black),
        GL_TEST(a_flame_can_fade_as_a_wall_hides_its_source),
        GL_TEST(the_picture_repeats_each_minute_anywhere_and_fog_hides_it),
        GL_TEST(every_part_fades_out_towards_the_draw_distance),
        GL_TEST(smoke_dims_a_flame_behind_it),
        GL_TEST(a_larger_field_is_no_more_work_and_a_lower_quality_is_less),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
