/* Firelight and smoke among walls, on the short path, lit in each of the ways that a host can take. */
#include "common/report.h"
#include "stage/homestead.h"
#include "stage/scenes.h"
#include "stage/subject.h"

#include <cglm/cglm.h>
#include <stdio.h>

typedef struct indoors {
    homestead home;
    solids *land;
    size_t place;
    bool empty_handed, is_baked;
} indoors;

static const struct {
    const char *name;
    pose camera;
} places[] = {{"hut", {{-0.4f, 2.1f, -5.6f}, {0.1f, 1.9f, 1}, 60, 1.5f}},
              {"mine", {{2.9f, 2.1f, 3.2f}, {2.3f, 1.6f, 9}, 70, 1.3f}},
              {"yard", {{9, 4.5f, -16}, {1, 3.6f, -2}, 60, 1.5f}}};

static const char *const way_names[STAGE_LIGHT_WAYS] = {
    "a pass", "the GLSL function", "the CPU, at the vertices", "a pass over baked white light"};

static void build_indoors(stage *scene, const char *node)
{
    indoors *all = scene->state;
    const ffl_block_type wall = {.solid = true, .opaque = true};
    const ffl_block_type types[HOME_TYPES] = {
        [HOME_GRASS] = wall,
        [HOME_STONE] = wall,
        [HOME_PLANKS] = wall,
        [HOME_LOG] = wall,
        [HOME_GLASS] = {.solid = true},
        [HOME_FIRE] = {.flame = FFL_FLAME_FIRE, .permanent = true, .tile = subject_tile(scene, node)},
        [HOME_TORCH] = {.flame = FFL_FLAME_TORCH, .foot = {0, 0.1f, 0}},
        [HOME_CYAN_TORCH] = {
            .flame = FFL_FLAME_TORCH, .foot = {0, 0.1f, 0}, .nature.color = {0.06f, 0.7f, 1}}};
    require(ffl_game_create(&(ffl_game_desc){types, HOME_TYPES, .hooks = report_hooks()}, &scene->game));
    homestead_build(&all->home);
    const ffl_spread_box box = {{HOME_FIRST, 0, HOME_FIRST}, {HOME_WIDTH, HOME_HEIGHT, HOME_LENGTH}};
    require(ffl_game_load_chunk(scene->game, &(ffl_chunk_desc){box, all->home.blocks, .id_size = 1}));
    require(ffl_game_set_weather(scene->game, &(ffl_spread_weather){.wind = {0.9f, -0.3f}}));
    all->land = stage_add_layer(scene);
    homestead_mesh(&all->home, all->land);
    stage_add_box(scene, "grass.png", (float[6]){-160.5f, -1, -160.5f, 160.5f, 0.48f, 160.5f}, TOP_FACE_ONLY);
    scene->camera = places[0].camera;
}

/* The torch is an entity's, at the lower right of the view. It sways, and the shadows with it. */
static void hold_torch(stage *scene, double time)
{
    const indoors *all = scene->state;
    pose camera = scene->seen_from;
    vec3 ahead, right, reach;
    glm_vec3_sub(camera.target, camera.eye, ahead);
    glm_vec3_normalize(ahead);
    glm_vec3_crossn(GLM_YUP, ahead, right);
    glm_vec3_scale(ahead, 0.75f, reach);
    glm_vec3_muladds(right, 0.55f + 0.04f * (float)sin(GLM_PI * time / 2), reach);
    reach[1] -= 0.33f;
    mat4 hand;
    glm_translate_make(hand, reach);
    glm_scale_uni(hand, 0.45f);
    const ffl_entity player = {{(double)camera.eye[0], (double)camera.eye[1], (double)camera.eye[2]},
                               .fireproof = true,
                               .held = HOME_TORCH,
                               .hand = all->empty_handed ? NULL : hand[0],
                               .first_person = true};
    require(ffl_game_set_entity(scene->game, 1, &player));
    mat4 stick;
    glm_mat4_copy(hand, stick);
    glm_vec3_add(stick[3], camera.eye, stick[3]);
    if (!all->empty_handed)
        solids_add_box(&scene->moving, "log.png", (float[6]){-0.06f, -0.9f, -0.06f, 0.06f, 0.1f, 0.06f},
                       ALL_FACES, &(solid_style){.transform = stick[0]});
}

/* What a mesher would do. In white, it is the steady light that most engines bake. */
static void light_vertices(const stage *scene, float daylight, solids *all)
{
    for (solid_batch *batch = all->batches; batch < all->batches + all->batch_count; batch++) {
        batch->changed = true;
        for (size_t i = 0; i < batch->count; i++) {
            solid_vertex *vertex = &batch->vertices[i];
            const solid_vertex *triangle = vertex - i % 3;
            double at[3]; /* just off the face, and just inside its edges */
            for (int axis = 0; axis < 3; axis++)
                at[axis] = (double)(0.97f * vertex->position[axis] + 0.02f * vertex->normal[axis] +
                                    0.01f * (triangle[0].position[axis] + triangle[1].position[axis] +
                                             triangle[2].position[axis]));
            ffl_block_light light = {0};
            if (((const indoors *)scene->state)->is_baked)
                require(ffl_game_get_light(scene->game, at, daylight * (1 - vertex->shade), &light));
            for (int channel = 0; channel < 3; channel++)
                vertex->glow[channel] =
                    1.2f * (scene->light_way == STAGE_LIGHT_BAKED ? 0.7f * glm_vec3_max(light.mean_color)
                                                                  : light.color[channel]);
        }
    }
}

static void advance_indoors(stage *scene, double time)
{
    hold_torch(scene, time);
    ffl_game_news news;
    require(ffl_game_update(scene->game, time, &news));
}

static void light_indoors(stage *scene, float daylight, bool light_off)
{
    indoors *all = scene->state;
    const bool bakes = scene->light_way >= STAGE_LIGHT_ON_CPU && !light_off;
    const bool was_baked = all->is_baked;
    all->is_baked = bakes;
    if (bakes || was_baked) {
        light_vertices(scene, daylight, all->land);
        light_vertices(scene, daylight, &scene->moving);
    }
}

static bool indoors_key(stage *scene, char key)
{
    indoors *all = scene->state;
    if (key == 'L')
        scene->light_way = (scene->light_way + 1) % STAGE_LIGHT_WAYS;
    else if (key == 'O')
        all->empty_handed = !all->empty_handed;
    else if (key == 'V')
        scene->camera = places[++all->place % COUNT_OF(places)].camera;
    return key == 'L' || key == 'O' || key == 'V';
}

/* Digs the block that is clicked, or puts a stone before it. */
static void indoors_click(stage *scene, ray sight, bool secondary)
{
    indoors *all = scene->state;
    int32_t at[3] = {0, 0, 0}, before[3];
    for (int step = 0; step < 3000; step++) {
        for (int axis = 0; axis < 3; axis++) {
            before[axis] = at[axis];
            at[axis] = (int32_t)lroundf(sight.origin[axis] + 0.02f * (float)step * sight.direction[axis]);
        }
        if (step == 0 || homestead_at(&all->home, at[0], at[1], at[2]) == HOME_AIR)
            continue;
        const int32_t *changed = secondary ? before : at;
        const uint8_t type = secondary ? HOME_STONE : HOME_AIR;
        if (changed[1] > 0 && ffl_game_set_block(scene->game, changed, type, 0) == FFL_OK)
            homestead_set(&all->home, changed, type);
        homestead_mesh(&all->home, all->land);
        return;
    }
}

static void indoors_help(const stage *scene, char *text, size_t size)
{
    const indoors *all = scene->state;
    (void)snprintf(text, size, "L lit by %s   V %s   O torch in the hand   click: dig   right click: build",
                   way_names[scene->light_way], places[all->place % COUNT_OF(places)].name);
}

const scene_type scene_indoors = {.name = "indoors",
                                  .order = 9,
                                  .state_size = sizeof(indoors),
                                  .build = build_indoors,
                                  .advance = advance_indoors,
                                  .before_drawing = light_indoors,
                                  .lead_in = 1,
                                  .key = indoors_key,
                                  .help = indoors_help,
                                  .click = indoors_click};
