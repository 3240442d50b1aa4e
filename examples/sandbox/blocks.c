#include "sandbox/blocks.h"

#define CUBE (IS_SOLID | IS_OPAQUE | IS_ROOF)

const block_kind block_kinds[BLOCK_COUNT] = {
    {"air", 0, FFL_PRESET_AIR, FFL_FLAME_NONE, ""},
    {"stone", CUBE, FFL_PRESET_STONE, FFL_FLAME_NONE, "stone"},
    {"soil", CUBE, FFL_PRESET_STONE, FFL_FLAME_NONE, "dirt"},
    {"turf", CUBE, FFL_PRESET_STONE, FFL_FLAME_NONE, "dirt_with_grass"},
    {"sand", CUBE, FFL_PRESET_STONE, FFL_FLAME_NONE, "sand"},
    {"cobble", CUBE, FFL_PRESET_STONE, FFL_FLAME_NONE, "cobble"},
    {"water", IS_CLEAR | IS_ROOF, FFL_PRESET_WATER, FFL_FLAME_NONE, "water_source"},
    {"glass", IS_SOLID | IS_CLEAR | IS_ROOF, FFL_PRESET_STONE, FFL_FLAME_NONE, "glass"},
    {"log", IS_SOLID | IS_OPAQUE | IS_TIMBER, FFL_PRESET_WOOD, FFL_FLAME_NONE, "tree tree_oak log"},
    {"planks", CUBE | IS_TIMBER, FFL_PRESET_PLANKS, FFL_FLAME_NONE, "wood wood_oak planks"},
    {"thatch", CUBE, FFL_PRESET_HAY, FFL_FLAME_NONE, "straw hay_block"},
    {"leaves", IS_SOLID, FFL_PRESET_LEAVES, FFL_FLAME_NONE, "leaves leaves_oak"},
    {"grass", IS_PLANT, FFL_PRESET_GRASS, FFL_FLAME_NONE, "grass_3 tallgrass grass"},
    {"flowers", IS_PLANT, FFL_PRESET_GRASS, FFL_FLAME_NONE, "dandelion_yellow dandelion"},
    {"torch", IS_PROP, FFL_PRESET_AIR, FFL_FLAME_TORCH, "torch"},
    {"campfire", IS_PROP, FFL_PRESET_AIR, FFL_FLAME_CAMPFIRE, "campfire_lit campfire"},
};
