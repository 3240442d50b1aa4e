/* The blocks of the indoors scene: a hut with a hearth and a chimney, and behind it a mine in a hill. */
#ifndef STAGE_HOMESTEAD_H
#define STAGE_HOMESTEAD_H

#include "stage/solids.h"

enum {
    HOME_AIR,
    HOME_GRASS,
    HOME_STONE,
    HOME_PLANKS,
    HOME_LOG,
    HOME_GLASS,
    HOME_FIRE,
    HOME_TORCH,
    HOME_CYAN_TORCH,
    HOME_TYPES
};

enum {
    HOME_WIDTH = 32,
    HOME_HEIGHT = 16,
    HOME_LENGTH = 48,
    HOME_FIRST = -16 /* along x and z */
};

typedef struct homestead {
    uint8_t blocks[HOME_LENGTH][HOME_HEIGHT][HOME_WIDTH];
    float sky[HOME_LENGTH][HOME_HEIGHT][HOME_WIDTH]; /* the share of the daylight */
} homestead;

void homestead_build(homestead *home);
/* Does nothing outside it. Call homestead_mesh afterwards. */
void homestead_set(homestead *home, const int32_t at[3], uint8_t type);
uint8_t homestead_at(const homestead *home, int x, int y, int z);
/* Replaces what `into` holds. */
void homestead_mesh(homestead *home, solids *into);

#endif
