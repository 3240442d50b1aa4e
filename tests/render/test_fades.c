/* Tick strips and interpolation, as they are drawn. */
#include "../view/blazes.h"
#include "lights/lights_api.h"
#include "mane/mane_api.h"
#include "render/art_alone.h"

#define TICK 0.05

/* Three ragged flames that share few texels, so that most of a fade is edges. */
static canvas ragged_frames(int size)
{
    const canvas art = canvas_new(size, 3 * size);
    const int texel = size / 16;
    for (int frame = 0; frame < 3; frame++) {
        for (int x = 2; x < 14; x++) {
            const int height = 1 + (x * (3 + 2 * frame) + 5 * frame) % (13 - 4 * frame);
            canvas_fill(art, x * texel, (16 * frame + 15 - height) * texel, texel, height * texel,
                        (x + frame) % 3 ? ORANGE : YELLOW);
        }
    }
    return art;
}

static ffl_animation fading(ffl_animation animation)
{
    animation.interpolate = true;
    return animation;
}

static const picture *draw_at(double time)
{
    rig.view.time = time;
    return draw_on_black();
}

static double light_at(double time)
{
    const double light = total_light(draw_at(time));
    free_last_picture();
    return light;
}

static ffl_material place_quad(canvas art, ffl_animation animation)
{
    const ffl_material material = material_new(rig.world, art, animation);
    place(rig.world, material, quad_shape(rig.world), 0, 0, 0);
    rig.view.parts_off = FFL_PART_FLICKER | FFL_PART_SHIMMER;
    return material;
}

static void replace(ffl_material material, canvas art, ffl_animation animation)
{
    const ffl_material_desc desc = art_desc(art, animation);
    assert_ok(ffl_material_replace(rig.world, material, &desc));
}

/* Over the art's texels, how far their light is from the mix of two pictures', as a share of how far those
 * are apart. */
static double error_from_mix(const picture *shot, const picture *from, const picture *to, double share)
{
    double error = 0, apart = 0;
    for (int y = 48; y < 208; y += 8) {
        for (int x = 48; x < 208; x += 8) {
            const double a = light_in(from, x, y, 8, 8, 0), b = light_in(to, x, y, 8, 8, 0);
            error += fabs(light_in(shot, x, y, 8, 8, 0) - (a + share * (b - a)));
            apart += fabs(b - a);
        }
    }
    return error / apart;
}

static void an_order_plays_its_frames_for_their_ticks(void **state)
{
    (void)state;
    const canvas art = ragged_frames(16);
    ffl_tick_frame order[] = {{2, 1}, {0, 0}, {1, 2}, {0, 1}};
    const int shown[] = {2, 0, 0, 0, 1, 1, 0};
    const ffl_material material = place_quad(art, ffl_tick_strip(3, order, 4));
    memset(order, 0, sizeof order); /* the material has its own copy */
    double lights[7];
    for (int tick = 0; tick < 7; tick++)
        lights[tick] = light_at((7 * 1000 + tick) * TICK);
    replace(material, art, ffl_vertical_frames(1, 1, 3));
    for (int tick = 0; tick < 7; tick++)
        assert_near(lights[tick] / light_at(shown[tick]), 1, 0.01); /* a repeat weighs on the ramp */
}

static void each_type_of_animation_fades_from_frame_to_frame(void **state)
{
    (void)state;
    for (int size = 16; size <= 64; size *= 4) {
        const canvas art = ragged_frames(size);
        const ffl_frame listed[] = {
            {{0, 0, size, size}, 0.2}, {{0, size, size, size}, 0.2}, {{0, 2 * size, size, size}, 0.2}};
        const ffl_animation types[] = {ffl_tick_strip(4, NULL, 0), ffl_vertical_frames(1, 1, 0.6f),
                                       ffl_sheet_2d(1, 3, 0.2f), ffl_frame_list(listed, 3)};
        const ffl_material material = material_new(rig.world, art, types[0]);
        const ffl_fire fire = place(rig.world, material, quad_shape(rig.world), 0, 0, 0);
        rig.view.parts_off = FFL_PART_FLICKER | FFL_PART_SHIMMER;
        const picture *frames[3] = {draw_at(0), draw_at(0.2), draw_at(0.4)};
        assert_true(largest_difference(draw_at(0.1), frames[0]) == 0);
        for (size_t type = 0; type < COUNT_OF(types); type++) {
            replace(material, art, fading(types[type]));
            for (int tick = 0; tick < 12; tick++) {
                const double error = error_from_mix(draw_at((tick + 0.5) * TICK), frames[tick / 4],
                                                    frames[(tick / 4 + 1) % 3], tick % 4 / 4.0);
                free_last_picture();
                assert_between(error, 0, tick % 4 ? 0.03 : 0.005);
            }
        }
        assert_ok(ffl_fire_remove(rig.world, fire));
    }
}

static void a_fade_keeps_its_light_at_any_distance(void **state)
{
    (void)state;
    place_quad(ragged_frames(16), fading(ffl_tick_strip(16, NULL, 0)));
    for (int distance = 2; distance <= 32; distance *= 2) {
        look_at(0, 0, (float)distance, 0, 0, 0);
        /* Far off, colour, opacity and coverage are filtered apart, so their product is only as true as
           render-animation holds any frame's. */
        const double slack = distance <= 8 ? 0.04 : 0.15;
        const double from = light_at(0), to = light_at(16 * TICK);
        for (int tick = 1; tick < 16; tick++)
            assert_near(light_at(tick * TICK) / (from + (to - from) * tick / 16), 1, slack);
    }
}

static void far_fields_and_blazes_fade_too(void **state)
{
    (void)state;
    const canvas art = canvas_new(16, 32);
    canvas_fill(art, 0, 4, 16, 12, 0xFF0000FFU);
    canvas_fill(art, 0, 20, 16, 12, 0x0000FFFFU);
    const ffl_material material = material_new(rig.world, art, fading(ffl_tick_strip(4, NULL, 0)));
    ffl_fire field[400];
    for (int i = 0; i < 400; i++)
        field[i] = place(rig.world, material, ON_FLOOR, i % 20 - 10, 0, -60 - floor(i / 20.0));
    look_at(0, 6, 0, 0, 0, -70);
    rig.view.parts_off = FLAME_ALONE;
    double red = INFINITY;
    for (int tick = 0; tick <= 4; tick++) {
        const double now = light_in(draw_at(tick * TICK), 0, 0, SIDE, SIDE, 0);
        assert_true(now < 0.9 * red);
        red = now;
    }
    for (int i = 0; i < 400; i++)
        assert_ok(ffl_fire_remove(rig.world, field[i]));

    /* Each of a blaze's fires is at a step of its own, but none may jump by a whole frame. */
    replace(material, ragged_frames(16), ffl_tick_strip(8, NULL, 0));
    ffl_burn *burn = burn_of(rig.world, material);
    tell_box(burn, FFL_SPREAD_CAUGHT, WALL);
    look_at(0, 2, 6, 0, 2, 0);
    rig.view.parts_off = FLAME_ALONE | (FFL_PART_BLAZE & ~(uint32_t)FFL_PART_VARIETY);
    double jumps[2];
    for (int fades = 0; fades < 2; fades++) {
        const picture *before = draw_at(24 - 1e-4), *after = draw_at(24);
        jumps[fades] = 0;
        for (int i = 0; i < PIXELS; i++)
            jumps[fades] += fabsf(after->at[i / SIDE][i % SIDE][0] - before->at[i / SIDE][i % SIDE][0]);
        replace(material, ragged_frames(16), fading(ffl_tick_strip(8, NULL, 0)));
    }
    assert_between(jumps[1] / jumps[0], 0.05, 0.3);
    ffl_burn_destroy(burn);
}

static void a_sprite_holds_its_cell_whatever_the_order_and_the_fade(void **state)
{
    (void)state;
    const canvas art = ragged_frames(16);
    const ffl_material material = material_new(rig.world, art, ffl_sheet_2d(1, 3, 1));
    const ffl_shape sprite = {
        .type = FFL_SHAPE_SPRITE, .width = 1, .height = 1, .cell = {0, 1 / 3.0f, 1, 2 / 3.0f}};
    const ffl_fire fire = place(rig.world, material, sprite, 0, 0, 0);
    rig.view.parts_off = FFL_PART_FLICKER | FFL_PART_SHIMMER;
    const double held = light_at(0);
    replace(material, art, fading(ffl_tick_strip(5, NULL, 0)));
    assert_near(light_at(0.1) / held, 1, 1e-3);
    replace(material, art, fading(ffl_tick_strip(5, (ffl_tick_frame[]){{2, 0}, {0, 3}, {1, 0}}, 3)));
    assert_ok(ffl_fire_update(rig.world, fire, &(ffl_fire_desc){.material = material, .shape = sprite}));
    assert_near(light_at(0.1) / held, 1, 1e-3);
}

static void the_flames_light_follows_the_fade(void **state)
{
    (void)state;
    const canvas art = canvas_new(16, 32);
    canvas_fill(art, 2, 2, 12, 14, ORANGE);
    canvas_fill(art, 6, 26, 4, 6, ORANGE);
    const ffl_material material = material_new(rig.world, art, fading(ffl_tick_strip(4, NULL, 0)));
    const ffl_fire fire = place(rig.world, material, quad_shape(rig.world), 0, 0, 0);
    assert_ok(ffl_world_set_full_flicker(rig.world, true));
    rig.view.parts_off = FFL_PART_SHIMMER;
    double first = 0;
    for (int tick = 0; tick < 4; tick++) {
        ffl_fire_light light;
        assert_ok(ffl_fire_get_light(rig.world, fire, tick * TICK, &light));
        const double ratio = light.lumens / light_at(tick * TICK);
        first = tick ? first : ratio;
        assert_near(ratio / first, 1, 0.1); /* the flame falls to a third */
    }
}

static void an_entity_burns_in_a_tick_strips_colours(void **state)
{
    (void)state;
    const canvas art = canvas_new(16, 32);
    canvas_fill(art, 0, 0, 16, 16, 0xFF2000FFU);
    canvas_fill(art, 0, 16, 16, 16, 0x0020FFFFU);
    const ffl_tick_frame blue_alone[] = {{1, 2}, {1, 3}};
    const ffl_entity_desc mob = {.look.material =
                                     material_new(rig.world, art, fading(ffl_tick_strip(0, blue_alone, 2))),
                                 .box = {-0.3f, -1, -0.3f, 0.3f, 0.5f, 0.3f}};
    ffl_fire fire;
    assert_ok(ffl_entity_ignite(rig.world, &mob, &fire));
    const picture *shot = draw_at(0.05);
    assert_true(light_in(shot, 0, 0, SIDE, SIDE, 2) > 100 + 3 * light_in(shot, 0, 0, SIDE, SIDE, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ART_TEST(an_order_plays_its_frames_for_their_ticks),
        ART_TEST(each_type_of_animation_fades_from_frame_to_frame),
        ART_TEST(a_fade_keeps_its_light_at_any_distance),
        ART_TEST(far_fields_and_blazes_fade_too),
        ART_TEST(a_sprite_holds_its_cell_whatever_the_order_and_the_fade),
        ART_TEST(the_flames_light_follows_the_fade),
        GL_TEST(an_entity_burns_in_a_tick_strips_colours),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
