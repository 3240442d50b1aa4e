/*
fireflame: a voxel game's own flame art, drawn as fire. MIT licence; the text is at the end.

This file is generated from src/ and shaders/ by tools/generate-header. Edit those.

In one source file, C99 or C++11:

    #define FIREFLAME_IMPLEMENTATION
    #include "fireflame.h"

It needs libc, libm and, to draw, an OpenGL 4.5 context. Define FIREFLAME_NO_GL everywhere to get
everything but drawing.

Once, with the context current:

    ffl_world *world;
    ffl_world_create(NULL, &world);
    ffl_renderer *renderer;
    ffl_renderer_create(world, &(ffl_renderer_desc){.get_proc_address = glfwGetProcAddress}, &renderer);

    ffl_material material;
    ffl_material_create(world, &(ffl_material_desc){.image = {.pixels = rgba, .width = 16, .height = 128},
                                                    .animation = ffl_vertical_frames(16, 16, 1)}, &material);

When a fire appears:

    ffl_fire_place(world, &(ffl_fire_desc){.material = material, .position = {x, y, z}}, NULL);

Each frame, after the opaque scene, with your framebuffer and viewport still bound:

    ffl_view view = {.time = seconds};
    memcpy(view.view, your_view_matrix, sizeof view.view);
    memcpy(view.projection, your_projection_matrix, sizeof view.projection);
    ffl_draw(renderer, &view);

In every options struct, zero is the default. Every call that can fail returns an ffl_result, and
tells ffl_world_desc.hooks.log why: set that hook first. Names that start ffl__ are private.
*/
#ifndef FIREFLAME_H
#define FIREFLAME_H

/* src/core/core_api.h */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* ---- Basics ---- */

#define FFL_VERSION_STRING "0.0.1"

/* FIREFLAME_STATIC keeps every function private to the file that has the implementation.
   FIREFLAME_DLL, defined in a shared library and in its users, exports and imports them. */
#ifndef FFL_API
#ifdef __cplusplus
#define FFL__EXTERN extern "C"
#else
#define FFL__EXTERN extern
#endif
#if defined(FIREFLAME_STATIC) && defined(__GNUC__)
#define FFL_API static __attribute__((unused))
#elif defined(FIREFLAME_STATIC)
#define FFL_API static
#elif defined(FIREFLAME_DLL) && defined(_WIN32) && defined(FIREFLAME_IMPLEMENTATION)
#define FFL_API FFL__EXTERN __declspec(dllexport)
#elif defined(FIREFLAME_DLL) && defined(_WIN32)
#define FFL_API FFL__EXTERN __declspec(dllimport)
#elif defined(FIREFLAME_DLL)
#define FFL_API FFL__EXTERN __attribute__((visibility("default")))
#else
#define FFL_API FFL__EXTERN
#endif
#endif

/* A call that fails changes nothing, and logs the cause through ffl_hooks.log. */
typedef enum ffl_result {
    FFL_OK = 0,
    FFL_ERROR_INVALID_ARGUMENT = 1,
    FFL_ERROR_OUT_OF_MEMORY = 2,
    FFL_ERROR_STALE_HANDLE = 3,      /* never made, or already destroyed */
    FFL_ERROR_IN_USE = 4,            /* placed fires still use the object */
    FFL_ERROR_BAD_ANIMATION = 5,     /* the animation does not fit the image, or has no duration */
    FFL_ERROR_LIMIT = 6,             /* past an FFL_MAX_ constant or a limit of the driver */
    FFL_ERROR_GL_VERSION = 7,        /* no current context, or one below OpenGL 4.5 */
    FFL_ERROR_SHADER = 8,            /* GLSL did not compile or link; the log has the driver's words */
    FFL_ERROR_TARGET = 9,            /* the bound framebuffer cannot be drawn to as asked */
    FFL_ERROR_CORRUPT = 10,          /* saved bytes are truncated or damaged */
    FFL_ERROR_FORMAT_VERSION = 11,   /* saved bytes are in a format that this version cannot read */
    FFL_ERROR_NOT_LOADED = 12,       /* no such chunk */
    FFL_ERROR_BUFFER_TOO_SMALL = 13, /* the output does not fit */
    FFL_ERROR_ORDER = 14             /* a call out of order */
} ffl_result;

/* The constant's own name, such as "FFL_ERROR_LIMIT". */
FFL_API const char *ffl_result_name(ffl_result result);

/* Give both functions or neither. Memory must be aligned as malloc's is. */
typedef struct ffl_allocator {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *memory);
    void *user;
} ffl_allocator;

typedef struct ffl_hooks {
    ffl_allocator allocator; /* zeroed = malloc and free */
    /* Receives the cause of each error, and warnings with FFL_OK. NULL = silent. */
    void (*log)(void *user, ffl_result result, const char *message);
    void *log_user;
} ffl_hooks;

/* What a flame's art measures as, over all its frames. Colours are linear, 0 to 1. */
typedef struct ffl_ramp {
    float core[3];        /* mean of the brightest sixth of the opaque texels */
    float tip[3];         /* mean of the darkest quarter */
    float luminance_low;  /* 10th percentile: this and below is cold */
    float luminance_high; /* 92nd percentile: this and above is hot */
} ffl_ramp;

/* src/art/art_api.h */

/* ---- Art: pixels, frames and timing ---- */

#define FFL_MAX_FRAMES 4096
#define FFL_MAX_FRAME_SIZE 4096     /* texels along a frame's side */
#define FFL_MAX_ART_TEXELS 67108864 /* all frames of one material together */

/* Four bytes a texel: red, green, blue (sRGB) and alpha, not premultiplied. */
typedef struct ffl_image {
    const void *pixels;
    int32_t width, height;
    size_t row_stride;  /* bytes; 0 = 4 * width */
    bool bottom_up;     /* the first row in memory is the picture's bottom row */
    bool has_color_key; /* texels of exactly color_key are invisible */
    uint8_t color_key[3];
} ffl_image;

/* Texels from the picture's top left, whatever the row order. */
typedef struct ffl_rect {
    int32_t x, y, width, height;
} ffl_rect;

typedef struct ffl_frame {
    ffl_rect rect;
    double seconds; /* how long it shows; a lone frame needs none */
} ffl_frame;

typedef enum ffl_animation_type {
    FFL_ANIMATION_NONE = 0, /* the whole image, still */
    FFL_ANIMATION_VERTICAL_FRAMES = 1,
    FFL_ANIMATION_SHEET_2D = 2,
    FFL_ANIMATION_FRAME_LIST = 3
} ffl_animation_type;

/* Fill it with one of the three functions below. */
typedef struct ffl_animation {
    ffl_animation_type type;
    int32_t aspect_w, aspect_h; /* vertical frames: a frame's shape, as a ratio */
    float length;               /* vertical frames: seconds for the whole loop */
    int32_t frames_w, frames_h; /* sheet: columns and rows */
    float frame_length;         /* sheet: seconds a frame */
    const ffl_frame *frames;    /* list: rectangles of one size */
    int32_t frame_count;
} ffl_animation;

/* Luanti's two animations, with its rounding and its clock, which restarts each minute. */
FFL_API ffl_animation ffl_vertical_frames(int32_t aspect_w, int32_t aspect_h, float length);
FFL_API ffl_animation ffl_sheet_2d(int32_t frames_w, int32_t frames_h, float frame_length);
/* The host's own rectangles and times, on a clock that never restarts. Keeps the pointer. */
FFL_API ffl_animation ffl_frame_list(const ffl_frame *frames, int32_t frame_count);

/* An animation fitted to an image. */
typedef struct ffl_layout {
    int32_t frame_count;
    int32_t frame_width, frame_height; /* texels */
    int32_t frame_ms;                  /* 0 for a still image or a frame list */
    int32_t columns;                   /* frames in a row of the image; 0 for a frame list */
    const ffl_frame *frames;           /* the frame list, or NULL */
} ffl_layout;

/* For a host that animates other tiles in step with the flames. hooks may be NULL. */
FFL_API ffl_result ffl_layout_fit(const ffl_animation *animation, int32_t image_width, int32_t image_height,
                                  const ffl_hooks *hooks, ffl_layout *out);
/* The frame showing at a time in seconds. */
FFL_API int32_t ffl_layout_frame_at(const ffl_layout *layout, double time);
/* Where a frame lies in the image; empty for a frame that the layout lacks. */
FFL_API ffl_rect ffl_layout_rect(const ffl_layout *layout, int32_t frame);

/* src/art/recognise_api.h */

/* ---- Recognition: which tiles are flames. Pure functions, safe on any thread. ---- */

#define FFL_MAX_TILES 6
#define FFL_MAX_TEXTURE_LENGTH 65535 /* bytes in a texture string */

typedef enum ffl_override {
    FFL_OVERRIDE_NONE = 0,
    FFL_OVERRIDE_FORCE = 1, /* a flame, whatever the rule says */
    FFL_OVERRIDE_VETO = 2   /* never a flame */
} ffl_override;

typedef struct ffl_tile_def {
    const char *texture; /* a Luanti texture string; NULL = "" */
    bool animated;
    ffl_override host_override;
} ffl_tile_def;

typedef struct ffl_node_def {
    const char *drawtype; /* as Luanti spells it; NULL = "normal" */
    int32_t light_source;
    ffl_tile_def tiles[FFL_MAX_TILES]; /* as registered, before the last is repeated */
    int32_t tile_count;
} ffl_node_def;

typedef struct ffl_entity_def {
    const char *visual;  /* as Luanti spells it; NULL = "sprite" */
    const char *texture; /* NULL = "" */
    ffl_override host_override;
} ffl_entity_def;

typedef enum ffl_reason {
    FFL_REASON_NO_TILE = 0,
    FFL_REASON_FIRELIKE = 1,     /* taken */
    FFL_REASON_NAMED_TILE = 2,   /* taken */
    FFL_REASON_NAMED_SPRITE = 3, /* taken */
    FFL_REASON_FORCED = 4,       /* taken */
    FFL_REASON_VETOED = 5,
    FFL_REASON_WRONG_DRAWTYPE = 6,
    FFL_REASON_NO_LIGHT = 7,
    FFL_REASON_STILL = 8,
    FFL_REASON_NOT_NAMED = 9,
    FFL_REASON_NOT_UPRIGHT = 10,
    /* The art rule's own: */
    FFL_REASON_OPEN_FLAME = 11, /* taken */
    FFL_REASON_TORCH = 12,      /* taken */
    FFL_REASON_HEARTH = 13,     /* taken */
    FFL_REASON_HOST_MASK = 14,  /* taken */
    FFL_REASON_HOST_POINT = 15, /* taken */
    FFL_REASON_NO_ART = 16,
    FFL_REASON_SURFACE = 17,
    FFL_REASON_DIM = 18,
    FFL_REASON_NO_GLOW = 19,
    FFL_REASON_COLOR = 20,
    FFL_REASON_ENCLOSED = 21,
    FFL_REASON_SPREAD = 22,
    FFL_REASON_DRIFTS = 23,
    FFL_REASON_NO_STICK = 24
} ffl_reason;

/* A stretch of the caller's string, with no terminator of its own. */
typedef struct ffl_text {
    const char *start;
    size_t length;
} ffl_text;

typedef struct ffl_verdict {
    bool is_flame;
    ffl_reason reason;
    ffl_text image;   /* the texture string's first image */
    float confidence; /* that it is a flame, 0 to 1, and taken from 0.5: a score, not a probability */
} ffl_verdict;

typedef struct ffl_node_verdict {
    ffl_verdict tiles[FFL_MAX_TILES]; /* one for each registered tile */
    int32_t flame_count;
    /* By cube face or mesh material, with the last tile repeated: true where the host should leave the
       face out of its own mesh, shadow and depth passes. Its overlay tile stays with the host. */
    bool leave_out[FFL_MAX_TILES];
} ffl_node_verdict;

/* The name rule: every tile of a firelike node, and an animated tile of a glowing mesh, plantlike or
   nodebox node whose first image has the whole word fire, flame or flames. hooks may be NULL. */
FFL_API ffl_result ffl_recognise_node(const ffl_node_def *node, const ffl_hooks *hooks,
                                      ffl_node_verdict *out);

/* An upright sprite so named is a flame, whatever its glow. */
FFL_API ffl_result ffl_recognise_entity(const ffl_entity_def *entity, const ffl_hooks *hooks,
                                        ffl_verdict *out);

/* The reason as a phrase for people. */
FFL_API const char *ffl_reason_text(ffl_reason reason);

/* The first file that a Luanti texture string names; empty if it starts with a [modifier. */
FFL_API ffl_text ffl_first_image(const char *texture);

/* src/art/tile_api.h */

/* ---- The art rule: the flame inside a torch's or a furnace's tile. Safe on any thread. ---- */

typedef struct ffl_tile_desc {
    const ffl_node_def *node; /* for an overlay tile, one that lists the overlay tiles as its tiles */
    int32_t tile;             /* into node->tiles */
    ffl_image image;          /* the composed texture; zeroed = missing, so judge by the definition alone */
    ffl_animation animation;  /* zeroed = the whole image, still */
    bool clip_alpha;          /* alpha is all or nothing, at 128 */
    /* The host's own answer, in place of the rule's. Either gives a still tile a moving flame. */
    const uint8_t *mask; /* a byte for each texel of one frame, from its top left; not 0 = flame */
    bool has_point;
    float point[2]; /* on the flame, or where its foot should be: 0 to 1 over a frame, from its top left */
} ffl_tile_desc;

/* A tile taken apart. Images keep the tile's frame size, so the same faces and UVs show both. */
typedef struct ffl_tile_parts {
    ffl_verdict verdict;
    float mask_fraction; /* the share of the visible texels, over all frames, that are flame */
    ffl_image flame;     /* for ffl_material_create; zeroed if the tile is no flame or has no image */
    ffl_animation flame_animation;
    /* For the host to draw in place of the tile; zeroed if it is no flame, or all flame. Where flame lay
       on something solid, the texel stays, darkened, so that no box gets a hole. */
    ffl_image rest;
    ffl_animation rest_animation;
    void *memory; /* holds both, until ffl_tile_release */
} ffl_tile_parts;

/* False where the definition alone rules a flame out, so that most images need never be decoded. */
FFL_API bool ffl_tile_may_burn(const ffl_node_def *node, int32_t tile);
/* Judges a tile, and takes a flame apart. Keeps no pointer to pixels or mask. hooks may be NULL. */
FFL_API ffl_result ffl_tile_split(const ffl_tile_desc *desc, const ffl_hooks *hooks, ffl_tile_parts *out);
/* With the hooks that made the parts. Zeroes them, so a second release does nothing. */
FFL_API void ffl_tile_release(ffl_tile_parts *parts, const ffl_hooks *hooks);

/* src/fires/world_api.h */

/* ---- The world: materials, meshes and placed fires. No OpenGL; one thread at a time. ----
   Lengths are in nodes, y is up, and a node's centre is its position. */

#define FFL_MAX_FIRES 16777216
#define FFL_MAX_MESH_TRIANGLES 65536
#define FFL_MAX_POSITION 1e9 /* nodes from the origin along an axis */
#define FFL_MAX_SIZE 1e4f    /* any scale, vertex coordinate, tint or number in a transform */

typedef struct ffl_world ffl_world;

/* Handles. A zeroed one names nothing, and one kept past its object's end is an error, not a crash. */
typedef struct ffl_material {
    uint64_t id;
} ffl_material;
typedef struct ffl_mesh {
    uint64_t id;
} ffl_mesh;
typedef struct ffl_group {
    uint64_t id;
} ffl_group;
typedef struct ffl_fire {
    uint64_t id;
} ffl_fire;

typedef struct ffl_world_desc {
    ffl_hooks hooks; /* its renderers use them too */
} ffl_world_desc;

/* desc may be NULL. On failure *out is NULL and nothing leaks. */
FFL_API ffl_result ffl_world_create(const ffl_world_desc *desc, ffl_world **out);
/* Destroy its renderers first. */
FFL_API void ffl_world_destroy(ffl_world *world);

/* src/fires/material_api.h */

/* ---- Materials: a flame's art, ready to draw ---- */

typedef struct ffl_material_desc {
    ffl_image image;
    ffl_animation animation; /* zeroed = the whole image, still */
    bool clip_alpha;         /* alpha is all or nothing, at 128; otherwise it thins the flame */
} ffl_material_desc;

typedef struct ffl_material_info {
    ffl_layout layout; /* a frame list in it lasts until the material is replaced or destroyed */
    ffl_ramp ramp;
} ffl_material_info;

/* Measures and bakes the art. Keeps no pointer into desc. */
FFL_API ffl_result ffl_material_create(ffl_world *world, const ffl_material_desc *desc, ffl_material *out);
/* Gives placed fires new art of any size or frame count, as for a change of texture pack. */
FFL_API ffl_result ffl_material_replace(ffl_world *world, ffl_material material,
                                        const ffl_material_desc *desc);
FFL_API ffl_result ffl_material_get_info(const ffl_world *world, ffl_material material,
                                         ffl_material_info *out);
FFL_API ffl_result ffl_material_destroy(ffl_world *world, ffl_material material);

/* src/fires/fires_api.h */

/* ---- Meshes and placed fires ---- */

typedef struct ffl_vertex {
    float position[3]; /* from the fire's position */
    float uv[2];       /* 0 to 1 over one frame, from its top left; the frame repeats beyond */
} ffl_vertex;

typedef struct ffl_mesh_desc {
    const ffl_vertex *vertices;
    int32_t vertex_count;
    const uint32_t *indices; /* three a triangle; NULL = the vertices in order */
    int32_t index_count;
    bool one_sided; /* triangle a, b, c shows only on the side that (b - a) x (c - a) points to */
} ffl_mesh_desc;

/* Keeps no pointer into desc. Triangles that show none of a material's art cost nothing to draw. */
FFL_API ffl_result ffl_mesh_create(ffl_world *world, const ffl_mesh_desc *desc, ffl_mesh *out);
FFL_API ffl_result ffl_mesh_destroy(ffl_world *world, ffl_mesh mesh);

/* Fires that end together. */
FFL_API ffl_result ffl_group_create(ffl_world *world, ffl_group *out);
/* Removes its fires too. */
FFL_API ffl_result ffl_group_destroy(ffl_world *world, ffl_group group);

typedef enum ffl_shape_type {
    FFL_SHAPE_FIRELIKE = 0,
    FFL_SHAPE_PLANTLIKE = 1,
    FFL_SHAPE_MESH = 2,
    FFL_SHAPE_SPRITE = 3 /* upright in the plane z = 0, centred, and not turned to the camera */
} ffl_shape_type;

/* In Luanti a neighbour counts unless it is air, unloaded, or the same node type as the fire. */
enum {
    FFL_NEIGHBOUR_BELOW = 1,
    FFL_NEIGHBOUR_ABOVE = 2,
    FFL_NEIGHBOUR_POSITIVE_Z = 4,
    FFL_NEIGHBOUR_NEGATIVE_X = 8,
    FFL_NEIGHBOUR_NEGATIVE_Z = 16,
    FFL_NEIGHBOUR_POSITIVE_X = 32
};

typedef enum ffl_paramtype2 {
    FFL_PARAMTYPE2_NONE = 0,
    FFL_PARAMTYPE2_MESHOPTIONS = 1,
    FFL_PARAMTYPE2_DEGROTATE = 2,
    FFL_PARAMTYPE2_LEVELED = 3,
    FFL_PARAMTYPE2_WALLMOUNTED = 4
} ffl_paramtype2;

typedef enum ffl_sides {
    FFL_SIDES_BOTH = 0,
    FFL_SIDES_FRONT = 1, /* seen from +z */
    FFL_SIDES_BACK = 2
} ffl_sides;

/* Two corners, 0 to 1 over the whole image from its top left. */
typedef struct ffl_cell_rect {
    float min_u, min_v, max_u, max_v;
} ffl_cell_rect;

/* Zeroed, it is a fire on the floor. Each type reads only its own fields. */
typedef struct ffl_shape {
    ffl_shape_type type;
    float visual_scale;        /* firelike, plantlike, mesh; 0 = 1 */
    uint32_t neighbours;       /* firelike: FFL_NEIGHBOUR_ bits */
    ffl_paramtype2 paramtype2; /* plantlike: what param2 means */
    uint8_t param2;
    float width, height; /* sprite; 0 = 1 */
    ffl_sides sides;     /* sprite: place two for different art on the back */
    ffl_cell_rect cell;  /* sprite: the material's frame to show; zeroed = follow the clock */
    ffl_mesh mesh;
    bool sheltered; /* wind does not lean it, as on a furnace's face */
} ffl_shape;

typedef struct ffl_fire_desc {
    ffl_material material;
    ffl_shape shape;
    double position[3];
    const float *transform; /* 16 floats, column major, affine, about the position; NULL = none */
    float tint[3];          /* linear; zeroed = white */
    uint32_t phase;         /* of the flicker; 0 = that of the node it is first placed in */
    ffl_group group;        /* zeroed = none */
    float intensity;        /* up to 1: the flame's area, and its light; 0 = 1 */
} ffl_fire_desc;

/* The fire stays until it is removed. out may be NULL. */
FFL_API ffl_result ffl_fire_place(ffl_world *world, const ffl_fire_desc *desc, ffl_fire *out);
/* Changes anything about a fire. It keeps its phase, intensity and group where those are zeroed. */
FFL_API ffl_result ffl_fire_update(ffl_world *world, ffl_fire fire, const ffl_fire_desc *desc);
/* A NULL transform keeps the one it has. */
FFL_API ffl_result ffl_fire_move(ffl_world *world, ffl_fire fire, const double position[3],
                                 const float *transform);
/* 0 to 1: the share of the full flame's area, and of its light. */
FFL_API ffl_result ffl_fire_set_intensity(ffl_world *world, ffl_fire fire, float intensity);
/* A view draws only the fires of its own layer, which starts as 0. Lights ignore layers. */
FFL_API ffl_result ffl_fire_set_layer(ffl_world *world, ffl_fire fire, uint8_t layer);
FFL_API ffl_result ffl_fire_remove(ffl_world *world, ffl_fire fire);
/* The fire nearest to a position, within half a node on each axis. Zeroed if there is none. */
FFL_API ffl_fire ffl_fire_at(const ffl_world *world, const double position[3]);

/* src/fires/chunk_api.h */

/* ---- Chunks: a mesher's fires, replaced as a whole ---- */

/* A list belongs to no world, so a worker thread can fill its own with no lock and no OpenGL. */
typedef struct ffl_fire_list ffl_fire_list;

/* hooks may be NULL; they are called on whichever thread uses the list. */
FFL_API ffl_result ffl_fire_list_create(const ffl_hooks *hooks, ffl_fire_list **out);
FFL_API void ffl_fire_list_destroy(ffl_fire_list *list);
/* Copies desc and its transform, and checks all but its handles. desc->group must be zeroed. */
FFL_API ffl_result ffl_fire_list_add(ffl_fire_list *list, const ffl_fire_desc *desc);
/* Keeps its memory for the next chunk. */
FFL_API void ffl_fire_list_clear(ffl_fire_list *list);

/* A key for a host that has none: distinct for x and z within 8,388,608 of 0, and y within 32,768. */
FFL_API uint64_t ffl_chunk_key(int32_t x, int32_t y, int32_t z);
/* Makes the list the fires of the chunk with that key, which is any number of the host's. A fire with
   the position and material of one that the chunk had is that same fire, with its handle, phase and
   state. The list stays the caller's. */
FFL_API ffl_result ffl_chunk_replace(ffl_world *world, uint64_t key, const ffl_fire_list *list);
/* Removes the chunk's fires, if it has any. */
FFL_API ffl_result ffl_chunk_drop(ffl_world *world, uint64_t key);

/* src/spread/spread_api.h */

/* ---- Fire that spreads: a cellular automaton. No OpenGL; one thread at a time. ----
   A cell is a node, and y is up. Fire lives in the cell that it consumes. The state is all integers: the same
   calls between the same ticks give the same state on every machine. */

#define FFL_SPREAD_CHUNK 16                /* cells along each edge of a chunk */
#define FFL_SPREAD_TICK_RATE 20            /* ticks a second */
#define FFL_MAX_SPREAD_POSITION 1000000000 /* cells from the origin along an axis */
#define FFL_MAX_SPREAD_HEALTH 6000.0f      /* seconds */

typedef struct ffl_spread ffl_spread;

/* Threads that the host lends. `run` calls job(context, i) once for each i from 0 to count - 1, in any order
   and on any threads, and returns when all are done. Jobs call no hooks. */
typedef struct ffl_parallel_for {
    void (*run)(void *user, int32_t count, void (*job)(void *context, int32_t index), void *context);
    void *user;
} ffl_parallel_for;

/* Rates are those of dry fuel of flammability 1 in still air. Each number is 0, or from 0.01 to 10,000. */
typedef struct ffl_spread_rules {
    float nodes_a_minute;     /* speed of the front on the level; 0 = 20 */
    float climb;              /* how many times faster fire goes straight up; 0 = 3 */
    float seconds_to_grow;    /* from catching to full intensity; 0 = half the time to cross a node */
    float seconds_to_fade;    /* from full intensity to out, once the fuel is spent; 0 = 2 */
    float seconds_to_dry;     /* for fire to dry a soaked cell beside it; 0 = 30 */
    float embers_a_minute;    /* from each cell that throws them; 0 = 0.5 */
    float ember_seconds;      /* an ember rides the wind for up to this long; 0 = 1.5 */
    int32_t ticks_per_spread; /* growth ticks between tries to spread, up to 200; 0 = 5 */
    bool faces_only;          /* fire passes to 6 neighbours, not 26 */
    bool certain;             /* a neighbour that can catch does so at the first try */
} ffl_spread_rules;

typedef struct ffl_spread_desc {
    ffl_hooks hooks;
    uint64_t seed;
    ffl_spread_rules rules;
    ffl_parallel_for parallel_for; /* zeroed = the calling thread alone */
    int32_t chunks_per_update;     /* the most visits to chunks in one ffl_spread_update; 0 = 2048 */
    bool scalar;                   /* leave SSE2 and NEON unused; the state is the same */
} ffl_spread_desc;

/* desc may be NULL. On failure *out is NULL and nothing leaks. */
FFL_API ffl_result ffl_spread_create(const ffl_spread_desc *desc, ffl_spread **out);
FFL_API void ffl_spread_destroy(ffl_spread *spread);
FFL_API ffl_result ffl_spread_set_rules(ffl_spread *spread, const ffl_spread_rules *rules);

typedef struct ffl_spread_weather {
    float wind[3];    /* m/s, up to 100 along an axis; y is not used */
    float rain, snow; /* 0 to 1. Rain above 0.75 puts fire out; snow counts half as much. */
} ffl_spread_weather;

FFL_API ffl_result ffl_spread_set_weather(ffl_spread *spread, const ffl_spread_weather *weather);

/* -- Cells -- */

/* All but the first two are kept only on fuel. */
enum {
    FFL_CELL_SOLID = 1,     /* fills its node: flames show on its open faces, and it stops embers */
    FFL_CELL_WATER = 2,     /* is no fuel, and puts out the six cells around it */
    FFL_CELL_SKY = 4,       /* rain and snow reach it */
    FFL_CELL_PROTECTED = 8, /* never burns and never takes damage */
    FFL_CELL_ETERNAL = 16,  /* burns without loss, also in rain */
    FFL_CELL_EMBERS = 32    /* throws embers down the wind */
};

/* Zeroed, it is air. A cell with health is fuel. */
typedef struct ffl_spread_cell {
    float health;       /* seconds that it burns at full intensity, kept in tenths */
    float flammability; /* 0 to 1: how fast it catches and grows. At 0 only ffl_spread_ignite lights it. */
    float wetness;      /* 0 to 1. It slows fire; from 0.5 a cell cannot catch, and its fire dies. */
    uint32_t flags;     /* FFL_CELL_ bits */
} ffl_spread_cell;

typedef enum ffl_spread_preset {
    FFL_PRESET_AIR = 0,
    FFL_PRESET_STONE = 1,
    FFL_PRESET_WATER = 2,
    FFL_PRESET_GRASS = 3, /* a plant, not a block of turf */
    FFL_PRESET_LEAVES = 4,
    FFL_PRESET_WOOD = 5,
    FFL_PRESET_PLANKS = 6,
    FFL_PRESET_WOOL = 7,
    FFL_PRESET_HAY = 8,
    FFL_PRESET_COAL = 9,
    FFL_PRESET_ETERNAL = 10 /* lit only on purpose, and never consumed */
} ffl_spread_preset;

/* Air for a value that is no preset. */
FFL_API ffl_spread_cell ffl_spread_cell_preset(ffl_spread_preset preset);

/* A Luanti node's group ratings, 0 for a group that it is not in. */
typedef struct ffl_spread_groups {
    int32_t flammable, fire_encouragement, fire_flammability, puts_out_fire;
    bool walkable;
} ffl_spread_groups;

FFL_API ffl_spread_cell ffl_spread_cell_from_groups(ffl_spread_groups groups);

/* In cells. Boxes to load, unload, save and snapshot are whole chunks: all six numbers are multiples of 16.
 */
typedef struct ffl_spread_box {
    int32_t min[3];
    int32_t size[3];
} ffl_spread_box;

/* A host's chunk, of any size and order, read in place. */
typedef struct ffl_spread_load_desc {
    ffl_spread_box box;
    const ffl_spread_cell *palette; /* a cell for each id */
    int32_t palette_count;
    const void *ids;   /* unsigned, starting at box.min; NULL = palette[0] everywhere */
    int32_t id_size;   /* 1, 2 or 4 bytes; 0 = 2 */
    int32_t stride[3]; /* ids from a cell to the next along x, y and z; zeroed = x fastest, then y, then z */
    /* For each column, x fastest, the lowest y that is open to the sky; NULL = the palette's flags alone. */
    const int32_t *sky_heights;
} ffl_spread_load_desc;

/* Replaces what was there, fire included. Keeps no pointer into desc. */
FFL_API ffl_result ffl_spread_load(ffl_spread *spread, const ffl_spread_load_desc *desc);
/* Drops the chunks with their fire and tallies: poll, take damage and save first to keep those. */
FFL_API ffl_result ffl_spread_unload(ffl_spread *spread, const ffl_spread_box *box);

/* These give FFL_ERROR_NOT_LOADED for a cell outside the loaded chunks. Either output may be NULL. */
FFL_API ffl_result ffl_spread_get_cell(const ffl_spread *spread, const int32_t position[3],
                                       ffl_spread_cell *cell, float *intensity);
/* For a node that was placed or dug. Its tally resets, and its fire goes on if the new cell can burn. */
FFL_API ffl_result ffl_spread_set_cell(ffl_spread *spread, const int32_t position[3],
                                       const ffl_spread_cell *cell);
/* Lights a cell. One that is no fuel, is protected, too wet or beside water stays unlit, with FFL_OK. */
FFL_API ffl_result ffl_spread_ignite(ffl_spread *spread, const int32_t position[3]);

/* These take any box, and pass over what is not loaded. */
FFL_API ffl_result ffl_spread_extinguish(ffl_spread *spread, const ffl_spread_box *box);
/* Adds wetness, -1 to 1. Only fire and this call dry a cell. */
FFL_API ffl_result ffl_spread_pour(ffl_spread *spread, const ffl_spread_box *box, float wetness);
/* Sets or clears FFL_CELL_SKY, _PROTECTED, _ETERNAL or _EMBERS on the fuel that is in the box now. */
FFL_API ffl_result ffl_spread_set_flags(ffl_spread *spread, const ffl_spread_box *box, uint32_t flags,
                                        bool on);

/* -- Time -- */

/* Call once a frame. It stops at chunks_per_update, in mid-tick if it must, and goes on in the next call;
   time more than a second behind is dropped. After FFL_ERROR_OUT_OF_MEMORY it can go on as well. */
FFL_API ffl_result ffl_spread_update(ffl_spread *spread, double seconds);
/* Runs to the end of that many ticks, an open one first, with no limit on work. For games in lockstep. */
FFL_API ffl_result ffl_spread_step(ffl_spread *spread, int32_t ticks);

typedef struct ffl_spread_info {
    uint64_t tick;              /* finished so far */
    bool mid_tick;              /* ffl_spread_update left the next one open */
    uint64_t burning;           /* cells */
    uint64_t burnt;             /* cells burnt away so far */
    uint64_t chunks;            /* loaded */
    uint64_t visits;            /* to chunks so far: the measure of work */
    ffl_spread_weather weather; /* as rounded */
} ffl_spread_info;

FFL_API ffl_result ffl_spread_get_info(const ffl_spread *spread, ffl_spread_info *out);
/* Of the seed, the tick, the weather and all fuel. It reads every cell; compare it between ticks. */
FFL_API ffl_result ffl_spread_hash(const ffl_spread *spread, uint64_t *out);

/* -- Damage -- */

typedef struct ffl_spread_damage {
    int32_t position[3];
    float damage; /* seconds of health lost since the last take */
    float health; /* what is left */
} ffl_spread_damage;

/* Takes up to `capacity` tallies and resets them. The rest wait their turn, and go on adding up. */
FFL_API ffl_result ffl_spread_take_damage(ffl_spread *spread, ffl_spread_damage *out, size_t capacity,
                                          size_t *count);
/* Writes a fuel cell back, as the host has it after the damage that it took. Damage not yet taken still
 * counts. */
FFL_API ffl_result ffl_spread_set_fuel(ffl_spread *spread, const int32_t position[3], float health,
                                       float flammability);

/* -- Events -- */

typedef enum ffl_spread_event_type {
    FFL_SPREAD_CAUGHT = 0,
    FFL_SPREAD_CHANGED = 1,    /* in intensity, by a sixteenth, or in its faces */
    FFL_SPREAD_WENT_OUT = 2,   /* and the node is still there */
    FFL_SPREAD_BURNT_AWAY = 3, /* the cell is air now: remove the node */
    FFL_SPREAD_CLEARED = 4     /* forget the flames of the chunk whose lowest corner this is */
} ffl_spread_event_type;

/* Where a cell's flames show: on the open faces of a solid cell, or inside any other. */
enum {
    FFL_FACE_NEGATIVE_X = 1,
    FFL_FACE_POSITIVE_X = 2,
    FFL_FACE_NEGATIVE_Y = 4,
    FFL_FACE_POSITIVE_Y = 8,
    FFL_FACE_NEGATIVE_Z = 16,
    FFL_FACE_POSITIVE_Z = 32,
    FFL_FACE_INSIDE = 64
};

typedef struct ffl_spread_event {
    ffl_spread_event_type type;
    int32_t position[3];
    float intensity; /* 0 to 1, in sixteenths */
    uint32_t faces;  /* FFL_FACE_ bits */
} ffl_spread_event;

/* What differs from the last poll: one event a cell, however long ago that was, so nothing piles up and a
   short fire may report only its end. Call again while *count equals capacity. */
FFL_API ffl_result ffl_spread_poll(ffl_spread *spread, ffl_spread_event *out, size_t capacity, size_t *count);

/* In the calls below a NULL output only measures. One that is too small gives FFL_ERROR_BUFFER_TOO_SMALL,
   with what is needed in *count or *size. */

/* For a client that joins in mid-burn: each loaded chunk of the box as CLEARED, then its flames as CAUGHT. */
FFL_API ffl_result ffl_spread_snapshot(ffl_spread *spread, const ffl_spread_box *box, ffl_spread_event *out,
                                       size_t capacity, size_t *count);
/* Events or a snapshot as bytes for the network, and back. Neither needs an automaton; hooks may be NULL. */
FFL_API ffl_result ffl_spread_events_write(const ffl_hooks *hooks, const ffl_spread_event *events,
                                           size_t count, void *out, size_t capacity, size_t *size);
FFL_API ffl_result ffl_spread_events_read(const ffl_hooks *hooks, const void *bytes, size_t size,
                                          ffl_spread_event *out, size_t capacity, size_t *count);

/* -- Saves. They hold only what fire has changed: without one, the host's world is whole and unlit. -- */

/* A NULL box saves every chunk with the seed, the tick and the weather, after finishing an open tick. */
FFL_API ffl_result ffl_spread_save(ffl_spread *spread, const ffl_spread_box *box, void *out, size_t capacity,
                                   size_t *size);
/* Load the chunks first. The fire in the saved box, or everywhere, is replaced by that of the save. */
FFL_API ffl_result ffl_spread_restore(ffl_spread *spread, const void *bytes, size_t size);

typedef struct ffl_spread_save_info {
    uint64_t seed, tick;
    ffl_spread_box box; /* around the chunks that must be loaded; zeroed if there are none */
} ffl_spread_save_info;

/* Checks a save without restoring it. hooks may be NULL. */
FFL_API ffl_result ffl_spread_save_get_info(const ffl_hooks *hooks, const void *bytes, size_t size,
                                            ffl_spread_save_info *out);

/* src/burn/burn_api.h */

/* ---- Showing spreading fire: the automaton's events become placed fires. ----
   Each open node beside a burning face gets one firelike fire, which clings to all such faces around it and
   is as intense as the strongest. It needs no automaton, so a client can run it on what a server sends. */

typedef struct ffl_burn ffl_burn;

typedef struct ffl_burn_desc {
    /* What each fire is made from; a material is enough. The burn sets its position, intensity and
       neighbours. It has no transform, and it is the burn that removes it. */
    ffl_fire_desc fire;
} ffl_burn_desc;

/* On failure *out is NULL and nothing leaks. */
FFL_API ffl_result ffl_burn_create(ffl_world *world, const ffl_burn_desc *desc, ffl_burn **out);
/* Removes its fires. Call it before ffl_world_destroy. */
FFL_API void ffl_burn_destroy(ffl_burn *burn);

/* Events from ffl_spread_poll or ffl_spread_snapshot, in order. A bad one fails before any is applied. After
   another failure some have been, and applying them all again is safe. */
FFL_API ffl_result ffl_burn_apply(ffl_burn *burn, const ffl_spread_event *events, size_t count);
/* The same, from the bytes of ffl_spread_events_write. */
FFL_API ffl_result ffl_burn_apply_bytes(ffl_burn *burn, const void *bytes, size_t size);
/* Forgets the burning cells in a box, as when a client unloads a chunk. An automaton's own unloading arrives
   as an event. */
FFL_API ffl_result ffl_burn_clear(ffl_burn *burn, const ffl_spread_box *box);
/* How many fires it has placed in the world. */
FFL_API size_t ffl_burn_fire_count(const ffl_burn *burn);

/* src/lights/lights_api.h */

/* ---- Light. Every fire gives it, on the clock that its flame is drawn by. No OpenGL. ---- */

/* For players who are sensitive to flicker: from 0, the default, to 1, where light is steady and flames
   neither flicker nor puff. Art still plays its frames. */
FFL_API ffl_result ffl_world_set_calm(ffl_world *world, float calm);

/* One fire's light, for a host's light map or global illumination. */
typedef struct ffl_fire_light {
    double position[3]; /* the middle of the flame, as it leans */
    float color[3];     /* linear; the largest channel is 1 */
    float lumens;       /* at the time asked for */
    float mean_lumens;  /* without the flicker and the art's frames */
    float radius;       /* nodes: the size of the source */
    float range;        /* nodes: where its light may be cut off */
} ffl_fire_light;

/* `time` is the clock of ffl_view. */
FFL_API ffl_result ffl_fire_get_light(const ffl_world *world, ffl_fire fire, double time,
                                      ffl_fire_light *out);

/* ---- The light pool: a fixed number of real lights over any number of fires ---- */

#define FFL_MAX_LIGHTS 256 /* a pool's size and reserve together */
#define FFL_MAX_VIEWERS 8

typedef struct ffl_light_pool ffl_light_pool;

typedef enum ffl_rank {
    FFL_RANK_LIGHT = 0, /* by the light that reaches the viewer: mean lumens / (distance^2 + radius^2) */
    FFL_RANK_DISTANCE = 1
} ffl_rank;

typedef struct ffl_light_pool_desc {
    int32_t size;    /* lights that fires hold; 0 = 16 */
    int32_t reserve; /* more, for those that fade out: as many hand-offs run at once; 0 = 2 */
    int32_t shadows; /* shadow maps that the host has, up to `size` */
    ffl_rank rank;
    float reach; /* nodes; a fire farther from every viewer gets no light; 0 = 64 */
    float
        hysteresis; /* a fire takes over a light or a shadow when it ranks this many times better; 0 = 1.15 */
    float fade_seconds;   /* of a hand-off; 0 = 0.35 */
    float merge_distance; /* nodes; fires about this close share a light when there are too few; 0 = never */
} ffl_light_pool_desc;

/* desc may be NULL. The world must outlive the pool. On failure *out is NULL. */
FFL_API ffl_result ffl_light_pool_create(ffl_world *world, const ffl_light_pool_desc *desc,
                                         ffl_light_pool **out);
FFL_API void ffl_light_pool_destroy(ffl_light_pool *pool);
/* As a graphics setting should, it applies at the next update with no fade. */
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
    int32_t fire_count;
    int32_t padding;
} ffl_light;

typedef struct ffl_light_frame {
    double time;           /* seconds, as in ffl_view. Fades run by its steps. */
    double origin[3];      /* the world position that the lights are measured from */
    const double *viewers; /* world x, y and z of each; they share the lights evenly */
    int32_t viewer_count;  /* 0 = one, at the origin */
    bool snap;             /* finish all fades now: after a cut, or while the clock stands still */
    bool steady;           /* mean light, with no flicker */
} ffl_light_frame;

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
   shadow map says, from 0 to 1; pass 1 without one. */
FFL_API const char *ffl_light_glsl(void);

/* src/model/kinds_api.h */

/* ---- Kinds of fire ---- */

#define FFL_MAX_TONGUES 9
#define FFL_MAX_EMBER_RATE 32.0f

typedef enum ffl_kind {
    FFL_KIND_BY_SIZE = 0, /* whichever suits the fire's flame */
    FFL_KIND_CANDLE = 1,
    FFL_KIND_LANTERN = 2,
    FFL_KIND_TORCH = 3,
    FFL_KIND_BRAZIER = 4,
    FFL_KIND_CAMPFIRE = 5,
    FFL_KIND_BONFIRE = 6
} ffl_kind;

/* The numbers that make a fire. Lengths are in nodes. */
typedef struct ffl_traits {
    float height;        /* of the flame */
    float diameter;      /* of the fuel; it sets the rate of the flicker and the lean in a wind */
    float flicker_depth; /* up to 0.5: the light dips by twice this share */
    float lumens;        /* the mean; a kind's put 1 lux at its reach */
    float reach;         /* the radius of its pool of light */
    float ember_rate;    /* a second, up to FFL_MAX_EMBER_RATE */
    float smoke_density; /* up to 4; 1 is a bonfire's */
    float bed_diameter;  /* of the coals */
    float bed_cooling;   /* seconds: their time constant once the fire is out */
    float tongue_spread; /* the width that the tongues stand on */
    int32_t tongues;     /* of a procedural flame, up to FFL_MAX_TONGUES */
} ffl_traits;

/* All zero, and NULL, for anything but the six kinds. Names are in lower case. */
FFL_API ffl_traits ffl_kind_traits(ffl_kind kind);
FFL_API const char *ffl_kind_name(ffl_kind kind);
/* The kind that a flame of this size, in nodes, is taken for. Never the lantern, which is a choice. */
FFL_API ffl_kind ffl_kind_for_size(float width, float height);

/* One tongue of a procedural flame. */
typedef struct ffl_tongue {
    float x, z;   /* nodes from the fire's foot */
    float height; /* nodes */
} ffl_tongue;

/* Tongue 0 is the middle one. The rest stand round it, shorter the farther out, and no taller than three
   times their distance from it, past which two flames are one. All zero for an index that is not there. */
FFL_API ffl_tongue ffl_tongue_at(const ffl_traits *traits, int32_t index, uint32_t seed);

/* src/model/wind_api.h */

/* ---- Wind. Velocities lie on the ground plane: x and z, in nodes a second. ---- */

#define FFL_MAX_TILT 1.2217305f  /* radians: 70 degrees */
#define FFL_MAX_WIND 1000.0f     /* nodes a second along an axis */
#define FFL_TELEPORT_SPEED 40.0f /* a step faster than this is a jump, and makes no wind */

/* Radians from upright of a flame on a fuel bed this many nodes across, by Welker and Sliepcevich's
   law for pool fires. 0 unless both numbers are positive and finite. */
FFL_API float ffl_flame_tilt(float air_speed, float diameter);

/* Zeroed, the air is still. */
typedef struct ffl_wind {
    float velocity[2];  /* the mean */
    float gustiness;    /* the gusts' standard deviation over the mean speed, 0 to 1; 0.25 is usual */
    float gust_seconds; /* how long a gust lasts; 0 = 2 */
    uint32_t seed;
} ffl_wind;

/* The velocity at a time in seconds. Gusts are Gaussian along and across the mean, and depend only on the
   time and the seed. A wind that ffl_world_set_wind would refuse, or a time that is not finite, gives 0. */
FFL_API void ffl_wind_at(const ffl_wind *wind, double time, float out[2]);

/* Updates the velocity that a carried fire feels, after it has moved by `step` nodes in `seconds`.
   `response` is the smoothing's time constant in seconds; 0 = 0.15. A jump counts as standing still, and
   numbers that are not finite change nothing. The fire leans in the wind less this velocity. */
FFL_API void ffl_velocity_smooth(float velocity[2], const float step[2], float seconds, float response);

/* src/living/living_api.h */

/* ---- Whole fires: flame, light, embers, smoke and coals, which catch, lean and go out together ----
   Any ffl_fire is one. Until it is given a nature it burns as the kind that suits its flame's size, with
   no bed of coals. Move, size and remove it as any other. */

enum {
    FFL_WITHOUT_FLAME = 1, /* the procedural one, for a host that draws its own */
    FFL_WITHOUT_TONGUES = 2,
    FFL_WITHOUT_FLICKER = 4, /* the puffing of a procedural flame and its light */
    FFL_WITHOUT_LIGHT = 8,
    FFL_WITHOUT_EMBERS = 16,
    FFL_WITHOUT_SMOKE = 32,
    FFL_WITHOUT_BED = 64,
    FFL_WITHOUT_MOTION = 128 /* it does not lean when it is carried */
};

typedef struct ffl_nature {
    ffl_kind kind;
    ffl_traits traits; /* each 0 = the kind's; art keeps its own height */
    uint32_t without;  /* FFL_WITHOUT_ bits */
    float color[3];    /* linear, of the flame's middle and the light; zeroed = the art's, or a wood fire's */
    float motion_gain; /* the share of its own velocity that it feels as wind, up to 4; 0 = 1 */
    float motion_seconds;  /* over which that velocity is smoothed; 0 = 0.15 */
    bool starts_out;       /* read only by ffl_fire_create */
    bool fade_when_hidden; /* a procedural flame, its embers and its smoke fade as a wall hides its foot */
} ffl_nature;

/* Places a fire that is already burning. With no material in `desc` the flame is procedural, and
   desc->position is its foot. nature and out may be NULL. */
FFL_API ffl_result ffl_fire_create(ffl_world *world, const ffl_fire_desc *desc, const ffl_nature *nature,
                                   ffl_fire *out);
/* Replaces the whole nature. The fire stays as lit or as out as it was. */
FFL_API ffl_result ffl_fire_set_nature(ffl_world *world, ffl_fire fire, const ffl_nature *nature);

/* Each carries on from the fire's present strength, and does nothing if it is going that way already.
   Until the first ffl_world_advance they take effect at once. */
FFL_API ffl_result ffl_fire_kindle(ffl_world *world, ffl_fire fire);
FFL_API ffl_result ffl_fire_snuff(ffl_world *world, ffl_fire fire);

typedef struct ffl_fire_info {
    ffl_nature nature; /* as it was given */
    ffl_kind kind;     /* never FFL_KIND_BY_SIZE */
    ffl_traits traits; /* in effect: at the transform's scale, and 0 for a part that is off */
    bool burning;      /* or catching */
    float strength;    /* 0 when out, 1 when steady */
    float bed_heat;    /* 0 to 1 */
    float velocity[2]; /* its own, as it feels it: x and z, in nodes a second */
    float axis[3];     /* the unit vector from its foot to its tip */
} ffl_fire_info;

FFL_API ffl_result ffl_fire_get_info(const ffl_world *world, ffl_fire fire, ffl_fire_info *out);

#define FFL_SAVED_FIRE_BYTES 256 /* holds any fire that this version saves */

/* Writes all but the fire's material, shape and group, as versioned, checksummed bytes that mean the same
   on every machine. With a NULL buffer it only gives the size. */
FFL_API ffl_result ffl_fire_save(const ffl_world *world, ffl_fire fire, void *buffer, size_t capacity,
                                 size_t *size);
/* Places a saved fire, which carries on where it was, with no event. Of `art` only the material, shape and
   group are read. art and out may be NULL. */
FFL_API ffl_result ffl_fire_restore(ffl_world *world, const void *bytes, size_t size,
                                    const ffl_fire_desc *art, ffl_fire *out);

/* Call it once a frame, after moving fires and before drawing, with the time in seconds. It costs in step
   with the fires that are catching, going out or moving. A time that steps back counts as no time passed. */
FFL_API ffl_result ffl_world_advance(ffl_world *world, double time);

/* NULL = still air. Once the world has been advanced, a change eases in over about a second. */
FFL_API ffl_result ffl_world_set_wind(ffl_world *world, const ffl_wind *wind);
/* The present velocity, with its gust. */
FFL_API ffl_result ffl_world_get_wind(const ffl_world *world, float out[2]);

typedef enum ffl_fire_event_type {
    FFL_FIRE_CAUGHT = 0,
    FFL_FIRE_WENT_OUT = 1
} ffl_fire_event_type;

typedef struct ffl_fire_event {
    ffl_fire_event_type type;
    ffl_kind kind;
    ffl_fire fire;
    double position[3];
} ffl_fire_event;

/* The fires that began to catch or to go out in the last ffl_world_advance: the moment for a sound. The
   array lasts until the next one, whatever is done to fires meanwhile. */
FFL_API const ffl_fire_event *ffl_world_events(const ffl_world *world, size_t *count);

/* src/mane/mane_api.h */

/* ---- Burning entities and manes ----
   Strips are drawn into the stencil as a silhouette, and a volume is coloured where that is set. The
   result is an ffl_fire: move, snuff and remove it like any other. */

#define FFL_MAX_BONES 256

/* Zeroed, it is an orange fire in pixel art. */
typedef struct ffl_mane_look {
    ffl_material material; /* its ramp gives the colours */
    ffl_ramp ramp;         /* with no material; only core and tip are read */
    float texels_per_node; /* 0 = the width of the material's frame, within 16 to 64 */
    bool smooth;           /* no texels at all */
    float speed;           /* of the scrolling, up to 16; 0 = 1 */
} ffl_mane_look;

typedef struct ffl_entity_desc {
    ffl_mane_look look;
    float box[6]; /* low x, y, z, high x, y, z, from the position: the collision box will do */
    bool capsule; /* the shape is the capsule that fits the box, along its longest side */
    double position[3];
    const float *transform; /* these four as in ffl_fire_desc */
    float tint[3];
    uint32_t phase;
    ffl_group group;
} ffl_entity_desc;

/* Sets a box or capsule alight. Follow the entity with ffl_fire_move. out may be NULL. */
FFL_API ffl_result ffl_entity_ignite(ffl_world *world, const ffl_entity_desc *desc, ffl_fire *out);

/* In the order that they are drawn. */
typedef enum ffl_mane_part {
    FFL_MANE_STRIPS = 0, /* the silhouette */
    FFL_MANE_BODY = 1,   /* what stays in front of the fire wherever it is in sight, such as ears */
    FFL_MANE_VOLUME = 2  /* the colour: a closed surface round the strips */
} ffl_mane_part;
#define FFL_MANE_PARTS 3

typedef struct ffl_mane_mesh {
    uint64_t id;
} ffl_mane_mesh;

typedef struct ffl_mane_vertex {
    float position[3];
    /* v is 1 at the flame's root and 0 at its tip. On strips, each whole step of u holds one tongue. */
    float uv[2];
    uint8_t bones[4];
    float weights[4]; /* in any proportion; zeroed = no bone moves it */
} ffl_mane_vertex;

typedef struct ffl_mane_mesh_desc {
    const ffl_mane_vertex *vertices;
    int32_t vertex_count;
    const uint32_t *indices; /* three a triangle; NULL = the vertices in order */
    int32_t index_count;
    /* Repeats, and scrolls from root to tip. Brightness times alpha is read: strips show where that is
       over a half, and a volume is hotter where it is higher. Zeroed = a generated one. */
    ffl_image texture;
} ffl_mane_mesh_desc;

/* Keeps no pointer into desc. */
FFL_API ffl_result ffl_mane_mesh_create(ffl_world *world, const ffl_mane_mesh_desc *desc, ffl_mane_mesh *out);
FFL_API ffl_result ffl_mane_mesh_destroy(ffl_world *world, ffl_mane_mesh mesh);

/* A mesh, or the host's own drawing. The body may be neither. */
typedef struct ffl_mane_piece {
    ffl_mane_mesh mesh;
    const float *transform; /* 16 floats, applied to the mesh before its bones; NULL = none */
    bool host_draws;        /* ffl_draw leaves this mane's flame to ffl_mane_begin */
} ffl_mane_piece;

typedef struct ffl_mane_desc {
    ffl_mane_look look;
    ffl_mane_piece parts[FFL_MANE_PARTS]; /* by ffl_mane_part */
    float box[6];                         /* round the strips, if the host draws them */
    double position[3];
    const float *transform; /* these four as in ffl_fire_desc */
    float tint[3];
    uint32_t phase;
    ffl_group group;
} ffl_mane_desc;

/* Its bones start as the identity. out may be NULL. */
FFL_API ffl_result ffl_mane_place(ffl_world *world, const ffl_mane_desc *desc, ffl_fire *out);
/* 16 floats a bone, column major and affine, from the rest pose to the fire's own space: as for a
   skinning shader. There must be one for each bone that the mane's meshes name. */
FFL_API ffl_result ffl_mane_pose(ffl_world *world, ffl_fire mane, const float *bones, int32_t bone_count);

typedef enum ffl_mane_inspection {
    FFL_INSPECT_NOTHING = 0,
    FFL_INSPECT_STRIPS = 1,  /* their outlines and pattern */
    FFL_INSPECT_STENCIL = 2, /* the silhouette, in white */
    FFL_INSPECT_VOLUME = 3   /* uncut */
} ffl_mane_inspection;

/* For fitting meshes: ffl_draw shows one step of every mane alone. */
FFL_API ffl_result ffl_mane_inspect(ffl_world *world, ffl_mane_inspection inspection);

/* src/model/bed_api.h */

/* ---- A bed of coals. Inputs outside their range are clamped, and those that are not finite read as 0. ----
 */

/* How hot a point of a bed is, x and z nodes from its middle: 0 for ash, up to 1 in the heart of a coal.
   Coals are about 0.06 nodes across, whatever the bed's size. */
FFL_API float ffl_bed_field(float x, float z, uint32_t seed);

/* The temperature at a value of the field: 950 K at 0, 1020 K at a half and 1300 K at 1 in a bed at full
   heat, and up to 450 K less as its heat falls from 1 to 0. */
FFL_API float ffl_bed_kelvin(float field, float heat);

/* A bed's heat after some seconds under a burning or a dead fire. It warms towards 1 with a time constant
   of 4 seconds, and cools towards 0 with one of `cooling` seconds; 0 = 60. */
FFL_API float ffl_bed_heat(float heat, bool burning, float seconds, float cooling);

/* src/model/kindle_api.h */

/* ---- Catching and going out ---- */

#define FFL_KINDLE_SECONDS 0.6f
#define FFL_SNUFF_SECONDS 1.2f
#define FFL_SMOKE_TRAIL_SECONDS 5.0f /* from the snuff to the last of the smoke */

/* A fire's strength this long after it is lit: from 0, through a flare of 1.009, to exactly 1. */
FFL_API float ffl_kindle_gain(float seconds);
/* Its strength this long after it is snuffed: from 1 to exactly 0. Both read NaN as a finished change. */
FFL_API float ffl_snuff_gain(float seconds);

/* src/model/model_api.h */

/* ---- The clock ---- */

/* The phase that a fire placed at this position takes: one for each node, never 0. */
FFL_API uint32_t ffl_phase_at(const double position[3]);

/* The drawn flame's change of brightness, within +-0.17, at a height from 0 (foot) to 1 (top).
   It repeats every 60 seconds. */
FFL_API float ffl_flicker(double time, uint32_t phase, float height);

/* src/model/photometry_api.h */

/* ---- Light, as pure functions. A node is a metre, and colours are linear sRGB. ----
   A number that is negative or not finite reads as 0, unless its function says otherwise. */

#define FFL_FIRE_KELVIN 1900.0f /* a wood fire */

/* CIE 1931 X, Y and Z of a black body. Y is its luminance in cd/m2. Temperatures stop at 100,000 K. */
FFL_API void ffl_blackbody_xyz(float kelvin, float out[3]);
FFL_API float ffl_blackbody_luminance(float kelvin);
/* Its colour, with the largest channel at 1, as a camera balanced for `white_kelvin` records it;
   0 = unbalanced. The colour stops at 500 K, and the white at 2,000 K, below which it has no blue. */
FFL_API void ffl_blackbody_color(float kelvin, float white_kelvin, float out[3]);

/* The rim and the core of a flame whose middle has this colour: darker and purer, and paler. */
FFL_API void ffl_retint(const float middle[3], float rim[3], float core[3]);

/* The lumens that put `lux` on a surface facing the light, at the edge of a pool of this radius (at
   least 1) when the light is `height` above its middle. */
FFL_API float ffl_lumens_for_pool(float lux, float radius, float height);
/* The lux on level ground, `radius` from the point under a light. */
FFL_API float ffl_ground_lux(float lumens, float height, float radius);

/* A straight line that stands for ffl_ground_lux in a light grid. */
typedef struct ffl_ground_ramp {
    float peak;   /* lux under the light */
    float radius; /* where it reaches 0 */
} ffl_ground_ramp;
/* The line that is right at the two levels that a game tests. Zeroed if the light never reaches
   `bright_lux`, or unless 0 < dim_lux < bright_lux and height > 0. */
FFL_API ffl_ground_ramp ffl_ground_ramp_fit(float lumens, float height, float dim_lux, float bright_lux);

/* Ratios of key to fill. */
#define FFL_LOW_KEY 8.0f
#define FFL_MOON_KEY 4.0f
#define FFL_HIGH_KEY 2.0f
/* Each gives 0 where it would divide by 0 or take its logarithm. */
FFL_API float ffl_key_to_fill(float key_lux, float fill_lux);
FFL_API float ffl_fill_for(float key_lux, float ratio);
FFL_API float ffl_stops(float ratio);

/* src/model/puff_api.h */

/* ---- Puffing: how a fire with no art breathes ---- */

#define FFL_PUFF_DEPTH 0.15f /* the usual, and what a depth that is not finite reads as */
#define FFL_MAX_PUFF_DEPTH 0.5f

/* Hertz, over fuel this many nodes across (at least 0.01): 1.5 / sqrt(diameter), by Cetegen and Ahmed. */
FFL_API float ffl_puff_rate(float diameter);
/* A fire's brightness as a share of its brightest, from 1 - 2 * depth to 1. It is the sum of two sines, at
   that rate and 1.7 times it, each rounded to whole cycles a minute so that it repeats every 60 seconds. */
FFL_API float ffl_puff(double time, uint32_t phase, float diameter, float depth);
/* Its mean: 1 - depth. Divide by it to keep a fire's mean light at any depth. */
FFL_API float ffl_puff_mean(float depth);

#ifndef FIREFLAME_NO_GL

/* src/render/render_api.h */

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

/* src/render/mane_host_api.h */

/* ---- Drawing a mane's parts with the host's own shaders ---- */

/* Starts one mane with host_draws parts, after the opaque scene. Go from the farthest mane to the nearest.
   If it succeeds, call ffl_mane_select for each of those parts in order, and then ffl_mane_end. */
FFL_API ffl_result ffl_mane_begin(ffl_renderer *renderer, const ffl_view *view, ffl_fire mane);
/* Sets the framebuffer, scissor, stencil, depth, colour masks and blending for that part: leave them, and
   draw. Strips and body discard what they do not cover. The volume gives premultiplied colour in the
   target's encoding, and its first fragment at each pixel wins. */
FFL_API ffl_result ffl_mane_select(ffl_renderer *renderer, ffl_mane_part part);
/* Draws what is left, and puts back the OpenGL state that ffl_mane_begin found. */
FFL_API ffl_result ffl_mane_end(ffl_renderer *renderer);

#endif /* FIREFLAME_NO_GL */
#endif /* FIREFLAME_H */

#if defined(FIREFLAME_IMPLEMENTATION) && !defined(FFL__IMPLEMENTED)
#define FFL__IMPLEMENTED
#ifdef __GNUC__
#define FFL__PRIVATE static __attribute__((unused))
#else
#define FFL__PRIVATE static
#endif

/* src/core/hooks.h */

/* The single header makes these static; the files of src/ link them when compiled alone. */
#ifndef FFL__PRIVATE
#define FFL__PRIVATE extern
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define FFL__PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define FFL__PRINTF(format_at)
#endif

/* Returns the result of a call that failed from the calling function. */
#define FFL__TRY(call)                                                                                       \
    do {                                                                                                     \
        const ffl_result ffl__tried = (call);                                                                \
        if (ffl__tried != FFL_OK)                                                                            \
            return ffl__tried;                                                                               \
    } while (0)

/* Logs the cause and evaluates to the result. */
#define FFL__FAIL(hooks, result, ...) (ffl__log((hooks), (result), __VA_ARGS__), (result))

FFL__PRIVATE void ffl__log(const ffl_hooks *hooks, ffl_result result, const char *format, ...) FFL__PRINTF(3);

/* Checks and copies a host's hooks, which may be NULL. */
FFL__PRIVATE ffl_result ffl__hooks_adopt(const ffl_hooks *given, ffl_hooks *own);

/* Zeroed memory, or NULL with the failure logged. */
FFL__PRIVATE void *ffl__allocate(const ffl_hooks *hooks, size_t count, size_t size);
FFL__PRIVATE void ffl__release(const ffl_hooks *hooks, void *memory);

/* Only grows, so that a steady frame allocates nothing. */
typedef struct ffl__array {
    void *items;
    size_t count;
    size_t capacity;
} ffl__array;

FFL__PRIVATE ffl_result ffl__array_reserve(const ffl_hooks *hooks, ffl__array *array, size_t capacity,
                                           size_t item_size);
/* Adds a copy of the item. */
FFL__PRIVATE ffl_result ffl__array_push(const ffl_hooks *hooks, ffl__array *array, const void *item,
                                        size_t item_size);

/* src/core/bytes.h */

/* Little-endian bytes, and the envelope around every saved or sent record:
   4 bytes of magic, a 32-bit version, the contents, and the CRC-32 of all that went before. */
#ifndef FFL_CORE_BYTES_H
#define FFL_CORE_BYTES_H

/* Counts on past its capacity without storing, so a writer with no buffer measures. */
typedef struct ffl__writer {
    uint8_t *bytes;
    size_t capacity;
    size_t size;
} ffl__writer;

/* Reading past the end gives zeros and sets `overrun`, so that one check after many reads is enough. */
typedef struct ffl__reader {
    const uint8_t *bytes;
    size_t left;
    bool overrun;
} ffl__reader;

/* The CRC-32 of zlib and PNG. */
FFL__PRIVATE uint32_t ffl__crc32(const uint8_t *bytes, size_t size);

/* `magic` is four characters. `buffer` may be NULL. */
FFL__PRIVATE ffl__writer ffl__writer_open(void *buffer, size_t capacity, const char *magic, uint32_t version);
/* The low `width` bytes of the value, 1 to 8. */
FFL__PRIVATE void ffl__write_uint(ffl__writer *writer, uint64_t value, int width);
/* Adds the checksum and gives the size needed. FFL_ERROR_BUFFER_TOO_SMALL if there is a buffer and it is. */
FFL__PRIVATE ffl_result ffl__writer_close(const ffl_hooks *hooks, ffl__writer *writer, size_t *size);

/* Checks the envelope and leaves the reader on the contents. `what` names the record in the error. */
FFL__PRIVATE ffl_result ffl__reader_open(const ffl_hooks *hooks, const void *bytes, size_t size,
                                         const char *magic, uint32_t version, const char *what,
                                         ffl__reader *out);
FFL__PRIVATE uint64_t ffl__read_uint(ffl__reader *reader, int width);
/* Four bytes, two's complement. */
FFL__PRIVATE int32_t ffl__read_int32(ffl__reader *reader);

#endif

/* src/core/bytes.c */

#include <string.h>

uint32_t ffl__crc32(const uint8_t *bytes, size_t size)
{
    uint32_t of_nibble[16];
    for (uint32_t nibble = 0; nibble < 16; nibble++) {
        uint32_t rest = nibble;
        for (int bit = 0; bit < 4; bit++)
            rest = rest >> 1 ^ (rest & 1U ? 0xEDB88320U : 0U);
        of_nibble[nibble] = rest;
    }
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < size; i++) {
        crc ^= bytes[i];
        crc = crc >> 4 ^ of_nibble[crc & 15U];
        crc = crc >> 4 ^ of_nibble[crc & 15U];
    }
    return ~crc;
}

ffl__writer ffl__writer_open(void *buffer, size_t capacity, const char *magic, uint32_t version)
{
    ffl__writer writer = {(uint8_t *)buffer, buffer ? capacity : 0, 0};
    for (int i = 0; i < 4; i++)
        ffl__write_uint(&writer, (uint8_t)magic[i], 1);
    ffl__write_uint(&writer, version, 4);
    return writer;
}

void ffl__write_uint(ffl__writer *writer, uint64_t value, int width)
{
    for (int i = 0; i < width; i++, writer->size++)
        if (writer->size < writer->capacity)
            writer->bytes[writer->size] = (uint8_t)(value >> 8 * i);
}

ffl_result ffl__writer_close(const ffl_hooks *hooks, ffl__writer *writer, size_t *size)
{
    *size = writer->size + 4;
    if (!writer->bytes)
        return FFL_OK;
    if (*size > writer->capacity)
        return FFL__FAIL(hooks, FFL_ERROR_BUFFER_TOO_SMALL,
                         "the buffer holds %.0f bytes, and %.0f are needed", (double)writer->capacity,
                         (double)*size);
    ffl__write_uint(writer, ffl__crc32(writer->bytes, writer->size), 4);
    return FFL_OK;
}

ffl_result ffl__reader_open(const ffl_hooks *hooks, const void *bytes, size_t size, const char *magic,
                            uint32_t version, const char *what, ffl__reader *out)
{
    const uint8_t *start = (const uint8_t *)bytes;
    if (!start && size)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the bytes of the %s are NULL", what);
    if (size < 12)
        return FFL__FAIL(hooks, FFL_ERROR_CORRUPT, "the %s is truncated: it has %d bytes", what, (int)size);
    if (memcmp(start, magic, 4) != 0)
        return FFL__FAIL(hooks, FFL_ERROR_CORRUPT, "this is no %s: it does not begin with %.4s", what, magic);
    ffl__reader end = {start + size - 4, 4, false};
    if (ffl__read_uint(&end, 4) != ffl__crc32(start, size - 4))
        return FFL__FAIL(hooks, FFL_ERROR_CORRUPT, "the %s is truncated or corrupt: its checksum is wrong",
                         what);
    ffl__reader contents = {start + 4, size - 8, false};
    const uint64_t found = ffl__read_uint(&contents, 4);
    if (found != version)
        return FFL__FAIL(hooks, FFL_ERROR_FORMAT_VERSION,
                         "the %s is version %.0f, and this library reads %.0f", what, (double)found,
                         (double)version);
    *out = contents;
    return FFL_OK;
}

uint64_t ffl__read_uint(ffl__reader *reader, int width)
{
    if (reader->left < (size_t)width) {
        reader->left = 0;
        reader->overrun = true;
        return 0;
    }
    uint64_t value = 0;
    for (int i = 0; i < width; i++)
        value |= (uint64_t)reader->bytes[i] << 8 * i;
    reader->bytes += width;
    reader->left -= (size_t)width;
    return value;
}

int32_t ffl__read_int32(ffl__reader *reader)
{
    return (int32_t)((int64_t)(ffl__read_uint(reader, 4) ^ 0x80000000U) - 0x80000000LL);
}

/* src/core/hooks.c */

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void ffl__log(const ffl_hooks *hooks, ffl_result result, const char *format, ...)
{
    if (!hooks || !hooks->log)
        return;
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    hooks->log(hooks->log_user, result, message);
}

ffl_result ffl__hooks_adopt(const ffl_hooks *given, ffl_hooks *own)
{
    memset(own, 0, sizeof *own);
    if (given)
        *own = *given;
    if (!own->allocator.allocate != !own->allocator.release)
        return FFL__FAIL(own, FFL_ERROR_INVALID_ARGUMENT, "an allocator needs both allocate and release");
    return FFL_OK;
}

void *ffl__allocate(const ffl_hooks *hooks, size_t count, size_t size)
{
    const ffl_allocator *allocator = &hooks->allocator;
    void *memory = NULL;
    if (count == 0)
        count = 1; /* so that NULL always means failure */
    if (!allocator->allocate) {
        memory = calloc(count, size);
    } else if (count <= SIZE_MAX / size) {
        memory = allocator->allocate(allocator->user, count * size);
        if (memory)
            memset(memory, 0, count * size);
    }
    if (!memory)
        ffl__log(hooks, FFL_ERROR_OUT_OF_MEMORY, "could not allocate %.0f bytes",
                 (double)count * (double)size);
    return memory;
}

void ffl__release(const ffl_hooks *hooks, void *memory)
{
    if (!hooks->allocator.release)
        free(memory);
    else if (memory)
        hooks->allocator.release(hooks->allocator.user, memory);
}

ffl_result ffl__array_reserve(const ffl_hooks *hooks, ffl__array *array, size_t capacity, size_t item_size)
{
    if (capacity <= array->capacity)
        return FFL_OK;
    /* Large arrays grow by an eighth, so that their spare room adds little to the cost of an item. */
    const size_t step = array->capacity * item_size < 65536 ? array->capacity : array->capacity / 8;
    if (capacity < array->capacity + step)
        capacity = array->capacity + step;
    void *items = ffl__allocate(hooks, capacity, item_size);
    if (!items)
        return FFL_ERROR_OUT_OF_MEMORY;
    if (array->count)
        memcpy(items, array->items, array->count * item_size);
    ffl__release(hooks, array->items);
    array->items = items;
    array->capacity = capacity;
    return FFL_OK;
}

ffl_result ffl__array_push(const ffl_hooks *hooks, ffl__array *array, const void *item, size_t item_size)
{
    FFL__TRY(ffl__array_reserve(hooks, array, array->count + 1, item_size));
    memcpy((char *)array->items + array->count++ * item_size, item, item_size);
    return FFL_OK;
}

/* src/core/pool.h */

#define FFL__NONE UINT32_MAX

/* The first member of everything that a pool holds. */
typedef struct ffl__slot {
    uint32_t generation; /* odd while in use */
    uint32_t link;       /* the next free slot; while in use it is the owner's, and starts as 0 */
} ffl__slot;

/* Objects at stable indices. An id is generation << 32 | index, so 0 is never a live one. */
typedef struct ffl__pool {
    ffl__array slots;
    size_t item_size;
    uint32_t first_free, live_count;
} ffl__pool;

FFL__PRIVATE void ffl__pool_init(ffl__pool *pool, size_t item_size);
/* The new item is zeroed. Pointers into the pool do not survive this call. */
FFL__PRIVATE ffl_result ffl__pool_add(const ffl_hooks *hooks, ffl__pool *pool, uint32_t *index);
/* Then that many adds cannot fail. */
FFL__PRIVATE ffl_result ffl__pool_reserve(const ffl_hooks *hooks, ffl__pool *pool, size_t more);
FFL__PRIVATE void ffl__pool_remove(ffl__pool *pool, uint32_t index);
/* `kind` names the handle in the error. */
FFL__PRIVATE ffl_result ffl__pool_find(const ffl_hooks *hooks, const ffl__pool *pool, uint64_t id,
                                       const char *kind, uint32_t *index);

static inline void *ffl__pool_at(const ffl__pool *pool, uint32_t index)
{
    return (char *)pool->slots.items + index * pool->item_size;
}

/* One past the highest index ever used. */
static inline uint32_t ffl__pool_end(const ffl__pool *pool)
{
    return (uint32_t)pool->slots.count;
}

static inline bool ffl__pool_live(const ffl__pool *pool, uint32_t index)
{
    return (((const ffl__slot *)ffl__pool_at(pool, index))->generation & 1U) != 0;
}

static inline uint64_t ffl__pool_id(const ffl__pool *pool, uint32_t index)
{
    return (uint64_t)((const ffl__slot *)ffl__pool_at(pool, index))->generation << 32 | index;
}

/* src/core/key_map.h */

/* Finds an index by three integers, such as a place on a grid. Zeroed, it is empty. */
typedef struct ffl__key_map {
    struct ffl__key_entry *entries;
    size_t count, capacity;
} ffl__key_map;

/* FFL__NONE if it is absent. */
FFL__PRIVATE uint32_t ffl__key_map_find(const ffl__key_map *map, const int32_t key[3]);
/* Then that many adds have room. */
FFL__PRIVATE ffl_result ffl__key_map_reserve(const ffl_hooks *hooks, ffl__key_map *map, size_t more);
/* Needs room, and a key that is absent. */
FFL__PRIVATE void ffl__key_map_add(ffl__key_map *map, const int32_t key[3], uint32_t index);
FFL__PRIVATE void ffl__key_map_remove(ffl__key_map *map, const int32_t key[3]);

/* src/core/hash.h */

#include <stdint.h>

/* Folds a word into a hash so that each input bit reaches every output bit. */
static inline uint32_t ffl__hash_add(uint32_t hash, uint32_t word)
{
    uint64_t mixed = ((uint64_t)hash << 32 | word) + 0x9E3779B97F4A7C15ULL;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9ULL;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBULL;
    return (uint32_t)(mixed >> 32);
}

/* src/core/key_map.c */

#include <string.h>

struct ffl__key_entry {
    int32_t key[3];
    uint32_t index_plus_one; /* 0 = free */
};

static size_t ffl__key_home(const ffl__key_map *map, const int32_t key[3])
{
    return ffl__hash_add(ffl__hash_add((uint32_t)key[0], (uint32_t)key[1]), (uint32_t)key[2]) &
           (map->capacity - 1);
}

/* The key's entry, or the free one where it would go. */
static struct ffl__key_entry *ffl__key_probe(const ffl__key_map *map, const int32_t key[3])
{
    size_t at = ffl__key_home(map, key);
    while (map->entries[at].index_plus_one && memcmp(map->entries[at].key, key, 3 * sizeof *key) != 0)
        at = (at + 1) & (map->capacity - 1);
    return &map->entries[at];
}

uint32_t ffl__key_map_find(const ffl__key_map *map, const int32_t key[3])
{
    return map->count ? ffl__key_probe(map, key)->index_plus_one - 1 : FFL__NONE;
}

ffl_result ffl__key_map_reserve(const ffl_hooks *hooks, ffl__key_map *map, size_t more)
{
    ffl__key_map grown = {NULL, map->count, map->capacity ? map->capacity : 16};
    while (4 * (map->count + more) > 3 * grown.capacity)
        grown.capacity *= 2;
    if (grown.capacity == map->capacity)
        return FFL_OK;
    grown.entries = (struct ffl__key_entry *)ffl__allocate(hooks, grown.capacity, sizeof *grown.entries);
    if (!grown.entries)
        return FFL_ERROR_OUT_OF_MEMORY;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->entries[i].index_plus_one)
            *ffl__key_probe(&grown, map->entries[i].key) = map->entries[i];
    ffl__release(hooks, map->entries);
    *map = grown;
    return FFL_OK;
}

void ffl__key_map_add(ffl__key_map *map, const int32_t key[3], uint32_t index)
{
    const struct ffl__key_entry entry = {{key[0], key[1], key[2]}, index + 1};
    *ffl__key_probe(map, key) = entry;
    map->count++;
}

void ffl__key_map_remove(ffl__key_map *map, const int32_t key[3])
{
    const size_t last = map->capacity - 1;
    size_t hole = (size_t)(ffl__key_probe(map, key) - map->entries);
    /* Entries that probed past the hole move back into it, so that no search stops short. */
    for (size_t at = (hole + 1) & last; map->entries[at].index_plus_one; at = (at + 1) & last) {
        if (((at - ffl__key_home(map, map->entries[at].key)) & last) >= ((at - hole) & last)) {
            map->entries[hole] = map->entries[at];
            hole = at;
        }
    }
    map->entries[hole].index_plus_one = 0;
    map->count--;
}

/* src/core/pool.c */

#include <string.h>

void ffl__pool_init(ffl__pool *pool, size_t item_size)
{
    memset(pool, 0, sizeof *pool);
    pool->item_size = item_size;
    pool->first_free = FFL__NONE;
}

ffl_result ffl__pool_add(const ffl_hooks *hooks, ffl__pool *pool, uint32_t *index)
{
    if (pool->first_free == FFL__NONE) {
        FFL__TRY(ffl__array_reserve(hooks, &pool->slots, pool->slots.count + 1, pool->item_size));
        *index = (uint32_t)pool->slots.count++;
    } else {
        *index = pool->first_free;
        pool->first_free = ((ffl__slot *)ffl__pool_at(pool, *index))->link;
    }
    ffl__slot *slot = (ffl__slot *)ffl__pool_at(pool, *index);
    slot->generation++;
    slot->link = 0;
    pool->live_count++;
    return FFL_OK;
}

ffl_result ffl__pool_reserve(const ffl_hooks *hooks, ffl__pool *pool, size_t more)
{
    return ffl__array_reserve(hooks, &pool->slots, pool->live_count + more, pool->item_size);
}

void ffl__pool_remove(ffl__pool *pool, uint32_t index)
{
    ffl__slot *slot = (ffl__slot *)ffl__pool_at(pool, index);
    const uint32_t generation = slot->generation + 1;
    memset(slot, 0, pool->item_size);
    slot->generation = generation;
    slot->link = pool->first_free;
    pool->first_free = index;
    pool->live_count--;
}

ffl_result ffl__pool_find(const ffl_hooks *hooks, const ffl__pool *pool, uint64_t id, const char *kind,
                          uint32_t *index)
{
    *index = (uint32_t)id;
    if (*index < ffl__pool_end(pool) && ffl__pool_live(pool, *index) && ffl__pool_id(pool, *index) == id)
        return FFL_OK;
    return FFL__FAIL(hooks, FFL_ERROR_STALE_HANDLE, "the %s handle is %s", kind,
                     id ? "stale: it was destroyed, or belongs to another world" : "zero: it was never made");
}

/* src/core/result.c */

const char *ffl_result_name(ffl_result result)
{
    switch (result) {
    case FFL_OK:
        return "FFL_OK";
    case FFL_ERROR_INVALID_ARGUMENT:
        return "FFL_ERROR_INVALID_ARGUMENT";
    case FFL_ERROR_OUT_OF_MEMORY:
        return "FFL_ERROR_OUT_OF_MEMORY";
    case FFL_ERROR_STALE_HANDLE:
        return "FFL_ERROR_STALE_HANDLE";
    case FFL_ERROR_IN_USE:
        return "FFL_ERROR_IN_USE";
    case FFL_ERROR_BAD_ANIMATION:
        return "FFL_ERROR_BAD_ANIMATION";
    case FFL_ERROR_LIMIT:
        return "FFL_ERROR_LIMIT";
    case FFL_ERROR_GL_VERSION:
        return "FFL_ERROR_GL_VERSION";
    case FFL_ERROR_SHADER:
        return "FFL_ERROR_SHADER";
    case FFL_ERROR_TARGET:
        return "FFL_ERROR_TARGET";
    case FFL_ERROR_CORRUPT:
        return "FFL_ERROR_CORRUPT";
    case FFL_ERROR_FORMAT_VERSION:
        return "FFL_ERROR_FORMAT_VERSION";
    case FFL_ERROR_NOT_LOADED:
        return "FFL_ERROR_NOT_LOADED";
    case FFL_ERROR_BUFFER_TOO_SMALL:
        return "FFL_ERROR_BUFFER_TOO_SMALL";
    case FFL_ERROR_ORDER:
        return "FFL_ERROR_ORDER";
    }
    return "not an ffl_result";
}

/* src/core/sort.h */

#include <string.h>

/* The bits of floats that are not negative sort as the floats do. */
static inline uint32_t ffl__sortable(float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float ffl__unsortable(uint32_t bits)
{
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

typedef struct ffl__ranked {
    uint32_t order, index;
} ffl__ranked;

/* Sorts an array of ffl__ranked, smallest order first. Ties keep their places, so a picture is steady.
   It uses the array's own spare room. */
FFL__PRIVATE ffl_result ffl__sort_ranked(const ffl_hooks *hooks, ffl__array *ranked);

/* How many of a sorted array have an order below this. */
FFL__PRIVATE size_t ffl__ranked_before(const ffl__array *ranked, uint32_t order);

/* src/core/sort.c */

static void ffl__insertion_sort(ffl__ranked *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const ffl__ranked item = items[i];
        size_t at = i;
        for (; at > 0 && items[at - 1].order > item.order; at--)
            items[at] = items[at - 1];
        items[at] = item;
    }
}

ffl_result ffl__sort_ranked(const ffl_hooks *hooks, ffl__array *ranked)
{
    const size_t count = ranked->count;
    if (count <= 32) {
        ffl__insertion_sort((ffl__ranked *)ranked->items, count);
        return FFL_OK;
    }
    FFL__TRY(ffl__array_reserve(hooks, ranked, 2 * count, sizeof(ffl__ranked)));
    ffl__ranked *from = (ffl__ranked *)ranked->items;
    ffl__ranked *to = from + count;
    uint32_t differing = 0;
    for (size_t i = 0; i < count; i++)
        differing |= from[i].order ^ from[0].order;
    for (int shift = 0; shift < 32; shift += 8) {
        if (!(differing >> shift & 255U))
            continue;
        uint32_t next[257] = {0};
        for (size_t i = 0; i < count; i++)
            next[(from[i].order >> shift & 255U) + 1]++;
        for (int digit = 1; digit < 256; digit++)
            next[digit] += next[digit - 1];
        for (size_t i = 0; i < count; i++)
            to[next[from[i].order >> shift & 255U]++] = from[i];
        ffl__ranked *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != ranked->items)
        memcpy(to, from, count * sizeof *to);
    return FFL_OK;
}

size_t ffl__ranked_before(const ffl__array *ranked, uint32_t order)
{
    size_t low = 0;
    for (size_t high = ranked->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (((const ffl__ranked *)ranked->items)[middle].order < order)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* src/art/source.h */

#include <string.h>

/* Tells whether a texel shows from its four bytes as one word, in any byte order and with no branch. */
typedef struct ffl__sieve {
    uint32_t alpha_bits;      /* one of these must be set */
    uint32_t color_bits, key; /* and these must not equal the key */
} ffl__sieve;

static inline uint32_t ffl__word_at(const uint8_t *bytes)
{
    uint32_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* All ones if it shows, or else 0. */
static inline uint32_t ffl__sift(ffl__sieve sieve, uint32_t word)
{
    return 0U - (uint32_t)(((word & sieve.alpha_bits) != 0) & ((word & sieve.color_bits) != sieve.key));
}

/* The host's pixels, read as frames whatever their stride, row order or colour key. */
typedef struct ffl__source {
    ffl_image image;
    ffl_layout layout;
    bool clip_alpha;
    ffl__sieve sieve;
    float linear[256]; /* by sRGB byte */
} ffl__source;

/* Linear and not premultiplied. An invisible texel is black. */
typedef struct ffl__texel {
    float color[3];
    float alpha;
} ffl__texel;

static inline const uint8_t *ffl__source_bytes(const ffl__source *source, ffl_rect frame, int32_t x,
                                               int32_t y)
{
    const ffl_image *image = &source->image;
    const int32_t row = image->bottom_up ? image->height - 1 - (frame.y + y) : frame.y + y;
    return (const uint8_t *)image->pixels + (size_t)row * image->row_stride + 4 * (size_t)(frame.x + x);
}

static inline bool ffl__source_shows(const ffl__source *source, const uint8_t *bytes)
{
    return ffl__sift(source->sieve, ffl__word_at(bytes)) != 0;
}

/* Enough to read bytes. Texels in linear light need ffl__source_open. */
FFL__PRIVATE ffl_result ffl__source_fit(const ffl_hooks *hooks, const ffl_image *image,
                                        const ffl_animation *animation, bool clip_alpha, ffl__source *source);
FFL__PRIVATE ffl_result ffl__source_open(const ffl_hooks *hooks, const ffl_image *image,
                                         const ffl_animation *animation, bool clip_alpha,
                                         ffl__source *source);
FFL__PRIVATE ffl__texel ffl__source_texel(const ffl__source *source, ffl_rect frame, int32_t x, int32_t y);
/* Resamples a frame to width by height, which is its own size or smaller. */
FFL__PRIVATE void ffl__source_frame(const ffl__source *source, int32_t frame, int32_t width, int32_t height,
                                    ffl__texel *texels);

/* src/art/cell.h */

typedef struct ffl__cell_texel {
    ffl__texel flame; /* shaded; alpha is its opacity */
    ffl__texel art;   /* as painted */
    float coverage;   /* 1 inside the flame, falling over an edge texel's outer half */
    float halo[3];    /* light added here */
} ffl__cell_texel;

/* One frame with an empty margin for its halo, at one mip level, in floats. */
typedef struct ffl__cell {
    int32_t width, height;
    ffl__cell_texel *texels;
} ffl__cell;

/* A frame at the art's own resolution, before and after shading. */
typedef struct ffl__shaded_frame {
    int32_t width, height;
    ffl__texel *art, *flame;
} ffl__shaded_frame;

/* Fills level 0, with `subdivision` cell texels along each of the art's, and no halo yet. */
FFL__PRIVATE void ffl__cell_fill(ffl__cell *cell, const ffl__shaded_frame *frame, int32_t subdivision,
                                 int32_t margin);
/* Turns the cell into its next mip level, which gives off the same light. */
FFL__PRIVATE void ffl__cell_halve(ffl__cell *cell);

/* src/core/maths.h */

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define FFL__TAU 6.28318530718f

static inline int32_t ffl__min_int(int32_t a, int32_t b)
{
    return a < b ? a : b;
}
static inline int32_t ffl__max_int(int32_t a, int32_t b)
{
    return a > b ? a : b;
}
static inline float ffl__min(float a, float b)
{
    return a < b ? a : b;
}
static inline float ffl__max(float a, float b)
{
    return a > b ? a : b;
}
static inline float ffl__clamp(float value, float low, float high)
{
    return ffl__min(ffl__max(value, low), high);
}
static inline float ffl__mix(float a, float b, float share)
{
    return a + (b - a) * share;
}
static inline int32_t ffl__divide_up(int32_t value, int32_t divisor)
{
    return (value + divisor - 1) / divisor;
}

static inline float ffl__smoothstep(float from, float to, float value)
{
    const float share = ffl__clamp((value - from) / (to - from), 0, 1);
    return share * share * (3 - 2 * share);
}

/* False for NaN too. These compare bits, because -ffast-math lets a compiler assume that no number is NaN. */
static inline bool ffl__within(double value, double limit)
{
    uint64_t bits[2] = {0, 0};
    memcpy(&bits[0], &value, sizeof value);
    memcpy(&bits[1], &limit, sizeof limit);
    const volatile uint64_t size = bits[0] & INT64_MAX; /* or a compiler may turn it back into fabs */
    return size <= bits[1];
}

static inline bool ffl__all_within(const float *values, size_t count, float limit)
{
    for (size_t i = 0; i < count; i++)
        if (!ffl__within((double)values[i], (double)limit))
            return false;
    return true;
}

typedef struct ffl__vec3 {
    float x, y, z;
} ffl__vec3;

static inline ffl__vec3 ffl__vec(float x, float y, float z)
{
    const ffl__vec3 vector = {x, y, z};
    return vector;
}

static inline ffl__vec3 ffl__vec_from(const float *values)
{
    return ffl__vec(values[0], values[1], values[2]);
}
static inline ffl__vec3 ffl__add(ffl__vec3 a, ffl__vec3 b)
{
    return ffl__vec(a.x + b.x, a.y + b.y, a.z + b.z);
}
static inline ffl__vec3 ffl__sub(ffl__vec3 a, ffl__vec3 b)
{
    return ffl__vec(a.x - b.x, a.y - b.y, a.z - b.z);
}
static inline ffl__vec3 ffl__scale(ffl__vec3 a, float by)
{
    return ffl__vec(a.x * by, a.y * by, a.z * by);
}
static inline ffl__vec3 ffl__abs(ffl__vec3 a)
{
    return ffl__vec(fabsf(a.x), fabsf(a.y), fabsf(a.z));
}
static inline float ffl__dot(ffl__vec3 a, ffl__vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline float ffl__length(ffl__vec3 a)
{
    return sqrtf(ffl__dot(a, a));
}

static inline ffl__vec3 ffl__cross(ffl__vec3 a, ffl__vec3 b)
{
    return ffl__vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/* Multiplies by the matrix whose columns are `basis`. */
static inline ffl__vec3 ffl__apply(const ffl__vec3 basis[3], ffl__vec3 a)
{
    return ffl__add(ffl__add(ffl__scale(basis[0], a.x), ffl__scale(basis[1], a.y)),
                    ffl__scale(basis[2], a.z));
}

/* Grows from nothing: start with ffl__box_empty. */
typedef struct ffl__box {
    ffl__vec3 low, high;
} ffl__box;

static inline ffl__box ffl__box_empty(void)
{
    const ffl__box box = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
    return box;
}

static inline void ffl__box_add(ffl__box *box, ffl__vec3 point)
{
    box->low =
        ffl__vec(ffl__min(box->low.x, point.x), ffl__min(box->low.y, point.y), ffl__min(box->low.z, point.z));
    box->high = ffl__vec(ffl__max(box->high.x, point.x), ffl__max(box->high.y, point.y),
                         ffl__max(box->high.z, point.z));
}

/* A box as culling wants it. */
typedef struct ffl__bounds {
    ffl__vec3 centre, half_size;
} ffl__bounds;

static inline ffl__bounds ffl__box_bounds(ffl__box box)
{
    const ffl__bounds bounds = {ffl__scale(ffl__add(box.low, box.high), 0.5f),
                                ffl__scale(ffl__sub(box.high, box.low), 0.5f)};
    return bounds;
}

static inline ffl__bounds ffl__bounds_moved(ffl__bounds bounds, const ffl__vec3 basis[3], ffl__vec3 shift)
{
    const ffl__vec3 spans[3] = {ffl__abs(basis[0]), ffl__abs(basis[1]), ffl__abs(basis[2])};
    const ffl__bounds moved = {ffl__add(ffl__apply(basis, bounds.centre), shift),
                               ffl__apply(spans, bounds.half_size)};
    return moved;
}

/* src/art/cell.c */

#include <string.h>

/* Averages texels so that weight * opacity * colour, the light given off, is kept. */
typedef struct ffl__texel_mean {
    float light[3];
    float opacity;
    float weight;
} ffl__texel_mean;

static void ffl__mean_add(ffl__texel_mean *mean, ffl__texel texel, float weight)
{
    for (int channel = 0; channel < 3; channel++)
        mean->light[channel] += texel.color[channel] * texel.alpha * weight;
    mean->opacity += texel.alpha * weight;
    mean->weight += weight;
}

static ffl__texel ffl__mean_texel(const ffl__texel_mean *mean)
{
    ffl__texel texel = {{0, 0, 0}, 0};
    if (mean->opacity > 0) {
        for (int channel = 0; channel < 3; channel++)
            texel.color[channel] = mean->light[channel] / mean->opacity;
        texel.alpha = mean->opacity / mean->weight;
    }
    return texel;
}

/* Gives empty texels their neighbours' colour, so that filtering draws no dark fringe. */
static void ffl__cell_bleed(ffl__cell *cell)
{
    for (int32_t y = 0; y < cell->height; y++) {
        for (int32_t x = 0; x < cell->width; x++) {
            ffl__cell_texel *texel = &cell->texels[y * cell->width + x];
            if (texel->art.alpha > 0)
                continue;
            ffl__texel_mean flame = {{0, 0, 0}, 0, 0};
            ffl__texel_mean art = flame;
            for (int32_t row = ffl__max_int(y - 1, 0); row <= ffl__min_int(y + 1, cell->height - 1); row++) {
                for (int32_t column = ffl__max_int(x - 1, 0); column <= ffl__min_int(x + 1, cell->width - 1);
                     column++) {
                    const ffl__cell_texel *neighbour = &cell->texels[row * cell->width + column];
                    if (neighbour->coverage > 0) {
                        ffl__mean_add(&flame, neighbour->flame, neighbour->coverage);
                        ffl__mean_add(&art, neighbour->art, 1);
                    }
                }
            }
            if (texel->coverage == 0)
                texel->flame = ffl__mean_texel(&flame);
            texel->art = ffl__mean_texel(&art);
            texel->art.alpha = 0;
        }
    }
}

/* The frame at a point, in the art's texels. */
static ffl__cell_texel ffl__frame_sample(const ffl__shaded_frame *frame, float x, float y)
{
    ffl__cell_texel sample;
    memset(&sample, 0, sizeof sample);
    const float left = floorf(x - 0.5f);
    const float top = floorf(y - 0.5f);
    ffl__texel_mean around = {{0, 0, 0}, 0, 0};
    for (int corner = 0; corner < 4; corner++) {
        const int32_t column = (int32_t)left + (corner & 1);
        const int32_t row = (int32_t)top + (corner >> 1);
        if (column < 0 || row < 0 || column >= frame->width || row >= frame->height ||
            frame->art[row * frame->width + column].alpha <= 0)
            continue;
        const float weight = (1 - fabsf(x - 0.5f - (float)column)) * (1 - fabsf(y - 0.5f - (float)row));
        ffl__mean_add(&around, frame->flame[row * frame->width + column], weight);
    }
    /* The bilinear mask is 0.5 at an edge texel's outer side and 1 at its centre. */
    sample.coverage = ffl__smoothstep(0.45f, 0.95f, around.weight);
    sample.art = frame->art[(int32_t)y * frame->width + (int32_t)x];
    sample.flame = sample.art.alpha > 0 ? frame->flame[(int32_t)y * frame->width + (int32_t)x]
                                        : ffl__mean_texel(&around);
    return sample;
}

void ffl__cell_fill(ffl__cell *cell, const ffl__shaded_frame *frame, int32_t subdivision, int32_t margin)
{
    memset(cell->texels, 0, (size_t)cell->width * (size_t)cell->height * sizeof *cell->texels);
    for (int32_t y = 0; y < frame->height * subdivision; y++)
        for (int32_t x = 0; x < frame->width * subdivision; x++)
            cell->texels[(y + margin) * cell->width + x + margin] = ffl__frame_sample(
                frame, ((float)x + 0.5f) / (float)subdivision, ((float)y + 0.5f) / (float)subdivision);
    ffl__cell_bleed(cell);
}

static ffl__cell_texel ffl__cell_merge(const ffl__cell_texel *const four[4])
{
    ffl__cell_texel merged;
    memset(&merged, 0, sizeof merged);
    ffl__texel_mean flame = {{0, 0, 0}, 0, 0};
    ffl__texel_mean art = flame;
    for (int i = 0; i < 4; i++) {
        ffl__mean_add(&flame, four[i]->flame, four[i]->coverage);
        ffl__mean_add(&art, four[i]->art, 1);
        merged.coverage += four[i]->coverage / 4;
        for (int channel = 0; channel < 3; channel++)
            merged.halo[channel] += four[i]->halo[channel] / 4;
    }
    merged.flame = ffl__mean_texel(&flame);
    merged.art = ffl__mean_texel(&art);
    return merged;
}

void ffl__cell_halve(ffl__cell *cell)
{
    const int32_t old_width = cell->width;
    cell->width /= 2;
    cell->height /= 2;
    for (int32_t y = 0; y < cell->height; y++) {
        for (int32_t x = 0; x < cell->width; x++) {
            const ffl__cell_texel *first = &cell->texels[2 * y * old_width + 2 * x];
            const ffl__cell_texel *const four[4] = {first, first + 1, first + old_width,
                                                    first + old_width + 1};
            cell->texels[y * cell->width + x] = ffl__cell_merge(four);
        }
    }
    ffl__cell_bleed(cell);
}

/* src/art/study.h */

#define FFL__LEAST_GLOW 72 /* no colour glows whose strongest channel is below this */

#define FFL__RUN 16 /* texels handled at a time: loops of a fixed length become vector instructions */

static inline void ffl__copy_run(void *to, const void *from, int32_t count)
{
    if (count == FFL__RUN)
        memcpy(to, from, 4 * FFL__RUN);
    else
        memcpy(to, from, 4 * (size_t)count);
}

/* One place in the frame, over all frames. Colours are sRGB bytes, as the artist chose them. */
typedef struct ffl__spot {
    uint8_t peak[3]; /* its hottest colour; until the flame is marked, the most of each channel */
    uint8_t change;  /* the widest range of a channel */
    uint16_t shown;  /* frames in which it is visible */
    uint16_t marked; /* 0 outside the flame; inside, 1 + its steps from where the search began */
} ffl__spot;

/* What a tile's frames show when laid on top of one another. */
typedef struct ffl__study {
    const ffl__source *source;
    int32_t width, height, frames;
    int32_t unit;            /* texels to one of a 16-texel tile */
    const uint8_t **origins; /* each frame's top left texel */
    ptrdiff_t row_step;
    ffl__spot *spots;
    int32_t *queue; /* room for every spot */
    int32_t visible_count, flickering_count, moving_count;
    int32_t least_motion; /* the change at which a spot counts as moving */
    bool is_face;         /* all but fills its frame, as a cube's side does */
} ffl__study;

static inline const uint8_t *ffl__study_texel(const ffl__study *study, int32_t frame, int32_t x, int32_t y)
{
    return study->origins[frame] + y * study->row_step + 4 * x;
}

static inline int32_t ffl__luma(const uint8_t *color)
{
    return (77 * color[0] + 151 * color[1] + 28 * color[2]) >> 8;
}
static inline int32_t ffl__value(const uint8_t *color)
{
    const int32_t red_or_green = color[0] > color[1] ? color[0] : color[1];
    return red_or_green > color[2] ? red_or_green : color[2];
}
/* Whether the saturation is at least a percentage. */
static inline bool ffl__saturated(const uint8_t *color, int32_t percent)
{
    const int32_t red_or_green = color[0] < color[1] ? color[0] : color[1];
    const int32_t least = red_or_green < color[2] ? red_or_green : color[2];
    return 100 * least < (100 - percent) * ffl__value(color);
}
/* White-hot or strongly coloured. A face's bricks catch the firelight, so there it takes more. */
static inline bool ffl__glows(const ffl__study *study, const uint8_t *color)
{
    const int32_t value = ffl__value(color);
    if (study->is_face)
        return value >= 224 || (value >= 128 && ffl__saturated(color, 72));
    return value >= 200 || (value >= FFL__LEAST_GLOW && ffl__saturated(color, 40));
}
/* It comes and goes: part of a moving outline. */
static inline bool ffl__flickers(const ffl__study *study, const ffl__spot *spot)
{
    return spot->shown > 0 && spot->shown < study->frames;
}
static inline bool ffl__moves(const ffl__study *study, const ffl__spot *spot)
{
    return ffl__flickers(study, spot) || spot->change >= study->least_motion;
}

/* Nothing is marked yet. Release it whatever this returns. */
FFL__PRIVATE ffl_result ffl__study_open(const ffl_hooks *hooks, const ffl__source *source, ffl__study *study);
/* Makes each spot's peak a colour that it really has. It reads the frames again, so it waits until needed. */
FFL__PRIVATE void ffl__study_find_peaks(ffl__study *study);
FFL__PRIVATE void ffl__study_release(const ffl_hooks *hooks, ffl__study *study);

/* src/art/figure.h */

/* The marked glow, and how it sits in the rest of the tile. Shares run from 0 to 1. */
typedef struct ffl__figure {
    int32_t count;    /* marked spots; with none, nothing else is filled in */
    ffl_rect glow;    /* their bounds */
    ffl_rect outline; /* the bounds of all that shows */
    float centre;     /* of the glow, as a share of the frame's height from its top */
    float warm;       /* share of its coloured spots that lie from red to yellow */
    float hue_range;  /* among the warm spots, where red to yellow is 1 */
    uint8_t hottest[3], coolest[3];
    float flickering; /* share that comes and goes */
    float rise;       /* how far its gaps lie above its body, as a share of the glow's height */
    float steadiness; /* share of the frames that its mean spot shows in */
    float covered;    /* share of its columns with something solid above */
    float solid;      /* share of all that shows that is still and unmarked */
    float dull;       /* share of all that shows that is solid and not strongly coloured */
    float leafy;      /* share of the solid that is green */
} ffl__figure;

FFL__PRIVATE ffl__figure ffl__figure_of(const ffl__study *study);
/* The marked glow's largest area in any frame over its smallest: 1 for a rigid thing that only moves. */
FFL__PRIVATE float ffl__figure_swell(const ffl__study *study, ffl_rect glow);

/* src/art/figure.c */

#include <string.h>

typedef struct ffl__tally {
    int32_t coloured, warm, solid, dull, leafy, columns, covered, flickering;
    double counts[2]; /* of marked texels over all frames: shown, hidden */
    double rows[2];   /* summed likewise */
    float least_hue, most_hue;
} ffl__tally;

static float ffl__share(int32_t part, int32_t whole)
{
    return whole > 0 ? (float)part / (float)whole : 0;
}

static void ffl__rect_include(ffl_rect *rect, int32_t x, int32_t y)
{
    const bool empty = rect->width == 0;
    const int32_t right = empty ? x + 1 : ffl__max_int(rect->x + rect->width, x + 1);
    const int32_t bottom = empty ? y + 1 : ffl__max_int(rect->y + rect->height, y + 1);
    rect->x = empty ? x : ffl__min_int(rect->x, x);
    rect->y = empty ? y : ffl__min_int(rect->y, y);
    rect->width = right - rect->x;
    rect->height = bottom - rect->y;
}

static void ffl__tally_glow(const uint8_t *color, ffl__figure *figure, ffl__tally *tally)
{
    if (figure->count == 0 || ffl__luma(color) > ffl__luma(figure->hottest))
        memcpy(figure->hottest, color, 3);
    if (figure->count == 0 || ffl__luma(color) < ffl__luma(figure->coolest))
        memcpy(figure->coolest, color, 3);
    figure->count++;
    if (!ffl__saturated(color, 20))
        return;
    tally->coloured++;
    const int32_t slack = 12;
    if (color[0] + slack >= color[1] && color[1] + slack >= color[2] && color[0] > color[2]) {
        const float hue = ffl__share(color[1] - color[2], color[0] - color[2]);
        tally->least_hue = tally->warm == 0 ? hue : ffl__min(tally->least_hue, hue);
        tally->most_hue = ffl__max(tally->most_hue, hue);
        tally->warm++;
    }
}

static void ffl__tally_column(const ffl__study *study, int32_t x, ffl__figure *figure, ffl__tally *tally)
{
    int32_t solid_above = 0;
    bool glowed = false;
    int32_t first = -1;
    int32_t last = -1;
    for (int32_t y = 0; y < study->height; y++) {
        const ffl__spot *spot = &study->spots[y * study->width + x];
        if (spot->shown == 0)
            continue;
        first = first < 0 ? y : first;
        last = y;
        if (spot->marked) {
            ffl__rect_include(&figure->glow, x, y);
            ffl__tally_glow(spot->peak, figure, tally);
            tally->flickering += ffl__flickers(study, spot) ? 1 : 0;
            for (int hidden = 0; hidden < 2; hidden++) {
                const double frames = hidden ? study->frames - spot->shown : spot->shown;
                tally->counts[hidden] += frames;
                tally->rows[hidden] += frames * (y + 0.5);
            }
            tally->columns += glowed ? 0 : 1;
            tally->covered += !glowed && solid_above >= study->unit ? 1 : 0;
            glowed = true;
        } else if (!ffl__moves(study, spot)) {
            solid_above++;
            tally->solid++;
            tally->dull += ffl__saturated(spot->peak, 72) ? 0 : 1;
            tally->leafy += spot->peak[1] > spot->peak[0] && ffl__saturated(spot->peak, 30) ? 1 : 0;
        }
    }
    if (first >= 0) {
        ffl__rect_include(&figure->outline, x, first);
        ffl__rect_include(&figure->outline, x, last);
    }
}

ffl__figure ffl__figure_of(const ffl__study *study)
{
    ffl__figure figure;
    ffl__tally tally;
    memset(&figure, 0, sizeof figure);
    memset(&tally, 0, sizeof tally);
    for (int32_t x = 0; x < study->width; x++)
        ffl__tally_column(study, x, &figure, &tally);
    if (figure.count == 0)
        return figure;
    figure.centre = (float)(tally.rows[0] / tally.counts[0] / study->height);
    figure.warm = ffl__share(tally.warm, tally.coloured);
    figure.hue_range = tally.most_hue - tally.least_hue;
    figure.flickering = ffl__share(tally.flickering, figure.count);
    figure.steadiness = (float)(tally.counts[0] / (tally.counts[0] + tally.counts[1]));
    if (tally.flickering > 0)
        figure.rise =
            (float)((tally.rows[0] / tally.counts[0] - tally.rows[1] / tally.counts[1]) / figure.glow.height);
    figure.covered = ffl__share(tally.covered, tally.columns);
    figure.solid = ffl__share(tally.solid, study->visible_count);
    figure.dull = ffl__share(tally.dull, study->visible_count);
    figure.leafy = ffl__share(tally.leafy, tally.solid);
    return figure;
}

float ffl__figure_swell(const ffl__study *study, ffl_rect glow)
{
    int32_t least = INT32_MAX;
    int32_t most = 0;
    for (int32_t frame = 0; frame < study->frames; frame++) {
        int32_t area = 0;
        for (int32_t y = glow.y; y < glow.y + glow.height; y++)
            for (int32_t x = glow.x; x < glow.x + glow.width; x++)
                if (study->spots[y * study->width + x].marked &&
                    ffl__source_shows(study->source, ffl__study_texel(study, frame, x, y)))
                    area++;
        least = ffl__min_int(least, area);
        most = ffl__max_int(most, area);
    }
    return ffl__share(most, ffl__max_int(least, 1));
}

/* src/art/flames.h */

/* A patch of texels that touch each other when all frames are laid on top of one another. */
typedef struct ffl__patch {
    int32_t left, top, right, bottom; /* inclusive, over all frames */
    int32_t flame;                    /* itself, or for a spark the patch that it flew from */
    int32_t frame_top;                /* in the frame last measured */
} ffl__patch;

/* The separate flames in a material's frames. */
typedef struct ffl__flames {
    int32_t width, height;
    int32_t *patch_at;  /* by texel: 1 + its patch, or 0 where no frame shows anything */
    int32_t tallest;    /* texels */
    ffl__array patches; /* of ffl__patch */
} ffl__flames;

/* `scratch` holds one frame. Release the result whatever this returns. */
FFL__PRIVATE ffl_result ffl__flames_find(const ffl_hooks *hooks, const ffl__source *source, int32_t width,
                                         int32_t height, ffl__texel *scratch, ffl__flames *flames);
FFL__PRIVATE void ffl__flames_release(const ffl_hooks *hooks, ffl__flames *flames);

/* Finds each flame's top in one frame, for ffl__flames_height. */
FFL__PRIVATE void ffl__flames_measure(ffl__flames *flames, const ffl__texel *frame);
/* How far up its own flame a visible texel is: 0 at the foot, 1 at the top. */
FFL__PRIVATE float ffl__flames_height(const ffl__flames *flames, int32_t x, int32_t y);

/* src/art/flames.c */

#include <string.h>

#define FFL__UNSORTED_TEXEL (-1)
/* Sparks look for their flame among this many, which keeps noise from taking quadratic time. */
#define FFL__MOST_SPARK_OWNERS 256

static ffl__patch ffl__flood_patch(ffl__flames *flames, int32_t start, int32_t *stack)
{
    const int32_t index = (int32_t)flames->patches.count;
    ffl__patch patch = {flames->width, flames->height, -1, -1, index, 0};
    int32_t waiting = 0;
    stack[waiting++] = start;
    flames->patch_at[start] = index + 1;
    while (waiting > 0) {
        const int32_t x = stack[--waiting] % flames->width;
        const int32_t y = stack[waiting] / flames->width;
        patch.left = ffl__min_int(patch.left, x);
        patch.right = ffl__max_int(patch.right, x);
        patch.top = ffl__min_int(patch.top, y);
        patch.bottom = ffl__max_int(patch.bottom, y);
        for (int32_t row = ffl__max_int(y - 1, 0); row <= ffl__min_int(y + 1, flames->height - 1); row++) {
            for (int32_t column = ffl__max_int(x - 1, 0); column <= ffl__min_int(x + 1, flames->width - 1);
                 column++) {
                const int32_t neighbour = row * flames->width + column;
                if (flames->patch_at[neighbour] == FFL__UNSORTED_TEXEL) {
                    flames->patch_at[neighbour] = index + 1;
                    stack[waiting++] = neighbour;
                }
            }
        }
    }
    return patch;
}

static int32_t ffl__patch_height(const ffl__patch *patch)
{
    return patch->bottom - patch->top + 1;
}

/* Sparks rise, so a flame below one is a likelier source than a flame as near above it. */
static int32_t ffl__spark_distance(const ffl__patch *spark, const ffl__patch *flame)
{
    const int32_t aside =
        ffl__max_int(ffl__max_int(flame->left - spark->right, spark->left - flame->right), 0);
    return aside + ffl__max_int(flame->top - spark->bottom, 0) +
           8 * ffl__max_int(spark->top - flame->bottom, 0);
}

/* A patch under a third as tall as the tallest is a spark, with no hot foot of its own. */
static void ffl__adopt_sparks(ffl__patch *patches, int32_t count, int32_t tallest)
{
    int32_t owners[FFL__MOST_SPARK_OWNERS];
    int32_t owner_count = 0;
    for (int32_t i = 0; i < count && owner_count < FFL__MOST_SPARK_OWNERS; i++)
        if (3 * ffl__patch_height(&patches[i]) >= tallest)
            owners[owner_count++] = i;
    for (int32_t i = 0; i < count; i++) {
        if (3 * ffl__patch_height(&patches[i]) >= tallest)
            continue;
        int32_t nearest = INT32_MAX;
        for (int32_t owner = 0; owner < owner_count; owner++) {
            const int32_t distance = ffl__spark_distance(&patches[i], &patches[owners[owner]]);
            if (distance < nearest) {
                nearest = distance;
                patches[i].flame = owners[owner];
            }
        }
    }
}

static ffl_result ffl__flood_patches(const ffl_hooks *hooks, ffl__flames *flames, int32_t *stack)
{
    for (int32_t i = 0; i < flames->width * flames->height; i++) {
        if (flames->patch_at[i] != FFL__UNSORTED_TEXEL)
            continue;
        FFL__TRY(ffl__array_reserve(hooks, &flames->patches, flames->patches.count + 1, sizeof(ffl__patch)));
        const ffl__patch patch = ffl__flood_patch(flames, i, stack);
        ((ffl__patch *)flames->patches.items)[flames->patches.count++] = patch;
        flames->tallest = ffl__max_int(flames->tallest, ffl__patch_height(&patch));
    }
    ffl__adopt_sparks((ffl__patch *)flames->patches.items, (int32_t)flames->patches.count, flames->tallest);
    return FFL_OK;
}

ffl_result ffl__flames_find(const ffl_hooks *hooks, const ffl__source *source, int32_t width, int32_t height,
                            ffl__texel *scratch, ffl__flames *flames)
{
    const size_t texels = (size_t)width * (size_t)height;
    memset(flames, 0, sizeof *flames);
    flames->width = width;
    flames->height = height;
    flames->patch_at =
        (int32_t *)ffl__allocate(hooks, 2 * texels, sizeof(int32_t)); /* and the flood's stack */
    if (!flames->patch_at)
        return FFL_ERROR_OUT_OF_MEMORY;
    for (int32_t frame = 0; frame < source->layout.frame_count; frame++) {
        ffl__source_frame(source, frame, width, height, scratch);
        for (size_t i = 0; i < texels; i++)
            if (scratch[i].alpha > 0)
                flames->patch_at[i] = FFL__UNSORTED_TEXEL;
    }
    return ffl__flood_patches(hooks, flames, flames->patch_at + texels);
}

void ffl__flames_release(const ffl_hooks *hooks, ffl__flames *flames)
{
    ffl__release(hooks, flames->patch_at);
    ffl__release(hooks, flames->patches.items);
}

void ffl__flames_measure(ffl__flames *flames, const ffl__texel *frame)
{
    ffl__patch *patches = (ffl__patch *)flames->patches.items;
    /* A frame that shows only a flame's tip still measures from the flame's real foot. */
    for (size_t i = 0; i < flames->patches.count; i++)
        patches[i].frame_top = patches[i].bottom;
    for (int32_t i = 0; i < flames->width * flames->height; i++) {
        if (frame[i].alpha > 0) {
            ffl__patch *patch = &patches[flames->patch_at[i] - 1];
            patch->frame_top = ffl__min_int(patch->frame_top, i / flames->width);
        }
    }
}

float ffl__flames_height(const ffl__flames *flames, int32_t x, int32_t y)
{
    const ffl__patch *patches = (const ffl__patch *)flames->patches.items;
    const ffl__patch *flame = &patches[patches[flames->patch_at[y * flames->width + x] - 1].flame];
    return ffl__clamp(((float)(flame->bottom - y) + 0.5f) / (float)(flame->bottom - flame->frame_top + 1), 0,
                      1);
}

/* src/art/halo.h */

#define FFL__HALO_PEAK 0.3f /* of the core colour, in a gap with flame all round */

FFL__PRIVATE size_t ffl__halo_scratch_count(const ffl__cell *cell);
/* Adds the glow beyond the flame's edge to level 0. It is gone by `reach` cell texels. */
FFL__PRIVATE void ffl__halo_bake(ffl__cell *cell, const ffl_ramp *ramp, float reach, float *scratch);

/* src/core/color.h */

#include <math.h>

static inline float ffl__srgb_decode(float encoded)
{
    return encoded <= 0.04045f ? encoded / 12.92f : powf((encoded + 0.055f) / 1.055f, 2.4f);
}

static inline float ffl__strongest_channel(const float color[3])
{
    return fmaxf(fmaxf(color[0], color[1]), color[2]);
}

static inline float ffl__luminance(const float linear[3])
{
    return 0.2126f * linear[0] + 0.7152f * linear[1] + 0.0722f * linear[2];
}

/* src/art/halo.c */

size_t ffl__halo_scratch_count(const ffl__cell *cell)
{
    return (size_t)cell->width * (size_t)cell->height + (size_t)ffl__max_int(cell->width, cell->height) + 1;
}

/* The integral of a line up to a position, from its running sums. */
static float ffl__sum_to(const float *sums, int32_t count, float position)
{
    const float inside = ffl__clamp(position, 0, (float)count);
    const int32_t whole = ffl__min_int((int32_t)inside, count - 1);
    return ffl__mix(sums[whole], sums[whole + 1], inside - (float)whole);
}

/* A box filter of any width at a fixed cost a texel, so that large art bakes in proportion. */
static void ffl__blur_line(float *line, int32_t count, size_t stride, float box_width, float *sums)
{
    sums[0] = 0;
    for (int32_t i = 0; i < count; i++)
        sums[i + 1] = sums[i] + line[(size_t)i * stride];
    for (int32_t i = 0; i < count; i++) {
        const float centre = (float)i + 0.5f;
        const float sum = ffl__sum_to(sums, count, centre + box_width / 2) -
                          ffl__sum_to(sums, count, centre - box_width / 2);
        line[(size_t)i * stride] = ffl__max(sum, 0) / box_width;
    }
}

/* Three boxes are close to a Gaussian, so the halo of a square texel is round. */
static void ffl__blur(float *plane, int32_t width, int32_t height, float reach, float *sums)
{
    const float box_width = ffl__max(reach / 1.5f, 1);
    for (int pass = 0; pass < 3; pass++) {
        for (int32_t y = 0; y < height; y++)
            ffl__blur_line(plane + (size_t)y * (size_t)width, width, 1, box_width, sums);
        for (int32_t x = 0; x < width; x++)
            ffl__blur_line(plane + x, height, (size_t)width, box_width, sums);
    }
}

/* The weaker channels fade first, as a flame's do: a dim yellow would read as olive. A dim white would
   read as smoke, so a pale core's halo ends in the tip's hue. */
static void ffl__halo_fringe(const ffl_ramp *ramp, float fringe[3])
{
    const float core_peak = ffl__max(ffl__strongest_channel(ramp->core), 1e-3f);
    const float tip_peak = ffl__max(ffl__strongest_channel(ramp->tip), 1e-3f);
    const float paleness = ffl__smoothstep(
        0.35f, 0.7f, ffl__min(ffl__min(ramp->core[0], ramp->core[1]), ramp->core[2]) / core_peak);
    for (int channel = 0; channel < 3; channel++)
        fringe[channel] = ffl__mix(ramp->core[channel] / core_peak, ramp->tip[channel] / tip_peak, paleness);
}

void ffl__halo_bake(ffl__cell *cell, const ffl_ramp *ramp, float reach, float *scratch)
{
    const size_t count = (size_t)cell->width * (size_t)cell->height;
    for (size_t i = 0; i < count; i++)
        scratch[i] = cell->texels[i].art.alpha;
    ffl__blur(scratch, cell->width, cell->height, reach, scratch + count);

    float fringe[3];
    ffl__halo_fringe(ramp, fringe);
    for (size_t i = 0; i < count; i++) {
        /* Meets zero smoothly: a display shows even a thousandth as an edge against the dark. */
        const float near_flame = ffl__clamp(1.07f * scratch[i] - 0.07f, 0, 1);
        const float strength =
            FFL__HALO_PEAK * near_flame * ffl__min(sqrtf(2 * near_flame), 1) * (1 - cell->texels[i].coverage);
        for (int channel = 0; channel < 3; channel++)
            cell->texels[i].halo[channel] =
                strength * ramp->core[channel] * ffl__mix(fringe[channel], 1, near_flame);
    }
}

/* src/art/judge.h */

/* The art rule's verdict from the definition alone. FFL_REASON_NO_ART where only the pixels can tell. */
FFL__PRIVATE ffl_verdict ffl__judge_definition(const ffl_node_def *node, int32_t tile);
/* Its verdict from the pixels too. Marks the flame in the study, or sets `whole` if all the tile burns. */
FFL__PRIVATE ffl_verdict ffl__judge_art(const ffl_node_def *node, int32_t tile, ffl__study *study,
                                        bool *whole);

/* src/art/marking.h */

/* Marks what moves and glows, and the glow that touches it. False if that is nothing. */
FFL__PRIVATE bool ffl__study_mark_motion(ffl__study *study);
/* Marks what is brightest in a still tile, and the glow that touches it. False if that is nothing. */
FFL__PRIVATE bool ffl__study_mark_brightest(ffl__study *study);
/* Marks the glow around a texel. True if the outline of that glow moves. */
FFL__PRIVATE bool ffl__study_mark_near(ffl__study *study, int32_t x, int32_t y);

/* src/art/recognise.h */

#define FFL__NAME_CONFIDENCE 0.9f

FFL__PRIVATE bool ffl__text_is(const char *text, const char *expected);
FFL__PRIVATE bool ffl__has_flame_word(ffl_text image);
FFL__PRIVATE ffl_result ffl__node_check(const ffl_hooks *hooks, const ffl_node_def *node);
/* The name rule's, with the host's override applied. */
FFL__PRIVATE ffl_verdict ffl__name_verdict(const ffl_node_def *node, int32_t tile);

/* src/art/judge.c */

#include <string.h>

#define FFL__FRONT_TILE 5
#define FFL__CANDLE_LIGHT 3 /* the least light level of any flame that is not named as one */
#define FFL__HEARTH_LIGHT 5
#define FFL__STRONG_LIGHT 8 /* asked of a tile whose art is weak evidence: still, or an odd colour */

static ffl_verdict ffl__because(ffl_verdict verdict, ffl_reason reason, float confidence)
{
    verdict.reason = reason;
    verdict.confidence = confidence;
    verdict.is_flame = confidence >= 0.5f;
    return verdict;
}

/* A measure scores 0 at `against` and 1 at `in_favour`. A verdict is as sure as its weakest measure. */
static void ffl__weigh(ffl_verdict *verdict, ffl_reason doubt, float measure, float against, float in_favour)
{
    const float score = ffl__clamp((measure - against) / (in_favour - against), 0, 1);
    if (score < verdict->confidence)
        *verdict = ffl__because(*verdict, score < 0.5f ? doubt : verdict->reason, score);
}

static bool ffl__any_image_named(const ffl_tile_def *tile)
{
    const ffl_text all = {tile->texture, tile->texture ? strlen(tile->texture) : 0};
    return ffl__has_flame_word(all);
}

static bool ffl__is_flat_or_fluid(const char *drawtype)
{
    return ffl__text_is(drawtype, "liquid") || ffl__text_is(drawtype, "flowingliquid") ||
           ffl__text_is(drawtype, "raillike") || ffl__text_is(drawtype, "airlike");
}

static bool ffl__is_cube(const char *drawtype)
{
    return !drawtype || ffl__text_is(drawtype, "normal");
}

/* A mesh's tile is an atlas, where low in the frame need not be low on the node. */
static bool ffl__has_faces(const char *drawtype)
{
    return ffl__is_cube(drawtype) || ffl__text_is(drawtype, "nodebox");
}

ffl_verdict ffl__judge_definition(const ffl_node_def *node, int32_t tile)
{
    const ffl_tile_def *def = &node->tiles[tile];
    const ffl_verdict by_name = ffl__name_verdict(node, tile);
    if (by_name.reason == FFL_REASON_FIRELIKE && !def->animated) {
        if (node->light_source <= 0)
            return ffl__because(by_name, FFL_REASON_NO_LIGHT, 0);
        return ffl__any_image_named(def) ? by_name : ffl__because(by_name, FFL_REASON_NO_ART, 0);
    }
    if (by_name.is_flame || by_name.reason == FFL_REASON_VETOED)
        return by_name;
    ffl_reason reason = FFL_REASON_NO_ART;
    if (node->light_source <= 0)
        reason = FFL_REASON_NO_LIGHT;
    else if (ffl__is_flat_or_fluid(node->drawtype))
        reason = FFL_REASON_SURFACE;
    else if (!def->animated && !(tile == FFL__FRONT_TILE && node->light_source >= FFL__STRONG_LIGHT &&
                                 ffl__is_cube(node->drawtype)))
        reason = FFL_REASON_STILL;
    else if (node->light_source < (ffl__is_cube(node->drawtype) ? FFL__HEARTH_LIGHT : FFL__CANDLE_LIGHT) &&
             !ffl__any_image_named(def))
        reason = FFL_REASON_DIM;
    return ffl__because(by_name, reason, 0);
}

/* A fire seen through an opening: warm, gathered, and low in a face that is otherwise still. */
static void ffl__weigh_hearth(ffl_verdict *verdict, const ffl__study *study, const ffl__figure *figure,
                              bool named)
{
    const float area = (float)figure->count / (float)(study->width * study->height);
    ffl__weigh(verdict, FFL_REASON_SPREAD, area, 0.6f, 0.3f);
    ffl__weigh(verdict, FFL_REASON_SPREAD, (float)figure->glow.height / (float)study->height, 0.8f, 0.5f);
    if (named)
        return;
    ffl__weigh(verdict, FFL_REASON_SPREAD, figure->centre, 0.5f, 0.62f);
    ffl__weigh(verdict, FFL_REASON_SPREAD,
               (float)figure->count / (float)(figure->glow.width * figure->glow.height), 0.15f, 0.45f);
    ffl__weigh(verdict, FFL_REASON_NO_GLOW, area, 0.01f, 0.04f);
    ffl__weigh(verdict, FFL_REASON_COLOR, figure->warm, 0.6f, 1);
    ffl__weigh(verdict, FFL_REASON_COLOR, (float)ffl__luma(figure->hottest), 80, 130);
}

/* Any colour can burn, but so can a crystal or a flower glow: those need strong light and no leaves. */
static void ffl__weigh_odd_color(ffl_verdict *verdict, const ffl_node_def *node, const ffl__figure *figure)
{
    ffl__weigh(verdict, FFL_REASON_DIM, (float)node->light_source, FFL__STRONG_LIGHT - 3,
               FFL__STRONG_LIGHT + 3);
    ffl__weigh(verdict, FFL_REASON_COLOR, figure->leafy, 0.5f, 0.1f);
}

/* A flame with a moving outline: it stays on its fuel, changes size, and is liveliest at the top. */
static void ffl__weigh_open_flame(ffl_verdict *verdict, const ffl_node_def *node, const ffl__study *study,
                                  const ffl__figure *figure)
{
    ffl__weigh(verdict, FFL_REASON_ENCLOSED, figure->covered, 0.7f, 0.1f);
    ffl__weigh(verdict, FFL_REASON_DRIFTS, figure->steadiness, 0.25f, 0.5f);
    ffl__weigh(verdict, FFL_REASON_COLOR, (float)ffl__luma(figure->hottest), 80, 130);
    if (!verdict->is_flame)
        return;
    const float swells = (ffl__figure_swell(study, figure->glow) - 1) / 0.04f;
    const float rises = figure->rise / 0.16f;
    const bool warm = figure->warm >= 0.7f;
    ffl__weigh(verdict, FFL_REASON_DRIFTS, warm ? ffl__max(swells, rises) : ffl__min(swells, rises), 0, 1);
    if (!warm)
        ffl__weigh_odd_color(verdict, node, figure);
}

/* A glow with a fixed outline: it crowns something slender, with nothing above it. */
static void ffl__weigh_torch(ffl_verdict *verdict, const ffl_node_def *node, const ffl__figure *figure)
{
    const ffl_rect outline = figure->outline;
    ffl__weigh(verdict, FFL_REASON_ENCLOSED, figure->covered, 0.7f, 0.1f);
    ffl__weigh(verdict, FFL_REASON_NO_STICK, (float)outline.height / (float)outline.width, 1, 1.8f);
    ffl__weigh(verdict, FFL_REASON_NO_STICK,
               (float)(figure->glow.y + figure->glow.height - outline.y) / (float)outline.height, 0.75f,
               0.45f);
    ffl__weigh(verdict, FFL_REASON_COLOR, (float)ffl__luma(figure->hottest), 120, 180);
    if (figure->warm < 0.7f)
        ffl__weigh_odd_color(verdict, node, figure);
}

/* With no motion to go by, the colours must run from red to yellow as a fire's do. */
static ffl_verdict ffl__judge_still(ffl_verdict verdict, const ffl_node_def *node, ffl__study *study,
                                    bool *whole)
{
    *whole = ffl__text_is(node->drawtype, "firelike");
    if (*whole == study->is_face || !ffl__study_mark_brightest(study))
        return ffl__because(verdict, FFL_REASON_STILL, 0);
    const ffl__figure figure = ffl__figure_of(study);
    verdict = ffl__because(verdict, *whole ? FFL_REASON_FIRELIKE : FFL_REASON_HEARTH, 0.6f);
    ffl__weigh(&verdict, FFL_REASON_COLOR, figure.hue_range, 0.3f, 0.6f);
    ffl__weigh(&verdict, FFL_REASON_DIM, (float)node->light_source, FFL__STRONG_LIGHT - 3,
               FFL__STRONG_LIGHT + 3);
    if (*whole)
        ffl__weigh(&verdict, FFL_REASON_COLOR, figure.dull, 0.5f, 0.1f);
    else
        ffl__weigh_hearth(&verdict, study, &figure, false);
    return verdict;
}

ffl_verdict ffl__judge_art(const ffl_node_def *node, int32_t tile, ffl__study *study, bool *whole)
{
    const ffl_verdict by_definition = ffl__judge_definition(node, tile);
    *whole = by_definition.is_flame;
    if (by_definition.is_flame ? by_definition.reason == FFL_REASON_FIRELIKE
                               : by_definition.reason != FFL_REASON_NO_ART)
        return by_definition;
    if (!node->tiles[tile].animated)
        return by_definition.is_flame ? by_definition : ffl__judge_still(by_definition, node, study, whole);

    /* Two common cases need no mask: a named flame that all moves, and a face that mostly does. */
    const float moving = (float)study->moving_count / (float)ffl__max_int(study->visible_count, 1);
    if (by_definition.is_flame && moving > 0.9f)
        return by_definition;
    if (!by_definition.is_flame && study->is_face && moving > 0.6f)
        return ffl__because(by_definition, FFL_REASON_SPREAD, 0);
    if (!ffl__study_mark_motion(study))
        return by_definition.is_flame ? by_definition : ffl__because(by_definition, FFL_REASON_NO_GLOW, 0);
    const ffl__figure figure = ffl__figure_of(study);
    /* What little is still, and as vivid as the rest, is the flame's own dark foot. */
    *whole = figure.solid < 0.5f && figure.dull < 0.1f;
    if (by_definition.is_flame)
        return by_definition;

    const bool named = ffl__any_image_named(&node->tiles[tile]);
    ffl_verdict verdict = by_definition;
    if (study->is_face) {
        verdict = ffl__because(verdict, FFL_REASON_HEARTH, 0.95f);
        ffl__weigh_hearth(&verdict, study, &figure, named);
        ffl__weigh(&verdict, FFL_REASON_ENCLOSED, named || ffl__has_faces(node->drawtype) ? 1.0f : 0, 0, 1);
    } else if (named) {
        verdict = ffl__because(verdict, FFL_REASON_NAMED_TILE, FFL__NAME_CONFIDENCE);
    } else if (figure.flickering >= 0.1f) {
        verdict = ffl__because(verdict, FFL_REASON_OPEN_FLAME, 0.95f);
        ffl__weigh_open_flame(&verdict, node, study, &figure);
    } else {
        verdict = ffl__because(verdict, FFL_REASON_TORCH, 0.85f);
        ffl__weigh_torch(&verdict, node, &figure);
    }
    return verdict;
}

/* src/core/clock.h */

#include <math.h>

#define FFL__CLOCK_PERIOD 60.0 /* seconds; Luanti's animation clock wraps here too */

/* Time within a period, also for times before zero. */
static inline double ffl__wrap(double time, double period)
{
    const double wrapped = fmod(time, period);
    return wrapped < 0 ? wrapped + period : wrapped;
}

/* How far through its cycle a wave is, 0 to 1. A whole rate keeps it smooth across the wrap. */
static inline float ffl__cycle(double time, int cycles_a_minute)
{
    return (float)ffl__wrap(ffl__wrap(time, FFL__CLOCK_PERIOD) * cycles_a_minute / FFL__CLOCK_PERIOD, 1.0);
}

/* src/art/layout.c */

#include <string.h>

#define FFL__LATEST_TIME 1e300 /* seconds; its microseconds are still finite */

static ffl_animation ffl__animation_of_type(ffl_animation_type type)
{
    ffl_animation animation;
    memset(&animation, 0, sizeof animation);
    animation.type = type;
    return animation;
}

ffl_animation ffl_vertical_frames(int32_t aspect_w, int32_t aspect_h, float length)
{
    ffl_animation animation = ffl__animation_of_type(FFL_ANIMATION_VERTICAL_FRAMES);
    animation.aspect_w = aspect_w;
    animation.aspect_h = aspect_h;
    animation.length = length;
    return animation;
}

ffl_animation ffl_sheet_2d(int32_t frames_w, int32_t frames_h, float frame_length)
{
    ffl_animation animation = ffl__animation_of_type(FFL_ANIMATION_SHEET_2D);
    animation.frames_w = frames_w;
    animation.frames_h = frames_h;
    animation.frame_length = frame_length;
    return animation;
}

ffl_animation ffl_frame_list(const ffl_frame *frames, int32_t frame_count)
{
    ffl_animation animation = ffl__animation_of_type(FFL_ANIMATION_FRAME_LIST);
    animation.frames = frames;
    animation.frame_count = frame_count;
    return animation;
}

/* Luanti keeps whole milliseconds, rounded down. */
static ffl_result ffl__set_frame_ms(const ffl_hooks *hooks, double milliseconds, ffl_layout *layout)
{
    if (ffl__within(milliseconds, INT32_MAX) && milliseconds >= 1)
        layout->frame_ms = (int32_t)milliseconds;
    else if (layout->frame_count > 1)
        return FFL__FAIL(hooks, FFL_ERROR_BAD_ANIMATION, "a frame would last %g ms; it needs 1 ms to 24 days",
                         milliseconds);
    return FFL_OK;
}

static ffl_result ffl__fit_strip(const ffl_animation *strip, int32_t width, int32_t height,
                                 const ffl_hooks *hooks, ffl_layout *layout)
{
    if (strip->aspect_w <= 0 || strip->aspect_h <= 0)
        return FFL__FAIL(hooks, FFL_ERROR_BAD_ANIMATION, "the aspect is %d:%d; both must be above 0",
                         (int)strip->aspect_w, (int)strip->aspect_h);
    /* In float, as Luanti does: its rounding decides the frame height. */
    const float texels_per_unit = (float)width / (float)strip->aspect_w;
    const double frame_height = (double)floorf(texels_per_unit * (float)strip->aspect_h);
    if (frame_height < 1 || frame_height > height)
        return FFL__FAIL(hooks, FFL_ERROR_BAD_ANIMATION,
                         "aspect %d:%d makes a frame %.0f texels high, which does not fit the %dx%d strip",
                         (int)strip->aspect_w, (int)strip->aspect_h, frame_height, (int)width, (int)height);
    layout->frame_height = (int32_t)frame_height;
    layout->frame_count = height / layout->frame_height;
    return ffl__set_frame_ms(hooks, 1000.0 * (double)strip->length / layout->frame_count, layout);
}

static ffl_result ffl__fit_sheet(const ffl_animation *sheet, int32_t width, int32_t height,
                                 const ffl_hooks *hooks, ffl_layout *layout)
{
    if (sheet->frames_w <= 0 || sheet->frames_h <= 0 || sheet->frames_w > width || sheet->frames_h > height)
        return FFL__FAIL(hooks, FFL_ERROR_BAD_ANIMATION,
                         "a sheet of %d by %d frames does not fit a %dx%d image", (int)sheet->frames_w,
                         (int)sheet->frames_h, (int)width, (int)height);
    if (sheet->frames_w > FFL_MAX_FRAMES / sheet->frames_h)
        return FFL__FAIL(hooks, FFL_ERROR_LIMIT, "a sheet of %d by %d has over %d frames",
                         (int)sheet->frames_w, (int)sheet->frames_h, FFL_MAX_FRAMES);
    layout->columns = sheet->frames_w;
    layout->frame_count = sheet->frames_w * sheet->frames_h;
    layout->frame_width = width / sheet->frames_w;
    layout->frame_height = height / sheet->frames_h;
    return ffl__set_frame_ms(hooks, (double)(1000 * sheet->frame_length), layout);
}

static ffl_result ffl__fit_list(const ffl_animation *list, int32_t width, int32_t height,
                                const ffl_hooks *hooks, ffl_layout *layout)
{
    if (!list->frames || list->frame_count <= 0)
        return FFL__FAIL(hooks, FFL_ERROR_BAD_ANIMATION, "the frame list is empty");
    layout->columns = 0;
    layout->frames = list->frames;
    layout->frame_count = list->frame_count;
    layout->frame_width = list->frames[0].rect.width;
    layout->frame_height = list->frames[0].rect.height;
    for (int i = 0; i < list->frame_count && i < FFL_MAX_FRAMES; i++) {
        const ffl_rect rect = list->frames[i].rect;
        const double seconds = list->frames[i].seconds;
        if (rect.x < 0 || rect.y < 0 || rect.width <= 0 || rect.height <= 0 || rect.width > width - rect.x ||
            rect.height > height - rect.y)
            return FFL__FAIL(hooks, FFL_ERROR_BAD_ANIMATION,
                             "frame %d (%dx%d at %d,%d) is not inside the %dx%d image", i, (int)rect.width,
                             (int)rect.height, (int)rect.x, (int)rect.y, (int)width, (int)height);
        if (rect.width != layout->frame_width || rect.height != layout->frame_height)
            return FFL__FAIL(hooks, FFL_ERROR_BAD_ANIMATION, "frame %d is %dx%d but frame 0 is %dx%d", i,
                             (int)rect.width, (int)rect.height, (int)layout->frame_width,
                             (int)layout->frame_height);
        if (list->frame_count > 1 && (!ffl__within(seconds, INT32_MAX / 1000.0) || seconds < 0.001))
            return FFL__FAIL(hooks, FFL_ERROR_BAD_ANIMATION, "frame %d lasts %g s; it needs 1 ms to 24 days",
                             i, seconds);
    }
    return FFL_OK;
}

static ffl_result ffl__fit_animation(const ffl_animation *animation, int32_t width, int32_t height,
                                     const ffl_hooks *hooks, ffl_layout *layout)
{
    switch (animation->type) {
    case FFL_ANIMATION_NONE:
        return FFL_OK;
    case FFL_ANIMATION_VERTICAL_FRAMES:
        return ffl__fit_strip(animation, width, height, hooks, layout);
    case FFL_ANIMATION_SHEET_2D:
        return ffl__fit_sheet(animation, width, height, hooks, layout);
    case FFL_ANIMATION_FRAME_LIST:
        return ffl__fit_list(animation, width, height, hooks, layout);
    }
    return FFL__FAIL(hooks, FFL_ERROR_BAD_ANIMATION, "%d is not an animation type", (int)animation->type);
}

ffl_result ffl_layout_fit(const ffl_animation *animation, int32_t image_width, int32_t image_height,
                          const ffl_hooks *hooks, ffl_layout *out)
{
    if (!animation || !out)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "ffl_layout_fit: animation or out is NULL");
    memset(out, 0, sizeof *out);
    if (image_width <= 0 || image_height <= 0)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the image is %dx%d texels", (int)image_width,
                         (int)image_height);
    ffl_layout layout = {1, image_width, image_height, 0, 1, NULL};
    FFL__TRY(ffl__fit_animation(animation, image_width, image_height, hooks, &layout));
    if (layout.frame_count > FFL_MAX_FRAMES || layout.frame_width > FFL_MAX_FRAME_SIZE ||
        layout.frame_height > FFL_MAX_FRAME_SIZE ||
        (int64_t)layout.frame_width * layout.frame_height * layout.frame_count > FFL_MAX_ART_TEXELS)
        return FFL__FAIL(
            hooks, FFL_ERROR_LIMIT,
            "%d frames of %dx%d are past the limits: %d frames, %d texels a side, %d texels in all",
            (int)layout.frame_count, (int)layout.frame_width, (int)layout.frame_height, FFL_MAX_FRAMES,
            FFL_MAX_FRAME_SIZE, FFL_MAX_ART_TEXELS);
    *out = layout;
    return FFL_OK;
}

/* Whole microseconds, so that ten frames of 0.1 s end at exactly 1 s. */
static double ffl__microseconds(double seconds)
{
    return floor(seconds * 1e6 + 0.5);
}

static int32_t ffl__listed_frame_at(const ffl_layout *layout, double time)
{
    double loop = 0;
    for (int32_t i = 0; i < layout->frame_count; i++)
        loop += ffl__microseconds(layout->frames[i].seconds);
    double left = ffl__wrap(ffl__microseconds(time), loop);
    for (int32_t i = 0; i < layout->frame_count; i++) {
        left -= ffl__microseconds(layout->frames[i].seconds);
        if (left < 0)
            return i;
    }
    return 0;
}

int32_t ffl_layout_frame_at(const ffl_layout *layout, double time)
{
    if (!layout || layout->frame_count <= 1 || !ffl__within(time, FFL__LATEST_TIME))
        return 0;
    if (layout->frames)
        return ffl__listed_frame_at(layout, time);
    if (layout->frame_ms <= 0)
        return 0;
    const float milliseconds = (float)ffl__wrap(time, FFL__CLOCK_PERIOD) * 1000;
    return (int32_t)(milliseconds / (float)layout->frame_ms) % layout->frame_count;
}

ffl_rect ffl_layout_rect(const ffl_layout *layout, int32_t frame)
{
    ffl_rect rect = {0, 0, 0, 0};
    if (!layout || frame < 0 || frame >= layout->frame_count)
        return rect;
    if (layout->frames)
        return layout->frames[frame].rect;
    if (layout->columns > 0) {
        rect.x = frame % layout->columns * layout->frame_width;
        rect.y = frame / layout->columns * layout->frame_height;
        rect.width = layout->frame_width;
        rect.height = layout->frame_height;
    }
    return rect;
}

/* src/art/marking.c */

#define FFL__BRIGHT 140 /* above the wood and iron that hold a flame */

/* Which glowing spots a flame spreads into from those first marked. */
typedef struct ffl__growth {
    int32_t steps;
    int32_t least_value;     /* a spot this bright joins, unless it is pale and still, as wax is */
    uint8_t palette[512];    /* a bit for each 12-bit colour that joins at any brightness */
    bool follows_the_motion; /* a moving spot joins, and costs no step */
} ffl__growth;

static int32_t ffl__palette_index(const uint8_t *color)
{
    return (color[0] >> 4) << 8 | (color[1] >> 4) << 4 | color[2] >> 4;
}

static bool ffl__joins(const ffl__study *study, const ffl__growth *growth, const ffl__spot *spot)
{
    if (spot->marked || spot->shown == 0)
        return false;
    if (!ffl__glows(study, spot->peak))
        return ffl__flickers(study, spot) &&
               ffl__saturated(spot->peak, 20); /* a dull fringe, but not grey smoke */
    const int32_t index = ffl__palette_index(spot->peak);
    return (growth->palette[index / 8] >> index % 8 & 1) ||
           (growth->follows_the_motion && ffl__moves(study, spot)) ||
           (ffl__value(spot->peak) >= growth->least_value &&
            (spot->change > 0 || ffl__saturated(spot->peak, 40)));
}

/* A flame's steady heart is a run of glow with flame at both ends. */
static void ffl__study_fill_hearts(ffl__study *study, int32_t top, int32_t bottom)
{
    for (int32_t y = top; y <= bottom; y++) {
        ffl__spot *row = study->spots + y * study->width;
        int32_t start = -1;
        for (int32_t x = 0; x < study->width; x++) {
            if (row[x].marked) {
                for (int32_t inside = start; start >= 0 && inside < x; inside++)
                    row[inside].marked = 1;
                start = x + 1;
            } else if (start >= 0 && !ffl__glows(study, row[x].peak)) {
                start = -1;
            }
        }
    }
}

static bool ffl__study_grow(ffl__study *study, const ffl__growth *growth)
{
    int32_t queued = 0;
    for (int32_t i = 0, end = study->width * study->height; i < end; i++)
        if (study->spots[i].marked)
            study->queue[queued++] = i;
    int32_t top = study->height;
    int32_t bottom = -1;
    for (int32_t next = 0; next < queued; next++) {
        const int32_t x = study->queue[next] % study->width;
        const int32_t y = study->queue[next] / study->width;
        top = ffl__min_int(top, y);
        bottom = ffl__max_int(bottom, y);
        const int32_t steps = study->spots[study->queue[next]].marked;
        for (int32_t row = ffl__max_int(y - 1, 0); row <= ffl__min_int(y + 1, study->height - 1); row++) {
            for (int32_t column = ffl__max_int(x - 1, 0); column <= ffl__min_int(x + 1, study->width - 1);
                 column++) {
                ffl__spot *spot = &study->spots[row * study->width + column];
                if (steps > growth->steps || !ffl__joins(study, growth, spot))
                    continue;
                spot->marked =
                    (uint16_t)(growth->follows_the_motion && ffl__moves(study, spot) ? 1 : steps + 1);
                study->queue[queued++] = row * study->width + column;
            }
        }
    }
    ffl__study_fill_hearts(study, top, bottom);
    return queued > 0;
}

static ffl__growth ffl__growth_of(int32_t steps, int32_t least_value)
{
    ffl__growth growth;
    memset(&growth, 0, sizeof growth);
    growth.steps = steps;
    growth.least_value = least_value;
    return growth;
}

bool ffl__study_mark_motion(ffl__study *study)
{
    ffl__study_find_peaks(study);
    /* Where the outline moves, the moving part shows all the flame's colours, and bright wax is none. */
    const int32_t least_value = study->is_face ? 224 : study->flickering_count > 0 ? 256 : FFL__BRIGHT;
    ffl__growth growth = ffl__growth_of((least_value > 255 ? 6 : 2) * study->unit, least_value);
    int32_t seeds = 0;
    for (int32_t i = 0, end = study->width * study->height; i < end; i++) {
        if (ffl__moves(study, &study->spots[i]) && ffl__glows(study, study->spots[i].peak)) {
            study->spots[i].marked = 1;
            study->queue[seeds++] = i;
        }
    }
    for (int32_t seed = 0; seed < seeds; seed++) {
        const int32_t x = study->queue[seed] % study->width;
        const int32_t y = study->queue[seed] / study->width;
        for (int32_t frame = 0; frame < study->frames; frame++) {
            const uint8_t *texel = ffl__study_texel(study, frame, x, y);
            const int32_t index = ffl__palette_index(texel);
            if (ffl__source_shows(study->source, texel))
                growth.palette[index / 8] |= (uint8_t)(1 << index % 8);
        }
    }
    return ffl__study_grow(study, &growth);
}

bool ffl__study_mark_brightest(ffl__study *study)
{
    for (ffl__spot *spot = study->spots; spot < study->spots + study->width * study->height; spot++)
        spot->marked = ffl__value(spot->peak) >= 200 && ffl__saturated(spot->peak, 72) ? 1 : 0;
    const ffl__growth growth = ffl__growth_of(2 * study->unit, 0);
    return ffl__study_grow(study, &growth);
}

bool ffl__study_mark_near(ffl__study *study, int32_t x, int32_t y)
{
    ffl__study_find_peaks(study);
    for (int32_t row = ffl__max_int(y - study->unit, 0); row <= y; row++) {
        for (int32_t column = ffl__max_int(x - study->unit, 0);
             column <= ffl__min_int(x + study->unit, study->width - 1); column++) {
            ffl__spot *spot = &study->spots[row * study->width + column];
            spot->marked = ffl__value(spot->peak) >= FFL__BRIGHT && ffl__glows(study, spot->peak) ? 1 : 0;
        }
    }
    ffl__growth growth = ffl__growth_of(2 * study->unit, FFL__BRIGHT);
    growth.follows_the_motion = true;
    (void)ffl__study_grow(study, &growth);
    for (const ffl__spot *spot = study->spots; spot < study->spots + study->width * study->height; spot++)
        if (spot->marked && ffl__flickers(study, spot))
            return true;
    return false;
}

/* src/art/outline.h */

#define FFL__OUTLINE_ROWS 6 /* as in shaders/world.glsl */

/* A strip around all that one frame lights, so that empty pixels are never shaded. In texels from the
   cell's top left; the rows are evenly spaced from top to bottom. Zeroed for an empty frame. */
typedef struct ffl__outline {
    float top, bottom;
    float sides[FFL__OUTLINE_ROWS][2]; /* left, right */
} ffl__outline;

FFL__PRIVATE ffl__outline ffl__outline_of(const ffl__cell *cell);

/* src/art/outline.c */

#include <string.h>

#define FFL__NO_REACH (-1e6f) /* short of any texel */

static bool ffl__texel_shows(const ffl__cell_texel *texel)
{
    const float faintest_halo = 3e-4f; /* one step of an 8-bit display */
    return texel->art.alpha > 0 || texel->coverage > 0 || ffl__strongest_channel(texel->halo) > faintest_halo;
}

/* How far a row of texels reaches to one side, counted outwards: leftwards is negative x. Half a texel
   more, for the filter. FFL__NO_REACH for an empty row. */
static float ffl__row_reach(const ffl__cell *cell, int32_t y, int side)
{
    for (int32_t step = 0; step < cell->width; step++) {
        const int32_t x = side ? cell->width - 1 - step : step;
        if (ffl__texel_shows(&cell->texels[y * cell->width + x]))
            return side ? (float)x + 1.5f : 0.5f - (float)x;
    }
    return FFL__NO_REACH;
}

/* Starts each corner at its own row's reach, then moves each edge out until no row pokes through. */
static void ffl__outline_side(const ffl__cell *cell, int32_t first, int32_t last, int side, float middle,
                              ffl__outline *outline)
{
    const float spacing = (outline->bottom - outline->top) / (FFL__OUTLINE_ROWS - 1);
    float reach[FFL__OUTLINE_ROWS];
    float push[FFL__OUTLINE_ROWS] = {0};
    for (int row = 0; row < FFL__OUTLINE_ROWS; row++) {
        const int32_t y =
            ffl__min_int(ffl__max_int((int32_t)(outline->top + (float)row * spacing), first), last);
        const float own = ffl__row_reach(cell, y, side);
        reach[row] = own > FFL__NO_REACH ? own : side ? middle : -middle;
    }
    for (int32_t y = first; y <= last; y++) {
        const float needed = ffl__row_reach(cell, y, side);
        for (int edge = 0; edge < 2; edge++) {
            const float along = ((float)(y + edge) - outline->top) / spacing;
            const int band = ffl__min_int((int32_t)along, FFL__OUTLINE_ROWS - 2);
            const float lacking = needed - ffl__mix(reach[band], reach[band + 1], along - (float)band);
            push[band] = ffl__max(push[band], lacking);
            push[band + 1] = ffl__max(push[band + 1], lacking);
        }
    }
    for (int row = 0; row < FFL__OUTLINE_ROWS; row++)
        outline->sides[row][side] = (side ? 1.0f : -1.0f) * (reach[row] + push[row]);
}

ffl__outline ffl__outline_of(const ffl__cell *cell)
{
    ffl__outline outline;
    memset(&outline, 0, sizeof outline);
    int32_t first = 0;
    int32_t last = cell->height - 1;
    while (first <= last && ffl__row_reach(cell, first, 0) <= FFL__NO_REACH)
        first++;
    if (first > last)
        return outline;
    while (ffl__row_reach(cell, last, 0) <= FFL__NO_REACH)
        last--;
    outline.top = (float)first - 0.5f;
    outline.bottom = (float)last + 1.5f;
    const float middle = (ffl__row_reach(cell, first, 1) - ffl__row_reach(cell, first, 0)) / 2;
    for (int side = 0; side < 2; side++)
        ffl__outline_side(cell, first, last, side, middle, &outline);
    return outline;
}

/* src/art/painted.h */

#define FFL__PAINTED_FRAMES 12
#define FFL__PAINTED_SECONDS 1.2f /* a whole number of loops a minute */

/* Gives the marked part of a still tile motion, as a strip of FFL__PAINTED_FRAMES zeroed frames. With a
   `foot`, in texels, a tongue of flame rises from the marks, or from there if there are none. */
FFL__PRIVATE void ffl__paint_flame(const ffl__study *study, const float *foot, uint8_t *strip);

/* src/art/painted.c */

#include <string.h>

/* In texels and sRGB. */
typedef struct ffl__tongue {
    float x, y, half_width, height;
    float core[3], tip[3];
} ffl__tongue;

static ffl__tongue ffl__tongue_at(const ffl__study *study, const float foot[2])
{
    const float unit = (float)study->unit;
    ffl__tongue tongue = {foot[0], foot[1], 2 * unit, 6 * unit, {255, 232, 130}, {224, 84, 20}};
    const ffl__figure figure = ffl__figure_of(study);
    if (figure.count > 0) {
        tongue.x = (float)figure.glow.x + (float)figure.glow.width / 2;
        tongue.y = (float)(figure.glow.y + figure.glow.height);
        tongue.half_width = ffl__max(tongue.half_width, 0.6f * (float)figure.glow.width);
        tongue.height = ffl__max(tongue.height, 1.6f * (float)figure.glow.height);
        /* A warm glow keeps the usual colours: its few texels hold too narrow a range. */
        const float lift = 224 / (float)ffl__max_int(ffl__value(figure.coolest), 1);
        for (int channel = 0; figure.warm < 0.5f && ffl__saturated(figure.coolest, 40) && channel < 3;
             channel++) {
            tongue.core[channel] = ffl__mix((float)figure.hottest[channel], 255, 0.2f);
            tongue.tip[channel] = lift * (float)figure.coolest[channel];
        }
    }
    tongue.y = ffl__max(tongue.y, ffl__min(2 * unit, (float)study->height));
    tongue.height = ffl__min(tongue.height, tongue.y);
    return tongue;
}

/* A drop's shape, which a wave climbs and whose tip rises and falls. Nothing shows below 0. */
static float ffl__tongue_heat(const ffl__tongue *tongue, float x, float y, float turn)
{
    const float up =
        (tongue->y - y) / (tongue->height * (0.86f + 0.09f * sinf(2 * turn) + 0.05f * sinf(5 * turn + 1)));
    if (up <= 0 || up >= 1)
        return 0;
    const float spine = tongue->x + 0.45f * tongue->half_width * up * sinf(5 * up - 3 * turn);
    const float width = tongue->half_width * (2.2f * sqrtf(up) * (1 - up) + 0.15f);
    return (1 - fabsf(x - spine) / width) * (1.7f - 1.3f * up);
}

/* Bands of shade climb the painted texels. The weaker channels dip most, as in a cooler flame. */
static void ffl__paint_stirred(const ffl__spot *spot, float wave, uint8_t *texel)
{
    const float value = (float)ffl__max_int(ffl__value(spot->peak), 1);
    for (int channel = 0; channel < 3; channel++) {
        const float own = (float)spot->peak[channel];
        texel[channel] = (uint8_t)(own * (1 - (0.5f + 0.5f * wave) * ffl__mix(0.55f, 0.14f, own / value)));
    }
    texel[3] = 255;
}

static void ffl__paint_texel(const ffl__study *study, const ffl__tongue *tongue, int32_t at, float turn,
                             uint8_t *texel)
{
    const int32_t row = at / study->width;
    const float x = (float)(at % study->width) + 0.5f;
    const float y = (float)row + 0.5f;
    const float heat = tongue ? ffl__tongue_heat(tongue, x, y, turn) : 0;
    if (heat > 0) {
        for (int channel = 0; channel < 3; channel++)
            texel[channel] =
                (uint8_t)ffl__mix(tongue->tip[channel], tongue->core[channel], ffl__min(heat, 1));
        texel[3] = 255;
    } else if (study->spots[at].marked) {
        const float wave =
            sinf(1.3f * y / (float)study->unit + 3 * turn + 2 * sinf(1.7f * x / (float)study->unit));
        const bool is_tip = at >= study->width && !study->spots[at - study->width].marked &&
                            row + 1 < study->height && study->spots[at + study->width].marked;
        if (!is_tip || wave < 0.5f)
            ffl__paint_stirred(&study->spots[at], wave, texel);
    }
}

void ffl__paint_flame(const ffl__study *study, const float *foot, uint8_t *strip)
{
    ffl__tongue tongue;
    memset(&tongue, 0, sizeof tongue);
    if (foot)
        tongue = ffl__tongue_at(study, foot);
    for (int32_t frame = 0; frame < FFL__PAINTED_FRAMES; frame++)
        for (int32_t at = 0; at < study->width * study->height; at++, strip += 4)
            ffl__paint_texel(study, foot ? &tongue : NULL, at, FFL__TAU * (float)frame / FFL__PAINTED_FRAMES,
                             strip);
}

/* src/art/parts.h */

typedef enum ffl__cut {
    FFL__CUT_WHOLE,  /* all that shows is flame */
    FFL__CUT_GLOW,   /* a marked spot on something solid is flame only while it glows */
    FFL__CUT_MARKS,  /* a marked spot is always flame */
    FFL__CUT_PAINTED /* the marked spots give way to a painted flame */
} ffl__cut;

/* Fills in all of `parts` but the verdict. `foot` is as for ffl__paint_flame. */
FFL__PRIVATE ffl_result ffl__parts_cut(const ffl_hooks *hooks, const ffl__study *study,
                                       const ffl_animation *animation, ffl__cut cut, const float *foot,
                                       ffl_tile_parts *parts);

/* src/art/parts.c */

#define FFL__EMBER_PERCENT 65 /* of a texel's colour stays on the solid under the flame */

static bool ffl__is_solid_at(const ffl__study *study, int32_t x, int32_t y)
{
    if (x < 0 || y < 0 || x >= study->width || y >= study->height)
        return false;
    const ffl__spot *spot = &study->spots[y * study->width + x];
    return !spot->marked && spot->shown == study->frames;
}

/* Sets study->queue to 1 where flame lies on something solid: it stands on it, or is held from both sides. */
static void ffl__find_backing(const ffl__study *study, const int32_t rows[2])
{
    for (int32_t y = rows[0]; y <= rows[1]; y++) {
        const ffl__spot *row = study->spots + y * study->width;
        int32_t *backed = study->queue + y * study->width;
        for (int32_t start = 0, end = 0; start < study->width; start = end + 1) {
            for (end = start; end < study->width && row[end].marked && row[end].shown == study->frames;)
                end++;
            const bool held = study->is_face || (end > start && ffl__is_solid_at(study, start - 1, y) &&
                                                 ffl__is_solid_at(study, end, y));
            for (int32_t x = start; x < end; x++)
                backed[x] = held || ffl__is_solid_at(study, x, y + 1) ? 1 : 0;
            if (end < study->width)
                backed[end] = 0;
        }
    }
}

typedef struct ffl__cutting {
    const ffl__study *study;
    ffl__cut cut;
    int32_t width;
    uint8_t *flame, *rest; /* NULL = not wanted */
    int64_t flame_count, backed_count;
} ffl__cutting;

static void ffl__cut_marked_texel(ffl__cutting *cutting, int32_t at, uint8_t *rest, size_t offset)
{
    const ffl__study *study = cutting->study;
    const bool backed = study->queue[at] != 0;
    if (cutting->cut == FFL__CUT_GLOW && backed && !ffl__glows(study, rest))
        return;
    cutting->flame_count++;
    if (cutting->flame)
        memcpy(cutting->flame + offset, rest, 4);
    for (int channel = 0; channel < 3; channel++)
        rest[channel] = (uint8_t)(backed ? rest[channel] * FFL__EMBER_PERCENT / 100 : 0);
    rest[3] = backed ? rest[3] : 0;
    cutting->backed_count += backed ? 1 : 0;
}

/* Leaves what does not show as zeroes, and applies clip_alpha. */
static void ffl__copy_row(const ffl__source *source, const uint8_t *from, int32_t width, uint8_t *to)
{
    const ffl__sieve sieve = source->sieve;
    const uint32_t opaque = source->clip_alpha ? ~sieve.color_bits : 0;
    for (int32_t x = 0; x < width; x += FFL__RUN) {
        const int32_t count = ffl__min_int(width - x, FFL__RUN);
        uint32_t words[FFL__RUN] = {0};
        ffl__copy_run(words, from + 4 * x, count);
        for (int i = 0; i < FFL__RUN; i++)
            words[i] = (words[i] | opaque) & ffl__sift(sieve, words[i]);
        ffl__copy_run(to + 4 * x, words, count);
    }
}

/* All of the frame goes to one part, and then its marked texels move to the other. */
static void ffl__cut_frame(ffl__cutting *cutting, int32_t frame, ffl_rect to, const int32_t marked_rows[2])
{
    const ffl__study *study = cutting->study;
    for (int32_t y = 0; y < to.height; y++) {
        const size_t offset = 4 * ((size_t)(to.y + y) * (size_t)cutting->width + (size_t)to.x);
        uint8_t *row = (cutting->rest ? cutting->rest : cutting->flame) + offset;
        ffl__copy_row(study->source, ffl__study_texel(study, frame, 0, y), to.width, row);
        for (int32_t x = 0; y >= marked_rows[0] && y <= marked_rows[1] && x < to.width; x++)
            if (study->spots[y * to.width + x].marked && row[4 * x + 3] > 0)
                ffl__cut_marked_texel(cutting, y * to.width + x, row + 4 * x, offset + 4 * (size_t)x);
    }
}

static ffl_image ffl__plain_image(const uint8_t *pixels, int32_t width, int32_t height)
{
    ffl_image image;
    memset(&image, 0, sizeof image);
    image.pixels = pixels;
    image.width = width;
    image.height = height;
    return image;
}

ffl_result ffl__parts_cut(const ffl_hooks *hooks, const ffl__study *study, const ffl_animation *animation,
                          ffl__cut cut, const float *foot, ffl_tile_parts *parts)
{
    const ffl_layout *layout = &study->source->layout;
    const bool painted = cut == FFL__CUT_PAINTED;
    /* The parts' frames lie as in the tile, but a frame list leaves its atlas for a strip. */
    const int32_t width = layout->frames ? study->width : study->source->image.width;
    const int32_t height = layout->frames ? study->height * study->frames : study->source->image.height;
    const ffl_animation painted_animation =
        ffl_sheet_2d(1, FFL__PAINTED_FRAMES, FFL__PAINTED_SECONDS / FFL__PAINTED_FRAMES);
    ffl_layout painted_layout;
    if (painted)
        FFL__TRY(ffl_layout_fit(&painted_animation, study->width, study->height * FFL__PAINTED_FRAMES, hooks,
                                &painted_layout));
    const size_t list_bytes = layout->frames ? (size_t)study->frames * sizeof(ffl_frame) : 0;
    const size_t image_bytes = 4 * (size_t)width * (size_t)height;
    const size_t flame_bytes =
        painted ? 4 * (size_t)study->width * (size_t)study->height * FFL__PAINTED_FRAMES : image_bytes;
    parts->memory =
        ffl__allocate(hooks, list_bytes + flame_bytes + (cut == FFL__CUT_WHOLE ? 0 : image_bytes), 1);
    if (!parts->memory)
        return FFL_ERROR_OUT_OF_MEMORY;

    ffl_frame *list = (ffl_frame *)parts->memory;
    uint8_t *flame = (uint8_t *)parts->memory + list_bytes;
    ffl__cutting cutting = {
        study, cut, width, painted ? NULL : flame, cut == FFL__CUT_WHOLE ? NULL : flame + flame_bytes, 0, 0};
    int32_t marked_rows[2] = {study->height, -1};
    int64_t visible_count = 0;
    for (int32_t i = 0, end = cutting.rest ? study->width * study->height : 0; i < end; i++) {
        visible_count += study->spots[i].shown;
        if (study->spots[i].marked) {
            marked_rows[1] = i / study->width;
            marked_rows[0] = ffl__min_int(marked_rows[0], marked_rows[1]);
        }
    }
    ffl__find_backing(study, marked_rows);
    for (int32_t frame = 0; frame < study->frames; frame++) {
        if (layout->frames) {
            list[frame] = layout->frames[frame];
            list[frame].rect.x = 0;
            list[frame].rect.y = frame * study->height;
        }
        ffl__cut_frame(&cutting, frame, layout->frames ? list[frame].rect : ffl_layout_rect(layout, frame),
                       marked_rows);
    }
    if (painted)
        ffl__paint_flame(study, foot, flame);

    const ffl_animation own = layout->frames ? ffl_frame_list(list, study->frames) : *animation;
    parts->flame = painted ? ffl__plain_image(flame, study->width, study->height * FFL__PAINTED_FRAMES)
                           : ffl__plain_image(flame, width, height);
    parts->flame_animation = painted ? painted_animation : own;
    if (visible_count > cutting.flame_count - cutting.backed_count) {
        parts->rest = ffl__plain_image(cutting.rest, width, height);
        parts->rest_animation = own;
    }
    parts->mask_fraction =
        visible_count > 0 ? (float)((double)cutting.flame_count / (double)visible_count) : 1;
    return FFL_OK;
}

/* src/art/ramp.h */

#define FFL__GAIN_AT_CORE 2.8f

FFL__PRIVATE ffl_result ffl__ramp_measure(const ffl_hooks *hooks, const ffl__source *source, ffl_ramp *ramp);

/* A texel of the art as flame, at a height from 0 (foot) to 1 (top). Its alpha becomes its opacity. */
FFL__PRIVATE ffl__texel ffl__ramp_shade(const ffl_ramp *ramp, ffl__texel art, float height);

/* src/art/ramp.c */

#include <stdlib.h>

#define FFL__RAMP_SAMPLES 64 /* along a frame's side, at most */
#define FFL__RAMP_LEAST_RANGE 0.02f

typedef struct ffl__ramp_sample {
    float luminance;
    float color[3];
} ffl__ramp_sample;

static int ffl__darkest_first(const void *left, const void *right)
{
    const float a = ((const ffl__ramp_sample *)left)->luminance;
    const float b = ((const ffl__ramp_sample *)right)->luminance;
    return (a > b) - (a < b);
}

static void ffl__mean_color(const ffl__ramp_sample *samples, size_t count, float mean[3])
{
    for (int channel = 0; channel < 3; channel++) {
        double sum = 0;
        for (size_t i = 0; i < count; i++)
            sum += (double)samples[i].color[channel];
        mean[channel] = (float)(sum / (double)count);
    }
}

static ffl_ramp ffl__ramp_of_samples(ffl__ramp_sample *samples, size_t count)
{
    ffl_ramp ramp = {{1, 0.85f, 0.45f}, {0.6f, 0.12f, 0.02f}, 0.05f, 0.6f};
    if (count < 4)
        return ramp; /* too little art to measure: an ordinary orange fire */
    qsort(samples, count, sizeof *samples, ffl__darkest_first);
    const size_t brightest = count < 6 ? 1 : count / 6;
    ffl__mean_color(samples + count - brightest, brightest, ramp.core);
    ffl__mean_color(samples, count / 4, ramp.tip);
    ramp.luminance_low = samples[(count - 1) * 10 / 100].luminance;
    ramp.luminance_high = samples[(count - 1) * 92 / 100].luminance;
    /* Widened both ways, so that art of one flat colour is warm and not all tip. */
    const float lacking = ffl__max(FFL__RAMP_LEAST_RANGE - (ramp.luminance_high - ramp.luminance_low), 0);
    ramp.luminance_low -= lacking / 2;
    ramp.luminance_high += lacking / 2;
    return ramp;
}

ffl_result ffl__ramp_measure(const ffl_hooks *hooks, const ffl__source *source, ffl_ramp *ramp)
{
    const ffl_layout *layout = &source->layout;
    const int32_t across = ffl__min_int(layout->frame_width, FFL__RAMP_SAMPLES);
    const int32_t down = ffl__min_int(layout->frame_height, FFL__RAMP_SAMPLES);
    ffl__ramp_sample *samples = (ffl__ramp_sample *)ffl__allocate(
        hooks, (size_t)across * (size_t)down * (size_t)layout->frame_count, sizeof *samples);
    if (!samples)
        return FFL_ERROR_OUT_OF_MEMORY;
    size_t count = 0;
    for (int32_t frame = 0; frame < layout->frame_count; frame++) {
        const ffl_rect rect = ffl_layout_rect(layout, frame);
        for (int32_t i = 0; i < across * down; i++) {
            const ffl__texel texel = ffl__source_texel(source, rect, i % across * rect.width / across,
                                                       i / across * rect.height / down);
            const ffl__ramp_sample sample = {ffl__luminance(texel.color),
                                             {texel.color[0], texel.color[1], texel.color[2]}};
            if (texel.alpha >= 0.5f)
                samples[count++] = sample;
        }
    }
    *ramp = ffl__ramp_of_samples(samples, count);
    ffl__release(hooks, samples);
    return FFL_OK;
}

ffl__texel ffl__ramp_shade(const ffl_ramp *ramp, ffl__texel art, float height)
{
    const float brightness =
        (ffl__luminance(art.color) - ramp->luminance_low) / (ramp->luminance_high - ramp->luminance_low);
    const float heat =
        ffl__clamp(1.1f * ffl__clamp(brightness, 0, 1) + ffl__mix(0.12f, -0.18f, height), 0, 1);
    /* Partial pulls: the art's own colours still tell neighbouring texels apart. */
    const float to_core = 0.3f * ffl__smoothstep(0.6f, 1, heat);
    const float to_tip = 0.5f * (1 - ffl__smoothstep(0, 0.35f, heat));
    const float gain = ffl__mix(0.75f, FFL__GAIN_AT_CORE, heat * heat);
    ffl__texel flame = {{0, 0, 0}, art.alpha * ffl__mix(0.65f, 0.97f, heat)};
    for (int channel = 0; channel < 3; channel++) {
        const float whitened_core = ffl__mix(ramp->core[channel], 1, 0.35f);
        flame.color[channel] =
            gain * ffl__mix(ffl__mix(art.color[channel], ramp->tip[channel], to_tip), whitened_core, to_core);
    }
    return flame;
}

/* src/art/recognise.c */

#include <string.h>

ffl_text ffl_first_image(const char *texture)
{
    ffl_text image = {texture ? texture : "", 0};
    image.start += strspn(image.start, "(");
    if (image.start[0] != '[')
        image.length = strcspn(image.start, "^)");
    return image;
}

/* Not tolower or isalnum: the host's locale must not change what is a flame. */
static int ffl__ascii_lower(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static bool ffl__is_word_character(char letter)
{
    const int lower = ffl__ascii_lower(letter);
    return (lower >= 'a' && lower <= 'z') || (lower >= '0' && lower <= '9');
}

static bool ffl__word_is(const char *start, size_t length, const char *word)
{
    if (length != strlen(word))
        return false;
    for (size_t i = 0; i < length; i++)
        if (ffl__ascii_lower(start[i]) != word[i])
            return false;
    return true;
}

bool ffl__has_flame_word(ffl_text image)
{
    size_t stem = image.length;
    for (size_t i = 0; i < image.length; i++)
        if (image.start[i] == '.')
            stem = i;
    size_t word = 0;
    for (size_t end = 0; end <= stem; end++) {
        if (end < stem && ffl__is_word_character(image.start[end]))
            continue;
        const char *start = image.start + word;
        if (ffl__word_is(start, end - word, "fire") || ffl__word_is(start, end - word, "flame") ||
            ffl__word_is(start, end - word, "flames"))
            return true;
        word = end + 1;
    }
    return false;
}

bool ffl__text_is(const char *text, const char *expected)
{
    return text && strcmp(text, expected) == 0;
}

static ffl_reason ffl__tile_reason(const ffl_node_def *node, const ffl_tile_def *tile)
{
    if (ffl__text_is(node->drawtype, "firelike"))
        return FFL_REASON_FIRELIKE;
    if (!ffl__text_is(node->drawtype, "mesh") && !ffl__text_is(node->drawtype, "plantlike") &&
        !ffl__text_is(node->drawtype, "nodebox"))
        return FFL_REASON_WRONG_DRAWTYPE;
    if (node->light_source <= 0)
        return FFL_REASON_NO_LIGHT;
    if (!tile->animated)
        return FFL_REASON_STILL;
    return ffl__has_flame_word(ffl_first_image(tile->texture)) ? FFL_REASON_NAMED_TILE : FFL_REASON_NOT_NAMED;
}

static ffl_verdict ffl__verdict(const char *texture, ffl_reason reason, ffl_override host_override)
{
    if (host_override == FFL_OVERRIDE_FORCE)
        reason = FFL_REASON_FORCED;
    else if (host_override == FFL_OVERRIDE_VETO)
        reason = FFL_REASON_VETOED;
    const bool taken = reason >= FFL_REASON_FIRELIKE && reason <= FFL_REASON_FORCED;
    const ffl_verdict verdict = {taken, reason, ffl_first_image(texture),
                                 reason == FFL_REASON_FORCED ? 1
                                 : taken                     ? FFL__NAME_CONFIDENCE
                                                             : 0};
    return verdict;
}

ffl_verdict ffl__name_verdict(const ffl_node_def *node, int32_t tile)
{
    const ffl_tile_def *def = &node->tiles[tile];
    return ffl__verdict(def->texture, ffl__tile_reason(node, def), def->host_override);
}

static ffl_result ffl__texture_check(const ffl_hooks *hooks, const char *texture)
{
    if (texture && strlen(texture) > FFL_MAX_TEXTURE_LENGTH)
        return FFL__FAIL(hooks, FFL_ERROR_LIMIT, "the texture string '%.24s...' is over %d bytes long",
                         texture, FFL_MAX_TEXTURE_LENGTH);
    return FFL_OK;
}

ffl_result ffl__node_check(const ffl_hooks *hooks, const ffl_node_def *node)
{
    if (node->tile_count < 0 || node->tile_count > FFL_MAX_TILES)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "tile_count is %d; a node has 0 to %d tiles",
                         (int)node->tile_count, FFL_MAX_TILES);
    for (int32_t i = 0; i < node->tile_count; i++)
        FFL__TRY(ffl__texture_check(hooks, node->tiles[i].texture));
    return FFL_OK;
}

ffl_result ffl_recognise_node(const ffl_node_def *node, const ffl_hooks *hooks, ffl_node_verdict *out)
{
    if (!node || !out)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "ffl_recognise_node: node or out is NULL");
    memset(out, 0, sizeof *out);
    FFL__TRY(ffl__node_check(hooks, node));
    for (int32_t i = 0; i < node->tile_count; i++) {
        out->tiles[i] = ffl__name_verdict(node, i);
        out->flame_count += out->tiles[i].is_flame ? 1 : 0;
        for (int32_t face = i; face < FFL_MAX_TILES; face++)
            out->leave_out[face] = out->tiles[i].is_flame;
    }
    return FFL_OK;
}

ffl_result ffl_recognise_entity(const ffl_entity_def *entity, const ffl_hooks *hooks, ffl_verdict *out)
{
    if (!entity || !out)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "ffl_recognise_entity: entity or out is NULL");
    memset(out, 0, sizeof *out);
    FFL__TRY(ffl__texture_check(hooks, entity->texture));
    ffl_reason reason = FFL_REASON_NOT_UPRIGHT;
    if (ffl__text_is(entity->visual, "upright_sprite"))
        reason = ffl__has_flame_word(ffl_first_image(entity->texture)) ? FFL_REASON_NAMED_SPRITE
                                                                       : FFL_REASON_NOT_NAMED;
    *out = ffl__verdict(entity->texture, reason, entity->host_override);
    return FFL_OK;
}

const char *ffl_reason_text(ffl_reason reason)
{
    switch (reason) {
    case FFL_REASON_NO_TILE:
        return "there is no such tile";
    case FFL_REASON_FIRELIKE:
        return "the node is firelike";
    case FFL_REASON_NAMED_TILE:
        return "an animated tile of a glowing node, named as a flame";
    case FFL_REASON_NAMED_SPRITE:
        return "an upright sprite named as a flame";
    case FFL_REASON_FORCED:
        return "the host forced it";
    case FFL_REASON_VETOED:
        return "the host vetoed it";
    case FFL_REASON_WRONG_DRAWTYPE:
        return "the drawtype is not firelike, mesh, plantlike or nodebox";
    case FFL_REASON_NO_LIGHT:
        return "the node gives no light";
    case FFL_REASON_STILL:
        return "the tile is not animated";
    case FFL_REASON_NOT_NAMED:
        return "its first image lacks the whole word fire, flame or flames";
    case FFL_REASON_NOT_UPRIGHT:
        return "the entity is not an upright sprite";
    case FFL_REASON_OPEN_FLAME:
        return "a glow that flickers in the open and stays on its fuel";
    case FFL_REASON_TORCH:
        return "a changing glow at the top of a stick";
    case FFL_REASON_HEARTH:
        return "a fiery glow gathered in one part of a solid face";
    case FFL_REASON_HOST_MASK:
        return "the host gave its mask";
    case FFL_REASON_HOST_POINT:
        return "the host gave a point on it";
    case FFL_REASON_NO_ART:
        return "only its pixels could tell, and there are none";
    case FFL_REASON_SURFACE:
        return "the node is a liquid, a rail or air";
    case FFL_REASON_DIM:
        return "the node gives too little light for such a flame";
    case FFL_REASON_NO_GLOW:
        return "too little of it both changes and glows";
    case FFL_REASON_COLOR:
        return "its colours are not a flame's";
    case FFL_REASON_ENCLOSED:
        return "its glow is shut in, as a lantern's is";
    case FFL_REASON_SPREAD:
        return "its glow is not gathered low in the face";
    case FFL_REASON_DRIFTS:
        return "its glow drifts or keeps its shape";
    case FFL_REASON_NO_STICK:
        return "its glow has a fixed outline and crowns no stick";
    }
    return "not an ffl_reason";
}

/* src/art/sheet.h */

#define FFL__MAX_SHEET_SIZE 4096 /* texels a side; art that needs more is baked smaller */
#define FFL__FOOTPRINT_SIZE 64
#define FFL__POWER_BANDS 8

/* Each plane has four bytes a texel. Colours are stored as square roots: eight linear bits would band
   in the dark. */
enum {
    FFL__PLANE_FLAME, /* the shaded colour over FFL__GAIN_AT_CORE; opacity */
    FFL__PLANE_EDGE,  /* the halo over FFL__HALO_PEAK; coverage */
    FFL__PLANE_ART,   /* the art as painted, for the cut-out */
    FFL__PLANE_COUNT
};

/* The light that a frame draws: flame times opacity, plus halo. Linear RGB, as the mean over the frame's
 * area. */
typedef struct ffl__power {
    float rgb[3];
    float bands[FFL__POWER_BANDS]; /* its luminance by height, from the art's foot to its top; not in the mean
                                    */
} ffl__power;

/* A material's frames, baked and ready to upload: a grid of cells with mip levels. Cells are whole
   texels at every level and end in an empty margin, so no filter reads from the next frame. */
typedef struct ffl__sheet {
    int32_t frame_width, frame_height; /* baked texels, as are all the sizes here */
    int32_t subdivision;               /* baked texels along one of the art's, to hold the fade at its edge */
    int32_t margin;
    int32_t cell_width, cell_height;
    int32_t columns;
    int32_t width, height;
    int32_t levels;
    float halo_reach;
    uint8_t *texels;
    ffl__outline *outlines; /* by frame */
    ffl__power *powers;     /* by frame */
    ffl__power mean_power;
    /* Where any frame is visible, at up to FFL__FOOTPRINT_SIZE squares a side: a bit a column. */
    uint64_t footprint[FFL__FOOTPRINT_SIZE];
    int32_t footprint_width, footprint_height;
} ffl__sheet;

/* A part of a frame, 0 to 1 from its top left. Index 0 is u and 1 is v. */
typedef struct ffl__uv_rect {
    float low[2], high[2];
} ffl__uv_rect;

FFL__PRIVATE ffl_result ffl__sheet_bake(const ffl_hooks *hooks, const ffl__source *source,
                                        const ffl_ramp *ramp, ffl__sheet *sheet);
FFL__PRIVATE void ffl__sheet_release(const ffl_hooks *hooks, ffl__sheet *sheet);
FFL__PRIVATE uint8_t *ffl__sheet_plane(const ffl__sheet *sheet, int32_t level, int plane);
/* The bounds of what any frame shows within an area; false if that is nothing. */
FFL__PRIVATE bool ffl__sheet_visible(const ffl__sheet *sheet, ffl__uv_rect area, ffl__uv_rect *visible);

/* src/art/sheet.c */

#include <string.h>

/* Of the flame's size, so that the halo is as wide at any resolution. */
#define FFL__HALO_REACH (3.0f / 16)

static void ffl__sheet_plan(const ffl_layout *layout, int32_t subdivision, int32_t shrink, ffl__sheet *sheet)
{
    sheet->subdivision = subdivision;
    sheet->frame_width = ffl__divide_up(layout->frame_width, shrink) * subdivision;
    sheet->frame_height = ffl__divide_up(layout->frame_height, shrink) * subdivision;
    const int32_t shorter_side = ffl__min_int(sheet->frame_width, sheet->frame_height);
    sheet->halo_reach = ffl__max(FFL__HALO_REACH * (float)shorter_side, 1);
    /* Eight texels across at the last level: filtering a coarser one loses a fifth of the light. */
    sheet->levels = 1;
    while (shorter_side >> sheet->levels >= 8)
        sheet->levels++;
    const int32_t coarsest_texel = 1 << (sheet->levels - 1);
    sheet->margin = (int32_t)ceilf(sheet->halo_reach + (float)coarsest_texel / 2 + 0.5f);
    sheet->cell_width =
        ffl__divide_up(sheet->frame_width + 2 * sheet->margin, coarsest_texel) * coarsest_texel;
    sheet->cell_height =
        ffl__divide_up(sheet->frame_height + 2 * sheet->margin, coarsest_texel) * coarsest_texel;
    const float square =
        sqrtf((float)layout->frame_count * (float)sheet->cell_height / (float)sheet->cell_width);
    sheet->columns = ffl__min_int((int32_t)ceilf(square), layout->frame_count);
    sheet->width = sheet->columns * sheet->cell_width;
    sheet->height = ffl__divide_up(layout->frame_count, sheet->columns) * sheet->cell_height;
}

/* As fine as shows up close, then as much coarser as it takes to fit. */
static void ffl__sheet_plan_to_fit(const ffl_hooks *hooks, const ffl_layout *layout, ffl__sheet *sheet)
{
    const int32_t shorter_side = ffl__min_int(layout->frame_width, layout->frame_height);
    int32_t subdivision = shorter_side <= 32 ? 4 : shorter_side <= 128 ? 2 : 1;
    int32_t shrink = 1;
    ffl__sheet_plan(layout, subdivision, shrink, sheet);
    while (sheet->width > FFL__MAX_SHEET_SIZE || sheet->height > FFL__MAX_SHEET_SIZE) {
        if (subdivision > 1)
            subdivision /= 2;
        else
            shrink *= 2;
        ffl__sheet_plan(layout, subdivision, shrink, sheet);
    }
    if (shrink > 1)
        ffl__log(hooks, FFL_OK, "%d frames of %dx%d are baked at %dx%d to bound their memory",
                 (int)layout->frame_count, (int)layout->frame_width, (int)layout->frame_height,
                 (int)sheet->frame_width, (int)sheet->frame_height);
}

static size_t ffl__plane_bytes(const ffl__sheet *sheet, int32_t level)
{
    return 4 * (size_t)(sheet->width >> level) * (size_t)(sheet->height >> level);
}

static size_t ffl__bytes_before_level(const ffl__sheet *sheet, int32_t level)
{
    size_t bytes = 0;
    for (int32_t finer = 0; finer < level; finer++)
        bytes += FFL__PLANE_COUNT * ffl__plane_bytes(sheet, finer);
    return bytes;
}

uint8_t *ffl__sheet_plane(const ffl__sheet *sheet, int32_t level, int plane)
{
    return sheet->texels + ffl__bytes_before_level(sheet, level) +
           (size_t)plane * ffl__plane_bytes(sheet, level);
}

static uint8_t ffl__to_byte(float value)
{
    return (uint8_t)(int)(255 * ffl__clamp(value, 0, 1) + 0.49999f);
}

static void ffl__store_texel(uint8_t *bytes, const float color[3], float full_scale, float alpha)
{
    for (int channel = 0; channel < 3; channel++)
        bytes[channel] = color[channel] > 0 ? ffl__to_byte(sqrtf(color[channel] / full_scale)) : 0;
    bytes[3] = ffl__to_byte(alpha);
}

static void ffl__sheet_store(ffl__sheet *sheet, const ffl__cell *cell, int32_t frame, int32_t level)
{
    uint8_t *flame = ffl__sheet_plane(sheet, level, FFL__PLANE_FLAME);
    uint8_t *edge = ffl__sheet_plane(sheet, level, FFL__PLANE_EDGE);
    uint8_t *art = ffl__sheet_plane(sheet, level, FFL__PLANE_ART);
    for (int32_t y = 0; y < cell->height; y++) {
        const int32_t row_start = (frame / sheet->columns * cell->height + y) * (sheet->width >> level) +
                                  frame % sheet->columns * cell->width;
        for (int32_t x = 0; x < cell->width; x++) {
            const ffl__cell_texel *texel = &cell->texels[y * cell->width + x];
            const size_t at = 4 * (size_t)(row_start + x);
            ffl__store_texel(flame + at, texel->flame.color, FFL__GAIN_AT_CORE, texel->flame.alpha);
            ffl__store_texel(edge + at, texel->halo, FFL__HALO_PEAK, texel->coverage);
            ffl__store_texel(art + at, texel->art.color, 1, texel->art.alpha);
        }
    }
}

static void ffl__sheet_mark_footprint(ffl__sheet *sheet, const ffl__flames *flames)
{
    const int32_t across = sheet->footprint_width = ffl__min_int(flames->width, FFL__FOOTPRINT_SIZE);
    const int32_t down = sheet->footprint_height = ffl__min_int(flames->height, FFL__FOOTPRINT_SIZE);
    for (int32_t y = 0; y < flames->height; y++)
        for (int32_t x = 0; x < flames->width; x++)
            if (flames->patch_at[y * flames->width + x])
                sheet->footprint[y * down / flames->height] |= (uint64_t)1 << (x * across / flames->width);
}

static ffl__power ffl__cell_power(const ffl__sheet *sheet, const ffl__cell *cell)
{
    ffl__power power;
    memset(&power, 0, sizeof power);
    ffl__uv_rect art = {{0, 0}, {1, 1}};
    if (!ffl__sheet_visible(sheet, art, &art))
        return power;
    for (int32_t y = 0; y < cell->height; y++) {
        const ffl__cell_texel *row = cell->texels + y * cell->width;
        float sum[3] = {0, 0, 0};
        for (int channel = 0; channel < 3; channel++) {
            for (int32_t x = 0; x < cell->width; x++)
                sum[channel] +=
                    row[x].flame.color[channel] * row[x].flame.alpha * row[x].coverage + row[x].halo[channel];
            sum[channel] /= (float)(sheet->frame_width * sheet->frame_height);
            power.rgb[channel] += sum[channel];
        }
        const float v = ((float)(y - sheet->margin) + 0.5f) / (float)sheet->frame_height;
        const float height = (art.high[1] - v) / (art.high[1] - art.low[1]);
        power.bands[(int)(ffl__clamp(height, 0, 0.999f) * FFL__POWER_BANDS)] += ffl__luminance(sum);
    }
    return power;
}

/* Working memory for one frame at a time. */
typedef struct ffl__bakery {
    ffl__shaded_frame frame;
    ffl__cell cell;
    float *halo_scratch;
    ffl__flames flames;
} ffl__bakery;

static void ffl__sheet_bake_frame(const ffl__source *source, const ffl_ramp *ramp, int32_t index,
                                  ffl__bakery *bakery, ffl__sheet *sheet)
{
    const ffl__shaded_frame *frame = &bakery->frame;
    ffl__source_frame(source, index, frame->width, frame->height, frame->art);
    ffl__flames_measure(&bakery->flames, frame->art);
    for (int32_t i = 0; i < frame->width * frame->height; i++)
        if (frame->art[i].alpha > 0)
            frame->flame[i] = ffl__ramp_shade(
                ramp, frame->art[i], ffl__flames_height(&bakery->flames, i % frame->width, i / frame->width));

    ffl__cell cell = bakery->cell;
    ffl__cell_fill(&cell, frame, sheet->subdivision, sheet->margin);
    ffl__halo_bake(&cell, ramp, sheet->halo_reach, bakery->halo_scratch);
    sheet->outlines[index] = ffl__outline_of(&cell);
    sheet->powers[index] = ffl__cell_power(sheet, &cell);
    for (int channel = 0; channel < 3; channel++)
        sheet->mean_power.rgb[channel] +=
            sheet->powers[index].rgb[channel] / (float)source->layout.frame_count;
    for (int32_t level = 0; level < sheet->levels; level++) {
        if (level > 0)
            ffl__cell_halve(&cell);
        ffl__sheet_store(sheet, &cell, index, level);
    }
}

static ffl_result ffl__sheet_bake_frames(const ffl_hooks *hooks, const ffl__source *source,
                                         const ffl_ramp *ramp, ffl__bakery *bakery, ffl__sheet *sheet)
{
    FFL__TRY(ffl__flames_find(hooks, source, bakery->frame.width, bakery->frame.height, bakery->frame.art,
                              &bakery->flames));
    ffl__sheet_mark_footprint(sheet, &bakery->flames);
    /* Small flames that share a frame would drown in one halo sized for the frame. */
    const float flame_size = 1.25f * (float)(bakery->flames.tallest * sheet->subdivision);
    sheet->halo_reach = ffl__clamp(FFL__HALO_REACH * flame_size, sheet->halo_reach / 3, sheet->halo_reach);
    for (int32_t frame = 0; frame < source->layout.frame_count; frame++)
        ffl__sheet_bake_frame(source, ramp, frame, bakery, sheet);
    return FFL_OK;
}

ffl_result ffl__sheet_bake(const ffl_hooks *hooks, const ffl__source *source, const ffl_ramp *ramp,
                           ffl__sheet *sheet)
{
    memset(sheet, 0, sizeof *sheet);
    ffl__sheet_plan_to_fit(hooks, &source->layout, sheet);
    sheet->texels = (uint8_t *)ffl__allocate(hooks, ffl__bytes_before_level(sheet, sheet->levels), 1);
    sheet->outlines =
        (ffl__outline *)ffl__allocate(hooks, (size_t)source->layout.frame_count, sizeof(ffl__outline));
    sheet->powers =
        (ffl__power *)ffl__allocate(hooks, (size_t)source->layout.frame_count, sizeof(ffl__power));

    ffl__bakery bakery;
    memset(&bakery, 0, sizeof bakery);
    bakery.frame.width = sheet->frame_width / sheet->subdivision;
    bakery.frame.height = sheet->frame_height / sheet->subdivision;
    bakery.cell.width = sheet->cell_width;
    bakery.cell.height = sheet->cell_height;
    const size_t frame_texels = (size_t)bakery.frame.width * (size_t)bakery.frame.height;
    bakery.frame.art = (ffl__texel *)ffl__allocate(hooks, frame_texels, sizeof(ffl__texel));
    bakery.frame.flame = (ffl__texel *)ffl__allocate(hooks, frame_texels, sizeof(ffl__texel));
    bakery.cell.texels = (ffl__cell_texel *)ffl__allocate(
        hooks, (size_t)sheet->cell_width * (size_t)sheet->cell_height, sizeof(ffl__cell_texel));
    bakery.halo_scratch = (float *)ffl__allocate(hooks, ffl__halo_scratch_count(&bakery.cell), sizeof(float));

    ffl_result result = FFL_ERROR_OUT_OF_MEMORY;
    if (sheet->texels && sheet->outlines && sheet->powers && bakery.frame.art && bakery.frame.flame &&
        bakery.cell.texels && bakery.halo_scratch)
        result = ffl__sheet_bake_frames(hooks, source, ramp, &bakery, sheet);
    ffl__release(hooks, bakery.frame.art);
    ffl__release(hooks, bakery.frame.flame);
    ffl__release(hooks, bakery.cell.texels);
    ffl__release(hooks, bakery.halo_scratch);
    ffl__flames_release(hooks, &bakery.flames);
    if (result != FFL_OK)
        ffl__sheet_release(hooks, sheet);
    return result;
}

void ffl__sheet_release(const ffl_hooks *hooks, ffl__sheet *sheet)
{
    ffl__release(hooks, sheet->texels);
    ffl__release(hooks, sheet->outlines);
    ffl__release(hooks, sheet->powers);
    memset(sheet, 0, sizeof *sheet);
}

bool ffl__sheet_visible(const ffl__sheet *sheet, ffl__uv_rect area, ffl__uv_rect *visible)
{
    const int32_t size[2] = {sheet->footprint_width, sheet->footprint_height};
    int32_t first[2];
    int32_t last[2];
    for (int axis = 0; axis < 2; axis++) {
        const float sliver = 0.05f; /* of a square: modellers' UVs overshoot by less */
        first[axis] = ffl__min_int((int32_t)(ffl__clamp(area.low[axis], 0, 1) * (float)size[axis] + sliver),
                                   size[axis] - 1);
        last[axis] = ffl__max_int((int32_t)(ffl__clamp(area.high[axis], 0, 1) * (float)size[axis] - sliver),
                                  first[axis]);
    }
    int32_t low[2] = {INT32_MAX, INT32_MAX};
    int32_t high[2] = {-1, -1};
    for (int32_t y = first[1]; y <= last[1]; y++) {
        for (int32_t x = first[0]; x <= last[0]; x++) {
            if (sheet->footprint[y] >> x & 1U) {
                low[0] = ffl__min_int(low[0], x);
                low[1] = ffl__min_int(low[1], y);
                high[0] = ffl__max_int(high[0], x);
                high[1] = y;
            }
        }
    }
    for (int axis = 0; axis < 2; axis++) {
        visible->low[axis] = ffl__max((float)low[axis] / (float)size[axis], area.low[axis]);
        visible->high[axis] = ffl__min((float)(high[axis] + 1) / (float)size[axis], area.high[axis]);
    }
    return high[0] >= 0;
}

/* src/art/source.c */

ffl_result ffl__source_fit(const ffl_hooks *hooks, const ffl_image *image, const ffl_animation *animation,
                           bool clip_alpha, ffl__source *source)
{
    if (!image->pixels)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "image.pixels is NULL");
    FFL__TRY(ffl_layout_fit(animation, image->width, image->height, hooks, &source->layout));
    const size_t row_bytes = 4 * (size_t)image->width;
    if (image->row_stride != 0 && image->row_stride < row_bytes)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "row_stride is %lu bytes, but a row of %d texels takes %lu",
                         (unsigned long)image->row_stride, (int)image->width, (unsigned long)row_bytes);
    if ((image->row_stride ? image->row_stride : row_bytes) > (size_t)PTRDIFF_MAX / (size_t)image->height)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "row_stride is too large for any memory; for rows that run upwards, set bottom_up");
    source->image = *image;
    source->image.row_stride = image->row_stride ? image->row_stride : row_bytes;
    source->clip_alpha = clip_alpha;
    /* Paint programs leave specks of alpha under 8 that nobody meant; each would get a full halo. */
    const uint8_t alpha_bits[4] = {0, 0, 0, (uint8_t)(clip_alpha ? 0x80 : 0xF8)};
    const uint8_t color_bits[4] = {255, 255, 255, 0};
    const uint8_t key[4] = {image->color_key[0], image->color_key[1], image->color_key[2], 0};
    const ffl__sieve sieve = {ffl__word_at(alpha_bits), ffl__word_at(color_bits),
                              image->has_color_key ? ffl__word_at(key) : UINT32_MAX};
    source->sieve = sieve;
    return FFL_OK;
}

ffl_result ffl__source_open(const ffl_hooks *hooks, const ffl_image *image, const ffl_animation *animation,
                            bool clip_alpha, ffl__source *source)
{
    FFL__TRY(ffl__source_fit(hooks, image, animation, clip_alpha, source));
    for (int i = 0; i < 256; i++)
        source->linear[i] = ffl__srgb_decode((float)i / 255);
    return FFL_OK;
}

ffl__texel ffl__source_texel(const ffl__source *source, ffl_rect frame, int32_t x, int32_t y)
{
    const uint8_t *bytes = ffl__source_bytes(source, frame, x, y);
    ffl__texel texel = {{0, 0, 0}, 0};
    if (!ffl__source_shows(source, bytes))
        return texel;
    for (int channel = 0; channel < 3; channel++)
        texel.color[channel] = source->linear[bytes[channel]];
    texel.alpha = source->clip_alpha ? 1 : (float)bytes[3] / 255;
    return texel;
}

static ffl__texel ffl__source_mean(const ffl__source *source, ffl_rect frame, ffl_rect area)
{
    ffl__texel mean = {{0, 0, 0}, 0};
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            const ffl__texel texel = ffl__source_texel(source, frame, x, y);
            for (int channel = 0; channel < 3; channel++)
                mean.color[channel] += texel.color[channel] * texel.alpha;
            mean.alpha += texel.alpha;
        }
    }
    for (int channel = 0; mean.alpha > 0 && channel < 3; channel++)
        mean.color[channel] /= mean.alpha;
    mean.alpha /= (float)(area.width * area.height);
    return mean;
}

void ffl__source_frame(const ffl__source *source, int32_t frame, int32_t width, int32_t height,
                       ffl__texel *texels)
{
    const ffl_rect rect = ffl_layout_rect(&source->layout, frame);
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            ffl_rect area = {x * rect.width / width, y * rect.height / height, 0, 0};
            area.width = (x + 1) * rect.width / width - area.x;
            area.height = (y + 1) * rect.height / height - area.y;
            texels[y * width + x] = ffl__source_mean(source, rect, area);
        }
    }
}

/* src/art/study.c */

static void ffl__study_run(const ffl__study *study, int32_t x, int32_t y, int32_t count, ffl__spot *spots)
{
    const ffl__sieve sieve = study->source->sieve;
    uint32_t shown[FFL__RUN] = {0};
    uint32_t words[FFL__RUN] = {0};
    uint8_t high[4 * FFL__RUN] = {0};
    uint8_t inverse_low[4 * FFL__RUN] = {0};
    for (int32_t frame = 0; frame < study->frames; frame++) {
        const uint8_t *texels = ffl__study_texel(study, frame, x, y);
        ffl__copy_run(words, texels, count);
        uint32_t plain[FFL__RUN];
        uint32_t inverse[FFL__RUN];
        for (int i = 0; i < FFL__RUN; i++) {
            const uint32_t shows = ffl__sift(sieve, words[i]);
            shown[i] -= shows;
            plain[i] = words[i] & shows;
            inverse[i] = ~words[i] & shows;
        }
        for (int i = 0; i < 4 * FFL__RUN; i++) {
            const uint8_t byte = ((const uint8_t *)plain)[i];
            const uint8_t inverse_byte = ((const uint8_t *)inverse)[i];
            high[i] = byte > high[i] ? byte : high[i];
            inverse_low[i] = inverse_byte > inverse_low[i] ? inverse_byte : inverse_low[i];
        }
    }
    uint8_t range[4 * FFL__RUN];
    for (int i = 0; i < 4 * FFL__RUN; i++)
        range[i] = (uint8_t)(high[i] + inverse_low[i] + 1);
    for (int32_t i = 0; i < count; i++) {
        if (shown[i] > 0) {
            memcpy(spots[i].peak, high + 4 * i, 3);
            spots[i].change = (uint8_t)ffl__value(range + 4 * i);
            spots[i].shown = (uint16_t)shown[i];
        }
    }
}

static void ffl__study_count(ffl__study *study)
{
    const ffl__spot *end = study->spots + study->width * study->height;
    ffl__study counted = *study;
    int32_t largest_change = 0;
    for (const ffl__spot *spot = study->spots; spot < end; spot++) {
        if (spot->shown > 0) {
            counted.visible_count++;
            counted.flickering_count += ffl__flickers(study, spot) ? 1 : 0;
            largest_change = ffl__max_int(largest_change, spot->change);
        }
    }
    /* Motion must stand out from the tile's own shading noise. */
    counted.least_motion = ffl__max_int(largest_change / 4 + 1, counted.flickering_count > 0 ? 24 : 0);
    for (const ffl__spot *spot = study->spots; spot < end && counted.frames > 1; spot++)
        counted.moving_count += ffl__moves(&counted, spot) ? 1 : 0;
    counted.is_face =
        10 * (counted.visible_count - counted.flickering_count) >= 9 * study->width * study->height;
    *study = counted;
}

ffl_result ffl__study_open(const ffl_hooks *hooks, const ffl__source *source, ffl__study *study)
{
    memset(study, 0, sizeof *study);
    study->source = source;
    const int32_t width = study->width = source->layout.frame_width;
    const int32_t height = study->height = source->layout.frame_height;
    study->frames = source->layout.frame_count;
    study->unit = ffl__max_int(ffl__min_int(width, height) / 16, 1);
    study->spots = (ffl__spot *)ffl__allocate(hooks, (size_t)width * (size_t)height, sizeof(ffl__spot));
    study->queue = (int32_t *)ffl__allocate(hooks, (size_t)width * (size_t)height, sizeof(int32_t));
    study->origins = (const uint8_t **)ffl__allocate(hooks, (size_t)study->frames, sizeof(const uint8_t *));
    if (!study->spots || !study->queue || !study->origins)
        return FFL_ERROR_OUT_OF_MEMORY;
    for (int32_t frame = 0; frame < study->frames; frame++)
        study->origins[frame] = ffl__source_bytes(source, ffl_layout_rect(&source->layout, frame), 0, 0);
    study->row_step = (source->image.bottom_up ? -1 : 1) * (ptrdiff_t)source->image.row_stride;
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = 0; x < width; x += FFL__RUN)
            ffl__study_run(study, x, y, ffl__min_int(width - x, FFL__RUN), study->spots + y * width + x);
    ffl__study_count(study);
    return FFL_OK;
}

void ffl__study_find_peaks(ffl__study *study)
{
    int32_t count = 0;
    for (int32_t i = 0, end = study->width * study->height; i < end; i++)
        if (study->spots[i].change > 0 && ffl__value(study->spots[i].peak) >= FFL__LEAST_GLOW)
            study->queue[count++] = i;
    for (int32_t i = 0; i < count; i++) {
        const int32_t x = study->queue[i] % study->width;
        const int32_t y = study->queue[i] / study->width;
        int32_t hottest = -1;
        for (int32_t frame = 0; frame < study->frames; frame++) {
            const uint8_t *texel = ffl__study_texel(study, frame, x, y);
            /* By luma alone, a red flame would lose to the grey behind it. */
            const int32_t heat = ffl__luma(texel) + ffl__value(texel);
            if (heat > hottest && ffl__source_shows(study->source, texel)) {
                hottest = heat;
                memcpy(study->spots[study->queue[i]].peak, texel, 3);
            }
        }
    }
}

void ffl__study_release(const ffl_hooks *hooks, ffl__study *study)
{
    ffl__release(hooks, study->spots);
    ffl__release(hooks, study->queue);
    ffl__release(hooks, (void *)study->origins);
}

/* src/art/tile.c */

#include <string.h>

static const ffl_hooks ffl__no_hooks = {{NULL, NULL, NULL}, NULL, NULL};

bool ffl_tile_may_burn(const ffl_node_def *node, int32_t tile)
{
    if (!node || tile < 0 || tile >= node->tile_count || tile >= FFL_MAX_TILES)
        return false;
    /* Nearly every node ends here, with no string read but the first letter of its drawtype. */
    if (node->light_source <= 0 && node->tiles[tile].host_override != FFL_OVERRIDE_FORCE &&
        (!node->drawtype || node->drawtype[0] != 'f'))
        return false;
    const ffl_verdict verdict = ffl__judge_definition(node, tile);
    return verdict.is_flame || verdict.reason == FFL_REASON_NO_ART;
}

static ffl_result ffl__tile_check(const ffl_hooks *hooks, const ffl_tile_desc *desc)
{
    if (!hooks->allocator.allocate != !hooks->allocator.release)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "the allocator needs both of its functions, or neither");
    FFL__TRY(ffl__node_check(hooks, desc->node));
    if (desc->tile < 0 || desc->tile >= desc->node->tile_count)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "there is no tile %d; the node has %d",
                         (int)desc->tile, (int)desc->node->tile_count);
    if (desc->mask && desc->has_point)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "give a mask or a point, not both");
    if (desc->has_point && (!ffl__all_within(desc->point, 2, 1) || desc->point[0] < 0 || desc->point[1] < 0))
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the point is %g, %g; each must be from 0 to 1",
                         (double)desc->point[0], (double)desc->point[1]);
    return FFL_OK;
}

static ffl_result ffl__split_as_told(const ffl_hooks *hooks, const ffl_tile_desc *desc, ffl__study *study,
                                     ffl_tile_parts *parts)
{
    parts->verdict.is_flame = true;
    parts->verdict.confidence = 1;
    parts->verdict.reason = desc->mask ? FFL_REASON_HOST_MASK : FFL_REASON_HOST_POINT;
    if (desc->has_point) {
        const float foot[2] = {desc->point[0] * (float)study->width, desc->point[1] * (float)study->height};
        const bool moves = ffl__study_mark_near(study, ffl__min_int((int32_t)foot[0], study->width - 1),
                                                ffl__min_int((int32_t)foot[1], study->height - 1));
        return ffl__parts_cut(hooks, study, &desc->animation, moves ? FFL__CUT_GLOW : FFL__CUT_PAINTED, foot,
                              parts);
    }
    ffl__study_find_peaks(study);
    bool any = false;
    bool moves = false;
    for (int32_t i = 0; i < study->width * study->height; i++) {
        ffl__spot *spot = &study->spots[i];
        spot->marked = desc->mask[i] && spot->shown ? 1 : 0;
        any = any || spot->marked;
        moves = moves || (spot->marked && (spot->change > 0 || ffl__flickers(study, spot)));
    }
    if (!any)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the mask covers no visible texel");
    return ffl__parts_cut(hooks, study, &desc->animation, moves ? FFL__CUT_MARKS : FFL__CUT_PAINTED, NULL,
                          parts);
}

static ffl_result ffl__split_by_rule(const ffl_hooks *hooks, const ffl_tile_desc *desc, ffl__study *study,
                                     ffl_tile_parts *parts)
{
    bool whole = false;
    parts->verdict = ffl__judge_art(desc->node, desc->tile, study, &whole);
    if (!parts->verdict.is_flame)
        return FFL_OK;
    return ffl__parts_cut(hooks, study, &desc->animation, whole ? FFL__CUT_WHOLE : FFL__CUT_GLOW, NULL,
                          parts);
}

ffl_result ffl_tile_split(const ffl_tile_desc *desc, const ffl_hooks *hooks, ffl_tile_parts *out)
{
    if (!desc || !desc->node || !out)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "ffl_tile_split: desc, desc->node or out is NULL");
    memset(out, 0, sizeof *out);
    hooks = hooks ? hooks : &ffl__no_hooks;
    FFL__TRY(ffl__tile_check(hooks, desc));
    ffl_tile_parts parts = *out;
    parts.verdict = ffl__judge_definition(desc->node, desc->tile);
    const bool is_told = (desc->mask || desc->has_point) && parts.verdict.reason != FFL_REASON_VETOED;
    ffl_result result = FFL_OK;
    if (is_told ||
        (desc->image.pixels && (parts.verdict.is_flame || parts.verdict.reason == FFL_REASON_NO_ART))) {
        ffl__source source;
        FFL__TRY(ffl__source_fit(hooks, &desc->image, &desc->animation, desc->clip_alpha, &source));
        ffl__study study;
        result = ffl__study_open(hooks, &source, &study);
        if (result == FFL_OK)
            result = (is_told ? ffl__split_as_told : ffl__split_by_rule)(hooks, desc, &study, &parts);
        ffl__study_release(hooks, &study);
    }
    if (result == FFL_OK)
        *out = parts;
    return result;
}

void ffl_tile_release(ffl_tile_parts *parts, const ffl_hooks *hooks)
{
    if (!parts)
        return;
    ffl__release(hooks ? hooks : &ffl__no_hooks, parts->memory);
    memset(parts, 0, sizeof *parts);
}

/* src/fires/attachments.h */

/* The modules that build on placed fires. The world knows them only by these hooks. */
enum {
    FFL__MODULE_LIVING,
    FFL__MODULE_MANE,
    FFL__MODULE_COUNT
};

/* A module fills this in at its first use. Any hook may be NULL; the two about a fire are called only
   for one that has the module's attachment. */
typedef struct ffl__module {
    void *state;
    /* After the host has moved or updated it. */
    void (*fire_changed)(ffl_world *world, uint32_t fire, uint32_t attachment);
    /* Just before it goes. Not called when the whole world does. */
    void (*fire_ending)(ffl_world *world, uint32_t fire, uint32_t attachment);
    void (*destroy)(ffl_world *world, void *state);
} ffl__module;

/* src/fires/face.h */

/* Four corners in triangle-strip order; a triangle repeats its last. A rectangle shows an upright
   part of the frame, and its corners run top left, top right, bottom left, bottom right. */
typedef struct ffl__face {
    ffl__vec3 corner[4];
    float uv[4][2];
    ffl__vec3 front; /* the side that it shows on; zero = both */
    bool is_rectangle;
    bool encloses_others; /* a side of a fire on the floor, with the rest of the fire in front of its back */
} ffl__face;

/* A face fitted to one material's art: the unit of sorting and drawing. */
typedef struct ffl__card {
    ffl__face face;
    ffl__vec3 centre;     /* of the face before fitting, so that all art sorts alike */
    ffl__vec3 anchor;     /* the middle of the art's foot, which a small fire shrinks towards */
    float from, to;       /* the shares of its width that it draws: see crossings.h */
    ffl__uv_rect visible; /* the art that it shows, without the halo */
    bool holds_all_art;   /* a rectangle that each frame's outline can trim further */
} ffl__card;

FFL__PRIVATE ffl__face ffl__rectangle(ffl__vec3 top_left, ffl__vec3 across, ffl__vec3 down,
                                      ffl__uv_rect area);
FFL__PRIVATE ffl__uv_rect ffl__face_area(const ffl__face *face);

/* The side of one of the art's texels on it, in nodes. */
FFL__PRIVATE float ffl__face_texel(const ffl__face *face, const ffl__sheet *sheet);

/* Trims a rectangle to the visible art and widens it for the halo, and adds the art's extent to
   `flame`. False if the face shows nothing. */
FFL__PRIVATE bool ffl__face_fit(const ffl__face *face, const ffl__sheet *sheet, ffl__card *card,
                                ffl__box *flame);

/* src/fires/shapes.h */

#define FFL__MAX_SHAPE_FACES 32 /* a leveled plant: two quads, each 16 frames high */

/* All that decides a fire's faces, with defaults filled in and unread fields zero. It has no padding,
   so keys are hashed and compared as bytes. */
typedef struct ffl__shape_key {
    uint32_t type;
    uint32_t material; /* index */
    uint32_t mesh;     /* index */
    uint32_t variant;  /* firelike: neighbours; plantlike: paramtype2; sprite: sides */
    uint32_t param2;
    uint32_t block_position[3]; /* 0 to 15; seeds a plant's random shifts */
    uint32_t sheltered;
    float width, height; /* both are visual_scale for a node */
} ffl__shape_key;

/* Checks the shape and fills all of the key but its material and mesh. */
FFL__PRIVATE ffl_result ffl__shape_key_make(const ffl_hooks *hooks, const ffl_shape *shape,
                                            const double position[3], ffl__shape_key *key);

/* The faces of any shape but a mesh. Returns their number. */
FFL__PRIVATE size_t ffl__shape_faces(const ffl__shape_key *key, ffl__face faces[FFL__MAX_SHAPE_FACES]);

/* src/fires/world.h */

#define FFL__MODEL_BUCKETS 1024

typedef struct ffl__material {
    ffl__slot slot;
    ffl_material_info info;
    ffl_frame *frames; /* the copy that info.layout points to */
    int32_t image_width, image_height;
    ffl__sheet sheet;
} ffl__material;

static inline void ffl__material_release(const ffl_hooks *hooks, ffl__material *material)
{
    ffl__release(hooks, material->frames);
    ffl__sheet_release(hooks, &material->sheet);
}

typedef struct ffl__mesh {
    ffl__slot slot;
    ffl__array faces; /* of ffl__face */
} ffl__mesh;

/* A shape fitted to a material, shared by all fires that look alike. */
typedef struct ffl__model {
    ffl__slot slot;
    ffl__shape_key key;
    uint32_t users;
    uint32_t next_in_bucket;
    ffl__card *cards; /* with room for any art, so that a change of it cannot fail */
    uint32_t card_count;
    uint32_t first_card; /* with all models' cards laid end to end */
    bool has_impostor;   /* one more card, after the others, that stands for them all from afar */
    float texel;         /* nodes: the smallest of the art's on any card */
    ffl__bounds bounds;  /* of the cards */
    ffl__bounds flame;   /* of the art on them */
} ffl__model;

/* All that a node's fire costs. Read it with ffl__fire_read. */
typedef struct ffl__fire {
    ffl__slot slot; /* its link is the brick */
    uint32_t model; /* FFL__NONE = no cards */
    uint32_t phase;
    uint32_t packed; /* FFL__HAS_EXTRA and an index, or intensity << 12 and half nodes within the brick */
    uint32_t previous_in_brick, next_in_brick;
    uint32_t previous_in_group, next_in_group; /* the first's previous is FFL__IS_GROUP and the group */
} ffl__fire;

#define FFL__HAS_EXTRA 0x80000000U
#define FFL__IS_GROUP 0x80000000U

typedef struct ffl__group {
    ffl__slot slot;
    uint32_t first_fire;
    bool is_chunk; /* found by the host's key, not by a handle */
} ffl__group;

struct ffl_world {
    ffl_hooks hooks;
    ffl__pool materials, meshes, models, groups, fires, extras, bricks, regions;
    ffl__key_map brick_places, region_places, chunk_groups;
    uint32_t model_buckets[FFL__MODEL_BUCKETS];
    /* Each renderer compares these with what it last uploaded. */
    uint64_t material_revision, model_revision;
    uint64_t fire_revision;            /* counts every change to a fire */
    uint64_t card_revision;            /* changes when a number that was given out stops holding */
    uint32_t card_total, cards_in_use; /* the numbers given out, and those of live models */
    uint32_t recoloured_fires;
    float wind[2]; /* along x and z, in nodes a second, with the present gust */
    float calm;    /* 0 = full flicker, 1 = none */
    ffl__module modules[FFL__MODULE_COUNT];
};

/* Opens a public call that takes a world. With no world there is no hook to log through. */
#define FFL__REQUIRE(world, pointers)                                                                        \
    do {                                                                                                     \
        if (!(world) || !(pointers))                                                                         \
            return FFL__FAIL((world) ? &(world)->hooks : NULL, FFL_ERROR_INVALID_ARGUMENT,                   \
                             "%s needs %s, and got NULL", __func__, #pointers);                              \
    } while (0)

static inline ffl__material *ffl__material_at(const ffl_world *world, uint32_t index)
{
    return (ffl__material *)ffl__pool_at(&world->materials, index);
}
static inline ffl__mesh *ffl__mesh_at(const ffl_world *world, uint32_t index)
{
    return (ffl__mesh *)ffl__pool_at(&world->meshes, index);
}
static inline ffl__model *ffl__model_at(const ffl_world *world, uint32_t index)
{
    return (ffl__model *)ffl__pool_at(&world->models, index);
}
static inline ffl__group *ffl__group_at(const ffl_world *world, uint32_t index)
{
    return (ffl__group *)ffl__pool_at(&world->groups, index);
}
static inline ffl__fire *ffl__fire_at(const ffl_world *world, uint32_t index)
{
    return (ffl__fire *)ffl__pool_at(&world->fires, index);
}

/* src/spread/chunk.h */

/* How cells are stored. A chunk of one kind of cell is only a header; a mix of air, stone and water adds two
   bits a cell; and each level layer that holds fuel adds 7.5 bytes a cell. */
#ifndef FFL_SPREAD_CHUNK_H
#define FFL_SPREAD_CHUNK_H

/* A cell's index is y << 8 | z << 4 | x. A row is 16 bits, one for each x. */
#define FFL__CHUNK_CELLS 4096
#define FFL__CHUNK_CENTRE 13 /* among 27 neighbours, numbered 9 (dy + 1) + 3 (dz + 1) + dx + 1 */

/* A layer's flags. The others are FFL_CELL_ bits. */
enum {
    FFL__CELL_FUEL = 1,
    FFL__CELL_BURNING = 2,
    FFL__CELL_TOUCHED = 64, /* differs from what the host gave, so it is saved; with no fuel, it burnt away */
    FFL__CELL_OF_FUEL = FFL_CELL_SKY | FFL_CELL_PROTECTED | FFL_CELL_ETERNAL | FFL_CELL_EMBERS,
    FFL__CELL_OF_TERRAIN = FFL_CELL_SOLID | FFL_CELL_WATER
};

typedef struct ffl__layer {
    uint16_t health[256]; /* tenths of a second; while it burns, its place in the chunk's blaze */
    uint16_t known[256];  /* health at the last take of damage */
    uint8_t flammability[256], wetness[256], flags[256];
    uint16_t unlit[16];    /* rows of the cells that spreading fire could light */
    uint16_t hot[16];      /* burning above the intensity that spreads */
    uint16_t catching[16]; /* to be lit at the end of this tick */
    uint16_t changed[16];  /* owe the host an event */
} ffl__layer;

typedef struct ffl__terrain {
    uint16_t solid[256], water[256];
} ffl__terrain;

/* What every tick reads, for eight burning cells: each member is one vector. */
typedef struct ffl__lanes {
    uint16_t intensity[8]; /* to FFL__FULL_INTENSITY; 0 in a lane that is not in use */
    uint16_t health[8];
    uint16_t wear[8];    /* the fraction of a unit of health that has gone */
    uint16_t wetness[8]; /* to 65535 */
    uint16_t traits[8]; /* flammability << 8, FFL_CELL_SKY, FFL_CELL_ETERNAL and FFL_CELL_WATER (beside it) */
} ffl__lanes;

/* The rest of a burning cell. */
typedef struct ffl__burner {
    uint32_t lit_at; /* the low bits of the tick */
    uint16_t index;
    uint16_t shown; /* for events */
} ffl__burner;

/* A chunk's burning cells, packed, in no particular order. */
typedef struct ffl__blaze {
    ffl__lanes *lanes;
    ffl__burner *burners; /* in the same allocation */
    int32_t count, capacity;
} ffl__blaze;

enum {
    FFL__QUEUE_BURNING,
    FFL__QUEUE_NEWS,   /* may owe events */
    FFL__QUEUE_DAMAGE, /* may have tallies */
    FFL__QUEUE_COUNT
};

typedef struct ffl__chunk ffl__chunk;

typedef struct ffl__fuel {
    ffl__layer *layers[16];
    ffl__chunk *around[27];
    ffl__blaze blaze;
    ffl__chunk *next[FFL__QUEUE_COUNT], *previous[FFL__QUEUE_COUNT];
    uint32_t work_place;           /* 1 + its place in the open phase's work; 0 = none */
    uint16_t damage_at;            /* where ffl_spread_take_damage goes on */
    uint16_t went_out, burnt_away; /* by a job, until the counts are gathered */
    uint8_t queued;                /* a bit a queue */
    bool catching;                 /* some row of that name is not empty */
    bool reported;                 /* a poll or a snapshot has shown fire here */
    bool water_stale, faces_stale, shown_stale;
} ffl__fuel;

struct ffl__chunk {
    int32_t origin[3];
    uint32_t fill;         /* FFL_CELL_SOLID or _WATER of every cell, when there is no terrain */
    ffl__terrain *terrain; /* always there with fuel */
    ffl__fuel *fuel;
    ffl__chunk *next_built; /* while a load is under way */
};

/* A cell of a chunk. The chunk is NULL where none is loaded. */
typedef struct ffl__site {
    ffl__chunk *chunk;
    int index;
} ffl__site;

/* A cell in the units that it is stored in. */
typedef struct ffl__packed_cell {
    uint16_t health;
    uint8_t flammability, wetness;
    uint32_t flags; /* FFL_CELL_ bits */
} ffl__packed_cell;

static inline ffl__site ffl__site_at(ffl__chunk *chunk, int index)
{
    const ffl__site site = {chunk, index};
    return site;
}

static inline int ffl__cell_index(const int32_t position[3])
{
    return (int)(((uint32_t)position[1] & 15U) << 8 | ((uint32_t)position[2] & 15U) << 4 |
                 ((uint32_t)position[0] & 15U));
}

static inline void ffl__chunk_origin(const int32_t position[3], int32_t out[3])
{
    for (int axis = 0; axis < 3; axis++)
        out[axis] = position[axis] - (int32_t)((uint32_t)position[axis] & 15U);
}

static inline void ffl__site_position(ffl__site site, int32_t out[3])
{
    out[0] = site.chunk->origin[0] + (site.index & 15);
    out[1] = site.chunk->origin[1] + (site.index >> 8);
    out[2] = site.chunk->origin[2] + (site.index >> 4 & 15);
}

/* Up to 16 cells along each axis, from a chunk that has fuel. */
static inline ffl__site ffl__site_step(ffl__site site, int dx, int dy, int dz)
{
    const int x = (site.index & 15) + dx + 16, y = (site.index >> 8) + dy + 16;
    const int z = (site.index >> 4 & 15) + dz + 16;
    return ffl__site_at(site.chunk->fuel->around[9 * (y >> 4) + 3 * (z >> 4) + (x >> 4)],
                        (y & 15) << 8 | (z & 15) << 4 | (x & 15));
}

/* Faces are numbered as the FFL_FACE_ bits are. */
static inline ffl__site ffl__site_across(ffl__site site, int face)
{
    const int sign = face & 1 ? 1 : -1, axis = face >> 1;
    return ffl__site_step(site, axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0);
}

static inline ffl__layer *ffl__chunk_layer(const ffl__chunk *chunk, int y)
{
    return chunk && chunk->fuel ? chunk->fuel->layers[y] : NULL;
}

static inline ffl__layer *ffl__site_layer(ffl__site site)
{
    return ffl__chunk_layer(site.chunk, site.index >> 8);
}

static inline unsigned ffl__site_flags(ffl__site site)
{
    const ffl__layer *layer = ffl__site_layer(site);
    return layer ? layer->flags[site.index & 255] : 0U;
}

static inline bool ffl__row_get(const uint16_t *rows, int cell)
{
    return ((unsigned)rows[cell >> 4] >> (cell & 15) & 1U) != 0;
}

static inline void ffl__row_put(uint16_t *rows, int cell, bool on)
{
    const unsigned bit = 1U << (cell & 15);
    rows[cell >> 4] = (uint16_t)(on ? rows[cell >> 4] | bit : rows[cell >> 4] & ~bit);
}

/* FFL_CELL_SOLID and FFL_CELL_WATER. What is not loaded counts as solid. */
static inline uint32_t ffl__site_terrain(ffl__site site)
{
    if (!site.chunk)
        return FFL_CELL_SOLID;
    const ffl__terrain *terrain = site.chunk->terrain;
    if (!terrain)
        return site.chunk->fill;
    return (uint32_t)((ffl__row_get(terrain->solid, site.index) ? FFL_CELL_SOLID : 0) |
                      (ffl__row_get(terrain->water, site.index) ? FFL_CELL_WATER : 0));
}

/* The number of the lowest set bit, which must exist. */
static inline int ffl__lowest_bit(uint32_t bits)
{
#ifdef __GNUC__
    return __builtin_ctz(bits);
#else
    int bit = 0;
    while (!(bits >> bit & 1U))
        bit++;
    return bit;
#endif
}

/* Allocates what the cell needs, which changes no cell. */
FFL__PRIVATE ffl_result ffl__site_reserve(const ffl_hooks *hooks, ffl__site site, ffl__packed_cell cell);
/* The site must be reserved and not burning. */
FFL__PRIVATE void ffl__site_write(ffl__site site, ffl__packed_cell cell);
FFL__PRIVATE ffl__packed_cell ffl__site_read(ffl__site site);
/* Sets the cell's bit of `unlit` from its other members. */
FFL__PRIVATE void ffl__layer_note_unlit(ffl__layer *layer, int cell);
FFL__PRIVATE bool ffl__site_beside_water(ffl__site site);
FFL__PRIVATE void ffl__chunk_free(const ffl_hooks *hooks, ffl__chunk *chunk);

#endif

/* src/spread/laws.h */

/* The automaton's rules as pure integer functions of a cell and its neighbour. */
#ifndef FFL_SPREAD_LAWS_H
#define FFL_SPREAD_LAWS_H

#define FFL__FULL_INTENSITY 32767
#define FFL__HOT_INTENSITY 13106  /* 0.4: fire spreads from above this */
#define FFL__FIRST_INTENSITY 3277 /* of a cell that has just caught */
#define FFL__TOO_DAMP 32768U      /* of 65535 */
#define FFL__QUENCH 16384U        /* intensity lost in a tick beside water, or when soaked */
#define FFL__MOST_EMBERS 256U     /* from a chunk at one try */
#define FFL__WIND_PHASES 16

/* The weather as it is stored. */
typedef struct ffl__climate {
    int32_t wind_x, wind_z; /* cm/s */
    uint8_t rain, snow;
} ffl__climate;

/* What a tick does to a burning cell, in 65536ths or in intensity. */
typedef struct ffl__growth_rates {
    uint16_t grow, fade, dry, rain;
} ffl__growth_rates;

typedef struct ffl__laws {
    /* From the rules. */
    ffl__growth_rates growth;
    uint32_t crossing; /* 256ths of a tick to cross a node */
    uint32_t climb;    /* 256ths */
    uint32_t embers;   /* from a chunk full of them at one try, in 256ths */
    uint32_t ember_ms;
    uint32_t ticks_per_spread;
    bool faces_only, certain;
    /* From the weather too. */
    ffl__climate climate;
    int phase_axis;
    /* 16ths of a tick for fire to take a step, by its target's column and the source's place around it. */
    uint32_t delay[FFL__WIND_PHASES][27];
} ffl__laws;

/* The float times the scale, to the nearest integer. The product is exact, so every machine agrees. */
FFL__PRIVATE int32_t ffl__quantise(float value, int32_t scale);
/* Both keep the other's part, and rebuild the delays. The rules must have been checked. */
FFL__PRIVATE void ffl__laws_set_rules(ffl__laws *laws, const ffl_spread_rules *rules);
FFL__PRIVATE void ffl__laws_set_climate(ffl__laws *laws, ffl__climate climate);

static inline uint32_t ffl__excess(uint32_t value, uint32_t over)
{
    return value > over ? value - over : 0;
}

/* Wetness and rain together, to 65535. */
static inline uint32_t ffl__dampness(const ffl__growth_rates *growth, uint32_t wetness, uint32_t flags)
{
    const bool rained_on = (flags & (FFL_CELL_SKY | FFL_CELL_ETERNAL)) == FFL_CELL_SKY;
    const uint32_t damp = wetness + (rained_on ? growth->rain : 0U);
    return damp > 65535 ? 65535 : damp;
}

/* One tick of one burning cell. grow.c does the same to eight. */
static inline void ffl__grow_cell(const ffl__growth_rates *growth, uint32_t traits, uint16_t *intensity,
                                  uint16_t *health, uint16_t *wear, uint16_t *wetness)
{
    const uint32_t before = *intensity;
    *wetness = (uint16_t)ffl__excess(*wetness, 2 * before * growth->dry >> 16);
    uint32_t gain = 0, loss = growth->fade;
    if (traits & FFL_CELL_WATER) {
        loss = FFL__QUENCH;
    } else if (*health) {
        const uint32_t damp = ffl__dampness(growth, *wetness, traits);
        if (damp < FFL__TOO_DAMP) {
            const uint32_t vigour = 16384 + 192 * (traits >> 8);
            gain = (growth->grow * vigour >> 16) * (65535 - 2 * damp) >> 16;
            loss = 0;
        } else {
            const uint32_t over = 2 * (damp - FFL__TOO_DAMP);
            loss = 64 + (((over * over >> 16) * over >> 16) >> 2);
        }
    }
    if (*health && !(traits & FFL_CELL_ETERNAL)) {
        const uint32_t worn = *wear + before;
        *wear = (uint16_t)worn;
        *health = (uint16_t)(*health - (worn >> 16));
    }
    const uint32_t after = ffl__excess(before + gain, loss);
    *intensity = (uint16_t)(after > FFL__FULL_INTENSITY ? FFL__FULL_INTENSITY : after);
}

/* Hashing the place keeps chance independent of the order of visits. */
static inline uint32_t ffl__place_luck(uint64_t seed, const int32_t position[3])
{
    const uint32_t row = ffl__hash_add((uint32_t)position[1] ^ (uint32_t)(seed >> 32), (uint32_t)position[2]);
    return ffl__hash_add(row ^ (uint32_t)seed, (uint32_t)position[0]);
}

/* An unlit cell, as its burning neighbours find it at one try. */
typedef struct ffl__tinder {
    const uint32_t *delay;
    uint32_t luck;
    uint32_t readiness; /* flammability less dampness, to 255; 0 = it cannot catch */
} ffl__tinder;

static inline ffl__tinder ffl__tinder_at(const ffl__laws *laws, uint64_t seed, const int32_t position[3],
                                         uint32_t flammability, uint32_t damp)
{
    const ffl__tinder tinder = {laws->delay[(uint32_t)position[laws->phase_axis] % FFL__WIND_PHASES],
                                ffl__place_luck(seed, position),
                                damp < FFL__TOO_DAMP ? (flammability * (49152 - damp) + 49151) / 49152 : 0};
    return tinder;
}

/* Whether fire passes from a hot neighbour that has burnt for `age` ticks. Each pair of cells has a delay of
   its own, drawn about the mean: unlike a chance at each try, that keeps the front round. */
static inline bool ffl__fire_passes(const ffl__laws *laws, const ffl__tinder *tinder, int from, uint32_t age,
                                    uint64_t tick)
{
    const uint32_t draw = (tinder->luck ^ (uint32_t)from * 0x9E3779B9U) * 0x85EBCA6BU >> 24;
    /* Both in ticks / (16 * 384 * 255). Half the time between tries rounds the delay to the nearest. */
    const uint64_t needed = (uint64_t)tinder->delay[from] * (256 + draw) * 255;
    const uint64_t half_tick = (uint64_t)tinder->readiness * (8 * 384);
    const uint64_t given = (2 * (uint64_t)age + laws->ticks_per_spread) * half_tick;
    if (given < needed)
        return laws->certain;
    if (given / 4 < needed || laws->certain)
        return true;
    /* An old fire, beside a cell that is new or newly dry, takes as long on average. */
    return (ffl__hash_add(tinder->luck + (uint32_t)from, (uint32_t)tick) >> 24) * needed <
           512 * half_tick * laws->ticks_per_spread;
}

/* Wetness, of 255, that a cell beside a hot one loses at the try that ends this tick. */
static inline uint32_t ffl__drying(const ffl__laws *laws, uint64_t tick)
{
    const uint64_t now = (tick & UINT32_MAX) + 256, dry = laws->growth.dry;
    return (uint32_t)((now * dry >> 8) - ((now - laws->ticks_per_spread) * dry >> 8));
}

/* The cells of a chunk that may throw an ember at one try: number i is first + i * step, of 4096. */
typedef struct ffl__ember_draw {
    uint32_t count, first, step;
} ffl__ember_draw;

FFL__PRIVATE ffl__ember_draw ffl__draw_embers(const ffl__laws *laws, uint64_t seed, uint64_t tick,
                                              const int32_t chunk_origin[3]);

/* An ember rises two cells, drifts with the wind and then drops, always through faces. */
typedef struct ffl__ember {
    int32_t position[3];
    int32_t goal[2], gone[2]; /* along x and z */
    int32_t steps;
} ffl__ember;

/* False if the wind is too light to carry it. */
FFL__PRIVATE bool ffl__ember_throw(const ffl__laws *laws, uint64_t seed, uint64_t tick, const int32_t from[3],
                                   ffl__ember *out);
/* Moves it one cell. False once it is cold. */
FFL__PRIVATE bool ffl__ember_fly(ffl__ember *ember);

/* Whether an ember lights the cell that it lands on. */
static inline bool ffl__ember_takes(const ffl__tinder *tinder, uint64_t tick)
{
    return ffl__hash_add(~tinder->luck, (uint32_t)tick) % 255 < tinder->readiness;
}

#endif

/* src/spread/spread.h */

/* The automaton's state, its table of chunks and its queues. */
#ifndef FFL_SPREAD_SPREAD_H
#define FFL_SPREAD_SPREAD_H

typedef struct ffl__chunk_queue {
    ffl__chunk *first, *last;
} ffl__chunk_queue;

/* A tick that does not spread has only the first. */
typedef enum ffl__phase {
    FFL__PHASE_NONE,
    FFL__PHASE_GROW,
    FFL__PHASE_PASS,
    FFL__PHASE_EMBERS,
    FFL__PHASE_CATCH
} ffl__phase;

struct ffl_spread {
    ffl_spread_desc desc;
    ffl__laws laws;
    uint64_t tick, burning, burnt, visits;
    int64_t owed;        /* nanoseconds that ffl_spread_update has yet to run */
    ffl__array chunks;   /* pointers */
    ffl__key_map places; /* from an origin to its number among those */
    size_t fuel_count;   /* chunks that have fuel */
    ffl__chunk_queue queues[FFL__QUEUE_COUNT];
    ffl__array cleared; /* events of unloaded chunks */
    ffl__phase phase;
    ffl__array work; /* the phase's chunks, NULL once unloaded; it has room for all that have fuel */
    size_t work_done;
};

/* Refuses the call unless there is an automaton and the condition, which is about pointers, holds. */
#define FFL__SPREAD_NEEDS(spread, condition)                                                                 \
    do {                                                                                                     \
        if (!(spread))                                                                                       \
            return FFL_ERROR_INVALID_ARGUMENT;                                                               \
        if (!(condition))                                                                                    \
            return FFL__FAIL(&(spread)->desc.hooks, FFL_ERROR_INVALID_ARGUMENT, "%s was given NULL",         \
                             __func__);                                                                      \
    } while (0)

static inline ffl__chunk **ffl__chunk_list(const ffl__array *array)
{
    return (ffl__chunk **)array->items;
}

/* The tick that ages are counted from: the open one, or else the last. */
static inline uint32_t ffl__spread_now(const ffl_spread *spread)
{
    return (uint32_t)spread->tick + (spread->phase != FFL__PHASE_NONE);
}

static inline bool ffl__cell_in_range(const int32_t position[3])
{
    for (int axis = 0; axis < 3; axis++)
        if (position[axis] < -FFL_MAX_SPREAD_POSITION || position[axis] >= FFL_MAX_SPREAD_POSITION)
            return false;
    return true;
}

static inline bool ffl__is_chunk_origin(const int32_t position[3])
{
    return ffl__cell_in_range(position) && ffl__cell_index(position) == 0;
}

FFL__PRIVATE ffl_result ffl__check_range(const ffl_hooks *hooks, const char *name, float value, float low,
                                         float high);
FFL__PRIVATE ffl_result ffl__check_box(const ffl_hooks *hooks, const ffl_spread_box *box, bool whole_chunks);
FFL__PRIVATE ffl_result ffl__pack_cell(const ffl_hooks *hooks, const ffl_spread_cell *cell,
                                       ffl__packed_cell *out);

FFL__PRIVATE ffl__site ffl__spread_site(const ffl_spread *spread, const int32_t position[3]);
/* FFL_ERROR_NOT_LOADED where there is no chunk. */
FFL__PRIVATE ffl_result ffl__spread_find(const ffl_spread *spread, const int32_t position[3], ffl__site *out);
/* Makes room for that many more chunks, and more of them with fuel. */
FFL__PRIVATE ffl_result ffl__spread_reserve(ffl_spread *spread, size_t chunks, size_t with_fuel);
/* ffl__site_reserve, for a chunk that is in the table. */
FFL__PRIVATE ffl_result ffl__spread_reserve_site(ffl_spread *spread, ffl__site site, ffl__packed_cell cell);
FFL__PRIVATE void ffl__spread_insert(ffl_spread *spread, ffl__chunk *chunk);
/* Tells a chunk that has just gained fuel of its neighbours. */
FFL__PRIVATE void ffl__spread_link_fuel(ffl_spread *spread, ffl__chunk *chunk);
/* Frees the chunk. `cleared` must have room for its event. */
FFL__PRIVATE void ffl__spread_remove(ffl_spread *spread, ffl__chunk *chunk);

/* The loaded chunks that touch a box, in time that follows the smaller of the box and the world. The chunk
   just returned may be removed. */
typedef struct ffl__chunk_walk {
    const ffl_spread *spread;
    int32_t low[3], high[3], at[3]; /* origins */
    bool by_table;
    size_t left;
} ffl__chunk_walk;

/* A NULL box is everywhere. */
FFL__PRIVATE ffl__chunk_walk ffl__walk_chunks(const ffl_spread *spread, const ffl_spread_box *box);
FFL__PRIVATE ffl__chunk *ffl__walk_next(ffl__chunk_walk *walk);

/* Forgets the open tick, if there is one, without counting it. */
FFL__PRIVATE void ffl__spread_drop_tick(ffl_spread *spread);

/* Both do nothing if the chunk is already in, or out. */
FFL__PRIVATE void ffl__queue_join(ffl_spread *spread, int queue, ffl__chunk *chunk);
FFL__PRIVATE void ffl__queue_leave(ffl_spread *spread, int queue, ffl__chunk *chunk);
/* After a chunk's fire has changed: gathers its counts and puts it in the right queues. */
FFL__PRIVATE void ffl__spread_settle(ffl_spread *spread, ffl__chunk *chunk);
/* After its terrain has changed: fires in and around it look at their faces, and for water, again. */
FFL__PRIVATE void ffl__spread_reshaped(ffl_spread *spread, ffl__chunk *chunk, bool water);

#endif

/* src/spread/wire.h */

/* Refuses events that no automaton could have given. */
FFL__PRIVATE ffl_result ffl__check_events(const ffl_hooks *hooks, const ffl_spread_event *events,
                                          size_t count);

/* src/burn/burn.c */

#include <string.h>

#define FFL__FEEDERS 7 /* a cell across each face, and the node's own */

/* An open node with fire in it. */
typedef struct ffl__burn_node {
    ffl__slot slot;
    ffl_fire fire;
    int32_t position[3];
    uint8_t levels[FFL__FEEDERS]; /* in sixteenths, by the number of the burning cell's face */
} ffl__burn_node;

struct ffl_burn {
    ffl_world *world;
    ffl_fire_desc fire;
    ffl__pool nodes;
    ffl__key_map places;
    ffl__array decoded; /* events */
};

static ffl__burn_node *ffl__burn_node_at(const ffl_burn *burn, uint32_t index)
{
    return (ffl__burn_node *)ffl__pool_at(&burn->nodes, index);
}

/* The node that a cell's face looks into, or with `way` -1 the cell behind a node. */
static void ffl__across_face(const int32_t from[3], int face, int way, int32_t out[3])
{
    memcpy(out, from, 3 * sizeof *out);
    if (face < 6)
        out[face >> 1] += face & 1 ? way : -way;
}

/* Its intensity is 0 if nothing feeds it. */
static ffl_fire_desc ffl__burn_fire_desc(const ffl_burn *burn, const ffl__burn_node *node)
{
    /* A cell's face towards -x has that cell on the node's +x side. */
    static const uint32_t clings_to[FFL__FEEDERS] = {
        FFL_NEIGHBOUR_POSITIVE_X, FFL_NEIGHBOUR_NEGATIVE_X, FFL_NEIGHBOUR_ABOVE, FFL_NEIGHBOUR_BELOW,
        FFL_NEIGHBOUR_POSITIVE_Z, FFL_NEIGHBOUR_NEGATIVE_Z, FFL_NEIGHBOUR_BELOW};
    ffl_fire_desc desc = burn->fire;
    int strongest = 0;
    for (int face = 0; face < FFL__FEEDERS; face++) {
        desc.shape.neighbours |= node->levels[face] ? clings_to[face] : 0;
        strongest = ffl__max_int(strongest, node->levels[face]);
    }
    desc.intensity = (float)strongest / 16;
    for (int axis = 0; axis < 3; axis++)
        desc.position[axis] = node->position[axis];
    return desc;
}

static ffl_result ffl__burn_add_node(ffl_burn *burn, const int32_t position[3], int face, uint8_t level)
{
    const ffl_hooks *hooks = &burn->world->hooks;
    uint32_t index = 0;
    FFL__TRY(ffl__key_map_reserve(hooks, &burn->places, 1));
    FFL__TRY(ffl__pool_add(hooks, &burn->nodes, &index));
    ffl__burn_node *node = ffl__burn_node_at(burn, index);
    memcpy(node->position, position, sizeof node->position);
    node->levels[face] = level;
    const ffl_fire_desc desc = ffl__burn_fire_desc(burn, node);
    const ffl_result result = ffl_fire_place(burn->world, &desc, &node->fire);
    if (result == FFL_OK)
        ffl__key_map_add(&burn->places, position, index);
    else
        ffl__pool_remove(&burn->nodes, index);
    return result;
}

static ffl_result ffl__burn_set_levels(ffl_burn *burn, uint32_t index, const uint8_t levels[FFL__FEEDERS])
{
    ffl__burn_node *node = ffl__burn_node_at(burn, index), changed = *node;
    memcpy(changed.levels, levels, sizeof changed.levels);
    const ffl_fire_desc was = ffl__burn_fire_desc(burn, node), now = ffl__burn_fire_desc(burn, &changed);
    if (!now.shape.neighbours) {
        /* If the host has removed it already, it is gone all the same. */
        (void)ffl_fire_remove(burn->world, node->fire);
        ffl__key_map_remove(&burn->places, node->position);
        ffl__pool_remove(&burn->nodes, index);
        return FFL_OK;
    }
    if (now.shape.neighbours != was.shape.neighbours)
        FFL__TRY(ffl_fire_update(burn->world, node->fire, &now));
    else if (now.intensity < was.intensity || now.intensity > was.intensity)
        FFL__TRY(ffl_fire_set_intensity(burn->world, node->fire, now.intensity));
    *node = changed;
    return FFL_OK;
}

static ffl_result ffl__burn_feed(ffl_burn *burn, const int32_t cell[3], int face, uint8_t level)
{
    int32_t position[3];
    ffl__across_face(cell, face, 1, position);
    const uint32_t index = ffl__key_map_find(&burn->places, position);
    if (index == FFL__NONE)
        return level ? ffl__burn_add_node(burn, position, face, level) : FFL_OK;
    uint8_t levels[FFL__FEEDERS];
    memcpy(levels, ffl__burn_node_at(burn, index)->levels, sizeof levels);
    if (levels[face] == level)
        return FFL_OK;
    levels[face] = level;
    return ffl__burn_set_levels(burn, index, levels);
}

static ffl_result ffl__burn_starve(ffl_burn *burn, uint32_t index, const ffl_spread_box *box)
{
    const ffl__burn_node *node = ffl__burn_node_at(burn, index);
    uint8_t levels[FFL__FEEDERS];
    for (int face = 0; face < FFL__FEEDERS; face++) {
        int32_t cell[3];
        ffl__across_face(node->position, face, -1, cell);
        bool inside = true;
        for (int axis = 0; axis < 3; axis++)
            inside = inside && cell[axis] >= box->min[axis] && cell[axis] < box->min[axis] + box->size[axis];
        levels[face] = inside ? (uint8_t)0 : node->levels[face];
    }
    return memcmp(levels, node->levels, sizeof levels) ? ffl__burn_set_levels(burn, index, levels) : FFL_OK;
}

/* Looks at each fire, or at each node in and around the box, whichever are fewer. */
static ffl_result ffl__burn_clear_box(ffl_burn *burn, const ffl_spread_box *box)
{
    const int64_t wide = box->size[0] + 2, high = box->size[1] + 2, deep = box->size[2] + 2;
    if (wide * high > ffl__pool_end(&burn->nodes) / deep) {
        for (uint32_t index = 0; burn->places.count && index < ffl__pool_end(&burn->nodes); index++)
            if (ffl__pool_live(&burn->nodes, index))
                FFL__TRY(ffl__burn_starve(burn, index, box));
        return FFL_OK;
    }
    for (int64_t i = 0; burn->places.count && i < wide * high * deep; i++) {
        const int32_t position[3] = {box->min[0] - 1 + (int32_t)(i % wide),
                                     box->min[1] - 1 + (int32_t)(i / wide % high),
                                     box->min[2] - 1 + (int32_t)(i / wide / high)};
        const uint32_t index = ffl__key_map_find(&burn->places, position);
        if (index != FFL__NONE)
            FFL__TRY(ffl__burn_starve(burn, index, box));
    }
    return FFL_OK;
}

ffl_result ffl_burn_create(ffl_world *world, const ffl_burn_desc *desc, ffl_burn **out)
{
    if (out)
        *out = NULL;
    FFL__REQUIRE(world, desc && out);
    if (desc->fire.transform || desc->fire.shape.type != FFL_SHAPE_FIRELIKE)
        return FFL__FAIL(&world->hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "a burn's fire is firelike, with no transform");
    /* A trial fire finds a bad desc now, and not at the first event. */
    ffl_fire trial;
    FFL__TRY(ffl_fire_place(world, &desc->fire, &trial));
    FFL__TRY(ffl_fire_remove(world, trial));
    ffl_burn *burn = (ffl_burn *)ffl__allocate(&world->hooks, 1, sizeof *burn);
    if (!burn)
        return FFL_ERROR_OUT_OF_MEMORY;
    burn->world = world;
    burn->fire = desc->fire;
    burn->fire.shape.neighbours = 0;
    ffl__pool_init(&burn->nodes, sizeof(ffl__burn_node));
    *out = burn;
    return FFL_OK;
}

void ffl_burn_destroy(ffl_burn *burn)
{
    if (!burn)
        return;
    for (uint32_t index = 0; index < ffl__pool_end(&burn->nodes); index++)
        if (ffl__pool_live(&burn->nodes, index))
            (void)ffl_fire_remove(burn->world, ffl__burn_node_at(burn, index)->fire);
    const ffl_hooks *hooks = &burn->world->hooks;
    ffl__release(hooks, burn->nodes.slots.items);
    ffl__release(hooks, burn->places.entries);
    ffl__release(hooks, burn->decoded.items);
    ffl__release(hooks, burn);
}

static ffl_result ffl__burn_event(ffl_burn *burn, const ffl_spread_event *event)
{
    if (event->type == FFL_SPREAD_CLEARED) {
        ffl_spread_box chunk = {{0, 0, 0}, {FFL_SPREAD_CHUNK, FFL_SPREAD_CHUNK, FFL_SPREAD_CHUNK}};
        ffl__chunk_origin(event->position, chunk.min);
        return ffl__burn_clear_box(burn, &chunk);
    }
    const uint8_t level =
        (uint8_t)(event->type <= FFL_SPREAD_CHANGED ? ffl__quantise(event->intensity, 16) : 0);
    for (int face = 0; face < FFL__FEEDERS; face++)
        FFL__TRY(ffl__burn_feed(burn, event->position, face, event->faces >> face & 1U ? level : (uint8_t)0));
    return FFL_OK;
}

ffl_result ffl_burn_apply(ffl_burn *burn, const ffl_spread_event *events, size_t count)
{
    if (!burn)
        return FFL_ERROR_INVALID_ARGUMENT;
    FFL__TRY(ffl__check_events(&burn->world->hooks, events, count));
    for (size_t i = 0; i < count; i++)
        FFL__TRY(ffl__burn_event(burn, &events[i]));
    return FFL_OK;
}

ffl_result ffl_burn_apply_bytes(ffl_burn *burn, const void *bytes, size_t size)
{
    if (!burn)
        return FFL_ERROR_INVALID_ARGUMENT;
    const ffl_hooks *hooks = &burn->world->hooks;
    size_t count = 0;
    FFL__TRY(ffl_spread_events_read(hooks, bytes, size, NULL, 0, &count));
    FFL__TRY(ffl__array_reserve(hooks, &burn->decoded, count, sizeof(ffl_spread_event)));
    ffl_spread_event *events = (ffl_spread_event *)burn->decoded.items;
    FFL__TRY(ffl_spread_events_read(hooks, bytes, size, events, count, &count));
    return ffl_burn_apply(burn, events, count);
}

ffl_result ffl_burn_clear(ffl_burn *burn, const ffl_spread_box *box)
{
    if (!burn)
        return FFL_ERROR_INVALID_ARGUMENT;
    FFL__REQUIRE(burn->world, box);
    FFL__TRY(ffl__check_box(&burn->world->hooks, box, false));
    return ffl__burn_clear_box(burn, box);
}

size_t ffl_burn_fire_count(const ffl_burn *burn)
{
    return burn ? burn->places.count : 0;
}

/* src/fires/bricks.h */

/* The world files fires by position, in cubes: bricks within regions. Only those with a fire exist. */
#define FFL__BRICK_SIDE 8   /* nodes */
#define FFL__REGION_SIDE 64 /* nodes */

typedef struct ffl__brick {
    ffl__slot slot;   /* a brick's link is its region */
    int32_t place[3]; /* it holds positions from side * place - 0.5, up to the next one's */
    uint32_t first;   /* a brick's fires follow by next_in_brick; a region's bricks by `next` */
    uint32_t previous, next;
    uint32_t fire_count;
    float reach;       /* no card or flame in it goes farther than this from its fire, along an axis */
    uint64_t revision; /* the world's fire_revision when a fire in it last came, went or changed */
} ffl__brick;

static inline ffl__brick *ffl__brick_at(const ffl_world *world, uint32_t index)
{
    return (ffl__brick *)ffl__pool_at(&world->bricks, index);
}
/* A region is a brick of bricks. */
static inline ffl__brick *ffl__region_at(const ffl_world *world, uint32_t index)
{
    return (ffl__brick *)ffl__pool_at(&world->regions, index);
}

/* The box of the positions that a brick or region holds, seen from a point. */
static inline ffl__bounds ffl__brick_box(const ffl__brick *brick, int side, const double from[3])
{
    const float half = (float)side / 2;
    const double middle = side / 2.0 - 0.5;
    const ffl__bounds box = {{(float)((double)brick->place[0] * side + middle - from[0]),
                              (float)((double)brick->place[1] * side + middle - from[1]),
                              (float)((double)brick->place[2] * side + middle - from[2])},
                             {half, half, half}};
    return box;
}

/* From the point that a box is seen from to its nearest point, squared. */
static inline float ffl__gap_squared(ffl__bounds box)
{
    const ffl__vec3 beyond = ffl__sub(ffl__abs(box.centre), box.half_size);
    const ffl__vec3 gap = ffl__vec(ffl__max(beyond.x, 0), ffl__max(beyond.y, 0), ffl__max(beyond.z, 0));
    return ffl__dot(gap, gap);
}

typedef void (*ffl__visit)(void *user, uint32_t index);
/* Visits each brick that could hold a fire within the radius, at a cost that far fires do not raise.
   The visitor may not place, move or remove a fire. */
FFL__PRIVATE void ffl__bricks_near(const ffl_world *world, const double centre[3], float radius,
                                   ffl__visit visit, void *user);

FFL__PRIVATE void ffl__brick_place_of(const double position[3], int32_t place[3]);
/* Then that many fires can join new bricks without a failure. */
FFL__PRIVATE ffl_result ffl__bricks_reserve(ffl_world *world, size_t bricks, size_t regions);
/* Needs room, unless the brick exists. */
FFL__PRIVATE void ffl__brick_join(ffl_world *world, uint32_t fire, const int32_t place[3]);
FFL__PRIVATE void ffl__brick_leave(ffl_world *world, uint32_t fire);
/* After any change to one of its fires, which goes as far as `reach`. */
FFL__PRIVATE void ffl__brick_touch(ffl_world *world, uint32_t brick, float reach);

/* src/fires/bricks.c */

static int32_t ffl__place_along(double position, int side)
{
    return (int32_t)floor(fmin(fmax((position + 0.5) / side, -2e9), 2e9));
}

void ffl__brick_place_of(const double position[3], int32_t place[3])
{
    for (int axis = 0; axis < 3; axis++)
        place[axis] = ffl__place_along(position[axis], FFL__BRICK_SIDE);
}

ffl_result ffl__bricks_reserve(ffl_world *world, size_t bricks, size_t regions)
{
    FFL__TRY(ffl__pool_reserve(&world->hooks, &world->bricks, bricks));
    FFL__TRY(ffl__pool_reserve(&world->hooks, &world->regions, regions));
    FFL__TRY(ffl__key_map_reserve(&world->hooks, &world->brick_places, bricks));
    return ffl__key_map_reserve(&world->hooks, &world->region_places, regions);
}

static uint32_t ffl__brick_add(ffl_world *world, ffl__pool *pool, ffl__key_map *places,
                               const int32_t place[3])
{
    uint32_t index = 0;
    (void)ffl__pool_add(&world->hooks, pool, &index);
    ffl__brick *brick = (ffl__brick *)ffl__pool_at(pool, index);
    memcpy(brick->place, place, sizeof brick->place);
    brick->first = brick->previous = brick->next = FFL__NONE;
    ffl__key_map_add(places, place, index);
    return index;
}

static uint32_t ffl__brick_open(ffl_world *world, const int32_t place[3])
{
    int32_t region_place[3];
    for (int axis = 0; axis < 3; axis++)
        region_place[axis] = ffl__place_along((double)place[axis] * FFL__BRICK_SIDE, FFL__REGION_SIDE);
    uint32_t region_index = ffl__key_map_find(&world->region_places, region_place);
    if (region_index == FFL__NONE)
        region_index = ffl__brick_add(world, &world->regions, &world->region_places, region_place);
    const uint32_t index = ffl__brick_add(world, &world->bricks, &world->brick_places, place);
    ffl__brick *region = ffl__region_at(world, region_index);
    ffl__brick_at(world, index)->slot.link = region_index;
    ffl__brick_at(world, index)->next = region->first;
    if (region->first != FFL__NONE)
        ffl__brick_at(world, region->first)->previous = index;
    region->first = index;
    return index;
}

static void ffl__brick_close(ffl_world *world, uint32_t index)
{
    const ffl__brick *brick = ffl__brick_at(world, index);
    ffl__brick *region = ffl__region_at(world, brick->slot.link);
    *(brick->previous == FFL__NONE ? &region->first : &ffl__brick_at(world, brick->previous)->next) =
        brick->next;
    if (brick->next != FFL__NONE)
        ffl__brick_at(world, brick->next)->previous = brick->previous;
    if (region->first == FFL__NONE) {
        ffl__key_map_remove(&world->region_places, region->place);
        ffl__pool_remove(&world->regions, brick->slot.link);
    }
    ffl__key_map_remove(&world->brick_places, brick->place);
    ffl__pool_remove(&world->bricks, index);
}

void ffl__brick_join(ffl_world *world, uint32_t fire, const int32_t place[3])
{
    uint32_t index = ffl__key_map_find(&world->brick_places, place);
    if (index == FFL__NONE)
        index = ffl__brick_open(world, place);
    ffl__brick *brick = ffl__brick_at(world, index);
    ffl__fire *member = ffl__fire_at(world, fire);
    member->slot.link = index;
    member->previous_in_brick = FFL__NONE;
    member->next_in_brick = brick->first;
    if (brick->first != FFL__NONE)
        ffl__fire_at(world, brick->first)->previous_in_brick = fire;
    brick->first = fire;
    brick->fire_count++;
    ffl__region_at(world, brick->slot.link)->fire_count++;
}

void ffl__brick_leave(ffl_world *world, uint32_t fire)
{
    const ffl__fire *member = ffl__fire_at(world, fire);
    ffl__brick *brick = ffl__brick_at(world, member->slot.link);
    *(member->previous_in_brick == FFL__NONE
          ? &brick->first
          : &ffl__fire_at(world, member->previous_in_brick)->next_in_brick) = member->next_in_brick;
    if (member->next_in_brick != FFL__NONE)
        ffl__fire_at(world, member->next_in_brick)->previous_in_brick = member->previous_in_brick;
    ffl__brick_touch(world, member->slot.link, 0);
    ffl__region_at(world, brick->slot.link)->fire_count--;
    if (--brick->fire_count == 0)
        ffl__brick_close(world, member->slot.link);
}

void ffl__brick_touch(ffl_world *world, uint32_t brick, float reach)
{
    ffl__brick *touched = ffl__brick_at(world, brick);
    ffl__brick *region = ffl__region_at(world, touched->slot.link);
    touched->revision = region->revision = ++world->fire_revision;
    touched->reach = ffl__max(touched->reach, reach);
    region->reach = ffl__max(region->reach, reach);
}

static void ffl__region_visit(const ffl_world *world, uint32_t index, const double centre[3], float radius,
                              ffl__visit visit, void *user)
{
    if (index == FFL__NONE || !ffl__pool_live(&world->regions, index))
        return;
    const ffl__brick *region = ffl__region_at(world, index);
    if (ffl__gap_squared(ffl__brick_box(region, FFL__REGION_SIDE, centre)) > radius * radius)
        return;
    for (uint32_t i = region->first; i != FFL__NONE; i = ffl__brick_at(world, i)->next)
        if (ffl__gap_squared(ffl__brick_box(ffl__brick_at(world, i), FFL__BRICK_SIDE, centre)) <=
            radius * radius)
            visit(user, i);
}

void ffl__bricks_near(const ffl_world *world, const double centre[3], float radius, ffl__visit visit,
                      void *user)
{
    int32_t low[3];
    int32_t high[3];
    double places = 1;
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = ffl__place_along(centre[axis] - (double)radius, FFL__REGION_SIDE);
        high[axis] = ffl__place_along(centre[axis] + (double)radius, FFL__REGION_SIDE);
        places *= (double)high[axis] - low[axis] + 1;
    }
    if (places > ffl__pool_end(&world->regions)) {
        for (uint32_t i = 0; i < ffl__pool_end(&world->regions); i++)
            ffl__region_visit(world, i, centre, radius, visit, user);
        return;
    }
    int32_t place[3];
    for (place[2] = low[2]; place[2] <= high[2]; place[2]++)
        for (place[1] = low[1]; place[1] <= high[1]; place[1]++)
            for (place[0] = low[0]; place[0] <= high[0]; place[0]++)
                ffl__region_visit(world, ffl__key_map_find(&world->region_places, place), centre, radius,
                                  visit, user);
}

/* src/fires/camera.h */

/* Everything after this works from the eye, so floats hold at any distance from the origin. */
typedef struct ffl__camera {
    double eye[3];
    float clip_from_eye[16]; /* takes a world-aligned offset in nodes; its w is nodes ahead, or 1 */
    /* The view's sides and the plane through the eye. Near and far are left to the GPU, which makes
       culling the same under every depth convention. */
    ffl__vec3 plane_normal[5];
    float plane_offset[5];
    ffl__vec3 forward; /* unit length */
    bool orthographic;
} ffl__camera;

/* The fields of ffl_view with these names. */
typedef struct ffl__camera_desc {
    const float *view, *projection, *view_projection;
    const double *origin, *eye;
    float node_size;
    bool reversed_depth;
} ffl__camera_desc;

FFL__PRIVATE ffl_result ffl__camera_make(const ffl_hooks *hooks, const ffl__camera_desc *desc,
                                         ffl__camera *camera);
/* The share of the screen's height that a node takes, one node away. */
FFL__PRIVATE float ffl__camera_focal(const ffl__camera *camera);
FFL__PRIVATE bool ffl__camera_sees(const ffl__camera *camera, ffl__bounds from_eye);
/* Clip x, y and w. */
FFL__PRIVATE ffl__vec3 ffl__camera_project(const ffl__camera *camera, ffl__vec3 from_eye);

static inline ffl__vec3 ffl__from_eye(const ffl__camera *camera, const double position[3])
{
    return ffl__vec((float)(position[0] - camera->eye[0]), (float)(position[1] - camera->eye[1]),
                    (float)(position[2] - camera->eye[2]));
}

/* src/fires/camera.c */

#define FFL__MATRIX_LIMIT 1e15f /* so that no product overflows */
#define FFL__EYE_SLACK 16.0     /* nodes; room for a bobbing view */

/* The host's camera in its own units, from its own origin. */
typedef struct ffl__host_camera {
    double eye[3];
    double rows[4][4]; /* of the matrix from an offset from the eye to clip space */
} ffl__host_camera;

static double ffl__determinant(const double *a, const double *b, const double *c)
{
    return a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) +
           a[2] * (b[0] * c[1] - b[1] * c[0]);
}

static double ffl__row_length(const double *row)
{
    return sqrt(row[0] * row[0] + row[1] * row[1] + row[2] * row[2]);
}

/* Where three planes meet, by Cramer's rule. False if they do not, to a float's precision. */
static bool ffl__planes_meet(const double *a, const double *b, const double *c, double point[3])
{
    const double volume = ffl__determinant(a, b, c);
    if (fabs(volume) <= 1e-6 * ffl__row_length(a) * ffl__row_length(b) * ffl__row_length(c))
        return false;
    for (int axis = 0; axis < 3; axis++) {
        double rows[3][3] = {{a[0], a[1], a[2]}, {b[0], b[1], b[2]}, {c[0], c[1], c[2]}};
        rows[0][axis] = a[3];
        rows[1][axis] = b[3];
        rows[2][axis] = c[3];
        point[axis] = -ffl__determinant(rows[0], rows[1], rows[2]) / volume;
    }
    return true;
}

static ffl_result ffl__rows_of(const ffl_hooks *hooks, const float matrix[16], const char *name,
                               double rows[4][4])
{
    if (!ffl__all_within(matrix, 16, FFL__MATRIX_LIMIT))
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "the %s matrix has a number that is not finite, or is above %g", name,
                         (double)FFL__MATRIX_LIMIT);
    for (int i = 0; i < 16; i++)
        rows[i % 4][i / 4] = (double)matrix[i];
    return FFL_OK;
}

static ffl_result ffl__camera_from_two(const ffl_hooks *hooks, const ffl__camera_desc *desc,
                                       ffl__host_camera *host)
{
    double view[4][4];
    double projection[4][4];
    FFL__TRY(ffl__rows_of(hooks, desc->view, "view", view));
    FFL__TRY(ffl__rows_of(hooks, desc->projection, "projection", projection));
    if (!ffl__planes_meet(view[0], view[1], view[2], host->eye))
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the view matrix is singular; was it filled in?");
    if (ffl__row_length(view[3]) + fabs(view[3][3] - 1) > 1e-3)
        return FFL__FAIL(
            hooks, FFL_ERROR_INVALID_ARGUMENT,
            "the view matrix's last row is not 0 0 0 1; is it row major, or swapped with the projection?");
    for (int row = 0; row < 4; row++) {
        const double *from = projection[row];
        for (int column = 0; column < 3; column++)
            host->rows[row][column] =
                from[0] * view[0][column] + from[1] * view[1][column] + from[2] * view[2][column];
        host->rows[row][3] = from[3];
    }
    return FFL_OK;
}

static ffl_result ffl__camera_from_one(const ffl_hooks *hooks, const ffl__camera_desc *desc, double node_size,
                                       ffl__host_camera *host)
{
    FFL__TRY(ffl__rows_of(hooks, desc->view_projection, "view_projection", host->rows));
    for (int axis = 0; axis < 3; axis++) {
        if (!ffl__within(desc->eye[axis], (double)FFL__MATRIX_LIMIT))
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the view's eye is not finite");
        host->eye[axis] = desc->eye[axis];
        for (int row = 0; row < 4; row++)
            host->rows[row][3] += host->rows[row][axis] * host->eye[axis];
    }
    double centre[3];
    if (ffl__planes_meet(host->rows[0], host->rows[1], host->rows[3], centre) &&
        ffl__row_length(centre) > FFL__EYE_SLACK * node_size + 1e-4 * ffl__row_length(host->eye))
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "view_projection looks from %g %g %g, which is not the view's eye; is the eye "
                         "unset, or the matrix row major?",
                         host->eye[0] + centre[0], host->eye[1] + centre[1], host->eye[2] + centre[2]);
    return FFL_OK;
}

/* Clip space may be scaled at will, and this picks the scale at which w is in nodes. */
static bool ffl__camera_set_clip(const ffl__host_camera *host, double node_size, ffl__camera *camera)
{
    const double depth_scale = ffl__row_length(host->rows[3]);
    camera->orthographic = depth_scale == 0;
    const double unit = camera->orthographic ? host->rows[3][3] : depth_scale * node_size;
    double centre[3];
    if (unit <= 0 ||
        !ffl__planes_meet(host->rows[0], host->rows[1], host->rows[camera->orthographic ? 2 : 3], centre))
        return false;
    for (int i = 0; i < 16; i++) {
        const double value = host->rows[i % 4][i / 4] * (i < 12 ? node_size : 1) / unit;
        if (!ffl__within(value, (double)FFL__MATRIX_LIMIT))
            return false;
        camera->clip_from_eye[i] = (float)value;
    }
    return true;
}

static ffl__vec3 ffl__clip_row(const ffl__camera *camera, int row)
{
    return ffl__vec(camera->clip_from_eye[row], camera->clip_from_eye[4 + row],
                    camera->clip_from_eye[8 + row]);
}

ffl_result ffl__camera_make(const ffl_hooks *hooks, const ffl__camera_desc *desc, ffl__camera *camera)
{
    if (!ffl__all_within(&desc->node_size, 1, FFL_MAX_SIZE) || desc->node_size < 0)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the view's node_size is %g; it must be 0 to %g",
                         (double)desc->node_size, (double)FFL_MAX_SIZE);
    const double node_size = desc->node_size > 0 ? (double)desc->node_size : 1;
    const bool one_matrix = desc->view_projection && !ffl__all_within(desc->view_projection, 16, 0);
    ffl__host_camera host;
    FFL__TRY(one_matrix ? ffl__camera_from_one(hooks, desc, node_size, &host)
                        : ffl__camera_from_two(hooks, desc, &host));
    if (!ffl__camera_set_clip(&host, node_size, camera))
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the %s matrix is singular; was it filled in?",
                         one_matrix ? "view_projection" : "projection");
    for (int axis = 0; axis < 3; axis++) {
        camera->eye[axis] = (desc->origin[axis] + host.eye[axis]) / node_size;
        if (!ffl__within(camera->eye[axis], FFL_MAX_POSITION))
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                             "the view and its origin put the eye at %g; it must be within %g of 0",
                             camera->eye[axis], FFL_MAX_POSITION);
    }
    for (int plane = 0; plane < 5; plane++) {
        static const float signs[5] = {1, -1, 1, -1, 0};
        const int row = plane / 2;
        camera->plane_normal[plane] =
            ffl__add(ffl__clip_row(camera, 3), ffl__scale(ffl__clip_row(camera, row), signs[plane]));
        camera->plane_offset[plane] =
            camera->clip_from_eye[15] + signs[plane] * camera->clip_from_eye[12 + row];
    }
    const ffl__vec3 deeper = ffl__clip_row(camera, camera->orthographic ? 2 : 3);
    const float sign = camera->orthographic && desc->reversed_depth ? -1.0f : 1.0f;
    camera->forward = ffl__scale(deeper, sign / ffl__max(ffl__length(deeper), FLT_MIN));
    return FFL_OK;
}

float ffl__camera_focal(const ffl__camera *camera)
{
    return ffl__length(ffl__cross(ffl__clip_row(camera, 1), camera->forward)) / 2;
}

bool ffl__camera_sees(const ffl__camera *camera, ffl__bounds from_eye)
{
    for (int plane = 0; plane < 5; plane++) {
        const ffl__vec3 normal = camera->plane_normal[plane];
        if (ffl__dot(normal, from_eye.centre) + ffl__dot(ffl__abs(normal), from_eye.half_size) +
                camera->plane_offset[plane] <
            0)
            return false;
    }
    return true;
}

ffl__vec3 ffl__camera_project(const ffl__camera *camera, ffl__vec3 from_eye)
{
    const float *offset = camera->clip_from_eye + 12;
    return ffl__vec(ffl__dot(ffl__clip_row(camera, 0), from_eye) + offset[0],
                    ffl__dot(ffl__clip_row(camera, 1), from_eye) + offset[1],
                    ffl__dot(ffl__clip_row(camera, 3), from_eye) + offset[3]);
}

/* src/fires/fire_list.h */

struct ffl_fire_list {
    ffl_hooks hooks;
    ffl__array fires; /* of the entries that fire_list.c keeps */
};

/* Its transform points into the list. */
FFL__PRIVATE ffl_fire_desc ffl__fire_list_at(const ffl_fire_list *list, size_t index);

/* src/fires/group.h */

FFL__PRIVATE ffl_result ffl__group_add(ffl_world *world, uint32_t *index);
/* With its fires. */
FFL__PRIVATE void ffl__group_end(ffl_world *world, uint32_t index);
/* FFL__NONE for a zeroed handle. */
FFL__PRIVATE ffl_result ffl__group_find(const ffl_world *world, ffl_group group, uint32_t *index);
/* The group may be FFL__NONE. */
FFL__PRIVATE void ffl__group_join(ffl_world *world, uint32_t group, uint32_t fire);
FFL__PRIVATE void ffl__group_leave(ffl_world *world, uint32_t fire);

/* src/fires/models.h */

/* Finds or builds the model, and counts one more user of it. */
FFL__PRIVATE ffl_result ffl__model_acquire(ffl_world *world, const ffl__shape_key *key, uint32_t *index);
/* The index may be FFL__NONE. */
FFL__PRIVATE void ffl__model_release(ffl_world *world, uint32_t index);
/* After a material's art has changed. */
FFL__PRIVATE void ffl__models_refit(ffl_world *world, uint32_t material);

static inline uint32_t ffl__model_all_cards(const ffl__model *model)
{
    return model->card_count + (model->has_impostor ? 1 : 0);
}

/* src/fires/fire.h */

/* Any fire, spelt out. A node's fire is stored in far less. */
typedef struct ffl__fire_state {
    double position[3]; /* with the transform's translation */
    ffl__vec3 translation;
    ffl__vec3 basis[3];
    float tint[3];
    uint32_t phase;
    int32_t frame;  /* -1 = follow the clock */
    uint32_t model; /* FFL__NONE = no cards: a module draws its flame */
    /* These three are its art's. A module sets them for a fire with no cards. */
    ffl__bounds flame; /* at full size, before the basis */
    float core[3], tip[3];
    float intensity;   /* the host's, 0 to 1 */
    float strength;    /* kindling and snuffing: 0 is out, and 1 is steady */
    float velocity[2]; /* its own, along x and z: it leans in the world's wind less this */
    float diameter;    /* of its bed, for the lean; 0 = the flame's width */
    bool recoloured;   /* the tint replaces the art's hue, where otherwise it filters it */
    bool sheltered;    /* from the wind; a fire with cards has this in its model */
    uint8_t layer;
    uint32_t attachments[FFL__MODULE_COUNT]; /* each module's own index, or FFL__NONE */
} ffl__fire_state;

/* A white, steady fire at the origin with no cards. */
FFL__PRIVATE void ffl__fire_blank(ffl__fire_state *state);
FFL__PRIVATE void ffl__fire_read(const ffl_world *world, uint32_t index, ffl__fire_state *state);
/* Changes nothing if it fails, and cannot fail for a fire that has an attachment and keeps its
   position. It calls no hook, and leaves the count of a model's users to the caller. */
FFL__PRIVATE ffl_result ffl__fire_write(ffl_world *world, uint32_t index, const ffl__fire_state *state);
/* `group` is an index or FFL__NONE. On success the fire takes over the caller's use of its model. */
FFL__PRIVATE ffl_result ffl__fire_add(ffl_world *world, const ffl__fire_state *state, uint32_t group,
                                      uint32_t *index);
/* Calls the modules' hooks, and releases its model. */
FFL__PRIVATE void ffl__fire_end(ffl_world *world, uint32_t index);
/* Tells the modules that the host changed it. */
FFL__PRIVATE void ffl__fire_announce(ffl_world *world, uint32_t index);
/* Whether it needs more room than a node's fire. */
FFL__PRIVATE bool ffl__fire_needs_extra(const ffl__fire_state *state);

/* Visits each fire whose position is within the radius. The visitor may not place, move or remove one. */
FFL__PRIVATE void ffl__fires_near(const ffl_world *world, const double centre[3], float radius,
                                  ffl__visit visit, void *user);

typedef struct ffl__fire_extra {
    ffl__slot slot;
    ffl__fire_state state;
} ffl__fire_extra;

/* NULL for a node's fire. For a fire with cards, its flame and colours are not kept up to date. */
static inline const ffl__fire_state *ffl__fire_extra_of(const ffl_world *world, const ffl__fire *fire)
{
    if (!(fire->packed & FFL__HAS_EXTRA))
        return NULL;
    return &((const ffl__fire_extra *)ffl__pool_at(&world->extras, fire->packed & ~FFL__HAS_EXTRA))->state;
}

/* These two are for a node's fire. */
static inline int32_t ffl__fire_half_nodes(const ffl__fire *fire, const ffl__brick *brick, int axis)
{
    return brick->place[axis] * 2 * FFL__BRICK_SIDE - 1 + (int32_t)(fire->packed >> (4 * axis) & 15U);
}
static inline float ffl__fire_packed_intensity(const ffl__fire *fire)
{
    return (float)(fire->packed >> 12) / 65536;
}

static inline void ffl__fire_position(const ffl_world *world, uint32_t index, double position[3])
{
    const ffl__fire *fire = ffl__fire_at(world, index);
    const ffl__fire_state *extra = ffl__fire_extra_of(world, fire);
    for (int axis = 0; axis < 3; axis++)
        position[axis] = extra
                             ? extra->position[axis]
                             : 0.5 * ffl__fire_half_nodes(fire, ffl__brick_at(world, fire->slot.link), axis);
}

static inline uint32_t ffl__fire_attachment(const ffl_world *world, uint32_t index, int module)
{
    const ffl__fire_state *extra = ffl__fire_extra_of(world, ffl__fire_at(world, index));
    return extra ? extra->attachments[module] : FFL__NONE;
}

/* NULL for a fire with no cards. */
static inline const ffl__material *ffl__fire_material(const ffl_world *world, const ffl__fire_state *state)
{
    return state->model == FFL__NONE
               ? NULL
               : ffl__material_at(world, ffl__model_at(world, state->model)->key.material);
}

static inline bool ffl__fire_is_sheltered(const ffl_world *world, const ffl__fire_state *state)
{
    return state->model == FFL__NONE ? state->sheltered
                                     : ffl__model_at(world, state->model)->key.sheltered != 0;
}

/* A flame is drawn at this share of its width and height, so its light goes by intensity * strength. */
static inline float ffl__fire_size(const ffl__fire_state *state)
{
    return sqrtf(state->intensity * state->strength);
}

/* The full flame's box along the world's axes, seen from a point. */
static inline ffl__bounds ffl__fire_flame_from(const ffl__fire_state *state, const double point[3])
{
    return ffl__bounds_moved(state->flame, state->basis,
                             ffl__vec((float)(state->position[0] - point[0]),
                                      (float)(state->position[1] - point[1]),
                                      (float)(state->position[2] - point[2])));
}

/* src/fires/placing.h */

FFL__PRIVATE ffl_result ffl__transform_check(const ffl_hooks *hooks, const float transform[16]);
/* Checks a description without a world, so on any thread, and sets its position, transform, tint,
   intensity and phase over those of `state`. A phase or intensity of 0 keeps one that the state has. */
FFL__PRIVATE ffl_result ffl__fire_describe(const ffl_hooks *hooks, const ffl_fire_desc *desc,
                                           ffl__fire_state *state);
/* Gives the state the description's art and shape. On success the caller has a use of state->model. */
FFL__PRIVATE ffl_result ffl__fire_dress(ffl_world *world, const ffl_fire_desc *desc, ffl__fire_state *state);

/* Finds a handle's fire and reads it. */
FFL__PRIVATE ffl_result ffl__fire_open(const ffl_world *world, ffl_fire fire, uint32_t *index,
                                       ffl__fire_state *state);

/* src/fires/chunk.c */

#include <stdlib.h>

/* A fire that the chunk has or is to have. Those of one position and material sort together. */
typedef struct ffl__chunk_fire {
    ffl__fire_state state;
    uint32_t material;
    uint32_t number; /* of a new one, in the list; of an old one, among the chunk's */
    uint32_t fire;   /* FFL__NONE for a new one that follows no old one */
} ffl__chunk_fire;

uint64_t ffl_chunk_key(int32_t x, int32_t y, int32_t z)
{
    return (uint64_t)((uint32_t)x & 0xFFFFFFU) << 40 | (uint64_t)((uint32_t)z & 0xFFFFFFU) << 16 |
           ((uint32_t)y & 0xFFFFU);
}

static void ffl__chunk_map_key(uint64_t key, int32_t words[3])
{
    words[2] = 0;
    memcpy(words, &key, sizeof key);
}

static int ffl__compare_identity(const ffl__chunk_fire *a, const ffl__chunk_fire *b)
{
    for (int axis = 0; axis < 3; axis++)
        if (a->state.position[axis] != b->state.position[axis])
            return a->state.position[axis] < b->state.position[axis] ? -1 : 1;
    return (a->material > b->material) - (a->material < b->material);
}

static int ffl__compare_chunk_fires(const void *left, const void *right)
{
    const ffl__chunk_fire *a = (const ffl__chunk_fire *)left;
    const ffl__chunk_fire *b = (const ffl__chunk_fire *)right;
    const int order = ffl__compare_identity(a, b);
    return order ? order : (a->number > b->number) - (a->number < b->number);
}

/* `ready` counts those that hold a model. */
static ffl_result ffl__chunk_prepare(ffl_world *world, const ffl_fire_list *list, ffl__chunk_fire *coming,
                                     size_t *ready)
{
    for (; *ready < list->fires.count; ++*ready) {
        const ffl_fire_desc desc = ffl__fire_list_at(list, *ready);
        ffl__chunk_fire *fire = &coming[*ready];
        ffl__fire_blank(&fire->state);
        FFL__TRY(ffl__fire_describe(&world->hooks, &desc, &fire->state));
        FFL__TRY(ffl__fire_dress(world, &desc, &fire->state));
        fire->material = ffl__model_at(world, fire->state.model)->key.material;
        fire->number = (uint32_t)*ready;
        fire->fire = FFL__NONE;
    }
    qsort(coming, *ready, sizeof *coming, ffl__compare_chunk_fires);
    return FFL_OK;
}

/* A group lists its newest fire first. */
static size_t ffl__chunk_present(const ffl_world *world, uint32_t group, ffl__chunk_fire *present)
{
    uint32_t count = 0;
    uint32_t i = group == FFL__NONE ? FFL__NONE : ffl__group_at(world, group)->first_fire;
    for (; i != FFL__NONE; i = ffl__fire_at(world, i)->next_in_group, count++) {
        if (!present)
            continue;
        ffl__fire_read(world, i, &present[count].state);
        const uint32_t model = present[count].state.model;
        present[count].material = model == FFL__NONE ? FFL__NONE : ffl__model_at(world, model)->key.material;
        present[count].number = ~count;
        present[count].fire = i;
    }
    if (present)
        qsort(present, count, sizeof *present, ffl__compare_chunk_fires);
    return count;
}

/* Hands each old fire that survives to its successor. Returns how many do. */
static size_t ffl__chunk_match(const ffl_fire_list *list, ffl__chunk_fire *coming, ffl__chunk_fire *present,
                               size_t present_count)
{
    size_t survivors = 0;
    for (size_t i = 0, old = 0; i < list->fires.count && old < present_count;) {
        const int order = ffl__compare_identity(&coming[i], &present[old]);
        if (order == 0) {
            const ffl_fire_desc desc = ffl__fire_list_at(list, coming[i].number);
            ffl__fire_state state = present[old].state;
            (void)ffl__fire_describe(NULL, &desc, &state);
            state.model = coming[i].state.model;
            state.frame = coming[i].state.frame;
            coming[i].state = state;
            coming[i].fire = present[old].fire;
            present[old].fire = FFL__NONE;
            survivors++;
        }
        i += order <= 0 ? 1 : 0;
        old += order >= 0 ? 1 : 0;
    }
    return survivors;
}

/* Makes room for everything first, so that the change itself cannot fail half way. */
static ffl_result ffl__chunk_reserve(ffl_world *world, const ffl__chunk_fire *coming, size_t count,
                                     size_t added)
{
    const ffl_hooks *hooks = &world->hooks;
    if (world->fires.live_count + added > FFL_MAX_FIRES)
        return FFL__FAIL(hooks, FFL_ERROR_LIMIT, "the chunk would take the world past %d fires",
                         FFL_MAX_FIRES);
    ffl__key_map new_bricks = {NULL, 0, 0};
    size_t extras = 0;
    FFL__TRY(ffl__key_map_reserve(hooks, &new_bricks, added));
    for (size_t i = 0; i < count; i++) {
        int32_t place[3];
        ffl__brick_place_of(coming[i].state.position, place);
        extras += ffl__fire_needs_extra(&coming[i].state) ? 1 : 0;
        if (ffl__key_map_find(&world->brick_places, place) == FFL__NONE &&
            ffl__key_map_find(&new_bricks, place) == FFL__NONE)
            ffl__key_map_add(&new_bricks, place, 0);
    }
    ffl__release(hooks, new_bricks.entries);
    FFL__TRY(ffl__bricks_reserve(world, new_bricks.count, new_bricks.count));
    FFL__TRY(ffl__pool_reserve(hooks, &world->extras, extras));
    FFL__TRY(ffl__pool_reserve(hooks, &world->groups, 1));
    FFL__TRY(ffl__key_map_reserve(hooks, &world->chunk_groups, 1));
    return ffl__pool_reserve(hooks, &world->fires, added);
}

static void ffl__chunk_commit(ffl_world *world, uint32_t group, ffl__chunk_fire *coming, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (coming[i].fire == FFL__NONE) {
            (void)ffl__fire_add(world, &coming[i].state, group, &coming[i].fire);
            continue;
        }
        const uint32_t old_model = ffl__fire_at(world, coming[i].fire)->model;
        (void)ffl__fire_write(world, coming[i].fire, &coming[i].state);
        ffl__model_release(world, old_model);
        ffl__fire_announce(world, coming[i].fire);
    }
}

ffl_result ffl_chunk_replace(ffl_world *world, uint64_t key, const ffl_fire_list *list)
{
    FFL__REQUIRE(world, list);
    const size_t count = list->fires.count;
    if (count == 0)
        return ffl_chunk_drop(world, key);
    int32_t words[3];
    ffl__chunk_map_key(key, words);
    uint32_t group = ffl__key_map_find(&world->chunk_groups, words);
    const size_t present_count = ffl__chunk_present(world, group, NULL);
    ffl__chunk_fire *coming =
        (ffl__chunk_fire *)ffl__allocate(&world->hooks, count + present_count, sizeof *coming);
    if (!coming)
        return FFL_ERROR_OUT_OF_MEMORY;
    ffl__chunk_fire *present = coming + count;
    (void)ffl__chunk_present(world, group, present);
    size_t ready = 0;
    ffl_result result = ffl__chunk_prepare(world, list, coming, &ready);
    if (result == FFL_OK)
        result = ffl__chunk_reserve(world, coming, count,
                                    count - ffl__chunk_match(list, coming, present, present_count));
    if (result == FFL_OK) {
        if (group == FFL__NONE) {
            (void)ffl__group_add(world, &group);
            ffl__group_at(world, group)->is_chunk = true;
            ffl__key_map_add(&world->chunk_groups, words, group);
        }
        ffl__chunk_commit(world, group, coming, count);
        for (size_t i = 0; i < present_count; i++)
            if (present[i].fire != FFL__NONE)
                ffl__fire_end(world, present[i].fire);
    } else {
        for (size_t i = 0; i < ready; i++)
            ffl__model_release(world, coming[i].state.model);
    }
    ffl__release(&world->hooks, coming);
    return result;
}

ffl_result ffl_chunk_drop(ffl_world *world, uint64_t key)
{
    FFL__REQUIRE(world, true);
    int32_t words[3];
    ffl__chunk_map_key(key, words);
    const uint32_t group = ffl__key_map_find(&world->chunk_groups, words);
    if (group != FFL__NONE) {
        ffl__group_end(world, group);
        ffl__key_map_remove(&world->chunk_groups, words);
    }
    return FFL_OK;
}

/* src/fires/crossings.h */

#define FFL__MOST_CROSSING_CARDS 32 /* a larger model is not cut */
#define FFL__MOST_PIECES 3          /* of one card */

/* Cuts each rectangle from top to foot where another passes through it: whole cards that cross have no
   right order. `cards` has room for FFL__MOST_PIECES of each. Returns the new count. */
FFL__PRIVATE uint32_t ffl__cut_crossings(ffl__card *cards, uint32_t count);

/* src/fires/crossings.c */

/* How far across `card`, 0 to 1, `other` passes through it from top to foot; negative if it does not. */
static float ffl__crossing(const ffl__face *card, const ffl__face *other)
{
    const ffl__vec3 across = ffl__sub(card->corner[1], card->corner[0]);
    const ffl__vec3 down = ffl__sub(card->corner[2], card->corner[0]);
    const ffl__vec3 other_across = ffl__sub(other->corner[1], other->corner[0]);
    const ffl__vec3 other_down = ffl__sub(other->corner[2], other->corner[0]);
    const ffl__vec3 normal = ffl__cross(other_across, other_down);
    const float through = ffl__dot(normal, across);
    if (fabsf(through) <= 0.05f * ffl__length(normal) * ffl__length(across) ||
        fabsf(ffl__dot(normal, down)) > 0.05f * fabsf(through))
        return -1;
    const ffl__vec3 left = ffl__add(card->corner[0], ffl__scale(down, 0.5f));
    const float share = ffl__dot(normal, ffl__sub(other->corner[0], left)) / through;
    const ffl__vec3 on_other = ffl__sub(ffl__add(left, ffl__scale(across, share)), other->corner[0]);
    const float other_u = ffl__dot(on_other, other_across) / ffl__dot(other_across, other_across);
    const float other_v = ffl__dot(on_other, other_down) / ffl__dot(other_down, other_down);
    return fabsf(share - 0.5f) < 0.4f && fabsf(other_u - 0.5f) < 0.4f && fabsf(other_v - 0.5f) < 0.5f ? share
                                                                                                      : -1;
}

uint32_t ffl__cut_crossings(ffl__card *cards, uint32_t count)
{
    uint32_t total = count;
    for (uint32_t i = 0; i < count && count <= FFL__MOST_CROSSING_CARDS; i++) {
        const ffl__card whole = cards[i];
        float first = 1;
        float last = 0;
        for (uint32_t j = 0; j < count && whole.face.is_rectangle; j++) {
            const float share = cards[j].face.is_rectangle ? ffl__crossing(&whole.face, &cards[j].face) : -1;
            first = share < 0 ? first : ffl__min(first, share);
            last = ffl__max(last, share);
        }
        if (first > last)
            continue;
        const bool one_cut = last - first < 0.02f;
        const float cuts[FFL__MOST_PIECES + 1] = {0, first, one_cut ? 1 : last, 1};
        const ffl__vec3 across = ffl__sub(whole.face.corner[1], whole.face.corner[0]);
        for (int piece = 0; piece < (one_cut ? 2 : 3); piece++) {
            ffl__card *card = piece == 0 ? &cards[i] : &cards[total++];
            *card = whole;
            card->from = cuts[piece];
            card->to = cuts[piece + 1];
            card->centre = ffl__add(whole.centre, ffl__scale(across, (card->from + card->to - 1) / 2));
        }
    }
    return total;
}

/* src/fires/screen_box.h */

/* A part of the screen, -1 to 1. */
typedef struct ffl__screen_box {
    float low[2], high[2];
} ffl__screen_box;

static inline ffl__screen_box ffl__screen_box_empty(void)
{
    const ffl__screen_box nowhere = {{1, 1}, {-1, -1}};
    return nowhere;
}

static inline void ffl__screen_box_add(ffl__screen_box *box, ffl__screen_box other)
{
    for (int axis = 0; axis < 2; axis++) {
        box->low[axis] = ffl__min(box->low[axis], other.low[axis]);
        box->high[axis] = ffl__max(box->high[axis], other.high[axis]);
    }
}

/* Holds a box that is seen from the eye, with a little to spare. */
static inline ffl__screen_box ffl__screen_box_round(const ffl__camera *camera, ffl__bounds box)
{
    const float *matrix = camera->clip_from_eye;
    const ffl__vec3 w_row = ffl__vec(matrix[3], matrix[7], matrix[11]);
    const float w = ffl__dot(w_row, box.centre) + matrix[15];
    const float least_w = w - ffl__dot(ffl__abs(w_row), box.half_size);
    ffl__screen_box screen = {{-1, -1}, {1, 1}};
    for (int axis = 0; axis < 2 && least_w > 1e-3f; axis++) {
        const ffl__vec3 row = ffl__vec(matrix[axis], matrix[4 + axis], matrix[8 + axis]);
        const float middle = (ffl__dot(row, box.centre) + matrix[12 + axis]) / w;
        const float reach =
            ffl__dot(ffl__abs(ffl__sub(row, ffl__scale(w_row, middle))), box.half_size) / least_w;
        screen.low[axis] = ffl__clamp(middle - reach, -1, 1);
        screen.high[axis] = ffl__clamp(middle + reach, -1, 1);
    }
    return screen;
}

/* src/fires/entries.h */

/* One card of one fire, as shaders/world.glsl reads it. A node's fire is all in it; any other points
   to a pose, which takes several of these. */
typedef struct ffl__entry {
    uint32_t word[4];
} ffl__entry;

#define FFL__ENTRY_REACH 16000.0f /* nodes from the eye at which an entry's own position still tells */

/* Distances are from `eye`, in heights of the flame. */
typedef struct ffl__entry_rules {
    double eye[3];
    const ffl__camera *camera; /* leaves out what it does not see; NULL = nothing */
    float outline_within;      /* cards hug the frame; beyond, they are plain quads */
    float impostor_beyond;
    float coarse_within; /* in the art's texels, not heights: half the resolution will do. Needs a camera. */
    bool always_posed;
    uint8_t layer;
} ffl__entry_rules;

/* The nearest cards, whose texels are large enough to draw at half the resolution. */
typedef struct ffl__coarse_cards {
    float within;  /* nodes from the eye */
    float screens; /* about how many they cover, layer on layer */
    ffl__screen_box screen;
} ffl__coarse_cards;

/* Gathers the cards of bricks, and then orders them. */
typedef struct ffl__entry_list {
    ffl__array entries; /* after ffl__entries_finish: the cards, farthest first, and then the poses */
    ffl__array ranked;  /* of ffl__ranked, a card each; the order is the inverted distance squared */
    ffl__array unsorted, poses;
    ffl__coarse_cards coarse;
    uint32_t fire_count;
    bool any_outlined;
} ffl__entry_list;

FFL__PRIVATE void ffl__entries_begin(ffl__entry_list *list);
FFL__PRIVATE ffl_result ffl__entries_add_brick(const ffl_world *world, const ffl__brick *brick,
                                               const ffl__entry_rules *rules, ffl__entry_list *list);
/* `first` is where in their buffer the entries will lie. */
FFL__PRIVATE ffl_result ffl__entries_finish(const ffl_hooks *hooks, uint32_t first, ffl__entry_list *list);
FFL__PRIVATE void ffl__entries_release(const ffl_hooks *hooks, ffl__entry_list *list);

/* How many of a finished list's cards are farther than this. */
static inline size_t ffl__entries_beyond(const ffl__entry_list *list, float distance)
{
    return ffl__ranked_before(&list->ranked, ~ffl__sortable(distance * distance));
}

/* A position as a whole node and the rest, which keeps its precision far from the origin. */
static inline void ffl__split_position(const double position[3], int32_t node[3], float within_node[3])
{
    for (int axis = 0; axis < 3; axis++) {
        node[axis] = (int32_t)floor(position[axis]);
        within_node[axis] = (float)(position[axis] - node[axis]);
    }
}

/* src/fires/shimmer_quad.h */

#define FFL__SHIMMER_RISE 0.6f /* nodes above the flame */

/* One fire's hot air, facing the eye. Laid out as shaders/shimmer.vert reads it. */
typedef struct ffl__shimmer_quad {
    ffl__vec3 centre; /* from the eye */
    float bend;       /* share of the screen's height */
    ffl__vec3 right;  /* half the width */
    float phase;      /* cycles */
    ffl__vec3 up;     /* half the height */
    float distance;
} ffl__shimmer_quad;

/* `flame` is from the eye; the shimmer is gone by `range`. False if none of it is in view. Otherwise
   `screen` grows to hold it. */
FFL__PRIVATE bool ffl__shimmer_quad_make(const ffl__camera *camera, ffl__bounds flame, uint32_t phase,
                                         float range, ffl__shimmer_quad *quad, ffl__screen_box *screen);

/* src/fires/draw_list.h */

typedef struct ffl__draw_request {
    const ffl__camera *camera;
    float screen_height; /* pixels */
    float detail;        /* 0 to 1: below 1, plain quads and impostors come nearer */
    float shimmer_range; /* 0 = list no shimmer */
    bool with_cards;
    bool outlines;
    bool untuned; /* every brick is near, and there are no impostors */
    uint8_t layer;
    uint32_t no_shimmer; /* a fire, or FFL__NONE */
} ffl__draw_request;

/* What one view draws. The near bricks' cards are sorted together, each frame. Far bricks are only put in
   order here; a renderer keeps each one's cards. */
typedef struct ffl__draw_list {
    ffl__entry_rules rules;
    float setback; /* from the eye to the point that the rules order from */
    ffl__entry_list near_cards;
    ffl__array far_bricks; /* of ffl__ranked, farthest first; the order is the inverted gap squared */
    ffl__array shimmers;   /* of ffl__shimmer_quad, nearest first */
    ffl__screen_box shimmer_screen;
    float largest_bend;
    uint32_t bricks_seen;
    ffl__array unsorted_shimmers, ranked_shimmers;
} ffl__draw_list;

FFL__PRIVATE ffl_result ffl__draw_list_build(const ffl_world *world, const ffl__draw_request *request,
                                             ffl__draw_list *list);
FFL__PRIVATE void ffl__draw_list_release(const ffl_hooks *hooks, ffl__draw_list *list);

/* How many far bricks have their middles about this far away, or farther. */
static inline size_t ffl__far_bricks_beyond(const ffl__draw_list *list, float distance)
{
    const float gap = ffl__max(distance - FFL__BRICK_SIDE / 2.0f, 0);
    return ffl__ranked_before(&list->far_bricks, ~ffl__sortable(gap * gap));
}

/* src/fires/draw_list.c */

#define FFL__NEAR_GAP 12.0f            /* nodes to a brick */
#define FFL__OUTLINE_FROM_PIXELS 32.0f /* of a flame's height */
#define FFL__IMPOSTOR_BELOW_PIXELS 12.0f
#define FFL__COARSE_FROM_PIXELS 4.0f /* of a texel */
/* Parallel rays are ordered from this far behind the eye, where distance is all but depth. */
#define FFL__ORTHOGRAPHIC_SETBACK 1024.0f

static void ffl__draw_list_clear(ffl__draw_list *list)
{
    ffl__entries_begin(&list->near_cards);
    list->far_bricks.count = list->shimmers.count = list->unsorted_shimmers.count =
        list->ranked_shimmers.count = 0;
    list->shimmer_screen = ffl__screen_box_empty();
    list->largest_bend = 0;
    list->bricks_seen = 0;
}

static ffl__entry_rules ffl__rules_for(const ffl__draw_request *request, double setback)
{
    const ffl__camera *camera = request->camera;

    const float focal =
        ffl__camera_focal(camera) * request->screen_height * (camera->orthographic ? (float)setback : 1);
    /* In quarter octaves, so that a zoom or a jitter does not make the far bricks over each frame. */
    const float stepped =
        exp2f(floorf(4 * log2f(ffl__max(focal * ffl__mix(0.25f, 1, request->detail), 1e-3f)) + 0.5f) / 4);
    const ffl__entry_rules rules = {{camera->eye[0] - setback * (double)camera->forward.x,
                                     camera->eye[1] - setback * (double)camera->forward.y,
                                     camera->eye[2] - setback * (double)camera->forward.z},
                                    camera->orthographic ? NULL : camera,
                                    !request->outlines ? 0
                                    : request->untuned ? FLT_MAX
                                                       : stepped / FFL__OUTLINE_FROM_PIXELS,
                                    request->untuned ? FLT_MAX : stepped / FFL__IMPOSTOR_BELOW_PIXELS,
                                    focal / FFL__COARSE_FROM_PIXELS,
                                    request->untuned,
                                    request->layer};
    return rules;
}

static ffl_result ffl__list_shimmers(const ffl_world *world, const ffl__brick *brick,
                                     const ffl__draw_request *request, ffl__draw_list *list)
{
    for (uint32_t i = brick->first; i != FFL__NONE; i = ffl__fire_at(world, i)->next_in_brick) {
        ffl__fire_state fire;
        ffl__fire_read(world, i, &fire);
        const float size = ffl__fire_size(&fire);
        if (fire.layer != request->layer || i == request->no_shimmer || size < 0.05f ||
            ffl__dot(fire.flame.half_size, fire.flame.half_size) <= 0)
            continue;
        ffl__bounds flame = ffl__fire_flame_from(&fire, request->camera->eye);
        flame.centre.y -= (1 - size) * flame.half_size.y;
        flame.half_size = ffl__scale(flame.half_size, size);
        ffl__shimmer_quad quad;
        if (!ffl__shimmer_quad_make(request->camera, flame, fire.phase, request->shimmer_range, &quad,
                                    &list->shimmer_screen))
            continue;
        quad.bend *= ffl__min(4 * size, 1);
        list->largest_bend = ffl__max(list->largest_bend, quad.bend);
        const ffl__ranked ranked = {ffl__sortable(quad.distance), (uint32_t)list->unsorted_shimmers.count};
        FFL__TRY(ffl__array_push(&world->hooks, &list->unsorted_shimmers, &quad, sizeof quad));
        FFL__TRY(ffl__array_push(&world->hooks, &list->ranked_shimmers, &ranked, sizeof ranked));
    }
    return FFL_OK;
}

static bool ffl__brick_is_seen(const ffl__camera *camera, const ffl__brick *brick, int side)
{
    ffl__bounds box = ffl__brick_box(brick, side, camera->eye);
    const float margin = brick->reach + FFL__SHIMMER_RISE;
    box.half_size = ffl__add(box.half_size, ffl__vec(margin, margin, margin));
    return ffl__camera_sees(camera, box);
}

/* Along any ray the gap to a brick only grows, so it orders bricks whose fires stay within them. */
static ffl_result ffl__list_brick(const ffl_world *world, uint32_t index, const ffl__draw_request *request,
                                  ffl__draw_list *list)
{
    const ffl__brick *brick = ffl__brick_at(world, index);
    list->bricks_seen++;
    const float shimmer_gap = request->shimmer_range + brick->reach;
    if (request->shimmer_range > 0 &&
        ffl__gap_squared(ffl__brick_box(brick, FFL__BRICK_SIDE, request->camera->eye)) <
            shimmer_gap * shimmer_gap)
        FFL__TRY(ffl__list_shimmers(world, brick, request, list));
    if (!request->with_cards)
        return FFL_OK;
    const float gap_squared = ffl__gap_squared(ffl__brick_box(brick, FFL__BRICK_SIDE, list->rules.eye));
    if (request->untuned || gap_squared < FFL__NEAR_GAP * FFL__NEAR_GAP)
        return ffl__entries_add_brick(world, brick, &list->rules, &list->near_cards);
    const ffl__ranked ranked = {~ffl__sortable(gap_squared), index};
    return ffl__array_push(&world->hooks, &list->far_bricks, &ranked, sizeof ranked);
}

ffl_result ffl__draw_list_build(const ffl_world *world, const ffl__draw_request *request,
                                ffl__draw_list *list)
{
    const ffl_hooks *hooks = &world->hooks;
    ffl__draw_list_clear(list);
    list->setback = request->camera->orthographic ? FFL__ORTHOGRAPHIC_SETBACK : 0;
    list->rules = ffl__rules_for(request, (double)list->setback);
    for (uint32_t i = 0; i < ffl__pool_end(&world->regions); i++) {
        const ffl__brick *region = ffl__region_at(world, i);
        if (!ffl__pool_live(&world->regions, i) ||
            !ffl__brick_is_seen(request->camera, region, FFL__REGION_SIDE))
            continue;
        for (uint32_t brick = region->first; brick != FFL__NONE; brick = ffl__brick_at(world, brick)->next)
            if (ffl__brick_is_seen(request->camera, ffl__brick_at(world, brick), FFL__BRICK_SIDE))
                FFL__TRY(ffl__list_brick(world, brick, request, list));
    }
    FFL__TRY(ffl__entries_finish(hooks, 0, &list->near_cards));
    FFL__TRY(ffl__sort_ranked(hooks, &list->far_bricks));
    FFL__TRY(ffl__sort_ranked(hooks, &list->ranked_shimmers));
    const size_t count = list->ranked_shimmers.count;
    FFL__TRY(ffl__array_reserve(hooks, &list->shimmers, count, sizeof(ffl__shimmer_quad)));
    for (size_t i = 0; i < count; i++)
        ((ffl__shimmer_quad *)list->shimmers.items)[i] =
            ((const ffl__shimmer_quad *)
                 list->unsorted_shimmers.items)[((const ffl__ranked *)list->ranked_shimmers.items)[i].index];
    list->shimmers.count = count;
    return FFL_OK;
}

void ffl__draw_list_release(const ffl_hooks *hooks, ffl__draw_list *list)
{
    ffl__entries_release(hooks, &list->near_cards);
    ffl__release(hooks, list->far_bricks.items);
    ffl__release(hooks, list->shimmers.items);
    ffl__release(hooks, list->unsorted_shimmers.items);
    ffl__release(hooks, list->ranked_shimmers.items);
}

/* src/model/flicker.h */

#define FFL__FLICKER_AT_FOOT 0.35f /* share of the flicker at the top */

/* The three waves at one moment. The flame shader takes these as they are. */
typedef struct ffl__waves {
    float amplitude[3];
    float cycle[3];            /* 0 to 1, before a fire's own phase */
    float cycles_per_flame[3]; /* from foot to top */
} ffl__waves;

FFL__PRIVATE ffl__waves ffl__waves_at(double time);
/* Three offsets of 10 bits each, one a wave. */
FFL__PRIVATE uint32_t ffl__phase_bits(uint32_t phase);

/* src/fires/entries.c */

/* Flags beside an entry's card. */
#define FFL__ENTRY_POSED 0x80000000U
#define FFL__ENTRY_OUTLINED 0x40000000U

/* Laid out as shaders/world.glsl reads it. */
typedef struct ffl__pose {
    int32_t node[3], frame;
    float within_node[3], recoloured;
    struct {
        ffl__vec3 basis;
        float tint;
    } columns[3];
    float velocity[2], diameter, padding;
} ffl__pose;

void ffl__entries_begin(ffl__entry_list *list)
{
    list->entries.count = list->ranked.count = list->unsorted.count = list->poses.count = 0;
    list->fire_count = 0;
    list->any_outlined = false;
    const ffl__coarse_cards none = {1e9f, 0, ffl__screen_box_empty()};
    list->coarse = none;
}

static ffl_result ffl__add_pose(const ffl_hooks *hooks, const ffl__fire_state *state, ffl__entry_list *list)
{
    ffl__pose pose;
    memset(&pose, 0, sizeof pose);
    ffl__split_position(state->position, pose.node, pose.within_node);
    pose.frame = state->frame;
    pose.recoloured = state->recoloured ? 1.0f : 0;
    for (int i = 0; i < 3; i++) {
        pose.columns[i].basis = state->basis[i];
        pose.columns[i].tint = state->tint[i];
    }
    memcpy(pose.velocity, state->velocity, sizeof pose.velocity);
    pose.diameter = state->diameter;
    return ffl__array_push(hooks, &list->poses, &pose, sizeof pose);
}

/* A fire on its way into the list. */
typedef struct ffl__listing {
    const ffl__model *model;
    const ffl__vec3 *basis; /* NULL = none */
    ffl__vec3 from_eye;
    ffl__entry entry; /* without its card */
} ffl__listing;

static ffl_result ffl__add_cards(const ffl_hooks *hooks, const ffl__entry_rules *rules, ffl__listing fire,
                                 ffl__entry_list *list)
{
    const ffl__model *model = fire.model;
    const float height = 2 * model->flame.half_size.y * (fire.basis ? ffl__length(fire.basis[1]) : 1);
    /* Each fire changes at a distance of its own, so that no line shows across a field. */
    const float scatter = 0.8f + 0.4f * (float)(fire.entry.word[3] >> 24) / 255;
    const float distance = scatter * ffl__length(fire.from_eye) / ffl__max(height, 1e-4f);
    const bool impostor = model->has_impostor && !fire.basis && distance > rules->impostor_beyond;
    const uint32_t first = impostor ? model->card_count : 0;
    const uint32_t count = impostor ? 1 : model->card_count;
    if (distance < rules->outline_within) {
        fire.entry.word[2] |= FFL__ENTRY_OUTLINED;
        list->any_outlined = true;
    }
    const size_t total = list->ranked.count + count;
    if (total > list->ranked.capacity || total > list->unsorted.capacity) {
        FFL__TRY(ffl__array_reserve(hooks, &list->ranked, total, sizeof(ffl__ranked)));
        FFL__TRY(ffl__array_reserve(hooks, &list->unsorted, total, sizeof(ffl__entry)));
    }
    for (uint32_t i = first; i < first + count; i++) {
        const ffl__vec3 own = model->cards[i].centre;
        const ffl__vec3 centre = ffl__add(fire.from_eye, fire.basis ? ffl__apply(fire.basis, own) : own);
        const ffl__ranked ranked = {~ffl__sortable(ffl__dot(centre, centre)), (uint32_t)list->ranked.count};
        ((ffl__ranked *)list->ranked.items)[list->ranked.count++] = ranked;
        ffl__entry *entry = (ffl__entry *)list->unsorted.items + list->unsorted.count++;
        *entry = fire.entry;
        entry->word[2] |= model->first_card + i;
    }
    list->fire_count++;
    return FFL_OK;
}

/* Whether the rules' camera sees the fire, with room for the lean where there is air to cause one. If so,
   it counts among the coarse cards, or bounds them. */
static bool ffl__listing_is_seen(const ffl__entry_rules *rules, const ffl__listing *fire, bool leans,
                                 ffl__coarse_cards *coarse)
{
    if (!rules->camera)
        return true;
    ffl__bounds box = fire->model->bounds;
    if (fire->basis)
        box = ffl__bounds_moved(box, fire->basis, ffl__vec(0, 0, 0));
    const float swing = leans ? 2 * box.half_size.y : 0;
    box.centre = ffl__add(box.centre, fire->from_eye);
    box.half_size = ffl__add(ffl__scale(box.half_size, 1.02f), ffl__vec(swing, 0, swing));
    if (!ffl__camera_sees(rules->camera, box))
        return false;
    const float texel = fire->model->texel * (fire->basis ? ffl__length(fire->basis[1]) : 1);
    const float distance = ffl__length(box.centre);
    if (distance > rules->coarse_within * texel) {
        coarse->within = ffl__min(coarse->within, ffl__max(distance - ffl__length(box.half_size) - 0.1f, 0));
        return true;
    }
    const ffl__screen_box screen = ffl__screen_box_round(rules->camera, box);
    ffl__screen_box_add(&coarse->screen, screen);
    const float layers =
        0.15f * (float)ffl__min_int((int32_t)fire->model->card_count, 8); /* roughly, over its box */
    coarse->screens += layers * (screen.high[0] - screen.low[0]) * (screen.high[1] - screen.low[1]) / 4;
    return true;
}

static uint32_t ffl__packed_size(float size)
{
    return (uint32_t)(size * 32768) << 16;
}

static ffl_result ffl__add_posed_fire(const ffl_world *world, const ffl__fire_state *state,
                                      const ffl__entry_rules *rules, ffl__listing fire, ffl__entry_list *list)
{
    const float size = ffl__min(ffl__fire_size(state), 1.02f);
    const bool moved = state->basis[0].x != 1 || state->basis[1].y != 1 || state->basis[2].z != 1 ||
                       ffl__dot(ffl__add(ffl__add(ffl__abs(state->basis[0]), ffl__abs(state->basis[1])),
                                         ffl__abs(state->basis[2])),
                                ffl__vec(1, 1, 1)) != 3;
    fire.basis = moved ? state->basis : NULL;
    fire.from_eye =
        ffl__vec((float)(state->position[0] - rules->eye[0]), (float)(state->position[1] - rules->eye[1]),
                 (float)(state->position[2] - rules->eye[2]));
    const bool leans = world->wind[0] != state->velocity[0] || world->wind[1] != state->velocity[1];
    if (state->layer != rules->layer || size <= 0 ||
        !ffl__listing_is_seen(rules, &fire, leans, &list->coarse))
        return FFL_OK;
    fire.entry.word[0] = (uint32_t)(list->poses.count * (sizeof(ffl__pose) / sizeof(ffl__entry)));
    fire.entry.word[1] = ffl__packed_size(size);
    fire.entry.word[2] = FFL__ENTRY_POSED;
    FFL__TRY(ffl__add_pose(&world->hooks, state, list));
    return ffl__add_cards(&world->hooks, rules, fire, list);
}

static ffl_result ffl__add_node_fire(const ffl_world *world, const ffl__brick *brick, const ffl__fire *stored,
                                     const ffl__entry_rules *rules, ffl__listing fire, ffl__entry_list *list)
{
    const int32_t x = ffl__fire_half_nodes(stored, brick, 0);
    const int32_t y = ffl__fire_half_nodes(stored, brick, 1);
    const int32_t z = ffl__fire_half_nodes(stored, brick, 2);
    const float intensity = ffl__fire_packed_intensity(stored);
    fire.from_eye = ffl__vec((float)(0.5 * x - rules->eye[0]), (float)(0.5 * y - rules->eye[1]),
                             (float)(0.5 * z - rules->eye[2]));
    const bool leans = world->wind[0] != 0 || world->wind[1] != 0;
    if (rules->layer != 0 || intensity <= 0 || !ffl__listing_is_seen(rules, &fire, leans, &list->coarse))
        return FFL_OK;
    fire.entry.word[0] = ((uint32_t)x & 0xFFFFU) | (uint32_t)y << 16;
    fire.entry.word[1] = ((uint32_t)z & 0xFFFFU) | ffl__packed_size(sqrtf(intensity));
    return ffl__add_cards(&world->hooks, rules, fire, list);
}

ffl_result ffl__entries_add_brick(const ffl_world *world, const ffl__brick *brick,
                                  const ffl__entry_rules *rules, ffl__entry_list *list)
{
    for (uint32_t i = brick->first; i != FFL__NONE; i = ffl__fire_at(world, i)->next_in_brick) {
        const ffl__fire *stored = ffl__fire_at(world, i);
        if (stored->model == FFL__NONE || ffl__model_at(world, stored->model)->card_count == 0)
            continue;
        const ffl__listing fire = {ffl__model_at(world, stored->model),
                                   NULL,
                                   {0, 0, 0},
                                   {{0, 0, 0, ffl__phase_bits(stored->phase)}}};
        const ffl__fire_state *state = ffl__fire_extra_of(world, stored);
        ffl__fire_state spelt_out;
        if (!state && rules->always_posed) {
            ffl__fire_read(world, i, &spelt_out);
            state = &spelt_out;
        }
        FFL__TRY(state ? ffl__add_posed_fire(world, state, rules, fire, list)
                       : ffl__add_node_fire(world, brick, stored, rules, fire, list));
    }
    return FFL_OK;
}

ffl_result ffl__entries_finish(const ffl_hooks *hooks, uint32_t first, ffl__entry_list *list)
{
    const size_t count = list->ranked.count;
    const size_t total = count + list->poses.count * (sizeof(ffl__pose) / sizeof(ffl__entry));
    FFL__TRY(ffl__sort_ranked(hooks, &list->ranked));
    FFL__TRY(ffl__array_reserve(hooks, &list->entries, total, sizeof(ffl__entry)));
    ffl__entry *entries = (ffl__entry *)list->entries.items;
    for (size_t i = 0; i < count; i++) {
        entries[i] =
            ((const ffl__entry *)list->unsorted.items)[((const ffl__ranked *)list->ranked.items)[i].index];
        if (entries[i].word[2] & FFL__ENTRY_POSED)
            entries[i].word[0] += first + (uint32_t)count;
    }
    if (list->poses.count)
        memcpy(entries + count, list->poses.items, list->poses.count * sizeof(ffl__pose));
    list->entries.count = total;
    return FFL_OK;
}

void ffl__entries_release(const ffl_hooks *hooks, ffl__entry_list *list)
{
    ffl__release(hooks, list->entries.items);
    ffl__release(hooks, list->ranked.items);
    ffl__release(hooks, list->unsorted.items);
    ffl__release(hooks, list->poses.items);
}

/* src/fires/face.c */

#include <string.h>

ffl__face ffl__rectangle(ffl__vec3 top_left, ffl__vec3 across, ffl__vec3 down, ffl__uv_rect area)
{
    ffl__face face;
    memset(&face, 0, sizeof face);
    face.is_rectangle = true;
    for (int i = 0; i < 4; i++) {
        face.corner[i] = ffl__add(
            top_left, ffl__add(ffl__scale(across, i & 1 ? 1.0f : 0), ffl__scale(down, i & 2 ? 1.0f : 0)));
        face.uv[i][0] = i & 1 ? area.high[0] : area.low[0];
        face.uv[i][1] = i & 2 ? area.high[1] : area.low[1];
    }
    return face;
}

ffl__uv_rect ffl__face_area(const ffl__face *face)
{
    ffl__uv_rect area = {{FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX}};
    for (int i = 0; i < 4; i++) {
        for (int axis = 0; axis < 2; axis++) {
            area.low[axis] = ffl__min(area.low[axis], face->uv[i][axis]);
            area.high[axis] = ffl__max(area.high[axis], face->uv[i][axis]);
        }
    }
    return area;
}

float ffl__face_texel(const ffl__face *face, const ffl__sheet *sheet)
{
    const float area = ffl__length(
        ffl__cross(ffl__sub(face->corner[1], face->corner[0]), ffl__sub(face->corner[2], face->corner[0])));
    const float share = fabsf((face->uv[1][0] - face->uv[0][0]) * (face->uv[2][1] - face->uv[0][1]) -
                              (face->uv[2][0] - face->uv[0][0]) * (face->uv[1][1] - face->uv[0][1]));
    return (float)sheet->subdivision *
           sqrtf(area / ffl__max(share * (float)sheet->frame_width * (float)sheet->frame_height, 1e-3f));
}

/* The rectangle in the same plane and at the same scale that shows another area. */
static ffl__face ffl__rectangle_showing(const ffl__face *face, ffl__uv_rect area)
{
    const ffl__uv_rect own = ffl__face_area(face);
    const ffl__vec3 per_u =
        ffl__scale(ffl__sub(face->corner[1], face->corner[0]), 1 / (own.high[0] - own.low[0]));
    const ffl__vec3 per_v =
        ffl__scale(ffl__sub(face->corner[2], face->corner[0]), 1 / (own.high[1] - own.low[1]));
    const ffl__vec3 shift =
        ffl__add(ffl__scale(per_u, area.low[0] - own.low[0]), ffl__scale(per_v, area.low[1] - own.low[1]));
    ffl__face shown =
        ffl__rectangle(ffl__add(face->corner[0], shift), ffl__scale(per_u, area.high[0] - area.low[0]),
                       ffl__scale(per_v, area.high[1] - area.low[1]), area);
    shown.front = face->front;
    shown.encloses_others = face->encloses_others;
    return shown;
}

/* A side may pass the face's own edge only where the frame has no other flame beyond it. */
static ffl__uv_rect ffl__widen_for_halo(const ffl__sheet *sheet, ffl__uv_rect area, ffl__card *card)
{
    const ffl__uv_rect whole_frame = {{0, 0}, {1, 1}};
    ffl__uv_rect all_art;
    (void)ffl__sheet_visible(sheet, whole_frame, &all_art);
    for (int axis = 0; axis < 2; axis++) {
        const float texel = 1 / (float)(axis ? sheet->frame_height : sheet->frame_width);
        const float slack = texel * (float)sheet->subdivision / 4;
        /* Keeps the filter from reading the flame next door, where this face has none of its own. */
        const float inset = ffl__min(texel / 2, (area.high[axis] - area.low[axis]) / 4);
        float low = card->visible.low[axis] - sheet->halo_reach * texel;
        float high = card->visible.high[axis] + sheet->halo_reach * texel;
        if (all_art.low[axis] < area.low[axis] - slack) {
            low = ffl__max(low,
                           area.low[axis] + (card->visible.low[axis] > area.low[axis] + slack ? inset : 0));
            card->holds_all_art = false;
        }
        if (all_art.high[axis] > area.high[axis] + slack) {
            high = ffl__min(high, area.high[axis] -
                                      (card->visible.high[axis] < area.high[axis] - slack ? inset : 0));
            card->holds_all_art = false;
        }
        area.low[axis] = low;
        area.high[axis] = high;
    }
    return area;
}

bool ffl__face_fit(const ffl__face *face, const ffl__sheet *sheet, ffl__card *card, ffl__box *flame)
{
    const ffl__uv_rect area = ffl__face_area(face);
    ffl__uv_rect visible;
    if (!ffl__sheet_visible(sheet, area, &visible))
        return false;
    card->face = *face;
    card->visible = visible;
    card->from = 0;
    card->to = 1;
    card->holds_all_art = face->is_rectangle;
    ffl__face art = *face;
    if (face->is_rectangle) {
        card->centre = ffl__scale(ffl__add(face->corner[1], face->corner[2]), 0.5f);
        card->face = ffl__rectangle_showing(face, ffl__widen_for_halo(sheet, area, card));
        art = ffl__rectangle_showing(face, visible);
        card->anchor = ffl__scale(ffl__add(art.corner[2], art.corner[3]), 0.5f);
    } else {
        card->centre =
            ffl__scale(ffl__add(ffl__add(face->corner[0], face->corner[1]), face->corner[2]), 1.0f / 3);
    }
    for (int i = 0; i < 4; i++)
        ffl__box_add(flame, art.corner[i]);
    return true;
}

/* src/fires/fire.c */

void ffl__fire_blank(ffl__fire_state *state)
{
    memset(state, 0, sizeof *state);
    state->basis[0].x = state->basis[1].y = state->basis[2].z = 1;
    state->tint[0] = state->tint[1] = state->tint[2] = 1;
    state->intensity = state->strength = 1;
    state->frame = -1;
    state->model = FFL__NONE;
    for (int module = 0; module < FFL__MODULE_COUNT; module++)
        state->attachments[module] = FFL__NONE;
}

void ffl__fire_read(const ffl_world *world, uint32_t index, ffl__fire_state *state)
{
    const ffl__fire *fire = ffl__fire_at(world, index);
    const ffl__fire_state *extra = ffl__fire_extra_of(world, fire);
    if (extra) {
        *state = *extra;
    } else {
        ffl__fire_blank(state);
        ffl__fire_position(world, index, state->position);
        state->phase = fire->phase;
        state->model = fire->model;
        state->intensity = ffl__fire_packed_intensity(fire);
    }
    const ffl__material *material = ffl__fire_material(world, state);
    if (material) {
        state->flame = ffl__model_at(world, state->model)->flame;
        memcpy(state->core, material->info.ramp.core, sizeof state->core);
        memcpy(state->tip, material->info.ramp.tip, sizeof state->tip);
    }
}

static bool ffl__vec_is(ffl__vec3 vector, float x, float y, float z)
{
    return vector.x == x && vector.y == y && vector.z == z;
}

bool ffl__fire_needs_extra(const ffl__fire_state *state)
{
    bool plain = state->model != FFL__NONE && state->frame < 0 && state->strength == 1 &&
                 state->diameter == 0 && !state->recoloured && state->layer == 0 && state->velocity[0] == 0 &&
                 state->velocity[1] == 0 && ffl__vec_is(state->translation, 0, 0, 0) &&
                 ffl__vec_is(ffl__vec_from(state->tint), 1, 1, 1) && ffl__vec_is(state->basis[0], 1, 0, 0) &&
                 ffl__vec_is(state->basis[1], 0, 1, 0) && ffl__vec_is(state->basis[2], 0, 0, 1);
    /* Half nodes, for the hosts whose nodes have their corners on whole numbers. */
    for (int axis = 0; axis < 3; axis++)
        plain = plain && floor(2 * state->position[axis]) == 2 * state->position[axis];
    for (int module = 0; module < FFL__MODULE_COUNT; module++)
        plain = plain && state->attachments[module] == FFL__NONE;
    return !plain;
}

/* With room for the lean, which can swing the tip by the flame's height. */
static float ffl__fire_reach(const ffl_world *world, const ffl__fire_state *state)
{
    const ffl__bounds own =
        state->model == FFL__NONE ? state->flame : ffl__model_at(world, state->model)->bounds;
    const ffl__bounds box = ffl__bounds_moved(own, state->basis, ffl__vec(0, 0, 0));
    const ffl__vec3 farthest = ffl__add(ffl__abs(box.centre), box.half_size);
    return 1.02f * ffl__max(ffl__max(farthest.x, farthest.z) + 2 * box.half_size.y, farthest.y);
}

static void ffl__fire_drop_extra(ffl_world *world, ffl__fire *fire)
{
    const ffl__fire_state *extra = ffl__fire_extra_of(world, fire);
    if (!extra)
        return;
    world->recoloured_fires -= extra->recoloured ? 1 : 0;
    ffl__pool_remove(&world->extras, fire->packed & ~FFL__HAS_EXTRA);
    fire->packed = 0;
}

/* The fire is in its brick already, and the pool has room for any extra. */
static void ffl__fire_store(ffl_world *world, uint32_t index, const ffl__fire_state *state, bool needs_extra)
{
    ffl__fire *fire = ffl__fire_at(world, index);
    ffl__fire_drop_extra(world, fire);
    fire->model = state->model;
    fire->phase = state->phase;
    if (needs_extra) {
        (void)ffl__pool_add(&world->hooks, &world->extras, &fire->packed);
        ((ffl__fire_extra *)ffl__pool_at(&world->extras, fire->packed))->state = *state;
        fire->packed |= FFL__HAS_EXTRA;
        world->recoloured_fires += state->recoloured ? 1 : 0;
    } else {
        fire->packed = (uint32_t)(state->intensity * 65536) << 12;
        for (int axis = 0; axis < 3; axis++)
            fire->packed |= ((uint32_t)(int32_t)(2 * state->position[axis] + 1) & 15U) << (4 * axis);
    }
    ffl__brick_touch(world, fire->slot.link, ffl__fire_reach(world, state));
}

ffl_result ffl__fire_write(ffl_world *world, uint32_t index, const ffl__fire_state *state)
{
    const ffl__fire *fire = ffl__fire_at(world, index);
    const bool needs_extra = ffl__fire_needs_extra(state);
    if (needs_extra && !ffl__fire_extra_of(world, fire))
        FFL__TRY(ffl__pool_reserve(&world->hooks, &world->extras, 1));
    int32_t place[3];
    ffl__brick_place_of(state->position, place);
    if (memcmp(place, ffl__brick_at(world, fire->slot.link)->place, sizeof place) != 0) {
        FFL__TRY(ffl__bricks_reserve(world, 1, 1));
        ffl__brick_leave(world, index);
        ffl__brick_join(world, index, place);
    }
    ffl__fire_store(world, index, state, needs_extra);
    return FFL_OK;
}

ffl_result ffl__fire_add(ffl_world *world, const ffl__fire_state *state, uint32_t group, uint32_t *index)
{
    if (world->fires.live_count >= FFL_MAX_FIRES)
        return FFL__FAIL(&world->hooks, FFL_ERROR_LIMIT, "the world already holds %d fires", FFL_MAX_FIRES);
    const bool needs_extra = ffl__fire_needs_extra(state);
    int32_t place[3];
    ffl__brick_place_of(state->position, place);
    if (ffl__key_map_find(&world->brick_places, place) == FFL__NONE)
        FFL__TRY(ffl__bricks_reserve(world, 1, 1));
    FFL__TRY(ffl__pool_reserve(&world->hooks, &world->extras, needs_extra ? 1 : 0));
    FFL__TRY(ffl__pool_add(&world->hooks, &world->fires, index));
    ffl__brick_join(world, *index, place);
    ffl__group_join(world, group, *index);
    ffl__fire_store(world, *index, state, needs_extra);
    return FFL_OK;
}

void ffl__fire_announce(ffl_world *world, uint32_t index)
{
    for (int module = 0; module < FFL__MODULE_COUNT; module++) {
        const uint32_t attachment = ffl__fire_attachment(world, index, module);
        if (attachment != FFL__NONE && world->modules[module].fire_changed)
            world->modules[module].fire_changed(world, index, attachment);
    }
}

void ffl__fire_end(ffl_world *world, uint32_t index)
{
    for (int module = 0; module < FFL__MODULE_COUNT; module++) {
        const uint32_t attachment = ffl__fire_attachment(world, index, module);
        if (attachment != FFL__NONE && world->modules[module].fire_ending)
            world->modules[module].fire_ending(world, index, attachment);
    }
    ffl__fire *fire = ffl__fire_at(world, index);
    ffl__group_leave(world, index);
    ffl__brick_leave(world, index);
    ffl__fire_drop_extra(world, fire);
    ffl__model_release(world, fire->model);
    ffl__pool_remove(&world->fires, index);
}

typedef struct ffl__fire_search {
    const ffl_world *world;
    const double *centre;
    double radius;
    ffl__visit visit;
    void *user;
} ffl__fire_search;

static void ffl__search_brick(void *user, uint32_t brick)
{
    const ffl__fire_search *search = (const ffl__fire_search *)user;
    const ffl_world *world = search->world;
    for (uint32_t i = ffl__brick_at(world, brick)->first; i != FFL__NONE;
         i = ffl__fire_at(world, i)->next_in_brick) {
        double position[3];
        ffl__fire_position(world, i, position);
        double squared = 0;
        for (int axis = 0; axis < 3; axis++)
            squared += (position[axis] - search->centre[axis]) * (position[axis] - search->centre[axis]);
        if (squared <= search->radius * search->radius)
            search->visit(search->user, i);
    }
}

void ffl__fires_near(const ffl_world *world, const double centre[3], float radius, ffl__visit visit,
                     void *user)
{
    ffl__fire_search search = {world, centre, (double)radius, visit, user};
    ffl__bricks_near(world, centre, radius, ffl__search_brick, &search);
}

/* src/fires/fire_list.c */

typedef struct ffl__listed_fire {
    ffl_fire_desc desc;
    float transform[16]; /* read where desc.transform is not NULL */
} ffl__listed_fire;

ffl_result ffl_fire_list_create(const ffl_hooks *hooks, ffl_fire_list **out)
{
    if (!out)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "ffl_fire_list_create: out is NULL");
    *out = NULL;
    ffl_hooks own;
    FFL__TRY(ffl__hooks_adopt(hooks, &own));
    *out = (ffl_fire_list *)ffl__allocate(&own, 1, sizeof **out);
    if (!*out)
        return FFL_ERROR_OUT_OF_MEMORY;
    (*out)->hooks = own;
    return FFL_OK;
}

void ffl_fire_list_destroy(ffl_fire_list *list)
{
    if (!list)
        return;
    const ffl_hooks hooks = list->hooks;
    ffl__release(&hooks, list->fires.items);
    ffl__release(&hooks, list);
}

ffl_result ffl_fire_list_add(ffl_fire_list *list, const ffl_fire_desc *desc)
{
    FFL__REQUIRE(list, desc);
    if (desc->group.id)
        return FFL__FAIL(&list->hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "a listed fire belongs to its chunk, so it takes no group");
    ffl__fire_state state;
    ffl__fire_blank(&state);
    FFL__TRY(ffl__fire_describe(&list->hooks, desc, &state));
    ffl__shape_key key;
    FFL__TRY(ffl__shape_key_make(&list->hooks, &desc->shape, desc->position, &key));
    ffl__listed_fire listed = {*desc, {0}};
    if (desc->transform)
        memcpy(listed.transform, desc->transform, sizeof listed.transform);
    return ffl__array_push(&list->hooks, &list->fires, &listed, sizeof listed);
}

void ffl_fire_list_clear(ffl_fire_list *list)
{
    if (list)
        list->fires.count = 0;
}

ffl_fire_desc ffl__fire_list_at(const ffl_fire_list *list, size_t index)
{
    const ffl__listed_fire *listed = (const ffl__listed_fire *)list->fires.items + index;
    ffl_fire_desc desc = listed->desc;
    desc.transform = desc.transform ? listed->transform : NULL;
    return desc;
}

/* src/fires/group.c */

ffl_result ffl__group_add(ffl_world *world, uint32_t *index)
{
    FFL__TRY(ffl__pool_add(&world->hooks, &world->groups, index));
    ffl__group_at(world, *index)->first_fire = FFL__NONE;
    return FFL_OK;
}

void ffl__group_end(ffl_world *world, uint32_t index)
{
    while (ffl__group_at(world, index)->first_fire != FFL__NONE)
        ffl__fire_end(world, ffl__group_at(world, index)->first_fire);
    ffl__pool_remove(&world->groups, index);
}

static ffl_result ffl__group_of_handle(const ffl_world *world, ffl_group group, uint32_t *index)
{
    FFL__TRY(ffl__pool_find(&world->hooks, &world->groups, group.id, "group", index));
    if (ffl__group_at(world, *index)->is_chunk)
        return FFL__FAIL(&world->hooks, FFL_ERROR_STALE_HANDLE,
                         "the group handle did not come from ffl_group_create");
    return FFL_OK;
}

ffl_result ffl__group_find(const ffl_world *world, ffl_group group, uint32_t *index)
{
    *index = FFL__NONE;
    return group.id ? ffl__group_of_handle(world, group, index) : FFL_OK;
}

ffl_result ffl_group_create(ffl_world *world, ffl_group *out)
{
    FFL__REQUIRE(world, out);
    out->id = 0;
    uint32_t index = 0;
    FFL__TRY(ffl__group_add(world, &index));
    out->id = ffl__pool_id(&world->groups, index);
    return FFL_OK;
}

ffl_result ffl_group_destroy(ffl_world *world, ffl_group group)
{
    FFL__REQUIRE(world, true);
    uint32_t index = 0;
    FFL__TRY(ffl__group_of_handle(world, group, &index));
    ffl__group_end(world, index);
    return FFL_OK;
}

void ffl__group_join(ffl_world *world, uint32_t group, uint32_t fire)
{
    ffl__fire *member = ffl__fire_at(world, fire);
    member->previous_in_group = member->next_in_group = FFL__NONE;
    if (group == FFL__NONE)
        return;
    ffl__group *joined = ffl__group_at(world, group);
    member->previous_in_group = FFL__IS_GROUP | group;
    member->next_in_group = joined->first_fire;
    if (joined->first_fire != FFL__NONE)
        ffl__fire_at(world, joined->first_fire)->previous_in_group = fire;
    joined->first_fire = fire;
}

void ffl__group_leave(ffl_world *world, uint32_t fire)
{
    const ffl__fire *member = ffl__fire_at(world, fire);
    const uint32_t previous = member->previous_in_group;
    if (previous == FFL__NONE)
        return;
    if (previous & FFL__IS_GROUP)
        ffl__group_at(world, previous & ~FFL__IS_GROUP)->first_fire = member->next_in_group;
    else
        ffl__fire_at(world, previous)->next_in_group = member->next_in_group;
    if (member->next_in_group != FFL__NONE)
        ffl__fire_at(world, member->next_in_group)->previous_in_group = previous;
}

/* src/fires/material.c */

#include <string.h>

static ffl_result ffl__material_bake(const ffl_hooks *hooks, const ffl_material_desc *desc,
                                     ffl__material *baked)
{
    memset(baked, 0, sizeof *baked);
    ffl__source source;
    FFL__TRY(ffl__source_open(hooks, &desc->image, &desc->animation, desc->clip_alpha, &source));
    FFL__TRY(ffl__ramp_measure(hooks, &source, &baked->info.ramp));
    FFL__TRY(ffl__sheet_bake(hooks, &source, &baked->info.ramp, &baked->sheet));
    baked->info.layout = source.layout;
    baked->image_width = desc->image.width;
    baked->image_height = desc->image.height;
    if (source.layout.frames) {
        const size_t count = (size_t)source.layout.frame_count;
        baked->frames = (ffl_frame *)ffl__allocate(hooks, count, sizeof(ffl_frame));
        if (!baked->frames) {
            ffl__material_release(hooks, baked);
            return FFL_ERROR_OUT_OF_MEMORY;
        }
        memcpy(baked->frames, source.layout.frames, count * sizeof(ffl_frame));
        baked->info.layout.frames = baked->frames;
    }
    return FFL_OK;
}

static void ffl__material_store(ffl_world *world, uint32_t index, ffl__material *baked)
{
    ffl__material *material = ffl__material_at(world, index);
    ffl__material_release(&world->hooks, material);
    baked->slot = material->slot;
    *material = *baked;
    world->material_revision++;
}

ffl_result ffl_material_create(ffl_world *world, const ffl_material_desc *desc, ffl_material *out)
{
    FFL__REQUIRE(world, desc && out);
    out->id = 0;
    ffl__material baked;
    FFL__TRY(ffl__material_bake(&world->hooks, desc, &baked));
    uint32_t index = 0;
    if (ffl__pool_add(&world->hooks, &world->materials, &index) != FFL_OK) {
        ffl__material_release(&world->hooks, &baked);
        return FFL_ERROR_OUT_OF_MEMORY;
    }
    ffl__material_store(world, index, &baked);
    out->id = ffl__pool_id(&world->materials, index);
    return FFL_OK;
}

ffl_result ffl_material_replace(ffl_world *world, ffl_material material, const ffl_material_desc *desc)
{
    FFL__REQUIRE(world, desc);
    uint32_t index = 0;
    FFL__TRY(ffl__pool_find(&world->hooks, &world->materials, material.id, "material", &index));
    ffl__material baked;
    FFL__TRY(ffl__material_bake(&world->hooks, desc, &baked));
    ffl__material_store(world, index, &baked);
    ffl__models_refit(world, index);
    return FFL_OK;
}

ffl_result ffl_material_get_info(const ffl_world *world, ffl_material material, ffl_material_info *out)
{
    FFL__REQUIRE(world, out);
    uint32_t index = 0;
    FFL__TRY(ffl__pool_find(&world->hooks, &world->materials, material.id, "material", &index));
    *out = ffl__material_at(world, index)->info;
    return FFL_OK;
}

ffl_result ffl_material_destroy(ffl_world *world, ffl_material material)
{
    FFL__REQUIRE(world, true);
    uint32_t index = 0;
    FFL__TRY(ffl__pool_find(&world->hooks, &world->materials, material.id, "material", &index));
    for (uint32_t i = 0; i < ffl__pool_end(&world->models); i++)
        if (ffl__pool_live(&world->models, i) && ffl__model_at(world, i)->key.material == index)
            return FFL__FAIL(&world->hooks, FFL_ERROR_IN_USE,
                             "fires still use the material; remove them first");
    ffl__material_release(&world->hooks, ffl__material_at(world, index));
    ffl__pool_remove(&world->materials, index);
    world->material_revision++;
    return FFL_OK;
}

/* src/fires/triangles.h */

/* Turns checked triangles into faces whose UVs stay within one frame. Two in a row that make a
   rectangle of the frame become one face, which can then be trimmed and given room for its halo. */
FFL__PRIVATE ffl_result ffl__triangles_to_faces(const ffl_hooks *hooks, const ffl_mesh_desc *mesh,
                                                ffl__array *faces);

/* The counts and indices of any mesh. `corners` counts its indices, or its vertices if it has none. */
FFL__PRIVATE ffl_result ffl__triangles_check(const ffl_hooks *hooks, const void *vertices,
                                             int32_t vertex_count, const uint32_t *indices, int32_t corners);

/* src/fires/mesh.c */

ffl_result ffl__triangles_check(const ffl_hooks *hooks, const void *vertices, int32_t vertex_count,
                                const uint32_t *indices, int32_t corners)
{
    if (!vertices || vertex_count <= 0 || corners <= 0 || corners % 3 != 0)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "a mesh needs vertices and three corners a triangle; it has %d corners",
                         (int)corners);
    if (corners / 3 > FFL_MAX_MESH_TRIANGLES)
        return FFL__FAIL(hooks, FFL_ERROR_LIMIT, "the mesh has %d triangles; the limit is %d",
                         (int)(corners / 3), FFL_MAX_MESH_TRIANGLES);
    for (int i = 0; indices && i < corners; i++)
        if (indices[i] >= (uint32_t)vertex_count)
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                             "index %d is %lu, but the mesh has %d vertices", i, (unsigned long)indices[i],
                             (int)vertex_count);
    return FFL_OK;
}

static ffl_result ffl__mesh_check(const ffl_hooks *hooks, const ffl_mesh_desc *desc)
{
    const int32_t corners = desc->indices ? desc->index_count : desc->vertex_count;
    FFL__TRY(ffl__triangles_check(hooks, desc->vertices, desc->vertex_count, desc->indices, corners));
    for (int i = 0; i < corners; i++) {
        const uint32_t index = desc->indices ? desc->indices[i] : (uint32_t)i;
        const ffl_vertex *vertex = &desc->vertices[index];
        if (!ffl__all_within(vertex->position, 3, FFL_MAX_SIZE) ||
            !ffl__all_within(vertex->uv, 2, FFL_MAX_SIZE))
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                             "vertex %lu has a number that is not finite or is past %g", (unsigned long)index,
                             (double)FFL_MAX_SIZE);
    }
    return FFL_OK;
}

ffl_result ffl_mesh_create(ffl_world *world, const ffl_mesh_desc *desc, ffl_mesh *out)
{
    FFL__REQUIRE(world, desc && out);
    out->id = 0;
    FFL__TRY(ffl__mesh_check(&world->hooks, desc));
    ffl__array faces = {NULL, 0, 0};
    uint32_t index = 0;
    ffl_result result = ffl__triangles_to_faces(&world->hooks, desc, &faces);
    if (result == FFL_OK)
        result = ffl__pool_add(&world->hooks, &world->meshes, &index);
    if (result != FFL_OK) {
        ffl__release(&world->hooks, faces.items);
        return result;
    }
    ffl__mesh_at(world, index)->faces = faces;
    out->id = ffl__pool_id(&world->meshes, index);
    return FFL_OK;
}

ffl_result ffl_mesh_destroy(ffl_world *world, ffl_mesh mesh)
{
    FFL__REQUIRE(world, true);
    uint32_t index = 0;
    FFL__TRY(ffl__pool_find(&world->hooks, &world->meshes, mesh.id, "mesh", &index));
    for (uint32_t i = 0; i < ffl__pool_end(&world->models); i++) {
        const ffl__shape_key *key = &ffl__model_at(world, i)->key;
        if (key->type == FFL_SHAPE_MESH && key->mesh == index)
            return FFL__FAIL(&world->hooks, FFL_ERROR_IN_USE, "fires still use the mesh; remove them first");
    }
    ffl__release(&world->hooks, ffl__mesh_at(world, index)->faces.items);
    ffl__pool_remove(&world->meshes, index);
    return FFL_OK;
}

/* src/fires/models.c */

#include <string.h>

typedef struct ffl__key_words {
    uint32_t word[sizeof(ffl__shape_key) / sizeof(uint32_t)];
} ffl__key_words;

static ffl__key_words ffl__words_of(const ffl__shape_key *key)
{
    ffl__key_words words;
    memcpy(&words, key, sizeof words);
    return words;
}

static uint32_t *ffl__model_bucket(ffl_world *world, const ffl__key_words *words)
{
    uint32_t hash = 0;
    for (size_t i = 0; i < sizeof words->word / sizeof words->word[0]; i++)
        hash = ffl__hash_add(hash, words->word[i]);
    return &world->model_buckets[hash % FFL__MODEL_BUCKETS];
}

static const ffl__face *ffl__key_faces(const ffl_world *world, const ffl__shape_key *key, ffl__face *storage,
                                       size_t *count)
{
    if (key->type != FFL_SHAPE_MESH) {
        *count = ffl__shape_faces(key, storage);
        return storage;
    }
    const ffl__array *faces = &ffl__mesh_at(world, key->mesh)->faces;
    *count = faces->count;
    return (const ffl__face *)faces->items;
}

/* One upright face, as wide as the fire is on average, that the shader turns to the eye. Its front holds
   how many layers of cards it stands for, from the side and from above, and the flame's height. */
static bool ffl__model_fit_impostor(ffl__model *model, const ffl__sheet *sheet, const ffl__face *faces,
                                    size_t face_count)
{
    const ffl__shape_key *key = &model->key;
    const bool on_floor = key->type == FFL_SHAPE_FIRELIKE && key->variant == 0;
    const bool standing = key->type == FFL_SHAPE_PLANTLIKE && key->variant < FFL_PARAMTYPE2_LEVELED;
    if (model->card_count < 2 || !(on_floor || standing))
        return false;
    const float height = ffl__length(ffl__sub(faces[0].corner[2], faces[0].corner[0]));
    const float width = on_floor ? 0.9f * ffl__max(height, 0.5f * height + 0.7f) : 0.9f * height;
    float from_side = 0;
    float from_above = 0;
    for (size_t i = 0; i < face_count; i++) {
        const ffl__vec3 area = ffl__cross(ffl__sub(faces[i].corner[1], faces[i].corner[0]),
                                          ffl__sub(faces[i].corner[2], faces[i].corner[0]));
        from_side += 0.64f * hypotf(area.x, area.z); /* the mean of |cos| round a circle */
        from_above += fabsf(area.y);
    }
    const ffl__uv_rect whole_frame = {{0, 0}, {1, 1}};
    const ffl__vec3 top_left =
        ffl__vec(model->flame.centre.x - width / 2, faces[0].corner[2].y + height, model->flame.centre.z);
    const ffl__face face =
        ffl__rectangle(top_left, ffl__vec(width, 0, 0), ffl__vec(0, -height, 0), whole_frame);
    ffl__card *card = &model->cards[model->card_count];
    ffl__box art = ffl__box_empty();
    (void)ffl__face_fit(&face, sheet, card, &art);
    card->face.front =
        ffl__vec(from_side / (width * height), from_above / (width * height), art.high.y - art.low.y);
    return true;
}

/* A model keeps its numbers while others come and go, so that what renderers have listed stays good. */
static void ffl__models_number(ffl_world *world, ffl__model *added)
{
    added->first_card = world->card_total;
    world->card_total += ffl__model_all_cards(added);
    world->cards_in_use += ffl__model_all_cards(added);
    world->model_revision++;
    if (world->card_total <= 2 * world->cards_in_use + 1024)
        return;
    world->card_total = 0;
    world->card_revision++;
    for (uint32_t i = 0; i < ffl__pool_end(&world->models); i++) {
        ffl__model_at(world, i)->first_card = world->card_total;
        world->card_total += ffl__model_all_cards(ffl__model_at(world, i));
    }
}

static void ffl__model_fit(ffl_world *world, ffl__model *model, const ffl__face *faces, size_t face_count)
{
    const ffl__sheet *sheet = &ffl__material_at(world, model->key.material)->sheet;
    ffl__box cards = ffl__box_empty();
    ffl__box flame = ffl__box_empty();
    world->cards_in_use -= ffl__model_all_cards(model);
    model->card_count = 0;
    model->texel = FFL_MAX_SIZE;
    for (size_t i = 0; i < face_count; i++) {
        ffl__face face = faces[i];
        for (int corner = 0; model->key.type == FFL_SHAPE_MESH && corner < 4; corner++)
            face.corner[corner] = ffl__scale(face.corner[corner], model->key.width);
        ffl__card *card = &model->cards[model->card_count];
        if (!ffl__face_fit(&face, sheet, card, &flame))
            continue;
        model->card_count++;
        model->texel = ffl__min(model->texel, ffl__face_texel(&face, sheet));
        for (int corner = 0; corner < 4; corner++)
            ffl__box_add(&cards, card->face.corner[corner]);
    }
    if (model->card_count == 0) {
        ffl__box_add(&cards, ffl__vec(0, 0, 0));
        flame = cards;
    }
    model->bounds = ffl__box_bounds(cards);
    model->flame = ffl__box_bounds(flame);
    for (uint32_t i = 0; i < model->card_count; i++)
        if (!model->cards[i].face.is_rectangle)
            model->cards[i].anchor = ffl__vec(model->flame.centre.x, flame.low.y, model->flame.centre.z);
    model->card_count = ffl__cut_crossings(model->cards, model->card_count);
    model->has_impostor = ffl__model_fit_impostor(model, sheet, faces, face_count);
    ffl__models_number(world, model);
}

ffl_result ffl__model_acquire(ffl_world *world, const ffl__shape_key *key, uint32_t *index)
{
    const ffl__key_words wanted = ffl__words_of(key);
    uint32_t *bucket = ffl__model_bucket(world, &wanted);
    for (*index = *bucket; *index != FFL__NONE; *index = ffl__model_at(world, *index)->next_in_bucket) {
        const ffl__key_words found = ffl__words_of(&ffl__model_at(world, *index)->key);
        if (memcmp(&found, &wanted, sizeof found) == 0) {
            ffl__model_at(world, *index)->users++;
            return FFL_OK;
        }
    }

    ffl__face storage[FFL__MAX_SHAPE_FACES];
    size_t face_count = 0;
    const ffl__face *faces = ffl__key_faces(world, key, storage, &face_count);
    const size_t cut = face_count < FFL__MOST_CROSSING_CARDS ? face_count : FFL__MOST_CROSSING_CARDS;
    ffl__card *cards = (ffl__card *)ffl__allocate(
        &world->hooks, face_count + (FFL__MOST_PIECES - 1) * cut + 1, sizeof *cards);
    if (!cards || ffl__pool_add(&world->hooks, &world->models, index) != FFL_OK) {
        ffl__release(&world->hooks, cards);
        return FFL_ERROR_OUT_OF_MEMORY;
    }
    ffl__model *model = ffl__model_at(world, *index);
    model->key = *key;
    model->users = 1;
    model->cards = cards;
    model->next_in_bucket = *bucket;
    *bucket = *index;
    ffl__model_fit(world, model, faces, face_count);
    return FFL_OK;
}

void ffl__model_release(ffl_world *world, uint32_t index)
{
    if (index == FFL__NONE || --ffl__model_at(world, index)->users > 0)
        return;
    ffl__model *model = ffl__model_at(world, index);
    world->cards_in_use -= ffl__model_all_cards(model);
    const ffl__key_words words = ffl__words_of(&model->key);
    uint32_t *link = ffl__model_bucket(world, &words);
    while (*link != index)
        link = &ffl__model_at(world, *link)->next_in_bucket;
    *link = model->next_in_bucket;
    ffl__release(&world->hooks, model->cards);
    ffl__pool_remove(&world->models, index);
}

void ffl__models_refit(ffl_world *world, uint32_t material)
{
    for (uint32_t i = 0; i < ffl__pool_end(&world->models); i++) {
        ffl__model *model = ffl__model_at(world, i);
        if (!ffl__pool_live(&world->models, i) || model->key.material != material)
            continue;
        ffl__face storage[FFL__MAX_SHAPE_FACES];
        size_t face_count = 0;
        const ffl__face *faces = ffl__key_faces(world, &model->key, storage, &face_count);
        ffl__model_fit(world, model, faces, face_count);
    }
    world->card_revision++;
    for (uint32_t i = 0; i < ffl__pool_end(&world->fires); i++) {
        const uint32_t model = ffl__fire_at(world, i)->model;
        if (!ffl__pool_live(&world->fires, i) || model == FFL__NONE ||
            ffl__model_at(world, model)->key.material != material)
            continue;
        ffl__fire_state state;
        ffl__fire_read(world, i, &state);
        (void)ffl__fire_write(world, i, &state); /* for its new reach; it needs no more room */
    }
}

/* src/fires/placing.c */

ffl_result ffl__transform_check(const ffl_hooks *hooks, const float transform[16])
{
    if (!ffl__all_within(transform, 16, FFL_MAX_SIZE))
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "the transform has a number that is not finite or is past %g; large offsets go "
                         "in the position",
                         (double)FFL_MAX_SIZE);
    if (fabsf(transform[3]) + fabsf(transform[7]) + fabsf(transform[11]) + fabsf(transform[15] - 1) > 1e-3f)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "the transform's last row is not 0 0 0 1; is it row major?");
    return FFL_OK;
}

static ffl_result ffl__fire_set_pose(const ffl_hooks *hooks, const double position[3], const float *transform,
                                     ffl__fire_state *fire)
{
    for (int axis = 0; axis < 3; axis++)
        if (!ffl__within(position[axis], FFL_MAX_POSITION))
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                             "position[%d] is %g; it must be within %g of 0", axis, position[axis],
                             FFL_MAX_POSITION);
    if (transform) {
        FFL__TRY(ffl__transform_check(hooks, transform));
        for (size_t column = 0; column < 3; column++)
            fire->basis[column] = ffl__vec_from(transform + 4 * column);
        fire->translation = ffl__vec_from(transform + 12);
    }
    fire->position[0] = position[0] + (double)fire->translation.x;
    fire->position[1] = position[1] + (double)fire->translation.y;
    fire->position[2] = position[2] + (double)fire->translation.z;
    return FFL_OK;
}

static ffl_result ffl__fire_set_tint(const ffl_hooks *hooks, const float tint[3], ffl__fire_state *fire)
{
    const bool zeroed = tint[0] == 0 && tint[1] == 0 && tint[2] == 0;
    for (int channel = 0; channel < 3; channel++) {
        if (!ffl__all_within(&tint[channel], 1, FFL_MAX_SIZE) || tint[channel] < 0)
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "tint[%d] is %g; it must be 0 to %g", channel,
                             (double)tint[channel], (double)FFL_MAX_SIZE);
        fire->tint[channel] = zeroed ? 1 : tint[channel];
    }
    return FFL_OK;
}

/* A cell picks a baked frame, with its own empty margin, so the halo cannot read the next cell. */
static ffl_result ffl__frame_of_cell(const ffl_hooks *hooks, const ffl__material *material,
                                     ffl_cell_rect cell, int32_t *frame)
{
    const float width = (float)material->image_width;
    const float height = (float)material->image_height;
    const ffl_layout *layout = &material->info.layout;
    /* A sheet that does not divide evenly has cells a little off its frames. */
    const float slack_x = 0.25f * (float)layout->frame_width;
    const float slack_y = 0.25f * (float)layout->frame_height;
    const float used_width = layout->frames ? width : (float)(layout->columns * layout->frame_width);
    const int32_t rows = layout->frames ? 0 : layout->frame_count / layout->columns;
    const float used_height = layout->frames ? height : (float)(rows * layout->frame_height);
    for (*frame = 0; *frame < layout->frame_count; ++*frame) {
        const ffl_rect rect = ffl_layout_rect(layout, *frame);
        if (fabsf(cell.min_u * used_width - (float)rect.x) < slack_x &&
            fabsf(cell.max_u * used_width - (float)(rect.x + rect.width)) < slack_x &&
            fabsf(cell.min_v * used_height - (float)rect.y) < slack_y &&
            fabsf(cell.max_v * used_height - (float)(rect.y + rect.height)) < slack_y)
            return FFL_OK;
    }
    return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                     "the cell from (%g, %g) to (%g, %g) is none of the material's %d frames; give two "
                     "corners, and give the material the sheet's layout",
                     (double)cell.min_u, (double)cell.min_v, (double)cell.max_u, (double)cell.max_v,
                     (int)layout->frame_count);
}

static ffl_result ffl__intensity_check(const ffl_hooks *hooks, float intensity)
{
    if (!ffl__all_within(&intensity, 1, 1) || intensity < 0)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the intensity is %g; it must be 0 to 1",
                         (double)intensity);
    return FFL_OK;
}

ffl_result ffl__fire_describe(const ffl_hooks *hooks, const ffl_fire_desc *desc, ffl__fire_state *state)
{
    static const float none[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    FFL__TRY(ffl__fire_set_pose(hooks, desc->position, desc->transform ? desc->transform : none, state));
    FFL__TRY(ffl__fire_set_tint(hooks, desc->tint, state));
    FFL__TRY(ffl__intensity_check(hooks, desc->intensity));
    state->sheltered = desc->shape.sheltered;
    if (desc->intensity > 0)
        state->intensity = desc->intensity;
    if (desc->phase || !state->phase)
        state->phase = desc->phase ? desc->phase : ffl_phase_at(state->position);
    return FFL_OK;
}

ffl_result ffl__fire_dress(ffl_world *world, const ffl_fire_desc *desc, ffl__fire_state *state)
{
    const ffl_hooks *hooks = &world->hooks;
    const ffl_shape *shape = &desc->shape;
    ffl__shape_key key;
    FFL__TRY(ffl__shape_key_make(hooks, shape, desc->position, &key));
    FFL__TRY(ffl__pool_find(hooks, &world->materials, desc->material.id, "material", &key.material));
    if (shape->type == FFL_SHAPE_MESH)
        FFL__TRY(ffl__pool_find(hooks, &world->meshes, shape->mesh.id, "mesh", &key.mesh));
    const ffl_cell_rect cell = shape->cell;
    const float corners[4] = {cell.min_u, cell.min_v, cell.max_u, cell.max_v};
    state->frame = -1;
    if (shape->type == FFL_SHAPE_SPRITE && !ffl__all_within(corners, 4, FFL_MAX_SIZE))
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "the sprite's cell has a number that is not finite");
    if (shape->type == FFL_SHAPE_SPRITE && !ffl__all_within(corners, 4, 0))
        FFL__TRY(ffl__frame_of_cell(hooks, ffl__material_at(world, key.material), cell, &state->frame));
    return ffl__model_acquire(world, &key, &state->model);
}

ffl_result ffl_fire_place(ffl_world *world, const ffl_fire_desc *desc, ffl_fire *out)
{
    if (out)
        out->id = 0;
    FFL__REQUIRE(world, desc);
    ffl__fire_state state;
    ffl__fire_blank(&state);
    uint32_t group = 0;
    uint32_t index = 0;
    FFL__TRY(ffl__fire_describe(&world->hooks, desc, &state));
    FFL__TRY(ffl__group_find(world, desc->group, &group));
    FFL__TRY(ffl__fire_dress(world, desc, &state));
    const ffl_result result = ffl__fire_add(world, &state, group, &index);
    if (result != FFL_OK)
        ffl__model_release(world, state.model);
    else if (out)
        out->id = ffl__pool_id(&world->fires, index);
    return result;
}

ffl_result ffl__fire_open(const ffl_world *world, ffl_fire fire, uint32_t *index, ffl__fire_state *state)
{
    FFL__TRY(ffl__pool_find(&world->hooks, &world->fires, fire.id, "fire", index));
    ffl__fire_read(world, *index, state);
    return FFL_OK;
}

ffl_result ffl_fire_update(ffl_world *world, ffl_fire fire, const ffl_fire_desc *desc)
{
    FFL__REQUIRE(world, desc);
    uint32_t index = 0;
    uint32_t group = 0;
    ffl__fire_state state;
    FFL__TRY(ffl__fire_open(world, fire, &index, &state));
    FFL__TRY(ffl__fire_describe(&world->hooks, desc, &state));
    FFL__TRY(ffl__group_find(world, desc->group, &group));
    const uint32_t old_model = state.model;
    if (old_model != FFL__NONE || desc->material.id)
        FFL__TRY(ffl__fire_dress(world, desc, &state));
    const ffl_result result = ffl__fire_write(world, index, &state);
    ffl__model_release(world, result == FFL_OK ? old_model : state.model);
    FFL__TRY(result);
    if (group != FFL__NONE) {
        ffl__group_leave(world, index);
        ffl__group_join(world, group, index);
    }
    ffl__fire_announce(world, index);
    return FFL_OK;
}

ffl_result ffl_fire_move(ffl_world *world, ffl_fire fire, const double position[3], const float *transform)
{
    FFL__REQUIRE(world, position);
    uint32_t index = 0;
    ffl__fire_state state;
    FFL__TRY(ffl__fire_open(world, fire, &index, &state));
    FFL__TRY(ffl__fire_set_pose(&world->hooks, position, transform, &state));
    FFL__TRY(ffl__fire_write(world, index, &state));
    ffl__fire_announce(world, index);
    return FFL_OK;
}

ffl_result ffl_fire_set_intensity(ffl_world *world, ffl_fire fire, float intensity)
{
    FFL__REQUIRE(world, true);
    uint32_t index = 0;
    ffl__fire_state state;
    FFL__TRY(ffl__fire_open(world, fire, &index, &state));
    FFL__TRY(ffl__intensity_check(&world->hooks, intensity));
    state.intensity = intensity;
    return ffl__fire_write(world, index, &state);
}

ffl_result ffl_fire_set_layer(ffl_world *world, ffl_fire fire, uint8_t layer)
{
    FFL__REQUIRE(world, true);
    uint32_t index = 0;
    ffl__fire_state state;
    FFL__TRY(ffl__fire_open(world, fire, &index, &state));
    state.layer = layer;
    return ffl__fire_write(world, index, &state);
}

ffl_result ffl_fire_remove(ffl_world *world, ffl_fire fire)
{
    FFL__REQUIRE(world, true);
    uint32_t index = 0;
    FFL__TRY(ffl__pool_find(&world->hooks, &world->fires, fire.id, "fire", &index));
    ffl__fire_end(world, index);
    return FFL_OK;
}

typedef struct ffl__nearest_fire {
    const ffl_world *world;
    const double *position;
    double distance; /* along the worst axis */
    ffl_fire fire;
} ffl__nearest_fire;

static void ffl__keep_if_nearer(void *user, uint32_t index)
{
    ffl__nearest_fire *nearest = (ffl__nearest_fire *)user;
    double position[3];
    ffl__fire_position(nearest->world, index, position);
    double distance = 0;
    for (int axis = 0; axis < 3; axis++)
        distance = fmax(distance, fabs(position[axis] - nearest->position[axis]));
    if (distance <= nearest->distance) {
        nearest->distance = distance;
        nearest->fire.id = ffl__pool_id(&nearest->world->fires, index);
    }
}

ffl_fire ffl_fire_at(const ffl_world *world, const double position[3])
{
    ffl__nearest_fire nearest = {world, position, 0.5, {0}};
    bool sound = world && position;
    for (int axis = 0; axis < 3; axis++)
        sound = sound && ffl__within(position[axis], FFL_MAX_POSITION);
    if (sound)
        ffl__fires_near(world, position, 0.87f, ffl__keep_if_nearer, &nearest); /* to a node's corner */
    return nearest.fire;
}

/* src/fires/shapes.c */

#include <string.h>

enum {
    FFL__ALL_NEIGHBOURS = 63,
    FFL__PLANT_STYLE = 7,
    FFL__PLANT_SHIFTED = 8,
    FFL__PLANT_LARGER = 16,
    FFL__PLANT_SUNK = 32
};

static void ffl__key_plant(const ffl_shape *shape, const double position[3], ffl__shape_key *key)
{
    key->variant = (uint32_t)shape->paramtype2;
    key->param2 = shape->paramtype2 == FFL_PARAMTYPE2_NONE ? 0 : shape->param2;
    if (shape->paramtype2 == FFL_PARAMTYPE2_MESHOPTIONS &&
        (shape->param2 & (FFL__PLANT_SHIFTED | FFL__PLANT_SUNK)))
        for (int axis = 0; axis < 3; axis++)
            key->block_position[axis] = (uint32_t)ffl__wrap(floor(position[axis] + 0.5), 16);
}

ffl_result ffl__shape_key_make(const ffl_hooks *hooks, const ffl_shape *shape, const double position[3],
                               ffl__shape_key *key)
{
    memset(key, 0, sizeof *key);
    const bool is_sprite = shape->type == FFL_SHAPE_SPRITE;
    const float width = is_sprite ? shape->width : shape->visual_scale;
    const float height = is_sprite ? shape->height : shape->visual_scale;
    const float size[2] = {width, height};
    if (!ffl__all_within(size, 2, FFL_MAX_SIZE) || width < 0 || height < 0)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the shape's %s is %g by %g; it must be 0 to %g",
                         is_sprite ? "size" : "visual_scale", (double)width, (double)height,
                         (double)FFL_MAX_SIZE);
    key->type = (uint32_t)shape->type;
    key->sheltered = shape->sheltered ? 1 : 0;
    key->width = width > 0 ? width : 1;
    key->height = height > 0 ? height : 1;
    switch (shape->type) {
    case FFL_SHAPE_FIRELIKE:
        if (shape->neighbours > FFL__ALL_NEIGHBOURS)
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                             "neighbours has bits that are not FFL_NEIGHBOUR_ values");
        key->variant = shape->neighbours & FFL_NEIGHBOUR_BELOW ? 0 : shape->neighbours;
        return FFL_OK;
    case FFL_SHAPE_PLANTLIKE:
        if ((uint32_t)shape->paramtype2 > FFL_PARAMTYPE2_WALLMOUNTED)
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "%d is not a paramtype2",
                             (int)shape->paramtype2);
        ffl__key_plant(shape, position, key);
        return FFL_OK;
    case FFL_SHAPE_SPRITE:
        if ((uint32_t)shape->sides > FFL_SIDES_BACK)
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "%d is not an ffl_sides", (int)shape->sides);
        key->variant = (uint32_t)shape->sides;
        return FFL_OK;
    case FFL_SHAPE_MESH:
        return FFL_OK;
    }
    return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "%d is not a shape type", (int)shape->type);
}

typedef enum ffl__turn {
    FFL__YAW,
    FFL__TILT,
    FFL__ROLL
} ffl__turn;

/* Yaw turns x towards z, tilt y towards z, and roll x towards y. */
static void ffl__face_turn(ffl__face *face, ffl__turn turn, float degrees)
{
    const float sine = sinf(degrees * FFL__TAU / 360);
    const float cosine = cosf(degrees * FFL__TAU / 360);
    for (int i = 0; i < 4; i++) {
        float *from = turn == FFL__TILT ? &face->corner[i].y : &face->corner[i].x;
        float *towards = turn == FFL__ROLL ? &face->corner[i].y : &face->corner[i].z;
        const float before = *from;
        *from = before * cosine - *towards * sine;
        *towards = before * sine + *towards * cosine;
    }
}

static void ffl__face_shift(ffl__face *face, float x, float y, float z)
{
    for (int i = 0; i < 4; i++)
        face->corner[i] = ffl__add(face->corner[i], ffl__vec(x, y, z));
}

/* Stands on the node's floor, and shows the top `share` of the frame. */
static ffl__face ffl__standing_quad(float size, float share)
{
    const ffl__uv_rect area = {{0, 0}, {1, share}};
    return ffl__rectangle(ffl__vec(-size / 2, size * share - 0.5f, 0), ffl__vec(size, 0, 0),
                          ffl__vec(0, -size * share, 0), area);
}

static ffl__face ffl__fire_quad(float size, float tilt, float outwards, float yaw, float upwards)
{
    ffl__face face = ffl__standing_quad(size, 1);
    ffl__face_turn(&face, FFL__TILT, tilt);
    ffl__face_shift(&face, 0, 0, outwards);
    ffl__face_turn(&face, FFL__YAW, yaw);
    ffl__face_shift(&face, 0, upwards, 0);
    return face;
}

static size_t ffl__firelike_faces(const ffl__shape_key *key, ffl__face *faces)
{
    const bool on_floor = key->variant == 0;
    size_t count = 0;
    for (uint32_t side = 0; side < 4; side++) {
        const float yaw = 90 * (float)side;
        if (on_floor || (key->variant & (uint32_t)FFL_NEIGHBOUR_POSITIVE_Z << side))
            faces[count++] = ffl__fire_quad(key->width, -10, 0.4f, yaw, 0);
        else if (key->variant & FFL_NEIGHBOUR_ABOVE)
            faces[count++] = ffl__fire_quad(key->width, 70, 0.47f, yaw, 0.484f);
    }
    if (on_floor) {
        for (size_t side = 0; side < count; side++)
            faces[side].encloses_others = true;
        faces[count++] = ffl__fire_quad(key->width, 0, 0, 45, 0);
        faces[count++] = ffl__fire_quad(key->width, 0, 0, -45, 0);
    }
    return count;
}

/* The next of Luanti's pseudo-random numbers, as sixteenths. */
static float ffl__luanti_random(uint32_t *state)
{
    *state = *state * 1103515245U + 12345U;
    return (float)((uint32_t)((int32_t)*state / 65536) & 15U) / 16;
}

static void ffl__plant_scatter(const ffl__shape_key *key, uint32_t options, uint32_t quad, ffl__face *face)
{
    const uint32_t x = key->block_position[0];
    const uint32_t y = key->block_position[1];
    const uint32_t z = key->block_position[2];
    if (options & FFL__PLANT_SHIFTED) {
        uint32_t state = x << 8 | z | y << 16;
        const float along_x = 0.29f * ffl__luanti_random(&state) - 0.145f;
        const float along_z = 0.29f * ffl__luanti_random(&state) - 0.145f;
        ffl__face_shift(face, along_x, 0, along_z);
    }
    if (options & FFL__PLANT_SUNK) {
        uint32_t state = quad | x << 16 | z << 8 | y << 24;
        ffl__face_shift(face, 0, -ffl__luanti_random(&state) / 8, 0);
    }
}

static void ffl__plant_mount(uint32_t wall, ffl__face *face)
{
    /* By wallmounted value: +y, -y, +x, -x, +z, -z, then ceiling and floor again. A half turn of tilt
       and then of yaw, as on a ceiling, is a half turn of roll; and the -x wall's roll of -90 and then
       tilt of 180 is that tilt first and a roll of 90. */
    static const float tilts[8] = {0, 0, 0, 180, -90, 90, 0, 0};
    static const float rolls[8] = {180, 0, 90, 90, 90, 90, 180, 0};
    ffl__face_turn(face, FFL__TILT, tilts[wall & 7U]);
    ffl__face_turn(face, FFL__ROLL, rolls[wall & 7U]);
}

/* A leveled plant repeats its frame downwards from the top, a face for each repeat. */
static size_t ffl__leveled_faces(const ffl__shape_key *key, float yaw, ffl__face *faces)
{
    size_t count = 0;
    for (int32_t sixteenths = (int32_t)key->param2; sixteenths > 0; sixteenths -= 16) {
        ffl__face face = ffl__standing_quad(key->width, (float)ffl__min_int(sixteenths, 16) / 16);
        ffl__face_shift(&face, 0, key->width * (float)ffl__max_int(sixteenths - 16, 0) / 16, 0);
        ffl__face_turn(&face, FFL__YAW, yaw);
        faces[count++] = face;
    }
    return count;
}

static size_t ffl__plantlike_faces(const ffl__shape_key *key, ffl__face *faces)
{
    static const uint32_t quad_counts[8] = {2, 2, 3, 4, 4, 0, 0, 0};
    static const float yaws[5][4] = {{46, -44}, {91, 1}, {121, 241, 1}, {1, 91, 181, 271}, {1, 91, 181, 271}};
    if (key->variant == FFL_PARAMTYPE2_LEVELED) {
        const size_t count = ffl__leveled_faces(key, yaws[0][0], faces);
        return count + ffl__leveled_faces(key, yaws[0][1], faces + count);
    }
    const uint32_t options = key->variant == FFL_PARAMTYPE2_MESHOPTIONS ? key->param2 : 0;
    const uint32_t style = options & FFL__PLANT_STYLE;
    const float turned = key->variant == FFL_PARAMTYPE2_DEGROTATE ? 1.5f * (float)(key->param2 % 240) : 0;
    for (uint32_t quad = 0; quad < quad_counts[style]; quad++) {
        ffl__face face = ffl__standing_quad(key->width * (options & FFL__PLANT_LARGER ? 1.41421f : 1), 1);
        if (style == 3)
            ffl__face_shift(&face, 0, 0, 0.25f);
        if (style == 4)
            face.corner[0].z = face.corner[1].z = -0.5f;
        ffl__face_turn(&face, FFL__YAW, yaws[style][quad] + turned);
        ffl__plant_scatter(key, options, quad, &face);
        if (key->variant == FFL_PARAMTYPE2_WALLMOUNTED)
            ffl__plant_mount(key->param2, &face);
        faces[quad] = face;
    }
    return quad_counts[style];
}

/* Each side is its own face, mirrored, so that the art reads the same way round from both. */
static size_t ffl__sprite_faces(const ffl__shape_key *key, ffl__face *faces)
{
    const ffl__uv_rect whole_frame = {{0, 0}, {1, 1}};
    size_t count = 0;
    for (uint32_t side = FFL_SIDES_FRONT; side <= FFL_SIDES_BACK; side++) {
        if (key->variant != FFL_SIDES_BOTH && key->variant != side)
            continue;
        const float facing = side == FFL_SIDES_FRONT ? 1.0f : -1.0f;
        faces[count] =
            ffl__rectangle(ffl__vec(facing * key->width / 2, key->height / 2, 0),
                           ffl__vec(-facing * key->width, 0, 0), ffl__vec(0, -key->height, 0), whole_frame);
        faces[count++].front = ffl__vec(0, 0, facing);
    }
    return count;
}

size_t ffl__shape_faces(const ffl__shape_key *key, ffl__face faces[FFL__MAX_SHAPE_FACES])
{
    if (key->type == FFL_SHAPE_FIRELIKE)
        return ffl__firelike_faces(key, faces);
    return key->type == FFL_SHAPE_PLANTLIKE ? ffl__plantlike_faces(key, faces)
                                            : ffl__sprite_faces(key, faces);
}

/* src/fires/shimmer_quad.c */

#define FFL__SHIMMER_PEAK_BEND 0.012f       /* share of the screen's height */
#define FFL__SHIMMER_FROM_HEIGHT 0.3f       /* share of the flame's height */
#define FFL__SHIMMER_FULL_BEND_WITHIN 0.75f /* nodes; the bend falls with distance beyond it */

static bool ffl__shimmer_on_screen(const ffl__camera *camera, const ffl__shimmer_quad *quad,
                                   ffl__screen_box *screen)
{
    for (int plane = 0; plane < 5; plane++) {
        const ffl__vec3 normal = camera->plane_normal[plane];
        if (ffl__dot(normal, quad->centre) + fabsf(ffl__dot(normal, quad->right)) +
                fabsf(ffl__dot(normal, quad->up)) + camera->plane_offset[plane] <
            0)
            return false;
    }
    for (int corner = 0; corner < 4; corner++) {
        const ffl__vec3 offset = ffl__add(ffl__scale(quad->right, corner & 1 ? 1.0f : -1.0f),
                                          ffl__scale(quad->up, corner & 2 ? 1.0f : -1.0f));
        const ffl__vec3 clip = ffl__camera_project(camera, ffl__add(quad->centre, offset));
        const bool behind_eye = clip.z < 1e-4f; /* then the quad may reach any edge */
        for (int axis = 0; axis < 2; axis++) {
            const float at = behind_eye ? 0 : ffl__clamp((axis ? clip.y : clip.x) / clip.z, -1, 1);
            screen->low[axis] = ffl__min(screen->low[axis], behind_eye ? -1 : at);
            screen->high[axis] = ffl__max(screen->high[axis], behind_eye ? 1 : at);
        }
    }
    return true;
}

bool ffl__shimmer_quad_make(const ffl__camera *camera, ffl__bounds flame, uint32_t phase, float range,
                            ffl__shimmer_quad *quad, ffl__screen_box *screen)
{
    /* From part of the way up: a flame's foot is too dense to see any bending through. */
    const float skipped = FFL__SHIMMER_FROM_HEIGHT * 2 * flame.half_size.y;
    const float air_half_height = flame.half_size.y + (FFL__SHIMMER_RISE - skipped) / 2;
    quad->centre = ffl__add(flame.centre, ffl__vec(0, (FFL__SHIMMER_RISE + skipped) / 2, 0));
    quad->distance = ffl__length(flame.centre);
    const float to_quad = ffl__length(quad->centre);
    if (quad->distance >= range || to_quad < 1e-3f)
        return false;

    const ffl__vec3 ahead = ffl__scale(quad->centre, 1 / to_quad);
    const float level = sqrtf(ahead.x * ahead.x + ahead.z * ahead.z); /* 0 from straight above */
    const ffl__vec3 right =
        level > 1e-4f ? ffl__vec(ahead.z / level, 0, -ahead.x / level) : ffl__vec(1, 0, 0);
    const float flame_radius = ffl__max(flame.half_size.x, flame.half_size.z);
    const float radius = flame_radius + 0.1f;
    /* The outline of an upright ellipsoid, so that it also shows from overhead. */
    const float half_height = hypotf(air_half_height * level, radius * ahead.y);
    quad->right = ffl__scale(right, radius);
    quad->up = ffl__scale(ffl__cross(ahead, right), half_height);

    const float by_size =
        ffl__min(sqrtf(2.5f * ffl__max(flame_radius, flame.half_size.y)), 1); /* a candle bends less air */
    const float by_distance =
        FFL__SHIMMER_FULL_BEND_WITHIN / ffl__max(quad->distance, FFL__SHIMMER_FULL_BEND_WITHIN);
    quad->bend = FFL__SHIMMER_PEAK_BEND * by_size * by_distance *
                 (1 - ffl__smoothstep(range / 2, range, quad->distance));
    quad->phase = (float)(ffl__phase_bits(phase) & 1023U) / 1024;
    return ffl__shimmer_on_screen(camera, quad, screen);
}

/* src/fires/triangles.c */

#include <string.h>

#define FFL__UV_SLACK 0.002f /* modellers' UVs miss a frame's edge or corner by less */

/* A triangle gains at most one corner from each of a frame's four edges. */
typedef struct ffl__polygon {
    ffl_vertex corner[8];
    int count;
} ffl__polygon;

static ffl__polygon ffl__mesh_triangle(const ffl_mesh_desc *mesh, int32_t triangle)
{
    ffl__polygon polygon;
    memset(&polygon, 0, sizeof polygon);
    polygon.count = 3;
    for (int32_t i = 0; i < 3; i++)
        polygon.corner[i] =
            mesh->vertices[mesh->indices ? (int32_t)mesh->indices[3 * triangle + i] : 3 * triangle + i];
    return polygon;
}

static ffl__face ffl__triangle_face(const ffl__polygon *polygon, int second_corner, bool one_sided)
{
    const int corners[4] = {0, second_corner, second_corner + 1, second_corner + 1};
    ffl__face face;
    memset(&face, 0, sizeof face);
    for (int i = 0; i < 4; i++) {
        face.corner[i] = ffl__vec_from(polygon->corner[corners[i]].position);
        for (int axis = 0; axis < 2; axis++)
            face.uv[i][axis] = polygon->corner[corners[i]].uv[axis];
    }
    if (one_sided)
        face.front =
            ffl__cross(ffl__sub(face.corner[1], face.corner[0]), ffl__sub(face.corner[2], face.corner[0]));
    return face;
}

/* Keeps the part where direction * (uv[axis] - edge) is not negative. */
static ffl__polygon ffl__polygon_cut(const ffl__polygon *polygon, int axis, float edge, float direction)
{
    ffl__polygon kept;
    memset(&kept, 0, sizeof kept);
    for (int i = 0; i < polygon->count && kept.count < 7; i++) {
        const ffl_vertex from = polygon->corner[i];
        const ffl_vertex to = polygon->corner[(i + 1) % polygon->count];
        const float from_inside = direction * (from.uv[axis] - edge);
        const float to_inside = direction * (to.uv[axis] - edge);
        if (from_inside >= 0)
            kept.corner[kept.count++] = from;
        if (from_inside * to_inside < 0) {
            const float share = from_inside / (from_inside - to_inside);
            ffl_vertex *crossing = &kept.corner[kept.count++];
            for (int part = 0; part < 3; part++)
                crossing->position[part] = ffl__mix(from.position[part], to.position[part], share);
            for (int part = 0; part < 2; part++)
                crossing->uv[part] = ffl__mix(from.uv[part], to.uv[part], share);
        }
    }
    return kept;
}

/* The repeats of the frame that an area touches. */
static ffl_rect ffl__repeats_of(ffl__uv_rect area)
{
    ffl_rect repeats = {(int32_t)floorf(area.low[0] + FFL__UV_SLACK),
                        (int32_t)floorf(area.low[1] + FFL__UV_SLACK), 0, 0};
    repeats.width = ffl__max_int((int32_t)ceilf(area.high[0] - FFL__UV_SLACK) - repeats.x, 1);
    repeats.height = ffl__max_int((int32_t)ceilf(area.high[1] - FFL__UV_SLACK) - repeats.y, 1);
    return repeats;
}

static ffl_result ffl__faces_add(const ffl_hooks *hooks, ffl__face face, int32_t repeat_u, int32_t repeat_v,
                                 ffl__array *faces)
{
    for (int i = 0; i < 4; i++) {
        face.uv[i][0] = ffl__clamp(face.uv[i][0] - (float)repeat_u, 0, 1);
        face.uv[i][1] = ffl__clamp(face.uv[i][1] - (float)repeat_v, 0, 1);
    }
    FFL__TRY(ffl__array_reserve(hooks, faces, faces->count + 1, sizeof face));
    ((ffl__face *)faces->items)[faces->count++] = face;
    return FFL_OK;
}

static ffl_result ffl__faces_add_triangle(const ffl_hooks *hooks, const ffl__polygon *triangle,
                                          bool one_sided, ffl__array *faces)
{
    const ffl__face whole = ffl__triangle_face(triangle, 1, one_sided);
    const ffl_rect repeats = ffl__repeats_of(ffl__face_area(&whole));
    if (faces->count + (size_t)repeats.width * (size_t)repeats.height > FFL_MAX_MESH_TRIANGLES)
        return FFL__FAIL(hooks, FFL_ERROR_LIMIT,
                         "cut where its UVs repeat the frame, the mesh has over %d triangles",
                         FFL_MAX_MESH_TRIANGLES);
    for (int32_t i = 0; i < repeats.width * repeats.height; i++) {
        const int32_t repeat[2] = {repeats.x + i % repeats.width, repeats.y + i / repeats.width};
        ffl__polygon part = *triangle;
        for (int axis = 0; axis < 2; axis++) {
            if ((axis ? repeats.height : repeats.width) > 1) {
                part = ffl__polygon_cut(&part, axis, (float)repeat[axis], 1);
                part = ffl__polygon_cut(&part, axis, (float)repeat[axis] + 1, -1);
            }
        }
        for (int corner = 1; corner + 1 < part.count; corner++)
            FFL__TRY(ffl__faces_add(hooks, ffl__triangle_face(&part, corner, one_sided), repeat[0], repeat[1],
                                    faces));
    }
    return FFL_OK;
}

/* Which corner of the area a UV is at, in a rectangle's order, or -1. */
static int ffl__corner_of_area(const float uv[2], ffl__uv_rect area)
{
    int corner = 0;
    for (int axis = 0; axis < 2; axis++) {
        if (fabsf(uv[axis] - area.high[axis]) < FFL__UV_SLACK)
            corner |= 1 << axis;
        else if (fabsf(uv[axis] - area.low[axis]) >= FFL__UV_SLACK)
            return -1;
    }
    return corner;
}

/* Sorts a triangle's corners by the area's. Returns the one it lacks, or -1 if it is not half the area. */
static int ffl__half_of_area(const ffl__face *triangle, ffl__uv_rect area, ffl__vec3 corners[4])
{
    int taken = 0;
    int lacking = 0 + 1 + 2 + 3;
    for (int i = 0; i < 3; i++) {
        const int corner = ffl__corner_of_area(triangle->uv[i], area);
        if (corner < 0 || (taken >> corner & 1))
            return -1;
        taken |= 1 << corner;
        lacking -= corner;
        corners[corner] = triangle->corner[i];
    }
    /* Completes the parallelogram. Opposite corners' indices differ in both bits. */
    corners[lacking] = ffl__sub(ffl__add(corners[lacking ^ 1], corners[lacking ^ 2]), corners[lacking ^ 3]);
    return lacking;
}

static bool ffl__join_triangles(const ffl__face *first, const ffl__face *second, ffl__face *rectangle)
{
    const ffl__uv_rect area = ffl__face_area(first);
    const ffl_rect repeats = ffl__repeats_of(area);
    ffl__vec3 corners[4];
    ffl__vec3 second_corners[4];
    const int lacking = ffl__half_of_area(first, area, corners);
    if (lacking < 0 || ffl__half_of_area(second, area, second_corners) != (lacking ^ 3) ||
        repeats.width * repeats.height > 1 || ffl__dot(first->front, second->front) < 0)
        return false;
    const float slack = 0.01f * ffl__length(ffl__sub(corners[3], corners[0]));
    for (int i = 0; i < 4; i++)
        if (ffl__length(ffl__sub(corners[i], second_corners[i])) > slack)
            return false;
    *rectangle =
        ffl__rectangle(corners[0], ffl__sub(corners[1], corners[0]), ffl__sub(corners[2], corners[0]), area);
    rectangle->front = first->front;
    return true;
}

static bool ffl__rectangle_at(const ffl_mesh_desc *mesh, int32_t triangle, ffl__face *rectangle)
{
    ffl__face halves[2];
    for (int32_t i = 0; i < 2; i++) {
        const ffl__polygon polygon = ffl__mesh_triangle(mesh, triangle + i);
        halves[i] = ffl__triangle_face(&polygon, 1, mesh->one_sided);
    }
    return ffl__join_triangles(&halves[0], &halves[1], rectangle);
}

ffl_result ffl__triangles_to_faces(const ffl_hooks *hooks, const ffl_mesh_desc *mesh, ffl__array *faces)
{
    const int32_t count = (mesh->indices ? mesh->index_count : mesh->vertex_count) / 3;
    for (int32_t i = 0; i < count; i++) {
        ffl__face rectangle;
        if (i + 1 < count && ffl__rectangle_at(mesh, i, &rectangle)) {
            const ffl_rect repeat = ffl__repeats_of(ffl__face_area(&rectangle));
            FFL__TRY(ffl__faces_add(hooks, rectangle, repeat.x, repeat.y, faces));
            i++;
        } else {
            const ffl__polygon triangle = ffl__mesh_triangle(mesh, i);
            FFL__TRY(ffl__faces_add_triangle(hooks, &triangle, mesh->one_sided, faces));
        }
    }
    return FFL_OK;
}

/* src/fires/world.c */

ffl_result ffl_world_create(const ffl_world_desc *desc, ffl_world **out)
{
    const ffl_hooks *given = desc ? &desc->hooks : NULL;
    if (!out)
        return FFL__FAIL(given, FFL_ERROR_INVALID_ARGUMENT, "ffl_world_create: out is NULL");
    *out = NULL;
    ffl_hooks hooks;
    FFL__TRY(ffl__hooks_adopt(given, &hooks));
    ffl_world *world = (ffl_world *)ffl__allocate(&hooks, 1, sizeof *world);
    if (!world)
        return FFL_ERROR_OUT_OF_MEMORY;
    world->hooks = hooks;
    ffl__pool_init(&world->materials, sizeof(ffl__material));
    ffl__pool_init(&world->meshes, sizeof(ffl__mesh));
    ffl__pool_init(&world->models, sizeof(ffl__model));
    ffl__pool_init(&world->groups, sizeof(ffl__group));
    ffl__pool_init(&world->fires, sizeof(ffl__fire));
    ffl__pool_init(&world->extras, sizeof(ffl__fire_extra));
    ffl__pool_init(&world->bricks, sizeof(ffl__brick));
    ffl__pool_init(&world->regions, sizeof(ffl__brick));
    for (int i = 0; i < FFL__MODEL_BUCKETS; i++)
        world->model_buckets[i] = FFL__NONE;
    *out = world;
    return FFL_OK;
}

void ffl_world_destroy(ffl_world *world)
{
    if (!world)
        return;
    const ffl_hooks hooks = world->hooks;
    for (int module = FFL__MODULE_COUNT - 1; module >= 0; module--)
        if (world->modules[module].destroy)
            world->modules[module].destroy(world, world->modules[module].state);
    /* Free slots are zeroed, so they need no test. */
    for (uint32_t i = 0; i < ffl__pool_end(&world->materials); i++)
        ffl__material_release(&hooks, ffl__material_at(world, i));
    for (uint32_t i = 0; i < ffl__pool_end(&world->meshes); i++)
        ffl__release(&hooks, ffl__mesh_at(world, i)->faces.items);
    for (uint32_t i = 0; i < ffl__pool_end(&world->models); i++)
        ffl__release(&hooks, ffl__model_at(world, i)->cards);
    const ffl__pool *pools[8] = {&world->materials, &world->meshes, &world->models, &world->groups,
                                 &world->fires,     &world->extras, &world->bricks, &world->regions};
    for (int i = 0; i < 8; i++)
        ffl__release(&hooks, pools[i]->slots.items);
    ffl__release(&hooks, world->brick_places.entries);
    ffl__release(&hooks, world->region_places.entries);
    ffl__release(&hooks, world->chunk_groups.entries);
    ffl__release(&hooks, world);
}

/* src/lights/lamp.h */

/* A box of nodes in a binary tree over space, which is halved along y, z and x in turn. */
typedef struct ffl__region {
    uint32_t node[3]; /* any that is inside, counted from far below the world's edge */
    int32_t halvings; /* down to one node */
} ffl__region;

#define FFL__REGION_ZERO 0x40000000 /* the world's node 0 */

/* The steady light of one fire or of several: a candidate for a real light. */
typedef struct ffl__lamp {
    double position[3];
    float lumens; /* 0 = dark */
    float color[3];
    float radius, range;
    float spread_squared; /* of its fires about the position, weighted by their lumens */
    float flicker_share;  /* of the leading fire's flicker that shows in the sum */
    int32_t fire_count;
    uint64_t leader; /* the id of its brightest fire */
    ffl__region region;
} ffl__lamp;

/* The low bits of a coordinate that vary within a region. */
static inline int ffl__region_bits(int32_t halvings, int axis)
{
    return (halvings + (axis == 0 ? 2 : axis == 2 ? 1 : 0)) / 3;
}

static inline bool ffl__region_holds(const ffl__region *outer, const ffl__region *inner)
{
    bool holds = outer->halvings >= inner->halvings;
    for (int axis = 0; holds && axis < 3; axis++)
        holds =
            (uint64_t)(outer->node[axis] ^ inner->node[axis]) >> ffl__region_bits(outer->halvings, axis) == 0;
    return holds;
}

/* A fire is known by its handle, and merged fires by their region. */
static inline bool ffl__same_lamp(const ffl__lamp *a, const ffl__lamp *b)
{
    if (a->fire_count == 1 || b->fire_count == 1)
        return a->fire_count == b->fire_count && a->leader == b->leader;
    return a->region.halvings == b->region.halvings && ffl__region_holds(&a->region, &b->region);
}

/* Whether the first is merged fires, and the second some of them. */
static inline bool ffl__lamp_holds(const ffl__lamp *outer, const ffl__lamp *inner)
{
    return outer->fire_count > 1 && ffl__region_holds(&outer->region, &inner->region) &&
           !ffl__same_lamp(outer, inner);
}

static inline float ffl__squared_distance(const double a[3], const double b[3])
{
    const ffl__vec3 step = ffl__vec((float)(a[0] - b[0]), (float)(a[1] - b[1]), (float)(a[2] - b[2]));
    return ffl__dot(step, step);
}

/* One lamp for all of these, which must be at least one and none of them dark. */
FFL__PRIVATE ffl__lamp ffl__lamps_merged(const ffl__lamp *const *lamps, size_t count);

/* src/lights/glow.h */

/* The flicker's three waves at one time, in each band of a flame's height, before a fire's own phase. */
typedef struct ffl__glow_clock {
    double time;
    float sines[3][FFL__POWER_BANDS], cosines[3][FFL__POWER_BANDS];
} ffl__glow_clock;

/* How a fire's light differs from its steady lamp at one time. */
typedef struct ffl__glow {
    float gain;     /* 1 on average */
    ffl__vec3 lean; /* nodes */
} ffl__glow;

/* It depends on nothing but the fire and its art, so it can be kept until one of them changes. */
FFL__PRIVATE ffl__lamp ffl__fire_lamp(const ffl_world *world, uint32_t fire);
FFL__PRIVATE ffl__glow_clock ffl__glow_clock_at(double time);
FFL__PRIVATE ffl__glow ffl__fire_glow(const ffl_world *world, uint32_t fire, const ffl__glow_clock *clock);

/* src/living/record.h */

#define FFL__LONG_AGO 1e6f /* seconds; any change is over by then */

/* A fire's last changes. Its strength and its bed's heat follow from these and the clock. */
typedef struct ffl__history {
    double kindled_at, snuffed_at;
    float strength_then, heat_then; /* at the later of the two */
    bool burning;
} ffl__history;

/* Only a fire with a nature, or one that is not burning steadily, has a record. */
typedef struct ffl__record {
    ffl__slot slot;
    uint32_t fire;
    uint32_t place_in_changing; /* or FFL__NONE */
    ffl_nature nature;
    ffl__history history;
    double last_position[2]; /* x and z at the last advance */
    float slow_velocity[2];  /* its own over the last second or two, which the older smoke remembers */
    float host_tint[3];      /* kept while the nature's colour stands in for it */
    bool has_nature;
    bool owns_flame; /* made with no material, unlike another module's fire with no cards */
    bool reported_burning;
} ffl__record;

typedef struct ffl__living {
    ffl__pool records;
    ffl__array changing; /* of uint32_t records, with room for them all */
    ffl__array events;   /* of ffl_fire_event */
    double clock;        /* seconds that have passed; it never steps back */
    double time;         /* the host's, at the last advance */
    bool clock_runs;
    ffl_wind wind;
    float eased_wind[2], slow_wind[2]; /* the mean, as flames and as old smoke feel it */
} ffl__living;

/* NULL until the module's first use. */
static inline ffl__living *ffl__living_of(const ffl_world *world)
{
    return (ffl__living *)world->modules[FFL__MODULE_LIVING].state;
}
static inline ffl__record *ffl__record_at(const ffl_world *world, uint32_t index)
{
    return (ffl__record *)ffl__pool_at(&ffl__living_of(world)->records, index);
}
/* NULL for a plain fire. */
static inline ffl__record *ffl__record_of(const ffl_world *world, const ffl__fire_state *state)
{
    const uint32_t index = state->attachments[FFL__MODULE_LIVING];
    return index == FFL__NONE ? NULL : ffl__record_at(world, index);
}

FFL__PRIVATE ffl_result ffl__living_start(ffl_world *world);

/* A copy of the fire's record, or the one that a plain fire would have. */
FFL__PRIVATE ffl__record ffl__record_read(const ffl_world *world, const ffl__fire_state *state);
/* Gives the fire a changed copy, and brings its state into line. Changes nothing if it fails, and cannot
   fail for a fire that has a record. */
FFL__PRIVATE ffl_result ffl__record_write(ffl_world *world, uint32_t fire, const ffl__record *record,
                                          ffl__fire_state *state);
/* Places a new fire with this state and record. Reads the material, shape and group of `desc`. */
FFL__PRIVATE ffl_result ffl__record_place(ffl_world *world, const ffl_fire_desc *desc, ffl__record *record,
                                          ffl__fire_state *state, ffl_fire *out);
/* Takes a record off the list of those that are changing, and drops it if its fire is plain again. */
FFL__PRIVATE void ffl__record_settle(ffl_world *world, uint32_t index);

/* src/living/life.h */

/* As it has been since long ago. */
FFL__PRIVATE ffl__history ffl__history_steady(bool burning);
/* Seconds since it was last kindled or snuffed, up to FFL__LONG_AGO. */
FFL__PRIVATE float ffl__history_age(const ffl__history *history, double clock);
FFL__PRIVATE float ffl__history_strength(const ffl__history *history, double clock);

static inline float ffl__seconds_since(double then, double clock)
{
    return (float)(clock - then < (double)FFL__LONG_AGO ? clock - then : (double)FFL__LONG_AGO);
}

/* How any fire lives at the world's present time, whether or not it has a record. */
typedef struct ffl__life {
    const ffl__record *record; /* NULL for a plain fire */
    ffl_kind kind;
    ffl_traits traits; /* at the transform's scale, and at full strength */
    ffl__vec3 foot;    /* from its position */
    float radius;      /* of the flame, in nodes */
    bool procedural;
    bool burning;
    float lit_for, out_for; /* seconds since it was last kindled, and last snuffed */
    float bed_heat;
} ffl__life;

FFL__PRIVATE ffl__life ffl__life_of(const ffl_world *world, const ffl__fire_state *state);
/* The unit vector from its foot to its tip. */
FFL__PRIVATE ffl__vec3 ffl__life_axis(const ffl_world *world, const ffl__fire_state *state,
                                      const ffl__life *life);
/* What a procedural flame's light is multiplied by, with a mean of 1. Other flames flicker by themselves. */
FFL__PRIVATE float ffl__life_puff(const ffl_world *world, const ffl__fire_state *state, const ffl__life *life,
                                  double time);

/* src/living/light.h */

/* What a fire's nature says of its light. Zero leaves a value to be measured from the flame. */
typedef struct ffl__living_light {
    bool off;
    float lumens, reach, color[3]; /* means, before the fire's tint, intensity and strength */
    float puff;                    /* the drawn flame's brightness at this time; its mean is 1 */
} ffl__living_light;

FFL__PRIVATE ffl__living_light ffl__living_light_of(const ffl_world *world, uint32_t fire, double time);

/* src/lights/glow.c */

/* Painted flames are far dimmer than real ones, and small ones most of all. With the square root of what
   it draws, a voxel candle, torch and fire come out near the kinds of those names. */
#define FFL__LUMENS_OF_A_SQUARE_NODE 250.0f
#define FFL__RANGE_IN_REACHES 6.0f      /* a fire puts 1 lux at its reach, and so 0.03 at its range */
#define FFL__FLICKER_IN_LUMINANCE 1.15f /* the drawn flame whitens on a crest */
#define FFL__DARK_LUMENS 1e-4f

/* Of the flame itself: the mean over a frame counts the empty part round it too. */
static float ffl__art_brightness(const ffl_world *world, const ffl__fire_state *state)
{
    const ffl__model *model = ffl__model_at(world, state->model);
    float shown = 0;
    for (uint32_t i = 0; i < model->card_count && i < FFL__MAX_SHAPE_FACES; i++) {
        const ffl__uv_rect *art = &model->cards[i].visible;
        shown = ffl__max(shown, (art->high[0] - art->low[0]) * (art->high[1] - art->low[1]));
    }
    const float power = ffl__strongest_channel(ffl__fire_material(world, state)->sheet.mean_power.rgb);
    return shown > 0 ? ffl__min(power / shown, 2) : 0;
}

/* Unless it is given, between the hues of the core and the tip. Returns how much the tint dims or brightens
 * it. */
static float ffl__flame_color(const ffl__fire_state *state, const float given[3], float color[3])
{
    float own[3];
    for (int channel = 0; channel < 3; channel++)
        own[channel] =
            ffl__mix(state->core[channel] / ffl__max(ffl__strongest_channel(state->core), 1e-6f),
                     state->tip[channel] / ffl__max(ffl__strongest_channel(state->tip), 1e-6f), 0.6f);
    if (ffl__strongest_channel(given) > 0)
        memcpy(own, given, sizeof own);
    const float own_peak = ffl__strongest_channel(own);
    for (int channel = 0; channel < 3; channel++)
        color[channel] = ffl__max(state->tint[channel], 0) *
                         (state->recoloured || own_peak <= 0 ? 1 : own[channel] / own_peak);
    const float peak = ffl__strongest_channel(color);
    for (int channel = 0; channel < 3; channel++)
        color[channel] = peak > 0 ? color[channel] / peak : 1;
    return peak;
}

ffl__lamp ffl__fire_lamp(const ffl_world *world, uint32_t fire)
{
    ffl__fire_state state;
    ffl__fire_read(world, fire, &state);
    const ffl__bounds flame = ffl__fire_flame_from(&state, state.position);
    const float width = 2 * ffl__max(flame.half_size.x, flame.half_size.z);
    const float height = 2 * flame.half_size.y;
    ffl__lamp lamp;
    memset(&lamp, 0, sizeof lamp);
    /* A flame that lies flat shows its top. */
    const float area = width * ffl__max(height, 2 * ffl__min(flame.half_size.x, flame.half_size.z));
    const float brightness = state.model == FFL__NONE ? 1 : ffl__art_brightness(world, &state);
    const ffl__living_light given = ffl__living_light_of(world, fire, 0);
    const float full_lumens =
        given.lumens > 0 ? given.lumens : FFL__LUMENS_OF_A_SQUARE_NODE * sqrtf(area * brightness);
    const float tinted = ffl__flame_color(&state, given.color, lamp.color);
    lamp.lumens = given.off ? 0 : full_lumens * tinted * state.intensity * state.strength;
    lamp.lumens = lamp.lumens > FFL__DARK_LUMENS ? lamp.lumens : 0;
    lamp.radius = ffl__max(0.25f * (width + height), 0.01f);
    const float reach = given.reach > 0 ? given.reach : sqrtf(full_lumens * tinted / (2 * FFL__TAU));
    lamp.range = lamp.radius + FFL__RANGE_IN_REACHES * reach;
    lamp.flicker_share = 1;
    lamp.fire_count = 1;
    lamp.leader = ffl__pool_id(&world->fires, fire);
    const float middle[3] = {
        flame.centre.x, flame.centre.y - flame.half_size.y * (1 - ffl__fire_size(&state)), flame.centre.z};
    for (int axis = 0; axis < 3; axis++) {
        lamp.position[axis] = state.position[axis] + (double)middle[axis];
        lamp.region.node[axis] = (uint32_t)(int64_t)floor(state.position[axis] + 0.5) + FFL__REGION_ZERO;
    }
    return lamp;
}

/* Less of a flame's foot is seen: it stands in its fuel, and there its cards hide each other most. */
static float ffl__band_exposure(int band)
{
    return ffl__min(((float)band + 0.5f) / FFL__POWER_BANDS + 0.5f, 1);
}

ffl__glow_clock ffl__glow_clock_at(double time)
{
    const ffl__waves waves = ffl__waves_at(time);
    ffl__glow_clock clock;
    clock.time = time;
    for (int wave = 0; wave < 3; wave++) {
        for (int band = 0; band < FFL__POWER_BANDS; band++) {
            const float height = ((float)band + 0.5f) / FFL__POWER_BANDS;
            const float size =
                waves.amplitude[wave] * ffl__band_exposure(band) * ffl__mix(FFL__FLICKER_AT_FOOT, 1, height);
            const float angle = FFL__TAU * (waves.cycle[wave] - waves.cycles_per_flame[wave] * height);
            clock.sines[wave][band] = size * sinf(angle);
            clock.cosines[wave][band] = size * cosf(angle);
        }
    }
    return clock;
}

/* The frame's light, with each band of it flickering as ffl_flicker does at that height. */
static float ffl__art_gain(const ffl__material *material, const ffl__fire_state *state,
                           const ffl__glow_clock *clock)
{
    const ffl_layout *layout = &material->info.layout;
    const int32_t frame =
        state->frame < 0 ? ffl_layout_frame_at(layout, clock->time) : state->frame % layout->frame_count;
    const ffl__power *power = &material->sheet.powers[frame];
    const uint32_t bits = ffl__phase_bits(state->phase);
    float flicker = 0;
    for (int wave = 0; wave < 3; wave++) {
        float sine = 0;
        float cosine = 0;
        for (int band = 0; band < FFL__POWER_BANDS; band++) {
            sine += power->bands[band] * clock->sines[wave][band];
            cosine += power->bands[band] * clock->cosines[wave][band];
        }
        const float offset = FFL__TAU * (float)(bits >> (10 * wave) & 1023U) / 1024;
        flicker += sine * cosf(offset) + cosine * sinf(offset);
    }
    float now = FFL__FLICKER_IN_LUMINANCE * flicker;
    float mean = 0;
    for (int band = 0; band < FFL__POWER_BANDS; band++) {
        now += ffl__band_exposure(band) * power->bands[band];
        for (int32_t i = 0; i < layout->frame_count; i++)
            mean +=
                ffl__band_exposure(band) * material->sheet.powers[i].bands[band] / (float)layout->frame_count;
    }
    return mean > 0 ? now / mean : 1;
}

/* The flame turns about its foot, and takes its middle along. */
static ffl__vec3 ffl__lean_of_middle(const ffl_world *world, const ffl__fire_state *state)
{
    if (world->wind[0] == state->velocity[0] && world->wind[1] == state->velocity[1])
        return ffl__vec(0, 0, 0);
    const ffl__life life = ffl__life_of(world, state);
    const float half_height =
        ffl__fire_flame_from(state, state->position).half_size.y * ffl__fire_size(state);
    return ffl__scale(ffl__sub(ffl__life_axis(world, state, &life), ffl__vec(0, 1, 0)), half_height);
}

ffl__glow ffl__fire_glow(const ffl_world *world, uint32_t fire, const ffl__glow_clock *clock)
{
    ffl__fire_state state;
    ffl__fire_read(world, fire, &state);
    const ffl__material *material = ffl__fire_material(world, &state);
    const ffl__glow glow = {material ? ffl__mix(1, ffl__art_gain(material, &state, clock), 1 - world->calm)
                                     : ffl__living_light_of(world, fire, clock->time).puff,
                            ffl__lean_of_middle(world, &state)};
    return glow;
}

ffl_result ffl_fire_get_light(const ffl_world *world, ffl_fire fire, double time, ffl_fire_light *out)
{
    FFL__REQUIRE(world, out);
    uint32_t index = 0;
    FFL__TRY(ffl__pool_find(&world->hooks, &world->fires, fire.id, "fire", &index));
    if (!ffl__within(time, DBL_MAX))
        return FFL__FAIL(&world->hooks, FFL_ERROR_INVALID_ARGUMENT, "the time is not finite");
    const ffl__glow_clock clock = ffl__glow_clock_at(time);
    const ffl__lamp lamp = ffl__fire_lamp(world, index);
    const ffl__glow glow = ffl__fire_glow(world, index, &clock);
    const ffl_fire_light light = {{lamp.position[0] + (double)glow.lean.x,
                                   lamp.position[1] + (double)glow.lean.y,
                                   lamp.position[2] + (double)glow.lean.z},
                                  {lamp.color[0], lamp.color[1], lamp.color[2]},
                                  lamp.lumens * glow.gain,
                                  lamp.lumens,
                                  lamp.radius,
                                  lamp.range};
    *out = light;
    return FFL_OK;
}

ffl_result ffl_world_set_calm(ffl_world *world, float calm)
{
    FFL__REQUIRE(world, world);
    if (!ffl__all_within(&calm, 1, 1) || calm < 0)
        return FFL__FAIL(&world->hooks, FFL_ERROR_INVALID_ARGUMENT, "calm is %g; it runs from 0 to 1",
                         (double)calm);
    world->calm = calm;
    return FFL_OK;
}

/* src/lights/lamp.c */

/* Over the root mean square spread. Wide enough that lights side by side give an even glow. */
#define FFL__MERGED_RADIUS 1.1f
/* Independent flickers cancel, but a blaze that holds quite still looks dead. */
#define FFL__LEAST_FLICKER_SHARE 0.3f

static int32_t ffl__halvings_to_span(const uint32_t differing[3], int32_t at_least)
{
    int32_t halvings = at_least;
    for (int axis = 0; axis < 3; axis++)
        while ((uint64_t)differing[axis] >> ffl__region_bits(halvings, axis) != 0)
            halvings++;
    return halvings;
}

ffl__lamp ffl__lamps_merged(const ffl__lamp *const *lamps, size_t count)
{
    const ffl__lamp *first = lamps[0];
    if (count == 1)
        return *first;
    const ffl__lamp *brightest = first;
    ffl__lamp sum = *first;
    uint32_t differing[3] = {0, 0, 0};
    double offset[3] = {0, 0, 0}; /* from the first, so that far positions keep their precision */
    double color[3] = {0, 0, 0};
    double lumens = 0;
    double spread = 0;
    double source_size = 0;
    sum.fire_count = 0;
    for (size_t i = 0; i < count; i++) {
        const ffl__lamp *lamp = lamps[i];
        const double weight = (double)lamp->lumens;
        for (int axis = 0; axis < 3; axis++) {
            const double step = lamp->position[axis] - first->position[axis];
            offset[axis] += weight * step;
            spread += weight * step * step;
            color[axis] += weight * (double)lamp->color[axis];
            differing[axis] |= lamp->region.node[axis] ^ first->region.node[axis];
        }
        const float widening = FFL__MERGED_RADIUS * FFL__MERGED_RADIUS * lamp->spread_squared;
        lumens += weight;
        spread += weight * (double)lamp->spread_squared;
        source_size += weight * (double)ffl__max(lamp->radius * lamp->radius - widening, 0);
        sum.range = ffl__max(sum.range, lamp->range);
        sum.fire_count += lamp->fire_count;
        sum.region.halvings = ffl__max_int(sum.region.halvings, lamp->region.halvings);
        if (lamp->lumens > brightest->lumens ||
            (lamp->lumens == brightest->lumens && lamp->leader < brightest->leader))
            brightest = lamp;
    }
    spread /= lumens;
    for (int axis = 0; axis < 3; axis++) {
        offset[axis] /= lumens;
        spread -= offset[axis] * offset[axis];
        sum.position[axis] += offset[axis];
        sum.color[axis] = (float)(color[axis] / lumens);
    }
    sum.lumens = (float)lumens;
    sum.spread_squared = ffl__max((float)spread, 0);
    sum.radius =
        sqrtf((float)(source_size / lumens) + FFL__MERGED_RADIUS * FFL__MERGED_RADIUS * sum.spread_squared);
    sum.flicker_share = ffl__max(1 / sqrtf((float)sum.fire_count), FFL__LEAST_FLICKER_SHARE);
    sum.leader = brightest->leader;
    sum.region.halvings = ffl__halvings_to_span(differing, sum.region.halvings);
    return sum;
}

/* src/lights/slots.h */

/* A real light. */
typedef struct ffl__light_slot {
    ffl__lamp lamp;     /* as last seen */
    float fade, shadow; /* 0 to 1, before easing */
    float score;        /* for the viewer that it suits best; 0 = out of reach or gone */
    int32_t shadow_map;
    bool held, wanted, casts;
} ffl__light_slot;

typedef struct ffl__light_slots {
    ffl__light_slot items[FFL_MAX_LIGHTS];
    int32_t count;
} ffl__light_slots;

/* The lamps that should have a light or a shadow, best first. */
typedef struct ffl__choice {
    const ffl__lamp *lamps[FFL_MAX_LIGHTS];
    int32_t count;
} ffl__choice;

/* -1 if it has none. */
static inline int32_t ffl__slot_of(const ffl__light_slots *slots, const ffl__lamp *lamp)
{
    for (int32_t i = 0; i < slots->count; i++)
        if (ffl__same_lamp(&slots->items[i].lamp, lamp))
            return i;
    return -1;
}

/* `step` is the share of a fade that has passed. Frees the lights and shadow maps that have faded out. */
FFL__PRIVATE void ffl__slots_fade(ffl__light_slots *slots, float step);
/* Starts as many of the hand-offs towards `choice` as there is room for; with `snap`, makes them all. */
FFL__PRIVATE void ffl__slots_hand_off(ffl__light_slots *slots, const ffl__choice *choice,
                                      const ffl_light_pool_desc *desc, float step, bool snap);
/* Likewise for shadows. `choice` is among the lamps that hold a light. */
FFL__PRIVATE void ffl__slots_shade(ffl__light_slots *slots, const ffl__choice *choice, int32_t maps,
                                   bool snap);

/* src/lights/ranking.h */

typedef struct ffl__contender {
    const ffl__lamp *lamp;
    float score;
} ffl__contender;

/* Each viewer's best lamps, kept as they are offered. The order of the offers changes nothing. */
typedef struct ffl__ranking {
    const ffl_light_pool_desc *desc;
    const ffl__light_slots *slots;
    double viewers[FFL_MAX_VIEWERS][3];
    int32_t viewer_count;
    int32_t places;
    float advantage;  /* the hysteresis, as a factor on a score */
    bool for_shadows; /* the advantage goes to those that cast one, not to all that hold a light */
    ffl__contender best[FFL_MAX_VIEWERS][FFL_MAX_LIGHTS];
    int32_t counts[FFL_MAX_VIEWERS];
} ffl__ranking;

/* Greater is better, and above 0. */
static inline float ffl__score(const ffl__ranking *ranking, float lumens, float radius,
                               float squared_distance)
{
    if (ranking->desc->rank == FFL_RANK_DISTANCE)
        return 1 / (squared_distance + 1e-6f);
    return lumens / (squared_distance + radius * radius + 1e-6f);
}

/* Whether a lamp with this score, even with the advantage, is too poor for a viewer's list. */
static inline bool ffl__outranked(const ffl__ranking *ranking, int32_t viewer, float score)
{
    return ranking->counts[viewer] == ranking->places &&
           score * ranking->advantage < ranking->best[viewer][ranking->places - 1].score;
}

/* With at least one place. Keeps the viewers. */
FFL__PRIVATE void ffl__ranking_start(ffl__ranking *ranking, int32_t places, bool for_shadows);
/* To each viewer that has it in reach. The lamp must stay where it is until the choice has been used. */
FFL__PRIVATE void ffl__ranking_offer(ffl__ranking *ranking, const ffl__lamp *lamp);
/* For the viewer that it suits best; 0 if it is dark or in nobody's reach. */
FFL__PRIVATE float ffl__best_score(const ffl__ranking *ranking, const ffl__lamp *lamp);
FFL__PRIVATE void ffl__ranking_choose(const ffl__ranking *ranking, ffl__choice *out);

/* src/lights/survey.h */

/* The lamps of one of the world's bricks, kept until it changes. */
typedef struct ffl__lit_brick {
    uint64_t revision, material_revision;
    uint64_t visit;   /* the last survey that found it */
    ffl__array lamps; /* of ffl__lamp; none is dark */
    float most_lumens;
    float extent; /* from the merged position to the farthest lamp */
    ffl__lamp merged;
} ffl__lit_brick;

typedef struct ffl__survey {
    const ffl_world *world;
    ffl__array bricks;  /* of ffl__lit_brick, by the world's index */
    ffl__array found;   /* of pointers to those that are near a viewer and hold a lamp */
    ffl__array scratch; /* of pointers to lamps */
    uint64_t visits;
    ffl_result result;
} ffl__survey;

/* Fills `found`. */
FFL__PRIVATE ffl_result ffl__survey_run(ffl__survey *survey, const ffl__ranking *ranking);
/* Offers each fire that could rank. Returns how many are in reach. */
FFL__PRIVATE int32_t ffl__survey_offer(const ffl__survey *survey, ffl__ranking *ranking);
FFL__PRIVATE void ffl__survey_release(ffl__survey *survey);

static inline const ffl__lit_brick *ffl__survey_found(const ffl__survey *survey, size_t index)
{
    return ((const ffl__lit_brick *const *)survey->found.items)[index];
}

static inline const ffl__lamp *ffl__brick_lamp(const ffl__lit_brick *brick, size_t index)
{
    return (const ffl__lamp *)brick->lamps.items + index;
}

/* src/lights/merging.h */

typedef struct ffl__merger {
    ffl__array members; /* of pointers to the lamps of bricks and of fires; each cluster is a run of them */
    ffl__array clusters;
} ffl__merger;

/* Divides the surveyed fires into clusters: as few as keeps each one close, and then more until they match
   the pool's size. Offers each, and counts their fires. */
FFL__PRIVATE ffl_result ffl__merger_offer(ffl__merger *merger, const ffl__survey *survey,
                                          ffl__ranking *ranking, int32_t *in_reach);

/* src/lights/light_pool.c */

struct ffl_light_pool {
    const ffl_world *world;
    ffl_light_pool_desc desc; /* with the defaults filled in */
    bool running;             /* false until an update has snapped to these settings */
    double time;
    ffl__survey survey;
    ffl__merger merger;
    ffl__ranking ranking;
    ffl__light_slots slots;
    ffl_light lights[FFL_MAX_LIGHTS];
};

static ffl_result ffl__pool_settings(const ffl_hooks *hooks, const ffl_light_pool_desc *given,
                                     ffl_light_pool_desc *out)
{
    memset(out, 0, sizeof *out);
    if (given)
        memcpy(out, given, sizeof *out);
    const float numbers[4] = {out->reach, out->hysteresis, out->fade_seconds, out->merge_distance};
    static const char *const names[4] = {"reach", "hysteresis", "fade_seconds", "merge_distance"};
    for (int i = 0; i < 4; i++)
        if (!ffl__all_within(&numbers[i], 1, 1e6f) || numbers[i] < 0)
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                             "a light pool's %s is %g; it runs from 0 to 1e6", names[i], (double)numbers[i]);
    out->size = out->size ? out->size : 16;
    out->reserve = out->reserve ? out->reserve : 2;
    out->reach = out->reach > 0 ? out->reach : 64;
    out->hysteresis = out->hysteresis > 0 ? out->hysteresis : 1.15f;
    out->fade_seconds = out->fade_seconds > 0 ? ffl__max(out->fade_seconds, 1e-6f) : 0.35f;
    if (out->hysteresis < 1)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "a light pool's hysteresis is %g; 1 is none",
                         (double)out->hysteresis);
    if (out->size < 0 || out->reserve < 0 || out->shadows < 0 || out->shadows > out->size)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "a light pool cannot have size %d, reserve %d and %d shadows", (int)out->size,
                         (int)out->reserve, (int)out->shadows);
    if (out->size > FFL_MAX_LIGHTS - out->reserve)
        return FFL__FAIL(hooks, FFL_ERROR_LIMIT, "a light pool's size and reserve are over %d together",
                         FFL_MAX_LIGHTS);
    uint32_t rank = 0; /* C++ may assume that an enum holds one of its values */
    memcpy(&rank, &out->rank, sizeof out->rank < sizeof rank ? sizeof out->rank : sizeof rank);
    if (rank > FFL_RANK_DISTANCE)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "%u is not an ffl_rank", (unsigned)rank);
    return FFL_OK;
}

ffl_result ffl_light_pool_create(ffl_world *world, const ffl_light_pool_desc *desc, ffl_light_pool **out)
{
    if (out)
        *out = NULL;
    FFL__REQUIRE(world, out);
    ffl_light_pool_desc settings;
    FFL__TRY(ffl__pool_settings(&world->hooks, desc, &settings));
    ffl_light_pool *pool = (ffl_light_pool *)ffl__allocate(&world->hooks, 1, sizeof *pool);
    if (!pool)
        return FFL_ERROR_OUT_OF_MEMORY;
    pool->world = pool->survey.world = world;
    pool->desc = settings;
    pool->ranking.desc = &pool->desc;
    pool->ranking.slots = &pool->slots;
    *out = pool;
    return FFL_OK;
}

void ffl_light_pool_destroy(ffl_light_pool *pool)
{
    if (!pool)
        return;
    const ffl_hooks *hooks = &pool->world->hooks;
    ffl__survey_release(&pool->survey);
    ffl__release(hooks, pool->merger.members.items);
    ffl__release(hooks, pool->merger.clusters.items);
    ffl__release(hooks, pool);
}

ffl_result ffl_light_pool_configure(ffl_light_pool *pool, const ffl_light_pool_desc *desc)
{
    const ffl_world *world = pool ? pool->world : NULL;
    FFL__REQUIRE(world, pool);
    ffl_light_pool_desc settings;
    FFL__TRY(ffl__pool_settings(&world->hooks, desc, &settings));
    /* A host may pass its settings every frame. */
    const ffl_light_pool_desc *old = &pool->desc;
    if (settings.size != old->size || settings.reserve != old->reserve || settings.shadows != old->shadows ||
        settings.rank != old->rank || settings.reach != old->reach ||
        settings.merge_distance != old->merge_distance)
        pool->running = false;
    pool->desc = settings;
    return FFL_OK;
}

static ffl_result ffl__take_viewers(ffl_light_pool *pool, const ffl_light_frame *frame)
{
    const ffl_hooks *hooks = &pool->world->hooks;
    if (frame->viewer_count > FFL_MAX_VIEWERS)
        return FFL__FAIL(hooks, FFL_ERROR_LIMIT, "%d viewers are more than %d", (int)frame->viewer_count,
                         FFL_MAX_VIEWERS);
    if (frame->viewer_count < 0 || (frame->viewer_count > 0 && !frame->viewers))
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "viewer_count is %d, and `viewers` does not hold that many",
                         (int)frame->viewer_count);
    const double *viewers = frame->viewer_count > 0 ? frame->viewers : frame->origin;
    const int32_t count = ffl__max_int(frame->viewer_count, 1);
    for (int32_t i = 0; i < 3 * count; i++)
        if (!ffl__within(viewers[i], 2 * FFL_MAX_POSITION) ||
            !ffl__within(frame->origin[i % 3], 2 * FFL_MAX_POSITION))
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                             "a viewer or the origin is not finite, or is far outside the world");
    if (!ffl__within(frame->time, DBL_MAX / 4))
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the time is not finite");
    memcpy(pool->ranking.viewers, viewers, (size_t)count * sizeof pool->ranking.viewers[0]);
    pool->ranking.viewer_count = count;
    return FFL_OK;
}

/* FFL__NONE once it has been removed. */
static uint32_t ffl__leader_of(const ffl_world *world, const ffl__lamp *lamp)
{
    const uint32_t index = (uint32_t)lamp->leader;
    return ffl__pool_id(&world->fires, index) == lamp->leader ? index : FFL__NONE;
}

/* A light that is about to go still follows its fire. One whose fire is gone fades as it last was. */
static void ffl__refresh_unchosen(ffl_light_pool *pool, const ffl__choice *choice)
{
    for (int32_t i = 0; i < pool->slots.count; i++) {
        ffl__light_slot *slot = &pool->slots.items[i];
        bool chosen = false;
        for (int32_t k = 0; !chosen && k < choice->count; k++)
            chosen = ffl__same_lamp(choice->lamps[k], &slot->lamp);
        if (chosen)
            continue;
        const uint32_t fire = ffl__leader_of(pool->world, &slot->lamp);
        if (fire != FFL__NONE && slot->lamp.fire_count == 1)
            slot->lamp = ffl__fire_lamp(pool->world, fire);
        slot->held = slot->held && slot->lamp.lumens > 0;
        slot->score = fire == FFL__NONE ? 0 : ffl__best_score(&pool->ranking, &slot->lamp);
    }
}

/* Merged fires are too wide a source for a shadow map. */
static void ffl__choose_shadows(ffl_light_pool *pool, bool snap)
{
    ffl__choice choice;
    choice.count = 0;
    if (pool->desc.shadows > 0) {
        ffl__ranking_start(&pool->ranking, pool->desc.shadows, true);
        for (int32_t i = 0; i < pool->slots.count; i++)
            if (pool->slots.items[i].held && pool->slots.items[i].lamp.fire_count == 1)
                ffl__ranking_offer(&pool->ranking, &pool->slots.items[i].lamp);
        ffl__ranking_choose(&pool->ranking, &choice);
    }
    ffl__slots_shade(&pool->slots, &choice, pool->desc.shadows, snap);
}

static ffl_light ffl__light_of(const ffl_world *world, const ffl__light_slot *slot,
                               const ffl_light_frame *frame, const ffl__glow_clock *clock)
{
    const ffl__lamp *lamp = &slot->lamp;
    const uint32_t fire = ffl__leader_of(world, lamp);
    ffl__glow glow = {1, {0, 0, 0}};
    if (fire != FFL__NONE)
        glow = ffl__fire_glow(world, fire, clock);
    const float lean[3] = {glow.lean.x, glow.lean.y, glow.lean.z};
    ffl_light light;
    memset(&light, 0, sizeof light);
    light.fade = ffl__smoothstep(0, 1, slot->fade);
    const float candela = light.fade * lamp->lumens / (2 * FFL__TAU) *
                          ffl__mix(1, glow.gain, frame->steady ? 0 : lamp->flicker_share);
    for (int axis = 0; axis < 3; axis++) {
        light.position[axis] = (float)(lamp->position[axis] - frame->origin[axis]) + lean[axis];
        light.color[axis] = lamp->color[axis] * candela;
    }
    light.range = lamp->range;
    light.radius = lamp->radius;
    light.shadow = ffl__smoothstep(0, 1, slot->shadow);
    light.shadow_map = slot->shadow_map;
    light.leaving = !slot->held;
    light.fire.id = lamp->fire_count == 1 ? lamp->leader : 0;
    light.fire_count = lamp->fire_count;
    return light;
}

/* A clock that steps back has either wrapped, as Luanti's does, or been wound back a little. */
static float ffl__fade_step(const ffl_light_pool *pool, double time)
{
    const double passed = time - pool->time;
    const double seconds = passed >= 0 ? passed : fabs(remainder(passed, FFL__CLOCK_PERIOD));
    return (float)(fmin(seconds, (double)pool->desc.fade_seconds) / (double)pool->desc.fade_seconds);
}

ffl_result ffl_light_pool_update(ffl_light_pool *pool, const ffl_light_frame *frame, ffl_lights *out)
{
    const ffl_world *world = pool ? pool->world : NULL;
    FFL__REQUIRE(world, pool && frame && out);
    FFL__TRY(ffl__take_viewers(pool, frame));
    FFL__TRY(ffl__survey_run(&pool->survey, &pool->ranking));
    ffl__ranking_start(&pool->ranking, pool->desc.size, false);
    int32_t unlit = 0;
    if (pool->desc.merge_distance > 0)
        FFL__TRY(ffl__merger_offer(&pool->merger, &pool->survey, &pool->ranking, &unlit));
    else
        unlit = ffl__survey_offer(&pool->survey, &pool->ranking);
    ffl__choice choice;
    ffl__ranking_choose(&pool->ranking, &choice);

    const bool snap = frame->snap || !pool->running;
    const float step = ffl__fade_step(pool, frame->time);
    pool->running = true;
    pool->time = frame->time;
    ffl__refresh_unchosen(pool, &choice);
    ffl__slots_fade(&pool->slots, step);
    ffl__slots_hand_off(&pool->slots, &choice, &pool->desc, step, snap);
    ffl__choose_shadows(pool, snap);

    const ffl__glow_clock clock = ffl__glow_clock_at(frame->time);
    for (int32_t i = 0; i < pool->slots.count; i++) {
        const ffl__light_slot *slot = &pool->slots.items[i];
        pool->lights[i] = ffl__light_of(world, slot, frame, &clock);
        unlit -= slot->held ? slot->lamp.fire_count : 0;
    }
    out->items = pool->lights;
    out->count = pool->slots.count;
    out->starved = ffl__max_int(unlit, 0);
    return FFL_OK;
}

/* src/lights/merging.c */

typedef struct ffl__cluster {
    ffl__lamp lamp;
    size_t first, count; /* of the members */
    float urgency;       /* of dividing it; 0 = it cannot be */
} ffl__cluster;

typedef struct ffl__merge_job {
    const ffl_hooks *hooks;
    ffl__merger *merger;
    const ffl__ranking *ranking;
} ffl__merge_job;

static const ffl__lamp **ffl__members_from(const ffl__merger *merger, size_t first)
{
    return (const ffl__lamp **)merger->members.items + first;
}

static ffl__cluster *ffl__cluster_at(const ffl__merger *merger, size_t index)
{
    return (ffl__cluster *)merger->clusters.items + index;
}

/* The last division gets the advantage, or a viewer on the edge would see it come and go. */
static float ffl__division_advantage(const ffl__ranking *ranking, const ffl__lamp *lamp)
{
    for (int32_t i = 0; i < ranking->slots->count; i++)
        if (ranking->slots->items[i].held && ffl__lamp_holds(lamp, &ranking->slots->items[i].lamp))
            return ranking->desc->hysteresis;
    return 1;
}

/* FLT_MAX if its fires are too far apart to share a light. */
static float ffl__urgency(const ffl__ranking *ranking, const ffl__lamp *lamp)
{
    if (lamp->region.halvings == 0)
        return 0;
    /* As if they stood evenly on a square. */
    const float spacing = sqrtf(6 * lamp->spread_squared / (float)lamp->fire_count);
    const float advantage =
        spacing > ranking->desc->merge_distance ? 1 : ffl__division_advantage(ranking, lamp);
    if (spacing * advantage > ranking->desc->merge_distance)
        return FLT_MAX;
    float nearest = FLT_MAX;
    for (int32_t viewer = 0; viewer < ranking->viewer_count; viewer++)
        nearest = ffl__min(nearest, ffl__squared_distance(lamp->position, ranking->viewers[viewer]));
    /* The light that it delivers, times how far from its fires that light stands. */
    return advantage * lamp->radius * lamp->lumens / (nearest + 4 * lamp->radius * lamp->radius);
}

static ffl__cluster ffl__cluster_of(const ffl__merge_job *job, size_t first, size_t count)
{
    ffl__cluster cluster = {ffl__lamps_merged(ffl__members_from(job->merger, first), count), first, count, 0};
    cluster.urgency = ffl__urgency(job->ranking, &cluster.lamp);
    return cluster;
}

/* A cluster of one brick takes that brick's fires as its members. */
static ffl_result ffl__cluster_open(const ffl__merge_job *job, ffl__cluster *cluster)
{
    ffl__array *members = &job->merger->members;
    const char *merged = (const char *)*ffl__members_from(job->merger, cluster->first);
    const ffl__lit_brick *brick =
        (const ffl__lit_brick *)(const void *)(merged - offsetof(ffl__lit_brick, merged));
    FFL__TRY(
        ffl__array_reserve(job->hooks, members, members->count + brick->lamps.count, sizeof(ffl__lamp *)));
    cluster->first = members->count;
    cluster->count = brick->lamps.count;
    for (size_t i = 0; i < brick->lamps.count; i++)
        *ffl__members_from(job->merger, members->count++) = ffl__brick_lamp(brick, i);
    return FFL_OK;
}

/* Its region is the least that holds it, so neither half is empty. */
static ffl_result ffl__cluster_divide(const ffl__merge_job *job, size_t index)
{
    static const int axes[3] = {1, 0, 2};
    ffl__cluster whole = *ffl__cluster_at(job->merger, index);
    if (whole.count == 1)
        FFL__TRY(ffl__cluster_open(job, &whole));
    const int axis = axes[whole.lamp.region.halvings % 3];
    const int bit = ffl__region_bits(whole.lamp.region.halvings, axis) - 1;
    const ffl__lamp **members = ffl__members_from(job->merger, whole.first);
    size_t low = 0;
    for (size_t i = 0; i < whole.count; i++) {
        const ffl__lamp *member = members[i];
        if (member->region.node[axis] >> bit & 1U)
            continue;
        members[i] = members[low];
        members[low++] = member;
    }
    const ffl__cluster high = ffl__cluster_of(job, whole.first + low, whole.count - low);
    *ffl__cluster_at(job->merger, index) = ffl__cluster_of(job, whole.first, low);
    return ffl__array_push(job->hooks, &job->merger->clusters, &high, sizeof high);
}

static ffl_result ffl__merger_start(const ffl__merge_job *job, const ffl__survey *survey)
{
    ffl__merger *merger = job->merger;
    const float reach = job->ranking->desc->reach;
    merger->members.count = merger->clusters.count = 0;
    FFL__TRY(ffl__array_reserve(job->hooks, &merger->members, survey->found.count, sizeof(ffl__lamp *)));
    for (size_t i = 0; i < survey->found.count; i++) {
        const ffl__lamp *lamp = &ffl__survey_found(survey, i)->merged;
        bool in_reach = false;
        for (int32_t viewer = 0; viewer < job->ranking->viewer_count; viewer++)
            in_reach |= ffl__squared_distance(lamp->position, job->ranking->viewers[viewer]) <= reach * reach;
        if (in_reach)
            *ffl__members_from(merger, merger->members.count++) = lamp;
    }
    if (merger->members.count == 0)
        return FFL_OK;
    const ffl__cluster all = ffl__cluster_of(job, 0, merger->members.count);
    return ffl__array_push(job->hooks, &merger->clusters, &all, sizeof all);
}

ffl_result ffl__merger_offer(ffl__merger *merger, const ffl__survey *survey, ffl__ranking *ranking,
                             int32_t *in_reach)
{
    const ffl__merge_job job = {&survey->world->hooks, merger, ranking};
    FFL__TRY(ffl__merger_start(&job, survey));
    for (size_t i = 0; i < merger->clusters.count; i++)
        while (ffl__cluster_at(merger, i)->urgency == FLT_MAX)
            FFL__TRY(ffl__cluster_divide(&job, i));
    while (merger->clusters.count > 0 && merger->clusters.count < (size_t)ranking->desc->size) {
        size_t most = 0;
        for (size_t i = 1; i < merger->clusters.count; i++)
            most = ffl__cluster_at(merger, i)->urgency > ffl__cluster_at(merger, most)->urgency ? i : most;
        if (ffl__cluster_at(merger, most)->urgency <= 0)
            break;
        FFL__TRY(ffl__cluster_divide(&job, most));
    }
    *in_reach = 0;
    for (size_t i = 0; i < merger->clusters.count; i++) {
        ffl__lamp *lamp = &ffl__cluster_at(merger, i)->lamp;
        if (lamp->fire_count > 1)
            lamp->range += 3 * lamp->radius;
        *in_reach += lamp->fire_count;
        ffl__ranking_offer(ranking, lamp);
    }
    return FFL_OK;
}

/* src/lights/ranking.c */

void ffl__ranking_start(ffl__ranking *ranking, int32_t places, bool for_shadows)
{
    const float hysteresis = ranking->desc->hysteresis;
    ranking->places = places;
    ranking->for_shadows = for_shadows;
    ranking->advantage = ranking->desc->rank == FFL_RANK_DISTANCE ? hysteresis * hysteresis : hysteresis;
    for (int32_t viewer = 0; viewer < ranking->viewer_count; viewer++)
        ranking->counts[viewer] = 0;
}

static float ffl__score_for(const ffl__ranking *ranking, int32_t viewer, const ffl__lamp *lamp)
{
    const float squared = ffl__squared_distance(lamp->position, ranking->viewers[viewer]);
    const float reach = ranking->desc->reach;
    /* Merged fires are each in some viewer's reach, though their middle may not be. */
    if (squared > reach * reach && lamp->fire_count == 1)
        return 0;
    return lamp->lumens > 0 ? ffl__score(ranking, lamp->lumens, lamp->radius, squared) : 0;
}

float ffl__best_score(const ffl__ranking *ranking, const ffl__lamp *lamp)
{
    float best = 0;
    for (int32_t viewer = 0; viewer < ranking->viewer_count; viewer++)
        best = ffl__max(best, ffl__score_for(ranking, viewer, lamp));
    return best;
}

static bool ffl__ranks_above(ffl__contender a, ffl__contender b)
{
    return a.score > b.score || (a.score == b.score && a.lamp->leader < b.lamp->leader);
}

void ffl__ranking_offer(ffl__ranking *ranking, const ffl__lamp *lamp)
{
    for (int32_t viewer = 0; viewer < ranking->viewer_count; viewer++) {
        ffl__contender entry = {lamp, ffl__score_for(ranking, viewer, lamp)};
        if (entry.score <= 0 || ffl__outranked(ranking, viewer, entry.score))
            continue;
        const int32_t index = ffl__slot_of(ranking->slots, lamp);
        if (index >= 0 &&
            (ranking->for_shadows ? ranking->slots->items[index].casts : ranking->slots->items[index].held))
            entry.score *= ranking->advantage;
        ffl__contender *best = ranking->best[viewer];
        int32_t place = ranking->counts[viewer];
        ranking->counts[viewer] += place < ranking->places;
        for (; place > 0 && ffl__ranks_above(entry, best[place - 1]); place--)
            if (place < ranking->places)
                best[place] = best[place - 1];
        if (place < ranking->places)
            best[place] = entry;
    }
}

/* Every viewer's first, then every viewer's second, and so on: what one has no use for goes to the rest. */
void ffl__ranking_choose(const ffl__ranking *ranking, ffl__choice *out)
{
    out->count = 0;
    for (int32_t place = 0; place < ranking->places; place++) {
        for (int32_t viewer = 0; viewer < ranking->viewer_count && out->count < ranking->places; viewer++) {
            if (place >= ranking->counts[viewer])
                continue;
            const ffl__lamp *lamp = ranking->best[viewer][place].lamp;
            bool chosen = false;
            for (int32_t i = 0; i < out->count; i++)
                chosen = chosen || out->lamps[i] == lamp;
            if (!chosen)
                out->lamps[out->count++] = lamp;
        }
    }
}

/* src/lights/slots.c */

#include <string.h>

void ffl__slots_fade(ffl__light_slots *slots, float step)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < slots->count; i++) {
        ffl__light_slot *slot = &slots->items[i];
        slot->fade = ffl__clamp(slot->fade + (slot->held ? step : -step), 0, 1);
        slot->shadow = ffl__clamp(slot->shadow + (slot->casts ? step : -step), 0, 1);
        if (!slot->casts && slot->shadow <= 0)
            slot->shadow_map = -1;
        if (slot->held || (slot->fade > 0 && slot->lamp.lumens > 0))
            slots->items[kept++] = *slot;
    }
    slots->count = kept;
}

/* Fires join and leave merged ones whole, so their light eases to each new sum. */
static void ffl__slot_follow(ffl__light_slot *slot, const ffl__lamp *lamp, float share)
{
    const ffl__lamp before = slot->lamp;
    slot->lamp = *lamp;
    if (lamp->fire_count == 1)
        return;
    for (int axis = 0; axis < 3; axis++) {
        slot->lamp.position[axis] += (before.position[axis] - lamp->position[axis]) * (double)(1 - share);
        slot->lamp.color[axis] = ffl__mix(lamp->color[axis], before.color[axis], 1 - share);
    }
    slot->lamp.lumens = ffl__mix(lamp->lumens, before.lumens, 1 - share);
    slot->lamp.radius = ffl__mix(lamp->radius, before.radius, 1 - share);
}

static void ffl__slot_take(ffl__light_slots *slots, const ffl__lamp *lamp)
{
    ffl__light_slot *slot = &slots->items[slots->count++];
    memset(slot, 0, sizeof *slot);
    slot->lamp = *lamp;
    slot->shadow_map = -1;
    slot->held = slot->wanted = true;
}

static bool ffl__is_outgoing(const ffl__light_slot *slot)
{
    return slot->held && !slot->wanted;
}

/* A fade is never turned back: only whole fades, in pairs, add up to a steady light. */
static bool ffl__is_settled(const ffl__light_slot *slot)
{
    return slot->held && slot->fade >= 1;
}

static bool ffl__overlaps_any(const ffl__lamp *lamp, const ffl__choice *newcomers)
{
    for (int32_t i = 0; i < newcomers->count; i++)
        if (ffl__lamp_holds(lamp, newcomers->lamps[i]) || ffl__lamp_holds(newcomers->lamps[i], lamp))
            return true;
    return false;
}

/* The worst light that is to go and that no newcomer shares fires with, or NULL. */
static ffl__light_slot *ffl__worst_outgoing(ffl__light_slots *slots, const ffl__choice *newcomers)
{
    ffl__light_slot *worst = NULL;
    for (int32_t i = 0; i < slots->count; i++) {
        ffl__light_slot *slot = &slots->items[i];
        if (ffl__is_outgoing(slot) && ffl__is_settled(slot) && (!worst || slot->score < worst->score) &&
            !ffl__overlaps_any(&slot->lamp, newcomers))
            worst = slot;
    }
    return worst;
}

static bool ffl__is_part(const ffl__lamp *lamp, const ffl__lamp *whole)
{
    return ffl__same_lamp(whole, lamp) || ffl__lamp_holds(whole, lamp);
}

/* Lights that stand for the same fires change over together, so that no fire counts twice or not at all:
   all the newcomers in `whole` start, and all the outgoing lights in it leave. False if that must wait. */
static bool ffl__change_over(ffl__light_slots *slots, ffl__choice *newcomers, const ffl__lamp *whole,
                             const ffl_light_pool_desc *desc)
{
    int32_t held = 0;
    int32_t used = slots->count;
    for (int32_t i = 0; i < slots->count; i++) {
        const ffl__light_slot *slot = &slots->items[i];
        const bool involved = ffl__is_part(&slot->lamp, whole);
        if (involved && !ffl__is_settled(slot))
            return false;
        held += slot->held && (slot->wanted || !involved);
    }
    for (int32_t i = 0; i < newcomers->count; i++) {
        const bool starts = ffl__is_part(newcomers->lamps[i], whole);
        held += starts;
        used += starts;
    }

    ffl__light_slot *displaced = held == desc->size + 1 ? ffl__worst_outgoing(slots, newcomers) : NULL;
    if (used > desc->size + desc->reserve || held - (displaced != NULL) > desc->size)
        return false;
    if (displaced)
        displaced->held = false;
    for (int32_t i = 0; i < slots->count; i++)
        if (ffl__is_outgoing(&slots->items[i]) && ffl__is_part(&slots->items[i].lamp, whole))
            slots->items[i].held = false;
    int32_t waiting = 0;
    for (int32_t i = 0; i < newcomers->count; i++) {
        if (ffl__is_part(newcomers->lamps[i], whole))
            ffl__slot_take(slots, newcomers->lamps[i]);
        else
            newcomers->lamps[waiting++] = newcomers->lamps[i];
    }
    newcomers->count = waiting;
    return true;
}

static void ffl__admit(ffl__light_slots *slots, ffl__choice *newcomers, const ffl_light_pool_desc *desc)
{
    for (int32_t next = 0; next < newcomers->count;) {
        const ffl__lamp *whole = newcomers->lamps[next];
        for (int32_t i = 0; i < slots->count; i++)
            if (ffl__is_outgoing(&slots->items[i]) && ffl__lamp_holds(&slots->items[i].lamp, whole))
                whole = &slots->items[i].lamp;
        next += !ffl__change_over(slots, newcomers, whole, desc);
    }
    bool any_fading = false;
    for (int32_t i = 0; i < slots->count; i++) {
        ffl__light_slot *slot = &slots->items[i];
        const bool useless = slot->score <= 0 && !ffl__overlaps_any(&slot->lamp, newcomers);
        if (ffl__is_outgoing(slot) && (newcomers->count == 0 || useless))
            slot->held = false;
        any_fading = any_fading || !ffl__is_settled(slot);
    }
    /* A split into many can need more room than one hand-off frees. */
    ffl__light_slot *in_the_way = any_fading ? NULL : ffl__worst_outgoing(slots, newcomers);
    if (in_the_way)
        in_the_way->held = false;
}

void ffl__slots_hand_off(ffl__light_slots *slots, const ffl__choice *choice, const ffl_light_pool_desc *desc,
                         float step, bool snap)
{
    ffl__choice newcomers;
    newcomers.count = 0;
    for (int32_t i = 0; i < slots->count; i++)
        slots->items[i].wanted = false;
    for (int32_t i = 0; i < choice->count; i++) {
        const int32_t index = ffl__slot_of(slots, choice->lamps[i]);
        if (index >= 0) {
            slots->items[index].wanted = true;
            ffl__slot_follow(&slots->items[index], choice->lamps[i], snap ? 1 : 1 - expf(-3 * step));
        }
        if (index < 0 || (!snap && !slots->items[index].held))
            newcomers.lamps[newcomers.count++] = choice->lamps[i];
    }
    if (!snap) {
        ffl__admit(slots, &newcomers, desc);
        return;
    }
    for (int32_t i = 0; i < slots->count; i++)
        slots->items[i].held = slots->items[i].wanted;
    ffl__slots_fade(slots, 1);
    for (int32_t i = 0; i < newcomers.count; i++)
        ffl__slot_take(slots, newcomers.lamps[i]);
    ffl__slots_fade(slots, 1);
}

void ffl__slots_shade(ffl__light_slots *slots, const ffl__choice *choice, int32_t maps, bool snap)
{
    bool map_taken[FFL_MAX_LIGHTS] = {false};
    for (int32_t i = 0; i < slots->count; i++) {
        ffl__light_slot *slot = &slots->items[i];
        slot->casts = false;
        for (int32_t k = 0; k < choice->count; k++)
            slot->casts = slot->casts || choice->lamps[k] == &slot->lamp;
        if (slot->shadow_map >= maps || (snap && !slot->casts)) {
            slot->shadow_map = -1;
            slot->shadow = 0;
        }
        if (slot->shadow_map >= 0)
            map_taken[slot->shadow_map] = true;
    }
    int32_t free_map = 0;
    for (int32_t i = 0; i < slots->count; i++) {
        ffl__light_slot *slot = &slots->items[i];
        while (free_map < maps && map_taken[free_map])
            free_map++;
        if (slot->casts && slot->shadow_map < 0 && free_map < maps)
            slot->shadow_map = free_map++;
        slot->casts = slot->casts && slot->shadow_map >= 0;
        if (snap && slot->casts)
            slot->shadow = 1;
    }
}

/* src/lights/snippet.c */

/* The radius lifts the light off a surface by as much as it softens the falloff. So level ground gets the
   same light in all from one wide source as from the many small ones that it stands for. */
const char *ffl_light_glsl(void)
{
    return "struct ffl_light {\n"
           "    vec3 position; float range;\n"
           "    vec3 color; float radius;\n"
           "    float shadow; int shadow_map; float fade; int leaving;\n"
           "    uvec2 fire; int fire_count; int padding;\n"
           "};\n"
           "vec3 ffl_light_lux(ffl_light light, vec3 position, vec3 normal, float visibility)\n"
           "{\n"
           "    vec3 towards = light.position - position;\n"
           "    float squared = dot(towards, towards);\n"
           "    float outwards = squared / (light.range * light.range);\n"
           "    float window = max(1.0 - outwards * outwards, 0.0);\n"
           "    float nearness = inversesqrt(squared + light.radius * light.radius);\n"
           "    float facing = clamp((dot(normal, towards) + light.radius) * nearness, 0.0, 1.0);\n"
           "    return light.color * (window * window * nearness * nearness * facing *\n"
           "                          mix(1.0, visibility, light.shadow));\n"
           "}\n";
}

/* src/lights/survey.c */

/* Nodes. Bricks file a fire by its position, which its light stands a little away from. */
#define FFL__SURVEY_MARGIN 2.0f

static ffl_result ffl__brick_measure(ffl__survey *survey, const ffl__brick *brick, ffl__lit_brick *lit)
{
    const ffl_world *world = survey->world;
    FFL__TRY(ffl__array_reserve(&world->hooks, &lit->lamps, brick->fire_count, sizeof(ffl__lamp)));
    FFL__TRY(ffl__array_reserve(&world->hooks, &survey->scratch, brick->fire_count, sizeof(ffl__lamp *)));
    ffl__lamp *lamps = (ffl__lamp *)lit->lamps.items;
    const ffl__lamp **pointers = (const ffl__lamp **)survey->scratch.items;
    size_t count = 0;
    for (uint32_t i = brick->first; i != FFL__NONE; i = ffl__fire_at(world, i)->next_in_brick) {
        lamps[count] = ffl__fire_lamp(world, i);
        pointers[count] = &lamps[count];
        count += lamps[count].lumens > 0;
    }
    if (count > 0)
        lit->merged = ffl__lamps_merged(pointers, count);
    float farthest = 0;
    lit->most_lumens = 0;
    for (size_t i = 0; i < count; i++) {
        farthest = ffl__max(farthest, ffl__squared_distance(lamps[i].position, lit->merged.position));
        lit->most_lumens = ffl__max(lit->most_lumens, lamps[i].lumens);
    }
    lit->extent = sqrtf(farthest) + 0.01f; /* so that rounding never prunes a lamp that would rank */
    lit->lamps.count = count;
    lit->revision = brick->revision;
    lit->material_revision = world->material_revision;
    return FFL_OK;
}

static void ffl__survey_visit(void *user, uint32_t index)
{
    ffl__survey *survey = (ffl__survey *)user;
    const ffl__brick *brick = ffl__brick_at(survey->world, index);
    ffl__lit_brick *lit = (ffl__lit_brick *)survey->bricks.items + index;
    if (lit->visit == survey->visits || survey->result != FFL_OK)
        return;
    lit->visit = survey->visits;
    if (lit->revision != brick->revision || lit->material_revision != survey->world->material_revision)
        survey->result = ffl__brick_measure(survey, brick, lit);
    if (lit->lamps.count > 0)
        ((const ffl__lit_brick **)survey->found.items)[survey->found.count++] = lit;
}

ffl_result ffl__survey_run(ffl__survey *survey, const ffl__ranking *ranking)
{
    const ffl_world *world = survey->world;
    const size_t count = ffl__pool_end(&world->bricks);
    FFL__TRY(ffl__array_reserve(&world->hooks, &survey->found, count, sizeof(ffl__lit_brick *)));
    FFL__TRY(ffl__array_reserve(&world->hooks, &survey->bricks, count, sizeof(ffl__lit_brick)));
    for (; survey->bricks.count < count; survey->bricks.count++)
        memset((ffl__lit_brick *)survey->bricks.items + survey->bricks.count, 0, sizeof(ffl__lit_brick));
    survey->visits++;
    survey->found.count = 0;
    survey->result = FFL_OK;
    for (int32_t viewer = 0; viewer < ranking->viewer_count; viewer++)
        ffl__bricks_near(world, ranking->viewers[viewer], ranking->desc->reach + FFL__SURVEY_MARGIN,
                         ffl__survey_visit, survey);
    return survey->result;
}

static int32_t ffl__count_in_reach(const ffl__lit_brick *brick, const ffl__ranking *ranking)
{
    const float reach = ranking->desc->reach;
    int32_t count = 0;
    for (size_t i = 0; i < brick->lamps.count; i++) {
        bool in_reach = false;
        for (int32_t viewer = 0; viewer < ranking->viewer_count; viewer++)
            in_reach |= ffl__squared_distance(ffl__brick_lamp(brick, i)->position,
                                              ranking->viewers[viewer]) <= reach * reach;
        count += in_reach;
    }
    return count;
}

static void ffl__brick_offer(const ffl__lit_brick *brick, ffl__ranking *ranking)
{
    for (size_t i = 0; i < brick->lamps.count; i++)
        ffl__ranking_offer(ranking, ffl__brick_lamp(brick, i));
}

int32_t ffl__survey_offer(const ffl__survey *survey, ffl__ranking *ranking)
{
    /* Those round the viewers go first. They set a bar that rules out most other bricks whole. */
    const float near_squared = 4 * FFL__BRICK_SIDE * FFL__BRICK_SIDE;
    int32_t in_reach = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < survey->found.count; i++) {
            const ffl__lit_brick *brick = ffl__survey_found(survey, i);
            float least = FLT_MAX;
            bool could_rank = false;
            for (int32_t viewer = 0; viewer < ranking->viewer_count; viewer++) {
                const float squared = ffl__squared_distance(brick->merged.position, ranking->viewers[viewer]);
                least = ffl__min(least, squared);
                if (pass > 0) {
                    const float gap = ffl__max(sqrtf(squared) - brick->extent, 0);
                    could_rank |= !ffl__outranked(ranking, viewer,
                                                  ffl__score(ranking, brick->most_lumens, 0, gap * gap));
                }
            }
            if (least < near_squared ? pass == 0 : could_rank)
                ffl__brick_offer(brick, ranking);
            if (pass > 0)
                in_reach += sqrtf(least) + brick->extent <= ranking->desc->reach
                                ? (int32_t)brick->lamps.count
                                : ffl__count_in_reach(brick, ranking);
        }
    }
    return in_reach;
}

void ffl__survey_release(ffl__survey *survey)
{
    const ffl_hooks *hooks = &survey->world->hooks;
    for (size_t i = 0; i < survey->bricks.count; i++)
        ffl__release(hooks, ((ffl__lit_brick *)survey->bricks.items)[i].lamps.items);
    ffl__release(hooks, survey->bricks.items);
    ffl__release(hooks, survey->found.items);
    ffl__release(hooks, survey->scratch.items);
}

/* src/living/air.h */

#define FFL__SLOW_SECONDS 1.2f /* the time constant of the velocities that old smoke remembers */
#define FFL__DRIFT_STEPS 8
#define FFL__DRIFT_STEP_SECONDS 0.5f

/* Eases the mean wind by some seconds, and sets the world's present wind. */
FFL__PRIVATE void ffl__air_advance(ffl_world *world, float seconds);
/* The mean velocity of the air over the last half second, the last second and so on: x and z. */
FFL__PRIVATE void ffl__air_drift(const ffl_world *world, float out[FFL__DRIFT_STEPS][2]);

/* src/living/nature.h */

FFL__PRIVATE ffl_result ffl__nature_check(const ffl_hooks *hooks, const ffl_nature *nature);
/* The kind's traits with the nature's own on top, and 0 for each part that is off. */
FFL__PRIVATE ffl_traits ffl__nature_traits(const ffl_nature *nature, ffl_kind kind);
/* For a fire whose flame is procedural. */
FFL__PRIVATE ffl_kind ffl__nature_kind(const ffl_nature *nature);
/* Sets what the rest of the library reads from a fire: colours, bed, and a procedural flame's box. */
FFL__PRIVATE void ffl__nature_apply(const ffl__record *record, ffl__fire_state *state);

static inline bool ffl__nature_has_color(const ffl_nature *nature)
{
    return nature->color[0] + nature->color[1] + nature->color[2] > 0;
}

/* The middle of a procedural flame. */
static inline const float *ffl__nature_color(const ffl_nature *nature)
{
    static const float wood_fire[3] = {1, 0.34f, 0.035f};
    return ffl__nature_has_color(nature) ? nature->color : wood_fire;
}

static inline float ffl__motion_gain(const ffl_nature *nature)
{
    return nature->motion_gain > 0 ? ffl__max(nature->motion_gain, 1e-6f) : 1;
}

/* Half the width of one tongue, in nodes. */
static inline float ffl__tongue_radius(const ffl_traits *traits)
{
    return traits->height * (traits->tongues > 1 ? 0.21f : 0.19f);
}

/* src/model/wind.h */

#define FFL__MAX_TIME 1e12 /* seconds from 0 */

FFL__PRIVATE bool ffl__wind_is_sound(const ffl_wind *wind);
/* The unit vector from a flame's foot to its tip, in air that moves past it at this velocity. */
FFL__PRIVATE ffl__vec3 ffl__flame_axis(float air_x, float air_z, float diameter);

/* src/living/advance.c */

#define FFL__AT_REST 0.003f /* nodes a second: a torch leans by about a degree */

/* Whether it is still in motion. */
static bool ffl__record_feel_motion(ffl__record *record, ffl__fire_state *state, float seconds)
{
    const ffl_nature *nature = &record->nature;
    const bool feels = record->has_nature && !(nature->without & FFL_WITHOUT_MOTION);
    const float gain = ffl__motion_gain(nature);
    float step[2];
    float velocity[2];
    for (size_t axis = 0; axis < 2; axis++) {
        step[axis] = feels ? (float)(state->position[2 * axis] - record->last_position[axis]) : 0;
        velocity[axis] = state->velocity[axis] / gain;
        record->last_position[axis] = state->position[2 * axis];
    }
    ffl_velocity_smooth(velocity, step, seconds, nature->motion_seconds);
    ffl_velocity_smooth(record->slow_velocity, step, seconds, FFL__SLOW_SECONDS);
    const bool moving = !ffl__all_within(velocity, 2, FFL__AT_REST) || !ffl__all_within(step, 2, 0);
    for (int axis = 0; axis < 2; axis++)
        state->velocity[axis] = moving ? ffl__clamp(gain * velocity[axis], -FFL_MAX_WIND, FFL_MAX_WIND) : 0;
    if (moving || !ffl__all_within(record->slow_velocity, 2, FFL__AT_REST))
        return true;
    record->slow_velocity[0] = record->slow_velocity[1] = 0;
    return false;
}

static void ffl__record_report(ffl_world *world, ffl__record *record, const ffl__fire_state *state)
{
    ffl__array *events = &ffl__living_of(world)->events;
    const ffl_fire_event event = {record->history.burning ? FFL_FIRE_CAUGHT : FFL_FIRE_WENT_OUT,
                                  ffl__life_of(world, state).kind,
                                  {ffl__pool_id(&world->fires, record->fire)},
                                  {state->position[0], state->position[1], state->position[2]}};
    ((ffl_fire_event *)events->items)[events->count++] = event;
    record->reported_burning = record->history.burning;
}

/* Whether it is still changing. */
static bool ffl__record_advance(ffl_world *world, ffl__record *record, float seconds)
{
    const ffl__living *living = ffl__living_of(world);
    const ffl__history *history = &record->history;
    ffl__fire_state state;
    ffl__fire_read(world, record->fire, &state);
    if (record->reported_burning != history->burning)
        ffl__record_report(world, record, &state);
    const ffl__vec3 before = ffl__vec(state.velocity[0], state.velocity[1], state.strength);
    bool moving = false;
    if (seconds > 0) {
        moving = ffl__record_feel_motion(record, &state, seconds);
    } else if (living->clock_runs) {
        moving = true; /* a pause keeps any step for the next frame that takes time */
    } else {
        record->last_position[0] = state.position[0];
        record->last_position[1] = state.position[2];
        moving = !ffl__all_within(state.velocity, 2, 0);
    }
    state.strength = ffl__history_strength(history, living->clock);
    if (before.x != state.velocity[0] || before.y != state.velocity[1] || before.z != state.strength)
        (void)ffl__fire_write(world, record->fire, &state);
    /* A plain fire keeps its record until its new smoke has risen. */
    const float lasts = history->burning && !record->has_nature ? FFL_SMOKE_TRAIL_SECONDS : FFL_SNUFF_SECONDS;
    return moving || ffl__history_age(history, living->clock) < lasts;
}

ffl_result ffl_world_advance(ffl_world *world, double time)
{
    FFL__REQUIRE(world, true);
    if (!ffl__within(time, FFL__MAX_TIME))
        return FFL__FAIL(&world->hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "the time is %g; it must be within %g of 0", time, FFL__MAX_TIME);
    FFL__TRY(ffl__living_start(world));
    ffl__living *living = ffl__living_of(world);
    const uint32_t *changing = (const uint32_t *)living->changing.items;
    size_t unreported = 0;
    for (size_t i = 0; i < living->changing.count; i++) {
        const ffl__record *record = ffl__record_at(world, changing[i]);
        unreported += record->reported_burning != record->history.burning;
    }
    FFL__TRY(ffl__array_reserve(&world->hooks, &living->events, unreported, sizeof(ffl_fire_event)));
    living->events.count = 0;

    const double seconds = living->clock_runs && time > living->time ? time - living->time : 0;
    living->clock += fmin(seconds, (double)FFL__LONG_AGO);
    living->time = time;
    ffl__air_advance(world, (float)seconds);
    /* Settling moves the last into the gap. */
    for (size_t i = 0; i < living->changing.count;) {
        if (ffl__record_advance(world, ffl__record_at(world, changing[i]), (float)seconds))
            i++;
        else
            ffl__record_settle(world, changing[i]);
    }
    living->clock_runs = true;
    return FFL_OK;
}

const ffl_fire_event *ffl_world_events(const ffl_world *world, size_t *count)
{
    const ffl__living *living = world ? ffl__living_of(world) : NULL;
    if (count)
        *count = living ? living->events.count : 0;
    return living && living->events.count ? (const ffl_fire_event *)living->events.items : NULL;
}

/* src/living/air.c */

static float ffl__eased(float value, float target, float seconds, float lag)
{
    value = ffl__mix(target, value, expf(-ffl__min(seconds / lag, 30)));
    return fabsf(value - target) < 1e-3f ? target : value;
}

void ffl__air_advance(ffl_world *world, float seconds)
{
    ffl__living *living = ffl__living_of(world);
    ffl_wind present = living->wind;
    for (int axis = 0; axis < 2; axis++) {
        const float mean = living->wind.velocity[axis];
        living->eased_wind[axis] = ffl__eased(living->eased_wind[axis], mean, seconds, 0.3f);
        living->slow_wind[axis] = ffl__eased(living->slow_wind[axis], mean, seconds, FFL__SLOW_SECONDS);
        present.velocity[axis] = living->eased_wind[axis];
    }
    ffl_wind_at(&present, living->time, world->wind);
}

void ffl__air_drift(const ffl_world *world, float out[FFL__DRIFT_STEPS][2])
{
    const ffl__living *living = ffl__living_of(world);
    memset(out, 0, FFL__DRIFT_STEPS * sizeof out[0]);
    float sum[2] = {0, 0};
    for (int step = 0; living && step < FFL__DRIFT_STEPS; step++) {
        const float age = ((float)step + 0.5f) * FFL__DRIFT_STEP_SECONDS;
        ffl_wind then = living->wind;
        for (int axis = 0; axis < 2; axis++)
            then.velocity[axis] =
                ffl__mix(living->eased_wind[axis], living->slow_wind[axis], ffl__min(age, 1));
        float velocity[2];
        ffl_wind_at(&then, living->time - (double)age, velocity);
        for (int axis = 0; axis < 2; axis++) {
            sum[axis] += velocity[axis];
            out[step][axis] = sum[axis] / (float)(step + 1);
        }
    }
}

ffl_result ffl_world_set_wind(ffl_world *world, const ffl_wind *wind)
{
    FFL__REQUIRE(world, true);
    if (wind && !ffl__wind_is_sound(wind))
        return FFL__FAIL(
            &world->hooks, FFL_ERROR_INVALID_ARGUMENT,
            "the wind needs a velocity within %g, a gustiness of 0 to 1, and gust_seconds of 0 to 1e6",
            (double)FFL_MAX_WIND);
    FFL__TRY(ffl__living_start(world));
    ffl__living *living = ffl__living_of(world);
    const ffl_wind still = {{0, 0}, 0, 0, 0};
    living->wind = wind ? *wind : still;
    if (!living->clock_runs)
        ffl__air_advance(world, FFL__LONG_AGO);
    return FFL_OK;
}

ffl_result ffl_world_get_wind(const ffl_world *world, float out[2])
{
    FFL__REQUIRE(world, out);
    memcpy(out, world->wind, sizeof world->wind);
    return FFL_OK;
}

/* src/living/life.c */

ffl__history ffl__history_steady(bool burning)
{
    const float level = burning ? 1.0f : 0;
    const ffl__history history = {-(double)FFL__LONG_AGO, -(double)FFL__LONG_AGO, level, level, burning};
    return history;
}

float ffl__history_age(const ffl__history *history, double clock)
{
    return ffl__seconds_since(history->burning ? history->kindled_at : history->snuffed_at, clock);
}

float ffl__history_strength(const ffl__history *history, double clock)
{
    const float age = ffl__history_age(history, clock);
    if (!history->burning)
        return history->strength_then * ffl_snuff_gain(age);
    return age < FFL_KINDLE_SECONDS ? ffl__mix(history->strength_then, 1, ffl_kindle_gain(age)) : 1;
}

static void ffl__life_of_procedural(const ffl__fire_state *state, ffl__life *life)
{
    const float across = ffl__max(ffl__length(state->basis[0]), ffl__length(state->basis[2]));
    life->kind = ffl__nature_kind(&life->record->nature);
    life->traits = ffl__nature_traits(&life->record->nature, life->kind);
    life->traits.height *= ffl__length(state->basis[1]);
    life->traits.bed_diameter *= across;
    life->traits.tongue_spread *= across;
    life->radius = life->traits.tongue_spread / 2 + ffl__tongue_radius(&life->traits);
}

static void ffl__life_of_shaped(const ffl__fire_state *state, ffl__life *life)
{
    const ffl__bounds box = ffl__bounds_moved(state->flame, state->basis, ffl__vec(0, 0, 0));
    life->radius = ffl__max(box.half_size.x, box.half_size.z);
    life->foot = ffl__vec(box.centre.x, box.centre.y - box.half_size.y, box.centre.z);
    life->kind = life->record ? life->record->nature.kind : FFL_KIND_BY_SIZE;
    if (life->kind == FFL_KIND_BY_SIZE)
        life->kind = ffl_kind_for_size(2 * life->radius, 2 * box.half_size.y);
    ffl_nature plain;
    memset(&plain, 0, sizeof plain);
    life->traits = ffl__nature_traits(life->record ? &life->record->nature : &plain, life->kind);
    life->traits.height = 2 * box.half_size.y;
    life->traits.diameter = state->diameter > 0 ? state->diameter : 2 * life->radius;
    life->traits.tongues = 0;
    life->traits.tongue_spread = life->traits.flicker_depth = 0;
}

ffl__life ffl__life_of(const ffl_world *world, const ffl__fire_state *state)
{
    ffl__life life;
    memset(&life, 0, sizeof life);
    life.record = ffl__record_of(world, state);
    life.procedural = life.record && life.record->owns_flame && state->model == FFL__NONE;
    if (life.procedural)
        ffl__life_of_procedural(state, &life);
    else
        ffl__life_of_shaped(state, &life);
    life.burning = true;
    life.lit_for = life.out_for = FFL__LONG_AGO;
    life.bed_heat = 1;
    if (life.record) {
        const ffl__history *history = &life.record->history;
        const double clock = ffl__living_of(world)->clock;
        life.burning = history->burning;
        life.lit_for = ffl__seconds_since(history->kindled_at, clock);
        life.out_for = ffl__seconds_since(history->snuffed_at, clock);
        life.bed_heat = ffl_bed_heat(history->heat_then, life.burning, ffl__history_age(history, clock),
                                     life.traits.bed_cooling);
    }
    return life;
}

ffl__vec3 ffl__life_axis(const ffl_world *world, const ffl__fire_state *state, const ffl__life *life)
{
    if (ffl__fire_is_sheltered(world, state))
        return ffl__vec(0, 1, 0);
    return ffl__flame_axis(world->wind[0] - state->velocity[0], world->wind[1] - state->velocity[1],
                           life->traits.diameter);
}

float ffl__life_puff(const ffl_world *world, const ffl__fire_state *state, const ffl__life *life, double time)
{
    const float depth = life->traits.flicker_depth * (1 - world->calm);
    return depth > 0 ? ffl_puff(time, state->phase, life->traits.diameter, depth) / ffl_puff_mean(depth) : 1;
}

/* src/living/light.c */

ffl__living_light ffl__living_light_of(const ffl_world *world, uint32_t fire, double time)
{
    ffl__living_light light = {false, 0, 0, {0, 0, 0}, 1};
    if (ffl__fire_attachment(world, fire, FFL__MODULE_LIVING) == FFL__NONE)
        return light;
    ffl__fire_state state;
    ffl__fire_read(world, fire, &state);
    const ffl__life life = ffl__life_of(world, &state);
    const ffl_nature *nature = &ffl__record_of(world, &state)->nature;
    const ffl_traits *traits =
        life.procedural || nature->kind != FFL_KIND_BY_SIZE ? &life.traits : &nature->traits;
    light.off = (nature->without & FFL_WITHOUT_LIGHT) != 0;
    light.lumens = traits->lumens;
    light.reach = traits->reach;
    light.puff = ffl__life_puff(world, &state, &life, time);
    /* Art takes its new colour through the tint. */
    if (life.procedural) {
        static const float wood_fire[3] = {1, 0.42f, 0.12f};
        memcpy(light.color, ffl__nature_has_color(nature) ? nature->color : wood_fire, sizeof light.color);
    }
    return light;
}

/* src/living/nature.c */

ffl_result ffl__nature_check(const ffl_hooks *hooks, const ffl_nature *nature)
{
    const ffl_traits *traits = &nature->traits;
    const struct {
        const char *name;
        float value, most;
    } fields[] = {{"height", traits->height, FFL_MAX_SIZE},
                  {"diameter", traits->diameter, FFL_MAX_SIZE},
                  {"flicker_depth", traits->flicker_depth, FFL_MAX_PUFF_DEPTH},
                  {"lumens", traits->lumens, 1e9f},
                  {"reach", traits->reach, FFL_MAX_SIZE},
                  {"ember_rate", traits->ember_rate, FFL_MAX_EMBER_RATE},
                  {"smoke_density", traits->smoke_density, 4},
                  {"bed_diameter", traits->bed_diameter, FFL_MAX_SIZE},
                  {"bed_cooling", traits->bed_cooling, 1e4f},
                  {"tongue_spread", traits->tongue_spread, FFL_MAX_SIZE},
                  {"tongues", (float)traits->tongues, FFL_MAX_TONGUES},
                  {"color[0]", nature->color[0], FFL_MAX_SIZE},
                  {"color[1]", nature->color[1], FFL_MAX_SIZE},
                  {"color[2]", nature->color[2], FFL_MAX_SIZE},
                  {"motion_gain", nature->motion_gain, 4},
                  {"motion_seconds", nature->motion_seconds, 60}};
    for (size_t i = 0; i < sizeof fields / sizeof fields[0]; i++)
        if (!ffl__all_within(&fields[i].value, 1, fields[i].most) || fields[i].value < 0)
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the fire's %s is %g; it must be 0 to %g",
                             fields[i].name, (double)fields[i].value, (double)fields[i].most);
    if ((uint32_t)nature->kind > FFL_KIND_BONFIRE)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "%d is not an ffl_kind", (int)nature->kind);
    if (nature->without >= 2 * FFL_WITHOUT_MOTION)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "`without` has a bit that is no FFL_WITHOUT_ value");
    return FFL_OK;
}

static void ffl__override(float *trait, float own, uint32_t off)
{
    *trait = off ? 0 : own > 0 ? own : *trait;
}

ffl_traits ffl__nature_traits(const ffl_nature *nature, ffl_kind kind)
{
    ffl_traits traits = ffl_kind_traits(kind);
    const ffl_traits *own = &nature->traits;
    const uint32_t without = nature->without;
    /* Coals suit fuel that the host has laid for them, so a kind that was only guessed brings none. */
    if (nature->kind == FFL_KIND_BY_SIZE)
        traits.bed_diameter = 0;
    ffl__override(&traits.height, own->height, 0);
    ffl__override(&traits.diameter, own->diameter, 0);
    ffl__override(&traits.flicker_depth, own->flicker_depth, without & FFL_WITHOUT_FLICKER);
    ffl__override(&traits.lumens, own->lumens, without & FFL_WITHOUT_LIGHT);
    ffl__override(&traits.reach, own->reach, without & FFL_WITHOUT_LIGHT);
    ffl__override(&traits.ember_rate, own->ember_rate, without & FFL_WITHOUT_EMBERS);
    ffl__override(&traits.smoke_density, own->smoke_density, without & FFL_WITHOUT_SMOKE);
    ffl__override(&traits.bed_diameter, own->bed_diameter, without & FFL_WITHOUT_BED);
    ffl__override(&traits.bed_cooling, own->bed_cooling, 0);
    traits.tongues = without & FFL_WITHOUT_TONGUES ? 1 : own->tongues > 0 ? own->tongues : traits.tongues;
    if (traits.tongue_spread == 0)
        traits.tongue_spread = 0.6f * traits.height;
    ffl__override(&traits.tongue_spread, own->tongue_spread, traits.tongues == 1);
    return traits;
}

ffl_kind ffl__nature_kind(const ffl_nature *nature)
{
    if (nature->kind != FFL_KIND_BY_SIZE)
        return nature->kind;
    const ffl_traits *own = &nature->traits;
    return own->height > 0 ? ffl_kind_for_size(own->diameter, own->height) : FFL_KIND_TORCH;
}

void ffl__nature_apply(const ffl__record *record, ffl__fire_state *state)
{
    const ffl_nature *nature = &record->nature;
    const bool procedural = record->owns_flame && state->model == FFL__NONE;
    state->recoloured = !procedural && ffl__nature_has_color(nature);
    memcpy(state->tint, state->recoloured ? nature->color : record->host_tint, sizeof state->tint);
    const ffl_traits traits =
        ffl__nature_traits(nature, procedural ? ffl__nature_kind(nature) : nature->kind);
    state->diameter = traits.diameter;
    if (!procedural)
        return;
    const float radius = traits.tongue_spread / 2 + ffl__tongue_radius(&traits);
    state->flame.centre = ffl__vec(0, traits.height / 2, 0);
    state->flame.half_size = ffl__vec(radius, traits.height / 2, radius);
    ffl_retint(ffl__nature_color(nature), state->tip, state->core);
}

/* src/living/record.c */

static void ffl__record_unlist(ffl_world *world, ffl__record *record)
{
    if (record->place_in_changing == FFL__NONE)
        return;
    ffl__array *changing = &ffl__living_of(world)->changing;
    uint32_t *indices = (uint32_t *)changing->items;
    const uint32_t last = indices[--changing->count];
    indices[record->place_in_changing] = last;
    ffl__record_at(world, last)->place_in_changing = record->place_in_changing;
    record->place_in_changing = FFL__NONE;
}

static void ffl__record_end(ffl_world *world, uint32_t fire, uint32_t index)
{
    (void)fire;
    ffl__record_unlist(world, ffl__record_at(world, index));
    ffl__pool_remove(&ffl__living_of(world)->records, index);
}

static void ffl__record_follow_host(ffl_world *world, uint32_t fire, uint32_t index)
{
    ffl__record record = *ffl__record_at(world, index);
    ffl__fire_state state;
    ffl__fire_read(world, fire, &state);
    const ffl__vec3 change = ffl__sub(ffl__vec_from(state.tint), ffl__vec_from(record.nature.color));
    if (!state.recoloured || ffl__dot(change, change) > 0)
        memcpy(record.host_tint, state.tint, sizeof record.host_tint);
    (void)ffl__record_write(world, fire, &record, &state);
}

static void ffl__living_destroy(ffl_world *world, void *state)
{
    ffl__living *living = (ffl__living *)state;
    ffl__release(&world->hooks, living->records.slots.items);
    ffl__release(&world->hooks, living->changing.items);
    ffl__release(&world->hooks, living->events.items);
    ffl__release(&world->hooks, living);
}

ffl_result ffl__living_start(ffl_world *world)
{
    if (ffl__living_of(world))
        return FFL_OK;
    ffl__living *living = (ffl__living *)ffl__allocate(&world->hooks, 1, sizeof *living);
    if (!living)
        return FFL_ERROR_OUT_OF_MEMORY;
    ffl__pool_init(&living->records, sizeof(ffl__record));
    const ffl__module module = {living, ffl__record_follow_host, ffl__record_end, ffl__living_destroy};
    world->modules[FFL__MODULE_LIVING] = module;
    return FFL_OK;
}

ffl__record ffl__record_read(const ffl_world *world, const ffl__fire_state *state)
{
    const ffl__record *kept = ffl__record_of(world, state);
    if (kept)
        return *kept;
    ffl__record record;
    memset(&record, 0, sizeof record);
    record.place_in_changing = FFL__NONE;
    record.history = ffl__history_steady(true);
    record.reported_burning = true;
    record.last_position[0] = state->position[0];
    record.last_position[1] = state->position[2];
    memcpy(record.host_tint, state->tint, sizeof record.host_tint);
    return record;
}

/* The state names the record from here on, even if the record is yet to be stored. */
static ffl_result ffl__record_prepare(ffl_world *world, const ffl__record *record, ffl__fire_state *state)
{
    FFL__TRY(ffl__living_start(world));
    ffl__living *living = ffl__living_of(world);
    if (!ffl__record_of(world, state)) {
        FFL__TRY(ffl__array_reserve(&world->hooks, &living->changing, (size_t)living->records.live_count + 1,
                                    sizeof(uint32_t)));
        FFL__TRY(ffl__pool_add(&world->hooks, &living->records, &state->attachments[FFL__MODULE_LIVING]));
    }
    state->strength = ffl__history_strength(&record->history, living->clock);
    ffl__nature_apply(record, state);
    return FFL_OK;
}

static void ffl__record_store(ffl_world *world, uint32_t fire, const ffl__record *record, uint32_t index)
{
    ffl__record *kept = ffl__record_at(world, index);
    const ffl__slot slot = kept->slot;
    *kept = *record;
    kept->slot = slot;
    kept->fire = fire;
    if (kept->place_in_changing == FFL__NONE) {
        ffl__array *changing = &ffl__living_of(world)->changing;
        kept->place_in_changing = (uint32_t)changing->count;
        ((uint32_t *)changing->items)[changing->count++] = index;
    }
}

ffl_result ffl__record_write(ffl_world *world, uint32_t fire, const ffl__record *record,
                             ffl__fire_state *state)
{
    FFL__TRY(ffl__record_prepare(world, record, state));
    const uint32_t index = state->attachments[FFL__MODULE_LIVING];
    const ffl_result result = ffl__fire_write(world, fire, state);
    if (result == FFL_OK)
        ffl__record_store(world, fire, record, index);
    else
        ffl__pool_remove(&ffl__living_of(world)->records, index); /* only a new one can fail */
    return result;
}

ffl_result ffl__record_place(ffl_world *world, const ffl_fire_desc *desc, ffl__record *record,
                             ffl__fire_state *state, ffl_fire *out)
{
    uint32_t group = 0;
    FFL__TRY(ffl__group_find(world, desc->group, &group));
    record->owns_flame = desc->material.id == 0;
    record->has_nature = record->has_nature || record->owns_flame;
    record->reported_burning = record->history.burning;
    if (!record->owns_flame)
        FFL__TRY(ffl__fire_dress(world, desc, state));
    uint32_t fire = 0;
    ffl_result result = ffl__record_prepare(world, record, state);
    if (result == FFL_OK)
        result = ffl__fire_add(world, state, group, &fire);
    const uint32_t index = state->attachments[FFL__MODULE_LIVING];
    if (result != FFL_OK) {
        if (index != FFL__NONE)
            ffl__pool_remove(&ffl__living_of(world)->records, index);
        ffl__model_release(world, state->model);
        return result;
    }
    ffl__record_store(world, fire, record, index);
    if (out)
        out->id = ffl__pool_id(&world->fires, fire);
    return FFL_OK;
}

void ffl__record_settle(ffl_world *world, uint32_t index)
{
    ffl__record *record = ffl__record_at(world, index);
    ffl__record_unlist(world, record);
    if (record->has_nature || !record->history.burning)
        return;
    ffl__fire_state state;
    ffl__fire_read(world, record->fire, &state);
    state.attachments[FFL__MODULE_LIVING] = FFL__NONE;
    (void)ffl__fire_write(world, record->fire, &state);
    ffl__pool_remove(&ffl__living_of(world)->records, index);
}

/* src/living/saving.c */

#define FFL__FIRE_MAGIC "FFLF"
#define FFL__FIRE_VERSION 1

enum {
    FFL__FIRE_FLAG_BURNING = 1,
    FFL__FIRE_FLAG_HAS_NATURE = 2,
    FFL__FIRE_FLAG_STARTS_OUT = 4,
    FFL__FIRE_FLAG_FADES = 8
};

typedef struct ffl__saved_fire {
    ffl_fire_desc desc;
    float transform[16];
    ffl_nature nature;
    float lit_for, out_for, strength_then, heat_then;
    float velocity[2], slow_velocity[2];
    uint32_t kind, tongues, flags, layer;
} ffl__saved_fire;

/* One walk over the fields both writes and reads them, so that the two cannot drift apart. */
typedef struct ffl__fire_walk {
    ffl__writer *writer; /* one of these two */
    ffl__reader *reader;
} ffl__fire_walk;

static void ffl__walk_word(ffl__fire_walk walk, uint32_t *word, int width)
{
    if (walk.writer)
        ffl__write_uint(walk.writer, *word, width);
    else
        *word = (uint32_t)ffl__read_uint(walk.reader, width);
}

static void ffl__walk_floats(ffl__fire_walk walk, float *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &values[i], sizeof bits);
        ffl__walk_word(walk, &bits, 4);
        memcpy(&values[i], &bits, sizeof bits);
    }
}

static void ffl__walk_fire(ffl__fire_walk walk, ffl__saved_fire *saved)
{
    for (int axis = 0; axis < 3; axis++) {
        uint64_t bits = 0;
        memcpy(&bits, &saved->desc.position[axis], sizeof bits);
        uint32_t halves[2] = {(uint32_t)bits, (uint32_t)(bits >> 32)};
        ffl__walk_word(walk, &halves[0], 4);
        ffl__walk_word(walk, &halves[1], 4);
        bits = (uint64_t)halves[1] << 32 | halves[0];
        memcpy(&saved->desc.position[axis], &bits, sizeof bits);
    }
    for (size_t column = 0; column < 4; column++)
        ffl__walk_floats(walk, saved->transform + 4 * column, 3);
    ffl__walk_floats(walk, saved->desc.tint, 3);
    ffl__walk_floats(walk, saved->nature.color, 3);
    ffl__walk_floats(walk, saved->velocity, 2);
    ffl__walk_floats(walk, saved->slow_velocity, 2);
    ffl_traits *traits = &saved->nature.traits;
    float *const singles[] = {
        &saved->desc.intensity,        &traits->height,        &traits->diameter,
        &traits->flicker_depth,        &traits->lumens,        &traits->reach,
        &traits->ember_rate,           &traits->smoke_density, &traits->bed_diameter,
        &traits->bed_cooling,          &traits->tongue_spread, &saved->nature.motion_gain,
        &saved->nature.motion_seconds, &saved->lit_for,        &saved->out_for,
        &saved->strength_then,         &saved->heat_then};
    for (size_t i = 0; i < sizeof singles / sizeof singles[0]; i++)
        ffl__walk_floats(walk, singles[i], 1);
    ffl__walk_word(walk, &saved->desc.phase, 4);
    ffl__walk_word(walk, &saved->nature.without, 4);
    ffl__walk_word(walk, &saved->kind, 1);
    ffl__walk_word(walk, &saved->tongues, 1);
    ffl__walk_word(walk, &saved->flags, 1);
    ffl__walk_word(walk, &saved->layer, 1);
}

static void ffl__saved_fire_fill(const ffl_world *world, const ffl__fire_state *state, ffl__saved_fire *saved)
{
    const ffl__record record = ffl__record_read(world, state);
    const ffl__life life = ffl__life_of(world, state);
    memset(saved, 0, sizeof *saved);
    for (size_t column = 0; column < 4; column++)
        memcpy(saved->transform + 4 * column, column < 3 ? &state->basis[column] : &state->translation,
               sizeof(ffl__vec3));
    for (int axis = 0; axis < 3; axis++)
        saved->desc.position[axis] = state->position[axis] - (double)saved->transform[12 + axis];
    memcpy(saved->desc.tint, record.host_tint, sizeof record.host_tint);
    memcpy(saved->velocity, state->velocity, sizeof state->velocity);
    memcpy(saved->slow_velocity, record.slow_velocity, sizeof record.slow_velocity);
    saved->desc.intensity = state->intensity;
    saved->desc.phase = state->phase;
    saved->layer = state->layer;
    saved->nature = record.nature;
    saved->kind = (uint32_t)record.nature.kind;
    saved->tongues = (uint32_t)record.nature.traits.tongues;
    saved->lit_for = life.lit_for;
    saved->out_for = life.out_for;
    saved->strength_then = record.history.strength_then;
    saved->heat_then = record.history.heat_then;
    saved->flags = (uint32_t)((life.burning ? FFL__FIRE_FLAG_BURNING : 0) |
                              (record.has_nature ? FFL__FIRE_FLAG_HAS_NATURE : 0) |
                              (record.nature.starts_out ? FFL__FIRE_FLAG_STARTS_OUT : 0) |
                              (record.nature.fade_when_hidden ? FFL__FIRE_FLAG_FADES : 0));
}

ffl_result ffl_fire_save(const ffl_world *world, ffl_fire fire, void *buffer, size_t capacity, size_t *size)
{
    FFL__REQUIRE(world, size);
    uint32_t index = 0;
    ffl__fire_state state;
    FFL__TRY(ffl__fire_open(world, fire, &index, &state));
    ffl__saved_fire saved;
    ffl__saved_fire_fill(world, &state, &saved);
    ffl__writer writer = ffl__writer_open(buffer, capacity, FFL__FIRE_MAGIC, FFL__FIRE_VERSION);
    const ffl__fire_walk walk = {&writer, NULL};
    ffl__walk_fire(walk, &saved);
    return ffl__writer_close(&world->hooks, &writer, size);
}

static bool ffl__saved_life_is_sound(const ffl__saved_fire *saved)
{
    const float times[2] = {saved->lit_for, saved->out_for};
    return ffl__all_within(times, 2, FFL__LONG_AGO) && times[0] >= 0 && times[1] >= 0 &&
           ffl__all_within(&saved->strength_then, 1, 1.1f) && saved->strength_then >= 0 &&
           ffl__all_within(&saved->heat_then, 1, 1) && saved->heat_then >= 0 &&
           ffl__all_within(saved->velocity, 2, FFL_MAX_WIND) &&
           ffl__all_within(saved->slow_velocity, 2, FFL_MAX_WIND) && saved->kind <= FFL_KIND_BONFIRE &&
           saved->flags < 2 * FFL__FIRE_FLAG_FADES;
}

/* Fills the state of a blank fire too. */
static ffl_result ffl__saved_fire_read(const ffl_hooks *hooks, const void *bytes, size_t size,
                                       ffl__saved_fire *saved, ffl__fire_state *state)
{
    ffl__reader reader;
    FFL__TRY(ffl__reader_open(hooks, bytes, size, FFL__FIRE_MAGIC, FFL__FIRE_VERSION, "saved fire", &reader));
    memset(saved, 0, sizeof *saved);
    const ffl__fire_walk walk = {NULL, &reader};
    ffl__walk_fire(walk, saved);
    if (reader.overrun || reader.left > 0 || !ffl__saved_life_is_sound(saved))
        return FFL__FAIL(hooks, FFL_ERROR_CORRUPT,
                         "the saved fire has the wrong length, or an impossible state");
    saved->transform[15] = 1;
    saved->desc.transform = saved->transform;
    saved->nature.kind = (ffl_kind)saved->kind;
    saved->nature.traits.tongues = (int32_t)saved->tongues;
    saved->nature.starts_out = (saved->flags & FFL__FIRE_FLAG_STARTS_OUT) != 0;
    saved->nature.fade_when_hidden = (saved->flags & FFL__FIRE_FLAG_FADES) != 0;
    if (ffl__nature_check(hooks, &saved->nature) != FFL_OK ||
        ffl__fire_describe(hooks, &saved->desc, state) != FFL_OK)
        return FFL__FAIL(hooks, FFL_ERROR_CORRUPT, "the saved fire has a number that is out of range");
    state->intensity = saved->desc.intensity; /* which may be 0 */
    state->layer = (uint8_t)saved->layer;
    memcpy(state->velocity, saved->velocity, sizeof state->velocity);
    return FFL_OK;
}

ffl_result ffl_fire_restore(ffl_world *world, const void *bytes, size_t size, const ffl_fire_desc *art,
                            ffl_fire *out)
{
    if (out)
        out->id = 0;
    FFL__REQUIRE(world, bytes);
    ffl__saved_fire saved;
    ffl__fire_state state;
    ffl__fire_blank(&state);
    FFL__TRY(ffl__saved_fire_read(&world->hooks, bytes, size, &saved, &state));
    if (art) {
        saved.desc.material = art->material;
        saved.desc.shape = art->shape;
        saved.desc.group = art->group;
    }
    const double clock = ffl__living_of(world) ? ffl__living_of(world)->clock : 0;
    const ffl__history history = {clock - (double)saved.lit_for, clock - (double)saved.out_for,
                                  saved.strength_then, saved.heat_then,
                                  (saved.flags & FFL__FIRE_FLAG_BURNING) != 0};
    ffl__record record = ffl__record_read(world, &state);
    record.nature = saved.nature;
    record.history = history;
    record.has_nature = (saved.flags & FFL__FIRE_FLAG_HAS_NATURE) != 0;
    memcpy(record.slow_velocity, saved.slow_velocity, sizeof record.slow_velocity);
    return ffl__record_place(world, &saved.desc, &record, &state, out);
}

/* src/living/whole_fire.c */

ffl_result ffl_fire_create(ffl_world *world, const ffl_fire_desc *desc, const ffl_nature *nature,
                           ffl_fire *out)
{
    if (out)
        out->id = 0;
    FFL__REQUIRE(world, desc);
    ffl__fire_state state;
    ffl__fire_blank(&state);
    FFL__TRY(ffl__fire_describe(&world->hooks, desc, &state));
    ffl__record record = ffl__record_read(world, &state);
    if (nature) {
        FFL__TRY(ffl__nature_check(&world->hooks, nature));
        record.nature = *nature;
    }
    record.has_nature = true;
    record.history = ffl__history_steady(!record.nature.starts_out);
    return ffl__record_place(world, desc, &record, &state, out);
}

ffl_result ffl_fire_set_nature(ffl_world *world, ffl_fire fire, const ffl_nature *nature)
{
    FFL__REQUIRE(world, nature);
    uint32_t index = 0;
    ffl__fire_state state;
    FFL__TRY(ffl__fire_open(world, fire, &index, &state));
    FFL__TRY(ffl__nature_check(&world->hooks, nature));
    ffl__record record = ffl__record_read(world, &state);
    record.nature = *nature;
    record.has_nature = true;
    return ffl__record_write(world, index, &record, &state);
}

static ffl_result ffl__fire_switch(ffl_world *world, ffl_fire fire, bool burning)
{
    uint32_t index = 0;
    ffl__fire_state state;
    FFL__TRY(ffl__fire_open(world, fire, &index, &state));
    ffl__record record = ffl__record_read(world, &state);
    ffl__history *history = &record.history;
    if (history->burning == burning)
        return FFL_OK;
    const ffl__living *living = ffl__living_of(world);
    if (living && living->clock_runs) {
        history->strength_then = state.strength;
        history->heat_then = ffl__life_of(world, &state).bed_heat;
        history->burning = burning;
        *(burning ? &history->kindled_at : &history->snuffed_at) = living->clock;
    } else {
        *history = ffl__history_steady(burning);
    }
    return ffl__record_write(world, index, &record, &state);
}

ffl_result ffl_fire_kindle(ffl_world *world, ffl_fire fire)
{
    FFL__REQUIRE(world, true);
    return ffl__fire_switch(world, fire, true);
}

ffl_result ffl_fire_snuff(ffl_world *world, ffl_fire fire)
{
    FFL__REQUIRE(world, true);
    return ffl__fire_switch(world, fire, false);
}

ffl_result ffl_fire_get_info(const ffl_world *world, ffl_fire fire, ffl_fire_info *out)
{
    FFL__REQUIRE(world, out);
    uint32_t index = 0;
    ffl__fire_state state;
    FFL__TRY(ffl__fire_open(world, fire, &index, &state));
    const ffl__life life = ffl__life_of(world, &state);
    const ffl__vec3 axis = ffl__life_axis(world, &state, &life);
    const ffl_fire_info info = {ffl__record_read(world, &state).nature,
                                life.kind,
                                life.traits,
                                life.burning,
                                state.strength,
                                life.bed_heat,
                                {state.velocity[0], state.velocity[1]},
                                {axis.x, axis.y, axis.z}};
    *out = info;
    return FFL_OK;
}

/* src/mane/tongues.h */

#define FFL__TONGUES 20
#define FFL__TONGUE_ASPECT 1.9f /* length over width */

/* Where a tongue of flame sits on an entity, in the entity's own space. */
typedef struct ffl__entity_tongue {
    ffl__vec3 anchor, outwards;
    float width;   /* of its strip, which has room for the halo */
    float shyness; /* the share of that which it gives up in front of the entity, to let it show */
} ffl__entity_tongue;

/* A tongue's strip as one view sees it, laid out as shaders/mane.vert reads it. */
typedef struct ffl__strip {
    ffl__vec3 root; /* from the eye */
    float seed;
    ffl__vec3 along;  /* to the tip */
    float half_texel; /* as a share of its width */
    ffl__vec3 across; /* from the middle to one side */
    float padding;
} ffl__strip;

/* An entity's fire as one view sees it. */
typedef struct ffl__tongue_view {
    ffl__vec3 origin; /* from the eye */
    ffl__vec3 basis[3];
    ffl__vec3 rise;   /* the way that its flames go; a unit vector */
    ffl__vec3 to_eye; /* a unit vector */
    float size;       /* the parent's scale times the fire's strength */
} ffl__tongue_view;

/* The width of an average tongue on a box. */
FFL__PRIVATE float ffl__tongue_width(ffl__box box);
FFL__PRIVATE void ffl__tongues_place(ffl__box box, bool capsule, uint32_t seed,
                                     ffl__entity_tongue tongues[FFL__TONGUES]);
/* Only their silhouette shows, so the strips can turn to the eye unseen. */
FFL__PRIVATE void ffl__tongues_turn(const ffl__entity_tongue tongues[FFL__TONGUES],
                                    const ffl__tongue_view *view, ffl__strip strips[FFL__TONGUES]);
/* Along the foot and sides of a screen that spans -aspect to aspect and -1 to 1, times `unit`. */
FFL__PRIVATE void ffl__tongues_round_screen(float aspect, float unit, float strength,
                                            ffl__strip strips[FFL__TONGUES]);

/* src/mane/manes.h */

typedef struct ffl__affine {
    ffl__vec3 basis[3], shift;
} ffl__affine;

/* Laid out as shaders/mane.vert reads it. */
typedef struct ffl__mane_corner {
    float position[3];
    uint32_t bones; /* a byte each */
    float uv[2];
    uint32_t weights[2]; /* 16 bits each, of 1 in all, or of 0 */
} ffl__mane_corner;

typedef struct ffl__mane_mesh {
    ffl__slot slot;
    uint32_t users;
    ffl__mane_corner *corners; /* three a triangle */
    int32_t corner_count;
    int32_t bone_count;
    ffl__box *boxes;  /* of what no bone moves, then of what each bone does */
    bool inside_out;  /* its triangles turn clockwise, seen from outside */
    uint8_t *pattern; /* NULL = the generated one */
    int32_t pattern_width, pattern_height;
} ffl__mane_mesh;

typedef struct ffl__mane {
    ffl__slot slot;
    uint32_t fire;
    ffl_mane_look look;
    int scrolls_a_minute;
    ffl__box box; /* of the entity, or of the strips as posed */

    bool is_entity;
    ffl__entity_tongue tongues[FFL__TONGUES];

    uint32_t meshes[FFL_MANE_PARTS]; /* FFL__NONE where it has none */
    uint32_t host_parts;             /* a bit for each that the host draws */
    int32_t bone_count;
    /* For each part in turn: its own transform, then that under each bone. */
    ffl__affine *joints;
} ffl__mane;

typedef struct ffl__manes {
    ffl__pool meshes, manes;
    ffl_mane_inspection inspection;
} ffl__manes;

/* Gives the world its ffl__manes, if it has none yet. */
FFL__PRIVATE ffl_result ffl__manes_open(ffl_world *world);
FFL__PRIVATE ffl_result ffl__mane_mesh_find(const ffl_world *world, ffl_mane_mesh mesh, uint32_t *index);
FFL__PRIVATE void ffl__mane_mesh_release(const ffl_hooks *hooks, ffl__mane_mesh *mesh);
FFL__PRIVATE ffl_result ffl__mane_find(const ffl_world *world, ffl_fire fire, uint32_t *index);
/* The material's, for as long as that exists. */
FFL__PRIVATE ffl_mane_look ffl__mane_look_now(const ffl_world *world, const ffl__mane *mane);

/* NULL until the first is made. */
static inline ffl__manes *ffl__manes_of(const ffl_world *world)
{
    return (ffl__manes *)world->modules[FFL__MODULE_MANE].state;
}

static inline ffl__mane *ffl__mane_at(const ffl_world *world, uint32_t index)
{
    return (ffl__mane *)ffl__pool_at(&ffl__manes_of(world)->manes, index);
}

static inline ffl__mane_mesh *ffl__mane_mesh_at(const ffl_world *world, uint32_t index)
{
    return (ffl__mane_mesh *)ffl__pool_at(&ffl__manes_of(world)->meshes, index);
}

static inline ffl__affine ffl__affine_then(const ffl__affine *first, const ffl__affine *second)
{
    const ffl__affine both = {{ffl__apply(second->basis, first->basis[0]),
                               ffl__apply(second->basis, first->basis[1]),
                               ffl__apply(second->basis, first->basis[2])},
                              ffl__add(ffl__apply(second->basis, first->shift), second->shift)};
    return both;
}

/* Negative where the basis mirrors. */
static inline float ffl__basis_volume(const ffl__vec3 basis[3])
{
    return ffl__dot(basis[0], ffl__cross(basis[1], basis[2]));
}

/* src/mane/rig.h */

/* Gives a mane its meshes, and joints at rest, which the caller must release. */
FFL__PRIVATE ffl_result ffl__mane_rig(const ffl_world *world, const ffl_mane_piece parts[FFL_MANE_PARTS],
                                      ffl__mane *mane);
/* Moves its joints, and its box with them. */
FFL__PRIVATE ffl_result ffl__mane_rig_pose(const ffl_world *world, const float *bones, int32_t bone_count,
                                           ffl__mane *mane);

/* src/mane/mane.c */

#include <string.h>

#define FFL__MAX_MANE_SPEED 16.0f

static void ffl__mane_ending(ffl_world *world, uint32_t fire, uint32_t index)
{
    (void)fire;
    ffl__mane *mane = ffl__mane_at(world, index);
    for (int part = 0; part < FFL_MANE_PARTS; part++)
        if (mane->meshes[part] != FFL__NONE)
            ffl__mane_mesh_at(world, mane->meshes[part])->users--;
    ffl__release(&world->hooks, mane->joints);
    ffl__pool_remove(&ffl__manes_of(world)->manes, index);
}

static void ffl__manes_destroy(ffl_world *world, void *state)
{
    ffl__manes *all = (ffl__manes *)state;
    for (uint32_t i = 0; i < ffl__pool_end(&all->manes); i++)
        ffl__release(&world->hooks, ((ffl__mane *)ffl__pool_at(&all->manes, i))->joints);
    for (uint32_t i = 0; i < ffl__pool_end(&all->meshes); i++)
        ffl__mane_mesh_release(&world->hooks, (ffl__mane_mesh *)ffl__pool_at(&all->meshes, i));
    ffl__release(&world->hooks, all->manes.slots.items);
    ffl__release(&world->hooks, all->meshes.slots.items);
    ffl__release(&world->hooks, all);
}

ffl_mane_look ffl__mane_look_now(const ffl_world *world, const ffl__mane *mane)
{
    ffl_mane_look look = mane->look;
    const uint32_t index = (uint32_t)look.material.id;
    int32_t frame_width = 0;
    if (look.material.id && ffl__pool_id(&world->materials, index) == look.material.id) {
        look.ramp = ffl__material_at(world, index)->info.ramp;
        frame_width = ffl__material_at(world, index)->info.layout.frame_width;
    }
    if (look.texels_per_node == 0)
        look.texels_per_node = ffl__clamp((float)frame_width, 16, 64);
    return look;
}

/* What its shimmer, embers and light go by. */
static void ffl__mane_describe(const ffl_world *world, const ffl__mane *mane, ffl__fire_state *state)
{
    const ffl_ramp ramp = ffl__mane_look_now(world, mane).ramp;
    memcpy(state->core, ramp.core, sizeof state->core);
    memcpy(state->tip, ramp.tip, sizeof state->tip);
    ffl__box flame = mane->box;
    if (mane->is_entity) {
        const float width = ffl__tongue_width(mane->box);
        flame.low = ffl__sub(flame.low, ffl__vec(0.25f * width, 0, 0.25f * width));
        flame.high = ffl__add(flame.high, ffl__vec(0.25f * width, width, 0.25f * width));
    }
    state->flame = ffl__box_bounds(flame);
}

static void ffl__mane_changed(ffl_world *world, uint32_t fire, uint32_t index)
{
    ffl__fire_state state;
    ffl__fire_read(world, fire, &state);
    ffl__mane_describe(world, ffl__mane_at(world, index), &state);
    (void)ffl__fire_write(world, fire, &state); /* it stays where it is, so this cannot fail */
}

ffl_result ffl__manes_open(ffl_world *world)
{
    if (ffl__manes_of(world))
        return FFL_OK;
    ffl__manes *all = (ffl__manes *)ffl__allocate(&world->hooks, 1, sizeof *all);
    if (!all)
        return FFL_ERROR_OUT_OF_MEMORY;
    ffl__pool_init(&all->meshes, sizeof(ffl__mane_mesh));
    ffl__pool_init(&all->manes, sizeof(ffl__mane));
    ffl__module *module = &world->modules[FFL__MODULE_MANE];
    module->state = all;
    module->fire_changed = ffl__mane_changed;
    module->fire_ending = ffl__mane_ending;
    module->destroy = ffl__manes_destroy;
    return FFL_OK;
}

ffl_result ffl__mane_find(const ffl_world *world, ffl_fire fire, uint32_t *index)
{
    FFL__TRY(ffl__pool_find(&world->hooks, &world->fires, fire.id, "fire", index));
    *index = ffl__fire_attachment(world, *index, FFL__MODULE_MANE);
    if (*index == FFL__NONE)
        return FFL__FAIL(&world->hooks, FFL_ERROR_INVALID_ARGUMENT, "the fire is not a mane");
    return FFL_OK;
}

static ffl_result ffl__mane_start(const ffl_world *world, const ffl_mane_look *look, ffl__mane *mane)
{
    static const ffl_ramp orange = {{1, 0.7f, 0.2f}, {0.6f, 0.05f, 0.01f}, 0, 0};
    memset(mane, 0, sizeof *mane);
    mane->meshes[0] = mane->meshes[1] = mane->meshes[2] = FFL__NONE;
    mane->look = *look;
    if (look->material.id) {
        uint32_t index = 0;
        FFL__TRY(ffl__pool_find(&world->hooks, &world->materials, look->material.id, "material", &index));
        mane->look.ramp = ffl__material_at(world, index)->info.ramp;
    }
    const float *core = mane->look.ramp.core;
    const float *tip = mane->look.ramp.tip;
    const float numbers[8] = {core[0],    core[1], core[2], tip[0], tip[1], tip[2], look->texels_per_node,
                              look->speed};
    bool sound = ffl__all_within(numbers, 8, FFL_MAX_SIZE) && look->speed <= FFL__MAX_MANE_SPEED;
    for (int i = 0; i < 8; i++)
        sound = sound && numbers[i] >= 0;
    if (!sound)
        return FFL__FAIL(&world->hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "the look's colours and texels_per_node must be 0 to %g, and its speed 0 to %g",
                         (double)FFL_MAX_SIZE, (double)FFL__MAX_MANE_SPEED);
    if (ffl__all_within(numbers, 6, 0))
        mane->look.ramp = orange;
    return FFL_OK;
}

static ffl_result ffl__mane_box_read(const ffl_hooks *hooks, const float values[6], ffl__box *box)
{
    box->low = ffl__vec_from(values);
    box->high = ffl__vec_from(values + 3);
    if (!ffl__all_within(values, 6, FFL_MAX_SIZE) || values[0] >= values[3] || values[1] >= values[4] ||
        values[2] >= values[5])
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "the box must be low x, y, z and then higher x, y, z, all within %g of 0",
                         (double)FFL_MAX_SIZE);
    return FFL_OK;
}

static ffl_fire_desc ffl__mane_placement(const double position[3], const float *transform,
                                         const float tint[3], uint32_t phase, ffl_group group)
{
    ffl_fire_desc desc;
    memset(&desc, 0, sizeof desc);
    memcpy(desc.position, position, sizeof desc.position);
    memcpy(desc.tint, tint, sizeof desc.tint);
    desc.transform = transform;
    desc.phase = phase;
    desc.group = group;
    return desc;
}

/* On success the world owns the mane's joints. */
static ffl_result ffl__mane_add(ffl_world *world, ffl__mane *mane, ffl_fire_desc placement, bool capsule,
                                ffl_fire *out)
{
    ffl__fire_state state;
    uint32_t group = 0;
    uint32_t index = 0;
    ffl__fire_blank(&state);
    FFL__TRY(ffl__fire_describe(&world->hooks, &placement, &state));
    FFL__TRY(ffl__group_find(world, placement.group, &group));
    FFL__TRY(ffl__manes_open(world));
    ffl__pool *manes = &ffl__manes_of(world)->manes;
    FFL__TRY(ffl__pool_add(&world->hooks, manes, &index));
    ffl__mane_describe(world, mane, &state);
    state.attachments[FFL__MODULE_MANE] = index;
    const ffl_result result = ffl__fire_add(world, &state, group, &mane->fire);
    if (result != FFL_OK) {
        ffl__pool_remove(manes, index);
        return result;
    }
    /* Flames pulse with the inverse root of their size. */
    const float pace = ffl__clamp(0.8f / sqrtf(ffl__max(ffl__tongue_width(mane->box), 1e-3f)), 0.4f, 1.7f);
    const float speed = mane->look.speed > 0 ? mane->look.speed : 1;
    mane->scrolls_a_minute = ffl__max_int((int32_t)lroundf(30 * pace * speed), 1);
    if (mane->is_entity)
        ffl__tongues_place(mane->box, capsule, state.phase, mane->tongues);
    for (int part = 0; part < FFL_MANE_PARTS; part++)
        if (mane->meshes[part] != FFL__NONE)
            ffl__mane_mesh_at(world, mane->meshes[part])->users++;
    mane->slot = ffl__mane_at(world, index)->slot;
    *ffl__mane_at(world, index) = *mane;
    if (out)
        out->id = ffl__pool_id(&world->fires, mane->fire);
    return FFL_OK;
}

ffl_result ffl_entity_ignite(ffl_world *world, const ffl_entity_desc *desc, ffl_fire *out)
{
    if (out)
        out->id = 0;
    FFL__REQUIRE(world, desc);
    ffl__mane mane;
    FFL__TRY(ffl__mane_start(world, &desc->look, &mane));
    FFL__TRY(ffl__mane_box_read(&world->hooks, desc->box, &mane.box));
    mane.is_entity = true;
    return ffl__mane_add(
        world, &mane,
        ffl__mane_placement(desc->position, desc->transform, desc->tint, desc->phase, desc->group),
        desc->capsule, out);
}

ffl_result ffl_mane_place(ffl_world *world, const ffl_mane_desc *desc, ffl_fire *out)
{
    if (out)
        out->id = 0;
    FFL__REQUIRE(world, desc);
    ffl__mane mane;
    FFL__TRY(ffl__mane_start(world, &desc->look, &mane));
    if (desc->parts[FFL_MANE_STRIPS].host_draws)
        FFL__TRY(ffl__mane_box_read(&world->hooks, desc->box, &mane.box));
    FFL__TRY(ffl__mane_rig(world, desc->parts, &mane));
    const ffl_result result = ffl__mane_add(
        world, &mane,
        ffl__mane_placement(desc->position, desc->transform, desc->tint, desc->phase, desc->group), false,
        out);
    if (result != FFL_OK)
        ffl__release(&world->hooks, mane.joints);
    return result;
}

ffl_result ffl_mane_pose(ffl_world *world, ffl_fire mane, const float *bones, int32_t bone_count)
{
    FFL__REQUIRE(world, bones);
    uint32_t index = 0;
    FFL__TRY(ffl__mane_find(world, mane, &index));
    FFL__TRY(ffl__mane_rig_pose(world, bones, bone_count, ffl__mane_at(world, index)));
    ffl__mane_changed(world, ffl__mane_at(world, index)->fire, index);
    return FFL_OK;
}

ffl_result ffl_mane_inspect(ffl_world *world, ffl_mane_inspection inspection)
{
    FFL__REQUIRE(world, true);
    if ((uint32_t)inspection > FFL_INSPECT_VOLUME)
        return FFL__FAIL(&world->hooks, FFL_ERROR_INVALID_ARGUMENT, "%d is not an ffl_mane_inspection",
                         (int)inspection);
    FFL__TRY(ffl__manes_open(world));
    ffl__manes_of(world)->inspection = inspection;
    return FFL_OK;
}

/* src/mane/sighting.h */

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
    int32_t first_rows[4];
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

/* src/mane/mane_list.h */

#define FFL__MANE_SLABS 4

/* Layers that go together among the art's flames. */
typedef struct ffl__mane_slab {
    size_t end;     /* a place in the list */
    float distance; /* flames beyond this are drawn first */
} ffl__mane_slab;

/* The manes of one view, in layers from back to front. Within a layer, those that share meshes are
   together, so that they take one draw call. */
typedef struct ffl__mane_list {
    ffl__array sightings; /* of ffl__sighting */
    ffl__array rows;      /* of four floats */
    ffl__array order;     /* of ffl__ranked, whose index is a sighting's */
    ffl__array instances; /* of ffl__mane_instance, in that order */
    ffl__mane_slab slabs[FFL__MANE_SLABS];
    int slab_count;
    bool ends_on_screen; /* after the slabs comes the first person's */
} ffl__mane_list;

/* Lists those of a view's layer that the library draws whole. With no flames of art in view, one slab does.
 */
FFL__PRIVATE ffl_result ffl__mane_list_build(const ffl_world *world, const ffl__mane_view *view,
                                             uint8_t layer, ffl_fire first_person, bool among_flames,
                                             ffl__mane_list *list);
/* With FFL__NONE, the list is empty. */
FFL__PRIVATE ffl_result ffl__mane_list_one(const ffl_world *world, const ffl__mane_view *view, uint32_t mane,
                                           ffl__mane_list *list);
FFL__PRIVATE void ffl__mane_list_release(const ffl_hooks *hooks, ffl__mane_list *list);

static inline ffl__sighting *ffl__mane_listed(const ffl__mane_list *list, size_t place)
{
    return (ffl__sighting *)list->sightings.items + ((const ffl__ranked *)list->order.items)[place].index;
}

/* src/mane/mane_list.c */

/* A mane is tested against this many behind it, and taken to overlap the rest. */
#define FFL__OVERLAP_WINDOW 512

static bool ffl__screens_overlap(const float a[4], const float b[4])
{
    return a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
}

/* Finest near the eye, where a wrong order would show. The list is sorted, farthest first. */
static void ffl__mane_list_cut_slabs(int most, ffl__mane_list *list)
{
    ffl__mane_slab near_first[FFL__MANE_SLABS];
    int count = 0;
    for (size_t end = list->order.count; end > 0; count++) {
        const float nearest = ffl__mane_listed(list, end - 1)->distance;
        const float limit = count + 1 < most ? nearest * (1.15f + 0.15f * (float)count) : FLT_MAX;
        near_first[count].end = end;
        while (end > 0 && ffl__mane_listed(list, end - 1)->distance <= limit)
            end--;
        near_first[count].distance = sqrtf(nearest * ffl__mane_listed(list, end)->distance);
    }
    for (list->slab_count = 0; list->slab_count < count; list->slab_count++)
        list->slabs[list->slab_count] = near_first[count - 1 - list->slab_count];
}

/* Each goes in the first layer after all that it covers. */
static void ffl__mane_list_layer(ffl__mane_list *list)
{
    uint32_t least = 0;
    uint32_t count = 0;
    const ffl__mane_slab *slab = list->slabs;
    for (size_t i = 0; i < list->order.count; i++) {
        ffl__sighting *front = ffl__mane_listed(list, i);
        if (i == slab->end) {
            slab++;
            least = count;
        }
        const size_t first = i > FFL__OVERLAP_WINDOW ? i - FFL__OVERLAP_WINDOW : 0;
        if (first > 0 && ffl__mane_listed(list, first - 1)->layer >= least)
            least = ffl__mane_listed(list, first - 1)->layer + 1;
        front->layer = least;
        for (size_t j = i; j > first; j--) {
            const ffl__sighting *back = ffl__mane_listed(list, j - 1);
            if (back->layer >= front->layer &&
                ffl__screens_overlap(front->instance.screen, back->instance.screen))
                front->layer = back->layer + 1;
        }
        if (front->layer >= count)
            count = front->layer + 1;
    }
}

static ffl_result ffl__mane_list_order(const ffl_world *world, int most_slabs, ffl__mane_list *list)
{
    const ffl__sighting *sightings = (const ffl__sighting *)list->sightings.items;
    list->order.count = list->sightings.count;
    for (uint32_t i = 0; i < list->order.count; i++) {
        const ffl__ranked far_first = {~ffl__sortable(sightings[i].distance), i};
        ((ffl__ranked *)list->order.items)[i] = far_first;
    }
    FFL__TRY(ffl__sort_ranked(&world->hooks, &list->order));
    ffl__mane_list_cut_slabs(most_slabs, list);
    ffl__mane_list_layer(list);
    for (size_t i = 0; i < list->order.count; i++) {
        const ffl__sighting *seen = ffl__mane_listed(list, i);
        const uint32_t *meshes = ffl__mane_at(world, seen->mane)->meshes;
        const uint32_t kind = ffl__hash_add(ffl__hash_add(meshes[0], meshes[1]), meshes[2]) & 255U;
        ((ffl__ranked *)list->order.items)[i].order = seen->layer << 8 | kind;
    }
    return ffl__sort_ranked(&world->hooks, &list->order);
}

static ffl_result ffl__mane_list_reserve(const ffl_hooks *hooks, const ffl__mane *mane, ffl__mane_list *list)
{
    const size_t count = list->sightings.count + 1;
    FFL__TRY(ffl__array_reserve(hooks, &list->sightings, count, sizeof(ffl__sighting)));
    FFL__TRY(ffl__array_reserve(hooks, &list->order, count, sizeof(ffl__ranked)));
    FFL__TRY(ffl__array_reserve(hooks, &list->instances, count, sizeof(ffl__mane_instance)));
    return ffl__array_reserve(hooks, &list->rows, list->rows.count + ffl__mane_rows(mane), 4 * sizeof(float));
}

static ffl__sighting *ffl__next_sighting(const ffl__mane_list *list)
{
    return (ffl__sighting *)list->sightings.items + list->sightings.count;
}

static ffl_result ffl__mane_list_add(const ffl_world *world, const ffl__mane_view *view, uint32_t mane,
                                     ffl__mane_list *list)
{
    FFL__TRY(ffl__mane_list_reserve(&world->hooks, ffl__mane_at(world, mane), list));
    if (ffl__mane_sight(world, mane, view, &list->rows, ffl__next_sighting(list)))
        list->sightings.count++;
    return FFL_OK;
}

static ffl_result ffl__mane_list_add_first_person(const ffl_world *world, const ffl__mane_view *view,
                                                  uint32_t mane, ffl__mane_list *list)
{
    FFL__TRY(ffl__mane_list_reserve(&world->hooks, ffl__mane_at(world, mane), list));
    const ffl__mane_view screen = ffl__mane_view_of_screen(view);
    list->ends_on_screen =
        ffl__mane_sight_from_within(world, mane, &screen, &list->rows, ffl__next_sighting(list));
    if (list->ends_on_screen) {
        ((ffl__ranked *)list->order.items)[list->order.count++].index = (uint32_t)list->sightings.count++;
    }
    return FFL_OK;
}

static void ffl__mane_list_empty(ffl__mane_list *list)
{
    list->sightings.count = list->rows.count = list->order.count = list->instances.count = 0;
    list->ends_on_screen = false;
}

static void ffl__mane_list_finish(ffl__mane_list *list)
{
    list->instances.count = list->order.count;
    for (size_t i = 0; i < list->order.count; i++)
        ((ffl__mane_instance *)list->instances.items)[i] = ffl__mane_listed(list, i)->instance;
}

ffl_result ffl__mane_list_build(const ffl_world *world, const ffl__mane_view *view, uint8_t layer,
                                ffl_fire first_person, bool among_flames, ffl__mane_list *list)
{
    ffl__mane_list_empty(list);
    uint32_t worn = FFL__NONE;
    for (uint32_t i = 0; ffl__manes_of(world) && i < ffl__pool_end(&ffl__manes_of(world)->manes); i++) {
        const ffl__mane *mane = ffl__mane_at(world, i);
        if (!ffl__pool_live(&ffl__manes_of(world)->manes, i))
            continue;
        if (ffl__pool_id(&world->fires, mane->fire) == first_person.id)
            worn = i;
        else if (!mane->host_parts &&
                 ffl__fire_extra_of(world, ffl__fire_at(world, mane->fire))->layer == layer)
            FFL__TRY(ffl__mane_list_add(world, view, i, list));
    }
    FFL__TRY(ffl__mane_list_order(world, among_flames ? FFL__MANE_SLABS : 1, list));
    if (worn != FFL__NONE)
        FFL__TRY(ffl__mane_list_add_first_person(world, view, worn, list));
    ffl__mane_list_finish(list);
    return FFL_OK;
}

ffl_result ffl__mane_list_one(const ffl_world *world, const ffl__mane_view *view, uint32_t mane,
                              ffl__mane_list *list)
{
    ffl__mane_list_empty(list);
    if (mane != FFL__NONE)
        FFL__TRY(ffl__mane_list_add(world, view, mane, list));
    FFL__TRY(ffl__mane_list_order(world, 1, list));
    ffl__mane_list_finish(list);
    return FFL_OK;
}

void ffl__mane_list_release(const ffl_hooks *hooks, ffl__mane_list *list)
{
    ffl__release(hooks, list->sightings.items);
    ffl__release(hooks, list->rows.items);
    ffl__release(hooks, list->order.items);
    ffl__release(hooks, list->instances.items);
}

/* src/mane/pattern.h */

#define FFL__PATTERN_SIDE 64

/* The default texture: four bytes a texel, each an independent noise that tiles. */
FFL__PRIVATE void ffl__pattern_generate(uint8_t texels[FFL__PATTERN_SIDE * FFL__PATTERN_SIDE * 4]);
/* The host's texture in the same form, top row first, for the caller to release. */
FFL__PRIVATE ffl_result ffl__pattern_read(const ffl_hooks *hooks, const ffl_image *image, uint8_t **texels);

/* src/mane/mane_mesh.c */

#include <string.h>

static const ffl_mane_vertex *ffl__mane_vertex_at(const ffl_mane_mesh_desc *desc, int32_t corner)
{
    return &desc->vertices[desc->indices ? desc->indices[corner] : (uint32_t)corner];
}

/* Also counts the corners and the bones. */
static ffl_result ffl__mane_mesh_check(const ffl_hooks *hooks, const ffl_mane_mesh_desc *desc,
                                       ffl__mane_mesh *mesh)
{
    mesh->corner_count = desc->indices ? desc->index_count : desc->vertex_count;
    FFL__TRY(
        ffl__triangles_check(hooks, desc->vertices, desc->vertex_count, desc->indices, mesh->corner_count));
    for (int32_t corner = 0; corner < mesh->corner_count; corner++) {
        const ffl_mane_vertex *vertex = ffl__mane_vertex_at(desc, corner);
        bool sound = ffl__all_within(vertex->position, 3, FFL_MAX_SIZE) &&
                     ffl__all_within(vertex->uv, 2, FFL_MAX_SIZE) &&
                     ffl__all_within(vertex->weights, 4, FFL_MAX_SIZE);
        for (int i = 0; sound && i < 4; i++) {
            sound = vertex->weights[i] >= 0;
            if (vertex->weights[i] > 0)
                mesh->bone_count = ffl__max_int(mesh->bone_count, vertex->bones[i] + 1);
        }
        if (!sound)
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                             "vertex %d has a negative weight, or a number that is not finite or is past %g",
                             (int)(vertex - desc->vertices), (double)FFL_MAX_SIZE);
    }
    return FFL_OK;
}

static void ffl__mane_corner_read(const ffl_mane_vertex *vertex, ffl__box *boxes, ffl__mane_corner *corner)
{
    const float total = vertex->weights[0] + vertex->weights[1] + vertex->weights[2] + vertex->weights[3];
    memcpy(corner->position, vertex->position, sizeof corner->position);
    memcpy(corner->uv, vertex->uv, sizeof corner->uv);
    if (total == 0)
        ffl__box_add(&boxes[0], ffl__vec_from(vertex->position));
    for (int i = 0; i < 4; i++) {
        if (vertex->weights[i] == 0)
            continue;
        corner->bones |= (uint32_t)vertex->bones[i] << 8 * i;
        corner->weights[i / 2] |= (uint32_t)lroundf(vertex->weights[i] / total * 65535) << 16 * (i % 2);
        ffl__box_add(&boxes[1 + vertex->bones[i]], ffl__vec_from(vertex->position));
    }
}

static bool ffl__mane_mesh_is_inside_out(const ffl__mane_mesh *mesh)
{
    const ffl__vec3 first = ffl__vec_from(mesh->corners[0].position);
    float volume = 0;
    for (int32_t corner = 0; corner < mesh->corner_count; corner += 3) {
        ffl__vec3 edges[3];
        for (int i = 0; i < 3; i++)
            edges[i] = ffl__sub(ffl__vec_from(mesh->corners[corner + i].position), first);
        volume += ffl__basis_volume(edges);
    }
    return volume < 0;
}

static ffl_result ffl__mane_mesh_read(const ffl_hooks *hooks, const ffl_mane_mesh_desc *desc,
                                      ffl__mane_mesh *mesh)
{
    FFL__TRY(ffl__mane_mesh_check(hooks, desc, mesh));
    if (desc->texture.pixels || desc->texture.width || desc->texture.height)
        FFL__TRY(ffl__pattern_read(hooks, &desc->texture, &mesh->pattern));
    mesh->pattern_width = desc->texture.width;
    mesh->pattern_height = desc->texture.height;
    mesh->corners =
        (ffl__mane_corner *)ffl__allocate(hooks, (size_t)mesh->corner_count, sizeof *mesh->corners);
    mesh->boxes = (ffl__box *)ffl__allocate(hooks, (size_t)mesh->bone_count + 1, sizeof *mesh->boxes);
    if (!mesh->corners || !mesh->boxes)
        return FFL_ERROR_OUT_OF_MEMORY;
    for (int32_t i = 0; i <= mesh->bone_count; i++)
        mesh->boxes[i] = ffl__box_empty();
    for (int32_t i = 0; i < mesh->corner_count; i++)
        ffl__mane_corner_read(ffl__mane_vertex_at(desc, i), mesh->boxes, &mesh->corners[i]);
    mesh->inside_out = ffl__mane_mesh_is_inside_out(mesh);
    return FFL_OK;
}

void ffl__mane_mesh_release(const ffl_hooks *hooks, ffl__mane_mesh *mesh)
{
    ffl__release(hooks, mesh->corners);
    ffl__release(hooks, mesh->boxes);
    ffl__release(hooks, mesh->pattern);
}

ffl_result ffl_mane_mesh_create(ffl_world *world, const ffl_mane_mesh_desc *desc, ffl_mane_mesh *out)
{
    FFL__REQUIRE(world, desc && out);
    out->id = 0;
    FFL__TRY(ffl__manes_open(world));
    ffl__mane_mesh mesh;
    memset(&mesh, 0, sizeof mesh);
    uint32_t index = 0;
    ffl_result result = ffl__mane_mesh_read(&world->hooks, desc, &mesh);
    if (result == FFL_OK)
        result = ffl__pool_add(&world->hooks, &ffl__manes_of(world)->meshes, &index);
    if (result != FFL_OK) {
        ffl__mane_mesh_release(&world->hooks, &mesh);
        return result;
    }
    mesh.slot = ffl__mane_mesh_at(world, index)->slot;
    *ffl__mane_mesh_at(world, index) = mesh;
    out->id = ffl__pool_id(&ffl__manes_of(world)->meshes, index);
    return FFL_OK;
}

ffl_result ffl__mane_mesh_find(const ffl_world *world, ffl_mane_mesh mesh, uint32_t *index)
{
    ffl__pool none;
    ffl__pool_init(&none, 1);
    return ffl__pool_find(&world->hooks, ffl__manes_of(world) ? &ffl__manes_of(world)->meshes : &none,
                          mesh.id, "mane mesh", index);
}

ffl_result ffl_mane_mesh_destroy(ffl_world *world, ffl_mane_mesh mesh)
{
    FFL__REQUIRE(world, true);
    uint32_t index = 0;
    FFL__TRY(ffl__mane_mesh_find(world, mesh, &index));
    if (ffl__mane_mesh_at(world, index)->users > 0)
        return FFL__FAIL(&world->hooks, FFL_ERROR_IN_USE, "manes still use the mesh; remove them first");
    ffl__mane_mesh_release(&world->hooks, ffl__mane_mesh_at(world, index));
    ffl__pool_remove(&ffl__manes_of(world)->meshes, index);
    return FFL_OK;
}

/* src/mane/pattern.c */

#include <string.h>

/* Gradient noise, about -1 to 1, with that many cells to the tile. */
static float ffl__pattern_octave(uint32_t seed, int x, int y, int cells)
{
    const int size = FFL__PATTERN_SIDE / cells;
    float sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        const int column = x / size + corner % 2;
        const int row = y / size + corner / 2;
        const float dx = (float)(x - column * size) / (float)size;
        const float dy = (float)(y - row * size) / (float)size;
        const uint32_t hash = ffl__hash_add(seed, (uint32_t)(column % cells + cells * (row % cells)));
        const float angle = FFL__TAU * (float)(hash >> 24) / 256;
        sum += (dx * cosf(angle) + dy * sinf(angle)) * ffl__smoothstep(1, 0, fabsf(dx)) *
               ffl__smoothstep(1, 0, fabsf(dy));
    }
    return 1.6f * sum;
}

void ffl__pattern_generate(uint8_t texels[FFL__PATTERN_SIDE * FFL__PATTERN_SIDE * 4])
{
    /* Red eats into a tongue, green sways it, and blue is the volume's heat. */
    static const float coarse[4] = {0.35f, 0.9f, 0.3f, 0};
    static const float middle[4] = {0.8f, 0.35f, 0.7f, 0};
    static const float fine[4] = {0.3f, 0, 0.5f, 0};
    for (int i = 0; i < FFL__PATTERN_SIDE * FFL__PATTERN_SIDE * 4; i++) {
        const int channel = i % 4;
        const int x = i / 4 % FFL__PATTERN_SIDE;
        const int y = i / 4 / FFL__PATTERN_SIDE;
        const uint32_t seed = 3 * (uint32_t)channel;
        const float value = channel == 3 ? 1
                                         : coarse[channel] * ffl__pattern_octave(seed, x, y, 4) +
                                               middle[channel] * ffl__pattern_octave(seed + 1, x, y, 8) +
                                               fine[channel] * ffl__pattern_octave(seed + 2, x, y, 16);
        texels[i] = (uint8_t)(127.5f * ffl__clamp(value + 1, 0, 2));
    }
}

ffl_result ffl__pattern_read(const ffl_hooks *hooks, const ffl_image *image, uint8_t **texels)
{
    ffl_animation still;
    memset(&still, 0, sizeof still);
    ffl__source source;
    FFL__TRY(ffl__source_open(hooks, image, &still, false, &source));
    /* A mask is not light: mid grey is a half. */
    for (int byte = 0; byte < 256; byte++)
        source.linear[byte] = (float)byte / 255;
    *texels = (uint8_t *)ffl__allocate(hooks, (size_t)image->width * (size_t)image->height, 4);
    if (!*texels)
        return FFL_ERROR_OUT_OF_MEMORY;
    const ffl_rect whole = ffl_layout_rect(&source.layout, 0);
    for (int32_t i = 0; i < image->width * image->height; i++) {
        const ffl__texel texel = ffl__source_texel(&source, whole, i % image->width, i / image->width);
        memset(*texels + 4 * (size_t)i, (int)lroundf(255 * ffl__strongest_channel(texel.color) * texel.alpha),
               4);
    }
    return FFL_OK;
}

/* src/mane/rig.c */

static const char *const ffl__mane_part_names[FFL_MANE_PARTS] = {"strips", "body", "volume"};

static ffl__affine ffl__affine_from(const float matrix[16])
{
    const ffl__affine affine = {{ffl__vec_from(matrix), ffl__vec_from(matrix + 4), ffl__vec_from(matrix + 8)},
                                ffl__vec_from(matrix + 12)};
    return affine;
}

/* A vertex is a blend of its bones' results, so it lies within the box round all of those. */
static void ffl__mane_fit_box(const ffl_world *world, ffl__mane *mane)
{
    if (mane->meshes[FFL_MANE_STRIPS] == FFL__NONE)
        return;
    const ffl__mane_mesh *strips = ffl__mane_mesh_at(world, mane->meshes[FFL_MANE_STRIPS]);
    mane->box = ffl__box_empty();
    for (int32_t i = 0; i <= strips->bone_count; i++) {
        if (strips->boxes[i].low.x > strips->boxes[i].high.x)
            continue;
        const ffl__bounds moved = ffl__bounds_moved(ffl__box_bounds(strips->boxes[i]), mane->joints[i].basis,
                                                    mane->joints[i].shift);
        ffl__box_add(&mane->box, ffl__sub(moved.centre, moved.half_size));
        ffl__box_add(&mane->box, ffl__add(moved.centre, moved.half_size));
    }
}

static ffl_result ffl__mane_take_piece(const ffl_world *world, const ffl_mane_piece *piece, int part,
                                       ffl__mane *mane)
{
    const bool has_mesh = piece->mesh.id != 0;
    if (has_mesh == piece->host_draws && (has_mesh || part != FFL_MANE_BODY))
        return FFL__FAIL(&world->hooks, FFL_ERROR_INVALID_ARGUMENT, "give the %s either a mesh or host_draws",
                         ffl__mane_part_names[part]);
    if (piece->transform)
        FFL__TRY(ffl__transform_check(&world->hooks, piece->transform));
    mane->host_parts |= (piece->host_draws ? 1U : 0U) << part;
    if (has_mesh) {
        FFL__TRY(ffl__mane_mesh_find(world, piece->mesh, &mane->meshes[part]));
        mane->bone_count =
            ffl__max_int(mane->bone_count, ffl__mane_mesh_at(world, mane->meshes[part])->bone_count);
    }
    return FFL_OK;
}

ffl_result ffl__mane_rig(const ffl_world *world, const ffl_mane_piece parts[FFL_MANE_PARTS], ffl__mane *mane)
{
    static const float none[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    for (int part = 0; part < FFL_MANE_PARTS; part++)
        FFL__TRY(ffl__mane_take_piece(world, &parts[part], part, mane));
    const size_t joints = (size_t)mane->bone_count + 1;
    mane->joints = (ffl__affine *)ffl__allocate(&world->hooks, FFL_MANE_PARTS * joints, sizeof *mane->joints);
    if (!mane->joints)
        return FFL_ERROR_OUT_OF_MEMORY;
    for (size_t i = 0; i < FFL_MANE_PARTS * joints; i++)
        mane->joints[i] = ffl__affine_from(parts[i / joints].transform ? parts[i / joints].transform : none);
    ffl__mane_fit_box(world, mane);
    return FFL_OK;
}

ffl_result ffl__mane_rig_pose(const ffl_world *world, const float *bones, int32_t bone_count, ffl__mane *mane)
{
    if (bone_count < mane->bone_count || bone_count > FFL_MAX_BONES)
        return FFL__FAIL(&world->hooks,
                         bone_count > FFL_MAX_BONES ? FFL_ERROR_LIMIT : FFL_ERROR_INVALID_ARGUMENT,
                         "the mane takes %d to %d bones, and got %d", (int)mane->bone_count, FFL_MAX_BONES,
                         (int)bone_count);
    const size_t used = (size_t)mane->bone_count;
    for (size_t bone = 0; bone < used; bone++)
        FFL__TRY(ffl__transform_check(&world->hooks, bones + 16 * bone));
    for (size_t i = 0; i < FFL_MANE_PARTS * used; i++) {
        const ffl__affine bone = ffl__affine_from(bones + 16 * (i % used));
        ffl__affine *own = mane->joints + i / used * (used + 1);
        own[1 + i % used] = ffl__affine_then(own, &bone);
    }
    ffl__mane_fit_box(world, mane);
    return FFL_OK;
}

/* src/mane/sighting.c */

#include <string.h>

#define FFL__SCREEN_UNIT 0.02f /* nodes: half the height of the sheet, so that no fog reaches it */
#define FFL__MANE_ROW (4 * sizeof(float))
#define FFL__LEAST_W 1e-4f

static ffl__vec3 ffl__mane_clip_row(const ffl__camera *camera, int row)
{
    return ffl__vec(camera->clip_from_eye[row], camera->clip_from_eye[4 + row],
                    camera->clip_from_eye[8 + row]);
}

ffl__mane_view ffl__mane_view_make(const ffl__camera *camera, int width, int height)
{
    ffl__mane_view view;
    memset(&view, 0, sizeof view);
    view.camera = *camera;
    view.mirrored = ffl__dot(ffl__cross(ffl__mane_clip_row(camera, 0), ffl__mane_clip_row(camera, 1)),
                             camera->forward) > 0;
    view.width = (float)width;
    view.height = (float)height;
    return view;
}

ffl__mane_view ffl__mane_view_of_screen(const ffl__mane_view *view)
{
    ffl__mane_view screen = *view;
    float *matrix = screen.camera.clip_from_eye;
    memset(matrix, 0, sizeof screen.camera.clip_from_eye);
    matrix[0] = view->height / view->width / FFL__SCREEN_UNIT;
    matrix[5] = (view->upside_down ? -1.0f : 1.0f) / FFL__SCREEN_UNIT;
    matrix[14] = 0.5f;
    matrix[15] = 1;
    screen.camera.forward = ffl__vec(0, 0, -1);
    screen.camera.orthographic = true;
    screen.mirrored = view->upside_down;
    return screen;
}

size_t ffl__mane_rows(const ffl__mane *mane)
{
    return 3 * (size_t)ffl__max_int(FFL__TONGUES, FFL_MANE_PARTS * (mane->bone_count + 1));
}

/* A point beside or behind the eye can throw its edges anywhere. */
static void ffl__screen_include(const ffl__mane_view *view, ffl__vec3 from_eye, float screen[4])
{
    const ffl__vec3 clip = ffl__camera_project(&view->camera, from_eye);
    const bool ahead = clip.z > FFL__LEAST_W;
    const float shrink = ahead ? 1 / clip.z : 0;
    screen[0] = ffl__min(screen[0], ahead ? clip.x * shrink : -1);
    screen[1] = ffl__min(screen[1], ahead ? clip.y * shrink : -1);
    screen[2] = ffl__max(screen[2], ahead ? clip.x * shrink : 1);
    screen[3] = ffl__max(screen[3], ahead ? clip.y * shrink : 1);
}

/* Out to whole pixels, so that no pixel belongs to two manes of a layer. False if nothing is left. */
static bool ffl__screen_settle(const ffl__mane_view *view, float screen[4])
{
    for (int i = 0; i < 4; i++) {
        const float half = (i % 2 ? view->height : view->width) / 2;
        const float pixel = (ffl__clamp(screen[i], -1, 1) + 1) * half;
        screen[i] = (i < 2 ? floorf(pixel) : ceilf(pixel)) / half - 1;
    }
    return screen[0] < screen[2] && screen[1] < screen[3];
}

/* Only as far as the flame and its halo reach: see ROOM_AT_RIM in shaders/mane.glsl. */
static void ffl__sight_strips(const ffl__mane_view *view, float texel, ffl__strip *strips,
                              ffl__mane_instance *instance)
{
    ffl__box box = ffl__box_empty();
    for (ffl__strip *strip = strips; strip < strips + FFL__TONGUES; strip++) {
        strip->half_texel = ffl__min(texel / ffl__max(4 * ffl__length(strip->across), 1e-9f), 0.15f);
        for (int i = 0; i < 4; i++) {
            const float reach = (i & 2 ? 0.45f : 0.95f) + 2.3f * strip->half_texel;
            const ffl__vec3 end = i & 2 ? ffl__add(strip->root, strip->along) : strip->root;
            const ffl__vec3 corner = ffl__add(end, ffl__scale(strip->across, i & 1 ? reach : -reach));
            ffl__box_add(&box, corner);
            ffl__screen_include(view, corner, instance->screen);
        }
    }
    const ffl__bounds bounds = ffl__box_bounds(box);
    const float slack = 0.01f * ffl__length(bounds.half_size);
    instance->centre = bounds.centre;
    instance->half_size = ffl__add(bounds.half_size, ffl__vec(slack, slack, slack));
}

/* `anchor` keeps the texels still on the entity; `texel` is in nodes, and 0 is smooth. */
static void ffl__sight_grid(const ffl__mane_view *view, ffl__vec3 anchor, float texel,
                            ffl__mane_instance *instance)
{
    const ffl__vec3 clip = ffl__camera_project(&view->camera, anchor);
    const float pixels_a_node = ffl__length(ffl__mane_clip_row(&view->camera, 1)) * view->height / 2;
    const float w = ffl__max(clip.z, FFL__LEAST_W);
    const float pixels = ffl__clamp(texel * pixels_a_node / w, 0.125f, view->height / 28);
    instance->grid[0] = ffl__clamp(clip.x / w, -2, 2);
    instance->grid[1] = ffl__clamp(clip.y / w, -2, 2);
    instance->grid[2] = view->width / 2 / pixels;
    instance->grid[3] = view->height / 2 / pixels;
}

static void ffl__sighting_start(const ffl__mane *mane, const ffl__fire_state *fire, const ffl_mane_look *look,
                                const ffl__mane_view *view, ffl__sighting *out)
{
    ffl__mane_instance *instance = &out->instance;
    memset(out, 0, sizeof *out);
    instance->screen[0] = instance->screen[1] = 1;
    instance->screen[2] = instance->screen[3] = -1;
    const float gain = 1 + view->flicker * ffl_flicker(view->time, fire->phase, 0.5f);
    const float brightest = ffl__max(ffl__strongest_channel(fire->tint), 1e-6f);
    for (int channel = 0; channel < 3; channel++) {
        const float tint = fire->tint[channel];
        const float hue = tint / brightest;
        instance->core[channel] = gain * (fire->recoloured ? ffl__strongest_channel(look->ramp.core) *
                                                                 ffl__mix(tint, brightest, 0.25f)
                                                           : look->ramp.core[channel] * tint);
        instance->tip[channel] =
            gain * tint *
            (fire->recoloured ? ffl__strongest_channel(look->ramp.tip) * hue : look->ramp.tip[channel]);
    }
    /* The slow drift sideways keeps a small texture from coming round again the same. */
    const uint32_t start = ffl__hash_add(0, fire->phase);
    instance->scroll = ffl__cycle(view->time, mane->scrolls_a_minute) + (float)(start & 0xFFFFU) / 65536;
    instance->drift = ffl__cycle(view->time, 5) + (float)(start >> 16) / 65536;
    instance->strength = ffl__fire_size(fire);
}

/* It leans as the art's flames do: less than a real one, which would only look sheared. */
static ffl__vec3 ffl__mane_rise(const ffl_world *world, const ffl__fire_state *fire)
{
    const ffl__life life = ffl__life_of(world, fire);
    const ffl__vec3 lean = ffl__scale(ffl__life_axis(world, fire, &life), 0.7f);
    return ffl__vec(lean.x, sqrtf(1 - lean.x * lean.x - lean.z * lean.z), lean.z);
}

static void ffl__sight_entity(const ffl__mane *mane, const ffl__affine *placed, ffl__vec3 rise, float scale,
                              const ffl__mane_view *view, ffl__strip *strips, ffl__mane_instance *instance)
{
    const ffl__vec3 centre =
        ffl__add(placed->shift, ffl__apply(placed->basis, ffl__box_bounds(mane->box).centre));
    const float distance = ffl__length(centre);
    const ffl__tongue_view seen = {placed->shift,
                                   {placed->basis[0], placed->basis[1], placed->basis[2]},
                                   rise,
                                   view->camera.orthographic || distance < 1e-4f
                                       ? ffl__scale(view->camera.forward, -1)
                                       : ffl__scale(centre, -1 / distance),
                                   scale * instance->strength};
    ffl__tongues_turn(mane->tongues, &seen, strips);
    instance->noise_scale = 0.3f / (scale * ffl__tongue_width(mane->box));
}

static void ffl__sight_meshes(const ffl__mane *mane, const ffl__affine *placed, const ffl__mane_view *view,
                              float *rows, ffl__mane_instance *instance)
{
    const ffl__bounds own = ffl__box_bounds(mane->box);
    instance->centre = ffl__add(placed->shift, ffl__apply(placed->basis, own.centre));
    for (int i = 0; i < 16; i++) {
        const ffl__vec3 corner =
            ffl__vec(i & 1 ? mane->box.high.x : mane->box.low.x, i & 2 ? mane->box.high.y : mane->box.low.y,
                     i & 4 ? mane->box.high.z : mane->box.low.z);
        const ffl__vec3 shift = i & 8 ? ffl__add(placed->shift, instance->sway) : placed->shift;
        ffl__screen_include(view, ffl__add(ffl__apply(placed->basis, corner), shift), instance->screen);
    }
    const int32_t joints = mane->bone_count + 1;
    for (int32_t i = 0; i < FFL_MANE_PARTS * joints; i++) {
        const ffl__affine joint = ffl__affine_then(&mane->joints[i], placed);
        const float matrix[12] = {joint.basis[0].x, joint.basis[1].x, joint.basis[2].x, joint.shift.x,
                                  joint.basis[0].y, joint.basis[1].y, joint.basis[2].y, joint.shift.y,
                                  joint.basis[0].z, joint.basis[1].z, joint.basis[2].z, joint.shift.z};
        memcpy(rows + 12 * (size_t)i, matrix, sizeof matrix);
        if (i == FFL_MANE_PARTS * joints - 1)
            instance->mirrored = ffl__basis_volume(joint.basis) < 0 ? 1 : 0;
    }
    for (int part = 0; part < FFL_MANE_PARTS; part++)
        instance->first_rows[part] = 3 * part * joints;
}

static bool ffl__sighting_keep(const ffl_world *world, uint32_t mane, const ffl__mane_view *view,
                               ffl__array *rows, ffl__sighting *out)
{
    if (!ffl__screen_settle(view, out->instance.screen))
        return false;
    for (int part = 0; part < FFL_MANE_PARTS; part++)
        out->instance.first_rows[part] += (int32_t)rows->count;
    rows->count += ffl__mane_rows(ffl__mane_at(world, mane));
    out->mane = mane;
    const ffl__vec3 centre = out->instance.centre;
    out->distance =
        view->camera.orthographic ? ffl__max(ffl__dot(centre, view->camera.forward), 0) : ffl__length(centre);
    return true;
}

bool ffl__mane_sight(const ffl_world *world, uint32_t index, const ffl__mane_view *view, ffl__array *rows,
                     ffl__sighting *out)
{
    const ffl__mane *mane = ffl__mane_at(world, index);
    ffl__fire_state fire;
    ffl__fire_read(world, mane->fire, &fire);
    const ffl__affine placed = {{fire.basis[0], fire.basis[1], fire.basis[2]},
                                ffl__from_eye(&view->camera, fire.position)};
    const float scale = cbrtf(fabsf(ffl__basis_volume(placed.basis)));
    const float width = scale * ffl__tongue_width(mane->box);
    ffl__bounds bounds = ffl__bounds_moved(ffl__box_bounds(mane->box), placed.basis, placed.shift);
    const float reach = 2.4f * width * ffl__max(ffl__fire_size(&fire), 1);
    bounds.half_size = ffl__add(bounds.half_size, ffl__vec(reach, reach, reach));
    if (ffl__fire_size(&fire) <= 0 || width < 1e-6f || !ffl__camera_sees(&view->camera, bounds))
        return false;

    const ffl_mane_look look = ffl__mane_look_now(world, mane);
    const ffl__vec3 rise = ffl__mane_rise(world, &fire);
    /* A small flame needs finer texels than its game's to be more than a dot. */
    const float texel = look.smooth ? 0 : ffl__min(scale / look.texels_per_node, width / 8);
    void *next_row = (char *)rows->items + rows->count * FFL__MANE_ROW;
    ffl__sighting_start(mane, &fire, &look, view, out);
    if (mane->is_entity) {
        ffl__sight_entity(mane, &placed, rise, scale, view, (ffl__strip *)next_row, &out->instance);
        ffl__sight_strips(view, texel, (ffl__strip *)next_row, &out->instance);
    } else {
        out->instance.sway = ffl__scale(ffl__vec(rise.x, 0, rise.z), 0.6f * width);
        ffl__sight_meshes(mane, &placed, view, (float *)next_row, &out->instance);
        static const float whole_screen[4] = {-1, -1, 1, 1};
        if (ffl__manes_of(world)->inspection == FFL_INSPECT_VOLUME)
            memcpy(out->instance.screen, whole_screen, sizeof whole_screen);
    }
    ffl__sight_grid(view, bounds.centre, texel, &out->instance);
    return ffl__sighting_keep(world, index, view, rows, out);
}

bool ffl__mane_sight_from_within(const ffl_world *world, uint32_t index, const ffl__mane_view *screen,
                                 ffl__array *rows, ffl__sighting *out)
{
    const ffl__mane *mane = ffl__mane_at(world, index);
    ffl__fire_state fire;
    ffl__fire_read(world, mane->fire, &fire);
    if (ffl__fire_size(&fire) <= 0)
        return false;
    const ffl_mane_look look = ffl__mane_look_now(world, mane);
    ffl__strip *strips = (ffl__strip *)(void *)((char *)rows->items + rows->count * FFL__MANE_ROW);
    ffl__sighting_start(mane, &fire, &look, screen, out);
    ffl__tongues_round_screen(screen->width / screen->height, FFL__SCREEN_UNIT,
                              ffl__min(ffl__fire_size(&fire), 1.2f), strips);
    const float texel = look.smooth ? 0 : 0.55f * FFL__SCREEN_UNIT / look.texels_per_node;
    ffl__sight_strips(screen, texel, strips, &out->instance);
    out->instance.noise_scale = 0.4f / FFL__SCREEN_UNIT;
    ffl__sight_grid(screen, ffl__vec(0, 0, 0), texel, &out->instance);
    return ffl__sighting_keep(world, index, screen, rows, out);
}

/* src/mane/tongues.c */

#define FFL__GOLDEN_SHARE 0.618034f
#define FFL__TONGUE_BELLY 0.27f       /* of its length: where it is widest, and anchored */
#define FFL__TONGUE_SPLAY 0.2f        /* how far it leans away from the entity */
#define FFL__TONGUE_LEAST_LENGTH 0.8f /* seen end on, a flame is still a blob */

static float ffl__tongue_chance(uint32_t seed, int tongue)
{
    return (float)(ffl__hash_add(seed, (uint32_t)tongue) >> 8) / 16777216.0f;
}

static ffl__vec3 ffl__tongue_direction(ffl__vec3 vector, ffl__vec3 otherwise)
{
    const float length = ffl__length(vector);
    return length > 1e-6f ? ffl__scale(vector, 1 / length) : otherwise;
}

static float ffl__side_area(ffl__vec3 half)
{
    return 8 * (half.x + half.z) * half.y;
}

float ffl__tongue_width(ffl__box box)
{
    const ffl__vec3 half = ffl__box_bounds(box).half_size;
    /* The constant gives a small thing one flame, not twenty tiny ones. */
    return 0.295f * sqrtf(ffl__side_area(half) + 8 * half.x * half.z + 0.18f);
}

/* A point on the rim of a rectangle, a share of the way round. */
static ffl__vec3 ffl__round_rectangle(ffl__vec3 half, float share)
{
    const float sign = share < 0.5f ? 1.0f : -1.0f;
    const float way = 4 * (half.x + half.z) * (share < 0.5f ? share : share - 0.5f);
    return ffl__scale(way < 2 * half.x ? ffl__vec(way - half.x, 0, half.z)
                                       : ffl__vec(half.x, 0, half.z - (way - 2 * half.x)),
                      sign);
}

static void ffl__onto_capsule(ffl__vec3 half, ffl__entity_tongue *tongue)
{
    const float longest = ffl__max(half.y, ffl__max(half.x, half.z));
    const float radius = (half.x + half.y + half.z - longest) / 2;
    const float reach = longest - radius;
    const ffl__vec3 axis = half.y >= longest   ? ffl__vec(0, 1, 0)
                           : half.x >= longest ? ffl__vec(1, 0, 0)
                                               : ffl__vec(0, 0, 1);
    const ffl__vec3 nearest = ffl__scale(axis, ffl__clamp(ffl__dot(tongue->anchor, axis), -reach, reach));
    const ffl__vec3 away = ffl__tongue_direction(ffl__sub(tongue->anchor, nearest), ffl__vec(0, 1, 0));
    tongue->anchor = ffl__add(nearest, ffl__scale(away, radius));
}

/* A golden spiral up the sides and in over the top spreads them evenly, whatever the proportions. */
void ffl__tongues_place(ffl__box box, bool capsule, uint32_t seed, ffl__entity_tongue tongues[FFL__TONGUES])
{
    const ffl__bounds bounds = ffl__box_bounds(box);
    const ffl__vec3 half = bounds.half_size;
    const float width = ffl__tongue_width(box);
    const float on_sides = ffl__side_area(half) / (ffl__side_area(half) + 8 * half.x * half.z);
    for (int i = 0; i < FFL__TONGUES; i++) {
        ffl__entity_tongue *tongue = &tongues[i];
        const float share = ((float)i + 0.5f) / FFL__TONGUES;
        const float turn = ffl__tongue_chance(seed, -1) + (float)i * FFL__GOLDEN_SHARE;
        const ffl__vec3 rim = ffl__round_rectangle(half, turn - floorf(turn));
        tongue->outwards = ffl__tongue_direction(rim, ffl__vec(1, 0, 0));
        tongue->width = width * ffl__mix(0.85f, 1.15f, ffl__tongue_chance(seed, i));
        if (share < on_sides) {
            /* Denser and larger at the foot, so that the entity's face shows. */
            const float height = powf(share / on_sides, 1.45f);
            const float foot = ffl__min(0.25f * width, half.y);
            tongue->anchor = ffl__vec(rim.x, ffl__mix(foot - half.y, 0.7f * half.y, height), rim.z);
            tongue->width *= ffl__mix(1, 0.85f, height);
            tongue->shyness = ffl__mix(0.1f, 0.6f, height);
        } else {
            tongue->anchor = ffl__scale(rim, 0.85f * sqrtf((1 - share) / (1 - on_sides)));
            tongue->anchor.y = half.y + 0.05f * width;
            tongue->shyness = 0.3f;
        }
        if (capsule)
            ffl__onto_capsule(half, tongue);
        tongue->anchor = ffl__add(tongue->anchor, bounds.centre);
    }
}

static ffl__strip ffl__strip_through(ffl__vec3 belly, ffl__vec3 along, ffl__vec3 across, int index)
{
    const ffl__strip strip = {
        ffl__sub(belly, ffl__scale(along, FFL__TONGUE_BELLY)), (float)index, along, 0, across, 0};
    return strip;
}

void ffl__tongues_turn(const ffl__entity_tongue tongues[FFL__TONGUES], const ffl__tongue_view *view,
                       ffl__strip strips[FFL__TONGUES])
{
    for (int i = 0; i < FFL__TONGUES; i++) {
        const ffl__vec3 outwards =
            ffl__tongue_direction(ffl__apply(view->basis, tongues[i].outwards), ffl__vec(1, 0, 0));
        const float facing = ffl__smoothstep(-0.3f, 0.75f, ffl__dot(outwards, view->to_eye));
        const float width = tongues[i].width * view->size * (1 - tongues[i].shyness * facing);
        const ffl__vec3 axis = ffl__add(view->rise, ffl__scale(outwards, FFL__TONGUE_SPLAY));
        const ffl__vec3 in_depth = ffl__scale(view->to_eye, ffl__dot(axis, view->to_eye));
        const ffl__vec3 flat = ffl__sub(axis, in_depth);
        const ffl__vec3 upright = ffl__tongue_direction(flat, outwards);
        const ffl__vec3 along =
            ffl__add(in_depth, ffl__scale(upright, ffl__max(ffl__length(flat), FFL__TONGUE_LEAST_LENGTH)));
        const ffl__vec3 anchor = ffl__add(view->origin, ffl__apply(view->basis, tongues[i].anchor));
        /* A little nearer, or the face that it sits on would cut it in half; from above, its root too. */
        const float end_on = ffl__max(ffl__dot(axis, view->to_eye), 0);
        const float nearer = 0.12f + end_on * end_on * FFL__TONGUE_BELLY * FFL__TONGUE_ASPECT;
        const ffl__vec3 belly = ffl__add(anchor, ffl__scale(view->to_eye, nearer * width));
        strips[i] = ffl__strip_through(belly, ffl__scale(along, FFL__TONGUE_ASPECT * width),
                                       ffl__scale(ffl__cross(upright, view->to_eye), width / 2), i);
    }
}

void ffl__tongues_round_screen(float aspect, float unit, float strength, ffl__strip strips[FFL__TONGUES])
{
    enum {
        UP_A_SIDE = 3,
        ALONG_THE_FOOT = FFL__TONGUES - 2 * UP_A_SIDE
    };
    const float narrowness = ffl__min(aspect, 1);
    for (int i = 0; i < FFL__TONGUES; i++) {
        const int up = i < ALONG_THE_FOOT ? 0 : 1 + (i - ALONG_THE_FOOT) / 2;
        const float x = up ? (i % 2 ? 1.0f : -1.0f) : ffl__mix(-1, 1, (float)i / (ALONG_THE_FOOT - 1));
        /* Low in the middle, to leave the view clear. */
        const float length = strength * unit * narrowness * ffl__mix(0.7f, 1.5f, x * x) *
                             ffl__mix(0.9f, 1.1f, ffl__tongue_chance(1, i)) * (1 - 0.13f * (float)up);
        const float width = ffl__max(0.6f * length, 0.4f * aspect * unit * strength);
        const ffl__vec3 belly = ffl__vec(x * (aspect + 0.035f * (float)up), 0.4f * (float)up - 1.04f, 0);
        strips[i] = ffl__strip_through(ffl__scale(belly, unit), ffl__vec(-0.14f * x * length, length, 0),
                                       ffl__vec(width / 2, 0, 0), i);
    }
}

/* src/model/bed.c */

#include <float.h>

#define FFL__COAL_SIZE 0.06f /* nodes */

static float ffl__bed_input(float value, float low, float high)
{
    return ffl__all_within(&value, 1, FLT_MAX) ? ffl__clamp(value, low, high) : 0;
}

/* In 32 bits, so that shaders/effects_bed.frag can lay the same coals. */
static uint32_t ffl__coal_bits(int32_t x, int32_t z, uint32_t seed)
{
    uint32_t bits = seed + (uint32_t)x * 0x9E3779B1U + (uint32_t)z * 0x85EBCA77U;
    bits = (bits ^ bits >> 16) * 0x7FEB352DU;
    bits = (bits ^ bits >> 15) * 0x846CA68BU;
    return bits ^ bits >> 16;
}

/* Each square holds one coal, which owns the ground nearest to it. Ash lies along the borders. */
float ffl_bed_field(float x, float z, uint32_t seed)
{
    x = ffl__bed_input(x, -1e6f, 1e6f) / FFL__COAL_SIZE;
    z = ffl__bed_input(z, -1e6f, 1e6f) / FFL__COAL_SIZE;
    float nearest = 9;
    float second = 9;
    float hotness = 0;
    for (int32_t i = 0; i < 9; i++) {
        const int32_t square_x = (int32_t)floorf(x) + i % 3 - 1;
        const int32_t square_z = (int32_t)floorf(z) + i / 3 - 1;
        const uint32_t bits = ffl__coal_bits(square_x, square_z, seed);
        const float away = hypotf((float)square_x - x + (float)(bits & 255U) / 255,
                                  (float)square_z - z + (float)(bits >> 8 & 255U) / 255);
        if (away < nearest)
            hotness = (float)(bits >> 16 & 255U) / 255;
        second = ffl__min(second, ffl__max(nearest, away));
        nearest = ffl__min(nearest, away);
    }
    return ffl__smoothstep(0, 0.5f, second - nearest) * ffl__mix(0.25f, 1, hotness);
}

float ffl_bed_kelvin(float field, float heat)
{
    const float along = 2 * ffl__bed_input(field, 0, 1);
    const float hot = along < 1 ? ffl__mix(950, 1020, along) : ffl__mix(1020, 1300, along - 1);
    return hot - 450 * (1 - ffl__bed_input(heat, 0, 1));
}

float ffl_bed_heat(float heat, bool burning, float seconds, float cooling)
{
    cooling = ffl__bed_input(cooling, 0, FLT_MAX);
    const float lag = burning ? 4 : cooling > 0 ? cooling : 60;
    seconds = ffl__bed_input(seconds, 0, FLT_MAX);
    const float left = seconds / 20 > lag ? 0 : expf(-seconds / lag);
    return ffl__mix(burning ? 1.0f : 0, ffl__bed_input(heat, 0, 1), left);
}

/* src/model/quantity.h */

#include <float.h>

/* The pure functions have no way to refuse, so they read what is negative or not finite as 0. */
static inline double ffl__quantity(float value)
{
    return ffl__all_within(&value, 1, FLT_MAX) && value > 0 ? (double)value : 0;
}

static inline float ffl__finite_float(double value)
{
    return (float)fmin(value, (double)FLT_MAX);
}

/* src/model/blackbody.c */

#define FFL__HOTTEST 1e5 /* kelvin */

/* Planck's law under the CIE 1931 2-degree observer. */
static void ffl__blackbody(double kelvin, double xyz[3])
{
    /* From 380 to 780 nm, in steps of 10. */
    static const double observer[41][3] = {{0.001368, 0.000039, 0.00645},
                                           {0.004243, 0.00012, 0.02005},
                                           {0.01431, 0.000396, 0.06785},
                                           {0.04351, 0.00121, 0.2074},
                                           {0.13438, 0.004, 0.6456},
                                           {0.2839, 0.0116, 1.3856},
                                           {0.34828, 0.023, 1.74706},
                                           {0.3362, 0.038, 1.77211},
                                           {0.2908, 0.06, 1.6692},
                                           {0.19536, 0.09098, 1.28764},
                                           {0.09564, 0.13902, 0.81295},
                                           {0.03201, 0.20802, 0.46518},
                                           {0.0049, 0.323, 0.272},
                                           {0.0093, 0.503, 0.1582},
                                           {0.06327, 0.71, 0.07825},
                                           {0.1655, 0.862, 0.04216},
                                           {0.2904, 0.954, 0.0203},
                                           {0.43345, 0.99495, 0.00875},
                                           {0.5945, 0.995, 0.0039},
                                           {0.7621, 0.952, 0.0021},
                                           {0.9163, 0.87, 0.00165},
                                           {1.0263, 0.757, 0.0011},
                                           {1.0622, 0.631, 0.0008},
                                           {1.0026, 0.503, 0.00034},
                                           {0.85445, 0.381, 0.00019},
                                           {0.6424, 0.265, 0.00005},
                                           {0.4479, 0.175, 0.00002},
                                           {0.2835, 0.107, 0},
                                           {0.1649, 0.061, 0},
                                           {0.0874, 0.032, 0},
                                           {0.04677, 0.017, 0},
                                           {0.0227, 0.00821, 0},
                                           {0.011359, 0.004102, 0},
                                           {0.00579, 0.002091, 0},
                                           {0.002899, 0.001047, 0},
                                           {0.00144, 0.00052, 0},
                                           {0.00069, 0.000249, 0},
                                           {0.000332, 0.00012, 0},
                                           {0.000166, 0.00006, 0},
                                           {0.000083, 0.00003, 0},
                                           {0.000042, 0.000015, 0}};
    const double step = 10e-9;
    xyz[0] = xyz[1] = xyz[2] = 0;
    if (kelvin < 100) /* nothing that a float can hold, and the exponential would overflow */
        return;
    for (int band = 0; band < 41; band++) {
        const double metres = (38 + band) * step;
        const double squared = metres * metres;
        const double radiance =
            1.191043e-16 /
            (squared * squared * metres * (exp(0.014387769 / (metres * fmin(kelvin, FFL__HOTTEST))) - 1));
        for (int axis = 0; axis < 3; axis++)
            xyz[axis] += 683 * radiance * observer[band][axis] * step;
    }
}

static void ffl__blackbody_rgb(double kelvin, double rgb[3])
{
    double xyz[3];
    ffl__blackbody(kelvin, xyz);
    rgb[0] = 3.2406 * xyz[0] - 1.5372 * xyz[1] - 0.4986 * xyz[2];
    rgb[1] = -0.9689 * xyz[0] + 1.8758 * xyz[1] + 0.0415 * xyz[2];
    rgb[2] = 0.0557 * xyz[0] - 0.2040 * xyz[1] + 1.0570 * xyz[2];
}

void ffl_blackbody_xyz(float kelvin, float out[3])
{
    double xyz[3];
    ffl__blackbody(ffl__quantity(kelvin), xyz);
    for (int axis = 0; out && axis < 3; axis++)
        out[axis] = (float)xyz[axis];
}

float ffl_blackbody_luminance(float kelvin)
{
    float xyz[3];
    ffl_blackbody_xyz(kelvin, xyz);
    return xyz[1];
}

void ffl_blackbody_color(float kelvin, float white_kelvin, float out[3])
{
    double rgb[3];
    double white[3] = {1, 1, 1};
    ffl__blackbody_rgb(fmax(ffl__quantity(kelvin), 500), rgb);
    if (ffl__quantity(white_kelvin) > 0)
        ffl__blackbody_rgb(fmax((double)white_kelvin, 2000), white);
    for (int channel = 0; channel < 3; channel++)
        rgb[channel] /= white[channel];
    const double peak = fmax(fmax(rgb[0], rgb[1]), rgb[2]);
    for (int channel = 0; out && channel < 3; channel++)
        out[channel] = (float)fmax(rgb[channel] / peak, 0);
}

/* src/model/flicker.c */

#include <string.h>

ffl__waves ffl__waves_at(double time)
{
    /* Prime rates, so that the sum does not repeat within the minute. */
    const ffl__waves waves = {{0.09f, 0.05f, 0.03f},
                              {ffl__cycle(time, 59), ffl__cycle(time, 113), ffl__cycle(time, 167)},
                              {0.5f, 0.8f, 1.1f}};
    return waves;
}

uint32_t ffl__phase_bits(uint32_t phase)
{
    return ffl__hash_add(0, phase);
}

uint32_t ffl_phase_at(const double position[3])
{
    uint32_t hash = 0;
    for (int axis = 0; position && axis < 3; axis++) {
        /* Hashing the double's bits needs no conversion that could overflow. */
        const double node = floor(position[axis] + 0.5);
        uint64_t bits = 0;
        memcpy(&bits, &node, sizeof bits);
        hash = ffl__hash_add(ffl__hash_add(hash, (uint32_t)bits), (uint32_t)(bits >> 32));
    }
    return hash ? hash : 1;
}

float ffl_flicker(double time, uint32_t phase, float height)
{
    const ffl__waves waves = ffl__waves_at(time);
    const uint32_t bits = ffl__phase_bits(phase);
    float sum = 0;
    height = ffl__clamp(height, 0, 1);
    for (int i = 0; i < 3; i++) {
        const float offset = (float)(bits >> (10 * i) & 1023U) / 1024;
        sum += waves.amplitude[i] *
               sinf(FFL__TAU * (waves.cycle[i] + offset - waves.cycles_per_flame[i] * height));
    }
    return sum * ffl__mix(FFL__FLICKER_AT_FOOT, 1, height);
}

/* src/model/kindle.c */

#include <float.h>

float ffl_kindle_gain(float seconds)
{
    if (!ffl__all_within(&seconds, 1, FLT_MAX) || seconds >= FFL_KINDLE_SECONDS)
        return 1;
    const float share = ffl__smoothstep(0, FFL_KINDLE_SECONDS, seconds);
    return share + 0.35f * sinf(FFL__TAU / 2 * share);
}

float ffl_snuff_gain(float seconds)
{
    if (!ffl__all_within(&seconds, 1, FLT_MAX) || seconds >= FFL_SNUFF_SECONDS)
        return 0;
    return 1 - ffl__smoothstep(0, FFL_SNUFF_SECONDS, seconds);
}

/* src/model/kinds.c */

#include <float.h>

static bool ffl__is_kind(ffl_kind kind)
{
    return (uint32_t)kind >= FFL_KIND_CANDLE && (uint32_t)kind <= FFL_KIND_BONFIRE;
}

ffl_traits ffl_kind_traits(ffl_kind kind)
{
    static const ffl_traits kinds[] = {
        {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0},
        {0.04f, 0.013f, 0.10f, 12.57f, 1, 0, 0.25f, 0, 60, 0, 1},
        {0.12f, 0.04f, 0.05f, 28.32f, 1.5f, 0, 0, 0, 60, 0, 1},
        {0.35f, 0.10f, 0.30f, 50.65f, 2, 2, 0.8f, 0, 60, 0, 1},
        {1.1f, 0.34f, 0.15f, 204.9f, 4, 3, 0.5f, 0.3f, 60, 0, 1},
        {0.7f, 0.8f, 0.20f, 315.7f, 5, 5, 0.9f, 0.7f, 60, 0.55f, 6},
        {2, 3, 0.25f, 1030.4f, 9, 8, 1, 1.9f, 60, 1.6f, 9},
    };
    return kinds[ffl__is_kind(kind) ? kind : FFL_KIND_BY_SIZE];
}

const char *ffl_kind_name(ffl_kind kind)
{
    static const char *const names[] = {NULL, "candle", "lantern", "torch", "brazier", "campfire", "bonfire"};
    return names[ffl__is_kind(kind) ? kind : FFL_KIND_BY_SIZE];
}

ffl_kind ffl_kind_for_size(float width, float height)
{
    const float size[2] = {width, height};
    /* Painted flames are larger than life: a voxel candle's is a sixth of a node tall. */
    if (!ffl__all_within(size, 2, FLT_MAX) || height < 0.25f)
        return FFL_KIND_CANDLE;
    if (height < 0.6f && width < 0.6f)
        return FFL_KIND_TORCH;
    if (width < 0.6f)
        return FFL_KIND_BRAZIER;
    return width < 1.8f ? FFL_KIND_CAMPFIRE : FFL_KIND_BONFIRE;
}

ffl_tongue ffl_tongue_at(const ffl_traits *traits, int32_t index, uint32_t seed)
{
    ffl_tongue tongue = {0, 0, 0};
    if (!traits || index < 0 || index >= ffl__min_int(traits->tongues, FFL_MAX_TONGUES) ||
        !ffl__all_within(&traits->height, 1, 1e9f) || !ffl__all_within(&traits->tongue_spread, 1, 1e9f))
        return tongue;
    tongue.height = ffl__max(traits->height, 0);
    if (index == 0)
        return tongue;
    /* A sunflower's spiral covers a disc evenly at any count. */
    const float jitter = (float)(ffl__hash_add(seed, (uint32_t)index) & 255U) / 255;
    const float angle = 2.39996f * (float)index + (float)(seed & 1023U) + 0.4f * jitter;
    const float outwards = sqrtf(((float)index + 1) / (float)ffl__min_int(traits->tongues, FFL_MAX_TONGUES));
    const float radius = 0.5f * ffl__max(traits->tongue_spread, 0) * outwards;
    tongue.x = radius * cosf(angle);
    tongue.z = radius * sinf(angle);
    tongue.height = ffl__min(tongue.height * (1.08f - 0.5f * outwards), 3 * radius);
    return tongue;
}

/* src/model/photometry.c */

#define FFL__STERADIANS (2 * (double)FFL__TAU) /* of the whole sphere */

void ffl_retint(const float middle[3], float rim[3], float core[3])
{
    float color[3] = {0, 0, 0};
    for (int channel = 0; middle && channel < 3; channel++)
        color[channel] = (float)ffl__quantity(middle[channel]);
    const float peak = ffl__strongest_channel(color);
    /* A power of each channel keeps a pure hue, and walks an orange to red and to yellow as heat does. */
    for (int channel = 0; channel < 3; channel++) {
        const float share = peak > 0 ? color[channel] / peak : 0;
        if (rim)
            rim[channel] = 0.6f * peak * share * share;
        if (core)
            core[channel] = peak * ffl__mix(sqrtf(share), 1, 0.25f);
    }
}

float ffl_lumens_for_pool(float lux, float radius, float height)
{
    const double across = fmax(ffl__quantity(radius), 1);
    const double up = ffl__quantity(height);
    return ffl__finite_float(FFL__STERADIANS * ffl__quantity(lux) * (across * across + up * up));
}

float ffl_ground_lux(float lumens, float height, float radius)
{
    const double up = ffl__quantity(height);
    const double distance = hypot(up, ffl__quantity(radius));
    return up > 0 ? ffl__finite_float(ffl__quantity(lumens) * up / (FFL__STERADIANS * pow(distance, 3))) : 0;
}

/* Negative if the ground is nowhere so bright. */
static double ffl__squared_radius_at(double lumens, double height, double lux)
{
    return pow(lumens * height / (FFL__STERADIANS * lux), 2.0 / 3) - height * height;
}

ffl_ground_ramp ffl_ground_ramp_fit(float lumens, float height, float dim_lux, float bright_lux)
{
    ffl_ground_ramp ramp = {0, 0};
    const double up = ffl__quantity(height);
    const double dim = ffl__quantity(dim_lux);
    const double bright = ffl__quantity(bright_lux);
    if (up <= 0 || dim <= 0 || bright <= dim || ffl__squared_radius_at(ffl__quantity(lumens), up, bright) < 0)
        return ramp;
    const double inner = sqrt(ffl__squared_radius_at((double)lumens, up, bright));
    const double outer = sqrt(ffl__squared_radius_at((double)lumens, up, dim));
    const double lux_a_node = (bright - dim) / (outer - inner);
    ramp.peak = ffl__finite_float(bright + lux_a_node * inner);
    ramp.radius = ffl__finite_float(inner + bright / lux_a_node);
    return ramp;
}

float ffl_key_to_fill(float key_lux, float fill_lux)
{
    const double fill = ffl__quantity(fill_lux);
    return fill > 0 ? ffl__finite_float(ffl__quantity(key_lux) / fill) : 0;
}

float ffl_fill_for(float key_lux, float ratio)
{
    return ffl_key_to_fill(key_lux, ratio);
}

float ffl_stops(float ratio)
{
    return ffl__quantity(ratio) > 0 ? log2f(ratio) : 0;
}

/* src/model/puff.c */

float ffl_puff_rate(float diameter)
{
    return (float)(1.5 / sqrt(fmax(ffl__quantity(diameter), 0.01)));
}

float ffl_puff_mean(float depth)
{
    return 1 -
           (ffl__all_within(&depth, 1, FLT_MAX) ? ffl__clamp(depth, 0, FFL_MAX_PUFF_DEPTH) : FFL_PUFF_DEPTH);
}

float ffl_puff(double time, uint32_t phase, float diameter, float depth)
{
    const float mean = ffl_puff_mean(depth);
    if (!ffl__within(time, DBL_MAX))
        return mean;
    const float cycles_a_minute = 60 * ffl_puff_rate(diameter);
    const uint32_t bits = ffl__phase_bits(phase);
    float sum = 0;
    for (int wave = 0; wave < 2; wave++) {
        const int rate = ffl__max_int((int)(cycles_a_minute * (wave ? 1.7f : 1) + 0.5f), 1 + wave);
        sum += sinf(FFL__TAU * (ffl__cycle(time, rate) + (float)(bits >> (10 * wave) & 1023U) / 1024));
    }
    return mean + (1 - mean) * sum / 2;
}

/* src/model/wind.c */

#include <float.h>

#define FFL__GRAVITY 9.81f         /* m/s^2 */
#define FFL__AIR_VISCOSITY 1.5e-5f /* m^2/s */
#define FFL__SINE_OF_MAX_TILT 0.9396926f

/* tan / cos of the tilt is 0.666 Fr^0.333 Re^0.117, with Pritchard and Binding's constants. */
static float ffl__tilt_sine(float speed, float diameter)
{
    if (speed < 1e-6f || diameter < 1e-6f)
        return 0;
    speed = ffl__min(speed, 1e6f);
    diameter = ffl__min(diameter, 1e6f);
    const float k = 0.666f * powf(speed * speed / (FFL__GRAVITY * diameter), 0.333f) *
                    powf(speed * diameter / FFL__AIR_VISCOSITY, 0.117f);
    /* The root of k s^2 + s - k, in the form that keeps its digits in a faint breeze. */
    return ffl__min(2 * k / (sqrtf(1 + 4 * k * k) + 1), FFL__SINE_OF_MAX_TILT);
}

float ffl_flame_tilt(float air_speed, float diameter)
{
    const float given[2] = {air_speed, diameter};
    if (!ffl__all_within(given, 2, FLT_MAX))
        return 0;
    return ffl__min(asinf(ffl__tilt_sine(air_speed, diameter)), FFL_MAX_TILT);
}

ffl__vec3 ffl__flame_axis(float air_x, float air_z, float diameter)
{
    const float speed = sqrtf(air_x * air_x + air_z * air_z);
    const float sine = ffl__tilt_sine(speed, diameter);
    if (sine == 0)
        return ffl__vec(0, 1, 0);
    return ffl__vec(air_x / speed * sine, sqrtf(1 - sine * sine), air_z / speed * sine);
}

bool ffl__wind_is_sound(const ffl_wind *wind)
{
    return ffl__all_within(wind->velocity, 2, FFL_MAX_WIND) && ffl__all_within(&wind->gustiness, 1, 1) &&
           ffl__all_within(&wind->gust_seconds, 1, 1e6f) && wind->gustiness >= 0 && wind->gust_seconds >= 0;
}

/* Two independent normal variates, by Box and Muller. */
static void ffl__gust_knot(uint32_t seed, int64_t knot, float out[2])
{
    const uint32_t hash =
        ffl__hash_add(ffl__hash_add(seed, (uint32_t)knot), (uint32_t)((uint64_t)knot >> 32));
    const float radius = sqrtf(-2 * logf(((float)(hash >> 16) + 0.5f) / 65536));
    const float angle = FFL__TAU * (float)(hash & 65535U) / 65536;
    out[0] = radius * cosf(angle);
    out[1] = radius * sinf(angle);
}

void ffl_wind_at(const ffl_wind *wind, double time, float out[2])
{
    if (!out)
        return;
    out[0] = out[1] = 0;
    if (!wind || !ffl__wind_is_sound(wind) || !ffl__within(time, FFL__MAX_TIME))
        return;
    /* White noise under a bell one knot wide: its correlation falls to 1/e in two knots. */
    const float lasting = wind->gust_seconds > 0 ? ffl__max(wind->gust_seconds, 1e-3f) : 2;
    const double at = 2 * time / (double)lasting;
    const int64_t before = (int64_t)floor(at);
    float gust[2] = {0, 0};
    for (int64_t knot = before - 4; wind->gustiness > 0 && knot <= before + 5; knot++) {
        const float away = (float)(at - (double)knot);
        const float weight = 0.7511255f * expf(-0.5f * away * away); /* pi^-1/4, for a variance of 1 */
        float noise[2];
        ffl__gust_knot(wind->seed, knot, noise);
        gust[0] += wind->gustiness * weight * noise[0];
        gust[1] += wind->gustiness * weight * noise[1];
    }
    out[0] = wind->velocity[0] * (1 + gust[0]) - wind->velocity[1] * gust[1];
    out[1] = wind->velocity[1] * (1 + gust[0]) + wind->velocity[0] * gust[1];
}

void ffl_velocity_smooth(float velocity[2], const float step[2], float seconds, float response)
{
    const float times[2] = {seconds, response};
    if (!velocity || !step || !ffl__all_within(step, 2, FLT_MAX) || !ffl__all_within(times, 2, FLT_MAX) ||
        seconds < 1e-9f)
        return;
    const bool jumped =
        hypot((double)step[0], (double)step[1]) > (double)FFL_TELEPORT_SPEED * (double)seconds;
    const float lag = response > 0 ? response : 0.15f;
    const float share = seconds / 20 > lag ? 1 : -expm1f(-seconds / lag);
    for (int axis = 0; axis < 2; axis++)
        velocity[axis] = ffl__mix(velocity[axis], jumped ? 0 : step[axis] / seconds, share);
}

/* src/spread/blaze.h */

/* A chunk's burning cells: lighting, growing and ending them. After any of these, ffl__spread_settle. */
#ifndef FFL_SPREAD_BLAZE_H
#define FFL_SPREAD_BLAZE_H

/* All that a burning cell adds to an unlit one. */
typedef struct ffl__flame_state {
    uint16_t intensity, wear, wetness;
    uint32_t lit_at;
} ffl__flame_state;

FFL__PRIVATE ffl_result ffl__blaze_reserve(const ffl_hooks *hooks, ffl__blaze *blaze, int32_t count);
/* The cell must be unlit fuel, and the blaze must have room. */
FFL__PRIVATE void ffl__blaze_add(ffl_spread *spread, ffl__site site, ffl__flame_state flame);
/* The same, with the state of a cell that has just caught. */
FFL__PRIVATE void ffl__blaze_light(ffl_spread *spread, ffl__site site);
/* The cell must be burning. */
FFL__PRIVATE ffl__flame_state ffl__blaze_get(ffl__site site);
/* Takes the fire off a burning cell. What is left stays fuel. */
FFL__PRIVATE void ffl__blaze_take(ffl__site site);
/* The same, but a cell with no health left becomes air. */
FFL__PRIVATE void ffl__blaze_end(ffl__site site);
/* Brings a burning cell's lanes into line with its layer, after a change to its flags or flammability. */
FFL__PRIVATE void ffl__blaze_note_traits(ffl__site site);

FFL__PRIVATE void ffl__forget_catching(ffl__fuel *fuel);

/* The jobs of a tick. Each writes only to its own chunk, and nothing that the same job reads in another. */
FFL__PRIVATE void ffl__grow_chunk(const ffl_spread *spread, ffl__chunk *chunk);
FFL__PRIVATE void ffl__pass_fire_into(const ffl_spread *spread, ffl__chunk *chunk);

/* An unlit cell as the laws see it. */
static inline ffl__tinder ffl__site_tinder(const ffl_spread *spread, ffl__site site, const ffl__layer *layer)
{
    const int at = site.index & 255;
    int32_t position[3];
    ffl__site_position(site, position);
    return ffl__tinder_at(&spread->laws, spread->desc.seed, position, layer->flammability[at],
                          ffl__dampness(&spread->laws.growth, layer->wetness[at] * 257U, layer->flags[at]));
}

#endif

/* src/spread/blaze.c */

#include <string.h>

ffl_result ffl__blaze_reserve(const ffl_hooks *hooks, ffl__blaze *blaze, int32_t count)
{
    if (count <= blaze->capacity)
        return FFL_OK;
    size_t blocks = 4;
    while (8 * blocks < (size_t)count)
        blocks *= 2;
    ffl__lanes *lanes =
        (ffl__lanes *)ffl__allocate(hooks, blocks, sizeof(ffl__lanes) + 8 * sizeof(ffl__burner));
    if (!lanes)
        return FFL_ERROR_OUT_OF_MEMORY;
    ffl__burner *burners = (ffl__burner *)(void *)(lanes + blocks);
    if (blaze->count) {
        memcpy(lanes, blaze->lanes, (size_t)(blaze->count + 7) / 8 * sizeof *lanes);
        memcpy(burners, blaze->burners, (size_t)blaze->count * sizeof *burners);
    }
    ffl__release(hooks, blaze->lanes);
    blaze->lanes = lanes;
    blaze->burners = burners;
    blaze->capacity = (int32_t)(8 * blocks);
    return FFL_OK;
}

void ffl__blaze_note_traits(ffl__site site)
{
    const ffl__layer *layer = ffl__site_layer(site);
    const int at = site.index & 255, slot = layer->health[at];
    site.chunk->fuel->blaze.lanes[slot >> 3].traits[slot & 7] =
        (uint16_t)(layer->flammability[at] << 8 | (layer->flags[at] & (FFL_CELL_SKY | FFL_CELL_ETERNAL)) |
                   (ffl__site_beside_water(site) ? FFL_CELL_WATER : 0));
}

void ffl__blaze_add(ffl_spread *spread, ffl__site site, ffl__flame_state flame)
{
    ffl__blaze *blaze = &site.chunk->fuel->blaze;
    ffl__layer *layer = ffl__site_layer(site);
    const int at = site.index & 255, slot = blaze->count++;
    ffl__lanes *lanes = &blaze->lanes[slot >> 3];
    lanes->intensity[slot & 7] = flame.intensity;
    lanes->health[slot & 7] = layer->health[at];
    lanes->wear[slot & 7] = flame.wear;
    lanes->wetness[slot & 7] = flame.wetness;
    const ffl__burner burner = {flame.lit_at, (uint16_t)site.index, 0};
    blaze->burners[slot] = burner;
    layer->health[at] = (uint16_t)slot;
    layer->flags[at] |= FFL__CELL_BURNING | FFL__CELL_TOUCHED;
    ffl__row_put(layer->unlit, at, false);
    ffl__row_put(layer->hot, at, flame.intensity > FFL__HOT_INTENSITY);
    ffl__blaze_note_traits(site);
    spread->burning++;
}

void ffl__blaze_light(ffl_spread *spread, ffl__site site)
{
    const ffl__flame_state flame = {FFL__FIRST_INTENSITY, 0,
                                    (uint16_t)(ffl__site_layer(site)->wetness[site.index & 255] * 257),
                                    ffl__spread_now(spread)};
    ffl__blaze_add(spread, site, flame);
}

ffl__flame_state ffl__blaze_get(ffl__site site)
{
    const ffl__blaze *blaze = &site.chunk->fuel->blaze;
    const int slot = ffl__site_layer(site)->health[site.index & 255];
    const ffl__lanes *lanes = &blaze->lanes[slot >> 3];
    const ffl__flame_state flame = {lanes->intensity[slot & 7], lanes->wear[slot & 7],
                                    lanes->wetness[slot & 7], blaze->burners[slot].lit_at};
    return flame;
}

void ffl__blaze_take(ffl__site site)
{
    ffl__fuel *fuel = site.chunk->fuel;
    ffl__blaze *blaze = &fuel->blaze;
    ffl__layer *layer = fuel->layers[site.index >> 8];
    const int at = site.index & 255, slot = layer->health[at], last = --blaze->count;
    const int lane = slot & 7, last_lane = last & 7, moved = blaze->burners[last].index;
    ffl__lanes *lanes = &blaze->lanes[slot >> 3], *end = &blaze->lanes[last >> 3];
    fuel->layers[moved >> 8]->health[moved & 255] = (uint16_t)slot;
    layer->health[at] = lanes->health[lane];
    layer->wetness[at] = (uint8_t)(lanes->wetness[lane] >> 8);
    layer->flags[at] &= (uint8_t)~FFL__CELL_BURNING;
    ffl__layer_note_unlit(layer, at);
    ffl__row_put(layer->hot, at, false);
    ffl__row_put(layer->changed, at, true);

    blaze->burners[slot] = blaze->burners[last];
    lanes->intensity[lane] = end->intensity[last_lane];
    lanes->health[lane] = end->health[last_lane];
    lanes->wear[lane] = end->wear[last_lane];
    lanes->wetness[lane] = end->wetness[last_lane];
    lanes->traits[lane] = end->traits[last_lane];
    end->intensity[last_lane] = end->health[last_lane] = 0;
    fuel->went_out++;
}

void ffl__blaze_end(ffl__site site)
{
    ffl__blaze_take(site);
    ffl__layer *layer = ffl__site_layer(site);
    const int at = site.index & 255;
    if (layer->health[at])
        return;
    layer->flags[at] = FFL__CELL_TOUCHED;
    layer->flammability[at] = layer->wetness[at] = 0;
    ffl__row_put(site.chunk->terrain->solid, site.index, false);
    site.chunk->fuel->burnt_away++;
}

void ffl__forget_catching(ffl__fuel *fuel)
{
    for (int y = 0; fuel->catching && y < 16; y++)
        if (fuel->layers[y])
            memset(fuel->layers[y]->catching, 0, sizeof fuel->layers[y]->catching);
    fuel->catching = false;
}

/* src/spread/cells.c */

/* What a host says a cell is: presets, Luanti's groups, and the checks on cells and boxes. */

ffl_spread_cell ffl_spread_cell_preset(ffl_spread_preset preset)
{
    static const ffl_spread_cell presets[] = {
        {0, 0, 0, 0},                                     /* air */
        {0, 0, 0, FFL_CELL_SOLID},                        /* stone */
        {0, 0, 0, FFL_CELL_WATER},                        /* water */
        {10, 1, 0, 0},                                    /* grass */
        {12, 0.8f, 0, FFL_CELL_SOLID | FFL_CELL_EMBERS},  /* leaves */
        {40, 0.4f, 0, FFL_CELL_SOLID | FFL_CELL_EMBERS},  /* wood */
        {25, 0.52f, 0, FFL_CELL_SOLID | FFL_CELL_EMBERS}, /* planks */
        {10, 0.8f, 0, FFL_CELL_SOLID},                    /* wool */
        {15, 1, 0, FFL_CELL_SOLID | FFL_CELL_EMBERS},     /* hay */
        {240, 0.2f, 0, FFL_CELL_SOLID},                   /* coal */
        {1, 0, 0, FFL_CELL_SOLID | FFL_CELL_ETERNAL},     /* eternal */
    };
    return presets[(size_t)preset < sizeof presets / sizeof *presets ? (size_t)preset : 0];
}

ffl_spread_cell ffl_spread_cell_from_groups(ffl_spread_groups groups)
{
    ffl_spread_cell cell = {0, 0, 0, groups.walkable ? (uint32_t)FFL_CELL_SOLID : 0U};
    if (groups.puts_out_fire > 0)
        cell.flags |= FFL_CELL_WATER;
    /* Games use a negative rating for nodes that fire must not destroy. */
    if (groups.puts_out_fire > 0 || groups.flammable <= 0)
        return cell;
    const int32_t rating = ffl__min_int(groups.flammable, 4);
    const int32_t encouragement = ffl__min_int(groups.fire_encouragement, 60);
    const int32_t consumption = ffl__min_int(groups.fire_flammability, 100);
    /* Whole 255ths and tenths of a second, so that every machine stores the same. */
    const int32_t flammability = encouragement > 0 ? 95 + encouragement * 160 / 60 : 51 + 51 * rating;
    const int32_t health = consumption > 0 ? 80 + 4800 / (consumption + 10) : 400 - 70 * rating;
    cell.flammability = (float)flammability / 255;
    cell.health = (float)health / 10;
    if (groups.walkable)
        cell.flags |= FFL_CELL_EMBERS;
    return cell;
}

ffl_result ffl__check_range(const ffl_hooks *hooks, const char *name, float value, float low, float high)
{
    if (ffl__all_within(&value, 1, high) && value >= low)
        return FFL_OK;
    return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "%s is %g; it must be from %g to %g", name,
                     (double)value, (double)low, (double)high);
}

ffl_result ffl__pack_cell(const ffl_hooks *hooks, const ffl_spread_cell *cell, ffl__packed_cell *out)
{
    FFL__TRY(ffl__check_range(hooks, "health", cell->health, 0, FFL_MAX_SPREAD_HEALTH));
    FFL__TRY(ffl__check_range(hooks, "flammability", cell->flammability, 0, 1));
    FFL__TRY(ffl__check_range(hooks, "wetness", cell->wetness, 0, 1));
    if (cell->flags & ~(uint32_t)(FFL__CELL_OF_FUEL | FFL__CELL_OF_TERRAIN))
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "a cell's flags have a bit that is no FFL_CELL_");
    ffl__packed_cell packed = {0, 0, 0, cell->flags & FFL__CELL_OF_TERRAIN};
    if (cell->health > 0 && !(cell->flags & FFL_CELL_WATER)) {
        packed.health = (uint16_t)ffl__max_int(ffl__quantise(cell->health, 10), 1);
        packed.flammability = (uint8_t)ffl__quantise(cell->flammability, 255);
        packed.wetness = (uint8_t)ffl__quantise(cell->wetness, 255);
        packed.flags = cell->flags;
    }
    *out = packed;
    return FFL_OK;
}

ffl_result ffl__check_box(const ffl_hooks *hooks, const ffl_spread_box *box, bool whole_chunks)
{
    for (int axis = 0; axis < 3; axis++) {
        const int32_t low = box->min[axis], size = box->size[axis];
        if (size <= 0)
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the box's size along %c is %d", "xyz"[axis],
                             (int)size);
        if (low < -FFL_MAX_SPREAD_POSITION || (int64_t)low + size > FFL_MAX_SPREAD_POSITION)
            return FFL__FAIL(hooks, FFL_ERROR_LIMIT, "the box reaches past FFL_MAX_SPREAD_POSITION");
        if (whole_chunks && (low % FFL_SPREAD_CHUNK || size % FFL_SPREAD_CHUNK))
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                             "the box's min and size along %c, %d and %d, must be multiples of 16",
                             "xyz"[axis], (int)low, (int)size);
    }
    return FFL_OK;
}

/* src/spread/chunk.c */

#include <string.h>

static ffl_result ffl__chunk_add_terrain(const ffl_hooks *hooks, ffl__chunk *chunk)
{
    ffl__terrain *terrain = (ffl__terrain *)ffl__allocate(hooks, 1, sizeof *terrain);
    if (!terrain)
        return FFL_ERROR_OUT_OF_MEMORY;
    memset(terrain->solid, chunk->fill & FFL_CELL_SOLID ? 0xFF : 0, sizeof terrain->solid);
    memset(terrain->water, chunk->fill & FFL_CELL_WATER ? 0xFF : 0, sizeof terrain->water);
    chunk->terrain = terrain;
    return FFL_OK;
}

ffl_result ffl__site_reserve(const ffl_hooks *hooks, ffl__site site, ffl__packed_cell cell)
{
    ffl__chunk *chunk = site.chunk;
    if (!chunk->terrain && (cell.health || cell.flags != chunk->fill))
        FFL__TRY(ffl__chunk_add_terrain(hooks, chunk));
    if (!cell.health)
        return FFL_OK;
    if (!chunk->fuel)
        chunk->fuel = (ffl__fuel *)ffl__allocate(hooks, 1, sizeof(ffl__fuel));
    if (!chunk->fuel)
        return FFL_ERROR_OUT_OF_MEMORY;
    ffl__layer **layer = &chunk->fuel->layers[site.index >> 8];
    if (!*layer)
        *layer = (ffl__layer *)ffl__allocate(hooks, 1, sizeof(ffl__layer));
    return *layer ? FFL_OK : FFL_ERROR_OUT_OF_MEMORY;
}

void ffl__layer_note_unlit(ffl__layer *layer, int cell)
{
    const bool barred = (layer->flags[cell] & (FFL__CELL_BURNING | FFL_CELL_PROTECTED)) != 0;
    ffl__row_put(layer->unlit, cell, !barred && layer->health[cell] && layer->flammability[cell]);
}

void ffl__site_write(ffl__site site, ffl__packed_cell cell)
{
    ffl__terrain *terrain = site.chunk->terrain;
    if (terrain) {
        ffl__row_put(terrain->solid, site.index, (cell.flags & FFL_CELL_SOLID) != 0);
        ffl__row_put(terrain->water, site.index, (cell.flags & FFL_CELL_WATER) != 0);
    }
    ffl__layer *layer = ffl__site_layer(site);
    if (!layer)
        return;
    const int at = site.index & 255;
    layer->health[at] = layer->known[at] = cell.health;
    layer->flammability[at] = cell.flammability;
    layer->wetness[at] = cell.wetness;
    layer->flags[at] = (uint8_t)(cell.health ? (cell.flags & FFL__CELL_OF_FUEL) | FFL__CELL_FUEL : 0);
    ffl__layer_note_unlit(layer, at);
}

ffl__packed_cell ffl__site_read(ffl__site site)
{
    ffl__packed_cell cell = {0, 0, 0, ffl__site_terrain(site)};
    const ffl__layer *layer = ffl__site_layer(site);
    if (!layer)
        return cell;
    const int at = site.index & 255;
    cell.flags |= layer->flags[at] & (uint32_t)FFL__CELL_OF_FUEL;
    cell.flammability = layer->flammability[at];
    cell.health = layer->health[at];
    cell.wetness = layer->wetness[at];
    if (layer->flags[at] & FFL__CELL_BURNING) {
        const int slot = layer->health[at];
        const ffl__lanes *lanes = &site.chunk->fuel->blaze.lanes[slot >> 3];
        cell.health = lanes->health[slot & 7];
        cell.wetness = (uint8_t)(lanes->wetness[slot & 7] >> 8);
    }
    return cell;
}

bool ffl__site_beside_water(ffl__site site)
{
    /* Reads no row of `solid`, which the job of a neighbouring chunk may be writing. */
    for (int face = 0; face < 6; face++) {
        const ffl__site other = ffl__site_across(site, face);
        if (other.chunk && (other.chunk->terrain ? ffl__row_get(other.chunk->terrain->water, other.index)
                                                 : (other.chunk->fill & FFL_CELL_WATER) != 0))
            return true;
    }
    return false;
}

void ffl__chunk_free(const ffl_hooks *hooks, ffl__chunk *chunk)
{
    if (chunk->fuel) {
        for (int y = 0; y < 16; y++)
            ffl__release(hooks, chunk->fuel->layers[y]);
        ffl__release(hooks, chunk->fuel->blaze.lanes);
    }
    ffl__release(hooks, chunk->fuel);
    ffl__release(hooks, chunk->terrain);
    ffl__release(hooks, chunk);
}

/* src/spread/damage.c */

/* A cell's tally is the health that the host knows of, less the health that it has. */

static uint16_t *ffl__health_of(ffl__site site, ffl__layer *layer)
{
    uint16_t *stored = &layer->health[site.index & 255];
    if (!(layer->flags[site.index & 255] & FFL__CELL_BURNING))
        return stored;
    return &site.chunk->fuel->blaze.lanes[*stored >> 3].health[*stored & 7];
}

/* Goes once round the chunk from where it stopped. False if the output filled first. */
static bool ffl__take_chunk_damage(ffl__chunk *chunk, ffl_spread_damage *out, size_t capacity, size_t *count)
{
    ffl__fuel *fuel = chunk->fuel;
    for (int i = 0; i < FFL__CHUNK_CELLS; i++) {
        const ffl__site site = ffl__site_at(chunk, (fuel->damage_at + i) % FFL__CHUNK_CELLS);
        ffl__layer *layer = fuel->layers[site.index >> 8];
        const int at = site.index & 255;
        if (!layer) {
            i += 255 - at;
            continue;
        }
        const uint16_t health = *ffl__health_of(site, layer);
        if (health == layer->known[at])
            continue;
        if (*count == capacity) {
            fuel->damage_at = (uint16_t)site.index;
            return false;
        }
        ffl_spread_damage *damage = &out[(*count)++];
        ffl__site_position(site, damage->position);
        damage->damage = (float)(layer->known[at] - health) / 10;
        damage->health = (float)health / 10;
        layer->known[at] = health;
    }
    return true;
}

ffl_result ffl_spread_take_damage(ffl_spread *spread, ffl_spread_damage *out, size_t capacity, size_t *count)
{
    FFL__SPREAD_NEEDS(spread, count && (out || !capacity));
    *count = 0;
    while (*count < capacity && spread->queues[FFL__QUEUE_DAMAGE].first) {
        ffl__chunk *chunk = spread->queues[FFL__QUEUE_DAMAGE].first;
        ffl__queue_leave(spread, FFL__QUEUE_DAMAGE, chunk);
        /* To the back of the queue, so that small batches reach every chunk. */
        if (!ffl__take_chunk_damage(chunk, out, capacity, count))
            ffl__queue_join(spread, FFL__QUEUE_DAMAGE, chunk);
    }
    return FFL_OK;
}

ffl_result ffl_spread_set_fuel(ffl_spread *spread, const int32_t position[3], float health,
                               float flammability)
{
    FFL__SPREAD_NEEDS(spread, position);
    const ffl_spread_cell given = {health, flammability, 0, 0};
    ffl__packed_cell packed;
    FFL__TRY(ffl__pack_cell(&spread->desc.hooks, &given, &packed));
    ffl__site site;
    FFL__TRY(ffl__spread_find(spread, position, &site));
    ffl__layer *layer = ffl__site_layer(site);
    const int at = site.index & 255;
    /* It may have burnt away since the host took its damage. */
    if (!layer || !(layer->flags[at] & FFL__CELL_FUEL))
        return FFL_OK;
    uint16_t *left = ffl__health_of(site, layer);
    *left = (uint16_t)ffl__excess(packed.health, (uint32_t)(layer->known[at] - *left));
    layer->known[at] = packed.health;
    layer->flammability[at] = (uint8_t)ffl__quantise(flammability, 255);
    layer->flags[at] |= FFL__CELL_TOUCHED;
    if (layer->flags[at] & FFL__CELL_BURNING)
        ffl__blaze_note_traits(site);
    else
        ffl__layer_note_unlit(layer, at);
    return FFL_OK;
}

/* src/spread/delays.c */

/* How long fire takes over each of the 26 steps, so that a burn is a circle in still air and Anderson's
   ellipse in wind. Lengths and shares are in 65536ths. */

#include <stdlib.h>

#define FFL__UNIT 65536

static int64_t ffl__root(int64_t square)
{
    int64_t root = 0;
    for (int64_t bit = 1 << 30; bit; bit >>= 1)
        if ((root + bit) * (root + bit) <= square)
            root += bit;
    return root;
}

/* An ellipse with the fire's start at its rear focus, with x along the wind's stronger axis. */
typedef struct ffl__burn_ellipse {
    int64_t lean_x, lean_z; /* the eccentricity, as a vector */
    int64_t head;           /* cost of a node straight down the wind */
} ffl__burn_ellipse;

static int64_t ffl__step_cost(const ffl__burn_ellipse *ellipse, int64_t x, int64_t z)
{
    return ffl__root(x * x + z * z) - (ellipse->lean_x * x + ellipse->lean_z * z) / FFL__UNIT;
}

/* Eight directions cannot follow a narrow ellipse between them. So each of 16 columns prices a sidestep by
   one 16th of the curve of cost against slope. The quickest path sidesteps in the cheapest columns, and
   pays the curve's own price for its slope. */
static int64_t ffl__downwind_cost(const ffl__burn_ellipse *ellipse, int phase, int sidestep)
{
    const int64_t slice = FFL__UNIT / FFL__WIND_PHASES;
    const int rank = (phase & 1) << 3 | (phase & 2) << 1 | (phase & 4) >> 1 | (phase & 8) >> 3;
    int64_t cheapest = ffl__step_cost(ellipse, FFL__UNIT, 0);
    for (int64_t slope = -FFL__UNIT; slope <= FFL__UNIT; slope += slice) {
        const int64_t cost = ffl__step_cost(ellipse, FFL__UNIT, slope);
        cheapest = cost < cheapest ? cost : cheapest;
    }
    int64_t price[3] = {0, 0, 0}, lowest = 0;
    for (int i = 1; i < 3; i++) {
        const int64_t slope = (i - 2) * FFL__UNIT + rank * slice;
        price[i] = price[i - 1] + FFL__WIND_PHASES * (ffl__step_cost(ellipse, FFL__UNIT, slope + slice) -
                                                      ffl__step_cost(ellipse, FFL__UNIT, slope));
        lowest = price[i] < lowest ? price[i] : lowest;
    }
    return cheapest + price[sidestep + 1] - lowest;
}

/* 1 less the eccentricity, at each whole m/s. Anderson's values, adjusted for what the jitter adds. */
static int64_t ffl__head_cost(int64_t speed)
{
    static const int32_t by_speed[] = {65536, 28600, 16000, 8900, 5250, 3100, 1820, 1060, 640, 510};
    if (speed >= 900)
        return by_speed[9];
    return (by_speed[speed / 100] * (100 - speed % 100) + by_speed[speed / 100 + 1] * (speed % 100)) / 100;
}

/* `level` is the delay of the same step without its rise, or 0 for one straight up or down. */
static int64_t ffl__with_rise(const ffl__laws *laws, int64_t still, int64_t level, int rise)
{
    const int64_t flat = level ? level : still;
    if (rise <= 0)
        return rise ? 2 * flat : flat;
    const int64_t climbing = flat * 256 / laws->climb;
    return level ? (flat + climbing) / 2 : climbing;
}

void ffl__laws_set_climate(ffl__laws *laws, ffl__climate climate)
{
    laws->climate = climate;
    laws->growth.rain = (uint16_t)((2 * climate.rain + climate.snow) * 84);
    laws->phase_axis = abs(climate.wind_z) > abs(climate.wind_x) ? 2 : 0;
    const int64_t along = laws->phase_axis ? climate.wind_z : climate.wind_x;
    const int64_t aside = laws->phase_axis ? climate.wind_x : climate.wind_z;
    const int64_t fine_speed = ffl__root((along * along + aside * aside) * FFL__UNIT),
                  speed = fine_speed / 256;
    const int64_t head = ffl__head_cost(speed), lean = speed ? (FFL__UNIT - head) * 256 : 0;
    const ffl__burn_ellipse ellipse = {lean * llabs(along) / (fine_speed + 1),
                                       lean * aside / (fine_speed + 1), head};
    /* The front takes the luckiest of many paths, so a step's mean delay is above its time to cross a node.
     */
    const int64_t still = (int64_t)laws->crossing * 113 / 1600;
    const int64_t at_head = still * 1000 / (1000 + 6 * speed);
    for (int phase = 0; phase < FFL__WIND_PHASES; phase++) {
        for (int from = 0; from < 9; from++) {
            const int dx = 1 - from % 3, dz = 1 - from / 3;
            const int forward = (laws->phase_axis ? dz : dx) * (along < 0 ? -1 : 1);
            const int sideways = laws->phase_axis ? dx : dz;
            const int64_t cost = forward > 0 && speed >= 100
                                     ? ffl__downwind_cost(&ellipse, phase, sideways)
                                     : ffl__step_cost(&ellipse, forward * FFL__UNIT, sideways * FFL__UNIT);
            const int64_t level = dx || dz ? 1 + at_head * cost / ellipse.head : 0;
            for (int rise = -1; rise <= 1; rise++) {
                const int64_t delay = ffl__with_rise(laws, still, level, rise);
                laws->delay[phase][9 * (1 - rise) + from] = delay < 1 << 28 ? (uint32_t)delay : 1U << 28;
            }
        }
    }
}

/* src/spread/edit.c */

/* Reading and changing loaded cells. */

ffl_result ffl_spread_get_cell(const ffl_spread *spread, const int32_t position[3], ffl_spread_cell *cell,
                               float *intensity)
{
    FFL__SPREAD_NEEDS(spread, position);
    ffl__site site;
    FFL__TRY(ffl__spread_find(spread, position, &site));
    if (cell) {
        const ffl__packed_cell packed = ffl__site_read(site);
        cell->health = (float)packed.health / 10;
        cell->flammability = (float)packed.flammability / 255;
        cell->wetness = (float)packed.wetness / 255;
        cell->flags = packed.flags;
    }
    if (intensity)
        *intensity = ffl__site_flags(site) & FFL__CELL_BURNING
                         ? (float)ffl__blaze_get(site).intensity / FFL__FULL_INTENSITY
                         : 0;
    return FFL_OK;
}

ffl_result ffl__spread_reserve_site(ffl_spread *spread, ffl__site site, ffl__packed_cell cell)
{
    const bool gains_fuel = !site.chunk->fuel && cell.health;
    if (gains_fuel)
        FFL__TRY(ffl__spread_reserve(spread, 0, 1));
    const ffl_result result = ffl__site_reserve(&spread->desc.hooks, site, cell);
    if (gains_fuel && site.chunk->fuel)
        ffl__spread_link_fuel(spread, site.chunk);
    return result;
}

ffl_result ffl_spread_set_cell(ffl_spread *spread, const int32_t position[3], const ffl_spread_cell *cell)
{
    FFL__SPREAD_NEEDS(spread, position && cell);
    ffl__packed_cell packed;
    FFL__TRY(ffl__pack_cell(&spread->desc.hooks, cell, &packed));
    ffl__site site;
    FFL__TRY(ffl__spread_find(spread, position, &site));
    FFL__TRY(ffl__spread_reserve_site(spread, site, packed));
    const uint32_t reshaped = (ffl__site_terrain(site) ^ packed.flags) & FFL__CELL_OF_TERRAIN;
    if (ffl__site_flags(site) & FFL__CELL_BURNING) {
        ffl__flame_state flame = ffl__blaze_get(site);
        flame.wetness = (uint16_t)(packed.wetness * 257);
        ffl__blaze_take(site);
        ffl__site_write(site, packed);
        if (packed.health && !(packed.flags & FFL_CELL_PROTECTED))
            ffl__blaze_add(spread, site, flame);
        ffl__spread_settle(spread, site.chunk);
    } else {
        ffl__site_write(site, packed);
    }
    if (reshaped)
        ffl__spread_reshaped(spread, site.chunk, (reshaped & FFL_CELL_WATER) != 0);
    return FFL_OK;
}

ffl_result ffl_spread_ignite(ffl_spread *spread, const int32_t position[3])
{
    FFL__SPREAD_NEEDS(spread, position);
    ffl__site site;
    FFL__TRY(ffl__spread_find(spread, position, &site));
    const ffl__packed_cell cell = ffl__site_read(site);
    if (!cell.health || ffl__site_flags(site) & (FFL__CELL_BURNING | FFL_CELL_PROTECTED) ||
        ffl__dampness(&spread->laws.growth, cell.wetness * 257U, cell.flags) >= FFL__TOO_DAMP ||
        ffl__site_beside_water(site))
        return FFL_OK;
    ffl__blaze *blaze = &site.chunk->fuel->blaze;
    FFL__TRY(ffl__blaze_reserve(&spread->desc.hooks, blaze, blaze->count + 1));
    ffl__blaze_light(spread, site);
    ffl__spread_settle(spread, site.chunk);
    return FFL_OK;
}

static ffl_result ffl__edit_fuel_in(ffl_spread *spread, const ffl_spread_box *box,
                                    void (*edit)(ffl__site, ffl__layer *, int32_t), int32_t argument)
{
    FFL__TRY(ffl__check_box(&spread->desc.hooks, box, false));
    ffl__chunk_walk walk = ffl__walk_chunks(spread, box);
    for (ffl__chunk *chunk = ffl__walk_next(&walk); chunk; chunk = ffl__walk_next(&walk)) {
        int32_t low[3], end[3];
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = ffl__max_int(box->min[axis] - chunk->origin[axis], 0);
            end[axis] = ffl__min_int(box->min[axis] + box->size[axis] - chunk->origin[axis], 16);
        }
        for (int y = low[1]; y < end[1]; y++) {
            ffl__layer *layer = ffl__chunk_layer(chunk, y);
            for (int z = low[2]; layer && z < end[2]; z++)
                for (int x = low[0]; x < end[0]; x++)
                    if (layer->flags[z << 4 | x] & FFL__CELL_FUEL)
                        edit(ffl__site_at(chunk, y << 8 | z << 4 | x), layer, argument);
        }
        if (chunk->fuel && chunk->fuel->went_out)
            ffl__spread_settle(spread, chunk);
    }
    return FFL_OK;
}

static void ffl__put_cell_out(ffl__site site, ffl__layer *layer, int32_t unused)
{
    (void)unused;
    if (layer->flags[site.index & 255] & FFL__CELL_BURNING)
        ffl__blaze_end(site);
}

static void ffl__wet_cell(ffl__site site, ffl__layer *layer, int32_t amount)
{
    const int at = site.index & 255;
    layer->flags[at] |= FFL__CELL_TOUCHED;
    if (layer->flags[at] & FFL__CELL_BURNING) {
        uint16_t *wetness =
            &site.chunk->fuel->blaze.lanes[layer->health[at] >> 3].wetness[layer->health[at] & 7];
        *wetness = (uint16_t)ffl__max_int(ffl__min_int(*wetness + 257 * amount, 65535), 0);
    } else {
        layer->wetness[at] = (uint8_t)ffl__max_int(ffl__min_int(layer->wetness[at] + amount, 255), 0);
    }
}

/* Sets the flags, or clears them if the number is negative. */
static void ffl__flag_cell(ffl__site site, ffl__layer *layer, int32_t flags)
{
    const int at = site.index & 255;
    layer->flags[at] = (uint8_t)(flags < 0 ? layer->flags[at] & ~-flags : layer->flags[at] | flags);
    if (!(layer->flags[at] & FFL__CELL_BURNING))
        ffl__layer_note_unlit(layer, at);
    else if (layer->flags[at] & FFL_CELL_PROTECTED)
        ffl__blaze_end(site);
    else
        ffl__blaze_note_traits(site);
}

ffl_result ffl_spread_extinguish(ffl_spread *spread, const ffl_spread_box *box)
{
    FFL__SPREAD_NEEDS(spread, box);
    return ffl__edit_fuel_in(spread, box, ffl__put_cell_out, 0);
}

ffl_result ffl_spread_pour(ffl_spread *spread, const ffl_spread_box *box, float wetness)
{
    FFL__SPREAD_NEEDS(spread, box);
    FFL__TRY(ffl__check_range(&spread->desc.hooks, "wetness", wetness, -1, 1));
    return ffl__edit_fuel_in(spread, box, ffl__wet_cell, ffl__quantise(wetness, 255));
}

ffl_result ffl_spread_set_flags(ffl_spread *spread, const ffl_spread_box *box, uint32_t flags, bool on)
{
    FFL__SPREAD_NEEDS(spread, box);
    if (flags & ~(uint32_t)FFL__CELL_OF_FUEL)
        return FFL__FAIL(&spread->desc.hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "the flags must be among FFL_CELL_SKY, _PROTECTED, _ETERNAL and _EMBERS");
    return ffl__edit_fuel_in(spread, box, ffl__flag_cell, on ? (int32_t)flags : -(int32_t)flags);
}

/* src/spread/events.c */

/* Events are not queued as they happen. A poll compares each burning cell with what was last shown of it, so
   a tick allocates nothing for them, and a host that never polls pays nothing. */

/* ffl__burner.shown: the faces, the level from 1 to 16, and whether a poll has told of the cell. */
enum {
    FFL__SHOWN_FACES = 127,
    FFL__SHOWN_LEVEL_SHIFT = 7,
    FFL__SHOWN_TOLD = 32768
};

static unsigned ffl__open_faces(ffl__site site)
{
    if (!ffl__site_terrain(site))
        return FFL_FACE_INSIDE;
    unsigned faces = 0;
    for (int face = 0; face < 6; face++)
        if (!ffl__site_terrain(ffl__site_across(site, face)))
            faces |= 1U << face;
    return faces;
}

static void ffl__note_changes(ffl__chunk *chunk)
{
    ffl__fuel *fuel = chunk->fuel;
    for (int slot = 0; fuel->shown_stale && slot < fuel->blaze.count; slot++) {
        ffl__burner *burner = &fuel->blaze.burners[slot];
        const unsigned level = 1U + fuel->blaze.lanes[slot >> 3].intensity[slot & 7] / 2048U,
                       old = burner->shown;
        const unsigned faces = fuel->faces_stale || !old ? ffl__open_faces(ffl__site_at(chunk, burner->index))
                                                         : old & FFL__SHOWN_FACES;
        burner->shown = (uint16_t)((old & FFL__SHOWN_TOLD) | level << FFL__SHOWN_LEVEL_SHIFT | faces);
        if (burner->shown != old)
            ffl__row_put(fuel->layers[burner->index >> 8]->changed, burner->index & 255, true);
    }
    fuel->shown_stale = fuel->faces_stale = false;
    fuel->reported = fuel->reported || fuel->blaze.count;
}

static ffl_spread_event ffl__event_at(ffl__site site, ffl_spread_event_type type, unsigned shown)
{
    ffl_spread_event event = {
        type, {0, 0, 0}, (float)(shown >> FFL__SHOWN_LEVEL_SHIFT & 31U) / 16, shown & FFL__SHOWN_FACES};
    ffl__site_position(site, event.position);
    return event;
}

static ffl_spread_event ffl__tell_of(ffl__site site, const ffl__layer *layer)
{
    const unsigned flags = layer->flags[site.index & 255];
    if (!(flags & FFL__CELL_BURNING))
        return ffl__event_at(site, flags == FFL__CELL_TOUCHED ? FFL_SPREAD_BURNT_AWAY : FFL_SPREAD_WENT_OUT,
                             0);
    uint16_t *shown = &site.chunk->fuel->blaze.burners[layer->health[site.index & 255]].shown;
    const ffl_spread_event_type type = *shown & FFL__SHOWN_TOLD ? FFL_SPREAD_CHANGED : FFL_SPREAD_CAUGHT;
    *shown |= FFL__SHOWN_TOLD;
    return ffl__event_at(site, type, *shown);
}

/* False if the output filled first. */
static bool ffl__poll_chunk(ffl__chunk *chunk, ffl_spread_event *out, size_t capacity, size_t *count)
{
    ffl__note_changes(chunk);
    for (int y = 0; y < 16; y++) {
        ffl__layer *layer = chunk->fuel->layers[y];
        for (int z = 0; layer && z < 16; z++) {
            for (uint16_t *row = &layer->changed[z]; *row; *row &= (uint16_t)(*row - 1)) {
                if (*count == capacity)
                    return false;
                out[(*count)++] =
                    ffl__tell_of(ffl__site_at(chunk, y << 8 | z << 4 | ffl__lowest_bit(*row)), layer);
            }
        }
    }
    return true;
}

ffl_result ffl_spread_poll(ffl_spread *spread, ffl_spread_event *out, size_t capacity, size_t *count)
{
    FFL__SPREAD_NEEDS(spread, count && (out || !capacity));
    *count = 0;
    /* These come first, since the chunk may have been loaded and lit again. */
    while (*count < capacity && spread->cleared.count)
        out[(*count)++] = ((const ffl_spread_event *)spread->cleared.items)[--spread->cleared.count];
    while (*count < capacity && spread->queues[FFL__QUEUE_NEWS].first) {
        ffl__chunk *chunk = spread->queues[FFL__QUEUE_NEWS].first;
        ffl__queue_leave(spread, FFL__QUEUE_NEWS, chunk);
        if (!ffl__poll_chunk(chunk, out, capacity, count))
            ffl__queue_join(spread, FFL__QUEUE_NEWS, chunk);
    }
    return FFL_OK;
}

ffl_result ffl_spread_snapshot(ffl_spread *spread, const ffl_spread_box *box, ffl_spread_event *out,
                               size_t capacity, size_t *count)
{
    FFL__SPREAD_NEEDS(spread, box && count);
    FFL__TRY(ffl__check_box(&spread->desc.hooks, box, true));
    *count = 0;
    ffl__chunk_walk walk = ffl__walk_chunks(spread, box);
    for (ffl__chunk *chunk = ffl__walk_next(&walk); chunk; chunk = ffl__walk_next(&walk))
        *count += 1 + (size_t)(chunk->fuel ? chunk->fuel->blaze.count : 0);
    if (!out)
        return FFL_OK;
    if (*count > capacity)
        return FFL__FAIL(&spread->desc.hooks, FFL_ERROR_BUFFER_TOO_SMALL, "the snapshot has %.0f events",
                         (double)*count);
    walk = ffl__walk_chunks(spread, box);
    for (ffl__chunk *chunk = ffl__walk_next(&walk); chunk; chunk = ffl__walk_next(&walk)) {
        *out++ = ffl__event_at(ffl__site_at(chunk, 0), FFL_SPREAD_CLEARED, 0);
        if (!chunk->fuel)
            continue;
        /* The next poll then tells of whatever differs from this snapshot, as well as from the last poll. */
        ffl__note_changes(chunk);
        const ffl__blaze *blaze = &chunk->fuel->blaze;
        for (const ffl__burner *burner = blaze->burners;
             blaze->count && burner < blaze->burners + blaze->count; burner++)
            *out++ = ffl__event_at(ffl__site_at(chunk, burner->index), FFL_SPREAD_CAUGHT, burner->shown);
    }
    return FFL_OK;
}

/* src/spread/eights.h */

/* Eight unsigned 16-bit numbers at once, in SSE2 or NEON. FFL__EIGHTS is defined where there is either. */
#ifndef FFL_SPREAD_EIGHTS_H
#define FFL_SPREAD_EIGHTS_H

#include <stdbool.h>
#include <stdint.h>

#if defined(FIREFLAME_NO_SIMD)
/* The scalar path alone. */
#elif defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define FFL__EIGHTS
typedef __m128i ffl__eight;
#define FFL__8_LOAD(from) _mm_loadu_si128((const __m128i *)(const void *)(from))
#define FFL__8_STORE(to, a) _mm_storeu_si128((__m128i *)(void *)(to), a)
#define FFL__8_ALL(value) _mm_set1_epi16((short)(value))
#define FFL__8_ADD _mm_add_epi16
#define FFL__8_ADD_CAPPED _mm_adds_epu16
#define FFL__8_SUB _mm_sub_epi16
#define FFL__8_EXCESS _mm_subs_epu16
#define FFL__8_MUL _mm_mullo_epi16
#define FFL__8_MUL_HIGH _mm_mulhi_epu16
#define FFL__8_SHIFT_DOWN _mm_srli_epi16
#define FFL__8_AND _mm_and_si128
#define FFL__8_UNLESS _mm_andnot_si128
#define FFL__8_OR _mm_or_si128
#define FFL__8_XOR _mm_xor_si128
#define FFL__8_EQUAL _mm_cmpeq_epi16
#define FFL__8_ANY(mask) (_mm_movemask_epi8(mask) != 0)
#elif defined(__aarch64__) || defined(_M_ARM64)
#include <arm_neon.h>
#define FFL__EIGHTS
typedef uint16x8_t ffl__eight;
#define FFL__8_LOAD vld1q_u16
#define FFL__8_STORE vst1q_u16
#define FFL__8_ALL(value) vdupq_n_u16((uint16_t)(value))
#define FFL__8_ADD vaddq_u16
#define FFL__8_ADD_CAPPED vqaddq_u16
#define FFL__8_SUB vsubq_u16
#define FFL__8_EXCESS vqsubq_u16
#define FFL__8_MUL vmulq_u16
#define FFL__8_MUL_HIGH ffl__eight_mul_high
#define FFL__8_SHIFT_DOWN vshrq_n_u16
#define FFL__8_AND vandq_u16
#define FFL__8_UNLESS(mask, a) vbicq_u16(a, mask)
#define FFL__8_OR vorrq_u16
#define FFL__8_XOR veorq_u16
#define FFL__8_EQUAL vceqq_u16
#define FFL__8_ANY(mask) (vmaxvq_u16(mask) != 0)
static inline ffl__eight ffl__eight_mul_high(ffl__eight a, ffl__eight b)
{
    return vuzp2q_u16(vreinterpretq_u16_u32(vmull_u16(vget_low_u16(a), vget_low_u16(b))),
                      vreinterpretq_u16_u32(vmull_high_u16(a, b)));
}
#endif

#endif

/* src/spread/grow.c */

/* Every tick: each burning cell grows, wears and dries. */

/* Both kernels list the blocks of lanes in which a cell has gone out or crossed the intensity that spreads,
   in rising order, and return how many those are. */
static int ffl__grow_scalar(ffl__growth_rates growth, ffl__lanes *lanes, int count, uint16_t *notable)
{
    int found = 0;
    for (int block = 0; 8 * block < count; block++, lanes++) {
        const int used = count - 8 * block < 8 ? count - 8 * block : 8;
        bool crossed = false;
        for (int i = 0; i < used; i++) {
            const bool was_hot = lanes->intensity[i] > FFL__HOT_INTENSITY;
            ffl__grow_cell(&growth, lanes->traits[i], &lanes->intensity[i], &lanes->health[i],
                           &lanes->wear[i], &lanes->wetness[i]);
            if (!lanes->intensity[i] || was_hot != (lanes->intensity[i] > FFL__HOT_INTENSITY))
                crossed = true;
        }
        if (crossed)
            notable[found++] = (uint16_t)block;
    }
    return found;
}

#ifdef FFL__EIGHTS
static inline ffl__eight ffl__eight_at_most(ffl__eight value, ffl__eight limit)
{
    return FFL__8_EQUAL(FFL__8_EXCESS(value, limit), FFL__8_ALL(0));
}

static inline ffl__eight ffl__eight_choose(ffl__eight mask, ffl__eight then, ffl__eight otherwise)
{
    return FFL__8_OR(FFL__8_AND(mask, then), FFL__8_UNLESS(mask, otherwise));
}

static inline ffl__eight ffl__eight_bits_are(ffl__eight value, int bits, int wanted)
{
    return FFL__8_EQUAL(FFL__8_AND(value, FFL__8_ALL(bits)), FFL__8_ALL(wanted));
}

/* ffl__grow_cell, step for step. A lane that is not in use has no health, so it stays at 0. */
static int ffl__grow_vector(ffl__growth_rates growth, ffl__lanes *lanes, int count, uint16_t *notable)
{
    const ffl__eight zero = FFL__8_ALL(0), full = FFL__8_ALL(FFL__FULL_INTENSITY);
    const ffl__eight hot = FFL__8_ALL(FFL__HOT_INTENSITY), too_damp = FFL__8_ALL(FFL__TOO_DAMP);
    const ffl__eight grow = FFL__8_ALL(growth.grow), fade = FFL__8_ALL(growth.fade);
    const ffl__eight dry = FFL__8_ALL(growth.dry), rain = FFL__8_ALL(growth.rain);
    int found = 0;
    for (int block = 0; 8 * block < count; block++, lanes++) {
        const ffl__eight before = FFL__8_LOAD(lanes->intensity), traits = FFL__8_LOAD(lanes->traits);
        const ffl__eight health = FFL__8_LOAD(lanes->health), wear = FFL__8_LOAD(lanes->wear);
        const ffl__eight wetness =
            FFL__8_EXCESS(FFL__8_LOAD(lanes->wetness), FFL__8_MUL_HIGH(FFL__8_ADD(before, before), dry));
        const ffl__eight rained_on =
            ffl__eight_bits_are(traits, FFL_CELL_SKY | FFL_CELL_ETERNAL, FFL_CELL_SKY);
        const ffl__eight damp = FFL__8_ADD_CAPPED(wetness, FFL__8_AND(rained_on, rain));

        const ffl__eight vigour =
            FFL__8_ADD(FFL__8_ALL(16384), FFL__8_MUL(FFL__8_ALL(192), FFL__8_SHIFT_DOWN(traits, 8)));
        const ffl__eight dryness = FFL__8_XOR(FFL__8_ADD_CAPPED(damp, damp), FFL__8_ALL(65535));
        const ffl__eight thriving = FFL__8_MUL_HIGH(FFL__8_MUL_HIGH(grow, vigour), dryness);
        const ffl__eight half_over = FFL__8_EXCESS(damp, too_damp), over = FFL__8_ADD(half_over, half_over);
        const ffl__eight cubed = FFL__8_MUL_HIGH(FFL__8_MUL_HIGH(over, over), over);
        const ffl__eight drowning =
            FFL__8_AND(FFL__8_EQUAL(dryness, zero), FFL__8_ADD(FFL__8_ALL(64), FFL__8_SHIFT_DOWN(cubed, 2)));

        const ffl__eight spent = FFL__8_EQUAL(health, zero);
        const ffl__eight quenched = ffl__eight_bits_are(traits, FFL_CELL_WATER, FFL_CELL_WATER);
        const ffl__eight gain = FFL__8_UNLESS(FFL__8_OR(spent, quenched), thriving);
        const ffl__eight loss =
            ffl__eight_choose(quenched, FFL__8_ALL(FFL__QUENCH), ffl__eight_choose(spent, fade, drowning));
        const ffl__eight unbounded = FFL__8_EXCESS(FFL__8_ADD(before, gain), loss);
        const ffl__eight after = FFL__8_SUB(unbounded, FFL__8_EXCESS(unbounded, full));

        const ffl__eight mortal = ffl__eight_bits_are(traits, FFL_CELL_ETERNAL, 0);
        const ffl__eight worn = FFL__8_ADD(wear, FFL__8_AND(FFL__8_UNLESS(spent, mortal), before));
        /* Less than half a unit is added, so it has carried if the top bit fell. */
        const ffl__eight carry = FFL__8_SHIFT_DOWN(FFL__8_UNLESS(worn, wear), 15);
        FFL__8_STORE(lanes->intensity, after);
        FFL__8_STORE(lanes->health, FFL__8_SUB(health, carry));
        FFL__8_STORE(lanes->wear, worn);
        FFL__8_STORE(lanes->wetness, wetness);

        const ffl__eight crossed =
            FFL__8_XOR(ffl__eight_at_most(before, hot), ffl__eight_at_most(after, hot));
        const ffl__eight ended = FFL__8_UNLESS(FFL__8_EQUAL(before, zero), FFL__8_EQUAL(after, zero));
        notable[found] = (uint16_t)block;
        found += FFL__8_ANY(FFL__8_OR(crossed, ended));
    }
    return found;
}
#else
#define ffl__grow_vector ffl__grow_scalar
#endif

void ffl__grow_chunk(const ffl_spread *spread, ffl__chunk *chunk)
{
    ffl__fuel *fuel = chunk->fuel;
    ffl__blaze *blaze = &fuel->blaze;
    if (fuel->water_stale) {
        for (int slot = 0; slot < blaze->count; slot++)
            ffl__blaze_note_traits(ffl__site_at(chunk, blaze->burners[slot].index));
        fuel->water_stale = false;
    }
    uint16_t notable[FFL__CHUNK_CELLS / 8];
    int left = (spread->desc.scalar ? &ffl__grow_scalar : &ffl__grow_vector)(
        spread->laws.growth, blaze->lanes, blaze->count, notable);
    /* Downwards, since the last cell fills the place of one that ends. */
    while (left--) {
        const int first = 8 * notable[left];
        for (int slot = first + 7 < blaze->count ? first + 7 : blaze->count - 1; slot >= first; slot--) {
            const int index = blaze->burners[slot].index,
                      intensity = blaze->lanes[slot >> 3].intensity[slot & 7];
            if (intensity)
                ffl__row_put(fuel->layers[index >> 8]->hot, index & 255, intensity > FFL__HOT_INTENSITY);
            else
                ffl__blaze_end(ffl__site_at(chunk, index));
        }
    }
}

/* src/spread/laws.c */

#include <stdlib.h>

int32_t ffl__quantise(float value, int32_t scale)
{
    const int32_t halves = (int32_t)((double)value * (double)(2 * scale));
    return (halves + (halves < 0 ? -1 : 1)) / 2;
}

static int64_t ffl__thousandths(float value, int64_t otherwise)
{
    const int32_t given = ffl__quantise(value, 1000);
    return given ? given : otherwise;
}

/* What a tick adds so that `whole` takes that long. */
static uint16_t ffl__per_tick(int64_t whole, int64_t milliseconds, int32_t least, int32_t most)
{
    const int64_t each = (whole * 1000 / FFL_SPREAD_TICK_RATE + milliseconds / 2) / milliseconds;
    return (uint16_t)ffl__max_int(least, ffl__min_int((int32_t)each, most));
}

void ffl__laws_set_rules(ffl__laws *laws, const ffl_spread_rules *rules)
{
    const int64_t speed = ffl__thousandths(rules->nodes_a_minute, 20000);
    const int64_t growing = ffl__thousandths(rules->seconds_to_grow, 30000000 / speed);
    laws->growth.grow = ffl__per_tick(FFL__FULL_INTENSITY, growing, 8, FFL__FULL_INTENSITY);
    laws->growth.fade =
        ffl__per_tick(FFL__FULL_INTENSITY, ffl__thousandths(rules->seconds_to_fade, 2000), 1, 65535);
    laws->growth.dry = ffl__per_tick(65535, ffl__thousandths(rules->seconds_to_dry, 30000), 1, 65535);
    laws->crossing = (uint32_t)(60000 * 256 * FFL_SPREAD_TICK_RATE / speed);
    laws->climb = (uint32_t)(ffl__thousandths(rules->climb, 3000) * 256 / 1000);
    laws->ticks_per_spread = rules->ticks_per_spread ? (uint32_t)rules->ticks_per_spread : 5U;
    const int64_t embers = ffl__thousandths(rules->embers_a_minute, 500) * laws->ticks_per_spread *
                           FFL__CHUNK_CELLS * 256 / (60000 * FFL_SPREAD_TICK_RATE);
    laws->embers = embers < 256 * FFL__MOST_EMBERS ? (uint32_t)embers : 256 * FFL__MOST_EMBERS;
    laws->ember_ms = (uint32_t)ffl__thousandths(rules->ember_seconds, 1500);
    laws->faces_only = rules->faces_only;
    laws->certain = rules->certain;
    ffl__laws_set_climate(laws, laws->climate);
}

ffl__ember_draw ffl__draw_embers(const ffl__laws *laws, uint64_t seed, uint64_t tick,
                                 const int32_t chunk_origin[3])
{
    const uint32_t luck = ffl__hash_add((uint32_t)tick, ffl__place_luck(~seed, chunk_origin));
    const ffl__ember_draw draw = {(laws->embers + (luck >> 24)) >> 8, luck & 4095U,
                                  (luck >> 12 & 4095U) | 1U};
    return draw;
}

bool ffl__ember_throw(const ffl__laws *laws, uint64_t seed, uint64_t tick, const int32_t from[3],
                      ffl__ember *out)
{
    const uint32_t luck = ffl__hash_add((uint32_t)tick, ffl__place_luck(seed, from));
    const int64_t along = 96 + (luck & 255U) * 160 / 255, aside = (int64_t)(luck >> 8 & 127U) - 64;
    const int64_t x = laws->climate.wind_x, z = laws->climate.wind_z;
    const int64_t drift[2] = {x * along - z * aside, z * along + x * aside};
    int64_t goal[2];
    for (int i = 0; i < 2; i++)
        goal[i] = drift[i] * laws->ember_ms / (256 * 100 * 1000);
    const int64_t reach = llabs(goal[0]) + llabs(goal[1]), longest = 48;
    for (int i = 0; i < 2; i++) {
        out->goal[i] = (int32_t)(reach > longest ? goal[i] * longest / reach : goal[i]);
        out->gone[i] = 0;
    }
    for (int axis = 0; axis < 3; axis++)
        out->position[axis] = from[axis];
    out->steps = 0;
    return reach >= 2;
}

bool ffl__ember_fly(ffl__ember *ember)
{
    const int32_t rise = 2, drop = 24, wide = abs(ember->goal[0]), deep = abs(ember->goal[1]);
    const int32_t step = ember->steps++;
    if (step < rise || step >= rise + wide + deep) {
        ember->position[1] += step < rise ? 1 : -1;
    } else {
        const int along_z = (2 * ember->gone[0] + 1) * deep > (2 * ember->gone[1] + 1) * wide;
        ember->gone[along_z]++;
        ember->position[along_z ? 2 : 0] += ember->goal[along_z] < 0 ? -1 : 1;
    }
    return step < rise + wide + deep + drop;
}

/* src/spread/load.c */

/* Loading and unloading a host's chunks. */

#include <string.h>

#define FFL__MOST_CHUNKS_A_LOAD 1048576

typedef struct ffl__loader {
    const ffl_hooks *hooks;
    const ffl_spread_load_desc *desc;
    int64_t stride[3];
    /* A palette may be far longer than the few ids that a chunk uses, so cells are packed on demand. */
    uint32_t recent_ids[64]; /* id + 1 */
    ffl__packed_cell recent[64];
} ffl__loader;

static uint32_t ffl__loader_id(const ffl_spread_load_desc *desc, int64_t at)
{
    if (!desc->ids)
        return 0;
    if (desc->id_size == 1)
        return ((const uint8_t *)desc->ids)[at];
    return desc->id_size == 4 ? ((const uint32_t *)desc->ids)[at] : ((const uint16_t *)desc->ids)[at];
}

static ffl_result ffl__loader_cell(ffl__loader *loader, ffl__site site, ffl__packed_cell *out)
{
    const ffl_spread_load_desc *desc = loader->desc;
    int32_t position[3];
    ffl__site_position(site, position);
    const int64_t x = position[0] - desc->box.min[0], y = position[1] - desc->box.min[1];
    const int64_t z = position[2] - desc->box.min[2];
    const uint32_t id =
        ffl__loader_id(desc, x * loader->stride[0] + y * loader->stride[1] + z * loader->stride[2]);
    if (id >= (uint32_t)desc->palette_count)
        return FFL__FAIL(loader->hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "the id at %d, %d, %d is %.0f, past the palette's %d cells", (int)position[0],
                         (int)position[1], (int)position[2], (double)id, (int)desc->palette_count);
    if (loader->recent_ids[id % 64] != id + 1) {
        FFL__TRY(ffl__pack_cell(loader->hooks, &desc->palette[id], &loader->recent[id % 64]));
        loader->recent_ids[id % 64] = id + 1;
    }
    *out = loader->recent[id % 64];
    if (out->health && desc->sky_heights && position[1] >= desc->sky_heights[z * desc->box.size[0] + x])
        out->flags |= FFL_CELL_SKY;
    return FFL_OK;
}

static ffl_result ffl__loader_fill(ffl__loader *loader, ffl__chunk *chunk)
{
    for (int index = 0; index < FFL__CHUNK_CELLS; index++) {
        const ffl__site site = ffl__site_at(chunk, index);
        ffl__packed_cell cell = {0, 0, 0, 0};
        FFL__TRY(ffl__loader_cell(loader, site, &cell));
        if (index == 0)
            chunk->fill = cell.flags & FFL__CELL_OF_TERRAIN;
        if (cell.health || cell.flags != chunk->fill) {
            FFL__TRY(ffl__site_reserve(loader->hooks, site, cell));
            ffl__site_write(site, cell);
        } else if (!loader->desc->ids) {
            break;
        }
    }
    return FFL_OK;
}

/* Builds the chunks apart from the world, as a list, so that a failure leaves the world as it was. */
static ffl_result ffl__build_chunks(ffl_spread *spread, const ffl_spread_load_desc *desc, ffl__chunk **list)
{
    const int32_t *size = desc->box.size;
    const int64_t wide = size[0] / 16, high = size[1] / 16, deep = size[2] / 16;
    ffl__loader loader;
    memset(&loader, 0, sizeof loader);
    loader.hooks = &spread->desc.hooks;
    loader.desc = desc;
    if (wide * high > FFL__MOST_CHUNKS_A_LOAD / deep)
        return FFL__FAIL(loader.hooks, FFL_ERROR_LIMIT, "one load takes at most %d chunks",
                         FFL__MOST_CHUNKS_A_LOAD);
    const int64_t tight[3] = {1, size[0], (int64_t)size[0] * size[1]};
    const bool strided = desc->stride[0] || desc->stride[1] || desc->stride[2];
    for (int axis = 0; axis < 3; axis++)
        loader.stride[axis] = strided ? desc->stride[axis] : tight[axis];
    size_t with_fuel = 0;
    for (int64_t i = 0; i < wide * high * deep; i++) {
        ffl__chunk *chunk = (ffl__chunk *)ffl__allocate(loader.hooks, 1, sizeof *chunk);
        if (!chunk)
            return FFL_ERROR_OUT_OF_MEMORY;
        chunk->next_built = *list;
        *list = chunk;
        chunk->origin[0] = desc->box.min[0] + 16 * (int32_t)(i % wide);
        chunk->origin[1] = desc->box.min[1] + 16 * (int32_t)(i / wide % high);
        chunk->origin[2] = desc->box.min[2] + 16 * (int32_t)(i / wide / high);
        FFL__TRY(ffl__loader_fill(&loader, chunk));
        with_fuel += chunk->fuel != NULL;
    }
    return ffl__spread_reserve(spread, (size_t)(wide * high * deep), with_fuel);
}

ffl_result ffl_spread_load(ffl_spread *spread, const ffl_spread_load_desc *desc)
{
    FFL__SPREAD_NEEDS(spread, desc);
    const ffl_hooks *hooks = &spread->desc.hooks;
    FFL__TRY(ffl__check_box(hooks, &desc->box, true));
    if (!desc->palette || desc->palette_count <= 0)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the palette is NULL or empty");
    if (desc->id_size < 0 || desc->id_size == 3 || desc->id_size > 4)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "id_size must be 1, 2 or 4");
    ffl__chunk *list = NULL;
    ffl_result result = ffl__build_chunks(spread, desc, &list);
    if (result == FFL_OK)
        result = ffl_spread_unload(spread, &desc->box);
    while (list) {
        ffl__chunk *chunk = list;
        list = chunk->next_built;
        if (result == FFL_OK)
            ffl__spread_insert(spread, chunk);
        else
            ffl__chunk_free(hooks, chunk);
    }
    return result;
}

ffl_result ffl_spread_unload(ffl_spread *spread, const ffl_spread_box *box)
{
    FFL__SPREAD_NEEDS(spread, box);
    const ffl_hooks *hooks = &spread->desc.hooks;
    FFL__TRY(ffl__check_box(hooks, box, true));
    size_t events = spread->cleared.count;
    ffl__chunk_walk walk = ffl__walk_chunks(spread, box);
    for (ffl__chunk *chunk = ffl__walk_next(&walk); chunk; chunk = ffl__walk_next(&walk))
        events += chunk->fuel && chunk->fuel->reported;
    FFL__TRY(ffl__array_reserve(hooks, &spread->cleared, events, sizeof(ffl_spread_event)));
    walk = ffl__walk_chunks(spread, box);
    for (ffl__chunk *chunk = ffl__walk_next(&walk); chunk; chunk = ffl__walk_next(&walk))
        ffl__spread_remove(spread, chunk);
    return FFL_OK;
}

/* src/spread/pass.c */

/* At each try to spread: a chunk finds its unlit cells that touch hot ones, by whole rows of bits. They dry,
   and some are marked as catching. Cells inside a blaze, with nothing left to light, cost nothing. */

#include <string.h>

/* The hot cells of one level, with a border of a cell from the chunks around. Bit x + 1 of row z + 1. */
typedef struct ffl__hot_level {
    uint32_t rows[18];
    uint32_t any;
    bool gathered;
    uint32_t lit_at[18][18]; /* of the cells in `fetched` */
    uint32_t fetched[18];
} ffl__hot_level;

static void ffl__gather_hot(const ffl__fuel *fuel, int y, ffl__hot_level *out)
{
    static const uint16_t none[16] = {0};
    ffl__chunk *const *around = fuel->around + 9 * ((y + 16) >> 4);
    const uint16_t *hot[9];
    bool burning = false;
    for (int i = 0; i < 9; i++) {
        const ffl__layer *layer = ffl__chunk_layer(around[i], (y + 16) & 15);
        hot[i] = layer && around[i]->fuel->blaze.count ? layer->hot : none;
        burning = burning || hot[i] != none;
    }
    out->gathered = true;
    out->any = 0;
    memset(out->rows, 0, sizeof out->rows);
    memset(out->fetched, 0, sizeof out->fetched);
    for (int row = 0; burning && row < 18; row++) {
        const uint16_t *const *three = hot + 3 * ((row + 15) >> 4);
        const int z = (row + 15) & 15;
        out->rows[row] = (uint32_t)three[0][z] >> 15 | (uint32_t)three[1][z] << 1 | (three[2][z] & 1U) << 17;
        out->any |= out->rows[row];
    }
}

/* Looks up when some hot cells of a row were lit, each only once. */
static void ffl__fetch_ages(ffl__chunk *chunk, int y, int row, uint32_t wanted, ffl__hot_level *level)
{
    wanted &= level->rows[row] & ~level->fetched[row];
    level->fetched[row] |= wanted;
    ffl__chunk *const *three = chunk->fuel->around + 9 * ((y + 16) >> 4) + 3 * ((row + 15) >> 4);
    for (; wanted; wanted &= wanted - 1) {
        const int column = ffl__lowest_bit(wanted);
        const ffl__fuel *fuel = three[(column + 15) >> 4]->fuel;
        const int slot = fuel->layers[(y + 16) & 15]->health[((row + 15) & 15) << 4 | ((column + 15) & 15)];
        level->lit_at[row][column] = fuel->blaze.burners[slot].lit_at;
    }
}

static bool ffl__is_barrier(ffl__site site)
{
    const ffl__layer *layer = ffl__site_layer(site);
    return (!layer || !layer->flammability[site.index & 255]) && ffl__site_terrain(site) != 0;
}

/* Fire takes a diagonal only if it could get there through faces, so it cannot leak between the stones of
   a wall. */
static bool ffl__way_is_open(ffl__site target, int from)
{
    const int dx = from % 3 - 1, dy = from / 9 - 1, dz = from / 3 % 3 - 1;
    const unsigned goal = (dx ? 1U : 0U) | (dy ? 2U : 0U) | (dz ? 4U : 0U);
    unsigned reached = 1; /* a bit for each set of axes that have been stepped along */
    for (unsigned axes = 1; axes <= goal; axes++) {
        const bool from_reached = (axes & 1U && reached >> (axes ^ 1U) & 1U) ||
                                  (axes & 2U && reached >> (axes ^ 2U) & 1U) ||
                                  (axes & 4U && reached >> (axes ^ 4U) & 1U);
        if (axes & ~goal || !from_reached)
            continue;
        if (axes == goal)
            return true;
        if (!ffl__is_barrier(
                ffl__site_step(target, axes & 1U ? dx : 0, axes & 2U ? dy : 0, axes & 4U ? dz : 0)))
            reached |= 1U << axes;
    }
    return false;
}

static bool ffl__cell_catches(const ffl_spread *spread, ffl__site site, const ffl__layer *layer,
                              uint32_t sources, ffl__hot_level *const levels[3])
{
    const ffl__tinder tinder = ffl__site_tinder(spread, site, layer);
    const int x = site.index & 15, z = site.index >> 4 & 15;
    const uint64_t tick = spread->tick + 1;
    for (; sources && tinder.readiness; sources &= sources - 1) {
        const int from = ffl__lowest_bit(sources);
        const unsigned line = (unsigned)from / 3;
        const uint32_t lit_at = levels[line / 3]->lit_at[z + (int)(line % 3)][x + from - 3 * (int)line];
        if (ffl__fire_passes(&spread->laws, &tinder, from, (uint32_t)tick - lit_at, tick) &&
            ffl__way_is_open(site, from))
            return !ffl__site_beside_water(site);
    }
    return false;
}

static void ffl__pass_into_row(const ffl_spread *spread, ffl__chunk *chunk, int y, int z,
                               ffl__hot_level *const levels[3])
{
    ffl__layer *layer = chunk->fuel->layers[y];
    uint32_t lines[9], near_by = 0;
    for (int i = 0; i < 9; i++) {
        lines[i] = levels[i / 3]->rows[z + i % 3];
        near_by |= lines[i];
    }
    uint32_t targets = layer->unlit[z] & (near_by | near_by >> 1 | near_by >> 2);
    if (!targets)
        return;
    for (int i = 0; i < 9; i++)
        if (lines[i])
            ffl__fetch_ages(chunk, y + i / 3 - 1, z + i % 3, targets | targets << 1 | targets << 2,
                            levels[i / 3]);
    const uint32_t faces = 1U << 4 | 1U << 10 | 1U << 12 | 1U << 14 | 1U << 16 | 1U << 22;
    const uint32_t allowed = spread->laws.faces_only ? faces : UINT32_MAX;
    for (; targets; targets &= targets - 1) {
        const int x = ffl__lowest_bit(targets), at = z << 4 | x;
        uint32_t sources = 0;
        for (int i = 0; i < 9; i++)
            sources |= (lines[i] >> x & 7U) << 3 * i;
        sources &= allowed;
        if (sources && layer->wetness[at]) {
            layer->wetness[at] =
                (uint8_t)ffl__excess(layer->wetness[at], ffl__drying(&spread->laws, spread->tick + 1));
            layer->flags[at] |= FFL__CELL_TOUCHED;
        }
        if (ffl__cell_catches(spread, ffl__site_at(chunk, y << 8 | at), layer, sources, levels)) {
            ffl__row_put(layer->catching, at, true);
            chunk->fuel->catching = true;
        }
    }
}

void ffl__pass_fire_into(const ffl_spread *spread, ffl__chunk *chunk)
{
    ffl__hot_level ring[3]; /* level y is at (y + 1) % 3 */
    ring[0].gathered = ring[1].gathered = false;
    for (int y = 0; y < 16; y++) {
        ffl__hot_level *const levels[3] = {&ring[y % 3], &ring[(y + 1) % 3], &ring[(y + 2) % 3]};
        levels[2]->gathered = false;
        const ffl__layer *layer = chunk->fuel->layers[y];
        unsigned unlit = 0;
        for (int z = 0; layer && z < 16; z++)
            unlit |= layer->unlit[z];
        if (!unlit)
            continue;
        for (int i = 0; i < 3; i++)
            if (!levels[i]->gathered)
                ffl__gather_hot(chunk->fuel, y + i - 1, levels[i]);
        if (!(levels[0]->any | levels[1]->any | levels[2]->any))
            continue;
        for (int z = 0; z < 16; z++)
            if (layer->unlit[z])
                ffl__pass_into_row(spread, chunk, y, z, levels);
    }
}

/* src/spread/save.h */

/* What the writer and the reader of saves share. docs/save-format.md has the layout. */
#ifndef FFL_SPREAD_SAVE_H
#define FFL_SPREAD_SAVE_H

#define FFL__SAVE_MAGIC "FFLS"
#define FFL__SAVE_VERSION 1

/* The order of chunks in a save: by x, then y, then z. */
static inline int ffl__compare_origins(const int32_t a[3], const int32_t b[3])
{
    for (int axis = 0; axis < 3; axis++)
        if (a[axis] != b[axis])
            return a[axis] < b[axis] ? -1 : 1;
    return 0;
}

/* Beside the FFL_CELL_ bits of a saved cell. */
enum {
    FFL__SAVED_FUEL = 64,
    FFL__SAVED_BURNING = 128
};

#endif

/* src/spread/restore.c */

/* A save is read three times: to check it, to allocate for it, and only then to change anything. */

#include <string.h>

typedef struct ffl__save_head {
    ffl_spread_save_info info;
    uint64_t burnt;
    ffl__climate climate;
    ffl_spread_box box;
    bool whole;
    ffl__reader chunks;
} ffl__save_head;

typedef struct ffl__saved_cell {
    int index;
    ffl__packed_cell cell;
    uint32_t tally;
    bool fuel, burning;
    ffl__flame_state flame; /* with its age in lit_at */
} ffl__saved_cell;

/* Returns how many cells follow. */
static int ffl__read_chunk_head(ffl__reader *reader, int32_t origin[3])
{
    for (int axis = 0; axis < 3; axis++)
        origin[axis] = ffl__read_int32(reader);
    return (int)ffl__read_uint(reader, 2);
}

static ffl__saved_cell ffl__read_saved_cell(ffl__reader *reader)
{
    ffl__saved_cell saved;
    memset(&saved, 0, sizeof saved);
    saved.index = (int)ffl__read_uint(reader, 2);
    const uint32_t flags = (uint32_t)ffl__read_uint(reader, 1);
    saved.cell.flags = flags & (FFL__SAVED_FUEL - 1);
    saved.fuel = (flags & FFL__SAVED_FUEL) != 0;
    saved.burning = (flags & FFL__SAVED_BURNING) != 0;
    saved.tally = (uint32_t)ffl__read_uint(reader, 2);
    if (!saved.fuel)
        return saved;
    saved.cell.health = (uint16_t)ffl__read_uint(reader, 2);
    saved.cell.flammability = (uint8_t)ffl__read_uint(reader, 1);
    if (!saved.burning) {
        saved.cell.wetness = (uint8_t)ffl__read_uint(reader, 1);
        return saved;
    }
    saved.flame.wetness = (uint16_t)ffl__read_uint(reader, 2);
    saved.flame.intensity = (uint16_t)ffl__read_uint(reader, 2);
    saved.flame.wear = (uint16_t)ffl__read_uint(reader, 2);
    saved.flame.lit_at = (uint32_t)ffl__read_uint(reader, 4);
    return saved;
}

static bool ffl__saved_cell_is_sound(const ffl__saved_cell *saved)
{
    if (saved->index >= FFL__CHUNK_CELLS || saved->cell.health + saved->tally > 60000)
        return false;
    if (!saved->fuel)
        return !saved->burning && !saved->cell.flags;
    if (saved->burning && (!saved->flame.intensity || saved->flame.intensity > FFL__FULL_INTENSITY ||
                           saved->cell.flags & FFL_CELL_PROTECTED))
        return false;
    return !(saved->cell.flags & FFL_CELL_WATER);
}

/* Also finds the box around the chunks. */
static bool ffl__saved_chunks_are_sound(ffl__save_head *head)
{
    ffl_spread_box *around = &head->info.box;
    int32_t origin[3], previous[3] = {INT32_MIN, 0, 0};
    for (ffl__reader reader = head->chunks; reader.left; memcpy(previous, origin, sizeof origin)) {
        const int count = ffl__read_chunk_head(&reader, origin);
        if (!count || !ffl__is_chunk_origin(origin) || ffl__compare_origins(previous, origin) >= 0)
            return false;
        for (int axis = 0; axis < 3; axis++) {
            const int32_t at = origin[axis], low = around->size[axis] ? around->min[axis] : at;
            if (!head->whole &&
                (at < head->box.min[axis] || at >= head->box.min[axis] + head->box.size[axis]))
                return false;
            around->min[axis] = ffl__min_int(low, at);
            around->size[axis] = ffl__max_int(low + around->size[axis], at + 16) - around->min[axis];
        }
        for (int i = 0, last = -1; i < count; i++) {
            const ffl__saved_cell saved = ffl__read_saved_cell(&reader);
            if (reader.overrun || saved.index <= last || !ffl__saved_cell_is_sound(&saved))
                return false;
            last = saved.index;
        }
    }
    return true;
}

static ffl_result ffl__check_save(const ffl_hooks *hooks, const void *bytes, size_t size,
                                  ffl__save_head *head)
{
    memset(head, 0, sizeof *head);
    ffl__reader *reader = &head->chunks;
    FFL__TRY(ffl__reader_open(hooks, bytes, size, FFL__SAVE_MAGIC, FFL__SAVE_VERSION, "fire save", reader));
    head->info.seed = ffl__read_uint(reader, 8);
    head->info.tick = ffl__read_uint(reader, 8);
    head->burnt = ffl__read_uint(reader, 8);
    const int32_t wind_x = head->climate.wind_x = ffl__read_int32(reader);
    const int32_t wind_z = head->climate.wind_z = ffl__read_int32(reader);
    head->climate.rain = (uint8_t)ffl__read_uint(reader, 1);
    head->climate.snow = (uint8_t)ffl__read_uint(reader, 1);
    head->whole = true;
    for (int i = 0; i < 6; i++) {
        int32_t *number = i < 3 ? &head->box.min[i] : &head->box.size[i - 3];
        *number = ffl__read_int32(reader);
        head->whole = head->whole && !*number;
    }
    if (reader->overrun || ffl__min_int(wind_x, wind_z) < -10000 || ffl__max_int(wind_x, wind_z) > 10000 ||
        (!head->whole && ffl__check_box(NULL, &head->box, true) != FFL_OK))
        return FFL__FAIL(hooks, FFL_ERROR_CORRUPT, "the fire save's header is malformed");
    if (!ffl__saved_chunks_are_sound(head))
        return FFL__FAIL(hooks, FFL_ERROR_CORRUPT, "a chunk of the fire save is malformed");
    return FFL_OK;
}

ffl_result ffl_spread_save_get_info(const ffl_hooks *hooks, const void *bytes, size_t size,
                                    ffl_spread_save_info *out)
{
    if (!out)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "out is NULL");
    ffl__save_head head;
    FFL__TRY(ffl__check_save(hooks, bytes, size, &head));
    *out = head.info;
    return FFL_OK;
}

/* The host's world has the last word on what is fuel. But a host that wrote back a health of 0 loads that
   cell as no fuel, while its last flame may still be fading. */
static bool ffl__saved_cell_applies(ffl__site site, const ffl__saved_cell *saved)
{
    const unsigned flags = ffl__site_flags(site);
    if (flags & FFL_CELL_PROTECTED && !(saved->cell.flags & FFL_CELL_PROTECTED))
        return false;
    if (flags & (FFL__CELL_FUEL | FFL__CELL_TOUCHED))
        return true;
    return saved->fuel && !saved->cell.health &&
           !(ffl__site_terrain(site) & ~(saved->cell.flags & FFL_CELL_SOLID));
}

static void ffl__restore_cell(ffl_spread *spread, ffl__site site, ffl__saved_cell saved)
{
    ffl__layer *layer = ffl__site_layer(site);
    const int at = site.index & 255;
    const bool was_fuel = (layer->flags[at] & FFL__CELL_FUEL) != 0;
    if (saved.fuel && was_fuel)
        saved.cell.flags = ffl__site_read(site).flags;
    ffl__site_write(site, saved.cell);
    layer->known[at] = (uint16_t)(saved.cell.health + saved.tally);
    layer->flags[at] = (uint8_t)((saved.cell.flags & FFL__CELL_OF_FUEL) | FFL__CELL_TOUCHED |
                                 (saved.fuel ? (uint32_t)FFL__CELL_FUEL : 0U));
    if (was_fuel && !saved.fuel)
        ffl__row_put(layer->changed, at, true);
    if (saved.burning) {
        saved.flame.lit_at = ffl__spread_now(spread) - saved.flame.lit_at;
        ffl__blaze_add(spread, site, saved.flame);
    }
}

static ffl_result ffl__make_room_for_save(ffl_spread *spread, ffl__reader reader)
{
    const ffl__packed_cell any_fuel = {1, 0, 0, 0};
    while (reader.left) {
        int32_t origin[3], burning = 0;
        const int count = ffl__read_chunk_head(&reader, origin);
        ffl__site site;
        FFL__TRY(ffl__spread_find(spread, origin, &site));
        for (int i = 0; i < count; i++) {
            const ffl__saved_cell saved = ffl__read_saved_cell(&reader);
            site.index = saved.index;
            if (ffl__saved_cell_applies(site, &saved)) {
                FFL__TRY(ffl__spread_reserve_site(spread, site, any_fuel));
                burning += saved.burning;
            }
        }
        if (burning)
            FFL__TRY(ffl__blaze_reserve(&spread->desc.hooks, &site.chunk->fuel->blaze, burning));
    }
    return FFL_OK;
}

static void ffl__apply_save(ffl_spread *spread, ffl__reader reader)
{
    while (reader.left) {
        int32_t origin[3];
        const int count = ffl__read_chunk_head(&reader, origin);
        ffl__site site = ffl__spread_site(spread, origin);
        for (int i = 0; i < count; i++) {
            const ffl__saved_cell saved = ffl__read_saved_cell(&reader);
            site.index = saved.index;
            if (ffl__saved_cell_applies(site, &saved))
                ffl__restore_cell(spread, site, saved);
        }
        if (site.chunk->fuel) {
            ffl__spread_settle(spread, site.chunk);
            ffl__spread_reshaped(spread, site.chunk, false);
        }
    }
}

static void ffl__clear_fire(ffl__chunk *chunk)
{
    ffl__fuel *fuel = chunk->fuel;
    while (fuel->blaze.count)
        ffl__blaze_take(ffl__site_at(chunk, fuel->blaze.burners[fuel->blaze.count - 1].index));
    ffl__forget_catching(fuel);
}

ffl_result ffl_spread_restore(ffl_spread *spread, const void *bytes, size_t size)
{
    if (!spread)
        return FFL_ERROR_INVALID_ARGUMENT;
    ffl__save_head head;
    FFL__TRY(ffl__check_save(&spread->desc.hooks, bytes, size, &head));
    FFL__TRY(ffl__make_room_for_save(spread, head.chunks));
    if (head.whole) {
        ffl__spread_drop_tick(spread);
        spread->desc.seed = head.info.seed;
        spread->tick = head.info.tick;
        spread->burnt = head.burnt;
        spread->owed = 0;
        ffl__laws_set_climate(&spread->laws, head.climate);
    }
    const ffl__chunk_walk start = ffl__walk_chunks(spread, head.whole ? NULL : &head.box);
    ffl__chunk_walk walk = start;
    for (ffl__chunk *chunk = ffl__walk_next(&walk); chunk; chunk = ffl__walk_next(&walk))
        if (chunk->fuel)
            ffl__clear_fire(chunk);
    ffl__apply_save(spread, head.chunks);
    /* Not sooner, since settling an empty blaze frees the room that was made in it. */
    walk = start;
    for (ffl__chunk *chunk = ffl__walk_next(&walk); chunk; chunk = ffl__walk_next(&walk))
        if (chunk->fuel && chunk->fuel->went_out)
            ffl__spread_settle(spread, chunk);
    return FFL_OK;
}

/* src/spread/save.c */

#include <stdlib.h>

static int ffl__count_touched(const ffl__chunk *chunk)
{
    int count = 0;
    for (int y = 0; y < 16; y++) {
        const ffl__layer *layer = ffl__chunk_layer(chunk, y);
        for (int at = 0; layer && at < 256; at++)
            count += (layer->flags[at] & FFL__CELL_TOUCHED) != 0;
    }
    return count;
}

static void ffl__save_cell(const ffl_spread *spread, ffl__site site, ffl__writer *writer)
{
    const unsigned flags = ffl__site_flags(site);
    const ffl__packed_cell cell = ffl__site_read(site);
    ffl__write_uint(writer, (uint64_t)site.index, 2);
    ffl__write_uint(writer,
                    cell.flags | (uint32_t)((flags & FFL__CELL_FUEL ? FFL__SAVED_FUEL : 0) |
                                            (flags & FFL__CELL_BURNING ? FFL__SAVED_BURNING : 0)),
                    1);
    ffl__write_uint(writer, (uint64_t)(ffl__site_layer(site)->known[site.index & 255] - cell.health), 2);
    if (!(flags & FFL__CELL_FUEL))
        return;
    ffl__write_uint(writer, cell.health, 2);
    ffl__write_uint(writer, cell.flammability, 1);
    if (!(flags & FFL__CELL_BURNING)) {
        ffl__write_uint(writer, cell.wetness, 1);
        return;
    }
    const ffl__flame_state flame = ffl__blaze_get(site);
    ffl__write_uint(writer, flame.wetness, 2);
    ffl__write_uint(writer, flame.intensity, 2);
    ffl__write_uint(writer, flame.wear, 2);
    ffl__write_uint(writer, (uint32_t)(ffl__spread_now(spread) - flame.lit_at), 4);
}

static void ffl__save_chunk(const ffl_spread *spread, ffl__chunk *chunk, ffl__writer *writer)
{
    const int count = ffl__count_touched(chunk);
    if (!count)
        return;
    for (int axis = 0; axis < 3; axis++)
        ffl__write_uint(writer, (uint32_t)chunk->origin[axis], 4);
    ffl__write_uint(writer, (uint64_t)count, 2);
    for (int index = 0; index < FFL__CHUNK_CELLS; index++)
        if (ffl__site_flags(ffl__site_at(chunk, index)) & FFL__CELL_TOUCHED)
            ffl__save_cell(spread, ffl__site_at(chunk, index), writer);
}

static void ffl__save_header(const ffl_spread *spread, const ffl_spread_box *box, ffl__writer *writer)
{
    const ffl__climate *climate = &spread->laws.climate;
    ffl__write_uint(writer, spread->desc.seed, 8);
    ffl__write_uint(writer, spread->tick, 8);
    ffl__write_uint(writer, spread->burnt, 8);
    ffl__write_uint(writer, (uint32_t)climate->wind_x, 4);
    ffl__write_uint(writer, (uint32_t)climate->wind_z, 4);
    ffl__write_uint(writer, climate->rain, 1);
    ffl__write_uint(writer, climate->snow, 1);
    for (int i = 0; i < 6; i++)
        ffl__write_uint(writer, !box ? 0U : (uint32_t)(i < 3 ? box->min[i] : box->size[i - 3]), 4);
}

static int ffl__compare_chunks(const void *a, const void *b)
{
    return ffl__compare_origins((*(ffl__chunk *const *)a)->origin, (*(ffl__chunk *const *)b)->origin);
}

ffl_result ffl_spread_save(ffl_spread *spread, const ffl_spread_box *box, void *out, size_t capacity,
                           size_t *size)
{
    FFL__SPREAD_NEEDS(spread, size);
    const ffl_hooks *hooks = &spread->desc.hooks;
    if (box)
        FFL__TRY(ffl__check_box(hooks, box, true));
    else if (spread->phase != FFL__PHASE_NONE)
        FFL__TRY(ffl_spread_step(spread, 1));
    size_t count = 0;
    ffl__chunk_walk walk = ffl__walk_chunks(spread, box);
    while (ffl__walk_next(&walk))
        count++;
    ffl__chunk **chunks = (ffl__chunk **)ffl__allocate(hooks, count, sizeof(void *));
    if (!chunks)
        return FFL_ERROR_OUT_OF_MEMORY;
    walk = ffl__walk_chunks(spread, box);
    for (size_t i = 0; i < count; i++)
        chunks[i] = ffl__walk_next(&walk);
    qsort(chunks, count, sizeof(void *), ffl__compare_chunks);

    ffl__writer writer = ffl__writer_open(out, capacity, FFL__SAVE_MAGIC, FFL__SAVE_VERSION);
    ffl__save_header(spread, box, &writer);
    for (size_t i = 0; i < count; i++)
        ffl__save_chunk(spread, chunks[i], &writer);
    ffl__release(hooks, chunks);
    return ffl__writer_close(hooks, &writer, size);
}

/* src/spread/spread.c */

/* Making an automaton, tuning it and asking about it as a whole. */

#include <string.h>

static ffl_result ffl__check_rules(const ffl_hooks *hooks, const ffl_spread_rules *rules)
{
    static const char *const names[] = {"nodes_a_minute",  "climb",          "seconds_to_grow",
                                        "seconds_to_fade", "seconds_to_dry", "embers_a_minute",
                                        "ember_seconds"};
    const float values[] = {rules->nodes_a_minute,  rules->climb,          rules->seconds_to_grow,
                            rules->seconds_to_fade, rules->seconds_to_dry, rules->embers_a_minute,
                            rules->ember_seconds};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
        if (!ffl__all_within(&values[i], 1, 1e4f) || values[i] < 0 || (values[i] > 0 && values[i] < 0.01f))
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "%s must be 0, or from 0.01 to 10000",
                             names[i]);
    if (rules->ticks_per_spread < 0 || rules->ticks_per_spread > 200)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "ticks_per_spread must be from 0 to 200");
    return FFL_OK;
}

ffl_result ffl_spread_create(const ffl_spread_desc *desc, ffl_spread **out)
{
    ffl_spread_desc given;
    memset(&given, 0, sizeof given);
    if (desc)
        given = *desc;
    if (!out)
        return FFL__FAIL(&given.hooks, FFL_ERROR_INVALID_ARGUMENT, "out is NULL");
    *out = NULL;
    if (!given.hooks.allocator.allocate != !given.hooks.allocator.release)
        return FFL__FAIL(&given.hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "an allocator needs both of its functions");
    if (given.chunks_per_update < 0)
        return FFL__FAIL(&given.hooks, FFL_ERROR_INVALID_ARGUMENT, "chunks_per_update is negative");
    FFL__TRY(ffl__check_rules(&given.hooks, &given.rules));
    ffl_spread *spread = (ffl_spread *)ffl__allocate(&given.hooks, 1, sizeof *spread);
    if (!spread)
        return FFL_ERROR_OUT_OF_MEMORY;
    spread->desc = given;
    if (!given.chunks_per_update)
        spread->desc.chunks_per_update = 2048;
    ffl__laws_set_rules(&spread->laws, &given.rules);
    *out = spread;
    return FFL_OK;
}

void ffl_spread_destroy(ffl_spread *spread)
{
    if (!spread)
        return;
    const ffl_hooks hooks = spread->desc.hooks;
    ffl__chunk_walk walk = ffl__walk_chunks(spread, NULL);
    for (ffl__chunk *chunk = ffl__walk_next(&walk); chunk; chunk = ffl__walk_next(&walk))
        ffl__chunk_free(&hooks, chunk);
    ffl__release(&hooks, spread->chunks.items);
    ffl__release(&hooks, spread->places.entries);
    ffl__release(&hooks, spread->work.items);
    ffl__release(&hooks, spread->cleared.items);
    ffl__release(&hooks, spread);
}

ffl_result ffl_spread_set_rules(ffl_spread *spread, const ffl_spread_rules *rules)
{
    FFL__SPREAD_NEEDS(spread, rules);
    FFL__TRY(ffl__check_rules(&spread->desc.hooks, rules));
    ffl__laws_set_rules(&spread->laws, rules);
    return FFL_OK;
}

ffl_result ffl_spread_set_weather(ffl_spread *spread, const ffl_spread_weather *weather)
{
    FFL__SPREAD_NEEDS(spread, weather);
    const ffl_hooks *hooks = &spread->desc.hooks;
    if (!ffl__all_within(weather->wind, 3, 100))
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "the wind must be within 100 m/s along each axis");
    FFL__TRY(ffl__check_range(hooks, "rain", weather->rain, 0, 1));
    FFL__TRY(ffl__check_range(hooks, "snow", weather->snow, 0, 1));
    const ffl__climate climate = {ffl__quantise(weather->wind[0], 100), ffl__quantise(weather->wind[2], 100),
                                  (uint8_t)ffl__quantise(weather->rain, 255),
                                  (uint8_t)ffl__quantise(weather->snow, 255)};
    ffl__laws_set_climate(&spread->laws, climate);
    return FFL_OK;
}

ffl_result ffl_spread_get_info(const ffl_spread *spread, ffl_spread_info *out)
{
    FFL__SPREAD_NEEDS(spread, out);
    const ffl__climate *climate = &spread->laws.climate;
    const ffl_spread_info info = {spread->tick,
                                  spread->phase != FFL__PHASE_NONE,
                                  spread->burning,
                                  spread->burnt,
                                  spread->chunks.count,
                                  spread->visits,
                                  {{(float)climate->wind_x / 100, 0, (float)climate->wind_z / 100},
                                   (float)climate->rain / 255,
                                   (float)climate->snow / 255}};
    *out = info;
    return FFL_OK;
}

static uint64_t ffl__hash_wide(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9E3779B97F4A7C15ULL;
    hash = (hash ^ hash >> 32) * 0xBF58476D1CE4E5B9ULL;
    return hash ^ hash >> 29;
}

static uint64_t ffl__hash_pair(uint64_t hash, int32_t first, int32_t second)
{
    return ffl__hash_wide(hash, (uint64_t)(uint32_t)first << 32 | (uint32_t)second);
}

/* A sum over cells, so that neither the order of chunks nor how they are stored matters. */
static uint64_t ffl__hash_chunk(ffl__chunk *chunk)
{
    const uint64_t place =
        ffl__hash_pair(ffl__hash_pair(1, chunk->origin[0], chunk->origin[1]), chunk->origin[2], 0);
    uint64_t sum = 0;
    for (int y = 0; y < 16; y++) {
        const ffl__layer *layer = ffl__chunk_layer(chunk, y);
        for (int at = 0; layer && at < 256; at++) {
            if (!(layer->flags[at] & FFL__CELL_FUEL))
                continue;
            const ffl__site site = ffl__site_at(chunk, y << 8 | at);
            const ffl__packed_cell cell = ffl__site_read(site);
            uint64_t hash = ffl__hash_pair(place, site.index << 16 | cell.health,
                                           (int32_t)cell.flags << 16 | cell.flammability << 8 | cell.wetness);
            if (layer->flags[at] & FFL__CELL_BURNING) {
                const ffl__flame_state flame = ffl__blaze_get(site);
                hash = ffl__hash_pair(hash, flame.intensity << 16 | flame.wear, flame.wetness);
                hash = ffl__hash_wide(hash, flame.lit_at);
            }
            sum += hash;
        }
    }
    return sum;
}

ffl_result ffl_spread_hash(const ffl_spread *spread, uint64_t *out)
{
    FFL__SPREAD_NEEDS(spread, out);
    const ffl__climate *climate = &spread->laws.climate;
    uint64_t hash = ffl__hash_wide(ffl__hash_wide(1, spread->desc.seed), spread->tick);
    hash =
        ffl__hash_pair(ffl__hash_pair(hash, climate->wind_x, climate->wind_z), climate->rain, climate->snow);
    ffl__chunk_walk walk = ffl__walk_chunks(spread, NULL);
    for (ffl__chunk *chunk = ffl__walk_next(&walk); chunk; chunk = ffl__walk_next(&walk))
        hash += ffl__hash_chunk(chunk);
    *out = hash;
    return FFL_OK;
}

/* src/spread/table.c */

/* Finds chunks by place, and keeps each one's neighbours and queues. */

#include <string.h>

ffl__site ffl__spread_site(const ffl_spread *spread, const int32_t position[3])
{
    int32_t origin[3];
    ffl__chunk_origin(position, origin);
    const uint32_t number = ffl__key_map_find(&spread->places, origin);
    return ffl__site_at(number == FFL__NONE ? NULL : ffl__chunk_list(&spread->chunks)[number],
                        ffl__cell_index(position));
}

ffl_result ffl__spread_find(const ffl_spread *spread, const int32_t position[3], ffl__site *out)
{
    *out = ffl__spread_site(spread, position);
    if (out->chunk)
        return FFL_OK;
    return FFL__FAIL(&spread->desc.hooks, FFL_ERROR_NOT_LOADED, "the chunk at %d, %d, %d is not loaded",
                     (int)position[0], (int)position[1], (int)position[2]);
}

ffl_result ffl__spread_reserve(ffl_spread *spread, size_t chunks, size_t with_fuel)
{
    const ffl_hooks *hooks = &spread->desc.hooks;
    /* An open phase keeps the places of unloaded chunks. */
    const size_t holes = spread->phase == FFL__PHASE_NONE ? 0 : spread->work.count;
    FFL__TRY(
        ffl__array_reserve(hooks, &spread->work, spread->fuel_count + with_fuel + holes, sizeof(void *)));
    FFL__TRY(ffl__array_reserve(hooks, &spread->chunks, spread->chunks.count + chunks, sizeof(void *)));
    return ffl__key_map_reserve(hooks, &spread->places, chunks);
}

static ffl__chunk *ffl__chunk_around(const ffl_spread *spread, const ffl__chunk *chunk, int which)
{
    const int32_t origin[3] = {chunk->origin[0] + 16 * (which % 3 - 1),
                               chunk->origin[1] + 16 * (which / 9 - 1),
                               chunk->origin[2] + 16 * (which / 3 % 3 - 1)};
    return ffl__spread_site(spread, origin).chunk;
}

/* Has the neighbours of `chunk` see `seen` in its place. */
static void ffl__tell_neighbours(ffl_spread *spread, ffl__chunk *chunk, ffl__chunk *seen)
{
    for (int which = 0; which < 27; which++) {
        ffl__chunk *other = ffl__chunk_around(spread, chunk, which);
        if (other && other->fuel)
            other->fuel->around[26 - which] = seen;
    }
}

void ffl__spread_link_fuel(ffl_spread *spread, ffl__chunk *chunk)
{
    for (int which = 0; which < 27; which++)
        chunk->fuel->around[which] = ffl__chunk_around(spread, chunk, which);
    spread->fuel_count++;
}

void ffl__spread_insert(ffl_spread *spread, ffl__chunk *chunk)
{
    ffl__key_map_add(&spread->places, chunk->origin, (uint32_t)spread->chunks.count);
    ffl__chunk_list(&spread->chunks)[spread->chunks.count++] = chunk;
    if (chunk->fuel)
        ffl__spread_link_fuel(spread, chunk);
    ffl__tell_neighbours(spread, chunk, chunk);
    ffl__spread_reshaped(spread, chunk, true);
}

void ffl__spread_remove(ffl_spread *spread, ffl__chunk *chunk)
{
    ffl__spread_reshaped(spread, chunk, true);
    const ffl__fuel *fuel = chunk->fuel;
    if (fuel) {
        if (fuel->reported) {
            const ffl_spread_event cleared = {
                FFL_SPREAD_CLEARED, {chunk->origin[0], chunk->origin[1], chunk->origin[2]}, 0, 0};
            ((ffl_spread_event *)spread->cleared.items)[spread->cleared.count++] = cleared;
        }
        if (fuel->work_place)
            ffl__chunk_list(&spread->work)[fuel->work_place - 1] = NULL;
        for (int queue = 0; queue < FFL__QUEUE_COUNT; queue++)
            ffl__queue_leave(spread, queue, chunk);
        spread->burning -= (uint64_t)fuel->blaze.count;
        spread->fuel_count--;
    }
    ffl__tell_neighbours(spread, chunk, NULL);
    const uint32_t number = ffl__key_map_find(&spread->places, chunk->origin);
    ffl__chunk *last = ffl__chunk_list(&spread->chunks)[--spread->chunks.count];
    ffl__chunk_list(&spread->chunks)[number] = last;
    ffl__key_map_remove(&spread->places, last->origin);
    if (last != chunk) {
        ffl__key_map_remove(&spread->places, chunk->origin);
        ffl__key_map_add(&spread->places, last->origin, number);
    }
    ffl__chunk_free(&spread->desc.hooks, chunk);
}

ffl__chunk_walk ffl__walk_chunks(const ffl_spread *spread, const ffl_spread_box *box)
{
    ffl__chunk_walk walk;
    memset(&walk, 0, sizeof walk);
    walk.spread = spread;
    walk.left = spread->chunks.count;
    uint64_t places = 1;
    for (int axis = 0; axis < 3; axis++) {
        const int32_t low = box ? box->min[axis] : -FFL_MAX_SPREAD_POSITION;
        walk.low[axis] = walk.at[axis] = low - (int32_t)((uint32_t)low & 15U);
        walk.high[axis] = box ? low + box->size[axis] - 1 : FFL_MAX_SPREAD_POSITION;
        if (!walk.by_table)
            places *= (uint64_t)(walk.high[axis] - walk.low[axis]) / 16 + 1;
        walk.by_table = places > spread->chunks.count;
    }
    return walk;
}

static ffl__chunk *ffl__walk_table(ffl__chunk_walk *walk)
{
    while (walk->left) {
        ffl__chunk *chunk = ffl__chunk_list(&walk->spread->chunks)[--walk->left];
        bool inside = true;
        for (int axis = 0; axis < 3; axis++)
            inside =
                inside && chunk->origin[axis] >= walk->low[axis] && chunk->origin[axis] <= walk->high[axis];
        if (inside)
            return chunk;
    }
    return NULL;
}

ffl__chunk *ffl__walk_next(ffl__chunk_walk *walk)
{
    if (walk->by_table)
        return ffl__walk_table(walk);
    ffl__chunk *chunk = NULL;
    while (!chunk && walk->at[2] <= walk->high[2]) {
        chunk = ffl__spread_site(walk->spread, walk->at).chunk;
        int axis = 0;
        for (; axis < 2 && walk->at[axis] + 16 > walk->high[axis]; axis++)
            walk->at[axis] = walk->low[axis];
        walk->at[axis] += 16;
    }
    return chunk;
}

void ffl__queue_join(ffl_spread *spread, int queue, ffl__chunk *chunk)
{
    ffl__fuel *fuel = chunk->fuel;
    if (fuel->queued & 1U << queue)
        return;
    ffl__chunk_queue *line = &spread->queues[queue];
    fuel->queued = (uint8_t)(fuel->queued | 1U << queue);
    fuel->next[queue] = NULL;
    fuel->previous[queue] = line->last;
    *(line->last ? &line->last->fuel->next[queue] : &line->first) = chunk;
    line->last = chunk;
}

void ffl__queue_leave(ffl_spread *spread, int queue, ffl__chunk *chunk)
{
    ffl__fuel *fuel = chunk->fuel;
    if (!(fuel->queued & 1U << queue))
        return;
    ffl__chunk_queue *line = &spread->queues[queue];
    ffl__chunk *next = fuel->next[queue], *previous = fuel->previous[queue];
    fuel->queued = (uint8_t)(fuel->queued & ~(1U << queue));
    *(previous ? &previous->fuel->next[queue] : &line->first) = next;
    *(next ? &next->fuel->previous[queue] : &line->last) = previous;
}

void ffl__spread_reshaped(ffl_spread *spread, ffl__chunk *chunk, bool water)
{
    static const int touching[7] = {4, 10, 12, FFL__CHUNK_CENTRE, 14, 16, 22};
    for (int i = 0; i < 7; i++) {
        ffl__chunk *other =
            chunk->fuel ? chunk->fuel->around[touching[i]] : ffl__chunk_around(spread, chunk, touching[i]);
        if (!other || !other->fuel || !other->fuel->blaze.count)
            continue;
        other->fuel->faces_stale = other->fuel->shown_stale = true;
        other->fuel->water_stale = other->fuel->water_stale || water;
        ffl__queue_join(spread, FFL__QUEUE_NEWS, other);
    }
}

void ffl__spread_settle(ffl_spread *spread, ffl__chunk *chunk)
{
    ffl__fuel *fuel = chunk->fuel;
    if (fuel->went_out) {
        spread->burning -= fuel->went_out;
        spread->burnt += fuel->burnt_away;
        if (fuel->burnt_away)
            ffl__spread_reshaped(spread, chunk, false);
        fuel->went_out = fuel->burnt_away = 0;
    }
    fuel->shown_stale = true;
    ffl__queue_join(spread, FFL__QUEUE_NEWS, chunk);
    ffl__queue_join(spread, FFL__QUEUE_DAMAGE, chunk);
    if (fuel->blaze.count) {
        ffl__queue_join(spread, FFL__QUEUE_BURNING, chunk);
        return;
    }
    ffl__queue_leave(spread, FFL__QUEUE_BURNING, chunk);
    ffl__release(&spread->desc.hooks, fuel->blaze.lanes);
    memset(&fuel->blaze, 0, sizeof fuel->blaze);
}

/* src/spread/tick.c */

/* A tick is a run of phases, each a list of chunks to visit. It can stop after any visit. */

#define FFL__TICK_NANOSECONDS (1000000000 / FFL_SPREAD_TICK_RATE)

static void ffl__work_add(ffl_spread *spread, ffl__chunk *chunk)
{
    if (!chunk || !chunk->fuel || chunk->fuel->work_place)
        return;
    ffl__chunk_list(&spread->work)[spread->work.count++] = chunk;
    chunk->fuel->work_place = (uint32_t)spread->work.count;
}

void ffl__spread_drop_tick(ffl_spread *spread)
{
    for (size_t i = 0; i < spread->work.count; i++)
        if (ffl__chunk_list(&spread->work)[i])
            ffl__chunk_list(&spread->work)[i]->fuel->work_place = 0;
    spread->work.count = 0;
    spread->phase = FFL__PHASE_NONE;
}

/* The list only grows within a tick: the burning chunks, those around them, and those where embers land. */
static void ffl__next_phase(ffl_spread *spread)
{
    const ffl__phase ended = spread->phase;
    spread->work_done = 0;
    if (ended == FFL__PHASE_NONE) {
        spread->phase = FFL__PHASE_GROW;
        for (ffl__chunk *chunk = spread->queues[FFL__QUEUE_BURNING].first; chunk;
             chunk = chunk->fuel->next[FFL__QUEUE_BURNING])
            ffl__work_add(spread, chunk);
    } else if (ended == FFL__PHASE_GROW && (spread->tick + 1) % spread->laws.ticks_per_spread == 0) {
        spread->phase = FFL__PHASE_PASS;
        for (size_t i = 0, count = spread->work.count; i < count; i++)
            for (int which = 0; ffl__chunk_list(&spread->work)[i] && which < 27; which++)
                ffl__work_add(spread, ffl__chunk_list(&spread->work)[i]->fuel->around[which]);
    } else if (ended == FFL__PHASE_PASS) {
        const bool windy = spread->laws.climate.wind_x || spread->laws.climate.wind_z;
        spread->phase = windy ? FFL__PHASE_EMBERS : FFL__PHASE_CATCH;
    } else if (ended == FFL__PHASE_EMBERS) {
        spread->phase = FFL__PHASE_CATCH;
    } else {
        ffl__spread_drop_tick(spread);
        spread->tick++;
    }
}

static void ffl__land_ember(ffl_spread *spread, ffl__ember ember)
{
    while (ffl__ember_fly(&ember)) {
        const ffl__site site = ffl__spread_site(spread, ember.position);
        if (!ffl__site_terrain(site) && !(ffl__site_flags(site) & FFL__CELL_FUEL))
            continue;
        ffl__layer *layer = ffl__site_layer(site);
        if (!layer || !ffl__row_get(layer->unlit, site.index & 255))
            return;
        const ffl__tinder tinder = ffl__site_tinder(spread, site, layer);
        if (ffl__ember_takes(&tinder, spread->tick + 1) && !ffl__site_beside_water(site)) {
            ffl__row_put(layer->catching, site.index & 255, true);
            site.chunk->fuel->catching = true;
            ffl__work_add(spread, site.chunk);
        }
        return;
    }
}

static void ffl__throw_embers(ffl_spread *spread, ffl__chunk *chunk)
{
    const uint64_t seed = spread->desc.seed, tick = spread->tick + 1;
    const ffl__ember_draw draw = ffl__draw_embers(&spread->laws, seed, tick, chunk->origin);
    for (uint32_t i = 0; i < draw.count; i++) {
        const ffl__site site = ffl__site_at(chunk, (int)((draw.first + i * draw.step) % FFL__CHUNK_CELLS));
        if (!(ffl__site_flags(site) & FFL_CELL_EMBERS) ||
            !ffl__row_get(ffl__site_layer(site)->hot, site.index & 255))
            continue;
        int32_t position[3];
        ffl__site_position(site, position);
        ffl__ember ember;
        if (ffl__ember_throw(&spread->laws, seed, tick, position, &ember))
            ffl__land_ember(spread, ember);
    }
}

static ffl_result ffl__light_catching(ffl_spread *spread, ffl__chunk *chunk)
{
    ffl__fuel *fuel = chunk->fuel;
    uint16_t cells[FFL__CHUNK_CELLS];
    int32_t count = 0;
    for (int y = 0; y < 16; y++) {
        const ffl__layer *layer = fuel->layers[y];
        /* The host may have changed a cell since it was marked. */
        for (int z = 0; layer && z < 16; z++)
            for (uint32_t bits = layer->catching[z] & layer->unlit[z]; bits; bits &= bits - 1)
                cells[count++] = (uint16_t)(y << 8 | z << 4 | ffl__lowest_bit(bits));
    }
    FFL__TRY(ffl__blaze_reserve(&spread->desc.hooks, &fuel->blaze, fuel->blaze.count + count));
    for (int32_t i = 0; i < count; i++)
        ffl__blaze_light(spread, ffl__site_at(chunk, cells[i]));
    ffl__forget_catching(fuel);
    ffl__spread_settle(spread, chunk);
    return FFL_OK;
}

static void ffl__chunk_job(void *context, int32_t index)
{
    const ffl_spread *spread = (const ffl_spread *)context;
    ffl__chunk *chunk = ffl__chunk_list(&spread->work)[spread->work_done + (size_t)index];
    if (chunk && spread->phase == FFL__PHASE_GROW)
        ffl__grow_chunk(spread, chunk);
    else if (chunk)
        ffl__pass_fire_into(spread, chunk);
}

static void ffl__run_jobs(ffl_spread *spread, int32_t count)
{
    const ffl_parallel_for *threads = &spread->desc.parallel_for;
    if (threads->run && count >= 4) {
        threads->run(threads->user, count, ffl__chunk_job, spread);
    } else {
        for (int32_t i = 0; i < count; i++)
            ffl__chunk_job(spread, i);
    }
    ffl__chunk **visited = ffl__chunk_list(&spread->work) + spread->work_done;
    for (int32_t i = 0; i < count && spread->phase == FFL__PHASE_GROW; i++)
        if (visited[i])
            ffl__spread_settle(spread, visited[i]);
    spread->work_done += (size_t)count;
    spread->visits += (uint64_t)count;
}

/* The phases that write to other chunks or allocate, on the calling thread. */
static ffl_result ffl__visit_alone(ffl_spread *spread)
{
    ffl__chunk *chunk = ffl__chunk_list(&spread->work)[spread->work_done];
    if (chunk && spread->phase == FFL__PHASE_EMBERS && chunk->fuel->blaze.count) {
        ffl__throw_embers(spread, chunk);
        spread->visits++;
    } else if (chunk && spread->phase == FFL__PHASE_CATCH && chunk->fuel->catching) {
        FFL__TRY(ffl__light_catching(spread, chunk));
        spread->visits++;
    }
    spread->work_done++;
    return FFL_OK;
}

/* Until the tick ends, or the count of visits reaches the limit. */
static ffl_result ffl__run_tick(ffl_spread *spread, uint64_t limit)
{
    for (const uint64_t tick = spread->tick; spread->tick == tick;) {
        const size_t left = spread->work.count - spread->work_done;
        if (spread->phase == FFL__PHASE_NONE || !left)
            ffl__next_phase(spread);
        else if (spread->visits >= limit)
            break;
        else if (spread->phase <= FFL__PHASE_PASS)
            ffl__run_jobs(spread, (int32_t)(left < limit - spread->visits ? left : limit - spread->visits));
        else
            FFL__TRY(ffl__visit_alone(spread));
    }
    return FFL_OK;
}

ffl_result ffl_spread_step(ffl_spread *spread, int32_t ticks)
{
    if (!spread)
        return FFL_ERROR_INVALID_ARGUMENT;
    if (ticks < 0)
        return FFL__FAIL(&spread->desc.hooks, FFL_ERROR_INVALID_ARGUMENT, "ticks is negative: %d",
                         (int)ticks);
    for (int32_t i = 0; i < ticks; i++)
        FFL__TRY(ffl__run_tick(spread, UINT64_MAX));
    return FFL_OK;
}

ffl_result ffl_spread_update(ffl_spread *spread, double seconds)
{
    if (!spread)
        return FFL_ERROR_INVALID_ARGUMENT;
    if (!ffl__within(seconds, 1e300) || seconds < 0)
        return FFL__FAIL(&spread->desc.hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "seconds is negative or not finite");
    /* Frames that add up to a tick but for rounding still reach it. */
    const int64_t second = 1000000000, slack = FFL__TICK_NANOSECONDS / 100;
    spread->owed += seconds < 1 ? (int64_t)(seconds * 1e9 + 0.5) : second;
    if (spread->owed >= second + FFL__TICK_NANOSECONDS - slack)
        spread->owed = second;
    const uint64_t limit = spread->visits + (uint64_t)spread->desc.chunks_per_update;
    do {
        if (spread->phase == FFL__PHASE_NONE) {
            if (spread->owed + slack < FFL__TICK_NANOSECONDS)
                break;
            spread->owed -= FFL__TICK_NANOSECONDS;
        }
        FFL__TRY(ffl__run_tick(spread, limit));
    } while (spread->visits < limit);
    return FFL_OK;
}

/* src/spread/wire.c */

/* Events as bytes. docs/save-format.md has the layout. */

#define FFL__WIRE_MAGIC "FFLE"
#define FFL__WIRE_VERSION 1

static ffl_result ffl__check_event(const ffl_hooks *hooks, const ffl_spread_event *event)
{
    if ((unsigned)event->type > FFL_SPREAD_CLEARED || event->faces >= 2 * FFL_FACE_INSIDE)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "an event has an unknown type or face");
    if (!ffl__cell_in_range(event->position))
        return FFL__FAIL(hooks, FFL_ERROR_LIMIT, "an event is past FFL_MAX_SPREAD_POSITION");
    return ffl__check_range(hooks, "an event's intensity", event->intensity, 0, 1);
}

ffl_result ffl__check_events(const ffl_hooks *hooks, const ffl_spread_event *events, size_t count)
{
    if (!events && count)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the events are NULL");
    for (size_t i = 0; i < count; i++)
        FFL__TRY(ffl__check_event(hooks, &events[i]));
    return FFL_OK;
}

static bool ffl__in_one_chunk(const int32_t a[3], const int32_t b[3])
{
    return (uint32_t)((a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2])) < FFL_SPREAD_CHUNK;
}

ffl_result ffl_spread_events_write(const ffl_hooks *hooks, const ffl_spread_event *events, size_t count,
                                   void *out, size_t capacity, size_t *size)
{
    if (!size)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "size is NULL");
    FFL__TRY(ffl__check_events(hooks, events, count));
    ffl__writer writer = ffl__writer_open(out, capacity, FFL__WIRE_MAGIC, FFL__WIRE_VERSION);
    for (size_t first = 0, end = 0; first < count; first = end) {
        const int32_t *position = events[first].position;
        while (end < count && end - first < UINT16_MAX && ffl__in_one_chunk(position, events[end].position))
            end++;
        for (int axis = 0; axis < 3; axis++)
            ffl__write_uint(&writer, (uint32_t)position[axis] & ~15U, 4);
        ffl__write_uint(&writer, end - first, 2);
        for (const ffl_spread_event *event = events + first; event < events + end; event++) {
            ffl__write_uint(&writer, (unsigned)event->type << 12 | (unsigned)ffl__cell_index(event->position),
                            2);
            ffl__write_uint(&writer, (uint64_t)ffl__quantise(event->intensity, 16), 1);
            ffl__write_uint(&writer, event->faces, 1);
        }
    }
    return ffl__writer_close(hooks, &writer, size);
}

/* Counts the events, and stores them if there is an output. False if they are malformed. */
static bool ffl__read_runs(ffl__reader reader, ffl_spread_event *out, size_t *count)
{
    for (*count = 0; reader.left;) {
        ffl__chunk chunk;
        for (int axis = 0; axis < 3; axis++)
            chunk.origin[axis] = ffl__read_int32(&reader);
        const size_t length = (size_t)ffl__read_uint(&reader, 2);
        if (!length || reader.left < 4 * length || !ffl__is_chunk_origin(chunk.origin))
            return false;
        for (size_t i = 0; i < length; i++, ++*count) {
            const unsigned head = (unsigned)ffl__read_uint(&reader, 2),
                           level = (unsigned)ffl__read_uint(&reader, 1);
            const uint32_t faces = (uint32_t)ffl__read_uint(&reader, 1);
            if (head >> 12 > FFL_SPREAD_CLEARED || level > 16 || faces >= 2 * FFL_FACE_INSIDE)
                return false;
            ffl_spread_event event = {
                (ffl_spread_event_type)(head >> 12), {0, 0, 0}, (float)level / 16, faces};
            ffl__site_position(ffl__site_at(&chunk, (int)(head & 4095U)), event.position);
            if (out)
                out[*count] = event;
        }
    }
    return true;
}

ffl_result ffl_spread_events_read(const ffl_hooks *hooks, const void *bytes, size_t size,
                                  ffl_spread_event *out, size_t capacity, size_t *count)
{
    if (!count)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "count is NULL");
    *count = 0;
    ffl__reader reader;
    FFL__TRY(ffl__reader_open(hooks, bytes, size, FFL__WIRE_MAGIC, FFL__WIRE_VERSION, "message of events",
                              &reader));
    size_t found = 0;
    if (!ffl__read_runs(reader, NULL, &found))
        return FFL__FAIL(hooks, FFL_ERROR_CORRUPT, "the message of events is malformed");
    *count = found;
    if (out && found > capacity)
        return FFL__FAIL(hooks, FFL_ERROR_BUFFER_TOO_SMALL, "the message has %.0f events", (double)found);
    if (out)
        ffl__read_runs(reader, out, &found);
    return FFL_OK;
}

#ifndef FIREFLAME_NO_GL

/* src/render/gl_constants.h */

/* A list, so that a test can compare each with the Khronos registry's. */
#define FFL__GL_CONSTANTS(X)                                                                                 \
    X(ACTIVE_TEXTURE, 0x84E0)                                                                                \
    X(ALPHA_TEST, 0x0BC0)                                                                                    \
    X(ALWAYS, 0x0207)                                                                                        \
    X(BACK, 0x0405)                                                                                          \
    X(BACK_LEFT, 0x0402)                                                                                     \
    X(BLEND, 0x0BE2)                                                                                         \
    X(BLEND_DST_ALPHA, 0x80CA)                                                                               \
    X(BLEND_DST_RGB, 0x80C8)                                                                                 \
    X(BLEND_EQUATION_ALPHA, 0x883D)                                                                          \
    X(BLEND_EQUATION_RGB, 0x8009)                                                                            \
    X(BLEND_SRC_ALPHA, 0x80CB)                                                                               \
    X(BLEND_SRC_RGB, 0x80C9)                                                                                 \
    X(CCW, 0x0901)                                                                                           \
    X(CLAMP_FRAGMENT_COLOR, 0x891B)                                                                          \
    X(CLAMP_TO_EDGE, 0x812F)                                                                                 \
    X(CLIP_DEPTH_MODE, 0x935D)                                                                               \
    X(CLIP_DISTANCE0, 0x3000)                                                                                \
    X(CLIP_ORIGIN, 0x935C)                                                                                   \
    X(COLOR, 0x1800)                                                                                         \
    X(COLOR_ATTACHMENT0, 0x8CE0)                                                                             \
    X(COLOR_BUFFER_BIT, 0x00004000)                                                                          \
    X(COLOR_LOGIC_OP, 0x0BF2)                                                                                \
    X(COLOR_WRITEMASK, 0x0C23)                                                                               \
    X(COMPILE_STATUS, 0x8B81)                                                                                \
    X(CONTEXT_CORE_PROFILE_BIT, 0x00000001)                                                                  \
    X(CONTEXT_FLAGS, 0x821E)                                                                                 \
    X(CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT, 0x00000001)                                                       \
    X(CONTEXT_PROFILE_MASK, 0x9126)                                                                          \
    X(CULL_FACE, 0x0B44)                                                                                     \
    X(CULL_FACE_MODE, 0x0B45)                                                                                \
    X(CURRENT_PROGRAM, 0x8B8D)                                                                               \
    X(CW, 0x0900)                                                                                            \
    X(DEBUG_SOURCE_THIRD_PARTY, 0x8249)                                                                      \
    X(DEPTH, 0x1801)                                                                                         \
    X(DEPTH24_STENCIL8, 0x88F0)                                                                              \
    X(DEPTH32F_STENCIL8, 0x8CAD)                                                                             \
    X(DEPTH_ATTACHMENT, 0x8D00)                                                                              \
    X(DEPTH_BUFFER_BIT, 0x00000100)                                                                          \
    X(DEPTH_COMPONENT16, 0x81A5)                                                                             \
    X(DEPTH_COMPONENT24, 0x81A6)                                                                             \
    X(DEPTH_COMPONENT32, 0x81A7)                                                                             \
    X(DEPTH_COMPONENT32F, 0x8CAC)                                                                            \
    X(DEPTH_FUNC, 0x0B74)                                                                                    \
    X(DEPTH_RANGE, 0x0B70)                                                                                   \
    X(DEPTH_STENCIL_ATTACHMENT, 0x821A)                                                                      \
    X(DEPTH_TEST, 0x0B71)                                                                                    \
    X(DEPTH_WRITEMASK, 0x0B72)                                                                               \
    X(DITHER, 0x0BD0)                                                                                        \
    X(DRAW_BUFFER0, 0x8825)                                                                                  \
    X(DRAW_FRAMEBUFFER, 0x8CA9)                                                                              \
    X(DRAW_FRAMEBUFFER_BINDING, 0x8CA6)                                                                      \
    X(DRAW_INDIRECT_BUFFER, 0x8F3F)                                                                          \
    X(DRAW_INDIRECT_BUFFER_BINDING, 0x8F43)                                                                  \
    X(DYNAMIC_DRAW, 0x88E8)                                                                                  \
    X(EQUAL, 0x0202)                                                                                         \
    X(FILL, 0x1B02)                                                                                          \
    X(FIXED_ONLY, 0x891D)                                                                                    \
    X(FLOAT, 0x1406)                                                                                         \
    X(FRAGMENT_SHADER, 0x8B30)                                                                               \
    X(FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE, 0x8211)                                                         \
    X(FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE, 0x8216)                                                             \
    X(FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, 0x8CD0)                                                            \
    X(FRAMEBUFFER_ATTACHMENT_RED_SIZE, 0x8212)                                                               \
    X(FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE, 0x8217)                                                           \
    X(FRAMEBUFFER_COMPLETE, 0x8CD5)                                                                          \
    X(FRAMEBUFFER_SRGB, 0x8DB9)                                                                              \
    X(FRONT, 0x0404)                                                                                         \
    X(FRONT_AND_BACK, 0x0408)                                                                                \
    X(FRONT_FACE, 0x0B46)                                                                                    \
    X(FRONT_LEFT, 0x0400)                                                                                    \
    X(FUNC_ADD, 0x8006)                                                                                      \
    X(FUNC_REVERSE_SUBTRACT, 0x800B)                                                                         \
    X(GEQUAL, 0x0206)                                                                                        \
    X(GREATER, 0x0204)                                                                                       \
    X(IMAGE_BINDING_ACCESS, 0x8F3E)                                                                          \
    X(IMAGE_BINDING_FORMAT, 0x906E)                                                                          \
    X(IMAGE_BINDING_LAYER, 0x8F3D)                                                                           \
    X(IMAGE_BINDING_LAYERED, 0x8F3C)                                                                         \
    X(IMAGE_BINDING_LEVEL, 0x8F3B)                                                                           \
    X(IMAGE_BINDING_NAME, 0x8F3A)                                                                            \
    X(KEEP, 0x1E00)                                                                                          \
    X(LEQUAL, 0x0203)                                                                                        \
    X(LESS, 0x0201)                                                                                          \
    X(LINEAR, 0x2601)                                                                                        \
    X(LINEAR_MIPMAP_LINEAR, 0x2703)                                                                          \
    X(LINK_STATUS, 0x8B82)                                                                                   \
    X(MAX, 0x8008)                                                                                           \
    X(MAX_TEXTURE_SIZE, 0x0D33)                                                                              \
    X(MAX_VERTEX_SHADER_STORAGE_BLOCKS, 0x90D6)                                                              \
    X(NEAREST, 0x2600)                                                                                       \
    X(NOTEQUAL, 0x0205)                                                                                      \
    X(ONE, 1)                                                                                                \
    X(ONE_MINUS_DST_ALPHA, 0x0305)                                                                           \
    X(ONE_MINUS_SRC_ALPHA, 0x0303)                                                                           \
    X(PIXEL_UNPACK_BUFFER, 0x88EC)                                                                           \
    X(PIXEL_UNPACK_BUFFER_BINDING, 0x88EF)                                                                   \
    X(POLYGON_MODE, 0x0B40)                                                                                  \
    X(POLYGON_OFFSET_FACTOR, 0x8038)                                                                         \
    X(POLYGON_OFFSET_UNITS, 0x2A00)                                                                          \
    X(POLYGON_OFFSET_FILL, 0x8037)                                                                           \
    X(POLYGON_SMOOTH, 0x0B41)                                                                                \
    X(POLYGON_STIPPLE, 0x0B42)                                                                               \
    X(PRIMITIVE_RESTART, 0x8F9D)                                                                             \
    X(PRIMITIVE_RESTART_FIXED_INDEX, 0x8D69)                                                                 \
    X(QUERY_BUFFER, 0x9192)                                                                                  \
    X(QUERY_BUFFER_BINDING, 0x9193)                                                                          \
    X(QUERY_RESULT, 0x8866)                                                                                  \
    X(QUERY_RESULT_AVAILABLE, 0x8867)                                                                        \
    X(R11F_G11F_B10F, 0x8C3A)                                                                                \
    X(R32F, 0x822E)                                                                                          \
    X(R32UI, 0x8236)                                                                                         \
    X(R8, 0x8229)                                                                                            \
    X(RASTERIZER_DISCARD, 0x8C89)                                                                            \
    X(READ_BUFFER, 0x0C02)                                                                                   \
    X(READ_FRAMEBUFFER, 0x8CA8)                                                                              \
    X(READ_FRAMEBUFFER_BINDING, 0x8CAA)                                                                      \
    X(READ_WRITE, 0x88BA)                                                                                    \
    X(RED, 0x1903)                                                                                           \
    X(RED_INTEGER, 0x8D94)                                                                                   \
    X(RENDERBUFFER, 0x8D41)                                                                                  \
    X(REPEAT, 0x2901)                                                                                        \
    X(REPLACE, 0x1E01)                                                                                       \
    X(RGB10_A2, 0x8059)                                                                                      \
    X(RGBA, 0x1908)                                                                                          \
    X(RGBA16F, 0x881A)                                                                                       \
    X(RGBA32F, 0x8814)                                                                                       \
    X(RGBA8, 0x8058)                                                                                         \
    X(SAMPLER_BINDING, 0x8919)                                                                               \
    X(SAMPLES, 0x80A9)                                                                                       \
    X(SAMPLE_ALPHA_TO_COVERAGE, 0x809E)                                                                      \
    X(SAMPLE_ALPHA_TO_ONE, 0x809F)                                                                           \
    X(SAMPLE_COVERAGE, 0x80A0)                                                                               \
    X(SAMPLE_MASK, 0x8E51)                                                                                   \
    X(SAMPLE_SHADING, 0x8C36)                                                                                \
    X(SCISSOR_BOX, 0x0C10)                                                                                   \
    X(SCISSOR_TEST, 0x0C11)                                                                                  \
    X(SHADER_IMAGE_ACCESS_BARRIER_BIT, 0x00000020)                                                           \
    X(SHADER_STORAGE_BUFFER, 0x90D2)                                                                         \
    X(SHADER_STORAGE_BUFFER_BINDING, 0x90D3)                                                                 \
    X(SHADER_STORAGE_BUFFER_SIZE, 0x90D5)                                                                    \
    X(SHADER_STORAGE_BUFFER_START, 0x90D4)                                                                   \
    X(SRC_ALPHA, 0x0302)                                                                                     \
    X(SRGB8_ALPHA8, 0x8C43)                                                                                  \
    X(STATIC_DRAW, 0x88E4)                                                                                   \
    X(STENCIL, 0x1802)                                                                                       \
    X(STENCIL_ATTACHMENT, 0x8D20)                                                                            \
    X(STENCIL_BACK_FAIL, 0x8801)                                                                             \
    X(STENCIL_BACK_FUNC, 0x8800)                                                                             \
    X(STENCIL_BACK_PASS_DEPTH_FAIL, 0x8802)                                                                  \
    X(STENCIL_BACK_PASS_DEPTH_PASS, 0x8803)                                                                  \
    X(STENCIL_BACK_REF, 0x8CA3)                                                                              \
    X(STENCIL_BACK_VALUE_MASK, 0x8CA4)                                                                       \
    X(STENCIL_BACK_WRITEMASK, 0x8CA5)                                                                        \
    X(STENCIL_FAIL, 0x0B94)                                                                                  \
    X(STENCIL_FUNC, 0x0B92)                                                                                  \
    X(STENCIL_PASS_DEPTH_FAIL, 0x0B95)                                                                       \
    X(STENCIL_PASS_DEPTH_PASS, 0x0B96)                                                                       \
    X(STENCIL_REF, 0x0B97)                                                                                   \
    X(STENCIL_TEST, 0x0B90)                                                                                  \
    X(STENCIL_VALUE_MASK, 0x0B93)                                                                            \
    X(STENCIL_WRITEMASK, 0x0B98)                                                                             \
    X(STREAM_DRAW, 0x88E0)                                                                                   \
    X(TEXTURE0, 0x84C0)                                                                                      \
    X(TEXTURE_2D, 0x0DE1)                                                                                    \
    X(TEXTURE_BINDING_2D, 0x8069)                                                                            \
    X(TEXTURE_FETCH_BARRIER_BIT, 0x00000008)                                                                 \
    X(TEXTURE_MAG_FILTER, 0x2800)                                                                            \
    X(TEXTURE_MIN_FILTER, 0x2801)                                                                            \
    X(TEXTURE_UPDATE_BARRIER_BIT, 0x00000100)                                                                \
    X(TEXTURE_WRAP_S, 0x2802)                                                                                \
    X(TEXTURE_WRAP_T, 0x2803)                                                                                \
    X(TIMESTAMP, 0x8E28)                                                                                     \
    X(TRIANGLES, 0x0004)                                                                                     \
    X(TRIANGLE_STRIP, 0x0005)                                                                                \
    X(UNPACK_ALIGNMENT, 0x0CF5)                                                                              \
    X(UNPACK_ROW_LENGTH, 0x0CF2)                                                                             \
    X(UNPACK_SKIP_PIXELS, 0x0CF4)                                                                            \
    X(UNPACK_SKIP_ROWS, 0x0CF3)                                                                              \
    X(UNPACK_SWAP_BYTES, 0x0CF0)                                                                             \
    X(UNSIGNED_BYTE, 0x1401)                                                                                 \
    X(UNSIGNED_INT, 0x1405)                                                                                  \
    X(UNSIGNED_NORMALIZED, 0x8C17)                                                                           \
    X(UNSIGNED_SHORT, 0x1403)                                                                                \
    X(UPPER_LEFT, 0x8CA2)                                                                                    \
    X(VERSION, 0x1F02)                                                                                       \
    X(VERTEX_ARRAY_BINDING, 0x85B5)                                                                          \
    X(VERTEX_SHADER, 0x8B31)                                                                                 \
    X(VIEWPORT, 0x0BA2)                                                                                      \
    X(ZERO_TO_ONE, 0x935F)                                                                                   \
    X(ZERO, 0)

#define FFL__GL_ENUMERATOR(name, value) FFL__GL_##name = (value),
enum {
    FFL__GL_CONSTANTS(FFL__GL_ENUMERATOR) FFL__GL_NONE = 0
};

/* src/render/gl.h */

#if defined(_WIN32) && !defined(_WIN64)
#define FFL__GL_CALL __stdcall
#else
#define FFL__GL_CALL
#endif

#define FFL__GL_FUNCTIONS(X)                                                                                 \
    X(void, ActiveTexture, (unsigned))                                                                       \
    X(void, AttachShader, (unsigned, unsigned))                                                              \
    X(void, BindBuffer, (unsigned, unsigned))                                                                \
    X(void, BindBuffersBase, (unsigned, unsigned, int, const unsigned *))                                    \
    X(void, BindBuffersRange,                                                                                \
      (unsigned, unsigned, int, const unsigned *, const ptrdiff_t *, const ptrdiff_t *))                     \
    X(void, BindFramebuffer, (unsigned, unsigned))                                                           \
    X(void, BindImageTexture, (unsigned, unsigned, int, uint8_t, int, unsigned, unsigned))                   \
    X(void, BindSampler, (unsigned, unsigned))                                                               \
    X(void, BindTexture, (unsigned, unsigned))                                                               \
    X(void, BindTextureUnit, (unsigned, unsigned))                                                           \
    X(void, BindVertexArray, (unsigned))                                                                     \
    X(void, BlendEquationSeparatei, (unsigned, unsigned, unsigned))                                          \
    X(void, BlendFuncSeparatei, (unsigned, unsigned, unsigned, unsigned, unsigned))                          \
    X(void, BlitNamedFramebuffer,                                                                            \
      (unsigned, unsigned, int, int, int, int, int, int, int, int, unsigned, unsigned))                      \
    X(unsigned, CheckNamedFramebufferStatus, (unsigned, unsigned))                                           \
    X(void, ClampColor, (unsigned, unsigned))                                                                \
    X(void, ClearBufferfv, (unsigned, int, const float *))                                                   \
    X(void, ClearBufferiv, (unsigned, int, const int *))                                                     \
    X(void, ClearTexSubImage,                                                                                \
      (unsigned, int, int, int, int, int, int, int, unsigned, unsigned, const void *))                       \
    X(void, ColorMaski, (unsigned, uint8_t, uint8_t, uint8_t, uint8_t))                                      \
    X(void, CompileShader, (unsigned))                                                                       \
    X(void, CreateBuffers, (int, unsigned *))                                                                \
    X(void, CreateFramebuffers, (int, unsigned *))                                                           \
    X(unsigned, CreateProgram, (void))                                                                       \
    X(void, CreateRenderbuffers, (int, unsigned *))                                                          \
    X(unsigned, CreateShader, (unsigned))                                                                    \
    X(void, CreateTextures, (unsigned, int, unsigned *))                                                     \
    X(void, CreateVertexArrays, (int, unsigned *))                                                           \
    X(void, CullFace, (unsigned))                                                                            \
    X(void, DeleteBuffers, (int, const unsigned *))                                                          \
    X(void, DeleteFramebuffers, (int, const unsigned *))                                                     \
    X(void, DeleteProgram, (unsigned))                                                                       \
    X(void, DeleteQueries, (int, const unsigned *))                                                          \
    X(void, DeleteRenderbuffers, (int, const unsigned *))                                                    \
    X(void, DeleteShader, (unsigned))                                                                        \
    X(void, DeleteTextures, (int, const unsigned *))                                                         \
    X(void, DeleteVertexArrays, (int, const unsigned *))                                                     \
    X(void, DepthFunc, (unsigned))                                                                           \
    X(void, DepthMask, (uint8_t))                                                                            \
    X(void, Disable, (unsigned))                                                                             \
    X(void, Disablei, (unsigned, unsigned))                                                                  \
    X(void, DrawArraysInstanced, (unsigned, int, int, int))                                                  \
    X(void, DrawElementsInstanced, (unsigned, int, unsigned, const void *, int))                             \
    X(void, Enable, (unsigned))                                                                              \
    X(void, EnableVertexArrayAttrib, (unsigned, unsigned))                                                   \
    X(void, Enablei, (unsigned, unsigned))                                                                   \
    X(void, FrontFace, (unsigned))                                                                           \
    X(void, GenQueries, (int, unsigned *))                                                                   \
    X(void, GetFloati_v, (unsigned, unsigned, float *))                                                      \
    X(void, GetFloatv, (unsigned, float *))                                                                  \
    X(void, GetFramebufferAttachmentParameteriv, (unsigned, unsigned, unsigned, int *))                      \
    X(void, GetInteger64i_v, (unsigned, unsigned, int64_t *))                                                \
    X(void, GetIntegeri_v, (unsigned, unsigned, int *))                                                      \
    X(void, GetIntegerv, (unsigned, int *))                                                                  \
    X(void, GetProgramInfoLog, (unsigned, int, int *, char *))                                               \
    X(void, GetProgramiv, (unsigned, unsigned, int *))                                                       \
    X(void, GetQueryObjectiv, (unsigned, unsigned, int *))                                                   \
    X(void, GetQueryObjectui64v, (unsigned, unsigned, uint64_t *))                                           \
    X(void, GetShaderInfoLog, (unsigned, int, int *, char *))                                                \
    X(void, GetShaderiv, (unsigned, unsigned, int *))                                                        \
    X(const uint8_t *, GetString, (unsigned))                                                                \
    X(int, GetUniformLocation, (unsigned, const char *))                                                     \
    X(uint8_t, IsEnabled, (unsigned))                                                                        \
    X(uint8_t, IsEnabledi, (unsigned, unsigned))                                                             \
    X(uint8_t, IsProgram, (unsigned))                                                                        \
    X(void, LinkProgram, (unsigned))                                                                         \
    X(void, MultiDrawArraysIndirect, (unsigned, const void *, int, int))                                     \
    X(void, NamedBufferData, (unsigned, ptrdiff_t, const void *, unsigned))                                  \
    X(void, NamedBufferSubData, (unsigned, ptrdiff_t, ptrdiff_t, const void *))                              \
    X(void, NamedFramebufferRenderbuffer, (unsigned, unsigned, unsigned, unsigned))                          \
    X(void, NamedFramebufferTexture, (unsigned, unsigned, unsigned, int))                                    \
    X(void, NamedRenderbufferStorageMultisample, (unsigned, int, unsigned, int, int))                        \
    X(void, PixelStorei, (unsigned, int))                                                                    \
    X(void, PolygonMode, (unsigned, unsigned))                                                               \
    X(void, PolygonOffset, (float, float))                                                                   \
    X(void, PopDebugGroup, (void))                                                                           \
    X(void, PushDebugGroup, (unsigned, unsigned, int, const char *))                                         \
    X(void, QueryCounter, (unsigned, unsigned))                                                              \
    X(void, ReadBuffer, (unsigned))                                                                          \
    X(void, ScissorIndexedv, (unsigned, const int *))                                                        \
    X(void, ShaderSource, (unsigned, int, const char *const *, const int *))                                 \
    X(void, StencilFuncSeparate, (unsigned, unsigned, int, unsigned))                                        \
    X(void, StencilMaskSeparate, (unsigned, unsigned))                                                       \
    X(void, StencilOpSeparate, (unsigned, unsigned, unsigned, unsigned))                                     \
    X(void, TextureParameteri, (unsigned, unsigned, int))                                                    \
    X(void, TextureStorage2D, (unsigned, int, unsigned, int, int))                                           \
    X(void, TextureSubImage2D, (unsigned, int, int, int, int, int, unsigned, unsigned, const void *))        \
    X(void, Uniform3iv, (int, int, const int *))                                                             \
    X(void, Uniform4fv, (int, int, const float *))                                                           \
    X(void, UniformMatrix4fv, (int, int, uint8_t, const float *))                                            \
    X(void, VertexArrayAttribIFormat, (unsigned, unsigned, int, unsigned, unsigned))                         \
    X(void, VertexArrayBindingDivisor, (unsigned, unsigned, unsigned))                                       \
    X(void, VertexArrayElementBuffer, (unsigned, unsigned))                                                  \
    X(void, VertexArrayVertexBuffer, (unsigned, unsigned, unsigned, ptrdiff_t, int))                         \
    X(void, ViewportIndexedfv, (unsigned, const float *))                                                    \
    X(void, UseProgram, (unsigned))

/* NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are parts of a declaration. */
#define FFL__GL_MEMBER(result, name, parameters) result(FFL__GL_CALL *name) parameters;
typedef struct ffl__gl {
    FFL__GL_FUNCTIONS(FFL__GL_MEMBER)
    void(FFL__GL_CALL *Barrier)(unsigned);         /* glMemoryBarrier: windows.h has a macro of that name */
    bool compatibility;                            /* the context has the fixed-function state */
    unsigned stencil_probe, stencil_probe_storage; /* see ffl__state_create */
} ffl__gl;

/* All that the library binds is here, high up, where hosts seldom keep anything. */
enum {
    FFL__FIRST_TEXTURE_UNIT = 27, /* the record of water and glass; the passes have the rest */
    FFL__TEXTURE_UNITS = 5,
    FFL__COLOR_UNIT = 30,
    FFL__FIRST_STORAGE_BINDING = 3,
    FFL__STORAGE_BINDINGS = 5
};

FFL__PRIVATE ffl_result ffl__gl_load(const ffl_hooks *hooks, ffl_get_proc_address get_proc_address,
                                     ffl__gl *gl);
FFL__PRIVATE int ffl__gl_integer(const ffl__gl *gl, unsigned name);
/* Names what follows in a frame debugger, until PopDebugGroup. */
static inline void ffl__gl_label_begin(const ffl__gl *gl, const char *label)
{
    gl->PushDebugGroup(FFL__GL_DEBUG_SOURCE_THIRD_PARTY, 0, -1, label);
}
/* Replaces a texture with an empty one that is clamped and filtered. */
FFL__PRIVATE void ffl__gl_texture_renew(const ffl__gl *gl, unsigned *texture, unsigned format, int levels,
                                        int width, int height);
/* Fresh storage each time, so that the call never waits for the GPU to finish with the old. */
FFL__PRIVATE void ffl__gl_stream(const ffl__gl *gl, unsigned buffer, const ffl__array *array,
                                 size_t item_size);

/* src/render/atlas.h */

/* Every material's sheet in one set of textures, so that one draw call can mix them in any order. */
typedef struct ffl__atlas {
    unsigned planes[FFL__PLANE_COUNT];
    int32_t width, height;
    ffl__array places; /* of ffl_rect, by material */
    uint64_t revision;
} ffl__atlas;

FFL__PRIVATE ffl_result ffl__atlas_update(const ffl__gl *gl, const ffl_world *world, ffl__atlas *atlas);

/* src/render/atlas.c */

/* On shelves, most mip levels first: that leaves each sheet on whole texels at all of its levels. Free
   slots have no levels, and take no room. Returns the height. */
static int64_t ffl__atlas_pack(const ffl_world *world, int32_t levels, int32_t width, ffl_rect *places)
{
    int32_t x = 0;
    int64_t shelf = 0;
    int64_t height = 0;
    for (; levels > 0; levels--) {
        for (uint32_t i = 0; i < ffl__pool_end(&world->materials); i++) {
            const ffl__sheet *sheet = &ffl__material_at(world, i)->sheet;
            if (sheet->levels != levels)
                continue;
            if (x + sheet->width > width) {
                x = 0;
                shelf = height;
            }
            const ffl_rect place = {x, (int32_t)shelf, sheet->width, sheet->height};
            places[i] = place;
            x += sheet->width;
            if (shelf + sheet->height > height)
                height = shelf + sheet->height;
        }
    }
    return height;
}

static void ffl__atlas_upload(const ffl__gl *gl, const ffl_world *world, int32_t levels, ffl__atlas *atlas)
{
    const ffl_rect *places = (const ffl_rect *)atlas->places.items;
    for (int plane = 0; plane < FFL__PLANE_COUNT; plane++) {
        ffl__gl_texture_renew(gl, &atlas->planes[plane], FFL__GL_RGBA8, levels, atlas->width, atlas->height);
        if (plane != FFL__PLANE_EDGE) /* up close, colour is the art's whole texels */
            gl->TextureParameteri(atlas->planes[plane], FFL__GL_TEXTURE_MAG_FILTER, FFL__GL_NEAREST);
        for (uint32_t i = 0; i < ffl__pool_end(&world->materials); i++) {
            const ffl__sheet *sheet = &ffl__material_at(world, i)->sheet;
            for (int32_t level = 0; level < sheet->levels; level++)
                gl->TextureSubImage2D(atlas->planes[plane], level, places[i].x >> level, places[i].y >> level,
                                      sheet->width >> level, sheet->height >> level, FFL__GL_RGBA,
                                      FFL__GL_UNSIGNED_BYTE, ffl__sheet_plane(sheet, level, plane));
        }
    }
}

ffl_result ffl__atlas_update(const ffl__gl *gl, const ffl_world *world, ffl__atlas *atlas)
{
    if (atlas->revision == world->material_revision)
        return FFL_OK;
    FFL__TRY(ffl__array_reserve(&world->hooks, &atlas->places, ffl__pool_end(&world->materials),
                                sizeof(ffl_rect)));
    int32_t levels = 1;
    int32_t width = 1;
    double area = 0;
    for (uint32_t i = 0; i < ffl__pool_end(&world->materials); i++) {
        const ffl__sheet *sheet = &ffl__material_at(world, i)->sheet;
        levels = ffl__max_int(levels, sheet->levels);
        width = ffl__max_int(width, sheet->width);
        area += (double)sheet->width * sheet->height;
    }
    const int32_t limit = ffl__gl_integer(gl, FFL__GL_MAX_TEXTURE_SIZE);
    const int32_t step = 1 << (levels - 1);
    width = ffl__divide_up((int32_t)fmin(fmax(width, sqrt(area)), limit), step) * step;
    int64_t height = ffl__atlas_pack(world, levels, width, (ffl_rect *)atlas->places.items);
    if (height > limit) {
        width = limit;
        height = ffl__atlas_pack(world, levels, width, (ffl_rect *)atlas->places.items);
    }
    if (height > limit)
        return FFL__FAIL(
            &world->hooks, FFL_ERROR_LIMIT,
            "the materials' %.0f baked texels do not fit the driver's largest texture, %d a side", area,
            (int)limit);
    atlas->width = width;
    atlas->height = ffl__divide_up((int32_t)height, step) * step;
    ffl__atlas_upload(gl, world, levels, atlas);
    atlas->revision = world->material_revision;
    return FFL_OK;
}

/* src/render/far_cards.h */

/* As glMultiDrawArraysIndirect reads it. */
typedef struct ffl__draw_command {
    uint32_t vertices, cards, first_vertex, first_card;
} ffl__draw_command;

/* Each far brick's sorted cards stay on the GPU until one of its fires changes, or the eye has moved a
   good share of the way to it. New cards go after the old, so nothing that the GPU may be reading is
   overwritten; a full buffer is replaced. */
typedef struct ffl__far_cards {
    unsigned buffer, command_buffer;
    uint32_t used, capacity; /* entries */
    uint64_t era;            /* changes with anything that voids all bricks */
    ffl__array kept;         /* by brick */
    ffl__array waiting;      /* of ffl__entry: the last of those used, not sent yet */
    ffl__entry_list scratch;
    ffl__array commands; /* of ffl__draw_command, one for each of the list's far bricks */
    uint32_t fire_count, card_count;
} ffl__far_cards;

/* Starts from zeroed cards. */
FFL__PRIVATE void ffl__far_cards_create(const ffl__gl *gl, ffl__far_cards *far_cards);
FFL__PRIVATE void ffl__far_cards_destroy(const ffl_hooks *hooks, const ffl__gl *gl,
                                         ffl__far_cards *far_cards);
FFL__PRIVATE ffl_result ffl__far_cards_update(const ffl__gl *gl, const ffl_world *world,
                                              const ffl__draw_list *list, ffl__far_cards *far_cards);

static inline uint32_t ffl__card_vertices(bool any_outlined)
{
    return any_outlined ? 2 * FFL__OUTLINE_ROWS : 4;
}

/* src/render/mirror.h */

/* In the order of their storage bindings. */
enum {
    FFL__BUFFER_MATERIALS,
    FFL__BUFFER_CARDS,

    FFL__BUFFER_OUTLINES,
    FFL__BUFFER_COUNT
};

/* The GPU's copy of a world's art and models. Only what changed is sent again. */
typedef struct ffl__mirror {
    ffl__atlas atlas;
    unsigned buffers[FFL__BUFFER_COUNT];
    uint64_t material_revision, model_revision;
    ffl__array staging; /* bytes */
} ffl__mirror;

FFL__PRIVATE void ffl__mirror_create(const ffl__gl *gl, ffl__mirror *mirror);
FFL__PRIVATE void ffl__mirror_destroy(const ffl_hooks *hooks, const ffl__gl *gl, ffl__mirror *mirror);
/* The time picks each material's frame. */
FFL__PRIVATE ffl_result ffl__mirror_update(const ffl__gl *gl, const ffl_world *world, double time,
                                           ffl__mirror *mirror);

/* src/render/target.h */

/* The host's bound framebuffer, as queries describe it. */
typedef struct ffl__target {
    unsigned framebuffer;
    unsigned draw_buffer;
    int viewport[4];
    float exact_viewport[4];
    unsigned color_format;           /* one that holds a copy without loss */
    unsigned depth_format;           /* the same as the host's, as a blit demands; 0 = no depth */
    uint8_t stencil_bits;            /* those that exist */
    ffl_encoding encoding;           /* never the default */
    float depth_scale, depth_offset; /* stored depth = clip z / w * scale + offset */
    bool is_float;
    bool holds_negatives;
    bool multisampled;
    bool top_down; /* the clip origin is the upper left */
} ffl__target;

FFL__PRIVATE ffl_result ffl__target_query(const ffl_hooks *hooks, const ffl__gl *gl, ffl_encoding encoding,
                                          ffl__target *target);

/* src/render/frame.h */

/* What the passes of one call share. */
typedef struct ffl__frame {
    ffl_renderer *renderer;
    ffl_world *world;
    const ffl__gl *gl;
    const ffl_view *view;
    const ffl_custom_fog *custom_fog;
    const ffl__draw_list *list;
    ffl_draw_stats *stats;
    ffl__camera camera;
    ffl__target target;
    uint32_t parts_off; /* the view's, and those that the renderer was made without */
    float detail;       /* 1, or down to 0 as the GPU budget sheds work; it moves smoothly */
    bool has_surfaces;  /* the host has recorded its water and glass for this draw */
    bool is_reduced;    /* the target is the half-size one */
    int surfaces_size[2];
} ffl__frame;

static inline bool ffl__frame_is_empty(const ffl__frame *frame)
{
    return frame->target.viewport[2] <= 0 || frame->target.viewport[3] <= 0;
}

/* The part of it at or above zero. */
static inline ffl_rect ffl__frame_viewport(const ffl__frame *frame)
{
    const int *viewport = frame->target.viewport;
    const int x = ffl__max_int(viewport[0], 0);
    const int y = ffl__max_int(viewport[1], 0);
    const ffl_rect rect = {x, y, ffl__max_int(viewport[0] + viewport[2] - x, 0),
                           ffl__max_int(viewport[1] + viewport[3] - y, 0)};
    return rect;
}

/* The target stops at 1. */
static inline bool ffl__frame_is_for_display(const ffl__frame *frame)
{
    return frame->target.encoding == FFL_ENCODING_SRGB || !frame->target.is_float;
}

static inline void ffl__frame_draw_strips(const ffl__frame *frame, int vertices, size_t count)
{
    frame->gl->DrawArraysInstanced(FFL__GL_TRIANGLE_STRIP, 0, vertices, (int)count);
    frame->stats->draw_calls++;
}

/* Checks the view and the target, and makes the camera, unless the frame is empty. It lists nothing and
   changes no OpenGL state. */
FFL__PRIVATE ffl_result ffl__frame_begin(ffl_renderer *renderer, const ffl_view *view, ffl__frame *frame);
/* What every pass starts from: the host's framebuffer and viewport, our empty vertex array, no blending,
   test, culling or offset, no depth write, and a writable first colour. */
FFL__PRIVATE void ffl__frame_reset_state(const ffl__frame *frame);

/* For a pass that wants its place among the art's flames: draws those farther than this from the eye that
   are not drawn yet. It resets the state, and changes the program and all our bindings. */
FFL__PRIVATE void ffl__frame_draw_flames_beyond(const ffl__frame *frame, float distance);
/* A single-sampled copy of the opaque scene's depth, at the target's pixel positions, over the whole
   viewport; 0 if the target has no depth. The first call of a draw costs a copy, and resets the state. */
FFL__PRIVATE unsigned ffl__frame_scene_depth(const ffl__frame *frame);

/* src/render/program.h */

/* What a renderer is made with. */
typedef struct ffl__setup {
    const ffl_hooks *hooks;
    const ffl__gl *gl;
    const char *custom_fog; /* NULL = the built-in fog */
    uint32_t parts_off;
    bool surfaces;
} ffl__setup;

/* Locations are -1 where the program has no use for a uniform. */
typedef struct ffl__program {
    unsigned id;
    int clip_from_eye, fog, eye_node, settings, output;
} ffl__program;

/* Shaders are lines that end in NULL; `defines` goes after the first. */
FFL__PRIVATE ffl_result ffl__program_build(const ffl__setup *setup, const char *const *vertex,
                                           const char *const *fragment, const char *defines,
                                           ffl__program *program);

/* Makes it current with the frame's camera, fog and output, and the pass's own `ffl_settings` array of vec4.
 */
FFL__PRIVATE void ffl__program_use(const ffl__frame *frame, const ffl__program *program,
                                   const float *settings, int vec4_count);

/* src/render/flame_pass.h */

enum {
    FFL__FLAME_LINEAR, /* the least work a pixel, for a linear float target */
    FFL__FLAME_GENERAL,
    FFL__FLAME_CUTOUT,
    FFL__FLAME_PROGRAMS
};

/* Every flame of a game's art with its own halo, back to front: one draw call for the far bricks, and
   one for the near cards. */
typedef struct ffl__flame_pass {
    ffl__program programs[FFL__FLAME_PROGRAMS];
    ffl__mirror mirror;
    ffl__far_cards far_cards;
    unsigned near_buffer, vertex_array;
    size_t bricks_drawn, near_cards_drawn; /* so far in this draw */
} ffl__flame_pass;

/* Starts from a zeroed pass. Destroy it whatever this returns. */
FFL__PRIVATE ffl_result ffl__flame_pass_create(const ffl__setup *setup, ffl__flame_pass *pass);
FFL__PRIVATE void ffl__flame_pass_destroy(const ffl_hooks *hooks, const ffl__gl *gl, ffl__flame_pass *pass);
/* Sends the GPU what the frame's list needs. */
FFL__PRIVATE ffl_result ffl__flame_pass_prepare(const ffl__frame *frame, ffl__flame_pass *pass);
/* Goes on until that many of the list's far bricks and near cards are drawn. */
FFL__PRIVATE void ffl__flame_pass_draw_until(const ffl__frame *frame, ffl__flame_pass *pass, size_t bricks,
                                             size_t near_cards);

/* src/render/passes.h */

/* In the order that a draw reaches them. */
typedef enum ffl__stage {
    FFL__STAGE_UNDER, /* no flame is drawn yet */
    FFL__STAGE_AMONG, /* whatever is left of the art's flames is drawn after this */
    FFL__STAGE_OVER,
    FFL__STAGE_COUNT
} ffl__stage;

/* A pass beside the art's flames and the shimmer. The renderer owns its state, which starts zeroed. */
typedef struct ffl__pass {
    size_t state_size;
    /* Compiles all that it will need, and nothing for the parts that are off. It binds nothing. */
    ffl_result (*create)(const ffl__setup *setup, void *state);
    /* Whatever create returned. */
    void (*destroy)(const ffl_hooks *hooks, const ffl__gl *gl, void *state);
    /* All that can fail: culls, orders, allocates and uploads, but changes no OpenGL state. It sets a bit
       of *stages for each stage that it has something to draw in. */
    ffl_result (*list)(const ffl__frame *frame, void *state, uint32_t *stages);
    /* Starts from ffl__frame_reset_state, and need not go back to it. */
    void (*draw)(const ffl__frame *frame, void *state, ffl__stage stage);
} ffl__pass;

enum {
    FFL__PASS_EFFECTS,
    FFL__PASS_MANE,
    FFL__PASS_COUNT
};

FFL__PRIVATE ffl__pass ffl__effects_pass_hooks(void);
FFL__PRIVATE ffl__pass ffl__mane_pass_hooks(void);

/* src/render/screen_region.h */

/* The target's pixels under a part of the screen and a margin; its width or height is 0 if there are none. */
FFL__PRIVATE ffl_rect ffl__screen_region(const ffl__frame *frame, ffl__screen_box box, float margin);
/* Pixels: the frame's largest bend, and the filter's reach. */
FFL__PRIVATE float ffl__shimmer_margin(const ffl__frame *frame);
/* The pixels that the frame's shimmer can read or write. */
FFL__PRIVATE ffl_rect ffl__shimmer_region(const ffl__frame *frame);
/* Sets the scissor and turns it on. */
FFL__PRIVATE void ffl__gl_scissor(const ffl__gl *gl, ffl_rect region);

/* src/render/scene_copy.h */

/* The opaque scene's colour and depth, at the same pixel positions as the target's. */
typedef struct ffl__scene_copy {
    unsigned framebuffer, color, depth;
    unsigned color_format, depth_format;
    int width, height; /* even */
    ffl_rect region;   /* what was last copied, from the bottom left */
    /* Set from ffl_capture_opaque until the next draw, with what it was taken for. */
    bool held;
    ffl__camera held_camera;
    unsigned held_framebuffer;
    bool has_whole_depth; /* in this call */
} ffl__scene_copy;

FFL__PRIVATE void ffl__scene_copy_destroy(const ffl__gl *gl, ffl__scene_copy *copy);
FFL__PRIVATE void ffl__scene_copy_fit(const ffl__gl *gl, const ffl__target *target, ffl__scene_copy *copy);
FFL__PRIVATE void ffl__scene_copy_take(const ffl__frame *frame, ffl_rect region, ffl__scene_copy *copy);
FFL__PRIVATE unsigned ffl__scene_copy_whole_depth(const ffl__frame *frame, ffl__scene_copy *copy);
/* Takes a copy for the next draw of the same view. The region may be empty. */
FFL__PRIVATE void ffl__scene_copy_hold(const ffl__frame *frame, ffl_rect region, ffl__scene_copy *copy);
/* Whether a held copy was taken for this view, and covers the region. */
FFL__PRIVATE bool ffl__scene_copy_serves(const ffl__frame *frame, ffl_rect region,
                                         const ffl__scene_copy *copy);

/* To the same place in `to`, over `shrink`. Only colour can shrink. */
FFL__PRIVATE void ffl__gl_blit(const ffl__gl *gl, unsigned from, unsigned to, ffl_rect region, int shrink,
                               unsigned buffers);
FFL__PRIVATE void ffl__copy_from_host(const ffl__frame *frame, unsigned to, ffl_rect region, int shrink,
                                      unsigned buffers);

/* src/render/reduced.h */

/* A target of half the width and height. Near flames are many layers deep and their texels are large, so
   when they fill the screen they and the shimmer are drawn here, and reach the host in one blend. */
typedef struct ffl__reduced {
    ffl__program shrink_depth, enlarge;
    ffl__scene_copy scene; /* halved; its depth is the nearest of each four, as a colour */
    unsigned framebuffer, depth_framebuffer, layers, depth_stencil;
    ffl_rect region; /* of the host's target, in even numbers */
    bool is_waiting; /* this draw is to use it, and has not yet */
} ffl__reduced;

/* Starts from a zeroed target. Destroy it whatever this returns. */
FFL__PRIVATE ffl_result ffl__reduced_create(const ffl__setup *setup, ffl__reduced *reduced);
FFL__PRIVATE void ffl__reduced_destroy(const ffl__gl *gl, ffl__reduced *reduced);
/* Whether the frame's near cards are heavy enough to pay for it. */
FFL__PRIVATE bool ffl__reduced_pays(const ffl__frame *frame);
/* Halves the opaque scene and clears the layers. Call it before anything is drawn. */
FFL__PRIVATE void ffl__reduced_prepare(const ffl__frame *frame, ffl__scene_copy *scene,
                                       ffl__reduced *reduced);
/* The frame for drawing into it, with the state reset for that. */
FFL__PRIVATE ffl__frame ffl__reduced_enter(const ffl__frame *frame, const ffl__reduced *reduced);
FFL__PRIVATE void ffl__reduced_enlarge(const ffl__frame *frame, const ffl__scene_copy *scene,
                                       ffl__reduced *reduced);

/* src/render/shimmer_pass.h */

/* Adds to each pixel, once, how the opaque scene differs a little way off. It runs before the flames,
   so it bends what is behind them and cannot crack them. */
typedef struct ffl__shimmer_pass {
    ffl__program bend, bend_multisampled, composite;
    unsigned quad_buffer;
    const ffl__scene_copy *scene; /* what the present draw bends */

    /* For a host that lends no stencil bit. */
    unsigned own_framebuffer, own_differences, own_stencil;
    int own_width, own_height;
} ffl__shimmer_pass;

/* Starts from a zeroed pass. Destroy it whatever this returns. */
FFL__PRIVATE ffl_result ffl__shimmer_pass_create(const ffl__setup *setup, ffl__shimmer_pass *pass);
FFL__PRIVATE void ffl__shimmer_pass_destroy(const ffl__gl *gl, ffl__shimmer_pass *pass);
FFL__PRIVATE void ffl__shimmer_pass_draw(const ffl__frame *frame, ffl__scene_copy *scene,
                                         ffl__shimmer_pass *pass);

/* Into the reduced target, while its layers and stencil are clear. */
FFL__PRIVATE void ffl__shimmer_pass_draw_layer(const ffl__frame *frame, const ffl__scene_copy *scene,
                                               ffl__shimmer_pass *pass);

/* src/render/state.h */

enum {
    FFL__BUFFER_TARGETS = 3,
    FFL__UNPACK_SETTINGS = 5
};

/* The host's values of all the OpenGL state that the library changes. */
typedef struct ffl__state {
    uint32_t switches; /* a bit for each capability that state.c lists */
    bool blend, scissor;
    int program, vertex_array, draw_framebuffer, read_framebuffer;
    int scissor_box[4];
    int blend_settings[6];
    int color_masks[8][4];
    int depth_func, depth_mask;
    int stencil[2][7]; /* front, back */
    int polygon_mode[2], cull_face, front_face;
    int clamp_color;
    float offset_factor, offset_units;
    int buffers[FFL__BUFFER_TARGETS], unpack_settings[FFL__UNPACK_SETTINGS];
    int active_texture, textures[FFL__TEXTURE_UNITS], samplers[FFL__TEXTURE_UNITS];
    int storage[FFL__STORAGE_BINDINGS];
    int64_t storage_start[FFL__STORAGE_BINDINGS], storage_size[FFL__STORAGE_BINDINGS];
} ffl__state;

/* A query of the stencil reference is clamped to the bound target's stencil bits. These keep a target of one
   pixel that has eight, so that the reference of a host whose target has none can be read. */
FFL__PRIVATE void ffl__state_create(ffl__gl *gl);
FFL__PRIVATE void ffl__state_destroy(const ffl__gl *gl);

/* Saves the host's state, unless `state` is NULL, then sets what every pass starts from: all tests and
   blending off, no depth write, and only the first attachment's colour writable. */
FFL__PRIVATE void ffl__state_take(const ffl__gl *gl, ffl__state *state);
FFL__PRIVATE void ffl__state_restore(const ffl__gl *gl, const ffl__state *state);

FFL__PRIVATE void ffl__gl_switch(const ffl__gl *gl, unsigned capability, bool on);
/* Blends the colour and keeps the host's alpha. */
FFL__PRIVATE void ffl__gl_blend(const ffl__gl *gl, unsigned equation, unsigned destination_factor);
FFL__PRIVATE void ffl__gl_depth_test(const ffl__gl *gl, bool reversed);

/* src/render/surfaces.h */

/* The host's water and glass, recorded for each pixel between ffl_capture_opaque and ffl_draw. Fire is
   then drawn over them, each fragment as it looks through those in front of it: shaders/surfaces.glsl.
   That needs the opaque scene's depth back for the draw, and the host's own back after it. */
typedef struct ffl__surfaces {
    ffl__program start;
    unsigned record;                     /* nine planes of words, three by three */
    unsigned framebuffers[2], depths[2]; /* the opaque scene's; with the surfaces */
    int width, height, samples;
    unsigned depth_format;
    bool recording;
    int host_image[6]; /* what the host had bound to our image unit */
} ffl__surfaces;

/* Starts from zeroed surfaces. Destroy them whatever this returns. */
FFL__PRIVATE ffl_result ffl__surfaces_create(const ffl__setup *setup, ffl__surfaces *surfaces);
FFL__PRIVATE void ffl__surfaces_destroy(const ffl__gl *gl, ffl__surfaces *surfaces);
/* Leaves the record bound for the host's shaders, until ffl__surfaces_stop. */
FFL__PRIVATE ffl_result ffl__surfaces_start(const ffl__frame *frame, ffl__surfaces *surfaces);
FFL__PRIVATE void ffl__surfaces_stop(const ffl__gl *gl, ffl__surfaces *surfaces);
/* These two go round the drawing of fire. */
FFL__PRIVATE void ffl__surfaces_bring_back_opaque_depth(ffl__frame *frame, const ffl__surfaces *surfaces);
FFL__PRIVATE void ffl__surfaces_bring_back_host_depth(const ffl__frame *frame, const ffl__surfaces *surfaces);

/* src/render/timer.h */

/* What the GPU's time goes to. The passes of passes.h come first, in their order. */
typedef enum ffl__timed {
    FFL__TIMED_EFFECTS,
    FFL__TIMED_MANES,
    FFL__TIMED_FLAMES,
    FFL__TIMED_SHIMMER,
    FFL__TIMED_COPIES,
    FFL__TIMED_COUNT
} ffl__timed;

#define FFL__TIMED_DRAWS 8 /* that may be in flight; more go unmeasured */
#define FFL__MARKS_A_DRAW 32

typedef struct ffl__timed_draw {
    unsigned queries[FFL__MARKS_A_DRAW];
    ffl__timed spent_on[FFL__MARKS_A_DRAW]; /* from each mark to the next */
    int marks;
    float budget_ms;
} ffl__timed_draw;

/* Timestamps, which leave the host's own elapsed-time query alone, read without ever waiting. Zeroed,
   it is ready. */
typedef struct ffl__timer {
    ffl__timed_draw draws[FFL__TIMED_DRAWS];
    uint32_t begun, read;
    bool running;
    float ms[FFL__TIMED_COUNT]; /* of the newest draw that has finished */
    float shed;                 /* 0 to 1: how much detail the budget has taken */
} ffl__timer;

FFL__PRIVATE void ffl__timer_destroy(const ffl__gl *gl, ffl__timer *timer);
/* Reads the draws that have finished, and steers `shed` by them. */
FFL__PRIVATE void ffl__timer_poll(const ffl__gl *gl, ffl__timer *timer);
FFL__PRIVATE void ffl__timer_begin(const ffl__gl *gl, float budget_ms, ffl__timer *timer);
/* What follows is spent on this. Returns what came before. */
FFL__PRIVATE ffl__timed ffl__timer_mark(const ffl__gl *gl, ffl__timer *timer, ffl__timed spent_on);
FFL__PRIVATE void ffl__timer_end(const ffl__gl *gl, ffl__timer *timer);
/* For a draw with nothing in it. */
FFL__PRIVATE void ffl__timer_idle(float budget_ms, ffl__timer *timer);
/* One step of the budget, after a draw that took `ms`. */
FFL__PRIVATE float ffl__shed_after(float shed, float ms, float budget_ms);

/* src/render/renderer.h */

struct ffl_renderer {
    ffl_world *world;
    ffl__gl gl;
    ffl_custom_fog custom_fog;
    uint32_t parts_off;
    unsigned vertex_array; /* empty: the shaders fetch their own data */
    ffl__flame_pass flames;
    ffl__shimmer_pass shimmer;
    ffl__scene_copy scene;
    ffl__reduced reduced;
    ffl__surfaces surfaces;
    ffl__timer timer;
    ffl__pass passes[FFL__PASS_COUNT];
    void *pass_states[FFL__PASS_COUNT];
    ffl__draw_list list;
    ffl_draw_stats stats;
};

/* Saves the host's state, unless the view says not to, and sets that of ffl__frame_reset_state. */
FFL__PRIVATE void ffl__frame_take_state(const ffl__frame *frame, ffl__state *host_state);
FFL__PRIVATE void ffl__frame_give_state(const ffl__frame *frame, const ffl__state *host_state);

/* src/render/draw.c */

#define FFL__SHIMMER_RANGE 24.0f /* nodes */
#define FFL__DRIFT_RANGE                                                                                     \
    48.0f /* nodes: smoke and embers from a fire this near may be in view when it is not */

static float ffl__shimmer_range(const ffl__frame *frame)
{
    const ffl_view *view = frame->view;
    if (view->cutout || (frame->parts_off & FFL_PART_SHIMMER) || view->quality >= FFL_QUALITY_LOW)
        return 0;
    const float shed = ffl__clamp(2 * frame->detail - 1, 0, 1); /* the first to go */
    return shed * (view->quality == FFL_QUALITY_MEDIUM ? FFL__SHIMMER_RANGE / 2 : FFL__SHIMMER_RANGE);
}

static ffl_result ffl__frame_list(const ffl__frame *frame, bool with_cards)
{
    const ffl_view *view = frame->view;
    const uint32_t card_parts = view->cutout ? FFL_PART_FLAME : FFL_PART_FLAME | FFL_PART_HALO;
    uint32_t first_person = FFL__NONE;
    if (ffl__pool_find(NULL, &frame->world->fires, view->first_person.id, "fire", &first_person) != FFL_OK)
        first_person = FFL__NONE;
    const ffl__draw_request request = {&frame->camera,
                                       (float)frame->target.viewport[3],
                                       frame->detail,
                                       ffl__shimmer_range(frame),
                                       with_cards && (frame->parts_off & card_parts) != card_parts,
                                       view->quality != FFL_QUALITY_LOWEST,
                                       view->untuned,
                                       view->layer,
                                       first_person};
    return ffl__draw_list_build(frame->world, &request, &frame->renderer->list);
}

static void ffl__note_brick(void *user, uint32_t brick)
{
    (void)brick;
    *(bool *)user = true;
}

static bool ffl__may_show_fire(const ffl__frame *frame)
{
    bool found = frame->list->bricks_seen > 0;
    if (!found)
        ffl__bricks_near(frame->world, frame->camera.eye, FFL__DRIFT_RANGE, ffl__note_brick, &found);
    return found;
}

ffl_result ffl_capture_opaque(ffl_renderer *renderer, const ffl_view *view)
{
    if (!renderer)
        return FFL_ERROR_INVALID_ARGUMENT;
    ffl__frame frame;
    renderer->scene.held = false;
    ffl__surfaces_stop(&renderer->gl, &renderer->surfaces);
    FFL__TRY(ffl__frame_begin(renderer, view, &frame));
    if (ffl__frame_is_empty(&frame))
        return FFL_OK;
    FFL__TRY(ffl__frame_list(&frame, false));
    const bool records = renderer->surfaces.start.id && ffl__may_show_fire(&frame);
    if (renderer->list.shimmers.count == 0 && !records)
        return FFL_OK;
    ffl__state host_state;
    ffl__frame_take_state(&frame, &host_state);
    ffl__gl_label_begin(frame.gl, "fireflame: capture");
    ffl__scene_copy_hold(&frame, ffl__shimmer_region(&frame), &renderer->scene);
    const ffl_result result = records ? ffl__surfaces_start(&frame, &renderer->surfaces) : FFL_OK;
    frame.gl->PopDebugGroup();
    ffl__frame_give_state(&frame, &host_state);
    renderer->scene.has_whole_depth = false;
    return result;
}

/* The shimmer, then the near cards up to `end`, at half size. */
static void ffl__draw_reduced(const ffl__frame *frame, size_t end)
{
    ffl_renderer *renderer = frame->renderer;
    (void)ffl__timer_mark(frame->gl, &renderer->timer, FFL__TIMED_SHIMMER);
    ffl__frame inner = ffl__reduced_enter(frame, &renderer->reduced);
    ffl__shimmer_pass_draw_layer(&inner, &renderer->reduced.scene, &renderer->shimmer);
    (void)ffl__timer_mark(frame->gl, &renderer->timer, FFL__TIMED_FLAMES);
    inner = ffl__reduced_enter(frame, &renderer->reduced);
    renderer->stats.reduced_quads = (uint32_t)(end - renderer->flames.near_cards_drawn);
    ffl__flame_pass_draw_until(&inner, &renderer->flames, 0, end);
    (void)ffl__timer_mark(frame->gl, &renderer->timer, FFL__TIMED_COPIES);
    ffl__reduced_enlarge(frame, &renderer->scene, &renderer->reduced);
}

void ffl__frame_draw_flames_beyond(const ffl__frame *frame, float distance)
{
    ffl_renderer *renderer = frame->renderer;
    const ffl__draw_list *list = frame->list;
    const size_t all = list->near_cards.ranked.count;
    const size_t end = distance < 0 ? all : ffl__entries_beyond(&list->near_cards, distance + list->setback);
    const size_t bricks = end > 0 || distance < 0 ? list->far_bricks.count
                                                  : ffl__far_bricks_beyond(list, distance + list->setback);
    /* The reduced target is used once: for the first run that takes in most of what it can draw. */
    size_t coarse = ffl__entries_beyond(&list->near_cards, list->near_cards.coarse.within);
    coarse = coarse > renderer->flames.near_cards_drawn ? coarse : renderer->flames.near_cards_drawn;
    const bool reduces = renderer->reduced.is_waiting && end >= coarse && 2 * (end - coarse) >= all - coarse;
    const ffl__timed before = ffl__timer_mark(frame->gl, &renderer->timer, FFL__TIMED_FLAMES);
    ffl__frame_reset_state(frame);
    ffl__flame_pass_draw_until(frame, &renderer->flames, bricks, reduces ? coarse : end);
    if (reduces)
        ffl__draw_reduced(frame, end);
    ffl__frame_reset_state(frame);
    (void)ffl__timer_mark(frame->gl, &renderer->timer, before);
}

static void ffl__draw_stage(const ffl__frame *frame, const uint32_t stages[FFL__PASS_COUNT], ffl__stage stage)
{
    static const char *const labels[FFL__PASS_COUNT] = {"effects", "manes"};
    for (int i = 0; i < FFL__PASS_COUNT; i++) {
        if (!(stages[i] >> stage & 1U))
            continue;
        (void)ffl__timer_mark(frame->gl, &frame->renderer->timer, (ffl__timed)i);
        ffl__gl_label_begin(frame->gl, labels[i]);
        ffl__frame_reset_state(frame);
        frame->renderer->passes[i].draw(frame, frame->renderer->pass_states[i], stage);
        frame->gl->PopDebugGroup();
    }
}

static void ffl__draw_passes(ffl__frame *frame, const uint32_t stages[FFL__PASS_COUNT])
{
    ffl_renderer *renderer = frame->renderer;
    if (frame->view->measure_gpu || frame->view->gpu_budget_ms > 0)
        ffl__timer_begin(frame->gl, frame->view->gpu_budget_ms, &renderer->timer);
    if (renderer->surfaces.recording &&
        ffl__scene_copy_serves(frame, renderer->scene.region, &renderer->scene))
        ffl__surfaces_bring_back_opaque_depth(frame, &renderer->surfaces);
    if (ffl__reduced_pays(frame)) {
        ffl__reduced_prepare(frame, &renderer->scene, &renderer->reduced);
    } else {
        (void)ffl__timer_mark(frame->gl, &renderer->timer, FFL__TIMED_SHIMMER);
        ffl__shimmer_pass_draw(frame, &renderer->scene, &renderer->shimmer);
    }
    ffl__draw_stage(frame, stages, FFL__STAGE_UNDER);
    ffl__draw_stage(frame, stages, FFL__STAGE_AMONG);
    ffl__frame_draw_flames_beyond(frame, -1);
    ffl__draw_stage(frame, stages, FFL__STAGE_OVER);
    if (frame->has_surfaces) {
        (void)ffl__timer_mark(frame->gl, &renderer->timer, FFL__TIMED_COPIES);
        ffl__surfaces_bring_back_host_depth(frame, &renderer->surfaces);
    }
    ffl__timer_end(frame->gl, &renderer->timer);
    renderer->stats.shimmers = (uint32_t)frame->list->shimmers.count;
}

static ffl_result ffl__frame_draw(ffl__frame *frame)
{
    ffl_renderer *renderer = frame->renderer;
    const ffl__draw_list *list = frame->list;
    renderer->stats.detail = frame->detail;
    FFL__TRY(ffl__frame_list(frame, true));
    uint32_t stages[FFL__PASS_COUNT] = {0};
    size_t work = list->near_cards.ranked.count + list->far_bricks.count + list->shimmers.count;
    for (int i = 0; i < FFL__PASS_COUNT; i++) {
        if (renderer->pass_states[i])
            FFL__TRY(renderer->passes[i].list(frame, renderer->pass_states[i], &stages[i]));
        work += stages[i];
    }
    if (work == 0) {
        ffl__timer_idle(frame->view->gpu_budget_ms, &renderer->timer);
        return FFL_OK;
    }
    ffl__state host_state;
    ffl__frame_take_state(frame, &host_state);
    ffl__gl_label_begin(frame->gl, "fireflame");
    const ffl_result result = ffl__flame_pass_prepare(frame, &renderer->flames);
    if (result == FFL_OK)
        ffl__draw_passes(frame, stages);
    frame->gl->PopDebugGroup();
    ffl__frame_give_state(frame, &host_state);
    return result;
}

ffl_result ffl_draw(ffl_renderer *renderer, const ffl_view *view)
{
    if (!renderer)
        return FFL_ERROR_INVALID_ARGUMENT;
    memset(&renderer->stats, 0, sizeof renderer->stats);
    ffl__timer_poll(&renderer->gl, &renderer->timer);
    ffl__frame frame;
    ffl_result result = ffl__frame_begin(renderer, view, &frame);
    if (result == FFL_OK && !ffl__frame_is_empty(&frame))
        result = ffl__frame_draw(&frame);
    renderer->scene.held = renderer->scene.has_whole_depth = false;
    ffl__surfaces_stop(&renderer->gl, &renderer->surfaces);
    return result;
}

/* src/render/effects_hooks.c */

ffl__pass ffl__effects_pass_hooks(void)
{
    const ffl__pass pass = {0, NULL, NULL, NULL, NULL};
    return pass;
}

/* src/render/far_cards.c */

#define FFL__LEAST_SPARE_ENTRIES 16384
#define FFL__ENTRIES_AN_UPLOAD 4096

typedef struct ffl__kept_brick {
    uint64_t stamp; /* of all that its cards were made from */
    uint32_t first, entry_count, card_count;
    uint32_t fire_count : 31, any_outlined : 1;
} ffl__kept_brick;

void ffl__far_cards_create(const ffl__gl *gl, ffl__far_cards *far_cards)
{
    gl->CreateBuffers(1, &far_cards->buffer);
    gl->CreateBuffers(1, &far_cards->command_buffer);
}

void ffl__far_cards_destroy(const ffl_hooks *hooks, const ffl__gl *gl, ffl__far_cards *far_cards)
{
    gl->DeleteBuffers(1, &far_cards->buffer);
    gl->DeleteBuffers(1, &far_cards->command_buffer);
    ffl__release(hooks, far_cards->kept.items);
    ffl__release(hooks, far_cards->waiting.items);
    ffl__release(hooks, far_cards->commands.items);
    ffl__entries_release(hooks, &far_cards->scratch);
}

static uint64_t ffl__stamp_add(uint64_t stamp, uint64_t word)
{
    stamp = (stamp ^ word) * 0x9E3779B97F4A7C15ULL;
    return stamp ^ stamp >> 29;
}

/* A brick is sorted from the eye snapped to a grid, so its cards depend on where the eye is and never on
   where it was. The grid is an eighth of the gap or less, and each brick's is shifted, so that they do not
   all change in one frame. */
static uint64_t ffl__snap_eye(const ffl__brick *brick, float gap, uint64_t stamp, ffl__entry_rules *rules)
{
    const double step = (double)ffl__unsortable(ffl__sortable(gap / 8) & 0x7F800000U); /* a power of two */
    const uint32_t shifts = ffl__hash_add(ffl__hash_add((uint32_t)brick->place[0], (uint32_t)brick->place[1]),
                                          (uint32_t)brick->place[2]);
    for (int axis = 0; axis < 3; axis++) {
        const double shift = (double)(shifts >> (8 * axis) & 255U) / 256;
        const double steps = floor(rules->eye[axis] / step + shift);
        rules->eye[axis] = (steps + 0.5 - shift) * step;
        stamp = ffl__stamp_add(stamp, (uint64_t)(int64_t)steps);
    }
    return ffl__stamp_add(stamp, ffl__sortable((float)step));
}

static void ffl__far_cards_send(const ffl__gl *gl, ffl__far_cards *far_cards)
{
    const size_t count = far_cards->waiting.count;
    if (count > 0 && far_cards->used <= far_cards->capacity)
        gl->NamedBufferSubData(far_cards->buffer, (ptrdiff_t)((far_cards->used - count) * sizeof(ffl__entry)),
                               (ptrdiff_t)(count * sizeof(ffl__entry)), far_cards->waiting.items);
    far_cards->waiting.count = 0;
}

static ffl_result ffl__keep_brick(const ffl__gl *gl, const ffl_world *world, const ffl__brick *brick,
                                  const ffl__entry_rules *rules, ffl__far_cards *far_cards,
                                  ffl__kept_brick *kept)
{
    ffl__entry_list *list = &far_cards->scratch;
    ffl__array *waiting = &far_cards->waiting;
    ffl__entries_begin(list);
    FFL__TRY(ffl__entries_add_brick(world, brick, rules, list));
    FFL__TRY(ffl__entries_finish(&world->hooks, far_cards->used, list));
    const size_t count = list->entries.count;
    if (waiting->count + count > FFL__ENTRIES_AN_UPLOAD)
        ffl__far_cards_send(gl, far_cards);
    FFL__TRY(ffl__array_reserve(&world->hooks, waiting, waiting->count + count, sizeof(ffl__entry)));
    if (count > 0)
        memcpy((ffl__entry *)waiting->items + waiting->count, list->entries.items,
               count * sizeof(ffl__entry));
    waiting->count += count;
    kept->first = far_cards->used;
    kept->entry_count = (uint32_t)count;
    kept->card_count = (uint32_t)list->ranked.count;
    kept->fire_count = list->fire_count & 0x7FFFFFFFU;
    kept->any_outlined = list->any_outlined ? 1U : 0U;
    far_cards->used += kept->entry_count;
    return FFL_OK;
}

/* Goes on past the buffer's end, without sending, to learn how much the view needs. */
static ffl_result ffl__far_cards_gather(const ffl__gl *gl, const ffl_world *world, const ffl__draw_list *list,
                                        ffl__far_cards *far_cards, uint32_t *needed)
{
    uint64_t shared =
        ffl__stamp_add(ffl__stamp_add(far_cards->era, world->card_revision << 32), list->rules.layer);
    shared = ffl__stamp_add(shared, (uint64_t)ffl__sortable(list->rules.outline_within) << 32 |
                                        ffl__sortable(list->rules.impostor_beyond));
    *needed = far_cards->fire_count = far_cards->card_count = 0;
    for (size_t i = 0; i < list->far_bricks.count; i++) {
        const ffl__ranked ranked = ((const ffl__ranked *)list->far_bricks.items)[i];
        const ffl__brick *brick = ffl__brick_at(world, ranked.index);
        const float gap = sqrtf(ffl__unsortable(~ranked.order));
        ffl__entry_rules rules = list->rules;
        rules.camera = NULL;
        rules.always_posed = gap > FFL__ENTRY_REACH / 2;
        const uint64_t stamp = ffl__snap_eye(
            brick, gap, ffl__stamp_add(shared, 2 * brick->revision + rules.always_posed), &rules);
        ffl__kept_brick *kept = (ffl__kept_brick *)far_cards->kept.items + ranked.index;
        if (kept->stamp != stamp) {
            FFL__TRY(ffl__keep_brick(gl, world, brick, &rules, far_cards, kept));
            kept->stamp = stamp;
        }
        const ffl__draw_command command = {ffl__card_vertices(kept->any_outlined), kept->card_count, 0,
                                           kept->first};
        ((ffl__draw_command *)far_cards->commands.items)[i] = command;
        *needed += kept->entry_count;
        far_cards->fire_count += kept->fire_count;
        far_cards->card_count += kept->card_count;
    }
    return FFL_OK;
}

ffl_result ffl__far_cards_update(const ffl__gl *gl, const ffl_world *world, const ffl__draw_list *list,
                                 ffl__far_cards *far_cards)
{
    far_cards->commands.count = far_cards->fire_count = far_cards->card_count = 0;
    if (list->far_bricks.count == 0)
        return FFL_OK;
    FFL__TRY(ffl__array_reserve(&world->hooks, &far_cards->kept, ffl__pool_end(&world->bricks),
                                sizeof(ffl__kept_brick)));
    far_cards->kept.count = ffl__pool_end(&world->bricks);
    FFL__TRY(ffl__array_reserve(&world->hooks, &far_cards->commands, list->far_bricks.count,
                                sizeof(ffl__draw_command)));
    uint32_t needed = 0;
    ffl_result result = ffl__far_cards_gather(gl, world, list, far_cards, &needed);
    if (far_cards->used > far_cards->capacity) {
        const uint32_t roomy = needed + needed / 3 + FFL__LEAST_SPARE_ENTRIES;
        far_cards->capacity = roomy > far_cards->capacity ? roomy : far_cards->capacity;
        far_cards->used = 0;
        far_cards->waiting.count = 0;
        far_cards->era++;
        gl->NamedBufferData(far_cards->buffer, (ptrdiff_t)(far_cards->capacity * sizeof(ffl__entry)), NULL,
                            FFL__GL_DYNAMIC_DRAW);
        if (result == FFL_OK)
            result = ffl__far_cards_gather(gl, world, list, far_cards, &needed);
    }
    ffl__far_cards_send(gl, far_cards);
    FFL__TRY(result);
    far_cards->commands.count = list->far_bricks.count;
    ffl__gl_stream(gl, far_cards->command_buffer, &far_cards->commands, sizeof(ffl__draw_command));
    return FFL_OK;
}

static const char *const ffl__flame_frag[] = {
    "#version 450 core\n",
    "uniform vec4 ffl_settings[7];\n",
    "#define EYE_WITHIN_NODE ffl_settings[0].xyz\n",
    "#define FLAME_GAIN ffl_settings[0].w\n",
    "#define WAVE_CYCLES ffl_settings[1].xyz\n",
    "#define FLICKER_AT_FOOT ffl_settings[1].w\n",
    "#define WAVE_AMPLITUDES ffl_settings[2].xyz\n",
    "#define HALO_STRENGTH ffl_settings[2].w\n",
    "#define WAVE_CYCLES_PER_FLAME ffl_settings[3].xyz\n",
    "#define FLAME_SHARE ffl_settings[3].w\n",
    "#define ATLAS_TEXEL ffl_settings[4].xy\n",
    "#define HALF_VIEWPORT ffl_settings[4].zw\n",
    "#define WIND ffl_settings[5].xy\n",
    "#define PARALLEL_RAYS ffl_settings[6]\n",
    "#ifdef FFL_CUSTOM_FOG\n",
    "void ffl_fog(vec3 from_eye, out vec3 transmittance, out vec3 inscatter);\n",
    "#else\n",
    "uniform vec4 ffl_fog_settings[3];\n",
    "void ffl_fog(vec3 from_eye, out vec3 transmittance, out vec3 inscatter)\n",
    "{\n",
    "    vec3 fog_color = ffl_fog_settings[0].rgb;\n",
    "    float density = ffl_fog_settings[0].w;\n",
    "    vec3 absorption = ffl_fog_settings[1].rgb;\n",
    "    float start = ffl_fog_settings[1].w;\n",
    "    vec3 water_color = ffl_fog_settings[2].rgb;\n",
    "    float thickening = ffl_fog_settings[2].w;\n",
    "    float range = length(from_eye);\n",
    "    float through_fog = exp(-density * range) * (1.0 - clamp((range - start) * thickening, 0.0, 1.0));\n",
    "    vec3 through_water = exp(-absorption * range);\n",
    "    transmittance = through_fog * through_water;\n",
    "    inscatter = mix(fog_color, water_color * (1.0 - through_water), through_fog);\n",
    "}\n",
    "#endif\n",
    "uint surface_key(float depth, bool reversed)\n",
    "{\n",
    "    return floatBitsToUint(clamp(reversed ? depth : 1.0 - depth, 0.0, 1.0)) >> 6 << 8;\n",
    "}\n",
    "#ifdef FFL_SURFACES\n",
    "layout(r32ui, binding = 7) restrict uniform uimage2D ffl_surfaces;\n",
    "uint surface_word(ivec2 pixel, int plane)\n",
    "{\n",
    "    return imageLoad(ffl_surfaces, pixel + imageSize(ffl_surfaces) / 3 * ivec2(plane % 3, plane / 3)).r;\n",
    "}\n",
    "vec4 surfaces_before(ivec2 pixel, float depth)\n",
    "{\n",
    "    uint head = imageLoad(ffl_surfaces, pixel).r;\n",
    "    int count = min(int(head & 127u), 4);\n",
    "    uint own = surface_key(depth, (head & 128u) != 0u) | 255u;\n",
    "    uvec4 keys = uvec4(0u);\n",
    "    for (int i = 0; i < count; i++)\n",
    "        keys[i] = surface_word(pixel, 1 + 2 * i);\n",
    "    vec4 seen = vec4(0.0, 0.0, 0.0, 1.0);\n",
    "    for (int step = 0; step < count; step++) {\n",
    "        uint nearest = max(max(keys.x, keys.y), max(keys.z, keys.w));\n",
    "        if (nearest <= own)\n",
    "            break;\n",
    "        int i = nearest == keys.x ? 0 : nearest == keys.y ? 1 : nearest == keys.z ? 2 : 3;\n",
    "        keys[i] = 0u;\n",
    "        uint word = surface_word(pixel, 2 + 2 * i);\n",
    "        vec3 color = vec3((uvec3(word) >> uvec3(0, 9, 18)) & 511u) / 511.0 * exp2(float(word >> 27) - 15.0);\n",
    "        float alpha = float(nearest & 255u) / 255.0;\n",
    "        seen = vec4(seen.rgb + seen.a * alpha * color, seen.a * (1.0 - alpha));\n",
    "    }\n",
    "    return seen;\n",
    "}\n",
    "#endif\n",
    "uniform vec4 ffl_output_settings[1];\n",
    "#define EXPOSURE ffl_output_settings[0].x\n",
    "#define FOR_DISPLAY (ffl_output_settings[0].y > 0.0)\n",
    "#define ENCODE_SRGB (ffl_output_settings[0].z > 0.0)\n",
    "#define SURFACES_SCALE ffl_output_settings[0].w\n",
    "vec4 ffl_surfaces_before()\n",
    "{\n",
    "#ifdef FFL_SURFACES\n",
    "    if (SURFACES_SCALE > 0.0)\n",
    "        return surfaces_before(ivec2(gl_FragCoord.xy * SURFACES_SCALE), gl_FragCoord.z);\n",
    "#endif\n",
    "    return vec4(0.0, 0.0, 0.0, 1.0);\n",
    "}\n",
    "vec3 encode_srgb(vec3 color)\n",
    "{\n",
    "    return mix(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, 12.92 * color, lessThanEqual(color, vec3(0.0031308)));\n",
    "}\n",
    "vec3 roll_off(vec3 color)\n",
    "{\n",
    "    const float knee = 0.75;\n",
    "    float peak = max(max(color.r, color.g), max(color.b, knee));\n",
    "    float excess = peak - knee;\n",
    "    float rolled = knee + (1.0 - knee) * excess / (excess + 1.0 - knee);\n",
    "    return mix(color * (rolled / peak), min(color, vec3(1.0)), 0.4);\n",
    "}\n",
    "vec4 ffl_output(vec3 color, float opacity, vec3 glow)\n",
    "{\n",
    "    color *= EXPOSURE;\n",
    "    glow *= EXPOSURE;\n",
    "    if (FOR_DISPLAY) {\n",
    "        color = roll_off(color);\n",
    "        if (ENCODE_SRGB) {\n",
    "            color = encode_srgb(color);\n",
    "            glow *= 1.5;\n",
    "        }\n",
    "    }\n",
    "    vec4 before = ffl_surfaces_before();\n",
    "    return vec4(before.rgb * opacity + before.a * (color * opacity + glow), opacity);\n",
    "}\n",
    "layout(binding = 30) uniform sampler2D ffl_color_plane;\n",
    "layout(binding = 31) uniform sampler2D ffl_edge_plane;\n",
    "centroid in vec2 ffl_uv;\n",
    "centroid in vec3 ffl_filter;\n",
    "centroid in vec3 ffl_haze;\n",
    "flat in vec3 ffl_card;\n",
    "#ifndef FFL_LINEAR\n",
    "flat in vec4 ffl_hue;\n",
    "#endif\n",
    "layout(location = 0) out vec4 ffl_color;\n",
    "vec3 recolour(vec3 color, vec3 hue)\n",
    "{\n",
    "    float peak = max(max(color.r, color.g), max(color.b, 1e-4));\n",
    "    float whiteness = (color.r + color.g + color.b - peak) / (2.0 * peak);\n",
    "    return peak * mix(hue, vec3(1.0), whiteness * whiteness);\n",
    "}\n",
    "void main()\n",
    "{\n",
    "#ifdef FFL_CUSTOM_FOG\n",
    "    vec3 transmittance, inscatter;\n",
    "    ffl_fog(ffl_haze, transmittance, inscatter);\n",
    "    transmittance = max(transmittance, 0.0) * ffl_filter;\n",
    "#else\n",
    "    vec3 transmittance = ffl_filter;\n",
    "    vec3 inscatter = ffl_haze;\n",
    "#endif\n",
    "    vec4 baked = textureLod(ffl_color_plane, ffl_uv, ffl_card.x);\n",
    "    baked.rgb *= baked.rgb;\n",
    "    vec4 edge = textureLod(ffl_edge_plane, ffl_uv, ffl_card.x);\n",
    "    edge.rgb *= edge.rgb;\n",
    "#ifndef FFL_LINEAR\n",
    "    if (ffl_hue.a > 0.0) {\n",
    "        baked.rgb = recolour(baked.rgb, ffl_hue.rgb);\n",
    "        edge.rgb = recolour(edge.rgb, ffl_hue.rgb);\n",
    "    }\n",
    "#endif\n",
    "#ifdef FFL_CUTOUT\n",
    "    if (baked.a < 0.5)\n",
    "        discard;\n",
    "    vec3 seen = EXPOSURE * (baked.rgb * transmittance + inscatter);\n",
    "    ffl_color = vec4(ENCODE_SRGB ? encode_srgb(seen) : seen, 1.0);\n",
    "#else\n",
    "    float opacity = min(ffl_card.z * edge.a * baked.a, 1.0);\n",
    "    vec3 flame = FLAME_GAIN * baked.rgb * transmittance + inscatter;\n",
    "    vec3 halo = ffl_card.y * edge.rgb * transmittance;\n",
    "#ifdef FFL_LINEAR\n",
    "    ffl_color = vec4(EXPOSURE * (flame * opacity + halo), opacity);\n",
    "#else\n",
    "    ffl_color = ffl_output(flame, opacity, halo);\n",
    "#endif\n",
    "#endif\n",
    "}\n",
    NULL};

static const char *const ffl__flame_vert[] = {
    "#version 450 core\n",
    "uniform vec4 ffl_settings[7];\n",
    "#define EYE_WITHIN_NODE ffl_settings[0].xyz\n",
    "#define FLAME_GAIN ffl_settings[0].w\n",
    "#define WAVE_CYCLES ffl_settings[1].xyz\n",
    "#define FLICKER_AT_FOOT ffl_settings[1].w\n",
    "#define WAVE_AMPLITUDES ffl_settings[2].xyz\n",
    "#define HALO_STRENGTH ffl_settings[2].w\n",
    "#define WAVE_CYCLES_PER_FLAME ffl_settings[3].xyz\n",
    "#define FLAME_SHARE ffl_settings[3].w\n",
    "#define ATLAS_TEXEL ffl_settings[4].xy\n",
    "#define HALF_VIEWPORT ffl_settings[4].zw\n",
    "#define WIND ffl_settings[5].xy\n",
    "#define PARALLEL_RAYS ffl_settings[6]\n",
    "#ifdef FFL_CUSTOM_FOG\n",
    "void ffl_fog(vec3 from_eye, out vec3 transmittance, out vec3 inscatter);\n",
    "#else\n",
    "uniform vec4 ffl_fog_settings[3];\n",
    "void ffl_fog(vec3 from_eye, out vec3 transmittance, out vec3 inscatter)\n",
    "{\n",
    "    vec3 fog_color = ffl_fog_settings[0].rgb;\n",
    "    float density = ffl_fog_settings[0].w;\n",
    "    vec3 absorption = ffl_fog_settings[1].rgb;\n",
    "    float start = ffl_fog_settings[1].w;\n",
    "    vec3 water_color = ffl_fog_settings[2].rgb;\n",
    "    float thickening = ffl_fog_settings[2].w;\n",
    "    float range = length(from_eye);\n",
    "    float through_fog = exp(-density * range) * (1.0 - clamp((range - start) * thickening, 0.0, 1.0));\n",
    "    vec3 through_water = exp(-absorption * range);\n",
    "    transmittance = through_fog * through_water;\n",
    "    inscatter = mix(fog_color, water_color * (1.0 - through_water), through_fog);\n",
    "}\n",
    "#endif\n",
    "vec2 ffl_lean(vec2 air, float diameter)\n",
    "{\n",
    "    float speed = max(length(air), 1e-6);\n",
    "    diameter = max(diameter, 0.01);\n",
    "    float k = 0.666 * pow(speed * speed / (9.81 * diameter), 0.333) * pow(speed * diameter / 1.5e-5, 0.117);\n",
    "    return air / speed * min(2.0 * k / (sqrt(1.0 + 4.0 * k * k) + 1.0), 0.9397);\n",
    "}\n",
    "const int OUTLINE_ROWS = 6;\n",
    "const uint CARD_TRIANGLE = 0u, CARD_RECTANGLE = 1u, CARD_OUTLINED = 2u, CARD_IMPOSTOR = 3u;\n",
    "const uint ENTRY_POSED = 0x80000000u, ENTRY_OUTLINED = 0x40000000u;\n",
    "struct Material {\n",
    "    vec2 first_cell, cell_size, frame_size;\n",
    "    float margin, last_level;\n",
    "    vec3 flicker_response;\n",
    "    int columns, frame_count, frame, first_outline;\n",
    "};\n",
    "struct Card {\n",
    "    vec4 corner_and_u[3];\n",
    "    vec3 v;\n",
    "    uint material;\n",
    "    vec3 anchor;\n",
    "    uint kind;\n",
    "    vec3 front;\n",
    "    uint encloses_others;\n",
    "    vec2 piece;\n",
    "    float top_v, foot_v;\n",
    "    float diameter;\n",
    "};\n",
    "struct Outline {\n",
    "    float top, bottom;\n",
    "    vec2 sides[OUTLINE_ROWS];\n",
    "};\n",
    "layout(std430, binding = 3) readonly buffer FflEntries { uvec4 ffl_entries[]; };\n",
    "layout(std430, binding = 4) readonly buffer FflMaterials { Material ffl_materials[]; };\n",
    "layout(std430, binding = 5) readonly buffer FflCards { Card ffl_cards[]; };\n",
    "layout(std430, binding = 6) readonly buffer FflOutlines { Outline ffl_outlines[]; };\n",
    "struct Fire {\n",
    "    vec3 from_eye;\n",
    "    mat3 basis;\n",
    "    vec3 tint;\n",
    "    vec2 velocity;\n",
    "    float diameter, recoloured;\n",
    "    int frame;\n",
    "};\n",
    "Fire fire_of(uvec4 entry, ivec3 eye_node, vec3 eye_within_node)\n",
    "{\n",
    "    if ((entry.z & ENTRY_POSED) == 0u) {\n",
    "        ivec3 half_nodes = ivec3((uvec3(entry.x, entry.x >> 16, entry.y) - 2u * uvec3(eye_node)) << 16) >> 16;\n",
    "        return Fire(0.5 * vec3(half_nodes) - eye_within_node, mat3(1.0), vec3(1.0), vec2(0.0), 0.0, 0.0, -1);\n",
    "    }\n",
    "    ivec4 node = ivec4(ffl_entries[entry.x]);\n",
    "    vec4 within = uintBitsToFloat(ffl_entries[entry.x + 1u]);\n",
    "    vec4 x = uintBitsToFloat(ffl_entries[entry.x + 2u]);\n",
    "    vec4 y = uintBitsToFloat(ffl_entries[entry.x + 3u]);\n",
    "    vec4 z = uintBitsToFloat(ffl_entries[entry.x + 4u]);\n",
    "    vec4 motion = uintBitsToFloat(ffl_entries[entry.x + 5u]);\n",
    "    return Fire(vec3(node.xyz - eye_node) + (within.xyz - eye_within_node), mat3(x.xyz, y.xyz, z.xyz),\n",
    "                vec3(x.w, y.w, z.w), motion.xy, motion.z, within.w, node.w);\n",
    "}\n",
    "uniform mat4 ffl_clip_from_eye;\n",
    "uniform ivec3 ffl_eye_node;\n",
    "layout(location = 0) in uvec4 ffl_entry;\n",
    "centroid out vec2 ffl_uv;\n",
    "centroid out vec3 ffl_filter;\n",
    "centroid out vec3 ffl_haze;\n",
    "flat out vec3 ffl_card;\n",
    "#ifndef FFL_LINEAR\n",
    "flat out vec4 ffl_hue;\n",
    "#endif\n",
    "float flicker_at(uint phase_bits, float height)\n",
    "{\n",
    "    vec3 phases = vec3((uvec3(phase_bits) >> uvec3(0, 10, 20)) & 1023u) / 1024.0;\n",
    "    vec3 waves = sin(6.28318530718 * (WAVE_CYCLES + phases - WAVE_CYCLES_PER_FLAME * height));\n",
    "    return dot(waves, WAVE_AMPLITUDES) * mix(FLICKER_AT_FOOT, 1.0, height);\n",
    "}\n",
    "float footprint(vec4 centre, mat2x4 clip_edges, mat2 texel_edges)\n",
    "{\n",
    "    centre.w = max(centre.w, 1e-4);\n",
    "    vec2 on_screen = clamp(centre.xy / centre.w, -1.0, 1.0);\n",
    "    mat2 pixel_edges = mat2((clip_edges[0].xy - on_screen * clip_edges[0].w) * HALF_VIEWPORT,\n",
    "                            (clip_edges[1].xy - on_screen * clip_edges[1].w) * HALF_VIEWPORT) / centre.w;\n",
    "    mat2 adjugate = mat2(pixel_edges[1].y, -pixel_edges[0].y, -pixel_edges[1].x, pixel_edges[0].x);\n",
    "    mat2 steps = texel_edges * adjugate;\n",
    "    return max(length(steps[0]), length(steps[1])) / max(abs(determinant(pixel_edges)), 1e-12);\n",
    "}\n",
    "vec2 place_on_card(Card card, bool in_rows, int outline, vec2 first_texel, mat2 texel_edges, float slack)\n",
    "{\n",
    "    int side = gl_VertexID & 1;\n",
    "    int row = gl_VertexID >> 1;\n",
    "    if (card.kind == CARD_TRIANGLE)\n",
    "        return row > 0 ? vec2(0.0, 1.0) : vec2(side, 0.0);\n",
    "    float down = in_rows ? float(row) / float(OUTLINE_ROWS - 1) : min(float(row), 1.0);\n",
    "    float limit = side == 0 ? card.piece.x : card.piece.y;\n",
    "    if (card.kind != CARD_OUTLINED || !in_rows)\n",
    "        return vec2(limit, down);\n",
    "    vec2 size = vec2(texel_edges[0].x, texel_edges[1].y);\n",
    "    float y = mix(ffl_outlines[outline].top, ffl_outlines[outline].bottom, down);\n",
    "    y += row == 0 ? -slack : row == OUTLINE_ROWS - 1 ? slack : 0.0;\n",
    "    float x = ffl_outlines[outline].sides[row][side] + (side == 0 ? -slack : slack);\n",
    "    vec2 shares = clamp((vec2(x, y) - first_texel) / size, vec2(card.piece.x, 0.0), vec2(card.piece.y, 1.0));\n",
    "    return vec2(limit == float(side) ? shares.x : limit, shares.y);\n",
    "}\n",
    "float halo_share(Card card, mat3 basis, vec3 ray)\n",
    "{\n",
    "    vec3 outwards = basis * ((card.corner_and_u[1].xyz + card.corner_and_u[2].xyz) * vec3(1.0, 0.0, 1.0));\n",
    "    float away = dot(outwards, ray) / max(length(outwards) * length(ray), 1e-6);\n",
    "    return card.encloses_others != 0u ? 1.0 - smoothstep(0.1, 0.5, away) : 1.0;\n",
    "}\n",
    "bool shows_its_back(vec3 front, mat3 basis, vec3 ray)\n",
    "{\n",
    "    mat3 cofactors = mat3(cross(basis[1], basis[2]), cross(basis[2], basis[0]), cross(basis[0], basis[1]));\n",
    "    return dot(cofactors * front, ray) * dot(basis[0], cofactors[0]) > 0.0;\n",
    "}\n",
    "mat3 facing(vec3 ray, float level)\n",
    "{\n",
    "    vec3 right = level > 1e-3 ? vec3(ray.z, 0.0, -ray.x) / level : vec3(1.0, 0.0, 0.0);\n",
    "    return mat3(right, cross(ray, right), ray);\n",
    "}\n",
    "void main()\n",
    "{\n",
    "    Fire fire = fire_of(ffl_entry, ffl_eye_node, EYE_WITHIN_NODE);\n",
    "    Card card = ffl_cards[ffl_entry.z & (ENTRY_OUTLINED - 1u)];\n",
    "    Material material = ffl_materials[card.material];\n",
    "    int frame = fire.frame < 0 ? material.frame : fire.frame % material.frame_count;\n",
    "    float size = float(ffl_entry.y >> 16) / 32768.0;\n",
    "    bool in_rows = (ffl_entry.z & ENTRY_OUTLINED) != 0u;\n",
    "    vec3 anchor = fire.from_eye + fire.basis * card.anchor;\n",
    "    vec3 ray = PARALLEL_RAYS.w > 0.0 ? PARALLEL_RAYS.xyz : fire.from_eye;\n",
    "    mat3 shape = size * fire.basis;\n",
    "    vec2 strengths = vec2(HALO_STRENGTH * halo_share(card, fire.basis, ray), FLAME_SHARE) * min(4.0 * size, 1.0);\n",
    "    if (card.kind == CARD_IMPOSTOR) {\n",
    "        vec3 ahead = normalize(ray);\n",
    "        float level = length(ahead.xz);\n",
    "        shape = size * facing(ahead, level);\n",
    "        anchor += 0.5 * size * card.front.z * (vec3(0.0, 1.0, 0.0) - shape[1] / size);\n",
    "        float layers = length(card.front.xy * vec2(level, ahead.y));\n",
    "        strengths *= vec2(0.62 * layers, layers / (0.72 + 0.28 * layers));\n",
    "    } else if (card.front != vec3(0.0) && shows_its_back(card.front, fire.basis, PARALLEL_RAYS.w > 0.0 ? ray : anchor)) {\n",
    "        shape = mat3(0.0);\n",
    "    }\n",
    "    vec2 air = WIND - fire.velocity;\n",
    "    if (card.diameter > 0.0 && air != vec2(0.0)) {\n",
    "        vec2 lean = 0.7 * ffl_lean(air, fire.diameter > 0.0 ? fire.diameter : card.diameter * length(fire.basis[0]));\n",
    "        shape = mat3(1.0, 0.0, 0.0, lean.x, sqrt(1.0 - dot(lean, lean)), lean.y, 0.0, 0.0, 1.0) * shape;\n",
    "    }\n",
    "    vec4 corner = card.corner_and_u[0];\n",
    "    vec4 first_edge = card.corner_and_u[1] - corner;\n",
    "    vec4 second_edge = card.corner_and_u[2] - corner;\n",
    "    vec3 first_from_eye = anchor + shape * (corner.xyz - card.anchor);\n",
    "    mat2x3 edges = shape * mat2x3(first_edge.xyz, second_edge.xyz);\n",
    "    vec2 first_texel = material.margin + vec2(corner.w, card.v.x) * material.frame_size;\n",
    "    mat2 texel_edges = mat2(vec2(first_edge.w, card.v.y - card.v.x) * material.frame_size,\n",
    "                            vec2(second_edge.w, card.v.z - card.v.x) * material.frame_size);\n",
    "    vec4 centre = ffl_clip_from_eye * vec4(first_from_eye + edges * vec2(0.5), 1.0);\n",
    "    float texels_per_pixel = footprint(centre, mat3x4(ffl_clip_from_eye) * edges, texel_edges);\n",
    "    float level = min(log2(max(texels_per_pixel, 0.25)), material.last_level);\n",
    "    float slack = max(exp2(level) - 2.0, 0.0);\n",
    "    ffl_card = vec3(level, strengths);\n",
    "    vec2 shares = place_on_card(card, in_rows, material.first_outline + frame, first_texel, texel_edges, slack);\n",
    "    vec3 from_eye = first_from_eye + edges * shares;\n",
    "    gl_Position = ffl_clip_from_eye * vec4(from_eye, 1.0);\n",
    "    vec2 texel = first_texel + texel_edges * shares;\n",
    "    vec2 cell = material.first_cell + vec2(frame % material.columns, frame / material.columns) * material.cell_size;\n",
    "    ffl_uv = (cell + texel) * ATLAS_TEXEL;\n",
    "    float brightest = max(max(fire.tint.r, fire.tint.g), max(fire.tint.b, 1e-4));\n",
    "    ffl_filter = mix(fire.tint, vec3(brightest), fire.recoloured);\n",
    "#ifndef FFL_LINEAR\n",
    "    ffl_hue = vec4(fire.tint / brightest, fire.recoloured);\n",
    "#endif\n",
    "#ifndef FFL_CUTOUT\n",
    "    float v = (texel.y - material.margin) / material.frame_size.y;\n",
    "    float height = in_rows ? clamp((card.foot_v - v) / max(card.foot_v - card.top_v, 1e-4), 0.0, 1.0) : 0.5;\n",
    "    ffl_filter *= 1.0 + flicker_at(ffl_entry.w, height) * material.flicker_response;\n",
    "#endif\n",
    "#ifdef FFL_CUSTOM_FOG\n",
    "    ffl_haze = from_eye;\n",
    "#else\n",
    "    vec3 transmittance;\n",
    "    ffl_fog(from_eye, transmittance, ffl_haze);\n",
    "    ffl_filter *= transmittance;\n",
    "#endif\n",
    "}\n",
    NULL};

/* src/render/flame_pass.c */

/* Laid out as shaders/flame_settings.glsl reads it. */
typedef struct ffl__flame_settings {
    float eye_within_node[3], flame_gain;
    float wave_cycles[3], flicker_at_foot;
    float wave_amplitudes[3], halo_strength;
    float wave_cycles_per_flame[3], flame_share;
    float atlas_texel[2], half_viewport[2];
    float wind[2], padding[2];
    float parallel_rays[4];
} ffl__flame_settings;

ffl_result ffl__flame_pass_create(const ffl__setup *setup, ffl__flame_pass *pass)
{
    static const char *const defines[FFL__FLAME_PROGRAMS] = {"#define FFL_LINEAR\n", "",
                                                             "#define FFL_CUTOUT\n"};
    const ffl__gl *gl = setup->gl;
    ffl__mirror_create(gl, &pass->mirror);
    ffl__far_cards_create(gl, &pass->far_cards);
    gl->CreateBuffers(1, &pass->near_buffer);
    /* An attribute, because in 4.5 only attributes follow an indirect draw's first instance. */
    gl->CreateVertexArrays(1, &pass->vertex_array);
    gl->EnableVertexArrayAttrib(pass->vertex_array, 0);
    gl->VertexArrayAttribIFormat(pass->vertex_array, 0, 4, FFL__GL_UNSIGNED_INT, 0);
    gl->VertexArrayBindingDivisor(pass->vertex_array, 0, 1);
    const uint32_t blended = FFL_PART_FLAME | FFL_PART_HALO;
    for (int i = 0; i < FFL__FLAME_PROGRAMS; i++) {
        const uint32_t parts = i == FFL__FLAME_CUTOUT ? (uint32_t)FFL_PART_CUTOUT : blended;
        if ((setup->parts_off & parts) != parts)
            FFL__TRY(
                ffl__program_build(setup, ffl__flame_vert, ffl__flame_frag, defines[i], &pass->programs[i]));
    }
    return FFL_OK;
}

void ffl__flame_pass_destroy(const ffl_hooks *hooks, const ffl__gl *gl, ffl__flame_pass *pass)
{
    ffl__mirror_destroy(hooks, gl, &pass->mirror);
    ffl__far_cards_destroy(hooks, gl, &pass->far_cards);
    gl->DeleteBuffers(1, &pass->near_buffer);
    gl->DeleteVertexArrays(1, &pass->vertex_array);
    for (int i = 0; i < FFL__FLAME_PROGRAMS; i++)
        gl->DeleteProgram(pass->programs[i].id);
}

ffl_result ffl__flame_pass_prepare(const ffl__frame *frame, ffl__flame_pass *pass)
{
    const ffl__entry_list *near_cards = &frame->list->near_cards;
    pass->bricks_drawn = pass->near_cards_drawn = 0;
    FFL__TRY(ffl__far_cards_update(frame->gl, frame->world, frame->list, &pass->far_cards));
    frame->stats->fires += near_cards->fire_count + pass->far_cards.fire_count;
    frame->stats->quads += (uint32_t)near_cards->ranked.count + pass->far_cards.card_count;
    if (near_cards->ranked.count + pass->far_cards.card_count == 0) {
        pass->bricks_drawn = frame->list->far_bricks.count;
        return FFL_OK;
    }
    ffl__gl_stream(frame->gl, pass->near_buffer, &near_cards->entries, sizeof(ffl__entry));
    return ffl__mirror_update(frame->gl, frame->world, frame->view->time, &pass->mirror);
}

static void ffl__flame_program_use(const ffl__frame *frame, const ffl__flame_pass *pass)
{
    const ffl__atlas *atlas = &pass->mirror.atlas;
    const ffl__vec3 forward = frame->camera.forward;
    ffl__flame_settings settings = {
        {0, 0, 0},
        FFL__GAIN_AT_CORE,
        {0, 0, 0},
        FFL__FLICKER_AT_FOOT,
        {0, 0, 0},
        frame->parts_off & FFL_PART_HALO ? 0 : FFL__HALO_PEAK,
        {0, 0, 0},
        frame->parts_off & FFL_PART_FLAME ? 0 : 1.0f,
        {1 / (float)atlas->width, 1 / (float)atlas->height},
        {(float)frame->target.viewport[2] / 2, (float)frame->target.viewport[3] / 2},
        {frame->world->wind[0], frame->world->wind[1]},
        {0, 0},
        {forward.x, forward.y, forward.z, frame->camera.orthographic ? 1.0f : 0}};
    const ffl__waves waves = ffl__waves_at(frame->view->time);
    for (int i = 0; i < 3; i++) {
        settings.wave_cycles[i] = waves.cycle[i];
        settings.wave_amplitudes[i] =
            frame->parts_off & FFL_PART_FLICKER ? 0 : waves.amplitude[i] * (1 - frame->world->calm);
        settings.wave_cycles_per_flame[i] = waves.cycles_per_flame[i];
    }
    int32_t eye_node[3];
    ffl__split_position(frame->camera.eye, eye_node, settings.eye_within_node);

    const bool general =
        ffl__frame_is_for_display(frame) || frame->has_surfaces || frame->world->recoloured_fires > 0;
    const ffl__program *program = &pass->programs[frame->view->cutout ? FFL__FLAME_CUTOUT
                                                  : general           ? FFL__FLAME_GENERAL
                                                                      : FFL__FLAME_LINEAR];
    ffl__program_use(frame, program, (const float *)&settings, (int)(sizeof settings / 16));
    frame->gl->Uniform3iv(program->eye_node, 1, eye_node);
}

static void ffl__flame_state_set(const ffl__frame *frame, const ffl__flame_pass *pass)
{
    const ffl__gl *gl = frame->gl;
    const ffl__mirror *mirror = &pass->mirror;
    gl->BindVertexArray(pass->vertex_array);
    gl->BindBuffersBase(FFL__GL_SHADER_STORAGE_BUFFER, FFL__FIRST_STORAGE_BINDING + 1, FFL__BUFFER_COUNT,
                        mirror->buffers);
    gl->BindTextureUnit(FFL__COLOR_UNIT,
                        mirror->atlas.planes[frame->view->cutout ? FFL__PLANE_ART : FFL__PLANE_FLAME]);
    gl->BindTextureUnit(FFL__COLOR_UNIT + 1, mirror->atlas.planes[FFL__PLANE_EDGE]);
    ffl__flame_program_use(frame, pass);
    ffl__gl_depth_test(gl, frame->view->reversed_depth);
    /* A flame wins over a face in its own plane, such as a candle's wick. */
    const float nearer = frame->view->reversed_depth ? 1.0f : -1.0f;
    gl->Enable(FFL__GL_POLYGON_OFFSET_FILL);
    gl->PolygonOffset(0.25f * nearer, 8 * nearer);
    if (frame->view->cutout) {
        gl->DepthMask(1);
        gl->ColorMaski(0, 1, 1, 1, 0);
    } else {
        ffl__gl_blend(gl, FFL__GL_FUNC_ADD, FFL__GL_ONE_MINUS_SRC_ALPHA);
    }
    if (frame->is_reduced) /* its alpha gathers the layers' opacity */
        gl->BlendFuncSeparatei(0, FFL__GL_ONE, FFL__GL_ONE_MINUS_SRC_ALPHA, FFL__GL_ONE,
                               FFL__GL_ONE_MINUS_SRC_ALPHA);
}

static void ffl__entries_bind(const ffl__gl *gl, const ffl__flame_pass *pass, unsigned buffer, size_t first)
{
    gl->BindBuffersBase(FFL__GL_SHADER_STORAGE_BUFFER, FFL__FIRST_STORAGE_BINDING, 1, &buffer);
    gl->VertexArrayVertexBuffer(pass->vertex_array, 0, buffer, (ptrdiff_t)(first * sizeof(ffl__entry)),
                                (int)sizeof(ffl__entry));
}

static void ffl__draw_far_bricks(const ffl__frame *frame, ffl__flame_pass *pass, size_t end)
{
    const ffl__gl *gl = frame->gl;

    ffl__entries_bind(gl, pass, pass->far_cards.buffer, 0);
    gl->BindBuffer(FFL__GL_DRAW_INDIRECT_BUFFER, pass->far_cards.command_buffer);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes this offset as a pointer. */
    gl->MultiDrawArraysIndirect(FFL__GL_TRIANGLE_STRIP,
                                (const void *)(pass->bricks_drawn * sizeof(ffl__draw_command)),
                                (int)(end - pass->bricks_drawn), 0);

    frame->stats->draw_calls++;
    pass->bricks_drawn = end;
}

void ffl__flame_pass_draw_until(const ffl__frame *frame, ffl__flame_pass *pass, size_t bricks,
                                size_t near_cards)
{
    if (bricks <= pass->bricks_drawn && near_cards <= pass->near_cards_drawn)
        return;
    ffl__gl_label_begin(frame->gl, "flames");
    ffl__flame_state_set(frame, pass);
    if (bricks > pass->bricks_drawn)
        ffl__draw_far_bricks(frame, pass, bricks);
    if (near_cards > pass->near_cards_drawn) {
        ffl__entries_bind(frame->gl, pass, pass->near_buffer, pass->near_cards_drawn);
        ffl__frame_draw_strips(frame, (int)ffl__card_vertices(frame->list->near_cards.any_outlined),
                               near_cards - pass->near_cards_drawn);
        pass->near_cards_drawn = near_cards;
    }
    frame->gl->PopDebugGroup();
}

/* src/render/frame.c */

static bool ffl__fog_is_sound(const ffl_fog *fog)
{
    float values[sizeof *fog / sizeof(float)];
    memcpy(values, fog, sizeof values);
    bool sound = ffl__all_within(values, sizeof values / sizeof values[0], (float)FFL_MAX_POSITION) &&
                 fog->density >= 0;
    for (int channel = 0; channel < 3; channel++)
        sound = sound && fog->color[channel] >= 0 && fog->absorption[channel] >= 0 &&
                fog->water_color[channel] >= 0;
    return sound;
}

static ffl_result ffl__view_check(const ffl_hooks *hooks, const ffl_view *view)
{
    if (!view)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the view is NULL");
    if (!ffl__within(view->time, DBL_MAX))
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the view's time is not finite");
    if ((uint32_t)view->quality > FFL_QUALITY_LOWEST)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "%d is not an ffl_quality", (int)view->quality);
    if ((uint32_t)view->encoding > FFL_ENCODING_SRGB_HARDWARE)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "%d is not an ffl_encoding", (int)view->encoding);
    static const char *const names[5] = {"exposure", "gpu_budget_ms", "ambient", "ambient", "ambient"};
    const float amounts[5] = {view->exposure, view->gpu_budget_ms, view->ambient[0], view->ambient[1],
                              view->ambient[2]};
    for (int i = 0; i < 5; i++)
        if (!ffl__all_within(&amounts[i], 1, FFL_MAX_SIZE) || amounts[i] < 0)
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the view's %s is %g; it must be 0 to %g",
                             names[i], (double)amounts[i], (double)FFL_MAX_SIZE);
    if (!ffl__fog_is_sound(&view->fog))
        return FFL__FAIL(
            hooks, FFL_ERROR_INVALID_ARGUMENT,
            "the fog has a number that is not finite, or a negative colour, density or absorption");
    return FFL_OK;
}

ffl_result ffl__frame_begin(ffl_renderer *renderer, const ffl_view *view, ffl__frame *frame)
{
    const ffl_hooks *hooks = &renderer->world->hooks;
    FFL__TRY(ffl__view_check(hooks, view));
    memset(frame, 0, sizeof *frame);
    frame->renderer = renderer;
    frame->world = renderer->world;
    frame->gl = &renderer->gl;
    frame->view = view;
    frame->custom_fog = &renderer->custom_fog;
    frame->list = &renderer->list;
    frame->stats = &renderer->stats;
    frame->parts_off = view->parts_off | renderer->parts_off;
    frame->detail = view->gpu_budget_ms > 0 ? 1 - renderer->timer.shed : 1;
    if (view->cutout && (renderer->parts_off & FFL_PART_CUTOUT))
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "the view asks for the cut-out, and the renderer was made without it");
    FFL__TRY(ffl__target_query(hooks, frame->gl, view->encoding, &frame->target));
    if (ffl__frame_is_empty(frame))
        return FFL_OK; /* before the camera, which a host's division by that zero has spoilt */
    const ffl__camera_desc camera = {view->view, view->projection, view->view_projection, view->origin,
                                     view->eye,  view->node_size,  view->reversed_depth};
    return ffl__camera_make(hooks, &camera, &frame->camera);
}

void ffl__frame_reset_state(const ffl__frame *frame)
{
    const ffl__gl *gl = frame->gl;
    gl->BindFramebuffer(FFL__GL_DRAW_FRAMEBUFFER, frame->target.framebuffer);
    gl->ViewportIndexedfv(0, frame->target.exact_viewport);
    gl->BindVertexArray(frame->renderer->vertex_array);
    gl->Disablei(FFL__GL_BLEND, 0);
    gl->Disablei(FFL__GL_SCISSOR_TEST, 0);
    gl->Disable(FFL__GL_DEPTH_TEST);
    gl->Disable(FFL__GL_STENCIL_TEST);
    gl->Disable(FFL__GL_CULL_FACE);
    gl->Disable(FFL__GL_POLYGON_OFFSET_FILL);
    gl->Disable(FFL__GL_SAMPLE_ALPHA_TO_COVERAGE);
    gl->DepthMask(0);
    gl->ColorMaski(0, 1, 1, 1, 1);
    ffl__gl_switch(gl, FFL__GL_FRAMEBUFFER_SRGB, frame->target.encoding == FFL_ENCODING_SRGB_HARDWARE);
}

void ffl__frame_take_state(const ffl__frame *frame, ffl__state *host_state)
{
    ffl__state_take(frame->gl, frame->view->skip_state_restore ? NULL : host_state);
    ffl__frame_reset_state(frame);
}

void ffl__frame_give_state(const ffl__frame *frame, const ffl__state *host_state)
{
    ffl__frame_reset_state(frame);
    if (!frame->view->skip_state_restore)
        ffl__state_restore(frame->gl, host_state);
}

unsigned ffl__frame_scene_depth(const ffl__frame *frame)
{
    if (!frame->target.depth_format)
        return 0;
    ffl__frame_reset_state(frame);
    return ffl__scene_copy_whole_depth(frame, &frame->renderer->scene);
}

/* src/render/gl.c */

#include <stdlib.h>
#include <string.h>

/* First, because some loaders hand out an address for any name at all. */
static ffl_result ffl__gl_check_version(const ffl_hooks *hooks, const ffl__gl *gl)
{
    const char *version = gl->GetString ? (const char *)gl->GetString(FFL__GL_VERSION) : NULL;
    if (!version)
        return FFL__FAIL(hooks, FFL_ERROR_GL_VERSION, "no OpenGL context is current on this thread");
    char *rest = NULL;
    const long major = strtol(version, &rest, 10);
    const long minor = *rest == '.' ? strtol(rest + 1, NULL, 10) : 0;
    if (major < 4 || (major == 4 && minor < 5))
        return FFL__FAIL(
            hooks, FFL_ERROR_GL_VERSION,
            "fireflame needs OpenGL 4.5, and this context is \"%s\". Ask for version 4.5 where you create "
            "it: "
            "GLFW_CONTEXT_VERSION_MAJOR and GLFW_CONTEXT_VERSION_MINOR, or SDL_GL_CONTEXT_MAJOR_VERSION and "
            "SDL_GL_CONTEXT_MINOR_VERSION. macOS has none above 4.1",
            version);
    return FFL_OK;
}

ffl_result ffl__gl_load(const ffl_hooks *hooks, ffl_get_proc_address get_proc_address, ffl__gl *gl)
{
#define FFL__GL_ENTRY(result, name, parameters) {"gl" #name, offsetof(ffl__gl, name)},
    static const struct {
        const char *name;
        size_t offset;
    } entries[] = {{"glMemoryBarrier", offsetof(ffl__gl, Barrier)}, FFL__GL_FUNCTIONS(FFL__GL_ENTRY)};
    memset(gl, 0, sizeof *gl);
    const char *missing = NULL;
    for (size_t i = 0; i < sizeof entries / sizeof entries[0]; i++) {
        const ffl_gl_function function = get_proc_address(entries[i].name);
        memcpy((char *)gl + entries[i].offset, &function, sizeof function);
        missing = function ? missing : entries[i].name;
    }
    FFL__TRY(ffl__gl_check_version(hooks, gl));
    if (missing)
        return FFL__FAIL(hooks, FFL_ERROR_GL_VERSION,
                         "get_proc_address does not find %s; it must find OpenGL 1.1's functions too, as "
                         "GLFW's and SDL's do",
                         missing);
    if (ffl__gl_integer(gl, FFL__GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS) < FFL__STORAGE_BINDINGS)
        return FFL__FAIL(hooks, FFL_ERROR_LIMIT,
                         "the driver gives vertex shaders fewer than %d storage blocks",
                         FFL__STORAGE_BINDINGS);
    /* By the absence of the core bit: a context that was made with no hints may have neither. */
    gl->compatibility =
        !(ffl__gl_integer(gl, FFL__GL_CONTEXT_PROFILE_MASK) & FFL__GL_CONTEXT_CORE_PROFILE_BIT) &&
        !(ffl__gl_integer(gl, FFL__GL_CONTEXT_FLAGS) & FFL__GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT);
    return FFL_OK;
}

int ffl__gl_integer(const ffl__gl *gl, unsigned name)
{
    int value = 0;
    gl->GetIntegerv(name, &value);
    return value;
}

void ffl__gl_texture_renew(const ffl__gl *gl, unsigned *texture, unsigned format, int levels, int width,
                           int height)
{
    gl->DeleteTextures(1, texture);
    gl->CreateTextures(FFL__GL_TEXTURE_2D, 1, texture);
    gl->TextureStorage2D(*texture, levels, format, width, height);
    gl->TextureParameteri(*texture, FFL__GL_TEXTURE_MIN_FILTER,
                          levels > 1 ? FFL__GL_LINEAR_MIPMAP_LINEAR : FFL__GL_LINEAR);
    gl->TextureParameteri(*texture, FFL__GL_TEXTURE_MAG_FILTER, FFL__GL_LINEAR);
    gl->TextureParameteri(*texture, FFL__GL_TEXTURE_WRAP_S, FFL__GL_CLAMP_TO_EDGE);
    gl->TextureParameteri(*texture, FFL__GL_TEXTURE_WRAP_T, FFL__GL_CLAMP_TO_EDGE);
}

void ffl__gl_stream(const ffl__gl *gl, unsigned buffer, const ffl__array *array, size_t item_size)
{
    gl->NamedBufferData(buffer, (ptrdiff_t)(array->count * item_size), array->items, FFL__GL_STREAM_DRAW);
}

/* src/render/mane_meshes.h */

typedef struct ffl__gpu_mane_mesh {
    uint64_t id; /* 0 = none */
    unsigned corners, pattern;
} ffl__gpu_mane_mesh;

/* The GPU's copy of a world's mane meshes and textures. */
typedef struct ffl__gpu_mane_meshes {
    ffl__array meshes; /* of ffl__gpu_mane_mesh, by the world's index */
    unsigned default_pattern;
} ffl__gpu_mane_meshes;

FFL__PRIVATE ffl_result ffl__gpu_mane_meshes_reserve(const ffl_world *world, ffl__gpu_mane_meshes *all);
/* After that, sends new meshes and drops destroyed ones. */
FFL__PRIVATE void ffl__gpu_mane_meshes_update(const ffl__gl *gl, const ffl_world *world,
                                              ffl__gpu_mane_meshes *all);
FFL__PRIVATE void ffl__gpu_mane_meshes_destroy(const ffl_hooks *hooks, const ffl__gl *gl,
                                               ffl__gpu_mane_meshes *all);

/* src/render/mane_target.h */

/* Stands in for a host's target that has no stencil bit to lend. */
typedef struct ffl__mane_target {
    ffl__program carry_depth, carry_color;
    unsigned framebuffer, renderbuffers[2]; /* colour, when multisampled; depth and stencil */
    unsigned resolved, color, depth;        /* a framebuffer, and its textures */
    int width, height, samples;
    unsigned host_depth_format;
} ffl__mane_target;

FFL__PRIVATE ffl_result ffl__mane_target_create(const ffl__setup *setup, ffl__mane_target *own);
FFL__PRIVATE void ffl__mane_target_destroy(const ffl__gl *gl, ffl__mane_target *own);
FFL__PRIVATE void ffl__mane_target_fit(const ffl__frame *frame, ffl__mane_target *own);
/* Empties it and copies in the host's depth. It must be bound, with the region as the scissor. */
FFL__PRIVATE void ffl__mane_target_enter(const ffl__frame *frame, ffl_rect region,
                                         const ffl__mane_target *own);
/* Lays what was drawn over the host's target, which must be bound again, with the same scissor. */
FFL__PRIVATE void ffl__mane_target_leave(const ffl__frame *frame, ffl_rect region,
                                         const ffl__mane_target *own);

/* src/render/mane_steps.h */

enum {
    FFL__MANE_CLEAR,
    FFL__MANE_STENCIL,
    FFL__MANE_INSPECT,
    FFL__MANE_HALO,
    FFL__MANE_VOLUME,
    FFL__MANE_PROGRAMS
};

/* One of the nested silhouettes, and the heat that the volume has within it. */
typedef struct ffl__mane_band {
    float threshold;
    float heat[2];
    float opacity;
} ffl__mane_band;

/* Manes that are apart on the screen, and all that it takes to draw them. */
typedef struct ffl__mane_layer {
    const ffl__frame *frame;
    const ffl__program *programs;
    const ffl__gpu_mane_meshes *meshes;
    const ffl__mane_list *list;
    size_t first, end; /* places in the list */
    unsigned bit;      /* of the stencil */
    bool in_own_target;
    bool on_screen; /* in front of everything */
    bool mirrored;  /* what turns anticlockwise towards the eye is a back face */
} ffl__mane_layer;

/* What a part's drawing needs of the stencil, the depth and the colour, whoever draws it. */
FFL__PRIVATE void ffl__mane_part_state(const ffl__mane_layer *layer, ffl_mane_part part);

/* The steps, in order. The volume leaves the bit clear where it draws. */
FFL__PRIVATE void ffl__mane_clear(const ffl__mane_layer *layer);
FFL__PRIVATE void ffl__mane_stencil(const ffl__mane_layer *layer, ffl_mane_part part, ffl__mane_band band);
FFL__PRIVATE void ffl__mane_halo(const ffl__mane_layer *layer);
FFL__PRIVATE void ffl__mane_volume(const ffl__mane_layer *layer, ffl__mane_band band);

FFL__PRIVATE void ffl__mane_show_alone(const ffl__mane_layer *layer, ffl_mane_inspection inspection);
/* All the heat in one band, for the lowest quality and for a mane that the host helps to draw. */
FFL__PRIVATE ffl__mane_band ffl__mane_whole_band(void);

/* src/render/mane_pass.h */

/* From ffl_mane_begin to ffl_mane_end. */
typedef struct ffl__mane_session {
    bool open;
    ffl_fire mane;
    int next_part;
    ffl_view view;
    ffl__frame frame;
    ffl__state host_state;
} ffl__mane_session;

typedef struct ffl__mane_pass {
    ffl__program programs[FFL__MANE_PROGRAMS];
    unsigned buffers[2]; /* the list's instances and rows */
    ffl__gpu_mane_meshes meshes;
    ffl__mane_target own;
    ffl__mane_list list;
    ffl_rect region; /* of what is open, in the framebuffer */
    ffl__mane_session session;
} ffl__mane_pass;

/* The pieces of the pass, which ffl_mane_begin uses too. */
FFL__PRIVATE ffl__mane_view ffl__mane_view_of(const ffl__frame *frame);
/* Sends the list and new meshes to the GPU. Room for the meshes must be reserved. */
FFL__PRIVATE void ffl__mane_pass_upload(const ffl__frame *frame, ffl__mane_pass *pass);
/* Readies a target with a stencil, for these places in the list. */
FFL__PRIVATE void ffl__mane_pass_open(const ffl__frame *frame, size_t first, size_t end,
                                      ffl__mane_pass *pass);
/* Binds that target and sets the scissor. */
FFL__PRIVATE void ffl__mane_pass_aim(const ffl__frame *frame, const ffl__mane_pass *pass);
/* Binds the list, and returns the whole of it as one layer. */
FFL__PRIVATE ffl__mane_layer ffl__mane_pass_bind(const ffl__frame *frame, const ffl__mane_pass *pass);
FFL__PRIVATE void ffl__mane_pass_close(const ffl__frame *frame, const ffl__mane_pass *pass);

/* src/render/mane_host.c */

static ffl__mane_pass *ffl__mane_pass_of(const ffl_renderer *renderer)
{
    return (ffl__mane_pass *)renderer->pass_states[FFL__PASS_MANE];
}

static bool ffl__host_draws(const ffl__mane *mane, int part)
{
    return (mane->host_parts >> part & 1U) != 0;
}

/* The library's own parts, and the halo, up to this part. */
static void ffl__mane_catch_up(const ffl__mane_layer *layer, const ffl__mane *mane, int until,
                               ffl__mane_session *session)
{
    for (int part = session->next_part; layer->end > 0 && part <= until && part < FFL_MANE_PARTS; part++) {
        if (part == FFL_MANE_VOLUME)
            ffl__mane_halo(layer);
        if (ffl__host_draws(mane, part))
            continue;
        if (part == FFL_MANE_VOLUME)
            ffl__mane_volume(layer, ffl__mane_whole_band());
        else
            ffl__mane_stencil(layer, (ffl_mane_part)part, ffl__mane_whole_band());
    }
    session->next_part = until + 1;
}

ffl_result ffl_mane_begin(ffl_renderer *renderer, const ffl_view *view, ffl_fire mane)
{
    if (!renderer)
        return FFL_ERROR_INVALID_ARGUMENT;
    ffl_world *world = renderer->world;
    ffl__mane_pass *pass = ffl__mane_pass_of(renderer);
    ffl__mane_session *session = &pass->session;
    FFL__REQUIRE(world, view);
    if (session->open)
        return FFL__FAIL(&world->hooks, FFL_ERROR_IN_USE, "the last ffl_mane_begin has had no ffl_mane_end");
    uint32_t index = 0;
    FFL__TRY(ffl__mane_find(world, mane, &index));
    if (!ffl__mane_at(world, index)->host_parts)
        return FFL__FAIL(&world->hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "no part of the mane has host_draws, so ffl_draw draws it");
    ffl__frame *frame = &session->frame;
    session->view = *view;
    FFL__TRY(ffl__frame_begin(renderer, &session->view, frame));
    if (ffl__frame_is_empty(frame)) /* the target was not queried, and the host will still draw to it */
        frame->target.framebuffer = (unsigned)ffl__gl_integer(frame->gl, FFL__GL_DRAW_FRAMEBUFFER_BINDING);
    const ffl__mane_view seen = ffl__mane_view_of(frame);
    const bool hidden = ffl__frame_is_empty(frame) || (frame->parts_off & FFL_PART_MANE);
    FFL__TRY(ffl__mane_list_one(world, &seen, hidden ? FFL__NONE : index, &pass->list));
    FFL__TRY(ffl__gpu_mane_meshes_reserve(world, &pass->meshes));

    ffl__frame_take_state(frame, &session->host_state);
    ffl__mane_pass_open(frame, 0, pass->list.order.count, pass);
    if (pass->list.order.count > 0) {
        ffl__mane_pass_upload(frame, pass);
        const ffl__mane_layer layer = ffl__mane_pass_bind(frame, pass);
        ffl__mane_clear(&layer);
    }
    ffl__state_restore(frame->gl, &session->host_state);
    session->open = true;
    session->mane = mane;
    session->next_part = FFL_MANE_STRIPS;
    return FFL_OK;
}

static ffl_result ffl__mane_session_check(const ffl_renderer *renderer, const char *call)
{
    if (!renderer)
        return FFL_ERROR_INVALID_ARGUMENT;
    if (!ffl__mane_pass_of(renderer)->session.open)
        return FFL__FAIL(&renderer->world->hooks, FFL_ERROR_INVALID_ARGUMENT, "%s needs ffl_mane_begin first",
                         call);
    return FFL_OK;
}

ffl_result ffl_mane_select(ffl_renderer *renderer, ffl_mane_part part)
{
    FFL__TRY(ffl__mane_session_check(renderer, "ffl_mane_select"));
    const ffl_world *world = renderer->world;
    ffl__mane_pass *pass = ffl__mane_pass_of(renderer);
    const ffl__frame *frame = &pass->session.frame;
    uint32_t index = 0;
    FFL__TRY(ffl__mane_find(world, pass->session.mane, &index));
    const ffl__mane *mane = ffl__mane_at(world, index);
    if ((uint32_t)part >= FFL_MANE_PARTS || !ffl__host_draws(mane, (int)part))
        return FFL__FAIL(&world->hooks, FFL_ERROR_INVALID_ARGUMENT, "the mane has no part %d with host_draws",
                         (int)part);
    if ((int)part < pass->session.next_part)
        return FFL__FAIL(&world->hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "select the strips, the body and the volume in that order, once each");

    /* The host keeps its program, its textures and all else that the part does not need changed. */
    ffl__state between;
    ffl__frame_take_state(frame, &between);
    ffl__mane_pass_aim(frame, pass);
    const ffl__mane_layer layer = ffl__mane_pass_bind(frame, pass);
    ffl__mane_catch_up(&layer, mane, (int)part, &pass->session);
    ffl__state_restore(frame->gl, &between);

    ffl__mane_pass_aim(frame, pass);
    ffl__mane_part_state(&layer, part);
    frame->gl->DepthMask(0);
    for (unsigned i = frame->parts_off & FFL_PART_FLAME ? 0 : 1; i < 8; i++)
        frame->gl->ColorMaski(i, 0, 0, 0, 0);
    return FFL_OK;
}

ffl_result ffl_mane_end(ffl_renderer *renderer)
{
    FFL__TRY(ffl__mane_session_check(renderer, "ffl_mane_end"));
    ffl__mane_pass *pass = ffl__mane_pass_of(renderer);
    const ffl__frame *frame = &pass->session.frame;
    uint32_t index = 0;
    const ffl_result result = ffl__mane_find(renderer->world, pass->session.mane, &index);
    ffl__state between;
    ffl__frame_take_state(frame, &between);
    ffl__mane_pass_aim(frame, pass);
    const ffl__mane_layer layer = ffl__mane_pass_bind(frame, pass);
    if (result == FFL_OK)
        ffl__mane_catch_up(&layer, ffl__mane_at(renderer->world, index), FFL_MANE_PARTS, &pass->session);
    ffl__mane_pass_close(frame, pass);
    ffl__frame_give_state(frame, &pass->session.host_state);
    pass->session.open = false;
    return result;
}

/* src/render/mane_meshes.c */

#include <string.h>

static void ffl__pattern_upload(const ffl__gl *gl, const uint8_t *texels, int width, int height,
                                unsigned *texture)
{
    ffl__gl_texture_renew(gl, texture, FFL__GL_RGBA8, 1, width, height);
    gl->TextureParameteri(*texture, FFL__GL_TEXTURE_WRAP_S, FFL__GL_REPEAT);
    gl->TextureParameteri(*texture, FFL__GL_TEXTURE_WRAP_T, FFL__GL_REPEAT);
    gl->TextureSubImage2D(*texture, 0, 0, 0, width, height, FFL__GL_RGBA, FFL__GL_UNSIGNED_BYTE, texels);
}

static void ffl__gpu_mane_mesh_drop(const ffl__gl *gl, ffl__gpu_mane_mesh *copy)
{
    gl->DeleteBuffers(1, &copy->corners);
    gl->DeleteTextures(1, &copy->pattern);
    memset(copy, 0, sizeof *copy);
}

ffl_result ffl__gpu_mane_meshes_reserve(const ffl_world *world, ffl__gpu_mane_meshes *all)
{
    return ffl__array_reserve(&world->hooks, &all->meshes, ffl__pool_end(&ffl__manes_of(world)->meshes),
                              sizeof(ffl__gpu_mane_mesh));
}

void ffl__gpu_mane_meshes_update(const ffl__gl *gl, const ffl_world *world, ffl__gpu_mane_meshes *all)
{
    const ffl__pool *pool = &ffl__manes_of(world)->meshes;
    all->meshes.count = ffl__pool_end(pool);
    if (!all->default_pattern) {
        uint8_t texels[FFL__PATTERN_SIDE * FFL__PATTERN_SIDE * 4];
        ffl__pattern_generate(texels);
        ffl__pattern_upload(gl, texels, FFL__PATTERN_SIDE, FFL__PATTERN_SIDE, &all->default_pattern);
    }
    for (uint32_t i = 0; i < ffl__pool_end(pool); i++) {
        ffl__gpu_mane_mesh *copy = (ffl__gpu_mane_mesh *)all->meshes.items + i;
        const uint64_t id = ffl__pool_live(pool, i) ? ffl__pool_id(pool, i) : 0;
        if (copy->id == id)
            continue;
        ffl__gpu_mane_mesh_drop(gl, copy);
        if (!id)
            continue;
        const ffl__mane_mesh *mesh = ffl__mane_mesh_at(world, i);
        copy->id = id;
        gl->CreateBuffers(1, &copy->corners);
        gl->NamedBufferData(copy->corners, (ptrdiff_t)((size_t)mesh->corner_count * sizeof *mesh->corners),
                            mesh->corners, FFL__GL_STATIC_DRAW);
        if (mesh->pattern)
            ffl__pattern_upload(gl, mesh->pattern, mesh->pattern_width, mesh->pattern_height, &copy->pattern);
    }
}

void ffl__gpu_mane_meshes_destroy(const ffl_hooks *hooks, const ffl__gl *gl, ffl__gpu_mane_meshes *all)
{
    for (size_t i = 0; i < all->meshes.count; i++)
        ffl__gpu_mane_mesh_drop(gl, (ffl__gpu_mane_mesh *)all->meshes.items + i);
    gl->DeleteTextures(1, &all->default_pattern);
    ffl__release(hooks, all->meshes.items);
}

static const char *const ffl__mane_screen_frag[] = {
    "#version 450 core\n",
    "void main() {}\n",
    NULL};

static const char *const ffl__mane_screen_vert[] = {
    "#version 450 core\n",
    "uniform vec4 ffl_settings[3];\n",
    "#define FIRST_MANE int(ffl_settings[0].x)\n",
    "#define PART int(ffl_settings[0].y)\n",
    "#define GENERATED (ffl_settings[0].z > 0.0)\n",
    "#define HOST_PATTERN (ffl_settings[0].w > 0.0)\n",
    "#define THRESHOLD ffl_settings[1].x\n",
    "#define HEAT_RANGE ffl_settings[1].yz\n",
    "#define OPACITY ffl_settings[1].w\n",
    "#define REVERSE_WINDING (ffl_settings[2].x > 0.0)\n",
    "#define ROUND_HALO (ffl_settings[2].y > 0.0)\n",
    "#define WHITE (ffl_settings[2].z > 0.0)\n",
    "const int STRIPS = 0, BODY = 1, VOLUME = 2;\n",
    "const vec3 ROOM_AT_RIM = vec3(0.95, 0.02, 0.98);\n",
    "const vec3 ROOM_BY_HEAT = vec3(-0.62, 0.18, -0.55);\n",
    "const float TAPER = 0.5;\n",
    "layout(binding = 30) uniform sampler2D ffl_pattern;\n",
    "struct Mane {\n",
    "    vec4 screen;\n",
    "    vec4 grid;\n",
    "    vec3 core;\n",
    "    float scroll;\n",
    "    vec3 tip;\n",
    "    float strength;\n",
    "    vec3 centre;\n",
    "    float drift;\n",
    "    vec3 half_size;\n",
    "    float noise_scale;\n",
    "    vec3 sway;\n",
    "    uint mirrored;\n",
    "    ivec4 first_rows;\n",
    "};\n",
    "struct Corner {\n",
    "    vec3 position;\n",
    "    uint bones;\n",
    "    vec2 uv;\n",
    "    uvec2 weights;\n",
    "};\n",
    "layout(std430, binding = 3) readonly buffer FflManes { Mane ffl_manes[]; };\n",
    "layout(std430, binding = 4) readonly buffer FflRows { vec4 ffl_rows[]; };\n",
    "layout(std430, binding = 5) readonly buffer FflCorners { Corner ffl_corners[]; };\n",
    "uniform mat4 ffl_clip_from_eye;\n",
    "#define MANE ffl_manes[FIRST_MANE + gl_InstanceID]\n",
    "vec2 square_corner(int vertex)\n",
    "{\n",
    "    return vec2(0x16 >> vertex & 1, 0x34 >> vertex & 1);\n",
    "}\n",
    "vec3 by_joint(uint joint, vec3 position)\n",
    "{\n",
    "    int row = MANE.first_rows[PART] + 3 * int(joint);\n",
    "    return vec4(position, 1.0) * mat3x4(ffl_rows[row], ffl_rows[row + 1], ffl_rows[row + 2]);\n",
    "}\n",
    "vec3 posed(Corner corner)\n",
    "{\n",
    "    if (corner.weights == uvec2(0u))\n",
    "        return by_joint(0u, corner.position);\n",
    "    vec4 weights = vec4(unpackUnorm2x16(corner.weights.x), unpackUnorm2x16(corner.weights.y));\n",
    "    vec3 sum = vec3(0.0);\n",
    "    for (int i = 0; i < 4; i++)\n",
    "        if (weights[i] > 0.0)\n",
    "            sum += weights[i] * by_joint(1u + (corner.bones >> 8 * i & 255u), corner.position);\n",
    "    return sum / dot(weights, vec4(1.0));\n",
    "}\n",
    "vec3 on_grid(vec4 clip)\n",
    "{\n",
    "    return vec3((clip.xy - MANE.grid.xy * clip.w) * MANE.grid.zw, clip.w);\n",
    "}\n",
    "void keep_to_own_rectangle()\n",
    "{\n",
    "    vec4 inside = vec4(gl_Position.xy, -gl_Position.xy) + vec4(-MANE.screen.xy, MANE.screen.zw) * gl_Position.w;\n",
    "    gl_ClipDistance[0] = inside.x;\n",
    "    gl_ClipDistance[1] = inside.y;\n",
    "    gl_ClipDistance[2] = inside.z;\n",
    "    gl_ClipDistance[3] = inside.w;\n",
    "}\n",
    "void main()\n",
    "{\n",
    "    gl_Position = vec4(mix(MANE.screen.xy, MANE.screen.zw, square_corner(gl_VertexID)), 0.5, 1.0);\n",
    "}\n",
    NULL};

static const char *const ffl__mane_strips_frag[] = {
    "#version 450 core\n",
    "uniform vec4 ffl_settings[3];\n",
    "#define FIRST_MANE int(ffl_settings[0].x)\n",
    "#define PART int(ffl_settings[0].y)\n",
    "#define GENERATED (ffl_settings[0].z > 0.0)\n",
    "#define HOST_PATTERN (ffl_settings[0].w > 0.0)\n",
    "#define THRESHOLD ffl_settings[1].x\n",
    "#define HEAT_RANGE ffl_settings[1].yz\n",
    "#define OPACITY ffl_settings[1].w\n",
    "#define REVERSE_WINDING (ffl_settings[2].x > 0.0)\n",
    "#define ROUND_HALO (ffl_settings[2].y > 0.0)\n",
    "#define WHITE (ffl_settings[2].z > 0.0)\n",
    "const int STRIPS = 0, BODY = 1, VOLUME = 2;\n",
    "const vec3 ROOM_AT_RIM = vec3(0.95, 0.02, 0.98);\n",
    "const vec3 ROOM_BY_HEAT = vec3(-0.62, 0.18, -0.55);\n",
    "const float TAPER = 0.5;\n",
    "layout(binding = 30) uniform sampler2D ffl_pattern;\n",
    "#ifdef FFL_HALO\n",
    "#ifdef FFL_CUSTOM_FOG\n",
    "void ffl_fog(vec3 from_eye, out vec3 transmittance, out vec3 inscatter);\n",
    "#else\n",
    "uniform vec4 ffl_fog_settings[3];\n",
    "void ffl_fog(vec3 from_eye, out vec3 transmittance, out vec3 inscatter)\n",
    "{\n",
    "    vec3 fog_color = ffl_fog_settings[0].rgb;\n",
    "    float density = ffl_fog_settings[0].w;\n",
    "    vec3 absorption = ffl_fog_settings[1].rgb;\n",
    "    float start = ffl_fog_settings[1].w;\n",
    "    vec3 water_color = ffl_fog_settings[2].rgb;\n",
    "    float thickening = ffl_fog_settings[2].w;\n",
    "    float range = length(from_eye);\n",
    "    float through_fog = exp(-density * range) * (1.0 - clamp((range - start) * thickening, 0.0, 1.0));\n",
    "    vec3 through_water = exp(-absorption * range);\n",
    "    transmittance = through_fog * through_water;\n",
    "    inscatter = mix(fog_color, water_color * (1.0 - through_water), through_fog);\n",
    "}\n",
    "#endif\n",
    "uint surface_key(float depth, bool reversed)\n",
    "{\n",
    "    return floatBitsToUint(clamp(reversed ? depth : 1.0 - depth, 0.0, 1.0)) >> 6 << 8;\n",
    "}\n",
    "#ifdef FFL_SURFACES\n",
    "layout(r32ui, binding = 7) restrict uniform uimage2D ffl_surfaces;\n",
    "uint surface_word(ivec2 pixel, int plane)\n",
    "{\n",
    "    return imageLoad(ffl_surfaces, pixel + imageSize(ffl_surfaces) / 3 * ivec2(plane % 3, plane / 3)).r;\n",
    "}\n",
    "vec4 surfaces_before(ivec2 pixel, float depth)\n",
    "{\n",
    "    uint head = imageLoad(ffl_surfaces, pixel).r;\n",
    "    int count = min(int(head & 127u), 4);\n",
    "    uint own = surface_key(depth, (head & 128u) != 0u) | 255u;\n",
    "    uvec4 keys = uvec4(0u);\n",
    "    for (int i = 0; i < count; i++)\n",
    "        keys[i] = surface_word(pixel, 1 + 2 * i);\n",
    "    vec4 seen = vec4(0.0, 0.0, 0.0, 1.0);\n",
    "    for (int step = 0; step < count; step++) {\n",
    "        uint nearest = max(max(keys.x, keys.y), max(keys.z, keys.w));\n",
    "        if (nearest <= own)\n",
    "            break;\n",
    "        int i = nearest == keys.x ? 0 : nearest == keys.y ? 1 : nearest == keys.z ? 2 : 3;\n",
    "        keys[i] = 0u;\n",
    "        uint word = surface_word(pixel, 2 + 2 * i);\n",
    "        vec3 color = vec3((uvec3(word) >> uvec3(0, 9, 18)) & 511u) / 511.0 * exp2(float(word >> 27) - 15.0);\n",
    "        float alpha = float(nearest & 255u) / 255.0;\n",
    "        seen = vec4(seen.rgb + seen.a * alpha * color, seen.a * (1.0 - alpha));\n",
    "    }\n",
    "    return seen;\n",
    "}\n",
    "#endif\n",
    "uniform vec4 ffl_output_settings[1];\n",
    "#define EXPOSURE ffl_output_settings[0].x\n",
    "#define FOR_DISPLAY (ffl_output_settings[0].y > 0.0)\n",
    "#define ENCODE_SRGB (ffl_output_settings[0].z > 0.0)\n",
    "#define SURFACES_SCALE ffl_output_settings[0].w\n",
    "vec4 ffl_surfaces_before()\n",
    "{\n",
    "#ifdef FFL_SURFACES\n",
    "    if (SURFACES_SCALE > 0.0)\n",
    "        return surfaces_before(ivec2(gl_FragCoord.xy * SURFACES_SCALE), gl_FragCoord.z);\n",
    "#endif\n",
    "    return vec4(0.0, 0.0, 0.0, 1.0);\n",
    "}\n",
    "vec3 encode_srgb(vec3 color)\n",
    "{\n",
    "    return mix(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, 12.92 * color, lessThanEqual(color, vec3(0.0031308)));\n",
    "}\n",
    "vec3 roll_off(vec3 color)\n",
    "{\n",
    "    const float knee = 0.75;\n",
    "    float peak = max(max(color.r, color.g), max(color.b, knee));\n",
    "    float excess = peak - knee;\n",
    "    float rolled = knee + (1.0 - knee) * excess / (excess + 1.0 - knee);\n",
    "    return mix(color * (rolled / peak), min(color, vec3(1.0)), 0.4);\n",
    "}\n",
    "vec4 ffl_output(vec3 color, float opacity, vec3 glow)\n",
    "{\n",
    "    color *= EXPOSURE;\n",
    "    glow *= EXPOSURE;\n",
    "    if (FOR_DISPLAY) {\n",
    "        color = roll_off(color);\n",
    "        if (ENCODE_SRGB) {\n",
    "            color = encode_srgb(color);\n",
    "            glow *= 1.5;\n",
    "        }\n",
    "    }\n",
    "    vec4 before = ffl_surfaces_before();\n",
    "    return vec4(before.rgb * opacity + before.a * (color * opacity + glow), opacity);\n",
    "}\n",
    "centroid in vec2 ffl_uv;\n",
    "in vec3 ffl_glow;\n",
    "in vec3 ffl_from_eye;\n",
    "#else\n",
    "vec2 at_texel_centre(vec2 uv, vec3 on_grid)\n",
    "{\n",
    "    vec2 place = on_grid.xy / on_grid.z;\n",
    "    vec2 texels_a_pixel = vec2(dFdx(place.x), dFdy(place.y));\n",
    "    vec2 pixels = (0.5 - fract(place)) / texels_a_pixel;\n",
    "    return uv + dFdx(uv) * pixels.x + dFdy(uv) * pixels.y;\n",
    "}\n",
    "sample in vec2 ffl_uv;\n",
    "sample in vec3 ffl_on_grid;\n",
    "#endif\n",
    "#if defined(FFL_HALO) || defined(FFL_INSPECT)\n",
    "layout(location = 0) out vec4 ffl_color;\n",
    "#endif\n",
    "flat in vec3 ffl_motion;\n",
    "vec2 place_on_strip(vec2 uv, float tongue)\n",
    "{\n",
    "    return vec2(2.0 * (uv.x - tongue) - 1.0, 1.0 - uv.y);\n",
    "}\n",
    "float room_at(vec2 place)\n",
    "{\n",
    "    vec3 room = (vec3(abs(place.x) + TAPER * place.y, place.yy) - ROOM_AT_RIM) / ROOM_BY_HEAT;\n",
    "    return min(room.x, min(room.y, room.z));\n",
    "}\n",
    "float flame_at(vec2 uv, float tongue)\n",
    "{\n",
    "    vec2 place = place_on_strip(uv, tongue);\n",
    "    float erosion = ffl_motion.z * (0.9 + place.y);\n",
    "    if (HOST_PATTERN) {\n",
    "        float mask = 2.0 * textureLod(ffl_pattern, vec2(uv.x, uv.y + 2.0 * ffl_motion.x), 0.0).r - 1.0;\n",
    "        return min(mask, max(0.8 * uv.y * (1.0 - place.x * place.x), 0.01)) - erosion;\n",
    "    }\n",
    "    vec2 offset = tongue * vec2(0.381, 0.617) + vec2(ffl_motion.y, -ffl_motion.x);\n",
    "    vec2 noise = textureLod(ffl_pattern, place * vec2(0.17, 0.27) + offset, 0.0).rg - 0.5;\n",
    "    float above = place.y - 0.27;\n",
    "    vec2 from_heart = vec2((place.x + noise.g * (0.1 + 1.2 * place.y)) / (0.8 - 0.74 * place.y),\n",
    "                           above * (above < 0.0 ? 4.6 : 1.7));\n",
    "    float flame = 1.0 - length(from_heart) + noise.r * (0.4 + 2.0 * place.y);\n",
    "    return min(flame, room_at(place)) - erosion;\n",
    "}\n",
    "void main()\n",
    "{\n",
    "    float tongue = GENERATED ? 0.0 : floor(ffl_uv.x);\n",
    "#ifdef FFL_HALO\n",
    "    vec2 place = place_on_strip(ffl_uv, tongue);\n",
    "    float glow;\n",
    "    if (ROUND_HALO) {\n",
    "        glow = max(1.0 - length(2.0 * ffl_uv - 1.0), 0.0) * 1.5;\n",
    "    } else {\n",
    "        glow = clamp(1.0 + 0.9 * flame_at(ffl_uv, tongue), 0.0, 1.0) * clamp(2.5 * (room_at(place) + 0.08), 0.0, 1.0 - 0.6 * place.y);\n",
    "    }\n",
    "    vec3 halo = ffl_glow * (glow * glow);\n",
    "#ifdef FFL_CUSTOM_FOG\n",
    "    vec3 transmittance, inscatter;\n",
    "    ffl_fog(ffl_from_eye, transmittance, inscatter);\n",
    "    halo *= max(transmittance, 0.0);\n",
    "#endif\n",
    "    ffl_color = ffl_output(vec3(0.0), 0.0, halo);\n",
    "#else\n",
    "    bool is_flame = flame_at(at_texel_centre(ffl_uv, ffl_on_grid), tongue) > THRESHOLD;\n",
    "#ifdef FFL_INSPECT\n",
    "    vec3 color = 0.55 + 0.45 * cos(2.4 * tongue + vec3(0.0, 2.1, 4.2));\n",
    "    bool is_border = any(greaterThan(abs(ffl_uv - vec2(tongue + 0.5, 0.5)), vec2(0.48, 0.49)));\n",
    "    ffl_color = vec4(color, 1.0) * (is_flame || is_border ? 0.85 : 0.15);\n",
    "#else\n",
    "    if (PART == STRIPS && !is_flame)\n",
    "        discard;\n",
    "#endif\n",
    "#endif\n",
    "}\n",
    NULL};

static const char *const ffl__mane_strips_vert[] = {
    "#version 450 core\n",
    "uniform vec4 ffl_settings[3];\n",
    "#define FIRST_MANE int(ffl_settings[0].x)\n",
    "#define PART int(ffl_settings[0].y)\n",
    "#define GENERATED (ffl_settings[0].z > 0.0)\n",
    "#define HOST_PATTERN (ffl_settings[0].w > 0.0)\n",
    "#define THRESHOLD ffl_settings[1].x\n",
    "#define HEAT_RANGE ffl_settings[1].yz\n",
    "#define OPACITY ffl_settings[1].w\n",
    "#define REVERSE_WINDING (ffl_settings[2].x > 0.0)\n",
    "#define ROUND_HALO (ffl_settings[2].y > 0.0)\n",
    "#define WHITE (ffl_settings[2].z > 0.0)\n",
    "const int STRIPS = 0, BODY = 1, VOLUME = 2;\n",
    "const vec3 ROOM_AT_RIM = vec3(0.95, 0.02, 0.98);\n",
    "const vec3 ROOM_BY_HEAT = vec3(-0.62, 0.18, -0.55);\n",
    "const float TAPER = 0.5;\n",
    "layout(binding = 30) uniform sampler2D ffl_pattern;\n",
    "struct Mane {\n",
    "    vec4 screen;\n",
    "    vec4 grid;\n",
    "    vec3 core;\n",
    "    float scroll;\n",
    "    vec3 tip;\n",
    "    float strength;\n",
    "    vec3 centre;\n",
    "    float drift;\n",
    "    vec3 half_size;\n",
    "    float noise_scale;\n",
    "    vec3 sway;\n",
    "    uint mirrored;\n",
    "    ivec4 first_rows;\n",
    "};\n",
    "struct Corner {\n",
    "    vec3 position;\n",
    "    uint bones;\n",
    "    vec2 uv;\n",
    "    uvec2 weights;\n",
    "};\n",
    "layout(std430, binding = 3) readonly buffer FflManes { Mane ffl_manes[]; };\n",
    "layout(std430, binding = 4) readonly buffer FflRows { vec4 ffl_rows[]; };\n",
    "layout(std430, binding = 5) readonly buffer FflCorners { Corner ffl_corners[]; };\n",
    "uniform mat4 ffl_clip_from_eye;\n",
    "#define MANE ffl_manes[FIRST_MANE + gl_InstanceID]\n",
    "vec2 square_corner(int vertex)\n",
    "{\n",
    "    return vec2(0x16 >> vertex & 1, 0x34 >> vertex & 1);\n",
    "}\n",
    "vec3 by_joint(uint joint, vec3 position)\n",
    "{\n",
    "    int row = MANE.first_rows[PART] + 3 * int(joint);\n",
    "    return vec4(position, 1.0) * mat3x4(ffl_rows[row], ffl_rows[row + 1], ffl_rows[row + 2]);\n",
    "}\n",
    "vec3 posed(Corner corner)\n",
    "{\n",
    "    if (corner.weights == uvec2(0u))\n",
    "        return by_joint(0u, corner.position);\n",
    "    vec4 weights = vec4(unpackUnorm2x16(corner.weights.x), unpackUnorm2x16(corner.weights.y));\n",
    "    vec3 sum = vec3(0.0);\n",
    "    for (int i = 0; i < 4; i++)\n",
    "        if (weights[i] > 0.0)\n",
    "            sum += weights[i] * by_joint(1u + (corner.bones >> 8 * i & 255u), corner.position);\n",
    "    return sum / dot(weights, vec4(1.0));\n",
    "}\n",
    "vec3 on_grid(vec4 clip)\n",
    "{\n",
    "    return vec3((clip.xy - MANE.grid.xy * clip.w) * MANE.grid.zw, clip.w);\n",
    "}\n",
    "void keep_to_own_rectangle()\n",
    "{\n",
    "    vec4 inside = vec4(gl_Position.xy, -gl_Position.xy) + vec4(-MANE.screen.xy, MANE.screen.zw) * gl_Position.w;\n",
    "    gl_ClipDistance[0] = inside.x;\n",
    "    gl_ClipDistance[1] = inside.y;\n",
    "    gl_ClipDistance[2] = inside.z;\n",
    "    gl_ClipDistance[3] = inside.w;\n",
    "}\n",
    "#ifdef FFL_HALO\n",
    "#ifdef FFL_CUSTOM_FOG\n",
    "void ffl_fog(vec3 from_eye, out vec3 transmittance, out vec3 inscatter);\n",
    "#else\n",
    "uniform vec4 ffl_fog_settings[3];\n",
    "void ffl_fog(vec3 from_eye, out vec3 transmittance, out vec3 inscatter)\n",
    "{\n",
    "    vec3 fog_color = ffl_fog_settings[0].rgb;\n",
    "    float density = ffl_fog_settings[0].w;\n",
    "    vec3 absorption = ffl_fog_settings[1].rgb;\n",
    "    float start = ffl_fog_settings[1].w;\n",
    "    vec3 water_color = ffl_fog_settings[2].rgb;\n",
    "    float thickening = ffl_fog_settings[2].w;\n",
    "    float range = length(from_eye);\n",
    "    float through_fog = exp(-density * range) * (1.0 - clamp((range - start) * thickening, 0.0, 1.0));\n",
    "    vec3 through_water = exp(-absorption * range);\n",
    "    transmittance = through_fog * through_water;\n",
    "    inscatter = mix(fog_color, water_color * (1.0 - through_water), through_fog);\n",
    "}\n",
    "#endif\n",
    "out vec3 ffl_glow;\n",
    "out vec3 ffl_from_eye;\n",
    "#define SAMPLE centroid\n",
    "#else\n",
    "sample out vec3 ffl_on_grid;\n",
    "#define SAMPLE sample\n",
    "#endif\n",
    "SAMPLE out vec2 ffl_uv;\n",
    "flat out vec3 ffl_motion;\n",
    "void main()\n",
    "{\n",
    "    vec3 from_eye = MANE.centre;\n",
    "    ffl_motion = vec3(MANE.scroll, MANE.drift, 0.0);\n",
    "    if (ROUND_HALO) {\n",
    "        ffl_uv = square_corner(gl_VertexID);\n",
    "    } else if (GENERATED) {\n",
    "        int row = MANE.first_rows[STRIPS] + 3 * (gl_VertexID / 6);\n",
    "        vec2 corner = square_corner(gl_VertexID % 6);\n",
    "        float half_texel = ffl_rows[row + 1].w;\n",
    "        vec3 room = ROOM_AT_RIM + THRESHOLD * ROOM_BY_HEAT + half_texel * vec3(2.3, -0.6, 0.6);\n",
    "        corner.y = clamp(mix(room.y, room.z, corner.y), 0.0, 1.0);\n",
    "        corner.x = 0.5 + (corner.x - 0.5) * (room.x - TAPER * corner.y);\n",
    "        ffl_motion.yx += ffl_rows[row].w * vec2(0.381, -0.617);\n",
    "        from_eye = ffl_rows[row].xyz + corner.y * ffl_rows[row + 1].xyz + (2.0 * corner.x - 1.0) * ffl_rows[row + 2].xyz;\n",
    "        ffl_uv = vec2(corner.x, 1.0 - corner.y);\n",
    "    } else {\n",
    "        Corner corner = ffl_corners[gl_VertexID];\n",
    "        float height = PART == BODY ? 0.0 : clamp(1.0 - corner.uv.y, 0.0, 1.0);\n",
    "        from_eye = posed(corner) + MANE.sway * (height * height);\n",
    "        ffl_uv = corner.uv;\n",
    "        ffl_motion.z = max(1.0 - MANE.strength, 0.0);\n",
    "    }\n",
    "    gl_Position = ffl_clip_from_eye * vec4(from_eye, 1.0);\n",
    "#ifdef FFL_HALO\n",
    "    if (ROUND_HALO)\n",
    "        gl_Position.xy = mix(MANE.screen.xy, MANE.screen.zw, ffl_uv) * gl_Position.w;\n",
    "    ffl_from_eye = from_eye;\n",
    "    ffl_glow = mix(MANE.core, MANE.tip, 0.6) * OPACITY * min(MANE.strength, 1.0);\n",
    "#ifndef FFL_CUSTOM_FOG\n",
    "    vec3 transmittance, inscatter;\n",
    "    ffl_fog(from_eye, transmittance, inscatter);\n",
    "    ffl_glow *= transmittance;\n",
    "#endif\n",
    "#else\n",
    "    ffl_on_grid = on_grid(gl_Position);\n",
    "    keep_to_own_rectangle();\n",
    "#endif\n",
    "}\n",
    NULL};

static const char *const ffl__mane_volume_frag[] = {
    "#version 450 core\n",
    "uniform vec4 ffl_settings[3];\n",
    "#define FIRST_MANE int(ffl_settings[0].x)\n",
    "#define PART int(ffl_settings[0].y)\n",
    "#define GENERATED (ffl_settings[0].z > 0.0)\n",
    "#define HOST_PATTERN (ffl_settings[0].w > 0.0)\n",
    "#define THRESHOLD ffl_settings[1].x\n",
    "#define HEAT_RANGE ffl_settings[1].yz\n",
    "#define OPACITY ffl_settings[1].w\n",
    "#define REVERSE_WINDING (ffl_settings[2].x > 0.0)\n",
    "#define ROUND_HALO (ffl_settings[2].y > 0.0)\n",
    "#define WHITE (ffl_settings[2].z > 0.0)\n",
    "const int STRIPS = 0, BODY = 1, VOLUME = 2;\n",
    "const vec3 ROOM_AT_RIM = vec3(0.95, 0.02, 0.98);\n",
    "const vec3 ROOM_BY_HEAT = vec3(-0.62, 0.18, -0.55);\n",
    "const float TAPER = 0.5;\n",
    "layout(binding = 30) uniform sampler2D ffl_pattern;\n",
    "vec2 at_texel_centre(vec2 uv, vec3 on_grid)\n",
    "{\n",
    "    vec2 place = on_grid.xy / on_grid.z;\n",
    "    vec2 texels_a_pixel = vec2(dFdx(place.x), dFdy(place.y));\n",
    "    vec2 pixels = (0.5 - fract(place)) / texels_a_pixel;\n",
    "    return uv + dFdx(uv) * pixels.x + dFdy(uv) * pixels.y;\n",
    "}\n",
    "#ifdef FFL_CUSTOM_FOG\n",
    "void ffl_fog(vec3 from_eye, out vec3 transmittance, out vec3 inscatter);\n",
    "#else\n",
    "uniform vec4 ffl_fog_settings[3];\n",
    "void ffl_fog(vec3 from_eye, out vec3 transmittance, out vec3 inscatter)\n",
    "{\n",
    "    vec3 fog_color = ffl_fog_settings[0].rgb;\n",
    "    float density = ffl_fog_settings[0].w;\n",
    "    vec3 absorption = ffl_fog_settings[1].rgb;\n",
    "    float start = ffl_fog_settings[1].w;\n",
    "    vec3 water_color = ffl_fog_settings[2].rgb;\n",
    "    float thickening = ffl_fog_settings[2].w;\n",
    "    float range = length(from_eye);\n",
    "    float through_fog = exp(-density * range) * (1.0 - clamp((range - start) * thickening, 0.0, 1.0));\n",
    "    vec3 through_water = exp(-absorption * range);\n",
    "    transmittance = through_fog * through_water;\n",
    "    inscatter = mix(fog_color, water_color * (1.0 - through_water), through_fog);\n",
    "}\n",
    "#endif\n",
    "uint surface_key(float depth, bool reversed)\n",
    "{\n",
    "    return floatBitsToUint(clamp(reversed ? depth : 1.0 - depth, 0.0, 1.0)) >> 6 << 8;\n",
    "}\n",
    "#ifdef FFL_SURFACES\n",
    "layout(r32ui, binding = 7) restrict uniform uimage2D ffl_surfaces;\n",
    "uint surface_word(ivec2 pixel, int plane)\n",
    "{\n",
    "    return imageLoad(ffl_surfaces, pixel + imageSize(ffl_surfaces) / 3 * ivec2(plane % 3, plane / 3)).r;\n",
    "}\n",
    "vec4 surfaces_before(ivec2 pixel, float depth)\n",
    "{\n",
    "    uint head = imageLoad(ffl_surfaces, pixel).r;\n",
    "    int count = min(int(head & 127u), 4);\n",
    "    uint own = surface_key(depth, (head & 128u) != 0u) | 255u;\n",
    "    uvec4 keys = uvec4(0u);\n",
    "    for (int i = 0; i < count; i++)\n",
    "        keys[i] = surface_word(pixel, 1 + 2 * i);\n",
    "    vec4 seen = vec4(0.0, 0.0, 0.0, 1.0);\n",
    "    for (int step = 0; step < count; step++) {\n",
    "        uint nearest = max(max(keys.x, keys.y), max(keys.z, keys.w));\n",
    "        if (nearest <= own)\n",
    "            break;\n",
    "        int i = nearest == keys.x ? 0 : nearest == keys.y ? 1 : nearest == keys.z ? 2 : 3;\n",
    "        keys[i] = 0u;\n",
    "        uint word = surface_word(pixel, 2 + 2 * i);\n",
    "        vec3 color = vec3((uvec3(word) >> uvec3(0, 9, 18)) & 511u) / 511.0 * exp2(float(word >> 27) - 15.0);\n",
    "        float alpha = float(nearest & 255u) / 255.0;\n",
    "        seen = vec4(seen.rgb + seen.a * alpha * color, seen.a * (1.0 - alpha));\n",
    "    }\n",
    "    return seen;\n",
    "}\n",
    "#endif\n",
    "uniform vec4 ffl_output_settings[1];\n",
    "#define EXPOSURE ffl_output_settings[0].x\n",
    "#define FOR_DISPLAY (ffl_output_settings[0].y > 0.0)\n",
    "#define ENCODE_SRGB (ffl_output_settings[0].z > 0.0)\n",
    "#define SURFACES_SCALE ffl_output_settings[0].w\n",
    "vec4 ffl_surfaces_before()\n",
    "{\n",
    "#ifdef FFL_SURFACES\n",
    "    if (SURFACES_SCALE > 0.0)\n",
    "        return surfaces_before(ivec2(gl_FragCoord.xy * SURFACES_SCALE), gl_FragCoord.z);\n",
    "#endif\n",
    "    return vec4(0.0, 0.0, 0.0, 1.0);\n",
    "}\n",
    "vec3 encode_srgb(vec3 color)\n",
    "{\n",
    "    return mix(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, 12.92 * color, lessThanEqual(color, vec3(0.0031308)));\n",
    "}\n",
    "vec3 roll_off(vec3 color)\n",
    "{\n",
    "    const float knee = 0.75;\n",
    "    float peak = max(max(color.r, color.g), max(color.b, knee));\n",
    "    float excess = peak - knee;\n",
    "    float rolled = knee + (1.0 - knee) * excess / (excess + 1.0 - knee);\n",
    "    return mix(color * (rolled / peak), min(color, vec3(1.0)), 0.4);\n",
    "}\n",
    "vec4 ffl_output(vec3 color, float opacity, vec3 glow)\n",
    "{\n",
    "    color *= EXPOSURE;\n",
    "    glow *= EXPOSURE;\n",
    "    if (FOR_DISPLAY) {\n",
    "        color = roll_off(color);\n",
    "        if (ENCODE_SRGB) {\n",
    "            color = encode_srgb(color);\n",
    "            glow *= 1.5;\n",
    "        }\n",
    "    }\n",
    "    vec4 before = ffl_surfaces_before();\n",
    "    return vec4(before.rgb * opacity + before.a * (color * opacity + glow), opacity);\n",
    "}\n",
    "in vec2 ffl_uv;\n",
    "in vec3 ffl_on_grid;\n",
    "in float ffl_height;\n",
    "flat in vec3 ffl_cool;\n",
    "flat in vec3 ffl_hot;\n",
    "flat in vec3 ffl_haze;\n",
    "flat in float ffl_opacity;\n",
    "layout(location = 0) out vec4 ffl_color;\n",
    "void main()\n",
    "{\n",
    "    float noise = textureLod(ffl_pattern, at_texel_centre(ffl_uv, ffl_on_grid), 0.0).b;\n",
    "    vec3 flame = mix(ffl_cool, ffl_hot, clamp(1.5 * noise + 0.1 - 0.8 * ffl_height, 0.0, 1.0));\n",
    "#ifdef FFL_CUSTOM_FOG\n",
    "    vec3 transmittance, inscatter;\n",
    "    ffl_fog(ffl_haze, transmittance, inscatter);\n",
    "    flame = flame * max(transmittance, 0.0) + inscatter;\n",
    "#else\n",
    "    flame += ffl_haze;\n",
    "#endif\n",
    "    ffl_color = ffl_output(flame, ffl_opacity, vec3(0.0));\n",
    "}\n",
    NULL};

static const char *const ffl__mane_volume_vert[] = {
    "#version 450 core\n",
    "uniform vec4 ffl_settings[3];\n",
    "#define FIRST_MANE int(ffl_settings[0].x)\n",
    "#define PART int(ffl_settings[0].y)\n",
    "#define GENERATED (ffl_settings[0].z > 0.0)\n",
    "#define HOST_PATTERN (ffl_settings[0].w > 0.0)\n",
    "#define THRESHOLD ffl_settings[1].x\n",
    "#define HEAT_RANGE ffl_settings[1].yz\n",
    "#define OPACITY ffl_settings[1].w\n",
    "#define REVERSE_WINDING (ffl_settings[2].x > 0.0)\n",
    "#define ROUND_HALO (ffl_settings[2].y > 0.0)\n",
    "#define WHITE (ffl_settings[2].z > 0.0)\n",
    "const int STRIPS = 0, BODY = 1, VOLUME = 2;\n",
    "const vec3 ROOM_AT_RIM = vec3(0.95, 0.02, 0.98);\n",
    "const vec3 ROOM_BY_HEAT = vec3(-0.62, 0.18, -0.55);\n",
    "const float TAPER = 0.5;\n",
    "layout(binding = 30) uniform sampler2D ffl_pattern;\n",
    "struct Mane {\n",
    "    vec4 screen;\n",
    "    vec4 grid;\n",
    "    vec3 core;\n",
    "    float scroll;\n",
    "    vec3 tip;\n",
    "    float strength;\n",
    "    vec3 centre;\n",
    "    float drift;\n",
    "    vec3 half_size;\n",
    "    float noise_scale;\n",
    "    vec3 sway;\n",
    "    uint mirrored;\n",
    "    ivec4 first_rows;\n",
    "};\n",
    "struct Corner {\n",
    "    vec3 position;\n",
    "    uint bones;\n",
    "    vec2 uv;\n",
    "    uvec2 weights;\n",
    "};\n",
    "layout(std430, binding = 3) readonly buffer FflManes { Mane ffl_manes[]; };\n",
    "layout(std430, binding = 4) readonly buffer FflRows { vec4 ffl_rows[]; };\n",
    "layout(std430, binding = 5) readonly buffer FflCorners { Corner ffl_corners[]; };\n",
    "uniform mat4 ffl_clip_from_eye;\n",
    "#define MANE ffl_manes[FIRST_MANE + gl_InstanceID]\n",
    "vec2 square_corner(int vertex)\n",
    "{\n",
    "    return vec2(0x16 >> vertex & 1, 0x34 >> vertex & 1);\n",
    "}\n",
    "vec3 by_joint(uint joint, vec3 position)\n",
    "{\n",
    "    int row = MANE.first_rows[PART] + 3 * int(joint);\n",
    "    return vec4(position, 1.0) * mat3x4(ffl_rows[row], ffl_rows[row + 1], ffl_rows[row + 2]);\n",
    "}\n",
    "vec3 posed(Corner corner)\n",
    "{\n",
    "    if (corner.weights == uvec2(0u))\n",
    "        return by_joint(0u, corner.position);\n",
    "    vec4 weights = vec4(unpackUnorm2x16(corner.weights.x), unpackUnorm2x16(corner.weights.y));\n",
    "    vec3 sum = vec3(0.0);\n",
    "    for (int i = 0; i < 4; i++)\n",
    "        if (weights[i] > 0.0)\n",
    "            sum += weights[i] * by_joint(1u + (corner.bones >> 8 * i & 255u), corner.position);\n",
    "    return sum / dot(weights, vec4(1.0));\n",
    "}\n",
    "vec3 on_grid(vec4 clip)\n",
    "{\n",
    "    return vec3((clip.xy - MANE.grid.xy * clip.w) * MANE.grid.zw, clip.w);\n",
    "}\n",
    "void keep_to_own_rectangle()\n",
    "{\n",
    "    vec4 inside = vec4(gl_Position.xy, -gl_Position.xy) + vec4(-MANE.screen.xy, MANE.screen.zw) * gl_Position.w;\n",
    "    gl_ClipDistance[0] = inside.x;\n",
    "    gl_ClipDistance[1] = inside.y;\n",
    "    gl_ClipDistance[2] = inside.z;\n",
    "    gl_ClipDistance[3] = inside.w;\n",
    "}\n",
    "#ifdef FFL_CUSTOM_FOG\n",
    "void ffl_fog(vec3 from_eye, out vec3 transmittance, out vec3 inscatter);\n",
    "#else\n",
    "uniform vec4 ffl_fog_settings[3];\n",
    "void ffl_fog(vec3 from_eye, out vec3 transmittance, out vec3 inscatter)\n",
    "{\n",
    "    vec3 fog_color = ffl_fog_settings[0].rgb;\n",
    "    float density = ffl_fog_settings[0].w;\n",
    "    vec3 absorption = ffl_fog_settings[1].rgb;\n",
    "    float start = ffl_fog_settings[1].w;\n",
    "    vec3 water_color = ffl_fog_settings[2].rgb;\n",
    "    float thickening = ffl_fog_settings[2].w;\n",
    "    float range = length(from_eye);\n",
    "    float through_fog = exp(-density * range) * (1.0 - clamp((range - start) * thickening, 0.0, 1.0));\n",
    "    vec3 through_water = exp(-absorption * range);\n",
    "    transmittance = through_fog * through_water;\n",
    "    inscatter = mix(fog_color, water_color * (1.0 - through_water), through_fog);\n",
    "}\n",
    "#endif\n",
    "out vec2 ffl_uv;\n",
    "out vec3 ffl_on_grid;\n",
    "out float ffl_height;\n",
    "flat out vec3 ffl_cool;\n",
    "flat out vec3 ffl_hot;\n",
    "flat out vec3 ffl_haze;\n",
    "flat out float ffl_opacity;\n",
    "vec3 color_at(float heat)\n",
    "{\n",
    "    vec3 core = MANE.core + 1e-4;\n",
    "    vec3 hue = pow(MANE.tip + 1e-4, vec3(1.0 - heat)) * pow(core, vec3(heat));\n",
    "    float peak = max(core.r, max(core.g, core.b));\n",
    "    return mix(0.85, 2.8, heat * heat) * mix(hue, vec3(peak), 0.1 * smoothstep(0.7, 1.0, heat));\n",
    "}\n",
    "vec3 box_corner(int vertex)\n",
    "{\n",
    "    int face = vertex / 6;\n",
    "    vec3 corner = vec3(2.0 * square_corner(vertex % 6) - 1.0, 1.0);\n",
    "    corner.xz *= face < 3 ? 1.0 : -1.0;\n",
    "    return face % 3 == 0 ? corner : face % 3 == 1 ? corner.zxy : corner.yzx;\n",
    "}\n",
    "void main()\n",
    "{\n",
    "    bool reversed = REVERSE_WINDING != (MANE.mirrored != 0u);\n",
    "    int vertex = reversed ? gl_VertexID + 2 - 2 * (gl_VertexID % 3) : gl_VertexID;\n",
    "    vec3 from_eye;\n",
    "    if (GENERATED) {\n",
    "        vec3 corner = box_corner(vertex);\n",
    "        vec3 offset = corner * MANE.half_size;\n",
    "        from_eye = MANE.centre + offset;\n",
    "        ffl_uv = vertex / 6 % 3 == 2 ? offset.xz : vec2(offset.x + offset.z, -0.6 * offset.y);\n",
    "        ffl_uv *= MANE.noise_scale;\n",
    "        ffl_height = 0.5 + 0.5 * corner.y;\n",
    "    } else {\n",
    "        Corner corner = ffl_corners[vertex];\n",
    "        from_eye = posed(corner);\n",
    "        from_eye += MANE.sway * step(0.0, dot(from_eye - MANE.centre, MANE.sway));\n",
    "        ffl_uv = corner.uv;\n",
    "        ffl_height = clamp(1.0 - corner.uv.y, 0.0, 1.0);\n",
    "    }\n",
    "    ffl_uv += vec2(MANE.drift, MANE.scroll * (HOST_PATTERN ? 2.0 : 1.0));\n",
    "    gl_Position = ffl_clip_from_eye * vec4(from_eye, 1.0);\n",
    "    vec4 centre = ffl_clip_from_eye * vec4(MANE.centre, 1.0);\n",
    "    gl_Position.z = gl_Position.w * (centre.w > 0.0 ? clamp(centre.z / centre.w, 1e-7, 0.999999) : 0.5);\n",
    "    ffl_on_grid = on_grid(gl_Position);\n",
    "        keep_to_own_rectangle();\n",
    "    ffl_cool = WHITE ? vec3(1.0) : color_at(HEAT_RANGE.x);\n",
    "    ffl_hot = WHITE ? vec3(1.0) : color_at(HEAT_RANGE.y);\n",
    "    ffl_opacity = OPACITY * smoothstep(0.0, 0.25, MANE.strength);\n",
    "#ifdef FFL_CUSTOM_FOG\n",
    "    ffl_haze = MANE.centre;\n",
    "#else\n",
    "    vec3 transmittance;\n",
    "    ffl_fog(MANE.centre, transmittance, ffl_haze);\n",
    "    ffl_cool *= transmittance;\n",
    "    ffl_hot *= transmittance;\n",
    "#endif\n",
    "}\n",
    NULL};

/* src/render/mane_pass.c */

static ffl_result ffl__mane_pass_create(const ffl__setup *setup, void *state)
{
    static const struct {
        const char *const *vertex, *const *fragment;
        const char *defines;
    } sources[FFL__MANE_PROGRAMS] = {{ffl__mane_screen_vert, ffl__mane_screen_frag, ""},
                                     {ffl__mane_strips_vert, ffl__mane_strips_frag, ""},
                                     {ffl__mane_strips_vert, ffl__mane_strips_frag, "#define FFL_INSPECT\n"},
                                     {ffl__mane_strips_vert, ffl__mane_strips_frag, "#define FFL_HALO\n"},
                                     {ffl__mane_volume_vert, ffl__mane_volume_frag, ""}};
    ffl__mane_pass *pass = (ffl__mane_pass *)state;
    if (setup->parts_off & FFL_PART_MANE)
        return FFL_OK;
    ffl__setup unfogged = *setup;
    unfogged.custom_fog = NULL;
    setup->gl->CreateBuffers(2, pass->buffers);
    for (int i = 0; i < FFL__MANE_PROGRAMS; i++)
        if (i != FFL__MANE_HALO || !(setup->parts_off & FFL_PART_HALO))
            FFL__TRY(ffl__program_build(i >= FFL__MANE_HALO ? setup : &unfogged, sources[i].vertex,
                                        sources[i].fragment, sources[i].defines, &pass->programs[i]));
    return ffl__mane_target_create(&unfogged, &pass->own);
}

static void ffl__mane_pass_destroy(const ffl_hooks *hooks, const ffl__gl *gl, void *state)
{
    ffl__mane_pass *pass = (ffl__mane_pass *)state;
    for (int i = 0; i < FFL__MANE_PROGRAMS; i++)
        gl->DeleteProgram(pass->programs[i].id);
    gl->DeleteBuffers(2, pass->buffers);
    ffl__gpu_mane_meshes_destroy(hooks, gl, &pass->meshes);
    ffl__mane_target_destroy(gl, &pass->own);
    ffl__mane_list_release(hooks, &pass->list);
}

ffl__mane_view ffl__mane_view_of(const ffl__frame *frame)
{
    ffl__mane_view view =
        ffl__mane_view_make(&frame->camera, frame->target.viewport[2], frame->target.viewport[3]);
    view.time = frame->view->time;
    view.flicker = frame->view->cutout || (frame->parts_off & FFL_PART_FLICKER) ? 0 : 1 - frame->world->calm;
    view.upside_down = frame->view->projection[5] < 0;
    return view;
}

/* 0 if the host has none to lend. */
static unsigned ffl__mane_lent_bit(const ffl__frame *frame)
{
    const unsigned lent = frame->view->lent_stencil_bits & frame->target.stencil_bits;
    return lent & (0U - lent);
}

static ffl_rect ffl__mane_region(const ffl__frame *frame, const ffl__mane_list *list, size_t first,
                                 size_t end)
{
    const int *viewport = frame->target.viewport;
    int32_t low[2] = {INT32_MAX, INT32_MAX};
    int32_t high[2] = {0, 0};
    for (size_t i = 4 * first; i < 4 * end; i++) {
        const size_t axis = i % 2;
        const float edge = ffl__mane_listed(list, i / 4)->instance.screen[i % 4];
        const float share = 0.5f + (axis && frame->target.top_down ? -0.5f : 0.5f) * edge;
        const int32_t pixel =
            ffl__max_int(viewport[axis] + (int32_t)lroundf(share * (float)viewport[2 + axis]), 0);
        low[axis] = ffl__min_int(low[axis], pixel);
        high[axis] = ffl__max_int(high[axis], pixel);
    }
    const ffl_rect region = {ffl__min_int(low[0], high[0]), ffl__min_int(low[1], high[1]),
                             ffl__max_int(high[0] - low[0], 0), ffl__max_int(high[1] - low[1], 0)};
    return region;
}

static bool ffl__mane_needs_own_target(const ffl__frame *frame, const ffl__mane_pass *pass)
{
    return !ffl__mane_lent_bit(frame) && pass->region.width > 0 && pass->region.height > 0;
}

void ffl__mane_pass_aim(const ffl__frame *frame, const ffl__mane_pass *pass)
{
    const int scissor[4] = {pass->region.x, pass->region.y, pass->region.width, pass->region.height};
    frame->gl->ScissorIndexedv(0, scissor);
    frame->gl->Enablei(FFL__GL_SCISSOR_TEST, 0);
    frame->gl->BindFramebuffer(FFL__GL_DRAW_FRAMEBUFFER, ffl__mane_needs_own_target(frame, pass)
                                                             ? pass->own.framebuffer
                                                             : frame->target.framebuffer);
}

void ffl__mane_pass_upload(const ffl__frame *frame, ffl__mane_pass *pass)
{
    ffl__gpu_mane_meshes_update(frame->gl, frame->world, &pass->meshes);
    ffl__gl_stream(frame->gl, pass->buffers[0], &pass->list.instances, sizeof(ffl__mane_instance));
    ffl__gl_stream(frame->gl, pass->buffers[1], &pass->list.rows, 4 * sizeof(float));
}

void ffl__mane_pass_open(const ffl__frame *frame, size_t first, size_t end, ffl__mane_pass *pass)
{
    pass->region = ffl__mane_region(frame, &pass->list, first, end);
    const bool in_own_target = ffl__mane_needs_own_target(frame, pass);
    if (in_own_target)
        ffl__mane_target_fit(frame, &pass->own);
    ffl__mane_pass_aim(frame, pass);
    if (in_own_target)
        ffl__mane_target_enter(frame, pass->region, &pass->own);
}

ffl__mane_layer ffl__mane_pass_bind(const ffl__frame *frame, const ffl__mane_pass *pass)
{
    /* The third is for a mesh's corners, and must hold something when they are not read. */
    const unsigned buffers[3] = {pass->buffers[0], pass->buffers[1], pass->buffers[1]};
    frame->gl->BindBuffersBase(FFL__GL_SHADER_STORAGE_BUFFER, FFL__FIRST_STORAGE_BINDING, 3, buffers);
    const unsigned lent = ffl__mane_lent_bit(frame);
    const ffl__mane_layer layer = {frame,
                                   pass->programs,
                                   &pass->meshes,
                                   &pass->list,
                                   0,
                                   pass->list.order.count,
                                   lent ? lent : 1,
                                   !lent,
                                   false,
                                   ffl__mane_view_of(frame).mirrored};
    return layer;
}

void ffl__mane_pass_close(const ffl__frame *frame, const ffl__mane_pass *pass)
{
    if (!ffl__mane_needs_own_target(frame, pass))
        return;
    ffl__frame_reset_state(frame);
    frame->gl->Enablei(FFL__GL_SCISSOR_TEST, 0);
    ffl__mane_target_leave(frame, pass->region, &pass->own);
}

/* A stencil has no shades, so a rim, a body and a heart are three silhouettes, one within another. */
static void ffl__mane_layer_draw(const ffl__mane_layer *layer)
{
    static const ffl__mane_band three[3] = {
        {0, {0.08f, 0.3f}, 0.9f}, {0.24f, {0.36f, 0.62f}, 0.8f}, {0.54f, {0.66f, 1}, 0.9f}};
    static const ffl__mane_band two[2] = {{0, {0.1f, 0.45f}, 0.9f}, {0.4f, {0.5f, 0.95f}, 0.9f}};
    const ffl_quality quality = layer->frame->view->quality;
    const int bands = quality == FFL_QUALITY_HIGH ? 3 : quality == FFL_QUALITY_LOWEST ? 1 : 2;
    const bool with_flame = !(layer->frame->parts_off & FFL_PART_FLAME);
    for (int i = 0; i < (with_flame ? bands : 1); i++) {
        const ffl__mane_band band = bands == 3 ? three[i] : bands == 2 ? two[i] : ffl__mane_whole_band();
        ffl__mane_stencil(layer, FFL_MANE_STRIPS, band);
        ffl__mane_stencil(layer, FFL_MANE_BODY, band);
        if (i == 0)
            ffl__mane_halo(layer);
        ffl__mane_volume(layer, band);
    }
}

static void ffl__mane_layers_draw(ffl__mane_layer layer, size_t end)
{
    const ffl_mane_inspection inspection = ffl__manes_of(layer.frame->world)->inspection;
    for (layer.end = layer.first; layer.first < end; layer.first = layer.end) {
        while (layer.end < end && ffl__mane_listed(layer.list, layer.end)->layer ==
                                      ffl__mane_listed(layer.list, layer.first)->layer)
            layer.end++;
        ffl__mane_clear(&layer);
        if (inspection == FFL_INSPECT_NOTHING)
            ffl__mane_layer_draw(&layer);
        else
            ffl__mane_show_alone(&layer, inspection);
    }
}

static void ffl__mane_slab_draw(const ffl__frame *frame, size_t first, size_t end, bool on_screen,
                                ffl__mane_pass *pass)
{
    if (first == 0)
        ffl__mane_pass_upload(frame, pass);
    ffl__mane_pass_open(frame, first, end, pass);
    ffl__mane_layer layer = ffl__mane_pass_bind(frame, pass);
    ffl__frame flat = *frame;
    layer.first = first;
    if (on_screen) {
        const ffl__mane_view view = ffl__mane_view_of(frame);
        const ffl__mane_view screen = ffl__mane_view_of_screen(&view);
        flat.camera = screen.camera;
        flat.has_surfaces = false;
        layer.frame = &flat;
        layer.on_screen = true;
        layer.mirrored = screen.mirrored;
    }
    ffl__mane_layers_draw(layer, end);
    ffl__mane_pass_close(frame, pass);
}

static bool ffl__sees_art_flames(const ffl__frame *frame)
{
    const ffl_world *world = frame->world;
    const ffl__ranked *bricks = (const ffl__ranked *)frame->list->far_bricks.items;
    for (size_t i = 0; i < frame->list->far_bricks.count; i++)
        for (uint32_t fire = ffl__brick_at(world, bricks[i].index)->first; fire != FFL__NONE;
             fire = ffl__fire_at(world, fire)->next_in_brick)
            if (ffl__fire_at(world, fire)->model != FFL__NONE)
                return true;
    return frame->list->near_cards.ranked.count > 0;
}

static ffl_result ffl__mane_pass_list(const ffl__frame *frame, void *state, uint32_t *stages)
{
    ffl__mane_pass *pass = (ffl__mane_pass *)state;
    const ffl_world *world = frame->world;
    if (pass->session.open)
        return FFL__FAIL(&world->hooks, FFL_ERROR_IN_USE, "ffl_mane_begin has had no ffl_mane_end");
    if (!ffl__manes_of(world) || (frame->parts_off & FFL_PART_MANE))
        return FFL_OK;
    const ffl__mane_view view = ffl__mane_view_of(frame);
    const bool among_flames = ffl__manes_of(world)->manes.live_count > 1 && ffl__sees_art_flames(frame);
    FFL__TRY(ffl__mane_list_build(world, &view, frame->view->layer, frame->view->first_person, among_flames,
                                  &pass->list));
    FFL__TRY(ffl__gpu_mane_meshes_reserve(world, &pass->meshes));
    *stages |= (pass->list.slab_count > 0 ? 1U << FFL__STAGE_AMONG : 0) |
               (pass->list.ends_on_screen ? 1U << FFL__STAGE_OVER : 0);
    return FFL_OK;
}

static void ffl__mane_pass_draw(const ffl__frame *frame, void *state, ffl__stage stage)
{
    ffl__mane_pass *pass = (ffl__mane_pass *)state;
    const ffl__mane_list *list = &pass->list;
    if (stage == FFL__STAGE_OVER) {
        ffl__mane_slab_draw(frame, list->order.count - 1, list->order.count, true, pass);
        return;
    }
    for (int i = 0; i < list->slab_count; i++) {
        ffl__frame_draw_flames_beyond(frame, list->slabs[i].distance);
        ffl__mane_slab_draw(frame, i ? list->slabs[i - 1].end : 0, list->slabs[i].end, false, pass);
    }
}

ffl__pass ffl__mane_pass_hooks(void)
{
    const ffl__pass pass = {sizeof(ffl__mane_pass), ffl__mane_pass_create, ffl__mane_pass_destroy,
                            ffl__mane_pass_list, ffl__mane_pass_draw};
    return pass;
}

/* src/render/mane_steps.c */

#include <string.h>

#define FFL__MANE_HALO_GAIN (0.8f * FFL__HALO_PEAK) /* less than a card's, as those of tongues add up */

/* Laid out as shaders/mane.glsl reads it. */
typedef struct ffl__mane_settings {
    float first_mane, part, generated, host_pattern;
    ffl__mane_band band;
    float reverse_winding, round_halo, white, padding;
} ffl__mane_settings;

ffl__mane_band ffl__mane_whole_band(void)
{
    const ffl__mane_band band = {0, {0.1f, 0.85f}, 0.92f};
    return band;
}

static void ffl__mane_stencil_state(const ffl__mane_layer *layer, unsigned test, unsigned on_pass)
{
    const ffl__gl *gl = layer->frame->gl;
    gl->Enable(FFL__GL_STENCIL_TEST);
    gl->StencilMaskSeparate(FFL__GL_FRONT_AND_BACK, layer->bit);
    gl->StencilFuncSeparate(FFL__GL_FRONT_AND_BACK, test, (int)layer->bit, layer->bit);
    gl->StencilOpSeparate(FFL__GL_FRONT_AND_BACK, FFL__GL_KEEP, FFL__GL_KEEP, on_pass);
}

static void ffl__mane_color_state(const ffl__mane_layer *layer, bool drawn)
{
    const ffl__gl *gl = layer->frame->gl;
    const uint8_t mask = drawn ? 1 : 0;
    gl->ColorMaski(0, mask, mask, mask, mask);
    if (!drawn)
        return;
    ffl__gl_blend(gl, FFL__GL_FUNC_ADD, FFL__GL_ONE_MINUS_SRC_ALPHA);
    if (layer->in_own_target)
        gl->BlendFuncSeparatei(0, FFL__GL_ONE, FFL__GL_ONE_MINUS_SRC_ALPHA, FFL__GL_ONE,
                               FFL__GL_ONE_MINUS_SRC_ALPHA);
}

/* The body must win over the host's own drawing of it, which rounds differently. */
static void ffl__mane_depth_state(const ffl__mane_layer *layer, ffl_mane_part part)
{
    const ffl__frame *frame = layer->frame;
    const float nearer = frame->view->reversed_depth ? 1.0f : -1.0f;
    const bool widened = layer->in_own_target && frame->target.depth_format == FFL__GL_DEPTH_COMPONENT16;
    ffl__gl_depth_test(frame->gl, frame->view->reversed_depth);
    ffl__gl_switch(frame->gl, FFL__GL_DEPTH_TEST, part != FFL_MANE_VOLUME && !layer->on_screen);
    ffl__gl_switch(frame->gl, FFL__GL_POLYGON_OFFSET_FILL, part == FFL_MANE_BODY);
    if (part == FFL_MANE_BODY)
        frame->gl->PolygonOffset(nearer, (widened ? 512.0f : 16.0f) * nearer);
}

void ffl__mane_part_state(const ffl__mane_layer *layer, ffl_mane_part part)
{
    ffl__mane_stencil_state(layer, part == FFL_MANE_STRIPS ? FFL__GL_NOTEQUAL : FFL__GL_EQUAL,
                            part == FFL_MANE_STRIPS ? FFL__GL_REPLACE : FFL__GL_ZERO);
    ffl__mane_color_state(layer, part == FFL_MANE_VOLUME);
    ffl__mane_depth_state(layer, part);
}

static const ffl__mane *ffl__mane_in(const ffl__mane_layer *layer, size_t place)
{
    return ffl__mane_at(layer->frame->world, ffl__mane_listed(layer->list, place)->mane);
}

static uint32_t ffl__mane_mesh_in(const ffl__mane_layer *layer, size_t place, ffl_mane_part part)
{
    return layer->on_screen ? FFL__NONE : ffl__mane_in(layer, place)->meshes[part];
}

/* Binds a part's data and returns its vertex count. */
static int ffl__mane_bind(const ffl__mane_layer *layer, uint32_t index, ffl_mane_part part,
                          ffl__mane_settings *settings)
{
    const ffl__gl *gl = layer->frame->gl;
    unsigned pattern = layer->meshes->default_pattern;
    int vertices = part == FFL_MANE_VOLUME ? 36 : 6 * FFL__TONGUES;
    bool inside_out = false;
    if (index != FFL__NONE) {
        const ffl__gpu_mane_mesh *copy = (const ffl__gpu_mane_mesh *)layer->meshes->meshes.items + index;
        gl->BindBuffersBase(FFL__GL_SHADER_STORAGE_BUFFER, FFL__FIRST_STORAGE_BINDING + 2, 1, &copy->corners);
        pattern = copy->pattern ? copy->pattern : pattern;
        vertices = ffl__mane_mesh_at(layer->frame->world, index)->corner_count;
        inside_out = ffl__mane_mesh_at(layer->frame->world, index)->inside_out;
    }
    gl->BindTextureUnit(FFL__COLOR_UNIT, pattern);
    settings->part = (float)part;
    settings->generated = index == FFL__NONE ? 1.0f : 0;
    settings->host_pattern = pattern == layer->meshes->default_pattern ? 0 : 1.0f;
    settings->reverse_winding = inside_out == layer->mirrored ? 1.0f : 0;
    return settings->round_halo > 0 ? 6 : vertices;
}

static void ffl__mane_draw(const ffl__mane_layer *layer, int program, size_t first, size_t end, int vertices,
                           ffl__mane_settings settings)
{
    settings.first_mane = (float)first;
    ffl__program_use(layer->frame, &layer->programs[program], (const float *)&settings,
                     (int)(sizeof settings / 16));
    layer->frame->gl->DrawArraysInstanced(FFL__GL_TRIANGLES, 0, vertices, (int)(end - first));
    layer->frame->stats->draw_calls++;
}

/* A draw call for each run of manes that share the part's mesh. */
static void ffl__mane_draw_part(const ffl__mane_layer *layer, int program, ffl_mane_part part,
                                ffl__mane_settings settings)
{
    const ffl__gl *gl = layer->frame->gl;
    for (unsigned i = 0; i < 4; i++)
        ffl__gl_switch(gl, FFL__GL_CLIP_DISTANCE0 + i, part != FFL_MANE_STRIPS);
    ffl__gl_switch(gl, FFL__GL_CULL_FACE, part == FFL_MANE_VOLUME);
    gl->CullFace(FFL__GL_BACK);
    gl->FrontFace(FFL__GL_CCW);
    for (size_t first = layer->first, end = first; first < layer->end; first = end) {
        const uint32_t mesh = ffl__mane_mesh_in(layer, first, part);
        while (end < layer->end && ffl__mane_mesh_in(layer, end, part) == mesh)
            end++;
        if (part == FFL_MANE_BODY && mesh == FFL__NONE)
            continue;
        const int vertices = ffl__mane_bind(layer, mesh, part, &settings);
        ffl__mane_draw(layer, program, first, end, vertices, settings);
    }
    for (unsigned i = 0; i < 4; i++)
        gl->Disable(FFL__GL_CLIP_DISTANCE0 + i);
    gl->Disable(FFL__GL_CULL_FACE);
}

static ffl__mane_settings ffl__mane_settings_of(ffl__mane_band band)
{
    ffl__mane_settings settings;
    memset(&settings, 0, sizeof settings);
    settings.band = band;
    return settings;
}

void ffl__mane_clear(const ffl__mane_layer *layer)
{
    ffl__mane_stencil_state(layer, FFL__GL_ALWAYS, FFL__GL_ZERO);
    ffl__mane_color_state(layer, false);
    layer->frame->gl->Disable(FFL__GL_DEPTH_TEST);
    ffl__mane_draw(layer, FFL__MANE_CLEAR, layer->first, layer->end, 6,
                   ffl__mane_settings_of(ffl__mane_whole_band()));
}

void ffl__mane_stencil(const ffl__mane_layer *layer, ffl_mane_part part, ffl__mane_band band)
{
    bool has_part = part != FFL_MANE_BODY;
    for (size_t i = layer->first; i < layer->end && !has_part; i++)
        has_part = ffl__mane_mesh_in(layer, i, part) != FFL__NONE;
    if (!has_part)
        return;
    ffl__mane_part_state(layer, part);
    ffl__mane_draw_part(layer, FFL__MANE_STENCIL, part, ffl__mane_settings_of(band));
}

void ffl__mane_halo(const ffl__mane_layer *layer)
{
    if (layer->frame->view->cutout || (layer->frame->parts_off & FFL_PART_HALO))
        return;
    const ffl__mane_band glow = {0, {0, 0}, FFL__MANE_HALO_GAIN};
    ffl__mane_settings settings = ffl__mane_settings_of(glow);
    const bool host_strips = ffl__mane_in(layer, layer->first)->host_parts >> FFL_MANE_STRIPS & 1U;
    settings.round_halo = host_strips && !layer->on_screen ? 1.0f : 0;
    ffl__mane_stencil_state(layer, FFL__GL_NOTEQUAL, FFL__GL_KEEP);
    ffl__mane_color_state(layer, true);
    ffl__mane_depth_state(layer, FFL_MANE_STRIPS);
    ffl__mane_draw_part(layer, FFL__MANE_HALO, FFL_MANE_STRIPS, settings);
}

void ffl__mane_volume(const ffl__mane_layer *layer, ffl__mane_band band)
{
    if (layer->frame->parts_off & FFL_PART_FLAME)
        return;
    if (layer->on_screen)
        band.opacity *= 0.7f; /* the player still has to see */
    ffl__mane_part_state(layer, FFL_MANE_VOLUME);
    ffl__mane_draw_part(layer, FFL__MANE_VOLUME, FFL_MANE_VOLUME, ffl__mane_settings_of(band));
}

void ffl__mane_show_alone(const ffl__mane_layer *layer, ffl_mane_inspection inspection)
{
    ffl__mane_settings settings = ffl__mane_settings_of(ffl__mane_whole_band());
    if (inspection == FFL_INSPECT_STENCIL) {
        settings.white = settings.band.opacity = 1;
        ffl__mane_stencil(layer, FFL_MANE_STRIPS, settings.band);
        ffl__mane_stencil(layer, FFL_MANE_BODY, settings.band);
    }
    ffl__mane_part_state(layer, FFL_MANE_VOLUME);
    ffl__gl_switch(layer->frame->gl, FFL__GL_STENCIL_TEST, inspection == FFL_INSPECT_STENCIL);
    if (inspection == FFL_INSPECT_STRIPS) {
        ffl__mane_depth_state(layer, FFL_MANE_STRIPS);
        ffl__mane_draw_part(layer, FFL__MANE_INSPECT, FFL_MANE_STRIPS, settings);
    } else {
        ffl__mane_draw_part(layer, FFL__MANE_VOLUME, FFL_MANE_VOLUME, settings);
    }
}

static const char *const ffl__composite_vert[] = {
    "#version 450 core\n",
    "void main()\n",
    "{\n",
    "    gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0, 0.5, 1.0);\n",
    "}\n",
    NULL};

static const char *const ffl__mane_carry_frag[] = {
    "#version 450 core\n",
    "layout(binding = 30) uniform sampler2D ffl_carried;\n",
    "layout(location = 0) out vec4 ffl_color;\n",
    "void main()\n",
    "{\n",
    "    ffl_color = texelFetch(ffl_carried, ivec2(gl_FragCoord.xy), 0);\n",
    "#ifdef FFL_DEPTH\n",
    "    gl_FragDepth = ffl_color.r;\n",
    "#endif\n",
    "}\n",
    NULL};

/* src/render/mane_target.c */

ffl_result ffl__mane_target_create(const ffl__setup *setup, ffl__mane_target *own)
{
    FFL__TRY(ffl__program_build(setup, ffl__composite_vert, ffl__mane_carry_frag, "#define FFL_DEPTH\n",
                                &own->carry_depth));
    return ffl__program_build(setup, ffl__composite_vert, ffl__mane_carry_frag, "", &own->carry_color);
}

static void ffl__mane_target_drop(const ffl__gl *gl, ffl__mane_target *own)
{
    gl->DeleteFramebuffers(1, &own->framebuffer);
    gl->DeleteFramebuffers(1, &own->resolved);
    gl->DeleteRenderbuffers(2, own->renderbuffers);
    gl->DeleteTextures(1, &own->color);
    gl->DeleteTextures(1, &own->depth);
    own->color = own->depth = 0;
}

void ffl__mane_target_destroy(const ffl__gl *gl, ffl__mane_target *own)
{
    gl->DeleteProgram(own->carry_depth.id);
    gl->DeleteProgram(own->carry_color.id);
    ffl__mane_target_drop(gl, own);
}

static unsigned ffl__with_stencil(unsigned depth_format)
{
    const bool wide = depth_format == FFL__GL_DEPTH32F_STENCIL8 ||
                      depth_format == FFL__GL_DEPTH_COMPONENT32F || depth_format == FFL__GL_DEPTH_COMPONENT32;
    return wide ? FFL__GL_DEPTH32F_STENCIL8 : FFL__GL_DEPTH24_STENCIL8;
}

void ffl__mane_target_fit(const ffl__frame *frame, ffl__mane_target *own)
{
    const ffl__gl *gl = frame->gl;
    const ffl__target *host = &frame->target;
    const int width = host->viewport[0] + host->viewport[2];
    const int height = host->viewport[1] + host->viewport[3];
    const int samples = host->multisampled ? ffl__gl_integer(gl, FFL__GL_SAMPLES) : 0;
    if (own->width >= width && own->height >= height && own->samples == samples &&
        own->host_depth_format == host->depth_format)
        return;
    ffl__mane_target_drop(gl, own);
    own->width = ffl__max_int(own->width, width); /* a split screen takes turns with its viewports */
    own->height = ffl__max_int(own->height, height);
    own->samples = samples;
    own->host_depth_format = host->depth_format;
    gl->CreateFramebuffers(1, &own->framebuffer);
    gl->CreateFramebuffers(1, &own->resolved);
    gl->CreateRenderbuffers(2, own->renderbuffers);

    ffl__gl_texture_renew(gl, &own->color, FFL__GL_RGBA16F, 1, own->width, own->height);
    gl->NamedFramebufferTexture(own->resolved, FFL__GL_COLOR_ATTACHMENT0, own->color, 0);
    if (samples) {
        gl->NamedRenderbufferStorageMultisample(own->renderbuffers[0], samples, FFL__GL_RGBA16F, own->width,
                                                own->height);
        gl->NamedFramebufferRenderbuffer(own->framebuffer, FFL__GL_COLOR_ATTACHMENT0, FFL__GL_RENDERBUFFER,
                                         own->renderbuffers[0]);
    } else {
        gl->NamedFramebufferTexture(own->framebuffer, FFL__GL_COLOR_ATTACHMENT0, own->color, 0);
    }
    const unsigned depth_format = ffl__with_stencil(host->depth_format);
    gl->NamedRenderbufferStorageMultisample(own->renderbuffers[1], samples, depth_format, own->width,
                                            own->height);
    gl->NamedFramebufferRenderbuffer(own->framebuffer, FFL__GL_DEPTH_STENCIL_ATTACHMENT, FFL__GL_RENDERBUFFER,
                                     own->renderbuffers[1]);
    if (host->depth_format && host->depth_format != depth_format) {
        ffl__gl_texture_renew(gl, &own->depth, host->depth_format, 1, own->width, own->height);
        gl->NamedFramebufferTexture(own->resolved, FFL__GL_DEPTH_ATTACHMENT, own->depth, 0);
    }
}

static void ffl__mane_blit(const ffl__gl *gl, unsigned from, unsigned to, ffl_rect region, unsigned buffers)
{
    const int right = region.x + region.width;
    const int top = region.y + region.height;
    gl->BlitNamedFramebuffer(from, to, region.x, region.y, right, top, region.x, region.y, right, top,
                             buffers, FFL__GL_NEAREST);
}

static void ffl__mane_carry(const ffl__frame *frame, const ffl__program *program, unsigned texture)
{
    frame->gl->BindTextureUnit(FFL__COLOR_UNIT, texture);
    frame->gl->UseProgram(program->id);
    ffl__frame_draw_strips(frame, 4, 1);
}

void ffl__mane_target_enter(const ffl__frame *frame, ffl_rect region, const ffl__mane_target *own)
{
    const ffl__gl *gl = frame->gl;
    const float nothing[4] = {0, 0, 0, 0};
    const float far_depth = frame->view->reversed_depth ? 0 : 1.0f;

    gl->ColorMaski(0, 1, 1, 1, 1);
    gl->ClearBufferfv(FFL__GL_COLOR, 0, nothing);
    gl->DepthMask(1);
    if (!frame->target.depth_format) {
        gl->ClearBufferfv(FFL__GL_DEPTH, 0, &far_depth);
    } else if (!own->depth) {
        ffl__mane_blit(gl, frame->target.framebuffer, own->framebuffer, region, FFL__GL_DEPTH_BUFFER_BIT);
    } else {
        /* A blit cannot change the format, so the depth goes by way of a texture. */
        ffl__mane_blit(gl, frame->target.framebuffer, own->resolved, region, FFL__GL_DEPTH_BUFFER_BIT);
        gl->ColorMaski(0, 0, 0, 0, 0);
        gl->Enable(FFL__GL_DEPTH_TEST);
        gl->DepthFunc(FFL__GL_ALWAYS);
        ffl__mane_carry(frame, &own->carry_depth, own->depth);
    }
    gl->DepthMask(0);
}

void ffl__mane_target_leave(const ffl__frame *frame, ffl_rect region, const ffl__mane_target *own)
{
    const ffl__gl *gl = frame->gl;
    if (own->samples)
        ffl__mane_blit(gl, own->framebuffer, own->resolved, region, FFL__GL_COLOR_BUFFER_BIT);
    ffl__gl_blend(gl, FFL__GL_FUNC_ADD, FFL__GL_ONE_MINUS_SRC_ALPHA);
    ffl__mane_carry(frame, &own->carry_color, own->color);
}

/* src/render/mirror.c */

#include <string.h>

/* These two, and ffl__outline, are laid out as shaders/world.glsl reads them. */
typedef struct ffl__gpu_material {
    float first_cell[2], cell_size[2], frame_size[2];
    float margin, last_level;
    float flicker_response[3];
    int32_t columns, frame_count, frame, first_outline, padding;
} ffl__gpu_material;

enum {
    FFL__CARD_TRIANGLE,
    FFL__CARD_RECTANGLE,
    FFL__CARD_OUTLINED,
    FFL__CARD_IMPOSTOR
};

typedef struct ffl__gpu_card {
    float corner_and_u[3][4];
    float v[3];
    uint32_t material;
    ffl__vec3 anchor;
    uint32_t kind;
    ffl__vec3 front;
    uint32_t encloses_others;
    float from, to, top_v, foot_v;
    float diameter, padding[3];
} ffl__gpu_card;

static void ffl__store_vec4(float out[4], ffl__vec3 xyz, float w)
{
    out[0] = xyz.x;
    out[1] = xyz.y;
    out[2] = xyz.z;
    out[3] = w;
}

/* A wave's crest is hotter as well as brighter: the core's weaker channels gain more, which whitens it. */
static float ffl__flicker_response(const float core[3], int channel)
{
    return 1.6f - 0.6f * core[channel] / ffl__max(ffl__strongest_channel(core), 1e-3f);
}

static ffl_result ffl__mirror_outlines(const ffl__gl *gl, const ffl_world *world, ffl__mirror *mirror)
{
    if (mirror->material_revision == world->material_revision)
        return FFL_OK;
    size_t count = 0;
    for (uint32_t i = 0; i < ffl__pool_end(&world->materials); i++)
        count += (size_t)ffl__material_at(world, i)->info.layout.frame_count;
    FFL__TRY(ffl__array_reserve(&world->hooks, &mirror->staging, count * sizeof(ffl__outline), 1));
    ffl__outline *next = (ffl__outline *)mirror->staging.items;
    for (uint32_t i = 0; i < ffl__pool_end(&world->materials); i++) {
        const ffl__material *material = ffl__material_at(world, i);
        for (int32_t frame = 0; frame < material->info.layout.frame_count; frame++)
            *next++ = material->sheet.outlines[frame];
    }
    gl->NamedBufferData(mirror->buffers[FFL__BUFFER_OUTLINES], (ptrdiff_t)(count * sizeof(ffl__outline)),
                        mirror->staging.items, FFL__GL_DYNAMIC_DRAW);
    mirror->material_revision = world->material_revision;
    return FFL_OK;
}

static ffl_result ffl__mirror_materials(const ffl__gl *gl, const ffl_world *world, double time,
                                        ffl__mirror *mirror)
{
    const uint32_t count = ffl__pool_end(&world->materials);
    FFL__TRY(ffl__array_reserve(&world->hooks, &mirror->staging, count * sizeof(ffl__gpu_material), 1));
    int32_t first_outline = 0;
    for (uint32_t i = 0; i < count; i++) {
        const ffl__sheet *sheet = &ffl__material_at(world, i)->sheet;
        const ffl_material_info *info = &ffl__material_at(world, i)->info;
        const float *core = info->ramp.core;
        const ffl_rect place = ((const ffl_rect *)mirror->atlas.places.items)[i];
        const ffl__gpu_material record = {
            {(float)place.x, (float)place.y},
            {(float)sheet->cell_width, (float)sheet->cell_height},
            {(float)sheet->frame_width, (float)sheet->frame_height},
            (float)sheet->margin,
            (float)(sheet->levels - 1),
            {ffl__flicker_response(core, 0), ffl__flicker_response(core, 1), ffl__flicker_response(core, 2)},
            sheet->columns,
            info->layout.frame_count,
            ffl_layout_frame_at(&info->layout, time),
            first_outline,
            0};
        ((ffl__gpu_material *)mirror->staging.items)[i] = record;
        first_outline += info->layout.frame_count;
    }
    gl->NamedBufferData(mirror->buffers[FFL__BUFFER_MATERIALS],
                        (ptrdiff_t)(count * sizeof(ffl__gpu_material)), mirror->staging.items,
                        FFL__GL_STREAM_DRAW);
    return FFL_OK;
}

static ffl_result ffl__mirror_cards(const ffl__gl *gl, const ffl_world *world, ffl__mirror *mirror)
{
    if (mirror->model_revision == world->model_revision)
        return FFL_OK;
    const size_t bytes = world->card_total * sizeof(ffl__gpu_card);
    FFL__TRY(ffl__array_reserve(&world->hooks, &mirror->staging, bytes, 1));
    for (uint32_t i = 0; i < ffl__pool_end(&world->models); i++) {
        const ffl__model *model = ffl__model_at(world, i);
        for (uint32_t index = 0; index < ffl__model_all_cards(model); index++) {
            const ffl__card *card = &model->cards[index];
            ffl__gpu_card *record = (ffl__gpu_card *)mirror->staging.items + model->first_card + index;
            for (int corner = 0; corner < 3; corner++) {
                ffl__store_vec4(record->corner_and_u[corner], card->face.corner[corner],
                                card->face.uv[corner][0]);
                record->v[corner] = card->face.uv[corner][1];
            }
            record->material = model->key.material;
            record->encloses_others = card->face.encloses_others ? 1 : 0;
            record->top_v = card->visible.low[1];
            record->foot_v = card->visible.high[1];
            record->anchor = card->anchor;
            record->front = card->face.front;
            record->from = card->from;
            record->to = card->to;
            record->diameter =
                model->key.sheltered
                    ? 0
                    : 2 * ffl__max(ffl__max(model->flame.half_size.x, model->flame.half_size.z), 0.005f);
            record->kind = index == model->card_count ? FFL__CARD_IMPOSTOR
                           : card->holds_all_art      ? FFL__CARD_OUTLINED
                           : card->face.is_rectangle  ? FFL__CARD_RECTANGLE
                                                      : FFL__CARD_TRIANGLE;
        }
    }
    gl->NamedBufferData(mirror->buffers[FFL__BUFFER_CARDS], (ptrdiff_t)bytes, mirror->staging.items,
                        FFL__GL_DYNAMIC_DRAW);
    mirror->model_revision = world->model_revision;
    return FFL_OK;
}

ffl_result ffl__mirror_update(const ffl__gl *gl, const ffl_world *world, double time, ffl__mirror *mirror)
{
    FFL__TRY(ffl__atlas_update(gl, world, &mirror->atlas));
    FFL__TRY(ffl__mirror_outlines(gl, world, mirror));
    FFL__TRY(ffl__mirror_materials(gl, world, time, mirror));
    return ffl__mirror_cards(gl, world, mirror);
}

void ffl__mirror_create(const ffl__gl *gl, ffl__mirror *mirror)
{
    memset(mirror, 0, sizeof *mirror);
    gl->CreateBuffers(FFL__BUFFER_COUNT, mirror->buffers);
}

void ffl__mirror_destroy(const ffl_hooks *hooks, const ffl__gl *gl, ffl__mirror *mirror)
{
    gl->DeleteBuffers(FFL__BUFFER_COUNT, mirror->buffers);
    gl->DeleteTextures(FFL__PLANE_COUNT, mirror->atlas.planes);
    ffl__release(hooks, mirror->atlas.places.items);
    ffl__release(hooks, mirror->staging.items);
}

/* src/render/program.c */

static ffl_result ffl__attach_shader(const ffl_hooks *hooks, const ffl__gl *gl, unsigned program,
                                     unsigned stage, const char *const *lines, int count, const char *what)
{
    const unsigned shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, count, lines, NULL);
    gl->CompileShader(shader);
    int compiled = 0;
    gl->GetShaderiv(shader, FFL__GL_COMPILE_STATUS, &compiled);
    char driver_log[900] = "";
    if (compiled)
        gl->AttachShader(program, shader);
    else
        gl->GetShaderInfoLog(shader, (int)sizeof driver_log, NULL, driver_log);
    gl->DeleteShader(shader);
    return compiled ? FFL_OK
                    : FFL__FAIL(hooks, FFL_ERROR_SHADER, "%s does not compile: %s", what, driver_log);
}

static ffl_result ffl__attach_own_shader(const ffl__setup *setup, unsigned program, unsigned stage,
                                         const char *const *source, const char *defines)
{
    const ffl_hooks *hooks = setup->hooks;
    size_t count = 0;
    while (source[count])
        count++;
    const char **lines = (const char **)ffl__allocate(hooks, count + 3, sizeof *lines);
    if (!lines)
        return FFL_ERROR_OUT_OF_MEMORY;
    lines[0] = source[0];
    lines[1] = defines;
    lines[2] = setup->custom_fog ? "#define FFL_CUSTOM_FOG\n" : "";
    lines[3] = setup->surfaces ? "#define FFL_SURFACES\n" : "";
    for (size_t i = 1; i < count; i++)
        lines[i + 3] = source[i];
    const ffl_result result = ffl__attach_shader(hooks, setup->gl, program, stage, lines, (int)count + 3,
                                                 "one of fireflame's shaders");
    ffl__release(hooks, (void *)lines);
    return result;
}

ffl_result ffl__program_build(const ffl__setup *setup, const char *const *vertex, const char *const *fragment,
                              const char *defines, ffl__program *program)
{
    const ffl_hooks *hooks = setup->hooks;
    const ffl__gl *gl = setup->gl;
    const char *custom_fog = setup->custom_fog;
    program->id = gl->CreateProgram();
    FFL__TRY(ffl__attach_own_shader(setup, program->id, FFL__GL_VERTEX_SHADER, vertex, defines));
    FFL__TRY(ffl__attach_own_shader(setup, program->id, FFL__GL_FRAGMENT_SHADER, fragment, defines));
    if (custom_fog) {
        /* A shader of its own, so that errors carry the host's line numbers. */
        const char *const lines[2] = {"#version 450 core\n#line 1\n", custom_fog};
        FFL__TRY(
            ffl__attach_shader(hooks, gl, program->id, FFL__GL_FRAGMENT_SHADER, lines, 2, "custom_fog.glsl"));
    }
    gl->LinkProgram(program->id);
    int linked = 0;
    gl->GetProgramiv(program->id, FFL__GL_LINK_STATUS, &linked);
    if (!linked) {
        char driver_log[900] = "";
        gl->GetProgramInfoLog(program->id, (int)sizeof driver_log, NULL, driver_log);
        return FFL__FAIL(hooks, FFL_ERROR_SHADER, "the shaders do not link%s: %s",
                         custom_fog ? " with custom_fog.glsl" : "", driver_log);
    }
    program->clip_from_eye = gl->GetUniformLocation(program->id, "ffl_clip_from_eye");
    program->fog = gl->GetUniformLocation(program->id, "ffl_fog_settings");
    program->eye_node = gl->GetUniformLocation(program->id, "ffl_eye_node");
    program->settings = gl->GetUniformLocation(program->id, "ffl_settings");
    program->output = gl->GetUniformLocation(program->id, "ffl_output_settings");
    return FFL_OK;
}

void ffl__program_use(const ffl__frame *frame, const ffl__program *program, const float *settings,
                      int vec4_count)
{
    const ffl__gl *gl = frame->gl;
    const ffl_fog *fog = &frame->view->fog;
    const float thickening = fog->end > 0 ? 1 / ffl__max(fog->end - fog->start, 1e-3f) : 0;
    const float fog_settings[3][4] = {
        {fog->color[0], fog->color[1], fog->color[2], fog->density},
        {fog->absorption[0], fog->absorption[1], fog->absorption[2], fog->start},
        {fog->water_color[0], fog->water_color[1], fog->water_color[2], thickening}};
    const ffl_view *view = frame->view;
    const float surfaces_scale = !frame->has_surfaces ? 0 : frame->is_reduced ? 2.0f : 1.0f;
    const float output_settings[4] = {view->exposure > 0 ? view->exposure : 1,
                                      ffl__frame_is_for_display(frame) ? 1.0f : 0,
                                      frame->target.encoding == FFL_ENCODING_SRGB ? 1.0f : 0, surfaces_scale};
    gl->UseProgram(program->id);
    gl->Uniform4fv(program->output, 1, output_settings);
    gl->UniformMatrix4fv(program->clip_from_eye, 1, 0, frame->camera.clip_from_eye);
    gl->Uniform4fv(program->fog, 3, fog_settings[0]);
    gl->Uniform4fv(program->settings, vec4_count, settings);
    if (frame->custom_fog->set_uniforms && program->clip_from_eye >= 0)
        frame->custom_fog->set_uniforms(frame->custom_fog->user, program->id);
}

static const char *const ffl__enlarge_frag[] = {
    "#version 450 core\n",
    "uniform vec4 ffl_settings[2];\n",
    "#define READABLE ffl_settings[0]\n",
    "#define TEXEL ffl_settings[1].xy\n",
    "#define FAR_DEPTH ffl_settings[1].z\n",
    "#define TOLERANCE ffl_settings[1].w\n",
    "layout(binding = 29) uniform sampler2D ffl_layers;\n",
    "layout(binding = 30) uniform sampler2D ffl_half_depth;\n",
    "layout(binding = 31) uniform sampler2D ffl_scene_depth;\n",
    "layout(location = 0) out vec4 ffl_color;\n",
    "void main()\n",
    "{\n",
    "    vec2 at = clamp(0.5 * gl_FragCoord.xy, READABLE.xy + 0.5, READABLE.zw + 0.5);\n",
    "    ffl_color = textureLod(ffl_layers, at * TEXEL, 0.0);\n",
    "    if (ffl_color == vec4(0.0))\n",
    "        return;\n",
    "    float own = texelFetch(ffl_scene_depth, ivec2(gl_FragCoord.xy), 0).r;\n",
    "    vec4 apart = abs(textureGather(ffl_half_depth, at * TEXEL) - own);\n",
    "    float near_enough = TOLERANCE * abs(own - FAR_DEPTH) + 1e-7;\n",
    "    if (all(lessThan(apart, vec4(near_enough))))\n",
    "        return;\n",
    "    vec2 share = fract(at - 0.5);\n",
    "    vec4 weights = vec4(1.0 - share.x, share.x, share.x, 1.0 - share.x) * vec4(share.yy, 1.0 - share.yy);\n",
    "    weights = (weights + 1e-4) * step(apart, vec4(min(min(apart.x, apart.y), min(apart.z, apart.w)) + near_enough));\n",
    "    ivec2 low = ivec2(at - 0.5);\n",
    "    ivec2 high = min(low + 1, ivec2(READABLE.zw));\n",
    "    ffl_color = (weights.x * texelFetch(ffl_layers, ivec2(low.x, high.y), 0) + weights.y * texelFetch(ffl_layers, high, 0) +\n",
    "                 weights.z * texelFetch(ffl_layers, ivec2(high.x, low.y), 0) + weights.w * texelFetch(ffl_layers, low, 0)) /\n",
    "                dot(weights, vec4(1.0));\n",
    "}\n",
    NULL};

static const char *const ffl__shrink_depth_frag[] = {
    "#version 450 core\n",
    "uniform vec4 ffl_settings[2];\n",
    "#define READABLE ffl_settings[0]\n",
    "#define REVERSED (ffl_settings[1].x > 0.0)\n",
    "layout(binding = 30) uniform sampler2D ffl_scene_depth;\n",
    "layout(location = 0) out vec4 ffl_color;\n",
    "void main()\n",
    "{\n",
    "    vec2 corner = clamp(2.0 * gl_FragCoord.xy, READABLE.xy + 1.0, READABLE.zw);\n",
    "    vec4 four = textureGather(ffl_scene_depth, corner / vec2(textureSize(ffl_scene_depth, 0)));\n",
    "    gl_FragDepth = REVERSED ? max(max(four.x, four.y), max(four.z, four.w)) : min(min(four.x, four.y), min(four.z, four.w));\n",
    "    ffl_color = vec4(gl_FragDepth);\n",
    "}\n",
    NULL};

/* src/render/reduced.c */

#define FFL__REDUCE_FROM_PIXELS 1e6f /* shaded; fewer are cheap on any GPU */
#define FFL__REDUCE_FROM_LAYERS 2.0f /* over the region; the copies and the blend cost about 1.3 */

ffl_result ffl__reduced_create(const ffl__setup *setup, ffl__reduced *reduced)
{
    if (setup->parts_off & FFL_PART_FLAME)
        return FFL_OK;
    setup->gl->CreateFramebuffers(1, &reduced->framebuffer);
    setup->gl->CreateFramebuffers(1, &reduced->depth_framebuffer);
    setup->gl->CreateFramebuffers(1, &reduced->scene.framebuffer);
    FFL__TRY(
        ffl__program_build(setup, ffl__composite_vert, ffl__shrink_depth_frag, "", &reduced->shrink_depth));
    return ffl__program_build(setup, ffl__composite_vert, ffl__enlarge_frag, "", &reduced->enlarge);
}

void ffl__reduced_destroy(const ffl__gl *gl, ffl__reduced *reduced)
{
    gl->DeleteProgram(reduced->shrink_depth.id);
    gl->DeleteProgram(reduced->enlarge.id);
    gl->DeleteFramebuffers(1, &reduced->framebuffer);
    gl->DeleteFramebuffers(1, &reduced->depth_framebuffer);
    gl->DeleteTextures(1, &reduced->layers);
    gl->DeleteTextures(1, &reduced->depth_stencil);
    ffl__scene_copy_destroy(gl, &reduced->scene);
}

static ffl_rect ffl__reduced_region(const ffl__frame *frame)
{
    ffl__screen_box box = frame->list->near_cards.coarse.screen;
    ffl__screen_box_add(&box, frame->list->shimmer_screen);
    const ffl_rect exact = ffl__screen_region(frame, box, ffl__shimmer_margin(frame));
    const ffl_rect even = {exact.x & ~1, exact.y & ~1, (exact.width + (exact.x & 1) + 1) & ~1,
                           (exact.height + (exact.y & 1) + 1) & ~1};
    return even;
}

bool ffl__reduced_pays(const ffl__frame *frame)
{
    const ffl__target *target = &frame->target;
    /* A multisampled host wants the smooth edges that it pays for. */
    if (frame->view->untuned || frame->view->cutout || (frame->parts_off & FFL_PART_FLAME) ||
        target->multisampled || !target->depth_format)
        return false;
    const float pixels =
        frame->list->near_cards.coarse.screens * (float)target->viewport[2] * (float)target->viewport[3];
    if (pixels < FFL__REDUCE_FROM_PIXELS)
        return false;
    const ffl_rect region = ffl__reduced_region(frame);
    return region.width >= 4 && region.height >= 4 &&
           pixels > FFL__REDUCE_FROM_LAYERS * (float)region.width * (float)region.height;
}

static void ffl__reduced_fit(const ffl__gl *gl, const ffl__scene_copy *scene, ffl__reduced *reduced)
{
    ffl__scene_copy *half = &reduced->scene;
    if (half->width == scene->width / 2 && half->height == scene->height / 2 &&
        half->color_format == scene->color_format)
        return;
    half->width = scene->width / 2;
    half->height = scene->height / 2;
    half->color_format = scene->color_format;
    ffl__gl_texture_renew(gl, &half->color, half->color_format, 1, half->width, half->height);
    ffl__gl_texture_renew(gl, &half->depth, FFL__GL_R32F, 1, half->width, half->height);
    ffl__gl_texture_renew(gl, &reduced->layers, FFL__GL_RGBA16F, 1, half->width, half->height);
    ffl__gl_texture_renew(gl, &reduced->depth_stencil, FFL__GL_DEPTH32F_STENCIL8, 1, half->width,
                          half->height);
    gl->NamedFramebufferTexture(half->framebuffer, FFL__GL_COLOR_ATTACHMENT0, half->color, 0);
    gl->NamedFramebufferTexture(reduced->depth_framebuffer, FFL__GL_COLOR_ATTACHMENT0, half->depth, 0);
    gl->NamedFramebufferTexture(reduced->depth_framebuffer, FFL__GL_DEPTH_STENCIL_ATTACHMENT,
                                reduced->depth_stencil, 0);
    gl->NamedFramebufferTexture(reduced->framebuffer, FFL__GL_COLOR_ATTACHMENT0, reduced->layers, 0);
    gl->NamedFramebufferTexture(reduced->framebuffer, FFL__GL_DEPTH_STENCIL_ATTACHMENT,
                                reduced->depth_stencil, 0);
}

static ffl_rect ffl__halved(ffl_rect rect)
{
    const ffl_rect half = {rect.x / 2, rect.y / 2, rect.width / 2, rect.height / 2};
    return half;
}

/* The first and last pixel that both hold, as x, y, x, y. */
static void ffl__corners_within(ffl_rect a, ffl_rect b, float corners[4])
{
    corners[0] = (float)ffl__max_int(a.x, b.x);
    corners[1] = (float)ffl__max_int(a.y, b.y);
    corners[2] = (float)(ffl__min_int(a.x + a.width, b.x + b.width) - 1);
    corners[3] = (float)(ffl__min_int(a.y + a.height, b.y + b.height) - 1);
}

ffl__frame ffl__reduced_enter(const ffl__frame *frame, const ffl__reduced *reduced)
{
    ffl__frame inner = *frame;
    inner.is_reduced = true;
    inner.target.framebuffer = reduced->framebuffer;
    for (int i = 0; i < 4; i++)
        inner.target.exact_viewport[i] /= 2;
    ffl__frame_reset_state(&inner);
    ffl__gl_scissor(frame->gl, ffl__halved(reduced->region));
    return inner;
}

static void ffl__shrink_color(const ffl__frame *frame, const ffl__scene_copy *scene, ffl__reduced *reduced)
{
    const ffl_rect exact = ffl__shimmer_region(frame);
    const int32_t x = (exact.x + 1) & ~1;
    const int32_t y = (exact.y + 1) & ~1;
    const ffl_rect even = {x, y, ffl__max_int(exact.x + exact.width - x, 0) & ~1,
                           ffl__max_int(exact.y + exact.height - y, 0) & ~1};
    reduced->scene.region = ffl__halved(even);
    if (even.width == 0 || even.height == 0)
        return;
    if (ffl__scene_copy_serves(frame, exact, scene))
        ffl__gl_blit(frame->gl, scene->framebuffer, reduced->scene.framebuffer, even, 2,
                     FFL__GL_COLOR_BUFFER_BIT);
    else
        ffl__copy_from_host(frame, reduced->scene.framebuffer, even, 2, FFL__GL_COLOR_BUFFER_BIT);
    frame->stats->copied_pixels = (uint32_t)(even.width * even.height / 4);
}

void ffl__reduced_prepare(const ffl__frame *frame, ffl__scene_copy *scene, ffl__reduced *reduced)
{
    const ffl__gl *gl = frame->gl;
    ffl__gl_label_begin(gl, "halve the scene");
    reduced->region = ffl__reduced_region(frame);
    reduced->is_waiting = true;
    ffl__scene_copy_fit(gl, &frame->target, scene);
    ffl__reduced_fit(gl, scene, reduced);
    ffl__shrink_color(frame, scene, reduced);
    if (!scene->has_whole_depth)
        ffl__gl_blit(gl, frame->target.framebuffer, scene->framebuffer, reduced->region, 1,
                     FFL__GL_DEPTH_BUFFER_BIT);

    const ffl__frame inner = ffl__reduced_enter(frame, reduced);
    const float nothing[4] = {0, 0, 0, 0};
    const int zero = 0;
    gl->ClearBufferfv(FFL__GL_COLOR, 0, nothing);
    gl->StencilMaskSeparate(FFL__GL_FRONT_AND_BACK, 255);
    gl->ClearBufferiv(FFL__GL_STENCIL, 0, &zero);
    float settings[2][4] = {{0}, {frame->view->reversed_depth ? 1.0f : 0, 0, 0, 0}};
    ffl__corners_within(reduced->region, ffl__frame_viewport(frame), settings[0]);
    const float whole[4] = {0, 0, (float)reduced->scene.width, (float)reduced->scene.height};
    gl->ViewportIndexedfv(0, whole);
    gl->BindFramebuffer(FFL__GL_DRAW_FRAMEBUFFER, reduced->depth_framebuffer);
    gl->Enable(FFL__GL_DEPTH_TEST);
    gl->DepthFunc(FFL__GL_ALWAYS);
    gl->DepthMask(1);
    gl->BindTextureUnit(FFL__COLOR_UNIT, scene->depth);
    ffl__program_use(&inner, &reduced->shrink_depth, settings[0], 2);
    ffl__frame_draw_strips(frame, 4, 1);
    gl->PopDebugGroup();
}

void ffl__reduced_enlarge(const ffl__frame *frame, const ffl__scene_copy *scene, ffl__reduced *reduced)
{
    const ffl__gl *gl = frame->gl;
    const ffl_rect half = ffl__halved(reduced->region);
    float settings[2][4] = {{0},
                            {1 / (float)reduced->scene.width, 1 / (float)reduced->scene.height,
                             frame->view->reversed_depth ? 0 : 1.0f,
                             frame->camera.orthographic ? 2e-4f : 0.03f}};
    ffl__corners_within(half, half, settings[0]);
    ffl__gl_label_begin(gl, "enlarge");
    ffl__frame_reset_state(frame);
    ffl__gl_scissor(gl, reduced->region);
    ffl__gl_blend(gl, FFL__GL_FUNC_ADD, FFL__GL_ONE_MINUS_SRC_ALPHA);
    gl->BindTextureUnit(FFL__COLOR_UNIT - 1, reduced->layers);
    gl->BindTextureUnit(FFL__COLOR_UNIT, reduced->scene.depth);
    gl->BindTextureUnit(FFL__COLOR_UNIT + 1, scene->depth);
    ffl__program_use(frame, &reduced->enlarge, settings[0], 2);
    ffl__frame_draw_strips(frame, 4, 1);
    gl->PopDebugGroup();
    reduced->is_waiting = false;
}

/* src/render/renderer.c */

static ffl_result ffl__renderer_create_passes(ffl_renderer *renderer, const ffl_renderer_desc *desc)
{
    const ffl_hooks *hooks = &renderer->world->hooks;
    const ffl__setup setup = {hooks, &renderer->gl, desc->custom_fog.glsl, desc->parts_off, desc->surfaces};
    FFL__TRY(ffl__flame_pass_create(&setup, &renderer->flames));
    FFL__TRY(ffl__shimmer_pass_create(&setup, &renderer->shimmer));
    FFL__TRY(ffl__reduced_create(&setup, &renderer->reduced));
    FFL__TRY(ffl__surfaces_create(&setup, &renderer->surfaces));
    renderer->passes[FFL__PASS_EFFECTS] = ffl__effects_pass_hooks();
    renderer->passes[FFL__PASS_MANE] = ffl__mane_pass_hooks();
    for (int i = 0; i < FFL__PASS_COUNT; i++) {
        if (!renderer->passes[i].create)
            continue;
        renderer->pass_states[i] = ffl__allocate(hooks, 1, renderer->passes[i].state_size);
        if (!renderer->pass_states[i])
            return FFL_ERROR_OUT_OF_MEMORY;
        FFL__TRY(renderer->passes[i].create(&setup, renderer->pass_states[i]));
    }
    return FFL_OK;
}

ffl_result ffl_renderer_create(ffl_world *world, const ffl_renderer_desc *desc, ffl_renderer **out)
{
    if (out)
        *out = NULL;
    FFL__REQUIRE(world, desc && desc->get_proc_address && out);
    const ffl_hooks *hooks = &world->hooks;
    ffl__gl gl;
    FFL__TRY(ffl__gl_load(hooks, desc->get_proc_address, &gl));
    ffl_renderer *renderer = (ffl_renderer *)ffl__allocate(hooks, 1, sizeof *renderer);
    if (!renderer)
        return FFL_ERROR_OUT_OF_MEMORY;
    renderer->world = world;
    renderer->gl = gl;
    ffl__state_create(&renderer->gl);
    renderer->custom_fog.set_uniforms = desc->custom_fog.set_uniforms;
    renderer->custom_fog.user = desc->custom_fog.user;
    renderer->parts_off = desc->parts_off;
    gl.CreateVertexArrays(1, &renderer->vertex_array);
    const ffl_result result = ffl__renderer_create_passes(renderer, desc);
    if (result == FFL_OK)
        *out = renderer;
    else
        ffl_renderer_destroy(renderer);
    return result;
}

void ffl_renderer_destroy(ffl_renderer *renderer)
{
    if (!renderer)
        return;
    const ffl_hooks *hooks = &renderer->world->hooks;
    const ffl__gl *gl = &renderer->gl;
    for (int i = 0; i < FFL__PASS_COUNT; i++) {
        if (renderer->pass_states[i])
            renderer->passes[i].destroy(hooks, gl, renderer->pass_states[i]);
        ffl__release(hooks, renderer->pass_states[i]);
    }
    gl->DeleteVertexArrays(1, &renderer->vertex_array);
    ffl__flame_pass_destroy(hooks, gl, &renderer->flames);
    ffl__shimmer_pass_destroy(gl, &renderer->shimmer);
    ffl__scene_copy_destroy(gl, &renderer->scene);
    ffl__reduced_destroy(gl, &renderer->reduced);
    ffl__surfaces_destroy(gl, &renderer->surfaces);
    ffl__timer_destroy(gl, &renderer->timer);
    ffl__state_destroy(gl);
    ffl__draw_list_release(hooks, &renderer->list);
    ffl__release(hooks, renderer);
}

ffl_draw_stats ffl_renderer_stats(const ffl_renderer *renderer)
{
    ffl_draw_stats stats;
    memset(&stats, 0, sizeof stats);
    if (!renderer)
        return stats;
    const float *ms = renderer->timer.ms;
    stats = renderer->stats;
    stats.flames_ms = ms[FFL__TIMED_FLAMES];
    stats.shimmer_ms = ms[FFL__TIMED_SHIMMER];
    stats.copies_ms = ms[FFL__TIMED_COPIES];
    stats.effects_ms = ms[FFL__TIMED_EFFECTS];
    stats.manes_ms = ms[FFL__TIMED_MANES];
    for (int i = 0; i < FFL__TIMED_COUNT; i++)
        stats.gpu_ms += ms[i];
    return stats;
}

/* src/render/scene_copy.c */

/* Only grows, so that views of different sizes in one frame share it. */
void ffl__scene_copy_fit(const ffl__gl *gl, const ffl__target *target, ffl__scene_copy *copy)
{
    const int width =
        ffl__max_int(copy->width, ffl__max_int(target->viewport[0] + target->viewport[2] + 1, 2) & ~1);
    const int height =
        ffl__max_int(copy->height, ffl__max_int(target->viewport[1] + target->viewport[3] + 1, 2) & ~1);
    const unsigned depth_format =
        target->depth_format ? target->depth_format : (unsigned)FFL__GL_DEPTH_COMPONENT16;
    if (width == copy->width && height == copy->height && target->color_format == copy->color_format &&
        depth_format == copy->depth_format)
        return;
    copy->width = width;
    copy->height = height;
    copy->color_format = target->color_format;
    copy->depth_format = depth_format;
    gl->DeleteFramebuffers(1, &copy->framebuffer);
    gl->CreateFramebuffers(1, &copy->framebuffer);
    ffl__gl_texture_renew(gl, &copy->color, copy->color_format, 1, width, height);
    ffl__gl_texture_renew(gl, &copy->depth, copy->depth_format, 1, width, height);
    gl->NamedFramebufferTexture(copy->framebuffer, FFL__GL_COLOR_ATTACHMENT0, copy->color, 0);
    gl->NamedFramebufferTexture(copy->framebuffer, FFL__GL_DEPTH_ATTACHMENT, copy->depth, 0);
}

void ffl__gl_blit(const ffl__gl *gl, unsigned from, unsigned to, ffl_rect region, int shrink,
                  unsigned buffers)
{
    const int right = region.x + region.width;
    const int top = region.y + region.height;
    gl->BlitNamedFramebuffer(from, to, region.x, region.y, right, top, region.x / shrink, region.y / shrink,
                             right / shrink, top / shrink, buffers,
                             shrink > 1 ? FFL__GL_LINEAR : FFL__GL_NEAREST);
}

void ffl__copy_from_host(const ffl__frame *frame, unsigned to, ffl_rect region, int shrink, unsigned buffers)
{
    const ffl__gl *gl = frame->gl;
    const ffl__target *target = &frame->target;
    /* The read buffer belongs to the host's framebuffer, so it is put back here. */
    gl->BindFramebuffer(FFL__GL_READ_FRAMEBUFFER, target->framebuffer);
    const unsigned read_buffer = (unsigned)ffl__gl_integer(gl, FFL__GL_READ_BUFFER);
    if (read_buffer != target->draw_buffer)
        gl->ReadBuffer(target->draw_buffer);
    ffl__gl_blit(gl, target->framebuffer, to, region, shrink, buffers);
    if (read_buffer != target->draw_buffer)
        gl->ReadBuffer(read_buffer);
}

/* At full size, which also resolves a multisampled target. */
void ffl__scene_copy_take(const ffl__frame *frame, ffl_rect region, ffl__scene_copy *copy)
{
    ffl__scene_copy_fit(frame->gl, &frame->target, copy);
    copy->region = region;
    ffl__copy_from_host(frame, copy->framebuffer, region, 1,
                        FFL__GL_COLOR_BUFFER_BIT |
                            (frame->target.depth_format ? FFL__GL_DEPTH_BUFFER_BIT : 0));
}

void ffl__scene_copy_hold(const ffl__frame *frame, ffl_rect region, ffl__scene_copy *copy)
{
    copy->held = true;
    copy->held_camera = frame->camera;
    copy->held_framebuffer = frame->target.framebuffer;
    copy->region = region;
    if (region.width > 0 && region.height > 0)
        ffl__scene_copy_take(frame, region, copy);
}

unsigned ffl__scene_copy_whole_depth(const ffl__frame *frame, ffl__scene_copy *copy)
{
    if (!copy->has_whole_depth) {
        ffl__scene_copy_fit(frame->gl, &frame->target, copy);
        ffl__gl_blit(frame->gl, frame->target.framebuffer, copy->framebuffer, ffl__frame_viewport(frame), 1,
                     FFL__GL_DEPTH_BUFFER_BIT);
        copy->has_whole_depth = true;
    }
    return copy->depth;
}

bool ffl__scene_copy_serves(const ffl__frame *frame, ffl_rect region, const ffl__scene_copy *copy)
{
    bool serves = copy->held && copy->held_framebuffer == frame->target.framebuffer;
    for (int i = 0; i < 16; i++)
        serves = serves && copy->held_camera.clip_from_eye[i] == frame->camera.clip_from_eye[i];
    for (int axis = 0; axis < 3; axis++)
        serves = serves && copy->held_camera.eye[axis] == frame->camera.eye[axis];
    const ffl_rect held = copy->region;
    return serves && region.x >= held.x && region.y >= held.y &&
           region.x + region.width <= held.x + held.width && region.y + region.height <= held.y + held.height;
}

void ffl__scene_copy_destroy(const ffl__gl *gl, ffl__scene_copy *copy)
{
    gl->DeleteFramebuffers(1, &copy->framebuffer);
    gl->DeleteTextures(1, &copy->color);
    gl->DeleteTextures(1, &copy->depth);
}

/* src/render/screen_region.c */

ffl_rect ffl__screen_region(const ffl__frame *frame, ffl__screen_box box, float margin)
{
    const int *viewport = frame->target.viewport;
    int32_t from[2] = {0, 0};
    int32_t size[2] = {0, 0};
    for (int axis = 0; axis < 2 && box.low[axis] <= box.high[axis]; axis++) {
        const bool flipped = axis == 1 && frame->target.top_down;
        const float half = (float)viewport[2 + axis] / 2;
        const float low = half * (1 + (flipped ? -box.high[axis] : box.low[axis])) - margin;
        const float high = half * (1 + (flipped ? -box.low[axis] : box.high[axis])) + margin;
        from[axis] = ffl__max_int(viewport[axis] + (int32_t)ffl__max(low, 0), 0);
        size[axis] = ffl__max_int(viewport[axis] + (int32_t)ffl__min(ceilf(high), 2 * half) - from[axis], 0);
    }
    const ffl_rect region = {from[0], from[1], size[0], size[1]};
    return region;
}

float ffl__shimmer_margin(const ffl__frame *frame)
{
    return frame->list->largest_bend * (float)frame->target.viewport[3] + 3;
}

ffl_rect ffl__shimmer_region(const ffl__frame *frame)
{
    return ffl__screen_region(frame, frame->list->shimmer_screen, ffl__shimmer_margin(frame));
}

void ffl__gl_scissor(const ffl__gl *gl, ffl_rect region)
{
    const int scissor[4] = {region.x, region.y, region.width, region.height};
    gl->ScissorIndexedv(0, scissor);
    gl->Enablei(FFL__GL_SCISSOR_TEST, 0);
}

static const char *const ffl__composite_frag[] = {
    "#version 450 core\n",
    "uniform vec4 ffl_settings[1];\n",
    "#define BRIGHTENING ffl_settings[0].x\n",
    "#define DARKENING ffl_settings[0].y\n",
    "layout(binding = 30) uniform sampler2D ffl_differences;\n",
    "layout(location = 0) out vec4 ffl_color;\n",
    "void main()\n",
    "{\n",
    "    vec3 difference = texelFetch(ffl_differences, ivec2(gl_FragCoord.xy), 0).rgb;\n",
    "    ffl_color = vec4(BRIGHTENING * max(difference, 0.0) + DARKENING * min(difference, 0.0), 0.0);\n",
    "}\n",
    NULL};

static const char *const ffl__shimmer_frag[] = {
    "#version 450 core\n",
    "uniform vec4 ffl_settings[4];\n",
    "#define BRIGHTENING ffl_settings[0].x\n",
    "#define DARKENING ffl_settings[0].y\n",
    "#define DEPTH_SIGN ffl_settings[0].z\n",
    "#define SCREEN_HEIGHT ffl_settings[0].w\n",
    "#define READABLE ffl_settings[1]\n",
    "#define COPY_TEXEL ffl_settings[2].xy\n",
    "#define AS_A_LAYER (ffl_settings[2].z > 0.0)\n",
    "#define WAVE_CYCLES ffl_settings[3].xyz\n",
    "#ifdef FFL_CUSTOM_FOG\n",
    "void ffl_fog(vec3 from_eye, out vec3 transmittance, out vec3 inscatter);\n",
    "#else\n",
    "uniform vec4 ffl_fog_settings[3];\n",
    "void ffl_fog(vec3 from_eye, out vec3 transmittance, out vec3 inscatter)\n",
    "{\n",
    "    vec3 fog_color = ffl_fog_settings[0].rgb;\n",
    "    float density = ffl_fog_settings[0].w;\n",
    "    vec3 absorption = ffl_fog_settings[1].rgb;\n",
    "    float start = ffl_fog_settings[1].w;\n",
    "    vec3 water_color = ffl_fog_settings[2].rgb;\n",
    "    float thickening = ffl_fog_settings[2].w;\n",
    "    float range = length(from_eye);\n",
    "    float through_fog = exp(-density * range) * (1.0 - clamp((range - start) * thickening, 0.0, 1.0));\n",
    "    vec3 through_water = exp(-absorption * range);\n",
    "    transmittance = through_fog * through_water;\n",
    "    inscatter = mix(fog_color, water_color * (1.0 - through_water), through_fog);\n",
    "}\n",
    "#endif\n",
    "uint surface_key(float depth, bool reversed)\n",
    "{\n",
    "    return floatBitsToUint(clamp(reversed ? depth : 1.0 - depth, 0.0, 1.0)) >> 6 << 8;\n",
    "}\n",
    "#ifdef FFL_SURFACES\n",
    "layout(r32ui, binding = 7) restrict uniform uimage2D ffl_surfaces;\n",
    "uint surface_word(ivec2 pixel, int plane)\n",
    "{\n",
    "    return imageLoad(ffl_surfaces, pixel + imageSize(ffl_surfaces) / 3 * ivec2(plane % 3, plane / 3)).r;\n",
    "}\n",
    "vec4 surfaces_before(ivec2 pixel, float depth)\n",
    "{\n",
    "    uint head = imageLoad(ffl_surfaces, pixel).r;\n",
    "    int count = min(int(head & 127u), 4);\n",
    "    uint own = surface_key(depth, (head & 128u) != 0u) | 255u;\n",
    "    uvec4 keys = uvec4(0u);\n",
    "    for (int i = 0; i < count; i++)\n",
    "        keys[i] = surface_word(pixel, 1 + 2 * i);\n",
    "    vec4 seen = vec4(0.0, 0.0, 0.0, 1.0);\n",
    "    for (int step = 0; step < count; step++) {\n",
    "        uint nearest = max(max(keys.x, keys.y), max(keys.z, keys.w));\n",
    "        if (nearest <= own)\n",
    "            break;\n",
    "        int i = nearest == keys.x ? 0 : nearest == keys.y ? 1 : nearest == keys.z ? 2 : 3;\n",
    "        keys[i] = 0u;\n",
    "        uint word = surface_word(pixel, 2 + 2 * i);\n",
    "        vec3 color = vec3((uvec3(word) >> uvec3(0, 9, 18)) & 511u) / 511.0 * exp2(float(word >> 27) - 15.0);\n",
    "        float alpha = float(nearest & 255u) / 255.0;\n",
    "        seen = vec4(seen.rgb + seen.a * alpha * color, seen.a * (1.0 - alpha));\n",
    "    }\n",
    "    return seen;\n",
    "}\n",
    "#endif\n",
    "uniform vec4 ffl_output_settings[1];\n",
    "#define EXPOSURE ffl_output_settings[0].x\n",
    "#define FOR_DISPLAY (ffl_output_settings[0].y > 0.0)\n",
    "#define ENCODE_SRGB (ffl_output_settings[0].z > 0.0)\n",
    "#define SURFACES_SCALE ffl_output_settings[0].w\n",
    "vec4 ffl_surfaces_before()\n",
    "{\n",
    "#ifdef FFL_SURFACES\n",
    "    if (SURFACES_SCALE > 0.0)\n",
    "        return surfaces_before(ivec2(gl_FragCoord.xy * SURFACES_SCALE), gl_FragCoord.z);\n",
    "#endif\n",
    "    return vec4(0.0, 0.0, 0.0, 1.0);\n",
    "}\n",
    "vec3 encode_srgb(vec3 color)\n",
    "{\n",
    "    return mix(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, 12.92 * color, lessThanEqual(color, vec3(0.0031308)));\n",
    "}\n",
    "vec3 roll_off(vec3 color)\n",
    "{\n",
    "    const float knee = 0.75;\n",
    "    float peak = max(max(color.r, color.g), max(color.b, knee));\n",
    "    float excess = peak - knee;\n",
    "    float rolled = knee + (1.0 - knee) * excess / (excess + 1.0 - knee);\n",
    "    return mix(color * (rolled / peak), min(color, vec3(1.0)), 0.4);\n",
    "}\n",
    "vec4 ffl_output(vec3 color, float opacity, vec3 glow)\n",
    "{\n",
    "    color *= EXPOSURE;\n",
    "    glow *= EXPOSURE;\n",
    "    if (FOR_DISPLAY) {\n",
    "        color = roll_off(color);\n",
    "        if (ENCODE_SRGB) {\n",
    "            color = encode_srgb(color);\n",
    "            glow *= 1.5;\n",
    "        }\n",
    "    }\n",
    "    vec4 before = ffl_surfaces_before();\n",
    "    return vec4(before.rgb * opacity + before.a * (color * opacity + glow), opacity);\n",
    "}\n",
    "layout(early_fragment_tests) in;\n",
    "layout(binding = 30) uniform sampler2D ffl_scene;\n",
    "layout(binding = 31) uniform sampler2D ffl_scene_depth;\n",
    "in vec2 ffl_corner;\n",
    "in vec3 ffl_wave_angles;\n",
    "in vec3 ffl_haze;\n",
    "flat in float ffl_bend;\n",
    "layout(location = 0) out vec4 ffl_color;\n",
    "const float LIMIT = 0.08;\n",
    "const float MOST_COVER = 0.2;\n",
    "const float UNSEEN = 0.0015;\n",
    "bool reads_nearer(vec2 pixel)\n",
    "{\n",
    "    vec4 depths = textureGather(ffl_scene_depth, clamp(pixel, READABLE.xy, READABLE.zw) * COPY_TEXEL);\n",
    "    return any(lessThan(DEPTH_SIGN * (depths - gl_FragCoord.z), vec4(0.0)));\n",
    "}\n",
    "void main()\n",
    "{\n",
    "#ifdef FFL_CUSTOM_FOG\n",
    "    vec3 transmittance, inscatter;\n",
    "    ffl_fog(ffl_haze, transmittance, inscatter);\n",
    "#else\n",
    "    vec3 transmittance = ffl_haze;\n",
    "#endif\n",
    "    vec2 squared = min(ffl_corner * ffl_corner, 1.0);\n",
    "    float strength = (1.0 - squared.x) * (1.0 - squared.y * squared.y);\n",
    "    float sway = sin(ffl_wave_angles.z);\n",
    "    vec2 offset = vec2(0.9, 0.4) * sin(ffl_wave_angles.xy + vec2(1.3, -0.9) * sway);\n",
    "    vec2 here = gl_FragCoord.xy;\n",
    "    vec2 there = clamp(here + offset * (strength * ffl_bend), READABLE.xy, READABLE.zw);\n",
    "    bool blocked = reads_nearer(there) ||\n",
    "                   DEPTH_SIGN * (texelFetch(ffl_scene_depth, ivec2(here), 0).r - gl_FragCoord.z) < 0.0;\n",
    "#ifdef FFL_MULTISAMPLED\n",
    "    for (int corner = 0; corner < 4; corner++) {\n",
    "        vec2 outwards = vec2(corner & 1, corner >> 1) * 2.0 - 1.0;\n",
    "        blocked = blocked || reads_nearer(there + outwards) || reads_nearer(here + 0.5 * outwards);\n",
    "    }\n",
    "#endif\n",
    "    vec3 color = texelFetch(ffl_scene, ivec2(here), 0).rgb;\n",
    "    vec3 difference = textureLod(ffl_scene, there * COPY_TEXEL, 0.0).rgb - color;\n",
    "    difference -= clamp(difference, -UNSEEN, UNSEEN);\n",
    "    difference = blocked ? vec3(0.0) : clamp(difference, -LIMIT, LIMIT) * clamp(transmittance, 0.0, 1.0);\n",
    "    difference *= ffl_surfaces_before().a;\n",
    "    ffl_color = vec4(BRIGHTENING * max(difference, 0.0) + DARKENING * min(difference, 0.0), 0.0);\n",
    "    if (AS_A_LAYER) {\n",
    "        vec3 shares = -difference / max(color, 1e-4);\n",
    "        float cover = clamp(max(max(shares.r, shares.g), shares.b), 0.0, MOST_COVER);\n",
    "        ffl_color = vec4(max(difference + cover * color, 0.0), cover);\n",
    "    }\n",
    "}\n",
    NULL};

static const char *const ffl__shimmer_vert[] = {
    "#version 450 core\n",
    "uniform vec4 ffl_settings[4];\n",
    "#define BRIGHTENING ffl_settings[0].x\n",
    "#define DARKENING ffl_settings[0].y\n",
    "#define DEPTH_SIGN ffl_settings[0].z\n",
    "#define SCREEN_HEIGHT ffl_settings[0].w\n",
    "#define READABLE ffl_settings[1]\n",
    "#define COPY_TEXEL ffl_settings[2].xy\n",
    "#define AS_A_LAYER (ffl_settings[2].z > 0.0)\n",
    "#define WAVE_CYCLES ffl_settings[3].xyz\n",
    "#ifdef FFL_CUSTOM_FOG\n",
    "void ffl_fog(vec3 from_eye, out vec3 transmittance, out vec3 inscatter);\n",
    "#else\n",
    "uniform vec4 ffl_fog_settings[3];\n",
    "void ffl_fog(vec3 from_eye, out vec3 transmittance, out vec3 inscatter)\n",
    "{\n",
    "    vec3 fog_color = ffl_fog_settings[0].rgb;\n",
    "    float density = ffl_fog_settings[0].w;\n",
    "    vec3 absorption = ffl_fog_settings[1].rgb;\n",
    "    float start = ffl_fog_settings[1].w;\n",
    "    vec3 water_color = ffl_fog_settings[2].rgb;\n",
    "    float thickening = ffl_fog_settings[2].w;\n",
    "    float range = length(from_eye);\n",
    "    float through_fog = exp(-density * range) * (1.0 - clamp((range - start) * thickening, 0.0, 1.0));\n",
    "    vec3 through_water = exp(-absorption * range);\n",
    "    transmittance = through_fog * through_water;\n",
    "    inscatter = mix(fog_color, water_color * (1.0 - through_water), through_fog);\n",
    "}\n",
    "#endif\n",
    "struct Quad {\n",
    "    vec3 centre;\n",
    "    float bend;\n",
    "    vec3 right;\n",
    "    float phase;\n",
    "    vec3 up;\n",
    "    float distance;\n",
    "};\n",
    "layout(std430, binding = 3) readonly buffer FflQuads { Quad ffl_quads[]; };\n",
    "uniform mat4 ffl_clip_from_eye;\n",
    "out vec2 ffl_corner;\n",
    "out vec3 ffl_wave_angles;\n",
    "out vec3 ffl_haze;\n",
    "flat out float ffl_bend;\n",
    "void main()\n",
    "{\n",
    "    Quad quad = ffl_quads[gl_InstanceID];\n",
    "    ffl_corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;\n",
    "    vec3 from_eye = quad.centre + ffl_corner.x * quad.right + ffl_corner.y * quad.up;\n",
    "    gl_Position = ffl_clip_from_eye * vec4(from_eye, 1.0);\n",
    "    vec2 nodes = ffl_corner * vec2(length(quad.right), length(quad.up));\n",
    "    vec3 cycles = nodes.x * vec3(0.4, -1.3, 2.1) + nodes.y * vec3(2.6, 3.4, 0.7) - WAVE_CYCLES;\n",
    "    ffl_wave_angles = 6.28318530718 * (cycles + quad.phase * vec3(1.0, 3.0, 7.0));\n",
    "    ffl_bend = quad.bend * SCREEN_HEIGHT;\n",
    "#ifdef FFL_CUSTOM_FOG\n",
    "    ffl_haze = from_eye;\n",
    "#else\n",
    "    vec3 inscatter;\n",
    "    ffl_fog(quad.centre, ffl_haze, inscatter);\n",
    "#endif\n",
    "}\n",
    NULL};

/* src/render/shimmer_pass.c */

/* One draw's share of the difference, and how it meets the target. */
typedef struct ffl__shimmer_step {
    float brightening, darkening;
    unsigned equation;
} ffl__shimmer_step;

static const ffl__shimmer_step ffl__signed_step = {1, 1, FFL__GL_FUNC_ADD};
static const ffl__shimmer_step ffl__brightening_step = {1, 0, FFL__GL_FUNC_ADD};
static const ffl__shimmer_step ffl__darkening_step = {0, -1, FFL__GL_FUNC_REVERSE_SUBTRACT};
static const ffl__shimmer_step ffl__floor_at_zero_step = {0, 0, FFL__GL_MAX};

/* Laid out as shaders/shimmer_settings.glsl reads it. */
typedef struct ffl__shimmer_settings {
    float brightening, darkening, depth_sign, screen_height;
    float readable_low[2], readable_high[2];
    float copy_texel[2], as_a_layer, padding;
    float wave_cycles[4];
} ffl__shimmer_settings;

ffl_result ffl__shimmer_pass_create(const ffl__setup *setup, ffl__shimmer_pass *pass)
{
    if (setup->parts_off & FFL_PART_SHIMMER)
        return FFL_OK;
    setup->gl->CreateBuffers(1, &pass->quad_buffer);
    setup->gl->CreateFramebuffers(1, &pass->own_framebuffer);
    FFL__TRY(ffl__program_build(setup, ffl__shimmer_vert, ffl__shimmer_frag, "", &pass->bend));
    FFL__TRY(ffl__program_build(setup, ffl__shimmer_vert, ffl__shimmer_frag, "#define FFL_MULTISAMPLED\n",
                                &pass->bend_multisampled));
    return ffl__program_build(setup, ffl__composite_vert, ffl__composite_frag, "", &pass->composite);
}

void ffl__shimmer_pass_destroy(const ffl__gl *gl, ffl__shimmer_pass *pass)
{
    gl->DeleteProgram(pass->bend.id);
    gl->DeleteProgram(pass->bend_multisampled.id);
    gl->DeleteProgram(pass->composite.id);
    gl->DeleteBuffers(1, &pass->quad_buffer);
    gl->DeleteFramebuffers(1, &pass->own_framebuffer);
    gl->DeleteTextures(1, &pass->own_differences);
    gl->DeleteTextures(1, &pass->own_stencil);
}

static void ffl__draw_bends(const ffl__frame *frame, const ffl__shimmer_pass *pass, ffl__shimmer_step step)
{
    const ffl__scene_copy *scene = pass->scene;
    const ffl_rect region = scene->region;
    const double time = frame->view->time;
    const float depth_sign = frame->view->reversed_depth ? -1.0f : 1.0f;
    const ffl__shimmer_settings settings = {
        step.brightening,
        step.darkening,
        frame->target.depth_format ? depth_sign : 0,
        frame->target.exact_viewport[3],
        {(float)region.x + 0.5f, (float)region.y + 0.5f},
        {(float)(region.x + region.width) - 0.5f, (float)(region.y + region.height) - 0.5f},
        {1 / (float)scene->width, 1 / (float)scene->height},
        frame->is_reduced ? 1.0f : 0,
        0,
        {ffl__cycle(time, 127), ffl__cycle(time, 181), ffl__cycle(time, 43), 0}};
    ffl__program_use(frame, frame->target.multisampled ? &pass->bend_multisampled : &pass->bend,
                     (const float *)&settings, (int)(sizeof settings / 16));
    ffl__frame_draw_strips(frame, 4, frame->list->shimmers.count);
}

static void ffl__composite(const ffl__frame *frame, const ffl__shimmer_pass *pass, ffl__shimmer_step step)
{
    const float settings[4] = {step.brightening, step.darkening, 0, 0};
    ffl__gl_blend(frame->gl, step.equation, FFL__GL_ONE);
    ffl__program_use(frame, &pass->composite, settings, 1);
    ffl__frame_draw_strips(frame, 4, 1);
}

static void ffl__clear_stencil_bit(const ffl__gl *gl, unsigned bit)
{
    const int zero = 0;
    gl->StencilMaskSeparate(FFL__GL_FRONT_AND_BACK, bit);
    gl->ClearBufferiv(FFL__GL_STENCIL, 0, &zero);
}

/* The quads come nearest first, and the first to reach a pixel flips its bit and keeps the rest out. */
static void ffl__gate_by_stencil(const ffl__gl *gl, unsigned bit, bool where_set)
{
    gl->Enable(FFL__GL_STENCIL_TEST);
    gl->StencilFuncSeparate(FFL__GL_FRONT_AND_BACK, where_set ? FFL__GL_EQUAL : FFL__GL_NOTEQUAL, (int)bit,
                            bit);
    gl->StencilOpSeparate(FFL__GL_FRONT_AND_BACK, FFL__GL_KEEP, FFL__GL_KEEP,
                          where_set ? FFL__GL_ZERO : FFL__GL_REPLACE);
}

static void ffl__shimmer_in_lent_bit(const ffl__frame *frame, const ffl__shimmer_pass *pass, unsigned bit)
{
    const ffl__gl *gl = frame->gl;
    ffl__clear_stencil_bit(gl, bit);
    ffl__gl_depth_test(gl, frame->view->reversed_depth);
    ffl__gate_by_stencil(gl, bit, false);
    ffl__gl_blend(gl, FFL__GL_FUNC_ADD, FFL__GL_ONE);
    if (frame->target.holds_negatives) {
        ffl__draw_bends(frame, pass, ffl__signed_step);
    } else {
        /* Such a target clamps a negative source before blending, so darkening is a draw of its own. */
        ffl__draw_bends(frame, pass, ffl__brightening_step);
        ffl__gate_by_stencil(gl, bit, true);
        ffl__gl_blend(gl, ffl__darkening_step.equation, FFL__GL_ONE);
        ffl__draw_bends(frame, pass, ffl__darkening_step);
    }
    gl->Disable(FFL__GL_STENCIL_TEST);
    gl->Disable(FFL__GL_DEPTH_TEST);
}

static void ffl__shimmer_in_own_target(const ffl__frame *frame, ffl__shimmer_pass *pass)
{
    const ffl__scene_copy *scene = pass->scene;
    const ffl__gl *gl = frame->gl;
    if (pass->own_width != scene->width || pass->own_height != scene->height) {
        pass->own_width = scene->width;
        pass->own_height = scene->height;
        ffl__gl_texture_renew(gl, &pass->own_differences, FFL__GL_RGBA16F, 1, pass->own_width,
                              pass->own_height);
        ffl__gl_texture_renew(gl, &pass->own_stencil, FFL__GL_DEPTH24_STENCIL8, 1, pass->own_width,
                              pass->own_height);
        gl->NamedFramebufferTexture(pass->own_framebuffer, FFL__GL_COLOR_ATTACHMENT0, pass->own_differences,
                                    0);
        gl->NamedFramebufferTexture(pass->own_framebuffer, FFL__GL_DEPTH_STENCIL_ATTACHMENT,
                                    pass->own_stencil, 0);
    }
    const float nothing[4] = {0, 0, 0, 0};
    gl->BindFramebuffer(FFL__GL_DRAW_FRAMEBUFFER, pass->own_framebuffer);
    gl->ClearBufferfv(FFL__GL_COLOR, 0, nothing);
    ffl__clear_stencil_bit(gl, 255);
    ffl__gate_by_stencil(gl, 1, false);
    ffl__draw_bends(frame, pass, ffl__signed_step);
    gl->Disable(FFL__GL_STENCIL_TEST);

    gl->BindFramebuffer(FFL__GL_DRAW_FRAMEBUFFER, frame->target.framebuffer);
    gl->BindTextureUnit(FFL__COLOR_UNIT, pass->own_differences);
    if (frame->target.holds_negatives) {
        ffl__composite(frame, pass, ffl__signed_step);
    } else {
        ffl__composite(frame, pass, ffl__brightening_step);
        ffl__composite(frame, pass, ffl__darkening_step);
    }
}

static void ffl__shimmer_bind(const ffl__frame *frame, const ffl__scene_copy *scene, ffl_rect region,
                              ffl__shimmer_pass *pass)
{
    const ffl__gl *gl = frame->gl;
    pass->scene = scene;
    ffl__gl_scissor(gl, region);
    ffl__gl_stream(gl, pass->quad_buffer, &frame->list->shimmers, sizeof(ffl__shimmer_quad));
    gl->BindBuffersBase(FFL__GL_SHADER_STORAGE_BUFFER, FFL__FIRST_STORAGE_BINDING, 1, &pass->quad_buffer);
    gl->BindTextureUnit(FFL__COLOR_UNIT, scene->color);
    gl->BindTextureUnit(FFL__COLOR_UNIT + 1, scene->depth);
}

void ffl__shimmer_pass_draw_layer(const ffl__frame *frame, const ffl__scene_copy *scene,
                                  ffl__shimmer_pass *pass)
{
    if (scene->region.width == 0 || scene->region.height == 0)
        return;
    ffl__gl_label_begin(frame->gl, "shimmer");
    ffl__shimmer_bind(frame, scene, scene->region, pass);
    ffl__gl_depth_test(frame->gl, frame->view->reversed_depth);
    ffl__gate_by_stencil(frame->gl, 1, false);
    ffl__draw_bends(frame, pass, ffl__signed_step);
    frame->gl->PopDebugGroup();
}

void ffl__shimmer_pass_draw(const ffl__frame *frame, ffl__scene_copy *scene, ffl__shimmer_pass *pass)
{
    const ffl__gl *gl = frame->gl;
    const ffl_rect region = ffl__shimmer_region(frame);
    const bool captured = ffl__scene_copy_serves(frame, region, scene);
    if (region.width == 0 || region.height == 0)
        return;
    ffl__gl_label_begin(gl, "shimmer");
    if (!captured)
        ffl__scene_copy_take(frame, region, scene);
    frame->stats->copied_pixels = (uint32_t)(scene->region.width * scene->region.height);

    ffl__shimmer_bind(frame, scene, region, pass);
    const unsigned lent = frame->view->lent_stencil_bits & frame->target.stencil_bits;
    if (lent)
        ffl__shimmer_in_lent_bit(frame, pass, lent & (0U - lent));
    else
        ffl__shimmer_in_own_target(frame, pass);
    /* Under water, or in one sample of an edge, a pixel can hold less than the copy lets it lose. */
    if (frame->target.holds_negatives && (captured || frame->target.multisampled))
        ffl__composite(frame, pass, ffl__floor_at_zero_step);
    gl->PopDebugGroup();
}

/* src/render/state.c */

static const unsigned ffl__switches[] = {
    FFL__GL_DEPTH_TEST, FFL__GL_STENCIL_TEST, FFL__GL_CULL_FACE, FFL__GL_FRAMEBUFFER_SRGB, FFL__GL_DITHER,
    FFL__GL_COLOR_LOGIC_OP, FFL__GL_RASTERIZER_DISCARD, FFL__GL_POLYGON_OFFSET_FILL,
    FFL__GL_SAMPLE_ALPHA_TO_COVERAGE, FFL__GL_SAMPLE_ALPHA_TO_ONE, FFL__GL_SAMPLE_COVERAGE,
    FFL__GL_SAMPLE_MASK, FFL__GL_SAMPLE_SHADING, FFL__GL_POLYGON_SMOOTH, FFL__GL_PRIMITIVE_RESTART,
    FFL__GL_PRIMITIVE_RESTART_FIXED_INDEX, FFL__GL_CLIP_DISTANCE0, FFL__GL_CLIP_DISTANCE0 + 1,
    FFL__GL_CLIP_DISTANCE0 + 2, FFL__GL_CLIP_DISTANCE0 + 3, FFL__GL_CLIP_DISTANCE0 + 4,
    FFL__GL_CLIP_DISTANCE0 + 5, FFL__GL_CLIP_DISTANCE0 + 6, FFL__GL_CLIP_DISTANCE0 + 7,
    /* The last two exist only in a compatibility context. */
    FFL__GL_ALPHA_TEST, FFL__GL_POLYGON_STIPPLE};

static size_t ffl__switch_count(const ffl__gl *gl)
{
    return sizeof ffl__switches / sizeof ffl__switches[0] - (gl->compatibility ? 0 : 2);
}

/* Each target, and the name of its binding. */
static const unsigned ffl__buffer_targets[FFL__BUFFER_TARGETS][2] = {
    {FFL__GL_PIXEL_UNPACK_BUFFER, FFL__GL_PIXEL_UNPACK_BUFFER_BINDING},
    {FFL__GL_DRAW_INDIRECT_BUFFER, FFL__GL_DRAW_INDIRECT_BUFFER_BINDING},
    {FFL__GL_QUERY_BUFFER, FFL__GL_QUERY_BUFFER_BINDING}};

static const unsigned ffl__unpack_names[FFL__UNPACK_SETTINGS] = {
    FFL__GL_UNPACK_ALIGNMENT, FFL__GL_UNPACK_ROW_LENGTH, FFL__GL_UNPACK_SKIP_PIXELS, FFL__GL_UNPACK_SKIP_ROWS,
    FFL__GL_UNPACK_SWAP_BYTES};

void ffl__state_create(ffl__gl *gl)
{
    gl->CreateFramebuffers(1, &gl->stencil_probe);
    gl->CreateRenderbuffers(1, &gl->stencil_probe_storage);
    gl->NamedRenderbufferStorageMultisample(gl->stencil_probe_storage, 0, FFL__GL_DEPTH24_STENCIL8, 1, 1);
    gl->NamedFramebufferRenderbuffer(gl->stencil_probe, FFL__GL_DEPTH_STENCIL_ATTACHMENT,
                                     FFL__GL_RENDERBUFFER, gl->stencil_probe_storage);
    (void)gl->CheckNamedFramebufferStatus(gl->stencil_probe,
                                          FFL__GL_DRAW_FRAMEBUFFER); /* Mesa counts its bits here */
}

void ffl__state_destroy(const ffl__gl *gl)
{
    gl->DeleteFramebuffers(1, &gl->stencil_probe);
    gl->DeleteRenderbuffers(1, &gl->stencil_probe_storage);
}

void ffl__gl_switch(const ffl__gl *gl, unsigned capability, bool on)
{
    (on ? gl->Enable : gl->Disable)(capability);
}

void ffl__gl_blend(const ffl__gl *gl, unsigned equation, unsigned destination_factor)
{
    gl->Enablei(FFL__GL_BLEND, 0);
    gl->BlendEquationSeparatei(0, equation, FFL__GL_FUNC_ADD);
    gl->BlendFuncSeparatei(0, FFL__GL_ONE, destination_factor, FFL__GL_ZERO, FFL__GL_ONE);
}

void ffl__gl_depth_test(const ffl__gl *gl, bool reversed)
{
    gl->Enable(FFL__GL_DEPTH_TEST);
    gl->DepthFunc(reversed ? FFL__GL_GEQUAL : FFL__GL_LEQUAL);
}

static void ffl__state_save_output(const ffl__gl *gl, ffl__state *state)
{
    static const unsigned blend_names[6] = {FFL__GL_BLEND_SRC_RGB,      FFL__GL_BLEND_DST_RGB,
                                            FFL__GL_BLEND_SRC_ALPHA,    FFL__GL_BLEND_DST_ALPHA,
                                            FFL__GL_BLEND_EQUATION_RGB, FFL__GL_BLEND_EQUATION_ALPHA};
    static const unsigned stencil_names[2][7] = {
        {FFL__GL_STENCIL_FUNC, FFL__GL_STENCIL_REF, FFL__GL_STENCIL_VALUE_MASK, FFL__GL_STENCIL_FAIL,
         FFL__GL_STENCIL_PASS_DEPTH_FAIL, FFL__GL_STENCIL_PASS_DEPTH_PASS, FFL__GL_STENCIL_WRITEMASK},
        {FFL__GL_STENCIL_BACK_FUNC, FFL__GL_STENCIL_BACK_REF, FFL__GL_STENCIL_BACK_VALUE_MASK,
         FFL__GL_STENCIL_BACK_FAIL, FFL__GL_STENCIL_BACK_PASS_DEPTH_FAIL,
         FFL__GL_STENCIL_BACK_PASS_DEPTH_PASS, FFL__GL_STENCIL_BACK_WRITEMASK}};
    state->blend = gl->IsEnabledi(FFL__GL_BLEND, 0) != 0;
    state->scissor = gl->IsEnabledi(FFL__GL_SCISSOR_TEST, 0) != 0;
    gl->GetIntegeri_v(FFL__GL_SCISSOR_BOX, 0, state->scissor_box);
    for (int i = 0; i < 6; i++)
        gl->GetIntegeri_v(blend_names[i], 0, &state->blend_settings[i]);
    for (unsigned i = 0; i < 8; i++)
        gl->GetIntegeri_v(FFL__GL_COLOR_WRITEMASK, i, state->color_masks[i]);
    state->depth_func = ffl__gl_integer(gl, FFL__GL_DEPTH_FUNC);
    state->depth_mask = ffl__gl_integer(gl, FFL__GL_DEPTH_WRITEMASK);
    if (gl->stencil_probe)
        gl->BindFramebuffer(FFL__GL_DRAW_FRAMEBUFFER, gl->stencil_probe);
    for (int side = 0; side < 2; side++)
        for (int i = 0; i < 7; i++)
            state->stencil[side][i] = ffl__gl_integer(gl, stencil_names[side][i]);
    gl->BindFramebuffer(FFL__GL_DRAW_FRAMEBUFFER, (unsigned)state->draw_framebuffer);
    state->cull_face = ffl__gl_integer(gl, FFL__GL_CULL_FACE_MODE);
    state->front_face = ffl__gl_integer(gl, FFL__GL_FRONT_FACE);
    state->clamp_color = gl->compatibility ? ffl__gl_integer(gl, FFL__GL_CLAMP_FRAGMENT_COLOR) : 0;
    gl->GetFloatv(FFL__GL_POLYGON_OFFSET_FACTOR, &state->offset_factor);
    gl->GetFloatv(FFL__GL_POLYGON_OFFSET_UNITS, &state->offset_units);
    state->polygon_mode[1] = 0; /* some core contexts give one mode for both sides */
    gl->GetIntegerv(FFL__GL_POLYGON_MODE, state->polygon_mode);
}

static void ffl__state_save_bindings(const ffl__gl *gl, ffl__state *state)
{
    state->program = ffl__gl_integer(gl, FFL__GL_CURRENT_PROGRAM);
    state->vertex_array = ffl__gl_integer(gl, FFL__GL_VERTEX_ARRAY_BINDING);
    state->draw_framebuffer = ffl__gl_integer(gl, FFL__GL_DRAW_FRAMEBUFFER_BINDING);
    state->read_framebuffer = ffl__gl_integer(gl, FFL__GL_READ_FRAMEBUFFER_BINDING);
    for (int i = 0; i < FFL__BUFFER_TARGETS; i++)
        state->buffers[i] = ffl__gl_integer(gl, ffl__buffer_targets[i][1]);
    state->active_texture = ffl__gl_integer(gl, FFL__GL_ACTIVE_TEXTURE);
    for (unsigned i = 0; i < FFL__TEXTURE_UNITS; i++) {
        gl->ActiveTexture(FFL__GL_TEXTURE0 + i + FFL__FIRST_TEXTURE_UNIT);
        state->textures[i] = ffl__gl_integer(gl, FFL__GL_TEXTURE_BINDING_2D);
        state->samplers[i] = ffl__gl_integer(gl, FFL__GL_SAMPLER_BINDING);
    }
    gl->ActiveTexture((unsigned)state->active_texture);
    for (unsigned i = 0; i < FFL__STORAGE_BINDINGS; i++) {
        gl->GetIntegeri_v(FFL__GL_SHADER_STORAGE_BUFFER_BINDING, FFL__FIRST_STORAGE_BINDING + i,
                          &state->storage[i]);
        gl->GetInteger64i_v(FFL__GL_SHADER_STORAGE_BUFFER_START, FFL__FIRST_STORAGE_BINDING + i,
                            &state->storage_start[i]);
        gl->GetInteger64i_v(FFL__GL_SHADER_STORAGE_BUFFER_SIZE, FFL__FIRST_STORAGE_BINDING + i,
                            &state->storage_size[i]);
    }
}

static void ffl__state_save(const ffl__gl *gl, ffl__state *state)
{
    ffl__state_save_bindings(gl, state);
    ffl__state_save_output(gl, state);
    state->switches = 0;
    for (size_t i = 0; i < ffl__switch_count(gl); i++)
        state->switches |= (gl->IsEnabled(ffl__switches[i]) ? 1U : 0U) << i;
    for (int i = 0; i < FFL__UNPACK_SETTINGS; i++)
        state->unpack_settings[i] = ffl__gl_integer(gl, ffl__unpack_names[i]);
}

void ffl__state_take(const ffl__gl *gl, ffl__state *state)
{
    if (state)
        ffl__state_save(gl, state);
    for (size_t i = 0; i < ffl__switch_count(gl); i++)
        gl->Disable(ffl__switches[i]);
    for (int i = 0; i < FFL__UNPACK_SETTINGS; i++)
        gl->PixelStorei(ffl__unpack_names[i], ffl__unpack_names[i] == FFL__GL_UNPACK_ALIGNMENT ? 4 : 0);
    for (int i = 0; i < FFL__BUFFER_TARGETS; i++)
        gl->BindBuffer(ffl__buffer_targets[i][0], 0);
    if (gl->compatibility)
        gl->ClampColor(FFL__GL_CLAMP_FRAGMENT_COLOR, FFL__GL_FIXED_ONLY);
    gl->FrontFace(FFL__GL_CCW);
    gl->Disablei(FFL__GL_BLEND, 0);
    gl->Disablei(FFL__GL_SCISSOR_TEST, 0);
    gl->DepthMask(0);
    gl->PolygonMode(FFL__GL_FRONT_AND_BACK, FFL__GL_FILL);
    gl->ColorMaski(0, 1, 1, 1, 1);
    for (unsigned i = 1; i < 8; i++)
        gl->ColorMaski(i, 0, 0, 0, 0);
    for (unsigned i = 0; i < FFL__TEXTURE_UNITS; i++)
        gl->BindSampler(FFL__FIRST_TEXTURE_UNIT + i, 0);
}

static void ffl__state_restore_output(const ffl__gl *gl, const ffl__state *state)
{
    const int *blend = state->blend_settings;
    (state->blend ? gl->Enablei : gl->Disablei)(FFL__GL_BLEND, 0);
    (state->scissor ? gl->Enablei : gl->Disablei)(FFL__GL_SCISSOR_TEST, 0);
    gl->ScissorIndexedv(0, state->scissor_box);
    gl->BlendFuncSeparatei(0, (unsigned)blend[0], (unsigned)blend[1], (unsigned)blend[2], (unsigned)blend[3]);
    gl->BlendEquationSeparatei(0, (unsigned)blend[4], (unsigned)blend[5]);
    for (unsigned i = 0; i < 8; i++) {
        const int *mask = state->color_masks[i];
        gl->ColorMaski(i, (uint8_t)mask[0], (uint8_t)mask[1], (uint8_t)mask[2], (uint8_t)mask[3]);
    }
    if (gl->compatibility)
        gl->ClampColor(FFL__GL_CLAMP_FRAGMENT_COLOR, (unsigned)state->clamp_color);
    gl->CullFace((unsigned)state->cull_face);
    gl->FrontFace((unsigned)state->front_face);
    gl->DepthFunc((unsigned)state->depth_func);
    gl->DepthMask((uint8_t)state->depth_mask);
    gl->PolygonOffset(state->offset_factor, state->offset_units);
    const bool modes_differ = state->polygon_mode[1] != 0 && state->polygon_mode[1] != state->polygon_mode[0];
    gl->PolygonMode(FFL__GL_FRONT_AND_BACK, (unsigned)state->polygon_mode[0]);
    if (modes_differ)
        gl->PolygonMode(FFL__GL_BACK, (unsigned)state->polygon_mode[1]);
    for (int side = 0; side < 2; side++) {
        const unsigned face = side ? FFL__GL_BACK : FFL__GL_FRONT;
        const int *stencil = state->stencil[side];
        gl->StencilFuncSeparate(face, (unsigned)stencil[0], stencil[1], (unsigned)stencil[2]);
        gl->StencilOpSeparate(face, (unsigned)stencil[3], (unsigned)stencil[4], (unsigned)stencil[5]);
        gl->StencilMaskSeparate(face, (unsigned)stencil[6]);
    }
}

static void ffl__state_restore_bindings(const ffl__gl *gl, const ffl__state *state)
{
    /* One that was deleted while current has ended by now. */
    gl->UseProgram(gl->IsProgram((unsigned)state->program) ? (unsigned)state->program : 0);
    gl->BindVertexArray((unsigned)state->vertex_array);
    gl->BindFramebuffer(FFL__GL_DRAW_FRAMEBUFFER, (unsigned)state->draw_framebuffer);
    gl->BindFramebuffer(FFL__GL_READ_FRAMEBUFFER, (unsigned)state->read_framebuffer);
    for (int i = 0; i < FFL__BUFFER_TARGETS; i++)
        gl->BindBuffer(ffl__buffer_targets[i][0], (unsigned)state->buffers[i]);
    for (unsigned i = 0; i < FFL__TEXTURE_UNITS; i++) {
        /* Not BindTextureUnit: given 0, it would unbind the unit's other targets too. */
        gl->ActiveTexture(FFL__GL_TEXTURE0 + i + FFL__FIRST_TEXTURE_UNIT);
        gl->BindTexture(FFL__GL_TEXTURE_2D, (unsigned)state->textures[i]);
        gl->BindSampler(FFL__FIRST_TEXTURE_UNIT + i, (unsigned)state->samplers[i]);
    }
    gl->ActiveTexture((unsigned)state->active_texture);
    for (unsigned i = 0; i < FFL__STORAGE_BINDINGS; i++) {
        const unsigned buffer = (unsigned)state->storage[i];
        const ptrdiff_t start = (ptrdiff_t)state->storage_start[i];
        const ptrdiff_t size = (ptrdiff_t)state->storage_size[i];
        if (buffer && size > 0)
            gl->BindBuffersRange(FFL__GL_SHADER_STORAGE_BUFFER, FFL__FIRST_STORAGE_BINDING + i, 1, &buffer,
                                 &start, &size);
        else
            gl->BindBuffersBase(FFL__GL_SHADER_STORAGE_BUFFER, FFL__FIRST_STORAGE_BINDING + i, 1, &buffer);
    }
}

void ffl__state_restore(const ffl__gl *gl, const ffl__state *state)
{
    ffl__state_restore_bindings(gl, state);
    ffl__state_restore_output(gl, state);
    for (size_t i = 0; i < ffl__switch_count(gl); i++)
        ffl__gl_switch(gl, ffl__switches[i], (state->switches >> i & 1U) != 0);
    for (int i = 0; i < FFL__UNPACK_SETTINGS; i++)
        gl->PixelStorei(ffl__unpack_names[i], state->unpack_settings[i]);
}

static const char *const ffl__surfaces_start_frag[] = {
    "#version 450 core\n",
    "uint surface_key(float depth, bool reversed)\n",
    "{\n",
    "    return floatBitsToUint(clamp(reversed ? depth : 1.0 - depth, 0.0, 1.0)) >> 6 << 8;\n",
    "}\n",
    "#ifdef FFL_SURFACES\n",
    "layout(r32ui, binding = 7) restrict uniform uimage2D ffl_surfaces;\n",
    "uint surface_word(ivec2 pixel, int plane)\n",
    "{\n",
    "    return imageLoad(ffl_surfaces, pixel + imageSize(ffl_surfaces) / 3 * ivec2(plane % 3, plane / 3)).r;\n",
    "}\n",
    "vec4 surfaces_before(ivec2 pixel, float depth)\n",
    "{\n",
    "    uint head = imageLoad(ffl_surfaces, pixel).r;\n",
    "    int count = min(int(head & 127u), 4);\n",
    "    uint own = surface_key(depth, (head & 128u) != 0u) | 255u;\n",
    "    uvec4 keys = uvec4(0u);\n",
    "    for (int i = 0; i < count; i++)\n",
    "        keys[i] = surface_word(pixel, 1 + 2 * i);\n",
    "    vec4 seen = vec4(0.0, 0.0, 0.0, 1.0);\n",
    "    for (int step = 0; step < count; step++) {\n",
    "        uint nearest = max(max(keys.x, keys.y), max(keys.z, keys.w));\n",
    "        if (nearest <= own)\n",
    "            break;\n",
    "        int i = nearest == keys.x ? 0 : nearest == keys.y ? 1 : nearest == keys.z ? 2 : 3;\n",
    "        keys[i] = 0u;\n",
    "        uint word = surface_word(pixel, 2 + 2 * i);\n",
    "        vec3 color = vec3((uvec3(word) >> uvec3(0, 9, 18)) & 511u) / 511.0 * exp2(float(word >> 27) - 15.0);\n",
    "        float alpha = float(nearest & 255u) / 255.0;\n",
    "        seen = vec4(seen.rgb + seen.a * alpha * color, seen.a * (1.0 - alpha));\n",
    "    }\n",
    "    return seen;\n",
    "}\n",
    "#endif\n",
    "uniform vec4 ffl_settings[1];\n",
    "#define REVERSED (ffl_settings[0].x > 0.0)\n",
    "#define ONE_DEPTH_A_PIXEL (ffl_settings[0].y > 0.0)\n",
    "#define HAS_DEPTH (ffl_settings[0].z > 0.0)\n",
    "layout(binding = 30) uniform sampler2D ffl_scene_depth;\n",
    "void main()\n",
    "{\n",
    "#ifdef FFL_SURFACES\n",
    "    ivec2 pixel = ivec2(gl_FragCoord.xy);\n",
    "    uint key = surface_key(texelFetch(ffl_scene_depth, pixel, 0).r, REVERSED);\n",
    "    for (int i = 0; i < 4 && !ONE_DEPTH_A_PIXEL; i++) {\n",
    "        ivec2 beside = clamp(pixel + 2 * ivec2(i & 1, i >> 1) - 1, ivec2(0), textureSize(ffl_scene_depth, 0) - 1);\n",
    "        key = min(key, surface_key(texelFetch(ffl_scene_depth, beside, 0).r, REVERSED));\n",
    "    }\n",
    "    imageStore(ffl_surfaces, pixel, uvec4((HAS_DEPTH ? key : 0u) | (REVERSED ? 128u : 0u)));\n",
    "#endif\n",
    "}\n",
    NULL};

/* src/render/surfaces.c */

#define FFL__SURFACES_IMAGE_UNIT 7

/* The writing half of shaders/surfaces.glsl, which describes the record. */
const char *ffl_surface_glsl(void)
{
    return "#extension GL_ARB_shader_image_load_store : enable\n"
           "#extension GL_ARB_shader_image_size : enable\n"
           "#extension GL_ARB_shading_language_420pack : enable\n"
           "layout(r32ui, binding = 7) coherent uniform uimage2D ffl_surfaces;\n"
           "void ffl_record_surface(vec4 color)\n"
           "{\n"
           "    ivec2 size = imageSize(ffl_surfaces) / 3;\n"
           "    ivec2 pixel = ivec2(gl_FragCoord.xy);\n"
           "    uint head = imageLoad(ffl_surfaces, pixel).r;\n"
           "    float nearness = (head & 128u) != 0u ? gl_FragCoord.z : 1.0 - gl_FragCoord.z;\n"
           "    uint key = floatBitsToUint(clamp(nearness, 0.0, 1.0)) >> 6 << 8;\n"
           "    uint alpha = uint(clamp(color.a, 0.0, 1.0) * 255.0 + 0.5);\n"
           "    if (any(greaterThanEqual(pixel, size)) || alpha == 0u || key < (head & ~255u) || (head & "
           "127u) >= 4u)\n"
           "        return;\n"
           "    int plane = 1 + 2 * int(imageAtomicAdd(ffl_surfaces, pixel, 1u) & 127u);\n"
           "    if (plane > 7)\n"
           "        return;\n"
           "    vec3 rgb = clamp(color.rgb, 0.0, 65000.0);\n"
           "    float exponent = ceil(log2(max(max(rgb.r, rgb.g), max(rgb.b, 1e-4))));\n"
           "    uvec3 digits = uvec3(min(rgb * exp2(-exponent), 1.0) * 511.0 + 0.5);\n"
           "    imageStore(ffl_surfaces, pixel + size * ivec2(plane % 3, plane / 3), uvec4(key | alpha));\n"
           "    imageStore(ffl_surfaces, pixel + size * ivec2((plane + 1) % 3, (plane + 1) / 3),\n"
           "               uvec4(digits.r | digits.g << 9 | digits.b << 18 | uint(exponent + 15.0) << 27));\n"
           "}\n";
}

ffl_result ffl__surfaces_create(const ffl__setup *setup, ffl__surfaces *surfaces)
{
    if (!setup->surfaces)
        return FFL_OK;
    setup->gl->CreateFramebuffers(2, surfaces->framebuffers);
    return ffl__program_build(setup, ffl__composite_vert, ffl__surfaces_start_frag, "", &surfaces->start);
}

void ffl__surfaces_destroy(const ffl__gl *gl, ffl__surfaces *surfaces)
{
    ffl__surfaces_stop(gl, surfaces);
    gl->DeleteProgram(surfaces->start.id);
    gl->DeleteTextures(1, &surfaces->record);
    gl->DeleteFramebuffers(2, surfaces->framebuffers);
    gl->DeleteRenderbuffers(2, surfaces->depths);
}

static ffl_result ffl__surfaces_fit(const ffl__frame *frame, ffl__surfaces *surfaces)
{
    const ffl__gl *gl = frame->gl;
    const ffl__target *target = &frame->target;
    const int width =
        ffl__max_int(surfaces->width, ffl__max_int(target->viewport[0] + target->viewport[2], 1));
    const int height =
        ffl__max_int(surfaces->height, ffl__max_int(target->viewport[1] + target->viewport[3], 1));
    const int samples = ffl__gl_integer(gl, FFL__GL_SAMPLES);
    if (width == surfaces->width && height == surfaces->height && samples == surfaces->samples &&
        target->depth_format == surfaces->depth_format)
        return FFL_OK;
    const int limit = ffl__gl_integer(gl, FFL__GL_MAX_TEXTURE_SIZE) / 3;
    if (width > limit || height > limit)
        return FFL__FAIL(
            &frame->world->hooks, FFL_ERROR_LIMIT,
            "this driver can record surfaces in up to %d pixels a side, and the view has %d by %d", limit,
            width, height);
    surfaces->width = width;
    surfaces->height = height;
    surfaces->samples = samples;
    surfaces->depth_format = target->depth_format;
    ffl__gl_texture_renew(gl, &surfaces->record, FFL__GL_R32UI, 1, 3 * width, 3 * height);
    gl->TextureParameteri(surfaces->record, FFL__GL_TEXTURE_MIN_FILTER, FFL__GL_NEAREST);
    gl->TextureParameteri(surfaces->record, FFL__GL_TEXTURE_MAG_FILTER, FFL__GL_NEAREST);
    gl->DeleteRenderbuffers(2, surfaces->depths);
    gl->CreateRenderbuffers(2, surfaces->depths);
    for (int i = 0; i < 2 && target->depth_format; i++) {
        gl->NamedRenderbufferStorageMultisample(surfaces->depths[i], samples, target->depth_format, width,
                                                height);
        gl->NamedFramebufferRenderbuffer(surfaces->framebuffers[i], FFL__GL_DEPTH_ATTACHMENT,
                                         FFL__GL_RENDERBUFFER, surfaces->depths[i]);
    }
    return FFL_OK;
}

static void ffl__move_depth(const ffl__frame *frame, unsigned from, unsigned to)
{
    if (frame->target.depth_format)
        ffl__gl_blit(frame->gl, from, to, ffl__frame_viewport(frame), 1, FFL__GL_DEPTH_BUFFER_BIT);
}

ffl_result ffl__surfaces_start(const ffl__frame *frame, ffl__surfaces *surfaces)
{
    static const unsigned names[6] = {FFL__GL_IMAGE_BINDING_NAME,    FFL__GL_IMAGE_BINDING_LEVEL,
                                      FFL__GL_IMAGE_BINDING_LAYERED, FFL__GL_IMAGE_BINDING_LAYER,
                                      FFL__GL_IMAGE_BINDING_ACCESS,  FFL__GL_IMAGE_BINDING_FORMAT};
    const ffl__gl *gl = frame->gl;
    FFL__TRY(ffl__surfaces_fit(frame, surfaces));
    for (int i = 0; i < 6; i++)
        gl->GetIntegeri_v(names[i], FFL__SURFACES_IMAGE_UNIT, &surfaces->host_image[i]);
    surfaces->recording = true;
    ffl__move_depth(frame, frame->target.framebuffer, surfaces->framebuffers[0]);
    const unsigned depth = ffl__frame_scene_depth(frame);
    const float settings[4] = {frame->view->reversed_depth ? 1.0f : 0, frame->target.multisampled ? 0 : 1.0f,
                               depth ? 1.0f : 0, 0};
    gl->BindImageTexture(FFL__SURFACES_IMAGE_UNIT, surfaces->record, 0, 0, 0, FFL__GL_READ_WRITE,
                         FFL__GL_R32UI);
    if (depth)
        gl->BindTextureUnit(FFL__COLOR_UNIT, depth);
    gl->ColorMaski(0, 0, 0, 0, 0);
    gl->Barrier(FFL__GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    ffl__program_use(frame, &surfaces->start, settings, 1);
    ffl__frame_draw_strips(frame, 4, 1);
    gl->Barrier(FFL__GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    return FFL_OK;
}

void ffl__surfaces_stop(const ffl__gl *gl, ffl__surfaces *surfaces)
{
    const int *image = surfaces->host_image;
    if (surfaces->recording)
        gl->BindImageTexture(FFL__SURFACES_IMAGE_UNIT, (unsigned)image[0], image[1], (uint8_t)image[2],
                             image[3], (unsigned)image[4], (unsigned)image[5]);
    surfaces->recording = false;
}

void ffl__surfaces_bring_back_opaque_depth(ffl__frame *frame, const ffl__surfaces *surfaces)
{
    frame->has_surfaces = true;
    frame->gl->Barrier(FFL__GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    ffl__move_depth(frame, frame->target.framebuffer, surfaces->framebuffers[1]);
    ffl__move_depth(frame, surfaces->framebuffers[0], frame->target.framebuffer);
}

void ffl__surfaces_bring_back_host_depth(const ffl__frame *frame, const ffl__surfaces *surfaces)
{
    ffl__frame_reset_state(frame);
    ffl__move_depth(frame, surfaces->framebuffers[1], frame->target.framebuffer);
}

/* src/render/target.c */

#include <string.h>

/* 0 for an attachment that is not there, where the query itself would be an error. */
static int ffl__attachment_value(const ffl__gl *gl, unsigned attachment, unsigned name)
{
    int value = 0;
    gl->GetFramebufferAttachmentParameteriv(FFL__GL_DRAW_FRAMEBUFFER, attachment,
                                            FFL__GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &value);
    if (value != FFL__GL_NONE)
        gl->GetFramebufferAttachmentParameteriv(FFL__GL_DRAW_FRAMEBUFFER, attachment, name, &value);
    return value;
}

static void ffl__target_query_depth(const ffl__gl *gl, ffl__target *target)
{
    float range[2] = {0, 1};
    gl->GetFloatv(FFL__GL_DEPTH_RANGE, range);
    const bool from_zero = ffl__gl_integer(gl, FFL__GL_CLIP_DEPTH_MODE) == FFL__GL_ZERO_TO_ONE;
    target->depth_scale = from_zero ? range[1] - range[0] : (range[1] - range[0]) / 2;
    target->depth_offset = range[1] - target->depth_scale;

    const unsigned depth = target->framebuffer ? FFL__GL_DEPTH_ATTACHMENT : FFL__GL_DEPTH;
    const unsigned stencil = target->framebuffer ? FFL__GL_STENCIL_ATTACHMENT : FFL__GL_STENCIL;
    const int stencil_size = ffl__attachment_value(gl, stencil, FFL__GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE);
    target->stencil_bits = (uint8_t)(stencil_size >= 8 ? 255 : (1 << stencil_size) - 1);

    const int size = ffl__attachment_value(gl, depth, FFL__GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
    /* A packed image may be attached for its depth alone. */
    const bool packed =
        stencil_size > 0 || ffl__attachment_value(gl, depth, FFL__GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0;
    if (size == 0)
        target->depth_format = 0;
    else if (size <= 16)
        target->depth_format = FFL__GL_DEPTH_COMPONENT16;
    else if (size <= 24)
        target->depth_format = packed ? FFL__GL_DEPTH24_STENCIL8 : FFL__GL_DEPTH_COMPONENT24;
    else if (ffl__attachment_value(gl, depth, FFL__GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == FFL__GL_FLOAT)
        target->depth_format = packed ? FFL__GL_DEPTH32F_STENCIL8 : FFL__GL_DEPTH_COMPONENT32F;
    else
        target->depth_format = FFL__GL_DEPTH_COMPONENT32;
}

static unsigned ffl__copy_format(const ffl__target *target, int red_bits)
{
    if (target->is_float && red_bits < 16)
        return FFL__GL_R11F_G11F_B10F;
    if (target->is_float && red_bits == 16)
        return FFL__GL_RGBA16F;
    if (red_bits <= 8)
        return target->encoding == FFL_ENCODING_SRGB_HARDWARE ? FFL__GL_SRGB8_ALPHA8 : FFL__GL_RGBA8;
    return red_bits <= 10 ? FFL__GL_RGB10_A2 : FFL__GL_RGBA32F;
}

ffl_result ffl__target_query(const ffl_hooks *hooks, const ffl__gl *gl, ffl_encoding encoding,
                             ffl__target *target)
{
    memset(target, 0, sizeof *target);
    gl->GetIntegerv(FFL__GL_VIEWPORT, target->viewport);
    gl->GetFloati_v(FFL__GL_VIEWPORT, 0, target->exact_viewport);
    if (target->viewport[2] <= 0 || target->viewport[3] <= 0)
        return FFL_OK; /* a minimised window */
    target->framebuffer = (unsigned)ffl__gl_integer(gl, FFL__GL_DRAW_FRAMEBUFFER_BINDING);
    const unsigned status = gl->CheckNamedFramebufferStatus(target->framebuffer, FFL__GL_DRAW_FRAMEBUFFER);
    if (status != FFL__GL_FRAMEBUFFER_COMPLETE)
        return FFL__FAIL(hooks, FFL_ERROR_TARGET, "the bound framebuffer is not complete (status 0x%X)",
                         status);

    target->draw_buffer = (unsigned)ffl__gl_integer(gl, FFL__GL_DRAW_BUFFER0);
    unsigned color = target->draw_buffer;
    if (color == FFL__GL_BACK)
        color = FFL__GL_BACK_LEFT;
    if (color == FFL__GL_FRONT || color == FFL__GL_FRONT_AND_BACK)
        color = FFL__GL_FRONT_LEFT;
    const int type =
        color ? ffl__attachment_value(gl, color, FFL__GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) : 0;
    if (type != FFL__GL_FLOAT && type != FFL__GL_UNSIGNED_NORMALIZED)
        return FFL__FAIL(
            hooks, FFL_ERROR_TARGET,
            "the bound framebuffer's first draw buffer is not a float or unsigned normalised colour");

    const int red_bits = ffl__attachment_value(gl, color, FFL__GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE);
    target->is_float = type == FFL__GL_FLOAT;
    target->holds_negatives = target->is_float && red_bits >= 16;
    /* Never from the attachment's own encoding: Mesa's window reports sRGB while conversion is off. */
    target->encoding = encoding != FFL_ENCODING_DEFAULT ? encoding
                       : target->is_float               ? FFL_ENCODING_LINEAR
                                                        : FFL_ENCODING_SRGB;
    target->color_format = ffl__copy_format(target, red_bits);
    target->multisampled = ffl__gl_integer(gl, FFL__GL_SAMPLES) > 1;
    target->top_down = ffl__gl_integer(gl, FFL__GL_CLIP_ORIGIN) == FFL__GL_UPPER_LEFT;
    ffl__target_query_depth(gl, target);
    return FFL_OK;
}

/* src/render/timer.c */

#define FFL__MOST_SHED_A_DRAW 0.02f /* so that all of it takes about a second */

void ffl__timer_destroy(const ffl__gl *gl, ffl__timer *timer)
{
    for (int i = 0; i < FFL__TIMED_DRAWS; i++)
        gl->DeleteQueries(FFL__MARKS_A_DRAW, timer->draws[i].queries);
}

/* It rests between 85% and all of the budget, and gives detail back more slowly than it takes it, so
   that it does not hunt. */
float ffl__shed_after(float shed, float ms, float budget_ms)
{
    const float load = ms / budget_ms;
    const float step = load > 1 ? 2 * (load - 1) : ffl__min(load - 0.85f, 0);
    return ffl__clamp(shed + FFL__MOST_SHED_A_DRAW * ffl__min(step, 1), 0, 1);
}

static bool ffl__timer_read(const ffl__gl *gl, const ffl__timed_draw *draw, ffl__timer *timer)
{
    uint64_t finished = 0;
    gl->GetQueryObjectui64v(draw->queries[draw->marks - 1], FFL__GL_QUERY_RESULT_AVAILABLE, &finished);
    if (!finished)
        return false;
    uint64_t before = 0;
    float total = 0;
    memset(timer->ms, 0, sizeof timer->ms);
    for (int i = 0; i < draw->marks; i++) {
        uint64_t nanoseconds = 0;
        gl->GetQueryObjectui64v(draw->queries[i], FFL__GL_QUERY_RESULT, &nanoseconds);
        if (i > 0 && nanoseconds > before) {
            timer->ms[draw->spent_on[i - 1]] += (float)(nanoseconds - before) / 1e6f;
            total += (float)(nanoseconds - before) / 1e6f;
        }
        before = nanoseconds > before ? nanoseconds : before;
    }
    if (draw->budget_ms > 0)
        timer->shed = ffl__shed_after(timer->shed, total, draw->budget_ms);
    return true;
}

void ffl__timer_poll(const ffl__gl *gl, ffl__timer *timer)
{
    if (timer->read == timer->begun)
        return;
    /* With a buffer bound there, results would go into it. */
    const unsigned host_buffer = (unsigned)ffl__gl_integer(gl, FFL__GL_QUERY_BUFFER_BINDING);
    gl->BindBuffer(FFL__GL_QUERY_BUFFER, 0);
    while (timer->read != timer->begun &&
           ffl__timer_read(gl, &timer->draws[timer->read % FFL__TIMED_DRAWS], timer))
        timer->read++;
    gl->BindBuffer(FFL__GL_QUERY_BUFFER, host_buffer);
}

static void ffl__timer_stamp(const ffl__gl *gl, ffl__timed_draw *draw, ffl__timed spent_on)
{
    gl->QueryCounter(draw->queries[draw->marks], FFL__GL_TIMESTAMP);
    draw->spent_on[draw->marks++] = spent_on;
}

void ffl__timer_begin(const ffl__gl *gl, float budget_ms, ffl__timer *timer)
{
    timer->running = timer->begun - timer->read < FFL__TIMED_DRAWS;
    if (!timer->running)
        return;
    ffl__timed_draw *draw = &timer->draws[timer->begun % FFL__TIMED_DRAWS];
    if (!draw->queries[0])
        gl->GenQueries(FFL__MARKS_A_DRAW, draw->queries);
    draw->marks = 0;
    draw->budget_ms = budget_ms;
    ffl__timer_stamp(gl, draw, FFL__TIMED_COPIES);
}

ffl__timed ffl__timer_mark(const ffl__gl *gl, ffl__timer *timer, ffl__timed spent_on)
{
    ffl__timed_draw *draw = &timer->draws[timer->begun % FFL__TIMED_DRAWS];
    if (!timer->running)
        return spent_on;
    const ffl__timed before = draw->spent_on[draw->marks - 1];
    if (before != spent_on && draw->marks < FFL__MARKS_A_DRAW - 1)
        ffl__timer_stamp(gl, draw, spent_on);
    return before;
}

void ffl__timer_end(const ffl__gl *gl, ffl__timer *timer)
{
    if (timer->running)
        ffl__timer_stamp(gl, &timer->draws[timer->begun++ % FFL__TIMED_DRAWS], FFL__TIMED_COPIES);
    timer->running = false;
}

void ffl__timer_idle(float budget_ms, ffl__timer *timer)
{
    memset(timer->ms, 0, sizeof timer->ms);
    if (budget_ms > 0)
        timer->shed = ffl__shed_after(timer->shed, 0, budget_ms);
}

#endif /* FIREFLAME_NO_GL */
#endif /* FIREFLAME_IMPLEMENTATION */

/*
MIT License

Copyright (c) 2026 The fireflame authors

Permission is hereby granted, free of charge, to any person obtaining a copy
of this software and associated documentation files (the "Software"), to deal
in the Software without restriction, including without limitation the rights
to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
copies of the Software, and to permit persons to whom the Software is
furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all
copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
SOFTWARE.
*/
