/* Builds, numbers and frees models, and finds them by their key. */
#include "fires/models.h"

#include "core/hash.h"
#include "fires/crossings.h"
#include "fires/geometry.h"
#include "fires/standing.h"
#include "fires/turning.h"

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
    if (key->geometry == FFL__NONE) {
        *count = ffl__shape_faces(key, storage);
        return storage;
    }
    *count = ffl__geometry_at(world, key->geometry)->run.count;
    return ffl__geometry_at(world, key->geometry)->run.faces;
}

/* A geometry serves every scale and turn. The built-in shapes have their scale already. */
static ffl__face ffl__face_posed(const ffl__shape_key *key, ffl__face face)
{
    const float scale = key->type == FFL_SHAPE_MESH || key->type == FFL_SHAPE_NODEBOX ? key->width : 1;
    for (int corner = 0; corner < 4; corner++)
        face.corner[corner] = ffl__facedir_turn(key->facedir, ffl__scale(face.corner[corner], scale));
    face.front = ffl__facedir_turn(key->facedir, face.front);
    return face;
}

static void ffl__alias_follow(ffl_world *world, ffl__model *alias)
{
    ffl__model copy = *ffl__model_at(world, alias->original - 1);
    copy.slot = alias->slot;
    copy.key = alias->key;
    copy.users = alias->users;
    copy.next_in_bucket = alias->next_in_bucket;
    copy.original = alias->original;
    *alias = copy;
}

static void ffl__aliases_follow(ffl_world *world)
{
    for (uint32_t i = 0; i < ffl__pool_end(&world->models); i++)
        if (ffl__model_at(world, i)->original)
            ffl__alias_follow(world, ffl__model_at(world, i));
}

/* A model keeps its numbers while others come and go, so that what renderers have listed stays good. */
static void ffl__models_number(ffl_world *world, ffl__model *added)
{
    added->first_card = world->card_total;
    world->card_total += ffl__model_all_cards(added);
    world->cards_in_use += ffl__model_all_cards(added);
    added->revision = ++world->model_revision;
    if (world->card_total <= 2 * world->cards_in_use + 1024)
        return;
    world->card_total = 0;
    world->card_revision++;
    for (uint32_t i = 0; i < ffl__pool_end(&world->models); i++) {
        ffl__model *model = ffl__model_at(world, i);
        model->first_card = world->card_total;
        world->card_total += model->original ? 0 : ffl__model_all_cards(model);
    }
    ffl__aliases_follow(world);
}

/* Even one face may carry a standing flame. */
static size_t ffl__room_for_faces(size_t face_count)
{
    return face_count > 2 ? face_count : 2;
}

static void ffl__model_fit(ffl_world *world, ffl__model *model, const ffl__face *faces, size_t face_count)
{
    const ffl__material *material = ffl__material_at(world, model->key.material);
    const ffl__sheet *sheet = &material->sheet;
    ffl__face standing[2 * FFL__MOST_STANDING_FLAMES];
    const size_t standing_count = ffl__standing_faces(faces, face_count, material->stands_on, sheet,
                                                      ffl__room_for_faces(face_count), standing);
    faces = standing_count > 0 ? standing : faces;
    face_count = standing_count > 0 ? standing_count : face_count;
    ffl__box cards = ffl__box_empty();
    ffl__box flame = ffl__box_empty();
    world->cards_in_use -= ffl__model_all_cards(model);
    model->card_count = 0;
    model->texel = FFL_MAX_SIZE;

    for (size_t i = 0; i < face_count; i++) {
        const ffl__face face = ffl__face_posed(&model->key, faces[i]);
        ffl__card *card = &model->cards[model->card_count];
        if (!ffl__face_fit(&face, sheet, card, &flame))
            continue;
        model->card_count++;
        model->texel = ffl__min(model->texel, ffl__face_texel(&face, sheet));
        for (int corner = 0; corner < 4; corner++)
            ffl__box_add(&cards, card->face.corner[corner]);
    }
    if (model->card_count == 0) {
        ffl__box_add(&cards, ffl__vec(0, 0, 0));
        flame = cards;
    }
    model->bounds = ffl__box_bounds(cards);
    model->flame = ffl__box_bounds(flame);
    model->radius = 0;
    for (uint32_t i = 0; i < 4 * model->card_count; i++) {
        const ffl__vec3 out = ffl__sub(model->cards[i / 4].face.corner[i % 4], model->bounds.centre);
        model->radius = ffl__max(model->radius, sqrtf(out.x * out.x + out.z * out.z));
    }
    model->dense_height =
        model->key.width < 1 ? 0 : model->key.width * sheet->dense_share; /* or they leave gaps */
    const ffl__vec3 unturned[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    model->reach = ffl__reach_of(ffl__model_reach(model), model->bounds, unturned);
    const ffl__vec3 widest[3] = {{1.42f, 0, 0}, {0, 1.002f, 0}, {0, 0, 1.42f}};
    model->turned_reach = ffl__reach_of(ffl__model_reach(model), model->bounds, widest);
    for (uint32_t i = 0; i < model->card_count; i++)
        if (!model->cards[i].face.is_rectangle)
            model->cards[i].anchor = ffl__vec(model->flame.centre.x, flame.low.y, model->flame.centre.z);
    model->card_count = ffl__cut_crossings(model->cards, model->card_count);

    ffl__models_number(world, model);
}

static bool ffl__model_has_key(const ffl_world *world, uint32_t index, const ffl__key_words *wanted)
{
    const ffl__key_words found = ffl__words_of(&ffl__model_at(world, index)->key);
    return memcmp(&found, wanted, sizeof found) == 0;
}

/* Counts one more user of the model, if there is one. */
static bool ffl__model_reuse(ffl_world *world, const ffl__shape_key *key, uint32_t *index)
{
    const ffl__key_words wanted = ffl__words_of(key);
    /* The last one is likeliest, and saves the hash. */
    const bool is_last = world->last_model < ffl__pool_end(&world->models) &&
                         ffl__pool_live(&world->models, world->last_model) &&
                         ffl__model_has_key(world, world->last_model, &wanted);
    *index = is_last ? world->last_model : *ffl__model_bucket(world, &wanted);
    for (; *index != FFL__NONE; *index = ffl__model_at(world, *index)->next_in_bucket) {
        if (is_last || ffl__model_has_key(world, *index, &wanted)) {
            world->last_model = *index;
            ffl__model_at(world, *index)->users++;
            return true;
        }
    }
    return false;
}

/* With one user and no cards. */
static ffl_result ffl__model_add(ffl_world *world, const ffl__shape_key *key, uint32_t *index)
{
    FFL__TRY(ffl__pool_add(&world->hooks, &world->models, index));
    const ffl__key_words words = ffl__words_of(key);
    uint32_t *bucket = ffl__model_bucket(world, &words);
    ffl__model *model = ffl__model_at(world, *index);
    model->key = *key;
    model->users = 1;
    model->next_in_bucket = *bucket;
    *bucket = *index;
    world->joining_models += key->joins;
    return FFL_OK;
}

static void ffl__model_remove(ffl_world *world, uint32_t index)
{
    const ffl__model *model = ffl__model_at(world, index);
    const ffl__key_words words = ffl__words_of(&model->key);
    uint32_t *link = ffl__model_bucket(world, &words);
    while (*link != index)
        link = &ffl__model_at(world, *link)->next_in_bucket;
    *link = model->next_in_bucket;
    world->joining_models -= model->key.joins;
    ffl__pool_remove(&world->models, index);
}

static bool ffl__is_on_floor(const ffl__shape_key *key)
{
    return key->type == FFL_SHAPE_FIRELIKE && key->variant == 0;
}

/* `pictured` is the model whose pictures it shares, or FFL__NONE. */
static ffl_result ffl__model_build(ffl_world *world, const ffl__shape_key *key, uint32_t pictured,
                                   uint32_t *index)
{
    ffl__face storage[FFL__MAX_SHAPE_FACES];
    size_t face_count = 0;
    const ffl__face *faces = ffl__key_faces(world, key, storage, &face_count);
    const size_t room = ffl__room_for_faces(face_count);
    const size_t cut = room < FFL__MAX_CROSSING_CARDS ? room : FFL__MAX_CROSSING_CARDS;
    ffl__card *cards =
        (ffl__card *)ffl__allocate(&world->hooks, room + (FFL__MAX_PIECES - 1) * cut, sizeof *cards);
    if (!cards || ffl__model_add(world, key, index) != FFL_OK) {
        ffl__release(&world->hooks, cards);
        return FFL_ERROR_OUT_OF_MEMORY;
    }
    ffl__model *model = ffl__model_at(world, *index);
    model->cards = cards;
    if (key->geometry != FFL__NONE)
        ffl__geometry_at(world, key->geometry)->users++;
    model->pictured = pictured + 1;
    model->impostor = pictured == FFL__NONE ? 0 : ffl__model_at(world, pictured)->impostor;
    for (uint32_t slot = 0;
         slot < FFL__IMPOSTOR_SLOTS && ffl__is_on_floor(key) && !model->pictured && !model->impostor;
         slot++) {
        if (world->impostor_models[slot])
            continue;
        world->impostor_models[slot] = *index + 1;
        model->impostor = slot + 1;
    }
    world->cards_in_use += model->impostor ? 1 : 0;
    ffl__model_fit(world, model, faces, face_count);
    return FFL_OK;
}

/* Fires on the floor share the pictures of a plain one, whose size is the nearest power of the root of
   two. */
static ffl_result ffl__floor_model_build(ffl_world *world, const ffl__shape_key *key, uint32_t *index)
{
    ffl__shape_key plain = *key;
    plain.sheltered = plain.joins = 0;
    plain.width = plain.height = exp2f(floorf(2 * log2f(key->width) + 0.5f) / 2);
    uint32_t pictured = FFL__NONE;
    if ((key->sheltered || key->joins || key->width != plain.width) &&
        !ffl__model_reuse(world, &plain, &pictured))
        FFL__TRY(ffl__model_build(world, &plain, FFL__NONE, &pictured));
    const ffl_result result = ffl__model_build(world, key, pictured, index);
    if (result != FFL_OK)
        ffl__model_release(world, pictured);
    return result;
}

ffl_result ffl__model_acquire(ffl_world *world, const ffl__shape_key *key, uint32_t *index)
{
    if (ffl__model_reuse(world, key, index))
        return FFL_OK;
    if (key->mesh == FFL__NONE)
        return ffl__is_on_floor(key) ? ffl__floor_model_build(world, key, index)
                                     : ffl__model_build(world, key, FFL__NONE, index);
    ffl__shape_key shared = *key;
    shared.mesh = FFL__NONE;
    uint32_t original = 0;
    FFL__TRY(ffl__pool_reserve(&world->hooks, &world->models, 2));
    if (!ffl__model_reuse(world, &shared, &original))
        FFL__TRY(ffl__model_build(world, &shared, FFL__NONE, &original));
    (void)ffl__model_add(world, key, index);
    ffl__model_at(world, *index)->original = original + 1;
    ffl__alias_follow(world, ffl__model_at(world, *index));
    ffl__mesh_at(world, key->mesh)->aliases++;
    return FFL_OK;
}

void ffl__model_release(ffl_world *world, uint32_t index)
{
    /* It may be the last user of the model that it follows, or whose pictures it shares. */
    while (index != FFL__NONE && --ffl__model_at(world, index)->users == 0) {
        const ffl__model *model = ffl__model_at(world, index);
        const uint32_t used = (model->original ? model->original : model->pictured) - 1;
        if (model->original) {
            ffl__mesh_at(world, model->key.mesh)->aliases--;
        } else {
            world->cards_in_use -= ffl__model_all_cards(model);
            if (model->impostor && !model->pictured)
                world->impostor_models[model->impostor - 1] = 0;
            ffl__geometry_release(world, model->key.geometry);
            ffl__release(&world->hooks, model->cards);
        }
        ffl__model_remove(world, index);
        index = used;
    }
}

void ffl__models_refit(ffl_world *world, uint32_t material)
{
    for (uint32_t i = 0; i < ffl__pool_end(&world->models); i++) {
        ffl__model *model = ffl__model_at(world, i);
        if (!ffl__pool_live(&world->models, i) || model->key.material != material || model->original)
            continue;
        ffl__face storage[FFL__MAX_SHAPE_FACES];
        size_t face_count = 0;
        const ffl__face *faces = ffl__key_faces(world, &model->key, storage, &face_count);
        ffl__model_fit(world, model, faces, face_count);
    }
    ffl__aliases_follow(world);
    world->card_revision++;
}
