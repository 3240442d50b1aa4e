/* Picks each fire's detail, and packs its cards for the GPU. */
#include "view/entries.h"

#include "blaze/patches.h"
#include "model/flicker.h"

/* Flags beside an entry's card. */
#define FFL__ENTRY_POSED 0x80000000U
#define FFL__ENTRY_OUTLINED 0x40000000U
#define FFL__ENTRY_INDOORS 0x20000000U
#define FFL__ENTRY_STACK_SHIFT 27 /* two bits: its ffl__crowd_stack. It is varied unless that is 0. */

/* Laid out as shaders/cards.glsl reads it. */
typedef struct ffl__pose {
    int32_t node[3], frame;
    float within_node[3], recoloured;
    struct {
        ffl__vec3 basis;
        float tint;
    } columns[3];
    float velocity[2], diameter, padding;
} ffl__pose;

void ffl__entries_begin(ffl__entry_list *list)
{
    list->ranked.count = list->unsorted.count = list->poses.count = 0;
    list->fire_count = list->impostor_slots = 0;
    list->any_outlined = false;
    const ffl__coarse_cards none = {1e9f, 0, ffl__screen_box_empty()};
    list->coarse = none;
}

static ffl_result ffl__add_pose(const ffl_hooks *hooks, const ffl__fire_state *state, ffl__entry_list *list)
{
    ffl__pose pose;
    memset(&pose, 0, sizeof pose);
    ffl__split_position(state->position, pose.node, pose.within_node);
    pose.frame = state->frame;
    pose.recoloured = state->recoloured ? 1.0f : 0;
    for (int i = 0; i < 3; i++) {
        pose.columns[i].basis = state->basis[i];
        pose.columns[i].tint = state->linear_tint[i];
    }
    memcpy(pose.velocity, state->velocity, sizeof pose.velocity);
    pose.diameter = state->diameter;
    return ffl__array_push(hooks, &list->poses, &pose, sizeof pose);
}

/* A fire on its way into the list. */
typedef struct ffl__listing {
    const ffl__model *model;
    const ffl__vec3 *basis; /* NULL = none */
    ffl__vec3 from_eye;
    ffl__entry entry; /* without its card */
} ffl__listing;

static ffl_result ffl__add_cards(const ffl_hooks *hooks, const ffl__entry_rules *rules, ffl__listing fire,
                                 ffl__entry_list *list)
{
    const ffl__model *model = fire.model;
    const float height = 2 * model->flame.half_size.y * (fire.basis ? ffl__length(fire.basis[1]) : 1);
    /* Each fire changes at a distance of its own, so that no line shows across a field. */
    const float scatter = 0.8f + 0.4f * (float)(fire.entry.word[3] >> 24) / 255;
    const float range = ffl__length(fire.from_eye);
    const float distance = scatter * range / ffl__max(height, 1e-4f);
    /* From above or below, fires hide little of each other and a wrong slope shows, so they keep their cards
     * longer. */
    const float steepness = ffl__clamp(10 * fabsf(fire.from_eye.y) / ffl__max(range, 1e-4f), 1, 3);
    const bool full_size = fire.entry.word[1] >> 16 > 26000; /* a small fire is a ring of small flames */
    const bool impostor = model->impostor && model->impostor <= rules->impostor_slots && !fire.basis &&
                          full_size && distance > rules->impostor_beyond * steepness;
    list->impostor_slots |= impostor ? 1U << (model->impostor - 1) : 0;
    const uint32_t first = impostor ? model->card_count : 0;
    const uint32_t count = impostor ? 1 : model->card_count;
    if (!impostor && distance < rules->outline_within) {
        fire.entry.word[2] |= FFL__ENTRY_OUTLINED;
        list->any_outlined = true;
    }
    const size_t total = list->ranked.count + count;
    if (total > list->ranked.capacity || total > list->unsorted.capacity) {
        FFL__TRY(ffl__array_reserve(hooks, &list->ranked, total, sizeof(ffl__ranked)));
        FFL__TRY(ffl__array_reserve(hooks, &list->unsorted, total, sizeof(ffl__entry)));
    }
    for (uint32_t i = first; i < first + count; i++) {
        const ffl__vec3 own = impostor ? model->bounds.centre : model->cards[i].centre;
        const ffl__vec3 centre = ffl__add(fire.from_eye, fire.basis ? ffl__apply(fire.basis, own) : own);
        const uint32_t digits = rules->exact_order ? 0xFFFFFFFFU : 0xFFFFFF00U;
        const ffl__ranked ranked = {~ffl__sortable(ffl__dot(centre, centre)) & digits,
                                    (uint32_t)list->ranked.count};
        ((ffl__ranked *)list->ranked.items)[list->ranked.count++] = ranked;
        ffl__entry *entry = (ffl__entry *)list->unsorted.items + list->unsorted.count++;
        *entry = fire.entry;
        entry->word[2] |= model->first_card + i;
    }
    list->fire_count++;
    return FFL_OK;
}

/* Whether the rules' camera sees the fire, with room for the lean where there is air to cause one. If so,
   it counts among the coarse cards, or bounds them. */
static bool ffl__listing_is_seen(const ffl__entry_rules *rules, const ffl__listing *fire, bool leans,
                                 ffl__coarse_cards *coarse)
{
    if (!rules->camera)
        return true;
    const bool is_varied = (fire->entry.word[2] >> FFL__ENTRY_STACK_SHIFT & 3U) != 0;
    ffl__bounds box = is_varied ? ffl__model_reach(fire->model) : fire->model->bounds;
    if (fire->basis)
        box = ffl__bounds_moved(box, fire->basis, ffl__vec(0, 0, 0));
    const float swing = leans ? 2 * box.half_size.y : 0;
    box.centre = ffl__add(box.centre, fire->from_eye);
    box.half_size = ffl__add(ffl__scale(box.half_size, 1.02f), ffl__vec(swing, 0, swing));
    if (!ffl__camera_sees(rules->camera, box))
        return false;
    const float grain = fire->model->grain * (fire->basis ? ffl__length(fire->basis[1]) : 1);
    const float distance = ffl__length(box.centre);
    if (distance > rules->coarse_within * grain) {
        coarse->within = ffl__min(coarse->within, ffl__max(distance - ffl__length(box.half_size) - 0.1f, 0));
        return true;
    }
    const ffl__screen_box screen = ffl__screen_box_round(rules->camera, box);
    ffl__screen_box_add(&coarse->screen, screen);
    const float layers =
        0.15f * (float)ffl__min_int((int32_t)fire->model->card_count, 8); /* roughly, over its box */
    coarse->screens += (is_varied ? 0.2f : 1) * layers * (screen.high[0] - screen.low[0]) *
                       (screen.high[1] - screen.low[1]) / 4;
    return true;
}

static uint32_t ffl__packed_size(float size)
{
    return (uint32_t)(size * 32768) << 16;
}

static ffl__listing ffl__listing_of(const ffl_world *world, uint32_t model, uint32_t phase, uint32_t flags)
{
    const ffl__listing fire = {
        ffl__model_at(world, model), NULL, {0, 0, 0}, {{0, 0, flags, ffl__phase_bits(phase)}}};
    return fire;
}

ffl_result ffl__entries_add_fire(const ffl_world *world, const ffl__fire_state *state, uint32_t flags,
                                 const ffl__entry_rules *rules, ffl__entry_list *list)
{
    ffl__listing fire = ffl__listing_of(world, state->model, state->phase, flags);
    const float size = ffl__min(ffl__fire_size(state), 1.02f);
    fire.basis = ffl__fire_is_turned(state) ? state->basis : NULL;
    fire.from_eye =
        ffl__vec((float)(state->position[0] - rules->eye[0]), (float)(state->position[1] - rules->eye[1]),
                 (float)(state->position[2] - rules->eye[2]));
    const bool leans = ffl__fire_is_blown(world, state);
    if (size <= 0 || !ffl__listing_is_seen(rules, &fire, leans, &list->coarse))
        return FFL_OK;
    fire.entry.word[0] = (uint32_t)(list->poses.count * (sizeof(ffl__pose) / sizeof(ffl__entry)));
    fire.entry.word[1] = ffl__packed_size(size);
    fire.entry.word[2] |= FFL__ENTRY_POSED | (state->indoors ? FFL__ENTRY_INDOORS : 0);
    FFL__TRY(ffl__add_pose(&world->hooks, state, list));
    return ffl__add_cards(&world->hooks, rules, fire, list);
}

static ffl_result ffl__add_node_fire(const ffl_world *world, const ffl__brick *brick, const ffl__fire *stored,
                                     uint32_t flags, const ffl__entry_rules *rules, ffl__entry_list *list)
{
    ffl__listing fire = ffl__listing_of(world, stored->model, stored->phase, flags);
    const int32_t x = ffl__fire_half_nodes(stored, brick, 0);
    const int32_t y = ffl__fire_half_nodes(stored, brick, 1);
    const int32_t z = ffl__fire_half_nodes(stored, brick, 2);
    const float intensity = ffl__fire_packed_intensity(stored);
    fire.from_eye = ffl__vec((float)(0.5 * x - rules->eye[0]), (float)(0.5 * y - rules->eye[1]),
                             (float)(0.5 * z - rules->eye[2]));
    const bool leans = world->wind[0] != 0 || world->wind[1] != 0;
    if (intensity <= 0 || !ffl__listing_is_seen(rules, &fire, leans, &list->coarse))
        return FFL_OK;
    fire.entry.word[0] = ((uint32_t)x & 0xFFFFU) | (uint32_t)y << 16;
    fire.entry.word[1] = ((uint32_t)z & 0xFFFFU) | ffl__packed_size(sqrtf(intensity));
    fire.entry.word[2] |= stored->packed & FFL__IS_INDOORS ? FFL__ENTRY_INDOORS : 0;
    return ffl__add_cards(&world->hooks, rules, fire, list);
}

ffl_result ffl__entries_add_brick(const ffl_world *world, const ffl__brick *brick,
                                  const ffl__entry_rules *rules, ffl__entry_list *list)
{
    const bool varies = rules->varies && brick->has_joined;
    const ffl__crowd crowd = ffl__crowd_of(world, brick);
    for (uint32_t i = brick->first; i != FFL__NONE; i = ffl__fire_at(world, i)->next_in_brick) {
        const ffl__fire *stored = ffl__fire_at(world, i);
        if (stored->model == FFL__NONE || ffl__model_at(world, stored->model)->card_count == 0 ||
            !ffl__fire_is_shown(world, stored, rules->layer))
            continue;
        const ffl__fire_state *state = ffl__fire_extra_of(world, stored);
        ffl__fire_state unpacked;
        if (!state && rules->always_posed) {
            ffl__fire_read(world, i, &unpacked);
            state = &unpacked;
        }
        const uint32_t flags = varies ? ffl__crowd_stack(&crowd, world, i) << FFL__ENTRY_STACK_SHIFT : 0;
        FFL__TRY(state ? ffl__entries_add_fire(world, state, flags, rules, list)
                       : ffl__add_node_fire(world, brick, stored, flags, rules, list));
    }
    return FFL_OK;
}

ffl_result ffl__entries_finish(const ffl_hooks *hooks, ffl__entry_list *list, ffl__array *rows,
                               ffl__entry_run *run)
{
    const size_t count = list->ranked.count;
    const size_t total = count + list->poses.count * (sizeof(ffl__pose) / sizeof(ffl__entry));
    const ffl__entry_run made = {(uint32_t)rows->count, (uint32_t)count, list->any_outlined};
    *run = made;
    if (count == 0)
        return FFL_OK;
    FFL__TRY(ffl__sort_ranked(hooks, &list->ranked));
    FFL__TRY(ffl__array_reserve(hooks, rows, rows->count + total, sizeof(ffl__entry)));
    ffl__entry *entries = (ffl__entry *)rows->items + rows->count;
    for (size_t i = 0; i < count; i++) {
        entries[i] =
            ((const ffl__entry *)list->unsorted.items)[((const ffl__ranked *)list->ranked.items)[i].index];
        if (entries[i].word[2] & FFL__ENTRY_POSED)
            entries[i].word[0] += (uint32_t)(count - i);
    }
    if (list->poses.count)
        memcpy(entries + count, list->poses.items, list->poses.count * sizeof(ffl__pose));
    rows->count += total;
    return FFL_OK;
}

void ffl__entries_release(const ffl_hooks *hooks, ffl__entry_list *list)
{
    ffl__release(hooks, list->ranked.items);
    ffl__release(hooks, list->unsorted.items);
    ffl__release(hooks, list->poses.items);
}
