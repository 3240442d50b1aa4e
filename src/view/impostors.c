/* Poses a model into its grid, and takes its pictures. */
#include "view/impostors.h"

#define FFL__IMPOSTOR_LEVEL_ROW 6
#define FFL__IMPOSTOR_LEVELS 4
#define FFL__IMPOSTOR_WIDTH (FFL__IMPOSTOR_BEARINGS * FFL__IMPOSTOR_PIXELS)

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

/* The twin of picture_reach there: along an axis, of cards that lie within both a box and an upright
   cylinder. */
static float ffl__picture_reach(ffl__vec3 axis, ffl__vec3 half_size, float radius)
{
    return ffl__min(ffl__dot(ffl__abs(axis), half_size),
                    fabsf(axis.y) * half_size.y + sqrtf(axis.x * axis.x + axis.z * axis.z) * radius);
}

/* For a camera that looks along z at x and y from 0, a unit a picture. */
static ffl_result ffl__pose_into_grid(const ffl_world *world, uint32_t model, ffl__entry_list *list)
{
    const ffl__bounds box = ffl__model_at(world, model)->bounds;
    const float radius = ffl__model_at(world, model)->radius;
    ffl__entry_rules rules;
    memset(&rules, 0, sizeof rules);
    rules.exact_order = true;
    ffl__fire_state fire;
    ffl__fire_blank(&fire);
    const ffl__listing listing = {
        ffl__model_at(world, model), &fire, {0, 0, 1000}, {{0, (uint32_t)ffl__packed_size(1) << 16, 0, 0}}};
    ffl__entries_begin(list);
    for (int i = 0; i < FFL__IMPOSTOR_BEARINGS * FFL__IMPOSTOR_SLOPES; i++) {
        const int column = i % FFL__IMPOSTOR_BEARINGS;
        const int row = i / FFL__IMPOSTOR_BEARINGS;
        ffl__vec3 axes[3];
        ffl__picture_axes(column, row, axes);
        for (int axis = 0; axis < 2; axis++)
            axes[axis] = ffl__scale(axes[axis], 0.5f / ffl__picture_reach(axes[axis], box.half_size, radius));
        axes[2] = ffl__scale(axes[2], ffl__length(axes[0]));
        fire.basis[0] = ffl__vec(axes[0].x, axes[1].x, axes[2].x);
        fire.basis[1] = ffl__vec(axes[0].y, axes[1].y, axes[2].y);
        fire.basis[2] = ffl__vec(axes[0].z, axes[1].z, axes[2].z);
        fire.position[0] = column + 0.5 - (double)ffl__dot(axes[0], box.centre);
        fire.position[1] = row + 0.5 - (double)ffl__dot(axes[1], box.centre);
        FFL__TRY(ffl__entries_add_cards(world, &listing, &rules, list));
    }
    return FFL_OK;
}

static ffl_result ffl__impostor_list(const ffl__frame *frame, int slot, ffl__impostors *impostors)
{
    const ffl_world *world = frame->world;
    ffl__commands *commands = frame->commands;
    ffl__entry_run *run = &impostors->runs[slot];
    FFL__TRY(ffl__pose_into_grid(world, world->impostor_models[slot] - 1, &impostors->scratch));
    FFL__TRY(ffl__entries_finish(&world->hooks, &impostors->scratch, &commands->staged, run));
    const ffl__staged rows = {run->first, (uint32_t)commands->staged.count - run->first};
    ffl__add_new_table(commands, FFL__FIRST_IMPOSTOR_TABLE + (uint32_t)slot, rows.count, rows);
    run->first = 0;
    return FFL_OK;
}

/* With none of the view's fog, exposure, flicker or wind: those are applied to the impostor. */
static void ffl__take_pictures(const ffl__frame *frame, ffl__card_inputs inputs, int slot,
                               const ffl__impostors *impostors)
{
    const ffl_rect grid = {0, slot * FFL__IMPOSTOR_HEIGHT, FFL__IMPOSTOR_WIDTH, FFL__IMPOSTOR_HEIGHT};
    const float viewport[4] = {(float)grid.x, (float)grid.y, (float)grid.width, (float)grid.height};
    const float flip = frame->target.top_down ? -1.0f : 1.0f;
    ffl_view plain_view;
    memset(&plain_view, 0, sizeof plain_view);
    ffl__frame studio = *frame;
    studio.view = &plain_view;
    studio.parts_off |= FFL_PART_FLICKER;
    studio.target.pixels = grid;
    memset(&studio.camera, 0, sizeof studio.camera);
    studio.camera.clip_from_eye[0] = 2.0f / FFL__IMPOSTOR_BEARINGS;
    studio.camera.clip_from_eye[5] = flip * 2 / FFL__IMPOSTOR_SLOPES;
    studio.camera.clip_from_eye[12] = -1;
    studio.camera.clip_from_eye[13] = -flip;
    studio.camera.clip_from_eye[14] = 0.5f;
    studio.camera.clip_from_eye[15] = studio.camera.forward.z = 1;
    studio.camera.orthographic = true;
    studio.camera.range = FFL__NO_RANGE;
    studio.pipeline.to = ffl__attach(impostors->image, FFL__NO_IMAGE);
    memcpy(studio.pipeline.viewport, viewport, sizeof viewport);
    ffl__frame_stage_view(&studio);
    /* The first time all of it, since a coarse level mixes a grid's edge with the next one's. */
    const ffl__pipeline everywhere = studio.pipeline;
    const int *rows = impostors->pictured_rows[slot];
    /* A texel of the coarsest level more, or filtering would read what an earlier view left there. */
    const int margin = 1 << (FFL__IMPOSTOR_LEVELS - 1);
    const int first = ffl__max_int(rows[0] * FFL__IMPOSTOR_PIXELS - margin, 0);
    const int end = ffl__min_int(rows[1] * FFL__IMPOSTOR_PIXELS + margin, grid.height);
    const ffl_rect taken = {0, grid.y + first, grid.width, end - first};
    ffl__pipeline_scissor(&studio.pipeline, taken);
    ffl__add_clear(frame->commands, impostors->is_cleared ? &studio.pipeline : &everywhere, 0);
    inputs.takes_pictures = true;
    ffl__card_inputs_stage(&studio, &inputs);
    ffl__draw_cards(&studio, &inputs, FFL__FIRST_IMPOSTOR_TABLE + (uint32_t)slot, &impostors->runs[slot], 1);
}

static void ffl__impostors_fit(ffl__commands *commands, uint32_t used, ffl__impostors *impostors)
{
    if (used >> impostors->slots == 0)
        return;
    while (used >> impostors->slots)
        impostors->slots++;
    ffl__image image =
        ffl__blank_image(FFL__RGBA16F, FFL__IMPOSTOR_WIDTH, impostors->slots * FFL__IMPOSTOR_HEIGHT);
    image.levels = FFL__IMPOSTOR_LEVELS;
    ffl__image_drop(commands, &impostors->image);
    impostors->image = ffl__image_add(commands, image);
    impostors->is_cleared = false;
}

/* The twin of picture_for in shaders/impostor.glsl, with more than its largest scatter to one side. */
static int ffl__row_of_slope(float sine, float side)
{
    const float steps = sqrtf(asinf(ffl__min(fabsf(sine), 1)) / (FFL__TAU / 4)) *
                        (FFL__IMPOSTOR_SLOPES - 1 - FFL__IMPOSTOR_LEVEL_ROW);
    return (int)ffl__clamp(FFL__IMPOSTOR_LEVEL_ROW + 0.5f + (sine < 0 ? -steps : steps) + 0.25f * side, 0,
                           FFL__IMPOSTOR_SLOPES - 1);
}

ffl_result ffl__impostors_update(const ffl__frame *frame, ffl__impostor_use used, ffl__impostors *impostors,
                                 ffl__card_inputs *inputs)
{
    const ffl_world *world = frame->world;
    if (!used.slots)
        return FFL_OK;
    const float sunk = 0.5f; /* as shaders/varied.glsl may move one */
    const float nearest = ffl__max(used.nearest - 1, 0.1f), farthest = used.farthest + 1;
    float least = -used.highest / (used.highest < 0 ? farthest : nearest);
    float most = (sunk - used.lowest) / (used.lowest < sunk ? nearest : farthest);
    if (frame->camera.orthographic)
        least = most = -frame->camera.forward.y;
    const int first_row = ffl__row_of_slope(least, -1), end_row = ffl__row_of_slope(most, 1) + 1;
    ffl__impostors_fit(frame->commands, used.slots, impostors);
    if (!impostors->is_cleared)
        memset(impostors->pictured, 0, sizeof impostors->pictured);
    bool changed = false;
    for (int slot = 0; slot < impostors->slots; slot++) {
        if (!(used.slots >> slot & 1U))
            continue;
        const ffl__model *model = ffl__model_at(world, world->impostor_models[slot] - 1);
        const ffl__material *material = ffl__material_at(world, model->key.material);
        const int32_t cell = ffl__sheet_cell_at(&material->sheet, &material->info.layout, frame->view->time);
        /* A material can gain its place in the atlas later, when another one goes. */
        const uint64_t look = (model->revision + world->card_revision + world->material_revision) << 24 |
                              (uint64_t)cell << 2 | (frame->parts_off & (FFL_PART_FLAME | FFL_PART_HALO));
        int *rows = impostors->pictured_rows[slot];
        if (impostors->pictured[slot] == look && rows[0] <= first_row && rows[1] >= end_row)
            continue;
        if (impostors->listed[slot] != model->revision + world->card_revision)
            FFL__TRY(ffl__impostor_list(frame, slot, impostors));
        impostors->listed[slot] = model->revision + world->card_revision;
        rows[0] = first_row;
        rows[1] = end_row;
        ffl__take_pictures(frame, *inputs, slot, impostors);
        impostors->pictured[slot] = look;
        impostors->is_cleared = changed = true;
    }
    const ffl_rect all = {0, 0, 0, 0};
    const ffl__texels texels = ffl__texels_at(impostors->image, 0, all);
    if (changed)
        ffl__add_texels(frame->commands, FFL__MAKE_MIPMAPS, &texels);
    inputs->pictures = impostors->image;
    inputs->picture_slots = impostors->slots;
    return FFL_OK;
}

void ffl__impostors_release(const ffl_hooks *hooks, ffl__impostors *impostors)
{
    ffl__entries_release(hooks, &impostors->scratch);
    memset(impostors, 0, sizeof *impostors);
}
