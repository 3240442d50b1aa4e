#ifndef PACK_OVERRIDES_H
#define PACK_OVERRIDES_H

#include <cjson/cJSON.h>

/* Gives the nodes in nodes.json the textures that the pack's textures/override.txt names, if it has one. A
   bad line is a warning. */
void apply_overrides(const char *folder, cJSON *json);

#endif
