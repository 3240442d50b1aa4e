/* Finds where cards cross, and cuts them there. */
#include "fires/crossings.h"

/* How far across `card`, 0 to 1, `other` passes through it from top to foot; negative if it does not. */
static float ffl__crossing(const ffl__face *card, const ffl__face *other)
{
    const ffl__vec3 across = ffl__sub(card->corner[1], card->corner[0]);
    const ffl__vec3 down = ffl__sub(card->corner[2], card->corner[0]);
    const ffl__vec3 other_across = ffl__sub(other->corner[1], other->corner[0]);
    const ffl__vec3 other_down = ffl__sub(other->corner[2], other->corner[0]);
    const ffl__vec3 normal = ffl__cross(other_across, other_down);
    const float through = ffl__dot(normal, across);
    if (fabsf(through) <= 0.05f * ffl__length(normal) * ffl__length(across) ||
        fabsf(ffl__dot(normal, down)) > 0.05f * fabsf(through))
        return -1;
    const ffl__vec3 left = ffl__add(card->corner[0], ffl__scale(down, 0.5f));
    const float share = ffl__dot(normal, ffl__sub(other->corner[0], left)) / through;
    const ffl__vec3 on_other = ffl__sub(ffl__add(left, ffl__scale(across, share)), other->corner[0]);
    const float other_u = ffl__dot(on_other, other_across) / ffl__dot(other_across, other_across);
    const float other_v = ffl__dot(on_other, other_down) / ffl__dot(other_down, other_down);
    return fabsf(share - 0.5f) < 0.4f && fabsf(other_u - 0.5f) < 0.4f && fabsf(other_v - 0.5f) < 0.5f ? share
                                                                                                      : -1;
}

uint32_t ffl__cut_crossings(ffl__card *cards, uint32_t count)
{
    uint32_t total = count;
    for (uint32_t i = 0; i < count && count <= FFL__MAX_CROSSING_CARDS; i++) {
        const ffl__card whole = cards[i];
        float first = 1;
        float last = 0;
        for (uint32_t j = 0; j < count && whole.face.is_rectangle; j++) {
            const float share = cards[j].face.is_rectangle ? ffl__crossing(&whole.face, &cards[j].face) : -1;
            first = share < 0 ? first : ffl__min(first, share);
            last = ffl__max(last, share);
        }
        if (first > last)
            continue;
        const bool one_cut = last - first < 0.02f;
        const float cuts[FFL__MAX_PIECES + 1] = {0, first, one_cut ? 1 : last, 1};
        const ffl__vec3 across = ffl__sub(whole.face.corner[1], whole.face.corner[0]);
        for (int piece = 0; piece < (one_cut ? 2 : 3); piece++) {
            ffl__card *card = piece == 0 ? &cards[i] : &cards[total++];
            *card = whole;
            card->from = cuts[piece];
            card->to = cuts[piece + 1];
            card->centre = ffl__add(whole.centre, ffl__scale(across, (card->from + card->to - 1) / 2));
        }
    }
    return total;
}
