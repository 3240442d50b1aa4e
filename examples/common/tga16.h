/* In a TGA of 16-bit colours, Luanti takes the top bit for alpha. stb_image drops that bit. */
#ifndef COMMON_TGA16_H
#define COMMON_TGA16_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Corrects the RGBA texels that stb_image made of the file, if it is such a TGA. False if it is corrupt. */
bool tga16_restore_alpha(FILE *file, uint8_t *texels, int width, int height);

#endif
