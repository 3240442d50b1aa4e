#include "stage/stage.h"

#include "common/report.h"
#include "stage/scenes.h"

#include <math.h>
#include <stdlib.h>

stage stage_new(const pack *game)
{
    stage scene = {.arts = flame_arts_new(game),
                   .has_sky = true,
                   .light_settings = {.shadows = STAGE_MAX_SHADOWS, .reach = 200, .merge_distance = 2.5f}};
    require(ffl_light_pool_create(scene.arts.world, &scene.light_settings, &scene.light_pool));
    return scene;
}

static void for_all_solids(stage *scene, void (*action)(solids *))
{
    action(&scene->solids);
    action(&scene->moving);
    for (size_t i = 0; i < scene->layer_count; i++)
        action(scene->layers[i]);
}

void stage_free(stage *scene)
{
    if (scene->type && scene->type->release)
        scene->type->release(scene);
    free(scene->state);
    ffl_light_pool_destroy(scene->light_pool);
    ffl_game_destroy(scene->game);
    flame_arts_free(&scene->arts);
    tile_index_free(&scene->solid_tiles);
    for_all_solids(scene, solids_free);
    for (size_t i = 0; i < scene->layer_count; i++)
        free(scene->layers[i]);
    free((void *)scene->layers);
    free(scene->sprites);
    *scene = (stage){0};
}

ffl_world *stage_world(const stage *scene)
{
    return scene->game ? ffl_game_get_info(scene->game).world : scene->arts.world;
}

static void advance_sprites(stage *scene, double time)
{
    for (size_t i = 0; i < scene->sprite_count; i++) {
        sprite_fire *sprite = &scene->sprites[i];
        if (sprite->sheet.frames_w == 0 || sprite->sheet.frames_h == 0)
            continue; /* its whole image shows */
        const double rows = sprite->sheet.frames_h;
        const double loops = floor(time / (double)sprite->sheet.frame_length) / rows;
        const double row = isfinite(loops) ? round((loops - floor(loops)) * rows) : 0;
        const ffl_cell_rect cell = {0, (float)(row / rows), 1 / (float)sprite->sheet.frames_w,
                                    (float)((row + 1) / rows)};
        if (cell.max_v != sprite->desc.shape.cell.max_v) {
            sprite->desc.shape.cell = cell;
            require(ffl_fire_update(scene->arts.world, sprite->fire, &sprite->desc));
        }
    }
}

void stage_advance(stage *scene, double time)
{
    advance_sprites(scene, time);
    solids_clear(&scene->moving);
    if (scene->type && scene->type->advance)
        scene->type->advance(scene, time);
    require(ffl_world_advance(scene->arts.world, time));
    scene->time = time;
}

void stage_apply_weather(const stage *scene)
{
    const ffl_spread_weather sky = weather_for_fire(&scene->weather);
    require(scene->game ? ffl_game_set_weather(scene->game, &sky)
                        : ffl_world_set_wind(scene->arts.world,
                                             &(ffl_wind){{sky.wind[0], sky.wind[1]}, .gustiness = 0.25f}));
}

void stage_light(stage *scene, const pose *camera, bool steady)
{
    double viewers[6];
    for (int axis = 0; axis < 3; axis++) {
        viewers[axis] = (double)camera->target[axis];
        viewers[3 + axis] = (double)scene->second_camera.target[axis];
    }
    /* A paused viewer can still fly about. */
    const ffl_light_frame frame = {.time = scene->time,
                                   .viewers = viewers,
                                   .viewer_count = scene->has_second_view ? 2 : 1,
                                   .snap = scene->time == scene->lit_time,
                                   .steady = steady};
    require(ffl_light_pool_configure(scene->light_pool, &scene->light_settings));
    require(ffl_light_pool_update(scene->light_pool, &frame, &scene->lights));
    scene->lit_time = scene->time;
    if (scene->lights.count > STAGE_MAX_LIGHTS || scene->light_settings.shadows > STAGE_MAX_SHADOWS)
        fail(EXIT_FAILURE, "the stage draws up to %d lights and %d shadows", STAGE_MAX_LIGHTS,
             STAGE_MAX_SHADOWS);
}

solids *stage_add_layer(stage *scene)
{
    scene->layers = (solids **)grow((void *)scene->layers, scene->layer_count, sizeof(solids *));
    scene->layers[scene->layer_count] = allocate(1, sizeof(solids));
    return scene->layers[scene->layer_count++];
}

void stage_upload(stage *scene)
{
    for_all_solids(scene, solids_upload);
}

void stage_unload(stage *scene)
{
    for_all_solids(scene, solids_unload);
}

static bool any_translucent(const solids *all)
{
    for (size_t i = 0; i < all->batch_count; i++)
        if (all->batches[i].translucent && all->batches[i].count > 0)
            return true;
    return false;
}

bool stage_has_translucent(const stage *scene)
{
    for (size_t i = 0; i < scene->layer_count; i++)
        if (any_translucent(scene->layers[i]))
            return true;
    return any_translucent(&scene->solids) || any_translucent(&scene->moving);
}

void stage_draw_solids(const stage *scene, bool translucent, double time)
{
    solids_draw(&scene->moving, translucent, time);
    for (size_t i = 0; i < scene->layer_count; i++)
        solids_draw(scene->layers[i], translucent, time);
    solids_draw(&scene->solids, translucent, time);
}

void stage_add_box(stage *scene, const char *texture, const float box[6], unsigned faces)
{
    solids_add_box(&scene->solids, texture, box, faces, NULL);
}

void stage_add_block(stage *scene, const char *texture, float x, float y, float z)
{
    stage_add_box(scene, texture, (float[6]){x - 0.5f, y - 0.5f, z - 0.5f, x + 0.5f, y + 0.5f, z + 0.5f},
                  ALL_FACES);
}
