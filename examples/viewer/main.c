#include "common/headless.h"
#include "common/report.h"
#include "viewer/showing.h"
#include "viewer/window.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static void save_shots(const pack *game, const options *chosen)
{
    showing shown = showing_open(game, chosen, headless_open_version(chosen->gl));
    const size_t length = strlen(chosen->shot);
    const size_t stem =
        length >= 4 && strcasecmp(chosen->shot + length - 4, ".png") == 0 ? length - 4 : length;
    for (int frame = 0; frame == 0 || frame < chosen->frames; frame++) {
        shown.style.time = chosen->style.time + frame * FRAME_STEP;
        showing_draw(&shown, chosen->width, chosen->height);
        char numbered[PACK_PATH_SIZE];
        (void)snprintf(numbered, sizeof numbered, "%.*s_%04d.png", (int)stem, chosen->shot, frame);
        const char *path = chosen->frames ? numbered : chosen->shot;
        bitmap picture = framebuffer_read(&shown.host.picture);
        bitmap_save(&picture, path);
        bitmap_free(&picture);
        puts(path);
    }
    showing_close(&shown);
    headless_close();
}

int main(int argc, char **argv)
{
    options chosen = parse_options(argc, argv);
    pack game = pack_open(chosen.pack_folder);
    if (!game.strip) /* all of which is flame */
        pack_apply_rule(&game, chosen.rule);
    if (!chosen.scene)
        chosen.scene = game.strip ? &scene_strip : &scene_gallery;
    if (chosen.node) /* now, since the gallery would not look until the scene is changed */
        (void)pack_look_up(&game, chosen.node);
    (chosen.shot ? save_shots : run_window)(&game, &chosen);
    pack_close(&game);
    return 0;
}
