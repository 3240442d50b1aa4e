#include "lights/survey.h"

#include "lights/glow.h"

/* Nodes. Bricks file a fire by its position, which its light stands a little away from. */
#define FFL__SURVEY_MARGIN 2.0f

static ffl_result ffl__brick_measure(ffl__survey *survey, const ffl__brick *brick, ffl__lit_brick *lit)
{
    const ffl_world *world = survey->world;
    FFL__TRY(ffl__array_reserve(&world->hooks, &lit->lamps, brick->fire_count, sizeof(ffl__lamp)));
    FFL__TRY(ffl__array_reserve(&world->hooks, &survey->scratch, brick->fire_count, sizeof(ffl__lamp *)));
    ffl__lamp *lamps = (ffl__lamp *)lit->lamps.items;
    const ffl__lamp **pointers = (const ffl__lamp **)survey->scratch.items;
    size_t count = 0;
    for (uint32_t i = brick->first; i != FFL__NONE; i = ffl__fire_at(world, i)->next_in_brick) {
        lamps[count] = ffl__fire_lamp(world, i);
        pointers[count] = &lamps[count];
        count += lamps[count].lumens > 0;
    }
    if (count > 0)
        lit->merged = ffl__lamps_merged(pointers, count);
    float farthest = 0;
    lit->most_lumens = 0;
    for (size_t i = 0; i < count; i++) {
        farthest = ffl__max(farthest, ffl__squared_distance(lamps[i].position, lit->merged.position));
        lit->most_lumens = ffl__max(lit->most_lumens, lamps[i].lumens);
    }
    lit->extent = sqrtf(farthest) + 0.01f; /* so that rounding never prunes a lamp that would rank */
    lit->lamps.count = count;
    lit->revision = brick->revision;
    lit->material_revision = world->material_revision;
    return FFL_OK;
}

static void ffl__survey_visit(void *user, uint32_t index)
{
    ffl__survey *survey = (ffl__survey *)user;
    const ffl__brick *brick = ffl__brick_at(survey->world, index);
    ffl__lit_brick *lit = (ffl__lit_brick *)survey->bricks.items + index;
    if (lit->visit == survey->visits || survey->result != FFL_OK)
        return;
    lit->visit = survey->visits;
    if (lit->revision != brick->revision || lit->material_revision != survey->world->material_revision)
        survey->result = ffl__brick_measure(survey, brick, lit);
    if (lit->lamps.count > 0)
        ((const ffl__lit_brick **)survey->found.items)[survey->found.count++] = lit;
}

ffl_result ffl__survey_run(ffl__survey *survey, const ffl__ranking *ranking)
{
    const ffl_world *world = survey->world;
    const size_t count = ffl__pool_end(&world->bricks);
    FFL__TRY(ffl__array_reserve(&world->hooks, &survey->found, count, sizeof(ffl__lit_brick *)));
    FFL__TRY(ffl__array_reserve(&world->hooks, &survey->bricks, count, sizeof(ffl__lit_brick)));
    for (; survey->bricks.count < count; survey->bricks.count++)
        memset((ffl__lit_brick *)survey->bricks.items + survey->bricks.count, 0, sizeof(ffl__lit_brick));
    survey->visits++;
    survey->found.count = 0;
    survey->result = FFL_OK;
    for (int32_t viewer = 0; viewer < ranking->viewer_count; viewer++)
        ffl__bricks_near(world, ranking->viewers[viewer], ranking->desc->reach + FFL__SURVEY_MARGIN,
                         ffl__survey_visit, survey);
    return survey->result;
}

static int32_t ffl__count_in_reach(const ffl__lit_brick *brick, const ffl__ranking *ranking)
{
    const float reach = ranking->desc->reach;
    int32_t count = 0;
    for (size_t i = 0; i < brick->lamps.count; i++) {
        bool in_reach = false;
        for (int32_t viewer = 0; viewer < ranking->viewer_count; viewer++)
            in_reach |= ffl__squared_distance(ffl__brick_lamp(brick, i)->position,
                                              ranking->viewers[viewer]) <= reach * reach;
        count += in_reach;
    }
    return count;
}

static void ffl__brick_offer(const ffl__lit_brick *brick, ffl__ranking *ranking)
{
    for (size_t i = 0; i < brick->lamps.count; i++)
        ffl__ranking_offer(ranking, ffl__brick_lamp(brick, i));
}

int32_t ffl__survey_offer(const ffl__survey *survey, ffl__ranking *ranking)
{
    /* Those round the viewers go first. They set a bar that rules out most other bricks whole. */
    const float near_squared = 4 * FFL__BRICK_SIDE * FFL__BRICK_SIDE;
    int32_t in_reach = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < survey->found.count; i++) {
            const ffl__lit_brick *brick = ffl__survey_found(survey, i);
            float least = FLT_MAX;
            bool could_rank = false;
            for (int32_t viewer = 0; viewer < ranking->viewer_count; viewer++) {
                const float squared = ffl__squared_distance(brick->merged.position, ranking->viewers[viewer]);
                least = ffl__min(least, squared);
                if (pass > 0) {
                    const float gap = ffl__max(sqrtf(squared) - brick->extent, 0);
                    could_rank |= !ffl__outranked(ranking, viewer,
                                                  ffl__score(ranking, brick->most_lumens, 0, gap * gap));
                }
            }
            if (least < near_squared ? pass == 0 : could_rank)
                ffl__brick_offer(brick, ranking);
            if (pass > 0)
                in_reach += sqrtf(least) + brick->extent <= ranking->desc->reach
                                ? (int32_t)brick->lamps.count
                                : ffl__count_in_reach(brick, ranking);
        }
    }
    return in_reach;
}

void ffl__survey_release(ffl__survey *survey)
{
    const ffl_hooks *hooks = &survey->world->hooks;
    for (size_t i = 0; i < survey->bricks.count; i++)
        ffl__release(hooks, ((ffl__lit_brick *)survey->bricks.items)[i].lamps.items);
    ffl__release(hooks, survey->bricks.items);
    ffl__release(hooks, survey->found.items);
    ffl__release(hooks, survey->scratch.items);
}
