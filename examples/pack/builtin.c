#include "pack/builtin.h"

#include "common/report.h"

#include <stdlib.h>
#include <string.h>

#define JSON(...) #__VA_ARGS__

cJSON *builtin_definitions(void)
{
    /* clang-format off */
    return cJSON_Parse(JSON({
        "nodes": [
            {"name": "builtin:fire", "drawtype": "firelike", "light_source": 14, "tiles": [
                {"name": "orange_fire.png", "animation": {"type": "vertical_frames", "length": 1.2}}]},
            {"name": "builtin:campfire", "drawtype": "mesh", "mesh": "campfire", "light_source": 13,
             "use_texture_alpha": "clip", "tiles": [
                "log.png", "coals.png",
                {"name": "camp_flame.png", "animation": {"type": "vertical_frames", "length": 1.2}}]},
            {"name": "builtin:cyan_fire", "drawtype": "firelike", "light_source": 10, "tiles": [
                {"name": "cyan_fire.png", "animation": {"type": "vertical_frames", "length": 1.2}}]},
            {"name": "builtin:candle", "drawtype": "mesh", "mesh": "candle", "light_source": 4,
             "use_texture_alpha": "clip", "tiles": [
                "wax.png", "coals.png",
                {"name": "candle_flame.png", "animation": {"type": "vertical_frames", "length": 2}}]},
            {"name": "builtin:candles", "drawtype": "mesh", "mesh": "candles", "light_source": 7,
             "use_texture_alpha": "clip", "tiles": [
                "wax.png", "coals.png",
                {"name": "candle_flame.png", "animation": {"type": "vertical_frames", "length": 2}}]},
            {"name": "builtin:torch", "drawtype": "mesh", "mesh": "torch", "light_source": 12,
             "use_texture_alpha": "clip", "tiles": [
                {"name": "torch.png", "animation": {"type": "vertical_frames", "length": 1.5}}]},
            {"name": "builtin:furnace", "light_source": 8, "tiles": [
                "stone.png", "stone.png", "stone.png", "stone.png", "stone.png",
                {"name": "furnace.png", "animation": {"type": "vertical_frames", "length": 1.5}}]},
            {"name": "builtin:stone", "tiles": ["stone.png"]},
            {"name": "builtin:planks", "tiles": ["planks.png"]},
            {"name": "builtin:log", "tiles": ["log.png"]}
        ],
        "entities": [
            {"name": "builtin:burning", "visual": "upright_sprite", "textures": ["orange_fire.png"],
             "spritediv": {"x": 1, "y": 16}}
        ]
    }));
    /* clang-format on */
}

enum {
    PART_BODY,
    PART_DARK,
    PART_FLAME
};

static void add_crossed_quads(model_part *part, float x, float foot, float z, float size)
{
    for (int quad = 0; quad < 2; quad++) {
        ffl_vertex corners[4];
        for (int i = 0; i < 4; i++) {
            const float u = (float)(i & 1);
            const float v = (float)(i >> 1);
            const float along = (u - 0.5f) * size * 0.7071f;
            corners[i] =
                (ffl_vertex){{x + along, foot + (1 - v) * size, z + (quad ? along : -along)}, {u, v}};
        }
        part_add_quad(part, corners);
    }
}

/* In sixteenths of a node: from its centre, and up from its floor. */
static void add_block(model_part *part, float x, float floor, float z, float width, float height, float depth)
{
    const float box[6] = {(x - width / 2) / 16,         floor / 16 - 0.5f,
                          (z - depth / 2) / 16,         (x + width / 2) / 16,
                          (floor + height) / 16 - 0.5f, (z + depth / 2) / 16};
    part_add_box(part, box);
}

static void add_candle(model *shape, float x, float z, float height)
{
    add_block(&shape->parts[PART_BODY], x, 0, z, 3, height, 3);
    add_block(&shape->parts[PART_DARK], x, height, z, 0.5f, 1, 0.5f);
    add_crossed_quads(&shape->parts[PART_FLAME], x / 16, (height + 0.5f) / 16 - 0.5f, z / 16, 0.3f);
}

model builtin_model(const char *name)
{
    model shape = {0};
    if (strcmp(name, "campfire") == 0) {
        for (int side = -1; side <= 1; side += 2) {
            add_block(&shape.parts[PART_BODY], 5 * (float)side, 0, 0, 3, 3, 16);
            add_block(&shape.parts[PART_BODY], 0, 2, 5 * (float)side, 16, 3, 3);
        }
        add_block(&shape.parts[PART_DARK], 0, 0, 0, 7, 1, 13);
        add_crossed_quads(&shape.parts[PART_FLAME], 0, -0.42f, 0, 1.15f);
    } else if (strcmp(name, "torch") == 0) {
        /* One tile shows the stick and the flame, as in most games. */
        const float stick[6] = {-0.0625f, -0.5f, -0.0625f, 0.0625f, 0, 0.0625f};
        model_part *body = &shape.parts[PART_BODY];
        part_add_box_face(body, stick, FACE_TOP);
        for (size_t i = 0; i < body->count; i++)
            body->vertices[i].uv[1] += 0.0625f;
        for (int face = FACE_POSITIVE_X; face <= FACE_NEGATIVE_Z; face++)
            part_add_box_face(body, stick, face);
        add_crossed_quads(body, 0, -0.5f, 0, 1);
    } else if (strcmp(name, "candle") == 0) {
        add_candle(&shape, 0, 0, 7);
    } else if (strcmp(name, "candles") == 0) {
        add_candle(&shape, 0, 3, 9);
        add_candle(&shape, -4, -1, 6);
        add_candle(&shape, 3, -2, 4);
    } else {
        fail(EXIT_FAILURE, "there is no built-in model '%s'", name);
    }
    return shape;
}
