#include "core/hash.h"
#include "core/key_map.h"
#include "core/sort.h"
#include "support/fixtures.h"

static void a_key_map_agrees_with_a_table_through_adds_and_removals(void **state)
{
    (void)state;
    const ffl_hooks hooks = test_hooks();
    ffl__key_map map = {0};
    uint32_t table[512];
    memset(table, 0xFF, sizeof table);
    for (uint32_t step = 0; step < 20000; step++) {
        const int32_t at = (int32_t)(ffl__hash_add(1, step) % 512);
        const int32_t key[3] = {at % 8 - 4, at / 8 % 8 - 4, at / 64 * 100000};
        assert_int_equal(ffl__key_map_find(&map, key), table[at]);
        assert_ok(ffl__key_map_reserve(&hooks, &map, 1));
        if (table[at] == FFL__NONE)
            ffl__key_map_add(&map, key, step);
        else
            ffl__key_map_remove(&map, key);
        table[at] = table[at] == FFL__NONE ? step : FFL__NONE;
    }
    ffl__release(&hooks, map.entries);
}

static void the_sort_orders_and_keeps_ties_in_place(void **state)
{
    (void)state;
    static const uint32_t masks[] = {0xFFFFFFFFU, 0xFF00, 0x0F0F0F, 0};
    const ffl_hooks hooks = test_hooks();
    for (size_t i = 0; i < 3 * COUNT_OF(masks); i++) {
        const uint32_t count = (uint32_t[]){20, 33, 5000}[i % 3];
        ffl__array array = {0};
        uint64_t index_sum = 0;
        for (uint32_t n = 0; n < count; n++)
            assert_ok(ffl__array_push(&hooks, &array, &(ffl__ranked){ffl__hash_add(2, n) & masks[i / 3], n},
                                      sizeof(ffl__ranked)));
        assert_ok(ffl__sort_ranked(&hooks, &array));
        const ffl__ranked *items = array.items;
        for (uint32_t n = 1; n < count; n++) {
            assert_true(items[n - 1].order < items[n].order ||
                        (items[n - 1].order == items[n].order && items[n - 1].index < items[n].index));
            if (items[n - 1].order < items[n].order)
                assert_int_equal(ffl__ranked_before(&array, items[n].order), n);
            index_sum += items[n].index;
        }
        assert_int_equal(index_sum + items[0].index, count * (count - 1) / 2);
        ffl__release(&hooks, array.items);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_key_map_agrees_with_a_table_through_adds_and_removals),
        TEST(the_sort_orders_and_keeps_ties_in_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
