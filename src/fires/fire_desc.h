/* Turns the host's description of a fire into its state. */
#ifndef FFL_FIRES_FIRE_DESC_H
#define FFL_FIRES_FIRE_DESC_H

#include "fires/fire.h"

FFL__PRIVATE ffl_result ffl__position_check(const ffl_hooks *hooks, const double position[3]);
FFL__PRIVATE ffl_result ffl__transform_check(const ffl_hooks *hooks, const float transform[16]);
FFL__PRIVATE ffl_result ffl__intensity_check(const ffl_hooks *hooks, float intensity);
/* The transform may be NULL. */
FFL__PRIVATE ffl_result ffl__pose_check(const ffl_hooks *hooks, const double position[3],
                                        const float *transform);
/* Checks a description without a world, so on any thread, and sets its position, transform, tint,
   intensity and phase over those of `state`. A phase or intensity of 0 keeps one that the state has. */
FFL__PRIVATE ffl_result ffl__fire_apply_desc(const ffl_hooks *hooks, const ffl_fire_desc *desc,
                                             ffl__fire_state *state);
/* Gives the state the description's art and shape. On success the caller has a use of state->model. */
FFL__PRIVATE ffl_result ffl__fire_set_art(ffl_world *world, const ffl_fire_desc *desc,
                                          ffl__fire_state *state);
/* The same for a fire whose faces are made already: its shape's mesh and boxes are not read. */
FFL__PRIVATE ffl_result ffl__fire_set_art_on(ffl_world *world, const ffl_fire_desc *desc,
                                             const ffl__face_run *faces, ffl__fire_state *state);

#endif
