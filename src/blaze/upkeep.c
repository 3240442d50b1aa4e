/* Surveys the patches by turns, so that no frame has all of the work, and eases what they show. */
#include "blaze/upkeep.h"

#include "blaze/bodies.h"
#include "blaze/scorches.h"
#include "core/sort.h"

/* Seconds. */
#define FFL__SURVEY_PERIOD 0.25
#define FFL__ROOF_CHECK_PERIOD 2.0 /* a new roof need not change the fire under it */
#define FFL__BODY_EASING 2.0f
#define FFL__COLUMN_WIND_EASING 5.0f

/* A seed's turns of the long period fall on turns of the short one. */
static bool ffl__turn_has_come(double before, double now, double period, uint32_t seed)
{
    const double shift = FFL__ROOF_CHECK_PERIOD * (double)(seed & 1023U) / 1024;
    return ffl__floor_to_int((now + shift) / period) != ffl__floor_to_int((before + shift) / period);
}

/* Of structs that hold only floats. Returns whether there is still a way to go. */
static bool ffl__ease_floats(void *shown, const void *wanted, size_t bytes, float share)
{
    uint32_t is_easing = 0; /* and no branch, so that a compiler takes several at a time */
    for (size_t at = 0; at < bytes; at += sizeof(float)) {
        float from = 0, to = 0;
        memcpy(&from, (const char *)shown + at, sizeof from);
        memcpy(&to, (const char *)wanted + at, sizeof to);
        const float left = (from - to) * (1 - share);
        const uint32_t kept = ffl__sortable(fabsf(left)) < ffl__sortable(2e-3f) ? 0 : ffl__sortable(left);
        from = to + ffl__unsortable(kept);
        memcpy((char *)shown + at, &from, sizeof from);
        is_easing |= kept;
    }
    return is_easing != 0;
}

/* Call it before its stacks change. With no clock, they change at once. */
static void ffl__patch_note_stacks(const ffl__blazes *blazes, double clock, ffl__patch *patch)
{
    const float lag = ffl__stacks_lag(patch, clock);
    for (uint32_t i = 0; i < FFL__STACKS; i++)
        patch->earlier_stacks[i] = ffl__shown_stack(patch, i, lag);
    patch->stacks_changed_at = blazes->clock_runs ? clock : -1e9;
}

static void ffl__patch_ease(ffl__patch *patch, float share)
{
    if (patch->shown_body.share <= 0 && patch->shown_body.leads <= 0) {
        patch->shown_body = patch->body;
        patch->shown_body.share = patch->shown_body.leads = 0;
    }
    patch->is_easing = ffl__ease_floats(&patch->shown_body, &patch->body, sizeof patch->body, share);
}

static void ffl__blazes_step(const ffl_world *world, double seconds)
{
    ffl__blazes *blazes = world->blazes;
    const bool at_once = !blazes->clock_runs;
    const double before = blazes->clock, now = blazes->clock += seconds;
    for (uint32_t i = 0; i < ffl__pool_end(&blazes->patches); i++) {
        ffl__patch *patch = ffl__patch_in_turn(world, i);
        if (!ffl__pool_live(&blazes->patches, i) ||
            !(at_once || ffl__turn_has_come(before, now, FFL__SURVEY_PERIOD, patch->seed)))
            continue;
        const bool is_slow_turn = ffl__turn_has_come(before, now, FFL__ROOF_CHECK_PERIOD, patch->seed);
        ffl__patch_note_stacks(blazes, before, patch);
        ffl__patch_survey(world, patch, is_slow_turn && world->blocks);
        if (is_slow_turn || patch->heat <= 0)
            ffl__scorches_sweep(world, patch);
        if (patch->heat <= 0 && patch->body.heat <= 0 && !patch->is_easing && patch->scorches.count == 0)
            ffl__patch_close(world, i);
    }
    if (blazes->are_bodies_stale && (at_once || ffl__turn_has_come(before, now, FFL__SURVEY_PERIOD, 0))) {
        for (uint32_t i = 0; i < ffl__pool_end(&blazes->patches); i++)
            if (ffl__pool_live(&blazes->patches, i))
                ffl__patch_note_stacks(blazes, before, ffl__patch_at(world, i));
        ffl__bodies_find(world);
    }
    const float body_share = at_once ? 1 : 1 - expf(-(float)seconds / FFL__BODY_EASING);
    for (uint32_t i = 0; i < ffl__pool_end(&blazes->patches); i++)
        if (ffl__patch_in_turn(world, i)->is_easing)
            ffl__patch_ease(ffl__patch_at(world, i), body_share);
    (void)ffl__ease_floats(blazes->wind, world->wind, sizeof blazes->wind,
                           at_once ? 1 : 1 - expf(-(float)seconds / FFL__COLUMN_WIND_EASING));
    ffl__bursts_sweep(world);
    if (ffl__pool_trim(&world->hooks, &blazes->patches))
        ffl__key_map_trim(&world->hooks, &blazes->places);
}

ffl_result ffl__blazes_advance(const ffl_world *world, double seconds)
{
    FFL__TRY(ffl__patches_discover(world));
    if (seconds > 0 || !world->blazes->clock_runs)
        ffl__blazes_step(world, seconds);
    world->blazes->clock_runs = true;
    return FFL_OK;
}

ffl_result ffl__blazes_settle(const ffl_world *world)
{
    if (world->blazes->clock_runs)
        return FFL_OK;
    FFL__TRY(ffl__patches_discover(world));
    ffl__blazes_step(world, 0);
    return FFL_OK;
}
