#include "fires/models.h"

#include "core/hash.h"

#include <string.h>

typedef struct ffl__key_words {
    uint32_t word[sizeof(ffl__shape_key) / sizeof(uint32_t)];
} ffl__key_words;

static ffl__key_words ffl__words_of(const ffl__shape_key *key)
{
    ffl__key_words words;
    memcpy(&words, key, sizeof words);
    return words;
}

static uint32_t *ffl__model_bucket(ffl_world *world, const ffl__key_words *words)
{
    uint32_t hash = 0;
    for (size_t i = 0; i < sizeof words->word / sizeof words->word[0]; i++)
        hash = ffl__hash_add(hash, words->word[i]);
    return &world->model_buckets[hash % FFL__MODEL_BUCKETS];
}

static const ffl__face *ffl__key_faces(const ffl_world *world, const ffl__shape_key *key, ffl__face *storage,
                                       size_t *count)
{
    if (key->type != FFL_SHAPE_MESH) {
        *count = ffl__shape_faces(key, storage);
        return storage;
    }
    const ffl__array *faces = &ffl__mesh_at(world, key->mesh)->faces;
    *count = faces->count;
    return (const ffl__face *)faces->items;
}

static void ffl__model_fit(ffl_world *world, ffl__model *model, const ffl__face *faces, size_t face_count)
{
    const ffl__sheet *sheet = &ffl__material_at(world, model->key.material)->sheet;
    ffl__box cards = ffl__box_empty();
    ffl__box flame = ffl__box_empty();
    model->card_count = 0;
    for (size_t i = 0; i < face_count; i++) {
        ffl__face face = faces[i];
        for (int corner = 0; model->key.type == FFL_SHAPE_MESH && corner < 4; corner++)
            face.corner[corner] = ffl__scale(face.corner[corner], model->key.width);
        ffl__card *card = &model->cards[model->card_count];
        if (!ffl__face_fit(&face, sheet, card, &flame))
            continue;
        model->card_count++;
        for (int corner = 0; corner < 4; corner++)
            ffl__box_add(&cards, card->face.corner[corner]);
    }
    if (model->card_count == 0) {
        ffl__box_add(&cards, ffl__vec(0, 0, 0));
        flame = cards;
    }
    model->bounds = ffl__box_bounds(cards);
    model->flame = ffl__box_bounds(flame);
    world->model_revision++;
}

ffl_result ffl__model_acquire(ffl_world *world, const ffl__shape_key *key, uint32_t *index)
{
    const ffl__key_words wanted = ffl__words_of(key);
    uint32_t *bucket = ffl__model_bucket(world, &wanted);
    for (*index = *bucket; *index != FFL__NONE; *index = ffl__model_at(world, *index)->next_in_bucket) {
        const ffl__key_words found = ffl__words_of(&ffl__model_at(world, *index)->key);
        if (memcmp(&found, &wanted, sizeof found) == 0) {
            ffl__model_at(world, *index)->users++;
            return FFL_OK;
        }
    }

    ffl__face storage[FFL__MAX_SHAPE_FACES];
    size_t face_count = 0;
    const ffl__face *faces = ffl__key_faces(world, key, storage, &face_count);
    ffl__card *cards = (ffl__card *)ffl__allocate(&world->hooks, face_count, sizeof *cards);
    if (!cards || ffl__pool_add(&world->hooks, &world->models, index) != FFL_OK) {
        ffl__release(&world->hooks, cards);
        return FFL_ERROR_OUT_OF_MEMORY;
    }
    ffl__model *model = ffl__model_at(world, *index);
    model->key = *key;
    model->users = 1;
    model->cards = cards;
    model->next_in_bucket = *bucket;
    *bucket = *index;
    ffl__model_fit(world, model, faces, face_count);
    return FFL_OK;
}

void ffl__model_release(ffl_world *world, uint32_t index)
{
    ffl__model *model = ffl__model_at(world, index);
    if (--model->users > 0)
        return;
    const ffl__key_words words = ffl__words_of(&model->key);
    uint32_t *link = ffl__model_bucket(world, &words);
    while (*link != index)
        link = &ffl__model_at(world, *link)->next_in_bucket;
    *link = model->next_in_bucket;
    ffl__release(&world->hooks, model->cards);
    ffl__pool_remove(&world->models, index);
    world->model_revision++;
}

void ffl__models_refit(ffl_world *world, uint32_t material)
{
    for (uint32_t i = 0; i < ffl__pool_end(&world->models); i++) {
        ffl__model *model = ffl__model_at(world, i);
        if (!ffl__pool_live(&world->models, i) || model->key.material != material)
            continue;
        ffl__face storage[FFL__MAX_SHAPE_FACES];
        size_t face_count = 0;
        const ffl__face *faces = ffl__key_faces(world, &model->key, storage, &face_count);
        ffl__model_fit(world, model, faces, face_count);
    }
    for (uint32_t i = 0; i < ffl__pool_end(&world->groups); i++)
        ffl__group_at(world, i)->bounds_stale = true;
}

void ffl__models_number_cards(ffl_world *world)
{
    if (world->numbered_revision == world->model_revision)
        return;
    world->numbered_revision = world->model_revision;
    world->card_total = 0;
    for (uint32_t i = 0; i < ffl__pool_end(&world->models); i++) {
        ffl__model_at(world, i)->first_card = world->card_total;
        world->card_total += ffl__model_at(world, i)->card_count;
    }
}
