/* The order of the steps. */
#include "view/mane_draws.h"

static void ffl__mane_cut_out(const ffl__mane_layer *layer, ffl__mane_band band)
{
    ffl__mane_stencil(layer, FFL_MANE_STRIPS, band);
    ffl__mane_stencil(layer, FFL_MANE_BODY, band);
}

/* A stencil has no shades, so a rim, a middle and a heart are three silhouettes, one within another. The
   middle fades out with distance, and the other two share its heat. */
static void ffl__mane_layer_draw(const ffl__mane_layer *layer)
{
    ffl__mane_band rim = {{0, {0.12f, 0.5f}, 0.9f}, {0, {0.1f, 0.45f}, 0.9f}};
    const ffl__mane_band middle = {{0.2f, {0.36f, 0.62f}, 0}, {0.2f, {0.36f, 0.62f}, 0.8f}};
    ffl__mane_band heart = {{0.42f, {0.52f, 0.95f}, 0.9f}, {0.52f, {0.66f, 1}, 0.9f}};
    const ffl_quality quality = layer->frame->view->quality;
    if (quality != FFL_QUALITY_HIGH) {
        rim.close = rim.distant;
        heart.close = heart.distant;
    }
    if (quality == FFL_QUALITY_LOWEST)
        rim = ffl__mane_whole_band();
    ffl__mane_layer close_ones = *layer;
    close_ones.end = layer->first;
    while (close_ones.end < layer->end &&
           ffl__mane_listed(layer->list, close_ones.end)->instance.closeness > 0)
        close_ones.end++;

    ffl__mane_cut_out(layer, rim);
    ffl__mane_halo(&close_ones);
    ffl__mane_volume(layer, rim);
    if (quality == FFL_QUALITY_LOWEST || (layer->frame->parts_off & FFL_PART_FLAME))
        return;
    if (quality == FFL_QUALITY_HIGH) {
        ffl__mane_cut_out(&close_ones, middle);
        ffl__mane_volume(&close_ones, middle);
    }
    ffl__mane_cut_out(layer, heart);
    ffl__mane_volume(layer, heart);
}

/* A run of the list that may hold many layers, each in turn. */
static void ffl__mane_layers_draw(const ffl__mane_layer *all)
{
    const ffl_world *world = all->frame->world;
    const ffl_mane_inspection inspection = ffl__manes_of(world)->inspection;
    if (inspection == FFL_INSPECT_NOTHING)
        ffl__mane_round_halo(all, false);

    ffl__mane_layer layer = *all;
    for (layer.end = layer.first; layer.first < all->end; layer.first = layer.end) {
        while (layer.end < all->end && ffl__mane_listed(all->list, layer.end)->layer ==
                                           ffl__mane_listed(all->list, layer.first)->layer)
            layer.end++;
        ffl__mane_clear(&layer); /* a volume may miss some of the bits that its strips set */
        if (inspection == FFL_INSPECT_NOTHING)
            ffl__mane_layer_draw(&layer);
        else
            ffl__mane_show_alone(&layer, inspection);
    }
}

void ffl__draw_mane_slab(const ffl__mane_layer *all, uint32_t slab, ffl__scene_copy *scene)
{
    const ffl__frame *frame = all->frame;
    ffl__mane_layer layer = *all;
    layer.first = slab ? all->list->slabs[slab - 1].end : 0;
    layer.end = all->list->slabs[slab].end;
    ffl__commands_label(frame->commands, "manes", FFL__MANES_TIMER);
    const ffl__frame inner = ffl__mane_target_enter(frame, layer.list, layer.first, layer.end, scene);
    layer.frame = &inner;
    ffl__mane_layers_draw(&layer);
    ffl__mane_target_leave(frame, &inner);
}

void ffl__draw_mane_parts(const ffl__mane_layer *layer, const ffl__mane *mane, int from, int until)
{
    for (int part = from; part <= until && part < FFL_MANE_PARTS; part++) {
        if (part == FFL_MANE_VOLUME)
            ffl__mane_round_halo(layer, ffl__host_draws(mane, FFL_MANE_STRIPS));
        if (part == FFL_MANE_VOLUME && !ffl__host_draws(mane, FFL_MANE_STRIPS))
            ffl__mane_halo(layer);
        if (ffl__host_draws(mane, part))
            continue;
        if (part == FFL_MANE_VOLUME)
            ffl__mane_volume(layer, ffl__mane_whole_band());
        else
            ffl__mane_stencil(layer, (ffl_mane_part)part, ffl__mane_whole_band());
    }
}
