/* The six kinds of fire, the small ones nearest, with procedural flames or the game's art. */
#include "common/report.h"
#include "stage/ground.h"
#include "stage/scenes.h"
#include "stage/subject.h"

#include <cglm/cglm.h>
#include <stdio.h>
#include <string.h>

enum {
    KINDS = 6,
    WINDS = 3
};

typedef struct kinds_state {
    ffl_fire fires[KINDS];
    ffl_fire_desc art;
    float art_bottom, art_top;
    ffl_ramp ramp; /* the art's */
    bool shows_art, in_pixels, coloured, snuffed;
    int wind;
} kinds_state;

static const float feet[KINDS][3] = {{-0.42f, 1.42f, 3.05f}, {-0.86f, 1.36f, 2.75f}, {-1.75f, 1.75f, 0.9f},
                                     {-0.75f, 1.3f, -1.2f},  {1.9f, 0.5f, 0.3f},     {2.1f, 0.5f, -4}};

static const char *kinds_ground(int x, int z)
{
    return x >= -3 && x <= 4 && z >= -6 && z <= 4 ? "stone.png" : "grass.png";
}

/* An upright square post, with its heights taken from a fire's foot. */
static void add_post(stage *scene, const char *texture, const float foot[3], float x, float z, float half,
                     float bottom, float top)
{
    const float box[6] = {foot[0] + x - half, foot[1] + bottom, foot[2] + z - half,
                          foot[0] + x + half, foot[1] + top,    foot[2] + z + half};
    stage_add_box(scene, texture, box, ALL_FACES);
}

static void add_corner_posts(stage *scene, const char *texture, const float foot[3], float apart, float half,
                             float bottom, float top)
{
    for (int corner = 0; corner < 4; corner++)
        add_post(scene, texture, foot, corner & 1 ? apart : -apart, corner & 2 ? apart : -apart, half, bottom,
                 top);
}

/* Logs that lie round the foot with their inner ends raised. */
static void add_logs(stage *scene, const float foot[3], int count, float length, float half)
{
    for (int i = 0; i < count; i++) {
        mat4 transform;
        glm_translate_make(transform, (vec3){foot[0], foot[1], foot[2]});
        glm_rotate_y(transform, 2 * GLM_PIf * ((float)i + 0.3f) / (float)count, transform);
        glm_translate(transform, (vec3){1.15f * length, 0.5f * half, 0});
        glm_rotate_z(transform, -0.22f, transform);
        const solid_style style = {.transform = transform[0], .tint = (float[3]){0.45f, 0.4f, 0.4f}};
        solids_add_box(&scene->solids, "log.png", (float[6]){-length, -half, -half, 0, half, half}, ALL_FACES,
                       &style);
    }
}

static void add_holders(stage *scene)
{
    const float table[3] = {-0.65f, 1.3f, 2.9f};
    add_post(scene, "planks.png", table, 0, 0, 0.42f, -0.05f, 0);
    add_corner_posts(scene, "log.png", table, 0.34f, 0.04f, -0.8f, -0.05f);

    add_post(scene, "wax.png", feet[0], 0, 0, 0.013f, -0.12f, -0.006f);
    add_post(scene, "coals.png", feet[0], 0, 0, 0.001f, -0.006f, 0.006f);

    add_post(scene, "coals.png", feet[1], 0, 0, 0.075f, -0.06f, -0.035f);
    add_post(scene, "clay.png", feet[1], 0, 0, 0.02f, -0.035f, 0);
    add_corner_posts(scene, "coals.png", feet[1], 0.065f, 0.005f, -0.035f, 0.19f);
    add_post(scene, "coals.png", feet[1], 0, 0, 0.075f, 0.19f, 0.205f);
    add_post(scene, "coals.png", feet[1], 0, 0, 0.035f, 0.205f, 0.23f);

    add_post(scene, "log.png", feet[2], 0, 0, 0.025f, -1.25f, -0.08f);
    add_post(scene, "coals.png", feet[2], 0, 0, 0.04f, -0.08f, 0.03f);

    add_post(scene, "clay.png", feet[3], 0, 0, 0.27f, -0.12f, 0);
    add_post(scene, "clay.png", feet[3], 0, 0, 0.09f, -0.7f, -0.12f);
    add_post(scene, "clay.png", feet[3], 0, 0, 0.2f, -0.8f, -0.7f);
    add_corner_posts(scene, "clay.png", feet[3], 0.25f, 0.03f, -0.05f, 0.1f);

    add_logs(scene, feet[4], 5, 0.5f, 0.045f);
    add_logs(scene, feet[5], 9, 1.2f, 0.09f);
}

static ffl_nature nature_of(const kinds_state *state, int index)
{
    static const float colors[KINDS][3] = {{1, 0.2f, 0.5f},  {0.1f, 0.8f, 1}, {0.55f, 0.15f, 1},
                                           {0.1f, 0.32f, 1}, {0.2f, 1, 0.2f}, {1, 0.12f, 0.04f}};
    ffl_nature nature = {.kind = (ffl_kind)(FFL_KIND_CANDLE + index), .starts_out = state->snuffed};
    nature.pixel_art_texels = !state->in_pixels ? 0 : nature.kind <= FFL_KIND_LANTERN ? 64.0f : 16.0f;
    if (state->coloured)
        memcpy(nature.color, colors[index], sizeof nature.color);
    else if (state->in_pixels)
        nature.ramp = state->ramp;
    return nature;
}

static void place_fires(stage *scene)
{
    kinds_state *state = scene->state;
    for (int i = 0; i < KINDS; i++) {
        const ffl_nature nature = nature_of(state, i);
        ffl_fire_desc desc = {0};
        mat4 transform;
        if (state->shows_art) {
            const ffl_traits traits = ffl_kind_traits(nature.kind);
            const float tall = traits.height / fmaxf(state->art_top - state->art_bottom, 0.01f);
            const float wide = traits.tongues > 1 ? tall : 0.5f * tall;
            glm_scale_make(transform, (vec3){wide, tall, wide});
            glm_translate_y(transform, -state->art_bottom);
            desc = state->art;
            desc.transform = transform[0];
        }
        for (int axis = 0; axis < 3; axis++)
            desc.position[axis] = (double)feet[i][axis];
        desc.phase = (uint32_t)i + 1;
        desc.shape.sheltered = nature.kind == FFL_KIND_LANTERN;
        if (state->fires[i].id)
            require(ffl_fire_remove(scene->arts.world, state->fires[i]));
        require(ffl_fire_place_whole(scene->arts.world, &desc, &nature, &state->fires[i]));
    }
}

static void build_kinds(stage *scene, const char *node)
{
    kinds_state *state = scene->state;
    exhibit item = subject_load(scene, node);
    state->art = item.fires[0];
    ffl_material_info info;
    require(ffl_material_get_info(scene->arts.world, state->art.material, &info));
    state->ramp = info.ramp;
    state->art_bottom = item.bottom;
    state->art_top = item.top;
    state->shows_art = node != NULL;
    exhibit_free(&item);
    place_fires(scene);
    add_holders(scene);
    stage_add_ground(scene, kinds_ground);
    scene->camera = (pose){{0, 1.8f, 4.2f}, {0.1f, 1.65f, 0}, 50, 1.6f};
}

static bool press_kinds(stage *scene, char key)
{
    static const ffl_wind winds[WINDS] = {
        {{0, 0}, 0, 0, 0}, {{0.4f, 0}, 0.5f, 0, 1}, {{3, -0.5f}, 0.25f, 0, 1}};
    kinds_state *state = scene->state;
    ffl_world *world = scene->arts.world;
    if (key == 'G') {
        state->wind = (state->wind + 1) % WINDS;
        require(ffl_world_set_wind(world, &winds[state->wind]));
    } else if (key == 'K') {
        state->snuffed = !state->snuffed;
        for (int i = 0; i < KINDS; i++)
            require((state->snuffed ? ffl_fire_snuff : ffl_fire_kindle)(world, state->fires[i]));
    } else if (key == 'L' || key == 'O') {
        state->coloured = state->coloured != (key == 'L');
        state->in_pixels = state->in_pixels != (key == 'O');
        for (int i = 0; i < KINDS; i++) {
            const ffl_nature nature = nature_of(state, i);
            require(ffl_fire_set_nature(world, state->fires[i], &nature));
        }
    } else if (key == 'P') {
        state->shows_art = !state->shows_art;
        place_fires(scene);
    }
    return strchr("GKLOP", key) != NULL;
}

static void help_kinds(const stage *scene, char *text, size_t size)
{
    static const char *const winds[WINDS] = {"still", "breeze", "wind"};
    const kinds_state *state = scene->state;
    (void)snprintf(text, size, "G air: %s   K %s   L colours: %s   P flames: %s   O pixel art: %s",
                   winds[state->wind], state->snuffed ? "light" : "snuff", state->coloured ? "on" : "off",
                   state->shows_art ? "the game's" : "procedural", state->in_pixels ? "on" : "off");
}

const scene_type scene_kinds = {.name = "kinds",
                                .order = 7,
                                .state_size = sizeof(kinds_state),
                                .build = build_kinds,
                                .lead_in = 6,
                                .key = press_kinds,
                                .help = help_kinds};
