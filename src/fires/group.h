#ifndef FFL_FIRES_GROUP_H
#define FFL_FIRES_GROUP_H

#include "fires/world.h"

FFL__PRIVATE void ffl__group_join(ffl_world *world, uint32_t group, uint32_t fire);
FFL__PRIVATE void ffl__group_leave(ffl_world *world, uint32_t fire);
/* Brings the box around a group's fires up to date. */
FFL__PRIVATE void ffl__group_measure(const ffl_world *world, ffl__group *group);

#endif
