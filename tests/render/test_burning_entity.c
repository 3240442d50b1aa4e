#include "../mane/coverage.h"
#include "fires/world.h"
#include "living/living_api.h"
#include "support/engine.h"
#include "support/rig.h"

#include <cglm/cglm.h>

/* Orthographic, `span` nodes across. */
static void look_from(float yaw, float pitch, float span)
{
    mat4 matrix;
    glm_translate_make(matrix, (vec3){0, 0, -20});
    glm_rotate_x(matrix, pitch, matrix);
    glm_rotate_y(matrix, yaw, matrix);
    memcpy(rig.view.view, matrix, sizeof matrix);
    glm_ortho(-span / 2, span / 2, -span / 2, span / 2, 0.1f, 100, matrix);
    memcpy(rig.view.projection, matrix, sizeof matrix);
}

static void it_shows_from_every_side_and_covers_its_footprint_from_overhead(void **state)
{
    (void)state;
    /* A mob, a hen, a cube, a cow and a raft. */
    static const float halves[][3] = {
        {0.3f, 0.9f, 0.3f}, {0.2f, 0.35f, 0.2f}, {2, 2, 2}, {0.45f, 0.7f, 0.7f}, {1, 0.15f, 1}};
    for (uint32_t i = 0; i < 2 * COUNT_OF(halves); i++) {
        const float *half = halves[i / 2];
        const ffl_fire fire = ignite(
            rig.world, (ffl_entity_desc){.box = {-half[0], -half[1], -half[2], half[0], half[1], half[2]},
                                         .capsule = i % 2,
                                         .phase = i + 1});
        const float span = 6 * fmaxf(half[1], half[2]);
        double worst = PIXELS;
        double best = 0;
        for (int side = 0; side < 12; side++) {
            look_from(GLM_PIf * (float)side / 6, 0, span);
            rig.view.time += 0.37;
            const int covered = lit_pixels(flame_alone());
            worst = fmin(worst, covered);
            best = fmax(best, covered);
        }
        assert_between(worst / best, 0.6, 1);
        look_from(0, GLM_PI_2f, span);
        const double footprint = (i % 2 ? GLM_PI : 4) * half[0] * half[2] * PIXELS / (span * span);
        assert_between(lit_pixels(flame_alone()) / footprint, 1, 6);
        assert_ok(ffl_fire_remove(rig.world, fire));
    }
}

static void it_follows_a_parent_that_moves_grows_and_lies_far_from_the_origin(void **state)
{
    (void)state;
    const ffl_fire fire = ignite(rig.world, (ffl_entity_desc){.box = MOB_BOX});
    look_from(0.3f, 0.2f, 4);
    const picture *at_home = flame_alone();
    memcpy(rig.view.origin, (double[3]){3e7, 31000, -5}, sizeof rig.view.origin);
    assert_ok(ffl_fire_move(rig.world, fire, rig.view.origin,
                            (float[16]){2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1}));
    look_from(0.3f, 0.2f, 8);
    assert_between(lit_pixels(at_home), 5000, 15000);
    assert_between(pixels_apart(flame_alone(), at_home, 0.01), 0, 200);
}

static void its_texels_are_whole_squares_of_the_games_size(void **state)
{
    (void)state;
    ignite(rig.world, (ffl_entity_desc){.box = MOB_BOX});
    look_from(0, 0, 4); /* 4 pixels a texel */
    const picture *shot = flame_alone();
    int whole = 0;
    int broken = 0;
    for (int i = 0; i < PIXELS / 16; i++) {
        const int lit = lit_within(shot, i % 64 * 4, i / 64 * 4, 4, 4);
        whole += lit == 16;
        broken += lit % 16 != 0;
    }
    assert_between(broken, 0, whole / 50.0);
    assert_between(whole, 300, 900);
}

static void its_colours_are_the_materials_with_a_hotter_heart(void **state)
{
    (void)state;
    ignite(rig.world, (ffl_entity_desc){.look.material = material_new(rig.world, canvas_new(16, 16), STILL),
                                        .box = MOB_BOX,
                                        .position = {-1, 0, 0}});
    const canvas art = canvas_new(16, 16);
    canvas_fill(art, 0, 0, 16, 16, 0x1050A0FF);
    canvas_fill(art, 4, 8, 8, 8, 0x60F0FFFF);
    ignite(rig.world, (ffl_entity_desc){.look.material = material_new(rig.world, art, STILL),
                                        .box = MOB_BOX,
                                        .position = {1, 0, 0}});
    look_from(0, 0, 4);
    const picture *shot = flame_alone();
    assert_true(light_in(shot, 0, 0, 128, SIDE, 0) > 3 * light_in(shot, 0, 0, 128, SIDE, 2));
    assert_true(light_in(shot, 128, 0, 128, SIDE, 2) > 3 * light_in(shot, 128, 0, 128, SIDE, 0));
    float coolest = 100;
    float hottest = 0;
    for (int i = 0; i < PIXELS; i++) {
        const float blue = shot->at[i / SIDE][i % SIDE][2];
        coolest = i % SIDE >= 128 && blue > 0 ? fminf(coolest, blue) : coolest;
        hottest = fmaxf(hottest, blue);
    }
    assert_between(hottest / coolest, 4, 30);
}

static void it_moves_smoothly_across_the_minute_and_after_a_month(void **state)
{
    (void)state;
    ignite(rig.world, (ffl_entity_desc){.look.smooth = true, .box = MOB_BOX});
    look_from(0, 0, 4);
    const double times[3] = {10, 59.995, 30 * 86400.0 + 10};
    int changed[3];
    for (int i = 0; i < 3; i++) {
        rig.view.time = times[i];
        const picture *before = flame_alone();
        rig.view.time += 0.01;
        changed[i] = pixels_apart(before, flame_alone(), 0.2);
        assert_between(changed[i], 100, 1.5 * changed[0]);
    }
}

static void entities_and_meshes_shrink_lean_and_fade_like_any_fire(void **state)
{
    (void)state;
    for (int is_entity = 0; is_entity < 2; is_entity++) {
        const ffl_fire fire =
            is_entity ? ignite(rig.world, (ffl_entity_desc){.box = {-0.2f, -0.5f, -0.2f, 0.2f, 0, 0.2f}})
                      : mane_new(rig.world, simple_mane(rig.world, GENERATED));
        const picture *still = flame_alone();
        rig.world->wind[0] = 3;
        assert_between(mean_column(flame_alone(), 0, SIDE) - mean_column(still, 0, SIDE), 2, 40);
        rig.world->wind[0] = 0;

        rig.view.fog.density = 0.5f; /* two nodes away */
        assert_near(total_light(flame_alone()) / total_light(still), exp(-1), 0.02);
        rig.view.fog.density = 0;

        rig.view.parts_off = HALO_ALONE | NO_PARTICLES;
        assert_between(total_light(draw_on_black()) / total_light(still), 0.005, 0.2);

        assert_ok(ffl_fire_set_intensity(rig.world, fire, 0.25f));
        assert_between((double)lit_pixels(flame_alone()) / lit_pixels(still), 0.1, 0.65);
        assert_ok(ffl_fire_set_intensity(rig.world, fire, 0));
        rig.view.parts_off = 0;
        assert_near(total_light(draw_on_black()), 0, 0);
        assert_ok(ffl_fire_remove(rig.world, fire));
    }
}

static void it_kindles_and_is_snuffed_with_the_worlds_clock(void **state)
{
    (void)state;
    const ffl_fire fire = ignite(rig.world, (ffl_entity_desc){.box = MOB_BOX});
    look_from(0, 0, 4);
    assert_ok(ffl_world_advance(rig.world, 0));
    const double whole = lit_pixels(flame_alone());
    assert_ok(ffl_fire_snuff(rig.world, fire));
    assert_ok(ffl_world_advance(rig.world, 0.8));
    assert_between(lit_pixels(flame_alone()) / whole, 0.1, 0.6);
    assert_ok(ffl_world_advance(rig.world, 1.3));
    assert_int_equal(lit_pixels(flame_alone()), 0);
    assert_ok(ffl_fire_kindle(rig.world, fire));
    assert_ok(ffl_world_advance(rig.world, 2));
    assert_near(lit_pixels(flame_alone()), whole, 0);
}

static void its_light_holds_as_the_finer_parts_fade_with_distance(void **state)
{
    (void)state;
    ignite(rig.world, (ffl_entity_desc){.box = MOB_BOX});
    double close[2] = {0, 0};
    for (int span = 3; span <= 12; span++) {
        look_from(0, 0, (float)span);
        const double flame = total_light(flame_alone()) * span * span;
        rig.view.parts_off = HALO_ALONE | NO_PARTICLES;
        const double with_halo = flame + total_light(draw_on_black()) * span * span;
        close[0] = span == 3 ? flame : close[0];
        close[1] = span == 3 ? with_halo : close[1];
        assert_near(flame / close[0], 1, 0.15);
        assert_near(with_halo / close[1], 1, 0.15);
    }
}

static void it_takes_its_place_among_flames_of_art(void **state)
{
    (void)state;
    const ffl_material green = material_new(rig.world, canvas_new(4, 4), STILL);
    assert_ok(ffl_material_replace(rig.world, green, &(ffl_material_desc){.image = flat_image(0x00FF00FF)}));
    ignite(rig.world, (ffl_entity_desc){.look.ramp = red_ramp, .box = MOB_BOX, .position = {-1, 0, -3}});
    ignite(rig.world, (ffl_entity_desc){.look.ramp = red_ramp, .box = MOB_BOX, .position = {1.5, 0, -6}});
    look_at(0, 0, 0, 0, 0, -1);
    const picture *before = flame_alone();
    place(rig.world, green, (ffl_shape){.type = FFL_SHAPE_SPRITE, .width = 20, .height = 20}, 0, 0, -4.5);
    const picture *after = flame_alone();
    for (int far_one = 0; far_one < 2; far_one++) {
        double red[2] = {0, 0};
        for (int i = 0; i < PIXELS; i++) {
            const bool counts = i % SIDE / 128 == far_one && is_lit(before, i % SIDE, i / SIDE);
            red[0] += counts ? before->at[i / SIDE][i % SIDE][0] : 0;
            red[1] += counts ? after->at[i / SIDE][i % SIDE][0] : 0;
        }
        assert_between(red[1] / red[0], far_one ? 0 : 1, far_one ? 0.4 : 1.1);
    }
}

static void draw_calls_do_not_grow_with_entities_that_are_apart_and_nothing_is_allocated(void **state)
{
    (void)state;
    look_from(0, 0, 50);
    uint32_t for_one = 0;
    for (int i = 0; i < 100; i++) {
        const int row = i / 10;
        ignite(rig.world, (ffl_entity_desc){.look.ramp = i % 3 ? red_ramp : blue_ramp,
                                            .box = {-0.3f, 0, -0.3f, 0.3f, 1 + (float)i / 125, 0.3f},
                                            .capsule = i % 2,
                                            .position = {i % 10 * 4.8 - 22, row * 4.8 - 23, i % 7}});
        if (i == 0) {
            (void)flame_alone();
            for_one = ffl_renderer_stats(rig.renderer).draw_calls;
        }
    }
    assert_between(lit_pixels(flame_alone()), 100 * 15, PIXELS);
    assert_int_equal(ffl_renderer_stats(rig.renderer).draw_calls, for_one);
    const long allocated = allocations.made;
    rig.view.time += 1;
    (void)flame_alone();
    assert_int_equal(allocations.made, allocated);
}

static void the_first_person_sees_flames_at_the_screens_edge_in_front_of_everything(void **state)
{
    (void)state;
    const ffl_fire own = ignite(rig.world, (ffl_entity_desc){.box = MOB_BOX, .position = {0, -0.7, 0}});
    rig.view.first_person = own;
    look_at(0, 0, 0, 0, -1, -1);
    const picture *shot = flame_alone();
    assert_int_equal(lit_within(shot, 80, 0, 96, 160), 0);
    assert_between(lit_within(shot, 0, SIDE - 8, SIDE, 8), 0.85 * 8 * SIDE, 8 * SIDE);
    for (int side = 0; side < 2; side++)
        assert_between(lit_within(shot, side * (SIDE - 8), 100, 8, 100), 500, 800);
    look_at(0, 0, 0, 1, 1, 0);
    paint_clear(0, 0, 0);
    glClearBufferfv(GL_DEPTH, 0, (GLfloat[1]){0});
    assert_near(largest_difference(draw_over(), shot), 0, 0);
    assert_ok(ffl_fire_remove(rig.world, own));
    assert_int_equal(lit_pixels(flame_alone()), 0);
}

static void a_torch_in_its_own_layer_takes_only_that_views_projection(void **state)
{
    (void)state;
    const ffl_fire torch = ignite(
        rig.world, (ffl_entity_desc){.box = {-0.03f, 0, -0.03f, 0.03f, 0.1f, 0.03f}, .position = {0, 0, -1}});
    assert_ok(ffl_fire_set_layer(rig.world, torch, 1));
    look_at(0, 0, 0, 0, 0, -1);
    assert_int_equal(lit_pixels(flame_alone()), 0);
    rig.view.layer = 1;
    const double wide = lit_pixels(flame_alone());
    rig.view.projection[0] = rig.view.projection[5] *= 2;
    assert_near(lit_pixels(flame_alone()) / wide, 4, 0.3);
}

/* Leaves the target black, with the depth of the whole plane at this z. */
static void paint_door(float z)
{
    mat4 clip_from_world, projection;
    memcpy(projection, rig.view.projection, sizeof projection);
    memcpy(clip_from_world, rig.view.view, sizeof clip_from_world);
    glm_mat4_mul(projection, clip_from_world, clip_from_world);
    const GLuint program = build_program("uniform mat4 matrix; uniform float z;\n"
                                         "void main() { gl_Position = matrix * vec4(vec2(gl_VertexID & 1, "
                                         "gl_VertexID >> 1) * 40.0 - 20.0, z, 1.0); }",
                                         "", "out vec4 color; void main() { color = vec4(0.0); }");
    GLuint vertex_array = 0;
    glGenVertexArrays(1, &vertex_array);
    paint_clear(0, 0, 0);
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "matrix"), 1, GL_FALSE, clip_from_world[0]);
    glUniform1f(glGetUniformLocation(program, "z"), z);
    glBindVertexArray(vertex_array);
    glEnable(GL_DEPTH_TEST);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glDisable(GL_DEPTH_TEST);
    glUseProgram(0);
    glDeleteProgram(program);
    glDeleteVertexArrays(1, &vertex_array);
}

static void none_shows_through_a_door_that_it_stands_behind(void **state)
{
    (void)state;
    const ffl_fire fire = ignite(rig.world, (ffl_entity_desc){.box = MOB_BOX});
    rig.view.parts_off = NO_PARTICLES | FFL_PART_SHIMMER;
    for (int i = 0; i < 60; i++) {
        mat4 turned;
        glm_rotate_make(turned, 0.4f * (float)i, GLM_YUP);
        assert_ok(ffl_fire_move(rig.world, fire, (double[3]){0, 0, 0}, turned[0]));
        const float bearing = 1.4f * sinf(2.3f * (float)i), distance = 1 + (float)(i % 5);
        look_at(distance * sinf(bearing), (float)(i % 7) - 2, 0.5f + distance * cosf(bearing), 0, 0, 0);
        rig.view.time = 0.37 * i;
        assert_true(lit_pixels(draw_on_black()) > 200);
        paint_door(0.3f + 3.0f / 16);
        assert_near(total_light(draw_over()), 0, 0);
        free_last_picture();
        free_last_picture();
    }
}

static void it_wraps_the_body_and_leaves_its_face_to_be_seen(void **state)
{
    (void)state;
    ignite(rig.world, (ffl_entity_desc){.box = MOB_BOX});
    look_from(0, 0, 4); /* 64 pixels a node */
    rig.view.parts_off = FLAME_ALONE | NO_PARTICLES;
    double legs = 0, face = 0, beside = 0, above = 0;
    for (int moment = 0; moment < 20; moment++) {
        rig.view.time = 0.53 * moment;
        paint_clear(0, 0, 0);
        paint_solid(112, 70, 32, 116, 0.25f, (float[3]){0, 0, 0});
        const picture *shot = draw_over();
        legs += lit_within(shot, 112, 140, 32, 46) / (20.0 * 32 * 46);
        face += lit_within(shot, 112, 70, 32, 28) / (20.0 * 32 * 28);
        beside += (lit_within(shot, 104, 70, 8, 116) + lit_within(shot, 144, 70, 8, 116)) / (20.0 * 16 * 116);
        above += lit_within(shot, 112, 38, 32, 32) / (20.0 * 32 * 32);
        free_last_picture();
    }
    assert_between(legs, 0.3, 0.85);
    assert_between(face, 0, 0.35);
    assert_true(beside > 0.5 && above > 0.6);
}

static void it_trails_as_it_runs(void **state)
{
    (void)state;
    const ffl_fire fire = ignite(rig.world, (ffl_entity_desc){.box = MOB_BOX, .position = {-5, 0, 0}});
    look_from(0, 0, 8); /* 32 pixels a node */
    for (int frame = 0; frame <= 30; frame++) {
        assert_ok(ffl_fire_move(rig.world, fire, (double[3]){frame / 6.0 - 5, 0, 0}, NULL));
        assert_ok(ffl_world_advance(rig.world, frame / 30.0));
    }
    const picture *shot = flame_alone();
    assert_int_equal(lit_within(shot, 148, 0, 108, SIDE), 0);
    assert_between(lit_within(shot, 0, 0, 96, SIDE), 50, PIXELS);
}

static void engines_of_any_convention_draw_the_same_entity(void **state)
{
    (void)state;
    ffl_world *world = scene_world();
    const picture *without = picture_from(world, (conventions){.lent_stencil_bits = 1});
    ignite(world, (ffl_entity_desc){.look.smooth = true, .box = MOB_BOX, .position = {0.2, 0, -0.8}});
    const picture *plain = picture_from(world, (conventions){.lent_stencil_bits = 1});
    assert_between(pixels_apart(plain, without, 0.1), 2000, PIXELS);
    const conventions others[] = {{.lent_stencil_bits = 0},
                                  {.target = {.depth = GL_DEPTH_COMPONENT24, .margin = 9}},
                                  {.target.depth = GL_DEPTH_COMPONENT32F,
                                   .depth_from_zero = true,
                                   .reversed_depth = true,
                                   .infinite_far = true},
                                  {.lent_stencil_bits = 6, .left_handed = true},
                                  {.lent_stencil_bits = 1, .node_size = 10, .one_matrix = true}};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_between(pixels_apart(picture_from(world, others[i]), plain, 0.05), 0, 60);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GL_TEST(it_shows_from_every_side_and_covers_its_footprint_from_overhead),
        GL_TEST(it_follows_a_parent_that_moves_grows_and_lies_far_from_the_origin),
        GL_TEST(its_texels_are_whole_squares_of_the_games_size),
        GL_TEST(its_colours_are_the_materials_with_a_hotter_heart),
        GL_TEST(it_moves_smoothly_across_the_minute_and_after_a_month),
        GL_TEST(entities_and_meshes_shrink_lean_and_fade_like_any_fire),
        GL_TEST(it_kindles_and_is_snuffed_with_the_worlds_clock),
        GL_TEST(its_light_holds_as_the_finer_parts_fade_with_distance),
        GL_TEST(it_takes_its_place_among_flames_of_art),
        GL_TEST(draw_calls_do_not_grow_with_entities_that_are_apart_and_nothing_is_allocated),
        GL_TEST(the_first_person_sees_flames_at_the_screens_edge_in_front_of_everything),
        GL_TEST(a_torch_in_its_own_layer_takes_only_that_views_projection),
        GL_TEST(none_shows_through_a_door_that_it_stands_behind),
        GL_TEST(it_wraps_the_body_and_leaves_its_face_to_be_seen),
        GL_TEST(it_trails_as_it_runs),
        GL_TEST(engines_of_any_convention_draw_the_same_entity),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
