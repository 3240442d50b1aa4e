/* What lists send to the GPU, and what each view keeps there. */
#include "view/plans.h"

static double count_commands(ffl__command_type type)
{
    double count = 0;
    for (size_t nth = 0; nth < planner.commands.list.count; nth++) {
        const ffl__command *command = ffl__command_at(&planner.commands, nth);
        count += command->type == type;
    }
    return count;
}

static void a_hand_a_split_screen_and_a_reflection_each_keep_their_own_far_cards(void **state)
{
    (void)state;
    const ffl_material material = flame_material(world);
    place_field(material, 150);
    assert_ok(ffl_fire_set_layer(world, place(world, material, ON_FLOOR, 0, 0, -1), 1));
    ffl_view views[5] = {view, view, view_from(30, 2, -20, 1000), view_from(0, -4, 0, 1000),
                         view_from(4, 0, 0, 1000)};
    views[1].layer = 1;
    views[3].view[5] = -1;
    for (int frame = 0; frame < 3; frame++) {
        for (int i = 0; i < 5; i++) {
            target.pixels.x = i == 2 ? 1024 : 0;
            views[i].time = frame;
            assert_true(plan(&views[i]).fires > 0);
            if (frame == 0 && i != 1)
                assert_true(uploaded_bytes() > 50000);
            if (frame > 0)
                assert_between(uploaded_bytes(), 0, 0);
        }
    }
}

static void a_view_is_known_again_as_it_walks_turns_zooms_and_is_resized(void **state)
{
    (void)state;
    (void)plan(&view);
    const uint64_t serial = planner.view->serial;
    for (int frame = 1; frame < 100; frame++) {
        const float angle = 0.2f * (float)frame;
        view = view_from(0.5 * frame, 0, 0, 1000);
        view.time = frame / 60.0;
        view.view[0] = view.view[10] = cosf(angle);
        view.view[8] = sinf(angle);
        view.view[2] = -view.view[8];
        view.projection[0] = view.projection[5] = 1 + 0.1f * (float)frame;
        target.id = 1 + (uint32_t)frame % 2;
        target.pixels.width -= 5;
        (void)plan(&view);
        assert_int_equal(planner.view->serial, serial);
    }
}

static void a_cheap_view_does_not_undo_what_a_costly_one_has_shed(void **state)
{
    (void)state;
    view.gpu_budget_ms = 2;
    float detail[2] = {1, 1};
    for (int frame = 0; frame < 60; frame++) {
        for (uint8_t layer = 0; layer < 2; layer++) {
            view.layer = layer;
            detail[layer] = plan(&view).detail;
            ffl__views_take_times(&planner.views, planner.view->serial,
                                  (float[FFL__TIMERS]){layer ? 0.1f : 9});
        }
    }
    assert_true(detail[0] == 0 && detail[1] == 1);
}

static void each_new_material_is_sent_once_even_when_the_atlas_grows(void **state)
{
    (void)state;
    (void)flame_material(world);
    assert_ok(ffl__plan_uploads(&planner));
    const double one = uploaded_bytes();
    int growths = 0;
    for (int count = 2; count < 50; count++) {
        (void)numbered_material(world, count);
        (void)plan(&view); /* with no fire in view */
        assert_between(uploaded_bytes(), one,
                       one + count * sizeof(ffl__row) *
                                 FFL__OUTLINE_ROWS); /* a full table of outlines is sent again */
        growths += count_commands(FFL__MOVE_TEXELS) > 0;
    }
    assert_between(growths, 1, 16);
    (void)plan(&view);
    assert_int_equal(planner.commands.list.count, 0);
}

static bool has_place(ffl_material material)
{
    const uint32_t art = ffl__material_at(world, (uint32_t)material.id)->art;
    return ffl__atlas_place_at(&planner.gpu_copy.atlas, art)->rect.width > 0;
}

static void assert_places_are_apart_and_within(int32_t side)
{
    const ffl__atlas *atlas = &planner.gpu_copy.atlas;
    assert_true(atlas->shelves.width <= side && atlas->shelves.height <= side);
    for (uint32_t i = 0; i < atlas->places.count; i++) {
        const ffl_rect a = ffl__atlas_place_at(atlas, i)->rect;
        assert_true(a.x + a.width <= atlas->shelves.width && a.y + a.height <= atlas->shelves.height);
        for (uint32_t j = 0; j < i; j++) {
            const ffl_rect b = ffl__atlas_place_at(atlas, j)->rect;
            assert_false(a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
                         b.y < a.y + a.height);
        }
    }
}

static void a_full_atlas_loses_only_the_newcomer_until_another_goes(void **state)
{
    (void)state;
    planner.setup.device.max_image_size = 256;
    ffl_material materials[20];
    int count = 0;
    do {
        assert_true(count < 20);
        materials[count] = numbered_material(world, count);
        assert_ok(ffl__plan_uploads(&planner));
        assert_places_are_apart_and_within(256);
    } while (has_place(materials[count++]));
    assert_true(count > 2);
    for (int i = 0; i < count - 1; i++)
        assert_true(has_place(materials[i]));
    assert_ok(ffl_material_destroy(world, materials[0]));
    assert_ok(ffl__plan_uploads(&planner));
    assert_places_are_apart_and_within(256);
    for (int i = 1; i < count; i++)
        assert_true(has_place(materials[i]));
}

static void materials_of_many_sizes_come_go_and_change_without_overlapping(void **state)
{
    (void)state;
    ffl_material materials[6] = {{0}};
    for (int step = 0; step < 40; step++) {
        const int size = 16 * (1 + step * 7 % 3);
        const canvas art = canvas_new(size, size * (1 + step % 2));
        canvas_flame(art, 0, 0, size);
        canvas_fill(art, 0, 0, 1, 1, 0xFFD800FFU | (uint32_t)step << 8);
        const ffl_material_desc desc = art_desc(art, ffl_vertical_frames(16, 16, 1));
        ffl_material *material = &materials[step * 5 % 6];
        if (material->id && step % 4 == 1)
            assert_ok(ffl_material_destroy(world, *material));
        assert_ok(material->id && step % 4 != 1 ? ffl_material_replace(world, *material, &desc)
                                                : ffl_material_create(world, &desc, material));
        assert_ok(ffl__plan_uploads(&planner));
        assert_true(has_place(*material) && count_commands(FFL__UPLOAD_TEXELS) > 0);
        assert_places_are_apart_and_within(2048);
    }
}

static void equal_art_is_baked_kept_and_sent_once_however_it_is_held(void **state)
{
    (void)state;
    const canvas plain = canvas_new(16, 16), padded = canvas_new(20, 16);
    canvas_flame(plain, 0, 0, 16);
    canvas_fill(padded, 16, 0, 4, 16, GREY);
    for (int y = 0; y < 16; y++)
        memcpy(padded.pixels + 80 * y, plain.pixels + 64 * (15 - y), 64);
    size_t before = allocations.bytes;
    const ffl_material first = material_new(world, plain, STILL);
    const size_t one = allocations.bytes - before;
    assert_ok(ffl__plan_uploads(&planner));
    const ffl_material_desc desc = {.image = {.pixels = canvas_swapped(padded).pixels,
                                              .width = 16,
                                              .height = 16,
                                              .row_stride = 80,
                                              .bottom_up = true,
                                              .bgra = true}};
    ffl_material second;
    before = allocations.bytes;
    assert_ok(ffl_material_create(world, &desc, &second));
    assert_between(allocations.bytes - before, 0, one / 20.0);
    assert_int_not_equal(first.id, second.id);
    assert_ok(ffl__plan_uploads(&planner));
    assert_between(uploaded_bytes(), 0, 0);
    assert_ok(ffl_material_destroy(world, first));
    assert_ok(ffl__plan_uploads(&planner));
    assert_true(has_place(second) && uploaded_bytes() == 0);
    const long live = allocations.live;
    assert_ok(ffl_material_destroy(world, second));
    assert_true(allocations.live < live);
}

static void art_that_differs_in_a_texel_its_frames_or_its_alpha_is_not_shared(void **state)
{
    (void)state;
    const canvas art = canvas_new(16, 32);
    canvas_fill(art, 0, 0, 16, 32, 0xF07018C0U);
    ffl_material_desc descs[5] = {art_desc(art, STILL), art_desc(art, ffl_sheet_2d(1, 2, 1)),
                                  art_desc(art, ffl_sheet_2d(2, 1, 1)), art_desc(art, STILL),
                                  art_desc(art, STILL)};
    descs[3].clip_alpha = true;
    descs[4].image.bgra = true;
    for (size_t i = 0; i <= COUNT_OF(descs); i++) {
        art.pixels[4 * 16 * 32 - 1] += i == COUNT_OF(descs);
        ffl_material material;
        assert_ok(ffl_material_create(world, &descs[i % COUNT_OF(descs)], &material));
        assert_int_equal(world->arts.live_count, i + 1);
    }
    ffl_material_info info;
    assert_ok(ffl_material_get_info(world, material_new(world, art, ffl_sheet_2d(1, 2, 1)), &info));
    assert_ok(ffl_material_get_info(world, material_new(world, art, ffl_sheet_2d(1, 2, 0.5f)), &info));
    assert_int_equal(info.layout.frame_ms, 500);
}

static void after_any_failed_allocation_the_next_list_sends_everything(void **state)
{
    double whole = 0;
    for (long failure = 0;; failure++) {
        place_field(flame_material(world), 40);
        assert_ok(ffl_entity_ignite(
            world, &(ffl_entity_desc){.box = {0, 0, 0, 1, 1, 1}, .position = {0, 0, -5}}, NULL));
        allocations.fail_at = failure ? allocations.made + failure : 0;
        const ffl_result result = ffl__plan_draw(&planner, &view, &target);
        allocations.fail_at = 0;
        if (result != FFL_OK) {
            assert_int_equal(result, FFL_ERROR_OUT_OF_MEMORY);
            (void)plan(&view);
        }
        whole = failure ? whole : uploaded_bytes();
        assert_between(uploaded_bytes(), whole, whole);
        if (failure && result == FFL_OK) {
            assert_true(failure > 30);
            return;
        }
        assert_int_equal(stop_planning(state) + start_planning(state), 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAN_TEST(a_hand_a_split_screen_and_a_reflection_each_keep_their_own_far_cards),
        PLAN_TEST(a_view_is_known_again_as_it_walks_turns_zooms_and_is_resized),
        PLAN_TEST(a_cheap_view_does_not_undo_what_a_costly_one_has_shed),
        PLAN_TEST(each_new_material_is_sent_once_even_when_the_atlas_grows),
        PLAN_TEST(a_full_atlas_loses_only_the_newcomer_until_another_goes),
        PLAN_TEST(materials_of_many_sizes_come_go_and_change_without_overlapping),
        PLAN_TEST(equal_art_is_baked_kept_and_sent_once_however_it_is_held),
        PLAN_TEST(art_that_differs_in_a_texel_its_frames_or_its_alpha_is_not_shared),
        PLAN_TEST(after_any_failed_allocation_the_next_list_sends_everything),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
