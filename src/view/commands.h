/* All that a back end is told: the images to hold, and a flat list of uploads, copies and draws. It is plain
   data, and names neither fire nor a graphics API. */
#ifndef FFL_VIEW_COMMANDS_H
#define FFL_VIEW_COMMANDS_H

#include "core/hooks.h"

typedef enum ffl__format {
    FFL__NO_FORMAT,
    FFL__RGB565,
    FFL__RGB8,
    FFL__RGBA8,
    FFL__SRGB8_ALPHA8,
    FFL__RGB10_A2,
    FFL__RGBA16,
    FFL__R11G11B10F,
    FFL__RGBA16F,
    FFL__RGBA32F,
    FFL__R32UI, /* none from here on is filtered */
    FFL__RGBA32UI,
    FFL__DEPTH16,
    FFL__DEPTH24,
    FFL__DEPTH32,
    FFL__DEPTH32F,
    FFL__DEPTH24_STENCIL8,
    FFL__DEPTH32F_STENCIL8,
    FFL__FORMAT_COUNT
} ffl__format;

/* What a back end can do. */
typedef struct ffl__device {
    int32_t max_image_size;
    uint32_t max_table_rows;
    bool float_targets;
    bool multisampled_images; /* and shading at each sample */
    bool shared_images;       /* which the host's shaders can write */
} ffl__device;

/* The host's colour and depth. */
typedef struct ffl__target {
    uint32_t id;     /* tells one target from another */
    ffl_rect pixels; /* the viewport, from the bottom left; empty for a minimised window, with no more said */
    float viewport[4];
    ffl__format color_format;        /* one that a copy can be made in */
    ffl__format depth_format;        /* the host's own, or FFL__NO_FORMAT */
    int32_t samples;                 /* 0, or above 1 */
    uint8_t stencil_bits;            /* those that exist */
    float depth_scale, depth_offset; /* stored depth = clip z / w * scale + offset */
    bool depth_from_zero, clamps_depth;
    bool is_float, holds_negatives;
    bool converts_to_srgb; /* as it is written */
    bool top_down;         /* the clip origin is the upper left */
    /* A draw may read either image in place. If it also draws to the colour, that must be its first image,
       and each pixel may be drawn once and read only by itself. */
    bool can_be_read;
} ffl__target;

/* ---- Images and tables ---- */

/* An image is named by its place in ffl__commands.images, which leaves these first ones empty. */
enum {
    FFL__NO_IMAGE,
    FFL__HOST_COLOR,
    FFL__HOST_DEPTH,
    FFL__FIRST_OWN_IMAGE
};

/* Colour is filtered and clamped, unless a flag says otherwise. Its texels start undefined. */
typedef struct ffl__image {
    ffl__format format;
    int32_t width, height, levels, samples;
    bool repeats;
    uint64_t serial;    /* a back end makes it afresh when this changes; 0 = there is none */
    int role;           /* of a scratch image, or 0 */
    uint64_t last_list; /* after which it may go; 0 = it stays */
} ffl__image;

static inline ffl__image ffl__blank_image(ffl__format format, int32_t width, int32_t height)
{
    const ffl__image image = {format, width, height, 1, 0, false, 0, 0, 0};
    return image;
}

/* A table is an array of rows that vertex shaders read. Table 0 is the frame's, and the view numbers the
   rest as it likes. */
typedef struct ffl__row {
    uint32_t word[4];
} ffl__row;

/* ---- Commands ---- */

/* With the host's colour and no depth, the host's depth may be read. */
typedef struct ffl__attachments {
    uint32_t color, depth;
} ffl__attachments;

/* The host's alpha is always kept. In an image of ours, it gathers opacity. */
typedef enum ffl__blend {
    FFL__BLEND_NONE,
    FFL__BLEND_OVER, /* premultiplied */
    FFL__BLEND_ADD,
    FFL__BLEND_SUBTRACT,
    FFL__BLEND_MAX
} ffl__blend;

typedef enum ffl__test {
    FFL__TEST_OFF,
    FFL__TEST_ALWAYS,
    FFL__TEST_LESS_OR_EQUAL,
    FFL__TEST_GREATER_OR_EQUAL,
    FFL__TEST_EQUAL,
    FFL__TEST_NOT_EQUAL
} ffl__test;

typedef enum ffl__stencil_write {
    FFL__STENCIL_KEEP,
    FFL__STENCIL_SET,
    FFL__STENCIL_CLEAR
} ffl__stencil_write;

typedef struct ffl__pipeline {
    ffl__attachments to;
    float viewport[4];
    bool scissored;
    ffl_rect scissor;
    bool writes_color;
    ffl__blend blend;
    ffl__test depth_test;
    bool writes_depth;
    float depth_bias[2];    /* by slope, and in steps */
    uint8_t stencil_bits;   /* the only ones tested and written */
    ffl__test stencil_test; /* against those bits all set */
    ffl__stencil_write stencil_write;
    bool culls_back; /* front faces turn anticlockwise */
    bool clips;      /* by four clip distances */
} ffl__pipeline;

#define FFL__MOST_SHAPES 16
#define FFL__LADDER_VERTICES 12
#define FFL__DRAW_TABLES 4
#define FFL__DRAW_IMAGES 3
#define FFL__TIMERS 6

typedef enum ffl__primitive {
    FFL__STRIP,
    FFL__TRIANGLES,
    /* Up to FFL__MOST_SHAPES strips an instance, numbered one after another. */
    FFL__QUADS,  /* of four vertices */
    FFL__LADDERS /* of FFL__LADDER_VERTICES */
} ffl__primitive;

/* A run of ffl__commands.staged. */
typedef struct ffl__staged {
    uint32_t first, count;
} ffl__staged;

/* Shaders are lines that end in NULL, after a back end's own #version and the defines. */
typedef struct ffl__program_source {
    const char *const *vertex, *const *fragment; /* NULL = there is no such program */
    char defines[128];
    const char *host_fragment; /* the host's GLSL, which the fragment stage calls; NULL = none */
} ffl__program_source;

/* shaders/inputs.glsl and shaders/vertex.glsl show how the shaders take these. */
typedef struct ffl__draw {
    int program;
    uint32_t tables[FFL__DRAW_TABLES], images[FFL__DRAW_IMAGES];
    uint32_t extra_image; /* one of our own, as ffl_extra_image0; it costs more to bind */
    ffl__staged view_settings, settings;
    int32_t integers[8];
    ffl__primitive primitive;
    int32_t vertices, instances;
    bool is_kept; /* later lists count on what it draws */
} ffl__draw;

typedef enum ffl__command_type {
    FFL__UPLOAD_ROWS,
    FFL__UPLOAD_TEXELS,
    FFL__MOVE_TEXELS,
    FFL__MAKE_MIPMAPS,
    /* The rest go by the pipeline. */
    FFL__COPY,  /* to its attachments, resolving samples */
    FFL__CLEAR, /* what it writes: colour and stencil to zero */
    FFL__DRAW
} ffl__command_type;

typedef struct ffl__upload_rows {
    uint32_t table;
    bool renews;       /* it first drops the table, and makes one of this size: */
    uint32_t new_size; /* rows */
    uint32_t first;
    ffl__staged rows;
} ffl__upload_rows;

/* Four bytes a texel, with the rows packed. */
typedef struct ffl__texels {
    uint32_t image;
    int32_t level;
    ffl_rect area;
    const void *bytes; /* of an upload: they last until the list has run; NULL = they are staged */
    ffl__staged staged;
    uint32_t from_image; /* of a move, which keeps the level and the size */
    int32_t from_x, from_y;
} ffl__texels;

typedef struct ffl__copy {
    ffl__attachments from;
    ffl_rect area;
    bool halves; /* to half the position and size; colour only */
} ffl__copy;

typedef struct ffl__command {
    ffl__command_type type;
    const char *label; /* for a frame debugger */
    int timer;         /* which of the FFL__TIMERS its time goes to */
    ffl__pipeline pipeline;
    union {
        ffl__upload_rows rows;
        ffl__texels texels;
        ffl__copy copy;
        float clear_depth;
        ffl__draw draw;
    } as;
} ffl__command;

/* The images outlast a list, and the rest is made afresh. A failure sticks, so that one check at the end is
   enough: a list that has failed must not be run. */
typedef struct ffl__commands {
    const ffl_hooks *hooks;
    ffl__array images;     /* of ffl__image */
    ffl__array list;       /* of ffl__command */
    ffl__array frame_rows; /* of ffl__row: table 0, which is uploaded before the first command */
    ffl__array staged;     /* of ffl__row: uniforms, and what uploads send */
    uint32_t shared_image; /* the host's shaders and ours load and store it; it stays bound afterwards */
    ffl_result result;
    uint64_t list_number, image_serial;
    int32_t scratch_size[2]; /* the largest viewport so far, made even: WebGL wants a target's images alike */
    const char *label;       /* these two are given to each command that is added */
    int timer;
} ffl__commands;

static inline const ffl__command *ffl__command_at(const ffl__commands *commands, size_t index)
{
    return (const ffl__command *)commands->list.items + index;
}

static inline ffl__image *ffl__image_at(const ffl__commands *commands, uint32_t image)
{
    return (ffl__image *)commands->images.items + image;
}

static inline const ffl__row *ffl__staged_rows(const ffl__commands *commands, ffl__staged staged)
{
    return staged.count ? (const ffl__row *)commands->staged.items + staged.first : NULL;
}

#endif
