/* Builds, numbers and frees models, and finds them by their key. */
#include "fires/models.h"

#include "core/hash.h"
#include "fires/crossings.h"
#include "fires/geometry.h"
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
    world->model_revision++;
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

/* The mean step in brightness, 0 to 1, from a texel of the first frame to the next, where either shows. */
static float ffl__contrast(const ffl__sheet *sheet)
{
    const uint8_t *flame = ffl__sheet_plane(sheet, 0, FFL__PLANE_FLAME);
    const uint8_t *edge = ffl__sheet_plane(sheet, 0, FFL__PLANE_EDGE);
    const int32_t step = sheet->subdivision;
    const int32_t stride =
        step * ffl__divide_up(ffl__max_int(sheet->frame_width, sheet->frame_height), 32 * step);
    float sum = 0;
    float count = 0;
    for (int32_t y = step / 2; y < sheet->frame_height; y += stride) {
        for (int32_t x = step / 2; x < sheet->frame_width; x += stride) {
            float shown[2][3];
            for (int next = 0; next < 2; next++) {
                const size_t at = 4 * ((size_t)(sheet->margin + y) * (size_t)sheet->width +
                                       (size_t)(sheet->margin + x + next * step));
                for (size_t channel = 0; channel < 3; channel++)
                    shown[next][channel] = (float)(flame[at + channel] * edge[at + 3]) / (255 * 255);
            }
            const ffl__vec3 change = ffl__abs(ffl__sub(ffl__vec_from(shown[0]), ffl__vec_from(shown[1])));
            sum += (change.x + change.y + change.z) / 3;
            count += ffl__length(ffl__add(ffl__vec_from(shown[0]), ffl__vec_from(shown[1]))) > 0 ? 1.0f : 0;
        }
    }
    return sum / ffl__max(count, 1);
}

static void ffl__model_fit(ffl_world *world, ffl__model *model, const ffl__face *faces, size_t face_count)
{
    const ffl__sheet *sheet = &ffl__material_at(world, model->key.material)->sheet;
    ffl__box cards = ffl__box_empty();
    ffl__box flame = ffl__box_empty();
    world->cards_in_use -= ffl__model_all_cards(model);
    model->card_count = 0;
    model->grain = FFL_MAX_SIZE;
    const float contrast = ffl__max(ffl__contrast(sheet), 0.1f);

    for (size_t i = 0; i < face_count; i++) {
        const ffl__face face = ffl__face_posed(&model->key, faces[i]);
        ffl__card *card = &model->cards[model->card_count];
        if (!ffl__face_fit(&face, sheet, card, &flame))
            continue;
        model->card_count++;
        model->grain =
            ffl__min(model->grain, ffl__face_texel(&face, sheet) / (contrast * contrast * contrast));
        for (int corner = 0; corner < 4; corner++)
            ffl__box_add(&cards, card->face.corner[corner]);
    }
    if (model->card_count == 0) {
        ffl__box_add(&cards, ffl__vec(0, 0, 0));
        flame = cards;
    }
    model->bounds = ffl__box_bounds(cards);
    model->flame = ffl__box_bounds(flame);
    for (uint32_t i = 0; i < model->card_count; i++)
        if (!model->cards[i].face.is_rectangle)
            model->cards[i].anchor = ffl__vec(model->flame.centre.x, flame.low.y, model->flame.centre.z);
    model->card_count = ffl__cut_crossings(model->cards, model->card_count);

    ffl__models_number(world, model);
}

/* Counts one more user of the model, if there is one. */
static bool ffl__model_reuse(ffl_world *world, const ffl__shape_key *key, uint32_t *index)
{
    const ffl__key_words wanted = ffl__words_of(key);
    *index = *ffl__model_bucket(world, &wanted);
    for (; *index != FFL__NONE; *index = ffl__model_at(world, *index)->next_in_bucket) {
        const ffl__key_words found = ffl__words_of(&ffl__model_at(world, *index)->key);
        if (memcmp(&found, &wanted, sizeof found) == 0) {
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

static ffl_result ffl__model_build(ffl_world *world, const ffl__shape_key *key, uint32_t *index)
{
    ffl__face storage[FFL__MAX_SHAPE_FACES];
    size_t face_count = 0;
    const ffl__face *faces = ffl__key_faces(world, key, storage, &face_count);
    const size_t cut = face_count < FFL__MAX_CROSSING_CARDS ? face_count : FFL__MAX_CROSSING_CARDS;
    ffl__card *cards =
        (ffl__card *)ffl__allocate(&world->hooks, face_count + (FFL__MAX_PIECES - 1) * cut, sizeof *cards);
    if (!cards || ffl__model_add(world, key, index) != FFL_OK) {
        ffl__release(&world->hooks, cards);
        return FFL_ERROR_OUT_OF_MEMORY;
    }
    ffl__model *model = ffl__model_at(world, *index);
    model->cards = cards;
    if (key->geometry != FFL__NONE)
        ffl__geometry_at(world, key->geometry)->users++;
    const bool on_floor = key->type == FFL_SHAPE_FIRELIKE && key->variant == 0;
    for (uint32_t slot = 0; slot < FFL__IMPOSTOR_SLOTS && on_floor && !model->impostor; slot++) {
        if (world->impostor_models[slot])
            continue;
        world->impostor_models[slot] = *index + 1;
        model->impostor = slot + 1;
        world->cards_in_use++;
    }
    ffl__model_fit(world, model, faces, face_count);
    return FFL_OK;
}

ffl_result ffl__model_acquire(ffl_world *world, const ffl__shape_key *key, uint32_t *index)
{
    if (ffl__model_reuse(world, key, index))
        return FFL_OK;
    if (key->mesh == FFL__NONE)
        return ffl__model_build(world, key, index);
    ffl__shape_key shared = *key;
    shared.mesh = FFL__NONE;
    uint32_t original = 0;
    FFL__TRY(ffl__pool_reserve(&world->hooks, &world->models, 2));
    if (!ffl__model_reuse(world, &shared, &original))
        FFL__TRY(ffl__model_build(world, &shared, &original));
    (void)ffl__model_add(world, key, index);
    ffl__model_at(world, *index)->original = original + 1;
    ffl__alias_follow(world, ffl__model_at(world, *index));
    ffl__mesh_at(world, key->mesh)->aliases++;
    return FFL_OK;
}

void ffl__model_release(ffl_world *world, uint32_t index)
{
    if (index == FFL__NONE || --ffl__model_at(world, index)->users > 0)
        return;
    const ffl__model *model = ffl__model_at(world, index);
    if (model->original) {
        const uint32_t alias = index;
        index = model->original - 1;
        ffl__mesh_at(world, model->key.mesh)->aliases--;
        ffl__model_remove(world, alias);
        if (--ffl__model_at(world, index)->users > 0)
            return;
        model = ffl__model_at(world, index);
    }
    world->cards_in_use -= ffl__model_all_cards(model);
    if (model->impostor)
        world->impostor_models[model->impostor - 1] = 0;
    ffl__geometry_release(world, model->key.geometry);
    ffl__release(&world->hooks, model->cards);
    ffl__model_remove(world, index);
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
