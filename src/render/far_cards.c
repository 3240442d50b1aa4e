#include "render/far_cards.h"

#include "core/hash.h"

#define FFL__LEAST_SPARE_ENTRIES 16384
#define FFL__ENTRIES_AN_UPLOAD 4096

typedef struct ffl__kept_brick {
    uint64_t stamp; /* of all that its cards were made from */
    uint32_t first, entry_count, card_count;
    uint32_t fire_count : 31, any_outlined : 1;
} ffl__kept_brick;

void ffl__far_cards_create(const ffl__gl *gl, ffl__far_cards *far_cards)
{
    gl->CreateBuffers(1, &far_cards->buffer);
    gl->CreateBuffers(1, &far_cards->command_buffer);
}

void ffl__far_cards_destroy(const ffl_hooks *hooks, const ffl__gl *gl, ffl__far_cards *far_cards)
{
    gl->DeleteBuffers(1, &far_cards->buffer);
    gl->DeleteBuffers(1, &far_cards->command_buffer);
    ffl__release(hooks, far_cards->kept.items);
    ffl__release(hooks, far_cards->waiting.items);
    ffl__release(hooks, far_cards->commands.items);
    ffl__entries_release(hooks, &far_cards->scratch);
}

static uint64_t ffl__stamp_add(uint64_t stamp, uint64_t word)
{
    stamp = (stamp ^ word) * 0x9E3779B97F4A7C15ULL;
    return stamp ^ stamp >> 29;
}

/* A brick is sorted from the eye snapped to a grid, so its cards depend on where the eye is and never on
   where it was. The grid is an eighth of the gap or less, and each brick's is shifted, so that they do not
   all change in one frame. */
static uint64_t ffl__snap_eye(const ffl__brick *brick, float gap, uint64_t stamp, ffl__entry_rules *rules)
{
    const double step = (double)ffl__unsortable(ffl__sortable(gap / 8) & 0x7F800000U); /* a power of two */
    const uint32_t shifts = ffl__hash_add(ffl__hash_add((uint32_t)brick->place[0], (uint32_t)brick->place[1]),
                                          (uint32_t)brick->place[2]);
    for (int axis = 0; axis < 3; axis++) {
        const double shift = (double)(shifts >> (8 * axis) & 255U) / 256;
        const double steps = floor(rules->eye[axis] / step + shift);
        rules->eye[axis] = (steps + 0.5 - shift) * step;
        stamp = ffl__stamp_add(stamp, (uint64_t)(int64_t)steps);
    }
    return ffl__stamp_add(stamp, ffl__sortable((float)step));
}

static void ffl__far_cards_send(const ffl__gl *gl, ffl__far_cards *far_cards)
{
    const size_t count = far_cards->waiting.count;
    if (count > 0 && far_cards->used <= far_cards->capacity)
        gl->NamedBufferSubData(far_cards->buffer, (ptrdiff_t)((far_cards->used - count) * sizeof(ffl__entry)),
                               (ptrdiff_t)(count * sizeof(ffl__entry)), far_cards->waiting.items);
    far_cards->waiting.count = 0;
}

static ffl_result ffl__keep_brick(const ffl__gl *gl, const ffl_world *world, const ffl__brick *brick,
                                  const ffl__entry_rules *rules, ffl__far_cards *far_cards,
                                  ffl__kept_brick *kept)
{
    ffl__entry_list *list = &far_cards->scratch;
    ffl__array *waiting = &far_cards->waiting;
    ffl__entries_begin(list);
    FFL__TRY(ffl__entries_add_brick(world, brick, rules, list));
    FFL__TRY(ffl__entries_finish(&world->hooks, far_cards->used, list));
    const size_t count = list->entries.count;
    if (waiting->count + count > FFL__ENTRIES_AN_UPLOAD)
        ffl__far_cards_send(gl, far_cards);
    FFL__TRY(ffl__array_reserve(&world->hooks, waiting, waiting->count + count, sizeof(ffl__entry)));
    if (count > 0)
        memcpy((ffl__entry *)waiting->items + waiting->count, list->entries.items,
               count * sizeof(ffl__entry));
    waiting->count += count;
    kept->first = far_cards->used;
    kept->entry_count = (uint32_t)count;
    kept->card_count = (uint32_t)list->ranked.count;
    kept->fire_count = list->fire_count & 0x7FFFFFFFU;
    kept->any_outlined = list->any_outlined ? 1U : 0U;
    far_cards->used += kept->entry_count;
    return FFL_OK;
}

/* Goes on past the buffer's end, without sending, to learn how much the view needs. */
static ffl_result ffl__far_cards_gather(const ffl__gl *gl, const ffl_world *world, const ffl__draw_list *list,
                                        ffl__far_cards *far_cards, uint32_t *needed)
{
    uint64_t shared =
        ffl__stamp_add(ffl__stamp_add(far_cards->era, world->card_revision << 32), list->rules.layer);
    shared = ffl__stamp_add(shared, (uint64_t)ffl__sortable(list->rules.outline_within) << 32 |
                                        ffl__sortable(list->rules.impostor_beyond));
    *needed = far_cards->fire_count = far_cards->card_count = 0;
    for (size_t i = 0; i < list->far_bricks.count; i++) {
        const ffl__ranked ranked = ((const ffl__ranked *)list->far_bricks.items)[i];
        const ffl__brick *brick = ffl__brick_at(world, ranked.index);
        const float gap = sqrtf(ffl__unsortable(~ranked.order));
        ffl__entry_rules rules = list->rules;
        rules.camera = NULL;
        rules.always_posed = gap > FFL__ENTRY_REACH / 2;
        const uint64_t stamp = ffl__snap_eye(
            brick, gap, ffl__stamp_add(shared, 2 * brick->revision + rules.always_posed), &rules);
        ffl__kept_brick *kept = (ffl__kept_brick *)far_cards->kept.items + ranked.index;
        if (kept->stamp != stamp) {
            FFL__TRY(ffl__keep_brick(gl, world, brick, &rules, far_cards, kept));
            kept->stamp = stamp;
        }
        const ffl__draw_command command = {ffl__card_vertices(kept->any_outlined), kept->card_count, 0,
                                           kept->first};
        ((ffl__draw_command *)far_cards->commands.items)[i] = command;
        *needed += kept->entry_count;
        far_cards->fire_count += kept->fire_count;
        far_cards->card_count += kept->card_count;
    }
    return FFL_OK;
}

ffl_result ffl__far_cards_update(const ffl__gl *gl, const ffl_world *world, const ffl__draw_list *list,
                                 ffl__far_cards *far_cards)
{
    far_cards->commands.count = far_cards->fire_count = far_cards->card_count = 0;
    if (list->far_bricks.count == 0)
        return FFL_OK;
    FFL__TRY(ffl__array_reserve(&world->hooks, &far_cards->kept, ffl__pool_end(&world->bricks),
                                sizeof(ffl__kept_brick)));
    far_cards->kept.count = ffl__pool_end(&world->bricks);
    FFL__TRY(ffl__array_reserve(&world->hooks, &far_cards->commands, list->far_bricks.count,
                                sizeof(ffl__draw_command)));
    uint32_t needed = 0;
    ffl_result result = ffl__far_cards_gather(gl, world, list, far_cards, &needed);
    if (far_cards->used > far_cards->capacity) {
        const uint32_t roomy = needed + needed / 3 + FFL__LEAST_SPARE_ENTRIES;
        far_cards->capacity = roomy > far_cards->capacity ? roomy : far_cards->capacity;
        far_cards->used = 0;
        far_cards->waiting.count = 0;
        far_cards->era++;
        gl->NamedBufferData(far_cards->buffer, (ptrdiff_t)(far_cards->capacity * sizeof(ffl__entry)), NULL,
                            FFL__GL_DYNAMIC_DRAW);
        if (result == FFL_OK)
            result = ffl__far_cards_gather(gl, world, list, far_cards, &needed);
    }
    ffl__far_cards_send(gl, far_cards);
    FFL__TRY(result);
    far_cards->commands.count = list->far_bricks.count;
    ffl__gl_stream(gl, far_cards->command_buffer, &far_cards->commands, sizeof(ffl__draw_command));
    return FFL_OK;
}
