/* Models: the cards of one shape and material, shared between fires. */
#ifndef FFL_FIRES_MODELS_H
#define FFL_FIRES_MODELS_H

#include "fires/world.h"

/* Finds or builds the model, and counts one more user of it. */
FFL__PRIVATE ffl_result ffl__model_acquire(ffl_world *world, const ffl__shape_key *key, uint32_t *index);
/* The index may be FFL__NONE. */
FFL__PRIVATE void ffl__model_release(ffl_world *world, uint32_t index);
/* After a material's art has changed. */
FFL__PRIVATE void ffl__models_refit(ffl_world *world, uint32_t material);

static inline uint32_t ffl__model_all_cards(const ffl__model *model)
{
    return model->card_count + (model->impostor ? 1 : 0);
}

#endif
