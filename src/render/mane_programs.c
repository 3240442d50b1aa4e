#include "render/mane_programs.h"

#include "shaders/mane_screen.frag.h"
#include "shaders/mane_screen.vert.h"
#include "shaders/mane_strips.frag.h"
#include "shaders/mane_strips.vert.h"
#include "shaders/mane_volume.frag.h"
#include "shaders/mane_volume.vert.h"

ffl_result ffl__mane_programs_build(const ffl__setup *setup, ffl__program programs[FFL__MANE_PROGRAMS])
{
    static const struct {
        const char *const *vertex, *const *fragment;
        const char *defines;
    } sources[FFL__MANE_PROGRAMS] = {
        {ffl__mane_screen_vert, ffl__mane_screen_frag, ""},
        {ffl__mane_strips_vert, ffl__mane_strips_frag, ""},
        {ffl__mane_strips_vert, ffl__mane_strips_frag, "#define FFL_MULTISAMPLED\n"},
        {ffl__mane_strips_vert, ffl__mane_screen_frag, "#define FFL_BODY\n"},
        {ffl__mane_strips_vert, ffl__mane_strips_frag, "#define FFL_INSPECT\n"},
        {ffl__mane_volume_vert, ffl__mane_volume_frag, ""},
        {ffl__mane_strips_vert, ffl__mane_strips_frag, "#define FFL_HALO\n"},
        {ffl__mane_screen_vert, ffl__mane_screen_frag, "#define FFL_HALO\n"}};
    ffl__setup unfogged = *setup;
    unfogged.custom_fog = NULL;
    for (int i = 0; i < (setup->parts_off & FFL_PART_HALO ? FFL__MANE_HALO : FFL__MANE_PROGRAMS); i++)
        FFL__TRY(ffl__program_build(i >= FFL__MANE_VOLUME ? setup : &unfogged, sources[i].vertex,
                                    sources[i].fragment, sources[i].defines, &programs[i]));
    return FFL_OK;
}
