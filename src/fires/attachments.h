#ifndef FFL_FIRES_ATTACHMENTS_H
#define FFL_FIRES_ATTACHMENTS_H

#include "fires/world_api.h"

/* The modules that build on placed fires. The world knows them only by these hooks. */
enum {
    FFL__MODULE_LIVING,
    FFL__MODULE_MANE,
    FFL__MODULE_COUNT
};

/* A module fills this in at its first use. Any hook may be NULL; the two about a fire are called only
   for one that has the module's attachment. */
typedef struct ffl__module {
    void *state;
    /* After the host has moved or updated it. */
    void (*fire_changed)(ffl_world *world, uint32_t fire, uint32_t attachment);
    /* Just before it goes. Not called when the whole world does. */
    void (*fire_ending)(ffl_world *world, uint32_t fire, uint32_t attachment);
    void (*destroy)(ffl_world *world, void *state);
} ffl__module;

#endif
