/* What a case is given, and how it is timed and reported. A file NAME_cases.c defines
   `const bench_case NAME_cases[]`, which ends with a zeroed one. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include "pack/pack.h"
#include "stage/painter.h"

typedef struct bench {
    bool quick;
    int width, height;
    const char *pack_folder; /* NULL = the built-in pack */
    const char *shots;       /* a prefix for pictures; NULL = save none */
    const char *case_name;
    cJSON *report; /* the case's */
    ffl_get_proc_address gl;
    ffl_gl_level level; /* fireflame's; the context and the baselines are always OpenGL 4.5 */
} bench;

typedef struct bench_case {
    const char *name;
    void (*run)(bench *run);
    bool draws; /* then an OpenGL context is current, and run->gl loads from it */
} bench_case;

/* At the run's level. */
ffl_renderer *bench_renderer_new(const bench *run, ffl_world *world, uint32_t parts_off);
double bench_now_ms(void);
/* Sorts the samples. */
double bench_percentile(double *samples, int count, int percent);

enum {
    BENCH_MOST_CONTENDERS = 8
};
/* Does one round of a contender's work, and returns the milliseconds that count. */
typedef double (*bench_round)(void *user, int contender, int round);
/* The median of each contender's rounds, after one to warm up (round -1). They take turns, so that a
   change in the machine's speed reaches all alike. */
void bench_contest(const bench *run, bench_round time_one, void *user, int contenders, double *medians);

/* The case's headline: ours, the baseline, and what the baseline is. */
void bench_report(const bench *run, double ms, double baseline_ms, const char *baseline);
/* Any other figure. End its name with its unit. */
void bench_figure(const bench *run, const char *name, double value);
/* What the painter has drawn, named after the case, if the run saves pictures. */
void bench_save_shot(const bench *run, const painter *host);

#endif
