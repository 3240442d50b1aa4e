/* A wood on fire: the automaton burns it, and the bridge turns its events into flames. */
#include "common/report.h"
#include "stage/subject.h"
#include "stage/woods.h"

#include <math.h>

enum {
    DAMAGE_TICKS = 5 /* between takes of damage, and so between new meshes */
};

typedef struct forest {
    woods woods;
    ffl_spread *spread;
    ffl_burn *burn;
    double ticks_owed;
} forest;

static ffl_spread_info forest_info(const forest *all)
{
    ffl_spread_info info;
    require(ffl_spread_get_info(all->spread, &info));
    return info;
}

static void set_weather(stage *scene)
{
    const forest *all = scene->state;
    const ffl_spread_weather sky = weather_for_fire(&scene->weather);
    require(ffl_spread_set_weather(all->spread, &sky));
    stage_apply_weather(scene);
}

static void regrow(stage *scene)
{
    forest *all = scene->state;
    woods_plant(&all->woods, scene, LAND_FOREST);
    landscape_load(&all->woods.land, all->spread);
}

static void build_forest(stage *scene, const char *node)
{
    forest *all = scene->state;
    exhibit item = subject_load(scene, node);
    require(ffl_burn_create(scene->arts.world, &(ffl_burn_desc){.fire.material = item.fires[0].material},
                            &all->burn));
    exhibit_free(&item);
    /* Brisker than the default, for someone who has come to watch. */
    require(ffl_spread_create(&(ffl_spread_desc){.hooks = report_hooks(), .rules.nodes_a_minute = 30},
                              &all->spread));
    regrow(scene);
    scene->weather.wind_speed = 2;
    set_weather(scene);
    landscape_light(&all->woods.land, all->spread, 0, 0);
    scene->camera = (pose){{-7, 11, -6}, {9, 4, 2}, 66, 1.3f};
}

static void release_forest(stage *scene)
{
    forest *all = scene->state;
    ffl_burn_destroy(all->burn);
    ffl_spread_destroy(all->spread);
    landscape_free(&all->woods.land);
}

static void follow_events(forest *all)
{
    ffl_spread_event events[256];
    for (size_t count = COUNT_OF(events); count == COUNT_OF(events);) {
        require(ffl_spread_poll(all->spread, events, COUNT_OF(events), &count));
        require(ffl_burn_apply(all->burn, events, count));
        for (size_t i = 0; i < count; i++) {
            if (events[i].type == FFL_SPREAD_BURNT_AWAY)
                woods_burn_away(&all->woods, events[i].position);
            if (events[i].type == FFL_SPREAD_WENT_OUT)
                woods_touch(&all->woods, events[i].position[0], events[i].position[2]);
        }
    }
}

static void follow_damage(forest *all)
{
    ffl_spread_damage damage[256];
    for (size_t count = COUNT_OF(damage); count == COUNT_OF(damage);) {
        require(ffl_spread_take_damage(all->spread, damage, COUNT_OF(damage), &count));
        for (size_t i = 0; i < count; i++)
            woods_touch(&all->woods, damage[i].position[0], damage[i].position[2]);
    }
}

static void advance_forest(stage *scene, double time)
{
    forest *all = scene->state;
    /* A game would call ffl_spread_update. A shot may be of any time, so this runs every tick up to it. */
    const uint64_t first = forest_info(all).tick;
    all->ticks_owed += FFL_SPREAD_TICK_RATE * fmax(time - scene->time, 0);
    while (all->ticks_owed > 0.999 && forest_info(all).burning) {
        require(ffl_spread_step(all->spread, 1));
        all->ticks_owed--;
    }
    const ffl_spread_info info = forest_info(all);
    all->ticks_owed = info.burning ? all->ticks_owed : 0;
    follow_events(all);
    if (info.tick / DAMAGE_TICKS != first / DAMAGE_TICKS || info.tick < DAMAGE_TICKS || !info.burning) {
        follow_damage(all);
        woods_mesh(&all->woods, all->spread, WOODS_ALL_COLUMNS);
    }
    weather_add_drops(&scene->weather, &scene->moving, time);
}

static void click_forest(stage *scene, ray sight, bool secondary)
{
    forest *all = scene->state;
    int32_t at[3];
    if (!woods_pick(&all->woods, sight, at))
        return;
    if (secondary) {
        weather_throw_water(&scene->weather, at, scene->time);
        const ffl_spread_box *splash = &scene->weather.splash;
        require(ffl_spread_pour(all->spread, splash, 1));
        for (int i = 0; i < splash->size[0] * splash->size[2]; i++)
            woods_touch(&all->woods, splash->min[0] + i % splash->size[0],
                        splash->min[2] + i / splash->size[0]);
        woods_mesh(&all->woods, all->spread, WOODS_ALL_COLUMNS);
        return;
    }
    int32_t fuel[WOODS_MOST_AROUND][3];
    for (int i = woods_fuel_around(&all->woods, at, fuel); i-- > 0;)
        require(ffl_spread_ignite(all->spread, fuel[i]));
}

static bool forest_key(stage *scene, char key)
{
    if (key == 'O')
        regrow(scene);
    else if (!weather_press(&scene->weather, key))
        return false;
    set_weather(scene);
    return true;
}

static void forest_help(const stage *scene, char *text, size_t size)
{
    weather_help(&scene->weather, forest_info(scene->state).burning, text, size);
}

const scene_type scene_forest = {.name = "forest",
                                 .order = 5,
                                 .state_size = sizeof(forest),
                                 .build = build_forest,
                                 .release = release_forest,
                                 .advance = advance_forest,
                                 .key = forest_key,
                                 .help = forest_help,
                                 .click = click_forest};
