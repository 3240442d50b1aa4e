/* ---- Light. Every fire gives it, on the clock that its flame is drawn by. No OpenGL. ---- */
#ifndef FFL_LIGHTS_API_H
#define FFL_LIGHTS_API_H

#include "fires/fires_api.h"

/* For players who are sensitive to flicker: from 0, the default, to 1, where light is steady and flames
   neither flicker nor puff. Art still plays its frames. */
FFL_API ffl_result ffl_world_set_calm(ffl_world *world, float calm);
/* By default no fire's light swings by over 10% more than three times a second, whatever its flame does.
   With `full`, it follows the flame at full depth, and a torch's then flashes. */
FFL_API ffl_result ffl_world_set_full_flicker(ffl_world *world, bool full);

/* One fire's light, for a host's light map or global illumination. */
typedef struct ffl_fire_light {
    double position[3]; /* the middle of the flame, as it leans */
    float color[3];     /* linear; the largest channel is 1 */
    float lumens;       /* at the time asked for */
    float mean_lumens;  /* without the flicker and the art's frames */
    float radius;       /* nodes: the size of the source */
    float range;        /* nodes: where its light may be cut off */
} ffl_fire_light;

/* Gives one fire's light at a time in seconds, on the clock of ffl_view. */
FFL_API ffl_result ffl_fire_get_light(const ffl_world *world, ffl_fire fire, double time,
                                      ffl_fire_light *out);

/* ---- The light pool: a fixed number of real lights over any number of fires ---- */

#define FFL_MAX_LIGHTS 256 /* a pool's size and reserve together */
#define FFL_MAX_VIEWERS 8

/* Shares a fixed number of lights among a world's fires. */
typedef struct ffl_light_pool ffl_light_pool;

/* How a pool chooses the fires that get a light. */
typedef enum FFL__32_BITS ffl_rank {
    FFL_RANK_LIGHT = 0, /* by the light that reaches the viewer: mean lumens / (distance^2 + radius^2) */
    FFL_RANK_DISTANCE = 1,
    FFL__WIDEN(ffl_rank)
} ffl_rank;

/* A pool's options. */
typedef struct ffl_light_pool_desc {
    int32_t size;    /* lights that fires hold; 0 = 16 */
    int32_t reserve; /* more, for those that fade out: as many hand-offs run at once; 0 = 2 */
    int32_t shadows; /* shadow maps that the host has, up to `size` */
    ffl_rank rank;   /* zeroed = by the light that reaches the viewer */
    float reach;     /* nodes; a fire farther from every viewer gets no light; 0 = 64 */
    /* A fire takes over a light or a shadow when it ranks this many times better; 0 = 1.15. */
    float hysteresis;
    float fade_seconds;   /* of a hand-off; 0 = 0.35 */
    float merge_distance; /* nodes; fires about this close share a light when there are too few; 0 = never */
} ffl_light_pool_desc;

/* Makes a pool. desc may be NULL. The world must outlive the pool. On failure *out is NULL. */
FFL_API ffl_result ffl_light_pool_create(ffl_world *world, const ffl_light_pool_desc *desc,
                                         ffl_light_pool **out);
/* Frees it, with its last lights. */
FFL_API void ffl_light_pool_destroy(ffl_light_pool *pool);
/* Replaces the pool's options. As a graphics setting should, it applies at the next update with no fade. */
FFL_API ffl_result ffl_light_pool_configure(ffl_light_pool *pool, const ffl_light_pool_desc *desc);

/* Laid out as the struct of ffl_light_glsl, under both std140 and std430: upload the array as it is. */
typedef struct ffl_light {
    float position[3];  /* nodes from the frame's origin */
    float range;        /* nodes; it gives nothing beyond */
    float color[3];     /* linear, times candela, with the flicker and the fade */
    float radius;       /* nodes: the size of the source */
    float shadow;       /* 0 to 1: how much of it a blocker takes away */
    int32_t shadow_map; /* from 0, and the same while the shadow lasts; -1 = none */
    float fade;         /* 0 to 1 */
    int32_t leaving;    /* 1 while it fades out, from the reserve */
    ffl_fire fire;      /* zeroed for merged fires */
    int32_t fire_count; /* how many fires it stands for */
    int32_t padding;    /* unused */
} ffl_light;

/* When and from where a pool's lights are seen. */
typedef struct ffl_light_frame {
    double time;           /* seconds, as in ffl_view. Fades run by its steps. */
    double origin[3];      /* the world position that the lights are measured from */
    const double *viewers; /* world x, y and z of each; they share the lights evenly */
    int32_t viewer_count;  /* 0 = one, at the origin */
    bool snap;             /* finish all fades now: after a cut, or while the clock stands still */
    bool steady;           /* mean light, with no flicker */
} ffl_light_frame;

/* A pool's lights for one frame. */
typedef struct ffl_lights {
    const ffl_light *items; /* good until the pool's next update or its end */
    int32_t count;          /* at most size + reserve */
    int32_t starved;        /* burning fires in reach that have no light */
} ffl_lights;

/* Once a frame, after the fires have moved. The first update snaps. The same calls give the same lights. */
FFL_API ffl_result ffl_light_pool_update(ffl_light_pool *pool, const ffl_light_frame *frame, ffl_lights *out);

/* GLSL 330 or later with no #version line, to paste ahead of a host's own code. It defines `struct
   ffl_light` and
       vec3 ffl_light_lux(ffl_light light, vec3 position, vec3 normal, float visibility)
   which is the light on a surface. `position` is from the frame's origin. `visibility` is what the light's
   shadow map says, from 0 to 1; pass 1 without one. Add the lights up, and pass the sum to
       vec3 ffl_light_exposure(vec3 lux, float daylight)
   for a linear colour below 1 to multiply the surface's own by. `daylight` is the host's other light there,
   from 0 to 1. */
FFL_API const char *ffl_light_glsl(void);

#endif
