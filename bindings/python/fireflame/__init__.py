"""Fire for voxel games. Generated from fireflame.h by tools/generate-header.

Names are those of the header without ffl_ or FFL_, and types are in CamelCase. A struct is a dataclass, and
None is NULL. A function returns its outputs and raises Error. Counts and user pointers are left out.
"""
from __future__ import annotations

import typing as _typing
from collections.abc import Callable as _Callable, Sequence as _Sequence
from dataclasses import dataclass as _dataclass, field as _field
from enum import IntEnum as _IntEnum
from typing import Final as _Final

from . import _extents, _functions as _f, _library, _objects, _values as _v

if _typing.TYPE_CHECKING:
    from _typeshed import ReadableBuffer

    _Buffer = _typing.Union[ReadableBuffer, list[int], tuple[int, ...]]
else:
    _Buffer = bytes

VERSION_STRING: _Final = "0.2.0"
MAX_FRAMES: _Final = 4096
# texels along a frame's side
MAX_FRAME_SIZE: _Final = 4096
# all frames of one material together
MAX_ART_TEXELS: _Final = 67108864
MAX_TILES: _Final = 6
# bytes in a texture string
MAX_TEXTURE_LENGTH: _Final = 65535
MAX_FIRES: _Final = 16777216
MAX_MESH_TRIANGLES: _Final = 65536
# nodes from the origin along an axis
MAX_POSITION: _Final = 1000000000.0
# any scale, vertex coordinate, tint or number in a transform
MAX_SIZE: _Final = 10000.0
# cells along each edge of a chunk
SPREAD_CHUNK: _Final = 16
# ticks a second
SPREAD_TICK_RATE: _Final = 20
# cells from the origin along an axis
MAX_SPREAD_POSITION: _Final = 1000000000
# seconds
MAX_SPREAD_HEALTH: _Final = 6000.0
# nodes
MIN_LIGHT_REACH: _Final = 16.0
MAX_LIGHT_REACH: _Final = 128.0
MAX_TONGUES: _Final = 9
MAX_EMBER_RATE: _Final = 32.0
# radians: 70 degrees
MAX_TILT: _Final = 1.2217305
# nodes a second along an axis
MAX_WIND: _Final = 1000.0
# a step faster than this is a jump, and makes no wind
TELEPORT_SPEED: _Final = 40.0
# holds any fire that this version saves
SAVED_FIRE_BYTES: _Final = 256
# nodes from an entity's position to any side of its box
MAX_ENTITY_SIZE: _Final = 16.0
MAX_BURN_SECONDS: _Final = 3600.0
# a pool's size and reserve together
MAX_LIGHTS: _Final = 256
MAX_VIEWERS: _Final = 8
MAX_BONES: _Final = 256
MANE_PARTS: _Final = 3
KINDLE_SECONDS: _Final = 0.6
SNUFF_SECONDS: _Final = 1.2
# from the snuff to the last of the smoke
SMOKE_TRAIL_SECONDS: _Final = 5.0
# a wood fire
FIRE_KELVIN: _Final = 1900.0
# Ratios of key to fill.
LOW_KEY: _Final = 8.0
MOON_KEY: _Final = 4.0
HIGH_KEY: _Final = 2.0
# the usual, and what a depth that is not finite reads as
PUFF_DEPTH: _Final = 0.15
MAX_PUFF_DEPTH: _Final = 0.5
# the texture unit that ffl_game_bind_light takes
LIGHT_UNIT: _Final = 24


class Result(_IntEnum):
    """ffl_result

    What a call returns. One that fails logs the cause through ffl_hooks.log, and changes nothing unless
    its own comment says so.

    FFL_ERROR_STALE_HANDLE: never made, or already destroyed
    FFL_ERROR_IN_USE: placed fires still use the object
    FFL_ERROR_BAD_ANIMATION: the animation does not fit the image, or has no duration
    FFL_ERROR_LIMIT: past an FFL_MAX_ constant or a limit of the driver
    FFL_ERROR_GL_VERSION: no current context, or one below OpenGL 3.3 or ES 3.0
    FFL_ERROR_SHADER: GLSL did not compile or link; the log has the driver's words
    FFL_ERROR_TARGET: the bound framebuffer cannot be drawn to as asked
    FFL_ERROR_CORRUPT: saved bytes are truncated or damaged
    FFL_ERROR_FORMAT_VERSION: saved bytes are in a format that this version cannot read
    FFL_ERROR_NOT_LOADED: no such chunk
    FFL_ERROR_BUFFER_TOO_SMALL: the output does not fit
    FFL_ERROR_ORDER: a call out of order
    FFL_ERROR_ROLE: not a call for a game in this role
    """

    OK = 0
    ERROR_INVALID_ARGUMENT = 1
    ERROR_OUT_OF_MEMORY = 2
    ERROR_STALE_HANDLE = 3
    ERROR_IN_USE = 4
    ERROR_BAD_ANIMATION = 5
    ERROR_LIMIT = 6
    ERROR_GL_VERSION = 7
    ERROR_SHADER = 8
    ERROR_TARGET = 9
    ERROR_CORRUPT = 10
    ERROR_FORMAT_VERSION = 11
    ERROR_NOT_LOADED = 12
    ERROR_BUFFER_TOO_SMALL = 13
    ERROR_ORDER = 14
    ERROR_ROLE = 15


OK: _Final = Result.OK
ERROR_INVALID_ARGUMENT: _Final = Result.ERROR_INVALID_ARGUMENT
ERROR_OUT_OF_MEMORY: _Final = Result.ERROR_OUT_OF_MEMORY
ERROR_STALE_HANDLE: _Final = Result.ERROR_STALE_HANDLE
ERROR_IN_USE: _Final = Result.ERROR_IN_USE
ERROR_BAD_ANIMATION: _Final = Result.ERROR_BAD_ANIMATION
ERROR_LIMIT: _Final = Result.ERROR_LIMIT
ERROR_GL_VERSION: _Final = Result.ERROR_GL_VERSION
ERROR_SHADER: _Final = Result.ERROR_SHADER
ERROR_TARGET: _Final = Result.ERROR_TARGET
ERROR_CORRUPT: _Final = Result.ERROR_CORRUPT
ERROR_FORMAT_VERSION: _Final = Result.ERROR_FORMAT_VERSION
ERROR_NOT_LOADED: _Final = Result.ERROR_NOT_LOADED
ERROR_BUFFER_TOO_SMALL: _Final = Result.ERROR_BUFFER_TOO_SMALL
ERROR_ORDER: _Final = Result.ERROR_ORDER
ERROR_ROLE: _Final = Result.ERROR_ROLE


class AnimationType(_IntEnum):
    """ffl_animation_type

    How an image is cut into frames.

    FFL_ANIMATION_NONE: the whole image, still
    """

    ANIMATION_NONE = 0
    ANIMATION_VERTICAL_FRAMES = 1
    ANIMATION_SHEET_2D = 2
    ANIMATION_FRAME_LIST = 3
    ANIMATION_TICK_STRIP = 4


ANIMATION_NONE: _Final = AnimationType.ANIMATION_NONE
ANIMATION_VERTICAL_FRAMES: _Final = AnimationType.ANIMATION_VERTICAL_FRAMES
ANIMATION_SHEET_2D: _Final = AnimationType.ANIMATION_SHEET_2D
ANIMATION_FRAME_LIST: _Final = AnimationType.ANIMATION_FRAME_LIST
ANIMATION_TICK_STRIP: _Final = AnimationType.ANIMATION_TICK_STRIP


class Override(_IntEnum):
    """ffl_override

    The host's own answer for a tile or an entity, in place of the rule's.

    FFL_OVERRIDE_FORCE: a flame, whatever the rule says
    FFL_OVERRIDE_VETO: never a flame
    """

    OVERRIDE_NONE = 0
    OVERRIDE_FORCE = 1
    OVERRIDE_VETO = 2


OVERRIDE_NONE: _Final = Override.OVERRIDE_NONE
OVERRIDE_FORCE: _Final = Override.OVERRIDE_FORCE
OVERRIDE_VETO: _Final = Override.OVERRIDE_VETO


class Reason(_IntEnum):
    """ffl_reason

    Why a tile is or is not a flame. Those marked \"taken\" are flames.

    FFL_REASON_FIRELIKE: taken
    FFL_REASON_NAMED_TILE: taken
    FFL_REASON_NAMED_SPRITE: taken
    FFL_REASON_FORCED: taken
    FFL_REASON_OPEN_FLAME: The art rule's own:
    taken
    FFL_REASON_TORCH: taken
    FFL_REASON_HEARTH: taken
    FFL_REASON_HOST_MASK: taken
    FFL_REASON_HOST_POINT: taken
    FFL_REASON_STILL_TORCH: taken
    """

    REASON_NO_TILE = 0
    REASON_FIRELIKE = 1
    REASON_NAMED_TILE = 2
    REASON_NAMED_SPRITE = 3
    REASON_FORCED = 4
    REASON_VETOED = 5
    REASON_WRONG_DRAWTYPE = 6
    REASON_NO_LIGHT = 7
    REASON_STILL = 8
    REASON_NOT_NAMED = 9
    REASON_NOT_UPRIGHT = 10
    REASON_OPEN_FLAME = 11
    REASON_TORCH = 12
    REASON_HEARTH = 13
    REASON_HOST_MASK = 14
    REASON_HOST_POINT = 15
    REASON_NO_ART = 16
    REASON_SURFACE = 17
    REASON_DIM = 18
    REASON_NO_GLOW = 19
    REASON_COLOR = 20
    REASON_ENCLOSED = 21
    REASON_SPREAD = 22
    REASON_DRIFTS = 23
    REASON_NO_STICK = 24
    REASON_STILL_TORCH = 25
    REASON_NAMED_OTHER = 26


REASON_NO_TILE: _Final = Reason.REASON_NO_TILE
REASON_FIRELIKE: _Final = Reason.REASON_FIRELIKE
REASON_NAMED_TILE: _Final = Reason.REASON_NAMED_TILE
REASON_NAMED_SPRITE: _Final = Reason.REASON_NAMED_SPRITE
REASON_FORCED: _Final = Reason.REASON_FORCED
REASON_VETOED: _Final = Reason.REASON_VETOED
REASON_WRONG_DRAWTYPE: _Final = Reason.REASON_WRONG_DRAWTYPE
REASON_NO_LIGHT: _Final = Reason.REASON_NO_LIGHT
REASON_STILL: _Final = Reason.REASON_STILL
REASON_NOT_NAMED: _Final = Reason.REASON_NOT_NAMED
REASON_NOT_UPRIGHT: _Final = Reason.REASON_NOT_UPRIGHT
REASON_OPEN_FLAME: _Final = Reason.REASON_OPEN_FLAME
REASON_TORCH: _Final = Reason.REASON_TORCH
REASON_HEARTH: _Final = Reason.REASON_HEARTH
REASON_HOST_MASK: _Final = Reason.REASON_HOST_MASK
REASON_HOST_POINT: _Final = Reason.REASON_HOST_POINT
REASON_NO_ART: _Final = Reason.REASON_NO_ART
REASON_SURFACE: _Final = Reason.REASON_SURFACE
REASON_DIM: _Final = Reason.REASON_DIM
REASON_NO_GLOW: _Final = Reason.REASON_NO_GLOW
REASON_COLOR: _Final = Reason.REASON_COLOR
REASON_ENCLOSED: _Final = Reason.REASON_ENCLOSED
REASON_SPREAD: _Final = Reason.REASON_SPREAD
REASON_DRIFTS: _Final = Reason.REASON_DRIFTS
REASON_NO_STICK: _Final = Reason.REASON_NO_STICK
REASON_STILL_TORCH: _Final = Reason.REASON_STILL_TORCH
REASON_NAMED_OTHER: _Final = Reason.REASON_NAMED_OTHER


class ShapeType(_IntEnum):
    """ffl_shape_type

    What a flame's art is drawn on. Most are Luanti's drawtypes.

    FFL_SHAPE_SPRITE: upright in the plane z = 0, centred, and not turned to the camera
    FFL_SHAPE_CUBE: faces of the node's cube, seen from outside and always sheltered
    FFL_SHAPE_NODEBOX: the same for boxes: each shows the part of the tile that it covers
    FFL_SHAPE_TORCHLIKE: one quad: on the floor, unless it is wallmounted
    FFL_SHAPE_SIGNLIKE: the same, but lying flat, and always sheltered
    FFL_SHAPE_PLANTLIKE_ROOTED: the plant that grows out of the block at the fire's position
    """

    SHAPE_FIRELIKE = 0
    SHAPE_PLANTLIKE = 1
    SHAPE_MESH = 2
    SHAPE_SPRITE = 3
    SHAPE_CUBE = 4
    SHAPE_NODEBOX = 5
    SHAPE_TORCHLIKE = 6
    SHAPE_SIGNLIKE = 7
    SHAPE_PLANTLIKE_ROOTED = 8


SHAPE_FIRELIKE: _Final = ShapeType.SHAPE_FIRELIKE
SHAPE_PLANTLIKE: _Final = ShapeType.SHAPE_PLANTLIKE
SHAPE_MESH: _Final = ShapeType.SHAPE_MESH
SHAPE_SPRITE: _Final = ShapeType.SHAPE_SPRITE
SHAPE_CUBE: _Final = ShapeType.SHAPE_CUBE
SHAPE_NODEBOX: _Final = ShapeType.SHAPE_NODEBOX
SHAPE_TORCHLIKE: _Final = ShapeType.SHAPE_TORCHLIKE
SHAPE_SIGNLIKE: _Final = ShapeType.SHAPE_SIGNLIKE
SHAPE_PLANTLIKE_ROOTED: _Final = ShapeType.SHAPE_PLANTLIKE_ROOTED


# In Luanti a neighbour counts unless it is air, unloaded, or the same node type as the fire.
NEIGHBOUR_BELOW: _Final = 1
NEIGHBOUR_ABOVE: _Final = 2
NEIGHBOUR_POSITIVE_Z: _Final = 4
NEIGHBOUR_NEGATIVE_X: _Final = 8
NEIGHBOUR_NEGATIVE_Z: _Final = 16
NEIGHBOUR_POSITIVE_X: _Final = 32


class Paramtype2(_IntEnum):
    """ffl_paramtype2

    What a node's param2 means, as in Luanti.
    """

    PARAMTYPE2_NONE = 0
    PARAMTYPE2_MESHOPTIONS = 1
    PARAMTYPE2_DEGROTATE = 2
    PARAMTYPE2_LEVELED = 3
    PARAMTYPE2_WALLMOUNTED = 4
    PARAMTYPE2_FACEDIR = 5
    PARAMTYPE2_4DIR = 6


PARAMTYPE2_NONE: _Final = Paramtype2.PARAMTYPE2_NONE
PARAMTYPE2_MESHOPTIONS: _Final = Paramtype2.PARAMTYPE2_MESHOPTIONS
PARAMTYPE2_DEGROTATE: _Final = Paramtype2.PARAMTYPE2_DEGROTATE
PARAMTYPE2_LEVELED: _Final = Paramtype2.PARAMTYPE2_LEVELED
PARAMTYPE2_WALLMOUNTED: _Final = Paramtype2.PARAMTYPE2_WALLMOUNTED
PARAMTYPE2_FACEDIR: _Final = Paramtype2.PARAMTYPE2_FACEDIR
PARAMTYPE2_4DIR: _Final = Paramtype2.PARAMTYPE2_4DIR


class Sides(_IntEnum):
    """ffl_sides

    The sides that a sprite shows from.

    FFL_SIDES_FRONT: seen from +z
    """

    SIDES_BOTH = 0
    SIDES_FRONT = 1
    SIDES_BACK = 2


SIDES_BOTH: _Final = Sides.SIDES_BOTH
SIDES_FRONT: _Final = Sides.SIDES_FRONT
SIDES_BACK: _Final = Sides.SIDES_BACK


# All but the first two are kept only on fuel.
# fills its node: flames show on its open faces, and it stops embers
CELL_SOLID: _Final = 1
# is no fuel, and puts out the six cells around it
CELL_WATER: _Final = 2
# rain and snow reach it
CELL_SKY: _Final = 4
# never burns and never takes damage
CELL_PROTECTED: _Final = 8
# burns without loss, also in rain
CELL_ETERNAL: _Final = 16
# throws embers down the wind
CELL_EMBERS: _Final = 32


class SpreadPreset(_IntEnum):
    """ffl_spread_preset

    Common blocks, for ffl_spread_cell_preset and ffl_block_type.

    FFL_PRESET_GRASS: a plant, not a block of turf
    FFL_PRESET_ETERNAL: lit only on purpose, and never consumed
    """

    PRESET_AIR = 0
    PRESET_STONE = 1
    PRESET_WATER = 2
    PRESET_GRASS = 3
    PRESET_LEAVES = 4
    PRESET_WOOD = 5
    PRESET_PLANKS = 6
    PRESET_WOOL = 7
    PRESET_HAY = 8
    PRESET_COAL = 9
    PRESET_ETERNAL = 10


PRESET_AIR: _Final = SpreadPreset.PRESET_AIR
PRESET_STONE: _Final = SpreadPreset.PRESET_STONE
PRESET_WATER: _Final = SpreadPreset.PRESET_WATER
PRESET_GRASS: _Final = SpreadPreset.PRESET_GRASS
PRESET_LEAVES: _Final = SpreadPreset.PRESET_LEAVES
PRESET_WOOD: _Final = SpreadPreset.PRESET_WOOD
PRESET_PLANKS: _Final = SpreadPreset.PRESET_PLANKS
PRESET_WOOL: _Final = SpreadPreset.PRESET_WOOL
PRESET_HAY: _Final = SpreadPreset.PRESET_HAY
PRESET_COAL: _Final = SpreadPreset.PRESET_COAL
PRESET_ETERNAL: _Final = SpreadPreset.PRESET_ETERNAL


class SpreadEventType(_IntEnum):
    """ffl_spread_event_type

    What has happened to a cell.

    FFL_SPREAD_CHANGED: in intensity, by a sixteenth, or in its faces
    FFL_SPREAD_WENT_OUT: and the node is still there
    FFL_SPREAD_BURNT_AWAY: the cell is air now: remove the node
    FFL_SPREAD_CLEARED: forget the flames of the chunk whose lowest corner this is
    """

    SPREAD_CAUGHT = 0
    SPREAD_CHANGED = 1
    SPREAD_WENT_OUT = 2
    SPREAD_BURNT_AWAY = 3
    SPREAD_CLEARED = 4


SPREAD_CAUGHT: _Final = SpreadEventType.SPREAD_CAUGHT
SPREAD_CHANGED: _Final = SpreadEventType.SPREAD_CHANGED
SPREAD_WENT_OUT: _Final = SpreadEventType.SPREAD_WENT_OUT
SPREAD_BURNT_AWAY: _Final = SpreadEventType.SPREAD_BURNT_AWAY
SPREAD_CLEARED: _Final = SpreadEventType.SPREAD_CLEARED


# Where a cell's flames show: on the open faces of a solid cell, or inside any other.
FACE_NEGATIVE_X: _Final = 1
FACE_POSITIVE_X: _Final = 2
FACE_NEGATIVE_Y: _Final = 4
FACE_POSITIVE_Y: _Final = 8
FACE_NEGATIVE_Z: _Final = 16
FACE_POSITIVE_Z: _Final = 32
FACE_INSIDE: _Final = 64


class Kind(_IntEnum):
    """ffl_kind

    A preset of a fire's traits.

    FFL_KIND_BY_SIZE: whichever suits the fire's flame
    """

    KIND_BY_SIZE = 0
    KIND_CANDLE = 1
    KIND_LANTERN = 2
    KIND_TORCH = 3
    KIND_BRAZIER = 4
    KIND_CAMPFIRE = 5
    KIND_BONFIRE = 6


KIND_BY_SIZE: _Final = Kind.KIND_BY_SIZE
KIND_CANDLE: _Final = Kind.KIND_CANDLE
KIND_LANTERN: _Final = Kind.KIND_LANTERN
KIND_TORCH: _Final = Kind.KIND_TORCH
KIND_BRAZIER: _Final = Kind.KIND_BRAZIER
KIND_CAMPFIRE: _Final = Kind.KIND_CAMPFIRE
KIND_BONFIRE: _Final = Kind.KIND_BONFIRE


# the procedural one, for a host that draws its own
WITHOUT_FLAME: _Final = 1
WITHOUT_TONGUES: _Final = 2
# the puffing of a procedural flame and its light
WITHOUT_FLICKER: _Final = 4
WITHOUT_LIGHT: _Final = 8
WITHOUT_EMBERS: _Final = 16
WITHOUT_SMOKE: _Final = 32
WITHOUT_BED: _Final = 64
# it does not lean when it is carried
WITHOUT_MOTION: _Final = 128


class FireEventType(_IntEnum):
    """ffl_fire_event_type

    The change that a fire has begun.
    """

    FIRE_CAUGHT = 0
    FIRE_WENT_OUT = 1


FIRE_CAUGHT: _Final = FireEventType.FIRE_CAUGHT
FIRE_WENT_OUT: _Final = FireEventType.FIRE_WENT_OUT


class FlameType(_IntEnum):
    """ffl_flame_type

    The flame that a type of block has of its own.

    FFL_FLAME_FIRE: air that clings to its neighbours, lights their fuel, goes out without any
    FFL_FLAME_TORCH: lights nothing
    FFL_FLAME_CAMPFIRE: lights the entities that stand in it
    FFL_FLAME_FURNACE: lights nothing, and no weather reaches it
    """

    FLAME_NONE = 0
    FLAME_FIRE = 1
    FLAME_TORCH = 2
    FLAME_CAMPFIRE = 3
    FLAME_FURNACE = 4


FLAME_NONE: _Final = FlameType.FLAME_NONE
FLAME_FIRE: _Final = FlameType.FLAME_FIRE
FLAME_TORCH: _Final = FlameType.FLAME_TORCH
FLAME_CAMPFIRE: _Final = FlameType.FLAME_CAMPFIRE
FLAME_FURNACE: _Final = FlameType.FLAME_FURNACE


class Role(_IntEnum):
    """ffl_role

    A game's part in multiplayer.

    FFL_ROLE_SERVER: also writes messages for clients, and needs no art unless it draws
    FFL_ROLE_CLIENT: decides nothing: it shows its blocks, its entities and a server's messages
    """

    ROLE_SINGLE_PLAYER = 0
    ROLE_SERVER = 1
    ROLE_CLIENT = 2


ROLE_SINGLE_PLAYER: _Final = Role.ROLE_SINGLE_PLAYER
ROLE_SERVER: _Final = Role.ROLE_SERVER
ROLE_CLIENT: _Final = Role.ROLE_CLIENT


class GameEventType(_IntEnum):
    """ffl_game_event_type

    What has happened to a block or an entity.

    FFL_GAME_REMOVE_BLOCK: fuel burnt away, or a fire block went out; to us it is air already
    FFL_GAME_DAMAGE: to a block that burns, twice a second
    FFL_GAME_ENTITY_BURNS: once a second: the moment to hurt it
    FFL_GAME_CAUGHT: a block or an entity
    FFL_GAME_WENT_OUT: the same, but not a block that is to be removed
    """

    GAME_REMOVE_BLOCK = 0
    GAME_DAMAGE = 1
    GAME_ENTITY_BURNS = 2
    GAME_CAUGHT = 3
    GAME_WENT_OUT = 4


GAME_REMOVE_BLOCK: _Final = GameEventType.GAME_REMOVE_BLOCK
GAME_DAMAGE: _Final = GameEventType.GAME_DAMAGE
GAME_ENTITY_BURNS: _Final = GameEventType.GAME_ENTITY_BURNS
GAME_CAUGHT: _Final = GameEventType.GAME_CAUGHT
GAME_WENT_OUT: _Final = GameEventType.GAME_WENT_OUT


class Rank(_IntEnum):
    """ffl_rank

    How a pool chooses the fires that get a light.

    FFL_RANK_LIGHT: by the light that reaches the viewer: mean lumens / (distance^2 + radius^2)
    """

    RANK_LIGHT = 0
    RANK_DISTANCE = 1


RANK_LIGHT: _Final = Rank.RANK_LIGHT
RANK_DISTANCE: _Final = Rank.RANK_DISTANCE


class ManePart(_IntEnum):
    """ffl_mane_part

    In the order that they are drawn.

    FFL_MANE_STRIPS: the silhouette
    FFL_MANE_BODY: what stays in front of the fire wherever it is in sight, such as ears
    FFL_MANE_VOLUME: the colour: a closed surface round the strips
    """

    MANE_STRIPS = 0
    MANE_BODY = 1
    MANE_VOLUME = 2


MANE_STRIPS: _Final = ManePart.MANE_STRIPS
MANE_BODY: _Final = ManePart.MANE_BODY
MANE_VOLUME: _Final = ManePart.MANE_VOLUME


class ManeInspection(_IntEnum):
    """ffl_mane_inspection

    The step of a mane's drawing to show alone.

    FFL_INSPECT_STRIPS: their outlines and pattern
    FFL_INSPECT_STENCIL: the silhouette, in white
    FFL_INSPECT_VOLUME: uncut
    """

    INSPECT_NOTHING = 0
    INSPECT_STRIPS = 1
    INSPECT_STENCIL = 2
    INSPECT_VOLUME = 3


INSPECT_NOTHING: _Final = ManeInspection.INSPECT_NOTHING
INSPECT_STRIPS: _Final = ManeInspection.INSPECT_STRIPS
INSPECT_STENCIL: _Final = ManeInspection.INSPECT_STENCIL
INSPECT_VOLUME: _Final = ManeInspection.INSPECT_VOLUME


class GlLevel(_IntEnum):
    """ffl_gl_level

    The OpenGL features that a renderer uses.

    FFL_LEVEL_BEST: as a cap: none
    FFL_LEVEL_ES_3_0: and WebGL 2
    FFL_LEVEL_GL_3_3: up to 4.4, so macOS too
    FFL_LEVEL_GL_4_5: the only one that puts fire in order with water at each pixel
    """

    LEVEL_BEST = 0
    LEVEL_ES_3_0 = 1
    LEVEL_GL_3_3 = 2
    LEVEL_GL_4_5 = 3


LEVEL_BEST: _Final = GlLevel.LEVEL_BEST
LEVEL_ES_3_0: _Final = GlLevel.LEVEL_ES_3_0
LEVEL_GL_3_3: _Final = GlLevel.LEVEL_GL_3_3
LEVEL_GL_4_5: _Final = GlLevel.LEVEL_GL_4_5


PART_FLAME: _Final = 1
PART_HALO: _Final = 2
PART_SHIMMER: _Final = 4
PART_FLICKER: _Final = 8
PART_EMBERS: _Final = 16
PART_SMOKE: _Final = 32
PART_BED: _Final = 64
# the flames of fires with no art
PART_PROCEDURAL: _Final = 128
PART_MANE: _Final = 256
# what ffl_view.cutout needs
PART_CUTOUT: _Final = 512
# a game's firelight: its pass, and on its smoke
PART_LIGHT: _Final = 1024
# The rest are a blaze's.
# neighbours differ in frame, shape and place
PART_VARIETY: _Final = 2048
# and the hot air over them
PART_TONGUES: _Final = 4096
# of smoke
PART_COLUMN: _Final = 8192
# in the air at night
PART_GLOW: _Final = 16384
PART_SPARKS: _Final = 32768
PART_CHAR: _Final = 65536
# those six
PART_BLAZE: _Final = 129024


class Quality(_IntEnum):
    """ffl_quality

    How much of the look to give up for speed.

    FFL_QUALITY_MEDIUM: the shimmer is gone by 12 nodes, not 24
    FFL_QUALITY_LOW: no shimmer
    FFL_QUALITY_LOWEST: and a quad is 4 vertices, not 12: each flame flickers as a whole
    """

    QUALITY_HIGH = 0
    QUALITY_MEDIUM = 1
    QUALITY_LOW = 2
    QUALITY_LOWEST = 3


QUALITY_HIGH: _Final = Quality.QUALITY_HIGH
QUALITY_MEDIUM: _Final = Quality.QUALITY_MEDIUM
QUALITY_LOW: _Final = Quality.QUALITY_LOW
QUALITY_LOWEST: _Final = Quality.QUALITY_LOWEST


class Encoding(_IntEnum):
    """ffl_encoding

    What the target's values mean. Flames on a fixed-point target roll off below 1 and keep their hue.

    FFL_ENCODING_DEFAULT: linear on a float target, sRGB on a fixed-point one
    FFL_ENCODING_SRGB: the host's shaders write sRGB values themselves
    FFL_ENCODING_SRGB_HARDWARE: the host draws with sRGB conversion switched on
    """

    ENCODING_DEFAULT = 0
    ENCODING_LINEAR = 1
    ENCODING_SRGB = 2
    ENCODING_SRGB_HARDWARE = 3


ENCODING_DEFAULT: _Final = Encoding.ENCODING_DEFAULT
ENCODING_LINEAR: _Final = Encoding.ENCODING_LINEAR
ENCODING_SRGB: _Final = Encoding.ENCODING_SRGB
ENCODING_SRGB_HARDWARE: _Final = Encoding.ENCODING_SRGB_HARDWARE


class Lighting(_IntEnum):
    """ffl_lighting

    How a game's firelight gets onto the host's surfaces. The first two are a pass over the colour and
    depth of layer 0.

    FFL_LIGHTING_TINT: the host bakes their light in white: add only colour and flicker
    FFL_LIGHTING_HOST: no pass: the host uses ffl_firelight_glsl, ffl_game_get_light or a pool
    """

    LIGHTING_ADD = 0
    LIGHTING_TINT = 1
    LIGHTING_HOST = 2


LIGHTING_ADD: _Final = Lighting.LIGHTING_ADD
LIGHTING_TINT: _Final = Lighting.LIGHTING_TINT
LIGHTING_HOST: _Final = Lighting.LIGHTING_HOST


class Error(Exception):
    """A call failed. `function` is its name in C, and `cause` is what the library logged, if it could."""

    def __init__(self, function: str, result: int, cause: str) -> None:
        super().__init__(function, result, cause)
        self.function, self.result, self.cause = function, Result(result), cause

    def __str__(self) -> str:
        return ": ".join(filter(None, [self.function, result_name(self.result), self.cause]))


class World(_objects.Object):
    """ffl_world

    Holds materials, meshes and placed fires.
    """

    __slots__ = ()
    _destroy_name = "ffl_world_destroy"


class Baked(_objects.Object):
    """ffl_baked

    Art that ffl_bake has made ready.
    """

    __slots__ = ()
    _destroy_name = "ffl_baked_destroy"


class FireList(_objects.Object):
    """ffl_fire_list

    A list belongs to no world, so a worker thread can fill its own with no lock and no OpenGL.
    """

    __slots__ = ()
    _destroy_name = "ffl_fire_list_destroy"


class Spread(_objects.Object):
    """ffl_spread

    The automaton.
    """

    __slots__ = ()
    _destroy_name = "ffl_spread_destroy"


class Burn(_objects.Object):
    """ffl_burn

    Shows an automaton's burning cells as fires in a world.
    """

    __slots__ = ()
    _destroy_name = "ffl_burn_destroy"


class Game(_objects.Object):
    """ffl_game

    All the fire of one game world.
    """

    __slots__ = ()
    _destroy_name = "ffl_game_destroy"


class LightPool(_objects.Object):
    """ffl_light_pool

    Shares a fixed number of lights among a world's fires.
    """

    __slots__ = ()
    _destroy_name = "ffl_light_pool_destroy"


class Renderer(_objects.Object):
    """ffl_renderer

    Draws one world in one OpenGL context.
    """

    __slots__ = ()
    _destroy_name = "ffl_renderer_destroy"


@_dataclass(slots=True)
class Allocator:
    """ffl_allocator

    Give both functions or neither. Memory must be aligned as malloc's is.

    allocate: returns `size` bytes, or NULL if it cannot
    release: frees what `allocate` gave
    """

    allocate: _Callable[[int], int | None] | None = None
    release: _Callable[[int], object] | None = None


_ALLOCATOR = _v.Struct(
    Allocator,
    allocate=_v.Callback(_v.ADDRESS, _v.UNUSED, _v.SIZE),
    release=_v.Callback(None, _v.UNUSED, _v.ADDRESS),
    user=_v.UNUSED,
)


@_dataclass(slots=True)
class Hooks:
    """ffl_hooks

    How the library gets memory and reports errors. Zeroed, it uses malloc and is silent.

    allocator: zeroed = malloc and free
    log: Receives the cause of each error, and warnings with FFL_OK. NULL = silent.
    """

    allocator: Allocator = _field(default_factory=Allocator)
    log: _Callable[[Result, str], object] | None = None


_HOOKS = _v.Hooks(
    Hooks,
    allocator=_ALLOCATOR,
    log=_v.Callback(None, _v.UNUSED, _v.Enum(Result), _v.STRING),
    log_user=_v.UNUSED,
)


@_dataclass(slots=True)
class Rect:
    """ffl_rect

    Texels from the picture's top left, whatever the row order.

    x: the top left corner, and the size
    y: the top left corner, and the size
    width: the top left corner, and the size
    height: the top left corner, and the size
    """

    x: int = 0
    y: int = 0
    width: int = 0
    height: int = 0


_RECT = _v.Struct(Rect, x=_v.INT32, y=_v.INT32, width=_v.INT32, height=_v.INT32)


@_dataclass(slots=True)
class Ramp:
    """ffl_ramp

    What a flame's art measures as, over all its frames. Colours are linear, 0 to 1.

    core: mean of the brightest sixth of the opaque texels
    tip: mean of the darkest quarter
    luminance_low: 10th percentile: this and below is cold
    luminance_high: 92nd percentile: this and above is hot
    """

    core: _Sequence[float] = (0.0,) * 3
    tip: _Sequence[float] = (0.0,) * 3
    luminance_low: float = 0.0
    luminance_high: float = 0.0


_RAMP = _v.Struct(
    Ramp,
    core=_v.Array(_v.FLOAT, 3),
    tip=_v.Array(_v.FLOAT, 3),
    luminance_low=_v.FLOAT,
    luminance_high=_v.FLOAT,
)


@_dataclass(slots=True)
class Image:
    """ffl_image

    Four bytes a texel: red, green, blue (sRGB) and alpha, not premultiplied.

    pixels: the first row in memory
    width: texels
    height: texels
    row_stride: bytes; 0 = 4 * width
    bottom_up: the first row in memory is the picture's bottom row
    has_color_key: texels of exactly color_key are invisible
    color_key: red, green, blue, whatever the texels' order
    bgra: a texel's bytes are blue, green, red and alpha
    stands_on: Of a flame that ffl_tile_split has painted: the point of the tile that it stands on, from
    0 to 1. A fire with such art rises from that point of its shape, and is not drawn on the shape.
    Zeroed = none.
    """

    pixels: _Buffer | None = None
    width: int = 0
    height: int = 0
    row_stride: int = 0
    bottom_up: bool = False
    has_color_key: bool = False
    color_key: _Sequence[int] = (0,) * 3
    bgra: bool = False
    stands_on: _Sequence[float] = (0.0,) * 2


_IMAGE = _v.Struct(
    Image,
    pixels=_v.Memory(extent=_extents.image_bytes),
    width=_v.INT32,
    height=_v.INT32,
    row_stride=_v.SIZE,
    bottom_up=_v.BOOL,
    has_color_key=_v.BOOL,
    color_key=_v.Array(_v.UINT8, 3),
    bgra=_v.BOOL,
    stands_on=_v.Array(_v.FLOAT, 2),
)


@_dataclass(slots=True)
class Frame:
    """ffl_frame

    One frame of a frame list.

    rect: where it lies in the image
    seconds: how long it shows; a lone frame needs none
    """

    rect: Rect = _field(default_factory=Rect)
    seconds: float = 0.0


_FRAME = _v.Struct(Frame, rect=_RECT, seconds=_v.DOUBLE)


@_dataclass(slots=True)
class TickFrame:
    """ffl_tick_frame

    One turn in a tick strip's order. A tick is 1/20 s.

    index: among the image's frames, along its rows from 0
    ticks: how long it shows; 0 = the strip's frame_ticks
    """

    index: int = 0
    ticks: int = 0


_TICK_FRAME = _v.Struct(TickFrame, index=_v.INT32, ticks=_v.INT32)


@_dataclass(slots=True)
class Animation:
    """ffl_animation

    Fill it with one of the four functions below.

    type: which of the fields below are read
    aspect_w: vertical frames: a frame's shape, as a ratio
    aspect_h: vertical frames: a frame's shape, as a ratio
    length: vertical frames: seconds for the whole loop
    frames_w: sheet: columns and rows
    frames_h: sheet: columns and rows
    frame_length: sheet: seconds a frame
    frames: list: rectangles of one size
    frame_count: of `frames`, or of `order`
    interpolate: any type: each frame fades into the next
    order: tick strip: NULL = each of the image's frames in turn
    frame_ticks: tick strip: 0 = 1
    frame_width: Tick strip: texels. If both are 0, the largest square; if one is, the image's own.
    frame_height: Tick strip: texels. If both are 0, the largest square; if one is, the image's own.
    """

    type: AnimationType = ANIMATION_NONE
    aspect_w: int = 0
    aspect_h: int = 0
    length: float = 0.0
    frames_w: int = 0
    frames_h: int = 0
    frame_length: float = 0.0
    frames: _Sequence[Frame] | None = None
    frame_count: int = 0
    interpolate: bool = False
    order: _Sequence[TickFrame] | None = None
    frame_ticks: int = 0
    frame_width: int = 0
    frame_height: int = 0


_ANIMATION = _v.Struct(
    Animation,
    type=_v.Enum(AnimationType),
    aspect_w=_v.INT32,
    aspect_h=_v.INT32,
    length=_v.FLOAT,
    frames_w=_v.INT32,
    frames_h=_v.INT32,
    frame_length=_v.FLOAT,
    frames=_v.Items(_FRAME, extent=_extents.frames),
    frame_count=_v.INT32,
    interpolate=_v.BOOL,
    order=_v.Items(_TICK_FRAME, extent=_extents.frames),
    frame_ticks=_v.INT32,
    frame_width=_v.INT32,
    frame_height=_v.INT32,
)


@_dataclass(slots=True)
class Layout:
    """ffl_layout

    An animation fitted to an image.

    frame_count: as they play: one that an order repeats counts each time
    frame_width: texels
    frame_height: texels
    frame_ms: 0 for a still image or a frame list; an order may set its own
    columns: frames in a row of the image; 0 for a frame list
    frames: the frame list, or NULL
    order: a tick strip's, or NULL
    in_ticks: it is a tick strip
    interpolate: each frame fades into the next
    """

    frame_count: int = 0
    frame_width: int = 0
    frame_height: int = 0
    frame_ms: int = 0
    columns: int = 0
    frames: _Sequence[Frame] | None = None
    order: _Sequence[TickFrame] | None = None
    in_ticks: bool = False
    interpolate: bool = False


_LAYOUT = _v.Struct(
    Layout,
    frame_count=_v.INT32,
    frame_width=_v.INT32,
    frame_height=_v.INT32,
    frame_ms=_v.INT32,
    columns=_v.INT32,
    frames=_v.Items(_FRAME, extent=_extents.frames),
    order=_v.Items(_TICK_FRAME, extent=_extents.frames),
    in_ticks=_v.BOOL,
    interpolate=_v.BOOL,
)


@_dataclass(slots=True)
class FrameBlend:
    """ffl_frame_blend

    Two frames of a layout, and how to mix them.

    frame: indices for ffl_layout_rect
    next: indices for ffl_layout_rect
    share: of `next`, 0 to 1; always 0 without `interpolate`
    """

    frame: int = 0
    next: int = 0
    share: float = 0.0


_FRAME_BLEND = _v.Struct(FrameBlend, frame=_v.INT32, next=_v.INT32, share=_v.FLOAT)


@_dataclass(slots=True)
class TileDef:
    """ffl_tile_def

    One tile of a node, as the name rule reads it.

    texture: a Luanti texture string; NULL = \"\"
    animated: it has an animation
    host_override: zeroed = the rule decides
    """

    texture: str | None = None
    animated: bool = False
    host_override: Override = OVERRIDE_NONE


_TILE_DEF = _v.Struct(TileDef, texture=_v.STRING, animated=_v.BOOL, host_override=_v.Enum(Override))


@_dataclass(slots=True)
class NodeDef:
    """ffl_node_def

    A node's definition, in Luanti's terms.

    drawtype: as Luanti spells it; NULL = \"normal\"
    light_source: the light that it gives, 0 to 14
    tiles: as registered, before the last is repeated
    name: such as \"default:torch\", for the art rule to read its words; NULL = \"\"
    groups: The names of its groups or tags, with anything but a letter between them, for the art rule;
    NULL = \"\".
    """

    drawtype: str | None = None
    light_source: int = 0
    tiles: _Sequence[TileDef] = ()
    name: str | None = None
    groups: str | None = None


_NODE_DEF = _v.Struct(
    NodeDef,
    drawtype=_v.STRING,
    light_source=_v.INT32,
    tiles=_v.Array(_TILE_DEF, 6, "tile_count"),
    tile_count=_v.Count(_v.INT32),
    name=_v.STRING,
    groups=_v.STRING,
)


@_dataclass(slots=True)
class EntityDef:
    """ffl_entity_def

    An entity's definition, in Luanti's terms.

    visual: as Luanti spells it; NULL = \"sprite\"
    texture: NULL = \"\"
    host_override: zeroed = the rule decides
    """

    visual: str | None = None
    texture: str | None = None
    host_override: Override = OVERRIDE_NONE


_ENTITY_DEF = _v.Struct(EntityDef, visual=_v.STRING, texture=_v.STRING, host_override=_v.Enum(Override))


_TEXT = _v.Span(str, start=_v.Memory(count="length"), length=_v.Count(_v.SIZE))


@_dataclass(slots=True)
class Verdict:
    """ffl_verdict

    A rule's answer for one tile or entity.

    is_flame: the answer
    reason: why
    image: the first file that the texture string names; empty if it starts with a [modifier
    confidence: that it is a flame, 0 to 1, and taken from 0.5: a score, not a probability
    """

    is_flame: bool = False
    reason: Reason = REASON_NO_TILE
    image: str = _field(default_factory=str)
    confidence: float = 0.0


_VERDICT = _v.Struct(Verdict, is_flame=_v.BOOL, reason=_v.Enum(Reason), image=_TEXT, confidence=_v.FLOAT)


@_dataclass(slots=True)
class NodeVerdict:
    """ffl_node_verdict

    The name rule's answers for a node.

    tiles: one for each registered tile
    flame_count: how many of the tiles are flames
    leave_out: By cube face or mesh material, with the last tile repeated: true where the host should
    leave the face out of its own mesh, shadow and depth passes. Its overlay tile stays with the host.
    """

    tiles: _Sequence[Verdict] = _field(default_factory=lambda: [Verdict() for _ in range(6)])
    flame_count: int = 0
    leave_out: _Sequence[bool] = (False,) * 6


_NODE_VERDICT = _v.Struct(
    NodeVerdict,
    tiles=_v.Array(_VERDICT, 6),
    flame_count=_v.INT32,
    leave_out=_v.Array(_v.BOOL, 6),
)


@_dataclass(slots=True)
class TileDesc:
    """ffl_tile_desc

    A tile with its art, for the art rule to judge.

    node: for an overlay tile, one that lists the overlay tiles as its tiles
    tile: into node->tiles
    image: the composed texture; zeroed = missing, so judge by the definition alone
    animation: zeroed = the whole image, still
    clip_alpha: alpha is all or nothing, at 128
    mask: The host's own answer, in place of the rule's. Either gives a still tile a moving flame.
    a byte for each texel of one frame, from its top left; not 0 = flame
    has_point: `point` is read
    point: on the flame, or where its foot should be: 0 to 1 over a frame, from its top left
    """

    node: NodeDef | None = None
    tile: int = 0
    image: Image = _field(default_factory=Image)
    animation: Animation = _field(default_factory=Animation)
    clip_alpha: bool = False
    mask: _Buffer | None = None
    has_point: bool = False
    point: _Sequence[float] = (0.0,) * 2


_TILE_DESC = _v.Struct(
    TileDesc,
    node=_v.Pointer(_NODE_DEF),
    tile=_v.INT32,
    image=_IMAGE,
    animation=_ANIMATION,
    clip_alpha=_v.BOOL,
    mask=_v.Memory(extent=_extents.frame_texels),
    has_point=_v.BOOL,
    point=_v.Array(_v.FLOAT, 2),
)


@_dataclass(slots=True)
class TileParts:
    """ffl_tile_parts

    A tile taken apart. Place the flame with the shape that shows the tile. Images keep the tile's frame
    size, but a flame that stands on a still tile has at least 16 texels a side. Each says its channel
    order in `bgra`: the tile's, but for a flame that is painted.

    verdict: whether it has a flame, and why
    mask_fraction: the share of the visible texels, over all frames, that are flame
    flame: for ffl_material_create; zeroed if the tile is no flame or has no image
    flame_animation: how `flame` plays
    rest: For the host to draw in place of the tile; zeroed if it is no flame, or all flame. Where flame
    lay on something solid, the texel stays, darkened, so that no box gets a hole.
    rest_animation: how `rest` plays
    """

    verdict: Verdict = _field(default_factory=Verdict)
    mask_fraction: float = 0.0
    flame: Image = _field(default_factory=Image)
    flame_animation: Animation = _field(default_factory=Animation)
    rest: Image = _field(default_factory=Image)
    rest_animation: Animation = _field(default_factory=Animation)


_TILE_PARTS = _v.Struct(
    TileParts,
    verdict=_VERDICT,
    mask_fraction=_v.FLOAT,
    flame=_IMAGE,
    flame_animation=_ANIMATION,
    rest=_IMAGE,
    rest_animation=_ANIMATION,
    memory=_v.UNUSED,
)


@_dataclass(slots=True, frozen=True)
class Material:
    """ffl_material

    A handle to a flame's art. A zeroed handle names nothing, and one that is kept past its object's end
    is an error, not a crash.

    id: 0 = none
    """

    id: int = 0

    def __bool__(self) -> bool:
        return self.id != 0


_MATERIAL = _v.Struct(Material, id=_v.UINT64)


@_dataclass(slots=True, frozen=True)
class Mesh:
    """ffl_mesh

    A handle to a flame's triangles.

    id: 0 = none
    """

    id: int = 0

    def __bool__(self) -> bool:
        return self.id != 0


_MESH = _v.Struct(Mesh, id=_v.UINT64)


@_dataclass(slots=True, frozen=True)
class Group:
    """ffl_group

    A handle to fires that end together.

    id: 0 = none
    """

    id: int = 0

    def __bool__(self) -> bool:
        return self.id != 0


_GROUP = _v.Struct(Group, id=_v.UINT64)


@_dataclass(slots=True, frozen=True)
class Fire:
    """ffl_fire

    A handle to a placed fire.

    id: 0 = none
    """

    id: int = 0

    def __bool__(self) -> bool:
        return self.id != 0


_FIRE = _v.Struct(Fire, id=_v.UINT64)


@_dataclass(slots=True)
class WorldDesc:
    """ffl_world_desc

    A world's options.

    hooks: its renderers use them too
    srgb_colors: Every colour given to the world or its renderers is sRGB, not linear: tints, a nature's
    colour, a mane's ramp, the fog's colours and the ambient light. Above 1 the curve goes on, to a
    linear FFL_MAX_SIZE. What comes out is still linear, but for ffl_fire_info's nature.
    """

    hooks: Hooks = _field(default_factory=Hooks)
    srgb_colors: bool = False


_WORLD_DESC = _v.Struct(WorldDesc, hooks=_HOOKS, srgb_colors=_v.BOOL)


@_dataclass(slots=True)
class MaterialDesc:
    """ffl_material_desc

    A flame's art.

    image: the pixels of all its frames
    animation: zeroed = the whole image, still
    clip_alpha: alpha is all or nothing, at 128; otherwise it thins the flame
    baked: from ffl_bake on the rest of this; NULL = bake it in the call
    """

    image: Image = _field(default_factory=Image)
    animation: Animation = _field(default_factory=Animation)
    clip_alpha: bool = False
    baked: Baked | None = None


_MATERIAL_DESC = _v.Struct(
    MaterialDesc,
    image=_IMAGE,
    animation=_ANIMATION,
    clip_alpha=_v.BOOL,
    baked=_v.Reference(Baked),
)


@_dataclass(slots=True)
class MaterialInfo:
    """ffl_material_info

    What a material's art measured as.

    layout: a list or order in it lasts until the material is replaced or destroyed
    ramp: its colours
    """

    layout: Layout = _field(default_factory=Layout)
    ramp: Ramp = _field(default_factory=Ramp)


_MATERIAL_INFO = _v.Struct(MaterialInfo, layout=_LAYOUT, ramp=_RAMP)


@_dataclass(slots=True)
class Vertex:
    """ffl_vertex

    A corner of a flame's triangle.

    position: nodes from the fire's position
    uv: 0 to 1 over one frame, from its top left; the frame repeats beyond
    """

    position: _Sequence[float] = (0.0,) * 3
    uv: _Sequence[float] = (0.0,) * 2


_VERTEX = _v.Struct(Vertex, position=_v.Array(_v.FLOAT, 3), uv=_v.Array(_v.FLOAT, 2))


@_dataclass(slots=True)
class MeshDesc:
    """ffl_mesh_desc

    The host's own triangles, as a flame's shape.

    vertices: the corners
    indices: three a triangle; NULL = the vertices in order
    one_sided: triangle a, b, c shows only on the side that (b - a) x (c - a) points to
    """

    vertices: _Sequence[Vertex] = ()
    indices: _Sequence[int] = ()
    one_sided: bool = False


_MESH_DESC = _v.Struct(
    MeshDesc,
    vertices=_v.Items(_VERTEX, count="vertex_count"),
    vertex_count=_v.Count(_v.INT32),
    indices=_v.Items(_v.UINT32, count="index_count"),
    index_count=_v.Count(_v.INT32),
    one_sided=_v.BOOL,
)


@_dataclass(slots=True)
class CellRect:
    """ffl_cell_rect

    Two corners, 0 to 1 over the whole image from its top left.

    min_u: the top left corner, then the bottom right
    min_v: the top left corner, then the bottom right
    max_u: the top left corner, then the bottom right
    max_v: the top left corner, then the bottom right
    """

    min_u: float = 0.0
    min_v: float = 0.0
    max_u: float = 0.0
    max_v: float = 0.0


_CELL_RECT = _v.Struct(CellRect, min_u=_v.FLOAT, min_v=_v.FLOAT, max_u=_v.FLOAT, max_v=_v.FLOAT)


@_dataclass(slots=True)
class Shape:
    """ffl_shape

    Zeroed, it is a fire on the floor. Each type reads only its own fields.

    type: which of the fields below are read
    visual_scale: all but sprite and cube; 0 = 1
    neighbours: firelike: FFL_NEIGHBOUR_ bits
    paramtype2: all but firelike, mesh and sprite: what param2 means
    param2: turns or varies it, as paramtype2 says
    width: sprite: nodes; 0 = 1
    height: sprite: nodes; 0 = 1
    sides: sprite: place two for different art on the back
    cell: sprite: the material's frame to show; zeroed = follow the clock
    mesh: mesh: its triangles
    sheltered: wind does not lean it, as on a furnace's face
    faces: cube, nodebox: FFL_FACE_ bits of the unturned node; 0 = all six
    boxes: nodebox: x, y, z of two opposite corners of each, from the node's centre; copied
    tileable_vertical: leveled plants: the art repeats; without it, its last row is stretched
    backface_culling: firelike and plants: a quad shows only from where its art is not mirrored
    """

    type: ShapeType = SHAPE_FIRELIKE
    visual_scale: float = 0.0
    neighbours: int = 0
    paramtype2: Paramtype2 = PARAMTYPE2_NONE
    param2: int = 0
    width: float = 0.0
    height: float = 0.0
    sides: Sides = SIDES_BOTH
    cell: CellRect = _field(default_factory=CellRect)
    mesh: Mesh = _field(default_factory=Mesh)
    sheltered: bool = False
    faces: int = 0
    boxes: _Sequence[float] = ()
    tileable_vertical: bool = False
    backface_culling: bool = False


_SHAPE = _v.Struct(
    Shape,
    type=_v.Enum(ShapeType),
    visual_scale=_v.FLOAT,
    neighbours=_v.UINT32,
    paramtype2=_v.Enum(Paramtype2),
    param2=_v.UINT8,
    width=_v.FLOAT,
    height=_v.FLOAT,
    sides=_v.Enum(Sides),
    cell=_CELL_RECT,
    mesh=_MESH,
    sheltered=_v.BOOL,
    faces=_v.UINT32,
    boxes=_v.Items(_v.FLOAT, count="box_count", per=6),
    box_count=_v.Count(_v.INT32),
    tileable_vertical=_v.BOOL,
    backface_culling=_v.BOOL,
)


@_dataclass(slots=True)
class FireDesc:
    """ffl_fire_desc

    A fire to place.

    material: its art
    shape: zeroed = a fire on the floor
    position: in the world, in nodes
    transform: 16 floats, column major, affine, about the position; NULL = none
    tint: linear, unless the world has srgb_colors; zeroed = white
    phase: of the flicker; 0 = that of the node it is first placed in
    group: zeroed = none
    intensity: up to 1: the flame's area, and its light; 0 = 1
    joins: Firelike: where it touches another that joins, it gives up the engine's frame and shape, and
    they burn as one blaze.
    """

    material: Material = _field(default_factory=Material)
    shape: Shape = _field(default_factory=Shape)
    position: _Sequence[float] = (0.0,) * 3
    transform: _Sequence[float] | None = None
    tint: _Sequence[float] = (0.0,) * 3
    phase: int = 0
    group: Group = _field(default_factory=Group)
    intensity: float = 0.0
    joins: bool = False


_FIRE_DESC = _v.Struct(
    FireDesc,
    material=_MATERIAL,
    shape=_SHAPE,
    position=_v.Array(_v.DOUBLE, 3),
    transform=_v.Items(_v.FLOAT, extent=_extents.matrix),
    tint=_v.Array(_v.FLOAT, 3),
    phase=_v.UINT32,
    group=_GROUP,
    intensity=_v.FLOAT,
    joins=_v.BOOL,
)


@_dataclass(slots=True)
class ParallelFor:
    """ffl_parallel_for

    Threads that the host lends. `run` calls job(context, i) once for each i from 0 to count - 1, in any
    order and on any threads, and returns when all are done. Jobs call no hooks.

    run: NULL = the calling thread alone.
    """

    run: _Callable[[int, _Callable[[int, int], object], int], object] | None = None


_PARALLEL_FOR = _v.Struct(
    ParallelFor,
    run=_v.Callback(None, _v.UNUSED, _v.INT32, _v.Callback(None, _v.ADDRESS, _v.INT32), _v.ADDRESS),
    user=_v.UNUSED,
)


@_dataclass(slots=True)
class SpreadRules:
    """ffl_spread_rules

    Rates are those of dry fuel of flammability 1 in still air. Each number is 0, or from 0.01 to
    10,000.

    nodes_a_minute: speed of the front on the level; 0 = 20
    climb: how many times faster fire goes straight up; 0 = 3
    seconds_to_grow: from catching to full intensity; 0 = half the time to cross a node
    seconds_to_fade: from full intensity to out, once the fuel is spent; 0 = 2
    seconds_to_dry: for fire to dry a soaked cell beside it; 0 = 30
    embers_a_minute: from each cell that throws them; 0 = 0.5
    ember_seconds: an ember rides the wind for up to this long; 0 = 1.5
    ticks_per_spread: growth ticks between tries to spread, up to 200; 0 = 5
    faces_only: fire passes to 6 neighbours, not 26
    certain: a neighbour that can catch does so at the first try
    """

    nodes_a_minute: float = 0.0
    climb: float = 0.0
    seconds_to_grow: float = 0.0
    seconds_to_fade: float = 0.0
    seconds_to_dry: float = 0.0
    embers_a_minute: float = 0.0
    ember_seconds: float = 0.0
    ticks_per_spread: int = 0
    faces_only: bool = False
    certain: bool = False


_SPREAD_RULES = _v.Struct(
    SpreadRules,
    nodes_a_minute=_v.FLOAT,
    climb=_v.FLOAT,
    seconds_to_grow=_v.FLOAT,
    seconds_to_fade=_v.FLOAT,
    seconds_to_dry=_v.FLOAT,
    embers_a_minute=_v.FLOAT,
    ember_seconds=_v.FLOAT,
    ticks_per_spread=_v.INT32,
    faces_only=_v.BOOL,
    certain=_v.BOOL,
)


@_dataclass(slots=True)
class SpreadDesc:
    """ffl_spread_desc

    An automaton's options.

    hooks: memory and logging
    seed: the same seed and calls give the same fire
    rules: zeroed = the defaults
    parallel_for: zeroed = the calling thread alone
    chunks_per_update: the most visits to chunks in one ffl_spread_update; 0 = 2048
    scalar: leave SSE2 and NEON unused; the state is the same
    keeps_blocks: The host saves its own world, so a restore never removes a block: cells that the save
    has as burnt away stay whole and unlit, with no event. Leave it false if the host regenerates its
    land.
    """

    hooks: Hooks = _field(default_factory=Hooks)
    seed: int = 0
    rules: SpreadRules = _field(default_factory=SpreadRules)
    parallel_for: ParallelFor = _field(default_factory=ParallelFor)
    chunks_per_update: int = 0
    scalar: bool = False
    keeps_blocks: bool = False


_SPREAD_DESC = _v.Struct(
    SpreadDesc,
    hooks=_HOOKS,
    seed=_v.UINT64,
    rules=_SPREAD_RULES,
    parallel_for=_PARALLEL_FOR,
    chunks_per_update=_v.INT32,
    scalar=_v.BOOL,
    keeps_blocks=_v.BOOL,
)


@_dataclass(slots=True)
class SpreadWeather:
    """ffl_spread_weather

    Zeroed, it is still and dry.

    wind: x and z, in nodes a second, each within 100
    rain: 0 to 1. Rain from 0.77 puts fire out; snow counts half as much.
    snow: 0 to 1. Rain from 0.77 puts fire out; snow counts half as much.
    """

    wind: _Sequence[float] = (0.0,) * 2
    rain: float = 0.0
    snow: float = 0.0


_SPREAD_WEATHER = _v.Struct(SpreadWeather, wind=_v.Array(_v.FLOAT, 2), rain=_v.FLOAT, snow=_v.FLOAT)


@_dataclass(slots=True)
class SpreadCell:
    """ffl_spread_cell

    Zeroed, it is air. A cell with health is fuel.

    health: seconds that it burns at full intensity, kept in tenths
    flammability: 0 to 1: how fast it catches and grows. At 0 only ffl_spread_ignite lights it.
    wetness: 0 to 1. It slows fire; from 0.5 a cell cannot catch, and its fire dies.
    flags: FFL_CELL_ bits
    """

    health: float = 0.0
    flammability: float = 0.0
    wetness: float = 0.0
    flags: int = 0


_SPREAD_CELL = _v.Struct(
    SpreadCell,
    health=_v.FLOAT,
    flammability=_v.FLOAT,
    wetness=_v.FLOAT,
    flags=_v.UINT32,
)


@_dataclass(slots=True)
class SpreadGroups:
    """ffl_spread_groups

    A Luanti node's group ratings, 0 for a group that it is not in.

    flammable: The ratings of the groups with these names.
    fire_encouragement: The ratings of the groups with these names.
    fire_flammability: The ratings of the groups with these names.
    puts_out_fire: The ratings of the groups with these names.
    walkable: the node's own field, which makes it solid
    """

    flammable: int = 0
    fire_encouragement: int = 0
    fire_flammability: int = 0
    puts_out_fire: int = 0
    walkable: bool = False


_SPREAD_GROUPS = _v.Struct(
    SpreadGroups,
    flammable=_v.INT32,
    fire_encouragement=_v.INT32,
    fire_flammability=_v.INT32,
    puts_out_fire=_v.INT32,
    walkable=_v.BOOL,
)


@_dataclass(slots=True)
class SpreadBox:
    """ffl_spread_box

    A box of cells. To load, unload, save or snapshot, it is whole chunks: all six numbers are multiples
    of 16.

    min: its lowest cell
    size: cells along x, y and z
    """

    min: _Sequence[int] = (0,) * 3
    size: _Sequence[int] = (0,) * 3


_SPREAD_BOX = _v.Struct(SpreadBox, min=_v.Array(_v.INT32, 3), size=_v.Array(_v.INT32, 3))


@_dataclass(slots=True)
class SpreadLoadDesc:
    """ffl_spread_load_desc

    A host's chunk, of any size and order, read in place.

    box: whole chunks
    palette: a cell for each id
    ids: unsigned, starting at box.min; NULL = palette[0] everywhere
    id_size: 1, 2 or 4 bytes; 0 = 2
    stride: ids from a cell to the next along x, y and z; zeroed = x fastest, then y, then z
    sky_heights: For each column, x fastest, the lowest y that is open to the sky; NULL = the palette's
    flags alone.
    """

    box: SpreadBox = _field(default_factory=SpreadBox)
    palette: _Sequence[SpreadCell] = ()
    ids: _Buffer | None = None
    id_size: int = 0
    stride: _Sequence[int] = (0,) * 3
    sky_heights: _Sequence[int] | None = None


_SPREAD_LOAD_DESC = _v.Struct(
    SpreadLoadDesc,
    box=_SPREAD_BOX,
    palette=_v.Items(_SPREAD_CELL, count="palette_count"),
    palette_count=_v.Count(_v.INT32),
    ids=_v.Memory(extent=_extents.id_bytes, item_size=_extents.id_size),
    id_size=_v.INT32,
    stride=_v.Array(_v.INT32, 3),
    sky_heights=_v.Items(_v.INT32, extent=_extents.columns),
)


@_dataclass(slots=True)
class SpreadInfo:
    """ffl_spread_info

    An automaton's counts and weather.

    tick: finished so far
    mid_tick: ffl_spread_update left the next one open
    burning: cells
    burnt: cells burnt away so far
    chunks: loaded
    visits: to chunks so far: the measure of work
    weather: as rounded
    """

    tick: int = 0
    mid_tick: bool = False
    burning: int = 0
    burnt: int = 0
    chunks: int = 0
    visits: int = 0
    weather: SpreadWeather = _field(default_factory=SpreadWeather)


_SPREAD_INFO = _v.Struct(
    SpreadInfo,
    tick=_v.UINT64,
    mid_tick=_v.BOOL,
    burning=_v.UINT64,
    burnt=_v.UINT64,
    chunks=_v.UINT64,
    visits=_v.UINT64,
    weather=_SPREAD_WEATHER,
)


@_dataclass(slots=True)
class SpreadDamage:
    """ffl_spread_damage

    The tally of what fire has done to one cell.

    position: the cell
    damage: seconds of health lost since the last take
    health: what is left
    """

    position: _Sequence[int] = (0,) * 3
    damage: float = 0.0
    health: float = 0.0


_SPREAD_DAMAGE = _v.Struct(SpreadDamage, position=_v.Array(_v.INT32, 3), damage=_v.FLOAT, health=_v.FLOAT)


@_dataclass(slots=True)
class SpreadEvent:
    """ffl_spread_event

    A change in one cell's fire.

    type: what happened
    position: the cell
    intensity: 0 to 1, in sixteenths
    faces: FFL_FACE_ bits
    """

    type: SpreadEventType = SPREAD_CAUGHT
    position: _Sequence[int] = (0,) * 3
    intensity: float = 0.0
    faces: int = 0


_SPREAD_EVENT = _v.Struct(
    SpreadEvent,
    type=_v.Enum(SpreadEventType),
    position=_v.Array(_v.INT32, 3),
    intensity=_v.FLOAT,
    faces=_v.UINT32,
)


@_dataclass(slots=True)
class SpreadSaveInfo:
    """ffl_spread_save_info

    What a save holds.

    seed: the automaton's, when it was saved
    tick: the automaton's, when it was saved
    box: around the chunks that must be loaded; zeroed if there are none
    """

    seed: int = 0
    tick: int = 0
    box: SpreadBox = _field(default_factory=SpreadBox)


_SPREAD_SAVE_INFO = _v.Struct(SpreadSaveInfo, seed=_v.UINT64, tick=_v.UINT64, box=_SPREAD_BOX)


@_dataclass(slots=True)
class ChunkDesc:
    """ffl_chunk_desc

    A host's chunk, read in place. No pointer into it is kept.

    box: in blocks; all six numbers are multiples of 16
    ids: unsigned, starting at box.min; NULL = `fill` everywhere
    id_size: 1, 2 or 4 bytes; 0 = 2
    stride: ids from a block to the next along x, y and z; zeroed = x fastest, then y, then z
    param2: A byte for each block, which turns its flame, in the order of the ids; NULL = that of its
    type's shape.
    param2_beside_ids: Each block is one struct of id_size bytes or a multiple, with both its id and its
    param2. The strides then count steps of id_size bytes in `param2` too, and not single bytes.
    fill: the id of every block, if `ids` is NULL
    """

    box: SpreadBox = _field(default_factory=SpreadBox)
    ids: _Buffer | None = None
    id_size: int = 0
    stride: _Sequence[int] = (0,) * 3
    param2: _Buffer | None = None
    param2_beside_ids: bool = False
    fill: int = 0


_CHUNK_DESC = _v.Struct(
    ChunkDesc,
    box=_SPREAD_BOX,
    ids=_v.Memory(extent=_extents.id_bytes, item_size=_extents.id_size),
    id_size=_v.INT32,
    stride=_v.Array(_v.INT32, 3),
    param2=_v.Memory(extent=_extents.param2_bytes),
    param2_beside_ids=_v.BOOL,
    fill=_v.UINT32,
)


@_dataclass(slots=True)
class BlockInfo:
    """ffl_block_info

    What a game knows of one block.

    solid: as in its ffl_block_type
    opaque: as in its ffl_block_type
    water: as in its ffl_block_type
    open_to_sky: no solid block or water is above it, as far up as chunks are loaded
    intensity: 0 to 1, of the block's own fire, or 1 for a flame that is lit in it
    flame: of a fire block, torch or heap of coals, from the next update; else zeroed
    """

    solid: bool = False
    opaque: bool = False
    water: bool = False
    open_to_sky: bool = False
    intensity: float = 0.0
    flame: Fire = _field(default_factory=Fire)


_BLOCK_INFO = _v.Struct(
    BlockInfo,
    solid=_v.BOOL,
    opaque=_v.BOOL,
    water=_v.BOOL,
    open_to_sky=_v.BOOL,
    intensity=_v.FLOAT,
    flame=_FIRE,
)


@_dataclass(slots=True)
class BurnDesc:
    """ffl_burn_desc

    What a burn's fires and char look like.

    fire: What each fire is made from, with no transform; a material is enough. The burn sets its
    position, intensity and neighbours, has it join, and removes it. A visual_scale of 0 varies from
    node to node.
    block_texels: Texels along a side of the host's blocks, up to 256, which their char is snapped to; 0
    = the width of the material's frames, within 8 to 64.
    """

    fire: FireDesc = _field(default_factory=FireDesc)
    block_texels: int = 0


_BURN_DESC = _v.Struct(BurnDesc, fire=_FIRE_DESC, block_texels=_v.INT32)


@_dataclass(slots=True)
class BlockLight:
    """ffl_block_light

    The firelight at one position. Colours are linear and below 1: multiply a surface's own by them.

    color: at the time of the last update
    mean_color: without the flicker, for a light map
    level: 0 to 15. A torch's own node has 14, and it falls by 1 a node.
    """

    color: _Sequence[float] = (0.0,) * 3
    mean_color: _Sequence[float] = (0.0,) * 3
    level: int = 0


_BLOCK_LIGHT = _v.Struct(
    BlockLight,
    color=_v.Array(_v.FLOAT, 3),
    mean_color=_v.Array(_v.FLOAT, 3),
    level=_v.INT32,
)


@_dataclass(slots=True)
class Traits:
    """ffl_traits

    The numbers that make a fire. Lengths are in nodes.

    height: of the flame
    diameter: of the fuel; it sets the rate of the flicker and the lean in a wind
    flicker_depth: up to 0.5: the light dips by twice this share
    lumens: the mean; a kind's put 1 lux at its reach
    reach: the radius of its pool of light
    ember_rate: a second, up to FFL_MAX_EMBER_RATE
    smoke_density: up to 4; 1 is a bonfire's
    bed_diameter: of the coals
    bed_cooling: seconds: their time constant once the fire is out
    tongue_spread: the width that the tongues stand on
    tongues: of a procedural flame, up to FFL_MAX_TONGUES
    """

    height: float = 0.0
    diameter: float = 0.0
    flicker_depth: float = 0.0
    lumens: float = 0.0
    reach: float = 0.0
    ember_rate: float = 0.0
    smoke_density: float = 0.0
    bed_diameter: float = 0.0
    bed_cooling: float = 0.0
    tongue_spread: float = 0.0
    tongues: int = 0


_TRAITS = _v.Struct(
    Traits,
    height=_v.FLOAT,
    diameter=_v.FLOAT,
    flicker_depth=_v.FLOAT,
    lumens=_v.FLOAT,
    reach=_v.FLOAT,
    ember_rate=_v.FLOAT,
    smoke_density=_v.FLOAT,
    bed_diameter=_v.FLOAT,
    bed_cooling=_v.FLOAT,
    tongue_spread=_v.FLOAT,
    tongues=_v.INT32,
)


@_dataclass(slots=True)
class Tongue:
    """ffl_tongue

    One tongue of a procedural flame.

    x: nodes from the fire's foot
    z: nodes from the fire's foot
    height: nodes
    """

    x: float = 0.0
    z: float = 0.0
    height: float = 0.0


_TONGUE = _v.Struct(Tongue, x=_v.FLOAT, z=_v.FLOAT, height=_v.FLOAT)


@_dataclass(slots=True)
class Wind:
    """ffl_wind

    Zeroed, the air is still.

    velocity: the mean
    gustiness: the gusts' standard deviation over the mean speed, 0 to 1; 0.25 is usual
    gust_seconds: how long a gust lasts; 0 = 2
    seed: chooses the gusts
    """

    velocity: _Sequence[float] = (0.0,) * 2
    gustiness: float = 0.0
    gust_seconds: float = 0.0
    seed: int = 0


_WIND = _v.Struct(
    Wind,
    velocity=_v.Array(_v.FLOAT, 2),
    gustiness=_v.FLOAT,
    gust_seconds=_v.FLOAT,
    seed=_v.UINT32,
)


@_dataclass(slots=True)
class Nature:
    """ffl_nature

    How a fire burns: its light, embers, smoke and coals. Zeroed, it burns as suits its size.

    kind: zeroed = by the flame's size
    traits: each 0 = the kind's; art keeps its own height
    without: FFL_WITHOUT_ bits
    color: Of the flame's middle and the light; zeroed = the art's, or a wood fire's. Linear, unless the
    world has srgb_colors.
    motion_gain: the share of its own velocity that it feels as wind, up to 4; 0 = 1
    motion_seconds: over which that velocity is smoothed; 0 = 0.15
    starts_out: read only by ffl_fire_place_whole
    fade_when_hidden: a procedural flame, its embers and its smoke fade as a wall hides its foot
    pixel_art_texels: Texels along a node, up to 256, at which a procedural flame, its embers and its
    coals are drawn as pixel art; 0 = smooth. The flame is then at least four texels tall.
    ramp: a procedural flame's colours, in place of `color`; only core and tip are read
    """

    kind: Kind = KIND_BY_SIZE
    traits: Traits = _field(default_factory=Traits)
    without: int = 0
    color: _Sequence[float] = (0.0,) * 3
    motion_gain: float = 0.0
    motion_seconds: float = 0.0
    starts_out: bool = False
    fade_when_hidden: bool = False
    pixel_art_texels: float = 0.0
    ramp: Ramp = _field(default_factory=Ramp)


_NATURE = _v.Struct(
    Nature,
    kind=_v.Enum(Kind),
    traits=_TRAITS,
    without=_v.UINT32,
    color=_v.Array(_v.FLOAT, 3),
    motion_gain=_v.FLOAT,
    motion_seconds=_v.FLOAT,
    starts_out=_v.BOOL,
    fade_when_hidden=_v.BOOL,
    pixel_art_texels=_v.FLOAT,
    ramp=_RAMP,
)


@_dataclass(slots=True)
class FireInfo:
    """ffl_fire_info

    A fire's present state.

    nature: as it was given
    kind: never FFL_KIND_BY_SIZE
    traits: in effect: at the transform's scale, and 0 for a part that is off
    burning: or catching
    strength: 0 when out, 1 when steady
    bed_heat: 0 to 1
    velocity: its own, as it feels it: x and z, in nodes a second
    axis: the unit vector from its foot to its tip; art leans by 0.7 of its x and z
    """

    nature: Nature = _field(default_factory=Nature)
    kind: Kind = KIND_BY_SIZE
    traits: Traits = _field(default_factory=Traits)
    burning: bool = False
    strength: float = 0.0
    bed_heat: float = 0.0
    velocity: _Sequence[float] = (0.0,) * 2
    axis: _Sequence[float] = (0.0,) * 3


_FIRE_INFO = _v.Struct(
    FireInfo,
    nature=_NATURE,
    kind=_v.Enum(Kind),
    traits=_TRAITS,
    burning=_v.BOOL,
    strength=_v.FLOAT,
    bed_heat=_v.FLOAT,
    velocity=_v.Array(_v.FLOAT, 2),
    axis=_v.Array(_v.FLOAT, 3),
)


@_dataclass(slots=True)
class FireEvent:
    """ffl_fire_event

    A fire that began to catch or to go out.

    type: which of the two
    kind: never FFL_KIND_BY_SIZE
    fire: its handle
    position: in the world, in nodes
    """

    type: FireEventType = FIRE_CAUGHT
    kind: Kind = KIND_BY_SIZE
    fire: Fire = _field(default_factory=Fire)
    position: _Sequence[float] = (0.0,) * 3


_FIRE_EVENT = _v.Struct(
    FireEvent,
    type=_v.Enum(FireEventType),
    kind=_v.Enum(Kind),
    fire=_FIRE,
    position=_v.Array(_v.DOUBLE, 3),
)


@_dataclass(slots=True)
class BlockType:
    """ffl_block_type

    What one of the host's block ids is. Zeroed, it is air.

    solid: fills its node: flames cling to it, and it keeps off rain
    opaque: no light passes
    water: puts out fire, and keeps off rain
    fuel: How it burns, by a preset; zeroed = it does not. Whether the preset is solid or water is not
    read.
    own_fuel: your own numbers, in place of the preset if its health is above 0
    leaves_coals: when it burns away; the wood, planks and coal presets always do
    flame: its own flame; the fields below are read only if it has one
    permanent: it needs no fuel, and neither rain nor water puts it out
    tile: The tile as the host has it; `node` may be NULL. A fire's tile is all flame. The art rule
    takes the flame out of any other, and a block with no image, or no flame in it, gets a procedural
    flame.
    mounted_tiles: For a torchlike shape: two more tiles, for a ceiling and for a wall, or one for both
    if tile.node has just two tiles. NULL = `tile` everywhere.
    shape: What the tile is drawn on, turned by paramtype2 and each block's param2. Zeroed, a fire is
    firelike, a torch or campfire is plantlike, and a furnace is the -z face of a cube.
    mesh: if it has vertices, the shape is this mesh
    foot: Where a procedural flame stands, in nodes from the block's centre; zeroed = usual for its
    type.
    nature: its light, smoke and embers; zeroed = what suits the flame
    """

    solid: bool = False
    opaque: bool = False
    water: bool = False
    fuel: SpreadPreset = PRESET_AIR
    own_fuel: SpreadCell = _field(default_factory=SpreadCell)
    leaves_coals: bool = False
    flame: FlameType = FLAME_NONE
    permanent: bool = False
    tile: TileDesc = _field(default_factory=TileDesc)
    mounted_tiles: _Sequence[TileDesc] | None = None
    shape: Shape = _field(default_factory=Shape)
    mesh: MeshDesc = _field(default_factory=MeshDesc)
    foot: _Sequence[float] = (0.0,) * 3
    nature: Nature = _field(default_factory=Nature)


_BLOCK_TYPE = _v.Struct(
    BlockType,
    solid=_v.BOOL,
    opaque=_v.BOOL,
    water=_v.BOOL,
    fuel=_v.Enum(SpreadPreset),
    own_fuel=_SPREAD_CELL,
    leaves_coals=_v.BOOL,
    flame=_v.Enum(FlameType),
    permanent=_v.BOOL,
    tile=_TILE_DESC,
    mounted_tiles=_v.Items(_TILE_DESC, extent=_extents.mounted_tiles),
    shape=_SHAPE,
    mesh=_MESH_DESC,
    foot=_v.Array(_v.FLOAT, 3),
    nature=_NATURE,
)


@_dataclass(slots=True)
class GameDesc:
    """ffl_game_desc

    A game's options. Only the types are required, and get_proc_address to draw.

    types: A type for each block id, from 0. The first that is a fire with a tile lends its art to all
    that burns; its id need not be in any chunk.
    get_proc_address: finds OpenGL's functions; NULL for a game that never draws
    role: zeroed = single player
    corners_on_integers: block x spans x to x + 1, as in Minecraft, and not x - 0.5 to x + 0.5
    srgb_colors: the colours that you give are sRGB, as in ffl_world_desc
    snuff_torches: rain and water put out torches and campfires
    seed: the same seed and calls give the same fire
    rules: how fast fire spreads; zeroed = the defaults
    parallel_for: threads for the spread; zeroed = the calling thread alone
    hooks: memory and logging, for the game and all its parts
    light_reach: nodes from an eye within which a view has firelight, 16 to 128; 0 = 64
    server_light: Lets a server with no art answer ffl_game_get_light, for which it keeps a stand-in for
    each flame.
    block_texels: Texels along a side of the host's blocks, up to 256, which char and coals are snapped
    to; 0 = the width of the fire's frames, within 8 to 64.
    """

    types: _Sequence[BlockType] = ()
    get_proc_address: _Callable[[str], int | None] | None = None
    role: Role = ROLE_SINGLE_PLAYER
    corners_on_integers: bool = False
    srgb_colors: bool = False
    snuff_torches: bool = False
    seed: int = 0
    rules: SpreadRules = _field(default_factory=SpreadRules)
    parallel_for: ParallelFor = _field(default_factory=ParallelFor)
    hooks: Hooks = _field(default_factory=Hooks)
    light_reach: float = 0.0
    server_light: bool = False
    block_texels: int = 0


_GAME_DESC = _v.Struct(
    GameDesc,
    types=_v.Items(_BLOCK_TYPE, count="type_count"),
    type_count=_v.Count(_v.INT32),
    get_proc_address=_v.Callback(_v.ADDRESS, _v.STRING),
    role=_v.Enum(Role),
    corners_on_integers=_v.BOOL,
    srgb_colors=_v.BOOL,
    snuff_torches=_v.BOOL,
    seed=_v.UINT64,
    rules=_SPREAD_RULES,
    parallel_for=_PARALLEL_FOR,
    hooks=_HOOKS,
    light_reach=_v.FLOAT,
    server_light=_v.BOOL,
    block_texels=_v.INT32,
)


@_dataclass(slots=True)
class Entity:
    """ffl_entity

    A mob, a player or anything else that moves and can burn.

    position: in the world, in nodes
    box: low x, y, z, high x, y, z, in nodes from the position: the collision box will do
    burning: the host has it on fire, whatever the blocks and the weather say
    fireproof: no flame sets it alight
    held: the id of the block that it holds; read only with a `hand`
    hand: Where it holds that block: 16 floats, column major, from the block's centre to the world's
    axes about `position`. NULL = empty hands.
    first_person: the eye is in it, so its fire shows at the screen's edge
    layer: of its flames, for a hand that is drawn apart: see ffl_view.layer
    """

    position: _Sequence[float] = (0.0,) * 3
    box: _Sequence[float] = (0.0,) * 6
    burning: bool = False
    fireproof: bool = False
    held: int = 0
    hand: _Sequence[float] | None = None
    first_person: bool = False
    layer: int = 0


_ENTITY = _v.Struct(
    Entity,
    position=_v.Array(_v.DOUBLE, 3),
    box=_v.Array(_v.FLOAT, 6),
    burning=_v.BOOL,
    fireproof=_v.BOOL,
    held=_v.UINT32,
    hand=_v.Items(_v.FLOAT, extent=_extents.matrix),
    first_person=_v.BOOL,
    layer=_v.UINT8,
)


@_dataclass(slots=True)
class GameEvent:
    """ffl_game_event

    One thing that happened in an update.

    type: what happened
    position: the block, or the one that the entity is in
    is_entity: it happened to an entity, and not to a block
    entity: the host's id of that entity
    intensity: of the fire there, 0 to 1
    damage: FFL_GAME_DAMAGE: seconds of health lost since the block's last such event
    health: FFL_GAME_DAMAGE: seconds of health left
    """

    type: GameEventType = GAME_REMOVE_BLOCK
    position: _Sequence[int] = (0,) * 3
    is_entity: bool = False
    entity: int = 0
    intensity: float = 0.0
    damage: float = 0.0
    health: float = 0.0


_GAME_EVENT = _v.Struct(
    GameEvent,
    type=_v.Enum(GameEventType),
    position=_v.Array(_v.INT32, 3),
    is_entity=_v.BOOL,
    entity=_v.UINT64,
    intensity=_v.FLOAT,
    damage=_v.FLOAT,
    health=_v.FLOAT,
)


_BYTES = _v.Span(bytes, data=_v.Memory(count="size"), size=_v.Count(_v.SIZE))


@_dataclass(slots=True)
class GameNews:
    """ffl_game_news

    What an update gives. It is good until the next update, whatever else is called.

    events: for the host to act on, in order
    message: a server's, for every client, reliably and in order; empty if nothing changed
    """

    events: _Sequence[GameEvent] = ()
    message: bytes = _field(default_factory=bytes)


_GAME_NEWS = _v.Struct(
    GameNews,
    events=_v.Items(_GAME_EVENT, count="event_count"),
    event_count=_v.Count(_v.SIZE),
    message=_BYTES,
)


@_dataclass(slots=True)
class GameInfo:
    """ffl_game_info

    A game's parts and counts. The parts stay the game's: place fires and light pools in the world, and
    read or edit the automaton, but leave loading, stepping, polling and advancing to the game.

    world: holds its flames
    spread: its automaton
    burn: NULL with no fire art
    renderer: NULL until one is made
    flame_blocks: fires, torches, campfires and furnaces, lit or not
    coals: heaps that smoulder or cool
    burning_entities: with those that the host has yet to add
    weather: as last set, restored or received, and rounded
    """

    world: World | None = None
    spread: Spread | None = None
    burn: Burn | None = None
    renderer: Renderer | None = None
    flame_blocks: int = 0
    coals: int = 0
    burning_entities: int = 0
    weather: SpreadWeather = _field(default_factory=SpreadWeather)


_GAME_INFO = _v.Struct(
    GameInfo,
    world=_v.Reference(World),
    spread=_v.Reference(Spread),
    burn=_v.Reference(Burn),
    renderer=_v.Reference(Renderer),
    flame_blocks=_v.SIZE,
    coals=_v.SIZE,
    burning_entities=_v.SIZE,
    weather=_SPREAD_WEATHER,
)


@_dataclass(slots=True)
class EntityInfo:
    """ffl_entity_info

    What a game knows of one entity.

    burning: it is on fire, for whatever cause
    seconds_left: 0 where only the word of the host or a server keeps it burning
    flame: on its body and in its hand, from the next update; zeroed = none
    held_flame: on its body and in its hand, from the next update; zeroed = none
    """

    burning: bool = False
    seconds_left: float = 0.0
    flame: Fire = _field(default_factory=Fire)
    held_flame: Fire = _field(default_factory=Fire)


_ENTITY_INFO = _v.Struct(EntityInfo, burning=_v.BOOL, seconds_left=_v.FLOAT, flame=_FIRE, held_flame=_FIRE)


@_dataclass(slots=True)
class FireLight:
    """ffl_fire_light

    One fire's light, for a host's light map or global illumination.

    position: the middle of the flame, as it leans
    color: linear; the largest channel is 1
    lumens: at the time asked for
    mean_lumens: without the flicker and the art's frames
    radius: nodes: the size of the source
    range: nodes: where its light may be cut off
    """

    position: _Sequence[float] = (0.0,) * 3
    color: _Sequence[float] = (0.0,) * 3
    lumens: float = 0.0
    mean_lumens: float = 0.0
    radius: float = 0.0
    range: float = 0.0


_FIRE_LIGHT = _v.Struct(
    FireLight,
    position=_v.Array(_v.DOUBLE, 3),
    color=_v.Array(_v.FLOAT, 3),
    lumens=_v.FLOAT,
    mean_lumens=_v.FLOAT,
    radius=_v.FLOAT,
    range=_v.FLOAT,
)


@_dataclass(slots=True)
class LightPoolDesc:
    """ffl_light_pool_desc

    A pool's options.

    size: lights that fires hold; 0 = 16
    reserve: more, for those that fade out: as many hand-offs run at once; 0 = 2
    shadows: shadow maps that the host has, up to `size`
    rank: zeroed = by the light that reaches the viewer
    reach: nodes; a fire farther from every viewer gets no light; 0 = 64
    hysteresis: A fire takes over a light or a shadow when it ranks this many times better; 0 = 1.15.
    fade_seconds: of a hand-off; 0 = 0.35
    merge_distance: nodes; fires about this close share a light when there are too few; 0 = never
    """

    size: int = 0
    reserve: int = 0
    shadows: int = 0
    rank: Rank = RANK_LIGHT
    reach: float = 0.0
    hysteresis: float = 0.0
    fade_seconds: float = 0.0
    merge_distance: float = 0.0


_LIGHT_POOL_DESC = _v.Struct(
    LightPoolDesc,
    size=_v.INT32,
    reserve=_v.INT32,
    shadows=_v.INT32,
    rank=_v.Enum(Rank),
    reach=_v.FLOAT,
    hysteresis=_v.FLOAT,
    fade_seconds=_v.FLOAT,
    merge_distance=_v.FLOAT,
)


@_dataclass(slots=True)
class Light:
    """ffl_light

    Laid out as the struct of ffl_light_glsl, under both std140 and std430: upload the array as it is.

    position: nodes from the frame's origin
    range: nodes; it gives nothing beyond
    color: linear, times candela, with the flicker and the fade
    radius: nodes: the size of the source
    shadow: 0 to 1: how much of it a blocker takes away
    shadow_map: from 0, and the same while the shadow lasts; -1 = none
    fade: 0 to 1
    leaving: 1 while it fades out, from the reserve
    fire: zeroed for merged fires
    fire_count: how many fires it stands for
    padding: unused
    """

    position: _Sequence[float] = (0.0,) * 3
    range: float = 0.0
    color: _Sequence[float] = (0.0,) * 3
    radius: float = 0.0
    shadow: float = 0.0
    shadow_map: int = 0
    fade: float = 0.0
    leaving: int = 0
    fire: Fire = _field(default_factory=Fire)
    fire_count: int = 0
    padding: int = 0


_LIGHT = _v.Struct(
    Light,
    position=_v.Array(_v.FLOAT, 3),
    range=_v.FLOAT,
    color=_v.Array(_v.FLOAT, 3),
    radius=_v.FLOAT,
    shadow=_v.FLOAT,
    shadow_map=_v.INT32,
    fade=_v.FLOAT,
    leaving=_v.INT32,
    fire=_FIRE,
    fire_count=_v.INT32,
    padding=_v.INT32,
)


@_dataclass(slots=True)
class LightFrame:
    """ffl_light_frame

    When and from where a pool's lights are seen.

    time: seconds, as in ffl_view. Fades run by its steps.
    origin: the world position that the lights are measured from
    viewers: world x, y and z of each; they share the lights evenly
    snap: finish all fades now: after a cut, or while the clock stands still
    steady: mean light, with no flicker
    """

    time: float = 0.0
    origin: _Sequence[float] = (0.0,) * 3
    viewers: _Sequence[float] = ()
    snap: bool = False
    steady: bool = False


_LIGHT_FRAME = _v.Struct(
    LightFrame,
    time=_v.DOUBLE,
    origin=_v.Array(_v.DOUBLE, 3),
    viewers=_v.Items(_v.DOUBLE, count="viewer_count", per=3),
    viewer_count=_v.Count(_v.INT32),
    snap=_v.BOOL,
    steady=_v.BOOL,
)


@_dataclass(slots=True)
class Lights:
    """ffl_lights

    A pool's lights for one frame.

    items: good until the pool's next update or its end
    starved: burning fires in reach that have no light
    """

    items: _Sequence[Light] = ()
    starved: int = 0


_LIGHTS = _v.Struct(
    Lights,
    items=_v.Items(_LIGHT, count="count"),
    count=_v.Count(_v.INT32),
    starved=_v.INT32,
)


@_dataclass(slots=True)
class ManeLook:
    """ffl_mane_look

    Zeroed, it is an orange fire in pixel art.

    material: it gives the colours
    ramp: with no material; only core and tip are read
    texels_per_node: 0 = the width of the material's frame, within 16 to 64
    smooth: no texels at all
    speed: of the scrolling, up to 16; 0 = 1
    """

    material: Material = _field(default_factory=Material)
    ramp: Ramp = _field(default_factory=Ramp)
    texels_per_node: float = 0.0
    smooth: bool = False
    speed: float = 0.0


_MANE_LOOK = _v.Struct(
    ManeLook,
    material=_MATERIAL,
    ramp=_RAMP,
    texels_per_node=_v.FLOAT,
    smooth=_v.BOOL,
    speed=_v.FLOAT,
)


@_dataclass(slots=True)
class EntityDesc:
    """ffl_entity_desc

    A burning entity to place in a world. A game takes an ffl_entity instead.

    look: zeroed = an orange fire in pixel art
    box: low x, y, z, high x, y, z, from the position: the collision box will do
    capsule: the shape is the capsule that fits the box, along its longest side
    position: in the world, in nodes
    transform: 16 floats, as in ffl_fire_desc; NULL = none
    tint: zeroed = white
    phase: of the flicker; 0 = that of the node it is first placed in
    group: zeroed = none
    """

    look: ManeLook = _field(default_factory=ManeLook)
    box: _Sequence[float] = (0.0,) * 6
    capsule: bool = False
    position: _Sequence[float] = (0.0,) * 3
    transform: _Sequence[float] | None = None
    tint: _Sequence[float] = (0.0,) * 3
    phase: int = 0
    group: Group = _field(default_factory=Group)


_ENTITY_DESC = _v.Struct(
    EntityDesc,
    look=_MANE_LOOK,
    box=_v.Array(_v.FLOAT, 6),
    capsule=_v.BOOL,
    position=_v.Array(_v.DOUBLE, 3),
    transform=_v.Items(_v.FLOAT, extent=_extents.matrix),
    tint=_v.Array(_v.FLOAT, 3),
    phase=_v.UINT32,
    group=_GROUP,
)


@_dataclass(slots=True, frozen=True)
class ManeMesh:
    """ffl_mane_mesh

    A handle to the triangles of one part of a mane.

    id: 0 = none
    """

    id: int = 0

    def __bool__(self) -> bool:
        return self.id != 0


_MANE_MESH = _v.Struct(ManeMesh, id=_v.UINT64)


@_dataclass(slots=True)
class ManeVertex:
    """ffl_mane_vertex

    A corner of a mane's triangle.

    position: nodes, in the rest pose
    uv: v is 1 at the flame's root and 0 at its tip. On strips, each whole step of u holds one tongue.
    bones: indices into the bones of ffl_mane_pose
    weights: in any proportion; zeroed = no bone moves it
    """

    position: _Sequence[float] = (0.0,) * 3
    uv: _Sequence[float] = (0.0,) * 2
    bones: _Sequence[int] = (0,) * 4
    weights: _Sequence[float] = (0.0,) * 4


_MANE_VERTEX = _v.Struct(
    ManeVertex,
    position=_v.Array(_v.FLOAT, 3),
    uv=_v.Array(_v.FLOAT, 2),
    bones=_v.Array(_v.UINT8, 4),
    weights=_v.Array(_v.FLOAT, 4),
)


@_dataclass(slots=True)
class ManeMeshDesc:
    """ffl_mane_mesh_desc

    The skinned triangles of one part of a mane.

    vertices: the corners
    indices: three a triangle; NULL = the vertices in order
    texture: Repeats, and scrolls from root to tip. Brightness times alpha is read: strips show where
    that is over a half, and a volume is hotter where it is higher. Zeroed = a generated one.
    """

    vertices: _Sequence[ManeVertex] = ()
    indices: _Sequence[int] = ()
    texture: Image = _field(default_factory=Image)


_MANE_MESH_DESC = _v.Struct(
    ManeMeshDesc,
    vertices=_v.Items(_MANE_VERTEX, count="vertex_count"),
    vertex_count=_v.Count(_v.INT32),
    indices=_v.Items(_v.UINT32, count="index_count"),
    index_count=_v.Count(_v.INT32),
    texture=_IMAGE,
)


@_dataclass(slots=True)
class ManePiece:
    """ffl_mane_piece

    A mesh, or the host's own drawing. The body may be neither.

    mesh: zeroed = none
    transform: 16 floats, applied to the mesh before its bones; NULL = none
    host_draws: ffl_draw leaves this mane's flame to ffl_mane_begin
    """

    mesh: ManeMesh = _field(default_factory=ManeMesh)
    transform: _Sequence[float] | None = None
    host_draws: bool = False


_MANE_PIECE = _v.Struct(
    ManePiece,
    mesh=_MANE_MESH,
    transform=_v.Items(_v.FLOAT, extent=_extents.matrix),
    host_draws=_v.BOOL,
)


@_dataclass(slots=True)
class ManeDesc:
    """ffl_mane_desc

    A mane to place.

    look: zeroed = an orange fire in pixel art
    parts: by ffl_mane_part
    box: round the strips, if the host draws them
    position: in the world, in nodes
    transform: 16 floats, as in ffl_fire_desc; NULL = none
    tint: zeroed = white
    phase: of the flicker; 0 = that of the node it is first placed in
    group: zeroed = none
    """

    look: ManeLook = _field(default_factory=ManeLook)
    parts: _Sequence[ManePiece] = _field(default_factory=lambda: [ManePiece() for _ in range(3)])
    box: _Sequence[float] = (0.0,) * 6
    position: _Sequence[float] = (0.0,) * 3
    transform: _Sequence[float] | None = None
    tint: _Sequence[float] = (0.0,) * 3
    phase: int = 0
    group: Group = _field(default_factory=Group)


_MANE_DESC = _v.Struct(
    ManeDesc,
    look=_MANE_LOOK,
    parts=_v.Array(_MANE_PIECE, 3),
    box=_v.Array(_v.FLOAT, 6),
    position=_v.Array(_v.DOUBLE, 3),
    transform=_v.Items(_v.FLOAT, extent=_extents.matrix),
    tint=_v.Array(_v.FLOAT, 3),
    phase=_v.UINT32,
    group=_GROUP,
)


@_dataclass(slots=True)
class GroundRamp:
    """ffl_ground_ramp

    A straight line that stands for ffl_ground_lux in a light grid.

    peak: lux under the light
    radius: where it reaches 0
    """

    peak: float = 0.0
    radius: float = 0.0


_GROUND_RAMP = _v.Struct(GroundRamp, peak=_v.FLOAT, radius=_v.FLOAT)


@_dataclass(slots=True)
class Fog:
    """ffl_fog

    By distance from the eye, in nodes. Zeroed, the air is clear. Colours are linear, unless the world
    has srgb_colors.

    color: what distant things fade to
    start: linear fog; end 0 = none
    end: linear fog; end 0 = none
    density: exponential fog, per node
    absorption: under water: per node, by channel
    water_color: what absorbed light turns into
    """

    color: _Sequence[float] = (0.0,) * 3
    start: float = 0.0
    end: float = 0.0
    density: float = 0.0
    absorption: _Sequence[float] = (0.0,) * 3
    water_color: _Sequence[float] = (0.0,) * 3


_FOG = _v.Struct(
    Fog,
    color=_v.Array(_v.FLOAT, 3),
    start=_v.FLOAT,
    end=_v.FLOAT,
    density=_v.FLOAT,
    absorption=_v.Array(_v.FLOAT, 3),
    water_color=_v.Array(_v.FLOAT, 3),
)


@_dataclass(slots=True)
class View:
    """ffl_view

    A camera, and how fire is to look from it. Only the camera is required.

    view: from the world to the eye, column major; give it with `projection`
    projection: from the eye to clip space, column major
    view_projection: or their product, with `eye`, in place of those two
    eye: in the space that view_projection takes
    origin: the world position that the matrices take as zero
    node_size: in the units of the camera, its eye and origin; 0 = 1. Fires are always in nodes.
    time: seconds; the same time gives the same pixels
    quality: zeroed = high
    parts_off: FFL_PART_ bits
    cutout: the plain alpha-tested art, which writes depth, for comparison
    encoding: of the target; zeroed = by its format
    reversed_depth: nearer is greater
    lent_stencil_bits: Stencil bits that the shimmer may overwrite; it needs one. With none, it uses a
    target of its own, which is slower.
    fog: zeroed = clear air
    exposure: multiplies all the light that is drawn; 0 = 1
    ambient: daylight, which colours smoke and dims firelight; encoded as the fog is
    layer: only its fires are drawn: see ffl_fire_set_layer
    first_person: a burning entity that the eye belongs to: it shows at the screen's edge
    skip_state_restore: for a host that sets all its own OpenGL state after the call
    measure_gpu: fills in the times of ffl_draw_stats; a budget does too
    gpu_budget_ms: above it, shimmer, smoke and distant detail are shed; 0 = none
    untuned: every quad, sorted, at full resolution: slow, and the measure of the usual picture
    draw_distance: Nodes, by which fire has faded out; 0 = none. The far plane and the fog's end cull
    too.
    lighting: how a game's firelight reaches the scene; zeroed = a pass adds it
    """

    view: _Sequence[float] = (0.0,) * 16
    projection: _Sequence[float] = (0.0,) * 16
    view_projection: _Sequence[float] = (0.0,) * 16
    eye: _Sequence[float] = (0.0,) * 3
    origin: _Sequence[float] = (0.0,) * 3
    node_size: float = 0.0
    time: float = 0.0
    quality: Quality = QUALITY_HIGH
    parts_off: int = 0
    cutout: bool = False
    encoding: Encoding = ENCODING_DEFAULT
    reversed_depth: bool = False
    lent_stencil_bits: int = 0
    fog: Fog = _field(default_factory=Fog)
    exposure: float = 0.0
    ambient: _Sequence[float] = (0.0,) * 3
    layer: int = 0
    first_person: Fire = _field(default_factory=Fire)
    skip_state_restore: bool = False
    measure_gpu: bool = False
    gpu_budget_ms: float = 0.0
    untuned: bool = False
    draw_distance: float = 0.0
    lighting: Lighting = LIGHTING_ADD


_VIEW = _v.Struct(
    View,
    view=_v.Array(_v.FLOAT, 16),
    projection=_v.Array(_v.FLOAT, 16),
    view_projection=_v.Array(_v.FLOAT, 16),
    eye=_v.Array(_v.DOUBLE, 3),
    origin=_v.Array(_v.DOUBLE, 3),
    node_size=_v.FLOAT,
    time=_v.DOUBLE,
    quality=_v.Enum(Quality),
    parts_off=_v.UINT32,
    cutout=_v.BOOL,
    encoding=_v.Enum(Encoding),
    reversed_depth=_v.BOOL,
    lent_stencil_bits=_v.UINT8,
    fog=_FOG,
    exposure=_v.FLOAT,
    ambient=_v.Array(_v.FLOAT, 3),
    layer=_v.UINT8,
    first_person=_FIRE,
    skip_state_restore=_v.BOOL,
    measure_gpu=_v.BOOL,
    gpu_budget_ms=_v.FLOAT,
    untuned=_v.BOOL,
    draw_distance=_v.FLOAT,
    lighting=_v.Enum(Lighting),
)


@_dataclass(slots=True)
class DrawStats:
    """ffl_draw_stats

    What one draw did.

    fires: in view
    quads: of flames' art
    shimmers: patches of hot air
    embers: how many of each were drawn
    smoke_puffs: how many of each were drawn
    procedural_flames: how many of each were drawn
    beds: how many of each were drawn
    draw_calls: to OpenGL
    copied_pixels: of the screen, for the shimmer
    reduced_quads: drawn at half resolution, being near and many layers deep
    detail: 1, or less where the budget has shed some
    gpu_ms: Milliseconds, the sum of the next six. With measure_gpu, they are of this view's newest draw
    that the GPU had finished. ES has no timers.
    flames_ms: milliseconds of each pass
    shimmer_ms: milliseconds of each pass
    copies_ms: milliseconds of each pass
    effects_ms: milliseconds of each pass
    manes_ms: milliseconds of each pass
    light_ms: milliseconds of each pass
    tongues: of blazes and burning entities, and a blaze's sparks
    billows: of smoke columns, and glows
    charred_blocks: blocks with soot or cracks
    """

    fires: int = 0
    quads: int = 0
    shimmers: int = 0
    embers: int = 0
    smoke_puffs: int = 0
    procedural_flames: int = 0
    beds: int = 0
    draw_calls: int = 0
    copied_pixels: int = 0
    reduced_quads: int = 0
    detail: float = 0.0
    gpu_ms: float = 0.0
    flames_ms: float = 0.0
    shimmer_ms: float = 0.0
    copies_ms: float = 0.0
    effects_ms: float = 0.0
    manes_ms: float = 0.0
    light_ms: float = 0.0
    tongues: int = 0
    billows: int = 0
    charred_blocks: int = 0


_DRAW_STATS = _v.Struct(
    DrawStats,
    fires=_v.UINT32,
    quads=_v.UINT32,
    shimmers=_v.UINT32,
    embers=_v.UINT32,
    smoke_puffs=_v.UINT32,
    procedural_flames=_v.UINT32,
    beds=_v.UINT32,
    draw_calls=_v.UINT32,
    copied_pixels=_v.UINT32,
    reduced_quads=_v.UINT32,
    detail=_v.FLOAT,
    gpu_ms=_v.FLOAT,
    flames_ms=_v.FLOAT,
    shimmer_ms=_v.FLOAT,
    copies_ms=_v.FLOAT,
    effects_ms=_v.FLOAT,
    manes_ms=_v.FLOAT,
    light_ms=_v.FLOAT,
    tongues=_v.UINT32,
    billows=_v.UINT32,
    charred_blocks=_v.UINT32,
)


@_dataclass(slots=True)
class CustomFog:
    """ffl_custom_fog

    Replaces ffl_fog with the host's own.

    glsl: GLSL for the fragment stage, with no #version line: 450 at level 4.5, 330 below it, and 300 es
    on ES. It may declare uniforms, blocks and samplers, and defines
        void ffl_fog(vec3 from_eye, out vec3 transmittance, out vec3 inscatter)
    where from_eye is in nodes along the world's axes, and a colour c is seen as c * transmittance +
    inscatter, all linear.
    set_uniforms: Called with each program current, just before it draws: set your uniforms on it. Your
    textures and buffers stay bound, except on texture units 29 to 31 and storage bindings 3 to 6, or
    below 4.5 on units 25 to 31. The light pass of a game also takes unit 24.
    """

    glsl: str | None = None
    set_uniforms: _Callable[[int], object] | None = None


_CUSTOM_FOG = _v.Struct(
    CustomFog,
    glsl=_v.STRING,
    set_uniforms=_v.Callback(None, _v.UNUSED, _v.UINT32),
    user=_v.UNUSED,
)


@_dataclass(slots=True)
class RendererDesc:
    """ffl_renderer_desc

    A renderer's options.

    get_proc_address: finds OpenGL's functions; required, unless a game has its own
    custom_fog: zeroed = use ffl_view.fog
    parts_off: FFL_PART_ bits that it never draws, and so does not compile
    surfaces: the host will record its water and glass: see ffl_surface_glsl
    max_level: 0 = the best that the context has
    """

    get_proc_address: _Callable[[str], int | None] | None = None
    custom_fog: CustomFog = _field(default_factory=CustomFog)
    parts_off: int = 0
    surfaces: bool = False
    max_level: GlLevel = LEVEL_BEST


_RENDERER_DESC = _v.Struct(
    RendererDesc,
    get_proc_address=_v.Callback(_v.ADDRESS, _v.STRING),
    custom_fog=_CUSTOM_FOG,
    parts_off=_v.UINT32,
    surfaces=_v.BOOL,
    max_level=_v.Enum(GlLevel),
)

_C_STRUCTS = {
    "ffl_allocator": _ALLOCATOR.ctype,
    "ffl_hooks": _HOOKS.ctype,
    "ffl_rect": _RECT.ctype,
    "ffl_ramp": _RAMP.ctype,
    "ffl_image": _IMAGE.ctype,
    "ffl_frame": _FRAME.ctype,
    "ffl_tick_frame": _TICK_FRAME.ctype,
    "ffl_animation": _ANIMATION.ctype,
    "ffl_layout": _LAYOUT.ctype,
    "ffl_frame_blend": _FRAME_BLEND.ctype,
    "ffl_tile_def": _TILE_DEF.ctype,
    "ffl_node_def": _NODE_DEF.ctype,
    "ffl_entity_def": _ENTITY_DEF.ctype,
    "ffl_text": _TEXT.ctype,
    "ffl_verdict": _VERDICT.ctype,
    "ffl_node_verdict": _NODE_VERDICT.ctype,
    "ffl_tile_desc": _TILE_DESC.ctype,
    "ffl_tile_parts": _TILE_PARTS.ctype,
    "ffl_material": _MATERIAL.ctype,
    "ffl_mesh": _MESH.ctype,
    "ffl_group": _GROUP.ctype,
    "ffl_fire": _FIRE.ctype,
    "ffl_world_desc": _WORLD_DESC.ctype,
    "ffl_material_desc": _MATERIAL_DESC.ctype,
    "ffl_material_info": _MATERIAL_INFO.ctype,
    "ffl_vertex": _VERTEX.ctype,
    "ffl_mesh_desc": _MESH_DESC.ctype,
    "ffl_cell_rect": _CELL_RECT.ctype,
    "ffl_shape": _SHAPE.ctype,
    "ffl_fire_desc": _FIRE_DESC.ctype,
    "ffl_parallel_for": _PARALLEL_FOR.ctype,
    "ffl_spread_rules": _SPREAD_RULES.ctype,
    "ffl_spread_desc": _SPREAD_DESC.ctype,
    "ffl_spread_weather": _SPREAD_WEATHER.ctype,
    "ffl_spread_cell": _SPREAD_CELL.ctype,
    "ffl_spread_groups": _SPREAD_GROUPS.ctype,
    "ffl_spread_box": _SPREAD_BOX.ctype,
    "ffl_spread_load_desc": _SPREAD_LOAD_DESC.ctype,
    "ffl_spread_info": _SPREAD_INFO.ctype,
    "ffl_spread_damage": _SPREAD_DAMAGE.ctype,
    "ffl_spread_event": _SPREAD_EVENT.ctype,
    "ffl_spread_save_info": _SPREAD_SAVE_INFO.ctype,
    "ffl_chunk_desc": _CHUNK_DESC.ctype,
    "ffl_block_info": _BLOCK_INFO.ctype,
    "ffl_burn_desc": _BURN_DESC.ctype,
    "ffl_block_light": _BLOCK_LIGHT.ctype,
    "ffl_traits": _TRAITS.ctype,
    "ffl_tongue": _TONGUE.ctype,
    "ffl_wind": _WIND.ctype,
    "ffl_nature": _NATURE.ctype,
    "ffl_fire_info": _FIRE_INFO.ctype,
    "ffl_fire_event": _FIRE_EVENT.ctype,
    "ffl_block_type": _BLOCK_TYPE.ctype,
    "ffl_game_desc": _GAME_DESC.ctype,
    "ffl_entity": _ENTITY.ctype,
    "ffl_game_event": _GAME_EVENT.ctype,
    "ffl_bytes": _BYTES.ctype,
    "ffl_game_news": _GAME_NEWS.ctype,
    "ffl_game_info": _GAME_INFO.ctype,
    "ffl_entity_info": _ENTITY_INFO.ctype,
    "ffl_fire_light": _FIRE_LIGHT.ctype,
    "ffl_light_pool_desc": _LIGHT_POOL_DESC.ctype,
    "ffl_light": _LIGHT.ctype,
    "ffl_light_frame": _LIGHT_FRAME.ctype,
    "ffl_lights": _LIGHTS.ctype,
    "ffl_mane_look": _MANE_LOOK.ctype,
    "ffl_entity_desc": _ENTITY_DESC.ctype,
    "ffl_mane_mesh": _MANE_MESH.ctype,
    "ffl_mane_vertex": _MANE_VERTEX.ctype,
    "ffl_mane_mesh_desc": _MANE_MESH_DESC.ctype,
    "ffl_mane_piece": _MANE_PIECE.ctype,
    "ffl_mane_desc": _MANE_DESC.ctype,
    "ffl_ground_ramp": _GROUND_RAMP.ctype,
    "ffl_fog": _FOG.ctype,
    "ffl_view": _VIEW.ctype,
    "ffl_draw_stats": _DRAW_STATS.ctype,
    "ffl_custom_fog": _CUSTOM_FOG.ctype,
    "ffl_renderer_desc": _RENDERER_DESC.ctype,
}
_library.check_structs(VERSION_STRING, _C_STRUCTS)

_result_name = _f.Function("ffl_result_name", {"result": _v.Enum(Result)}, returns=_v.STRING)


def result_name(result: Result) -> str:
    """ffl_result_name

    The constant's own name, such as \"FFL_ERROR_LIMIT\".
    """
    returned: str = _result_name(result)
    return returned


_vertical_frames = _f.Function(
    "ffl_vertical_frames",
    {"aspect_w": _v.INT32, "aspect_h": _v.INT32, "length": _v.FLOAT},
    returns=_ANIMATION,
)


def vertical_frames(aspect_w: int, aspect_h: int, length: float) -> Animation:
    """ffl_vertical_frames

    Luanti's strip of frames, one under another, with the engine's rounding and its clock, which
    restarts each minute. The aspect is a frame's shape, and `length` is the seconds for the whole loop.
    """
    returned: Animation = _vertical_frames(aspect_w, aspect_h, length)
    return returned


_sheet_2d = _f.Function(
    "ffl_sheet_2d",
    {"frames_w": _v.INT32, "frames_h": _v.INT32, "frame_length": _v.FLOAT},
    returns=_ANIMATION,
)


def sheet_2d(frames_w: int, frames_h: int, frame_length: float) -> Animation:
    """ffl_sheet_2d

    Luanti's sheet of columns and rows, on the same clock. `frame_length` is the seconds for one frame.
    """
    returned: Animation = _sheet_2d(frames_w, frames_h, frame_length)
    return returned


_frame_list = _f.Function(
    "ffl_frame_list",
    {"frames": _v.Items(_FRAME, count="frame_count"), "frame_count": _v.Count(_v.INT32)},
    returns=_ANIMATION,
)


def frame_list(frames: _Sequence[Frame]) -> Animation:
    """ffl_frame_list

    The host's own rectangles and times, on a clock that never restarts. Keeps the pointer.
    """
    returned: Animation = _frame_list(frames)
    return returned


_tick_strip = _f.Function(
    "ffl_tick_strip",
    {
        "frame_ticks": _v.INT32,
        "order": _v.Items(_TICK_FRAME, count="frame_count"),
        "frame_count": _v.Count(_v.INT32),
    },
    returns=_ANIMATION,
)


def tick_strip(frame_ticks: int, order: _Sequence[TickFrame] = ()) -> Animation:
    """ffl_tick_strip

    Minecraft's animation, on a clock that never restarts. A frame lasts `frame_ticks` ticks of 1/20 s.
    `order` has `frame_count` turns, or is NULL to play each frame in turn. Keeps the pointer.
    """
    returned: Animation = _tick_strip(frame_ticks, order)
    return returned


_layout_fit = _f.Function(
    "ffl_layout_fit",
    {
        "animation": _v.Pointer(_ANIMATION),
        "image_width": _v.INT32,
        "image_height": _v.INT32,
        "hooks": _v.Pointer(_HOOKS),
        "out": _f.Out(_LAYOUT),
    },
    error=Error,
)


def layout_fit(
    animation: Animation | None,
    image_width: int,
    image_height: int,
    hooks: Hooks | None = None,
) -> Layout:
    """ffl_layout_fit

    Fits an animation to an image of that size in texels, for a host that animates other tiles in step
    with the flames. hooks may be NULL.
    """
    returned: Layout = _layout_fit(animation, image_width, image_height, hooks)
    return returned


_layout_frame_at = _f.Function(
    "ffl_layout_frame_at",
    {"layout": _v.Pointer(_LAYOUT), "time": _v.DOUBLE},
    returns=_v.INT32,
)


def layout_frame_at(layout: Layout | None, time: float) -> int:
    """ffl_layout_frame_at

    The frame showing at a time in seconds.
    """
    returned: int = _layout_frame_at(layout, time)
    return returned


_layout_blend_at = _f.Function(
    "ffl_layout_blend_at",
    {"layout": _v.Pointer(_LAYOUT), "time": _v.DOUBLE},
    returns=_FRAME_BLEND,
)


def layout_blend_at(layout: Layout | None, time: float) -> FrameBlend:
    """ffl_layout_blend_at

    The frame showing at a time in seconds, the one after it, and how to mix the two.
    """
    returned: FrameBlend = _layout_blend_at(layout, time)
    return returned


_layout_rect = _f.Function(
    "ffl_layout_rect",
    {"layout": _v.Pointer(_LAYOUT), "frame": _v.INT32},
    returns=_RECT,
)


def layout_rect(layout: Layout | None, frame: int) -> Rect:
    """ffl_layout_rect

    Where a frame lies in the image; empty for a frame that the layout lacks.
    """
    returned: Rect = _layout_rect(layout, frame)
    return returned


_recognise_node = _f.Function(
    "ffl_recognise_node",
    {"node": _v.Pointer(_NODE_DEF), "hooks": _v.Pointer(_HOOKS), "out": _f.Out(_NODE_VERDICT)},
    error=Error,
)


def recognise_node(node: NodeDef | None, hooks: Hooks | None = None) -> NodeVerdict:
    """ffl_recognise_node

    The name rule: every tile of a firelike node, and an animated tile of a glowing mesh, plantlike or
    nodebox node whose first image has the whole word fire, flame or flames. hooks may be NULL.
    """
    returned: NodeVerdict = _recognise_node(node, hooks)
    return returned


_recognise_entity = _f.Function(
    "ffl_recognise_entity",
    {"entity": _v.Pointer(_ENTITY_DEF), "hooks": _v.Pointer(_HOOKS), "out": _f.Out(_VERDICT)},
    error=Error,
)


def recognise_entity(entity: EntityDef | None, hooks: Hooks | None = None) -> Verdict:
    """ffl_recognise_entity

    The name rule for an entity: an upright sprite whose image has one of those words is a flame,
    whatever its glow. hooks may be NULL.
    """
    returned: Verdict = _recognise_entity(entity, hooks)
    return returned


_reason_text = _f.Function("ffl_reason_text", {"reason": _v.Enum(Reason)}, returns=_v.STRING)


def reason_text(reason: Reason) -> str:
    """ffl_reason_text

    The reason as a phrase for people.
    """
    returned: str = _reason_text(reason)
    return returned


_node_may_burn = _f.Function("ffl_node_may_burn", {"node": _v.Pointer(_NODE_DEF)}, returns=_v.UINT32)


def node_may_burn(node: NodeDef | None) -> int:
    """ffl_node_may_burn

    Bit i is set unless the definition alone rules tile i out. It is 0 for nearly every node, whose
    images then need not be decoded.
    """
    returned: int = _node_may_burn(node)
    return returned


_tile_split = _f.Function(
    "ffl_tile_split",
    {"desc": _v.Pointer(_TILE_DESC), "hooks": _v.Pointer(_HOOKS), "out": _f.Out(_TILE_PARTS)},
    error=Error,
    release="ffl_tile_release",
)


def tile_split(desc: TileDesc | None, hooks: Hooks | None = None) -> TileParts:
    """ffl_tile_split

    Judges a tile, and takes a flame apart. Keeps no pointer to pixels or mask. hooks may be NULL.
    """
    returned: TileParts = _tile_split(desc, hooks)
    return returned


_world_create = _f.Function(
    "ffl_world_create",
    {"desc": _v.Pointer(_WORLD_DESC), "out": _f.Out(_v.Reference(World, is_new=True))},
    error=Error,
)


def world_create(desc: WorldDesc | None = None) -> World:
    """ffl_world_create

    Makes an empty world. desc may be NULL. On failure *out is NULL and nothing leaks.
    """
    returned: World = _world_create(desc)
    return returned


def world_destroy(world: World) -> None:
    """ffl_world_destroy

    Frees it with all that it holds. Destroy its renderers, light pools and burns first.
    """
    _objects.destroy(world)


_material_create = _f.Function(
    "ffl_material_create",
    {"world": _v.Reference(World), "desc": _v.Pointer(_MATERIAL_DESC), "out": _f.Out(_MATERIAL)},
    error=Error,
)


def material_create(world: World, desc: MaterialDesc | None) -> Material:
    """ffl_material_create

    Measures and bakes the art. Keeps no pointer into desc. Materials whose frames have the same texels
    share one baked copy; each is still replaced and destroyed by itself.
    """
    returned: Material = _material_create(world, desc)
    return returned


_material_replace = _f.Function(
    "ffl_material_replace",
    {"world": _v.Reference(World), "material": _MATERIAL, "desc": _v.Pointer(_MATERIAL_DESC)},
    error=Error,
)


def material_replace(world: World, material: Material, desc: MaterialDesc | None) -> None:
    """ffl_material_replace

    Gives placed fires new art of any size or frame count, as for a change of texture pack.
    """
    _material_replace(world, material, desc)


_material_get_info = _f.Function(
    "ffl_material_get_info",
    {"world": _v.Reference(World), "material": _MATERIAL, "out": _f.Out(_MATERIAL_INFO)},
    error=Error,
)


def material_get_info(world: World, material: Material) -> MaterialInfo:
    """ffl_material_get_info

    Gives a material's layout and ramp.
    """
    returned: MaterialInfo = _material_get_info(world, material)
    return returned


_material_destroy = _f.Function(
    "ffl_material_destroy",
    {"world": _v.Reference(World), "material": _MATERIAL},
    error=Error,
)


def material_destroy(world: World, material: Material) -> None:
    """ffl_material_destroy

    Frees it. Gives FFL_ERROR_IN_USE while fires or a burn have it.
    """
    _material_destroy(world, material)


_bake = _f.Function(
    "ffl_bake",
    {
        "desc": _v.Pointer(_MATERIAL_DESC),
        "hooks": _v.Pointer(_HOOKS),
        "out": _f.Out(_v.Reference(Baked, is_new=True)),
    },
    error=Error,
)


def bake(desc: MaterialDesc | None, hooks: Hooks | None = None) -> Baked:
    """ffl_bake

    The slow part of making a material. It needs no world, so any thread may run it, with hooks that are
    safe there; they may be NULL. On failure *out is NULL. A material keeps no pointer into the result.
    """
    returned: Baked = _bake(desc, hooks)
    return returned


def baked_destroy(baked: Baked) -> None:
    """ffl_baked_destroy

    Frees what ffl_bake made. Materials that were made from it stay.
    """
    _objects.destroy(baked)


_mesh_create = _f.Function(
    "ffl_mesh_create",
    {"world": _v.Reference(World), "desc": _v.Pointer(_MESH_DESC), "out": _f.Out(_MESH)},
    error=Error,
)


def mesh_create(world: World, desc: MeshDesc | None) -> Mesh:
    """ffl_mesh_create

    Copies triangles for fires to use. Those that show none of a material's art cost nothing to draw.
    Equal meshes have a handle each, and share their memory.
    """
    returned: Mesh = _mesh_create(world, desc)
    return returned


_mesh_destroy = _f.Function("ffl_mesh_destroy", {"world": _v.Reference(World), "mesh": _MESH}, error=Error)


def mesh_destroy(world: World, mesh: Mesh) -> None:
    """ffl_mesh_destroy

    Frees it. Gives FFL_ERROR_IN_USE while fires have it.
    """
    _mesh_destroy(world, mesh)


_group_create = _f.Function(
    "ffl_group_create",
    {"world": _v.Reference(World), "out": _f.Out(_GROUP)},
    error=Error,
)


def group_create(world: World) -> Group:
    """ffl_group_create

    Makes a group, for fires that end together.
    """
    returned: Group = _group_create(world)
    return returned


_group_destroy = _f.Function(
    "ffl_group_destroy",
    {"world": _v.Reference(World), "group": _GROUP},
    error=Error,
)


def group_destroy(world: World, group: Group) -> None:
    """ffl_group_destroy

    Ends the group, and removes its fires.
    """
    _group_destroy(world, group)


_param2_transform = _f.Function(
    "ffl_param2_transform",
    {"type": _v.Enum(Paramtype2), "param2": _v.UINT8, "out": _f.Out(_v.Array(_v.FLOAT, 16))},
)


def param2_transform(type: Paramtype2, param2: int) -> _Sequence[float]:
    """ffl_param2_transform

    The turn that Luanti gives a mesh node, as a fire's transform; none for a type that does not turn
    one. Colour bits are ignored. For colordegrotate, pass 10 * (param2 % 32 % 24) as degrotate.
    """
    returned: _Sequence[float] = _param2_transform(type, param2)
    return returned


_fire_place = _f.Function(
    "ffl_fire_place",
    {"world": _v.Reference(World), "desc": _v.Pointer(_FIRE_DESC), "out": _f.Out(_FIRE)},
    error=Error,
)


def fire_place(world: World, desc: FireDesc | None) -> Fire:
    """ffl_fire_place

    Places a fire, which stays until it is removed. out may be NULL.
    """
    returned: Fire = _fire_place(world, desc)
    return returned


_fire_update = _f.Function(
    "ffl_fire_update",
    {"world": _v.Reference(World), "fire": _FIRE, "desc": _v.Pointer(_FIRE_DESC)},
    error=Error,
)


def fire_update(world: World, fire: Fire, desc: FireDesc | None) -> None:
    """ffl_fire_update

    Changes anything about a fire. It keeps its phase, intensity and group where those are zeroed.
    """
    _fire_update(world, fire, desc)


_fire_move = _f.Function(
    "ffl_fire_move",
    {
        "world": _v.Reference(World),
        "fire": _FIRE,
        "position": _v.Array(_v.DOUBLE, 3),
        "transform": _v.Items(_v.FLOAT, extent=_extents.matrix),
    },
    error=Error,
)


def fire_move(
    world: World,
    fire: Fire,
    position: _Sequence[float],
    transform: _Sequence[float] | None,
) -> None:
    """ffl_fire_move

    Moves a fire to a position in nodes. A NULL transform keeps the one it has.
    """
    _fire_move(world, fire, position, transform)


_fire_set_intensity = _f.Function(
    "ffl_fire_set_intensity",
    {"world": _v.Reference(World), "fire": _FIRE, "intensity": _v.FLOAT},
    error=Error,
)


def fire_set_intensity(world: World, fire: Fire, intensity: float) -> None:
    """ffl_fire_set_intensity

    0 to 1: the share of the full flame's area, and of its light.
    """
    _fire_set_intensity(world, fire, intensity)


_fire_set_layer = _f.Function(
    "ffl_fire_set_layer",
    {"world": _v.Reference(World), "fire": _FIRE, "layer": _v.UINT8},
    error=Error,
)


def fire_set_layer(world: World, fire: Fire, layer: int) -> None:
    """ffl_fire_set_layer

    A view draws only the fires of its own layer, which starts as 0. Lights ignore layers.
    """
    _fire_set_layer(world, fire, layer)


_fire_remove = _f.Function("ffl_fire_remove", {"world": _v.Reference(World), "fire": _FIRE}, error=Error)


def fire_remove(world: World, fire: Fire) -> None:
    """ffl_fire_remove

    Ends a fire at once. Its handle is then stale.
    """
    _fire_remove(world, fire)


_fire_at = _f.Function(
    "ffl_fire_at",
    {"world": _v.Reference(World), "position": _v.Array(_v.DOUBLE, 3)},
    returns=_FIRE,
)


def fire_at(world: World, position: _Sequence[float]) -> Fire:
    """ffl_fire_at

    The fire nearest to a position, within half a node on each axis. Zeroed if there is none.
    """
    returned: Fire = _fire_at(world, position)
    return returned


_fire_list_create = _f.Function(
    "ffl_fire_list_create",
    {"hooks": _v.Pointer(_HOOKS), "out": _f.Out(_v.Reference(FireList, is_new=True))},
    error=Error,
)


def fire_list_create(hooks: Hooks | None = None) -> FireList:
    """ffl_fire_list_create

    Makes an empty list. hooks may be NULL; they are called on whichever thread uses the list.
    """
    returned: FireList = _fire_list_create(hooks)
    return returned


def fire_list_destroy(list: FireList) -> None:
    """ffl_fire_list_destroy

    Frees the list. The fires that it gave to a chunk stay.
    """
    _objects.destroy(list)


_fire_list_add = _f.Function(
    "ffl_fire_list_add",
    {"list": _v.Reference(FireList), "desc": _v.Pointer(_FIRE_DESC)},
    error=Error,
)


def fire_list_add(list: FireList, desc: FireDesc | None) -> None:
    """ffl_fire_list_add

    Copies desc with its transform and boxes, and checks all but its handles. desc->group must be
    zeroed.
    """
    _fire_list_add(list, desc)


_fire_list_add_triangles = _f.Function(
    "ffl_fire_list_add_triangles",
    {"list": _v.Reference(FireList), "desc": _v.Pointer(_FIRE_DESC), "triangles": _v.Pointer(_MESH_DESC)},
    error=Error,
)


def fire_list_add_triangles(list: FireList, desc: FireDesc | None, triangles: MeshDesc | None) -> None:
    """ffl_fire_list_add_triangles

    ffl_fire_list_add for a mesh fire that needs no ffl_mesh. It copies the triangles, and of
    desc->shape reads only visual_scale and sheltered. The world keeps them for as long as a fire has
    them.
    """
    _fire_list_add_triangles(list, desc, triangles)


_fire_list_clear = _f.Function("ffl_fire_list_clear", {"list": _v.Reference(FireList)})


def fire_list_clear(list: FireList) -> None:
    """ffl_fire_list_clear

    Empties the list, and keeps its memory for the next chunk.
    """
    _fire_list_clear(list)


_chunk_key = _f.Function("ffl_chunk_key", {"x": _v.INT32, "y": _v.INT32, "z": _v.INT32}, returns=_v.UINT64)


def chunk_key(x: int, y: int, z: int) -> int:
    """ffl_chunk_key

    A key for a host that has none: distinct for x and z within 8,388,608 of 0, and y within 32,768.
    """
    returned: int = _chunk_key(x, y, z)
    return returned


_chunk_replace = _f.Function(
    "ffl_chunk_replace",
    {"world": _v.Reference(World), "key": _v.UINT64, "list": _v.Reference(FireList)},
    error=Error,
)


def chunk_replace(world: World, key: int, list: FireList) -> None:
    """ffl_chunk_replace

    Makes the list the fires of the chunk with that key, which is any number of the host's. A fire with
    the position and material of one that the chunk had is that same fire, with its handle, phase and
    state. The list stays the caller's.
    """
    _chunk_replace(world, key, list)


_chunk_update = _f.Function(
    "ffl_chunk_update",
    {"world": _v.Reference(World), "key": _v.UINT64, "list": _v.Reference(FireList)},
    error=Error,
)


def chunk_update(world: World, key: int, list: FireList) -> None:
    """ffl_chunk_update

    As ffl_chunk_replace, but new fires kindle and missing ones retire, with events, and one that
    returns while it is going out catches again. A chunk's first load, and any before the first
    ffl_world_advance, does neither. Call it for chunks with no fires too: each is remembered until
    ffl_chunk_drop. A retiring fire is still the chunk's, and uses its material but not its mesh.
    """
    _chunk_update(world, key, list)


_chunk_set_hidden = _f.Function(
    "ffl_chunk_set_hidden",
    {"world": _v.Reference(World), "key": _v.UINT64, "hidden": _v.BOOL},
    error=Error,
)


def chunk_set_hidden(world: World, key: int, hidden: bool) -> None:
    """ffl_chunk_set_hidden

    No view draws a hidden chunk's fires, but they keep their handles and state, burn on and give light.
    It holds for fires that ffl_chunk_replace brings later, even if the chunk has none now. Setting what
    is already set costs one look-up.
    """
    _chunk_set_hidden(world, key, hidden)


_chunk_drop = _f.Function("ffl_chunk_drop", {"world": _v.Reference(World), "key": _v.UINT64}, error=Error)


def chunk_drop(world: World, key: int) -> None:
    """ffl_chunk_drop

    Removes the chunk's fires at once, if it has any, and forgets that it was loaded or hidden.
    """
    _chunk_drop(world, key)


_spread_create = _f.Function(
    "ffl_spread_create",
    {"desc": _v.Pointer(_SPREAD_DESC), "out": _f.Out(_v.Reference(Spread, is_new=True))},
    error=Error,
)


def spread_create(desc: SpreadDesc | None = None) -> Spread:
    """ffl_spread_create

    Makes an automaton with no chunks. desc may be NULL. On failure *out is NULL and nothing leaks.
    """
    returned: Spread = _spread_create(desc)
    return returned


def spread_destroy(spread: Spread) -> None:
    """ffl_spread_destroy

    Frees it, with its chunks.
    """
    _objects.destroy(spread)


_spread_set_rules = _f.Function(
    "ffl_spread_set_rules",
    {"spread": _v.Reference(Spread), "rules": _v.Pointer(_SPREAD_RULES)},
    error=Error,
)


def spread_set_rules(spread: Spread, rules: SpreadRules | None) -> None:
    """ffl_spread_set_rules

    Replaces all the rules.
    """
    _spread_set_rules(spread, rules)


_spread_set_weather = _f.Function(
    "ffl_spread_set_weather",
    {"spread": _v.Reference(Spread), "weather": _v.Pointer(_SPREAD_WEATHER)},
    error=Error,
)


def spread_set_weather(spread: Spread, weather: SpreadWeather | None) -> None:
    """ffl_spread_set_weather

    Sets the automaton's wind, rain and snow. A world's wind is set apart.
    """
    _spread_set_weather(spread, weather)


_spread_cell_preset = _f.Function(
    "ffl_spread_cell_preset",
    {"preset": _v.Enum(SpreadPreset)},
    returns=_SPREAD_CELL,
)


def spread_cell_preset(preset: SpreadPreset) -> SpreadCell:
    """ffl_spread_cell_preset

    A preset's cell; air for a value that is no preset.
    """
    returned: SpreadCell = _spread_cell_preset(preset)
    return returned


_spread_cell_from_groups = _f.Function(
    "ffl_spread_cell_from_groups",
    {"groups": _SPREAD_GROUPS},
    returns=_SPREAD_CELL,
)


def spread_cell_from_groups(groups: SpreadGroups) -> SpreadCell:
    """ffl_spread_cell_from_groups

    The cell for a Luanti node with these groups.
    """
    returned: SpreadCell = _spread_cell_from_groups(groups)
    return returned


_spread_load = _f.Function(
    "ffl_spread_load",
    {"spread": _v.Reference(Spread), "desc": _v.Pointer(_SPREAD_LOAD_DESC)},
    error=Error,
)


def spread_load(spread: Spread, desc: SpreadLoadDesc | None) -> None:
    """ffl_spread_load

    Loads whole chunks in place of what was there, fire included. Keeps no pointer into desc.
    """
    _spread_load(spread, desc)


_spread_unload = _f.Function(
    "ffl_spread_unload",
    {"spread": _v.Reference(Spread), "box": _v.Pointer(_SPREAD_BOX)},
    error=Error,
)


def spread_unload(spread: Spread, box: SpreadBox | None) -> None:
    """ffl_spread_unload

    Drops the chunks with their fire and tallies: poll, take damage and save first to keep those.
    """
    _spread_unload(spread, box)


_spread_get_cell = _f.Function(
    "ffl_spread_get_cell",
    {
        "spread": _v.Reference(Spread),
        "position": _v.Array(_v.INT32, 3),
        "cell": _f.Out(_SPREAD_CELL),
        "intensity": _f.Out(_v.FLOAT),
    },
    error=Error,
)


def spread_get_cell(spread: Spread, position: _Sequence[int]) -> tuple[SpreadCell, float]:
    """ffl_spread_get_cell

    Gives a cell, and its fire from 0 to 1; either output may be NULL. Like each call on one cell, it
    gives FFL_ERROR_NOT_LOADED outside the loaded chunks.
    """
    returned: tuple[SpreadCell, float] = _spread_get_cell(spread, position)
    return returned


_spread_set_cell = _f.Function(
    "ffl_spread_set_cell",
    {"spread": _v.Reference(Spread), "position": _v.Array(_v.INT32, 3), "cell": _v.Pointer(_SPREAD_CELL)},
    error=Error,
)


def spread_set_cell(spread: Spread, position: _Sequence[int], cell: SpreadCell | None) -> None:
    """ffl_spread_set_cell

    For a node that was placed or dug. Its tally resets, and its fire goes on if the new cell can burn.
    """
    _spread_set_cell(spread, position, cell)


_spread_ignite = _f.Function(
    "ffl_spread_ignite",
    {"spread": _v.Reference(Spread), "position": _v.Array(_v.INT32, 3)},
    error=Error,
)


def spread_ignite(spread: Spread, position: _Sequence[int]) -> None:
    """ffl_spread_ignite

    Lights a cell. One that is no fuel, is protected, too wet or beside water stays unlit, with FFL_OK.
    """
    _spread_ignite(spread, position)


_spread_get_intensity = _f.Function(
    "ffl_spread_get_intensity",
    {"spread": _v.Reference(Spread), "box": _v.Pointer(_SPREAD_BOX), "out": _f.Out(_v.FLOAT)},
    error=Error,
)


def spread_get_intensity(spread: Spread, box: SpreadBox | None) -> float:
    """ffl_spread_get_intensity

    Gives the highest intensity in a box, 0 to 1. This call and the next four take any box, and pass
    over what is not loaded.
    """
    returned: float = _spread_get_intensity(spread, box)
    return returned


_spread_extinguish = _f.Function(
    "ffl_spread_extinguish",
    {"spread": _v.Reference(Spread), "box": _v.Pointer(_SPREAD_BOX)},
    error=Error,
)


def spread_extinguish(spread: Spread, box: SpreadBox | None) -> None:
    """ffl_spread_extinguish

    Puts out all fire in a box.
    """
    _spread_extinguish(spread, box)


_spread_pour = _f.Function(
    "ffl_spread_pour",
    {"spread": _v.Reference(Spread), "box": _v.Pointer(_SPREAD_BOX), "wetness": _v.FLOAT},
    error=Error,
)


def spread_pour(spread: Spread, box: SpreadBox | None, wetness: float) -> None:
    """ffl_spread_pour

    Adds wetness, -1 to 1, to the fuel in a box. Only fire and this call dry a cell.
    """
    _spread_pour(spread, box, wetness)


_spread_set_flags = _f.Function(
    "ffl_spread_set_flags",
    {"spread": _v.Reference(Spread), "box": _v.Pointer(_SPREAD_BOX), "flags": _v.UINT32, "on": _v.BOOL},
    error=Error,
)


def spread_set_flags(spread: Spread, box: SpreadBox | None, flags: int, on: bool) -> None:
    """ffl_spread_set_flags

    Sets or clears FFL_CELL_SKY, _PROTECTED, _ETERNAL or _EMBERS on the fuel that is in the box now.
    """
    _spread_set_flags(spread, box, flags, on)


_spread_set_sky = _f.Function(
    "ffl_spread_set_sky",
    {"spread": _v.Reference(Spread), "box": _v.Pointer(_SPREAD_BOX), "sky_height": _v.INT32},
    error=Error,
)


def spread_set_sky(spread: Spread, box: SpreadBox | None, sky_height: int) -> None:
    """ffl_spread_set_sky

    After a roof is built or lost: in the box, fuel from this y up is open to the sky, and the rest is
    not.
    """
    _spread_set_sky(spread, box, sky_height)


_spread_update = _f.Function(
    "ffl_spread_update",
    {"spread": _v.Reference(Spread), "seconds": _v.DOUBLE},
    error=Error,
)


def spread_update(spread: Spread, seconds: float) -> None:
    """ffl_spread_update

    Call it once a frame, with the seconds since the last call. It stops at chunks_per_update, in
    mid-tick if it must, and goes on in the next call; time more than a second behind is dropped. After
    FFL_ERROR_OUT_OF_MEMORY it has stopped likewise, and has counted the seconds.
    """
    _spread_update(spread, seconds)


_spread_step = _f.Function(
    "ffl_spread_step",
    {"spread": _v.Reference(Spread), "ticks": _v.INT32},
    error=Error,
)


def spread_step(spread: Spread, ticks: int) -> None:
    """ffl_spread_step

    Runs to the end of that many ticks, an open one first, with no limit on work. For games in lockstep.
    After FFL_ERROR_OUT_OF_MEMORY it has stopped in mid-tick, and ffl_spread_get_info tells where.
    """
    _spread_step(spread, ticks)


_spread_get_info = _f.Function(
    "ffl_spread_get_info",
    {"spread": _v.Reference(Spread), "out": _f.Out(_SPREAD_INFO)},
    error=Error,
)


def spread_get_info(spread: Spread) -> SpreadInfo:
    """ffl_spread_get_info

    Gives its counts and weather.
    """
    returned: SpreadInfo = _spread_get_info(spread)
    return returned


_spread_hash = _f.Function(
    "ffl_spread_hash",
    {"spread": _v.Reference(Spread), "out": _f.Out(_v.UINT64)},
    error=Error,
)


def spread_hash(spread: Spread) -> int:
    """ffl_spread_hash

    Gives a hash of the seed, the tick, the weather and all fuel. It reads every cell; compare it
    between ticks.
    """
    returned: int = _spread_hash(spread)
    return returned


_spread_take_damage = _f.Function(
    "ffl_spread_take_damage",
    {"spread": _v.Reference(Spread)},
    error=Error,
    polls=_v.Items(_SPREAD_DAMAGE),
)


def spread_take_damage(spread: Spread) -> list[SpreadDamage]:
    """ffl_spread_take_damage

    Takes up to `capacity` tallies and resets them. The rest wait their turn, and go on adding up.
    """
    returned: list[SpreadDamage] = _spread_take_damage(spread)
    return returned


_spread_set_fuel = _f.Function(
    "ffl_spread_set_fuel",
    {
        "spread": _v.Reference(Spread),
        "position": _v.Array(_v.INT32, 3),
        "health": _v.FLOAT,
        "flammability": _v.FLOAT,
    },
    error=Error,
)


def spread_set_fuel(spread: Spread, position: _Sequence[int], health: float, flammability: float) -> None:
    """ffl_spread_set_fuel

    Writes a fuel cell back, as the host has it after the damage that it took. Damage not yet taken
    still counts.
    """
    _spread_set_fuel(spread, position, health, flammability)


_spread_poll = _f.Function(
    "ffl_spread_poll",
    {"spread": _v.Reference(Spread)},
    error=Error,
    polls=_v.Items(_SPREAD_EVENT),
)


def spread_poll(spread: Spread) -> list[SpreadEvent]:
    """ffl_spread_poll

    What differs from the last poll: one event a cell, however long ago that was, so nothing piles up
    and a short fire may report only its end. Call again while *count equals capacity.
    """
    returned: list[SpreadEvent] = _spread_poll(spread)
    return returned


_spread_snapshot = _f.Function(
    "ffl_spread_snapshot",
    {"spread": _v.Reference(Spread), "box": _v.Pointer(_SPREAD_BOX)},
    error=Error,
    measures=_v.Items(_SPREAD_EVENT),
)


def spread_snapshot(spread: Spread, box: SpreadBox | None) -> list[SpreadEvent]:
    """ffl_spread_snapshot

    For a client that joins in mid-burn: each loaded chunk of the box as CLEARED, then its flames as
    CAUGHT.
    """
    returned: list[SpreadEvent] = _spread_snapshot(spread, box)
    return returned


_spread_events_write = _f.Function(
    "ffl_spread_events_write",
    {
        "events": _v.Items(_SPREAD_EVENT, count="count"),
        "count": _v.Count(_v.SIZE),
        "hooks": _v.Pointer(_HOOKS),
    },
    error=Error,
    measures=_v.Memory(),
)


def spread_events_write(events: _Sequence[SpreadEvent], hooks: Hooks | None = None) -> bytes:
    """ffl_spread_events_write

    Packs events or a snapshot as bytes for the network. It needs no automaton. hooks may be NULL, and
    NULL bytes only measure.
    """
    returned: bytes = _spread_events_write(events, hooks)
    return returned


_spread_events_read = _f.Function(
    "ffl_spread_events_read",
    {"bytes": _v.Memory(count="size"), "size": _v.Count(_v.SIZE), "hooks": _v.Pointer(_HOOKS)},
    error=Error,
    measures=_v.Items(_SPREAD_EVENT),
)


def spread_events_read(bytes: _Buffer, hooks: Hooks | None = None) -> list[SpreadEvent]:
    """ffl_spread_events_read

    Unpacks the bytes of ffl_spread_events_write. It needs no automaton. hooks may be NULL, and a NULL
    out only counts.
    """
    returned: list[SpreadEvent] = _spread_events_read(bytes, hooks)
    return returned


_spread_save = _f.Function(
    "ffl_spread_save",
    {"spread": _v.Reference(Spread), "box": _v.Pointer(_SPREAD_BOX)},
    error=Error,
    measures=_v.Memory(),
)


def spread_save(spread: Spread, box: SpreadBox | None) -> bytes:
    """ffl_spread_save

    Writes the fire in a box of whole chunks; NULL bytes only measure. A NULL box saves every chunk with
    the seed, the tick and the weather. A zeroed box saves those three alone, to restore before or after
    the chunks. It finishes an open tick first, even if it then fails.
    """
    returned: bytes = _spread_save(spread, box)
    return returned


_spread_restore = _f.Function(
    "ffl_spread_restore",
    {"spread": _v.Reference(Spread), "bytes": _v.Memory(count="size"), "size": _v.Count(_v.SIZE)},
    error=Error,
)


def spread_restore(spread: Spread, bytes: _Buffer) -> None:
    """ffl_spread_restore

    Load the chunks first. The fire in the saved box, or everywhere, is replaced by that of the save. A
    save of a zeroed box leaves all fire as it is.
    """
    _spread_restore(spread, bytes)


_spread_save_get_info = _f.Function(
    "ffl_spread_save_get_info",
    {
        "bytes": _v.Memory(count="size"),
        "size": _v.Count(_v.SIZE),
        "hooks": _v.Pointer(_HOOKS),
        "out": _f.Out(_SPREAD_SAVE_INFO),
    },
    error=Error,
)


def spread_save_get_info(bytes: _Buffer, hooks: Hooks | None = None) -> SpreadSaveInfo:
    """ffl_spread_save_get_info

    Checks a save without restoring it. hooks may be NULL.
    """
    returned: SpreadSaveInfo = _spread_save_get_info(bytes, hooks)
    return returned


_burn_create = _f.Function(
    "ffl_burn_create",
    {
        "world": _v.Reference(World),
        "desc": _v.Pointer(_BURN_DESC),
        "out": _f.Out(_v.Reference(Burn, is_new=True)),
    },
    error=Error,
)


def burn_create(world: World, desc: BurnDesc | None) -> Burn:
    """ffl_burn_create

    Makes a burn. The material is in use until it is destroyed. On failure *out is NULL and nothing
    leaks.
    """
    returned: Burn = _burn_create(world, desc)
    return returned


def burn_destroy(burn: Burn) -> None:
    """ffl_burn_destroy

    Frees it, and removes its fires. Call it before ffl_world_destroy.
    """
    _objects.destroy(burn)


_burn_apply = _f.Function(
    "ffl_burn_apply",
    {
        "burn": _v.Reference(Burn),
        "events": _v.Items(_SPREAD_EVENT, count="count"),
        "count": _v.Count(_v.SIZE),
    },
    error=Error,
)


def burn_apply(burn: Burn, events: _Sequence[SpreadEvent]) -> None:
    """ffl_burn_apply

    Events from ffl_spread_poll or ffl_spread_snapshot, in order. A bad one fails before any is applied.
    After another failure some have been, and applying them all again is safe.
    """
    _burn_apply(burn, events)


_burn_apply_bytes = _f.Function(
    "ffl_burn_apply_bytes",
    {"burn": _v.Reference(Burn), "bytes": _v.Memory(count="size"), "size": _v.Count(_v.SIZE)},
    error=Error,
)


def burn_apply_bytes(burn: Burn, bytes: _Buffer) -> None:
    """ffl_burn_apply_bytes

    ffl_burn_apply, from the bytes of ffl_spread_events_write.
    """
    _burn_apply_bytes(burn, bytes)


_burn_queue = _f.Function(
    "ffl_burn_queue",
    {
        "burn": _v.Reference(Burn),
        "events": _v.Items(_SPREAD_EVENT, count="count"),
        "count": _v.Count(_v.SIZE),
    },
    error=Error,
)


def burn_queue(burn: Burn, events: _Sequence[SpreadEvent]) -> None:
    """ffl_burn_queue

    For steady frames in a large fire. Queues the events, which ffl_burn_advance then applies over the
    frames until the next tick. Applying any directly applies the queue first.
    """
    _burn_queue(burn, events)


_burn_advance = _f.Function("ffl_burn_advance", {"burn": _v.Reference(Burn), "time": _v.DOUBLE}, error=Error)


def burn_advance(burn: Burn, time: float) -> None:
    """ffl_burn_advance

    Applies a share of the queue. Call it once a frame, after queueing, with the time in seconds. A
    short queue is applied at once, and so is any if the time has not moved on. After a failure some
    events have been applied, and the next call goes on with the rest.
    """
    _burn_advance(burn, time)


_burn_clear = _f.Function(
    "ffl_burn_clear",
    {"burn": _v.Reference(Burn), "box": _v.Pointer(_SPREAD_BOX)},
    error=Error,
)


def burn_clear(burn: Burn, box: SpreadBox | None) -> None:
    """ffl_burn_clear

    Forgets the burning cells in a box, as when a client unloads a chunk. An automaton's own unloading
    arrives as an event. After FFL_ERROR_OUT_OF_MEMORY some are forgotten: call it again.
    """
    _burn_clear(burn, box)


_burn_fire_count = _f.Function("ffl_burn_fire_count", {"burn": _v.Reference(Burn)}, returns=_v.SIZE)


def burn_fire_count(burn: Burn) -> int:
    """ffl_burn_fire_count

    How many fires it has placed. One that the host removes counts, and stays out, until its cells go
    out.
    """
    returned: int = _burn_fire_count(burn)
    return returned


_kind_traits = _f.Function("ffl_kind_traits", {"kind": _v.Enum(Kind)}, returns=_TRAITS)


def kind_traits(kind: Kind) -> Traits:
    """ffl_kind_traits

    A kind's numbers; all zero for anything but the six kinds.
    """
    returned: Traits = _kind_traits(kind)
    return returned


_kind_name = _f.Function("ffl_kind_name", {"kind": _v.Enum(Kind)}, returns=_v.STRING)


def kind_name(kind: Kind) -> str | None:
    """ffl_kind_name

    A kind's name in lower case; NULL for anything but the six kinds.
    """
    returned: str | None = _kind_name(kind)
    return returned


_kind_for_size = _f.Function(
    "ffl_kind_for_size",
    {"width": _v.FLOAT, "height": _v.FLOAT},
    returns=_v.Enum(Kind),
)


def kind_for_size(width: float, height: float) -> Kind:
    """ffl_kind_for_size

    The kind that a flame of this size, in nodes, is taken for. Never the lantern, which is a choice.
    """
    returned: Kind = _kind_for_size(width, height)
    return returned


_tongue_at = _f.Function(
    "ffl_tongue_at",
    {"traits": _v.Pointer(_TRAITS), "index": _v.INT32, "seed": _v.UINT32},
    returns=_TONGUE,
)


def tongue_at(traits: Traits | None, index: int, seed: int) -> Tongue:
    """ffl_tongue_at

    Tongue 0 is the middle one. The rest stand round it, shorter the farther out, and no taller than
    three times their distance from it, past which two flames are one. All zero for an index that is not
    there.
    """
    returned: Tongue = _tongue_at(traits, index, seed)
    return returned


_flame_tilt = _f.Function("ffl_flame_tilt", {"air_speed": _v.FLOAT, "diameter": _v.FLOAT}, returns=_v.FLOAT)


def flame_tilt(air_speed: float, diameter: float) -> float:
    """ffl_flame_tilt

    Radians from upright of a flame on a fuel bed this many nodes across, by Welker and Sliepcevich's
    law for pool fires. 0 unless both numbers are positive and finite.
    """
    returned: float = _flame_tilt(air_speed, diameter)
    return returned


_wind_at = _f.Function(
    "ffl_wind_at",
    {"wind": _v.Pointer(_WIND), "time": _v.DOUBLE, "out": _f.Out(_v.Array(_v.FLOAT, 2))},
)


def wind_at(wind: Wind | None, time: float) -> _Sequence[float]:
    """ffl_wind_at

    The velocity at a time in seconds. Gusts are Gaussian along and across the mean, and depend only on
    the time and the seed. A wind that ffl_world_set_wind would refuse, or a time that is not finite,
    gives 0.
    """
    returned: _Sequence[float] = _wind_at(wind, time)
    return returned


_velocity_smooth = _f.Function(
    "ffl_velocity_smooth",
    {
        "velocity": _f.InOut(_v.Array(_v.FLOAT, 2)),
        "step": _v.Array(_v.FLOAT, 2),
        "seconds": _v.FLOAT,
        "response": _v.FLOAT,
    },
)


def velocity_smooth(
    velocity: _Sequence[float],
    step: _Sequence[float],
    seconds: float,
    response: float,
) -> _Sequence[float]:
    """ffl_velocity_smooth

    Updates the velocity that a carried fire feels, after it has moved by `step` nodes in `seconds`.
    `response` is the smoothing's time constant in seconds; 0 = 0.15. A jump counts as standing still,
    and numbers that are not finite change nothing. The fire leans in the wind less this velocity.
    """
    returned: _Sequence[float] = _velocity_smooth(velocity, step, seconds, response)
    return returned


_fire_place_whole = _f.Function(
    "ffl_fire_place_whole",
    {
        "world": _v.Reference(World),
        "desc": _v.Pointer(_FIRE_DESC),
        "nature": _v.Pointer(_NATURE),
        "out": _f.Out(_FIRE),
    },
    error=Error,
)


def fire_place_whole(world: World, desc: FireDesc | None, nature: Nature | None = None) -> Fire:
    """ffl_fire_place_whole

    Places a fire that is already burning. With no material in `desc` the flame is procedural, and
    desc->position is its foot. nature and out may be NULL.
    """
    returned: Fire = _fire_place_whole(world, desc, nature)
    return returned


_fire_set_nature = _f.Function(
    "ffl_fire_set_nature",
    {"world": _v.Reference(World), "fire": _FIRE, "nature": _v.Pointer(_NATURE)},
    error=Error,
)


def fire_set_nature(world: World, fire: Fire, nature: Nature | None) -> None:
    """ffl_fire_set_nature

    Replaces the whole nature. The fire stays as lit or as out as it was.
    """
    _fire_set_nature(world, fire, nature)


_fire_kindle = _f.Function("ffl_fire_kindle", {"world": _v.Reference(World), "fire": _FIRE}, error=Error)


def fire_kindle(world: World, fire: Fire) -> None:
    """ffl_fire_kindle

    Lights a fire, from its present strength. It does nothing to one that burns or is catching, and
    takes effect at once before the first ffl_world_advance.
    """
    _fire_kindle(world, fire)


_fire_snuff = _f.Function("ffl_fire_snuff", {"world": _v.Reference(World), "fire": _FIRE}, error=Error)


def fire_snuff(world: World, fire: Fire) -> None:
    """ffl_fire_snuff

    Puts a fire out, from its present strength. It does nothing to one that is out or going out, and
    takes effect at once before the first ffl_world_advance.
    """
    _fire_snuff(world, fire)


_fire_retire = _f.Function("ffl_fire_retire", {"world": _v.Reference(World), "fire": _FIRE}, error=Error)


def fire_retire(world: World, fire: Fire) -> None:
    """ffl_fire_retire

    Snuffs it, and removes it once its smoke has gone and its coals are dark, unless it is kindled
    first.
    """
    _fire_retire(world, fire)


_fire_get_info = _f.Function(
    "ffl_fire_get_info",
    {"world": _v.Reference(World), "fire": _FIRE, "out": _f.Out(_FIRE_INFO)},
    error=Error,
)


def fire_get_info(world: World, fire: Fire) -> FireInfo:
    """ffl_fire_get_info

    Gives a fire's present state.
    """
    returned: FireInfo = _fire_get_info(world, fire)
    return returned


_fire_save = _f.Function(
    "ffl_fire_save",
    {"world": _v.Reference(World), "fire": _FIRE},
    error=Error,
    measures=_v.Memory(),
)


def fire_save(world: World, fire: Fire) -> bytes:
    """ffl_fire_save

    Writes all but the fire's material, shape and group, as versioned, checksummed bytes that mean the
    same on every machine. With NULL bytes it only gives the size.
    """
    returned: bytes = _fire_save(world, fire)
    return returned


_fire_restore = _f.Function(
    "ffl_fire_restore",
    {
        "world": _v.Reference(World),
        "bytes": _v.Memory(count="size"),
        "size": _v.Count(_v.SIZE),
        "art": _v.Pointer(_FIRE_DESC),
        "out": _f.Out(_FIRE),
    },
    error=Error,
)


def fire_restore(world: World, bytes: _Buffer, art: FireDesc | None = None) -> Fire:
    """ffl_fire_restore

    Places a saved fire, which carries on where it was, with no event. Of `art` only the material,
    shape, group and `joins` are read. art and out may be NULL.
    """
    returned: Fire = _fire_restore(world, bytes, art)
    return returned


_world_advance = _f.Function(
    "ffl_world_advance",
    {"world": _v.Reference(World), "time": _v.DOUBLE},
    error=Error,
)


def world_advance(world: World, time: float) -> None:
    """ffl_world_advance

    Call it once a frame, after moving fires and before drawing, with the time in seconds. It costs in
    step with the fires that are catching, going out or moving. A time that steps back counts as no time
    passed.
    """
    _world_advance(world, time)


_world_set_wind = _f.Function(
    "ffl_world_set_wind",
    {"world": _v.Reference(World), "wind": _v.Pointer(_WIND)},
    error=Error,
)


def world_set_wind(world: World, wind: Wind | None) -> None:
    """ffl_world_set_wind

    Sets the wind that flames lean in; NULL = still air. Once the world has been advanced, a change
    eases in over about a second.
    """
    _world_set_wind(world, wind)


_world_get_wind = _f.Function(
    "ffl_world_get_wind",
    {"world": _v.Reference(World), "out": _f.Out(_v.Array(_v.FLOAT, 2))},
    error=Error,
)


def world_get_wind(world: World) -> _Sequence[float]:
    """ffl_world_get_wind

    Gives the wind's present velocity with its gust: x and z, in nodes a second.
    """
    returned: _Sequence[float] = _world_get_wind(world)
    return returned


_world_poll = _f.Function(
    "ffl_world_poll",
    {"world": _v.Reference(World)},
    error=Error,
    polls=_v.Items(_FIRE_EVENT),
)


def world_poll(world: World) -> list[FireEvent]:
    """ffl_world_poll

    Takes up to `capacity` of the fires that began to catch or to go out in the last ffl_world_advance:
    the moment for a sound. Call again while *count equals capacity. The next advance drops those not
    taken.
    """
    returned: list[FireEvent] = _world_poll(world)
    return returned


_block_type_from_node = _f.Function(
    "ffl_block_type_from_node",
    {
        "node": _v.Pointer(_NODE_DEF),
        "groups": _SPREAD_GROUPS,
        "tiles": _v.Items(_TILE_DESC, extent=_extents.node_tiles),
        "hooks": _v.Pointer(_HOOKS),
        "out": _f.Out(_BLOCK_TYPE),
    },
    error=Error,
)


def block_type_from_node(
    node: NodeDef | None,
    groups: SpreadGroups,
    tiles: _Sequence[TileDesc] | None,
    hooks: Hooks | None = None,
) -> BlockType:
    """ffl_block_type_from_node

    Fills in a type from a Luanti node, all but the shape's paramtype2 and visual_scale, its boxes and
    its mesh. `tiles` has the image and animation of each of the node's tiles; they may be zeroed where
    ffl_node_may_burn rules them out, and NULL on a server. `out` points to the node and the tiles.
    hooks may be NULL.
    """
    returned: BlockType = _block_type_from_node(node, groups, tiles, hooks)
    return returned


_game_create = _f.Function(
    "ffl_game_create",
    {"desc": _v.Pointer(_GAME_DESC), "out": _f.Out(_v.Reference(Game, is_new=True))},
    error=Error,
)


def game_create(desc: GameDesc | None) -> Game:
    """ffl_game_create

    Makes a game with no chunks. Keeps no pointer into desc. On failure *out is NULL and nothing leaks.
    """
    returned: Game = _game_create(desc)
    return returned


def game_destroy(game: Game) -> None:
    """ffl_game_destroy

    Frees it with all its parts. If it has a renderer, that context must be current.
    """
    _objects.destroy(game)


_game_load_chunk = _f.Function(
    "ffl_game_load_chunk",
    {"game": _v.Reference(Game), "chunk": _v.Pointer(_CHUNK_DESC)},
    error=Error,
)


def game_load_chunk(game: Game, chunk: ChunkDesc | None) -> None:
    """ffl_game_load_chunk

    Hands over a chunk's blocks, in place of any that were there and of their fire. Load chunks of air
    too: what is not loaded is a wall to fire.
    """
    _game_load_chunk(game, chunk)


_game_unload_chunk = _f.Function(
    "ffl_game_unload_chunk",
    {"game": _v.Reference(Game), "box": _v.Pointer(_SPREAD_BOX)},
    error=Error,
)


def game_unload_chunk(game: Game, box: SpreadBox | None) -> None:
    """ffl_game_unload_chunk

    Drops a box of whole chunks. Save it first to keep its fire. After FFL_ERROR_OUT_OF_MEMORY a client
    has the chunks still, less some of their flames: call it again.
    """
    _game_unload_chunk(game, box)


_game_set_block = _f.Function(
    "ffl_game_set_block",
    {"game": _v.Reference(Game), "position": _v.Array(_v.INT32, 3), "id": _v.UINT32, "param2": _v.UINT8},
    error=Error,
)


def game_set_block(game: Game, position: _Sequence[int], id: int, param2: int) -> None:
    """ffl_game_set_block

    Tells the game of a block that was placed, dug or turned. `id` is an index into the types, and
    `param2` turns its flame. Digging a fire puts out the fuel round it.
    """
    _game_set_block(game, position, id, param2)


_game_set_entity = _f.Function(
    "ffl_game_set_entity",
    {"game": _v.Reference(Game), "id": _v.UINT64, "entity": _v.Pointer(_ENTITY)},
    error=Error,
)


def game_set_entity(game: Game, id: int, entity: Entity | None) -> None:
    """ffl_game_set_entity

    Adds or moves the entity with this id of the host's. A NULL entity removes it. After
    FFL_ERROR_OUT_OF_MEMORY it may have moved without its flames: call it again.
    """
    _game_set_entity(game, id, entity)


_game_set_weather = _f.Function(
    "ffl_game_set_weather",
    {"game": _v.Reference(Game), "weather": _v.Pointer(_SPREAD_WEATHER)},
    error=Error,
)


def game_set_weather(game: Game, weather: SpreadWeather | None) -> None:
    """ffl_game_set_weather

    Sets the wind, rain and snow, for the spread, the flames' lean, entities and torches alike.
    """
    _game_set_weather(game, weather)


_game_update = _f.Function(
    "ffl_game_update",
    {"game": _v.Reference(Game), "time": _v.DOUBLE, "news": _f.Out(_GAME_NEWS)},
    error=Error,
)


def game_update(game: Game, time: float) -> GameNews:
    """ffl_game_update

    Runs the fire up to a time in seconds. Call it once a frame or a tick. The first call only sets the
    clock, and time more than a second behind is dropped. After FFL_ERROR_OUT_OF_MEMORY part of the time
    has run and the news is empty; the next update goes on, and brings all of it.
    """
    returned: GameNews = _game_update(game, time)
    return returned


_game_get_light = _f.Function(
    "ffl_game_get_light",
    {
        "game": _v.Reference(Game),
        "position": _v.Array(_v.DOUBLE, 3),
        "daylight": _v.FLOAT,
        "out": _f.Out(_BLOCK_LIGHT),
    },
    error=Error,
)


def game_get_light(game: Game, position: _Sequence[float], daylight: float) -> BlockLight:
    """ffl_game_get_light

    Gives the firelight at any position, in nodes, for a light map, a mob or a rule. `daylight` is the
    host's other light there, from 0 to 1, which the colours yield to. An opaque block is dark, so ask
    just off a face.
    """
    returned: BlockLight = _game_get_light(game, position, daylight)
    return returned


_game_ignite = _f.Function(
    "ffl_game_ignite",
    {"game": _v.Reference(Game), "position": _v.Array(_v.INT32, 3)},
    error=Error,
)


def game_ignite(game: Game, position: _Sequence[int]) -> None:
    """ffl_game_ignite

    Lights fuel, relights a torch, or starts a fire in open air that acts as a fire block does.
    """
    _game_ignite(game, position)


_game_ignite_entity = _f.Function(
    "ffl_game_ignite_entity",
    {"game": _v.Reference(Game), "id": _v.UINT64, "seconds": _v.FLOAT},
    error=Error,
)


def game_ignite_entity(game: Game, id: int, seconds: float) -> None:
    """ffl_game_ignite_entity

    Sets how many more seconds an entity burns, up to FFL_MAX_BURN_SECONDS; 0 puts it out. It need not
    have been added yet.
    """
    _game_ignite_entity(game, id, seconds)


_game_douse = _f.Function(
    "ffl_game_douse",
    {"game": _v.Reference(Game), "box": _v.Pointer(_SPREAD_BOX)},
    error=Error,
)


def game_douse(game: Game, box: SpreadBox | None) -> None:
    """ffl_game_douse

    Throws water over any box: fire, coals and entities go out, and fuel is wet for about a minute.
    """
    _game_douse(game, box)


_game_add_coals = _f.Function(
    "ffl_game_add_coals",
    {"game": _v.Reference(Game), "position": _v.Array(_v.INT32, 3), "age": _v.FLOAT},
    error=Error,
)


def game_add_coals(game: Game, position: _Sequence[int], age: float) -> None:
    """ffl_game_add_coals

    Leaves coals in an open node, as if they fell `age` seconds ago. They smoulder for 60 and cool for
    60.
    """
    _game_add_coals(game, position, age)


_game_save = _f.Function(
    "ffl_game_save",
    {"game": _v.Reference(Game), "box": _v.Pointer(_SPREAD_BOX), "out": _f.Out(_BYTES)},
    error=Error,
)


def game_save(game: Game, box: SpreadBox | None) -> bytes:
    """ffl_game_save

    Gives the fire in a box of whole chunks as bytes, or with a NULL box the world's: clock, weather and
    burning entities. The bytes are good until the next save or snapshot.
    """
    returned: bytes = _game_save(game, box)
    return returned


_game_restore = _f.Function(
    "ffl_game_restore",
    {"game": _v.Reference(Game), "bytes": _v.Memory(count="size"), "size": _v.Count(_v.SIZE)},
    error=Error,
)


def game_restore(game: Game, bytes: _Buffer) -> None:
    """ffl_game_restore

    Takes a save from ffl_game_save or ffl_spread_save. Saves may come in any order, but a chunk's only
    after that chunk is loaded. A chunk's save that is older than its blocks removes none: the fuel
    stays whole and unlit, with a warning. NULL bytes of size 0 are no save, and do nothing.
    """
    _game_restore(game, bytes)


_game_snapshot = _f.Function(
    "ffl_game_snapshot",
    {"game": _v.Reference(Game), "box": _v.Pointer(_SPREAD_BOX), "out": _f.Out(_BYTES)},
    error=Error,
)


def game_snapshot(game: Game, box: SpreadBox | None) -> bytes:
    """ffl_game_snapshot

    On a server, gives a message for a client that has just loaded a box of whole chunks; NULL = all of
    them. The bytes are good until the next save or snapshot.
    """
    returned: bytes = _game_snapshot(game, box)
    return returned


_game_receive = _f.Function(
    "ffl_game_receive",
    {"game": _v.Reference(Game), "bytes": _v.Memory(count="size"), "size": _v.Count(_v.SIZE)},
    error=Error,
)


def game_receive(game: Game, bytes: _Buffer) -> None:
    """ffl_game_receive

    A client takes a message or a snapshot, and passes over what lies in chunks that it has not loaded.
    It shows at the next update. An empty one does nothing.
    """
    _game_receive(game, bytes)


_game_get_info = _f.Function("ffl_game_get_info", {"game": _v.Reference(Game)}, returns=_GAME_INFO)


def game_get_info(game: Game) -> GameInfo:
    """ffl_game_get_info

    The game's parts and counts; all zero for a NULL game.
    """
    returned: GameInfo = _game_get_info(game)
    return returned


_game_get_block = _f.Function(
    "ffl_game_get_block",
    {"game": _v.Reference(Game), "position": _v.Array(_v.INT32, 3), "out": _f.Out(_BLOCK_INFO)},
    error=Error,
)


def game_get_block(game: Game, position: _Sequence[int]) -> BlockInfo:
    """ffl_game_get_block

    Gives what the game knows of a block, or FFL_ERROR_NOT_LOADED outside the loaded chunks.
    """
    returned: BlockInfo = _game_get_block(game, position)
    return returned


_game_get_entity = _f.Function(
    "ffl_game_get_entity",
    {"game": _v.Reference(Game), "id": _v.UINT64},
    returns=_ENTITY_INFO,
)


def game_get_entity(game: Game, id: int) -> EntityInfo:
    """ffl_game_get_entity

    What the game knows of an entity; all zero for an id that it does not know.
    """
    returned: EntityInfo = _game_get_entity(game, id)
    return returned


_game_tile_parts = _f.Function(
    "ffl_game_tile_parts",
    {"game": _v.Reference(Game), "id": _v.UINT32, "tile": _v.INT32},
    returns=_v.Pointer(_TILE_PARTS),
)


def game_tile_parts(game: Game, id: int, tile: int) -> TileParts | None:
    """ffl_game_tile_parts

    A type's tile as it was taken apart, for the host to draw `rest` in its place; NULL if we draw none
    of it. `tile` is 0, or 1 and 2 for the mounted tiles. It lasts as long as the game.
    """
    returned: TileParts | None = _game_tile_parts(game, id, tile)
    return returned


_world_set_calm = _f.Function(
    "ffl_world_set_calm",
    {"world": _v.Reference(World), "calm": _v.FLOAT},
    error=Error,
)


def world_set_calm(world: World, calm: float) -> None:
    """ffl_world_set_calm

    For players who are sensitive to flicker: from 0, the default, to 1, where light is steady and
    flames neither flicker nor puff. Art still plays its frames.
    """
    _world_set_calm(world, calm)


_world_set_full_flicker = _f.Function(
    "ffl_world_set_full_flicker",
    {"world": _v.Reference(World), "full": _v.BOOL},
    error=Error,
)


def world_set_full_flicker(world: World, full: bool) -> None:
    """ffl_world_set_full_flicker

    By default no fire's light swings by over 10% more than three times a second, whatever its flame
    does. With `full`, it follows the flame at full depth, and a torch's then flashes.
    """
    _world_set_full_flicker(world, full)


_fire_get_light = _f.Function(
    "ffl_fire_get_light",
    {"world": _v.Reference(World), "fire": _FIRE, "time": _v.DOUBLE, "out": _f.Out(_FIRE_LIGHT)},
    error=Error,
)


def fire_get_light(world: World, fire: Fire, time: float) -> FireLight:
    """ffl_fire_get_light

    Gives one fire's light at a time in seconds, on the clock of ffl_view.
    """
    returned: FireLight = _fire_get_light(world, fire, time)
    return returned


_light_pool_create = _f.Function(
    "ffl_light_pool_create",
    {
        "world": _v.Reference(World),
        "desc": _v.Pointer(_LIGHT_POOL_DESC),
        "out": _f.Out(_v.Reference(LightPool, is_new=True)),
    },
    error=Error,
)


def light_pool_create(world: World, desc: LightPoolDesc | None = None) -> LightPool:
    """ffl_light_pool_create

    Makes a pool. desc may be NULL. The world must outlive the pool. On failure *out is NULL.
    """
    returned: LightPool = _light_pool_create(world, desc)
    return returned


def light_pool_destroy(pool: LightPool) -> None:
    """ffl_light_pool_destroy

    Frees it, with its last lights.
    """
    _objects.destroy(pool)


_light_pool_configure = _f.Function(
    "ffl_light_pool_configure",
    {"pool": _v.Reference(LightPool), "desc": _v.Pointer(_LIGHT_POOL_DESC)},
    error=Error,
)


def light_pool_configure(pool: LightPool, desc: LightPoolDesc | None) -> None:
    """ffl_light_pool_configure

    Replaces the pool's options. As a graphics setting should, it applies at the next update with no
    fade.
    """
    _light_pool_configure(pool, desc)


_light_pool_update = _f.Function(
    "ffl_light_pool_update",
    {"pool": _v.Reference(LightPool), "frame": _v.Pointer(_LIGHT_FRAME), "out": _f.Out(_LIGHTS)},
    error=Error,
)


def light_pool_update(pool: LightPool, frame: LightFrame | None) -> Lights:
    """ffl_light_pool_update

    Once a frame, after the fires have moved. The first update snaps. The same calls give the same
    lights.
    """
    returned: Lights = _light_pool_update(pool, frame)
    return returned


_light_glsl = _f.Function("ffl_light_glsl", {}, returns=_v.STRING)


def light_glsl() -> str:
    """ffl_light_glsl

    GLSL 330 or later with no #version line, to paste ahead of a host's own code. It defines `struct
    ffl_light` and
        vec3 ffl_light_lux(ffl_light light, vec3 position, vec3 normal, float visibility)
    which is the light on a surface. `position` is from the frame's origin. `visibility` is what the
    light's shadow map says, from 0 to 1; pass 1 without one. Add the lights up, and pass the sum to
        vec3 ffl_light_exposure(vec3 lux, float daylight)
    for a linear colour below 1 to multiply the surface's own by. `daylight` is the host's other light
    there, from 0 to 1.
    """
    returned: str = _light_glsl()
    return returned


_entity_ignite = _f.Function(
    "ffl_entity_ignite",
    {"world": _v.Reference(World), "desc": _v.Pointer(_ENTITY_DESC), "out": _f.Out(_FIRE)},
    error=Error,
)


def entity_ignite(world: World, desc: EntityDesc | None) -> Fire:
    """ffl_entity_ignite

    Sets a box or capsule alight. Follow the entity with ffl_fire_move. out may be NULL.
    """
    returned: Fire = _entity_ignite(world, desc)
    return returned


_mane_mesh_create = _f.Function(
    "ffl_mane_mesh_create",
    {"world": _v.Reference(World), "desc": _v.Pointer(_MANE_MESH_DESC), "out": _f.Out(_MANE_MESH)},
    error=Error,
)


def mane_mesh_create(world: World, desc: ManeMeshDesc | None) -> ManeMesh:
    """ffl_mane_mesh_create

    Copies triangles for manes to use. Keeps no pointer into desc.
    """
    returned: ManeMesh = _mane_mesh_create(world, desc)
    return returned


_mane_mesh_destroy = _f.Function(
    "ffl_mane_mesh_destroy",
    {"world": _v.Reference(World), "mesh": _MANE_MESH},
    error=Error,
)


def mane_mesh_destroy(world: World, mesh: ManeMesh) -> None:
    """ffl_mane_mesh_destroy

    Frees it. Gives FFL_ERROR_IN_USE while manes have it.
    """
    _mane_mesh_destroy(world, mesh)


_mane_place = _f.Function(
    "ffl_mane_place",
    {"world": _v.Reference(World), "desc": _v.Pointer(_MANE_DESC), "out": _f.Out(_FIRE)},
    error=Error,
)


def mane_place(world: World, desc: ManeDesc | None) -> Fire:
    """ffl_mane_place

    Places a mane, whose bones start as the identity. out may be NULL.
    """
    returned: Fire = _mane_place(world, desc)
    return returned


_mane_pose = _f.Function(
    "ffl_mane_pose",
    {
        "world": _v.Reference(World),
        "mane": _FIRE,
        "bones": _v.Items(_v.FLOAT, count="bone_count", per=16),
        "bone_count": _v.Count(_v.INT32),
    },
    error=Error,
)


def mane_pose(world: World, mane: Fire, bones: _Sequence[float]) -> None:
    """ffl_mane_pose

    16 floats a bone, column major and affine, from the rest pose to the fire's own space: as for a
    skinning shader. There must be one for each bone that the mane's meshes name.
    """
    _mane_pose(world, mane, bones)


_mane_inspect = _f.Function(
    "ffl_mane_inspect",
    {"world": _v.Reference(World), "inspection": _v.Enum(ManeInspection)},
    error=Error,
)


def mane_inspect(world: World, inspection: ManeInspection) -> None:
    """ffl_mane_inspect

    For fitting meshes: ffl_draw shows one step of every mane alone. Entities burn as usual.
    """
    _mane_inspect(world, inspection)


_bed_field = _f.Function(
    "ffl_bed_field",
    {"x": _v.FLOAT, "z": _v.FLOAT, "seed": _v.UINT32},
    returns=_v.FLOAT,
)


def bed_field(x: float, z: float, seed: int) -> float:
    """ffl_bed_field

    How hot a point of a bed is, x and z nodes from its middle: 0 for ash, up to 1 in the heart of a
    coal. Coals are about 0.06 nodes across, whatever the bed's size.
    """
    returned: float = _bed_field(x, z, seed)
    return returned


_bed_kelvin = _f.Function("ffl_bed_kelvin", {"field": _v.FLOAT, "heat": _v.FLOAT}, returns=_v.FLOAT)


def bed_kelvin(field: float, heat: float) -> float:
    """ffl_bed_kelvin

    The temperature at a value of the field: 950 K at 0, 1020 K at a half and 1300 K at 1 in a bed at
    full heat, and up to 450 K less as its heat falls from 1 to 0.
    """
    returned: float = _bed_kelvin(field, heat)
    return returned


_bed_heat = _f.Function(
    "ffl_bed_heat",
    {"heat": _v.FLOAT, "burning": _v.BOOL, "seconds": _v.FLOAT, "cooling": _v.FLOAT},
    returns=_v.FLOAT,
)


def bed_heat(heat: float, burning: bool, seconds: float, cooling: float) -> float:
    """ffl_bed_heat

    A bed's heat after some seconds under a burning or a dead fire. It warms towards 1 with a time
    constant of 4 seconds, and cools towards 0 with one of `cooling` seconds; 0 = 60.
    """
    returned: float = _bed_heat(heat, burning, seconds, cooling)
    return returned


_kindle_gain = _f.Function("ffl_kindle_gain", {"seconds": _v.FLOAT}, returns=_v.FLOAT)


def kindle_gain(seconds: float) -> float:
    """ffl_kindle_gain

    A fire's strength this long after it is lit: from 0, through a flare of 1.009, to exactly 1.
    """
    returned: float = _kindle_gain(seconds)
    return returned


_snuff_gain = _f.Function("ffl_snuff_gain", {"seconds": _v.FLOAT}, returns=_v.FLOAT)


def snuff_gain(seconds: float) -> float:
    """ffl_snuff_gain

    Its strength this long after it is snuffed: from 1 to exactly 0. Both read NaN as a finished change.
    """
    returned: float = _snuff_gain(seconds)
    return returned


_phase_at = _f.Function("ffl_phase_at", {"position": _v.Array(_v.DOUBLE, 3)}, returns=_v.UINT32)


def phase_at(position: _Sequence[float]) -> int:
    """ffl_phase_at

    The phase that a fire placed at this position takes: one for each node, never 0.
    """
    returned: int = _phase_at(position)
    return returned


_flicker = _f.Function(
    "ffl_flicker",
    {"time": _v.DOUBLE, "phase": _v.UINT32, "height": _v.FLOAT},
    returns=_v.FLOAT,
)


def flicker(time: float, phase: int, height: float) -> float:
    """ffl_flicker

    The drawn flame's change of brightness, within +-0.17, at a height from 0 (foot) to 1 (top). It
    repeats every 60 seconds.
    """
    returned: float = _flicker(time, phase, height)
    return returned


_blackbody_xyz = _f.Function("ffl_blackbody_xyz", {"kelvin": _v.FLOAT, "out": _f.Out(_v.Array(_v.FLOAT, 3))})


def blackbody_xyz(kelvin: float) -> _Sequence[float]:
    """ffl_blackbody_xyz

    CIE 1931 X, Y and Z of a black body. Y is its luminance in cd/m2. Temperatures stop at 100,000 K.
    """
    returned: _Sequence[float] = _blackbody_xyz(kelvin)
    return returned


_blackbody_luminance = _f.Function("ffl_blackbody_luminance", {"kelvin": _v.FLOAT}, returns=_v.FLOAT)


def blackbody_luminance(kelvin: float) -> float:
    """ffl_blackbody_luminance

    A black body's luminance, in cd/m2.
    """
    returned: float = _blackbody_luminance(kelvin)
    return returned


_blackbody_color = _f.Function(
    "ffl_blackbody_color",
    {"kelvin": _v.FLOAT, "white_kelvin": _v.FLOAT, "out": _f.Out(_v.Array(_v.FLOAT, 3))},
)


def blackbody_color(kelvin: float, white_kelvin: float) -> _Sequence[float]:
    """ffl_blackbody_color

    Its colour, with the largest channel at 1, as a camera balanced for `white_kelvin` records it; 0 =
    unbalanced. The colour stops at 500 K, and the white at 2,000 K, below which it has no blue.
    """
    returned: _Sequence[float] = _blackbody_color(kelvin, white_kelvin)
    return returned


_retint = _f.Function(
    "ffl_retint",
    {
        "middle": _v.Array(_v.FLOAT, 3),
        "rim": _f.Out(_v.Array(_v.FLOAT, 3)),
        "core": _f.Out(_v.Array(_v.FLOAT, 3)),
    },
)


def retint(middle: _Sequence[float]) -> tuple[_Sequence[float], _Sequence[float]]:
    """ffl_retint

    The rim and the core of a flame whose middle has this colour: darker and purer, and paler.
    """
    returned: tuple[_Sequence[float], _Sequence[float]] = _retint(middle)
    return returned


_lumens_for_pool = _f.Function(
    "ffl_lumens_for_pool",
    {"lux": _v.FLOAT, "radius": _v.FLOAT, "height": _v.FLOAT},
    returns=_v.FLOAT,
)


def lumens_for_pool(lux: float, radius: float, height: float) -> float:
    """ffl_lumens_for_pool

    The lumens that put `lux` on a surface facing the light, at the edge of a pool of this radius (at
    least 1) when the light is `height` above its middle.
    """
    returned: float = _lumens_for_pool(lux, radius, height)
    return returned


_ground_lux = _f.Function(
    "ffl_ground_lux",
    {"lumens": _v.FLOAT, "height": _v.FLOAT, "radius": _v.FLOAT},
    returns=_v.FLOAT,
)


def ground_lux(lumens: float, height: float, radius: float) -> float:
    """ffl_ground_lux

    The lux on level ground, `radius` from the point under a light.
    """
    returned: float = _ground_lux(lumens, height, radius)
    return returned


_ground_ramp_fit = _f.Function(
    "ffl_ground_ramp_fit",
    {"lumens": _v.FLOAT, "height": _v.FLOAT, "dim_lux": _v.FLOAT, "bright_lux": _v.FLOAT},
    returns=_GROUND_RAMP,
)


def ground_ramp_fit(lumens: float, height: float, dim_lux: float, bright_lux: float) -> GroundRamp:
    """ffl_ground_ramp_fit

    The line that is right at the two levels that a game tests. Zeroed if the light never reaches
    `bright_lux`, or unless 0 < dim_lux < bright_lux and height > 0.
    """
    returned: GroundRamp = _ground_ramp_fit(lumens, height, dim_lux, bright_lux)
    return returned


_key_to_fill = _f.Function("ffl_key_to_fill", {"key_lux": _v.FLOAT, "fill_lux": _v.FLOAT}, returns=_v.FLOAT)


def key_to_fill(key_lux: float, fill_lux: float) -> float:
    """ffl_key_to_fill

    The ratio of the key light to the fill light; 0 if there is no fill.
    """
    returned: float = _key_to_fill(key_lux, fill_lux)
    return returned


_fill_for = _f.Function("ffl_fill_for", {"key_lux": _v.FLOAT, "ratio": _v.FLOAT}, returns=_v.FLOAT)


def fill_for(key_lux: float, ratio: float) -> float:
    """ffl_fill_for

    The fill, in lux, that gives this ratio to the key; 0 for a ratio of 0.
    """
    returned: float = _fill_for(key_lux, ratio)
    return returned


_stops = _f.Function("ffl_stops", {"ratio": _v.FLOAT}, returns=_v.FLOAT)


def stops(ratio: float) -> float:
    """ffl_stops

    A ratio of light in stops; 0 for a ratio of 0.
    """
    returned: float = _stops(ratio)
    return returned


_puff_rate = _f.Function("ffl_puff_rate", {"diameter": _v.FLOAT}, returns=_v.FLOAT)


def puff_rate(diameter: float) -> float:
    """ffl_puff_rate

    Hertz, over fuel this many nodes across (at least 0.01): 1.5 / sqrt(diameter), by Cetegen and Ahmed.
    """
    returned: float = _puff_rate(diameter)
    return returned


_puff = _f.Function(
    "ffl_puff",
    {"time": _v.DOUBLE, "phase": _v.UINT32, "diameter": _v.FLOAT, "depth": _v.FLOAT},
    returns=_v.FLOAT,
)


def puff(time: float, phase: int, diameter: float, depth: float) -> float:
    """ffl_puff

    A fire's brightness as a share of its brightest, from 1 - 2 * depth to 1. It is the sum of two
    sines, at that rate and 1.7 times it, each rounded to whole cycles a minute so that it repeats every
    60 seconds.
    """
    returned: float = _puff(time, phase, diameter, depth)
    return returned


_puff_mean = _f.Function("ffl_puff_mean", {"depth": _v.FLOAT}, returns=_v.FLOAT)


def puff_mean(depth: float) -> float:
    """ffl_puff_mean

    Its mean: 1 - depth. Divide by it to keep a fire's mean light at any depth.
    """
    returned: float = _puff_mean(depth)
    return returned


_version = _f.Function("ffl_version", {}, returns=_v.STRING)


def version() -> str:
    """ffl_version

    The FFL_VERSION_STRING that the library was compiled with.
    """
    returned: str = _version()
    return returned


_surface_glsl = _f.Function("ffl_surface_glsl", {}, returns=_v.STRING)


def surface_glsl() -> str:
    """ffl_surface_glsl

    GLSL to put right after the #version line (330 or later, or 300 es) of the fragment shaders for
    water and glass. Each then calls ffl_record_surface(color) with what it outputs, alpha not
    premultiplied. They may be drawn in any order, with or without depth writes. The nearest four are
    kept a pixel. Below level 4.5 the call does nothing.
    """
    returned: str = _surface_glsl()
    return returned


_renderer_create = _f.Function(
    "ffl_renderer_create",
    {
        "world": _v.Reference(World),
        "desc": _v.Pointer(_RENDERER_DESC),
        "out": _f.Out(_v.Reference(Renderer, is_new=True)),
    },
    error=Error,
)


def renderer_create(world: World, desc: RendererDesc | None) -> Renderer:
    """ffl_renderer_create

    Compiles all the shaders that it will use. The world must outlive the renderer. On failure *out is
    NULL.
    """
    returned: Renderer = _renderer_create(world, desc)
    return returned


def renderer_destroy(renderer: Renderer) -> None:
    """ffl_renderer_destroy

    Frees it, with its OpenGL objects.
    """
    _objects.destroy(renderer)


_renderer_level = _f.Function(
    "ffl_renderer_level",
    {"renderer": _v.Reference(Renderer)},
    returns=_v.Enum(GlLevel),
)


def renderer_level(renderer: Renderer) -> GlLevel:
    """ffl_renderer_level

    The level that it draws at, which is FFL_LEVEL_BEST only for a NULL renderer.
    """
    returned: GlLevel = _renderer_level(renderer)
    return returned


_renderer_warm_up = _f.Function(
    "ffl_renderer_warm_up",
    {"renderer": _v.Reference(Renderer), "view": _v.Pointer(_VIEW)},
    error=Error,
)


def renderer_warm_up(renderer: Renderer, view: View | None) -> None:
    """ffl_renderer_warm_up

    A driver finishes compiling at a shader's first draw, which can take seconds. This makes it do so
    now, for the bound framebuffer and a view like this one, and changes no pixel. Call it behind a
    loading screen, once for each kind of target.
    """
    _renderer_warm_up(renderer, view)


_renderer_prepare = _f.Function("ffl_renderer_prepare", {"renderer": _v.Reference(Renderer)}, error=Error)


def renderer_prepare(renderer: Renderer) -> None:
    """ffl_renderer_prepare

    Uploads the materials that are new or replaced, which the next ffl_draw would otherwise do.
    """
    _renderer_prepare(renderer)


_draw = _f.Function("ffl_draw", {"renderer": _v.Reference(Renderer), "view": _v.Pointer(_VIEW)}, error=Error)


def draw(renderer: Renderer, view: View | None) -> None:
    """ffl_draw

    Draws into the bound draw framebuffer and viewport, against its depth: call it after the opaque
    scene. The OpenGL state is the same afterwards. Even if it fails, it uses up the last
    ffl_capture_opaque and replaces the stats.
    """
    _draw(renderer, view)


_capture_opaque = _f.Function(
    "ffl_capture_opaque",
    {"renderer": _v.Reference(Renderer), "view": _v.Pointer(_VIEW)},
    error=Error,
)


def capture_opaque(renderer: Renderer, view: View | None) -> None:
    """ffl_capture_opaque

    For a host with water or glass: call this after the opaque scene, then draw them, then call ffl_draw
    with the same view. The shimmer bends what is behind them, not them. At level 4.5, a renderer made
    with `surfaces` also puts fire in order with them at each pixel, and for that keeps image unit 7
    until ffl_draw. Even if it fails, it drops an earlier capture.
    """
    _capture_opaque(renderer, view)


_renderer_stats = _f.Function(
    "ffl_renderer_stats",
    {"renderer": _v.Reference(Renderer)},
    returns=_DRAW_STATS,
)


def renderer_stats(renderer: Renderer) -> DrawStats:
    """ffl_renderer_stats

    What the last ffl_draw did.
    """
    returned: DrawStats = _renderer_stats(renderer)
    return returned


_game_draw = _f.Function(
    "ffl_game_draw",
    {"game": _v.Reference(Game), "view": _v.Pointer(_VIEW)},
    error=Error,
)


def game_draw(game: Game, view: View | None) -> None:
    """ffl_game_draw

    Draws the game's fire and firelight into the bound framebuffer, after the opaque scene, as ffl_draw
    does. If the game has no renderer it makes and warms up one, which stays even if the draw fails. A
    time of 0 is that of the last update, and a zeroed first_person is the entity so marked.
    """
    _game_draw(game, view)


_game_capture_opaque = _f.Function(
    "ffl_game_capture_opaque",
    {"game": _v.Reference(Game), "view": _v.Pointer(_VIEW)},
    error=Error,
)


def game_capture_opaque(game: Game, view: View | None) -> None:
    """ffl_game_capture_opaque

    ffl_capture_opaque with the game's renderer and ffl_game_draw's defaults, for a host with water or
    glass.
    """
    _game_capture_opaque(game, view)


_firelight_glsl = _f.Function("ffl_firelight_glsl", {}, returns=_v.STRING)


def firelight_glsl() -> str:
    """ffl_firelight_glsl

    GLSL to put after a shader's #version and #extension lines: 120 or later, or 100 or 300 es. It
    defines
        vec3 ffl_firelight(vec3 position, vec3 normal)
        vec3 ffl_firelight(vec3 position, vec3 normal, float daylight)
    which give a linear colour below 1, to multiply the surface's own by and add. `position` is what the
    view's matrices take, and `normal` has unit length along the world's axes. `daylight` is the host's
    other light there, from 0 to 1, which the firelight yields to; without it, that is the view's
    ambient.
    """
    returned: str = _firelight_glsl()
    return returned


_game_bind_light = _f.Function(
    "ffl_game_bind_light",
    {"game": _v.Reference(Game), "view": _v.Pointer(_VIEW)},
    error=Error,
)


def game_bind_light(game: Game, view: View | None) -> None:
    """ffl_game_bind_light

    Call it before a program that uses ffl_firelight_glsl draws a view, with that program current. It
    sets the program's uniforms and binds a texture to FFL_LIGHT_UNIT. Set the view's lighting to
    FFL_LIGHTING_HOST, or the light is there twice. It makes the renderer as ffl_game_draw does.
    """
    _game_bind_light(game, view)


_game_make_renderer = _f.Function(
    "ffl_game_make_renderer",
    {"game": _v.Reference(Game), "desc": _v.Pointer(_RENDERER_DESC)},
    error=Error,
)


def game_make_renderer(game: Game, desc: RendererDesc | None) -> None:
    """ffl_game_make_renderer

    Makes the renderer now, in place of any other: behind a loading screen, or to choose its options. A
    NULL get_proc_address is the game's own. This renderer is not warmed up unless you call
    ffl_renderer_warm_up.
    """
    _game_make_renderer(game, desc)
    _objects.end_part(game, Renderer)


_game_destroy_renderer = _f.Function("ffl_game_destroy_renderer", {"game": _v.Reference(Game)})


def game_destroy_renderer(game: Game) -> None:
    """ffl_game_destroy_renderer

    For a context that is lost or about to go: call it before making any OpenGL object in a new one. The
    fire goes on, and the next draw makes another renderer.
    """
    _game_destroy_renderer(game)
    _objects.end_part(game, Renderer)


_mane_begin = _f.Function(
    "ffl_mane_begin",
    {"renderer": _v.Reference(Renderer), "view": _v.Pointer(_VIEW), "mane": _FIRE},
    error=Error,
)


def mane_begin(renderer: Renderer, view: View | None, mane: Fire) -> None:
    """ffl_mane_begin

    Starts one mane with host_draws parts, after the opaque scene. Go from the farthest mane to the
    nearest. If it succeeds, call ffl_mane_select for each of those parts in order, and then
    ffl_mane_end.
    """
    _mane_begin(renderer, view, mane)


_mane_select = _f.Function(
    "ffl_mane_select",
    {"renderer": _v.Reference(Renderer), "part": _v.Enum(ManePart)},
    error=Error,
)


def mane_select(renderer: Renderer, part: ManePart) -> None:
    """ffl_mane_select

    Sets the framebuffer, scissor, stencil, depth, colour masks and blending for that part: leave them,
    and draw. Strips and body discard what they do not cover. The volume gives premultiplied colour in
    the target's encoding, and its first fragment at each pixel wins. A failure to draw gives up the
    rest of the mane, which still needs ffl_mane_end.
    """
    _mane_select(renderer, part)


_mane_end = _f.Function("ffl_mane_end", {"renderer": _v.Reference(Renderer)}, error=Error)


def mane_end(renderer: Renderer) -> None:
    """ffl_mane_end

    Draws what is left, and puts back the OpenGL state that ffl_mane_begin found. It ends the mane after
    any failure too, but for FFL_ERROR_ORDER.
    """
    _mane_end(renderer)
