#include "viewer/showing.h"

#include "common/report.h"

static void open_scene(showing *shown, scene_kind kind, const char *node)
{
    shown->kind = kind;
    shown->scene = scene_build(shown->game, kind, node);
    shown->style.camera = shown->scene.camera;
    require(ffl_renderer_create(shown->scene.arts.world,
                                &(ffl_renderer_desc){.get_proc_address = shown->get_proc_address},
                                &shown->fire));
}

static void close_scene(showing *shown)
{
    ffl_renderer_destroy(shown->fire);
    stage_free(&shown->scene);
}

showing showing_open(const pack *game, const options *chosen, ffl_get_proc_address get_proc_address)
{
    showing shown = {
        .game = game, .get_proc_address = get_proc_address, .host = painter_new(), .style = chosen->style};
    open_scene(&shown, chosen->scene, chosen->node);
    shown.style.camera = starting_pose(chosen, &shown.scene);
    return shown;
}

void showing_change_scene(showing *shown, scene_kind kind, const char *node)
{
    close_scene(shown);
    open_scene(shown, kind, node);
}

void showing_draw(showing *shown, int width, int height)
{
    painter_resize(&shown->host, &shown->style, width, height);
    painter_draw(&shown->host, &shown->scene, shown->fire, &shown->style);
}

void showing_close(showing *shown)
{
    close_scene(shown);
    painter_free(&shown->host);
}
