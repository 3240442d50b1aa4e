#include "stage/creature.h"

#include "common/report.h"

#include <cglm/cglm.h>
#include <stdlib.h>

/* It stands on y = 0 and faces +x. The last three bend the flames alone. */
enum {
    TRUNK,
    NECK,
    HEAD,
    FIRST_LEG,
    TAIL = FIRST_LEG + 4,
    TAIL_END,
    NECK_FLAMES,
    BONE_COUNT
};

typedef struct limb {
    float box[6];
    int bone;
    bool is_dark, stays_in_front;
} limb;

static const limb limbs[] = {{{-0.8f, 0.78f, -0.27f, 0.2f, 1.34f, 0.27f}, TRUNK, false, false},
                             {{0.1f, 0.72f, -0.31f, 0.75f, 1.42f, 0.31f}, TRUNK, false, false},
                             {{0.48f, 1.2f, -0.17f, 0.9f, 1.68f, 0.17f}, NECK, false, false},
                             {{0.66f, 1.5f, -0.15f, 1.02f, 1.95f, 0.15f}, NECK, false, false},
                             {{0.8f, 1.78f, -0.19f, 1.26f, 2.16f, 0.19f}, HEAD, false, false},
                             {{1.26f, 1.78f, -0.13f, 1.54f, 2.02f, 0.13f}, HEAD, true, false},
                             {{0.86f, 2.16f, 0.11f, 0.98f, 2.42f, 0.21f}, HEAD, true, true},
                             {{0.86f, 2.16f, -0.21f, 0.98f, 2.42f, -0.11f}, HEAD, true, true},
                             {{-0.98f, 1.16f, -0.06f, -0.8f, 1.3f, 0.06f}, TAIL, true, false}};

/* A row of tongues, whose roots lie on a line and which all stream one way. */
typedef struct crest {
    vec3 first, last;
    vec3 flow[2]; /* from root to tip, at each end */
    float width;
    int tongues;
    int root_bone, tip_bone;
} crest;

static const crest mane_crest = {
    {1.08f, 2.02f, 0}, {0.28f, 1.3f, 0}, {{-0.4f, 1.1f, 0}, {-0.8f, 0.8f, 0}}, 0.66f, 7, NECK, NECK_FLAMES};
static const crest tail_crest = {
    {-0.78f, 1.18f, 0}, {-1.2f, 1.05f, 0}, {{-0.7f, 1, 0}, {-1.15f, 0.35f, 0}}, 0.66f, 4, TAIL, TAIL_END};

enum {
    CROSSINGS = 3,
    STRIP_ROWS = 4,
    VOLUME_SIDES = 10,
    MOST_VERTICES = 512
};

typedef struct builder {
    ffl_mane_vertex vertices[MOST_VERTICES];
    int count;
} builder;

static ffl_mane_vertex crest_vertex(const crest *row, vec3 place, float u, float height)
{
    const float bend = glm_clamp_zo(height) * glm_clamp_zo(height);
    return (ffl_mane_vertex){{place[0], place[1], place[2]},
                             {u, 1 - height},
                             {(uint8_t)row->root_bone, (uint8_t)row->tip_bone},
                             {1 - bend, bend}};
}

/* The two triangles of a grid's square. */
static const int square[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};

static void crest_at(crest row, float share, vec3 root, vec3 flow)
{
    glm_vec3_lerp(row.first, row.last, share, root);
    glm_vec3_lerp(row.flow[0], row.flow[1], share, flow);
}

static void add_strips(builder *mesh, const crest *row)
{
    for (int strip = 0; strip < row->tongues * CROSSINGS; strip++) {
        const int tongue = strip / CROSSINGS;
        vec3 root;
        vec3 flow;
        vec3 across = {0, 0, row->width};
        crest_at(*row, (float)tongue / (float)(row->tongues - 1), root, flow);
        glm_vec3_rotate(across, GLM_PIf * ((float)strip + 0.4f * (float)tongue) / CROSSINGS, flow);
        root[2] = tongue % 2 ? 0.05f : -0.05f;
        for (int i = 0; i < 6 * (STRIP_ROWS - 1); i++) {
            const int step = i / 6 + square[i % 6][1];
            const float height = (float)step / (STRIP_ROWS - 1);
            const float side = (float)square[i % 6][0];
            vec3 place = {root[0], root[1] + 0.18f * height * (height - 1), root[2]};
            glm_vec3_muladds(flow, height, place);
            glm_vec3_muladds(across, side - 0.5f, place);
            mesh->vertices[mesh->count++] = crest_vertex(row, place, (float)tongue + side, height);
        }
    }
}

/* A capsule along the middles of the tongues. */
static void add_volume(builder *mesh, const crest *row)
{
    enum {
        RINGS = 8
    };
    vec3 axis;
    glm_vec3_sub((float *)row->last, (float *)row->first, axis);
    glm_vec3_normalize(axis);
    for (int i = 0; i < 6 * VOLUME_SIDES * (RINGS - 1); i++) {
        const int side = i / 6 % VOLUME_SIDES + square[i % 6][0];
        const int ring = i / 6 / VOLUME_SIDES + square[i % 6][1];
        const int end = ring / (RINGS / 2);
        const float latitude = GLM_PIf * (float)(ring - end) / (RINGS - 2);
        vec3 root;
        vec3 flow;
        crest_at(*row, (float)end, root, flow);
        const float radius = 0.66f * glm_vec3_norm(flow);
        vec3 offset = {0, 0, radius * sinf(latitude)};
        glm_vec3_rotate(offset, 2 * GLM_PIf * (float)(side % VOLUME_SIDES) / VOLUME_SIDES, axis);
        glm_vec3_muladds(axis, -radius * cosf(latitude), offset);
        glm_vec3_muladds(flow, 0.5f, offset);
        vec3 place;
        glm_vec3_add(root, offset, place);
        mesh->vertices[mesh->count++] = crest_vertex(row, place, 0.5f * (place[0] + place[1] + place[2]),
                                                     glm_vec3_dot(offset, flow) / glm_vec3_norm2(flow));
    }
}

static void add_ears(builder *mesh)
{
    model_part part = {0};
    for (size_t i = 0; i < 6 * COUNT_OF(limbs); i++)
        if (limbs[i / 6].stays_in_front)
            part_add_box_face(&part, limbs[i / 6].box, (int)(i % 6));
    for (size_t i = 0; i < part.count; i++) {
        const float *place = part.vertices[i].position;
        mesh->vertices[mesh->count++] =
            (ffl_mane_vertex){.position = {place[0], place[1], place[2]}, .bones = {HEAD}, .weights = {1}};
    }
    free(part.vertices);
}

static ffl_mane_mesh take_mesh(ffl_world *world, builder *mesh)
{
    ffl_mane_mesh made;
    require(ffl_mane_mesh_create(
        world, &(ffl_mane_mesh_desc){.vertices = mesh->vertices, .vertex_count = mesh->count}, &made));
    mesh->count = 0;
    return made;
}

static ffl_fire place_crest(ffl_world *world, ffl_mane_look style, const crest *row)
{
    builder mesh = {0};
    ffl_mane_desc desc = {.look = style, .phase = (uint32_t)row->root_bone};
    add_strips(&mesh, row);
    desc.parts[FFL_MANE_STRIPS].mesh = take_mesh(world, &mesh);
    add_volume(&mesh, row);
    desc.parts[FFL_MANE_VOLUME].mesh = take_mesh(world, &mesh);
    if (row == &mane_crest) {
        add_ears(&mesh);
        desc.parts[FFL_MANE_BODY].mesh = take_mesh(world, &mesh);
    }
    ffl_fire fire;
    require(ffl_mane_place(world, &desc, &fire));
    return fire;
}

creature creature_new(ffl_world *world, ffl_mane_look style)
{
    const ffl_fire mane = place_crest(world, style, &mane_crest);
    return (creature){mane, place_crest(world, style, &tail_crest)};
}

/* Nods about z and wags about y, at a joint. */
static void bend(mat4 parent, vec3 joint, float nod, float wag, mat4 out)
{
    glm_mat4_copy(parent, out);
    glm_rotate_at(out, joint, nod, GLM_ZUP);
    glm_rotate_at(out, joint, wag, GLM_YUP);
}

static float leg_x(int leg)
{
    return leg < 2 ? 0.52f : -0.6f;
}

static void pose_bones(float stride, mat4 bones[BONE_COUNT])
{
    glm_translate_make(bones[TRUNK], (vec3){0, 0.02f * cosf(2 * stride) - 0.02f, 0});
    bend(bones[TRUNK], (vec3){0.6f, 1.25f, 0}, 0.06f * sinf(2 * stride), 0, bones[NECK]);
    bend(bones[NECK], (vec3){0.9f, 1.9f, 0}, 0.05f * sinf(2 * stride - 1) - 0.16f, 0, bones[HEAD]);
    bend(bones[NECK], (vec3){0.7f, 1.6f, 0}, 0.1f * sinf(2 * stride - 1.5f), 0.2f * sinf(stride),
         bones[NECK_FLAMES]);
    bend(bones[TRUNK], (vec3){-0.8f, 1.24f, 0}, 0.1f * sinf(2 * stride), 0.2f * sinf(stride), bones[TAIL]);
    bend(bones[TAIL], (vec3){-1.1f, 1.3f, 0}, 0.2f * sinf(2 * stride - 1.2f), 0.35f * sinf(stride - 1.2f),
         bones[TAIL_END]);
    for (int leg = 0; leg < 4; leg++)
        bend(bones[TRUNK], (vec3){leg_x(leg), 0.9f, 0}, (leg % 3 ? 0.38f : -0.38f) * sinf(stride), 0,
             bones[FIRST_LEG + leg]);
}

static void add_limb(solids *into, mat4 placed, mat4 bone, const float box[6], bool is_dark,
                     const float *glow)
{
    static const float coat[3] = {0.62f, 0.66f, 0.85f};
    static const float horn[3] = {0.24f, 0.24f, 0.32f};
    mat4 transform;
    glm_mat4_mul(placed, bone, transform);
    solids_add_box(into, "clay.png", box, ALL_FACES,
                   &(solid_style){.transform = transform[0], .tint = is_dark ? horn : coat, .glow = glow});
}

void creature_walk(const creature *beast, ffl_world *world, solids *into, const double position[3],
                   float heading, float stride)
{
    mat4 bones[BONE_COUNT];
    mat4 placed;
    pose_bones(stride, bones);
    glm_rotate_make(placed, heading, GLM_YUP);
    const ffl_fire fires[2] = {beast->mane, beast->tail};
    for (int i = 0; i < 2; i++) {
        require(ffl_mane_pose(world, fires[i], bones[0][0], BONE_COUNT));
        require(ffl_fire_move(world, fires[i], position, placed[0]));
    }
    for (int axis = 0; axis < 3; axis++)
        placed[3][axis] = (float)position[axis];
    for (size_t i = 0; i < COUNT_OF(limbs); i++)
        add_limb(into, placed, bones[limbs[i].bone], limbs[i].box, limbs[i].is_dark, NULL);
    add_limb(into, placed, bones[HEAD], (float[6]){1.1f, 2, -0.195f, 1.2f, 2.07f, 0.195f}, false,
             (float[3]){14, 6, 1});
    for (int leg = 0; leg < 4; leg++) {
        const float x = leg_x(leg);
        const float z = leg % 2 ? 0.17f : -0.17f;
        add_limb(into, placed, bones[FIRST_LEG + leg],
                 (float[6]){x - 0.1f, 0.16f, z - 0.08f, x + 0.1f, 0.9f, z + 0.08f}, false, NULL);
        add_limb(into, placed, bones[FIRST_LEG + leg],
                 (float[6]){x - 0.11f, 0, z - 0.1f, x + 0.14f, 0.16f, z + 0.1f}, true, NULL);
    }
}
