/* The project's own definitions, art and models, all made by code. An unknown name ends the program. */
#ifndef PACK_BUILTIN_H
#define PACK_BUILTIN_H

#include "common/bitmap.h"
#include "pack/model.h"

cJSON *builtin_definitions(void);
model builtin_model(const char *name);
bitmap builtin_image(const char *name);

#endif
