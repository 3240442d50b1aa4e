/* A world that counts what the library logs. */
#ifndef TESTS_HOSTS_MESSAGES_H
#define TESTS_HOSTS_MESSAGES_H

#include "support/engine.h"

static int messages;

static inline void count_message(void *user, ffl_result result, const char *message)
{
    messages++;
    test_hooks().log(user, result, message);
}

/* The test destroys it. */
static inline ffl_world *counting_world(void)
{
    ffl_world *world = NULL;
    messages = 0;
    assert_ok(ffl_world_create(&(ffl_world_desc){.hooks.log = count_message}, &world));
    return world;
}

#define assert_last_message(words) assert_refused(FFL_OK, FFL_OK, words)

#endif
