/* The OpenGL driver that a test program runs on: the machine's own, or Mesa made to pass for an older one. */
#ifndef TESTS_DRIVER_H
#define TESTS_DRIVER_H

#include "support/rig.h"

typedef struct test_driver {
    const char *name;
    ffl_gl_level level; /* that the library should pick */
    int major, minor;
    bool es, webgl;
    bool core_only, clip_control;
    const char *functions;  /* all that the library may find; NULL = whatever the driver has */
    const char *advertised; /* the only extensions that the library hears of, if `functions` is set */
    const char *overrides;  /* for MESA_EXTENSION_OVERRIDE */
} test_driver;
extern const test_driver *driver;

/* By its name in driver.c; NULL = "4.5". Mesa reads its overrides once, so a process has one driver. */
void driver_choose(const char *name);
/* How much of a list to run: all of it if the driver was named, as in the slow tests, and otherwise the first
   few. Put last those with formats of their own, for which llvmpipe compiles every shader again. */
#define COUNT_TO_RUN(list, few) (driver_was_named ? COUNT_OF(list) : (size_t)(few))
extern bool driver_was_named;
/* A group's setup, to be paired with rig_close. */
int driver_open(void **state);
/* A main function's body: the program's one argument, if any, names the driver. */
#define run_on_driver(tests, argc, argv)                                                                     \
    (driver_choose((argc) > 1 ? (argv)[1] : NULL), cmocka_run_group_tests(tests, driver_open, rig_close))

/* Each of these names in turn, such as "GL_ARB_clip_control GL_EXT_clip_control": true if it has any. */
bool driver_has(const char *extensions);
/* For the library: hides newer functions, and checks each draw against draw_rules.h and webgl_rules.h. */
ffl_gl_function driver_get_proc_address(const char *name);

/* A fault seen in a callback, which cannot fail the test from within the library. It is printed at once. */
void complain(const char *what, const char *detail);
/* How many there have been since the last call. */
int take_complaints(void);

typedef struct gl_wrapper {
    const char *name;
    ffl_gl_function function;
} gl_wrapper;
#define WRAP(name, function)                                                                                 \
    {                                                                                                        \
#name, (ffl_gl_function)(function)                                                                   \
    }
/* In a list that ends with a zeroed one. NULL if it is not there. */
ffl_gl_function find_wrapper(const gl_wrapper *wrappers, const char *name);

GLint gl_integer(GLenum name);

#endif
