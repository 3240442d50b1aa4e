/* ---- Basics ---- */
#ifndef FFL_CORE_API_H
#define FFL_CORE_API_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define FFL_VERSION_STRING "0.2.0"

/* FIREFLAME_STATIC keeps every function private to the file that has the implementation.
   FIREFLAME_DLL, defined in a shared library and in its users, exports and imports them. */
#ifndef FFL_API
#ifdef __cplusplus
#define FFL__EXTERN extern "C"
#else
#define FFL__EXTERN extern
#endif
#if defined(FIREFLAME_STATIC) && defined(__GNUC__)
#define FFL_API static __attribute__((unused))
#elif defined(FIREFLAME_STATIC)
#define FFL_API static
#elif defined(FIREFLAME_DLL) && defined(_WIN32) && defined(FIREFLAME_IMPLEMENTATION)
#define FFL_API FFL__EXTERN __declspec(dllexport)
#elif defined(FIREFLAME_DLL) && defined(_WIN32)
#define FFL_API FFL__EXTERN __declspec(dllimport)
#elif defined(FIREFLAME_DLL)
#define FFL_API FFL__EXTERN __attribute__((visibility("default")))
#else
#define FFL_API FFL__EXTERN
#endif
#endif

/* These two keep each enum 32 bits wide under -fshort-enums, and leave its type as it is otherwise. GCC's C
   has an attribute for that. Elsewhere the attribute would change an enum's sign, so a last value widens it.
   That value is 0 unless enums are short, so that a switch needs no case for it. */
#if defined(__clang__) || (defined(__GNUC__) && defined(__cplusplus))
enum ffl__smallest {
    FFL__SMALLEST
};
#define FFL__32_BITS
#define FFL__WIDEN(name)                                                                                     \
    FFL__WIDEN_##name __attribute__((__unused__)) = sizeof(enum ffl__smallest) < 4 ? 0x7FFFFFFF : 0
#elif defined(__GNUC__)
#define FFL__32_BITS __attribute__((__mode__(__SI__)))
#define FFL__WIDEN(name)
#else /* MSVC's enums are always ints */
#define FFL__32_BITS
#define FFL__WIDEN(name)
#endif

/* What a call returns. One that fails logs the cause through ffl_hooks.log, and changes nothing unless its
   own comment says so. */
typedef enum FFL__32_BITS ffl_result {
    FFL_OK = 0,
    FFL_ERROR_INVALID_ARGUMENT = 1,
    FFL_ERROR_OUT_OF_MEMORY = 2,
    FFL_ERROR_STALE_HANDLE = 3,      /* never made, or already destroyed */
    FFL_ERROR_IN_USE = 4,            /* placed fires still use the object */
    FFL_ERROR_BAD_ANIMATION = 5,     /* the animation does not fit the image, or has no duration */
    FFL_ERROR_LIMIT = 6,             /* past an FFL_MAX_ constant or a limit of the driver */
    FFL_ERROR_GL_VERSION = 7,        /* no current context, or one below OpenGL 3.3 or ES 3.0 */
    FFL_ERROR_SHADER = 8,            /* GLSL did not compile or link; the log has the driver's words */
    FFL_ERROR_TARGET = 9,            /* the bound framebuffer cannot be drawn to as asked */
    FFL_ERROR_CORRUPT = 10,          /* saved bytes are truncated or damaged */
    FFL_ERROR_FORMAT_VERSION = 11,   /* saved bytes are in a format that this version cannot read */
    FFL_ERROR_NOT_LOADED = 12,       /* no such chunk */
    FFL_ERROR_BUFFER_TOO_SMALL = 13, /* the output does not fit */
    FFL_ERROR_ORDER = 14,            /* a call out of order */
    FFL_ERROR_ROLE = 15,             /* not a call for a game in this role */
    FFL__WIDEN(ffl_result)
} ffl_result;

/* The constant's own name, such as "FFL_ERROR_LIMIT". */
FFL_API const char *ffl_result_name(ffl_result result);

/* Give both functions or neither. Memory must be aligned as malloc's is. */
typedef struct ffl_allocator {
    void *(*allocate)(void *user, size_t size); /* returns `size` bytes, or NULL if it cannot */
    void (*release)(void *user, void *memory);  /* frees what `allocate` gave */
    void *user;                                 /* passed to both */
} ffl_allocator;

/* How the library gets memory and reports errors. Zeroed, it uses malloc and is silent. */
typedef struct ffl_hooks {
    ffl_allocator allocator; /* zeroed = malloc and free */
    /* Receives the cause of each error, and warnings with FFL_OK. NULL = silent. */
    void (*log)(void *user, ffl_result result, const char *message);
    void *log_user; /* passed to `log` */
} ffl_hooks;

/* glfwGetProcAddress and eglGetProcAddress fit as they are. SDL 2's returns void *, so cast it:
   (ffl_get_proc_address)SDL_GL_GetProcAddress. */
typedef void (*ffl_gl_function)(void);
typedef ffl_gl_function (*ffl_get_proc_address)(const char *name);

/* Texels from the picture's top left, whatever the row order. */
typedef struct ffl_rect {
    int32_t x, y, width, height; /* the top left corner, and the size */
} ffl_rect;

/* What a flame's art measures as, over all its frames. Colours are linear, 0 to 1. */
typedef struct ffl_ramp {
    float core[3];        /* mean of the brightest sixth of the opaque texels */
    float tip[3];         /* mean of the darkest quarter */
    float luminance_low;  /* 10th percentile: this and below is cold */
    float luminance_high; /* 92nd percentile: this and above is hot */
} ffl_ramp;

#endif
