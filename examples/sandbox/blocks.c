#include "sandbox/blocks.h"

#define CUBE (IS_SOLID | IS_OPAQUE | IS_ROOF)

const block_kind block_kinds[BLOCK_COUNT] = {
    {"air", 0, FFL_PRESET_AIR, ""},
    {"stone", CUBE, FFL_PRESET_STONE, "stone"},
    {"soil", CUBE, FFL_PRESET_STONE, "dirt"},
    {"turf", CUBE, FFL_PRESET_STONE, "dirt_with_grass"},
    {"sand", CUBE, FFL_PRESET_STONE, "sand"},
    {"cobble", CUBE, FFL_PRESET_STONE, "cobble"},
    {"water", IS_CLEAR | IS_ROOF, FFL_PRESET_WATER, "water_source"},
    {"glass", IS_SOLID | IS_CLEAR | IS_ROOF, FFL_PRESET_STONE, "glass"},
    {"log", IS_SOLID | IS_OPAQUE | IS_TIMBER, FFL_PRESET_WOOD, "tree tree_oak log"},
    {"planks", CUBE | IS_TIMBER, FFL_PRESET_PLANKS, "wood wood_oak planks"},
    {"thatch", CUBE, FFL_PRESET_HAY, "straw hay_block"},
    {"leaves", IS_SOLID, FFL_PRESET_LEAVES, "leaves leaves_oak"},
    {"grass", IS_PLANT, FFL_PRESET_GRASS, "grass_3 tallgrass grass"},
    {"flowers", IS_PLANT, FFL_PRESET_GRASS, "dandelion_yellow dandelion"},
    {"torch", IS_PROP, FFL_PRESET_AIR, "torch"},
    {"campfire", IS_PROP, FFL_PRESET_AIR, "campfire_lit campfire"},
};
