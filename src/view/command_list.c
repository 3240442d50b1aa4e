/* Grows a list's arrays, and keeps its images. */
#include "view/command_list.h"

#include <string.h>

#define FFL__SCRATCH_IDLE_LISTS 2000
#define FFL__LARGE_STAGING 16384 /* rows */

void ffl__commands_begin(ffl__commands *commands)
{
    /* One large upload should not hold its memory for good. */
    ffl__array *staged = &commands->staged;
    if (staged->capacity > FFL__LARGE_STAGING && staged->count < staged->capacity / 8) {
        ffl__release(commands->hooks, staged->items);
        staged->items = NULL;
        staged->capacity = 0;
    }
    commands->list.count = commands->frame_rows.count = staged->count = 0;
    commands->shared_image = FFL__NO_IMAGE;
    commands->result = FFL_OK;
    commands->list_number++;
    for (uint32_t i = 0; i < commands->images.count; i++) {
        ffl__image *image = ffl__image_at(commands, i);
        if (image->last_list && image->last_list < commands->list_number)
            memset(image, 0, sizeof *image);
    }
}

void ffl__commands_release(ffl__commands *commands)
{
    ffl__release(commands->hooks, commands->images.items);
    ffl__release(commands->hooks, commands->list.items);
    ffl__release(commands->hooks, commands->frame_rows.items);
    ffl__release(commands->hooks, commands->staged.items);
}

static void *ffl__extend(ffl__commands *commands, ffl__array *array, size_t count, size_t item_size)
{
    if (count == 0 || !ffl__commands_note(commands, ffl__array_reserve(commands->hooks, array,
                                                                       array->count + count, item_size)))
        return NULL;
    array->count += count;
    return memset((char *)array->items + (array->count - count) * item_size, 0, count * item_size);
}

void *ffl__rows_extend(ffl__commands *commands, ffl__array *rows, size_t count, ffl__staged *where)
{
    where->first = (uint32_t)rows->count;
    where->count = (uint32_t)count;
    return ffl__extend(commands, rows, count, sizeof(ffl__row));
}

static ffl__staged ffl__rows_copy(ffl__commands *commands, ffl__array *to, const void *rows, size_t bytes)
{
    ffl__staged where;
    void *room = ffl__rows_extend(commands, to, bytes / sizeof(ffl__row), &where);
    if (room)
        memcpy(room, rows, bytes);
    return where;
}

int32_t ffl__add_frame_rows(ffl__commands *commands, const void *rows, size_t bytes)
{
    return (int32_t)ffl__rows_copy(commands, &commands->frame_rows, rows, bytes).first;
}

ffl__staged ffl__stage(ffl__commands *commands, const void *rows, size_t bytes)
{
    return ffl__rows_copy(commands, &commands->staged, rows, bytes);
}

uint32_t ffl__image_add(ffl__commands *commands, ffl__image image)
{
    uint32_t index = FFL__FIRST_OWN_IMAGE;
    while (index < commands->images.count && ffl__image_at(commands, index)->serial)
        index++;
    if (index >= commands->images.count &&
        !ffl__extend(commands, &commands->images, index + 1 - commands->images.count, sizeof image))
        return FFL__NO_IMAGE;
    image.serial = ++commands->image_serial;
    *ffl__image_at(commands, index) = image;
    return index;
}

void ffl__image_drop(ffl__commands *commands, uint32_t *image)
{
    if (*image != FFL__NO_IMAGE)
        ffl__image_at(commands, *image)->last_list = commands->list_number;
    *image = FFL__NO_IMAGE;
}

uint32_t ffl__scratch_image(ffl__commands *commands, ffl__image wanted)
{
    wanted.last_list = commands->list_number + FFL__SCRATCH_IDLE_LISTS;
    for (uint32_t i = 0; i < commands->images.count; i++) {
        ffl__image *image = ffl__image_at(commands, i);
        if (image->role != wanted.role || image->format != wanted.format || image->samples != wanted.samples)
            continue;
        const bool fits = image->width == wanted.width && image->height == wanted.height;
        wanted.serial = fits ? image->serial : ++commands->image_serial;
        *image = wanted;
        return i;
    }
    return ffl__image_add(commands, wanted);
}

/* NULL on failure. */
static ffl__command *ffl__add_command(ffl__commands *commands, ffl__command_type type,
                                      const ffl__pipeline *pipeline)
{
    ffl__command *command = (ffl__command *)ffl__extend(commands, &commands->list, 1, sizeof *command);
    if (!command)
        return NULL;
    command->type = type;
    command->label = commands->label;
    command->timer = commands->timer;
    if (pipeline)
        command->pipeline = *pipeline;
    return command;
}

static void ffl__add_rows(ffl__commands *commands, ffl__upload_rows upload)
{
    ffl__command *command = ffl__add_command(commands, FFL__UPLOAD_ROWS, NULL);
    if (command)
        command->as.rows = upload;
}

void ffl__add_new_table(ffl__commands *commands, uint32_t table, uint32_t size, ffl__staged rows)
{
    const ffl__upload_rows upload = {table, true, size, 0, rows};
    ffl__add_rows(commands, upload);
}

void ffl__add_row_upload(ffl__commands *commands, uint32_t table, uint32_t first, ffl__staged rows)
{
    const ffl__upload_rows upload = {table, false, 0, first, rows};
    if (rows.count > 0)
        ffl__add_rows(commands, upload);
}

void ffl__add_texels(ffl__commands *commands, ffl__command_type type, const ffl__texels *texels)
{
    ffl__command *command = ffl__add_command(commands, type, NULL);
    if (command)
        command->as.texels = *texels;
}

void ffl__add_copy(ffl__commands *commands, const ffl__pipeline *pipeline, const ffl__copy *copy)
{
    ffl__command *command = ffl__add_command(commands, FFL__COPY, pipeline);
    if (command)
        command->as.copy = *copy;
}

void ffl__add_clear(ffl__commands *commands, const ffl__pipeline *pipeline, float depth)
{
    ffl__command *command = ffl__add_command(commands, FFL__CLEAR, pipeline);
    if (command)
        command->as.clear_depth = depth;
}

void ffl__add_draw(ffl__commands *commands, const ffl__pipeline *pipeline, const ffl__draw *draw)
{
    ffl__command *command = ffl__add_command(commands, FFL__DRAW, pipeline);
    if (command)
        command->as.draw = *draw;
}
