/* Joins patches whose fires touch, and sizes the flames of the whole. */
#include "blaze/bodies.h"

#include "model/height.h"

/* A node's fire burns a square metre, and stacked wood gives off about this from one. */
#define FFL__KILOWATTS_A_FIRE 400.0f
#define FFL__JOINING_GAP 2.1f /* nodes between two fires: those on the two sides of a wall are one body */
#define FFL__UNVISITED (FFL__NONE - 1)

/* From the middle of one patch to another's. */
static ffl__vec3 ffl__patch_offset(const ffl__patch *from, const ffl__patch *to)
{
    return ffl__scale(ffl__vec((float)(to->place[0] - from->place[0]), (float)(to->place[1] - from->place[1]),
                               (float)(to->place[2] - from->place[2])),
                      FFL__BRICK_SIDE);
}

static bool ffl__patches_touch(const ffl__patch *a, const ffl__patch *b)
{
    const ffl__bounds first = ffl__box_bounds(a->box), second = ffl__box_bounds(b->box);
    const ffl__vec3 apart = ffl__sub(ffl__add(ffl__patch_offset(a, b), second.centre), first.centre);
    const ffl__vec3 gap = ffl__sub(ffl__abs(apart), ffl__add(first.half_size, second.half_size));
    return ffl__max(gap.x, ffl__max(gap.y, gap.z)) < FFL__JOINING_GAP;
}

static ffl__patch *ffl__next_in_body(const ffl_world *world, const ffl__patch *patch)
{
    return patch->next_in_body == FFL__NONE ? NULL : ffl__patch_at(world, patch->next_in_body);
}

/* Links all that a patch reaches to it. The list is also the queue of the search. */
static void ffl__body_gather(const ffl_world *world, ffl__patch *first)
{
    ffl__patch *last = first;
    first->next_in_body = FFL__NONE;
    for (const ffl__patch *patch = first; patch; patch = ffl__next_in_body(world, patch)) {
        for (int i = 0; i < 27; i++) {
            const int32_t place[3] = {patch->place[0] + i % 3 - 1, patch->place[1] + i / 3 % 3 - 1,
                                      patch->place[2] + i / 9 - 1};
            const uint32_t index = ffl__key_map_find(&world->blazes->places, place);
            ffl__patch *other = index == FFL__NONE ? NULL : ffl__patch_at(world, index);
            if (!other || other->next_in_body != FFL__UNVISITED || !ffl__patches_touch(patch, other))
                continue;
            last->next_in_body = index;
            last = other;
            last->next_in_body = FFL__NONE;
        }
    }
}

/* Sets the patch's source, and returns the heat that it has under the sky. */
static float ffl__patch_open_heat(ffl__patch *patch)
{
    ffl__vec3 sum = ffl__vec(0, 0, 0);
    float heat = 0;
    for (int i = 0; i < FFL__STACKS; i++) {
        sum = ffl__add(sum, ffl__scale(patch->stacks[i].root, patch->stacks[i].heat));
        heat += patch->stacks[i].heat;
    }
    if (heat > 0)
        patch->body.source = ffl__scale(sum, 1 / heat);
    return heat;
}

/* Heskestad's height is from the foot of the fuel, and a tall fire uses some of it on its own sides. A very
   wide fire breaks up, so it has the flames of its hottest patch at least. */
static float ffl__rise_of(float heat, float area, float fuel_height)
{
    const float width = sqrtf(8 * area / FFL__TAU);
    return ffl__flame_height(FFL__KILOWATTS_A_FIRE * heat, width) - ffl__min(fuel_height, 8);
}

/* Its middle is from that of its leader, which is the same patch whichever the search began with. */
static ffl__body ffl__body_measure(const ffl_world *world, const ffl__patch *first, const ffl__patch *leader)
{
    ffl__body body;
    memset(&body, 0, sizeof body);
    float area = 0, heat_height = 0, lowest = leader->box.low.y;
    for (const ffl__patch *patch = first; patch; patch = ffl__next_in_body(world, patch)) {
        const ffl__vec3 offset = ffl__patch_offset(leader, patch);
        const float open_heat = patch->body.share;
        const ffl__vec3 source = ffl__add(offset, patch->body.source);
        body.heat += patch->heat;
        body.open_heat += open_heat;
        body.middle = ffl__add(body.middle, ffl__scale(source, open_heat));
        body.spread += open_heat * (source.x * source.x + source.z * source.z);
        body.rise = ffl__max(body.rise, 0.6f * ffl__rise_of(patch->heat, patch->area,
                                                            patch->box.high.y - patch->box.low.y + 1));
        area += patch->area * ffl__min(patch->heat / patch->area, 1);
        heat_height += patch->heat_height + patch->heat * offset.y;
        lowest = ffl__min(lowest, offset.y + patch->box.low.y);
    }
    const float open_heat = ffl__max(body.open_heat, 1e-6f);
    const ffl__vec3 middle = body.middle = ffl__scale(body.middle, 1 / open_heat);
    body.spread = sqrtf(ffl__max(body.spread / open_heat - middle.x * middle.x - middle.z * middle.z, 0));
    body.width = sqrtf(8 * area / FFL__TAU);
    body.rise =
        ffl__max(body.rise, ffl__rise_of(body.heat, area, 2 * (heat_height / body.heat - lowest) + 1));
    body.rise = ffl__min(body.rise, FFL__TALLEST_RISE) * ffl__smoothstep(2, 12, body.heat);
    return body;
}

/* Tongues are tallest in the middle, and over the deepest fire. */
static void ffl__patch_take_body(ffl__patch *patch, const ffl__patch *leader, ffl__body body)
{
    body.middle = ffl__sub(body.middle, ffl__patch_offset(leader, patch));
    body.source = patch->body.source;
    body.share = patch->body.share / ffl__max(body.open_heat, 1e-6f);
    body.leads = patch == leader && body.share > 0 ? 1.0f : 0;
    patch->body = body;
    const float radius = 1.5f * body.spread + 0.4f * body.width;
    for (ffl__stack *stack = patch->stacks; stack < patch->stacks + FFL__STACKS; stack++) {
        const float out = hypotf(stack->root.x - body.middle.x, stack->root.z - body.middle.z) / radius;
        const float fed = 3.3f * sqrtf(stack->heat) * ffl__smoothstep(0, 2, stack->heat);
        stack->rise = ffl__min(body.rise * ffl__max(1 - 0.5f * out * out, 0.5f), fed);
    }
}

/* By chance, among those under the sky. */
static uint64_t ffl__claim_to_lead(const ffl__patch *patch)
{
    return (uint64_t)(patch->body.share > 0) << 32 | patch->seed;
}

void ffl__bodies_find(const ffl_world *world)
{
    const uint32_t end = ffl__pool_end(&world->blazes->patches);
    for (uint32_t i = 0; i < end; i++) {
        ffl__patch *patch = ffl__patch_at(world, i);
        patch->next_in_body = patch->heat > 0 ? FFL__UNVISITED : FFL__NONE;
        patch->is_easing = patch->is_easing || patch->heat > 0 || patch->body.heat > 0;
        if (patch->heat > 0)
            continue;
        /* What is left of it keeps its place and size as it fades. */
        patch->body.heat = patch->body.open_heat = patch->body.share = patch->body.leads = 0;
        for (int stack = 0; stack < FFL__STACKS; stack++)
            patch->stacks[stack].rise = 0;
    }
    for (uint32_t i = 0; i < end; i++) {
        ffl__patch *first = ffl__patch_at(world, i);
        if (first->next_in_body != FFL__UNVISITED)
            continue;
        ffl__body_gather(world, first);
        const ffl__patch *leader = first;
        for (ffl__patch *patch = first; patch; patch = ffl__next_in_body(world, patch))
            patch->body.share = ffl__patch_open_heat(patch);
        for (const ffl__patch *patch = first; patch; patch = ffl__next_in_body(world, patch))
            leader = ffl__claim_to_lead(patch) > ffl__claim_to_lead(leader) ? patch : leader;
        const ffl__body body = ffl__body_measure(world, first, leader);
        for (ffl__patch *patch = first; patch; patch = ffl__next_in_body(world, patch))
            ffl__patch_take_body(patch, leader, body);
    }
    world->blazes->are_bodies_stale = false;
}
