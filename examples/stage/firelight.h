/* The host's side of the light pool: its lights on the GPU, and a shadow map for each that casts one. */
#ifndef STAGE_FIRELIGHT_H
#define STAGE_FIRELIGHT_H

#include "stage/stage.h"

typedef struct firelight {
    GLuint shadow_program, light_buffer, shadow_maps, shadow_target;
} firelight;

firelight firelight_new(void);
void firelight_free(firelight *lighting);
/* A program whose fragment shader may call `vec3 firelight_on(vec3 position, vec3 normal, float daylight)`,
 * for the pool's light or for a game's. A translucent one also gets the macro TRANSLUCENT and
 * ffl_record_surface. */
GLuint firelight_program_new(const char *const *vertex, const char *const *fragment, bool translucent,
                             bool through_blocks);
/* Sends the scene's lights and draws their shadow maps, which changes the bound target. */
void firelight_update(const firelight *lighting, const stage *scene);
/* For the current program. */
void firelight_bind(const firelight *lighting, int light_count);

#endif
