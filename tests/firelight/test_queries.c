/* A game's light on the CPU, which is flooded as a view's is. */
#include "game/hosts.h"
#include "lights/scatter.h"

static ffl_block_light light_at(const host *self, double x, double y, double z)
{
    ffl_block_light light;
    assert_ok(ffl_game_get_light(self->game, (double[3]){x, y, z}, 0, &light));
    return light;
}

static void build_hollow(host *self, const ffl_spread_box *box)
{
    const int32_t *min = box->min, *size = box->size;
    build(self, box, STONE);
    build(self, BOX(min[0] + 1, min[1] + 1, min[2] + 1, size[0] - 2, size[1] - 2, size[2] - 2), AIR);
}

static void a_torch_is_level_14_and_falls_by_one_a_node(void **state)
{
    (void)state;
    host *self = host_new(SINGLE_PLAYER);
    assert_int_equal(light_at(self, 4, 1, 16).level, 0);
    set(self, 4, 1, 16, TORCH);
    play(self, 3);
    float nearer = 1;
    for (int away = 0; away <= 14; away++) {
        const ffl_block_light light = light_at(self, 4 + away, 1, 16);
        assert_int_equal(light.level, 14 - away);
        assert_true(light.mean_color[0] < nearer);
        nearer = light.mean_color[0];
    }
    assert_near(light_at(self, 20, 1, 16).color[0], 0, 0);
    assert_int_equal(light_at(self, 4, 0, 16).level, 0);
    set(self, 4, 1, 16, AIR);
    play(self, 3);
    assert_int_equal(light_at(self, 4, 1, 16).level, 0);
}

static void light_passes_glass_and_water_and_comes_round_a_corner(void **state)
{
    (void)state;
    host *self = host_new(SINGLE_PLAYER);
    set(self, 14, 2, 14, TORCH);
    play(self, 3);
    const int open = light_at(self, 18, 2, 14).level;
    build_hollow(self, BOX(11, 0, 11, 6, 5, 7));
    set(self, 14, 2, 14, TORCH);
    play(self, 3);
    assert_int_equal(light_at(self, 18, 2, 14).level, 0);
    const int panes[] = {GLASS, WATER, AIR};
    for (size_t i = 0; i < COUNT_OF(panes); i++) {
        set(self, 16, 2, 14, panes[i]);
        update(self, 1);
        assert_int_equal(light_at(self, 18, 2, 14).level, open);
        /* Along the outside of the wall, where the torch cannot be seen. */
        assert_between(light_at(self, 17, 2, 17).level, 6, open - 1);
    }
}

static void no_light_slips_through_a_diagonal_joint_or_a_chunk_border(void **state)
{
    (void)state;
    for (int radius = 1; radius <= 3; radius++) {
        host *self = host_new(SINGLE_PLAYER);
        for (int i = 0; i < 7 * 7 * 7; i++) {
            const int x = i % 7 - 3, y = i / 7 % 7 - 3, z = i / 49 - 3;
            if (abs(x) + abs(y) + abs(z) == radius)
                set(self, 15 + x, 16 + y, 15 + z, STONE);
        }
        set(self, 15, 16, 15, EVERLASTING_FIRE);
        play(self, 3);
        assert_true(light_at(self, 15, 16, 15).level >= 13);
        for (int i = 0; i < 9 * 9 * 9 * 8; i++) {
            const int x = i / 8 % 9 - 4, y = i / 72 % 9 - 4, z = i / 648 - 4;
            const ffl_block_light light =
                light_at(self, 15 + x + (i & 1 ? 0.49 : -0.49), 16 + y + (i & 2 ? 0.49 : -0.49),
                         15 + z + (i & 4 ? 0.49 : -0.49));
            assert_true(abs(x) + abs(y) + abs(z) < radius || (light.level == 0 && light.color[0] == 0));
        }
        end_hosts();
    }
}

static void each_fire_gives_its_own_colour_in_step_with_its_own_flicker(void **state)
{
    (void)state;
    ffl_block_type types[TYPE_COUNT];
    fill_types(types, true);
    types[CAMPFIRE] = (ffl_block_type){.flame = FFL_FLAME_TORCH, .nature.color = {0.1f, 0.7f, 1}};
    host *self = host_new((ffl_game_desc){.types = types});
    const int places[3][2] = {{3, 3}, {28, 3}, {15, 28}}, ids[3] = {TORCH, CAMPFIRE, EVERLASTING_FIRE};
    for (int i = 0; i < 3; i++)
        set(self, places[i][0], 1, places[i][1], ids[i]);
    play(self, 3);
    const ffl_world *world = ffl_game_get_info(self->game).world;
    double widest = 0;
    for (int step = 0; step < 3 * 40; step++) {
        const int x = places[step % 3][0], z = places[step % 3][1];
        update(self, 1);
        const ffl_fire_light own =
            light_of(world, block_at(self, x, 1, z).flame, (double)self->tick / SECONDS);
        const ffl_block_light light = light_at(self, x + 2, 1, z);
        const float peak = fmaxf(light.mean_color[0], light.mean_color[2]);
        for (int channel = 0; channel < 3; channel++) /* a level is a step of 5% */
            assert_near(light.mean_color[channel] / peak, own.color[channel], 0.06);
        assert_near(light.color[1] / light.mean_color[1], own.lumens / own.mean_lumens, 0.003);
        widest = fmax(widest, fabs(own.lumens / own.mean_lumens - 1.0));
    }
    assert_true(widest > 0.03);
}

static void a_blaze_stays_below_white_and_keeps_its_hue_and_yields_to_daylight(void **state)
{
    (void)state;
    host *self = host_new(SINGLE_PLAYER);
    set(self, 10, 1, 16, EVERLASTING_FIRE);
    play(self, 3);
    const ffl_block_light lone = light_at(self, 12, 1, 16);
    build(self, BOX(2, 1, 8, 9, 6, 16), EVERLASTING_FIRE);
    play(self, 3);
    const ffl_block_light blaze = light_at(self, 12, 1, 16);
    assert_between(blaze.mean_color[0], 1.3 * lone.mean_color[0], 0.95);
    assert_near(blaze.mean_color[1] / blaze.mean_color[0], lone.mean_color[1] / lone.mean_color[0], 0.04);
    ffl_block_light by_day;
    assert_ok(ffl_game_get_light(self->game, (double[3]){12, 1, 16}, 1, &by_day));
    assert_between(by_day.mean_color[0], 0.05, 0.15);
    assert_int_equal(by_day.level, blaze.level);
}

static void a_carried_torch_moves_its_light_with_no_steps(void **state)
{
    (void)state;
    host *self = host_new(SINGLE_PLAYER);
    double last = 0, first = 0;
    for (int step = -8; step <= 60; step++) {
        const ffl_entity player = {{14 + 0.05 * fmax(step, 0), 2, 16}, .held = TORCH, .hand = IN_THE_MIDDLE};
        assert_ok(ffl_game_set_entity(self->game, 1, &player));
        update(self, SECONDS / 2);
        const double light = light_at(self, 21, 1, 16).mean_color[0];
        if (step > 0) /* a level is 5%, and near the flame twice that; a node is 50% or more */
            assert_between(light / last, 0.99, 1.11);
        first = step == 0 ? light : first;
        last = light;
    }
    assert_true(last > 2.5 * first);
}

static void light_after_any_run_of_edits_equals_light_built_afresh(void **state)
{
    (void)state;
    static const int ids[] = {STONE, STONE, STONE, STONE, AIR, AIR, AIR, GLASS, TORCH, EVERLASTING_FIRE};
    host *edited = host_new(SINGLE_PLAYER);
    uint32_t seed = 15;
    for (int round = 0; round < 6; round++) {
        for (int edit = 0; edit < 120; edit++) {
            const int id = ids[(int)(next_random(&seed) * (round % 2 ? 8 : 10))];
            int at[3];
            for (int axis = 0; axis < 3; axis++)
                at[axis] = 11 + (int)(9 * next_random(&seed));
            build(edited,
                  BOX(at[0], at[1], at[2], id == AIR ? 3 : 1, id == STONE ? 4 : 1, id <= STONE ? 2 : 1), id);
            update(edited, edit % 3);
            (void)light_at(edited, at[0], at[1], at[2]);
        }
        const ffl_spread_box corner = eighth(round);
        assert_ok(ffl_game_unload_chunk(edited->game, &corner));
        (void)light_at(edited, 16, 16, 16);
        load(edited, &corner);
        play(edited, 6);
        /* Light that nobody asks for is given back, so the second pass builds it afresh. */
        static ffl_block_light kept[LAND * LAND * LAND / 7 + 1];
        int lit = 0;
        for (int pass = 0; pass < 2; pass++) {
            for (int i = 0; i < LAND * LAND * LAND; i += 7) {
                const int y = i / LAND % LAND, z = i / LAND / LAND;
                const ffl_block_light light = light_at(edited, i % LAND + 0.3, y - 0.2, z + 0.1);
                lit += light.level > 0;
                if (pass == 1)
                    assert_memory_equal(&light, &kept[i / 7], sizeof light);
                kept[i / 7] = light;
            }
            const long held = allocations.live;
            for (int idle = 0; idle < 400 && pass == 0; idle++)
                update(edited, 0);
            assert_true(pass == 1 || allocations.live < held - 50);
        }
        assert_true(lit > 1000);
    }
}

static void a_server_with_no_art_has_light_if_it_asks(void **state)
{
    (void)state;
    host *plain = host_new((ffl_game_desc){.role = FFL_ROLE_SERVER});
    ffl_block_light light;
    assert_refused(ffl_game_get_light(plain->game, (double[3]){5, 1, 5}, 0, &light), FFL_ERROR_ROLE,
                   "server_light");
    host *self = host_new((ffl_game_desc){.role = FFL_ROLE_SERVER, .server_light = true});
    set(self, 5, 1, 5, TORCH);
    set(self, 26, 1, 26, PLANKS);
    assert_ok(ffl_game_ignite(self->game, AT(26, 1, 26)));
    play(self, 6);
    assert_int_equal(light_at(self, 5, 1, 5).level, 14);
    assert_true(light_at(self, 26, 2, 26).level >= 12);
}

static void bad_input_is_refused(void **state)
{
    (void)state;
    host *self = host_new(SINGLE_PLAYER);
    ffl_block_light light;
    const double here[3] = {1, 1, 1};
    assert_refused(ffl_game_get_light(self->game, (double[3]){1, NAN, 1}, 0, &light),
                   FFL_ERROR_INVALID_ARGUMENT, "position");
    assert_refused(ffl_game_get_light(self->game, (double[3]){1e300, 1, 1}, 0, &light),
                   FFL_ERROR_INVALID_ARGUMENT, "position");
    assert_refused(ffl_game_get_light(self->game, here, -1, &light), FFL_ERROR_INVALID_ARGUMENT, "daylight");
    assert_refused(ffl_game_get_light(self->game, here, NAN, &light), FFL_ERROR_INVALID_ARGUMENT, "daylight");
    assert_refused(ffl_game_get_light(self->game, here, 0, NULL), FFL_ERROR_INVALID_ARGUMENT, "NULL");
    const float reaches[] = {-1, 15, 129, NAN};
    for (size_t i = 0; i < COUNT_OF(reaches); i++) {
        const ffl_game_desc desc = {&(ffl_block_type){0}, 1, .hooks = test_hooks(),
                                    .light_reach = reaches[i]};
        ffl_game *game = NULL;
        assert_refused(ffl_game_create(&desc, &game), FFL_ERROR_INVALID_ARGUMENT, "light_reach");
    }
}

static void whichever_allocation_fails_a_second_query_is_right(void **state)
{
    (void)state;
    int refusals = 0;
    for (long refused = 1;; refused += 1 + refused / 16) {
        host *self = host_new(SINGLE_PLAYER);
        set(self, 15, 1, 15, TORCH);
        play(self, 3);
        ffl_block_light light;
        allocations.fail_at = allocations.made + refused;
        const ffl_result result = ffl_game_get_light(self->game, (double[3]){19, 1, 15}, 0, &light);
        allocations.fail_at = 0;
        if (result == FFL_OK)
            break;
        assert_refused(result, FFL_ERROR_OUT_OF_MEMORY, "could not allocate");
        assert_int_equal(light_at(self, 19, 1, 15).level, 10);
        refusals++;
        end_hosts();
    }
    assert_true(refusals > 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_torch_is_level_14_and_falls_by_one_a_node),
        GAME_TEST(light_passes_glass_and_water_and_comes_round_a_corner),
        GAME_TEST(no_light_slips_through_a_diagonal_joint_or_a_chunk_border),
        GAME_TEST(each_fire_gives_its_own_colour_in_step_with_its_own_flicker),
        GAME_TEST(a_blaze_stays_below_white_and_keeps_its_hue_and_yields_to_daylight),
        GAME_TEST(a_carried_torch_moves_its_light_with_no_steps),
        GAME_TEST(light_after_any_run_of_edits_equals_light_built_afresh),
        GAME_TEST(a_server_with_no_art_has_light_if_it_asks),
        GAME_TEST(bad_input_is_refused),
        GAME_TEST(whichever_allocation_fails_a_second_query_is_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
