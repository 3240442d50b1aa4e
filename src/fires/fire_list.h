/* A list of descriptions of fires, which belongs to no world. */
#ifndef FFL_FIRES_FIRE_LIST_H
#define FFL_FIRES_FIRE_LIST_H

#include "core/hooks.h"
#include "fires/chunk_api.h"
#include "fires/face.h"

struct ffl_fire_list {
    ffl_hooks hooks;
    ffl__array fires; /* of the entries that fire_list.c keeps */
    ffl__array faces; /* of the fires that bring their own, end to end */
};

/* Its transform points into the list. */
FFL__PRIVATE ffl_fire_desc ffl__fire_list_at(const ffl_fire_list *list, size_t index);
/* False if the fire brings no faces of its own. They point into the list. */
FFL__PRIVATE bool ffl__fire_list_faces(const ffl_fire_list *list, size_t index, ffl__face_run *out);

#endif
