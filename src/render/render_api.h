#ifndef FFL_RENDER_API_H
#define FFL_RENDER_API_H

#include "fires/fires_api.h"

/* ---- Drawing, with OpenGL 4.5. Every call needs the renderer's context to be current. ---- */

typedef struct ffl_renderer ffl_renderer;

/* glfwGetProcAddress and eglGetProcAddress fit as they are. */
typedef void (*ffl_gl_function)(void);
typedef ffl_gl_function (*ffl_get_proc_address)(const char *name);

/* Replaces ffl_fog with the host's own. */
typedef struct ffl_custom_fog {
    /* GLSL 450 for the fragment stage, with no #version line. It may declare uniforms, blocks and
       samplers, and defines
           void ffl_fog(vec3 from_eye, out vec3 transmittance, out vec3 inscatter)
       where from_eye is in nodes along the world's axes, and a colour c is seen as
       c * transmittance + inscatter, all linear. */
    const char *glsl;
    /* Called with each program current, just before it draws: set your uniforms on it. Your textures
       and buffers stay bound, except on texture units 27 to 31 and storage bindings 3 to 7. */
    void (*set_uniforms)(void *user, uint32_t program);
    void *user;
} ffl_custom_fog;

enum {
    FFL_PART_FLAME = 1,
    FFL_PART_HALO = 2,
    FFL_PART_SHIMMER = 4,
    FFL_PART_FLICKER = 8,
    FFL_PART_EMBERS = 16,
    FFL_PART_SMOKE = 32,
    FFL_PART_BED = 64,
    FFL_PART_PROCEDURAL = 128, /* the flames of fires with no art */
    FFL_PART_MANE = 256,
    FFL_PART_CUTOUT = 512 /* what ffl_view.cutout needs */
};

typedef struct ffl_renderer_desc {
    ffl_get_proc_address get_proc_address;
    ffl_custom_fog custom_fog; /* zeroed = use ffl_view.fog */
    uint32_t parts_off;        /* FFL_PART_ bits that it never draws, and so does not compile */
    bool surfaces;             /* the host will record its water and glass: see ffl_surface_glsl */
} ffl_renderer_desc;

/* Compiles all the shaders that it will use. The world must outlive the renderer. On failure *out is NULL. */
FFL_API ffl_result ffl_renderer_create(ffl_world *world, const ffl_renderer_desc *desc, ffl_renderer **out);
FFL_API void ffl_renderer_destroy(ffl_renderer *renderer);

typedef enum ffl_quality {
    FFL_QUALITY_HIGH = 0,
    FFL_QUALITY_MEDIUM = 1, /* the shimmer is gone by 12 nodes, not 24 */
    FFL_QUALITY_LOW = 2,    /* no shimmer */
    FFL_QUALITY_LOWEST = 3  /* and a quad is 4 vertices, not 12: each flame flickers as a whole */
} ffl_quality;

/* What the target's values mean. Flames on a fixed-point target roll off below 1 and keep their hue. */
typedef enum ffl_encoding {
    FFL_ENCODING_DEFAULT = 0, /* linear on a float target, sRGB on a fixed-point one */
    FFL_ENCODING_LINEAR = 1,
    FFL_ENCODING_SRGB = 2,         /* the host's shaders write sRGB values themselves */
    FFL_ENCODING_SRGB_HARDWARE = 3 /* the host draws with sRGB conversion switched on */
} ffl_encoding;

/* By distance from the eye, in nodes. Colours are linear. Zeroed, the air is clear. */
typedef struct ffl_fog {
    float color[3];
    float start, end;     /* linear fog; end 0 = none */
    float density;        /* exponential fog, per node */
    float absorption[3];  /* under water: per node, by channel */
    float water_color[3]; /* what absorbed light turns into */
} ffl_fog;

typedef struct ffl_view {
    /* The camera is a view and a projection, or else view_projection and eye. Matrices are column major. */
    float view[16];
    float projection[16];
    float view_projection[16];
    double eye[3];    /* in the space that view_projection takes */
    double origin[3]; /* the world position that the matrices take as zero */
    float node_size;  /* in the units of the camera, its eye and origin; 0 = 1. Fires are always in nodes. */
    double time;      /* seconds; the same time gives the same pixels */
    ffl_quality quality;
    uint32_t parts_off; /* FFL_PART_ bits */
    bool cutout;        /* the plain alpha-tested art, which writes depth, for comparison */
    ffl_encoding encoding;
    bool reversed_depth; /* nearer is greater */
    /* Stencil bits that the shimmer may overwrite; it needs one. With none, it uses a target of its
       own, which is slower. */
    uint8_t lent_stencil_bits;
    ffl_fog fog;
    float exposure;          /* multiplies all the light that is drawn; 0 = 1 */
    float ambient[3];        /* linear daylight, which smoke takes its colour from */
    uint8_t layer;           /* only its fires are drawn: see ffl_fire_set_layer */
    ffl_fire first_person;   /* a burning entity that the eye belongs to: it shows at the screen's edge */
    bool skip_state_restore; /* for a host that sets all its own OpenGL state after the call */
    bool measure_gpu;        /* fills in the times of ffl_draw_stats; a budget does too */
    float gpu_budget_ms;     /* above it, shimmer, smoke and distant detail are shed; 0 = none */
    bool untuned; /* every quad, sorted, at full resolution: slow, and the measure of the usual picture */
} ffl_view;

/* Draws into the bound draw framebuffer and viewport, against its depth: call it after the opaque
   scene. The OpenGL state is the same afterwards. */
FFL_API ffl_result ffl_draw(ffl_renderer *renderer, const ffl_view *view);

/* For a host with water or glass: call this after the opaque scene, then draw them, then call ffl_draw with
   the same view. The shimmer bends what is behind them, not them. A renderer made with `surfaces` also
   puts fire in order with them at each pixel, and for that keeps image unit 7 until ffl_draw. */
FFL_API ffl_result ffl_capture_opaque(ffl_renderer *renderer, const ffl_view *view);

/* GLSL to put right after the #version line (330 or later) of the fragment shaders for water and glass.
   Each then calls ffl_record_surface(color) with what it outputs, alpha not premultiplied. They may be
   drawn in any order, with or without depth writes. Four are kept a pixel. */
FFL_API const char *ffl_surface_glsl(void);

typedef struct ffl_draw_stats {
    uint32_t fires; /* in view */
    uint32_t quads;
    uint32_t shimmers;
    uint32_t embers, smoke_puffs, procedural_flames, beds;
    uint32_t draw_calls;
    uint32_t copied_pixels; /* of the screen, for the shimmer */
    uint32_t reduced_quads; /* drawn at half resolution, being near and many layers deep */
    float detail;           /* 1, or less where the budget has shed some */
    /* With measure_gpu, of the newest draw that the GPU had finished when this one began. */
    float gpu_ms; /* the sum of the next five */
    float flames_ms, shimmer_ms, copies_ms, effects_ms, manes_ms;
} ffl_draw_stats;

/* What the last ffl_draw did. */
FFL_API ffl_draw_stats ffl_renderer_stats(const ffl_renderer *renderer);

#endif
