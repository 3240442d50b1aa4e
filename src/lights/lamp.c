/* Merges several lamps into one. */
#include "lights/lamp.h"

/* Over the root mean square spread. Wide enough that lights side by side give an even glow. */
#define FFL__MERGED_RADIUS 1.1f
/* Independent flickers cancel, but a large fire whose light is quite steady looks wrong. */
#define FFL__MIN_FLICKER_SHARE 0.3f

static int32_t ffl__halvings_to_span(const uint32_t differing[3], int32_t at_least)
{
    int32_t halvings = at_least;
    for (int axis = 0; axis < 3; axis++)
        while ((uint64_t)differing[axis] >> ffl__tree_box_bits(halvings, axis) != 0)
            halvings++;
    return halvings;
}

ffl__lamp ffl__lamps_merged(const ffl__lamp *const *lamps, size_t count)
{
    const ffl__lamp *first = lamps[0];
    if (count == 1)
        return *first;
    const ffl__lamp *brightest = first;
    ffl__lamp sum = *first;
    uint32_t differing[3] = {0, 0, 0};
    double offset[3] = {0, 0, 0}; /* from the first, so that far positions keep their precision */
    double color[3] = {0, 0, 0};
    double lumens = 0;
    double spread = 0;
    double source_size = 0;
    sum.fire_count = 0;
    for (size_t i = 0; i < count; i++) {
        const ffl__lamp *lamp = lamps[i];
        const double weight = (double)lamp->lumens;
        for (int axis = 0; axis < 3; axis++) {
            const double step = lamp->position[axis] - first->position[axis];
            offset[axis] += weight * step;
            spread += weight * step * step;
            color[axis] += weight * (double)lamp->color[axis];
            differing[axis] |= lamp->box.node[axis] ^ first->box.node[axis];
        }
        const float widening = FFL__MERGED_RADIUS * FFL__MERGED_RADIUS * lamp->spread_squared;
        lumens += weight;
        spread += weight * (double)lamp->spread_squared;
        source_size += weight * (double)ffl__max(lamp->radius * lamp->radius - widening, 0);
        sum.range = ffl__max(sum.range, lamp->range);
        sum.fire_count += lamp->fire_count;
        sum.box.halvings = ffl__max_int(sum.box.halvings, lamp->box.halvings);
        if (lamp->lumens > brightest->lumens ||
            (lamp->lumens == brightest->lumens && lamp->brightest_id < brightest->brightest_id))
            brightest = lamp;
    }
    spread /= lumens;
    for (int axis = 0; axis < 3; axis++) {
        offset[axis] /= lumens;
        spread -= offset[axis] * offset[axis];
        sum.position[axis] += offset[axis];
        sum.color[axis] = (float)(color[axis] / lumens);
    }
    sum.lumens = (float)lumens;
    sum.spread_squared = ffl__max((float)spread, 0);
    sum.radius =
        sqrtf((float)(source_size / lumens) + FFL__MERGED_RADIUS * FFL__MERGED_RADIUS * sum.spread_squared);
    sum.flicker_share = ffl__max(1 / sqrtf((float)sum.fire_count), FFL__MIN_FLICKER_SHARE);
    sum.brightest_id = brightest->brightest_id;
    sum.box.halvings = ffl__halvings_to_span(differing, sum.box.halvings);
    return sum;
}
