/* Uses every public name that has been added since the last release. The next release renames it. */
#include "fireflame.h"

#include "common/headless.h"

#include <glad/gl.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, __LINE__)
#define OK(call) CHECK((call) == FFL_OK)

enum {
    SIDE = 64, /* pixels along the target */
    ART = 16   /* texels along a frame */
};

static int failures;

static void check(bool holds, const char *text, int line)
{
    if (!holds)
        (void)fprintf(stderr, "line %d: %s\n", line, text);
    failures += !holds;
}

/* Pins a new field's type, and the field that it follows. */
#define STRUCT(name, ...)                                                                                    \
    do {                                                                                                     \
        typedef name owner;                                                                                  \
        __VA_ARGS__                                                                                          \
    } while (0)
#define FIELD(name, type, previous)                                                                          \
    CHECK(__builtin_types_compatible_p(__typeof__(((owner *)NULL)->name), type) &&                           \
          offsetof(owner, name) - offsetof(owner, previous) - sizeof(((owner *)NULL)->previous) <            \
              __alignof__(type));

static void pin_values_and_fields(void)
{
    CHECK(FFL_LEVEL_BEST == 0);
    CHECK(FFL_LEVEL_ES_3_0 == 1);
    CHECK(FFL_LEVEL_GL_3_3 == 2);
    CHECK(FFL_LEVEL_GL_4_5 == 3);
    STRUCT(ffl_renderer_desc, FIELD(max_level, ffl_gl_level, surfaces));
    STRUCT(ffl_view, FIELD(draw_distance, float, untuned));
}

static void open_target(void)
{
    GLuint framebuffer = 0;
    GLuint color = 0;
    glCreateFramebuffers(1, &framebuffer);
    glCreateRenderbuffers(1, &color);
    glNamedRenderbufferStorage(color, GL_RGBA8, SIDE, SIDE);
    glNamedFramebufferRenderbuffer(framebuffer, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, SIDE, SIDE);
}

/* One fire, four nodes down -z. */
static void fill_chunk(ffl_world *world, uint64_t key)
{
    static uint8_t texels[ART][ART][4];
    memset(texels, 255, sizeof texels);
    ffl_material material = {0};
    ffl_fire_list *list = NULL;
    OK(ffl_material_create(
        world, &(ffl_material_desc){.image = {.pixels = texels[0][0], .width = ART, .height = ART}},
        &material));
    OK(ffl_fire_list_create(NULL, &list));
    OK(ffl_fire_list_add(list, &(ffl_fire_desc){.material = material, .position = {0, 0, -4}}));
    OK(ffl_chunk_replace(world, key, list));
    ffl_fire_list_destroy(list);
}

static bool shows_fire(ffl_renderer *renderer, float draw_distance)
{
    const ffl_view view = {.view = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
                           .projection = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -0.2f, 0},
                           .draw_distance = draw_distance};
    uint8_t middle[4] = {0};
    glClear(GL_COLOR_BUFFER_BIT);
    OK(ffl_draw(renderer, &view));
    glReadPixels(SIDE / 2, SIDE / 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, middle);
    return middle[0] > 0;
}

int main(void)
{
    pin_values_and_fields();
    const ffl_renderer_desc desc = {.get_proc_address = headless_open(),
                                    .parts_off = ~(uint32_t)FFL_PART_FLAME & 1023,
                                    .max_level = FFL_LEVEL_GL_3_3};
    const uint64_t key = ffl_chunk_key(0, 0, -1);
    ffl_world *world = NULL;
    ffl_renderer *renderer = NULL;
    open_target();
    OK(ffl_world_create(NULL, &world));
    fill_chunk(world, key);
    OK(ffl_renderer_create(world, &desc, &renderer));
    CHECK(ffl_renderer_level(renderer) == FFL_LEVEL_GL_3_3);
    OK(ffl_renderer_prepare(renderer));
    CHECK(shows_fire(renderer, 8));
    CHECK(!shows_fire(renderer, 2));
    OK(ffl_chunk_set_hidden(world, key, true));
    CHECK(!shows_fire(renderer, 0));
    OK(ffl_chunk_set_hidden(world, key, false));
    CHECK(shows_fire(renderer, 0));
    ffl_renderer_destroy(renderer);
    ffl_world_destroy(world);
    headless_close();
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
