/* Looks: the flames of block types, ready to place. */
#ifndef FFL_GAME_LOOKS_H
#define FFL_GAME_LOOKS_H

#include "core/hooks.h"
#include "game/block_type_api.h"

#define FFL__LOOK_TILES 3 /* on the floor, a ceiling and a wall */

/* The first in every game's list. Those of its block types follow. */
enum {
    FFL__LOOK_NONE,
    FFL__LOOK_LOOSE_FIRE,
    FFL__LOOK_COALS,
    FFL__BUILT_IN_LOOKS
};

typedef struct ffl__look {
    ffl_flame_type flame;
    bool permanent;
    bool has_nature; /* without one, art is placed as a plain fire, which costs far less */
    ffl_nature nature;
    ffl_shape shape;
    float *boxes; /* the shape's */
    float foot[3];
    ffl_material materials[FFL__LOOK_TILES]; /* zeroed = procedural */
    ffl_tile_parts parts[FFL__LOOK_TILES];
} ffl__look;

/* Into a zeroed look, which is to be released even after a failure. `fire_art` is for a fire with no tile. */
FFL__PRIVATE ffl_result ffl__look_make(ffl_world *world, const ffl_block_type *type, ffl_material fire_art,
                                       ffl__look *look);
FFL__PRIVATE ffl__look ffl__look_of_coals(void);
/* Its materials and mesh go with the world. */
FFL__PRIVATE void ffl__look_release(const ffl_hooks *hooks, ffl__look *look);

/* A look's fire about its block's centre, with no position. The desc may point to the transform. */
typedef struct ffl__posed_look {
    ffl_fire_desc desc;
    float transform[16];
} ffl__posed_look;

FFL__PRIVATE void ffl__look_pose(const ffl__look *look, uint8_t param2, ffl__posed_look *out);
/* Carries it by a matrix, as a hand does. */
FFL__PRIVATE void ffl__pose_carry(ffl__posed_look *posed, const float matrix[16]);
/* The nature may be NULL for art. With `kindles` the flame catches, and otherwise it is burning already. */
FFL__PRIVATE ffl_result ffl__flame_place(ffl_world *world, const ffl_fire_desc *desc,
                                         const ffl_nature *nature, bool kindles, ffl_fire *out);

#endif
