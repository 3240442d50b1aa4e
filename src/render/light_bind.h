/* The firelight for a host's own shader. */
#ifndef FFL_RENDER_LIGHT_BIND_H
#define FFL_RENDER_LIGHT_BIND_H

#include "core/hooks.h"
#include "render/game_draw_api.h"

/* ffl_game_bind_light, for a renderer of a game's world. */
FFL__PRIVATE ffl_result ffl__renderer_bind_light(ffl_renderer *renderer, const ffl_view *view);

#endif
