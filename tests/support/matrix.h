/* Holds a list of hosts to the picture of the plainest host with the same colour format. */
#ifndef TESTS_MATRIX_H
#define TESTS_MATRIX_H

#include "support/engine.h"

#define STEP (1.001 / 255)
/* Other arithmetic can put a pixel that lies exactly on an edge on its other side. */
#define TIES 4

typedef struct row {
    const char *name;
    conventions uses;
} row;

/* Checked for flame, shimmer and occlusion, so that two blank pictures cannot agree. */
const picture *reference_for(engine *plain, conventions uses);
/* Leaves out, and names, the rows that driver_allows refuses. */
void assert_rows_match(ffl_world *world, bool water, const row *rows, size_t count);

#endif
