/* An engine that draws the opaque blocks of a host from game/hosts.h, in one flat colour. */
#ifndef TESTS_BLOCK_PAINTER_H
#define TESTS_BLOCK_PAINTER_H

#include "game/hosts.h"
#include "render/game_draw_api.h"
#include "support/engine.h"

#define EVERY_PART (2U * FFL_PART_CHAR - 1)

typedef struct block_painter {
    engine gl;
    host *land;
    GLuint programs[2]; /* without and with ffl_firelight */
    GLuint buffer;
    float albedo[3], ambient; /* linear */
    float lift;               /* nodes by which it draws them all above the grid */
    ffl_lighting lighting;
    uint32_t parts_off;
} block_painter;

/* Its alpha is 1 on the ground, and 0 elsewhere. */
static inline GLuint block_program(const char *preamble)
{
    return build_program("uniform mat4 clip_from_node;\n"
                         "layout(location = 0) in vec3 corner;\n"
                         "layout(location = 1) in vec3 facing;\n"
                         "out vec3 position, normal;\n"
                         "void main() {\n"
                         "    position = corner;\n"
                         "    normal = facing;\n"
                         "    gl_Position = clip_from_node * vec4(corner, 1.0);\n"
                         "}\n",
                         preamble,
                         "uniform vec4 albedo_ambient, node_encodes;\n"
                         "in vec3 position, normal;\n"
                         "out vec4 color;\n"
                         "void main() {\n"
                         "    vec3 light = vec3(albedo_ambient.a);\n"
                         "#ifdef FFL_LIGHT\n"
                         "    light += ffl_firelight(position * node_encodes.x, normal);\n"
                         "#endif\n"
                         "    light *= albedo_ambient.rgb;\n"
                         "    color.rgb = node_encodes.y > 0.0 ? pow(light, vec3(1.0 / 2.2)) : light;\n"
                         "    color.a = step(position.y, 0.5);\n"
                         "}\n");
}

/* The game's renderer has only those parts. */
static inline block_painter painter_start(host *land, conventions uses, uint32_t parts)
{
    uses.parts_off = EVERY_PART;
    block_painter painter = {engine_start(world_new(), uses),
                             land,
                             {block_program(""), block_program(ffl_firelight_glsl())},
                             .albedo = {0.2f, 0.2f, 0.2f},
                             .ambient = 0.05f};
    glGenBuffers(1, &painter.buffer);
    assert_ok(ffl_game_make_renderer(
        land->game, &(ffl_renderer_desc){driver_get_proc_address, .parts_off = EVERY_PART & ~parts}));
    return painter;
}

/* It ends every host, since a game must go before its context. */
static inline void painter_stop(const block_painter *painter)
{
    end_hosts();
    engine_stop(&painter->gl);
}

static inline void painter_aim(block_painter *painter, const float eye[3], const float aim[3])
{
    memcpy(painter->gl.uses.eye, eye, sizeof painter->gl.uses.eye);
    memcpy(painter->gl.uses.aim, aim, sizeof painter->gl.uses.aim);
    engine_aim(&painter->gl);
}

static inline bool hides_faces(const host *land, const int at[3])
{
    if ((unsigned)(at[0] | at[1] | at[2]) >= LAND)
        return false;
    const int id = land->blocks[at[2]][at[1]][at[0]];
    return id == STONE || id == PLANKS;
}

static inline int mesh_blocks(const host *land, float lift)
{
    static float vertices[6 * 8192][6];
    static const int corners[6] = {0, 1, 2, 2, 1, 3};
    int count = 0;
    for (int i = 0; i < 6 * LAND * LAND * LAND; i++) {
        const int axis = i % 3, side = i % 2 ? 1 : -1,
                  at[3] = {i / 6 % LAND, i / 6 / LAND % LAND, i / 6 / LAND / LAND};
        int next[3] = {at[0], at[1], at[2]};
        next[axis] += side;
        if (!hides_faces(land, at) || hides_faces(land, next))
            continue;
        assert_true(count < (int)COUNT_OF(vertices));
        for (int corner = 0; corner < 6; corner++, count++) {
            const int steps[3] = {side > 0, corners[corner] & 1, corners[corner] >> 1};
            for (int turn = 0; turn < 3; turn++) {
                vertices[count][(axis + turn) % 3] = (float)(at[(axis + turn) % 3] + steps[turn]) - 0.5f;
                vertices[count][3 + (axis + turn) % 3] = turn == 0 ? (float)side : 0;
            }
            vertices[count][1] += lift;
        }
    }
    glBufferData(GL_ARRAY_BUFFER, count * (GLsizeiptr)sizeof *vertices, vertices, GL_STREAM_DRAW);
    return count;
}

static inline ffl_view painter_view(const block_painter *painter)
{
    ffl_view view = painter->gl.view;
    view.time = 0;
    view.lighting = painter->lighting;
    view.parts_off = painter->parts_off;
    view.ambient[0] = view.ambient[1] = view.ambient[2] = painter->ambient;
    return view;
}

static inline void paint_blocks(const block_painter *painter, bool with_function)
{
    const conventions *uses = &painter->gl.uses;
    const ffl_view view = painter_view(painter);
    const GLuint program = painter->programs[with_function];
    const float *albedo = painter->albedo;
    engine_clear(&painter->gl);
    glUseProgram(program);
    if (with_function)
        assert_ok(ffl_game_bind_light(painter->land->game, &view));
    glUniformMatrix4fv(glGetUniformLocation(program, "clip_from_node"), 1, GL_FALSE,
                       painter->gl.clip_from_node);
    glUniform4f(glGetUniformLocation(program, "albedo_ambient"), albedo[0], albedo[1], albedo[2],
                painter->ambient);
    glUniform4f(glGetUniformLocation(program, "node_encodes"), uses->node_size ? uses->node_size : 1,
                (float)(uses->encoding == FFL_ENCODING_SRGB), 0, 0);
    glBindVertexArray(painter->gl.vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, painter->buffer);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 24, NULL);
    glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, 24, (const void *)12);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    glDrawArrays(GL_TRIANGLES, 0, mesh_blocks(painter->land, painter->lift));
    glBindVertexArray(0);
}

static inline const picture *without_fire(const block_painter *painter)
{
    paint_blocks(painter, false);
    return engine_read(&painter->gl);
}

/* With FFL_LIGHTING_HOST, its shader calls ffl_firelight. */
static inline const picture *with_fire(const block_painter *painter)
{
    const ffl_view view = painter_view(painter);
    paint_blocks(painter, painter->lighting == FFL_LIGHTING_HOST);
    assert_ok(ffl_game_draw(painter->land->game, &view));
    return engine_read(&painter->gl);
}

static inline int pixels_changed_by_fire(const block_painter *painter, double slack)
{
    const picture *plain = without_fire(painter);
    const int count = pixels_apart(plain, with_fire(painter), slack);
    free_last_picture();
    free_last_picture();
    return count;
}

static inline int painter_end_test(void **state)
{
    end_hosts();
    return engine_end_test(state);
}

#define PAINTER_TEST(name) cmocka_unit_test_teardown(name, painter_end_test)
#define XYZ(x, y, z) ((const float[3]){x, y, z})

#endif
