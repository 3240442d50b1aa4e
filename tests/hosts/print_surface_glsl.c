/* Prints the water snippet, for test_snippet.sh. */
#include "support/rig.h"

#include <stdio.h>

int main(void)
{
    return fputs(ffl_surface_glsl(), stdout) < 0;
}
