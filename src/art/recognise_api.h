/* ---- Recognition: which tiles are flames. Pure functions, safe on any thread. ---- */
#ifndef FFL_ART_RECOGNISE_API_H
#define FFL_ART_RECOGNISE_API_H

#include "core/core_api.h"

#define FFL_MAX_TILES 6
#define FFL_MAX_TEXTURE_LENGTH 65535 /* bytes in a texture string */

/* The host's own answer for a tile or an entity, in place of the rule's. */
typedef enum FFL__32_BITS ffl_override {
    FFL_OVERRIDE_NONE = 0,
    FFL_OVERRIDE_FORCE = 1, /* a flame, whatever the rule says */
    FFL_OVERRIDE_VETO = 2,  /* never a flame */
    FFL__WIDEN(ffl_override)
} ffl_override;

/* One tile of a node, as the name rule reads it. */
typedef struct ffl_tile_def {
    const char *texture;        /* a Luanti texture string; NULL = "" */
    bool animated;              /* it has an animation */
    ffl_override host_override; /* zeroed = the rule decides */
} ffl_tile_def;

/* A node's definition, in Luanti's terms. */
typedef struct ffl_node_def {
    const char *drawtype;              /* as Luanti spells it; NULL = "normal" */
    int32_t light_source;              /* the light that it gives, 0 to 14 */
    ffl_tile_def tiles[FFL_MAX_TILES]; /* as registered, before the last is repeated */
    int32_t tile_count;                /* up to FFL_MAX_TILES */
    const char *name; /* such as "default:torch", for the art rule to read its words; NULL = "" */
    /* The names of its groups or tags, with anything but a letter between them, for the art rule; NULL =
       "". */
    const char *groups;
} ffl_node_def;

/* An entity's definition, in Luanti's terms. */
typedef struct ffl_entity_def {
    const char *visual;         /* as Luanti spells it; NULL = "sprite" */
    const char *texture;        /* NULL = "" */
    ffl_override host_override; /* zeroed = the rule decides */
} ffl_entity_def;

/* Why a tile is or is not a flame. Those marked "taken" are flames. */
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
    const char *start; /* its first byte */
    size_t length;     /* bytes */
} ffl_text;

/* A rule's answer for one tile or entity. */
typedef struct ffl_verdict {
    bool is_flame;     /* the answer */
    ffl_reason reason; /* why */
    ffl_text image;    /* the first file that the texture string names; empty if it starts with a [modifier */
    float confidence;  /* that it is a flame, 0 to 1, and taken from 0.5: a score, not a probability */
} ffl_verdict;

/* The name rule's answers for a node. */
typedef struct ffl_node_verdict {
    ffl_verdict tiles[FFL_MAX_TILES]; /* one for each registered tile */
    int32_t flame_count;              /* how many of the tiles are flames */
    /* By cube face or mesh material, with the last tile repeated: true where the host should leave the
       face out of its own mesh, shadow and depth passes. Its overlay tile stays with the host. */
    bool leave_out[FFL_MAX_TILES];
} ffl_node_verdict;

/* The name rule: every tile of a firelike node, and an animated tile of a glowing mesh, plantlike or
   nodebox node whose first image has the whole word fire, flame or flames. hooks may be NULL. */
FFL_API ffl_result ffl_recognise_node(const ffl_node_def *node, const ffl_hooks *hooks,
                                      ffl_node_verdict *out);

/* The name rule for an entity: an upright sprite whose image has one of those words is a flame, whatever its
   glow. hooks may be NULL. */
FFL_API ffl_result ffl_recognise_entity(const ffl_entity_def *entity, const ffl_hooks *hooks,
                                        ffl_verdict *out);

/* The reason as a phrase for people. */
FFL_API const char *ffl_reason_text(ffl_reason reason);

#endif
