#include "support/fixtures.h"

#include <stdio.h>

allocation_counts allocations;
static char last_message[1024];
static void *canvases[64];
static size_t canvas_count;
static ffl_world *worlds[8];
static size_t world_count;

void check_between(double value, double low, double high, const char *what, const char *file, int line)
{
    if (value >= low && value <= high)
        return;
    print_error("%s is %g, not within %g to %g\n", what, value, low, high);
    _fail(file, line);
}

void check_result(ffl_result result, ffl_result expected, const char *words, const char *file, int line)
{
    if (result != expected || !strstr(last_message, words)) {
        print_error("got %s \"%s\", not %s \"%s\"\n", ffl_result_name(result), last_message,
                    ffl_result_name(expected), words);
        _fail(file, line);
    }
    last_message[0] = '\0';
}

canvas canvas_new(int width, int height)
{
    assert_true(canvas_count < COUNT_OF(canvases));
    canvases[canvas_count] = calloc((size_t)width * (size_t)height, 4);
    return (canvas){canvases[canvas_count++], width, height};
}

void canvas_fill(canvas art, int x, int y, int width, int height, uint32_t color)
{
    for (int row = y; row < y + height; row++)
        for (int byte = 4 * x; byte < 4 * (x + width); byte++)
            art.pixels[4 * row * art.width + byte] = (uint8_t)(color >> (24 - 8 * (byte % 4)));
}

void canvas_flame(canvas art, int x, int y, int size)
{
    const int unit = size / 16;
    canvas_fill(art, x + 3 * unit, y + 8 * unit, 10 * unit, 8 * unit, DARK_RED);
    canvas_fill(art, x + 6 * unit, y + 2 * unit, 3 * unit, 6 * unit, DARK_RED);
    canvas_fill(art, x + 5 * unit, y + 9 * unit, 6 * unit, 7 * unit, ORANGE);
    canvas_fill(art, x + 6 * unit, y + 11 * unit, 4 * unit, 5 * unit, YELLOW);
}

canvas canvas_swapped(canvas art)
{
    const canvas swapped = canvas_new(art.width, art.height);
    for (int i = 0; i < 4 * art.width * art.height; i++)
        swapped.pixels[i] = art.pixels[i % 2 ? i : i ^ 2];
    return swapped;
}

ffl_material_desc art_desc(canvas art, ffl_animation animation)
{
    return (ffl_material_desc){.image = {.pixels = art.pixels, .width = art.width, .height = art.height},
                               .animation = animation};
}

double linear_of(int srgb_byte)
{
    return srgb_byte <= 10 ? srgb_byte / 255.0 / 12.92 : pow((srgb_byte / 255.0 + 0.055) / 1.055, 2.4);
}

static void *counted_allocate(void *user, size_t size)
{
    (void)user;
    if (++allocations.made == allocations.fail_at)
        return NULL;
    allocations.live++;
    allocations.bytes += size;
    return malloc(size);
}

static void counted_release(void *user, void *memory)
{
    (void)user;
    allocations.live--;
    free(memory);
}

enum {
    SIZE_HEADER = 16 /* keeps malloc's alignment */
};

static void *weighed_allocate(void *user, size_t size)
{
    char *memory = malloc(size + SIZE_HEADER);
    assert_non_null(memory);
    memcpy(memory, &size, sizeof size);
    *(size_t *)user += size;
    return memory + SIZE_HEADER;
}

static void weighed_release(void *user, void *memory)
{
    size_t size = 0;
    memcpy(&size, (char *)memory - SIZE_HEADER, sizeof size);
    *(size_t *)user -= size;
    free((char *)memory - SIZE_HEADER);
}

ffl_allocator weighing_allocator(size_t *held)
{
    return (ffl_allocator){weighed_allocate, weighed_release, held};
}

static void keep_message(void *user, ffl_result result, const char *message)
{
    (void)user;
    (void)result;
    (void)snprintf(last_message, sizeof last_message, "%s", message);
}

ffl_hooks test_hooks(void)
{
    return (ffl_hooks){.allocator = {counted_allocate, counted_release, NULL}, .log = keep_message};
}

ffl_world *world_new(void)
{
    assert_true(world_count < COUNT_OF(worlds));
    assert_ok(ffl_world_create(&(ffl_world_desc){.hooks = test_hooks()}, &worlds[world_count]));
    return worlds[world_count++];
}

ffl_material material_new(ffl_world *world, canvas art, ffl_animation animation)
{
    const ffl_material_desc desc = art_desc(art, animation);
    ffl_material material;
    assert_ok(ffl_material_create(world, &desc, &material));
    return material;
}

ffl_material flame_material(ffl_world *world)
{
    const canvas art = canvas_new(16, 16);
    canvas_flame(art, 0, 0, 16);
    return material_new(world, art, STILL);
}

ffl_material numbered_material(ffl_world *world, int number)
{
    const canvas art = canvas_new(16, 16);
    canvas_flame(art, 0, 0, 16);
    canvas_fill(art, 7, 14, 1, 1, 0xFFD800FFU | (uint32_t)number << 8);
    return material_new(world, art, STILL);
}

ffl_shape quad_shape(ffl_world *world)
{
    static const ffl_vertex corners[4] = {{{-0.5f, 0.5f, 0}, {0, 0}},
                                          {{0.5f, 0.5f, 0}, {1, 0}},
                                          {{-0.5f, -0.5f, 0}, {0, 1}},
                                          {{0.5f, -0.5f, 0}, {1, 1}}};
    static const uint32_t indices[6] = {0, 2, 1, 1, 2, 3};
    ffl_shape shape = {.type = FFL_SHAPE_MESH};
    assert_ok(ffl_mesh_create(world, &(ffl_mesh_desc){corners, 4, indices, 6, false}, &shape.mesh));
    return shape;
}

ffl_fire place(ffl_world *world, ffl_material material, ffl_shape shape, double x, double y, double z)
{
    ffl_fire fire;
    assert_ok(ffl_fire_place(
        world, &(ffl_fire_desc){.material = material, .shape = shape, .position = {x, y, z}}, &fire));
    return fire;
}

int free_fixtures(void **state)
{
    (void)state;
    while (canvas_count > 0)
        free(canvases[--canvas_count]);
    while (world_count > 0)
        ffl_world_destroy(worlds[--world_count]);
    const long leaked = allocations.live;
    allocations = (allocation_counts){0};
    if (leaked)
        print_error("%ld allocations were not released\n", leaked);
    return leaked ? -1 : 0;
}
