/* Finds geometries by their faces, and frees each with its last user. */
#include "fires/geometry.h"

#include "core/hash.h"

#include <string.h>

#define FFL__FACE_WORDS (offsetof(ffl__face, is_rectangle) / sizeof(uint32_t) + 1)

/* A face without its padding. */
static void ffl__face_words(const ffl__face *face, uint32_t words[FFL__FACE_WORDS])
{
    memcpy(words, face, offsetof(ffl__face, is_rectangle));
    words[FFL__FACE_WORDS - 1] = (face->is_rectangle ? 1U : 0) | (face->encloses_others ? 2U : 0);
}

ffl__face_run ffl__face_run_of(const ffl__array *faces, size_t first)
{
    ffl__face_run run = {NULL, faces->count - first, 0};
    if (run.count > 0)
        run.faces = (ffl__face *)faces->items + first;
    for (size_t i = 0; i < run.count; i++) {
        uint32_t words[FFL__FACE_WORDS];
        ffl__face_words(&run.faces[i], words);
        for (size_t word = 0; word < FFL__FACE_WORDS; word++)
            run.hash = ffl__hash_add(run.hash, words[word]);
    }
    return run;
}

static bool ffl__runs_equal(const ffl__face_run *a, const ffl__face_run *b)
{
    bool equal = a->hash == b->hash && a->count == b->count;
    for (size_t i = 0; equal && i < a->count; i++) {
        uint32_t words[2][FFL__FACE_WORDS];
        ffl__face_words(&a->faces[i], words[0]);
        ffl__face_words(&b->faces[i], words[1]);
        equal = memcmp(words[0], words[1], sizeof words[0]) == 0;
    }
    return equal;
}

ffl_result ffl__geometry_acquire(ffl_world *world, const ffl__face_run *run, uint32_t *index)
{
    uint32_t *bucket = &world->geometry_buckets[run->hash % FFL__MODEL_BUCKETS];
    for (*index = *bucket; *index != FFL__NONE; *index = ffl__geometry_at(world, *index)->slot.link) {
        if (ffl__runs_equal(&ffl__geometry_at(world, *index)->run, run)) {
            ffl__geometry_at(world, *index)->users++;
            return FFL_OK;
        }
    }
    ffl__face *faces = (ffl__face *)ffl__allocate(&world->hooks, run->count, sizeof *faces);
    if (!faces || ffl__pool_add(&world->hooks, &world->geometries, index) != FFL_OK) {
        ffl__release(&world->hooks, faces);
        return FFL_ERROR_OUT_OF_MEMORY;
    }
    if (run->count > 0)
        memcpy(faces, run->faces, run->count * sizeof *faces);
    ffl__geometry *geometry = ffl__geometry_at(world, *index);
    geometry->run = *run;
    geometry->run.faces = faces;
    geometry->users = 1;
    geometry->slot.link = *bucket;
    *bucket = *index;
    return FFL_OK;
}

void ffl__geometry_release(ffl_world *world, uint32_t index)
{
    if (index == FFL__NONE || --ffl__geometry_at(world, index)->users > 0)
        return;
    const ffl__geometry *geometry = ffl__geometry_at(world, index);
    uint32_t *link = &world->geometry_buckets[geometry->run.hash % FFL__MODEL_BUCKETS];
    while (*link != index)
        link = &ffl__geometry_at(world, *link)->slot.link;
    *link = geometry->slot.link;
    ffl__release(&world->hooks, geometry->run.faces);
    ffl__pool_remove(&world->geometries, index);
}
