/* The blocks of the blaze scene: a wall, a house and a wood, all alight. The benchmark shares them. */
#ifndef STAGE_PYRES_H
#define STAGE_PYRES_H

#include "stage/stage.h"

enum {
    PYRES_WIDTH = 96,
    PYRES_HEIGHT = 16,
    PYRES_LENGTH = 48,
    PYRES_FIRST_X = -32,
    PYRES_FIRST_Z = -16
};

/* As bits. */
enum {
    PYRE_WALL = 1,
    PYRE_HOUSE = 2,
    PYRE_WOOD = 4
};

typedef struct pyres {
    uint8_t blocks[PYRES_LENGTH][PYRES_HEIGHT][PYRES_WIDTH];
    solids *mesh;
    double time; /* of its game */
} pyres;

/* Where one is seen well from. */
pose pyre_camera(unsigned pyre);
/* Gives the stage a game that burns with the art of `node`, or for NULL the pack's brightest fire. */
void pyres_start(pyres *all, stage *scene, const char *node);
/* Builds them anew, and lights these. They burn for two minutes or more. */
void pyres_light(pyres *all, stage *scene, unsigned lit);
/* Plays every second up to the time, but no more than the last five minutes. */
void pyres_advance(pyres *all, stage *scene, double time);

#endif
