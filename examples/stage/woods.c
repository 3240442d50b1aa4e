#include "stage/woods.h"

#include "common/report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    HALF = WOODS_SIDE / 2,
    SEED = 3
};

static land_node node_at(const woods *all, int x, int y, int z)
{
    const uint8_t *node = landscape_at(&all->land, x, y, z);
    return node ? (land_node)*node : y <= 0 ? LAND_SOIL : LAND_AIR;
}

void woods_plant(woods *all, stage *scene, land_plan plan)
{
    landscape_free(&all->land);
    all->land = landscape_new(plan, WOODS_SIDE, SEED);
    memset(all->scorched, 0, sizeof all->scorched);
    memset(all->stale, true, sizeof all->stale);
    if (all->meshes[0][0])
        return;
    for (int i = 0; i < WOODS_ALL_COLUMNS; i++)
        all->meshes[i / WOODS_COLUMNS][i % WOODS_COLUMNS] = stage_add_layer(scene);
    /* A little lower and overlapping, so that no crack opens at the join. */
    const float low = -HALF - 0.4f, high = HALF - 0.6f, far = 400;
    const float beyond[4][6] = {{-far, 0, -far, far, 0.49f, low},
                                {-far, 0, high, far, 0.49f, far},
                                {-far, 0, low, low, 0.49f, high},
                                {high, 0, low, far, 0.49f, high}};
    for (int i = 0; i < 4; i++)
        stage_add_box(scene, "grass.png", beyond[i], TOP_FACE_ONLY);
}

void woods_touch(woods *all, int x, int z)
{
    for (int corner = 0; corner < 4; corner++) {
        const int across = x + HALF + (corner % 2 ? 1 : -1), along = z + HALF + (corner / 2 ? 1 : -1);
        if (across >= 0 && across < WOODS_SIDE && along >= 0 && along < WOODS_SIDE)
            all->stale[along / FFL_SPREAD_CHUNK][across / FFL_SPREAD_CHUNK] = true;
    }
}

void woods_burn_away(woods *all, const int32_t position[3])
{
    *landscape_at(&all->land, position[0], position[1], position[2]) = LAND_AIR;
    all->scorched[position[2] + HALF][position[0] + HALF] = true;
    woods_touch(all, position[0], position[2]);
}

static unsigned open_faces(const woods *all, int x, int y, int z)
{
    static const int towards[6][3] = {{0, 1, 0}, {0, -1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    unsigned faces = 0;
    for (int face = 0; face < 6; face++) {
        const land_node other =
            node_at(all, x + towards[face][0], y + towards[face][1], z + towards[face][2]);
        if (other == LAND_AIR || other == LAND_GRASS || other == LAND_WATER)
            faces |= 1U << face;
    }
    return faces;
}

/* Blades that shrink as they burn. Each has two sides. */
static void add_tuft(solids *mesh, const int32_t at[3], float height, const solid_style *style)
{
    enum {
        BLADES = 4
    };
    ffl_vertex vertices[6 * BLADES];
    for (int blade = 0; blade < BLADES; blade++) {
        const int luck = landscape_luck(SEED, at[0], at[2], 10 + blade);
        const float x = (float)at[0] + (float)(luck & 15) / 19 - 0.4f,
                    z = (float)at[2] + (float)(luck >> 4 & 15) / 19 - 0.4f;
        const float foot = (float)at[1] - 0.5f, turn = (float)(luck >> 8), dx = 0.07f * cosf(turn),
                    dz = 0.07f * sinf(turn);
        const ffl_vertex corners[3] = {
            {{x - dx, foot, z - dz}, {0.4f, 0.9f}},
            {{x + dx, foot, z + dz}, {0.6f, 0.9f}},
            {{x + 2 * dz, foot + height * (0.35f + (float)(luck % 7) / 20), z - 2 * dx}, {0.5f, 0.1f}}};
        for (int i = 0; i < 6; i++)
            vertices[6 * blade + i] = corners[i < 3 ? i : 5 - i];
    }
    solids_add_part(mesh, "grass.png", &(model_part){.vertices = vertices, .count = COUNT_OF(vertices)},
                    style);
}

static void add_fuel(const woods *all, solids *mesh, const ffl_spread *spread, const int32_t at[3],
                     const float box[6])
{
    static const struct {
        const char *texture;
        float color[3];
    } looks[LAND_NODE_COUNT] = {[LAND_GRASS] = {"grass.png", {2.6f, 1.6f, 1}},
                                [LAND_LEAVES] = {"grass.png", {0.45f, 0.6f, 0.45f}},
                                [LAND_LOG] = {"log.png", {1, 1, 1}},
                                [LAND_PLANKS] = {"planks.png", {1, 1, 1}},
                                [LAND_THATCH] = {"sand.png", {0.75f, 0.55f, 0.22f}}};
    static const float ember[3] = {0.9f, 0.03f, 0.01f}, charcoal[3] = {0.1f, 0.04f, 0.15f};
    const land_node node = node_at(all, at[0], at[1], at[2]);
    ffl_spread_cell cell;
    float intensity = 0, tint[3], glow[3];
    require(ffl_spread_get_cell(spread, at, &cell, &intensity));
    const float left = cell.health / landscape_cell(node).health, charred = fminf(6 * (1 - left), 1);
    const float shade = (0.85f + (float)(landscape_luck(SEED, at[0], at[2], at[1] + 20) % 100) / 330) *
                        (1 - 0.5f * cell.wetness);
    for (int channel = 0; channel < 3; channel++) {
        tint[channel] = shade * (looks[node].color[channel] * (1 - charred) + charcoal[channel] * charred);
        glow[channel] = ember[channel] * intensity * charred * (1 - left);
    }
    const solid_style style = {.tint = tint, .glow = glow};
    if (node == LAND_GRASS)
        add_tuft(mesh, at, 0.3f + 0.7f * left, &style);
    else
        solids_add_box(mesh, looks[node].texture, box, open_faces(all, at[0], at[1], at[2]), &style);
}

/* Bare ground takes after its neighbours, so that a burn is not dotted with green. */
static bool is_scorched(const woods *all, int x, int z)
{
    int around = 0;
    for (int i = 0; i < 9; i++) {
        const int across = x + HALF + i % 3 - 1, along = z + HALF + i / 3 - 1;
        around += across >= 0 && across < WOODS_SIDE && along >= 0 && along < WOODS_SIDE &&
                  all->scorched[along][across];
    }
    return all->scorched[z + HALF][x + HALF] || around >= 3;
}

static void add_column(const woods *all, solids *mesh, const ffl_spread *spread, int x, int z)
{
    static const float ash[3] = {0.05f, 0.052f, 0.09f};
    const bool scorched = is_scorched(all, x, z);
    for (int y = 0; y < all->land.box.size[1]; y++) {
        const land_node node = node_at(all, x, y, z);
        float box[6] = {(float)x - 0.5f, (float)y - 0.5f, (float)z - 0.5f,
                        (float)x + 0.5f, (float)y + 0.5f, (float)z + 0.5f};
        if (node == LAND_SOIL) {
            const unsigned faces = open_faces(all, x, y, z);
            solids_add_box(mesh, scorched ? "sand.png" : "grass.png", box, faces & TOP_FACE_ONLY,
                           &(solid_style){.tint = scorched ? ash : NULL});
            solids_add_box(mesh, scorched ? "sand.png" : "clay.png", box, faces & ~(unsigned)TOP_FACE_ONLY,
                           &(solid_style){.tint = scorched ? ash : NULL});
        } else if (node == LAND_WATER) {
            box[4] -= 0.15f;
            solids_add_box(mesh, "water.png", box, TOP_FACE_ONLY, NULL);
            box[4] = box[1];
            solids_add_box(mesh, "sand.png", box, TOP_FACE_ONLY, NULL);
        } else if (node == LAND_STONE) {
            solids_add_box(mesh, "stone.png", box, open_faces(all, x, y, z), NULL);
        } else if (node != LAND_AIR) {
            add_fuel(all, mesh, spread, (int32_t[3]){x, y, z}, box);
        }
    }
}

void woods_mesh(woods *all, const ffl_spread *spread, int most_columns)
{
    for (int turn = 0; turn < WOODS_ALL_COLUMNS && most_columns > 0; turn++) {
        const int row = all->next_column / WOODS_COLUMNS, column = all->next_column % WOODS_COLUMNS;
        all->next_column = (all->next_column + 1) % WOODS_ALL_COLUMNS;
        if (!all->stale[row][column])
            continue;
        most_columns--;
        all->stale[row][column] = false;
        solids_clear(all->meshes[row][column]);
        for (int i = 0; i < FFL_SPREAD_CHUNK * FFL_SPREAD_CHUNK; i++)
            add_column(all, all->meshes[row][column], spread,
                       FFL_SPREAD_CHUNK * column + i % FFL_SPREAD_CHUNK - HALF,
                       FFL_SPREAD_CHUNK * row + i / FFL_SPREAD_CHUNK - HALF);
    }
}

bool woods_pick(const woods *all, ray sight, int32_t position[3])
{
    const float stride = 0.02f, reach = 400;
    for (int step = 0; (float)step * stride < reach; step++) {
        for (int axis = 0; axis < 3; axis++)
            position[axis] =
                (int32_t)lroundf(sight.origin[axis] + (float)step * stride * sight.direction[axis]);
        if (node_at(all, position[0], position[1], position[2]) != LAND_AIR)
            return landscape_at(&all->land, position[0], position[1], position[2]) != NULL;
    }
    return false;
}

int woods_fuel_around(const woods *all, const int32_t at[3], int32_t fuel[WOODS_MOST_AROUND][3])
{
    int count = 0;
    for (int i = 0; i < WOODS_MOST_AROUND; i++) {
        const int32_t cell[3] = {at[0] + i % 3 - 1, at[1] + i / 9 - 1, at[2] + i / 3 % 3 - 1};
        if (node_at(all, cell[0], cell[1], cell[2]) >= LAND_GRASS)
            memcpy(fuel[count++], cell, sizeof cell);
    }
    return count;
}
