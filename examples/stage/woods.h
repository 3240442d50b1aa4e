/* Draws a landscape, and how it chars. Meshes are kept a column of chunks at a time. */
#ifndef STAGE_WOODS_H
#define STAGE_WOODS_H

#include "common/landscape.h"
#include "stage/scenes.h"

enum {
    WOODS_SIDE = 64,
    WOODS_COLUMNS = WOODS_SIDE / FFL_SPREAD_CHUNK, /* along a side */
    WOODS_ALL_COLUMNS = WOODS_COLUMNS * WOODS_COLUMNS,
    WOODS_MOST_AROUND = 27
};

typedef struct woods {
    landscape land;
    bool scorched[WOODS_SIDE][WOODS_SIDE];
    solids *meshes[WOODS_COLUMNS][WOODS_COLUMNS];
    bool stale[WOODS_COLUMNS][WOODS_COLUMNS];
    int next_column; /* to be meshed */
} woods;

/* Also brings burnt woods back. End them with landscape_free. */
void woods_plant(woods *all, stage *scene, land_plan plan);
/* The look of a node, and so of those beside it, has changed. */
void woods_touch(woods *all, int x, int z);
void woods_burn_away(woods *all, const int32_t position[3]);
/* Meshes up to so many of the columns that have changed, by turns. */
void woods_mesh(woods *all, const ffl_spread *spread, int most_columns);
/* The first node that is not air along a ray. False if there is none. */
bool woods_pick(const woods *all, ray sight, int32_t position[3]);
/* Lists the fuel at a node and beside it, so that a click on bare ground finds the grass. Returns how much.
 */
int woods_fuel_around(const woods *all, const int32_t at[3], int32_t fuel[WOODS_MOST_AROUND][3]);

#endif
