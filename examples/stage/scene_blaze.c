/* Great fires, on the short path: a wall, a house and a wood. */
#include "common/report.h"
#include "stage/pyres.h"
#include "stage/scenes.h"

#include <stdio.h>

typedef struct blaze {
    pyres pyres;
    size_t place, wind_choice;
} blaze;

static const struct {
    const char *name;
    unsigned pyre;
} places[] = {{"house", PYRE_HOUSE}, {"wall", PYRE_WALL}, {"wood", PYRE_WOOD}, {"from afar", 0}};
static const float wind_speeds[] = {1, 5, 0};

static pose camera_at(size_t place)
{
    const unsigned pyre = places[place % COUNT_OF(places)].pyre;
    return pyre ? pyre_camera(pyre) : (pose){{-20, 12, -150}, {14, 36, 5}, 50, 1.4f};
}

static void set_wind(const stage *scene)
{
    const float speed = wind_speeds[((const blaze *)scene->state)->wind_choice];
    require(ffl_game_set_weather(scene->game, &(ffl_spread_weather){.wind = {speed, 0.3f * speed}}));
}

static void light_all(stage *scene)
{
    pyres_light(&((blaze *)scene->state)->pyres, scene, PYRE_WALL | PYRE_HOUSE | PYRE_WOOD);
}

static void build_blaze(stage *scene, const char *node)
{
    pyres_start(&((blaze *)scene->state)->pyres, scene, node);
    light_all(scene);
    set_wind(scene);
    scene->camera = camera_at(0);
}

static void advance_blaze(stage *scene, double time)
{
    pyres_advance(&((blaze *)scene->state)->pyres, scene, time);
}

static bool blaze_key(stage *scene, char key)
{
    blaze *all = scene->state;
    if (key == 'P')
        scene->parts_off ^= FFL_PART_BLAZE;
    else if (key == 'V')
        scene->camera = camera_at(++all->place);
    else if (key == 'G')
        all->wind_choice = (all->wind_choice + 1) % COUNT_OF(wind_speeds);
    else if (key == 'O')
        light_all(scene);
    else
        return false;
    set_wind(scene);
    return true;
}

static void blaze_help(const stage *scene, char *text, size_t size)
{
    const blaze *all = scene->state;
    (void)snprintf(text, size, "P plain look %s   V %s   G wind %.0f m/s   O rebuild",
                   scene->parts_off ? "on" : "off", places[all->place % COUNT_OF(places)].name,
                   (double)wind_speeds[all->wind_choice]);
}

const scene_type scene_blaze = {.name = "blaze",
                                .order = 10,
                                .state_size = sizeof(blaze),
                                .build = build_blaze,
                                .advance = advance_blaze,
                                .key = blaze_key,
                                .help = blaze_help};
