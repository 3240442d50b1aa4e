/* An upright figure to set alight. */
#ifndef STAGE_MOB_H
#define STAGE_MOB_H

#include "stage/solids.h"

/* Its collision box, from its feet. */
#define MOB_BOX                                                                                              \
    {                                                                                                        \
        -0.3f, 0, -0.3f, 0.3f, 1.8f, 0.3f                                                                    \
    }

/* With `heading` 0 it faces -z. */
void mob_add(solids *into, const double feet[3], float heading);

#endif
