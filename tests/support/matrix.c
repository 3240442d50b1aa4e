#include "support/matrix.h"

static int posts_pixels(const picture *shot)
{
    int count = 0;
    for (int i = 0; i < PIXELS; i++)
        count += shot->at[i / SIDE][i % SIDE][0] == 0 && shot->at[i / SIDE][i % SIDE][2] == 1;
    return count;
}

/* A GPU shades in squares of four pixels, so an odd offset is compared with another odd one. */
static conventions plainest_like(conventions uses)
{
    return (conventions){.target = {.color = uses.target.color,
                                    .samples = uses.target.samples,
                                    .margin = uses.target.margin % 2},
                         .encoding = uses.encoding,
                         .orthographic = uses.orthographic,
                         .water = uses.water};
}

static bool share_a_reference(conventions a, conventions b)
{
    return a.target.color == b.target.color && a.target.samples == b.target.samples &&
           a.target.margin % 2 == b.target.margin % 2 && a.encoding == b.encoding &&
           a.orthographic == b.orthographic;
}

const picture *reference_for(engine *plain, conventions uses)
{
    engine_change(plain, plainest_like(uses));
    engine_paint(plain);
    const picture *bare = engine_read(plain);
    const picture *whole = engine_frame(plain);
    plain->view.parts_off = FFL_PART_SHIMMER;
    const picture *unbent = engine_frame(plain);
    assert_between(pixels_apart(bare, unbent, 0.2), 4000, 50000);
    assert_between(pixels_apart(unbent, whole, 2 * STEP), 500, 30000);
    assert_between(posts_pixels(whole), 0.3 * posts_pixels(bare), posts_pixels(bare) - 50);
    assert_true(light_in(whole, 0, 0, SIDE, SIDE, 3) == light_in(bare, 0, 0, SIDE, SIDE, 3));
    return whole;
}

void assert_rows_match(ffl_world *world, bool water, const row *rows, size_t count)
{
    engine plain = engine_start(world, (conventions){.water = water});
    const picture *reference = NULL;
    conventions last = {0};
    int failures = 0;
    for (const row *host = rows; host < rows + count; host++) {
        conventions uses = host->uses;
        uses.water = water;
        /* Where there is no compatibility profile, the row's other conventions are still worth trying. */
        uses.context = driver_allows((conventions){.context = uses.context}) ? uses.context : CORE;
        if (!driver_allows(uses)) {
            print_message("%s: not on this driver\n", host->name);
            continue;
        }
        if (!reference || !share_a_reference(last, uses))
            reference = reference_for(&plain, uses);
        last = uses;
        const bool needs_own_context = uses.context != CORE || uses.target.window;
        if (!needs_own_context)
            engine_change(&plain, uses);
        const picture *shot = needs_own_context ? picture_from(world, uses) : engine_frame(&plain);
        /* Blue has five bits of mantissa in the packed float format. */
        const int apart =
            pixels_apart(reference, shot, uses.target.color == GL_R11F_G11F_B10F ? 1.0 / 32 : 2 * STEP);
        /* The upper-left origin settles ties the other way. A crowd has hundreds of square embers, so a few
           tie, and at half resolution each changes up to 24 pixels. */
        const int allowed =
            uses.top_down && ffl_renderer_stats(plain.renderer).reduced_quads ? 24 * TIES : TIES;
        if (apart > allowed)
            print_error("%s: %d pixels differ, by up to %g\n", host->name, apart,
                        largest_difference(reference, shot));
        failures += apart > allowed;
    }
    engine_stop(&plain);
    assert_int_equal(failures, 0);
}
