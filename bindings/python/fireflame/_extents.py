"""How much the library reads through a pointer that has no count beside it."""
from typing import Any


def matrix(_: Any) -> int:
    return 16


def frames(animation: Any) -> int:
    return int(animation.frame_count)


def columns(chunk: Any) -> int:
    return int(chunk.box.size[0] * chunk.box.size[2])


def node_tiles(arguments: Any) -> int:
    return len(arguments.node.tiles) if arguments.node else 0


def image_bytes(image: Any) -> int:
    return int((image.height - 1) * (image.row_stride or 4 * image.width) + 4 * image.width)


def id_size(chunk: Any) -> int:
    return int(chunk.id_size or 2)


def _blocks(chunk: Any) -> int:
    """From the first block to the last, counted in ids."""
    x, y, _ = size = chunk.box.size
    strides = chunk.stride if any(chunk.stride) else (1, x, x * y)
    if min(chunk.stride) < 0:
        raise ValueError("a stride cannot be negative, since the ids start at the start of their buffer")
    return 1 + sum(int((length - 1) * stride) for length, stride in zip(size, strides))


def id_bytes(chunk: Any) -> int:
    return _blocks(chunk) * id_size(chunk)


def param2_bytes(chunk: Any) -> int:
    return (_blocks(chunk) - 1) * (id_size(chunk) if chunk.param2_beside_ids else 1) + 1


def mounted_tiles(block_type: Any) -> int:
    return 1 if block_type.tile.node and len(block_type.tile.node.tiles) == 2 else 2


def frame_texels(tile: Any) -> int:
    from . import layout_fit  # the module is whole by the time that this is called

    if tile.image.pixels is None:
        return 0
    layout = layout_fit(tile.animation, tile.image.width, tile.image.height)
    return layout.frame_width * layout.frame_height
