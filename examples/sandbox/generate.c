#include "sandbox/generate.h"

#include "common/landscape.h"
#include "common/report.h"

#include <stdlib.h>

enum {
    FOR_HILLS,
    FOR_BUMPS,
    FOR_WOODS,
    FOR_MEADOWS,
    FOR_PLANT,
    FOR_TREE,
    FOR_TREE_X,
    FOR_TREE_Z,
    FOR_TREE_SIZE,
    FOR_TREE_KIND,
    FOR_LEAF
};

enum {
    TREE_PLOT = 4, /* nodes along the side of a square that holds at most one */
    CROWN_RADIUS = 3
};

double luck(uint32_t seed, int x, int z, int purpose)
{
    return landscape_luck(seed, x, z, purpose) / 65536.0;
}

static double ease(double from, double to, double value)
{
    const double share = fmin(fmax((value - from) / (to - from), 0), 1);
    return share * share * (3 - 2 * share);
}

static double blend(double a, double b, double share)
{
    return a + (b - a) * share;
}

static double noise(uint32_t seed, int x, int z, double wavelength, int purpose)
{
    const double u = x / wavelength;
    const double v = z / wavelength;
    const int i = (int)floor(u);
    const int j = (int)floor(v);
    const double across = ease(0, 1, u - i);
    return blend(blend(luck(seed, i, j, purpose), luck(seed, i + 1, j, purpose), across),
                 blend(luck(seed, i, j + 1, purpose), luck(seed, i + 1, j + 1, purpose), across),
                 ease(0, 1, v - j));
}

static double length(double x, double z)
{
    return sqrt(x * x + z * z);
}

static int ground_level(uint32_t seed, int x, int z)
{
    const double bumps = noise(seed, x, z, 13, FOR_BUMPS);
    const double hills = noise(seed, x, z, 47, FOR_HILLS);
    const double from_village = length(x, z);
    double level = blend(VILLAGE_LEVEL, 10, ease(70, 130, from_village)) + 19 * hills * hills + 3 * bumps;
    level = blend(VILLAGE_LEVEL + 0.5, level, ease(24, 62, from_village));
    return (int)blend(8 + 2 * bumps, level, ease(9, 25, length(x - 42, 0.8 * z) + 3 * bumps));
}

/* The odds of a tree in a plot. */
static double woodedness(uint32_t seed, int x, int z)
{
    const double wild = ease(0.4, 0.65, noise(seed, x, z, 60, FOR_WOODS));
    return ease(27, 33, length(x, z)) * fmax(0.03 + 0.7 * wild, 0.85 * ease(48, 36, length(x + 58, z)));
}

void column_put(column *part, spot at, block kind)
{
    if (corner_of(at.x) == part->x && corner_of(at.z) == part->z && at.y >= 0 && at.y < HEIGHT)
        part->blocks[node_index(at)] = (uint8_t)kind;
}

static void lay_ground(column *part, uint32_t seed, int x, int z)
{
    const int top = ground_level(seed, x, z);
    const bool is_shore = top <= LAKE_LEVEL;
    const block surface = is_shore ? BLOCK_SAND : is_village_path(x, z) ? BLOCK_COBBLE : BLOCK_TURF;
    for (int y = 0; y < top; y++)
        column_put(part, (spot){x, y, z}, y < top - 2 ? BLOCK_STONE : is_shore ? BLOCK_SAND : BLOCK_SOIL);
    column_put(part, (spot){x, top, z}, surface);
    for (int y = top + 1; y <= LAKE_LEVEL; y++)
        column_put(part, (spot){x, y, z}, BLOCK_WATER);
    /* The village keeps its grass short, so that one house can burn alone. */
    const double wild = fmax(0.8 * woodedness(seed, x, z), 0.55 * noise(seed, x, z, 11, FOR_MEADOWS));
    const double odds = blend(0.06, wild, ease(24, 32, length(x, z)));
    const double draw = luck(seed, x, z, FOR_PLANT);
    if (surface == BLOCK_TURF && draw < odds)
        column_put(part, (spot){x, top + 1, z}, draw < 0.02 ? BLOCK_FLOWERS : BLOCK_GRASS);
}

static void add_leaves(column *part, uint32_t seed, spot middle, double radius)
{
    for (int z = -CROWN_RADIUS; z <= CROWN_RADIUS; z++) {
        for (int x = -CROWN_RADIUS; x <= CROWN_RADIUS; x++) {
            const spot at = spot_plus(middle, x, 0, z);
            if (length(x, z) + 0.6 * luck(seed, at.x, at.z, FOR_LEAF + at.y) < radius && at.y < HEIGHT &&
                !block_is((block)part->blocks[node_index(at)], IS_SOLID))
                column_put(part, at, BLOCK_LEAVES);
        }
    }
}

static void plant_tree(column *part, uint32_t seed, int plot_x, int plot_z)
{
    static const double broad[] = {2.6, 3.3, 3.1, 2.4, 1.4};
    static const double fir[] = {3.2, 2.0, 2.7, 1.6, 2.0, 1.3, 1.5, 0.7};
    const int x = plot_x * TREE_PLOT + (int)(3 * luck(seed, plot_x, plot_z, FOR_TREE_X));
    const int z = plot_z * TREE_PLOT + (int)(3 * luck(seed, plot_x, plot_z, FOR_TREE_Z));
    const spot root = {x, ground_level(seed, x, z), z};
    if (root.y <= LAKE_LEVEL || luck(seed, plot_x, plot_z, FOR_TREE) >= woodedness(seed, x, z))
        return;
    const bool is_fir = luck(seed, plot_x, plot_z, FOR_TREE_KIND) < 0.4;
    const int layers = (int)(is_fir ? COUNT_OF(fir) : COUNT_OF(broad));
    const int bare = 3 + (int)(3 * luck(seed, plot_x, plot_z, FOR_TREE_SIZE));
    for (int i = 0; i < layers; i++)
        add_leaves(part, seed, spot_plus(root, 0, bare + 1 + i, 0), is_fir ? fir[i] : broad[i]);
    for (int y = 1; y <= bare + layers - 2; y++)
        column_put(part, spot_plus(root, 0, y, 0), BLOCK_LOG);
}

static int plot_of(int along)
{
    return (int)floor((double)along / TREE_PLOT);
}

column *generate_column(uint32_t seed, int x, int z)
{
    column *part = allocate(1, sizeof *part);
    part->x = x;
    part->z = z;
    for (int i = 0; i < SIDE * SIDE; i++)
        lay_ground(part, seed, x + i % SIDE, z + i / SIDE);
    for (int plot_z = plot_of(z - CROWN_RADIUS); plot_z <= plot_of(z + SIDE + CROWN_RADIUS); plot_z++)
        for (int plot_x = plot_of(x - CROWN_RADIUS); plot_x <= plot_of(x + SIDE + CROWN_RADIUS); plot_x++)
            plant_tree(part, seed, plot_x, plot_z);
    if (abs(x) <= 3 * SIDE && abs(z) <= 3 * SIDE)
        build_village(part);
    return part;
}
