#ifndef FFL_RENDER_MANE_PROGRAMS_H
#define FFL_RENDER_MANE_PROGRAMS_H

#include "render/program.h"

/* Those from FFL__MANE_VOLUME on are fogged. */
enum {
    FFL__MANE_CLEAR,
    FFL__MANE_STRIPS,
    FFL__MANE_STRIPS_MULTISAMPLED,
    FFL__MANE_BODY,
    FFL__MANE_INSPECT,
    FFL__MANE_VOLUME,
    FFL__MANE_HALO,
    FFL__MANE_ROUND_HALO,
    FFL__MANE_PROGRAMS
};

FFL__PRIVATE ffl_result ffl__mane_programs_build(const ffl__setup *setup,
                                                 ffl__program programs[FFL__MANE_PROGRAMS]);

#endif
