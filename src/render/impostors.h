#ifndef FFL_RENDER_IMPOSTORS_H
#define FFL_RENDER_IMPOSTORS_H

#include "fires/impostor.h"
#include "render/program.h"

/* The pictures of fires/impostor.h, a grid for each of the world's impostor slots. All fires of a material
   show one frame at a time, so only that frame is pictured, by the flame shaders themselves. */
typedef struct ffl__impostors {
    ffl__program program;
    unsigned framebuffer, pictures;
    int slots; /* that the texture has room for */
    unsigned buffers[FFL__IMPOSTOR_SLOTS];
    uint32_t card_counts[FFL__IMPOSTOR_SLOTS];
    uint64_t listed[FFL__IMPOSTOR_SLOTS], pictured[FFL__IMPOSTOR_SLOTS]; /* what each was last made from */
    ffl__entry_list scratch;
} ffl__impostors;

struct ffl__flame_pass;

FFL__PRIVATE void ffl__impostors_destroy(const ffl_hooks *hooks, const ffl__gl *gl,
                                         ffl__impostors *impostors);
/* After the pass's mirror is up to date. It resets the state. */
FFL__PRIVATE ffl_result ffl__impostors_update(const ffl__frame *frame, struct ffl__flame_pass *pass);

#endif
