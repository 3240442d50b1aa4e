/* Workers list chunks and bake art while the main thread changes the world. ThreadSanitizer runs this too. */
#include "fires/chunk_api.h"
#include "fires/world.h"
#include "support/fixtures.h"

#include <pthread.h>

enum {
    WORKERS = 4,
    FIRES_A_CHUNK = 256
};

typedef struct job {
    pthread_t thread;
    ffl_material material;
    int chunk;
    ffl_fire_list *list;
    ffl_result result;
} job;

static void *mesh_chunk(void *user)
{
    job *work = user;
    work->result = ffl_fire_list_create(NULL, &work->list);
    for (int i = 0; i < FIRES_A_CHUNK && work->result == FFL_OK; i++) {
        const int z = i / 16;
        work->result =
            ffl_fire_list_add(work->list, &(ffl_fire_desc){.material = work->material,
                                                           .shape.neighbours = (uint32_t)i % 64,
                                                           .position = {16 * work->chunk + i % 16, 0, z}});
    }
    return NULL;
}

static void workers_list_chunks_with_no_lock(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const ffl_material material = flame_material(world);
    job jobs[WORKERS];
    for (int round = 0; round < 8; round++) {
        for (int i = 0; i < WORKERS; i++) {
            jobs[i] = (job){.material = material, .chunk = i + round % 2 * WORKERS};
            assert_int_equal(pthread_create(&jobs[i].thread, NULL, mesh_chunk, &jobs[i]), 0);
        }
        (void)flame_material(world);
        for (int i = 0; i < WORKERS; i++) {
            assert_int_equal(pthread_join(jobs[i].thread, NULL), 0);
            assert_ok(jobs[i].result);
            assert_ok(ffl_chunk_replace(world, ffl_chunk_key(jobs[i].chunk, 0, 0), jobs[i].list));
            ffl_fire_list_destroy(jobs[i].list);
        }
    }
    assert_int_equal(world->fires.live_count, 2 * WORKERS * FIRES_A_CHUNK);
}

static void *bake_art(void *user)
{
    ffl_material_desc *desc = user;
    ffl_baked *baked = NULL;
    desc->baked = ffl_bake(desc, NULL, &baked) == FFL_OK ? baked : NULL;
    return NULL;
}

static void workers_bake_art_with_no_lock(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    ffl_material_desc descs[WORKERS];
    pthread_t threads[WORKERS];
    for (int i = 0; i < WORKERS; i++) {
        const canvas art = canvas_new(16, 16);
        canvas_fill(art, 4, 2 + i, 8, 8, ORANGE);
        descs[i] = art_desc(art, STILL);
        assert_int_equal(pthread_create(&threads[i], NULL, bake_art, &descs[i]), 0);
    }
    (void)flame_material(world);
    for (int i = 0; i < WORKERS; i++) {
        ffl_material material;
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_non_null(descs[i].baked);
        assert_ok(ffl_material_create(world, &descs[i], &material));
        ffl_baked_destroy((ffl_baked *)descs[i].baked);
    }
    assert_int_equal(world->arts.live_count, WORKERS + 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(workers_bake_art_with_no_lock),
        TEST(workers_list_chunks_with_no_lock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
