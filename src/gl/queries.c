/* Two rings of query objects: timestamps, and counts of primitives. */
#include "gl/queries.h"

#include <string.h>

void ffl__gl_queries_destroy(const ffl__gl *gl, ffl__gl_queries *queries)
{
    if (!gl->has[FFL__DESKTOP])
        return;
    for (int i = 0; i < FFL__LISTS_IN_FLIGHT; i++)
        gl->DeleteQueries(FFL__MARKS_A_LIST, queries->timed[i].queries);
    gl->DeleteQueries(FFL__LISTS_IN_FLIGHT, queries->checks);
}

static uint64_t ffl__query_value(const ffl__gl *gl, unsigned query, unsigned name)
{
    uint64_t value = 0;
    gl->GetQueryObjectui64v(query, name, &value);
    return value;
}

void ffl__gl_timing_begin(const ffl__gl *gl, uint64_t tag, ffl__gl_queries *queries)
{
    queries->is_timing =
        gl->has[FFL__DESKTOP] && queries->timings_begun - queries->timings_read < FFL__LISTS_IN_FLIGHT;
    if (!queries->is_timing)
        return;
    ffl__timed_list *list = &queries->timed[queries->timings_begun % FFL__LISTS_IN_FLIGHT];
    if (!list->queries[0])
        gl->GenQueries(FFL__MARKS_A_LIST, list->queries);
    list->marks = 0;
    list->tag = tag;
}

void ffl__gl_timing_mark(const ffl__gl *gl, int timer, ffl__gl_queries *queries)
{
    ffl__timed_list *list = &queries->timed[queries->timings_begun % FFL__LISTS_IN_FLIGHT];
    if (!queries->is_timing || list->marks == FFL__MARKS_A_LIST - 1 ||
        (list->marks > 0 && list->timers[list->marks - 1] == timer))
        return;
    gl->QueryCounter(list->queries[list->marks], FFL__GL_TIMESTAMP);
    list->timers[list->marks++] = (uint8_t)timer;
}

void ffl__gl_timing_end(const ffl__gl *gl, ffl__gl_queries *queries)
{
    if (!queries->is_timing)
        return;
    ffl__timed_list *list = &queries->timed[queries->timings_begun++ % FFL__LISTS_IN_FLIGHT];
    gl->QueryCounter(list->queries[list->marks++], FFL__GL_TIMESTAMP);
    queries->is_timing = false;
}

bool ffl__gl_timing_read(const ffl__gl *gl, ffl__gl_queries *queries, uint64_t *tag, float ms[FFL__TIMERS])
{
    const ffl__timed_list *list = &queries->timed[queries->timings_read % FFL__LISTS_IN_FLIGHT];
    if (queries->timings_read == queries->timings_begun ||
        !ffl__query_value(gl, list->queries[list->marks - 1], FFL__GL_QUERY_RESULT_AVAILABLE))
        return false;
    memset(ms, 0, FFL__TIMERS * sizeof *ms);
    uint64_t before = ffl__query_value(gl, list->queries[0], FFL__GL_QUERY_RESULT);
    for (int i = 1; i < list->marks; i++) {
        const uint64_t nanoseconds = ffl__query_value(gl, list->queries[i], FFL__GL_QUERY_RESULT);
        if (nanoseconds > before) {
            ms[list->timers[i - 1]] += (float)(nanoseconds - before) / 1e6f;
            before = nanoseconds;
        }
    }
    *tag = list->tag;
    queries->timings_read++;
    return true;
}

void ffl__gl_check_begin(const ffl__gl *gl, ffl__gl_queries *queries)
{
    if (!gl->has[FFL__DESKTOP])
        return;
    int hosts_query = 0;
    gl->GetQueryiv(FFL__GL_PRIMITIVES_GENERATED, FFL__GL_CURRENT_QUERY, &hosts_query);
    queries->is_checking =
        !hosts_query && queries->checks_begun - queries->checks_read < FFL__LISTS_IN_FLIGHT;
    queries->missed_a_check = queries->missed_a_check || !queries->is_checking;
    if (!queries->is_checking)
        return;
    if (!queries->checks[0])
        gl->GenQueries(FFL__LISTS_IN_FLIGHT, queries->checks);
    gl->BeginQuery(FFL__GL_PRIMITIVES_GENERATED,
                   queries->checks[queries->checks_begun++ % FFL__LISTS_IN_FLIGHT]);
}

void ffl__gl_check_end(const ffl__gl *gl, ffl__gl_queries *queries)
{
    if (queries->is_checking)
        gl->EndQuery(FFL__GL_PRIMITIVES_GENERATED);
    queries->is_checking = false;
}

bool ffl__gl_draws_were_lost(const ffl__gl *gl, ffl__gl_queries *queries)
{
    bool lost = queries->missed_a_check;
    queries->missed_a_check = false;
    for (; queries->checks_read != queries->checks_begun; queries->checks_read++) {
        const unsigned query = queries->checks[queries->checks_read % FFL__LISTS_IN_FLIGHT];
        if (!ffl__query_value(gl, query, FFL__GL_QUERY_RESULT_AVAILABLE))
            break;
        lost = lost || ffl__query_value(gl, query, FFL__GL_QUERY_RESULT) == 0;
    }
    return lost;
}
