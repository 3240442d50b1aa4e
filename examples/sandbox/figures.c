/* The things that move, built from boxes each frame. */
#include "common/report.h"
#include "sandbox/generate.h"
#include "sandbox/mesh.h"

#include <cglm/cglm.h>

typedef struct box {
    float middle[3], size[3];
    uint32_t color;
    int tile;
} box;

static void add_box(mesh *triangles, mat4 matrix, box shape, double brightness)
{
    vertex style = {.color[3] = 230, .tile = (uint8_t)shape.tile, .finish = FINISH_PLAIN};
    for (int channel = 0; channel < 3; channel++)
        style.color[channel] = (uint8_t)((shape.color >> (16 - 8 * channel) & 255) * brightness);
    for (int face = 0; face < 6; face++) {
        vertex corners[4];
        cube_face(face, style, corners);
        for (int i = 0; i < 4; i++) {
            vec3 position;
            glm_vec3_mul(corners[i].position, shape.size, position);
            glm_vec3_add(position, shape.middle, position);
            glm_mat4_mulv3(matrix, position, 1, corners[i].position);
        }
        mesh_add_quad(triangles, corners);
    }
}

static void place_at(const double position[3], const double origin[3], mat4 matrix)
{
    glm_translate_make(matrix, (vec3){(float)(position[0] - origin[0]), (float)(position[1] - origin[1]),
                                      (float)(position[2] - origin[2])});
}

static void add_sheep(const animal *beast, const double origin[3], mesh *triangles)
{
    static const box head[] = {{{0, 0.06f, -0.16f}, {0.3f, 0.32f, 0.4f}, 0x5A4A40, TILE_WHITE},
                               {{0, 0.2f, -0.08f}, {0.36f, 0.14f, 0.32f}, 0xE6E0D2, TILE_FLEECE},
                               {{0, 0.11f, -0.06f}, {0.54f, 0.07f, 0.1f}, 0x4A3C34, TILE_WHITE},
                               {{0, 0.08f, -0.27f}, {0.31f, 0.05f, 0.05f}, 0xF0E8D0, TILE_WHITE}};
    const double brightness = 1 - 0.75 * beast->soot;
    mat4 whole;
    mat4 limb;
    place_at(beast->body.position, origin, whole);
    glm_rotate_y(whole, (float)-beast->body.yaw, whole);
    add_box(triangles, whole, (box){{0, 0.62f, 0.05f}, {0.62f, 0.54f, 0.9f}, 0xE6E0D2, TILE_FLEECE},
            brightness);
    for (int i = 0; i < 4; i++) {
        glm_translate_to(whole, (vec3){i & 1 ? 0.18f : -0.18f, 0.42f, i & 2 ? 0.35f : -0.25f}, limb);
        glm_rotate_x(limb, (float)((i % 3 ? 0.6 : -0.6) * sin(beast->stride)), limb);
        add_box(triangles, limb, (box){{0, -0.21f, 0}, {0.13f, 0.42f, 0.13f}, 0x4A3C34, TILE_WHITE},
                brightness);
    }
    glm_translate_to(whole, (vec3){0, beast->walking ? 0.78f : 0.5f, -0.4f}, limb);
    glm_rotate_x(limb, beast->walking ? 0 : -0.9f, limb);
    for (size_t i = 0; i < COUNT_OF(head); i++)
        add_box(triangles, limb, head[i], brightness);
}

void mesh_animals(const game *play, const double origin[3], mesh *triangles)
{
    for (int i = 0; i < ANIMAL_COUNT; i++)
        add_sheep(&play->animals[i], origin, triangles);
}

void mesh_splash(const game *play, const double origin[3], mesh *triangles)
{
    const double seconds = (double)(SPLASH_TICKS - play->splash_ticks) / TICK_RATE;
    const float size = 0.12f * (float)play->splash_ticks / SPLASH_TICKS;
    mat4 matrix;
    place_at((double[]){play->splash.x, play->splash.y, play->splash.z}, origin, matrix);
    for (int i = 0; play->splash_ticks && i < 200; i++) {
        box drop = {.size = {size, size, size}, .color = 0x9CCCF0, .tile = TILE_WHITE};
        for (int axis = 0; axis < 3; axis++)
            drop.middle[axis] = (float)((luck(0, i, axis, 0) - 0.5) * (1.5 + 11 * seconds));
        drop.middle[1] += (float)(seconds * (4 - 10 * seconds));
        add_box(triangles, matrix, drop, 1);
    }
}

void mesh_hand(const game *play, mesh *triangles)
{
    static const box flint[] = {{{-0.1f, 0, 0}, {0.05f, 0.3f, 0.05f}, 0xA8ACB4, TILE_WHITE},
                                {{-0.02f, 0.15f, 0}, {0.2f, 0.05f, 0.06f}, 0xA8ACB4, TILE_WHITE},
                                {{-0.02f, -0.15f, 0}, {0.2f, 0.05f, 0.06f}, 0xA8ACB4, TILE_WHITE},
                                {{0.12f, -0.02f, 0}, {0.13f, 0.18f, 0.08f}, 0x46464E, TILE_FLEECE}};
    static const box bucket[] = {{{0, -0.12f, 0}, {0.3f, 0.3f, 0.3f}, 0x9498A0, TILE_WHITE},
                                 {{0, 0.05f, 0}, {0.36f, 0.06f, 0.36f}, 0xB8BCC4, TILE_WHITE},
                                 {{0, 0.06f, 0}, {0.29f, 0.05f, 0.29f}, 0x3C84C8, TILE_FLEECE}};
    const block held = tool_blocks[play->tool];
    mat4 hand;
    player_hand(play, (float *)hand);
    for (size_t i = 0; play->tool == TOOL_FLINT && i < COUNT_OF(flint); i++)
        add_box(triangles, hand, flint[i], 1);
    for (size_t i = 0; play->tool == TOOL_BUCKET && i < COUNT_OF(bucket); i++)
        add_box(triangles, hand, bucket[i], 1);
    if (block_is(held, IS_PROP)) {
        glm_scale_uni(hand, held == BLOCK_TORCH ? 1 : 0.45f);
        mesh_add_prop(triangles, &play->looks->props[held - BLOCK_TORCH], (float *)hand, 230);
    } else if (held != BLOCK_AIR) {
        add_box(triangles, hand,
                (box){{0, -0.1f, 0}, {0.35f, 0.35f, 0.35f}, 0xFFFFFF, tile_of(held, FACE_POSITIVE_X)}, 1);
    }
}
