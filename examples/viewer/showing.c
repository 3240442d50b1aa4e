#include "viewer/showing.h"

#include "common/report.h"

#include <cglm/cglm.h>

static void make_renderer(showing *shown)
{
    const ffl_gl_level level = shown->context.version->level;
    const ffl_renderer_desc desc = {.get_proc_address = shown->context.get_proc_address,
                                    .surfaces = level == FFL_LEVEL_GL_4_5,
                                    .max_level = level};
    ffl_game *game = shown->scene.game;
    require(game ? ffl_game_make_renderer(game, &desc)
                 : ffl_renderer_create(shown->scene.arts.world, &desc, &shown->fire));
    if (game)
        shown->fire = ffl_game_get_info(game).renderer;
}

static void destroy_renderer(showing *shown)
{
    if (shown->scene.game)
        ffl_game_destroy_renderer(shown->scene.game);
    else
        ffl_renderer_destroy(shown->fire);
    shown->fire = NULL;
}

static void open_scene(showing *shown, const scene_type *type, const char *node)
{
    shown->started = false;
    shown->scene = scene_build(shown->game, type, node);
    shown->style.camera = shown->scene.camera;
    make_renderer(shown);
}

static void close_scene(showing *shown)
{
    destroy_renderer(shown);
    stage_free(&shown->scene);
}

showing showing_open(const pack *game, const options *chosen, gl_context context)
{
    showing shown = {.game = game,
                     .context = context,
                     .host = painter_new(),
                     .style = chosen->style,
                     .inputs = chosen->inputs,
                     .input_count = chosen->input_count};
    open_scene(&shown, chosen->scene, chosen->node);
    shown.style.camera = starting_pose(chosen, &shown.scene);
    return shown;
}

void showing_change_scene(showing *shown, const scene_type *type, const char *node)
{
    close_scene(shown);
    shown->input_count = 0;
    open_scene(shown, type, node);
}

void showing_click(showing *shown, const float place[2], bool secondary)
{
    if (!shown->scene.type->click)
        return;
    painter half = shown->host;
    look style = shown->style;
    float across = place[0];
    if (shown->scene.has_second_view && half.view_width > 1) {
        half.view_width /= 2;
        style.camera = place[0] < 0.5f ? style.camera : shown->scene.second_camera;
        across = 2 * place[0] - (place[0] < 0.5f ? 0.0f : 1.0f);
    }
    const ffl_view view = painter_view(&half, &shown->scene, &style);
    mat4 matrix;
    clip_from_world(&view, matrix);
    ray sight;
    glm_vec3_copy(style.camera.eye, sight.origin);
    glm_unproject((vec3){across, 1 - place[1], 0.99f}, matrix, (vec4){0, 0, 1, 1}, sight.direction);
    glm_vec3_sub(sight.direction, sight.origin, sight.direction);
    glm_vec3_normalize(sight.direction);
    shown->scene.type->click(&shown->scene, sight, secondary);
}

bool showing_press(showing *shown, char key)
{
    stage *scene = &shown->scene;
    const pose before = scene->camera;
    if (!scene->type->key || !scene->type->key(scene, key))
        return false;
    if (!glm_vec3_eqv(scene->camera.eye, (float *)before.eye))
        shown->style.camera = scene->camera;
    return true;
}

static void give_inputs_until(showing *shown, double time)
{
    const scene_type *type = shown->scene.type;
    for (; shown->input_count > 0 && shown->inputs->time <= time; shown->inputs++, shown->input_count--) {
        stage_advance(&shown->scene, shown->inputs->time);
        if (!shown->inputs->key)
            showing_click(shown, shown->inputs->place, shown->inputs->secondary);
        else if (!showing_press(shown, shown->inputs->key))
            fail(EXIT_BAD_USAGE, "the scene %s has no key '%c'", type->name, shown->inputs->key);
    }
}

static void lead_in(showing *shown)
{
    const double end = shown->style.time;
    const double seconds = fmin(shown->scene.type->lead_in, fmax(end, 0));
    for (int left = (int)round(seconds / FRAME_STEP); left > 0; left--) {
        const double time = fmax(end - left * FRAME_STEP, 0);
        give_inputs_until(shown, time);
        painter_advance(&shown->scene, &shown->style, time);
    }
}

void showing_draw(showing *shown, int width, int height)
{
    painter_resize(&shown->host, &shown->style, width, height);
    if (!shown->started)
        lead_in(shown);
    shown->started = true;
    give_inputs_until(shown, shown->style.time);
    painter_draw(&shown->host, &shown->scene, shown->fire, &shown->style);
}

void showing_lose_context(showing *shown)
{
    destroy_renderer(shown);
    stage_unload(&shown->scene);
    painter_free(&shown->host);
}

void showing_regain_context(showing *shown, gl_context context)
{
    shown->context = context;
    shown->host = painter_new();
    if (shown->scene.type)
        make_renderer(shown);
}

void showing_close(showing *shown)
{
    close_scene(shown);
    painter_free(&shown->host);
}
