/* One mane as one view sees it. */
#ifndef FFL_VIEW_MANE_INSTANCE_H
#define FFL_VIEW_MANE_INSTANCE_H

#include "fires/fire.h"
#include "mane/manes.h"
#include "view/frame.h"

/* Laid out as shaders/mane_instances.glsl reads it. */
typedef struct ffl__mane_instance {
    float screen[4], grid[4];
    float core[3], scroll;
    float tip[3], strength;
    ffl__vec3 centre;
    float drift;
    ffl__vec3 sway;
    uint32_t mirrored;
    int32_t first_rows[FFL_MANE_PARTS];
    float closeness; /* 0 where it is too small on the screen for its finer parts to show, up to 1 */
} ffl__mane_instance;

typedef struct ffl__seen_mane {
    ffl__mane_instance instance;
    uint32_t mane;
    uint32_t layer; /* manes of one layer are apart on the screen */
    float distance;
} ffl__seen_mane;

/* What its colours are multiplied by at present. */
FFL__PRIVATE float ffl__mane_gain(const ffl__frame *frame, const ffl__fire_state *fire);
/* Linear, with the fire's tint or colour. */
FFL__PRIVATE void ffl__mane_colors(const ffl_world *world, const ffl__mane *mane, const ffl__fire_state *fire,
                                   float tip[3], float core[3]);

/* The most rows, of four floats each, that one view of this mane adds. */
FFL__PRIVATE size_t ffl__mane_rows(const ffl__mane *mane);
/* False if it is out of view. Adds its joints to `rows`, which has room. */
FFL__PRIVATE bool ffl__mane_see(const ffl__frame *frame, uint32_t mane, ffl__array *rows,
                                ffl__seen_mane *out);

#endif
