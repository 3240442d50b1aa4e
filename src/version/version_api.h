/* ---- For a shared library and its bindings. These two never change, so call them first. ---- */
#ifndef FFL_VERSION_API_H
#define FFL_VERSION_API_H

#include "core/core_api.h"

/* The FFL_VERSION_STRING that the library was compiled with. */
FFL_API const char *ffl_version(void);
/* Call it for each struct that a binding declares, with the version that the binding was made for, the
   struct's name, such as "ffl_view", and its size in the binding. It gives FFL_ERROR_INVALID_ARGUMENT if the
   size, or either of the version's first two numbers, is not the library's. `message` gets the cause, cut to
   fit, or "", and may be NULL. */
FFL_API ffl_result ffl_check_struct(const char *version, const char *name, size_t size, char *message,
                                    size_t capacity);

#endif
