#include "common/landscape.h"

#include "common/report.h"

#include <stdlib.h>

enum {
    HEIGHT = 32,
    HILL_WIDTH = 16,
    TREE_PLOT = 5,
    HOUSE_PLOT = 12
};

int landscape_luck(uint32_t seed, int x, int z, int purpose)
{
    const uint32_t words[] = {seed, (uint32_t)x, (uint32_t)z, (uint32_t)purpose, 0};
    uint64_t mixed = 1;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        mixed = ((mixed ^ mixed >> 31) + words[i]) * 0xD6E8FEB86659FD93ULL;
    return (int)(mixed >> 48);
}

uint8_t *landscape_at(const landscape *land, int x, int y, int z)
{
    const int side = land->box.size[0];
    x -= land->box.min[0];
    z -= land->box.min[2];
    if (x < 0 || x >= side || y < 0 || y >= HEIGHT || z < 0 || z >= side)
        return NULL;
    return &land->nodes[((size_t)z * HEIGHT + (size_t)y) * (size_t)side + (size_t)x];
}

static void fill(landscape *land, int x, int y, int z, int reach, land_node node)
{
    for (int dz = -reach; dz <= reach; dz++) {
        for (int dx = -reach; dx <= reach; dx++) {
            uint8_t *at = landscape_at(land, x + dx, y, z + dz);
            if (at)
                *at = (uint8_t)node;
        }
    }
}

int landscape_ground(const landscape *land, int x, int z)
{
    const int side = land->box.size[0], from_x = x - land->box.min[0], from_z = z - land->box.min[2];
    int sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        const int hill_x = from_x / HILL_WIDTH + corner % 2, hill_z = from_z / HILL_WIDTH + corner / 2;
        const int weight = (HILL_WIDTH - abs(hill_x * HILL_WIDTH - from_x)) *
                           (HILL_WIDTH - abs(hill_z * HILL_WIDTH - from_z));
        if (hill_x * HILL_WIDTH % side && hill_z * HILL_WIDTH % side)
            sum += weight * (landscape_luck(land->seed, hill_x, hill_z, 0) % 5);
    }
    return sum / (HILL_WIDTH * HILL_WIDTH);
}

/* Even ones are broad, and odd ones taper. */
static void plant_tree(landscape *land, int x, int z, int luck)
{
    const int foot = landscape_ground(land, x, z) + 1, trunk = 4 + luck / 2 % 3;
    for (int level = 0; level < 4 + luck % 2; level++) {
        static const int reach_squared[2][5] = {{5, 8, 5, 1}, {5, 2, 4, 1, 0}};
        for (int i = 0; i < 25; i++) {
            const int dx = i % 5 - 2, dz = i / 5 - 2;
            uint8_t *at = landscape_at(land, x + dx, foot + trunk - 2 + level, z + dz);
            if (at && *at == LAND_AIR && dx * dx + dz * dz <= reach_squared[luck % 2][level])
                *at = LAND_LEAVES;
        }
    }
    for (int y = foot; y < foot + trunk; y++)
        fill(land, x, y, z, 0, LAND_LOG);
}

static void build_house(landscape *land, int x, int z, int luck)
{
    const int floor = landscape_ground(land, x, z) + 1, reach = 2 + luck % 2;
    for (int y = 0; y < floor; y++)
        fill(land, x, y, z, reach, LAND_STONE);
    for (int y = floor; y < floor + 3; y++) {
        fill(land, x, y, z, reach, luck % 5 ? LAND_PLANKS : LAND_STONE);
        fill(land, x, y, z, reach - 1, LAND_AIR);
        fill(land, x, y, z - reach, 0, y < floor + 2 ? LAND_AIR : LAND_LOG);
        for (int corner = 0; corner < 4; corner++)
            fill(land, x + (corner % 2 ? reach : -reach), y, z + (corner / 2 ? reach : -reach), 0, LAND_LOG);
    }
    for (int level = 0; level <= reach + 1; level++)
        fill(land, x, floor + 3 + level, z, reach + 1 - level, LAND_THATCH);
}

static bool is_pond(const landscape *land, int x, int z)
{
    const int side = land->box.size[0], dx = x - side * 5 / 16, dz = z + side * 7 / 16 - 1;
    return dx * dx + 3 * dz * dz < side * side / 80 && landscape_ground(land, x, z) == 0;
}

static void lay_column(landscape *land, land_plan plan, int x, int z)
{
    const int ground = landscape_ground(land, x, z);
    for (int y = 0; y <= ground; y++)
        fill(land, x, y, z, 0, LAND_SOIL);
    if (is_pond(land, x, z))
        fill(land, x, 0, z, 0, LAND_WATER);
    else if (plan == LAND_VILLAGE && (z - land->box.min[2]) % (3 * HOUSE_PLOT) == HOUSE_PLOT)
        fill(land, x, ground, z, 0, LAND_STONE);
    else if (landscape_luck(land->seed, x, z, 1) % 100 < 80)
        fill(land, x, ground + 1, z, 0, LAND_GRASS);
}

/* Trees, and in a village houses, from first_x to before end_x. */
static void fill_plots(landscape *land, land_plan plan, int first_x, int end_x)
{
    const int side = land->box.size[0];
    const int plot = plan == LAND_FOREST ? TREE_PLOT : HOUSE_PLOT, plots = (side - 4) / plot;
    for (int i = 0; i < plots * plots; i++) {
        const int luck = landscape_luck(land->seed, i % plots, i / plots, 2);
        const int x = -side / 2 + i % plots * plot + plot / 2 + luck % 3;
        const int z = -side / 2 + i / plots * plot + plot / 2 + luck / 3 % 3;
        /* A glade at the origin, to start a fire in. */
        if (is_pond(land, x, z) || (abs(x + 3) < 7 && abs(z + 3) < 7) || luck / 9 % 5 == 0 || x < first_x ||
            x >= end_x)
            continue;
        if (plan == LAND_VILLAGE && luck / 9 % 5 > 1)
            build_house(land, x, z, luck / 45);
        else
            plant_tree(land, x, z, luck / 45);
    }
}

landscape landscape_new(land_plan plan, int side, uint32_t seed)
{
    landscape land = {{{-side / 2, 0, -side / 2}, {side, HEIGHT, side}},
                      allocate((size_t)side * (size_t)side, HEIGHT),
                      seed};
    for (int z = -side / 2; z < side / 2; z++)
        for (int x = -side / 2; x < side / 2; x++)
            lay_column(&land, plan, x, z);
    const int wood_x = plan == LAND_FOREST ? -side : plan == LAND_VILLAGE ? side : HOUSE_PLOT / 2;
    fill_plots(&land, LAND_VILLAGE, -side, wood_x);
    fill_plots(&land, LAND_FOREST, wood_x, side);
    if (plan == LAND_VILLAGE_BY_A_WOOD)
        build_house(&land, 0, 0, 1);
    return land;
}

void landscape_free(landscape *land)
{
    free(land->nodes);
    land->nodes = NULL;
}

ffl_spread_preset landscape_preset(land_node node)
{
    static const ffl_spread_preset presets[LAND_NODE_COUNT] = {
        FFL_PRESET_AIR,    FFL_PRESET_STONE, FFL_PRESET_STONE,  FFL_PRESET_WATER, FFL_PRESET_GRASS,
        FFL_PRESET_LEAVES, FFL_PRESET_WOOD,  FFL_PRESET_PLANKS, FFL_PRESET_HAY};
    return presets[node];
}

ffl_spread_cell landscape_cell(land_node node)
{
    return ffl_spread_cell_preset(landscape_preset(node));
}

void landscape_load(const landscape *land, ffl_spread *spread)
{
    ffl_spread_cell palette[LAND_NODE_COUNT];
    for (int node = 0; node < LAND_NODE_COUNT; node++)
        palette[node] = landscape_cell((land_node)node);
    const int side = land->box.size[0];
    int32_t *sky = allocate((size_t)side * (size_t)side, sizeof *sky);
    for (int column = 0; column < side * side; column++) {
        /* Rain drips through trees, but not through a roof. */
        int y = HEIGHT - 1;
        while (y > 0 &&
               *landscape_at(land, column % side - side / 2, y, column / side - side / 2) != LAND_THATCH)
            y--;
        sky[column] = y;
    }
    require(ffl_spread_load(spread, &(ffl_spread_load_desc){.box = land->box,
                                                            .palette = palette,
                                                            .palette_count = LAND_NODE_COUNT,
                                                            .ids = land->nodes,
                                                            .id_size = 1,
                                                            .sky_heights = sky}));
    free(sky);
}

void landscape_light(const landscape *land, ffl_spread *spread, int x, int z)
{
    for (int i = 0; i < 25; i++) {
        const int dx = i % 5 - 2, dz = i / 5 - 2;
        if (abs(dx * dz) < 4)
            require(ffl_spread_ignite(
                spread, (int32_t[3]){x + dx, landscape_ground(land, x + dx, z + dz) + 1, z + dz}));
    }
}
