/* ---- Drawing. Every call needs the renderer's OpenGL context to be current. ---- */
#ifndef FFL_RENDER_API_H
#define FFL_RENDER_API_H

#include "gl/gl_api.h"
#include "view/view_api.h"

/* Draws one world in one OpenGL context. */
typedef struct ffl_renderer ffl_renderer;

/* Replaces ffl_fog with the host's own. */
typedef struct ffl_custom_fog {
    /* GLSL for the fragment stage, with no #version line: 450 at level 4.5, 330 below it, and 300 es on
       ES. It may declare uniforms, blocks and samplers, and defines
           void ffl_fog(vec3 from_eye, out vec3 transmittance, out vec3 inscatter)
       where from_eye is in nodes along the world's axes, and a colour c is seen as
       c * transmittance + inscatter, all linear. */
    const char *glsl;
    /* Called with each program current, just before it draws: set your uniforms on it. Your textures
       and buffers stay bound, except on texture units 29 to 31 and storage bindings 3 to 6, or below 4.5 on
       units 25 to 31. The light pass of a game also takes unit 24. */
    void (*set_uniforms)(void *user, uint32_t program);
    void *user; /* passed to `set_uniforms` */
} ffl_custom_fog;

/* A renderer's options. */
typedef struct ffl_renderer_desc {
    ffl_get_proc_address get_proc_address; /* finds OpenGL's functions; required, unless a game has its own */
    ffl_custom_fog custom_fog;             /* zeroed = use ffl_view.fog */
    uint32_t parts_off;                    /* FFL_PART_ bits that it never draws, and so does not compile */
    bool surfaces;          /* the host will record its water and glass: see ffl_surface_glsl */
    ffl_gl_level max_level; /* 0 = the best that the context has */
} ffl_renderer_desc;

/* Compiles all the shaders that it will use. The world must outlive the renderer. On failure *out is NULL. */
FFL_API ffl_result ffl_renderer_create(ffl_world *world, const ffl_renderer_desc *desc, ffl_renderer **out);
/* Frees it, with its OpenGL objects. */
FFL_API void ffl_renderer_destroy(ffl_renderer *renderer);
/* The level that it draws at, which is FFL_LEVEL_BEST only for a NULL renderer. */
FFL_API ffl_gl_level ffl_renderer_level(const ffl_renderer *renderer);
/* A driver finishes compiling at a shader's first draw, which can take seconds. This makes it do so now, for
   the bound framebuffer and a view like this one, and changes no pixel. Call it behind a loading screen, once
   for each kind of target. */
FFL_API ffl_result ffl_renderer_warm_up(ffl_renderer *renderer, const ffl_view *view);
/* Uploads the materials that are new or replaced, which the next ffl_draw would otherwise do. */
FFL_API ffl_result ffl_renderer_prepare(ffl_renderer *renderer);

/* Draws into the bound draw framebuffer and viewport, against its depth: call it after the opaque scene. The
   OpenGL state is the same afterwards. Even if it fails, it uses up the last ffl_capture_opaque and replaces
   the stats. */
FFL_API ffl_result ffl_draw(ffl_renderer *renderer, const ffl_view *view);

/* For a host with water or glass: call this after the opaque scene, then draw them, then call ffl_draw with
   the same view. The shimmer bends what is behind them, not them. At level 4.5, a renderer made with
   `surfaces` also puts fire in order with them at each pixel, and for that keeps image unit 7 until ffl_draw.
   Even if it fails, it drops an earlier capture. */
FFL_API ffl_result ffl_capture_opaque(ffl_renderer *renderer, const ffl_view *view);

/* What the last ffl_draw did. */
FFL_API ffl_draw_stats ffl_renderer_stats(const ffl_renderer *renderer);

#endif
