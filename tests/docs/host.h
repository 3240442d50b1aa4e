/* What the manual's code takes from its host, and what the host calls. */
#ifndef TESTS_DOCS_HOST_H
#define TESTS_DOCS_HOST_H

#include <glad/gl.h>

#include "fireflame.h"

#include <GLFW/glfw3.h>

enum {
    AIR,
    STONE,
    PLANKS,
    WATER,
    FIRE,
    TORCH,
    BLOCK_COUNT
};

void draw_opaque(void);
void draw_translucent(void);
void store_fire(const ffl_spread_box *box, const void *bytes, size_t size);
void set_block(const int32_t at[3], uint16_t id);
void hurt_mob(uint64_t id);

bool fire_start(const uint8_t *rgba, int width, int height);
/* docs/integration.md and src/manual.txt */
void fire_stop(void);
void fire_save(const ffl_spread_box *box);
void fire_restore(const void *save, size_t size);
void fire_load(ffl_spread_box box, const uint16_t *ids);
void fire_unload(ffl_spread_box box);
void fire_block_changed(const int32_t at[3], uint16_t id);
void fire_mob_moved(uint64_t id, double x, double y, double z);
void fire_weather(float wind_x, float wind_z, float rain);
void fire_frame(const float view[16], const float projection[16], double seconds);
/* docs/parts.md */
void fire_add(int x, int y, int z);
void fire_draw(const float view[16], const float projection[16], double seconds);

/* Calls fire_start, or ends the program. */
void start(void);
/* Draws a frame that looks at the node 8, 1, 8, and counts its fiery pixels. */
int fiery_pixels(void (*draw)(const float view[16], const float projection[16], double seconds),
                 double seconds);
/* Prints what it finds. */
void play(void);

#endif
