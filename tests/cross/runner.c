#include "cmocka.h"

#include <inttypes.h>
#include <setjmp.h>

static jmp_buf on_failure;

void _fail(const char *file, int line)
{
    print_error("%s:%d: failed\n", file, line);
    longjmp(on_failure, 1);
}

void require(bool holds, const char *what, const char *file, int line)
{
    if (holds)
        return;
    print_error("false: %s\n", what);
    _fail(file, line);
}

void require_equal(uintmax_t a, uintmax_t b, const char *file, int line)
{
    if (a == b)
        return;
    print_error("0x%" PRIxMAX " is not 0x%" PRIxMAX "\n", a, b);
    _fail(file, line);
}

static bool fixture_passes(test_fixture fixture, void **state)
{
    if (setjmp(on_failure))
        return false;
    return !fixture || fixture(state) == 0;
}

static bool test_passes(const struct CMUnitTest *test, void **state)
{
    if (setjmp(on_failure))
        return false;
    test->run(state);
    return true;
}

int run_tests(const struct CMUnitTest *tests, size_t count, test_fixture setup, test_fixture teardown)
{
    void *group_state = NULL;
    if (!fixture_passes(setup, &group_state))
        return 1;
    int failures = 0;
    for (const struct CMUnitTest *test = tests; test < tests + count; test++) {
        void *state = group_state;
        bool passed = fixture_passes(test->setup, &state) && test_passes(test, &state);
        passed = fixture_passes(test->teardown, &state) && passed;
        print_message("%s %s\n", passed ? "ok    " : "FAILED", test->name);
        failures += !passed;
    }
    return failures + !fixture_passes(teardown, &group_state);
}
