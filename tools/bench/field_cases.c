#include "bench/baseline.h"
#include "bench/bench.h"
#include "common/report.h"
#include "stage/scenes.h"

enum {
    OURS,
    THREE_PASSES,
    CONTENDERS
};

typedef struct contest {
    stage scene;
    painter host;
    look style;
    ffl_renderer *fire;
    baseline rival;
} contest;

static double time_frame(void *user, int contender, int round)
{
    contest *field = user;
    field->style.time = round * 0.137;
    const ffl_view view = painter_view(&field->host, &field->scene, &field->style);
    painter_draw_opaque(&field->host, &field->scene, &field->style, &view);
    glFinish();
    const double start = bench_now_ms();
    if (contender == THREE_PASSES)
        baseline_draw_three_passes(&field->rival, &view, &field->host.target);
    else
        require(ffl_draw(field->fire, &view));
    glFinish();
    return bench_now_ms() - start;
}

static void run_field(bench *run)
{
    pack game = pack_open(run->pack_folder);
    const ffl_renderer_desc desc = {.get_proc_address = run->gl};
    contest field = {
        .scene = scene_build(&game, &scene_field, NULL), .host = painter_new(), .style = {.samples = 1}};
    field.style.camera = field.scene.camera;
    painter_resize(&field.host, &field.style, run->width, run->height);
    require(ffl_renderer_create(field.scene.arts.world, &desc, &field.fire));
    const ffl_view view = painter_view(&field.host, &field.scene, &field.style);
    field.rival = baseline_new(&field.scene.arts.items[field.scene.arts.count - 1], &view,
                               field.style.camera.eye, &field.host.target);
    double medians[CONTENDERS];
    bench_contest(run, time_frame, &field, CONTENDERS, medians);
    bench_report(run, medians[OURS], medians[THREE_PASSES], "three passes");
    baseline_free(&field.rival);
    ffl_renderer_destroy(field.fire);
    painter_free(&field.host);
    stage_free(&field.scene);
    pack_close(&game);
}

const bench_case field_cases[] = {{"field-9", run_field, true}, {0}};
