#include "bench/bench.h"
#include "common/flags.h"
#include "common/headless.h"
#include "common/report.h"

#include <glad/gl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CASES(name) extern const bench_case name##_cases[];
#include "case_list.h"
#undef CASES

static const char usage[] =
    "[CASE...] [flags]\n"
    "Times each case beside its baseline, in one run. With no CASE, all of them.\n\n"
    "  --list          prints the cases' names\n"
    "  --json\n"
    "  --size WxH      default 1920x1080\n"
    "  --gl 4.5|3.3    the most that fireflame may use; default 4.5\n"
    "  --quick         fewer rounds, and a quarter of the pixels in the heaviest cases\n"
    "  --pack PACK     uses that pack's art, not the built-in\n"
    "  --shots PREFIX  saves pictures as PREFIX-case-contender.png\n"
    "  --help, --version\n";

enum {
    MOST_CASES = 64
};

static size_t list_cases(bench_case cases[MOST_CASES], const char *names[MOST_CASES + 1])
{
#define CASES(name) name##_cases,
    static const bench_case *const files[] = {
#include "case_list.h"
    };
    size_t count = 0;
    for (size_t file = 0; file < COUNT_OF(files); file++) {
        for (const bench_case *next = files[file]; next->name && count < MOST_CASES; next++) {
            names[count] = next->name;
            cases[count++] = *next;
        }
    }
    names[count] = NULL;
    return count;
}

static const char *const level_names[] = {"4.5", "3.3", NULL};

static ffl_gl_level parse_level(const char *text)
{
    return parse_choice("--gl", text, level_names) == 0 ? FFL_LEVEL_GL_4_5 : FFL_LEVEL_GL_3_3;
}

static const char *level_name(ffl_gl_level level)
{
    return level_names[level != FFL_LEVEL_GL_4_5];
}

static void print_case(const cJSON *report)
{
    const cJSON *ms = cJSON_GetObjectItem(report, "ms");
    const cJSON *baseline_ms = cJSON_GetObjectItem(report, "baseline_ms");
    printf("%s\n  %-34s %12.4f ms  %.2f times as fast as the baseline\n  %-34s %12.4f ms  %s\n",
           cJSON_GetStringValue(cJSON_GetObjectItem(report, "name")), "fireflame", cJSON_GetNumberValue(ms),
           cJSON_GetNumberValue(cJSON_GetObjectItem(report, "speedup")), "baseline",
           cJSON_GetNumberValue(baseline_ms), cJSON_GetStringValue(cJSON_GetObjectItem(report, "baseline")));
    for (const cJSON *figure = report->child; figure; figure = figure->next)
        if (cJSON_IsNumber(figure) && figure != ms && figure != baseline_ms &&
            strcmp(figure->string, "speedup") != 0)
            printf("  %-34s %12.6g\n", figure->string, figure->valuedouble);
    (void)fflush(stdout);
}

static void run_case(bench *run, const bench_case *chosen, cJSON *json, bool as_json)
{
    if (chosen->draws && !run->gl) {
        run->gl = headless_open();
        const char *renderer = (const char *)glGetString(GL_RENDERER);
        cJSON_ReplaceItemInObject(json, "renderer", cJSON_CreateString(renderer));
        if (!as_json)
            printf("%s, %dx%d, fireflame at OpenGL %s\n", renderer, run->width, run->height,
                   level_name(run->level));
    }
    run->case_name = chosen->name;
    run->report = cJSON_CreateObject();
    cJSON_AddItemToArray(cJSON_GetObjectItem(json, "cases"), run->report);
    cJSON_AddStringToObject(run->report, "name", chosen->name);
    chosen->run(run);
    const GLenum error = chosen->draws ? glGetError() : GL_NO_ERROR;
    if (error != GL_NO_ERROR)
        fail(EXIT_FAILURE, "OpenGL error 0x%X in %s, so its times mean nothing", error, chosen->name);
    if (!as_json)
        print_case(run->report);
}

int main(int argc, char **argv)
{
    enum {
        JSON = FIRST_OWN_FLAG,
        LIST,
        SIZE,
        OPENGL,
        QUICK,
        PACK,
        SHOTS
    };
    static const struct option flags[] = {
        {"json", no_argument, NULL, JSON},         {"list", no_argument, NULL, LIST},
        {"size", required_argument, NULL, SIZE},   {"gl", required_argument, NULL, OPENGL},
        {"quick", no_argument, NULL, QUICK},       {"pack", required_argument, NULL, PACK},
        {"shots", required_argument, NULL, SHOTS}, COMMON_FLAGS};
    bench_case cases[MOST_CASES];
    const char *names[MOST_CASES + 1];
    const size_t count = list_cases(cases, names);
    bench run = {.width = 1920, .height = 1080, .level = FFL_LEVEL_GL_4_5};
    bool as_json = false;
    for (int flag = 0; (flag = next_flag(argc, argv, flags, "fireflame-bench", usage)) != -1;) {
        as_json |= flag == JSON;
        run.quick |= flag == QUICK;
        if (flag == SIZE)
            parse_size(optarg, &run.width, &run.height);
        if (flag == OPENGL)
            run.level = parse_level(optarg);
        if (flag == PACK)
            run.pack_folder = optarg;
        if (flag == SHOTS)
            run.shots = optarg;
        if (flag == LIST) {
            for (size_t i = 0; i < count; i++)
                puts(names[i]);
            return 0;
        }
    }
    for (int i = optind; i < argc; i++)
        (void)parse_choice("CASE", argv[i], names);

    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "renderer", "none");
    cJSON_AddStringToObject(json, "gl", level_name(run.level));
    cJSON_AddNumberToObject(json, "width", run.width);
    cJSON_AddNumberToObject(json, "height", run.height);
    cJSON_AddArrayToObject(json, "cases");
    for (size_t i = 0; optind == argc && i < count; i++)
        run_case(&run, &cases[i], json, as_json);
    for (int i = optind; i < argc; i++)
        run_case(&run, &cases[parse_choice("CASE", argv[i], names)], json, as_json);
    if (as_json)
        print_json(json);
    else
        cJSON_Delete(json);
    if (run.gl)
        headless_close();
    return 0;
}
