/* A scene's contents: the host's solids, and the fires that it hands to fireflame. */
#ifndef STAGE_STAGE_H
#define STAGE_STAGE_H

#include "pack/materials.h"
#include "stage/weather.h"

typedef struct pose {
    float eye[3], target[3];
    float vertical_fov; /* degrees */
    float least_aspect; /* a narrower picture zooms out, to keep this much width in view */
} pose;

/* An entity's sprite runs on the host's timer, down the first column of its sheet. */
typedef struct sprite_fire {
    ffl_fire fire;
    ffl_fire_desc desc;
    ffl_animation sheet;
} sprite_fire;

enum {
    STAGE_MAX_LIGHTS = 64, /* size and reserve together, as in firelight.c's shader */
    STAGE_MAX_SHADOWS = 3
};

/* How a game's firelight gets onto the solids. */
typedef enum stage_light_way {
    STAGE_LIGHT_BY_PASS,
    STAGE_LIGHT_IN_SHADER,
    STAGE_LIGHT_ON_CPU,
    STAGE_LIGHT_BAKED, /* in white, and then tinted by the pass */
    STAGE_LIGHT_WAYS
} stage_light_way;

typedef struct scene_type scene_type;

typedef struct stage {
    const scene_type *type; /* NULL = none */
    void *state;            /* the scene's own */
    double time;            /* of the last stage_advance */
    flame_arts arts;
    solids solids;
    tile_index solid_tiles; /* names the batches of the pack's tiles */
    solids moving;          /* emptied before each advance */
    solids **layers;
    size_t layer_count;
    sprite_fire *sprites;
    size_t sprite_count;
    ffl_light_pool_desc light_settings; /* a scene may change them at any time */
    ffl_light_pool *light_pool;
    ffl_lights lights;
    double lit_time;
    ffl_game *game; /* a scene on the short path makes one, which is then drawn in place of the arts' world */
    stage_light_way light_way;
    pose camera;          /* where the viewer starts, or goes when a key changes it */
    pose seen_from;       /* in this frame */
    bool has_second_view; /* on the right half of the picture */
    pose second_camera;
    weather weather;
    bool has_sky;
    bool clear_air;     /* the fog is five times as far */
    uint32_t parts_off; /* besides the viewer's */
    bool at_dusk;       /* in place of day */
    float water[6];     /* low x, y, z, high x, y, z; zeroed = none */
} stage;

/* A face of a flame node that the host draws: a log, wax, or an overlay. */
typedef struct solid_part {
    int face;
    size_t batch; /* index */
    float tint[3];
} solid_part;

/* A flame node or entity, loaded and ready to place any number of times. */
typedef struct exhibit {
    const pack_node *node; /* one of these two */
    const pack_entity *entity;
    model shape;
    ffl_fire_desc fires[2 * FFL_MAX_TILES]; /* tiles and overlays */
    int fire_count;
    solid_part solid_parts[2 * MODEL_PARTS];
    int solid_part_count;

    float bottom, top, radius; /* about its position */
} exhibit;

stage stage_new(const pack *game);
void stage_free(stage *scene);
ffl_world *stage_world(const stage *scene);
void stage_advance(stage *scene, double time);
/* Gives scene->weather to the game, or with no game its wind to the flames. */
void stage_apply_weather(const stage *scene);
/* After stage_advance. The lights go to what the cameras look at. */
void stage_light(stage *scene, const pose *camera, bool steady);
/* More solids, to be cleared and filled apart from the rest, such as a chunk's. The stage owns them. */
solids *stage_add_layer(stage *scene);
/* Sends the solids that have changed to the GPU. */
void stage_upload(stage *scene);
/* Ends their OpenGL objects, as when the context is lost. The next upload makes new ones. */
void stage_unload(stage *scene);
bool stage_has_translucent(const stage *scene);
void stage_draw_solids(const stage *scene, bool translucent, double time);

/* False, with a warning, if it has no flame that can be drawn. */
bool exhibit_load(stage *scene, const pack_node *node, const pack_entity *entity, exhibit *out);
void exhibit_free(exhibit *item);
/* `neighbours` shapes a firelike node. */
void exhibit_place(stage *scene, const exhibit *item, float x, float y, float z, uint32_t neighbours);

/* Into scene->solids, as solids_add_box. */
void stage_add_box(stage *scene, const char *texture, const float box[6], unsigned faces);
void stage_add_block(stage *scene, const char *texture, float x, float y, float z);

#endif
