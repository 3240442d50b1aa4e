/* A fire block lights a row of planks beside a mob. The game is saved, closed and opened, and burns on until
   rain ends it. Prints the fiery pixels at four moments, the planks that are left, and how often the mob was
   hurt. */
#include "host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const ffl_spread_box chunk = {{0, 0, 0}, {16, 16, 16}};
static uint16_t blocks[16][16][16]; /* by z, y and x */
static int hurts;
static struct {
    uint8_t bytes[4096];
    size_t size;
} saves[2]; /* the world's, then the chunk's */

void store_fire(const ffl_spread_box *box, const void *bytes, size_t size)
{
    if (size > sizeof saves->bytes)
        exit(1);
    saves[box != NULL].size = size;
    memcpy(saves[box != NULL].bytes, bytes, size);
}

void set_block(const int32_t at[3], uint16_t id)
{
    blocks[at[2]][at[1]][at[0]] = id;
    fire_block_changed(at, id);
}

void hurt_mob(uint64_t id)
{
    hurts += id == 77;
}

static int fiery_pixels_after(int seconds)
{
    static int clock;
    int count = 0;
    for (int i = 0; i < seconds; i++) {
        fire_mob_moved(77, 8, 0.5, 6);
        count = fiery_pixels(fire_frame, ++clock);
    }
    return count;
}

void play(void)
{
    for (int i = 0; i < 256; i++)
        blocks[i / 16][0][i % 16] = STONE;
    for (int x = 0; x < 16; x++)
        blocks[7][1][x] = PLANKS;
    start();
    fire_load(chunk, &blocks[0][0][0]);
    printf("%d ", fiery_pixels_after(1));
    set_block((int32_t[3]){8, 1, 8}, FIRE);
    printf("%d ", fiery_pixels_after(8));

    fire_save(NULL);
    fire_unload(chunk);
    fire_stop();
    blocks[8][1][8] = AIR; /* so that only the save has fire */
    start();
    fire_load(chunk, &blocks[0][0][0]);
    for (int i = 0; i < 2; i++)
        fire_restore(saves[i].bytes, saves[i].size);
    printf("%d ", fiery_pixels_after(1));

    (void)fiery_pixels_after(21);
    fire_weather(1, 0, 1);
    printf("%d ", fiery_pixels_after(25));
    int planks = 0;
    for (int x = 0; x < 16; x++)
        planks += blocks[7][1][x] == PLANKS;
    printf("%d %d ", planks, hurts);
    fire_stop();
}
