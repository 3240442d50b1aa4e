/* The kinds of context that the programs can ask for. */
#ifndef COMMON_GL_VERSION_H
#define COMMON_GL_VERSION_H

#include "fireflame.h"

typedef struct gl_version {
    const char *name;
    int major, minor;
    bool es;
    bool forward_compatible; /* macOS gives a core context no other way */
    ffl_gl_level level;
} gl_version;

typedef struct gl_context {
    const gl_version *version; /* as asked for; a driver may give a later one */
    ffl_get_proc_address get_proc_address;
} gl_context;

enum {
    OPENGL_4_5,
    OPENGL_3_3,
    OPENGL_ES_3_0,
    GL_VERSION_COUNT
};
/* The best comes first. */
extern const gl_version gl_versions[GL_VERSION_COUNT];

/* The value of --gl. Exits if it names none. */
const gl_version *parse_gl_flag(const char *text);
/* For messages. NULL stands for any of them. */
const char *gl_version_name(const gl_version *version);
/* Loads glad from the context that has just been made current. Exits if it cannot. */
gl_context gl_context_load(const gl_version *version, ffl_get_proc_address get_proc_address);

#endif
