/* Tells a binding whether it fits the library. It takes no hooks, since those are a struct too. */
#include "version/struct_sizes.h"
#include "version/version_api.h"

#include <stdio.h>
#include <string.h>

const char *ffl_version(void)
{
    return FFL_VERSION_STRING;
}

/* A new field can fit in a struct's padding, so equal sizes are not enough. */
static bool ffl__shares_major_and_minor(const char *version)
{
    const char *own = FFL_VERSION_STRING;
    const size_t length = (size_t)(strrchr(own, '.') - own);
    return strncmp(version, own, length) == 0 && (version[length] == '.' || version[length] == '\0');
}

ffl_result ffl_check_struct(const char *version, const char *name, size_t size, char *message,
                            size_t capacity)
{
    char cause[512] = "";
    const size_t own_size = name ? ffl__struct_size(name) : 0;
    if (!version || !name)
        (void)snprintf(cause, sizeof cause, "a binding must give its version and the struct's name");
    else if (own_size == 0)
        (void)snprintf(cause, sizeof cause,
                       "%.99s is in a binding for fireflame %.99s, but not in this library, which is %s",
                       name, version, ffl_version());
    else if (size != own_size)
        (void)snprintf(
            cause, sizeof cause,
            "%.99s is %.0f bytes in a binding for fireflame %.99s, but %.0f in this library, which "
            "is %s",
            name, (double)size, version, (double)own_size, ffl_version());
    else if (!ffl__shares_major_and_minor(version))
        (void)snprintf(cause, sizeof cause, "the binding is for fireflame %.99s, but this library is %s",
                       version, ffl_version());

    if (message && capacity) {
        const size_t length = strlen(cause) < capacity ? strlen(cause) : capacity - 1;
        memcpy(message, cause, length);
        message[length] = '\0';
    }
    return cause[0] ? FFL_ERROR_INVALID_ARGUMENT : FFL_OK;
}
