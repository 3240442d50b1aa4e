/* Makes and ends a game's light, and gives back the memory of fields that are idle. */
#include "firelight/upkeep.h"

#include "firelight/corners.h"
#include "firelight/eyes.h"
#include "firelight/query.h"
#include "firelight/tiles.h"

#define FFL__IDLE_UPDATES 600 /* after which an eye's field goes */

ffl_result ffl__firelight_create(ffl_world *world, float reach)
{
    if (!ffl__all_within(&reach, 1, FFL_MAX_LIGHT_REACH) || (reach != 0 && reach < FFL_MIN_LIGHT_REACH))
        return FFL__FAIL(&world->hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "light_reach is %.*g; it must be 0, or %g to %g", FFL__EXACT(reach),
                         (double)FFL_MIN_LIGHT_REACH, (double)FFL_MAX_LIGHT_REACH);
    ffl__firelight *firelight = world->firelight =
        (ffl__firelight *)ffl__allocate(&world->hooks, 1, sizeof *firelight);
    if (!firelight)
        return FFL_ERROR_OUT_OF_MEMORY;
    firelight->reach = reach > 0 ? reach : 64;
    firelight->rhythm_count = 1;
    firelight->clock = ffl__flicker_clock_at(0);
    ffl__corner_tables_fill(firelight);
    return FFL_OK;
}

void ffl__firelight_age(const ffl_world *world)
{
    ffl__firelight *firelight = world->firelight;
    firelight->updates++;
    uint64_t latest = 0;
    for (int i = 0; i < FFL__MOST_EYES; i++)
        if (firelight->eyes[i] && firelight->eyes[i]->used_at > latest)
            latest = firelight->eyes[i]->used_at;
    /* One that a teleport has left behind goes sooner. */
    for (int i = 0; i < FFL__MOST_EYES; i++) {
        const ffl__eye_light *light = firelight->eyes[i];
        if (light && (firelight->updates - light->used_at > FFL__IDLE_UPDATES ||
                      latest - light->used_at > FFL__IDLE_UPDATES / 20))
            ffl__eye_light_free(&firelight->eyes[i]);
    }
    ffl__queries_age(firelight);
}

void ffl__firelight_destroy(ffl_world *world)
{
    ffl__firelight *firelight = world ? world->firelight : NULL;
    if (!firelight)
        return;
    for (int i = 0; i < FFL__MOST_EYES; i++)
        ffl__eye_light_free(&firelight->eyes[i]);
    if (firelight->asked)
        ffl__field_clear(firelight->asked);
    ffl__release(&world->hooks, firelight->asked);
    ffl__release(&world->hooks, firelight->trace_room);
    ffl__release(&world->hooks, firelight);
    world->firelight = NULL;
}
