#include "support/fixtures.h"

static ffl_layout fit(ffl_animation animation, int width, int height)
{
    ffl_layout layout;
    assert_ok(ffl_layout_fit(&animation, width, height, NULL, &layout));
    return layout;
}

static ffl_result try_fit(ffl_animation animation, int width, int height)
{
    const ffl_hooks hooks = test_hooks();
    ffl_layout layout;
    return ffl_layout_fit(&animation, width, height, &hooks, &layout);
}

static void strips_round_as_luanti_does(void **state)
{
    (void)state;
    const struct {
        int aspect_w, aspect_h;
        float length;
        int width, height, frame_height, frames, ms;
    } cases[] = {{16, 16, 1, 16, 128, 16, 8, 125},    {32, 16, 2, 32, 128, 16, 8, 250},
                 {32, 16, 0.8f, 32, 128, 16, 8, 100}, {16, 16, 4, 16, 496, 16, 31, 129},
                 {8, 8, 2, 30, 240, 30, 8, 250},      {16, 16, 1, 16, 55, 18, 3, 333},
                 {3, 2, 1, 16, 40, 10, 4, 250},       {1, 1, 1, 512, 4096, 512, 8, 125},
                 {16, 16, 1, 16, 40, 20, 2, 500},     {16, 16, 1, 16, 47, 23, 2, 500},
                 {16, 16, 1.8f, 16, 128, 16, 8, 225}, {16, 16, 0.7f, 16, 112, 16, 7, 100}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const ffl_layout layout =
            fit(ffl_vertical_frames(cases[i].aspect_w, cases[i].aspect_h, cases[i].length), cases[i].width,
                cases[i].height);
        assert_int_equal(layout.frame_height, cases[i].frame_height);
        assert_int_equal(layout.frame_count, cases[i].frames);
        assert_int_equal(layout.frame_ms, cases[i].ms);
        assert_int_equal(ffl_layout_rect(&layout, 1).y, cases[i].frame_height);
    }
}

static void under_two_frames_the_whole_image_is_still(void **state)
{
    (void)state;
    const struct {
        ffl_animation animation;
        int height;
    } cases[] = {{ffl_vertical_frames(16, 16, 1), 24},
                 {ffl_vertical_frames(16, 16, 1), 31},
                 {ffl_vertical_frames(16, 32, 1), 16},
                 {ffl_vertical_frames(16, 16, NAN), 15},
                 {ffl_vertical_frames(1, INT32_MAX, 1), 64},
                 {ffl_sheet_2d(1, 1, 1), 24},
                 {ffl_sheet_2d(0, 2, 1), 24},
                 {ffl_sheet_2d(40, 0, 0), 24}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const ffl_layout layout = fit(cases[i].animation, 16, cases[i].height);
        const ffl_rect shown = ffl_layout_rect(&layout, ffl_layout_frame_at(&layout, 1.7));
        assert_int_equal(layout.frame_count, 1);
        assert_int_equal(layout.frame_ms, 0);
        assert_memory_equal(&shown, (&(ffl_rect){0, 0, 16, cases[i].height}), sizeof shown);
    }
}

static void a_frames_time_is_16_bits_and_at_least_1_ms(void **state)
{
    (void)state;
    const struct {
        float seconds;
        int ms;
    } cases[] = {{0, 1}, {0.0009f, 1}, {-0.0009f, 1}, {65.5f, 65500}, {70, 4464}, {-0.25f, 65286}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(fit(ffl_vertical_frames(16, 16, 4 * cases[i].seconds), 16, 64).frame_ms,
                         cases[i].ms);
        assert_int_equal(fit(ffl_sheet_2d(2, 2, cases[i].seconds), 16, 64).frame_ms, cases[i].ms);
    }
    const ffl_layout no_length = fit(ffl_vertical_frames(16, 16, 0), 16, 64);
    assert_int_equal(ffl_layout_frame_at(&no_length, 0.0065), 2);
}

static void frames_follow_luantis_clock(void **state)
{
    (void)state;
    /* 31 frames of 129 ms do not divide a minute, so the frame jumps where the clock restarts. */
    const ffl_layout layout = fit(ffl_vertical_frames(16, 16, 4), 16, 496);
    for (int ms = 0; ms < 130000; ms += 7)
        assert_int_equal(ffl_layout_frame_at(&layout, (ms + 0.5) / 1000), ms % 60000 / 129 % 31);
    const ffl_layout eighths = fit(ffl_vertical_frames(16, 16, 1), 16, 128);
    assert_int_equal(ffl_layout_frame_at(&eighths, 0.125), 1);
    assert_int_equal(ffl_layout_frame_at(&eighths, 30 * 86400 + 0.26), 2);
    assert_int_equal(ffl_layout_frame_at(&eighths, -0.01), 7);
    assert_int_equal(ffl_layout_frame_at(&eighths, NAN), 0);
}

static void sheets_run_along_rows(void **state)
{
    (void)state;
    const ffl_layout layout = fit(ffl_sheet_2d(3, 2, 0.0999f), 50, 33);
    const ffl_rect fifth = ffl_layout_rect(&layout, 4);
    assert_int_equal(layout.frame_count, 6);
    assert_int_equal(layout.frame_ms, 99);
    assert_memory_equal(&fifth, (&(ffl_rect){16, 16, 16, 16}), sizeof fifth);
    assert_int_equal(ffl_layout_frame_at(&layout, 0.4), 4);
    assert_int_equal(ffl_layout_rect(&layout, 6).width, 0);
}

static void a_frame_list_keeps_its_own_times_past_the_minute(void **state)
{
    (void)state;
    const ffl_frame frames[] = {{{0, 0, 4, 4}, 0.1}, {{4, 0, 4, 4}, 0.2}, {{0, 4, 4, 4}, 0.4}};
    const ffl_layout layout = fit(ffl_frame_list(frames, 3), 8, 8);
    for (int tenths = 0; tenths < 2000; tenths++)
        assert_int_equal(ffl_layout_frame_at(&layout, tenths / 10.0), tenths % 7 < 1   ? 0
                                                                      : tenths % 7 < 3 ? 1
                                                                                       : 2);
}

static void impossible_animations_are_named_errors(void **state)
{
    (void)state;
    assert_refused(try_fit(ffl_vertical_frames(0, 16, 1), 16, 64), FFL_ERROR_BAD_ANIMATION, "aspect is 0:16");
    assert_refused(try_fit(ffl_vertical_frames(16, -1, 1), 16, 64), FFL_ERROR_BAD_ANIMATION, "aspect");
    assert_refused(try_fit(ffl_vertical_frames(1000, 1, 1), 16, 64), FFL_ERROR_BAD_ANIMATION,
                   "0 texels high");
    const float lengths[] = {NAN, INFINITY, -1e8f};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        assert_refused(try_fit(ffl_vertical_frames(16, 16, lengths[i]), 16, 64), FFL_ERROR_BAD_ANIMATION,
                       "24 days");
        assert_refused(try_fit(ffl_sheet_2d(2, 2, lengths[i] / 4), 16, 64), FFL_ERROR_BAD_ANIMATION,
                       "24 days");
    }
    assert_refused(try_fit(ffl_sheet_2d(2, -2, 1), 16, 16), FFL_ERROR_BAD_ANIMATION, "2 by -2");
    assert_refused(try_fit(ffl_sheet_2d(17, 1, 1), 16, 16), FFL_ERROR_BAD_ANIMATION, "does not fit");
    assert_refused(try_fit(ffl_frame_list(NULL, 0), 8, 8), FFL_ERROR_BAD_ANIMATION, "empty");
    assert_refused(try_fit(ffl_frame_list((ffl_frame[]){{{6, 0, 4, 4}, 1}}, 1), 8, 8),
                   FFL_ERROR_BAD_ANIMATION, "not inside");
    assert_refused(try_fit(ffl_frame_list((ffl_frame[]){{{0, 0, 4, 4}, 1}, {{0, 0, 4, 2}, 1}}, 2), 8, 8),
                   FFL_ERROR_BAD_ANIMATION, "frame 1 is 4x2");
    assert_refused(try_fit(ffl_frame_list((ffl_frame[]){{{0, 0, 4, 4}, 1}, {{0, 0, 4, 4}, 0}}, 2), 8, 8),
                   FFL_ERROR_BAD_ANIMATION, "frame 1 lasts 0");
}

static void giant_art_is_refused_before_any_memory_is_taken(void **state)
{
    (void)state;
    assert_refused(try_fit(STILL, INT32_MAX, INT32_MAX), FFL_ERROR_LIMIT, "past the limits");
    assert_refused(try_fit(ffl_vertical_frames(1, 1, 1e6f), 16, 16 * 5000), FFL_ERROR_LIMIT, "5000 frames");
    assert_refused(try_fit(ffl_vertical_frames(1, 1, 9), 4096, 4096 * 5), FFL_ERROR_LIMIT, "in all");
    assert_refused(try_fit(ffl_sheet_2d(60000, 60000, 1), 60000, 60000), FFL_ERROR_LIMIT, "frames");
    assert_refused(try_fit(STILL, 0, 16), FFL_ERROR_INVALID_ARGUMENT, "0x16");
    assert_int_equal(allocations.made, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(strips_round_as_luanti_does),
        TEST(under_two_frames_the_whole_image_is_still),
        TEST(a_frames_time_is_16_bits_and_at_least_1_ms),
        TEST(frames_follow_luantis_clock),
        TEST(sheets_run_along_rows),
        TEST(a_frame_list_keeps_its_own_times_past_the_minute),
        TEST(impossible_animations_are_named_errors),
        TEST(giant_art_is_refused_before_any_memory_is_taken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
