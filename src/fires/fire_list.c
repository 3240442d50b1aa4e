/* The host's calls that fill a fire list. */
#include "fires/fire_list.h"

#include "fires/fire_desc.h"

typedef struct ffl__listed_fire {
    ffl_fire_desc desc;
    float transform[16]; /* read where desc.transform is not NULL */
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
    ffl__release(&hooks, list);
}

ffl_result ffl_fire_list_add(ffl_fire_list *list, const ffl_fire_desc *desc)
{
    FFL__REQUIRE(list, desc);
    if (desc->group.id)
        return FFL__FAIL(&list->hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "a listed fire belongs to its chunk, so it takes no group");
    ffl__fire_state state;
    ffl__fire_blank(&state);
    FFL__TRY(ffl__fire_apply_desc(&list->hooks, desc, &state));
    ffl__shape_key key;
    FFL__TRY(ffl__shape_key_make(&list->hooks, &desc->shape, desc->position, &key));
    ffl__listed_fire listed = {*desc, {0}};
    if (desc->transform)
        memcpy(listed.transform, desc->transform, sizeof listed.transform);
    return ffl__array_push(&list->hooks, &list->fires, &listed, sizeof listed);
}

void ffl_fire_list_clear(ffl_fire_list *list)
{
    if (list)
        list->fires.count = 0;
}

ffl_fire_desc ffl__fire_list_at(const ffl_fire_list *list, size_t index)
{
    const ffl__listed_fire *listed = (const ffl__listed_fire *)list->fires.items + index;
    ffl_fire_desc desc = listed->desc;
    desc.transform = desc.transform ? listed->transform : NULL;
    return desc;
}
