/* Keeps each record and its fire's state in step. */
#include "living/record.h"

#include "fires/fire_desc.h"
#include "fires/group.h"
#include "fires/models.h"
#include "living/life.h"
#include "living/nature.h"

static void ffl__record_unlist(ffl_world *world, ffl__record *record)
{
    if (record->place_in_changing == FFL__NONE)
        return;
    ffl__array *changing = &ffl__living_of(world)->changing;
    uint32_t *indices = (uint32_t *)changing->items;
    const uint32_t last = indices[--changing->count];
    indices[record->place_in_changing] = last;
    ffl__record_at(world, last)->place_in_changing = record->place_in_changing;
    record->place_in_changing = FFL__NONE;
}

void ffl__record_remove(ffl_world *world, uint32_t index)
{
    ffl__record_unlist(world, ffl__record_at(world, index));
    ffl__pool_remove(&ffl__living_of(world)->records, index);
}

void ffl__record_follow_host(ffl_world *world, uint32_t index)
{
    ffl__record record = *ffl__record_at(world, index);
    ffl__fire_state state;
    ffl__fire_read(world, record.fire, &state);
    const ffl__vec3 change = ffl__sub(ffl__vec_from(state.tint), ffl__vec_from(record.nature.color));
    if (!state.recoloured || ffl__dot(change, change) > 0)
        memcpy(record.host_tint, state.tint, sizeof record.host_tint);
    (void)ffl__record_write(world, record.fire, &record, &state);
}

void ffl__living_destroy(ffl_world *world)
{
    ffl__living *living = ffl__living_of(world);
    if (!living)
        return;
    ffl__pool_release(&world->hooks, &living->records);
    ffl__release(&world->hooks, living->changing.items);
    ffl__release(&world->hooks, living->events.items);
    ffl__release(&world->hooks, living);
}

void ffl__living_trim(ffl_world *world)
{
    ffl__living *living = ffl__living_of(world);
    (void)ffl__pool_trim(&world->hooks, &living->records);
    ffl__array_trim(&world->hooks, &living->changing, living->records.live_count, sizeof(uint32_t));
    ffl__array_trim(&world->hooks, &living->events, living->events.count, sizeof(ffl_fire_event));
}

ffl_result ffl__living_open(ffl_world *world)
{
    if (ffl__living_of(world))
        return FFL_OK;
    ffl__living *living = (ffl__living *)ffl__allocate(&world->hooks, 1, sizeof *living);
    if (!living)
        return FFL_ERROR_OUT_OF_MEMORY;
    ffl__pool_init(&living->records, sizeof(ffl__record));
    world->living = living;
    return FFL_OK;
}

ffl__record ffl__record_read(const ffl_world *world, const ffl__fire_state *state)
{
    const ffl__record *kept = ffl__record_of(world, state);
    if (kept)
        return *kept;
    ffl__record record;
    memset(&record, 0, sizeof record);
    record.place_in_changing = FFL__NONE;
    record.history = ffl__history_steady(true);
    record.reported_burning = true;
    record.last_position[0] = state->position[0];
    record.last_position[1] = state->position[2];
    memcpy(record.host_tint, state->tint, sizeof record.host_tint);
    return record;
}

/* The state names the record from here on, even if the record is yet to be stored. */
static ffl_result ffl__record_prepare(ffl_world *world, const ffl__record *record, ffl__fire_state *state)
{
    FFL__TRY(ffl__living_open(world));
    ffl__living *living = ffl__living_of(world);
    if (!ffl__record_of(world, state)) {
        FFL__TRY(ffl__array_reserve(&world->hooks, &living->changing, (size_t)living->records.live_count + 1,
                                    sizeof(uint32_t)));
        FFL__TRY(ffl__pool_add(&world->hooks, &living->records, &state->record));
    }
    state->strength = ffl__history_strength(&record->history, living->clock);
    ffl__nature_apply(record, state);
    return FFL_OK;
}

void ffl__record_wake(ffl_world *world, const ffl__fire_state *state)
{
    ffl__living *living = ffl__living_of(world);
    ffl__record *record = ffl__record_at(world, state->record);
    if (record->bed_diameter > 0)
        living->widest_bed = ffl__max(living->widest_bed,
                                      0.65f * record->bed_diameter * ffl__max(ffl__scale_across(state), 1));
    if (record->place_in_changing != FFL__NONE)
        return;
    record->place_in_changing = (uint32_t)living->changing.count;
    ((uint32_t *)living->changing.items)[living->changing.count++] = state->record;
}

static void ffl__record_store(ffl_world *world, uint32_t fire, const ffl__record *record,
                              const ffl__fire_state *state)
{
    ffl__record *kept = ffl__record_at(world, state->record);
    const ffl__slot slot = kept->slot;
    *kept = *record;
    kept->slot = slot;
    kept->fire = fire;
    kept->bed_diameter = ffl__nature_traits(&kept->nature, kept->nature.kind).bed_diameter;
    ffl__record_wake(world, state);
}

ffl_result ffl__record_write(ffl_world *world, uint32_t fire, const ffl__record *record,
                             ffl__fire_state *state)
{
    FFL__TRY(ffl__record_prepare(world, record, state));
    const uint32_t index = state->record;
    const ffl_result result = ffl__fire_write(world, fire, state);
    if (result == FFL_OK)
        ffl__record_store(world, fire, record, state);
    else
        ffl__pool_remove(&ffl__living_of(world)->records, index); /* only a new one can fail */
    return result;
}

ffl_result ffl__record_place(ffl_world *world, const ffl_fire_desc *desc, ffl__record *record,
                             ffl__fire_state *state, ffl_fire *out)
{
    uint32_t group = 0;
    FFL__TRY(ffl__group_find(world, desc->group, &group));
    record->owns_flame = desc->material.id == 0;
    record->has_nature = record->has_nature || record->owns_flame;
    record->reported_burning = record->history.burning;
    if (!record->owns_flame)
        FFL__TRY(ffl__fire_set_art(world, desc, state));
    uint32_t fire = 0;
    ffl_result result = ffl__record_prepare(world, record, state);
    if (result == FFL_OK)
        result = ffl__fire_add(world, state, group, &fire);
    const uint32_t index = state->record;
    if (result != FFL_OK) {
        if (index != FFL__NONE)
            ffl__pool_remove(&ffl__living_of(world)->records, index);
        ffl__model_release(world, state->model);
        return result;
    }
    ffl__record_store(world, fire, record, state);
    if (out)
        out->id = ffl__pool_id(&world->fires, fire);
    return FFL_OK;
}

void ffl__record_settle(ffl_world *world, uint32_t index)
{
    ffl__record *record = ffl__record_at(world, index);
    ffl__record_unlist(world, record);
    if (record->has_nature || !record->history.burning)
        return;
    ffl__fire_state state;
    ffl__fire_read(world, record->fire, &state);
    state.record = FFL__NONE;
    (void)ffl__fire_write(world, record->fire, &state);
    ffl__pool_remove(&ffl__living_of(world)->records, index);
}
