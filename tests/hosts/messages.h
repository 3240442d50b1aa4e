/* A world that counts what the library logs. */
#ifndef TESTS_HOSTS_MESSAGES_H
#define TESTS_HOSTS_MESSAGES_H

#include "support/engine.h"

#include <stdio.h>

static int messages;
static char last_message[1024];

static inline void count_message(void *user, ffl_result result, const char *message)
{
    (void)user, (void)result;
    messages++;
    (void)snprintf(last_message, sizeof last_message, "%s", message);
}

/* The test destroys it. */
static inline ffl_world *counting_world(void)
{
    ffl_world *world = NULL;
    messages = 0;
    assert_ok(ffl_world_create(&(ffl_world_desc){.hooks.log = count_message}, &world));
    return world;
}

#endif
