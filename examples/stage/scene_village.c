/* A village beside a wood, to set alight. It is on the short path, so its fires join into blazes. */
#include "common/report.h"
#include "stage/subject.h"
#include "stage/woods.h"

#include <math.h>

enum {
    FIRE_TYPE = LAND_NODE_COUNT, /* in no block: it lends its art */
    COLUMNS_A_SECOND = 48,       /* that are meshed again, so that no one frame has them all */
    MOST_SECONDS_PLAYED = 600    /* in one advance; all has burnt by then */
};

static void rebuild(stage *scene)
{
    woods *all = scene->state;
    woods_plant(all, scene, LAND_VILLAGE_BY_A_WOOD);
    require(
        ffl_game_load_chunk(scene->game, &(ffl_chunk_desc){all->land.box, all->land.nodes, .id_size = 1}));
    woods_mesh(all, ffl_game_get_info(scene->game).spread, WOODS_ALL_COLUMNS);
}

static void light_around(const stage *scene, const int32_t at[3])
{
    int32_t fuel[WOODS_MOST_AROUND][3];
    for (int i = woods_fuel_around(scene->state, at, fuel); i-- > 0;)
        require(ffl_game_ignite(scene->game, fuel[i]));
}

static void click_village(stage *scene, ray sight, bool secondary)
{
    int32_t at[3];
    if (!woods_pick(scene->state, sight, at))
        return;
    if (secondary) {
        weather_throw_water(&scene->weather, at, scene->time);
        require(ffl_game_douse(scene->game, &scene->weather.splash));
    } else {
        light_around(scene, at);
    }
}

static void build_village(stage *scene, const char *node)
{
    ffl_block_type types[FIRE_TYPE + 1] = {
        [FIRE_TYPE] = {.flame = FFL_FLAME_FIRE, .tile = subject_tile(scene, node)}};
    for (land_node id = LAND_SOIL; id < LAND_NODE_COUNT; id++) {
        const bool fills = id != LAND_WATER && id != LAND_GRASS && id != LAND_LEAVES;
        types[id] = (ffl_block_type){
            .solid = fills, .opaque = fills, .water = id == LAND_WATER, .fuel = landscape_preset(id)};
    }
    require(ffl_game_create(
        &(ffl_game_desc){types, COUNT_OF(types), .hooks = report_hooks(), .block_texels = 16}, &scene->game));
    rebuild(scene);
    scene->weather.wind_speed = 2;
    stage_apply_weather(scene);
    scene->clear_air = true;
    scene->camera = (pose){{-8, 11.5f, -19}, {0, 8, 0}, 60, 1.1f};
    /* The eaves of the house at the origin. */
    for (int x = -3; x <= 3; x += 3)
        light_around(scene, (int32_t[3]){x, landscape_ground(&((woods *)scene->state)->land, 0, 0) + 4, -3});
}

static void release_village(stage *scene)
{
    landscape_free(&((woods *)scene->state)->land);
}

static void follow_news(const stage *scene, double time)
{
    ffl_game_news news;
    require(ffl_game_update(scene->game, time, &news));
    for (size_t i = 0; i < news.event_count; i++) {
        const int32_t *at = news.events[i].position;
        if (news.events[i].type == FFL_GAME_REMOVE_BLOCK)
            woods_burn_away(scene->state, at);
        else
            woods_touch(scene->state, at[0], at[2]);
    }
}

static void advance_village(stage *scene, double time)
{
    /* A game drops time beyond a second, and a shot may be of any time. */
    const double seconds = fmin(fmax(time - scene->time, 0), MOST_SECONDS_PLAYED);
    for (int left = (int)ceil(seconds); left >= 0; left--)
        follow_news(scene, time - fmin(left, seconds));
    woods_mesh(scene->state, ffl_game_get_info(scene->game).spread, (int)ceil(COLUMNS_A_SECOND * seconds));
    weather_add_drops(&scene->weather, &scene->moving, time);
}

static bool village_key(stage *scene, char key)
{
    if (key == 'O')
        rebuild(scene);
    else if (!weather_press(&scene->weather, key))
        return false;
    stage_apply_weather(scene);
    return true;
}

static void village_help(const stage *scene, char *text, size_t size)
{
    ffl_spread_info info;
    require(ffl_spread_get_info(ffl_game_get_info(scene->game).spread, &info));
    weather_help(&scene->weather, info.burning, text, size);
}

const scene_type scene_village = {.name = "village",
                                  .order = 10,
                                  .state_size = sizeof(woods),
                                  .build = build_village,
                                  .release = release_village,
                                  .advance = advance_village,
                                  .key = village_key,
                                  .help = village_help,
                                  .click = click_village};
