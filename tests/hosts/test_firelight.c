/* A game's light on a host's surfaces, by the pass and by the GLSL function. */
#include "hosts/block_painter.h"
#include "lights/scatter.h"

static const conventions eight_bit = {
    .target = {.color = GL_RGBA8}, .encoding = FFL_ENCODING_SRGB, .eye = {19, 6, 25}, .aim = {16, 1, 16}};
static const conventions from_above = {.eye = {16, 9, 16.001f}, .aim = {16, 0, 16}};

static void hold_torch(host *land, double x, double y, double z)
{
    assert_ok(
        ffl_game_set_entity(land->game, 1, &(ffl_entity){{x, y, z}, .held = TORCH, .hand = IN_THE_MIDDLE}));
}

static host *yard(void)
{
    host *land = host_new(SINGLE_PLAYER);
    build(land, BOX(13, 1, 14, 5, 2, 1), STONE);
    set(land, 18, 1, 18, STONE);
    set(land, 15, 1, 17, TORCH);
    hold_torch(land, 20.3, 2, 16.6);
    play(land, 3);
    return land;
}

static void beside_a_burning_tree_the_ground_does_not_clip(void **state)
{
    (void)state;
    static const float grounds[][3] = {{0.12f, 0.35f, 0.05f}, {0.75f, 0.65f, 0.35f}, {0.85f, 0.85f, 0.85f}};
    host *land = host_new(SINGLE_PLAYER);
    build(land, BOX(14, 3, 14, 5, 3, 5), LEAVES);
    build(land, BOX(16, 1, 16, 1, 4, 1), PLANKS);
    for (int i = 0; i < 5 * 5 * 5; i++)
        if (land->blocks[14 + i / 25][1 + i / 5 % 5][14 + i % 5] != AIR)
            assert_ok(ffl_game_ignite(land->game, AT(14 + i % 5, 1 + i / 5 % 5, 14 + i / 25)));
    play(land, 3);
    block_painter painter = painter_start(land, eight_bit, FFL_PART_LIGHT | FFL_PART_FLICKER);
    for (int test = 0; test < 18; test++) {
        const bool is_day = test % 2;
        painter.ambient = is_day ? 1 : 0.04f;
        painter.lighting = (ffl_lighting)(test / 2 % 3);
        memcpy(painter.albedo, grounds[test / 6], sizeof painter.albedo);
        const picture *plain = without_fire(&painter), *lit = with_fire(&painter);
        double ground = 0, clipped = 0, warmth = 0;
        for (int i = PIXELS / 2; i < PIXELS; i++) {
            const float *was = plain->at[i / SIDE][i % SIDE], *now = lit->at[i / SIDE][i % SIDE];
            ground += was[3];
            clipped += was[3] > 0 && fmaxf(fmaxf(now[0], now[1]), now[2]) >= 1;
            warmth += (now[0] - now[2]) - (was[0] - was[2]);
        }
        assert_between(clipped / ground, 0, 0.01);
        assert_between(warmth / ground, is_day ? 0.002 : 0.02, is_day ? 0.15 : 0.7);
        free_last_picture();
        free_last_picture();
    }
    painter_stop(&painter);
}

/* Of the ground, as from_above shows it. */
static const float *pixel_over(const picture *shot, double x, double z)
{
    const double scale = SIDE / 2.0 / (8.5 * tan(0.5235988));
    return shot->at[(int)(SIDE / 2.0 + scale * (z - 16))][(int)(SIDE / 2.0 + scale * (x - 16))];
}

static void the_three_ways_agree(void **state)
{
    (void)state;
    host *land = host_new(SINGLE_PLAYER);
    set(land, 16, 4, 16, TORCH);
    play(land, 3);
    block_painter painter = painter_start(land, from_above, FFL_PART_LIGHT | FFL_PART_FLICKER);
    assert_ok(ffl_world_set_full_flicker(ffl_game_get_info(land->game).world, true));
    double dimmest = 1, brightest = 0;
    for (int frame = 0; frame < 12; frame++) {
        update(land, 1);
        painter.lighting = FFL_LIGHTING_HOST;
        const picture *by_function = with_fire(&painter);
        painter.lighting = FFL_LIGHTING_ADD;
        const picture *by_pass = with_fire(&painter);
        for (int away = 0; away < 2; away++) { /* where the ground faces the torch */
            ffl_block_light light;
            assert_ok(
                ffl_game_get_light(land->game, (double[3]){16 + away, 0.52, 16}, painter.ambient, &light));
            for (int channel = 0; channel < 2; channel++) {
                const double added = pixel_over(by_function, 16 + away, 16)[channel] / 0.2 - painter.ambient;
                assert_near(added / light.color[channel], 1, 0.03);
                /* The pass cannot know how pale a surface is, and aims at a pale one. */
                assert_between((pixel_over(by_pass, 16 + away, 16)[channel] / 0.2 - painter.ambient) / added,
                               2, 2.4);
            }
        }
        dimmest = fmin(dimmest, pixel_over(by_pass, 16, 16)[0]);
        brightest = fmax(brightest, pixel_over(by_pass, 16, 16)[0]);
        free_last_picture();
        free_last_picture();
    }
    assert_true(brightest > 1.2 * dimmest);
    painter_stop(&painter);
}

static void the_grid_leaves_no_dots_on_slabs_or_snow(void **state)
{
    (void)state;
    host *land = host_new(SINGLE_PLAYER);
    set(land, 16, 4, 16, TORCH);
    play(land, 3);
    block_painter painter =
        painter_start(land, (conventions){.eye = {18, 6, 19}, .aim = {16, 1, 16}}, FFL_PART_LIGHT);
    for (int test = 0; test < 4; test++) {
        painter.lift = test % 2 ? 0.5f : 0.125f;
        painter.gl.uses.target.samples = test / 2 * 4;
        context_retarget(&painter.gl.gl, painter.gl.uses.target);
        engine_aim(&painter.gl);
        const picture *lit = with_fire(&painter);
        assert_true(lit->at[SIDE / 2][SIDE / 2][0] > 0.05);
        int dots = 0;
        for (int y = 0; y < SIDE; y++)
            for (int x = 1; x < SIDE - 1; x++)
                dots +=
                    fabsf(2 * lit->at[y][x][0] / (lit->at[y][x - 1][0] + lit->at[y][x + 1][0]) - 1) > 0.05f;
        assert_int_equal(dots, 0);
    }
    painter_stop(&painter);
}

static void over_baked_light_the_pass_adds_colour_and_not_brightness(void **state)
{
    (void)state;
    host *land = host_new(SINGLE_PLAYER);
    set(land, 16, 1, 16, TORCH);
    play(land, 3);
    block_painter painter = painter_start(land, from_above, FFL_PART_LIGHT);
    painter.lighting = FFL_LIGHTING_TINT;
    painter.albedo[0] = painter.albedo[1] = painter.albedo[2] = 8; /* 0.4, at night */
    const float *lit = pixel_over(with_fire(&painter), 17, 16);
    assert_true(lit[0] > 1.4 * lit[1] && lit[1] > 1.4 * lit[2]);
    assert_between(0.2126 * lit[0] + 0.7152 * lit[1] + 0.0722 * lit[2], 0.28, 0.4);
    painter_stop(&painter);
}

static void a_held_torch_casts_a_shadow_and_moves_with_no_steps(void **state)
{
    (void)state;
    host *land = host_new(SINGLE_PLAYER);
    block_painter painter = painter_start(land, from_above, FFL_PART_LIGHT);
    painter.lighting = FFL_LIGHTING_HOST;
    painter.ambient = 0;
    double last = 0;
    for (int step = -2; step <= 40; step++) {
        hold_torch(land, 14 + 0.05 * fmax(step, 0), 1.5, 16);
        play(land, 1);
        const double light = pixel_over(with_fire(&painter), 20, 16)[0];
        free_last_picture();
        if (step > 0)
            assert_between(light / last, 1.005, 1.04);
        last = light;
    }
    build(land, BOX(18, 1, 15, 1, 2, 3), STONE);
    const picture *shot = with_fire(&painter);
    assert_between(pixel_over(shot, 20, 16)[0] / last, 0.02, 0.4);
    assert_near(pixel_over(shot, 12, 16)[0] / last, 1, 0.03);
    painter_stop(&painter);
}

static void a_view_after_edits_and_walking_equals_one_built_afresh(void **state)
{
    (void)state;
    host *land = yard();
    block_painter painter = painter_start(land, eight_bit, FFL_PART_LIGHT | FFL_PART_FLICKER);
    uint32_t seed = 3;
    for (int frame = 0; frame < 120; frame++) {
        const int id = (int[]){STONE, STONE, AIR, AIR, TORCH}[frame % 5];
        const int x = 10 + (int)(12 * next_random(&seed)), z = 10 + (int)(12 * next_random(&seed));
        build(land, BOX(x, 1, z, id == AIR ? 3 : 1, id == TORCH ? 1 : 2, id == TORCH ? 1 : 2), id);
        hold_torch(land, 10 + 0.1 * frame, 3.5, 20);
        painter_aim(&painter, XYZ(19, 7, 84.5f - 0.5f * (float)frame), eight_bit.aim);
        update(land, 1);
        const ffl_view view = painter_view(&painter);
        assert_ok(ffl_game_draw(land->game, &view));
    }
    play(land, 6);
    const picture *edited = with_fire(&painter);
    assert_same_picture(with_fire(&painter), edited, 0);
    assert_true(pixels_apart(without_fire(&painter), edited, 0.05) > PIXELS / 3);
    const long held = allocations.live;
    for (int idle = 0; idle < 700; idle++) /* light that no view uses is given back */
        update(land, 0);
    assert_true(allocations.live < held - 50);
    /* Its tiles now lie elsewhere in the texture, where a filter's weights round otherwise. */
    assert_same_picture(with_fire(&painter), edited, 1.5 / 255);
    painter_stop(&painter);
}

static void the_light_is_the_same_under_every_convention(void **state)
{
    (void)state;
    static const conventions all[] = {
        {.target.textures = true},
        {.reversed_depth = true, .depth_from_zero = true, .infinite_far = true},
        {.node_size = 10, .left_handed = true, .one_matrix = true},
        {.top_down = true, .target.margin = 9},
        {.upside_down = true, .reversed_depth = true},
        {.target.samples = 4},
        {.target.depth = GL_DEPTH_COMPONENT16},
        {.target = {.textures = true, .depth = GL_DEPTH32F_STENCIL8, .margin = 5}}};
    conventions uses = {.eye = {19, 6, 25}, .aim = {16, 1, 16}};
    block_painter painter = painter_start(yard(), uses, FFL_PART_LIGHT | FFL_PART_FLICKER);
    const picture *references[2];
    for (int way = 0; way < 2; way++) {
        painter.lighting = way ? FFL_LIGHTING_HOST : FFL_LIGHTING_ADD;
        references[way] = with_fire(&painter);
        assert_true(pixels_changed_by_fire(&painter, 0.01) > PIXELS / 4);
    }
    for (size_t i = 0; i < 2 * COUNT_TO_RUN(all, 5); i++) {
        if (!driver_allows(all[i / 2]))
            continue;
        painter.gl.uses = all[i / 2];
        context_retarget(&painter.gl.gl, all[i / 2].target);
        painter_aim(&painter, uses.eye, uses.aim);
        painter.lighting = i % 2 ? FFL_LIGHTING_HOST : FFL_LIGHTING_ADD;
        /* Samples soften the outlines, and a coarse depth cannot tell the faces apart at an edge. */
        const bool blurs = all[i / 2].target.samples || all[i / 2].target.depth == GL_DEPTH_COMPONENT16;
        assert_between(pixels_apart(with_fire(&painter), references[i % 2], 0.01), 0,
                       blurs ? 0.02 * PIXELS : 0.001 * PIXELS);
        free_last_picture();
    }
    painter_stop(&painter);
}

static void the_light_is_the_same_far_from_the_origin(void **state)
{
    (void)state;
    enum {
        FAR = 1 << 24
    };
    host *land = yard();
    assert_ok(ffl_game_set_entity(land->game, 1, NULL));
    assert_ok(ffl_game_load_chunk(
        land->game, &(ffl_chunk_desc){*BOX(FAR, 0, -FAR, LAND, LAND, LAND), land->blocks, .id_size = 1}));
    assert_ok(ffl_game_set_block(land->game, AT(FAR + 15, 1, 17 - FAR), TORCH, 1));
    play(land, 6);
    block_painter painter = painter_start(land, eight_bit, FFL_PART_LIGHT);
    for (int way = 0; way < 2; way++) {
        painter.lighting = way ? FFL_LIGHTING_HOST : FFL_LIGHTING_ADD;
        painter.gl.view.origin[0] = painter.gl.view.origin[2] = 0;
        const picture *near = with_fire(&painter);
        painter.gl.view.origin[0] = FAR;
        painter.gl.view.origin[2] = -FAR;
        assert_same_picture(with_fire(&painter), near, 1.5 / 255);
        assert_true(pixels_changed_by_fire(&painter, 0.02) > PIXELS / 8);
    }
    painter_stop(&painter);
}

static void binding_needs_a_program_that_reads_the_light_and_leaves_it_current(void **state)
{
    (void)state;
    host *land = yard();
    const block_painter painter = painter_start(land, eight_bit, FFL_PART_LIGHT);
    ffl_view view = painter_view(&painter);
    assert_refused(ffl_game_bind_light(land->game, &view), FFL_ERROR_ORDER, "no program is current");
    glUseProgram(painter.programs[0]);
    assert_refused(ffl_game_bind_light(land->game, &view), FFL_ERROR_ORDER, "reads no firelight");
    glUseProgram(painter.programs[1]);
    glActiveTexture(GL_TEXTURE3);
    assert_ok(ffl_game_bind_light(land->game, &view));
    assert_int_equal(gl_integer(GL_CURRENT_PROGRAM), painter.programs[1]);
    assert_int_equal(gl_integer(GL_ACTIVE_TEXTURE), GL_TEXTURE3);
    assert_int_equal(gl_integer(GL_DRAW_FRAMEBUFFER_BINDING), painter.gl.gl.framebuffer);
    glActiveTexture(GL_TEXTURE0 + FFL_LIGHT_UNIT);
    const GLint atlas = gl_integer(GL_TEXTURE_BINDING_2D);
    assert_ok(ffl_game_draw(land->game, &view)); /* whose pass borrows the unit */
    assert_true(atlas != 0 && gl_integer(GL_TEXTURE_BINDING_2D) == atlas);
    assert_int_equal(gl_integer(GL_ACTIVE_TEXTURE), GL_TEXTURE0 + FFL_LIGHT_UNIT);
    view.lighting = (ffl_lighting)3;
    assert_refused(ffl_game_draw(land->game, &view), FFL_ERROR_INVALID_ARGUMENT, "lighting");
    painter_stop(&painter);
}

static void whichever_allocation_fails_a_second_draw_is_right(void **state)
{
    (void)state;
    host *land = yard();
    block_painter painter = painter_start(land, eight_bit, FFL_PART_LIGHT);
    const picture *reference = with_fire(&painter);
    const ffl_view view = painter_view(&painter);
    int refusals = 0;
    for (long refused = 1;; refused += 1 + refused / 4) {
        for (int idle = 0; idle < 700; idle++)
            update(land, 0);
        allocations.fail_at = allocations.made + refused;
        const ffl_result result = ffl_game_draw(land->game, &view);
        if (result == FFL_OK)
            break;
        assert_refused(result, FFL_ERROR_OUT_OF_MEMORY, "could not allocate");
        assert_same_picture(with_fire(&painter), reference, 0);
        free_last_picture();
        refusals++;
    }
    allocations.fail_at = 0;
    assert_true(refusals > 15);
    painter_stop(&painter);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        PAINTER_TEST(beside_a_burning_tree_the_ground_does_not_clip),
        PAINTER_TEST(the_three_ways_agree),
        PAINTER_TEST(the_grid_leaves_no_dots_on_slabs_or_snow),
        PAINTER_TEST(over_baked_light_the_pass_adds_colour_and_not_brightness),
        PAINTER_TEST(a_held_torch_casts_a_shadow_and_moves_with_no_steps),
        PAINTER_TEST(a_view_after_edits_and_walking_equals_one_built_afresh),
        PAINTER_TEST(the_light_is_the_same_under_every_convention),
        PAINTER_TEST(the_light_is_the_same_far_from_the_origin),
        PAINTER_TEST(binding_needs_a_program_that_reads_the_light_and_leaves_it_current),
        PAINTER_TEST(whichever_allocation_fails_a_second_draw_is_right),
    };
    return run_on_driver(tests, argc, argv);
}
