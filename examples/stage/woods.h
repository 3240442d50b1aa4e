/* Draws a landscape, and how it chars. Meshes are kept a column of chunks at a time. */
#ifndef STAGE_WOODS_H
#define STAGE_WOODS_H

#include "common/landscape.h"
#include "stage/scenes.h"

enum {
    WOODS_SIDE = 64,
    WOODS_COLUMNS = WOODS_SIDE / FFL_SPREAD_CHUNK
};

typedef struct woods {
    landscape land;
    bool scorched[WOODS_SIDE][WOODS_SIDE];
    solids *meshes[WOODS_COLUMNS][WOODS_COLUMNS];
    bool stale[WOODS_COLUMNS][WOODS_COLUMNS];
} woods;

/* Also brings burnt woods back. End them with landscape_free. */
void woods_plant(woods *all, stage *scene);
/* The look of a node, and so of those beside it, has changed. */
void woods_touch(woods *all, int x, int z);
void woods_burn_away(woods *all, const int32_t position[3]);
void woods_mesh(woods *all, const ffl_spread *spread);
/* The first node that is not air along a ray. False if there is none. */
bool woods_pick(const woods *all, ray sight, int32_t position[3]);

#endif
