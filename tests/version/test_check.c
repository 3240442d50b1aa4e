#include "support/fixtures.h"
#include "version/version_api.h"

#include <stdio.h>

static void expect_refusal(const char *version, const char *name, size_t size, const char *expected)
{
    char message[256];
    assert_int_equal(ffl_check_struct(version, name, size, message, sizeof message),
                     FFL_ERROR_INVALID_ARGUMENT);
    assert_string_equal(message, expected);
}

static void a_binding_of_any_patch_of_this_release_fits(void **state)
{
    (void)state;
    char message[8] = "stale";
    assert_ok(ffl_check_struct(ffl_version(), "ffl_hooks", sizeof(ffl_hooks), message, sizeof message));
    assert_string_equal(message, "");
    char patched[32];
    (void)snprintf(patched, sizeof patched, "%s9", FFL_VERSION_STRING);
    assert_ok(ffl_check_struct(patched, "ffl_rect", sizeof(ffl_rect), NULL, 0));
}

static void a_stale_binding_is_told_the_struct_and_both_sizes_and_versions(void **state)
{
    (void)state;
    expect_refusal("0.1.0", "ffl_rect", 12,
                   "ffl_rect is 12 bytes in a binding for fireflame 0.1.0, but 16 in this library, which "
                   "is " FFL_VERSION_STRING);
    expect_refusal("9.0.0", "ffl_world", 0,
                   "ffl_world is in a binding for fireflame 9.0.0, but not in this library, which "
                   "is " FFL_VERSION_STRING);
    expect_refusal(NULL, "ffl_rect", 16, "a binding must give its version and the struct's name");
    expect_refusal(ffl_version(), NULL, 16, "a binding must give its version and the struct's name");
}

static void another_minor_release_is_refused_even_at_the_same_size(void **state)
{
    (void)state;
    expect_refusal("0.1.0", "ffl_rect", 16,
                   "the binding is for fireflame 0.1.0, but this library is " FFL_VERSION_STRING);
    char version[32] = FFL_VERSION_STRING;
    char *last_dot = strrchr(version, '.');
    *last_dot = '\0';
    assert_ok(ffl_check_struct(version, "ffl_rect", 16, NULL, 0));
    *last_dot = '0'; /* its minor number now only starts with ours */
    assert_int_equal(ffl_check_struct(version, "ffl_rect", 16, NULL, 0), FFL_ERROR_INVALID_ARGUMENT);
    assert_int_equal(ffl_check_struct("", "ffl_rect", 16, NULL, 0), FFL_ERROR_INVALID_ARGUMENT);
}

static void the_message_is_cut_to_fit(void **state)
{
    (void)state;
    char message[] = "abcdefgh";
    assert_int_equal(ffl_check_struct("0.1.0", "ffl_rect", 1, message, 0), FFL_ERROR_INVALID_ARGUMENT);
    assert_string_equal(message, "abcdefgh");
    assert_int_equal(ffl_check_struct("0.1.0", "ffl_rect", 1, message, 4), FFL_ERROR_INVALID_ARGUMENT);
    assert_memory_equal(message, "ffl\0efgh", sizeof message);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_binding_of_any_patch_of_this_release_fits),
        TEST(a_stale_binding_is_told_the_struct_and_both_sizes_and_versions),
        TEST(another_minor_release_is_refused_even_at_the_same_size),
        TEST(the_message_is_cut_to_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
