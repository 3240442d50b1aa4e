"""What C's types do not say of a pointer. The generator stops at a pointer that needs a line and has none."""

# Arguments of the Items or Memory that carries it, by OWNER.NAME or by NAME.
ITEMS = {
    "transform": "extent=_extents.matrix",
    "hand": "extent=_extents.matrix",
    "boxes": 'count="box_count", per=6',
    "viewers": 'count="viewer_count", per=3',
    "bones": 'count="bone_count", per=16',
    "frames": "extent=_extents.frames",
    "order": "extent=_extents.frames",
    "ffl_frame_list.frames": 'count="frame_count"',
    "ffl_tick_strip.order": 'count="frame_count"',
    "pixels": "extent=_extents.image_bytes",
    "ids": "extent=_extents.id_bytes, item_size=_extents.id_size",
    "param2": "extent=_extents.param2_bytes",
    "mask": "extent=_extents.frame_texels",
    "sky_heights": "extent=_extents.columns",
    "mounted_tiles": "extent=_extents.mounted_tiles",
    "ffl_block_type_from_node.tiles": "extent=_extents.node_tiles",
}

# A plural name, but one struct.
SINGLE = {"triangles"}

# The functions whose string may be NULL.
NULLABLE_STRINGS = {"ffl_kind_name"}

# The functions after which the renderer that a game has lent is gone.
ENDS_RENDERER = {"ffl_game_make_renderer", "ffl_game_destroy_renderer"}
