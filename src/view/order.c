/* Where depth is cut. No cut depends on a puff or an ember, so the order does not flicker as they move. */
#include "view/order.h"

#define FFL__SLICED_OCTAVES 7 /* from 1 node to 128 */
#define FFL__THIN_SLICES 6    /* an octave */
#define FFL__EXACT_FLAMES 3   /* the nearest procedural ones have a cut each */
#define FFL__MOST_CUTS (FFL__SLICED_OCTAVES * FFL__THIN_SLICES + FFL__EXACT_FLAMES + FFL__MOST_SLABS + 2)

/* From far to near. */
typedef struct ffl__cuts {
    float depths[FFL__MOST_CUTS];
    int count;
} ffl__cuts;

static void ffl__cut_at(float depth, ffl__cuts *cuts)
{
    int place = cuts->count++;
    for (; place > 0 && cuts->depths[place - 1] < depth; place--)
        cuts->depths[place] = cuts->depths[place - 1];
    cuts->depths[place] = depth;
}

static uint32_t ffl__pieces_beyond(const ffl__array *ranked, float depth)
{
    return (uint32_t)(depth > 0 ? ffl__ranked_before(ranked, ~ffl__sortable(depth) + 1) : ranked->count);
}

/* How much of each kind is at this depth or beyond; for a depth of 0, all. */
static void ffl__count_beyond(const ffl__sorted_lists *lists, float depth, uint32_t counts[FFL__SPAN_KINDS])
{
    const ffl__card_list *cards = lists->cards;
    counts[FFL__SCORCHES] = ffl__sprite_count(lists->sprites, FFL__SCORCH_SPRITES);
    counts[FFL__BILLOWS] = ffl__pieces_beyond(&lists->sprites->ranked[FFL__BILLOW_SPRITES], depth);
    counts[FFL__TONGUES_AND_SPARKS] = ffl__pieces_beyond(&lists->sprites->ranked[FFL__TONGUE_SPRITES], depth);
    counts[FFL__BEDS] = ffl__pieces_beyond(&lists->effects->ranked[FFL__EFFECT_BED], 0);
    counts[FFL__SMOKE] = ffl__pieces_beyond(&lists->effects->ranked[FFL__EFFECT_SMOKE], depth);
    counts[FFL__PROCEDURAL_FLAMES] = ffl__pieces_beyond(&lists->effects->ranked[FFL__EFFECT_FLAME], depth);
    counts[FFL__EMBERS] = ffl__pieces_beyond(&lists->effects->ranked[FFL__EFFECT_EMBER], depth);
    counts[FFL__NEAR_CARDS] =
        (uint32_t)(depth > 0 ? ffl__near_cards_beyond(cards, depth) : cards->near_run.count);
    /* Along any ray a far brick is behind every near one. */
    counts[FFL__FAR_BRICKS] =
        (uint32_t)(counts[FFL__NEAR_CARDS] > 0 || depth <= 0 ? cards->far_bricks.count
                                                             : ffl__far_bricks_beyond(cards, depth));
    counts[FFL__MANE_SLABS] = 0;
    for (int i = 0; i < lists->manes->slab_count; i++)
        counts[FFL__MANE_SLABS] += lists->manes->slabs[i].distance >= depth;
}

static void ffl__choose_cuts(const ffl__sorted_lists *lists, ffl__cuts *cuts)
{
    const ffl__effects_list *effects = lists->effects;
    const ffl__array *flames = &effects->ranked[FFL__EFFECT_FLAME];
    const bool has_cards = lists->cards->near_run.count + lists->cards->far_bricks.count > 0;
    /* Among a few fires a wrong order would show, and among many the draws would add up. */
    const size_t tongues = ffl__sprite_count(lists->sprites, FFL__TONGUE_SPRITES);
    const size_t fires = effects->choice.effects.count + tongues / 32;
    const int slices = fires <= 8 ? FFL__THIN_SLICES : fires <= 64 ? 2 : 1;
    /* Smoke and embers hide little of each other, so they are only sliced among flames. */
    const size_t pieces = effects->pieces.count + ffl__sprite_count(lists->sprites, FFL__BILLOW_SPRITES);
    if (pieces + tongues > 0 && (has_cards || flames->count + tongues > 0 || lists->manes->slab_count > 0))
        for (int i = FFL__SLICED_OCTAVES * slices; i >= 0; i--)
            ffl__cut_at(exp2f((float)i / (float)slices), cuts);
    for (size_t i = 0; i < FFL__EXACT_FLAMES && i < flames->count; i++)
        ffl__cut_at(ffl__unsortable(~((const ffl__ranked *)flames->items)[flames->count - 1 - i].order),
                    cuts);
    for (int i = 0; i < lists->manes->slab_count; i++)
        ffl__cut_at(lists->manes->slabs[i].distance, cuts);
}

/* Adds what each kind has between `done` and `counts`. A span joins the last if it can. */
static ffl_result ffl__add_slice(const ffl_hooks *hooks, const uint32_t counts[FFL__SPAN_KINDS],
                                 uint32_t done[FFL__SPAN_KINDS], ffl__order *order)
{
    for (int kind = 0; kind < FFL__SPAN_KINDS; kind++) {
        if (counts[kind] <= done[kind])
            continue;
        const ffl__span span = {(ffl__span_kind)kind, done[kind], counts[kind]};
        const size_t count = order->spans.count;
        done[kind] = counts[kind];
        if (count > 0 && count != order->first_coarse && ffl__span_at(order, count - 1).kind == span.kind)
            ((ffl__span *)order->spans.items)[count - 1].end = span.end;
        else
            FFL__TRY(ffl__array_push(hooks, &order->spans, &span, sizeof span));
    }
    return FFL_OK;
}

ffl_result ffl__order_build(const ffl_hooks *hooks, const ffl__sorted_lists *lists, float coarse_depth,
                            uint32_t coarse_bricks, ffl__order *order)
{
    ffl__cuts cuts;
    cuts.count = 0;
    ffl__choose_cuts(lists, &cuts);
    const uint32_t fine_bricks = (uint32_t)lists->cards->far_bricks.count - coarse_bricks;
    if (coarse_bricks > 0)
        coarse_depth = ffl__max(coarse_depth, ffl__far_brick_depth(lists->cards, fine_bricks));
    ffl__cut_at(coarse_depth, &cuts);
    order->spans.count = 0;
    order->first_coarse = SIZE_MAX;
    uint32_t done[FFL__SPAN_KINDS] = {0};
    uint32_t counts[FFL__SPAN_KINDS];
    for (int i = 0; i <= cuts.count; i++) {
        const float depth = i < cuts.count ? cuts.depths[i] : 0;
        const bool coarse_follows = depth <= coarse_depth && order->first_coarse == SIZE_MAX;
        ffl__count_beyond(lists, depth, counts);
        if (order->first_coarse == SIZE_MAX && (coarse_follows || counts[FFL__FAR_BRICKS] > fine_bricks))
            counts[FFL__FAR_BRICKS] = fine_bricks;
        FFL__TRY(ffl__add_slice(hooks, counts, done, order));
        if (coarse_follows)
            order->first_coarse = order->spans.count;
    }
    return FFL_OK;
}
