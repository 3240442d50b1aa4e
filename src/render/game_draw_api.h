/* ---- Drawing on the short path ---- */
#ifndef FFL_GAME_DRAW_API_H
#define FFL_GAME_DRAW_API_H

#include "game/game_api.h"
#include "render/render_api.h"

/* Draws the game's fire and firelight into the bound framebuffer, after the opaque scene, as ffl_draw does.
   If the game has no renderer it makes and warms up one, which stays even if the draw fails. A time of 0 is
   that of the last update, and a zeroed first_person is the entity so marked. */
FFL_API ffl_result ffl_game_draw(ffl_game *game, const ffl_view *view);
/* ffl_capture_opaque with the game's renderer and ffl_game_draw's defaults, for a host with water or
   glass. */
FFL_API ffl_result ffl_game_capture_opaque(ffl_game *game, const ffl_view *view);

#define FFL_LIGHT_UNIT 24 /* the texture unit that ffl_game_bind_light takes */

/* GLSL to put after a shader's #version and #extension lines: 120 or later, or 100 or 300 es. It defines
       vec3 ffl_firelight(vec3 position, vec3 normal)
       vec3 ffl_firelight(vec3 position, vec3 normal, float daylight)
   which give a linear colour below 1, to multiply the surface's own by and add. `position` is what the view's
   matrices take, and `normal` has unit length along the world's axes. `daylight` is the host's other light
   there, from 0 to 1, which the firelight yields to; without it, that is the view's ambient. */
FFL_API const char *ffl_firelight_glsl(void);
/* Call it before a program that uses ffl_firelight_glsl draws a view, with that program current. It sets the
   program's uniforms and binds a texture to FFL_LIGHT_UNIT. Set the view's lighting to FFL_LIGHTING_HOST, or
   the light is there twice. It makes the renderer as ffl_game_draw does. */
FFL_API ffl_result ffl_game_bind_light(ffl_game *game, const ffl_view *view);

/* Makes the renderer now, in place of any other: behind a loading screen, or to choose its options. A NULL
   get_proc_address is the game's own. This renderer is not warmed up unless you call ffl_renderer_warm_up. */
FFL_API ffl_result ffl_game_make_renderer(ffl_game *game, const ffl_renderer_desc *desc);
/* For a context that is lost or about to go: call it before making any OpenGL object in a new one. The fire
   goes on, and the next draw makes another renderer. */
FFL_API void ffl_game_destroy_renderer(ffl_game *game);

#endif
