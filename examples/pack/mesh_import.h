/* Reads a mesh with Assimp, and gives it the size, handedness and tiles that Luanti gives a node's. */
#ifndef PACK_MESH_IMPORT_H
#define PACK_MESH_IMPORT_H

#include "pack/mesh_source.h"
#include "pack/model.h"

/* NULL, or why it failed. It may crash on a bad file: see mesh_file.h. */
const char *mesh_import(mesh_source *source, const char *extension, model *out);

#endif
