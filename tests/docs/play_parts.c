/* Prints the fiery pixels without a flame, and with one. */
#include "host.h"

#include <stdio.h>

void play(void)
{
    start();
    printf("%d ", fiery_pixels(fire_draw, 1.5));
    fire_add(8, 1, 8);
    printf("%d ", fiery_pixels(fire_draw, 1.5));
}
