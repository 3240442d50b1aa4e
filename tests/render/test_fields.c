/* A field is thinned, merged and halved, and must still look as all its cards would. */
#include "render/art_alone.h"

/* Dense at the foot and ragged above, as games' fire is. */
static ffl_material game_like_material(void)
{
    const canvas art = canvas_new(16, 16);
    for (uint32_t i = 0; i < 256; i++)
        if ((i * 2654435761U >> 16) % 100 < 5 + 7 * (i / 16))
            canvas_fill(art, (int)i % 16, (int)i / 16, 1, 1,
                        i / 16 > 10 ? YELLOW
                        : i % 3     ? ORANGE
                                    : DARK_RED);
    return material_new(rig.world, art, STILL);
}

static void place_field(ffl_material material, int side)
{
    for (int z = 1; z <= side; z++)
        for (int x = -side / 2; x < side / 2; x++)
            (void)place(rig.world, material, ON_FLOOR, x, 0, -z);
}

/* Over a blue that the fire has little of, so that blue is what shows through. */
static const picture *draw_over_blue(bool untuned)
{
    rig.view.untuned = untuned;
    paint_clear(0, 0, 20);
    return draw_over();
}

/* The most that any block of 8 pixels lets through beyond what it should, from 0 to 1. */
static double largest_hole(const picture *tuned, const picture *exact)
{
    double most = 0;
    for (int y = 0; y < SIDE; y += 8)
        for (int x = 0; x < SIDE; x += 8)
            most = fmax(most, (light_in(tuned, x, y, 8, 8, 2) - light_in(exact, x, y, 8, 8, 2)) / (64 * 20));
    return most;
}

static void a_field_has_no_holes_from_any_side(void **state)
{
    (void)state;
    static const float eyes[][6] = {{0, 0.8f, 2.2f, 0, 0, -3},  {0.3f, 0.3f, -20.2f, 5, 0, -22},
                                    {-30, 3, -20, 0, 0, -24},   {0, 12, 6, 0, 0, -20},
                                    {0.1f, 45, -24, 0, 0, -24}, {30, 60, 40, 0, 0, -24},
                                    {0, -6, 8, 0, 0, -20}};
    place_field(game_like_material(), 48);
    rig.view.parts_off = FFL_PART_SHIMMER;
    for (size_t i = 0; i < COUNT_OF(eyes); i++) {
        look_at(eyes[i][0], eyes[i][1], eyes[i][2], eyes[i][3], eyes[i][4], eyes[i][5]);
        const picture *exact = draw_over_blue(true), *tuned = draw_over_blue(false);
        /* From straight above the cards are slivers, which hit or miss the pixels by turns. */
        assert_between(largest_hole(tuned, exact), 0, eyes[i][1] == 45 ? 0.3 : 0.2);
        assert_near(light_in(tuned, 0, 0, SIDE, SIDE, 0) / light_in(exact, 0, 0, SIDE, SIDE, 0), 1, 0.05);
    }
}

/* The most that a block of 8 pixels changes its cover between two frames, beyond what it should: 0 to 1. */
static double largest_pop(const picture *tuned[2], const picture *exact[2])
{
    double most = 0;
    for (int block = 0; block < PIXELS / 64; block++) {
        const int x = block % (SIDE / 8) * 8, y = block / (SIDE / 8) * 8;
        double errors[2];
        for (int i = 0; i < 2; i++)
            errors[i] = (light_in(tuned[i], x, y, 8, 8, 2) - light_in(exact[i], x, y, 8, 8, 2)) / (64 * 20);
        most = fmax(most, fabs(errors[1] - errors[0]));
    }
    return most;
}

/* From where squares of four nodes are merged, to the field's edge. */
static void nothing_pops_as_the_camera_walks_up_to_a_field(void **state)
{
    (void)state;
    place_field(game_like_material(), 16);
    rig.view.parts_off = FFL_PART_SHIMMER;
    picture *earlier[2] = {picture_new(), picture_new()};
    uint32_t first_quads = 0;
    for (int step = 0; step < 64; step++) {
        const float distance = 90 * powf(0.945f, (float)step);
        look_at(0.3f, 0.6f + 0.15f * distance, distance, 0, 0, -4);
        const picture *exact[2] = {earlier[0], draw_over_blue(true)},
                      *tuned[2] = {earlier[1], draw_over_blue(false)};
        /* Single fires turn into cards, and an edge may move by two pixels. A frame of most art changes more.
         */
        if (step > 0)
            assert_between(largest_pop(tuned, exact), 0, 0.3);
        first_quads = step == 0 ? ffl_renderer_stats(rig.renderer).quads : first_quads;
        *earlier[0] = *exact[1];
        *earlier[1] = *tuned[1];
        free_last_picture();
        free_last_picture();
    }
    assert_true(first_quads == 16 && ffl_renderer_stats(rig.renderer).quads > 16 * 16);
}

static long fragments_of_a_draw(void)
{
    GLuint query = 0, count = 0;
    (void)draw_on_black(); /* which takes the impostors' pictures */
    glGenQueries(1, &query);
    glBeginQuery(GL_SAMPLES_PASSED, query);
    assert_ok(ffl_draw(rig.renderer, &rig.view));
    glEndQuery(GL_SAMPLES_PASSED);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &count);
    glDeleteQueries(1, &query);
    return (long)count;
}

static void fires_behind_others_lose_their_feet_until_those_go_or_dwindle(void **state)
{
    (void)state;
    const ffl_material material = game_like_material();
    ffl_fire fires[64];
    for (int i = 0; i < 64; i++) {
        const int row = i / 8;
        fires[i] = place(rig.world, material, ON_FLOOR, i % 8, 0, 7 - row);
    }
    look_at(3.5f, 0, 10, 3.5f, 0, 0);
    rig.view.parts_off = FFL_PART_SHIMMER;
    const long thinned = fragments_of_a_draw();
    for (int i = 0; i < 16; i++)
        assert_ok(ffl_fire_set_intensity(rig.world, fires[i], 0.01f));
    const picture *exact = draw_over_blue(true), *tuned = draw_over_blue(false);
    assert_between(largest_hole(tuned, exact), 0, 0.2);
    for (int i = 0; i < 64; i++) { /* a hair off their nodes, they screen nothing */
        const int row = i / 8;
        assert_ok(ffl_fire_set_intensity(rig.world, fires[i], 1));
        assert_ok(ffl_fire_move(rig.world, fires[i], (double[3]){i % 8, 1e-4, 7 - row}, NULL));
    }
    assert_between((double)thinned / (double)fragments_of_a_draw(), 0.5, 0.9);
}

static void a_far_field_costs_by_its_pixels_and_keeps_its_light(void **state)
{
    (void)state;
    place_field(game_like_material(), 64);
    for (int octave = 0; octave < 3; octave++) {
        look_at(0, (float)(50 << octave), (float)(50 << octave), 0, 0, -32);
        rig.view.projection[10] = -1; /* no far plane */
        rig.view.untuned = true;
        const double exact = total_light(draw_on_black());
        rig.view.untuned = false;
        assert_near(total_light(draw_on_black()) / exact, 1, 0.15);
        const ffl_draw_stats stats = ffl_renderer_stats(rig.renderer);
        assert_int_equal(stats.fires, 64 * 64);
        assert_between(stats.quads, 64, 64 * 64 / 4 >> 2 * octave);
    }
}

/* The steepest step in green along a row. */
static double sharpest_edge(const picture *shot, int y)
{
    double most = 0;
    for (int x = 1; x < SIDE; x++)
        most = fmax(most, fabs((double)(shot->at[y][x][1] - shot->at[y][x - 1][1])));
    return most;
}

static void halved_flames_keep_the_edges_of_their_texels(void **state)
{
    (void)state;
    const canvas art = canvas_new(16, 16);
    for (int x = 0; x < 16; x++)
        canvas_fill(art, x, 0, 1, 16, x % 2 ? YELLOW : DARK_RED);
    const ffl_material material = material_new(rig.world, art, STILL);
    const ffl_shape quad = quad_shape(rig.world);
    for (int i = 0; i < 400; i++)
        (void)place(rig.world, material, quad, 0, 0, 0);
    double sharpness = 0;
    for (int shift = 0; shift < 4; shift++) {
        look_at(0.002f * (float)shift, 0, 0.83f, 0.002f * (float)shift, 0, 0);
        rig.view.untuned = true;
        const double exact = sharpest_edge(draw_on_black(), SIDE / 2);
        rig.view.untuned = false;
        sharpness += sharpest_edge(draw_on_black(), SIDE / 2) / exact / 4;
        assert_true(ffl_renderer_stats(rig.renderer).reduced_quads > 0);
    }
    assert_between(sharpness, 0.85, 1.2); /* a bilinear filter gives a half */
}

static void a_turned_fire_and_one_of_any_size_are_impostors_too(void **state)
{
    (void)state;
    const ffl_material material = flame_material(rig.world);
    rig.view.parts_off = FFL_PART_FLICKER;
    for (int i = 0; i < 40; i++) {
        const float c = cosf((float)i), s = sinf((float)i),
                    turn[16] = {c, 0, s, 0, 0, 1, 0, 0, -s, 0, c, 0, 0, 0, 0, 1};
        const int row = i / 8;
        const ffl_fire_desc desc = {.material = material,
                                    .shape.visual_scale = 0.8f + 0.02f * (float)i,
                                    .position = {3 * (i % 8) - 10, 3 * row - 6, 0},
                                    .transform = turn};
        assert_ok(ffl_fire_place(rig.world, &desc, NULL));
    }
    look_at(0, 0, 50, 0, 0, 0);
    const double light = total_light(draw_on_black());
    assert_int_equal(ffl_renderer_stats(rig.renderer).quads, 40);
    rig.view.untuned = true;
    assert_near(light / total_light(draw_on_black()), 1, 0.15);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ART_TEST(a_field_has_no_holes_from_any_side),
        ART_TEST(nothing_pops_as_the_camera_walks_up_to_a_field),
        ART_TEST(fires_behind_others_lose_their_feet_until_those_go_or_dwindle),
        ART_TEST(a_far_field_costs_by_its_pixels_and_keeps_its_light),
        ART_TEST(halved_flames_keep_the_edges_of_their_texels),
        ART_TEST(a_turned_fire_and_one_of_any_size_are_impostors_too),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
