/* Breaks the chosen fires' effects into pieces, and sorts them by depth. */
#include "view/effects_list.h"

#include "core/clock.h"

#define FFL__BED_REACH 2             /* nodes to each side; a wider bed stays flat */
#define FFL__EMBER_TURN_SECONDS 2.0f /* the mean, as in shaders/ember.vert */

/* One fire, while its pieces are listed. */
typedef struct ffl__piece_source {
    const ffl__frame *frame;
    ffl__effects_list *list;
    const ffl__effect *effect;
    const ffl__effect_share *share;
    ffl__plume *plume; /* NULL with no blocks */
    uint32_t index;
    float minute; /* how far through it the clock is */
} ffl__piece_source;

static inline void ffl__piece_add(const ffl__piece_source *source, int part, float depth, float index,
                                  float count, float weight)
{
    ffl__effects_list *list = source->list;
    const ffl__piece piece = {source->index, index, count, weight};
    /* Smoke and embers are many, and sort sooner without their last digits. */
    const uint32_t digits =
        part == FFL__EFFECT_SMOKE || part == FFL__EFFECT_EMBER ? 0xFFFF0000U : 0xFFFFFFFFU;
    const ffl__ranked ranked = {~ffl__sortable(ffl__max(depth, 0)) & digits, (uint32_t)list->pieces.count};
    ((ffl__piece *)list->pieces.items)[list->pieces.count++] = piece;
    ((ffl__ranked *)list->ranked[part].items)[list->ranked[part].count++] = ranked;
}

/* Nearly straight: the shaders bend it with the gusts, and add small wanderings. */
typedef struct ffl__path {
    ffl__vec3 start, velocity; /* from the eye; a second */
} ffl__path;

/* Of what leaves the flame and climbs this share of a plume a second. It follows drift_after in
   shaders/effects_vertex.glsl. */
static ffl__path ffl__path_of(const ffl__piece_source *source, float plume, float climb)
{
    const ffl__effect *effect = source->effect;
    const float *wind = source->list->choice.drift[FFL__DRIFT_STEPS / 2];
    const ffl__vec3 air = ffl__vec(wind[0] - effect->slow_velocity[0], 0, wind[1] - effect->slow_velocity[1]);
    ffl__path path;
    path.start = ffl__add(effect->foot, ffl__scale(effect->axis, 0.6f * effect->height));
    path.velocity =
        ffl__scale(air, effect->exposed / (1 + ffl__length(air) * FFL__PUFF_SECONDS / (2.2f * plume)));
    path.velocity.y = climb * plume * effect->axis.y;
    return path;
}

static float ffl__depth_along(const ffl__piece_source *source, const ffl__path *path, float age)
{
    return ffl__camera_depth(&source->frame->camera, ffl__add(path->start, ffl__scale(path->velocity, age)));
}

static float ffl__past_whole(float value)
{
    return value - (float)(int32_t)value;
}

static int ffl__puff_count(const ffl__frame *frame)
{
    return frame->view->quality == FFL_QUALITY_HIGH     ? 12
           : frame->view->quality == FFL_QUALITY_MEDIUM ? 10
                                                        : 8;
}

/* Until it is clear of its own flame, a puff counts as behind it, and an ember as before it. Otherwise
   they would flit from side to side. */
static float ffl__own_flame_margin(const ffl__effect *effect)
{
    return 1.5f * effect->radius;
}

/* How many lives it has had this minute, and then the share of the present one. */
static float ffl__puff_clock(const ffl__piece_source *source, float index, int puffs)
{
    return source->minute * 60 / FFL__PUFF_SECONDS + index / (float)puffs +
           (float)(source->effect->seed >> 24) / 256;
}

static void ffl__list_placed_puff(const ffl__piece_source *source, ffl__puff_place place, float index,
                                  int puffs, float weight)
{
    const ffl__effect *effect = source->effect;
    ffl__effects_list *list = source->list;
    const float size = effect->swell * (effect->radius + 0.7f * effect->plume) + effect->height;
    const ffl__bounds bounds = {place.centre, {size, size, size}};
    if (!place.open_cells || !ffl__camera_sees(&source->frame->camera, bounds))
        return;
    ((ffl__puff_place *)list->places.items)[list->pieces.count] = place;
    list->places.count = list->pieces.count + 1;
    ffl__piece_add(source, FFL__EFFECT_SMOKE,
                   ffl__camera_depth(&source->frame->camera, place.centre) + ffl__own_flame_margin(effect),
                   index, (float)puffs, weight);
}

/* Under a roof a fire has two chains: one from the flame, and one from where its smoke gets out. */
static void ffl__list_puff_among_blocks(const ffl__piece_source *source, int index, int puffs, float weight)
{
    ffl__plume *plume = source->plume;
    const float on_trail = (float)index + (plume->draught ? 0.5f : 0);
    if (plume->trail_share > 0)
        ffl__list_placed_puff(
            source, ffl__puff_on_trail(plume, ffl__past_whole(ffl__puff_clock(source, on_trail, puffs))),
            on_trail, puffs, weight * plume->trail_share);
    if (!plume->draught)
        return;
    const float clock = ffl__puff_clock(source, (float)index, puffs);
    const uint32_t lives = (uint32_t)(60 / FFL__PUFF_SECONDS);
    const uint32_t luck =
        ffl__scramble(~source->effect->seed + (uint32_t)index * lives + (uint32_t)clock % lives);
    ffl__list_placed_puff(source, ffl__puff_under_roof(plume, ffl__past_whole(clock), luck), (float)index,
                          puffs, weight);
}

static ffl_result ffl__list_puffs(const ffl__piece_source *source)
{
    const ffl_world *world = source->frame->world;
    const ffl__effect *effect = source->effect;
    const ffl__effect_share *share = source->share;
    ffl__effects_list *list = source->list;
    const int puffs = ffl__puff_count(source->frame);
    const ffl__path path = ffl__path_of(source, effect->plume * effect->swell, 1 / FFL__PUFF_SECONDS);
    if (source->plume) {
        FFL__TRY(ffl__array_reserve(&world->hooks, &list->places, list->pieces.count + 2 * (size_t)puffs,
                                    sizeof(ffl__puff_place)));
        FFL__TRY(ffl__plume_lay(world, &list->draughts, source->plume));
    }
    for (int i = 0; i < puffs; i++) {
        const float kept = i % 2 ? 1 - share->crowding : 1 + share->crowding;
        const float weight = kept * share->smoke * share->traits.smoke_density;
        if (kept <= 0)
            continue;
        if (source->plume) {
            ffl__list_puff_among_blocks(source, i, puffs, weight);
            continue;
        }
        const float spent = ffl__past_whole(ffl__puff_clock(source, (float)i, puffs));
        const float depth = ffl__depth_along(source, &path, spent * FFL__PUFF_SECONDS);
        ffl__piece_add(source, FFL__EFFECT_SMOKE, depth + ffl__own_flame_margin(effect), (float)i,
                       (float)puffs, weight);
    }
    return FFL_OK;
}

static void ffl__list_embers(const ffl__piece_source *source, float slots)
{
    const ffl__effect *effect = source->effect;
    const ffl__path path = ffl__path_of(source, effect->plume, 0.26f);
    for (uint32_t i = 0; (float)i < slots; i++) {
        const uint32_t slot = ffl__scramble(effect->seed + 64 + i);
        const float rounds = (float)(26 + slot % 9); /* a minute */
        const float clock = source->minute * rounds + (float)(slot >> 16) / 65536;
        const float age = ffl__past_whole(clock) * 60 / rounds;
        if (source->plume &&
            !ffl__ember_is_clear(source->plume, ffl__scramble(slot + (uint32_t)clock % (uint32_t)rounds),
                                 age))
            continue;
        const float depth = ffl__depth_along(source, &path, age);
        ffl__piece_add(source, FFL__EFFECT_EMBER, depth - ffl__own_flame_margin(effect), (float)i,
                       ffl__min(slots - (float)i, 1), source->share->embers);
    }
}

/* On the top of a block, a bed lies on each node round it that has ground within a step up or down. */
static void ffl__list_bed(const ffl__piece_source *source, float depth)
{
    const ffl_world *world = source->frame->world;
    const ffl__vec3 foot = source->effect->foot;
    const double *eye = source->frame->camera.eye;
    const double above[3] = {eye[0] + (double)foot.x, eye[1] + (double)foot.y + 0.5, eye[2] + (double)foot.z};
    const int32_t reach = (int32_t)(1.25f * source->effect->bed_radius + 0.5f);
    int32_t cell[3];
    ffl__cell_of_fire(world, above, cell);
    ffl__walls walls = ffl__walls_of(world->blocks);
    const int32_t below[3] = {cell[0], cell[1] - 1, cell[2]};
    bool follows_ground = world->blocks && reach <= FFL__BED_REACH && ffl__is_solid(&walls, below);
    for (int axis = 0; axis < 3; axis++)
        follows_ground = follows_ground && fabs(above[axis] + world->cell_offset - 0.5 - cell[axis]) < 0.01;
    if (!follows_ground)
        ffl__piece_add(source, FFL__EFFECT_BED, depth, 0, 0, source->share->bed);
    for (int32_t i = 0; follows_ground && i < (2 * reach + 1) * (2 * reach + 1); i++) {
        const int32_t x = i % (2 * reach + 1) - reach, z = i / (2 * reach + 1) - reach;
        int32_t at[3] = {cell[0] + x, cell[1], cell[2] + z};
        if (ffl__is_solid(&walls, at))
            at[1]++;
        const int32_t top = at[1];
        while (at[1] >= cell[1] - 2 && !ffl__is_solid(&walls, at))
            at[1]--;
        if (at[1] < top && at[1] >= cell[1] - 2)
            ffl__piece_add(source, FFL__EFFECT_BED, depth, (float)(x + 8 + 16 * (z + 8)),
                           (float)(at[1] + 1 - cell[1]), source->share->bed);
    }
}

static ffl_result ffl__list_pieces(const ffl__piece_source *source)
{
    const ffl_hooks *hooks = &source->frame->world->hooks;
    const ffl__effect_share *share = source->share;
    ffl__effects_list *list = source->list;
    const float slots = share->embers > 0 ? share->traits.ember_rate * FFL__EMBER_TURN_SECONDS : 0;
    const size_t most[FFL__EFFECT_PARTS] = {(size_t)(2 * FFL__BED_REACH + 1) * (2 * FFL__BED_REACH + 1),
                                            2 * (size_t)ffl__puff_count(source->frame), 1, (size_t)slots + 1};
    for (int part = 0; part < FFL__EFFECT_PARTS; part++)
        FFL__TRY(ffl__array_reserve(hooks, &list->ranked[part], list->ranked[part].count + most[part],
                                    sizeof(ffl__ranked)));
    FFL__TRY(ffl__array_reserve(hooks, &list->pieces,
                                list->pieces.count + most[0] + most[1] + most[2] + most[3],
                                sizeof(ffl__piece)));

    const float depth = ffl__camera_depth(&source->frame->camera, source->effect->foot);
    if (share->bed > 0)
        ffl__list_bed(source, depth);
    const bool sheds =
        share->smoke + slots > 0 &&
        (!source->plume || ffl__plume_start(source->frame, &list->choice, source->effect, source->plume));
    if (sheds && share->smoke > 0)
        FFL__TRY(ffl__list_puffs(source));
    if (sheds && slots > 0)
        ffl__list_embers(source, slots);
    if (share->flame <= 0)
        return FFL_OK;
    ffl__piece_add(source, FFL__EFFECT_FLAME, depth, (float)list->tongues.count, (float)share->traits.tongues,
                   share->flame);
    for (int32_t i = 0; i < share->traits.tongues; i++) {
        const ffl_tongue tongue = ffl_tongue_at(&share->traits, i, source->effect->seed);
        const ffl__piece piece = {source->index, tongue.x, tongue.z, tongue.height};
        FFL__TRY(ffl__array_push(hooks, &list->tongues, &piece, sizeof piece));
    }
    return FFL_OK;
}

ffl_result ffl__effects_list_build(const ffl__frame *frame, const ffl__cull *cull, ffl__ranks *ranks,
                                   ffl__effects_list *list)
{
    for (int part = 0; part < FFL__EFFECT_PARTS; part++)
        list->ranked[part].count = 0;
    list->pieces.count = list->tongues.count = list->places.count = 0;
    list->any_fades = false;
    FFL__TRY(ffl__effects_choose(frame, cull, ranks, &list->choice));
    ffl__plume plume;
    ffl__piece_source source = {
        frame, list, NULL, NULL, frame->world->blocks ? &plume : NULL, 0, ffl__cycle(frame->view->time, 1)};
    for (; source.index < list->choice.effects.count; source.index++) {
        source.effect = (const ffl__effect *)list->choice.effects.items + source.index;
        source.share = (const ffl__effect_share *)list->choice.shares.items + source.index;
        FFL__TRY(ffl__list_pieces(&source));
        list->any_fades = list->any_fades || source.effect->fades != 0;
    }
    for (int part = 0; part < FFL__EFFECT_PARTS; part++)
        FFL__TRY(ffl__sort_ranked(&frame->world->hooks, &list->ranked[part]));
    frame->stats->beds = (uint32_t)list->ranked[FFL__EFFECT_BED].count;
    frame->stats->smoke_puffs = (uint32_t)list->ranked[FFL__EFFECT_SMOKE].count;
    frame->stats->procedural_flames = (uint32_t)list->ranked[FFL__EFFECT_FLAME].count;
    frame->stats->embers = (uint32_t)list->ranked[FFL__EFFECT_EMBER].count;
    return FFL_OK;
}

void ffl__effects_list_release(const ffl_hooks *hooks, ffl__effects_list *list)
{
    ffl__effect_choice_release(hooks, &list->choice);
    for (int part = 0; part < FFL__EFFECT_PARTS; part++)
        ffl__release(hooks, list->ranked[part].items);
    ffl__release(hooks, list->pieces.items);
    ffl__release(hooks, list->tongues.items);
    ffl__release(hooks, list->places.items);
    ffl__draughts_release(hooks, &list->draughts);
}
