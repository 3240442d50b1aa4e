/* The blaze scene's house and wood at night, with all of a blaze's parts and with none. */
#include "bench/bench.h"
#include "common/report.h"
#include "stage/painter.h"
#include "stage/pyres.h"

#include <stdlib.h>

enum {
    FULL,
    PLAIN,
    LOOKS
};

typedef struct timed_blaze {
    stage scene;
    pyres pyres;
    painter host;
    look style;
    bool by_gpu_timer;
} timed_blaze;

/* Of the whole of ffl_game_draw. Both looks get the same moments. */
static double time_blaze(void *user, int contender, int round)
{
    timed_blaze *blaze = user;
    blaze->style.time = 20 + (round + 1) / 30.0;
    blaze->style.parts_off = contender == PLAIN ? FFL_PART_BLAZE : 0;
    blaze->style.measure_gpu = blaze->by_gpu_timer;
    pyres_advance(&blaze->pyres, &blaze->scene, blaze->style.time);
    const ffl_view view = painter_view(&blaze->host, &blaze->scene, &blaze->style);
    double ms = 0;
    /* The first draw after a change of look makes the far cards over, and the timers are a draw behind. */
    for (int draw = 0; draw < (blaze->by_gpu_timer ? 3 : 2); draw++) {
        painter_draw_opaque(&blaze->host, &blaze->scene, &blaze->style, &view);
        glFinish();
        const double start = bench_now_ms();
        require(ffl_game_draw(blaze->scene.game, &view));
        glFinish();
        ms = bench_now_ms() - start;
    }
    return blaze->by_gpu_timer
               ? (double)ffl_renderer_stats(ffl_game_get_info(blaze->scene.game).renderer).gpu_ms
               : ms;
}

static void run_blaze(bench *run, unsigned pyre)
{
    pack art = pack_open(run->pack_folder);
    timed_blaze *blaze = allocate(1, sizeof *blaze);
    blaze->scene = stage_new(&art);
    blaze->host = painter_new();
    blaze->style = (look){.camera = pyre_camera(pyre), .night = true, .samples = 1};
    pyres_start(&blaze->pyres, &blaze->scene, NULL);
    pyres_light(&blaze->pyres, &blaze->scene, pyre);
    require(ffl_game_set_weather(blaze->scene.game, &(ffl_spread_weather){.wind = {1, 0.3f}}));
    require(
        ffl_game_make_renderer(blaze->scene.game, &(ffl_renderer_desc){run->gl, .max_level = run->level}));
    stage_upload(&blaze->scene);
    painter_resize(&blaze->host, &blaze->style, run->width, run->height);

    double ms[LOOKS];
    bench_contest(run, time_blaze, blaze, LOOKS, ms);
    bench_report(run, ms[FULL], ms[PLAIN],
                 "the same fires and firelight in the plain look, with FFL_PART_BLAZE off");
    bench_figure(run, "ratio", ms[FULL] / ms[PLAIN]);
    blaze->by_gpu_timer = true;
    bench_contest(run, time_blaze, blaze, LOOKS, ms);
    bench_figure(run, "gpu_ms", ms[FULL]);
    bench_figure(run, "plain_gpu_ms", ms[PLAIN]);
    (void)time_blaze(blaze, FULL, 0);
    const ffl_draw_stats stats = ffl_renderer_stats(ffl_game_get_info(blaze->scene.game).renderer);
    bench_figure(run, "fires", stats.fires);
    bench_figure(run, "flames_ms", (double)stats.flames_ms);
    bench_figure(run, "effects_ms", (double)stats.effects_ms);
    bench_figure(run, "shimmer_ms", (double)stats.shimmer_ms);
    bench_figure(run, "light_ms", (double)stats.light_ms);
    bench_save_shot(run, &blaze->host);
    painter_free(&blaze->host);
    stage_free(&blaze->scene);
    pack_close(&art);
    free(blaze);
}

static void run_house(bench *run)
{
    run_blaze(run, PYRE_HOUSE);
}

static void run_wood(bench *run)
{
    run_blaze(run, PYRE_WOOD);
}

const bench_case blaze_cases[] = {{"house", run_house, true}, {"wood", run_wood, true}, {0}};
