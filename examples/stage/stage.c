#include "stage/stage.h"

#include "common/report.h"
#include "pack/builtin.h"

#include <math.h>
#include <stdlib.h>

stage stage_new(const pack *game)
{
    return (stage){.arts = flame_arts_new(game), .has_sky = true};
}

void stage_free(stage *scene)
{
    flame_arts_free(&scene->arts);
    solids_free(&scene->solids);
    free(scene->sprites);
    *scene = (stage){0};
}

void stage_advance(stage *scene, double time)
{
    for (size_t i = 0; i < scene->sprite_count; i++) {
        sprite_fire *sprite = &scene->sprites[i];
        const double rows = sprite->sheet.frames_h;
        const double loops = floor(time / (double)sprite->sheet.frame_length) / rows;
        const double row = isfinite(loops) ? round((loops - floor(loops)) * rows) : 0;
        const ffl_cell_rect cell = {0, (float)(row / rows), 1 / (float)sprite->sheet.frames_w,
                                    (float)((row + 1) / rows)};
        if (cell.max_v != sprite->desc.shape.cell.max_v) {
            sprite->desc.shape.cell = cell;
            require(ffl_fire_update(scene->arts.world, sprite->fire, &sprite->desc));
        }
    }
}

void stage_add_box(stage *scene, const char *texture, const float box[6], unsigned faces)
{
    solid_batch *batch = solids_find(&scene->solids, texture);
    if (!batch) {
        bitmap image = builtin_image(texture);
        const ffl_layout still = {
            .frame_count = 1, .frame_width = image.width, .frame_height = image.height, .columns = 1};
        batch = solids_add_batch(&scene->solids, texture, &image, &still);
        batch->translucent = image.pixels[3] < 255;
        bitmap_free(&image);
    }
    model_part part = {0};
    for (int face = 0; face < 6; face++)
        if (faces >> face & 1U)
            part_add_box_face(&part, box, face);
    solid_batch_add(batch, &part, (float[3]){0, 0, 0}, 1, NULL);
    free(part.vertices);
}

void stage_add_block(stage *scene, const char *texture, float x, float y, float z)
{
    stage_add_box(scene, texture, (float[6]){x - 0.5f, y - 0.5f, z - 0.5f, x + 0.5f, y + 0.5f, z + 0.5f},
                  ALL_FACES);
}
