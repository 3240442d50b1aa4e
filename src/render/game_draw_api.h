/* ---- Drawing on the short path ---- */
#ifndef FFL_GAME_DRAW_API_H
#define FFL_GAME_DRAW_API_H

#include "game/game_api.h"
#include "render/render_api.h"

/* ffl_draw, with the game's renderer, which it makes if there is none. A time of 0 is that of the last
   update, and a zeroed first_person is the entity so marked. */
FFL_API ffl_result ffl_game_draw(ffl_game *game, const ffl_view *view);
/* ffl_capture_opaque, likewise, for a host with water or glass. */
FFL_API ffl_result ffl_game_capture_opaque(ffl_game *game, const ffl_view *view);
/* Makes the renderer now, in place of any other: behind a loading screen, or to choose its options. */
FFL_API ffl_result ffl_game_make_renderer(ffl_game *game, const ffl_renderer_desc *desc);

#endif
