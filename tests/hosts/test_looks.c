/* Each part of fire shows on a lesser driver, and looks as it does at 4.5. The driver is "es3" unless named.
 */
#include "../mane/shapes.h"
#include "living/living_api.h"
#include "render/mane_host_api.h"
#include "support/engine.h"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#define ALL_PARTS 511U

typedef enum scene {
    NEAR_FIRES,
    CAMPFIRE,
    ENTITY,
    MANE_OF_MESHES,
    MANE_OF_THE_HOST,
    FAR_BRICKS,
    IMPOSTORS,
    CROWD
} scene;

typedef enum fog {
    NO_FOG,
    BUILT_IN_FOG,
    CUSTOM_FOG
} fog;

typedef struct look {
    const char *name;
    scene scene;
    uint32_t parts;
    uint8_t lent_stencil_bits;
    fog fog;
} look;

static const look looks[] = {
    {.name = "flame", .scene = NEAR_FIRES, .parts = FFL_PART_FLAME | FFL_PART_FLICKER},
    {.name = "halo", .scene = NEAR_FIRES, .parts = FFL_PART_HALO},
    {.name = "shimmer", .scene = NEAR_FIRES, .parts = FFL_PART_SHIMMER},
    {.name = "shimmer, lent stencil", .scene = NEAR_FIRES, .parts = FFL_PART_SHIMMER, .lent_stencil_bits = 1},
    {.name = "everything", .scene = NEAR_FIRES, .parts = ALL_PARTS},
    {.name = "fog", .scene = NEAR_FIRES, .parts = ALL_PARTS, .fog = BUILT_IN_FOG},
    {.name = "custom fog", .scene = NEAR_FIRES, .parts = ALL_PARTS, .fog = CUSTOM_FOG},
    {.name = "embers", .scene = CAMPFIRE, .parts = FFL_PART_EMBERS},
    {.name = "smoke", .scene = CAMPFIRE, .parts = FFL_PART_SMOKE},
    {.name = "coals", .scene = CAMPFIRE, .parts = FFL_PART_BED},
    {.name = "procedural flame", .scene = CAMPFIRE, .parts = FFL_PART_PROCEDURAL | FFL_PART_FLAME},
    {.name = "entity", .scene = ENTITY, .parts = FFL_PART_MANE | FFL_PART_FLAME | FFL_PART_HALO},
    {.name = "entity, lent stencil",
     .scene = ENTITY,
     .parts = FFL_PART_MANE | FFL_PART_FLAME,
     .lent_stencil_bits = 1},
    {.name = "mane", .scene = MANE_OF_MESHES, .parts = FFL_PART_MANE | FFL_PART_FLAME | FFL_PART_HALO},
    {.name = "mane, lent stencil",
     .scene = MANE_OF_MESHES,
     .parts = FFL_PART_MANE | FFL_PART_FLAME,
     .lent_stencil_bits = 1},
    {.name = "host's mane", .scene = MANE_OF_THE_HOST, .parts = FFL_PART_MANE | FFL_PART_FLAME},
    {.name = "host's mane, lent stencil",
     .scene = MANE_OF_THE_HOST,
     .parts = FFL_PART_MANE | FFL_PART_FLAME,
     .lent_stencil_bits = 1},
    {.name = "far bricks", .scene = FAR_BRICKS, .parts = FFL_PART_FLAME | FFL_PART_HALO},
    {.name = "impostors", .scene = IMPOSTORS, .parts = FFL_PART_FLAME | FFL_PART_HALO},
    {.name = "half resolution", .scene = CROWD, .parts = ALL_PARTS}};

/* Written by a child process, since a process has one driver. */
static picture *at_4_5;
static GLenum color_format;
/* The lesser driver then has no impostors and no half resolution, so it is held to 4.5's untuned picture. */
static bool lacks_float_targets;

/* Its names are ones that a shader of the library's might use too. */
static const char custom_fog[] = "uniform vec3 haze;\n"
                                 "const float TAU = 0.3;\n"
                                 "#define EXPOSURE 0.5\n"
                                 "vec3 finish(float depth) { return vec3(exp(-TAU * depth)); }\n"
                                 "void ffl_fog(vec3 from_eye, out vec3 transmittance, out vec3 inscatter) {\n"
                                 "    transmittance = finish(length(from_eye));\n"
                                 "    inscatter = EXPOSURE * haze * (1.0 - transmittance);\n"
                                 "}\n";

static void set_haze(void *user, uint32_t program)
{
    (void)user;
    glUniform3f(glGetUniformLocation(program, "haze"), 0.2f, 0.4f, 0.8f);
}

/* Far off. Small fires there are impostors, and large ones keep their cards. */
static void place_row_above_the_wall(ffl_world *world, float scale)
{
    const ffl_material material = flame_material(world);
    for (int i = -10; i < 10; i++)
        place(world, material, (ffl_shape){.visual_scale = scale}, 3 * i, 16, -48);
}

static ffl_world *world_for(scene shown, ffl_fire *mane)
{
    if (shown == NEAR_FIRES || shown == CROWD)
        return shown == CROWD ? crowded_world() : scene_world();
    ffl_world *world = world_new();
    if (shown == CAMPFIRE) {
        for (int x = -1; x <= 1; x++)
            assert_ok(ffl_fire_place_whole(world, &(ffl_fire_desc){.position = {x, -0.6, -0.3}},
                                           &(ffl_nature){.kind = FFL_KIND_CAMPFIRE}, NULL));
    } else if (shown == ENTITY) {
        ignite(world, (ffl_entity_desc){.box = MOB_BOX});
    } else if (shown == FAR_BRICKS || shown == IMPOSTORS) {
        place_row_above_the_wall(world, shown == IMPOSTORS ? 1 : 8);
    } else {
        ffl_mane_desc desc = simple_mane(world, GENERATED);
        desc.parts[FFL_MANE_VOLUME].mesh = octahedron_mesh(world, 1.5f, false, GENERATED);
        if (shown == MANE_OF_THE_HOST)
            desc.parts[FFL_MANE_BODY].host_draws = true;
        *mane = mane_new(world, desc);
    }
    return world;
}

static const picture *draw(engine *host, const look *wanted, ffl_fire mane)
{
    host->view.parts_off = ALL_PARTS & ~wanted->parts;
    host->view.lent_stencil_bits = wanted->lent_stencil_bits;
    host->view.fog =
        wanted->fog == BUILT_IN_FOG ? (ffl_fog){.color = {0.2f, 0.4f, 0.8f}, .density = 0.3f} : (ffl_fog){0};
    host->view.untuned = lacks_float_targets && driver->level == FFL_LEVEL_GL_4_5;
    engine_paint(host);
    if (wanted->scene == MANE_OF_THE_HOST) {
        assert_ok(ffl_mane_begin(host->renderer, &host->view, mane));
        assert_ok(ffl_mane_select(host->renderer, FFL_MANE_BODY));
        engine_draw_pane(host, (pane){.left = -0.3f, .right = -0.1f, .z = 0.1f});
        assert_ok(ffl_mane_end(host->renderer));
    }
    assert_ok(ffl_draw(host->renderer, &host->view));
    const ffl_draw_stats stats = ffl_renderer_stats(host->renderer);
    assert_int_equal(stats.reduced_quads > 0, wanted->scene == CROWD && !lacks_float_targets);
    assert_true(wanted->scene != IMPOSTORS || (stats.quads == stats.fires) != lacks_float_targets);
    assert_true(wanted->scene != FAR_BRICKS || stats.quads > stats.fires);
    return engine_read(host);
}

/* Over the pixels that either picture changes, so that the background cannot thin it out. */
static double mean_difference(const picture *a, const picture *b, const picture *bare)
{
    double sum = 0;
    int touched = 0;
    for (int i = 0; i < PIXELS; i++) {
        const float *pixels[] = {a->at[i / SIDE][i % SIDE], b->at[i / SIDE][i % SIDE],
                                 bare->at[i / SIDE][i % SIDE]};
        float change = 0;
        float difference = 0;
        for (int channel = 0; channel < 3; channel++) {
            for (int shot = 0; shot < 2; shot++)
                change += fabsf(pixels[shot][channel] - pixels[2][channel]);
            difference += fabsf(pixels[0][channel] - pixels[1][channel]) / 3;
        }
        if (!(change < 0.5f / 255)) {
            touched++;
            sum += difference;
        }
    }
    return sum / touched;
}

static bool is_like(const look *wanted, const picture *shot, const picture *reference, const picture *bare)
{
    const int shown = pixels_apart(shot, bare, 2.0 / 255);
    const double mean = 255 * mean_difference(shot, reference, bare);
    print_message("%-26s %5d pixels, a mean %.3f/255 from 4.5\n", wanted->name, shown, mean);
    return shown >= 10 && shown >= 0.8 * pixels_apart(reference, bare, 2.0 / 255) && mean <= 2;
}

static void draw_each_look(void **state)
{
    (void)state;
    engine host = engine_start(
        world_new(),
        (conventions){.target.color = color_format, .infinite_far = true, .parts_off = ART_FLAME_ALONE});
    engine_paint(&host);
    const picture *bare = engine_read(&host);
    const picture *clear = bare;
    ffl_fire mane = {0};
    int failures = 0;
    for (size_t i = 0; i < COUNT_OF(looks); i++) {
        const look *wanted = &looks[i];
        const bool new_scene = i == 0 || wanted->scene != wanted[-1].scene;
        if (new_scene) {
            ffl_renderer_destroy(host.renderer);
            host.renderer = NULL;
            assert_int_equal(free_fixtures(NULL), 0);
            host.world = world_for(wanted->scene, &mane);
        }
        if (new_scene || wanted->fog == CUSTOM_FOG)
            engine_renew(&host, wanted->fog == CUSTOM_FOG
                                    ? (ffl_renderer_desc){.custom_fog = {custom_fog, set_haze, NULL}}
                                    : (ffl_renderer_desc){0});
        assert_int_equal(ffl_renderer_level(host.renderer), driver->level);
        const picture *shot = draw(&host, wanted, mane);
        /* The look before the two fogs is the same, but for the fog. */
        if (wanted->fog)
            assert_between(pixels_apart(shot, clear, 0.1), 2000, PIXELS);
        else
            clear = shot;
        if (driver->level == FFL_LEVEL_GL_4_5)
            at_4_5[i] = *shot;
        else
            failures += !is_like(wanted, shot, &at_4_5[i], bare);
    }
    engine_stop(&host);
    assert_int_equal(failures, 0);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {ENGINE_TEST(draw_each_look)};
    const char *name = argc > 1 ? argv[1] : "es3";
    lacks_float_targets = strcmp(name, "es3-no-float") == 0;
    /* Half of the drivers are compared in bytes, and half in floats. */
    color_format = lacks_float_targets || strcmp(name, "4.1") == 0 ? GL_RGBA8 : GL_RGBA16F;
    at_4_5 = mmap(NULL, COUNT_OF(looks) * sizeof(picture), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS,
                  -1, 0);
    const pid_t child = fork();
    int status = 0;
    if (at_4_5 == MAP_FAILED || child < 0 ||
        (child > 0 && (waitpid(child, &status, 0) != child || status != 0)))
        return 1;
    driver_choose(child ? name : NULL);
    return cmocka_run_group_tests(tests, driver_open, rig_close);
}
