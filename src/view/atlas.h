/* Every sheet in one image, so that one draw can mix them in any order. A sheet is
   uploaded once: when the atlas has to be packed again, those in it are moved on the GPU. */
#ifndef FFL_VIEW_ATLAS_H
#define FFL_VIEW_ATLAS_H

#include "fires/world.h"
#include "view/command_list.h"
#include "view/programs.h"

typedef struct ffl__atlas_place {
    uint64_t revision; /* its art's, when it was last uploaded or reported as lost */
    ffl_rect rect;     /* empty = it has no place */
    int32_t levels;
} ffl__atlas_place;

/* Sheets stand side by side on shelves, and only the last shelf has room. */
typedef struct ffl__shelves {
    int32_t width, height, levels;
    int32_t x, top, bottom;
} ffl__shelves;

typedef struct ffl__atlas {
    uint32_t image;
    ffl__shelves shelves;
    ffl__array places; /* of ffl__atlas_place, by art */
    bool has_holes;
} ffl__atlas;

/* A sheet that finds no room gets one warning, and no place. */
FFL__PRIVATE ffl_result ffl__atlas_update(const ffl_world *world, const ffl__setup *setup,
                                          ffl__commands *commands, ffl__atlas *atlas);

static inline ffl__atlas_place *ffl__atlas_place_at(const ffl__atlas *atlas, uint32_t art)
{
    return (ffl__atlas_place *)atlas->places.items + art;
}

#endif
