#include "bench/baseline.h"
#include "common/flags.h"
#include "common/headless.h"
#include "common/report.h"
#include "stage/scenes.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const char usage[] = "[CASE...] [flags]\n"
                            "Times each case beside its baselines, in one run. Cases: field-9.\n\n"
                            "  --json\n"
                            "  --size WxH      default 1920x1080\n"
                            "  --quick         fewer frames\n"
                            "  --pack PACK     uses that pack's brightest fire, not the built-in one\n"
                            "  --shots PREFIX  saves each contender's picture as PREFIX-name.png\n"
                            "  --help, --version\n";

typedef struct bench_options {
    bool as_json, quick;
    int width, height;
    const char *pack_folder, *shots;
} bench_options;

enum {
    OURS,
    OURS_OWN_TARGET,
    THREE_PASSES,
    CUTOUT,
    CONTENDERS
};
enum {
    MOST_ROUNDS = 400
};

typedef struct contest {
    stage scene;
    painter host;
    look style;
    ffl_renderer *fire;
    baseline rival;
} contest;

static double now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e3 * (double)now.tv_sec + (double)now.tv_nsec / 1e6;
}

/* From an idle GPU to an idle GPU, so the CPU's culling, sorting and calls count too. */
static double time_frame(contest *field, int contender, double time)
{
    field->style.time = time;
    ffl_view view = painter_view(&field->host, &field->scene, &field->style);
    if (contender == OURS_OWN_TARGET)
        view.lent_stencil_bits = 0;
    painter_draw_opaque(&field->host, &field->scene, &field->style, &view);
    glFinish();
    const double start = now_ms();
    if (contender == THREE_PASSES)
        baseline_draw_three_passes(&field->rival, &view, &field->host.target);
    else if (contender == CUTOUT)
        baseline_draw_cutout(&field->rival, &view);
    else
        require(ffl_draw(field->fire, &view));
    glFinish();
    return now_ms() - start;
}

static int smallest_first(const void *left, const void *right)
{
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

static void save_shot(const contest *field, const char *prefix, int contender)
{
    static const char *const names[CONTENDERS] = {"fireflame", "own-target", "baseline", "cutout"};
    char path[PACK_PATH_SIZE];
    (void)snprintf(path, sizeof path, "%s-%s.png", prefix, names[contender]);
    painter_present(&field->host, 0);
    bitmap picture = framebuffer_read(&field->host.picture);
    bitmap_save(&picture, path);
    bitmap_free(&picture);
}

/* The contenders take turns, so that a change in the machine's speed reaches all alike. */
static int run_rounds(contest *field, const bench_options *chosen, double medians[CONTENDERS])
{
    static double samples[CONTENDERS][MOST_ROUNDS];
    const double deadline = now_ms() + (chosen->quick ? 4000 : 20000);
    for (int contender = 0; contender < CONTENDERS; contender++) {
        (void)time_frame(field, contender, 0); /* drivers finish compiling at the first draw */
        if (chosen->shots)
            save_shot(field, chosen->shots, contender);
    }
    int rounds = 0;
    do {
        for (int contender = 0; contender < CONTENDERS; contender++)
            samples[contender][rounds] = time_frame(field, contender, rounds * 0.137);
        rounds++;
    } while (rounds < (chosen->quick ? MOST_ROUNDS / 10 : MOST_ROUNDS) && now_ms() < deadline);
    for (int contender = 0; contender < CONTENDERS; contender++) {
        qsort(samples[contender], (size_t)rounds, sizeof(double), smallest_first);
        medians[contender] = round(1000 * samples[contender][rounds / 2]) / 1000;
    }
    return rounds;
}

static void report(const bench_options *chosen, const double ms[CONTENDERS], int rounds)
{
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    const double speedup = round(100 * ms[THREE_PASSES] / ms[OURS]) / 100;
    if (!chosen->as_json) {
        printf("%s, %dx%d, RGBA16F, median of %d frames\nfield-9\n", renderer, chosen->width, chosen->height,
               rounds);
        printf("  fireflame                   %9.3f ms  %.2f times as fast as the baseline\n", ms[OURS],
               speedup);
        printf("  fireflame, no stencil lent  %9.3f ms  %.2f times\n", ms[OURS_OWN_TARGET],
               ms[THREE_PASSES] / ms[OURS_OWN_TARGET]);
        printf("  baseline, three passes      %9.3f ms\n  cut-out                     %9.3f ms\n",
               ms[THREE_PASSES], ms[CUTOUT]);
        return;
    }
    cJSON *json = cJSON_CreateObject();
    cJSON *field = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "renderer", renderer);
    cJSON_AddNumberToObject(json, "width", chosen->width);
    cJSON_AddNumberToObject(json, "height", chosen->height);
    cJSON_AddItemToArray(cJSON_AddArrayToObject(json, "cases"), field);
    cJSON_AddStringToObject(field, "name", "field-9");
    cJSON_AddNumberToObject(field, "ms", ms[OURS]);
    cJSON_AddNumberToObject(field, "baseline_ms", ms[THREE_PASSES]);
    cJSON_AddNumberToObject(field, "speedup", speedup);
    cJSON_AddNumberToObject(field, "cutout_ms", ms[CUTOUT]);
    cJSON_AddNumberToObject(field, "own_target_ms", ms[OURS_OWN_TARGET]);
    cJSON_AddNumberToObject(field, "frames", rounds);
    print_json(json);
}

static void run_field(const pack *game, const bench_options *chosen)
{
    const ffl_renderer_desc desc = {.get_proc_address = headless_open()};
    contest field = {
        .scene = scene_build(game, SCENE_FIELD, NULL), .host = painter_new(), .style = {.samples = 1}};
    if (!field.scene.shows_plain_fire)
        fail(EXIT_BAD_FILE, "the pack has no firelike node of the usual size for the baseline to draw");
    field.style.camera = field.scene.camera;
    painter_resize(&field.host, &field.style, chosen->width, chosen->height);
    require(ffl_renderer_create(field.scene.arts.world, &desc, &field.fire));
    const ffl_view view = painter_view(&field.host, &field.scene, &field.style);
    field.rival = baseline_new(&field.scene.arts.items[field.scene.arts.count - 1], &view,
                               field.style.camera.eye, &field.host.target);

    double medians[CONTENDERS];
    const int rounds = run_rounds(&field, chosen, medians);
    const GLenum error = glGetError();
    if (error != GL_NO_ERROR)
        fail(EXIT_FAILURE, "OpenGL error 0x%X, so the times mean nothing", error);
    report(chosen, medians, rounds);
    baseline_free(&field.rival);
    ffl_renderer_destroy(field.fire);
    painter_free(&field.host);
    stage_free(&field.scene);
    headless_close();
}

int main(int argc, char **argv)
{
    enum {
        JSON = FIRST_OWN_FLAG,
        SIZE,
        QUICK,
        PACK,
        SHOTS
    };
    static const struct option flags[] = {
        {"json", no_argument, NULL, JSON},         {"size", required_argument, NULL, SIZE},
        {"quick", no_argument, NULL, QUICK},       {"pack", required_argument, NULL, PACK},
        {"shots", required_argument, NULL, SHOTS}, COMMON_FLAGS};
    static const char *const cases[] = {"field-9", NULL};
    bench_options chosen = {.width = 1920, .height = 1080};
    for (int flag = 0; (flag = next_flag(argc, argv, flags, "fireflame-bench", usage)) != -1;) {
        chosen.as_json |= flag == JSON;
        chosen.quick |= flag == QUICK;
        if (flag == SIZE)
            parse_size(optarg, &chosen.width, &chosen.height);
        if (flag == PACK)
            chosen.pack_folder = optarg;
        if (flag == SHOTS)
            chosen.shots = optarg;
    }
    for (int i = optind; i < argc; i++)
        (void)parse_choice("CASE", argv[i], cases);
    pack game = pack_open(chosen.pack_folder);
    run_field(&game, &chosen);
    pack_close(&game);
    return 0;
}
