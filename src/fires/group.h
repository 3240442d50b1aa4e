/* Groups: fires that end together. Each of the host's chunks is one too. */
#ifndef FFL_FIRES_GROUP_H
#define FFL_FIRES_GROUP_H

#include "fires/world.h"

FFL__PRIVATE ffl_result ffl__group_add(ffl_world *world, uint32_t *index);
FFL__PRIVATE ffl_result ffl__group_of_handle(const ffl_world *world, ffl_group group, uint32_t *index);
/* The same, but a zeroed handle gives FFL__NONE and no error. */
FFL__PRIVATE ffl_result ffl__group_find(const ffl_world *world, ffl_group group, uint32_t *index);
FFL__PRIVATE void ffl__group_set_hidden(ffl_world *world, uint32_t index, bool hidden);
/* The group may be FFL__NONE. The fire is in its brick already, and is hidden if the group is. */
FFL__PRIVATE void ffl__group_join(ffl_world *world, uint32_t group, uint32_t fire);
FFL__PRIVATE void ffl__group_leave(ffl_world *world, uint32_t fire);

#endif
