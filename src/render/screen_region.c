#include "render/screen_region.h"

ffl_rect ffl__screen_region(const ffl__frame *frame, ffl__screen_box box, float margin)
{
    const int *viewport = frame->target.viewport;
    int32_t from[2] = {0, 0};
    int32_t size[2] = {0, 0};
    for (int axis = 0; axis < 2 && box.low[axis] <= box.high[axis]; axis++) {
        const bool flipped = axis == 1 && frame->target.top_down;
        const float half = (float)viewport[2 + axis] / 2;
        const float low = half * (1 + (flipped ? -box.high[axis] : box.low[axis])) - margin;
        const float high = half * (1 + (flipped ? -box.low[axis] : box.high[axis])) + margin;
        from[axis] = ffl__max_int(viewport[axis] + (int32_t)ffl__max(low, 0), 0);
        size[axis] = ffl__max_int(viewport[axis] + (int32_t)ffl__min(ceilf(high), 2 * half) - from[axis], 0);
    }
    const ffl_rect region = {from[0], from[1], size[0], size[1]};
    return region;
}

float ffl__shimmer_margin(const ffl__frame *frame)
{
    return frame->list->largest_bend * (float)frame->target.viewport[3] + 3;
}

ffl_rect ffl__shimmer_region(const ffl__frame *frame)
{
    return ffl__screen_region(frame, frame->list->shimmer_screen, ffl__shimmer_margin(frame));
}

void ffl__gl_scissor(const ffl__gl *gl, ffl_rect region)
{
    const int scissor[4] = {region.x, region.y, region.width, region.height};
    gl->ScissorIndexedv(0, scissor);
    gl->Enablei(FFL__GL_SCISSOR_TEST, 0);
}
