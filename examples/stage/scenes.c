#include "stage/scenes.h"

#include "common/flags.h"
#include "common/report.h"

#include <stdlib.h>

static const scene_type *const listed[] = {
#define SCENE(name) &scene_##name,
#include "scene_list.h"
#undef SCENE
};
#define SCENE_COUNT COUNT_OF(listed)

/* Its place when sorted by `order`, and then by name as the list is. */
static size_t place_of(size_t index)
{
    size_t place = 0;
    for (size_t i = 0; i < SCENE_COUNT; i++)
        place += listed[i]->order < listed[index]->order ||
                 (listed[i]->order == listed[index]->order && i < index);
    return place;
}

static const scene_type *scene_at(size_t place)
{
    size_t index = 0;
    while (index + 1 < SCENE_COUNT && place_of(index) != place)
        index++;
    return listed[index];
}

const scene_type *scene_named(const char *flag, const char *name)
{
    const char *names[SCENE_COUNT + 1] = {NULL};
    for (size_t i = 0; i < SCENE_COUNT; i++)
        names[i] = scene_at(i)->name;
    return scene_at((size_t)parse_choice(flag, name, names));
}

const scene_type *scene_after(const scene_type *type)
{
    size_t place = 0;
    while (place < SCENE_COUNT && scene_at(place) != type)
        place++;
    return scene_at((place + 1) % SCENE_COUNT);
}

stage scene_build(const pack *game, const scene_type *type, const char *node)
{
    stage scene = stage_new(game);
    scene.type = type;
    scene.state = type->state_size ? allocate(1, type->state_size) : NULL;
    type->build(&scene, node);
    scene.seen_from = scene.camera;
    stage_upload(&scene);
    return scene;
}
