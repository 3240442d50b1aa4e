/* How Luanti treats each drawtype. */
#ifndef PACK_DRAWTYPES_H
#define PACK_DRAWTYPES_H

#include "fireflame.h"

typedef enum culling {
    CULLS_BY_DEFAULT, /* unless the tile's backface_culling says otherwise */
    CULLS_IF_ASKED,
    CULLS_ALWAYS,
    CULLS_NEVER
} culling;

typedef struct drawtype_rules {
    const char *name;
    ffl_shape_type shape; /* a cube, where fireflame has no such shape */
    int drawn_tiles;      /* those after are never drawn */
    culling back_faces;
    bool is_opaque; /* with no use_texture_alpha */
    bool scales;    /* by visual_scale */
} drawtype_rules;

/* A name that Luanti does not know has the rules of "normal". */
const drawtype_rules *drawtype_rules_of(const char *name);

#endif
