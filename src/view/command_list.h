/* Adds to a list of commands. None of these returns an error: see ffl__commands.result. */
#ifndef FFL_VIEW_COMMAND_LIST_H
#define FFL_VIEW_COMMAND_LIST_H

#include "view/commands.h"

/* Empties the list, and frees the images whose time is up. */
FFL__PRIVATE void ffl__commands_begin(ffl__commands *commands);
FFL__PRIVATE void ffl__commands_release(ffl__commands *commands);

/* Keeps the first failure. True if there has been none. */
static inline bool ffl__commands_note(ffl__commands *commands, ffl_result result)
{
    if (commands->result == FFL_OK)
        commands->result = result;
    return commands->result == FFL_OK;
}

/* For the commands that follow. */
static inline void ffl__commands_label(ffl__commands *commands, const char *label, int timer)
{
    commands->label = label;
    commands->timer = timer;
}

/* Zeroed rows at the end of frame_rows or of staged, good until it grows again; NULL on failure. */
FFL__PRIVATE void *ffl__rows_extend(ffl__commands *commands, ffl__array *rows, size_t count,
                                    ffl__staged *where);
/* These two copy whole rows. The first returns where in the frame's table they start. */
FFL__PRIVATE int32_t ffl__add_frame_rows(ffl__commands *commands, const void *rows, size_t bytes);
FFL__PRIVATE ffl__staged ffl__stage(ffl__commands *commands, const void *rows, size_t bytes);

FFL__PRIVATE uint32_t ffl__image_add(ffl__commands *commands, ffl__image image);
/* It lasts to the end of this list. *image may be FFL__NO_IMAGE, and is afterwards. */
FFL__PRIVATE void ffl__image_drop(ffl__commands *commands, uint32_t *image);
/* The same image each time for one role, format and count of samples, until it has long been idle. */
FFL__PRIVATE uint32_t ffl__scratch_image(ffl__commands *commands, ffl__image wanted);

/* Drops a table's rows, and makes room for `size`, of which the first are these. */
FFL__PRIVATE void ffl__add_new_table(ffl__commands *commands, uint32_t table, uint32_t size,
                                     ffl__staged rows);
FFL__PRIVATE void ffl__add_row_upload(ffl__commands *commands, uint32_t table, uint32_t first,
                                      ffl__staged rows);
/* An upload, a move or mipmaps. */
FFL__PRIVATE void ffl__add_texels(ffl__commands *commands, ffl__command_type type, const ffl__texels *texels);
FFL__PRIVATE void ffl__add_copy(ffl__commands *commands, const ffl__pipeline *pipeline,
                                const ffl__copy *copy);
FFL__PRIVATE void ffl__add_clear(ffl__commands *commands, const ffl__pipeline *pipeline, float depth);
FFL__PRIVATE void ffl__add_draw(ffl__commands *commands, const ffl__pipeline *pipeline,
                                const ffl__draw *draw);

static inline ffl__texels ffl__texels_at(uint32_t image, int32_t level, ffl_rect area)
{
    const ffl__texels texels = {image, level, area, NULL, {0, 0}, FFL__NO_IMAGE, 0, 0};
    return texels;
}

#endif
