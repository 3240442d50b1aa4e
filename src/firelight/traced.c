/* Sweeps outwards from a light. A cell takes its direct light from the three cells on the light's side of it,
   each by how far the light is along that axis, which is as good as a ray and costs the same at any distance.
   Nothing in it jumps as the light passes from cell to cell. */
#include "firelight/traced.h"

#include "blocks/walls.h"
#include "firelight/field.h"

#define FFL__BOUNCED_SHARE 0.3f /* what is left of the light in a shadow */
#define FFL__TRACE_MIDDLE (FFL__TRACE_RADIUS + 1)

/* A slab of cells across one axis. */
typedef struct ffl__trace_slab {
    int at, inner; /* what it adds to an index, and what the next slab towards the light does */
    float gap;     /* nodes from the light */
    float turning; /* what is left of light that comes back from it to that one */
} ffl__trace_slab;

typedef struct ffl__trace {
    ffl__trace_room *room;
    int count;
    float radius;
    ffl__trace_slab slabs[3][2 * FFL__TRACE_RADIUS + 1]; /* the light's own, and then outwards by turns */
} ffl__trace;

static const int ffl__trace_strides[3] = {1, FFL__TRACE_SIDE *FFL__TRACE_SIDE, FFL__TRACE_SIDE};

static void ffl__trace_lay_slabs(ffl__trace *trace, int axis, float within_cell)
{
    for (int i = 0; i < trace->count; i++) {
        const int out = (i + 1) / 2, side = i == 0 ? 0 : i % 2 ? 1 : -1;
        ffl__trace_slab *slab = &trace->slabs[axis][i];
        slab->at = (FFL__TRACE_MIDDLE + side * out) * ffl__trace_strides[axis];
        slab->inner = slab->at - side * ffl__trace_strides[axis];
        slab->gap = side == 0 ? 0 : (float)out - (side > 0 ? within_cell : 1 - within_cell);
        slab->turning = expf(-2 * ffl__min(slab->gap, 1) * FFL__LEVELS_A_NODE / FFL__LEVELS_AN_E_FOLD);
    }
}

static void ffl__trace_read_walls(const ffl__trace *trace, const ffl_world *world, const int32_t middle[3],
                                  int radius)
{
    ffl__walls walls = ffl__walls_of(world->blocks);
    for (int first = -radius; first <= radius;) {
        const int within = (int)((uint32_t)(middle[0] + first) & 15U);
        const int run = ffl__min_int(FFL_SPREAD_CHUNK - within, radius + 1 - first);
        for (int y = -radius; y <= radius; y++) {
            for (int z = -radius; z <= radius; z++) {
                const int32_t cell[3] = {middle[0] + first, middle[1] + y, middle[2] + z};
                const unsigned open = ~ffl__opaque_row_at(&walls, cell) >> within;
                uint8_t *row = trace->room->open + (FFL__TRACE_MIDDLE + y) * ffl__trace_strides[1] +
                               (FFL__TRACE_MIDDLE + z) * ffl__trace_strides[2] + FFL__TRACE_MIDDLE + first;
                for (int x = 0; x < run; x++)
                    row[x] = (uint8_t)(open >> x & 1U);
            }
        }
        first += run;
    }
}

/* How many of a row's slabs along x are in range. */
static int ffl__trace_row_length(const ffl__trace *trace, const ffl__trace_slab *y, const ffl__trace_slab *z)
{
    const float left = trace->radius * trace->radius - y->gap * y->gap - z->gap * z->gap;
    return left <= 0 ? 0 : ffl__min_int(2 * (int)sqrtf(left) + 3, trace->count);
}

static void ffl__sweep_outwards(const ffl__trace *trace, bool with_direct)
{
    float *direct = trace->room->direct, *bounced = trace->room->bounced;
    for (int row = 0; row < trace->count * trace->count; row++) {
        const ffl__trace_slab *y = &trace->slabs[1][row / trace->count],
                              *z = &trace->slabs[2][row % trace->count];
        const int length = ffl__trace_row_length(trace, y, z);
        for (int i = row == 0 ? 1 : 0; i < length; i++) {
            const ffl__trace_slab *x = &trace->slabs[0][i];
            const int at = x->at + y->at + z->at;
            if (!trace->room->open[at])
                continue;
            const int from[3] = {at - x->at + x->inner, at - y->at + y->inner, at - z->at + z->inner};
            bounced[at] = ffl__max(ffl__max(bounced[at], bounced[from[0]]),
                                   ffl__max(bounced[from[1]], bounced[from[2]]));
            if (with_direct)
                direct[at] =
                    (x->gap * direct[from[0]] + y->gap * direct[from[1]] + z->gap * direct[from[2]]) *
                    (1 / (x->gap + y->gap + z->gap));
        }
    }
}

/* Light that has come round a corner turns back, and pays for the way there and back. */
static void ffl__sweep_inwards(const ffl__trace *trace)
{
    float *bounced = trace->room->bounced;
    for (int row = trace->count * trace->count - 1; row >= 0; row--) {
        const ffl__trace_slab *y = &trace->slabs[1][row / trace->count],
                              *z = &trace->slabs[2][row % trace->count];
        for (int i = ffl__trace_row_length(trace, y, z) - 1; i >= 0; i--) {
            const ffl__trace_slab *const slabs[3] = {&trace->slabs[0][i], y, z};
            const int at = slabs[0]->at + y->at + z->at;
            for (int axis = 0; axis < 3 && bounced[at] > 0; axis++) {
                const int to = at - slabs[axis]->at + slabs[axis]->inner;
                if (bounced[to] < 1 && trace->room->open[to])
                    bounced[to] = ffl__max(bounced[to], bounced[at] * slabs[axis]->turning);
            }
        }
    }
}

/* One row of corners, from the four rows of cells that meet there. */
static void ffl__trace_bake_row(const ffl__trace_room *room, const uint32_t corner_shares[256], int y, int z,
                                int radius, uint8_t *shares)
{
    const int layer = y / 3, first = FFL__TRACE_MIDDLE - radius - 1;
    uint8_t *row = shares + 4 * (z * FFL__TRACE_WIDTH + layer * FFL__TRACE_CORNERS);
    float before = 0;
    unsigned open = 0;
    for (int x = first; x <= first + 2 * radius + 1; x++) {
        float direct = 0, bounced = 0;
        open = open >> 1 & 0x55U;
        for (int i = 0; i < 4; i++) {
            const int at = x + 1 + (y + i / 2) * ffl__trace_strides[1] + (z + i % 2) * ffl__trace_strides[2];
            direct += room->direct[at];
            bounced += room->bounced[at];
            open |= (unsigned)room->open[at] << (2 * i + 1);
        }
        const float after = ffl__mix(direct, bounced, FFL__BOUNCED_SHARE);
        const uint8_t share = (uint8_t)((before + after) * (float)corner_shares[open] * (255.4f / 65536));
        row[4 * x + y % 3] = share;
        if (y % 3 == 0 && layer > 0)
            row[4 * (x - FFL__TRACE_CORNERS) + 3] = share;
        before = after;
    }
}

void ffl__trace_light(const ffl_world *world, const uint32_t corner_shares[256], ffl__trace_room *room,
                      ffl__traced_light *light)
{
    const int radius = light->traced_radius;
    ffl__trace trace;
    int32_t middle[3];
    trace.room = room;
    trace.count = 2 * radius + 1;
    trace.radius = (float)radius;
    for (int axis = 0; axis < 3; axis++) {
        middle[axis] = (int32_t)floor(light->position[axis]);
        ffl__trace_lay_slabs(&trace, axis, (float)(light->position[axis] - middle[axis]));
    }
    memset(room, 0, sizeof *room);
    ffl__trace_read_walls(&trace, world, middle, radius);
    const int own = trace.slabs[0][0].at + trace.slabs[1][0].at + trace.slabs[2][0].at;
    room->direct[own] = room->bounced[own] = 1;
    ffl__sweep_outwards(&trace, true);
    ffl__sweep_inwards(&trace);
    ffl__sweep_outwards(&trace, false);
    memset(light->shares, 0, 4 * FFL__TRACE_WIDTH * FFL__TRACE_CORNERS);
    for (int y = FFL__TRACE_RADIUS - radius; y <= FFL__TRACE_RADIUS + radius + 1; y++)
        for (int z = FFL__TRACE_RADIUS - radius; z <= FFL__TRACE_RADIUS + radius + 1; z++)
            ffl__trace_bake_row(room, corner_shares, y, z, radius, light->shares);
}
