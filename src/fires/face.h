/* Faces, the quads and triangles of a shape, and cards, which are faces fitted to art. */
#ifndef FFL_FIRES_FACE_H
#define FFL_FIRES_FACE_H

#include "art/sheet.h"
#include "core/maths.h"

/* Four corners in triangle-strip order; a triangle repeats its last. A rectangle shows an upright
   part of the frame, and its corners run top left, top right, bottom left, bottom right. One whose v is 1
   all over stretches the frame's last row. */
typedef struct ffl__face {
    ffl__vec3 corner[4];
    float uv[4][2];
    ffl__vec3 front; /* the side that it shows on; zero = both */
    bool is_rectangle;
    bool encloses_others; /* a side of a fire on the floor, with the rest of the fire in front of its back */
} ffl__face;

typedef struct ffl__face_run {
    ffl__face *faces;
    size_t count;
    uint32_t hash;
} ffl__face_run;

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

#endif
