/* The grammar of Luanti's texture strings: files, groups and modifiers, joined by ^. */
#ifndef PACK_COMPOSE_H
#define PACK_COMPOSE_H

#include "pack/composer.h"

/* A modifier that is unknown or malformed is left out, with a warning. Any other fault is a warning
   and false. Warnings name `owner`. */
bool compose_texture(const char *owner, const char *texture, image_source load, const void *user,
                     bitmap *out);

#endif
