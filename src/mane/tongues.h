/* The strips of flame on a burning entity. */
#ifndef FFL_MANE_TONGUES_H
#define FFL_MANE_TONGUES_H

#include "core/hooks.h"
#include "core/maths.h"

#define FFL__TONGUES 16
#define FFL__TONGUE_ASPECT 1.9f /* length over width */

/* Where a tongue of flame sits on an entity, in the entity's own space. */
typedef struct ffl__entity_tongue {
    ffl__vec3 anchor, outwards;
    float width;        /* of its strip, which has room for the halo */
    float splay;        /* how far it leans away from the entity */
    float front_shrink; /* the share of its width that it loses in front of the entity, to let that show */
} ffl__entity_tongue;

/* A tongue's strip as one view sees it, laid out as the mane's shaders read it. */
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

/* The width of the larger tongues on a box. */
FFL__PRIVATE float ffl__tongue_width(ffl__box box);
FFL__PRIVATE void ffl__tongues_place(ffl__box box, bool capsule, uint32_t seed,
                                     ffl__entity_tongue tongues[FFL__TONGUES]);
/* Only their silhouette shows, so the strips can turn to the eye unseen. */
FFL__PRIVATE void ffl__tongues_turn(const ffl__entity_tongue tongues[FFL__TONGUES],
                                    const ffl__tongue_view *view, ffl__strip strips[FFL__TONGUES]);
/* Along the foot and sides of a screen that spans -aspect to aspect and -1 to 1, times `unit`. */
FFL__PRIVATE void ffl__tongues_round_screen(float aspect, float unit, float strength,
                                            ffl__strip strips[FFL__TONGUES]);

#endif
