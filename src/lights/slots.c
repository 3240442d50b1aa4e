/* Fades lights and shadows in and out as the choice of lamps changes. */
#include "lights/slots.h"

#include <string.h>

void ffl__slots_fade(ffl__light_slots *slots, float step)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < slots->count; i++) {
        ffl__light_slot *slot = &slots->items[i];
        slot->fade = ffl__clamp(slot->fade + (slot->held ? step : -step), 0, 1);
        slot->shadow = ffl__clamp(slot->shadow + (slot->casts ? step : -step), 0, 1);
        if (!slot->casts && slot->shadow <= 0)
            slot->shadow_map = -1;
        if (slot->held || (slot->fade > 0 && slot->lamp.lumens > 0))
            slots->items[kept++] = *slot;
    }
    slots->count = kept;
}

/* Fires join and leave merged ones whole, so their light eases to each new sum. */
static void ffl__slot_follow(ffl__light_slot *slot, const ffl__lamp *lamp, float share)
{
    const ffl__lamp before = slot->lamp;
    slot->lamp = *lamp;
    if (lamp->fire_count == 1)
        return;
    for (int axis = 0; axis < 3; axis++) {
        slot->lamp.position[axis] += (before.position[axis] - lamp->position[axis]) * (double)(1 - share);
        slot->lamp.color[axis] = ffl__mix(lamp->color[axis], before.color[axis], 1 - share);
    }
    slot->lamp.lumens = ffl__mix(lamp->lumens, before.lumens, 1 - share);
    slot->lamp.radius = ffl__mix(lamp->radius, before.radius, 1 - share);
}

static void ffl__slot_take(ffl__light_slots *slots, const ffl__lamp *lamp)
{
    ffl__light_slot *slot = &slots->items[slots->count++];
    memset(slot, 0, sizeof *slot);
    slot->lamp = *lamp;
    slot->shadow_map = -1;
    slot->held = slot->wanted = true;
}

static bool ffl__is_outgoing(const ffl__light_slot *slot)
{
    return slot->held && !slot->wanted;
}

/* A fade is never turned back: only whole fades, in pairs, add up to a steady light. */
static bool ffl__is_settled(const ffl__light_slot *slot)
{
    return slot->held && slot->fade >= 1;
}

static bool ffl__overlaps_any(const ffl__lamp *lamp, const ffl__choice *newcomers)
{
    for (int32_t i = 0; i < newcomers->count; i++)
        if (ffl__lamp_holds(lamp, newcomers->lamps[i]) || ffl__lamp_holds(newcomers->lamps[i], lamp))
            return true;
    return false;
}

/* The worst light that is to go and that no newcomer shares fires with, or NULL. */
static ffl__light_slot *ffl__worst_outgoing(ffl__light_slots *slots, const ffl__choice *newcomers)
{
    ffl__light_slot *worst = NULL;
    for (int32_t i = 0; i < slots->count; i++) {
        ffl__light_slot *slot = &slots->items[i];
        if (ffl__is_outgoing(slot) && ffl__is_settled(slot) && (!worst || slot->score < worst->score) &&
            !ffl__overlaps_any(&slot->lamp, newcomers))
            worst = slot;
    }
    return worst;
}

static bool ffl__is_part(const ffl__lamp *lamp, const ffl__lamp *whole)
{
    return ffl__same_lamp(whole, lamp) || ffl__lamp_holds(whole, lamp);
}

/* Lights that stand for the same fires change over together, so that no fire counts twice or not at all:
   all the newcomers in `whole` start, and all the outgoing lights in it leave. False if that must wait. */
static bool ffl__change_over(ffl__light_slots *slots, ffl__choice *newcomers, const ffl__lamp *whole,
                             const ffl_light_pool_desc *desc)
{
    int32_t held = 0;
    int32_t used = slots->count;
    for (int32_t i = 0; i < slots->count; i++) {
        const ffl__light_slot *slot = &slots->items[i];
        const bool involved = ffl__is_part(&slot->lamp, whole);
        if (involved && !ffl__is_settled(slot))
            return false;
        held += slot->held && (slot->wanted || !involved);
    }
    for (int32_t i = 0; i < newcomers->count; i++) {
        const bool starts = ffl__is_part(newcomers->lamps[i], whole);
        held += starts;
        used += starts;
    }

    ffl__light_slot *displaced = held == desc->size + 1 ? ffl__worst_outgoing(slots, newcomers) : NULL;
    if (used > desc->size + desc->reserve || held - (displaced != NULL) > desc->size)
        return false;
    if (displaced)
        displaced->held = false;
    for (int32_t i = 0; i < slots->count; i++)
        if (ffl__is_outgoing(&slots->items[i]) && ffl__is_part(&slots->items[i].lamp, whole))
            slots->items[i].held = false;
    int32_t waiting = 0;
    for (int32_t i = 0; i < newcomers->count; i++) {
        if (ffl__is_part(newcomers->lamps[i], whole))
            ffl__slot_take(slots, newcomers->lamps[i]);
        else
            newcomers->lamps[waiting++] = newcomers->lamps[i];
    }
    newcomers->count = waiting;
    return true;
}

static void ffl__start_newcomers(ffl__light_slots *slots, ffl__choice *newcomers,
                                 const ffl_light_pool_desc *desc)
{
    for (int32_t next = 0; next < newcomers->count;) {
        const ffl__lamp *whole = newcomers->lamps[next];
        for (int32_t i = 0; i < slots->count; i++)
            if (ffl__is_outgoing(&slots->items[i]) && ffl__lamp_holds(&slots->items[i].lamp, whole))
                whole = &slots->items[i].lamp;
        next += !ffl__change_over(slots, newcomers, whole, desc);
    }
    bool any_fading = false;
    for (int32_t i = 0; i < slots->count; i++) {
        ffl__light_slot *slot = &slots->items[i];
        const bool useless = slot->score <= 0 && !ffl__overlaps_any(&slot->lamp, newcomers);
        if (ffl__is_outgoing(slot) && (newcomers->count == 0 || useless))
            slot->held = false;
        any_fading = any_fading || !ffl__is_settled(slot);
    }
    /* A split into many can need more room than one hand-off frees. */
    ffl__light_slot *in_the_way = any_fading ? NULL : ffl__worst_outgoing(slots, newcomers);
    if (in_the_way)
        in_the_way->held = false;
}

void ffl__slots_hand_off(ffl__light_slots *slots, const ffl__choice *choice, const ffl_light_pool_desc *desc,
                         float step, bool snap)
{
    ffl__choice newcomers;
    newcomers.count = 0;
    for (int32_t i = 0; i < slots->count; i++)
        slots->items[i].wanted = false;
    for (int32_t i = 0; i < choice->count; i++) {
        const int32_t index = ffl__slot_of(slots, choice->lamps[i]);
        if (index >= 0) {
            slots->items[index].wanted = true;
            ffl__slot_follow(&slots->items[index], choice->lamps[i], snap ? 1 : 1 - expf(-3 * step));
        }
        if (index < 0 || (!snap && !slots->items[index].held))
            newcomers.lamps[newcomers.count++] = choice->lamps[i];
    }
    if (!snap) {
        ffl__start_newcomers(slots, &newcomers, desc);
        return;
    }
    for (int32_t i = 0; i < slots->count; i++)
        slots->items[i].held = slots->items[i].wanted;
    ffl__slots_fade(slots, 1);
    for (int32_t i = 0; i < newcomers.count; i++)
        ffl__slot_take(slots, newcomers.lamps[i]);
    ffl__slots_fade(slots, 1);
}

void ffl__slots_assign_shadows(ffl__light_slots *slots, const ffl__choice *choice, int32_t maps, bool snap)
{
    bool map_taken[FFL_MAX_LIGHTS] = {false};
    for (int32_t i = 0; i < slots->count; i++) {
        ffl__light_slot *slot = &slots->items[i];
        slot->casts = false;
        for (int32_t k = 0; k < choice->count; k++)
            slot->casts = slot->casts || choice->lamps[k] == &slot->lamp;
        if (slot->shadow_map >= maps || (snap && !slot->casts)) {
            slot->shadow_map = -1;
            slot->shadow = 0;
        }
        if (slot->shadow_map >= 0)
            map_taken[slot->shadow_map] = true;
    }
    int32_t free_map = 0;
    for (int32_t i = 0; i < slots->count; i++) {
        ffl__light_slot *slot = &slots->items[i];
        while (free_map < maps && map_taken[free_map])
            free_map++;
        if (slot->casts && slot->shadow_map < 0 && free_map < maps)
            slot->shadow_map = free_map++;
        slot->casts = slot->casts && slot->shadow_map >= 0;
        if (snap && slot->casts)
            slot->shadow = 1;
    }
}
