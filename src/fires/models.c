#include "fires/models.h"

#include "fires/crossings.h"
#include "fires/fire.h"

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

/* One upright face, as wide as the fire is on average, that the shader turns to the eye. Its front holds
   how many layers of cards it stands for, from the side and from above, and the flame's height. */
static bool ffl__model_fit_impostor(ffl__model *model, const ffl__sheet *sheet, const ffl__face *faces,
                                    size_t face_count)
{
    const ffl__shape_key *key = &model->key;
    const bool on_floor = key->type == FFL_SHAPE_FIRELIKE && key->variant == 0;
    const bool standing = key->type == FFL_SHAPE_PLANTLIKE && key->variant < FFL_PARAMTYPE2_LEVELED;
    if (model->card_count < 2 || !(on_floor || standing))
        return false;
    const float height = ffl__length(ffl__sub(faces[0].corner[2], faces[0].corner[0]));
    const float width = on_floor ? 0.9f * ffl__max(height, 0.5f * height + 0.7f) : 0.9f * height;
    float from_side = 0;
    float from_above = 0;
    for (size_t i = 0; i < face_count; i++) {
        const ffl__vec3 area = ffl__cross(ffl__sub(faces[i].corner[1], faces[i].corner[0]),
                                          ffl__sub(faces[i].corner[2], faces[i].corner[0]));
        from_side += 0.64f * hypotf(area.x, area.z); /* the mean of |cos| round a circle */
        from_above += fabsf(area.y);
    }
    const ffl__uv_rect whole_frame = {{0, 0}, {1, 1}};
    const ffl__vec3 top_left =
        ffl__vec(model->flame.centre.x - width / 2, faces[0].corner[2].y + height, model->flame.centre.z);
    const ffl__face face =
        ffl__rectangle(top_left, ffl__vec(width, 0, 0), ffl__vec(0, -height, 0), whole_frame);
    ffl__card *card = &model->cards[model->card_count];
    ffl__box art = ffl__box_empty();
    (void)ffl__face_fit(&face, sheet, card, &art);
    card->face.front =
        ffl__vec(from_side / (width * height), from_above / (width * height), art.high.y - art.low.y);
    return true;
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
        ffl__model_at(world, i)->first_card = world->card_total;
        world->card_total += ffl__model_all_cards(ffl__model_at(world, i));
    }
}

static void ffl__model_fit(ffl_world *world, ffl__model *model, const ffl__face *faces, size_t face_count)
{
    const ffl__sheet *sheet = &ffl__material_at(world, model->key.material)->sheet;
    ffl__box cards = ffl__box_empty();
    ffl__box flame = ffl__box_empty();
    world->cards_in_use -= ffl__model_all_cards(model);
    model->card_count = 0;
    model->texel = FFL_MAX_SIZE;
    for (size_t i = 0; i < face_count; i++) {
        ffl__face face = faces[i];
        for (int corner = 0; model->key.type == FFL_SHAPE_MESH && corner < 4; corner++)
            face.corner[corner] = ffl__scale(face.corner[corner], model->key.width);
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
    for (uint32_t i = 0; i < model->card_count; i++)
        if (!model->cards[i].face.is_rectangle)
            model->cards[i].anchor = ffl__vec(model->flame.centre.x, flame.low.y, model->flame.centre.z);
    model->card_count = ffl__cut_crossings(model->cards, model->card_count);
    model->has_impostor = ffl__model_fit_impostor(model, sheet, faces, face_count);
    ffl__models_number(world, model);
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
    const size_t cut = face_count < FFL__MOST_CROSSING_CARDS ? face_count : FFL__MOST_CROSSING_CARDS;
    ffl__card *cards = (ffl__card *)ffl__allocate(
        &world->hooks, face_count + (FFL__MOST_PIECES - 1) * cut + 1, sizeof *cards);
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
    if (index == FFL__NONE || --ffl__model_at(world, index)->users > 0)
        return;
    ffl__model *model = ffl__model_at(world, index);
    world->cards_in_use -= ffl__model_all_cards(model);
    const ffl__key_words words = ffl__words_of(&model->key);
    uint32_t *link = ffl__model_bucket(world, &words);
    while (*link != index)
        link = &ffl__model_at(world, *link)->next_in_bucket;
    *link = model->next_in_bucket;
    ffl__release(&world->hooks, model->cards);
    ffl__pool_remove(&world->models, index);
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
    world->card_revision++;
    for (uint32_t i = 0; i < ffl__pool_end(&world->fires); i++) {
        const uint32_t model = ffl__fire_at(world, i)->model;
        if (!ffl__pool_live(&world->fires, i) || model == FFL__NONE ||
            ffl__model_at(world, model)->key.material != material)
            continue;
        ffl__fire_state state;
        ffl__fire_read(world, i, &state);
        (void)ffl__fire_write(world, i, &state); /* for its new reach; it needs no more room */
    }
}
