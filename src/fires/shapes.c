/* Builds the faces of Luanti's draw types and of sprites. */
#include "fires/shapes.h"

#include "core/clock.h"
#include "core/pool.h"
#include "core/sort.h"
#include "fires/boxes.h"
#include "fires/turning.h"
#include "spread/spread_api.h"

#include <string.h>

enum {
    FFL__ALL_NEIGHBOURS = 63,
    FFL__PLANT_STYLE = 7,
    FFL__PLANT_SHIFTED = 8,
    FFL__PLANT_LARGER = 16,
    FFL__PLANT_SUNK = 32
};

static void ffl__key_plant(const ffl_shape *shape, const double position[3], ffl__shape_key *key)
{
    key->variant = (uint32_t)shape->paramtype2;
    key->param2 = shape->paramtype2 == FFL_PARAMTYPE2_NONE ? 0 : shape->param2;
    key->repeats = shape->paramtype2 == FFL_PARAMTYPE2_LEVELED && shape->tileable_vertical;
    if (shape->paramtype2 != FFL_PARAMTYPE2_MESHOPTIONS ||
        !(shape->param2 & (FFL__PLANT_SHIFTED | FFL__PLANT_SUNK)))
        return;
    for (int axis = 0; axis < 3; axis++)
        key->block_position[axis] = (uint32_t)ffl__wrap(floor(position[axis] + 0.5), 16);
    if (shape->type == FFL_SHAPE_PLANTLIKE_ROOTED)
        key->block_position[1]++; /* to 16 at the top of a map block, as in Luanti */
}

static ffl_result ffl__key_boxes(const ffl_hooks *hooks, const ffl_shape *shape, ffl__shape_key *key)
{
    if (shape->faces >= FFL_FACE_INSIDE)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "faces has bits that are not the FFL_FACE_ values of the six sides");
    key->variant = shape->type == FFL_SHAPE_CUBE ? shape->faces : 0;
    key->facedir = ffl__facedir_of(shape->paramtype2, shape->param2);
    key->sheltered = 1; /* a flame that leant would sink into its block */
    return FFL_OK;
}

/* For the shapes that read param2. */
static ffl_result ffl__key_node(const ffl_hooks *hooks, const ffl_shape *shape, const double position[3],
                                ffl__shape_key *key)
{
    if ((uint32_t)shape->paramtype2 > FFL_PARAMTYPE2_4DIR)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "%d is not a paramtype2", (int)shape->paramtype2);
    if (shape->type == FFL_SHAPE_CUBE || shape->type == FFL_SHAPE_NODEBOX)
        return ffl__key_boxes(hooks, shape, key);
    if (shape->type == FFL_SHAPE_TORCHLIKE || shape->type == FFL_SHAPE_SIGNLIKE) {
        key->param2 = shape->paramtype2 == FFL_PARAMTYPE2_WALLMOUNTED ? shape->param2 & 7U : 1;
        key->sheltered |= shape->type == FFL_SHAPE_SIGNLIKE ? 1U : 0;
        return FFL_OK;
    }
    key->one_sided = shape->backface_culling;
    if (shape->paramtype2 <= FFL_PARAMTYPE2_WALLMOUNTED)
        ffl__key_plant(shape, position, key);
    return FFL_OK;
}

/* Each size takes a model, so there are only 400 from one power of two to the next. The nearest is within
   0.125%, and below 8 they include all hundredths. */
static float ffl__shared_size(float size)
{
    const double octave = (double)ffl__unsortable(ffl__sortable(ffl__max(size, 1e-30f)) & 0x7F800000U);
    return (float)((double)ffl__floor_to_int((double)size / octave * 400 + 0.5) * octave / 400);
}

ffl_result ffl__shape_key_make(const ffl_hooks *hooks, const ffl_shape *shape, const double position[3],
                               ffl__shape_key *key)
{
    memset(key, 0, sizeof *key);
    const bool is_sprite = shape->type == FFL_SHAPE_SPRITE;
    const float scale = shape->type == FFL_SHAPE_CUBE ? 1 : shape->visual_scale;
    const float width = is_sprite ? shape->width : scale;
    const float height = is_sprite ? shape->height : scale;
    const float size[2] = {width, height};
    if (!ffl__all_within(size, 2, FFL_MAX_SIZE) || width < 0 || height < 0)
        return FFL__FAIL(
            hooks, FFL_ERROR_INVALID_ARGUMENT, "the shape's %s is %.*g by %.*g; it must be 0 to %g",
            is_sprite ? "size" : "visual_scale", FFL__EXACT(width), FFL__EXACT(height), (double)FFL_MAX_SIZE);
    key->type = (uint32_t)shape->type;
    key->mesh = key->geometry = FFL__NONE;
    key->sheltered = shape->sheltered ? 1 : 0;
    key->width = width > 0 ? ffl__shared_size(width) : 1;
    key->height = height > 0 ? ffl__shared_size(height) : 1;
    switch (shape->type) {
    case FFL_SHAPE_FIRELIKE:
        if (shape->neighbours > FFL__ALL_NEIGHBOURS)
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                             "neighbours has bits that are not FFL_NEIGHBOUR_ values");
        key->variant = shape->neighbours & FFL_NEIGHBOUR_BELOW ? 0 : shape->neighbours;
        key->one_sided = shape->backface_culling;
        return FFL_OK;
    case FFL_SHAPE_PLANTLIKE:
    case FFL_SHAPE_CUBE:
    case FFL_SHAPE_NODEBOX:
    case FFL_SHAPE_TORCHLIKE:
    case FFL_SHAPE_SIGNLIKE:
    case FFL_SHAPE_PLANTLIKE_ROOTED:
        return ffl__key_node(hooks, shape, position, key);
    case FFL_SHAPE_SPRITE:
        if ((uint32_t)shape->sides > FFL_SIDES_BACK)
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "%d is not an ffl_sides", (int)shape->sides);
        key->variant = (uint32_t)shape->sides;
        return FFL_OK;
    case FFL_SHAPE_MESH:
        return FFL_OK;
    }
    return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "%d is not a shape type", (int)shape->type);
}

typedef enum ffl__turn {
    FFL__YAW,
    FFL__TILT,
    FFL__ROLL
} ffl__turn;

/* Yaw turns x towards z, tilt y towards z, and roll x towards y. */
static void ffl__face_turn(ffl__face *face, ffl__turn turn, float degrees)
{
    const float sine = sinf(degrees * FFL__TAU / 360);
    const float cosine = cosf(degrees * FFL__TAU / 360);
    for (int i = 0; i < 4; i++) {
        float *from = turn == FFL__TILT ? &face->corner[i].y : &face->corner[i].x;
        float *towards = turn == FFL__ROLL ? &face->corner[i].y : &face->corner[i].z;
        const float before = *from;
        *from = before * cosine - *towards * sine;
        *towards = before * sine + *towards * cosine;
    }
}

static void ffl__face_shift(ffl__face *face, float x, float y, float z)
{
    for (int i = 0; i < 4; i++)
        face->corner[i] = ffl__add(face->corner[i], ffl__vec(x, y, z));
}

/* Stands on the node's floor, and shows the top `share` of the frame. */
static ffl__face ffl__standing_quad(float size, float share)
{
    const ffl__uv_rect area = {{0, 0}, {1, share}};
    return ffl__rectangle(ffl__vec(-size / 2, size * share - 0.5f, 0), ffl__vec(size, 0, 0),
                          ffl__vec(0, -size * share, 0), area);
}

static ffl__face ffl__fire_quad(float size, float tilt, float outwards, float yaw, float upwards)
{
    ffl__face face = ffl__standing_quad(size, 1);
    ffl__face_turn(&face, FFL__TILT, tilt);
    ffl__face_shift(&face, 0, 0, outwards);
    ffl__face_turn(&face, FFL__YAW, yaw);
    ffl__face_shift(&face, 0, upwards, 0);
    return face;
}

static size_t ffl__firelike_faces(const ffl__shape_key *key, ffl__face *faces)
{
    const bool on_floor = key->variant == 0;
    size_t count = 0;
    for (uint32_t side = 0; side < 4; side++) {
        const float yaw = 90 * (float)side;
        if (on_floor || (key->variant & (uint32_t)FFL_NEIGHBOUR_POSITIVE_Z << side))
            faces[count++] = ffl__fire_quad(key->width, -10, 0.4f, yaw, 0);
        else if (key->variant & FFL_NEIGHBOUR_ABOVE)
            faces[count++] = ffl__fire_quad(key->width, 70, 0.47f, yaw, 0.484f);
    }
    if (on_floor) {
        for (size_t side = 0; side < count; side++)
            faces[side].encloses_others = !key->one_sided;
        faces[count++] = ffl__fire_quad(key->width, 0, 0, 45, 0);
        faces[count++] = ffl__fire_quad(key->width, 0, 0, -45, 0);
    }
    return count;
}

/* The next of Luanti's pseudo-random numbers, as sixteenths. */
static float ffl__luanti_random(uint32_t *state)
{
    *state = *state * 1103515245U + 12345U;
    return (float)((uint32_t)((int32_t)*state / 65536) & 15U) / 16;
}

static void ffl__plant_scatter(const ffl__shape_key *key, uint32_t options, uint32_t quad, ffl__face *face)
{
    const uint32_t x = key->block_position[0];
    const uint32_t y = key->block_position[1];
    const uint32_t z = key->block_position[2];
    if (options & FFL__PLANT_SHIFTED) {
        uint32_t state = x << 8 | z | y << 16;
        const float along_x = 0.29f * ffl__luanti_random(&state) - 0.145f;
        const float along_z = 0.29f * ffl__luanti_random(&state) - 0.145f;
        ffl__face_shift(face, along_x, 0, along_z);
    }
    if (options & FFL__PLANT_SUNK) {
        uint32_t state = quad | x << 16 | z << 8 | y << 24;
        ffl__face_shift(face, 0, -ffl__luanti_random(&state) / 8, 0);
    }
}

static void ffl__plant_mount(uint32_t wall, ffl__face *face)
{
    /* By wallmounted value: +y, -y, +x, -x, +z, -z, and two that stand upright. A half turn of tilt
       and then of yaw, as on a ceiling, is a half turn of roll; and the -x wall's roll of -90 and then
       tilt of 180 is that tilt first and a roll of 90. */
    static const float tilts[8] = {0, 0, 0, 180, -90, 90, 0, 0};
    static const float rolls[8] = {180, 0, 90, 90, 90, 90, 0, 0};
    ffl__face_turn(face, FFL__TILT, tilts[wall & 7U]);
    ffl__face_turn(face, FFL__ROLL, rolls[wall & 7U]);
}

/* A leveled plant's frame hangs from its top. Below that comes a face for each repeat, or else one face that
   stretches the frame's last row. */
static size_t ffl__leveled_faces(const ffl__shape_key *key, float yaw, ffl__face *faces)
{
    size_t count = 0;
    for (int32_t sixteenths = (int32_t)key->param2; sixteenths > 0;) {
        const bool is_stretched = count > 0 && !key->repeats;
        const int32_t shown = is_stretched ? sixteenths : ffl__min_int(sixteenths, 16);
        sixteenths -= shown;
        ffl__face face = ffl__standing_quad(key->width, (float)shown / 16);
        for (int corner = 0; corner < 4 && is_stretched; corner++)
            face.uv[corner][1] = 1;
        ffl__face_shift(&face, 0, key->width * (float)sixteenths / 16, 0);
        ffl__face_turn(&face, FFL__YAW, yaw);
        faces[count++] = face;
    }
    return count;
}

static size_t ffl__upright_plant_faces(const ffl__shape_key *key, ffl__face *faces)
{
    static const uint32_t quad_counts[8] = {2, 2, 3, 4, 4, 0, 0, 0};
    static const float yaws[5][4] = {{46, -44}, {91, 1}, {121, 241, 1}, {1, 91, 181, 271}, {1, 91, 181, 271}};
    if (key->variant == FFL_PARAMTYPE2_LEVELED) {
        const size_t count = ffl__leveled_faces(key, yaws[0][0], faces);
        return count + ffl__leveled_faces(key, yaws[0][1], faces + count);
    }
    const uint32_t options = key->variant == FFL_PARAMTYPE2_MESHOPTIONS ? key->param2 : 0;
    const uint32_t style = options & FFL__PLANT_STYLE;
    const float turned = key->variant == FFL_PARAMTYPE2_DEGROTATE ? 1.5f * (float)(key->param2 % 240) : 0;
    for (uint32_t quad = 0; quad < quad_counts[style]; quad++) {
        ffl__face face = ffl__standing_quad(key->width * (options & FFL__PLANT_LARGER ? 1.41421f : 1), 1);
        if (style == 3)
            ffl__face_shift(&face, 0, 0, 0.25f);
        if (style == 4)
            face.corner[0].z = face.corner[1].z = -0.5f;
        ffl__face_turn(&face, FFL__YAW, yaws[style][quad] + turned);
        ffl__plant_scatter(key, options, quad, &face);
        faces[quad] = face;
    }
    return quad_counts[style];
}

static size_t ffl__plantlike_faces(const ffl__shape_key *key, ffl__face *faces)
{
    const size_t count = ffl__upright_plant_faces(key, faces);
    for (size_t i = 0; i < count; i++) {
        if (key->type == FFL_SHAPE_PLANTLIKE_ROOTED)
            ffl__face_shift(&faces[i], 0, 1, 0);
        if (key->variant == FFL_PARAMTYPE2_WALLMOUNTED)
            ffl__plant_mount(key->param2, &faces[i]);
    }
    return count;
}

/* It keeps to its floor, ceiling or wall at any scale. */
static size_t ffl__torchlike_faces(const ffl__shape_key *key, ffl__face *faces)
{
    /* By wallmounted value, as in ffl__plant_mount. */
    static const float yaws[8] = {-45, 45, 0, 180, 90, -90, 45, -45};
    static const float upwards[8] = {1, -1, 0, 0, 0, 0, 1, -1};
    const float to_support = (1 - key->width) / 2;
    const float up = upwards[key->param2];
    faces[0] = ffl__standing_quad(key->width, 1);
    ffl__face_shift(faces, up == 0 ? to_support : 0, (1 + up) * to_support, 0);
    ffl__face_turn(faces, FFL__YAW, yaws[key->param2]);
    return 1;
}

/* It lies a sixteenth of a node from its floor, ceiling or wall at any scale. */
static size_t ffl__signlike_faces(const ffl__shape_key *key, ffl__face *faces)
{
    /* From the +x wall, by wallmounted value. */
    static const float rolls[8] = {90, -90, 0, 0, 0, 0, 90, -90};
    static const float yaws[8] = {0, 0, 0, 180, 90, -90, 90, -90};
    const ffl__uv_rect whole_frame = {{0, 0}, {1, 1}};
    const float size = key->width;
    faces[0] = ffl__rectangle(ffl__vec(7.0f / 16, size / 2, size / 2), ffl__vec(0, 0, -size),
                              ffl__vec(0, -size, 0), whole_frame);
    ffl__face_turn(faces, FFL__ROLL, rolls[key->param2]);
    ffl__face_turn(faces, FFL__YAW, yaws[key->param2]);
    return 1;
}

/* Each side is its own face, mirrored, so that the art reads the same way round from both. */
static size_t ffl__sprite_faces(const ffl__shape_key *key, ffl__face *faces)
{
    const ffl__uv_rect whole_frame = {{0, 0}, {1, 1}};
    size_t count = 0;
    for (uint32_t side = FFL_SIDES_FRONT; side <= FFL_SIDES_BACK; side++) {
        if (key->variant != FFL_SIDES_BOTH && key->variant != side)
            continue;
        const float facing = side == FFL_SIDES_FRONT ? 1.0f : -1.0f;
        faces[count] =
            ffl__rectangle(ffl__vec(facing * key->width / 2, key->height / 2, 0),
                           ffl__vec(-facing * key->width, 0, 0), ffl__vec(0, -key->height, 0), whole_frame);
        faces[count++].front = ffl__vec(0, 0, facing);
    }
    return count;
}

size_t ffl__shape_faces(const ffl__shape_key *key, ffl__face faces[FFL__MAX_SHAPE_FACES])
{
    if (key->type == FFL_SHAPE_CUBE)
        return ffl__cube_faces(key->variant, faces);
    if (key->type == FFL_SHAPE_TORCHLIKE)
        return ffl__torchlike_faces(key, faces);
    if (key->type == FFL_SHAPE_SIGNLIKE)
        return ffl__signlike_faces(key, faces);
    if (key->type == FFL_SHAPE_SPRITE)
        return ffl__sprite_faces(key, faces);
    const size_t count =
        key->type == FFL_SHAPE_FIRELIKE ? ffl__firelike_faces(key, faces) : ffl__plantlike_faces(key, faces);
    for (size_t i = 0; i < count && key->one_sided; i++)
        faces[i].front = ffl__cross(ffl__sub(faces[i].corner[1], faces[i].corner[0]),
                                    ffl__sub(faces[i].corner[2], faces[i].corner[0]));
    return count;
}
