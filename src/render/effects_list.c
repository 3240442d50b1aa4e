#include "render/effects_list.h"

#include "core/sort.h"

#define FFL__EMBER_TURN_SECONDS 2.0f /* the mean, in shaders/effects_ember.vert */

static void ffl__piece_add(ffl__array *pieces, uint32_t effect, float index, float count, float weight)
{
    const ffl__piece piece = {effect, index, count, weight};
    ((ffl__piece *)pieces->items)[pieces->count++] = piece;
}

static int ffl__puff_count(const ffl__frame *frame)
{
    return frame->view->quality == FFL_QUALITY_HIGH     ? 12
           : frame->view->quality == FFL_QUALITY_MEDIUM ? 10
                                                        : 8;
}

static void ffl__list_puffs(ffl__array *pieces, uint32_t effect, const ffl__effect_share *share, int puffs)
{
    for (int i = 0; i < puffs; i++) {
        const float kept = i % 2 ? 1 - share->crowding : 1 + share->crowding;
        if (kept > 0)
            ffl__piece_add(pieces, effect, (float)i, (float)puffs,
                           kept * share->smoke * share->traits.smoke_density);
    }
}

static void ffl__list_part(const ffl__frame *frame, int part, ffl__effects_list *list)
{
    ffl__array *pieces = &list->pieces;
    const int puffs = ffl__puff_count(frame);
    int32_t first_tongue = 0;
    list->first[part] = pieces->count;
    for (size_t rank = 0; rank < list->order.count; rank++) {
        const uint32_t effect = ((const ffl__ranked *)list->order.items)[rank].index;
        const ffl__effect_share *share = (const ffl__effect_share *)list->choice.shares.items + effect;
        const float slots = share->traits.ember_rate * FFL__EMBER_TURN_SECONDS;
        if (part == FFL__EFFECT_BED && share->bed > 0)
            ffl__piece_add(pieces, effect, 0, 0, share->bed);
        if (part == FFL__EFFECT_SMOKE && share->smoke > 0)
            ffl__list_puffs(pieces, effect, share, puffs);
        for (int i = 0; part == FFL__EFFECT_EMBER && share->embers > 0 && (float)i < slots; i++)
            ffl__piece_add(pieces, effect, (float)i, ffl__min(slots - (float)i, 1), share->embers);
        if (part == FFL__EFFECT_FLAME && share->flame > 0) {
            ffl__piece_add(pieces, effect, (float)first_tongue, (float)share->traits.tongues, share->flame);
            first_tongue += share->traits.tongues;
        }
    }
    list->count[part] = pieces->count - list->first[part];
}

static void ffl__list_tongues(ffl__effects_list *list)
{
    for (size_t rank = 0; rank < list->order.count; rank++) {
        const uint32_t effect = ((const ffl__ranked *)list->order.items)[rank].index;
        const ffl__effect_share *share = (const ffl__effect_share *)list->choice.shares.items + effect;
        const uint32_t seed = ((const ffl__effect *)list->choice.effects.items)[effect].seed;
        for (int32_t i = 0; share->flame > 0 && i < share->traits.tongues; i++) {
            const ffl_tongue tongue = ffl_tongue_at(&share->traits, i, seed);
            ffl__piece_add(&list->pieces, effect, tongue.x, tongue.z, tongue.height);
        }
    }
}

ffl_result ffl__effects_list_build(const ffl__frame *frame, ffl__effects_list *list)
{
    const ffl_hooks *hooks = &frame->world->hooks;
    memset(list->count, 0, sizeof list->count);
    list->order.count = list->pieces.count = 0;
    list->any_fades = false;
    FFL__TRY(ffl__effects_choose(frame, &list->choice));
    size_t most_pieces = 0;
    for (uint32_t i = 0; i < list->choice.effects.count; i++) {
        const ffl__effect *effect = (const ffl__effect *)list->choice.effects.items + i;
        const ffl_traits *traits = &((const ffl__effect_share *)list->choice.shares.items)[i].traits;
        const ffl__ranked ranked = {~ffl__sortable(ffl__effect_depth(frame, effect)), i};
        FFL__TRY(ffl__array_push(hooks, &list->order, &ranked, sizeof ranked));
        most_pieces += (size_t)(3 + traits->tongues + ffl__puff_count(frame)) +
                       (size_t)(traits->ember_rate * FFL__EMBER_TURN_SECONDS);
        list->any_fades = list->any_fades || effect->fades != 0;
    }
    FFL__TRY(ffl__sort_ranked(hooks, &list->order));
    FFL__TRY(ffl__array_reserve(hooks, &list->pieces, most_pieces, sizeof(ffl__piece)));
    ffl__list_tongues(list);
    for (int part = 0; part < FFL__EFFECT_PARTS; part++)
        ffl__list_part(frame, part, list);
    return FFL_OK;
}

void ffl__effects_list_release(const ffl_hooks *hooks, ffl__effects_list *list)
{
    ffl__effect_choice_release(hooks, &list->choice);
    ffl__release(hooks, list->order.items);
    ffl__release(hooks, list->pieces.items);
}
