/* Picks each fire's detail, and packs its cards for the GPU. */
#include "view/entries.h"

#include "blaze/patches.h"
#include "model/flicker.h"
#include "view/screening.h"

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
    list->fire_count = 0;
    list->impostors.slots = 0;
    list->any_outlined = false;
    const ffl__coarse_cards none = {1e9f, 0, ffl__screen_box_empty(), ffl__screen_box_empty()};
    list->coarse = none;
}

static void ffl__pose_lay_out(const ffl_world *world, const ffl__listing *fire, ffl__pose *pose)
{
    const ffl__fire_state *state = fire->pose;
    ffl__split_position(state->position, pose->node, pose->within_node);
    pose->frame =
        state->frame < 0
            ? -1
            : ffl__sheet_held_cell(&ffl__material_at(world, fire->model->key.material)->sheet, state->frame);
    pose->recoloured = state->recoloured ? 1.0f : 0;
    for (int i = 0; i < 3; i++) {
        pose->columns[i].basis = state->basis[i];
        pose->columns[i].tint = state->linear_tint[i];
    }
    memcpy(pose->velocity, state->velocity, sizeof pose->velocity);
    pose->diameter = state->diameter;
    pose->padding = 0;
}

/* Makes room for that many cards and adds its pose. *entry is what they share. */
static inline ffl_result ffl__listing_open(const ffl_world *world, const ffl__listing *fire, size_t cards,
                                           ffl__entry_list *list, ffl__entry *entry)
{
    const ffl_hooks *hooks = &world->hooks;
    const size_t total = list->ranked.count + cards;
    if (total > list->ranked.capacity || total > list->unsorted.capacity) {
        FFL__TRY(ffl__array_reserve(hooks, &list->ranked, total, sizeof(ffl__ranked)));
        FFL__TRY(ffl__array_reserve(hooks, &list->unsorted, total, sizeof(ffl__entry)));
    }
    *entry = fire->entry;
    entry->word[2] |= fire->model->first_card;
    list->fire_count++;
    if (!fire->pose)
        return FFL_OK;
    if (list->poses.count == list->poses.capacity)
        FFL__TRY(ffl__array_reserve(hooks, &list->poses, list->poses.count + 1, sizeof(ffl__pose)));
    entry->word[0] = (uint32_t)(list->poses.count * (sizeof(ffl__pose) / sizeof(ffl__entry)));
    entry->word[2] |= FFL__ENTRY_POSED;
    ffl__pose_lay_out(world, fire, (ffl__pose *)list->poses.items + list->poses.count++);
    return FFL_OK;
}

static inline void ffl__entry_push(ffl__entry entry, ffl__vec3 centre, const ffl__entry_rules *rules,
                                   ffl__entry_list *list)
{
    const uint32_t digits = rules->exact_order ? 0xFFFFFFFFU : 0xFFFFFF00U;
    const ffl__ranked ranked = {~ffl__sortable(ffl__dot(centre, centre)) & digits,
                                (uint32_t)list->ranked.count};
    ((ffl__ranked *)list->ranked.items)[list->ranked.count++] = ranked;
    ((ffl__entry *)list->unsorted.items)[list->unsorted.count++] = entry;
}

ffl_result ffl__entries_add_cards(const ffl_world *world, const ffl__listing *fire,
                                  const ffl__entry_rules *rules, ffl__entry_list *list)
{
    const ffl__model *model = fire->model;
    ffl__entry entry;
    FFL__TRY(ffl__listing_open(world, fire, model->card_count, list, &entry));
    list->any_outlined = list->any_outlined || entry.word[2] & FFL__ENTRY_OUTLINED;
    for (uint32_t i = 0; i < model->card_count; i++, entry.word[2]++) {
        const ffl__vec3 own = model->cards[i].centre;
        ffl__entry_push(entry,
                        ffl__add(fire->from_eye, fire->pose ? ffl__apply(fire->pose->basis, own) : own),
                        rules, list);
    }
    return FFL_OK;
}

ffl_result ffl__entries_add_impostor(const ffl_world *world, const ffl__listing *fire,
                                     const ffl__entry_rules *rules, ffl__entry_list *list)
{
    ffl__entry entry;
    FFL__TRY(ffl__listing_open(world, fire, 1, list, &entry));
    entry.word[2] += fire->model->card_count;
    ffl__entry_push(entry, ffl__add(fire->from_eye, fire->model->bounds.centre), rules, list);
    const float distance = ffl__length(fire->from_eye);
    const ffl__impostor_use use = {1U << (fire->model->impostor - 1), fire->from_eye.y, fire->from_eye.y,
                                   distance, distance};
    ffl__impostor_use_add(&list->impostors, use);
    return FFL_OK;
}

/* Whether the rules' camera sees the fire, with room for the lean where there is air to cause one. If so,
   it counts among the coarse cards, or bounds them. */
static bool ffl__listing_is_seen(const ffl__entry_rules *rules, const ffl__listing *fire, bool leans,
                                 ffl__coarse_cards *coarse)
{
    const ffl__vec3 *basis = fire->pose ? fire->pose->basis : NULL;
    const bool is_varied = (fire->entry.word[2] >> FFL__ENTRY_STACK_SHIFT & 3U) != 0;
    ffl__bounds box = is_varied ? ffl__model_reach(fire->model) : fire->model->bounds;
    if (basis)
        box = ffl__bounds_moved(box, basis, ffl__vec(0, 0, 0));
    const float swing = leans ? 2 * box.half_size.y : 0;
    box.centre = ffl__add(box.centre, fire->from_eye);
    box.half_size = ffl__add(ffl__scale(box.half_size, 1.02f), ffl__vec(swing, 0, swing));
    if (!ffl__camera_sees(rules->camera, box))
        return false;
    const float texel = fire->model->texel * (basis ? ffl__length(basis[1]) : 1);
    const float distance = ffl__length(box.centre);
    const ffl__screen_box screen = ffl__screen_box_round(rules->camera, box);
    if (distance > rules->coarse_within * texel) {
        ffl__screen_box_add(&coarse->others, screen);
        coarse->within = ffl__min(coarse->within, ffl__max(distance - ffl__length(box.half_size) - 0.1f, 0));
        return true;
    }
    ffl__screen_box_add(&coarse->screen, screen);
    const float layers =
        0.15f * (float)ffl__min_int((int32_t)fire->model->card_count, 8); /* roughly, over its box */
    coarse->screens += (is_varied ? 0.2f : 1) * layers * (screen.high[0] - screen.low[0]) *
                       (screen.high[1] - screen.low[1]) / 4;
    return true;
}

/* With neither its size nor its detail. */
static inline ffl__listing ffl__listing_of(const ffl_world *world, const ffl__brick *brick,
                                           const ffl__fire *stored, const ffl__entry_rules *rules)
{
    double position[3];
    ffl__position_in_brick(world, brick, stored, position);
    const ffl__listing fire = {
        ffl__model_at(world, stored->model),
        ffl__fire_extra_of(world, stored),
        ffl__from_point(rules->eye, position),
        {{((uint32_t)ffl__fire_half_nodes(stored, brick, 0) & 0xFFFFU) |
              (uint32_t)ffl__fire_half_nodes(stored, brick, 1) << 16,
          (uint32_t)ffl__fire_half_nodes(stored, brick, 2) & 0xFFFFU,
          stored->packed & FFL__IS_INDOORS ? FFL__ENTRY_INDOORS : 0, ffl__phase_bits(stored->phase)}}};
    return fire;
}

/* In heights of the flame. From above or below, fires hide little of each other and a wrong slope shows, so
   they keep their cards longer. A field hides faults, and more so if its art is dense. */
static inline float ffl__impostor_distance(const ffl__listing *fire, float range, bool is_field,
                                           const ffl__entry_rules *rules)
{
    const float steepness = 10 * fabsf(fire->from_eye.y) / ffl__max(range, 1e-4f);
    if (!is_field)
        return rules->impostor_beyond * ffl__clamp(steepness, 1, 3);
    return rules->impostor_beyond * ffl__clamp(steepness / 2, rules->is_behind_crowd ? 0.5f : 1,
                                               1.9f - 0.7f * ffl__min(fire->model->dense_height, 0.6f));
}

static inline ffl_result ffl__add_in_detail(const ffl_world *world, ffl__listing *fire, float heat,
                                            bool is_field, const ffl__entry_rules *rules,
                                            ffl__entry_list *list)
{
    const float height =
        2 * fire->model->flame.half_size.y * (fire->pose ? ffl__length(fire->pose->basis[1]) : 1);
    const float range = ffl__length(fire->from_eye);
    /* Each fire changes at a distance of its own, so that no line shows across a field. */
    const float distance =
        range * (0.8f + 0.4f / 255 * (float)(fire->entry.word[3] >> 24)) / ffl__max(height, 1e-4f);
    if (ffl__can_be_impostor(rules, fire->model, fire->pose) && !ffl__is_ring(fire->model, heat) &&
        distance > ffl__impostor_distance(fire, range, is_field, rules))
        return ffl__entries_add_impostor(world, fire, rules, list);
    fire->entry.word[2] |= distance < rules->outline_within ? FFL__ENTRY_OUTLINED : 0;
    return ffl__entries_add_cards(world, fire, rules, list);
}

ffl_result ffl__entries_add_brick(const ffl_world *world, const ffl__brick *brick, const uint8_t *skips,
                                  uint32_t skip_count, const ffl__entry_rules *rules, ffl__entry_list *list)
{
    const bool varies = rules->varies && brick->has_joined;
    const bool is_windy = world->wind[0] != 0 || world->wind[1] != 0;
    const ffl__crowd crowd = ffl__crowd_of(world, brick);
    const bool is_field = ffl__is_crowded(brick) && !brick->has_joined;
    ffl__screens screens;
    screens.model = FFL__NONE;
    if (rules->screens && is_field)
        screens = ffl__screens_of(world, brick);
    uint32_t nth = 0;
    for (ffl__brick_walk walk = ffl__walk_brick(brick); ffl__next_fire(world, &walk); nth++) {
        const ffl__fire *stored = walk.fire;
        const float heat = ffl__fire_heat(world, stored);
        if ((nth < skip_count && skips[nth]) || stored->model == FFL__NONE || heat <= 0 ||
            !ffl__fire_is_shown(world, stored, rules->layer))
            continue;
        ffl__listing fire = ffl__listing_of(world, brick, stored, rules);
        fire.entry.word[1] |= (rules->sizes_apart ? nth : ffl__packed_size(heat)) << 16;
        fire.entry.word[2] |= varies ? ffl__crowd_stack(&crowd, world, stored) << FFL__ENTRY_STACK_SHIFT : 0;
        fire.entry.word[2] |=
            ffl__is_screened(world, &screens, stored, fire.from_eye) ? FFL__ENTRY_SCREENED : 0;
        ffl__fire_state unpacked;
        if (!fire.pose && rules->always_posed) {
            ffl__fire_unpack(world, brick, stored, &unpacked);
            fire.pose = &unpacked;
        }
        if (fire.model->card_count == 0 ||
            (rules->camera &&
             !ffl__listing_is_seen(rules, &fire, fire.pose ? ffl__fire_is_blown(world, fire.pose) : is_windy,
                                   &list->coarse)))
            continue;
        FFL__TRY(ffl__add_in_detail(world, &fire, heat, is_field, rules, list));
    }
    return FFL_OK;
}

ffl_result ffl__entries_finish(const ffl_hooks *hooks, ffl__entry_list *list, ffl__array *rows,
                               ffl__entry_run *run)
{
    const size_t count = list->ranked.count;
    const size_t total = count + list->poses.count * (sizeof(ffl__pose) / sizeof(ffl__entry));
    const ffl__entry_run made = {(uint32_t)rows->count, (uint32_t)count, 0, list->any_outlined};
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
    ffl__array_release(hooks, &list->ranked);
    ffl__array_release(hooks, &list->unsorted);
    ffl__array_release(hooks, &list->poses);
}
