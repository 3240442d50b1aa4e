/* Draws a game, with a renderer that the game keeps. */
#include "game/entities.h"
#include "render/light_bind.h"

#include <string.h>

ffl_result ffl_game_make_renderer(ffl_game *game, const ffl_renderer_desc *desc)
{
    FFL__REQUIRE(game, desc);
    ffl_renderer_desc whole = *desc;
    if (!whole.get_proc_address)
        whole.get_proc_address = game->get_proc_address;
    ffl_renderer *renderer = NULL;
    FFL__TRY(ffl_renderer_create(game->world, &whole, &renderer));
    ffl_renderer_destroy(game->renderer);
    game->renderer = renderer;
    game->needs_warm_up = false;
    game->destroy_renderer = ffl_renderer_destroy;
    return FFL_OK;
}

void ffl_game_destroy_renderer(ffl_game *game)
{
    if (!game)
        return;
    ffl_renderer_destroy(game->renderer);
    game->renderer = NULL;
}

/* Makes the renderer if there is none, and fills in what the host left zeroed. */
static ffl_result ffl__game_view(ffl_game *game, const ffl_view *given, ffl_view *view)
{
    *view = *given;
    if (ffl__within(view->time, 0))
        view->time = game->time;
    if (!view->first_person.id)
        view->first_person = ffl__first_person_flame(game, view->layer);
    if (game->renderer)
        return FFL_OK;
    ffl_renderer_desc desc;
    memset(&desc, 0, sizeof desc);
    FFL__TRY(ffl_game_make_renderer(game, &desc));
    game->needs_warm_up = true;
    return FFL_OK;
}

/* At the first call that has the host's target bound. */
static ffl_result ffl__game_warm_up(ffl_game *game, const ffl_view *view)
{
    if (game->needs_warm_up)
        FFL__TRY(ffl_renderer_warm_up(game->renderer, view));
    game->needs_warm_up = false;
    return FFL_OK;
}

ffl_result ffl_game_draw(ffl_game *game, const ffl_view *view)
{
    FFL__REQUIRE(game, view);
    ffl_view whole;
    FFL__TRY(ffl__game_view(game, view, &whole));
    FFL__TRY(ffl__game_warm_up(game, &whole));
    return ffl_draw(game->renderer, &whole);
}

ffl_result ffl_game_capture_opaque(ffl_game *game, const ffl_view *view)
{
    FFL__REQUIRE(game, view);
    ffl_view whole;
    FFL__TRY(ffl__game_view(game, view, &whole));
    FFL__TRY(ffl__game_warm_up(game, &whole));
    return ffl_capture_opaque(game->renderer, &whole);
}

ffl_result ffl_game_bind_light(ffl_game *game, const ffl_view *view)
{
    FFL__REQUIRE(game, view);
    ffl_view whole;
    FFL__TRY(ffl__game_view(game, view, &whole));
    return ffl__renderer_bind_light(game->renderer, &whole);
}
