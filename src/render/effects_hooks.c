#include "render/passes.h"

ffl__pass ffl__effects_pass_hooks(void)
{
    const ffl__pass pass = {0, NULL, NULL, NULL, NULL};
    return pass;
}
