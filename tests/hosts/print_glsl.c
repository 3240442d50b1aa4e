/* Prints the water snippet, or with an argument the firelight's, for test_snippet.sh. */
#include "render/game_draw_api.h"
#include "support/rig.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    (void)argv;
    return fputs(argc > 1 ? ffl_firelight_glsl() : ffl_surface_glsl(), stdout) < 0;
}
