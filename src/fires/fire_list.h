/* A list of descriptions of fires, which belongs to no world. */
#ifndef FFL_FIRES_FIRE_LIST_H
#define FFL_FIRES_FIRE_LIST_H

#include "core/hooks.h"
#include "fires/chunk_api.h"

struct ffl_fire_list {
    ffl_hooks hooks;
    ffl__array fires; /* of the entries that fire_list.c keeps */
};

/* Its transform points into the list. */
FFL__PRIVATE ffl_fire_desc ffl__fire_list_at(const ffl_fire_list *list, size_t index);

#endif
