/* Sorts and searches arrays of ffl__ranked. */
#include "core/sort.h"

static void ffl__insertion_sort(ffl__ranked *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const ffl__ranked item = items[i];
        size_t at = i;
        for (; at > 0 && items[at - 1].order > item.order; at--)
            items[at] = items[at - 1];
        items[at] = item;
    }
}

ffl_result ffl__sort_ranked(const ffl_hooks *hooks, ffl__array *ranked)
{
    const size_t count = ranked->count;
    if (count <= 32) {
        ffl__insertion_sort((ffl__ranked *)ranked->items, count);
        return FFL_OK;
    }
    FFL__TRY(ffl__array_reserve(hooks, ranked, 2 * count, sizeof(ffl__ranked)));
    ffl__ranked *from = (ffl__ranked *)ranked->items;
    ffl__ranked *to = from + count;
    uint32_t differing = 0;
    for (size_t i = 0; i < count; i++)
        differing |= from[i].order ^ from[0].order;
    for (int shift = 0; shift < 32; shift += 8) {
        if (!(differing >> shift & 255U))
            continue;
        uint32_t next[257] = {0};
        for (size_t i = 0; i < count; i++)
            next[(from[i].order >> shift & 255U) + 1]++;
        for (uint32_t digit = 1, sum = 0; digit < 256; digit++)
            next[digit] = sum += next[digit];
        for (size_t i = 0; i < count; i++)
            to[next[from[i].order >> shift & 255U]++] = from[i];
        ffl__ranked *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != ranked->items)
        memcpy(to, from, count * sizeof *to);
    return FFL_OK;
}

size_t ffl__ranked_before(const ffl__array *ranked, uint32_t order)
{
    size_t low = 0;
    for (size_t high = ranked->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (((const ffl__ranked *)ranked->items)[middle].order < order)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
