#ifndef INSPECT_SHEET_H
#define INSPECT_SHEET_H

#include "pack/materials.h"

/* A row for each flame image that has been loaded: its name, its ramp from tip to core, and its frames. */
void save_sheet(const flame_arts *arts, const char *path);

#endif
