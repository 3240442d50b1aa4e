/* Loads a mesh file in a process of its own. Assimp trusts its input: a bad file can crash it, exhaust
   memory, or name other files to read. */
#ifndef PACK_MESH_FILE_H
#define PACK_MESH_FILE_H

#include "pack/model.h"

/* NULL, or why it failed, which lasts until the next call. A model that failed has no faces. */
const char *mesh_file_load(const char *path, model *out);

#endif
