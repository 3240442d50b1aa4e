/* ---- Views: a camera, and how fire is to look from it ---- */
#ifndef FFL_VIEW_API_H
#define FFL_VIEW_API_H

#include "fires/fires_api.h"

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
    FFL_PART_CUTOUT = 512, /* what ffl_view.cutout needs */
    FFL_PART_LIGHT = 1024, /* a game's firelight: its pass, and on its smoke */
    /* The rest are a blaze's. */
    FFL_PART_VARIETY = 2048, /* neighbours differ in frame, shape and place */
    FFL_PART_TONGUES = 4096, /* and the hot air over them */
    FFL_PART_COLUMN = 8192,  /* of smoke */
    FFL_PART_GLOW = 16384,   /* in the air at night */
    FFL_PART_SPARKS = 32768,
    FFL_PART_CHAR = 65536,
    FFL_PART_BLAZE = 129024 /* those six */
};

/* How much of the look to give up for speed. */
typedef enum FFL__32_BITS ffl_quality {
    FFL_QUALITY_HIGH = 0,
    FFL_QUALITY_MEDIUM = 1, /* the shimmer is gone by 12 nodes, not 24 */
    FFL_QUALITY_LOW = 2,    /* no shimmer */
    FFL_QUALITY_LOWEST = 3, /* and a quad is 4 vertices, not 12: each flame flickers as a whole */
    FFL__WIDEN(ffl_quality)
} ffl_quality;

/* What the target's values mean. Flames on a fixed-point target roll off below 1 and keep their hue. */
typedef enum FFL__32_BITS ffl_encoding {
    FFL_ENCODING_DEFAULT = 0, /* linear on a float target, sRGB on a fixed-point one */
    FFL_ENCODING_LINEAR = 1,
    FFL_ENCODING_SRGB = 2,          /* the host's shaders write sRGB values themselves */
    FFL_ENCODING_SRGB_HARDWARE = 3, /* the host draws with sRGB conversion switched on */
    FFL__WIDEN(ffl_encoding)
} ffl_encoding;

/* How a game's firelight gets onto the host's surfaces. The first two are a pass over the colour and depth of
   layer 0. */
typedef enum FFL__32_BITS ffl_lighting {
    FFL_LIGHTING_ADD = 0,
    FFL_LIGHTING_TINT = 1, /* the host bakes their light in white: add only colour and flicker */
    FFL_LIGHTING_HOST = 2, /* no pass: the host uses ffl_firelight_glsl, ffl_game_get_light or a pool */
    FFL__WIDEN(ffl_lighting)
} ffl_lighting;

/* By distance from the eye, in nodes. Zeroed, the air is clear.
   Colours are linear, unless the world has srgb_colors. */
typedef struct ffl_fog {
    float color[3];       /* what distant things fade to */
    float start, end;     /* linear fog; end 0 = none */
    float density;        /* exponential fog, per node */
    float absorption[3];  /* under water: per node, by channel */
    float water_color[3]; /* what absorbed light turns into */
} ffl_fog;

/* A camera, and how fire is to look from it. Only the camera is required. */
typedef struct ffl_view {
    float view[16];            /* from the world to the eye, column major; give it with `projection` */
    float projection[16];      /* from the eye to clip space, column major */
    float view_projection[16]; /* or their product, with `eye`, in place of those two */
    double eye[3];             /* in the space that view_projection takes */
    double origin[3];          /* the world position that the matrices take as zero */
    float node_size; /* in the units of the camera, its eye and origin; 0 = 1. Fires are always in nodes. */
    double time;     /* seconds; the same time gives the same pixels */
    ffl_quality quality;   /* zeroed = high */
    uint32_t parts_off;    /* FFL_PART_ bits */
    bool cutout;           /* the plain alpha-tested art, which writes depth, for comparison */
    ffl_encoding encoding; /* of the target; zeroed = by its format */
    bool reversed_depth;   /* nearer is greater */
    /* Stencil bits that the shimmer may overwrite; it needs one. With none, it uses a target of its
       own, which is slower. */
    uint8_t lent_stencil_bits;
    ffl_fog fog;             /* zeroed = clear air */
    float exposure;          /* multiplies all the light that is drawn; 0 = 1 */
    float ambient[3];        /* daylight, which colours smoke and dims firelight; encoded as the fog is */
    uint8_t layer;           /* only its fires are drawn: see ffl_fire_set_layer */
    ffl_fire first_person;   /* a burning entity that the eye belongs to: it shows at the screen's edge */
    bool skip_state_restore; /* for a host that sets all its own OpenGL state after the call */
    bool measure_gpu;        /* fills in the times of ffl_draw_stats; a budget does too */
    float gpu_budget_ms;     /* above it, shimmer, smoke and distant detail are shed; 0 = none */
    bool untuned; /* every quad, sorted, at full resolution: slow, and the measure of the usual picture */
    /* Nodes, by which fire has faded out; 0 = none. The far plane and the fog's end cull too. */
    float draw_distance;
    ffl_lighting lighting; /* how a game's firelight reaches the scene; zeroed = a pass adds it */
} ffl_view;

/* What one draw did. */
typedef struct ffl_draw_stats {
    uint32_t fires;                                        /* in view */
    uint32_t quads;                                        /* of flames' art */
    uint32_t shimmers;                                     /* patches of hot air */
    uint32_t embers, smoke_puffs, procedural_flames, beds; /* how many of each were drawn */
    uint32_t draw_calls;                                   /* to OpenGL */
    uint32_t copied_pixels;                                /* of the screen, for the shimmer */
    uint32_t reduced_quads; /* drawn at half resolution, being near and many layers deep */
    float detail;           /* 1, or less where the budget has shed some */
    /* Milliseconds, the sum of the next six. With measure_gpu, they are of this view's newest draw that the
       GPU had finished. ES has no timers. */
    float gpu_ms;
    float flames_ms, shimmer_ms, copies_ms, effects_ms, manes_ms, light_ms; /* milliseconds of each pass */
    uint32_t tongues;        /* of blazes and burning entities, and a blaze's sparks */
    uint32_t billows;        /* of smoke columns, and glows */
    uint32_t charred_blocks; /* blocks with soot or cracks */
} ffl_draw_stats;

/* GLSL to put right after the #version line (330 or later, or 300 es) of the fragment shaders for water and
   glass. Each then calls ffl_record_surface(color) with what it outputs, alpha not premultiplied. They may be
   drawn in any order, with or without depth writes. The nearest four are kept a pixel. Below level 4.5 the
   call does nothing. */
FFL_API const char *ffl_surface_glsl(void);

#endif
