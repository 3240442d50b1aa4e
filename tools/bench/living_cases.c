#include "bench/bench.h"
#include "common/report.h"
#include "stage/painter.h"
#include "stage/subject.h"

#include <stdlib.h>

enum {
    IN_VIEW = 20,
    TORCHES = 20000,
    TOWN_SIDE = 145,
    FIELD_SIDE_NODES = 317 /* over 100,000 fires */
};

typedef struct site {
    stage scene;
    ffl_renderer *renderer;
    uint32_t parts_off;
    ffl_draw_stats stats;
} site;

/* Ours, then the baseline. */
typedef struct match {
    pack game;
    site sites[2];
    painter host;
    look style;
} match;

static void match_start(match *both, const bench *run, pose camera)
{
    *both = (match){.game = pack_open(run->pack_folder),
                    .host = painter_new(),
                    .style = {.camera = camera, .samples = 1}};
    painter_resize(&both->host, &both->style, run->width, run->height);
    for (int i = 0; i < 2; i++) {
        site *place = &both->sites[i];
        place->scene = stage_new(&both->game);
        ffl_world *world = place->scene.arts.world;
        require(ffl_world_set_wind(world, &(ffl_wind){.velocity = {0.5f, 0}, .gustiness = 0.25f}));
        place->renderer = bench_renderer_new(run, world, 0);
    }
}

static void match_end(match *both)
{
    for (int i = 0; i < 2; i++) {
        ffl_renderer_destroy(both->sites[i].renderer);
        stage_free(&both->sites[i].scene);
    }
    painter_free(&both->host);
    pack_close(&both->game);
}

static double time_site(void *user, int contender, int round)
{
    match *both = user;
    site *place = &both->sites[contender];
    both->style.time = 10 + round / 60.0;
    ffl_view view = painter_view(&both->host, &place->scene, &both->style);
    view.parts_off = place->parts_off;
    painter_draw_opaque(&both->host, &place->scene, &both->style, &view);
    glFinish();
    const double start = bench_now_ms();
    require(ffl_world_advance(place->scene.arts.world, view.time));
    require(ffl_draw(place->renderer, &view));
    glFinish();
    const double spent = bench_now_ms() - start;
    place->stats = ffl_renderer_stats(place->renderer);
    return spent;
}

static void add_torch(const site *place, double x, double z)
{
    require(ffl_fire_place_whole(place->scene.arts.world, &(ffl_fire_desc){.position = {x, 1.5, z}},
                                 &(ffl_nature){.kind = FFL_KIND_TORCH}, NULL));
}

/* A town with a torch every four nodes. The eye looks down on a square in its middle, so the town lies on
   every side of the view, and begins just outside it. */
static void run_torches(bench *run)
{
    match both;
    match_start(&both, run, (pose){{0, 7, -2}, {0, 1.5f, 0}, 50, 0});
    for (int i = 0; i < 2 * IN_VIEW; i++) {
        const int row = i / 10;
        add_torch(&both.sites[i % 2], i / 2 % 5 - 2, row - 1.5);
    }
    for (int i = 0, placed = IN_VIEW; placed < TORCHES; i++) {
        const int x = 4 * (i % TOWN_SIDE - TOWN_SIDE / 2);
        const int z = 4 * (i / TOWN_SIDE - TOWN_SIDE / 2);
        if (abs(x) > 8 || abs(z) > 4) {
            add_torch(&both.sites[0], x, z);
            placed++;
        }
    }
    double medians[2];
    bench_contest(run, time_site, &both, 2, medians);
    bench_report(run, medians[0], medians[1], "those in view alone");
    bench_figure(run, "flames_drawn", both.sites[0].stats.procedural_flames);
    bench_figure(run, "baseline_flames_drawn", both.sites[1].stats.procedural_flames);
    bench_figure(run, "draw_calls", both.sites[0].stats.draw_calls);
    match_end(&both);
}

/* How many times over the embers and smoke fill the screen. */
static double screens_of_effects(match *both, const bench *run)
{
    GLuint query = 0;
    GLuint samples = 0;
    const site *place = &both->sites[0];
    ffl_view view = painter_view(&both->host, &place->scene, &both->style);
    view.parts_off = FFL_PART_FLAME | FFL_PART_HALO | FFL_PART_SHIMMER;
    glCreateQueries(GL_SAMPLES_PASSED, 1, &query);
    glBeginQuery(GL_SAMPLES_PASSED, query);
    require(ffl_draw(place->renderer, &view));
    glEndQuery(GL_SAMPLES_PASSED);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &samples);
    glDeleteQueries(1, &query);
    return samples / ((double)run->width * run->height);
}

/* What embers and smoke add to a field of the game's fire that reaches the horizon. */
static void run_field(bench *run)
{
    match both;
    match_start(&both, run, (pose){{0, 5, -4}, {0, 2, 10}, 70, 0});
    both.sites[1].parts_off = FFL_PART_EMBERS | FFL_PART_SMOKE;
    for (int i = 0; i < 2; i++) {
        exhibit item = subject_load(&both.sites[i].scene, NULL);
        ffl_fire_desc desc = item.fires[0];
        for (int node = 0; node < FIELD_SIDE_NODES * FIELD_SIDE_NODES; node++) {
            const int x = node % FIELD_SIDE_NODES - FIELD_SIDE_NODES / 2;
            const int z = node / FIELD_SIDE_NODES;
            desc.position[0] = x;
            desc.position[2] = z;
            require(ffl_fire_place(both.sites[i].scene.arts.world, &desc, NULL));
        }
        exhibit_free(&item);
    }
    double medians[2];
    bench_contest(run, time_site, &both, 2, medians);
    bench_report(run, medians[0], medians[1], "no embers or smoke");
    bench_figure(run, "overdraw_screens", screens_of_effects(&both, run));
    bench_figure(run, "embers", both.sites[0].stats.embers);
    bench_figure(run, "smoke_puffs", both.sites[0].stats.smoke_puffs);
    match_end(&both);
}

const bench_case living_cases[] = {
    {"torches-20000", run_torches, true}, {"effects-100000", run_field, true}, {0}};
