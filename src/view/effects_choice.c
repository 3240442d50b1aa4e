/* Spends each brick's allowance of smoke, embers, beds and procedural flames. */
#include "view/effects_choice.h"

#include "blaze/patches.h"
#include "core/hash.h"
#include "model/kindle_api.h"

/* Each brick has an allowance of each part, which falls as the square of its distance. So a part's work
   goes by the screen that it covers, and not by the number of fires. Distances are in nodes. */
#define FFL__RANGE_IN_PLUMES 20.0f
#define FFL__SMOKE_ALLOWANCE 6.0f /* in fires a node tall */
#define FFL__EMBER_ALLOWANCE 16.0f
#define FFL__LEAST_COST 0.125f
#define FFL__ALL_FLAMES_WITHIN 40.0f /* a brick's procedural flames are 64 there */

typedef struct ffl__effect_search {
    const ffl__frame *frame;
    ffl__ranks *ranks;
    ffl__effect_choice *choice;
    ffl__box winds;
    float smoke, embers; /* the share of each allowance and range that the view grants */
} ffl__effect_search;

typedef struct ffl__allowance {
    float smoke, embers;
    float bodies; /* procedural flames and beds */
} ffl__allowance;

static float ffl__effect_cost(float flame_height)
{
    return ffl__clamp(flame_height * flame_height, FFL__LEAST_COST, 1);
}

/* The last one that the allowance covers in part is that much fainter, so that none pops. */
static float ffl__allowance_take(float *left, float cost)
{
    const float share = ffl__clamp(*left / cost, 0, 1);
    *left -= cost;
    return share;
}

/* 0 to 1, from a brick's fires, counted in fires a node tall. */
static float ffl__crowding(float crowd)
{
    return ffl__smoothstep(6, 16, crowd);
}

static float ffl__range_fade(float distance, float plume, float granted)
{
    const float range = ffl__min(FFL__RANGE_IN_PLUMES * plume, FFL__PLUME_RANGE) * ffl__mix(0.4f, 1, granted);
    return (1 - ffl__smoothstep(0.6f * range, range, distance)) * ffl__min(4 * granted, 1);
}

static ffl_result ffl__choose_fire(const ffl__effect_search *search, uint32_t fire, bool has_body,
                                   ffl__allowance *left)
{
    const ffl__frame *frame = search->frame;
    ffl__fire_state state;
    ffl__fire_read(frame->world, fire, &state);
    const ffl__life life = ffl__life_of(frame->world, &state);
    const ffl_traits *traits = &life.traits;
    ffl__effect_share share = {*traits, 0, 0, 0, 0, 0};
    const float body_share =
        has_body && (life.procedural || traits->bed_diameter > 0) ? ffl__allowance_take(&left->bodies, 1) : 0;
    const float cost = ffl__effect_cost(traits->height);
    const bool sheds = (life.burning || life.out_for < FFL_SMOKE_TRAIL_SECONDS) && state.intensity > 0;
    /* Allowances are spent before culling, or turning the head would change who gets them. */
    if (sheds && traits->smoke_density > 0)
        share.smoke = ffl__allowance_take(&left->smoke, cost);
    if (sheds && traits->ember_rate > 0)
        share.embers = ffl__allowance_take(&left->embers, cost);
    if (!ffl__fire_is_shown(frame->world, ffl__fire_at(frame->world, fire), frame->view->layer) ||
        traits->height < 1e-4f || ffl__pool_id(&frame->world->fires, fire) == frame->view->first_person.id)
        return FFL_OK;

    const ffl__vec3 foot = ffl__add(ffl__from_eye(&frame->camera, state.position), life.foot);
    const ffl__sources source = ffl__sources_of(&state, &life, foot);
    if (body_share > 0 && ffl__camera_sees(&frame->camera, ffl__flame_bounds(&source))) {
        if (traits->bed_diameter > 0 && !(frame->parts_off & FFL_PART_BED))
            share.bed = body_share;
        if (life.procedural && state.strength * state.intensity > 1e-6f &&
            !(frame->parts_off & FFL_PART_PROCEDURAL) &&
            (~frame->parts_off & (FFL_PART_FLAME | FFL_PART_HALO)) &&
            !(life.record->nature.without & FFL_WITHOUT_FLAME))
            share.flame = body_share;
    }
    const ffl__bounds at_foot = {foot, {0, 0, 0}};
    const float distance = ffl__effect_distance(&frame->camera, at_foot);
    const float plume = ffl__plume_height(traits->height);
    const uint32_t crowd = ffl__brick_of(frame->world, fire)->fire_count;
    const float swell = ffl__crowd_swell((float)crowd * cost, distance);
    share.crowding = ffl__crowding((float)crowd * cost);
    share.smoke *= ffl__range_fade(distance, swell * plume, search->smoke);
    share.embers *= ffl__range_fade(1.5f * distance, plume, search->embers);
    if (share.smoke + share.embers > 0 &&
        (ffl__length(foot) >= frame->camera.range ||
         !ffl__camera_sees(&frame->camera, ffl__plume_bounds(frame->world, &source, search->winds, swell))))
        share.smoke = share.embers = 0;
    if (share.bed + share.smoke + share.flame + share.embers <= 0)
        return FFL_OK;
    ffl__effect effect = ffl__effect_make(frame, &state, &life, foot);
    effect.swell = swell;
    FFL__TRY(ffl__array_push(&frame->world->hooks, &search->choice->effects, &effect, sizeof effect));
    return ffl__array_push(&frame->world->hooks, &search->choice->shares, &share, sizeof share);
}

static float ffl__falling(float distance, float from)
{
    return distance > from ? from * from / (distance * distance) : 1;
}

/* A closer test than the culling's, with what is known once the brick is ranked. */
static bool ffl__sources_may_show(const ffl__effect_search *search, const ffl__brick *brick,
                                  ffl__sources sources, float distance)
{
    const ffl__camera *camera = &search->frame->camera;
    const ffl__vec3 middle = ffl__brick_box(brick, FFL__BRICK_SIDE, camera->eye).centre;
    sources.feet.low = ffl__add(sources.feet.low, middle);
    sources.feet.high = ffl__add(sources.feet.high, middle);
    const float swell = ffl__crowd_swell((float)brick->fire_count * ffl__effect_cost(sources.height),
                                         distance + 2 * FFL__BRICK_SIDE);
    return ffl__camera_sees(camera, ffl__flame_bounds(&sources)) ||
           (distance < FFL__PLUME_RANGE &&
            ffl__camera_sees(camera,
                             ffl__plume_bounds(search->frame->world, &sources, search->winds, swell)));
}

static ffl_result ffl__choose_in_brick(const ffl__effect_search *search, uint32_t index)
{
    const ffl_world *world = search->frame->world;
    const ffl__camera *camera = &search->frame->camera;
    const ffl__brick *brick = ffl__brick_at(world, index);
    const float distance = ffl__effect_distance(camera, ffl__brick_box(brick, FFL__BRICK_SIDE, camera->eye));
    const ffl__brick_ranks *ranks = NULL;
    FFL__TRY(ffl__ranks_of(world, index, search->ranks, &ranks));
    if (!ffl__sources_may_show(search, brick, ranks->sources, distance))
        return FFL_OK;
    const float falling = ffl__falling(distance, FFL__ALLOWANCE_FALLS_FROM);
    const float plume = ffl__plume_height(ranks->sources.height);
    const float to_feet = ffl__max(distance - brick->reach, 0);
    const bool has_smoke = distance < FFL__PLUME_RANGE && search->smoke > 0;
    const bool has_embers =
        distance < FFL__PLUME_RANGE && ffl__range_fade(1.5f * to_feet, plume, search->embers) > 0;
    /* At least one, so that a lone fire always has its own. */
    ffl__allowance left = {
        has_smoke ? ffl__max(FFL__SMOKE_ALLOWANCE * search->smoke * falling, 1) : 0,
        has_embers ? ffl__max(FFL__EMBER_ALLOWANCE * search->embers * falling, 1) : 0,
        ffl__max(64 / ffl__max(distance * distance, 1e-3f) * FFL__ALL_FLAMES_WITHIN * FFL__ALL_FLAMES_WITHIN,
                 1)};
    /* Crowded bricks so far off that they earn less than one plume take turns by place. */
    const uint32_t place = ffl__hash_add(ffl__hash_add((uint32_t)brick->place[0], (uint32_t)brick->place[1]),
                                         (uint32_t)brick->place[2]);
    const float earned = FFL__SMOKE_ALLOWANCE * search->smoke * falling;
    const float shed = ffl__clamp(5 * ((float)(place & 255U) / 256 - earned), 0, 1);
    left.smoke *=
        1 - shed * ffl__crowding((float)brick->fire_count * ffl__effect_cost(ranks->sources.height));
    /* A blaze's column stands for its fires' own smoke, and its sparks for most of their embers. A faint
       plume costs as much as a thick one, so only one brick in four keeps some. */
    const ffl__patch *patch = ffl__patch_of(world, brick);
    const float greatness = patch ? ffl__greatness(patch->shown_body.open_heat) : 0;
    if (!(search->frame->parts_off & FFL_PART_COLUMN))
        left.smoke *= 1 - (place >> 8 & 3U ? 1 : 0.8f) * greatness;
    if (!(search->frame->parts_off & FFL_PART_SPARKS))
        left.embers *= 1 - 0.75f * greatness;
    const uint32_t *fires = (const uint32_t *)search->ranks->fires.items + ranks->first;
    /* Fires that shed nothing spend nothing, so the walk has a limit of its own. */
    const uint32_t walk = (uint32_t)(ffl__max(left.smoke, left.embers) / FFL__LEAST_COST) + 8;
    for (uint32_t i = 0; i < brick->fire_count; i++) {
        const bool has_body = i < ranks->body_count && left.bodies > 0;
        if (!has_body && (i >= ranks->body_count + walk || (left.smoke <= 0 && left.embers <= 0)))
            break;
        FFL__TRY(ffl__choose_fire(search, fires[i], has_body, &left));
    }
    return FFL_OK;
}

ffl_result ffl__effects_choose(const ffl__frame *frame, const ffl__cull *cull, ffl__ranks *ranks,
                               ffl__effect_choice *choice)
{
    static const float smoke_by_quality[4] = {1, 0.7f, 0.4f, 0};
    static const float embers_by_quality[4] = {1, 0.7f, 0.5f, 0.25f};
    const ffl_view *view = frame->view;
    const uint32_t off = frame->parts_off | (view->cutout ? (uint32_t)(FFL_PART_SMOKE | FFL_PART_EMBERS) : 0);
    ffl__effect_search search;
    search.frame = frame;
    search.ranks = ranks;
    search.choice = choice;
    search.winds = ffl__box_empty();
    search.smoke = off & FFL_PART_SMOKE ? 0 : smoke_by_quality[view->quality] * frame->detail;
    search.embers =
        off & FFL_PART_EMBERS ? 0 : embers_by_quality[view->quality] * ffl__mix(0.25f, 1, frame->detail);
    ffl__air_drift(frame->world, choice->drift);
    for (int step = 0; step < FFL__DRIFT_STEPS; step++)
        ffl__box_add(&search.winds, ffl__vec(choice->drift[step][0], 0, choice->drift[step][1]));
    choice->effects.count = choice->shares.count = 0;
    const uint32_t wanted = ~off & (FFL_PART_SMOKE | FFL_PART_EMBERS | FFL_PART_PROCEDURAL | FFL_PART_BED);
    for (size_t i = 0; wanted && i < cull->effects.count; i++)
        FFL__TRY(ffl__choose_in_brick(&search, ffl__seen_at(&cull->effects, i).index));
    return FFL_OK;
}

void ffl__effect_choice_release(const ffl_hooks *hooks, ffl__effect_choice *choice)
{
    ffl__release(hooks, choice->effects.items);
    ffl__release(hooks, choice->shares.items);
}
