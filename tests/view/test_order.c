/* The order of a list's draws, read from the list itself. */
#include "mane/shapes.h"
#include "view/plans.h"

static const ffl__row *frame_row(int32_t index)
{
    assert_true((size_t)index < planner.commands.frame_rows.count);
    return (const ffl__row *)planner.commands.frame_rows.items + index;
}

static float row_float(int32_t index, int word)
{
    return ffl__unsortable(frame_row(index)->word[word]);
}

/* The z of the fire that an instance belongs to, as its shader would find it; 0 for any other draw. */
static float fire_z(const ffl__draw *draw, int32_t instance)
{
    const int32_t first = draw->integers[0];
    switch (draw->program) {
    case FFL__PROGRAM_LINEAR_FLAME: {
        const uint32_t batch = frame_row(first + instance / 4)->word[instance % 4];
        const int32_t half_nodes = (int16_t)(frame_row((int32_t)(batch >> 5))->word[1] & 0xFFFFU);
        assert_int_equal(draw->tables[1], FFL__FRAME_TABLE);
        return 0.5f * (float)half_nodes;
    }
    case FFL__PROGRAM_SMOKE:
    case FFL__PROGRAM_EMBER:
    case FFL__PROGRAM_PROCEDURAL:
        return row_float(draw->integers[1] + 9 * (int32_t)frame_row(first + instance)->word[0], 2);
    case FFL__PROGRAM_MANE_VOLUME:
        return roundf(row_float(first + 7 * instance + 4, 2));
    case FFL__PROGRAM_TONGUE:
        return row_float(first + 7 * instance, 2);
    default:
        return 0;
    }
}

static void place_kind(int kind, ffl_material material, double z)
{
    if (kind == 0)
        (void)place(world, material, ON_FLOOR, 0, 0, z);
    else if (kind == 1)
        assert_ok(ffl_fire_place_whole(world, &(ffl_fire_desc){.position = {0, 0, z}},
                                       &(ffl_nature){.kind = FFL_KIND_CAMPFIRE}, NULL));
    else if (kind == 2) {
        ffl_mane_desc mane = simple_mane(world, GENERATED);
        mane.position[2] = z;
        mane_new(world, mane);
    } else
        assert_ok(ffl_entity_ignite(
            world, &(ffl_entity_desc){.box = {-0.3f, 0, -0.3f, 0.3f, 0.6f, 0.3f}, .position = {0, 0, z}},
            NULL));
}

static void all_of_a_far_fire_comes_before_any_of_a_near_one_whatever_their_kinds(void **state)
{
    for (int kinds = 0; kinds < 16; kinds++) {
        const ffl_material material = flame_material(world);
        place_kind(kinds % 4, material, -9);
        place_kind(kinds / 4, material, -3);
        view = view_from(0, 1, 0, 1000);
        const ffl_draw_stats stats = plan(&view);
        assert_true(stats.smoke_puffs >= 24 && stats.embers > 0);
        int counts[2] = {0, 0};
        for (size_t nth = 0; nth < planner.commands.list.count; nth++) {
            const ffl__command *command = ffl__command_at(&planner.commands, nth);
            for (int32_t i = 0; command->type == FFL__DRAW && i < command->as.draw.instances; i++) {
                const float z = fire_z(&command->as.draw, i);
                assert_false(z < -6 && counts[1] > 0);
                counts[z > -6] += z < 0;
            }
        }
        assert_true(counts[0] > 12 && counts[1] > 12);
        assert_int_equal(stop_planning(state) + start_planning(state), 0);
    }
}

static void a_fires_own_smoke_is_behind_it_and_its_embers_before_it_at_every_moment(void **state)
{
    (void)state;
    place_kind(1, (ffl_material){0}, -5);
    for (int moment = 0; moment < 40; moment++) {
        view.time = 0.11 * moment;
        (void)plan(&view);
        size_t flame = 0;
        while (ffl__span_at(&planner.lists.order, flame).kind != FFL__PROCEDURAL_FLAMES)
            assert_true(++flame < planner.lists.order.spans.count);
        for (size_t i = flame; i < planner.lists.order.spans.count; i++)
            assert_int_not_equal(ffl__span_at(&planner.lists.order, i).kind, FFL__SMOKE);
        assert_int_equal(ffl__span_at(&planner.lists.order, planner.lists.order.spans.count - 1).kind,
                         FFL__EMBERS);
    }
}

static void a_field_with_every_kind_draws_each_thing_once_in_few_draws(void **state)
{
    (void)state;
    place_field(flame_material(world), 200);
    for (int i = 0; i < 60; i++)
        place_kind(1, (ffl_material){0}, -3 - 1.5 * i);
    const ffl_draw_stats stats = plan(&view);
    const uint32_t wanted[FFL__SPAN_KINDS] = {[FFL__BEDS] = stats.beds,
                                              [FFL__SMOKE] = stats.smoke_puffs,
                                              [FFL__FAR_BRICKS] =
                                                  (uint32_t)planner.lists.cards.far_bricks.count,
                                              [FFL__NEAR_CARDS] = planner.lists.cards.near_run.count,
                                              [FFL__PROCEDURAL_FLAMES] = stats.procedural_flames,
                                              [FFL__EMBERS] = stats.embers};
    uint32_t drawn[FFL__SPAN_KINDS] = {0};
    for (size_t i = 0; i < planner.lists.order.spans.count; i++) {
        const ffl__span span = ffl__span_at(&planner.lists.order, i);
        assert_int_equal(span.first, drawn[span.kind]);
        drawn[span.kind] = span.end;
    }
    assert_memory_equal(drawn, wanted, sizeof drawn);
    assert_true(stats.procedural_flames > 30 && stats.smoke_puffs > 500 && stats.fires > 10000);
    assert_between(stats.draw_calls, 15, 50);
}

static void no_draw_reads_what_it_draws_to(void **state)
{
    (void)state;
    const ffl_material material = flame_material(world);
    int reads_of_the_host = 0;
    int halved = 0;
    target.can_be_read = true;
    for (int fires = 0; fires < 60; fires++) {
        (void)place(world, material, ON_FLOOR, 0.01 * fires, 0, -1 - 0.01 * fires);
        view.lent_stencil_bits = (uint8_t)(fires % 2);
        halved += plan(&view).reduced_quads > 0;
        for (size_t nth = 0; nth < planner.commands.list.count; nth++) {
            const ffl__command *command = ffl__command_at(&planner.commands, nth);
            for (int i = 0; command->type == FFL__DRAW && i < FFL__DRAW_IMAGES; i++) {
                const uint32_t image = command->as.draw.images[i];
                assert_true(!image ||
                            (image != command->pipeline.to.color && image != command->pipeline.to.depth));
                reads_of_the_host += image == FFL__HOST_COLOR || image == FFL__HOST_DEPTH;
            }
        }
    }
    assert_true(reads_of_the_host > 60 && halved > 0 && halved < 60);
}

static void in_a_crowd_a_nearer_mane_is_in_a_later_layer_than_all_that_it_covers(void **state)
{
    (void)state;
    enum {
        CROWD = 700
    };
    ffl_mane_desc mane = simple_mane(world, GENERATED);
    for (int i = 0; i < CROWD; i++) {
        memcpy(mane.position, (double[3]){i * 37 % 61 - 30, i * 11 % 53 - 26, -40 - i * 7 % 90},
               sizeof mane.position);
        mane_new(world, mane);
    }
    (void)plan(&view);
    assert_int_equal(planner.lists.manes.order.count, CROWD);
    int overlaps = 0;
    for (size_t late = 0; late < CROWD; late++) {
        for (size_t early = 0; early < late; early++) {
            const ffl__seen_mane *front = ffl__mane_listed(&planner.lists.manes, late);
            const ffl__seen_mane *back = ffl__mane_listed(&planner.lists.manes, early);
            const float *a = front->instance.screen;
            const float *b = back->instance.screen;
            if (fmaxf(a[0], b[0]) < fminf(a[2], b[2]) && fmaxf(a[1], b[1]) < fminf(a[3], b[3])) {
                assert_true(front->layer > back->layer && front->distance <= back->distance);
                overlaps++;
            }
        }
    }
    assert_between(overlaps, 100, 1e6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAN_TEST(all_of_a_far_fire_comes_before_any_of_a_near_one_whatever_their_kinds),
        PLAN_TEST(a_fires_own_smoke_is_behind_it_and_its_embers_before_it_at_every_moment),
        PLAN_TEST(a_field_with_every_kind_draws_each_thing_once_in_few_draws),
        PLAN_TEST(no_draw_reads_what_it_draws_to),
        PLAN_TEST(in_a_crowd_a_nearer_mane_is_in_a_later_layer_than_all_that_it_covers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
