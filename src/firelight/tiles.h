/* Which tiles a field has, and which of them have fallen behind the world. */
#ifndef FFL_FIRELIGHT_TILES_H
#define FFL_FIRELIGHT_TILES_H

#include "firelight/firelight.h"

/* Starts from a zeroed field, which must then stay where it is. */
FFL__PRIVATE void ffl__field_start(const ffl_world *world, ffl__light_field *field);
/* Frees all that it holds, and leaves it empty and ready. */
FFL__PRIVATE void ffl__field_clear(ffl__light_field *field);

/* The tile at a place, which is added if there is none. NULL on failure. */
FFL__PRIVATE ffl__light_tile *ffl__field_open(ffl__light_field *field, const int32_t place[3]);
/* Removes the tiles that `keeps` is false for. To light they are then walls. */
FFL__PRIVATE void ffl__field_keep(ffl__light_field *field,
                                  bool (*keeps)(const void *user, const ffl__light_tile *tile),
                                  const void *user);
/* Marks the tiles whose fires or blocks have changed. False if the world is as it was. */
FFL__PRIVATE bool ffl__field_compare(ffl__light_field *field);
/* Marks a tile, which may be NULL, and those around it. */
FFL__PRIVATE void ffl__tiles_go_stale(ffl__light_field *field, const ffl__light_tile *middle);
/* After ffl__field_compare: brings stale tiles up to date, those near the eye first, until the field's `work`
   has reached `until`. `seen_by` is NULL for queries. On failure the field is cleared. */
FFL__PRIVATE ffl_result ffl__field_catch_up(ffl__light_field *field, const ffl__eye_light *seen_by,
                                            uint64_t until);

#endif
