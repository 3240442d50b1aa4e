/* The host's calls that fill a fire list. */
#include "fires/fire_list.h"

#include "fires/boxes.h"
#include "fires/fire_desc.h"
#include "fires/geometry.h"
#include "fires/triangles.h"

typedef struct ffl__listed_fire {
    ffl_fire_desc desc;
    float transform[16]; /* read where desc.transform is not NULL */
    bool has_faces;
    size_t first_face;
    ffl__face_run run; /* its pointer goes stale as the list grows */
} ffl__listed_fire;

ffl_result ffl_fire_list_create(const ffl_hooks *hooks, ffl_fire_list **out)
{
    if (!out)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "ffl_fire_list_create: out is NULL");
    *out = NULL;
    ffl_hooks own;
    FFL__TRY(ffl__hooks_adopt(hooks, &own));
    *out = (ffl_fire_list *)ffl__allocate(&own, 1, sizeof **out);
    if (!*out)
        return FFL_ERROR_OUT_OF_MEMORY;
    (*out)->hooks = own;
    return FFL_OK;
}

void ffl_fire_list_destroy(ffl_fire_list *list)
{
    if (!list)
        return;
    const ffl_hooks hooks = list->hooks;
    ffl__release(&hooks, list->fires.items);
    ffl__release(&hooks, list->faces.items);
    ffl__release(&hooks, list);
}

/* triangles may be NULL. */
static ffl_result ffl__fire_list_push(ffl_fire_list *list, const ffl_fire_desc *desc,
                                      const ffl_mesh_desc *triangles)
{
    if (desc->group.id)
        return FFL__FAIL(&list->hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "a listed fire belongs to its chunk, so it takes no group");
    ffl__fire_state state;
    ffl__fire_blank(&state);
    FFL__TRY(ffl__fire_apply_desc(&list->hooks, desc, &state));
    ffl__shape_key key;
    FFL__TRY(ffl__shape_key_make(&list->hooks, &desc->shape, desc->position, &key));
    ffl__listed_fire listed = {
        *desc, {0}, triangles || desc->shape.type == FFL_SHAPE_NODEBOX, list->faces.count, {NULL, 0, 0}};
    listed.desc.shape.boxes = NULL; /* their faces stand in for them */
    if (desc->transform)
        memcpy(listed.transform, desc->transform, sizeof listed.transform);
    ffl_result result = FFL_OK;
    if (triangles)
        result = ffl__triangles_to_faces(&list->hooks, triangles, &list->faces);
    else if (listed.has_faces)
        result = ffl__nodebox_faces(&list->hooks, &desc->shape, &list->faces);
    if (result == FFL_OK) {
        listed.run = ffl__face_run_of(&list->faces, listed.first_face);
        result = ffl__array_push(&list->hooks, &list->fires, &listed, sizeof listed);
    }
    if (result != FFL_OK)
        list->faces.count = listed.first_face;
    return result;
}

ffl_result ffl_fire_list_add(ffl_fire_list *list, const ffl_fire_desc *desc)
{
    FFL__REQUIRE(list, desc);
    return ffl__fire_list_push(list, desc, NULL);
}

ffl_result ffl_fire_list_add_triangles(ffl_fire_list *list, const ffl_fire_desc *desc,
                                       const ffl_mesh_desc *triangles)
{
    FFL__REQUIRE(list, desc && triangles);
    ffl_fire_desc as_mesh = *desc;
    as_mesh.shape.type = FFL_SHAPE_MESH;
    return ffl__fire_list_push(list, &as_mesh, triangles);
}

void ffl_fire_list_clear(ffl_fire_list *list)
{
    if (list)
        list->fires.count = list->faces.count = 0;
}

ffl_fire_desc ffl__fire_list_at(const ffl_fire_list *list, size_t index)
{
    const ffl__listed_fire *listed = (const ffl__listed_fire *)list->fires.items + index;
    ffl_fire_desc desc = listed->desc;
    desc.transform = desc.transform ? listed->transform : NULL;
    return desc;
}

bool ffl__fire_list_faces(const ffl_fire_list *list, size_t index, ffl__face_run *out)
{
    const ffl__listed_fire *listed = (const ffl__listed_fire *)list->fires.items + index;
    *out = listed->run;
    if (out->count > 0)
        out->faces = (ffl__face *)list->faces.items + listed->first_face;
    return listed->has_faces;
}
