/* A wood on fire: the automaton burns it, and the bridge turns its events into flames. */
#include "common/report.h"
#include "stage/subject.h"
#include "stage/woods.h"

#include <math.h>
#include <stdio.h>

enum {
    BUCKET_REACH = 3, /* nodes */
    DAMAGE_TICKS = 5  /* between takes of damage, and so between new meshes */
};
static const float wind_speeds[] = {2, 5, 0};
static const char *const rain_names[] = {"none", "drizzle", "downpour"};

typedef struct forest {
    woods woods;
    ffl_spread *spread;
    ffl_burn *burn;
    double ticks_owed;
    size_t wind_choice, rain_choice;
    int wind_degrees;
    int32_t poured_on[3];
    double poured_at; /* the scene's time; negative = never */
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
    const float speed = wind_speeds[all->wind_choice], angle = (float)all->wind_degrees * (float)M_PI / 180;
    const ffl_spread_weather weather = {{speed * cosf(angle), speed * sinf(angle)},
                                        .rain = 0.5f * (float)all->rain_choice};
    require(ffl_spread_set_weather(all->spread, &weather));
    require(ffl_world_set_wind(scene->arts.world,
                               &(ffl_wind){{weather.wind[0], weather.wind[1]}, .gustiness = 0.25f}));
}

static void regrow(stage *scene)
{
    forest *all = scene->state;
    woods_plant(&all->woods, scene);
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
    set_weather(scene);
    landscape_light(&all->woods.land, all->spread, 0, 0);
    all->poured_at = -1;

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

/* Streaks that fall through a box, each from its own height. */
static void add_drops(stage *scene, const float low[3], const float size[3], int count, double fallen)
{
    static const float pale[3] = {0.55f, 0.8f, 1.5f};
    for (int i = 0; i < count; i++) {
        const float x = low[0] + size[0] * (float)landscape_luck(0, i, 0, 0) / 65536;
        const float z = low[2] + size[2] * (float)landscape_luck(0, i, 0, 1) / 65536;
        const float y =
            low[1] + size[1] - (float)fmod(fallen + landscape_luck(0, i, 0, 2) / 64.0, (double)size[1]);
        solids_add_box(&scene->moving, "wax.png", (float[6]){x, y, z, x + 0.025f, y + 0.6f, z + 0.025f},
                       ALL_FACES & ~3U, &(solid_style){.tint = pale});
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
        woods_mesh(&all->woods, all->spread);
    }
    add_drops(scene, (float[3]){-24, 0, -24}, (float[3]){48, 20, 48}, 2000 * (int)all->rain_choice,
              14 * fabs(time));
    if (all->poured_at >= 0 && time >= all->poured_at && time < all->poured_at + 0.6) {
        const int32_t *at = all->poured_on;
        add_drops(scene,
                  (float[3]){(float)at[0] - BUCKET_REACH, (float)at[1] - 1, (float)at[2] - BUCKET_REACH},
                  (float[3]){2 * BUCKET_REACH, 5, 2 * BUCKET_REACH}, 600, 10 * time);
    }
}

static void click_forest(stage *scene, ray sight, bool secondary)
{
    forest *all = scene->state;
    int32_t at[3];
    if (!woods_pick(&all->woods, sight, at))
        return;
    if (secondary) {
        const int wide = 2 * BUCKET_REACH + 1;
        const ffl_spread_box splash = {{at[0] - BUCKET_REACH, 0, at[2] - BUCKET_REACH},
                                       {wide, at[1] + wide, wide}};
        require(ffl_spread_pour(all->spread, &splash, 1));
        for (int i = 0; i < wide * wide; i++)
            woods_touch(&all->woods, splash.min[0] + i % wide, splash.min[2] + i / wide);
        woods_mesh(&all->woods, all->spread);
        for (int axis = 0; axis < 3; axis++)
            all->poured_on[axis] = at[axis];
        all->poured_at = scene->time;
        return;
    }
    /* The nodes around it too, so that a click on bare ground finds the grass. */
    for (int i = 0; i < 27; i++) {
        const int32_t cell[3] = {at[0] + i % 3 - 1, at[1] + i / 9 - 1, at[2] + i / 3 % 3 - 1};
        if (landscape_at(&all->woods.land, cell[0], cell[1], cell[2]))
            require(ffl_spread_ignite(all->spread, cell));
    }
}

static bool forest_key(stage *scene, char key)
{
    forest *all = scene->state;
    if (key == 'G')
        all->wind_choice = (all->wind_choice + 1) % COUNT_OF(wind_speeds);
    else if (key == 'J')
        all->wind_degrees = (all->wind_degrees + 45) % 360;
    else if (key == 'K')
        all->rain_choice = (all->rain_choice + 1) % COUNT_OF(rain_names);
    else if (key == 'O')
        regrow(scene);
    else
        return false;
    set_weather(scene);
    return true;
}

static void forest_help(const stage *scene, char *text, size_t size)
{
    const forest *all = scene->state;
    (void)snprintf(text, size,
                   "click: light   right click: pour water   O: regrow\n"
                   "G: wind %.0f m/s   J: towards %d degrees   K: rain %s   (%d nodes burn)",
                   (double)wind_speeds[all->wind_choice], all->wind_degrees, rain_names[all->rain_choice],
                   (int)forest_info(all).burning);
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
