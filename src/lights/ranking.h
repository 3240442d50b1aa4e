/* Chooses the lamps that matter most to each viewer. */
#ifndef FFL_LIGHTS_RANKING_H
#define FFL_LIGHTS_RANKING_H

#include "lights/slots.h"

typedef struct ffl__candidate {
    const ffl__lamp *lamp;
    float score;
} ffl__candidate;

/* Each viewer's best lamps, kept as they are offered. The order of the offers changes nothing. */
typedef struct ffl__ranking {
    const ffl_light_pool_desc *desc;
    const ffl__light_slots *slots;
    double viewers[FFL_MAX_VIEWERS][3];
    int32_t viewer_count;
    int32_t places;
    float advantage;  /* the hysteresis, as a factor on a score */
    bool for_shadows; /* the advantage goes to those that cast one, not to all that hold a light */
    ffl__candidate best[FFL_MAX_VIEWERS][FFL_MAX_LIGHTS];
    int32_t counts[FFL_MAX_VIEWERS];
} ffl__ranking;

/* Greater is better, and above 0. */
static inline float ffl__score(const ffl__ranking *ranking, float lumens, float radius,
                               float squared_distance)
{
    if (ranking->desc->rank == FFL_RANK_DISTANCE)
        return 1 / (squared_distance + 1e-6f);
    return lumens / (squared_distance + radius * radius + 1e-6f);
}

/* Whether a lamp with this score, even with the advantage, is too poor for a viewer's list. */
static inline bool ffl__outranked(const ffl__ranking *ranking, int32_t viewer, float score)
{
    return ranking->counts[viewer] == ranking->places &&
           score * ranking->advantage < ranking->best[viewer][ranking->places - 1].score;
}

/* With at least one place. Keeps the viewers. */
FFL__PRIVATE void ffl__ranking_start(ffl__ranking *ranking, int32_t places, bool for_shadows);
/* To each viewer that has it in reach. The lamp must stay where it is until the choice has been used. */
FFL__PRIVATE void ffl__ranking_offer(ffl__ranking *ranking, const ffl__lamp *lamp);
/* For the viewer that it suits best; 0 if it is dark or in no viewer's reach. */
FFL__PRIVATE float ffl__best_score(const ffl__ranking *ranking, const ffl__lamp *lamp);
FFL__PRIVATE void ffl__ranking_choose(const ffl__ranking *ranking, ffl__choice *out);

#endif
