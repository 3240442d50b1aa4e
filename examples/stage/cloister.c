#include "stage/cloister.h"

#include "stage/ground.h"

#include <cglm/cglm.h>
#include <stdlib.h>

enum {
    WALL = 15, /* nodes from the middle */
    ARCADE = 12
};

static const char *paving(int x, int z)
{
    return abs(x) <= WALL && abs(z) <= WALL ? "stone.png" : "grass.png";
}

void cloister_add(stage *scene)
{
    stage_add_ground(scene, paving);
    const float wall = WALL;
    const float arcade = ARCADE;
    for (int side = 0; side < 4; side++) {
        mat4 turn;
        glm_rotate_make(turn, GLM_PI_2f * (float)side, GLM_YUP);
        const solid_style style = {.transform = turn[0], .tint = (float[3]){1.5f, 1.4f, 1.25f}};
        solids_add_box(&scene->solids, "stone.png", (float[6]){-wall, 0.5f, wall, wall + 1, 5.5f, wall + 1},
                       ALL_FACES, &style);
        solids_add_box(&scene->solids, "stone.png",
                       (float[6]){0.4f - arcade, 3.5f, arcade - 0.4f, arcade + 0.4f, 4.5f, arcade + 0.4f},
                       ALL_FACES, &style);
        for (int x = 3 - ARCADE; x <= ARCADE; x += 3)
            solids_add_box(
                &scene->solids, "stone.png",
                (float[6]){(float)x - 0.3f, 0.5f, arcade - 0.3f, (float)x + 0.3f, 3.5f, arcade + 0.3f},
                ALL_FACES, &style);
    }
    stage_add_box(scene, "stone.png", (float[6]){-0.75f, 0.5f, -0.75f, 0.75f, 0.8f, 0.75f}, ALL_FACES);
    stage_add_box(scene, "sand.png", (float[6]){-0.3f, 0.8f, -0.3f, 0.3f, 2.9f, 0.3f}, ALL_FACES);
}

void brazier_add(stage *scene, float x, float z)
{
    /* Half the width, bottom and top. */
    static const float tiers[3][3] = {
        {0.3f, 0.5f, 0.62f}, {0.12f, 0.62f, 1.25f}, {0.36f, 1.25f, (float)BRAZIER_TOP - 0.01f}};
    for (int i = 0; i < 3; i++) {
        const float half = tiers[i][0];
        stage_add_box(scene, i < 2 ? "clay.png" : "coals.png",
                      (float[6]){x - half, tiers[i][1], z - half, x + half, tiers[i][2], z + half},
                      ALL_FACES);
    }
}

/* A box that hangs from a joint and swings forwards about it. */
static void add_limb(solids *all, mat4 stance, const float joint[3], float swing, const float size[3],
                     const float tint[3])
{
    mat4 transform;
    glm_translate_to(stance, (vec3){joint[0], joint[1], joint[2]}, transform);
    glm_rotate_x(transform, -swing, transform);
    solids_add_box(all, "wax.png",
                   (float[6]){-size[0] / 2, -size[1], -size[2] / 2, size[0] / 2, 0, size[2] / 2}, ALL_FACES,
                   &(solid_style){.transform = transform[0], .tint = tint});
}

void bearer_add(solids *all, int number, float stride, mat4 stance)
{
    static const float cloths[5][3] = {{0.35f, 0.06f, 0.05f},
                                       {0.1f, 0.15f, 0.3f},
                                       {0.3f, 0.24f, 0.14f},
                                       {0.1f, 0.2f, 0.1f},
                                       {0.4f, 0.38f, 0.35f}};
    static const float skin[3] = {0.55f, 0.36f, 0.28f};
    static const float leather[3] = {0.1f, 0.07f, 0.05f};
    const float *cloth = cloths[number % 5];
    const float tip[3] = BEARER_TORCH_TIP;
    add_limb(all, stance, (float[3]){0, 1.62f, 0}, 0, (float[3]){0.32f, 0.32f, 0.32f}, skin);
    add_limb(all, stance, (float[3]){0, 1.68f, -0.03f}, 0, (float[3]){0.36f, 0.16f, 0.36f}, leather);
    add_limb(all, stance, (float[3]){0, 1.3f, 0}, 0, (float[3]){0.46f, 0.68f, 0.26f}, cloth);
    add_limb(all, stance, (float[3]){-0.12f, 0.66f, 0}, stride, (float[3]){0.18f, 0.66f, 0.2f}, leather);
    add_limb(all, stance, (float[3]){0.12f, 0.66f, 0}, -stride, (float[3]){0.18f, 0.66f, 0.2f}, leather);
    add_limb(all, stance, (float[3]){-0.31f, 1.26f, 0}, -stride, (float[3]){0.14f, 0.6f, 0.16f}, cloth);
    add_limb(all, stance, (float[3]){0.31f, 1.2f, -0.05f}, GLM_PI_2f, (float[3]){0.14f, 0.62f, 0.16f}, cloth);
    add_limb(all, stance, tip, 0, (float[3]){0.06f, 0.68f, 0.06f}, leather);
    add_limb(all, stance, (float[3]){tip[0], tip[1] + 0.01f, tip[2]}, 0, (float[3]){0.1f, 0.12f, 0.1f},
             leather);
}
