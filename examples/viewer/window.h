#ifndef VIEWER_WINDOW_H
#define VIEWER_WINDOW_H

#include "viewer/options.h"

/* Returns when the window is closed. */
void run_window(const pack *game, const options *chosen);

#endif
