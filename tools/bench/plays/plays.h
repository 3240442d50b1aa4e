/* Hosts that are built twice: on today's header, and on that of 0.1.0. Many of the library's structs have
   grown since, and none of those crosses this interface. */
#ifndef BENCH_PLAYS_PLAYS_H
#define BENCH_PLAYS_PLAYS_H

#include "common/landscape.h"

typedef struct play_setup {
    ffl_get_proc_address gl;
    int level; /* an ffl_gl_level, which 0.1.0 lacks */
    void (*field_node)(int side, int index, float node[3]);
    const uint8_t *strip; /* the art's frames, one above another */
    int frame_width, frame_height, frame_count;
} play_setup;

typedef struct play_camera {
    float view[16], projection[16], eye[3];
    double time;
} play_camera;

/* A world and its renderer, and whatever is played in them. */
typedef struct play play;

typedef struct plays {
    play *(*open)(const play_setup *setup);
    void (*close)(play *host);
    /* With embers and smoke once it has been lit. Returns how many fires it drew. */
    uint32_t (*draw)(play *host, const play_camera *camera);

    /* A square of fires, as field_node lays it out. */
    void (*place_field)(play *host, int side);
    /* Removes that many at random, and places them again. */
    void (*replace_some)(play *host, int count);
    /* As entities they also turn and lean into their motion, and the world is advanced and lit. */
    void (*move_all)(play *host, const play_camera *camera, bool as_entities);

    /* Lights it all over, and lets it burn until it has that many flames. */
    void (*light_forest)(play *host, const landscape *land, size_t flames);
    /* The automaton, its flames and a pool of lights. Returns how many flames there are. */
    size_t (*burn_on)(play *host, const play_camera *camera);

    /* Each from art unlike any other's. */
    void (*add_materials)(play *host, int count);
    /* Of the library's own memory. */
    size_t (*bytes)(const play *host);
} plays;

extern const plays todays_plays, released_plays;

#endif
