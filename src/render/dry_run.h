/* A list that makes a driver compile all that a frame like it could need, and draws nothing. */
#ifndef FFL_RENDER_DRY_RUN_H
#define FFL_RENDER_DRY_RUN_H

#include "gl/backend.h"

FFL__PRIVATE ffl_result ffl__make_dry_run(const ffl__backend *backend, ffl__commands *commands);

#endif
