/* Tells views apart, and runs each one's GPU budget. */
#include "view/views.h"

#include <stdlib.h>

#define FFL__MOST_SHED_A_DRAW 0.02f /* so that all of it takes about a second */
#define FFL__LONGEST_STEP 8.0f      /* nodes that an eye may move between two of its draws */

/* With slack, for a window that is being resized and for dynamic resolution. */
static bool ffl__is_same_window(const ffl__frame *frame, const ffl__known_view *known)
{
    const ffl_rect a = frame->target.pixels;
    const ffl_rect b = known->pixels;
    return known->serial && known->layer == frame->view->layer &&
           abs(a.x - b.x) + abs(a.width - b.width) <= a.width / 8 &&
           abs(a.y - b.y) + abs(a.height - b.height) <= a.height / 8;
}

/* Below 1 if the camera could have got here in one frame. */
static float ffl__camera_change(const ffl__frame *frame, const ffl__known_view *known)
{
    const ffl__camera *now = &frame->camera;
    const ffl__camera *then = &known->camera;
    if (now->mirrored != then->mirrored || now->orthographic != then->orthographic)
        return 1;
    /* A draw at the same moment or to another target is more likely another view's. */
    const bool follows = known->target == frame->target.id && known->time != frame->view->time;
    const float moved = ffl__length(ffl__from_eye(now, then->eye)) / (follows ? FFL__LONGEST_STEP : 1);
    const float turned = 2 * (1 - ffl__dot(now->forward, then->forward));
    const float zoomed = 2 * fabsf(ffl__camera_focal(now) - ffl__camera_focal(then)) /
                         ffl__max(ffl__camera_focal(now), ffl__camera_focal(then));
    return moved + turned + zoomed;
}

ffl__known_view *ffl__views_find(const ffl__frame *frame, ffl__views *views)
{
    ffl__known_view *nearest = NULL;
    ffl__known_view *idlest = &views->known[0];
    float least_change = FLT_MAX;
    for (ffl__known_view *known = views->known; known < views->known + FFL__MOST_VIEWS; known++) {
        const float change = ffl__is_same_window(frame, known) ? ffl__camera_change(frame, known) : FLT_MAX;
        nearest = change < least_change ? known : nearest;
        least_change = ffl__min(change, least_change);
        idlest = known->last_list < idlest->last_list ? known : idlest;
    }
    ffl__known_view *found = nearest && least_change < 1 ? nearest : idlest;
    if (least_change >= 1) {
        /* After a teleport the detail carries on. The far cache has stamps, and so holds for any view. */
        found->shed = nearest ? nearest->shed : 0;
        found->serial = ++views->last_serial;
        memset(found->ms, 0, sizeof found->ms);
    }
    found->last_list = frame->commands->list_number;
    found->layer = frame->view->layer;
    found->target = frame->target.id;
    found->pixels = frame->target.pixels;
    found->time = frame->view->time;
    found->camera = frame->camera;
    found->budget_ms = frame->view->gpu_budget_ms;
    return found;
}

/* It rests between 85% and all of the budget, and gives detail back more slowly than it takes it, so
   that it does not hunt. */
float ffl__shed_after(float shed, float ms, float budget_ms)
{
    const float load = ms / budget_ms;
    const float step = load > 1 ? 2 * (load - 1) : ffl__min(load - 0.85f, 0);
    return ffl__clamp(shed + FFL__MOST_SHED_A_DRAW * ffl__min(step, 1), 0, 1);
}

void ffl__views_take_times(ffl__views *views, uint64_t serial, const float ms[FFL__TIMERS])
{
    for (ffl__known_view *known = views->known; known < views->known + FFL__MOST_VIEWS; known++) {
        if (known->serial != serial)
            continue;
        float total = 0;
        for (int i = 0; i < FFL__TIMERS; i++)
            total += known->ms[i] = ms[i];
        if (known->budget_ms > 0)
            known->shed = ffl__shed_after(known->shed, total, known->budget_ms);
    }
}

void ffl__views_release(const ffl_hooks *hooks, ffl__views *views)
{
    for (int i = 0; i < FFL__MOST_VIEWS; i++)
        ffl__array_release(hooks, &views->known[i].far_cache.bricks);
}
