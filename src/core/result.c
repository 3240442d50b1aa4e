/* The name of each result. */
#include "core/core_api.h"

const char *ffl_result_name(ffl_result result)
{
    switch (result) {
    case FFL_OK:
        return "FFL_OK";
    case FFL_ERROR_INVALID_ARGUMENT:
        return "FFL_ERROR_INVALID_ARGUMENT";
    case FFL_ERROR_OUT_OF_MEMORY:
        return "FFL_ERROR_OUT_OF_MEMORY";
    case FFL_ERROR_STALE_HANDLE:
        return "FFL_ERROR_STALE_HANDLE";
    case FFL_ERROR_IN_USE:
        return "FFL_ERROR_IN_USE";
    case FFL_ERROR_BAD_ANIMATION:
        return "FFL_ERROR_BAD_ANIMATION";
    case FFL_ERROR_LIMIT:
        return "FFL_ERROR_LIMIT";
    case FFL_ERROR_GL_VERSION:
        return "FFL_ERROR_GL_VERSION";
    case FFL_ERROR_SHADER:
        return "FFL_ERROR_SHADER";
    case FFL_ERROR_TARGET:
        return "FFL_ERROR_TARGET";
    case FFL_ERROR_CORRUPT:
        return "FFL_ERROR_CORRUPT";
    case FFL_ERROR_FORMAT_VERSION:
        return "FFL_ERROR_FORMAT_VERSION";
    case FFL_ERROR_NOT_LOADED:
        return "FFL_ERROR_NOT_LOADED";
    case FFL_ERROR_BUFFER_TOO_SMALL:
        return "FFL_ERROR_BUFFER_TOO_SMALL";
    case FFL_ERROR_ORDER:
        return "FFL_ERROR_ORDER";
    case FFL_ERROR_ROLE:
        return "FFL_ERROR_ROLE";
    }
    return "not an ffl_result";
}
