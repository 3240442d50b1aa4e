/* A planner with no back end, and ways to read its lists. */
#ifndef TESTS_PLANS_H
#define TESTS_PLANS_H

#include "living/living_api.h"
#include "support/fixtures.h"
#include "view/planner.h"

static ffl_world *world;
static ffl__planner planner;
static ffl__target target;
static ffl_view view;

#define ART_ALONE ((uint32_t)(FFL_PART_SMOKE | FFL_PART_EMBERS | FFL_PART_SHIMMER))

/* Down -z from a point, at 90 degrees, with depth from -1 to 1. */
static inline ffl_view view_from(double x, double y, double z, float far)
{
    const float near = 0.1f;
    return (ffl_view){.view = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                      .projection = {[0] = 1,
                                     [5] = 1,
                                     [10] = (far + near) / (near - far),
                                     [11] = -1,
                                     [14] = 2 * far * near / (near - far)},
                      .origin = {x, y, z},
                      .time = 0.3,
                      .lent_stencil_bits = 1};
}

static inline int start_planning(void **state)
{
    (void)state;
    const ffl__setup setup = {.device = {.max_image_size = 16384,
                                         .max_table_rows = 1 << 23,
                                         .float_targets = true,
                                         .multisampled_images = true,
                                         .shared_images = true}};
    world = world_new();
    memset(&planner, 0, sizeof planner);
    ffl__planner_start(world, &setup, &planner);
    target = (ffl__target){.id = 1,
                           .pixels = {0, 0, 1024, 1024},
                           .viewport = {0, 0, 1024, 1024},
                           .color_format = FFL__RGBA16F,
                           .depth_format = FFL__DEPTH24_STENCIL8,
                           .stencil_bits = 255,
                           .is_float = true,
                           .holds_negatives = true};
    view = view_from(0, 0, 0, 1000);
    return 0;
}

static inline int stop_planning(void **state)
{
    ffl__planner_release(&planner);
    return free_fixtures(state);
}

#define PLAN_TEST(name) cmocka_unit_test_setup_teardown(name, start_planning, stop_planning)

static inline ffl_draw_stats plan(const ffl_view *seen)
{
    assert_ok(ffl__plan_draw(&planner, seen, &target));
    return planner.stats;
}

/* Of the last list: what it sends, but for the frame's own table. */
static inline double uploaded_bytes(void)
{
    double bytes = 0;
    for (size_t nth = 0; nth < planner.commands.list.count; nth++) {
        const ffl__command *command = ffl__command_at(&planner.commands, nth);
        if (command->type == FFL__UPLOAD_ROWS)
            bytes += 16.0 * command->as.rows.rows.count;
        if (command->type == FFL__UPLOAD_TEXELS)
            bytes += 4.0 * command->as.texels.area.width * command->as.texels.area.height;
    }
    return bytes;
}

/* On the floor, from the origin's row away along -z. */
static inline void place_field(ffl_material material, int side)
{
    for (int z = 0; z < side; z++)
        for (int x = -side / 2; x < side - side / 2; x++)
            (void)place(world, material, ON_FLOOR, x, -2, -z);
}

#endif
