/* Finds what is opaque, what is under a roof, and how far off a wall is. */
#include "blocks/walls.h"

#include "core/maths.h"

static unsigned ffl__opaque_row(const ffl__chunk *chunk, int row)
{
    if (!chunk->marks)
        return ffl__solid_row(chunk, row) ^ (chunk->mark_fill & FFL__MARK_ODD_OPACITY ? 0xFFFFU : 0U);
    /* The low one of each block's two bits, drawn together. */
    const uint8_t *marks = chunk->marks + 4 * row;
    uint32_t odd =
        (marks[0] | (uint32_t)marks[1] << 8 | (uint32_t)marks[2] << 16 | (uint32_t)marks[3] << 24) &
        0x55555555U;
    odd = (odd | odd >> 1) & 0x33333333U;
    odd = (odd | odd >> 2) & 0x0F0F0F0FU;
    odd = (odd | odd >> 4) & 0x00FF00FFU;
    return ffl__solid_row(chunk, row) ^ ((odd | odd >> 8) & 0xFFFFU);
}

/* Of the chunk that was last looked for, and not found. */
static bool ffl__is_sky(ffl__walls *walls)
{
    const int32_t below[3] = {walls->origin[0], walls->origin[1] - FFL_SPREAD_CHUNK, walls->origin[2]};
    if (walls->is_sky < 0)
        walls->is_sky = ffl__spread_site(walls->spread, below).chunk != NULL;
    return walls->is_sky != 0;
}

unsigned ffl__opaque_row_at(ffl__walls *walls, const int32_t cell[3])
{
    const ffl__chunk *chunk = ffl__walls_chunk(walls, cell);
    return chunk ? ffl__opaque_row(chunk, ffl__cell_index(cell) >> 4) : ffl__is_sky(walls) ? 0U : 0xFFFFU;
}

uint32_t ffl__walls_revision(ffl__walls *walls, const int32_t cell[3])
{
    const ffl__chunk *chunk = ffl__walls_chunk(walls, cell);
    return chunk ? 2 * chunk->revision : ffl__is_sky(walls) ? 1U : UINT32_MAX;
}

bool ffl__has_roof(ffl__walls *walls, const int32_t cell[3])
{
    int32_t above[3] = {cell[0], cell[1] + 1, cell[2]};
    while (above[1] <= cell[1] + FFL__ROOF_HEIGHT && !ffl__is_solid(walls, above))
        above[1]++;
    return above[1] <= cell[1] + FFL__ROOF_HEIGHT;
}

bool ffl__is_indoors(ffl__walls *walls, const int32_t cell[3])
{
    int roofed = 0;
    for (int column = 0; column < 9 && roofed < 5 && column - roofed < 5; column++) {
        const int32_t beside[3] = {cell[0] + column % 3 - 1, cell[1], cell[2] + column / 3 - 1};
        roofed += ffl__has_roof(walls, beside);
    }
    return roofed >= 5;
}

float ffl__headway(ffl__walls *walls, const double middle[3], const float half_size[3], int axis,
                   bool is_positive)
{
    const int across = 2 - axis;
    const double way = is_positive ? 1 : -1, side = middle[axis] + way * (double)half_size[axis];
    const float heights[2] = {half_size[1] - 0.1f, ffl__max(half_size[1] + 0.5f, 2.5f - half_size[1])};
    float room = FFL__MOST_HEADWAY;
    for (int i = 0; i < 2 * 3 * (FFL__MOST_HEADWAY + 1); i++) {
        const int ahead = i / 6, aside = i % 3 - 1;
        int32_t cell[3];
        cell[axis] = (int32_t)ffl__floor_to_int(side + way * ahead);
        cell[across] = (int32_t)ffl__floor_to_int(middle[across] + aside);
        cell[1] = (int32_t)ffl__floor_to_int(middle[1] + (double)heights[i / 3 % 2]);
        if (!ffl__is_solid(walls, cell))
            continue;
        /* A block that it would pass counts as that much farther. */
        const double missed_by = fmax(fabs(cell[across] + 0.5 - middle[across]) - 0.5, 0);
        room = ffl__min(room, (float)(fmax(way * (cell[axis] + 0.5 - side) - 0.5, 0) +
                                      FFL__MOST_HEADWAY * missed_by * missed_by));
    }
    return room;
}
