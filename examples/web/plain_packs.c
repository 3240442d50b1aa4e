/* The page opens only the built-in pack and strips. They have no texture modifiers and no mesh files, whose
   readers need libraries and processes that a browser lacks. */
#include "pack/compose.h"
#include "pack/mesh_file.h"

bool compose_texture(const char *owner, const char *texture, image_source load, const void *user, bitmap *out)
{
    return load(user, owner, texture, out);
}

const char *mesh_file_load(const char *path, model *out)
{
    (void)path;
    *out = (model){0};
    return "a browser cannot load mesh files";
}
