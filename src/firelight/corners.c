/* A corner takes the mean of the open cells that meet at it. The two faces of a wall share no corner, and one
   at a diagonal joint is left out, so a filter brings no light across either. */
#include "firelight/corners.h"

#include <stdlib.h>

#define FFL__ROOT_STEPS 4080     /* 16 to each of a corner's; eight add up within 16 bits */
#define FFL__DETOUR_LEVELS 35.0f /* after which light comes from no direction */
#define FFL__HOT_SPOT_LEVELS 44
#define FFL__HALF_SHOWN_LUX 2.0f
#define FFL__KNOWN_SEEDS 64

/* Four numbers of 16 bits in each word, so that cells add up at once. */
typedef struct ffl__cell_light {
    uint64_t root_color, towards;
    uint32_t flicker;
    bool is_open, is_lit;
} ffl__cell_light;

typedef struct ffl__corner_bake {
    const ffl__light_field *field;
    const ffl__light_tile *tile;
    struct {
        int at; /* never 0 */
        const ffl__seed *seed;
    } known[FFL__KNOWN_SEEDS];
} ffl__corner_bake;

static bool ffl__cells_all_join(unsigned open)
{
    unsigned joined = open & (0U - open);
    for (int step = 0; step < 7; step++)
        joined = open & (joined | (joined & 0x55U) << 1 | (joined & 0xAAU) >> 1 | (joined & 0x33U) << 2 |
                         (joined & 0xCCU) >> 2 | joined << 4 | joined >> 4);
    return joined == open;
}

void ffl__corner_tables_fill(ffl__firelight *firelight)
{
    for (unsigned i = 0; i < 256; i++) {
        const float lux = FFL__LEAST_LUX * 2 * sinhf((float)i / FFL__LEVELS_AN_E_FOLD);
        firelight->root_lux[i] = sqrtf(lux);
        firelight->root_scale[i] = FFL__ROOT_STEPS / sqrtf(FFL__HALF_SHOWN_LUX + lux);
        unsigned count = 0;
        for (unsigned left = i; left; left &= left - 1)
            count++;
        firelight->corner_shares[i] = count > 0 && ffl__cells_all_join(i) ? 65536 / count : 0;
    }
}

/* The cell is counted from the tile's first. */
static const ffl__seed *ffl__bake_find_seed(ffl__corner_bake *bake, int x, int y, int z)
{
    const int at = (y + 64) << 14 | (z + 64) << 7 | (x + 64),
              number = (x + 64 + 11 * (z + 64) + 29 * (y + 64)) % FFL__KNOWN_SEEDS;
    if (bake->known[number].at != at) {
        const int32_t *first = bake->tile->place;
        const int32_t cell[3] = {first[0] * FFL__TILE_SIDE + x, first[1] * FFL__TILE_SIDE + y,
                                 first[2] * FFL__TILE_SIDE + z};
        int32_t place[3];
        const uint32_t index = ffl__tile_of_cell(cell, place);
        bake->known[number].at = at;
        bake->known[number].seed = ffl__tile_seed(ffl__field_tile_at(bake->field, place), index);
    }
    return bake->known[number].seed;
}

/* What the flood's steps cost between two cells in the open. */
static int ffl__open_way_cost(const int8_t apart[3])
{
    const int x = abs(apart[0]), y = abs(apart[1]), z = abs(apart[2]);
    const int most = ffl__max_int(ffl__max_int(x, y), z), least = ffl__min_int(ffl__min_int(x, y), z);
    return 10 * most + 4 * (x + y + z - most - least) + 3 * least;
}

/* The best of orange and of cyan is magenta, where their sum is white. So green rises towards the other two,
   by as much as other fires have raised those. */
static uint32_t ffl__with_green_mixed(uint32_t levels, uint32_t of_one_fire)
{
    const int32_t red = (int32_t)ffl__level_of(levels, 0), blue = (int32_t)ffl__level_of(levels, 2);
    const int32_t raised =
        red + blue - (int32_t)(ffl__level_of(of_one_fire, 0) + ffl__level_of(of_one_fire, 2));
    const int32_t dip = ffl__min_int(red, blue) - (int32_t)ffl__level_of(levels, 1);
    return levels + ((uint32_t)ffl__max_int(ffl__min_int(raised, dip), 0) << 9);
}

/* Close to a flame the inverse square is far steeper than the flood's fall. This adds the difference. */
static uint32_t ffl__with_hot_spot(uint32_t levels, uint32_t peak, uint32_t spent)
{
    const int32_t left = ffl__max_int(FFL__HOT_SPOT_LEVELS - (int32_t)spent, 0);
    const int32_t more = ffl__min_int(left * left / FFL__HOT_SPOT_LEVELS, 255 - (int32_t)peak);
    return levels + (ffl__levels_at_least(levels & FFL__LEVELS, FFL__LANES) >> 8) * (uint32_t)more;
}

static ffl__cell_light ffl__cell_light_at(ffl__corner_bake *bake, int x, int y, int z)
{
    const ffl__firelight *firelight = bake->field->world->firelight;
    const ffl__light_site site = ffl__light_site_at(bake->tile, x, y, z);
    const uint32_t cell = *ffl__light_cell(site), peak = ffl__peak_level(cell);
    ffl__cell_light light = {0, 0, 0, !(cell & FFL__CELL_OPAQUE), peak > 0};
    if (!light.is_lit) {
        light.towards = light.is_open ? 0x008000800080U : 0;
        return light;
    }
    const int8_t *source = site.tile->light->sources[site.index];
    const ffl__seed *seed = ffl__bake_find_seed(bake, x + source[0], y + source[1], z + source[2]);
    const uint32_t spent = ffl__peak_level(seed->levels) - peak;
    const uint32_t levels = ffl__with_hot_spot(
        ffl__with_green_mixed(cell, ffl__levels_less(seed->levels, spent)), peak, spent + seed->spent);
    const float root_scale = firelight->root_scale[ffl__peak_level(levels)];
    const int detour = (int)spent - ffl__open_way_cost(source);
    float way[3];
    for (int axis = 0; axis < 3; axis++)
        way[axis] = (float)(32 * source[axis] + seed->offset[axis]);
    /* A flame is half a node across, and lights what is beside it from all sides. */
    const float scale = 127 * ffl__max(1 - (float)detour / FFL__DETOUR_LEVELS, 0) /
                        sqrtf(way[0] * way[0] + way[1] * way[1] + way[2] * way[2] + 256);
    for (int i = 0; i < 3; i++) {
        light.root_color |= (uint64_t)(int)(firelight->root_lux[ffl__level_of(levels, i)] * root_scale)
                            << 16 * i;
        light.towards |= (uint64_t)(int)(128.5f + scale * way[i]) << 16 * i;
    }
    light.flicker = seed->flicker;
    return light;
}

static ffl__light_corner ffl__corner_of(const ffl__firelight *firelight, const ffl__cell_light *first,
                                        int across)
{
    uint64_t root_color = 0, towards = 0;
    uint32_t any = 0, all = UINT32_MAX;
    unsigned open = 0;
    for (int i = 0; i < 8; i++) {
        const ffl__cell_light *cell = first + (i & 1) + (i >> 1 & 1) * across + (i >> 2) * across * across;
        root_color += cell->root_color;
        towards += cell->towards;
        open |= (unsigned)cell->is_open << i;
        any |= cell->flicker;
        all &= cell->is_lit ? cell->flicker : UINT32_MAX;
    }
    const uint32_t share = firelight->corner_shares[open];
    ffl__light_corner corner = {
        {0, 0, 0}, (uint8_t)(share && any == all ? 255 : 0), {128, 128, 128}, (uint8_t)(share ? 255 : 0)};
    for (int i = 0; i < 3 && share; i++) {
        corner.root_color[i] =
            (uint8_t)(((uint32_t)(root_color >> 16 * i & 0xFFFFU) * share + (1U << 19)) >> 20);
        corner.towards[i] = (uint8_t)(((uint32_t)(towards >> 16 * i & 0xFFFFU) * share + (1U << 15)) >> 16);
    }
    return corner;
}

bool ffl__bake_corners(const ffl__light_field *field, const ffl__light_tile *tile, const int low[3], int side,
                       ffl__light_corner *corners, uint32_t *flickers)
{
    ffl__cell_light cells[FFL__GATHER_SIDE * FFL__GATHER_SIDE * FFL__GATHER_SIDE];
    ffl__corner_bake bake;
    memset(&bake, 0, sizeof bake);
    bake.field = field;
    bake.tile = tile;
    const int across = side + 2;
    bool any = false;
    ffl__cell_light *next = cells;
    for (int y = -1; y <= side; y++)
        for (int z = -1; z <= side; z++)
            for (int x = -1; x <= side; x++) {
                *next = ffl__cell_light_at(&bake, low[0] + x, low[1] + y, low[2] + z);
                any = any || next->is_lit;
                next++;
            }
    for (int y = 0; y <= side && any; y++)
        for (int z = 0; z <= side; z++)
            for (int x = 0; x <= side; x++) {
                const ffl__cell_light *first = cells + (y * across + z) * across + x;
                *corners++ = ffl__corner_of(field->world->firelight, first, across);
                if (x < side && y < side && z < side)
                    *flickers++ = first[(across + 1) * across + 1].flicker;
            }
    return any;
}
