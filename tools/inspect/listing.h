#ifndef INSPECT_LISTING_H
#define INSPECT_LISTING_H

#include "pack/materials.h"

void list_as_text(flame_arts *arts);
void list_as_json(flame_arts *arts);
/* One node's or entity's verdicts, tile by tile. Exits if the pack has neither of that name. */
void explain(const pack *game, const char *name, bool as_json);

#endif
