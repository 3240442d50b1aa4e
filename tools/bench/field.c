#include "bench/field.h"

#include "common/report.h"
#include "stage/ground.h"
#include "stage/scenes.h"
#include "stage/subject.h"

#include <stdlib.h>

void field_node(int side, int index, float node[3])
{
    const int x = FIELD_FIRST_X + FIELD_SIDE / 2 - side / 2 + index % side;
    const int z = index / side;
    node[0] = (float)x;
    node[1] = FIELD_Y;
    node[2] = (float)z;
}

void field_open(field *out, const bench *run, int side, int width, int height)
{
    *out = (field){.game = pack_open(run->pack_folder), .host = painter_new(), .side = side};
    out->scene = stage_new(&out->game);
    exhibit item = subject_load(&out->scene, NULL);
    out->desc = item.fires[0];
    exhibit_free(&item);
    if (out->desc.shape.type != FFL_SHAPE_FIRELIKE || out->desc.shape.visual_scale != 1)
        fail(EXIT_BAD_FILE, "the pack has no firelike node of the usual size for the baseline to draw");
    out->handles = allocate((size_t)side * (size_t)side, sizeof *out->handles);
    for (int i = 0; i < side * side; i++) {
        float node[3];
        field_node(side, i, node);
        for (int axis = 0; axis < 3; axis++)
            out->desc.position[axis] = (double)node[axis];
        require(ffl_fire_place(out->scene.arts.world, &out->desc, &out->handles[i]));
    }
    stage_add_ground(&out->scene, field_ground);
    stage_upload(&out->scene);
    out->style = (look){.camera = {{11, 1.8f, -2.2f}, {11, 1, 3}, 70, 0},
                        .parts_off = FFL_PART_EMBERS | FFL_PART_SMOKE,
                        .samples = 1};
    painter_resize(&out->host, &out->style, width, height);
    out->fire = bench_renderer_new(run, out->scene.arts.world, 0);
}

void field_close(field *fires)
{
    ffl_renderer_destroy(fires->fire);
    painter_free(&fires->host);
    stage_free(&fires->scene);
    free(fires->handles);
    pack_close(&fires->game);
}

ffl_view field_start_frame(field *fires, int round)
{
    fires->style.time = 0.3 + round * 0.137;
    const ffl_view view = painter_view(&fires->host, &fires->scene, &fires->style);
    painter_draw_opaque(&fires->host, &fires->scene, &fires->style, &view);
    glFinish();
    return view;
}
