#include "sandbox/fire.h"
#include "sandbox/mesh.h"

#include <stb_easy_font.h>
#include <stdio.h>

typedef struct pen {
    mesh *triangles;
    float scale; /* pixels a unit */
} pen;

/* Colours are 0xRRGGBBAA. */
static void add_rectangle(const pen *ink, float x, float y, float width, float height, uint32_t color)
{
    vertex corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = (vertex){
            .position = {ink->scale * (x + (i & 1 ? width : 0)), ink->scale * (y + (i & 2 ? height : 0))},
            .color = {(uint8_t)(color >> 24), (uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color}};
    mesh_add_quad(ink->triangles, corners);
}

static void add_text(const pen *ink, float x, float y, char *text)
{
    static float strokes[4096][4][4]; /* by stroke and corner: x, y and two unused words */
    const int count = stb_easy_font_print(x, y, text, NULL, strokes, sizeof strokes);
    for (int shadow = 1; shadow >= 0; shadow--) {
        for (int i = 0; i < count; i++) {
            const float *low = strokes[i][0];
            const float *high = strokes[i][2];
            add_rectangle(ink, low[0] + (float)shadow, low[1] + (float)shadow, high[0] - low[0],
                          high[1] - low[1], shadow ? 0x000000C0 : 0xFFFFFFFF);
        }
    }
}

void mesh_hud(const game *play, const char *notice, int width, int height, mesh *triangles)
{
    const pen ink = {triangles, height >= 600 && width >= 1000 ? 2 : 1};
    const float middle = floorf((float)width / ink.scale / 2);
    const float bottom = floorf((float)height / ink.scale);
    const float slot = fminf(54, floorf(2 * middle / TOOL_COUNT));
    char text[512];
    add_rectangle(&ink, middle - 4, floorf(bottom / 2), 9, 1, 0xFFFFFFB0);
    add_rectangle(&ink, middle, floorf(bottom / 2) - 4, 1, 9, 0xFFFFFFB0);
    for (int tool = 0; tool < TOOL_COUNT; tool++) {
        const float x = floorf(middle + slot * ((float)tool - TOOL_COUNT / 2.0f));
        add_rectangle(&ink, x, bottom - 28, slot - 2, 25, tool == play->tool ? 0x4C78A8E0 : 0x00000070);
        (void)snprintf(text, sizeof text, "%d\n%s", tool + 1,
                       tool == TOOL_FLINT    ? "flint"
                       : tool == TOOL_BUCKET ? "bucket"
                                             : block_kinds[tool_blocks[tool]].name);
        add_text(&ink, x + 3, bottom - 26, text);
    }
    if (play->help_hidden)
        return;
    const int minutes = play->time_of_day * 24 * 60 / DAY_TICKS;
    (void)snprintf(text, sizeof text,
                   "%02d:%02d   wind %.0f m/s   %llu nodes burning   %s\n"
                   "WASD walk   Space jump   Ctrl run   F fly, Shift sinks\n"
                   "Mouse or arrows look   Left click or Q digs   Right click or E uses\n"
                   "N day or night   G wind   R rain   F5 saves   F9 loads   H hides this   Esc quits",
                   minutes / 60, minutes % 60, hypot(play->wind[0], play->wind[1]),
                   (unsigned long long)fire_inspect(play, NULL, NULL).spread.burning, notice);
    add_text(&ink, 4, 4, text);
}
