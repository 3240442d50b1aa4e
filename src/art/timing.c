/* Which of an animation's frames shows at a time, and how far it has faded to the next. */
#include "art/timing.h"

#include "core/clock.h"
#include "core/maths.h"

#define FFL__LATEST_TIME 1e300 /* seconds; its microseconds are still finite */

static double ffl__microseconds(double seconds)
{
    return floor(seconds * 1e6 + 0.5);
}

double ffl__frame_microseconds(const ffl_layout *layout, int32_t frame)
{
    if (layout->frames)
        return ffl__microseconds(layout->frames[frame].seconds);
    if (layout->order && layout->order[frame].ticks > 0)
        return 1000.0 * FFL__TICK_MS * layout->order[frame].ticks;
    return 1000.0 * layout->frame_ms;
}

int32_t ffl__fade_steps(const ffl_layout *layout, int32_t frame, int32_t most)
{
    if (!layout->interpolate || layout->frame_count <= 1)
        return 1;
    const int64_t tick = (int64_t)1000 * FFL__TICK_MS;
    return ffl__min_int((int32_t)(((int64_t)ffl__frame_microseconds(layout, frame) + tick - 1) / tick), most);
}

static void ffl__play_on_steady_clock(const ffl_layout *layout, double time, ffl_frame_blend *blend)
{
    double loop = 0;
    for (int32_t i = 0; i < layout->frame_count; i++)
        loop += ffl__frame_microseconds(layout, i);
    double left = ffl__wrap(ffl__microseconds(time), loop);
    for (int32_t i = 0; i < layout->frame_count; i++) {
        const double length = ffl__frame_microseconds(layout, i);
        if (left < length) {
            blend->frame = i;
            blend->share = (float)(left / length);
            return;
        }
        left -= length;
    }
}

static void ffl__play_on_luantis_clock(const ffl_layout *layout, double time, ffl_frame_blend *blend)
{
    const float milliseconds = (float)ffl__wrap(time, FFL__CLOCK_PERIOD) * 1000;
    const float frames = milliseconds / (float)layout->frame_ms;
    blend->frame = (int32_t)frames % layout->frame_count;
    blend->share = frames - floorf(frames);
}

ffl_frame_blend ffl_layout_blend_at(const ffl_layout *layout, double time)
{
    ffl_frame_blend blend = {0, 0, 0};
    if (!layout || layout->frame_count <= 1 || !ffl__within(time, FFL__LATEST_TIME))
        return blend;
    if (layout->frames || layout->in_ticks)
        ffl__play_on_steady_clock(layout, time, &blend);
    else if (layout->frame_ms > 0)
        ffl__play_on_luantis_clock(layout, time, &blend);
    blend.next = (blend.frame + 1) % layout->frame_count;
    blend.share = layout->interpolate ? blend.share : 0;
    return blend;
}

int32_t ffl_layout_frame_at(const ffl_layout *layout, double time)
{
    return ffl_layout_blend_at(layout, time).frame;
}
