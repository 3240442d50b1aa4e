/* One mane as one view sees it. */
#ifndef FFL_VIEW_MANE_INSTANCE_H
#define FFL_VIEW_MANE_INSTANCE_H

#include "mane/manes.h"
#include "view/frame.h"

/* What the manes need of a view. */
typedef struct ffl__mane_view {
    ffl__camera camera;
    float width, height; /* pixels */
    double time;
    float flicker; /* 0 to 1 */
} ffl__mane_view;

/* Laid out as shaders/mane_instances.glsl reads it. */
typedef struct ffl__mane_instance {
    float screen[4], grid[4];
    float core[3], scroll;
    float tip[3], strength;
    ffl__vec3 centre;
    float drift;
    ffl__vec3 half_size;
    float noise_scale;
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

FFL__PRIVATE ffl__mane_view ffl__mane_view_of(const ffl__frame *frame);
/* The same view as a flat sheet just in front of the eye. */
FFL__PRIVATE ffl__mane_view ffl__mane_view_of_screen(const ffl__mane_view *view);

/* The most rows, of four floats each, that one view of this mane adds. */
FFL__PRIVATE size_t ffl__mane_rows(const ffl__mane *mane);
/* False if it is out of view. Adds its strips or joints to `rows`, which has room. */
FFL__PRIVATE bool ffl__mane_see(const ffl_world *world, uint32_t mane, const ffl__mane_view *view,
                                ffl__array *rows, ffl__seen_mane *out);
/* As its bearer sees it, in ffl__mane_view_of_screen. */
FFL__PRIVATE bool ffl__mane_see_from_within(const ffl_world *world, uint32_t mane,
                                            const ffl__mane_view *screen, ffl__array *rows,
                                            ffl__seen_mane *out);

#endif
