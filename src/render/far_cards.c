#include "render/far_cards.h"

#include "core/hash.h"

#define FFL__LEAST_SPARE_ENTRIES 16384
#define FFL__ENTRIES_AN_UPLOAD 4096

typedef struct ffl__kept_brick {
    uint64_t stamp; /* of all that its cards were made from */
    uint32_t first, entry_count, card_count;
    uint32_t fire_count;
    uint8_t impostor_slots;
    bool any_outlined;
} ffl__kept_brick;

void ffl__far_cards_create(const ffl__gl *gl, ffl__far_cards *far_cards)
{
    gl->CreateBuffers(1, &far_cards->buffer);
    gl->CreateBuffers(1, &far_cards->command_buffer);
    gl->CreateBuffers(1, &far_cards->index_buffer);
    gl->CreateVertexArrays(1, &far_cards->vertex_array);
    gl->VertexArrayElementBuffer(far_cards->vertex_array, far_cards->index_buffer);
}

void ffl__far_cards_destroy(const ffl_hooks *hooks, const ffl__gl *gl, ffl__far_cards *far_cards)
{
    gl->DeleteBuffers(1, &far_cards->buffer);
    gl->DeleteBuffers(1, &far_cards->command_buffer);
    gl->DeleteBuffers(1, &far_cards->index_buffer);
    gl->DeleteVertexArrays(1, &far_cards->vertex_array);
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
   where it was. The grid is a quarter of the gap or less, and each brick's is shifted, so that they do not
   all change in one frame. */
static uint64_t ffl__snap_eye(const ffl__brick *brick, float gap, uint64_t stamp, ffl__entry_rules *rules)
{
    const double step = (double)ffl__unsortable(ffl__sortable(gap / 4) & 0x7F800000U); /* a power of two */
    const double per_step = 1 / step;
    const uint32_t shifts = ffl__hash_add((uint32_t)brick->place[0] + 977U * (uint32_t)brick->place[1],
                                          (uint32_t)brick->place[2]);
    for (int axis = 0; axis < 3; axis++) {
        const double shift = (double)(shifts >> (8 * axis) & 255U) / 256;
        const int64_t steps = ffl__floor_to_int(rules->eye[axis] * per_step + shift);
        rules->eye[axis] = ((double)steps + 0.5 - shift) * step;
        stamp = ffl__stamp_add(stamp, (uint64_t)steps);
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
    far_cards->most_cards =
        kept->card_count > far_cards->most_cards ? kept->card_count : far_cards->most_cards;
    kept->fire_count = list->fire_count;
    kept->impostor_slots = (uint8_t)list->impostor_slots;
    kept->any_outlined = list->any_outlined;
    far_cards->used += kept->entry_count;
    return FFL_OK;
}

/* With `needed`, it goes on past the buffer's end, without sending, to learn how much the view needs. */
static ffl_result ffl__far_cards_gather(const ffl__gl *gl, const ffl_world *world, const ffl__draw_list *list,
                                        ffl__far_cards *far_cards, uint32_t *needed)
{
    uint64_t shared = ffl__stamp_add(ffl__stamp_add(far_cards->era, world->card_revision << 32),
                                     list->rules.layer + (list->rules.exact_order ? 256U : 0));
    shared = ffl__stamp_add(shared, (uint64_t)ffl__sortable(list->rules.outline_within) << 32 |
                                        ffl__sortable(list->rules.impostor_beyond));
    far_cards->fire_count = far_cards->card_count = 0;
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
        if (needed)
            *needed += kept->entry_count;
        else if (far_cards->used > far_cards->capacity)
            break;
        far_cards->fire_count += kept->fire_count;
        far_cards->impostor_slots |= kept->impostor_slots;
        far_cards->card_count += kept->card_count;
    }
    return FFL_OK;
}

static ffl_result ffl__far_cards_index(const ffl_hooks *hooks, const ffl__gl *gl, uint32_t cards,
                                       ffl__far_cards *far_cards)
{
    static const uint32_t two_triangles[6] = {0, 1, 2, 2, 1, 3};
    if (cards <= far_cards->indexed_cards)
        return FFL_OK;
    cards = 2 * cards;
    const size_t count = (size_t)cards * 6 * FFL__OUTLINE_ROWS;
    uint32_t *indices = (uint32_t *)ffl__allocate(hooks, count, sizeof *indices);
    if (!indices)
        return FFL_ERROR_OUT_OF_MEMORY;
    uint32_t *next = indices;
    for (int in_rows = 0; in_rows < 2; in_rows++)
        for (uint32_t card = 0; card < cards; card++)
            for (uint32_t i = 0; i < 6 * (in_rows ? FFL__OUTLINE_ROWS - 1 : 1U); i++)
                *next++ = card * FFL__VERTICES_AN_ENTRY + i / 6 * 2 + two_triangles[i % 6];
    gl->NamedBufferData(far_cards->index_buffer, (ptrdiff_t)(count * sizeof *indices), indices,
                        FFL__GL_STATIC_DRAW);
    ffl__release(hooks, indices);
    far_cards->indexed_cards = cards;
    return FFL_OK;
}

static void ffl__far_cards_command(const ffl__gl *gl, const ffl__draw_list *list, ffl__far_cards *far_cards)
{
    for (size_t i = 0; i < list->far_bricks.count; i++) {
        const ffl__kept_brick *kept = (const ffl__kept_brick *)far_cards->kept.items +
                                      ((const ffl__ranked *)list->far_bricks.items)[i].index;
        const ffl__draw_command command = {
            6 * kept->card_count * (kept->any_outlined ? FFL__OUTLINE_ROWS - 1 : 1U), 1,
            kept->any_outlined ? 6 * far_cards->indexed_cards : 0, kept->first * FFL__VERTICES_AN_ENTRY, 0};
        ((ffl__draw_command *)far_cards->commands.items)[i] = command;
    }
    far_cards->commands.count = list->far_bricks.count;
    ffl__gl_stream(gl, far_cards->command_buffer, &far_cards->commands, sizeof(ffl__draw_command));
}

ffl_result ffl__far_cards_update(const ffl__gl *gl, const ffl_world *world, const ffl__draw_list *list,
                                 ffl__far_cards *far_cards)
{
    far_cards->commands.count = 0;
    far_cards->fire_count = far_cards->card_count = 0;
    far_cards->impostor_slots = list->near_cards.impostor_slots;
    if (list->far_bricks.count == 0)
        return FFL_OK;
    FFL__TRY(ffl__array_reserve(&world->hooks, &far_cards->kept, ffl__pool_end(&world->bricks),
                                sizeof(ffl__kept_brick)));
    far_cards->kept.count = ffl__pool_end(&world->bricks);
    FFL__TRY(ffl__array_reserve(&world->hooks, &far_cards->commands, list->far_bricks.count,
                                sizeof(ffl__draw_command)));
    ffl_result result = ffl__far_cards_gather(gl, world, list, far_cards, NULL);
    while (far_cards->used > far_cards->capacity) {
        far_cards->capacity =
            far_cards->wanted > far_cards->capacity ? far_cards->wanted : far_cards->capacity;
        far_cards->used = 0;
        far_cards->waiting.count = 0;
        far_cards->era++;
        ffl__gl_buffer_renew(gl, far_cards->buffer, far_cards->capacity * sizeof(ffl__entry), NULL,
                             FFL__GL_DYNAMIC_DRAW);
        uint32_t needed = 0;
        if (result == FFL_OK)
            result = ffl__far_cards_gather(gl, world, list, far_cards, &needed);
        far_cards->wanted = 2 * needed + FFL__LEAST_SPARE_ENTRIES;
    }
    ffl__far_cards_send(gl, far_cards);
    FFL__TRY(result);
    FFL__TRY(ffl__far_cards_index(&world->hooks, gl, far_cards->most_cards, far_cards));
    ffl__far_cards_command(gl, list, far_cards);
    return FFL_OK;
}
