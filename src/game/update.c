/* One update: runs the ticks that are due, then shows and tells what has changed. Whatever fails is still to
   do at the next. */
#include "firelight/upkeep.h"
#include "game/edits.h"
#include "game/entities.h"
#include "game/entity_rules.h"
#include "game/flame_rules.h"
#include "game/saving.h"
#include "game/showing.h"
#include "game/weather.h"
#include "living/life.h"

#include <string.h>

#define FFL__BATCH 256 /* events or tallies taken from the automaton at once */

static ffl_result ffl__poll_changes(ffl_game *game)
{
    ffl__array *changes = &game->changes;
    for (size_t count = FFL__BATCH; count == FFL__BATCH; changes->count += count) {
        FFL__TRY(
            ffl__array_reserve(&game->hooks, changes, changes->count + FFL__BATCH, sizeof(ffl_spread_event)));
        FFL__TRY(ffl_spread_poll(game->blocks.spread, (ffl_spread_event *)changes->items + changes->count,
                                 FFL__BATCH, &count));
    }
    return FFL_OK;
}

static ffl_result ffl__handle_change(ffl_game *game, const ffl_spread_event *change)
{
    const bool is_client = game->role == FFL_ROLE_CLIENT;
    if (is_client && !ffl__spread_site(game->blocks.spread, change->position).chunk)
        return FFL_OK;
    if (game->burn)
        FFL__TRY(ffl_burn_queue(game->burn, change, 1));
    if (change->type == FFL_SPREAD_CHANGED || change->type == FFL_SPREAD_CLEARED)
        return FFL_OK;
    ffl_game_event_type type = change->type == FFL_SPREAD_CAUGHT ? FFL_GAME_CAUGHT : FFL_GAME_WENT_OUT;
    if (change->type == FFL_SPREAD_BURNT_AWAY && !is_client) {
        FFL__TRY(ffl__block_burnt_away(game, change->position));
        type = FFL_GAME_REMOVE_BLOCK;
    }
    const ffl_game_event event = ffl__block_event(type, change->position, change->intensity);
    return ffl__game_add_event(game, &event);
}

static ffl_result ffl__handle_changes(ffl_game *game)
{
    if (game->role != FFL_ROLE_CLIENT)
        FFL__TRY(ffl__poll_changes(game));
    for (; game->changes_handled < game->changes.count; game->changes_handled++)
        FFL__TRY(
            ffl__handle_change(game, (const ffl_spread_event *)game->changes.items + game->changes_handled));
    return FFL_OK;
}

static ffl_result ffl__tell_damage(ffl_game *game)
{
    ffl_spread_damage tallies[FFL__BATCH];
    for (size_t count = FFL__BATCH; count == FFL__BATCH;) {
        FFL__TRY(ffl__array_reserve(&game->hooks, &game->events, game->events.count + FFL__BATCH,
                                    sizeof(ffl_game_event)));
        FFL__TRY(ffl_spread_take_damage(game->blocks.spread, tallies, FFL__BATCH, &count));
        for (const ffl_spread_damage *tally = tallies; tally < tallies + count; tally++) {
            ffl_game_event event = ffl__block_event(FFL_GAME_DAMAGE, tally->position, 0);
            FFL__TRY(ffl_spread_get_cell(game->blocks.spread, tally->position, NULL, &event.intensity));
            event.damage = tally->damage;
            event.health = tally->health;
            FFL__TRY(ffl__game_add_event(game, &event));
        }
    }
    return FFL_OK;
}

static ffl_result ffl__step_automaton(ffl_game *game)
{
    return ffl_spread_step(game->blocks.spread, 1);
}

/* After a failure it goes on with the stage that failed. Burnt blocks are dealt with in every tick, so that
   the outcome does not hang on the frame rate. */
static ffl_result ffl__game_tick(ffl_game *game)
{
    static const struct {
        ffl_result (*run)(ffl_game *game);
        unsigned times_a_second;
    } stages[] = {{ffl__step_automaton, FFL_SPREAD_TICK_RATE}, {ffl__handle_changes, FFL_SPREAD_TICK_RATE},
                  {ffl__weather_step, FFL__STEPS_A_SECOND},    {ffl__spots_step, FFL__STEPS_A_SECOND},
                  {ffl__entities_step, FFL__STEPS_A_SECOND},   {ffl__tell_damage, 2}};
    for (; game->tick_stage < sizeof stages / sizeof *stages; game->tick_stage++)
        if (game->blocks.spread->tick % (FFL_SPREAD_TICK_RATE / stages[game->tick_stage].times_a_second) == 0)
            FFL__TRY(stages[game->tick_stage].run(game));
    game->tick_stage = 0;
    return FFL_OK;
}

/* The nudge keeps a time such as 3 / 60.0 from rounding to the tick before. */
static double ffl__ticks_by(double time)
{
    return floor(time * FFL_SPREAD_TICK_RATE + 1e-3);
}

ffl_result ffl_game_update(ffl_game *game, double time, ffl_game_news *news)
{
    if (news)
        memset(news, 0, sizeof *news);
    FFL__REQUIRE(game, news);
    FFL__TRY(ffl__time_check(&game->hooks, time));
    if (game->clock_runs && game->role != FFL_ROLE_CLIENT)
        game->ticks_owed =
            (int32_t)fmin(game->ticks_owed + fmax(ffl__ticks_by(time) - ffl__ticks_by(game->time), 0),
                          FFL_SPREAD_TICK_RATE);
    game->time = time;
    game->clock_runs = true;
    for (; game->ticks_owed > 0; game->ticks_owed--)
        FFL__TRY(ffl__game_tick(game));
    FFL__TRY(ffl__handle_changes(game));
    if (game->burn)
        FFL__TRY(ffl_burn_advance(game->burn, time));
    FFL__TRY(ffl__spots_show(game));
    FFL__TRY(ffl__entities_show(game));
    FFL__TRY(ffl_world_advance(game->world, time));
    if (game->role == FFL_ROLE_SERVER)
        FFL__TRY(ffl__write_message(game, &news->message));

    ffl__spots_sweep(&game->hooks, &game->spots);
    ffl__entities_sweep(game);
    ffl__firelight_age(game->world);
    game->weather_unsent = false;
    game->changes.count = game->changes_handled = 0;
    news->events = (const ffl_game_event *)game->events.items;
    news->event_count = game->events.count;
    game->events.count = 0;
    return FFL_OK;
}
