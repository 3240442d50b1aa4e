/* Keeps each viewer's best lamps, and shares the pool between the viewers. */
#include "lights/ranking.h"

void ffl__ranking_start(ffl__ranking *ranking, int32_t places, bool for_shadows)
{
    const float hysteresis = ranking->desc->hysteresis;
    ranking->places = places;
    ranking->for_shadows = for_shadows;
    ranking->advantage = ranking->desc->rank == FFL_RANK_DISTANCE ? hysteresis * hysteresis : hysteresis;
    for (int32_t viewer = 0; viewer < ranking->viewer_count; viewer++)
        ranking->counts[viewer] = 0;
}

static float ffl__score_for(const ffl__ranking *ranking, int32_t viewer, const ffl__lamp *lamp)
{
    const float squared = ffl__squared_distance(lamp->position, ranking->viewers[viewer]);
    const float reach = ranking->desc->reach;
    /* Merged fires are each in some viewer's reach, though their middle may not be. */
    if (squared > reach * reach && lamp->fire_count == 1)
        return 0;
    return lamp->lumens > 0 ? ffl__score(ranking, lamp->lumens, lamp->radius, squared) : 0;
}

float ffl__best_score(const ffl__ranking *ranking, const ffl__lamp *lamp)
{
    float best = 0;
    for (int32_t viewer = 0; viewer < ranking->viewer_count; viewer++)
        best = ffl__max(best, ffl__score_for(ranking, viewer, lamp));
    return best;
}

static bool ffl__ranks_above(ffl__candidate a, ffl__candidate b)
{
    return a.score > b.score || (a.score == b.score && a.lamp->brightest_id < b.lamp->brightest_id);
}

void ffl__ranking_offer(ffl__ranking *ranking, const ffl__lamp *lamp)
{
    for (int32_t viewer = 0; viewer < ranking->viewer_count; viewer++) {
        ffl__candidate entry = {lamp, ffl__score_for(ranking, viewer, lamp)};
        if (entry.score <= 0 || ffl__outranked(ranking, viewer, entry.score))
            continue;
        const int32_t index = ffl__slot_of(ranking->slots, lamp);
        if (index >= 0 &&
            (ranking->for_shadows ? ranking->slots->items[index].casts : ranking->slots->items[index].held))
            entry.score *= ranking->advantage;
        ffl__candidate *best = ranking->best[viewer];
        int32_t place = ranking->counts[viewer];
        ranking->counts[viewer] += place < ranking->places;
        for (; place > 0 && ffl__ranks_above(entry, best[place - 1]); place--)
            if (place < ranking->places)
                best[place] = best[place - 1];
        if (place < ranking->places)
            best[place] = entry;
    }
}

/* Every viewer's first, then every viewer's second, and so on: what one has no use for goes to the rest. */
void ffl__ranking_choose(const ffl__ranking *ranking, ffl__choice *out)
{
    out->count = 0;
    for (int32_t place = 0; place < ranking->places; place++) {
        for (int32_t viewer = 0; viewer < ranking->viewer_count && out->count < ranking->places; viewer++) {
            if (place >= ranking->counts[viewer])
                continue;
            const ffl__lamp *lamp = ranking->best[viewer][place].lamp;
            bool chosen = false;
            for (int32_t i = 0; i < out->count; i++)
                chosen = chosen || out->lamps[i] == lamp;
            if (!chosen)
                out->lamps[out->count++] = lamp;
        }
    }
}
