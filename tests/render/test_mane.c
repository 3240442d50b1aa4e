#include "../mane/coverage.h"
#include "support/rig.h"

/* With look_flat, a simple mane's strip is the 128 pixels square from 64, 64. */
static void assert_lit_exactly(const picture *shot, int left, int top, int width, int height)
{
    assert_int_equal(lit_within(shot, left, top, width, height), width * height);
    assert_int_equal(lit_pixels(shot), width * height);
}

static void the_volume_shows_exactly_where_the_strips_texture_is_set(void **state)
{
    (void)state;
    const canvas mask = canvas_new(128, 1);
    canvas_fill(mask, 32, 0, 48, 1, WHITE);
    mane_new(rig.world, simple_mane(rig.world, art_desc(mask, STILL).image));
    for (rig.view.quality = FFL_QUALITY_HIGH; rig.view.quality <= FFL_QUALITY_LOWEST; rig.view.quality++)
        assert_lit_exactly(flame_alone(), 96, 64, 48, 128);
}

static void a_hosts_texture_scrolls_from_root_to_tip(void **state)
{
    (void)state;
    const canvas mask = canvas_new(1, 128);
    canvas_fill(mask, 0, 0, 1, 64, WHITE);
    mane_new(rig.world, simple_mane(rig.world, art_desc(mask, STILL).image));
    const picture *before = flame_alone();
    rig.view.time += 0.05;
    const picture *after = flame_alone();
    int best_rise = 0;
    int fewest_misses = SIDE;
    for (int rise = -30; rise <= 30; rise++) {
        int misses = 0;
        for (int row = 0; row < 128; row++)
            misses += is_lit(before, 128, 64 + (row + rise + 128) % 128) != is_lit(after, 128, 64 + row);
        best_rise = misses < fewest_misses ? rise : best_rise;
        fewest_misses = misses < fewest_misses ? misses : fewest_misses;
    }
    assert_between(fewest_misses, 0, 2);
    assert_between(best_rise, 4, 12);
}

static void a_hosts_texture_heats_the_volume(void **state)
{
    (void)state;
    double light[2];
    for (int bright = 0; bright < 2; bright++) {
        ffl_mane_desc desc = simple_mane(rig.world, flat_image(WHITE));
        desc.parts[FFL_MANE_VOLUME].mesh =
            octahedron_mesh(rig.world, 3, false, flat_image(bright ? WHITE : 0xFF));
        const ffl_fire fire = mane_new(rig.world, desc);
        light[bright] = total_light(flame_alone());
        assert_ok(ffl_fire_remove(rig.world, fire));
    }
    assert_between(light[1] / light[0], 1.4, 10);
}

static void the_body_cuts_the_silhouette_only_where_it_is_in_sight(void **state)
{
    (void)state;
    ffl_mane_desc desc = simple_mane(rig.world, flat_image(WHITE));
    desc.parts[FFL_MANE_BODY] = (ffl_mane_piece){rectangle_mesh(rig.world, 0.25f, 0.5f, GENERATED),
                                                 (float[16])SHIFTED(0.25f, 0, -0.5f), false};
    mane_new(rig.world, desc);
    static const float black[3] = {0, 0, 0};
    const GLenum formats[] = {GL_DEPTH24_STENCIL8, GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT32F};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        rig_target(GL_RGBA16F, formats[i], 1);
        assert_lit_exactly(flame_alone(), 64, 64, 64, 128);
        paint_clear(0, 0, 0);
        paint_solid(128, 64, 64, 128, -0.5f, black); /* the host's own drawing of the body */
        assert_lit_exactly(draw_over(), 64, 64, 64, 128);
        paint_clear(0, 0, 0);
        paint_solid(0, 0, SIDE, SIDE, -0.25f, black); /* between the strips and the body */
        assert_lit_exactly(draw_over(), 64, 64, 128, 128);
    }
}

static void two_that_overlap_keep_their_own_silhouettes_in_either_order(void **state)
{
    (void)state;
    ffl_mane_desc descs[2] = {simple_mane(rig.world, GENERATED), simple_mane(rig.world, GENERATED)};
    descs[0].look.ramp = red_ramp;
    descs[1].look.ramp = blue_ramp;
    descs[1].parts[FFL_MANE_BODY] =
        (ffl_mane_piece){rectangle_mesh(rig.world, 2, 0.05f, GENERATED), NULL, false};
    descs[1].position[2] = 0.3;
    const double gaps[2] = {0.15, 1.05}; /* the strips overlap, and then only the volumes and the body */
    for (int i = 0; i < 4; i++) {
        const picture *alone[2];
        descs[0].position[0] = -gaps[i / 2] / 2;
        descs[1].position[0] = gaps[i / 2] / 2;
        for (int which = 0; which < 2; which++) {
            const ffl_fire fire = mane_new(rig.world, descs[which]);
            alone[which] = flame_alone();
            assert_between(lit_pixels(alone[which]), 1500, 16000);
            assert_ok(ffl_fire_remove(rig.world, fire));
        }
        const ffl_fire first = mane_new(rig.world, descs[i % 2]);
        const ffl_fire second = mane_new(rig.world, descs[1 - i % 2]);
        const picture *both = flame_alone();
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                assert_int_equal(both->at[y][x][2] > 0.33f, is_lit(alone[1], x, y));
                if (is_lit(alone[1], x, y))
                    assert_true(both->at[y][x][2] >= alone[1]->at[y][x][2]); /* it is in front */
                else
                    assert_true(both->at[y][x][0] == alone[0]->at[y][x][0]);
            }
        }
        assert_ok(ffl_fire_remove(rig.world, first));
        assert_ok(ffl_fire_remove(rig.world, second));
    }
}

static void a_wall_hides_the_flame_and_the_halo_even_within_the_volume(void **state)
{
    (void)state;
    mane_new(rig.world, simple_mane(rig.world, GENERATED));
    rig.view.parts_off = FFL_PART_SHIMMER | NO_PARTICLES;
    const GLenum formats[] = {GL_DEPTH24_STENCIL8, GL_DEPTH_COMPONENT24, GL_DEPTH32F_STENCIL8};
    for (size_t i = 0; i < 4 * COUNT_OF(formats); i++) {
        rig_target(GL_RGBA16F, formats[i / 4], i & 1U ? 4 : 1);
        rig.view.lent_stencil_bits = i & 2U ? LENT_BIT : 0;
        paint_solid(0, 0, 128, SIDE, 0.1f, (float[3]){0, 0, 0});
        const picture *shot = draw_over();
        assert_near(light_in(shot, 0, 0, 128, SIDE, 0), 0, 0);
        assert_between(lit_within(shot, 128, 0, 128, SIDE), 1000, 8192);
    }
}

static void the_hosts_stencil_bits_and_the_shimmers_neither_change_nor_matter(void **state)
{
    (void)state;
    ffl_mane_desc mane = simple_mane(rig.world, GENERATED);
    mane.position[2] = -1;
    mane_new(rig.world, mane);
    look_at(0, 0, 1, 0, 0, -2);
    rig.view.lent_stencil_bits = LENT_BIT;
    paint_pattern();
    const picture *on_zeroes = draw_over();
    assert_int_equal(ffl_renderer_stats(rig.renderer).shimmers, 1);
    paint_pattern();
    glClearBufferiv(GL_STENCIL, 0, (GLint[1]){0xB5});
    assert_near(largest_difference(draw_over(), on_zeroes), 0, 0);
    static uint8_t stencil[PIXELS];
    glReadPixels(0, 0, SIDE, SIDE, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, stencil);
    for (int i = 0; i < PIXELS; i++)
        assert_int_equal(stencil[i] | LENT_BIT, 0xB5);

    rig.view.lent_stencil_bits = 0;
    paint_pattern();
    glClearBufferiv(GL_STENCIL, 0, (GLint[1]){0xB5});
    assert_near(largest_difference(draw_over(), on_zeroes), 0, 0.01);
    glReadPixels(0, 0, SIDE, SIDE, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, stencil);
    for (int i = 0; i < PIXELS; i++)
        assert_int_equal(stencil[i], 0xB5);
}

static void multisampling_smooths_the_cut_edges(void **state)
{
    (void)state;
    mane_new(rig.world, simple_mane(rig.world, GENERATED));
    assert_ok(ffl_mane_inspect(rig.world, FFL_INSPECT_STENCIL));
    for (int i = 0; i < 3; i++) {
        rig_target(GL_RGBA16F, i < 2 ? GL_DEPTH24_STENCIL8 : GL_DEPTH_COMPONENT24, i ? 4 : 1);
        const picture *shot = flame_alone();
        int partial = 0;
        for (int pixel = 0; pixel < PIXELS; pixel++)
            partial += fabsf(shot->at[pixel / SIDE][pixel % SIDE][0] - 0.5f) < 0.3f;
        assert_between(partial, i ? 100 : 0, i ? 1000 : 0);
    }
}

static void the_own_target_keeps_nothing_from_an_earlier_frame(void **state)
{
    (void)state;
    rig_target(GL_RGBA16F, GL_DEPTH_COMPONENT24, 4);
    ffl_mane_desc desc = simple_mane(rig.world, flat_image(WHITE));
    const ffl_fire fire = mane_new(rig.world, desc);
    assert_lit_exactly(flame_alone(), 64, 64, 128, 128);
    assert_ok(ffl_fire_move(rig.world, fire, desc.position,
                            (float[16]){0.5f, 0, 0, 0, 0, 0.5f, 0, 0, 0, 0, 0.5f, 0, 0, 0, 0, 1}));
    assert_lit_exactly(flame_alone(), 96, 96, 64, 64);
}

static void the_volume_shows_from_inside_and_outside_however_it_is_wound(void **state)
{
    (void)state;
    for (int i = 0; i < 16; i++) {
        ffl_mane_desc desc = simple_mane(rig.world, flat_image(WHITE));
        desc.parts[FFL_MANE_VOLUME].mesh = octahedron_mesh(rig.world, 3, i & 1, GENERATED);
        desc.transform = (float[16]){i & 2 ? -1.0f : 1.0f, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
        const ffl_fire fire = mane_new(rig.world, desc);
        glFrontFace(i & 4 ? GL_CW : GL_CCW);
        glCullFace(i & 4 ? GL_FRONT_AND_BACK : GL_FRONT);
        for (int outside = 0; outside < 2; outside++) {
            look_at(0, 0, outside ? 5 : 0.3f, 0, 0, 0);
            rig.view.projection[0] *= i & 8 ? -1.0f : 1.0f;
            assert_between(lit_pixels(flame_alone()), outside ? 1200 : PIXELS, outside ? 1500 : PIXELS);
        }
        GLint culled = 0;
        glGetIntegerv(GL_CULL_FACE_MODE, &culled);
        assert_int_equal(culled, i & 4 ? GL_FRONT_AND_BACK : GL_FRONT);
        assert_ok(ffl_fire_remove(rig.world, fire));
    }
    glFrontFace(GL_CCW);
    glCullFace(GL_BACK);
}

static void bones_move_the_strips_after_the_parts_transform(void **state)
{
    (void)state;
    ffl_mane_desc desc = simple_mane(rig.world, flat_image(WHITE));
    desc.parts[FFL_MANE_STRIPS].transform = (float[16]){0.5f, 0, 0, 0, 0, 0.5f, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    const ffl_fire fire = mane_new(rig.world, desc);
    assert_lit_exactly(flame_alone(), 96, 96, 64, 64);
    const float bones[2][16] = {SHIFTED(0.5f, 0, 0), SHIFTED(0.5f, 0.25f, 0)};
    assert_ok(ffl_mane_pose(rig.world, fire, bones[0], 2));
    assert_lit_exactly(flame_alone(), 160, 64, 64, 96);
}

static void a_new_mesh_in_an_old_ones_place_is_drawn_as_itself(void **state)
{
    (void)state;
    ffl_mane_desc desc = simple_mane(rig.world, GENERATED);
    const ffl_fire fire = mane_new(rig.world, desc);
    (void)flame_alone();
    assert_ok(ffl_fire_remove(rig.world, fire));
    assert_ok(ffl_mane_mesh_destroy(rig.world, desc.parts[FFL_MANE_STRIPS].mesh));
    desc.parts[FFL_MANE_STRIPS].mesh = rectangle_mesh(rig.world, 0.25f, 0.5f, flat_image(WHITE));
    mane_new(rig.world, desc);
    assert_lit_exactly(flame_alone(), 96, 64, 64, 128);
}

static void the_hosts_own_fog_dims_the_flame_and_the_halo(void **state)
{
    (void)state;
    mane_new(rig.world, simple_mane(rig.world, GENERATED));
    rig.view.parts_off = FFL_PART_SHIMMER | NO_PARTICLES;
    const double clear = total_light(draw_on_black());
    ffl_renderer_destroy(rig.renderer);
    const char *glsl = "void ffl_fog(vec3 at, out vec3 seen, out vec3 added) { seen = vec3(0.5 / "
                       "length(at)); added = vec3(0); }";
    assert_ok(ffl_renderer_create(
        rig.world, &(ffl_renderer_desc){.get_proc_address = rig_get_proc_address, .custom_fog.glsl = glsl},
        &rig.renderer));
    assert_near(total_light(draw_on_black()) / clear, 0.25, 0.001);
}

static void inspection_shows_each_step_alone(void **state)
{
    (void)state;
    mane_new(rig.world, simple_mane(rig.world, GENERATED));
    const int flame = lit_pixels(flame_alone());
    assert_ok(ffl_mane_inspect(rig.world, FFL_INSPECT_STRIPS));
    assert_lit_exactly(flame_alone(), 64, 64, 128, 128);
    assert_ok(ffl_mane_inspect(rig.world, FFL_INSPECT_STENCIL));
    assert_near(total_light(flame_alone()), 3 * flame, 0.01);
    assert_ok(ffl_mane_inspect(rig.world, FFL_INSPECT_VOLUME));
    assert_int_equal(lit_pixels(flame_alone()), PIXELS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GL_TEST(the_volume_shows_exactly_where_the_strips_texture_is_set),
        GL_TEST(a_hosts_texture_scrolls_from_root_to_tip),
        GL_TEST(a_hosts_texture_heats_the_volume),
        GL_TEST(the_body_cuts_the_silhouette_only_where_it_is_in_sight),
        GL_TEST(two_that_overlap_keep_their_own_silhouettes_in_either_order),
        GL_TEST(a_wall_hides_the_flame_and_the_halo_even_within_the_volume),
        GL_TEST(the_hosts_stencil_bits_and_the_shimmers_neither_change_nor_matter),
        GL_TEST(multisampling_smooths_the_cut_edges),
        GL_TEST(the_own_target_keeps_nothing_from_an_earlier_frame),
        GL_TEST(the_volume_shows_from_inside_and_outside_however_it_is_wound),
        GL_TEST(bones_move_the_strips_after_the_parts_transform),
        GL_TEST(a_new_mesh_in_an_old_ones_place_is_drawn_as_itself),
        GL_TEST(the_hosts_own_fog_dims_the_flame_and_the_halo),
        GL_TEST(inspection_shows_each_step_alone),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
