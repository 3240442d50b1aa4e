/* Which shaders and switches make each program, and when it is needed. */
#include "view/programs.h"

#include "shaders/bed.frag.h"
#include "shaders/bed.vert.h"
#include "shaders/billow.frag.h"
#include "shaders/billow.vert.h"
#include "shaders/copy.frag.h"
#include "shaders/ember.frag.h"
#include "shaders/ember.vert.h"
#include "shaders/enlarge.frag.h"
#include "shaders/flame.frag.h"
#include "shaders/flame.vert.h"
#include "shaders/halve_depth.frag.h"
#include "shaders/light.frag.h"
#include "shaders/light_surround.frag.h"
#include "shaders/mane_screen.frag.h"
#include "shaders/mane_screen.vert.h"
#include "shaders/mane_strips.frag.h"
#include "shaders/mane_strips.vert.h"
#include "shaders/mane_volume.frag.h"
#include "shaders/mane_volume.vert.h"
#include "shaders/procedural.frag.h"
#include "shaders/procedural.vert.h"
#include "shaders/scorch.frag.h"
#include "shaders/scorch.vert.h"
#include "shaders/screen.vert.h"
#include "shaders/shimmer.frag.h"
#include "shaders/shimmer.vert.h"
#include "shaders/shimmer_composite.frag.h"
#include "shaders/smoke.frag.h"
#include "shaders/smoke.vert.h"
#include "shaders/surfaces_depth.frag.h"
#include "shaders/tongue.frag.h"
#include "shaders/tongue.vert.h"
#include "view/view_api.h"

#include <stdio.h>
#include <string.h>

void ffl__program_sources(const ffl__setup *setup, const char *custom_fog,
                          ffl__program_source sources[FFL__PROGRAM_COUNT])
{
    const uint32_t on = ~setup->parts_off;
    const bool cards = (on & (FFL_PART_FLAME | FFL_PART_HALO)) != 0;
    const bool varies = cards && (on & FFL_PART_VARIETY);
    const bool halves = (on & FFL_PART_FLAME) && setup->device.float_targets;
    const bool shimmer = (on & FFL_PART_SHIMMER) != 0;
    const bool manes = (on & FFL_PART_MANE) != 0;
    const bool mane_halos = manes && (on & FFL_PART_HALO);
    const bool mane_samples = manes && setup->device.multisampled_images;
    const bool light = (on & FFL_PART_LIGHT) && setup->has_blocks;
    const struct {
        int program;
        bool is_needed, is_fogged;
        const char *const *vertex, *const *fragment;
        const char *defines;
    } table[FFL__PROGRAM_COUNT] = {
        {FFL__PROGRAM_FLAME, cards, true, ffl__flame_vert, ffl__flame_frag, ""},
        {FFL__PROGRAM_LINEAR_FLAME, cards, true, ffl__flame_vert, ffl__flame_frag, "#define FFL_LINEAR\n"},
        {FFL__PROGRAM_UNFOGGED_FLAME, cards && custom_fog, false, ffl__flame_vert, ffl__flame_frag,
         "#define FFL_LINEAR\n"},
        {FFL__PROGRAM_VARIED_FLAME, varies, true, ffl__flame_vert, ffl__flame_frag, "#define FFL_VARIED\n"},
        {FFL__PROGRAM_LINEAR_VARIED_FLAME, varies, true, ffl__flame_vert, ffl__flame_frag,
         "#define FFL_LINEAR\n#define FFL_VARIED\n"},
        {FFL__PROGRAM_CUTOUT, (on & FFL_PART_CUTOUT) != 0, true, ffl__flame_vert, ffl__flame_frag,
         "#define FFL_CUTOUT\n"},
        {FFL__PROGRAM_SHIMMER, shimmer, true, ffl__shimmer_vert, ffl__shimmer_frag, ""},
        {FFL__PROGRAM_MULTISAMPLED_SHIMMER, shimmer, true, ffl__shimmer_vert, ffl__shimmer_frag,
         "#define FFL_MULTISAMPLED\n"},
        {FFL__PROGRAM_SHIMMER_COMPOSITE, shimmer, false, ffl__screen_vert, ffl__shimmer_composite_frag, ""},
        {FFL__PROGRAM_HALVE_DEPTH, halves, false, ffl__screen_vert, ffl__halve_depth_frag, ""},
        {FFL__PROGRAM_ENLARGE, halves, false, ffl__screen_vert, ffl__enlarge_frag, ""},
        {FFL__PROGRAM_SURFACES_DEPTH, setup->records_surfaces, false, ffl__screen_vert,
         ffl__surfaces_depth_frag, ""},
        {FFL__PROGRAM_LIGHT_SURROUND, light, false, ffl__screen_vert, ffl__light_surround_frag, ""},
        {FFL__PROGRAM_LIGHT, light, true, ffl__screen_vert, ffl__light_frag, ""},
        {FFL__PROGRAM_BED, (on & FFL_PART_BED) != 0, true, ffl__bed_vert, ffl__bed_frag, ""},
        {FFL__PROGRAM_SMOKE, (on & FFL_PART_SMOKE) != 0, true, ffl__smoke_vert, ffl__smoke_frag,
         setup->has_blocks ? "#define FFL_BLOCKS\n" : ""},
        {FFL__PROGRAM_PROCEDURAL, (on & FFL_PART_PROCEDURAL) != 0, true, ffl__procedural_vert,
         ffl__procedural_frag, ""},
        {FFL__PROGRAM_EMBER, (on & FFL_PART_EMBERS) != 0, true, ffl__ember_vert, ffl__ember_frag, ""},
        {FFL__PROGRAM_SCORCH, (on & FFL_PART_CHAR) != 0, true, ffl__scorch_vert, ffl__scorch_frag, ""},
        {FFL__PROGRAM_BILLOW, (on & (FFL_PART_COLUMN | FFL_PART_GLOW)) != 0, true, ffl__billow_vert,
         ffl__billow_frag, ""},
        {FFL__PROGRAM_TONGUE, (on & (FFL_PART_TONGUES | FFL_PART_SPARKS | FFL_PART_MANE)) != 0, true,
         ffl__tongue_vert, ffl__tongue_frag, ""},
        {FFL__PROGRAM_MANE_CLEAR, manes, false, ffl__mane_screen_vert, ffl__mane_screen_frag, ""},
        {FFL__PROGRAM_MANE_STRIPS, manes, false, ffl__mane_strips_vert, ffl__mane_strips_frag, ""},
        {FFL__PROGRAM_MULTISAMPLED_STRIPS, mane_samples, false, ffl__mane_strips_vert, ffl__mane_strips_frag,
         "#define FFL_MULTISAMPLED\n"},
        {FFL__PROGRAM_MANE_BODY, manes, false, ffl__mane_strips_vert, ffl__mane_screen_frag,
         "#define FFL_BODY\n"},
        {FFL__PROGRAM_MANE_INSPECT, manes, false, ffl__mane_strips_vert, ffl__mane_strips_frag,
         "#define FFL_INSPECT\n"},
        {FFL__PROGRAM_MANE_VOLUME, manes, true, ffl__mane_volume_vert, ffl__mane_volume_frag, ""},
        {FFL__PROGRAM_MANE_HALO, mane_halos, true, ffl__mane_strips_vert, ffl__mane_strips_frag,
         "#define FFL_HALO\n"},
        {FFL__PROGRAM_ROUND_HALO, mane_halos, true, ffl__mane_screen_vert, ffl__mane_screen_frag,
         "#define FFL_HALO\n"},
        {FFL__PROGRAM_COPY_COLOR, manes || (shimmer && !setup->device.float_targets), false, ffl__screen_vert,
         ffl__copy_frag, ""},
        {FFL__PROGRAM_COPY_DEPTH, manes, false, ffl__screen_vert, ffl__copy_frag, "#define FFL_DEPTH\n"},
        {FFL__PROGRAM_COPY_DEPTH_SAMPLES, mane_samples, false, ffl__screen_vert, ffl__copy_frag,
         "#define FFL_DEPTH\n#define FFL_READS_SAMPLES\n"}};
    memset(sources, 0, FFL__PROGRAM_COUNT * sizeof *sources);
    for (int i = 0; i < FFL__PROGRAM_COUNT; i++) {
        if (!table[i].is_needed)
            continue;
        ffl__program_source *source = &sources[table[i].program];
        source->vertex = table[i].vertex;
        source->fragment = table[i].fragment;
        source->host_fragment = table[i].is_fogged ? custom_fog : NULL;
        (void)snprintf(source->defines, sizeof source->defines, "%s%s%s", table[i].defines,
                       source->host_fragment ? "#define FFL_CUSTOM_FOG\n" : "",
                       setup->records_surfaces ? "#define FFL_SURFACES\n" : "");
    }
}
