/* The part of cmocka's interface that the tests use, for targets that Debian has no cmocka for. */
#ifndef TESTS_CROSS_CMOCKA_H
#define TESTS_CROSS_CMOCKA_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef int (*test_fixture)(void **state);

struct CMUnitTest {
    const char *name;
    void (*run)(void **state);
    test_fixture setup, teardown;
};

/* Returns the number of failures. */
int run_tests(const struct CMUnitTest *tests, size_t count, test_fixture setup, test_fixture teardown);
__attribute__((noreturn)) void _fail(const char *file, int line);
void require(bool holds, const char *what, const char *file, int line);
void require_equal(uintmax_t a, uintmax_t b, const char *file, int line);

#define cmocka_unit_test_setup_teardown(test, setup, teardown)                                               \
    {                                                                                                        \
#test, test, setup, teardown                                                                         \
    }
#define cmocka_unit_test_teardown(test, teardown) cmocka_unit_test_setup_teardown(test, NULL, teardown)
#define cmocka_unit_test(test) cmocka_unit_test_teardown(test, NULL)
#define cmocka_run_group_tests(tests, setup, teardown)                                                       \
    run_tests(tests, sizeof(tests) / sizeof((tests)[0]), setup, teardown)

#define print_message(...) (void)printf(__VA_ARGS__)
#define print_error(...) (void)fprintf(stderr, __VA_ARGS__)
#define fail() _fail(__FILE__, __LINE__)
#define fail_msg(...) (print_error(__VA_ARGS__), fail())

#define assert_true(value) require((value), #value, __FILE__, __LINE__)
#define assert_false(value) assert_true(!(value))
#define assert_null(pointer) assert_true((pointer) == NULL)
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define assert_ptr_equal(a, b) assert_true((const void *)(a) == (const void *)(b))
#define assert_int_equal(a, b) require_equal((uintmax_t)(a), (uintmax_t)(b), __FILE__, __LINE__)
#define assert_int_not_equal(a, b) assert_true((uintmax_t)(a) != (uintmax_t)(b))
#define assert_string_equal(a, b) assert_true(strcmp(a, b) == 0)
#define assert_string_not_equal(a, b) assert_true(strcmp(a, b) != 0)
#define assert_memory_equal(a, b, size) assert_true(memcmp(a, b, size) == 0)
#define assert_memory_not_equal(a, b, size) assert_true(memcmp(a, b, size) != 0)
#define assert_in_range(value, low, high)                                                                    \
    require_in_range((uintmax_t)(value), (uintmax_t)(low), (uintmax_t)(high), __FILE__, __LINE__)

static inline void require_in_range(uintmax_t value, uintmax_t low, uintmax_t high, const char *file,
                                    int line)
{
    require(value >= low && value <= high, "in range", file, line);
}

#endif
