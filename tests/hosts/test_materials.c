/* One more material costs only itself, and changes no other. */
#include "support/engine.h"

static long uploaded_texels;

/* Art is the only thing that the library uploads as bytes of colour. */
static void count_texels(GLsizei width, GLsizei height, GLenum format, GLenum type, const void *pixels)
{
    uploaded_texels += pixels && format == GL_RGBA && type == GL_UNSIGNED_BYTE ? (long)width * height : 0;
}

static void counted_image(GLenum target, GLint level, GLint internal_format, GLsizei width, GLsizei height,
                          GLint border, GLenum format, GLenum type, const void *pixels)
{
    count_texels(width, height, format, type, pixels);
    ((PFNGLTEXIMAGE2DPROC)driver_get_proc_address("glTexImage2D"))(target, level, internal_format, width,
                                                                   height, border, format, type, pixels);
}

static void counted_part(GLenum target, GLint level, GLint x, GLint y, GLsizei width, GLsizei height,
                         GLenum format, GLenum type, const void *pixels)
{
    count_texels(width, height, format, type, pixels);
    glTexSubImage2D(target, level, x, y, width, height, format, type, pixels);
}

static ffl_gl_function counting_uploads(const char *name)
{
    static const gl_wrapper wrappers[] = {
        WRAP(glTexImage2D, counted_image), WRAP(glTexSubImage2D, counted_part), {0}};
    return find_wrapper(wrappers, name) ? find_wrapper(wrappers, name) : driver_get_proc_address(name);
}

static long texels_uploaded_to_draw(const engine *host)
{
    uploaded_texels = 0;
    assert_ok(ffl_draw(host->renderer, &host->view));
    return uploaded_texels;
}

static engine start_counting(ffl_world *world)
{
    engine host = engine_start(world, (conventions){.parts_off = ART_FLAME_ALONE});
    engine_renew(&host,
                 (ffl_renderer_desc){.get_proc_address = counting_uploads, .parts_off = ART_FLAME_ALONE});
    return host;
}

static void one_more_material_among_many_uploads_only_itself(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    engine host = start_counting(world);
    long first = 0;
    for (int i = 0; i < 40; i++) {
        place(world, numbered_material(world, i), (ffl_shape){.visual_scale = 0.3f}, 0.3 * (i % 8) - 1,
              0.3 * floor(i / 8.0), 0);
        const long texels = texels_uploaded_to_draw(&host);
        first = first ? first : texels;
        assert_between(texels, 16 * 16, first);
    }
    const picture *one_by_one = engine_frame(&host);
    engine_renew(&host, (ffl_renderer_desc){.parts_off = ART_FLAME_ALONE});
    assert_same_picture(engine_frame(&host), one_by_one, REPACKED);
    engine_stop(&host);
}

static void prepare_uploads_at_load_what_no_fire_shows_yet(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const engine host = start_counting(world);
    for (int i = 0; i < 2; i++) {
        const ffl_material material = numbered_material(world, i);
        uploaded_texels = 0;
        assert_ok(ffl_renderer_prepare(host.renderer));
        assert_true(uploaded_texels > 0);
        place(world, material, ON_FLOOR, i, 0, 0);
        assert_int_equal(texels_uploaded_to_draw(&host), 0);
        assert_int_equal(ffl_renderer_stats(host.renderer).fires, i + 1);
    }
    assert_int_equal(ffl_renderer_prepare(NULL), FFL_ERROR_INVALID_ARGUMENT);
    engine_stop(&host);
}

static void an_unplaced_material_changes_no_pixel_under_multisampling(void **state)
{
    (void)state;
    ffl_world *world = scene_world();
    const engine host = engine_start(world, (conventions){.target.samples = 4});
    const picture *before = engine_frame(&host);
    for (int size = 32; size <= 64; size *= 2) {
        const canvas art = canvas_new(size, size);
        canvas_fill(art, 0, 0, size, size, YELLOW);
        (void)material_new(world, art, STILL);
        /* In an atlas of another size, coordinates round otherwise: by less than one step of a byte. */
        assert_same_picture(engine_frame(&host), before, 1.0 / 255);
    }
    engine_stop(&host);
}

static void nor_does_one_that_was_made_first(void **state)
{
    (void)state;
    const picture *shots[2];
    for (int crowded = 0; crowded < 2; crowded++) {
        ffl_world *world = world_new();
        for (int i = 0; i < 5 * crowded; i++)
            (void)material_new(world, canvas_new(32 + i, 32), STILL);
        place(world, flame_material(world), ON_FLOOR, 0, 0, 0);
        shots[crowded] =
            picture_from(world, (conventions){.target.samples = 4, .parts_off = ART_FLAME_ALONE});
    }
    assert_same_picture(shots[0], shots[1], REPACKED);
}

static void replacing_or_destroying_a_twin_changes_no_pixel_of_the_other(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const ffl_material twins[2] = {flame_material(world), flame_material(world)};
    place(world, flame_material(world), ON_FLOOR, 0, 0, 0);
    const engine host = start_counting(world);
    const picture *before = engine_frame(&host);
    assert_int_equal(ffl_renderer_stats(host.renderer).fires, 1);
    const canvas grey = canvas_new(16, 16);
    canvas_fill(grey, 0, 0, 16, 16, GREY);
    const ffl_material_desc desc = art_desc(grey, STILL);
    assert_ok(ffl_material_replace(world, twins[0], &desc));
    assert_ok(ffl_material_destroy(world, twins[1]));
    assert_same_picture(engine_frame(&host), before, REPACKED);
    place(world, twins[0], ON_FLOOR, 1, 0, 0);
    assert_true(pixels_apart(engine_frame(&host), before, 0.1) > 20);
    engine_stop(&host);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(one_more_material_among_many_uploads_only_itself),
        ENGINE_TEST(prepare_uploads_at_load_what_no_fire_shows_yet),
        ENGINE_TEST(an_unplaced_material_changes_no_pixel_under_multisampling),
        ENGINE_TEST(nor_does_one_that_was_made_first),
        ENGINE_TEST(replacing_or_destroying_a_twin_changes_no_pixel_of_the_other),
    };
    return run_on_driver(tests, argc, argv);
}
