/* The world as a seed makes it: a village at the origin, a lake towards +x, a wood towards -x, then hills. */
#ifndef SANDBOX_GENERATE_H
#define SANDBOX_GENERATE_H

#include "sandbox/terrain.h"

/* For the caller to free. */
column *generate_column(uint32_t seed, int x, int z);

/* Nothing happens to a spot outside the column, so a thing can be built whole in each that it touches. */
void column_put(column *part, spot at, block kind);
void build_village(column *part);
bool is_village_path(int x, int z);

/* From 0 to below 1. */
double luck(uint32_t seed, int x, int z, int purpose);

#endif
