/* Floods out from the viewers through all that is not opaque, a row of 16 blocks at a time. */
#include "lights/openings.h"

#include "lights/fire_light.h"

#define FFL__MOST_OPEN_CHUNKS 8 /* from a viewer's own; what is farther is not walled off */

typedef struct ffl__open_chunk {
    int32_t origin[3];
    uint16_t open[256], reached[256]; /* rows, as in ffl__terrain */
    bool is_queued;
} ffl__open_chunk;

static ffl__open_chunk *ffl__open_chunk_at(const ffl__openings *openings, uint32_t number)
{
    return (ffl__open_chunk *)openings->chunks.items + number;
}

static bool ffl__is_searched(const ffl__openings *openings, const int32_t origin[3])
{
    bool is_near = false;
    for (int32_t i = 0; i < openings->viewer_count && !is_near; i++) {
        double squared = 0;
        for (int axis = 0; axis < 3; axis++) {
            const double gap =
                fmax(fabs((double)origin[axis] - openings->viewer_chunks[i][axis]) / FFL_SPREAD_CHUNK - 1, 0);
            squared += gap * gap;
        }
        is_near = squared < openings->radius * openings->radius;
    }
    return is_near;
}

static bool ffl__is_reached(const ffl__openings *openings, const int32_t cell[3])
{
    int32_t origin[3];
    ffl__chunk_origin(cell, origin);
    const uint32_t number = ffl__key_map_find(&openings->places, origin);
    if (number == FFL__NONE)
        return !ffl__is_searched(openings, origin);
    return ffl__row_get(ffl__open_chunk_at(openings, number)->reached, ffl__cell_index(cell));
}

/* Lets the flood into these of a chunk's blocks. */
static ffl_result ffl__flood_into(const ffl_world *world, ffl__openings *openings, const int32_t origin[3],
                                  const uint16_t rows[256])
{
    uint32_t number = ffl__key_map_find(&openings->places, origin);
    if (number == FFL__NONE) {
        if (!ffl__is_searched(openings, origin))
            return FFL_OK;
        ffl__open_chunk fresh;
        ffl__walls walls = ffl__walls_of(world->blocks);
        memset(&fresh, 0, sizeof fresh);
        memcpy(fresh.origin, origin, sizeof fresh.origin);
        for (int row = 0; row < 256; row++) {
            const int32_t cell[3] = {origin[0], origin[1] + (row >> 4), origin[2] + (row & 15)};
            fresh.open[row] = (uint16_t)~ffl__opaque_row_at(&walls, cell);
        }
        number = (uint32_t)openings->chunks.count;
        FFL__TRY(ffl__key_map_reserve(&world->hooks, &openings->places, 1));
        FFL__TRY(ffl__array_push(&world->hooks, &openings->chunks, &fresh, sizeof fresh));
        ffl__key_map_add(&openings->places, origin, number);
    }
    ffl__open_chunk *chunk = ffl__open_chunk_at(openings, number);
    unsigned gained = 0;
    for (int row = 0; row < 256; row++) {
        gained |= (unsigned)(rows[row] & chunk->open[row] & ~chunk->reached[row]);
        chunk->reached[row] |= rows[row] & chunk->open[row];
    }
    if (!gained || chunk->is_queued)
        return FFL_OK;
    chunk->is_queued = true;
    return ffl__array_push(&world->hooks, &openings->queue, &number, sizeof number);
}

/* True if the row gained any. */
static bool ffl__flood_row(ffl__open_chunk *chunk, int row)
{
    const uint16_t *reached = chunk->reached;
    const unsigned open = chunk->open[row];
    if (reached[row] == open)
        return false;
    unsigned now =
        open &
        (unsigned)(reached[row] | (row & 15 ? reached[row - 1] : 0) | (~row & 15 ? reached[row + 1] : 0) |
                   (row >= 16 ? reached[row - 16] : 0) | (row < 240 ? reached[row + 16] : 0));
    for (unsigned before = 0; before != now;) {
        before = now;
        now = open & (now | now << 1 | now >> 1);
    }
    const bool gained = now != reached[row];
    chunk->reached[row] = (uint16_t)now;
    return gained;
}

/* What a chunk's flood offers the one across a face, numbered as the FFL_FACE_ bits are. False if nothing. */
static bool ffl__rows_across(const ffl__open_chunk *chunk, int face, uint16_t rows[256])
{
    const int axis = face >> 1, from = face & 1 ? 15 : 0, to = 15 - from;
    unsigned any = 0;
    memset(rows, 0, 256 * sizeof *rows);
    for (int i = 0; i < (axis == 0 ? 256 : 16); i++) {
        const int row = axis == 0 ? i : axis == 1 ? to << 4 | i : i << 4 | to;
        rows[row] = (uint16_t)(axis == 0 ? ((unsigned)chunk->reached[i] >> from & 1U) << to
                                         : chunk->reached[axis == 1 ? from << 4 | i : i << 4 | from]);
        any |= rows[row];
    }
    return any != 0;
}

static ffl_result ffl__flood_chunk(const ffl_world *world, ffl__openings *openings, uint32_t number)
{
    ffl__open_chunk *chunk = ffl__open_chunk_at(openings, number);
    chunk->is_queued = false;
    for (bool gained = true; gained;) {
        gained = false;
        for (int i = 0; i < 512; i++)
            gained = ffl__flood_row(chunk, i < 256 ? i : 511 - i) || gained;
    }
    for (int face = 0; face < 6; face++) {
        uint16_t rows[256];
        int32_t origin[3];
        chunk = ffl__open_chunk_at(openings, number);
        memcpy(origin, chunk->origin, sizeof origin);
        origin[face >> 1] += face & 1 ? FFL_SPREAD_CHUNK : -FFL_SPREAD_CHUNK;
        if (ffl__rows_across(chunk, face, rows))
            FFL__TRY(ffl__flood_into(world, openings, origin, rows));
    }
    return FFL_OK;
}

static ffl_result ffl__flood_from_viewers(const ffl_world *world, const int32_t *cells,
                                          ffl__openings *openings)
{
    for (uint32_t i = 0; i < openings->chunks.count; i++)
        ffl__key_map_remove(&openings->places, ffl__open_chunk_at(openings, i)->origin);
    openings->chunks.count = openings->queue.count = 0;
    for (int32_t i = 0; i < openings->viewer_count; i++) {
        uint16_t rows[256] = {0};
        ffl__row_put(rows, ffl__cell_index(cells + 3 * i), true);
        FFL__TRY(ffl__flood_into(world, openings, openings->viewer_chunks[i], rows));
    }
    for (size_t i = 0; i < openings->queue.count; i++)
        FFL__TRY(ffl__flood_chunk(world, openings, ((const uint32_t *)openings->queue.items)[i]));
    return FFL_OK;
}

ffl_result ffl__openings_update(const ffl_world *world, const double (*viewers)[3], int32_t count,
                                float reach, ffl__openings *openings)
{
    if (!world->blocks)
        return FFL_OK;
    ffl__walls walls = ffl__walls_of(world->blocks);
    const int32_t radius = (int32_t)ffl__min(ceilf(reach / FFL_SPREAD_CHUNK), FFL__MOST_OPEN_CHUNKS);
    int32_t cells[3 * FFL_MAX_VIEWERS] = {0}, origins[FFL_MAX_VIEWERS][3];
    bool in_the_open = true;
    bool is_same = openings->is_known && openings->viewer_count == count && openings->radius == radius &&
                   openings->terrain_revision == world->blocks->terrain_revision;
    for (int32_t i = 0; i < count; i++) {
        int32_t *cell = cells + 3 * i;
        ffl__cell_of_fire(world, viewers[i], cell);
        ffl__chunk_origin(cell, origins[i]);
        in_the_open = in_the_open && !ffl__is_opaque(&walls, cell);
        is_same = is_same && memcmp(origins[i], openings->viewer_chunks[i], sizeof origins[i]) == 0 &&
                  ffl__is_reached(openings, cell);
    }
    if (is_same || (!in_the_open && !openings->is_known))
        return FFL_OK;
    openings->revision++;
    openings->is_known = false;
    if (!in_the_open)
        return FFL_OK;
    memcpy(openings->viewer_chunks, origins, (size_t)count * sizeof origins[0]);
    openings->viewer_count = count;
    openings->radius = radius;
    openings->terrain_revision = world->blocks->terrain_revision;
    FFL__TRY(ffl__flood_from_viewers(world, cells, openings));
    openings->is_known = true;
    return FFL_OK;
}

bool ffl__is_walled_off(const ffl_world *world, const ffl__openings *openings, uint32_t fire,
                        const ffl__lamp *lamp)
{
    if (!openings->is_known)
        return false;
    ffl__walls walls = ffl__walls_of(world->blocks);
    ffl__fire_state state;
    double place[3];
    ffl__fire_read(world, fire, &state);
    if (!ffl__lamp_among_blocks(world, &walls, &state, lamp, place))
        return true;
    const int32_t cell[3] = {(int32_t)floor(place[0]), (int32_t)floor(place[1]), (int32_t)floor(place[2])};
    return !ffl__is_reached(openings, cell);
}

void ffl__openings_release(const ffl_hooks *hooks, ffl__openings *openings)
{
    ffl__release(hooks, openings->chunks.items);
    ffl__release(hooks, openings->queue.items);
    ffl__release(hooks, openings->places.entries);
}
