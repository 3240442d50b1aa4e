/* Each allocation in the life of a world and its renderer is refused in turn. */
#include "burn/burn_api.h"
#include "fires/chunk_api.h"
#include "living/living_api.h"
#include "mane/mane_api.h"
#include "support/engine.h"

/* Only one allocation is refused, so the same call must work when it is made again. */
#define TRY_TWICE(call) assert_ok(ran_out(call) ? (call) : FFL_OK)
static int refusals;

static bool ran_out(ffl_result result)
{
    if (result != FFL_OK)
        assert_refused(result, FFL_ERROR_OUT_OF_MEMORY, "could not allocate");
    refusals += result != FFL_OK;
    return result != FFL_OK;
}

static void live_a_life(const engine *host, const ffl_material_desc *art)
{
    ffl_world *world = NULL;
    ffl_renderer *renderer = NULL;
    ffl_fire_desc fire = {.shape = {.type = FFL_SHAPE_PLANTLIKE}};
    TRY_TWICE(ffl_world_create(&(ffl_world_desc){.hooks = test_hooks()}, &world));
    TRY_TWICE(ffl_renderer_create(world, &(ffl_renderer_desc){.get_proc_address = driver_get_proc_address},
                                  &renderer));
    TRY_TWICE(ffl_material_create(world, art, &fire.material));
    TRY_TWICE(ffl_fire_place(world, &fire, NULL));
    engine_paint(host);
    TRY_TWICE(ffl_draw(renderer, &host->view));
    TRY_TWICE(ffl_material_replace(world, fire.material, art));
    TRY_TWICE(ffl_renderer_prepare(renderer));
    TRY_TWICE(ffl_material_create(world, art, &fire.material));
    fire.position[0] = -0.8;
    ffl_fire_list *list = NULL;
    const ffl_hooks hooks = test_hooks();
    TRY_TWICE(ffl_fire_list_create(&hooks, &list));
    TRY_TWICE(ffl_fire_list_add(list, &fire));
    TRY_TWICE(ffl_chunk_replace(world, 1, list));
    ffl_fire_list_destroy(list);
    TRY_TWICE(
        ffl_fire_place(world, &(ffl_fire_desc){.material = fire.material, .position = {0, 19, -50}}, NULL));
    TRY_TWICE(ffl_fire_place_whole(world, &(ffl_fire_desc){.position = {1, 0, -1}},
                                   &(ffl_nature){.kind = FFL_KIND_CAMPFIRE}, NULL));
    TRY_TWICE(ffl_entity_ignite(world, &(ffl_entity_desc){.box = {0, 1, 0, 0.4f, 1.4f, 0.4f}}, NULL));
    ffl_burn *burn = NULL;
    TRY_TWICE(ffl_burn_create(world, &(ffl_burn_desc){.fire.material = fire.material}, &burn));
    for (int x = 0; x < 6; x++)
        TRY_TWICE(ffl_burn_apply(
            burn,
            &(ffl_spread_event){FFL_SPREAD_CAUGHT, {x, -1, -2}, 1, FFL_FACE_POSITIVE_Y | FFL_FACE_POSITIVE_Z},
            1));
    TRY_TWICE(ffl_world_advance(world, host->view.time));
    engine_paint(host);
    TRY_TWICE(ffl_capture_opaque(renderer, &host->view));
    TRY_TWICE(ffl_draw(renderer, &host->view));
    ffl_renderer_destroy(renderer);
    ffl_burn_destroy(burn);
    ffl_world_destroy(world);
}

static void whichever_allocation_fails_nothing_leaks_and_a_second_try_gives_the_same_picture(void **state)
{
    (void)state;
    const engine host = engine_start(world_new(), (conventions){0});
    const canvas flame = canvas_new(16, 16);
    canvas_flame(flame, 0, 0, 16);
    const ffl_material_desc art = art_desc(flame, STILL);
    const allocation_counts start = allocations;
    live_a_life(&host, &art);
    const picture *reference = context_read(&host.gl);
    const long count = allocations.made - start.made;
    assert_true(count > 30);
    for (long refused = 1; refused <= count; refused++) {
        allocations.fail_at = allocations.made + refused;
        refusals = 0;
        live_a_life(&host, &art);
        assert_int_equal(refusals, 1);
        assert_int_equal(allocations.live, start.live);
        assert_same_picture(context_read(&host.gl), reference, 2.0 / 255);
        free_last_picture();
    }
    engine_stop(&host);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(whichever_allocation_fails_nothing_leaks_and_a_second_try_gives_the_same_picture),
    };
    return run_on_driver(tests, argc, argv);
}
