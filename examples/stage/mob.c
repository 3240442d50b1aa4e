#include "stage/mob.h"

#include "common/report.h"

#include <cglm/cglm.h>

void mob_add(solids *into, const double feet[3], float heading)
{
    /* Its right half. */
    static const float limbs[][6] = {{0.02f, 0, -0.11f, 0.23f, 0.7f, 0.11f},
                                     {0, 0.7f, -0.12f, 0.24f, 1.36f, 0.12f},
                                     {0.25f, 0.72f, -0.09f, 0.41f, 1.36f, 0.09f},
                                     {0, 1.36f, -0.22f, 0.22f, 1.8f, 0.22f},
                                     {0.05f, 1.56f, -0.23f, 0.16f, 1.64f, 0}};
    static const float moss[3] = {0.6f, 1.15f, 0.85f};
    mat4 placed;
    glm_translate_make(placed, (vec3){(float)feet[0], (float)feet[1], (float)feet[2]});
    glm_rotate_y(placed, heading, placed);
    for (size_t i = 0; i < COUNT_OF(limbs); i++) {
        const float *right = limbs[i];
        const float left[6] = {-right[3], right[1], right[2], -right[0], right[4], right[5]};
        const char *texture = i + 1 == COUNT_OF(limbs) ? "coals.png" : "clay.png";
        const solid_style style = {.transform = placed[0], .tint = moss};
        solids_add_box(into, texture, right, ALL_FACES, &style);
        solids_add_box(into, texture, left, ALL_FACES, &style);
    }
}
