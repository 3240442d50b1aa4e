/* A flood takes the best of its seeds and not their sum, so a fire among others starts brighter than it
   is. */
#include "firelight/seeds.h"

#include "lights/fire_light.h"
#include "model/flicker.h"

#define FFL__LUMEN_STEPS 64.0f
#define FFL__MOST_LUMENS 1e6f
/* Only the touching fires are counted, and this power stands for the rest: a wall of fire counts as 22. */
#define FFL__CROWD_POWER 1.4f
/* Levels in a crowd go by steps of this, or each change in a blaze would flood all round it again. */
#define FFL__CROWD_STEP 4

typedef struct ffl__gathering {
    const ffl_world *world;
    ffl__firelight *firelight;
    ffl__walls walls;
    int32_t origin[3]; /* the tile's first cell */
    bool any;
} ffl__gathering;

float ffl__level_of_lumens(float lumens)
{
    /* Two nodes from the flame, it gives the lux of the inverse square. */
    const float lux = ffl__max(lumens, 1e-6f) / (8 * FFL__TAU);
    return 2 * FFL__LEVELS_A_NODE + FFL__LEVELS_AN_E_FOLD * logf(lux / FFL__LEAST_LUX);
}

static uint32_t ffl__levels_of(float peak, const float color[3])
{
    const float strongest = ffl__strongest_channel(color);
    uint32_t levels = 0;
    for (int channel = 0; channel < 3; channel++) {
        const float level = ffl__min(peak, FFL__TOP_LEVEL) +
                            FFL__LEVELS_AN_E_FOLD * logf(ffl__max(color[channel] / strongest, 1e-6f));
        levels |= (uint32_t)ffl__max(level + 0.5f, 0) << 9 * channel;
    }
    return levels;
}

static uint32_t ffl__rhythm_number(const ffl_world *world, const ffl__rhythm *rhythm)
{
    ffl__firelight *firelight = world->firelight;
    uint32_t vacant = firelight->rhythm_count;
    for (uint32_t i = 0; i < firelight->rhythm_count; i++) {
        const ffl__rhythm *known = &firelight->rhythms[i];
        if (ffl__same_rhythm(known, rhythm))
            return i;
        if (known->material && !ffl__pool_holds(&world->materials, known->material))
            vacant = i;
    }
    if (vacant == FFL__MOST_RHYTHMS)
        return 0;
    firelight->rhythm_count += vacant == firelight->rhythm_count;
    firelight->rhythms[vacant] = *rhythm;
    return vacant;
}

static uint32_t ffl__flicker_of(const ffl_world *world, const ffl__fire_state *state)
{
    const ffl__rhythm rhythm = ffl__rhythm_of(world, state);
    const uint32_t bits = ffl__phase_bits(state->phase);
    return (bits >> 2 & 255U) << 24 | (bits >> 12 & 255U) << 16 | (bits >> 22 & 255U) << 8 |
           ffl__rhythm_number(world, &rhythm);
}

/* Between two that are as bright. */
static bool ffl__seed_comes_first(const ffl__seed *a, const ffl__seed *b)
{
    return a->flicker != b->flicker ? a->flicker < b->flicker
                                    : memcmp(a->offset, b->offset, sizeof a->offset) < 0;
}

static void ffl__offer_seed(const ffl__gathering *gathering, const int32_t cell[3], ffl__seed seed)
{
    if (((uint32_t)cell[0] | (uint32_t)cell[1] | (uint32_t)cell[2]) >= FFL__TILE_SIDE)
        return;
    ffl__seed *held = &gathering->firelight->seeds[cell[1] << 6 | cell[2] << 3 | cell[0]];
    const uint32_t peak = ffl__peak_level(seed.levels), held_peak = ffl__peak_level(held->levels);
    const uint32_t best = ffl__levels_best(held->levels, seed.levels);
    if (peak > held_peak || (peak == held_peak && ffl__seed_comes_first(&seed, held)))
        *held = seed;
    held->levels = best;
}

static bool ffl__is_opaque_at(ffl__gathering *gathering, int x, int y, int z)
{
    const int32_t cell[3] = {gathering->origin[0] + x, gathering->origin[1] + y, gathering->origin[2] + z};
    return ffl__is_opaque(&gathering->walls, cell);
}

static ffl__seed ffl__seed_at(const float position[3], const int32_t cell[3], uint32_t flicker)
{
    ffl__seed seed = {0, flicker, 0, {0, 0, 0}, 0};
    for (int axis = 0; axis < 3; axis++)
        seed.offset[axis] = (int8_t)lrintf(32 * (position[axis] - (float)cell[axis] - 0.5f));
    return seed;
}

/* The straight way. A whole node off, where a cell joins the eight or leaves them, it is the way along the
   axes, which the flood can match, so that nothing jumps. */
static uint8_t ffl__cost_of_offset(const int8_t offset[3])
{
    float squared = 0, sum = 0, most = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float apart = fabsf((float)offset[axis] / 32);
        squared += apart * apart;
        sum += apart;
        most = ffl__max(most, apart);
    }
    return (uint8_t)lrintf(FFL__LEVELS_A_NODE * ffl__mix(sqrtf(squared), sum, ffl__max(2 * most - 1, 0)));
}

/* It seeds the eight cells round it, each by its distance, so that its light slides as it moves. */
static void ffl__seed_carried(ffl__gathering *gathering, const float position[3], const ffl__lamp *lamp,
                              uint32_t flicker)
{
    uint32_t blocked = 0;
    for (uint32_t corner = 0; corner < 8; corner++) {
        int32_t cell[3];
        for (int axis = 0; axis < 3; axis++) {
            const float own = floorf(position[axis]);
            cell[axis] = (int32_t)own + (!(corner >> axis & 1U) ? 0 : position[axis] - own < 0.5f ? -1 : 1);
        }
        const uint32_t on_the_way = 1U << (corner & 6U) | 1U << (corner & 5U) | 1U << (corner & 3U);
        if (blocked & on_the_way || ffl__is_opaque_at(gathering, cell[0], cell[1], cell[2])) {
            blocked |= 1U << corner;
            continue;
        }
        ffl__seed seed = ffl__seed_at(position, cell, flicker);
        seed.spent = ffl__cost_of_offset(seed.offset);
        seed.levels = ffl__levels_of(ffl__level_of_lumens(lamp->lumens) - (float)seed.spent, lamp->color);
        ffl__offer_seed(gathering, cell, seed);
    }
}

static ffl__cell_fires *ffl__fires_in(const ffl__gathering *gathering, int x, int y, int z)
{
    return &gathering->firelight->gathered[((y + 1) * FFL__GATHER_SIDE + z + 1) * FFL__GATHER_SIDE + x + 1];
}

static void ffl__add_standing(ffl__gathering *gathering, const float position[3], const ffl__lamp *lamp,
                              uint32_t flicker)
{
    const int32_t cell[3] = {(int32_t)floorf(position[0]), (int32_t)floorf(position[1]),
                             (int32_t)floorf(position[2])};
    const float steps = FFL__LUMEN_STEPS * ffl__min(lamp->lumens, FFL__MOST_LUMENS);
    const ffl__seed seed = ffl__seed_at(position, cell, flicker);
    ffl__cell_fires *fires = ffl__fires_in(gathering, cell[0], cell[1], cell[2]);
    for (int channel = 0; channel < 3; channel++)
        fires->color[channel] = (uint32_t)ffl__min_int(
            (int32_t)fires->color[channel] + (int32_t)(steps * lamp->color[channel]), 1 << 30);
    if ((uint32_t)steps > fires->brightest ||
        ((uint32_t)steps == fires->brightest && ffl__seed_comes_first(&seed, &fires->seed))) {
        fires->brightest = (uint32_t)steps;
        fires->seed = seed;
    }
}

static void ffl__gather_fire(ffl__gathering *gathering, uint32_t fire, float share)
{
    const ffl_world *world = gathering->world;
    ffl__fire_state state;
    ffl__fire_read(world, fire, &state);
    ffl__lamp lamp = ffl__fire_lamp(world, fire);
    double place[3];
    lamp.lumens *= share;
    if (lamp.lumens <= 0 || !ffl__lamp_among_blocks(world, &gathering->walls, &state, &lamp, place))
        return;
    float position[3];
    for (int axis = 0; axis < 3; axis++) {
        position[axis] = (float)(place[axis] - gathering->origin[axis]);
        if (position[axis] < -1 || position[axis] >= FFL__TILE_SIDE + 1)
            return;
    }
    gathering->any = true;
    (state.carried ? ffl__seed_carried : ffl__add_standing)(gathering, position, &lamp,
                                                            ffl__flicker_of(world, &state));
}

/* Whether its light could be in the tile, or touch it. */
static bool ffl__may_seed(const ffl__gathering *gathering, uint32_t fire)
{
    const ffl_world *world = gathering->world;
    const double reach = fmin((double)ffl__brick_of(world, fire)->reach + 1, FFL__LAMP_STRAY + 1);
    double position[3];
    ffl__fire_position(world, fire, position);
    for (int axis = 0; axis < 3; axis++)
        if (fabs(position[axis] + world->cell_offset - gathering->origin[axis] - FFL__TILE_SIDE / 2.0) >
            FFL__TILE_SIDE / 2.0 + 1 +
                (ffl__fire_at(world, fire)->packed & FFL__HAS_EXTRA ? FFL__LAMP_STRAY + 1 : reach))
            return false;
    return true;
}

static float ffl__lumen_steps(const ffl__cell_fires *fires)
{
    return ffl__max(ffl__max((float)fires->color[0], (float)fires->color[1]), (float)fires->color[2]);
}

/* With the fires across its faces, and those across its edges that no joint seals off. */
static float ffl__crowd_steps(ffl__gathering *gathering, int x, int y, int z)
{
    float sum = 0;
    for (int i = 0; i < 27; i++) {
        const int dx = i % 3 - 1, dy = i / 9 - 1, dz = i / 3 % 3 - 1, axes = dx * dx + dy * dy + dz * dz;
        const ffl__cell_fires *next = ffl__fires_in(gathering, x + dx, y + dy, z + dz);
        if (!next->brightest || axes == 3)
            continue;
        if (axes < 2 || !ffl__is_opaque_at(gathering, x + dx, dx ? y : y + dy, z) ||
            !ffl__is_opaque_at(gathering, x, dx ? y + dy : y, z + dz))
            sum += ffl__lumen_steps(next);
    }
    return sum;
}

static void ffl__seed_standing(ffl__gathering *gathering, const int32_t cell[3])
{
    const ffl__cell_fires *fires = ffl__fires_in(gathering, cell[0], cell[1], cell[2]);
    if (!fires->brightest)
        return;
    const float own = ffl__lumen_steps(fires),
                crowd = ffl__crowd_steps(gathering, cell[0], cell[1], cell[2]) / own;
    const float color[3] = {(float)fires->color[0], (float)fires->color[1], (float)fires->color[2]};
    /* A faint fire beside a strong one does not outshine it. */
    float peak = ffl__level_of_lumens(own / FFL__LUMEN_STEPS * powf(ffl__min(crowd, 19), FFL__CROWD_POWER));
    if (crowd > 2.5f)
        peak = FFL__CROWD_STEP * floorf(peak / FFL__CROWD_STEP + 0.5f);
    ffl__seed seed = fires->seed;
    seed.levels = ffl__levels_of(peak, color);
    ffl__offer_seed(gathering, cell, seed);
}

size_t ffl__gather_seeds(ffl__light_field *field, const ffl__light_tile *tile,
                         const ffl__traced_light *traced, int32_t traced_count)
{
    const ffl_world *world = field->world;
    ffl__firelight *firelight = world->firelight;
    ffl__gathering gathering = {
        world,
        firelight,
        ffl__walls_of(world->blocks),
        {tile->place[0] * FFL__TILE_SIDE, tile->place[1] * FFL__TILE_SIDE, tile->place[2] * FFL__TILE_SIDE},
        false};
    for (int i = 0; i < 27; i++) {
        const uint32_t brick = tile->around[i]->brick;
        if (brick == FFL__NONE)
            continue;
        for (ffl__brick_walk walk = ffl__walk_brick(ffl__brick_at(world, brick));
             ffl__next_fire(world, &walk);) {
            const uint32_t fire = walk.fire->index;
            if (!ffl__may_seed(&gathering, fire))
                continue;
            float share = 1;
            for (int32_t k = 0; k < traced_count; k++)
                share -= (uint32_t)traced[k].fire == fire ? traced[k].weight : 0;
            ffl__gather_fire(&gathering, fire, share);
            field->work += 3;
        }
    }
    if (!gathering.any)
        return 0;
    size_t count = 0;
    for (int index = 0; index < FFL__TILE_CELLS; index++) {
        const int32_t cell[3] = {index & 7, index >> 6, index >> 3 & 7};
        ffl__seed_standing(&gathering, cell);
        ffl__seed seed = firelight->seeds[index];
        memset(&firelight->seeds[index], 0, sizeof seed);
        seed.cell = (uint16_t)index;
        if (seed.levels)
            firelight->seeds[count++] = seed;
    }
    memset(firelight->gathered, 0, sizeof firelight->gathered);
    field->work += 40;
    return count;
}
