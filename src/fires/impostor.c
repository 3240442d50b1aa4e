#include "fires/impostor.h"

/* The twin of picture_axes in shaders/impostor.glsl: across, up and ahead. */
static void ffl__picture_axes(int column, int row, ffl__vec3 axes[3])
{
    const float bearing = FFL__TAU / 4 * (float)column / FFL__IMPOSTOR_BEARINGS;
    const float step =
        (float)(row - FFL__IMPOSTOR_LEVEL_ROW) / (FFL__IMPOSTOR_SLOPES - 1 - FFL__IMPOSTOR_LEVEL_ROW);
    const float slope = FFL__TAU / 4 * step * fabsf(step);
    axes[0] = ffl__vec(cosf(bearing), 0, -sinf(bearing));
    axes[2] = ffl__vec(sinf(bearing) * cosf(slope), -sinf(slope), cosf(bearing) * cosf(slope));
    axes[1] = ffl__cross(axes[2], axes[0]);
}

ffl_result ffl__impostor_list(const ffl_world *world, uint32_t model, ffl__entry_list *list)
{
    const ffl__bounds box = ffl__model_at(world, model)->bounds;
    const ffl__entry_rules rules = {{0, 0, -1000}, NULL, 0, 1e30f, 0, true, true, 0};
    ffl__fire_state fire;
    ffl__fire_blank(&fire);
    fire.model = model;
    ffl__entries_begin(list);
    for (int i = 0; i < FFL__IMPOSTOR_BEARINGS * FFL__IMPOSTOR_SLOPES; i++) {
        const int column = i % FFL__IMPOSTOR_BEARINGS;
        const int row = i / FFL__IMPOSTOR_BEARINGS;
        ffl__vec3 axes[3];
        ffl__picture_axes(column, row, axes);
        for (int axis = 0; axis < 2; axis++)
            axes[axis] = ffl__scale(axes[axis], 0.5f / ffl__dot(ffl__abs(axes[axis]), box.half_size));
        axes[2] = ffl__scale(axes[2], ffl__length(axes[0]));
        fire.basis[0] = ffl__vec(axes[0].x, axes[1].x, axes[2].x);
        fire.basis[1] = ffl__vec(axes[0].y, axes[1].y, axes[2].y);
        fire.basis[2] = ffl__vec(axes[0].z, axes[1].z, axes[2].z);
        fire.position[0] = column + 0.5 - (double)ffl__dot(axes[0], box.centre);
        fire.position[1] = row + 0.5 - (double)ffl__dot(axes[1], box.centre);
        FFL__TRY(ffl__entries_add_fire(world, &fire, &rules, list));
    }
    return ffl__entries_finish(&world->hooks, 0, list);
}
