/* Land to burn, made from a seed with integers alone, so that it is the same on every machine. */
#ifndef COMMON_LANDSCAPE_H
#define COMMON_LANDSCAPE_H

#include "fireflame.h"

typedef enum land_node {
    LAND_AIR,
    LAND_SOIL,
    LAND_STONE,
    LAND_WATER,
    LAND_GRASS, /* this and the rest burn */
    LAND_LEAVES,
    LAND_LOG,
    LAND_PLANKS,
    LAND_THATCH,
    LAND_NODE_COUNT
} land_node;

typedef enum land_plan {
    LAND_FOREST,
    LAND_VILLAGE,
    LAND_VILLAGE_BY_A_WOOD /* the wood lies towards +x, and a house stands at the origin */
} land_plan;

typedef struct landscape {
    ffl_spread_box box; /* about the origin; at its edges the ground's top node is y = 0 */
    uint8_t *nodes;     /* of land_node: x fastest, then y, then z */
    uint32_t seed;
} landscape;

/* `side` is a multiple of 32. */
landscape landscape_new(land_plan plan, int side, uint32_t seed);
void landscape_free(landscape *land);
/* NULL outside the box. */
uint8_t *landscape_at(const landscape *land, int x, int y, int z);
/* The y of the soil's top. */
int landscape_ground(const landscape *land, int x, int z);
ffl_spread_preset landscape_preset(land_node node);
ffl_spread_cell landscape_cell(land_node node);
/* A number from 0 to 65535 for a column, and for a purpose. */
int landscape_luck(uint32_t seed, int x, int z, int purpose);

void landscape_load(const landscape *land, ffl_spread *spread);
/* Lights the grass within two nodes of a column. */
void landscape_light(const landscape *land, ffl_spread *spread, int x, int z);

#endif
