/* The host's calls that place, kindle, snuff and ask about whole fires. */
#include "fires/fire_desc.h"
#include "living/life.h"
#include "living/nature.h"
#include "living/record.h"

ffl_result ffl_fire_place_whole(ffl_world *world, const ffl_fire_desc *desc, const ffl_nature *nature,
                                ffl_fire *out)
{
    if (out)
        out->id = 0;
    FFL__REQUIRE(world, desc);
    ffl__fire_state state;
    ffl__fire_blank(&state);
    FFL__TRY(ffl__fire_apply_desc(&world->hooks, desc, &state));
    ffl__record record = ffl__record_read(world, &state);
    if (nature) {
        FFL__TRY(ffl__nature_check(&world->hooks, nature));
        ffl__record_set_nature(world, &record, nature);
    }
    record.has_nature = true;
    record.history = ffl__history_steady(!record.nature.starts_out);
    return ffl__record_place(world, desc, &record, &state, out);
}

ffl_result ffl_fire_set_nature(ffl_world *world, ffl_fire fire, const ffl_nature *nature)
{
    FFL__REQUIRE(world, nature);
    uint32_t index = 0;
    ffl__fire_state state;
    FFL__TRY(ffl__fire_open(world, fire, &index, &state));
    FFL__TRY(ffl__nature_check(&world->hooks, nature));
    ffl__record record = ffl__record_read(world, &state);
    ffl__record_set_nature(world, &record, nature);
    record.has_nature = true;
    return ffl__record_write(world, index, &record, &state);
}

static ffl_result ffl__fire_switch(ffl_world *world, ffl_fire fire, bool burning)
{
    uint32_t index = 0;
    ffl__fire_state state;
    FFL__TRY(ffl__fire_open(world, fire, &index, &state));
    ffl__record record = ffl__record_read(world, &state);
    ffl__history *history = &record.history;
    if (history->burning == burning)
        return FFL_OK;
    record.retiring = false;
    const ffl__living *living = ffl__living_of(world);
    if (living && living->clock_runs) {
        history->strength_then = state.strength;
        history->heat_then = ffl__life_of(world, &state).bed_heat;
        history->burning = burning;
        *(burning ? &history->kindled_at : &history->snuffed_at) = living->clock;
    } else {
        *history = ffl__history_steady(burning);
    }
    return ffl__record_write(world, index, &record, &state);
}

ffl_result ffl_fire_kindle(ffl_world *world, ffl_fire fire)
{
    FFL__REQUIRE(world, true);
    return ffl__fire_switch(world, fire, true);
}

ffl_result ffl_fire_snuff(ffl_world *world, ffl_fire fire)
{
    FFL__REQUIRE(world, true);
    return ffl__fire_switch(world, fire, false);
}

ffl_result ffl_fire_retire(ffl_world *world, ffl_fire fire)
{
    FFL__REQUIRE(world, true);
    if (!ffl__living_of(world) || !ffl__living_of(world)->clock_runs)
        return ffl_fire_remove(world, fire);
    FFL__TRY(ffl__fire_switch(world, fire, false));
    uint32_t index = 0;
    ffl__fire_state state;
    FFL__TRY(ffl__fire_open(world, fire, &index, &state));
    ffl__record record = ffl__record_read(world, &state);
    record.retiring = true;
    return ffl__record_write(world, index, &record, &state);
}

ffl_result ffl_fire_get_info(const ffl_world *world, ffl_fire fire, ffl_fire_info *out)
{
    FFL__REQUIRE(world, out);
    uint32_t index = 0;
    ffl__fire_state state;
    FFL__TRY(ffl__fire_open(world, fire, &index, &state));
    const ffl__life life = ffl__life_of(world, &state);
    const ffl__vec3 axis = ffl__life_axis(world, &state, &life);
    const ffl_fire_info info = {ffl__record_read(world, &state).nature,
                                life.kind,
                                life.traits,
                                life.burning,
                                state.strength,
                                life.bed_heat,
                                {state.velocity[0], state.velocity[1]},
                                {axis.x, axis.y, axis.z}};
    *out = info;
    return FFL_OK;
}
