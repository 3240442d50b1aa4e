/* Every program that a list may name, and its source. */
#ifndef FFL_VIEW_PROGRAMS_H
#define FFL_VIEW_PROGRAMS_H

#include "view/commands.h"

enum {
    FFL__PROGRAM_FLAME,
    FFL__PROGRAM_LINEAR_FLAME,   /* the least work a pixel, for a linear float target in air */
    FFL__PROGRAM_UNFOGGED_FLAME, /* for the impostors' pictures, where the others have the host's fog */
    FFL__PROGRAM_VARIED_FLAME,   /* these two also draw the fires of a blaze */
    FFL__PROGRAM_LINEAR_VARIED_FLAME,
    FFL__PROGRAM_CUTOUT,
    FFL__PROGRAM_SHIMMER,
    FFL__PROGRAM_MULTISAMPLED_SHIMMER,
    FFL__PROGRAM_SHIMMER_COMPOSITE,
    FFL__PROGRAM_HALVE_DEPTH,
    FFL__PROGRAM_ENLARGE,
    FFL__PROGRAM_SURFACES_DEPTH,
    FFL__PROGRAM_LIGHT_SURROUND,
    FFL__PROGRAM_LIGHT,
    FFL__PROGRAM_BED,
    FFL__PROGRAM_SMOKE,
    FFL__PROGRAM_PROCEDURAL,
    FFL__PROGRAM_EMBER,
    FFL__PROGRAM_SCORCH,
    FFL__PROGRAM_BILLOW,
    FFL__PROGRAM_TONGUE,
    FFL__PROGRAM_MANE_CLEAR,
    FFL__PROGRAM_MANE_STRIPS,
    FFL__PROGRAM_MULTISAMPLED_STRIPS,
    FFL__PROGRAM_MANE_BODY,
    FFL__PROGRAM_MANE_INSPECT,
    FFL__PROGRAM_MANE_VOLUME,
    FFL__PROGRAM_MANE_HALO,
    FFL__PROGRAM_ROUND_HALO,
    FFL__PROGRAM_COPY_COLOR,
    FFL__PROGRAM_COPY_DEPTH,
    FFL__PROGRAM_COPY_DEPTH_SAMPLES,
    FFL__PROGRAM_COUNT
};

/* What a renderer is made with. */
typedef struct ffl__setup {
    ffl__device device;
    uint32_t parts_off;
    bool has_custom_fog;
    bool records_surfaces;
    bool has_blocks; /* its world is a game's */
} ffl__setup;

/* Leaves out those that the setup will never draw with. `custom_fog` is the host's GLSL, or NULL. */
FFL__PRIVATE void ffl__program_sources(const ffl__setup *setup, const char *custom_fog,
                                       ffl__program_source sources[FFL__PROGRAM_COUNT]);

#endif
