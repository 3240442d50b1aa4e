/* Gathers, sorts and draws sprites of any kind. */
#include "view/sprites.h"

static size_t ffl__sprite_size(int kind)
{
    static const size_t sizes[FFL__SPRITE_KINDS] = {sizeof(ffl__scorch_sprite), sizeof(ffl__billow),
                                                    sizeof(ffl__tongue_sprite), sizeof(ffl__tongue_sprite)};
    return sizes[kind];
}

void ffl__sprites_begin(ffl__sprites *sprites)
{
    for (int kind = 0; kind < FFL__SPRITE_KINDS; kind++)
        sprites->items[kind].count = sprites->ranked[kind].count = 0;
}

void ffl__sprite_push(const ffl__frame *frame, int kind, const void *sprite, float depth,
                      ffl__sprites *sprites)
{
    const ffl_hooks *hooks = &frame->world->hooks;
    const ffl__ranked ranked = {~ffl__sortable(depth) & 0xFFFFFF00U, (uint32_t)sprites->items[kind].count};
    if (ffl__commands_note(frame->commands,
                           ffl__array_push(hooks, &sprites->items[kind], sprite, ffl__sprite_size(kind))))
        (void)ffl__commands_note(frame->commands,
                                 ffl__array_push(hooks, &sprites->ranked[kind], &ranked, sizeof ranked));
}

void ffl__sprite_add(const ffl__frame *frame, int kind, const void *sprite, ffl__bounds bounds,
                     ffl__sprites *sprites)
{
    if (ffl__camera_sees(&frame->camera, bounds))
        ffl__sprite_push(frame, kind, sprite, ffl__camera_depth(&frame->camera, bounds.centre), sprites);
}

void ffl__tongue_add(const ffl__frame *frame, const ffl__tongue_sprite *tongue, ffl__sprites *sprites)
{
    /* About its root, which it is ordered by: its tip moves too much for a steady order. */
    const float reach = tongue->radius + tongue->height;
    const ffl__bounds bounds = {tongue->root,
                                {reach + fabsf(tongue->bend[0]), reach, reach + fabsf(tongue->bend[1])}};
    ffl__sprite_add(frame, FFL__TONGUE_SPRITES, tongue, bounds, sprites);
}

ffl_result ffl__sprites_finish(const ffl__frame *frame, ffl__sprites *sprites)
{
    ffl__commands *commands = frame->commands;
    FFL__TRY(commands->result);
    sprites->first_rows[FFL__SCORCH_SPRITES] =
        ffl__add_frame_rows(commands, sprites->items[FFL__SCORCH_SPRITES].items,
                            ffl__sprite_count(sprites, FFL__SCORCH_SPRITES) * sizeof(ffl__scorch_sprite));
    for (int kind = FFL__BILLOW_SPRITES; kind < FFL__SPRITE_KINDS; kind++) {
        const size_t size = ffl__sprite_size(kind), count = sprites->ranked[kind].count;
        FFL__TRY(ffl__sort_ranked(&frame->world->hooks, &sprites->ranked[kind]));
        const ffl__ranked *ranked = (const ffl__ranked *)sprites->ranked[kind].items;
        ffl__staged where;
        char *rows = (char *)ffl__rows_extend(commands, &commands->frame_rows,
                                              count * size / sizeof(ffl__row), &where);
        for (size_t i = 0; rows && i < count; i++)
            memcpy(rows + i * size, (const char *)sprites->items[kind].items + ranked[i].index * size, size);
        sprites->first_rows[kind] = (int32_t)where.first;
    }
    frame->stats->charred_blocks = ffl__sprite_count(sprites, FFL__SCORCH_SPRITES);
    frame->stats->billows = ffl__sprite_count(sprites, FFL__BILLOW_SPRITES);
    frame->stats->tongues =
        ffl__sprite_count(sprites, FFL__TONGUE_SPRITES) + ffl__sprite_count(sprites, FFL__SCREEN_SPRITES);
    return commands->result;
}

void ffl__draw_sprites(const ffl__frame *frame, const ffl__sprites *sprites, int kind, ffl__draw_call call,
                       uint32_t first, uint32_t end)
{
    static const int programs[FFL__SPRITE_KINDS] = {FFL__PROGRAM_SCORCH, FFL__PROGRAM_BILLOW,
                                                    FFL__PROGRAM_TONGUE, FFL__PROGRAM_TONGUE};
    static const int32_t vertices[FFL__SPRITE_KINDS] = {12, 8, 10, 10};
    call.draw.program = programs[kind];
    call.draw.vertices = vertices[kind];
    call.draw.instances = (int32_t)(end - first);
    call.draw.integers[0] =
        sprites->first_rows[kind] + (int32_t)(first * ffl__sprite_size(kind) / sizeof(ffl__row));
    if (kind == FFL__SCORCH_SPRITES) { /* three faces, which lie on the host's */
        call.draw.primitive = FFL__QUADS;
        ffl__frame_bias(frame, 1, 8, &call);
    }
    ffl__commands_label(frame->commands, "blaze",
                        kind >= FFL__TONGUE_SPRITES ? FFL__FLAMES_TIMER : FFL__EFFECTS_TIMER);
    ffl__frame_draw(frame, &call);
}

void ffl__sprites_release(const ffl_hooks *hooks, ffl__sprites *sprites)
{
    for (int kind = 0; kind < FFL__SPRITE_KINDS; kind++) {
        ffl__array_release(hooks, &sprites->items[kind]);
        ffl__array_release(hooks, &sprites->ranked[kind]);
    }
}
