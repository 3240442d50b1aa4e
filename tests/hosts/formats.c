/* The host matrix's colour and depth formats. Each has the driver compile every shader again, which is slow.
 */
#include "support/matrix.h"

static void colour_and_depth_formats(void **state)
{
    (void)state;
    static const row rows[] = {
        {"Luanti",
         {.context = COMPATIBILITY,
          .target = {.color = GL_RGB10_A2, .depth = GL_DEPTH_COMPONENT24},
          .left_handed = true,
          .node_size = 10}},
        {"RGB10_A2, lending stencil", {.target = {.color = GL_RGB10_A2}, .lent_stencil_bits = 1}},
        {"R11G11B10F", {.target = {.color = GL_R11F_G11F_B10F, .depth = GL_DEPTH_COMPONENT32F}}},
        {"R11G11B10F, lending stencil", {.target = {.color = GL_R11F_G11F_B10F}, .lent_stencil_bits = 1}},
        {"depth 16", {.target = {.depth = GL_DEPTH_COMPONENT16}}},
        {"depth 24", {.target = {.depth = GL_DEPTH_COMPONENT24}}},
        {"depth 32", {.target = {.depth = GL_DEPTH_COMPONENT32}}},
        {"depth 32F", {.target = {.depth = GL_DEPTH_COMPONENT32F}}},
        {"depth 32F with stencil", {.target = {.depth = GL_DEPTH32F_STENCIL8}, .lent_stencil_bits = 2}},
        {"4 samples", {.target = {.depth = GL_DEPTH_COMPONENT32F, .samples = 4}, .reversed_depth = true}},
        {"4 samples, in a larger target", {.target = {.samples = 4, .margin = 38}}},
        {"4 samples of RGB10_A2",
         {.target = {.color = GL_RGB10_A2, .depth = GL_DEPTH_COMPONENT24, .samples = 4}}},
        {"hardware sRGB",
         {.target = {.color = GL_SRGB8_ALPHA8, .depth = GL_DEPTH_COMPONENT24},
          .encoding = FFL_ENCODING_SRGB_HARDWARE}},
        {"linear bytes",
         {.target = {.color = GL_RGBA8}, .encoding = FFL_ENCODING_LINEAR, .lent_stencil_bits = 1}}};
    assert_rows_match(scene_world(), false, rows, COUNT_OF(rows));
}

static void the_declared_encoding_counts_and_not_the_attachments(void **state)
{
    (void)state;
    engine host = engine_start(scene_world(), (conventions){.target = {.color = GL_RGBA8}});
    const picture *plain = engine_frame(&host);
    const conventions unconverted = {.target = {.color = GL_SRGB8_ALPHA8}};
    if (driver_allows(unconverted))
        assert_same_picture(picture_with(&host, unconverted), plain, STEP);

    const picture *linear =
        picture_with(&host, (conventions){.target = {.color = driver->es ? GL_RGB10_A2 : GL_RGBA16},
                                          .encoding = FFL_ENCODING_LINEAR});
    assert_true(pixels_apart(linear, plain, 0.1) > 2000);
    const picture *stored = picture_with(
        &host, (conventions){.target = {.color = GL_SRGB8_ALPHA8}, .encoding = FFL_ENCODING_SRGB_HARDWARE});
    engine_stop(&host);
    static picture decoded;
    decoded = *stored;
    for (int i = 0; i < 3 * PIXELS; i++) {
        float *value = &decoded.at[i / 3 / SIDE][i / 3 % SIDE][i % 3];
        *value = (float)linear_of((int)lroundf(*value * 255));
    }
    /* Near white one stored step is 2.3/255 of light, and each layer's blend can be a step out: few
       pixels have three such layers, and none more than four. */
    assert_between(pixels_apart(&decoded, linear, 3 * 2.3 * STEP), 0, 8);
    assert_int_equal(pixels_apart(&decoded, linear, 4 * 2.3 * STEP), 0);
}

static void the_references_agree_across_formats(void **state)
{
    (void)state;
    engine host = engine_start(scene_world(), (conventions){0});
    const picture *half = engine_frame(&host);
    const conventions exact = {.target = {.color = GL_RGBA32F}};
    const picture *full = driver_allows(exact) ? picture_with(&host, exact) : half;
    assert_same_picture(half, full, 2 * STEP);
    const picture *packed = picture_with(&host, (conventions){.target = {.color = GL_R11F_G11F_B10F}});
    assert_near(total_light(packed) / total_light(full), 1, 0.03);
    assert_near(total_light(picture_with(&host, (conventions){.target = {.samples = 4}})) / total_light(full),
                1, 0.01);
    assert_between(pixels_apart(picture_with(&host, (conventions){.target = {.color = GL_RGB10_A2}}),
                                picture_with(&host, (conventions){.target = {.color = GL_RGBA8}}), 6 * STEP),
                   0, 8); /* each layer of smoke rounds */
    engine_stop(&host);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(colour_and_depth_formats),
        ENGINE_TEST(the_declared_encoding_counts_and_not_the_attachments),
        ENGINE_TEST(the_references_agree_across_formats),
    };
    return run_on_driver(tests, argc, argv);
}
