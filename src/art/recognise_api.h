/* ---- Recognition: which tiles are flames. Pure functions, safe on any thread. ---- */
#ifndef FFL_ART_RECOGNISE_API_H
#define FFL_ART_RECOGNISE_API_H

#include "core/core_api.h"

#define FFL_MAX_TILES 6
#define FFL_MAX_TEXTURE_LENGTH 65535 /* bytes in a texture string */

typedef enum FFL__32_BITS ffl_override {
    FFL_OVERRIDE_NONE = 0,
    FFL_OVERRIDE_FORCE = 1, /* a flame, whatever the rule says */
    FFL_OVERRIDE_VETO = 2,  /* never a flame */
    FFL__WIDEN(ffl_override)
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
    /* The art rule reads the words in these two. NULL = "". */
    const char *name;   /* such as "default:torch" */
    const char *groups; /* the names of its groups or tags, with anything but a letter between them */
} ffl_node_def;

typedef struct ffl_entity_def {
    const char *visual;  /* as Luanti spells it; NULL = "sprite" */
    const char *texture; /* NULL = "" */
    ffl_override host_override;
} ffl_entity_def;

typedef enum FFL__32_BITS ffl_reason {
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
    FFL_REASON_NO_STICK = 24,
    FFL_REASON_STILL_TORCH = 25, /* taken */
    FFL_REASON_NAMED_OTHER = 26,
    FFL__WIDEN(ffl_reason)
} ffl_reason;

/* A stretch of the caller's string, with no terminator of its own. */
typedef struct ffl_text {
    const char *start;
    size_t length;
} ffl_text;

typedef struct ffl_verdict {
    bool is_flame;
    ffl_reason reason;
    ffl_text image;   /* the first file that the texture string names; empty if it starts with a [modifier */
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

#endif
