/* Four braziers and 48 torch-bearers, who share eight lights and three shadows. */
#include "common/report.h"
#include "stage/cloister.h"
#include "stage/scenes.h"

#include <cglm/cglm.h>
#include <stdio.h>

enum {
    BRAZIERS = 4,
    BEARERS = 48,
    FIRES = BRAZIERS + BEARERS
};

typedef struct courtyard {
    ffl_fire fires[FIRES]; /* the braziers first */
    int wind;              /* in `winds` */
    bool gusts, coloured;
} courtyard;

static const struct {
    const char *name;
    float speed;
} winds[] = {{"still", 0}, {"breeze", 0.5f}, {"gale", 3}};

static ffl_nature nature_of(int index, bool coloured)
{
    static const float hues[3][3] = {{0.1f, 0.32f, 1}, {0.2f, 1, 0.3f}, {0.62f, 0.2f, 1}};
    const bool is_brazier = index < BRAZIERS;
    ffl_nature nature = {.kind = is_brazier ? FFL_KIND_BRAZIER : FFL_KIND_TORCH,
                         .fade_when_hidden = !is_brazier};
    if (is_brazier)
        nature.traits = (ffl_traits){
            .lumens = 700, .reach = 2.6f, .bed_diameter = 0.6f, .tongues = 4, .tongue_spread = 0.4f};
    else
        nature.traits = (ffl_traits){.height = 0.5f, .lumens = 170, .reach = 1.6f};
    const int hue = !is_brazier                ? (index % 5 ? -1 : index / 5 % 2 * 2)
                    : index == 1 || index == 2 ? index - 1
                                               : -1;
    if (coloured && hue >= 0) {
        glm_vec3_copy((float *)hues[hue], nature.color);
        nature.without = FFL_WITHOUT_BED;
    }
    return nature;
}

/* They walk in three rings, the middle one against the others. Returns the angle that the legs swing by. */
static float bearer_stance(int bearer, double time, mat4 stance)
{
    static const struct {
        int count;
        double radius, speed;
    } rings[] = {{6, 2.7, 0.4}, {16, 6.9, -0.55}, {26, 10.3, 0.5}};
    size_t ring = 0;
    int place = bearer;
    for (; place >= rings[ring].count; ring++)
        place -= rings[ring].count;
    const double walked = rings[ring].speed * time + 0.7 * sin(2.4 * bearer);
    const double angle =
        fmod(walked / rings[ring].radius + 2 * GLM_PI * place / rings[ring].count, 2 * GLM_PI);
    const double radius = rings[ring].radius + 0.3 * sin(1.7 * bearer);
    glm_translate_make(stance, (vec3){(float)(radius * cos(angle)), 0.5f, (float)(radius * sin(angle))});
    glm_rotate_y(stance, (float)-angle + (rings[ring].speed < 0 ? GLM_PIf : 0), stance);
    return 0.4f * (float)sin(6 * walked);
}

static void torch_position(mat4 stance, double position[3])
{
    vec3 tip;
    glm_mat4_mulv3(stance, (vec3)BEARER_TORCH_TIP, 1, tip);
    for (int axis = 0; axis < 3; axis++)
        position[axis] = (double)tip[axis];
}

static void build_courtyard(stage *scene, const char *node)
{
    (void)node;
    courtyard *yard = scene->state;
    cloister_add(scene);
    for (int i = 0; i < FIRES; i++) {
        ffl_fire_desc desc = {.position = {i % 2 ? 3.5 : -3.5, BRAZIER_TOP, i / 2 ? 3.5 : -3.5},
                              .phase = (uint32_t)i + 1};
        if (i < BRAZIERS) {
            brazier_add(scene, (float)desc.position[0], (float)desc.position[2]);
        } else {
            mat4 stance;
            (void)bearer_stance(i - BRAZIERS, 0, stance);
            torch_position(stance, desc.position);
        }
        const ffl_nature nature = nature_of(i, false);
        require(ffl_fire_place_whole(scene->arts.world, &desc, &nature, &yard->fires[i]));
    }
    scene->light_settings = (ffl_light_pool_desc){.size = 8, .shadows = 3};
    scene->camera = (pose){{2.6f, 5.6f, -10.7f}, {0.5f, 1.3f, -3.3f}, 58, 0};
    scene->at_dusk = true;
    scene->second_camera = (pose){{-1, 3.4f, 3.2f}, {-6.5f, 1.4f, 7.5f}, 60, 0};
}

static void advance_courtyard(stage *scene, double time)
{
    const courtyard *yard = scene->state;
    for (int i = 0; i < BEARERS; i++) {
        mat4 stance;
        bearer_add(&scene->moving, i, bearer_stance(i, time, stance), stance);
        double position[3];
        torch_position(stance, position);
        require(ffl_fire_move(scene->arts.world, yard->fires[BRAZIERS + i], position, NULL));
    }
}

static bool courtyard_key(stage *scene, char key)
{
    courtyard *yard = scene->state;
    ffl_world *world = scene->arts.world;
    switch (key) {
    case 'I':
        yard->wind = (yard->wind + 1) % (int)COUNT_OF(winds);
        break;
    case 'G':
        yard->gusts = !yard->gusts;
        yard->wind += yard->gusts && yard->wind == 0; /* still air has none */
        break;
    case 'O':
    case 'L':
        for (int i = 0; i < FIRES; i++)
            require((key == 'O' ? ffl_fire_snuff : ffl_fire_kindle)(world, yard->fires[i]));
        break;
    case 'K':
        yard->coloured = !yard->coloured;
        for (int i = 0; i < FIRES; i++) {
            const ffl_nature nature = nature_of(i, yard->coloured);
            require(ffl_fire_set_nature(world, yard->fires[i], &nature));
        }
        break;
    case 'V':
        scene->has_second_view = !scene->has_second_view;
        break;
    case 'P':
        scene->light_settings.size = scene->light_settings.size == 8 ? FIRES : 8;
        break;
    default:
        return false;
    }
    require(ffl_world_set_wind(
        world, &(ffl_wind){.velocity = {winds[yard->wind].speed, 0}, .gustiness = yard->gusts ? 0.6f : 0}));
    return true;
}

/* Puts out the fire nearest to the line of sight, or lights it again. */
static void courtyard_click(stage *scene, ray sight, bool secondary)
{
    (void)secondary;
    const courtyard *yard = scene->state;
    ffl_fire nearest = {0};
    float least_angle = 0.1f;
    for (int i = 0; i < FIRES; i++) {
        ffl_fire_light light;
        require(ffl_fire_get_light(scene->arts.world, yard->fires[i], scene->time, &light));
        vec3 towards;
        for (int axis = 0; axis < 3; axis++)
            towards[axis] = (float)light.position[axis] - sight.origin[axis];
        const float angle = glm_vec3_angle(towards, sight.direction);
        if (angle < least_angle) {
            least_angle = angle;
            nearest = yard->fires[i];
        }
    }
    if (!nearest.id)
        return;
    ffl_fire_info info;
    require(ffl_fire_get_info(scene->arts.world, nearest, &info));
    require((info.burning ? ffl_fire_snuff : ffl_fire_kindle)(scene->arts.world, nearest));
}

static void courtyard_help(const stage *scene, char *text, size_t size)
{
    const courtyard *yard = scene->state;
    (void)snprintf(text, size,
                   "I wind: %s   G gusts %s   O snuff   L relight   K colours   V split screen   P pool of "
                   "%d   click a fire",
                   winds[yard->wind].name, yard->gusts ? "on" : "off", scene->light_settings.size);
}

const scene_type scene_courtyard = {.name = "courtyard",
                                    .order = 6,
                                    .state_size = sizeof(courtyard),
                                    .build = build_courtyard,
                                    .advance = advance_courtyard,
                                    .lead_in = 8,
                                    .key = courtyard_key,
                                    .help = courtyard_help,
                                    .click = courtyard_click};
