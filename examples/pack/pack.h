/* A game's definitions, read from a pack's nodes.json and put through recognition. */
#ifndef PACK_PACK_H
#define PACK_PACK_H

#include "pack/drawtypes.h"

#include <cjson/cJSON.h>

enum {
    PACK_MAX_FILE_BYTES = 512 << 20,
    PACK_FAULT_SIZE = 200,
    PACK_PATH_SIZE = 4096
};

typedef enum tile_list {
    LIST_TILES,
    LIST_OVERLAYS,
    LIST_SPECIALS
} tile_list;

/* By tile_list, as a definition spells them. */
extern const char *const tile_list_keys[3];

typedef struct pack_tile {
    const char *texture;
    ffl_animation animation;
    const cJSON *color; /* NULL = the node's */
    bool culls_back_faces;
    bool is_opaque;               /* its alpha is ignored */
    int column, columns;          /* of an entity's sheet */
    const struct pack_node *node; /* NULL for an entity's */
    int number;                   /* in its list */
    tile_list list;
    bool is_unused; /* its node's drawtype never draws it */
    /* From its "flame" field: true or false, {"mask": TEXTURE}, or {"point": [U, V]}. */
    ffl_override host_override;
    const char *mask;
    bool has_point;
    float point[2];
    ffl_verdict verdict;
    bool is_split;  /* its flame is not simply the whole tile */
    bool is_broken; /* its art cannot be used, and a warning has said so */
} pack_tile;

typedef struct pack_tiles {
    pack_tile *tile;
    int count;
} pack_tiles;

typedef struct pack_node {
    const char *name, *drawtype, *mesh;
    const char *palette; /* "" unless its paramtype2 picks a colour */
    char *groups;        /* their names, as the art rule reads them */
    const drawtype_rules *rules;
    const cJSON *color, *node_box;
    int light_source;
    int level; /* of a leveled node box, in 64ths of a node */
    float visual_scale;
    bool blends_alpha, is_wallmounted;
    pack_tiles tiles, overlays;
    pack_tiles specials;      /* a rooted plant's one tile, or none */
    ffl_node_verdict verdict; /* its flame_count is of all three lists */
} pack_node;

typedef struct pack_entity {
    const char *name;
    pack_tile sides[2]; /* front, back */
    bool blends_alpha;
    ffl_verdict verdict;
} pack_entity;

/* Its strings live in `json`. */
typedef struct pack {
    const char *folder;  /* NULL for the built-in pack and for a strip */
    struct strip *strip; /* the one image that stands for a pack, or NULL */
    cJSON *json;
    pack_node *nodes;
    size_t node_count;
    pack_entity *entities;
    size_t entity_count;
} pack;

/* NULL opens the built-in pack, and an image opens as a strip. A bad file ends the program; a fault in one
   node is a warning. */
pack pack_open(const char *folder);
/* The same from the text of nodes.json, with a zero after it. False, with the cause, for a bad file. */
bool pack_parse(const char *folder, const char *text, size_t size, pack *out, char fault[PACK_FAULT_SIZE]);
void pack_close(pack *game);

/* One of the two is NULL. A node wins over an entity of the same name. */
typedef struct pack_entry {
    const pack_node *node;
    const pack_entity *entity;
} pack_entry;

/* Exits if the pack has nothing of that name. */
pack_entry pack_look_up(const pack *game, const char *name);

/* The path of a file that a definition names. False if the name would lead out of the folder. */
bool pack_path(const pack *game, const char *subfolder, const char *name, char path[PACK_PATH_SIZE]);
/* A whole file with a zero after it, for the caller to free; NULL with errno set if it cannot be read,
   which is EFBIG past PACK_MAX_FILE_BYTES. */
char *read_file(const char *path, size_t *size);

/* False, with a warning, if its visual_scale is too small or too large to show. */
bool pack_scale_is_usable(const pack_node *node);
/* The tile on a face: the last repeats. NULL if there is none, or it is "". */
const pack_tile *pack_face_tile(const pack_tiles *tiles, int face);

#endif
