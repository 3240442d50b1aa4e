#define FIREFLAME_IMPLEMENTATION
#include <fireflame.h>
