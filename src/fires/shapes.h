/* The built-in shapes, as faces. */
#ifndef FFL_FIRES_SHAPES_H
#define FFL_FIRES_SHAPES_H

#include "fires/face.h"
#include "fires/fires_api.h"

#define FFL__MAX_SHAPE_FACES 32 /* a leveled plant: two quads, each 16 frames high */

/* All that decides a fire's faces, with defaults filled in and unread fields zero. It has no padding,
   so keys are hashed and compared as bytes. */
typedef struct ffl__shape_key {
    uint32_t type;
    uint32_t material;          /* index */
    uint32_t mesh;              /* index, or FFL__NONE */
    uint32_t geometry;          /* index, or FFL__NONE */
    uint32_t variant;           /* firelike: neighbours; plantlike: paramtype2; sprite: sides; cube: faces */
    uint32_t param2;            /* plantlike; torchlike and signlike: the wall */
    uint32_t facedir;           /* cube, nodebox */
    uint32_t block_position[3]; /* in the map block; seeds a plant's random shifts */
    uint32_t sheltered, joins;
    uint16_t repeats, one_sided; /* the tile's tileable_vertical and backface_culling */
    float width, height;         /* both are visual_scale for a node */
} ffl__shape_key;

/* Checks the shape and fills all of the key but its material, mesh and geometry. */
FFL__PRIVATE ffl_result ffl__shape_key_make(const ffl_hooks *hooks, const ffl_shape *shape,
                                            const double position[3], ffl__shape_key *key);

/* The faces of any shape but a mesh or a node box; a cube's are not turned yet. Returns their number. */
FFL__PRIVATE size_t ffl__shape_faces(const ffl__shape_key *key, ffl__face faces[FFL__MAX_SHAPE_FACES]);

#endif
