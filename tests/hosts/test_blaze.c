#include "block_painter.h"

#define BLAZE_PARTS (FFL_PART_FLAME | FFL_PART_HALO | FFL_PART_SMOKE | FFL_PART_EMBERS | FFL_PART_BLAZE)

static void light_planks(host *land, const ffl_spread_box *box, double seconds)
{
    build(land, box, PLANKS);
    for (int i = 0; i < box->size[0] * box->size[1]; i++)
        assert_ok(ffl_game_ignite(
            land->game, AT(box->min[0] + i % box->size[0], box->min[1] + i / box->size[0], box->min[2])));
    play(land, seconds);
}

static void engines_of_any_convention_draw_the_same_blaze(void **state)
{
    (void)state;
    const conventions all[] = {{.lent_stencil_bits = 0},
                               {.target = {.depth = GL_DEPTH_COMPONENT24, .margin = 9}},
                               {.target.depth = GL_DEPTH_COMPONENT32F,
                                .depth_from_zero = true,
                                .reversed_depth = true,
                                .infinite_far = true},
                               {.left_handed = true},
                               {.top_down = true},
                               {.node_size = 10, .one_matrix = true}};
    const picture *first = NULL;
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        if (!driver_allows(all[i]))
            continue;
        host *land = host_new(SINGLE_PLAYER);
        light_planks(land, BOX(12, 1, 16, 8, 4, 1), 8);
        block_painter painter = painter_start(land, all[i], BLAZE_PARTS);
        painter_aim(&painter, XYZ(19, 4, 34), XYZ(16, 7, 16));
        const picture *shot = with_fire(&painter);
        const ffl_draw_stats stats = ffl_renderer_stats(ffl_game_get_info(land->game).renderer);
        assert_true(stats.tongues && stats.billows && stats.charred_blocks);
        assert_between(pixels_apart(shot, without_fire(&painter), 0.1), 4000, PIXELS);
        first = first ? first : shot;
        /* A pixel on the border of two texels may take either. */
        assert_between(pixels_apart(shot, first, 0.05), 0, 60);
        painter_stop(&painter);
    }
}

static double brightest_red(const picture *shot)
{
    float most = 0;
    for (int y = 96; y < 160; y++)
        for (int x = 96; x < 160; x++)
            most = fmaxf(most, shot->at[y][x][0]);
    return most;
}

static double middle_blue(const picture *shot)
{
    return light_in(shot, 96, 96, 64, 64, 2) / (64 * 64);
}

static void faces_char_glow_in_cracks_that_creep_and_cool(void **state)
{
    (void)state;
    host *land = host_new(SINGLE_PLAYER);
    light_planks(land, BOX(14, 1, 16, 5, 5, 1), 1);
    block_painter painter = painter_start(land, (conventions){0}, FFL_PART_CHAR);
    painter.ambient = 1;
    painter_aim(&painter, XYZ(16, 3, 21), XYZ(16, 3, 16));
    assert_between(middle_blue(with_fire(&painter)), 0.15, 0.2);
    play(land, 9);
    const picture *hot = with_fire(&painter);
    assert_between(middle_blue(hot), 0, 0.06);
    assert_between(brightest_red(hot), 0.4, 3);
    play(land, 1);
    assert_between(pixels_apart(with_fire(&painter), hot, 0.1), 200, PIXELS / 4.0);
    assert_ok(ffl_game_douse(land->game, ALL_LAND));
    play(land, 2);
    assert_between(brightest_red(with_fire(&painter)), 0.25, 3);
    play(land, 15);
    const picture *cold = with_fire(&painter);
    assert_true(brightest_red(cold) <= 0.2 && middle_blue(cold) < 0.06);
    set(land, 16, 3, 16, PLANKS);
    assert_near(with_fire(&painter)->at[128][128][2], 0.2, 0.001);
    painter_stop(&painter);
}

static void char_is_in_the_blocks_texels_and_only_on_what_the_host_drew(void **state)
{
    (void)state;
    for (int texels = 0; texels <= 4; texels += 4) {
        host *land = host_new((ffl_game_desc){.block_texels = texels});
        light_planks(land, BOX(14, 1, 16, 5, 5, 1), 5);
        block_painter painter = painter_start(land, (conventions){0}, FFL_PART_CHAR);
        painter.ambient = 1;
        painter_aim(&painter, XYZ(16, 3, 18), XYZ(16, 3, 16));
        const float *clip = painter.gl.clip_from_node;
        const double pixels_a_node = SIDE / 2.0 * fabsf(clip[0]) / 1.5, across = texels ? texels : 16;
        const picture *shot = with_fire(&painter);
        int steps = 0;
        for (int i = 1; i < PIXELS; i++) {
            const int x = i % SIDE, y = i / SIDE;
            if (x == 0 || fabsf(shot->at[y][x][0] - shot->at[y][x - 1][0]) < 0.005f)
                continue;
            const double texel = ((x - SIDE / 2.0) / pixels_a_node + 0.5) * across;
            assert_near((texel - round(texel)) * pixels_a_node / across, 0, 0.51);
            steps++;
        }
        assert_true(steps > 300);
        /* As a host that digs with no word to its burn. */
        for (int y = 1; y < 6; y++)
            memset(&land->blocks[16][y][14], AIR, 5);
        painter_aim(&painter, XYZ(18, 4, 21), XYZ(16, 1, 16));
        /* Where its faces met the ground, the two have one depth. */
        assert_between(pixels_changed_by_fire(&painter, 0), 0, 10);
        painter_stop(&painter);
    }
}

static void a_blaze_under_a_roof_changes_no_pixel_outside(void **state)
{
    (void)state;
    for (int height = 1; height <= 4; height++) {
        host *land = host_new(SINGLE_PLAYER);
        build(land, BOX(11, 1, 11, 10, height + 1, 10), STONE);
        build(land, BOX(12, 1, 12, 8, height, 8), EVERLASTING_FIRE);
        play(land, 6);
        block_painter painter = painter_start(land, (conventions){0}, BLAZE_PARTS);
        for (int side = 0; side < 8; side++) {
            play(land, 0.25);
            painter_aim(&painter, XYZ(16 + 14 * cosf((float)side), 8, 16 + 14 * sinf((float)side)),
                        XYZ(16, 4, 16));
            assert_int_equal(pixels_changed_by_fire(&painter, 0), 0);
        }
        build(land, BOX(12, height + 1, 12, 8, 1, 8), AIR);
        play(land, 4);
        assert_between(pixels_changed_by_fire(&painter, 0.1), 5000, PIXELS);
        painter_stop(&painter);
    }
}

static void coals_follow_the_ground(void **state)
{
    (void)state;
    host *land = host_new(SINGLE_PLAYER);
    build(land, BOX(16, 1, 16, 1, 3, 1), STONE);
    assert_ok(ffl_game_add_coals(land->game, AT(16, 4, 16), 0));
    play(land, 1);
    block_painter painter = painter_start(land, (conventions){0}, FFL_PART_BED);
    painter.ambient = 1;
    painter_aim(&painter, XYZ(16, 8, 19), XYZ(16, 3.5f, 16));
    /* On a pillar, none hangs in the air: every pixel that it changes is the pillar's. */
    const picture *plain = without_fire(&painter), *shot = with_fire(&painter);
    for (int i = 0; i < PIXELS; i++)
        if (plain->at[i / SIDE][i % SIDE][3] > 0)
            assert_memory_equal(plain->at[i / SIDE][i % SIDE], shot->at[i / SIDE][i % SIDE],
                                sizeof(float[3]));
    const int on_pillar = pixels_apart(plain, shot, 0.01);
    assert_between(on_pillar, 500, PIXELS);
    build(land, BOX(15, 1, 15, 3, 2, 3), STONE);
    assert_between((double)pixels_changed_by_fire(&painter, 0.01) / on_pillar, 1.3, 3);
    painter_stop(&painter);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        PAINTER_TEST(engines_of_any_convention_draw_the_same_blaze),
        PAINTER_TEST(faces_char_glow_in_cracks_that_creep_and_cool),
        PAINTER_TEST(char_is_in_the_blocks_texels_and_only_on_what_the_host_drew),
        PAINTER_TEST(a_blaze_under_a_roof_changes_no_pixel_outside),
        PAINTER_TEST(coals_follow_the_ground),
    };
    return run_on_driver(tests, argc, argv);
}
