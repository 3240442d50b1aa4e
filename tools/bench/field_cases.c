/* The whole cost of drawing a field, and what the tuning does to its picture. */
#include "bench/baseline.h"
#include "common/report.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Of ARB_pipeline_statistics_query. */
#define FRAGMENT_SHADER_INVOCATIONS 0x82F4

enum {
    OURS,
    THREE_PASSES,
    CUTOUT,
    TIMED_CONTENDERS,
    UNTUNED = TIMED_CONTENDERS,
    NO_FIRE
};

typedef struct contest {
    field fires;
    baseline rival;
    ffl_light_pool *lights; /* NULL = flame, halo and shimmer alone */
    double least_cpu_ms;    /* until ffl_draw returns */
} contest;

static void draw_fire(contest *match, ffl_view view, int contender)
{
    view.untuned = contender == UNTUNED;
    if (match->lights && contender == OURS) {
        const float *eye = match->fires.style.camera.eye;
        const ffl_light_frame frame = {.time = view.time,
                                       .origin = {(double)eye[0], (double)eye[1], (double)eye[2]}};
        ffl_lights lights;
        require(ffl_world_advance(match->fires.scene.arts.world, view.time));
        require(ffl_light_pool_update(match->lights, &frame, &lights));
    }
    if (contender == THREE_PASSES)
        baseline_draw_three_passes(&match->rival, &view, &match->fires.host.target);
    else if (contender == CUTOUT)
        baseline_draw_cutout(&match->rival, &view);
    else if (contender != NO_FIRE)
        require(ffl_draw(match->fires.fire, &view));
}

/* From an idle GPU to an idle GPU, so the CPU's culling, sorting and calls count too. */
static double time_frame(void *user, int contender, int round)
{
    contest *match = user;
    const ffl_view view = field_start_frame(&match->fires, round);
    const GLsizei quads = match->rival.quad_count;
    if (round < 0 && quads > 6) /* a driver finishes compiling at the first draw, of any size */
        match->rival.quad_count = 6;
    const double start = bench_now_ms();
    draw_fire(match, view, contender);
    if (contender == OURS)
        match->least_cpu_ms = fmin(round < 0 ? 1e9 : match->least_cpu_ms, bench_now_ms() - start);
    glFinish();
    match->rival.quad_count = quads;
    return bench_now_ms() - start;
}

static bool counts_fragments(void)
{
    GLint count = 0;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLuint i = 0; i < (GLuint)count; i++)
        if (strcmp((const char *)glGetStringi(GL_EXTENSIONS, i), "GL_ARB_pipeline_statistics_query") == 0)
            return true;
    return false;
}

/* Also reports the fragments that it took. */
static bitmap picture_of(const bench *run, contest *match, int contender, const char *name)
{
    const ffl_view view = field_start_frame(&match->fires, 0);
    GLuint query = 0;
    if (contender != NO_FIRE && counts_fragments()) {
        glGenQueries(1, &query);
        glBeginQuery(FRAGMENT_SHADER_INVOCATIONS, query);
    }
    draw_fire(match, view, contender);
    char text[PACK_PATH_SIZE];
    if (query) {
        GLuint64 fragments = 0;
        glEndQuery(FRAGMENT_SHADER_INVOCATIONS);
        glGetQueryObjectui64v(query, GL_QUERY_RESULT, &fragments);
        glDeleteQueries(1, &query);
        (void)snprintf(text, sizeof text, "%s_fragments", name);
        bench_figure(run, text, (double)fragments);
    }
    painter_present(&match->fires.host, 0);
    bitmap picture = framebuffer_read(&match->fires.host.picture);
    if (run->shots) {
        (void)snprintf(text, sizeof text, "%s-%s-%s.png", run->shots, run->case_name, name);
        bitmap_save(&picture, text);
    }
    return picture;
}

/* In 255ths, a channel, between the means of square blocks of pixels, over those that either picture's fire
   touches. */
static double mean_error(const bitmap pictures[3], int side)
{
    double sum = 0, count = 0;
    const int across = pictures[0].width / side;
    for (int block = 0; block < across * (pictures[0].height / side); block++) {
        int differences[3] = {0, 0, 0};
        bool is_touched = false;
        for (int i = 0; i < side * side; i++) {
            const int x = block % across * side + i % side, y = block / across * side + i / side;
            const uint8_t *ours = bitmap_at(&pictures[0], x, y), *untuned = bitmap_at(&pictures[1], x, y),
                          *bare = bitmap_at(&pictures[2], x, y);
            is_touched = is_touched || memcmp(ours, bare, 3) != 0 || memcmp(untuned, bare, 3) != 0;
            for (int channel = 0; channel < 3; channel++)
                differences[channel] += ours[channel] - untuned[channel];
        }
        sum += abs(differences[0]) + abs(differences[1]) + abs(differences[2]);
        count += is_touched ? 3 * side * side : 0;
    }
    if (count == 0)
        fail(EXIT_FAILURE, "the fire touched no pixel");
    return sum / count;
}

static void report_pictures(const bench *run, contest *match)
{
    bitmap pictures[3] = {picture_of(run, match, OURS, "fireflame"),
                          picture_of(run, match, UNTUNED, "untuned"),
                          picture_of(run, match, NO_FIRE, "no-fire")};
    if (run->shots || !run->quick) {
        bitmap rival = picture_of(run, match, THREE_PASSES, "baseline");
        bitmap_free(&rival);
    }
    bench_figure(run, "mean_error_255ths", mean_error(pictures, 1));
    bench_figure(run, "block_error_255ths", mean_error(pictures, 4));
    for (size_t i = 0; i < COUNT_OF(pictures); i++)
        bitmap_free(&pictures[i]);
}

static void report_passes(const bench *run, contest *match)
{
    for (int frame = 0; frame < 2; frame++) { /* a draw's times come with the next */
        ffl_view view = field_start_frame(&match->fires, 0);
        view.measure_gpu = true;
        draw_fire(match, view, OURS);
    }
    const ffl_draw_stats stats = ffl_renderer_stats(match->fires.fire);
    bench_figure(run, "fires_drawn", stats.fires);
    bench_figure(run, "quads", stats.quads);
    bench_figure(run, "reduced_quads", stats.reduced_quads);
    bench_figure(run, "draw_calls", stats.draw_calls);
    bench_figure(run, "gpu_flames_ms", (double)stats.flames_ms);
    bench_figure(run, "gpu_shimmer_ms", (double)stats.shimmer_ms);
    bench_figure(run, "gpu_copies_ms", (double)stats.copies_ms);
    bench_figure(run, "gpu_effects_ms", (double)stats.effects_ms);
}

static void compare(bench *run, contest *match)
{
    field *fires = &match->fires;
    const ffl_view view = field_start_frame(fires, 0);
    match->rival = baseline_new(&fires->scene.arts.items[fires->scene.arts.count - 1], fires->side, &view,
                                fires->style.camera.eye, &fires->host.target);
    double medians[TIMED_CONTENDERS];
    bench_contest(run, time_frame, match, TIMED_CONTENDERS, medians);
    bench_figure(run, "cpu_ms", match->least_cpu_ms);
    bench_report(run, medians[OURS], medians[THREE_PASSES], "three passes");
    bench_figure(run, "cutout_ms", medians[CUTOUT]);
    report_pictures(run, match);
    if (!run->quick)
        report_passes(run, match);
    ffl_light_pool_destroy(match->lights);
    baseline_free(&match->rival);
    field_close(fires);
}

/* A quick run of the heaviest cases draws a quarter of the pixels, to stay short on llvmpipe. */
static void open_match(contest *match, const bench *run, int side, int scale)
{
    const int shrink = run->quick && (side > 100 || scale > 1) ? 2 : 1;
    const int height = (scale * run->height + shrink - 1) / shrink;
    field_open(&match->fires, run, side, (scale * run->width + shrink - 1) / shrink, height);
    bench_figure(run, "height_pixels", height);
}

/* The side is in the case's name. */
static void run_field(bench *run)
{
    contest match = {0};
    open_match(&match, run, (int)strtol(run->case_name + strlen("field-"), NULL, 10), 1);
    compare(run, &match);
}

static void run_single(bench *run)
{
    contest match = {0};
    open_match(&match, run, 1, 1);
    match.fires.style.camera = (pose){{11, 1.8f, -2.9f}, {11, 1, 0}, 70, 0};
    compare(run, &match);
}

static void run_inside(bench *run)
{
    contest match = {0};
    open_match(&match, run, 100, 1);
    match.fires.style.camera = (pose){{11.3f, 1.4f, 50.2f}, {14, 1.2f, 55}, 70, 0};
    compare(run, &match);
}

static void run_from_above(bench *run)
{
    contest match = {0};
    open_match(&match, run, 316, 1);
    match.fires.style.camera = (pose){{11, 24, -12}, {11, 1, 40}, 70, 0};
    compare(run, &match);
}

static void run_doubled(bench *run)
{
    contest match = {0};
    open_match(&match, run, 100, 2);
    compare(run, &match);
}

/* The baseline has none of these. */
static void run_with_everything(bench *run)
{
    contest match = {0};
    open_match(&match, run, 100, 1);
    match.fires.style.parts_off = 0;
    require(ffl_light_pool_create(match.fires.scene.arts.world,
                                  &(ffl_light_pool_desc){.merge_distance = 2.5f}, &match.lights));
    compare(run, &match);
}

const bench_case field_cases[] = {{"single", run_single, true},
                                  {"field-9", run_field, true},
                                  {"field-32", run_field, true},
                                  {"field-100", run_field, true},
                                  {"field-316", run_field, true},
                                  {"field-inside", run_inside, true},
                                  {"field-above", run_from_above, true},
                                  {"field-4k", run_doubled, true},
                                  {"field-living", run_with_everything, true},
                                  {0}};
