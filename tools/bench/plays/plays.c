#ifdef AS_RELEASED
#define FIREFLAME_IMPLEMENTATION
#define FIREFLAME_STATIC
#define PLAYS released_plays
#else
#define PLAYS todays_plays
#endif
#include "bench/plays/plays.h"

#include "common/report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct play {
    play_setup setup;
    size_t bytes;
    uint32_t random, materials_made;
    ffl_world *world;
    ffl_renderer *renderer;
    ffl_material material;
    int side;
    ffl_fire *fires;
    ffl_spread *spread;
    ffl_burn *burn;
    ffl_light_pool *lights;
    double time;
};

enum {
    HEADING_BYTES = 16
};

static void *take(void *user, size_t size)
{
    char *memory = malloc(HEADING_BYTES + size);
    if (!memory)
        return NULL;
    memcpy(memory, &size, sizeof size);
    ((play *)user)->bytes += size;
    return memory + HEADING_BYTES;
}

static void give_back(void *user, void *memory)
{
    size_t size = 0;
    memcpy(&size, (char *)memory - HEADING_BYTES, sizeof size);
    ((play *)user)->bytes -= size;
    free((char *)memory - HEADING_BYTES);
}

static ffl_material material_from(const play *host, const uint8_t *strip)
{
    const play_setup *art = &host->setup;
    const ffl_material_desc desc = {
        .image = {.pixels = strip, .width = art->frame_width, .height = art->frame_height * art->frame_count},
        .animation = ffl_vertical_frames(art->frame_width, art->frame_height, 1)};
    ffl_material material = {0};
    require(ffl_material_create(host->world, &desc, &material));
    return material;
}

static play *open_play(const play_setup *setup)
{
    play *host = allocate(1, sizeof *host);
    host->setup = *setup;
    const ffl_world_desc world = {.hooks.allocator = {.allocate = take, .release = give_back, .user = host}};
    require(ffl_world_create(&world, &host->world));
    host->material = material_from(host, setup->strip);
    ffl_renderer_desc renderer = {.get_proc_address = setup->gl};
#ifndef AS_RELEASED
    renderer.max_level = (ffl_gl_level)setup->level;
#endif
    require(ffl_renderer_create(host->world, &renderer, &host->renderer));
    return host;
}

static void close_play(play *host)
{
    ffl_light_pool_destroy(host->lights);
    ffl_burn_destroy(host->burn);
    ffl_spread_destroy(host->spread);
    ffl_renderer_destroy(host->renderer);
    ffl_world_destroy(host->world);
    free(host->fires);
    free(host);
}

static uint32_t draw(play *host, const play_camera *camera)
{
    ffl_view view = {.time = camera->time,
                     .lent_stencil_bits = 0x80,
                     .parts_off = host->lights ? 0 : FFL_PART_EMBERS | FFL_PART_SMOKE};
    memcpy(view.view, camera->view, sizeof view.view);
    memcpy(view.projection, camera->projection, sizeof view.projection);
    require(ffl_draw(host->renderer, &view));
    return ffl_renderer_stats(host->renderer).fires;
}

static void place(play *host, int index)
{
    float node[3];
    host->setup.field_node(host->side, index, node);
    const ffl_fire_desc desc = {.material = host->material,
                                .position = {(double)node[0], (double)node[1], (double)node[2]}};
    require(ffl_fire_place(host->world, &desc, &host->fires[index]));
}

static void place_field(play *host, int side)
{
    host->side = side;
    host->fires = allocate((size_t)side * (size_t)side, sizeof *host->fires);
    for (int i = 0; i < side * side; i++)
        place(host, i);
}

static void replace_some(play *host, int count)
{
    for (int i = 0; i < count; i++) {
        host->random = host->random * 1664525U + 1013904223U;
        const int index = (int)((host->random >> 8) % (uint32_t)(host->side * host->side));
        require(ffl_fire_remove(host->world, host->fires[index]));
        place(host, index);
    }
}

static void light_up(play *host, const play_camera *camera)
{
    if (!host->lights)
        require(ffl_light_pool_create(host->world, &(ffl_light_pool_desc){.merge_distance = 2.5f},
                                      &host->lights));
    require(ffl_world_advance(host->world, camera->time));
    const float *eye = camera->eye;
    const ffl_light_frame frame = {.time = camera->time,
                                   .origin = {(double)eye[0], (double)eye[1], (double)eye[2]}};
    ffl_lights lights;
    require(ffl_light_pool_update(host->lights, &frame, &lights));
}

/* Each goes round its own node, at 3 nodes a second. */
static void move_all(play *host, const play_camera *camera, bool as_entities)
{
    enum {
        PLACES = 16
    };
    float turns[PLACES][16] = {{0}};
    for (int i = 0; i < PLACES; i++) {
        turns[i][0] = turns[i][10] = (float)cos(2 * camera->time + i);
        turns[i][8] = (float)sin(2 * camera->time + i);
        turns[i][2] = -turns[i][8];
        turns[i][5] = turns[i][15] = 1;
    }
    float first[3];
    host->setup.field_node(host->side, 0, first);
    for (int z = 0, i = 0; z < host->side; z++) {
        for (int x = 0; x < host->side; x++, i++) {
            const float *turn = turns[i % PLACES];
            const double position[3] = {(double)(first[0] + (float)x + 1.5f * turn[0]), (double)first[1],
                                        (double)(first[2] + (float)z + 1.5f * turn[8])};
            if (as_entities && !host->lights)
                require(ffl_fire_set_nature(host->world, host->fires[i], &(ffl_nature){0}));
            require(ffl_fire_move(host->world, host->fires[i], position, as_entities ? turn : NULL));
        }
    }
    if (as_entities)
        light_up(host, camera);
}

static void take_events(play *host, ffl_result (*take_them)(ffl_burn *, const ffl_spread_event *, size_t))
{
    ffl_spread_event events[256];
    for (size_t count = COUNT_OF(events); count == COUNT_OF(events);) {
        require(ffl_spread_poll(host->spread, events, COUNT_OF(events), &count));
        require(take_them(host->burn, events, count));
    }
}

static void light_forest(play *host, const landscape *land, size_t flames)
{
    enum {
        APART = 24,
        MOST_SECONDS = 600
    };
    ffl_spread_cell palette[LAND_NODE_COUNT];
    for (int node = 0; node < LAND_NODE_COUNT; node++)
        palette[node] = landscape_cell((land_node)node);
    require(ffl_spread_create(NULL, &host->spread));
    require(ffl_spread_load(host->spread, &(ffl_spread_load_desc){.box = land->box,
                                                                  .palette = palette,
                                                                  .palette_count = LAND_NODE_COUNT,
                                                                  .ids = land->nodes,
                                                                  .id_size = 1}));
    require(ffl_burn_create(host->world, &(ffl_burn_desc){.fire.material = host->material}, &host->burn));
    for (int z = land->box.min[2]; z < land->box.min[2] + land->box.size[2]; z += APART)
        for (int x = land->box.min[0]; x < land->box.min[0] + land->box.size[0]; x += APART)
            require(ffl_spread_ignite(host->spread, (int32_t[3]){x, landscape_ground(land, x, z) + 1, z}));
    for (int second = 0; ffl_burn_fire_count(host->burn) < flames; second++) {
        if (second == MOST_SECONDS)
            fail(EXIT_FAILURE, "the forest never had %zu flames", flames);
        require(ffl_spread_step(host->spread, FFL_SPREAD_TICK_RATE));
        take_events(host, ffl_burn_apply);
    }
}

static size_t burn_on(play *host, const play_camera *camera)
{
    require(ffl_spread_update(host->spread, fmax(camera->time - host->time, 0)));
    host->time = camera->time;
#ifdef AS_RELEASED
    take_events(host, ffl_burn_apply);
#else
    take_events(host, ffl_burn_queue);
    require(ffl_burn_advance(host->burn, camera->time));
#endif
    light_up(host, camera);
    return ffl_burn_fire_count(host->burn);
}

static void add_materials(play *host, int count)
{
    const play_setup *art = &host->setup;
    const size_t size = 4 * (size_t)art->frame_width * (size_t)(art->frame_height * art->frame_count);
    uint8_t *strip = allocate(size, 1);
    memcpy(strip, art->strip, size);
    size_t last_shown = size - 4;
    while (last_shown > 0 && strip[last_shown + 3] < 128)
        last_shown -= 4;
    for (int i = 0; i < count; i++) {
        const uint32_t number = ++host->materials_made;
        for (size_t channel = 0; channel < 3; channel++)
            strip[last_shown + channel] = art->strip[last_shown + channel] ^ (number >> (5 * channel) & 31U);
        (void)material_from(host, strip);
    }
    free(strip);
}

static size_t bytes(const play *host)
{
    return host->bytes;
}

const plays PLAYS = {open_play, close_play,   draw,    place_field,   replace_some,
                     move_all,  light_forest, burn_on, add_materials, bytes};
