#include "spread/plain_scan.h"

#include "spread/reference.h"

plain_scan *plain_scan_new(int side, float health, float flammability)
{
    grid *scan = malloc(sizeof *scan);
    if (!scan)
        abort();
    *scan = grid_new((ffl_spread_box){{0, 0, 0}, {side, side, side}}, 0, &(ffl_spread_rules){0});
    const grid_cell fuel = grid_cell_of((ffl_spread_cell){health, flammability, 0, FFL_CELL_SOLID});
    for (size_t i = 0; i < scan->count; i++)
        scan->cells[i] = fuel;
    return scan;
}

void plain_scan_free(plain_scan *scan)
{
    grid_free(scan);
    free(scan);
}

void plain_scan_ignite(plain_scan *scan, const int32_t position[3])
{
    const grid_cell *cell = grid_at(scan, position);
    if (cell)
        grid_light(scan, (size_t)(cell - scan->cells));
}

void plain_scan_step(plain_scan *scan, int ticks)
{
    for (int i = 0; i < ticks; i++)
        grid_tick(scan, false);
}

uint64_t plain_scan_burning(const plain_scan *scan)
{
    uint64_t count = 0;
    for (size_t i = 0; i < scan->count; i++)
        count += scan->intensity[i] != 0;
    return count;
}
