#!/usr/bin/env python3
"""Burns a small wood with no OpenGL, and prints the cells burnt."""
import itertools
from array import array

import fireflame as ffl

SIZE = 32  # of the land, in blocks
HEIGHT = 16
AIR, STONE, GRASS, TRUNK, LEAVES = range(5)
PRESETS = [ffl.PRESET_AIR, ffl.PRESET_STONE, ffl.PRESET_GRASS, ffl.PRESET_WOOD, ffl.PRESET_LEAVES]


def grow_wood() -> "array[int]":
    """A block's id for each cell: x fastest, then y, then z."""
    ids = array("H", [AIR]) * (SIZE * HEIGHT * SIZE)

    def put(x: int, y: int, z: int, block: int) -> None:
        ids[x + SIZE * (y + HEIGHT * z)] = block

    for x, z in itertools.product(range(SIZE), repeat=2):
        put(x, 0, z, STONE)
        put(x, 1, z, GRASS)
    for x, z in itertools.product(range(3, SIZE - 1, 5), repeat=2):
        for dx, dy, dz in itertools.product((-1, 0, 1), repeat=3):
            put(x + dx, 5 + dy, z + dz, LEAVES)
        for y in range(1, 6):
            put(x, y, z, TRUNK)
    return ids


def main() -> None:
    with ffl.spread_create(ffl.SpreadDesc(seed=1)) as spread:
        ffl.spread_load(spread, ffl.SpreadLoadDesc(
            box=ffl.SpreadBox(size=(SIZE, HEIGHT, SIZE)),
            palette=[ffl.spread_cell_preset(preset) for preset in PRESETS],
            ids=grow_wood()))
        ffl.spread_set_weather(spread, ffl.SpreadWeather(wind=(2, 1)))
        ffl.spread_ignite(spread, (3, 1, 3))  # the foot of the first tree

        while (info := ffl.spread_get_info(spread)).burning:
            ffl.spread_step(spread, ffl.SPREAD_TICK_RATE)
        print(f"{info.burnt} cells burnt in {info.tick // ffl.SPREAD_TICK_RATE} seconds")


if __name__ == "__main__":
    main()
