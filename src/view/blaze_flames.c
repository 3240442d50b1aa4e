/* Stands a tongue on each stack, and sends up sparks. All is a function of the clock. */
#include "view/blaze_flames.h"

#include "blaze/scorches.h"
#include "model/puff_api.h"

#define FFL__SPARK_RANGE 72.0f /* nodes */
#define FFL__SPARKS_A_BURST 28

/* Close to a sine, and far cheaper. */
static float ffl__wave_at(float time, float rate, float phase)
{
    const float cycles = time * rate + phase + 64; /* so that it is not negative */
    const float swing = 1 - 2 * (cycles - (float)(int32_t)cycles);
    return 4 * swing * (1 - fabsf(swing));
}

/* -1 to 1, at a rate a minute. Only whole cycles a minute survive the clock's wrap, and a rate
   that stepped from one to the next would jump. So this fades between the two. */
static float ffl__body_puff(float minute, float rate, float phase)
{
    const float slower = (float)(int32_t)rate, share = ffl__smoothstep(0.4f, 0.6f, rate - slower);
    return ffl__mix(ffl__wave_at(minute, slower, phase), ffl__wave_at(minute, slower + 1, phase), share);
}

void ffl__list_tongues(const ffl__patch_view *view)
{
    const ffl__frame *frame = view->frame;
    const ffl__patch *patch = view->patch;
    const float liveliness = frame->parts_off & FFL_PART_FLICKER ? 0 : 1 - frame->world->calm;
    /* Fewer and wider ones do as well where they stand many deep, or are only a few pixels wide. */
    const float pixels =
        ffl__frame_focal(frame) / (frame->camera.orthographic ? 1 : ffl__max(view->distance, 1));
    const float kept =
        ffl__min(ffl__clamp(pixels / 6, 0.25f, 1),
                 ffl__clamp(11 / (1 + patch->shown_body.width), ffl__clamp(pixels / 30, 0.15f, 0.4f), 1)) *
        ffl__mix(0.4f, 1, view->granted);
    const float lag = ffl__stacks_lag(patch, frame->world->blazes->clock);
    const float puff_rate = 60 * ffl_puff_rate(ffl__max(patch->shown_body.width, 1));
    for (uint32_t i = 0; i < FFL__STACKS; i++) {
        /* Steps of the golden ratio, in 256ths, spread those that are kept. */
        const float grown = ffl__clamp(8 * (1.125f * kept - ffl__share_of(patch->seed + 158 * i, 0)), 0, 1);
        if (grown <= 0)
            continue;
        const ffl__stack shown = ffl__shown_stack(patch, i, lag), *stack = &shown;
        const float rise = stack->rise * grown;
        ffl__tongue_sprite tongue;
        if (rise < 0.2f || !ffl__tongue_dress(frame->world, &patch->looks[i], &tongue))
            continue;
        const uint32_t luck = ffl__hash_add(patch->seed, i), more_luck = ffl__hash_add(luck, 1);
        const ffl__vec3 from_middle = ffl__sub(stack->root, patch->shown_body.middle);
        /* A puff starts in the middle of the body. Each tongue also has its turns to stand tallest. */
        const float puff =
            ffl__body_puff(view->minute, puff_rate,
                           -0.25f * ffl__length(from_middle) / ffl__max(patch->shown_body.width, 1));
        const float turn = ffl__wave_at(view->minute, (float)(7 + luck % 9), ffl__share_of(luck, 1));
        const float above = rise * (0.78f + liveliness * (0.16f * puff + 0.24f * turn));
        const float sunk =
            (0.3f + 0.6f * ffl__min(stack->depth, 3) * ffl__share_of(luck, 2)) * ffl__min(rise, 1);
        const ffl__vec3 aside =
            ffl__vec(ffl__share_of(more_luck, 1) - 0.5f, 0, ffl__share_of(more_luck, 2) - 0.5f);
        tongue.root = ffl__add(ffl__add(view->middle, stack->root), ffl__scale(aside, 0.5f));
        tongue.root.y -= sunk;
        tongue.height = sunk + 1.55f * above + ffl__min(rise, 1.2f);
        tongue.radius = ffl__min(0.42f + 0.37f * sqrtf(rise), 1.2f * rise) / sqrtf(sqrtf(kept));
        /* The air that it draws in pushes the outer ones inwards. */
        const ffl__vec3 inwards = ffl__vec(-from_middle.x, 0, -from_middle.z);
        const ffl__vec3 lean =
            ffl__tongue_lean(ffl__vec(frame->world->wind[0], 0, frame->world->wind[1]), tongue.height);
        ffl__tongue_bend(ffl__add(lean, ffl__scale(inwards, 0.2f / (ffl__length(inwards) + 5))), &tongue);
        tongue.opacity = 1;
        tongue.seed = luck;
        tongue.pace = 0.3f;
        tongue.warmth = 1;
        ffl__tongue_add(frame, &tongue, view->sprites);
    }
}

/* `spent` is 0 to 1. */
static void ffl__spark_add(const ffl__frame *frame, ffl__tongue_sprite spark, ffl__vec3 place, float spent,
                           ffl__sprites *sprites)
{
    spark.root = place;
    spark.radius = ffl__min(spark.texel, 1.0f / 16) * (spent < 0.4f ? 1 : 0.6f);
    spark.opacity *= ffl__smoothstep(1, 0.75f, spent);
    spark.warmth = 1 - spent;
    ffl__tongue_add(frame, &spark, sprites);
}

void ffl__list_sparks(const ffl__patch_view *view)
{
    const ffl_world *world = view->frame->world;
    const ffl__patch *patch = view->patch;
    const float nearness = ffl__smoothstep(FFL__SPARK_RANGE * view->granted, 0, view->distance);
    /* They fly up to three times as high as the tongues, and ride the wind for about three seconds. */
    const float reach = 12 + 3 * patch->shown_body.rise +
                        3.2f * (fabsf(world->blazes->wind[0]) + fabsf(world->blazes->wind[1]));
    const ffl__bounds flight = {view->middle, {reach, reach, reach}};
    if (nearness <= 0 || !ffl__camera_sees(&view->frame->camera, flight))
        return;
    const float lag = ffl__stacks_lag(patch, world->blazes->clock);
    for (uint32_t i = 0; i < FFL__STACKS; i++) {
        const ffl__stack shown = ffl__shown_stack(patch, i, lag), *stack = &shown;
        const float slots = 0.9f * stack->rise * nearness;
        ffl__tongue_sprite spark;
        for (uint32_t slot = 0; (float)slot < slots && ffl__tongue_dress(world, &patch->looks[i], &spark);
             slot++) {
            uint32_t luck = ffl__hash_add(patch->seed, FFL__STACKS * (slot + 1) + i);
            const uint32_t lives = 15 + luck % 8;
            const float spent = ffl__life_share(view->minute, lives, ffl__share_of(luck, 1), &luck);
            const float age = spent * 60 / (float)lives, phase = ffl__share_of(luck, 3);
            const float climb =
                stack->rise * (0.4f + spent * (2 - spent) * (1 + 1.6f * ffl__share_of(luck, 2)));
            const ffl__vec3 way = ffl__vec((2 * ffl__share_of(luck, 0) - 1) * (1 + 0.6f * age) +
                                               0.3f * age * ffl__wave_at(age, 0.4f, phase),
                                           climb,
                                           (2 * ffl__share_of(luck, 1) - 1) * (1 + 0.6f * age) +
                                               0.3f * age * ffl__wave_at(age, 0.48f, phase + 0.25f));
            const ffl__vec3 blown = ffl__vec(world->blazes->wind[0], 0, world->blazes->wind[1]);
            spark.opacity = ffl__min(slots - (float)slot, 1);
            ffl__spark_add(
                view->frame, spark,
                ffl__add(ffl__add(view->middle, stack->root), ffl__add(way, ffl__scale(blown, 0.8f * age))),
                spent, view->sprites);
        }
    }
}

static void ffl__list_burst(const ffl__frame *frame, const ffl__burst *burst, float count,
                            ffl__sprites *sprites)
{
    const ffl__blazes *blazes = frame->world->blazes;
    const ffl__vec3 from = ffl__from_eye(&frame->camera, burst->position);
    const float age = (float)(blazes->clock - burst->began_at);
    const float flown = (1 - expf(-2.2f * age)) / 2.2f; /* seconds at its first speed, against drag */
    ffl__tongue_sprite spark;
    for (uint32_t i = 0; (float)i < count && ffl__tongue_dress(frame->world, &burst->look, &spark); i++) {
        const uint32_t luck = ffl__hash_add(burst->seed, i);
        const float spent = age / (FFL__BURST_SECONDS * ffl__mix(0.35f, 1, ffl__share_of(luck, 3)));
        const float turn = FFL__TAU * ffl__share_of(luck, 0), out = 0.4f + 6 * flown * ffl__share_of(luck, 1);
        /* The heavy ones fall again, and the hot air takes the rest. */
        const float up = flown * (2 + 9 * ffl__share_of(luck, 2)) + (age - flown) * (i % 3 ? 1.5f : -3.0f);
        const ffl__vec3 way = ffl__vec(out * cosf(turn) + blazes->wind[0] * (age - flown), up,
                                       out * sinf(turn) + blazes->wind[1] * (age - flown));
        spark.opacity = ffl__min(count - (float)i, 1);
        if (spent < 1)
            ffl__spark_add(frame, spark, ffl__add(from, way), spent, sprites);
    }
}

void ffl__list_bursts(const ffl__frame *frame, float granted, ffl__sprites *sprites)
{
    const ffl__array *bursts = &frame->world->blazes->bursts;
    for (size_t i = 0; i < bursts->count; i++) {
        const ffl__burst *burst = (const ffl__burst *)bursts->items + i;
        const float distance = ffl__length(ffl__from_eye(&frame->camera, burst->position));
        ffl__list_burst(frame, burst,
                        FFL__SPARKS_A_BURST * granted * ffl__smoothstep(2 * FFL__SPARK_RANGE, 0, distance),
                        sprites);
    }
}
