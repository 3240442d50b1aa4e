/* The village is the same for every seed, so that scripts can find its houses. */
#include "sandbox/generate.h"

#include "common/report.h"

#include <stdlib.h>

typedef struct house {
    int x, z;                    /* its middle */
    int half_length, half_width; /* along and across the ridge */
    bool ridge_along_z;
    int door_side; /* across the ridge: -1 or 1 */
    int wall_height;
    block roof;
} house;

static const house houses[] = {
    {-9, -9, 3, 2, false, 1, 3, BLOCK_THATCH}, {9, -10, 4, 3, false, 1, 4, BLOCK_THATCH},
    {-10, 11, 4, 3, true, 1, 4, BLOCK_PLANKS}, {10, 10, 3, 2, false, -1, 3, BLOCK_THATCH},
    {0, -21, 3, 2, false, 1, 3, BLOCK_THATCH},
};

bool is_village_path(int x, int z)
{
    return x * x + z * z < 18 || (abs(z) <= 1 && abs(x) < 25) || (abs(x) <= 1 && z > -19 && z < 22);
}

static block wall_block(const house *plan, int along, int y, int across)
{
    const bool at_gable = abs(along) == plan->half_length;
    const bool at_side = abs(across) == plan->half_width;
    if (y == 0)
        return BLOCK_COBBLE;
    if (!at_gable && !at_side)
        return y == 1 && along == plan->half_length - 1 && across == -plan->door_side * (plan->half_width - 1)
                   ? BLOCK_TORCH
                   : BLOCK_AIR;
    if (at_gable && at_side)
        return BLOCK_LOG;
    if (along == 0 && across * plan->door_side > 0 && y <= 2)
        return BLOCK_AIR;
    if (y >= 2 && y < plan->wall_height && (at_gable ? abs(across) <= 1 : abs(along) >= 2))
        return BLOCK_GLASS;
    return BLOCK_PLANKS;
}

static void build_house(column *part, const house *plan)
{
    for (int along = -plan->half_length - 1; along <= plan->half_length + 1; along++) {
        for (int across = -plan->half_width - 1; across <= plan->half_width + 1; across++) {
            const spot ground = {plan->x + (plan->ridge_along_z ? across : along), VILLAGE_LEVEL,
                                 plan->z + (plan->ridge_along_z ? along : across)};
            const int roof = plan->wall_height + 1 + plan->half_width - abs(across);
            const bool is_eave = abs(along) > plan->half_length || abs(across) > plan->half_width;
            for (int y = 0; y < roof && !is_eave; y++)
                column_put(part, spot_plus(ground, 0, y, 0), wall_block(plan, along, y, across));
            column_put(part, spot_plus(ground, 0, roof, 0), across == 0 ? BLOCK_LOG : plan->roof);
        }
    }
}

static void fill(column *part, spot low, spot size, block kind)
{
    for (int i = 0; i < size.x * size.y * size.z; i++)
        column_put(part, spot_plus(low, i % size.x, i / size.x % size.y, i / (size.x * size.y)), kind);
}

void build_village(column *part)
{
    static const int lamps[][2] = {{-4, -3}, {4, 3}, {14, -2}, {-15, 2}, {2, -15}, {-2, 14}, {23, 2}};
    const int above = VILLAGE_LEVEL + 1;
    for (size_t i = 0; i < COUNT_OF(houses); i++)
        build_house(part, &houses[i]);
    for (size_t i = 0; i < COUNT_OF(lamps); i++) {
        column_put(part, (spot){lamps[i][0], above, lamps[i][1]}, BLOCK_COBBLE);
        column_put(part, (spot){lamps[i][0], above + 1, lamps[i][1]}, BLOCK_TORCH);
    }
    column_put(part, (spot){0, above, 0}, BLOCK_CAMPFIRE);
    fill(part, (spot){-20, above, -6}, (spot){3, 1, 2}, BLOCK_THATCH); /* a haystack */
    fill(part, (spot){-20, above + 1, -6}, (spot){2, 1, 2}, BLOCK_THATCH);
    fill(part, (spot){24, VILLAGE_LEVEL, -1}, (spot){12, 1, 3}, BLOCK_PLANKS); /* a jetty */
    for (int i = 0; i < 4; i++)
        fill(part, (spot){30 + i / 2 * 5, 8, i % 2 * 4 - 2}, (spot){1, VILLAGE_LEVEL - 6, 1}, BLOCK_LOG);
}
