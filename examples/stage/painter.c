#include "stage/painter.h"

#include "common/program.h"
#include "common/report.h"
#include "stage/scenes.h"
#include "stage/shaders/present.frag.h"
#include "stage/shaders/screen.vert.h"
#include "stage/shaders/sky.frag.h"
#include "stage/shaders/solid.frag.h"
#include "stage/shaders/solid.vert.h"

#include <cglm/cglm.h>
#include <string.h>

typedef struct daylight {
    float sun[3], ambient[3], zenith[3], horizon[3], water[3];
} daylight;

static const daylight day = {{0.56f, 0.52f, 0.44f},
                             {0.3f, 0.34f, 0.42f},
                             {0.12f, 0.28f, 0.66f},
                             {0.46f, 0.6f, 0.76f},
                             {0.02f, 0.12f, 0.24f}};
static const daylight night = {{0.012f, 0.016f, 0.03f},
                               {0.014f, 0.018f, 0.036f},
                               {0.001f, 0.002f, 0.007f},
                               {0.006f, 0.009f, 0.022f},
                               {0.001f, 0.005f, 0.014f}};

static const daylight dusk = {{0.05f, 0.045f, 0.06f},
                              {0.06f, 0.075f, 0.13f},
                              {0.02f, 0.04f, 0.13f},
                              {0.16f, 0.12f, 0.17f},
                              {0.004f, 0.02f, 0.05f}};

static bool is_light_off(const look *style)
{
    return style->parts_off & FFL_PART_LIGHT;
}

static const daylight *daylight_of(const stage *scene, const look *style)
{
    return style->night ? &night : scene->at_dusk ? &dusk : &day;
}

painter painter_new(void)
{
    painter host = {.lighting = firelight_new(),
                    .sky_program = program_new(screen_vert, sky_frag),
                    .present_program = program_new(screen_vert, present_frag)};
    for (int i = 0; i < 4; i++)
        host.solid_programs[i / 2][i % 2] = firelight_program_new(solid_vert, solid_frag, i % 2, i / 2);
    glGenVertexArrays(1, &host.empty_vertex_array);
    return host;
}

static void free_targets(painter *host)
{
    framebuffer_free(&host->target);
    framebuffer_free(&host->resolved);
    framebuffer_free(&host->picture);
}

void painter_free(painter *host)
{
    free_targets(host);
    firelight_free(&host->lighting);
    for (int i = 0; i < 4; i++)
        glDeleteProgram(host->solid_programs[i / 2][i % 2]);
    glDeleteProgram(host->sky_program);
    glDeleteProgram(host->present_program);
    glDeleteVertexArrays(1, &host->empty_vertex_array);
}

void painter_resize(painter *host, const look *style, int width, int height)
{
    if (host->target.width == width && host->target.height == height && host->eight_bit == style->eight_bit &&
        host->samples == style->samples)
        return;
    free_targets(host);
    const GLenum format = style->eight_bit ? GL_RGBA8 : GL_RGBA16F;
    host->view_width = width;
    host->eight_bit = style->eight_bit;
    host->samples = style->samples;
    host->target = framebuffer_new(width, height, format, GL_DEPTH24_STENCIL8, style->samples);
    if (style->samples > 1)
        host->resolved = framebuffer_new(width, height, format, 0, 1);
    host->picture = framebuffer_new(width, height, GL_RGBA8, 0, 1);
}

static bool is_under_water(const stage *scene, const float eye[3])
{
    bool inside = true;
    for (int axis = 0; axis < 3; axis++)
        inside = inside && eye[axis] > scene->water[axis] && eye[axis] < scene->water[3 + axis];
    return inside;
}

ffl_view painter_view(const painter *host, const stage *scene, const look *style)
{
    ffl_view view = {.time = style->time,
                     .quality = style->quality,
                     .parts_off = style->parts_off | scene->parts_off,
                     .cutout = style->cutout,
                     .skip_state_restore = style->sets_own_state,
                     .measure_gpu = style->measure_gpu,
                     .gpu_budget_ms = style->gpu_budget_ms,
                     .lent_stencil_bits = 0x80,
                     .lighting = scene->light_way == STAGE_LIGHT_BY_PASS ? FFL_LIGHTING_ADD
                                 : scene->light_way == STAGE_LIGHT_BAKED ? FFL_LIGHTING_TINT
                                                                         : FFL_LIGHTING_HOST};
    pose camera = style->camera;
    const bool straight_down =
        fabsf(camera.eye[0] - camera.target[0]) + fabsf(camera.eye[2] - camera.target[2]) < 1e-4f;
    mat4 matrix;
    glm_lookat(camera.eye, camera.target, straight_down ? GLM_ZUP : GLM_YUP, matrix);
    for (int column = 0; column < 4; column++)
        matrix[column][0] = -matrix[column][0]; /* Luanti's axes are left-handed */
    memcpy(view.view, matrix, sizeof view.view);
    const float aspect = (float)host->view_width / (float)host->target.height;
    const float half_height = tanf(glm_rad(camera.vertical_fov / 2)) * fmaxf(camera.least_aspect / aspect, 1);
    glm_perspective(2 * atanf(half_height), aspect, 0.05f, 1000, matrix);
    memcpy(view.projection, matrix, sizeof view.projection);

    const daylight *light = daylight_of(scene, style);
    glm_vec3_add((float *)light->ambient, (float *)light->sun, view.ambient);
    if (scene->has_sky) {
        view.fog = (ffl_fog){.start = scene->clear_air ? 100 : 20, .end = scene->clear_air ? 800 : 160};
        memcpy(view.fog.color, light->horizon, sizeof view.fog.color);
    }
    if (is_under_water(scene, camera.eye)) {
        memcpy(view.fog.absorption, (float[3]){0.3f, 0.13f, 0.09f}, sizeof view.fog.absorption);
        memcpy(view.fog.water_color, light->water, sizeof view.fog.water_color);
    }
    return view;
}

void clip_from_world(const ffl_view *view, mat4 out)
{
    mat4 projection;
    memcpy(projection, view->projection, sizeof projection);
    memcpy(out, view->view, sizeof view->view);
    glm_mat4_mul(projection, out, out);
}

static void use_scene_program(GLuint program, const stage *scene, const look *style, const ffl_view *view)
{
    const daylight *light = daylight_of(scene, style);
    mat4 matrix;
    clip_from_world(view, matrix);
    const float *vectors[] = {style->camera.eye, light->sun,           light->ambient,       light->zenith,
                              view->fog.color,   view->fog.absorption, view->fog.water_color};
    float values[COUNT_OF(vectors) + 1][4] = {{0}};
    for (size_t i = 0; i < COUNT_OF(vectors); i++)
        memcpy(values[i], vectors[i], 3 * sizeof(float));
    const float settings[4] = {view->fog.start, view->fog.end, style->eight_bit ? 1.0f : 0, 0};
    memcpy(values[COUNT_OF(vectors)], settings, sizeof settings);
    glUseProgram(program);
    glUniformMatrix4fv(uniform_named("clip_from_world"), 1, GL_FALSE, matrix[0]);
    glUniform4fv(uniform_named("scene"), COUNT_OF(values), values[0]);
}

static void cover_screen(const painter *host)
{
    glBindVertexArray(host->empty_vertex_array);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static void draw_solids(const painter *host, const stage *scene, const look *style, const ffl_view *view,
                        bool translucent)
{
    const bool through_blocks =
        scene->game && scene->light_way == STAGE_LIGHT_IN_SHADER && !is_light_off(style);
    use_scene_program(host->solid_programs[through_blocks][translucent], scene, style, view);
    if (through_blocks)
        require(ffl_game_bind_light(scene->game, view));
    else
        firelight_bind(&host->lighting, is_light_off(style) ? 0 : scene->lights.count);
    stage_draw_solids(scene, translucent, style->time);
}

void painter_draw_opaque(const painter *host, const stage *scene, const look *style, const ffl_view *view)
{
    framebuffer_bind(&host->target);
    glViewport(host->view_left, 0, host->view_width, host->target.height);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    if (scene->has_sky) {
        use_scene_program(host->sky_program, scene, style, view);
        cover_screen(host);
    }
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL); /* an overlay lies on its tile */
    draw_solids(host, scene, style, view, false);
    glDisable(GL_DEPTH_TEST);
}

/* Unsorted, and writing depth if the library can put the fire in order with it. Otherwise its depth would
   hide the fire behind it. */
static void draw_translucent(const painter *host, const stage *scene, const ffl_renderer *fire,
                             const look *style, const ffl_view *view)
{
    glDepthMask(ffl_renderer_level(fire) == FFL_LEVEL_GL_4_5);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    draw_solids(host, scene, style, view, true);
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
    glDepthMask(GL_TRUE);
}

void painter_present(const painter *host, int left)
{
    if (host->resolved.id)
        framebuffer_copy(&host->target, host->resolved.id);
    framebuffer_bind(&host->picture);
    glViewport(left, 0, host->target.width - left, host->target.height);
    glUseProgram(host->present_program);
    glUniform1i(uniform_named("already_encoded"), host->eight_bit);
    texture_bind(0, GL_TEXTURE_2D, host->resolved.id ? host->resolved.color : host->target.color);
    cover_screen(host);
}

/* The library leaves the target bound and every test off. This is the rest that the painter relies on. */
static void set_own_state(const look *style)
{
    if (!style->sets_own_state)
        return;
    glBlendEquation(GL_FUNC_ADD);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glStencilMask(0xFF);
}

static void draw_view(const painter *host, stage *scene, ffl_renderer *fire, const look *style,
                      const ffl_view *view)
{
    painter_draw_opaque(host, scene, style, view);
    if (stage_has_translucent(scene)) {
        require(ffl_capture_opaque(fire, view));
        set_own_state(style);
        draw_translucent(host, scene, fire, style, view);
    }
    require(ffl_draw(fire, view));
    set_own_state(style);
    if (scene->type && scene->type->draw_after_fire)
        scene->type->draw_after_fire(scene, fire, view);
}

void painter_advance(stage *scene, const look *style, double time)
{
    require(ffl_world_set_calm(stage_world(scene), style->calm ? 1 : 0));
    require(ffl_world_set_full_flicker(stage_world(scene), style->full_flicker));
    scene->seen_from = style->camera;
    stage_advance(scene, time);
    stage_light(scene, &style->camera, (style->parts_off & FFL_PART_FLICKER) != 0);
}

/* Each half goes to the picture before the next clears the target. */
static void draw_half(painter *host, stage *scene, ffl_renderer *fire, look style, bool right)
{
    const int width = host->target.width;
    const int left = !right ? 0 : (int)((scene->has_second_view ? 0.5f : style.split) * (float)width);
    style.cutout |= style.split > 0 && !right;
    if (scene->has_second_view && width > 1) {
        host->view_left = left;
        host->view_width = right ? width - left : width / 2;
        style.camera = right ? scene->second_camera : style.camera;
    }
    const ffl_view view = painter_view(host, scene, &style);
    draw_view(host, scene, fire, &style, &view);
    painter_present(host, left);
    host->view_left = 0;
    host->view_width = width;
}

void painter_draw(painter *host, stage *scene, ffl_renderer *fire, const look *style)
{
    painter_advance(scene, style, style->time);
    const daylight *light = daylight_of(scene, style);
    if (scene->type && scene->type->before_drawing)
        scene->type->before_drawing(scene, light->sun[1] + light->ambient[1], is_light_off(style));
    stage_upload(scene);
    if (!is_light_off(style))
        firelight_update(&host->lighting, scene);
    draw_half(host, scene, fire, *style, false);
    if ((style->split > 0 && style->split < 1) || scene->has_second_view)
        draw_half(host, scene, fire, *style, true);
}
