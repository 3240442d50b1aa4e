#ifndef FFL_MANE_SIGHTING_H
#define FFL_MANE_SIGHTING_H

#include "fires/camera.h"
#include "mane/manes.h"

/* What the manes need of a view. */
typedef struct ffl__mane_view {
    ffl__camera camera;
    bool mirrored;       /* left and right are swapped, as in a left-handed world */
    bool upside_down;    /* the projection turns the picture over */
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

/* One mane as one view sees it. */
typedef struct ffl__sighting {
    ffl__mane_instance instance;
    uint32_t mane;
    uint32_t layer; /* manes of one layer are apart on the screen */
    float distance;
} ffl__sighting;

FFL__PRIVATE ffl__mane_view ffl__mane_view_make(const ffl__camera *camera, int width, int height);
/* The same view as a flat sheet just in front of the eye. */
FFL__PRIVATE ffl__mane_view ffl__mane_view_of_screen(const ffl__mane_view *view);

/* The most rows, of four floats each, that a sighting of this mane adds. */
FFL__PRIVATE size_t ffl__mane_rows(const ffl__mane *mane);
/* False if it is out of view. Adds its strips or joints to `rows`, which has room. */
FFL__PRIVATE bool ffl__mane_sight(const ffl_world *world, uint32_t mane, const ffl__mane_view *view,
                                  ffl__array *rows, ffl__sighting *out);
/* As its bearer sees it, in ffl__mane_view_of_screen. */
FFL__PRIVATE bool ffl__mane_sight_from_within(const ffl_world *world, uint32_t mane,
                                              const ffl__mane_view *screen, ffl__array *rows,
                                              ffl__sighting *out);

#endif
