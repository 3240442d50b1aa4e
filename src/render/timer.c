#include "render/timer.h"

#include "core/maths.h"

#define FFL__MOST_SHED_A_DRAW 0.02f /* so that all of it takes about a second */

void ffl__timer_destroy(const ffl__gl *gl, ffl__timer *timer)
{
    for (int i = 0; i < FFL__TIMED_DRAWS; i++)
        gl->DeleteQueries(FFL__MARKS_A_DRAW, timer->draws[i].queries);
}

/* It rests between 85% and all of the budget, and gives detail back more slowly than it takes it, so
   that it does not hunt. */
float ffl__shed_after(float shed, float ms, float budget_ms)
{
    const float load = ms / budget_ms;
    const float step = load > 1 ? 2 * (load - 1) : ffl__min(load - 0.85f, 0);
    return ffl__clamp(shed + FFL__MOST_SHED_A_DRAW * ffl__min(step, 1), 0, 1);
}

static bool ffl__timer_read(const ffl__gl *gl, const ffl__timed_draw *draw, ffl__timer *timer)
{
    uint64_t finished = 0;
    gl->GetQueryObjectui64v(draw->queries[draw->marks - 1], FFL__GL_QUERY_RESULT_AVAILABLE, &finished);
    if (!finished)
        return false;
    uint64_t before = 0;
    float total = 0;
    memset(timer->ms, 0, sizeof timer->ms);
    for (int i = 0; i < draw->marks; i++) {
        uint64_t nanoseconds = 0;
        gl->GetQueryObjectui64v(draw->queries[i], FFL__GL_QUERY_RESULT, &nanoseconds);
        if (i > 0 && nanoseconds > before) {
            timer->ms[draw->spent_on[i - 1]] += (float)(nanoseconds - before) / 1e6f;
            total += (float)(nanoseconds - before) / 1e6f;
        }
        before = nanoseconds > before ? nanoseconds : before;
    }
    if (draw->budget_ms > 0)
        timer->shed = ffl__shed_after(timer->shed, total, draw->budget_ms);
    return true;
}

void ffl__timer_poll(const ffl__gl *gl, ffl__timer *timer)
{
    if (timer->read == timer->begun)
        return;
    /* With a buffer bound there, results would go into it. */
    const unsigned host_buffer = (unsigned)ffl__gl_integer(gl, FFL__GL_QUERY_BUFFER_BINDING);
    gl->BindBuffer(FFL__GL_QUERY_BUFFER, 0);
    while (timer->read != timer->begun &&
           ffl__timer_read(gl, &timer->draws[timer->read % FFL__TIMED_DRAWS], timer))
        timer->read++;
    gl->BindBuffer(FFL__GL_QUERY_BUFFER, host_buffer);
}

static void ffl__timer_stamp(const ffl__gl *gl, ffl__timed_draw *draw, ffl__timed spent_on)
{
    gl->QueryCounter(draw->queries[draw->marks], FFL__GL_TIMESTAMP);
    draw->spent_on[draw->marks++] = spent_on;
}

void ffl__timer_begin(const ffl__gl *gl, float budget_ms, ffl__timer *timer)
{
    timer->running = timer->begun - timer->read < FFL__TIMED_DRAWS;
    if (!timer->running)
        return;
    ffl__timed_draw *draw = &timer->draws[timer->begun % FFL__TIMED_DRAWS];
    if (!draw->queries[0])
        gl->GenQueries(FFL__MARKS_A_DRAW, draw->queries);
    draw->marks = 0;
    draw->budget_ms = budget_ms;
    ffl__timer_stamp(gl, draw, FFL__TIMED_COPIES);
}

ffl__timed ffl__timer_mark(const ffl__gl *gl, ffl__timer *timer, ffl__timed spent_on)
{
    ffl__timed_draw *draw = &timer->draws[timer->begun % FFL__TIMED_DRAWS];
    if (!timer->running)
        return spent_on;
    const ffl__timed before = draw->spent_on[draw->marks - 1];
    if (before != spent_on && draw->marks < FFL__MARKS_A_DRAW - 1)
        ffl__timer_stamp(gl, draw, spent_on);
    return before;
}

void ffl__timer_end(const ffl__gl *gl, ffl__timer *timer)
{
    if (timer->running)
        ffl__timer_stamp(gl, &timer->draws[timer->begun++ % FFL__TIMED_DRAWS], FFL__TIMED_COPIES);
    timer->running = false;
}

void ffl__timer_idle(float budget_ms, ffl__timer *timer)
{
    memset(timer->ms, 0, sizeof timer->ms);
    if (budget_ms > 0)
        timer->shed = ffl__shed_after(timer->shed, 0, budget_ms);
}
