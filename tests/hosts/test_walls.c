/* Light, smoke and embers keep to their side of a wall. */
#include "hosts/block_painter.h"

enum {
    SMOKE = FFL_PART_SMOKE,
    EMBERS = FFL_PART_EMBERS,
    LIGHT = FFL_PART_LIGHT
};

/* Its blocks touch only at their edges. It lies across the borders of four chunks. */
static void build_diamond(host *land, int radius, int id)
{
    for (int i = 0; i < 7 * 7 * 7; i++) {
        const int x = i % 7 - 3, y = i / 7 % 7 - 3, z = i / 49 - 3;
        if (abs(x) + abs(y) + abs(z) == radius)
            set(land, 15 + x, 4 + y, 16 + z, id);
        /* The painter gets no inner faces: on a joint they tie in depth with the outer ones, and may show. */
        if (abs(x) + abs(y) + abs(z) < radius)
            land->blocks[16 + z][4 + y][15 + x] = (uint8_t)id;
    }
}

static int changes_from_all_sides(block_painter *painter)
{
    int count = 0;
    for (int side = 0; side < 16; side++) {
        const float turn = 0.39f * (float)side + (side % 3 ? 0.2f : 0);
        painter_aim(painter, XYZ(15 + 7 * cosf(turn), side % 2 ? 9 : 1.5f, 16 + 7 * sinf(turn)),
                    XYZ(15, 4, 16));
        play(painter->land, 0.5);
        painter->lighting = side % 4 == 1   ? FFL_LIGHTING_HOST
                            : side % 4 == 2 ? FFL_LIGHTING_TINT
                                            : FFL_LIGHTING_ADD;
        count += pixels_changed_by_fire(painter, 0);
    }
    return count;
}

static void a_sealed_fire_changes_no_pixel_outside(void **state)
{
    (void)state;
    host *land = host_new(SINGLE_PLAYER);
    block_painter painter = painter_start(land, (conventions){0}, LIGHT | SMOKE | EMBERS);
    assert_ok(ffl_game_set_weather(land->game, &(ffl_spread_weather){.wind = {5, 2}}));
    for (int radius = 1; radius <= 3; radius++) {
        build_diamond(land, radius, STONE);
        set(land, 15, 4, 16, radius == 2 ? EVERLASTING_FIRE : CAMPFIRE);
        assert_ok(ffl_game_set_entity(
            land->game, 1,
            &(ffl_entity){{15.3, 4.1, 16.3}, .fireproof = true, .held = TORCH, .hand = IN_THE_MIDDLE}));
        play(land, 6);
        assert_int_equal(changes_from_all_sides(&painter), 0);
        build_diamond(land, radius, AIR);
    }
    assert_true(changes_from_all_sides(&painter) > PIXELS);
    painter_stop(&painter);
}

static void torches_under_the_turf_leave_the_ground_as_it_was(void **state)
{
    (void)state;
    host *land = host_new(SINGLE_PLAYER);
    build(land, BOX(0, 1, 0, LAND, 2, LAND), STONE);
    build(land, BOX(12, 1, 16, 8, 1, 1), TORCH);
    play(land, 6);
    const conventions uses = {.target = {.color = GL_RGBA8, .samples = 4}, .encoding = FFL_ENCODING_SRGB};
    block_painter painter = painter_start(land, uses, LIGHT | SMOKE | EMBERS);
    for (int away = 1; away < 40; away *= 3) {
        painter_aim(&painter, XYZ(16, 4, 16.2f + (float)away), XYZ(16, 2, 16));
        assert_int_equal(pixels_changed_by_fire(&painter, 0), 0);
    }
    set(land, 16, 2, 16, GLASS);
    assert_true(pixels_changed_by_fire(&painter, 0) > 100);
    painter_stop(&painter);
}

/* Summed over some seconds, in the left and the right half of the picture. */
static void measure_halves(block_painter *painter, uint32_t part, double changes[2])
{
    painter->parts_off = EVERY_PART & ~part;
    changes[0] = changes[1] = 0;
    const picture *plain = without_fire(painter);
    for (int frame = 0; frame < 8; frame++) {
        play(painter->land, 0.5);
        const picture *shot = with_fire(painter);
        for (int i = 0; i < PIXELS; i++)
            changes[i % SIDE >= SIDE / 2] +=
                fabsf(shot->at[i / SIDE][i % SIDE][0] - plain->at[i / SIDE][i % SIDE][0]);
        free_last_picture();
    }
    free_last_picture();
}

static void digging_one_block_lets_light_and_smoke_out_there(void **state)
{
    (void)state;
    static const int holes[][3] = {{13, 4, 16}, {19, 4, 16}, {12, 3, 16}, {20, 2, 16}};
    host *land = host_new(SINGLE_PLAYER);
    build(land, BOX(12, 1, 14, 9, 4, 5), STONE);
    build(land, BOX(13, 1, 15, 7, 3, 3), AIR);
    set(land, 16, 1, 16, CAMPFIRE);
    play(land, 6);
    block_painter painter =
        painter_start(land, (conventions){.eye = {16, 9, 28}, .aim = {16, 4, 16}}, LIGHT | SMOKE);
    assert_int_equal(pixels_changed_by_fire(&painter, 0), 0);
    for (size_t i = 0; i < 2 * COUNT_OF(holes); i++) {
        const int *hole = holes[i / 2], side = hole[0] > 16;
        double changes[2];
        set(land, hole[0], hole[1], hole[2], AIR);
        painter.ambient = i % 2 ? 1 : 0.05f;
        measure_halves(&painter, i % 2 ? SMOKE : LIGHT, changes);
        /* Light that has come out spreads over the roof, and so into the other half. */
        assert_between(changes[side], 1 + (i % 2 ? 20 : 2) * changes[!side], INFINITY);
        set(land, hole[0], hole[1], hole[2], STONE);
    }
    painter_stop(&painter);
}

/* Glass hides nothing, so all that is drawn shows. The eye is level with the ceiling. */
static void smoke_spreads_under_a_ceiling_and_embers_stop_at_it(void **state)
{
    (void)state;
    host *land = host_new(SINGLE_PLAYER);
    set(land, 16, 1, 16, CAMPFIRE);
    block_painter painter =
        painter_start(land, (conventions){.eye = {16, 2.5f, 24}, .aim = {16, 2.5f, 16}}, SMOKE | EMBERS);
    painter.ambient = 1;
    const picture *plain = without_fire(&painter);
    for (int test = 0; test < 4; test++) {
        const bool roofed = test >= 2, smokes = test % 2;
        build(land, BOX(6, 3, 6, 20, 1, 20), roofed ? GLASS : AIR);
        painter.parts_off = smokes ? EMBERS : SMOKE;
        int above = 0, below = 0, aside = 0;
        for (int frame = 0; frame < 24; frame++) {
            play(land, 0.75);
            const picture *shot = with_fire(&painter);
            for (int i = 0; i < PIXELS; i++) {
                const int x = i % SIDE, y = i / SIDE, changed = shot->at[y][x][0] != plain->at[y][x][0];
                *(y < SIDE / 2 ? &above : &below) += changed;
                aside += changed && y >= SIDE / 2 && abs(x - SIDE / 2) > 55; /* two nodes */
            }
            free_last_picture();
        }
        assert_true(below > 0);
        assert_int_equal(above > 0, !roofed);
        assert_int_equal(aside > 100, roofed && smokes);
    }
    painter_stop(&painter);
}

static void smoke_takes_the_colour_of_the_firelight_near_it(void **state)
{
    (void)state;
    ffl_block_type types[TYPE_COUNT];
    fill_types(types, true);
    types[TORCH].nature =
        (ffl_nature){.kind = FFL_KIND_TORCH, .without = FFL_WITHOUT_SMOKE, .color = {0, 0, 1}};
    host *land = host_new((ffl_game_desc){.types = types});
    set(land, 16, 1, 16, CAMPFIRE);
    block_painter painter =
        painter_start(land, (conventions){.eye = {16, 2, 22}, .aim = {16, 2, 16}}, SMOKE | LIGHT);
    double blue[2], unlit[2];
    for (int lit = 0; lit < 2; lit++) {
        set(land, 17, 3, 16, lit ? TORCH : AIR);
        play(land, 60); /* smoke repeats after a minute */
        painter.parts_off = LIGHT;
        unlit[lit] = total_light(with_fire(&painter));
        painter.parts_off = 0;
        const picture *shot = with_fire(&painter); /* its upper half is sky, with no red or blue */
        blue[lit] = light_in(shot, 0, 0, SIDE, SIDE / 2, 2) / light_in(shot, 0, 0, SIDE, SIDE / 2, 0);
    }
    assert_near(unlit[1], unlit[0], 0.01);
    assert_between(blue[1] / blue[0], 1.25, 10);
    painter_stop(&painter);
}

/* The engine's pane stands for a mob, which is no block. It comes forward through the smoke. */
static void smoke_fades_where_it_meets_a_surface(void **state)
{
    (void)state;
    host *land = host_new(SINGLE_PLAYER);
    set(land, 16, 1, 16, CAMPFIRE);
    play(land, 6);
    block_painter painter =
        painter_start(land, (conventions){.eye = {16, 2.2f, 20}, .aim = {16, 2.2f, 16}}, SMOKE);
    painter.ambient = 1;
    const ffl_view view = painter_view(&painter);
    double whole = 0, last = 0;
    for (int step = 0; step <= 200; step++) {
        engine_clear(&painter.gl);
        engine_draw_pane(&painter.gl, (pane){0, 32, 15 + 0.01f * (float)step, .color = {0, 0, 0, 1}});
        assert_ok(ffl_game_draw(land->game, &view));
        const double seen = light_in(engine_read(&painter.gl), 0, SIDE / 2 - 8, SIDE, 16, 0);
        free_last_picture();
        whole = step == 0 ? seen : whole;
        if (step > 0) /* a hard edge would take a whole puff in one step */
            assert_near(seen, last, 0.08 * whole);
        last = seen;
    }
    assert_true(whole > 1 && last == 0);
    painter_stop(&painter);
}

/* The engine's pane is the door, and the mob stands against it. */
static void wind_blows_no_flame_of_a_mob_through_a_door(void **state)
{
    (void)state;
    host *land = host_new(SINGLE_PLAYER);
    block_painter painter = painter_start(land, (conventions){.eye = {18, 1.5f, 20}, .aim = {16, 1.5f, 16}},
                                          FFL_PART_MANE | FFL_PART_FLAME);
    assert_ok(ffl_game_set_weather(land->game, &(ffl_spread_weather){.wind = {0, 6}}));
    assert_ok(ffl_game_set_entity(
        land->game, 1,
        &(ffl_entity){{16.1, 0.5, 15.2}, {-0.3f, 0, -0.3f, 0.3f, 1.8f, 0.3f}, .burning = true}));
    static host shown;
    build(land, BOX(12, 1, 16, 9, 4, 1), STONE);
    build(land, BOX(16, 1, 16, 1, 2, 1), AIR);
    shown = *land;
    painter.land = &shown;
    for (int is_known = 1; is_known >= 0; is_known--) {
        int through = 0;
        for (int frame = 0; frame < 10; frame++) {
            play(land, 0.7);
            const ffl_view view = painter_view(&painter);
            paint_blocks(&painter, false);
            engine_draw_pane(&painter.gl, (pane){15, 17, 15.5f + 3.0f / 16, .color = {0, 0, 0, 1}});
            const picture *plain = engine_read(&painter.gl);
            assert_ok(ffl_game_draw(land->game, &view));
            through += pixels_apart(plain, engine_read(&painter.gl), 0);
        }
        assert_between(through, is_known ? 0 : 500, is_known ? 0 : INFINITY);
        build(land, BOX(12, 1, 16, 9, 4, 1), AIR); /* it is still drawn */
    }
    painter_stop(&painter);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        PAINTER_TEST(a_sealed_fire_changes_no_pixel_outside),
        PAINTER_TEST(torches_under_the_turf_leave_the_ground_as_it_was),
        PAINTER_TEST(digging_one_block_lets_light_and_smoke_out_there),
        PAINTER_TEST(smoke_spreads_under_a_ceiling_and_embers_stop_at_it),
        PAINTER_TEST(smoke_takes_the_colour_of_the_firelight_near_it),
        PAINTER_TEST(smoke_fades_where_it_meets_a_surface),
        PAINTER_TEST(wind_blows_no_flame_of_a_mob_through_a_door),
    };
    return run_on_driver(tests, argc, argv);
}
