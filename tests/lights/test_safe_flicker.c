/* No light flashes unless the host asks for it. */
#include "lights/scatter.h"
#include "living/living_api.h"
#include "mane/mane_api.h"
#include "support/correlation.h"

enum {
    RATE = 240, /* samples a second */
    SAMPLES = 60 * RATE
};

typedef struct record {
    double lumens[SAMPLES];
} record;

static void take_record(ffl_world *world, ffl_fire fire, bool full, record *out)
{
    assert_ok(ffl_world_set_full_flicker(world, full));
    for (int i = 0; i < SAMPLES; i++)
        out->lumens[i] = light_of(world, fire, (double)i / RATE).lumens;
}

/* Rises and falls of over 10% each count, in the worst second. */
static int most_swings_a_second(const record *light)
{
    static int swings[SAMPLES];
    int count = 0, most = 0, first = 0, heading = 0;
    double low = light->lumens[0], high = low;
    for (int i = 0; i < SAMPLES; i++) {
        const double now = light->lumens[i];
        const int turn = heading <= 0 && now > 1.1 * low ? 1 : heading >= 0 && high > 1.1 * now ? -1 : 0;
        low = turn ? now : fmin(low, now);
        high = turn ? now : fmax(high, now);
        if (!turn)
            continue;
        heading = turn;
        swings[count++] = i;
        while (swings[first] <= i - RATE)
            first++;
        most = count - first > most ? count - first : most;
    }
    return most;
}

static double correlation(const record *a, const record *b)
{
    pair_sums sums = {0};
    for (int i = 0; i < SAMPLES; i++)
        add_pair(&sums, a->lumens[i], b->lumens[i]);
    return correlation_of(&sums);
}

/* Returns how often it would swing at full depth, where it is the flame's own light. */
static int check_fire(ffl_world *world, ffl_fire fire)
{
    static record safe, full;
    take_record(world, fire, false, &safe);
    take_record(world, fire, true, &full);
    assert_between(most_swings_a_second(&safe), 0, 3);
    assert_between(correlation(&safe, &full), 0.99, 1.001);
    return most_swings_a_second(&full);
}

static void no_kind_of_fire_flashes_at_any_size(void **state)
{
    (void)state;
    static const ffl_kind kinds[] = {FFL_KIND_BY_SIZE, FFL_KIND_CANDLE,   FFL_KIND_LANTERN, FFL_KIND_TORCH,
                                     FFL_KIND_BRAZIER, FFL_KIND_CAMPFIRE, FFL_KIND_BONFIRE};
    ffl_world *world = world_new();
    ffl_fire fire;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        assert_ok(ffl_fire_place_whole(world, &(ffl_fire_desc){0}, &(ffl_nature){.kind = kinds[i]}, &fire));
        const int at_full_depth = check_fire(world, fire);
        assert_true(at_full_depth >= 10 || (kinds[i] != FFL_KIND_TORCH && kinds[i] != FFL_KIND_CANDLE));
    }
    for (int step = 0; step < 24; step++) {
        const ffl_nature nature = {.kind = FFL_KIND_CAMPFIRE,
                                   .traits.diameter = 0.25f * powf(1.13f, (float)step)};
        assert_ok(ffl_fire_place_whole(world, &(ffl_fire_desc){0}, &nature, &fire));
        (void)check_fire(world, fire);
    }
    assert_ok(ffl_entity_ignite(world, &(ffl_entity_desc){.box = {0, 0, 0, 0.6f, 1.8f, 0.6f}}, &fire));
    assert_true(check_fire(world, fire) > 0);
}

static void art_that_strobes_gives_a_light_that_does_not(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const canvas art = canvas_new(16, 32);
    canvas_flame(art, 0, 0, 16);
    canvas_fill(art, 7, 30, 2, 2, DARK_RED);
    const ffl_animation strobe = {
        .type = FFL_ANIMATION_VERTICAL_FRAMES, .aspect_w = 16, .aspect_h = 16, .length = 0.1f};
    assert_true(check_fire(world, place(world, material_new(world, art, strobe), ON_FLOOR, 0, 0, 0)) >= 20);
    assert_true(check_fire(world, place(world, flame_material(world), ON_FLOOR, 0, 0, 0)) > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(no_kind_of_fire_flashes_at_any_size),
        TEST(art_that_strobes_gives_a_light_that_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
