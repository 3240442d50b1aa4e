/* The two ways to run: in a window, and from a script with none. */
#ifndef SANDBOX_MODES_H
#define SANDBOX_MODES_H

#include "sandbox/script.h"

typedef struct options {
    settings chosen;
    const char *pack_folder, *script_path, *shot;
    int width, height, threads;
} options;

/* Both return the program's exit status. */
int run_window(art *looks, const options *given);
int run_script(art *looks, const options *given, script *inputs);

#endif
